"""Decide what of a rebuilt notebook to run, and when to ask for each answer."""

from dataclasses import dataclass, field

from course_kit import cells
from course_kit.cells import ANSWER, CHECK, DEMO, EXPLORER, SETUP
from course_kit.notebook import code
from course_kit.notebook.parse import Cell
from course_kit.notebook.rebuild import Rebuilt


@dataclass(frozen=True)
class Statement:
    """One top-level statement. Each runs apart, so that a line that fails spares the rest of its cell."""

    python: str
    place: int
    # The exercise in whose answer cell it stands, or "".
    exercise: str = field(compare=False)


@dataclass(frozen=True)
class Plan:
    # A name is an exercise to ask for at that point, as its check cell would.
    steps: list[Statement | str]
    # The answer cells that Python cannot read.
    syntax_errors: dict[str, str]


def plan(rebuilt: Rebuilt) -> Plan:
    notebook = [cell for cell in rebuilt.notebook["cells"] if cell["cell_type"] == "code"]
    unneeded = _unneeded_demos(notebook)
    steps: list[Statement | str] = []
    errors = {}
    for cell in notebook:
        tags = cells.tags(cell)
        if CHECK in tags:
            steps.append(cell["id"].removesuffix("_check"))
        elif SETUP not in tags and cell["id"] not in unneeded:
            parsed, exercise = code.read(cell["source"]), cell["id"] if ANSWER in tags else ""
            steps += [Statement(parsed.python, place, exercise) for place in range(len(parsed.statements))]
            if exercise and parsed.error:
                errors[exercise] = parsed.error
    return Plan(steps, errors)


def _unneeded_demos(notebook: list[Cell]) -> set[str]:
    """Demos are slow, so one runs only if an answer reads a name that it binds, directly or not."""
    parsed = {cell["id"]: code.read(cell["source"]) for cell in notebook}
    needed = [cell["id"] for cell in notebook if ANSWER in cells.tags(cell)]
    for id in needed:
        needed += [
            other for other in parsed if parsed[other].binds & parsed[id].reads and other not in needed
        ]
    return {cell["id"] for cell in notebook if {DEMO, EXPLORER} & set(cells.tags(cell))} - set(needed)
