"""Every legal move, with its chance of winning."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ..analysis.contrasts import gains
from ..analysis.facts.odds import Method, Odds
from ..drawing.explanation import explain
from ..drawing.markup import Html, as_html, html_table, paragraph
from ..engine.followed import buried_unknown
from ..engine.game import Game, HasGame
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import _
from ..wording.of_moves import outlook
from ..wording.words import label_on_table
from .estimates import has_true_estimates
from .judge import Judge, game_to_judge, judge_of
from .reasons import why_game_is_lost, why_move_loses


@dataclass(frozen=True, repr=False)
class Assessment:
    """One legal move with its chance of winning, from what a player can know."""

    move: Move
    #: The chance of winning after it, from 0 to 1; None if the coach has no true figure.
    chance: float | None
    #: Whether that chance is proved, for the best play from then on. If not, it is an estimate.
    exact: bool
    #: The chance in words.
    outlook: str
    #: What the move does, or why it loses.
    comment: str
    _label: str = field(compare=False)

    def __repr__(self) -> str:
        return f"<Assessment of {self._label}: {self.outlook}>"

    def _repr_html_(self) -> str:
        return paragraph(f"{self.outlook}. {self.comment}", f"{self._label}:")


class Assessments(tuple[Assessment, ...]):
    """The legal moves: the coach's choice first, then from the most promising to the least."""

    _note = ""

    def __repr__(self) -> str:
        moves = "; ".join(f"{row._label}, {row.outlook}" for row in self)
        return f"<Assessments: {moves or 'no legal move'}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph(_("The game is over, so there is no move to weigh."))
        rows = []
        for row in self:
            look = "white-space:nowrap;font-weight:700" if row is self[0] else "white-space:nowrap"
            move = Html(f'<span style="{look}">{as_html(row._label)}</span>')
            rows.append((move, row.outlook, row.comment))
        return html_table((_("Move"), _("Chance of winning"), _("Comment")), rows) + paragraph(self._note)


def assess(game: Game | HasGame | Position) -> Assessments:
    """Return every legal move with its chance of winning, the coach's choice first. It is as fair as a hint.

    It weighs the moves for the win, even in a game that has a challenge.

    >>> assess(Position.setup("9D / 4S 9C", waste="4H", rules="hard"))
    <Assessments: 4♠ + 9♣, certain win; 4♥ + 9♣, certain loss>
    """
    position = game_to_judge(game).position
    judge = judge_of(position)
    odds = {move: judge.odds(move) for move in judge.moves}
    moves = sorted(odds, key=lambda move: (move is not judge.best, -odds[move].merit))
    table = Assessments(_assessment(move, judge, position) for move in moves)
    if moves and judge.lost:
        why = explain(why_game_is_lost(judge), position=position)
        table._note = " ".join([_("This game cannot be won, whatever you play."), why.reason])
    else:
        how = _how_estimated(position, odds.values())
        table._note = " ".join([_("The first move is the coach's choice."), *how])
    return table


def chance(game: Game | HasGame | Position) -> float | None:
    """Return the chance of winning as the coach plays, from what a player can know; None if unknown."""
    position = game_to_judge(game).position
    if position.status is not Status.PLAYING:
        return 1.0 if position.status is Status.WON else 0.0
    if buried_unknown(position):
        return None
    judge = judge_of(position)
    return judge.odds(judge.best).chance


def _assessment(move: Move, judge: Judge, position: Position) -> Assessment:
    """Assess a move. Unlike the judge's position, `position` knows which suits to leave out of the words."""
    odds = judge.odds(move)
    throws_the_win_away = judge.exact_chance(move) == 0 and not judge.lost
    told = why_move_loses(judge, move) if throws_the_win_away else (gains(judge.position, move),)
    comment = explain(*told, position=position).reason
    exact = odds.method is Method.EXACT
    return Assessment(move, odds.chance, exact, outlook(odds), comment, label_on_table(move, position))


def _how_estimated(position: Position, all_odds: Collection[Odds]) -> list[str]:
    """Return the sentences that say where the estimates come from, or why these rules have none."""
    if not has_true_estimates(position) and any(odds.chance is None for odds in all_odds):
        return [_("Under these rules an estimate would be too rough, so only proved chances are given.")]
    most_tried = max(all_odds, key=lambda odds: odds.trials, default=None)
    if most_tried is None or not most_tried.trials:
        return []
    if most_tried.method is Method.SAMPLES:
        return [
            _(
                "Each estimate comes from up to {count} guesses at the stock's order, solved face up.",
                count=most_tried.trials,
            )
        ]
    return [
        _(
            "Each estimate comes from {count} quick games, each with a guess at the stock's order.",
            count=most_tried.trials,
        ),
        _("The moves are ranked by how far those games get, since few are won."),
    ]
