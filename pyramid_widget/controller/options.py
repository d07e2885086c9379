"""The options of a board and of a course. Each is declared here, and nowhere else."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.errors import PyramidError, listed, quote, true_or_false
from ..language import N_


class Option(NamedTuple):
    """Something that is on or off. The widget's trait, the argument and the link's parameter come from it."""

    default: bool
    #: What it does, for a programmer.
    description: str
    #: Its line under Options. Only an option with a label is the player's to set, and is kept in a profile.
    label: str = ""
    #: Whether it helps the player, and so is not offered where hints are off.
    gives_help: bool = False


COURSE_OPTIONS = {
    "controls": Option(True, "Show the buttons, and take their shortcuts."),
    "read_only": Option(False, "Refuse every click. Python can still move the game."),
    "hints": Option(True, "Offer the hint, the solver and the guard. Undo stays either way."),
    "show_values": Option(
        False,
        "Show the values of J, Q, K and A, and the sum in each hint.",
        N_("Show values and sums"),
    ),
    "show_partners": Option(
        False,
        "Light up the cards that have a move, and then a picked card's partners.",
        N_("Light up partners"),
    ),
    "four_colour": Option(False, "Make diamonds blue and clubs green.", N_("Four-colour deck")),
    "sound": Option(False, "Play a quiet sound for a pair, a draw and a win.", N_("Play sounds")),
}
BOARD_OPTIONS = COURSE_OPTIONS | {
    "winnable": Option(
        True,
        "Deal only games that can be won. A deal that is asked for is never swapped.",
        N_("Deal only games that can be won"),
    ),
    "guard": Option(
        False,
        "Warn before a move that visibly throws the game away.",
        N_("Warn me before a move that loses"),
        gives_help=True,
    ),
    "tell_lost": Option(
        True,
        "Say when the game is proved lost.",
        N_("Tell me when the game is lost"),
        gives_help=True,
    ),
    "one_tap": Option(
        False,
        "A tap on a card with just one partner removes the pair.",
        N_("One tap removes a card with its only partner"),
    ),
    "show_score": Option(True, "Show the score.", N_("Show the score")),
}


class Options:
    """Which of one controller's options are on.

    >>> options = Options(COURSE_OPTIONS, stored={"four_colour": True}, given={"hints": False})
    >>> options["hints"], options.changed()
    (False, {'hints': False, 'four_colour': True})
    """

    def __init__(
        self, declared: Mapping[str, Option], stored: Mapping[str, object], given: Mapping[str, object]
    ) -> None:
        """Take each option from `given`, or else from the profile's `stored` ones, or else its default."""
        self.declared = declared
        self._values: dict[str, bool] = {}
        for name in given:
            if name not in declared:
                raise PyramidError(f"There is no option {quote(name)}. There are {listed(declared)}.")
        for name, option in declared.items():
            value = given.get(name)
            if value is None:
                value = stored.get(name, option.default)
            self._values[name] = true_or_false(value, name)

    def __getitem__(self, name: str) -> bool:
        return self._values[name]

    def __setitem__(self, name: str, value: bool) -> None:
        self._values[name] = true_or_false(value, name)

    @property
    def has_buttons(self) -> bool:
        """Whether the player is shown the buttons, and may press them."""
        return self["controls"] and not self["read_only"]

    def switched_on(self) -> list[str]:
        """Return the names of the options that are on."""
        return [name for name, on in self._values.items() if on]

    def changed(self) -> dict[str, bool]:
        """Return the options that differ from their defaults."""
        return {name: on for name, on in self._values.items() if on != self.declared[name].default}
