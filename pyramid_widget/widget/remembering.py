"""What a board and a tutorial share when they are given a profile: the options, and word of a bad disk."""

from typing import TYPE_CHECKING, Any

from ..engine.game import Game
from ..profile.history import checked_profile
from .table import Table

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Remembering(Table):
    """Options that are given as arguments win over the profile's, and are not kept as the player's choice."""

    def __init__(self, game: Game, /, *, profile: "Profile | None" = None, **traits: Any) -> None:
        self._profile = checked_profile(profile)
        super().__init__(game, **self._with_options(profile, traits))
        if profile:
            self.observe(self._keep_option, self.trait_names(option=True))

    @property
    def profile(self) -> "Profile | None":
        """Where this widget keeps what happens on it, if anywhere."""
        return self._profile

    @classmethod
    def _with_options(cls, profile: "Profile | None", traits: dict[str, Any]) -> dict[str, Any]:
        stored = profile.options if profile else {}
        return {name: stored[name] for name in cls.class_trait_names(option=True) if name in stored} | traits

    def _keep_option(self, change: Any) -> None:
        assert self._profile
        self._profile.keep_option(change["name"], change["new"])
        if self._profile.trouble or self._table.get("notice"):
            self._refresh()

    def _extras(self) -> dict[str, Any]:
        trouble = self._profile.trouble if self._profile else None
        return super()._extras() | ({"notice": trouble} if trouble else {})
