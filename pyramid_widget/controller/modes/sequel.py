"""The mode that plays out the best that could follow a losing move, a removal at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...coach import Review
from ...coach.reviewing.reviews import playout_of
from ...drawing.markup import Html, paragraph
from ...engine.cards import Card
from ...engine.game import Game
from ...language import _
from ...wording import sentences_of
from ..panels.advice import peek_note, shapes_of, shapes_of_move
from ..snapshot import Button, Heading, Panel, Panels
from ..tools import Tools
from .mode import Mode
from .playback import Playback

#: Seconds between removals: long enough to find both cards of a pair.
_DELAY = 1.6


class WatchingSequel(Mode):
    """A copy of the reviewed game that plays on from the losing move. Closing it goes back to `reviewing`."""

    def __init__(self, reviewing: Mode, review: Review) -> None:
        super().__init__(reviewing.host)
        self._reviewing = reviewing
        self.lays_out_piles = reviewing.lays_out_piles
        self._game = review.retry()
        self._first_position = self._game.position
        self._sequel = playout_of(review)
        turning_point = len(self._game.moves)
        self._line = (*reviewing.game.moves[: turning_point + 1], *review.sequel)
        removals = [index for index in range(turning_point + 1, len(self._line)) if self._line[index].cards]
        #: The numbers of moves that it stops after: before the losing move, before each removal, at the end.
        self._stops = [turning_point, *removals, len(self._line)]
        self._stop = 0
        self._playback = Playback(lambda: self._go_to_stop(self._stop + 1), lambda: self._stop, _DELAY)
        self._playback.start()

    @property
    def game(self) -> Game:
        return self._game

    def removed_cards_on_show(self) -> Sequence[Card]:
        return self._sequel.taken if self._sequel and not self._game.legal_moves else ()

    def heading(self) -> Heading:
        return self._reviewing.heading()

    def why_locked(self) -> str:
        return _("This is what could have followed. Go back to the review to play.")

    def tools(self) -> Tools:
        return self._reviewing.tools()

    def close(self, panel: Panel | None) -> None:
        self.host.enter(self._reviewing)

    def panels(self) -> Panels:
        stop = self._stop
        last = len(self._stops) - 1
        timer = self._playback.timer() if stop < last else None
        if stop == last:
            main = Button("main", _("Back to the review"), partial(self.close, None), primary=True, once=True)
        elif timer:
            main = Button("main", _("Pause"), self._playback.pause, primary=True, once=True)
        else:
            main = Button("main", _("Play"), self._playback.start, primary=True, once=True)
        earlier = Button(
            "earlier", _("Earlier"), partial(self._go_to_stop, stop - 1), enabled=stop > 0, icon="step-back"
        )
        later = Button(
            "later", _("Later"), partial(self._go_to_stop, stop + 1), enabled=stop < last, icon="step"
        )
        panel = Panel(
            _("What happens then?"),
            note=peek_note(self._first_position),
            progress=(stop, last),
            timer=timer,
            footer=[earlier, main, later],
        )
        return Panels(self._with_words_and_shapes(panel))

    def _with_words_and_shapes(self, panel: Panel) -> Panel:
        """Return the panel with the next move in it or, at the end, the card that is stuck."""
        if self.move_count == len(self._line) and self._sequel:
            stuck = self._sequel.stuck
            partners = Html("".join(paragraph(sentence) for sentence in sentences_of(stuck.facts)[1:]))
            return replace(panel, headline=stuck.headline, html=partners, note="", **shapes_of(stuck))
        move = self._line[self.move_count]
        if self._stop == 0:
            text = _("Your move is in red. Watch the best that could follow it.")
            return replace(panel, text=text, **shapes_of_move(move, "red"))
        return replace(panel, text=_("Next to go: {move}.", move=move.label), **shapes_of_move(move, "gold"))

    def _go_to_stop(self, stop: int) -> None:
        self._stop = stop
        game = self._game
        while len(game.moves) > self._stops[stop]:
            game.undo()
        game.play_all(self._line[len(game.moves) : self._stops[stop]])
