# TEMP
from ..engine.notation.deals import read_deal

__all__ = ["read_deal"]
