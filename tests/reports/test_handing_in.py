"""Finding the profiles in what course platforms and pupils produce, and telling whose each is."""

import io
import os
import random
import struct
import zipfile

import pytest

from pyramid_widget import Game, Profile, PyramidError, gradebook, review_all
from pyramid_widget.cli import main
from pyramid_widget.reports import found_files
from tests.reports.pupils import ONE, TWO, answer, lesson_of, open_lesson

LESSON = lesson_of("Week 2", ONE, TWO)
OTHER_FILES = {
    "timestamp.txt": b"20270104",
    "work.ipynb": b'{"cells": []}',
    "week-2.toml": b'title = "Week 2"',
}


@pytest.fixture(scope="module")
def profile_of(tmp_path_factory):
    """It gives the bytes of a profile that has answered some exercises, perhaps after an `earlier` one."""

    def make(player=None, answered=(0,), earlier=b""):
        path = tmp_path_factory.mktemp("pupil") / "profile.pyramid"
        path.write_bytes(earlier)
        profile = Profile(path)
        if player:
            profile.player = player
        answer(open_lesson(path, LESSON), *answered)
        return profile.to_bytes()

    return make


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_folder(tmp_path, files):
    for name, content in files.items():
        file = tmp_path / "handed-in" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return tmp_path / "handed-in"


def as_zip(tmp_path, files):
    (tmp_path / "submissions.zip").write_bytes(zipped(files))
    return tmp_path / "submissions.zip"


def as_zip_in_a_folder(tmp_path, files):
    return as_folder(tmp_path, {"submissions.zip": zipped(files)})


def as_zipped_folder(tmp_path, files):
    return as_zip(tmp_path, {f"class/{name}": content for name, content in files.items()})


@pytest.fixture(params=[as_folder, as_zip, as_zip_in_a_folder, as_zipped_folder])
def hand_in(request, tmp_path):
    return lambda files: request.param(tmp_path, files)


def marks(book):
    return {row.player: row.right_first_time for row in book.rows}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


LAYOUTS = {
    "flat": lambda ada, ben: {"Ada.pyramid": ada, "Ben.pyramid": ben},
    "folders": lambda ada, ben: {"Ada/profile.pyramid": ada, "Ben/profile.pyramid": ben},
    "own zip": lambda ada, ben: {"Ada.zip": zipped({"profile.pyramid": ada}), "Ben.pyramid": ben},
    "own zipped folder": lambda ada, ben: {
        "Ada.zip": zipped({"Ada/profile.pyramid": ada}),
        "Ben.pyramid": ben,
    },
    "a week's folders": lambda ada, ben: {
        "week2/Ada/profile.pyramid": ada,
        "week2/Ben/profile.pyramid": ben,
        **{f"week2/{name}": content for name, content in OTHER_FILES.items()},
        **{f"week2/Ada/{name}": content for name, content in OTHER_FILES.items()},
    },
    "a week's files": lambda ada, ben: {"week2/Ada.pyramid": ada, "week2/Ben.pyramid": ben, **OTHER_FILES},
    "moodle": lambda ada, ben: {
        "Ada_101_assignsubmission_file_/profile.pyramid": ada,
        "Ada_101_assignsubmission_onlinetext_/onlinetext.html": b"<p>Here it is.</p>",
        "Ben_102_assignsubmission_file/work.zip": zipped({"Downloads/profile.pyramid": ben}),
    },
    "moodle without folders": lambda ada, ben: {
        "Ada_101_assignsubmission_file_profile.pyramid": ada,
        "Ben_102_assignsubmission_file_profile.pyramid": ben,
    },
    "a folder in each pupil's": lambda ada, ben: {
        "Week 2/Ada/Submission attachment(s)/profile.pyramid": ada,
        "Week 2/Ada/timestamp.txt": b"20270104",
        "Week 2/Ben/Submission attachment(s)/profile.pyramid": ben,
    },
    "from a Mac": lambda ada, ben: {
        "Ada/profile.pyramid": ada,
        "Ben/profile.pyramid": ben,
        "Ben/.DS_Store": b"\0",
        "__MACOSX/Ada/._profile.pyramid": b"\0\5\x16\7",
    },
    "renamed": lambda ada, ben: {"Ada.txt": ada, "Ben.PYRAMID": ben},
}


NAMES = {"unnamed": (None, None), "named": ("Ada Amsel", "Ben Bach"), "mixed": ("Ada Amsel", None)}


