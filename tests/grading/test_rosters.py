"""Class lists, worksheets and gradebooks read the same however they were saved. So does grading.toml."""

import csv
import io
from datetime import UTC, datetime

import pytest
from openpyxl import Workbook

from course_kit import cells
from course_kit.errors import CourseError
from course_kit.grading.intake.names import spellings
from course_kit.grading.intake.receipts import moment
from course_kit.grading.intake.sheets import as_roster, read_sheet
from course_kit.grading.records.settings import read_settings, read_term_settings
from tests.grading.submissions import UNIT, Work
from tests.grading.systems import LANGUAGES, canvas_gradebook, participant, worksheet

LISTS = {
    "plain": "First name,Last name,Email\nZoé,Essai,z1@example.org\nTwo,Test,t2@example.org\n".encode(),
    "french excel": (
        "Liste du M2;;\r\n;;\r\nNom;Prénom;Courriel\r\n"
        "ESSAI;Zoé;z1@example.org\r\n;;\r\nTEST;Two;t2@example.org\r\n"
    ).encode("cp1252"),
    "bom": '\ufeffName,Username\n"Essai, Zoé",z1\n\n"Test, Two",t2\n',
    "unicode text": "Full name\tID\nZoé Essai\tz1\nTwo Test\tt2\n".encode("utf-16"),
    "titled": "Student list,2024,\nName,Group,Email\nZoé Essai,A,z1@example.org\nTwo Test,A,t2@example.org\n",
    "nom et prénom": "N° étudiant;Nom et prénom\nz1;ESSAI Zoé\nt2;TEST Two\n",
    "student's name": "Student number,Student's name\nz1,Zoé Essai\nt2,Two Test\n",
    "german": "Matrikelnummer;Name;Vorname\nz1;Essai;Zoé\nt2;Test;Two\n",
    "italian": "Matricola,Cognome,Nome\nz1,Essai,Zoé\nt2,Test,Two\n",
    "with a total": "Name,ID,Hours\nZoé Essai,z1,3\nTwo Test,t2,4\nTotal,,7\nAverage,,3.5\n",
    "with a count": "ID,Name\nz1,Zoé Essai\nt2,Two Test\nTOTAL :,2 students\n",
    "numbered": "Login,Name,Points,Out of\nz1,Zoé Essai,,20\nt2,Two Test,,20\n",
}
CLASS = participant(101, "Zoé Essai", state="late"), participant(102, "Two Test", state="absent")


def roster_of(tmp_path, data, senders=(), name="roster.csv"):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return as_roster(read_sheet(tmp_path / name), senders)


def workbook(rows):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("form", LISTS)
def test_a_class_list_reads_the_same_however_it_was_saved(tmp_path, form):
    zoe, two = roster_of(tmp_path, LISTS[form]).members
    assert spellings(zoe.name) == spellings("Zoé Essai") and spellings(two.name) == spellings("Two Test")
    assert [one.email.partition("@")[0] or one.codes[0] for one in (zoe, two)] == ["z1", "t2"]


def test_a_workbook_reads_as_its_csv_does(tmp_path):
    rows = [
        [],
        [None, "Liste du M2"],
        [],
        [None, "Student number", "Name"],
        [None, 21001, "Zoé Essai"],
        [None, "Total", 1],
    ]
    (zoe,) = roster_of(tmp_path, workbook(rows), name="list.XLSX").members
    assert (zoe.name, zoe.codes) == ("Zoé Essai", ("21001",))
    text = worksheet(*CLASS)
    saved = workbook(csv.reader(text.lstrip("\ufeff").splitlines()))
    assert roster_of(tmp_path, saved, name="sheet.xlsx") == roster_of(tmp_path, text)


@pytest.mark.parametrize(
    ("data", "name", "said"),
    [
        ("x,y\n1,2\n", "a.csv", "no column is headed"),
        ("Name\nTotal\n", "a.csv", "lists nobody"),
        ("Name\n", "a.xlsx", "not a complete Excel workbook"),
        ("Name\n" + "A Test\n" * 20_000, "a.csv", "20,000 rows"),
    ],
    ids=range(4),
)
def test_a_roster_that_cannot_be_used_is_refused_with_the_cause(tmp_path, data, name, said):
    with pytest.raises(CourseError, match=said):
        roster_of(tmp_path, data, name=name)


