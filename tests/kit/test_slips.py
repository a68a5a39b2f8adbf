"""A slip in a source gives its file, its line and one sentence, from every command that reads the source."""

import subprocess

import jupytext
import pytest

from course_kit import paths
from course_kit.source.percent import split
from tests.grading.submissions import HDSTATS, hdstats, laid_out

SOURCE = r'''# %% tags=["setup"]
import numpy as np

from course_kit import checker

check = checker("slips")

# %% [markdown] exercise="safe_lambda" title="A safe λ" points=2
r"""
Our standardised columns have $\|X_j\|^2 = n$, not $1$. Which $\lambda$, for $\beta_{true}$ and $\text{first}$?

::: hint
What is now the variance of $X_j^\top\varepsilon$?
:::
::: worked
Use the union bound.
:::
"""

# %% tags=["answer"]
def safe_lambda(sigma, n, p, risk):
    ### BEGIN SOLUTION
    return 4 * sigma * np.sqrt(2 * n * np.log(p / risk))
    ### END SOLUTION

# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(0.5, 2.0), n=(2, 50), p=(2, 50), risk=(0.01, 0.2)),
    mistakes={"This is for columns of length 1.": lambda sigma, n, p, risk: safe_lambda(sigma, 1, p, risk)},
)

# %% [markdown] exercise="pick"
# Pick one.
# - (a) This. {true: It is so.}
# - (b) That. {false: It is not.}

# %% [markdown] exercise="steps"
# - (a) Second. {after: b}
# - (b) Start. {first}
# - (c) Wrong. {false: Never.}

# %% [markdown] exercise="proof"
# Prove it.
# ::: rubric
# - 2: All of it.
# :::

# %% [markdown] exercise="example"
# A positive number.

# %% tags=["answer"]
### BEGIN SOLUTION
example = 1.5
### END SOLUTION

# %% tags=["judge"]
Construct(parts={"x": ""}, verify=lambda x: None if x > 0 else "No.", near_misses=[-1])

# %% tags=["demo"]
print(np.pi)

# %% tags=["explorer"]
print("drawn")
'''
MISTAKE = "lambda sigma, n, p, risk: safe_lambda(sigma, 1, p, risk)"
JUDGE = '# %% tags=["judge"]\nFormula('
# The text to replace, its replacement, words of the sentence, and text on the line to blame if that is another.
SLIPS = {
    "import in an answer": ("np.log(p", "math.log(p", "math is not defined"),
    "import in a judge cell": ("(0.5, 2.0)", "(0.5, math.pi)", "is an import missing?"),
    "import in a mistake": ("(sigma, 1, p", "(sigma, math.e, p", "math is not defined"),
    "import in a verify": ("if x > 0", "if math.exp(x) > 1", "math is not defined"),
    "import in a demo": ("print(np.pi)", "plt.plot([])", "plt is not defined"),
    "import in an explorer": ('print("drawn")', "explorers.risk()", "explorers is not defined"),
    "misspelt import": ("import numpy as np", "import nunpy as np", "No module named 'nunpy'"),
    "misspelt unused import": ("import numpy as np", "import scippy, numpy as np", "'scippy'"),
    "absent explorers": (
        'print("drawn")',
        "from course_kit.exercises.unit_slips import explorers",
        "No module",
    ),
    "misspelt routine in a key": ("np.sqrt(2", "np.sqr(2", "no attribute 'sqr'"),
    "misspelt routine in a mistake": ("(sigma, 1, p", "(sigma, np.one, p", "no attribute 'one'"),
    "misspelt routine in a verify": ("if x > 0", "if np.positiv(x)", "no attribute 'positiv'"),
    "syntax in an answer": ("4 * sigma", "4 sigma", "invalid syntax"),
    "syntax in a judge cell": ("n=(2, 50),", "n=(2, 50),,", "invalid syntax"),
    "syntax in a demo": ("print(np.pi)", "print(np.pi", "never closed"),
    "return in a demo": ("print(np.pi)", "return np.pi", "outside function"),
    "argument twice": ("def safe_lambda(sigma, n", "def safe_lambda(n, n", "duplicate argument"),
    "no return": ("return 4", "4", "`return` missing", JUDGE),
    "key raises later": ("4 * sigma", "[4][n // 45 + p // 30] * sigma", "IndexError"),
    "unclosed block": ("bound.\n:::", "bound.", "not closed", "::: worked"),
    "block in a block": ("$?\n:::\n::: worked", "$?\n::: worked", "not closed", "::: hint"),
    "unclosed quotes": (':::\n"""', ":::", "quotes", 'r"""'),
    "unknown block": ("::: worked", "::: solution", "one of hint, worked"),
    "text on a fence": ("::: hint\n", "::: hint ", "holds only"),
    "misspelt option": ("points=2", "point=2", "did you mean points?"),
    "misspelt exercise": ('exercise="pick"', 'exercice="pick"', "must end an option", "(a) This"),
    "option on an answer": ('["answer"]\ndef', '["answer"] points=3\ndef', "cannot have the option points"),
    "unquoted option": ('exercise="pick"', "exercise=pick", 'name="text"'),
    "quoted points": ("points=2", 'points="2"', "without quotes"),
    "bad id": ('exercise="pick"', 'exercise="pick-one"', "name for a variable"),
    "duplicate id": ('exercise="steps"', 'exercise="pick" ', "duplicate"),
    "tags as text": ('tags=["demo"]', 'tags="demo"', "tags are a list"),
    "no tag": (' tags=["demo"]', "", "exactly one of the tags"),
    "check cell": ('["demo"]', '["check"]', "build writes the checks"),
    "judge as text": ('tags=["demo"]', '[markdown] tags=["judge"]', "students would see"),
    "solution in a demo": ('["answer"]\ndef', '["demo"]\ndef', "only an answer cell"),
    "no region": ("    ### END SOLUTION\n", "", "one region", '["answer"]'),
    "other name": ("def safe_lambda", "def safe", "does not define safe_lambda", '["answer"]'),
    "name taken": ("print(np.pi)", "safe_lambda = 1", "binds safe_lambda"),
    "no judge": (JUDGE, "Formula(", "must be followed", '["answer"]'),
    "other unit": ('checker("slips")', 'checker("quiz")', 'checker("slips")', '["setup"]'),
    "misspelt keyword": ("mistakes=", "mistake=", "'mistake'", "Formula("),
    "misspelt kind": ("Formula(", "Formule(", "Formule"),
    "points in a judge cell": ("Formula(", "Formula(points=3,", "statement's cell", JUDGE),
    "no cases": ("    cases=", "    # cases=", "the cases give ()", JUDGE),
    "cases as a list": ("cases=at_random(", "cases=dict(", "must be a function", JUDGE),
    "cases shuffled": ("n=(2, 50), p=", "p=(2, 50), n=", "the answer takes (sigma, n, p, risk)", JUDGE),
    "no range": ("n=(2, 50)", "n=50", "TypeError", JUDGE),
    "mistakes as a set": ('1.": lambda', '1.", lambda', "mistakes are written as", JUDGE),
    "mistake backwards": ('"This is for columns of length 1.": ', 'abs: "No.", 1: ', "are written as", JUDGE),
    "mistake's arguments": (MISTAKE, "lambda sigma: sigma", "same arguments"),
    "message twice": ('{"This', '{"Same.": safe_lambda, "Same.": safe_lambda, "This', "give it once"),
    "uses as text": ("Formula(", 'Formula(uses="pick",', "uses is a list", JUDGE),
    "uses a later one": ("Formula(", 'Formula(uses=["example"],', "not an earlier", JUDGE),
    "wrong example": ("example = 1.5", "example = -1.5", "turned down", '["judge"]\nConstruct'),
    "no truths": (" {true: It is so.}\n# - (b) That. {false: It is not.}", "", "needs an answer", '"pick"'),
    "one truth missing": (" {false: It is not.}", "", "option (b) must end"),
    "misspelt truth": ("{false: It is not", "{flase: It is not", "option (b) must end"),
    "no reason": ("{true: It is so.}", "{true}", "option (a) must end"),
    "all true": ("{false: It is not", "{true: It is not", "one false", "(a) This"),
    "text after a truth": ("It is not.}", "It is not}.", "must end an option"),
    "truth before its text": ("(b) Start. {first}", "(b) {first} Start.", "must end an option"),
    "truth with no space": ("That. {false", "That{false", "must end an option"),
    "truth after a formula": ("That. {false", "$x${false", "must end an option"),
    "truth outside a list": ("Prove it.", "Prove it. (a) {true}", "must end an option"),
    "truth in a hint": ("What is now", "- (a) {true: So.} What is now", "must end an option"),
    "unknown step": ("{after: b}", "{after: z}", "(z), which is not a true step"),
    "circle": (" {first}", " {after: a}", "rest on each other", "(a) Second"),
    "rubric without points": ("- 2: All", "- All", "with its points"),
    "rubric's sum": ('"proof"', '"proof" points=3', "does not add up"),
    "worked of nobody": ('"proof"', '"proof" worked="none"', "worked solution to share"),
}


