"""Decisions taken on the marking page that belong in people.csv or grading.toml, where the instructor can see them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from course_kit.errors import CourseError
from course_kit.files import write
from course_kit.grading.folder import sole_use
from course_kit.grading.intake.people import People
from course_kit.grading.records.people_table import PEOPLE_FILE, TEAM_SIGN, read_people, write_people
from course_kit.grading.records.settings import SETTINGS_FILE


@contextmanager
def amending(course: Path, read_again: Callable[[], object]) -> Iterator[None]:
    """A change that the folder then cannot be read with is undone."""
    paths = course / PEOPLE_FILE, course / SETTINGS_FILE
    with sole_use(course, print):
        before = {path: path.read_bytes() if path.exists() else None for path in paths}
        yield
    try:
        read_again()
    except CourseError:
        for path, data in before.items():
            path.unlink(missing_ok=True) if data is None else write(path, data)
        raise


def say_whose(course: Path, people: People, handle: str, typed: str) -> None:
    """Only people who are known, since a slip of the finger must not make a new one."""
    ids = []
    for name in (part.strip() for part in typed.split(TEAM_SIGN.strip())):
        if len(found := people.find(name)) != 1:
            raise CourseError(
                f"“{name}” may be {' or '.join(one.id for one in found)}."
                if found
                else f"Nobody is called “{name}”."
            )
        ids.append(found[0].id)
    lines = read_people(course)
    if handle not in lines:
        raise CourseError(
            f"This hand-in goes to a team that the roster lists, and has no line in {PEOPLE_FILE}."
        )
    write_people(course, lines | {handle: replace(lines[handle], person=TEAM_SIGN.join(ids), is_fixed=True)})


def set_for(course: Path, people: People, unit: str, setting: str, student: str, value: object) -> None:
    """It replaces what was set for them under any of their names."""
    with _settings_of(course, unit) as own:
        table = own.setdefault(setting, tomlkit.inline_table())
        for name in [name for name in table if [one.id for one in people.find(name)] == [student]]:
            del table[name]
        table[student] = value


def add_issued(course: Path, unit: str, version: str) -> None:
    with _settings_of(course, unit) as own:
        own["issued"] = [*own.get("issued", []), version]


@contextmanager
def _settings_of(course: Path, unit: str) -> Iterator[Any]:
    """The instructor's comments and layout are kept."""
    path = course / SETTINGS_FILE
    document = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    if unit not in document:
        document[unit] = tomlkit.table()
    yield document[unit]
    write(path, tomlkit.dumps(document).encode())
