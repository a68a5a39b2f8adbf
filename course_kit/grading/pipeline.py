"""A course folder in use: from what is handed in, through who sent it and what it earns, to the reports."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from textwrap import shorten

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from course_kit import shell
from course_kit.errors import CourseError
from course_kit.files import read_json, write_json
from course_kit.grading.folder import sole_use
from course_kit.grading.intake.delivery import deliver, enrolment_of
from course_kit.grading.intake.doubts import raise_doubts
from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.entries import Entries
from course_kit.grading.intake.people import People
from course_kit.grading.intake.sheets import Rows
from course_kit.grading.intake.sightings import gather
from course_kit.grading.marking import autograded
from course_kit.grading.records import database, editions
from course_kit.grading.records.decisions import Decisions, accept_doubts
from course_kit.grading.records.hand_ins import HandIn, Shelf, shelves
from course_kit.grading.records.migration import migrate
from course_kit.grading.records.people_table import read_people, write_people
from course_kit.grading.records.results import Results
from course_kit.grading.records.roll import Roll
from course_kit.grading.records.settings import read_term_settings
from course_kit.grading.records.sitting import Sitting
from course_kit.grading.records.spreadsheet import write_csv
from course_kit.grading.records.unit import Unit, load_unit
from course_kit.grading.reports.feedback import Feedback
from course_kit.grading.reports.term import Term
from course_kit.grading.reports.whole_class import Report, write_reports
from course_kit.grading.sandbox.launchers import Launchers
from course_kit.hashing import digest
from course_kit.notebook.parse import Notebook
from course_kit.seed import course_seed


@contextmanager
def open_course(folder: Path, launchers: Launchers) -> Iterator["Course"]:
    folder = folder.resolve()
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with progress, sole_use(folder, console.print):
        database.refuse_a_lost_gradebook(folder)
        migrate(folder, console.print)
        yield Course(folder, launchers, progress)


class Course:
    def __init__(self, folder: Path, launchers: Launchers, progress: Progress) -> None:
        self._folder, self._launchers, self._progress = folder, launchers, progress
        self._shelves = shelves(folder)
        self._table = read_people(folder)

    def grade(self, unit: Unit, path: Path | None, rosters: Sequence[Rows], accept: Sequence[str]) -> Report:
        shelf = self._shelves.setdefault(unit.name, Shelf(self._folder, unit.name))
        if not path and not shelf.hand_ins:
            raise CourseError(
                f"{self._folder} holds no submission of {unit.name} yet. Give the zip or folder to grade."
            )

        def admit(arrived: list[HandIn]) -> Notebook:
            nonlocal unit
            if editions.settle(self._folder, shelf, arrived, unit.bank.is_exam) != unit.bank.is_exam:
                unit = load_unit(self._folder, unit.name, is_exam=not unit.bank.is_exam)
            return unit.master

        strays = deliver(path, rosters, shelf, self._shelves, unit.master, admit)
        report = self._report(unit, accept)
        if strays:
            report.remarks.append(f"Left aside, as nobody's work: {shorten(', '.join(strays), 300)}")
        # When people are joined or split, their marks in every unit must follow.
        for other in self.units:
            if read_json(self._shelves[other].folder / ".people.json") != self._people_in(other):
                try:
                    self._report(load_unit(self._folder, other))
                    report.remarks.append(f"The reports of {other} were brought up to date too.")
                except CourseError as error:
                    report.remarks.append(f"The reports of {other} are out of date. {error}")
        return report

    def term(self) -> tuple[Term, list[Path]]:
        settings = read_term_settings(self._folder)
        if not self.units:
            raise CourseError(
                f"{self._folder} holds no submission yet. Run `{shell.grade(self._folder)}` first."
            )
        reports = [self._report(load_unit(self._folder, unit)) for unit in self.units]
        with database.transaction(self._folder) as db:
            addresses = dict(db.execute("SELECT id, email FROM student WHERE email IS NOT NULL").fetchall())
        term = Term(reports, settings, addresses)
        sheets = [
            (sheet.number, roster)
            for one in self._enrolments.values()
            for sheet, roster in one.sheets
            if roster is one.canvas
        ]
        canvas = max(sheets, key=lambda pair: pair[0])[1] if sheets else None
        return term, term.write(self._folder / "reports", canvas)

    @property
    def units(self) -> list[str]:
        return [unit for unit, shelf in self._shelves.items() if shelf.hand_ins]

    @cached_property
    def _enrolments(self) -> dict[str, Enrolment]:
        return {unit: enrolment_of(self._shelves[unit]) for unit in self.units}

    @cached_property
    def _people(self) -> People:
        units = [(self._enrolments[unit], self._shelves[unit].hand_ins.values()) for unit in self.units]
        people = People(gather(units), self._table)
        write_people(self._folder, people.lines())
        return people

    def _people_in(self, unit: str) -> str:
        """Changes with anything that people.csv or another unit's roster can change in this one."""
        enrolment, people = self._enrolments[unit], self._people
        handles = {enrolment.handle(one) for one in self._shelves[unit].hand_ins.values()}
        handles |= {handle for handle, *_ in enrolment.members()}
        return digest(*map(people.summary, sorted(handles)))

    def sitting(self, unit: Unit) -> Sitting:
        """Runs the notebooks that have no result yet."""
        shelf, seed = self._shelves[unit.name], course_seed(self._folder)
        decisions = Decisions(unit.settings, self._people)
        entries = Entries(shelf, self._enrolments[unit.name], self._people, decisions.counts)
        raise_doubts(entries)
        for one, owner in entries.folders():
            shelf.file_under(one, owner)

        works = entries.to_mark().values()
        results = Results(shelf, unit.bank, unit.master, seed, unit.settings.limits)
        results.grade(works, partial(self._launchers.of, unit.name), partial(self._task, "Grading"))
        self._launchers.close()
        return Sitting(unit, shelf, entries, decisions, results, seed)

    def roll(self, sitting: Sitting, db: sqlite3.Connection) -> Roll:
        roll = Roll(sitting, db)
        # Before the gradebook moves on, so that a killed run leaves nothing old to be marked in its place.
        for student in roll.changed:
            autograded.withdraw(autograded.location(self._folder, student, sitting.unit.name))
        return roll

    def _report(self, unit: Unit, accept: Sequence[str] = ()) -> Report:
        folder, sitting = self._folder, self.sitting(unit)
        entries, decisions, results = sitting.entries, sitting.decisions, sitting.results
        with database.transaction(folder) as db:
            roll = self.roll(sitting, db)
            rows = roll.call()
            accept_doubts(accept, rows, unit, self._people, roll.book)

        write_csv(folder / "reports" / "mark-changes.csv", database.history(folder))
        stamps = Feedback(folder, sitting, roll.schemes).write(rows, partial(self._task, "Feedback"))
        fresh = sum(work.hand_in.id in results.fresh for work in entries.to_mark().values())
        remarks = [f"grading.toml names {name}, who matches nobody so far." for name in decisions.unmatched]
        report = Report(unit, rows, folder / "reports" / unit.name, fresh, decisions.excused, remarks)
        write_reports(report, entries.enrolment, results, stamps)
        write_json(sitting.shelf.folder / ".people.json", self._people_in(unit.name))
        return report

    def _task(self, title: str, total: int) -> Callable[[], None]:
        return partial(self._progress.advance, self._progress.add_task(title, total=total, visible=total > 0))
