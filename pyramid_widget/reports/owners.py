"""Whose each handed-in file is: the name in the profile decides, and failing that the file's path.

To merge two players is worse than to list one twice, so a doubtful case is kept apart where it can be.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from .found_files import is_zip
from .submission import Submission

#: How Moodle begins the name of a pupil's folder, or of their file if it makes no folders.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_")
#: A file's name that says nothing of its owner: what the site once called every download, and its copies.
_GENERIC_STEM = re.compile(r"profile(\W|\d|copy|pyramid)*")
#: What a browser adds to the name of a second download. "-1" is left, as "pupil-1" is not "pupil-2".
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


class _Origin(NamedTuple):
    """What a file's path says of its owner."""

    name: str
    #: The folder that is this player's own, or None for a file that lies among those of others.
    folder: PurePosixPath | None
    #: What tells that folder from one of another player with the same name.
    folder_label: str = ""
    #: Whether a course platform made the folder, so that it is sure to be one player's.
    certain: bool = False


@dataclass(frozen=True)
class Owner:
    """A player and their files. `name` is `plain_name`, with more added if another player has that too."""

    name: str
    plain_name: str
    files: list[Submission]


def find_owners(files: Sequence[Submission], class_folders: Iterable[PurePosixPath]) -> list[Owner]:
    """Return the players in alphabetical order. `class_folders` are known not to be any one player's."""
    origins = _origins(files, {*class_folders, *_shared_folders(files)})
    names = _names(origins)
    namesakes: dict[str, list[Submission]] = {}
    for file in files:
        namesakes.setdefault(names[file].casefold(), []).append(file)

    owners: dict[str, Owner] = {}
    for same_name in namesakes.values():
        groups = _tell_apart(same_name, origins)
        for group in groups:
            plain_name = _best_spelling(group, names)
            name = plain_name
            if len(groups) > 1:
                name += f" ({origins[group[0]].folder_label or group[0].path})"
            while name in owners:
                name += "*"
            owners[name] = Owner(name, plain_name, group)
    return sorted(owners.values(), key=lambda owner: _alphabetical(owner.name))


def are_one_history(profiles: Sequence[Submission]) -> bool:
    """Return whether these files are all linked by work that they share, as copies of one profile are."""
    return len(_linked_groups(profiles, lambda file: file.work_ids)) <= 1


def _shared_folders(files: Sequence[Submission]) -> set[PurePosixPath]:
    """Return the folders that are seen to hold several players' files."""
    names_within: dict[PurePosixPath, set[str]] = {}
    for file in files:
        if file.player:
            for folder in file.path.parents:
                names_within.setdefault(folder, set()).add(file.player.casefold())
    shared = {folder for folder, names in names_within.items() if len(names) > 1}

    profiles_in: dict[PurePosixPath, list[Submission]] = {}
    for file in files:
        if not file.is_saved_game:
            profiles_in.setdefault(file.path.parent, []).append(file)
    around_everything = set.intersection(*(set(file.path.parents) for file in files)) if files else set()
    for folder, profiles in profiles_in.items():
        if _file_names_differ(profiles) and (
            folder in around_everything or not _could_be_one_players(profiles)
        ):
            shared.add(folder)

    # A folder around everything is the class's, unless all that there is are copies of one profile.
    if not are_one_history(files):
        shared |= around_everything
    return shared


def _could_be_one_players(profiles: list[Submission]) -> bool:
    """Return whether these are all unnamed profiles with some work, and none repeats another's."""
    if any(file.player or not file.work_ids for file in profiles):
        return False
    return not any(one.repeats_work_of(other) for one, other in combinations(profiles, 2))


def _file_names_differ(profiles: list[Submission]) -> bool:
    """Return whether the file names of some profiles suggest that they are several players'."""
    stems = {file: _stem_of_original(file.path) for file in profiles}
    if all(file.player or stem == "profile" for file, stem in stems.items()):
        return False  # no file depends on its name to say whose it is
    return len(set(stems.values())) > 1


