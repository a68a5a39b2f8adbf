"""The checker, as a student meets it in the Lasso chapter."""

import itertools
import json
import pickle
import sys
from dataclasses import asdict

import numpy as np
import pytest
from IPython.utils.capture import capture_output

from course_kit.check.ask import Reply, ask
from course_kit.check.bank import load_bank
from course_kit.check.cards import Card, Score, verdict_card
from course_kit.check.checker import STRICT_VARIABLE, Checker
from course_kit.check.compare import FormError, conform
from course_kit.check.judge import BANNED_CALL
from course_kit.check.judge_letters import judge_choice, judge_order
from course_kit.check.keys import ChoiceKey, OrderKey
from course_kit.check.kinds import Choice, Order
from course_kit.check.plain import TooLargeError, plain
from course_kit.check.verdict import Status
from course_kit.errors import CourseError
from course_kit.handout.record import record
from course_kit.seed import SEED_VARIABLE, course_seed
from course_kit.verify.bench import Bench

SOFT = "np.sign(z) * np.maximum(np.abs(z) - t, 0)"
HARD = "def soft_threshold(z, t): return z * (abs(z) > t)"


@pytest.fixture(scope="module")
def bench():
    return Bench("04_lasso")


def verdict(bench, id, *code):
    return bench.verdict(id, bench.run(*code))


def soft(body, before=""):
    return f"{before}\ndef soft_threshold(z, t):\n    {body}"


@pytest.mark.parametrize(
    "code",
    [
        soft(f"return list({SOFT})"),
        soft(f"return tuple({SOFT})"),
        soft(f"return pd.Series({SOFT})", "import pandas as pd"),
        soft(f"return ({SOFT}).astype(np.float32)"),
        soft(f"return (v for v in {SOFT})"),
        soft("z -= np.clip(z, -t, t); return z"),
        soft(
            f"print(z); warnings.warn('careful'); logging.error('x'); return {SOFT}",
            "import warnings, logging",
        ),
        soft(f"np.log(np.zeros(1)); plt.figure(); return {SOFT}"),
        "soft_threshold = np.vectorize(lambda z, t: z - t if z > t else z + t if z < -t else 0.0)",
    ],
)
def test_right_answers_pass_in_any_form_and_in_silence(bench, code, capsys):
    assert verdict(bench, "soft_threshold", code).status is Status.RIGHT
    assert capsys.readouterr() == ("", "")
    assert not sys.modules["matplotlib.pyplot"].get_fignums()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (HARD, "hard thresholding"),
        (soft(SOFT), "Is a `return` missing"),
        (soft(f"return ({SOFT})[:, None]"), "shape (4,); it is an array of shape (4, 1)"),
        (soft("return 'z'"), "of type `str`"),
        (soft("return {0: z}"), "of type `dict`"),
        (soft("return z * np.nan"), "NaN"),
        (soft("return z - t if z > t else 0"), "np.where"),
        (soft(f"return -{SOFT}"), "opposite sign"),
        (soft(f"return 3 * {SOFT}"), "times a constant"),
        (soft(f"return {SOFT} + 3"), "plus a constant"),
        (soft(f"return {SOFT} if t else z + 1"), "special case"),
        (soft("raise SystemExit"), "stopped with an error"),
        (soft("raise KeyboardInterrupt"), "could not be run"),
        ("soft_threshold = 3", "could not be run"),
        ("def soft_threshold(z): return z", "Keep the arguments"),
        (soft("return Same()", "class Same:\n    def __eq__(self, other): return True"), "of type `Same`"),
    ],
)
def test_wrong_answers_are_told_why(bench, code, words):
    found = verdict(bench, "soft_threshold", code)
    assert (found.status, found.credit) == (Status.WRONG, 0)
    assert words in found.message


@pytest.mark.parametrize(
    "code", ["", "soft_threshold = ...", soft('"""Doc."""; ...'), soft("raise NotImplementedError")]
)
def test_untouched_is_not_wrong(bench, code):
    assert verdict(bench, "soft_threshold", code).status is Status.NOT_ATTEMPTED


def test_the_smallest_failing_input_is_shown_and_can_be_fetched(bench):
    check = Checker("04_lasso", bench.run(HARD))
    z, t = check.failing_input("soft_threshold")
    assert len(z) == 4
    assert f"t: {t:g}" in check.verdict("soft_threshold").evidence


