"""What each student may read: their feedback page, and the notebook from which nbgrader makes its own."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from course_kit.check.kinds import Choice, Order
from course_kit.check.verdict import Status
from course_kit.drills.marked import MarkedDrill
from course_kit.files import read_json, write, write_json
from course_kit.grading.intake.work import Work
from course_kit.grading.judging.outcome import Outcome
from course_kit.grading.marking import autograded
from course_kit.grading.records.marks import Row, weighted
from course_kit.grading.records.schemes import Scheme
from course_kit.grading.records.sitting import Sitting
from course_kit.grading.reports.pages import page
from course_kit.hashing import digest

_WITHHELD = "The reasons come out once everyone has handed in."


class Feedback:
    """A page is written again only if something on it has changed."""

    def __init__(self, course: Path, sitting: Sitting, schemes: Mapping[str, Scheme]) -> None:
        unit, results = sitting.unit, sitting.results
        self._course, self._unit, self._results, self._schemes = course, unit, results, schemes
        self._shelf, self._seed = sitting.shelf, sitting.seed
        self._folder = course / "reports" / unit.name / "feedback"
        code = [path for path in Path(__file__).parent.rglob("*.*") if path.suffix != ".pyc"]
        self._basis = digest(
            results.basis, str(unit.settings.reasons), repr(schemes), *map(Path.read_bytes, sorted(code))
        )

    def write(
        self,
        rows: Sequence[Row],
        task: Callable[[int], Callable[[], object]],
    ) -> dict[str, str]:
        """Returns a stamp for each person's page."""
        record = self._shelf.folder / ".pages.json"
        before, stamps, stale = read_json(record) or {}, {}, []
        for row in rows:
            if work := row.entry.work:
                stamps[row.id] = self._stamp(row, work)
                notebook = autograded.location(self._course, row.id, self._unit.name)
                is_there = self._page(row).exists() and (row.is_unreadable or notebook.exists())
                if stamps[row.id] != before.get(row.id) or not is_there:
                    stale.append((row, work))
        # Forgotten first, so that a killed run leaves no stamp on a page that it has replaced.
        write_json(record, {id: stamp for id, stamp in stamps.items() if before.get(id) == stamp})
        for path in self._folder.glob("*.html"):
            if path.stem not in stamps:
                path.unlink()
        advance = task(len(stale))
        for row, work in stale:
            self._write(row, work)
            advance()
        write_json(record, stamps)
        return stamps

    def _stamp(self, row: Row, work: Work) -> str:
        marks = [
            (id, mark.score, mark.out_of, mark.outcome.status, repr(mark.entered))
            for id, mark in row.marks.items()
        ]
        receipts = [(one.id, one.timestamps, one.secret, one.scans) for one in (*work.copies, *work.parts)]
        return digest(
            self._basis,
            json.dumps([row.entry.name, row.status, row.penalty, row.notes, work.doubts, receipts, marks]),
        )

    def _write(self, row: Row, work: Work) -> None:
        unit = self._unit
        if row.is_unreadable:
            write(
                self._page(row),
                page("unreadable.html", unit=unit.name, row=row, problem=work.hand_in.problem),
            )
            return
        notebook, answers = self._results.rebuilt(work.hand_in)
        told = {id: self._as_told(id, outcome) for id, outcome in row.outcomes.items()}
        path = autograded.location(self._course, row.id, unit.name)
        autograded.write_autograded(path, notebook, told, work, self._shelf, self._seed)
        # The template gets the exercises and not the bank, so it cannot show a key.
        facts = {"unit": unit.name, "exercises": unit.bank.exercises, "row": row, "answers": answers}
        marks = {id: replace(mark, outcome=told.get(id, mark.outcome)) for id, mark in row.marks.items()}
        write(
            self._page(row),
            page(
                "feedback.html",
                marks=marks,
                criteria=self._criteria(row),
                notes=[*work.hand_in.doubts, *row.notes],
                **facts,
            ),
        )

    def _criteria(self, row: Row) -> dict[str, list[tuple[str, float, bool]]]:
        """For each answer that was marked by ticks: each criterion, its points, and whether it was met."""
        found = {}
        for id, mark in row.marks.items():
            scheme, met = self._schemes.get(id), mark.entered.grounds.met
            if mark.is_by_hand and scheme and met and scheme.fits(met):
                found[id] = [
                    (one.text, weighted(one.points, scheme.out_of, mark.out_of), met[one.key])
                    for one in scheme.criteria
                ]
        return found

    def _as_told(self, id: str, outcome: Outcome) -> Outcome:
        """The reasons for a choice, an order or a drill spell its key out, to anyone who has still to hand in."""
        is_letters = isinstance(self._unit.bank.exercises[id], Choice | Order | MarkedDrill)
        if (
            self._unit.settings.reasons
            or not is_letters
            or outcome.status == Status.NOT_ATTEMPTED
            or outcome.cause
        ):
            return outcome
        return replace(outcome, message=_WITHHELD, mistakes=[])

    def _page(self, row: Row) -> Path:
        return self._folder / f"{row.id}.html"
