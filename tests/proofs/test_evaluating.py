"""Known identities, each with a false twin. They differ where a formula has ⟪right¦wrong⟫."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.proofs.checking import relations, verdicts

LINEAR = r"""
n = 5
p = 3
any i \in \{1, \dots, n\}
any j, k \in \{1, \dots, p\}
any u, v : vector(p)
any t : real
X : matrix(n, p)
A, B : matrix(p, p)
Q : orthonormal(n, p)
y : vector(n)
S, T : subset(p)
\lambda : between(1, 4)
G = X^\top X
H = projection(X)
C(u) = \|y - Xu\|^2 + \lambda\|u\|_1
L(u) = \|y - Xu\|^2
\hat\beta = lasso(X, y, \lambda)
\hat\gamma = leastsquares(X, y)
"""
RANDOM = r"""
n = 4
any i \in \{1, \dots, n\}
\mu, a : vector(n)
\sigma : positive
q : between(0.3, 0.7)
\theta : between(1, 3)
\varepsilon \sim N(0, \sigma^2 I_n)
Y = \mu + \varepsilon
Z \sim N(0, 1)
U \sim uniform(1)
D \sim Bernoulli(q)
K \sim Poisson(\theta)
"""
ANALYSIS = r"""
any t, x, \xi : between(-1.5, 1.5)
any k \in \mathbb Z
a : between(1, 2)
r : between(0.2, 0.4)
f(t) = e^{-t^2/2}
g(t) = t e^{-t^2/2}
"""

ALGEBRA = [
    r"(AB)^\top = ⟪B^\top A^\top¦A^\top B^\top⟫",
    r"(AB)^{-1}⟪AB¦BA⟫ = I_p",
    r"\operatorname{tr}(AB) = \operatorname{tr}(⟪BA¦B^\top A⟫)",
    r"\det(2A) = 2^{⟪p¦n⟫}\det(A)",
    r"H = X⟪(X^\top X)^{-1}¦(X^\top X)⟫X^\top",
    r"\operatorname{tr}(I_n - H) = ⟪n - p¦p⟫",
    r"\operatorname{rank}(X) = ⟪p¦n⟫",
    r"G^{1/2}G^{1/2} = ⟪G¦G^2⟫",
    r"(G + \lambda)u = Gu + ⟪\lambda¦2\lambda⟫ u",
    r"G + I ⟪\succeq¦\preceq⟫ I",
    r"G_{jk} = \sum_{i=1}^n X_{ij}X_{⟪ik¦ij⟫}",
    r"Xu = \sum_{j=1}^p ⟪u_j¦u_j^2⟫ X_j",
    r"(Q^\top Q)_{jk} = ⟪\delta_{jk}¦1 - \delta_{jk}⟫",
    r"⟪y - Hy¦y⟫ \perp Xu",
    r"⟪Hy¦y⟫ \in \operatorname{span}(X)",
    r"\det\begin{pmatrix} t & 1 \\ 2 & t \end{pmatrix} = t^2 ⟪-¦+⟫ 2",
]
NORMS = [
    r"\|u + v\|^2 = \|u\|^2 + ⟪2¦1⟫\langle u, v\rangle + \|v\|^2",
    r"|\langle u, v\rangle| \le \|u\|_{⟪1¦\infty⟫} \|v\|_\infty",
    r"\|u\|_{⟪2¦1⟫} \le \|u\|_{⟪1¦2⟫}",
    r"\|u_S\|_0 = ⟪|S|¦p⟫",
    r"\|X\|_F^2 = \operatorname{tr}(⟪G¦G^2⟫)",
    r"\|Q\|_{op} = ⟪1¦2⟫",
]
SUMS_AND_SETS = [
    r"\sum_{i=1}^n i = n(n ⟪+¦-⟫ 1)/2",
    r"\prod_{j=1}^p j = ⟪6¦3⟫",
    r"\binom{n}{2} = ⟪10¦20⟫",
    r"u_1 + \dots + u_p = \sum_{j=⟪1¦2⟫}^p u_j",
    r"\sum_j u_j + v_j = \sum_j (v_j ⟪+¦-⟫ u_j)",
    r"\sum_{j \in S} |u_j| + \sum_{j ⟪\notin¦\in⟫ S} |u_j| = \|u\|_1",
    r"\sum_{j \le p, j \ne 2} j = ⟪4¦6⟫",
    r"⟪\max¦\min⟫_j |u_j| = \|u\|_\infty",
    r"\sum_j \mathbb 1_{j \in S} = ⟪|S|¦p⟫",
    r"|t| = t \mathbb 1_{t > 0} - t \mathbb 1_{t \le 0}⟪¦ + 1⟫",
    r"|S \cup T| + |S \cap T| = |S| ⟪+¦-⟫ |T|",
    r"(S \cup T)^c = ⟪S^c \cap T^c¦S \cup T⟫",
    r"|\{j : u_j^2 ⟪>¦<⟫ 0\}| = p",
    r"\log_2 8 = ⟪3¦2⟫",
    r"\lfloor 7/2 \rfloor = ⟪3¦4⟫",
]
MINIMISERS = [
    r"X^\top(y ⟪-¦+⟫ X\hat\gamma) = 0",
    r"C(\hat\beta) ⟪\le¦\ge⟫ C(u)",
    r"\|X^\top(y - X\hat\beta)\|_\infty \le \lambda/⟪2¦4⟫",
    r"⟪2¦3⟫\langle X\hat\beta, y - X\hat\beta\rangle = \lambda\|\hat\beta\|_1",
    r"0 \in \partial C(⟪\hat\beta¦\hat\gamma⟫)",
    r"⟪2¦8⟫X^\top(y - X\hat\beta) \in \lambda\partial\|\hat\beta\|_1",
    r"\min_u L(u) = \|y ⟪-¦+⟫ Hy\|^2",
    r"\min_t (t^2 - 2\lambda t) = ⟪-¦⟫\lambda^2",
    r"\max_{\|u\| = 1} \langle u, X^\top y\rangle = ⟪¦2⟫\|X^\top y\|",
    r"⟪2¦3⟫ \le \inf_{t > 0} (t + 1/t)",
    r"\nabla L(u) = ⟪2¦1⟫X^\top(Xu - y)",
    r"\nabla^2 L(u) = ⟪2¦1⟫G",
    r"\frac{\partial L}{\partial u_j} = ⟪2¦1⟫\langle X_j, Xu - y\rangle",
]
CHANCE = [
    r"\mathbb E[Y] = ⟪\mu¦2\mu⟫",
    r"\mathbb E\|Y\|^2 = \|\mu\|^2 + ⟪n¦⟫\sigma^2",
    r"\mathbb E[\varepsilon\varepsilon^\top] = \sigma^{⟪2¦4⟫} I_n",
    r"\mathbb E[Z^4] = ⟪3¦1⟫",
    r"\mathbb E|Z| = \sqrt{⟪2¦1⟫/\pi}",
    r"\operatorname{Var}(a^\top Y) = ⟪¦2⟫\sigma^2\|a\|^2",
    r"\operatorname{Cov}(Y_1, Y_1 + Y_2) = ⟪¦2⟫\sigma^2",
    r"\operatorname{Var}(U) = 1/⟪12¦4⟫",
    r"\operatorname{Var}(D) = q⟪(1 - q)¦⟫",
    r"\mathbb E[K^2] = ⟪\theta + ¦⟫\theta^2",
    r"\mathbb P(U \le q) = ⟪q¦q^2⟫",
    r"\mathbb P(|Z| > q) = ⟪2¦1⟫(1 - \Phi(q))",
    r"\mathbb P(\exists i : \varepsilon_i > 0) = 1 - 2^{-⟪n¦1⟫}",
    r"a^\top Y \sim N(a^\top\mu, ⟪¦2⟫\sigma^2\|a\|^2)",
    r"\|\varepsilon\|^2/\sigma^2 \sim \chi^2(⟪n¦2⟫)",
    r"\mathbb E[\|\varepsilon\|^2 \mid \varepsilon^{(-i)}] = \|\varepsilon\|^2 - \varepsilon_i^2 ⟪+¦-⟫ \sigma^2",
]
CALCULUS = [
    r"f'(t) = ⟪-¦⟫g(t)",
    r"f''(t) = (t^2 ⟪-¦+⟫ 1)f(t)",
    r"\frac{d}{dt}\sin(at) = ⟪a¦⟫\cos(at)",
    r"\int_0^a t^2 dt = a^3/⟪3¦2⟫",
    r"\int_0^\infty e^{-at} dt = ⟪1/a¦a⟫",
    r"\int_{-\infty}^0 g(t) dt = ⟪-¦⟫1",
    r"\int f(t) dt = \sqrt{⟪2¦⟫\pi}",
    r"\int_0^1 t + 1 dt = ⟪3¦1⟫/2",
    r"\int_0^a \cos(t) dt = ⟪¦-⟫[\sin(t)]_0^a",
    r"\|f\|^2 = \sqrt{⟪¦2⟫\pi}",
    r"\sum_{k=⟪0¦1⟫}^\infty r^k = 1/(1 - r)",
    r"\sum_{k \in \mathbb Z} r^{|k|} = (1 ⟪+ r¦⟫)/(1 - r)",
    r"\sum_{k=0}^\infty a^k/k! = e^{⟪¦-⟫a}",
    r"\hat f(\xi) = \sqrt{⟪2¦⟫\pi} f(\xi)",
    r"\hat g(\xi) = ⟪-¦⟫i\xi \hat f(\xi)",
    r"(f \star f)(x) = \sqrt\pi e^{-x^2/⟪4¦2⟫}",
    r"\int f(t)\cos(\xi t) dt = \hat f(⟪¦2⟫\xi)",
]
TWINS = [
    *((LINEAR, twins) for twins in ALGEBRA + NORMS + SUMS_AND_SETS + MINIMISERS),
    *((RANDOM, twins) for twins in CHANCE),
    *((ANALYSIS, twins) for twins in CALCULUS),
]


@pytest.mark.parametrize(("setting", "twins"), TWINS, ids=[twins for _, twins in TWINS])
def test_an_identity_holds_and_its_twin_is_false(setting, twins):
    right, wrong = (re.sub("⟪(.*?)¦(.*?)⟫", way, twins) for way in (r"\1", r"\2"))
    assert verdicts(setting, f"We have ${right}$.\n\nWe have ${wrong}$.") == ["holds", "false"]


@pytest.mark.parametrize(
    ("setting", "formula", "reason"),
    [
        (LINEAR, r"\|u\|_1 \le w + 1", "I do not know w"),
        (LINEAR, r"\|u\|_7 \le 0", "I do not know the norm marked 7"),
        (LINEAR, r"\sum_{j=1}^{1000} j = 0", "over 200 terms"),
        (RANDOM, r"\mathbb E[Y_1 \mid Z] = 0", "I cannot compute this conditional expectation"),
        (RANDOM, r"\mathbb P(Z > 0 \mid U > q) = 0", "I do not compute conditional laws"),
        (ANALYSIS, r"\lim_{t \to 0} f(t) = 0", "I do not check limits"),
    ],
)
def test_what_cannot_be_computed_is_unchecked_and_says_why(setting, formula, reason):
    (relation,) = relations(setting, f"We have ${formula}$.")
    assert relation.verdict.value == "unchecked"
    assert reason in relation.reason


def test_parseval_holds():
    assert verdicts(ANALYSIS, r"We have $\int |\hat g(\xi)|^2 d\xi = 2\pi \int g(t)^2 dt$.") == ["holds"]


def test_a_series_that_does_not_die_away_is_not_refuted_by_its_first_terms():
    assert verdicts(ANALYSIS, r"We have $\sum_{k=1}^\infty 1/k \ge 10$.") == ["unchecked"]


def test_a_gaussian_model_waits_for_no_solver_and_no_special_function():
    program = f"""
import sys
from tests.proofs.checking import verdicts
print(verdicts({RANDOM!r}, "We have $E[Y - a] = E[Y] - a$."))
print(sorted({{"scipy.special", "scipy.stats", "scipy.linalg", "course_lib.penalized"}} & set(sys.modules)))
"""
    root = Path(__file__).parents[2]
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, text=True, check=True
    )
    assert run.stdout.splitlines() == ["['holds']", "[]"]
