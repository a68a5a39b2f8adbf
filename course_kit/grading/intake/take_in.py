"""Pick each student's notebook from what they handed in, and keep a copy of it."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from course_kit import cells, paths
from course_kit.errors import CourseError
from course_kit.grading.intake.archive import File, list_files
from course_kit.grading.intake.owners import Student, by_owner, is_late, is_notebook, upload_number
from course_kit.grading.intake.roster import squeezed
from course_kit.grading.records.store import Store, Submission
from course_kit.notebook.parse import Notebook, Unreadable, claimed_unit, parse
from course_kit.notebook.rebuild import rebuild

_SCANS = {".pdf", ".jpg", ".jpeg", ".png", ".heic", ".docx"}


class _OtherUnit(Unreadable):
    pass


@dataclass(frozen=True)
class _Candidate:
    file: File
    attempted: int
    answers: str

    @property
    def rank(self) -> tuple[object, ...]:
        stem = self.file.name.removesuffix(".ipynb")
        return self.attempted, upload_number(self.file), self.file.modified, len(stem), self.file.parts


def take_in(path: Path, store: Store, master: Notebook) -> list[str]:
    """Students already in the store stay there. Returns the names of the files that are nobody's."""
    if path.resolve() == store.course or ((path / "submitted").is_dir() and (path / "gradebook.db").exists()):
        path = path / "submitted"
    files = list_files(path, leave_out=store.course)
    other_units = set(paths.units()) - {store.unit}
    owned, strays = by_owner(files, store.unit)
    unreadable, mistaken, taken = [], [], 0
    known = [submission.student for submission in store.submissions()]
    for owner, theirs in owned.items():
        student = _as_already_known(owner, known, owned)
        candidates, faults = _candidates(theirs, store.unit, master)
        if candidates:
            submission, file = _choice(student, candidates, faults, theirs)
            store.keep(submission, file.read())
            taken += 1
        # nbgrader's tree holds every assignment: work for another is no submission to this one.
        elif student.lms or not all(other_units & set(file.parts[1:-1]) for file in theirs):
            problem = "; ".join(f"{file.name} {fault}" for file, fault in list(faults.items())[:3])
            unreadable.append(Submission(student, problem=problem or f"No notebook, only {_names(theirs)}"))
            if any(isinstance(fault, _OtherUnit) for fault in faults.values()):
                mistaken.append(problem)
    if not taken and not unreadable:
        raise CourseError(f"Found no submission of {store.unit} in {path}. {_inventory(files)}")
    if not taken and len(mistaken) > max(1, len(unreadable) / 2):
        raise CourseError(f"Found no submission of {store.unit} in {path}. For one, {mistaken[0]}.")
    for submission in unreadable:
        _keep_unreadable(store, submission)
    return ["/".join(file.parts) for file in strays]


def _as_already_known(owner: Student, known: list[Student], in_this_batch: Container[Student]) -> Student:
    """A file sent again by email, under the student's name, belongs with their upload to the LMS."""
    namesakes = [
        student for student in known if student.lms and squeezed(student.name) == squeezed(owner.name)
    ]
    is_clear = not owner.lms and len(namesakes) == 1 and namesakes[0] not in in_this_batch
    return namesakes[0] if is_clear else owner


def _candidates(
    files: list[File], unit: str, master: Notebook
) -> tuple[list[_Candidate], dict[File, Unreadable]]:
    candidates, faults = [], {}
    for file in files:
        if not (file.problem or is_notebook(file)):
            continue
        try:
            submitted = parse(file.read())
            claimed = claimed_unit(submitted)
            if claimed not in (None, unit):
                raise _OtherUnit(f"is a notebook of {claimed}, not of {unit}")
            rebuilt = rebuild(submitted, master)
            if not claimed and not rebuilt.attempted:
                raise _OtherUnit(f"holds no exercise of {unit}")
        except Unreadable as fault:
            faults[file] = fault.with_traceback(None)
            continue
        answers = [cell for id in sorted(rebuilt.attempted) for cell in rebuilt.answer_cells(id)]
        candidates.append(_Candidate(file, len(rebuilt.attempted), cells.fingerprint(answers)))
    return candidates, faults


def _choice(
    student: Student, candidates: list[_Candidate], faults: dict[File, Unreadable], files: list[File]
) -> tuple[Submission, File]:
    best, *others = sorted(candidates, key=lambda candidate: candidate.rank, reverse=True)
    chosen = best.file
    notes: list[str] = []
    doubts: list[str] = []
    if others:
        tied = any(other.attempted == best.attempted and other.answers != best.answers for other in others)
        ahead = best.attempted > others[0].attempted
        reason = (
            "it has the most answers"
            if ahead
            else "it is the latest"
            if tied
            else "their answers are the same"
        )
        passed_over = _names([other.file for other in others])
        (doubts if tied else notes).append(f"Graded {chosen.name} and not {passed_over}: {reason}")
    elif zips := [part for part in chosen.parts if part.lower().endswith(".zip")]:
        notes.append(f"Graded {chosen.name}, from inside {zips[-1]}")
    # A notebook that cannot be read may be the one that was meant.
    doubts += [f"{file.name} {fault}" for file, fault in faults.items() if not isinstance(fault, _OtherUnit)][
        :3
    ]
    if scans := [file for file in files if file.suffix in _SCANS]:
        notes.append(f"Also handed in {_names(scans)}")
    if student.lms and is_late(chosen):
        notes.append("Canvas marks it as late")
    digest = sha256(chosen.read()).hexdigest()[:16]
    return Submission(student, digest, notes=notes, doubts=doubts, has_scans=bool(scans)), chosen


def _keep_unreadable(store: Store, submission: Submission) -> None:
    earlier = store.submission(submission.student.id)
    if earlier and earlier.digest:
        doubt = f"Graded an earlier hand-in, since the latest is unreadable: {submission.problem}"
        submission = replace(earlier, doubts=[doubt])
    store.keep(submission)


def _names(files: list[File]) -> str:
    return ", ".join(file.name for file in files[:4]) + f" and {len(files) - 4} more" * (len(files) > 4)


def _inventory(files: list[File]) -> str:
    if not files:
        return "It holds no files."
    kinds = Counter(file.suffix or "with no extension" for file in files).most_common(5)
    examples = ", ".join("/".join(file.parts) for file in files[:3])
    return f"Its files are {', '.join(f'{count} {kind}' for kind, count in kinds)}, such as {examples}."
