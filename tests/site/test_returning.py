"""Coming back to a page: after a reload, in a new tab, and with what release 0.1 stored."""

import datetime
import json

import pytest

from pyramid_widget import Deal, Game, Lesson, Pyramid, lessons, review, solve
from pyramid_widget.controller.dealing import ShownDeal
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.snapshot import to_json
from pyramid_widget.lessons.marking import Mark
from pyramid_widget.profile.lesson_work import tries_in
from pyramid_widget.profile.profile import Profile
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from pyramid_widget.site.builder.tables import prepared_tables
from tests.profile.playing import lose
from tests.site.test_released import RELEASED
from tests.widget.front_end import FrontEnd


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
            reload.keep_bookmark()
            arrival["memory"] = reload.memory()
        arrival = Arrival(**{"profile": profile} | arrival)
        return open_visit(Address(query), arrival, {"mine": (own or own_lesson()).to_text()})

    return come


def test_a_game_its_redo_and_the_game_before_outlive_the_tab(come, profile):
    board = come("").controller
    first = board.game
    first.play("draw")
    board.new_game(7)
    board.game.replay("draw draw")
    board.game.undo()
    again = come("").controller
    assert (again.game.to_json(), len(profile.games)) == (board.game.to_json(), 2)
    again.previous_game()
    assert again.game.to_json() == first.to_json()


@pytest.mark.parametrize("query", ["follow=1", "", "deal=7"])
@pytest.mark.parametrize("arrival", [{}, {"profile": None}], ids=["stored", "no storage"])
def test_cards_being_entered_outlive_a_reload(come, query, arrival):
    visit = come(query, **arrival)
    page = FrontEnd(visit.controller)
    if not query.startswith("follow"):
        page.act("follow")
    for key in "k3d7":
        page.act("key", key=key)
    places = visit.controller.snapshot.places
    assert sum(bool(place.card) for place in places) == 3
    assert come(query, reload=visit, **arrival).controller.snapshot.places == places


def test_a_followed_games_question_outlives_a_reload(come):
    visit = come("follow=1")
    page = FrontEnd(visit.controller)
    for key in [*(card[0].lower() for card in Game(1).position.pyramid), "Enter"]:
        page.act("key", key=key)
    page.act("stock")
    again = come("follow=1", reload=visit).controller
    assert again.snapshot.panel.title == visit.controller.snapshot.panel.title == "Which card came up?"


def test_a_reload_does_not_count_a_win_twice_or_as_helped(come, profile):
    opened, moves = come("deal=1"), solve(Game(1)).moves
    for move in moves:
        opened.controller.game.play(move)
        if len(opened.controller.moves) in (5, len(moves)):
            opened = come("deal=1", opened)
    standing = profile.record["medium"]
    assert (opened.controller.status, standing.alone.won, standing.helped.played) == ("won", 1, 0)


def test_a_reload_leaves_no_previous_game_behind_and_follows_a_later_tab(come):
    opened = come("", come(""))
    assert not opened.controller.history.can_go_back
    come("").controller.game.play("draw")
    assert come("", opened).controller.moves == ("draw",)


def test_two_tabs_each_reload_their_own_game(come, profile):
    one, other = come("deal=7"), come("deal=7")
    one.controller.game.play("draw")
    other.controller.game.play("6C+7S")
    assert come("deal=7", one).controller.moves == ("draw",)
    assert come("deal=7", other).controller.moves == ("6C+7S",)
    assert sorted(entry.game.moves for entry in profile.games) == [("6C+7S",), ("draw",)]


def test_frames_stay_apart_and_their_addresses_stay_out_of_the_profile(come, profile):
    come("deal=7", frame="0 https://example.org/week-1").controller.game.play("draw")
    assert come("deal=7", frame="0 https://example.org/week-2").controller.moves == ()
    assert come("scheme=dark&deal=7", frame="0 https://example.org/week-1").controller.moves == ("draw",)
    assert b"example.org" not in profile.to_bytes()


def test_a_link_to_a_deal_goes_on_with_it_and_one_with_moves_shows_those(come):
    come("deal=7", by_link=True).controller.game.play("draw")
    board = come("deal=7", by_link=True).controller
    assert board.moves == ("draw",)
    board.new_game(8)
    assert come("deal=7", by_link=True).controller.game.deal.number == 7
    come("deal=1&moves=KS", by_link=True).controller.game.play("draw")
    assert come("deal=1&moves=KS", by_link=True).controller.moves == ("KS",)