def written(folder, text):
    return laid_out(folder, {"solutions/slips/slips.py": text})


def line_of(text, piece):
    return text[: text.index(piece)].count("\n") + 1


def commands(course):
    yield "build", "slips"
    yield "verify", "slips"
    yield "bundle", "slips", "--out", course / "out.zip"
    yield "grade", "slips", course / "solutions" / "slips", "--unconfined"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = written(tmp_path_factory.mktemp("built"), SOURCE)
    assert hdstats("build", "--course", course).exit_code == 0
    return course, (course / "notebooks/slips/slips.ipynb").read_bytes()


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_told_in_one_line_with_its_place(built, name):
    (course, student), (old, new, words, *blamed) = built, SLIPS[name]
    written(course, text := SOURCE.replace(old, new, 1))
    line = line_of(text, blamed[0]) if blamed else line_of(SOURCE, old)
    for command in commands(course):
        run = hdstats(*command, "--course", course)
        (told,) = run.output.splitlines()
        assert run.exit_code == 1 and f"slips.py:{line}: " in told and words in told, command
    assert (course / "notebooks/slips/slips.ipynb").read_bytes() == student


@pytest.mark.parametrize(
    "spelling",
    [
        SOURCE.replace("\n", "\r\n"),
        f"\ufeff{SOURCE}",
        SOURCE.replace(":::", "::"),
        SOURCE.replace("# %%", "#%%"),
    ],
    ids=["CRLF", "BOM", "two colons", "no space"],
)
def test_another_spelling_gives_the_same_notebook_with_no_secret(built, tmp_path, spelling):
    assert hdstats("build", "--course", written(tmp_path, spelling)).exit_code == 0
    assert (tmp_path / "notebooks/slips/slips.ipynb").read_bytes() == built[1]
    assert not [word for word in (b"union bound", b"It is so", b"{after", b"All of it") if word in built[1]]


