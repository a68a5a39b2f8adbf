"""What the proof checker says of each relation that a typed proof claims."""

from pathlib import Path
from typing import NamedTuple

import course_kit
from course_kit.hashing import digest

_ORDER = "false", "conditional", "unchecked", "holds"


class Relation(NamedTuple):
    text: str
    verdict: str
    reason: str


def check_relations(unit: str, question: str, text: str) -> list[Relation]:
    """The false ones come first."""
    from course_kit.proofs import check_proof  # Only the background process needs it.

    found = [Relation(one.text, one.verdict, one.reason) for one in check_proof(unit, question, text)]
    return sorted(found, key=lambda one: _ORDER.index(one.verdict))


def checker_version() -> str:
    folder = Path(course_kit.__path__[0], "proofs")
    return digest(*map(Path.read_bytes, sorted([*folder.rglob("*.py"), *folder.rglob("*.lark")])))
