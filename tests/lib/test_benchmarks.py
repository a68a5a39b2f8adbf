"""The benchmarks' tools report what they claim to."""

import numpy as np
import pytest

from benchmarks import __main__ as every_benchmark
from benchmarks import timing


def test_new_benchmarks_are_found_and_a_failure_stops_no_other(tmp_path, monkeypatch, capfd):
    (tmp_path / "trial").mkdir()
    scripts = {"a": "raise SystemExit(1)", "b": "print(6 * 7)", "_shared": "print('shared')"}
    for name, code in scripts.items():
        (tmp_path / "trial" / f"{name}.py").write_text(code)
    monkeypatch.chdir(tmp_path)
    assert every_benchmark.run_all(tmp_path / "trial") == ["a"]
    assert capfd.readouterr().out.split() == ["##", "a", "##", "b", "42"]


def test_peak_memory_counts_an_array_that_is_gone_by_the_end():
    assert 8e6 <= timing.peak_bytes(lambda: np.ones(10**6).sum()) < 9e6


def test_memory_is_blank_where_it_was_not_measured(capsys):
    timing.report([timing.Row("a", 1, "b", 2, 3), timing.Row("a", 1, "b", 2, memory=2_500_000)])
    _, _, without, measured = (line.split("|")[1:-1] for line in capsys.readouterr().out.splitlines())
    assert [cell.strip() for cell in without[-2:] + measured[-2:]] == ["3 (missed)", "", "", "2.5 MB"]


def test_a_peer_with_another_answer_is_refused():
    with pytest.raises(AssertionError, match="differs from that of wrong"):
        timing.checked_race("sum", lambda: 1.0, {"right": lambda: 1.0, "wrong": lambda: 1.001})


def test_the_worst_comparison_has_the_least_ratio_and_not_the_longest_time():
    rows = [timing.Row("slow", 9, "", 90), timing.Row("close", 1, "", 1), timing.Row("fair", 2, "", 6)]
    assert [row.work for row in timing.median_and_worst(rows)] == ["median of 3: fair", "worst of 3: close"]
