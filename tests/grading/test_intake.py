"""Who sent each file, which of their files is graded, and what is refused. No code is run here."""

import os
import unicodedata

import pytest

from course_kit.errors import CourseError
from course_kit.grading.intake import archive
from course_kit.grading.intake.delivery import deliver
from course_kit.grading.records.hand_ins import Shelf
from course_kit.notebook.parse import parse
from tests.grading.submissions import UNIT, Work, hdstats, laid_out, zipped

FULL, DRAFT, FILE = bytes(Work()), bytes(Work().blank("ridge")), f"{UNIT}.ipynb"
OTHER = bytes(Work().answer(same_fit="same_fit = 'ab'"))
ELSEWHERE = bytes(Work().metadata(hdstats={"unit": "01_wavelets"}))
MASTER = parse(bytes(Work(answered=False)))
CLASS_LIST = [["Name", "Email"], ["Alice Test", "alice@example.org"], ["Bob Test", "bob@example.org"]]


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "course", UNIT)


def take_in(path, shelf, rows=None):
    """By name and the system's id."""
    deliver(path, [rows] if rows else [], shelf, {UNIT: shelf}, MASTER)
    kept = Shelf(shelf.folder.parents[1], UNIT).hand_ins.values()
    return {(one.sender.name, "" if one.sender.system == "file" else one.sender.key): one for one in kept}


@pytest.fixture(params=["zip", "folder"])
def hand_in(request, tmp_path, shelf):
    def take(files, rows=None):
        if request.param == "zip":
            return take_in(laid_out(tmp_path, {"class.zip": zipped(files)}) / "class.zip", shelf, rows)
        return take_in(laid_out(tmp_path / "class", files), shelf, rows)

    return take


def notebooks(*paths):
    return {f"{path}.ipynb": FULL for path in paths}


