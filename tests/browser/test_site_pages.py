"""The front page and the embed page."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, Lesson, hint, lessons, puzzle, solve
from pyramid_widget.language import speaking
from pyramid_widget.site.builder.build import build_site
from pyramid_widget.site.builder.pages import iframe
from pyramid_widget.site.builder.preview import Handler, Preview
from pyramid_widget.site.builder.words import template_words
from tests.browser.hosts import write_notebook
from tests.browser.lab import PATIENCE, Board
from tests.browser.site import board_in, choose_in_menu, visiting
from tests.site.built import TITLE, built_site

WINNABLE = 1


@pytest.fixture
def site(server):
    return server[0]


@pytest.fixture
def course_page(page, server):
    """Opens a page of another site that holds these lines, and gives its frames."""
    site, root = server

    def open_page(*lines):
        (root / "course.html").write_text("<!doctype html>" + "\n".join(lines))
        page.goto(site.replace("127.0.0.1", "localhost").replace("class/pyramid/", "course.html"))
        return [page.frame_locator("iframe").nth(index) for index in range(len(lines))]

    return open_page


@pytest.mark.real_game
def test_a_game_is_won_by_clicks_in_a_frame_and_reviewed(site, course_page):
    (frame,) = course_page(iframe(site, {"deal": WINNABLE}))
    board, game = board_in(frame), Game(WINNABLE)
    board.press("Hint")
    expect(board.panel).to_contain_text(hint(game).headline)
    board.press("Can this still be won?")
    expect(board.panel).to_contain_text("Yes, it can be won")
    moves = solve(game).moves
    board.play(moves)
    expect(board.ending).to_contain_text("You won!")
    expect(board.root).to_have_attribute("data-moves", f"{len(moves)}")
    board.press("Review")
    expect(board.root.get_by_role("slider")).to_have_value(f"{len(moves)}")


@pytest.mark.parametrize("parameters", [{"deal": 1}, {"lesson": "scarce"}])
def test_the_printed_frame_is_filled_never_scrolls_and_is_light(page, site, course_page, parameters):
    page.emulate_media(color_scheme="dark")
    (frame,) = course_page(iframe(site, parameters))
    board = board_in(frame)
    board.press("Hint" if "deal" in parameters else "Next")
    expect(frame.locator("html")).to_have_css("color-scheme", "light")
    for width in (360, 720, 1180):
        page.set_viewport_size({"width": width, "height": 700})
        root, bar, whole = (
            found.bounding_box() for found in (board.root, frame.locator("#bar"), page.locator("iframe"))
        )
        assert (root["y"], root["width"]) == (whole["y"], whole["width"])
        assert root["height"] + bar["height"] == pytest.approx(whole["height"], abs=1)
        assert frame.locator("html").evaluate(
            "e => e.scrollHeight <= innerHeight && e.scrollWidth <= innerWidth"
        )


def test_two_embeds_of_one_address_stay_apart_through_a_reload(page, site, course_page):
    page.set_viewport_size({"width": 1100, "height": 1600})
    frames = course_page(*[iframe(site, {"deal": 7, "rules": "hard"})] * 2)
    first, second = map(board_in, frames)
    first.play(["draw", "draw", "draw"])
    first.press("Undo")
    second.play(["6C+7S"])
    second.press("New")
    second.play(["draw"])
    facts = second.facts.text_content()
    page.reload()
    first, second = map(board_in, frames)
    expect(first.facts).to_contain_text("Deal 7 Hard")
    expect(first.root).to_have_attribute("data-moves", "2")
    expect(second.facts).to_have_text(facts)
    first.press("Redo")
    expect(first.root).to_have_attribute("data-moves", "3")
    second.press("Previous game")
    expect(second.facts).to_contain_text("Deal 7 Hard")
    expect(second.root).to_have_attribute("data-moves", "1")


def test_the_front_page_plays_and_gives_a_link(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site)
    board = board_in(page)
    expect(page.locator("#cover")).to_be_hidden()
    expect(page.locator(".course ol a")).to_have_text([*(one.title for one in lessons.course()), TITLE])
    assert Board(page.locator("html")).violations() == []
    deal = int(re.search(r"Deal (\d+)", board.facts.text_content())[1])
    moves = solve(Game(deal)).moves[:6]
    board.play(moves)
    page.get_by_role("button", name="Copy a link").click()
    expect(page.locator("#note")).to_have_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site}?deal={deal}&rules=medium&level=1&moves={','.join(moves)}"

    page.goto(link)
    expect(board_in(page).facts).to_contain_text(f"Deal {deal}")
    expect(board_in(page).root).to_have_attribute("data-moves", "6")
    board.press("Undo")
    page.goto("about:blank")
    page.goto(link)
    expect(board_in(page).root).to_have_attribute("data-moves", "6")


def test_the_front_page_fits_a_phone_either_way_up(page, site):
    page.goto(site)
    board = board_in(page)
    for width, height in ((760, 360), (667, 375), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        table, bar = board.root.bounding_box(), page.locator("#bar").bounding_box()
        assert (table["y"] >= 0, table["height"] > 300, bar["y"] + bar["height"] <= height) == (True,) * 3
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert board.misfits() == []
        assert board.stock.bounding_box()["width"] > 36
    # In the smallest windows the board is whole, and the page's own bar is a scroll away.
    for width, height in ((568, 320), (240, 400)):
        page.set_viewport_size({"width": width, "height": height})
        assert board.root.bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert board.misfits() == []


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_the_menu_has_todays_deal_and_keeps_to_one_row_of_a_phone(page, site, language):
    page.goto(f"{site}?lang={language}")
    board_in(page, early=True)
    current = page.locator("nav [aria-current]")
    expect(current).to_have_attribute("data-kind", "board")
    page.locator('nav [data-kind="today"]').click()
    page.wait_for_url(f"**?deal=today&lang={language}")
    expect(current).to_have_attribute("data-kind", "today")
    for width in (360, 480, 800, 1040):
        page.set_viewport_size({"width": width, "height": 640})
        boxes = [link.bounding_box() for link in page.locator("nav a:visible").all()]
        assert len({box["y"] for box in boxes}) == 1
        assert page.locator("header").bounding_box()["height"] <= 64
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_language_is_the_addresses_then_the_visitors_choice_then_the_browsers(browser, site):
    with visiting(browser, locale="de-AT") as page:
        fetched, html = [], page.locator("html")
        page.context.on("request", lambda request: fetched.append(request.url))
        page.goto(f"{site}?deal=7")
        board = board_in(page)
        expect(html).to_have_attribute("lang", "de")
        assert [url.split("/")[-2] for url in fetched if url.endswith(".mo")] == ["de"]
        with speaking("de"):
            expect(page.get_by_role("navigation")).to_contain_text(template_words()["puzzles"])
        board.play(["draw"])
        for button in ("[data-menu]", '[data-tool="options"]'):
            page.locator(button).click()
        with page.expect_navigation():
            board.root.locator('[data-key="language es"]').click()
        board_in(page).expect_moves(1)
        expect(html).to_have_attribute("lang", "es")
        page.goto(f"{site}?lang=en")
        expect(board_in(page, early=True).root).to_contain_text("Hint")
        expect(page.get_by_role("link", name="Puzzles")).to_have_attribute(
            "href", re.compile("puzzle&lang=en")
        )


@pytest.mark.parametrize(
    ("locale", "query", "code", "words"),
    [
        ("pt-PT", "", "pt-br", "es"),
        ("zh-CN", "", "zh-hans", "de"),
        ("de", "&lang=zh_TW", "zh-hant", "es"),
    ],
)
def test_the_teachers_closest_language_is_found(browser, site, locale, query, code, words):
    with visiting(browser, locale=locale) as page:
        page.goto(f"{site}embed.html?deal=7{query}")
        board = board_in(page)
        expect(page.locator("html")).to_have_attribute("lang", code)
        choose_in_menu(page, "download")
        with speaking(words):
            expect(board.facts).to_contain_text(Game(7).title)
            expect(page.get_by_role("dialog")).to_have_accessible_name(template_words()["download"])


def test_a_game_to_follow_is_typed_in_from_the_front_page_and_outlives_reloads_and_a_language(page, site):
    page.goto(site)
    page.get_by_role("navigation").get_by_role("link", name="Follow a game").click()
    page.wait_for_url("**follow=1")
    board = board_in(page)
    ranks = "".join(card[0] for card in Game(1).position.pyramid)
    page.keyboard.type(ranks[:10])
    board.settle()
    page.reload()
    board_in(page)
    page.keyboard.type(ranks[10:20])
    board.press("Options")
    board.sheet.locator('[data-key="language de"]').click()  # one of the teacher's is called Deutsch too
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(board_in(page).root.locator(".pw-editor .pw-card")).to_have_count(20)
    page.keyboard.type(ranks[20:])
    page.locator(".pw-root [data-primary]:visible").first.click()
    board.settle()
    king = '.pw-table [data-card^="K"]:not([data-covered])'
    page.locator(king).click()
    board.expect_moves(1)
    page.reload()
    board_in(page).expect_moves(1)


def test_a_teachers_lesson_is_finished_across_a_reload(page, site):
    page.goto(site)
    page.get_by_role("link", name=TITLE).click()
    board = board_in(page)
    expect(board.facts).to_contain_text(TITLE)
    expect(board.panel.get_by_role("link")).to_have_attribute("href", "https://xn--bcher-kva.example/")
    expect(board.panel).to_contain_text("<img src=x onerror=alert(1)>")
    board.press("Next")
    board.play(["6D+7S", "KS"])
    expect(board.panel).to_contain_text("Well done.")
    board.press("Next")
    page.reload()
    expect(board_in(page).panel).to_contain_text("Step 3 of 3: lesson complete")


def test_the_course_remembers_a_finished_lesson_in_a_new_tab_and_needs_no_spare_module(page, site):
    page.context.route("**/spare.zip", lambda route: route.abort())
    page.goto(site)
    lesson = lessons.get("pairs")
    page.get_by_role("link", name=lesson.title).click()
    board = board_in(page)
    for number, step in enumerate(lesson.steps, 1):
        expect(board.panel).to_contain_text(f"Step {number} of")
        if step.kind == "ask":
            board.play(step.moves)
        if number < len(lesson.steps):
            board.press("Next")
    expect(board.panel).to_contain_text("lesson complete")
    tab = page.context.new_page()
    tab.goto(f"{site}embed.html?course")
    expect(board_in(tab).panel).to_contain_text(f"1 of {len(lessons.names()) + 1} lessons done")


def test_a_puzzle_is_the_same_as_in_cpython_on_a_dark_phone_with_no_storage(page, site, course_page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, { get() { throw new Error('refused') } });"
        "Object.defineProperty(document, 'cookie', { get() { throw new Error('refused') } })"
    )
    line = iframe(site, {"puzzle": 5, "theme": "scarce", "difficulty": "easy", "scheme": "dark"})
    (frame,) = course_page(re.sub('allow=".*?"', 'sandbox="allow-scripts allow-same-origin"', line))
    board, found = board_in(frame), puzzle(5, "scarce", "easy")
    board.play([found.answer])
    expect(board.panel).to_contain_text(found.steps[0].right)
    expect(frame.locator("html")).to_have_css("color-scheme", "dark")
    assert frame.locator("html").evaluate("root => root.scrollWidth <= root.clientWidth")
    frame.get_by_role("button", name="Copy a link").click()
    expect(frame.get_by_label("The link")).to_have_value(re.compile(r"embed\.html\?puzzle=5&theme=scarce&"))


def test_a_bad_address_says_why_as_text_and_offers_a_game(page, site):
    page.goto(f"{site}embed.html?deal=7&rules=<b>x</b>")
    expect(page.get_by_role("alert")).to_contain_text("'<b>x</b>' is not a rule set", timeout=PATIENCE)
    assert Board(page.locator("#table")).violations() == []
    page.get_by_role("button", name="Play a new game").click()
    expect(board_in(page).root).to_have_attribute("data-moves", "0")


class LikeGitHubPages(Handler):
    cache_control = "max-age=600"


def test_a_returning_visitor_gets_the_rebuilt_lesson_and_a_new_notebook(browser, tmp_path_factory, tmp_path):
    built = built_site(tmp_path_factory)
    folder = shutil.copytree(built.folder, tmp_path / "pyramid")
    (tmp_path / "course.html").write_text(iframe("pyramid", {"lesson": "week-1"}))
    Lesson("Second edition").setup("K").ask("Take it.", "K").save(tmp_path / "week-1.toml")
    write_notebook(tmp_path / "new.ipynb", "added_later = 1")
    # Not `visiting`: with a route, Playwright switches the cache off.
    with Preview(tmp_path, 0, LikeGitHubPages) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(f"{server.url}pyramid/lab/index.html")
        page.locator(".jp-DirListing-item", has_text="play.ipynb").wait_for()
        page.goto(f"{server.url}course.html")
        expect(board_in(page.frame_locator("iframe")).root).to_contain_text(TITLE)
        build_site(folder, [tmp_path / "week-1.toml", tmp_path / "new.ipynb"], cache=built.cache)
        page.reload()
        expect(board_in(page.frame_locator("iframe")).root).to_contain_text("Second edition")
        page.goto(f"{server.url}pyramid/notebooks/index.html?path=new.ipynb")
        expect(page.locator(".jp-Notebook")).to_contain_text("added_later", timeout=PATIENCE)
        server.shutdown()


def test_a_server_that_knows_neither_mjs_nor_wasm_will_do(page, server):
    site, root = server

    def untyped(route):
        path = root / route.request.url.split("/", 3)[3]
        route.fulfill(path=path, content_type="application/octet-stream")

    page.context.route(re.compile(r"\.(mjs|wasm)$"), untyped)
    page.goto(f"{site}embed.html?deal=7&rule=hard")
    expect(board_in(page).facts).to_contain_text("Deal 7")
    expect(page.locator("#note")).to_contain_text("Did you mean rules=?")


def test_a_file_or_a_tight_sandbox_says_what_it_lacks(page, server, course_page):
    site, root = server
    page.goto((root / "class/pyramid/index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("needs a web server")
    (frame,) = course_page(iframe(site, {}).replace("<iframe", '<iframe sandbox="allow-scripts"'))
    expect(frame.get_by_role("alert")).to_contain_text("allow-same-origin")