@pytest.fixture(scope="module", params=NAMES)
def two_pupils(request, profile_of):
    names = NAMES[request.param]
    return names, profile_of(names[0], [0, 1]), profile_of(names[1], [0])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_two_pupils_and_no_file_changes(tmp_path, hand_in, two_pupils, layout):
    names, ada, ben = two_pupils
    source = hand_in(LAYOUTS[layout](ada, ben))
    before = contents(tmp_path)
    book = gradebook(source)
    assert marks(book) == {names[0] or "Ada": 2, names[1] or "Ben": 1}
    assert review_all(source).players == book.players
    assert book.failures == {}
    assert [note for note in book.notes if "passed over" not in note] == []
    assert contents(tmp_path) == before


def test_other_files_are_passed_over_with_one_note(hand_in, profile_of):
    others = OTHER_FILES | {"Cy/essay.docx": zipped({"word/document.xml": "<w/>"}), "meta.json": b'{"id": 7}'}
    others |= {"settings.json": b"// mine\n{}", "empty.json": b""}
    others["Di.zip"] = zipped({})
    book = gradebook(hand_in({"Ada.pyramid": profile_of("Ada"), "Thumbs.db": b"x", **others}))
    [note] = book.notes
    assert note.startswith("8 files were passed over")
    assert all(name in note for name in others)
    assert (book.players, book.failures) == (["Ada"], {})


def test_a_named_file_that_is_handed_in_twice_is_one_pupil(hand_in, profile_of):
    first = profile_of("Ada Amsel", [0])
    files = {"profile.pyramid": first, "profile-1.pyramid": profile_of(None, [1], earlier=first)}
    book = gradebook(hand_in(files | {"profile-2.pyramid": profile_of("Ben")}))
    assert marks(book) == {"Ada Amsel": 2, "Ben": 1}
    [note] = book.notes
    assert "one player, Ada Amsel" in note
    assert "not copies" not in note


def test_files_with_no_name_and_no_folder_are_never_merged(hand_in, profile_of):
    book = gradebook(hand_in({"profile.pyramid": profile_of(), "profile (1).pyramid": profile_of()}))
    assert book.players == ["profile", "profile (1)"]


def test_a_name_that_is_typed_differently_is_one_pupil_but_not_in_silence(hand_in, profile_of):
    files = {
        "home.pyramid": profile_of(" chloe\u0301  ROY", [0]),
        "school.pyramid": profile_of("Chloé Roy", [1]),
    }
    book = gradebook(hand_in(files))
    assert marks(book) == {"Chloé Roy": 2}
    [note] = book.notes
    assert all(words in note for words in ("home.pyramid", "school.pyramid", "not copies of one profile"))
    assert "1 note" in repr(book)
    assert "not copies" in book._repr_html_()


def test_a_profile_under_two_names_is_two_pupils_with_a_note(hand_in, profile_of):
    ada = profile_of("Ada", [0])
    book = gradebook(hand_in({"a.pyramid": ada, "b.pyramid": profile_of("Ben", [1], earlier=ada)}))
    assert marks(book) == {"Ada": 1, "Ben": 2}
    assert book.notes[0].startswith("Ada and Ben have some of the same work.")


@pytest.mark.parametrize("name", ["Ada Amsel", None])
def test_two_pupils_with_one_name_are_told_apart_by_their_folders(hand_in, profile_of, name):
    files = {
        "Ada Amsel_101_assignsubmission_file_/profile.pyramid": profile_of(name, [0, 1]),
        "Ada Amsel_102_assignsubmission_file_/profile.pyramid": profile_of(name, [0]),
    }
    book = gradebook(hand_in(files))
    assert marks(book) == {"Ada Amsel (101)": 2, "Ada Amsel (102)": 1}
    assert "have the same name" in book.notes[0]


def test_namesakes_in_two_classes_are_two_but_a_profile_of_two_weeks_is_one(hand_in, profile_of):
    ben = profile_of("Ben", [0])
    files = {
        "7a/Ada/profile.pyramid": profile_of("Ada", [0]),
        "7b/Ada/profile.pyramid": profile_of("Ada", [0, 1]),
        "week1/Ben/profile.pyramid": ben,
        "week2/Ben/profile.pyramid": profile_of(None, [1], earlier=ben),
    }
    assert marks(gradebook(hand_in(files))) == {"Ada (7a/Ada)": 1, "Ada (7b/Ada)": 2, "Ben": 2}


def test_a_pupils_folder_may_hold_several_files(hand_in, profile_of):
    files = {
        "Ada/profile.pyramid": profile_of(None, [0]),
        "Ada/profile (1).pyramid": profile_of(None, [1]),
        "Ben/profile.pyramid": profile_of("Ben Bach"),
        "Ben/game.json": Game(3).to_json().encode("utf-16"),
        "Ben/game again.json": Game(3).to_json().encode(),
    }
    book = gradebook(hand_in(files))
    assert [(row.player, row.right_first_time, row.games) for row in book.rows] == [
        ("Ada", 2, 0),
        ("Ben Bach", 1, 1),
    ]
    assert len(book.notes) == 2


