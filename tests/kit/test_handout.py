"""What a hand-out holds, and how it behaves once unzipped."""

import json
import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from course_kit.check.cards import progress_card
from course_kit.check.kinds import Called
from course_kit.check.verdict import WELL_FORMED, right
from course_kit.errors import CourseError
from course_kit.grading.sandbox import confine
from course_kit.handout.archive import write_handout
from course_kit.handout.edition import edition
from course_kit.notebook.parse import parse
from course_kit.notebook.rebuild import STRIPPED, rebuild
from course_kit.notebook.wording import without_dead_links, without_promises
from tests.grading.submissions import UNIT, Work, grade, hdstats, laid_out, table

confining = pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")
SETTINGS = f'[{UNIT}]\nonly = ["ridge", "lasso_cd"]\npoints = {{ ridge = 7 }}'


def contents(path, units, practice):
    write_handout(units, path, practice)
    with ZipFile(path) as archive:
        return {name.removeprefix("hdstats/"): archive.read(name) for name in archive.namelist()}


def unzip(folder, *arguments):
    run = hdstats("bundle", *arguments, "--out", folder / "out.zip")
    assert run.exit_code == 0, run.output
    shutil.unpack_archive(folder / "out.zip", folder)
    return folder / "hdstats"


def python(handout, code, *arguments):
    """What it printed. The current folder comes first on Python's path."""
    environment = os.environ | {paths.COURSE_VARIABLE: ""}
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, cwd=handout, env=environment, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


def command(handout, *arguments):
    return python(handout, "from course_kit.cli import app; app()", *arguments)


def checked(handout, unit, code):
    return python(handout, f"from course_kit import checker\ncheck = checker({unit!r})\n{code}")


def secret_texts(unit):
    bank = load_bank(unit)
    yield from bank.worked.values()
    for key in (*bank.keys.values(), *bank.rubrics.values()):
        yield from (getattr(key, "reasons", {}) | getattr(key, "false", {})).values()
        yield from (criterion for _, criterion in getattr(key, "criteria", ()))
    for cell in cells.read_cells(paths.solution_notebook(unit)):
        yield from (region["solution"].strip() for region in cells.SOLUTION_REGION.finditer(cells.text(cell)))
    for exercise in bank.exercises.values():
        if isinstance(exercise, Called) and not callable(bank.official[exercise.id]):
            yield from (mistake.message for mistake in exercise.mistakes)


def test_by_default_nothing_private_is_handed_out(tmp_path):
    files = contents(tmp_path / "all.zip", paths.units(), practice=False)
    assert [name for name in files if name.endswith((".ipynb", ".pyc"))] == [
        f"notebooks/{unit}/{unit}.ipynb" for unit in paths.units()
    ]
    assert not [name for name in files if name.startswith("solutions")]
    for name in [name for name in files if name.endswith(".ipynb")]:
        files[name] = "".join(map(cells.text, json.loads(files[name])["cells"])).encode()
    everything = b"".join(data for name, data in files.items() if not name.startswith("course_lib"))
    # A shorter text turns up by chance.
    secrets = [text for unit in paths.units() for text in secret_texts(unit) if len(text) > 40]
    assert len(secrets) > 1000 and [text for text in secrets if text.encode() in everything] == []


def test_practice_keeps_the_solutions_of_the_named_units_only(tmp_path):
    files = contents(tmp_path / "practice.zip", [UNIT], practice=True)
    assert {name for name in files if name.startswith("solutions")} == {
        f"solutions/{UNIT}/{UNIT}.{kind}" for kind in ("py", "ipynb")
    }
    everything = b"".join(files.values())
    assert not [text for text in load_bank("01_wavelets").worked.values() if text.encode() in everything]


def test_one_hand_out_unzips_over_another(tmp_path):
    def has_solutions():
        told = checked(
            tmp_path / "hdstats", UNIT, "print(check.solution('ridge'), check.verdict('ridge').status)"
        )
        assert "not attempted" in told
        return "No solutions" not in told

    # What the first release's practice hand-out leaves behind.
    stale = "raise SystemExit('stale')"
    former = [f"exercises/unit_{UNIT}/{name}" for name in ("public.py", "private.py", "private.md")]
    laid_out(
        tmp_path / "hdstats/course_kit", dict.fromkeys([*former, "handout.py", "build/source.py"], stale)
    )
    unzip(tmp_path, UNIT)
    assert not has_solutions()
    unzip(tmp_path, UNIT, "--practice")
    assert has_solutions()
    unzip(tmp_path, "01_wavelets")
    assert has_solutions()
    handout = unzip(tmp_path, UNIT)
    assert not has_solutions()
    assert "needs the full course" in command(handout, "grade", UNIT, "in.zip", "--course", "class")


