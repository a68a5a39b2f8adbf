"""Damage each official function and formula in every small way, and list the mutants that keep full marks.

python -m tools.mutants [UNIT]...

A survivor that is still a right answer is recorded, with the reason, in tests/right_mutants/UNIT.toml.
Any other survivor shows an input that the check lacks.
"""

import ast
import resource
import signal
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from course_kit import paths
from course_kit.check.edits import changes, edits
from course_kit.check.kinds import Called
from course_kit.check.verdict import Status
from course_kit.verify.bench import Bench

RIGHT_MUTANTS = Path(__file__).parent.parent / "tests" / "right_mutants"
_CPU_SECONDS, _MEMORY_BYTES = 3, 3 << 30


def mutants(code: str) -> Iterator[tuple[str, str]]:
    """Each mutant's changed line, and its whole code."""
    for edit in edits(ast.parse(code), changes):
        yield edit.lines()[1], ast.unparse(edit.applied())


def _loses_marks(bench: Bench, id: str, code: str) -> bool:
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS, _CPU_SECONDS)
    try:
        return bench.verdict(id, bench.replacing(id, code), seed="mutants").status is not Status.RIGHT
    except (Exception, KeyboardInterrupt):
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main(units: list[str]) -> int:
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    print("| Unit | Mutants | Lose marks | Still right | Wrong, yet pass |\n| --- | --- | --- | --- | --- |")
    unexplained = []
    for unit in units:
        bench, record = Bench(unit), RIGHT_MUTANTS / f"{unit}.toml"
        explained = tomllib.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
        called = [id for id, exercise in bench.bank.exercises.items() if isinstance(exercise, Called)]
        tried = {(id, line, code) for id in called for line, code in mutants(bench.answers[id]) if line}
        survivors = [(id, line) for id, line, code in sorted(tried) if not _loses_marks(bench, id, code)]
        wrong = [f"{unit} [{id}] {line}" for id, line in survivors if line not in explained.get(id, {})]
        counts = len(tried), len(tried) - len(survivors), len(survivors) - len(wrong), len(wrong)
        print(f"| {unit} |", " | ".join(map(str, counts)), "|", flush=True)
        unexplained += wrong
    print(*unexplained, sep="\n")
    return bool(unexplained)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or paths.units()))
