"""Programs, pickles and profiles made with releases 0.1 and 0.2 keep working. Their data never changes."""

import inspect
import json
import pickle
import shutil
from dataclasses import replace
from importlib import import_module
from pkgutil import resolve_name
from zipfile import ZipFile

import pytest

from pyramid_widget import (
    Challenge,
    Deal,
    Game,
    Lesson,
    Position,
    Profile,
    Pyramid,
    Rules,
    Tutorial,
    hint,
    lessons,
    puzzle,
    review,
    review_all,
    simulate,
    solve,
    strategies,
    winnable_deal,
)
from pyramid_widget.moved import MOVED
from pyramid_widget.solver import Solution
from tests.helpers import DATA, read_table

RELEASE = DATA / "release-0.1"
SECOND = DATA / "release-0.2"
API = {
    f"{path} in {folder.name}": (path, released)
    for folder in (RELEASE, SECOND)
    for path, released in json.loads((folder / "api.json").read_text("utf-8")).items()
}
TRAP = Position.setup("9D / 4S 9C", waste="4H")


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


@pytest.mark.parametrize(("path", "released"), API.values(), ids=API)
def test_a_name_keeps_its_import_paths_arguments_and_members(path, released):
    found = find(path)
    assert [other for other in released["also"] if find(other) is not found] == []
    if "arguments" in released:
        is_widget = hasattr(found, "class_traits")
        check_arguments(found.__init__ if is_widget else found, released["arguments"])
    for name, arguments in released.get("members", {}).items():
        assert hasattr(found, name) or any(name in inspect.get_annotations(base) for base in found.__mro__)
        if arguments is not None:
            check_arguments(getattr(found, name), arguments)


_ANY_WIDGET = {"controls": True, "read_only": False, "hints": True}
_ANY_WIDGET |= dict.fromkeys(["four_colour", "show_partners", "show_values"], False)
_A_BOARD = {"winnable": True, "guard": False, "tell_lost": True}


@pytest.mark.parametrize(
    ("widget", "subject", "switches"),
    [(Pyramid, 7, _ANY_WIDGET | _A_BOARD), (Tutorial, "pairs", _ANY_WIDGET)],
)
def test_a_switch_keeps_its_default_and_is_an_argument_and_a_trait(widget, subject, switches):
    for name, default in switches.items():
        assert getattr(widget(subject), name) is default
        made, changes = widget(subject, **{name: not default}), []
        made.observe(changes.append, name)
        setattr(made, name, default)
        assert [(change.old, change.new) for change in changes] == [(not default, default)]


def test_the_other_traits_can_be_observed():
    board, tutorial, seen = Pyramid(TRAP), Tutorial("pairs"), {}
    on_board = ["moves", "status", "cards_left", "game", "marks", "arrows", "caption", "selected"]
    board.observe(lambda change: seen.update({change.name: change.new}), on_board)
    board.moves = ["4S+9C", "4H+9D"]
    assert seen == {"moves": ("4S+9C", "4H+9D"), "status": "won", "cards_left": 0}
    board.game = Game(7)
    board.marks, board.arrows, board.caption = "6C", [("6C", "7S")], "Look"
    assert set(on_board) - set(seen) == {"selected"} <= set(board.trait_names())
    tutorial.observe(lambda change: seen.update({change.name: change.new}), ["step", "done", "state"])
    tutorial.step = next(at for at, step in enumerate(tutorial.lesson.steps) if step.kind == "ask")
    tutorial.done = ["kings"]
    assert (seen["step"], seen["state"], seen["done"]) == (tutorial.step, "your move", ("kings",))


def test_what_were_fields_in_the_first_release_can_still_be_given():
    for made in (
        Solution(False, TRAP, reason="Because.", cards=("4S",)),
        Solution(False, TRAP, (), "Because.", ("4S",), False),
        replace(solve(TRAP.after("4H+9C")), reason="Because.", cards=("4S",)),
    ):
        assert (made.reason, made.cards, made.shortest, made.challenge) == ("Because.", ("4S",), False, None)
        assert str(made) == "Cannot be won. Because."
        assert "<svg" in made._repr_html_()
    assert replace(hint(TRAP), reason="Because.", cards=()).reason == "Because."
    changed = replace(review(Game(TRAP)), summary="So far.", better_move="4S+9C", cards=())
    assert (changed.summary, changed.better_move) == ("So far.", "4S+9C")


def test_a_seed_gives_the_deal_that_it_gave():
    dealt = [winnable_deal(rules, seed=seed) for rules in ("medium", "hard", "microsoft") for seed in (1, 2)]
    assert [deal.number for deal in dealt] == [134365, 56552, 495435, 430670, 134365, 956034]


@pytest.mark.slow
def test_a_seed_gives_the_deal_that_it_gave_under_every_setting():
    for row in read_table("seeded-deals.tsv"):
        seed, deal = int(row.pop("seed")), int(row.pop("deal"))
        rules = Rules.of(row | {"passes": row["passes"].replace("-", "unlimited")})
        assert winnable_deal(rules, seed=seed).number == deal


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


def test_a_pickled_game_of_the_second_release_opens_and_plays_on():
    game, twin = pickle.loads((SECOND / "game.pickle").read_bytes()), Game(1, "microsoft,passes=2")
    twin.replay("KS draw draw")
    assert (game.deal, game.positions, game.undone) == (twin.deal, twin.positions, ("draw",))
    game.redo()
    twin.play("draw")
    assert (game.to_json(), game.score, game.svg()) == (twin.to_json(), twin.score, twin.svg())
    game.play_all(solve(game))
    assert Pyramid(game).status == "won"


