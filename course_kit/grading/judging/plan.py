"""Decide what of a rebuilt notebook to run, and when to ask for each answer."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from course_kit import cells
from course_kit.cells import ANSWER, CHECK, DEMO, EXPLORER, SETUP
from course_kit.notebook import code, statements
from course_kit.notebook.parse import Cell
from course_kit.notebook.rebuild import Rebuilt

_OPEN_ENDED = re.compile(r"import \*|run_line_magic\('run'|run_cell_magic\('(write)?file'")


@dataclass(frozen=True)
class Statement:
    """One top-level statement. Each runs apart, so that a line that fails spares the rest of its cell."""

    python: str
    place: int
    # The exercise in whose answer cell it stands, or "".
    exercise: str = field(compare=False)
    node: ast.stmt = field(compare=False)


@dataclass(frozen=True)
class Unread:
    """A cell that Python cannot read, and the names that it seems to bind."""

    binds: frozenset[str]
    error: str
    doubt: str
    exercise: str


@dataclass(frozen=True)
class Plan:
    # A name is an exercise to ask for at that point, as its check cell would.
    steps: list[Statement | Unread | str]
    # The exercises that may rest on a name which a cell below their check binds.
    changed_below: frozenset[str]

    @property
    def syntax_errors(self) -> dict[str, str]:
        """The answer cells that Python cannot read."""
        return {
            step.exercise: step.error for step in self.steps if isinstance(step, Unread) and step.exercise
        }

    def definitions(self, exercise: str) -> list[Statement]:
        """The statements of its answer cell that give the answer its value."""
        own = (step for step in self.steps if isinstance(step, Statement) and step.exercise == exercise)
        return [
            step for step in own if exercise in statements.bound(step.node) | statements.altered(step.node)
        ]


def plan(rebuilt: Rebuilt, has_helpers: bool = False) -> Plan:
    notebook = rebuilt.python
    unneeded = _unneeded_demos(notebook)
    run = [cell for cell in notebook if SETUP not in cells.tags(cell) and cell["id"] not in unneeded]
    steps: list[Statement | Unread | str] = []
    for cell in run:
        if CHECK in cells.tags(cell):
            steps.append(cell["id"].removesuffix("_check"))
            continue
        parsed, exercise = code.read(cell["source"]), cell["id"] if ANSWER in cells.tags(cell) else ""
        steps += [
            Statement(parsed.python, place, exercise, node) for place, node in enumerate(parsed.statements)
        ]
        if parsed.error:
            steps.append(Unread(parsed.binds | ({exercise} - {""}), parsed.error, parsed.doubt, exercise))
    return Plan(steps, frozenset(_changed_below(run, has_helpers)))


def _changed_below(run: list[Cell], has_helpers: bool) -> Iterator[str]:
    parsed = {cell["id"]: code.read(cell["source"]) for cell in run}
    binding = defaultdict(list)
    for id, cell in parsed.items():
        for name in cell.binds:
            binding[name].append(id)
    places = {id: place for place, id in enumerate(parsed)}
    # What a helper file reads and binds is not seen from here.
    is_hidden = has_helpers or any(_OPEN_ENDED.search(cell.python) for cell in parsed.values())
    for exercise in (id for id in parsed if f"{id}_check" in parsed):
        needed, names = [exercise], {exercise}
        for id in needed:
            needed += {other for name in parsed[id].reads - names for other in binding[name]}.difference(
                needed
            )
            names |= parsed[id].reads
        if is_hidden or any(places[id] > places[f"{exercise}_check"] for id in needed):
            yield exercise


def _unneeded_demos(notebook: list[Cell]) -> set[str]:
    """Demos are slow, so one runs only if an answer reads a name that it binds, directly or not."""
    parsed = {cell["id"]: code.read(cell["source"]) for cell in notebook}
    needed = [cell["id"] for cell in notebook if ANSWER in cells.tags(cell)]
    for id in needed:
        needed += [
            other for other in parsed if parsed[other].binds & parsed[id].reads and other not in needed
        ]
    return {cell["id"] for cell in notebook if {DEMO, EXPLORER} & set(cells.tags(cell))} - set(needed)
