"""Every legal move, with its chance of winning."""

from dataclasses import dataclass

from ..drawing.markup import Html, as_html, html_table, paragraph
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from .judge import Judge, Odds, judge_of
from .reasons import capital, effect, why_it_loses, why_lost

_METHODS = {
    "samples": "Each estimate comes from {} guesses at the stock's order, solved with the cards face up.",
    "play-outs": "Each estimate comes from {:,} quick games, each with a guess at the stock's order. "
    "The moves are ranked by how far those games get, since few are won.",
}


@dataclass(frozen=True, repr=False)
class Assessment:
    """How one move stands, from what a player can know."""

    move: Move
    #: The chance of winning after it, from 0 to 1; None if the search could not tell.
    chance: float | None
    #: Whether that chance is proved, for the best play from then on. If not, it is an estimate.
    exact: bool
    #: The chance in words.
    outlook: str
    #: What the move does, or why it loses.
    comment: str

    def __repr__(self) -> str:
        return f"<Assessment of {self.move.label}: {self.outlook}>"

    def _repr_html_(self) -> str:
        return paragraph(f"{capital(self.outlook)}. {self.comment}", f"{capital(self.move.label)}:")


class Assessments(tuple[Assessment, ...]):
    """The legal moves: the hint's first, then from the most promising to the least."""

    _note = ""

    def __repr__(self) -> str:
        return f"<Assessments: {'; '.join(f'{a.move.label}, {a.outlook}' for a in self) or 'no legal move'}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph("The game is over, so there is no move to assess.")
        rows: list[tuple[str, str, str]] = []
        for assessment in self:
            look = "white-space:nowrap" + ";font-weight:700" * (not rows)
            move = Html(f'<span style="{look}">{as_html(capital(assessment.move.label))}</span>')
            rows.append((move, capital(assessment.outlook), assessment.comment))
        return html_table(("Move", "Chance of winning", "Comment"), rows) + paragraph(self._note)


def assess(game: Game | Position) -> Assessments:
    """Every legal move with its chance of winning, the hint's move first. It is as fair as a hint.

    >>> assess(Position.setup("9D / 4S 9C", waste="4H", rules="hard"))
    <Assessments: 4♠ + 9♣, certain win; 4♥ + 9♣, certain loss>
    """
    judge = judge_of(game)
    odds = {move: judge.odds(move) for move in judge.moves}
    moves = sorted(odds, key=lambda move: (move is not judge.best, -odds[move].merit))
    table = Assessments(
        Assessment(
            move, odds[move].chance, odds[move].method == "exact", outlook(odds[move]), _comment(judge, move)
        )
        for move in moves
    )
    notes = {_METHODS[o.method].format(o.trials): None for o in odds.values() if o.method in _METHODS}
    if moves and judge.lost:
        table._note = f"The game cannot be won. {why_lost(judge).reason}"
    else:
        table._note = " ".join(["The first move is the coach's choice.", *notes])
    return table


def outlook(odds: Odds) -> str:
    """A chance in words that claim no more than is known."""
    if odds.chance is None:
        return "too hard to tell"
    if odds.method == "exact":
        return {0.0: "certain loss", 1.0: "certain win"}.get(odds.chance, f"{_percent(odds.chance)} (exact)")
    margin = max(0.01, 1 / odds.trials)
    if odds.chance < margin:
        return f"under {margin:.0%} (estimate)"
    return (
        f"over {1 - margin:.0%} (estimate)"
        if odds.chance > 1 - margin
        else f"about {odds.chance:.0%} (estimate)"
    )


def _percent(chance: float) -> str:
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


def _comment(judge: Judge, move: Move) -> str:
    if judge.sure(move) == 0 and not judge.lost:
        return why_it_loses(judge, move).reason
    if gain := effect(judge, move):
        return f"{capital(gain)}."
    return {"draw": "Turns the next card.", "redeal": "Starts the next pass."}.get(
        move, "Uncovers nothing yet."
    )
