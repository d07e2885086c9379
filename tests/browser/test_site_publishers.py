"""One notebook on the pages of three publishers, and the manual."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import write_notebook
from tests.browser.site import board_in, static_server, visiting
from tests.helpers import ROOT
from tests.site.built import built_site

MANUAL = ROOT / "docs" / "_build" / "html"
CELLS = (
    "from pyramid_widget import *\nPyramid(1, marks={'KS': 'red'}, caption='Take the **King**.')",
    "Tutorial(Lesson('Mine').setup('KS / 6D 7S').ask('Which pair?', '6+7', right='Just so.'))",
    "for deal in range(2, 10):\n    display(Pyramid(deal))",
)
QUARTO = os.environ.get("QUARTO", "quarto")
#: As the manual gives them.
RECIPES = {
    "nbconvert": "jupyter nbconvert --execute --to html --output-dir public week.ipynb",
    "sphinx": "sphinx-build book public",
    "quarto": f"{QUARTO} render week.ipynb --execute --output-dir public",
}


@pytest.fixture
def site(tmp_path_factory):
    return built_site(tmp_path_factory).folder


@pytest.mark.parametrize("publisher", RECIPES)
def test_a_published_notebook_comes_alive(publisher, browser, site, tmp_path):
    (tmp_path / "book").mkdir()
    write_notebook(tmp_path / ("book" if publisher == "sphinx" else "") / "week.ipynb", *CELLS)
    (tmp_path / "book" / "conf.py").write_text(
        'extensions = ["myst_nb"]\nnb_execution_mode = "force"\nroot_doc = "week"\n'
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PYRAMID_SITE": "pyramid/", "PATH": path}
    subprocess.run(shlex.split(RECIPES[publisher]), cwd=tmp_path, env=variables, check=True)
    assert "anywidget" not in (tmp_path / "public" / "week.html").read_text("utf-8")
    (tmp_path / "public" / "pyramid").symlink_to(site)

    with static_server(tmp_path) as address, browser.new_context(reduced_motion="reduce") as context:
        # The publishers' own templates ask for MathJax and the like.
        context.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{address}/public/week.html")
        stills = page.locator("[data-pyramid]")
        expect(stills.get_by_role("img")).to_have_count(10)
        expect(stills.nth(1)).not_to_contain_text("Just so")
        assert [url for url in asked if "/pyramid/" in url] == []

        page.get_by_role("link", name="Play: Deal 1").click()
        board = board_in(stills.nth(0).frame_locator("iframe"))
        expect(board.card("KS")).to_have_attribute("data-mark", "red")
        expect(board.root).to_contain_text("Take the King.")
        board.play(["KS"])
        board.expect_moves(1)

        page.get_by_role("link", name="Take the lesson: Mine").click()
        lesson = board_in(stills.nth(1).frame_locator("iframe"))
        lesson.play(["6D+7S"])
        expect(lesson.root).to_contain_text("Just so.")
        expect(page.locator("iframe")).to_have_count(2)


def test_a_notebook_in_the_manual_can_be_played(browser, site, tmp_path):
    shutil.copytree(MANUAL, tmp_path, ignore=shutil.ignore_patterns("pyramid"), dirs_exist_ok=True)
    (tmp_path / "pyramid").symlink_to(site)
    with static_server(tmp_path) as address, visiting(browser) as page:
        page.goto(address)
        page.locator(".sidebar-tree").get_by_role("link", name="The tips").click()
        page.get_by_role("link", name="Play: Deal 1").first.click()
        board = board_in(page.frame_locator("iframe"))
        board.expect_moves(17)
        board.play(["AC+QH"])
        board.expect_moves(18)
