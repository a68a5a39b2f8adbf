"""Whose work is it? One person lasts the term, and a mark never goes to another."""

import shutil

import pytest

from tests.grading.submissions import UNIT, Work
from tests.grading.systems import (
    CD,
    CV,
    LANGUAGES,
    RIDGE,
    canvas_gradebook,
    participant,
    upload,
    work,
    worksheet,
)

INTRO = "00_introduction"
CLASS_LIST = (
    "Name,Email\nAlice Test,alice@example.org\nBob Test,bob@example.org\nCarol Test,carol@example.org\n"
)


def intro(mark=""):
    """Worth 14 of 16."""
    return Work(INTRO).metadata(saved=mark)


def test_a_folder_that_may_be_one_students_drafts_is_a_doubt_until_a_roster_tells(lecturer):
    files = {"monday/alice.ipynb": work(), "monday/bob.ipynb": work(RIDGE), "tuesday/carol.ipynb": work(CD)}
    assert "May be one of monday's drafts" in lecturer.grade(files)
    assert lecturer.marks() == {"alice": ("review", "41"), "bob": ("review", "39"), "carol": ("review", "37")}
    lecturer.grade(roster=CLASS_LIST)
    assert {status for status, _ in lecturer.marks().values()} == {"graded"}


def test_the_same_name_in_two_folders_is_two_students_until_they_are_joined(lecturer):
    assert "Another folder has a sam" in lecturer.grade({"TD1/sam.ipynb": work(), "TD2/sam.ipynb": work(CD)})
    assert sorted(lecturer.marks().values()) == [("review", "37"), ("review", "41")]


@pytest.mark.parametrize("name", [UNIT, "Untitled", "homework 4"])
def test_two_emailed_files_of_one_name_are_both_kept_and_asked_about(lecturer, name):
    first, second = work(RIDGE), work(CD)
    lecturer.grade({f"{name}.ipynb": first})
    assert lecturer.grade({f"{name}.ipynb": second}).count("Whose is it?") == 2
    assert sorted(lecturer.marks().values()) == [("review", "37"), ("review", "39")]
    lecturer.grade({"alice.ipynb": first})
    (line,) = [line for line in lecturer.people() if line["person"] != "alice"]
    lecturer.reassign(line["seen_as"], "Bob Test")
    lecturer.grade()
    assert lecturer.marks() == {"alice": ("graded", "39"), "Bob Test": ("graded", "37")}
    lecturer.grade()
    assert set(lecturer.marks()) == {"alice", "Bob Test"}


TEAMS = (
    participant(5, "Test One", team="Les Lassos"),
    participant(6, "Test Two", team="Les Lassos"),
    participant(7, "Test Three", team="Team B"),
    participant(8, "Test Four", team="Default group"),
)
# Each group's id is that of a participant in another team.
TEAMS_WORK = {
    upload("Les Lassos", 7): work(proof="Ours."),
    upload("Team B", 5): work(CD),
    f"Default group_assignsubmission_file/{UNIT}.ipynb": work(RIDGE),
}


def test_each_member_of_a_moodle_team_gets_its_mark_which_is_entered_once(lecturer):
    assert "1 answer to mark" in lecturer.grade(TEAMS_WORK, worksheet(*TEAMS, maximum="45.00"))
    assert lecturer.moodle() == {7: "37", 8: "39"}
    lecturer.mark("test-two-6", 3, "Good.")
    lecturer.grade()
    assert lecturer.moodle() == {5: "44", 6: "44", 7: "37", 8: "39"}
    assert "Good." in lecturer.archive("moodle")["Test One_5_assignfeedback_file_feedback.html"]
    lecturer.mark("test-two-6", 4)
    lecturer.grade()
    assert lecturer.moodle()[5] == "45"

    lecturer.mark("test-one-5", 2)
    assert lecturer.grade().count("the same answer was marked 2 and 4") == 2
    lecturer.grade(None, None, "--accept", "Test One")
    assert lecturer.moodle() == {5: "43", 6: "45", 7: "37", 8: "39"}


