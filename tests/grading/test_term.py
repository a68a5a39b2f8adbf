"""A whole term through the commands. Every mark here was worked out by hand, from the points in the comments."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.submissions import PROOF, UNIT, Work, hdstats
from tests.grading.systems import (
    CD,
    CV,
    RIDGE,
    Lecturer,
    canvas_gradebook,
    participant,
    upload,
    work,
    worksheet,
)

INTRO, TESTING = "00_introduction", "05_multiple_testing"
SETTINGS = f"""
[{INTRO}]
only = ["support", "noise_errors", "two_stories"]  # 1, 2 and 2 points
points = {{ two_stories = 7 }}

[{UNIT}]
due = 2027-02-08T12:00:00+01:00
penalty_per_day = "10%"
extensions = {{ "dan@example.org" = 2027-02-10 }}
handed_in = {{ "Bea Two" = 2027-02-08T11:00:00 }}

[{TESTING}]
only = ["exact_cut_off", "holm"]
points = {{ exact_cut_off = 5, holm = 15 }}

[term]
weights = {{ {INTRO} = 1, {UNIT} = 2, {TESTING} = 1 }}
drop_lowest = 1
out_of = 20
"""
ANN, BEA, CAT, DAN, EVE = "Ann One", "Bea Two", "Cat Three", "Dan Four", "Eve Five"


def enrolled(number, name, **facts):
    return participant(number, name, f"{name[:3].lower()}@example.org", **facts)


def table(lecturer, name="term.csv"):
    return lecturer.lines(name, unit="")


def test_a_whole_term(lecturer):
    lecturer.configure(SETTINGS)

    # Week 1, out of 10. Eve hands in nothing.
    first = {
        upload(ANN, 11): Work(INTRO),
        upload(BEA, 12): Work(INTRO).blank("two_stories"),
        upload(CAT, 13): Work(INTRO).blank("support"),
        upload(DAN, 14): Work(INTRO).blank("noise_errors"),
    }
    rows = [
        enrolled(11, ANN),
        enrolled(12, BEA),
        enrolled(13, CAT),
        enrolled(14, DAN),
        enrolled(15, EVE, state="absent"),
    ]
    lecturer.grade(first, worksheet(*rows), unit=INTRO)

    # Week 2, out of 45. Cat is 26 hours late, and has married. Dan is as late, within his extension.
    second = {
        upload(ANN, 21): work(proof="Ann's proof."),
        upload(BEA, 22): work(CD, RIDGE, proof="Bea's proof."),
        upload("Cat Married", 23): work(CV),
        upload(DAN, 24): work(RIDGE, proof="Dan's first proof."),
        upload(EVE, 25): work(CD, CV),
    }
    late = {"day": 9, "hour": 14, "state": "late"}
    rows = [
        enrolled(21, ANN),
        enrolled(22, BEA),
        enrolled(23, "Cat Married", **late),
        enrolled(24, DAN, **late),
        enrolled(25, EVE),
    ]
    sheet = worksheet(*rows, language="fr")
    lecturer.grade(second, sheet)
    for student, score in ("ann-one-11", 4), ("bea-two-12", 2.5), ("dan-four-14", 1):
        lecturer.mark(student, score, "Marked in week 2.")
    # Bea e-mails a correction, and Dan uploads another proof. The old download is then graded again by mistake.
    lecturer.grade({"bea two.ipynb": work(RIDGE, proof="Bea's proof.")})
    rows[3] = enrolled(24, DAN, **late | {"day": 10})
    lecturer.grade(
        second | {upload(DAN, 24): work(RIDGE, proof="Dan's second proof.")}, worksheet(*rows, language="fr")
    )
    lecturer.grade(second, sheet)

    # Week 3, in teams, out of 20. Each group's id is that of a member of the other team.
    third = {upload("Team A", 33): Work(TESTING), upload("Team B", 31): Work(TESTING).blank("exact_cut_off")}
    teams = zip(range(31, 36), (ANN, BEA, "Cat Married", DAN, EVE), "AABBB", strict=True)
    lecturer.grade(
        third, worksheet(*(enrolled(n, name, team=f"Team {team}") for n, name, team in teams)), unit=TESTING
    )
    lecturer.mark("cat-three-13", 0.5, cell="exact_cut_off_check", unit=TESTING)

    said = lecturer.term()
    assert (
        f"pending or in doubt (1): Dan Four ({UNIT})" in said and f"missing (1): Eve Five ({INTRO})" in said
    )
    assert table(lecturer)[4] == [DAN, "dan@example.org", "8", "", "17.5", ""]
    lecturer.mark("dan-four-14", 3)
    lecturer.term()

    assert (
        table(lecturer)
        == table(lecturer, "term-moodle.csv")
        == [
            ["student", "email", INTRO, UNIT, TESTING, "total"],
            [ANN, "ann@example.org", "10", "45", "20", "20"],
            # 20 × (2 × 41.5/45 + 1) / 3, with week 1 dropped.
            [BEA, "bea@example.org", "3", "41.5", "20", "18.96"],
            # 39 less 20% of 45, which is then dropped: 20 × (0.9 + 0.875) / 2.
            ["Cat Married", "cat@example.org", "9", "30", "17.5", "17.75"],
            # 20 × (2 × 42/45 + 0.875) / 3.
            [DAN, "dan@example.org", "8", "42", "17.5", "18.28"],
            # The missing week is dropped: 20 × (2 × 35/45 + 0.875) / 3.
            [EVE, "eve@example.org", "", "35", "17.5", "16.2"],
        ]
    )
    assert lecturer.moodle(INTRO) == {11: "20", 12: "6", 13: "18", 14: "16"}
    assert lecturer.moodle() == {21: "20", 22: "18.44", 23: "13.33", 24: "18.67", 25: "15.56"}
    assert lecturer.moodle(TESTING) == {31: "20", 32: "20", 33: "17.5", 34: "17.5", 35: "17.5"}
    assert [len(lecturer.archive("moodle", unit)) for unit in (INTRO, UNIT, TESTING)] == [4, 5, 5]

    ids = {email: id for id, (*_, email) in lecturer.students().items()}
    assert lecturer.students()["cat-three-13"] == ("Cat", "Married", "cat@example.org")
    assert lecturer.exported() == {
        (unit, ids[line[1]]): float(cell or 0)
        for line in table(lecturer)[1:]
        for unit, cell in zip((INTRO, UNIT, TESTING), line[2:5], strict=True)
    }


def test_missing_work_is_zero_only_if_the_instructor_says_so(lecturer):
    students = ("One, Test", 11), ("Two, Test", 12)
    lecturer.grade(
        {f"onetest_11_901_{UNIT}.ipynb": work(), f"twotest_12_902_{UNIT}.ipynb": work(CD)},
        canvas_gradebook(*students),
    )
    lecturer.grade({f"onetest_11_903_{INTRO}.ipynb": Work(INTRO)}, unit=INTRO)

    def totals(text):
        lecturer.configure(text)
        lecturer.term()
        return [line[2:] for line in table(lecturer)[1:]], [
            (line[1], line[5]) for line in table(lecturer, "term-canvas.csv")[1:]
        ]

    whole = ["14", "41", "55"]
    assert totals("") == ([whole, ["", "37", ""]], [("", "61"), ("11", "55")])
    assert "missing" in lecturer.page("term.html", unit="").partition("Two, Test")[2]
    assert totals('term.missing = "zero"')[0] == [whole, ["0", "37", "37"]]
    assert totals(f'{INTRO}.excused = ["Test Two"]')[0] == [whole, ["", "37", "50.16"]]
    lecturer.configure(f"term.weights.{UNIT} = 1")
    assert f"gives {INTRO} no weight" in hdstats("term", "--course", lecturer.course).output


def test_the_term_needs_a_graded_folder(tmp_path):
    assert (
        f"/hdstats grade UNIT DOWNLOAD --course {tmp_path}`" in hdstats("term", "--course", tmp_path).output
    )
    assert not list(tmp_path.iterdir())


def version(tag):
    """Nothing is answered but the proof, which says whose work this is."""
    return Work(answered=False).answer(sharper_slow_bound=f"Proof {tag}.")


# The namesakes 1 and 2 are told apart only by their ids.
SAMS = [participant(1, "Sam Test", "sam1@example.org"), participant(2, "Sam Test", "sam2@example.org")]
DOWNLOADS = [
    (
        {upload("Sam Test", 1): "sam1-a", upload("Sam Test", 2): "sam2-a", upload("Cat Three", 3): "cat-a"},
        None,
    ),
    (
        {upload("Sam Test", 1): "sam1-b", upload("Sam Test", 2): "sam2-a", upload("Cat Married", 3): "cat-a"},
        worksheet(*SAMS, participant(3, "Cat Married")),
    ),
    ({upload("Sam Test", 2): "sam2-b"}, None),
    ({"Cat Three.ipynb": "cat-b"}, None),
    ({"sam1@example.org.ipynb": "sam1-c"}, None),
    ({f"{UNIT}.ipynb": "cat-a"}, None),
    ({f"{UNIT}.ipynb": "nobody-a"}, None),
    ({f"fourdan_4_902_{UNIT}.ipynb": "dan-b"}, None),
    ({f"fourdan_4_901_{UNIT}.ipynb": "dan-a"}, None),
]
TAGS = sorted({tag for files, _ in DOWNLOADS for tag in files.values()})
# Each version gets a mark of its own, by which it is recognised wherever it turns up.
MARK = {tag: (place + 1) / 4 for place, tag in enumerate(TAGS)}
OWNER = {1: "sam1", 2: "sam2", 3: "cat", "4": "dan"}


@settings(max_examples=12)
@given(
    order=st.permutations(range(len(DOWNLOADS))),
    repeats=st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), min_size=2, max_size=4),
)
@pytest.mark.slow
def test_no_order_or_repetition_moves_a_mark_or_brings_back_an_older_hand_in(warm, order, repeats):
    steps = list(order)
    for download, delay in repeats:
        steps.insert(steps.index(download) + 1 + delay, download)
    with TemporaryDirectory() as home:
        lecturer, marked, before = Lecturer(Path(home)), set(), {}
        for place, step in enumerate(steps):
            files, sheet = DOWNLOADS[step]
            lecturer.grade({name: version(tag) for name, tag in files.items()}, sheet)
            shown = {path.parts[-3]: _tag_in(path) for path in lecturer.course.glob("autograded/*/*/*.ipynb")}
            if step in steps[:place]:
                assert shown == before
            before = shown

            with lecturer.gradebook() as book:
                grades = {id: book.find_grade(PROOF, UNIT, UNIT, id) for id in shown}
                for id, tag in shown.items():
                    score, is_held = grades[id].manual_score, grades[id].needs_manual_grade
                    assert score is None or TAGS[int(score * 4) - 1].split("-")[0] == tag.split("-")[0]
                    assert is_held or score == MARK[tag]
                    assert not is_held or (id, tag) not in marked
                    grades[id].manual_score, grades[id].needs_manual_grade = MARK[tag], False
                    marked.add((id, tag))

        lecturer.grade(None, None, *(word for id in before for word in ("--accept", id)))
        first_seen = list(dict.fromkeys(tag for step in order for tag in DOWNLOADS[step][0].values()))
        newest = {tag.split("-")[0]: tag for tag in first_seen} | {"dan": "dan-b"}
        assert sorted(before.values()) == sorted(newest.values())
        assert {key: float(grade) for key, grade in lecturer.moodle().items()} == pytest.approx(
            {key: MARK[newest[OWNER[key]]] * 20 / 45 for key in (1, 2, 3)}, abs=0.006
        )
        assert float(lecturer.canvas()["4"]) == MARK["dan-b"]


def _tag_in(path):
    (tag,) = [tag for tag in TAGS if f"Proof {tag}." in path.read_text(encoding="utf-8")]
    return tag
