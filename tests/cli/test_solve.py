import json
import os
import re
import subprocess
import sys

import pytest

from pyramid_widget import Deal, Game, winnable_deal
from pyramid_widget.cli import main
from pyramid_widget.engine.layout import place_name, rows
from tests.helpers import DATA, ROOT

CARDS = str(Deal.numbered(3))
IN_ROWS = "\n".join(" ".join(row) for row in [*rows(CARDS.split()[:28]), CARDS.split()[28:]])
OTHER = str(Deal.numbered(4))
PYRAMID, STOCK = CARDS[:83], CARDS[84:]
RANKS = " ".join(card[0] for card in CARDS.split())
CASES = json.loads((DATA / "inputs.json").read_text("utf-8"))
CASES += json.loads((DATA / "more-inputs.json").read_text("utf-8"))
FILES = [case for case in CASES if case["kind"] == "file"]


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["solve", *map(str, words)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def run_file(run, tmp_path):
    def run_file(text, *options, encoding="utf-8"):
        (tmp_path / "deals.csv").write_bytes(text.encode(encoding))
        return run(tmp_path / "deals.csv", "--json", "--budget", 1, *options)

    return run_file


def in_cells(text):
    return text.replace(" ", ",")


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
        (["1.207"], "'1.207' is not a deal's number"),
        ([CARDS[3:]], "Missing: 7H"),
        ([os.devnull], "has no deal"),
        (["1", "--rules", "tough"], "not a rule set"),
        (["1", "--rules", "pases=2"], "not a setting"),
        (["1", "--rules", "passes=10"], "from 1 to 9"),
        (["1", "--budget", "0"], "--budget"),
        (["1", "--rows", "2"], "--rows"),
        (["1", "--reverse-stock"], "is for typed cards"),
        (["1", "--count", "2"], "--count needs a rank"),
        (["1", "--rank", "Z"], "'Z' is not a rank"),
        (["1", "--best-score", "--shortest"], "does not go with"),
    ],
)
def test_bad_input_is_named(run, words, named):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert named in err


@pytest.mark.slow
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


@pytest.mark.parametrize("case", FILES, ids=lambda case: case["form"])
def test_reference_files(run_file, case):
    status, out, err = run_file(case["text"], encoding=case.get("encoding", "utf-8"))
    solved = ["".join(card[0] for card in r["deal"].split()) for r in records(out) if "deal" in r]
    if not case["ranks"]:
        assert (status, solved, "cards, or else deals' numbers" in err) == (2, [], True)
    elif case.get("must_refuse"):
        assert (status, solved) == (1, case["ranks"])
    elif case["may_refuse"] and status:
        assert (solved, repr(case["text"]) in err) == ([], True)
    else:
        assert (status, solved) == (0, case["ranks"])


