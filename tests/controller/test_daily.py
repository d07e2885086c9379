"""The day's deal on a board and on the site: its ending, the days in a row, and the calendar."""

import time
from datetime import date, datetime, timedelta

import pytest

from pyramid_widget import Game, Profile, Pyramid, review, solve, winnable_deal
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import controller_at, query_of
from pyramid_widget.language import percent
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.profile.playing import lose
from tests.widget.front_end import FrontEnd

MONDAY, TUESDAY, WEDNESDAY, THURSDAY = (date(2027, 2, day) for day in range(1, 5))


@pytest.fixture(autouse=True)
def go_to(monkeypatch):
    """Sets the clock to noon of a day. It starts on Monday."""

    def go_to(day):
        noon = datetime(day.year, day.month, day.day, 12).timestamp()
        monkeypatch.setattr("pyramid_widget.engine.days.today", lambda: day)
        monkeypatch.setattr(time, "time_ns", lambda: int(noon * 1e9))

    monkeypatch.setattr("pyramid_widget.profile.rows._last_time", 0)
    go_to(MONDAY)
    return go_to


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "ada.pyramid")


def visit(profile, query="deal=today", **arrival):
    return open_visit(Address(query), Arrival(profile, **{"by_link": True} | arrival), {})


def win(board):
    FrontEnd(board).play(solve(board.game).moves)
    return board


def ending_of(board):
    page = FrontEnd(board)
    page.wait()
    return page.table["ending"]


def calendar_of(page):
    return page.table["sheet"]["calendar"]


def test_today_follows_the_rules_and_size_of_a_board():
    board = Pyramid(7, "hard", rows=4)
    board.deal = "today"
    assert board.game.deal == winnable_deal("hard", rows=4, day=MONDAY)
    board.rules = "tut"
    assert board.game.deal == winnable_deal("tut", rows=4, day=MONDAY)
    assert Pyramid(board.deal, board.rules).game.deal == board.game.deal
    page = FrontEnd(board)
    page.act("deal", number="today", rows=5, settings={"rules": "apophis"})
    assert board.game.deal == winnable_deal("apophis", rows=5, day=MONDAY)
    page.act("new")
    assert board.game.day is None
    page.act("today")
    assert board.game.deal == winnable_deal("apophis", rows=5, day=MONDAY)
    assert page.table["heading"]["subtitle"] == "Apophis · Level 1"


def test_a_game_at_the_days_deal_is_gone_on_with_and_not_dealt_again(profile):
    page = FrontEnd(board := Board("today", profile=profile))
    page.play("draw")
    for way_back in ({"action": "today"}, {"action": "deal", "number": "today", "rows": 7, "settings": {}}):
        page.act("new")
        page.act(**way_back)
        assert board.moves == ("draw",)
    assert Board("today", profile=profile).moves == ("draw",)
    assert Board("today", "hard", profile=profile).moves == ()
    assert [(played.day, played.helped) for played in profile.games] == [(MONDAY, False)]


def test_a_link_opens_the_same_days_deal_later(go_to):
    board = Board("today", "tut", rows=4, moves=["draw"])
    query = query_of(board)
    go_to(WEDNESDAY)
    game = controller_at(Address(query)).game
    assert (game.positions, game.day) == (board.game.positions, MONDAY)


def test_the_ending_has_the_reviews_accuracy_and_a_line_with_no_spoiler(profile, go_to):
    go_to(WEDNESDAY)
    board = visit(profile, "deal=today&rules=hard&show_values=1").controller
    lose(board.game)
    assert board.snapshot.ending.share is None  # the grading waits for ticks
    ending = ending_of(board)
    accuracy = percent(review(board.game).accuracy)
    assert ending["figures"][:2] == [["Accuracy", accuracy], ["Days in a row", "1"]]
    assert ending["share"] == {
        "text": f"Pyramid Solitaire, 3 February 2027 · Hard rules · Lost · Accuracy {accuracy}",
        "query": "deal=day-2027-02-03&rules=hard",
    }


def test_a_game_that_is_found_lost_has_its_line_and_keeps_it_while_it_is_played_on():
    page = FrontEnd(board := Board("today", "hard"))
    page.play(["draw"] * 22)
    share = ending_of(board)["share"]
    page.play("draw")
    assert board.game.legal_moves
    assert page.table["ending"]["share"] == share is not None


