"""Serve the marking page to this machine alone, and only to a browser that has the token."""

import json
import os
import secrets
import signal
import traceback
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from course_kit.errors import CourseError
from course_kit.files import write_secret
from course_kit.grading.marking.requests import Requests
from course_kit.grading.marking.templates import marking_page
from course_kit.hashing import digest
from course_kit.seed import course_seed

_LOOPBACK, _MOST_BYTES = "127.0.0.1", 50_000_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def serve(
    course: Path, confined: bool, browser: bool, port: int | None, tell: Callable[[str], object]
) -> None:
    """Run until interrupted.

    A folder keeps its port and its token, so that an open tab, and the marks that wait in it, find the server again.
    """
    token = os.environ.get("JUPYTER_TOKEN") or _token(course)
    port = 20_000 + int(digest(course_seed(course), "port"), 16) % 10_000 if port is None else port
    requests = Requests(course, confined)
    try:
        server = ThreadingHTTPServer((_LOOPBACK, port), partial(_Handler, requests, token))
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"Port {port} cannot be used: {error}. If the marking page is not already running, choose another with --port."
        ) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(requests), server, suppress(KeyboardInterrupt):
        address = f"http://{_LOOPBACK}:{server.server_port}/?token={quote(token)}"
        tell(f"The marking page is at {address}\nPress Ctrl-C to stop.")
        if browser:
            # Other users of this machine can read a browser's command line.
            forward = course / ".marking.html"
            write_secret(forward, f'<meta http-equiv="refresh" content="0;url={address}">')
            webbrowser.open(forward.as_uri())
        server.serve_forever()


def _token(course: Path) -> str:
    path = course / ".marking.token"
    if not path.exists() or not path.read_text():
        write_secret(path, secrets.token_hex(24))
    return path.read_text()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def __init__(self, requests: Requests, token: str, *arguments: Any) -> None:
        self._requests, self._token = requests, token
        super().__init__(*arguments)

    def do_GET(self) -> None:
        if self._admits(parse_qs(urlsplit(self.path).query).get("token", [""])[0]):
            self._send(HTTPStatus.OK, marking_page(), "text/html")

    def do_POST(self) -> None:
        if not self._admits(self.headers.get("Authorization", "").removeprefix("token ")):
            return
        try:
            if not 0 <= (size := int(self.headers.get("Content-Length", 0))) <= _MOST_BYTES:
                raise CourseError(f"That is over {_MOST_BYTES // 10**6} MB, which is the limit.")
            details = json.loads(self.rfile.read(size))
            reply = self._requests.answer(self.path.removeprefix("/"), details.pop("unit", ""), details)
        except (CourseError, OSError) as error:
            self._send(HTTPStatus.CONFLICT, str(error).encode(errors="replace"))
        except Exception as error:  # The page must hear of it, or it would wait for ever.
            traceback.print_exc()
            self._send(HTTPStatus.INTERNAL_SERVER_ERROR, f"The server failed: {error!a}".encode())
        else:
            if isinstance(reply, bytes):
                self._send(HTTPStatus.OK, reply, "application/octet-stream")
            else:
                self._send(HTTPStatus.OK, json.dumps(reply, default=vars).encode(), "application/json")

    def log_message(self, format: str, *arguments: Any) -> None:
        """Each line would show the token."""

    def _admits(self, token: str) -> bool:
        is_right = secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
        if not is_right:
            self._send(
                HTTPStatus.FORBIDDEN, b"Open the address that `hdstats formgrader` printed, with its token."
            )
        return is_right

    def _send(self, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> None:
        headers = _HEADERS | {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
