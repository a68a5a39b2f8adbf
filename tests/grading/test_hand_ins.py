"""Which work counts, what a hand mark belongs to, and what lateness costs."""

import json
from datetime import datetime

import pytest
from nbgrader.utils import notebook_hash

from tests.grading.submissions import PROOF, UNIT, photo
from tests.grading.systems import CD, CV, RIDGE, participant, upload, work, worksheet

ONE, ID = upload("Test One", 1), "test-one-1"
SCAN = upload("Test One", 1, "proof.jpg")
DUE = f'[{UNIT}]\ndue = 2027-02-01T12:00:00+01:00\npenalty_per_day = "10%"\n'


def shown_to_the_marker(lecturer, student=ID):
    return (lecturer.course / "autograded" / student / UNIT / f"{UNIT}.ipynb").read_text(encoding="utf-8")


def test_a_known_download_does_not_undo_a_correction(lecturer):
    download = {ONE: work(CD, RIDGE)}
    lecturer.grade(download)
    lecturer.grade({"test one.ipynb": work()})
    lecturer.grade(download)
    assert (lecturer.marks(), lecturer.moodle()) == ({"Test One": ("graded", "41")}, {1: "41"})
    assert "Graded hand-in 2 of 2" in lecturer.rows()["Test One"]["notes"]
    lecturer.configure(f'[{UNIT}]\ncounts = {{"Test One" = 1}}')
    lecturer.grade()
    assert lecturer.moodle() == {1: "35"}


def test_a_first_download_after_a_correction_is_a_doubt(lecturer):
    lecturer.grade({"test one.ipynb": work()})
    assert "which of two hand-ins is the newer" in lecturer.grade({ONE: work(CD)})
    assert lecturer.moodle() == {}


def test_a_systems_own_order_outranks_the_order_of_grading(lecturer):
    lecturer.grade({f"onetest_11_902_{UNIT}.ipynb": work()})
    lecturer.grade({f"onetest_11_901_{UNIT}.ipynb": work(CD)})
    assert lecturer.canvas() == {"11": "41"}
    lecturer.grade({f"onetest_11_903_{UNIT}.ipynb": work(CD)})
    assert lecturer.canvas() == {"11": "37"}


def test_an_older_download_with_its_worksheet_does_not_replace_a_newer(lecturer):
    lecturer.grade({ONE: work()}, worksheet(participant(1, "Test One", day=8)))
    lecturer.grade({ONE: work(CD)}, worksheet(participant(1, "Test One", day=1)))
    assert lecturer.marks() == {"Test One": ("graded", "41")}


def test_a_later_unreadable_file_does_not_replace_work(lecturer):
    lecturer.grade({"a.ipynb": work()})
    assert "Graded an earlier hand-in" in lecturer.grade({"a.ipynb": b""})
    assert lecturer.marks() == {"a": ("review", "41")}


@pytest.mark.parametrize(
    "change",
    [{SCAN: b"another"}, {ONE: work(proof="Typed now.")}, {upload("Test One", 1, "p2.pdf"): b"more"}],
)
def test_a_mark_is_held_back_when_its_answer_or_scan_changes(lecturer, change):
    first = {ONE: work(), SCAN: b"a scan"}
    lecturer.grade(first)
    lecturer.mark(ID, 3, "About the old answer.")
    assert "changed since you marked it 3" in lecturer.grade(first | change)
    for options in [], ["--accept", ID]:
        lecturer.grade(None, None, *options)
        assert (lecturer.rows()["Test One"][PROOF], lecturer.moodle(), lecturer.archive("moodle")) == (
            "pending",
            {},
            {},
        )
    assert "About the old" not in lecturer.page(f"feedback/{ID}.html")
    with lecturer.gradebook() as book:
        entry = book.find_grade(PROOF, UNIT, UNIT, ID)
        assert (entry.manual_score, entry.needs_manual_grade) == (3, True)
    lecturer.mark(ID, 3)
    lecturer.grade()
    assert lecturer.moodle() == {1: "44"}


def test_a_mark_stays_when_only_other_answers_change_and_the_scan_is_not_sent_again(lecturer):
    lecturer.grade({ONE: work(CD), SCAN: b"a scan"})
    lecturer.mark(ID, 3)
    lecturer.grade({"Test One.ipynb": work()})
    assert lecturer.moodle() == {1: "44"}


