"""The solver, the coach, strategies and lessons on the board, in JupyterLab."""

from playwright.sync_api import expect

from pyramid_widget import Game, hint, lessons, review, solve


def by_keyboard(board, name):
    board.button(name).first.focus()
    board.page.keyboard.press("Enter")
    board.settle()


def test_a_hint_nudges_then_shows_the_move(notebook):
    board, tip = notebook.show("board = Pyramid(1); board"), hint(Game(1))
    board.stock.focus()
    notebook.page.keyboard.press("h")
    expect(board.panel).to_contain_text(tip.nudge)
    expect(board.root.locator("[data-mark]")).to_have_count(0)
    notebook.page.keyboard.press("h")
    expect(board.panel).to_contain_text(tip.reason)
    expect(board.card("KS")).to_have_attribute("data-mark", "gold")
    expect(board.spoken).to_contain_text("Hint: King of spades")
    assert board.violations() == []
    by_keyboard(board, "Play it")
    assert notebook.value("board.moves") == [tip.move]
    expect(board.stock).to_be_focused()


def test_a_lost_game_is_reviewed_and_a_retry_wins(notebook):
    game = Game(2)
    while game.legal_moves:
        game.play(game.legal_moves[-2:][0])
    report = review(game)
    board = notebook.show(f"board = Pyramid(2, moves={' '.join(game.moves[:-1])!r}); board")
    board.play(game.moves[-1:])
    by_keyboard(board, "Review the game")
    expect(board.panel).to_contain_text(report.summary)
    expect(board.panel).to_be_focused()
    timeline = board.root.get_by_role("slider")
    expect(timeline).to_have_value(str(report.turning_point))
    assert board.violations() == []
    timeline.press("ArrowRight")
    expect(board.spoken).to_contain_text(
        f"Before move {report.turning_point + 2} of {len(game.moves)} the game could not"
    )
    timeline.press("ArrowLeft")
    by_keyboard(board, "Try again from here")
    board.play(solve(game.positions[report.turning_point]).moves)
    expect(board.ending).to_contain_text("You won!")
    assert notebook.value("board.record['medium'].helped.won") == 1


def test_advice_and_the_ending_come_on_screen_on_a_phone(notebook):
    size = notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 360, "height": 640})
    board = notebook.show("board = Pyramid(13, 'hard', moves=['draw'] * 23); board")
    board.press("Can this still be won?")
    expect(board.panel).to_be_in_viewport(ratio=0.9)
    board.play(["draw"])
    expect(board.ending).to_be_in_viewport(ratio=0.9)
    notebook.page.set_viewport_size(size)


def test_the_guard_warns_by_keyboard(notebook):
    board = notebook.show("board = Pyramid(Position.setup('6C / 6H 7S', waste='7D'), guard=True); board")
    board.play(["6H+7D"])
    expect(board.spoken).to_contain_text("Careful: 6 of hearts + 7 of diamonds")
    notebook.page.keyboard.press("Escape")
    expect(board.panel).to_be_hidden()
    assert notebook.value("board.moves") == []


def test_the_solution_steps_and_plays_to_a_win(notebook):
    board = notebook.show("board = Pyramid(Position.setup('6C / 6H 7S', stock='2C 7D')); board")
    board.press("Can this still be won?")
    expect(board.panel).to_contain_text("Yes, it can be won")
    expect(board.panel).to_contain_text("looks at the face-down cards")
    board.press("Show the solution")
    board.press("Step")
    expect(board.facts).to_contain_text("Moves 1")
    board.press("Play")
    expect(board.ending).to_contain_text("You won!")


def test_a_strategy_is_animated_and_paused(notebook):
    board = notebook.show("board = Pyramid(1); board.autoplay(lambda view: view.legal_moves[0]); board")
    expect(board.card("KS")).to_have_count(0)
    board.press("Pause")
    played = notebook.value("len(board.moves)")
    notebook.page.wait_for_timeout(1500)
    board.press("Step")
    assert notebook.value("len(board.moves)") == played + 1


def test_a_lesson_is_completed_with_one_wrong_answer(notebook):
    notebook.page.set_viewport_size({"width": 360, "height": 1400})
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")
    expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)
    board, lesson = notebook.show("course = Tutorial(); course"), lessons.get("scarce")
    assert board.violations() == []
    by_keyboard(board, lesson.title)
    first = next(step for step in lesson.steps if step.kind == "ask")
    for index, step in enumerate(lesson.steps):
        expect(board.spoken).to_contain_text(f"Step {index + 1} of {len(lesson.steps)}")
        if step is first:
            board.play(
                [next(m for m in step.position.legal_moves if not solve(step.position.after(m)).winnable)]
            )
            expect(board.panel).to_have_attribute("data-tone", "bad")
            assert board.violations() == []
            assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
            by_keyboard(board, "Try again")
        if step.kind == "ask":
            board.play(step.moves)
            expect(board.panel).to_have_attribute("data-tone", "good")
        by_keyboard(board, "Next" if index + 1 < len(lesson.steps) else "Menu")
    expect(board.button(f"{lesson.title}, done")).to_be_visible()
    assert notebook.value("course.done") == ["scarce"]
