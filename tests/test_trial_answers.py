"""Model-written answers, made from the student notebook alone, keep the verdicts that they deserve."""

import pickle
import tomllib
from pathlib import Path

import pytest

from course_kit.check.ask import call
from course_kit.check.kinds import Called, Construct
from course_kit.check.verdict import Status
from course_kit.handout.record import record as recorded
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


@pytest.mark.slow
def test_most_slips_that_the_checks_were_not_written_for_are_named_or_located():
    verdicts = []
    for record in Path(__file__).with_name("trial_slips").glob("*.toml"):
        bench = Bench(record.stem)
        for answer in tomllib.loads(record.read_text(encoding="utf-8"))["answer"]:
            verdicts.append(bench.verdict(answer["id"], bench.replacing(answer["id"], answer["code"])))
    assert Status.RIGHT not in {verdict.status for verdict in verdicts}
    assert sum(bool(verdict.mistakes) for verdict in verdicts) >= 0.85 * len(verdicts) > 0


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_hand_out_judges_them_as_self_study_does(record):
    bench = Bench(record.stem)
    handed_out, unlike = pickle.loads(recorded(bench.bank)), []
    for answer in tomllib.loads(record.read_text(encoding="utf-8"))["answer"]:
        id = answer["id"]
        full, theirs = (
            bench.verdict(id, bench.replacing(id, answer["code"]), bank=b) for b in (None, handed_out)
        )
        if isinstance(bench.bank.exercises[id], Construct) or any(bench.judge(id).inputs):
            is_alike = (theirs.status, theirs.credit, theirs.message) == (
                full.status,
                full.credit,
                full.message,
            )
        else:
            is_malformed = theirs.status is full.status is Status.WRONG and theirs.describes_result
            is_alike = theirs.status is Status.WELL_FORMED or is_malformed
        if not is_alike:
            unlike.append(f"{answer['code']}\n{full}\n{theirs}")
    assert not unlike, "\n\n".join(unlike)


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_in_a_hand_out_a_right_answer_is_not_blamed_for_an_earlier_slip(record):
    bench = Bench(record.stem)
    handed_out = pickle.loads(recorded(bench.bank))
    functions = [id for id in bench.answers if any(bench.judge(id).inputs)]
    slips = {
        a["id"]: a["code"] for a in tomllib.loads(record.read_text(encoding="utf-8"))["answer"] if "slip" in a
    }
    for slipped in slips.keys() & functions:
        for id in functions:
            if id != slipped and f"{slipped}(" in bench.answers[id]:
                verdict = bench.verdict(id, bench.replacing(slipped, slips[slipped]), bank=handed_out)
                assert verdict.status is Status.RIGHT or f"It calls `{slipped}`" in verdict.message, (
                    id,
                    verdict,
                )


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_the_practice_results_in_their_order_earn_nothing_under_another_seed(record):
    bench = Bench(record.stem)
    for id, exercise in bench.bank.exercises.items():
        if isinstance(exercise, Called) and any(inputs := bench.judge(id).inputs):
            results = [call(exercise.reference, case, {}) for case in inputs]
            if len(results) == len(bench.judge(id, "another").inputs):
                assert bench.verdict_on_results(id, results, "another").credit == 0, id
