"""Whose file is whose, which is graded, and what is refused. No code is run here."""

import os
import unicodedata

import pytest

from course_kit.errors import CourseError
from course_kit.grading.intake import archive
from course_kit.grading.intake.take_in import take_in
from course_kit.grading.records.store import Store
from course_kit.notebook.parse import parse
from tests.grading.submissions import UNIT, Work, hdstats, laid_out, zipped

FULL, DRAFT, FILE = bytes(Work()), bytes(Work().blank("ridge")), f"{UNIT}.ipynb"
OTHER = bytes(Work().answer(same_fit="same_fit = 'ab'"))
ELSEWHERE = bytes(Work().metadata(hdstats={"unit": "01_wavelets"}))
MASTER = parse(bytes(Work(answered=False)))


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "course", UNIT)


@pytest.fixture(params=["zip", "folder"])
def hand_in(request, tmp_path, store):
    def take(files):
        if request.param == "zip":
            path = laid_out(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
        else:
            path = laid_out(tmp_path / "class", files)
        take_in(path, store, MASTER)
        return {(one.student.name, one.student.lms_id): one for one in store.submissions()}

    return take


LAYOUTS = {
    "moodle folders": (
        {
            f"Élève Un_101_assignsubmission_file/{FILE}": FULL,
            "Élève Un_101_assignsubmission_onlinetext/onlinetext.html": b"<p>",
            "Élève Un_102_assignsubmission_file_/work.zip": zipped({f"a/{FILE}": FULL}),
        },
        {("Élève Un", "101"), ("Élève Un", "102")},
    ),
    "moodle flat": (
        {
            f"Test A_7_assignsubmission_file_{FILE}": FULL,
            "Participant_8_assignsubmission_file_x_1_2_y.ipynb": FULL,
        },
        {("Test A", "7"), ("Participant", "8")},
    ),
    "canvas": (
        {
            f"onetest_11_901_{FILE}": FULL,
            f"twotest_LATE_12_902_{UNIT}-1.ipynb": FULL,
            "twotest_LATE_12_text.html": b"<p>",
            "threetest_13_903_work.zip": zipped({FILE: FULL}),
        },
        {("onetest", "11"), ("twotest", "12"), ("threetest", "13")},
    ),
    "canvas anonymous": (
        {f"anon_aB3dE_901_{FILE}": FULL, f"LATE_anon_12345_902_{FILE}": FULL},
        {("anon_aB3dE", "anon_aB3dE"), ("anon_12345", "anon_12345")},
    ),
    "nbgrader": (
        {
            f"submitted/s1/{UNIT}/{FILE}": FULL,
            f"submitted/s1/{UNIT}/timestamp.txt": b"",
            f"submitted/s2/{UNIT}/{FILE}": FULL,
            "submitted/s2/01_wavelets/01_wavelets.ipynb": ELSEWHERE,
            "submitted/s3/01_wavelets/01_wavelets.ipynb": ELSEWHERE,
        },
        {("s1", ""), ("s2", "")},
    ),
    "nbgrader, one student": ({f"s1/{UNIT}/{FILE}": FULL}, {("s1", "")}),
    "wrapped": (
        {
            f"week/{UNIT}/a.b.ipynb": FULL,
            f"week/{UNIT}/{FILE}": FULL,
            "week/list.csv": b"",
            "week/.DS_Store": b"",
        },
        {("a.b", ""), (UNIT, "")},
    ),
    "numbers in names": (
        {f"a_2024_{FILE}": FULL, "b_1_2_x.ipynb": FULL, "c.ipynb.txt": FULL, "d.json": FULL},
        {(f"a_2024_{UNIT}", ""), ("b_1_2_x", ""), ("c", ""), ("d", "")},
    ),
    "a zip each": (
        {"a.zip": zipped({FILE: FULL}), "b.zip": zipped({"x/y.ipynb": FULL})},
        {("a", ""), ("b", "")},
    ),
    "the class in a zip": ({"all.zip": zipped({"a.ipynb": FULL, "b.ipynb": FULL})}, {("a", ""), ("b", "")}),
    "accents from macOS": ({unicodedata.normalize("NFD", "Zoé.ipynb"): FULL}, {("Zoé", "")}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_students(hand_in, layout):
    files, students = LAYOUTS[layout]
    taken = hand_in(files)
    assert set(taken) == students
    assert not [one for one in taken.values() if one.problem or one.doubts]
    late = {id for (_, id), one in taken.items() if "Canvas marks it as late" in one.notes}
    assert late == {"12", "anon_12345"} & {id for _, id in students}


def test_of_two_full_files_the_later_upload_is_graded_and_questioned(hand_in, store):
    (one,) = hand_in(
        {"test_5_99_z.ipynb": OTHER, "test_5_100_a.ipynb": FULL, "test_5_101_b.ipynb": DRAFT}
    ).values()
    assert store.notebook(one) == parse(FULL)
    assert "it is the latest" in one.doubts[0]


def test_a_damaged_file_beside_a_draft_is_questioned(hand_in):
    taken = hand_in(
        {"a/draft.ipynb": DRAFT, "a/final.ipynb": FULL[:99], "b/x.ipynb": FULL, "b/proof.jpg": b""}
    )
    assert "final.ipynb is cut short" in taken["a", ""].doubts[0]
    assert (taken["a", ""].has_scans, taken["b", ""].has_scans) == (False, True)


def test_a_later_unreadable_file_does_not_replace_work(hand_in, store):
    hand_in({"a.ipynb": FULL})
    (one,) = hand_in({"a.ipynb": b""}).values()
    assert store.notebook(one) == parse(FULL)
    assert "earlier hand-in" in one.doubts[0]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.csv": b"", "b.csv": b"", "c.png": b""}, r"2 \.csv, 1 \.png"),
        ({"a.ipynb": ELSEWHERE, "b.ipynb": ELSEWHERE}, "01_wavelets"),
    ],
)
def test_finding_no_submission_says_what_was_found(hand_in, store, files, said):
    with pytest.raises(CourseError, match=f"Found no submission.*{said}"):
        hand_in(files)
    assert store.submissions() == []


def test_one_students_oversized_file_is_refused_alone(hand_in):
    nested = zipped({FILE: FULL})
    for _ in range(archive.MAX_INNER_ZIPS):
        nested = zipped({"again.zip": nested})
    taken = hand_in(
        {
            "sound.ipynb": FULL,
            "deep.zip": nested,
            "many.zip": zipped({str(number): b"" for number in range(archive.INNER_LIMITS[0] + 1)}),
            "large.zip": _claiming(archive.MAX_NOTEBOOK_BYTES + 1),
            "bomb.zip": _claiming(archive.INNER_LIMITS[1] + 1),
        }
    )
    limits = {"deep": "nested over 3", "many": "5,000 files", "large": "100 MB", "bomb": "500 MB"}
    assert [name for name, limit in limits.items() if limit not in taken[name, ""].problem] == []
    assert taken["sound", ""].problem == ""


def _claiming(size):
    """A zip whose directory gives its notebook this size."""
    data = bytearray(zipped({FILE: FULL}))
    entry = data.rindex(b"PK\x01\x02")
    data[entry + 24 : entry + 28] = size.to_bytes(4, "little")
    return bytes(data)


def test_a_class_past_the_limit_is_refused(hand_in, monkeypatch):
    monkeypatch.setattr(archive, "CLASS_LIMITS", (2, 10**9))
    with pytest.raises(CourseError, match="over 2 files"):
        hand_in(dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb"], FULL))


def test_no_member_is_written_outside_the_course_folder(tmp_path):
    inner = tmp_path / "a" / "b" / "c"
    names = [
        "../../up.ipynb",
        f"{tmp_path}/absolute.ipynb",
        "..\\back.ipynb",
        f".._1_assignsubmission_file/{FILE}",
    ]
    laid_out(inner, {"class.zip": zipped(dict.fromkeys(names, FULL))})
    store = Store(inner / "course", UNIT)
    take_in(inner / "class.zip", store, MASTER)
    assert len(store.submissions()) == len(names)
    assert [path for path in tmp_path.rglob("*.*") if store.folder not in path.parents] == [
        inner / "class.zip"
    ]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_link_is_not_followed(tmp_path, store):
    laid_out(tmp_path, {"class/a.ipynb": FULL})
    (tmp_path / "class" / "b.ipynb").symlink_to("a.ipynb")
    take_in(tmp_path / "class", store, MASTER)
    assert "is a link" in store.submission("b").problem


def test_a_course_folder_among_the_submissions_is_not_taken_in(tmp_path, store):
    laid_out(tmp_path, {"a.ipynb": FULL})
    for _ in range(2):
        take_in(tmp_path, store, MASTER)
    assert [one.student.name for one in store.submissions()] == ["a"]


def test_another_course_folder_is_not_a_student(tmp_path, store):
    laid_out(
        tmp_path / "in", {"a.ipynb": FULL, "last year/grading.seed": "0", f"last year/source/{FILE}": FULL}
    )
    take_in(tmp_path / "in", store, MASTER)
    assert [submission.student.name for submission in store.submissions()] == ["a"]


def test_a_file_sent_again_under_a_name_joins_that_students_upload(tmp_path, store):
    laid_out(tmp_path / "in", {f"Élève Un_102_assignsubmission_file/{FILE}": b"{"})
    take_in(tmp_path / "in", store, MASTER)
    take_in(laid_out(tmp_path / "mail", {"eleve un.ipynb": FULL}), store, MASTER)
    take_in(tmp_path / "in", store, MASTER)
    (submission,) = store.submissions()
    assert (submission.student.lms_id, bool(submission.digest)) == ("102", True)


@pytest.mark.parametrize("path", [[], ["nowhere.zip"]])
def test_a_mistyped_path_makes_no_course_folder(tmp_path, path):
    run = hdstats("grade", UNIT, *path, "--course", tmp_path / "my-clas")
    assert run.exit_code == 1 and "There is no file or folder" in run.output
    assert not (tmp_path / "my-clas").exists()
