"""For each kind of fact, a proof that it is true of a position, from the engine and plain search alone."""

from dataclasses import replace
from functools import cache, reduce, singledispatch
from itertools import combinations, permutations, product
from random import Random

from pyramid_widget import Game, Position, Rules, best_score, hint, solve
from pyramid_widget.analysis.facts.causes import (
    Deadlock,
    Even,
    IdlePass,
    LatePartner,
    NoLine,
    Stuck,
    TooFewPartners,
    Wall,
)
from pyramid_widget.analysis.facts.games import (
    CannotBeWon,
    CoachPlays,
    Ended,
    KeepsTheWin,
    OnlyCardsGiven,
    Scored,
    StillWinnable,
    TurningPoint,
    Unlucky,
    Unpaired,
    WellPlayed,
    WonIn,
)
from pyramid_widget.analysis.facts.harms import (
    Avoided,
    Burial,
    GetsStuck,
    Leaves,
    NoSingleCause,
    Others,
    PartnerBuried,
    PartnerLate,
    PartnerLost,
)
from pyramid_widget.analysis.facts.moves import (
    BeforeADraw,
    CanWait,
    CloseCall,
    Coming,
    FreeLook,
    Gains,
    LookOutFor,
    Loses,
    NoBetter,
    Play,
    Preferred,
)
from pyramid_widget.analysis.facts.odds import Method
from pyramid_widget.coach import warning
from pyramid_widget.coach.experiments import with_king_for
from pyramid_widget.coach.judge import judge_of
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
        if (key := (here.pyramid, here.piles, here.stock, clock, rules)) not in seen and key not in known:
            seen.add(key)
            todo += map(here.after, filter(allowed, reversed(here.legal_moves)))
    known |= seen
    return True


def some_orders(cards, most=12):
    """Every order of the cards' ranks, or a fair sample of them if there are many."""
    chance = Random(0)
    tried = permutations(cards) if len(cards) < 5 else (chance.sample(cards, len(cards)) for _ in range(most))
    found = list({tuple(card.rank for card in order): order for order in tried}.values())
    return chance.sample(found, min(most, len(found)))


def orders(position):
    """The position with its unseen cards in other orders."""
    return [position.with_unseen(order) for order in some_orders(position.unseen)]


def can_all_go(position, cards):
    """Whether any line removes every one of these cards."""
    seen, todo = set(), [position]
    while todo:
        here = todo.pop()
        if set(cards).isdisjoint(here.cards):
            return True
        clock = here.pass_number if here.rules.passes else here.removed_this_pass
        if (key := (here.pyramid, here.piles, here.stock, clock)) not in seen:
            seen.add(key)
            todo += map(here.after, here.legal_moves)
    return False


def wins_in_hand(position, hand, waste=(), goal=None):
    """Whether an easier game can be won: any card of `hand` may be played, and the waste from its top."""
    rules = position.rules

    @cache
    def wins_from(pyramid, hand, waste):
        if not any(pyramid) and ((goal or rules.goal) == "pyramid" or not (hand or waste)):
            return True
        free = [*hand, *waste[-1:]]
        tables = [Position(pyramid, (), [card], Rules(1, cover=rules.cover, goal="deck")) for card in free]
        tables.append(Position(pyramid, rules=Rules(1, cover=rules.cover)))
        removals = {move.cards for table in tables for move in table.legal_moves}
        removals |= {(a, b) for a, b in combinations(free, 2) if a.rank + b.rank == 13 and rules.tops_pair}
        return any(
            wins_from(
                tuple(None if card in gone else card for card in pyramid),
                hand.difference(gone),
                tuple(card for card in waste if card not in gone),
            )
            for gone in removals
        )

    return wins_from(position.pyramid, frozenset(hand), waste)


def blocks(position, low, high):
    """Whether `high` cannot be uncovered until `low` has gone."""
    return any(cover == low or blocks(position, low, cover) for cover in position.covers(high))


def can_pair(position, a, b):
    """Whether the rules would ever let these two go together."""
    if a not in position.pyramid or b not in position.pyramid:
        for_good = not position.rules.cards_a_draw and any({a, b} <= set(pile) for pile in position.piles)
        return a in position.pyramid or b in position.pyramid or (position.rules.tops_pair and not for_good)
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
def _(fact: Wall, position):
    assert last_pass(position)
    assert set(fact.cards) <= set(position.waste)
    assert len({card.rank for card in fact.cards}) == 1
    card = fact.cards[0]
    usable = {m for m in mates(position, card) if m not in position.waste and can_pair(position, card, m)}
    assert set(fact.partners) == usable
    assert len(usable) < len(fact.cards)
    assert not can_all_go(position, fact.cards)


