"""What goes back to Moodle and Canvas, and what the pages say."""

import html
import re

import pytest

from course_kit.check.bank import load_bank
from course_kit.grading.reports import markup
from tests.grading.submissions import UNIT, Work
from tests.grading.systems import CD, RIDGE, canvas_gradebook, participant, upload, work, worksheet

ONE, TWO = upload("Test One", 1), upload("Test Two", 2)
FROM_CANVAS = {f"onetest_11_901_{UNIT}.ipynb": work()}


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]+>", " ", page, flags=re.DOTALL)).split())


def test_without_a_worksheet_moodle_gets_the_columns_it_requires(lecturer):
    lecturer.grade({upload("=Test_A", 7): Work(answered=False), TWO: b"{"})
    assert lecturer.lines("moodle.csv") == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 7", "'=Test_A", "0", "45", "-"],
    ]
    assert list(lecturer.archive("moodle")) == ["Test A_7_assignfeedback_file_feedback.html"]


def test_moodle_gets_its_own_worksheet_back_on_its_own_scale(lecturer):
    sheet = "Identifiant,Nom complet,Statut,Note,Note maximale,Modifiée,Feedback\n"
    sheet += 'Participant1,Test One,Remis,,"11,00",-,Ancien'
    lecturer.grade({ONE: work()}, sheet)
    assert lecturer.lines("moodle.csv")[1:] == [["Participant1", "Test One", "Remis", "10.02", "11,00", "-"]]


def test_comments_reach_moodle_as_text_and_erase_nothing(lecturer):
    def sheet(first):
        rows = (
            participant(1, "Test One", comment=first),
            participant(2, "Test Two", comment="Visto."),
            participant(3, "Test Three"),
        )
        return worksheet(*rows, language="es")

    lecturer.grade(
        {ONE: work(proof="Mine."), TWO: work(), upload("Test Three", 3): work(CD)}, sheet("Antes.")
    )
    lecturer.mark("test-one-1", 3, "a <= b\n<script>")
    lecturer.grade()
    comments = {line[1]: line[-1] for line in lecturer.lines("moodle.csv")[1:]}
    assert comments["Test One"] == "Antes.<p><b>A sharper slow bound:</b> a &lt;&#61; b<br>&lt;script&gt;</p>"
    assert comments["Test Two"] == "Visto." and comments["Test Three"]
    lecturer.grade(roster=sheet(comments["Test One"]))
    assert lecturer.lines("moodle.csv")[1][-1] == comments["Test One"]


def test_worksheets_of_two_groups_add_up(lecturer):
    lecturer.grade({ONE: work()}, worksheet(participant(1, "Test One")))
    lecturer.grade({TWO: work(CD)}, worksheet(participant(2, "Test Two")))
    assert lecturer.moodle() == {1: "18.22", 2: "16.44"}


@pytest.mark.parametrize(
    ("maximum", "said"),
    [("Fail\nPass", "graded on a scale"), ("Fail,Pass", "graded on a scale"), ("", "no maximum grade")],
)
def test_a_worksheet_that_takes_no_number_gives_the_reason_and_no_file(lecturer, maximum, said):
    lecturer.grade({ONE: work()})
    assert said in lecturer.grade(roster=worksheet(participant(1, "Test One"), maximum=maximum))
    assert not (lecturer.course / "reports" / UNIT / "moodle.csv").exists()
    assert len(lecturer.archive("moodle")) == 1


def test_extra_credit_above_the_maximum_is_capped_for_moodle(lecturer):
    lecturer.grade({ONE: work(proof="Mine.")}, worksheet(participant(1, "Test One")))
    lecturer.mark("test-one-1", 4, extra=2)
    assert "Given the maximum in moodle.csv" in lecturer.grade()
    assert (lecturer.marks()["Test One"], lecturer.moodle()) == (("graded", "47"), {1: "20"})
    lecturer.mark("test-one-1", 25, extra=2)
    assert "outside the exercise's range" in lecturer.grade()


def test_canvas_gets_one_assignment_by_id_even_from_plain_files(lecturer):
    sheet = canvas_gradebook(
        ("One, Test", 11), ("Two, Test", 12), assignments=["Quiz (5)", "Notebook 04 Lasso (6)"]
    )
    lecturer.grade(FROM_CANVAS, sheet)
    assert 'fills the column "Notebook 04 Lasso (6)"' in lecturer.grade({"S12.ipynb": work(CD)})
    assert lecturer.lines("canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Notebook 04 Lasso (6)"],
        ["Points Possible", "", "", "", "", "100"],
        ["One, Test", "11", "", "", "", "91.11"],
        ["Two, Test", "12", "", "", "", "82.22"],
    ]
    assert list(lecturer.archive("canvas")) == ["onetest_11_901_feedback.html"]


