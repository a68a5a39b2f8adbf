"""The pieces of HTML that the marking page shows of a script. An assistant's file holds the same ones."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from markupsafe import Markup

from course_kit.errors import CourseError
from course_kit.grading.marking import drawing
from course_kit.grading.marking.ahead import Ahead
from course_kit.grading.marking.anonymity import Anonymity
from course_kit.grading.marking.relations import check_relations, checker_version
from course_kit.grading.marking.scripts import Script, Scripts
from course_kit.grading.marking.templates import render
from course_kit.grading.records.hand_ins import HandIn
from course_kit.grading.records.hand_marks import AN_EARLIER_ANSWER
from course_kit.grading.records.sitting import Sitting
from course_kit.grading.reports.answers import Pages, Reader, student_cells, student_file, typed_text
from course_kit.hashing import digest
from course_kit.notebook.parse import Cell
from course_kit.notebook.proof_cell import ANSWER_MARKER

CACHE = ".cache"


class Workshop:
    """Draws files and checks proofs, for every unit of a course folder."""

    def __init__(self, course: Path) -> None:
        self.drawings = Ahead(course / CACHE / "pictures", drawing.draw)
        self.checks = Ahead(course / CACHE / "proofs", check_relations)
        self.drawing_version = digest(Path(drawing.__file__).read_bytes())

    def draw(self, data: bytes) -> Pages:
        return self.drawings.result(self.drawing_version, data) or Pages([])

    def close(self) -> None:
        self.drawings.close()
        self.checks.close()


class Parts:
    def __init__(self, sitting: Sitting, workshop: Workshop) -> None:
        self.sitting, self._workshop = sitting, workshop
        self._anonymity = Anonymity(sitting.unit, sitting.entries.by_id.values())
        self._basis = digest(sitting.results.basis, checker_version())

    def prepare(self, scripts: Scripts) -> None:
        """In the order in which they will be marked."""
        unit, shelf = self.sitting.unit, self.sitting.shelf
        typed = (
            (unit.name, question, text)
            for question in unit.settings.points
            if question in unit.proofs
            for script in scripts
            if (text := self._typed(script, question))
        )
        self._workshop.checks.prepare(self._basis, typed)
        files = ((shelf.read(one, name),) for script in scripts for name, one in _scans(script).items())
        self._workshop.drawings.prepare(self._workshop.drawing_version, files)

    def reader(self, script: Script, shows_names: bool = False, is_assistant: bool = False) -> Reader:
        hide_names = str if shows_names else partial(self._anonymity.hide, script.authors)
        return Reader(hide_names, self._workshop.draw, gets_originals=not is_assistant)

    def paths(self, script: Script, questions: list[str]) -> Iterator[str]:
        """All that a page may ask for, to mark these questions."""
        for question in questions:
            yield f"answer/{script.id}/{question}"
            if question in self.sitting.unit.proofs:
                yield f"relations/{script.id}/{question}"
            if script.earlier(question):
                yield f"earlier/{script.id}/{question}"
        if any(map(script.is_scanned, questions)):
            yield f"scans/{script.id}/"

    def part(self, kind: str, script: Script, question: str, reader: Reader) -> str:
        match kind:
            case "answer":
                return self._answer(script, question, reader)
            case "scans":
                return self._scans(script, reader)
            case "relations":
                return self._relations(script, question, reader)
            case "earlier":
                return self._earlier(script, question, reader)
            case "everything":
                return self._everything(script, reader)
        raise CourseError(f"A script has no part called {kind}.")

    def _answer(self, script: Script, question: str, reader: Reader) -> str:
        one, is_scanned = script.work.hand_in, script.is_scanned(question)
        cells = self._cells(one, question)
        outcome = None if is_scanned else script.row.outcomes.get(question)
        return render(
            "answer.html",
            typed=student_cells(cells, reader),
            source=typed_text(cells),
            has_scans=is_scanned and bool(script.work.scan_key),
            outcome=outcome,
            hide_names=reader.hide_names,
            helpers="" if is_scanned else self._own_code(one, reader) + self._modules(script, reader),
        )

    def _scans(self, script: Script, reader: Reader) -> Markup:
        if script.work.scan_key and not _scans(script):
            return Markup('<p class="unshown">A scan came with this. Grade the download again to see it.</p>')
        return self._files(_scans(script), reader)

    def _relations(self, script: Script, question: str, reader: Reader) -> str:
        if not (text := self._typed(script, question)):
            return ""
        found = self._workshop.checks.result(self._basis, self.sitting.unit.name, question, text)
        return render("relations.html", relations=found, hide_names=reader.hide_names)

    def _earlier(self, script: Script, question: str, reader: Reader) -> Markup:
        hand_ins = {one.id: one for one in script.row.entry.hand_ins}
        id, beside = script.earlier(question) or ("", "")
        if id not in hand_ins or beside == AN_EARLIER_ANSWER:
            return Markup('<p class="quiet">The answer that was marked has not been kept.</p>')
        old, keys = hand_ins[id], beside.split()
        shown = student_cells(self._cells(old, question), reader)
        if question in self.sitting.unit.proofs or old.is_on_paper:
            files = {
                name: one
                for one in hand_ins.values()
                for _, name in sorted(one.scans.items())
                if name in keys or one.scan_key in keys
            }
        else:
            shown += self._own_code(old, reader)
            files = {name: old for name in old.helpers.values() if name.endswith(".py")}
        return shown + self._files(files, reader) or Markup('<p class="quiet">There was no answer.</p>')

    def _everything(self, script: Script, reader: Reader) -> Markup:
        notebook, answers = self.sitting.results.rebuilt(script.work.hand_in)
        ours = {cell["id"] for cell in self.sitting.unit.master["cells"]}
        theirs = [cell for cell in notebook["cells"] if cell["id"] in answers or cell["id"] not in ours]
        return student_cells(theirs, reader) + self._modules(script, reader) + self._scans(script, reader)

    def _own_code(self, one: HandIn, reader: Reader) -> Markup:
        ours = {cell["id"] for cell in self.sitting.unit.master["cells"]}
        cells = self.sitting.results.rebuilt(one)[0]["cells"]
        return student_cells([c for c in cells if c["id"] not in ours and c["cell_type"] == "code"], reader)

    def _modules(self, script: Script, reader: Reader) -> Markup:
        return self._files(
            {name: one for one, name in script.work.helpers.values() if name.endswith(".py")}, reader
        )

    def _files(self, files: dict[str, HandIn], reader: Reader) -> Markup:
        read = self.sitting.shelf.read
        return Markup("").join(student_file(name, read(one, name), reader) for name, one in files.items())

    def _typed(self, script: Script, question: str) -> str:
        return typed_text(self._cells(script.work.hand_in, question))

    def _cells(self, one: HandIn, question: str) -> list[Cell]:
        """Those of an answer, less our own prompt if it was left there."""
        cells = self.sitting.results.rebuilt(one)[1].get(question, [])
        if question not in self.sitting.unit.proofs:
            return cells
        stub = next(cell["source"] for cell in self.sitting.unit.master["cells"] if cell["id"] == question)
        prompt = ANSWER_MARKER.sub("", stub).strip()
        return [{**cell, "source": cell["source"].replace(prompt, "")} for cell in cells]


def _scans(script: Script) -> dict[str, HandIn]:
    """By the names under which they are kept, in the order of those that they came with: page 2 before page 10."""
    return {
        name: one
        for one in script.work.parts
        for _, name in sorted(one.scans.items(), key=lambda item: _numbers_padded(item[0]))
    }


def _numbers_padded(path: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.lower())
