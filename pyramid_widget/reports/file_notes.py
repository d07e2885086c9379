"""What a teacher should know of how the class's files were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..drawing.markup import html_table, paragraph
from ..engine.errors import counted
from ..language import _, all_of, ngettext
from .owners import Owner, are_one_history
from .subheading import subheading

#: The note on the files that were passed over names no more than these.
_MOST_NAMED = 40


@dataclass(frozen=True)
class FileNotes:
    """Who owns which files, which files were passed over, and why each of `failures` could not be read."""

    owners: Sequence[Owner] = ()
    passed_over: Sequence[str] = ()
    failures: dict[str, str] = field(default_factory=dict)

    def sentences(self) -> list[str]:
        """Return a note on each thing that was assumed, in the reader's language."""
        notes = [_several_files_note(owner) for owner in self.owners if len(owner.files) > 1]
        notes += _namesake_notes(self.owners)
        notes += _shared_work_notes(self.owners)
        if self.passed_over:
            notes.append(_passed_over_note(self.passed_over))
        return notes

    def repr_ending(self) -> str:
        """Return what a report's repr must add, so that no note or failure goes unseen."""
        ending = ""
        notes = self.sentences()
        if notes:
            ending += f"; {counted(len(notes), 'note')} in .notes"
        if self.failures:
            ending += f"; not read: {', '.join(list(self.failures)[:3])}"
        if len(self.failures) > 3:
            ending += ", ..."
        return ending

    def html(self) -> str:
        """Return the notes, and a table of the files that could not be read."""
        html = "".join(paragraph(note) for note in self.sentences())
        if self.failures:
            count = len(self.failures)
            html += subheading(
                ngettext("{count} file could not be read", "{count} files could not be read", count)
            )
            html += html_table((_("File"), _("Why")), self.failures.items())
        return html


def _several_files_note(owner: Owner) -> str:
    files = all_of(sorted(str(file.path) for file in owner.files))
    note = _("These files were taken as one player, {player}: {files}.", player=owner.name, files=files)
    if are_one_history([file for file in owner.files if file.rows is not None]):
        return note
    doubt = _("They are not copies of one profile. If they are not one player's, give each its own folder.")
    return f"{note} {doubt}"


def _namesake_notes(owners: Sequence[Owner]) -> list[str]:
    """Return a note for each name that several players have."""
    by_name: dict[str, list[str]] = {}
    for owner in owners:
        by_name.setdefault(owner.plain_name.casefold(), []).append(owner.name)
    notes = []
    for players in by_name.values():
        if len(players) > 1:
            notes.append(
                _(
                    "{players} have the same name, but their files are in different folders, so they are "
                    "listed apart. If they are one player, put the files in one folder.",
                    players=all_of(players),
                )
            )
    return notes


def _shared_work_notes(owners: Sequence[Owner]) -> list[str]:
    """Return a note for each set of players who have one and the same game or answer."""
    players_with: dict[str, set[str]] = {}
    for owner in owners:
        for file in owner.files:
            for work_id in file.work_ids:
                players_with.setdefault(work_id, set()).add(owner.name)
    sharing = {tuple(sorted(players)) for players in players_with.values() if len(players) > 1}
    notes = []
    for players in sorted(sharing):
        notes.append(
            _(
                "{players} have some of the same work. "
                "They may be one player, or have shared a device or a file.",
                players=all_of(players),
            )
        )
    return notes


def _passed_over_note(files: Sequence[str]) -> str:
    named = list(files[:_MOST_NAMED])
    if len(files) > _MOST_NAMED:
        named.append("…")
    return ngettext(
        "{count} file was passed over, as it is neither a profile nor a saved game: {files}",
        "{count} files were passed over, as they are neither profiles nor saved games: {files}",
        len(files),
        files=", ".join(named),
    )