def test_a_canvas_column_is_never_guessed(lecturer):
    columns = ["Homework 4: Lasso (88)", "Quiz 04 - Lasso (90)"]
    said = lecturer.grade(
        FROM_CANVAS, canvas_gradebook(("One, Test", 11), assignments=columns, possible="0.00")
    )
    assert all(column in said for column in columns) and not list(
        lecturer.course.glob("reports/*/canvas.csv")
    )
    for name in "88", '"homework 4: lasso"', '"Homework 4: Lasso (88)"':
        lecturer.configure(f"[{UNIT}]\ncolumn = {name}")
        lecturer.grade()
        assert [line[5] for line in lecturer.lines("canvas.csv")] == [columns[0], "0", "41"]
    lecturer.configure(f"[{UNIT}]\ncolumn = 89")
    assert "There is no canvas.csv" in lecturer.grade()


def test_anonymous_canvas_work_gives_the_reason_and_keeps_its_marks_when_names_are_revealed(lecturer):
    assert "grading is anonymous" in lecturer.grade({f"anon_aB3dE_901_{UNIT}.ipynb": work(proof="Mine.")})
    (id,) = lecturer.students()
    lecturer.mark(id, 3)
    lecturer.grade()
    assert list(lecturer.archive("canvas")) == ["anon_aB3dE_901_feedback.html"]
    lecturer.grade({f"onetest_11_901_{UNIT}.ipynb": work(proof="Mine.")})
    assert (lecturer.marks(), lecturer.canvas()) == ({"onetest": ("graded", "44")}, {"11": "44"})


def test_the_reasons_for_a_choice_or_an_order_go_out_when_the_instructor_says(lecturer):
    keys = load_bank(UNIT).keys
    reasons = [*keys["study_report"].reasons.values(), *keys["same_fit"].false.values()]
    wrong = work().answer(study_report="study_report = 'abcde'", same_fit="same_fit = 'abcdefgh'")

    def given_away():
        pages = " ".join(text_of(page) for page in lecturer.archive("moodle").values())
        notebooks = " ".join(path.read_text() for path in lecturer.course.glob("autograded/*/*/*.ipynb"))
        return [
            sum(text_of(markup.markdown(why))[:30] in pages for why in reasons),
            "does not belong" in notebooks,
        ]

    lecturer.grade({ONE: wrong, TWO: work()})
    assert given_away() == [0, False]
    assert "does not belong" in lecturer.page("class.html")
    lecturer.configure(f"[{UNIT}]\nreasons = true")
    lecturer.grade()
    assert given_away() == [len(reasons), True]


def test_the_summary_and_the_class_page_count_alike(lecturer):
    rows = [
        participant(1, "Test One", state="draft"),
        participant(2, "Test Two"),
        participant(3, "Test Three", state="absent"),
    ]
    said = lecturer.grade(
        {ONE: work(), TWO: b"{", upload("Test Four", 4): work(proof="Mine.")}, worksheet(*rows)
    )
    assert "3 to look at" in said and "Handed in nothing (1)" in said
    assert "1 to mark by hand 3 to look at 1 handed in nothing" in text_of(lecturer.page("class.html"))


def test_pairs_who_share_an_unusual_slip_or_a_long_proof_are_listed_and_lose_nothing(lecturer):
    slip = "def ridge(X, y, lam):\n    {0} = X.T @ X * 1.7 + lam * np.ones(3).sum()  # {0}\n"
    slip += "    return np.linalg.pinv({0}) @ X.T @ y"
    proof = (
        "Since the estimator minimises the criterion, its value there is at most its value at the truth. Expanding both "
        "squares and cancelling leaves the noise term, which Hölder bounds on the event, and a triangle inequality ends it."
    )
    foreseen = "def lambda_max(X, y):\n    return np.abs(X.T @ y).max()"
    files = {
        "ann": work().answer(ridge=slip.format("gram")),
        "bea": work().answer(ridge=slip.format("G")),
        "cat": work(proof=proof),
        "dan": work(proof=f"Here is mine. {proof}"),
        **{name: work(RIDGE, proof="By Hölder.").answer(lambda_max=foreseen) for name in ("eve", "fay")},
    }
    lecturer.grade({f"{name}.ipynb": notebook for name, notebook in files.items()})
    listed = (
        text_of(lecturer.page("class.html")).partition("Students Exercises ")[2].partition(" Long answers")[0]
    )
    assert listed == "ann and bea Ridge regression cat and dan A sharper slow bound"
    assert lecturer.marks()["ann"] == lecturer.marks()["bea"] == ("graded", "39")


def test_canvass_points_are_found_in_any_language_and_never_assumed(lecturer):
    sheet = f"Section,Student,ID,SIS User ID,{UNIT} (6)\n,Mögliche Punkte,,,11\nA,Test One,11,S1,\n"
    lecturer.grade(FROM_CANVAS, sheet)
    assert lecturer.canvas() == {"11": "10.02"}
    assert "gives no points" in lecturer.grade(roster=sheet.replace(",Mögliche Punkte,,,11\n", ""))
