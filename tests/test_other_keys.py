"""Each official answer agrees with a key that was derived apart from it."""

from importlib import import_module
from pathlib import Path

import pytest

from course_kit.check.ask import call
from course_kit.check.verdict import Status
from course_kit.verify.bench import Bench

UNITS = sorted(
    path.stem.removeprefix("unit_") for path in Path(__file__).with_name("other_keys").glob("unit_*.py")
)


@pytest.mark.parametrize("unit", UNITS)
def test_the_other_key_is_judged_right(unit):
    bench = Bench(unit)
    for id, key in import_module(f"tests.other_keys.unit_{unit}").KEYS.items():
        for seed in "practice", "another":
            results = [call(key, case, {}) for case in bench.judge(id, seed).inputs]
            assert bench.verdict_on_results(id, results, seed).status is Status.RIGHT, id
