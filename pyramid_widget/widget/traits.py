"""Traits whose errors are the package's own."""

from typing import Any

import traitlets

from ..engine.errors import true_or_false


class Switch(traitlets.Bool[bool, bool]):
    """On or off."""

    def validate(self, obj: Any, value: Any) -> bool:
        return true_or_false(value, str(self.name))
