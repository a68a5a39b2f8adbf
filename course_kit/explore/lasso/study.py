"""The Lasso on a real table."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_kit.explore import BLUE, GREEN, GREY, INK, RED, Explorer, figure, legend, slider
from course_lib import penalized
from course_lib.tables import TableError

_NAMED, _MOST_TICKS, _LONGEST_NAME, _FEWEST_ROWS = 5, 25, 14, 3


def spectra(wavelengths: ArrayLike, X: ArrayLike, octane: ArrayLike) -> Figure:
    """The spectra coloured by octane number, as measured and less their mean."""
    curves = np.asarray(X)
    fig, panels = figure(2, size=(9, 3))
    views = {
        f"{len(curves)} spectra": curves,
        "The same, less the mean spectrum": curves - curves.mean(axis=0),
    }
    for ax, (title, view) in zip(panels, views.items(), strict=True):
        lines = LineCollection(
            [np.column_stack([wavelengths, row]) for row in view], array=octane, linewidth=0.6
        )
        ax.add_collection(lines)
        ax.autoscale()
        ax.set(xlabel="wavelength (nm)", title=title)
    panels[0].set_ylabel("absorbance")
    fig.colorbar(lines, ax=panels, label="octane number")
    return fig


def tuning(X: ArrayLike, y: ArrayLike, wavelengths: ArrayLike | None = None) -> Explorer:
    """Ten-fold cross-validation of the standardised Lasso, and its coefficients at one λ."""
    data = penalized.standardize(X, y)
    (n, p), top = data.X.shape, penalized.lambda_max(data.X, data.y)
    if n < _FEWEST_ROWS:
        raise TableError(f"cross-validation needs at least {_FEWEST_ROWS} rows, and it has {n}")
    if top == 0:
        raise TableError("no column is correlated with the response, so see whether that is constant")
    lams = np.geomspace(top / 1000, top, 60)
    cv = penalized.cross_validate(X, y, lams, folds=min(10, n), standardize=True)
    coefs = penalized.lasso_path(data.X, data.y, lams).coefs
    training = np.mean((data.y - coefs @ data.X.T) ** 2, axis=1)
    places = np.arange(1, p + 1) if wavelengths is None else np.asarray(wavelengths)

    fig, (left, right) = figure(2, size=(9, 3.5))
    left.fill_between(
        lams, cv.errors - cv.standard_errors, cv.errors + cv.standard_errors, color=BLUE, alpha=0.15
    )
    left.loglog(lams, cv.errors, color=BLUE, label="cross-validation ± 1 s.e.")
    left.loglog(lams, training, color=GREY, label="training")
    left.axvline(cv.best_lam, color=RED, linestyle="--", linewidth=1, label="least error")
    left.axvline(cv.one_se_lam, color=GREEN, linestyle="--", linewidth=1, label="one-standard-error rule")
    cursor = left.axvline(top, color=INK, linewidth=1)
    left.set(xlabel="λ", title="Mean squared error")
    right.plot(places[[0, -1]], [0, 0], color=GREY, linewidth=0.5)
    stems = right.add_collection(LineCollection([], color=BLUE, linewidth=1))
    (heads,) = right.plot([], [], "o", color=BLUE, markersize=3)
    reach = 1.1 * np.abs(coefs).max()
    right.set(ylim=(-reach, reach), title="Coefficients of the standardised columns")
    names = data.names or [str(j + 1) for j in range(p)]
    if wavelengths is None:
        _name_columns(right, names, np.abs(coefs[np.searchsorted(lams, cv.best_lam) :]).sum(axis=0))
    else:
        right.set_xlabel("wavelength (nm)")
    legend(left)

    def update(lam: float) -> str:
        at = np.searchsorted(lams, lam)
        kept = sorted(np.flatnonzero(coefs[at]), key=lambda j: -abs(coefs[at, j]))
        cursor.set_xdata([lam, lam])
        stems.set_segments([[(places[j], 0), (places[j], coefs[at, j])] for j in kept])
        heads.set_data(places[kept], coefs[at, kept])
        largest = ", ".join(names[j] for j in kept[:_NAMED])
        error = f"Cross-validated error {cv.errors[at]:.4g}, with {len(kept)} of {p} columns."
        return f"{error}   Largest first: {largest}{', …' if kept[_NAMED:] else '.'}" if kept else error

    return Explorer(fig, update, lam=slider("λ", lams, start=top / 5))


def _name_columns(ax: Axes, names: Sequence[str], weights: ArrayLike) -> None:
    """All of them if there is room, and otherwise the weightiest in each stretch."""
    ticks: list[int] = []
    for j in np.argsort(-np.asarray(weights), kind="stable"):
        if all(abs(j - other) >= len(names) / _MOST_TICKS for other in ticks):
            ticks.append(j)
    labels = [
        names[j] if len(names[j]) <= _LONGEST_NAME else f"{names[j][: _LONGEST_NAME - 1]}…" for j in ticks
    ]
    # A name may hold dollar signs.
    ax.set_xticks(
        np.add(ticks, 1), [label.replace("$", r"\$") for label in labels], rotation=90, fontsize="small"
    )


def selection_frequencies(wavelengths: ArrayLike, selected: ArrayLike) -> Figure:
    """`selected` has a row for each refit, which is True at the wavelengths that it keeps."""
    kept, places = np.asarray(selected), np.asarray(wavelengths)
    fig, (above, below) = figure(nrows=2, size=(8, 3.8), sharex=True)
    refits, columns = np.nonzero(kept)
    above.plot(places[columns], refits + 1, "s", color=BLUE, markersize=1.2)
    above.set(ylabel="refit", title="The wavelengths that each refit keeps")
    below.vlines(places, 0, kept.mean(axis=0), color=BLUE)
    below.set(ylim=(0, 1), xlabel="wavelength (nm)", ylabel="share of refits")
    return fig