def test_a_team_is_not_exported_until_its_worksheet_comes_and_keeps_its_mark(lecturer):
    assert lecturer.grade(TEAMS_WORK).count("looks like a team") == 3
    assert not (lecturer.course / "reports" / UNIT / "moodle.csv").exists()
    lecturer.mark("les-lassos-7", 3)
    lecturer.grade(roster=worksheet(*TEAMS, maximum="45.00"))
    assert lecturer.moodle() == {5: "44", 6: "44", 7: "37", 8: "39"}
    assert set(lecturer.students()) == {"test-one-5", "test-two-6", "test-three-7", "test-four-8"}


def test_a_team_that_the_worksheet_lacks_gives_its_mark_to_nobody(lecturer):
    lecturer.grade({upload("Les Lassos", 7): work(), upload("Renamed", 8): work(CD)}, worksheet(*TEAMS))
    assert set(lecturer.moodle()) == {5, 6}
    assert lecturer.marks()["Renamed"] == ("review", "37")


def test_a_canvas_team_is_paired_through_the_list_of_groups(lecturer):
    lecturer.grade(
        {f"lab_2_7003_90002_{UNIT}.ipynb": work()}, canvas_gradebook(("One, Test", 7003), ("Two, Test", 2))
    )
    assert lecturer.canvas() == {"7003": "91.11"}
    lecturer.grade(roster='name,canvas_user_id,group_name\n"One, Test",7003,Lab_2\n"Two, Test",2,Lab_2\n')
    assert lecturer.canvas() == {"7003": "91.11", "2": "91.11"}
    assert list(lecturer.archive("canvas")) == ["lab2_7003_90002_feedback.html"]


def test_the_instructor_can_name_a_team(lecturer):
    lecturer.grade({"pair.ipynb": work(RIDGE), "carol.ipynb": work()}, CLASS_LIST)
    assert lecturer.marks()["pair"] == ("review", "39")
    lecturer.reassign("pair", "Alice Test + bob@example.org")
    for _ in range(2):
        lecturer.grade()
        assert lecturer.marks() == {
            "Alice Test": ("graded", "39"),
            "Bob Test": ("graded", "39"),
            "carol": ("graded", "41"),
        }


@pytest.mark.parametrize("with_worksheets", [True, False])
def test_one_person_lasts_over_units_with_their_own_participant_ids(lecturer, with_worksheets):
    for unit, number, notebook in (UNIT, 101, work()), (INTRO, 201, intro()):
        sheet = worksheet(participant(number, "Zoé Essai")) if with_worksheets else None
        lecturer.grade({upload("Zoé Essai", number): notebook}, sheet, unit=unit)
    assert lecturer.students() == {
        "zoe-essai-101": ("Zoé", "Essai", "essai@example.org" if with_worksheets else None)
    }
    assert list(lecturer.moodle(INTRO)) == [201]


def test_namesakes_are_never_taken_for_each_other(lecturer):
    lecturer.grade({upload("Sam Test", 1): work()})
    lecturer.grade({upload("Sam Test", 2): work(CD)})
    assert lecturer.moodle() == {1: "41", 2: "37"}
    said = lecturer.grade({"Sam Test.ipynb": work(RIDGE)})
    assert "May be from sam-test-1 or sam-test-2" in said
    assert lecturer.moodle() == {}
    lecturer.reassign("file", "sam-test-2")
    lecturer.grade()
    assert lecturer.moodle() == {1: "41", 2: "39"}


def test_a_match_by_name_is_undone_when_an_address_shows_two_people(lecturer):
    lecturer.grade(
        {upload("Sam Test", 1): work(proof="Mine.")}, worksheet(participant(1, "Sam Test", "a@example.org"))
    )
    lecturer.grade({upload("Sam Test", 2): intro()}, unit=INTRO)
    lecturer.mark("sam-test-1", 0.5, cell="support_check", unit=INTRO)
    lecturer.grade(roster=worksheet(participant(2, "Sam Test", "b@example.org"), maximum="16"), unit=INTRO)
    assert {id: email for id, (*_, email) in lecturer.students().items()} == {
        "sam-test-1": "a@example.org",
        "sam-test-2": "b@example.org",
    }
    assert lecturer.moodle(INTRO) == {2: "13.5"}


