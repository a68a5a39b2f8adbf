"""Read a unit's source, and stop at any slip in it with the file and line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from course_kit import cells, paths
from course_kit.cells import ANSWER, CHECK, DEMO, EXPLORER, SETUP
from course_kit.check.bank import Bank, bank_module
from course_kit.check.keys import misfit
from course_kit.check.kinds import Called, Exercise, Written
from course_kit.errors import CourseError

STATEMENT, PROSE = "statement", "prose"
_CODE_ROLES = (SETUP, ANSWER, CHECK, DEMO, EXPLORER)


@dataclass(frozen=True)
class SourceCell:
    node: NotebookNode
    role: str
    # The exercise of a statement, an answer or a check.
    exercise: Exercise | None


def read_source(path: Path, bank: Bank) -> list[SourceCell]:
    source = path.read_text(encoding="utf-8")
    nodes = jupytext.reads(source, fmt="py:percent").cells
    lines = [number for number, line in enumerate(source.splitlines(), 1) if re.match(r"\s*# %%(\s|$)", line)]
    if len(lines) != len(nodes):
        raise CourseError(f"{path}:1: every cell, the first included, must start with a line `# %%`")

    reader = _Reader(bank)
    read = []
    for line, node in zip(lines, nodes, strict=True):
        try:
            read.append(reader.read(node))
        except SyntaxError as error:
            raise CourseError(f"{path}:{line + (error.lineno or 0)}: {error.msg}") from None
        except _Slip as slip:
            raise CourseError(f"{path}:{line}: {slip}") from None
    if reader.awaited:
        raise CourseError(f"{path}:{lines[-1]}: {reader.stated[-1]} has no {reader.awaited} cell")
    if not reader.has_setup:
        raise CourseError(f"{path}:1: no cell is tagged {SETUP}")
    for id, slip_in_bank in _slips_in_bank(bank, reader.stated):
        raise CourseError(f"{_place_in_bank(bank.unit, id)}: {id} {slip_in_bank}")
    return read


class _Slip(Exception):
    pass


class _Reader:
    """Follows each exercise from its statement to its answer and its check."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self.stated: list[str] = []
        self.awaited: str | None = None
        self.has_setup = False

    def read(self, node: NotebookNode) -> SourceCell:
        role = _role(node)
        if role == STATEMENT:
            self._state(node.metadata["exercise"])
        elif role in (ANSWER, CHECK) and role != self.awaited:
            lacking = "no statement" if role == ANSWER else "no answer"
            raise _Slip(f"this {role} cell has {lacking} before it, or is a duplicate")
        elif role == SETUP:
            if self.has_setup or f'check = checker("{self.bank.unit}")' not in node.source:
                raise _Slip(f'there is one {SETUP} cell, and it holds check = checker("{self.bank.unit}")')
            self.has_setup = True
        exercise = self.bank.exercises[self.stated[-1]] if role in (STATEMENT, ANSWER, CHECK) else None
        if exercise and role == ANSWER:
            _check_answer(node, exercise)
            self.awaited = None if isinstance(exercise, Written) else CHECK
        elif exercise and role == CHECK:
            if node.source.strip() != f'check("{exercise.id}")':
                raise _Slip(f'this cell must hold only check("{exercise.id}"), for the answer above it')
            self.awaited = None
        if node.cell_type == "code":
            others = {*self.bank.exercises, *(["check"] if role != SETUP else [])} - {
                exercise and exercise.id
            }
            if taken := cells.bound_names(node.source) & others:
                raise _Slip(f"this cell binds {min(taken)}, a name that belongs to another cell")
        return SourceCell(node, role, exercise)

    def _state(self, id: str) -> None:
        if self.awaited:
            raise _Slip(f"the exercise before this one, {self.stated[-1]}, has no {self.awaited} cell")
        if id not in self.bank.exercises:
            raise _Slip(f"unknown exercise {id!r}: it is not in the unit's public.py")
        if id in self.stated:
            raise _Slip(f"duplicate exercise {id!r}")
        self.stated.append(id)
        self.awaited = ANSWER


def _role(node: NotebookNode) -> str:
    if node.cell_type != "code":
        return STATEMENT if "exercise" in node.metadata else ANSWER if ANSWER in cells.tags(node) else PROSE
    roles = [tag for tag in cells.tags(node) if tag in _CODE_ROLES]
    if len(roles) != 1:
        raise _Slip(f"a code cell needs exactly one of the tags {', '.join(_CODE_ROLES)}")
    if roles != [ANSWER] and "BEGIN SOLUTION" in node.source:
        raise _Slip("only an answer cell may hold a solution")
    return roles[0]


def _check_answer(node: NotebookNode, exercise: Exercise) -> None:
    if isinstance(exercise, Written):
        if node.cell_type != "markdown" or node.source.strip():
            raise _Slip("a written answer is an empty Markdown cell: its model proof goes in private.md")
    elif len(cells.SOLUTION_REGION.findall(node.source)) != 1 or node.source.count(" SOLUTION") != 2:
        raise _Slip("an answer needs one region from ### BEGIN SOLUTION to ### END SOLUTION")
    elif exercise.id not in cells.bound_names(node.source):
        raise _Slip(f"this answer does not define {exercise.id}")


def _slips_in_bank(bank: Bank, stated: list[str]) -> Iterator[tuple[str, str]]:
    listed = [exercise.id for exercise in bank_module(bank.unit, "public").EXERCISES]
    for place, id in enumerate(listed):
        exercise = bank.exercises[id]
        if id in listed[:place]:
            yield id, "is a duplicate"
        if id not in stated:
            yield id, "has no statement in the source"
        if stated.index(id) != place:
            yield id, "is not listed in the order of the source"
        if fault := misfit(exercise, bank.keys.get(id)):
            yield id, f"{fault} in private.py"
        if not bank.worked.get(id):
            yield id, f"has no section `## {id}` in private.md"
        for used in exercise.uses if isinstance(exercise, Called) else ():
            if used not in listed[:place] or not isinstance(bank.exercises[used], Called):
                yield id, f"uses {used!r}, which is not an earlier function or formula"
    for id in sorted(bank.keys.keys() - set(listed)):
        yield id, "has a key in private.py but no exercise"


def _place_in_bank(unit: str, id: str) -> str:
    path = paths.bank_folder(unit) / "public.py"
    before, found, _ = path.read_text(encoding="utf-8").partition(f'"{id}"')
    return f"{path}:{len(before.splitlines()) if found else 1}"