def test_an_override_is_held_back_when_a_helper_is_mended(lecturer):
    def using(helper):
        answer = (
            "def ridge(X, y, lam):\n    return np.linalg.solve(gram(X) + lam * np.eye(X.shape[1]), X.T @ y)"
        )
        return work().answer(ridge=answer).insert("setup", f"def gram(X):\n    return {helper}")

    lecturer.grade({ONE: using("2 * X.T @ X")})
    lecturer.mark(ID, 1, cell="ridge_check")
    assert "ridge: the answer has changed" in lecturer.grade({ONE: using("X.T @ X")})
    lecturer.mark(ID, None, cell="ridge_check")
    lecturer.grade()
    assert lecturer.moodle() == {1: "41"}


@pytest.mark.parametrize(
    ("name", "data", "shown"),
    [
        ("bob.jpg", b"a photo", "YSBwaG90bw=="),
        ("bob.odt", b"a text", "YSB0ZXh0"),
        ("bob.tex", b'By H\\"older', "older"),
    ],
)
def test_a_file_beside_the_notebook_leaves_the_proof_pending_and_is_shown(lecturer, name, data, shown):
    lecturer.grade({"bob.ipynb": work(), name: data, "ann.ipynb": work()})
    assert [row[PROOF] for row in lecturer.rows().values()] == ["0", "pending"]
    assert shown in shown_to_the_marker(lecturer, "bob")


def test_a_scan_sent_later_completes_the_notebook(lecturer):
    lecturer.grade({ONE: work()})
    lecturer.grade({"Test One.png": photo().encode()})
    assert lecturer.rows()["Test One"][PROOF] == "pending"
    lecturer.mark(ID, 4)
    lecturer.grade()
    assert lecturer.moodle() == {1: "45"}


def test_a_module_handed_in_beside_the_notebook_is_there_when_it_runs(lecturer):
    notebook = work().answer(ridge="from tools import ridge")
    module = f"import numpy as np\n{work().right['ridge']}".encode()
    lecturer.grade({ONE: notebook, upload("Test One", 1, "tools.py"): module})
    assert lecturer.marks() == {"Test One": ("graded", "41")}


def test_an_accepted_doubt_stays_accepted_until_other_work_comes(lecturer):
    lecturer.grade({ONE: work()}, worksheet(participant(1, "Test One", state="draft")))
    assert "is nobody in" in lecturer.refused(None, None, "--accept", "Test Two")
    lecturer.grade(None, None, "--accept", "one@example.org")
    lecturer.grade()
    assert lecturer.moodle() == {1: "18.22"}
    lecturer.grade({ONE: work(CV)}, worksheet(participant(1, "Test One", state="draft", day=2)))
    assert lecturer.moodle() == {}
    lecturer.grade(roster=worksheet(participant(1, "Test One", day=3)))
    assert lecturer.moodle() == {1: "17.33"}


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_penalty_counts_days_begun_and_allows_for_extensions(lecturer, language):
    granted = {
        "en": "Extension granted until: Thursday, 4 February 2027, 12:00 PM",
        "de": "Verlängert bis: Donnerstag, 4. Februar 2027, 12:00",
    }
    rows = [
        participant(1, "Test One", hour=12),
        participant(2, "Test Two", hour=13, state="late"),
        participant(3, "Test Three", day=4, hour=14, state="late"),
        participant(4, "Test Four", day=4, hour=14, state="late"),
        participant(5, "Test Five", day=4, hour=11, more=granted[language]),
        participant(6, "Test Six", day=28, state="late"),
    ]
    lecturer.configure(f'{DUE}extensions = {{"four@example.org" = 2027-02-03}}')
    lecturer.grade(
        {upload(row["name"], row["number"]): work() for row in rows},
        worksheet(*rows, language=language, maximum="45"),
    )
    assert lecturer.moodle() == {1: "41", 2: "36.5", 3: "23", 4: "36.5", 5: "41", 6: "0"}
    assert "Handed in 3 days 2 hours late" in lecturer.rows()["Test Three"]["notes"]
    assert "−18" in lecturer.page("feedback/test-three-3.html")
    with lecturer.gradebook() as book:
        late = {
            one.student.id[-1]: one.total_seconds_late / 3600 for one in book.assignment_submissions(UNIT)
        }
    assert late == pytest.approx({"1": 0, "2": 1, "3": 74, "4": 14, "5": 0, "6": 646}, abs=0.001)
    lecturer.configure("")
    lecturer.grade()
    assert set(lecturer.moodle().values()) == {"41"}


