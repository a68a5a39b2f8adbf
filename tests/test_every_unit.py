"""What holds of each unit: sound checks, and no solution in the student's copy."""

import json
import re
import subprocess
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from course_kit import cells, paths
from course_kit.check.bank import LABEL, load_bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called, Choice, Written
from course_kit.check.topics import find_topic
from course_kit.issued import earlier_versions
from course_kit.notebook import proof_cell
from course_kit.verify.faults import faults

pytestmark = pytest.mark.parametrize("unit", paths.units())
RELEASED = tomllib.loads(Path(__file__).with_name("released_exercises.toml").read_text(encoding="utf-8"))


def student_text(unit):
    return "\n".join(map(cells.text, cells.read_cells(paths.student_notebook(unit))))


def test_checks_are_sound(unit):
    assert list(faults(unit, seeds=2)) == []


@pytest.mark.slow
def test_checks_are_sound_under_50_seeds(unit):
    assert list(faults(unit, seeds=50)) == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="mutants are stopped by a Unix timer")
def test_no_wrong_mutant_keeps_its_marks(unit):
    run = subprocess.run(
        [sys.executable, "-m", "tools.mutants", unit], cwd=paths.PUBLISHED, capture_output=True
    )
    assert run.returncode == 0, (run.stdout + run.stderr).decode()


def test_no_solution_is_in_the_student_notebook(unit):
    text, bank = student_text(unit), load_bank(unit)
    assert "SOLUTION" not in text
    for cell in cells.read_cells(paths.solution_notebook(unit)):
        for region in cells.SOLUTION_REGION.finditer(cells.text(cell)):
            assert region["solution"].strip() not in text
    paragraphs = {paragraph for worked in bank.worked.values() for paragraph in worked.split("\n\n")}
    assert [paragraph for paragraph in paragraphs if len(paragraph) > 150 and paragraph in text] == []
    assert [path.name for path in paths.student_notebook(unit).parent.glob("[!.]*")] == [f"{unit}.ipynb"]


def test_exercise_ids_are_those_released(unit):
    assert sorted(load_bank(unit).exercises) == sorted(RELEASED[unit].split())


def test_every_exercise_and_question_has_a_hint(unit):
    bank = load_bank(unit)
    names = [*bank.exercises, *(name for name, one in bank.questions.items() if one.statement)]
    assert [name for name in names if not find_topic(bank, name).hints] == []


def test_each_function_and_formula_has_two_hints_and_everything_a_worked_solution(unit):
    bank = load_bank(unit)
    assert [id for id, one in bank.exercises.items() if isinstance(one, Called) and len(one.hints) < 2] == []
    assert [id for id in bank.exercises if not bank.worked.get(id)] == []


def test_the_cells_that_carry_answers_and_marks_have_the_ids_released(unit):
    """Any other but a proof's is named by its text, and only a cell with a new text gets a new id."""
    notebook, wanted = cells.read_cells(paths.student_notebook(unit)), ["setup"]
    for id, exercise in load_bank(unit).exercises.items():
        wanted += [id] if isinstance(exercise, Written) else [id, f"{id}_check"]
    assert [cell["id"] for cell in notebook if cells.grade_id(cell)] == wanted
    for cell in (cell for cell in notebook if cells.tags(cell) != [cells.PROOF]):
        name = cells.grade_id(cell) or sha256(cells.text(cell).encode()).hexdigest()[:8]
        assert cell["id"].partition("-")[0] == name


def test_each_question_has_one_cell_right_under_it_which_holds_its_solution_or_a_stub(unit):
    bank = load_bank(unit)
    student, solution = (
        cells.read_cells(path(unit)) for path in (paths.student_notebook, paths.solution_notebook)
    )
    for question in {one for one in bank.questions.values() if one.statement}:
        line = f"%%proof {question.label}\n"
        (place,) = (
            at
            for at, cell in enumerate(student)
            if cells.text(cell).startswith(line) and cells.PROOF in cells.tags(cell)
        )
        assert student[place]["cell_type"] == "code"
        assert cells.text(student[place - 1]).endswith(question.statement)
        assert cells.text(student[place]) == proof_cell.source(question.label)
        assert cells.text(solution[place]) == line + bank.worked[question.label]
        marked = [id for id in bank.exercises if bank.questions.get(id) == question]
        unmarked = "proof-" + question.label.replace(" ", "-").replace("(", "-").replace(")", "")
        assert [student[place]["id"]] == (marked or [unmarked])
        assert ("nbgrader" in student[place]["metadata"]) == bool(marked)


def test_the_released_version_is_this_one_or_is_remembered(unit):
    version = json.loads(paths.student_notebook(unit).read_bytes())["metadata"][cells.STAMP]["version"]
    assert RELEASED["versions"].get(unit, version) in (version, *earlier_versions(unit))


def test_links_between_units_lead_somewhere(unit):
    folder = paths.student_notebook(unit).parent
    links = re.findall(r"\]\((\.\./[^)#]+)", student_text(unit))
    assert links and [link for link in links if not (folder / link).exists()] == []


def test_an_exam_has_a_worked_solution_for_each_question_and_few_choices(unit):
    bank = load_bank(unit)
    questions = re.findall(rf"\*\*({LABEL.pattern})\.\*\*", student_text(unit))
    assert (len(questions) > 1) == unit.startswith("exam")
    assert [question for question in questions if not bank.worked_solution(question)] == []
    automatic = [exercise for exercise in bank.exercises.values() if not isinstance(exercise, Written)]
    assert (
        len(questions) <= 1
        or sum(isinstance(exercise, Choice) for exercise in automatic) <= len(automatic) / 4
    )


def test_a_transposed_matrix_is_noticed(unit):
    """Only a matrix that is square or symmetric by its nature is so on every input."""
    symmetric = {"gram", "cov", "covariance", "ols_covariance", "Sigma"}
    smoothers = {"S"}
    bank = load_bank(unit)
    for id in [id for id, exercise in bank.exercises.items() if isinstance(exercise, Called)]:
        inputs = Judge(bank, id).inputs
        for name in set(inputs[0]) - symmetric:
            matrices = [case[name] for case in inputs if getattr(case[name], "ndim", 0) == 2]
            oblong = [one for one in matrices if one.shape[0] != one.shape[1]]
            skew = [one for one in matrices if name in smoothers and not np.array_equal(one, one.T)]
            assert not matrices or oblong or skew, f"{id}, {name}"
