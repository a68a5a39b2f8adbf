"""The work to mark, each piece once however many handed it in, under ids that say nothing of whose it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from course_kit.grading.intake.work import Work
from course_kit.grading.records.edits import Edit
from course_kit.grading.records.hand_ins import HandIn
from course_kit.grading.records.marks import Row
from course_kit.grading.records.sitting import Sitting
from course_kit.hashing import digest


@dataclass(frozen=True)
class Script:
    """Its id changes with its files, so whatever a page has fetched under that id stays true."""

    id: str
    work: Work
    team: list[Row]
    sitting: Sitting

    @property
    def row(self) -> Row:
        return self.team[0]

    @property
    def label(self) -> str:
        return self.id[:6].upper()

    @property
    def authors(self) -> list[str]:
        return [row.id for row in self.team]

    def is_scanned(self, question: str) -> bool:
        return self.work.is_scanned(question in self.sitting.unit.proofs)

    def seen(self, question: str) -> str:
        """Changes when the answer does, and only then."""
        answer = self.sitting.results.reading(self.work.hand_in).answers.get(question, "")
        return digest(self.sitting.seed, answer, self.work.beside(question in self.sitting.unit.proofs))[:10]

    def marked_in(self, edit: Edit) -> HandIn | None:
        """The one of their hand-ins that its marker had."""
        handle = edit.script.partition("-")[0]
        return next((one for one in self.row.entry.hand_ins if _handle(one, self.sitting) == handle), None)

    def earlier(self, question: str) -> tuple[str, str] | None:
        """Where a mark was given for another answer: that hand-in's id, and the key of the files beside it."""
        for edit in self.row.conflicts:
            if (
                edit.question == question
                and edit.seen != self.seen(question)
                and (one := self.marked_in(edit))
            ):
                return one.id, one.scan_key
        return self.row.entered[question].given_for if question in self.row.entered else None


class Scripts:
    """In an order that is always the same, and is not that of the names."""

    def __init__(self, sitting: Sitting, rows: Iterable[Row]) -> None:
        found: dict[str, Script] = {}
        for row in rows:
            if (work := row.entry.work) and not row.is_unreadable:
                id = f"{_handle(work.hand_in, sitting)}-{digest(sitting.seed, row.subject)[:6]}"
                found.setdefault(id, Script(id, work, [], sitting)).team.append(row)
        self.by_id = dict(sorted(found.items()))

    def __iter__(self) -> Iterator[Script]:
        return iter(self.by_id.values())

    def meant_by(self, edit: Edit) -> Script | None:
        """The work may have been replaced, or its people joined or split, since the marker saw it."""
        if edit.script in self.by_id:
            return self.by_id[edit.script]
        heirs = [script for script in self if script.marked_in(edit)]
        return max(heirs, key=lambda script: script.seen(edit.question) == edit.seen, default=None)


def _handle(one: HandIn, sitting: Sitting) -> str:
    return digest(sitting.seed, one.id)[:12]
