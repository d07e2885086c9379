"""What must be asked after a draft's pyramid, so that the game keeps step with the other table."""

from ....engine.cards import DECK
from ....engine.errors import PyramidError
from ....engine.layout import SLOTS
from ....engine.rules import Rules
from ....language import _, ngettext
from . import GONE, PYRAMID, STOCK, WASTE, Draft, Question
from .places import place_name

#: The part that takes the answer, for the questions that are answered with cards.
_PART_OF = {
    Question.STOCK_TOP: STOCK,
    Question.WASTE: WASTE,
    Question.GONE: GONE,
    Question.WHOLE_STOCK: STOCK,
}


def present_question(draft: Draft) -> Question | None:
    """Return the question that is being answered, also if the player picked its part unasked."""
    if draft.question or draft.part == PYRAMID:
        return draft.question
    if draft.part == STOCK:
        return Question.WHOLE_STOCK if _lacks_whole_stock(draft) else Question.STOCK_TOP
    return Question.GONE if draft.part == GONE else Question.WASTE


def next_question(draft: Draft) -> Question | None:
    """Return the first question that is open once the present one is left, or None if the game can start."""
    answered = draft.answered | {present_question(draft)}
    rules, count = draft.rules, draft.stock_count
    may_be_empty = count == 0 or (count is None and draft.is_under_way and Question.STOCK_TOP in answered)
    if rules.open_stock and not draft.parts[STOCK] and not may_be_empty:
        return Question.STOCK_TOP
    if rules.cards_a_draw and not draft.is_under_way:
        return None
    if not any(draft.parts[WASTE:]) and (Question.WASTE not in answered or draft.waste_is_hidden):
        return Question.WASTE
    if not rules.cards_a_draw:
        return None
    if count is None:
        return Question.STOCK_COUNT
    if not draft.parts[GONE] and Question.GONE not in answered and _may_need_gone_cards(draft):
        return Question.GONE
    if _lacks_whole_stock(draft):
        return Question.WHOLE_STOCK
    if rules.passes not in (None, 1) and Question.PASS not in answered:
        return Question.PASS
    if rules.passes is None and rules.idle_pass_ends and draft.removed_this_pass is None:
        return Question.REMOVAL
    return None


def ask(draft: Draft, question: Question | None) -> None:
    """Ask a question. With None, select no place: the game is ready to start."""
    part = _PART_OF.get(question, PYRAMID) if question else PYRAMID
    draft.select(part, len(draft.parts[part]))
    draft.question = question
    if question is Question.STOCK_COUNT:
        draft.stock_count = None


def finish_question(draft: Draft) -> None:
    """Leave the present question for the next pile or the next question. Raise if it needs an answer."""
    if WASTE <= draft.part < len(draft.parts) - 1:
        draft.select(draft.part + 1, len(draft.parts[draft.part + 1]))
        return
    present, following = present_question(draft), next_question(draft)
    if present and present is following:
        raise PyramidError(_("Answer this first, so that both tables stay the same."))
    if present:
        draft.answered.add(present)
    ask(draft, following)


def finish_question_if_full(draft: Draft) -> None:
    """Go on if the card just entered completes its answer. A suit can still be given to that card."""
    question, count = present_question(draft), len(draft.parts[draft.part])
    is_full = (
        draft.index == draft.capacity(draft.part)
        or draft.question is Question.STOCK_TOP
        or (draft.question is Question.WHOLE_STOCK and count == draft.stock_count)
        or (question is Question.WASTE and draft.waste_is_hidden and count == 1)
    )
    if is_full:
        just_filled = draft.just_filled
        finish_question(draft)
        draft.just_filled = just_filled


def swap(draft: Draft) -> None:
    """Mark a card, or swap it with the marked one. Then go on entering, so that no key overwrites either."""
    draft.swap()
    if draft.to_swap:
        return
    cards = draft.parts[draft.part]
    if draft.part == PYRAMID:
        end = max(index for index, card in enumerate(cards, 1) if card) if any(cards) else 0
        is_complete = end == SLOTS or bool(draft.answered) or any(draft.parts[GONE:])
    else:
        end = len(cards)
        is_complete = end == draft.capacity(draft.part) or present_question(draft) in draft.answered
    draft.select(draft.part, end)
    if is_complete:
        _ask_what_is_open(draft)


def set_rules(draft: Draft, rules: Rules) -> None:
    """Change the rules and, once the pyramid has been given, ask for anything more that they need."""
    has_pyramid = draft.part != PYRAMID or draft.index == SLOTS
    draft.set_rules(rules)
    if has_pyramid and draft.misplaced_gap() is None:
        _ask_what_is_open(draft)


def _ask_what_is_open(draft: Draft) -> None:
    draft.select(PYRAMID, SLOTS)  # so that the question just left does not count as answered
    ask(draft, next_question(draft))


def answer_hidden(draft: Draft) -> None:
    """Take it that the player cannot see the waste under its top, or the gone cards: whichever is asked."""
    is_waste = present_question(draft) is Question.WASTE
    if not is_waste and draft.waste_is_hidden:
        raise PyramidError(
            _(
                "Either the whole waste or the cards that have gone are needed. "
                "To see them, take moves back on your table, and then play them again."
            )
        )
    if is_waste:
        draft.waste_is_hidden = not draft.waste_is_hidden
        draft.gone_is_hidden = False
        draft.answered.discard(Question.GONE)
    else:
        draft.gone_is_hidden = True
        draft.parts[GONE] = []
    if not is_waste or (draft.waste_is_hidden and draft.parts[WASTE]):
        finish_question(draft)


