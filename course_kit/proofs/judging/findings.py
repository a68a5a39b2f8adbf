"""What the checker has to say of a proof."""

from dataclasses import dataclass, field
from enum import StrEnum

from course_kit.proofs.reading.sentences import Formula
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import Node


class Verdict(StrEnum):
    # No counter-example was found. That is no proof.
    HOLDS = "holds"
    FALSE = "false"
    CONDITIONAL = "conditional"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class CounterExample:
    symbols: tuple[tuple[Node, str], ...]
    # Empty where they are not numbers, vectors or matrices.
    sides: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""
    counter_example: CounterExample | None = None


def unchecked(why: object) -> Finding:
    return Finding(Verdict.UNCHECKED, str(why))


@dataclass(frozen=True)
class Relation:
    """One claimed relation. `text` is as it was typed, and `reason` is plain text."""

    text: str
    verdict: Verdict
    reason: str
    counter_example: CounterExample | None
    sign: Token = field(repr=False)


@dataclass(frozen=True)
class Definition:
    """How a student's definition was read."""

    formula: Node
    remark: str = ""


@dataclass
class Report:
    relations: list[Relation] = field(default_factory=list)
    formulas: list[Formula] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    # None if the question states no formula that can be checked, or if unchecked lines may be the claim.
    reaches_claim: bool | None = None
    # Why nothing was read.
    refusal: str = ""
