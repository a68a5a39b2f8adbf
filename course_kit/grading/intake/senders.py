"""Read who sent a file from the name that Moodle or Canvas gave it."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from course_kit.grading.intake.archive import File

MOODLE, CANVAS, FILE = "moodle", "canvas", "file"
ANONYMOUS = "anon_"
DEFAULT_TEAM = "0"
# In the key of a file whose name is nobody's, before a digest of its content. No file's name can hold it.
NAMELESS = "\t"

# A folder, or the start of a file's name. Only the default team has no number.
_MOODLE_NAME = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_")
# What follows the name in "lastfirst_LATE_123_456_file.ipynb", where 123 is the user and 456 the upload.
_CANVAS_IDS = re.compile(
    rf"(?=(?:^|_)(?P<late>LATE_)?(?P<id>{ANONYMOUS}[A-Za-z0-9]+|[1-9][0-9]*)_"
    r"(?:(?P<upload>[1-9][0-9]{0,18})_.|(?:text|link)\.html$))"
)
_DATE = re.compile(
    r"(?<!\d)(20\d\d_[01]?\d(_[0-3]?\d)?|[0-3]?\d_[0-3]?\d_20\d\d|20\d\d[01]\d[0-3]\d_[0-2]\d[0-5]\d([0-5]\d)?)(?!\d)"
)


@dataclass(frozen=True)
class Sender:
    """Whom a download names. That is not yet a person: it may be a team, or a file that names nobody."""

    system: str
    # Moodle's participant or group, Canvas's user, or the name of a file or folder.
    key: str
    name: str

    @property
    def is_nameless(self) -> bool:
        return NAMELESS in self.key


@dataclass(frozen=True)
class Origin:
    """What a file's path says."""

    sender: Sender
    # Canvas numbers uploads in the order in which they came.
    upload: int = 0
    is_late: bool = False
    # A folder that may be the real sender, with this file as one of its drafts.
    folder: str = ""
    doubt: str = ""


def moodle_origins(files: list[File]) -> dict[File, Origin]:
    found = {file: next(filter(None, map(_MOODLE_NAME.match, file.parts)), None) for file in files}
    return {
        file: Origin(Sender(MOODLE, name["id"] or DEFAULT_TEAM, name["name"].strip()))
        for file, name in found.items()
        if name
    }


def canvas_origins(files: list[File], work: list[File], users: Container[str]) -> dict[File, Origin]:
    """A plain name can look like one of Canvas's by chance, but not most of a class's, and not consistently."""
    origins = {file: origin for file in files if (origin := _canvas_origin(file, users))}
    known = {file: origin for file, origin in origins.items() if origin.sender.key in users}
    senders = {origin.sender for origin in origins.values()}
    uploads = {(origin.upload, origin.sender.key) for origin in origins.values() if origin.upload}
    is_consistent = len({sender.key for sender in senders}) == len(senders) and len(dict(uploads)) == len(
        uploads
    )
    return origins if is_consistent and 2 * sum(file in origins for file in work) > len(work) else known


def _canvas_origin(file: File, users: Container[str]) -> Origin | None:
    """A team's name may end in a number and a file's begin with one, so a name can read in several ways."""
    readings = next(filter(None, (list(_canvas_readings(part, users)) for part in file.parts)), [])
    for is_sign in (
        lambda origin: origin.sender.key in users or origin.sender.key.startswith(ANONYMOUS),
        lambda origin: origin.is_late,
        # A school has had more uploads than users.
        lambda origin: not origin.sender.key.isdigit() or origin.upload > int(origin.sender.key),
    ):
        readings = list(filter(is_sign, readings)) or readings
    if len(readings) < 2:
        return readings[0] if readings else None
    best, second, *_ = sorted(readings, key=lambda origin: -len(origin.sender.key))
    if len(best.sender.key) >= len(second.sender.key) + 2:
        return best
    doubt = f"{file.name} may be from Canvas's user {best.sender.key} or {second.sender.key}"
    return Origin(best.sender, best.upload, best.is_late, doubt=f"{doubt}: give the gradebook as --roster")


def _canvas_readings(part: str, users: Container[str]) -> Iterator[Origin]:
    for ids in _CANVAS_IDS.finditer(part):
        name, id = part[: ids.start()], ids["id"]
        is_anonymous = id.startswith(ANONYMOUS)
        # Canvas keeps letters, marks, digits and underscores. With no name at all, an underscore remains.
        is_name = not re.search(r"[\s.,()-]|LATE$", name) and (ids.start("id") > 0 or is_anonymous)
        is_date = any(date.start() <= ids.start("id") < date.end() for date in _DATE.finditer(part))
        if is_name and (id in users or not is_date):
            yield Origin(Sender(CANVAS, id, name or id), int(ids["upload"] or 0), bool(ids["late"]))
