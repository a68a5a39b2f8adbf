"""The first source of an author's own unit."""

import re
from pathlib import Path

from course_kit import paths
from course_kit.errors import CourseError
from course_kit.files import write

_EXAMPLE = Path(__file__).with_name("new_unit.py.txt")


def start_unit(unit: str, root: Path) -> list[Path]:
    """A published unit is copied, to be changed."""
    if not re.fullmatch(r"\w+", unit, re.ASCII):
        raise CourseError("A unit's name is made of letters, digits and underscores.")
    source = paths.source_in(root, unit)
    if source.exists():
        raise CourseError(f"{source} exists already.")
    published, example = paths.published_source(unit), _EXAMPLE.read_bytes().replace(b"UNIT", unit.encode())
    write(source, published.read_bytes() if published.is_file() else example)
    return [source]
