"""Variable selection beside R (leaps, step), statsmodels, scikit-learn and NumPy. Needs Rscript and leaps."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from benchmarks.timing import Row, best_times, checked_race, peak_bytes, report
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
    return Row(work, best_times({"ours": timed}, 3)["ours"], name, seconds, target, peak_bytes(timed))


def simulated(n: int, coef: Array, correlation: Array | None = None) -> tuple[Array, Array]:
    rng = np.random.default_rng([n, len(coef)])
    X = rng.standard_normal((n, len(coef)))
    if correlation is not None:
        X = X @ np.linalg.cholesky(correlation).T
    return X, X @ coef + rng.standard_normal(n)


def thirty_column_designs() -> Iterator[tuple[str, Array, Array]]:
    j = np.arange(30)
    identity, lag = np.eye(30), np.abs(j[:, None] - j)
    yield "pure noise, n = 60", *simulated(60, np.zeros(30))
    yield "3 signals, equal correlations 0.6, n = 150", *simulated(150, 2.0 * (j < 3), 0.6 + 0.4 * identity)
    yield "10 signals, n = 300", *simulated(300, 1.0 * (j < 10))
    yield "10 signals, n = 3000", *simulated(3000, 1.0 * (j < 10))
    yield "decaying signals, AR(0.8), n = 120", *simulated(120, 3 / (1 + j), 0.8**lag)
    yield "geometric signals, AR(-0.5), n = 80", *simulated(80, 4 * 0.7**j, (-0.5) ** lag)
    yield "15 weak signals, n = 500", *simulated(500, 0.15 * (j % 2))
    yield "5 strong signals, n = 50", *simulated(50, 5.0 * (j >= 25))
    blocks = 0.9 * (j[:, None] // 5 == j // 5) + 0.1 * identity
    yield "30 alternating signals, blocks of 5, n = 250", *simulated(250, (-1.0) ** j, blocks)
    X, y = (part.to_numpy(float) for part in datasets.diabetes())
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    first, second = np.triu_indices(10, 1)
    yield "diabetes with 20 interactions", np.column_stack([Z, (Z[:, first] * Z[:, second])[:, :20]]), y
    X, y = (part.to_numpy(float) for part in datasets.gasoline())
    yield "gasoline, 30 wavelengths", X[:, ::13][:, :30], y
    meat = datasets.load("tecator")
    yield "tecator, 30 wavelengths", meat.filter(like="x_").to_numpy()[:, :90:3], meat["fat"].to_numpy()


def exhaustive_rows() -> Iterator[Row]:
    # On collinear spectra the RSS that leaps reports drifts in the sixth digit, so its models are refitted.
    refit = "function(kept) sum(lm.fit(cbind(1, X)[, kept], y)$residuals^2)"
    rss = f"c(result$nullrss, apply(summary(result)$which, 1, {refit}))"
    leaps = "R leaps", "regsubsets(X, y, nvmax = p)", rss
    for name, X, y in thirty_column_designs():
        yield against_r(
            f"best_subsets, p = 30: {name}", X, y, lambda X, y: selection.best_subsets(X, y).rss, leaps, 2
        )
    call = "regsubsets(X, y, nvmax = p, nbest = choose(p, p %/% 2), really.big = TRUE)"
    leaps = "R leaps", call, "sort(result$ress[result$ress < 1e30])"
    for p in (10, 13):
        X, y = simulated(100, np.ones(p))
        yield against_r(
            f"all_subsets, {2**p} models", X, y, lambda X, y: np.sort(selection.all_subsets(X, y).rss), leaps
        )


def path_rss(search: selection.Search) -> Array:
    return np.array([step.rss for step in search.steps])


def greedy_rows() -> Iterator[Row]:
    def whole_path(X: Array, y: Array) -> Array:
        return path_rss(selection.forward(X, y, "r2"))

    call = "step(lm(y ~ 1, frame), formula(terms(y ~ ., data = frame)), trace = 0)"
    both = "R step", call, 'result$anova[["Resid. Dev"]]'
    back = "R step", 'step(lm(y ~ ., frame), direction = "backward", trace = 0)', both[2]
    leaps = "R leaps", 'regsubsets(X, y, nvmax = p, method = "forward")', "result$ress"
    for n, p in ((442, 10), (442, 100)):
        X, y = simulated(n, 0.5 * (np.arange(p) % 3 == 0))
        size = f"{n} × {p}"
        yield against_r(
            f"stepwise by AIC, {size}", X, y, lambda X, y: path_rss(selection.stepwise(X, y)), both
        )
        yield against_r(
            f"backward by AIC, {size}", X, y, lambda X, y: path_rss(selection.backward(X, y)), back
        )
        yield against_r(f"forward through every size, {size}", X, y, whole_path, leaps)


def linear_model_rows(n: int, p: int) -> Iterator[Row]:
    X, y = simulated(n, np.ones(p) / p)
    size, half = f"{n} × {p}", p // 2

    def ols(columns: int) -> sm.regression.linear_model.RegressionResults:
        return sm.OLS(y, np.column_stack([np.ones(n), X[:, :columns]])).fit()

    def checked(work: str, ours: Callable[[], object], peers: dict[str, Callable[[], object]]) -> Row:
        return checked_race(f"{work}, {size}", ours, peers, atol=1e-12)

    fits = {
        "statsmodels": lambda: ols(p).params[1:],
        "scikit-learn": lambda: LinearRegression().fit(X, y).coef_,
        "numpy lstsq": lambda: np.linalg.lstsq(np.column_stack([np.ones(n), X]), y)[0][1:],
    }
    yield checked("least_squares", lambda: selection.least_squares(X, y).coef, fits)
    tests = {"statsmodels": lambda: ols(p).compare_f_test(ols(half))[0]}
    yield checked("fisher_test", lambda: selection.fisher_test(X, y, range(half)).statistic, tests)
    yield checked("projector", lambda: selection.projector(X), {"numpy pinv": lambda: X @ np.linalg.pinv(X)})


def criterion_row(models: int) -> Row:
    rss, d = np.linspace(1, 2, models), np.arange(models) % 20

    def theirs() -> Array:
        return 100 * sm.tools.eval_measures.bic_sigma(rss / 100, 100, d)

    return checked_race(f"bic, {models} models", lambda: selection.bic(rss, 100, d), {"statsmodels": theirs})


def rows() -> Iterator[Row]:
    yield from exhaustive_rows()
    yield from greedy_rows()
    for n, p in ((442, 10), (1400, 32)):
        yield from linear_model_rows(n, p)
    yield from map(criterion_row, (1024, 10240))


if __name__ == "__main__":
    report(rows())
