import csv
import io
import os
import shutil
from datetime import datetime

import pytest

from pyramid_widget import (
    Game,
    Position,
    Profile,
    PyramidError,
    Tutorial,
    hint,
    lessons,
    review,
    review_all,
    simulate,
    strategies,
)
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.cli import main
from pyramid_widget.coach import Verdict
from pyramid_widget.lessons.judge import is_mistake
from pyramid_widget.lessons.lesson import Practice
from pyramid_widget.reports import handed_in, practice, reviewer, wins_chart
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
    result = simulate(strategies.best_tips, deals=40, progress=False)
    return [result.game(deal) for deal in range(1, 41)]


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
    kinds = [found.verdict for found in reviews]
    assert sum(reviews.mistakes.values()) == kinds.count("mistake") > 3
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


def test_a_challenge_that_an_earlier_release_stored_is_judged_as_a_challenge(tmp_path):
    shutil.copy(DATA / "release-0.3" / "ben.pyramid", tmp_path)
    met = [game for game in review_all(tmp_path) if game.challenge and game.result == "won"]
    assert {game.verdict for game in met} == {"won"}


def test_every_verdict_has_a_colour_in_the_chart():
    assert set(wins_chart._COLOURS) == set(Verdict)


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
    assert review_all(profile)[-1].better_move == "4S+9C"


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


def test_a_board_finds_the_typical_mistake_a_game_at_a_time(profile):
    for trap in TRAPS:
        play(profile, *trap)
    play(profile, 3, ()).game.play_all(WIN)
    mistakes = practice.Mistakes(profile.games, profile)
    assert (mistakes.typical, mistakes.lesson()) == (None, None)
    mistakes.work(0)
    assert (mistakes.done, mistakes.total) == (1, 3)
    mistakes.work(60)
    assert (mistakes.typical, len(mistakes.lesson("scarce").steps)) == (("scarce", 3), 3)
    assert mistakes.lesson("kings") is None


def verdict_on(lesson, index, move):
    tutorial = Tutorial(lesson, step=index)
    tutorial.game.play(move)
    return tutorial.state


@pytest.mark.slow
def test_exercises_are_solved_by_what_could_be_seen(real_games):
    reviews = review_all(real_games, progress=False)
    lesson, lost = reviews.practice(100), [found for found in reviews if found.verdict == "mistake"]
    assert len(lesson.steps) >= 0.8 * len(lost)
    for index, step in enumerate(lesson.steps):
        [found] = [found for found in lost if f"**{found.title}**" in step.text]
        mistake = found.game.moves[found.turning_point]
        assert verdict_on(lesson, index, mistake) == "wrong"
        assert verdict_on(lesson, index, hint(reshuffled(step.position)).move) == "right"
        for move in step.position.legal_moves:
            if step.position.unseen:
                assert (verdict_on(lesson, index, move) == "wrong") == is_mistake(step.position, move)
        twin = Practice("The same, in another hidden order")
        hidden = reshuffled(step.position, index)
        practice._add_exercise(twin, practice._LosingChoice(hidden, mistake, step.moves[0], found))
        assert (twin.steps[0].right, twin.steps[0].text) == (step.right, step.text)
        assert all(card.label in step.text for card in hidden.unseen)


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
