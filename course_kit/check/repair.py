"""Find a slip by mending it: try small edits of the student's own code until the judge accepts one."""

import ast
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_kit.check import edits
from course_kit.check.ask import Reply
from course_kit.check.cards import fenced
from course_kit.check.edits import Edit
from course_kit.check.fitting import fitted_edits, gap
from course_kit.check.judge import Judge
from course_kit.check.own_code import Namespace
from course_kit.check.rehearsal import Rehearsal
from course_kit.check.verdict import Status, Verdict
from course_kit.notebook import statements

# An edit that runs this many times longer than the original has probably made a loop endless.
_PATIENCE, _LEAST_SECONDS = 4, 0.004
# The deadline is in processor time, which an answer that sleeps does not use.
_LONGEST_WAIT = 15
_MOST_HALFWAY, _FIRST_SHARE = 4, 0.8
_RARER_FACTORS = "1 - {}", "{} - 1", "{} + 1", f"{edits.NUMPY}.log({{}})"


@dataclass(frozen=True)
class Repair:
    """One edit, or two in turn, after which the answer is right."""

    steps: tuple[Edit, ...]
    # The known mistakes that are left when only one of two edits is made.
    mistakes: tuple[str, ...] = ()

    @property
    def findings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(_finding, self.steps)))

    @property
    def message(self) -> str:
        opening = "Two small changes make" if self.steps[1:] else "One small change makes"
        return " ".join([f"{opening} your answer pass.", *self.findings])

    @property
    def markdown(self) -> str:
        return "\n\n".join(map(_shown, self.steps))


def program_of(names: Collection[str], history: Sequence[ast.stmt]) -> ast.Module:
    """The latest definition of each of the names, where running it again can do no harm."""
    latest = {name: one for one in history for name in statements.bound(one) if name in names}
    body = dict.fromkeys(one for one in history if one in latest.values() and _is_definition(one))
    return ast.Module(list(body), [])


