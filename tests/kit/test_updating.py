"""What becomes of each cell when a corrected unit replaces the one that a student has worked in."""

import json

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbgrader.utils import compute_checksum

from course_kit import cells, paths
from course_kit.handout.edition import edition
from course_kit.notebook.parse import parse
from course_kit.notebook.rebuild import rebuild
from course_kit.notebook.updating import updated
from tests.grading.submissions import UNIT, Work
from tests.grading.test_proof_cells import released_bytes

stripping = pytest.mark.parametrize("stripped", [False, True])


def blank():
    return Work(answered=False)


IDS = list(blank().stubs)
QUESTION = IDS[IDS.index("ridge") - 1]
TEXTS = [cell["id"] for cell in blank().cells if not cells.grade_id(cell)]
OWN_TABLE = next(id for id, source in blank().stubs.items() if source.startswith("file_name = None"))
NEW_STUB = 'def ridge(X, y, lam, weights):\n    """Each row has a weight."""\n    ...  # your code here'


def issued(work):
    """As the build would write it."""
    for cell in filter(cells.grade_id, work.cells):
        cell["metadata"]["nbgrader"]["checksum"] = compute_checksum(nbformat.from_dict(cell))
    cells.name_by_content(work.cells)
    work.notebook["metadata"][cells.STAMP]["version"] = cells.fingerprint(work.cells)
    return work


def corrected(id, old, new):
    work = blank()
    assert old in work[id]["source"]
    return issued(work.change(id, source=work[id]["source"].replace(old, new, 1)))


def carried(work, master, stripped=False):
    """The texts of the updated notebook, and the notes."""
    update = updated(bytes(work.strip() if stripped else work), bytes(master))
    nbformat.validate(nbformat.reads(update.notebook, 4))
    assert updated(update.notebook, bytes(master)) is None
    return texts(json.loads(update.notebook)["cells"]), update.notes


def texts(some):
    return [cells.text(cell) for cell in some]


def added(found, master):
    """Each cell that the unit lacks, with the id of the unit's cell above it. All the unit's cells are there."""
    ids = {cell["source"]: cell["id"] for cell in master.cells}
    assert [text for text in found if text in ids] == texts(master.cells)
    return [(ids.get(found[place - 1]), text) for place, text in enumerate(found) if text not in ids]


@stripping
@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("ridge", "lam)", "lam, weights)"),
        ("ridge", "The result has", "Your result has"),
        ("ridge", "def ridge", "# Solve, and do not invert.\ndef ridge"),
        ("setup", "import numpy as np", "import numpy as np\nimport scipy"),
        (QUESTION, "on paper", "by hand"),
    ],
)
def test_what_is_untouched_is_replaced(id, old, new, stripped):
    master = corrected(id, old, new)
    assert carried(blank(), master, stripped) == (texts(master.cells), [])


def test_an_untouched_stub_that_holds_code_is_replaced():
    old = issued(blank().answer(ridge="def ridge(X, y):\n    b = 0\n    ...  # your code here\n    return b"))
    assert carried(old, blank()) == (texts(blank().cells), [])


@stripping
def test_a_stub_that_was_only_begun_is_replaced_and_the_beginning_kept(stripped):
    master = issued(blank().answer(ridge=NEW_STUB))
    work = blank().wrap("ridge", above="from scipy import linalg", below="    # try linalg.solve?")
    ((above, kept),) = added(carried(work, master, stripped)[0], master)
    assert above == QUESTION and kept.startswith("# From the update")
    assert kept.split("\n")[1:] == ["from scipy import linalg", "    # try linalg.solve?"]


@stripping
@pytest.mark.parametrize(
    ("id", "old", "new", "what"),
    [
        ("ridge", "lam)", "lam, weights)", "starting code"),
        ("ridge", "The result has", "Your result has", "starting code"),
        (QUESTION, "minimises", "maximises", "question"),
    ],
)
def test_an_answer_is_kept_with_a_note_that_grading_ignores(id, old, new, what, stripped):
    master, work = corrected(id, old, new), Work()
    found, notes = carried(work, master, stripped)
    assert notes == [f"The {what} of `ridge` has changed since you answered it: look over your answer."]
    note = found[found.index(work.right["ridge"]) - 1]
    assert notes[0] in note and (master["ridge"]["source"] in note) == (id == "ridge")
    graded = rebuild(parse(updated(bytes(work), bytes(master)).notebook), parse(bytes(master)))
    assert graded.attempted == set(work.right) and not graded.own


@given(
    st.lists(st.tuples(st.sampled_from(IDS), st.sampled_from(["code", "markdown"])), max_size=12),
    st.sets(st.sampled_from(TEXTS), min_size=1, max_size=40),
    st.booleans(),
)
def test_own_cells_stay_in_place_whatever_is_corrected(additions, changed, wholly):
    work, master, expected = blank(), blank(), blank()
    for number, id in enumerate(sorted(changed)):
        source = f"# Anew {number}" if wholly else f"{master[id]['source']}\n# Mended {number}"
        master.change(id, source=source), expected.change(id, source=source)
    for number, (id, kind) in enumerate(additions):
        work.insert(id, f"mine_{number} = 1", kind=kind), expected.insert(id, f"mine_{number} = 1")
    assert carried(work, issued(master)) == (texts(expected.cells), [])


