"""A preview of a site, for this computer alone."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ...engine.errors import PyramidError, whole_number


class Handler(SimpleHTTPRequestHandler):
    cache_control = "no-cache"  # a rebuild shows at the next reload

    def guess_type(self, path: Any) -> str:
        # Python asks Windows, which often has these wrong.
        return "text/javascript" if str(path).endswith((".js", ".mjs")) else super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.cache_control)
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class Preview(ThreadingHTTPServer):
    """A web server for a folder. It takes its port at once, so that a busy one is found before the build.

    Port 0 is any free one.
    """

    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would share a busy port

    def __init__(self, folder: Path, port: int, handler: type[Handler] = Handler) -> None:
        address = ("127.0.0.1", whole_number(port, "The port", 0, 65535))
        try:
            super().__init__(address, partial(handler, directory=str(folder)))
        except OSError as error:
            raise PyramidError(
                f"Cannot use port {port}: {error.strerror}. Choose another with --port."
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a visitor left during a download
            super().handle_error(request, client_address)
