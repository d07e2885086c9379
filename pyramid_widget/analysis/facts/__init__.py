"""What analysis finds. A fact holds cards, moves and numbers; `wording` and `drawing` present it."""

from .causes import Cause
from .games import GameFact
from .harms import HarmFact
from .moves import MoveFact

Fact = Cause | HarmFact | MoveFact | GameFact
