"""Panels that answer the player's questions: a hint, the solver's verdict, the guard's warning."""

from collections.abc import Callable, Iterable

from ..engine.moves import Move
from ..engine.position import Position
from ..solver import Solution
from .panel import Activity, Button, Note, Panel

PEEKS = "This looks at the face-down cards."


def marks_on(cards: Iterable[str], position: Position, colour: str) -> dict[str, str]:
    """Marks for cards; the pile takes the mark of a card inside it, so no unseen card is sent."""
    stock, waste, marks = position.stock, position.waste, {}
    for card in cards:
        if card not in position.unseen:
            marks[str(card)] = colour
        if card not in position.available and (card in stock or card in waste):
            marks["stock" if card in stock else "waste"] = colour
    return marks


def move_marks(move: Move, colour: str = "gold") -> dict[str, str]:
    return dict.fromkeys(move.cards or ["stock"], colour)


def with_tip(words: str, name: str | None) -> str:
    """The coach's words, then the tip that applies."""
    from ..analysis.tips import TIPS  # loaded with the coach

    return f"{words}\n\nTip: {TIPS[name].statement}" if name else words


class HintPanel(Activity):
    """First a nudge; then the move and its reason."""

    def __init__(self, position: Position, play: Callable[[Move], None]) -> None:
        from ..coach import hint  # the board starts faster without the coach

        self._position, self._hint, self._play = position, hint(position), play
        self._revealed = False

    def reveal(self) -> None:
        self._revealed = True

    def panel(self) -> Panel:
        hint, move = self._hint, self._hint.move
        fair = "Hints use only what you can know."
        if hint.lost or move is None:
            marks = marks_on(hint.cards, self._position, "red")
            return Panel("This game cannot be won", hint.reason, note=fair, tone="bad", marks=marks)
        if not self._revealed:
            return Panel(
                "Hint", hint.nudge, note=fair, buttons=[Button("hint", "Show the move", self.reveal)]
            )
        return Panel(
            f"Hint: {move.label}",
            with_tip(hint.reason, hint.tip),
            note=fair,
            marks=marks_on(hint.cards, self._position, "blue") | move_marks(move),
            buttons=[Button("take-hint", "Play it", lambda: self._play(move), primary=True)],
        )


def verdict_note(solution: Solution, *buttons: Button) -> Note:
    """The answer to "Can this still be won?"."""
    if solution.winnable:
        words = "There is a way to win from here."
        return Note(Panel("Yes, it can be won", words, note=PEEKS, tone="good", buttons=buttons))
    if solution.winnable is None:
        words = "There are too many lines to try from here. Play a few more moves and ask again."
        return Note(Panel("Too hard to tell", words, note=PEEKS))
    marks = marks_on(solution.cards, solution.position, "red")
    return Note(
        Panel("No, it cannot be won", solution.reason, note=PEEKS, tone="bad", marks=marks, buttons=buttons)
    )


def warning_note(move: Move, words: str, play: Callable[[Move], None], cancel: Callable[[], None]) -> Note:
    buttons = [
        Button("think", "Think again", cancel, primary=True),
        Button(f"anyway {move}", "Play it anyway", lambda: play(move)),
    ]
    return Note(
        Panel(f"Careful: {move.label}", words, tone="bad", marks=move_marks(move, "red"), buttons=buttons)
    )
