"""Traits whose errors are the package's own."""

from typing import TYPE_CHECKING, Any

import traitlets

from ..engine.errors import true_or_false

if TYPE_CHECKING:
    _Bool = traitlets.Bool[bool, bool]
else:  # Colab's traitlets takes no subscript
    _Bool = traitlets.Bool


class Switch(_Bool):
    """On or off. Tagged `option=True`, it is the player's to set, and its `help` is its label."""

    def validate(self, obj: Any, value: Any) -> bool:
        return true_or_false(value, str(self.name))
