"""Put right versions of other exercises in place of a student's own, while one answer is asked again."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from inspect import signature
from types import FunctionType
from typing import Any

from course_kit.check.detour import Detour, taken, twin
from course_kit.check.own_code import Namespace, is_own
from course_kit.check.plain import Plain, plain

# The exercises that may be stood in for, each with the names of its arguments. A plain value has none.
Offer = Mapping[str, Sequence[str]]
# Gives a key's result on some arguments. Only the judge's side knows how.
Consult = Callable[[str, list[Plain]], Any]


class StandIns:
    def __init__(self, offer: Offer, lent: Mapping[str, Callable[..., Any]], consult: Consult) -> None:
        self._offer, self._lent, self._consult = offer, lent, consult
        self.used: set[str] = set()

    @contextmanager
    def placed(self, id: str, namespace: Namespace, statements: Sequence[ast.stmt]) -> Iterator[None]:
        """`statements` run again, so that what was computed from the student's versions follows."""
        before = dict(namespace)
        right = {other: self._right_version(other, before.get(other)) for other in self._offer}
        detours = [
            Detour(theirs, right[other])
            for other in right
            if isinstance(theirs := before.get(other), FunctionType)
            and is_own(theirs.__globals__, namespace)
            and theirs is not before.get(id)
        ]
        try:
            with taken(detours):
                namespace.update(right)
                for statement in statements:
                    with suppress(Exception, SystemExit):
                        exec(compile(ast.Module([statement], []), "<cell>", "exec"), namespace)
                    namespace.update(right)
                yield
        finally:
            for name in namespace.keys() - before.keys():
                del namespace[name]
            namespace.update(before)

    def _right_version(self, id: str, theirs: object) -> Any:
        names, result_of = list(self._offer[id]), self._result_of(id)
        if not names:
            self.used.add(id)
            return result_of if callable(theirs) else result_of()
        defaults = {}
        # Calls by keyword use the student's own names for the arguments.
        with suppress(TypeError, ValueError):
            own = list(signature(theirs).parameters.values())[: len(names)]  # type: ignore[arg-type]
            if len(own) == len(names):
                names = [parameter.name for parameter in own]
                defaults = {p.name: p.default for p in own if p.default is not p.empty}

        def right_version(*arguments: Any, **options: Any) -> Any:
            self.used.add(id)
            if len(arguments) == len(names):
                return result_of(*arguments)
            # Arguments beyond the statement's, such as a tolerance, are the student's own and are dropped.
            given = defaults | options | dict(zip(names, arguments, strict=False))
            return result_of(*(given[name] for name in names if name in given))

        return right_version

    def _result_of(self, id: str) -> Callable[..., Any]:
        if not (lent := self._lent.get(id)):
            return lambda *arguments: self._consult(id, [plain(argument) for argument in arguments])
        # A solver calls it a great many times, and the ban's guard would double the cost.
        return twin(lent) if isinstance(lent, FunctionType) else lent
