"""What the checker makes of a line, given the lines around it. Each true case has a false twin."""

import numpy as np
import pytest

from course_kit.proofs.judging.report import report
from tests.proofs.checking import relations, setting_of, verdicts

SETTING = r"""
n = 5
p = 3
any j \in \{1, \dots, p\}
any u, v : vector(p)
any t : real
X : matrix(n, p)
A : matrix(p, p)
\beta : sparse(p)
\sigma : positive
\varepsilon \sim N(0, \sigma^2 I_n)
Y = X\beta + \varepsilon
G = X^\top X
\hat\beta = leastsquares(X, Y)
case \beta_j \ne 0
"""
SQUARE = "‖u + v‖² = ‖u‖² + 2<u, v> + ‖v‖²"
WRONG_SQUARE = "‖u + v‖² = ‖u‖² + <u, v> + ‖v‖²"


def only(text):
    (relation,) = relations(SETTING, text)
    return relation


@pytest.mark.parametrize(
    ("text", "verdict", "reason"),
    [
        (SQUARE, "holds", ""),
        (WRONG_SQUARE, "false", "the sides would agree if term 2 on the right were doubled"),
        ("β_j sign(β_j)² + |sign(β_j)| = β_j + 1", "conditional", "it holds when β_j ≠ 0"),
        ("|t| + ‖u‖ = t + ‖u‖", "conditional", "it holds in some cases only"),
        ("‖Xu‖/n → 0", "unchecked", "I do not check limits"),
        ("‖Xu‖² ≈ 3‖u‖", "unchecked", "it is approximate"),
        ("2ab ≤ a² + b²", "holds", "taking its letters as arbitrary"),
        ("E‖ε‖² = nσ²", "holds", ""),
        ("E‖ε‖² = pσ²", "false", None),
    ],
)
def test_the_four_verdicts(text, verdict, reason):
    relation = only(text)
    assert relation.verdict == verdict
    assert reason in (None, relation.reason)
    assert (relation.counter_example is not None) == (verdict == "false")


def as_array(shown):
    return np.array([row.strip("()").split(",") for row in shown.splitlines()], dtype=float).squeeze()


@pytest.mark.parametrize(
    ("text", "sides", "relation"),
    [
        (WRONG_SQUARE, lambda u, v, **_: ((u + v) @ (u + v), u @ u + u @ v + v @ v), np.allclose),
        ("‖Xu‖² = ‖u‖²", lambda X, u, **_: (np.sum((X @ u) ** 2), u @ u), np.allclose),
        ("A(u + v) = A u + v", lambda A, u, v, **_: (A @ (u + v), A @ u + v), np.allclose),
        (
            "(A + G)² = A² + 2AG + G²",
            lambda A, G, **_: ((A + G) @ (A + G), A @ A + 2 * A @ G + G @ G),
            np.allclose,
        ),
        ("‖u‖_1 ≤ σ‖u‖_2", lambda u, σ, **_: (np.abs(u).sum(), σ * np.sqrt(u @ u)), np.less_equal),
        ("E‖ε‖² = nσ", lambda n, σ, **_: (n * σ**2, n * σ), np.allclose),
    ],
)
def test_a_counter_example_refutes_the_line_from_what_it_shows(text, sides, relation):
    example = only(text).counter_example
    left, right = sides(**{str(name): as_array(shown) for name, shown in example.symbols})
    assert not relation(left, right)
    for computed, shown in zip((left, right), example.sides, strict=True):
        np.testing.assert_allclose(as_array(shown), computed, atol=2e-3 * np.abs(computed).max())


def test_a_counter_example_meets_the_hypothesis():
    example = only("If t < 0, then |t| + ‖u‖ = 3t + ‖u‖.").counter_example
    assert {str(name): as_array(shown) for name, shown in example.symbols}["t"] < 0


@pytest.mark.parametrize(
    ("true", "false", "pattern"),
    [
        ("u'Gu = ‖Xu‖²", "u'Gu = 2‖Xu‖²", "the right side is twice the left"),
        ("u'Gu = ‖Xu‖²", "u'Gu = ‖Xu‖²/2", "the right side is half the left"),
        ("A(u - v) = A u - A v", "A(u - v) = A v - A u", "the right side is the opposite of the left"),
        ("u'Gu = ‖Xu‖²", "u'Gu = n‖Xu‖²", "the right side is n times the left"),
        ("‖σu‖² = σ²‖u‖²", "‖σu‖² = ‖u‖²", "the left side is σ² times the right"),
        ("u'Gu = ‖Xu‖²", "u'Gu = 4‖Xu‖²", "the right side is 4 times the left in all my instances"),
        ("(AG)' = GA'", "(AG)' = AG", "one side is the transpose of the other"),
        ("(GA)^{-1} = A^{-1}G^{-1}", "(GA)^{-1} = GA", "one side is the inverse of the other"),
        ("‖u‖² = u'u", "‖u‖ = u'u", "the right side is the square of the left"),
        ("u'u = ‖u‖²", "u'u = ‖u‖", "the left side is the square of the right"),
        (
            "e^{it} = cos(t) + i sin(t)",
            "e^{it} = cos(t) - i sin(t)",
            "one side is the conjugate of the other",
        ),
        ("‖u + v‖ ≤ ‖u‖ + ‖v‖", "‖u + v‖ ≥ ‖u‖ + ‖v‖", "the opposite inequality holds in all my instances"),
    ],
)
def test_the_pattern_of_a_failure_is_named(true, false, pattern):
    assert only(true).verdict == "holds"
    assert (only(false).verdict, only(false).reason) == ("false", pattern)


