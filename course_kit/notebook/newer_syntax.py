"""Recognise code that this Python rejects and a later one accepts: put older forms in place, and parse again."""

import ast
import re
from contextlib import suppress

# PEP 695 and 696.
_TYPE_PARAMETERS = re.compile(
    r"^([ \t]*(?:def|async def|class|type) +\w+) *\[(?:[^][]|\[[^][]*\])+\]", re.MULTILINE
)
_TYPE_ALIAS = re.compile(r"^([ \t]*)type +(?=\w+ *=)", re.MULTILINE)
_OPENING = re.compile(r"""(?:\b([rbfu]{1,2}))?('''|\"\"\"|'|")""", re.IGNORECASE)
_LONGEST = 50_000


def is_newer_syntax(python: str) -> bool:
    """For code that does not parse here."""
    if len(python) <= _LONGEST:
        with suppress(SyntaxError, ValueError, IndexError, RecursionError, MemoryError):
            older = _TYPE_ALIAS.sub(r"\1", _TYPE_PARAMETERS.sub(r"\1", python))
            ast.parse(_code(older, 0, ends="")[0])
            return older != python or not _parses(python)
    return False


def _parses(python: str) -> bool:
    with suppress(SyntaxError):
        return bool(ast.parse(python))
    return False


def _code(text: str, place: int, ends: str) -> tuple[str, int]:
    """The code up to one of `ends` outside brackets, with its f-strings emptied, and where it stops."""
    pieces, depth = [], 0
    while place < len(text) and (depth or text[place] not in ends or text.startswith("!=", place)):
        if opening := _OPENING.match(text, place):
            is_formatted = "f" in (opening[1] or "").lower()
            end = _string(text, opening.end(), opening[2], is_formatted)
            pieces.append('""' if is_formatted else text[place:end])
            place = end
        elif text[place] == "#":
            place = f"{text}\n".index("\n", place)
        else:
            depth += (text[place] in "([{") - (text[place] in ")]}")
            pieces.append(text[place])
            place += 1
    return "".join(pieces), place


def _string(text: str, place: int, closing: str, is_formatted: bool) -> int:
    """Where a string ends. Since PEP 701, a field may hold any expression, with any quotes."""
    while not text.startswith(closing, place):
        if text[place] == "\n" and len(closing) == 1:
            raise SyntaxError("unterminated string")
        is_escape = text[place] == "\\" and text[place + 1] not in "{}"
        if is_escape or text.startswith(("{{", "}}"), place):
            place += 2
        elif is_formatted and text[place] == "{":
            expression, place = _code(text, place + 1, ends="!:}")
            ast.parse(f"({expression.rstrip().removesuffix('=')},)")
            place = _string(text, place, "}", is_formatted)
        elif is_formatted and text[place] == "}":
            raise SyntaxError("single brace")
        else:
            place += 1
    return place + len(closing)