def test_a_student_named_total_is_kept(tmp_path):
    assert [one.name for one in roster_of(tmp_path, "Name\nTotal Test\nMean Test\nTotal\n").members] == [
        "Total Test",
        "Mean Test",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("team", ["", "Les Lassos"])
def test_a_worksheet_is_read_by_its_structure(tmp_path, language, size, team):
    rows = [row | {"team": team} for row in CLASS[:size]]
    text = worksheet(*rows, language=language, maximum="20,00") + "Total,2\n"
    roster, headings = roster_of(tmp_path, text, [team or "Zoé Essai"]), LANGUAGES[language][0].split("|")
    places = {
        "identifier": 0,
        "status": 3,
        "grade": 5,
        "maximum": 6,
        "handed in": 8,
        "graded": 9,
        "comments": 10,
    }
    assert roster.roles == {
        role: headings[place] for role, place in (places | ({"team": 4} if team else {})).items()
    }
    assert [(one.key, one.name, one.email, one.team) for one in roster.members] == [
        (str(row["number"]), row["name"], row["email"], team) for row in rows
    ]
    assert moment(roster.members[0].cells[headings[8]]) == datetime(2027, 2, 1, 10)


def test_a_worksheets_optional_columns_do_not_mislead(tmp_path):
    header = "Id,Name,Number,Mail,Department,Status,Marker,Grade,Max,Workflow,Open,Sent,Text,Marked,Comments"
    line = 'Deltagare {0},Test Number{0},2100{0},t{0}@example.org,Maths,{1},Some Marker,20.00,20.00,Released,Yes,-,,-,"a, b"'
    roster = roster_of(
        tmp_path, "\n".join([header, line.format(1, "Inlämnad - 2 dagar sent"), line.format(2, "Inlämnad")])
    )
    wanted = {
        "status": "Status",
        "grade": "Grade",
        "maximum": "Max",
        "graded": "Marked",
        "comments": "Comments",
    }
    assert wanted.items() <= roster.roles.items()
    assert roster.members[0].codes == ("21001",)


def test_an_anonymous_worksheet_names_nobody(tmp_path):
    roster = roster_of(
        tmp_path, "Identifier,Status,Grade,Maximum,Modified\nParticipant 7,Submitted for grading,,20.00,-\n"
    )
    assert ([one.name for one in roster.members], roster.roles["status"]) == ([""], "Status")


def test_canvass_test_student_is_left_out(tmp_path):
    roster = roster_of(tmp_path, canvas_gradebook(("Essai, Zoé", 11), ("Student, Test", 12)))
    assert ([one.key for one in roster.members], roster.not_people) == (["11", "12"], {"999"})


def test_a_date_is_read_only_if_it_is_sure():
    assert moment("2027-02-01 10:00:00.500000 UTC") == datetime(2027, 2, 1, 10, 0, 0, 500_000, UTC)
    assert moment("Monday, 1 February 2027, 10:00 PM") == datetime(2027, 2, 1, 22)
    assert moment("maanantai 1. helmikuuta 2027, 15.30") == datetime(2027, 2, 1, 15, 30)
    assert [moment(text) for text in ("01/02/2027 10:00", "1.2.2027 10:00", "", "-")] == [None] * 4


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
        (f"[{UNIT}]\ndue = '01/02/2027'", "must be a date such as"),
        (f"[{UNIT}]\ndue = 2027-02-01\npenalty = 0.1", "must be a percentage"),
        (f"[{UNIT}]\npenalty_per_day = '10%'", "needs a date"),
        (f"[{UNIT}]\nreasons = 'yes'", "true or false"),
        ("[term]\nweights = {04_laso = 1}", f"Did you mean '{UNIT}'"),
        ("[term]\ndrop_lowest = 1.5", "whole number"),
    ],
)
def test_a_slip_in_the_settings_is_named(tmp_path, text, said):
    (tmp_path / "grading.toml").write_text(text)
    with pytest.raises(CourseError, match=said):
        read_settings(tmp_path, UNIT, cells.points(Work().cells))
        read_term_settings(tmp_path)
