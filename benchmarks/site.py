"""From opening the Lasso on a site to its first verdict, beside a plain JupyterLite build of the same hand-out.

HDSTATS_PYODIDE=DIR python -m benchmarks.site

The plain build has the stock kernel, and the course in Pyodide's lock file, so that an import installs it.
"""

import json
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, BrowserContext

from benchmarks.timing import Row, report, wall_seconds
from course_kit import paths
from course_kit.site import pyodide
from tools.browser import PATIENCE_SECONDS, chromium
from tools.hosting import NO_PYODIDE, PYODIDE, SiteNotebook, hosting

_UNIT, _ROUNDS = "04_lasso", 3
_PATH = f"{_UNIT}/{_UNIT}.ipynb"
_COMMANDS = Path(sys.executable).parent
# The checks use a clock that the stock kernel lacks.
_ANSWER = """import time; time.thread_time = time.monotonic
def soft_threshold(z, t): return z - np.clip(z, -t, t)"""
_NEEDS = {
    "course_kit": ["course-lib", "ipywidgets", "matplotlib", "numpy", "pandas", "scipy"],
    "ipywidgets": ["comm", "ipython"],
    "course_lib": [],
    "comm": [],
}


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as work:
        yield _building(paths.units(), Path(work))
    with TemporaryDirectory() as work:
        yield _building([_UNIT], Path(work))
        with hosting(Path(work)) as address, chromium() as browser:
            rounds = [
                [_visits(browser, address + name) for name in ("ours/", "plain/")] for _ in range(_ROUNDS)
            ]
        for visit, mine, theirs in zip(("first", "later"), *np.median(rounds, axis=0).tolist(), strict=True):
            yield Row(f"First verdict, on a {visit} visit", mine[0], "plain JupyterLite", theirs[0], target=2)
            yield Row(f"A figure straight after, on a {visit} visit", mine[1], "plain JupyterLite", theirs[1])


def _building(units: Sequence[str], work: Path) -> Row:
    hdstats, ours = _COMMANDS / "hdstats", work / "ours"
    building = wall_seconds(hdstats, "site", *units, "--out", ours, "--pyodide", PYODIDE)
    theirs = wall_seconds(hdstats, "bundle", *units, "--out", work / "week.zip") + _plain(
        ours, work / "plain"
    )
    return Row(
        f"hdstats site, {len(units)} of the units", building, "bundle, then jupyter lite build", theirs
    )


def _plain(ours: Path, out: Path) -> float:
    """Gives the seconds that JupyterLite's own command takes."""
    source = out.with_name("source")
    shutil.copytree(ours / "files", source / "files")
    shutil.copytree(ours / "pyodide", source / "static/pyodide")
    extensions = [
        f"--LiteBuildConfig.federated_extensions={Path(path.locate()).parent.resolve()}"
        for project in ("jupyterlite-pyodide-kernel", "jupyterlab-widgets")
        for path in distribution(project).files or ()
        if path.match("labextensions/*/*/package.json")
    ]
    options = {"jupyter-config-data": {"exposeAppInBrowser": True}}
    (source / "jupyter-lite.json").write_text(json.dumps(options))
    command = _COMMANDS / "jupyter-lite", "build", "--ignore-sys-prefix", "--no-sourcemaps"
    seconds = wall_seconds(*command, f"--output-dir={out}", *extensions, cwd=source)

    folder = out / "static/pyodide"
    lock = json.loads((folder / pyodide.LOCK).read_bytes())
    for module, depends in _NEEDS.items():
        name, file = module.replace("_", "-"), Path(shutil.copy(ours / f"python/{module}.zip", folder))
        facts = {"name": name, "file_name": file.name, "sha256": sha256(file.read_bytes()).hexdigest()}
        lock["packages"][name] = lock["packages"]["six"] | facts | {"imports": [module], "depends": depends}
    (folder / pyodide.LOCK).write_text(json.dumps(lock))
    return seconds


def _visits(browser: Browser, site: str) -> list[tuple[float, float]]:
    with browser.new_context() as profile:
        return [_visit(profile, site) for _ in ("first", "later")]


def _visit(profile: BrowserContext, site: str) -> tuple[float, float]:
    """Seconds to a verdict and to a figure, for a student who reads nothing and runs cells as they show."""
    page = profile.new_page()
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    began = time.perf_counter()
    page.goto(f"{site}lab/index.html?path={_PATH}")
    notebook = SiteNotebook(page, _PATH)
    notebook.run(notebook.cell("checker("))
    notebook.run(notebook.cell("def soft_threshold"), _ANSWER)
    notebook.run(check := notebook.cell('check("soft_threshold")'))
    check.locator(".hdstats-card", has_text="Right").wait_for()
    verdict = time.perf_counter() - began
    notebook.run(demo := notebook.cell("explore.balls("))
    demo.locator(".noUi-handle").first.wait_for(state="attached")
    figure = time.perf_counter() - began
    # The student stays a moment, and leaves no verdict to be found by the next visit.
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.wait_for_timeout(5000)
    page.close()
    return verdict, figure


if __name__ == "__main__":
    report(rows()) if PYODIDE else print(f"Skipped: {NO_PYODIDE}.")