def test_a_notebooks_line_says_how_to_open_the_deal_and_owns_up_to_help():
    board = Board("today", rows=3)
    FrontEnd(board).act("hint")
    share = ending_of(win(board))["share"]
    assert "Won with help in" in share["text"]
    assert eval(share["text"].split(" · ")[-1]).game.deal == board.game.deal


def test_a_game_with_no_key_decision_says_why_it_has_no_accuracy():
    board = win(Board("today", "relaxed", rows=3))
    assert review(board.game).accuracy is None
    ending = ending_of(board)
    assert ending["figures"][0] == ["Accuracy", "–"]
    assert ending["note"] == "Accuracy counts key decisions, and this game had none."


def test_days_in_a_row_count_finished_games_that_were_begun_in_time(profile, go_to):
    win(Board("today", profile=profile))
    go_to(TUESDAY)
    assert profile.record.days_in_a_row == 1  # until Tuesday is over
    late = Board("today", "hard", profile=profile)
    late.game.play("draw")
    assert profile.record.days_in_a_row == 1
    go_to(WEDNESDAY)
    assert profile.record.days_in_a_row == 0
    lose(late.game)
    assert profile.record.days_in_a_row == 2

    lose(Board("today", challenge="1290-points", profile=profile).game)
    lose(Board(winnable_deal(day=WEDNESDAY), "hard", profile=profile).game)
    go_to(THURSDAY)
    win(Board(f"day-{WEDNESDAY}", rows=3, profile=profile))
    assert profile.record.days_in_a_row == 0
    assert ending_of(win(Board("today", rows=3, profile=profile)))["figures"][1] == ["Days in a row", "1"]


def test_the_calendar_shows_each_days_best_result_and_opens_days(profile, go_to):
    won = win(Board("today", profile=profile))
    go_to(TUESDAY)
    lose(Board("today", rows=3, profile=profile).game)
    win(Board(Game("today", rows=3), profile=profile))
    go_to(THURSDAY)
    Board("today", rows=3, profile=profile).game.play("draw")
    page = FrontEnd(board := Board(1, "hard", profile=profile))
    page.act("record")
    calendar = calendar_of(page)
    assert (calendar["month"], calendar["first_weekday"], len(calendar["days"])) == ("February 2027", 0, 28)
    assert [day["button"]["label"] for day in calendar["days"] if day["button"]] == [
        "1 February 2027: won",
        "2 February 2027: won with help",
        "3 February 2027: not played",
        "4 February 2027: unfinished",
    ]
    assert "You have won 2 of 3 games, which is 67%." in page.table["sheet"]["html"]
    assert profile.record["medium"].alone.win_rate == 1

    page.act("press", key=f"day {THURSDAY + timedelta(1)}")
    page.act("press", key="month after")
    assert (board.game.day, calendar_of(page)) == (None, calendar)
    page.act("press", key=f"day {WEDNESDAY}")
    assert (board.game.deal, page.table["sheet"]) == (winnable_deal("hard", day=WEDNESDAY), None)
    page.act("record")
    page.act("press", key=f"day {MONDAY}")
    assert board.game.positions == won.game.positions


def test_earlier_months_can_be_reached():
    page = FrontEnd(board := Board(1, rows=3))
    page.act("record")
    for key in ("month before", "month before", "month before", "month after"):
        page.act("press", key=key)
    assert (calendar_of(page)["month"], calendar_of(page)["first_weekday"]) == ("December 2026", 1)
    page.act("press", key="day 2026-12-31")
    assert board.game.day == date(2026, 12, 31)


def test_the_sites_page_shows_the_days_game_wherever_it_was_played(profile, go_to):
    front = visit(profile, "").controller
    FrontEnd(front).act("today")
    win(front)
    again = visit(profile)
    assert again.controller.game.status == "won"
    assert again.cache_rule().for_link
    again.controller.new_game()
    again.controller.game.play("draw")
    assert not again.cache_rule().for_link
    assert visit(profile, by_link=False, memory=again.memory()).controller.moves == ("draw",)
    assert visit(profile).controller.game.status == "won"

    go_to(TUESDAY)
    tomorrow = visit(profile, by_link=False, memory=again.memory()).controller
    assert (tomorrow.game.day, tomorrow.moves) == (TUESDAY, ())
    assert visit(profile, f"deal=day-{MONDAY}").controller.game.status == "won"
    assert visit(profile, f"deal=day-{MONDAY}&moves=draw").controller.moves == ("draw",)
