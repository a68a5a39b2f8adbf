"""Rebuilding keeps all of a student's work, in place, and needs neither nbgrader nor Linux."""

import json
import subprocess
import sys
from copy import deepcopy
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_kit import paths
from course_kit.grading.judging.plan import plan
from course_kit.notebook import code
from course_kit.notebook.parse import Unreadable, parse
from course_kit.notebook.rebuild import OTHER_VERSION, Repair, rebuild
from tests.grading.submissions import PROOF, UNIT, Work, photo

MASTER = parse(bytes(Work(answered=False)))
IDS = [cell["id"] for cell in MASTER["cells"]]


def rebuilt(work, master=MASTER):
    return rebuild(parse(bytes(work)), master)


def sources(notebook):
    return [cell["source"] for cell in notebook["cells"]]


@pytest.mark.parametrize("unit", paths.units())
@pytest.mark.parametrize("answered", [False, True])
def test_a_sound_notebook_comes_back_as_it_was_with_or_without_metadata(unit, answered):
    master, work = parse(bytes(Work(unit, answered=False))), Work(unit, answered)
    result = rebuilt(work, master)
    assert (sources(result.notebook), result.repairs) == (sources(work.notebook), [])
    assert result.attempted == (set(work.right) if answered else set())
    assert rebuilt(work.strip(), master).notebook == result.notebook


@given(
    st.lists(st.tuples(st.sampled_from(IDS), st.sampled_from(["code", "markdown"])), max_size=8),
    st.booleans(),
)
def test_own_cells_stay_in_place(additions, stripped):
    work = Work()
    for number, (id, kind) in enumerate(additions):
        work.insert(id, f"mine_{number} = 1", kind=kind)
    submitted = parse(bytes(work.strip() if stripped else work))
    before = deepcopy((submitted, MASTER))
    result = rebuild(submitted, MASTER)
    assert sources(result.notebook) == sources(work.notebook)
    assert len(result.own) == len(additions)
    assert (submitted, MASTER) == before
    assert rebuilt(json.dumps(result.notebook).encode()).notebook == result.notebook


@given(st.randoms(use_true_random=False))
def test_answers_are_found_in_any_order(random):
    work = Work()
    random.shuffle(work.cells)
    assert sources(rebuilt(work).notebook) == sources(Work().notebook)


def test_a_correction_replaces_the_old_text_and_keeps_edits_and_photos():
    old = "An old sentence, with a slip."
    attachments = {"p.png": {"image/png": photo()}}
    work = Work().older().change(IDS[0], source=old, id=sha256(old.encode()).hexdigest()[:8])
    result = rebuilt(
        work.wrap(IDS[2], below="# My remark").change(
            PROOF, cell_type="markdown", source="![](attachment:p.png)", attachments=attachments
        )
    )
    assert sources(result.notebook)[0] == MASTER["cells"][0]["source"]
    assert [cell["source"][-11:] for cell in result.notebook["cells"] if cell["id"] in result.own] == [
        "# My remark",
        "ment:p.png)",
    ]
    assert result.answer_cells(PROOF)[1]["attachments"] == attachments
    assert Repair(OTHER_VERSION) in result.repairs


def test_an_answer_typed_above_its_stub_keeps_the_stubs_import():
    work = (
        Work()
        .blank("ridge")
        .wrap("ridge", above="from scipy import linalg")
        .insert("ridge", Work().right["ridge"], 0)
    )
    text = "\n".join(sources(rebuilt(work).notebook))
    assert text.index("from scipy import linalg") < text.index("def ridge")
    assert text.count("def ridge") == 1


def test_ipythons_syntax_is_carried_as_it_was_typed():
    typed = "%pip install a \\\n  b\n>>> x = 1"
    work = Work().wrap("ridge", above=typed).wrap("setup", below="!ls \\\n  -l")
    assert {work["ridge"]["source"], "!ls \\\n  -l"} <= set(sources(rebuilt(work).notebook))


