"""Which cells make up the answer to each question that takes a proof."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from course_kit import cells
from course_kit.notebook import proof_cell
from course_kit.notebook.parse import Cell

# The tag of a student's cell that stood here before the question next to it had a cell, and so is not its answer.
UNPLACED = "unplaced"


class Proofs:
    """Those of a master notebook, marked or not. Each goes by the id of its cell."""

    def __init__(self, master: Iterable[Cell]) -> None:
        self.labels = {
            cell["id"]: proof_cell.label(cell["source"]) or cell["id"]
            for cell in master
            if proof_cell.is_proof(cell)
        }
        self._ids = {cells.loosely(name): id for id, label in self.labels.items() for name in (id, label)}
        self._ids |= {name: id for id, label in self.labels.items() for name in (id, label)}

    def __contains__(self, id: object) -> bool:
        return id in self.labels

    def find(self, name: str) -> str | None:
        return self._ids.get(name) or self._ids.get(cells.loosely(name))

    def named_by(self, cell: Cell) -> str | None:
        return self.find(proof_cell.label(cell["source"]) or "")

    def answers(self, built: list[Cell], own: Collection[str]) -> dict[str, list[Cell]]:
        """Each proof's cell, the student's own cells just above and below it, and any other cell that names it."""
        named = {cell["id"]: self.named_by(cell) for cell in built if cell["id"] in own or cell["id"] in self}
        answers = {}
        for id in self.labels:
            beside = {cell["id"] for cell in neighbours(built, own, id) if UNPLACED not in cells.tags(cell)}
            answers[id] = [
                proof_cell.as_markdown(cell)
                for cell in built
                if id in (cell["id"], named.get(cell["id"]))
                or (cell["id"] in beside and not named[cell["id"]])
            ]
        return answers


def neighbours(built: list[Cell], own: Collection[str], id: str) -> list[Cell]:
    place = next(place for place, cell in enumerate(built) if cell["id"] == id)
    sides = reversed(built[:place]), built[place + 1 :]
    return [cell for side in sides for cell in takewhile(lambda cell: cell["id"] in own, side)]


def holds_anything(answer: Iterable[Cell]) -> bool:
    return any(cell.get("attachments") or proof_cell.text(cell["source"]) for cell in answer)
