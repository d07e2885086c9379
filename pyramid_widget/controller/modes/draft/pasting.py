"""Pasting cards into a draft."""

from contextlib import suppress
from copy import deepcopy

from ....engine.cards import Typed
from ....engine.checks.duplicates import check_no_duplicates
from ....engine.errors import PyramidError, quote
from ....engine.layout import SLOTS, rows, size_of
from ....engine.notation.boards import read_board
from ....engine.notation.positions import SeenTable
from ....language import _
from . import GONE, PYRAMID, STOCK, WASTE, Draft, Question
from .questions import ask, finish_question_if_full, next_question


def pasted(draft: Draft, text: str) -> Draft:
    """Return a draft with a text entered: a table, some of its parts, or cards from the selected place on."""
    if draft.part != PYRAMID:
        with suppress(PyramidError):
            return _with_cards_of_pile(draft, text)
    table = read_board(text)
    if len(table.slots) == SLOTS:
        draft = Draft(draft.rules, pass_number=draft.pass_number)
        draft.parts[PYRAMID] = table.slots
    else:
        draft = _with_cards(draft, table.slots)
    has_more = table != SeenTable(table.slots)
    if not has_more and not table.slots:
        raise _no_cards(text)
    _copy_all_but_pyramid(draft, table)
    check_no_duplicates([card for part in draft.parts for card in part])
    if has_more or len(table.slots) == SLOTS:
        draft.select(PYRAMID, size_of(len(rows(draft.parts[PYRAMID]))))  # more rows may be typed
        if draft.index == SLOTS or (has_more and draft.index):
            ask(draft, next_question(draft))
    return draft


def _with_cards_of_pile(draft: Draft, text: str) -> Draft:
    """Return a draft with bare cards entered in the selected part. Several piles take a line each."""
    table = read_board(f"Waste: {text}")
    if table != SeenTable([], piles=table.piles) or not any(table.piles):
        raise _no_cards(text)
    if draft.part < WASTE or draft.rules.pile_count == 1:
        return _with_cards(draft, [card for line in table.piles for card in line])
    first = draft.part
    for offset, line in enumerate(table.piles):
        draft = deepcopy(draft)
        if offset:
            draft.select(min(first + offset, len(draft.parts) - 1), SLOTS)
        draft = _with_cards(draft, line)
    return draft


def _with_cards(draft: Draft, cards: list[Typed | None]) -> Draft:
    """Return a draft with cards and gaps entered from the selected place on."""
    draft = deepcopy(draft)
    for card in cards:
        draft.put(card)
    if cards:
        finish_question_if_full(draft)
    return draft


def _copy_all_but_pyramid(draft: Draft, table: SeenTable) -> None:
    """Replace each part of a draft but the pyramid, if a table gives it."""
    if table.stock is not None:
        draft.parts[STOCK] = list(table.stock)
    if table.gone is not None:
        draft.parts[GONE] = list(table.gone)
        draft.answered.add(Question.GONE)
    if table.piles:
        draft.parts[WASTE:] = table.piles
        draft.waste_is_hidden = table.waste_is_hidden
        draft.answered.add(Question.WASTE)
    if table.stock_count is not None:
        draft.stock_count = table.stock_count
    if table.pass_number:
        if table.pass_number > draft.last_pass and draft.rules.passes:
            raise PyramidError(
                _("These rules have no pass {number}. Choose the rules first.", number=table.pass_number)
            )
        draft.pass_number = table.pass_number
        draft.answered.add(Question.PASS)
    draft.set_rules(draft.rules)


def _no_cards(text: str) -> PyramidError:
    return PyramidError(_("{text} is not a card. Write cards like 7S, 10♥ or Q.", text=quote(text)))
