"""Densities, mean curves and functional principal components, at the usual size and at ten times that."""

from collections.abc import Iterator

import numpy as np
from scipy.interpolate import interp1d
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, lars_path_gram

from benchmarks.lasso import accurate_race
from benchmarks.timing import PLAIN, Call, Row, checked_race, report, routine_row
from course_lib import curves, density, fpca
from course_lib._inputs import Array


def _densities(n: int, p: int) -> Iterator[Row]:
    x, size, lam = np.random.default_rng(0).beta(2, 5, n), f"{n} points, {p} functions", 0.02
    c, s, coef = np.linspace(0, 1, p), np.full(p, 1 / p), np.ones(p) / p
    dictionary = density.bumps(c, s)

    def bumps() -> Array:
        return (np.pi * s**2) ** -0.25 * np.exp(-(((x[:, None] - c) / s) ** 2) / 2)

    def cosines() -> Array:
        return np.cos(np.outer(x, np.pi * np.arange(p))) * np.r_[1, np.full(p - 1, 2**0.5)]

    def contrast() -> float:
        return coef @ dictionary.gram @ coef - 2 * np.mean(bumps() @ coef)

    def lars() -> Array:
        means = bumps().mean(axis=0)
        return lars_path_gram(means, dictionary.gram, n_samples=1, alpha_min=lam, method="lasso")[2][:, -1]

    yield checked_race(f"bumps, {size}", lambda: density.bumps(c, s)(x), {PLAIN: bumps})
    yield checked_race(f"cosines, {size}", lambda: density.cosines(p)(x), {PLAIN: cosines})
    yield routine_row(size, density.contrast, x, dictionary, coef, peer=contrast)
    least = density.density_lasso(x, dictionary, lam).objective
    yield accurate_race(
        f"density_lasso, {size}",
        lambda: density.density_lasso(x, dictionary, lam).coef,
        {"lars_path_gram": lars},
        lambda b: abs((density.contrast(x, dictionary, b) / 2 + lam * np.abs(b).sum()) / least - 1),
    )


def _means(n: int, p: int, D: int = 15) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    Y, t, size = rng.normal(size=(n, p)), np.sort(rng.random(10 * p)), f"{n}×{p}, {10 * p} points"

    def steps(heights: Array) -> Array:
        return interp1d(np.arange(p + 1) / p, np.append(heights, 0), "previous", assume_sorted=True)(t)

    def basis(t: Array) -> Array:
        waves = np.sqrt(2) * np.exp(2j * np.pi * np.outer(t, np.arange(1, D // 2 + 1)))
        return np.column_stack([np.ones(len(t)), waves.view(float)])

    def coefficients() -> Array:
        return np.linalg.lstsq(basis(np.arange(1, p + 1) / p), Y.mean(axis=0))[0]

    yield routine_row(size, curves.step_function, Y[0], t, peer=lambda: steps(Y[0]), name="scipy interp1d")
    yield routine_row(size, curves.step_mean, Y, t, peer=lambda: steps(Y.mean(axis=0)), name="scipy interp1d")
    yield routine_row(size, curves.fourier_basis, t, D, peer=lambda: basis(t))
    yield routine_row(size, curves.projection_coefficients, Y, D, peer=coefficients, name="numpy lstsq")
    yield routine_row(
        size, curves.projection_mean, Y, t, D, peer=lambda: basis(t) @ coefficients(), name="numpy lstsq"
    )


def _components(n: int, p: int) -> Iterator[Row]:
    """Brownian curves. Their eigenvalues fall slowly enough for the covariance matrix to find them all."""
    X = np.random.default_rng(0).normal(size=(n, p)).cumsum(axis=1)
    y, rank = X.mean(axis=1), min(n - 1, p)

    def eigenvalues(solver: str) -> Call:
        return lambda: PCA(svd_solver=solver).fit(X).explained_variance_[:rank] * (n - 1) / X.size

    def predictions(solver: str) -> Call:
        def fitted() -> Array:
            scores = PCA(svd_solver=solver).fit_transform(X)[:, :5]
            return LinearRegression().fit(scores, y).predict(scores)

        return fitted

    cases = [
        ("principal_components", lambda: fpca.principal_components(X).eigenvalues, eigenvalues),
        ("regress", lambda: fpca.regress(X, y).predict(X, 5), predictions),
    ]
    for work, ours, peer in cases:
        peers = {f"scikit-learn PCA, {solver}": peer(solver) for solver in ("full", "covariance_eigh")}
        yield checked_race(f"{work}, {n}×{p}", ours, peers)


def rows() -> Iterator[Row]:
    for scale in 1, 10:
        yield from _densities(1000 * scale, 60)
        yield from _means(50, 100 * scale)
        yield from _components(215 * scale, 100)


if __name__ == "__main__":
    report(rows())