@stripping
def test_an_own_cell_stays_under_its_corrected_question(stripped):
    master = corrected(QUESTION, "on paper", "by hand")
    found, _ = carried(blank().insert(QUESTION, "Why λ > 0?", kind="markdown"), master, stripped)
    assert added(found, master) == [(master.cells[IDS.index(QUESTION)]["id"], "Why λ > 0?")]


def test_an_own_cell_stays_under_the_last_piece_of_a_text_that_is_split():
    first, second = blank()[QUESTION]["source"].split("\n\n", 1)
    master = issued(blank().change(QUESTION, source=first).insert(QUESTION, second, kind="markdown"))
    found, _ = carried(blank().insert(QUESTION, "Mine", kind="markdown"), master)
    assert found[found.index(first) :][:3] == [first, second, "Mine"]


@stripping
@pytest.mark.parametrize("typed", ["check.progress()", "check.drill()", 'check("lambda_max")'])
def test_an_own_cell_that_reads_like_one_of_ours_stays_with_its_neighbours(typed, stripped):
    work, expected = blank(), corrected("ridge", "lam)", "lam, weights)")
    master = bytes(expected)
    for one in work, expected:
        one.insert("ridge_check", "after = 1").insert("ridge_check", typed).insert(
            "ridge_check", "before = 1"
        )
    assert carried(work, master, stripped) == (texts(expected.cells), [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ridge regression", "Ridge"),
        ("on paper", "by hand"),
        ("It must also work when $p > n$.", "Take $p > n$."),
    ],
)
@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("when $p > n$.", "when $p > n$.\n\nAsk about this."),
        ("when $p > n$.", "when $p > n$. Ask about this."),
        ("then solve", "then solve Ask about this."),
        ("#### ✎", "Ask about this.\n\n#### ✎"),
    ],
)
def test_words_typed_in_a_corrected_question_are_kept_without_the_old_text(old, new, where, typed):
    master, work = corrected(QUESTION, old, new), blank()
    work.change(QUESTION, source=work[QUESTION]["source"].replace(where, typed))
    found, notes = carried(work, master)
    words = "*From the update: what you had typed in the cell above.*\n\nAsk about this."
    assert added(found, master) == [(master.cells[IDS.index(QUESTION)]["id"], words)] and notes


def test_without_ids_a_rewording_goes_and_the_rest_is_labelled():
    master = corrected(QUESTION, "on paper", "by hand")
    ((_, kept),) = added(carried(blank().wrap(QUESTION, below="\nAsk about this."), master, True)[0], master)
    assert kept.startswith("*From the update") and kept.endswith("*\n\nAsk about this.")


def test_edits_to_a_cell_that_needs_no_correction_stay_in_it():
    work, expected = blank(), corrected("ridge", "lam)", "lam, weights)")
    master = bytes(expected)
    for one in work, expected:
        one.wrap(QUESTION, below="Ask about this.")
        one.change(OWN_TABLE, source=one[OWN_TABLE]["source"].replace("None", '"mine.csv"'))
    assert carried(work, master) == (texts(expected.cells), [])


@stripping
@pytest.mark.parametrize("typed", ["", "import time"])
def test_a_corrected_set_up_line_never_runs_again(typed, stripped):
    master = corrected("setup", "import lasso as explore", "import wavelets as explore")
    found, _ = carried(blank().wrap("setup", above=typed, below=typed and "SEED = 3"), master, stripped)
    lines = [line for _, text in added(found, master) for line in text.split("\n")]
    assert [line for line in lines if line and line[0] != "#"] == ([typed, "SEED = 3"] if typed else [])
    assert stripped or "lasso" not in "".join(lines)


def test_an_answer_to_an_exercise_that_is_gone_is_kept_and_its_stub_is_not():
    master = issued(blank().delete(QUESTION, "ridge", "ridge_check"))
    assert carried(blank(), master) == (texts(master.cells), [])
    found, notes = carried(blank().answer(ridge="ridge = 1"), master)
    assert [text for _, text in added(found, master)] == ["ridge = 1"] and "`ridge` is gone" in notes[0]


@pytest.mark.parametrize("unit", paths.units())
def test_only_the_texts_date_a_notebook_with_no_metadata(unit):
    master = paths.student_notebook(unit).read_bytes()
    assert updated(bytes(Work(unit).strip()), master) is None


@stripping
def test_another_edition_raises_no_note(stripped):
    work = Work()
    master = Work(answered=False, saved=edition(bytes(blank()), {"ridge": 7}, [UNIT], with_solutions=False))
    found, notes = carried(work, bytes(master), stripped)
    assert (found, notes) == (texts(master.answer(**work.right).cells), [])


def test_a_released_notebook_becomes_todays():
    unit = "exam_2016"
    master = Work(unit, answered=False)
    assert carried(Work(unit, answered=False, saved=released_bytes(unit)), master) == (
        texts(master.cells),
        [],
    )
