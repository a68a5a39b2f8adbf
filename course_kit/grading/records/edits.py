"""What a marking page sends, and the log that keeps each from being applied twice or over someone else's mark."""

import json
import sqlite3
from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from course_kit.errors import CourseError

MAX_COMMENT = 20_000
_NOT_MARKS = "These are not marks from a marking page."


@dataclass(frozen=True)
class Award:
    # None takes the hand mark away.
    score: float | None
    out_of: float
    # By criterion, if the score comes from ticks.
    met: dict[str, bool] | None = None
    is_other_proof: bool = False


@dataclass(frozen=True)
class Edit:
    """The latest of a `chain` of changes that one page has made to one answer."""

    chain: str
    revision: int
    script: str
    question: str
    # The answer, and the version of its mark, that the marker had before them.
    seen: str
    base: str
    # Each is None if it was not touched.
    award: Award | None
    comment: str | None
    # Empty for the instructor.
    marker: str = ""

    @property
    def version(self) -> str:
        return f"{self.chain}.{self.revision}"

    def follows(self, version: str) -> bool:
        return version == self.base or version.startswith(f"{self.chain}.")


def read_edit(sent: Any, marker: str) -> Edit:
    try:
        award = Award(**sent["award"]) if sent.get("award") else None
        names = "chain", "revision", "script", "question", "seen", "base"
        edit = Edit(
            **{name: sent[name] for name in names}, award=award, comment=sent.get("comment"), marker=marker
        )
    except (AttributeError, KeyError, TypeError):
        raise CourseError(_NOT_MARKS) from None
    texts = edit.chain, edit.script, edit.question, edit.seen, edit.base, edit.comment or ""
    if not all(isinstance(text, str) for text in texts) or not _is_within(edit.revision, 1e15, (int,)):
        raise CourseError(_NOT_MARKS)
    if len(edit.comment or "") > MAX_COMMENT:
        raise CourseError(
            f"A comment on {edit.question} has over {MAX_COMMENT:,} characters, which is the limit."
        )
    if award:
        if not isinstance(award.met, dict | None) or not _is_within(award.out_of, 1e9) or not award.out_of:
            raise CourseError(_NOT_MARKS)
        if award.score is not None:
            require_within(award.score, award.out_of)
    return edit


def require_within(points: object, most: float) -> None:
    if not _is_within(points, most):
        raise CourseError(f"{points} is not a number from 0 to {most:g}.")


def _is_within(value: Any, most: float, kinds: tuple[type, ...] = (int, float)) -> bool:
    return type(value) in kinds and 0 <= value <= most


class EditLog:
    """A conflict is an edit that was set aside, for the instructor to take or drop."""

    def __init__(self, db: sqlite3.Connection, unit: str) -> None:
        self._db, self._unit = db, unit

    def has(self, edit: Edit) -> bool:
        query = "SELECT 1 FROM hdstats_edits WHERE chain = ? AND revision >= ?"
        return bool(self._db.execute(query, [edit.chain, edit.revision]).fetchone())

    def note(self, edit: Edit, hand_in: str, is_conflict: bool = False) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO hdstats_edits VALUES (?,?,?,?,?)",
            [
                edit.chain,
                edit.revision,
                self._unit,
                hand_in,
                json.dumps(asdict(edit)) if is_conflict else None,
            ],
        )

    def conflicts(self) -> dict[str, list[Edit]]:
        """By the hand-in that was marked."""
        found = defaultdict(list)
        query = "SELECT hand_in, conflict FROM hdstats_edits WHERE unit = ? AND conflict IS NOT NULL"
        for hand_in, conflict in self._db.execute(query, [self._unit]):
            saved = json.loads(conflict)
            found[hand_in].append(read_edit(saved, saved["marker"]))
        return found
