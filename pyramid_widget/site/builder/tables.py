"""What a page shows before Python has loaded: tables that are dealt ahead, and card backs."""

from collections.abc import Sequence
from functools import cache

from ... import lessons
from ...controller.links.address import Address
from ...controller.links.query import write_query
from ...controller.snapshot import to_json
from ...drawing import faces, geometry
from ...engine.layout import ROWS
from ...engine.rules import PRESETS
from ...solver import winnable_deal
from ...solver.levels import levels_of
from ..browser.visit import Arrival, open_visit
from .wheels import Files

_Dealt = tuple[int | None, int | None]
#: How many fresh deals there are to choose from: under the usual rules, and for each other address.
_USUAL, _OTHER = 50, 4


def prepared_tables(own: dict[str, str]) -> tuple[dict[str, tuple[str, int, int]], Files]:
    """`Setup.prepared` of js/site/messages.ts, and the files that it counts. `own` are the site's lessons."""
    index, files = dict[str, tuple[str, int, int]](), Files()

    def prepare(name: str, value: str, deals: Sequence[_Dealt | None] = (None,), prefix: str = "") -> None:
        address, first = Address(write_query({name: value})), len(files)
        for dealt in deals:
            visit = open_visit(address, Arrival(dealt=dealt), own)
            table = {"snapshot": visit.controller.snapshot, "dealt": dealt}
            files[f"{len(files)}.json"] = to_json(table).encode()
            if outlook := visit.outlook():
                index[f"{prefix}{name}={value}"] = outlook.subject, first, len(deals)

    for rules in PRESETS:
        count = _USUAL if rules == "medium" else _OTHER
        prepare("rules", rules, _fresh(rules, None, count))
        prepare("rules", rules, _fresh(rules, levels_of(PRESETS[rules], ROWS)[0], count), "first ")
    prepare("course", "")
    for name in dict.fromkeys([*lessons.names(), *own]):
        prepare("lesson", name)
        prepare("course", name)
    return index | {prefix: index[f"{prefix}rules=medium"] for prefix in ("", "first ")}, files


@cache
def _fresh(rules: str, level: int | None, count: int) -> list[_Dealt]:
    """Seeded, so that a rebuilt site changes only where it must."""
    return [(winnable_deal(rules, seed=seed, level=level).number, level) for seed in range(count)]


def card_backs() -> str:
    """A pyramid and its stock, face down."""
    size = f'width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}"'
    back = f'<g id="back"><rect {size} rx="9" fill="{faces.PAPER}" stroke="#56655c"/>{faces.BACK}</g>'
    points = ((geometry.MARGIN, geometry.MARGIN), *geometry.SLOT_POINTS)
    cards = "".join(f'<use href="#back" x="{x:g}" y="{y:g}"/>' for x, y in points)
    box = f"0 0 {geometry.WIDTH} {geometry.height(ROWS)}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><defs>{back}</defs>{cards}</svg>'
