"""What the pages keep in the browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from pyramid_widget import Pyramid
from pyramid_widget.profile.profile import Profile
from pyramid_widget.site.builder.pages import iframe
from tests.browser.lab import Board
from tests.browser.site import board_in, choose_in_menu, download, downloaded_profile, visiting
from tests.site.test_released import RELEASED

STORED = RELEASED["storage"]


@pytest.fixture
def page(browser):
    with visiting(browser) as page:
        yield page


def new_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def games_in(profile):
    return sorted((entry.game.deal.number, " ".join(entry.game.moves)) for entry in profile.games)


def test_two_tabs_lose_nothing_and_the_profile_goes_out_and_in(page, server, tmp_path):
    site, _ = server
    page.goto(site)
    other = new_tab(page, f"{site}embed.html?deal=7")
    first, second = board_in(page), board_in(other)
    expect(page.locator("#safety")).to_contain_text("may delete")
    deal = int(re.search(r"Deal (\d+)", first.facts.text_content())[1])
    for board in (first, second, first, second, second):
        board.play(["draw"])
    other.close()

    page.get_by_role("navigation").get_by_role("link", name="Play").click()
    page.wait_for_url("**/index.html")
    board_in(page).play(["draw"])
    later = new_tab(page, site)
    page.close()
    board_in(later)
    Pyramid(1, profile=Profile(tmp_path / "ada.pyramid")).game.play("KS")
    (tmp_path / "essay.txt").write_text("Not a profile.")
    for name, words in (("essay.txt", "not a"), ("ada.pyramid", "1 new game"), ("ada.pyramid", "0 new")):
        with later.expect_file_chooser() as chooser:
            choose_in_menu(later, "upload")
        chooser.value.set_files(tmp_path / name)
        expect(later.locator("#note")).to_have_text(re.compile(f"^{name}.*{words}"))
    assert games_in(downloaded_profile(later)) == sorted(
        [(1, "KS"), (7, "draw draw draw"), (deal, "draw draw draw")]
    )


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_one_line_on_two_course_pages_is_two_games(page, server, host):
    site, root = server
    for name in ("week-1.html", "week-2.html"):
        (root / name).write_text("<!doctype html>" + iframe(site, {"deal": 7}))
    course, frame = (
        site.replace("127.0.0.1", host).replace("class/pyramid/", ""),
        page.frame_locator("iframe"),
    )
    page.goto(f"{course}week-1.html")
    board_in(frame).play(["6C+7S"])
    page.goto(f"{course}week-2.html")
    expect(board_in(frame).card("6C")).to_be_visible()
    page.goto(f"{course}week-1.html?utm_source=mail&fbclid=1#end")
    expect(board_in(frame).card("6C")).to_have_count(0)
    assert games_in(downloaded_profile(page, frame)) == [(7, "6C+7S")]
    if host == "localhost":  # another site, for which the browser keeps another profile
        expect(frame.locator("#safety")).to_contain_text("127.0.0.1 itself may have another profile.")
        page.goto(site)
        assert games_in(downloaded_profile(page)) == []
        expect(page.locator("#note")).to_contain_text("This profile is empty")
    else:
        expect(frame.locator("#safety")).to_have_text("Saved in this browser, which may delete it.")


def test_a_frame_on_a_sibling_subdomain_shares_the_profile_and_is_told_nothing_else(page, server):
    site, root = server
    games = site.replace("127.0.0.1", "games.school.localhost")
    (root / "sibling.html").write_text("<!doctype html>" + iframe(games, {"deal": 7}))
    page.goto(site.replace("127.0.0.1", "moodle.school.localhost").replace("class/pyramid/", "sibling.html"))
    frame = page.frame_locator("iframe")
    board_in(frame).play(["6C+7S"])
    expect(frame.locator("#safety")).to_have_text(
        "Saved in this browser, which may delete it. games.school.localhost itself may have another profile."
    )
    page.goto(games)
    assert games_in(downloaded_profile(page)) == [(7, "6C+7S")]


def test_download_asks_for_a_name_by_keyboard_and_offers_it_next_time(page, server):
    page.goto(f"{server[0]}?deal=7")
    board_in(page).play(["draw"])
    dialog = page.get_by_role("dialog", name="Download your profile")
    field = dialog.get_by_label("Your name")
    expect(page.locator("#bar button:visible")).to_have_text([re.compile("Copy a link")])
    choose_in_menu(page, "download")
    expect(field).to_be_focused()
    assert Board(dialog).violations() == []
    page.keyboard.type("Not me")
    page.keyboard.press("Escape")
    expect(page.locator("[data-menu]")).to_be_focused()

    page.keyboard.press("Enter")
    page.locator('[data-tool="download"]').focus()
    page.keyboard.press("Enter")
    expect(field).to_have_value("")
    field.fill("Şule\x7f")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("printable")
    page.keyboard.press("Backspace")
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    expect(dialog).to_be_hidden()
    profile = Profile(started.value.path())
    assert (started.value.suggested_filename, profile.player) == ("Şule.pyramid", "Şule")
    assert games_in(profile) == [(7, "draw")]

    later = new_tab(page, f"{server[0]}embed.html?course")
    assert download(later).suggested_filename == "Şule.pyramid"


def test_the_name_can_be_given_in_a_frame_that_allows_no_forms(page, server):
    site, root = server
    sandbox = '<iframe sandbox="allow-scripts allow-same-origin allow-downloads"'
    (root / "sandbox.html").write_text(iframe(site, {"deal": 7}).replace("<iframe", sandbox))
    page.goto(site.replace("127.0.0.1", "localhost").replace("class/pyramid/", "sandbox.html"))
    frame = page.frame_locator("iframe")
    choose_in_menu(frame, "download")
    frame.get_by_label("Your name").fill("Ada Amsel")
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    assert started.value.suggested_filename == "Ada Amsel.pyramid"


@pytest.mark.parametrize(
    ("query", "buttons"),
    [
        ("lesson=pairs", ["download"]),
        ("lesson=pairs&controls=0", ["download", "upload"]),
        ("deal=7&controls=0", ["download", "upload"]),
        ("lesson=pairs&read_only=1", []),
    ],
)
def test_download_is_under_the_board_for_a_lesson_and_where_there_is_no_menu(page, server, query, buttons):
    page.goto(f"{server[0]}embed.html?{query}")
    board_in(page)
    assert [button.get_attribute("id") for button in page.locator("#keeping button:visible").all()] == buttons


def test_an_idle_tab_loses_no_lesson_and_lasting_storage_is_asked_for_once_there_is_work(page, server):
    address = f"{server[0]}?course=pairs"
    page.context.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto(address)
    busy = new_tab(page, address)
    board_in(page)
    for _ in range(3):
        board_in(busy).press("Next")
    expect(busy.locator("#safety")).to_have_text("Saved in this browser.")
    assert (page.evaluate("window.asked"), busy.evaluate("window.asked")) == (None, True)
    page.reload()
    expect(board_in(page).panel).to_contain_text("Step 4 of")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_what_the_released_site_stored_is_taken_over(page, server, host):
    site, root = server
    (root / "released.html").write_text("<!doctype html>" + iframe(site, {"deal": 7, "rules": "hard"}))
    if host == "localhost":
        partition = {
            "domain": "127.0.0.1",
            "secure": True,
            "sameSite": "None",
            "partitionKey": "http://localhost",
        }
        page.context.add_cookies([STORED["cookie"] | partition])
    else:
        page.goto(site.replace("pyramid/", ""))
        for area in ("localStorage", "sessionStorage"):
            page.evaluate(f"Object.assign({area}, {json.dumps(STORED[area])}) && 0")
    page.goto(site.replace("127.0.0.1", host).replace("class/pyramid/", "released.html"))
    frame = page.frame_locator("iframe")
    board_in(frame).press("Redo")
    profile = downloaded_profile(page, frame)
    assert games_in(profile) == [(7, "draw 6C+7S draw")]
    if host != "localhost":
        assert [name for name, progress in profile.progress.items() if progress.finished] == [
            "pairs",
            "covered",
        ]


def test_a_stored_profile_that_is_damaged_is_left_alone_and_the_page_says_so(page, server):
    site, _ = server
    use = """async ([site, file]) => {
      const done = request => new Promise(resolve => { request.onsuccess = () => resolve(request.result) });
      const database = await done(indexedDB.open("pyramid-widget"));
      const files = database.transaction("profiles", "readwrite").objectStore("profiles");
      if (file) files.put(new Uint8Array(file), [site, "file"]);
      return [...await done(files.get([site, "file"]))];
    }"""
    page.goto(f"{site}?deal=7")
    board_in(page).play(["draw"])
    page.evaluate(use, ["/class/pyramid/", [1, 2, 3]])
    page.reload()
    board_in(page).play(["draw"])
    expect(page.locator("#safety")).to_contain_text("cannot be read")
    assert page.evaluate(use, ["/class/pyramid/", None]) == [1, 2, 3]


def test_where_storage_is_refused_play_goes_on_and_the_page_says_so(page, server):
    refusal = "indexedDB.open = () => { throw new DOMException('No.', 'SecurityError') };"
    page.add_init_script(refusal)
    page.context.route(
        "**/worker.js",
        lambda route: route.fulfill(content_type="text/javascript", body=refusal + route.fetch().text()),
    )
    page.goto(f"{server[0]}?deal=7")
    board_in(page).play(["draw"])
    expect(page.locator("#safety")).to_contain_text("refuses storage")
    expect(page.locator("#download")).to_be_visible()
    assert games_in(downloaded_profile(page)) == [(7, "draw")]


@pytest.mark.parametrize(
    "fault",
    [
        "self.BroadcastChannel = function () { throw new DOMException('No.', 'SecurityError') };",
        "BroadcastChannel.prototype.postMessage = () => {};",
        "if (!self.document) self.postMessage = () => {};",
    ],
    ids=["channel refused", "channel silent", "only the channel"],
)
def test_either_way_from_the_worker_is_enough_to_play(page, server, fault):
    page.add_init_script(fault)
    page.context.route(
        "**/worker.js",
        lambda route: route.fulfill(content_type="text/javascript", body=fault + route.fetch().text()),
    )
    page.goto(f"{server[0]}?deal=7")
    board = board_in(page)
    board.play(["draw", "draw"])
    expect(board.root).to_have_attribute("data-moves", "2")
    assert games_in(downloaded_profile(page)) == [(7, "draw draw")]
