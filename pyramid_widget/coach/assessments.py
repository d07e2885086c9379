"""Every legal move, with its chance of winning."""

from dataclasses import dataclass

from ..analysis.contrasts import gains
from ..analysis.facts import Method, Odds
from ..drawing.markup import Html, as_html, html_table, paragraph
from ..engine.game import Game, HasGame
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import _
from ..wording import reason_of
from ..wording.of_moves import outlook
from .judge import Judge, judge_of
from .reasons import why_game_is_lost, why_move_loses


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
        return paragraph(f"{self.outlook}. {self.comment}", f"{self.move.label}:")


class Assessments(tuple[Assessment, ...]):
    """The legal moves: the hint's first, then from the most promising to the least."""

    _note = ""

    def __repr__(self) -> str:
        return f"<Assessments: {'; '.join(f'{a.move.label}, {a.outlook}' for a in self) or 'no legal move'}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph(_("The game is over, so there is no move to weigh."))
        rows: list[tuple[str, str, str]] = []
        for assessment in self:
            look = "white-space:nowrap" + ";font-weight:700" * (not rows)
            move = Html(f'<span style="{look}">{as_html(assessment.move.label)}</span>')
            rows.append((move, assessment.outlook, assessment.comment))
        return html_table((_("Move"), _("Chance of winning"), _("Comment")), rows) + paragraph(self._note)


def assess(game: Game | HasGame | Position) -> Assessments:
    """Every legal move with its chance of winning, the hint's move first. It is as fair as a hint.

    >>> assess(Position.setup("9D / 4S 9C", waste="4H", rules="hard"))
    <Assessments: 4♠ + 9♣, certain win; 4♥ + 9♣, certain loss>
    """
    judge = judge_of(game)
    odds = {move: judge.odds(move) for move in judge.moves}
    moves = sorted(odds, key=lambda move: (move is not judge.best, -odds[move].merit))
    table = Assessments(
        Assessment(
            move,
            odds[move].chance,
            odds[move].method is Method.EXACT,
            outlook(odds[move]),
            _comment(judge, move),
        )
        for move in moves
    )
    if moves and judge.lost:
        table._note = " ".join(
            [_("This game cannot be won, whatever you play."), reason_of([why_game_is_lost(judge)])]
        )
    else:
        most = max(odds.values(), key=lambda found: found.trials, default=None)
        table._note = " ".join([_("The first move is the coach's choice."), *_method(most)])
    return table


def _method(odds: Odds | None) -> list[str]:
    if not odds or not odds.trials:
        return []
    if odds.method is Method.SAMPLES:
        return [
            _(
                "Each estimate comes from up to {count} guesses at the stock's order, solved face up.",
                count=odds.trials,
            )
        ]
    return [
        _(
            "Each estimate comes from {count} quick games, each with a guess at the stock's order.",
            count=odds.trials,
        ),
        _("The moves are ranked by how far those games get, since few are won."),
    ]


def chance(game: Game | HasGame | Position) -> float | None:
    """The chance of winning from what a player can know, as the coach plays; None if it cannot tell."""
    judge = judge_of(game)
    return judge.odds(judge.best).chance if judge.moves else float(judge.position.status is Status.WON)


def _comment(judge: Judge, move: Move) -> str:
    if judge.exact_chance(move) == 0 and not judge.lost:
        return reason_of(why_move_loses(judge, move))
    return reason_of([gains(judge.position, move)])
