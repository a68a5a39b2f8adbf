"""Carry a saved notebook into the installed version of its unit: bytes in, bytes out."""

from dataclasses import dataclass

from course_kit import cells
from course_kit.cells import ANSWER
from course_kit.notebook import code, typed
from course_kit.notebook.kept_verdicts import keep_verdicts
from course_kit.notebook.lineage import Lineage
from course_kit.notebook.parse import (
    Cell,
    Notebook,
    Unreadable,
    as_saved,
    claimed_unit,
    is_exam,
    parse,
    stamp,
)
from course_kit.notebook.rebuild import Rebuilder
from course_kit.notebook.written import holds_anything

_MOVED = 'What you had typed in the course\'s own cells is now beside them, under "From the update".'


@dataclass(frozen=True)
class Update:
    notebook: bytes
    # Sentences on what the student should look at.
    notes: list[str]


def updated(saved: bytes, installed: bytes) -> Update | None:
    """None if `saved` is up to date. Raises `Unreadable` if it is not a whole notebook of the same unit."""
    theirs, master = parse(saved), parse(installed)
    unit, claimed = stamp(master)["unit"], claimed_unit(theirs)
    if claimed not in (None, unit):
        raise Unreadable(f"is a notebook of {claimed}, not of {unit}")
    if is_exam(theirs) != is_exam(master):
        raise Unreadable("is an exam" if is_exam(theirs) else "is for practice, and not the exam")
    if _version(theirs) == _version(master):
        return None
    updater = _Updater(theirs, master)
    if not claimed and not any(updater.origins):
        raise Unreadable(f"holds nothing of {unit}")
    notebook = updater.result().notebook
    # Where an editor has dropped the version, only the texts can tell.
    if "version" not in stamp(theirs) and _texts(notebook) == _texts(theirs):
        return None
    keep_verdicts(saved, notebook, updater.changed)
    return Update(as_saved(notebook), updater.notes)


def _version(notebook: Notebook) -> tuple[object, object]:
    return stamp(notebook).get("version"), stamp(notebook).get("edition")


def _texts(notebook: Notebook) -> list[str]:
    return [text for cell in notebook["cells"] if (text := cell["source"].strip())]


