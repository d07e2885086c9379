"""Runs a widget for a page that has no Jupyter: its comm leads to the page, through a web worker.

The widget is the very one that notebooks show. Only the kernel, IPython and the Jupyter app are left out.
"""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

from ...engine.errors import PyramidError, counted
from ...profile.profile import Profile
from ...profile.rows import MAX_BYTES
from .address import Address
from .visit import Arrival, Visit

Post = Callable[[str], object]


def do_without_ipython() -> None:
    """ipywidgets imports IPython for things that the board never uses. Doing without saves 0.8 s of 2.7."""
    for name in ("IPython", "IPython.display", "IPython.core", "IPython.core.interactiveshell"):
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(get_ipython=lambda: None, display=None, clear_output=None, InteractiveShell=None)


def open_visit(address: Address, arrival: Arrival, lessons: Mapping[str, str]) -> Visit:
    """Open what the address asks for, or go on with it. `lessons` are the site's own files."""
    # Late, so that do_without_ipython can come first, and a board starts without the lessons.
    if address.kind == "board":
        from .board_visit import BoardVisit

        return BoardVisit(address, arrival)
    from .lesson_visit import LessonVisit

    return LessonVisit(address, arrival, lessons)


class Bridge:
    """Python's end of a page. Texts are JSON, and js/site/messages.ts describes them.

    The profile is a file in memory, at `path`. The worker puts the stored one there, and stores it again.
    """

    upload_limit = MAX_BYTES

    def __init__(self, path: str, post: Post) -> None:
        self._post = post
        #: Why the stored profile cannot be used. It must then be left as it is.
        self.refusal = ""
        try:
            self.profile = Profile(path)
        except PyramidError as error:
            self.refusal = str(error)
            Path(path).unlink()
            self.profile = Profile(path)

    def open(self, request: str, lessons: str) -> None:
        asked, shown, tell = json.loads(request), list[BaseComm](), self._tell

        class PageComm(BaseComm):
            def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
                if self in shown and msg_type == "comm_msg":
                    tell(data["method"], state=data.get("state"), content=data.get("content"))

        comm.create_comm = PageComm
        self._count_as_finished(asked["done"])
        try:
            address = Address(asked["query"])
            profile = None if address.switches().get("read_only") else self.profile
            arrival = Arrival(profile, asked["frame"], asked["memory"], asked["byLink"])
            self._visit = open_visit(address, arrival, json.loads(lessons))
        except PyramidError as error:
            return tell("refused", reason=str(error))
        widget = self._visit.widget
        shown.append(widget.comm)
        # The page has the board's script and styles as files.
        state = widget.get_state([key for key in widget.keys if key not in ("_esm", "_css")])
        tell("open", state=state, note=address.note())
        return self._tell_position()

    def act(self, action: str) -> None:
        message = {"content": {"data": {"method": "custom", "content": json.loads(action)}}, "buffers": []}
        self._visit.widget.comm.handle_msg(message)
        self._tell_position()

    def catch_up(self, path: str) -> None:
        """Take in the file that another tab has stored."""
        try:
            self._merge(path, resume=False)
        except PyramidError as error:
            self.refusal = str(error)

    def upload(self, path: str) -> None:
        try:
            words = (
                f"{Path(path).name} is now part of your profile: {counted(self._merge(path), 'new game')}."
            )
        except PyramidError as error:
            words = str(error)
        self._tell("note", note=words)

    def _merge(self, path: str, *, resume: bool = True) -> int:
        count, widget = self.profile.merge(path, resume=resume), self._visit.widget
        if widget.has_trait("done"):
            finished = [name for name, progress in self.profile.progress.items() if progress.finished]
            widget.done = (*widget.done, *finished)
        return count

    def _count_as_finished(self, names: Iterable[str]) -> None:
        for name in names:
            from ...lessons.progress import Progress

            if not (progress := self.profile.progress.get(name, Progress())).finished:
                self.profile.keep_progress(name, progress._replace(finished=True))

    def _tell_position(self) -> None:
        visit = self._visit
        visit.keep()
        self._tell(
            "position", link=visit.link(), memory=visit.memory(), done=getattr(visit.widget, "done", ())
        )

    def _tell(self, kind: str, **fields: object) -> None:
        self._post(json.dumps({"type": kind, **fields}))
