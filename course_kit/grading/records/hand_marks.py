"""What each mark, comment and penalty entered by hand was given for.

nbgrader keeps them by student. Here they are kept by hand-in, so that they follow the work when people are joined
or split, reach a whole team, and are held back when the answer changes.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from course_kit.grading.records.edits import Edit
from course_kit.grading.records.schemes import Scheme

SCORE, EXTRA, COMMENT, PENALTY = "score", "extra", "comment", "penalty"
# In place of what the marker saw, for a mark that was out of date before it was first read.
AN_EARLIER_ANSWER = "earlier"


@dataclass(frozen=True)
class Grounds:
    """What a marking page knows of a mark besides its value. One from stock formgrader has none."""

    met: dict[str, bool] | None = None
    is_other_proof: bool = False
    marker: str = ""
    version: str = ""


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
    # Those of the score.
    grounds: Grounds = Grounds()
    # Changes whenever anyone enters anything for this exercise.
    version: str = ""
    # For an outdated score: the hand-in that it was given for, and the scans or helpers then beside it.
    given_for: tuple[str, str] | None = None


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
    grounds: Grounds = Grounds()
    order: int = 0


class HandMarks:
    def __init__(self, db: sqlite3.Connection, unit: str) -> None:
        self._db, self._unit = db, unit
        self._by_hand_in: dict[str, list[Given]] = defaultdict(list)
        query = "SELECT rowid, * FROM hdstats_given WHERE unit = ?"
        for order, _, hand_in, student, id, name, seen, value, out_of, saved in db.execute(query, [unit]):
            grounds = Grounds(**json.loads(saved or "{}"))
            self._by_hand_in[hand_in].append(
                Given(hand_in, student, id, name, seen, value, out_of, grounds, order)
            )

    def note_changes(
        self,
        student: str,
        shown: Shown,
        now: Mapping[str, Entered],
        penalty: float | None,
        out_of: Mapping[str, float],
    ) -> bool:
        """Whatever differs from what was last written was entered for the answers then shown. Says if any does."""
        known = len(self._by_hand_in[shown.hand_in])
        for id in dict.fromkeys([*now, *(shown.entered or {})]):
            new, old = now.get(id, Entered()), Entered(*(shown.entered or {}).get(id, ()))
            is_confirmed = old.is_outdated and (new.score != old.score or not new.is_outdated)
            seen = AN_EARLIER_ANSWER if shown.entered is None and new.is_outdated else shown.seen.get(id, "")
            for name in SCORE, EXTRA, COMMENT:
                value = getattr(new, name)
                if value != getattr(old, name) or (is_confirmed and value is not None):
                    self._give(Given(shown.hand_in, student, id, name, seen, value, out_of.get(id, 1)), shown)
        if penalty != shown.penalty:
            self._give(Given(shown.hand_in, student, "", PENALTY, "", penalty, 1), shown)
        return len(self._by_hand_in[shown.hand_in]) > known

    def enter(self, edit: Edit, team: Mapping[str, Shown]) -> None:
        """For the first of a team, whom the others follow, and for any who has had a mark of their own."""
        id, award = edit.question, edit.award
        values: dict[str, Any] = {SCORE: award.score} if award else {}
        if edit.comment is not None:
            values[COMMENT] = edit.comment.encode(errors="replace").decode().strip() or None
        signed = Grounds(marker=edit.marker, version=edit.version)
        for place, (student, shown) in enumerate(team.items()):
            own = {
                one.field for one in self._on(shown.hand_ins) if (one.student, one.exercise) == (student, id)
            }
            for name in (name for name in values if place == 0 or name in own):
                given = Given(
                    shown.hand_in, student, id, name, shown.seen.get(id, ""), values[name], 1, signed
                )
                if award and name == SCORE:
                    grounds = replace(signed, met=award.met, is_other_proof=award.is_other_proof)
                    given = replace(given, out_of=award.out_of, grounds=grounds)
                self._give(given, shown)

    def rescore(self, schemes: Mapping[str, Scheme]) -> None:
        """A mark that came from ticks follows their points. Once the rubric is reworded, it stays as it last was."""
        for found in self._by_hand_in.values():
            for place, given in enumerate(found):
                scheme, met = schemes.get(given.exercise), given.grounds.met
                if scheme and met and scheme.fits(met):
                    score, out_of = scheme.score(met), scheme.out_of
                    if (score, out_of) != (given.value, given.out_of):
                        found[place] = replace(given, value=score, out_of=out_of)
                        self._db.execute(
                            "UPDATE hdstats_given SET value = ?, out_of = ? WHERE rowid = ?",
                            [score, out_of, given.order],
                        )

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

        def standing(id: str, name: str) -> Given | None:
            current = list(filter(is_current, found[id, name]))
            given = _last_word(current or found[id, name], shown.teammates)
            return given if given and given.value is not None else None

        entered = {}
        for id in {id for id, _ in found} & out_of.keys():
            mark, extra, comment = (standing(id, name) for name in (SCORE, EXTRA, COMMENT))
            score = _rescaled(mark, out_of[id]) if mark else None
            given_for = (mark.hand_in, mark.seen) if mark and not is_current(mark) else None
            last = max(found[id, SCORE] + found[id, EXTRA] + found[id, COMMENT], key=lambda one: one.order)
            by_student = {given.student: given for given in filter(is_current, found[id, SCORE])}
            scores = {
                _rescaled(given, out_of[id]) for given in by_student.values() if given.value is not None
            }
            entered[id] = Entered(
                score,
                _rescaled(extra, out_of[id]) if extra else None,
                comment.value if comment else None,
                is_outdated=bool(given_for),
                is_comment_outdated=bool(comment and not is_current(comment)),
                rival_scores=tuple(sorted(scores - {score})) if mark else (),
                grounds=mark.grounds if mark else Grounds(),
                version=last.grounds.version or str(last.order),
                given_for=given_for,
            )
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
        *values, grounds, _ = vars(new).values()
        added = self._db.execute(
            "INSERT INTO hdstats_given VALUES (?,?,?,?,?,?,?,?,?)",
            [self._unit, *values, json.dumps(vars(grounds))],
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
