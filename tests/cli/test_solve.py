import json
import os
import subprocess
import sys

import pytest

from pyramid_widget import Deal, Game
from pyramid_widget.cli import main
from pyramid_widget.engine.layout import rows
from tests.helpers import ROOT

CARDS = str(Deal.numbered(3))
IN_ROWS = "\n".join(" ".join(row) for row in [*rows(CARDS.split()[:28]), CARDS.split()[28:]])


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["solve", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def test_a_number_gets_a_line_that_wins(run):
    status, out, err = run(3, "--shortest")
    verdict, line = out.split(". ")
    assert (status, verdict, err) == (0, "Deal 3, medium: can be won in 51 moves, the fewest possible", "")
    game = Game(3)
    game.replay(line)
    assert game.status == "won"


@pytest.mark.parametrize("words", [[CARDS], CARDS.split(), [IN_ROWS], [CARDS.replace(" ", "")]])
def test_a_typed_deal(run, words):
    [record] = records(run(*words, "--json")[1])
    assert (record["deal"], record["number"], record["winnable"]) == (CARDS, None, True)


def test_json_gives_the_reason_and_its_cards(run):
    [record] = records(run(9, "--json")[1])
    assert (record["winnable"], record["moves"], record["cards"][0]) == (False, [], "4D")
    assert record["reason"].startswith("4♦ can never be removed")


@pytest.mark.parametrize("count", [3, 60])
def test_several_numbers(run, count):
    found = records(run(*range(1, count + 1), "--json", "--rules", "easy")[1])
    assert [record["number"] for record in found] == list(range(1, count + 1))


def test_rules_are_a_preset_and_changes_to_it(run):
    assert "Deal 3, hard: cannot be won" in run(3, "--rules", "One Pass")[1]
    [record] = records(run(3, "--json", "--rules", "microsoft, passes=None,goal=deck")[1])
    assert [record["rules"][name] for name in ("passes", "open_stock", "goal")] == [None, True, "deck"]


def test_a_spent_budget_is_undecided(run):
    assert "undecided" in run(3, "--budget", 5)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_is_reported_by_number_and_the_rest_are_solved(run, tmp_path, encoding):
    file = tmp_path / "my deals.txt"
    file.write_text(f"# mine\n1\n\n{CARDS[:-3]}\n{CARDS}  # typed\n#9\n", encoding, newline="\r\n")
    status, out, err = run(file, "--json")
    found = [(record["line"], record.get("winnable"), "error" in record) for record in records(out)]
    assert found == [(2, True, False), (4, None, True), (5, True, False), (6, False, False)]
    assert status == 1
    assert "Line 4: A deal has 52 cards" in err
    assert "4/4" in err
    assert err.endswith("4 deals: 2 can be won, 1 cannot, 1 unreadable.\n")


def test_a_bad_card_is_placed_by_the_files_line_alone(run, tmp_path):
    file = tmp_path / "deals.txt"
    file.write_text(f"1\n{CARDS.replace('QH', 'QX')}\n")
    assert "Line 2: 'QX' is not a card (card 3 of the deal)" in run(file)[2]


def test_a_file_may_hold_one_deal_in_rows(run, tmp_path):
    file = tmp_path / "deal.txt"
    file.write_text(IN_ROWS)
    assert [record["deal"] for record in records(run(file, "--json")[1])] == [CARDS]
    file.write_text(IN_ROWS.replace("QH", "QX"))
    status, out, err = run(file)
    assert (status, out) == (2, "")
    assert "'QX' is not a card (line 2" in err


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["missing.txt"], "Cannot read missing.txt"),
        (["0"], "from 1 to"),
        ([CARDS[3:]], "Missing: 7H"),
        ([os.devnull], "has no deal"),
        (["1", "--rules", "tough"], "not a rule set"),
        (["1", "--rules", "pases=2"], "not a setting"),
        (["1", "--rules", "passes=10"], "from 1 to 9"),
        (["1", "--budget", "0"], "--budget"),
    ],
)
def test_bad_input_is_named(run, words, named):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert named in err


def test_the_module_reads_standard_input_and_suits_a_plain_terminal():
    done = subprocess.run(
        [sys.executable, "-m", "pyramid_widget", "solve", "-"],
        input=b"9\n",
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        check=True,
    )
    assert done.stdout.startswith(b"Deal 9, medium: cannot be won. 4D can never be removed.")
