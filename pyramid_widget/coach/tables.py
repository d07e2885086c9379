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
from ..language import _
from ..wording.of_tables import supply_note, tip_measure
from .assessments import Assessment, assess
from .judge import judge_of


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
            return paragraph(_("The game is over, so there is no move to weigh."))
        tips = [tip for tip in self[0].measures if any(tip in row.preferred_by for row in self)]
        key = [_("✓ marks what each prefers. Tips that have no preference here are left out.")]
        if "stock" in tips:
            key.append(_("A move spends cards from outside the pyramid, and readies cards for the stock's."))
        note = " ".join(key) if self[1:] else _("There is only one legal move.")
        return "".join(_views(row, tips, row is self[0]) for row in self) + paragraph(note)


def _views(row: TipRow, tips: list[str], chosen: bool) -> str:
    """One move and what each makes of it. It wraps, since the table often stands beside a board."""
    hopeless = row.assessment.exact and not row.assessment.chance
    views = [(_("The coach"), row.assessment.outlook, chosen and not hopeless)]
    views += [(TIPS[tip].title, row.measures[tip], tip in row.preferred_by) for tip in tips]
    chips = []
    for name, measure, ticked in views:
        # Green would call a move good.
        look = (
            f"font-weight:700;background:{'#8883' if hopeless else '#2e9e5b30'}"
            if ticked
            else "background:#8881"
        )
        if measure or ticked:
            words = card_chips(f"{'✓ ' * ticked}{name}" + f": {measure}" * bool(measure))
            chips.append(f'<span style="padding:.15em .5em;border-radius:.4em;{look}">{words}</span>')
    return (
        '<div style="max-width:42em;padding:.45em 0;border-bottom:1px solid #8885">'
        f'<div style="font-weight:700;margin-bottom:.3em">{card_chips(row.move.label)}</div>'
        f'<div style="display:flex;flex-wrap:wrap;gap:.25em">{"".join(chips)}</div></div>'
    )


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
        places: dict[Place, str] = {"pyramid": _("Pyramid"), "stock": _("Stock"), "waste": _("Waste")}
        if not any("stock" in cards.values() for row in self for cards in row.cards):
            del places["stock"]
        rows = [
            [
                _ranks(row),
                *(_lying(row.cards[0] | row.cards[1], place) for place in places),
                card_chips(supply_note(row)),
            ]
            for row in self
        ]
        return html_table((_("Pair"), *places.values(), ""), rows)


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
