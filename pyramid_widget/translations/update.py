"""Bringing a language's files up to date with the package. This module needs Babel."""

from pathlib import Path

from babel.messages import Catalog

from ..engine.errors import PyramidError
from ..engine.files import write_text
from ..language import installed_files
from . import po_file
from .codes import code_of_file
from .mo_file import write_mo


def update_files(path: Path, english: Catalog) -> tuple[int, list[str]]:
    """Write a .po file and its .mo file. Return how many messages are left to translate, and the faults."""
    catalogue = _catalogue_to_update(path, english)
    po_file.update_catalogue(catalogue, english)
    installed = installed_files(".po").get(code_of_file(path))
    if installed and path.exists():  # a corrected copy gains what an upgrade has translated
        po_file.fill_gaps(catalogue, po_file.read_catalogue(installed))
    write_text(path, po_file.po_text(catalogue))
    write_mo(path.with_suffix(".mo"), po_file.compile_catalogue(catalogue))

    written = po_file.read_catalogue(path)  # its messages know the lines that they are on now
    left = len(written) - sum(po_file.is_translated(message) for message in written)
    return left, po_file.faults_in(written, path)


def _catalogue_to_update(path: Path, english: Catalog) -> Catalog:
    """Return the catalogue to update: the file's, or else the package's in that language, or else a new one.

    Raise if the update would overwrite another program's file, or a .mo file that has no .po file.
    """
    code = code_of_file(path)
    if path.exists():
        catalogue = po_file.read_catalogue(path)
        ours = sum(english.get(message.id, message.context) is not None for message in catalogue)
        if ours < len(catalogue) / 2:
            raise PyramidError(
                f"Most of the messages in {path} are not this package's, so it was left as it is. "
                "Work in another folder."
            )
        return catalogue
    if path.with_suffix(".mo").exists():
        raise PyramidError(
            f"There is no {path}, and a new one would replace the words in {path.with_suffix('.mo')}. "
            "Put the .po file that it was made from beside it, or work in another folder."
        )
    installed = installed_files(".po").get(code)
    return po_file.read_catalogue(installed) if installed else po_file.new_catalogue(code)
