"""Names for the types that facts are made of."""

from typing import Literal

from ...engine.cards import Card
from ...engine.moves import Move

Place = Literal["pyramid", "stock", "waste", "gone"]
Cards = tuple[Card, ...]
Line = tuple[Move, ...]