@pytest.mark.parametrize("beside", [{}, {"settings.json": b"// mine"}])
def test_unnamed_pupils_who_began_from_one_file_are_two(hand_in, profile_of, beside):
    starter = profile_of(None, [0])
    files = {"week2/Ada.pyramid": profile_of(None, [1], earlier=starter), "week2/Ben.pyramid": starter}
    book = gradebook(hand_in(files | beside))
    assert marks(book) == {"Ada": 2, "Ben": 1}
    assert "some of the same work" in book.notes[0]


@pytest.mark.parametrize(
    "names",
    ["7a/Ada 7a/Ben 7b/Cy 7b/Di", "week1/Ada week1/Ben week2/Ada week2/Ben", "Ada late/pupil-1 late/pupil-2"],
)
def test_unnamed_profiles_that_each_answer_one_exercise_are_not_merged(hand_in, profile_of, names):
    files = {f"{name}.pyramid": profile_of() for name in names.split()}
    assert gradebook(hand_in(files)).players == names.split()


def test_a_pupils_unnamed_files_of_any_name_add_up_with_a_note(hand_in, profile_of):
    monday = profile_of(None, [0])
    files = {
        "Ada/home.pyramid": profile_of(None, [0]),
        "Ada/school.pyramid": profile_of(None, [1]),
        "Ben/monday.pyramid": monday,
        "Ben/tuesday.pyramid": profile_of(None, [1], earlier=monday),
    }
    book = gradebook(hand_in(files))
    assert marks(book) == {"Ada": 2, "Ben": 2}
    assert ["not copies of one profile" in note for note in book.notes] == [True, False]


def test_a_damaged_file_is_not_charged_to_the_pupil_beside_it(hand_in, profile_of):
    files = {"late/Ada.pyramid": profile_of("Ada"), "late/Ben.pyramid": b"", "Cem.pyramid": profile_of()}
    unread = {row.player: row.unread_files for row in gradebook(hand_in(files)).rows}
    assert unread == {"Ada": 0, "Cem": 0, "late/Ben": 1}


def test_an_old_download_joins_the_named_copy_in_its_folder(hand_in, profile_of):
    old = profile_of(None, [0])
    files = {"Ada/profile.pyramid": old, "Ada/Ada Amsel.pyramid": profile_of("Ada Amsel", [1], earlier=old)}
    assert marks(gradebook(hand_in(files | {"Ben.pyramid": profile_of()}))) == {"Ada Amsel": 2, "Ben": 1}


def test_a_folder_with_several_names_is_no_pupil(hand_in, profile_of):
    files = {f"7a/{name}.pyramid": profile_of(name) for name in ("Ada", "Ben")}
    files |= {"7a/Cy.pyramid": profile_of(), "7a/Di.pyramid": profile_of()}
    files |= {"7b/Ed.pyramid": profile_of("Ed"), "7b/Flo.pyramid": profile_of()}
    assert gradebook(hand_in(files)).players == ["7a/Cy", "7a/Di", "7b/Flo", "Ada", "Ben", "Ed"]


def test_a_damaged_file_is_named_and_so_is_its_pupil(hand_in, profile_of):
    files = {
        "Ada.pyramid": profile_of("Ada Amsel")[:5000],
        "Ben/profile.pyramid": b"",
        "Cy.zip": zipped({"profile.pyramid": profile_of()})[:-30],
        "Di_104_assignsubmission_file_/profile.pyramid": b"homework",
        "Ed/profile.pyramid": b"homework",
        "Ed/new.pyramid": profile_of("Ed Elster"),
    }
    book = gradebook(hand_in(files))
    unread = {row.player: row.unread_files for row in book.rows}
    assert unread == {"Ada": 1, "Ben": 1, "Cy": 1, "Di": 1, "Ed Elster": 1}
    assert all(name in why for name, why in book.failures.items())
    assert marks(book)["Ed Elster"] == 1


def test_several_sources_with_one_file_name_are_not_merged(tmp_path, profile_of):
    folder = as_folder(tmp_path, {"Ada/profile.pyramid": profile_of(), "Ben/profile.pyramid": profile_of()})
    files = sorted(folder.rglob("*.pyramid"))
    for sources in (files, [file.parent for file in files], [Profile(file) for file in files]):
        assert gradebook(sources).players == ["Ada", "Ben"]


