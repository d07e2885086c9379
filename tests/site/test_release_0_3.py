"""What the site of release 0.3 left in a visitor's browser is found again.

The data was taken from Chromium after visits to that release's pages, and never changes.
"""

import json
import shutil

import pytest

from pyramid_widget import Profile
from pyramid_widget.controller.links.address import Address
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.helpers import DATA

RELEASE = DATA / "release-0.3"
STORED = json.loads((RELEASE / "site-storage.json").read_text("utf-8"))
#: The page around the one frame, and that frame's address.
COURSE_PAGE, FRAME_QUERY = "http://127.0.0.1:8000/week-1.html", "?deal=7&rules=hard"
#: The visitor chose this option in the last tab, and every page has it since.
CHOSEN = {"four_colour": "1"}


@pytest.fixture
def profile(tmp_path):
    return Profile(shutil.copy(RELEASE / "site-profile.pyramid", tmp_path))


def memory_of(tab):
    items = STORED["tabs"][tab]["sessionStorage"]
    (memory,) = (value for key, value in items.items() if key.startswith("pyramid-widget tab "))
    return memory


def come_back(tab, profile, memory=None):
    query, frame = (FRAME_QUERY, f"0 {COURSE_PAGE}") if tab == "frame" else (tab, "")
    return open_visit(Address(query), Arrival(profile, frame, memory), {})


def games_in(profile):
    return [[played.game.title, " ".join(played.game.moves)] for played in profile.games]


def test_the_profile_is_whole(profile):
    assert games_in(profile) == [[title, moves] for title, moves, _result in STORED["games"]]
    assert [played.title for played in profile.games if played.result == "won"] == ["Deal 7, 3 rows"]
    assert profile.options == STORED["options"]
    assert [name for name, progress in profile.progress.items() if progress.finished] == STORED["finished"]


@pytest.mark.parametrize("tab", STORED["tabs"])
@pytest.mark.parametrize("way", ["reload", "new tab"])
def test_each_page_goes_on_where_it_was_left_and_adds_no_game(profile, tab, way):
    games = games_in(profile)
    visit = come_back(tab, profile, memory_of(tab) if way == "reload" else None)
    expected = Address(STORED["tabs"][tab]["link"]).values | CHOSEN
    if way == "new tab" and "show_values=1" in tab:  # only the tab knew that the visitor had turned it off
        expected["show_values"] = "1"
    assert Address(visit.link()).values == expected
    assert games_in(profile) == games


def test_the_front_page_still_has_its_redo_and_its_previous_game(profile):
    board = come_back("", profile, memory_of("")).controller
    assert board.game.undone == ("draw",)
    board.previous_game()
    assert [board.game.title, " ".join(board.game.moves)] == STORED["games"][0][:2]


@pytest.mark.parametrize("tab", ["", "?deal=3&rules=giza", "?deal=7&challenge=300", "?follow=1"])
def test_a_game_that_only_the_tab_had_comes_back(tmp_path, tab):
    """So it was where the browser refused to store the profile."""
    visit = come_back(tab, Profile(tmp_path / "empty.pyramid"), memory_of(tab))
    expected = Address(STORED["tabs"][tab]["link"])
    assert visit.controller.game.positions == expected.game().positions
    assert Address(visit.link()).text("challenge") == expected.text("challenge")
