"""What students type is read alike in LaTeX, ASCII and Unicode, in English and in French."""

import pytest

from course_kit.proofs.reading.cues import statements
from course_kit.proofs.reading.sentences import sentences
from tests.proofs.checking import relations, verdicts

SETTING = r"""
n = 5
p = 3
any j, k \in \{1, \dots, p\}
u : vector(p)
v : vector(p)
t : real
X : matrix(n, p)
\beta^* : vector(p)
\sigma : between(2, 3)
\varepsilon \sim N(0, \sigma^2 I_n)
Y = X\beta^* + \varepsilon
\hat\beta = leastsquares(X, Y)
"""

# True relations, each with a slip that makes it false.
SPELLINGS = [
    # The normal equations.
    (r"$X^\top X\hat\beta = X^\top Y$", "= ", "= 2"),
    (r"\(X^{T}X\widehat{\beta} = X^{T}Y\)", "= ", "= 2"),
    (r"\[{}^tX X\hat{\beta} = {}^tX Y\]", "= ", "= 2"),
    ("X'X betahat = X'Y", "= ", "= 2"),
    ("X^T X beta_hat = X^T Y", "= ", "= 2"),
    ("XtX hat(beta) = XtY", "= ", "= 2"),
    ("XᵀXβ̂ = XᵀY", "= ", "= 2"),
    # A star is no product.
    (r"$Y - X\beta^{*} = \varepsilon$", "-", "+"),
    (r"$Y - X\beta^\star = \epsilon$", "-", "+"),
    ("Y - X beta* = eps", "-", "+"),
    ("Y - X*beta_star = epsilon", "-", "+"),
    ("Y − Xβ* = ε", "−", "+"),
    # Norms, inner products and sums.
    (r"$\|u+v\|^2 = \|u\|^2 + 2\langle u, v\rangle + \|v\|^2$", "+ 2", "+ 3"),
    (r"$\left\lVert u+v\right\rVert_2^2 - v^\top v = u^\top u + 2u\cdot v$", "+ 2", "+ 3"),
    ("||u+v||^2 = ||u||^2 + 2<u,v> + ||v||^2", "+ 2", "+ 3"),
    ("‖u+v‖² = ‖u‖² + 2⟨u, v⟩ + ‖v‖²", "+ 2", "+ 3"),
    ("<u,v>=<v,u>", "<v,u>", "<v,v>"),
    (r"$\|u\|_1 - \sum_{j=1}^p |u_j| = 0$", "|u_j|", "u_j"),
    ("||u||_1 - sum_j=1^p |u_j| = 0", "|u_j|", "u_j"),
    ("‖u‖₁ - Σ_j |uⱼ| = 0", "|uⱼ|", "uⱼ"),
    ("‖u‖∞ - max_j |u_j| = 0", "max", "min"),
    ("||u_j| - |v_j|| <= |u_j - v_j|", "<=", ">="),
    ("‖u‖₁ - |u1| = |u2| + |u3|", "u3", "u2"),
    # Expectations.
    (r"$\mathbb{E}\left[\|\varepsilon\|^2\right] = n\sigma^2$", "= n", "= p"),
    ("E(||eps||^2) = n sigma2", "= n", "= p"),
    ("𝔼‖ε‖² = nσ²", "= n", "= p"),
    # Numbers and signs.
    (r"$\frac12 n = 2{,}5$", "5", "6"),
    ("½ n = 0,5 n", "0,5", "0,6"),
    ("n^-1 = 0.2", "0.2", "5"),
    ("(t)+ = max(t, 0)", "max", "min"),
    ("⟨u, v⟩ ⩽ ‖u‖ ‖v‖", "⩽", "⩾"),
    # Remarks and layout.
    (r"$\underbrace{n - p}_{\ge 0} \overset{(a)}{=} 2$", "2", "3"),
    (r"$$\boxed{n + p = 8}$$", "8", "9"),
    (r"$\|u\|_\infty - \underset{j}{\max} |u_j| = 0$", "max", "min"),
    ("1. **Sizes.** By 2(a), n + p = 8 (see above).", "8", "9"),
    ("D'après la question 2, on a n + p = 8.", "8", "9"),
    ("n + p = 5 +\n  3", "3", "4"),
]


@pytest.mark.parametrize(("text", "right", "wrong"), SPELLINGS)
def test_a_spelling_holds_and_its_slip_is_false(text, right, wrong):
    assert verdicts(SETTING, text) == ["holds"]
    assert verdicts(SETTING, text.replace(right, wrong)) == ["false"]


@pytest.mark.parametrize(
    "text",
    [
        "(n + p)^2 = n^2 + 2np + p^2 = 64",
        "(n + p)^2 = n^2 + 2np + p^2\n   = 64",
        "$(n + p)^2 = n^2 + 2np + p^2$\n\n$= 64$",
        r"\begin{align*} (n + p)^2 &= n^2 + 2np \\ &\quad + p^2 \\ &= 64 \end{align*}",
        r"\[\begin{aligned} (n + p)^2 &= n^2 + 2np + p^2 \\[2pt] &= 64 \end{aligned}\]",
    ],
)
def test_a_chain_goes_on_over_lines(text):
    assert verdicts(SETTING, text) == ["holds", "holds"]
    assert verdicts(SETTING, text.replace("64", "65")) == ["holds", "false"]


