"""A position for printing: outlines on white, with no felt, card backs or court figures."""

from collections.abc import Mapping, Sequence
from html import escape

from ..engine.position import Position
from ..language import _
from .faces import FONT, face
from .geometry import WIDTH
from .marks import Arrow
from .picture import Caption, captions, card_outline, scene_svg, spoken_table
from .scene import Scene, ScenePlace, still_scene


def paper_picture(position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], values: bool) -> str:
    """Return what a player can know, as SVG that fills the width it is given.

    With `values`, an Ace, Jack, Queen or King shows its value too.
    """
    scene, rules = still_scene(position, marks, arrows), position.rules
    settings = rules.text.split(",") if rules.name == "custom" else [rules.label]
    words = "".join(_text(caption, 22) for caption in captions(scene, [*settings, position.pass_title]))
    outline = card_outline('fill="#fff" stroke="#444" stroke-width="2"')
    cards = scene_svg(scene, lambda place: outline + _printed_on(place, scene, values))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {scene.height}" role="img" '
        f'aria-label="{escape(spoken_table(position))}" font-family="{FONT}">{words}{cards}</svg>'
    )


def _printed_on(place: ScenePlace, scene: Scene, values: bool) -> str:
    """Return what goes inside a place's outline: a card's rank and suit, or a word."""
    if place.card is None:
        is_face_down = place.area == "stock" and scene.position.stock
        return _text(Caption(_("face down") if is_face_down else _("empty"), 50, 76, "middle"), 18)
    # The face of a small card has the largest rank, but needs the whole card to show.
    if place.area == "pile":
        stands_alone = len(scene.piles) == 1 and len(scene.piles[0].cards) == 1
    else:
        stands_alone = place.area != "pyramid"
    suited = place.card not in scene.suitless
    return face(place.card, small=stands_alone, covered=True, valued=values, suited=suited)


def _text(caption: Caption, size: int) -> str:
    return caption.svg(f'font-size="{size}" fill="#222"')
