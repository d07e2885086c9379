"""What a page shows before Python has loaded: tables that are dealt ahead, and card backs."""

from collections.abc import Sequence
from functools import cache

from ... import lessons
from ...controller.dealing import ShownDeal
from ...controller.links.address import Address
from ...controller.links.query import write_query
from ...controller.snapshot import to_json
from ...drawing import faces, geometry
from ...engine.layout import ROWS
from ...engine.rules import PRESETS
from ...solver import winnable_deal
from ...solver.levels import levels_of
from ..browser.bridge import open_visit
from ..browser.visit import Arrival
from .files import Files

_USUAL_RULES = "medium"
#: How many fresh deals there are to choose from: under the usual rules, and under each other rule set.
_USUAL_DEALS = 50
_OTHER_DEALS = 4
#: What a key starts with if its tables are for someone's first game, which is of the easiest level.
_FIRST_GAME = "first "


def prepared_tables(site_lessons: dict[str, str]) -> tuple[dict[str, dict[str, object]], Files]:
    """Return `Setup.prepared` of js/site/messages.ts, and the numbered files that it refers to."""
    index: dict[str, dict[str, object]] = {}
    files: Files = {}

    def prepare(name: str, value: str, deals: Sequence[ShownDeal | None] = (None,), prefix: str = "") -> None:
        """Add a table for each of the deals, as the address with this one parameter opens it."""
        address = Address(write_query({name: value}))
        first = len(files)
        for deal in deals:
            visit = open_visit(address, Arrival(shown_deal=deal), site_lessons)
            files[f"{len(files)}.json"] = to_json(
                {"snapshot": visit.controller.snapshot, "deal": deal}
            ).encode()
        index[f"{prefix}{name}={value}"] = {"subject": visit.subject, "first": first, "count": len(deals)}

    for rules in PRESETS:
        easiest = levels_of(PRESETS[rules], ROWS)[0]
        prepare("rules", rules, _fresh_deals(rules, None))
        prepare("rules", rules, _fresh_deals(rules, easiest), _FIRST_GAME)
    prepare("course", "")
    for name in dict.fromkeys([*lessons.names(), *site_lessons]):
        prepare("lesson", name)
        prepare("course", name)
    # An address with no parameters has the usual rules.
    for prefix in ("", _FIRST_GAME):
        index[prefix] = index[f"{prefix}rules={_USUAL_RULES}"]
    return index, files


@cache
def _fresh_deals(rules: str, level: int | None) -> list[ShownDeal]:
    """Return winnable deals. They are seeded, so that a rebuilt site changes only where it must."""
    count = _USUAL_DEALS if rules == _USUAL_RULES else _OTHER_DEALS
    return [ShownDeal(winnable_deal(rules, seed=seed, level=level).number, level) for seed in range(count)]


def card_backs() -> str:
    """Return the SVG of a pyramid and its stock, face down."""
    size = f'width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}"'
    back = f'<g id="back"><rect {size} rx="9" fill="{faces.PAPER}" stroke="#56655c"/>{faces.BACK}</g>'
    points = ((geometry.MARGIN, geometry.MARGIN), *geometry.SLOT_POINTS)
    cards = "".join(f'<use href="#back" x="{x:g}" y="{y:g}"/>' for x, y in points)
    box = f"0 0 {geometry.WIDTH} {geometry.table_height(ROWS)}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><defs>{back}</defs>{cards}</svg>'
