"""The hypotheses in force. Their reach is rarely stated, so each is kept until a later one contradicts it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from course_kit.proofs.evaluating.context import Size, TooCostly, TooLarge, Trace
from course_kit.proofs.evaluating.symbols import Scope
from course_kit.proofs.evaluating.values import Array
from course_kit.proofs.judging.trial import Bench, Outcome, Reading
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node

_MOST_KEPT = 12


@dataclass(eq=False)
class Hypothesis:
    node: Node
    scope: Scope
    # That of the setting's own assumptions is -1.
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
        conventions = {ambiguity: way for ambiguity, way in reading.items() if isinstance(ambiguity, str)}
        if (key := (size, *conventions.items())) not in self._known:
            self._known[key] = bench.where(self.node, self.scope, size, conventions)
        mask, trace = self._known[key]
        return mask != self.is_denied, trace


@dataclass(frozen=True)
class Cases:
    """Those that meet the hypotheses of the sentence and of the setting, and those that meet the earlier ones too."""

    stated: Array
    carried: Array
    # A hypothesis of this sentence could not be met.
    is_unmet: bool


def cases(bench: Bench, hypotheses: list[Hypothesis], outcome: Outcome, sentence: int) -> Cases:
    carried = stated = outcome.is_defined
    is_unmet = False
    own = [hypothesis for hypothesis in hypotheses if hypothesis.sentence >= 0][-_MOST_KEPT:]
    ranked = sorted(
        [*reversed(own), *(hypothesis for hypothesis in hypotheses if hypothesis.sentence < 0)],
        key=lambda hypothesis: (hypothesis.sentence != sentence, hypothesis.sentence >= 0),
    )
    is_first = True
    for hypothesis in ranked:
        try:
            mask, trace = hypothesis.where(bench, outcome.size, outcome.env.run.reading)
        except (TooCostly, TooLarge):
            raise
        except Unchecked:
            is_unmet = True
            continue
        if (
            trace.is_random
            and not outcome.trace.is_random
            and not trace.symbols & outcome.trace.symbols - _plain(trace)
        ):
            # An event does not bear on an expectation.
            if outcome.trace.error > 1e-3:
                continue
        is_near = hypothesis.sentence in (sentence, -1)
        if np.any(carried & mask):
            carried, stated = carried & mask, stated & mask if is_near else stated
        elif is_near and (is_first or hypothesis.place == ranked[0].place >= 0):
            is_unmet = True
        is_first = False
    return Cases(stated, carried, is_unmet)


def _plain(trace: Trace) -> set[object]:
    return {symbol for symbol in trace.symbols if symbol.domain is None}
