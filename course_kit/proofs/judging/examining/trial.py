"""Evaluate one relation under one reading, and say in which cases it fails by more than the error of computing."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from course_kit.proofs import limits
from course_kit.proofs.evaluating.context import (
    REPLICATES,
    SIZES,
    SOLVED,
    Budget,
    Cache,
    Env,
    Run,
    Size,
    TooLarge,
    Trace,
)
from course_kit.proofs.evaluating.evaluate import visit
from course_kit.proofs.evaluating.relations import Comparison, compare
from course_kit.proofs.evaluating.symbols import Scope
from course_kit.proofs.evaluating.values import Array, Value, condition, with_axes
from course_kit.proofs.judging.signs import BELOW
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node
from course_kit.proofs.settings.setting import Setting

Reading = Mapping[Hashable, int]
# A value with a larger relative error rests on a sample or a grid.
ROUGH = 1e-3
# In standard errors, over the replicates of a sample.
_FIRST_LOOK, _SECOND_LOOK = 4, 6
# The share of a gap by which the two looks may differ.
_DRIFT = 0.25
# A sample may miss a rare event altogether, and a grid the place of a jump.
_MISSED_EVENT = 1.2e-2
# In multiples of the slack.
_TIGHT, _GROSS, _NEGLIGIBLE, _PAST_ROUND_OFF = 0.2, 3, 10, 30
_MOST_MIXED = 30  # ways of reading
_SHORT = 28  # parts of a claim
# The rows and columns, once the axes of a sample are gone.
_ENTRIES = 2, 3
# What NumPy raises when a formula asks for something that has no meaning.
_SENSELESS = (
    ValueError,
    TypeError,
    IndexError,
    KeyError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
)


@dataclass(frozen=True)
class Claim:
    left: Node
    sign: str
    right: Node
    scope: Scope

    @property
    def parts(self) -> list[Node]:
        return [*self.left.walk(), *self.right.walk()]

    @property
    def names(self) -> frozenset[str]:
        return self.left.names | self.right.names

    @property
    def is_short(self) -> bool:
        return len(self.parts) <= _SHORT


@dataclass
class Outcome:
    """Its masks have one entry for each instance and each value of the generic letters."""

    env: Env
    comparison: Comparison
    trace: Trace
    gap: Array
    noise: Array
    is_defined: Array
    fails: Array
    # Both sides are 0.
    is_trivial: Array
    # No error of computing could explain it.
    is_gross: Array
    # It holds with room to spare.
    is_tight: Array

    @property
    def size(self) -> Size:
        return self.env.run.world.size

    @property
    def holds(self) -> Array:
        return self.is_defined & ~self.fails


@dataclass
class Bench:
    setting: Setting
    budget: Budget
    # The values of the student's definitions.
    known: Cache
    ambiguities: dict[Hashable, int] = field(default_factory=dict)
    # The largest set of instances that has not proved too large.
    tier: int = 0
    # That of the latest evaluation, which may have stopped at an error.
    trace: Trace = field(default_factory=Trace)

    def env(self, scope: Scope, size: Size, reading: Reading | None = None) -> Env:
        self.trace = Trace()
        world = self.setting.world(size)
        run = Run(world, visit, self.budget, reading or {}, self.ambiguities, self.trace, self.known)
        return Env(run, scope)

    def afresh(self) -> "Bench":
        """For another formula, on the same budget."""
        return Bench(self.setting, self.budget, self.known)

    def readings(self) -> Iterator[Reading]:
        """The likeliest, then those that differ from it in one place, and so on. Each may reveal more ambiguities."""
        tried: list[Reading] = [{}]
        yield {}
        while len(tried) < limits.MOST_READINGS:
            ways = [(key, way) for key, count in self.ambiguities.items() for way in range(1, count)]
            mixes = (dict(mix) for count in (1, 2, 3) for mix in combinations(ways[:_MOST_MIXED], count))
            if (reading := next((mix for mix in mixes if mix not in tried), None)) is None:
                return
            tried.append(reading)
            yield reading
        if len(tried[-1]) == 1:
            raise Unchecked("it can be read in too many ways")

    def attempt(self, claim: Claim, reading: Reading) -> Outcome:
        return _outcome(self.env(claim.scope, SIZES[self.tier], reading), claim)

    def confirmed(self, claim: Claim, first: Outcome) -> Outcome:
        """A failure that rests on a sample or a grid counts only if a second, finer look finds the same gap."""
        is_gross = first.is_gross.all() and not first.trace.has_events and self.setting.is_unit_interval
        if first.trace.error <= SOLVED or not first.fails.any() or is_gross:
            return first
        size = first.size.second_look()
        second = _outcome(self.env(claim.scope, size, first.env.run.reading), claim)
        agrees = np.abs(first.gap - second.gap) <= _DRIFT * np.abs(second.gap) + _FIRST_LOOK * first.noise
        fails = first.fails & second.fails & agrees
        return replace(
            second, env=first.env, fails=fails, is_defined=second.is_defined & (fails | ~second.fails)
        )

    def value(
        self, node: Node, scope: Scope, size: Size | None = None, reading: Reading | None = None
    ) -> tuple[Value, Trace]:
        for tried in [size] if size else SIZES:
            env = self.env(scope, tried, reading)
            try:
                with np.errstate(all="ignore"):
                    return env.value(node), env.run.trace
            except TooLarge:
                if size:
                    raise
            except _SENSELESS:
                break
        raise Unchecked("I cannot compute it")

    def where(
        self, node: Node, scope: Scope, size: Size, reading: Reading | None = None
    ) -> tuple[Array, Trace]:
        """The cases that meet a condition."""
        value, trace = self.afresh().value(node, scope, size, reading)
        return np.asarray(per_case(condition(value), size).all(axis=(2, 3, 4, 5))), trace


def per_case(array: Array, size: Size) -> Array:
    array = with_axes(array, 6)
    return np.broadcast_to(array, (size.instances, size.variants, *array.shape[2:]))


def _outcome(env: Env, claim: Claim) -> Outcome:
    try:
        with np.errstate(all="ignore"):
            return _measured(env, compare(env, claim.left, claim.sign, claim.right))
    except _SENSELESS:
        raise Unchecked("I cannot make sense of it") from None


def _measured(env: Env, found: Comparison) -> Outcome:
    size, trace = env.run.world.size, env.run.trace
    left, right = (per_case(side, size) for side in np.broadcast_arrays(found.left, found.right))
    replicates = (left - right).mean(axis=3)
    gap, noise = replicates.mean(axis=2), replicates.std(axis=2) / np.sqrt(REPLICATES - 1)
    scale = np.maximum(np.abs(left), np.abs(right)).max(axis=(2, 3, 4, 5))
    slack = _tolerance(scale, trace) + (_SECOND_LOOK if size.is_second_look else _FIRST_LOOK) * noise
    excess = _excess(gap, found.sign)

    def exceeds(multiple: float) -> Array:
        return (excess > multiple * slack).any(axis=_ENTRIES)

    fails = ~exceeds(1) if found.sign == "≠" else exceeds(1)
    is_defined = np.isfinite(gap).all(axis=_ENTRIES)
    if trace.error <= SOLVED and found.sign != "≠":
        is_defined &= ~fails | exceeds(_PAST_ROUND_OFF)
    worst = np.nan_to_num(excess - slack).reshape(*fails.shape, -1).argmax(axis=-1)[..., None]

    def at_worst_entry(array: Array) -> Array:
        return np.take_along_axis(array.reshape(*fails.shape, -1), worst, -1)[..., 0]

    return Outcome(
        env,
        found,
        trace,
        gap=at_worst_entry(np.abs(gap)),
        noise=at_worst_entry(noise),
        is_defined=is_defined,
        fails=fails & is_defined,
        is_trivial=scale <= _NEGLIGIBLE * slack.min(axis=_ENTRIES),
        is_gross=exceeds(_GROSS),
        is_tight=(excess <= _TIGHT * slack + 2 * noise).all(axis=_ENTRIES),
    )


def _tolerance(scale: Array, trace: Trace) -> Array:
    if trace.error > SOLVED and np.isfinite(scale).any():
        # A grid errs in proportion to the integrand, and not to the integral.
        scale = np.maximum(scale, 0.3 * np.median(scale[np.isfinite(scale)]))
    return trace.error * (scale[..., None, None] + 0.1) + (_MISSED_EVENT if trace.has_events else 0)


def _excess(gap: Array, sign: str) -> Array:
    if sign in ("=", "≠"):
        return np.abs(gap)
    return gap.real if sign in BELOW else -gap.real
