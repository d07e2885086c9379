"""A controller as a widget: its state is traits, and the browser's messages are its actions."""

import json
import warnings
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import anywidget
import ipywidgets
import traitlets
from IPython import get_ipython

from ..controller.controller import Controller
from ..controller.links import link
from ..controller.snapshot import to_json
from ..engine.errors import PyramidError, listed, quote
from ..engine.game import Game
from ..language import speaking
from .published import page_html, published_site, show_boxes_as_html

if TYPE_CHECKING:
    from ..profile.profile import Profile

_STATIC = Path(__file__).parent / "static"


class Mirror(traitlets.Any):
    """A trait that follows the controller's attribute of the same name. To set it sets that."""

    def __set__(self, widget: Any, value: Any) -> None:
        if self.read_only:
            super().__set__(widget, value)  # traitlets refuses it
        setattr(widget._controller, str(self.name), value)
        self.set(widget, getattr(widget._controller, str(self.name)))  # at once, even inside an observer


class Switch(Mirror):
    """An option."""

    def __init__(self, default: bool, help: str) -> None:
        super().__init__(default, help=f"{help} The default is {default}.")
        self.tag(sync=True)


class Adapter(anywidget.AnyWidget):
    """Actions are messages, since hosts merge quick changes of a trait and would lose clicks."""

    _esm = (_STATIC / "board.js").read_text(encoding="utf-8")
    _css = (_STATIC / "board.css").read_text(encoding="utf-8")

    game: Game
    game = Mirror(help="The Game. A click changes it, and its moves show.")  # type: ignore[assignment]
    # Not synced: a long game would make every update large.
    moves = Mirror((), help="The moves played. Setting them replays the game.")
    cards_left = Mirror(0, read_only=True, help="How many cards the pyramid still has.").tag(sync=True)
    status = Mirror("playing", read_only=True, help='One of "playing", "won" and "lost".').tag(sync=True)
    selected = Mirror(None, read_only=True, help="The card that the player has picked up, or None.")
    language = Mirror(help='The code of the language that it speaks, such as "es".')
    controls = Switch(True, "Show the buttons, and take their shortcuts.")
    read_only = Switch(False, "Refuse every click. Python can still move the game.")
    hints = Switch(True, "Offer the hint, the solver and the guard. Undo stays either way.")
    show_values = Switch(False, "Show the values of J, Q, K and A, and the sum in each hint.")
    show_partners = Switch(False, "Light up the cards that have a move, and then a picked card's partners.")
    four_colour = Switch(False, "Make diamonds blue and clubs green.")

    _kit = traitlets.Dict().tag(sync=True)
    # The snapshot as JSON text, which ipywidgets need not search for binary parts.
    _table = traitlets.Unicode().tag(sync=True)
    # The browser sets this after a move, since marimo reruns cells for nothing else. Python ignores it.
    _echo = traitlets.Int().tag(sync=True)

    #: Arguments that are no traits, though people try to set them.
    _FIXED: tuple[str, ...] = ()
    _controller: Any = None
    _shell: Any = None
    _own_layout: ipywidgets.Layout | None = None

    def __init__(self, controller: Controller, traits: dict[str, Any]) -> None:
        self._controller, self._site = controller, published_site()
        # Observers hear of the traits in the order that they are declared.
        declared = (item for kind in reversed(type(self).__mro__) for item in vars(kind).items())
        self._mirrors = [name for name, trait in declared if isinstance(trait, Mirror)]
        self._stale = False
        self._failures: list[BaseException] | None = None
        self._kit, self._table = _plain(controller.kit()), to_json(controller.snapshot)
        self._mirror()
        super().__init__(**traits)
        if self.comm and not isinstance(traits.get("layout"), ipywidgets.Layout):  # one given may be shared
            self._own_layout = self.layout
        controller.on_change = self._publish
        self.on_msg(self._receive)
        if shell := get_ipython():
            self._shell = shell
            shell.events.register("post_run_cell", self._catch_up)
            if self._site:
                show_boxes_as_html(shell)

    @classmethod
    def _take_arguments(cls, traits: dict[str, Any]) -> dict[str, Any]:
        """Take out the traits that are the controller's. Those that stay, such as `layout`, are Jupyter's."""
        known = {name: t for name, t in cls.class_traits().items() if name[0] != "_" and not t.read_only}
        if unknown := [name for name in traits if name not in known or name == "game"]:
            switches = [name for name, trait in known.items() if isinstance(trait, Switch)]
            raise PyramidError(f"There is no option {quote(unknown[0])}. There are {listed(switches)}.")
        return {name: traits.pop(name) for name in list(traits) if isinstance(known[name], Mirror)}

    @property
    def profile(self) -> "Profile | None":
        """Where this widget keeps what happens on it, if anywhere."""
        profile: Profile | None = self._controller.profile
        return profile

    def link(self, site: str) -> str:
        """An address that shows this as it stands, on a site that `pyramid-widget site` built.

        It holds all that is needed, a lesson of your own too, so the site need not be built again.

        >>> from pyramid_widget import Pyramid
        >>> Pyramid(deal=7, moves=["draw"], show_values=True).link("https://example.org/pyramid/")
        'https://example.org/pyramid/?deal=7&rules=medium&show_values=1&moves=draw'
        """
        return link(self._controller, site)

    def open(self) -> None:
        """For a published page there is no model, which would be stored in it with all its script."""
        if not self._site:
            super().open()

    @property
    def model_id(self) -> str:
        if self._site:  # another widget, such as a box, refers to this one
            super().open()
        return str(super().model_id)

    def close(self) -> None:
        """Remove the widget from the page, and stop following its game."""
        if self._controller:  # not so in a widget whose arguments were refused
            self._controller.close()
        if shell := self._shell:
            self._shell = None
            shell.events.unregister("post_run_cell", self._catch_up)
        with suppress(AttributeError):
            super().close()
        if self._own_layout:
            self._own_layout.close()

    # From the browser.

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        self._controller.act(message, lambda answer: self.send(vars(answer)))

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take from the browser only the player's options, as `jslink` sets them."""
        for name, option in self._controller.OPTIONS.items():
            if option.label and isinstance(sync_data.get(name), bool):
                setattr(self, name, sync_data[name])

    # To the browser, and to observers.

    def _publish(self) -> None:
        """Bring every trait up to date, in one message. An observer that raises does not stop that."""
        with self.hold_sync():
            if self._kit["language"] != self._controller.language:
                self._kit = _plain(self._controller.kit())
            self._table, self._stale = to_json(self._controller.snapshot), True
            if self._failures is not None:
                return  # an observer moved the game: the rest hear of the first change first
            failures = self._failures = list[BaseException]()
            try:
                while self._stale:
                    self._stale = False
                    self._mirror()
            finally:
                self._failures = None
        if failures:
            raise failures[0]

    def _mirror(self) -> None:
        with self.hold_trait_notifications():  # they change together, before any observer hears of one
            for name in self._mirrors:
                if (value := getattr(self._controller, name)) is not getattr(self, name):
                    self.set_trait(name, value)

    def notify_change(self, change: Any) -> None:
        try:
            super().notify_change(change)
        except BaseException as error:
            if self._failures is None:
                raise
            self._failures.append(error)

    def _catch_up(self, cell: Any) -> None:
        """An interrupt can land between a move and the message that tells of it."""
        if isinstance(getattr(cell, "error_in_exec", None), KeyboardInterrupt):
            self._controller.refresh()
            self.send_state(["status", "cards_left", "_table"])

    def get_state(
        self, key: str | Iterable[str] | None = None, drop_defaults: bool = False
    ) -> dict[str, Any]:
        """The whole state, which is marimo's `.value`, has the moves too."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state | {"moves": [str(move) for move in self.moves]} if key is None else state

    def _still(self) -> dict[str, str]:
        """What a page shows where no widget can run, by MIME type."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        with speaking(self.language):
            if self._site:  # publishers prefer a widget's view to any HTML, and it cannot run there
                return {"text/plain": repr(self), "text/html": page_html(self._controller, self._site)}, {}
            data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
            return data | self._still(), metadata

    # Slips.

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._FIXED:
            raise PyramidError(f"A game keeps its {name}. To change, call board.new_game({name}=...).")
        if name[0] != "_" and not hasattr(type(self), name) and name not in vars(self):
            for meant in get_close_matches(name.lower(), self.trait_names(), 1, 0.8):
                warnings.warn(f"A board has no {name}, so this does nothing. Set {meant}.", stacklevel=2)
        super().__setattr__(name, value)

    def _no_copy(self, *arguments: object) -> NoReturn:
        raise PyramidError(
            "A board cannot be copied or pickled, but board.game can. "
            "For a second board, use Pyramid(board.game.copy())."
        )

    __copy__ = __deepcopy__ = __reduce_ex__ = _no_copy


def _plain(value: object) -> Any:
    """As plain JSON: marimo would send a Card, a subclass of str, as an object."""
    return json.loads(to_json(value))
