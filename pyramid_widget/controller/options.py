"""A controller's switches."""

from typing import TYPE_CHECKING

from ..engine.errors import true_or_false

if TYPE_CHECKING:
    from .controller import Controller


class Option:
    """On or off. With a label it is the player's to set, and a profile keeps their choice."""

    def __init__(self, default: bool, label: str = "", *, is_help: bool = False) -> None:
        self.default, self.label = default, label
        #: It is not offered where hints are off.
        self.is_help = is_help

    def __set_name__(self, owner: type["Controller"], name: str) -> None:
        self.name = name
        owner.OPTIONS = {**owner.OPTIONS, name: self}

    def __get__(self, controller: "Controller", owner: object = None) -> bool:
        return controller.switches[self.name]

    def __set__(self, controller: "Controller", value: bool) -> None:
        if true_or_false(value, self.name) != controller.switches[self.name]:
            with controller.changing():
                controller.switches[self.name] = value
                if self.label and controller.profile:
                    controller.profile.keep_option(self.name, value)
