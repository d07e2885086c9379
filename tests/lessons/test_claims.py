"""The course's claims, each found by its words and proved with the engine and the solver."""

from functools import reduce

import pytest
from hypothesis import given, settings

from pyramid_widget import Game, Position, Rules, lessons, solve
from pyramid_widget.analysis.view import View
from pyramid_widget.coach.sequel import furthest_line
from pyramid_widget.engine.layout import BENEATH
from pyramid_widget.solver.causes import visible_cause
from tests.helpers import games, read_table


class Table:
    """A step's position, with short words for the facts that lessons state."""

    def __init__(self, position, step):
        self.position, self.step, self.view = position, step, View(position)
        self.free, self.top = set(position.available), position.waste_top
        self.legal, self.status = set(position.legal_moves), position.status

    def after(self, moves):
        return Table(reduce(Position.after, moves.split(), self.position), self.step)

    def under(self, rules):
        return Table(Game(self.position, rules).position, self.step)

    @property
    def end(self):
        return Table(self.step.end, self.step)

    @property
    def wins(self):
        return solve(self.position).winnable

    def all(self, rank):
        return {card for card in self.position.cards if card.rank == rank}

    def partners(self, card):
        return set(self.view.partners(card))

    def uncovers(self, move):
        return set(self.view.uncovers(move))

    def covers(self, card):
        return set(self.position.covers(card))

    def blocked_by(self, card):
        slots = self.position.pyramid
        return {high for at, high in enumerate(slots) if high and slots.index(card) in BENEATH[at]}

    def pairs(self):
        return {move for move in self.legal if move.kind == "pair"}


def cards(text):
    return set(text.split())


def played(deal):
    (row,) = (row for row in read_table("course-games.tsv") if row["deal"] == str(deal))
    game = Game(deal)
    game.replay(row["moves"])
    end = game.position
    return Position(end.pyramid, end.stock, end.waste, pass_number=end.pass_number)


def won(t):
    return t.end.status == "won"


def lost(t):
    return t.end.status == "lost"


