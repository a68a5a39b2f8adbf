"""Three Lassos under a change of the response's units."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_kit.explore import BLUE, INK, Answer, Explorer, Yours, figure, legend, slider
from course_lib import penalized
from course_lib._inputs import Array

ROWS, COLUMNS = 80, 30
LEVEL = np.sqrt(2 * np.log(COLUMNS))


def sample() -> tuple[Array, Array, Array]:
    """Columns of length 1, four true coefficients, and a response with σ = 1."""
    rng = np.random.default_rng(1)
    X = rng.normal(size=(ROWS, COLUMNS))
    X /= np.linalg.norm(X, axis=0)
    truth = np.zeros(COLUMNS)
    truth[[3, 10, 18, 25]] = 10, -8, 9, -7
    return X, truth, X @ truth + rng.normal(size=ROWS)


def change_of_units(plug_in: Callable[..., Any] | None = None) -> Explorer:
    """Fits to s·Y, divided by s. `plug_in(X, y, mu)` is the Lasso with an estimated noise level."""
    yours = Yours(plug_in, Answer("exam_2021", "plug_in_lasso"))
    X, truth, y = sample()
    methods: dict[str, Callable[[Array], Array]] = {
        "Lasso, fixed λ": lambda y: penalized.lasso(X, y, 2 * LEVEL).coef,
        "Plug-in Lasso": lambda y: np.reshape(yours(X, y, 2 * LEVEL), truth.shape),
        "Square-root Lasso": lambda y: penalized.sqrt_lasso(X, y, LEVEL / np.sqrt(ROWS)).coef,
    }

    fig, axes = figure(3, size=(9, 3.1), sharey=True)
    dots = {}
    for ax, name in zip(axes, methods, strict=True):
        ax.plot(truth, "_", color=INK, markersize=6, label="truth")
        (dots[name],) = ax.plot([], [], "o", color=BLUE, label="selected")
        ax.set(ylim=(-12, 13), xlabel="column", title=name)
    axes[0].set_ylabel("coefficient, in the original units")
    legend(axes[0])

    def update(s: float) -> str:
        counts = {}
        # The plug-in Lasso comes last, so that the others are drawn while it is unwritten.
        for name in "Lasso, fixed λ", "Square-root Lasso", "Plug-in Lasso":
            b = methods[name](s * y) / s
            dots[name].set_data(np.flatnonzero(b), b[b != 0])
            counts[name] = np.count_nonzero(b)
        return f"Columns selected, from left to right: {', '.join(str(counts[name]) for name in methods)}."

    return Explorer(
        fig,
        update,
        yours,
        s=slider("multiply Y by s", [0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30], start=1),
    )
