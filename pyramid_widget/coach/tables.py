"""Tables to teach from: the legal moves against the tips, and the partners left. Both are fair."""

import re
from typing import NamedTuple

from ..analysis.facts.terms import Place
from ..analysis.supply import Supply, supplies
from ..analysis.tips import TIPS
from ..analysis.view import View
from ..drawing.markup import Html, card_chips, html_table, paragraph
from ..engine.cards import rank_label
from ..engine.followed import without_suits
from ..engine.game import Game, HasGame
from ..engine.moves import Move
from ..engine.position import Position
from ..language import _
from ..wording.of_tables import supply_note, tip_measure
from ..wording.words import label_on_table
from .assessments import Assessment, assess
from .judge import game_to_judge


class TipRow(NamedTuple):
    """One legal move, as each tip and the coach see it."""

    move: Move
    #: The tips that put it ahead of some other move, with none ahead of it.
    preferred_by: tuple[str, ...]
    #: For each tip, the number or the fact by which it judges the move.
    measures: dict[str, str]
    #: The coach's opinion of it.
    assessment: Assessment


class TipTable(tuple[TipRow, ...]):
    """The legal moves, the coach's choice first."""

    _position: Position

    def __repr__(self) -> str:
        moves = ", ".join(self._label(row) for row in self)
        return f"<TipTable: {moves or 'no legal move'}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph(_("The game is over, so there is no move to weigh."))
        tips = [tip for tip in self[0].measures if any(tip in row.preferred_by for row in self)]
        header = [_("Move"), _("The coach"), *(TIPS[tip].title for tip in tips)]
        rows = [self._cells(row, tips) for row in self]
        notes = [paragraph(card_chips(note)) for note in self._notes(tips)]
        return html_table(header, rows) + "".join(notes)

    def _cells(self, row: TipRow, tips: list[str]) -> list[Html]:
        """Return a move's label, and what the coach and these tips say of the move."""
        loses = row.assessment.exact and row.assessment.chance == 0
        label = Html(f'<span style="white-space:nowrap">{card_chips(self._label(row))}</span>')
        cells = [
            label,
            _opinion_html(row.assessment.outlook, ticked=row is self[0] and not loses, loses=loses),
        ]
        for tip in tips:
            cells.append(_opinion_html(row.measures[tip], ticked=tip in row.preferred_by, loses=loses))
        return cells

    def _notes(self, tips: list[str]) -> list[str]:
        """Return the sentences under a grid that has a column for each of these tips."""
        if len(self) == 1:
            return [_("There is only one legal move.")]
        notes = [_("✓ marks each column's choice. Tips that have no preference here are left out.")]
        chosen = self[0].assessment
        highest = max(self, key=lambda row: row.assessment.chance or 0)
        if chosen.chance is not None and highest.assessment.outlook != chosen.outlook:
            notes.append(
                _(
                    "The chance shown for {move} is higher, but an estimate is too rough to be sure of that. "
                    "The coach changes its choice only for a clear gain.",
                    move=self._label(highest),
                )
            )
        if "stock" in tips:
            notes.append(
                _(
                    "“Spends” counts the move's cards from outside the pyramid. “Readies” counts the cards "
                    "that it uncovers which have a partner in the stock."
                )
            )
        return notes

    def _label(self, row: TipRow) -> str:
        return label_on_table(row.move, self._position)


def _opinion_html(measure: str, *, ticked: bool, loses: bool) -> Html:
    """Return what one tip or the coach says of a move. A tick is green, unless the move is sure to lose."""
    words = f"✓ {measure}" if ticked else measure
    # A narrow column may break a cell between its phrases, but not between a word and its number.
    phrases = re.split(r"(?<=,) | (?=\()", words)
    html = " ".join(f'<span style="white-space:nowrap">{card_chips(phrase)}</span>' for phrase in phrases)
    if not ticked:
        return Html(html)
    colour = "#8883" if loses else "#2e9e5b30"
    look = f"display:block;margin:-.2em -.4em;padding:.2em .4em;border-radius:.4em;background:{colour}"
    return Html(f'<b style="{look}">{html}</b>')


def tip_table(game: Game | HasGame | Position | View) -> TipTable:
    """Return a table of the legal moves, with each one's chance of winning and the tips that prefer it.

    >>> best = tip_table(Position.setup("9D / 4S 9C", waste="4H"))[0]
    >>> best.move, best.measures["reveal"], "scarce" in best.preferred_by
    (Move('4S+9C'), 'uncovers 1', True)
    """
    position = game_to_judge(game).position
    view = View(position)
    choices = {name: tip.prefers(view) for name, tip in TIPS.items() if tip.score}
    with_preference = [name for name, moves in choices.items() if moves != view.legal_moves]
    rows = []
    for assessment in assess(position):
        move = assessment.move
        preferred_by = tuple(name for name in with_preference if move in choices[name])
        measures = {name: without_suits(tip_measure(name, view, move), position) for name in choices}
        rows.append(TipRow(move, preferred_by, measures, assessment))
    table = TipTable(rows)
    table._position = position
    return table


class PartnerTable(tuple[Supply, ...]):
    """For each of the six pairs of ranks, the cards that are left and where they are."""

    _position: Position

    def __repr__(self) -> str:
        counts = (f"{_ranks_label(row)} {len(row.cards[0])}:{len(row.cards[1])}" for row in self)
        return f"<PartnerTable: {', '.join(counts)}>"

    def _repr_html_(self) -> str:
        titles: dict[Place, str] = {"pyramid": _("Pyramid"), "stock": _("Stock"), "waste": _("Waste")}
        if not any(_cards_at("stock", supply) for supply in self):
            del titles["stock"]
        rows = []
        for supply in self:
            cards = [self._cell_html(_cards_at(place, supply)) for place in titles]
            rows.append([_ranks_label(supply), *cards, self._cell_html(supply_note(supply))])
        return html_table((_("Pair"), *titles.values(), ""), rows)

    def _cell_html(self, text: str) -> Html:
        """Return text as HTML with each card drawn small, and any invented suit left out."""
        return card_chips(without_suits(text, self._position))


def partner_table(game: Game | HasGame | Position | View) -> PartnerTable:
    """Return the partners that are left for each pair of ranks.

    >>> partner_table(Position.setup("9D / 4S 9C", waste="4H"))[3].only
    {Card('4S'): Card('9C'), Card('9D'): Card('4H')}
    """
    position = game_to_judge(game).position
    table = PartnerTable(supplies(position.as_seen()))
    table._position = position
    return table


def _ranks_label(supply: Supply) -> str:
    """Return a row's two ranks, such as "5+8"."""
    return "+".join(rank_label(rank) for rank in supply.ranks)


def _cards_at(place: Place, supply: Supply) -> str:
    """Return the labels of a row's cards that lie in one place."""
    places = supply.cards[0] | supply.cards[1]
    return " ".join(card.label for card in places if places[card] == place)
