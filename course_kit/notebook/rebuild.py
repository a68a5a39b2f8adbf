"""Put a student's work into a fresh copy of the unit's notebook."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from course_kit import cells, issued
from course_kit.cells import ANSWER, CHECK, DEMO, EXPLORER
from course_kit.hashing import digest
from course_kit.notebook import code, proof_cell, wording
from course_kit.notebook.origins import Origins
from course_kit.notebook.parse import Cell, Notebook, stamp
from course_kit.notebook.written import UNPLACED, Proofs, holds_anything, neighbours

_FENCED = re.compile(r"\s*```\w*\n(.*?)\n```\s*", re.DOTALL)

STRIPPED = "Cell metadata was missing, so the answers were found by name"
OTHER_VERSION = "The notebook is from another version of the unit"
DUPLICATED = "Answered in several cells; the last attempt counts"
ELSEWHERE = "Answer taken from outside its own cell"
RETYPED = "Answer cell changed back to its proper type"
DELETED = "Answer cell deleted"
CHECK_RESTORED = "Check cell put back"
MOVED = "Answer moved back above its check"
ADDITION_KEPT = "Code added to a locked cell was kept, in a cell of its own"
REDEFINED = "Defined again further down; the answer cell counts"


@dataclass(frozen=True)
class Repair:
    what: str
    exercise: str = ""


@dataclass(frozen=True)
class Rebuilt:
    notebook: Notebook
    repairs: list[Repair]
    # The ids of the cells that the student added.
    own: frozenset[str]
    attempted: frozenset[str]
    # The exercises of which the submitted notebook has no trace.
    absent: frozenset[str]
    # By exercise: the best share of its points that a saved output shows.
    claims: Mapping[str, float]
    # The student's own text and pictures that go with no question, and so may belong to any.
    loose: list[Cell]
    # By written exercise, and by the label of any question: its cells, with a proof's own as Markdown.
    proofs: Mapping[str, list[Cell]]

    def answer_cells(self, name: str) -> list[Cell]:
        """A proof includes the student's own cells beside it and those that name it, then the loose ones."""
        if name in self.proofs:
            return [*self.proofs[name], *self.loose]
        return [cell for cell in self.notebook["cells"] if cell["id"] == name]

    @property
    def python(self) -> list[Cell]:
        """The code cells that are not proofs."""
        return [
            cell for cell in self.notebook["cells"] if proof_cell.as_markdown(cell)["cell_type"] == "code"
        ]


def rebuild(submitted: Notebook, master: Notebook) -> Rebuilt:
    """The master's cells with the student's answers in them, and the student's own cells in place.

    Both come from `notebook.parse`, and `master` is a student notebook, with stubs. Neither is changed.
    The result has no outputs.
    """
    return Rebuilder(submitted, master).result()


