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
from .strategies.combining import name_of, takes

__all__ = ["ACTIONS", "CARDS", "GONE", "PYRAMID", "STOCK", "UNSEEN", "WASTE", "PyramidEnv", "as_strategy"]

Numbers = NDArray[np.int64]
#: Gymnasium samples only from a mask of this type.
Mask = NDArray[np.int8]
Info = dict[str, Any]

#: The move that each action stands for, and the card that each number of an observation is about.
ACTIONS: tuple[Move, ...] = tuple(dict.fromkeys(MOVES.values()))
CARDS: tuple[Card, ...] = tuple(DECK)

#: Where a card is. The pyramid counts on from its apex, and each pile from its top.
GONE, PYRAMID = 0, 1
WASTE = PYRAMID + SLOTS
STOCK = WASTE + STOCK_SIZE
UNSEEN = STOCK + STOCK_SIZE

_NO_LIMIT = 9
_ILLEGAL_REWARD = -0.01
_ACTION_OF = {move: action for action, move in enumerate(ACTIONS)}
_INDEX_OF = {card: index for index, card in enumerate(CARDS)}


class PyramidEnv(gymnasium.Env[Numbers, SupportsIndex]):
    """One game an episode. A win earns 1. An illegal action moves nothing, and costs a little."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012 (Gymnasium's own form)

    _position: Position

    def __init__(
        self, rules: Rules | str = "medium", rows: int = ROWS, render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise PyramidError(f'render_mode is "ansi" or None, not {quote(render_mode)}.')
        self.rules, self.render_mode = Rules.of(rules), render_mode
        self.rows = whole_number(rows, "rows", FEWEST_ROWS, ROWS)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        sizes = [UNSEEN + 1] * len(CARDS) + [_NO_LIMIT + 1, 2]
        self.observation_space = gymnasium.spaces.MultiDiscrete(sizes)
        self._begin(Deal.numbered(1, self.rows))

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
        self._begin(Deal.of(deal, None if self.rows == ROWS else self.rows))
        return _observation(View(self._position)), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Numbers, float, bool, bool, Info]:
        move, position, reward = _move(action), self._position, _ILLEGAL_REWARD
        if legal := move in position.legal_moves:
            position = self._position = position.after(move)
            self._moves.append(move)
            reward = float(not position.legal_moves and position.status is Status.WON)
        return _observation(View(position)), reward, not position.legal_moves, False, self._info(not legal)

    def action_masks(self) -> Mask:
        """1 for each legal action."""
        return _mask(self._position.legal_moves)

    def render(self) -> Any:
        """The table as text, if the render mode is "ansi"."""
        return f"{self._position}\n" if self.render_mode else None

    def _begin(self, deal: Deal) -> None:
        self._deal, self._position = deal, Position.start(deal, self.rules)
        self._moves: list[Move] = []

    def _info(self, illegal: bool) -> Info:
        return {
            "action_mask": self.action_masks(),
            "cards_left": self._position.cards_left,
            "illegal": illegal,
        }


def as_strategy(policy: Callable[[Numbers, Mask], SupportsIndex]) -> Strategy:
    """A strategy for `compare` and `autoplay`, from a function `(observation, action_mask)` to an action."""
    if not callable(policy) or not takes(policy, 2):
        raise PyramidError(
            f"{quote(policy)} is not a policy. Give a function of (observation, action_mask) "
            "that returns an action."
        )

    def strategy(view: View) -> Move:
        return _move(policy(_observation(view), _mask(view.legal_moves)))

    strategy.__name__ = name_of(policy)
    return strategy


def _move(action: SupportsIndex) -> Move:
    if isinstance(action, np.ndarray) and action.size == 1:  # as a network gives it for a batch of one
        action = action.item()
    return ACTIONS[whole_number(action, "An action", 0, len(ACTIONS) - 1)]


def _mask(moves: tuple[Move, ...]) -> Mask:
    mask = bytearray(len(ACTIONS))
    for move in moves:
        mask[_ACTION_OF[move]] = 1
    return np.frombuffer(mask, np.int8)


def _observation(view: View) -> Numbers:
    """It is made from a view, which is what keeps it fair."""
    numbers = bytearray(len(CARDS))
    parts, piles = [(PYRAMID, view.pyramid), (STOCK, view.coming)], view.piles
    for at, pile in enumerate(piles):
        parts.append((WASTE + at * STOCK_SIZE // len(piles), pile[::-1]))
    for first, cards in parts:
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