def test_a_zips_odd_paths_lose_nobody_and_write_nothing(tmp_path, profile_of):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in ("Ada\\profile.pyramid", "../Ben.pyramid", "./Cy.pyramid"):
            archive.writestr(name, profile_of())
        with pytest.warns(UserWarning, match="Duplicate"):
            archive.writestr("./Cy.pyramid", profile_of())
    source = as_folder(tmp_path, {"all.zip": data.getvalue()})
    before = contents(tmp_path)
    assert gradebook(source).players == ["Ada", "Ben", "Cy", "Cy (2)"]
    assert contents(tmp_path) == before


def with_password(data):
    """The zip, with its one file marked as encrypted."""
    at = data.index(b"PK\1\2") + 8
    return data[:at] + struct.pack("<H", 1) + data[at + 2 :]


def test_a_zip_that_cannot_be_unpacked_fails_alone(tmp_path, profile_of):
    deep = zipped({"profile.pyramid": profile_of()})
    for _ in range(found_files.MAX_ZIP_DEPTH):
        deep = zipped({"Cy.zip": deep})
    files = {
        "Ada.zip": with_password(zipped({"profile.pyramid": profile_of()})),
        "Ben.zip": zipped({"profile.pyramid": profile_of()}, zipfile.ZIP_BZIP2),
        "Cy.zip": deep,
        "Di.pyramid": profile_of(),
    }
    book = gradebook(as_folder(tmp_path, files))
    assert marks(book) == {"Ada": 0, "Ben": 0, "Cy": 0, "Di": 1}
    ada, ben, cy = book.failures.values()
    assert ("password" in ada, "unusual" in ben, "too many zips" in cy) == (True, True, True)


def test_no_damage_to_a_pupils_zip_stops_the_others(tmp_path, profile_of):
    good = zipped({"profile.pyramid": profile_of()})
    folder = as_folder(tmp_path, {"Ben.pyramid": profile_of()})
    chance = random.Random(1)
    headers = [*range(60), *range(len(good) - 90, len(good))]
    for _ in range(300):
        damaged = bytearray(good)
        for at in chance.sample(headers, 2):
            damaged[at] = chance.randrange(256)
        (folder / "Ada.zip").write_bytes(damaged)
        book = gradebook(folder)
        assert marks(book)["Ben"] == 1
        assert len(book.players) == 2 or "Ada.zip" in book.notes[0]


def test_the_classs_own_zip_must_be_sound(tmp_path):
    (tmp_path / "class.zip").write_bytes(b"PK, and no more")
    with pytest.raises(PyramidError, match=r"class\.zip cannot be unpacked"):
        gradebook(tmp_path / "class.zip")


def test_the_number_of_files_is_limited(tmp_path, monkeypatch, profile_of):
    monkeypatch.setattr(found_files, "MAX_FILES", 2)
    for pack in (as_folder, as_zip):
        with pytest.raises(PyramidError, match="too many files"):
            gradebook(pack(tmp_path, OTHER_FILES))
    files = {"Ada.zip": zipped(OTHER_FILES), "Ben.pyramid": profile_of()}
    assert "too many files" in gradebook(as_zip(tmp_path, files)).failures["submissions.zip/Ada.zip"]


def test_the_size_of_each_file_and_of_all_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(found_files, "MAX_COPY_BYTES", 1_000_000)
    monkeypatch.setattr(found_files, "MAX_UNPACKED_BYTES", 2_000_000)
    book = gradebook(as_zip(tmp_path, {"Ada.pyramid": bytes(1_000_001), "film.mp4": bytes(3_000_000)}))
    assert "the limit is 1 MB" in book.failures["submissions.zip/Ada.pyramid"]
    with pytest.raises(PyramidError, match="the limit is 2 MB"):
        gradebook(as_zip(tmp_path, {f"{name}.pyramid": bytes(900_000) for name in "abc"}))


def test_a_pipe_and_a_broken_link_are_named_and_not_read(tmp_path):
    os.mkfifo(tmp_path / "Ada.pyramid")
    (tmp_path / "Ben.pyramid").symlink_to(tmp_path / "nowhere")
    assert list(gradebook(tmp_path).failures) == ["Ada.pyramid", "Ben.pyramid"]


def test_the_command_takes_a_zip_and_writes_beside_it(tmp_path, profile_of, capsys):
    source = as_zip(tmp_path, LAYOUTS["moodle"](profile_of("Ada Amsel"), profile_of()))
    assert main(["report", str(source)]) == 0
    said = capsys.readouterr().out
    assert "submissions.html: 2 players" in said
    assert said.count("passed over") == 1
    assert ">Ada Amsel</td>" in (tmp_path / "submissions.html").read_text("utf-8")
