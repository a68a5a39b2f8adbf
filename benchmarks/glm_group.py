"""The logistic and group paths, and logistic cross-validation, beside glmnet and celer.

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

from benchmarks.lasso import ACCURACY, accurate_race, correlated, scaled
from benchmarks.timing import Row, best_times, peak_bytes, report
from course_lib import datasets
from course_lib import penalized as pen
from course_lib._inputs import Array

GLMNET = """
suppressMessages(library(glmnet))
args <- commandArgs(TRUE)
read <- function(name) readBin(name, "double", file.size(name) / 8)
y <- read("y"); X <- matrix(read("X"), length(y)); lams <- read("lams"); least <- read("least")
folds <- as.integer(args[2])
glmnet.control(fdev = 0, devmax = 1)
run <- function(f, ...) f(X, y, family = "binomial", lambda = lams / length(y), standardize = FALSE,
  control = list(thresh = thresh, maxit = 1e7), ...)
for (thresh in 10^-(7:16)) {
  fit <- run(glmnet)
  eta <- predict(fit, X)
  loss <- log1p(exp(eta)) - y * eta
  error <- max((colSums(loss) + lams * colSums(abs(as.matrix(fit$beta)))) / least - 1)
  if (error <= as.numeric(args[1])) break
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


def glmnet_row(name: str, X: Array, y: Array, target: float | None = None, folds: int = 0) -> Row:
    """A logistic path of 100 penalties with an unpenalised intercept, or its cross-validation."""
    design, weights = np.column_stack([X, np.ones(len(y))]), np.r_[np.ones(X.shape[1]), 0]
    path = pen.logistic_path(design, y, weights=weights)

    def ours() -> object:
        if folds:
            return pen.cross_validate_logistic(design, y, path.lams, folds, weights=weights)
        return pen.logistic_path(design, y, path.lams, weights)

    with tempfile.TemporaryDirectory() as folder:
        for file, values in {"X": X.T, "y": y, "lams": path.lams, "least": path.objectives}.items():
            np.asarray(values, float).tofile(Path(folder) / file)
        (Path(folder) / "time.R").write_text(GLMNET)
        command = ["Rscript", "time.R", str(ACCURACY), str(folds)]
        # As in `race`, the two sides take turns, so that a slow spell of the machine does not hit one alone.
        ours_seconds = seconds = float("inf")
        for _ in range(3 if target else 1):
            theirs, error, thresh = map(float, subprocess.check_output(command, cwd=folder).split())
            ours_seconds, seconds = (
                min(ours_seconds, best_times({"ours": ours})["ours"]),
                min(seconds, theirs),
            )
    work = f"{'cross_validate_logistic' if folds else 'logistic_path'}, {name}"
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


def rows() -> Iterator[Row]:
    if not (with_r := shutil.which("Rscript")):
        print("Rscript is not on the path, so glmnet is left out.", file=sys.stderr)
    designs = {"Golub 38×3051": datasets.golub(), "Singh 102×6033": datasets.singh()}
    for n, p in (60, 2000), (190, 6400):
        X, y = correlated(n, p, seed=p, rho=0.4)
        designs[f"correlated {n}×{p}"] = X, y > 0
    for name, (table, classes) in designs.items():
        (X, centred), y = scaled(table, classes), np.asarray(classes, float)
        if with_r:
            yield glmnet_row(name, X, y, 2)
            yield glmnet_row(name, X, y, folds=10)
        yield group_row(name, X, centred, 4, 2)


if __name__ == "__main__":
    report(rows())
