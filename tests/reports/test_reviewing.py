import csv
import io
import os
import re
import shutil
from datetime import datetime

import pytest

from pyramid_widget import (
    Deal,
    Game,
    Move,
    Position,
    Profile,
    PyramidError,
    Tutorial,
    hint,
    lessons,
    review,
    review_all,
    simulate,
    solve,
    strategies,
)
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.cli import main
from pyramid_widget.coach import Verdict
from pyramid_widget.coach.grades import Grade
from pyramid_widget.lessons.judge import is_mistake
from pyramid_widget.lessons.lesson import Practice
from pyramid_widget.lessons.player import Player
from pyramid_widget.lessons.remarks import remark_for
from pyramid_widget.profile.stored import StoredGame
from pyramid_widget.reports import charts, handed_in, latest_games, practice, reviewer
from pyramid_widget.reports.reviewed_game import GradedGame, GradedMove, typical_mistake
from tests.coach.test_grades import at_random
from tests.helpers import DATA, reshuffled
from tests.profile.playing import TRAP, WIN, play

DAY = 86_400_000_000
#: Each is lost by its move.
TRAPS = [
    (TRAP, "4H+9C"),
    (Position.setup("8D / 5S 8C", waste="5H"), "5H+8C"),
    (Position.setup("7D / 6S 7C", waste="6H"), "6H+7C"),
]


def played(start, moves):
    game = Game(start)
    game.replay(moves)
    return game


@pytest.fixture
def reviewed(monkeypatch):
    """The games that the coach is asked about, in a Python that has just started."""
    asked = []
    monkeypatch.setattr(reviewer, "_findings_so_far", {})
    monkeypatch.setattr(reviewer, "review", lambda game: asked.append(game) or review(game))
    return asked


@pytest.fixture(scope="module")
def real_games():
    """A game that is won in spite of poor moves, and short ones that are quick to review."""
    won = simulate(strategies.best_tips, deals=[3], progress=False).game(3)
    return [won, *(at_random(Deal.numbered(number, rows=4), number, 40, "hard") for number in range(1, 9))]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "class" / "bo").mkdir(parents=True)
    ada = Profile(folder.parent / "ada.pyramid")
    play(ada, 3, ()).game.play_all(WIN)
    play(ada, *TRAPS[0])
    played(*TRAPS[1]).save(folder / "monday.json")
    played(9, "draw").save(folder / "tuesday.json")
    return folder.parent


@pytest.mark.slow
def test_each_verdict_is_that_of_review(real_games):
    reviews = review_all(real_games, progress=False)
    for game, found in zip(real_games, reviews, strict=True):
        one = review(game)
        assert (found.verdict, found.tip, found.winnable) == (one.verdict, one.tip, one.winnable[0])
        assert (found.turning_point, found.better_move) == (one.turning_point, one.better_move)
        assert found.accuracy == one.accuracy
    kinds = [found.verdict for found in reviews]
    assert sum(reviews.mistakes.values()) == kinds.count("mistake") > 0
    winnable = len(kinds) - kinds.count("lost from the start")
    assert f"Won {kinds.count('won')} of the {winnable} that" in reviews._repr_html_()


def test_a_class_is_reviewed_by_player_and_each_bad_file_is_named(folder):
    (folder / "cy.pyramid").write_bytes((folder / "ada.pyramid").read_bytes()[:5000])
    (folder / "bo" / "<b>.json").write_text(Game(1).to_json()[:99])
    (folder / ".DS_Store").write_text("x")
    os.mkfifo(folder / "pipe")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    reviews = review_all(folder)
    assert sorted((game.player, game.verdict) for game in reviews) == [
        *(("ada", "mistake"), ("ada", "won"), ("bo", "lost from the start"), ("bo", "mistake"))
    ]
    assert sorted(reviews.failures) == ["bo/<b>.json", "cy.pyramid", "pipe"]
    page = reviews._repr_html_()
    assert all(words in page for words in ("By player", "bo/&lt;b&gt;.json", "Tutorial(&quot;scarce&quot;)"))
    assert "cy.pyramid" in repr(reviews)
    assert {file: file.read_bytes() for file in before} == before