@prove.register
def _(fact: TooFewPartners, position):
    assert lost(position)
    assert not can_all_go(position, fact.cards)
    assert len(fact.partners) < len(fact.cards)
    if fact.piled:
        places = position.piles if fact.same_pile else [position.waste + position.stock]
        assert any({*fact.cards, *fact.piled} <= set(cards) for cards in places)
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
def _(fact: Deadlock, position):
    assert not wins_in_hand(position, position.waste + position.stock)
    choices = []
    for low, count in fact.pairs:
        piles = [card.rank for card in position.waste + position.stock]
        inside = [card.rank for card in fact.cards]
        assert count == max(inside.count(rank) - piles.count(13 - rank) for rank in (low, 13 - low))
        pairs = [(a, b) for a in fact.cards for b in fact.cards if (a.rank, b.rank) == (low, 13 - low)]
        pairs = [pair for pair in pairs if can_pair(position, *pair)]
        choices.append([some for some in combinations(pairs, count) if len(set(sum(some, ()))) == 2 * count])
    assert all(choices)
    for choice in product(*choices):
        others = permutations(sum(choice, ()), 2)
        assert any(blocks(position, a, b) for one, other in others for a in one for b in other)


@prove.register
def _(fact: IdlePass, position):
    assert not position.removed_this_pass
    while position.legal_moves:
        assert position.legal_moves == ("draw",)
        position = position.after("draw")


@prove.register
def _(fact: LatePartner, position):
    talon = position.waste + position.stock
    early, late = (
        [talon.index(m) for m in mates(position, c) if m in talon] for c in (fact.second, fact.first)
    )
    assert lost(position)
    assert last_pass(position)
    assert blocks(position, fact.first, fact.second)
    assert max(early) < talon.index(fact.wall) < min(late)
    assert not any(can_all_go(position, [card]) for card in (fact.wall, fact.second))
    assert not any(can_pair(position, fact.wall, other) for other in mates(position, fact.wall))


def without_a_limit(position):
    rules = replace(position.rules, passes=None, idle_pass_ends=False)
    return Position(position.pyramid, position.stock, position.piles, rules)


@prove.register
def _(fact: NoLine, position):
    assert lost(position)
    rules, outside = position.rules, position.waste + position.stock
    if fact.even is Even.WITH_ANY_PASSES:
        assert not wins_in_hand(position, outside)
        return
    assert fact.passes == (rules.passes and rules.passes - position.pass_number + 1)
    if fact.even is Even.WITH_THE_STOCK_IN_HAND:
        assert last_pass(position)
        assert not wins_in_hand(position, position.stock, position.waste, "pyramid")
        assert wins_in_hand(position, outside, goal="pyramid")
    elif fact.even is Even.IN_ANY_ORDER:
        assert all(map(lost, orders(position)))
    elif fact.more_passes_win:
        assert not lost(without_a_limit(position))
        assert rules.passes or (rules.idle_pass_ends and not position.removed_this_pass)


@prove.register
def _(fact: Stuck, position):
    assert set(fact.cards) <= set(position.available)
    assert set(fact.buried + fact.covered) == mates(position, fact.cards[0])
    assert set(fact.buried) <= set(position.waste) - set(position.tops)
    assert all(position.covers(card) for card in fact.covered)


@prove.register
def _(fact: Play, position):
    assert fact.move in position.legal_moves
    assert fact.places == tuple(place(position, card) for card in fact.move.cards)
    if fact.move == "draw":
        assert fact.turns == len(position.stock) - len(position.after("draw").stock)


@prove.register
def _(fact: Gains, position):
    after = position.after(fact.move)
    assert fact.wins is (after.status == "won")
    assert set(fact.uncovers) == uncovered(position, fact.move)
    shown = set(after.tops).intersection(position.waste) - set(position.tops) if fact.move.cards else set()
    assert fact.brings_back in (shown or {None})
    assert fact.buries == (position.waste_top if fact.move == "draw" and len(position.piles) == 1 else None)


@prove.register
def _(fact: Preferred, position):
    def score(move):
        inside = [card for card in move.cards if card in position.pyramid]
        blocked = {b for a in inside for b in position.pyramid if b and blocks(position, a, b)}
        return {
            "reveal": len(uncovered(position, move)),
            "blockers": len(blocked.difference(inside)),
            "bottom-row": max((ROW[position.pyramid.index(card)] + 1 for card in inside), default=0),
            "pyramid-king": move.kind == "king" and bool(inside),
        }[fact.tip]

    assert fact.tip != "blockers" or position.rules.cover != "half"
    assert fact.rival in set(position.legal_moves) - {fact.move}
    assert all(score(move) < score(fact.move) for move in position.legal_moves if move != fact.move)


@prove.register
def _(fact: BeforeADraw, position):
    assert fact.card == position.waste_top != position.after("draw").waste_top


