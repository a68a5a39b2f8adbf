r"""The fast wavelet transform of periodic signals, along the last axis.

`dwt` is an orthogonal map from n samples to n coefficients, laid out from coarse to fine: first the
approximation, then the details. When n is a power of 2 and `depth` is left alone, entry 0 is the scaling
coefficient and entries :math:`2^j` to :math:`2^{j+1} - 1` are the details of resolution :math:`2^j`.

PyWavelets' "periodization" mode is the same transform up to a shift at each step and the details' sign.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array
from course_lib.wavelets._filter_bank import FilterBank, filter_bank
from course_lib.wavelets._sizes import halvings, signals
from course_lib.wavelets.filters import Wavelet

# Up to this length, one product with the matrix of the transform is quicker than the remaining steps.
_SHORT = 128
# Samples transformed at a time: few enough for every step to stay in the processor's cache.
_CHUNK = 2**15
# Haar's atoms do not overlap, so one product takes each block of 2**_LEAP samples through _LEAP steps.
_LEAP = 4


def analysis_step(alpha: ArrayLike, wavelet: Wavelet) -> tuple[Array, Array]:
    r"""Split an approximation into a coarser one and its details, with :math:`\ell` taken modulo n.

    .. math:: \alpha'_k = \sum_\ell h_{\ell - 2k}\,\alpha_\ell, \qquad
              \beta'_k = \sum_\ell \lambda_{\ell - 2k}\,\alpha_\ell.

    >>> [(np.sqrt(2) * part).round(9).tolist() for part in analysis_step([1, 2, 3, 4], "haar")]
    [[3.0, 7.0], [1.0, 1.0]]
    """
    fine = signals(alpha, "alpha")
    *batch, n = fine.shape
    if n % 2:
        raise ValueError(f"alpha must have an even length, got {n}")
    rows = fine.reshape(-1, n)
    detail = np.empty((len(rows), n // 2))
    coarse = filter_bank(wavelet).analyse(rows, detail)
    return coarse.reshape(*batch, -1), detail.reshape(*batch, -1)


def synthesis_step(alpha: ArrayLike, beta: ArrayLike, wavelet: Wavelet) -> Array:
    r"""Undo `analysis_step`: :math:`\sum_\ell h_{k-2\ell}\,\alpha_\ell + \lambda_{k-2\ell}\,\beta_\ell`."""
    coarse, detail = signals(alpha, "alpha"), signals(beta, "beta")
    if coarse.shape != detail.shape:
        raise ValueError(f"alpha has shape {coarse.shape} but beta has shape {detail.shape}")
    *batch, n = coarse.shape
    fine = np.empty((*batch, 2 * n))
    filter_bank(wavelet).synthesise(coarse.reshape(-1, n), detail.reshape(-1, n), fine.reshape(-1, 2 * n))
    return fine


def dwt(y: ArrayLike, wavelet: Wavelet, depth: int | None = None) -> Array:
    """Apply `analysis_step` `depth` times; by default, for as long as the length stays even.

    >>> dwt([1, 2, 3, 4], "haar").round(3).tolist()
    [5.0, 2.0, 0.707, 0.707]
    """
    return _by_chunks(_decompose, signals(y, "y"), wavelet, depth)


def idwt(coefs: ArrayLike, wavelet: Wavelet, depth: int | None = None) -> Array:
    """The signal whose `dwt`, with the same `wavelet` and `depth`, is `coefs`."""
    return _by_chunks(_rebuild, signals(coefs, "coefs"), wavelet, depth)


def split_levels(coefs: ArrayLike, depth: int | None = None) -> list[Array]:
    """Cut the result of `dwt` into the approximation, then the details from coarse to fine.

    >>> [level.tolist() for level in split_levels(range(8), depth=2)]
    [[0.0, 1.0], [2.0, 3.0], [4.0, 5.0, 6.0, 7.0]]
    """
    coefs = signals(coefs, "coefs").copy()
    n = coefs.shape[-1]
    return np.split(coefs, [n >> step for step in range(halvings(n, depth), 0, -1)], axis=-1)


def _decompose(alpha: Array, bank: FilterBank, depth: int, coefs: Array, short: int = _SHORT) -> None:
    n = alpha.shape[1]
    if depth == 0:
        coefs[:] = alpha
    elif n <= short:
        np.matmul(alpha.copy(), _matrix(bank, n, depth), out=coefs)
    elif not bank.overlap and depth >= _LEAP and n > _SHORT:
        m = n >> _LEAP
        blocks, atoms = alpha.reshape(len(alpha), m, -1), _matrix(bank, 2**_LEAP, _LEAP)
        for level, details in _finest_levels(coefs):
            np.matmul(blocks, atoms[:, level], out=details)
        _decompose(blocks @ atoms[:, 0], bank, depth - _LEAP, coefs[:, :m], short)
    else:
        coarser = bank.analyse(alpha, beta=coefs[:, n // 2 :])
        _decompose(coarser, bank, depth - 1, coefs[:, : n // 2], short)


def _rebuild(coefs: Array, bank: FilterBank, depth: int, alpha: Array) -> None:
    n = coefs.shape[1]
    if depth == 0:
        alpha[:] = coefs
    elif n <= _SHORT:
        np.matmul(coefs, _matrix(bank, n, depth).T, out=alpha)
    elif not bank.overlap and depth >= _LEAP:
        m = n >> _LEAP
        blocks, atoms = np.empty((len(alpha), 2**_LEAP, m)).mT, _matrix(bank, 2**_LEAP, _LEAP)
        _rebuild(coefs[:, :m], bank, depth - _LEAP, blocks[..., 0])
        for level, details in _finest_levels(coefs):
            blocks[..., level] = details
        np.matmul(blocks, atoms.T, out=alpha.reshape(blocks.shape))
    else:
        coarser = alpha[:, : n // 2]
        _rebuild(coefs[:, : n // 2], bank, depth - 1, coarser)
        bank.synthesise(coarser, coefs[:, n // 2 :], alpha)


def _finest_levels(coefs: Array) -> Iterator[tuple[slice, Array]]:
    """For the `_LEAP` finest levels: their place in one block's transform, and a view of them by block."""
    m = coefs.shape[1] >> _LEAP
    for size in (2**j for j in range(_LEAP)):
        yield slice(size, 2 * size), coefs[:, size * m : 2 * size * m].reshape(-1, m, size)


@lru_cache(maxsize=64)
def _matrix(bank: FilterBank, n: int, depth: int) -> Array:
    matrix = np.empty((n, n))
    _decompose(np.eye(n), bank, depth, matrix, short=0)
    return matrix


def _by_chunks(
    transform: Callable[[Array, FilterBank, int, Array], None],
    values: Array,
    wavelet: Wavelet,
    depth: int | None,
) -> Array:
    n = values.shape[-1]
    bank, depth = filter_bank(wavelet), halvings(n, depth)
    rows, count = values.reshape(-1, n), max(1, _CHUNK // n)
    result = np.empty(rows.shape)
    for start in range(0, len(rows), count):
        transform(rows[start : start + count], bank, depth, result[start : start + count])
    return result.reshape(values.shape)
