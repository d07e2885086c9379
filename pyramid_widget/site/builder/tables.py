"""What a page shows before Python has loaded: tables that are dealt ahead, and card backs."""

from functools import cache

from ... import lessons
from ...controller.address import Address, write_query
from ...controller.snapshot import to_json
from ...drawing import faces, geometry
from ...engine.layout import ROWS
from ...engine.rules import PRESETS
from ...solver import winnable_deal
from ..browser.visit import Arrival, open_visit
from .wheels import Files

#: How many fresh deals there are to choose from: under the usual rules, and under each other preset.
_USUAL, _OTHER = 100, 5


def prepared_tables(own: dict[str, str]) -> tuple[dict[str, tuple[str, int, int]], Files]:
    """`Setup.prepared` of js/site/messages.ts, and the files that it counts. `own` are the site's lessons."""
    names = dict.fromkeys([*lessons.names(), *own])
    deals = {("rules", name): _fresh(name) for name in PRESETS} | {("course", ""): (None,)}
    deals |= {(kind, name): (None,) for kind in ("lesson", "course") for name in names}
    index, files = {}, Files()
    for (name, value), numbers in deals.items():
        first, address = len(files), Address(write_query({name: value}))
        for dealt in numbers:
            visit = open_visit(address, Arrival(dealt=dealt), own)
            table = {"snapshot": visit.controller.snapshot, "dealt": dealt}
            files[f"{len(files)}.json"] = to_json(table).encode()
            if outlook := visit.outlook():
                index[f"{name}={value}"] = outlook.subject, first, len(numbers)
    return index | {"": index["rules=medium"]}, files


@cache
def _fresh(rules: str) -> tuple[int | None, ...]:
    """Seeded, so that a rebuilt site changes only where it must."""
    seeds = range(_USUAL if rules == "medium" else _OTHER)
    return tuple(winnable_deal(rules, seed=seed).number for seed in seeds)


def card_backs() -> str:
    """A pyramid and its stock, face down."""
    size = f'width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}"'
    back = f'<g id="back"><rect {size} rx="9" fill="{faces.PAPER}" stroke="#56655c"/>{faces.BACK}</g>'
    points = ((geometry.MARGIN, geometry.MARGIN), *geometry.SLOT_POINTS)
    cards = "".join(f'<use href="#back" x="{x:g}" y="{y:g}"/>' for x, y in points)
    box = f"0 0 {geometry.WIDTH} {geometry.height(ROWS)}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><defs>{back}</defs>{cards}</svg>'
