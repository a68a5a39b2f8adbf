r"""Projections on approximation spaces, and approximation with a budget of coefficients.

Samples are one unit apart and make up :math:`V_0`, so :math:`V_j` has scale :math:`2^j` samples.
A budget of coefficients is spent on a whole wavelet basis, so there the length must be a power of 2.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, positive, vectors, whole
from course_lib.model_selection import tail_energy
from course_lib.wavelets.filters import Wavelet
from course_lib.wavelets.transform import dwt, halvings, idwt


def haar_projection(f: ArrayLike, j: int) -> Array:
    """Replace each block of :math:`2^j` samples by its mean.

    >>> haar_projection([1, 3, 2, 8], 1).tolist()
    [2.0, 2.0, 5.0, 5.0]
    """
    f = vectors(f, "f")
    width = 2 ** halvings(f.shape[-1], j, "j")
    means = f.reshape(*f.shape[:-1], -1, width).mean(axis=-1)
    return np.repeat(means, width, axis=-1)


def shannon_projection(f: ArrayLike, j: int, dt: float = 1.0) -> Array:
    r"""Keep the frequencies :math:`|\xi| \le 2^{-j}\pi` of a periodic signal sampled every `dt`.

    On the line, the two ends of the band have measure zero. On a grid they are both kept, so that the result
    is real and the map is an orthogonal projection.
    """
    f, j = vectors(f, "f"), whole(j, "j", -60, 60)
    xi = 2 * np.pi * np.fft.rfftfreq(n := f.shape[-1], positive(dt, "dt"))
    in_band = xi <= 2.0**-j * np.pi * (1 + 1e-12)  # Rounding must not push its ends out.
    return np.fft.irfft(np.fft.rfft(f) * in_band, n)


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
    largest_first = np.argsort(-np.abs(coefs))
    np.put_along_axis(coefs, largest_first[..., whole(m, "m", 0, coefs.shape[-1]) :], 0.0, axis=-1)
    return idwt(coefs, wavelet)


def approximation_errors(f: ArrayLike, wavelet: Wavelet) -> tuple[Array, Array]:
    """Sums of squared errors of the linear and of the non-linear approximation, for m = 0, ..., n."""
    coefs = _coefficients(f, wavelet)
    # By Parseval's identity, the error is the energy dropped: that of the last coefficients, or the smallest.
    return tail_energy(coefs), tail_energy(np.sort(np.abs(coefs))[..., ::-1])


def _coefficients(f: ArrayLike, wavelet: Wavelet) -> Array:
    f = vectors(f, "f")
    n = f.shape[-1]
    # At other lengths dwt stops early, and a few of its coefficients describe only a part of the signal.
    if n.bit_count() > 1:
        raise ValueError(f"the length of f must be a power of 2, got {n}: keep {2 ** (n.bit_length() - 1)}")
    return dwt(f, wavelet)
