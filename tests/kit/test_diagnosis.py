"""Slips that no known mistake foresees are named or located, truly, in self-study and in a hand-out."""

import ast
import pickle
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from course_kit.check import edits
from course_kit.check.advice import advice_on, cause_of
from course_kit.check.ask import Reply, call
from course_kit.check.bank import Bank
from course_kit.check.history import run_cell
from course_kit.check.in_kernel import verdict_on
from course_kit.check.judge import Judge
from course_kit.check.kinds import Formula, Function, Mistake
from course_kit.check.points import at_random
from course_kit.check.verdict import STOPPED, Status
from course_kit.errors import CourseError
from course_kit.handout.record import record
from course_kit.verify.bench import Bench

bench = cache(Bench)
SOFT = "def soft_threshold(z, t):\n    return np.sign(z) * np.maximum(np.abs(z) - t, 0)"


@cache
def handed_out(unit):
    return pickle.loads(record(bench(unit).bank))


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What is found must not depend on the speed of the machine."""
    monkeypatch.setattr("course_kit.check.diagnose.SECONDS", 5)


def in_unit(unit, id, code):
    """The verdict, which a hand-out must give too."""
    full, theirs = (
        bench(unit).verdict(id, bench(unit).replacing(id, code), bank=bank)
        for bank in (None, handed_out(unit))
    )
    assert theirs == full
    return full


def verdict(exercise, code, seed="practice"):
    bank = Bank("quiz", {"f": replace(exercise, id="f")}, official={"f": exercise.reference})
    namespace = {"__name__": "__main__", "np": np}
    run_cell(code, namespace)
    return verdict_on("f", namespace, bank.exercises, cache(lambda id: Judge(bank, id, seed)))


def level(sigma, n, p):
    return 3 * sigma * np.sqrt(2 * np.log(p) / n) + sigma**2 / (n - 1)


LEVEL = Formula(cases=at_random(sigma=(0.5, 3.0), n=(5, 90), p=(3, 500)), reference=level)
RIGHT = """def f(sigma, n, p):
    bias = sigma**2 / (n - 1)
    root = np.sqrt(2 * np.log(p) / n)
    return 3 * sigma * root + bias"""


def vectors(reference, **fields):
    return Function(
        cases=lambda rng: [{"z": rng.normal(size=n)} for n in (5, 6, 9, 20)], reference=reference, **fields
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "kind"),
    [
        ("root + bias", "root - bias", 4, "a sign"),
        ("sigma**2", "sigma", 2, "a power or a root"),
        ("np.sqrt(2 * np.log(p) / n)", "2 * np.log(p) / n", 3, "a power or a root"),
        ("2 * np.log", "np.log", 3, "a factor"),
        (" / n)", ")", 3, "a factor"),
        ("3 * sigma", "3 * np.pi * sigma", 4, "a factor"),
        ("(n - 1)", "n", 2, "off by one"),
        ("log(p)", "log(n)", 3, "one quantity in place of another"),
        ("np.log", "np.log10", 3, "a function"),
        ("3 *", "11 *", 4, "a number"),
        ("(n - 1)", "n - 1", 2, "the brackets"),
    ],
)
def test_a_slip_is_located_and_its_edit_is_kept_apart(old, new, line, kind):
    code = RIGHT.replace(old, new)
    found = verdict(LEVEL, code)
    assert (found.status, found.credit) == (Status.WRONG, 0)
    assert f"In line {line} " in found.mistakes[-1] and kind in found.mistakes[-1]
    before, after = found.repair.split("\n")[3::6]
    assert after not in found.message
    assert verdict(LEVEL, ast.unparse(ast.parse(code)).replace(before, after)).status is Status.RIGHT


def test_an_axis_a_comparison_and_a_slip_in_a_helper():
    matrices = Function(cases=lambda rng: [{"X": rng.normal(size=(4, 3))}], reference=lambda X: X - X.mean(0))
    assert "an axis" in verdict(matrices, "def f(X): return X - X.mean()").message
    helped = "def kept(z):\n    return z < 0\ndef f(z):\n    return z * kept(z)"
    found = verdict(vectors(lambda z: z * (z > 0)), helped)
    assert "line 2 of the cell that defines `kept`, look at a comparison" in found.message


def test_grading_tries_no_edits():
    found = verdict(LEVEL, RIGHT.replace("+ bias", "- bias"), seed="secret")
    assert (found.status, found.repair) == (Status.WRONG, "")


def test_edits_that_never_end_are_stopped_and_leave_no_trace():
    code = "def f(z):\n    k = 0\n    while k < 3:\n        try: k = k + 1\n        except: pass\n    return np.cos(z) + k"
    tracer = sys.gettrace()
    found = verdict(vectors(np.tanh), code)
    assert (found.mistakes, found.repair, sys.gettrace()) == ((), "", tracer)


def test_no_edit_makes_up_for_a_slip_in_another_exercise():
    lasso = bench("04_lasso")
    column = "def one_column(x, r, lam): return soft_threshold(x @ r, lam / 2) * (x @ x)"
    found = lasso.verdict("one_column", lasso.run(SOFT.replace("- t,", "- 3 * t,"), column))
    assert "soft_threshold(x @ r, lam / 2) / (x @ x)" in found.repair


def test_an_edit_leaves_the_original_tree_as_it_was():
    tree = ast.parse("y = a + 2")
    found = {ast.unparse(edit.applied()) for edit in edits.edits(tree, edits.changes)}
    assert found == {"y = a - 2", "y = a", "y = 2", "y = a + 3", "y = a + 1"}
    assert ast.unparse(tree) == "y = a + 2"


def test_a_formula_is_told_which_arguments_it_gets_right():
    exercise = replace(LEVEL, reference=lambda sigma, n, p: sigma**2 * np.log(p) / n)
    found = verdict(exercise, "def f(sigma, n, p): return sigma**2 * np.arctan(p) / n")
    assert "depends on `sigma` and `n` as it should" in found.message and "part with `p`" in found.message
    assert "does not change with `p`" in verdict(exercise, "def f(sigma, n, p): return sigma**2 / n").message


def test_a_hand_out_locates_a_slip_in_a_formula():
    code = "def safe_lambda(sigma, n, p, risk): return 4 * sigma * np.sqrt(2 * n * np.log(2 * p * risk))"
    found = in_unit("04_lasso", "safe_lambda", code)
    assert "depends on `sigma` and `n` as it should" in found.message and found.repair


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("np.sort(np.cumsum(z))", "right values, but not in the right order"),
        ("np.append(np.cumsum(z)[:-1], 7)", "only in its last entry"),
        ("np.abs(np.cumsum(z))", "not always the right sign"),
        ("np.cumsum(z) * z.std()", "right proportions"),
        ("np.where(np.arange(len(z)) == 2, 7, np.cumsum(z))", "right except at index 2"),
    ],
)
def test_what_is_right_is_said(body, words):
    found = verdict(vectors(np.cumsum), f"g = lambda z: {body}\nf = [g][0]")
    assert any(words in finding for finding in found.mistakes), found.message


def test_two_known_mistakes_together():
    code = "def soft_threshold(z, t): return z * (np.abs(z) > t / 2)"
    found = in_unit("04_lasso", "soft_threshold", code)
    assert len(found.mistakes) == 2 and "hard thresholding" in found.message and "at t/2" in found.message
    mistakes = [
        Mistake("Root.", lambda *a: level(*a) + a[1] ** 0.5),
        Mistake("Log.", lambda *a: level(*a) + np.log(a[2])),
    ]
    found = verdict(replace(LEVEL, mistakes=mistakes), RIGHT + " + n**0.5 + np.log(p)", seed="secret")
    assert found.known_mistakes == ("Root.", "Log.")


def test_a_known_mistake_on_most_inputs():
    code = "from scipy.stats import rankdata\ndef benjamini_hochberg(p, alpha): return p <= alpha * rankdata(p) / len(p)"
    found = in_unit("05_multiple_testing", "benjamini_hochberg", code)
    assert "its own threshold" in found.mistakes[0] and "idea is there" not in found.message


def test_a_search_that_stops_too_soon():
    code = (
        bench("02_variable_selection").answers["forward_search"].replace("return chosen", "return chosen[:1]")
    )
    found = bench("02_variable_selection").verdict(
        "forward_search",
        bench("02_variable_selection").run(bench("02_variable_selection").answers["residual"], code),
        seed="secret",
    )
    assert "too few were chosen" in found.mistakes[0] and "shape" not in found.message


@pytest.mark.parametrize("covariance", ["np.eye(X.shape[1])", "None", "np.nan"])
def test_each_of_several_results_earns_its_share(covariance):
    code = f"def gaussian_posterior(X, sigma, tau): return sigma**2 / tau**2, {covariance}"
    lasso = bench("04_lasso")
    for seed in "practice", "secret":
        found = lasso.verdict("gaussian_posterior", lasso.replacing("gaussian_posterior", code), seed)
        assert (found.status, found.score(2)) == (Status.PARTLY_RIGHT, 1)
        assert "`lam` is right" in found.message


def test_a_result_that_never_varies_earns_nothing_alone():
    exercise = replace(LEVEL, reference=lambda sigma, n, p: (2, n, p), returns=("a", "b", "c"))
    assert verdict(exercise, "def f(sigma, n, p): return 2, 0, 0", "secret").credit == 0
    assert verdict(exercise, "def f(sigma, n, p): return 2, n, 0", "secret").credit == 2 / 3


def test_an_answer_that_overwrites_its_argument_is_told_so():
    code = "def f(z):\n    z *= 2\n    return z"
    for keeps, status in (False, Status.RIGHT), (True, Status.WRONG):
        found = verdict(vectors(lambda z: 2 * z, keeps_arguments=keeps), code)
        assert found.status is status and "overwrites its argument `z`" in found.message


def test_a_mistake_that_raises_is_matched_by_its_cause():
    exercise = vectors(np.max, mistakes=[Mistake("Nothing is left.", lambda z: z[z > 99].max())])
    assert verdict(exercise, "def f(z): return max([])").known_mistakes == ("Nothing is left.",)
    assert verdict(exercise, "def f(z): return z.reshape(7, 7)").known_mistakes == ()
    assert cause_of("IndexError: index 5 is out of bounds\nat line 2") == cause_of(
        "IndexError: index 7 is out of bounds"
    )


def test_advice_on_an_error_is_true():
    code = bench("04_lasso").answers["cv_error"].replace(".coef", "")
    found = bench("04_lasso").verdict("cv_error", bench("04_lasso").replacing("cv_error", code))
    assert "is no array" in found.message and ".T" not in found.message
    assert (
        advice_on("TypeError: g() takes 1 positional argument but 2 were given\nat line 2 of its cell") == ""
    )


def test_stop_is_pressed_once():
    lasso = bench("04_lasso")
    namespace = lasso.run(
        SOFT,
        "calls = []",
        "def lasso_cd(X, y, lam):\n    calls.append(soft_threshold)\n    raise KeyboardInterrupt",
    )
    assert lasso.verdict("lasso_cd", namespace) is STOPPED
    assert len(namespace["calls"]) == 1


@pytest.fixture
def shell():
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.run_cell('import numpy as np\nfrom course_kit import checker\ncheck = checker("04_lasso")', True)
    yield shell
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        (SOFT + " +", "SyntaxError"),
        (SOFT.replace("):", ")"), "SyntaxError"),
        ("1 / 0\n" + SOFT, "ZeroDivisionError"),
        (SOFT + "\n1 / 0", ""),
    ],
)
def test_an_answer_cell_that_fails_does_not_leave_the_old_verdict(shell, cell, error):
    def after(source):
        with capture_output():
            shell.run_cell(source, store_history=True)
        return shell.user_ns["check"].verdict("soft_threshold")

    assert after(SOFT).status is Status.RIGHT
    found = after(cell)
    assert (found.status, found.cause.partition(":")[0]) == (Status.WRONG if error else Status.RIGHT, error)
    assert after(SOFT).status is Status.RIGHT


def test_stop_ends_a_run_of_all_cells(shell):
    with capture_output():
        shell.run_cell("def soft_threshold(z, t): raise KeyboardInterrupt", store_history=True)
        assert isinstance(shell.run_cell('check("soft_threshold")').error_in_exec, CourseError)


# What the sources say.


def test_a_rounded_result_is_wrong():
    assert in_unit("04_lasso", "soft_threshold", SOFT + ".round(2)").status is Status.WRONG


def test_hard_threshold_asks_for_a_new_array():
    code = "def hard_threshold(x, eta):\n    x[np.abs(x) <= eta] = 0\n    return x"
    wavelets = bench("01_wavelets")
    found = wavelets.verdict("hard_threshold", wavelets.replacing("hard_threshold", code))
    assert found.status is Status.WRONG and "overwrites" in found.message


def test_the_noise_is_not_blamed_for_a_small_signal():
    found = in_unit("04_lasso", "worst_case", "worst_case = ([5, 5, 0, 0], [-2, -2, 0, 0])")
    assert "`beta` large enough" in found.message and "Which way" not in found.message


def test_doubling_once_is_told_as_such():
    judge = bench("exam_2024").judge("risk_constants")
    results = [
        call(lambda eta: np.array([6, 4 + 4 * eta, 2 / eta]) / (1 - 2 * eta), c, {}) for c in judge.inputs
    ]
    assert "only once" in judge.judge(Reply("answered", results=results)).message
