"""Ask and judge in one process, as a notebook does."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache

from course_kit.check.ask import Reply, ask, ask_again, leans_on
from course_kit.check.judge import Judge
from course_kit.check.kinds import Exercise
from course_kit.check.oracle import Oracle
from course_kit.check.own_code import Namespace
from course_kit.check.second_try import SecondTry, merits_second_try, settle
from course_kit.check.stand_ins import StandIns
from course_kit.check.verdict import Status, Verdict
from course_kit.notebook import code

# IPython keeps the text of each cell that has run under such a name.
_CELL = re.compile(r"_i\d+")


def verdict_on(
    id: str, namespace: Namespace, exercises: Mapping[str, Exercise], judge: Callable[[str], Judge]
) -> Verdict:
    # By exercise: those that could not be stood in for, as when a hand-out has not recorded the results needed.
    unsettled: dict[str, list[str]] = {}

    @cache
    def first_try(id: str) -> tuple[Reply, Verdict]:
        reply = ask(exercises, id, namespace, judge(id).inputs)
        return reply, judge(id).judge(reply)

    @cache
    def second_try(id: str) -> SecondTry | None:
        if not merits_second_try(exercises[id], *first_try(id)):
            return None
        history = _history(namespace)
        oracle = Oracle(leans_on(exercises, id, namespace, history), judge)
        if not oracle.offer:
            return None
        stand_ins = StandIns(oracle.offer, oracle.lendable, oracle)
        reply = ask_again(exercises, id, namespace, judge(id).inputs, history, stand_ins)
        if oracle.is_overdrawn:
            unsettled[id] = sorted(stand_ins.used)
            return None
        return SecondTry(judge(id).judge(reply), frozenset(stand_ins.used))

    verdict = settle(id, first_try(id)[1], second_try)
    wrong = [other for other in unsettled.get(id, ()) if first_try(other)[1].status is not Status.RIGHT]
    if wrong:
        names = " and ".join(f"`{other}`" for other in wrong)
        note = f"It calls {names}, which is not right yet: mend that first. When marked, a slip there costs once."
        return replace(verdict, message=note, mistakes=())
    return verdict


def run_cell(source: str, namespace: Namespace) -> None:
    """Run code outside Jupyter, and keep its text as IPython would."""
    namespace[f"_i{len(_cells(namespace))}"] = source
    exec(source, namespace)


def _cells(namespace: Namespace) -> list[str]:
    return [text for name, text in namespace.items() if _CELL.fullmatch(name) and isinstance(text, str)]


def _history(namespace: Namespace) -> list[ast.stmt]:
    return [statement for source in _cells(namespace) for statement in code.read(source).statements]
