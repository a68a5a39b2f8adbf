"""What the instructor's page may ask of the server."""

from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from course_kit.errors import CourseError
from course_kit.grading.marking import amendments, assistants
from course_kit.grading.marking.desk import Desk
from course_kit.grading.marking.doubts import doubts_list
from course_kit.grading.marking.parts import Parts, Workshop
from course_kit.grading.marking.scripts import Script
from course_kit.grading.marking.state import Data, question_state, script_state
from course_kit.grading.records.backups import back_up
from course_kit.grading.records.database import refuse_a_lost_gradebook
from course_kit.grading.records.edits import read_edit
from course_kit.grading.records.hand_ins import shelves
from course_kit.grading.reports.summary import export_summary
from course_kit.grading.sandbox.launchers import Launchers


class Requests:
    def __init__(self, course: Path, confined: bool) -> None:
        self._course, self._launchers, self._workshop = (
            course,
            Launchers(confined, [course]),
            Workshop(course),
        )
        self._desks: dict[str, Desk] = {}
        self._parts: dict[str, Parts] = {}
        self._lock = Lock()
        self._changes: dict[str, Callable[..., Data]] = {
            "state": self._state,
            "save": self._save,
            "settle": self._settle,
            "points": self._points,
            "doubts": lambda desk: {"html": doubts_list(desk)},
            "accept": self._accept,
            "amend": self._amend,
            "merge": self._merge,
            "export": self._export,
        }

    def answer(self, request: str, unit: str, details: Data) -> Data | bytes:
        """Showing an answer never waits for a mark to be written."""
        if request == "units":
            return self._units()
        if request not in (*self._changes, "part", "hand-out"):
            raise CourseError(f"There is no request called {request}.")
        if request in self._changes or unit not in self._parts:
            with self._lock, closing(self._launchers):
                if unit not in self._desks:
                    self._desks[unit] = Desk(self._course, unit, self._launchers)
                    details.pop("is_forced", None)
                desk = self._desks[unit]
                try:
                    if request in self._changes:
                        reply = self._changes[request](desk, **details)
                        return {
                            **reply,
                            "epoch": desk.epoch,
                            "doubts": sum(bool(row.doubts) for row in desk.rows),
                        }
                finally:
                    self._renew_parts(unit, desk)
        show = self._part if request == "part" else self._hand_out
        return show(self._desks[unit], self._parts[unit], **details)

    def close(self) -> None:
        self._workshop.close()
        refuse_a_lost_gradebook(self._course)
        back_up(self._course)

    def _renew_parts(self, unit: str, desk: Desk) -> None:
        if unit not in self._parts or self._parts[unit].sitting is not desk.sitting:
            self._parts[unit] = Parts(desk.sitting, self._workshop)
            self._parts[unit].prepare(desk.scripts)

    def _units(self) -> Data:
        """The one that last received work comes first."""
        found = [shelf for shelf in shelves(self._course).values() if shelf.hand_ins]
        return {"units": [shelf.unit for shelf in sorted(found, key=lambda shelf: -shelf.last_number)]}

    def _state(self, desk: Desk, epoch: str = "", is_forced: bool = False) -> Data:
        desk.catch_up(is_forced)
        if epoch == desk.epoch:
            return {}
        unit, questions = desk.sitting.unit, _questions(desk)
        return {
            "course": assistants.course_id(desk.sitting),
            "unit": unit.name,
            "questions": [question_state(unit, id, desk.schemes.get(id)) for id in questions],
            "scripts": [script_state(script, questions) for script in desk.scripts],
        }

    def _part(self, desk: Desk, parts: Parts, path: str, shows_names: bool) -> Data:
        kind, id, question = path.split("/")
        script = _script(desk, id)
        return {"html": parts.part(kind, script, question, parts.reader(script, shows_names))}

    def _save(self, desk: Desk, edits: list[Any]) -> Data:
        read = [read_edit(edit, "") for edit in edits]
        fates = desk.save(read)
        scripts = {script.id: script for edit in read if (script := desk.scripts.meant_by(edit))}
        return {"fates": fates, "scripts": [script_state(one, _questions(desk)) for one in scripts.values()]}

    def _settle(self, desk: Desk, script: str, chain: str, revision: int, is_taken: bool) -> Data:
        desk.settle(_script(desk, script), chain, revision, is_taken)
        return {"scripts": [script_state(_script(desk, script), _questions(desk))]}

    def _points(self, desk: Desk, question: str, key: str, points: float) -> Data:
        desk.repoint(question, key, points)
        return {}

    def _accept(self, desk: Desk, student: str, subject: str, doubt: str) -> Data:
        desk.accept(student, subject, doubt)
        return {}

    def _amend(self, desk: Desk, setting: str, about: str, value: str) -> Data:
        desk.catch_up(is_forced=True)
        course, people, unit = self._course, desk.sitting.entries.people, desk.sitting.unit.name
        with amendments.amending(course, lambda: desk.catch_up(is_forced=True)):
            match setting:
                case "whose":
                    amendments.say_whose(course, people, about, value)
                case "counts":
                    amendments.set_for(course, people, unit, setting, about, int(value))
                case "handed_in":
                    amendments.set_for(course, people, unit, setting, about, datetime.fromisoformat(value))
                case "issued":
                    amendments.add_issued(course, unit, value)
        return {}

    def _hand_out(self, desk: Desk, parts: Parts, questions: list[str], scripts: list[str]) -> bytes:
        chosen = [id for id in _questions(desk) if id in questions]
        return assistants.assistants_file(desk, parts, chosen, [_script(desk, id) for id in sorted(scripts)])

    def _merge(self, desk: Desk, text: str) -> Data:
        return {"said": assistants.merge(desk, text)}

    def _export(self, desk: Desk) -> Data:
        return {"said": "\n".join(export_summary(desk.export(), self._course))}


def _questions(desk: Desk) -> list[str]:
    return list(desk.sitting.unit.settings.points)


def _script(desk: Desk, id: str) -> Script:
    if id not in desk.scripts.by_id:
        raise CourseError("Other work has come in for this script. Reload the page.")
    return desk.scripts.by_id[id]