class Rebuilder:
    def __init__(self, submitted: Notebook, master: Notebook) -> None:
        self.master, self.theirs = master, submitted["cells"]
        self.ours: dict[str, Cell] = {cell["id"]: cell for cell in master["cells"]}
        self.stubs = {id: cell for id, cell in self.ours.items() if ANSWER in cells.tags(cell)}
        self.proofs = Proofs(master["cells"])
        self.marked_proofs = [id for id in self.stubs if id in self.proofs]
        self.traced = Origins(
            self.theirs, self.ours, self.proofs, issued.earlier_texts(stamp(master)["unit"])
        )
        self.origins = self.traced.ids
        # Those that may hold Python, by their place.
        self.candidates = {
            place: cell
            for place, cell in enumerate(self.theirs)
            if self.origins[place] not in self.proofs and proof_cell.label(cell["source"]) is None
        }
        self.repairs: list[Repair] = []
        self.stripped = not any(map(cells.grade_id, self.theirs))
        if self.stripped:
            self.repairs.append(Repair(STRIPPED))
        if stamp(submitted).get("version") not in (None, stamp(master)["version"]):
            self.repairs.append(Repair(OTHER_VERSION))
        places = {id: self._choose(id) for id in self.stubs if id not in self.proofs}
        places |= {id: self._choose_proof(id) for id in self.proofs.labels}
        self.chosen = {id: place for id, place in places.items() if place is not None}

    def result(self) -> Rebuilt:
        above, below = self._own_cells()
        built = below[None][:]
        for id, cell in self.ours.items():
            built += [*above[id], *(self._answer(id) if id in self.chosen else [cell]), *below[id]]
        built = self._with_ids([_well_formed(cell) for cell in built])
        own = frozenset(cell["id"] for cell in built) - set(self.ours)
        for id in self.proofs.labels.keys() - self.stubs.keys() - self.chosen.keys():
            for cell in neighbours(built, own, id):
                cell["metadata"] = {"tags": sorted({*cells.tags(cell), UNPLACED})}
        written = self.proofs.answers(built, own)
        loose = self._loose(built, own - {cell["id"] for answer in written.values() for cell in answer})
        attempted = {id for id in self.marked_proofs if holds_anything(written[id])}
        automatic = self.stubs.keys() - self.marked_proofs
        attempted |= {cell["id"] for cell in built if cell["id"] in automatic and _is_attempted(cell)}
        absent = set(self.stubs) - set(self.chosen) - attempted
        absent -= {origin.removesuffix("_check") for origin in self.origins if origin}
        for id in self.stubs:
            self._note_damage(id, attempted, absent)
        if loose:
            is_older = Repair(OTHER_VERSION) in self.repairs
            attempted |= {id for id in self.marked_proofs if not (is_older and id in absent)}
        notebook = {**self.master, "cells": built}
        return Rebuilt(
            notebook,
            self.repairs,
            own,
            frozenset(attempted),
            frozenset(absent - attempted),
            self._claims(),
            loose,
            {name: written[id] for id, label in self.proofs.labels.items() for name in (id, label)},
        )

    def _loose(self, built: list[Cell], unclaimed: frozenset[str]) -> list[Cell]:
        return [
            cell
            for cell in map(proof_cell.as_markdown, built)
            if self.marked_proofs
            and cell["id"] in unclaimed
            and (cell["cell_type"] != "code" or code.is_prose(cell["source"]))
            and not self._is_reworded(cell)
        ]

    def _is_reworded(self, cell: Cell) -> bool:
        """Whether this is another version's wording of a text that the submitted notebook otherwise lacks."""
        words = cell["source"].split()
        lacking = (ours["source"] for id, ours in self.ours.items() if id not in self.origins)
        return not cell.get("attachments") and any(wording.rewords(words, text.split()) for text in lacking)

    def _claims(self) -> dict[str, float]:
        claimed = [claim for cell in self.theirs for claim in cell.get("claims", {}).items()]
        return {id: share for id, share in sorted(claimed) if id in self.stubs}

    def _choose(self, id: str) -> int | None:
        """The place of the submitted cell that holds this answer."""
        marked = [place for place, origin in enumerate(self.origins) if origin == id]
        attempts = [place for place in marked if code.defines(_as_code(self.theirs[place]), id)]
        attempts = attempts or self._definitions(id)
        if len(attempts) > 1:
            self.repairs.append(Repair(DUPLICATED, id))
        if attempts and attempts[-1] not in marked and not self.stripped:
            self.repairs.append(Repair(ELSEWHERE, id))
        edited = [place for place in marked if self.theirs[place]["source"] != self.stubs[id]["source"]]
        return max(attempts or edited or marked, default=None)

    def _choose_proof(self, id: str) -> int | None:
        """The cell under the question. Any other for the same question stays where it is, and counts too."""
        places = [place for place, origin in enumerate(self.origins) if origin == id]
        return max(
            places,
            key=lambda place: (self.theirs[place]["id"] == id, self.traced.follows_statement(place, id)),
            default=None,
        )

    def _definitions(self, id: str) -> list[int]:
        """The cells that define `id`. `x = x(…)` in a trial cell must not displace the real answer."""
        likeness: dict[int, tuple[bool, ...]] = {}
        for place, cell in self.candidates.items():
            if id not in cell["source"] or not code.defines(source := _as_code(cell), id):
                continue
            is_code, parsed = cell["cell_type"] == "code", code.read(source)
            if is_code or not parsed.error:
                same_form = (f"def {id}(" in source) == (f"def {id}(" in self.stubs[id]["source"])
                likeness[place] = is_code, same_form
        return [place for place, score in likeness.items() if score == max(likeness.values())]

    def _answer(self, id: str) -> list[Cell]:
        stub, cell = self.ours[id], self.theirs[self.chosen[id]]
        # In a private unit that has not been built since the first release.
        if stub["cell_type"] == "markdown":
            return [{**stub, "source": cell["source"], "attachments": cell["attachments"]}]
        if id in self.proofs:
            text, pictures = proof_cell.pictures_apart(cell)
            named = self.proofs.named_by(cell) if text else None
            source = proof_cell.source(self.proofs.labels[named or id], text)
            return [{**stub, "source": source}, *({**picture, "id": ""} for picture in pictures)]
        if cell["cell_type"] != "code":
            self.repairs.append(Repair(RETYPED, id))
        return [{**stub, "source": _as_code(cell)}]

    def _own_cells(self) -> tuple[dict[str, list[Cell]], dict[str | None, list[Cell]]]:
        """What goes above and below each of the master's cells. Helpers stay with an answer that moves."""
        above: dict[str, list[Cell]] = defaultdict(list)
        below: dict[str | None, list[Cell]] = defaultdict(list)
        answered = {place: id for id, place in reversed(self.chosen.items())}
        anchor: str | None = None
        for place, (cell, origin) in enumerate(zip(self.theirs, self.origins, strict=True)):
            if place in answered:
                if anchor not in self.proofs:
                    above[answered[place]] += below.pop(anchor, [])
                anchor = answered[place]
                continue
            if origin and origin not in self.stubs and origin not in self.proofs:
                anchor = origin
            if kept := self._work_in(place):
                # An answer typed above its stub may rely on an import that the stub makes.
                in_stub = (
                    place in self.candidates
                    and origin in self.stubs
                    and code.holds_stub(cell["source"], origin)
                )
                (above[origin] if origin and in_stub else below[anchor]).append(kept)
        return above, below

    def _work_in(self, place: int) -> Cell | None:
        """The part of a cell that is the student's."""
        if place in self.traced.earlier_texts:
            return None
        cell, origin = self.theirs[place], self.origins[place]
        source, original = cell["source"], self.ours[origin]["source"] if origin else None
        if origin and origin in self.proofs:
            if not holds_anything([cell]):
                return None
            if not self.proofs.named_by(cell):
                source = proof_cell.source(self.proofs.labels[origin], proof_cell.text(source))
        elif origin in self.stubs:
            source = code.without_stub(source, origin)
            if not code.read(source).statements and not code.beyond(source, original or ""):
                source = ""
        elif wording.gist(source) in wording.gists(original or "") or _is_as_built(cell):
            source = ""
        elif origin and original and cells.grade_id(self.ours[origin]) and origin not in self.stubs:
            if source := code.beyond(source, original):
                self.repairs.append(Repair(ADDITION_KEPT))
        elif proof_cell.label(source) is not None:
            source = source if holds_anything([cell]) else ""
        elif cell["cell_type"] == "code":
            # A stub that has lost its metadata would undo the answer above it.
            for id in self.stubs.keys() & code.read(source).binds:
                source = code.without_stub(source, id)
        if not source.strip() and not cell["attachments"]:
            return None
        tags = [tag for tag in cells.tags(cell) if tag in (DEMO, EXPLORER, UNPLACED)]
        id = "" if origin else cell["id"]
        return {**cell, "id": id, "source": source, "metadata": {"tags": tags} if tags else {}}

    def _with_ids(self, built: list[Cell]) -> list[Cell]:
        seen = set()
        for place, cell in enumerate(built):
            if cell["id"] in seen or not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", cell["id"]):
                cell["id"] = "own-" + digest(f"{place}/{cell['source']}")[:12]
            seen.add(cell["id"])
        return built

    def _note_damage(self, id: str, attempted: set[str], absent: set[str]) -> None:
        if id not in self.chosen:
            is_new = id in absent and Repair(OTHER_VERSION) in self.repairs
            if id not in attempted and not is_new and not self.stripped:
                self.repairs.append(Repair(DELETED, id))
            return
        check = f"{id}_check"
        if check not in self.ours or CHECK not in cells.tags(self.ours[check]):
            return
        if check not in self.origins:
            self.repairs.append(Repair(CHECK_RESTORED, id))
            return
        place = self.origins.index(check)
        if place < self.chosen[id] and not any(repair.exercise == id for repair in self.repairs):
            self.repairs.append(Repair(MOVED, id))
        later = [cell for at, cell in self.candidates.items() if at >= max(place, self.chosen[id] + 1)]
        if any(
            c["cell_type"] == "code" and id in c["source"] and code.defines(c["source"], id) for c in later
        ):
            self.repairs.append(Repair(REDEFINED, id))


def _is_attempted(answer: Cell) -> bool:
    source, id = answer["source"], answer["id"]
    return code.defines(source, id) or not (code.holds_stub(source, id) or not source.strip())


def _as_code(cell: Cell) -> str:
    fenced = _FENCED.fullmatch(cell["source"])
    return fenced[1] if fenced else cell["source"]


def _is_as_built(cell: Cell) -> bool:
    """Whether this is an untouched cell of any version of the unit: the build names those by their text."""
    source = cell["source"]
    if CHECK in cells.tags(cell):
        return bool(re.fullmatch(r'check\("\w+"\)', source.strip()))
    return cell["id"].partition("-")[0] == cells.content_id(source)


def _well_formed(cell: Cell) -> Cell:
    shared = {key: cell[key] for key in ("cell_type", "id", "metadata", "source")}
    if cell["cell_type"] == "code":
        return {**shared, "execution_count": None, "outputs": []}
    return {**shared, "attachments": cell["attachments"]} if cell["attachments"] else shared
