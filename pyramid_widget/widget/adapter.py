"""A controller as a widget: its state is traits, and the browser's messages are its actions."""

import json
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import anywidget
import ipywidgets
import traitlets
from IPython import get_ipython

from ..controller.controller import Controller
from ..controller.kit import kit
from ..controller.links.links import link
from ..controller.options import Option
from ..controller.snapshot import to_json
from ..engine.errors import PyramidError, listed, quote
from ..engine.game import Game
from ..language import speaking
from .published import page_html, published_site, show_boxes_as_html
from .traits import Mirror, WidgetClass

if TYPE_CHECKING:
    from ..profile.profile import Profile

_STATIC = Path(__file__).parent / "static"


class Adapter(anywidget.AnyWidget, metaclass=WidgetClass):
    """The base of `Pyramid` and `Tutorial`. It connects a controller with the browser.

    Actions are messages, since hosts merge quick changes of a trait and would lose clicks.
    """

    _esm = (_STATIC / "board.js").read_text(encoding="utf-8")
    _css = (_STATIC / "board.css").read_text(encoding="utf-8")

    game: Game
    game = Mirror("The Game. A click changes it, and a move that a cell makes in it shows.")  # type: ignore[assignment]
    # Not synced: a long game would make every update large.
    moves = Mirror("The moves played. Setting them replays the game.")
    cards_left = Mirror(
        "How many cards the pyramid still has.", source="game.cards_left", read_only=True
    ).tag(sync=True)
    status = Mirror('One of "playing", "won" and "lost".', read_only=True).tag(sync=True)
    selected = Mirror(
        "The card that the player has picked up, or None.", source="screen.selected", read_only=True
    )
    language = Mirror(
        'The code of the language that it speaks, such as "es". Set a code, or a file such as "fr.po".'
    )

    _kit = traitlets.Dict().tag(sync=True)
    # The snapshot as JSON text, which ipywidgets need not search for binary parts.
    _table = traitlets.Unicode().tag(sync=True)
    # The browser sets this after a move, since marimo reruns cells for nothing else. Python ignores it.
    _echo = traitlets.Int().tag(sync=True)
    # The layout's height, for hosts that apply no layout, such as marimo.
    _height = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    _OPTIONS: ClassVar[Mapping[str, Option]] = {}
    #: Arguments that are no traits, though people try to set them.
    _FIXED: tuple[str, ...] = ()
    _controller: Any = None
    _shell: Any = None
    _own_layout: ipywidgets.Layout | None = None
    _height_link: traitlets.dlink | None = None

    def __init__(self, controller: Controller, traits: dict[str, Any]) -> None:
        """`traits` are Jupyter's own, such as `layout`."""
        self._controller = controller
        self._site = published_site()
        # Observers hear of the traits in the order that they are declared.
        self._mirrors: dict[str, Mirror] = {}
        for base in reversed(type(self).__mro__):
            self._mirrors |= {name: trait for name, trait in vars(base).items() if isinstance(trait, Mirror)}
        self._are_mirrors_stale = False
        #: What observers have raised during the present update; None between updates.
        self._observer_errors: list[BaseException] | None = None
        self._kit = _as_plain_json(kit(controller.language))
        self._table = to_json(controller.snapshot)
        self._update_mirrors()
        super().__init__(**traits)
        if self.comm and not isinstance(traits.get("layout"), ipywidgets.Layout):  # one given may be shared
            self._own_layout = self.layout
        if self.comm:
            self._link_height()
            self.observe(self._link_height, "layout")
        controller.on_change = self._update_traits
        self.on_msg(self._receive)
        self._shell = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._resend_after_interrupt)
            if self._site:
                show_boxes_as_html(self._shell)

    @classmethod
    def _take_arguments(cls, traits: dict[str, Any]) -> dict[str, Any]:
        """Remove and return the controller's traits. Those that stay, such as `layout`, are Jupyter's."""
        settable = {}
        for name, trait in cls.class_traits().items():
            if not name.startswith("_") and not trait.read_only and name != "game":
                settable[name] = trait
        for name in traits:
            if name not in settable:
                raise PyramidError(f"There is no option {quote(name)}. There are {listed(cls._OPTIONS)}.")
        return {name: traits.pop(name) for name in list(traits) if isinstance(settable[name], Mirror)}

    @property
    def profile(self) -> "Profile | None":
        """Where this widget keeps what happens on it, if anywhere."""
        profile: Profile | None = self._controller.profile
        return profile

    def link(self, site: str) -> str:
        """Return an address that shows this as it stands, on a site that `pyramid-widget site` built.

        It holds all that is needed, a lesson of your own too, so the site need not be built again.

        >>> from pyramid_widget import Pyramid
        >>> Pyramid(deal=7, moves=["draw"], show_values=True).link("https://example.org/pyramid/")
        'https://example.org/pyramid/?deal=7&rules=medium&show_values=1&moves=draw'
        """
        return link(self._controller, site)

    def open(self) -> None:
        """Connect the widget to the browser, except on a published page, which would store all its script."""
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
        if self._shell:
            self._shell.events.unregister("post_run_cell", self._resend_after_interrupt)
            self._shell = None
        with suppress(AttributeError):
            super().close()
        self._unlink_height()
        if self._own_layout:
            self._own_layout.close()

    def _link_height(self, _: object = None) -> None:
        """Keep `_height` at the height of the present layout."""
        self._unlink_height()
        self._height_link = traitlets.dlink((self.layout, "height"), (self, "_height"))

    def _unlink_height(self) -> None:
        if self._height_link:
            self._height_link.unlink()
            self._height_link = None

    # From the browser.

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        self._controller.act(message, lambda answer: self.send(vars(answer)))

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take from the browser only the player's options, as `jslink` sets them."""
        for name, option in self._OPTIONS.items():
            if option.label and isinstance(sync_data.get(name), bool):
                setattr(self, name, sync_data[name])

    # To the browser, and to observers.

    def _update_traits(self) -> None:
        """Bring every trait up to date, in one message. An observer that raises does not stop that."""
        with self.hold_sync():
            if self._kit["language"] != self._controller.language:
                self._kit = _as_plain_json(kit(self._controller.language))
            self._table = to_json(self._controller.snapshot)
            self._are_mirrors_stale = True
            if self._observer_errors is not None:
                return  # an observer moved the game: the others hear of the first change first
            errors: list[BaseException] = []
            self._observer_errors = errors
            try:
                while self._are_mirrors_stale:
                    self._are_mirrors_stale = False
                    self._update_mirrors()
            finally:
                self._observer_errors = None
        if errors:
            raise errors[0]

    def _update_mirrors(self) -> None:
        """Copy the controller's present values into the `Mirror` traits."""
        with self.hold_trait_notifications():  # they change together, before any observer hears of one
            for name, mirror in self._mirrors.items():
                value = mirror.read(self._controller)
                if value is not getattr(self, name):
                    self.set_trait(name, value)

    def notify_change(self, change: Any) -> None:
        """Tell the observers of a trait. During an update, an error of theirs is kept until its end."""
        try:
            super().notify_change(change)
        except BaseException as error:
            if self._observer_errors is None:
                raise
            self._observer_errors.append(error)

    def _resend_after_interrupt(self, cell: Any) -> None:
        """Send the state again after an interrupt, which can come between a move and its message."""
        if cell is not None and isinstance(cell.error_in_exec, KeyboardInterrupt):
            with self._controller.changing():
                pass
            self.send_state(["status", "cards_left", "_table"])

    def get_state(
        self, key: str | Iterable[str] | None = None, drop_defaults: bool = False
    ) -> dict[str, Any]:
        """Return the synced traits. The whole state, which is marimo's `.value`, has the moves too."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state | {"moves": [str(move) for move in self.moves]} if key is None else state

    def _still(self) -> dict[str, str]:
        """Return, by MIME type, the picture or HTML that a page shows where no widget can run."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        with speaking(self.language):
            if self._site:  # publishers prefer a widget's view to any HTML, and it cannot run there
                return {"text/plain": repr(self), "text/html": page_html(self._controller, self._site)}, {}
            data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
            return data | self._still(), metadata

    # Catching mistakes in a program.

    def __setattr__(self, name: str, value: Any) -> None:
        """Set an attribute. Raise if only a new game can change it, and warn if it is a misspelt trait."""
        if name in self._FIXED:
            raise PyramidError(f"A game keeps its {name}. To change, call board.new_game({name}=...).")
        is_new_attribute = not hasattr(type(self), name) and name not in vars(self)
        if is_new_attribute and not name.startswith("_"):
            for meant in get_close_matches(name.lower(), self.trait_names(), 1, 0.8):
                warnings.warn(f"A board has no {name}, so this does nothing. Set {meant}.", stacklevel=2)
        super().__setattr__(name, value)

    def _refuse_copy(self, *arguments: object) -> NoReturn:
        raise PyramidError(
            "A board cannot be copied or pickled, but board.game can. "
            "For a second board, use Pyramid(board.game.copy())."
        )

    __copy__ = _refuse_copy
    __deepcopy__ = _refuse_copy
    __reduce_ex__ = _refuse_copy


def _as_plain_json(value: object) -> Any:
    """Return a value as plain dicts, lists and strings, since marimo would send a Card as an object."""
    return json.loads(to_json(value))
