"""Python's end of a page: it holds a controller, and js/site/worker.ts holds it."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from ... import language
from ...controller.links.address import Address
from ...controller.snapshot import Answer, to_json
from ...engine.errors import PyramidError, quote
from ...language import _, ngettext, one_of
from ...profile.profile import Profile
from ...profile.rows import MAX_BYTES
from .visit import Arrival, open_visit


def speak(folder: str, code: str) -> None:
    """Use the one language whose messages the worker has put in a folder."""
    language.FOLDER = Path(folder)
    language.set_language(code)


def _check_language(address: Address, languages: Mapping[str, str]) -> None:
    """The page has chosen by it already, and passed over one that the site lacks."""
    tag = (address.text("lang") or "").lower().replace("_", "-")
    if tag and not {tag, tag.partition("-")[0]} & languages.keys():
        words = _(
            "This site has no language {code}. Choose {codes}.", code=quote(tag), codes=one_of(languages)
        )
        raise PyramidError(words)


class Bridge:
    """Texts are JSON, and js/site/messages.ts describes them.

    The profile is a file in memory, at `path`. The worker puts the stored one there, and stores it again.
    """

    upload_limit = MAX_BYTES

    def __init__(self, path: str, post: Callable[[str], object]) -> None:
        self._post, self._shown = post, 0
        #: Why the stored profile cannot be used. It must then be left as it is.
        self.refusal = ""
        try:
            self.profile = Profile(path)
        except PyramidError as error:
            self.refusal = str(error)
            Path(path).unlink()
            self.profile = Profile(path)

    def open(self, request: str, lessons: str) -> None:
        asked = json.loads(request)
        for name in asked["done"]:
            from ...lessons.progress import Progress  # only release 0.1 left any

            self.profile.keep_progress(name, Progress(finished=True))
        try:
            address = Address(asked["query"])
            _check_language(address, languages := asked["setup"]["languages"])
            profile = None if address.options().get("read_only") else self.profile
            arrival = Arrival(profile, asked["frame"], asked["memory"], asked["byLink"], asked["dealt"])
            self.visit = open_visit(address, arrival, json.loads(lessons))
        except PyramidError as error:
            return self._tell("refused", reason=str(error))
        self.visit.controller.languages = languages
        self.visit.controller.choose_language = lambda code: self._tell("language", code=code)
        self._show()
        return self._tell("note", note=address.note())

    def act(self, action: str) -> None:
        self._show(self.visit.controller.act(json.loads(action)))

    def catch_up(self, path: str) -> None:
        """Take in the file that another tab has stored."""
        try:
            self.profile.merge(path, resume=False)
        except PyramidError as error:
            self.refusal = str(error)
        self._show()

    def upload(self, path: str) -> None:
        known = {played.id for played in self.profile.games}
        try:
            count = self.profile.merge(path)
        except PyramidError as error:
            return self._tell("note", note=str(error))
        self.visit.take_up([played for played in self.profile.games if played.id not in known])
        self._show()
        words = ngettext(
            "{file} is now part of your profile: {count} new game.",
            "{file} is now part of your profile: {count} new games.",
            count,
            file=Path(path).name,
        )
        return self._tell("note", note=words)

    def describe(self) -> None:
        """Say what a download holds, so that nobody hands in an empty profile unawares."""
        games, lessons = len(self.profile.games), len(self.profile.progress)
        if games or lessons:
            words = _(
                "Downloaded. Games: {games}. Lessons and puzzles: {lessons}.", games=games, lessons=lessons
            )
        else:
            words = _("This profile is empty. If you played on another site's page, download it there.")
        self._tell("note", note=words)

    def _show(self, answer: Answer | None = None) -> None:
        visit, snapshot = self.visit, self.visit.controller.snapshot
        if snapshot.revision != self._shown:
            self._shown = snapshot.revision
            visit.keep()
            outlook = (found := visit.outlook()) and found._asdict()
            self._tell("table", snapshot=snapshot, link=visit.link(), memory=visit.memory(), outlook=outlook)
        if answer:
            self._tell("answer", answer=answer)

    def _tell(self, kind: str, **fields: object) -> None:
        self._post(to_json({"type": kind, **fields}))
