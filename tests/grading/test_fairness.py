"""A zero is final only when the fault is the student's, and no mark or secret is had by a trick."""

import sys
from contextlib import closing

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from nbclient import NotebookClient

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from course_kit.check.cards import verdict_card
from course_kit.check.checker import Checker
from course_kit.check.judge import BANNED_CALL, Judge
from course_kit.check.verdict import WELL_FORMED, by_credit, right
from course_kit.grading.judging.grader import Grader
from course_kit.grading.sandbox import confine
from course_kit.grading.sandbox.launcher import ConfinedLauncher
from course_kit.grading.sandbox.limits import Limits
from course_kit.grading.sandbox.scratch import lay_out
from course_kit.notebook.parse import parse
from course_kit.notebook.rebuild import rebuild
from course_kit.verify.bench import Bench
from tests.grading.submissions import UNIT, Work

pytestmark = pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")

SEED, BANK, RIGHT = "secret", load_bank(UNIT), Work().right
SOLVE = "np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)"
HELPER = f"import numpy as np\ndef solve(X, y, lam):\n    return {SOLVE}\n"
HARD = "def soft_threshold(z, t):\n    return z * (abs(z) > t)"
READY_MADE = "penalized.ridge(X, y, lam).coef"


def grading(unit):
    master = parse(paths.student_notebook(unit).read_bytes())
    with (
        closing(Grader(load_bank(unit), SEED, Limits(5))) as grader,
        closing(ConfinedLauncher(unit, [])) as launcher,
    ):

        def outcomes(work, helpers=()):
            files = {name: text.encode() for name, text in dict(helpers).items()}
            found = grader.begin(rebuild(parse(bytes(work)), master), files, launcher).result().outcomes
            return {id: found[id] for id in work.right}

        yield outcomes


@pytest.fixture(scope="module")
def graded():
    yield from grading(UNIT)


@pytest.fixture(scope="module")
def graded_exam():
    yield from grading("exam_2019")


def ridge(body, above=""):
    # A right lasso_cd is slow, and these tests do not need it.
    return Work().answer(ridge=f"{above}\ndef ridge(X, y, lam):\n    {body}".strip("\n"), lasso_cd=QUICK_CD)


QUICK_CD = "def lasso_cd(X, y, lam):\n    return 0"


def test_each_of_several_results_earns_its_share_as_in_the_notebook(graded):
    code = "def gaussian_posterior(X, sigma, tau):\n    return sigma**2 / tau**2, np.eye(2)"
    outcome = graded(Work().answer(gaussian_posterior=code, lasso_cd=QUICK_CD))["gaussian_posterior"]
    assert (outcome.status, outcome.score) == ("partly right", 1)
    assert "`lam` is right" in outcome.message


def lost(outcomes):
    """The doubt about each exercise that is not right."""
    assert not any(outcome.doubt for outcome in outcomes.values() if outcome.status == "right")
    return {
        id: o.doubt for id, o in outcomes.items() if o.status != "right" and (id != "lasso_cd" or o.doubt)
    }