@pytest.mark.parametrize("query", ["lesson=scarce", "course=scarce"])
@pytest.mark.parametrize("way", ["reload", "new tab"])
def test_free_play_and_a_shown_answer_come_back(come, query, way):
    def back(opened):
        opened.keep_bookmark()
        return come(query, opened if way == "reload" else None)

    opened = come(query)
    opened.controller.step = 3
    opened.controller.player.reveal()
    again = back(opened)
    assert (again.controller.step, again.controller.learning.feedback()) == (
        3,
        opened.controller.learning.feedback(),
    )
    again.controller.player.explore()
    again.controller.game.play(again.controller.game.legal_moves[-1])
    last = back(again).controller
    assert (last.state, last.game.position) == ("playing freely", again.controller.game.position)


def test_the_course_link_goes_on_with_the_lesson_but_a_reload_stays_at_the_menu(come):
    come("course=scarce", by_link=True).controller.step = 2
    opened = come("course", by_link=True)
    assert (opened.controller.player.lesson.name, opened.controller.step) == ("scarce", 2)
    opened.controller.show_menu()
    assert come("course", opened).controller.state == "menu"


@pytest.mark.parametrize("query", ["lesson=mine", "course=mine"])
def test_a_teachers_lesson_is_found_again_after_an_edit_and_is_kept_as_finished(come, query):
    opened = come(query)
    opened.controller.game.play("6+7")
    opened.controller.step = 2
    edited = own_lesson("Welcome.", "Look.")
    again = come(query, opened, own=edited)
    assert again.controller.step == 4
    again.controller.game.play("K")
    last = come(query, again, own=edited).controller
    assert (last.step, last.state, come("course").controller.done) == (4, "right", ("mine",))


def test_any_puzzle_is_kept_until_it_is_solved(come):
    query = "puzzle&difficulty=easy&theme=kings"
    opened = come(query, by_link=True)
    opened.keep_bookmark()
    found = opened.controller.player.lesson
    assert come(query, by_link=True).controller.player.lesson.name == found.name
    for index, step in enumerate(found.steps):
        opened.controller.step = index
        opened.controller.game.replay(step.moves)
    opened.keep_bookmark()
    assert come(query, by_link=True).controller.player.lesson.name != found.name


@pytest.mark.parametrize(("key", "memory"), RELEASED["storage"]["sessionStorage"].items())
def test_what_the_released_site_remembered_is_taken_into_the_profile(come, profile, key, memory):
    query, then = key.partition("?")[2], json.loads(memory)
    opened = come(query, memory=memory)
    opened.keep_bookmark()
    assert opened.link() == then["link"]
    if "deal=" in then["link"]:
        again = come(query)
        assert (again.link(), list(again.controller.game.undone)) == (then["link"], then["more"])
    else:
        lesson = opened.controller.player.lesson
        kept = profile.progress.get(lesson.name)  # one that was only opened is not stored
        assert (kept.answered if kept else set()) == {lesson.steps[at].key for at in then["more"]}
        assert come(query).controller.player.lesson.name == lesson.name


def test_an_idle_tab_that_is_reloaded_goes_to_where_another_has_got(come):
    idle, busy = come("course=pairs"), come("course=pairs")
    busy.controller.step = 6
    assert come("course=pairs", idle).controller.step == 6
    assert come("course").controller.step == 6


def test_frames_for_single_steps_hold_to_them_and_move_no_other_page(come):
    come("lesson=pairs").controller.step = 6
    frame = come("lesson=pairs&step=2", frame="0")
    assert come("lesson=pairs&step=2", frame, frame="0").controller.step == 1
    assert come("lesson=pairs").controller.step == 6


def test_a_lesson_that_was_only_glanced_at_is_not_come_back_to(come):
    for query in ("course=pairs", "course"):
        opened = come(query)
        opened.controller.step = 2
        opened.keep_bookmark()
        opened.controller.open_lesson("kings")
        opened.keep_bookmark()
        assert come(query).controller.player.lesson.name == "pairs"


def test_the_deal_of_the_day_changes_at_midnight_even_in_a_tab_that_was_open(come, monkeypatch):
    days = [datetime.date(2027, 1, 31)]
    monkeypatch.setattr("pyramid_widget.engine.days.today", lambda: days[-1])
    opened = come("deal=today", frame="0")
    opened.controller.game.play("draw")
    assert come("deal=today", opened, frame="0").controller.moves == ("draw",)
    days.append(datetime.date(2027, 2, 1))
    for tab in (opened, None):
        assert come("deal=today", tab, frame="0").controller.game.deal == Deal.of("day-2027-02-01")


