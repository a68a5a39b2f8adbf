"""What a setting may call to name an estimator, a wavelet or a law's distribution function without giving a formula."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import prod

import numpy as np
import scipy

import course_lib
from course_kit.proofs.evaluating import algebra
from course_kit.proofs.evaluating.context import SOLVED, Env
from course_kit.proofs.evaluating.values import ROUND_OFF, Array, Value, numeric, real, scalar, shape
from course_kit.proofs.limits import Unchecked

# It is smooth enough for a coarse grid, and lopsided, so that a reversed index shows.
_WAVELET = "db4"
_FARTHEST_FREQUENCY, _FREQUENCY_STEPS = 256.0, 8192

_HALVINGS = 12  # of the step of a wavelet's table
_WORK_OF_A_FIT = 100_000
# Relative errors.
_OF_A_FIT, _OF_A_TABLE = SOLVED / 10, 25 * SOLVED


def _each(solver: str) -> Callable[..., Value]:
    """It goes by name, so that only a setting which calls a solver waits for them to load."""

    def solved(env: Env, matrix: Value, *vectors: Value) -> Array:
        solve = getattr(course_lib.penalized, solver)
        if env.is_sampling:
            raise Unchecked("I do not average over a minimiser that has no formula")
        arrays = [numeric(value) for value in (matrix, *vectors)]
        cases = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
        arrays = [np.broadcast_to(array, (*cases, *shape(array))) for array in arrays]
        env.run.budget.spend(_WORK_OF_A_FIT * prod(cases))
        env.allow(_OF_A_FIT)
        fits = np.full((*cases, shape(arrays[0])[1], 1), np.nan)
        for case in np.ndindex(*cases):
            others = (array[case].squeeze() for array in arrays[1:])
            with suppress(course_lib.penalized.ConvergenceError):
                fits[case][:, 0] = solve(arrays[0][case], *others).coef
        return fits

    return solved


def _least_squares(_: Env, design: Value, response: Value) -> Value:
    return algebra.multiply(np.linalg.pinv(numeric(design), rcond=ROUND_OFF), response)


def _eigenvalues(_: Env, matrix: Value) -> Array:
    return np.linalg.eigvalsh(numeric(matrix))[..., ::-1, None]


def _eigenvectors(_: Env, matrix: Value) -> Array:
    return np.linalg.eigh(numeric(matrix)).eigenvectors[..., ::-1]


@cache
def _graph(is_mother: bool) -> tuple[Array, Array]:
    tabulate = course_lib.wavelets.mother_wavelet if is_mother else course_lib.wavelets.scaling_function
    t, values = tabulate(_WAVELET, _HALVINGS)
    return t, values


@cache
def _spectrum() -> tuple[Array, Array]:
    frequencies = np.linspace(0, _FARTHEST_FREQUENCY, _FREQUENCY_STEPS)
    return frequencies, course_lib.wavelets.scaling_fourier(_WAVELET, frequencies)


def _tabulated(point: Array, places: Array, values: Array) -> Array:
    """The nearest entry of a fine table with even steps, and 0 outside it."""
    steps = (real(point) - places[0]) / (places[1] - places[0])
    place = np.rint(np.nan_to_num(steps, nan=-1).clip(-1, len(places)))
    return np.pad(values, 1)[place.astype(int) + 1]


def _father_transform(_: Env, frequency: Value) -> Array:
    w = real(scalar(frequency))
    value = np.interp(np.abs(w), *_spectrum(), right=0)
    return np.where(w < 0, value.conj(), value)


def _transfer_function(_: Env, frequency: Value) -> Array:
    return course_lib.wavelets.transfer_function(_WAVELET, np.nan_to_num(real(scalar(frequency))))


def _tap(_: Env, index: Value) -> Array:
    taps = course_lib.wavelets.scaling_filter(_WAVELET)
    return _tabulated(scalar(index), np.arange(len(taps)), taps)


def _approximate(routine: Callable[..., Value]) -> Callable[..., Value]:
    def tabulated(env: Env, *values: Value) -> Value:
        env.allow(_OF_A_TABLE)
        return routine(env, *values)

    return tabulated


ROUTINES: dict[str, Callable[..., Value]] = {
    "leastsquares": _least_squares,
    "projection": lambda _, columns: algebra.projection(columns),
    "eigenvalues": _eigenvalues,
    "eigenvectors": _eigenvectors,
    "lasso": _each("lasso"),
    "quadraticlasso": _each("quadratic_lasso"),
    "grouplasso": _each("group_lasso"),
    "logisticlasso": _each("logistic_lasso"),
    "poissonlasso": _each("poisson_lasso"),
    "sorted": lambda _, vector: np.sort(numeric(vector), axis=-2),
    "father": _approximate(lambda _, t: _tabulated(scalar(t), *_graph(False))),
    "mother": _approximate(lambda _, t: _tabulated(scalar(t), *_graph(True))),
    "fathertransform": _approximate(_father_transform),
    "transferfunction": _transfer_function,
    "filtertap": _tap,
    "normalcdf": lambda _, x: scipy.special.ndtr(real(numeric(x))),
    "studentcdf": lambda _, x, freedom: scipy.special.stdtr(scalar(freedom), real(numeric(x))),
    "chisquarecdf": lambda _, x, freedom: scipy.special.chdtr(scalar(freedom), real(numeric(x)).clip(0)),
}
