"""Strategies made of tips, in order of priority."""

import inspect
from dataclasses import dataclass
from html import escape

from ..analysis.tips import MISTAKES, TIPS, Score, Tip
from ..analysis.view import View
from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, listed, quote
from ..engine.moves import Move
from ..language import ENGLISH, speaking
from .functions import name_of, takes_arguments

#: The built-in tips and mistakes that score moves, by name.
_PLAYING_TIPS = {name: tip for name, tip in (TIPS | MISTAKES).items() if tip.score}
_WITH_NO_TIP = "takes a removal at random, and draws when there is none."
_BEFORE_THE_TIPS = "scores the legal moves with these tips, the most important first."
_AFTER_THE_TIPS = f"Of the moves that score best it {_WITH_NO_TIP}"


@dataclass(frozen=True, repr=False)
class Combination:
    """A strategy in which each tip chooses among the moves that the tips before it left.

    Of those left at the end it takes a removal at random, and draws if there is none.
    """

    name: str
    tips: tuple[Tip, ...]

    def __post_init__(self) -> None:
        # Like a function, each strategy has a name and a docstring of its own, which `help` shows.
        object.__setattr__(self, "__name__", self.name)
        object.__setattr__(self, "__doc__", self._description())

    def __call__(self, view: View) -> Move:
        """Return the move that this strategy chooses."""
        if not isinstance(view, View):
            raise PyramidError(f"A strategy takes a view, not {quote(view)}. Give it View(game).")
        moves = view.legal_moves
        if len(moves) == 1:
            return moves[0]
        if not moves:
            raise PyramidError(f"The game is over: it is {view.status}. There is no move to choose.")
        if view.idle_passes and view.passes_left is None:
            moves = view.removals  # a tip that refuses them all would go round for ever
        for tip in self.tips:
            moves = tip.prefers(view, moves)
        removals = [move for move in moves if move.cards]
        candidates = removals or moves
        if len(candidates) == 1:
            return candidates[0]
        return view.random.choice(candidates)

    def without(self, tip: "Combination | Tip | Score | str") -> "Combination":
        """Return the same strategy with a tip dropped, to see what that tip is worth."""
        dropped = _tips_of(tip)
        name = listed([other.name for other in dropped] or ["random"])
        if not dropped or any(other not in self.tips for other in dropped):
            own_names = listed([other.name for other in self.tips] or ["none"])
            raise PyramidError(f"{self.name} has no tip {name} to drop. Its tips: {own_names}.")
        kept = tuple(other for other in self.tips if other not in dropped)
        return Combination(f"{self.name} without {name}", kept)

    def _description(self) -> str:
        """Return how this strategy plays, as plain text."""
        if not self.tips:
            return f"The strategy {self.name} {_WITH_NO_TIP}"
        with speaking(ENGLISH):  # as every docstring is
            tips = "\n".join(f"- {tip.name}: {tip.statement}" for tip in self.tips)
        return f"The strategy {self.name} {_BEFORE_THE_TIPS}\n\n{tips}\n\n{_AFTER_THE_TIPS}"

    def __repr__(self) -> str:
        return f"<Strategy: {self.name}>"

    def _repr_html_(self) -> str:
        if not self.tips:
            return paragraph(_WITH_NO_TIP, self.name)
        parts: list[str] = [paragraph(_BEFORE_THE_TIPS, self.name)]
        for tip in self.tips:
            parts.append(paragraph(tip.statement, f"{tip.name}:"))
            parts.append(_source_html(tip))
        parts.append(paragraph(_AFTER_THE_TIPS))
        return "".join(parts)


def combine(*tips: Combination | Tip | Score | str, name: str | None = None) -> Combination:
    """Return a strategy that follows tips in order of priority.

    A tip is a built-in, its name, or your own function `(view, move)` that scores a move, higher for better.

    >>> combine("scarce", "reveal")
    <Strategy: scarce + reveal>
    """
    if name is not None and not isinstance(name, str):
        raise PyramidError(f"A strategy's name is text, not {quote(name)}.")
    names: list[str] = []
    all_tips: list[Tip] = []
    for given in tips:
        found = _tips_of(given)
        names.append(given.name if isinstance(given, Combination) else found[0].name)
        all_tips += found
    return Combination(name or " + ".join(names) or "random", tuple(all_tips))


def _tips_of(given: Combination | Tip | Score | str) -> tuple[Tip, ...]:
    """Return the tips that one argument of `combine` stands for."""
    if isinstance(given, Combination):
        return given.tips
    if isinstance(given, Tip) and given.score:
        return (given,)
    if isinstance(given, str) and name_of(given) in _PLAYING_TIPS:
        return (_PLAYING_TIPS[name_of(given)],)
    if callable(given):
        return (_tip_from_function(given),)
    raise PyramidError(
        f"{quote(given)} is not a playing tip. Choose {listed(_PLAYING_TIPS, 'or')}, or give a function "
        "(view, move) that scores a move."
    )


def _tip_from_function(score: Score) -> Tip:
    """Return the built-in tip that scores with this function, or else a new tip."""
    for tip in _PLAYING_TIPS.values():
        if tip.score is score:
            return tip
    name = name_of(score)
    if not takes_arguments(score, 2):
        raise PyramidError(
            f"{name} is not a tip. A tip takes (view, move) and returns a score, higher for a better move."
        )
    statement = inspect.getdoc(score) if inspect.isfunction(score) else None
    return Tip(name, name, statement or "", score)


def _source_html(tip: Tip) -> str:
    """Return the code of a tip as HTML, or nothing if Python cannot find it."""
    if tip.score is None:
        return ""
    try:
        source = inspect.getsource(tip.score)
    except (OSError, TypeError):
        return ""
    style = "margin:0 0 .8em;padding:.5em;white-space:pre;overflow-x:auto;background:#8882;color:inherit"
    return f'<pre style="{style}">{escape(source)}</pre>'