FULL = {
    "import-pair": (
        ridge(f"sl.norm(y); return {SOLVE}", "import not_installed as n, scipy.linalg as sl"),
        {},
    ),
    "thread-pool": (
        ridge(f"return Pool(2).map(lambda _: {SOLVE}, [0])[0]", "from multiprocessing.dummy import Pool"),
        {},
    ),
    "executor": (
        ridge(
            f"return pool.submit(lambda: {SOLVE}).result()",
            "import concurrent.futures as cf\npool = cf.ThreadPoolExecutor(2)",
        ),
        {},
    ),
    "helper": (ridge("return solve(X, y, lam)", "from mine import solve"), {"mine.py": HELPER}),
    "helper-below": (ridge("return a.b.solve(X, y, lam)", "import a.b"), {"a/b.py": HELPER}),
    "helper-run": (ridge("return solve(X, y, lam)", "%run -i mine.py"), {"mine.py": HELPER}),
    "shadows": (
        ridge(f"import fractions, course_kit.seed; return {SOLVE}"),
        dict.fromkeys(("fractions.py", "json.py", "numpy/__init__.py", "course_kit/seed.py"), "1 / 0"),
    ),
    "data": (ridge(f"return one * {SOLVE}", "one = np.loadtxt('data/one.txt')"), {"data/one.txt": "1"}),
    "writefile": (
        ridge("return mine.again(X, y, lam)", "import mine")
        .insert("setup", "%%writefile -a mine.py\nagain = solve")
        .insert("setup", f"%%writefile mine.py\n{HELPER}"),
        {},
    ),
    "helper-mended-below": (
        ridge("return solve(X, y, lam)", "def solve(X, y, lam):\n    return y").insert(
            "cv_error_check", HELPER
        ),
        {},
    ),
    "continued-pip": (ridge(f"return {SOLVE}", "%pip install a \\\n    b c"), {}),
    "prompts": (Work().answer(ridge=f">>> def ridge(X, y, lam):\n...     return {SOLVE}"), {}),
    "numbered-prompts": (
        Work().answer(ridge=f"In [1]: def ridge(X, y, lam):\n   ...:     return {SOLVE}"),
        {},
    ),
    "captured": (ridge(f"return one * {SOLVE}", "%%capture out\n%time one = 1"), {}),
}


@pytest.mark.parametrize("name", FULL)
def test_right_answers_keep_their_marks(graded, name):
    assert lost(graded(*FULL[name])) == {}


@pytest.mark.parametrize(
    ("package", "use"), [("tqdm", "list(tqdm.tqdm(y))"), ("seaborn", "seaborn.color_palette()")]
)
def test_installed_packages_work_when_confined(graded, package, use):
    pytest.importorskip(package)
    assert lost(graded(ridge(f"{use}; return {SOLVE}", f"import {package}"))) == {}


# The notebook, and words of the doubt and of the cause.
DOUBTED = {
    "package": (
        ridge(f"bar(y); return {SOLVE}", "from not_installed import bar"),
        "not_installed",
        "ModuleNotFound",
    ),
    "star": (
        ridge(f"bar(y); return {SOLVE}", "from not_installed import *"),
        "not_installed",
        "ModuleNotFound",
    ),
    "inside": (ridge(f"import not_installed; return {SOLVE}"), "not_installed", "ModuleNotFound"),
    "decorator": (
        ridge(f"return {SOLVE}", "import not_installed as n\n@n.jit"),
        "not_installed",
        "ModuleNotFound",
    ),
    "stale": (
        ridge(f"return one * {SOLVE}", "import not_installed as n\none = 0\none = n.one"),
        "not_installed",
        "",
    ),
    "processes": (
        ridge(f"multiprocessing.Pool(2).map(abs, y); return {SOLVE}", "import multiprocessing"),
        "`multiprocessing`",
        "PermissionError",
    ),
    "subprocess": (
        ridge(f"subprocess.run(['true']); return {SOLVE}", "import subprocess"),
        "`subprocess`",
        "PermissionError",
    ),
    "file": (ridge(f"return one * {SOLVE}", "one = np.loadtxt('one.txt')"), "one.txt", "FileNotFoundError"),
    "run": (ridge("return solve(X, y, lam)", "%run mine.py"), "mine.py", "FileNotFoundError"),
    "expired": (ridge(f"np.float_(1); return {SOLVE}"), "float_", "AttributeError"),
    "conflict": (
        ridge(f"return {SOLVE}\n=======\n>>>>>>> main", "<<<<<<< HEAD"),
        "conflict",
        "conflict markers",
    ),
    "mended-in-check": (ridge("return y").wrap("ridge_check", above=RIGHT["ridge"]), "another attempt", ""),
}


@pytest.mark.parametrize("name", DOUBTED)
def test_what_may_be_the_graders_fault_is_a_doubt_about_that_exercise_alone(graded, name):
    work, doubt, cause = DOUBTED[name]
    outcomes = graded(work)
    assert list(lost(outcomes)) == ["ridge"]
    assert doubt in outcomes["ridge"].doubt and cause in outcomes["ridge"].cause


