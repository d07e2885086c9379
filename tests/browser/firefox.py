"""The site in Firefox. `make firefox` runs this, which needs Firefox and geckodriver on the PATH."""

import shutil

import pytest
from selenium import webdriver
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


@pytest.fixture
def firefox(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    assert program, "Install Firefox."
    assert driver, "Install geckodriver."
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in (QUIET | {"ui.prefersReducedMotion": 1}).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1200, 900)
        yield firefox


def find(firefox, selector):
    return WebDriverWait(firefox, PATIENCE / 1000, 0.05).until(
        lambda _: firefox.find_element(By.CSS_SELECTOR, selector), selector
    )


def open_frame(firefox, address):
    firefox.get(address)
    firefox.switch_to.frame(find(firefox, "iframe"))
    find(firefox, ".pw-root")


def play(firefox, moves):
    for move in moves:
        for target in [f'.pw-table [data-card="{card}"]' for card in move.cards] or ["[data-stock]"]:
            find(firefox, target).click()
        find(firefox, ".pw-root:not([data-waiting])")


def test_a_game_in_a_frame_outlives_a_reload_and_is_won(firefox, tmp_path_factory):
    moves = solve(Game(1), shortest=True).moves
    with served(tmp_path_factory) as (site, root):
        (root / "firefox.html").write_text("<!doctype html>" + iframe(site, {"deal": 1}))
        address = site.replace("class/pyramid/", "firefox.html")
        open_frame(firefox, address)
        play(firefox, moves[:10])
        open_frame(firefox, address)
        play(firefox, moves[10:])
        assert "You won!" in find(firefox, ".pw-root").text
