"""Give the results of other exercises' keys to an answer that is being asked again."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from course_kit.check import compare
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called, Function
from course_kit.check.plain import Plain
from course_kit.check.recorded import NotRecorded, Recorded

MAX_CALLS, MAX_VALUES = 20_000, 2_000_000
# A key may loop up to a whole-number argument, so those stay near the ones that its own exercise draws.
_WHOLE_NUMBER_ROOM, _SMALL = 100, 1_000


class Oracle:
    """Serves one second try. It offers those of the `wanted` exercises whose right version is at hand."""

    def __init__(self, wanted: Iterable[str], judge: Callable[[str], Judge]) -> None:
        self._judges = {id: judge(id) for id in wanted}
        called = {id: one.exercise for id, one in self._judges.items() if isinstance(one.exercise, Called)}
        self._keys = {id: exercise.reference for id, exercise in called.items() if exercise.reference}
        self.offer = {id: list(self._judges[id].inputs[0]) for id in self._keys}
        # A solver may call a function a great many times, so that is better lent than consulted. A formula never is.
        self.lendable = {
            id: key
            for id, key in self._keys.items()
            if isinstance(called[id], Function) and not isinstance(key, Recorded)
        }
        self.consulted: set[str] = set()
        self.is_overdrawn = False
        self._calls = self._values = 0

    def __call__(self, id: str, arguments: list[Plain]) -> Any:
        """Raises ValueError, with nothing of the key in it, where there is no result."""
        self._calls += 1
        self._require(self._calls <= MAX_CALLS)
        judge = self._judges.get(id)
        if not judge or id not in self._keys or len(arguments) != len(judge.inputs[0]):
            raise ValueError("these are not the arguments that the statement gives")
        self.consulted.add(id)
        named = zip(judge.inputs[0], arguments, strict=True)
        given = [self._argument(data, [case[name] for case in judge.inputs]) for name, data in named]
        try:
            with np.errstate(all="ignore"):
                return self._keys[id](*given)
        except NotRecorded:
            self._require(False)
        except Exception:
            raise ValueError(f"{id} has no value for these arguments") from None

    def _argument(self, data: Plain, examples: list[Any]) -> Any:
        if isinstance(data, str):
            return data
        array = compare.numbers(data, "An argument")
        self._values += array.size
        self._require(self._values <= MAX_VALUES)
        if all(isinstance(example, int) for example in examples):
            most = max(_SMALL, _WHOLE_NUMBER_ROOM * max(map(abs, examples)))
            self._require(not (np.abs(array) > most).any())
        return array if array.ndim and not isinstance(examples[0], list) else array.tolist()

    def _require(self, within_bounds: bool) -> None:
        if not within_bounds:
            self.is_overdrawn = True
            raise ValueError("too much was asked of our version of another exercise")
