"""Rosters, grading.toml, and the files that Moodle and Canvas import."""

import csv

import pytest

from course_kit.check.bank import load_bank
from course_kit.errors import CourseError
from course_kit.grading.intake.owners import CANVAS, MOODLE, Student
from course_kit.grading.intake.roster import Roster, read_roster
from course_kit.grading.records.marks import Row
from course_kit.grading.records.settings import read_settings
from course_kit.grading.reports.exports import write_lms_files
from tests.grading.submissions import UNIT

ROSTERS = {
    "plain": "First name,Last name,Email\nZoé,Essai,z1@example.org\nTwo,Test,t2@example.org\n".encode(),
    "french excel": (
        "Liste du M2;;\r\n;;\r\nNom;Prénom;Courriel\r\n"
        "ESSAI;Zoé;z1@example.org\r\n;;\r\nTEST;Two;t2@example.org\r\n"
    ).encode("cp1252"),
    "bom": '\ufeffName,Username\n"Essai, Zoé",z1\n\n"Test, Two",t2\n'.encode(),
    "unicode text": "Full name\tID\nZoé Essai\tz1\nTwo Test\tt2\n".encode("utf-16"),
    "titled": "Student list,2024,\nName,Group,Email\nZoé Essai,A,z1@example.org\nTwo Test,A,t2@example.org\n".encode(),
}
WORKSHEET = """\ufeffIdentifiant,"Nom complet",Statut,Note,"Note maximale","Dernière modification (note)",Feedback
Participant101,"Zoé Essai",Remis,,"20,00",-,Ancien
Participant102,"Two Test",Remis,,"20,00",-,
"""
CANVAS_EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),Notebook 04 Lasso (6),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"Essai, Zoé",11,S1,z1,A,9.00,,90
"Test, Two",12,S2,t2,A,,,
"""


def roster_of(tmp_path, data):
    (tmp_path / "roster.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return Roster(read_roster(tmp_path / "roster.csv"))


def exported(tmp_path, rows, roster=None):
    pairs = roster.pair(row.student for row in rows) if roster else {}
    (path,) = write_lms_files(tmp_path, UNIT, rows, 44, roster, pairs)
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("form", ROSTERS)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, form):
    roster = roster_of(tmp_path, ROSTERS[form])
    names = ["Zoé Essai", "essai_zoe", "z1", "test-two", "Zoé"]
    pairs = roster.pair(map(Student, names))
    assert len(roster.members) == 2
    assert {student.name: roster.members.index(member) for student, member in pairs.items()} == dict(
        zip(names, [0, 0, 0, 1], strict=False)
    )


def test_a_name_that_two_share_pairs_with_neither(tmp_path):
    roster = roster_of(tmp_path, "Name,ID\nTest One,a\nTest One,b\n")
    assert list(roster.pair([Student("Test One"), Student("b")])) == [Student("b")]


def test_a_roster_with_no_names_is_refused(tmp_path):
    with pytest.raises(CourseError, match="no column is headed"):
        roster_of(tmp_path, "x,y\n1,2\n")


def test_moodle_gets_its_own_worksheet_back_on_its_own_scale(tmp_path):
    rows = [
        Row(Student("Zoé Essai", MOODLE, "101"), {"a": 33}, 44),
        Row(Student("Two Test", MOODLE, "102"), {"a": 33, "b": None}, 44),
    ]
    header, *lines = exported(tmp_path, rows, roster_of(tmp_path, WORKSHEET))
    assert header[::3] == ["Identifiant", "Note"]
    assert lines == [["Participant101", "Zoé Essai", "Remis", "15", "20,00", "-"]]


def test_a_worksheet_is_recognised_with_a_row_of_totals_below(tmp_path):
    roster = roster_of(tmp_path, f"{WORKSHEET}Total,2,,,,\n")
    assert (roster.lms, [member.student.lms_id for member in roster.members]) == (MOODLE, ["101", "102"])


def test_without_a_worksheet_moodle_gets_the_columns_it_requires(tmp_path):
    rows = [
        Row(Student("=Test", MOODLE, "7"), {"a": 0}, 44),
        Row(Student("B", MOODLE, "8"), is_unreadable=True),
    ]
    assert exported(tmp_path, rows) == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 7", "'=Test", "0", "44", "-"],
    ]


def test_canvas_gets_one_assignment_by_id_even_from_plain_files(tmp_path):
    rows = [Row(Student("essaizoe", CANVAS, "11"), {"a": 33}, 44), Row(Student("t2"), {"a": 11}, 44)]
    assert exported(tmp_path, rows, roster_of(tmp_path, CANVAS_EXPORT)) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Notebook 04 Lasso (6)"],
        ["Points Possible", "", "", "", "", "100"],
        ["Essai, Zoé", "11", "", "", "", "75"],
        ["Test, Two", "12", "", "", "", "25"],
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"[{UNIT}.points]\nrigde = 1", "Did you mean 'ridge'"),
        (f"[{UNIT}.points]\nridge = -1", "at least 0"),
        (f"[{UNIT}]\nonly = 'ridge'", "must be a list"),
        (f"[{UNIT}]\nonly = []", "no exercise"),
        (f"[{UNIT}]\nonly = ['ridge']\npoints.cv_error = 3", "not in `only`"),
        ("[04_laso]", f"Did you mean '{UNIT}'"),
        ("[limits]\ncpu_seconds = 0", "above 0"),
        ("[limits", "grading.toml"),
    ],
)
def test_a_slip_in_the_settings_is_named(tmp_path, text, said):
    (tmp_path / "grading.toml").write_text(text)
    with pytest.raises(CourseError, match=said):
        read_settings(tmp_path, load_bank(UNIT))