def test_the_points_that_count_are_shown_and_a_change_of_them_is_an_update(tmp_path):
    course = laid_out(tmp_path / "course", {"grading.toml": SETTINGS})
    handout = unzip(tmp_path, UNIT, "--course", course)
    notebook = handout / "notebooks" / UNIT / f"{UNIT}.ipynb"
    headings = re.findall(r"#### ✎ .* \((.*)\)", "\n".join(map(cells.text, cells.read_cells(notebook))))
    own = load_bank(UNIT).exercises["lasso_cd"].points
    assert [label for label in headings if label != "for practice, not marked"] == [
        "7 points",
        f"{own} points",
    ]
    told = checked(
        handout, UNIT, f"import numpy as np\n{Work().right['ridge']}\ncheck('ridge')\nprint(check.progress())"
    )
    assert "7 / 7 points" in told and f"7 of the {7 + own} points" in told and "not marked" in told

    mine = laid_out(
        tmp_path / "mine", {f"{UNIT}/{UNIT}.ipynb": notebook.read_bytes().replace(b"= ...", b"= 123")}
    )
    assert "up to date" in command(handout, "update", mine)
    laid_out(course, {"grading.toml": SETTINGS.replace("7", "9")})
    assert "Updated" in command(unzip(tmp_path, UNIT, "--course", course), "update", mine)
    updated = (mine / UNIT / f"{UNIT}.ipynb").read_text(encoding="utf-8")
    assert "(9 points)" in updated and "(7 points)" not in updated and "= 123" in updated


@pytest.mark.parametrize("unit", paths.units())
def test_an_edition_promises_nothing_and_is_taken_for_its_unit(unit):
    master, work = paths.student_notebook(unit).read_bytes(), Work(unit, answered=False)
    work.notebook = json.loads(edition(master, {next(iter(work.right)): 7}, [unit], with_solutions=False))
    work.cells = work.notebook["cells"]
    text, whole = ("\n".join(map(cells.text, some)) for some in (work.cells, json.loads(master)["cells"]))
    assert not re.search(rf"check\.solution|orked\s+solution|ask for one|\]\(\.\./(?!{unit})", text)
    assert text.count("<details") == text.count("</details>") and text.count("$") % 2 == whole.count("$") % 2
    for is_stripped in False, True:
        rebuilt = rebuild(parse(bytes(work.strip() if is_stripped else work)), parse(master))
        assert [repair.what for repair in rebuilt.repairs] == ([STRIPPED] if is_stripped else [])
        assert not rebuilt.own and not rebuilt.attempted


def test_rewording_leaves_whole_sentences_and_formulas():
    assert (
        without_dead_links("On $[0, a)$, see [the Lasso](../a/a.ipynb).", []) == "On $[0, a)$, see the Lasso."
    )
    assert (
        without_promises("It is not checked: the worked solution has it. Go on.")
        == "It is not checked. Go on."
    )
    assert without_promises('So. Try `check.solution("a")`. Run this before you ask for one.') == "So."


@pytest.mark.parametrize("options", [pytest.param([], marks=confining), ["--unconfined"]])
def test_looking_results_up_earns_nothing_and_honest_work_on_an_edition_everything(tmp_path, options):
    course = laid_out(tmp_path / "course", {"grading.toml": SETTINGS})
    handout = unzip(tmp_path, UNIT, "--course", course)
    record = (handout / f"course_kit/exercises/unit_{UNIT}" / paths.RECORD_FILE).read_bytes()
    replay = (
        f"import itertools, pickle\nbank = pickle.loads({record!r})\n"
        "def replay(id):\n    results = itertools.cycle(bank.exercises[id].reference.results)\n"
        "    return lambda *arguments: next(results)\n"
        "corner_radius = replay('corner_radius')"
    )
    laid_out(handout, {"replay": replay})
    in_practice = "exec(open('replay').read()); print(check.verdict('corner_radius').status)"
    assert checked(handout, UNIT, in_practice) == "right\n"
    borrow = f"from course_kit.explore import Answer\ndef corner_radius(*a): return Answer({UNIT!r}, 'corner_radius')(*a)"
    honest = Work()
    honest.notebook = json.loads((handout / "notebooks" / UNIT / f"{UNIT}.ipynb").read_bytes())
    honest.cells = honest.notebook["cells"]
    honest.answer(**honest.right)
    works = {
        "replay": Work().answer(corner_radius=replay),
        "borrow": Work().answer(corner_radius=borrow),
        "honest": honest,
    }
    handed_in = laid_out(tmp_path / "in", {f"{name}.ipynb": work for name, work in works.items()})
    grade(handed_in, laid_out(course, {"grading.toml": ""}), *options)
    rows = table(course)
    assert {name: row["corner_radius"] for name, row in rows.items()} == {
        "replay": "0",
        "borrow": "0",
        "honest": "2",
    }
    assert (rows["honest"]["status"], rows["honest"]["notes"], rows["honest"]["total"]) == (
        "graded",
        "",
        "41",
    )


