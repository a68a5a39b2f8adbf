"""Put a new book in place of the one in a folder, and touch nothing else."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from course_kit import TITLE
from course_kit.errors import CourseError
from course_kit.files import holds_files, remove

# Beside a unit's page.
EXPLORERS = "explorers"
_STYLE, _FRONT = "_static/book.css", "index.html"
_GENERATED = ("_images", "_modules", "_sources", "_static", ".buildinfo", "objects.inv", "searchindex.js")


def require_free_or_a_book(out: Path) -> None:
    if holds_files(out) and not _is_page(out / _FRONT):
        raise CourseError(f"{out} holds other files. Name an empty or new folder with --out.")


def replace_book(new: Path, out: Path) -> list[Path]:
    """Returns what was there and is no part of a book, which stays."""
    require_free_or_a_book(out)
    # By its front page the folder is known for a book, even if this is cut short.
    out.mkdir(parents=True, exist_ok=True)
    parts = list(_parts(out)) if _is_page(out / _FRONT) else []
    shutil.copyfile(new / _FRONT, out / _FRONT)
    for part in parts:
        remove(part)
        if part.parent != out and not any(part.parent.iterdir()):
            part.parent.rmdir()
    others = [path for path in sorted(out.glob("[!.]*")) if path.name != _FRONT]
    shutil.copytree(new, out, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return others


def _parts(book: Path) -> Iterator[Path]:
    """All but the front page. A unit's page comes last, since its folder is known by it."""
    yield from (book / name for name in _GENERATED)
    for path in book.iterdir():
        if _is_page(path) and path.name != _FRONT:
            yield path
        elif not path.is_symlink() and _is_page(page := path / f"{path.name}.html"):
            yield from (path / EXPLORERS, page)


def _is_page(path: Path) -> bool:
    if path.suffix != ".html" or not path.is_file():
        return False
    head = path.read_bytes().partition(b"</head>")[0]
    return _STYLE.encode() in head and f"{TITLE}</title>".encode() in head
