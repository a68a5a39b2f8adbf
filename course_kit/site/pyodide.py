"""Where a site's Python comes from: Pyodide's makers, or a folder of theirs that is copied in."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from course_kit.errors import CourseError
from course_kit.files import read_json

VERSION = "0.27.7"
MAKERS_URL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
# What the course takes from Pyodide, with all that these depend on.
PACKAGES = ("ipython", "matplotlib", "micropip", "numpy", "pandas", "scipy")
_CORE = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)
_ADVICE = f"Unpack pyodide-{VERSION}.tar.bz2 from Pyodide's releases, and name the folder that holds {LOCK}."


def require_complete(folder: Path) -> None:
    lock = read_json(folder / LOCK)
    if not isinstance(lock, dict):
        raise CourseError(f"{folder} is not a Pyodide distribution. {_ADVICE}")
    if (version := lock.get("info", {}).get("version")) != VERSION:
        raise CourseError(f"{folder} holds Pyodide {version}, and the site needs {VERSION}. {_ADVICE}")
    needed = {file for name in PACKAGES for file in _files_of(name, lock["packages"])}
    if missing := sorted(name for name in (*_CORE, *needed) if not (folder / name).is_file()):
        raise CourseError(f"{folder} lacks {', '.join(missing)}. {_ADVICE}")


def files(folder: Path) -> Iterator[tuple[str, bytes]]:
    """With the packages that the course has no use for, since students may import what they like."""
    packages = [package["file_name"] for package in read_json(folder / LOCK)["packages"].values()]
    for path in sorted(folder.iterdir()):
        if path.name in (*_CORE, *packages) and not path.name.endswith("-tests.tar"):
            yield path.name, path.read_bytes()


def _files_of(name: str, packages: dict[str, Any]) -> Iterator[str]:
    package = packages[name.lower().replace("_", "-")]
    yield package["file_name"]
    for other in package["depends"]:
        yield from _files_of(other, packages)
