"""Card art, as SVG fragments of 100 by 140. The rank and suit fit in the part that a covered card shows."""

from typing import NamedTuple

from ..engine.cards import ALL_RANKS, Card, rank_label

FONT = "'Helvetica Neue',Arial,'Liberation Sans',Roboto,sans-serif"
PAPER = "#fffdf7"
RED, BLACK = "#c0182f", "#1c2230"
_GOLD = "#e9b23c"
_CENTRED = 'x="50" text-anchor="middle"'

#: Each suit's outline, in a square of 100 around the origin.
PIPS = {
    "C": "M0-48a22 22 0 0 1 17 36a22 22 0 1 1-12 30q1 20 13 30h-36q12-10 13-30a22 22 0 1 1-12-30"
    "a22 22 0 0 1 17-36z",
    "D": "M0-50Q17-22 40 0Q17 22 0 50Q-17 22-40 0Q-17-22 0-50z",
    "H": "M0 47C-14 26-46 6-46-20C-46-50-9-54 0-24C9-54 46-50 46-20C46 6 14 26 0 47z",
    "S": "M0-50C12-29 44-14 44 11C44 35 14 39 5 21Q6 38 17 48H-17Q-6 38-5 21C-14 39-44 35-44 11"
    "C-44-14-12-29 0-50z",
}

#: A small pyramid, which the live board prints faintly on a card that was given no suit.
NO_SUIT = "M0-44L52 40H-52z"

_HEADWEAR = {
    11: f'<path d="M56 83q4-13 20-12q-3 11-16 15z" fill="{_GOLD}"/><path d="M35 92q-1-13 15-13t16 13z"/>',
    12: '<path d="M39 90q-9 10-8 23q6 1 10-4zM61 90q9 10 8 23q-6 1-10-4z"/>'
    f'<path d="M39 91l-4-13 9 5 6-10 6 10 9-5-4 13z" fill="{_GOLD}"/>',
    13: '<path d="M38 99q6 5 12 1q6 4 12-1q0 12-12 17q-12-5-12-17z"/>'
    f'<path d="M37 91l-3-18 9 8 7-11 7 11 9-8-3 18z" fill="{_GOLD}"/>',
}

# A court card's value is drawn in strokes: as text it would not match the card's spoken name.
_LAST_DIGIT = {
    11: "M52 121l3-2v9",
    12: "M51 121q3-4 5.5-1q1 2-5.5 8h6.5",
    13: "M51 119h5.5l-3 3.5q4 0 3.5 3q-1.5 4-6 1.5",
}


def _pip(x: int, y: int, scale: float) -> str:
    """Return a suit's symbol centred on a point, with `{pip}` where its outline goes."""
    return f'<path transform="translate({x} {y}) scale({scale})" d="{{pip}}"/>'


_SMALL_PIP = _pip(50, 110, 0.46)


def _court_figure(rank: int) -> str:
    """Return the figure on the bottom half of a Jack, Queen or King."""
    return (
        '<rect x="9" y="66" width="82" height="65" rx="5" opacity=".1"/>'
        '<path d="M21 131q1-20 29-21q28 1 29 21z"/>'
        '<circle cx="50" cy="97" r="12" fill="#f7dcbc"/>'
        '<path d="M44 94h3v3h-3zM53 94h3v3h-3z"/>'
        f"{_HEADWEAR[rank]}"
        f'<path d="M42 121l3-2v9{_LAST_DIGIT[rank]}" fill="none" stroke="{PAPER}" stroke-width="2" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _corner_rank(rank: int) -> str:
    """Return the rank in a card's top left corner. The two digits of a 10 are squeezed."""
    squeeze = ' textLength="50" lengthAdjust="spacingAndGlyphs"' if rank == 10 else ""
    return f'<text x="{5 if rank == 10 else 11}" y="51" font-size="52"{squeeze}>{rank_label(rank)}</text>'


class Face(NamedTuple):
    """A rank's art, with `{pip}` where a suit's outline goes."""

    top: str
    #: A covered card is drawn without this half, which would show in slivers between its covers.
    bottom: str
    #: The top half, with the value of a rank that is a letter.
    valued: str
    #: The whole face of a small card.
    small: str


def _is_letter(rank: int) -> bool:
    """Return whether a rank is printed as a letter: A, J, Q or K."""
    return not rank_label(rank).isdigit()


def _face(rank: int) -> Face:
    top = _corner_rank(rank) + _pip(75, 33, 0.36)
    value = f' <text x="77" y="62" font-size="31" text-anchor="middle">{rank}</text>'
    across = 'x="6" textLength="88" lengthAdjust="spacingAndGlyphs"' if rank == 10 else _CENTRED
    small = f'<text {across} y="73" font-size="88">{rank_label(rank)}</text>'
    return Face(
        top,
        _court_figure(rank) if rank > 10 else _pip(50, 99, 0.58),
        _corner_rank(rank) + _pip(77, 21, 0.27) + value if _is_letter(rank) else top,
        small + _SMALL_PIP,
    )


FACES = {rank: _face(rank) for rank in ALL_RANKS}

BACK = (
    '<rect x="6" y="6" width="88" height="128" rx="5" fill="#1f3a6e"/>'
    f'<g fill="none" stroke="{_GOLD}" stroke-width="2" stroke-linejoin="round">'
    '<rect x="12" y="12" width="76" height="116" rx="3" stroke-width="1"/>'
    '<path d="M50 52L80 102H20zM41 67h18M34 79h32M27 91h46M50 67v12M42 79v12M58 79v12M35 91v11M50 91v11'
    'M65 91v11M28 112h44"/></g>'
    f'<circle cx="50" cy="35" r="8" fill="{_GOLD}"/>'
)


def face(
    card: Card, *, covered: bool = False, small: bool = False, valued: bool = False, suited: bool = True
) -> str:
    """Return what is printed on a card, as SVG.

    A `covered` card has only its top half, and a `small` one a larger rank. `valued` adds the value of a rank
    that is a letter.
    """
    parts = FACES[card.rank]
    if small:
        art = parts.small
        if valued and _is_letter(card.rank):
            value = f'<text x="70" y="127" font-size="46" text-anchor="middle">{card.rank}</text>'
            art = art.replace(_SMALL_PIP, _pip(24, 110, 0.32) + value)
    else:
        art = parts.valued if valued else parts.top
        if not covered:
            art += parts.bottom
    ink, pip = (ink_of(card), PIPS[card.suit]) if suited else (BLACK, "")
    return f'<g fill="{ink}">{art.replace("{pip}", pip)}</g>'


def ink_of(card: Card) -> str:
    """Return the colour in which a card is printed."""
    return RED if card.suit in "DH" else BLACK
