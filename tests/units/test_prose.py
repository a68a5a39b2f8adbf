"""The reader of quoted numbers notices a number that is wrong, and a sentence that has gone."""

import pytest

from course_kit import paths
from tests.units.prose import quoted, shown


@pytest.fixture(autouse=True)
def source(monkeypatch, tmp_path):
    path = tmp_path / "unit.py"
    path.write_text(
        "# %% [markdown]\n# It is 0.20, or\n# 85.6% of -12.\n\n# %%\n# It is 7\n", encoding="utf-8"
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
