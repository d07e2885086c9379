"""Puzzles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Lesson, Position, PyramidError, puzzle, solve
from pyramid_widget.analysis.facts.harms import Avoided
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.coach.sequel import furthest_line
from pyramid_widget.lessons.player import Player
from pyramid_widget.lessons.puzzles import expert
from pyramid_widget.lessons.puzzles.positions import THEMES
from pyramid_widget.lessons.puzzles.puzzle import why_only
from pyramid_widget.lessons.remarks import remark_for
from pyramid_widget.wording import reason_of
from tests.analysis.proofs import prove
from tests.helpers import ROOT, read_table

SIZES = {"easy": range(4, 8), "medium": range(8, 13), "hard": range(13, 19)}


@pytest.mark.parametrize("row", read_table("puzzles.tsv"), ids=lambda row: row["theme"])
def test_a_number_gives_the_same_puzzle_for_ever(row):
    found = puzzle(int(row["number"]), row["theme"], row["difficulty"])
    kept = Position.setup(row["pyramid"], row["stock"], row["waste"], pass_number=3)
    assert (found.position, found.answer) == (kept, row["answer"])


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", SIZES)
@pytest.mark.parametrize("theme", TIPS)
@settings(max_examples=3)
@given(number=st.integers(1, 2**53 - 1))
def test_just_one_move_wins_and_every_move_is_explained(theme, difficulty, number):
    found = puzzle(number, theme, difficulty)
    position = found.position
    assert position.cards_left in SIZES[difficulty]
    assert not position.unseen
    wide = difficulty == "hard" and theme not in ("kings", "pyramid-king", "impossible")
    assert len(position.legal_moves) >= 2 + wide
    assert found.steps[-1].end.status == "won"
    for move in set(position.legal_moves) - {found.answer}:
        assert furthest_line(
            position.after(move)
        ).end.cards_left  # brute force, which shares nothing with the solver
        player = Player(found)
        player.game.play(move)
        assert player.step_status.state == "wrong"
        assert any(line.startswith(remark_for(player).verdict) for line in found.explanation.splitlines()[1:])


@pytest.mark.parametrize("theme", [name for name in TIPS if name not in ("stock", "impossible")])
def test_the_themes_tip_prefers_the_answer_to_a_losing_move(theme):
    for number in range(1, 9):
        found = puzzle(number, theme, "easy")
        view = View(found.position)
        others = set(view.legal_moves) - {found.answer}
        assert any(TIPS[theme].prefers(view, [found.answer, other]) == (found.answer,) for other in others)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 46))
def test_the_praise_tells_the_answer_from_its_closest_rival(number):
    found = puzzle(number, difficulty="hard")
    *_, avoided = praise = why_only(found.position, found.answer, found.theme)
    rivals = set(found.position.legal_moves) - {found.answer}
    sharing = [move for move in rivals if set(move.cards) & set(found.answer.cards)]
    assert isinstance(avoided, Avoided)
    assert avoided.move in (sharing or rivals)
    prove(avoided, found.position)
    assert reason_of(praise) == found.steps[0].right


def test_the_praise_speaks_of_a_card_that_has_just_gone_only_as_what_would_have_been():
    found = puzzle(9, difficulty="easy")
    assert found.steps[0].right == "Taking 2♥ + J♦ would have lost. With J♦ spent, 2♦ would have been stuck."


@pytest.mark.slow
@pytest.mark.parametrize("theme", [None, *TIPS])
def test_an_expert_puzzle_has_one_winner_among_four_moves_of_a_whole_game(theme):
    """Every game in the file, and some in disguise."""
    count = sum(entry.theme == theme or theme is None for entry in expert._stored_games())
    for number in [*range(1, 4 if theme in list(TIPS)[2:] else count + 1), 10**9, 2**53 - 1]:
        found = puzzle(number, theme, "expert")
        position, moves = found.position, found.position.legal_moves
        assert (found.history.position, found.history.positions[0].cards_left) == (position, 28)
        assert (len(moves) >= 4, position.unseen, theme or found.theme) == (True, (), found.theme)
        assert [move for move in moves if solve(position.after(move))] == [found.answer]
        assert any(
            THEMES[found.theme].fits(position, found.answer, bad) for bad in moves if bad != found.answer
        )
        assert found == puzzle(number, found.theme, "expert")


@pytest.mark.parametrize("difficulty", [*SIZES, "expert"])
def test_playing_straight_on_solves_a_puzzle(difficulty):
    player = Player(found := puzzle(3, difficulty=difficulty))
    game = player.game
    for move in solve(found.position).moves:
        game.play(move)
    assert (player.step_status.state, player.marksheet.finished) == ("right", True)


def test_a_stock_puzzle_saves_the_wastes_card():
    for number in range(1, 9):
        found = puzzle(number, "stock", "easy")
        spending = [move for move in found.position.legal_moves if found.position.waste_top in move.cards]
        assert spending
        assert found.answer not in spending


def test_with_no_theme_they_take_turns():
    assert [puzzle(number, difficulty="easy").theme for number in range(1, 10)] == list(TIPS)
    assert puzzle(10) == puzzle(10, "Kings", "MEDIUM")


def test_with_no_number_it_says_which_it_took():
    found = puzzle(difficulty="easy")
    assert found == puzzle(found.number, difficulty="easy")


def test_a_puzzle_saves_as_a_lesson_and_keeps_its_answer_folded():
    found = puzzle(1)
    assert Lesson.from_text(found.to_text()) == found
    question, _, answer = found._repr_html_().partition("<details>")
    assert (question.count("<svg"), answer.count("<svg")) == (1, 0)
    assert found.answer.label in answer


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0,), "from 1 to"),
        (("7",), "whole number"),
        ((True,), "whole number"),
        ((1, "queens"), "Choose kings, "),
        ((1, ["kings"]), "not a puzzle's theme"),
        ((1, "kings", 3), "Choose easy, medium, hard or expert"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(PyramidError, match=cause):
        puzzle(*arguments)


def test_another_expert_puzzle_is_of_a_game_that_the_player_has_not_had():
    def game_of(found):  # a disguise changes the cards, but not the kinds of moves that led to the position
        return tuple(move.kind for move in found.history.moves)

    had = {"pairs": None, "puzzle-3-no-such-theme-expert": None}
    for _ in range(80):
        found = puzzle(theme="scarce", difficulty="expert", had=had)
        if game_of(found) in had.values():
            break
        had[found.name] = game_of(found)
    games = list(had.values())[2:]
    stored = (ROOT / "pyramid_widget/lessons/puzzles/expert.tsv").read_text("ascii").count("scarce\t")
    assert (len(games), game_of(found)) == (stored, games[0])
