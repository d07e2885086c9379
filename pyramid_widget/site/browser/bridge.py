"""Python's end of a page: it holds a controller, and js/site/worker.ts holds it."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from ...controller.dealing import ShownDeal
from ...controller.links.address import Address
from ...controller.snapshot import to_json
from ...engine.errors import PyramidError, quote
from ...language import _, ngettext, one_of
from ...profile.profile import Profile, take_in_copy
from ...profile.rows import MAX_COPY_BYTES
from ...translations.codes import closest_code
from .visit import Arrival, Visit

#: What some system does not allow in a file's name.
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')
#: Systems allow 255 bytes, and a character can take four.
_MAX_FILE_NAME_LENGTH = 60


def open_visit(address: Address, arrival: Arrival, site_lessons: Mapping[str, str]) -> Visit:
    """Open what an address asks for, or go on with it. `site_lessons` are the texts of the site's own."""
    if address.kind == "board":
        from .board_visit import BoardVisit  # late: each kind of page starts sooner without the other

        return BoardVisit(address, arrival)
    from .lesson_visit import LessonVisit  # late, for the same reason

    return LessonVisit(address, arrival, site_lessons)


class Bridge:
    """What the worker calls. Requests, actions and reports are JSON, which js/site/messages.ts describes.

    The profile is a file in memory, at `path`. The worker puts the stored one there, and stores it again.
    """

    upload_limit = MAX_COPY_BYTES

    def __init__(self, path: str, post: Callable[[str], object]) -> None:
        self._post = post
        self._shown_revision = 0
        #: Why the stored profile cannot be used. It must then be left as it is.
        self.refusal = ""
        try:
            self.profile = Profile(path)
        except PyramidError as error:
            self.refusal = str(error)
            Path(path).unlink()
            self.profile = Profile(path)
        self.profile.store.is_shared = False  # other tabs' work comes only by `catch_up`

    @property
    def revision(self) -> int:
        """A number that grows whenever the profile's file changes."""
        return self.profile.store.revision

    @property
    def player(self) -> str:
        """The name in the profile, or none."""
        return self.profile.player or ""

    def open(self, request: str, site_lessons: str) -> None:
        """Open what the page's address asks for, or report why the address is refused."""
        fields = json.loads(request)
        languages = fields["setup"]["languages"]
        self._keep_finished(fields["finishedLessons"])
        try:
            address = Address(fields["query"])
            _check_language(address, languages)
            arrival = Arrival(
                profile=None if address.options().get("read_only") else self.profile,
                frame=fields["frame"],
                memory=fields["memory"],
                by_link=fields["byLink"],
                shown_deal=ShownDeal(*fields["shownDeal"]) if fields["shownDeal"] else None,
            )
            self.visit = open_visit(address, arrival, json.loads(site_lessons))
        except PyramidError as error:
            self._report("refused", reason=str(error))
            return
        self.visit.controller.languages = languages
        self.visit.controller.choose_language = lambda code: self._report("language", code=code)
        self._report_table()
        self._report("note", note=address.note())

    def act(self, action: str) -> None:
        """Carry out one of the board's actions, and report the table before the answer."""
        answer = self.visit.controller.act(json.loads(action))
        self._report_table()
        self._report("answer", answer=answer)

    def catch_up(self, path: str) -> None:
        """Merge the file that another tab has stored."""
        try:
            take_in_copy(self.profile, path)
        except PyramidError as error:
            self.refusal = str(error)
        self._report_table()

    def upload(self, path: str) -> None:
        """Merge a file that the visitor has chosen, and report what it brought."""
        ids_before = self._game_ids()
        player_before = self.player
        try:
            count = self.profile.merge(path)
        except PyramidError as error:
            self._report("note", note=str(error))
            return
        self.visit.show_uploaded(self._game_ids() - ids_before)
        self._report_table()
        note = ngettext(
            "{file} is now part of your profile: {count} new game.",
            "{file} is now part of your profile: {count} new games.",
            count,
            file=Path(path).name,
        )
        if self.player != player_before:
            note += " " + _("The name in your profile is now {name}.", name=self.player)
        self._report("note", note=note)

    def set_player(self, name: str) -> bool:
        """Put a name in the profile, or take it out if this one is blank. Return whether it was accepted."""
        try:
            if name.strip() != self.player:
                self.profile.player = name.strip() or None
        except PyramidError as error:
            self._report("name refused", reason=str(error))
            return False
        return True

    def download_name(self) -> str:
        """Return the name of the file that a download makes: the player's, if the profile has one."""
        stem = _NOT_IN_FILE_NAMES.sub("-", self.player)[:_MAX_FILE_NAME_LENGTH].strip(". ")
        return f"{stem or 'profile'}.pyramid"

    def describe_download(self) -> None:
        """Report what a download holds, so that nobody hands in an empty profile unawares."""
        games = len(self.profile.games)
        lessons = len(self.profile.progress)
        if games or lessons:
            note = _(
                "Downloaded. Games: {games}. Lessons and puzzles: {lessons}.", games=games, lessons=lessons
            )
        else:
            note = _("This profile is empty. If you played on another site's page, download it there.")
        self._report("note", note=note)

    def _game_ids(self) -> set[str]:
        return {played.stored.id for played in self.profile.games}

    def _keep_finished(self, lessons: list[str]) -> None:
        """Put into the profile the lessons that release 0.1 noted as finished."""
        for name in lessons:
            from ...profile.lesson_work import tick  # late: it loads the lessons, and few visitors need it

            tick(self.profile.store, name)

    def _report_table(self) -> None:
        """Report the table, if it has changed."""
        visit = self.visit
        snapshot = visit.controller.snapshot
        if snapshot.revision == self._shown_revision:
            return
        self._shown_revision = snapshot.revision
        visit.keep_bookmark()
        self._report(
            "table", snapshot=snapshot, link=visit.link(), memory=visit.memory(), cache=visit.cache_rule()
        )

    def _report(self, kind: str, **fields: object) -> None:
        self._post(to_json({"type": kind, **fields}))


def _check_language(address: Address, languages: Mapping[str, str]) -> None:
    """Raise if the address names a language that the site lacks. The page has passed over it in silence."""
    code = address.text("lang")
    if code and not closest_code(code, list(languages)):
        raise PyramidError(
            _("This site has no language {code}. Choose {codes}.", code=quote(code), codes=one_of(languages))
        )
