"""For each kind of fact, a proof that it is true of a position, from the engine and plain search alone."""

from dataclasses import replace
from functools import reduce, singledispatch
from itertools import permutations

from pyramid_widget import Game, Position, best_score, solve
from pyramid_widget.analysis import facts
from pyramid_widget.engine.layout import COVERS, ROW
from tests.coach.truth import true_chance
from tests.solver.exhaustive import fewest_moves, wins

_KNOWN_LOST = set()


def lost(position, allowed=None):
    """Whether no line of allowed moves wins, by trying them all."""
    known, seen, todo = set() if allowed else _KNOWN_LOST, set(), [position]
    while todo:
        here = todo.pop()
        if here.status == "won":
            return False
        rules = here.rules
        clock = here.pass_number if rules.passes else here.removed_this_pass
        if (key := (here.pyramid, here.waste, here.stock, clock, rules)) not in seen and key not in known:
            seen.add(key)
            todo += map(here.after, filter(allowed, reversed(here.legal_moves)))
    known |= seen
    return True


def orders(position):
    """The position in each order of its unseen cards' ranks; the first few, if there are many."""
    found = {}
    for order in permutations(position.unseen[:4]):
        found[tuple(card.rank for card in order)] = (*order, *position.unseen[4:])
    return [position.with_unseen(order) for order in list(found.values())[:8]]


def blocks(position, low, high):
    """Whether `high` cannot be uncovered until `low` has gone."""
    return any(cover == low or blocks(position, low, cover) for cover in position.covers(high))


def can_pair(position, a, b):
    """Whether the rules would ever let these two go together."""
    if a not in position.pyramid or b not in position.pyramid:
        return a in position.pyramid or b in position.pyramid or position.rules.open_stock
    high, low = sorted(map(position.pyramid.index, (a, b)))
    if position.rules.cover == "half" or (position.rules.cover == "overlap" and low in COVERS[high]):
        return True
    return not blocks(position, position.pyramid[low], position.pyramid[high])


def mates(position, card):
    return {other for other in position.cards if other.rank + card.rank == 13}


def uncovered(position, move):
    after = position.after(move)
    return set(after.available).intersection(after.pyramid) - set(position.available)


def place(position, card):
    return next(name for name in ("pyramid", "stock", "waste") if card in getattr(position, name))


def last_pass(position):
    return position.pass_number == position.rules.passes


@singledispatch
def prove(fact, position):
    raise AssertionError(f"no proof for {fact}")


@prove.register
def _(fact: facts.Wall, position):
    assert last_pass(position)
    assert set(fact.cards) <= set(position.waste)
    assert len({card.rank for card in fact.cards}) == 1
    card = fact.cards[0]
    usable = {m for m in mates(position, card) if m not in position.waste and can_pair(position, card, m)}
    assert set(fact.partners) == usable
    assert len(usable) < len(fact.cards)


@prove.register
def _(fact: facts.TooFewPartners, position):
    assert lost(position)
    assert len(fact.partners) < len(fact.cards)
    assert position.rules.goal == "deck" or set(fact.cards) <= set(position.pyramid)
    apart = {card for pair in fact.blocks for card in pair} - set(fact.cards)
    accounted = [*fact.partners, *apart, *fact.piled, *fact.buried]
    assert all(sorted(accounted) == sorted(mates(position, card)) for card in fact.cards)
    assert all(blocks(position, *pair) for pair in fact.blocks)
    assert not any(can_pair(position, card, other) for card in fact.cards for other in (*apart, *fact.piled))
    assert all(any(can_pair(position, card, other) for card in fact.cards) for other in fact.partners)
    assert bool(fact.buried) is bool(fact.wall)
    if fact.wall:
        prove(fact.wall, position)
        assert max(map(position.waste.index, fact.buried)) < min(map(position.waste.index, fact.wall.cards))


@prove.register
def _(fact: facts.Deadlock, position):
    assert lost(without_a_limit(position))
    for low, count in fact.pairs:
        piles = [card.rank for card in position.waste + position.stock]
        inside = [card.rank for card in fact.cards]
        assert count == max(inside.count(rank) - piles.count(13 - rank) for rank in (low, 13 - low))


