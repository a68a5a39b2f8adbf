"""The Python packages that a site carries itself: the hand-out, and what Pyodide lacks, as installed here."""

from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from course_kit import paths

# By the name that is imported. All are pure Python, or can do without their compiled parts.
_INSTALLED = {
    "charset_normalizer": "charset-normalizer",
    "comm": "comm",
    "ipywidgets": "ipywidgets",
    "jupyter_core": "jupyter-core",
    "lark": "lark",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "platformdirs": "platformdirs",
}
_OF_THE_KERNEL = ("ipykernel", "piplite", "pyodide_kernel")
_COMPILED = (".so", ".pyd")


def archives(handout: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """A zip for each name that can be imported."""
    library = {name: data for name, data in handout.items() if name.startswith("course_lib/")}
    if library:
        yield "course_lib", _zipped(library)
    yield "course_kit", _zipped({name: data for name, data in handout.items() if name not in library})
    for name, project in _INSTALLED.items():
        yield name, _zipped(dict(_installed(name, project)))
    for path in distribution("jupyterlite-pyodide-kernel").files or ():
        if path.suffix == ".whl" and (name := path.name.split("-")[0]) in _OF_THE_KERNEL:
            yield name, path.read_binary()


def _installed(name: str, project: str) -> Iterator[tuple[str, bytes]]:
    for path in distribution(project).files or ():
        if _is_code(path, name) or _is_notice(path):
            yield path.as_posix(), path.read_binary()


def _is_code(path: PurePosixPath, name: str) -> bool:
    is_spare = paths.is_leftover(path) or "tests" in path.parts or path.suffix in _COMPILED
    return path.parts[0] == name and not is_spare


def _is_notice(path: PurePosixPath) -> bool:
    """The version and the licence, and none of the records that tell of this machine."""
    is_wanted = path.name == "METADATA" or "licen" in path.as_posix().lower()
    return path.parts[0].endswith(".dist-info") and is_wanted


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that browsers fetch again only what has changed."""
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return data.getvalue()
