"""A position for printing: outlines on white, with no felt, card backs or court figures."""

from collections.abc import Mapping, Sequence
from html import escape

from ..engine.layout import rows
from ..engine.position import Position
from . import geometry
from .faces import FONT, face
from .marks import Arrow
from .scene import inside_piles, scene_of
from .strokes import ARROWS, RINGS


def paper_picture(position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], values: bool) -> str:
    """What a player can know, as SVG that fills the width it is given."""
    scene = scene_of(
        position,
        marks,
        arrows,
        depth=len(rows(position.pyramid)),
        laid_out=any(inside_piles(position).values()),
    )
    right = geometry.WIDTH - geometry.MARGIN
    notes = (*position.rules.text.capitalize().split(","), f"Pass {position.pass_label}")
    parts = [_words(note, right, 38 + 30 * line, "end") for line, note in enumerate(notes)]
    for name, pile, top, (x, y) in (
        ("stock", position.stock, position.stock_top, geometry.STOCK_POINT),
        ("waste", position.waste, position.waste_top, geometry.WASTE_POINT),
    ):
        art = (
            face(top, small=True, valued=values)
            if top
            else _words("face down" if pile else "empty", 50, 76, "middle", 18)
        )
        parts.append(_card(art, x, y, scene.marks.get(top or "") or scene.marks.get(name)))
        parts.append(
            _words(f"{name.capitalize()} {len(pile)}", x + 50, y + geometry.CARD_HEIGHT + 28, "middle")
        )
    for card, point in zip(position.pyramid, geometry.SLOT_POINTS, strict=True):
        if card:
            parts.append(_card(face(card, covered=True, valued=values), *point, scene.marks.get(card)))
    for strip in scene.strips:
        edge, anchor = (right, "end") if strip.right else (geometry.MARGIN, "start")
        parts.append(_words(strip.title, edge, strip.y - 10, anchor))
        parts += [
            _card(face(c, small=True, valued=values), *at, scene.marks.get(c), strip.scale)
            for c, at in strip.points()
        ]
    parts += [ARROWS[arrow.colour].format(line=arrow.line, head=arrow.head) for arrow in scene.arrows]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {geometry.WIDTH} {scene.height}" role="img" '
        f'aria-label="{escape(str(position))}" font-family="{FONT}">{"".join(parts)}</svg>'
    )


def _card(art: str, x: float, y: float, mark: str | None, scale: float = 1) -> str:
    size = f'width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}" rx="9"'
    outline = f'<rect {size} fill="#fff" stroke="#444" stroke-width="2"/>'
    return (
        f'<g transform="translate({x:g} {y:g}) scale({scale})">{outline}{art}{RINGS.get(mark or "", "")}</g>'
    )


def _words(words: str, x: float, y: float, anchor: str, size: int = 22) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" font-size="{size}" fill="#222">{words}</text>'
