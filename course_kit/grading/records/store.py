"""What a course folder remembers of a unit between runs: each notebook as handed in, and its verdicts."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from course_kit.grading.intake.owners import Student
from course_kit.grading.judging.outcome import Outcome, Result
from course_kit.notebook.parse import Notebook, parse


@dataclass(frozen=True)
class Submission:
    """With a `problem`, there is no notebook and no digest. `doubts` call for the instructor's eye."""

    student: Student
    digest: str = ""
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # A proof may be in a scan that came beside the notebook.
    has_scans: bool = False


class Store:
    def __init__(self, course: Path, unit: str) -> None:
        self.course, self.unit = course.resolve(), unit
        self.folder = self.course / "received" / unit

    def keep(self, submission: Submission, data: bytes | None = None) -> None:
        """Copies are named by content, so a new hand-in never overwrites an earlier one."""
        if data is not None:
            write(self._copy(submission), data)
        write_json(self.folder / submission.student.id / "submission.json", asdict(submission))

    def submission(self, id: str) -> Submission | None:
        saved = read_json(self.folder / id / "submission.json")
        return saved and Submission(**saved | {"student": Student(**saved["student"])})

    def submissions(self) -> list[Submission]:
        ids = sorted(path.parent.name for path in self.folder.glob("*/submission.json"))
        return list(filter(None, map(self.submission, ids)))

    def notebook(self, submission: Submission) -> Notebook:
        return parse(self._copy(submission).read_bytes())

    def is_stale(self, submission: Submission, basis: str) -> bool:
        known = read_json(self.folder / submission.student.id / "basis.json")
        return bool(submission.digest) and known != [basis, submission.digest, submission.has_scans, True]

    def save(self, submission: Submission, result: Result, basis: str) -> None:
        write_json(self.folder / submission.student.id / "result.json", asdict(result))
        known = [basis, submission.digest, submission.has_scans, result.is_final]
        write_json(self.folder / submission.student.id / "basis.json", known)

    def result(self, submission: Submission) -> Result | None:
        saved = read_json(self.folder / submission.student.id / "result.json")
        return saved and Result(
            **saved | {"outcomes": {id: Outcome(**o) for id, o in saved["outcomes"].items()}}
        )

    def _copy(self, submission: Submission) -> Path:
        return self.folder / submission.student.id / f"{submission.digest}.ipynb"


def write(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, and is left alone if it is already right."""
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # Writers hold the course folder's lock, so one name will do, and the next run reuses what a killed one left.
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(data)
    os.replace(draft, path)


def write_json(path: Path, value: object) -> None:
    write(path, json.dumps(value).encode())


def read_json(path: Path) -> Any:
    """None if there is no such file, or a power cut has emptied it."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
