"""The logistic, Poisson, group, square-root and quadratic Lasso, beside glmnet, celer and scikit-learn.

glmnet 5 needs `Rscript` on the path. It is timed inside R, in CPU time, at the loosest threshold that brings
every objective within ACCURACY of our certified one.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import celer
import numpy as np
from sklearn import linear_model as sk

from benchmarks.lasso import ACCURACY, accurate_race, correlated, scaled
from benchmarks.timing import PLAIN, Row, best_times, peak_bytes, report
from course_lib import datasets
from course_lib import penalized as pen
from course_lib._inputs import Array

GLMNET = """
suppressMessages(library(glmnet))
args <- commandArgs(TRUE)
read <- function(name) readBin(name, "double", file.size(name) / 8)
y <- read("y"); X <- matrix(read("X"), length(y)); lams <- read("lams"); least <- read("least")
family <- args[1]; folds <- as.integer(args[3])
glmnet.control(fdev = 0, devmax = 1)
run <- function(f, ...) f(X, y, family = family, lambda = lams / length(y), standardize = FALSE,
  control = list(thresh = thresh, maxit = 1e7), ...)
for (thresh in 10^-(7:16)) {
  fit <- run(glmnet)
  eta <- predict(fit, X)
  loss <- if (family == "binomial") log1p(exp(eta)) - y * eta else exp(eta) - y * eta + lgamma(y + 1)
  error <- max((colSums(loss) + lams * colSums(abs(as.matrix(fit$beta)))) / least - 1)
  if (error <= as.numeric(args[2])) break
}
once <- function() {
  if (!folds) return(run(glmnet))
  run(cv.glmnet, foldid = (seq_along(y) - 1) %% folds + 1, type.measure = "class")
}
# The clock ticks in milliseconds, so quick calls are timed in runs.
seconds <- function(times) sum(system.time(for (i in 1:times) once(), gcFirst = FALSE)[1:2]) / times
times <- ceiling(0.05 / max(seconds(1), 0.001))
cat(min(replicate(3, seconds(times))), error, thresh)
"""


def glmnet_row(
    name: str,
    family: str,
    X: Array,
    y: Array,
    target: float | None = None,
    folds: int = 0,
    single: bool = False,
) -> Row:
    """A path of 100 penalties with an unpenalised intercept, its cross-validation, or one Poisson fit."""
    design, weights = np.column_stack([X, np.ones(len(y))]), np.r_[np.ones(X.shape[1]), 0]
    routine = pen.logistic_path if family == "binomial" else pen.poisson_path
    lams = [pen.poisson_lambda_max(design, y, weights) / 10] if single else None
    path = routine(design, y, lams, weights)

    def ours() -> object:
        if single:
            return pen.poisson_lasso(design, y, path.lams[0] * weights)
        if folds:
            return pen.cross_validate_logistic(design, y, path.lams, folds, weights=weights)
        return routine(design, y, path.lams, weights)

    with tempfile.TemporaryDirectory() as folder:
        for file, values in {"X": X.T, "y": y, "lams": path.lams, "least": path.objectives}.items():
            np.asarray(values, float).tofile(Path(folder) / file)
        (Path(folder) / "time.R").write_text(GLMNET)
        command = ["Rscript", "time.R", family, str(ACCURACY), str(folds)]
        # As in `race`, the two sides take turns, so that a slow spell of the machine does not hit one alone.
        ours_seconds = seconds = float("inf")
        for _ in range(3 if target else 1):
            theirs, error, thresh = map(float, subprocess.check_output(command, cwd=folder).split())
            ours_seconds, seconds = (
                min(ours_seconds, best_times({"ours": ours})["ours"]),
                min(seconds, theirs),
            )
    work = (
        f"{'poisson_lasso' if single else 'cross_validate_logistic' if folds else routine.__name__}, {name}"
    )
    baseline = f"glmnet (thresh {thresh:.0e}, error {error:.0e})"
    return Row(work, ours_seconds, baseline, seconds, target, peak_bytes(ours))


def _excess(objective: Callable[[Array, float], float], best: pen.Path) -> Callable[[Any], float]:
    return lambda coefs: (
        np.max([objective(b, lam) for b, lam in zip(coefs, best.lams, strict=True)] / best.objectives) - 1
    )


def _loosest(call: Callable[[float], Any], error: Callable[[Any], float]) -> Callable[[], Any]:
    """The peer at the loosest tolerance that is accurate enough."""
    tolerance = next((tol for tol in np.logspace(-4, -12, 9) if error(call(tol)) <= ACCURACY), 1e-12)
    return lambda: call(tolerance)


def group_row(name: str, X: Array, y: Array, size: int, target: float | None = None) -> Row:
    X = np.asfortranarray(X[:, : X.shape[1] // size * size])
    groups = np.arange(X.shape[1]) // size
    best = pen.group_lasso_path(X, y, groups)
    error = _excess(lambda b, lam: pen.group_lasso_objective(X, y, groups, b, lam), best)
    alphas = best.lams / (2 * len(y))
    peer = _loosest(
        lambda tol: celer.celer_path(X, y, "grouplasso", alphas=alphas, groups=size, tol=tol)[1].T, error
    )
    work = f"group_lasso_path, {name}, groups of {size}"
    return accurate_race(
        work, lambda: pen.group_lasso_path(X, y, groups, best.lams).coefs, {"celer": peer}, error, target
    )


def logistic_celer_row(name: str, X: Array, y: Array, target: float | None = None) -> Row:
    """celer's logistic path has no intercept."""
    best = pen.logistic_path(X, y)
    error = _excess(lambda b, lam: pen.logistic_objective(X, y, b, lam), best)
    peer = _loosest(
        lambda tol: celer.celer_path(X, 2 * y - 1, "logreg", alphas=best.lams, tol=tol)[1].T, error
    )
    work = f"logistic_path, no intercept, {name}"
    return accurate_race(
        work, lambda: pen.logistic_path(X, y, best.lams).coefs, {"celer": peer}, error, target
    )


