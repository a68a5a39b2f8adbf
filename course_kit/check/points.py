"""Random points at which a formula is compared with its key."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from numpy.random import Generator

from course_kit.check.kinds import Case, Cases

_POINTS = 12


@dataclass(frozen=True, eq=False)
class AtRandom:
    ranges: Mapping[str, tuple[float, float]]

    def __call__(self, rng: Generator) -> Iterator[Case]:
        for place in range(_POINTS):
            # The first are short enough to retype from a verdict. The last show up a result that is rounded.
            digits = 4 if place < _POINTS - 2 else 12
            yield {name: _draw(rng, *ends, digits) for name, ends in self.ranges.items()}


def at_random(**ranges: tuple[float, float]) -> Cases:
    """Cases that draw each quantity from its range, ends included: whole numbers if both ends are.

    >>> from numpy.random import default_rng
    >>> point = next(iter(at_random(sigma=(0.5, 3.0), p=(2, 500))(default_rng(0))))
    >>> [type(value).__name__ for value in point.values()]
    ['float', 'int']
    """
    return AtRandom(ranges)


def _draw(rng: Generator, low: float, high: float, digits: int) -> float:
    if isinstance(low, int) and isinstance(high, int):
        return int(rng.integers(low, high, endpoint=True))
    return float(f"{rng.uniform(low, high):.{digits}g}")
