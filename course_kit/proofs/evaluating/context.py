"""Where a formula is evaluated: on which instances, under which reading, and with which letters bound.

Before its rows and columns, an array has four axes: instances, values of the generic letters, independent
replicates of a sample, and the draws of that sample. Each sum or integral under way adds one more, on the left.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import inf, prod
from typing import TypeVar
from zlib import crc32

import numpy as np

from course_kit.proofs import limits
from course_kit.proofs.evaluating.symbols import Scope, Symbol
from course_kit.proofs.evaluating.values import Array, Subset, Value, is_number, with_axes
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node

BASE_AXES = 6
REPLICATES = 8
# Relative errors that a value may carry.
EXACT, SOLVED, APPROXIMATE = 1e-7, 2e-4, 1.5e-2
# A setting's own values are computed once, so their arrays may be this many times larger.
_ROOM_FOR_A_SETTING = 10

Way = TypeVar("Way")


class TooLarge(Unchecked):
    """Fewer instances may do."""


class TooCostly(Unchecked):
    pass


@dataclass(frozen=True)
class Size:
    instances: int
    variants: int
    draws: int
    most_entries: int
    # A second look, on the same instances, has fresh and larger samples and finer grids.
    is_second_look: bool = False

    def second_look(self) -> "Size":
        return replace(self, draws=2 * self.draws, most_entries=4 * self.most_entries, is_second_look=True)


SIZES = Size(24, 6, 128, 16_000), Size(7, 1, 128, 120_000), Size(3, 1, 32, 900_000)


@dataclass
class Trace:
    """What a value rests on."""

    symbols: set[Symbol] = field(default_factory=set)
    # What was written, and the symbol that it was taken for.
    guesses: set[tuple[str, Symbol]] = field(default_factory=set)
    # Likewise for what is safely read, such as A for 𝒜.
    spellings: set[tuple[str, Symbol]] = field(default_factory=set)
    doubts: set[str] = field(default_factory=set)
    error: float = EXACT
    # It varies with the outcome of the noise, unlike an expectation.
    is_random: bool = False
    has_events: bool = False
    # It holds a series or an integral that goes on for ever.
    is_cut_short: bool = False

    def absorb(self, other: "Trace") -> None:
        self.symbols |= other.symbols
        self.guesses |= other.guesses
        self.spellings |= other.spellings
        self.doubts |= other.doubts
        self.error = max(self.error, other.error)
        self.is_random |= other.is_random
        self.has_events |= other.has_events
        self.is_cut_short |= other.is_cut_short


@dataclass(frozen=True)
class Kept:
    """It serves any reading that settles its ambiguities in the same way."""

    value: Value
    trace: Trace
    ambiguities: Mapping[Hashable, int]
    reading: Mapping[Hashable, int]


Cache = dict[Hashable, list[Kept]]


@dataclass(eq=False)
class World:
    """The instances of one setting. What it keeps is never charged for, so that it cannot change a verdict."""

    size: Size
    setting: Scope
    # Functions live on [0, 1], and not on the whole line.
    is_unit_interval: bool
    known: Cache = field(default_factory=dict)
    # The ids of the values that it keeps, which may therefore serve as keys.
    lasting: set[int] = field(default_factory=set)
    # The keys of the values that are being computed.
    under_way: set[Hashable] = field(default_factory=set)

    def generator(self, name: str) -> np.random.Generator:
        return np.random.default_rng(crc32(name.encode()))


@dataclass
class Budget:
    left: float

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise TooCostly("it would take too long to compute")


@dataclass(eq=False)
class Run:
    """One evaluation, under one reading."""

    world: World
    visit: Callable[[Node, "Env"], Value]
    budget: Budget
    reading: Mapping[Hashable, int] = field(default_factory=dict)
    # The ambiguities met, and how many ways each can go.
    ambiguities: dict[Hashable, int] = field(default_factory=dict)
    trace: Trace = field(default_factory=Trace)
    known: Cache = field(default_factory=dict)
    axes: list[int] = field(default_factory=list)
    depth: int = 0


@dataclass(frozen=True)
class Axis:
    place: int
    length: int

    def along(self, values: Array) -> Array:
        """Lays a list of numbers, or of arrays, along this axis."""
        rest = values.shape[1:]
        return values.reshape(self.length, *(1,) * (BASE_AXES + self.place - len(rest)), *rest)

    def first(self, array: Array) -> Array:
        """The array in full length along this axis, which is then its first."""
        array = with_axes(array, BASE_AXES + self.place + 1)
        return np.broadcast_to(array, (self.length, *array.shape[1:]))

    def gathered(self, array: Array) -> Array:
        """The vector of the numbers along this axis, or the matrix of the columns."""
        return np.moveaxis(self.first(array)[..., 0], 0, -2 if is_number(array) else -1)


@dataclass(frozen=True)
class Env:
    run: Run
    scope: Scope
    bound: Mapping[str, Value] = field(default_factory=dict)
    # Within an expectation, a random variable stands for a whole sample.
    is_sampling: bool = False
    is_integrating: bool = False
    # Within a conditional expectation, the one coordinate of the noise that is sampled.
    coordinate: Array | None = None
    # Other arrays that whatever is computed here will meet.
    others: tuple[Array, ...] = ()

    def value(self, node: Node) -> Value:
        run = self.run
        if run.depth > limits.DEEPEST_EVALUATION:
            raise TooCostly("its definitions are nested too deep")
        # Work is charged on the way up, so once it has run out nothing must go down.
        run.budget.spend(0)
        run.depth += 1
        try:
            value = run.visit(node, self)
        finally:
            run.depth -= 1
        self.charge(value)
        return value

    def charge(self, value: Value) -> None:
        self.run.budget.spend(limits.WORK_OF_A_VISIT + (value.size if isinstance(value, np.ndarray) else 0))

    def bind(self, values: Mapping[str, Value]) -> "Env":
        return replace(self, bound={**self.bound, **values})

    def beside(self, *arrays: Array) -> "Env":
        return replace(self, others=(*self.others, *arrays))

    def outside(self) -> "Env":
        """Of every sum and expectation under way."""
        return Env(self.run, self.scope)

    def untraced(self) -> "Env":
        """For a value that the formula does not rest on."""
        return Env(replace(self.run, trace=Trace()), self.scope)

    def choose(self, ambiguity: Hashable, ways: int = 2) -> int:
        """Which way the present reading takes. The likeliest is 0."""
        if self.scope is self.run.world.setting:
            return 0
        if ways > 1:
            self.run.ambiguities.setdefault(ambiguity, ways)
        return min(self.run.reading.get(ambiguity, 0), ways - 1)

    def pick(self, ambiguity: Hashable, ways: Sequence[Way]) -> Way:
        return ways[self.choose(ambiguity, len(ways))]

    def decide(self, ambiguity: Hashable, is_likely: bool) -> bool:
        return self.pick(ambiguity, (is_likely, not is_likely))

    def allow(self, error: float) -> None:
        self.run.trace.error = max(self.run.trace.error, error)

    def doubt(self, why: str) -> None:
        self.run.trace.doubts.add(why)

    def sampling(self) -> "Env":
        sampled = replace(self, is_sampling=True)
        sampled._require_room(1)
        return sampled

    @contextmanager
    def axis(self, length: int) -> Iterator[Axis]:
        if len(self.run.axes) >= limits.DEEPEST_NESTING:
            raise TooCostly("its sums and integrals are nested too deep")
        self.run.axes.append(length)
        try:
            self._require_room(length)
            yield Axis(len(self.run.axes) - 1, length)
        finally:
            self.run.axes.pop()

    def _require_room(self, length: int) -> None:
        """No array computed here can be larger than those within reach, spread over the cases and a new axis."""
        size, reach = self.run.world.size, [*self.bound.values(), *self.others]
        masked = [value.mask if isinstance(value, Subset) else value for value in reach]
        shapes = [value.shape[:-BASE_AXES] for value in masked if isinstance(value, np.ndarray)]
        # A function may hold any of the axes under way.
        terms = (
            length * prod(np.broadcast_shapes(*shapes)) if len(shapes) == len(reach) else prod(self.run.axes)
        )
        cases = size.instances * size.variants * (REPLICATES * size.draws if self.is_sampling else 1)
        if terms * cases > size.most_entries * (_ROOM_FOR_A_SETTING if self.run.budget.left == inf else 1):
            raise TooLarge("it would take too long to compute")