def test_a_met_challenge_is_won_and_a_missed_one_is_no_mistake(tmp_path, profile):
    start = Position.setup("9D / 4S 9C", waste="4H")
    play(profile, Game(start, challenge="1-4"), "4H+9C")
    play(profile, Game(start, challenge="2-9"), "4H+9C")
    play(profile, start, "4H+9C")
    reviews = review_all(profile)
    assert [(game.challenge, game.verdict, game.result) for game in reviews] == [
        ("1-4", "won", "won"),
        ("2-9", "challenge missed", "lost"),
        (None, "mistake", "lost"),
    ]
    assert [review(game).verdict for game in reviews] == [game.verdict for game in reviews]
    (folder := tmp_path / "class").mkdir()
    reviews[0].game.save(folder / "Ada.json")
    assert main(["report", str(folder)]) == 0
    page = (folder / "report.html").read_text("utf-8")
    assert "Won 1 of the 1 that could be won. Lost by a mistake: 0." in page


@pytest.mark.slow
def test_a_challenge_that_an_earlier_release_stored_is_judged_as_a_challenge(tmp_path):
    shutil.copy(DATA / "release-0.3" / "ben.pyramid", tmp_path)
    met = [game for game in review_all(tmp_path) if game.challenge and game.result == "won"]
    assert {game.verdict for game in met} == {"won"}


def test_every_verdict_has_a_colour_in_the_chart():
    assert set(charts._COLOURS) == set(Verdict)


def test_each_tip_has_a_lesson_of_its_name():
    assert TIPS.keys() <= set(lessons.names())


def test_a_profile_that_is_handed_in_twice_counts_once(tmp_path, path, profile):
    (folder := tmp_path / "class" / "ada").mkdir(parents=True)
    play(profile, 3, WIN[:2])
    shutil.copy(path, folder / "profile.pyramid")
    play(profile, None, WIN[2:])
    shutil.copy(path, folder / "profile (1)")
    assert [(game.player, game.verdict) for game in review_all(folder.parent)] == [("ada", "won")]


def test_no_game_is_reviewed_twice_even_after_a_restart(folder, reviewed):
    profile = Profile(folder / "ada.pyramid")
    first = review_all(folder).to_csv(), review_all(profile).to_csv()
    review_all([played(*TRAPS[0])] * 2)
    assert len(reviewed) == 3
    reviewer._findings_so_far.clear()
    assert (review_all(folder).to_csv(), review_all(profile).to_csv()) == first
    assert len(reviewed) == 3
    play(profile, *TRAPS[2])
    assert (len(review_all(profile)), len(reviewed)) == (3, 4)


def test_stored_verdicts_that_are_damaged_or_do_not_fit_are_made_again(folder):
    (folder / handed_in.VERDICTS_FILE).write_text("damaged")
    assert review_all(folder).mistakes == {"scarce": 2}
    review_all(profile := Profile(folder / "ada.pyramid"))
    [row] = profile.store.rows("review")
    profile.store.save(row._replace(value=row.value.replace("4S+9C", "KH")))
    for row in profile.store.rows("decisions"):
        profile.store.save(row._replace(value='["0 good KH "]'))
    assert (review_all(profile)[-1].better_move, review_all(profile)[-1].accuracy) == ("4S+9C", 0)


