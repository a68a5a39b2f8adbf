"""How the proof checker does on each round of model-written proofs.

python -m tools.trial_proofs [FILE]...
"""

import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course_kit.proofs import Relation, Verdict, check_proof

ROUNDS = sorted(Path(__file__).parents[1].glob("tests/proofs/trial/*.toml"))


@dataclass(frozen=True)
class Trial:
    unit: str
    question: str
    right: str
    slipped: str


@dataclass(frozen=True)
class Figures:
    # Those of the right texts.
    relations: list[Relation]
    share_caught: float

    @property
    def share_checked(self) -> float:
        return sum(one.verdict is not Verdict.UNCHECKED for one in self.relations) / len(self.relations)

    @property
    def false_alarms(self) -> list[str]:
        return _false(self.relations)


def trials(path: Path) -> Iterator[Trial]:
    for one in tomllib.loads(path.read_text(encoding="utf-8"))["proof"]:
        yield Trial(one["unit"], one["question"], one["text"], one["text"].replace(one["old"], one["new"]))


def figures(path: Path) -> Figures:
    """A slip is caught if it makes a line false that was not so before."""
    relations, caught = [], []
    for trial in trials(path):
        right, slipped = (check_proof(trial.unit, trial.question, t) for t in (trial.right, trial.slipped))
        relations += right
        caught.append(bool(set(_false(slipped)) - set(_false(right))))
    return Figures(relations, sum(caught) / len(caught))


def _false(relations: list[Relation]) -> list[str]:
    return [one.text for one in relations if one.verdict is Verdict.FALSE]


if __name__ == "__main__":
    print("| Round | Relations | Checked | Slips caught | True lines called false |\n|" + " --- |" * 5)
    for path in [*map(Path, sys.argv[1:])] or ROUNDS:
        found = figures(path)
        shares = f"{found.share_checked:.1%} | {found.share_caught:.1%}"
        print(f"| {path.stem} | {len(found.relations)} | {shares} | {len(found.false_alarms)} |", flush=True)
