"""Drawing the objects of a setting. Each has its own seed, so that none depends on what was drawn before it."""

from collections.abc import Callable, Sequence
from statistics import NormalDist

import numpy as np
import scipy

from course_kit.proofs.evaluating import algebra, sets
from course_kit.proofs.evaluating.context import REPLICATES, Env
from course_kit.proofs.evaluating.values import (
    Array,
    Identity,
    Interval,
    Law,
    Listed,
    Misfit,
    Space,
    Subset,
    Value,
    is_number,
    number,
    numeric,
    scalar,
    shape,
    whole,
)
from course_kit.proofs.limits import Unchecked

Generator = np.random.Generator
Cases = tuple[int, ...]

_MOST_ENTRIES = 400
# The moments of a larger Gaussian array cannot be made exact with so few draws.
_MOST_WHITENED = 32
_LARGEST_COUNT = 60  # of a Poisson law
# So much of a half-line is drawn from.
_STRETCH = 3
# SciPy has this too, but takes longer to load than a proof takes to check.
_normal_quantile = np.vectorize(NormalDist().inv_cdf, otypes=[float])


def cases_of(env: Env, is_generic: bool) -> Cases:
    size = env.run.world.size
    return size.instances, size.variants if is_generic else 1, 1, 1


def _sizes(values: Sequence[Value]) -> tuple[int, int]:
    rows, columns = [*map(whole, values), 1, 1][:2]
    if min(rows, columns) < 1:
        raise Misfit("a size must be at least 1")
    if rows * columns > _MOST_ENTRIES:
        raise Misfit("it is too large to draw")
    return rows, columns


def _matrix(rng: Generator, cases: Cases, *sizes: Value) -> Array:
    """Two decimals keep a counter-example short, and no entry is 0. A length that varies is padded with zeros."""
    if len(sizes) == 1 and (longest := np.nanmax(length := scalar(sizes[0]))) > np.nanmin(length):
        return _matrix(rng, cases, number(longest)) * (np.arange(longest)[:, None] < length)
    entries = rng.normal(size=(*cases, *_sizes(sizes)))
    return (entries + 0.05 * np.sign(entries)).round(2)


def _real(rng: Generator, cases: Cases) -> Array:
    return 1.5 * _matrix(rng, cases)


def _between(rng: Generator, cases: Cases, low: Value, high: Value, *sizes: Value) -> Array:
    shares = rng.uniform(0.02, 0.98, size=(*cases, *_sizes(sizes))).round(3)
    return numeric(low) + (numeric(high) - numeric(low)) * shares


def _orthonormal(rng: Generator, cases: Cases, rows: Value, columns: Value) -> Array:
    if whole(columns) > whole(rows):
        raise Misfit("an orthonormal matrix cannot have more columns than rows")
    return np.linalg.qr(_matrix(rng, cases, rows, columns)).Q


def _subset(rng: Generator, cases: Cases, size: Value) -> Subset:
    """Neither empty nor full."""
    if whole(size) < 2:
        raise Misfit("a subset or a sparse vector needs a size of at least 2")
    ranks = rng.random((*cases, whole(size), 1)).argsort(axis=-2)
    return Subset(ranks < rng.integers(1, whole(size), size=(*cases, 1, 1)))


def _sparse(rng: Generator, cases: Cases, size: Value) -> Array:
    return 2 * _matrix(rng, cases, size) * _subset(rng, cases, size).mask


def _around(rng: Generator, cases: Cases, *centres: Value) -> Array:
    """An inequality is tightest near the vectors that it is about, so that is where a wrong one fails."""
    size = number(shape(numeric(centres[0]))[0])
    drawn, way = _sparse(rng, cases, size), rng.integers(len(centres) + 1, size=(*cases, 1, 1))
    for place, centre in enumerate(map(numeric, centres)):
        reach = 10 ** rng.uniform(-1.5, 0.3, size=(*cases, 1, 1))
        moves = (centre != 0) | (rng.random((*cases, *shape(centre))) < 0.25)
        drawn = np.where(way == place, centre + reach * moves * _matrix(rng, cases, size), drawn)
    return drawn


