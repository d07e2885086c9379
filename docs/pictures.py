"""Takes the manual's pictures from the product: `.venv/bin/python -m docs.pictures [NAME ...]`.

`publish` is of the manual itself, so it needs `make docs` first.
"""

import re
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from pyramid_widget import Game, Lesson, Profile, Pyramid, Tutorial, cli, compare, hint, puzzle
from tests.browser.hosts import jupyter, launch_chromium, write_notebook
from tests.browser.lab import PATIENCE, wait_for_kernel
from tests.browser.plain import PlainPage
from tests.browser.site import board_in, static_server

HERE = Path(__file__).parent
OPENING = "K draw draw draw 3H+TD draw K draw 2D+JH draw draw draw 3C+TC draw draw 5C+8S draw"
PROSE = "<body style='font:15px system-ui;margin:16px;width:fit-content'>"


def shot(part, **options):
    return Image.open(BytesIO(part.screenshot(**options))).convert("RGB")


def of_board(board):
    board.page.mouse.move(0, 0)
    board.page.wait_for_timeout(400)
    return shot(board.root)


def why(board):
    board.root.locator(".pw-advice summary").click()
    board.settle()


def hasty(game):
    while game.legal_moves:
        game.play(game.legal_moves[0])
    return game


def hint_and_review(plain):
    board, frames = plain.show(Pyramid(1, moves=OPENING)), []
    for step in (board.settle, lambda: board.press("Hint"), lambda: why(board)):
        step()
        frames.append(of_board(board))
    board = plain.show(Pyramid(hasty(Game(35))))
    for step in (
        board.settle,
        lambda: (board.press("Review"), board.button("Go to move 3").wait_for()),
        lambda: board.press("Go to move 3"),
        lambda: board.press("Show me"),
        lambda: why(board),
    ):
        step()
        frames.append(of_board(board))
    return frames


def tip(plain):
    """The README's own cells, run in JupyterLab."""
    cells = re.findall(r"(?s)```python\n(.*?)\n```", (HERE.parent / "README.md").read_text("utf-8"))
    with TemporaryDirectory() as home, jupyter(Path(home), "jupyterlab") as address:
        write_notebook(Path(home, "tip.ipynb"), *cells)
        page = plain.page.context.new_page()
        page.set_viewport_size({"width": 1040, "height": 860})
        page.goto(f"{address}/lab/tree/tip.ipynb")
        wait_for_kernel(page)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
        page.locator("[data-mark]").first.wait_for(timeout=PATIENCE)
        page.wait_for_timeout(1000)
        top, last = page.locator(".pw-root").bounding_box(), page.locator(".jp-Cell").nth(1).bounding_box()
        height = last["y"] + last["height"] - top["y"]
        return shot(
            page, clip={"x": top["x"] - 4, "y": top["y"], "width": top["width"] + 8, "height": height}
        )


def play(plain):
    return hint_and_review(plain)[2]


def review(plain):
    return hint_and_review(plain)[6]


def follow(plain):
    game = Game.follow("Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / 6 3 10 5 K 9 2")
    game.play(hint(game))
    return of_board(plain.show(Pyramid(game)))


def teach(plain):
    marks, arrows = {"QS": "gold", "AS AH": "red"}, [("TC", "3H"), ("QD", "AH", "blue")]
    caption = "The **apex** goes last, so keep an Ace for it."
    return of_board(plain.show(Pyramid(1, marks=marks, arrows=arrows, caption=caption)))


def lesson(plain):
    own = Lesson("Save one for the top").setup("9D / 4S 9C / . KH .", waste="4H", rules="hard")
    own.say("The **top card** always goes last.").show("First the King.", "K")
    board = plain.show(Tutorial(own.ask("Now choose a partner for 9♣.", "4S+9C"), step=2))
    board.play(["4H+9C"])
    return of_board(board)


def run_a_class(plain):
    with TemporaryDirectory() as home:
        (folder := Path(home, "handed-in")).mkdir()
        for number, name in enumerate(("Ada", "Ben", "Chloé")):
            profile = Profile(folder / f"{name}.pyramid")
            for subject in ("pairs", "covered", "scarce", puzzle(12, difficulty="easy"))[: 4 - number]:
                tutorial = Tutorial(subject, profile=profile)
                for index, step in enumerate(tutorial.lesson.steps):
                    tutorial.step = index
                    if step.kind == "ask" and (index + number) % 3:
                        tutorial.game.play_all(step.moves)
                    else:
                        tutorial.reveal()
            for deal in range(1 + 4 * number, 5 + 4 * number):
                hasty(Pyramid(deal, profile=profile).game)
        cli.main(["report", str(folder)])
        plain.page.set_content((folder / "report.html").read_text("utf-8"))
    return shot(plain.page, full_page=True, clip={"x": 0, "y": 0, "width": 900, "height": 545})


def measure(plain):
    def greedy(view):
        return max(view.legal_moves, key=lambda move: len(view.uncovers(move)))

    plain.page.set_content(PROSE + compare(["random", greedy, "scarce"], deals=200)._repr_html_())
    return shot(plain.page.locator("body"))


def rules(plain):
    usual = Game(1)
    usual.replay("K draw draw")
    plain.page.set_content(f"{PROSE}<div style='display:flex;gap:12px'>{usual.svg()}{Game(1, 'giza').svg()}")
    return shot(plain.page.locator("div"))


def publish(plain):
    with static_server(HERE / "_build" / "html") as address:
        page = plain.page.context.new_page()
        page.set_viewport_size({"width": 820, "height": 900})
        page.goto(f"{address}/examples/2-rules.html")
        page.get_by_role("link", name="Take the lesson").first.click()
        board_in(page.frame_locator("iframe"))
        top, bottom = (
            page.locator(part).first.bounding_box() for part in ("#values-and-pairs", "#covered-cards")
        )
        start, height = top["y"] + page.evaluate("scrollY"), bottom["y"] + bottom["height"] - top["y"]
        return shot(page, full_page=True, clip={"x": 0, "y": start, "width": 820, "height": height})


PICTURES = {take.__name__: take for take in (play, review, follow, teach, lesson, measure, rules, publish)}
PICTURES |= {"tip": tip, "class": run_a_class, "hint-and-review": hint_and_review}


def few_colours(image):
    return image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in sys.argv[1:] or PICTURES:
            with browser.new_context(
                viewport={"width": 900, "height": 620}, reduced_motion="reduce"
            ) as context:
                picture, path = PICTURES[name](PlainPage(context.new_page())), HERE / "images" / name
            if isinstance(picture, list):
                first, *rest = map(few_colours, picture)
                first.save(f"{path}.gif", save_all=True, append_images=rest, duration=2200, loop=0)
            else:
                few_colours(picture).save(f"{path}.png", optimize=True)
