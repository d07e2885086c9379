"""A position for printing: outlines on white, with no felt, card backs or court figures."""

from collections.abc import Mapping, Sequence
from html import escape

from ..engine.position import Position
from ..language import _
from . import geometry
from .faces import FONT, face
from .marks import Arrow
from .picture import captions, spoken_table
from .scene import still_scene
from .strokes import ARROWS, RINGS


def paper_picture(position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], values: bool) -> str:
    """What a player can know, as SVG that fills the width it is given."""
    scene, rules = still_scene(position, marks, arrows), position.rules
    named = rules.text.split(",") if rules.name == "custom" else [rules.title]
    parts = [_words(*caption) for caption in captions(position, scene, [*named, position.pass_title])]
    empty = _words(_("empty"), 50, 76, "middle", 18)
    if scene.stock:
        top, art = (
            position.stock_top,
            _words(_("face down"), 50, 76, "middle", 18) if position.stock else empty,
        )
        art = face(top, small=True, valued=values) if top else art
        parts.append(_card(art, *scene.stock, scene.marks.get(top or "") or scene.marks.get("stock")))
    for pile in scene.piles:
        mark = scene.marks.get("waste") if pile is scene.piles[0] else None
        if not pile.cards:
            parts.append(_card(empty, *pile.point, mark, pile.scale))
        for shown, point in pile.cards:
            on_top = shown in position.tops
            art = face(shown, small=len(scene.piles) == len(pile.cards) == 1, covered=True, valued=values)
            parts.append(_card(art, *point, scene.marks.get(shown) or (mark if on_top else None), pile.scale))
    for card, point in zip(position.pyramid, geometry.SLOT_POINTS, strict=True):
        if card:
            parts.append(_card(face(card, covered=True, valued=values), *point, scene.marks.get(card)))
    for strip in scene.strips:
        parts += [
            _card(face(c, small=True, valued=values), *at, scene.marks.get(c), strip.scale)
            for c, at in strip.points()
        ]
    parts += [ARROWS[arrow.colour].format(line=arrow.line, head=arrow.head) for arrow in scene.arrows]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {geometry.WIDTH} {scene.height}" role="img" '
        f'aria-label="{escape(spoken_table(position))}" font-family="{FONT}">{"".join(parts)}</svg>'
    )


def _card(art: str, x: float, y: float, mark: str | None, scale: float = 1) -> str:
    size = f'width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}" rx="9"'
    outline = f'<rect {size} fill="#fff" stroke="#444" stroke-width="2"/>'
    return (
        f'<g transform="translate({x:g} {y:g}) scale({scale})">{outline}{art}{RINGS.get(mark or "", "")}</g>'
    )


def _words(words: str, x: float, y: float, anchor: str, size: int = 22) -> str:
    look = f'text-anchor="{anchor}" font-size="{size}" fill="#222"'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(words)}</text>'
