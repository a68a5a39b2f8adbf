"""Model selection and ridge's degrees of freedom, at the usual size and at ten times that."""

from collections.abc import Iterator
from shutil import which

import numpy as np
from scipy.linalg import solve, svdvals

from benchmarks.selection import against_r, simulated
from benchmarks.timing import PLAIN, Row, checked_race, report, routine_row
from course_lib import model_selection as ms
from course_lib import smoothers
from course_lib._inputs import Array


def _orthonormal(draws: int, p: int) -> Iterator[Row]:
    z, size = np.random.default_rng(0).normal(size=(draws, p)) * (1 + 9 / (1 + np.arange(p))), f"{draws}×{p}"
    pen, rss = 3.0 * np.arange(p + 1), ms.tail_energy(z)

    def tails(squares: Array) -> Array:
        return np.insert(squares[:, ::-1], 0, 0, axis=1).cumsum(axis=1)[:, ::-1]

    def largest() -> Array:
        ordered = np.sort(z**2)[:, ::-1]
        first_dropped = np.argmin(tails(ordered) + pen, axis=1, keepdims=True)
        return z**2 > np.take_along_axis(np.insert(ordered, p, 0, axis=1), first_dropped, axis=1)

    yield routine_row(size, ms.tail_energy, z, peer=lambda: tails(z**2))
    yield routine_row(size, ms.select, rss, pen, 1, peer=lambda: np.argmin(rss + pen, axis=1))
    yield routine_row(size, ms.select_orthonormal, z, pen, 1, peer=largest)


def _designs(n: int, p: int) -> Iterator[Row]:
    (X, y), size, d = simulated(n, 1 / np.arange(1, p + 1)), f"{n}×{p}", np.arange(1, p + 1)
    models, pen = [range(j) for j in d], ms.penalty(d, ms.nested_weights(p))

    def terms() -> list[Array]:
        return [np.array([np.linalg.lstsq(X[:, :j], y)[1][0] for j in d]), d]

    def nested() -> Array:
        Q = np.linalg.qr(X)[0]
        z = y @ Q
        return Q @ (z * (d <= 1 + np.argmin(pen - np.cumsum(z**2))))

    yield routine_row(size, ms.risk_terms, X, y, 1, models, peer=terms, name="numpy lstsq")
    yield routine_row(
        size, ms.oracle, X, y, 1, models, peer=lambda: np.add(*terms()).argmin(), name="numpy lstsq"
    )
    yield checked_race(f"select_nested, {size}", lambda: ms.select_nested(X, y, 1).fitted, {PLAIN: nested})


def _subset(n: int) -> Row:
    X, y = simulated(n, 1.0 * (np.arange(20) < 4))
    chosen = """{
      rss <- c(sum(y^2), regsubsets(X, y, nvmax = p, intercept = FALSE)$ress); d <- 0:p
      weight <- d + lchoose(p, d) + log(sum(exp(-d)))
      rss[which.min(rss + 1.1 * (sqrt(d) + sqrt(2 * weight))^2)]
    }"""
    leaps = "R leaps", chosen, "result"
    return against_r(
        f"select_subset, {n}×20", X, y, lambda X, y: np.array([ms.select_subset(X, y, 1).rss]), leaps
    )


def _ridge(n: int, p: int) -> Iterator[Row]:
    beta, lam, lams = np.ones(p), 5.0, np.geomspace(0.1, 1000, 100)[:, None]
    (X, mean), size = simulated(n, beta), f"{n}×{p}"
    S = smoothers.ridge_hat(X, lam)

    def divided(right: Array) -> Array:
        return solve(X.T @ X + lam * np.eye(p), right, assume_a="pos")

    def freedom() -> Array:
        mu = svdvals(X) ** 2
        return np.sum(mu / (mu + lams), axis=1)

    def risks() -> list[Array]:
        mu, U = np.linalg.eigh(X.T @ X)
        return [np.sum((lams * (beta @ U) / (mu + lams)) ** 2, axis=1), np.sum(mu / (mu + lams) ** 2, axis=1)]

    def by_simulation() -> list[float]:
        noises, baseline = np.random.default_rng(0).normal(size=(1000, n)), np.tanh(mean)
        terms = np.array([(np.tanh(mean + noise) - baseline) @ noise for noise in noises])
        return [terms.mean(), terms.std(ddof=1) / np.sqrt(1000)]

    yield routine_row(size, smoothers.ridge_hat, X, lam, peer=lambda: X @ divided(X.T), name="scipy solve")
    yield routine_row(
        size, smoothers.ridge_bias, X, beta, lam, peer=lambda: -lam * divided(beta), name="scipy solve"
    )
    yield routine_row(
        size, smoothers.ridge_degrees_of_freedom, X, lams[:, 0], peer=freedom, name="scipy svdvals"
    )
    yield routine_row(size, smoothers.ridge_risk_terms, X, beta, 1, lams[:, 0], peer=risks, name="numpy eigh")
    yield routine_row(f"{n}×{n}", smoothers.degrees_of_freedom, S, peer=S.trace)
    yield routine_row(
        f"n = {n}", smoothers.simulated_degrees_of_freedom, np.tanh, mean, 1, peer=by_simulation
    )


def rows() -> Iterator[Row]:
    for scale in 1, 10:
        yield from _orthonormal(200 * scale, 500)
        yield from _designs(200 * scale, 30)
        yield from _ridge(100 * scale, 50)
        if which("Rscript"):
            yield _subset(100 * scale)


if __name__ == "__main__":
    report(rows())
