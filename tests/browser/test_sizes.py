"""Every mode of the board in boxes of many sizes, in English and German: can a person play it?"""

from collections import defaultdict

import pytest

from tests.browser.lab import MISFITS
from tests.browser.plain import PlainPage
from tests.browser.scenes import SCENES, staged

SMALLEST_SIZES = [(240, 400), (451, 320), (568, 320)]
#: A phone held either way, and what the site's page and JupyterLab leave of it.
PHONE_SIZES = [(360, 640), (667, 375), (338, 536), (667, 331), (244, 503)]
#: Other phones and panes, and both sides of each size at which the styles change. The languages share these.
OTHER_SIZES = [
    *[(240, 900), (279, 420), (281, 560), (319, 400), (321, 568), (360, 400)],
    *[(390, 760), (420, 470), (450, 400), (451, 400), (519, 700), (521, 460), (561, 900), (581, 520)],
    *[(720, 640), (721, 640), (768, 1000), (600, 440), (760, 360), (844, 390), (880, 462)],
    *[(1000, 320), (1100, 442), (1280, 800), (1900, 1000)],
]
LANGUAGES = ["en", "de"]

_SWEEP = """async (root, boxes) => {
    const results = [], boxOf = (node) => node.getBoundingClientRect();
    for (const [width, height, inView] of boxes) {
        root.parentElement.style.cssText = `width: ${width}px; --pw-height: ${height}px`;
        // A message is placed once the browser has reported the new size.
        if (root.querySelector(".pw-message").textContent)
            await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const faults = (MISFITS)(root);
        for (const node of root.querySelectorAll(`.pw-side .pw-panel:not(.pw-reminder) :is(${inView})`)) {
            if (!node.checkVisibility({ visibilityProperty: true })) continue;
            const body = node.closest(".pw-body");
            body.scrollTop = 0;
            if (boxOf(node).bottom > boxOf(body).bottom + 1) faults.push(`out of view: ${node.textContent}`);
        }
        // The stock, or else a card of the pyramid: both come before any card that is drawn small.
        const card = root.querySelector(".pw-table:not([hidden]) > :is(.pw-card, .pw-space):not([hidden])");
        results.push({ box: [root.offsetWidth, root.offsetHeight], card: boxOf(card).width, faults });
    }
    return results;
}""".replace("MISFITS", MISFITS)


def is_a_phones_size_or_more(width, height):
    return width >= 360 and height >= (375 if width >= 667 else 640)


def in_view(scene, size):
    """A selector for what the panel must show with no scrolling. misfits.js sees to the buttons under it."""
    selectors = [".pw-title", ".pw-headline"]
    if scene in ("exercise", "puzzle", "practice"):
        selectors.append(".pw-html > :first-child")
    width, height = size
    if height >= (331 if width >= 667 else 500):
        selectors.append(".pw-text")
    if scene == "setting up" and size in PHONE_SIZES:
        selectors.append("[data-key=pass]")
    return ", ".join(selectors)


def least_card_width(scene, size):
    """24px is the least that WCAG lets a target be, and a phone has room for a finger."""
    least = 40 if is_a_phones_size_or_more(*size) else 24
    # Giza's table is half as high again, and beside a panel a caption takes its lines from the table.
    return least * {"giza": 0.8, "caption": 0.8}.get(scene, 1)


def sweep(board, scene, sizes):
    """A line for each fault that the board has in boxes of these sizes."""
    boxes = [(*size, in_view(scene, size)) for size in sizes]
    sizes_by_fault = defaultdict(list)
    for size, seen in zip(sizes, board.root.evaluate(_SWEEP, boxes), strict=True):
        faults = set(seen["faults"])
        if tuple(seen["box"]) != size:
            faults.add("not the size of its box")
        if seen["card"] < least_card_width(scene, size):
            faults.add(f"small cards: {seen['card']:.0f}px")
        for fault in faults:
            sizes_by_fault[fault].append("{}x{}".format(*size))
    return "\n".join(f"{fault} at {' '.join(at)}" for fault, at in sizes_by_fault.items())


@pytest.fixture(scope="module")
def plain(browser):
    page = browser.new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    yield PlainPage(page)
    page.close()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("scene", SCENES)
def test_it_can_be_played_in_every_box(plain, scene, language):
    turn = (list(SCENES).index(scene) + LANGUAGES.index(language)) % 2
    faults = sweep(staged(plain, scene, language), scene, SMALLEST_SIZES + PHONE_SIZES + OTHER_SIZES[turn::2])
    assert not faults, faults


@pytest.mark.parametrize(
    ("scene", "bad_style", "fault"),
    [
        ("playing", ".pw-root { height: 693px }", "not the size of its box"),
        ("playing", ".pw-table { max-width: 60px }", "small cards"),
        ("playing", ".pw-table { translate: 0 40px }", "off the table"),
        ("playing", ".pw-name { white-space: nowrap; letter-spacing: 1em }", "clipped by"),
        ("playing", ".pw-tally { translate: -150px }", "on other text"),
        ("playing", ".pw-title { font-size: 9px }", "small text"),
        ("playing", ".pw-tab { height: 20px }", "small control"),
        ("empty stock", ".pw-stock-word { display: block; width: 20px }", "broken word: Empty"),
        ("message", ".pw-message { grid-area: stage }", "on a card"),
        ("which card", ".pw-body { max-height: 16px }", "out of view: Which card came up?"),
        ("which card", ".pw-footer { translate: 0 30px }", "outside"),
        ("which card", ".pw-footer { translate: 0 -40px }", "covered"),
        ("chooser", ".pw-select { width: 60px }", "clipped"),
    ],
)
def test_the_sweep_finds_a_fault(plain, scene, bad_style, fault):
    board = staged(plain, scene, "en")
    plain.page.add_style_tag(content=bad_style.replace(";", " !important;").replace(" }", " !important }"))
    assert fault in sweep(board, scene, [(240, 400)])
