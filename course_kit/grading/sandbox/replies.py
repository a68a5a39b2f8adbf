"""Admit what a student's process sends only if it has the shape that the judge relies on."""

from dataclasses import dataclass
from typing import Any

from course_kit.check.ask import Reply
from course_kit.check.plain import MAX_DEPTH
from course_kit.grading.sandbox.watched_process import Stopped

_MAX_TEXT = 800
# An array adds its own axes to the nesting.
_MAX_NESTING = MAX_DEPTH + 64
_GARBLED = "The code interfered with the grader's own messages."


@dataclass(frozen=True)
class Answer:
    reply: Reply
    # Why an error that it met may not be the student's.
    doubt: str = ""
    # The exercises whose right versions it used.
    used: frozenset[str] = frozenset()
    stop: Stopped | None = None


def answer(data: Any, inputs: int) -> Answer:
    reply = _reply(data, inputs)
    return Answer(reply, " ".join(text(data.get("doubt")).split()), names(data.get("used")))


def question(data: Any) -> tuple[str, list[Any]] | None:
    """The formula whose result is asked for, and the arguments. None for any other message."""
    match data:
        case {"consult": str(id), "arguments": list(arguments)} if _is_plain(arguments, 0):
            return id, arguments
    return None


def names(data: object) -> frozenset[str]:
    if not isinstance(data, list):
        raise Stopped(_GARBLED)
    return frozenset(map(text, data))


def text(data: object) -> str:
    if not isinstance(data, str):
        raise Stopped(_GARBLED)
    return "".join(c if c.isprintable() or c == "\n" else " " for c in data[:_MAX_TEXT])


def _reply(data: Any, inputs: int) -> Reply:
    match data:
        case {"state": "answered", "results": list(results)} if len(results) == inputs:
            return Reply("answered", results=[_result(result) for result in results])
        case {"state": "missing" | "blank" | "banned" | "failed" as state, "detail": detail}:
            return Reply(state, text(detail))
    raise Stopped(_GARBLED)


def _result(data: Any) -> dict[str, Any]:
    match data:
        case {"error": error}:
            return {"error": text(error)}
        case {"value": value, "overwrote": int(place)} if _is_plain(value, 0):
            return {"value": value, "overwrote": place}
        case {"value": value} if _is_plain(value, 0):
            return {"value": value}
    raise Stopped(_GARBLED)


def _is_plain(value: Any, depth: int) -> bool:
    match value:
        case float() | None:
            return True
        case list():
            return depth < _MAX_NESTING and all(
                type(item) is float or _is_plain(item, depth + 1) for item in value
            )
        case int():
            return abs(value) < 2**64
        case str():
            return len(value) <= _MAX_TEXT
        case {"complex": [float(), float()]}:
            return len(value) == 1
        case {"object": str(name)}:
            return len(value) == 1 and len(name) <= _MAX_TEXT
    return False
