"""A widget on a plain page, wired to this process. It opens at once, so a test can visit many states."""

import json

from tests.browser.lab import Board
from tests.widget.front_end import FrontEnd

_MOUNT = """async ([script, state]) => {
    let listeners = [];
    const emit = (name, value) => listeners.filter(([n]) => n === name).forEach(([, hear]) => hear(value));
    window.deliver = (messages) => {
        for (const { method, state: changes, content } of messages) {
            if (method === "custom") emit("msg:custom", content);
            Object.assign(state, changes);
            for (const key in changes) emit(`change:${key}`);
        }
    };
    const model = {
        get: (name) => state[name],
        on: (name, hear) => listeners.push([name, hear]),
        off: (name, hear) => (listeners = listeners.filter(([n, h]) => n !== name || h !== hear)),
        set() {}, save_changes() {},
        send: (action) => toPython(action).then(deliver),
    };
    window.unmount?.();
    window.bundle ??= await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    window.unmount = bundle.default.render({ model, el: document.querySelector("#board") });
}"""


class PlainPage:
    def __init__(self, page, frame=None):
        self.page, self.front = page, None
        self._frame = frame or page.main_frame
        page.expose_function("toPython", self._act)

    def show(self, widget, scheme="light"):
        self._frame.evaluate("void window.unmount?.()")
        self._frame.set_content(
            f"<!doctype html><html lang=en style='color-scheme:{scheme}'>"
            f"<style>{widget._css}</style><body><div id=board>"
        )
        self.front = FrontEnd(widget)
        self.front.received.clear()
        self._frame.evaluate(_MOUNT, [widget._esm, json.loads(json.dumps(self.front.state))])
        return Board(self._frame.locator(".pw-root"))

    def flush(self):
        """Delivers what Python has changed by itself."""
        self._frame.evaluate("messages => deliver(messages)", self._take())

    def _act(self, action):
        self.front.send({"method": "custom", "content": action})
        return self._take()

    def _take(self):
        messages, self.front.received = self.front.received, []
        return messages
