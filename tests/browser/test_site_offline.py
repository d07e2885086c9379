"""The site as an app: with its server stopped, rebuilt, beside its notebooks, and installed."""

import io
import os
import re
import shutil
import threading
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from pyramid_widget import Lesson
from pyramid_widget.site.builder.build import build_site
from pyramid_widget.site.builder.downloads import fetch_pyodide, read_pyodide
from pyramid_widget.site.builder.files import PACKAGE, write_files
from pyramid_widget.site.builder.pages import iframe
from pyramid_widget.site.builder.preview import Handler, Preview
from tests.browser.hosts import FEATURES, QUIET
from tests.browser.lab import PATIENCE
from tests.browser.site import LiteNotebook, board_in
from tests.site.built import TITLE, built_site

SECOND_TITLE = "Second edition"
LESSON = "?lesson=week-1"
CACHES = "caches.keys()"


class WebHost:
    """A server that can stop, hang on some files, cut them short, or answer with an error."""

    def __init__(self, root):
        self.root = root
        self.port = 0
        #: The paths of the files that it has sent whole.
        self.sent = []
        self.hangs_on = None
        self.cuts_short = None
        self.status = None
        self.start()

    def publish(self, build, path="class/pyramid"):
        """Put a build in a folder in place of any other, and return its address."""
        link = self.root / path
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(build)
        return f"{self._server.url}{path}/"

    def start(self):
        host = self
        self._stopped = stopped = threading.Event()

        class Unreliable(Handler):
            def do_GET(self):
                # Two builds may be of one second, and only the files under static/ change their names.
                if "/static/" not in self.path:
                    del self.headers["If-Modified-Since"]
                if host.hangs_on and re.search(host.hangs_on, self.path):
                    stopped.wait()
                elif host.status:
                    self.send_error(host.status)
                else:
                    super().do_GET()

            def copyfile(self, source, outputfile):
                if host.cuts_short and re.search(host.cuts_short, self.path):
                    outputfile.write(source.read(1000))
                else:
                    super().copyfile(source, outputfile)
                    host.sent.append(self.path)

        self._server = Preview(self.root, self.port, Unreliable)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return built_site(tmp_path_factory).folder


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    """The site rebuilt, with another lesson and with other files of the same version of Pyodide."""
    built = built_site(tmp_path_factory)
    home = tmp_path_factory.mktemp("second")
    cache = shutil.copytree(built.cache, home / "cache")
    pyodide = read_pyodide(fetch_pyodide(cache, print))
    pyodide["pyodide.mjs"] += b"\nglobalThis.isSecondPyodide = true;"
    write_files(home / "pyodide", pyodide)
    Lesson(SECOND_TITLE).setup("K").ask("Take it.", "K").save(home / "week-1.toml")
    build_site(home / "site", [home / "week-1.toml"], pyodide=home / "pyodide", cache=cache)
    return home / "site"


@pytest.fixture
def host(tmp_path):
    (tmp_path / "www").mkdir()
    host = WebHost(tmp_path / "www")
    yield host
    host.stop()


@contextmanager
def first_tab(context):
    """Not `visiting`: with a route, Playwright switches the browser's own cache off."""
    with context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.fixture
def page(browser):
    with first_tab(browser.new_context(reduced_motion="reduce")) as page:
        yield page


def wait_until_stored(page_or_frame):
    page_or_frame.locator("body[data-works-offline]").wait_for()


def install(page, address):
    page.goto(address)
    wait_until_stored(page)


def expect_build(page, title):
    """Check that the page, its lesson and its Pyodide are all of the build whose lesson has this title."""
    expect(page.locator(".course a").last).to_have_text(title, timeout=PATIENCE)
    expect(board_in(page).facts).to_contain_text(title)
    assert page.workers[-1].evaluate("'isSecondPyodide' in globalThis") == (title == SECOND_TITLE)


def open_lesson_that_needs_spare_zip(page, course):
    has_asked = "performance.getEntriesByType('resource').some(({ name }) => name.endsWith('spare.zip'))"
    assert not page.workers[-1].evaluate(has_asked)
    course.root.get_by_role("button", name=TITLE).click()
    expect(course.panel.get_by_role("link")).to_have_attribute("href", "https://xn--bcher-kva.example/")
    assert page.workers[-1].evaluate(has_asked)


def drive_works(page, site):
    page.goto(f"{site}notebooks/index.html?path=play.ipynb")
    return LiteNotebook(page).execute("import os", "os.path.exists('/drive/play.ipynb')")


def test_after_one_visit_in_a_frame_every_page_works_with_the_server_stopped(page, host, first):
    site = host.publish(first)
    (host.root / "course.html").write_text(iframe(site, {"course": ""}))
    page.goto(site.replace("class/pyramid/", "course.html"))
    frame = page.frame_locator("iframe")
    wait_until_stored(frame)
    host.stop()

    # This tab began with no service worker.
    open_lesson_that_needs_spare_zip(page, board_in(frame))

    page.goto(site)
    expect(board_in(page, early=True).root.locator("[data-card]").first).to_be_visible()
    board = board_in(page)
    board.play(["draw"])
    expect(page.get_by_text("now work offline")).to_be_visible()
    board.press("Options")
    with page.expect_navigation():
        board.sheet.locator('[data-key="language de"]').click()
    board_in(page).expect_moves(1)
    expect(board.root).to_have_attribute("lang", "de")

    for address in ("index.html?deal=today", "embed.html?puzzle=12"):
        page.goto(site + address)
        board_in(page)
        expect(page.locator("#table")).to_have_attribute("data-state", "ready")


