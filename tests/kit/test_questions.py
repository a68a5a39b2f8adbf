import pickle
from pathlib import Path

import pytest

from course_kit import paths
from course_kit.check.bank import LABEL, load_bank
from course_kit.errors import CourseError
from course_kit.handout.record import record
from course_kit.source.load import load_source
from course_kit.source.questions import chapter_settings

SOURCE = """\
# %% tags=["setup"]
from course_kit import checker

check = checker("paper")

# %% [markdown]
# <details><summary>Proof</summary>
#
# **P9 1.** is only quoted here.
# </details>
# ::: setting lemma
# of the lemma
# :::

# %% [markdown]
# ::: setting P1
#
#   whole problem
# :::
# Let $x$ be real.
#
# **P1 1(a).** Show that
# $$x^2
#
# \\ge 0.$$
#
# From here on, $x > 0$.
#
# **P1 10.** Conclude.
# **P10 1.** Begin again.
# ::: setting P1 1, P1 1(a)
# first question
# :::

# %% [markdown] exercise="square"
# Show that $x^2 > 0$.
# ::: setting
# own
# :::
# ::: rubric
# - 1: Multiplies.
# :::
# ::: worked P1 1(b)
# A product of positive numbers.
# :::

# %% [markdown] exercise="cube"
# Show that $x^3 > 0$.
# ::: setting cube, square, lemma
# shared
# :::
# ::: rubric
# - 1: Multiplies.
# :::
"""


def load(folder: Path, source=SOURCE):
    (folder / "paper.py").write_text(source)
    return load_source(folder / "paper.py")


def test_a_question_has_every_block_that_applies_to_it_in_order(tmp_path):
    outline, bank = load(tmp_path)
    assert {name: [text for _, text in one.setting] for name, one in bank.questions.items()} == {
        "lemma": ["of the lemma", "shared"],
        "P1 1(a)": ["", "  whole problem", "first question"],
        "P1 1(b)": ["", "  whole problem", "first question", "own", "shared"],
        "square": ["", "  whole problem", "first question", "own", "shared"],
        "P1 10": ["", "  whole problem"],
        "P10 1": [],
        "cube": ["shared"],
    }
    for question in bank.questions.values():
        for line, text in question.setting:
            assert SOURCE.split("\n")[line - 1] == f"# {text}".strip()
    assert not any("whole problem" in cell.text for cell, _ in outline.shown)
    ((name, (text,)),) = chapter_settings(outline).items()
    assert name == "lemma" and text.startswith("<details>")


def test_a_statement_is_its_own_paragraph(tmp_path):
    _, bank = load(tmp_path)
    assert bank.questions["square"] is bank.questions["P1 1(b)"]
    assert {one.label: one.statement for one in bank.questions.values()} == {
        "lemma": "",
        "P1 1(a)": "**P1 1(a).** Show that\n$$x^2\n\n\\ge 0.$$",
        "P1 1(b)": "Show that $x^2 > 0$.",
        "P1 10": "**P1 10.** Conclude.",
        "P10 1": "**P10 1.** Begin again.",
        "cube": "Show that $x^3 > 0$.",
    }


def test_a_question_is_found_under_any_spelling(tmp_path):
    _, bank = load(tmp_path)
    assert bank.question("p1_1A").label == "P1 1(a)"
    with pytest.raises(CourseError, match="Did you mean 'square'"):
        bank.question("sqare")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("setting P1\n", "setting P2\n"),
        ("setting P1\n", "setting P1 1(c)\n"),
        ("setting P1\n", "setting\n"),
        ("setting cube,", "setting cub,"),
    ],
)
def test_a_setting_for_nothing_is_a_slip(tmp_path, right, wrong):
    line = SOURCE.count("\n", 0, SOURCE.index(right)) + 1
    with pytest.raises(CourseError, match=f"paper.py:{line}: "):
        load(tmp_path, SOURCE.replace(right, wrong))


def test_a_hand_out_has_the_questions_without_the_chapters_settings(tmp_path):
    _, bank = load(tmp_path)
    expected = {name: one for name, one in bank.questions.items() if name != "lemma"}
    assert pickle.loads(record(bank)).questions == expected


def test_the_papers_have_190_questions():
    banks = [load_bank(unit) for unit in paths.units() if unit.startswith("exam")]
    labels = [(bank, name) for bank in banks for name in bank.questions if LABEL.fullmatch(name)]
    assert len(labels) == 190
    for bank, label in labels:
        assert bank.questions[label].statement.startswith(f"**{label}.**") and bank.worked[label]
