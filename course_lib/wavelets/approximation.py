r"""Projections on approximation spaces, and approximation with a budget of coefficients.

Samples are one unit apart and make up :math:`V_0`, so :math:`V_j` has scale :math:`2^j` samples.
A budget of coefficients is spent on a whole wavelet basis, so there the length must be a power of 2.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, positive, whole
from course_lib.wavelets._sizes import halvings, signals
from course_lib.wavelets.filters import Wavelet
from course_lib.wavelets.transform import dwt, idwt


def haar_projection(f: ArrayLike, j: int) -> Array:
    """Replace each block of :math:`2^j` samples by its mean.

    >>> haar_projection([1, 3, 2, 8], 1).tolist()
    [2.0, 2.0, 5.0, 5.0]
    """
    f = signals(f, "f")
    width = 2 ** halvings(f.shape[-1], j, "j")
    means = f.reshape(*f.shape[:-1], -1, width).mean(axis=-1)
    return np.repeat(means, width, axis=-1)


def shannon_projection(f: ArrayLike, j: int, dt: float = 1.0) -> Array:
    r"""Keep the frequencies :math:`|\xi| \le 2^{-j}\pi` of a periodic signal sampled every `dt`.

    On the line, the two ends of the band have measure zero. On a grid they are both kept, so that the result
    is real and the map is an orthogonal projection.
    """
    f = signals(f, "f")
    n = f.shape[-1]
    # Frequency number m is xi = 2 pi m / (n dt).
    highest = n * positive(dt, "dt") * 2.0 ** -(whole(j, "j", -60, 60) + 1)
    return np.fft.irfft(np.fft.rfft(f)[..., : int(min(highest + 1e-9, n)) + 1], n)


def linear_approximation(f: ArrayLike, wavelet: Wavelet, m: int) -> Array:
    r"""Keep the first `m` coefficients of `dwt`, whatever `f` is.

    With :math:`m = n / 2^j`, this is the projection on :math:`V_j`.
    """
    coefs = _coefficients(f, wavelet)
    coefs[..., whole(m, "m", 0, coefs.shape[-1]) :] = 0
    return idwt(coefs, wavelet)


def nonlinear_approximation(f: ArrayLike, wavelet: Wavelet, m: int) -> Array:
    """Keep the `m` coefficients of largest magnitude: by Parseval's identity, no other `m` do better."""
    coefs = _coefficients(f, wavelet)
    n = coefs.shape[-1]
    dropped = n - whole(m, "m", 0, n)
    smallest = np.argpartition(np.abs(coefs), dropped - 1, axis=-1)[..., :dropped]
    np.put_along_axis(coefs, smallest, 0.0, axis=-1)
    return idwt(coefs, wavelet)


def approximation_errors(f: ArrayLike, wavelet: Wavelet) -> tuple[Array, Array]:
    """Sums of squared errors of the linear and of the non-linear approximation, for m = 0, ..., n."""
    energy = _coefficients(f, wavelet) ** 2
    energy = np.concatenate([np.zeros_like(energy[..., :1]), energy[..., ::-1]], axis=-1)
    return energy.cumsum(axis=-1)[..., ::-1], np.sort(energy).cumsum(axis=-1)[..., ::-1]


def _coefficients(f: ArrayLike, wavelet: Wavelet) -> Array:
    f = signals(f, "f")
    n = f.shape[-1]
    # At other lengths dwt stops early, and a few of its coefficients describe only a part of the signal.
    if n.bit_count() > 1:
        raise ValueError(
            f"the length of f must be a power of 2, got {n}: keep {2 ** (n.bit_length() - 1)} samples, or pad it"
        )
    return dwt(f, wavelet)