def single_rows(name: str, X: Array, y: Array) -> Iterator[Row]:
    n, labels, groups = len(y), 1.0 * (y > 0), np.arange(X.shape[1]) // 4

    def row(routine: str, ours: Callable[[], pen.Fit], peer: str, call: Callable, objective: Callable) -> Row:
        least = ours().objective

        def error(coef: Array) -> float:
            return abs(objective(coef) / least - 1)

        return accurate_race(f"{routine}, {name}", lambda: ours().coef, {peer: _loosest(call, error)}, error)

    lam = pen.logistic_lambda_max(X, labels) / 10
    yield row(
        "logistic_lasso",
        lambda: pen.logistic_lasso(X, labels, lam),
        "celer",
        lambda tol: celer.celer_path(X, 2 * labels - 1, "logreg", alphas=np.array([lam]), tol=tol)[1][:, 0],
        lambda b: pen.logistic_objective(X, labels, b, lam),
    )
    lam = pen.group_lambda_max(X, y, groups) / 10
    yield row(
        "group_lasso",
        lambda: pen.group_lasso(X, y, groups, lam),
        "celer",
        lambda tol: celer.GroupLasso(4, lam / (2 * n), tol=tol, fit_intercept=False).fit(X, y).coef_,
        lambda b: pen.group_lasso_objective(X, y, groups, b, lam),
    )
    lam = pen.sqrt_lambda_max(X, y) / 4
    yield row(
        "sqrt_lasso",
        lambda: pen.sqrt_lasso(X, y, lam),
        "scikit-learn's Lasso, iterated on σ",
        lambda tol: _scaled_lasso(X, y, lam, tol),
        lambda b: pen.sqrt_lasso_objective(X, y, b, lam),
    )
    gram, linear = X.T @ X, X.T @ y
    lam = pen.quadratic_lambda_max(linear) / 20
    yield row(
        "quadratic_lasso",
        lambda: pen.quadratic_lasso(gram, linear, lam),
        "lars_path_gram",
        lambda _: sk.lars_path_gram(linear, gram, n_samples=1, alpha_min=lam, method="lasso")[2][:, -1],
        lambda b: pen.quadratic_objective(gram, linear, b, lam),
    )


