"""Make JupyterLite's kernel behave as the usual one does, where the course relies on it."""

import logging
import sys
import time
from typing import Any

# Past these, what a request prints is sent in batches, and then dropped.
_FREE_WRITES, _MOST_CHARACTERS = 200, 200_000
_BATCH_SECONDS = 0.25


def adapt(shell: Any) -> None:
    shell.Completer.use_jedi = False
    # That cache is built at every start, and the notice would look like an error under the first figure.
    logging.getLogger("matplotlib.font_manager").addFilter(lambda note: "font cache" not in note.getMessage())
    run_cell, show_traceback = shell.run_cell, shell._showtraceback

    def run_as_asked(code: str, store_history: bool = False, **options: Any) -> Any:
        request = shell.kernel.get_parent()["content"]
        options.setdefault("silent", request.get("silent", False))
        return run_cell(code, store_history and request.get("store_history", True), **options)

    def show_by_name(kind: type, error: BaseException, lines: list[str]) -> None:
        show_traceback(kind.__name__, error, lines)

    shell.run_cell, shell._showtraceback = run_as_asked, show_by_name
    for name in "stdout", "stderr":
        stream = _Throttled(getattr(sys, name))
        setattr(sys, name, stream)
        shell.events.register("post_execute", stream.end)


class _Throttled:
    """An endless loop that prints would otherwise freeze the page, with its stop button."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._held: list[str] = []
        self._writes, self._characters, self._sent_at = 0, 0, 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if self._characters <= _MOST_CHARACTERS:
            self._writes, self._characters = self._writes + 1, self._characters + len(text)
            is_last = self._characters > _MOST_CHARACTERS
            self._held.append(f"{text}\n[The rest of this output is left out.]\n" if is_last else text)
            if is_last or self._writes <= _FREE_WRITES or time.monotonic() > self._sent_at + _BATCH_SECONDS:
                self._send()
        return len(text)

    def end(self) -> None:
        self._send()
        self._writes = self._characters = 0

    def _send(self) -> None:
        text, self._held, self._sent_at = "".join(self._held), [], time.monotonic()
        if text:
            self._stream.write(text)
