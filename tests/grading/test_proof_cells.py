"""What students do to a proof's cell, and what becomes of the proofs in released notebooks."""

import json
import tarfile
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from course_kit import cells, paths
from course_kit.grading.judging.plan import Unread, plan
from course_kit.grading.judging.suspicions import their_code
from course_kit.grading.records.results import answer_digests
from course_kit.handout.edition import edition
from course_kit.notebook.parse import parse
from course_kit.notebook.rebuild import rebuild
from tests.grading.submissions import Work, grade, laid_out, photo, table

EXAM = "exam_2016"
# A marked proof, and the unmarked questions on either side of it.
MARKED, BEFORE, AFTER = "rss_proof", "proof-P1-2-a", "proof-P1-2-c"
LABELS = {MARKED: "P1 2(b)", BEFORE: "P1 2(a)", AFTER: "P1 2(c)"}
TEXT = "By Pythagoras' theorem,\n$$\\|Y\\|^2 = \\|PY\\|^2 + \\|Y - PY\\|^2.$$"
PHOTO = {"p.png": {"image/png": photo()}}
stripping = pytest.mark.parametrize("stripped", [False, True])


def blank(unit=EXAM):
    return Work(unit, answered=False)


@cache
def released_bytes(unit):
    with tarfile.open(Path(__file__).parents[1] / "stored" / "format-1-exams.tar.xz") as archive:
        return archive.extractfile(f"notebooks/{unit}/{unit}.ipynb").read()


def released(unit=EXAM, handed_out=False):
    data = released_bytes(unit)
    if handed_out:
        data = edition(data, cells.points(json.loads(data)["cells"]), [unit], with_solutions=False)
    return Work(unit, answered=False, saved=data)


def rebuilt(work, stripped=False, unit=EXAM):
    """Also checks that `update` gives a valid notebook, with the same answers."""
    master = parse(bytes(blank(unit)))
    result = rebuild(parse(bytes(work.strip() if stripped else work)), master)
    nbformat.validate(nbformat.reads(json.dumps(result.notebook), 4))
    again = rebuild(parse(json.dumps(result.notebook).encode()), master)
    assert (again.notebook, answer_digests(again)) == (result.notebook, answer_digests(result))
    return result


def written(result, name):
    return [cell["source"] for cell in result.answer_cells(name) if cell["source"]]


@stripping
@pytest.mark.parametrize("id", [MARKED, BEFORE, AFTER])
@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("code", "%%proof {label}\n{text}"),
        ("markdown", "%%proof {label}\n{text}"),
        ("markdown", "{text}"),
        ("raw", "%%proof {label}\n{text}"),
        ("code", "{text}"),
        ("code", "\n  \n%%proof {label}\n\n{text}\n"),
        ("code", "%%proof\n{text}"),
        ("code", "%%proof P7 7(z)\n{text}"),
        ("code", "%proof {label}\n{text}"),
        ("code", "%%proof {label} {text}"),
        ("code", "{stub}\n{text}"),
    ],
)
def test_a_proof_answers_its_own_question_alone(id, kind, typed, stripped):
    work = blank()
    source = typed.format(label=LABELS[id], text=TEXT, stub=work.stubs[id])
    result = rebuilt(work.change(id, cell_type=kind, source=source), stripped)
    assert {label: written(result, label) for label in LABELS.values()} == {
        label: [TEXT] if other == id else [] for other, label in LABELS.items()
    }
    assert result.answer_cells(LABELS[id])[0]["cell_type"] == "markdown"
    assert (result.attempted, result.loose, result.own) == ({id} & {MARKED}, [], set())
    assert f"%%proof {LABELS[id]}\n{TEXT}" in [cell["source"] for cell in result.notebook["cells"]]


@stripping
@pytest.mark.parametrize("id", [MARKED, BEFORE, AFTER])
def test_a_photo_just_below_belongs_to_that_question(id, stripped):
    work = blank().insert(id, "![](attachment:p.png)", kind="markdown")
    work.cells[work.cells.index(work[id]) + 1]["attachments"] = PHOTO
    result = rebuilt(work, stripped)
    assert [cell.get("attachments") for cell in result.answer_cells(LABELS[id])] == [None, PHOTO]
    assert (result.attempted, result.loose) == ({id} & {MARKED}, [])


@stripping
@pytest.mark.parametrize("beside", ["setup", MARKED, "growth_proof", AFTER])
@pytest.mark.parametrize(("name", "id"), [("p1_2b", MARKED), (MARKED, MARKED), ("P1 2(a)", BEFORE)])
def test_a_second_cell_for_a_question_counts_for_it_wherever_it_stands(name, id, beside, stripped):
    work = blank().answer(**{id: f"%%proof {LABELS[id]}\nFirst."}).insert(beside, f"%%proof {name}\nSecond.")
    result = rebuilt(work, stripped)
    assert sorted(written(result, LABELS[id])) == ["First.", "Second."]
    assert (result.attempted, result.loose) == ({id} & {MARKED}, [])
    assert [cell["source"] for cell in result.notebook["cells"]] == [cell["source"] for cell in work.cells]


def test_a_copy_of_a_marked_cell_answers_the_question_that_it_names():
    result = rebuilt(blank().duplicate(MARKED, f"%%proof P1 3\n{TEXT}"))
    assert (written(result, "P1 3"), result.attempted) == ([TEXT], set())


