"""What has been read from each hand-in, and how it was judged. Both are kept until something they rest on changes."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from course_kit.check.bank import Bank
from course_kit.files import read_json, write_json
from course_kit.grading.intake.work import Work
from course_kit.grading.judging.grader import Grader, basis
from course_kit.grading.judging.likeness import Trace, trace
from course_kit.grading.judging.outcome import PENDING, Outcome, Result
from course_kit.grading.records.hand_ins import HandIn, Shelf
from course_kit.grading.sandbox.launcher import Launcher
from course_kit.grading.sandbox.limits import Limits
from course_kit.hashing import digest
from course_kit.notebook.parse import Cell, Notebook, parse, stamp
from course_kit.notebook.proof_cell import as_markdown
from course_kit.notebook.rebuild import Rebuilt, rebuild


@dataclass(frozen=True)
class Reading:
    # By exercise, a digest of what a marker would see of the notebook.
    answers: dict[str, str]
    # The version that it claims to be, and the exercises of which it has no trace.
    version: str
    absent: list[str]
    traces: dict[str, Trace]


class Results:
    def __init__(self, shelf: Shelf, bank: Bank, master: Notebook, seed: str, limits: Limits) -> None:
        self._shelf, self._bank, self._master, self._seed, self._limits = shelf, bank, master, seed, limits
        self.basis = digest(basis(bank.unit, seed, limits), stamp(master)["version"])
        self._readings: dict[str, Reading] = {}
        self._results: dict[tuple[str, str], Result] = {}
        # The hand-ins graded in this run.
        self.fresh: set[str] = set()

    def grade(
        self,
        works: Iterable[Work],
        launcher: Callable[[], Launcher],
        task: Callable[[int], Callable[[], object]],
    ) -> None:
        """Run the notebooks that have no result yet. `task` starts a progress bar."""
        stale = {(work.hand_in.id, work.helper_key): work for work in works if not self._load(work)}
        self.fresh |= {id for id, _ in stale}
        if not stale:
            return
        started, advance = launcher(), task(len(stale))
        under_way: deque[tuple[Work, Future[Result]]] = deque()
        with closing(Grader(self._bank, self._seed, self._limits)) as grader:
            for work in stale.values():
                helpers = {path: self._shelf.read(one, name) for path, (one, name) in work.helpers.items()}
                under_way.append((work, grader.begin(self._read(work.hand_in), helpers, started)))
                # Enough to keep every core busy while one notebook runs into its limits, and memory flat.
                while under_way and (under_way[0][1].done() or len(under_way) > 32 * grader.at_once):
                    self._save(*under_way.popleft())
                    advance()
            for work, future in under_way:
                self._save(work, future)
                advance()

    def result(self, work: Work) -> Result:
        return self._results[work.hand_in.id, work.helper_key]

    def reading(self, one: HandIn) -> Reading:
        if one.id not in self._readings:
            if saved := self._saved(one, "reading"):
                self._readings[one.id] = Reading(**saved)
            else:
                self._read(one)
        return self._readings[one.id]

    def rebuilt(self, one: HandIn) -> tuple[Notebook, dict[str, list[Cell]]]:
        """The notebook, and the cells of each answer that was attempted."""
        if not (saved := self._saved(one, "rebuilt")):
            self._read(one)
            saved = self._saved(one, "rebuilt")
        by_id = {cell["id"]: cell for cell in saved["notebook"]["cells"]}
        return saved["notebook"], {
            id: [as_markdown(by_id[cell]) for cell in ids] for id, ids in saved["answers"].items()
        }

    def _read(self, one: HandIn) -> Rebuilt:
        submitted = parse(self._shelf.read(one, one.notebook)) if one.notebook else self._master
        rebuilt = rebuild(submitted, self._master)
        answers = {id: rebuilt.answer_cells(id) for id in self._bank.exercises if id in rebuilt.attempted}
        ids = {id: [cell["id"] for cell in answer] for id, answer in answers.items()}
        self._keep(one, "rebuilt", {"notebook": rebuilt.notebook, "answers": ids})
        version, traces = (
            str(stamp(submitted).get("version", ""))[:40],
            {id: trace(a) for id, a in answers.items()},
        )
        self._readings[one.id] = Reading(answer_digests(rebuilt), version, sorted(rebuilt.absent), traces)
        self._keep(one, "reading", self._readings[one.id])
        return rebuilt

    def _load(self, work: Work) -> bool:
        if work.hand_in.is_on_paper:
            pending = dict.fromkeys(self._bank.exercises, Outcome(PENDING, None))
            self._results[work.hand_in.id, work.helper_key] = Result(pending, [], [])
            if not self._saved(work.hand_in, "reading"):
                self.fresh.add(work.hand_in.id)
            return True
        saved = self._saved(work.hand_in, f"result-{digest(work.helper_key)[:6]}")
        if not saved or not saved["is_final"]:
            return False
        outcomes = {id: Outcome(**outcome) for id, outcome in saved["outcomes"].items()}
        self._results[work.hand_in.id, work.helper_key] = Result(**saved | {"outcomes": outcomes})
        return True

    def _save(self, work: Work, future: Future[Result]) -> None:
        self._results[work.hand_in.id, work.helper_key] = result = future.result()
        self._keep(work.hand_in, f"result-{digest(work.helper_key)[:6]}", result)

    def _saved(self, one: HandIn, name: str) -> Any:
        saved = read_json(self._shelf.place(one) / f".{name}.json")
        return saved[1] if saved and saved[0] == self.basis else None

    def _keep(self, one: HandIn, name: str, value: object) -> None:
        write_json(self._shelf.place(one) / f".{name}.json", [self.basis, value])


def answer_digests(rebuilt: Rebuilt) -> dict[str, str]:
    """Code rests on the student's own code cells too, so a helper mended there is a change of answer."""
    own = [cell for cell in rebuilt.python if cell["id"] in rebuilt.own]
    digests = {}
    for id in rebuilt.attempted:
        answer = rebuilt.answer_cells(id)
        if all(cell["cell_type"] == "code" for cell in answer):
            answer = [*answer, *own]
        digests[id] = digest(
            json.dumps([(cell["source"].strip(), cell.get("attachments")) for cell in answer])
        )
    return digests