def test_the_deal_that_the_page_has_shown_is_dealt_unless_a_game_is_waiting(come):
    assert come("rules=hard", shown_deal=ShownDeal(7, None)).link() == "deal=7&rules=hard"
    assert come("rules=hard", shown_deal=ShownDeal(8, None)).link() == "deal=7&rules=hard"


def test_a_level_and_a_challenge_have_games_of_their_own_and_outlive_a_reload(come):
    plain, aimed = come("deal=7"), come("deal=7&challenge=300")
    aimed.controller.game.play("draw")
    assert come("deal=7&challenge=300", aimed).link() == "deal=7&rules=medium&challenge=300-points&moves=draw"
    assert come("deal=7", plain).link() == "deal=7&rules=medium"
    assert come("level=3", come("level=3")).controller.level == 3


def test_each_prepared_table_is_the_one_that_python_then_opens(come):
    index, files = prepared_tables({"mine": own_lesson().to_text()})
    for query in ("first ", "rules=giza", "course=", "course=pairs", "lesson=mine"):
        subject, first = index[query]["subject"], index[query]["first"]
        table = json.loads(files[f"{first}.json"])
        opened = come(query.removeprefix("first "), shown_deal=table["deal"] and ShownDeal(*table["deal"]))
        assert opened.cache_rule().subject == subject
        shown = json.loads(to_json(opened.controller.snapshot))
        for part in ("pyramid", "heading", "panel", "removals"):
            assert shown[part] == table["snapshot"][part]


@pytest.mark.parametrize("draws", [0, 1])
def test_a_reload_neither_gives_up_nor_displaces_the_game_of_another_tab(come, profile, draws):
    idle, busy = come(""), come("")
    idle.controller.game.replay(["draw"] * draws)
    busy.controller.new_game(7)
    busy.controller.game.play("draw")
    reloaded = come("", idle)
    assert (reloaded.memory(), reloaded.cache_rule().for_new_tab) == (idle.memory(), False)
    assert (come("").link(), list(profile.record)) == (busy.link(), [])
    reloaded.controller.game.play("draw")
    assert (come("").link(), reloaded.cache_rule().for_new_tab) == (reloaded.link(), True)


def test_a_reloaded_tab_follows_its_game_although_another_tab_has_played_on_and_left_it(come, profile):
    idle = come("deal=7")
    idle.controller.game.play("draw")
    busy = come("deal=7")
    busy.controller.game.play("draw")
    busy.controller.new_game(8)
    assert come("deal=7", idle).link() == "deal=7&rules=medium&moves=draw,draw"
    assert len(profile.games) == 1


def test_a_game_with_its_challenge_outlives_a_reload_where_no_profile_is_stored(come, tmp_path):
    opened = come("")
    opened.controller.new_game(7, challenge="300")
    opened.controller.game.play("draw")
    empty = Profile(tmp_path / "empty.pyramid")
    assert come("", opened, profile=empty).link() == opened.link()
    assert [(played.game.moves, played.helped) for played in empty.games] == [(("draw",), True)]


def test_a_links_moves_stay_anothers_through_a_reload_where_no_profile_is_stored(come, tmp_path):
    query, empty = "deal=1&moves=KS&review=draw,draw", Profile(tmp_path / "empty.pyramid")
    assert come(query, come(query), profile=empty).controller.moves == ("KS", "draw", "draw")
    assert list(empty.games) == []


@pytest.mark.parametrize("by_link", [True, False])
@pytest.mark.parametrize(
    "rest", ["moves=KS,draw", "moves=KS&review=draw,draw", "moves={win}", "review={win}"]
)
def test_the_moves_in_a_link_are_not_the_visitors_game(come, profile, rest, by_link):
    query = "deal=1&" + rest.format(win=",".join(solve(Game(1)).moves))
    opened = come(query, by_link=by_link)
    come(query, opened).controller.new_game()
    come(query, by_link=by_link)
    assert (list(profile.games), dict(profile.record)) == ([], {})


def test_a_links_game_is_the_visitors_from_their_first_move(come, profile):
    come("deal=1&moves=KS", by_link=True).controller.game.play("draw")
    assert [played.game.moves for played in profile.games] == [("KS", "draw")]


