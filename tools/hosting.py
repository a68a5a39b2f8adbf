"""Serve a site as a plain web host would, and work in it in Chromium."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Locator, Page, TimeoutError

from tools.browser import PATIENCE_SECONDS, Notebook

PYODIDE = Path(folder) if (folder := os.environ.get("HDSTATS_PYODIDE")) else None
NO_PYODIDE = "HDSTATS_PYODIDE does not name a Pyodide distribution"

_HAS_KERNEL = """path => {
  const panel = window.jupyterapp?.shell.currentWidget;
  return panel?.context?.path === path && panel.isRevealed && panel.context.isReady && panel.sessionContext.isReady;
}"""
_PLACE_OF = """text => {
  const { content } = jupyterapp.shell.currentWidget;
  const holdsIt = ({ model }) => model.type === "code" && model.sharedModel.getSource().includes(text);
  const place = content.widgets.findIndex(holdsIt);
  if (place < 0) throw new Error(`no cell holds ${text}`);
  return place;
}"""
# A request is turned down whenever another follows.
_SCROLL_TO = "place => jupyterapp.shell.currentWidget.content.scrollToItem(place, 'center').catch(() => {})"
_CLICK_SECONDS = 3
_RUN = """async sources => {
  const kernel = (window.testKernel ??= await jupyterapp.serviceManager.kernels.startNew({ name: "python3" }));
  const outputs = [];
  for (const code of sources) {
    const request = kernel.requestExecute({ code });
    request.onIOPub = ({ header: { msg_type: type }, content: { name, text, traceback, data } }) => {
      if (type === "stream") outputs.push({ code, kind: name, text });
      if (type === "error") outputs.push({ code, kind: type, text: traceback.join("\\n") });
      if (data?.["text/plain"]) outputs.push({ code, kind: "shown", text: data["text/plain"] });
    };
    await request.done;
  }
  return outputs;
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    """Gives the folder's address."""
    with _Host(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class SiteNotebook(Notebook):
    """One that is opening on a site. Only the cells in view are drawn, so each is scrolled to."""

    def __init__(self, page: Page, path: str) -> None:
        self.page = page
        self._places: dict[Locator, int] = {}
        page.wait_for_function(_HAS_KERNEL, arg=path, polling=50)

    def cell(self, text: str) -> Locator:
        place = self.page.evaluate(_PLACE_OF, text)
        self.page.evaluate(_SCROLL_TO, place)
        cell = self.page.locator(f'.jp-Notebook:visible .jp-CodeCell[data-windowed-list-index="{place}"]')
        self._places[cell] = place
        return cell

    def _click(self, cell: Locator) -> None:
        """While the cells above it are typeset, a cell may leave the view again."""
        for _ in range(PATIENCE_SECONDS // _CLICK_SECONDS):
            with suppress(TimeoutError):
                return cell.locator(".cm-content").click(timeout=1000 * _CLICK_SECONDS)
            self.page.evaluate(_SCROLL_TO, self._places[cell])
        raise AssertionError(f"cell {self._places[cell]} does not stay in view")


def run_in_a_kernel(page: Page, *sources: str) -> list[dict[str, str]]:
    """Each output's `code`, `kind` and `text`. The page keeps one kernel for this."""
    page.wait_for_function("window.jupyterapp?.serviceManager.kernelspecs.specs?.kernelspecs.python3")
    return page.evaluate(_RUN, sources)
