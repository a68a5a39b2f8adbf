"""CPU time to check a proof and draw its card. No peer checks such proofs, so the baselines are our targets.

python -m benchmarks.proofs
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from threadpoolctl import threadpool_limits

from benchmarks.timing import Row, report
from course_kit.check.bank import load_bank
from course_kit.proofs import proof_card
from course_kit.proofs.settings.setting import read_setting
from tools.trial_proofs import ROUNDS, Trial, trials

_TYPICAL, _LONGEST = ("a fifth of a second", 0.2), ("a second", 1.0)
# A kernel has IPython loaded, and has run the set-up cell.
_FIRST_PROOF = """
import sys, time, IPython.display, numpy, scipy.linalg
from course_kit.check.bank import load_bank
unit, label, text = sys.argv[1:]
began = time.thread_time()
from course_kit.proofs import proof_card
proof_card(load_bank(unit).question(label), text)
print(time.thread_time() - began)
"""


def rows() -> Iterator[Row]:
    sample = [trial for path in ROUNDS[-3:] for trial in trials(path)]
    times = [_seconds(trial, text) for trial in sample for text in (trial.right, trial.slipped)]
    yield Row(f"median of {len(times)} proofs", statistics.median(times), *_TYPICAL, target=1)
    yield Row("the slowest of them", max(times), *_LONGEST, target=1)
    one_per_exam = list({trial.unit: trial for trial in sample}.values())
    repeated = [_seconds(trial, f"{trial.slipped}\n\n" * 10) for trial in sample[::4]]
    yield Row(f"slowest of {len(repeated)}, each repeated ten times", max(repeated), *_LONGEST, target=1)
    yield Row("a kernel's first, imports included", max(map(_first, one_per_exam)), *_LONGEST, target=1)


def _seconds(trial: Trial, text: str) -> float:
    """With no instance drawn yet."""
    question = load_bank(trial.unit).question(trial.question)
    read_setting.cache_clear()
    with threadpool_limits(1):
        began = time.thread_time()
        proof_card(question, text)
        return time.thread_time() - began


def _first(trial: Trial) -> float:
    command = [sys.executable, "-c", _FIRST_PROOF, trial.unit, trial.question, trial.right]
    return float(subprocess.check_output(command))


if __name__ == "__main__":
    report(rows())