@pytest.mark.parametrize("stripped", [False, True])
@pytest.mark.parametrize(
    ("kind", "text", "is_proof"),
    [
        ("markdown", "By Hölder.", True),
        ("raw", "By Hölder.", True),
        ("code", "# By Hölder.", True),
        ("code", "x = 1  # By Hölder.", False),
        ("markdown", " ", False),
    ],
)
def test_a_proof_at_the_end_is_shown_after_the_answer_cell(kind, text, is_proof, stripped):
    work = Work().insert(IDS[-1], text, kind=kind)
    result = rebuilt(work.strip() if stripped else work)
    assert (PROOF in result.attempted) == is_proof
    assert [cell["source"] for cell in result.answer_cells(PROOF)[1:]] == ([text] if is_proof else [])


def test_a_cell_next_to_one_proof_belongs_to_it_alone():
    master = parse(bytes(Work("exam_2016", answered=False)))
    work = Work("exam_2016", answered=False).insert("rss_proof", "My proof.", kind="markdown")
    assert rebuilt(work, master).attempted == {"rss_proof"}


def test_the_text_of_another_version_is_no_proof_even_without_ids():
    text = MASTER["cells"][0]["source"]
    assert (
        PROOF not in rebuilt(Work().change(IDS[0], source=text.replace(" the ", " a ", 2)).strip()).attempted
    )
    assert PROOF in rebuilt(Work().wrap(IDS[0], below="By Hölder.").strip()).attempted


def test_a_merge_conflict_is_named():
    with pytest.raises(Unreadable, match="Git's conflict markers"):
        parse(b'{"cells": [\n<<<<<<< HEAD\n{}\n=======\n>>>>>>> main\n]}')


def test_only_the_demos_that_an_answer_needs_are_run():
    def run(work):
        return "\n".join({step.python for step in plan(rebuilt(work)).steps if not isinstance(step, str)})

    assert "datasets." not in run(Work())
    needing = run(Work().answer(same_fit="same_fit = X_train"))
    assert "datasets.gasoline()" in needing and "datasets.diabetes()" not in needing


@pytest.mark.parametrize(
    ("source", "python"),
    [
        ("%time x = 1", "x = 1"),
        ("x = %time f()", "x = f()"),
        ("if x:\n    !ls", "if x:\n    get_ipython().system('ls')"),
        ("x = (5\n% 2)\n%who", "x = (5\n% 2)\nget_ipython().run_line_magic('who', '')"),
        ("x = '''\n!kept\n'''", "x = '''\n!kept\n'''"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
        ("\n%%time\n!a \\\n b\nx = 1", "\n\nget_ipython().system('a   b')\n\nx = 1"),
        (">>> x = 1", "x = 1"),
    ],
)
def test_magics_become_python_line_for_line(source, python):
    assert (code.read(source).python, code.read(source).error) == (python, "")


@pytest.mark.parametrize(
    "source", ["x = " + "(" * 500, "x = " + "-" * 20_000 + "1", "x = 1" + "+1" * 20_000, "x\0"], ids=len
)
def test_code_too_odd_to_parse_costs_only_its_own_cell(source):
    assert list(plan(rebuilt(Work().answer(ridge=source).wrap("setup", below=source))).syntax_errors) == [
        "ridge"
    ]


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["ridge", "code", "\ud800", "ridge = 1", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["tags", "nbgrader", "grade_id"]), inner)
    ),
    max_leaves=5,
)


@given(
    st.lists(
        st.dictionaries(st.sampled_from(["id", "cell_type", "source", "metadata", "attachments"]), JSON)
    ),
    JSON,
)
def test_cells_of_any_shape_give_the_whole_unit_back(cells, metadata):
    result = rebuilt(json.dumps({"cells": cells, "metadata": {"hdstats": metadata}}).encode())
    assert [cell["id"] for cell in result.notebook["cells"] if cell["id"] not in result.own] == IDS


@pytest.mark.parametrize(
    ("cells", "limit"),
    [([{}] * 2001, "2,000 cells"), ([{"cell_type": "code", "source": "x" * 1_000_001}], "of code")],
)
def test_a_notebook_past_a_limit_is_refused(cells, limit):
    with pytest.raises(Unreadable, match=limit):
        parse(json.dumps({"cells": cells}).encode())


def test_rebuilding_imports_nothing_heavy():
    heavy = "{'nbgrader', 'nbformat', 'numpy', 'resource', 'psutil', 'IPython'}"
    light = (
        "course_kit.notebook.rebuild, course_kit.grading.judging.grader, course_kit.grading.judging.outcome"
    )
    script = f"import sys, {light}; print({heavy} & set(sys.modules), {UNIT!r} in str(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set() False"
