"""Traits whose errors are the package's own."""

from typing import Any

import traitlets

from ..errors import PyramidError, quote


class Switch(traitlets.Bool[bool, bool]):
    """On or off."""

    def validate(self, obj: Any, value: Any) -> bool:
        if not isinstance(value, bool):
            raise PyramidError(f"{self.name} must be True or False, not {quote(value)}.")
        return value
