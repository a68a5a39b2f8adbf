"""Follow the unit's texts and demonstrations through a correction, so that a student's cells keep their places.

`origins.py` knows a cell by its id or its text, which is all that marks rest on. This also goes by their order.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from difflib import SequenceMatcher

from course_kit import cells
from course_kit.cells import CHECK
from course_kit.notebook import typed, wording
from course_kit.notebook.origins import Origins
from course_kit.notebook.parse import Cell

# As shares of their words: a cell is like its correction, and holds a piece that has been split from it.
_ALIKE, _HELD = 0.55, 0.8


class Lineage:
    def __init__(
        self, theirs: list[Cell], ours: Mapping[str, Cell], traced: Origins, answers: Set[str]
    ) -> None:
        """`answers` has the ids of the stubs and the proofs, whose origins stay as they were traced."""
        self._theirs, self._ours, self._answers = theirs, ours, answers
        self._order = {id: place for place, id in enumerate(ours)}
        self._has_our_ids = any(cell["id"] in ours for cell in theirs)
        # For each of their cells, the one of ours that it stands for.
        self.ids = list(traced.ids)
        self._disown_lookalikes()
        unknown = [place for place, id in enumerate(self.ids) if not id and self._may_be_ours(theirs[place])]
        # By place, the text that a cell was built with, where that is known.
        self.originals = {
            place: theirs[place]["source"]
            for place in unknown
            if typed.was_built_with(theirs[place], theirs[place]["source"])
        }
        for place in sorted(unknown, key=lambda place: place not in self.originals):
            self._pair_by_text(place)
        for place, id in enumerate(self.ids):
            if id and id not in answers and (text := self._original(place, ours[id])) is not None:
                self.originals[place] = text
        self.originals = {place: theirs[place]["source"] for place in traced.earlier_texts} | self.originals
        # What is left was wholly rewritten, or removed.
        for place in sorted(self.originals):
            self.ids[place] = self.ids[place] or next(iter(self.between(place)), None)

    def is_unchanged(self, place: int) -> bool:
        """Whether no correction has touched the cell, whatever the student has done to it."""
        id = self.ids[place]
        return id is not None and self.originals.get(place) == self._ours[id]["source"]

    def _original(self, place: int, ours: Cell) -> str | None:
        cell = self._theirs[place]
        if CHECK in cells.tags(ours):
            return str(ours["source"])
        if wording.gist(cell["source"]) in wording.gists(ours["source"]):
            return str(cell["source"])
        return self.originals.get(place) or typed.original(cell, ours["source"])

    def _may_be_ours(self, cell: Cell) -> bool:
        return not cells.grade_id(cell) and (typed.has_hash(cell) or not self._has_our_ids)

    def _disown_lookalikes(self) -> None:
        """A student may type `check.progress()` too. Ours is the one with its id, or else the one in its turn."""
        present = {cell["id"] for cell in self._theirs}
        for place, (cell, id) in enumerate(zip(self._theirs, self.ids, strict=True)):
            is_edition = cells.grade_id(cell) or typed.was_built_with(cell, cell["source"])
            is_other = id in present or (self._has_our_ids and not is_edition and not typed.has_hash(cell))
            if id not in self._answers and cell["id"] != id and is_other:
                self.ids[place] = None
        texts = {id: id if id in self._answers else cell["source"] for id, cell in self._ours.items()}
        matcher = SequenceMatcher(None, [texts.get(id or "") for id in self.ids], list(texts.values()), False)
        ids = list(self._ours)
        in_turn = {i + k: ids[j + k] for i, j, size in matcher.get_matching_blocks() for k in range(size)}
        taken = set(in_turn.values())
        for place, id in enumerate(self.ids):
            if id not in self._answers and self._theirs[place]["id"] != id:
                self.ids[place] = in_turn.get(place) or (None if id in taken else id)

    def _pair_by_text(self, place: int) -> None:
        cell = self._theirs[place]
        words = _words(cell)
        candidates = self._lacking(cell) if place in self.originals else self.between(place)
        likeness = {id: _likeness(words, _words(self._ours[id])) for id in candidates}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if (text := typed.original(cell, self._ours[best]["source"] if best else "")) is not None:
            self.originals[place] = text
        pieces = [id for id in self.between(place) if _share(_words(self._ours[id]), words) >= _HELD]
        if best in pieces:
            self.ids[place] = pieces[-1]
        elif best and likeness[best] >= _ALIKE:
            self.ids[place] = best

    def _lacking(self, cell: Cell) -> list[str]:
        taken = {*self.ids, *self._answers}
        return [
            id
            for id, ours in self._ours.items()
            if id not in taken and ours["cell_type"] == cell["cell_type"] and CHECK not in cells.tags(ours)
        ]

    def between(self, place: int) -> list[str]:
        """Our cells of its type that they lack, between the known cells on either side of it."""
        start = self._first(self.ids[:place][::-1], -1)
        end = self._first(self.ids[place + 1 :], len(self._ours))
        return [id for id in self._lacking(self._theirs[place]) if start < self._order[id] < end]

    def _first(self, ids: Sequence[str | None], default: int) -> int:
        return next((self._order[id] for id in ids if id), default)


def _words(cell: Cell) -> Counter[str]:
    return Counter(re.findall(r"\w+", cell["source"]))


def _likeness(one: Counter[str], other: Counter[str]) -> float:
    return 2 * (one & other).total() / max((one + other).total(), 1)


def _share(part: Counter[str], whole: Counter[str]) -> float:
    return (part & whole).total() / max(part.total(), 1)
