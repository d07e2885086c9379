import csv
import io
import re
import sys
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.figure import Figure

from pyramid_widget import PyramidError, compare, simulate, solver, strategies
from pyramid_widget.lab import run


@pytest.fixture(scope="module")
def comparison():
    return compare([strategies.random, strategies.best_tips], 50)


@pytest.fixture
def unsolved():
    run._solved_deals.cache_clear()
    yield simulate(strategies.random, 10)
    run._solved_deals.cache_clear()


def test_the_table_has_every_figure(comparison):
    best = comparison[1]
    figures = [
        f"{best.win_rate:.1%}",
        "{:.1f} to {:.1f}".format(*(100 * end for end in best.interval)),
        "{:+.1f} to {:+.1f}".format(*(100 * end for end in comparison.difference(1).interval)),
        f"{best.winnable_share:.1%}",
        f"{best.cards_cleared:.1f}",
        f"can win {comparison.winnable} ",
    ]
    for shown in (str(comparison), comparison._repr_html_()):
        assert [figure for figure in figures if figure not in shown] == []


def test_the_bars_are_to_scale(comparison):
    chart = ElementTree.fromstring(re.search("<svg.*</svg>", comparison._repr_html_())[0])
    short, long = (float(bar.get("width")[:-1]) for bar in chart.iterfind("{*}rect[@fill]"))
    assert short / long == pytest.approx(comparison[0].wins / comparison[1].wins, abs=0.001)


def test_the_plot(comparison):
    axes = Figure().subplots()
    assert comparison.plot(axes) is axes
    assert [bar.get_width() for bar in axes.patches] == [result.win_rate for result in comparison]
    assert axes.lines[-1].get_xdata()[0] == comparison.winnable / 50
    own = comparison[0].plot()
    assert own.get_title() == "50 deals on medium"
    plt.close(own.figure)
    with pytest.raises(PyramidError, match="Axes"):
        comparison.plot("left")


def test_pandas_and_csv_hold_the_same_games(comparison, tmp_path):
    frame = comparison.to_pandas()
    assert frame.groupby("strategy").won.sum().to_dict() == {r.name: r.wins for r in comparison}
    assert frame.cards_cleared[6] == 28 - comparison[0].game(7).cards_left
    comparison.to_csv(tmp_path / "games.csv")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "games.csv"), frame)
    assert (tmp_path / "games.csv").read_bytes().decode("utf-8-sig") == comparison.to_csv()


def test_excel_is_told_that_a_file_is_unicode_and_no_name_stops_it(tmp_path):
    compare(dict.fromkeys(["Chloé", "Zo\udceb"], "random"), 1).to_csv(tmp_path / "class.csv")
    header, *rows = (tmp_path / "class.csv").read_text("utf-8").splitlines()
    assert header.startswith("\ufeffstrategy,")
    assert [row.split(",")[0] for row in rows] == ["Chloé", "Zo?"]


def test_names_stay_text():
    names = ["<img src=x>", "=1+1", " @A1", 'a,"b"\rc', r"$\nope$"]
    comparison = compare(dict.fromkeys(names, strategies.random), 1)
    assert "<img" not in comparison._repr_html_() + comparison.difference(0)._repr_html_()
    rows = list(csv.reader(io.StringIO(comparison.to_csv(), newline="")))
    assert [row[0] for row in rows[1:]] == [names[0], "'=1+1", "' @A1", *names[3:]]
    figure = Figure()
    compare({names[-1]: strategies.random}, 1).plot(figure.subplots())
    figure.savefig(io.BytesIO())


def test_with_no_winnable_deal_there_is_no_share():
    result = simulate(strategies.random, [3], "hard")
    assert (result.winnable, result.winnable_share, result.interval[0]) == (0, None, 0)
    assert "ceiling 0.0%" in result._repr_html_()


def test_deals_that_the_solver_gives_up_on_are_reported(unsolved, monkeypatch):
    solve = solver.solve
    monkeypatch.setattr(run, "solve", lambda position: solve(position, budget=1))
    assert re.search(r"It gave up on \d+ more", str(unsolved))


def test_an_interrupted_solver_leaves_the_rest_of_the_table(unsolved, monkeypatch):
    def interrupt(position):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(run, "solve", interrupt)
        assert "Solving was interrupted" in unsolved._repr_html_()
    assert "ceiling" in unsolved._repr_html_()


def test_only_the_exports_need_extras(comparison, monkeypatch):
    for module in ("pandas", "matplotlib.pyplot", "joblib"):
        monkeypatch.setitem(sys.modules, module, None)
    page = simulate(strategies.random, 3)._repr_html_()
    assert re.search(r"(?s)<svg.*>100%</text>.*</svg>.*<table.*>random<", page)
    for extra, use in [
        ("pandas", comparison.to_pandas),
        ("plot", comparison.plot),
        ("parallel", lambda: simulate(strategies.random, 3, workers=2)),
    ]:
        with pytest.raises(PyramidError, match=rf"pyramid-widget\[{extra}\]"):
            use()
