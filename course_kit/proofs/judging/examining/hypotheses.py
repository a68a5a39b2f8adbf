"""The hypotheses in force. Their reach is rarely stated, so each is kept until a later one contradicts it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from course_kit.proofs.evaluating.context import Size, TooCostly, TooLarge, Trace
from course_kit.proofs.evaluating.symbols import Scope, Symbol
from course_kit.proofs.evaluating.values import Array
from course_kit.proofs.judging.examining.trial import ROUGH, Bench, Outcome, Reading
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node

_MOST_KEPT = 12
# In place of a sentence's number, for the setting's own assumptions.
IN_SETTING = -1


@dataclass(eq=False)
class Hypothesis:
    node: Node
    scope: Scope
    sentence: int
    is_denied: bool = False
    # How many relations had been claimed. Hypotheses with the same number were stated together.
    place: int = -1
    _known: dict[Hashable, tuple[Array, Trace]] = field(default_factory=dict)

    @property
    def is_about_an_index(self) -> bool:
        return any(map(self.scope.is_index, self.node.names))

    def where(self, bench: Bench, size: Size, reading: Reading) -> tuple[Array, Trace]:
        # A convention, such as the order of ranks, holds for the hypothesis as for the claim.
        conventions: Reading = {
            ambiguity: way for ambiguity, way in reading.items() if isinstance(ambiguity, str)
        }
        if (key := (size, *conventions.items())) not in self._known:
            self._known[key] = bench.where(self.node, self.scope, size, conventions)
        mask, trace = self._known[key]
        return mask != self.is_denied, trace


@dataclass
class Circumstances:
    hypotheses: list[Hypothesis] = field(default_factory=list)
    sentence: int = 0
    # A hypothesis was given in words.
    is_vague: bool = False
    # As in "for p large enough".
    is_about_size: bool = False
    # The guessed symbols under which some line has held.
    borne_out: set[tuple[str, Symbol]] = field(default_factory=set)
    # The doubts about letters described in words, once a line has shown what they stand for.
    explained: set[str] = field(default_factory=set)
    # The letters said to be arbitrary.
    universal: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Cases:
    """Those that meet the hypotheses of the sentence and of the setting, and those that meet the earlier ones too."""

    stated: Array
    carried: Array
    # A hypothesis of this sentence could not be met.
    is_unmet: bool


def cases(bench: Bench, around: Circumstances, outcome: Outcome) -> Cases:
    carried = stated = outcome.is_defined
    is_unmet, is_first = False, True
    ranked = _nearest_first(around)
    for hypothesis in ranked:
        try:
            mask, trace = hypothesis.where(bench, outcome.size, outcome.env.run.reading)
        except (TooCostly, TooLarge):
            raise
        except Unchecked:
            is_unmet = True
            continue
        if _is_event_beside_expectation(trace, outcome.trace):
            continue
        is_near = hypothesis.sentence in (around.sentence, IN_SETTING)
        if np.any(carried & mask):
            carried, stated = carried & mask, stated & mask if is_near else stated
        elif is_near and (is_first or hypothesis.place == ranked[0].place >= 0):
            is_unmet = True
        is_first = False
    return Cases(stated, carried, is_unmet)


def _nearest_first(around: Circumstances) -> list[Hypothesis]:
    """Those of this sentence, then the setting's, then the others from the latest back."""
    given = [h for h in around.hypotheses if h.sentence == IN_SETTING]
    own = [h for h in around.hypotheses if h.sentence != IN_SETTING][-_MOST_KEPT:]
    return sorted([*given, *reversed(own)], key=lambda h: h.sentence != around.sentence)


def _is_event_beside_expectation(hypothesis: Trace, claim: Trace) -> bool:
    """An event does not bear on an expectation, unless they share an index."""
    shares_index = any(symbol.domain for symbol in hypothesis.symbols & claim.symbols)
    return hypothesis.is_random and not claim.is_random and claim.error > ROUGH and not shares_index
