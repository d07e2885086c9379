"""A profile in real kernels: JupyterLab's, and JupyterLite's, whose disk is the browser's storage."""

from playwright.sync_api import expect

from tests.browser.lab import PRELUDE
from tests.browser.site import board_in, served, visiting
from tests.browser.test_site_notebooks import LiteNotebook
from tests.profile.playing import WIN

OPEN = "from pyramid_widget import Profile, Pyramid\nprofile = Profile('ada.pyramid')\n"
RESTART = "() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()"


def test_the_game_the_record_and_the_mistakes_outlive_the_kernel(notebook):
    board = notebook.show(
        OPEN + "board = Pyramid(Position.setup('9D / 4S 9C', waste='4H'), profile=profile)\nboard"
    )
    board.play(["4H+9C"])
    notebook.execute(f"board.new_game(3); board.game.play_all({' '.join(WIN[:-2])!r})")
    board.play(WIN[-2:-1])

    notebook.page.evaluate(RESTART)
    notebook.wait_for_kernel()
    notebook.execute(PRELUDE)
    notebook.command("notebook:clear-all-cell-outputs")
    board = notebook.show(OPEN + "Pyramid(profile=profile)")
    board.play(WIN[-1:])
    expect(board.ending).to_contain_text("You won!")

    board.press("Your record")
    expect(board.root.get_by_role("row", name="Won 1 0", exact=True)).to_have_text("Won10")
    assert board.violations() == []
    board.press("Your games")
    assert board.violations() == []
    board.root.get_by_role("button", name="Set position: Lost").click()
    board.press("Review")
    expect(board.panel).to_contain_text("move 1")

    board.press("Practise my mistakes")
    expect(board.panel).to_contain_text("Mistake 1 of 1")
    board.play(["4S+9C"])
    board.press("Finish")
    expect(board.panel).to_contain_text("You solved 1 of 1")


def test_a_disk_that_fails_is_said_and_play_goes_on(notebook):
    notebook.execute("import os; os.mkdir('away')")
    board = notebook.show(OPEN.replace("ada", "away/bo") + "Pyramid(1, profile=profile)")
    notebook.execute("os.rename('away', 'gone')")
    board.play(["KS", "draw"])
    expect(board.root).to_contain_text("Cannot use bo.pyramid")
    notebook.execute("os.rename('gone', 'away')")
    board.play(["draw"])
    expect(board.root).not_to_contain_text("Cannot use")
    assert notebook.value("Profile('away/bo.pyramid').games[0].game.moves") == ["KS", "draw", "draw"]


def test_jupyterlite_keeps_a_profile_through_a_reload_and_from_two_tabs(browser, tmp_path_factory):
    with served(tmp_path_factory) as (site, _), visiting(browser) as page:
        page.goto(f"{site}notebooks/index.html?path=week 2/my work.ipynb")
        notebook = LiteNotebook(page)
        notebook.show(OPEN + "Pyramid(1, profile=profile)").play(["KS"])

        tab = page.context.new_page()
        tab.goto(f"{site}notebooks/index.html?path=play.ipynb")
        other = LiteNotebook(tab)
        other.execute(OPEN.replace("ada", "week 2/ada") + "Pyramid(2, profile=profile).game.play('draw')")
        tab.close()

        board_in(page).play(["draw"])
        notebook.execute("")  # the screen has the move first, and the kernel is free once the disk has it
        page.reload()
        games = "[[entry.game.moves for entry in profile.games], Pyramid(profile=profile).moves]"
        assert LiteNotebook(page).execute(OPEN, games) == [[["KS", "draw"], ["draw"]], ["KS", "draw"]]
