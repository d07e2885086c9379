"""Every mode of the board in boxes of many sizes, in English and German: can a person play it?"""

from collections import defaultdict

import pytest

from pyramid_widget import Game, Position, Pyramid, Tutorial, puzzle, solve
from tests.browser.lab import MISFITS
from tests.browser.plain import PlainPage
from tests.widget.front_end import FrontEnd

#: The two smallest boxes, common phones and panes, and both sides of each size at which the styles change.
SIZES = [
    *[(240, 400), (245, 480), (240, 900), (279, 420), (281, 560), (319, 400), (321, 568), (344, 520)],
    *[(360, 400), (360, 640), (390, 760), (420, 470), (450, 400), (451, 400), (519, 700), (521, 460)],
    *[(561, 900), (581, 520), (720, 640), (721, 640), (768, 1000)],
    *[(568, 320), (600, 440), (640, 340), (667, 375), (760, 360), (844, 390), (880, 462), (1000, 320)],
    *[(1100, 462), (1280, 800), (1900, 1000)],
]
#: Deal 1, up to where A♣ on the waste can pair with either of two Queens.
CHOICE = "KS draw draw draw 3H+TD draw KD draw 2D+JH draw draw draw 3C+TC draw draw 5C+8S draw"
ROWS = "Q / 9 7 / A 4 2 / 5 J K 9 / 3 6 A 4 5 / 4 7 Q J 6 K / 7 3 10 2 8 8 3"

_SWEEP = """async (root, boxes) => {
    const results = [], boxOf = (node) => node.getBoundingClientRect();
    const shown = (selector) =>
        [...root.querySelectorAll(selector)].filter((n) => n.checkVisibility({ visibilityProperty: true }));
    for (const [width, height, inView] of boxes) {
        root.parentElement.style.cssText = `width: ${width}px; --pw-height: ${height}px`;
        // A message is placed once the browser has reported the new size.
        if (root.querySelector(".pw-message").textContent)
            await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const faults = (MISFITS)(root);
        for (const node of shown(`.pw-panel:not(.pw-reminder) :is(${inView})`)) {
            const body = node.closest(".pw-body");
            body.scrollTop = 0;
            if (boxOf(node).bottom > boxOf(body).bottom + 1) faults.push(`out of view: ${node.textContent}`);
        }
        const card = boxOf(shown(".pw-table > :is(.pw-card, .pw-space)").at(-1)).width;
        results.push({ box: [root.offsetWidth, root.offsetHeight], card, faults });
    }
    return results;
}""".replace("MISFITS", MISFITS)


def doing(widget, *actions):
    """The widget after some actions: each the type of a message, or that and its fields."""
    front = FrontEnd(widget)
    for action in actions:
        name, fields = (action, {}) if isinstance(action, str) else action
        front.act(name, **fields)
    return widget


def press(key):
    return "press", {"key": key}


def lost_game():
    game = Game(1)
    game.play_all(f"{CHOICE} AC+QD")
    while game.legal_moves:
        game.play(game.legal_moves[0])
    return game


def reviewed(**options):
    board = Pyramid(lost_game(), **options)
    front = FrontEnd(board)
    front.act("press", key="review")
    front.wait()
    return board


def talkative(view):
    print("There are", len(view.legal_moves), "moves:", view.legal_moves)
    return view.legal_moves[0]


def autoplaying(**options):
    board = Pyramid(1, **options)
    board.autoplay(talkative, delay=600)
    FrontEnd(board).act("press", key="step")
    return board


def answered_wrongly(**options):
    tutorial = Tutorial("scarce", step=3, **options)
    FrontEnd(tutorial).play("3D+TH")
    return tutorial


def joining(keys="", **options):
    """A game under way that is being set up: its pyramid with a gap, Enter, and then some more keys."""
    typed = [*"q97a425jk936a4547qj6k73t288.", "Enter", *keys]
    return doing(Pyramid(follow=True, **options), *(("key", {"key": key}) for key in typed))


def with_a_record(**options):
    board = Pyramid(1, **options)
    FrontEnd(board).play(solve(Game(1)).moves)
    return doing(board, "record")