@prove.register
def _(fact: facts.IdlePass, position):
    assert not position.removed_this_pass
    while position.legal_moves:
        assert position.legal_moves == ("draw",)
        position = position.after("draw")


@prove.register
def _(fact: facts.LatePartner, position):
    talon = position.waste + position.stock
    early, late = (
        [talon.index(m) for m in mates(position, c) if m in talon] for c in (fact.second, fact.first)
    )
    assert lost(position)
    assert last_pass(position)
    assert blocks(position, fact.first, fact.second)
    assert max(early) < talon.index(fact.wall) < min(late)
    assert not any(can_pair(position, fact.wall, other) for other in mates(position, fact.wall))


def without_a_limit(position):
    rules = replace(position.rules, passes=None, idle_pass_ends=False)
    return Position(position.pyramid, position.stock, position.waste, rules)


@prove.register
def _(fact: facts.NoLine, position):
    assert lost(position)
    if fact.even is facts.Even.WITH_ANY_PASSES:
        assert lost(without_a_limit(position))
        return
    limit = position.rules.passes
    assert fact.passes == (limit and limit - position.pass_number + 1)
    if fact.even is not facts.Even.AS_IT_LIES:
        assert all(map(lost, orders(position)))


@prove.register
def _(fact: facts.Stuck, position):
    assert set(fact.cards) <= set(position.available)
    assert set(fact.buried + fact.covered) == mates(position, fact.cards[0])
    assert set(fact.buried) <= set(position.waste[:-1])
    assert all(position.covers(card) for card in fact.covered)


@prove.register
def _(fact: facts.Play, position):
    assert fact.move in position.legal_moves
    assert fact.places == tuple(place(position, card) for card in fact.move.cards)


@prove.register
def _(fact: facts.Gains, position):
    after = position.after(fact.move)
    assert fact.wins is (after.status == "won")
    assert set(fact.uncovers) == uncovered(position, fact.move)
    shown = set(after.tops).intersection(position.waste) - set(position.tops) if fact.move.cards else set()
    assert fact.brings_back in (shown or {None})
    assert fact.buries == (position.waste_top if fact.move == "draw" and len(position.piles) == 1 else None)


@prove.register
def _(fact: facts.Preferred, position):
    def score(move):
        inside = [card for card in move.cards if card in position.pyramid]
        return {
            "reveal": len(uncovered(position, move)),
            "blockers": sum(blocks(position, a, b) for a in inside for b in position.pyramid if b),
            "bottom-row": max((ROW[position.pyramid.index(card)] + 1 for card in inside), default=0),
            "pyramid-king": move.kind == "king" and bool(inside),
        }[fact.tip]

    assert fact.tip != "blockers" or position.rules.cover != "half"
    assert (fact.score, fact.rival_score) == (score(fact.move), score(fact.rival))
    assert all(score(move) < fact.score for move in position.legal_moves if move != fact.move)


@prove.register
def _(fact: facts.BeforeADraw, position):
    assert fact.card == position.waste_top != position.after("draw").waste_top


def wanted(position):
    free = [card for card in position.available if card in position.pyramid]
    return {card.rank for card in position.stock if any(card.rank + other.rank == 13 for other in free)}


@prove.register
def _(fact: facts.LookOutFor, position):
    assert not any(move.cards for move in position.legal_moves)
    known = position.rules.cards_a_draw > 1 and not position.unseen
    assert set(fact.ranks) == (set() if known else wanted(position))


@prove.register
def _(fact: facts.Coming, position):
    assert not position.unseen
    assert not lost(reduce(Position.after, ["draw"] * fact.draws + [fact.move], position))


@prove.register
def _(fact: facts.CanWait, position):
    assert fact.move in position.legal_moves
    assert not fact.stays or set(fact.move.cards) <= set(position.pyramid)
    if fact.kept:
        card, partner, where = fact.kept
        assert card in fact.move.cards
        assert partner in mates(position, card) - set(fact.move.cards)
        assert can_pair(position, card, partner)
        assert place(position, partner) == where or partner in position.unseen


