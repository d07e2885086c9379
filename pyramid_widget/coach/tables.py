"""Tables to teach from: the legal moves against the tips, and the partners left. Both are fair."""

from collections.abc import Mapping
from typing import NamedTuple

from ..analysis.facts import Place
from ..analysis.supply import Supply, supplies
from ..analysis.tips import TIPS
from ..analysis.view import View
from ..drawing.markup import Html, card_chips, html_table, paragraph
from ..engine.cards import Card, rank_label
from ..engine.game import Game, HasGame
from ..engine.moves import Move
from ..engine.position import Position
from ..wording.grammar import capital
from ..wording.of_tables import supply_note, tip_measure
from .assessments import Assessment, assess
from .judge import judge_of

#: A cell of fewer characters stays on one line.
_LONG_CELL = 15


class TipRow(NamedTuple):
    """One legal move, as each tip and the coach see it."""

    move: Move
    #: The tips that put it ahead of some other move, with none ahead of it.
    preferred_by: tuple[str, ...]
    #: For each tip, the number or the fact behind its view.
    measures: dict[str, str]
    assessment: Assessment


class TipTable(tuple[TipRow, ...]):
    """The legal moves, the coach's choice first."""

    def __repr__(self) -> str:
        return f"<TipTable: {', '.join(row.move.label for row in self) or 'no legal move'}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph("The game is over, so there is no move to weigh.")
        rows: list[list[object]] = [
            [
                TIPS[tip].title,
                *(_cell(row.measures[tip], tip in row.preferred_by) for row in self),
            ]
            for tip in self[0].measures
            if any(tip in row.preferred_by for row in self)
        ]
        rows.append(["The coach", *(_cell(row.assessment.outlook, row is self[0]) for row in self)])
        key = "✓ marks what each prefers. Tips that have no preference here are left out."
        if any("stock" in row.preferred_by for row in self):
            key += (
                " A move spends cards of the stock or the waste, and readies cards for partners in the stock."
            )
        header = ["", *(card_chips(capital(row.move.label)) for row in self)]
        return html_table(header, rows) + paragraph(key if len(self) > 1 else "There is only one legal move.")


def tip_table(game: Game | HasGame | Position | View) -> TipTable:
    """The legal moves against the tips: which each prefers, by what number, and what the coach says.

    >>> best = tip_table(Position.setup("9D / 4S 9C", waste="4H"))[0]
    >>> best.move, best.measures["reveal"], "scarce" in best.preferred_by
    (Move('4S+9C'), 'uncovers 1', True)
    """
    position = judge_of(game).position
    view = View(position)
    choices = {name: tip.prefers(view) for name, tip in TIPS.items() if tip.score}
    return TipTable(
        TipRow(
            row.move,
            tuple(tip for tip, best in choices.items() if row.move in best and best != view.legal_moves),
            {tip: tip_measure(tip, view, row.move) for tip in choices},
            row,
        )
        for row in assess(position)
    )


class PartnerTable(tuple[Supply, ...]):
    """For each of the six pairs of ranks, the cards that are left and where they are."""

    def __repr__(self) -> str:
        counts = (f"{_ranks(row)} {len(row.cards[0])}:{len(row.cards[1])}" for row in self)
        return f"<PartnerTable: {', '.join(counts)}>"

    def _repr_html_(self) -> str:
        places: tuple[Place, ...] = ("pyramid", "stock", "waste")
        rows = [
            [
                _ranks(row),
                *(_lying(row.cards[0] | row.cards[1], place) for place in places),
                card_chips(supply_note(row)),
            ]
            for row in self
        ]
        return html_table(("Pair", *map(capital, places), ""), rows)


def partner_table(game: Game | HasGame | Position | View) -> PartnerTable:
    """The partners left for each pair of ranks.

    >>> partner_table(Position.setup("9D / 4S 9C", waste="4H"))[3].only
    {Card('4S'): Card('9C'), Card('9D'): Card('4H')}
    """
    return PartnerTable(supplies(judge_of(game).position))


def _ranks(supply: Supply) -> str:
    return "+".join(map(rank_label, supply.ranks))


def _lying(cards: Mapping[Card, Place], place: Place) -> Html:
    return card_chips(" ".join(card.label for card in cards if cards[card] == place))


def _cell(words: str, preferred: bool) -> Html:
    look = "font-weight:700;background:#2e9e5b30;border-radius:.4em" if preferred else ""
    shape = "display:inline-block;padding:.15em .4em" + ";white-space:nowrap" * (len(words) < _LONG_CELL)
    return Html(f'<span style="{shape};{look}">{"✓ " * preferred}{card_chips(words or "–")}</span>')
