"""A run of puzzles on the site."""

import re

from playwright.sync_api import expect

from pyramid_widget import puzzle
from tests.browser.site import board_in

_TITLE = re.compile(r"(Easy|Medium|Hard|Expert) puzzle (\d+)")


def shown_puzzle(board, rules="medium", theme=None):
    """The puzzle on the table, made again in this process from its title."""
    expect(board.button("Choose puzzles")).to_be_visible()
    difficulty, number = _TITLE.search(board.facts.inner_text()).groups()
    is_decision = "real deal" in board.panel.inner_text()
    return puzzle(int(number), theme, difficulty.lower(), rules=rules if is_decision else None)


def solve(board, found):
    for index, step in enumerate(found.steps):
        if index:
            board.press("Next")
        board.play(step.moves)
        expect(board.button("Next")).to_have_attribute("data-primary", "")


def reloaded(page):
    page.reload()
    return board_in(page)


def test_a_run_rises_and_falls_through_reloads_and_tabs(page, server):
    page.goto(f"{server[0]}?puzzle")
    board, met = board_in(page), []
    for count in range(1, 6):
        found = shown_puzzle(board)
        met.append((found.difficulty, found.position.pass_number))
        if count == 2:
            board = reloaded(page)
            assert shown_puzzle(board) == found
        solve(board, found)
        if count == 3:
            board = reloaded(page)
        expect(board.panel).to_contain_text(f"Solved in a row: {count}")
        page.evaluate("window.isSamePage = true")
        board.press("Next")
        expect(board.button("Skip")).to_be_visible()
        assert page.evaluate("window.isSamePage")
    assert met == [("easy", 3), ("easy", 1), ("medium", 3), ("medium", 1), ("hard", 3)]

    board.press("Show the answer")
    expect(board.panel).to_contain_text("Solved in a row: 0. Your best: 5")
    board.press("Next")
    assert shown_puzzle(board).difficulty == "medium"
    other = page.context.new_page()
    other.goto(f"{server[0]}?puzzle")
    expect(board_in(other).panel).to_contain_text("Solved in a row: 0. Your best: 5")


def test_a_choice_outlasts_a_reload_and_decisions_have_the_rules_last_played(page, server):
    page.goto(f"{server[0]}?deal=1&rules=tut")
    board_in(page).play(["draw"])
    page.get_by_role("link", name="Puzzles").click()
    page.wait_for_url(re.compile("puzzle"))
    board = board_in(page)
    board.press("Choose puzzles")
    assert board.violations() == []
    board.sheet.get_by_role("switch", name="Medium").click()
    expect(board.facts).to_contain_text("King Tut")
    found = shown_puzzle(board, "tut")
    solve(board, found)
    expect(board.panel).to_contain_text("The mistake to avoid")

    board.press("Choose puzzles")
    board.sheet.get_by_role("switch", name="Take free Kings").click()
    expect(board.facts).to_contain_text("Medium rules")
    board = reloaded(page)
    board.press("Skip")
    found = shown_puzzle(board, theme="kings")
    assert found.difficulty == "medium"
    solve(board, found)


def test_the_keyboard_stays_on_the_board_from_one_puzzle_to_the_next(page, server):
    page.goto(f"{server[0]}?puzzle=1&rules=giza")
    board = board_in(page)
    solve(board, puzzle(1, rules="giza"))
    board.button("Next").press("Enter")
    expect(board.facts).to_contain_text("Medium rules")
    assert board.root.evaluate("root => root.contains(document.activeElement)")