@prove.register
def _(fact: facts.FreeLook, position):
    here = position
    while here.stock:
        here = here.after("draw")
    here = here.after("redeal")
    while here.piles != position.piles:
        here = here.after("draw")
    assert (here.stock, fact.move in here.legal_moves) == (position.stock, True)


@prove.register
def _(fact: facts.PutOff, position):
    assert wins(position, fact.line)
    assert fact.move in fact.line[1:]


@prove.register
def _(fact: facts.Unpaired, position):
    assert position.status == "lost"
    assert fact.card in position.available
    assert sorted(fact.blocked + fact.covered + fact.early + fact.buried) == sorted(
        mates(position, fact.card)
    )
    assert all(blocks(position, fact.card, card) for card in fact.blocked)
    assert all(position.covers(card) for card in fact.covered)
    assert set(fact.early + fact.buried) <= set(position.waste) - set(position.available)
    assert all(a.rank + b.rank == 13 == a.rank + fact.card.rank for a, b in fact.taken)
    assert {card for pair in fact.taken for card in pair}.isdisjoint(position.cards)


@prove.register
def _(fact: facts.NoBetter, position):
    assert fact.move in position.legal_moves
    if fact.odds.method is facts.Method.EXACT and len(position.unseen) <= 4:
        assert abs(fact.odds.chance - true_chance(position, fact.move)) < 1e-9


@prove.register
def _(fact: facts.Loses, position):
    assert lost(position.after(fact.move))
    if fact.cause:
        prove(fact.cause, position.after(fact.move))


@prove.register
def _(fact: facts.NeededFor, position):
    assert lost(position, lambda move: fact.card not in move.cards or set(move.cards).isdisjoint(fact.cards))


@prove.register
def _(fact: facts.PairedOtherwise, position):
    assert wins(position, fact.line)
    for card, partner in zip(fact.move.cards, fact.partners, strict=True):
        taken_with = [set(move.cards) - {card} for move in fact.line if card in move.cards]
        assert taken_with == ([{partner[0]}] if partner else [])
        assert not partner or (
            partner[0] not in fact.move.cards and place(position, partner[0]) == partner[1]
        )
    if fact.digs_out:
        at = next(at for at, move in enumerate(fact.line) if set(move.cards) & set(fact.move.cards))
        assert fact.digs_out in reduce(Position.after, fact.line[: at + 1], position).tops
        assert any(fact.digs_out in move.cards for move in fact.line)


@prove.register
def _(fact: facts.TakenFirst, position):
    at = fact.line.index(fact.removal)
    assert wins(position, fact.line)
    assert fact.card in set(position.tops).intersection(fact.removal.cards)
    assert all(move.cards for move in fact.line[:at])
    assert fact.comes_back is not last_pass(position)
    if fact.freed:
        assert "redeal" not in fact.line[: fact.line.index(fact.follow_up, at)]
        assert fact.freed in fact.follow_up.cards
        assert fact.freed in position.waste or any(
            blocks(position, c, fact.freed) for c in fact.removal.cards
        )


@prove.register
def _(fact: facts.CannotBeWon, position):
    assert lost(position)


@prove.register
def _(fact: facts.Ended, position):
    assert position.status == fact.outcome.status != "playing"


@prove.register
def _(fact: facts.StillWinnable, position):
    assert not lost(position)


@prove.register
def _(fact: facts.WonIn, position):
    assert fewest_moves(position) == fact.fewest <= fact.moves


@prove.register
def _(fact: facts.Scored, position):
    game = Game(position)
    game.replay(best_score(position).moves)
    assert fact.score <= fact.best == game.score


@prove.register
def _(fact: facts.TurningPoint, position):
    assert not lost(position)
    assert lost(position.after(fact.move))


@prove.register
def _(fact: facts.KeepsTheWin, position):
    assert not lost(reduce(Position.after, fact.line, position))


@prove.register
def _(fact: facts.Unlucky, position):
    assert position.unseen
    if fact.order is not None:
        after = position.with_unseen(fact.order).after(fact.move)
        assert wins(after, solve(after).moves)


@prove.register
def _(_fact: facts.OnlyCardsGiven, position):
    assert len(position.cards) < 52
