"""What the notebook on search says is what its cells do, and its exercises can be solved."""

import ast
from itertools import permutations

import nbformat
import pytest

from pyramid_widget import Position, View, check, puzzle, solve
from tests.helpers import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def notebook():
    """The notebook's names, with the value of each cell that ends in one under "values"."""
    names = {"values": []}
    for cell in nbformat.read(ROOT / "examples" / "8-search.ipynb", as_version=4).cells:
        if cell.cell_type == "code":
            statements = ast.parse(cell.source).body
            last = statements.pop() if isinstance(statements[-1], ast.Expr) else None
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            if last:
                names["values"].append(eval(compile(ast.Expression(last.value), "cell", "eval"), names))
    return names


def test_the_figures_in_the_prose(notebook):
    find, before = notebook["find"], notebook["before"]
    assert (69, 68) in notebook["values"]
    assert (100_000, None) in notebook["values"]
    assert (notebook["first_try"][16], len(notebook["first_try"])) == ("AC+QD", 17 + 52)
    assert [solve(before.after(move)).winnable for move in ("AC+QD", "AC+QH")] == [False, True]
    assert View(before).strands("AC+QD")
    assert find(notebook["remembering"], Position.start(5)).looked_at == 9_680
    assert find(notebook["pruning"], Position.start(1)).looked_at == 77
    assert [result.wins for result in notebook["results"]] == [15, 24, 28]
    assert 14 in notebook["results"].find(won_by="guessing", lost_by="careful")


def test_each_exercise_fails_as_it_stands_and_can_be_solved(notebook):
    def uncovering(view):
        moves = notebook["safe_moves"](view) or view.legal_moves
        return max(moves, key=lambda move: len(view.uncovers(move)))

    def planning(view):
        return notebook["find"](notebook["pruning"], view.imagine()).line[0]

    def weighing(view):
        worlds = [view.imagine(order) for order in permutations(view.unseen)]
        return max(view.legal_moves, key=lambda move: sum(notebook["is_won"](w.after(move)) for w in worlds))

    assert [bool(result) for result in notebook["values"][-3:]] == [False] * 3
    assert check(uncovering, ["scarce", "reveal"])
    assert check(planning, ["which-card", "look-ahead", puzzle(1, difficulty="hard")])
    assert check(weighing, notebook["endings"])