@pytest.mark.parametrize(
    "text",
    [
        '"#3"\r\n"#4"\r\n',
        "Deal 3\nDeal #4 # tricky",
        "#easy ones\n#mine\n#####\n3\n4 #HARD",
        "deal\n3\n4,000E+00",
        "3 - gentle\n4 (tricky)",
        "```csv\n3.000000e+00\n4E+00\n```",
        "3;gentle\n4;a bit tricky",
        "sep=;\nNo.;Deal;Moves;Date\n1;3,0;51;2027-01-01\n2;4,0;60;2027-01-02\n;;;",
        "#,Deal #\n1,3\n2,4",
        "Partie\tNotiz\n3\tleicht\n4\tschwer",
        'note,deal\n"two\nlines, # and more",3\n"""quoted""",4',
        "| deal | note |\n|---|---|\n| 3 | a |\n| 4 | b |",
        "deal\n3\ndeal\n4",
        "name,deal\nAnn,3\nBo,4\nTotal,7\nAverage,3.5",
        "Jürgen;3\nZoë;4\nSumme:;7",
        "3;average\n4;mean",
        "Week 3\n2027-01-01\n\ndeal\n3\n4",
        f"deal,cards\n1,{CARDS}\n2,{OTHER}",
        f"cards\n{CARDS}\n{OTHER}",
        f'name,cards,moves\nA,"{in_cells(CARDS)}",51\nK,"{in_cells(OTHER)}",7',
        f"first,{in_cells(CARDS)}\n2,{in_cells(OTHER)}",
        f",{','.join(map(str, range(52)))}\n0,{in_cells(CARDS)}\n1,{in_cells(OTHER)}",
        f"name,deck,board\nx,{STOCK},{PYRAMID}\ny,{OTHER[84:]},{OTHER[:83]}",
        f"Stock{',' * 24}Pyramid\n" + in_cells(f"{STOCK} {PYRAMID}\n{OTHER[84:]} {OTHER[:83]}"),
        f"Stock: {STOCK} Pyramid: {PYRAMID}\n4",
        f"First\n{IN_ROWS}\n\nSecond\nStock: {OTHER[84:]}\nPyramid: {OTHER[:83]}\n",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_files_of_deals_3_and_4(run_file, text):
    status, out, _ = run_file(text)
    assert (status, [record["deal"] for record in records(out)]) == (0, [CARDS, OTHER])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("0,1207\n1,1208", "Line 1: The deal could be '0' or '1207'"),
        ("1,207", "could be '1' or '207'"),
        ("deal\n1,207", "Line 2: It has more numbers"),
        ("deal,note\n,gentle\n4,", "Line 2: Its 'deal' is empty"),
        ("#3 easy ones\n4", "is deal 3 with a note, or else a remark"),
        ("3\noops\n4", "Line 2: 'oops' is not a deal"),
        ("l207\n4", "Line 1"),
        ("deal,note\n#REF!,x\n4,y", "Line 2: '#REF!'"),
        ("#N/A\n4", "Line 1: '#N/A'"),
        ("1.23457E+11\n4", "Line 1"),
        ("3\n4.5", "Line 2"),
        ("deal\n1,23457E+11\n4", "Line 2: '1,23457E+11' is a number whose last digits are not written"),
        ("1,23457E+11\n4", "Line 1: '1,23457E+11' is a number whose last digits"),
        ("Ann;1,23457E+11\nBo;4", "Line 1: '1,23457E+11' is a number whose last digits"),
        ("1;1,23457E+11\n2;4", "Line 1: The deal could be '1' or '1,23457E+11'"),
        ("1.207\n4", "Line 1: '1.207' is not a deal's number"),
        ("deal;note\n1.207;x\n4;y", "Line 2: '1.207' is not a deal's number"),
        ("1.207,50\n4", "Line 1: '1.207,50' is not a deal's number"),
        ("deal\n12:30\n4", "Line 2: '12:30' is not a deal."),
        *(
            (f"deal;note\n3;x\n{error};y", f"Line 3: '{error}' is no deal")
            for error in ("#NV", "#WERT!", "#¿NOMBRE?", "#DIV/0!", "#ЗНАЧ!", "#####")
        ),
        ("Ann;#NV\nBo;4", "Line 1: '#NV' is no deal"),
        (Game(3).to_json(), "is a saved game"),
        (
            ",".join(f"{pile}{n + 1}" for pile, size in [("s", 24), ("p", 28)] for n in range(size))
            + f"\n{in_cells(CARDS)}",
            "'p1'",
        ),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_doubtful_line_is_refused(run_file, text, named):
    status, _, err = run_file(text)
    assert status > 0
    assert named in err


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{rank},{suit}"),
        ("", "{suit} {rank}"),
        ("n;suit;rank\n", "{n};{suit};{rank}"),
        ("number\n", "{rank}"),
    ],
)
def test_a_card_to_a_row_is_one_deal_even_with_a_slip(run_file, header, form):
    lines = [form.format(n=n, rank=c.rank, suit=c.suit) for n, c in enumerate(Deal.numbered(3).cards, 1)]
    [record] = records(run_file(header + "\n".join(lines))[1])
    assert [card[0] for card in record["deal"].split()] == RANKS.split()
    status, out, _ = run_file(header + "\n".join(lines[:-1]))
    assert (status > 0, "winnable" in out) == (True, False)


def test_a_shuffle_of_52_numbers_is_deals_only_under_that_heading(run_file):
    shuffle = "\n".join(str(n * 7 % 53) for n in range(1, 53))
    assert run_file(shuffle)[:2] == (2, "")
    assert len(records(run_file(f"deal\n{shuffle}")[1])) == 52
    assert len(records(run_file("\n".join(map(str, range(1, 53))))[1])) == 52


def test_a_name_that_is_no_text_is_shown_with_a_mark(run, tmp_path):
    file = tmp_path / os.fsdecode(b"Chlo\xe9.csv")
    assert "Chlo\ufffd.csv: No such file" in run(file)[2]
    file.write_text("9")
    assert run(file)[0] == 0


