"""The one judge of an exercise: plain data in, verdict out. It never runs a student's code."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from course_kit.check import compare
from course_kit.check.ask import Reply
from course_kit.check.bank import Bank
from course_kit.check.dependence import probes
from course_kit.check.judge_letters import judge_choice, judge_order
from course_kit.check.judge_results import ResultsJudge, verified
from course_kit.check.keys import ChoiceKey, OrderKey
from course_kit.check.kinds import Called, Case, Choice, Construct, Order, Pair, Probe
from course_kit.check.nesting import nested_pairs
from course_kit.check.verdict import WELL_FORMED, Status, Verdict, inferring, right
from course_kit.drills.marked import DrillKey, MarkedDrill, judge_marked
from course_kit.hashing import entropy

PRACTICE_SEED = "practice"
BANNED_CALL = "Calls a ready-made routine in place of writing it."


class Judge:
    """Draws an exercise's inputs from a seed, and judges any number of replies to them."""

    def __init__(self, bank: Bank, id: str, seed: str = PRACTICE_SEED) -> None:
        self.exercise, self.key = bank.exercises[id], bank.keys.get(id)
        self.is_practice, self._official = seed == PRACTICE_SEED, bank.official.get(id)
        self.inputs: list[Case] = [{}]
        # For each input, its place among the exercise's cases.
        self.drawn_at = [0]
        if isinstance(self.exercise, Called):
            # Hashed, so that an answer which is handed a generator cannot read the seed from it.
            rng = np.random.default_rng(entropy(seed, bank.unit, id))
            drawn = list(self.exercise.cases(rng))
            # A hand-out holds the practice results in their order, which may be the same for every seed.
            self.drawn_at = list(range(len(drawn)) if self.is_practice else rng.permutation(len(drawn)))
            self.inputs = [drawn[place] for place in self.drawn_at]
            self._judge_results = ResultsJudge(self.exercise, self.inputs)

    def on_input(self, place: int) -> "Judge":
        """A judge of that one input. It knows no mistakes, since one result cannot tell them apart."""
        assert isinstance(self.exercise, Called)
        narrow = copy(self)
        narrow.inputs = [self.inputs[place % len(self.inputs)]]
        narrow._judge_results = ResultsJudge(replace(self.exercise, mistakes=()), narrow.inputs)
        return narrow

    def expected(self, place: int) -> Any:
        return self._judge_results.expected(place)

    def accepts(self, place: int, result: dict[str, Any]) -> bool:
        return not self._judge_results.fault(place, result) and not self._judge_results.forbids(result)

    def is_promising(self, place: int, result: dict[str, Any], credit: float) -> bool:
        """Whether this one result could be that of a known mistake, or of an answer that earns more."""
        return self._judge_results.is_promising(place, result, credit)

    def two_mistakes(self, reply: Reply, nested: Iterable[Pair]) -> tuple[str, ...]:
        return self._judge_results.known.two(reply.results, range(len(self.inputs)), nested)

    def nested_pairs(self) -> Iterable[Pair]:
        assert isinstance(self.exercise, Called)
        return self.exercise.pairs or (self._nested if self._official else ())

    @cached_property
    def _nested(self) -> list[Pair]:
        assert isinstance(self.exercise, Called)
        return list(nested_pairs(self.exercise, self._official, self.inputs[0]))

    @cached_property
    def probes(self) -> Sequence[Probe]:
        assert isinstance(self.exercise, Called)
        return self.exercise.probes or list(probes(self.exercise, self.inputs, self.expected(0)))

    def judge(self, reply: Reply) -> Verdict:
        name = self.exercise.id
        match reply.state:
            case "missing":
                return Verdict(Status.NOT_ATTEMPTED, f"`{name}` is not defined. Run its answer cell first.")
            case "blank":
                return Verdict(Status.NOT_ATTEMPTED, "Put your answer in place of `...`, and run both cells.")
            case "failed":
                return Verdict(Status.WRONG, "Your answer could not be run.", cause=reply.detail)
            case "banned":
                message = (
                    "Your answer calls a ready-made routine that does the work you were asked to do, so it "
                    "earns nothing. Read that routine if you like, then write your own."
                )
                return Verdict(Status.WRONG, message, mistakes=(BANNED_CALL,), cause=reply.detail)
        if isinstance(self.exercise, Called):
            return self._judge_results(reply.results)
        if "error" in (result := reply.results[0]):
            return Verdict(Status.WRONG, "Your answer could not be read.", cause=result["error"])
        try:
            return self._judge_value(result["value"])
        except compare.FormError as error:
            return inferring(Verdict(Status.WRONG, str(error), describes_result=True), str(error))

    def _judge_value(self, data: object) -> Verdict:
        match self.exercise:
            case Choice():
                return judge_choice(self.exercise, cast(ChoiceKey | None, self.key), data)
            case Order():
                return judge_order(self.exercise, cast(OrderKey | None, self.key), data)
            case MarkedDrill():
                return judge_marked(self.exercise, cast(DrillKey | None, self.key), data)
            case Construct(parts=axes, verify=verify):
                parts = compare.parts(data, axes)
                if not verify:
                    return WELL_FORMED
                if fault := verified(verify, *parts):
                    return inferring(Verdict(Status.WRONG, fault, describes_result=True), fault)
                return right("It has the property asked for.")
        raise TypeError(f"{self.exercise.id} is marked by the instructor")