def may_lack_buried_cards(draft: Draft) -> bool:
    """Return whether all is answered, but cards are missing that may lie under the waste's only card."""
    if draft.part != PYRAMID or draft.index < SLOTS or draft.question or next_question(draft):
        return False
    if draft.waste_is_hidden or [len(pile) for pile in draft.parts[WASTE:]] != [1]:
        return False
    given = [card for part in draft.parts for card in part if card]
    not_given_in_stock = (draft.stock_count or 0) - len(draft.parts[STOCK])
    return len(given) + not_given_in_stock < len(DECK) and not _fits_a_game(draft)


def answer_only_top(draft: Draft) -> None:
    """Go back to the waste, and take it that the player can see only its top."""
    ask(draft, Question.WASTE)
    answer_hidden(draft)


def answer_digit(draft: Draft, digit: int) -> None:
    """Add a digit to the stock's count, or take it as the number of the pass."""
    draft.just_filled = None
    if draft.question is Question.STOCK_COUNT:
        typed_so_far = draft.stock_count or 0
        draft.stock_count = 10 * typed_so_far + digit
        if draft.stock_count > draft.capacity(STOCK):
            raise PyramidError(_("The stock and the waste hold at most 24 cards together."))
    elif 1 <= digit <= draft.last_pass:
        draft.pass_number = digit
        finish_question(draft)


def answer_removal(draft: Draft, has_removed: bool) -> None:
    """Take it that a card has been removed in this pass, or that none has."""
    draft.removed_this_pass = has_removed
    finish_question(draft)


def prompt(draft: Draft) -> tuple[str, str]:
    """Return the title and the text that ask for what is needed next."""
    if draft.to_swap:
        return _("Swap it with which card?"), _("Pick the other card.")
    if draft.selected_card:
        return _("Which card is it really?"), _("Give its rank, or swap it with another.")
    match present_question(draft):
        case None if draft.index < SLOTS:
            return place_name(PYRAMID, draft.index), _("Give each rank, from the top down.")
        case None:
            return _before_start(draft)
        case Question.STOCK_TOP if draft.rules.open_stock and draft.index == 0:
            if_empty = _("If the stock is empty, press Next.")
            others = _("The others can wait until they come up.")
            return _("Which card is face up on the stock?"), if_empty if draft.is_under_way else others
        case Question.STOCK_TOP:
            return _("Do you know more of the stock?"), _("Give its next cards only if you know their order.")
        case Question.WASTE if draft.waste_is_hidden:
            return _("The waste's top card"), _("The others can wait until they come up.")
        case Question.WASTE:
            pile = _("Pile {number}", number=draft.part - WASTE + 1)
            title = pile if draft.rules.pile_count > 1 else _("The waste")
            return title, _("Give all its cards, bottom first.")
        case Question.STOCK_COUNT:
            typed = "" if draft.stock_count is None else f" {draft.stock_count}"
            title = _("How many cards are in the stock?") + typed
            if draft.rules.open_stock:
                return title, _("Count its face-up card too.")
            return title, _("This checks that no card is left out.")
        case Question.GONE:
            return _("Which cards have gone?"), _("Give them all, in any order.")
        case Question.WHOLE_STOCK:
            title = _("The stock, card {number} of {count}", number=draft.index + 1, count=draft.stock_count)
            return title, _("Draw to see each. Then undo that.")
        case Question.PASS:
            return _("Which pass is this?"), _("The first time through the stock is pass 1.")
        case _:
            return _("Has a card gone in this pass?"), _("A pass with no removal ends the game.")


def _before_start(draft: Draft) -> tuple[str, str]:
    """Return what to compare with the other table before starting, or why these cards cannot start."""
    if next_question(draft):
        return _("More is needed"), _("Press Next, or pick a card to change it.")
    if draft.rules.cards_a_draw and not draft.is_under_way:
        return _("Ready to start?"), _("Check the rules. If you have drawn already, pick the waste.")
    if may_lack_buried_cards(draft):
        return _("These cards do not fit"), _("The waste or the gone cards are too few for that stock.")
    try:
        start = draft.followed_start()
    except PyramidError as error:
        return _("These cards do not fit"), str(error)
    in_waste = len(start.waste)
    if draft.rules.pile_count > 1 or draft.waste_is_hidden:
        return _("Ready to start?"), _("To change a card, pick it.")
    return _("Ready to start?"), ngettext(
        "Check that your waste has {count} card.",
        "Check that your waste has {count} cards.",
        in_waste,
    )


def _may_need_gone_cards(draft: Draft) -> bool:
    """Return whether cards have gone, or may have, and the stock and the waste do not show which."""
    count = draft.stock_count or 0
    if draft.waste_is_hidden:
        return True
    in_waste = sum(len(pile) for pile in draft.parts[WASTE:])
    none_has_gone = all(draft.parts[PYRAMID]) and count + in_waste == draft.capacity(STOCK)
    return not none_has_gone and len(draft.parts[STOCK]) < count


def _lacks_whole_stock(draft: Draft) -> bool:
    """Return whether more of the stock must be given, in place of cards that the player cannot see."""
    if len(draft.parts[STOCK]) >= (draft.stock_count or 0):
        return False
    if draft.waste_is_hidden:
        return True
    if draft.parts[GONE] or (all(draft.parts[PYRAMID]) and not draft.gone_is_hidden):
        return False
    return not _fits_a_game(draft)  # the pairs that are left may show what the stock holds


def _fits_a_game(draft: Draft) -> bool:
    try:
        draft.followed_start()
    except PyramidError:
        return False
    return True
