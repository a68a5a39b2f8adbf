"""The Lasso for densities: estimate the density of a sample by a sparse combination of known functions.

Write f_β = Σ β_j φ_j, and ‖·‖ for the norm of L²(ℝ). Nothing forces f_β to be positive or to integrate to 1.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, positive
from course_lib.penalized import Fit, quadratic_lasso


@dataclass(frozen=True, eq=False)
class Dictionary:
    """Functions φ_j with `gram[j, k]` = ∫ φ_j φ_k and |φ_j| ≤ `bound`. `functions` maps a column to their values."""

    functions: Callable[[Array], Array]
    gram: Array
    bound: float

    def __len__(self) -> int:
        return len(self.gram)

    def __call__(self, x: ArrayLike) -> Array:
        """The matrix of the φ_j(x_i), with one row per point. Times β, it gives the values of f_β."""
        return self.functions(finite(x, "x", 1)[:, None])

    def means(self, sample: ArrayLike) -> Array:
        """The (1/n) Σ_i φ_j(X_i), which estimate the inner products of the φ_j with the density."""
        points = finite(sample, "sample", 1)
        if not points.size:
            raise ValueError("sample is empty")
        return self(points).mean(axis=0)


def cosines(p: int) -> Dictionary:
    """The orthonormal functions 1, √2 cos(πx), ..., √2 cos((p − 1)πx) on [0, 1]; they are zero elsewhere."""
    frequencies = np.arange(_count(p, "p"))
    heights = np.where(frequencies == 0, 1, np.sqrt(2))
    return Dictionary(
        lambda x: heights * np.cos(np.pi * frequencies * x) * ((x >= 0) & (x <= 1)),
        np.eye(len(heights)),
        float(heights.max()),
    )


def bumps(centres: ArrayLike, widths: ArrayLike) -> Dictionary:
    """Gaussian bumps of norm 1, (πs²)^(−1/4) exp(−(x − c)²/(2s²)), with one width s for each centre c.

    >>> bumps([0, 2], [1, 1]).gram.round(3).tolist()
    [[1.0, 0.368], [0.368, 1.0]]
    """
    c, s = finite(centres, "centres", 1).copy(), finite(widths, "widths", 1).copy()
    if len(c) != len(s) or not len(c):
        raise ValueError(f"centres and widths must have one length, at least 1; got {len(c)} and {len(s)}")
    positive(s.min(), "widths")
    heights, spread = (np.pi * s**2) ** -0.25, np.add.outer(s**2, s**2)
    gram = np.sqrt(2 * np.outer(s, s) / spread) * np.exp(-(np.subtract.outer(c, c) ** 2) / (2 * spread))
    return Dictionary(lambda x: heights * np.exp(-(((x - c) / s) ** 2) / 2), gram, float(heights.max()))


def contrast(sample: ArrayLike, dictionary: Dictionary, coef: ArrayLike) -> float:
    """C(β) = ‖f_β‖² − (2/n) Σ f_β(X_i) at β = `coef`.

    If β does not depend on the sample, this estimates the squared distance from f_β to the density, up to a
    constant. So on held-out points it ranks estimates, as the test error does in regression.
    """
    beta = finite(coef, "coef", 1)
    if len(beta) != len(dictionary):
        raise ValueError(f"coef must have one value per function ({len(dictionary)}), got {len(beta)}")
    return float(beta @ dictionary.gram @ beta - 2 * dictionary.means(sample) @ beta)


def density_lasso(sample: ArrayLike, dictionary: Dictionary, lam: ArrayLike) -> Fit:
    """A minimiser of ½C(β) + lam‖β‖₁, where C is the `contrast`. `lam` may be one value per function.

    >>> density_lasso([0.25, 0.75], cosines(2), lam=0.1).coef.round(9).tolist()
    [0.9, 0.0]
    """
    # Half the contrast is ½βᵀGβ − bᵀβ, where G is the Gram matrix and b holds the means of the φ_j.
    return quadratic_lasso(dictionary.gram, dictionary.means(sample), lam)


def hoeffding_level(n: int, p: int, bound: float, delta: float) -> float:
    """λ = 2·bound·√(2 log(2p/δ)/n).

    With probability at least 1 − δ, the means of p functions with |φ_j| ≤ bound, over n independent points,
    are all within λ/2 of their expectations. This holds for every density, so it is cautious for most.
    """
    if positive(delta, "delta") >= 1:
        raise ValueError(f"delta must be below 1, got {delta:g}")
    n, p, bound = _count(n, "n"), _count(p, "p"), positive(bound, "bound")
    return float(2 * bound * np.sqrt(2 * np.log(2 * p / delta) / n))


def _count(value: int, name: str) -> int:
    if not positive(value, name).is_integer():
        raise ValueError(f"{name} must be a whole number, got {value:g}")
    return int(value)
