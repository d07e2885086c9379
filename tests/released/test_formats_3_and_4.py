"""Saved games and profiles in formats 3 and 4 keep all that was in them."""

import pickle
import shutil
from zipfile import ZipFile

import pytest

from pyramid_widget import Game, Profile, Pyramid, Tutorial, hint, review, review_all
from pyramid_widget.controller.board import Board
from pyramid_widget.engine.followed import unturned_cards
from tests.helpers import DATA
from tests.released.pinned import assert_same_game, read_json

FOLDERS = {version: DATA / f"format-{version}" for version in (3, 4)}
GAMES = {version: read_json(folder / "games.json") for version, folder in FOLDERS.items()}
UNTURNED = {"hidden-waste": 2, "waste-come-round": 2}


def assert_as_noted(game, version, kind):
    noted = GAMES[version][kind]
    assert_same_game(game, noted["game"])
    assert (game.challenge and game.challenge.text) == noted["challenge"]
    assert len(game.position.unknown) == noted["unknown"]
    assert [len(position.unseen) for position in game.positions] == noted["unseen"]
    assert len(unturned_cards(game.position)) == UNTURNED.get(kind, 0)


@pytest.mark.parametrize(("suffix", "read"), [("json", Game.from_json), ("pickle", pickle.loads)])
@pytest.mark.parametrize(
    ("version", "kind"), [(version, kind) for version in GAMES for kind in GAMES[version]]
)
def test_a_game_opens_and_is_saved_in_the_same_version(version, kind, suffix, read):
    with ZipFile(FOLDERS[version] / "games.zip") as files:
        game = read(files.read(f"{kind}.{suffix}"))
        assert game.to_json() == files.read(f"{kind}.json").decode()
    assert_as_noted(game, version, kind)
    assert hint(game).move in game.legal_moves
    assert len(review(game, budget=2000).winnable) == len(game.positions)


def copied(version, folder):
    return shutil.copy(FOLDERS[version] / "cleo.pyramid", folder)


@pytest.mark.parametrize("way", ["opened", "changed and opened again", "merged"])
@pytest.mark.parametrize("version", FOLDERS)
def test_a_profile_keeps_its_name_games_record_and_lessons(tmp_path, version, way):
    path = copied(version, tmp_path)
    if way == "changed and opened again":
        Pyramid(99, profile=Profile(path), place="elsewhere").one_tap = True
    profile = Profile(tmp_path / "new.pyramid" if way == "merged" else path)
    if way == "merged":
        assert (profile.merge(path), profile.merge(path)) == ({3: 4, 4: 5}[version], 0)

    assert profile.player == "Cleo Çelik"
    assert [played.result for played in profile.games][:3] == ["won", "lost", "lost"]
    medium, hard = profile.record["medium"].alone, profile.record["hard"].alone
    assert (medium.played, medium.won, medium.best_moves, hard.played, hard.won) == (1, 1, 51, 1, 0)
    assert Tutorial("pairs", profile=profile).results == {3: True}
    for kind in GAMES[version]:
        board = Pyramid(profile=profile, place=kind)
        assert_as_noted(board.game, version, kind)
        assert board.four_colour


@pytest.mark.slow
@pytest.mark.parametrize("version", FOLDERS)
def test_a_profiles_stored_reviews_still_give_its_mistake(tmp_path, version):
    practice = review_all(Profile(copied(version, tmp_path))).practice()
    assert ("4S+9C",) in [step.moves for step in practice.steps]


def test_cards_that_were_half_entered_are_there_again(tmp_path):
    board = Board(follow=True, profile=Profile(copied(4, tmp_path)), place="half typed")
    assert [place.card for place in board.snapshot.places if place.card] == ["QS", "9", "7"]
