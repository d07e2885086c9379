"""Real games at random moments, and what their player could tell of them."""

from pyramid_widget import Game
from pyramid_widget.engine.cards import DECK

#: Which two of the three parts the player gives.
WAYS = ["waste and gone", "stock and waste", "stock and gone"]


def next_move(real, chance):
    removals = [move for move in real.legal_moves if move.cards and chance.random() < 0.8]
    return chance.choice(removals or real.legal_moves)


def game_under_way(rules, chance):
    real = Game(chance.randint(1, 10**6), rules)
    for _ in range(chance.randint(1, 60)):
        real.play(next_move(real, chance))
        if not real.legal_moves:
            real.undo()
    return real


def gone_cards(position):
    return [card for card in DECK if card not in position.cards]


def told_of(real, way, *, suits):
    """The arguments of `Game.follow` for a player who joins a real game in that way."""
    position = real.position

    def typed(cards):
        return " ".join("." if card is None else card if suits else card[0] for card in cards)

    piles = position.piles if "waste" in way else [position.waste[-1:]]
    return {
        "pyramid": typed(position.pyramid),
        "stock": typed(position.stock if "stock" in way else filter(None, [position.stock_top])),
        "waste": " / ".join(typed(pile) or "." for pile in piles),
        "gone": typed(gone_cards(position)) if "gone" in way else None,
        "stock_count": len(position.stock),
        "pass_number": position.pass_number,
        "removed_this_pass": position.removed_this_pass,
        "rules": real.rules,
    }


def ranks_in_view(position):
    """What both tables must agree on: the ranks that are face up, those left, and the counts."""
    parts = (position.pyramid, position.available, position.cards)
    sizes = [len(pile) for pile in (position.stock, *position.piles)]
    passes_left = position.rules.passes and position.rules.passes - position.pass_number
    return [[card and card.rank for card in part] for part in parts], sizes, passes_left


def shown_by(move, followed, before):
    """The real cards that a move turns up where the followed position has unknown ones."""
    real = dict(zip(followed.waste + followed.stock, before.waste + before.stock, strict=True))
    return [real[card] for card in followed.turned_by(move) if card in followed.unknown]
