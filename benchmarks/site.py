"""The site's weight and speed in Chromium: python -m benchmarks.site [--site FOLDER] [--earlier FOLDER]

With `--earlier`, a site that an earlier release built, the same visits and clicks are timed on both.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import sys
import threading
from functools import cache, partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from platformdirs import user_cache_path
from playwright.sync_api import Browser, Page, sync_playwright

from pyramid_widget import Game, hint
from pyramid_widget.site.builder.build import build_site
from pyramid_widget.site.builder.downloads import fetch_pyodide, read_pyodide
from pyramid_widget.site.builder.files import write_files
from pyramid_widget.site.builder.preview import Handler, Preview

#: The targets. Two are shares: of bare Pyodide's time to start, and of the earlier site's time for a move.
MOST_OF_PYODIDE = 1.4
MOST_OF_EARLIER_MOVE = 0.5
TABLE_BYTES = 300_000
MOVE_MS = 50
HINT_MS = 150
_PATIENCE = 180_000
_PYTHONS = re.compile(r"pyodide|library|lessons")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
#: The milliseconds from each click that goes to Python until the frame after its answer has been drawn.
_STOPWATCH = """root => {
  window.answers = [];
  let clicked;
  addEventListener("pointerup", event => { clicked = event.timeStamp }, true);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (order) {
    if (!["remove", "stock", "hint"].includes(order.action?.type)) return post.call(this, order);
    const start = clicked;
    const observer = new MutationObserver(() => {
      if (root.hasAttribute("data-waiting")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => answers.push(performance.now() - start)));
    });
    observer.observe(root, { attributeFilter: ["data-waiting"] });
    post.call(this, order);
  };
}"""
#: The page presses the button and keeps the time itself: Playwright would look only every half second.
_FIRST_ANSWER = """(button, answer) => {
  window.firstAnswer = new Promise(resolve => {
    let pressed = false;
    const observer = new MutationObserver(() => {
      const found = document.querySelector(button);
      if (found && !pressed) {
        pressed = true;
        setTimeout(() => found.click());
      }
      if (!document.querySelector(answer)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
}"""
#: The baseline: Pyodide with the site's own precompiled library, working out 6*7 in a worker.
_BARE = {
    "index.html": b"""<body><script>
      new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => {
        document.documentElement.dataset.answer = data;
      };
    </script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("6*7"));""",
}

fetched: list[Path] = []


class _Counting(Handler):
    def copyfile(self, source: Any, outputfile: Any) -> None:
        fetched.append(Path(source.name))
        super().copyfile(source, outputfile)


@cache
def _gzipped(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), 6))


class Visit(NamedTuple):
    """A page, the button that is pressed as soon as it is there, and what shows that Python has answered."""

    address: str
    button: str
    answer: str


_AFTER_A_MOVE = '.pw-root[data-moves="1"]'
_BARE_VISIT = Visit("index.html", "body", '[data-answer="42"]')
_PAGES = {
    "Front page": Visit("index.html", "[data-stock]", _AFTER_A_MOVE),
    "Embedded board": Visit("embed.html?deal=7", "[data-stock]", _AFTER_A_MOVE),
    "Embedded lesson": Visit("embed.html?lesson=scarce", '[data-key="next"]', 'progress[value="2"]'),
}


def first_visit(browser: Browser, site: str, visit: Visit) -> tuple[float, int, int, int]:
    """Visit a page with an empty cache.

    Return the seconds until Python's answer is on the screen, the bytes fetched before any of Python's (by
    when a page can lay its table), and all the bytes until the answer, plain and gzipped.
    """
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"({_FIRST_ANSWER})({json.dumps(visit.button)}, {json.dumps(visit.answer)})")
        fetched.clear()
        page.goto(site + visit.address, wait_until="commit")
        seconds = page.evaluate("firstAnswer") / 1000
        files = list(dict.fromkeys(fetched))
    sizes = [path.stat().st_size for path in files]
    before_python = next(index for index, path in enumerate(files) if _PYTHONS.match(path.name))
    return seconds, sum(sizes[:before_python]), sum(sizes), sum(map(_gzipped, files))


class Clicks(NamedTuple):
    """The milliseconds from each click to the screen."""

    moves: list[float]
    hints: list[float]


def time_clicks(browser: Browser, site: str, deal: int, clicks: Clicks) -> None:
    """Play the coach's moves on a site, with a hint before each, and add their times to `clicks`."""
    moves = _coached_game(deal).moves
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}embed.html?deal={deal}")
        page.locator('[data-state="ready"] .pw-root').evaluate(_STOPWATCH, timeout=_PATIENCE)
        for move in moves:
            clicks.hints.append(_timed(page, '[data-tool="hint"]'))
            cards = [f'.pw-table [data-card="{card}"]' for card in move.cards]
            clicks.moves.append(_timed(page, *cards or ["[data-stock]"]))


@cache
def _coached_game(deal: int) -> Game:
    game = Game(deal)
    while game.legal_moves and len(game.moves) < 40 and (move := hint(game).move):
        game.play(move)
    return game


def _timed(page: Page, *targets: str) -> float:
    for target in targets:
        page.locator(target).click(position={"x": 18, "y": 12})
    return float(page.wait_for_function("answers.pop()").json_value())


def measure_start(browser: Browser, server_url: str, sites: list[str], rounds: int) -> bool:
    """Print the figures of a first visit to each page. Return whether the first site's meet their targets."""
    pages = [("bare", "Pyodide", _BARE_VISIT)]
    pages += [(site, name, visit) for site in sites for name, visit in _PAGES.items()]
    # The pages take turns, so that a busy spell of the machine falls on all of them.
    visits = [
        [first_visit(browser, f"{server_url}{site}/", visit) for site, _name, visit in pages]
        for _round in range(rounds)
    ]
    medians = [[median(figures) for figures in zip(*page, strict=True)] for page in zip(*visits, strict=True)]
    print(f"| First visit, median of {rounds} | Before Python | In all | If gzipped | First answer | Ratio |")
    print("|---|---|---|---|---|---|")
    meets_targets = True
    for (site, name, _visit), (seconds, early, plain, packed) in zip(pages, medians, strict=True):
        share = seconds / medians[0][0]
        sizes = f"{early / 1e3:.0f} KB | {plain / 1e6:.1f} MB | {packed / 1e6:.1f} MB"
        print(f"| {name} ({site}) | {sizes} | {seconds:.2f} s | {share:.2f} |", flush=True)
        if site == sites[0] and (share > MOST_OF_PYODIDE or early > TABLE_BYTES):
            meets_targets = False
    return meets_targets


def measure_clicks(browser: Browser, server_url: str, sites: list[str]) -> bool:
    """Print the times of clicks on each site, and return whether the first one's meet their targets."""
    clicks = {site: Clicks([], []) for site in sites}
    for deal in range(1, 4):
        for site in sites:
            time_clicks(browser, f"{server_url}{site}/", deal, clicks[site])
    print("\n| From click to screen | Clicks | Median | 95th percentile |")
    print("|---|---|---|---|")
    for site, (moves, hints) in clicks.items():
        for name, times in (("A move", moves), ("A hint", hints)):
            slow = quantiles(times, n=20)[-1]
            print(f"| {name} ({site}) | {len(times)} | {median(times):.0f} ms | {slow:.0f} ms |")
    move_ms = median(clicks["site"].moves)
    is_quick = move_ms <= MOVE_MS and median(clicks["site"].hints) <= HINT_MS
    if "earlier" not in clicks:
        return is_quick
    share = move_ms / median(clicks["earlier"].moves)
    print(f"\nA move takes {share:.2f} of the earlier site's time. The target is {MOST_OF_EARLIER_MOVE}.")
    return is_quick and share <= MOST_OF_EARLIER_MOVE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--earlier", type=Path, help="a site that an earlier release built")
    parser.add_argument("--rounds", type=int, default=5, help="how many first visits to each page")
    arguments = parser.parse_args()
    with TemporaryDirectory() as spare, sync_playwright() as playwright:
        root = Path(spare)
        say = partial(print, file=sys.stderr)
        sites = ["site"]
        if arguments.site:
            shutil.copytree(arguments.site, root / "site")
        else:
            build_site(root / "site", say=say)
        if arguments.earlier:
            shutil.copytree(arguments.earlier, root / "earlier")
            sites.append("earlier")
        pyodide = read_pyodide(fetch_pyodide(user_cache_path("pyramid-widget", ensure_exists=True), say))
        (library,) = root.glob("site/static/board-*/library.zip")
        write_files(root / "bare", pyodide | _BARE | {"python_stdlib.zip": library.read_bytes()})
        server = Preview(root, 0, _Counting)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        starts_well = measure_start(browser, server.url, sites, arguments.rounds)
        answers_well = measure_clicks(browser, server.url, sites)
        if not (starts_well and answers_well):
            sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
