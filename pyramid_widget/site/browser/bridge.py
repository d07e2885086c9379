"""Runs a widget for a page that has no Jupyter: its comm leads to the page, through a web worker.

The widget is the very one that notebooks show. Only the kernel, IPython and the Jupyter app are left out.
"""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

from ...engine.errors import PyramidError
from .address import Address

Post = Callable[[str], object]


def do_without_ipython() -> None:
    """ipywidgets imports IPython for things that the board never uses. Doing without saves 0.8 s of 2.7."""
    for name in ("IPython", "IPython.display", "IPython.core", "IPython.core.interactiveshell"):
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(get_ipython=lambda: None, display=None, clear_output=None, InteractiveShell=None)


def connect(request: str, lessons: str, post: Post) -> Callable[[str], None] | None:
    """Open the page's widget, and give the function that takes its actions. All texts are JSON.

    js/site/messages.ts describes the request and what is posted.
    """
    from ...widget import Tutorial  # late, so that do_without_ipython can come first
    from .visit import open_visit

    def tell(kind: str, **fields: object) -> None:
        post(json.dumps({"type": kind, **fields}))

    shown: list[BaseComm] = []

    class PageComm(BaseComm):
        def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
            if self in shown and msg_type == "comm_msg":
                tell(data["method"], state=data.get("state"), content=data.get("content"))

    comm.create_comm = PageComm
    asked = json.loads(request)
    try:
        address = Address(asked["query"])
        visit = open_visit(address, json.loads(lessons), asked["memory"])
    except PyramidError as error:
        tell("refused", reason=str(error))
        return None
    widget = visit.widget
    course: list[str] = []
    if isinstance(widget, Tutorial):
        from ...lessons import names

        course = names()  # only these are ticked off in a menu
        widget.done = (*widget.done, *asked["done"])
    shown.append(widget.comm)

    def tell_place() -> None:
        done = [name for name in course if name in getattr(widget, "done", ())]
        tell("place", link=visit.link(), memory=visit.memory(), done=done)

    def act(action: str) -> None:
        widget.comm.handle_msg(
            {"content": {"data": {"method": "custom", "content": json.loads(action)}}, "buffers": []}
        )
        tell_place()

    # The page has the board's script and styles as files.
    state = widget.get_state([key for key in widget.keys if key not in ("_esm", "_css")])
    tell("open", state=state, note=address.note())
    tell_place()
    return act