def test_the_site_can_be_installed_and_stores_itself_late_and_with_no_second_download(
    browser, host, first, tmp_path
):
    site = host.publish(first)
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    # On a disk: a private window's cache is too small for Pyodide, and it installs nothing.
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=program, args=[*QUIET, FEATURES]
    )
    with first_tab(context) as page:
        page.add_init_script(
            """const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
            navigator.serviceWorker.register = async (address) => {
              await null;
              window.stateAtRegistering = document.querySelector("#table").dataset.state;
              return register(address);
            }"""
        )
        install(page, site)
        assert page.evaluate("stateAtRegistering") == "ready"
        large = [path.split("/")[-1] for path in host.sent if path.endswith((".wasm", ".mjs", ".zip"))]
        assert sorted(large) == [
            "library.zip",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "pyodide.mjs",
            "spare.zip",
        ]

        chromium = context.new_cdp_session(page)
        assert chromium.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = chromium.send("Page.getAppManifest")["manifest"]
        assert (manifest["name"], manifest["startUrl"], manifest["scope"]) == (
            "Pyramid Solitaire",
            site,
            site,
        )
        icons = [(icon["url"], icon["sizes"]) for icon in manifest["icons"]]
        icons.append((site + page.locator('[rel="apple-touch-icon"]').get_attribute("href"), "180x180"))
        for address, sizes in icons:
            picture = Image.open(io.BytesIO(page.request.get(address).body()))
            assert (picture.format, f"{picture.width}x{picture.height}") == ("PNG", sizes)


def test_no_frame_has_a_manifest(page, host, first):
    site = host.publish(first)
    assert "manifest" not in page.request.get(f"{site}embed.html").text()
    (host.root / "course.html").write_text(f'<iframe src="{site}"></iframe>')
    page.goto(site.replace("class/pyramid/", "course.html"))
    frame = page.frame_locator("iframe")
    board_in(frame, early=True)
    expect(frame.locator('[rel="manifest"]')).to_have_count(0)


def test_a_rebuild_comes_whole_or_not_at_all_and_an_open_tab_keeps_its_own(page, host, first, second):
    site = host.publish(first)
    install(page, f"{site}?course")
    first_caches = set(page.evaluate(CACHES))
    host.publish(second)
    tab = page.context.new_page()

    host.cuts_short = "library.zip"
    host.sent.clear()
    tab.goto(site + LESSON)
    wait_until_stored(tab)
    expect_build(tab, TITLE)
    assert any(path.endswith("pyodide.asm.wasm") for path in host.sent)
    host.stop()
    tab.reload()
    expect_build(tab, TITLE)

    host.cuts_short = None
    host.start()
    tab.reload()
    expect_build(tab, SECOND_TITLE)
    wait_until_stored(tab)
    host.stop()
    open_lesson_that_needs_spare_zip(page, board_in(page))
    page.close()
    tab.reload()
    expect_build(tab, SECOND_TITLE)

    host.start()
    install(tab, site)
    second_caches = set(tab.evaluate(CACHES))
    assert (len(first_caches - second_caches), len(second_caches - first_caches)) == (2, 2)


@pytest.mark.parametrize("hangs_on", [".", "library.zip"])
def test_a_connection_that_hangs_does_not_keep_the_game_from_opening(page, host, first, second, hangs_on):
    site = host.publish(first)
    install(page, site)
    host.publish(second)
    host.hangs_on = hangs_on
    page.goto(site + LESSON)
    expect_build(page, TITLE)


def test_a_server_that_fails_leaves_the_game_but_a_site_that_has_gone_does_not(page, host, first):
    site = host.publish(first)
    install(page, site)
    host.status = 503
    page.goto(site + LESSON)
    expect_build(page, TITLE)
    host.status = 404
    page.reload()
    board_in(page, early=True)
    assert page.reload().status == 404


def test_a_visitor_with_no_room_for_two_builds_gets_the_new_one(page, host, first, second):
    site = host.publish(first)
    install(page, site)
    origin = page.evaluate("origin")
    room = page.evaluate("navigator.storage.estimate()")["usage"] + 1_000_000
    chromium = page.context.new_cdp_session(page)
    chromium.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": room})
    host.publish(second)
    page.goto(site + LESSON)
    expect_build(page, SECOND_TITLE)


def test_notebooks_before_and_after_evict_nothing_and_nor_does_another_site(page, host, first, second):
    other = host.publish(second, "class/pyramid-2")
    install(page, other)
    site = host.publish(first)
    assert drive_works(page, site)
    install(page, site)
    assert drive_works(page, site)
    host.stop()
    for address, title in ((site, TITLE), (other, SECOND_TITLE)):
        page.goto(address + LESSON)
        expect_build(page, title)


def test_jupyterlites_own_worker_of_an_earlier_release_gives_way(page, host, first, tmp_path):
    own = (PACKAGE / "site/browser/static/service-worker.js").read_bytes()
    earlier = {"index.html": b"", "service-worker.js": (first / "service-worker.js").read_bytes()[len(own) :]}
    write_files(tmp_path / "earlier", earlier)
    site = host.publish(tmp_path / "earlier")
    page.goto(site)
    page.evaluate("void navigator.serviceWorker.register('service-worker.js?enableCache=false')")
    page.wait_for_function("navigator.serviceWorker.controller")
    host.publish(first)
    install(page, site)
    host.stop()
    page.goto(site + LESSON)
    expect_build(page, TITLE)


def test_a_browser_with_no_service_workers_plays_and_promises_nothing(page, host, first):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    # As on plain http.
    page.add_init_script("for (const name of ['serviceWorker', 'locks']) delete Navigator.prototype[name]")
    page.goto(host.publish(first))
    board_in(page).play(["draw"])
    board_in(page).expect_moves(1)
    expect(page.get_by_text("now work offline")).to_be_hidden()
    assert errors == []
