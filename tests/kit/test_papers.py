"""Rubrics, and the paper and mark scheme in print."""

import re

import pypdfium2
import pytest

from course_kit import checker, paths
from course_kit.check.bank import LABEL, load_bank
from course_kit.check.keys import OWN_SCALE
from course_kit.exam.typography import for_print
from course_kit.grading.reports.markup import markdown
from tests.grading.submissions import hdstats, laid_out

# Counted in the papers.
QUESTIONS = dict(
    zip([f"exam_{year}" for year in range(2016, 2025)], [19, 22, 22, 22, 20, 29, 19, 19, 18], strict=True)
)
NOTEBOOK_TALK = (
    r"check\.|\bcell of|code cell|[Nn]otebook|gives away|original paper|instructor|guided exercise|✎"
)
SET_UP = '# %% tags=["setup"]\nfrom course_kit import checker\ncheck = checker("own")\n'
EXERCISES = """
# %% [markdown]
# # A warm-up
# Let $z$ be Gaussian. Run the cells in order with Shift+Enter.
# <details><summary>Why</summary>A folded reason.</details>

# %% [markdown] exercise="double" points=2
# Double `x`.
# ::: hint
# A hint.
# :::

# %% tags=["answer"]
def double(x):
    ### BEGIN SOLUTION
    return x + x
    ### END SOLUTION

# %% tags=["judge"]
Formula(cases=at_random(x=(1.0, 2.0)))

# %% [markdown] exercise="pick"
# - (a) One. {false: Too few.}
# - (b) Two. {true: Just so.}
"""
PAPER = """
# %% [markdown]
# ## The paper
# This gives the results away.
# ::: cover
# # The final
# **Duration: 1 h.**
# :::
# ### Problem 1
# ```python
# # A comment
# ```
#
# **P1 1.** Show this.
#
# ::: rubric P1 1
# - 1.5: Shows this.
# :::

# %% [markdown] exercise="that"
# Show that.
# ::: rubric
# - 1: Starts.
# - 2: Ends.
# :::

# %% [markdown]
# ## Afterwards
# An afterword.
"""


def words(page):
    body = page.read_text(encoding="utf-8").partition("<body")[2]
    return " ".join(re.sub(r"<[^>]*>", " ", body).split())


def own_paper(folder, source, settings=""):
    laid_out(folder, {"solutions/own/own.py": SET_UP + source, "grading.toml": settings})
    built = hdstats("build", "--course", folder)
    return built if built.exit_code else hdstats("paper", "own", "--course", folder, "--out", folder / "out")


@pytest.mark.parametrize("unit", QUESTIONS)
def test_every_question_shows_its_rubric_as_our_own_scale(unit):
    bank, check = load_bank(unit), checker(unit)
    labels = list(filter(LABEL.fullmatch, bank.questions))
    assert len(labels) == QUESTIONS[unit] and set(labels) == set(bank.rubrics)
    for label in labels:
        shown = check.solution(label.lower()).body
        assert shown.startswith(bank.worked[label]) and shown.endswith(bank.rubrics[label].markdown())
        assert "our own scale. Any valid proof earns full marks" in shown


@pytest.mark.parametrize(
    ("unit", "label", "one_route", "points"),
    [("exam_2021", "P1 5(b)", r"Cochran|K_j|M\^\{-\\gamma\}", 3), ("exam_2024", "E2 2(d)", r"\\eta", 4)],
)
def test_a_rubric_asks_for_no_step_that_a_shorter_proof_can_do_without(unit, label, one_route, points):
    rubric = load_bank(unit).rubrics[label]
    assert rubric.points == points and not re.search(one_route, rubric.markdown())


@pytest.mark.parametrize("unit", QUESTIONS)
def test_a_solution_opens_with_the_papers_answer_in_its_notation(unit):
    for label in load_bank(unit).rubrics:
        first = re.split(r"\*For the guided|\*\*How it is marked", checker(unit).solution(label).body)[0]
        prose = re.sub(r"\$\$.*?\$\$|\$.*?\$", "", first, flags=re.DOTALL)
        assert first.strip() and not re.search(r"\bstack|\b[Ss]teps? \(|valid order|\s\([a-i]\)", prose), (
            label
        )


