"""Runs in a unit's kernel: shows explorers and drills as a book does. It imports only what a hand-out has."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.pylabtools import retina_figure
from IPython.display import Markdown, display
from matplotlib.figure import Figure
from numpy.random import default_rng

from course_kit.cells import STAMP
from course_kit.check.folds import nested
from course_kit.drills.catalogue import DRILLS
from course_kit.drills.panel import Panel
from course_kit.explore import Answer, Explorer
from course_kit.explore.recording import write_player

# An explorer is named after the function that its cell calls last, so that its link outlasts changes to the unit.
_CALL = re.compile(r"^(?:display\()?(?:\w+\.)*(\w+)", re.MULTILINE)


class Showing:
    """Kernels that run the same unit share its recordings out, by the files that they make in `claims`."""

    def __init__(self, players: str, claims: str) -> None:
        self._players, self._claims = Path(players), Path(claims)
        self._code, self._names = "", set[str]()
        Answer.while_waiting = "This is drawn with your {}, in the notebook."
        shell: Any = get_ipython()
        shell.events.register("pre_run_cell", self._on_cell)
        for kind, show in (Explorer, self._explorer), (Figure, self._figure), (Panel, _drills):
            shell.display_formatter.ipython_display_formatter.for_type(kind, show)

    def _on_cell(self, cell: Any) -> None:
        self._code = cell.raw_cell
        Answer.awaited.clear()

    def _explorer(self, explorer: Explorer) -> None:
        name = self._new_name((_CALL.findall(self._code) or ["explorer"])[-1])
        still, sizes = explorer._repr_mimebundle_()
        facts: dict[str, Any] = {"explorer": name, "caption": explorer.text}
        try:
            facts["is_idle"] = bool(Answer.awaited) and not _moves(explorer)
            if not facts["is_idle"] and self._claim(name):
                write_player(explorer, self._players, name)
        except Exception as error:
            facts["fault"] = f"The explorer {name} cannot be recorded ({type(error).__name__}: {error})."
        display(still, raw=True, metadata=sizes | {STAMP: facts | {"awaited": sorted(Answer.awaited)}})

    def _figure(self, figure: Figure) -> None:
        """On a phone, the player stacks its panels. If the player cannot take it, the still will do."""
        if not (drawn := retina_figure(figure, base64=True)):
            return
        name, dpi, layout = self._new_name("figure"), figure.dpi, figure.get_layout_engine()
        if not _is_a_table(figure) and self._claim(name):
            with suppress(Exception):
                write_player(Explorer(figure, lambda: ""), self._players, name)
            figure.set_dpi(dpi)
            figure.set_layout_engine(layout)
        display({"image/png": drawn[0]}, raw=True, metadata={"image/png": drawn[1], STAMP: {"figure": name}})

    def _new_name(self, word: str) -> str:
        first = name = word.lower().replace("_", "-")
        number = 1
        while name in self._names:
            number += 1
            name = f"{first}-{number}"
        self._names.add(name)
        return name

    def _claim(self, name: str) -> bool:
        try:
            (self._claims / name).mkdir(parents=True)
        except FileExistsError:
            return False
        return True


def _is_a_table(figure: Figure) -> bool:
    """With both rows and columns, its panels would lose their meaning in a stack."""
    return any(min(grid.get_geometry()) > 1 for ax in figure.axes if (grid := ax.get_gridspec()))


def _moves(explorer: Explorer) -> bool:
    """Whether some control, at one end or the other, changes the picture."""
    pictures = set()
    for name, control in explorer.controls.items():
        for _, value in control.options[0], control.options[-1]:
            explorer.draw(explorer.values | {name: value})
            pictures.add(str(list(explorer.picture.groups.values())))
    explorer.refresh()
    return len(pictures) > 1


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