@pytest.mark.parametrize("old", ["Participant", "Zoé Avant"])
@pytest.mark.parametrize("resent", [True, False])
def test_the_same_id_under_a_new_name_is_one_student(lecturer, old, resent):
    before = {upload(old, 101): work(proof="Mine.")}
    lecturer.grade(before)
    (id,) = lecturer.students()
    lecturer.mark(id, 3)
    lecturer.grade({upload("Zoé Après", 101): work(proof="Mine.", mark="again" if resent else "")})
    lecturer.grade(before)
    assert (lecturer.marks(), lecturer.moodle()) == ({"Zoé Après": ("graded", "44")}, {101: "44"})


def test_a_new_name_and_address_with_the_same_id_number_is_one_student(lecturer):
    sheet = "Identifier,Full name,ID number,Email,Status,Grade,Max,Modified\nParticipant {},{},21001,{},No submission,,20,-"
    lecturer.grade({upload("Zoé Avant", 1): work()}, sheet.format(1, "Zoé Avant", "avant@example.org"))
    lecturer.grade(
        {upload("Zoé Après", 2): intro()}, sheet.format(2, "Zoé Après", "apres@example.org"), unit=INTRO
    )
    assert lecturer.students() == {"zoe-avant-1": ("Zoé", "Après", "apres@example.org")}


def test_lists_that_number_their_rows_join_nobody(lecturer):
    lecturer.grade({"Alice One.ipynb": work()}, "ID,Name\n1,Alice One\n")
    lecturer.grade({"Bob Two.ipynb": intro()}, "ID,Name\n1,Bob Two\n", unit=INTRO)
    assert len(lecturer.students()) == 2


@pytest.mark.parametrize("name", ["Zoé Essai", "ESSAI_zoe_lasso", "zoe", UNIT])
def test_a_student_who_emails_is_marked_and_uploads_the_same_file_is_one(lecturer, name):
    notebook = work(proof="Mine.")
    lecturer.grade({f"{name}.ipynb": notebook})
    (id,) = lecturer.students()
    lecturer.mark(id, 3, "Kept.")
    lecturer.grade({upload("Zoé Essai", 101): notebook, upload("Test Two", 102): work(CV)})
    assert (lecturer.marks()["Zoé Essai"], lecturer.moodle()) == (("graded", "44"), {101: "44", 102: "39"})
    assert len(lecturer.students()) == 2 and "Kept." in lecturer.page("moodle.csv")


def test_the_same_file_under_another_name_is_not_given_to_its_twin(lecturer):
    lecturer.grade({upload("Zoé Essai", 101): work()})
    assert "Is the same file as that of zoe-essai-101" in lecturer.grade({"bob.ipynb": work()})
    assert lecturer.marks() == {"bob": ("review", "41"), "Zoé Essai": ("graded", "41")}


def test_part_of_a_name_is_asked_about_and_holds_back_the_one_it_may_correct(lecturer):
    lecturer.grade({upload("Zoé Essai", 101): work(CD), upload("Test Two", 102): work(CV)})
    assert "The file essai may be theirs" in lecturer.grade({"essai.ipynb": work()})
    assert lecturer.moodle() == {102: "39"}


def test_joining_and_splitting_carry_the_marks_in_every_unit(lecturer):
    lecturer.grade({"ann.ipynb": work(proof="Ann's."), "bea.ipynb": work(CD)})
    lecturer.grade({"nickname.ipynb": intro()}, unit=INTRO)
    lecturer.mark("ann", 3)
    lecturer.mark("nickname", 0.5, "Half.", cell="support_check", unit=INTRO)

    def gradebook():
        with lecturer.gradebook() as book:
            return {(one.id, given.name): given.score for one in book.students for given in one.submissions}

    lecturer.reassign("nickname", "ANN")
    assert f"The reports of {INTRO} were brought up to date too" in lecturer.grade()
    assert gradebook() == {("ann", UNIT): 44, ("ann", INTRO): 13.5, ("bea", UNIT): 37}
    assert "Half." in lecturer.page("feedback/ann.html", INTRO)
    assert sorted(path.name for path in (lecturer.course / "autograded").iterdir()) == ["ann", "bea"]

    lecturer.reassign("nickname", "cat")
    lecturer.grade()
    assert gradebook() == {("ann", UNIT): 44, ("cat", INTRO): 13.5, ("bea", UNIT): 37}


