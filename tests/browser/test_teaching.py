"""The solver, the coach, strategies and lessons on the board, in JupyterLab."""

from playwright.sync_api import expect

from pyramid_widget import Game, hint, lessons, review, solve


def by_keyboard(board, name):
    board.button(name).first.focus()
    board.page.keyboard.press("Enter")
    board.settle()


def test_a_hint_shows_the_move_and_then_its_reason(notebook):
    board, advice = notebook.show("board = Pyramid(1); board"), hint(Game(1))
    board.stock.focus()
    notebook.page.keyboard.press("h")
    expect(board.panel).to_contain_text(advice.headline)
    expect(board.card("KS")).to_have_attribute("data-mark", "green")
    expect(board.spoken).to_contain_text("Take King of spades")
    expect(board.panel.get_by_text("Tip:")).to_be_hidden()
    notebook.page.keyboard.press("h")
    expect(board.panel.get_by_text("Tip:")).to_be_visible()
    assert board.violations() == []
    by_keyboard(board, "Play it")
    assert notebook.value("board.moves") == [advice.move]
    expect(board.stock).to_be_focused()


def test_a_lost_game_is_reviewed_and_a_retry_wins(notebook):
    game = Game(35)
    while game.legal_moves:
        game.play(game.legal_moves[0])
    report = review(game)
    board = notebook.show(f"board = Pyramid(35, moves={' '.join(game.moves[:-1])!r}); board")
    board.play(game.moves[-1:])
    by_keyboard(board, "Review")
    expect(board.panel).to_contain_text("key decision")
    by_keyboard(board, f"Go to move {report.turning_point + 1}")
    expect(board.card(game.moves[report.turning_point].cards[0])).to_have_attribute("data-mark", "red")
    expect(board.root.locator(".pw-chart")).to_have_attribute("aria-busy", "false")
    timeline = board.root.get_by_role("slider")
    expect(timeline).to_have_value(str(report.turning_point))
    assert board.violations() == []
    timeline.press("ArrowRight")
    expect(board.spoken).to_contain_text("Your move:")
    timeline.press("ArrowLeft")
    board.expect_moves(report.turning_point)
    board.play([report.better_move])
    expect(board.panel).to_contain_text("Yes!")
    assert notebook.value("board.moves") == list(game.moves)
    by_keyboard(board, "Try again from here")
    expect(board.root.locator(".pw-reminder")).to_contain_text("Last time")
    board.play(solve(game.positions[report.turning_point]).moves)
    expect(board.ending).to_contain_text("You won!")
    assert notebook.value("board.record['medium'].helped.won") == 1


def test_the_guard_warns_by_keyboard(notebook):
    board = notebook.show("board = Pyramid(Position.setup('6C / 6H 7S', waste='7D'), guard=True); board")
    board.play(["6H+7D"])
    expect(board.spoken).to_contain_text("Taking 6 of hearts + 7 of diamonds loses the game")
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
    board.expect_moves(1)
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
    notebook.page.set_viewport_size({"width": 360, "height": 640})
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
        by_keyboard(board, "Next" if index + 1 < len(lesson.steps) else "Lessons")
    expect(board.button(f"{lesson.title}, done")).to_be_visible()
    assert notebook.value("course.done") == ["scarce"]


def test_an_example_plays_when_asked_and_a_double_click_is_one_step(notebook):
    board = notebook.show("tutorial = Tutorial('scarce'); tutorial")
    board.button("Next").dblclick(delay=150)
    board.settle()
    assert notebook.value("[tutorial.step, tutorial.moves]") == [1, []]
    board.press("Show me")
    board.expect_moves(2)
    expect(board.button("Replay")).to_be_visible()
