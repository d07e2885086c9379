"""Pyramid Solitaire as a Gymnasium environment: `gymnasium.make("pyramid_widget.gym:Pyramid-v0")`."""

from collections.abc import Callable
from typing import Any, SupportsIndex

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError('The environment needs Gymnasium: pip install "pyramid-widget[gym]"') from error

from .analysis.view import View
from .engine.cards import DECK, Card
from .engine.deals import MAX_NUMBER, Deal
from .engine.errors import PyramidError, quote, whole_number
from .engine.game import Game
from .engine.layout import FEWEST_ROWS, ROWS, SLOTS, STOCK_SIZE
from .engine.moves import MOVES, Move
from .engine.position import Position, Status
from .engine.rules import Rules
from .strategies import Strategy
from .strategies.functions import name_of, takes_arguments

__all__ = ["ACTIONS", "CARDS", "GONE", "PYRAMID", "STOCK", "UNSEEN", "WASTE", "PyramidEnv", "as_strategy"]

Numbers = NDArray[np.int64]
#: Gymnasium samples only from a mask of this type.
Mask = NDArray[np.int8]
Info = dict[str, Any]


def _action_order(move: Move) -> tuple[int, list[int], str]:
    """Return a key that sorts draw, redeal, Kings, then pairs. Trained policies rely on this order."""
    return len(move.cards), [DECK.index(card) for card in move.cards], move


#: The move that each action stands for, and the card that each number of an observation is about.
ACTIONS: tuple[Move, ...] = tuple(sorted(set(MOVES.values()), key=_action_order))
CARDS: tuple[Card, ...] = tuple(DECK)

#: Where a card is. The pyramid counts on from its apex, and each pile from its top.
GONE, PYRAMID = 0, 1
WASTE = PYRAMID + SLOTS
STOCK = WASTE + STOCK_SIZE
UNSEEN = STOCK + STOCK_SIZE

#: The passes left, where they have no limit.
_NO_LIMIT = 9
_ILLEGAL_REWARD = -0.01
_ACTION_OF = {move: action for action, move in enumerate(ACTIONS)}
_INDEX_OF = {card: index for index, card in enumerate(CARDS)}


class RenderModeError(PyramidError, TypeError):
    """There is no such render mode.

    Stable-Baselines3 first asks for "rgb_array", and tries again without it only after a TypeError.
    """


class PyramidEnv(gymnasium.Env[Numbers, SupportsIndex]):
    """The Gymnasium environment. An episode is one game, and a win earns 1.

    An illegal action moves nothing, and costs a little.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012 (Gymnasium's own form)

    _position: Position

    def __init__(
        self, rules: Rules | str = "medium", rows: int = ROWS, render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise RenderModeError(f'render_mode is "ansi" or None, not {quote(render_mode)}.')
        self.render_mode = render_mode
        self.rules = Rules.of(rules)
        self.rows = whole_number(rows, "rows", FEWEST_ROWS, ROWS)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        sizes = [UNSEEN + 1] * len(CARDS)  # where each card is
        sizes.append(_NO_LIMIT + 1)  # the passes left
        sizes.append(2)  # whether this pass has had a removal
        self.observation_space = gymnasium.spaces.MultiDiscrete(sizes)
        self._start_game(Deal.numbered(1, self.rows))

    @property
    def game(self) -> Game:
        """A copy of the game so far, to review or to put on a board."""
        game = Game(self._deal, self.rules)
        game.replay(self._moves)
        return game

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Numbers, Info]:
        """Start the deal in `options={"deal": 7}`, or else the next of those that the seed gives."""
        super().reset(seed=seed)
        options = options or {}
        if not isinstance(options, dict) or options.keys() - {"deal"}:
            raise PyramidError(f'The only option is the deal, as in {{"deal": 7}}, not {quote(options)}.')
        deal = options["deal"] if options else int(self.np_random.integers(1, MAX_NUMBER))
        self._start_game(Deal.of(deal, None if self.rows == ROWS else self.rows, rules=self.rules))
        return _observation(View(self._position)), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Numbers, float, bool, bool, Info]:
        """Play an action. Return the observation, the reward, whether the game is over, False and info."""
        move = _move_of(action)
        illegal = move not in self._position.legal_moves
        if not illegal:
            self._position = self._position.after(move)
            self._moves.append(move)
        over = not self._position.legal_moves
        if illegal:
            reward = _ILLEGAL_REWARD
        elif over and self._position.status is Status.WON:
            reward = 1.0
        else:
            reward = 0.0
        return _observation(View(self._position)), reward, over, False, self._info(illegal)

    def action_masks(self) -> Mask:
        """Return 1 for each legal action, and 0 for the others."""
        return _mask_of(self._position.legal_moves)

    def render(self) -> Any:
        """Return the table as text, if the render mode is "ansi"."""
        return f"{self._position}\n" if self.render_mode else None

    def _start_game(self, deal: Deal) -> None:
        self._deal = deal
        self._position = Position.start(deal, self.rules)
        self._moves: list[Move] = []

    def _info(self, illegal: bool) -> Info:
        return {
            "action_mask": self.action_masks(),
            "cards_left": self._position.cards_left,
            "illegal": illegal,
        }


def as_strategy(policy: Callable[[Numbers, Mask], SupportsIndex]) -> Strategy:
    """Return a strategy that plays the action which `policy(observation, action_mask)` gives."""
    if not callable(policy) or not takes_arguments(policy, 2):
        raise PyramidError(
            f"{quote(policy)} is not a policy. Give a function of (observation, action_mask) "
            "that returns an action."
        )

    def strategy(view: View) -> Move:
        return _move_of(policy(_observation(view), _mask_of(view.legal_moves)))

    strategy.__name__ = name_of(policy)
    return strategy


def _move_of(action: SupportsIndex) -> Move:
    """Return the move that an action stands for."""
    if isinstance(action, np.ndarray) and action.size == 1:  # as a network gives it for a batch of one
        action = action.item()
    return ACTIONS[whole_number(action, "An action", 0, len(ACTIONS) - 1)]


def _mask_of(moves: tuple[Move, ...]) -> Mask:
    """Return 1 for the action of each of these moves, and 0 for the others."""
    mask = bytearray(len(ACTIONS))
    for move in moves:
        mask[_ACTION_OF[move]] = 1
    return np.frombuffer(mask, np.int8)


def _observation(view: View) -> Numbers:
    """Return the numbers that a policy sees. They are made from a view, so they hold nothing hidden."""
    # Each run of cards, with the number that its first card gets.
    runs = [(PYRAMID, view.pyramid), (STOCK, view.coming)]
    piles = view.piles
    for index, pile in enumerate(piles):
        top_first = pile[::-1]
        runs.append((WASTE + index * STOCK_SIZE // len(piles), top_first))
    numbers = bytearray(len(CARDS))
    for first, cards in runs:
        for place, card in enumerate(cards, first):
            if card:
                numbers[_INDEX_OF[card]] = place
    for card in view.unseen:
        numbers[_INDEX_OF[card]] = UNSEEN
    passes = view.passes_left
    numbers.append(_NO_LIMIT if passes is None else passes)
    numbers.append(view.removed_this_pass)
    return np.frombuffer(numbers, np.int8).astype(np.int64)


gymnasium.register("Pyramid-v0", entry_point=f"{__name__}:PyramidEnv", max_episode_steps=1000)