def test_an_error_names_the_students_line_and_none_of_ours(bench):
    found = verdict(bench, "soft_threshold", soft("return np.linalg.inv(z)"))
    assert "LinAlgError" in found.cause and "line 3" in found.cause
    assert ".py" not in found.cause


@pytest.mark.parametrize(
    "code",
    [
        "soft_threshold = penalized.soft_threshold",
        soft("return mine(z, t)", "from course_lib.penalized import soft_threshold as mine"),
        soft("return getattr(__import__('course_lib').penalized, 'soft_' + 'threshold')(z, t)"),
        soft("import pywt; return pywt.threshold(z, t)"),
        soft(f"try: return penalized.soft_threshold(z, t)\n    except: return {SOFT}"),
        soft("return check._bank.exercises['soft_threshold'].reference(z, t)"),
    ],
)
def test_calling_the_ready_made_routine_earns_nothing(bench, code):
    found = verdict(bench, "soft_threshold", code)
    assert (found.credit, found.mistakes) == (0, (BANNED_CALL,))


def test_the_ban_is_for_one_exercise_and_one_call(bench):
    tracer = sys.gettrace()
    code = "def one_column(x, r, lam): return penalized.soft_threshold(x @ r, lam / 2) / (x @ x)"
    assert verdict(bench, "one_column", code).status is Status.RIGHT
    assert verdict(bench, "soft_threshold", soft(f"import pywt; return {SOFT}")).status is Status.RIGHT
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    "code",
    [
        "def one_column(x, r, lam): return soft_threshold(x @ r, lam / 2) / (x @ x)",
        "def one_column(x, r, lam, S=soft_threshold): return S(x @ r, lam / 2) / (x @ x)",
        "def one_column(x, r, lam, *, S=soft_threshold): return S(x @ r, lam / 2) / (x @ x)",
        "S = soft_threshold\ndef one_column(x, r, lam): return S(x @ r, lam / 2) / (x @ x)",
    ],
)
def test_one_slip_costs_marks_once(bench, code):
    namespace = bench.run(HARD, code)
    before = namespace["one_column"](np.ones(1), np.full(1, 5.0), 2)
    found = bench.verdict("one_column", namespace)
    assert found.status is Status.RIGHT and "our version of `soft_threshold`" in found.message
    assert namespace["one_column"](np.ones(1), np.full(1, 5.0), 2) == before == 5


def test_a_second_slip_is_still_named(bench):
    code = "def one_column(x, r, lam): return soft_threshold(x @ r, lam) / (x @ x)"
    assert "λ/2" in verdict(bench, "one_column", HARD, code).message


def test_a_formula_never_shows_its_expected_value(bench):
    found = verdict(bench, "corner_radius", "def corner_radius(z1, z2): return z2")
    assert "you gave" in found.evidence and "expected" not in found.evidence


@pytest.mark.parametrize("answer", ["bce", "B, C and E", ["e", "c", "b"], {"b", "c", "e"}, "(b) (c) (e)"])
def test_letters_as_students_type_them(bench, answer):
    assert verdict(bench, "bridge_facts", f"bridge_facts = {answer!r}").status is Status.RIGHT


def test_guessing_a_choice_earns_less_than_knowing():
    exercise, key = Choice(labels="abcde", several=True), ChoiceKey("ad", dict.fromkeys("abcde", ""))
    credits = {pick: judge_choice(exercise, key, pick).credit for pick in ("ad", "a", "abd", "abcde", "b")}
    assert credits == pytest.approx({"ad": 1, "a": 1 / 2, "abd": 2 / 3, "abcde": 0, "b": 0})


def test_exactly_the_valid_orders_pass():
    exercise, key = (
        Order(labels="abcdx"),
        OrderKey({"c": "", "a": "c", "d": "c", "b": "ad"}, {"x": "No."}),
    )
    orders = ["".join(p) for size in range(1, 6) for p in itertools.permutations("abcdx", size)]
    assert {o for o in orders if judge_order(exercise, key, o).credit == 1} == {"cadb", "cdab"}
    assert judge_order(exercise, key, "cab").credit == 1 / 2
    assert judge_order(exercise, key, "cadbx").mistakes