def _midway():
    game = Game(1, "microsoft,passes=2")
    game.replay("KS draw draw")
    return game.position


PICKLES = {
    "short game": lambda game: game.position == Game(7, "hard", rows=4).position.after("draw"),
    "daily game": lambda game: game.deal.text == "2027-01-31",
    "deal": lambda deal: deal == Deal.pysol(617),
    "rules": lambda rules: {rules} == {Rules.of("relaxed,goal=deck")},
    "position": lambda position: {position} == {_midway()},
    "view": lambda view: view.legal_moves == view.imagine().legal_moves == _midway().legal_moves,
    "card": lambda card: card.label == "10♥",
    "move": lambda move: move.cards == ("6H", "7S"),
    "challenge": lambda challenge: challenge == Challenge(rank="A"),
    "lesson": lambda lesson: Tutorial(lesson).game.position == lesson.steps[0].position,
    "puzzle": lambda found: (found.position, found.answer) == (puzzle(7).position, puzzle(7).answer),
    "win": lambda solution: solution.moves == ("4S+9C", "4H+9D"),
    "no win": lambda solution: solution.winnable is False and "4♠" in solution.reason,
    "challenge met": lambda solution: solution.challenge == Challenge(rank="A"),
    "best score": lambda best: (best.score, best.proved) == (760, True),
    "obstacle": lambda found: "4♠" in found.reason and "4S" in found.cards,
    "hint": lambda advice: advice.move == "4S+9C" and "4♠" in advice.reason,
    "assessments": lambda assessed: (assessed[0].move, assessed[0].chance) == ("4S+9C", 1),
    "review": lambda done: (done.verdict, done.better_move, done.retry().moves) == ("mistake", "4S+9C", ()),
    "result": lambda result: (result.wins, result.game(1).status) == (5, "won"),
    "comparison": lambda comparison: comparison["scarce"].wins == 5,
    "strategy": lambda strategy: strategies.next_move(strategy, Game(TRAP)) == "4S+9C",
    "tally": lambda tally: (*tally, tally.best_score) == (4, 2, 0, 51, 1270),
}


@pytest.mark.parametrize("name", PICKLES)
def test_other_pickles_of_the_second_release_keep_their_values_and_show(name):
    with ZipFile(SECOND / "pickles.zip") as pickles:
        value = pickle.loads(pickles.read(name))
    assert PICKLES[name](value)
    assert repr(value)
    for show in ("_repr_html_", "_repr_svg_"):
        assert not hasattr(value, show) or "<" in getattr(value, show)()


@pytest.fixture(params=["opened", "opened again", "merged"])
def profile(request, tmp_path):
    """A player's profile from release 0.2, by each way in which it reaches this one."""
    path = shutil.copy(SECOND / "ada.pyramid", tmp_path)
    if request.param == "opened again":
        Pyramid(99, profile=Profile(path), place="elsewhere").close()
    if request.param != "merged":
        return Profile(path)
    profile = Profile(tmp_path / "new.pyramid")
    assert (profile.merge(path), profile.merge(path)) == (12, 0)
    return profile


def test_a_released_profile_has_all_its_games(profile):
    found = [
        {
            "title": entry.game.title,
            "rules": entry.game.rules.text,
            "moves": " ".join(entry.game.moves),
            "undone": " ".join(entry.game.undone),
            "result": entry.result,
            "helped": entry.helped,
            "started": round(entry.started.timestamp()),
            "updated": round(entry.updated.timestamp()),
        }
        for entry in profile.games
    ]
    assert found == json.loads((SECOND / "ada-games.json").read_text("utf-8"))


def test_a_released_profile_keeps_its_record_and_its_mistake(profile):
    medium, hard = profile.record["medium"], profile.record["hard"]
    assert (medium.alone.won, medium.alone.best_moves, medium.alone.best_score) == (2, 51, 1270)
    assert (medium.helped.won, medium.helped.best_moves) == (1, 60)
    assert (hard.alone.played, hard.alone.won) == (1, 0)
    assert profile.record["microsoft", 4].alone == (1, 1, 1, 8)
    assert TRAP in [step.position for step in review_all(profile).practice().steps]


def test_boards_go_on_with_a_released_profiles_games_and_options(profile):
    board = Pyramid(profile=profile)
    assert (board.game.deal.number, board.moves) == (13, ("draw", "draw"))
    assert (board.four_colour, board.guard, board.show_values) == (True, True, False)
    board.previous_game()
    assert (board.game.deal.number, len(board.moves)) == (12, 3)
    game = Pyramid(5, profile=profile, place="week 1").game
    assert (game.deal.number, game.rules.name, game.undone) == (21, "relaxed", ("draw",))
    game.redo()
    assert len(profile.games) == 12
    assert [len(entry.game.moves) for entry in profile.games if entry.game.deal == game.deal] == [3]


def test_tutorials_go_on_with_a_released_profiles_lessons(profile):
    course = Tutorial(profile=profile)
    assert (course.lesson.name, course.step, course.results) == ("covered", 4, {3: True})
    assert set(course.done) == {"pairs", "puzzle-7-stock-medium", "deux"}
    shown = Tutorial("scarce", profile=profile)
    assert (shown.step, shown.results) == (3, {3: False})
    own = Tutorial(Lesson.load(DATA / "lesson-v2.toml"), profile=profile)
    assert set(own.results.values()) == {True}


def test_every_old_path_that_is_forwarded_still_imports():
    assert all(import_module(f"pyramid_widget.{old}").__file__ for old in MOVED)
