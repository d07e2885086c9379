"""The browser's side of a controller, or of a widget's comm: the messages that it would send and receive."""

import json

from pyramid_widget.controller.controller import Controller
from pyramid_widget.controller.snapshot import to_json


class FrontEnd:
    def __init__(self, widget):
        self.widget, self.answer = widget, None
        self.direct = isinstance(widget, Controller)
        if not self.direct:
            self.received = [widget.get_state()]
            self.state = json.loads(json.dumps(self.received[0]))
            widget.comm.send = self._receive

    def _receive(self, data, buffers=None):
        data = json.loads(json.dumps(data))
        self.received.append(data)
        if data["method"] == "update":
            self.state |= data["state"]
        elif data["method"] == "custom":
            self.answer = data["content"]

    @property
    def table(self):
        return json.loads(to_json(self.widget.snapshot) if self.direct else self.state["_table"])

    @property
    def panel(self):
        return self.table["panel"]

    def send(self, data):
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    def attempt(self, action, **fields):
        """Sends an action, and gives Python's refusal or None."""
        content = {"type": action, "view": "v", "id": 1, "game": self.table["game"]} | fields
        if self.direct:
            self.answer = vars(self.widget.act(content))
        else:
            self.send({"method": "custom", "content": content})
        return self.answer["error"] or None

    def act(self, action, **fields):
        assert self.attempt(action, **fields) is None, self.answer["error"]

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            if move in ("draw", "redeal"):
                self.act("stock")
            else:
                self.act("remove", cards=move.split("+"))

    def press(self, label):
        panels = filter(None, (self.table["ending"], self.panel, self.table["sheet"]))
        keys = {
            b["label"]: b["key"]
            for panel in panels
            for b in panel["buttons"] + panel["menu"] + panel["keypad"] + panel["playback"] + panel["footer"]
        }
        self.act("press", key=keys[label])

    def wait(self):
        """Keeps time for as long as the board asks."""
        while self.table["delay"] is not None:
            self.act("tick", revision=self.table["revision"])
