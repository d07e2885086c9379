import re
from dataclasses import replace

from hypothesis import given, settings

from pyramid_widget import Game, Position, Pyramid, hint, partner_table, tip_table
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.coach.tables import TipTable
from pyramid_widget.strategies import View
from tests.analysis.proofs import can_pair, lost, mates, place
from tests.solver.exhaustive import small_positions


def grid(table):
    rows = re.findall("<tr>(.*?)</tr>", table._repr_html_())
    return [[re.sub("<.*?>", "", cell) for cell in re.findall("<t[hd].*?</t[hd]>", row)] for row in rows]


def test_the_tip_table_is_a_grid_of_moves_by_tips():
    header, best, wrong = grid(tip_table(Position.setup("9D / 4S 9C", waste="4H", rules="hard")))
    assert [row[:2] for row in (header, best, wrong)] == [
        ["Move", "The coach"],
        ["4♠ + 9♣", "✓ certain win"],
        ["4♥ + 9♣", "certain loss"],
    ]
    column = header.index(TIPS["reveal"].title)
    assert (best[column], wrong[column]) == ("✓ uncovers 1", "uncovers 0")


def test_the_tip_table_says_why_a_higher_chance_is_not_ticked():
    table = tip_table(Position.setup("9D / 4S 9C", waste="4H", rules="hard"))
    assert "is higher" not in table._repr_html_()
    lower, higher = (
        row._replace(assessment=replace(row.assessment, chance=chance, exact=False, outlook=f"{chance:.0%}"))
        for row, chance in zip(table, (0.81, 0.85), strict=True)
    )
    estimated = TipTable([lower, higher])
    estimated._position = table._position
    assert "The chance shown for 4♥ + 9♣ is higher, but" in re.sub("<.*?>", "", estimated._repr_html_())


def test_the_tip_table_has_the_number_behind_each_preference():
    best, other, turn = tip_table(Position.setup("9D / 4S 9C", waste="4H", stock="2 3"))
    wrong = next(row for row in (other, turn) if row.move == "4H+9C")
    assert (best.move, best.measures["reveal"], best.measures["blockers"]) == (
        "4S+9C",
        "uncovers 1",
        "blocks 1",
    )
    assert (wrong.measures["scarce"], wrong.assessment.chance) == ("strands 4♠ and 9♦", 0)
    assert wrong.preferred_by == ("bottom-row", "blockers", "look-first")


def test_a_card_that_both_cards_of_a_pair_block_counts_once():
    table = tip_table(Game(1))
    assert next(row for row in table if row.move == "3H+TC").measures["blockers"] == "blocks 15"
    assert "blocks 15" in table._repr_html_()


@settings(max_examples=40)
@given(small_positions)
def test_the_tip_table_agrees_with_the_tips_and_the_hint(position):
    table, view = tip_table(position), View(position)
    assert sorted(row.move for row in table) == sorted(position.legal_moves)
    assert [row.move for row in table[:1]] == [hint(position).move][: len(table)]
    for name, tip in TIPS.items():
        chosen = {row.move for row in table if name in row.preferred_by}
        assert (chosen or set(position.legal_moves)) == set(tip.prefers(view))
    assert len(grid(table)[1:]) == len(table)


@settings(max_examples=60)
@given(small_positions)
def test_the_partner_table_accounts_for_every_card_but_the_kings(position):
    table = partner_table(position)
    listed = {card: where for row in table for cards in row.cards for card, where in cards.items()}
    assert listed == {card: place(position, card) for card in position.cards if card.rank != 13}
    for row in table:
        assert not row.short or lost(position)
        for card, partner in row.only.items():
            assert [other for other in mates(position, card) if can_pair(position, card, other)] == [partner]


def test_both_take_a_board():
    board = Pyramid(deal=9)
    assert "4D" in partner_table(board)[3].short
    assert tip_table(board) == tip_table(Game(9))


def test_a_certain_loss_is_never_green():
    lost_game = tip_table(Position.setup("9H / 4S 2D", waste="JC", stock="3C"))._repr_html_()
    assert "certain loss" in lost_game
    assert "✓ certain loss" not in lost_game
    assert "#2e9e5b" not in lost_game
    assert "✓ certain win" in tip_table(Position.setup("9D / 4S 9C", waste="4H"))._repr_html_()
