"""Find which arguments a formula depends on correctly, by changing one at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from numbers import Real
from typing import Any

import numpy as np

from course_kit.check.kinds import Called, Case, Cases, Formula, Probe
from course_kit.check.points import AtRandom
from course_kit.check.recorded import outcome
from course_kit.english import with_and

# A hand-out records the probes, which must be a negligible part of the points that grading may draw.
_FEWEST_POINTS = 5_000
_TOLERANCE, _NUDGE = 1e-9, 0.987654321


def probes(exercise: Called, inputs: Sequence[Case], expected: Any) -> Iterator[Probe]:
    """For a formula with several arguments, whose `expected` results are single numbers."""
    pieces = expected if isinstance(expected, tuple) else [expected]
    is_number = all(isinstance(piece, Real) and not isinstance(piece, bool) for piece in pieces)
    if not isinstance(exercise, Formula) or not exercise.reference or len(inputs[0]) < 2 or not is_number:
        return
    is_valid = isinstance(exercise.cases, AtRandom)
    for name, values in _moves(exercise.cases, inputs).items():
        for place, value in enumerate(values):
            moved = inputs[place] | {name: value}
            yield Probe(name, place, moved, outcome(exercise.reference, moved), is_valid)


def _moves(cases: Cases, inputs: Sequence[Case]) -> dict[str, list[Any]]:
    """For each argument that can be changed, its new value at each input."""
    columns = {name: [case[name] for case in inputs] for name in inputs[0]}
    if not isinstance(cases, AtRandom):
        reals = {
            name: column for name, column in columns.items() if all(isinstance(v, float) for v in column)
        }
        return {name: [_NUDGE * value for value in column] for name, column in reals.items()}
    counts = [
        high - low + 1 if isinstance(low, int) and isinstance(high, int) else _FEWEST_POINTS
        for low, high in cases.ranges.values()
    ]
    if prod(counts) < _FEWEST_POINTS:
        return {}
    return {name: [*column[1:], column[0]] for name, column in columns.items() if len(set(column)) > 1}


def dependence(
    moves: dict[str, list[tuple[float, float, float, float]]], arguments: Sequence[str], is_valid: bool
) -> str:
    """The rest of a sentence that starts with "Your result", or "".

    For each argument, `moves` holds the answer and the key at several inputs, then both after it has changed.
    """
    tables = {name: np.array(rows).T for name, rows in moves.items()}
    if not all(np.isfinite(table).all() for table in tables.values()):
        return ""

    def those(test: Callable[..., bool]) -> list[str]:
        return [name for name, table in tables.items() if test(*table)]

    ignored = those(lambda mine, key, mine2, key2: _same(mine, mine2) and not _same(key, key2))
    needless = those(lambda mine, key, mine2, key2: _same(key, key2) and not _same(mine, mine2))
    idle = those(lambda mine, key, mine2, key2: _same(key, key2) and _same(mine, mine2))
    by_factor = those(lambda mine, key, mine2, key2: mine.any() and _same(mine * key2, mine2 * key))
    by_term = those(lambda mine, key, mine2, key2: _same(mine + key2, mine2 + key))
    said = [f"does not change with {_listed(ignored)}, and it should."] if ignored and is_valid else []
    said += [f"changes with {_listed(needless)}, and it should not."] if needless and is_valid else []
    kind, fine = ("factor", by_factor) if len(by_factor) >= len(by_term) else ("term", by_term)
    wrong = [name for name in arguments if name not in fine]
    # A constant factor or term is free of every argument, so points at none.
    if wrong and not _is_constant(tables.values()) and (right := [name for name in fine if name not in idle]):
        said.append(
            f"depends on {_listed(right)} as it should: it is off by a {kind} that is free of "
            f"{'these' if right[1:] else 'that'}. Look at the part with {_listed(wrong)}."
        )
    return " It ".join(said)


def _is_constant(tables: Iterable[Any]) -> bool:
    mine, key, *_ = next(iter(tables))
    return _same(mine * key[0], mine[0] * key) or _same(mine + key[0], mine[0] + key)


def _same(a: Any, b: Any) -> bool:
    return bool(np.allclose(a, b, rtol=_TOLERANCE, atol=0))


def _listed(names: Sequence[str]) -> str:
    return with_and(f"`{name}`" for name in names)