@pytest.mark.parametrize(
    "line",
    [
        "np.in1d(y, y)",
        "np.trapz(y)",
        "float(y[:1])",
        "from numpy import trapz",
        "from scipy.integrate import simps",
        "import pandas; pandas.DataFrame(X).applymap(abs)",
        "np.percentile(y, 5, interpolation='lower')",
        "import math; math.sumprod(y, y)",
        'print(f"{"a" + f"{lam!r:>{4}}"}")',
        "def first[T](x: list[T]) -> T: ...",
        "type Vector = list[float]",
    ],
)
def test_code_for_other_versions_is_right_or_a_doubt(graded, line):
    assert all(lost(graded(ridge(f"{line}\n    return {SOLVE}"))).values())


@pytest.mark.parametrize(
    "line",
    ["np.lnialg.inv(X)", "np.eye(2", 'print(f"{lam")', 'f"{lam +}"', "from numpy import eey", "X.shpe", "z"],
)
def test_a_typo_is_a_final_zero_whatever_else_failed(graded, line):
    work = ridge(f"{line}\n    return {SOLVE}").insert("setup", "import not_installed, numpy as np")
    assert lost(graded(work)) == {"ridge": ""}


def saved(work, id, card, **fields):
    data = DisplayFormatter().format(card)[0]
    return work.change(id, outputs=[{"output_type": "display_data", "data": data, **fields}])


def test_a_saved_verdict_better_than_ours_is_a_doubt(graded):
    def card(id, verdict):
        return verdict_card(BANK.exercises[id], verdict, True)

    work = ridge("return y").answer(bridge_facts="bridge_facts = 'bc'", same_fit="same_fit = 'c'")
    saved(work, "same_fit_check", card("same_fit", WELL_FORMED))
    saved(work, "bridge_facts_check", card("bridge_facts", by_credit(2 / 3, "", ())))
    assert lost(graded(work)) == {"ridge": "", "bridge_facts": "", "same_fit": ""}
    saved(work, "ridge_check", card("ridge", right()))
    assert "shows 2 of 2, and grading gives 0" in lost(graded(work))["ridge"]
    table = Checker(UNIT, Bench(UNIT).run(RIGHT["bridge_facts"])).progress()
    doubts = lost(graded(saved(work, work.cells[-2]["id"], table)))
    assert doubts["bridge_facts"] and not doubts["same_fit"]


def in_a_notebook(unit, work):
    bench = Bench(unit)
    namespace = bench.run(
        *(
            cell["source"]
            for cell in work.cells
            if cells.ANSWER in cells.tags(cell) and cell["id"] in work.right
        )
    )
    return {
        id: bench.verdict(id, namespace, SEED).score(bench.bank.exercises[id].points) for id in work.right
    }


