"""Programs and pickles made with release 0.1 keep working. Its data in release-0.1/ never changes."""

import inspect
import json
import pickle
from importlib import import_module
from pkgutil import resolve_name

import pytest

from pyramid_widget import Deal, Game, Position, Rules, lessons, puzzle, simulate, strategies
from pyramid_widget.moved import MOVED
from tests.helpers import DATA

RELEASE = DATA / "release-0.1"
API = json.loads((RELEASE / "api.json").read_text("utf-8"))


def find(path):
    return resolve_name(":".join(path.rsplit(".", 1)))


def check_arguments(function, released):
    """Each released argument keeps its name, its place and its default, and no new one is required."""
    now = {name: p for name, p in inspect.signature(function).parameters.items() if name != "self"}
    kinds = [parameter.kind for parameter in now.values()]
    by_place = True
    for place, argument in enumerate(released):
        name, _, default = argument.partition("=")
        if name.startswith("*"):
            by_place = False
            if name != "*":
                star = inspect.Parameter.VAR_KEYWORD if "**" in name else inspect.Parameter.VAR_POSITIONAL
                assert star in kinds
            continue
        if by_place:
            assert list(now)[place] == name
            assert kinds[place] is inspect.Parameter.POSITIONAL_OR_KEYWORD
        if default:
            assert repr(now[name].default) == default
    old = {argument.partition("=")[0] for argument in released}
    required = {name for name, p in now.items() if p.default is p.empty and "VAR" not in p.kind.name}
    assert required <= old


@pytest.mark.parametrize("path", API)
def test_a_name_keeps_its_import_paths_arguments_and_members(path):
    found, released = find(path), API[path]
    assert [other for other in released["also"] if find(other) is not found] == []
    if "arguments" in released:
        is_widget = hasattr(found, "class_traits")
        check_arguments(found.__init__ if is_widget else found, released["arguments"])
    for name, arguments in released.get("members", {}).items():
        assert hasattr(found, name) or any(name in inspect.get_annotations(base) for base in found.__mro__)
        if arguments is not None:
            check_arguments(getattr(found, name), arguments)


def test_a_pickled_game_opens_and_plays_on():
    game = pickle.loads((RELEASE / "game.pickle").read_bytes())
    twin = Game(1, "microsoft")
    twin.replay("KS draw draw")
    assert (game.deal.number, game.positions, game.undone) == (1, twin.positions, ("draw",))
    game.redo()
    twin.play("draw")
    assert Game.from_json(game.to_json()).position == twin.position
    assert game.svg() == twin.svg()


@pytest.fixture(scope="module")
def pickled():
    return pickle.loads((RELEASE / "others.pickle").read_bytes())


def test_other_pickles_keep_their_values(pickled):
    start = Position.setup("9D / 4S 9C", waste="4H", rules=Rules(passes=None, cover="overlap"))
    assert (pickled["set game"].positions[0], pickled["set game"].moves) == (start, ("4H+9C",))
    assert pickled["typed game"].deal == Deal.numbered(7)
    assert (pickled["lesson"].name, pickled["lesson"].title) == ("scarce", lessons.get("scarce").title)
    assert lessons.Player(pickled["lesson"]).game.position == pickled["lesson"].steps[0].position
    assert (pickled["puzzle"].position, pickled["puzzle"].answer) == (puzzle(7).position, puzzle(7).answer)
    assert pickled["solution"].reason.startswith("4♦ can never be removed")
    assert pickled["hint"].move == pickled["assessments"][0].move == "4S+9C"
    assert pickled["review"].verdict == "still winnable"
    assert pickled["result"].won == simulate(strategies.scarce, deals=5, progress=False).won


@pytest.mark.parametrize("name", ["set game", "lesson", "puzzle", "solution", "hint", "review", "result"])
def test_other_pickles_still_show(pickled, name):
    shown = pickled[name]
    assert "<" in (getattr(shown, "_repr_html_", None) or shown._repr_svg_)()


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_is_found_at_its_old_path(old):
    assert import_module(f"pyramid_widget.{old}") is import_module(f"pyramid_widget.{MOVED[old]}")
