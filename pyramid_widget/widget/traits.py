"""Traits that mirror a controller: each reads its value from there, and to set it changes the controller."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import ipywidgets
import traitlets

from ..controller.options import Option
from ..controller.settings import Settings

_JUPYTERS_NAMES = frozenset(dir(ipywidgets.DOMWidget))


class Mirror(traitlets.Any):
    """A trait that has the value of the controller's attribute of the same name.

    A read-only one may get its value from elsewhere: `source` is a dotted path from the controller.
    """

    def __init__(self, help: str, *, source: str = "", read_only: bool = False) -> None:
        super().__init__(help=help, read_only=read_only)
        self._source = source

    def read(self, controller: Any) -> Any:
        """Return the controller's present value."""
        return attrgetter(self._source or str(self.name))(controller)

    def write(self, controller: Any, value: Any) -> None:
        """Give the controller a new value."""
        setattr(controller, str(self.name), value)

    def __set__(self, widget: Any, value: Any) -> None:
        if self.read_only:
            super().__set__(widget, value)  # traitlets refuses it
        controller = widget._controller
        self.write(controller, value)
        self.set(widget, self.read(controller))  # at once, even inside an observer


class Switch(Mirror):
    """The trait of an option."""

    def __init__(self, option: Option) -> None:
        super().__init__(f"{option.description} The default is {option.default}.")
        self.default_value = option.default
        self.tag(sync=True)

    def read(self, controller: Any) -> Any:
        return controller.options[self.name]

    def write(self, controller: Any, value: Any) -> None:
        controller.set_option(self.name, value)


class Setting(Mirror):
    """The trait of a board's deal, rules, level or moves."""

    def read(self, controller: Any) -> Any:
        return getattr(Settings(controller), str(self.name))

    def write(self, controller: Any, value: Any) -> None:
        setattr(Settings(controller), str(self.name), value)


class Annotation(Mirror):
    """The trait of a board's marks, arrows or caption."""

    def read(self, controller: Any) -> Any:
        return getattr(controller.annotations, str(self.name))

    def write(self, controller: Any, value: Any) -> None:
        controller.annotate(**{str(self.name): value})


class WidgetClass(traitlets.MetaHasTraits):
    """The type of our widget classes. A class that names its `_OPTIONS` gets a `Switch` for each."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], **more: Any) -> Any:
        options: Mapping[str, Option] = members.get("_OPTIONS", {})
        for option_name, option in options.items():
            members[option_name] = Switch(option)
        return super().__new__(cls, name, bases, members, **more)

    def __dir__(cls) -> list[str]:
        """Return the names for `help()` to list: the traits and our own members, not all of Jupyter's."""
        names = {"close"}
        for base in cls.__mro__:
            for name, member in vars(base).items():
                # traitlets finds every trait and observer through this list, so Jupyter's must stay.
                is_for_traitlets = isinstance(member, traitlets.BaseDescriptor)
                is_ours = isinstance(base, WidgetClass) and not name.startswith("_")
                if is_for_traitlets or (is_ours and name not in _JUPYTERS_NAMES):
                    names.add(name)
        return sorted(names)