def plain(*names):
    return {(name, "") for name in names}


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
    "tutorial groups": (notebooks("TD1/alice", "TD1/bob", "TD2/carol"), plain("alice", "bob", "carol")),
    "groups of folders": (
        notebooks(f"Group A/alice/{UNIT}", f"Group A/bob/{UNIT}", f"Group B/carol/{UNIT}"),
        plain("alice", "bob", "carol"),
    ),
    "a late folder": (
        notebooks("alice", "late/bob", "late/carol", "Retards/dave"),
        plain("alice", "bob", "carol", "dave"),
    ),
    "drafts": (
        notebooks("alice/draft", "alice/alice_final", f"bob/{UNIT} (1)", "bob/old/Untitled", "carol/mine"),
        plain("alice", "bob", "carol"),
    ),
    "one student's drafts": (notebooks("alice/draft", "alice/final"), plain("alice")),
    "teams' folders": (notebooks(f"team 1/{UNIT}", f"team 2/{UNIT}"), plain("team 1", "team 2")),
    **{
        f"dated {date}": (notebooks(*names), plain(*names))
        for date in (
            "2024_12_01_{}",
            "2024_11_25_{}",
            "25_11_2024_{}",
            "{}_2024_12_01",
            "{}_20241201_1530_lasso",
        )
        for names in [(date.format("dupont"), date.format("martin"))]
    },
    "one dated file": (notebooks("2024_12_01_dupont"), plain("2024_12_01_dupont")),
    "a class's number": (
        notebooks("m2_15_301_dupont", "m2b_15_301_martin"),
        plain("m2_15_301_dupont", "m2b_15_301_martin"),
    ),
    "canvas, odd names": (
        notebooks(
            f"{'İlkor'.lower()}test_7001_90001_{UNIT}",
            f"lab_2_7003_90002_{UNIT}",
            f"lab_3_LATE_12_90003_{UNIT}",
            "नमस्तेtest_7005_90004_2024_homework",
            f"_7006_90005_{UNIT}",
        ),
        {
            ("İlkortest".lower(), "7001"),
            ("lab_2", "7003"),
            ("lab_3", "12"),
            ("नमस्तेtest", "7005"),
            ("7006", "7006"),
        },
    ),
    "moodle's default team": (
        {f"Default group_assignsubmission_file/{FILE}": FULL},
        {("Default group", "0")},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_senders(hand_in, layout):
    files, students = LAYOUTS[layout]
    taken = hand_in(files)
    assert set(taken) == students
    assert not [one for one in taken.values() if one.problem or one.doubts or one.folder or one.sender_doubt]
    assert {id for (_, id), one in taken.items() if one.is_late} == {"12", "anon_12345"} & {
        id for _, id in students
    }


def test_folders_that_may_be_groups_or_students_are_split_and_questioned(hand_in):
    taken = hand_in(notebooks("monday/alice", "monday/bob", "tuesday/carol"))
    assert {name: one.folder for (name, _), one in taken.items()} == {
        "alice": "monday",
        "bob": "monday",
        "carol": "tuesday",
    }


def test_a_roster_tells_groups_from_students(hand_in):
    taken = hand_in(notebooks("monday/alice", "Bob Test/essai", "Bob Test/bis"), CLASS_LIST)
    assert {name: one.folder for (name, _), one in taken.items()} == {"alice": "", "Bob Test": ""}


def test_one_folder_with_several_names_among_students_folders_is_questioned(hand_in):
    files = {"x/alice.ipynb": FULL, "x/bob.ipynb": DRAFT, **notebooks(f"y/{UNIT}", f"z/{UNIT}")}
    assert "several students'" in hand_in(files)["x", ""].doubts[0]


def test_a_canvas_name_that_reads_two_ways_is_questioned_unless_the_gradebook_tells(hand_in, tmp_path):
    files = notebooks(f"lab_2026_7003_90002_{UNIT}")
    (one,) = hand_in(files).values()
    assert "2026 or 7003" in one.sender_doubt
    rows = [["Student", "ID", "SIS User ID", "Section"], ["Test, A", "7003", "S1", "A"]]
    told = take_in(laid_out(tmp_path / "again", files), Shelf(tmp_path / "other", UNIT), rows)
    assert [(*key, one.sender_doubt) for key, one in told.items()] == [("lab_2026", "7003", "")]


@pytest.mark.parametrize(
    "scan", ["bob.jpg", "bob.pdf", "Bob_proof.odt", "bob-p2.tex", "bob.HEIC", "proof bob.md"]
)
def test_a_file_named_after_a_notebook_goes_with_it(hand_in, scan):
    taken = hand_in({**notebooks("bob", "bobby"), scan: b"A proof"})
    assert {name: list(one.scans) for (name, _), one in taken.items()} == {"bob": [scan], "bobby": []}


def test_modules_and_data_are_helpers_and_an_empty_text_box_is_nothing(hand_in):
    folder = "A Test_1_assignsubmission_"
    names = FILE, "tools.py", "lib/more.py", "x.csv"
    files = {f"{folder}file/work/{name}": FULL if name == FILE else b"1" for name in names}
    (one,) = hand_in({**files, f"{folder}onlinetext/onlinetext.html": b"<html><p>&nbsp;</p></html>"}).values()
    assert (set(one.helpers), one.scans) == (set(names[1:]), {})


def test_a_loose_module_goes_with_the_notebook_that_imports_it(hand_in):
    taken = hand_in({"a.ipynb": FULL, "b.ipynb": Work().insert("setup", "import tools"), "tools.py": b""})
    assert {name: list(one.helpers) for (name, _), one in taken.items()} == {"a": [], "b": ["tools.py"]}


def test_of_two_full_files_the_later_upload_is_graded_and_questioned(hand_in, shelf):
    (one,) = hand_in(
        {"test_5_99_z.ipynb": OTHER, "test_5_100_a.ipynb": FULL, "test_5_101_b.ipynb": DRAFT}
    ).values()
    assert shelf.read(one, one.notebook) == FULL
    assert "it is the latest" in one.doubts[0]


def test_a_damaged_file_beside_a_draft_is_questioned(hand_in):
    taken = hand_in(
        {"a/draft.ipynb": DRAFT, "a/final.ipynb": FULL[:99], "b/x.ipynb": FULL, "b/proof.jpg": b""}
    )
    assert "final.ipynb is cut short" in taken["a", ""].doubts[0]
    assert (taken["a", ""].scans, list(taken["b", ""].scans)) == ({}, ["b/proof.jpg"])


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.csv": b"", "b.csv": b"", "c.png": b""}, r"2 \.csv, 1 \.png"),
        ({"a.ipynb": ELSEWHERE, "b.ipynb": ELSEWHERE}, "01_wavelets"),
    ],
)
def test_finding_no_submission_says_what_was_found(hand_in, shelf, files, said):
    with pytest.raises(CourseError, match=f"Found no submission.*{said}"):
        hand_in(files)
    assert not shelf.folder.exists()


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
    shelf = Shelf(inner / "course", UNIT)
    assert len(take_in(inner / "class.zip", shelf)) == len(names)
    assert [path for path in tmp_path.rglob("*.*") if shelf.folder not in path.parents] == [
        inner / "class.zip"
    ]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_link_is_not_followed(tmp_path, shelf):
    laid_out(tmp_path, {"class/a.ipynb": FULL})
    (tmp_path / "class" / "b.ipynb").symlink_to("a.ipynb")
    assert "is a link" in take_in(tmp_path / "class", shelf)["b", ""].problem


def test_a_course_folder_among_the_submissions_is_not_taken_in(tmp_path, shelf):
    laid_out(tmp_path, {"a.ipynb": FULL})
    for _ in range(2):
        assert set(take_in(tmp_path, shelf)) == plain("a")


def test_another_course_folder_is_not_a_student(tmp_path, shelf):
    laid_out(
        tmp_path / "in", {"a.ipynb": FULL, "last year/grading.seed": "0", f"last year/source/{FILE}": FULL}
    )
    assert set(take_in(tmp_path / "in", shelf)) == plain("a")


@pytest.mark.parametrize("path", [[], ["nowhere.zip"]])
def test_a_mistyped_path_makes_no_course_folder(tmp_path, path):
    run = hdstats("grade", UNIT, *path, "--course", tmp_path / "my-clas")
    assert run.exit_code == 1 and "There is no file or folder" in run.output
    assert not (tmp_path / "my-clas").exists()
