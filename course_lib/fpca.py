"""Principal components of curves, and regression of a number on the first few of them.

`curves` has one row per curve and one column per point of a regular grid on [0, 1]. An integral is a mean over
that grid: ⟨f, g⟩ = mean(f·g). The curves and the response are centred here, as the theory assumes them to be.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, finite, matrix, non_negative, regression, whole


@dataclass(frozen=True, eq=False)
class Components:
    """The positive eigenvalues of Γ: f ↦ (1/n) Σ ⟨f, X_i⟩ X_i, largest first, for the centred curves X_i.

    The rows of `functions` are the orthonormal eigenfunctions ψ_k. There are at most n − 1 of them.
    """

    mean: Array
    eigenvalues: Array
    functions: Array
    names: tuple[str, ...] | None = field(default=None, repr=False)

    def scores(self, curves: ArrayLike) -> Array:
        """The matrix of the ⟨X_i − mean, ψ_k⟩, for old curves or new ones on the same grid."""
        rows, names = finite(curves, "curves", 2), column_names(curves)
        if rows.shape[1] != len(self.mean):
            raise ValueError(f"curves must have {len(self.mean)} columns, got shape {rows.shape}")
        if names and self.names and names != self.names:
            raise ValueError("curves must have the same columns as in the fit, in the same order")
        return (rows - self.mean) @ self.functions.T / len(self.mean)


def principal_components(curves: ArrayLike) -> Components:
    """The eigenelements of the empirical covariance operator. Each ψ_k is positive where it is largest in size.

    >>> principal_components([[5, 3], [1, 3]]).eigenvalues.round(9).tolist()
    [2.0]
    """
    rows = matrix(curves, "curves")
    mean = rows.mean(axis=0)
    # Γ is the matrix XᵀX / (n·points). The SVD of X finds its small eigenvalues more accurately than Γ would.
    _, singular, directions = np.linalg.svd(rows - mean, full_matrices=False)
    # Centring leaves rounding errors in proportion to the curves as given.
    kept = singular > np.finfo(float).eps * max(rows.shape) * np.linalg.norm(rows)
    functions = np.sqrt(len(mean)) * directions[kept]
    peaks = np.take_along_axis(functions, np.abs(functions).argmax(axis=1, keepdims=True), axis=1)
    return Components(mean, singular[kept] ** 2 / rows.size, np.sign(peaks) * functions, column_names(curves))


@dataclass(frozen=True, eq=False)
class Regression:
    """Least squares on S_m = span(ψ_1, ..., ψ_m), for every m at once.

    `contrasts[m]` is the mean squared residual γ_n on S_m, from m = 0 to the number of components.
    """

    components: Components
    coefficients: Array
    contrasts: Array
    y_mean: float
    n: int

    def slope(self, m: int) -> Array:
        """The slope function that minimises γ_n on S_m, at the grid points."""
        return self.coefficients[: self._checked(m)] @ self.components.functions[:m]

    def predict(self, curves: ArrayLike, m: int) -> Array:
        """ȳ + ⟨slope(m), X − mean⟩, for each curve X."""
        return self.y_mean + self.components.scores(curves)[:, : self._checked(m)] @ self.coefficients[:m]

    def noise_variance(self, m: int) -> float:
        """RSS / (n − 1 − m), which is unbiased for σ² if S_m is large enough to have no bias."""
        if self._checked(m) >= self.n - 1:
            raise ValueError(f"m must be below n − 1 = {self.n - 1}, or no residual is left")
        return float(self.n * self.contrasts[m] / (self.n - 1 - m))

    def dimension(self, kappa: float, sigma2: float) -> int:
        """The smallest m ≥ 1 that minimises γ_n + kappa·sigma2·m/n. With kappa = 2, this is Mallows' criterion."""
        price = non_negative(kappa, "kappa", 0) * non_negative(sigma2, "sigma2", 0) / self.n
        return 1 + int(np.argmin(self.contrasts[1:] + price * np.arange(1, len(self.contrasts))))

    def _checked(self, m: int) -> int:
        return whole(m, "m", 0, len(self.coefficients))


def regress(curves: ArrayLike, y: ArrayLike) -> Regression:
    """Fit y_i ≈ ȳ + ⟨β, X_i − mean⟩ on the principal components.

    Their scores are orthogonal, with mean squares λ_k. So ψ_k has the same coefficient in every S_m that holds
    it, b_k = mean(y · score_k) / λ_k, and lowers γ_n by λ_k b_k².

    >>> regress([[5, 3], [1, 3]], [7, 3]).predict([[4, 0]], m=1).round(9).tolist()
    [6.0]
    """
    components, response = principal_components(curves), regression(curves, y, "curves")[1]
    scores = components.scores(curves)
    n, rank = scores.shape
    if not rank:
        raise ValueError("curves must hold at least two different curves")
    centred = response - response.mean()
    coefficients = centred @ scores / (n * components.eigenvalues)
    # Summed from the largest model down, so that no contrast is a difference of nearly equal numbers.
    least = np.mean((centred - scores @ coefficients) ** 2)
    contrasts = np.append(components.eigenvalues * coefficients**2, least)[::-1].cumsum()[::-1]
    return Regression(components, coefficients, contrasts, float(response.mean()), n)
