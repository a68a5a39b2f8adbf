"""Copies of the gradebook, made whenever it has changed, and of the files that a conversion replaces."""

import os
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from course_kit.files import draft, replacing

BACKUPS, GRADEBOOK = "backups", "gradebook.db"
KEPT = 30


def backups(course: Path) -> list[Path]:
    """The latest last."""
    return sorted((course / BACKUPS).glob("gradebook-*.db"))


def back_up(course: Path, seconds_apart: float = 0) -> None:
    """While marks are entered one by one, a copy of each state would soon push out all the older ones."""
    source, earlier = course / GRADEBOOK, backups(course)
    changed = source.stat().st_mtime_ns
    if earlier and earlier[-1].stat().st_mtime_ns == changed:
        return
    if earlier and 0 <= time.time() - earlier[-1].stat().st_mtime < seconds_apart:
        return
    target = course / BACKUPS / f"gradebook-{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}.db"
    part = draft(target.with_name(GRADEBOOK))
    part.parent.mkdir(exist_ok=True)
    part.unlink(missing_ok=True)
    # SQLite's own copy is whole even if formgrader saves a mark meanwhile.
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(part)) as copy:
        original.backup(copy)
    os.utime(part, ns=(changed, changed))
    os.replace(part, target)
    for old in earlier[: 1 - KEPT]:
        old.unlink()


def zip_up(course: Path, files: Iterable[Path], target: Path) -> None:
    """Each goes under its path from the course folder."""
    with replacing(target) as part, ZipFile(part, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files:
            archive.write(path, path.relative_to(course))
