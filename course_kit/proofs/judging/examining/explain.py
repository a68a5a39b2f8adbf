"""A counter-example to a false line, and the pattern of its failure if there is one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain

import numpy as np

from course_kit.proofs.evaluating.context import Budget, Env, Trace
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.symbols import Symbol
from course_kit.proofs.evaluating.values import Array, Subset, is_number, numeric
from course_kit.proofs.judging.examining.trial import Bench, Claim, Outcome, per_case
from course_kit.proofs.judging.findings import CounterExample, Finding, Verdict
from course_kit.proofs.judging.signs import BELOW
from course_kit.proofs.limits import WORK_OF_A_PATTERN, Unchecked
from course_kit.proofs.reading.tree import Node, Sum

_MULTIPLES = {Fraction(2): "twice", Fraction(1, 2): "half", Fraction(-1): "the opposite of"}
# By the multiple of a term that the other side has in addition.
_CHANGES = {-2: "had the other sign", 1: "were doubled", -0.5: "were halved", -1: "were left out"}
_MOST_SHOWN = 12
_ROUND_OFF = 1e-9


def refutation(bench: Bench, claim: Claim, outcome: Outcome, failing: Array) -> Finding:
    # The first case that fails by as much as is typical.
    is_clear = np.where(failing, outcome.gap, -1) > np.median(outcome.gap[failing]) - 1e-12
    case = np.unravel_index(np.argmax(is_clear), failing.shape)
    values = dict(_ingredients(bench, claim, outcome))
    shown = [(symbol.form, _text(value, outcome, case)) for symbol, value in values.items()][:_MOST_SHOWN]
    found = outcome.comparison
    sides = tuple(_text(side, outcome, case) for side in (found.left, found.right) if found.is_literal)
    with np.errstate(all="ignore"):
        patterns = chain(_patterns(outcome, failing, values), _slips_in_one_term(claim, outcome, failing))
        pattern = next(patterns, "") if found.is_literal else ""
    return Finding(Verdict.FALSE, pattern, CounterExample(tuple(shown), sides))


def _ingredients(bench: Bench, claim: Claim, outcome: Outcome) -> Iterator[tuple[Symbol, Array | Subset]]:
    """The sizes, what was drawn, and what the line names."""
    named, setting = claim.names, bench.setting
    symbols = [
        symbol
        for symbol in outcome.trace.symbols | setting.sizes
        if symbol.is_plain
        and symbol not in setting.hidden
        and (symbol.draw or symbol.name in named or symbol in setting.sizes)
    ]
    for symbol in sorted(symbols, key=lambda symbol: (setting.lines.get(symbol, np.inf), symbol.written)):
        run = replace(outcome.env.run, trace=Trace(), budget=Budget(np.inf))
        with suppress(Unchecked):
            value = value_of(Env(run, symbol.scope), symbol, {})
            # An expectation does not depend on one outcome of the noise.
            is_relevant = outcome.trace.is_random or not run.trace.is_random
            if is_relevant and isinstance(value, np.ndarray | Subset):
                yield symbol, value


def _text(value: Array | Subset, outcome: Outcome, case: tuple[np.intp, ...]) -> str:
    if isinstance(value, Subset):
        members = np.flatnonzero(per_case(value.mask, outcome.size)[case][0, 0]) + 1
        return "{" + ", ".join(map(str, members)) + "}"
    array = per_case(value, outcome.size)[case].mean(axis=(0, 1))
    if value.dtype == bool:
        return "true" if array.all() else "false"
    rows = [", ".join(map(_digits, row)) for row in (array.T if array.shape[1] == 1 else array)]
    return rows[0] if array.size == 1 else "\n".join(f"({row})" for row in rows)


def _digits(value: complex) -> str:
    text = f"{np.round(value.real, 9) + 0:.4g}"
    if abs(value.imag) < _ROUND_OFF:
        return text
    return f"{text} {'-' if value.imag < 0 else '+'} {abs(value.imag):.4g}i"


def _patterns(outcome: Outcome, failing: Array, values: dict[Symbol, Array | Subset]) -> Iterator[str]:
    """The most telling first."""

    found = outcome.comparison
    if found.sign != "=":
        gap = _means(found.left - found.right, outcome, outcome.is_defined).real
        if ((gap if found.sign in BELOW else -gap) >= -_ROUND_OFF).all():
            yield "the opposite inequality holds in all my instances"
    left, right = np.broadcast_arrays(
        _means(found.left, outcome, failing), _means(found.right, outcome, failing)
    )
    if len(left) < 2 or not left.any() or not right.any():
        return
    numbers = {
        symbol.written: _means(value, outcome, failing)
        for symbol, value in values.items()
        if isinstance(value, np.ndarray) and is_number(value) and value.dtype != bool
    }
    yield from (pattern for pattern, a, b in _candidates(left, right, numbers) if _agree(a, b, outcome))


def _slips_in_one_term(claim: Claim, outcome: Outcome, failing: Array) -> Iterator[str]:
    if claim.sign != "=" or failing.sum() < 2:
        return
    gap = _means(outcome.comparison.left - outcome.comparison.right, outcome, failing)
    for name, side, lacking in ("right", claim.right, gap), ("left", claim.left, -gap):
        for place, term in _terms(side, outcome):
            for multiple, change in _CHANGES.items():
                if term.shape[-2:] == gap.shape[-2:] and _agree(
                    multiple * _means(term, outcome, failing), lacking, outcome
                ):
                    yield f"the sides would agree if term {place} on the {name} {change}"


def _terms(side: Node, outcome: Outcome) -> Iterator[tuple[int, Array]]:
    """Those of a sum that can be computed alone, numbered, and each with its sign."""
    if not isinstance(side, Sum):
        return
    env = replace(outcome.env, run=replace(outcome.env.run, trace=Trace(), budget=Budget(WORK_OF_A_PATTERN)))
    for place, (sign, term) in enumerate(zip(side.signs, side.terms, strict=True), 1):
        with suppress(Unchecked):
            value = numeric(env.value(term))
            yield place, -value if sign == "-" else value


def _means(array: Array, outcome: Outcome, cases: Array) -> Array:
    return per_case(array, outcome.size).mean(axis=(2, 3))[cases]


def _agree(a: Array, b: Array, outcome: Outcome) -> bool:
    error = max(4 * outcome.trace.error, 1e-6)
    return bool((np.abs(a - b) <= error * np.abs(b).max(axis=(1, 2), keepdims=True) + _ROUND_OFF).all())


def _candidates(left: Array, right: Array, numbers: dict[str, Array]) -> Iterator[tuple[str, Array, Array]]:
    """Each pattern, with two arrays that are equal if it is the one."""
    ratio = (right * left.conj()).sum().real / (np.abs(left) ** 2).sum()
    multiple = Fraction(ratio).limit_denominator(4) if np.isfinite(ratio) else Fraction(0)
    if multiple in _MULTIPLES:
        yield f"the right side is {_MULTIPLES[multiple]} the left", float(multiple) * left, right
    for name, value in numbers.items():
        for written, factor in (name, value), (f"{name}²", value**2):
            yield f"the right side is {written} times the left", factor * left, right
            yield f"the left side is {written} times the right", factor * right, left
    if multiple not in (0, 1):
        yield (
            f"the right side is {multiple} times the left in all my instances",
            float(multiple) * left,
            right,
        )
    if left.shape[1] == left.shape[2] > 1:
        yield "one side is the transpose of the other", left.swapaxes(1, 2), right
        yield "one side is the inverse of the other", left @ right, np.eye(left.shape[1])[None]
    yield "the right side is the square of the left", left**2, right
    yield "the left side is the square of the right", right**2, left
    if np.iscomplexobj(left):
        yield "one side is the conjugate of the other", left.conj(), right
