"""A unit's official answers, run outside Jupyter, so that any one of them can be replaced and judged."""

from functools import cache
from types import FunctionType
from typing import Any

from course_kit import cells, paths
from course_kit.check.ask import Reply
from course_kit.check.bank import Bank, load_bank
from course_kit.check.history import run_cell
from course_kit.check.in_kernel import verdict_on
from course_kit.check.judge import PRACTICE_SEED, Judge
from course_kit.check.own_code import Namespace
from course_kit.check.verdict import Verdict


class Bench:
    def __init__(self, unit: str) -> None:
        self.bank = load_bank(unit)
        self.answers = cells.official_answers(unit)
        self.judge = cache(lambda id, seed=PRACTICE_SEED: Judge(self.bank, id, seed))
        notebook = cells.read_cells(paths.student_notebook(unit))
        self._setup = next(cells.text(cell) for cell in notebook if cells.SETUP in cells.tags(cell))
        self.official = self.run(*self.answers.values())

    def run(self, *code: str) -> Namespace:
        """A fresh namespace in which the set-up cell, then each piece of `code`, has run."""
        namespace: Namespace = {"__name__": "__main__"}
        for piece in (self._setup, *code):
            run_cell(piece, namespace)
        return namespace

    def replacing(self, id: str, code: str) -> Namespace:
        """The official answers, with `code` run in place of one. Functions call that one's new version."""
        namespace = dict(self.official)
        for name, value in self.official.items():
            if isinstance(value, FunctionType) and value.__globals__ is self.official:
                namespace[name] = FunctionType(
                    value.__code__, namespace, name, value.__defaults__, value.__closure__
                )
        del namespace[id]
        run_cell(code, namespace)
        return namespace

    def verdict(
        self, id: str, namespace: Namespace | None = None, seed: str = PRACTICE_SEED, bank: Bank | None = None
    ) -> Verdict:
        judge = cache(lambda id: Judge(bank, id, seed) if bank else self.judge(id, seed))
        return verdict_on(
            id, self.official if namespace is None else namespace, (bank or self.bank).exercises, judge
        )

    def verdict_on_results(
        self, id: str, results: list[dict[str, Any]], seed: str = PRACTICE_SEED
    ) -> Verdict:
        return self.judge(id, seed).judge(Reply("answered", results=results))
