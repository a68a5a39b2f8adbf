"""When groups help, what the theory's weights cost, and the group Lasso on birth weights."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from course_kit.explore import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    Answer,
    Explorer,
    Yours,
    buttons,
    figure,
    legend,
    slider,
)
from course_kit.explore.yours import Unwritten
from course_lib import datasets, penalized
from course_lib._inputs import Array, non_negative

SIZE = 5
THRESHOLDS = np.arange(1, 31) / 10
WEIGHTS = np.geomspace(1, 400, 70)
_GROUP_WEIGHTS = Answer("exam_2021", "group_weights")


def mean_error(truth: Array, size: int, lam: float, samples: int = 400) -> float:
    """The mean squared error of the group Lasso when X = I and σ = 1, with consecutive groups of one size."""
    # Independent samples, laid end to end, are just more groups.
    copies = np.tile(truth, samples).reshape(-1, size)
    z = copies + _noise(copies.size).reshape(copies.shape)
    # The solver is too slow for so many. The error needs only the length of each fit, and of the truth along it.
    lengths = np.linalg.norm(z, axis=1)
    fitted, along = penalized.soft_threshold(lengths, lam / 2), np.sum(z * copies, axis=1) / lengths
    return float(truth @ truth + fitted @ (fitted - 2 * along) / samples)


@cache
def _noise(length: int) -> Array:
    return np.random.default_rng(0).normal(size=length)


def sparse_truth(together: bool) -> Array:
    truth = np.zeros(20 * SIZE)
    places = np.r_[10:15, 45:50, 75:80] if together else SIZE * np.flatnonzero(np.arange(20) % 4) + 2
    truth[places] = np.resize([3, -3], 15)
    return truth


@cache
def error_curves(together: bool) -> Array:
    """Rows: the Lasso at each threshold t, and the group Lasso at t√K."""
    truth = sparse_truth(together)
    return np.array(
        [[mean_error(truth, size, 2 * t * np.sqrt(size)) for t in THRESHOLDS] for size in (1, SIZE)]
    )


def together_or_apart(shrink: Callable[..., Any] | None = None) -> Explorer:
    """The Lasso and the group Lasso on fifteen coefficients. `shrink(z, groups, lam)` solves the case X = I."""
    yours = Yours(shrink, Answer("exam_2021", "block_shrink"))
    index = np.arange(20 * SIZE)

    fig, (left, right) = figure(2, size=(9, 3.4), width_ratios=[2, 1])
    for start in index[:: 2 * SIZE]:
        left.axvspan(start - 0.5, start + SIZE - 0.5, color=GREY, alpha=0.12, linewidth=0)
    (true,) = left.plot([], [], "_", color=INK, markersize=7, label="truth")
    (single,) = left.plot([], [], "x", color=ORANGE, label="Lasso")
    (grouped,) = left.plot([], [], "o", color=BLUE, markersize=3, label="group Lasso")
    left.set(
        xlim=(-1, 100),
        ylim=(-5.8, 5.8),
        xlabel="coordinate (one stripe for each group)",
        ylabel="coefficient",
    )
    left.set_title("One sample: the non-zero coefficients")
    lines = [right.plot(THRESHOLDS, THRESHOLDS, color=colour)[0] for colour in (ORANGE, BLUE)]
    (cursor,) = right.plot([], [], "o", color=INK)
    right.set(ylim=(0, 145), xlabel="level t", ylabel="mean squared error", title="400 samples")
    legend(left)

    def update(t: float, together: bool) -> str:
        truth, errors = sparse_truth(together), error_curves(together)
        z = truth + _noise(len(truth))
        for marks, b in (true, truth), (single, penalized.soft_threshold(z, t)):
            marks.set_data(index[b != 0], b[b != 0])
        for line, curve in zip(lines, errors, strict=True):
            line.set_ydata(curve)
        here = errors[:, np.searchsorted(THRESHOLDS, t)]
        cursor.set_data([t, t], here)
        # Last, so that the rest is drawn while the answer is unwritten.
        blocks = np.asarray(yours(z, index // SIZE, np.full(20, 2 * t * np.sqrt(SIZE))))
        grouped.set_data(index[blocks != 0], blocks[blocks != 0])
        return f"Mean squared error: {here[0]:.0f} for the Lasso, {here[1]:.0f} for the group Lasso."

    return Explorer(
        fig,
        update,
        yours,
        t=slider("level t", THRESHOLDS, start=0.5),
        together=buttons("the 15 true coefficients", {"fill 3 groups": True, "are in 15 groups": False}),
    )


@cache
def _block_errors(lam: float) -> tuple[float, float]:
    return mean_error(np.full(SIZE, 20.0), SIZE, lam), mean_error(np.zeros(SIZE), SIZE, lam, samples=20_000)


def error_among(M: int, lam: float) -> float:
    """The mean squared error with three groups of coefficients 20, and M − 3 groups of zeros."""
    real, empty = _block_errors(lam)
    return 3 * real + (M - 3) * empty


def theory_weights(M: int) -> tuple[float, float]:
    weights = _GROUP_WEIGHTS(np.ones(M), np.full(M, SIZE), M * SIZE, 1.0, 2.0)
    try:
        crude, sharp = non_negative(weights, "weights", ndim=2)[:, 0]
    except (TypeError, ValueError, IndexError):
        raise Unwritten("This is drawn with your group_weights, whose result cannot be drawn.") from None
    return float(crude), float(sharp)


def guarantee() -> Explorer:
    """The probability of the event A and the error, against the common weight, as groups of zeros are added."""
    fig, (left, right) = figure(2, size=(9, 3.4))
    (chance,) = left.semilogx(WEIGHTS, 0 * WEIGHTS, color=BLUE)
    left.set(xlim=(1, 400), ylim=(-0.04, 1.04), xlabel="weight λ", ylabel="probability", title="The event A")
    (error,) = right.loglog(WEIGHTS, WEIGHTS, color=BLUE, label="group Lasso")
    (unpenalised,) = right.plot([1, 400], [1, 1], ":", color=INK, label="least squares")
    right.set(
        xlim=(1, 400), ylim=(10, 10_000), xlabel="weight λ", ylabel="mean squared error", title="The error"
    )
    marks = [
        [ax.axvline(1, color=colour, linestyle=style, label=label) for ax in (left, right)]
        for colour, style, label in ((RED, "--", "crude weight"), (GREEN, "-.", "sharp weight"))
    ]
    legend(right)

    def update(M: int) -> str:
        errors = np.array([error_among(M, lam) for lam in WEIGHTS])
        chance.set_ydata(scipy.special.chdtr(SIZE, (WEIGHTS / 4) ** 2) ** M)
        error.set_ydata(errors)
        unpenalised.set_ydata([M * SIZE] * 2)
        weights = theory_weights(M)  # Last, so that the curves are drawn while the answer is unwritten.
        for pair, lam in zip(marks, weights, strict=True):
            for line in pair:
                line.set_xdata([lam, lam])
        named = zip(("Crude", "Sharp", "Best"), (*weights, WEIGHTS[errors.argmin()]), strict=True)
        return "   ".join(f"{name}: λ = {lam:.1f}, error {error_among(M, lam):.0f}." for name, lam in named)

    return Explorer(fig, update, M=slider("groups M", [5, 10, 20, 50, 100, 200, 500, 1000], start=20))


def birth_design() -> tuple[Array, Array, NDArray[np.intp], list[str]]:
    """Centred columns, orthonormal within each factor; centred weights in kg; the groups, and their names."""
    table = datasets.load("birthwt")
    factors = {
        "age": [table.age**power for power in (1, 2, 3)],
        "mother's weight": [table.lwt**power for power in (1, 2, 3)],
        "race": [table.race == 2, table.race == 3],
        "smoking": [table.smoke],
        "early labours": [table.ptl == 1, table.ptl > 1],
        "hypertension": [table.ht],
        "irritable uterus": [table.ui],
        "visits": [table.ftv == 1, table.ftv == 2, table.ftv > 2],
    }
    blocks = [np.array(columns, dtype=float).T for columns in factors.values()]
    X = np.hstack([np.linalg.qr(block - block.mean(axis=0)).Q for block in blocks])
    groups = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    return X, (table.bwt - table.bwt.mean()).to_numpy() / 1000, groups, list(factors)


def birth_weights() -> Explorer:
    """The group Lasso with weights λ√K, beside the Lasso, on eight factors of a baby's weight."""
    X, y, groups, names = birth_design()
    lams = np.arange(28, 0, -1) / 5
    grouped = penalized.group_lasso_path(X, y, groups, lams, np.sqrt(np.bincount(groups))).coefs
    single = penalized.lasso_path(X, y, lams).coefs

    fig, (left, right) = figure(2, size=(9, 3.9), width_ratios=[1, 1.2])
    left.plot(lams, [np.sqrt(np.bincount(groups, b**2)) for b in grouped], label=names)
    cursor = left.axvline(1, color=INK, linewidth=0.8)
    left.set(xlim=(5.8, 0), xlabel="λ", ylabel="length of the block", title="The group Lasso's path")
    places = np.arange(len(groups)) + groups
    for j in range(len(names)):
        right.axhspan(
            places[groups == j][0] - 0.7, places[groups == j][-1] + 0.7, color=GREY, alpha=0.15, linewidth=0
        )
    right.axvline(0, color=GREY, linewidth=0.5)
    (crosses,) = right.plot([], [], "x", color=ORANGE, markersize=6, label="Lasso")
    (dots,) = right.plot([], [], "o", color=BLUE, label="group Lasso")
    right.set_yticks(np.bincount(groups, places) / np.bincount(groups), names)
    right.set(xlim=(-0.1, 2.6), ylim=(places[-1] + 1, -1), xlabel="size of the coefficient")
    right.set_title("The columns in use")
    legend(left, right)

    def update(lam: float) -> str:
        k, said = int(np.argmin(np.abs(lams - lam))), []
        cursor.set_xdata([lam, lam])
        for name, marks, b in ("Group Lasso", dots, grouped[k]), ("Lasso", crosses, single[k]):
            marks.set_data(np.abs(b[b != 0]), places[b != 0])
            explained = 1 - np.sum((y - X @ b) ** 2) / (y @ y)
            said.append(
                f"{name}: columns {np.count_nonzero(b)}, factors {len(set(groups[b != 0]))}, explains {explained:.0%}."
            )
        return "   ".join(said)

    return Explorer(fig, update, lam=slider("λ", lams, start=3))
