"""A counter-example to a false line, and the pattern of its failure if there is one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from course_kit.proofs.evaluating.context import Budget, Env, Trace
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.symbols import Symbol
from course_kit.proofs.evaluating.values import Array, Subset, Value, is_number
from course_kit.proofs.judging.findings import CounterExample, Finding, Verdict
from course_kit.proofs.judging.trial import Bench, Claim, Outcome, per_case
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node

_MULTIPLES = {Fraction(2): "twice", Fraction(1, 2): "half", Fraction(-1): "the opposite of"}
_MOST_SHOWN = 12


def refutation(bench: Bench, claim: Claim, outcome: Outcome, failing: Array) -> Finding:
    case = np.unravel_index(
        np.argmax(np.where(failing, outcome.gap, -1) > np.median(outcome.gap[failing]) - 1e-12), failing.shape
    )
    values = dict(_ingredients(bench, claim, outcome))
    shown: list[tuple[Node, str]] = [
        (symbol.form, _text(value, outcome, case)) for symbol, value in values.items()
    ][:_MOST_SHOWN]
    found = outcome.comparison
    sides = tuple(_text(side, outcome, case) for side in (found.left, found.right) if found.is_literal)
    with np.errstate(all="ignore"):
        pattern = next(_patterns(outcome, failing, values), "") if found.is_literal else ""
    return Finding(Verdict.FALSE, pattern, CounterExample(tuple(shown), sides))


def _ingredients(bench: Bench, claim: Claim, outcome: Outcome) -> Iterator[tuple[Symbol, Value]]:
    """The sizes, what was drawn, and what the line names."""
    named, setting = claim.left.names | claim.right.names, bench.setting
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
            if isinstance(value, np.ndarray | Subset) and (
                outcome.trace.is_random or not run.trace.is_random
            ):
                yield symbol, value


def _text(value: Value, outcome: Outcome, case: tuple[np.intp, ...]) -> str:
    if isinstance(value, Subset):
        members = np.flatnonzero(per_case(value.mask, outcome.size)[case][0, 0]) + 1
        return "{" + ", ".join(map(str, members)) + "}"
    assert isinstance(value, np.ndarray)
    array = per_case(value, outcome.size)[case].mean(axis=(0, 1))
    if value.dtype == bool:
        return "true" if array.all() else "false"
    rows = [", ".join(map(_digits, row)) for row in (array.T if array.shape[1] == 1 else array)]
    return rows[0] if array.size == 1 else "\n".join(f"({row})" for row in rows)


def _digits(value: complex) -> str:
    text = f"{np.round(value.real, 9) + 0:.4g}"
    return (
        text if abs(value.imag) < 1e-9 else f"{text} {'-' if value.imag < 0 else '+'} {abs(value.imag):.4g}i"
    )


def _patterns(outcome: Outcome, failing: Array, values: dict[Symbol, Value]) -> Iterator[str]:
    def cases(array: Array) -> Array:
        return per_case(array, outcome.size).mean(axis=(2, 3))[failing]

    found, error = outcome.comparison, max(4 * outcome.trace.error, 1e-6)
    left, right = np.broadcast_arrays(cases(found.left), cases(found.right))

    def is_close(a: Array, b: Array) -> bool:
        return bool((np.abs(a - b) <= error * np.abs(b).max(axis=(1, 2), keepdims=True) + 1e-9).all())

    if found.sign != "=":
        everywhere = (per_case(found.left - found.right, outcome.size).mean(axis=(2, 3)).real)[
            outcome.is_defined
        ]
        if (everywhere * (1 if found.sign in "≤<" else -1) >= -1e-9).all():
            yield "the opposite inequality holds in all my instances"
    if len(left) < 2 or not left.any() or not right.any():
        return
    ratio = (right * left.conj()).sum().real / (np.abs(left) ** 2).sum()
    numbers = {
        symbol.written: cases(value)
        for symbol, value in values.items()
        if is_number(value) and isinstance(value, np.ndarray) and value.dtype != bool
    }
    factors = [
        (name + power, value**count)
        for name, value in numbers.items()
        for power, count in (("", 1), ("²", 2))
    ]
    multiple = Fraction(ratio).limit_denominator(4) if np.isfinite(ratio) else Fraction(0)
    is_multiple = multiple not in (0, 1) and is_close(float(multiple) * left, right)
    if is_multiple and multiple in _MULTIPLES:
        yield f"the right side is {_MULTIPLES[multiple]} the left"
    for name, factor in factors:
        if is_close(factor * left, right):
            yield f"the right side is {name} times the left"
        if is_close(factor * right, left):
            yield f"the left side is {name} times the right"
    if is_multiple:
        yield f"the right side is {multiple} times the left in all my instances"
    if left.shape[1] == left.shape[2] > 1 and is_close(left.swapaxes(1, 2), right):
        yield "one side is the transpose of the other"
    if left.shape[1] == left.shape[2] > 1 and is_close(left @ right, np.eye(left.shape[1])[None]):
        yield "one side is the inverse of the other"
    for a, b, words in (
        (left, right, "right side is the square of the left"),
        (right, left, "left side is the square of the right"),
    ):
        if is_close(a**2, b):
            yield f"the {words}"
    if np.iscomplexobj(left) and is_close(left.conj(), right):
        yield "one side is the conjugate of the other"
