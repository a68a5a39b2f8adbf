"""What a key or a known mistake returned. A hand-out holds this in place of its code."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from course_kit.check.kinds import Case
from course_kit.check.plain import plain
from course_kit.hashing import digest


class NotRecorded(LookupError):
    pass


@dataclass(frozen=True)
class Raised:
    error: str

    @property
    def kind(self) -> str:
        return self.error.partition(":")[0]


@dataclass(frozen=True, eq=False)
class Recorded:
    # One for each practice input.
    results: list[Any]
    # For the calls that the official answers to other exercises make, so that it can stand in for the student's.
    calls: dict[str, Any] = field(default_factory=dict)

    def at(self, place: int) -> Any:
        return self.results[place]

    def __call__(self, *arguments: Any) -> Any:
        if (key := call_key(arguments)) not in self.calls:
            raise NotRecorded
        return deepcopy(self.calls[key])


def outcome(function: Callable[..., Any], case: Case) -> Any:
    """The result of a key or a known mistake, or what it raised."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(case).values())
    except Exception as error:
        return Raised(f"{type(error).__name__}: {error}")


def fail_alike(one: Any, other: Any) -> bool:
    """Whether both outcomes are errors, and of one kind."""
    return isinstance(one, Raised) and isinstance(other, Raised) and one.kind == other.kind


def call_key(arguments: tuple[Any, ...]) -> str:
    """The same for arguments that differ only by round-off."""
    text = re.sub(
        r"-?\d[\d.]*(e[-+]\d+)?", lambda number: f"{float(number[0]) + 0:.9g}", repr(plain(arguments))
    )
    return digest(text)
