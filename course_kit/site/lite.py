"""JupyterLite's own files, with the extensions that the course needs and no others."""

import json
import tarfile
from collections.abc import Iterator, Mapping
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path, PurePosixPath
from typing import Any

from course_kit import paths, shell
from course_kit.errors import CourseError
from course_kit.lab.settings import DISABLED, EXTENSIONS, OVERRIDES

CONFIG, _CONFIG_KEY = "jupyter-lite.json", "jupyter-config-data"
PAGE = "lab/index.html"
# The stock kernel's two workers, for a page with shared memory and for one without.
_STOCK = "extensions/@jupyterlite/pyodide-kernel-extension/static"
WORKERS = {
    "isolated": f"{_STOCK}/620.67ec1528e88e7bcc2ae0.js",
    "usual": f"{_STOCK}/352.cc74f63a8f779ace30b6.js",
}
_VERSIONS = {"jupyterlite-core": "0.6.4", "jupyterlite-pyodide-kernel": "0.6.1"}
_OTHER_APPS = ("consoles", "doc", "edit", "notebooks", "repl", "tree")
# The course registers the kernel itself, with its own start-up code.
_STOCK_KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def require_installed() -> None:
    try:
        is_ready = all(distribution(name).version == version for name, version in _VERSIONS.items())
    except PackageNotFoundError:
        is_ready = False
    if not is_ready:
        install = shell.pip("install", "-e", ".[site]")
        raise CourseError(f"A site needs JupyterLite. In the project's folder, run: {install}")


def files(options: Mapping[str, Any]) -> Iterator[tuple[str, bytes]]:
    """`options` join the page's configuration."""
    app = dict(_app())
    extensions = {_manifest(folder)["name"]: folder for folder in _extension_folders()}
    config = json.loads(app[CONFIG])
    config[_CONFIG_KEY] |= {
        "federated_extensions": [
            {"name": name, **_manifest(folder)["jupyterlab"]["_build"]} for name, folder in extensions.items()
        ],
        "disabledExtensions": [*DISABLED, _STOCK_KERNEL],
        "settingsOverrides": _known_overrides(json.loads(app["build/schemas/all.json"])),
        **options,
    }
    yield from (app | {CONFIG: json.dumps(config, indent=1).encode()}).items()
    schemas = [schema for name, folder in extensions.items() for schema in _schemas(name, folder)]
    yield "build/schemas/all_federated.json", json.dumps(schemas).encode()
    for name, folder in extensions.items():
        for path in paths.files_in(folder):
            if path.suffix not in (".map", ".whl"):
                yield f"extensions/{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _known_overrides(plugins: list[dict[str, Any]]) -> dict[str, Any]:
    """JupyterLite's JupyterLab may be older than the installed one, and does not start with an unknown setting."""
    known = {plugin["id"]: plugin["schema"].get("properties", {}) for plugin in plugins}
    return {
        id: {name: value for name, value in settings.items() if name in known.get(id, ())}
        for id, settings in OVERRIDES.items()
    }


def _app() -> Iterator[tuple[str, bytes]]:
    (packed,) = _files_of("jupyterlite-core", "jupyterlite-app-*.tgz")
    with tarfile.open(packed) as archive:
        for member in archive:
            path = PurePosixPath(member.name).relative_to("package")
            is_wanted = path.suffix != ".map" and path.parts[0] not in _OTHER_APPS
            if is_wanted and (file := archive.extractfile(member)):
                yield path.as_posix(), file.read()


def _extension_folders() -> list[Path]:
    manifests = [
        *_files_of("jupyterlite-pyodide-kernel", "labextensions/*/*/package.json"),
        *_files_of("jupyterlab-widgets", "labextensions/*/*/package.json"),
        *EXTENSIONS.glob("*/package.json"),
    ]
    return [path.parent for path in manifests]


def _files_of(project: str, pattern: str) -> list[Path]:
    return [Path(path.locate()) for path in distribution(project).files or () if path.match(pattern)]


def _manifest(folder: Path) -> Any:
    return json.loads((folder / "package.json").read_bytes())


def _schemas(name: str, folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob("schemas/**/*.json")):
        described = {"schema": json.loads(path.read_bytes()), "version": _manifest(folder)["version"]}
        yield {"id": f"{name}:{path.stem}", "raw": "{}", "settings": {}, **described}
