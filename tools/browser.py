"""Drive a real JupyterLab in Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
NO_CHROMIUM = "no chromium on PATH, and CHROMIUM is not set"
PATIENCE_SECONDS = 300
# MathJax shows an unknown command in red, and raises no error for it.
BROKEN_FORMULA = 'mjx-merror, mjx-mtext[style*="red"]'
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


@contextmanager
def chromium_page(width: int = 1280, height: int = 1000, density: int = 1) -> Iterator[Page]:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=density)
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield page


@dataclass(frozen=True)
class Server:
    port: int
    token: str

    def url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"


@contextmanager
def serving(*arguments: str | Path, commands: Path = Path(sys.executable).parent) -> Iterator[Server]:
    """Run an `hdstats` command that starts Jupyter, on a free port and with no user settings."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server(probe.getsockname()[1], secrets.token_hex(8))
    with TemporaryDirectory() as home, open(Path(home, "log"), "w") as log:
        # Every cell is drawn, not only those in view, so that all of them can be found.
        settings = Path(home, "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings")
        settings.parent.mkdir(parents=True)
        settings.write_text('{"windowingMode": "none"}')
        own = {"JUPYTER_TOKEN": server.token, "JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home}
        command = [
            commands / "hdstats",
            *arguments,
            "--no-browser",
            f"--port={server.port}",
        ]
        process = subprocess.Popen(command, env=os.environ | own, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not _listens(server.port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Jupyter did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.2)
            yield server
        finally:
            process.terminate()
            process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class Notebook:
    """A notebook open in JupyterLab, worked through its menus and keys as a student would."""

    def __init__(self, page: Page, server: Server, path: str) -> None:
        self.page = page
        page.goto(server.url(f"lab/tree/{path}") + "&reset")
        page.get_by_text("(ipykernel) | Idle").wait_for()
        page.keyboard.press("Control+b")
        self.cells = page.locator(".jp-Notebook .jp-Cell")

    def cell(self, text: str) -> Locator:
        """The first code cell whose source holds `text`."""
        source = self.page.locator(".jp-InputArea", has_text=text)
        return self.page.locator(".jp-CodeCell").filter(has=source).first

    def run(self, cell: Locator, new_source: str | None = None) -> None:
        self.edit(cell, new_source)
        self.page.keyboard.press("Control+Enter")

    def edit(self, cell: Locator, new_source: str | None = None) -> None:
        self._click(cell)
        if new_source is not None:
            self.page.keyboard.press("Control+a")
            self.page.keyboard.insert_text(new_source)

    def _click(self, cell: Locator) -> None:
        cell.locator(".cm-content").click()

    def menu(self, *items: str) -> None:
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(items[0], exact=True).click()
        for item in items[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def run_all(self) -> None:
        self.menu("Run", "Run All Cells")
        self.page.get_by_text("points checked here").or_(self.errors).first.wait_for(state="attached")

    @property
    def errors(self) -> Locator:
        """Tracebacks, warnings, and formulas that MathJax could not read."""
        return self.page.locator(f'[data-mime-type$="stderr"], [data-mime-type$="error"], {BROKEN_FORMULA}')
