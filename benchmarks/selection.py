"""Best subsets beside R's leaps, and backward search beside R's step. Needs Rscript, with leaps."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, best_times, peak_bytes, report
from course_lib import datasets, selection
from course_lib._inputs import Array

# R's clock ticks in milliseconds, so quick calls are timed in runs. Start-up and reading are not timed.
_R_TIMER = """
suppressMessages(library(leaps))
table <- matrix(readBin("{path}", "double", {size}), nrow = {n}, byrow = TRUE)
p <- ncol(table) - 1; X <- table[, 1:p]; y <- table[, p + 1]; frame <- data.frame(X, y = y)
work <- function() {call}
seconds <- function(times) sum(system.time(for (i in 1:times) result <<- work())[1:2]) / times
first <- seconds(1)
times <- ceiling(0.1 / max(first, 0.002))
best <- if (first > 1) first else min(replicate(3, seconds(times)))
cat(sprintf("%.17g", c(best, {rss})))
"""


def against_r(
    work: str,
    X: Array,
    y: Array,
    ours: Callable[[Array, Array], Array],
    peer: tuple[str, str, str],
    target: float | None = None,
) -> Row:
    """`ours` returns RSS values; `peer` is a name, an R call and the R expression of the same values."""
    name, call, rss = peer
    with tempfile.TemporaryDirectory() as folder:
        table, path, script = np.column_stack([X, y]), Path(folder, "table"), Path(folder, "timer.R")
        table.tofile(path)
        script.write_text(
            _R_TIMER.format(path=path.as_posix(), size=table.size, n=len(y), call=call, rss=rss)
        )
        output = subprocess.run(["Rscript", script], capture_output=True, text=True, check=True).stdout
    seconds, *values = map(float, output.split())
    np.testing.assert_allclose(ours(X, y), values, rtol=1e-7)
    timed = partial(ours, X, y)
    return Row(work, best_times({"ours": timed})["ours"], name, seconds, target, peak_bytes(timed))


def simulated(n: int, p: int, share: float, rho: float) -> tuple[Array, Array]:
    """Columns of correlation rho^|j − k|, of which a random `share` have a Gaussian coefficient."""
    rng, j = np.random.default_rng([n, p, round(100 * share)]), np.arange(p)
    X = rng.standard_normal((n, p)) @ np.linalg.cholesky(rho ** np.abs(j[:, None] - j)).T
    coef = rng.standard_normal(p) * (rng.permutation(p) < share * p)
    return X, X @ coef + rng.standard_normal(n)


def thirty_column_designs() -> Iterator[tuple[str, Array, Array]]:
    for n in 100, 1000:
        for share, rho in (0, 0.3), (0.2, 0.7), (0.5, -0.4), (1, 0.2):
            yield f"{30 * share:.0f} signals, AR({rho}), n = {n}", *simulated(n, 30, share, rho)
    # The best case that we know for leaps.
    rng, j = np.random.default_rng([80, 30]), np.arange(30)
    X = rng.standard_normal((80, 30)) @ np.linalg.cholesky((-0.5) ** np.abs(j[:, None] - j)).T
    yield "geometric signals, AR(-0.5), n = 80", X, X @ (4 * 0.7**j) + rng.standard_normal(80)
    X, y = (part.to_numpy(float) for part in datasets.diabetes())
    impostors = np.random.default_rng(0).normal(size=(len(y), 20))
    yield "diabetes with 20 impostors", np.column_stack([X, impostors]), y
    X, y = (part.to_numpy(float) for part in datasets.gasoline())
    yield "gasoline, 30 wavelengths", X[:, 5::13][:, :30], y


def best_rss(X: Array, y: Array) -> Array:
    return selection.best_subsets(X, y).rss


def backward_rss(X: Array, y: Array) -> Array:
    return np.array([step.rss for step in selection.backward(X, y).steps])


def rows() -> Iterator[Row]:
    # On collinear spectra the RSS that leaps reports drifts in the sixth digit, so its models are refitted.
    refit = "function(kept) sum(lm.fit(cbind(1, X)[, kept], y)$residuals^2)"
    rss = f"c(result$nullrss, apply(summary(result)$which, 1, {refit}))"
    leaps = "R leaps", "regsubsets(X, y, nvmax = p)", rss
    for name, X, y in thirty_column_designs():
        yield against_r(f"best_subsets, p = 30: {name}", X, y, best_rss, leaps, target=2)
    call = 'step(lm(y ~ ., frame), direction = "backward", trace = 0)'
    step = "R step", call, 'result$anova[["Resid. Dev"]]'
    for n, p in (100, 30), (300, 100):
        yield against_r(f"backward by AIC, {n}×{p}", *simulated(n, p, 0.2, 0.5), backward_rss, step)


def has_leaps() -> bool:
    command = ["Rscript", "-e", "library(leaps)"]
    return bool(shutil.which("Rscript")) and subprocess.run(command, capture_output=True).returncode == 0


if __name__ == "__main__":
    if has_leaps():
        report(rows())
    else:
        print("Rscript with leaps is not on the path, so the searches are left out.", file=sys.stderr)