class _Updater(Rebuilder):
    """Finds the answers as grading does. A student goes on working here, so nothing of the old version may stay."""

    def __init__(self, submitted: Notebook, master: Notebook) -> None:
        super().__init__(submitted, master)
        self._find_bare_stubs()
        self.lineage = Lineage(self.theirs, self.ours, self.traced, {*self.stubs, *self.proofs.labels})
        self.origins = self.lineage.ids
        self.notes: list[str] = []
        # The exercises whose answer needs another look.
        self.changed: set[str] = set()
        self.new_stubs = {id for id in self.chosen if id not in self.proofs and self._has_new_stub(id)}
        self.renewed = {id for id in self.new_stubs if _is_blank(self.theirs[self.chosen[id]], id)}

    def _find_bare_stubs(self) -> None:
        """Those that have lost their metadata, and no longer read like ours."""
        for id in self.stubs.keys() - self.chosen.keys():
            for place, cell in self.candidates.items():
                if not self.origins[place] and id in cell["source"] and code.holds_stub(cell["source"], id):
                    self.chosen[id], self.origins[place] = place, id
                    break

    def _answer(self, id: str) -> list[Cell]:
        return [self.ours[id]] if id in self.renewed else super()._answer(id)

    def _own_cells(self) -> tuple[dict[str, list[Cell]], dict[str | None, list[Cell]]]:
        above, below = super()._own_cells()
        for id in self.ours:
            if id in self.chosen and (cell := self._above_answer(id, self.theirs[self.chosen[id]])):
                above[id].append(cell)
                self.changed.add(id)
        return above, below

    def _above_answer(self, id: str, cell: Cell) -> Cell | None:
        stub = self.ours[id]["source"]
        if id in self.renewed:
            original = typed.original(cell, stub)
            if original is None:
                cell = {**cell, "source": typed.around_stub(cell["source"], id)}
            return self._typed_in(cell, original, stub, "the cell below")
        if id in self.new_stubs:
            return self._warning(f"The starting code of `{id}` has changed", f"```python\n{stub}\n```")
        is_answered = holds_anything([cell]) if id in self.proofs else not _is_blank(cell, id)
        if is_answered and self._has_new_question(id):
            return self._warning(f"The question of `{self.proofs.labels.get(id, id)}` has changed")
        return None

    def _has_new_stub(self, id: str) -> bool:
        stub, answer = self.ours[id]["source"], self.theirs[self.chosen[id]]
        issued = [cell for cell in self.theirs if cells.grade_id(cell) == id and typed.checksum(cell)]
        if issued and not typed.was_built_with(issued[0], stub):
            return True
        if _is_blank(answer, id) and not issued:
            return answer["source"] != stub
        # With no checksum, or under one that an earlier release's update put on an old stub.
        return (not issued or _is_blank(answer, id)) and typed.has_other_heading(answer["source"], stub, id)

    def _has_new_question(self, id: str) -> bool:
        ids = list(self.ours)
        question = self.ours[ids[ids.index(id) - 1]]
        if question["cell_type"] != "markdown" or question["id"] not in self.origins:
            return False
        place = self.origins.index(question["id"])
        before = self.lineage.originals.get(place, self.theirs[place]["source"])
        return not self.lineage.is_unchanged(place) and not typed.holds(before, question["source"])

    def _warning(self, what: str, shown: str = "") -> Cell:
        """Named by its text like a cell of the unit, so that neither grading nor the next update keeps it."""
        self.notes.append(f"{what} since you answered it: look over your answer.")
        source = f"**From the update.** {self.notes[-1]}\n\n{shown}".strip()
        return _new_cell("markdown", source, id=cells.content_id(source))

    def _work_in(self, place: int) -> Cell | None:
        cell, origin = self.theirs[place], self.origins[place]
        original = self.lineage.originals.get(place)
        if typed.was_built_with(cell, cell["source"]) and not cell["attachments"]:
            return None
        if origin in self.stubs or origin in self.proofs:
            return super()._work_in(place)
        if not origin and original is not None:
            return self._typed_in(cell, original, "", "a cell that has been removed")
        if not origin:
            if (kept := super()._work_in(place)) and ANSWER in cells.tags(cell):
                self.notes.append(
                    f"The exercise `{cells.grade_id(cell)}` is gone. Your answer is still there."
                )
            return kept
        ours = self.ours[origin]
        if self.lineage.is_unchanged(place) and not cells.grade_id(ours) and cell["source"].strip():
            # Nothing to correct here, so their edits stay where they are.
            self.ours[origin] = {**ours, **{key: cell[key] for key in ("cell_type", "source", "attachments")}}
            return None
        corrected = "\n\n".join(self.ours[id]["source"] for id in (*self.lineage.between(place), origin))
        return self._typed_in(cell, original, corrected, "the cell above")

    def _typed_in(self, cell: Cell, original: str | None, corrected: str, where: str) -> Cell | None:
        """What is the student's in one of the unit's cells, as a cell of its own with a label."""
        source, is_code = cell["source"], cell["cell_type"] == "code"
        if original is None:
            words = (typed.other_code if is_code else typed.other_words)(source, corrected)
            label = f"what differed in your copy of {where}. Some of it may be the old text."
        else:
            words = (typed.own_code if is_code else typed.own_words)(source, original)
            label = f"what you had typed in {where}."
        if not words.strip() and not cell["attachments"]:
            return None
        if _MOVED not in self.notes:
            self.notes.append(_MOVED)
        if is_code:
            return _new_cell("code", f"# From the update: {label}\n{words}")
        return _new_cell(
            "markdown", f"*From the update: {label}*\n\n{words}", attachments=cell["attachments"]
        )


def _is_blank(answer: Cell, id: str) -> bool:
    source = answer["source"]
    is_stub = code.holds_stub(source, id) and not code.defines(source, id)
    return is_stub or not source.strip() or typed.was_built_with(answer, source)


def _new_cell(kind: str, source: str, **fields: object) -> Cell:
    return {"cell_type": kind, "id": "", "metadata": {}, "source": source, "attachments": {}, **fields}