def poisson_group_row(name: str, X: Array, counts: Array) -> Row:
    groups = np.arange(X.shape[1]) // 4
    lam = pen.poisson_group_lambda_max(X, counts, groups) / 10
    least = pen.poisson_group_lasso(X, counts, groups, lam).objective

    def error(coef: Array) -> float:
        return abs(pen.poisson_group_objective(X, counts, groups, coef, lam) / least - 1)

    return accurate_race(
        f"poisson_group_lasso, {name}",
        lambda: pen.poisson_group_lasso(X, counts, groups, lam).coef,
        {f"{PLAIN}, proximal gradient": _loosest(lambda tol: _proximal_gradient(X, counts, lam, tol), error)},
        error,
    )


def _proximal_gradient(X: Array, y: Array, lam: float, tolerance: float) -> Array:
    """The Poisson group Lasso for groups of four, with a step that adapts to the curvature."""
    coef, eta, step = np.zeros(X.shape[1]), np.zeros(len(y)), 1 / y.sum()
    while True:
        mean = np.exp(eta)
        moved = (coef + step * ((y - mean) @ X)).reshape(-1, 4)
        norms = np.linalg.norm(moved, axis=1, keepdims=True)
        change = (moved * (1 - step * lam / np.maximum(norms, step * lam))).ravel() - coef
        rise = X @ change
        if mean @ (np.expm1(rise) - rise) > change @ change / (2 * step):
            step /= 2
            continue
        coef, eta, step = coef + change, eta + rise, 1.1 * step
        if np.abs(change).max() <= tolerance:
            return coef


def _scaled_lasso(X: Array, y: Array, lam: float, tolerance: float) -> Array:
    model = sk.Lasso(fit_intercept=False, warm_start=True, tol=tolerance, max_iter=100_000)
    previous, sigma = np.inf, float(np.linalg.norm(y))
    while previous - sigma > tolerance * sigma:
        model.alpha = lam * sigma / len(y)
        previous, sigma = sigma, float(np.linalg.norm(y - X @ model.fit(X, y).coef_))
    return model.coef_


def rows() -> Iterator[Row]:
    with_r = shutil.which("Rscript")
    if not with_r:
        print("Rscript is not on the path, so glmnet is left out.", file=sys.stderr)
    for name, loader in {"Golub 38×3051": datasets.golub, "Singh 102×6033": datasets.singh}.items():
        table, classes = loader()
        (X, centred), y = scaled(table, classes), classes.to_numpy(float)
        if with_r:
            yield glmnet_row(name, "binomial", X, y, 2)
            yield glmnet_row(name, "binomial", X, y, folds=10)
        yield logistic_celer_row(name, X, y, 2)
        yield group_row(name, X, centred, 4, 2)
    if with_r:
        genes, classes = datasets.golub()
        X, y = scaled(genes.iloc[:, ::10], classes)[0], classes.to_numpy(float)
        for folds in 0, 10:
            yield glmnet_row("a tenth of Golub, 38×306", "binomial", X, y, folds=folds)
    for n, p in (100, 200), (300, 800), (1000, 20):
        X, y = correlated(n, p, seed=n)
        counts = np.random.default_rng(n).poisson(np.exp(1 + y / (2 * y.std())))
        if with_r:
            yield glmnet_row(f"{n}×{p}", "poisson", X, counts)
            yield glmnet_row(f"{n}×{p}", "poisson", X, counts, single=True)
        yield poisson_group_row(f"{n}×{p}", X, counts)
        yield group_row(f"{n}×{p}", X, y, 10)
        yield from single_rows(f"{n}×{p}", X, y)


if __name__ == "__main__":
    report(rows())