def test_a_split_holds_against_the_name_that_had_joined_them_and_outlives_the_table(lecturer):
    lecturer.grade({upload("Sam Test", 1): work(CD)})
    lecturer.grade({"Sam Test.ipynb": work(proof="The other Sam's.")})
    lecturer.mark("sam-test-1", 3)
    lecturer.reassign("file", "other-sam")
    for _ in range(2):
        lecturer.grade()
        assert lecturer.marks() == {
            "Sam Test (1)": ("graded", "37"),
            "Sam Test (other-sam)": ("graded", "44"),
        }
        (lecturer.course / "people.csv").unlink()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_worksheet_in_any_language_names_the_absent_and_goes_back_filled(lecturer, language):
    rows = (
        participant(1, "Test One", state="late"),
        participant(2, "Test Two", state="draft"),
        participant(3, "Test Three", state="absent"),
    )
    said = lecturer.grade(
        {upload("Test One", 1): work(), upload("Test Two", 2): work()}, worksheet(*rows, language=language)
    )
    assert "Handed in nothing (1): Test Three" in said and "Late (1): Test One" in said
    assert "Test Two: Moodle has it as a draft" in said
    assert lecturer.moodle() == {1: "18.22"}
    headings = LANGUAGES[language][0].split("|")
    assert lecturer.lines("moodle.csv")[0] == headings[:4] + headings[5:-1]


def test_another_assignments_worksheet_is_refused_and_nothing_is_kept(lecturer):
    said = lecturer.refused({upload("Test One", 1): work()}, worksheet(participant(21, "Test One")))
    assert "another assignment's" in said and not list(lecturer.course.glob("received/*/*"))


def test_an_id_that_the_worksheet_gives_to_a_classmate_is_a_doubt(lecturer):
    sheet = worksheet(participant(1, "Test Two"), participant(2, "Test One"))
    assert "The download calls participant 1 Test One" in lecturer.grade(
        {upload("Test One", 1): work()}, sheet
    )
    assert lecturer.moodle() == {}


def test_canvass_test_student_is_nobody(lecturer):
    files = {f"onetest_11_901_{UNIT}.ipynb": work(), f"studenttest_999_902_{UNIT}.ipynb": work(CD)}
    lecturer.grade(files, canvas_gradebook(("One, Test", 11)))
    assert list(lecturer.rows()) == ["onetest"]
    assert lecturer.students() == {"onetest-11": ("Test", "One", "u11@example.org")}


def test_deleting_a_students_folder_drops_them(lecturer):
    lecturer.grade({upload("Test One", 1): work(), upload("Test Two", 2): work(CD)})
    lecturer.grade({"Test Two.ipynb": work(CV)})
    shutil.rmtree(lecturer.course / "received" / UNIT / "test-two-2")
    lecturer.grade()
    assert (list(lecturer.rows()), list(lecturer.students())) == (["Test One"], ["test-one-1"])


def test_a_folder_whose_name_shares_nothing_with_its_participants_may_be_a_teams(lecturer):
    sheet = worksheet(participant(1, "Ann Abel"), participant(2, "Bob Best"), participant(3, "Cat Married"))
    lecturer.grade(
        {
            upload("Les Bleus", 2): work(),
            upload("Ridge Riders", 1): work(CD),
            upload("Cat Cole", 3): work(CV),
        },
        sheet,
    )
    assert list(lecturer.moodle()) == [3]


@pytest.mark.parametrize(
    "names", [("Groupe 1.12", "Groupe 11.2"), ("Team A", "Team A+"), ("Test One", "Team B")]
)
def test_teams_are_told_apart_by_every_sign_and_may_bear_a_members_name(lecturer, names):
    rows = [
        participant(number, f"Test {word}", team=names[number > 2])
        for number, word in enumerate(["One", "Two", "Three"], 1)
    ]
    lecturer.grade(
        {upload(names[0], 1): work(), upload(names[1], 2): work(CD)}, worksheet(*rows, maximum="45")
    )
    assert lecturer.moodle() == {1: "41", 2: "41", 3: "37"}


