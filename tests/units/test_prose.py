"""The reader of quoted numbers notices a number that is wrong, and a sentence that has gone."""

import pytest

from course_kit import paths
from tests.units.prose import demo, quoted, shown


@pytest.fixture(autouse=True)
def source(monkeypatch, tmp_path):
    path = tmp_path / "unit.py"
    path.write_text(
        "# %% [markdown]\n# It is 0.20, or\n# 85.6% of -12.\n\n# %%\n# It is 7\n"
        '# %% tags=["setup"]\nn = 3\n# %% tags=["demo"]\nprint(2 * n)\n',
        encoding="utf-8",
    )
    monkeypatch.setattr(paths, "source", lambda unit: path)


def test_a_number_is_held_to_its_last_printed_digit():
    risk, share, count = quoted("unit", "It is #, or # of #.")
    assert [x == risk for x in (0.194, 0.196, 0.204, 0.21)] == [False, True, True, False]
    assert [x == share for x in (0.852, 0.8557, 85.6)] == [False, True, False]
    assert [x == count for x in (-12, -13, 12)] == [True, False, False]


def test_code_is_not_prose():
    assert quoted("unit", "It is #") == [0.2]


@pytest.mark.parametrize("caption", ["Error 3.", "Risk 1. Risk 2."])
def test_a_phrase_must_occur_once(caption):
    with pytest.raises(AssertionError, match="occurs"):
        shown(caption, "Risk #")


@pytest.mark.parametrize(
    ("text", "number"),
    [("Eight", 8), ("six and a half", 6.5), ("65{,}536", 65536), (r"20\,001", 20001), ("4.18e+03", 4180)],
)
def test_the_ways_to_write_a_number(text, number):
    assert shown(f"It is {text}.", "is #.") == [number]


def test_a_word_that_ends_like_a_number_is_not_one():
    assert shown("It often wins. Ten wins.", "# wins") == [10]


def test_a_demo_is_run_from_the_source_after_the_set_up():
    run = demo("unit", "print(")
    assert (run.n, run.output) == (3, "6\n")
    with pytest.raises(AssertionError, match="occurs in 0"):
        demo("unit", "It is 7")
