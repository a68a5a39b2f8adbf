"""For each cell of a saved notebook, find the cell of the master that it began as."""

from collections import defaultdict
from collections.abc import Mapping, Set
from itertools import pairwise

from course_kit import cells
from course_kit.notebook import code, proof_cell, wording
from course_kit.notebook.parse import Cell
from course_kit.notebook.written import Proofs


class Origins:
    def __init__(
        self, theirs: list[Cell], ours: Mapping[str, Cell], proofs: Proofs, replaced: Set[str]
    ) -> None:
        """`replaced` has the digests of the texts that only earlier versions held."""
        self._theirs, self._ours, self._proofs = theirs, ours, proofs
        # By proof, the text that stands above it.
        self._statements = {id: above for above, id in pairwise(ours) if id in proofs}
        self.ids: list[str | None] = []
        # The places of the cells that hold only the unit's text, as an earlier version had it.
        self.earlier_texts: set[int] = set()
        self._by_clues()
        self.earlier_texts |= {
            place
            for place, cell in enumerate(theirs)
            if not self.ids[place] and not cell["attachments"] and wording.digest(cell["source"]) in replaced
        }
        self._by_paragraphs()
        self._by_position()

    def follows_statement(self, place: int, proof: str) -> bool:
        before = (id for id in reversed(self.ids[:place]) if id and id not in self._proofs)
        return next(before, None) == self._statements.get(proof)

    def _by_clues(self) -> None:
        by_text = defaultdict(list)
        for id, cell in self._ours.items():
            for gist in wording.gists(cell["source"]):
                by_text[gist].append(id)
        for cell in self._theirs:
            alike = sorted(by_text.get(wording.gist(cell["source"]), ()), key=self.ids.count)
            clues = cells.grade_id(cell), cell["id"], *alike
            origin = next((clue for clue in clues if clue in self._ours), None)
            # A copy of a proof's cell has its metadata too, whichever question it now names.
            if not origin or (origin in self._proofs and cell["id"] != origin):
                origin = self._proofs.named_by(cell) or origin
            self.ids.append(origin)

    def _by_paragraphs(self) -> None:
        """A text that has since been split at its questions goes by the last of its pieces."""
        unknown = {
            place: _paragraphs(wording.gist(cell["source"]))
            for place, cell in enumerate(self._theirs)
            if cell["cell_type"] == "markdown" and not self.ids[place]
        }
        lacking = {
            id: _editions(cell["source"])
            for id, cell in self._ours.items()
            if cell["cell_type"] == "markdown" and id not in self.ids and id not in self._proofs
        }
        questions = {above for id, above in self._statements.items() if not cells.grade_id(self._ours[id])}
        known = set().union(*lacking.values())
        # The fullest first, since a student's own cell may quote a question.
        for place in sorted(unknown, key=lambda place: -len(known.intersection(unknown[place]))):
            held = [id for id, texts in lacking.items() if not texts.isdisjoint(unknown[place])]
            originals = {text for id in held for text in lacking[id]}
            is_ours = place in self.earlier_texts or (
                not self._theirs[place]["attachments"] and _says_only(unknown[place], originals)
            )
            if held and (is_ours or questions.intersection(held)):
                self.ids[place] = held[-1]
                lacking = {id: texts for id, texts in lacking.items() if id not in held}
                if is_ours:
                    self.earlier_texts.add(place)

    def _by_position(self) -> None:
        """A proof that has lost both its metadata and its label still stands under its question."""
        has_proof_cells = any(
            cell["cell_type"] == "code" and proof_cell.label(cell["source"]) is not None
            for cell in self._theirs
        )
        for id, statement in self._statements.items():
            was_there = has_proof_cells or cells.grade_id(self._ours[id])
            if id in self.ids or statement not in self.ids[:-1] or not was_there:
                continue
            place = self.ids.index(statement) + 1
            cell, origin = self._theirs[place], self.ids[place]
            is_spare = origin in self._proofs and origin != cell["id"] and self.ids.count(origin) > 1
            if place - 1 not in self.earlier_texts and (is_spare or (not origin and not _is_python(cell))):
                self.ids[place] = id


def _is_python(cell: Cell) -> bool:
    source = cell["source"]
    return cell["cell_type"] == "code" and not code.is_prose(source) and not code.read(source).error


def _paragraphs(markdown: str) -> list[str]:
    return [" ".join(text.split()) for text in wording.paragraphs(markdown)]


def _editions(markdown: str) -> set[str]:
    return {text for gist in wording.gists(markdown) for text in _paragraphs(gist)}


def _says_only(paragraphs: list[str], originals: set[str]) -> bool:
    return all(
        text in originals or any(wording.rewords(text.split(), original.split()) for original in originals)
        for text in paragraphs
    )
