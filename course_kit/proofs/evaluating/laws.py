"""The law that follows a ~, and what a sample must show to have it."""

import numpy as np
import scipy

from course_kit.proofs.evaluating import algebra, chance
from course_kit.proofs.evaluating.chance import mean
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.values import (
    Array,
    Identity,
    Law,
    Misfit,
    is_number,
    number,
    numeric,
    scalar,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Group, Name, Node, Product, factors, head, unscripted

_BY_LETTER = {"χ": "chi-square", **dict.fromkeys(["t", "T", "T°", "Student"], "student")}
# Where distribution functions are compared. None is a whole number, at which a discrete one jumps.
_POINTS = 0.5, 1.5, 4.5


def law_of(env: Env, node: Node) -> Law:
    """Also reads χ²_k, t_k and t(k), which would otherwise be products, and an N or a B that names something else."""
    first, *rest = factors(node)
    name, freedom = head(first), [*unscripted(first)[1], *rest]
    if name in _BY_LETTER and len(freedom) == 1:
        return Law(_BY_LETTER[name], (env.value(freedom[0]),))
    if name in ("N", "N°") and len(rest) == 1 and isinstance(rest[0], Group):
        return Law("normal", tuple(map(env.value, rest[0].items)))
    law = env.value(Product((Name("B°"), *rest)) if name == "B" else node)
    if not isinstance(law, Law):
        raise Unchecked("I do not check equivalents, and do not know this law")
    return law


def found_and_expected(env: Env, variable: Node, law: Law) -> tuple[Array, Array]:
    """A Gaussian law is tested by its two moments, and any other by its distribution function."""
    sample = numeric(chance.sampled(env).value(variable))
    if law.name == "normal":
        pairs = _moments(sample, law)
    else:
        env.run.trace.has_events = True
        pairs = [(mean(scalar(sample) <= point), _below(law, point)) for point in _POINTS]
    found, expected = zip(*(np.broadcast_arrays(*pair) for pair in pairs), strict=True)
    return algebra.side_by_side(found), algebra.side_by_side(expected)


def _moments(sample: Array, law: Law) -> list[tuple[Array, Array]]:
    if len(law.parameters) != 2:
        raise Misfit("a Gaussian law has two parameters")
    (centre, spread), centred = law.parameters, sample - mean(sample)
    covariance = Identity(scalar(spread)) if is_number(spread) else spread
    found = mean(centred * centred.swapaxes(-1, -2))
    return [algebra.alike(mean(sample), centre), algebra.alike(found, covariance)]


def _below(law: Law, point: float) -> Array:
    first, *rest = map(scalar, law.parameters)
    if law.name == "binomial":
        trials, chance = (first, rest[0]) if rest else (number(1), first)
        return scipy.special.bdtr(np.minimum(np.floor(point), trials), trials.astype(int), chance)
    if law.name == "poisson":
        return scipy.special.pdtr(np.floor(point), first)
    return (scipy.special.chdtr if law.name == "chi-square" else scipy.special.stdtr)(first, point)
