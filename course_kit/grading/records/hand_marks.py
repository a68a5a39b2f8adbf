"""What each mark, comment and penalty entered by hand was given for.

nbgrader keeps them by student. Here they are kept by hand-in, so that they follow the work when people are joined
or split, reach a whole team, and are held back when the answer changes.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import astuple, dataclass, replace
from typing import Any

SCORE, EXTRA, COMMENT, PENALTY = "score", "extra", "comment", "penalty"
# In place of what the marker saw, for a mark that was out of date before it was first read.
_AN_EARLIER_ANSWER = "earlier"


@dataclass(frozen=True)
class Entered:
    """For one exercise, on the unit's own scale."""

    score: float | None = None
    extra: float | None = None
    comment: str | None = None
    is_outdated: bool = False
    is_comment_outdated: bool = False
    # Teammates, or two people since joined, were given other marks for the same answer.
    rival_scores: tuple[float, ...] = ()


@dataclass(frozen=True)
class Shown:
    """What a student's rows in the gradebook stood for when they were last written."""

    hand_in: str
    hand_ins: list[str]
    teammates: list[str]
    # Besides the notebook, by exercise: the scans or the helpers.
    seen: dict[str, str]
    # None if they have never been read.
    entered: dict[str, list[Any]] | None = None
    penalty: float | None = None
    extension: str | None = None


@dataclass(frozen=True)
class Given:
    hand_in: str
    student: str
    exercise: str
    field: str
    seen: str
    # None if it was cleared.
    value: Any
    out_of: float
    order: int = 0


class HandMarks:
    def __init__(self, db: sqlite3.Connection, unit: str) -> None:
        self._db, self._unit = db, unit
        self._by_hand_in: dict[str, list[Given]] = defaultdict(list)
        for order, _, *values in db.execute("SELECT rowid, * FROM hdstats_given WHERE unit = ?", [unit]):
            self._by_hand_in[values[0]].append(Given(*values, order=order))  # type: ignore[misc]

    def note_changes(
        self,
        student: str,
        shown: Shown,
        now: Mapping[str, Entered],
        penalty: float | None,
        out_of: Mapping[str, float],
    ) -> None:
        """Whatever differs from what was last written was entered for the answers then shown."""
        for id in dict.fromkeys([*now, *(shown.entered or {})]):
            new, old = now.get(id, Entered()), Entered(*(shown.entered or {}).get(id, ()))
            is_confirmed = old.is_outdated and (new.score != old.score or not new.is_outdated)
            seen = _AN_EARLIER_ANSWER if shown.entered is None and new.is_outdated else shown.seen.get(id, "")
            for name in SCORE, EXTRA, COMMENT:
                value = getattr(new, name)
                if value != getattr(old, name) or (is_confirmed and value is not None):
                    self._give(Given(shown.hand_in, student, id, name, seen, value, out_of.get(id, 1)), shown)
        if penalty != shown.penalty:
            self._give(Given(shown.hand_in, student, "", PENALTY, "", penalty, 1), shown)

    def entered(
        self, shown: Shown, out_of: Mapping[str, float], is_same_answer: Callable[[str, str], bool]
    ) -> tuple[dict[str, Entered], float | None]:
        """What stands for the work now `shown`: by exercise, and the penalty."""
        found = defaultdict(list)
        for given in self._on(shown.hand_ins):
            found[given.exercise, given.field].append(given)

        def is_current(given: Given) -> bool:
            return given.seen == shown.seen.get(given.exercise, "") and is_same_answer(
                given.hand_in, given.exercise
            )

        def standing(id: str, name: str) -> tuple[Any, bool]:
            current = list(filter(is_current, found[id, name]))
            if not (given := _last_word(current or found[id, name], shown.teammates)) or given.value is None:
                return None, False
            return given.value if name == COMMENT else _rescaled(given, out_of[id]), not current

        entered = {}
        for id in {id for id, _ in found} & out_of.keys():
            (score, is_outdated), (comment, is_old) = standing(id, SCORE), standing(id, COMMENT)
            by_student = {given.student: given for given in filter(is_current, found[id, SCORE])}
            scores = {
                _rescaled(given, out_of[id]) for given in by_student.values() if given.value is not None
            }
            rivals = tuple(sorted(scores - {score})) if score is not None else ()
            entered[id] = Entered(score, standing(id, EXTRA)[0], comment, is_outdated, is_old, rivals)
        penalty = _last_word(found["", PENALTY], shown.teammates)
        return entered, penalty.value if penalty else None

    def _on(self, hand_ins: Iterable[str]) -> list[Given]:
        return sorted(
            (given for id in hand_ins for given in self._by_hand_in[id]), key=lambda given: given.order
        )

    def _give(self, new: Given, shown: Shown) -> None:
        # Whatever they were given under another id is theirs now, and no rival of this.
        for old in self._on(shown.hand_ins):
            is_the_same = (old.exercise, old.field) == (new.exercise, new.field)
            if is_the_same and old.student not in (*shown.teammates, new.student):
                self._db.execute(
                    "UPDATE hdstats_given SET student = ? WHERE rowid = ?", [new.student, old.order]
                )
                others = [given for given in self._by_hand_in[old.hand_in] if given is not old]
                self._by_hand_in[old.hand_in] = [*others, replace(old, student=new.student)]
        added = self._db.execute(
            "INSERT INTO hdstats_given VALUES (?,?,?,?,?,?,?,?)", [self._unit, *astuple(new)[:-1]]
        )
        self._by_hand_in[new.hand_in].append(replace(new, order=added.lastrowid or 0))


def _last_word(candidates: list[Given], teammates: list[str]) -> Given | None:
    """A person's own mark comes before a teammate's."""
    own = [given for given in candidates if given.student not in teammates]
    if own and own[-1].value is not None:
        return own[-1]
    latest = {given.student: given for given in candidates}
    standing = [given for given in latest.values() if given.student in teammates and given.value is not None]
    return max([*own[-1:], *standing], key=lambda given: given.order, default=None)


def _rescaled(given: Given, out_of: float) -> float:
    """A mark is a share of the points, whatever they have become."""
    return (
        given.value
        if out_of == given.out_of or not given.out_of
        else round(given.value * out_of / given.out_of, 6)
    )