def read(text):
    return statements(sentences(text, frozenset()))


def trees(text):
    return [side.tree for statement in read(text) for side in statement.formula.sides]


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("X_ij", "$X_{ij}$"),
        ("βj", r"$\beta_j$"),
        ("beta_j_hat", r"$\hat\beta_j$"),
        ("beta~ + 1", r"$\tilde\beta + 1$"),
        ("phi_j+1,k", r"$\varphi_{j+1,k}$"),
        ("e^-ikw", "$e^{-ikw}$"),
        ("p_i^Y_i", "$p_i^{Y_i}$"),
        ("φ(. - k)", r"$\phi(\cdot - k)$"),
        ("x ∈ ]0, 1[", r"$x \in (0, 1)$"),
        ("j not in S", r"$j \notin S$"),
        (r"$p \not= n$", r"$p \ne n$"),
        ("Let a := 1", r"$a \coloneqq 1$"),
        ("j dans S", r"$j \in S$"),
        ("int_0^inf f(u) du", r"$\int_0^\infty f(u)\,du$"),
        ("Z = sup of g(x) over x ∈ S", r"$Z = \sup_{x \in S} g(x)$"),
        ("arg min_u C(u)", r"$\operatorname*{argmin}_u C(u)$"),
    ],
)
def test_plain_text_gives_the_tree_of_its_latex(typed, latex):
    assert trees(typed) == trees(latex) != []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("n^-1/2 = 7", "an exponent without braces"),
        ("u_j+1 = 7", "an index without braces"),
        (r"$\unheardof n = 7$", r"I do not know “\unheardof”"),
        ("|n + 1 = 7", "its bars do not pair up"),
        ("n + (p] + [1) + {2) = 7", "its brackets do not match"),
    ],
)
def test_what_cannot_be_told_is_left_unchecked(text, reason):
    [relation] = relations(SETTING, text)
    assert relation.verdict == "unchecked"
    assert reason in relation.reason


@pytest.mark.parametrize(
    ("english", "french", "moods"),
    [
        ("We have x = 1.", "On a x = 1.", "claim"),
        ("Let x = 1.", "Soit x = 1.", "define"),
        ("We denote x = 1.", "On note x = 1.", "define"),
        ("Note that x = 1.", "On remarque que x = 1.", "claim"),
        ("Define the residual:\nr = 1", "Posons le résidu :\nr = 1", "define"),
        ("x = 1, that is 2x = 2.", "x = 1, soit 2x = 2.", "claim claim"),
        ("If x > 0, then z > 0.", "Si x > 0, alors z > 0.", "suppose claim"),
        ("For all x > 0, z > 0.", "Pour tout x > 0, z > 0.", "suppose claim"),
        ("Let x = 1, hence z = 2.", "Soit x = 1, d'où z = 2.", "define claim"),
        ("It suffices that x > 0.", "Il suffit que x > 0.", "tentative"),
        ("x > 0 if and only if z > 0.", "x > 0 si et seulement si z > 0.", "claim tentative"),
        ("Otherwise x = 0.", "Sinon x = 0.", "otherwise claim"),
        (
            "If the design is orthogonal, x = 0.",
            "Si le plan est orthogonal, x = 0.",
            "suppose_in_words claim",
        ),
        ("If the matrix is invertible, x = 0.", "Si la matrice est inversible, x = 0.", "claim"),
    ],
)
def test_the_words_give_each_formula_its_mood(english, french, moods):
    for text in english, french:
        assert [statement.mood.name.lower() for statement in read(text)] == moods.split()


@pytest.mark.parametrize(
    ("text", "trailing"),
    [
        ("z = 1 if x > 0, and if x < 0, z = 2.", [False, True, False, False]),
        ("z = 1 pour x > 0 et w > 0.", [False, True, True]),
        ("z = 2w, where w = 3.", [False, True]),
        ("With z = 1 and w = 2, x = 3.", [False, False, False]),
    ],
)
def test_a_hypothesis_may_go_with_the_claim_before_it(text, trailing):
    assert [statement.is_trailing for statement in read(text)] == trailing


@pytest.mark.parametrize(
    ("doubted", "asserted", "reason"),
    [
        ("We do not have n = 4.", "We do have n = 4.", "deny"),
        ("On n'a pas n = 4.", "On a n = 4.", "deny"),
        ("For example, n = 4.", "Clearly, n = 4.", "example"),
        ("Examples.\n\nn = 4.", "This is like the example of the course.\n\nn = 4.", "example"),
        ("Then n = 4, which is absurd.", "That is absurd. Then n = 4.", "contradiction"),
        ("Par l'absurde. On a n = 4.", "Par calcul. On a n = 4.", "contradiction"),
        ("So twice n = 4.", "So n = 4.", "in words"),
        ("So n = 4 or n = 5.", "So n = 4 and n = 5.", "alternatives"),
    ],
)
def test_a_line_that_is_not_asserted_is_not_called_false(doubted, asserted, reason):
    first = relations(SETTING, doubted.replace("n = ", "n + 0 = "))[0]
    assert first.verdict == "unchecked"
    assert reason in first.reason
    assert verdicts(SETTING, asserted.replace("n = ", "n + 0 = "))[0] == "false"