@pytest.mark.parametrize(
    ("true", "false"),
    [("X^T Xβ = Gβ", "X X^T β = Gβ"), ("tr(X^T X + A) = tr(G + A)", "tr(X X^T + A) = tr(G + A)")],
)
def test_shapes_that_do_not_match(true, false):
    assert only(true).verdict == "holds"
    assert only(false).verdict == "false"
    assert only(false).reason.startswith("the shapes do not match")


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        # Definitions, and declarations.
        ("Let r = Y - Xβ. Then ‖r‖² = #.", "‖ε‖²", "‖Y‖²"),
        ("M = X G^{-1} X^T. So M² = #.", "M", "2M"),
        ("‖r‖² = #, where r = Y - Xβ.", "‖ε‖²", "‖Y‖²"),
        ("Let q(u) = ‖Xu‖². Then q(2v) = #.", "4q(v)", "2q(v)"),
        ("Let c_j = ‖X_j‖². Then Σ_j c_j = #.", "tr(G)", "tr(A)"),
        ("Let A = 2G. Then u'A u = #.", "2‖Xu‖²", "‖Xu‖²"),
        ("‖Xu‖² =: K. So K + u'Gu = #.", "2u'Gu", "u'Gu"),
        ("Let z ∈ ℝ^n. Then ‖X^T z‖² = #.", "z^T X X^T z", "‖z‖²"),
        ("Let Z ~ N(0, 4). Then E(Z²) + σ = #.", "4 + σ", "2 + σ"),
        ("Write G = Q D Q^T. Then tr(D) = #.", "tr(G)", "2 tr(G)"),
        # Hypotheses.
        ("If t > 0, then |t| ‖u‖ = #.", "t‖u‖", "-t‖u‖"),
        ("|t| ‖u‖ = # if t < 0.", "-t‖u‖", "t‖u‖"),
        ("If t > 0, then |t| = t. Otherwise |t| ‖u‖ = #.", "-t‖u‖", "2t‖u‖"),
        ("Case t > 0: |t| = t.\n\nCase t < 0: |t| ‖u‖ = #.", "-t‖u‖", "2t‖u‖"),
        ("t < 0: |t| ‖u‖ = #.", "-t‖u‖", "2t‖u‖"),
        ("If ‖u‖ = 1, then ‖σu‖² = #.", "σ²‖u‖", "σ³‖u‖"),
        ("At t = 2, ‖tu‖² = #.", "4‖u‖²", "2‖u‖²"),
        # Chains.
        ("‖Xu‖² = (Xu)'(Xu)\n= #", "u'Gu", "u'A u"),
        ("‖Xu‖² = (Xu)'(Xu)   (since ‖v‖² = v'v)\n= #", "u'Gu", "u'A u"),
        ("‖u + v‖² = ‖u‖² + 2<u, v> + ‖v‖²\n≤ #", "(‖u‖ + ‖v‖)²", "‖u‖² + ‖v‖²"),
        (
            r"$$\begin{aligned} \|Xu\|^2 &= u^\top X^\top Xu \\ &= # \end{aligned}$$",
            r"u^\top Gu",
            r"u^\top Au",
        ),
        # Equivalences.
        ("‖u‖² ≤ ‖v‖² ⇔ #", "‖u‖ ≤ ‖v‖", "‖u‖ ≥ ‖v‖"),
        ("‖u - v‖² ≤ ‖u‖² if and only if #", "‖v‖² ≤ 2<u, v>", "‖v‖² ≤ <u, v>"),
    ],
)
def test_a_line_is_judged_by_what_comes_with_it(text, true, false):
    assert set(verdicts(SETTING, text.replace("#", true))) == {"holds"}
    *earlier, last = verdicts(SETTING, text.replace("#", false))
    assert last == "false"
    assert set(earlier) <= {"holds"}


def test_a_definition_is_reported_and_is_no_claim():
    found = report(setting_of(SETTING), "Let r = Y - Xβ.")
    assert not found.relations
    assert [(str(d.formula), d.remark) for d in found.definitions] == [("r = Y - Xβ", "a vector of length 5")]


