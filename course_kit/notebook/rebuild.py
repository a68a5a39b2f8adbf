"""Put a student's work into a fresh copy of the unit's notebook."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import takewhile

from course_kit import cells
from course_kit.cells import ANSWER, CHECK, DEMO, EXPLORER
from course_kit.notebook import code, wording
from course_kit.notebook.parse import Cell, Notebook, stamp

ANSWER_MARKER = re.compile(r"<!-- answer: (\w+) -->")
_FENCED = re.compile(r"\s*```\w*\n(.*?)\n```\s*", re.DOTALL)
_ALIKE, _FEW_WORDS = 0.8, 5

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
    # The student's own text and pictures that stand next to no written answer, and so may belong to any.
    loose: list[Cell]

    def answer_cells(self, exercise: str) -> list[Cell]:
        """A written answer includes the student's own cells just above and below it, then the loose ones."""
        return _answer_cells(self.notebook["cells"], self.own, exercise, self.loose)


def rebuild(submitted: Notebook, master: Notebook) -> Rebuilt:
    """The master's cells with the student's answers in them, and the student's own cells in place.

    Both come from `notebook.parse`, and `master` is a student notebook, with stubs. Neither is changed.
    The result has no outputs.
    """
    return _Rebuilder(submitted, master).result()


class _Rebuilder:
    def __init__(self, submitted: Notebook, master: Notebook) -> None:
        self.master, self.theirs = master, submitted["cells"]
        self.ours: dict[str, Cell] = {cell["id"]: cell for cell in master["cells"]}
        self.stubs = {id: cell for id, cell in self.ours.items() if ANSWER in cells.tags(cell)}
        self.proofs = [id for id, cell in self.stubs.items() if cell["cell_type"] == "markdown"]
        self.origins = self._origins()
        self.repairs: list[Repair] = []
        self.stripped = not any(map(cells.grade_id, self.theirs))
        if self.stripped:
            self.repairs.append(Repair(STRIPPED))
        if stamp(submitted).get("version") not in (None, stamp(master)["version"]):
            self.repairs.append(Repair(OTHER_VERSION))
        self.chosen = {id: place for id in self.stubs if (place := self._choose(id)) is not None}

    def result(self) -> Rebuilt:
        above, below = self._own_cells()
        built = below[None][:]
        for id, cell in self.ours.items():
            built += [*above[id], self._answer(id) if id in self.chosen else cell, *below[id]]
        built = self._with_ids([_well_formed(cell) for cell in built])
        own = frozenset(cell["id"] for cell in built) - set(self.ours)
        loose = self._loose(built, own)
        attempted = {id for id in self.stubs if self._is_attempted(id, _answer_cells(built, own, id))}
        absent = set(self.stubs) - set(self.chosen) - attempted
        absent -= {origin.removesuffix("_check") for origin in self.origins if origin}
        for id in self.stubs:
            self._note_damage(id, attempted, absent)
        if loose:
            is_older = Repair(OTHER_VERSION) in self.repairs
            attempted |= {id for id in self.proofs if not (is_older and id in absent)}
        notebook = {**self.master, "cells": built}
        return Rebuilt(
            notebook,
            self.repairs,
            own,
            frozenset(attempted),
            frozenset(absent - attempted),
            self._claims(),
            loose,
        )

    def _loose(self, built: list[Cell], own: frozenset[str]) -> list[Cell]:
        placed = {cell["id"] for id in self.proofs for cell in _answer_cells(built, own, id)}
        return [
            cell
            for cell in built
            if self.proofs
            and cell["id"] in own
            and cell["id"] not in placed
            and (cell["cell_type"] != "code" or code.is_prose(cell["source"]))
            and not self._is_reworded(cell)
        ]

    def _is_reworded(self, cell: Cell) -> bool:
        """Whether this is another version's wording of a text that the submitted notebook otherwise lacks."""
        words = cell["source"].split()
        lacking = (ours["source"] for id, ours in self.ours.items() if id not in self.origins)
        return not cell.get("attachments") and any(_rewords(words, text.split()) for text in lacking)

    def _claims(self) -> dict[str, float]:
        claimed = [claim for cell in self.theirs for claim in cell.get("claims", {}).items()]
        return {id: share for id, share in sorted(claimed) if id in self.stubs}

    def _origins(self) -> list[str | None]:
        """For each submitted cell, the id of the master's cell that it began as."""
        by_text = defaultdict(list)
        for id, cell in self.ours.items():
            for gist in wording.gists(cell["source"]):
                by_text[gist].append(id)
        origins: list[str | None] = []
        for cell in self.theirs:
            marker = ANSWER_MARKER.search(cell["source"])
            alike = sorted(by_text.get(wording.gist(cell["source"]), ()), key=origins.count)
            clues = cells.grade_id(cell), cell["id"], marker and marker[1], *alike
            origins.append(next((clue for clue in clues if clue in self.ours), None))
        return origins

    def _choose(self, id: str) -> int | None:
        """The place of the submitted cell that holds this answer."""
        marked = [place for place, origin in enumerate(self.origins) if origin == id]
        if self.stubs[id]["cell_type"] == "markdown":
            attempts = [place for place in marked if self._is_attempted(id, [self.theirs[place]])]
        else:
            attempts = [place for place in marked if code.defines(_as_code(self.theirs[place]), id)]
            attempts = attempts or self._definitions(id)
        if len(attempts) > 1:
            self.repairs.append(Repair(DUPLICATED, id))
        if attempts and attempts[-1] not in marked and not self.stripped:
            self.repairs.append(Repair(ELSEWHERE, id))
        edited = [place for place in marked if self.theirs[place]["source"] != self.stubs[id]["source"]]
        return max(attempts or edited or marked, default=None)

    def _definitions(self, id: str) -> list[int]:
        """The cells that define `id`. `x = x(…)` in a trial cell must not displace the real answer."""
        likeness: dict[int, tuple[bool, ...]] = {}
        for place, cell in enumerate(self.theirs):
            if id not in cell["source"] or not code.defines(source := _as_code(cell), id):
                continue
            is_code, parsed = cell["cell_type"] == "code", code.read(source)
            if is_code or not parsed.error:
                same_form = (f"def {id}(" in source) == (f"def {id}(" in self.stubs[id]["source"])
                likeness[place] = is_code, same_form
        return [place for place, score in likeness.items() if score == max(likeness.values())]

    def _answer(self, id: str) -> Cell:
        stub, cell = self.stubs[id], self.theirs[self.chosen[id]]
        if cell["cell_type"] != stub["cell_type"]:
            self.repairs.append(Repair(RETYPED, id))
        source = _as_code(cell) if stub["cell_type"] == "code" else cell["source"]
        return {**stub, "source": source, "attachments": cell["attachments"]}

    def _own_cells(self) -> tuple[dict[str, list[Cell]], dict[str | None, list[Cell]]]:
        """What goes above and below each of the master's cells. Helpers stay with an answer that moves."""
        above: dict[str, list[Cell]] = defaultdict(list)
        below: dict[str | None, list[Cell]] = defaultdict(list)
        answered = {place: id for id, place in reversed(self.chosen.items())}
        anchor: str | None = None
        for place, (cell, origin) in enumerate(zip(self.theirs, self.origins, strict=True)):
            if place in answered:
                follows_proof = anchor in self.stubs and self.stubs[anchor]["cell_type"] == "markdown"
                if not follows_proof:
                    above[answered[place]] += below.pop(anchor, [])
                anchor = answered[place]
                continue
            if origin and origin not in self.stubs:
                anchor = origin
            if kept := self._work_in(cell, origin):
                # An answer typed above its stub may rely on an import that the stub makes.
                in_stub = origin in self.stubs and code.holds_stub(cell["source"], origin)
                (above[origin] if origin and in_stub else below[anchor]).append(kept)
        return above, below

    def _work_in(self, cell: Cell, origin: str | None) -> Cell | None:
        """The part of a cell that is the student's."""
        source, original = cell["source"], self.ours[origin]["source"] if origin else None
        if origin in self.stubs and self.stubs[origin]["cell_type"] == "code":
            source = code.without_stub(source, origin)
            if not code.read(source).statements and not code.beyond(source, original or ""):
                source = ""
        elif wording.gist(source) in wording.gists(original or "") or _is_as_built(cell):
            source = ""
        elif origin and original and cells.grade_id(self.ours[origin]) and origin not in self.stubs:
            if source := code.beyond(source, original):
                self.repairs.append(Repair(ADDITION_KEPT))
        elif cell["cell_type"] == "code":
            # A stub that has lost its metadata would undo the answer above it.
            for id in self.stubs.keys() & code.read(source).binds:
                source = code.without_stub(source, id)
        if not source.strip() and not cell["attachments"]:
            return None
        tags = [tag for tag in cells.tags(cell) if tag in (DEMO, EXPLORER)]
        id = "" if origin else cell["id"]
        return {**cell, "id": id, "source": source, "metadata": {"tags": tags} if tags else {}}

    def _with_ids(self, built: list[Cell]) -> list[Cell]:
        seen = set()
        for place, cell in enumerate(built):
            if cell["id"] in seen or not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", cell["id"]):
                cell["id"] = "own-" + sha256(f"{place}/{cell['source']}".encode()).hexdigest()[:12]
            seen.add(cell["id"])
        return built

    def _is_attempted(self, id: str, answer: list[Cell]) -> bool:
        stub = self.stubs[id]
        if stub["cell_type"] == "code":
            source = answer[0]["source"]
            return code.defines(source, id) or not (code.holds_stub(source, id) or not source.strip())
        prompt = ANSWER_MARKER.sub("", stub["source"]).strip()
        return any(
            cell.get("attachments") or ANSWER_MARKER.sub("", cell["source"]).replace(prompt, "").strip()
            for cell in answer
        )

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
        later = self.theirs[max(place, self.chosen[id] + 1) :]
        if any(
            c["cell_type"] == "code" and id in c["source"] and code.defines(c["source"], id) for c in later
        ):
            self.repairs.append(Repair(REDEFINED, id))