@stripping
def test_a_marked_proof_under_another_label_is_still_marked(stripped):
    result = rebuilt(blank().answer(**{MARKED: f"%%proof P1 2(a)\n{TEXT}"}), stripped)
    assert (written(result, MARKED), result.attempted) == ([TEXT], {MARKED})


@stripping
@pytest.mark.parametrize("first_line", ["", "%%proof P1 2(b)\n", "# Mine\n%%proof P1 2(b)\n"])
def test_a_proof_is_never_taken_for_python(first_line, stripped):
    work = blank()
    automatic = next(iter(work.right))
    text = f"{automatic} = 3, by getsource and (\n"
    work.answer(**{MARKED: first_line + text}).insert("setup", f"# Again\n%%proof P1 3\n{text}")
    result = rebuilt(work.insert("setup", f"%%proof\n{text}"), stripped)
    assert automatic not in result.attempted and their_code(result, {}) == []
    steps = [step for step in plan(result).steps if not isinstance(step, str)]
    assert not any(isinstance(step, Unread) or "proof" in step.python for step in steps)


@stripping
@pytest.mark.parametrize("handed_out", [False, True])
@pytest.mark.parametrize("unit", [unit for unit in paths.units() if unit.startswith("exam")])
def test_nothing_in_an_untouched_released_exam_is_the_students(unit, handed_out, stripped):
    result = rebuilt(released(unit, handed_out), stripped, unit)
    added = set(blank(unit).right) - set(released(unit).stubs)
    assert (result.own, result.attempted, result.absent) == (set(), set(), added)


@stripping
def test_a_released_proof_moves_into_its_cell_and_its_photo_just_below(stripped):
    work = (
        released().wrap(MARKED, below=f"{TEXT}\n\n![p](attachment:p.png)").change(MARKED, attachments=PHOTO)
    )
    result = rebuilt(work, stripped)
    place = [cell["id"] for cell in result.notebook["cells"]].index(MARKED)
    proof, below = result.notebook["cells"][place : place + 2]
    assert (proof["cell_type"], proof["source"]) == ("code", f"%%proof P1 2(b)\n{TEXT}")
    assert (below["source"], below["attachments"]) == ("![p](attachment:p.png)", PHOTO)
    assert result.attempted == {MARKED}


def test_a_unit_that_was_not_built_again_is_still_graded():
    result = rebuild(parse(bytes(released().wrap(MARKED, below=TEXT))), parse(released_bytes(EXAM)))
    assert (result.attempted, written(result, MARKED), result.own) == ({MARKED}, [TEXT], set())


def test_a_hand_mark_outlives_the_update_of_a_released_notebook(tmp_path):
    course, old = tmp_path / "course", released().wrap(MARKED, below=TEXT).change(MARKED, attachments=PHOTO)
    folder = laid_out(tmp_path / "in", {"a.ipynb": old})
    grade(folder, course, unit=EXAM)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        mark = book.find_grade(MARKED, EXAM, EXAM, "a")
        mark.manual_score, mark.needs_manual_grade = 2, False
        book.db.commit()
    updated = json.dumps(rebuilt(old).notebook)
    for notebook, shown in (updated, "2"), (updated.replace("Pythagoras", "Thales"), "pending"):
        grade(laid_out(folder, {"a.ipynb": notebook}), course, unit=EXAM)
        assert table(course, unit=EXAM)["a"][MARKED] == shown


def test_the_same_text_is_the_same_answer_in_either_kind_of_cell():
    old, new, other = (
        answer_digests(rebuilt(work))
        for work in (
            released().wrap(MARKED, below=TEXT),
            blank().answer(**{MARKED: f"%%proof P1 2(b)\n{TEXT}"}),
            blank().answer(**{MARKED: f"%%proof P1 2(b)\n{TEXT} Done."}),
        )
    )
    assert old == new != other


@stripping
@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.parametrize("holding", ["**P1 1.**", "**P1 2(c).**", "**P2 7.**"])
def test_what_was_typed_by_a_released_paper_may_still_answer_any_marked_proof(holding, inside, stripped):
    work = released()
    paper = next(cell["id"] for cell in work.cells if holding in cell["source"])
    work = work.wrap(paper, below="\nMine.") if inside else work.insert(paper, "Mine.", kind="markdown")
    result = rebuilt(work, stripped)
    assert len(result.own) == 1 and len(result.attempted) == 4
    assert written(result, "witness_proof")[-1].endswith("Mine.")


def test_grading_shows_a_proof_typeset_and_holds_nobody_for_an_unmarked_one(tmp_path):
    works = {
        "marked.ipynb": blank().answer(**{MARKED: f"%%proof P1 2(b)\n{TEXT}"}),
        "unmarked.ipynb": blank().answer(**{BEFORE: f"%%proof P1 2(a)\n{TEXT}"}),
    }
    grade(laid_out(tmp_path / "in", works), tmp_path / "course", unit=EXAM)
    rows = table(tmp_path / "course", unit=EXAM)
    assert [rows[name][id] for name in rows for id in (MARKED, "growth_proof")] == ["pending", "0", "0", "0"]
    page = (tmp_path / "course/reports" / EXAM / "feedback/marked.html").read_text("utf-8")
    assert "By Pythagoras" in page and "<math" in page and "%%proof" not in page and "SyntaxError" not in page


def test_a_proof_whose_id_ends_like_a_check_keeps_its_points():
    work = blank()
    work[MARKED]["metadata"]["nbgrader"]["grade_id"] = "sanity_check"
    assert cells.points([work[MARKED]]).keys() == {"sanity_check"}
