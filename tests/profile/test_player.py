import shutil

import pytest

from pyramid_widget import Profile, PyramidError
from pyramid_widget.profile.profile import take_in_copy
from tests.profile.playing import play


@pytest.fixture
def other(tmp_path):
    profile = Profile(tmp_path / "other.pyramid")
    play(profile, 4)
    return profile


def test_the_name_is_tidied_kept_in_the_file_and_can_be_taken_off(path, profile):
    assert profile.player is None
    profile.player = " S\u0327ule \n O'Neil <b> "
    assert Profile(path).player == "Şule O'Neil <b>"
    profile.player = None
    assert Profile(path).player is None


@pytest.mark.parametrize("name", [7, b"Ada", "", "  ", "x" * 101, "Ada\0", "\ud800"])
def test_what_is_no_name_is_refused(profile, name):
    with pytest.raises(PyramidError, match="name"):
        profile.player = name
    assert profile.player is None


def test_two_players_are_not_merged(path, profile, other):
    profile.player, other.player = "Ada", "Ben"
    before = path.read_bytes()
    with pytest.raises(PyramidError, match=r"other\.pyramid belongs to Ben, and this profile to Ada"):
        profile.merge(other)
    assert (path.read_bytes(), profile.games) == (before, [])


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"), [(None, "Ada", "Ada"), ("Ada", None, "Ada"), ("Ada", "ADA", "Ada")]
)
@pytest.mark.parametrize("mine_is_later", [False, True])
def test_a_merge_gives_a_name_but_never_changes_one(
    path, profile, other, mine, theirs, merged, mine_is_later
):
    if mine_is_later:
        other.player, profile.player = theirs, mine
    else:
        profile.player, other.player = mine, theirs
    assert (profile.merge(other), Profile(path).player) == (1, merged)


def test_a_name_changed_in_another_tab_stands(tmp_path, path, profile):
    profile.player = "Ada"
    copy = shutil.copy(path, tmp_path / "tab.pyramid")
    Profile(copy).player = "Ada Amsel"
    take_in_copy(profile, copy)
    assert profile.player == "Ada Amsel"


def test_a_forged_name_is_not_merged(profile, other):
    other.store.put("player", "", "x" * 1000)
    with pytest.raises(PyramidError, match="damaged"):
        profile.merge(other)