def unfold_all(board):
    board.root.evaluate("root => root.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def open_menu(board):
    board.root.locator("[data-menu]").click()
    unfold_all(board)


def click_a_covered_card(board):
    board.card("9H").click(position={"x": 8, "y": 6})
    board.message.locator("span").first.wait_for()


#: What makes each scene's widget, given a language.
SCENES = {
    "playing": lambda **options: Pyramid(1, moves="draw", show_values=True, **options),
    "message": lambda **options: Pyramid(1, **options),
    "menu": lambda **options: Pyramid(1, **options),
    "redeal": lambda **options: Pyramid(1, moves=["draw"] * 24, **options),
    "empty stock": lambda **options: Pyramid(1, "hard", moves=["draw"] * 24, **options),
    "caption": lambda **options: Pyramid(1, marks="QS", caption="Look at Q♠. " * 9, **options),
    "no controls": lambda **options: Pyramid(1, controls=False, **options),
    "hint": lambda **options: doing(Pyramid(1, moves=CHOICE, **options), "hint"),
    "moves": lambda **options: doing(Pyramid(1, moves=CHOICE, **options), ("tab", {"name": "moves"})),
    "partners": lambda **options: doing(Pyramid(1, **options), ("tab", {"name": "partners"})),
    "challenge": lambda **options: Pyramid(Position.setup("AS / 6H 7S", "7D"), challenge="1-A", **options),
    "won": lambda **options: Pyramid(1, moves=solve(Game(1)).moves, **options),
    "lost": lambda **options: Pyramid(lost_game(), **options),
    "review": reviewed,
    "decision": lambda **options: doing(reviewed(**options), press("main")),
    "autoplay": autoplaying,
    "microsoft": lambda **options: doing(Pyramid(1, "microsoft", **options), "hint"),
    "tut": lambda **options: Pyramid(1, "tut", moves="draw draw", **options),
    "apophis": lambda **options: Pyramid(2, "apophis", moves="draw draw", **options),
    "giza": lambda **options: doing(Pyramid(1, "giza", **options), "hint"),
    "course": Tutorial,
    "lesson": lambda **options: Tutorial("scarce", step=1, **options),
    "exercise": lambda **options: Tutorial("scarce", step=3, **options),
    "wrong answer": answered_wrongly,
    "puzzle": lambda **options: Tutorial(puzzle(7, difficulty="hard"), **options),
    "setting up": lambda **options: Pyramid(follow=True, **options),
    "the waste": joining,
    "the count": lambda **options: joining(["5", "Enter"], **options),
    "rules form": lambda **options: doing(Pyramid(follow=True, **options), "choose"),
    "following": lambda **options: Pyramid(Game.follow(ROWS), **options),
    "which card": lambda **options: doing(Pyramid(Game.follow(ROWS), **options), "stock"),
    "which cards": lambda **options: doing(Pyramid(Game.follow(ROWS, rules="tut"), **options), "stock"),
    "chooser": lambda **options: doing(Pyramid(1, **options), "choose"),
    "options": lambda **options: doing(Pyramid(1, **options), "options"),
    "rules and keys": lambda **options: doing(Pyramid(1, **options), "rules"),
    "record": with_a_record,
}
#: What is then done in the browser.
THEN = {"message": click_a_covered_card, "menu": open_menu, "chooser": unfold_all, "rules form": unfold_all}
#: What must be in view besides the question, from 360 by 640 and 667 by 375 up.
ALSO_IN_VIEW = {"setting up": ".pw-text, [data-key=pass]", "which cards": ".pw-text", "decision": ".pw-text"}


def is_a_phones_size_or_more(width, height):
    return width >= 360 and height >= (375 if width >= 667 else 640)


def in_view(scene, size):
    """A selector for what must show with no scrolling, apart from the buttons under the panel."""
    if scene in ALSO_IN_VIEW and is_a_phones_size_or_more(*size):
        return f".pw-title, .pw-headline, {ALSO_IN_VIEW[scene]}"
    return ".pw-title, .pw-headline"


def least_card_width(scene, size):
    """24px is the least that WCAG lets a target be, and a phone has room for a finger."""
    least = 40 if is_a_phones_size_or_more(*size) else 24
    # Giza's table is half as high again, and a caption takes its lines from the table.
    return least * {"giza": 0.8, "caption": 0.75}.get(scene, 1)


@pytest.fixture(scope="module")
def plain(browser):
    page = browser.new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    yield PlainPage(page)
    page.close()


def staged(plain, scene, language, scheme="light"):
    board = plain.show(SCENES[scene](language=language), scheme)
    if scene in THEN:
        THEN[scene](board)
    board.settle()
    return board


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("scene", SCENES)
def test_it_can_be_played_in_every_box(plain, scene, language):
    board = staged(plain, scene, language)
    boxes = [(*size, in_view(scene, size)) for size in SIZES]
    sizes_by_fault = defaultdict(list)
    for size, seen in zip(SIZES, board.root.evaluate(_SWEEP, boxes), strict=True):
        faults = set(seen["faults"])
        if tuple(seen["box"]) != size:
            faults.add("not the size of its box")
        if seen["card"] < least_card_width(scene, size):
            faults.add(f"cards of {seen['card']:.0f}px")
        for fault in faults:
            sizes_by_fault[fault].append("{}x{}".format(*size))
    assert not sizes_by_fault, "\n".join(f"{fault} at {' '.join(at)}" for fault, at in sizes_by_fault.items())