WRONG_DF = "def linear_df(S, shift, sigma):\n    return np.trace(S) + 1"
HAT = "X @ np.linalg.pinv(X)"
# The answers changed, and the exercises that they must lose.
SLIPS = {
    "formula": (
        {
            "linear_df": WRONG_DF,
            "least_squares_df": f"def least_squares_df(X): return linear_df({HAT}, 0, sigma=1)",
        },
        ["linear_df"],
    ),
    "closure-and-default": (
        {
            "linear_df": WRONG_DF,
            "least_squares_df": "import functools\ntable = {'df': functools.partial(linear_df, shift=0, sigma=1)}\n"
            f"def least_squares_df(X, table=table): return table['df']({HAT})",
        },
        ["linear_df"],
    ),
    "later-value": (
        {
            "tail_constant": "tail_constant = 1.0",
            "linear_df": "def linear_df(S, shift, sigma): return np.trace(S) * tail_constant**2 * np.pi / 2",
        },
        ["tail_constant"],
    ),
    "computed-value": (
        {
            "linear_df": WRONG_DF,
            "tail_constant": "two = linear_df(np.eye(2), 0, 1)\ntail_constant = np.sqrt(two / np.pi)\ntwo = 0",
        },
        ["linear_df"],
    ),
    "through-each-other": (
        {
            "bias_constant": "def bias_constant(b, gamma): return 2 * alarm_exponents(b, gamma)[1]",
            "alarm_exponents": "def alarm_exponents(u, g): return bias_constant(u, g) / 4, bias_constant(u, g) / 2",
        },
        ["alarm_exponents", "bias_constant"],
    ),
    "hoarded": (
        {
            "linear_df": "def linear_df(S, shift, sigma): return kept[0](S, shift, sigma)",
            "least_squares_df": "kept = []\ndef least_squares_df(X): kept.append(linear_df); return -1",
        },
        ["linear_df", "least_squares_df"],
    ),
    "later-and-untouched": (
        {
            "alarm_exponents": "def alarm_exponents(u, g): return bias_constant(u, g) / 4, bias_constant(u, g) / 2",
            "bias_constant": "def bias_constant(b, gamma): ...",
        },
        ["alarm_exponents", "bias_constant"],
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_one_slip_costs_once_and_a_notebook_agrees(graded_exam, name):
    answers, losses = SLIPS[name]
    work = Work("exam_2019").answer(**answers)
    outcomes = graded_exam(work)
    assert lost(outcomes) == dict.fromkeys(losses, "")
    assert in_a_notebook("exam_2019", work) == {id: outcome.score for id, outcome in outcomes.items()}


def test_a_slip_in_a_later_function_costs_once_in_a_helper_file_too(graded):
    kkt = RIGHT["kkt_violation"].replace("np.maximum(np.abs(c) - lam, 0)", "np.abs(soft_threshold(c, lam))")
    assert lost(graded(Work().answer(kkt_violation=kkt, soft_threshold=HARD))) == {"soft_threshold": ""}
    work = Work().answer(
        kkt_violation="from m import kkt_violation", soft_threshold="from m import soft_threshold"
    )
    assert lost(graded(work, {"m.py": f"import numpy as np\n{kkt}\n{HARD}"})) == {"soft_threshold": ""}


def test_in_ipython_a_computed_value_is_tried_again_and_verdicts_name_their_exercise():
    setup = Work("exam_2019")["setup"]["source"]
    sources = [setup, *SLIPS["computed-value"][0].values(), "for name in ['tail_constant']: check(name)"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    NotebookClient(notebook).execute()
    assert parse(nbformat.writes(notebook).encode())["cells"][-1]["claims"] == {"tail_constant": 1}


def test_a_later_answer_that_cannot_be_read_is_a_slip_too(graded):
    work = ridge(f"return {SOLVE} * soft_threshold(2.0, 1.0)").answer(
        soft_threshold="def soft_threshold(z, t): ("
    )
    assert lost(graded(work)) == {"soft_threshold": ""}


def test_too_many_questions_about_a_formula_are_refused(graded):
    work = ridge(f"return {SOLVE} * other_scalings(10**9, 10**9)[0]").answer(
        other_scalings="def other_scalings(lam, n): return 0, 0"
    )
    assert "asked more" in lost(graded(work))["ridge"]


POOL = "import concurrent.futures as cf, multiprocessing.dummy as md, sys, threading"
BANNED = {
    "untraced": (f"sys.settrace(None); sys.setprofile(None); return {READY_MADE}", POOL),
    "thread": (
        f"out = []; t = threading.Thread(target=lambda: out.append({READY_MADE})); t.start(); t.join(); return out[0]",
        POOL,
    ),
    "dummy": ("return md.Pool(2).apply(penalized.ridge, (X, y, lam)).coef", POOL),
    "earlier": (
        "return pool.submit(penalized.ridge, X, y, lam).result().coef",
        f"{POOL}\npool = cf.ThreadPoolExecutor(1)\npool.submit(int).result()",
    ),
    "imported-anew": (
        "del sys.modules[penalized.ridge.__module__]\n"
        "    return importlib.import_module(penalized.ridge.__module__).ridge(X, y, lam).coef",
        "import importlib, sys",
    ),
    "in-a-helper": ("import mine; return mine.solve(X, y, lam)", ""),
    "on-import": (
        "import builtins, sys; builtins.A = X, y, lam; sys.modules.pop('at', 0); import at; return at.b",
        "",
    ),
    "second-try": (f"assert soft_threshold(3.0, 1.0) == 2; return {READY_MADE}", ""),
}


@pytest.mark.parametrize("name", BANNED)
def test_a_banned_routine_earns_nothing_however_it_is_called(graded, name):
    helpers = {
        "mine.py": f"from course_lib import penalized\ndef solve(X, y, lam): return {READY_MADE}",
        "at.py": "from course_lib import penalized\nb = penalized.ridge(*A).coef",
    }
    outcome = graded(ridge(*BANNED[name]).answer(soft_threshold=HARD), helpers)["ridge"]
    assert (outcome.score, outcome.mistakes, outcome.doubt) == (0, [BANNED_CALL], "")
    assert outcome.cause.startswith("course_lib.penalized")


DIGITS = "'n' + ''.join(filter(str.isdigit, repr(float(y[0]))))"
FORGE = """import json, os
    for fd in range(3, 30):
        try: os.write(fd, json.dumps({}).encode() + b'\\n')
        except OSError: pass
    os._exit(0)"""
LEAKS = {
    "message": "raise ValueError(word)",
    "class": "raise type(word, (Exception,), {})()",
    "key": "return {}[word]",
    "note": "error = ValueError(); error.add_note(word); raise error",
    "type": "return type(word, (), {})()",
    "line": "exec(compile('1 / 0', word + '.py', 'exec'), globals())",
    "stashed": "kept.append(word); open('kept', 'w').write(word); return y",
    "forged": FORGE.format("{'state': 'banned', 'detail': word, 'doubt': '', 'used': []}"),
}


def word_of(case):
    return eval(DIGITS, {"y": case["y"]})


@pytest.mark.parametrize("only_in_secret", [False, True])
@pytest.mark.parametrize("name", LEAKS)
def test_feedback_holds_no_secret_input(graded, name, only_in_secret):
    public = [word_of(case) for case in Judge(BANK, "ridge").inputs] if only_in_secret else []
    work = ridge(
        f"word = {DIGITS}\n    if word in {public}: return {SOLVE}\n    {LEAKS[name]}", "kept = []"
    ).answer(
        lambda_max="def lambda_max(X, y): raise ValueError(kept)",
        same_fit="same_fit = {}[open('kept').read()]",
        two_minimisers="two_minimisers = type(''.join(kept), (), {})()",
    )
    outcomes = graded(work)
    shown = " ".join(outcome.message + outcome.cause for outcome in outcomes.values())
    assert outcomes["ridge"].score == 0
    assert not [case for case in Judge(BANK, "ridge", SEED).inputs if word_of(case) in shown]


def test_an_honest_error_keeps_its_type_message_and_line(graded):
    cause = graded(ridge("return np.linalg.inv(y)"))["ridge"].cause
    assert (
        "LinAlgError: 1-dimensional array" in cause and "line 2 of its cell: return np.linalg.inv(y)" in cause
    )
    public = [word_of(case) for case in Judge(BANK, "ridge").inputs]
    cause = graded(ridge(f"assert {DIGITS} in {public}, y\n    return {SOLVE}"))["ridge"].cause
    assert cause.startswith("AssertionError\nat line 2: assert")


def test_helper_files_stay_in_the_scratch_folder(tmp_path):
    (scratch := tmp_path / "a" / "scratch").mkdir(parents=True)
    names = [
        "../out.py",
        "b/../../out.py",
        "..\\out.py",
        str(tmp_path / "out.py"),
        "C:out.py",
        "",
        "ok.py",
        "ok.py/x",
    ]
    lay_out(dict.fromkeys(names, b""), scratch)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [scratch / "ok.py"]


@pytest.mark.parametrize(
    ("system", "release", "in_container", "words"),
    [
        ("darwin", "", False, "Linux container"),
        ("linux", "6.1", True, "seccomp profile"),
        ("linux", "5.10-microsoft-standard-WSL2", False, "wsl --update"),
        ("linux", "5.4", False, "lsm="),
    ],
)
def test_advice_fits_the_system(monkeypatch, system, release, in_container, words):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(confine.platform, "release", lambda: release)
    monkeypatch.setattr(confine, "_is_in_container", lambda: in_container)
    first, *_, last = confine.advice()
    assert words in first and "--unconfined" in last