def test_the_rows_go_to_pandas_and_to_csv(tmp_path, folder):
    (folder / "ada.pyramid").rename(folder / "=1+1.pyramid")
    reviews = review_all(folder)
    frame = reviews.to_pandas()
    assert (frame.groupby("player").won.sum().to_dict(), frame.winnable.sum()) == ({"=1+1": 1, "bo": 0}, 3)
    reviews.to_csv(tmp_path / "rows.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "rows.csv").read_text("utf-8-sig"))))
    assert list(rows[0]) == list(frame.columns)
    [row] = [row for row in rows if row["better_move"] == "4S+9C"]
    assert (row["player"], row["lost_at_move"], row["tip"]) == ("'=1+1", "1", "scarce")


@pytest.mark.parametrize(
    ("days", "spoken"),
    [
        (["2027-01-04", "2027-01-05"], "4 Jan: won 0 of 1; 5 Jan: won 0 of 1"),
        ([f"2027-01-{day}" for day in range(11, 20)], "11 Jan: won 0 of 7; 18 Jan: won 0 of 2"),
        (["2027-01-04"] * 7, "1–5: won 0 of 5; 6–7: won 0 of 2"),
    ],
)
def test_the_chart_finds_a_period_that_suits_the_games(tmp_path, days, spoken):
    for number, day in enumerate(days):
        played(*TRAPS[0]).save(file := tmp_path / f"{number}.json")
        os.utime(file, (datetime.fromisoformat(day).timestamp(),) * 2)
    assert f'aria-label="{spoken}"' in review_all(tmp_path)._repr_html_()


@pytest.mark.parametrize("source", [None, 7, [TRAP], "no such folder", ["no such file", 7]])
def test_what_holds_no_game_is_refused(source):
    with pytest.raises(PyramidError):
        review_all(source)


def test_nothing_to_review_or_practise_is_no_error(profile):
    reviews = review_all(profile)
    assert (len(reviews.to_pandas()), "no game" in reviews._repr_html_()) == (0, True)
    [step] = Tutorial(reviews.practice()).lesson.steps
    assert (step.kind, "no mistake" in step.text, step.position.cards_left) == ("say", True, 28)


def test_a_board_grades_the_latest_games_a_piece_at_a_time_and_only_once(profile, monkeypatch):
    monkeypatch.setattr(reviewer, "_decisions_so_far", {})
    monkeypatch.setattr(latest_games, "_MOST_TO_GRADE", 2)
    for trap in TRAPS:
        play(profile, *trap)
    review_all([profile.games[0].game])
    latest = latest_games.LatestGames(profile.games, profile)
    latest.work(0)
    assert (latest.graded, latest.total, latest.is_done, latest.lesson()) == ([], 2, False, None)
    latest.work(60)
    assert [game.game.moves for game in latest.graded] == [(move,) for _, move in TRAPS[1:]]
    assert (latest.is_done, len(latest.lesson("scarce").steps), latest.lesson("kings")) == (True, 2, None)

    review_all(profile)
    reviewer._decisions_so_far.clear()
    monkeypatch.setattr(reviewer, "Grading", None)
    latest = latest_games.LatestGames(profile.games, profile)
    latest.work(60)
    assert [game.accuracy for game in latest.graded] == [0, 0, 0]


def graded(*tips, is_replay=False):
    """A game with a blunder for each tip, and one good decision."""
    moves = [GradedMove(0, Grade.BLUNDER, "draw", tip) for tip in tips]
    stored = StoredGame(saved="", is_replay=is_replay)
    return GradedGame(stored, graded=(*moves, GradedMove(0, Grade.GOOD, "draw", None)))


@pytest.mark.parametrize(
    ("games", "typical"),
    [
        ([["scarce"]] * 4, None),
        ([["scarce"]] * 3 + [[]] * 2, ("scarce", 3)),
        ([["scarce"] * 9, ["scarce"], [], [], []], None),
        ([["scarce"] * 9] * 3 + [["dig"]] * 4, ("dig", 4)),
        ([["dig"]] * 3 + [["scarce"]] * 3, ("scarce", 3)),
        ([[None]] * 9, None),
    ],
)
def test_a_mistake_is_typical_only_in_three_of_at_least_five_games(games, typical):
    assert typical_mistake([graded(*tips) for tips in games]) == typical


def test_second_tries_at_a_deal_do_not_make_its_mistake_typical():
    retries = [graded("scarce", is_replay=True)] * 4
    assert typical_mistake([graded("scarce"), *retries, *[graded()] * 4]) is None


def test_each_pupil_has_an_accuracy_and_help_does_not_raise_the_one_alone(tmp_path):
    ada = Profile(tmp_path / "ada.pyramid")
    play(ada, *TRAPS[0])
    play(ada, TRAPS[1][0], "5S+8C 5H+8D")
    helped = play(ada, TRAPS[2][0], ())
    helped.game.play_all(solve(helped))
    reviews = review_all(tmp_path)
    assert ([game.accuracy for game in reviews], reviews.accuracy) == ([0, 1, 1], 2 / 3)
    assert list(reviews.to_pandas().accuracy) == [0, 1, 1]
    text = re.sub("(<.*?>)+", "|", reviews._repr_html_())
    assert "|67% (2/3)|50% (1/2)|" in text
    assert "|Accuracy, playing alone| |Key decisions right: 1 of 2 (50%).|" in text


def test_the_accuracy_is_charted_over_time(tmp_path):
    days = {"2027-01-04": TRAPS[0], "2027-01-05": (TRAP, "4S+9C")}
    for day, (start, move) in days.items():
        played(start, move).save(file := tmp_path / f"{day}.json")
        os.utime(file, (datetime.fromisoformat(day).timestamp(),) * 2)
    assert 'aria-label="4 Jan: 0%; 5 Jan: 100%"' in review_all(tmp_path)._repr_html_()


def test_games_of_one_day_are_charted_by_their_numbers_once_they_fill_a_column():
    forced = [played(Position.setup(king), king) for king in ("KS", "KH", "KD", "KC")]
    forced.append(played(Position.setup("6S", waste="7S"), "6S+7S"))
    games = review_all([*forced, played(*TRAPS[0])], progress=False)
    assert 'aria-label="1–5: –; 6: 0%"' in charts.accuracy_chart(games)
    assert "<svg" not in charts.accuracy_chart(games[5:])
    assert charts.accuracy_chart(games[:5]) == ""


def verdict_on(lesson, index, move):
    tutorial = Tutorial(lesson, step=index)
    tutorial.game.play(move)
    return tutorial.state


@pytest.mark.slow
def test_exercises_are_solved_by_what_could_be_seen(real_games):
    reviews = review_all(real_games, progress=False)
    poor = {
        decision.position: (found, decision)
        for found in reviews
        for decision in review(found).decisions
        if decision.grade != "good"
    }
    lesson = reviews.practice(100)
    assert len(lesson.steps) >= 0.7 * len(poor) > 3
    assert "won" in {poor[step.position][0].verdict for step in lesson.steps}
    for index, step in enumerate(lesson.steps[:6]):
        found, decision = poor[step.position]
        assert f"**{found.title}**" in step.text
        assert verdict_on(lesson, index, decision.move) == "wrong"
        assert verdict_on(lesson, index, hint(reshuffled(step.position)).move) == "right"
        for move in step.position.legal_moves:
            if step.position.unseen:
                assert (verdict_on(lesson, index, move) == "wrong") == is_mistake(step.position, move)
        twin = Practice("The same, in another hidden order")
        hidden = reshuffled(step.position, index)
        practice.add_exercise(twin, practice.PoorDecision(found.game, hidden, decision.best, decision.tip))
        assert (twin.steps[0].right, twin.steps[0].text) == (step.right, step.text)
        assert all(card.label in step.text for card in hidden.unseen)


@pytest.mark.parametrize(
    ("answer", "opening"),
    [
        ("3S+TH", "Right."),
        ("draw", "Right: from what you can see, that is as good. The lesson plays 3♠ + 10♥."),
    ],
)
def test_an_exercise_does_not_say_its_answer_over_again(answer, opening):
    game = Game(319)
    game.replay(
        f"4D+9S draw 6S+7S draw 4H+9H {'draw ' * 6} KC {'draw ' * 4} 3H+TD AS+QC 5D+8H draw draw AH+QD"
    )
    lesson = Practice("One exercise")
    practice.add_exercise(lesson, practice.PoorDecision(game, game.position, Move("3S+TH"), "dig"))
    player = Player(lesson)
    player.game.play(answer)
    assert str(remark_for(player)).startswith(f"{opening} Taking 3♠ + 10♣ now wins about")


def test_a_failed_exercise_comes_back_sooner_and_a_solved_one_later(path, profile, monkeypatch):
    def due():
        return [step.position for step in review_all(Profile(path)).practice().steps]

    for trap in TRAPS:
        play(profile, *trap)
    (oldest, _), (middle, wrong), (newest, _) = TRAPS
    assert due() == [newest, middle, oldest]
    tutorial = Tutorial(review_all(profile).practice(), profile=profile)
    tutorial.game.play("6S+7C")
    tutorial.next()
    tutorial.game.play(wrong)
    assert due() == [middle, oldest]
    tomorrow = practice.now() + DAY
    monkeypatch.setattr(practice, "now", lambda: tomorrow)
    assert due() == [middle, oldest, newest]


def test_each_rest_is_longer_unless_it_was_cut_short_or_ended_in_failure():
    def rest(*tries):
        return (practice.due_time((day * DAY, solved) for day, solved in tries) - tries[-1][0] * DAY) / DAY

    assert rest((0, True)) == rest((0, True), (0.1, True)) == 0.75
    assert rest((0, True), (1, True)) == 2.25
    assert rest((0, True), (1, True), (4, False), (5, True)) == 0.75
    assert rest((0, True), (1, False)) < 0