def test_what_is_passed_over_is_said(run_file):
    err = run_file("Week 3\nrules,deal\nhard,3\nTotal,1220")[2]
    assert err.splitlines() == [
        "Line 1 is taken for a title: 'Week 3'.",
        "Line 4 is taken for a total: 'Total 1220'.",
        "Columns not used: 'rules'.",
    ]


def test_it_says_how_it_read_a_deal_and_can_reverse_the_stock(run):
    cards = Deal.numbered(3).cards
    _, out, err = run(*cards[:28], *cards[:27:-1], "--reverse-stock", "--json")
    assert records(out)[0]["deal"] == CARDS
    assert err == f"Read with {cards[0].label} at the apex and {cards[28].label} as the first card drawn.\n"


def test_a_line_without_suits_can_be_followed_by_its_places(run):
    _, out, err = run(RANKS, "--rules", "microsoft")
    game = Game(3, "microsoft")
    for step in out.splitlines()[1:]:
        table = game.position
        cards = [
            rows(table.pyramid)[int(r) - 1][int(c) - 1] for r, c in re.findall(r"row (.), card (.)", step)
        ]
        cards += [table.waste_top] * ("waste" in step) + [table.stock_top] * ("stock" in step)
        game.play("+".join(cards) or step.split()[1])
    assert (game.status, "invented" in err) == ("won", True)


def test_a_reason_without_suits_places_its_cards(run):
    deal = Deal.numbered(9)
    place = deal.cards.index("4D")
    assert f" is {place_name(place)}" in run(*(card[0] for card in deal.cards))[1]


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (["617", "--pysol"], "PySolFC deal 617"),
        (["pysol", "617"], "PySolFC deal 617"),
        (["ms24"], "PySolFC deal ms24"),
        (["7", "--rows", "4"], "Deal 7, 4 rows"),
        (["2027-01-31"], "Deal of 2027-01-31"),
    ],
)
def test_other_kinds_of_deal(run, words, title):
    assert run(*words)[1].startswith(f"{title}, medium: ")


@pytest.mark.parametrize("words", [["1", "--pysol"], ["pysol-1"], ["ms1"]])
def test_pysols_giza_1_cannot_be_won(run, words):
    [record] = records(run(*words, "--rules", "giza", "--json")[1])
    cards = Deal.pysol(1).cards
    assert (record["winnable"], record["deal"]) == (False, " ".join(cards[24:] + cards[:24]))


def played(record):
    game = Game(record["deal"], record["rules"])
    game.replay(record["moves"])
    return game


@pytest.mark.slow
def test_a_challenge_ends_as_soon_as_it_is_met(run):
    [points] = records(run(9, "--score", 40, "--shortest", "--json")[1])
    game = played(points)
    assert (points["winnable"], points["shortest"], game.score >= 40) == (True, True, True)
    game.undo()
    assert game.score < 40
    [kings] = records(run(3, "--rank", "k", "--count", 2, "--json")[1])
    assert [move.kind for move in played(kings).moves].count("king") == 2
    assert run(9, "--score", 1290)[1].startswith("Deal 9, medium: reach 1,290 points: cannot be met.")


@pytest.mark.slow
def test_the_best_score_comes_with_its_line(run):
    [record] = records(run(9, "--best-score", "--json", "--rules", "hard")[1])
    assert (record["proved"], record["score"]) == (True, played(record).score)
    assert not records(run(9, "--score", record["score"] + 1, "--json", "--rules", "hard")[1])[0]["winnable"]


def test_a_level_gives_a_fresh_deal_and_any_deal_can_be_graded(capsys):
    assert main(["solve", "--level", "3", "--challenge", "aces", "--json"]) == 0
    fresh = json.loads(capsys.readouterr().out)
    assert (fresh["level"], fresh["challenge"], fresh["winnable"]) == (3, "remove four Aces", True)
    assert main(["solve", str(fresh["number"]), "9", "--grade"]) == 0
    graded, lost = capsys.readouterr().out.splitlines()
    assert ("level 3, can be won" in graded, "level" in lost) == (True, False)
    for words in ([], ["7", "--level", "3"], ["--level", "9"]):
        assert main(["solve", *words]) == 2
        assert "--level" in capsys.readouterr().err


def test_cards_without_suits_are_placed_on_their_piles(capsys):
    ranks = " ".join(card[0] for card in Game(winnable_deal("giza", seed=1)).deal.cards)
    assert main(["solve", ranks, "--rules", "giza"]) == 0
    assert "(pile 8)" in capsys.readouterr().out
