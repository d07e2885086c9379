import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hosts import jupyter, launch_chromium, stop_kernels
from tests.browser.lab import Notebook
from tests.browser.site import served, visiting

expect.set_options(timeout=30_000)


# Not for the whole session: Playwright's event loop would stay in the way of later tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory) as place:
        yield place


@pytest.fixture
def page(browser):
    """A new visitor's page. A script error fails the test."""
    with visiting(browser) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter(folder, "jupyterlab") as address:
        yield address, folder


@pytest.fixture(scope="module")
def shared_notebook(browser, lab_server):
    page = browser.new_page(viewport={"width": 1280, "height": 1100}, has_touch=True)
    yield Notebook(page, *lab_server)
    page.close()
    stop_kernels(lab_server[0])


@pytest.fixture
def notebook(shared_notebook):
    """A notebook in JupyterLab, shared by a module's tests. A script error in the board fails the test."""
    errors = []

    def note(error):
        if "blob:" in (error.stack or ""):
            errors.append(error)

    page = shared_notebook.page
    page.emulate_media(reduced_motion="reduce")
    page.on("pageerror", note)
    yield shared_notebook
    page.remove_listener("pageerror", note)
    assert errors == []
