"""A marked drill counts only on the student's own numbers. Like who is who, this is worked out on each run."""

from collections.abc import Iterator
from dataclasses import replace

from course_kit.check.verdict import Status
from course_kit.drills.marked import SERIES, DrillKey, variant_of
from course_kit.grading.intake.entries import Entry
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.records.marks import Row
from course_kit.grading.records.sitting import Sitting

_NOT_YOURS = "the name in your answer is someone else's, so these are not your numbers"
_UNCLEAR = "the name in your answer does not show who you are, so it is marked by hand"
_CHANGED = "its numbers have changed since you got it, so it is marked by hand"


def settle_drills(row: Row, sitting: Sitting) -> None:
    for id, outcome in row.outcomes.items():
        if outcome.drawn_for:
            row.outcomes[id], note = _settled(id, outcome, row.entry, sitting)
            row.notes += [f"{id}: {note}"] if note else []


def _settled(id: str, outcome: Outcome, entry: Entry, sitting: Sitting) -> tuple[Outcome, str]:
    """The outcome that counts, and what to tell the student."""
    named = {person.id for person in sitting.entries.people.find(outcome.drawn_for)}
    team = {entry.person.id, *entry.teammates}
    drawn = f'the numbers are those of "{outcome.drawn_for}"'
    if named and not named & team:
        doubt = f"{drawn}, who is someone else"
        return replace(outcome, status=Status.WRONG, score=0, mistakes=[], doubt=doubt), _NOT_YOURS
    is_clear = bool(named) and named <= team
    twins = [] if is_clear else sorted(_with_the_same_numbers(id, outcome, team, sitting))
    if not named or twins:
        why = "several people are called" if named else "matches nobody"
        shared = f". The same numbers were used by {' and '.join(twins)}" if twins else ""
        return _held(
            outcome, f"{drawn}, which {why}. On them, the answer is {outcome.status}{shared}"
        ), _UNCLEAR
    if outcome.status == Status.WRONG and _is_of_another_series(id, entry, sitting):
        doubt = "it was handed out with other numbers: its seed, the drill or NumPy has changed since"
        return _held(outcome, doubt), _CHANGED
    return outcome, ""


def _held(outcome: Outcome, doubt: str) -> Outcome:
    return replace(outcome, status=PENDING, score=None, mistakes=[], doubt=doubt)


def _with_the_same_numbers(id: str, outcome: Outcome, team: set[str], sitting: Sitting) -> Iterator[str]:
    """A misspelling can be chosen to land on a classmate's."""
    own = variant_of(id, outcome.drawn_for)
    for other, work in sitting.entries.to_mark().items():
        theirs = sitting.results.result(work).outcomes[id].drawn_for
        if other not in team and theirs and variant_of(id, theirs) == own:
            yield sitting.entries.by_id[other].name


def _is_of_another_series(id: str, entry: Entry, sitting: Sitting) -> bool:
    key = sitting.unit.bank.keys[id]
    assert entry.work and isinstance(key, DrillKey)
    _, answers = sitting.results.rebuilt(entry.work.hand_in)
    return any(
        series != key.series for cell in answers.get(id, ()) for series in SERIES.findall(cell["source"])
    )
