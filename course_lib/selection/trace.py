"""What a step-by-step search did, and what it considered on the way."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib._inputs import Array

from ._design import Columns
from .linear_model import LinearFit

STAY = "(stay)"


class Move(NamedTuple):
    """A move such as "+ price", the size of its change of RSS, the new RSS and the criterion or p-value."""

    name: str
    change: float
    rss: float
    value: float


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """A model on the way, its RSS, its criterion (NaN in a search by tests) and the move made from it."""

    columns: Columns
    variables: tuple[str, ...]
    rss: float
    value: float
    move: str
    _moves: NDArray[np.object_]
    _rss_after: Array
    _values_after: Array
    _label: str

    @property
    def candidates(self) -> list[Move]:
        """The moves considered, best first. In a search by tests: removals, then additions."""
        rows = zip(self._moves, self._rss_after.tolist(), self._values_after.tolist(), strict=True)
        moves = [Move(name, abs(rss - self.rss), rss, value) for name, rss, value in rows]
        if np.isnan(self.value):
            return sorted(moves, key=lambda move: (move.name[0] == "+", move.rss))
        moves.insert(0, Move(STAY, 0.0, self.rss, self.value))
        return sorted(moves, key=lambda move: move.value, reverse=self._label.endswith("R²"))

    def text(self, top: int | None = 12) -> str:
        """The model, and a table of its `top` best moves with an arrow at the one made."""
        moves = self.candidates
        shown = moves[:top] + [move for move in moves[len(moves[:top]) :] if move.name == self.move]
        width = max(len(name) for name in [STAY, *(move.name for move in shown)])
        lines = [
            f"Model: {', '.join(self.variables) or 'no variable'}",
            f"   {'move':<{width}} {'RSS change':>12} {'RSS':>12} {self._label:>12}",
        ]
        for name, change, rss, value in shown:
            arrow = "->" if name == self.move else "  "
            lines.append(f"{arrow} {name:<{width}} {change:>12.6g} {rss:>12.6g} {value:>12.6g}")
        if len(shown) < len(moves):
            lines.append(f"   ... and {len(moves) - len(shown)} more")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.text()


@dataclass(frozen=True, eq=False, repr=False)
class Search:
    """The `steps` of a search, from its first model to its last, and the `fit` of the last."""

    steps: tuple[Step, ...]
    fit: LinearFit

    @property
    def columns(self) -> Columns:
        """The positions of the selected columns."""
        return self.steps[-1].columns

    @property
    def variables(self) -> tuple[str, ...]:
        """Their names."""
        return self.steps[-1].variables

    @property
    def moves(self) -> list[str]:
        return [step.move for step in self.steps[:-1]]

    def trace(self, top: int | None = 12) -> str:
        """Each step's `top` best moves (None for all), as text to print."""
        return "\n\n".join([*(step.text(top) for step in self.steps), repr(self)])

    def __repr__(self) -> str:
        moves, variables = ", ".join(self.moves), ", ".join(self.variables)
        return f"Moves: {moves or 'none'}\nSelected: {variables or 'no variable'}"