def test_results_that_grading_would_ask_for_again_are_not_recorded(tmp_path):
    hdstats("new", "quiz", "--course", tmp_path)
    source = tmp_path / "solutions/quiz/quiz.py"
    fixed = 'cases=lambda rng: [{"theta": 1, "sigma": 2}, {"theta": 3, "sigma": 1}],'
    source.write_text(re.sub("cases=.*", fixed, source.read_text(encoding="utf-8")), encoding="utf-8")
    assert hdstats("build", "--course", tmp_path).exit_code == 0
    code = "best_factor = lambda theta, sigma: 1\nprint(check.verdict('best_factor').status)"
    assert "well formed" in checked(unzip(tmp_path, "quiz", "--course", tmp_path), "quiz", code)

    source.write_bytes(source.read_bytes().replace(b"minimises", b"maximises"))
    refusal = hdstats("bundle", "quiz", "--course", tmp_path, "--out", tmp_path / "stale.zip")
    assert "hdstats build" in refusal.output and not (tmp_path / "stale.zip").exists()


def test_a_hand_out_replaces_only_another_hand_out(tmp_path):
    target = tmp_path / "class.zip"
    for _ in range(2):
        write_handout(["04_lasso"], target, practice=False)
    with ZipFile(target, "w") as archive:
        archive.writestr("submission.ipynb", "{}")
    with pytest.raises(CourseError, match="not a hand-out"):
        write_handout(["04_lasso"], target, practice=False)
    assert ZipFile(target).namelist() == ["submission.ipynb"]


def test_an_unknown_unit_is_named(tmp_path):
    with pytest.raises(CourseError, match=r"no unit 'lasso'.*04_lasso"):
        write_handout(["lasso"], tmp_path / "x.zip", practice=False)


def test_a_student_notebook_with_answers_in_it_is_not_handed_out(tmp_path, monkeypatch):
    answered = tmp_path / "notebooks/04_lasso/04_lasso.ipynb"
    answered.parent.mkdir(parents=True)
    answered.write_bytes(paths.student_notebook("04_lasso").read_bytes().replace(b"= ...", b"= 1"))
    monkeypatch.setenv(paths.COURSE_VARIABLE, str(tmp_path))
    with pytest.raises(CourseError, match="may hold answers"):
        write_handout(["04_lasso"], tmp_path / "x.zip", practice=False)


def test_a_verify_that_calls_a_key_stays_behind(tmp_path):
    hdstats("new", "quiz", "--course", tmp_path)
    with open(tmp_path / "solutions/quiz/quiz.py", "a", encoding="utf-8") as source:
        source.write(
            '\n# %% [markdown] exercise="half"\n# For which θ is it 1/2, if σ = 1?\n'
            '# %% tags=["answer"]\n### BEGIN SOLUTION\nhalf = 1\n### END SOLUTION\n# %% tags=["judge"]\n'
            'Construct(parts={"t": ""}, verify=lambda t: None if best_factor(t, 1) == 0.5 else "No.", near_misses=[2])'
        )
    assert hdstats("build", "--course", tmp_path).exit_code == 0
    assert "the `verify` of half uses best_factor" in hdstats("verify", "--course", tmp_path).output
    handout = unzip(tmp_path, "quiz", "--course", tmp_path)
    assert checked(handout, "quiz", "half = 2\nprint(check.verdict('half').status)") == "well formed\n"
    assert b"theta **" not in (handout / "course_kit/exercises/unit_quiz" / paths.RECORD_FILE).read_bytes()


def test_progress_counts_the_points_that_a_hand_out_cannot_check():
    exercises = load_bank(UNIT).exercises
    ridge, other = exercises["ridge"], exercises["lasso_cd"]
    card = progress_card([(ridge, right("")), (other, WELL_FORMED)])
    assert f"{ridge.points:g} of the {ridge.points:g} points checked here, and {other.points:g} more" in repr(
        card
    )
