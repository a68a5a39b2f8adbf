"""What a setting may call to name an estimator, a wavelet or a law's distribution function without giving a formula."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import special

from course_kit.proofs.evaluating import algebra
from course_kit.proofs.evaluating.context import SOLVED, Env
from course_kit.proofs.evaluating.values import Array, Value, numeric, real, scalar, shape
from course_kit.proofs.limits import Unchecked
from course_lib import penalized, wavelets

# It is smooth enough for a coarse grid, and lopsided, so that a reversed index shows.
_WAVELET = "db4"
_FARTHEST_FREQUENCY, _FREQUENCY_STEPS = 256.0, 8192


def _each(solve: Callable[..., penalized.Fit]) -> Callable[..., Value]:
    def solved(env: Env, matrix: Value, *vectors: Value) -> Array:
        if env.is_sampling:
            raise Unchecked("I do not average over a minimiser that has no formula")
        arrays = [numeric(value) for value in (matrix, *vectors)]
        cases = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
        arrays = [np.broadcast_to(array, (*cases, *shape(array))) for array in arrays]
        env.run.budget.spend(100_000 * np.prod(cases))
        env.allow(SOLVED / 10)
        fits = np.full((*cases, shape(arrays[0])[1], 1), np.nan)
        for case in np.ndindex(*cases):
            try:
                fits[case][:, 0] = solve(
                    arrays[0][case], *(array[case].squeeze() for array in arrays[1:])
                ).coef
            except penalized.ConvergenceError:
                continue
        return fits

    return solved


def _least_squares(_: Env, design: Value, response: Value) -> Value:
    return algebra.multiply(np.linalg.pinv(numeric(design), rcond=1e-9), response)


def _eigenvalues(_: Env, matrix: Value) -> Array:
    return np.linalg.eigvalsh(numeric(matrix))[..., ::-1, None]


def _eigenvectors(_: Env, matrix: Value) -> Array:
    return np.linalg.eigh(numeric(matrix)).eigenvectors[..., ::-1]


@cache
def _graph(is_mother: bool) -> tuple[Array, Array]:
    t, values = (wavelets.mother_wavelet if is_mother else wavelets.scaling_function)(_WAVELET, 12)
    return t, values


@cache
def _spectrum() -> tuple[Array, Array]:
    frequencies = np.linspace(0, _FARTHEST_FREQUENCY, _FREQUENCY_STEPS)
    return frequencies, wavelets.scaling_fourier(_WAVELET, frequencies)


def _tabulated(point: Array, places: Array, values: Array) -> Array:
    """The nearest entry of a fine table with even steps, and 0 outside it."""
    place = np.rint(
        np.nan_to_num((real(point) - places[0]) / (places[1] - places[0]), nan=-1).clip(-1, len(places))
    )
    return np.pad(values, 1)[place.astype(int) + 1]


def _father_transform(_: Env, frequency: Value) -> Array:
    w = real(scalar(frequency))
    value = np.interp(np.abs(w), *_spectrum(), right=0)
    return np.where(w < 0, value.conj(), value)


def _tap(_: Env, index: Value) -> Array:
    taps = wavelets.scaling_filter(_WAVELET)
    return _tabulated(scalar(index), np.arange(len(taps)), taps)


def _approximate(routine: Callable[..., Value]) -> Callable[..., Value]:
    def tabulated(env: Env, *values: Value) -> Value:
        env.allow(25 * SOLVED)
        return routine(env, *values)

    return tabulated


ROUTINES: dict[str, Callable[..., Value]] = {
    "leastsquares": _least_squares,
    "projection": lambda _, columns: algebra.projection(columns),
    "eigenvalues": _eigenvalues,
    "eigenvectors": _eigenvectors,
    "lasso": _each(penalized.lasso),
    "quadraticlasso": _each(penalized.quadratic_lasso),
    "grouplasso": _each(penalized.group_lasso),
    "logisticlasso": _each(penalized.logistic_lasso),
    "poissonlasso": _each(penalized.poisson_lasso),
    "sorted": lambda _, vector: np.sort(numeric(vector), axis=-2),
    "father": _approximate(lambda _, t: _tabulated(scalar(t), *_graph(False))),
    "mother": _approximate(lambda _, t: _tabulated(scalar(t), *_graph(True))),
    "fathertransform": _approximate(_father_transform),
    "transferfunction": lambda _, w: wavelets.transfer_function(_WAVELET, np.nan_to_num(real(scalar(w)))),
    "filtertap": _tap,
    "normalcdf": lambda _, x: special.ndtr(real(numeric(x))),
    "studentcdf": lambda _, x, freedom: special.stdtr(scalar(freedom), real(numeric(x))),
    "chisquarecdf": lambda _, x, freedom: special.chdtr(scalar(freedom), real(numeric(x)).clip(0)),
}
