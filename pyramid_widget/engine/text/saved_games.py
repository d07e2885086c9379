"""Moved to engine/saved_games.py."""

from ..saved_games import MAX_MOVES

__all__ = ["MAX_MOVES"]
