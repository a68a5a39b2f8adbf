"""The keys of choices, orders and proofs, which a hand-out does not hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from course_kit.drills.marked import DrillKey

# It goes with every rubric that is shown.
OWN_SCALE = "The points are our own scale. Any valid proof earns full marks."


@dataclass(frozen=True)
class OrderKey:
    """`steps` maps each true step to the letters it rests on; `false` says why each other step fails."""

    steps: Mapping[str, str]
    false: Mapping[str, str]

    @property
    def right(self) -> str:
        """One valid order."""
        return "".join(TopologicalSorter(self.steps).static_order())


@dataclass(frozen=True)
class ChoiceKey:
    """The right letters, and for every option the reason why it is right or wrong."""

    right: str
    reasons: Mapping[str, str]


@dataclass(frozen=True)
class Rubric:
    """What earns the marks of a written answer, as (points, criterion) pairs."""

    criteria: Sequence[tuple[float, str]]

    @property
    def points(self) -> float:
        total = sum(points for points, _ in self.criteria)
        return int(total) if total == int(total) else total

    def markdown(self) -> str:
        return "\n".join(f"- **{points:g}** {criterion}" for points, criterion in self.criteria)


Key = OrderKey | ChoiceKey | Rubric | DrillKey
