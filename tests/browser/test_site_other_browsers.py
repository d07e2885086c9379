"""The site in Firefox, and in WebKitGTK for Safari. .ci/run shows how to install them."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import NoSuchFrameException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from pyramid_widget import Game, solve
from pyramid_widget.site.builder.pages import iframe
from tests.browser.lab import PATIENCE
from tests.browser.site import served

#: Firefox asks no other host for anything.
QUIET = {
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "toolkit.telemetry.enabled": False,
}
#: Not `playState`: a busy WebKit calls an animation finished while the card is still drawn on its way.
AT_REST = "return document.getAnimations().length === 0"


def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    assert program, "Install Firefox."
    assert driver, "Install geckodriver."
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in (QUIET | {"ui.prefersReducedMotion": 1}).items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    program = next(Path("/usr/lib").glob("*/webkit*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    assert program, "Install webkit2gtk-driver."
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.fixture(params=[firefox, webkit])
def other(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("WEBKIT_DISABLE_COMPOSITING_MODE", "1")  # without a GPU, its compositor can crash
    with request.param() as other:
        other.set_window_size(1200, 900)
        yield other


def find(other, selector):
    return WebDriverWait(other, PATIENCE / 1000, 0.05).until(
        lambda _: other.find_element(By.CSS_SELECTOR, selector), selector
    )


def open_frame(other, address):
    def find_board(_):
        other.switch_to.default_content()
        other.switch_to.frame(find(other, "iframe"))
        return other.find_element(By.CSS_SELECTOR, '[data-state="ready"] .pw-root')

    other.get(address)
    # WebKit loses a frame that is entered before its page has begun to load.
    WebDriverWait(other, PATIENCE / 1000, 0.05, [NoSuchFrameException]).until(find_board)


def play(other, moves, played_before=0):
    for count, move in enumerate(moves, played_before + 1):
        WebDriverWait(other, PATIENCE / 1000, 0.05).until(lambda _: other.execute_script(AT_REST))
        for target in [f'.pw-table [data-card="{card}"]' for card in move.cards] or ["[data-stock]"]:
            find(other, target).click()
        find(other, f'.pw-root[data-moves="{count}"]:not([data-waiting])')


def test_a_game_in_a_frame_outlives_a_reload_and_is_won(other, tmp_path_factory):
    moves = solve(Game(1), shortest=True).moves
    with served(tmp_path_factory) as (site, root):
        (root / "other.html").write_text("<!doctype html>" + iframe(site, {"deal": 1}))
        address = site.replace("127.0.0.1", "localhost").replace("class/pyramid/", "other.html")
        open_frame(other, address)
        play(other, moves[:10])
        open_frame(other, address)
        play(other, moves[10:], played_before=10)
        assert "You won!" in find(other, ".pw-root").text