CLAIMS = {
    "pairs": {
        "pairs that total 13": lambda t: t.pairs() == {"6D+7S"},
        "they go together": lambda t: t.step.moves == ("6D+7S",),
        "that is a win": won,
        "8 + 5 is 13": lambda t: t.legal == {"5D+8H"},
        "The pyramid is cleared": won,
        "just six pairs": lambda t: every_pair() == {frozenset((low, 13 - low)) for low in range(1, 7)},
        "2 + 11 and 1 + 12": lambda t: won(t) and cards("2D+JC AH+QS") <= set(t.step.moves),
    },
    "covered": {
        "cannot go yet": lambda t: len(t.covers("4S")) == len(t.covers("9D")) == 2 and "4S+9D" not in t.legal,
        "7♥ still covers it": lambda t: (
            t.end.covers("9D") == {"7H"}
            and "9D" not in t.end.free
            and t.blocked_by("7H") == cards("9D 4S KH")
        ),
        "uncovers both": lambda t: t.uncovers("6C+7H") == cards("4S 9D") and won(t),
        "different rows": lambda t: "6D+7H" in t.step.moves and t.view.row("6D") != t.view.row("7H"),
        "either 5": lambda t: t.pairs() == cards("5C+8D 5H+8D") and t.end.legal == {"5C+8S"},
    },
    "stock-and-waste": {
        "The other 24": lambda t: (t.position.cards_left, len(t.position.stock)) == (28, 24),
        "no pair in sight": lambda t: not t.pairs() and t.end.top in t.end.free,
        "10♣ from the waste": lambda t: t.top == "TC" and t.view.where("3H") == "pyramid",
        "is still covered": lambda t: t.covers("5D") and t.end.position.waste == ("8S", "AH"),
        "on top again": lambda t: t.after("AH+QS").top == "8S" and won(t),
        "the three cards in the waste": lambda t: len(t.position.waste) == 3 and won(t),
        "Click the stock to draw": lambda t: t.legal == {"draw"} and won(t),
    },
    "passes": {
        "only the first": lambda t: t.legal == {"redeal"} and t.position.pass_label == "1 of 3",
        "Nothing is shuffled": lambda t: t.end.view.coming == t.position.waste,
        "in the same order": lambda t: t.position.stock == ("4S", "7H", "AD") and won(t),
        "one pass left": lambda t: t.view.passes_left == 1 and won(t),
        "the only partner for 10♠": lambda t: t.partners("TS") == {"3H"} and t.wins and lost(t),
        "This is the last pass": lambda t: t.view.passes_left == 0 and not t.after("draw").wins and won(t),
    },
    "rule-sets": {
        "has three": lambda t: (
            [Rules.of(name).passes for name in ("medium", "hard", "easy", "unlimited")] == [3, 1, None, None]
        ),
        "ends the game": lambda t: not t.position.removed_this_pass and t.wins and lost(t),
        "forgives that": lambda t: won(t) and t.under("easy").status == "lost",
        "Under Medium rules it would be impossible": lambda t: (
            won(t) and not t.under("medium").wins and "7H" in t.after("KD").covers("6D")
        ),
        "without being drawn": lambda t: (
            won(t) and "draw" not in t.step.moves and t.position.stock_top == "JS"
        ),
        "must go too": lambda t: t.covers("6D") == {"7H"} and t.after("6D+7H").status == "playing" and won(t),
    },
    "other-games": {
        "frees the next": lambda t: t.after("draw").free == cards("4D 9D") and won(t),
        "moved up to be the third": lambda t: (
            t.after("draw draw redeal").position.stock == t.position.stock
            and "5H" not in (t.after("draw").top, t.after("draw draw").top)
            and t.after("draw KS draw redeal").position.stock[2] == "5H"
            and won(t)
        ),
        "clear the piles too": lambda t: (
            t.after("4S+9C").status == "playing"
            and t.after("draw").position.tops == t.position.stock
            and won(t)
        ),
        "never pair": lambda t: t.partners("3C") == {"TH"} and not t.after("3H+TH").wins and won(t),
    },
    "kings": {
        "Take a free King at once": lambda t: "KC" in t.legal and cards("7S 3S") <= t.blocked_by("KC"),
        "Only one 10 is left in play": lambda t: (
            not t.pairs() and t.end.position.waste == ("TD", "5C") and t.end.all(3) == {"3D"}
        ),
        "still on top": lambda t: t.after("KC").uncovers("6C+7S") == {"3S"} and t.top == "TD",
        "K♦ uncovers Q♥": lambda t: (
            t.pairs() == {"AC+QC"} and t.uncovers("KD") == {"QH"} and t.end.after("AC+QH 6C+7C AS+QC").wins
        ),
        "was hiding 8♠": lambda t: (
            (t.top, t.partners("5C"), t.pairs()) == ("KC", {"8S"}, {"3D+TH"})
            and t.end.after("5C+8S 3D+TC").wins
        ),
    },
    "pyramid-king": {
        "blocks this whole pyramid": lambda t: t.view.blocks("KH") == t.position.cards_left - 1,
        "still in the waste": lambda t: won(t) and "KD" in t.end.position.waste,
        "can never decide a game": lambda t: (
            t.after("KD KH").position == t.after("KH KD").position and won(t)
        ),
        "Both Kings had to go before the draw": lambda t: (
            [t.after(line).wins for line in ("KH KD", "KD KH", "KH draw", "KD draw")]
            == [True, True, False, False]
            and t.uncovers("KH") == {"TS"}
        ),
        "was hiding 4♣": lambda t: (
            t.partners("9S") == {t.end.top} == {"4C"}
            and t.partners("6D") == {"7D"}
            and t.all(7) == cards("7D 7H")
        ),
    },
    "bottom-row": {
        "The lower one is 7♣": lambda t: (
            t.pairs() == cards("6S+7C 6S+7H") and t.view.row("7C") > t.view.row("7H")
        ),
        "the very card that it blocks": lambda t: t.end.all(6) == {"6D"} and t.covers("6D") == {"7C"},
        "It uncovers 6♦": lambda t: t.uncovers("6S+7C") == {"6D"},
        "was covering J♥": lambda t: t.covers("JH") == {"5S"} and t.end.after("2D+JH 5H+8C").wins,
        "the lower 2": lambda t: t.view.row("2C") > t.view.row("2D") and t.end.after("5H+8H 2D+JC").wins,
        "its only partner is 3♠": lambda t: t.partners("TH") == {"3S"} and t.covers("3H") == {"TH"},
    },
    "reveal": {
        "uncovers only A♠": lambda t: (t.uncovers("6S+7D"), t.uncovers("6S+7C")) == (cards("QH 6H"), {"AS"}),
        "both of the 6s": lambda t: (
            t.end.all(6) == cards("6H 6D") <= t.blocked_by("7D") and not t.end.pairs()
        ),
        "6♥ takes 7♣ at once": lambda t: t.step.moves[1] == "6H+7C",
        "uncovers only K♥": lambda t: (t.uncovers("2C+JH"), t.uncovers("2C+JS")) == (cards("2D KH"), {"KH"}),
        "uncovers nothing": lambda t: (
            t.covers("5C") == cards("2H JH") and "5C+8C" in t.end.legal and not t.uncovers("2H+JD")
        ),
        "Q♠ would uncover two": lambda t: (
            (len(t.uncovers("AS+QS")), t.uncovers("AS+QD"), t.partners("QD")) == (2, {"AH"}, {"AS"})
        ),
    },
    "blockers": {
        "the five blue cards": lambda t: (
            t.blocked_by("8D") == {card for card, colour in t.step.marks.items() if colour == "blue"}
            and (t.view.blocks("8D"), t.view.blocks("8C")) == (5, 3)
        ),
        "The other two 5s": lambda t: t.end.all(5) == cards("5D 5S") <= t.blocked_by("8D"),
        "Spending it on 8♦ wins": won,
        "Q♣ blocked five": lambda t: (
            (t.view.blocks("QC"), t.view.blocks("QD"), t.view.row("QC")) == (5, 3, t.view.row("QD"))
            and t.end.after("6H+7S 5C+8C").wins
        ),
        "3♦ blocked five": lambda t: (
            (t.view.blocks("3D"), t.view.blocks("3H")) == (5, 3) and t.end.after("4S+9D 5C+8C").wins
        ),
        "all the other 10s": lambda t: t.view.blocks("3H") == 5 and t.blocked_by("3S") == t.all(10) - {"TC"},
    },
    "look-first": {
        "can take 6♣": lambda t: t.pairs() == {"6C+7C"},
        "not one card can go": lambda t: (
            not t.partners("TS")
            and furthest_line(t.after("draw").position).end.cards_left == t.position.cards_left
        ),
        "three come in a row": lambda t: t.step.moves.index("draw") == 3,
        "8♥ waits for 5♥": lambda t: (
            t.pairs() == cards("5S+8C 5S+8H")
            and t.partners("4H") == {t.view.coming[1]}
            and not t.partners(t.view.coming[0])
            and t.end.after("draw draw 4H+9D 5H+8H").wins
        ),
        "no free partner yet": lambda t: t.pairs() == {"2S+JC"} and not t.after("draw").wins and won(t),
        "the only partner for 4♠": lambda t: t.partners("4S") == {"9S"} == {t.after("draw 2C+JS").top},
    },
    "stock": {
        "no other 3": lambda t: t.view.coming == ("9C",) and t.pairs() == {"3C+TS"},
        "3♥ blocking 10♣": lambda t: t.end.covers("TC") == {"3H"} and len(t.end.position.cards) == 2,
        "still there for 10♣": lambda t: t.step.moves[-1] == "3C+TC",
        "No other 10 is coming": lambda t: t.view.coming == ("6S",) and t.end.partners("3D") == {"TD"},
        "was bait": lambda t: (
            t.all(12) == {t.view.coming[0]}
            and (t.partners("7C"), t.partners("6H")) == ({"6D"}, {"7D"})
            and not t.after("6D+7D").wins
            and won(t)
        ),
    },
    "scarce": {
        "4♦ is the only partner": lambda t: t.partners("9H") == {"4D"} and t.pairs() == cards("4C+9C 4D+9C"),
        "have only each other": lambda t: (t.end.all(4), t.end.all(9)) == (t.covers("9H"), {"9H"}),
        "saves 4♦ for 9♥": lambda t: t.step.moves[:2] == ("4C+9C", "4D+9H"),
        "3♠ needs 10♥": lambda t: (
            len(t.pairs()) == 2 and t.partners("3S") == {"TH"} and t.end.after("3D+TD").wins
        ),
        "8♥ blocks all three": lambda t: (
            t.all(5) - t.blocked_by("8H") == {"5S"}
            and len(t.all(5)) == 4
            and [eight for eight in t.all(8) if len(t.partners(eight)) == 1] == ["8H"]
        ),
    },
    "which-card": {
        "10♠ is coming": lambda t: (
            t.position == played(491) and t.pairs() == {"3S+TC"} and "TS" in t.view.coming
        ),
        "J♣ needed that 2": lambda t: (
            t.partners("JC") == {"2D"}
            and t.end.position.waste[-2:] == ("2D", "TS")
            and t.end.all(3) == {"3H"} <= set(t.end.view.coming)
            and t.after("3S+TC").wins is False
        ),
        "does without 10♣": lambda t: won(t) and "3S+TS" in t.step.moves and "TC" in t.end.position.waste,
        "keeps 6♣ for 7♦": lambda t: (
            (t.position, t.view.passes_left, t.all(6)) == (played(146), 1, cards("6C 6H"))
            and t.partners("4D") == {"9S"}
            and t.position.waste.index("6H") < t.position.waste.index("9S")
            and t.after("draw draw 3C+TH redeal draw draw draw draw draw 4D+9S 6C+7D").wins
        ),
        "3♠ waits for 10♦": lambda t: (
            (t.position, t.pairs(), t.partners("5S")) == (played(4001), cards("3C+TS 3S+TS"), {"8C"})
            and t.end.after("KC 5S+8C draw draw draw 3S+TD").wins
            and not t.end.after("KC draw").wins
        ),
        "keeps 9♥ for 4♠": lambda t: (
            (t.position, t.view.coming[:2]) == (played(424), ("6S", "4S"))
            and t.after("4C+9H").all(9) == {t.view.coming[-1]}
            and t.after("draw draw 4S+9H").wins
        ),
    },
    "look-ahead": {
        "9♣ still has 4♥": lambda t: (
            t.position == played(8552)
            and t.pairs() == {"4D+9S"}
            and t.after("4D+9S").partners("9C") == {"4H"}
            and not t.view.strands("4D+9S")
        ),
        "Neither can ever go": lambda t: (
            (t.partners("5H"), t.end.partners("5C")) == ({"8S"}, {"8D"})
            and (t.covers("4H"), t.covers("8D")) == ({"5C"}, {"9C"})
            and t.after("4D+9S").under("unlimited").wins is False
        ),
        "it takes 4♥ in the end": lambda t: won(t) and "8D" in t.after("draw 5H+8S").uncovers("4D+9C"),
        "8♦ lies on both": lambda t: (
            (t.position, t.after("4C+9S").partners("9D")) == (played(13831), cards("4H 4S"))
            and t.position.waste[-2] == "8D"
            and not t.partners("8D")
            and t.after("draw draw draw AD+QS 4C+9D").wins
        ),
        "only 9♣ can take it in time": lambda t: (
            (t.position, t.partners("7S"), t.partners("7H")) == (played(11085), {"6D"}, cards("6D 6H"))
            and "6H" in t.blocked_by("4C")
            and t.all(9) - t.blocked_by("7H") == {"9C"}
        ),
        "So 5♣ must have 8♣": lambda t: (
            (t.position, t.partners("5S"), t.all(8)) == (played(18241), {"8S"}, cards("8C 8D 8S"))
            and "4H" in t.covers("8D")
            and t.partners("4H") == {"9D"}
            and "5C" in t.covers("9D")
        ),
    },
    "dig": {
        "Which 10 should get 3♣?": lambda t: (
            (t.position.rules.name, t.position.stock_top) == ("microsoft", "TS")
            and (t.partners("8D"), t.position.waste) == ({"5C"}, ("5C", "TD"))
            and t.pairs() == cards("3C+TS 3C+TD")
        ),
        "5♣ stays buried": lambda t: t.wins and lost(t) and not t.end.all(3) and t.end.top == "TD",
        "That digs out 5♣": lambda t: t.after("3C+TD").top == "5C" and won(t) and t.end.all(10) == {"TS"},
        "before 7♥ buries it for good": lambda t: (
            (t.pairs(), t.position.stock_top) == (cards("2C+JD 2C+JS"), "2C")
            and t.partners("9H") == {t.end.top} == {"4D"}
            and (t.after("2C+JD draw").top, t.partners("7H")) == ("7H", set())
            and t.after("2C+JS 4D+9H draw 2H+JD").wins
        ),
        "5♠ + 8♣ was bait": lambda t: (
            (t.partners("QH"), t.position.waste[0], len(t.position.waste)) == ({"AD"}, "AD", 4)
            and not t.after("5S+8C").wins
            and cards("5D+8C 5S+8H") <= set(t.step.moves)
            and won(t)
        ),
    },
    "impossible": {
        "the only one is 4♠": lambda t: t.all(4) == {"4S"} <= t.covers("9H") and t.wins is False,
        "Every other card can go": lambda t: t.end.position.cards == ("9H",),
        "all four Jacks block it": lambda t: (
            t.position == Game(21).position
            and sum("2C" in t.blocked_by(jack) for jack in t.all(11)) == 4
            and t.wins is False
        ),
        "one 4 for two 9s": lambda t: (
            t.position == Game(13).position
            and t.partners("9S") == t.partners("9D") == {"4D"}
            and all(cards("9S 9D") <= t.blocked_by(four) for four in ("4H", "4S", "4C"))
            and t.wins is False
        ),
        "The only Ace blocked Q♥": lambda t: (
            t.all(1) <= t.covers("QH")
            and set(furthest_line(t.position).end.cards) == set(t.end.position.cards) == cards("KS QH")
        ),
        "A♣ has no Queen": lambda t: (
            t.view.coming[0] == "AC"
            and not t.all(12)
            and t.partners("9S") == {t.top} == {"4C"}
            and t.covers("9S") == {"5D"}
        ),
        "Not every lost deal shows it": lambda t: (
            t.position == Game(3, "hard").position
            and (t.wins, visible_cause(t.position), t.under("medium").wins) == (False, None, True)
        ),
    },
}


