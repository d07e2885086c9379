import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pyramid_widget import Game, IllegalMoveError, Position, PyramidError, Rules
from pyramid_widget.engine.cards import DECK
from tests.helpers import any_rules, deal_numbers


def whole(game):
    return game.deal, game.rules, game.positions, game.moves, game.undone


class Playing(RuleBasedStateMachine):
    @initialize(deal=deal_numbers, rules=any_rules)
    def deal(self, deal, rules):
        self.game = Game(deal, rules)
        self.seen = [self.game.position]

    @rule(choices=st.lists(st.integers(0, 9), min_size=1, max_size=30))
    def play(self, choices):
        for choice in choices:
            if legal := self.game.legal_moves:
                self.game.play(str(legal[choice % len(legal)]))
                self.seen.append(self.game.position)

    @precondition(lambda self: self.game.moves)
    @rule()
    def undo(self):
        self.game.undo()
        self.seen.pop()
        assert self.game.position == self.seen[-1]

    @precondition(lambda self: self.game.moves)
    @rule()
    def restart_and_redo(self):
        before = whole(self.game)
        self.game.restart()
        assert self.game.position == self.seen[0]
        for _ in self.seen[1:]:
            self.game.redo()
        assert whole(self.game) == before

    @rule()
    def save_and_load(self):
        loaded = Game.from_json(self.game.to_json())
        assert (whole(loaded), loaded.deal.number) == (whole(self.game), self.game.deal.number)
        self.game = loaded

    @invariant()
    def there_are_52_cards(self):
        position = self.game.position
        removed = [card for move in self.game.moves for card in move.cards]
        assert sorted(
            [*filter(None, position.pyramid), *position.stock, *position.waste, *removed]
        ) == sorted(DECK)

    @invariant()
    def it_is_over_just_when_no_move_is_legal(self):
        assert (self.game.status == "playing") == bool(self.game.legal_moves) == (self.game.outcome is None)


TestPlaying = pytest.mark.slow(Playing.TestCase)
TestPlaying.settings = settings(max_examples=60, stateful_step_count=20)


@pytest.mark.parametrize(
    ("setup", "status", "reason"),
    [
        ({"pyramid": "", "stock": "2"}, "won", "The pyramid is cleared."),
        ({"pyramid": "", "rules": Rules(goal="deck")}, "won", "Every card is cleared."),
        ({"pyramid": "2"}, "lost", "1 card still in the pyramid. The stock and the waste are both empty"),
        ({"pyramid": "2", "waste": "3", "pass_number": 3}, "lost", "All 3 passes are used"),
        ({"pyramid": "2", "waste": "J 3", "rules": "easy"}, "lost", "A whole pass went by without a removal"),
        ({"pyramid": "2", "waste": "3", "rules": "unlimited"}, "lost", "would bring up nothing to remove"),
        (
            {"pyramid": "", "waste": "6 7", "rules": Rules(1, goal="deck")},
            "lost",
            "2 cards still on the table",
        ),
    ],
)
def test_the_outcome_says_why(setup, status, reason):
    game = Game(Position.setup(**setup))
    assert game.outcome.status == status
    assert reason in game.outcome.reason
    with pytest.raises(IllegalMoveError, match=f"The game is over: it is {status}"):
        game.play("draw")


def test_undo_and_redo_need_a_move():
    game = Game(1)
    with pytest.raises(PyramidError, match="nothing to undo"):
        game.undo()
    game.play("draw")
    game.undo()
    game.play("KS")
    with pytest.raises(PyramidError, match="nothing to redo"):
        game.redo()


def test_replay_is_all_or_nothing():
    game = Game(1)
    game.play("KS")
    with pytest.raises(IllegalMoveError, match="Move 2, 'KH': K♥ is still covered"):
        game.replay(["draw", "KH"])
    assert game.moves == ("KS",)
    game.replay("K, draw 3S + 10")
    assert game.moves == ("KS", "draw", "3S+TC")


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_independent_and_unobserved(duplicate):
    game, heard = Game(1), []
    game.replay("KS draw draw")
    game.undo()
    game.observe(lambda game: heard.append(game.moves))
    twin = duplicate(game)
    assert whole(twin) == whole(game)
    twin.redo()
    assert (len(game.moves), len(twin.moves), heard) == (2, 3, [])


def test_every_observer_hears_even_if_one_raises():
    game, heard = Game(1), []
    game.observe(lambda _: 1 / 0)
    game.observe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("draw")
    assert heard == [game]


def test_threads_take_turns():
    game = Game(1)

    def draw_and_undo(_):
        for _ in range(3000):
            game.play("draw")
            game.undo()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(draw_and_undo, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert game.positions == (Position.start(1),)


@pytest.mark.slow
def test_a_script_that_solves_loads_no_widget():
    script = "import sys, pyramid_widget as p; p.solve(p.Game(1)); print('traitlets' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_the_result_is_that_of_the_challenge_and_the_status_that_of_the_table():
    game = Game(1, challenge="1-K")
    assert (game.result, game.status) == ("playing", "playing")
    game.play("K")
    assert (game.result, game.status) == ("won", "playing")
    cleared = Game(Position.setup("K"), challenge="4-A")
    cleared.play("K")
    assert (cleared.result, cleared.status, cleared.with_challenge(None).result) == ("lost", "won", "won")


def test_observers_hear_of_a_new_challenge():
    game, heard = Game(1), []
    game.observe(lambda changed: heard.append(changed.challenge.text))
    game.challenge = "aces"
    game.challenge = "4-A"
    assert heard == ["4-A"]