class Search:
    """`verdict` is the one on the answer as it stands. `deadline` is in `time.thread_time`'s terms."""

    def __init__(self, judge: Judge, verdict: Verdict, namespace: Namespace, deadline: float) -> None:
        assert verdict.failing_input is not None
        self._judge, self._verdict, self._place = judge, verdict, verdict.failing_input
        self._rehearsal = Rehearsal(judge.exercise.id, namespace)
        self._deadline, self._latest = deadline, time.monotonic() + _LONGEST_WAIT
        # The inputs that have refused an edit are tried first on the next ones.
        self._order = [self._place, *(at for at in range(len(judge.inputs)) if at != self._place)]
        self._allowance, self._is_strict = _LEAST_SECONDS, False

    def repair(self, program: ast.AST) -> Repair | None:
        start = time.thread_time()
        as_it_is = self._result(program, self._place, self._left())
        self._allowance += _PATIENCE * (time.thread_time() - start)
        # The cells may no longer say what the notebook's answer does.
        if not as_it_is or self._judge.accepts(self._place, as_it_is):
            return None
        # Some answers divide by 0 on purpose.
        self._is_strict = True
        self._is_strict = self._result(program, self._place, self._left()) == as_it_is
        halfway = []
        for edit, result in self._tried(program, _FIRST_SHARE):
            if self._is_right(edit, result):
                return Repair((edit,))
            if result != as_it_is and "value" in result:
                halfway.append((edit, result))
        return self._in_two_steps(halfway)

    def _in_two_steps(self, tried: list[tuple[Edit, dict[str, Any]]]) -> Repair | None:
        """Go on from an edit that leaves just a known mistake, or mends one of several results."""
        promising: dict[object, tuple[Edit, Verdict]] = {}
        for edit, result in tried:
            if self._left() <= 0 or len(promising) == _MOST_HALFWAY:
                break
            if self._judge.is_promising(self._place, result, self._verdict.credit):
                verdict = self._judged(edit.applied())
                if verdict and (verdict.known_mistakes or verdict.credit > self._verdict.credit):
                    promising.setdefault((verdict.known_mistakes, verdict.credit), (edit, verdict))
        for count, (first, verdict) in enumerate(promising.values()):
            for second, result in self._tried(first.applied(), 1 / (len(promising) - count)):
                if _keeps(second, first) and self._is_right(second, result):
                    return Repair((first, second), self._left_by_one(verdict, second, tried))
        return None

    def _left_by_one(
        self, after_first: Verdict, second: Edit, tried: list[tuple[Edit, dict[str, Any]]]
    ) -> tuple[str, ...]:
        alone = (
            e for e, _ in tried if e.path[-1] is second.path[-1] and ast.dump(e.new) == ast.dump(second.new)
        )
        edit = next(alone, None)
        after_second = self._judged(edit.applied()) if edit else None
        # Unless the second edit alone leaves another, the first may have brought its mistake in.
        both = (*(after_second.known_mistakes if after_second else ()), *after_first.known_mistakes)
        return both if len(set(both)) == 2 else ()

    def _tried(self, program: ast.AST, share: float) -> Iterator[tuple[Edit, dict[str, Any]]]:
        """For that `share` of the time that is left."""
        reserve = max(self._left(), 0) * (1 - share)
        for edit in self._edits(program):
            if self._left() <= reserve:
                return
            if result := self._result(edit.applied(), self._place, self._allowance):
                yield edit, result

    def _edits(self, program: ast.AST) -> Iterator[Edit]:
        """The likeliest first."""
        names = _variables(program)
        common = edits.changes, partial(edits.omissions, names=names), partial(edits.mix_ups, names=names)
        for variants in (*common, partial(edits.tidyings, names=names)):
            yield from edits.edits(program, variants)
        for variants in common:
            yield from edits.repeated_edits(program, variants)
        yield from fitted_edits(program, names, self._misfit)
        yield from edits.edits(program, edits.with_identity)
        likely = self._factors(program, names)
        for factors in likely, _own_expressions(program):
            yield from edits.edits(program, partial(edits.with_factors, names=names, factors=factors))
        yield from edits.edits(program, partial(edits.with_terms, names=names, terms=likely))
        rarer = [_parsed(form.format(name)) for form in _RARER_FACTORS for name in names]
        yield from edits.edits(program, partial(edits.with_factors, names=names, factors=rarer))

    def _misfit(self, edit: Edit) -> NDArray[Any] | None:
        result = self._result(edit.applied(), self._place, self._allowance) if self._left() > 0 else None
        return gap(result, self._judge.expected(self._place)) if result else None

    def _factors(self, program: ast.AST, names: Sequence[str]) -> list[ast.expr]:
        """The variables, their squares and roots where they are single numbers, and the sizes of arrays."""
        texts = list(names)
        for one in ast.iter_child_nodes(program):
            if isinstance(one, ast.FunctionDef) and one.name == self._judge.exercise.id:
                for argument, value in zip(one.args.args, self._judge.inputs[0].values(), strict=False):
                    name = argument.arg
                    if isinstance(value, np.ndarray):
                        texts += (
                            [f"len({name})"] if value.ndim == 1 else [f"{name}.shape[{k}]" for k in (0, 1)]
                        )
                    elif isinstance(value, int | float):
                        texts += [f"{name} ** 2", f"{edits.NUMPY}.sqrt({name})"]
        return list(map(_parsed, texts))

    def _is_right(self, edit: Edit, result: dict[str, Any]) -> bool:
        if not self._judge.accepts(self._place, result):
            return False
        program = edit.applied()
        for place in self._order[1:]:
            other = self._result(program, place, self._left() / 2)
            if not other or not self._judge.accepts(place, other):
                self._order.remove(place)
                self._order.insert(1, place)
                return False
        return True

    def _judged(self, program: ast.AST) -> Verdict | None:
        results = self._rehearsal.results(program, self._judge.inputs, self._left() / 2)
        verdict = self._judge.judge(Reply("answered", results=results)) if results else None
        return verdict if verdict and verdict.status is not Status.RIGHT else None

    def _result(self, program: ast.AST, place: int, seconds: float) -> dict[str, Any] | None:
        inputs, is_strict = [self._judge.inputs[place]], self._is_strict and place == self._place
        results = self._rehearsal.results(program, inputs, min(seconds, self._left()), is_strict)
        return results[0] if results else None

    def _left(self) -> float:
        return self._deadline - time.thread_time() if time.monotonic() < self._latest else 0


def _keeps(second: Edit, first: Edit) -> bool:
    """An edit of what the first has put in would show that the first was no repair."""
    if first.new is second.path[-1]:
        return False
    return first.new not in ast.walk(second.path[-1]) or first.new in ast.walk(second.new)


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _own_expressions(program: ast.AST) -> list[ast.expr]:
    """A divisor that is used in one place may be missing in another."""
    divisors = [n.right for n in ast.walk(program) if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Div)]
    return [one for one in divisors if isinstance(one, ast.BinOp | ast.Call)]


def _is_definition(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef() | ast.Assign([ast.Name()], ast.Lambda() | ast.Constant()):
            return True
    return False


def _variables(program: ast.AST) -> list[str]:
    arguments = [node.arg for node in ast.walk(program) if isinstance(node, ast.arg)]
    assigned = [n.id for n in ast.walk(program) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return list(dict.fromkeys(arguments + assigned))


def _place(edit: Edit) -> str:
    definition = edit.path[1]
    # A name holds nothing that Markdown would read.
    (name,) = statements.bound(definition) if isinstance(definition, ast.stmt) else ("",)
    return f"line {edit.line} of the cell that defines `{name}`"


def _finding(edit: Edit) -> str:
    again = ", there and wherever you repeat it" if edit.twins else ""
    return f"In {_place(edit)}, look at {edit.slip}{again}."


def _shown(edit: Edit) -> str:
    old, new = edit.lines()
    return f"In {_place(edit)}, in place of\n\n{fenced(old, 'python')}\n\nwrite\n\n{fenced(new, 'python')}"
