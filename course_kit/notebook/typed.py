"""Tell what a student typed in one of the unit's cells from what the unit had there.

The earlier version of the unit is not at hand. But each cell carries a hash of the text that it was built with,
in its id or in nbgrader's checksum, so a guess at that text can be tested.
"""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from hashlib import md5
from itertools import product
from textwrap import dedent

from course_kit import cells
from course_kit.notebook import code, statements, wording
from course_kit.notebook.parse import Cell

# Past these, the guesses would take over a second.
_MOST_CHANGES, _MOST_GUESSES = 12, 100_000
_WORD = re.compile(r"\S+\s*")


def has_hash(cell: Cell) -> bool:
    """Some editors' random ids look like ours, so it may match no text."""
    return bool(checksum(cell) or re.fullmatch(r"[0-9a-f]{8}(-\d+)?", cell["id"]))


def was_built_with(cell: Cell, text: str) -> bool:
    if not checksum(cell):
        return cell["id"].partition("-")[0] == cells.content_id(text)
    facts = cell["metadata"]["nbgrader"]
    grade, solution = bool(facts.get("grade")), bool(facts.get("solution"))
    locked = not solution and bool(grade or facts.get("locked"))
    # A hand-out changes the points that a checksum also covers. No stub or set-up cell has any.
    covered = f"{text}{facts.get('cell_type')}{grade}{solution}{locked}{facts['grade_id']}"
    return md5(covered.encode(errors="replace"), usedforsecurity=False).hexdigest() == checksum(cell)


def checksum(cell: Cell) -> object:
    return cell["metadata"].get("nbgrader", {}).get("checksum")


def original(cell: Cell, corrected: str) -> str | None:
    """The text that the cell was built with, if it can be found. `corrected` is what the unit has there now."""
    guesses = _guesses(cell["source"], corrected) if has_hash(cell) else ()
    return next((text for text in guesses if was_built_with(cell, text)), None)


def _guesses(theirs: str, ours: str) -> Iterator[str]:
    yield from (theirs, ours)
    # Each line that differs was changed either by the student or by the correction.
    mine, yours = ours.split("\n"), theirs.split("\n")
    choices = [
        [mine[i:j]] if change == "equal" else [mine[i:j], yours[k:m]]
        for change, i, j, k, m in SequenceMatcher(None, mine, yours, autojunk=False).get_opcodes()
    ]
    if len(choices) <= 2 * _MOST_CHANGES:
        yield from ("\n".join(line for lines in chosen for line in lines) for chosen in product(*choices))
    # The student added one passage, which reaches the end of a line, and may touch the correction.
    starts = [0, *(found.start() for found in re.finditer(r"(?<=\S)\s|(?<=[\n?:.])", theirs))]
    ends = [*(place for found in re.finditer("\n", theirs) for place in found.span()), len(theirs)]
    if len(starts) * len(ends) <= _MOST_GUESSES:
        yield from (
            theirs[:start] + theirs[end:] for end in reversed(ends) for start in starts if start < end
        )


def own_words(source: str, original: str) -> str:
    """What has been typed into a text."""
    passages = []
    for before, after in _changes(original, source):
        old, new = before.split(), _WORD.findall(after)
        start = _shared(old, new)
        end = len(new) - _shared(old[start:][::-1], new[start:][::-1])
        passages.append("".join(new[start:end]).strip())
    return "\n\n".join(filter(None, passages))


def other_words(source: str, corrected: str) -> str:
    """The same where the original is unknown: all that is neither in the corrected text nor a rewording of it."""
    known = [paragraph for gist in wording.gists(corrected) for paragraph in wording.paragraphs(gist)]
    passages = []
    for paragraph in wording.paragraphs(source):
        words = wording.gist(paragraph).split()
        if any(words == text.split() or wording.rewords(words, text.split()) for text in known):
            continue
        begun = next((text for text in known if paragraph.startswith(text)), "")
        passages.append(paragraph.removeprefix(begun).strip())
    return "\n\n".join(passages)


def _changes(original: str, source: str) -> Iterator[tuple[str, str]]:
    old, new = original.split("\n"), source.split("\n")
    for change, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            yield "\n".join(old[i:j]), "\n".join(new[k:m])


def _shared(old: list[str], new: list[str]) -> int:
    """How many words they start with in common."""
    differing = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b.strip())
    return next(differing, min(len(old), len(new)))


def holds(source: str, text: str) -> bool:
    """In any edition, and however the lines are broken."""
    wholes = [" ".join(gist.split()) for gist in wording.gists(source)]
    return any(" ".join(gist.split()) in whole for gist in wording.gists(text) for whole in wholes)


def has_other_heading(source: str, stub: str, name: str) -> bool:
    """Whether the function has other arguments than its stub, or another wording of its docstring."""
    theirs, ours = _function(source, name), _function(stub, name)
    if not (theirs and ours):
        return False
    old, new = ((ast.get_docstring(function) or "").split() for function in (theirs, ours))
    is_reworded = old != new and SequenceMatcher(None, old, new).ratio() > 0.5
    return is_reworded or [one.arg for one in theirs.args.args] != [one.arg for one in ours.args.args]


def _function(source: str, name: str) -> ast.FunctionDef | None:
    functions = (one for one in code.read(source).statements if isinstance(one, ast.FunctionDef))
    return next((function for function in functions if function.name == name), None)


def around_stub(source: str, name: str) -> str:
    """The cell without its stub, but with any lines of comment that were inside that."""
    rest = code.without_stub(source, name).split("\n")
    remarks = [
        line.strip() for line in source.split("\n") if line not in rest and line.strip().startswith("#")
    ]
    return "\n".join([*rest, *remarks])


def own_code(source: str, original: str) -> str:
    """The statements and the comments that have been typed into a cell of code."""
    given = {line.strip() for line in original.split("\n")}
    added = code.beyond(source, original).split("\n")
    added = [line for line in added if not (line.startswith("#") and line in given)]
    known = given | {line.strip() for line in added}
    remarks = [line.strip() for line in source.split("\n") if "#" in line and line.strip() not in known]
    return dedent("\n".join([*added, *(line[line.index("#") :] for line in remarks)])).strip("\n")


def other_code(source: str, corrected: str) -> str:
    """The same where the original is unknown. What may be old, and so undo the correction, becomes a comment."""
    rest = code.read(text := own_code(source, corrected))
    taken = code.read(corrected).binds
    doubtful = {
        line for one in rest.statements if not _adds_a_name(one, taken) for line in rest.lines_of(one)
    }
    return "\n".join(f"# {line}" if at in doubtful else line for at, line in enumerate(text.split("\n")))


def _adds_a_name(statement: ast.stmt, taken: frozenset[str]) -> bool:
    bound = statements.bound(statement)
    return bool(bound - taken) and (isinstance(statement, ast.ImportFrom | ast.Import) or not bound & taken)
