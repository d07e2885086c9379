"""The headless player, and how it judges."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Lesson, Move, PyramidError, Tutorial, lessons, puzzle, solve
from pyramid_widget.coach.judge import judge_of
from pyramid_widget.coach.reasons import why_move_loses
from pyramid_widget.coach.sequel import why_stuck
from pyramid_widget.drawing.explanation import explain
from pyramid_widget.lessons import judge
from pyramid_widget.lessons.marking import Mark
from pyramid_widget.lessons.player import Player
from pyramid_widget.lessons.remarks import remark_for

RIGHT, WRONG = "4C+9C", "4D+9C"
WIN = f"{RIGHT} 4D+9H 3C+TC draw 3H+TH"


def table():
    return Lesson("Nines").setup("10H / 3C 10C / 9C . 9H / . . . 4C", "3H", "4D", pass_number=3)


def play(player, moves):
    for move in moves.split():
        player.game.play(move)
    return player


def feedback(player):
    return str(remark_for(player))


def watched(lesson, look):
    """A player, and what `look` has given after each change."""
    player, seen = Player(lesson), []
    player.on_change = lambda: seen.append(look(player))
    return player, seen


def play_out(player):
    while player.step_status.pending:
        player.advance()


def test_a_whole_lesson_with_one_wrong_answer():
    lesson = table().say("**Look**", marks="9H").ask("Go", RIGHT, right="Good.", wrong="Think of 9♥.")
    player, seen = watched(lesson.show("Watch", "4D+9H 3C+TC"), lambda player: player.step_status.state)
    assert (player.step_status.state, remark_for(player).marks) == ("explaining", {"9H": "gold"})
    player.go(player.index + 1)
    play(player, WRONG)
    assert feedback(player).startswith("Taking 4♦ + 9♣ loses the game. 4♣ gets stuck. That move spends")
    assert feedback(player).endswith("Think of 9♥.")
    assert set(remark_for(player).marks) == {"4C", "9H"}
    play_out(player)
    assert player.game.status == "lost"
    player.retry()
    assert (player.game.moves, feedback(player)) == ((), "")
    assert feedback(play(player, RIGHT)) == "Right. Good."
    assert not player.marksheet.finished
    player.go(player.index + 1)
    assert player.step_status.pending == ("4D+9H", "3C+TC")
    play_out(player)
    assert (player.marksheet.finished, player.game.cards_left) == (True, 1)
    wrong, showing = ["wrong"] * 2, ["showing moves"] * 2
    assert seen == ["your move", *wrong, "your move", "right", *showing, "explaining"]


def test_a_wrong_answer_is_explained_and_so_is_the_end_of_its_play_out():
    player = Player(
        Lesson("K").setup("8D / KS AH / . 10D 3D / . . KD .", "5C", "QD", pass_number=3).ask("Go", "KD")
    )
    why = explain(*why_move_loses(judge_of(player.game.position), Move("draw")))
    play(player, "draw")
    assert (feedback(player), remark_for(player).marks, remark_for(player).arrows) == (
        why.reason,
        why.marks,
        why.arrows,
    )
    assert why.headline in remark_for(player).verdict
    player.advance()
    assert (feedback(player), remark_for(player).marks) == (
        "Drawing loses the game. Move 1 of 3: K♦ goes.",
        {},
    )
    play_out(player)
    assert player.game.status == "lost"
    assert feedback(player).endswith(why_stuck(player.game.position).reason)
    assert {"AH", "QD"} <= set(remark_for(player).marks)


def test_a_move_as_good_as_the_answer_is_accepted():
    player = play(Player(Lesson("Either").setup("KS / KH KD").ask("Go", "KH").say("Then")), "KD")
    assert player.step_status.state == "right"
    assert "The lesson plays K♥" in feedback(player)
    player.go(player.index + 1)
    assert player.game.position.available == ("KD",)


def test_only_accepts_nothing_else_and_does_not_call_a_winning_move_a_loss():
    player = play(Player(Lesson("This").setup("KS / KH KD").ask("Go", "KH", only=True)), "KD")
    assert (player.step_status.state, player.step_status.pending) == ("wrong", ())
    assert feedback(player) == "Taking K♦ is legal, but it is not what this step asks for."


def test_a_long_answer_may_be_played_in_any_order_that_wins():
    player = play(Player(table().ask("Win", WIN)), f"{RIGHT} 4D+9H draw")
    assert (player.step_status.state, feedback(player)) == ("your move", "Good so far. Keep going.")
    assert play(player, "3C+TC 3H+TH").step_status.state == "right"


def test_retry_keeps_the_sound_moves_of_a_long_answer():
    player = play(Player(table().ask("Win", WIN)), f"{RIGHT} draw")
    assert player.step_status.state == "wrong"
    player.retry()
    assert (player.step_status.state, player.game.moves) == ("your move", (RIGHT,))


def test_a_part_of_a_win_is_matched_by_clearing_as_much():
    player = play(Player(Lesson("Two").setup("KS / KH KD", "2").ask("Take two", "KH KD")), "draw KD")
    assert player.step_status.state == "your move"
    assert play(player, "KH").step_status.state == "right"


def test_in_a_lost_game_the_move_that_clears_less_is_wrong():
    lesson = Lesson("Lost").setup("KS / QH 8D / AS 5C 8S", waste="5H QD", pass_number=3).ask("Go", "AS+QD")
    assert play(Player(lesson), "5C+8S").step_status.state == "right"
    lesson = Lesson("Lost").setup("KS / QH 8D / AS 5C 8S", waste="QD 5H", pass_number=3).ask("Go", "5C+8S")
    assert feedback(play(Player(lesson), "5H+8S")).startswith("Taking 5♥ + 8♠ clears less.")


def test_a_wrong_answer_in_a_whole_deal_is_explained_though_too_long_to_play_out():
    player = play(Player(Lesson("Deal").setup(deal=52).ask("Go", "5C+8H")), "5C+8D")
    assert (player.step_status.state, player.step_status.pending) == ("wrong", ())
    assert "5♥ gets stuck. That move spends its partner 8♦." in feedback(player)
    assert "8H" in remark_for(player).marks


def test_one_undo_takes_back_a_wrong_answer_and_its_sequel():
    player = play(Player(table().ask("Go", RIGHT)), WRONG)
    play_out(player)
    player.game.undo()
    assert (player.step_status.state, player.game.moves) == ("your move", ())
    player.game.redo()
    assert player.step_status.state == "wrong"
    player.game.replay(RIGHT)
    assert player.step_status.state == "right"
    player.game.undo()
    assert (player.step_status.state, player.marksheet.finished) == ("your move", True)


def test_an_example_steps_both_ways_with_words_for_each_position():
    player = Player(table().show("Watch", WIN))
    said = [feedback(player)]
    while player.step_status.pending:
        player.advance()
        said.append(feedback(player))
    assert said[:2] == ["", "Move 1 of 5: 4♣ + 9♣ go."]
    assert said[-2:] == [
        "Move 4 of 5: a draw brings 3♥.",
        "Move 5 of 5: 3♥ + 10♥ go. Won. The pyramid is cleared.",
    ]
    player.retreat()
    assert (player.step_status.state, feedback(player), len(player.step_status.shown)) == (
        "showing moves",
        said[4],
        4,
    )
    player.game.undo()
    assert (feedback(player), len(player.step_status.pending)) == (said[3], 2)


def test_a_play_out_steps_back_as_far_as_the_wrong_move():
    player = play(Player(table().ask("Go", RIGHT)), WRONG)
    verdict = feedback(player)
    play_out(player)
    player.retreat(99)
    assert (player.step_status.state, player.game.moves, feedback(player)) == ("wrong", (WRONG,), verdict)


def two_parts():
    return table().ask("Find it", RIGHT).ask("Finish", WIN.removeprefix(RIGHT))


def test_playing_on_into_the_next_exercise_counts_in_the_same_game():
    player = Player(two_parts())
    game = player.game
    play(player, f"{RIGHT} 4D+9H")
    assert (player.index, player.step_status.state, player.step_status.own_moves) == (
        1,
        "your move",
        ("4D+9H",),
    )
    play(player, "3C+TC draw 3H+TH")
    assert (player.game, player.marksheet.finished, player.marksheet.results) == (
        game,
        True,
        {0: True, 1: True},
    )


def test_a_whole_line_at_once_answers_both_parts_and_undo_goes_back_through_them():
    player = Player(two_parts())
    player.game.replay(WIN)
    assert player.marksheet.finished
    player.game.restart()
    assert (player.index, player.step_status.state) == (0, "your move")


def test_a_slip_while_playing_on_is_taken_back_alone():
    player = play(Player(two_parts()), f"{RIGHT} draw")
    assert (player.index, player.step_status.state) == (1, "wrong")
    player.retry()
    assert (player.index, player.step_status.state, player.game.moves) == (1, "your move", (RIGHT,))


def test_a_move_costs_one_search_however_long_the_exercise(monkeypatch):
    player = Player(
        Lesson("Long").setup("9H", "2C 3C 5C 4C", rules="unlimited").ask("Go", "draw " * 4 + "4+9")
    )
    for _ in range(110):
        play(player, "draw draw draw draw redeal")
    searched = []
    monkeypatch.setattr(judge, "solve", lambda position: searched.append(position) or solve(position))
    judge.winnable.cache_clear()
    assert (play(player, "draw").step_status.state, searched) == ("your move", [player.game.position])


def test_a_teachers_words_can_stand_alone():
    lesson = table().ask("À toi", WIN, right="Bravo.", wrong="Non.", verbatim=True)
    player, said = watched(lesson, feedback)
    play_out(play(player, WRONG))
    player.retry()
    play(player, WIN)
    player.reveal()
    play_out(player)
    assert set(said) == {"", "Non.", "Bravo."}


def test_also_names_the_other_moves_that_only_accepts():
    lesson = Lesson("Two").setup("KS / KH KD", "2").ask("Go", "KH", also=["KD"], only=True)
    assert [play(Player(lesson), move).step_status.state for move in ("KH", "KD", "draw")] == [
        "right",
        "right",
        "wrong",
    ]


def test_a_game_in_free_play_is_kept():
    player = play(Player(table().say("Practise").say("Bye")), WRONG)
    player.resume()
    player.go(player.index + 1)
    player.go(player.index - 1)
    assert (player.game.moves, player.play.free_game) == ((), (WRONG,))
    player.explore()
    assert player.game.moves == (WRONG,)


def test_free_play_is_not_judged_and_comes_back():
    player = play(Player(table().ask("Win", WIN, marks="9H")), RIGHT)
    player.explore()
    player.game.restart()
    play(player, WRONG)
    assert (player.step_status.state, remark_for(player).marks, feedback(player)) == (
        "playing freely",
        {},
        "",
    )
    player.resume()
    assert (player.step_status.state, player.game.moves, remark_for(player).marks) == (
        "your move",
        (RIGHT,),
        {"9H": "gold"},
    )


def test_a_move_that_nobody_asked_for_starts_free_play():
    player = play(Player(table().say("Look")), WRONG)
    assert player.step_status.state == "playing freely"
    player.resume()
    assert (player.step_status.state, player.game.moves) == ("explaining", ())


def test_reveal_shows_the_answer_from_the_start_without_the_teachers_praise():
    player = play(Player(table().ask("Go", RIGHT, right="Good.")), WRONG)
    player.reveal()
    assert (player.step_status.state, feedback(player)) == ("showing moves", "The answer: 4♣ + 9♣.")
    play_out(player)
    assert (player.game.moves, player.marksheet.finished) == ((RIGHT,), True)


def test_a_shown_answer_of_the_course_is_explained_but_never_praised():
    for lesson in [*lessons.course(), puzzle(1)]:
        player = Player(lesson)
        for index in player.marksheet.marks:
            player.go(index)
            player.reveal()
            play_out(player)
            assert not re.search(r"You (used|cleared)|Solved|Right|Good", feedback(player))
    player.go(0)
    player.reveal()
    assert player.step.right in feedback(player)


def test_an_answer_counts_as_revealed_until_the_learner_plays_it():
    player = Player(table().ask("Go", RIGHT))
    player.reveal()
    play_out(player)
    player.retry()
    assert player.marksheet.marks == {0: Mark.ONLY_SHOWN}
    assert play(player, RIGHT).marksheet.marks == {0: Mark.HELPED}
    player.reveal()
    assert player.marksheet.marks == {0: Mark.HELPED}


def test_a_skipped_exercise_is_named_at_the_end():
    player = Player(table().ask("Go", RIGHT).say("Bye"))
    player.go(1)
    assert (player.index, player.marksheet.finished) == (1, False)
    assert feedback(player) == "To finish this lesson, go back and answer step 1."


def test_an_old_steps_game_no_longer_counts():
    player = Player(table().ask("Go", RIGHT).say("Bye"))
    old = player.game
    player.go(player.index + 1)
    old.play(WRONG)
    assert player.step_status.state == "explaining"


def test_marks_never_show_where_a_face_down_card_lies():
    player = Player(Lesson("Hidden").setup("4", "2 9").say("Look", marks="9"))
    assert remark_for(player).marks == {"stock": "gold"}


def test_the_view_hears_of_a_change_even_if_an_observer_raises():
    player, heard = watched(table().ask("Go", RIGHT), lambda player: player.step_status.state)
    play(player, WRONG)
    player.game.observe(lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.retry()
    assert (heard[-1], player.game.moves) == ("your move", ())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Tutorial("scarse"), "Choose pairs, .* or other-games"),
        (lambda: Tutorial(7), "not a built-in lesson"),
        (lambda: Tutorial(Lesson("Empty")), "no steps"),
        (lambda: Tutorial("pairs", step=99), "from 0 to 6"),
        (lambda: Tutorial("pairs", step="1"), "whole number"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(PyramidError, match=cause):
        call()


ACTIONS = [
    "next",
    "back",
    "advance",
    "retreat",
    "retry",
    "reveal",
    "explore",
    "resume",
    "undo",
    0,
    0,
    1,
    1,
    2,
]


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.sampled_from(["kings", "reveal", "stock", "pairs"]), st.lists(st.sampled_from(ACTIONS), max_size=30)
)
def test_whatever_the_learner_does_the_player_makes_sense(name, actions):
    player = Player(lessons.get(name))
    player.go(3)
    for action in actions:
        game = player.game
        if action == "undo":
            game.replay(game.moves[:-1])
        elif action in ("next", "back"):
            player.go((player.index + (1 if action == "next" else -1)) % len(player.lesson.steps))
        elif isinstance(action, str):
            getattr(player, action)()
        elif game.legal_moves:
            game.play(game.legal_moves[action % len(game.legal_moves)])
        player.game.copy().replay(player.game.moves + player.step_status.pending)
        twin = Player(player.lesson, player.work)
        assert (twin.index, twin.step_status.state, remark_for(twin)) == (
            player.index,
            player.step_status.state,
            remark_for(player),
        )
        assert (twin.game.position, twin.work) == (player.game.position, player.work)
        if player.step_status.state in ("your move", "right", "wrong"):
            assert solve(player.game).winnable is (player.step_status.state != "wrong")
