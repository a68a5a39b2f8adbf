"""Find what an answer rests on: other exercises, global names, and the statements that gave those their values."""

import ast
import gc
from collections.abc import Collection, Sequence
from types import FunctionType, ModuleType

from course_kit import global_names
from course_kit.check.own_code import Namespace, is_own
from course_kit.check.portable import globals_read
from course_kit.notebook import statements

_MOST_OBJECTS, _MOST_PARTS = 5_000, 200


class Reach:
    """`history` holds the top-level statements that have run. The search stops at each of the `others`."""

    def __init__(
        self, name: str, others: Collection[str], namespace: Namespace, history: Sequence[ast.stmt]
    ) -> None:
        self._namespace, self._others = namespace, set(others) - {name}
        self._answers = {
            id(namespace[other]): other for other in self._others if callable(namespace.get(other))
        }
        self._answers.pop(id(namespace.get(name)), None)
        self._seen: dict[int, object] = {id(namespace): namespace}
        self.exercises: set[str] = set()
        self.names: set[str] = set()
        # In order: what must run again for a change in those exercises to arrive at the answer.
        self.statements: list[ast.stmt] = []
        wanted = self._follow({name})
        for statement in reversed(history):
            bound = statements.bound(statement)
            if wanted & (bound | statements.altered(statement)):
                wanted -= bound if statements.replaces(statement) else set()
                if statements.computes(statement):
                    self.statements.insert(0, statement)
                    wanted |= self._follow(
                        global_names.free_names(ast.unparse(statement)) | _updated(statement)
                    )

    def _follow(self, names: set[str]) -> set[str]:
        """These names and those that their values read, other than exercises and modules."""
        found: set[str] = set()
        things = [self._named(name, found) for name in sorted(names)]
        for thing in things:
            if id(thing) in self._answers:
                self.exercises.add(self._answers[id(thing)])
            elif id(thing) not in self._seen and len(self._seen) < _MOST_OBJECTS:
                self._seen[id(thing)] = thing
                things += self._parts(thing, found)
        return found

    def _named(self, name: str, found: set[str]) -> object:
        if name in self._others:
            self.exercises.add(name)
            return None
        self.names.add(name)
        if not isinstance(value := self._namespace.get(name), ModuleType):
            found.add(name)
        return value

    def _parts(self, thing: object, found: set[str]) -> list[object]:
        if isinstance(thing, FunctionType):
            parts: list[object] = [thing.__defaults__, thing.__kwdefaults__, thing.__closure__]
            if thing.__globals__ is self._namespace:
                parts += [self._named(name, found) for name in globals_read(thing.__code__)]
            elif is_own(thing.__globals__, self._namespace):
                parts += map(thing.__globals__.get, globals_read(thing.__code__))
            return parts
        if isinstance(thing, ModuleType):
            members = vars(thing) if is_own(vars(thing), self._namespace) else {}
            return [value for name, value in members.items() if not name.startswith("__")]
        if isinstance(thing, type):
            methods = [getattr(member, "__func__", member) for member in vars(thing).values()]
            is_theirs = (
                isinstance(m, FunctionType) and is_own(m.__globals__, self._namespace) for m in methods
            )
            return [*methods, *thing.__bases__] if any(is_theirs) else []
        return gc.get_referents(thing)[:_MOST_PARTS]


def _updated(statement: ast.stmt) -> set[str]:
    """`x += 1` reads x, which Python's table of symbols does not say."""
    return statements.bound(statement) if isinstance(statement, ast.AugAssign) else set()
