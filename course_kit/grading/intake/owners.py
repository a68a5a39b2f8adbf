"""Work out whose each file is, from the names that Moodle, Canvas, nbgrader or a person gave."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from course_kit.grading.intake.archive import File
from course_kit.notebook.parse import Unreadable

MOODLE, CANVAS = "moodle", "canvas"

# "Full Name_123_assignsubmission_file" is a folder, or the start of a file's name.
_MOODLE_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
# "lastfirst_LATE_123_456_file.ipynb", where 123 is the user and 456 the upload.
_CANVAS_NAME = re.compile(
    r"(?:(?!LATE_)(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
)
_WORK_SUFFIXES = {
    ".ipynb",
    ".zip",
    ".pdf",
    ".html",
    ".htm",
    ".py",
    ".doc",
    ".docx",
    ".rar",
    ".7z",
    ".gz",
    ".tar",
}
_SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,79}(?<!\.)")


@dataclass(frozen=True)
class Student:
    name: str
    lms: str = ""
    lms_id: str = ""

    @property
    def id(self) -> str:
        """Names folders and the gradebook's rows. formgrader puts it in pages unescaped, so it is kept plain."""
        if not self.lms and _SAFE_ID.fullmatch(self.name):
            return self.name
        suffix = self.lms_id or sha256(self.name.encode()).hexdigest()[:6]
        return "-".join([*re.findall("[a-z0-9]+", folded(self.name)[:60]), suffix])


def folded(text: str) -> str:
    """In lower case, with no accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def is_notebook(file: File) -> bool:
    if ".ipynb" in file.name.lower():
        return True
    with suppress(Unreadable):
        if file.suffix in ("", ".json", ".txt"):
            return bool(re.match(rb'\W*\{\s*"(cells|metadata|nbformat)"', file.start(200)))
    return False


def is_late(file: File) -> bool:
    return any(name["late"] for name in filter(None, map(_CANVAS_NAME.fullmatch, file.parts)))


def upload_number(file: File) -> int:
    """Canvas numbers uploads in the order in which they came."""
    names = filter(None, map(_CANVAS_NAME.fullmatch, file.parts))
    return next((int(name["upload"] or 0) for name in names), 0)


def by_owner(files: list[File], unit: str) -> tuple[dict[Student, list[File]], list[File]]:
    """Each student's files, and the files that are nobody's."""
    work = [file for file in files if len(file.parts) > 1 or _is_work(file)]
    # A plain name can look like one of Canvas's by chance, but not most of a class's.
    from_canvas = 2 * sum(any(map(_CANVAS_NAME.fullmatch, file.parts)) for file in work) > len(work)
    named = {file: _lms_student(file, from_canvas) for file in files}
    depth = _wrapping([file for file in work if not named[file]], unit)
    owned, strays = defaultdict(list), []
    for file in files:
        if student := named[file] or _plain_student(file, depth):
            owned[student].append(file)
        else:
            strays.append(file)
    return owned, strays


def _lms_student(file: File, from_canvas: bool) -> Student | None:
    for part in file.parts:
        if name := _MOODLE_NAME.match(part):
            return Student(name["name"].strip(), MOODLE, name["id"])
        if from_canvas and (name := _CANVAS_NAME.fullmatch(part)):
            return Student(name["name"] or name["id"], CANVAS, name["id"])
    return None


def _plain_student(file: File, depth: int) -> Student | None:
    if len(file.parts) > depth + 1:
        return Student(re.sub(r"(?i)\.zip$", "", file.parts[depth]))
    if not _is_work(file):
        return None
    return Student(re.sub(r"(?i)(?<=.)(\.ipynb.*|\.\w+)$", "", file.name))


def _wrapping(files: list[File], unit: str) -> int:
    """How many folders wrap the whole class. One that holds just the unit's own notebook is a student's."""
    units_own = re.compile(rf"({re.escape(unit)}/)?{re.escape(unit)}( ?\(\d+\)|-(Copy)?\d+| copy)?\.\w+")
    paths = [file.parts for file in files if _is_work(file)] or [file.parts for file in files]
    depth = 0
    while len({path[: depth + 1] for path in paths}) == 1 and all(len(path) > depth + 1 for path in paths):
        if any(units_own.fullmatch("/".join(path[depth + 1 :])) for path in paths) and not any(
            path[-1].endswith(".ipynb") and not path[-1].startswith(unit) for path in paths
        ):
            break
        depth += 1
    return depth


def _is_work(file: File) -> bool:
    return file.suffix in _WORK_SUFFIXES or is_notebook(file)