def test_an_unknown_time_is_asked_for_and_never_guessed(lecturer):
    lecturer.configure(DUE.replace("2027", "2020"))
    files = {f"onetest_11_901_{UNIT}.ipynb": work(), f"twotest_LATE_12_902_{UNIT}.ipynb": work(CV)}
    assert "twotest: Late, but it is not known by how much" in lecturer.grade(files)
    assert "mailed: It may be late" in lecturer.grade({"mailed.ipynb": work(CD)})
    assert lecturer.canvas() == {"11": "41"}
    lecturer.configure(DUE.replace("2027", "2020") + "handed_in = {twotest = 2020-02-03T09:00:00}")
    lecturer.grade()
    assert lecturer.canvas() == {"11": "41", "12": "30"}
    lecturer.configure(DUE.replace("2027", "2020").replace("_per_day", ""))
    lecturer.grade()
    assert lecturer.canvas() == {"11": "41", "12": "34.5"}


def test_a_mistyped_extension_holds_back_the_late_student_it_may_mean(lecturer):
    lecturer.configure(f'{DUE}extensions = {{"Tset One" = 2027-02-09}}')
    assert "is it theirs?" in lecturer.grade({ONE: work()}, worksheet(participant(1, "Test One", day=3)))
    assert lecturer.moodle() == {}


def collected(student, time, notebook):
    folder = f"submitted/{student}/{UNIT}"
    return {f"{folder}/{UNIT}.ipynb": notebook, f"{folder}/timestamp.txt": f"{time} UTC".encode()}


def test_nbgraders_own_due_date_and_penalty_are_respected(lecturer):
    lecturer.grade(
        collected("s1", "2027-02-04 12:00:00.000000", work())
        | collected("late", "2027-02-01 09:00:00.000000", work())
    )
    assert "Handed in on 2027-02-04" in lecturer.rows()["s1"]["notes"]
    with lecturer.gradebook() as book:
        book.find_assignment(UNIT).duedate = datetime(2027, 2, 1, 12)
        book.find_submission_notebook(UNIT, UNIT, "s1").late_submission_penalty = 5
    assert "Late (1): s1" in lecturer.grade()
    assert "3 days late" in lecturer.rows()["s1"]["notes"]
    lecturer.configure(DUE)
    lecturer.grade()
    assert lecturer.marks() == {"late": ("graded", "41"), "s1": ("graded", "36")}
    assert lecturer.exported() == {(UNIT, "late"): 41, (UNIT, "s1"): 36}


def test_nbgrader_releases_feedback_after_our_grading(lecturer):
    secret = {f"submitted/s1/{UNIT}/submission_secret.txt": b"abc123"}
    lecturer.grade(collected("s1", "2027-02-01 09:00:00.000000", work()) | secret)
    lecturer.grade({"mailed.ipynb": work(CD)})
    (exchange := lecturer.home / "exchange").mkdir()
    lecturer.nbgrader("generate_feedback", UNIT)
    lecturer.nbgrader("release_feedback", UNIT, f"--Exchange.root={exchange}")
    released = {path.stem for path in exchange.glob("hdstats/feedback/*.html")}
    assert len(released) == 2 and notebook_hash(secret="abc123", notebook_id=UNIT) in released


def test_a_version_that_was_never_issued_leaves_nothing_out(lecturer):
    gone = [name for id in (CD, CV, RIDGE) for name in (id, f"{id}_check")]
    assert "not known to have been issued" in lecturer.grade({ONE: work().older().delete(*gone)})
    assert (lecturer.rows()["Test One"]["out_of"], lecturer.moodle()) == ("45", {})
    lecturer.grade(None, None, "--accept", ID)
    assert lecturer.moodle() == {1: "33"}
    lecturer.configure(f"[{UNIT}]\nissued = {json.dumps(['0123456789ab'])}")
    lecturer.grade()
    assert [lecturer.rows()["Test One"][column] for column in ("total", "out_of", CD)] == ["33", "37", ""]


