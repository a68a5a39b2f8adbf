"""The first files of an author's own unit."""

import re
from pathlib import Path

from course_kit import paths
from course_kit.errors import CourseError

_EXAMPLE = Path(__file__).with_name("new_unit")


def start_unit(unit: str, root: Path) -> list[Path]:
    if not re.fullmatch(r"\w+", unit, re.ASCII):
        raise CourseError("A unit's name is made of letters, digits and underscores.")
    in_checkout = (root / "course_kit" / "exercises").is_dir()
    bank = root / ("course_kit/exercises" if in_checkout else "exercises") / f"unit_{unit}"
    source = root / "solutions" / unit / f"{unit}.py"
    if taken := [path for path in (source, bank) if path.exists()]:
        raise CourseError(f"{taken[0]} exists already.")

    if (published := paths.PUBLISHED / source.relative_to(root)).is_file():
        files = {bank / path.name: path.read_bytes() for path in paths.bank_folder(unit).glob("*.*")}
        files[source] = published.read_bytes()
    else:
        files = {
            bank / path.stem: path.read_bytes().replace(b"UNIT", unit.encode()) for path in _EXAMPLE.iterdir()
        }
        files[source] = files.pop(bank / "source.py")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return sorted(files)
