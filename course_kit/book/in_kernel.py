"""Runs in a unit's kernel: shows explorers and drills as a book does. It imports only what a hand-out has."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display
from numpy.random import default_rng

from course_kit.cells import STAMP
from course_kit.check.folds import nested, solution_folds
from course_kit.drills.catalogue import DRILLS
from course_kit.drills.panel import Panel
from course_kit.explore import Explorer

_CALL = re.compile(r"^(?:display\()?(?:\w+\.)*(\w+)", re.MULTILINE)


class Showing:
    """Kernels that run the same unit share its explorers out, by the files that they make in `claims`."""

    def __init__(self, players: str, claims: str) -> None:
        self._players, self._claims = Path(players), Path(claims)
        self._code, self._names = "", set[str]()
        shell: Any = get_ipython()
        shell.events.register("pre_run_cell", self._on_cell)
        shell.display_formatter.ipython_display_formatter.for_type(Explorer, self._explorer)
        shell.display_formatter.ipython_display_formatter.for_type(Panel, _drills)

    def _on_cell(self, cell: Any) -> None:
        self._code = cell.raw_cell

    def _explorer(self, explorer: Explorer) -> None:
        still, sizes = explorer._repr_mimebundle_()
        display(still, raw=True, metadata=sizes | {STAMP: {"player": self._name(), "caption": explorer.text}})

    def _name(self) -> str:
        """That of the function which the cell calls last, so that a link outlasts changes to the unit."""
        first = name = (_CALL.findall(self._code) or ["explorer"])[-1].lower().replace("_", "-")
        number = 1
        while name in self._names:
            number += 1
            name = f"{first}-{number}"
        self._names.add(name)
        return name


def _drills(panel: Panel) -> None:
    folds = []
    for drill in (one for one in DRILLS.values() if one.title in panel.menu.options):
        problem = drill.draw(default_rng(0))
        steps = [
            (f"Step {k} of {len(problem.steps)}", step.strip()) for k, step in enumerate(problem.steps, 1)
        ]
        folds.append(nested([(drill.title, problem.statement.strip()), *steps]))
    lead = "Here is one problem of each kind. The notebook draws fresh numbers each time, and checks your answer."
    display(Markdown("\n\n".join([lead, *folds])))