def test_a_worksheet_ahead_of_the_downloads_is_a_doubt_and_then_times_the_work_that_comes(lecturer):
    lecturer.configure(f'term.missing = "zero"\n{DUE}')
    lecturer.grade(
        {ONE: work(CD)},
        worksheet(participant(1, "Test One"), participant(2, "Test Two", state="absent"), maximum="45"),
    )
    newer = worksheet(
        participant(1, "Test One", day=3, state="late"), participant(2, "Test Two"), maximum="45"
    )
    assert lecturer.grade(roster=newer).count("that is not here") == 2
    assert lecturer.moodle() == {} and "pending or in doubt (2)" in lecturer.term()
    lecturer.grade({ONE: work(), upload("Test Two", 2): work(CV)})
    assert lecturer.moodle() == {1: "32", 2: "39"}


def test_an_old_worksheet_does_not_time_a_new_upload(lecturer):
    lecturer.configure(DUE.replace("2027", "2020"))
    sheet = worksheet(participant(1, "Test One")).replace("2027", "2020")
    lecturer.grade({ONE: work(CD)}, sheet)
    assert "It may be late" in lecturer.grade({ONE: work()}, sheet)


def test_a_scan_that_comes_late_is_a_doubt_when_there_is_a_penalty(lecturer):
    lecturer.configure(DUE)
    lecturer.grade({ONE: work()}, worksheet(participant(1, "Test One")))
    said = lecturer.grade({SCAN: b"a scan"}, worksheet(participant(1, "Test One", day=4, state="late")))
    assert "proof.jpg came late" in said and "Late (1)" in said


def test_a_scan_finds_its_notebook_by_part_of_a_name_or_stays_in_sight(lecturer):
    notebooks = {
        f"{name}.ipynb": work(mark=name) for name in ("Ann Abel", "Bob Best", "Cat Cole", "Dan Dale")
    }
    lecturer.grade(notebooks | {"Abel.jpg": b"1", "BobBest_proof.pdf": b"2", "IMG_7.jpg": b"3"})
    assert "IMG_7: Has no notebook" in lecturer.grade({"Cat Cole.jpg": b"4"})
    assert [row[PROOF] for row in lecturer.rows().values()] == [
        "pending",
        "pending",
        "pending",
        "0",
        "pending",
    ]
    lecturer.reassign("IMG_7", "Dan Dale")
    lecturer.grade()
    assert [row[PROOF] for row in lecturer.rows().values()] == ["pending"] * 4


def test_unreadable_work_is_pending_in_the_term_until_it_is_accepted_as_missing(lecturer):
    lecturer.configure('term.missing = "zero"')
    lecturer.grade({"ann.ipynb": work(), "bob.ipynb": b"{"})
    assert "pending or in doubt (1): bob" in lecturer.term()
    lecturer.grade(None, None, "--accept", "bob")
    lecturer.term()
    assert lecturer.lines("term.csv", unit="")[2] == ["bob", "", "0", "0"]


def test_a_script_on_paper_waits_for_its_marks_and_its_pages_may_come_one_by_one(lecturer):
    lecturer.configure(f'[{UNIT}]\nonly = ["ridge", "{PROOF}"]')
    lecturer.grade({"Ann Abel.jpg": b"page 1"}, "Name\nAnn Abel\nBob Best")
    lecturer.grade({"Ann Abel.png": b"page 2"})
    row = lecturer.rows()["Ann Abel"]
    assert (row["status"], row["ridge"], row[PROOF]) == ("review", "pending", "pending")
    (student,) = lecturer.students()
    assert all(page in shown_to_the_marker(lecturer, student) for page in ("cGFnZSAx", "cGFnZSAy"))
    lecturer.mark(student, 3)
    lecturer.mark(student, 1.5, cell="ridge_check")
    lecturer.grade()
    assert lecturer.marks()["Ann Abel"] == ("graded", "4.5")
    assert lecturer.exported()[UNIT, student] == 4.5

    assert "ridge: the answer has changed" in lecturer.grade({"Ann Abel.ipynb": work()})
    assert lecturer.rows()["Ann Abel"][PROOF] == "3"