def member(rng: Generator, cases: Cases, collection: Value) -> Array:
    if isinstance(collection, Space):
        return collection.projection @ _matrix(rng, cases, number(shape(collection.projection)[0]))
    if isinstance(collection, Listed) and collection.members:
        places = rng.integers(len(collection.members), size=(*cases, 1, 1))
        # In a browser, an index has 32 bits.
        return np.choose(places.astype(np.intp), collection.members)
    if isinstance(collection, Subset):
        weights = rng.random((*cases, *shape(collection.mask))) * collection.mask
        return np.where(sets.size(collection) > 0, weights.argmax(axis=-2, keepdims=True) + 1.0, np.nan)
    if not isinstance(collection, Interval):
        raise Misfit("I cannot draw from this set")
    low, high = collection.low, collection.high
    if np.isinf(low).all() and np.isinf(high).all() and not collection.is_whole:
        return _real(rng, cases)
    low = np.where(np.isinf(low), np.minimum(high - _STRETCH, -1), low)
    high = np.where(np.isinf(high), low + _STRETCH, high)
    if not collection.is_whole:
        return _between(rng, cases, low, high)
    # Every value comes up, even among few cases.
    shares = (rng.permutation(np.prod(cases)).reshape(*cases, 1, 1) + rng.random()) / np.prod(cases)
    return np.floor(low + (high - low + 1) * shares)


FIXED: dict[str, Callable[..., Value]] = {
    "real": _real,
    "positive": lambda rng, cases: np.exp(rng.uniform(-1.2, 1.1, size=(*cases, 1, 1))).round(2),
    "between": _between,
    "vector": _matrix,
    "matrix": _matrix,
    "sparse": _sparse,
    "orthonormal": _orthonormal,
    "subset": _subset,
    "around": _around,
    "copy": lambda rng, cases, value: value,
}
# The fewest and the most arguments of each kind that does not take just one.
_ARGUMENTS = {
    **dict.fromkeys(["real", "positive"], (0, 0)),
    **dict.fromkeys(["matrix", "orthonormal"], (2, 2)),
    "between": (2, 4),
    "around": (1, 9),
}


def require_kind(kind: str, count: int) -> None:
    if kind not in FIXED:
        raise Unchecked(f"after a colon comes one of {', '.join(FIXED)}")
    fewest, most = _ARGUMENTS.get(kind, (1, 1))
    if not fewest <= count <= most:
        counts = f"{fewest} to {most}" if fewest < most else most
        raise Unchecked(f"{kind} takes {counts} argument{'' if most == 1 else 's'}")


def _uniform(env: Env, name: str, size: tuple[int, int]) -> Array:
    """One draw for each instance or, within an expectation, a stratified and symmetric sample."""
    world = env.run.world
    if not env.is_sampling:
        return world.generator(name).uniform(size=(*cases_of(env, False), *size))
    rng, half = world.generator(f"{name} {world.size.draws}"), world.size.draws // 2
    whole_shape = 1, 1, REPLICATES, half, *size
    strata = rng.random(whole_shape).argsort(axis=-3) + rng.random(whole_shape)
    shares = np.where(rng.random(whole_shape) < 0.5, strata / (2 * half), 1 - strata / (2 * half))
    return np.concatenate([shares, 1 - shares], axis=-3)


def _gaussian(env: Env, name: str, size: tuple[int, int]) -> Array:
    sample = _normal_quantile(_uniform(env, name, size))
    if not env.is_sampling or size[0] * size[1] > _MOST_WHITENED:
        return sample
    # Being symmetric, the sample has mean 0. This makes its covariance the identity.
    flat = sample.reshape(*sample.shape[:-2], -1)
    whitening = algebra.power(flat.swapaxes(-1, -2) @ flat / flat.shape[-2], number(-0.5))
    return (flat @ numeric(whitening)).reshape(sample.shape)


def random(env: Env, name: str, law: Law) -> Array:
    """Parameters past the law's own are sizes, for independent copies."""
    if law.name == "uniform":
        return _uniform(env, name, _sizes(law.parameters))
    first, *rest = law.parameters
    if law.name == "normal":
        if not rest:
            raise Misfit("a Gaussian law has two parameters")
        centre, spread = numeric(first), rest[0].scale if isinstance(rest[0], Identity) else numeric(rest[0])
        size = _sizes(rest[1:]) if rest[1:] else (max(shape(centre)[0], shape(spread)[0]), 1)
        root = np.sqrt(spread) if is_number(spread) else algebra.power(spread, number(0.5))
        return centre + numeric(algebra.multiply(root, _gaussian(env, name, size)))
    parameter = numeric(first)
    shares = _uniform(env, name, shape(parameter))
    if law.name == "binomial" and not rest:
        return numeric(shares < parameter)
    if law.name == "poisson":
        return sum(
            (shares > scipy.special.pdtr(count, parameter) for count in range(_LARGEST_COUNT)), number(0)
        )
    if law.name in ("chi-square", "student"):
        return (scipy.special.chdtri if law.name == "chi-square" else scipy.special.stdtrit)(
            scalar(first), shares
        )
    raise Misfit("I cannot draw from this law")
