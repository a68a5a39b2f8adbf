"""An assistant marks in one file, offline and without names, and the marks merge back."""

import csv
import json
import re
from base64 import b64decode, b64encode

import pytest

from tests.grading.marker import Server, marking, pdf, phone_photo, sheet
from tests.grading.submissions import PROOF, Work
from tests.grading.systems import CD, Lecturer, participant, upload, work, worksheet

pytestmark = pytest.mark.slow

NAMES = "Test One", "Test Two", "Test Three"
CLASS = {upload(name, number): work(proof=f"Proof number {number}.") for number, name in enumerate(NAMES, 1)}


@pytest.fixture
def instructor(browser, lecturer):
    lecturer.grade(CLASS)
    with Server(lecturer.course) as server, marking(browser, server.url) as opened:
        yield opened


@pytest.fixture
def assistant(browser, instructor, tmp_path):
    with marking(browser, instructor.hand_out(tmp_path / "to-mark.html").as_uri(), offline=True) as opened:
        yield opened


def mark(assistant, number, *keys):
    assistant["script"].select_option(index=0)
    while f"Proof number {number}." not in assistant["answer"].inner_text():
        assistant.press("ArrowRight")
    assistant.press(*keys)


def proofs(lecturer):
    lecturer.grade()
    return [lecturer.rows()[name][PROOF] for name in NAMES]


def history(lecturer):
    lecturer.grade()
    with open(lecturer.course / "reports" / "mark-changes.csv", encoding="utf-8") as file:
        return [(line["student"], line["new"], line["by"]) for line in csv.DictReader(file)]


def test_marks_merge_under_the_markers_name_and_merging_again_changes_nothing(
    lecturer, instructor, assistant, tmp_path
):
    mark(assistant, 1, "1", "2")
    assistant.type("c", "Part (c)?")
    assistant.reload()
    first = assistant.send("Ada", tmp_path / "first.json")
    assert instructor.merge(first) == "From Ada: 1 merged."
    assert history(lecturer) == [
        ("test-one-1", "2", "assistant Ada"),
        ("test-one-1", "Part (c)?", "assistant Ada"),
    ]

    mark(assistant, 1, "3")
    mark(assistant, 2, "0")
    second = assistant.send("Ada", tmp_path / "second.json")
    assert instructor.merge(second) == "From Ada: 2 merged."
    instructor.tab("marking")
    instructor.go_to("Test Two")
    assert instructor["source"].inner_text() == "Marked by Ada"
    instructor.press("4")
    instructor.saved()
    before = history(lecturer)
    assert [instructor.merge(file) for file in (second, first)] == [
        "From Ada: 2 already here.",
        "From Ada: 1 already here.",
    ]
    assert proofs(lecturer) == ["3", "1", "pending"] and history(lecturer) == before


def test_a_conflict_and_a_changed_answer_are_shown_and_overwrite_nothing(
    lecturer, instructor, assistant, tmp_path
):
    for number in 1, 2, 3:
        mark(assistant, number, "1")
    lecturer.mark("test-one-1", 4)
    lecturer.grade(
        {
            upload("Test Two", 2): work(proof="Redone."),
            upload("Test Three", 3): work(CD, proof="Proof number 3."),
        }
    )
    sent = assistant.send("Ada", tmp_path / "marks.json")
    assert instructor.merge(sent) == "From Ada: 1 merged; 2 set aside, and listed under Doubts."
    assert instructor.merge(sent) == "From Ada: 3 already here."
    assert proofs(lecturer) == ["4", "pending", "1"] and lecturer.moodle() == {3: "38"}

    instructor.reload()
    instructor.tab("doubts")
    instructor.click("See the answer", instructor.page.locator(".case", has_text="Test Two"))
    instructor["earlier"].get_by_text("Proof number 2.").wait_for()
    assert "Ada gave 1 (criteria met: 1), and the answer has changed" in instructor["flags"].inner_text()
    instructor.click("Use theirs")
    instructor["earlier"].wait_for(state="hidden")
    assert proofs(lecturer) == ["4", "1", "1"] and lecturer.moodle() == {2: "42", 3: "38"}


def test_marks_find_their_work_after_a_join_and_take_the_points_of_the_day(
    lecturer, instructor, assistant, tmp_path
):
    mark(assistant, 1, "1", "2")
    instructor.tab("marking")
    instructor.page.get_by_label("Points of criterion 1").fill("0.25")
    instructor.press("Enter")
    instructor.told("in every mark")
    lecturer.grade({"nickname.ipynb": work(CD, proof="Proof number 1.")})
    lecturer.reassign("nickname", "test-one-1")
    lecturer.grade()
    assert instructor.merge(assistant.send("Ada", tmp_path / "marks.json")) == "From Ada: 1 merged."
    assert proofs(lecturer)[0] == "1.25" and lecturer.rows()["Test One"][CD] == "0"


