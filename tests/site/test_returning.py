"""Coming back to a page: after a reload, in a new tab, and with what release 0.1 stored."""

import json

import comm
import pytest

from pyramid_widget import Game, Lesson, lessons, solve
from pyramid_widget.profile.profile import Profile
from pyramid_widget.site.browser.address import Address
from pyramid_widget.site.browser.bridge import Bridge, open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.site.test_released import RELEASED


def own_lesson(*openings):
    lesson = Lesson("Mine").setup("KS / 6D 7S")
    for words in openings:
        lesson.say(words)
    return lesson.ask("Pair them.", "6+7").say("Now the King.").ask("Take it.", "K")


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "profile.pyramid")


@pytest.fixture
def come(profile):
    """Opens a page in a new tab or, given an earlier visit, reloads its tab."""

    def come(query, reload=None, own=None, **arrival):
        if reload:
            reload.keep()
            arrival["memory"] = reload.memory()
        arrival = Arrival(**{"profile": profile} | arrival)
        return open_visit(Address(query), arrival, {"mine": (own or own_lesson()).to_text()})

    return come


def test_a_game_its_redo_and_the_game_before_outlive_the_tab(come, profile):
    board = come("").widget
    first = board.game
    first.play("draw")
    board.new_game(7)
    board.game.replay("draw draw")
    board.game.undo()
    again = come("").widget
    assert (again.game.to_json(), len(profile.games)) == (board.game.to_json(), 2)
    again.previous_game()
    assert again.game.to_json() == first.to_json()


def test_a_reload_does_not_count_a_win_twice_or_as_helped(come, profile):
    opened, moves = come("deal=1"), solve(Game(1)).moves
    for move in moves:
        opened.widget.game.play(move)
        if len(opened.widget.moves) in (5, len(moves)):
            opened = come("deal=1", opened)
    standing = profile.record["medium"]
    assert (opened.widget.status, standing.alone.won, standing.helped.played) == ("won", 1, 0)


def test_a_reload_leaves_no_previous_game_behind_and_follows_a_later_tab(come):
    opened = come("", come(""))
    assert not opened.widget._controller.history.can_go_back
    come("").widget.game.play("draw")
    assert come("", opened).widget.moves == ("draw",)


def test_two_tabs_each_reload_their_own_game(come, profile):
    one, other = come("deal=7"), come("deal=7")
    one.widget.game.play("draw")
    other.widget.game.play("6C+7S")
    assert come("deal=7", one).widget.moves == ("draw",)
    assert come("deal=7", other).widget.moves == ("6C+7S",)
    assert sorted(entry.game.moves for entry in profile.games) == [("6C+7S",), ("draw",)]


def test_frames_stay_apart_and_their_addresses_stay_out_of_the_profile(come, profile):
    come("deal=7", frame="0 https://example.org/week-1").widget.game.play("draw")
    assert come("deal=7", frame="0 https://example.org/week-2").widget.moves == ()
    assert come("scheme=dark&deal=7", frame="0 https://example.org/week-1").widget.moves == ("draw",)
    assert b"example.org" not in profile.to_bytes()


def test_a_link_to_a_deal_goes_on_with_it_and_one_with_moves_shows_those(come):
    come("deal=7", by_link=True).widget.game.play("draw")
    board = come("deal=7", by_link=True).widget
    assert board.moves == ("draw",)
    board.new_game(8)
    assert come("deal=7", by_link=True).widget.game.deal.number == 7
    come("deal=1&moves=KS", by_link=True).widget.game.play("draw")
    assert come("deal=1&moves=KS", by_link=True).widget.moves == ("KS",)


@pytest.mark.parametrize("query", ["lesson=scarce", "course=scarce"])
@pytest.mark.parametrize("way", ["reload", "new tab", "refused storage"])
def test_free_play_and_a_shown_answer_come_back(come, tmp_path, query, way):
    def back(opened):
        opened.keep()
        if way == "refused storage":
            return come(query, opened, profile=Profile(tmp_path / f"{opened.widget.state}.pyramid"))
        return come(query, opened if way == "reload" else None)

    opened = come(query)
    opened.widget.step = 3
    opened.widget.reveal()
    again = back(opened)
    assert (again.widget.step, again.widget.feedback) == (3, opened.widget.feedback)
    again.widget.explore()
    again.widget.game.play(again.widget.game.legal_moves[-1])
    last = back(again).widget
    assert (last.state, last.game.position) == ("playing freely", again.widget.game.position)