def test_a_hand_out_diagnoses_code_and_formulas_and_only_confirms_the_form_of_letters(bench):
    public = pickle.loads(record(load_bank("04_lasso")))
    namespace = bench.run(
        HARD, "bridge_facts = 'a'; same_fit = 'az'", "def other_scalings(lam, n): return lam"
    )
    found = {id: bench.verdict(id, namespace, bank=public) for id in public.exercises if id in namespace}
    assert "hard thresholding" in found["soft_threshold"].message
    assert (found["bridge_facts"].status, found["bridge_facts"].credit) == (Status.WELL_FORMED, 0)
    assert "only the letters" in found["same_fit"].message
    assert "tuple of 2" in found["other_scalings"].message


def test_a_reply_survives_json(bench):
    for id in bench.answers:
        judge = bench.judge(id)
        reply = ask(bench.bank.exercises, id, bench.official, judge.inputs)
        assert judge.judge(Reply(**json.loads(json.dumps(asdict(reply))))).status is Status.RIGHT


def test_huge_and_endless_results_are_refused():
    nested = []
    nested.append(nested)
    for result in np.zeros(10**6), itertools.count(), nested:
        with pytest.raises(TooLargeError):
            plain(result)


def test_masks_indices_and_complex_numbers():
    assert conform(plain(np.array([2, 0])), {0, 2}) == {0, 2}
    assert conform(plain(np.array([1j, 2])), np.zeros(2, complex)).tolist() == [1j, 2]
    with pytest.raises(FormError, match="Boolean"):
        conform([0, 2], np.array([True, False]))
    with pytest.raises(FormError, match="indices"):
        conform([True, False], {0})


def test_hints_come_one_by_one_and_the_solution_on_request(bench):
    check, (first, second) = Checker("04_lasso", {}), bench.bank.exercises["ridge"].hints
    assert first in (card := check.hint("ridge")).body and second not in card.body
    assert second in check.hint("ridge").body
    assert "np.linalg.solve" in check.solution("ridge").body
    assert "How it is marked" in check.solution("sharper_slow_bound").body


def test_progress_counts_what_is_right_now(bench):
    card = Checker("04_lasso", bench.run(bench.answers["ridge"], HARD)).progress()
    assert card.heading.startswith("So far: 2 of")
    assert (card.body.count("✓"), card.body.count("✗")) == (1, 1)


def test_a_misspelt_name_gets_a_suggestion_and_no_traceback():
    with pytest.raises(CourseError) as raised:
        Checker("04_lasso", {})("soft_treshold")
    assert raised.value._render_traceback_() == [str(raised.value)]
    assert "'soft_threshold'" in str(raised.value)


def test_the_score_is_a_bare_number_and_strict_mode_raises(bench, monkeypatch):
    check = Checker("04_lasso", bench.run(HARD, "bridge_facts = 'bc'"))
    with capture_output():
        assert (repr(check("soft_threshold")), repr(check("bridge_facts"))) == ("0", "0.67")
        monkeypatch.setenv(STRICT_VARIABLE, "1")
        with pytest.raises(CourseError):
            check("bridge_facts")
    assert float(repr(Score(np.float64(2)))) == 2


def test_grading_draws_other_inputs_and_hides_them(bench, monkeypatch, tmp_path, capsys):
    seed = course_seed(tmp_path)
    assert seed == course_seed(tmp_path) and len(seed) == 32
    assert repr(bench.judge("ridge", seed).inputs) != repr(bench.judge("ridge").inputs)
    monkeypatch.setenv(SEED_VARIABLE, seed)
    Checker("04_lasso", bench.run(HARD))("soft_threshold")
    shown = capsys.readouterr().out
    assert "hard thresholding" in shown and "you gave" not in shown


def test_a_students_text_stays_text(bench):
    found = verdict(bench, "soft_threshold", soft("raise ValueError('\\n```\\n<b>bold</b>')"))
    markdown = verdict_card(bench.bank.exercises["soft_threshold"], found, True)._repr_markdown_()
    before, inside, after = markdown.split("````")
    assert "<b>" in inside and "<b>" not in before + after
    assert repr(Card("Heading", "**Body**")) == "Heading\nBody"
