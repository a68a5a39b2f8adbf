"""Find which arguments a formula depends on correctly, by changing one at a time."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from course_kit.check.kinds import Called, Case, Probe
from course_kit.check.points import AtRandom
from course_kit.check.recorded import outcome

# A hand-out records the probes, which must be a negligible part of the points that grading may draw.
_FEWEST_POINTS = 5_000
_TOLERANCE = 1e-9


def probes(exercise: Called, inputs: Sequence[Case]) -> Iterator[Probe]:
    """Only arguments that are drawn independently can be changed alone without leaving the formula's domain."""
    if not isinstance(exercise.cases, AtRandom) or not exercise.reference or len(inputs[0]) < 2:
        return
    counts = [
        high - low + 1 if isinstance(low, int) and isinstance(high, int) else _FEWEST_POINTS
        for low, high in exercise.cases.ranges.values()
    ]
    for name in inputs[0] if prod(counts) >= _FEWEST_POINTS else ():
        for place, case in enumerate(inputs):
            others = (other[name] for other in (*inputs[place:], *inputs) if other[name] != case[name])
            moved = case | {name: next(others, case[name])}
            yield Probe(name, place, moved, outcome(exercise.reference, moved))


def dependence(moves: dict[str, list[tuple[float, float, float, float]]]) -> str:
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
    said = [f"does not change with {_listed(ignored)}, and it should."] if ignored else []
    said += [f"changes with {_listed(needless)}, and it should not."] if needless else []
    kind, fine = ("factor", by_factor) if len(by_factor) >= len(by_term) else ("term", by_term)
    wrong = [name for name in tables if name not in fine]
    if wrong and (right := [name for name in fine if name not in idle]):
        said.append(
            f"depends on {_listed(right)} as it should: it is off by a {kind} that changes only with "
            f"{_listed(wrong)}."
        )
    return " It ".join(said)


def _same(a: Any, b: Any) -> bool:
    return bool(np.allclose(a, b, rtol=_TOLERANCE, atol=0))


def _listed(names: Sequence[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} and {last}" if others else last