def _answer_cells(
    built: list[Cell], own: frozenset[str], exercise: str, loose: Sequence[Cell] = ()
) -> list[Cell]:
    place = next(place for place, cell in enumerate(built) if cell["id"] == exercise)
    if built[place]["cell_type"] == "code":
        return [built[place]]
    above = list(takewhile(lambda cell: cell["id"] in own, reversed(built[:place])))
    below = takewhile(lambda cell: cell["id"] in own, built[place + 1 :])
    return [*reversed(above), built[place], *below, *loose]


def _rewords(words: list[str], original: list[str]) -> bool:
    """Mostly the same words, with no passage added: that could be a proof."""
    matcher = SequenceMatcher(None, original, words, autojunk=False)
    if matcher.real_quick_ratio() < _ALIKE or matcher.quick_ratio() < _ALIKE or matcher.ratio() < _ALIKE:
        return False
    is_extended = all(change in ("equal", "insert") for change, *_ in matcher.get_opcodes())
    return not is_extended and len(words) <= len(original) + _FEW_WORDS


def _as_code(cell: Cell) -> str:
    fenced = _FENCED.fullmatch(cell["source"])
    return fenced[1] if fenced else cell["source"]


def _is_as_built(cell: Cell) -> bool:
    """Whether this is an untouched cell of any version of the unit: the build names those by their text."""
    source = cell["source"]
    if CHECK in cells.tags(cell):
        return bool(re.fullmatch(r'check\("\w+"\)', source.strip()))
    return cell["id"].partition("-")[0] == sha256(source.encode()).hexdigest()[:8]


def _well_formed(cell: Cell) -> Cell:
    shared = {key: cell[key] for key in ("cell_type", "id", "metadata", "source")}
    if cell["cell_type"] == "code":
        return {**shared, "execution_count": None, "outputs": []}
    return {**shared, "attachments": cell["attachments"]} if cell["attachments"] else shared
