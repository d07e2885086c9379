"""A widget that shows a function of the game on a board's table, and keeps up with it."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Any

from IPython import get_ipython
from IPython.core.formatters import DisplayFormatter
from IPython.utils.capture import capture_output
from ipywidgets import Output
from ipywidgets.widgets.interaction import show_inline_matplotlib_plots

from ..controller.controller import Controller
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..language import speaking
from ..strategies.tracebacks import own_traceback
from .adapter import Adapter
from .published import output_html, published_site

_BOARD_TRAITS = ["_table", "game", "moves"]
#: A function that took under this many seconds runs at each change.
_QUICK = 0.02
#: A slower one waits for a pause as long as its last run, but no longer than this.
_LONGEST_PAUSE = 0.4
#: The board's styles give it a fixed part of a row that they share, so that the cards keep their size.
_LAYOUT = {"margin": "0", "padding": "0 0.5em"}


class Watch(Output):  # type: ignore[misc]
    """What `board.watch(function)` gives: all that the function returns, prints or plots, or its error."""

    _board: Adapter | None = None
    _timer: asyncio.TimerHandle | None = None

    def __init__(self, board: Adapter, controller: Controller, function: Callable[[Game], object]) -> None:
        if not callable(function):
            raise PyramidError(
                f"watch takes a function of the game, not {quote(function)}. "
                "Give it without brackets: board.watch(tip_table)."
            )
        # With a count of its views, it can stop once its cell has been cleared or run again.
        super().__init__(_view_count=0, layout=_LAYOUT)
        self._board = board
        self._function = function
        self._shell = get_ipython()
        self._controller = controller
        #: The game and the moves that the outputs are for.
        self._shown: object = None
        self._seconds_taken = 0.0
        self._is_running = False
        self._is_hidden = False
        board.observe(self._changed, _BOARD_TRAITS)
        self.observe(self._views_changed, "_view_count")
        if self._shell:
            self._shell.events.register("post_run_cell", self._run_if_stale)
        self._run_if_stale()

    def close(self) -> None:
        """Remove the widget from the page, and stop running the function."""
        if self._board:
            self._board.unobserve(self._changed, _BOARD_TRAITS)
            self._board = None
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._run_if_stale)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Watch: {getattr(self._function, '__name__', 'a function')}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if not published_site():
            return super()._repr_mimebundle_(**kwargs)
        self._run_if_stale()
        return {"text/html": "".join(map(output_html, self.outputs))}

    def _views_changed(self, change: Any) -> None:
        """Note whether the page still shows this widget, and bring it up to date if it does."""
        self._is_hidden = not change["new"]
        self._changed(change)

    def _changed(self, _: object) -> None:
        """Run a quick function now, and a slow one after a pause in the clicks."""
        # Pyodide has no threads, but every kernel has an event loop, which takes waiting clicks first.
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if self._timer:
            self._timer.cancel()
        if loop and self._seconds_taken > _QUICK:
            self._timer = loop.call_later(min(self._seconds_taken, _LONGEST_PAUSE), self._run_if_stale)
        else:
            self._run_if_stale()

    def _run_if_stale(self, _: object = None) -> None:
        """Run the function, unless its outputs are for the position on the table or nobody can see them."""
        if not self._board or self._is_running or self._is_hidden:
            return
        mode = self._controller.mode
        on_table = mode.game, mode.game.moves[: mode.move_count]
        if self._shown == on_table:
            return
        self._is_running = True
        start = time.perf_counter()
        try:
            with mode.game.lock:
                with speaking(self._controller.language):
                    self.outputs = _outputs(self._function, mode.game_so_far())
                self._shown = on_table
        finally:
            self._is_running = False
            self._seconds_taken = time.perf_counter() - start


def _outputs(function: Callable[[Game], object], game: Game) -> tuple[dict[str, Any], ...]:
    """Call the function, and return its outputs as a cell would show them.

    They are gathered here, since outside a cell the page cannot place them.
    """
    shell = get_ipython()
    data: dict[str, Any] = {}
    with capture_output() as captured:
        try:
            result = function(game)
            if type(result) is str:
                print(result)
            elif result is not None:
                data, metadata = (shell.display_formatter if shell else DisplayFormatter()).format(result)
            if "matplotlib.pyplot" in sys.modules:
                show_inline_matplotlib_plots()
        except (Exception, SystemExit) as error:
            print(own_traceback(error), file=sys.stderr)
    rich = [(shown.data, shown.metadata) for shown in captured.outputs]
    if data and data not in (other for other, _ in rich):  # a figure may be both plotted and returned
        rich.append((data, metadata))
    streams = {"stdout": captured.stdout, "stderr": captured.stderr}
    return (
        *({"output_type": "stream", "name": name, "text": text} for name, text in streams.items() if text),
        *({"output_type": "display_data", "data": data, "metadata": more or {}} for data, more in rich),
    )
