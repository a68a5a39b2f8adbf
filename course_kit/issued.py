"""The earlier versions of each unit. A notebook's stamp can be edited, so only this record says what one held."""

import json
from pathlib import Path

from course_kit import cells, paths
from course_kit.files import read_json, write

_RECORD = Path("solutions", "issued.json")


def earlier_versions(unit: str) -> dict[str, list[str]]:
    """The exercises of each."""
    records = [read_json(root / _RECORD) or {} for root in paths.roots()]
    return {version: ids.split() for record in records for version, ids in record.get(unit, {}).items()}


def remember(root: Path, student_notebook: Path) -> None:
    """Called before a notebook that students may hold is replaced."""
    notebook, record = read_json(student_notebook), read_json(root / _RECORD) or {}
    stamp = notebook["metadata"][cells.STAMP]
    ids = [cell["id"] for cell in notebook["cells"] if cells.ANSWER in cells.tags(cell)]
    record.setdefault(stamp["unit"], {})[stamp["version"]] = " ".join(ids)
    write(root / _RECORD, f"{json.dumps(record, indent=1)}\n".encode())