@pytest.mark.parametrize("unit", QUESTIONS)
@pytest.mark.slow
def test_a_past_exam_prints_whole_with_no_question_cut(unit, tmp_path, browser):
    assert hdstats("paper", unit, "--out", tmp_path).exit_code == 0
    bank, paper, scheme = load_bank(unit), words(tmp_path / "paper.html"), words(tmp_path / "scheme.html")
    assert not re.search(NOTEBOOK_TALK, paper) and "guided exercise" not in scheme
    assert ("Duration: 3 h" if unit == "exam_2021" else "Duration: 2 h 30") in paper
    assert OWN_SCALE in paper and OWN_SCALE in scheme and "\\" not in scheme
    total = sum(rubric.points for rubric in bank.rubrics.values())
    assert f"The paper has {total:g} points" in paper

    page, fetched = browser.new_page(viewport={"width": 673, "height": 900}), []
    page.on("request", lambda request: fetched.append(request.url))
    page.emulate_media(media="print")
    criteria = sum(len(rubric.criteria) for rubric in bank.rubrics.values())
    for name, rows in ("scheme.html", criteria), ("paper.html", 0):
        page.goto((tmp_path / name).as_uri())
        assert page.locator(".rubric tr").count() == rows
        assert page.evaluate("document.documentElement.scrollWidth") <= 673
        shown = zip(
            page.locator(".label").all_inner_texts(), page.locator(".points").all_inner_texts(), strict=True
        )
        assert dict(shown) == {label: f"[{rubric.points:g}]" for label, rubric in bank.rubrics.items()}
    assert len(fetched) == 2 and not page.locator(".answer").count()

    page.evaluate("document.querySelectorAll('.statement').forEach(one => one.append('ENDS'))")
    sheets = [
        sheet.get_textpage().get_text_range()
        for sheet in pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    ]
    page.close()
    assert sum(sheet.count("ENDS") for sheet in sheets) == QUESTIONS[unit]
    for number, sheet in enumerate(sheets, 1):
        assert f"Page {number} of {len(sheets)}" in sheet
        assert sheet.count("ENDS") == len(LABEL.findall(sheet))


def test_a_formula_keeps_its_punctuation_on_its_line():
    html = for_print(markdown("So ($x$), and $$y.$$", trusted=True))
    assert re.findall(r'"unbroken">(.*?)<math.*?</math>(.*?)</span>', html) == [("(", "),")]


def test_without_a_paper_the_exercises_are_the_questions(tmp_path):
    assert own_paper(tmp_path, EXERCISES).exit_code == 0
    paper, scheme = words(tmp_path / "out/paper.html"), words(tmp_path / "out/scheme.html")
    assert paper.startswith('class="hdstats"> A warm-up') and "has 3 points" in paper
    assert re.search(
        r"be Gaussian\. 1 Double .*def double\(x\).* \[2\] 2 Pick .*Give one letter\. \[1\]", paper
    )
    assert not re.search(r"Shift|folded|A hint|x \+ x|Too few", paper)
    assert "return x + x" in scheme and "Right: b." in scheme and "Too few" in scheme


def test_a_private_paper_is_printed_alone_with_the_points_that_count(tmp_path):
    assert own_paper(tmp_path, EXERCISES + PAPER, "[own]\npoints = { that = 6 }").exit_code == 0
    paper, scheme = words(tmp_path / "out/paper.html"), words(tmp_path / "out/scheme.html")
    assert "The final Duration: 1 h." in paper
    assert paper.endswith(
        "Problem 1 7.5 points # A comment P1 1 Show this. [1.5] That Show that. [6] End of the paper"
    )
    assert not re.search("Double|away", paper) and "2 Starts. 4 Ends." in scheme


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("rubric P1 1", "rubric P1 9", "no question of this unit"),
        ("rubric P1 1", "rubric P1 1, that", "that has a rubric already"),
        ("rubric P1 1", "worked P1 1", "P1 1 has no points"),
        ("- 1.5:", "- 0:", "more than 0"),
        ("## The paper", "## Questions", "only under a heading"),
        ("# An afterword.", "# ::: cover\n# Again.\n# :::", "a cover already"),
        ("# %% [markdown]\n# ## Afterwards", '# %% tags=["demo"]\n1', "only text and proofs"),
    ],
)
def test_a_slip_in_a_paper_is_named_with_its_line(tmp_path, old, new, told):
    run = own_paper(tmp_path, PAPER.replace(old, new))
    assert run.exit_code == 1 and re.search(rf"own\.py:\d+: .*{told}", run.output)
    assert not (tmp_path / "out").exists()


def test_every_published_paper_is_tested():
    assert [unit for unit in paths.units() if unit.startswith("exam")] == list(QUESTIONS)
