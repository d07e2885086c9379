"""The notebooks as people use them: from the top, a cell twice, and again the next day."""

from contextlib import contextmanager

import nbformat
import pytest
from nbclient import NotebookClient

from pyramid_widget.notebooks import example_notebooks

#: Run in the kernel: the reader deals another game on every board, and plays a little.
READER = """
import gc, pyramid_widget as _pw

def _lesson_sizes():
    return {name: len(it.steps) for name, it in globals().items() if isinstance(it, _pw.Lesson)}

_played = []
for _board in [it for it in gc.get_objects() if type(it) is _pw.Pyramid and it.comm and not it.read_only]:
    _board.game = _pw.Game(deal=77)
    _board.game.play_all(["draw"] * 3)
    _played.append((_board.game, _board.game.moves))
_sizes = _lesson_sizes()
"""
#: What a notebook's prose says that its cells will show.
CLAIMS = {
    "4-review.ipynb": "<Review: bad luck",
    "5-lab.ipynb": "1 of 4 failed",
    "7-learning.ipynb": "), better",
}
STILL_THERE = """
assert all(game.moves[: len(moves)] == moves for game, moves in _played), "a reader's moves were lost"
assert all(size <= _sizes.get(name, size) for name, size in _lesson_sizes().items()), "a step was doubled"
"""


@contextmanager
def kernel(folder):
    """A function that runs code as a cell in a new kernel, and gives its outputs."""
    notebook = nbformat.v4.new_notebook()
    client = NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}})

    def run(source):
        notebook.cells = [nbformat.v4.new_code_cell(source)]
        outputs = client.execute_cell(notebook.cells[0], 0).outputs
        assert [output.text for output in outputs if "Traceback" in output.get("text", "")] == []
        return outputs

    with client.setup_kernel():
        yield run


def edit_files(folder):
    """The reader changes every text file that the notebook wrote. Gives what they hold now."""
    paths = [path for path in folder.rglob("*") if path.is_file() and ".pyramid" not in path.name]
    for path in paths:
        path.write_bytes(path.read_bytes() + b"\n\n")
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize("path", example_notebooks(), ids=lambda path: path.name)
def test_any_cell_runs_again_and_destroys_nothing(path, tmp_path):
    cells = [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    with kernel(tmp_path) as run:
        outputs = [output for cell in cells for output in run(cell)]
        assert any("text/html" in output.get("data", ()) for output in outputs)
        assert CLAIMS.get(path.name, "") in str(outputs)
        run(READER)
        files = edit_files(tmp_path)
        # Backwards, so that no cell is helped by the one above it having just run again.
        for cell in reversed(cells):
            run(cell)
            run(STILL_THERE)
    assert {file: file.read_bytes() for file in files} == files
    if files := edit_files(tmp_path):
        with kernel(tmp_path) as run:
            for cell in cells:
                run(cell)
        assert {file: file.read_bytes() for file in files} == files
