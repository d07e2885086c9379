"""Strategies made of tips, in order of priority."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from ..analysis.tips import MISTAKES, TIPS, Score, Tip
from ..analysis.view import View
from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, listed, quote
from ..engine.moves import Move

#: Any function from a view to a legal move.
Strategy = Callable[[View], Move | str]

_PLAYING = {name: tip for name, tip in (TIPS | MISTAKES).items() if tip.score}


@dataclass(frozen=True, repr=False)
class Combination:
    """A strategy in which each tip chooses among the moves that the tips before it left.

    Of those left at the end it takes a removal at random, and draws if there is none.
    """

    name: str
    tips: tuple[Tip, ...]

    def __call__(self, view: View) -> Move:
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
        removals = [move for move in moves if move.cards] or moves
        return removals[0] if len(removals) == 1 else view.random.choice(removals)

    def without(self, tip: "Combination | Tip | Score | str") -> "Combination":
        """The same strategy with a tip dropped, to see what that tip is worth."""
        dropped = _tips_of(tip)
        name = listed([other.name for other in dropped] or ["random"])
        if not dropped or any(other not in self.tips for other in dropped):
            has = listed([other.name for other in self.tips] or ["none"])
            raise PyramidError(f"{self.name} has no tip {name} to drop. Its tips: {has}.")
        kept = tuple(other for other in self.tips if other not in dropped)
        return Combination(f"{self.name} without {name}", kept)

    def __repr__(self) -> str:
        return f"<Strategy: {self.name}>"

    def _repr_html_(self) -> str:
        rest = "removal at random, and draws when there is none."
        if not self.tips:
            return paragraph(f"takes a {rest}", self.name)
        return (
            paragraph("scores the legal moves with these tips, the most important first.", self.name)
            + "".join(paragraph(tip.statement, f"{tip.name}:") + _source(tip) for tip in self.tips)
            + paragraph(f"Of the moves that score best it takes a {rest}")
        )


def combine(*tips: Combination | Tip | Score | str, name: str | None = None) -> Combination:
    """A strategy that follows tips in order of priority.

    A tip is a built-in, its name, or your own function `(view, move)` that scores a move, higher for better.

    >>> combine("scarce", "reveal")
    <Strategy: scarce + reveal>
    """
    if name is not None and not isinstance(name, str):
        raise PyramidError(f"A strategy's name is text, not {quote(name)}.")
    found = [_tips_of(tip) for tip in tips]
    names = [
        tip.name if isinstance(tip, Combination) else own[0].name
        for tip, own in zip(tips, found, strict=True)
    ]
    return Combination(name or " + ".join(names) or "random", tuple(tip for own in found for tip in own))


def name_of(function: object) -> str:
    """What tables and errors call a strategy or a tip."""
    if isinstance(function, Combination):
        return function.name
    if isinstance(function, str):
        return "-".join(function.lower().replace("_", " ").split())
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return "lambda" if name == "<lambda>" else str(name)


def _tips_of(tip: Combination | Tip | Score | str) -> tuple[Tip, ...]:
    if isinstance(tip, Combination):
        return tip.tips
    if isinstance(tip, Tip) and tip.score:
        return (tip,)
    if isinstance(tip, str) and (known := _PLAYING.get(tip.replace("_", "-"))):
        return (known,)
    if not callable(tip):
        raise PyramidError(
            f"{quote(tip)} is not a playing tip. Choose {listed(_PLAYING, 'or')}, or give a function "
            "(view, move) that scores a move."
        )
    name = name_of(tip)
    if not takes(tip, 2):
        raise PyramidError(
            f"{name} is not a tip. A tip takes (view, move) and returns a score, higher for a better move."
        )
    own = Tip(name, name, inspect.getdoc(tip) or "" if inspect.isfunction(tip) else "", tip)
    return (next((known for known in _PLAYING.values() if known.score is tip), own),)


def takes(function: Callable[..., object], arguments: int) -> bool:
    """Whether a function can be called with so many arguments."""
    if type(function) is Combination:
        return arguments == 1
    try:
        inspect.signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not tell
        pass
    return True


def _source(tip: Tip) -> str:
    try:
        source = inspect.getsource(tip.score) if tip.score else ""
    except (OSError, TypeError):
        source = ""
    look = "margin:0 0 .8em;padding:.5em;white-space:pre;overflow-x:auto;background:#8882;color:inherit"
    return f'<pre style="{look}">{escape(source)}</pre>' if source else ""
