"""A widget that shows a function of the game on a board's table, and keeps up with it."""

import asyncio
import sys
import time
import traceback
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
from .adapter import Adapter
from .published import output_html, published_site

#: A function that took under this many seconds runs at each change.
_QUICK = 0.02
#: A slower one waits for a lull as long as its last run, but no longer than this.
_LONGEST_LULL = 0.4
#: A fixed part of a row that it shares with a board, whatever it shows, so that the cards keep their size.
_LAYOUT = {
    "width": "100%",
    "flex": "0 1.5 auto",
    "min_width": "min(520px, 52%)",
    "margin": "0",
    "padding": "0 1em",
}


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
        # With a count of its views, it can rest once its cell has been cleared or run again.
        super().__init__(_view_count=0, layout=_LAYOUT)
        self._board, self._function, self._shell = board, function, get_ipython()
        self._controller = controller
        self._shown: object = None
        self._took, self._running, self._resting = 0.0, False, False
        board.observe(self._changed, ["_table", "game", "moves"])
        self.observe(self._views_changed, "_view_count")
        if self._shell:
            self._shell.events.register("post_run_cell", self._catch_up)
        self._catch_up()

    def close(self) -> None:
        """Remove the widget from the page, and stop running the function."""
        if board := self._board:
            self._board = None
            board.unobserve(self._changed, ["_table", "game", "moves"])
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._catch_up)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Watch: {getattr(self._function, '__name__', 'a function')}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if not published_site():
            return super()._repr_mimebundle_(**kwargs)
        self._catch_up()
        return {"text/html": "".join(map(output_html, self.outputs))}

    def _views_changed(self, change: Any) -> None:
        self._resting = not change["new"]
        self._changed(change)

    def _changed(self, _: object) -> None:
        # Pyodide has no threads, but every kernel has an event loop, which takes waiting clicks first.
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if self._timer:
            self._timer.cancel()
        if loop and self._took > _QUICK:
            self._timer = loop.call_later(min(self._took, _LONGEST_LULL), self._catch_up)
        else:
            self._catch_up()

    def _catch_up(self, _: object = None) -> None:
        if not self._board or self._running or self._resting:
            return
        mode = self._controller.mode
        standing = mode.game, mode.game.moves[: mode.at]
        if self._shown == standing:
            return
        self._running, start = True, time.perf_counter()
        try:
            with mode.game.lock:
                with speaking(self._controller.language):
                    self.outputs = _outputs(self._function, self._controller.on_table())
                self._shown = standing
        finally:
            self._running, self._took = False, time.perf_counter() - start


def _outputs(function: Callable[[Game], object], game: Game) -> tuple[dict[str, Any], ...]:
    """As a cell would show them. Gathered here, since outside a cell the page cannot place them."""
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
            own = error.__traceback__.tb_next if error.__traceback__ else None
            traceback.print_exception(type(error), error, None if isinstance(error, PyramidError) else own)
    rich = [(shown.data, shown.metadata) for shown in captured.outputs]
    if data and data not in (other for other, _ in rich):  # a figure may be both plotted and returned
        rich.append((data, metadata))
    streams = {"stdout": captured.stdout, "stderr": captured.stderr}
    return (
        *({"output_type": "stream", "name": name, "text": text} for name, text in streams.items() if text),
        *({"output_type": "display_data", "data": data, "metadata": more or {}} for data, more in rich),
    )
