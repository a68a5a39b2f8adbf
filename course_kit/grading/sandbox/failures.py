"""Remember which statements failed, so that a later NameError is reported as the error behind it."""

from collections.abc import Iterable
from dataclasses import dataclass
from types import ModuleType

from course_kit.check.ask import describe_error
from course_kit.check.own_code import Namespace
from course_kit.grading.sandbox.obstacles import obstacle

# A star import or a `%run` that fails may have been meant to bind any name.
ANY_NAME = "*"


@dataclass(frozen=True)
class Failure:
    error: str
    # Why it may not be the student's fault.
    doubt: str


class Failures:
    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        self.by_name: dict[str, Failure] = {}

    def behind(self, error: BaseException) -> Failure:
        if isinstance(error, NameError) and error.name and (earlier := self.of_missing(error.name)):
            return earlier
        return Failure(describe_error(error, self._namespace), obstacle(error, self._namespace))

    def of_missing(self, name: str) -> Failure | None:
        return self.by_name.get(name) or self.by_name.get(ANY_NAME)

    def note(self, names: Iterable[str], failure: Failure) -> None:
        """A module that is already imported is none the worse for a second import that failed."""
        self.by_name |= {n: failure for n in names if not isinstance(self._namespace.get(n), ModuleType)}

    def forget(self, names: Iterable[str]) -> None:
        for name in set(names) - {ANY_NAME}:
            self.by_name.pop(name, None)
