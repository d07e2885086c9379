"""Every claim in a hint is checked against the engine, and a claim with no check fails."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings

from pyramid_widget import Game, Move, Position, assess, hint, solve
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.coach.judge import judge_of
from pyramid_widget.engine.cards import DECK, rank_name
from pyramid_widget.engine.layout import ABOVE, ROW
from pyramid_widget.solver import obstacle
from tests.helpers import games, reshuffled
from tests.solver.exhaustive import small_positions

BY_LABEL = {card.label: card for card in DECK}
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
WORDS = {
    "CARDS": rf"(the {CARD}(?:(?:,| and) the {CARD})*)",
    "CARD": f"({CARD})",
    "PAIR": rf"({CARD} \+ {CARD})",
    "PILE": "(?: on the (waste|stock))?",
    "RANKS": r"an? ((?:\d+|Ace|Jack|Queen)(?:(?:,| or) (?:\d+|Ace|Jack|Queen))*)",
}


def cards_in(text):
    return [BY_LABEL[label] for label in re.findall(CARD, text)]


class Claims:
    """Each method's docstring is a claim's pattern; the method says whether it is true."""

    def __init__(self, position, move):
        self.position, self.move, self.after = position, move, position.after(move)
        self.rivals = [other for other in position.legal_moves if other.cards and other != move]
        self.named = None

    def _uncovered(self, move):
        after = self.position.after(move)
        return set(after.available).intersection(after.pyramid) - set(self.position.available)

    def _slots(self, cards):
        return [self.position.pyramid.index(card) for card in cards if card in self.position.pyramid]

    def _blocked(self, cards):
        return sum(bool(self.position.pyramid[high]) for slot in self._slots(cards) for high in ABOVE[slot])

    def _lies(self, card, pile):
        tops = {"waste": self.position.waste_top, "stock": self.position.stock_top}
        return card == tops[pile] if pile else card in self.position.pyramid

    def _rival(self, text):
        self.named = Move.of(*cards_in(text))
        return self.named in self.rivals

    def _wanted(self):
        needs = {13 - card.rank for card in self.position.available if card in self.position.pyramid}
        return {rank_name(card.rank) for card in self.position.stock if card.rank in needs}

    def _merits(self):
        judge = judge_of(self.position)
        return judge.odds(self.named).merit, judge.odds(self.move).merit

    def pair(self, a, pile, b, other_pile):
        "Pair the CARDPILE with the CARDPILE"
        a, b = BY_LABEL[a], BY_LABEL[b]
        return self.move == Move.of(a, b) and self._lies(a, pile) and self._lies(b, other_pile)

    def not_that(self, card):
        "not the CARD"
        return any(
            BY_LABEL[card] in rival.cards and set(rival.cards) & set(self.move.cards) for rival in self.rivals
        )

    def total(self):
        "they total 13"
        return sum(card.rank for card in self.move.cards) == 13

    def king(self, card):
        "Take the CARD: a King needs no partner"
        return self.move == BY_LABEL[card]

    def pyramid_king(self, card, others):
        "Take the CARD before CARDS: it is in the pyramid"
        in_piles = all(king in self.rivals and not self._slots([king]) for king in cards_in(others))
        return self.move == BY_LABEL[card] and self.move in self.position.pyramid and in_piles

    def uncovers(self, cards):
        "(?:it|That) uncovers CARDS"
        return set(cards_in(cards)) == self._uncovered(self.move)

    def brings_back(self, card):
        "(?:it|That) brings back the CARD on the waste"
        return self.after.waste_top == BY_LABEL[card] != self.position.waste_top

    def wins(self):
        "it wins the game"
        return self.after.status == "won"

    def buries(self, card):
        "before a draw buries the CARD"
        return self.position.after("draw").waste[-2] == BY_LABEL[card]

    def most_uncovered(self):
        "no other pair uncovers as many cards"
        return max(len(self._uncovered(rival)) for rival in self.rivals) < len(self._uncovered(self.move))

    def most_blocked(self, card, count):
        r"no other pair blocks as much, and the CARD is in the way of (\d+) cards?"
        most = max(self._blocked(rival.cards) for rival in self.rivals)
        return most < self._blocked(self.move.cards) and self._blocked([BY_LABEL[card]]) == int(count)

    def lowest(self, card):
        "no other pair has a card as low as the CARD"
        row = ROW[self.position.pyramid.index(BY_LABEL[card])]
        return all(ROW[slot] < row for rival in self.rivals for slot in self._slots(rival.cards))

    def forced(self, verb):
        "Nothing can be removed, so (draw|redeal)"
        return self.position.legal_moves == (verb,)

    def look_out(self, ranks):
        "Look out for RANKS"
        return set(re.split(", | or ", ranks)) == self._wanted()

    def same_order(self):
        "The cards will come again in the same order"
        return self.after.stock == self.position.waste

    def coming(self, draws, card, partner):
        r"After (\d+) draws?, the CARD (?:pairs with the CARD|can go)"
        position = self.position
        for _ in range(int(draws)):
            position = position.after("draw")
        return (
            not self.position.unseen
            and solve(position.after(Move.of(*cards_in(f"{card} {partner}")))).winnable
        )

    def idle(self):
        "You can let the rest of this pass go by, and still win"
        position = self.position
        while position.stock:
            position = position.after("draw")
        return not self.position.unseen and solve(position.after("redeal")).winnable

    def declines(self, verb, pair):
        "(Draw|Redeal)(?: instead of pairing|, and leave PAIR for now)"
        return self.move == verb.lower() and (self._rival(pair) if pair else bool(self.rivals))

    def keeps(self, ranks):
        "The pair will still be there, and (?:RANKS from the stock may need one of its cards|you will .*)"
        ranks = set(re.split(", | or ", ranks)) if ranks else set()
        own = {rank_name(card.rank) for card in self.named.cards}
        return self.named in self.after.legal_moves and ranks <= own & self._wanted() and self.position.unseen

    def loses(self, pair, why):
        r"Taking PAIR loses the game(?:\. After it, (.*)|: some cards could then never reach a partner)"
        if not self._rival(pair):
            return False
        found = obstacle(self.position.after(self.named))
        turns_up = self.position.unseen and self.position.stock_top in self.named.cards
        if why and found and not turns_up and why[1:] != found.reason[1:]:
            return False
        return not any(solve(reshuffled(self.position, seed).after(self.named)).winnable for seed in range(3))

    def worse(self, pair):
        "Taking PAIR (?:does worse when the game is played out|wins less often when the unseen cards) .*"
        return self._rival(pair) and self._merits()[0] < self._merits()[1]

    def no_safer(self, pair):
        "Taking PAIR is no safer, and .*"
        return self._rival(pair) and self._merits()[0] == self._merits()[1]

    def sure(self, pair):
        "That is sure to keep the win, and the coach cannot prove the same of PAIR"
        guesses = (reshuffled(self.position, seed) for seed in range(3))
        return self._rival(pair) and all(solve(guess.after(self.move)).winnable for guess in guesses)


PATTERNS = {
    name: re.compile(re.sub("|".join(WORDS), lambda word: WORDS[word[0]], check.__doc__))
    for name, check in vars(Claims).items()
    if not name.startswith("_")
}


def check_hint(position):
    """The names of the claims that the hint makes, all of them true."""
    advice, made = hint(position), []
    if advice.move is None:
        return made
    assert advice.move in position.legal_moves
    assert advice.tip is None or advice.tip in TIPS
    assert not cards_in(advice.nudge)
    assert set(advice.cards) <= set(position.cards)
    if advice.lost:
        assert not any(solve(reshuffled(position, seed)).winnable for seed in range(3))
        return made
    assert set(advice.move.cards) <= set(cards_in(advice.reason))
    claims, rest = Claims(position, advice.move), advice.reason
    while rest:
        found = next(((name, match) for name, p in PATTERNS.items() if (match := p.match(rest))), None)
        assert found, f"no check for {rest!r}"
        name, match = found
        assert getattr(claims, name)(*match.groups()), f"{match[0]!r} is not true of\n{position}"
        made.append(name)
        rest = re.sub(r"^[.,:]? ?(and )?", "", rest[match.end() :])
    return made


@settings(max_examples=300)
@given(small_positions)
def test_reasons_are_true_of_small_set_ups(position):
    check_hint(position)


@settings(max_examples=40)
@given(games())
def test_reasons_are_true_under_all_settings(game):
    check_hint(game.position)


def test_reasons_are_true_all_through_real_games():
    made = Counter()
    for deal, rules in [(1, "medium"), (2, "medium"), (17, "hard"), (31, "hard"), (5, "microsoft")] + [
        (deal, rules) for deal in range(1, 7) for rules in ("easy", "relaxed")
    ]:
        game, chance = Game(deal, rules), random.Random(deal)
        while game.legal_moves:
            made.update(check_hint(game.position))
            game.play(hint(game).move if chance.random() < 0.9 else chance.choice(game.legal_moves))
    assert set(PATTERNS) - set(made) <= {"sure", "lowest", "pyramid_king", "no_safer"}


@pytest.mark.parametrize(
    ("position", "tip"),
    [
        (Position.setup("2 / 6 K", waste="J 7", stock="9"), "kings"),
        (Position.setup("2 / K .", waste="J K"), "pyramid-king"),
        (Position.setup("9D / 4S 9C", waste="4H"), "scarce"),
        (Position.setup("2 / 6 3", waste="7", stock="J 10"), "look-first"),
        (Position.setup("Q / J 2", waste="A 2", stock="J", rules="easy"), "reveal"),
        (Position.setup("10 / 9 4 / . . 4", waste="9", stock="3", rules="hard"), "blockers"),
        (Position.setup("Q / 10 2 / . . 3", stock="A 3 10 J", rules="hard"), "stock"),
        (Position.setup("K / 6 7"), None),
        (Position.setup("9H / 4S 2D", stock="JC"), "impossible"),
    ],
)
def test_a_hint_names_its_tip(position, tip):
    check_hint(position)
    assert hint(position).tip == tip


@settings(max_examples=100)
@given(small_positions)
def test_the_table_s_comments_are_true(position):
    for row in assess(position):
        claims = Claims(position, row.move)
        if row.comment.startswith("Uncovers the"):
            assert claims.uncovers(row.comment)
        elif row.comment.startswith("Brings back"):
            assert claims.brings_back(cards_in(row.comment)[0].label)
        elif row.comment.startswith("Buries"):
            assert claims.after.waste[-2:-1] == tuple(cards_in(row.comment))
        elif row.comment == "Wins the game.":
            assert claims.wins()
        elif row.comment == "Uncovers nothing yet.":
            assert row.move.cards
            assert claims.uncovers("")
        elif row.comment in ("Turns the next card.", "Starts the next pass."):
            assert row.move == ("draw" if "card" in row.comment else "redeal")
        else:
            assert solve(claims.after).winnable is False