def wanted(position):
    free = [card for card in position.available if card in position.pyramid]
    return {card.rank for card in position.stock if any(card.rank + other.rank == 13 for other in free)}


@prove.register
def _(fact: LookOutFor, position):
    assert not any(move.cards for move in position.legal_moves)
    known = position.rules.cards_a_draw > 1 and not position.unseen
    assert set(fact.ranks) == (set() if known else wanted(position))


@prove.register
def _(fact: Coming, position):
    assert not position.unseen
    assert not lost(reduce(Position.after, ["draw"] * fact.draws + [fact.move], position))


@prove.register
def _(fact: CanWait, position):
    assert fact.move in position.legal_moves
    assert fact.stays is (fact.move in position.after(hint(position).move).legal_moves)
    if fact.to_look:
        assert position.stock_top in fact.move.cards
        assert position.after("draw").stock_top in position.unseen
    if fact.kept:
        card, partner, where = fact.kept
        assert card in fact.move.cards
        assert partner in mates(position, card) - set(fact.move.cards)
        assert can_pair(position, card, partner)
        assert place(position, partner) == where or partner in position.unseen


@prove.register
def _(fact: CloseCall, position):
    assert fact.move in position.legal_moves
    assert fact.move is not hint(position).move
    assert judge_of(position).exact_chance(fact.move) is None


@prove.register
def _(fact: FreeLook, position):
    here = position
    while here.stock:
        here = here.after("draw")
    here = here.after("redeal")
    while here.piles != position.piles:
        here = here.after("draw")
    assert (here.stock, fact.move in here.legal_moves) == (position.stock, True)


@prove.register
def _(fact: Unpaired, position):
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
def _(fact: NoBetter, position):
    assert fact.move in position.legal_moves
    if fact.odds.method is Method.EXACT and len(position.unseen) <= 4:
        assert abs(fact.odds.chance - true_chance(position, fact.move)) < 1e-9


@prove.register
def _(fact: Loses, position):
    assert lost(position.after(fact.move))


@singledispatch
def prove_harm(harm, position, move):
    raise AssertionError(f"no proof for {harm}")


@prove_harm.register
def _(harm: PartnerLost, position, move):
    card, others, after = harm.card, set(harm.others), position.after(move)
    assert harm.partner in mates(position, card)
    assert can_pair(position, card, harm.partner)
    if move.cards:
        assert harm.partner in move.cards
    else:
        assert harm.partner in set(position.tops) - set(after.available)
    left = mates(after, card) - {harm.partner}
    usable = {other for other in left if can_pair(after, card, other)}
    if harm.why_not is Others.TOO_FEW:
        return
    assert others == (usable or left)
    under = {other for other in others if blocks(after, card, other)}
    on = {other for other in others if blocks(after, other, card)}

    def is_wanted(other):
        rivals = mates(after, other).intersection(after.pyramid) - {card}
        return any(can_pair(after, rival, other) for rival in rivals)

    assert {
        Others.NONE_LEFT: not left,
        Others.UNDER_IT: not usable and others == under,
        Others.BLOCK_IT: not usable and others == on,
        Others.BLOCK_OR_UNDER: not usable and under and on and others == under | on,
        Others.KEPT_APART: left and not usable,
        Others.BURIED: usable and usable <= set(after.waste) - set(after.tops),
        Others.COVERED: usable and usable <= set(after.pyramid) - set(after.available),
        Others.WANTED: usable and all(is_wanted(other) for other in usable),
        Others.IN_THE_STOCK: usable and usable <= set(position.stock),
        Others.NOT_FREE: usable,
    }[harm.why_not]


@prove_harm.register
def _(harm: PartnerBuried, position, move):
    after = position.after(move)
    usable = {other for other in mates(after, harm.card) if can_pair(after, harm.card, other)}
    assert harm.partner in usable
    assert harm.is_only_partner is (len(usable) == 1)
    assert harm.cover in after.waste + after.stock
    if harm.burial is Burial.TO_COME:
        assert harm.cover in position.stock
    else:
        (pile,) = [pile for pile in position.piles if harm.cover in pile]
        assert harm.partner in pile[: pile.index(harm.cover)]
        assert (harm.burial is Burial.IN_THE_WASTE) is (len(position.piles) == 1)
    if move.cards:
        assert harm.spent in mates(position, harm.cover).intersection(move.cards)
        assert can_pair(position, harm.spent, harm.cover)
    else:
        assert harm.spent is None
        assert harm.cover in set(position.tops) - set(after.available)


@prove_harm.register
def _(harm: PartnerLate, position, move):
    after = position.after(move)
    assert harm.partner in mates(after, harm.card).intersection(after.waste + after.stock)
    assert position.rules.cards_a_draw > 1
    assert not last_pass(position)
    assert len(after.waste) < len(position.waste)


