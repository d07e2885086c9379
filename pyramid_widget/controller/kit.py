"""What the browser needs once: the cards' art, the tools' buttons, and the front end's own words."""

from dataclasses import replace

from ..drawing import faces, geometry
from ..drawing.strokes import ARROWS, RINGS
from ..engine.cards import RANKS, SYMBOLS, rank_label, rank_name
from ..engine.layout import ROW
from ..engine.pairs import LOW_RANKS, PARTNER
from ..language import _, pgettext, speaking
from .snapshot import Art, Kit
from .tools import CONTROLS


def kit(language: str) -> Kit:
    """Return the cards' art, the tools' buttons and the front end's words, in a language."""
    with speaking(language):
        controls = [replace(control, label=_(control.label)) for control in CONTROLS.values()]
        return Kit(_art(), controls, words(), language)


def pair_labels() -> list[str]:
    """Return a label for each kind of removal: "A + Q", "2 + J" and so on."""
    return [*(f"{rank_label(low)} + {rank_label(PARTNER[low])}" for low in LOW_RANKS), _("K alone")]


def _art() -> Art:
    """Return all that the browser needs to draw cards: faces, suits, colours, sizes and places."""
    suits = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
    return Art(
        ranks={
            RANKS[rank - 1]: {
                "label": rank_label(rank),
                "name": rank_name(rank),
                "top": face.top,
                "bottom": face.bottom,
                "valued": face.valued,
                "small": face.small,
            }
            for rank, face in faces.FACES.items()
        },
        suits={
            suit: {"symbol": SYMBOLS[suit], "name": name, "pip": faces.PIPS[suit]}
            for suit, name in suits.items()
        },
        pairs=pair_labels(),
        rings=RINGS,
        arrows=ARROWS,
        back=faces.BACK,
        no_suit=faces.NO_SUIT,
        font=faces.FONT,
        card=(geometry.CARD_WIDTH, geometry.CARD_HEIGHT),
        width=geometry.WIDTH,
        slots=geometry.SLOT_POINTS,
        rows=ROW,
        corners=(geometry.CORNERS[0], geometry.CORNERS[-1]),
    )


def words() -> dict[str, str]:
    """Return the front end's own words by key. The browser fills their blanks."""
    return {
        # The frame.
        "game": _("Pyramid Solitaire"),
        "pass": _("Pass"),
        "score": _("Score"),
        "thinking": _("Thinking…"),
        "picture": _("This is a picture. Run this cell in Jupyter to play."),
        "gone": _("Python is not running, so the board cannot move. Run the cell again to play."),
        "late": _(
            "No answer from Python yet. If it is busy, your clicks wait. "
            "If it has stopped, run the cell again."
        ),
        # The cards, mostly as a screen reader speaks them.
        "cards": _("The cards"),
        "card": _("{rank} of {suit}"),
        "row": _("row {number}"),
        "stock_top": _("top of the stock"),
        "waste_top": _("top of the waste"),
        "in_waste": _("in the waste"),
        "pile_top": _("top of pile {number}"),
        "in_pile": _("in pile {number}"),
        "pile": _("pile {number}"),
        "available": _("available"),
        "covered": _("covered"),
        "has_move": _("has a move"),
        "marked_gold": _("marked gold"),
        "marked_green": _("marked green"),
        "marked_red": _("marked red"),
        "marked_blue": _("marked blue"),
        "arrow_gold": _("Gold arrow from {source} to {target}."),
        "arrow_green": _("Green arrow from {source} to {target}."),
        "arrow_red": _("Red arrow from {source} to {target}."),
        "arrow_blue": _("Blue arrow from {source} to {target}."),
        "the_stock": _("the stock"),
        "the_waste": _("the waste"),
        "stock": _("Stock"),
        "waste": _("Waste"),
        "cleared": _("Cleared"),
        "draw": _("Draw"),
        "redeal": _("Redeal"),
        "empty": _("Empty"),
        "draw_label": _("Draw a card, {count} left in the stock"),
        "draw_many_label": _("Draw {drawn} cards, {count} left in the stock"),
        "open_draw_label": _("Draw {count}, {count} left in the stock"),
        "redeal_label": _("Redeal: turn the waste over"),
        "empty_label": _("Empty stock, no redeal"),
        "piles": _("Look through the piles"),
        # The bar and the menu.
        "controls": _("Controls"),
        "more": _("More"),
        "menu": _("Menu"),
        "contents": _("Contents"),
        "close": _("Close"),
        "part_practice": _("Review and practise"),
        "part_spoilers": _("Spoilers"),
        "full_screen": _("Full screen"),
        "leave_full_screen": _("Leave full screen"),
        # The panel.
        "panel": _("The panel"),
        "tab_coach": _("Coach"),
        "tab_moves": _("Moves"),
        "tab_partners": _("Partners"),
        "welcome": _("Remove pairs that total 13"),
        "how": _("Pick two bright cards, or drag one onto the other."),
        "how_to_draw": _("Stuck? Draw from the stock."),
        "why": _("Why?"),
        "progress": _("Progress"),
        "done": _("{lesson}, done"),
        "the_moves": _("The moves"),
        "no_moves": _("Your moves will be listed here."),
        "draws": _("Draw ×{count}"),
        "looking_back": _("This is the position after move {number}."),
        "earlier": _("Earlier"),
        "later": _("Later"),
        "back_to_game": _("Back to the game"),
        "in_pyramid": _("In the pyramid"),
        "in_piles": _("In the stock or waste"),
        "card_in_pyramid": _("{card}, in the pyramid"),
        "card_in_stock": _("{card}, in the stock"),
        "card_in_waste": _("{card}, in the waste"),
        "chance": _("Chance of winning"),
        "working": _("working…"),
        "slider": _("Moves of the game"),
        "after_move": _("After move {number}"),
        "copied": _("Copied"),
        "copy_by_hand": _("The browser would not copy your result. Copy it from here."),
        # The form for a new game.
        "rules": _("Rules"),
        "other_games": _("Other games"),
        "level": _("Level of the deal"),
        "any_level": pgettext("level", "Any"),
        "more_choices": _("More choices"),
        "own_rules": _("Rules of your own."),
        "deal_number": _("Deal number"),
        "any_deal": pgettext("deal", "Any"),
        "pysol": _("For a PySolFC deal, type pysol 617."),
        "settings": _("The rules one by one"),
        "today": _("Today’s deal"),
        "deal": pgettext("verb", "Deal"),
        "use_rules": _("Done"),
    }
