"""Model-written answers, made from the student notebook alone, keep the verdicts that they deserve."""

import tomllib
from pathlib import Path

import pytest

from course_kit.check.verdict import Status
from course_kit.verify.bench import Bench

RECORDS = sorted(Path(__file__).with_name("trial_answers").glob("*.toml"))


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_trial_answers_get_their_verdicts(record):
    bench, unfair = Bench(record.stem), []
    answers = tomllib.loads(record.read_text(encoding="utf-8"))["answer"]
    assert {answer["id"] for answer in answers} == set(bench.answers)
    for answer in answers:
        for seed in "practice", "another":
            verdict = bench.verdict(answer["id"], bench.replacing(answer["id"], answer["code"]), seed)
            # A slip holds words of the diagnosis that it must draw. Any other answer is right.
            slip = answer.get("slip")
            if (verdict.status is Status.RIGHT) == bool(slip) or (slip or "") not in verdict.message:
                unfair.append(f"{answer['code']}\n{verdict}")
    assert not unfair, "\n\n".join(unfair)