def every_pair():
    """The ranks of each pair that the engine allows."""
    tables = (Position.setup(f"K / {a} {b}") for a in range(1, 13) for b in range(1, 13))
    return {frozenset(card.rank for card in move.cards) for table in tables for move in table.legal_moves}


def saying(name, words):
    (step,) = (step for step in lessons.get(name).steps if words in f"{step.text} {step.right}")
    return step


@pytest.mark.parametrize(("name", "words"), [(name, words) for name in CLAIMS for words in CLAIMS[name]])
def test_the_claim_is_true(name, words):
    step = saying(name, words)
    assert CLAIMS[name][words](Table(step.position, step))


@pytest.mark.parametrize("name", lessons.names())
def test_every_step_has_its_claim_proved(name):
    unproved = set(lessons.get(name).steps) - {saying(name, words) for words in CLAIMS[name]}
    assert all(step.text.startswith("**Does it pay?**") for step in unproved)  # see test_payoffs.py


@settings(max_examples=40)
@given(games())
def test_taking_a_free_king_never_costs_the_game_nor_another_king(game):
    for position in game.positions[::3]:
        kings = [move for move in position.legal_moves if move.kind == "king"]
        winnable = kings and solve(position, budget=2_000).winnable
        for king in kings:
            after = position.after(king)
            assert not winnable or solve(after, budget=2_000).winnable is not False
            assert after.status == "won" or set(kings) - {king} <= set(after.legal_moves)