def test_another_encoding_is_refused(tmp_path):
    written(tmp_path, SOURCE.encode("cp1253"))
    assert "slips.py:8: save this file as UTF-8" in hdstats("build", "--course", tmp_path).output


@pytest.mark.parametrize(
    ("code", "words"), [("def f():\n    return np.pi", "np is not"), ("\nf(", "never closed")]
)
def test_a_slip_beside_the_source_is_placed_too(tmp_path, code, words):
    laid_out(written(tmp_path, SOURCE), {"exercises/unit_slips/explorers.py": code})
    for command in commands(tmp_path):
        told = hdstats(*command, "--course", tmp_path).output
        assert "explorers.py:2: " in told and words in told


def test_a_key_that_raises_only_under_another_seed_is_placed_and_costs_no_student_a_mark(tmp_path):
    text = SOURCE.replace("    return 4", "    assert n != 7\n    return 4")
    text = text.replace("cases=at_random(", "cases=lambda rng: with_n(rng, at_random(").replace(
        "0.2)),", "0.2))),"
    )
    # Practice draws one known number first, and every other seed another.
    text = text.replace(JUDGE, f"{JUDGE[:-8]}{WITH_N}\nFormula(")
    assert hdstats("build", "--course", written(tmp_path, text)).exit_code == 0
    notebook = (tmp_path / "solutions/slips/slips.ipynb").read_text(encoding="utf-8")
    handed_in = laid_out(tmp_path / "in", {"a.ipynb": notebook.replace("assert n != 7", "pass")})
    for command in ["verify"], ["grade", "slips", handed_in, "--unconfined"]:
        run = subprocess.run([HDSTATS, *command, "--course", tmp_path], capture_output=True, text=True)
        assert run.returncode == 1 and "Traceback" not in run.stderr
        assert f"slips.py:{line_of(text, 'assert n')}: AssertionError" in run.stderr
    assert not (tmp_path / "reports/slips/grades.csv").exists()


WITH_N = """
def with_n(rng, cases):
    from hashlib import sha256
    practice = np.random.default_rng(int.from_bytes(sha256(b"practice/slips/safe_lambda").digest()))
    n = 8 if rng.random() == practice.random() else 7
    return [case | {"n": n} for case in cases(rng)]
"""
SPELLINGS = """\
# %% A title [markdown] exercise="a" points=1.5 several=true
# One
#
#   two

# %% [md]
'''
Three
'''

#%% tags=["demo", "slow"]
x = 1

y = '%%'

# %% Another title tags=["demo"]
def f():
    pass


# %% [markdown] title="With = and [markdown] and \\"quotes\\""
\"""Four\"""

# %%
z = 2
"""


@pytest.mark.parametrize("unit", [*paths.units(), None])
def test_cells_are_split_as_jupytext_splits_them(unit):
    text = paths.source(unit).read_text(encoding="utf-8") if unit else SPELLINGS
    theirs = jupytext.reads(
        text, {"extension": ".py", "format_name": "percent", "comment_magics": False}
    ).cells
    for ours, cell in zip(split(text), theirs, strict=True):
        assert (ours.is_code, ours.text.strip("\n")) == (cell.cell_type == "code", cell.source.strip("\n"))
        assert ours.options.items() <= cell.metadata.items()
        assert cell.metadata.keys() - ours.options.keys() <= {
            "title",
            "cell_marker",
            "lines_to_next_cell",
            "region_name",
        }