def _stem_of_original(path: PurePosixPath) -> str:
    """Return a file's name in lower case, without its suffix or the marks of a copy."""
    stem = path.stem.casefold()
    return "profile" if _GENERIC_STEM.fullmatch(stem) else _COPY_NUMBER.sub("", stem)


def _origins(files: Sequence[Submission], shared: set[PurePosixPath]) -> dict[Submission, _Origin]:
    """Return what each file's path says. The parts that all paths have, such as "week2", say nothing."""
    parts = {file: _naming_parts(file.path, file.path.parent in shared) for file in files}
    in_all = set.intersection(*map(set, parts.values())) if files else set()
    origins = {}
    for file in files:
        telling = [part for part in parts[file] if part not in in_all] or parts[file][-1:]
        name = "/".join(telling)
        moodle = _moodle_origin(file.path)
        if moodle:
            origins[file] = moodle
        elif file.path.parent in shared:
            origins[file] = _Origin(name, None)
        else:
            origins[file] = _Origin(name, file.path.parent, folder_label=name)
    return origins


def _naming_parts(path: PurePosixPath, with_file: bool) -> list[str]:
    """Return the folders of a path, and perhaps its file's stem. "Ada.zip/Ada" gives just one "Ada"."""
    parts = [PurePosixPath(part).stem if is_zip(part) else part for part in path.parent.parts]
    if with_file:
        parts.append(path.stem)
    return list(dict.fromkeys(parts))


def _moodle_origin(path: PurePosixPath) -> _Origin | None:
    """Return the pupil that Moodle has named in a path, if it has."""
    for depth, part in enumerate(path.parts):
        found = _MOODLE.match(part)
        if found:
            folder = PurePosixPath(*path.parts[:depth], found[0])
            return _Origin(found["name"], folder, found["id"], certain=True)
    return None


def _names(origins: dict[Submission, _Origin]) -> dict[Submission, str]:
    """Return the name that each file goes under: its own, that of a profile beside it, or its path's."""
    named_in: dict[PurePosixPath | None, list[Submission]] = {}
    for file, origin in origins.items():
        if file.player and origin.folder:
            named_in.setdefault(origin.folder, []).append(file)

    names = {}
    for file, origin in origins.items():
        names[file] = file.player or origin.name
        for named in named_in.get(origin.folder, []):
            # An unrelated profile in the same folder may well be another player's.
            belongs = origin.certain or file.rows is None or file.shares_work_with(named)
            if belongs and not file.player:
                names[file] = named.player or origin.name
    return names


def _tell_apart(same_name: list[Submission], origins: dict[Submission, _Origin]) -> list[list[Submission]]:
    """Split the files of one name into players. They are one, unless they lie in several players' folders.

    Even then, copies of one named profile stay together.
    """
    folders = {origins[file].folder_label for file in same_name if origins[file].folder}
    if len(folders) <= 1:
        return [same_name]

    def keys_of(file: Submission) -> list[str]:
        folder = f"folder {origins[file].folder_label}"
        return [folder, *file.work_ids] if file.player else [folder]

    return _linked_groups(same_name, keys_of)


def _best_spelling(files: list[Submission], names: dict[Submission, str]) -> str:
    """Return one of the ways that a name is written: a typed one if any, and "Ada" before "ada" or "ADA"."""
    spellings = [file.player for file in files if file.player] or [names[file] for file in files]
    return max(spellings, key=str.istitle)


def _linked_groups(
    files: Sequence[Submission], keys_of: Callable[[Submission], Iterable[str]]
) -> list[list[Submission]]:
    """Return the files in groups, so that any two which have a key in common are in one group."""
    group_of = {file: [file] for file in files}
    first_with: dict[str, Submission] = {}
    for file in files:
        for key in keys_of(file):
            earlier_group = group_of[first_with.setdefault(key, file)]
            own_group = group_of[file]
            if earlier_group is not own_group:
                earlier_group += own_group
                for member in own_group:
                    group_of[member] = earlier_group
    return [group for file, group in group_of.items() if group[0] is file]


def _alphabetical(name: str) -> str:
    """Return a key for sorting by which Émile comes among the Es."""
    return normalize("NFD", name.casefold())
