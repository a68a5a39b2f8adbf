"""The earlier versions of each unit. A notebook's stamp can be edited, so only this record says what one held."""

import json
from pathlib import Path

from course_kit import cells, paths
from course_kit.files import read_json, write
from course_kit.notebook import wording

_RECORD = Path("solutions", "issued.json")
_TEXTS = Path("solutions", "issued-texts.json")


def earlier_versions(unit: str) -> dict[str, list[str]]:
    """The exercises of each."""
    records = [read_json(root / _RECORD) or {} for root in paths.roots()]
    return {version: ids.split() for record in records for version, ids in record.get(unit, {}).items()}


def earlier_texts(unit: str) -> set[str]:
    """The `wording.digest` of each text that has since been changed or removed."""
    return {one for root in paths.roots() for one in (read_json(root / _TEXTS) or {}).get(unit, "").split()}


def remember(root: Path, student_notebook: Path, successor: bytes) -> None:
    """Called before a notebook that students may hold is replaced."""
    notebook = read_json(student_notebook)
    stamp = notebook["metadata"][cells.STAMP]
    versions, texts = read_json(root / _RECORD) or {}, read_json(root / _TEXTS) or {}
    ids = [cell["id"] for cell in notebook["cells"] if cells.ANSWER in cells.tags(cell)]
    versions.setdefault(stamp["unit"], {})[stamp["version"]] = " ".join(ids)
    gone = _texts(notebook["cells"]) - _texts(json.loads(successor)["cells"])
    texts[stamp["unit"]] = " ".join(sorted(gone.union(texts.get(stamp["unit"], "").split())))
    for path, record in (_RECORD, versions), (_TEXTS, texts):
        write(root / path, f"{json.dumps(record, indent=1)}\n".encode())


def _texts(built: list[cells.Cell]) -> set[str]:
    texts = [
        cells.text(cell) for cell in built if cell["cell_type"] == "markdown" and not cells.grade_id(cell)
    ]
    return {wording.digest(gist) for text in texts for gist in wording.gists(text)}