def prove_ending(ending, position, move, is_lost=lost):
    """Prove how a game ends after a move, and return the position before that move in the ending's order."""
    guess = position.with_unseen(ending.order)
    end = reduce(Position.after, (move, *ending.line), guess)
    assert is_lost(guess.after(move))
    assert end.status == "lost"
    assert ending.cards_left == (len(end.cards) if end.rules.goal == "deck" else end.cards_left)
    assert set(ending.stuck) <= set(end.available)
    return guess


def prove_experiments(fact, position, is_lost=lost):
    """Prove that each of a fact's games ends with its card stuck, or is won if that needs no partner."""
    cleared = [{card for move in ending.line for card in move.cards} for ending in fact.endings]
    assert not cleared or any(fact.card not in cards for cards in cleared)
    assert (fact.card is fact.harm.card) is (fact.held_up is None)
    if fact.held_up:
        assert all(fact.harm.card in cards for cards in cleared)
        assert any(fact.card in ending.stuck for ending in fact.endings)
        assert position.rules.cover != "half"
        assert blocks(position, fact.harm.card, fact.held_up)
        assert fact.held_up is fact.card or (
            fact.held_up in mates(position, fact.card) and can_pair(position, fact.card, fact.held_up)
        )
    for ending in fact.endings:
        guess = prove_ending(ending, position, fact.move, is_lost)
        card = fact.harm.card
        assert card in ending.stuck or not is_lost(with_king_for(card, guess.after(fact.move)))
        if isinstance(fact.harm, PartnerBuried) and fact.harm.burial is Burial.TO_COME:
            order_drawn = guess.waste + guess.stock
            assert order_drawn.index(fact.harm.partner) < order_drawn.index(fact.harm.cover)


@prove.register
def _(fact: GetsStuck, position):
    after, cards = position.after(fact.move), (fact.card, *fact.rivals)
    assert set(cards) <= set(after.cards if position.rules.goal == "deck" else after.pyramid)
    prove_harm(fact.harm, position, fact.move)
    prove_experiments(fact, position)
    assert fact.guessed or lost(after)
    assert fact.endings or not can_all_go(after, cards)
    if isinstance(fact.harm, PartnerLost) and fact.rivals:
        assert len(fact.harm.others) < len(cards)
        for other in mates(after, cards[0]).difference(fact.harm.others):
            assert other in after.waste or not any(can_pair(after, card, other) for card in cards)


@prove.register
def _(fact: Leaves, position):
    prove(fact.cause, position.after(fact.move))


@prove.register
def _(fact: NoSingleCause, position):
    for ending in fact.endings:
        prove_ending(ending, position, fact.move)
    stuck = [card for ending in fact.endings for card in ending.stuck]
    usual = {card for card in stuck if 2 * stuck.count(card) >= len(fact.endings)}
    assert fact.card in (usual or {None})


@prove.register
def _(fact: Avoided, position):
    assert lost(position.after(fact.move))
    if fact.stuck:
        prove(fact.stuck, position)


@prove.register
def _(fact: CannotBeWon, position):
    assert lost(position)


@prove.register
def _(fact: Ended, position):
    assert position.status == fact.outcome.status != "playing"


@prove.register
def _(fact: StillWinnable, position):
    assert not lost(position)


@prove.register
def _(fact: WonIn, position):
    assert fewest_moves(position) == fact.fewest <= fact.moves


@prove.register
def _(fact: Scored, position):
    game = Game(position)
    game.replay(best_score(position).moves)
    assert fact.score <= fact.best == game.score


@prove.register
def _(fact: TurningPoint, position):
    assert not lost(position)
    assert lost(position.after(fact.move))


@prove.register
def _(fact: KeepsTheWin, position):
    assert not lost(reduce(Position.after, fact.line, position))


@prove.register
def _(fact: CoachPlays, position):
    assert fact.instead is None or (
        fact.instead in position.legal_moves and not warning(position, fact.instead)
    )
    for move in fact.line:
        assert move is hint(position).move
        position = position.after(move)


@prove.register
def _(fact: WellPlayed, position):
    assert fact.move in position.legal_moves
    assert fact.worse in (*position.legal_moves, None)
    if fact.worse and len(position.unseen) <= 4:
        assert true_chance(position, fact.worse) < true_chance(position, fact.move)


@prove.register
def _(fact: Unlucky, position):
    assert position.unseen
    if fact.order is not None:
        after = position.with_unseen(fact.order).after(fact.move)
        assert wins(after, solve(after).moves)


@prove.register
def _(_fact: OnlyCardsGiven, position):
    assert len(position.cards) < 52
