"""Pick the notebook to grade among one sender's files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from course_kit import cells
from course_kit.grading.intake.archive import MAX_NOTEBOOK_BYTES, File
from course_kit.grading.intake.kinds import is_notebook
from course_kit.grading.intake.names import personal_part
from course_kit.notebook.parse import Notebook, Unreadable, claimed_unit, is_exam, parse
from course_kit.notebook.rebuild import rebuild


class OtherUnit(Unreadable):
    pass


@dataclass(frozen=True)
class Choice:
    file: File | None
    faults: dict[File, Unreadable]
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_exam: bool = False

    @property
    def problem(self) -> str:
        return "; ".join(f"{file.name} {fault}" for file, fault in list(self.faults.items())[:3])


@dataclass(frozen=True)
class _Candidate:
    file: File
    is_exam: bool
    attempted: int = 0
    answers: str = ""


def choose_notebook(files: list[File], uploads: Mapping[File, int], unit: str, master: Notebook) -> Choice:
    notebooks = [file for file in files if is_notebook(file)]
    candidates, faults = [], {}
    for file in files:
        try:
            if file in notebooks:
                candidates.append(_candidate(file, unit, master, has_rivals=len(notebooks) > 1))
            elif file.problem or file.size > MAX_NOTEBOOK_BYTES:
                file.read()
        except Unreadable as fault:
            faults[file] = fault.with_traceback(None)
    if not candidates:
        return Choice(None, faults)

    def rank(one: _Candidate) -> tuple[object, ...]:
        is_what_was_set = one.is_exam == is_exam(master)
        return (
            is_what_was_set,
            one.attempted,
            uploads[one.file],
            one.file.modified,
            len(one.file.name),
            one.file.parts,
        )

    best, *others = sorted(candidates, key=rank, reverse=True)
    choice = Choice(best.file, faults, is_exam=best.is_exam)
    if others:
        _explain(choice, best, others, unit)
    elif zips := [part for part in best.file.parts if part.lower().endswith(".zip")]:
        choice.notes.append(f"Graded {best.file.name}, from inside {zips[-1]}")
    # A file that cannot be read may be the one that was meant.
    unread = [f"{file.name} {fault}" for file, fault in faults.items() if not isinstance(fault, OtherUnit)]
    choice.doubts.extend(unread[:3])
    return choice


def listed(files: list[File]) -> str:
    names = ", ".join(file.name for file in files[:4])
    return f"{names} and {len(files) - 4} more" if files[4:] else names


def _candidate(file: File, unit: str, master: Notebook, has_rivals: bool) -> _Candidate:
    submitted = parse(file.read())
    claimed = claimed_unit(submitted)
    if claimed not in (None, unit):
        raise OtherUnit(f"is a notebook of {claimed}, not of {unit}")
    if claimed and not has_rivals:
        return _Candidate(file, is_exam(submitted))
    rebuilt = rebuild(submitted, master)
    if not claimed and not rebuilt.attempted:
        raise OtherUnit(f"holds no exercise of {unit}")
    answers = [cell for id in sorted(rebuilt.attempted) for cell in rebuilt.answer_cells(id)]
    return _Candidate(file, is_exam(submitted), len(rebuilt.attempted), cells.fingerprint(answers))


def _explain(choice: Choice, best: _Candidate, others: list[_Candidate], unit: str) -> None:
    graded = f"Graded {best.file.name} and not {listed([other.file for other in others])}"
    rivals = [other for other in others if other.attempted and other.answers != best.answers]
    names = {personal_part(one.file.name.removesuffix(".ipynb"), unit) for one in (best, *rivals)} - {""}
    if any(rival.is_exam != best.is_exam for rival in rivals):
        choice.doubts.append(f"{graded}: one is the exam, and one is for practice")
    elif any(rival.attempted == best.attempted for rival in rivals):
        choice.doubts.append(f"{graded}: it is the latest")
    elif len(names) > 1:
        choice.doubts.append(f"{graded}: it has the most answers, but they may be several students'")
    elif best.attempted > others[0].attempted:
        choice.notes.append(f"{graded}: it has the most answers")
    else:
        choice.notes.append(f"{graded}: their answers are the same")
