"""Taking steps on a timer: through a lesson's example, the solver's line or a strategy's moves."""

from collections.abc import Callable

from ..snapshot import Timer


class Playback:
    """Calls `step` every `delay` seconds while it runs. It pauses if anything else changes `state()`."""

    def __init__(self, step: Callable[[], object], state: Callable[[], object], delay: float) -> None:
        self._step = step
        self._state = state
        self._delay = delay
        #: The state after its own last step; None while it is paused.
        self._expected_state: object = None

    def timer(self) -> Timer | None:
        """Return the timer for the next step, or None while it is paused."""
        if self._expected_state != self._state():
            self.pause()
        if self._expected_state is None:
            return None
        return Timer(self._delay, self._take_step)

    def start(self) -> None:
        self._expected_state = self._state()

    def pause(self) -> None:
        self._expected_state = None

    def _take_step(self) -> None:
        self.pause()  # so that a step that raises leaves it paused
        self._step()
        self.start()
