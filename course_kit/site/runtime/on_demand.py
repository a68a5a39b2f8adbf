"""Fetch a package when it is first imported, and unpack and link only the parts that are.

Pyodide itself links every compiled module of a package as it installs it, which is most of a plain start.
"""

import ctypes
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from posixpath import dirname
from site import getsitepackages
from typing import Any
from zipfile import ZipFile

import pyodide_js

_INSTALLED = Path(getsitepackages()[0].replace("//", "/"))
_LIBRARIES = Path("/usr/lib")


class OnDemand:
    """An import finder. `packages` are entries of Pyodide's lock file, each with its `url`."""

    def __init__(self, packages: Mapping[str, Any], download: Callable[[str], bytes | None]) -> None:
        self._packages, self._download = packages, download
        self._providers = {
            module.replace("-", "_"): name for name, one in packages.items() for module in one["imports"]
        }
        self._opened: set[str] = set()
        # By Python package: the files still to unpack.
        self._packed: dict[str, tuple[ZipFile, list[str]]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in self._providers:
            self._open(self._providers[name])
        if name in self._packed:
            _unpack(*self._packed[name])
            del self._packed[name]
        # The student's folder is not searched, since each look there is a request to the page.
        return PathFinder.find_spec(name, [str(_INSTALLED)]) if name in self._providers else None

    def _open(self, name: str) -> None:
        if name in self._opened:
            return
        package = self._packages[name]
        for other in package["depends"]:
            if self._packages[other].get("package_type") == "shared_library":
                self._open(other)
        archive = self._archive(name)
        if package.get("package_type") == "shared_library":
            archive.extractall(_LIBRARIES)
            for library in archive.namelist():
                _link(library)
        else:
            parts = _by_package(archive.namelist())
            _unpack(archive, parts.pop("", []))
            for part, files in parts.items():
                # A namespace package is a folder and nothing more.
                (_INSTALLED / dirname(part)).mkdir(parents=True, exist_ok=True)
                self._packed[part.replace("/", ".")] = archive, files
        self._opened.add(name)

    def _archive(self, name: str) -> ZipFile:
        package = self._packages[name]
        data = self._download(package["url"])
        if data is None:
            raise OSError(f"{name} could not be fetched. Check your connection, then run this cell again.")
        if "sha256" in package and sha256(data).hexdigest() != package["sha256"]:
            raise OSError(f"{package['url']} is not the file that Pyodide's makers published.")
        return ZipFile(BytesIO(data))


def _by_package(names: list[str]) -> dict[str, list[str]]:
    """Each file goes with the nearest package around it."""
    packages = {dirname(name) for name in names if name.endswith("/__init__.py")}
    parts = defaultdict(list)
    for name in names:
        folder = dirname(name)
        while folder and folder not in packages:
            folder = dirname(folder)
        if not name.endswith("/"):
            parts[folder].append(name)
    return parts


def _unpack(archive: ZipFile, names: list[str]) -> None:
    folders = {_INSTALLED / dirname(name) for name in names}
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (_INSTALLED / name).write_bytes(archive.read(name))
    # Python remembers what each folder held.
    for folder in {*folders, *(folder.parent for folder in folders)}:
        sys.path_importer_cache.pop(str(folder), None)


def _link(library: str) -> None:
    """Compiled modules ask for it by its bare name, and the linker knows it by its path."""
    ctypes.CDLL(str(_LIBRARIES / library))
    linked = pyodide_js._module.LDSO.loadedLibsByName
    setattr(linked, library, getattr(linked, str(_LIBRARIES / library)))
