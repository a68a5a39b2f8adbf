"""List the files of a folder or a zip, and of the zips inside it. Nothing is ever extracted to disk."""

import os
import re
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from io import BytesIO
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from course_kit.errors import CourseError
from course_kit.notebook.parse import Unreadable
from course_kit.seed import SEED_FILE

MB = 1_000_000
MAX_NOTEBOOK_BYTES = 100 * MB
# Files and unpacked bytes: of everything handed in, and of one zip inside it.
CLASS_LIMITS = 50_000, 10_000 * MB
INNER_LIMITS = 5_000, 500 * MB
MAX_INNER_ZIPS = 3

_CLUTTER = re.compile(r"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\._.*|\.(?!\.?$)[\w-]+")
_DAMAGE = BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, OSError, ValueError


@dataclass(frozen=True)
class File:
    # A zip on the way counts as a folder.
    parts: tuple[str, ...]
    size: int
    modified: tuple[int, ...]
    open: Callable[[], IO[bytes]]
    problem: str = ""

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self, limit: int = MAX_NOTEBOOK_BYTES) -> bytes:
        if self.size > limit:
            raise Unreadable(f"is larger than {limit // MB} MB, which is the limit")
        return self.start(self.size)

    def start(self, count: int) -> bytes:
        if self.problem:
            raise Unreadable(self.problem)
        try:
            with self.open() as stream:
                return stream.read(count)
        except _DAMAGE:
            raise Unreadable("cannot be opened: it is damaged or has a password") from None


def list_files(path: Path, leave_out: Path) -> list[File]:
    try:
        if path.is_dir():
            outer = _in_folder(path, leave_out.resolve())
        elif path.suffix.lower() == ".zip":
            archive = _opened(path)
            outer = _in_zip((), lambda: archive)
        else:
            outer = iter([_on_disk(path.resolve(), (tidy_name(path.name),))])
        files = list(_within(outer, CLASS_LIMITS))
        return list(_within((inner for file in files for inner in _unpacked(file)), CLASS_LIMITS))
    except Unreadable as error:
        raise CourseError(f"{path} {error}.") from None


def _within(files: Iterator[File], limits: tuple[int, int]) -> Iterator[File]:
    size = 0
    for count, file in enumerate(files, 1):
        size += file.size
        if count > limits[0]:
            raise Unreadable(f"holds over {limits[0]:,} files, which is the limit")
        if size > limits[1]:
            raise Unreadable(f"unpacks to over {limits[1] // MB:,} MB, which is the limit")
        yield file


def _unpacked(file: File) -> list[File]:
    """One student's bad zip is that student's problem alone."""
    if file.suffix != ".zip":
        return [file]
    try:
        return [inner for inner in _within(_nested(file, 1), INNER_LIMITS) if inner.suffix != ".zip"] or [
            replace(file, problem="is an empty zip")
        ]
    except Unreadable as error:
        return [replace(file, size=0, problem=str(error))]


def _nested(file: File, depth: int) -> Iterator[File]:
    if depth > MAX_INNER_ZIPS:
        raise Unreadable(f"holds zips nested over {MAX_INNER_ZIPS} deep, which is the limit")
    for inner in _in_zip(file.parts, partial(_inner_zip, file)):
        yield inner
        if inner.suffix == ".zip":
            yield from _nested(inner, depth + 1)


@lru_cache(maxsize=MAX_INNER_ZIPS)
def _inner_zip(file: File) -> ZipFile:
    return _opened(BytesIO(file.read(INNER_LIMITS[1])))


def _opened(source: Path | BytesIO) -> ZipFile:
    try:
        return ZipFile(source)
    except _DAMAGE:
        raise Unreadable("is not a complete zip file") from None


def _in_zip(prefix: tuple[str, ...], archive: Callable[[], ZipFile]) -> Iterator[File]:
    def open_member(place: int) -> IO[bytes]:
        return archive().open(archive().infolist()[place])

    for place, member in enumerate(archive().infolist()):
        name = member.filename
        # macOS writes names in UTF-8 without setting the flag that says so.
        if not member.flag_bits & 0x800:
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = tuple(tidy_name(part) for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
        if parts and not name.endswith(("/", "\\")) and not any(map(_CLUTTER.fullmatch, parts)):
            # Python unpacks the rarer methods with no bound on memory.
            usual = member.compress_type in (ZIP_STORED, ZIP_DEFLATED)
            problem = "" if usual else "is packed by an unusual method; zip it again"
            yield File(
                prefix + parts, member.file_size, member.date_time, partial(open_member, place), problem
            )


def _in_folder(top: Path, leave_out: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(
            name
            for name in folders
            if not _CLUTTER.fullmatch(name)
            and Path(folder, name).resolve() != leave_out
            # Any other course folder holds solutions, which would pass for a student's answers.
            and not Path(folder, name, SEED_FILE).exists()
        )
        links = [name for name in folders if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in sorted(names + links) if not _CLUTTER.fullmatch(name)):
            yield _on_disk(path, tuple(map(tidy_name, path.relative_to(top).parts)))


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    # A link could point at the solutions, or at a classmate's work.
    problem = "is a link or a device, not a file" * (path.is_symlink() or not path.is_file())
    facts = path.lstat()
    return File(parts, facts.st_size, time.gmtime(facts.st_mtime)[:6], lambda: path.open("rb"), problem)


def tidy_name(part: str) -> str:
    """Names reach terminals and spreadsheets, so control characters are left out."""
    return "".join(letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", part))