def test_a_symbol_of_the_problem_is_not_redefined_unasked():
    assert verdicts(SETTING, "β̂ = G^{-1} X^T Y") == ["holds"]
    assert verdicts(SETTING, "β̂ = G X^T Y") == ["false"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Suppose not. Then #. This is a contradiction.", "it is within a proof by contradiction"),
        ("Par l'absurde, on a #, ce qui est impossible.", "it is within a proof by contradiction"),
        ("We do not have #.", "the sentence may deny it"),
        ("On n'a pas #.", "the sentence may deny it"),
        ("For example, #.", "it is about an example, or another problem"),
        ("If the vectors are orthogonal, then #.", "it rests on a hypothesis in words"),
        ("If ‖u‖ < 0, then #.", "none of my instances meets its hypothesis"),
    ],
)
def test_what_may_not_be_claimed_is_never_called_false(text, reason):
    relation = only(text.replace("#", WRONG_SQUARE))
    assert (relation.verdict, relation.reason) == ("unchecked", reason)
    assert only(text.replace("#", SQUARE)).verdict == "holds"


def test_a_line_after_the_contradiction_is_judged_again():
    text = f"Par l'absurde, on a {WRONG_SQUARE}. C'est impossible.\n\nHence {WRONG_SQUARE}."
    assert verdicts(SETTING, text) == ["unchecked", "false"]


ERROR = r"Show that $\hat\beta - \beta = G^{-1}X^\top\varepsilon$."
BOUND = r"Show that $2\langle Xu, Y\rangle \le \|Xu\|^2 + \|Y\|^2$."
FIRST_STEP = "β̂ - β = G^{-1}X^T Y - β"


def reaches(question, text):
    return report(setting_of(SETTING), text, question).reaches_claim


@pytest.mark.parametrize(
    ("question", "start", "end"),
    [
        (ERROR, FIRST_STEP, " = G^{-1}X^T ε"),
        (ERROR, "Let d = β̂ - β and M = G^{-1}X^T. Then d = MY - β", " = Mε"),
        (ERROR, FIRST_STEP, " = (X^T X)^{-1}X^T ε"),
        (ERROR, FIRST_STEP + ". Also Y = Xβ + ε.", " So G^{-1}X^T Y - β = G^{-1}X^T ε."),
        (ERROR, "β̂ = G^{-1}X^T Y", " = β + G^{-1}X^T ε"),
        (ERROR, f"We want to show that β̂ - β = G^{{-1}}X^T ε. First {FIRST_STEP}", " = G^{-1}X^T ε"),
        (ERROR[:-1] + r", where $G = X^\top X$.", "G = X^T X and " + FIRST_STEP, " = G^{-1}X^T ε"),
        (BOUND, "‖Xu - Y‖² ≥ 0.", " So ‖Xu‖² + ‖Y‖² - 2<Xu, Y> ≥ 0."),
        (BOUND, "2<Xu, Y> ≤ 2‖Xu‖ ‖Y‖.", " And ‖Xu‖² + ‖Y‖² ≥ 2‖Xu‖ ‖Y‖."),
        (f"{ERROR} {BOUND}", "2<Xu, Y> ≤ 2‖Xu‖ ‖Y‖ ≤ ‖Xu‖² + ‖Y‖².", f" {FIRST_STEP} = G^{{-1}}X^T ε."),
        (f"Show that {SQUARE}.", "‖u + v‖² = <u + v, u + v>", " = ‖u‖² + 2<u, v> + ‖v‖²"),
    ],
)
def test_a_proof_reaches_the_claim_only_with_its_end(question, start, end):
    assert reaches(question, start + end) is True
    assert reaches(question, start) is False


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (ERROR, ERROR),
        (ERROR, "β̂ - β = G^{-1}X^T ε"),
        (ERROR, "Clearly G^{-1}X^T ε = β̂ - β."),
        (ERROR, "β̂ = β + G^{-1}X^T ε"),
        (ERROR, FIRST_STEP + " = 2G^{-1}X^T ε"),
        (BOUND, "2<Xu, Y> ≤ 2‖Xu‖ ‖Y‖ ≤ 2‖Xu‖² + 2‖Y‖²"),
        (BOUND, "2<Xu, Y> ≤ 3‖Xu‖² + 3‖Y‖² ≥ ‖Xu‖² + ‖Y‖²"),
    ],
)
def test_a_copy_or_another_result_does_not_reach_the_claim(question, text):
    assert reaches(question, text) is False


def test_where_it_cannot_tell_it_says_nothing_of_the_claim():
    assert reaches("Explain why the estimator is unbiased.", FIRST_STEP) is None
    assert reaches(ERROR, FIRST_STEP + " = W Y + K ε = G^{-1}X^T ε") is None


@pytest.mark.parametrize(
    ("line", "pattern"),
    [
        ("||u - v||^2 = ||u||^2 + 2<u, v> + ||v||^2", "term 2 on the right had the other sign"),
        ("||u - v||^2 = ||u||^2 - <u, v> + ||v||^2", "term 2 on the right were doubled"),
        ("2||u||^2 + ||v||^2 + 2<u, v> = ||u + v||^2", "term 1 on the left were halved"),
        ("<u, u + v> = ||u||^2 + <u, v> + ||v||^2", "term 3 on the right were left out"),
    ],
)
def test_a_slip_in_one_term_is_located(line, pattern):
    (found,) = relations("u, v : vector(3)", line)
    assert (found.verdict, found.reason) == ("false", f"the sides would agree if {pattern}")