def test_an_assistant_goes_on_in_another_browser(browser, lecturer, instructor, assistant, tmp_path):
    mark(assistant, 1, "1")
    saved = assistant.send("Ada", tmp_path / "saved.json")
    instructor.merge(saved)
    with marking(browser, assistant.page.url, offline=True) as elsewhere:
        elsewhere["resume"].set_input_files(saved)
        elsewhere["saving"].get_by_text("1 kept").wait_for()
        mark(elsewhere, 1, "2")
        assert instructor.merge(elsewhere.send("Ada", saved)) == "From Ada: 1 merged."
    assert proofs(lecturer)[0] == "2"


def test_shares_cover_the_class_once(browser, instructor, tmp_path):
    instructor.tab("assistants")
    instructor["shares"].fill("2")
    handed = []
    for share in "12":
        instructor["share"].fill(share)
        text = instructor.download("Make the file", tmp_path / "share.html").read_text(encoding="utf-8")
        handed.append(set(re.findall(r"Proof number (\d)", text)))
    assert sorted(map(len, handed)) == [1, 2] and sorted([*handed[0], *handed[1]]) == ["1", "2", "3"]


def test_a_faulty_file_is_refused_whole(lecturer, instructor, assistant, tmp_path):
    mark(assistant, 1, "1")
    mark(assistant, 2, "1")
    sent = json.loads(assistant.send("Ada", path := tmp_path / "marks.json").read_bytes())
    good, last = sent["edits"]
    for reason, text in {
        "not a file of marks": json.dumps(sent)[:-9],
        "another course folder": json.dumps(sent | {"course": "other"}),
        "are for 01_wavelets": json.dumps(sent | {"unit": "01_wavelets"}),
        "9 is not a number from 0 to 4": json.dumps(
            sent | {"edits": [good, last | {"award": {"score": 9, "out_of": 4}}]}
        ),
        "not marks from a marking page": json.dumps(sent | {"edits": [good, last | {"comment": 3}]}),
    }.items():
        path.write_text(text)
        assert reason in instructor.merge(path)
    assert proofs(lecturer) == ["pending"] * 3


def test_the_file_holds_no_name_or_identifier_and_the_mathematics_is_whole(browser, tmp_path, warm):
    zoe, max_ = "Zoé Quillard", "Max Vantreux"
    signed = (
        "**Name:** Zozo\n\nZOE QUILLARD (zq2041@example.org, no. 7654321), with Max Vantreux. Thanks, Vantreux! "
        r"See /home/quillard/x and 王小明的证明. By Hölder, $\max_j |x_j| \le 1$."
    )
    attached = {"Quillard.jpg": {"image/jpeg": b64encode(phone_photo("JPEG", author=zoe)).decode()}}
    notebook = Work().change(
        PROOF,
        source=f"{signed} ![Quillard](attachment:Quillard.jpg) ![](C:/Quillard.png)",
        attachments=attached,
    )
    notebook.metadata(authors=[zoe]).wrap("ridge", above="# zoe_quillard").answer(
        cv_error="def cv_error(*a): raise ValueError('Quillard')"
    )
    files = {
        upload(zoe, 7654321, "Quillard.ipynb"): notebook,
        upload(zoe, 7654321, "Quillard.heic"): phone_photo("HEIF", author=zoe),
        upload(zoe, 7654321, "Quillard.docx"): zoe.encode(),
        upload(zoe, 7654321, "Quillard.svg"): f"<svg><title>{zoe}</title></svg>".encode(),
        upload(zoe, 7654321, "Quillard.txt"): zoe.encode(),
        upload(max_, 8765432, "Vantreux.pdf"): pdf(sheet(), author=max_),
        upload("王小明", 9876543): work(proof="Take the max of both."),
    }
    rows = (
        participant(7654321, zoe, "zq2041@example.org"),
        participant(8765432, max_),
        participant(9876543, "王小明", "w@example.org"),
    )
    lecturer = Lecturer(tmp_path)
    lecturer.grade(files, worksheet(*rows))
    lecturer.mark("zoe-quillard-7654321", 1, "Well tried, Zoé.")
    with Server(lecturer.course) as server, marking(browser, server.url) as instructor:
        instructor["names"].check()
        instructor.tab("assistants")
        instructor["handed-questions"].select_option([PROOF, "ridge", "cv_error"])
        text = instructor.download("Make the file", tmp_path / "packet.html").read_text(encoding="utf-8")
    embedded = [b64decode(data) for data in re.findall(r"base64,([\w+/=]+)", text)]
    everything = re.sub(r"base64,[\w+/=]+", "", text).encode() + b"".join(embedded)
    secrets = (
        "quillard",
        "vantreux",
        "zoé",
        "zozo",
        "zq2041",
        "7654321",
        "8765432",
        "王小明",
        "example.org",
        server.token,
    )
    assert [secret for secret in secrets if secret.encode() in everything.lower()] == []
    assert not re.search(r"\b(zoe|Max)\b", re.sub(r"base64,[\w+/=]+", "", text).replace("ZOE", "zoe"))
    assert len(embedded) == 3 and all(
        data.startswith(b"\xff\xd8") and b"Exif" not in data for data in embedded
    )
    assert all(
        kept in text
        for kept in ("By Hölder", ">max", "Take the max of both", "Well tried", "Leave this answer")
    )
