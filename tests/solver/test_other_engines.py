"""The solver and the analysis have no geometry or pair rule of their own: they follow a changed engine."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pyramid_widget

PACKAGE = Path(pyramid_widget.__file__).parent
ROOT = Path(__file__).parents[2]

#: For each change: the engine's module, new values for its names, and what is then true of deal 1.
CHANGES = {
    "upside down": (
        "layout.py",
        {"COVERS": "tuple(tuple(s for s in range(SLOTS) if slot in COVERS[s]) for slot in range(SLOTS))"},
        "start.available == start.pyramid[:1]",
    ),
    "pairs of 14, and 7 alone": (
        "pairs.py",
        {"LONE_RANK": "7", "PARTNER": "tuple(0 if rank in (0, 7) else 14 - rank for rank in range(14))"},
        "'3H+TC' not in start.legal_moves and 'KS' not in start.legal_moves",
    ),
}


def reassign(module, name, value):
    """Give a name a new value on the line after its own assignment, before anything is derived from it."""
    source = module.read_text("utf-8")
    statements = [node for node in ast.parse(source).body if isinstance(node, ast.Assign)]
    (assignment,) = (node for node in statements if ast.unparse(node.targets[0]) == name)
    lines = source.splitlines()
    lines.insert(assignment.end_lineno, f"{name} = {value}")
    module.write_text("\n".join(lines), "utf-8")


@pytest.mark.parametrize("change", CHANGES)
def test_the_searches_agree_with_a_changed_engine(change, tmp_path):
    module, values, changed = CHANGES[change]
    copy = tmp_path / PACKAGE.name
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", "static"))
    for name, value in values.items():
        reassign(copy / "engine" / module, name, value)
    script = f"""
from pyramid_widget import Position
from tests.solver.any_engine import check_deals, check_small_positions
start = Position.start(1)
assert {changed}, "the engine is unchanged"
check_deals()
check_small_positions()
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
