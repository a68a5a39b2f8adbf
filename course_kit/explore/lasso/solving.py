"""Computing the Lasso: one λ by coordinate descent, then all of them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from course_kit.explore import BLUE, GREY, INK, RED, Answer, Explorer, Yours, figure, legend, slider
from course_lib import penalized
from course_lib._inputs import Array

_UPDATES = 40


def descent(step: Callable[..., Any] | None = None) -> Explorer:
    """Coordinate descent on two columns. `step(x, r, lam)` solves the Lasso with one column."""
    yours = Yours(step, Answer("04_lasso", "one_column"))
    fig, (left, right) = figure(2, size=(8.6, 3.4))
    left.axhline(0, color=GREY, linewidth=0.5)
    left.axvline(0, color=GREY, linewidth=0.5)
    levels = left.add_collection(LineCollection([], color=GREY, linewidth=0.8, label="equal criterion"))
    (trail,) = left.plot([], [], "o-", color=BLUE, markersize=3, label="coordinate descent")
    (target,) = left.plot([], [], "*", color=RED, markersize=11, label="the minimiser")
    left.set(xlim=(-1, 3.8), ylim=(-0.8, 3.4), xlabel="b₁", ylabel="b₂", title="One coordinate at a time")
    (excess,) = right.plot([], [], "o-", color=BLUE, markersize=3)
    right.set(
        xlim=(-1, _UPDATES + 1), ylim=(-10.5, 1.5), xlabel="updates", title="Criterion less its minimum"
    )
    right.set_yticks([0, -3, -6, -10], ["1", "10⁻³", "10⁻⁶", "≤ 10⁻¹⁰"])
    legend(left)

    @cache
    def landscape(rho: float, lam: float) -> tuple[Array, Array, Callable[[Array], Array], Array, Array]:
        X = np.linalg.cholesky([[1, rho], [rho, 1]]).T.astype(float)
        y = X @ [1.0, 2.2]
        best = penalized.lasso(X, y, lam)

        def above_minimum(b: Array) -> Array:
            return np.sum((y - b @ X.T) ** 2, axis=-1) + lam * np.abs(b).sum(axis=-1) - best.objective

        return X, y, above_minimum, best.coef, _level_curves(above_minimum, best.coef)

    @cache
    def run(rho: float, lam: float) -> tuple[Array, Array]:
        X, y, above_minimum, *_ = landscape(rho, lam)
        visited = np.zeros((_UPDATES + 1, 2))
        for k in range(_UPDATES):
            j, other = k % 2, 1 - k % 2
            visited[k + 1] = visited[k]
            visited[k + 1, j] = yours(X[:, j], y - X[:, other] * visited[k, other], lam)
        return visited, above_minimum(visited)

    def update(updates: int, rho: float, lam: float) -> str:
        *_, best, curves = landscape(rho, lam)
        levels.set_segments(curves)
        target.set_data(*best[:, None])
        visited, gaps = run(rho, lam)
        trail.set_data(*visited[: updates + 1].T)
        excess.set_data(np.arange(updates + 1), np.log10(np.maximum(gaps[: updates + 1], 1e-10)))
        return "Now at ({:.3f}, {:.3f}). The minimiser is ({:.3f}, {:.3f}).".format(*visited[updates], *best)

    return Explorer(
        fig,
        update,
        yours,
        updates=slider("updates", np.arange(_UPDATES + 1), start=6),
        rho=slider("correlation of the columns", [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95], start=0.7),
        lam=slider("λ", np.arange(1, 11) / 2, start=1),
    )


def _level_curves(convex: Callable[[Array], Array], centre: Array) -> Array:
    """Bisection along rays from the minimiser, on each of which a convex function increases."""
    angles = np.linspace(0, 2 * np.pi, 121)
    rays, heights = np.column_stack([np.cos(angles), np.sin(angles)]), np.array([[0.05], [0.3], [1], [2.5]])
    lengths = np.full((len(heights), len(rays), 1), 4.0)
    for step in 2.0 ** np.arange(1, -9, -1):
        lengths += np.where(convex(centre + lengths * rays) < heights, step, -step)[..., None]
    return centre + lengths * rays


def path(X: ArrayLike, y: ArrayLike) -> Explorer:
    """The path on standardised data, with the fit and the KKT correlations at one λ. For up to ten columns."""
    data = penalized.standardize(X, y)
    p, top = data.X.shape[1], penalized.lambda_max(data.X, data.y)
    names, colours = data.names or [str(j) for j in range(p)], [f"C{j}" for j in range(p)]
    fits = penalized.lasso_path(data.X, data.y, np.geomspace(top / 3000, 1.3 * top, 80))

    fig, (left, middle, right) = figure(3, size=(9.4, 3.6), width_ratios=[1.5, 1, 1.1])
    left.axhline(0, color=GREY, linewidth=0.5)
    left.semilogx(fits.lams, fits.coefs, label=names)
    cursor = left.axvline(top, color=INK, linewidth=1)
    left.set(xlabel="λ", ylabel="coefficient", title="The path")
    span = np.array([data.y.min(), data.y.max()]) + data.y_mean
    middle.plot(span, span, ":", color=GREY)
    (cloud,) = middle.plot([], [], ".", color=BLUE, markersize=3, alpha=0.6)
    middle.set(xlabel="observed", ylabel="fitted", title="The fit")
    right.axvspan(-1, 1, color=GREY, alpha=0.15)
    dots = right.scatter(np.zeros(p), np.arange(p), s=45, edgecolors=colours, linewidths=1.5, zorder=3)
    right.set(xlim=(-1.2, 1.2), xticks=[-1, 0, 1], xticklabels=["−λ", "0", "λ"], ylim=(p - 0.4, -0.6))
    right.set(
        yticks=range(p), yticklabels=names, xlabel="filled: in the model", title="The correlations $c_j$"
    )
    legend(left)

    def update(lam: float) -> str:
        coef = fits.coefs[np.searchsorted(fits.lams, lam)]
        residual = data.y - data.X @ coef
        cursor.set_xdata([lam, lam])
        cloud.set_data(data.y + data.y_mean, data.y - residual + data.y_mean)
        dots.set_offsets(np.column_stack([2 * residual @ data.X / lam, np.arange(p)]))
        dots.set_facecolor([colour if b else "white" for colour, b in zip(colours, coef, strict=True)])
        return (
            f"{np.count_nonzero(coef)} of {p} variables in the model.   ℓ¹ norm {np.abs(coef).sum():.1f}.   "
            f"R² = {1 - residual @ residual / (data.y @ data.y):.3f}."
        )

    return Explorer(fig, update, lam=slider("λ", fits.lams, start=top / 4))
