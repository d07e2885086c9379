"""Puzzles that are key decisions from real deals."""

from random import Random

import pytest

from pyramid_widget import Game, PyramidError, Rules, check, puzzle, review, worksheet
from pyramid_widget.coach.judge import best_move
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.lessons import Lesson
from pyramid_widget.lessons.built_in import is_reserved
from pyramid_widget.lessons.player import Player
from pyramid_widget.lessons.puzzles import real_decisions
from pyramid_widget.lessons.puzzles.puzzle import DIFFICULTIES
from pyramid_widget.lessons.puzzles.real_decisions import search_for_deal
from pyramid_widget.lessons.remarks import remark_for

RULES = [name for name in PRESETS if name != "relaxed"]
#: People keep these numbers. Each step's key is a digest of its cards, its rules and its answer.
KEPT = {
    (1, "medium", "easy"): "2cc281d15e2fdce2",
    (2, "medium", "medium"): "d6bfe70476271230",
    (3, "medium", "hard"): "9da88fd4321c884a",
    (4, "medium", "expert"): "0c1f4539ea88f1d0",
    (5, "hard", "easy"): "ba9a2e48f3962720",
    (6, "giza", "hard"): "294842a89352f86a",
    (7, "tut", "medium"): "39acd2a8876f16cb",
    (9007199254740991, "apophis", "medium"): "0d540bbe4d862467",
}


def answered(lesson, move):
    player = Player(lesson)
    player.game.play(move)
    return player


def reviewed_grade(position, move):
    game = Game(position)
    game.play(move)
    return review(game).decisions[0].grade


@pytest.mark.parametrize(("number", "rules", "difficulty"), KEPT)
def test_a_number_keeps_its_decision(number, rules, difficulty):
    found = puzzle(number, difficulty=difficulty, rules=rules)
    assert found.steps[0].key == KEPT[number, rules, difficulty]
    assert found.name == f"puzzle-{number}-deal-{rules}-{difficulty}"
    assert is_reserved(found.name)


@pytest.mark.parametrize(
    ("rules", "difficulty"),
    [*((rules, "medium") for rules in RULES), *(("medium", each) for each in ("easy", "hard", "expert"))],
)
def test_a_move_is_right_just_when_a_review_grades_it_good(rules, difficulty):
    found = puzzle(5, difficulty=difficulty, rules=rules)
    position = found.position
    assert (position.rules, position.pass_number) == (PRESETS[rules], 1)
    assert len(position.unseen) >= 4 or rules == "giza"
    grades = {move: reviewed_grade(position, move) for move in position.legal_moves}
    states = {move: answered(found, move).step_status.state for move in grades}
    assert states == {move: "right" if grade == "good" else "wrong" for move, grade in grades.items()}
    assert any(move.cards and grade in ("mistake", "blunder") for move, grade in grades.items())


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_face_down_cards_changes_no_verdict(seed):
    found = puzzle(seed + 1, difficulty="expert", rules="hard")
    unseen = found.position.unseen
    shuffled = found.position.with_unseen(Random(seed).sample(unseen, len(unseen)))
    twin = Lesson("Twin").setup(shuffled).ask("Move.", [found.answer])
    for move in found.position.legal_moves:
        assert answered(twin, move).step_status.state == answered(found, move).step_status.state


def test_the_words_claim_a_loss_only_where_it_is_proved_and_never_a_win():
    said = set()
    for number in range(1, 9):
        found = puzzle(number, difficulty="expert", rules="hard")
        words = str(remark_for(answered(found, found.answer)))
        (mistake,) = [move for move in found.position.legal_moves if f"was {move.label}," in words]
        always_loses = "loses the game" in str(remark_for(answered(found, mistake)))
        assert ("which loses the game" in words) == always_loses
        assert "wins" not in found.steps[0].text + words
        said.add(always_loses)
    assert said == {True, False}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_deal_that_was_searched_for_gives_its_puzzle_with_no_more_search(difficulty, monkeypatch):
    *_, deal = search_for_deal(Rules(), difficulty, Random(3))
    monkeypatch.setattr(real_decisions, "_MOST_DEALS_FOR_A_NUMBER", 0)
    position = puzzle(deal, difficulty=difficulty, rules="medium").position
    dealt = Game(deal).position
    assert all(card in (None, first) for card, first in zip(position.pyramid, dealt.pyramid, strict=True))
    assert position.stock == dealt.stock[-len(position.stock) :]


def test_it_can_be_printed_and_put_to_a_strategy():
    found = puzzle(1, rules="medium")
    assert check(best_move, found)
    assert "loses the game" in found.explanation
    assert found.explanation.splitlines()[-1] in worksheet([found]).to_html()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rules": "relaxed"}, "No key decision was found"),
        ({"rules": "nightmare"}, "not a rule set"),
        ({"rules": "giza", "theme": "kings"}, "has no theme"),
    ],
)
def test_what_cannot_be_made_says_why(arguments, words):
    with pytest.raises(PyramidError, match=words):
        puzzle(1, **arguments)