def test_the_course_link_goes_on_with_the_lesson_but_a_reload_stays_at_the_menu(come):
    come("course=scarce", by_link=True).widget.step = 2
    opened = come("course", by_link=True)
    assert (opened.widget.lesson.name, opened.widget.step) == ("scarce", 2)
    opened.widget._controller.show_menu()
    assert come("course", opened).widget.state == "menu"


@pytest.mark.parametrize("query", ["lesson=mine", "course=mine"])
def test_a_teachers_lesson_is_found_again_after_an_edit_and_is_kept_as_finished(come, query):
    opened = come(query)
    opened.widget.game.play("6+7")
    opened.widget.step = 2
    edited = own_lesson("Welcome.", "Look.")
    again = come(query, opened, own=edited)
    assert again.widget.step == 4
    again.widget.game.play("K")
    last = come(query, again, own=edited).widget
    assert (last.step, last.state, come("course").widget.done) == (4, "right", ("mine",))


def test_any_puzzle_is_kept_until_it_is_solved_or_another_is_asked_for(come):
    query = "puzzle&difficulty=easy&theme=kings"
    opened = come(query, by_link=True)
    opened.keep()
    found = opened.widget.lesson
    assert come(query, by_link=True).widget.lesson.name == found.name
    assert come(query, memory="").widget.lesson.name != found.name
    for index, step in enumerate(found.steps):
        opened.widget.step = index
        opened.widget.game.replay(step.moves)
    opened.keep()
    assert come(query, by_link=True).widget.lesson.name != found.name


@pytest.mark.parametrize(("key", "memory"), RELEASED["storage"]["sessionStorage"].items())
def test_what_the_released_site_remembered_is_taken_into_the_profile(come, profile, key, memory):
    query, then = key.partition("?")[2], json.loads(memory)
    opened = come(query, memory=memory)
    opened.keep()
    assert opened.link() == then["link"]
    if "deal=" in then["link"]:
        assert json.loads(come(query).memory()) == then
    else:
        lesson = opened.widget.lesson
        kept = profile.progress.get(lesson.name)  # one that was only opened is not stored
        assert (kept.answered if kept else set()) == {lesson.steps[at].key for at in then["more"]}
        assert come(query).widget.lesson.name == lesson.name


@pytest.fixture
def bridge(tmp_path, monkeypatch):
    """Opens a page's Python on the profile's file; what it posts is in its `posted`."""
    monkeypatch.setattr(comm, "create_comm", comm.create_comm)  # put back afterwards

    def bridge(query, done=()):
        posted = []
        bridge = Bridge(str(tmp_path / "profile.pyramid"), lambda text: posted.append(json.loads(text)))
        request = {"query": query, "frame": "", "memory": None, "byLink": False, "done": done}
        bridge.open(json.dumps(request), "{}")
        bridge.posted = posted
        return bridge

    return bridge


def test_the_bridge_carries_an_action_up_and_the_state_down(bridge):
    page = bridge("?deal=1", done=["pairs"])
    game = page.posted[0]["state"]["_table"]["game"]
    page.act(json.dumps({"type": "remove", "cards": ["KS"], "view": "a", "id": 1, "game": game}))
    opened, _, update, answer, position = page.posted
    assert (opened["state"]["cards_left"], update["state"]["cards_left"]) == (28, 27)
    assert (answer["content"]["id"], position["link"]) == (1, "deal=1&rules=medium&moves=KS")
    assert page.profile.progress["pairs"].finished


def test_an_upload_ticks_off_its_lessons_and_a_bad_one_is_named(bridge, tmp_path):
    theirs, page = Profile(tmp_path / "ada.pyramid"), bridge("?course")
    theirs.keep_progress("kings", lessons.progress.Progress(finished=True))
    page.upload(str(tmp_path / "ada.pyramid"))
    assert page._visit.widget.done == ("kings",)
    (tmp_path / "essay.txt").write_text("Not a profile.")
    page.upload(str(tmp_path / "essay.txt"))
    assert page.posted[-1]["note"].startswith("essay.txt")


def test_a_stored_profile_that_cannot_be_read_is_refused_and_play_goes_on(bridge, tmp_path):
    (tmp_path / "profile.pyramid").write_bytes(b"damaged")
    page = bridge("?deal=1")
    assert ("profile.pyramid" in page.refusal, page.posted[0]["type"]) == (True, "open")
