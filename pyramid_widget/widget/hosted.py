"""Being a widget in any host: options, misspelt names, copies, closing, and the picture for no kernel."""

import warnings
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

import anywidget
import ipywidgets
import traitlets

from ..engine.errors import PyramidError, listed, quote
from .traits import Switch

_STATIC = Path(__file__).parent / "static"


class Hosted(anywidget.AnyWidget):
    _esm = (_STATIC / "board.js").read_text(encoding="utf-8")
    _css = (_STATIC / "board.css").read_text(encoding="utf-8")

    # The browser sets this after a move, since marimo reruns cells for nothing else. Python ignores it.
    _echo = traitlets.Int().tag(sync=True)

    #: Arguments that are no traits, though people try to set them.
    _FIXED: tuple[str, ...] = ()
    _own_layout: ipywidgets.Layout | None = None

    def __init__(self, **traits: Any) -> None:
        known = {name: t for name, t in self.class_traits().items() if name[0] != "_" and not t.read_only}
        if unknown := [name for name in traits if name not in known or name == "game"]:
            switches = [name for name, trait in known.items() if isinstance(trait, Switch)]
            raise PyramidError(f"There is no option {quote(unknown[0])}. There are {listed(switches)}.")
        super().__init__(**traits)
        if not isinstance(traits.get("layout"), ipywidgets.Layout):  # one that was given may be shared
            self._own_layout = self.layout

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._FIXED:
            raise PyramidError(f"A game keeps its {name}. To change, call board.new_game({name}=...).")
        if name[0] != "_" and not hasattr(type(self), name) and name not in vars(self):
            for meant in get_close_matches(name.lower(), self.trait_names(), 1, 0.8):
                words = f"A board has no {name}, so this does nothing. Set {meant}."
                warnings.warn(words, stacklevel=2)
        super().__setattr__(name, value)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take from the browser only the player's options, as `jslink` sets them."""
        options = self.trait_names(option=True)
        super().set_state({k: v for k, v in sync_data.items() if k in options and isinstance(v, bool)})

    def _no_copy(self, *_: object) -> NoReturn:
        raise PyramidError(
            "A board cannot be copied or pickled, but board.game can. "
            "For a second board, use Pyramid(board.game.copy())."
        )

    __copy__ = __deepcopy__ = __reduce_ex__ = _no_copy

    def close(self) -> None:
        """Remove the widget from the page."""
        with suppress(AttributeError):  # also called on a widget whose arguments were refused
            super().close()
        if self._own_layout:
            self._own_layout.close()

    def _still(self) -> dict[str, str]:
        """What a page shows where no widget can run, by MIME type."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | self._still(), metadata
