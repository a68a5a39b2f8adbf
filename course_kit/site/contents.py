"""What a site holds: JupyterLite, the notebooks, and the Python that runs them."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any

from course_kit import TITLE, cells
from course_kit.handout.archive import handout_files
from course_kit.hashing import digest
from course_kit.lab.settings import page_options
from course_kit.notebook import code
from course_kit.site import folder, lite, packages, pyodide

_RUNTIME = Path(__file__).with_name("runtime")
_PLUGINS = ("site_kernel", "site_keys", "site_work")
_NEVER = "2000-01-01T00:00:00Z"


def write_site(units: Sequence[str], out: Path, practice: bool, exam: bool, local: Path | None) -> None:
    """`local` is a Pyodide distribution to copy in."""
    lite.require_installed()
    folder.require_usable(out)
    if local:
        pyodide.require_complete(local)
    handout = handout_files(units, practice, exam)
    copied = ((f"pyodide/{name}", data) for name, data in pyodide.files(local)) if local else ()
    source = "pyodide/" if local else pyodide.MAKERS_URL
    folder.replace(out, chain(_files(sorted(set(units)), handout, exam, source), copied))


def _files(
    units: Sequence[str], handout: Mapping[str, bytes], exam: bool, source: str
) -> Iterator[tuple[str, bytes]]:
    notebooks = {unit: handout[f"notebooks/{unit}/{unit}.ipynb"] for unit in units}
    archives = dict(packages.archives(handout))
    start = _worker(archives, source)
    site = {
        "plugins": _PLUGINS,
        "start": (address := _address("python/start.js", start)),
        "notebooks": [_described(unit, _place(unit, exam), data) for unit, data in notebooks.items()],
        "unsavedDate": _NEVER,
    }
    named = {"appName": TITLE, "defaultKernelName": "python3", "exposeAppInBrowser": True}
    app = dict(lite.files({**page_options(), **named, "hdstatsSite": site}))
    script = f"const START = {json.dumps(address)};\n{(_RUNTIME / 'head.js').read_text(encoding='utf-8')}"
    head = f"<title>{TITLE}</title>\n<script>{{\n{script}}}</script>"
    app[lite.PAGE] = app[lite.PAGE].replace(b"<title>JupyterLite</title>", head.encode())
    yield from app.items()
    yield "python/start.js", start
    yield from ((f"python/{name}.zip", data) for name, data in archives.items())
    yield from _served({_place(unit, exam): data for unit, data in notebooks.items()})
    # GitHub Pages would otherwise leave out some files.
    yield ".nojekyll", b""


def _worker(archives: Mapping[str, bytes], source: str) -> bytes:
    site = {
        "pyodide": source,
        "fromPyodide": pyodide.PACKAGES,
        "archives": {name: _address(f"python/{name}.zip", data) for name, data in archives.items()},
        "workers": lite.WORKERS,
        # As text, since some hosts would run a .py file, or refuse it.
        "modules": {path.stem: path.read_text(encoding="utf-8") for path in sorted(_RUNTIME.glob("*.py"))},
    }
    return f"const SITE = {json.dumps(site)};\n".encode() + (_RUNTIME / "start.js").read_bytes()


def _place(unit: str, exam: bool) -> str:
    """Work is stored by path, so an exam never shares one with the same unit for practice."""
    name = f"{unit}-exam" if exam else unit
    return f"{name}/{name}.ipynb"


def _address(path: str, data: bytes) -> str:
    """One that changes with the content, so that no browser keeps last week's."""
    return f"{path}?{digest(data)[:12]}"


def _described(unit: str, path: str, data: bytes) -> dict[str, Any]:
    notebook = json.loads(data)
    set_up = next((cells.text(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"), "")
    imports = [one for one in code.read(set_up).statements if isinstance(one, ast.Import | ast.ImportFrom)]
    return {
        "unit": unit,
        "path": path,
        "stamp": notebook["metadata"][cells.STAMP],
        "imports": "\n".join(map(ast.unparse, imports)),
    }


def _served(notebooks: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """JupyterLite shows each of these until the student has saved a copy, and never after."""
    folders = {path: PurePosixPath(path).parent.name for path in notebooks}
    yield "api/contents/all.json", _listing([_entry(name, "directory", 0) for name in folders.values()])
    for path, data in notebooks.items():
        yield f"api/contents/{folders[path]}/all.json", _listing([_entry(path, "notebook", len(data))])
        yield f"files/{path}", data


def _listing(entries: list[dict[str, Any]]) -> bytes:
    return json.dumps({"content": entries}).encode()


def _entry(path: str, kind: str, size: int) -> dict[str, Any]:
    unread = dict.fromkeys(("content", "format", "mimetype"))
    dates = {"created": _NEVER, "last_modified": _NEVER}
    named = {"name": PurePosixPath(path).name, "path": path}
    return {**named, "type": kind, "size": size, "writable": True, **dates, **unread}