def test_a_renamed_team_keeps_its_work_and_a_members_own_correction_is_asked_about(lecturer):
    for name in "Team 1", "Reds":
        rows = participant(1, "Ann Abel", team=name), participant(2, "Bob Best", team=name)
        lecturer.grade({upload(name, 11): work(CD)}, worksheet(*rows, maximum="45"))
        assert lecturer.moodle() == {1: "37", 2: "37"}
    assert lecturer.grade({"Ann Abel.ipynb": work()}).count("Ann Abel sent newer work alone") == 2
    lecturer.reassign("file", "Ann Abel + Bob Best")
    lecturer.grade()
    assert lecturer.moodle() == {1: "41", 2: "41"}


def test_groups_in_the_worksheet_of_an_individual_assignment_make_no_team(lecturer):
    rows = participant(1, "Ann Married", team="TD1"), participant(2, "Bob Best", team="TD1")
    lecturer.grade(
        {upload("Ann Abel", 1): work(), upload("Bob Best", 2): work(CD)}, worksheet(*rows, maximum="45")
    )
    assert lecturer.moodle() == {1: "41", 2: "37"}


def test_saying_whose_one_file_is_does_not_settle_the_next_of_that_name(lecturer):
    lecturer.grade(
        {"martin.ipynb": work(), "durand.ipynb": work(CV)}, "Name\nJean Martin\nPaul Martin\nEve Durand\n"
    )
    assert lecturer.marks()["durand"] == ("graded", "39")
    lecturer.reassign("file 04_lasso martin", "Jean Martin")
    assert "May be from" in lecturer.grade({"martin.ipynb": work(CD)})
    (line,) = [line for line in lecturer.people() if line["person"].startswith("martin")]
    lecturer.reassign(line["seen_as"], "Paul Martin")
    lecturer.grade()
    assert sorted(lecturer.marks().values()) == [("graded", "37"), ("graded", "39"), ("graded", "41")]


def test_a_file_that_shares_only_its_name_with_an_earlier_one_is_asked_about(lecturer):
    def reworded(id, source):
        return f"{source}\n{id} = {id}"

    other = work(CD)
    other.answer(**{id: reworded(id, source) for id, source in other.right.items() if id != CD})
    lecturer.grade({"ready to mark.ipynb": work()})
    assert "Shares little with the earlier" in lecturer.grade({"ready to mark.ipynb": other})
    lecturer.reassign(lecturer.people()[0]["seen_as"], "ann")
    lecturer.grade()
    assert sorted(lecturer.marks().values()) == [("graded", "37"), ("graded", "41")]


def test_lists_of_several_groups_add_up_and_a_corrected_one_replaces_its_own(lecturer):
    lecturer.grade({"Ann Abel.ipynb": work()}, "Name\nAnn Abel\nBob Bset\nCat Cole\n")
    lecturer.grade({"Dan Dale.ipynb": work(CD)}, "Name\nDan Dale\n")
    lecturer.grade(roster="Name\nAnn Abel\nBob Best\nCat Cole\n")
    assert {name: total for name, (_, total) in lecturer.marks().items()} == {
        "Ann Abel": "41",
        "Bob Best": "",
        "Cat Cole": "",
        "Dan Dale": "37",
    }
    assert "to look at" not in lecturer.grade()


def test_a_folder_that_turns_out_to_be_a_group_leaves_no_student_behind(lecturer):
    files = {
        "ann.ipynb": work(),
        "Groupe Lundi/bob.ipynb": work(CV),
        "par mail/cat.ipynb": work(CD),
        "oddities/dan.ipynb": work(RIDGE),
    }
    lecturer.grade(files)
    lecturer.grade(files | {"oddities/eve.ipynb": work(CD, CV)})
    assert list(lecturer.rows()) == ["ann", "bob", "cat", "dan", "eve"]


def test_a_resits_mark_goes_to_the_resit_alone(lecturer):
    lecturer.grade(
        {upload("Ann Abel", 1): work(), upload("Bob Best", 2): work(CD)},
        worksheet(participant(1, "Ann Abel"), participant(2, "Bob Best"), maximum="45"),
    )
    rows = participant(11, "Ann Abel", state="absent"), participant(12, "Bob Best", day=20)
    lecturer.grade({upload("Bob Best", 12): work(CV)}, worksheet(*rows, maximum="45"))
    assert lecturer.moodle() == {1: "41", 12: "39"}