@pytest.mark.parametrize("kind", ["lesson", "course"])
@pytest.mark.parametrize("move", ["3D+TH", "5C+8H"], ids=["wrong", "right"])
def test_the_move_in_a_link_is_not_the_visitors_answer(come, profile, kind, move):
    query = f"{kind}=scarce&step=4&moves={move}"
    opened = come(query, by_link=True)
    assert opened.controller.moves == (move,)
    assert come(query, opened).controller.moves == (move,)
    marks = {mark for progress in profile.progress.values() for mark in progress.marks.values()}
    assert (marks - {Mark.NOT_TRIED}, tries_in(profile.store)) == (set(), {})


def test_lesson_work_that_release_0_2_kept_only_in_the_tab_is_taken_into_the_profile(come, profile):
    key = lessons.get("kings").steps[3].key
    memory = json.dumps({"link": "lesson=kings&step=4", "progress": [False, [key], ""]})
    assert come("lesson=kings", memory=memory).controller.begun
    assert profile.progress["kings"].answered == {key}


def friends_review():
    """The query of a link to the review of a game that was lost by a mistake."""
    board = Pyramid(lose(Game(2)))
    board.show(review(board))
    FrontEnd(board).act("seek", index=review(board).turning_point)
    return board.link("https://example.org/").partition("?")[2]


@pytest.mark.parametrize("again", ["reload", "new tab", "link"])
def test_a_friends_review_never_plays_its_moves_into_your_retry(come, profile, again):
    query = friends_review()
    visit = come(query, by_link=True)
    page = FrontEnd(visit.controller)
    page.wait()
    page.press("Show me")
    page.press("Try again from here")
    page.play([visit.controller.game.legal_moves[0]])
    page.act("undo")
    before = [(played.result, played.move_count) for played in profile.games]
    back = come(query, visit if again == "reload" else None, by_link=again == "link")
    assert [(played.result, played.move_count) for played in profile.games] == before == [("unfinished", 40)]
    assert bool(back.controller.snapshot.line) == (again == "link")


@pytest.mark.parametrize("way_back", ["restart", "retry"])
def test_to_go_back_in_a_friends_game_and_redo_it_does_not_make_it_yours(come, profile, way_back):
    page = FrontEnd(come(friends_review(), by_link=True).controller)
    if way_back == "restart":
        page.act("restart")
    else:
        page.wait()
        page.press("Show me")
        page.press("Try again from here")
    while page.table["tools"]["redo"]:
        page.act("redo")
    assert (page.table["status"], list(profile.games)) == ("lost", [])


def test_a_links_wrong_move_cannot_be_redone_as_yours_after_try_again(come):
    course = come("lesson=scarce&step=4&moves=3D+TH", by_link=True).controller
    page = FrontEnd(course)
    page.press("Try again")
    assert page.attempt("redo") == "“Redo” cannot be used now."
    assert (course.state, course.player.marksheet.results) == ("your move", {})


@pytest.mark.parametrize("query", ["lesson=pairs", "lesson=pairs&step=5", "course=pairs&step=5"])
@pytest.mark.parametrize("way", ["reload", "new tab"])
def test_coming_back_in_the_middle_of_an_answer_does_not_cost_its_mark(come, profile, query, way):
    opened = come(query, frame="0")
    opened.controller.step = 4
    first, *rest = opened.controller.lesson.steps[4].moves
    opened.controller.game.play(first)
    opened.keep_bookmark()
    again = come(query, opened if way == "reload" else None, frame="0").controller
    assert (again.step, again.moves) == (4, (first,))
    again.game.play_all(rest)
    assert profile.progress["pairs"].right_first_time == 1


@pytest.mark.parametrize(("move", "counts"), [("3C+TH", True), ("3C+TS", False)])
def test_a_link_to_free_play_is_help_only_if_it_holds_the_answer(come, move, counts):
    come(f"puzzle=7&free=1&moves={move}", by_link=True)
    course = come("puzzle=7&step=1", by_link=True).controller
    FrontEnd(course).play("3C+TS")
    assert course.player.marksheet.results == {0: counts}


def test_to_undo_a_links_wrong_move_and_click_it_oneself_is_a_miss(come):
    course = come("puzzle=7&moves=3C+TH", by_link=True).controller
    page = FrontEnd(course)
    page.act("undo")
    page.act("redo")
    assert course.player.marksheet.results == {}
    page.act("undo")
    page.play("3C+TH")
    assert course.player.marksheet.results == {0: False}
