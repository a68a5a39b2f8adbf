# %% [markdown]
r"""
# Exam 2017: two new jobs for the Lasso

Chapter 4 had a response, a design and one penalty. This exam changes the ingredients. In **Problem 1** there is no response at all, only a sample whose
density we want, and the Lasso still works. In **Problem 2** you prove in what sense least squares is best, then meet the *elastic net*, which mends the Lasso's habit of choosing
erratically among similar variables.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2017–2018. |
| **Points** | The paper gives no scale. This notebook has 50 points: 36 checked at once, and 14 for four written proofs. |
| **Problem 1 needs** | The Lasso and the proof of its error bound ([chapter 4](../04_lasso/04_lasso.ipynb), section 7). |
| **Problem 2 needs** | Least squares ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)); ridge and the optimality conditions ([chapter 4](../04_lasso/04_lasso.ipynb), sections 1 and 3). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result
where the exam hands it to you. Allow three hours, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the
end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are NumPy arrays.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2017 as explore
from course_lib import datasets, density, penalized

check = checker("exam_2017")

# %% [markdown]
r"""
## Work through it

### Problem 1. The Lasso for densities

Someone has timed 272 eruptions of the Old Faithful geyser, and you want to draw the density of their duration. In regression you would fit a curve by making it pass close to
the responses. Here nobody has observed the height of the curve at any point. **What can take the place of the residual sum of squares?**

Let $X_1, \dots, X_n$ be independent, with an unknown density $f^*$ whose square is integrable. We measure functions by
$$\langle g, h\rangle = \int_{\mathbb R} g(x)h(x)\,dx, \qquad \|g\|^2 = \langle g, g\rangle,$$
and call $\|g - f^*\|^2$ the **loss** of $g$. Our candidates are the combinations $f_\beta = \sum_j \beta_j\phi_j$ of a **dictionary** of known functions $\phi_1, \dots, \phi_p$. Each has
$\|\phi_j\| = 1$, and all lie between $-L$ and $L$.

A good candidate should be high where the data fall, without being high everywhere. The **contrast** rewards the first and charges for the second:
$$C(\beta) = \|f_\beta\|^2 - \frac2n\sum_{i=1}^n f_\beta(X_i).$$
It can be computed from the sample. Is it the right trade?
"""

# %% [markdown] exercise="mean_contrast" title="Question 1. The contrast on average" tags=["exam2017-p1-q1"]
r"""
Cut an interval into bins, whose lengths are `widths`. Suppose that $f^*$ and a fixed $f_\beta$ are constant on each bin, with heights `truth` and `candidate`, and zero outside the
interval. Return $\mathbb E\,C(\beta)$. *On paper:* compare it with the loss of $f_\beta$. Which heights make it least?

::: hint
The first term of $C$ is not random: it is the integral of a step function.
:::
::: hint
$X_i$ falls in a bin with probability width × true height. Use this to find $\mathbb E f_\beta(X_i)$.
:::
::: hint P1 1
Only the second term of $C$ is random. Write $\mathbb E f_\beta(X_i)$ as an integral against the density.
:::
::: hint P1 1
Expand $\|f_\beta - f^*\|^2$, and compare. For the last part, ask which terms of the identity depend on $\beta$, and which quantity can be computed from the sample.
:::
::: rubric P1 1
- 1: Proves the identity, with $\mathbb E f_\beta(X_i) = \int f_\beta f^*$.
- 1: Explains that $C$ estimates the loss without bias, up to a term free of $\beta$, so that a small $C$ should mean a small loss.
:::
::: worked P1 1
Each $X_i$ has density $f^*$, so $\mathbb E f_\beta(X_i) = \int f_\beta f^* = \langle f_\beta, f^*\rangle$. The first term of $C$ is not random. Hence
$$\mathbb E\,C(\beta) = \|f_\beta\|^2 - 2\langle f_\beta, f^*\rangle = \|f_\beta - f^*\|^2 - \|f^*\|^2.$$

The last term is unknown, but does not depend on $\beta$. To minimise $\mathbb E\,C$ is therefore to minimise the loss. We cannot compute $\mathbb E\,C$, but
$C$ is an unbiased estimate of it, and a close one for large $n$. So we minimise $C$, with a penalty that favours few functions and keeps us from fitting the noise.

*For the guided exercise.* For step functions with widths $w_k$, true heights $t_k$ and candidate heights $g_k$, the mean is $\sum_k w_k(g_k^2 - 2g_kt_k)$. It is least at $g_k = t_k$.
:::
"""


# %% tags=["answer"]
def mean_contrast(widths, truth, candidate):
    """The three arrays hold one number for each bin."""
    ### BEGIN SOLUTION
    return np.sum(widths * candidate * (candidate - 2 * truth))
    ### END SOLUTION


# %% tags=["judge"]
def histograms(rng):
    yield {"widths": np.array([0.5, 2]), "truth": np.array([1, 0.25]), "candidate": np.array([2.0, 1])}
    for bins in 3, 4, 7:
        widths = rng.uniform(0.2, 2, bins).round(1)
        truth = rng.dirichlet(np.ones(bins)) / widths
        yield {"widths": widths, "truth": truth, "candidate": rng.normal(0.3, 0.4, bins).round(2)}


Formula(
    cases=histograms,
    mistakes={
        "This is the loss itself. The contrast of the zero function is 0, and its loss is not.": lambda widths, truth, candidate: (
            widths @ (candidate - truth) ** 2
        ),
        "You add up heights. An integral also weighs each bin by its width.": lambda widths, truth, candidate: (
            candidate @ (candidate - 2 * truth)
        ),
        "The probability of a bin is its area under the density, not its height.": lambda widths, truth, candidate: (
            candidate @ (widths * candidate - 2 * truth)
        ),
    },
)

# %% [markdown]
r"""
On average, the contrast ranks the candidates just as the loss does, though it never sees $f^*$. So we treat it like a residual sum of squares, and add the Lasso's penalty. For $\lambda > 0$,
$$\hat\beta \ \text{ minimises } \ \tfrac12C(\beta) + \lambda\|\beta\|_1.$$
The only integrals needed are those of the **Gram matrix**, $G_{jk} = \langle\phi_j, \phi_k\rangle$, which is known before any data arrive.
"""

# %% [markdown] exercise="density_coefs" title="The estimator" points=2
r"""
`penalized.quadratic_lasso(Q, b, lam).coef` minimises $\frac12\beta^\top Q\beta - b^\top\beta + \lambda\|\beta\|_1$. Use it to return $\hat\beta$. The array `values` holds $\phi_j(X_i)$ in row $i$ and
column $j$, and `gram` is $G$. *On paper:* give $\hat\beta$ in closed form when the dictionary is orthonormal.

::: hint
Put $f_\beta = \sum_j\beta_j\phi_j$ into $C$. One term is quadratic in $\beta$, and the other linear.
:::
::: hint
$\|f_\beta\|^2 = \beta^\top G\beta$. In $\frac12C(\beta)$, what multiplies $-\beta_j$?
:::
::: worked
By bilinearity, $\|f_\beta\|^2 = \beta^\top G\beta$. With $b_j = \frac1n\sum_i\phi_j(X_i)$, the sample mean of $f_\beta$ is $b^\top\beta$. So the criterion is
$$\tfrac12\beta^\top G\beta - b^\top\beta + \lambda\|\beta\|_1,$$
and the answer is `penalized.quadratic_lasso(gram, values.mean(axis=0), lam).coef`.

If $G = I_p$, it is $\sum_j\big(\frac12(\beta_j - b_j)^2 + \lambda|\beta_j|\big)$ up to a constant, and $\hat\beta_j = \mathrm{sign}(b_j)(|b_j| - \lambda)_+$: soft thresholding of the sample means, at $\lambda$.
:::
"""


# %% tags=["answer"]
def density_coefs(values, gram, lam):
    """values has shape (n, p), gram has shape (p, p), and the result has shape (p,)."""
    ### BEGIN SOLUTION
    return penalized.quadratic_lasso(gram, values.mean(axis=0), lam).coef
    ### END SOLUTION


# %% tags=["judge"]
def samples_on_dictionaries(rng):
    """Three unit boxes, then overlapping bumps, then waves with a negative mean."""
    yield {"values": np.eye(3)[[0, 0, 0, 1]], "gram": np.eye(3), "lam": 0.125}
    for p in 4, 7:
        bumps = density.bumps(np.linspace(-2, 2, p), rng.uniform(0.4, 0.6, p))
        yield {
            "values": bumps(rng.normal(size=12)),
            "gram": bumps.gram,
            "lam": round(rng.uniform(0.03, 0.1), 2),
        }
    waves = density.cosines(4)
    yield {"values": waves(rng.uniform(0.6, 1, 9)), "gram": waves.gram, "lam": 0.2}


Function(
    cases=samples_on_dictionaries,
    rtol=1e-4,
    banned=(density.density_lasso,),
    allowed=(penalized.quadratic_lasso,),
    mistakes={
        "You sum the values over the sample. The contrast takes their mean.": lambda values, gram, lam: (
            density_coefs(len(values) * values, gram, lam)
        ),
        "Your linear term keeps the 2 of the contrast, but the criterion holds only half the contrast.": lambda values, gram, lam: (
            density_coefs(2 * values, gram, lam)
        ),
        "You minimise $C(\\beta) + \\lambda\\|\\beta\\|_1$. The criterion holds half the contrast.": lambda values, gram, lam: (
            density_coefs(values, gram, lam / 2)
        ),
        "Your penalty is twice too heavy. The solver has the same ½ as our criterion.": lambda values, gram, lam: (
            density_coefs(values, gram, 2 * lam)
        ),
    },
)

# %% [markdown]
r"""
The rest of the problem bounds the loss of $f_{\hat\beta}$, in three moves that serve for almost every Lasso. Choose $\lambda$ above the noise (question 2). Compare $\hat\beta$ with a competitor
(question 3). Turn an error in the coefficients into an error in the function (question 4).

Where is the noise, with no $\varepsilon$ in sight? It is in the gaps between sample means and expectations,
$$\nu_j = \frac1n\sum_{i=1}^n\phi_j(X_i) - \mathbb E\,\phi_j(X_1).$$
The **good event** is $\Omega = \{\,2|\nu_j| \le \lambda \text{ for every } j\,\}$. The exam lends you one tool.

> **Hoeffding's inequality.** Let $Z_1, \dots, Z_n$ be independent, with $Z_i$ in a fixed interval of length $w_i$. For $t \ge 0$,
> $$\mathbb P\Big(\Big|\sum_{i=1}^n (Z_i - \mathbb EZ_i)\Big| \ge t\Big) \le 2\exp\Big(-\frac{2t^2}{\sum_i w_i^2}\Big).$$
"""

# %% [markdown] exercise="noise_level" title="Question 2. A penalty above the noise" points=2 worked="good_event_proof" tags=["exam2017-p1-q2"]
r"""
Let $0 < \delta < 1$. Return the least $\lambda$ for which Hoeffding's inequality and a union bound guarantee $\mathbb P(\Omega) \ge 1 - \delta$. All that you know of the functions is $|\phi_j| \le L$.

::: hint
Fix $j$ and take $Z_i = \phi_j(X_i)$. How long is its interval? Which $t$ matches $2|\nu_j| > \lambda$?
:::
::: hint
Ω fails if one of $p$ events happens. Set $p$ times Hoeffding's bound equal to δ, and solve for λ.
:::
"""


# %% tags=["answer"]
def noise_level(n, p, L, delta):
    ### BEGIN SOLUTION
    return 2 * L * np.sqrt(2 * np.log(2 * p / delta) / n)
    ### END SOLUTION


# %% tags=["judge"]
Function(
    cases=at_random(n=(20, 2000), p=(2, 500), L=(0.5, 4.0), delta=(0.01, 0.3)),
    reference=density.hoeffding_level,
    mistakes={
        (
            "Your level is half what it should be. The interval $[-L, L]$ has length $2L$, and Ω asks for "
            "$|\\nu_j| \\le \\lambda/2$: you have lost one of these two factors."
        ): lambda n, p, L, delta: noise_level(n, p, L / 2, delta),
        "You have lost two factors 2: the interval $[-L, L]$ has length $2L$, and Ω bounds $2|\\nu_j|$.": lambda n, p, L, delta: (
            noise_level(n, p, L / 4, delta)
        ),
        "This level controls one function. Ω asks for all $p$ at once.": lambda n, p, L, delta: noise_level(
            n, 1, L, delta
        ),
        "You dropped the 2 before Hoeffding's exponential, which pays for the two tails.": lambda n, p, L, delta: (
            noise_level(n, p, L, 2 * delta)
        ),
    },
)

# %% [markdown]
r"""
Call this *the exam's $\lambda$*. Probability has now done its whole job: everything that follows is true sample by sample.

We know one thing about $\hat\beta$: it does at least as well as any other vector. So fix any **competitor** $\beta$, and see what winning against it implies.
"""

# %% [markdown] exercise="contrast_allowance" title="Question 3(a). What winning implies" tags=["exam2017-p1-q3a"]
r"""
The winner $\hat\beta$ need not have the smaller *contrast*. Return the upper bound on $C(\hat\beta) - C(\beta)$ that you get by comparing the criterion at these two vectors. It may be negative.

::: hint
Write that the criterion at $\hat\beta$ is at most the criterion at $\beta$.
:::
::: hint
Move the contrasts to the left and the penalties to the right. Mind the ½.
:::
::: hint P1 3(a)
The vector $\beta$ is one of the candidates in the minimisation that defines $\hat\beta$. Write what this implies, and mind the ½ before $C$.
:::
::: rubric P1 3(a)
- 1: Gets the inequality from the minimality of $\hat\beta$, with the factor 2 right.
:::
::: worked P1 3(a)
Since $\hat\beta$ is a minimiser, $\frac12C(\hat\beta) + \lambda\|\hat\beta\|_1 \le \frac12C(\beta) + \lambda\|\beta\|_1$. Multiply by 2 and write out $C$: this is the paper's inequality.

*For the guided exercise.* Rearranged,
$$C(\hat\beta) - C(\beta) \le 2\lambda\big(\|\beta\|_1 - \|\hat\beta\|_1\big).$$
The winner can afford a worse contrast only as far as it saves on the penalty.
:::
"""


# %% tags=["answer"]
def contrast_allowance(beta_hat, beta, lam):
    ### BEGIN SOLUTION
    return 2 * lam * (np.abs(beta).sum() - np.abs(beta_hat).sum())
    ### END SOLUTION


# %% tags=["judge"]
def competitors(rng):
    yield {"beta_hat": np.array([1.0, -2, 0]), "beta": np.array([3.0, 0, -1])}
    for p in 4, 5, 8:
        yield {name: rng.normal(0, 2, p).round(1 if p < 8 else 12) for name in ("beta_hat", "beta")}


def competitors_and_levels(rng):
    for pair in competitors(rng):
        yield pair | {"lam": round(rng.uniform(0.1, 0.9), 2)}


Formula(
    cases=competitors_and_levels,
    mistakes={
        "The criterion holds half the contrast, so you have bounded half the difference.": lambda *case: (
            contrast_allowance(*case) / 2
        ),
        "The sign is reversed. The winner may have a worse contrast only if it pays a *smaller* penalty.": lambda *case: (
            -contrast_allowance(*case)
        ),
        "True, but the triangle inequality has thrown away a sign that 3(c) needs. Stop before it.": lambda beta_hat, beta, lam: (
            2 * lam * np.abs(beta - beta_hat).sum()
        ),
    },
)

# %% [markdown] exercise="luck_term" title="Question 3(b). From contrasts to losses" tags=["exam2017-p1-q3b"]
r"""
We care about losses, not contrasts. For fixed vectors their differences agree on average, but $\hat\beta$ was chosen on this very sample, and may have profited from its luck. Return the number $R$ such that, in every sample,
$$\|f_{\hat\beta} - f^*\|^2 - \|f_\beta - f^*\|^2 = C(\hat\beta) - C(\beta) + R.$$
The array `nu` holds the $\nu_j$.

::: hint
Expand $\|f_\beta - f^*\|^2 - C(\beta)$ for one vector. The terms $\|f_\beta\|^2$ cancel.
:::
::: hint
Use $\langle\phi_j, f^*\rangle = \mathbb E\,\phi_j(X_1)$ to bring in $\nu_j$. Then subtract the results for the two vectors.
:::
::: hint P1 3(b)
Question 1 is about means, and does not apply to the random $\hat\beta$. You need an identity between the loss and $C$ that holds in every sample.
:::
::: hint P1 3(b)
For any vector $u$, expand $\|f_u - f^*\|^2 - C(u)$. Write $\langle\phi_j, f^*\rangle$ as an expectation, so that $\nu_j$ appears. Use the result on both sides of 3(a).
:::
::: rubric P1 3(b)
- 1: Links $C$ to the loss through the $\nu_j$, in a way that holds for the random $\hat\beta$. Taking means by question 1 does not.
- 1: Reaches the inequality, with $\|f^*\|^2$ cancelled and the right sign on the $\nu_j$.
:::
::: worked P1 3(b)
For any vector $u$, random or not, expand the loss and subtract $C$:
$$\|f_u - f^*\|^2 - C(u) = \|f^*\|^2 + 2\Big(\frac1n\sum_{i=1}^n f_u(X_i) - \langle f_u, f^*\rangle\Big) = \|f^*\|^2 + 2\sum_{j=1}^p u_j\nu_j.$$
The last step uses linearity in $u$, and $\langle\phi_j, f^*\rangle = \mathbb E\,\phi_j(X_1)$.

Take $u = \hat\beta$, then $u = \beta$, and subtract:
$$\|f_{\hat\beta} - f^*\|^2 - \|f_\beta - f^*\|^2 = C(\hat\beta) - C(\beta) + 2\sum_{j=1}^p(\hat\beta_j - \beta_j)\nu_j.$$

By 3(a), $C(\hat\beta) - C(\beta) \le 2\lambda\sum_j(|\beta_j| - |\hat\beta_j|)$, which gives the paper's inequality.

*For the guided exercise.* The last term of the second display is $R = 2\sum_j(\hat\beta_j - \beta_j)\nu_j$.
:::
"""


# %% tags=["answer"]
def luck_term(beta_hat, beta, nu):
    ### BEGIN SOLUTION
    return 2 * (beta_hat - beta) @ nu
    ### END SOLUTION


# %% tags=["judge"]
def competitors_and_noise(rng):
    for pair in competitors(rng):
        yield pair | {"nu": rng.normal(0, 0.3, len(pair["beta"])).round(2)}


Formula(
    cases=competitors_and_noise,
    mistakes={
        "The sign is reversed. Too many points under $f_{\\hat\\beta}$ make its contrast look better than its loss.": lambda beta_hat, beta, nu: (
            -luck_term(beta_hat, beta, nu)
        ),
        "You lost the factor before the sample mean in the contrast.": lambda beta_hat, beta, nu: (
            luck_term(beta_hat, beta, nu) / 2
        ),
        "The competitor has its luck too. It vanishes on average, but not in one sample.": lambda beta_hat, beta, nu: (
            2 * nu @ beta_hat
        ),
    },
)

# %% [markdown]
r"""
So the loss of $\hat\beta$ exceeds that of $\beta$ by at most the sum of your last two answers. Each is a sum over $j$. Let $T_j$ gather the terms of index $j$ from both: one of luck, and one of penalty. The
heart of the proof is to see which of the two wins.
"""

# %% [markdown] exercise="term_bounds" title="Question 3(c). Luck against penalty" points=2 worked="support_proof" tags=["exam2017-p1-q3c"]
r"""
Give each of the two a free size, $\kappa \ge 0$ and $m > 0$. The luck term is any number of absolute value at most $\kappa\lambda|\hat\beta_j - \beta_j|$. The penalty term is $m\lambda$ times the amount by which $|\beta_j|$ exceeds $|\hat\beta_j|$, an amount that may be negative.
Find the least constants such that, whatever $\hat\beta_j$ and the luck may be,
$$T_j \le \text{inside}\cdot\lambda|\hat\beta_j - \beta_j| \ \text{ for all } \beta_j \ne 0, \qquad T_j \le \text{outside}\cdot\lambda|\hat\beta_j - \beta_j| \ \text{ for } \beta_j = 0.$$
A constant may be negative. *On paper:* on $\Omega$, which $\kappa$ and $m$ do your answers to 3(a) and 3(b) give? Which term then wins where $\beta_j = 0$?

::: hint
The luck can reach its bound in both cases. Only the penalty term tells them apart.
:::
::: hint
For the penalty, use the triangle inequality if $\beta_j \ne 0$. If $\beta_j = 0$ you need no inequality: keep its sign.
:::
"""


# %% tags=["answer"]
def term_bounds(kappa, m):
    """Return (inside, outside)."""
    ### BEGIN SOLUTION
    return kappa + m, kappa - m
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(kappa=(0.0, 4.0), m=(0.5, 3.0)),
    returns=("inside", "outside"),
    mistakes={
        "Your `outside` is valid but wasteful. Where $\\beta_j = 0$, the penalty term is never positive.": lambda kappa, m: (
            kappa + m,
            kappa + m,
        ),
        "For `outside` you drop the penalty term. Keep it: it works against the luck.": lambda kappa, m: (
            kappa + m,
            kappa,
        ),
        "For `inside` you drop the penalty term, but there it can be positive.": lambda kappa, m: (
            kappa,
            kappa - m,
        ),
        "The sign of `outside` is reversed. A heavier penalty must lower this bound.": lambda kappa, m: (
            kappa + m,
            m - kappa,
        ),
        "You count the 2 of the luck twice: $\\kappa$ bounds the whole luck term.": lambda kappa, m: (
            2 * kappa + m,
            2 * kappa - m,
        ),
        "You have added $\\lambda|\\hat\\beta_j - \\beta_j|$ to both sides already. Bound $T_j$ alone.": lambda kappa, m: (
            kappa + m + 1,
            kappa - m + 1,
        ),
    },
)

# %% [markdown]
r"""
Let $S = \{j : \beta_j \ne 0\}$ be the competitor's support. On $\Omega$, sum your bounds and add $\lambda\|\hat\beta - \beta\|_1$ to both sides:
$$\|f_{\hat\beta} - f^*\|^2 + \lambda\|\hat\beta - \beta\|_1 \le \|f_\beta - f^*\|^2 + 4\lambda\sum_{j \in S}|\hat\beta_j - \beta_j|. \qquad (\star)$$
This is where sparsity pays. The noise touched all $p$ coordinates, yet only those in $S$ are left on the right.

But $\hat\beta$ is still on the right too, through its coefficients. Must two close functions have close coefficients? That depends on the dictionary.
"""

# %% [markdown] exercise="two_boxes" title="Question 4(a). Functions and coefficients" points=2 tags=["exam2017-p1-q4a"]
r"""
Take just two functions, both of norm 1 and positive on their interval: $\phi_1$ is constant on $[0, w]$, $\phi_2$ is constant on $[h, h + w]$, and each is zero elsewhere. Here $w > 0$ and $h \ge 0$. Return the **largest** $r$
such that $\|f_u\|^2 \ge r\,(u_1^2 + u_2^2)$ for every $u \in \mathbb R^2$. The boxes may overlap or not.

::: hint
$\|f_u\|^2 = u^\top Gu$. Find the height of the boxes, then the $2 \times 2$ matrix $G$.
:::
::: hint
The eigenvectors of $G$ are $(1, 1)$ and $(1, -1)$. Treat $h > w$ separately.
:::
::: hint P1 4(a)
The difference $f_{\hat\beta} - f_\beta$ is itself a combination $f_u$. Expand its squared norm, and recognise the entries of $G$.
:::
::: hint P1 4(a)
Write $u$ in an orthonormal basis of eigenvectors of $G$, and compare each eigenvalue with $r_p$.
:::
::: rubric P1 4(a)
- 1: Identifies $\|f_{\hat\beta} - f_\beta\|^2$ with the quadratic form of $G$ at $\hat\beta - \beta$.
- 0.5: Bounds that form below by the smallest eigenvalue.
:::
::: worked P1 4(a)
For any $u$, $\|f_u\|^2 = \sum_{j,k}u_ju_k\langle\phi_j, \phi_k\rangle = u^\top Gu$.

The matrix $G$ is symmetric, so it has an orthonormal basis of eigenvectors $v_k$, with eigenvalues $g_k$, of which $r_p$ is the smallest. Then
$$u^\top Gu = \sum_k g_k(v_k^\top u)^2 \ge r_p\sum_k(v_k^\top u)^2 = r_p\sum_j u_j^2,$$
with equality at an eigenvector of $r_p$.

Take $u = \hat\beta - \beta$, for which $f_u = f_{\hat\beta} - f_\beta$.

*For the guided exercise.* The two boxes have height $1/\sqrt w$ and overlap on a length $(w - h)_+$, so $G_{12} = (1 - h/w)_+$. The eigenvalues are $1 \pm G_{12}$, and the smaller is $\min(h/w, 1)$. As the boxes merge, $\phi_1 - \phi_2$ tends to zero while its coefficients stay $(1, -1)$.
:::
"""


# %% tags=["answer"]
def two_boxes(w, h):
    """w and h are single numbers."""
    ### BEGIN SOLUTION
    return min(h / w, 1)
    ### END SOLUTION


# %% tags=["judge"]
def box_pairs(rng):
    """Overlapping, equal, touching and far apart."""
    yield {"w": 4.0, "h": 1.0}
    for shift in 0.1, 0.4, 0.8, 0, 1, 1.3, 3:
        w = round(rng.uniform(0.2, 3), 1)
        yield {"w": w, "h": round(shift * w, 2)}
    yield {"w": rng.uniform(2, 3), "h": rng.uniform(0.5, 1.5)}


Formula(
    cases=box_pairs,
    mistakes={
        "Right while the boxes overlap. Once they are apart, moving further changes nothing.": lambda w, h: (
            h / w
        ),
        "Your boxes have height 1. They must have *norm* 1.": lambda w, h: min(h, w),
        "You took the largest eigenvalue. The inequality must hold for the worst $u$.": lambda w, h: (
            2 - min(h / w, 1)
        ),
        "This is the inner product of the boxes. Put it into $G$, and go on.": lambda w, h: max(1 - h / w, 0),
    },
)

# %% [markdown]
r"""
For any dictionary, the best such constant is $r_p$, the smallest eigenvalue of $G$. It is small when some combination of the functions nearly cancels. **From now on, assume that $r_p > 0$.**
"""

# %% [markdown] exercise="l1_constant" title="Question 4(b). From one norm to the other" tags=["exam2017-p1-q4b"]
r"""
The set $S$ has $k \ge 2$ elements. Return the least $K$ such that
$$\sum_{j \in S}|u_j| \le K\,\|f_u\|$$
for every $u \in \mathbb R^p$, and for every dictionary whose Gram matrix has the smallest eigenvalue `r_p`.

::: hint
Go by way of the Euclidean length of $u$, which 4(a) controls.
:::
::: hint
Apply the Cauchy-Schwarz inequality to $\sum_{j \in S} 1 \cdot |u_j|$.
:::
::: hint P1 4(b)
Question 4(a) controls a sum of squares. Which inequality leads to it from a sum of $|S(\beta)|$ absolute values?
:::
::: hint P1 4(b)
Apply the Cauchy-Schwarz inequality on $S(\beta)$ alone, and only then extend the sum to all $j$. After 4(a), it remains to bring $f^*$ into $\|f_{\hat\beta} - f_\beta\|$.
:::
::: rubric P1 4(b)
- 1: Bounds the sum by $\sqrt{|S(\beta)|/r_p}\,\|f_{\hat\beta} - f_\beta\|$, with $|S(\beta)|$ and not $p$.
- 0.5: Passes from $\|f_{\hat\beta} - f_\beta\|$ to the two distances to $f^*$.
:::
::: worked P1 4(b)
Put $u = \hat\beta - \beta$, $S = S(\beta)$ and $k = |S|$. By the Cauchy-Schwarz inequality, and then 4(a),
$$\sum_{j \in S}|u_j| \le \sqrt k\,\Big(\sum_{j \in S}u_j^2\Big)^{1/2} \le \sqrt k\,\Big(\sum_{j=1}^p u_j^2\Big)^{1/2} \le \sqrt{\frac k{r_p}}\,\|f_u\|.$$

Conclude by the triangle inequality: $\|f_u\| = \|f_{\hat\beta} - f_\beta\| \le \|f_{\hat\beta} - f^*\| + \|f_\beta - f^*\|$.

*For the guided exercise.* The display holds for any $u$, and any $S$ with $k$ elements. No constant below $K = \sqrt{k/r_p}$ will do for all dictionaries. Take $k \ge 2$ functions whose inner products all equal $-(1 - r_p)/(k - 1)$, with indices in $S$, and let the others be orthonormal and orthogonal to them. The eigenvalues of $G$ are then $r_p$, which is at most 1, and others that are at least 1. The vector with ones on $S$ and zeros elsewhere is an eigenvector for $r_p$, and makes every step an equality.
:::
"""


# %% tags=["answer"]
def l1_constant(k, r_p):
    ### BEGIN SOLUTION
    return np.sqrt(k / r_p)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(k=(2, 40), r_p=(0.05, 0.95)),
    mistakes={
        "$r_p$ compares *squared* norms.": lambda k, r_p: np.sqrt(k) / r_p,
        "Valid, but you bound each coordinate separately. They cannot all be as large as the whole vector.": lambda k, r_p: (
            k / np.sqrt(r_p)
        ),
        "This would bound the square of the sum by $\\|f_u\\|^2$.": lambda k, r_p: k / r_p,
    },
)

# %% [markdown]
r"""
Apply this to $u = \hat\beta - \beta$, and go from $f_{\hat\beta}$ to $f_\beta$ by way of $f^*$. With the distances $\hat d = \|f_{\hat\beta} - f^*\|$ and $d = \|f_\beta - f^*\|$, inequality $(\star)$ gives
$$\hat d^{\,2} \le d^2 + 4\lambda K\,(\hat d + d).$$
The unknown $\hat d$ is squared on the left, and not on the right, so it cannot be large. To get a tidy bound, we put a parabola above the straight line.
"""

# %% [markdown] exercise="parabola_height" title="Question 4(c). A parabola above a line" points=2 tags=["exam2017-p1-q4c"]
r"""
Given $\alpha > 0$, return the least number $H$ such that
$$4\lambda K\,(\hat d + d) \le H + 2\alpha\,(\hat d^{\,2} + d^2) \qquad \text{for all } \hat d \ge 0 \text{ and } d \ge 0.$$

::: hint
$H$ is the maximum of the left side less the squares. The two variables separate.
:::
::: hint
Maximise $4\lambda Kd - 2\alpha d^2$ over $d$, and remember that there are two such terms.
:::
::: hint P1 4(c)
Multiply 4(b) by $4\lambda$. You get two products, each of a constant and a distance, and you want squares.
:::
::: hint P1 4(c)
For every $t > 0$, $2xy \le x^2/t + ty^2$. Use it on each product, with $y$ the distance, and choose $t$ to get the factor that the question shows.
:::
::: rubric P1 4(c)
- 1: Bounds the product from 4(b) by a sum of squares, for every $\alpha > 0$.
- 0.5: Reaches the constants $4/\alpha$ and $2\alpha$.
:::
::: worked P1 4(c)
Write $\hat d = \|f_{\hat\beta} - f^*\|$, $d = \|f_\beta - f^*\|$ and $K = \sqrt{|S(\beta)|/r_p}$. By 4(b), the left side of the paper's inequality is at most $4\lambda K(\hat d + d)$.

For $\alpha > 0$, complete the square:
$$4\lambda Kd - 2\alpha d^2 = \frac{2\lambda^2K^2}\alpha - 2\alpha\Big(d - \frac{\lambda K}\alpha\Big)^2 \le \frac{2\lambda^2K^2}\alpha.$$

Do the same with $\hat d$, and add:
$$4\lambda K(\hat d + d) \le \frac{4\lambda^2K^2}\alpha + 2\alpha(\hat d^{\,2} + d^2).$$
As $K^2 = |S(\beta)|/r_p$, this is the claim.

*For the guided exercise.* There is equality at $\hat d = d = \lambda K/\alpha$, so $H = 4\lambda^2K^2/\alpha$ is the least constant.
:::
"""


# %% tags=["answer"]
def parabola_height(lam, K, alpha):
    ### BEGIN SOLUTION
    return 4 * (lam * K) ** 2 / alpha
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(lam=(0.05, 2.0), K=(1.0, 6.0), alpha=(0.05, 2.0)),
    mistakes={
        "This pays for one of the two distances, or takes $(\\hat d + d)^2$ to be $\\hat d^{\\,2} + d^2$.": lambda lam, K, alpha: (
            2 * (lam * K) ** 2 / alpha
        ),
        "Valid, but not the least. The squares come with $2\\alpha$, not $\\alpha$.": lambda lam, K, alpha: (
            8 * (lam * K) ** 2 / alpha
        ),
    },
)

# %% [markdown] exercise="oracle_constants" title="Question 4(d). The oracle inequality" points=2 tags=["exam2017-p1-q4d"]
r"""
Let $0 < \alpha < 1/2$. Put the last two displays together, and solve for $\hat d^{\,2}$. Return the constants of the result,
$$\hat d^{\,2} \le A\,d^2 + B\,H.$$
*On paper:* with your $H$ of 4(c), which $\alpha$ makes $BH$ least? What does it cost to bring $A$ close to 1?

::: hint
You have $\hat d^{\,2} \le d^2 + H + 2\alpha(\hat d^{\,2} + d^2)$. Gather $\hat d^{\,2}$ on the left.
:::
::: hint
Divide the whole right side by the factor of $\hat d^{\,2}$, which is positive.
:::
::: hint P1 4(d)
Put 4(c) into 3(c). The loss of $f_{\hat\beta}$ is now on both sides, and one term on the left may be dropped.
:::
::: hint P1 4(d)
Gather that loss on the left. For which $\alpha$ may you divide by its factor, and which $\alpha$ gives the 3? Before you take the infimum, ask whether $\Omega$ depends on $\beta$.
:::
::: hint P1 4(d)
To interpret the bound, put in the value of $\lambda$, and recall question 2. How does each of the two terms move when $\beta$ uses more functions?
:::
::: rubric P1 4(d)
- 1: Gets a bound with the loss of $f_{\hat\beta}$ on the left only. A factor that is divided out must be positive.
- 1: Reaches the constants 3 and 32, for every $\beta$ on the one event $\Omega$, and so for the infimum.
- 1: Reads it as an oracle inequality: with probability at least $1 - \delta$, the best balance of approximation error and a cost of order $\log(p)/n$ for each function used.
:::
::: worked P1 4(d)
Write $\hat d = \|f_{\hat\beta} - f^*\|$, $d = \|f_\beta - f^*\|$ and $K^2 = |S(\beta)|/r_p$. On $\Omega$, drop the non-negative $\ell_1$ term on the left of 3(c), and use 4(c) on the right:
$$(1 - 2\alpha)\,\hat d^{\,2} \le (1 + 2\alpha)\,d^2 + \frac{4\lambda^2K^2}\alpha.$$

Take $\alpha = 1/4$, and multiply by 2: $\hat d^{\,2} \le 3d^2 + 32\lambda^2K^2$.

The event $\Omega$ does not depend on $\beta$, so on it the bound holds for every $\beta$, and for the infimum:
$$\|f_{\hat\beta} - f^*\|^2 \le \inf_\beta\Big\{3\|f_\beta - f^*\|^2 + \frac{32\lambda^2|S(\beta)|}{r_p}\Big\}.$$

**Interpretation.** This is an oracle inequality. The first term is a squared bias. The second acts as a variance, of $256L^2\log(2p/\delta)/(nr_p)$ for each function used.

With probability at least $1 - \delta$, the Lasso achieves the best balance of the two, and
we never assumed that $f^*$ is a combination of the dictionary. If it is one, of $k$ functions, the loss is at most of order $k\log(p)/n$ for fixed $L$, $r_p$ and $\delta$. Not knowing which $k$ costs only a logarithm.

*For the guided exercise.* With $H = 4\lambda^2K^2/\alpha$ and any $0 < \alpha < 1/2$, dividing the first display gives $\hat d^{\,2} \le A\,d^2 + BH$, where
$$A = \frac{1 + 2\alpha}{1 - 2\alpha}, \qquad B = \frac1{1 - 2\alpha}, \qquad BH = \frac{4\lambda^2K^2}{\alpha(1 - 2\alpha)}.$$
$BH$ is least at $\alpha = 1/4$. As $\alpha \to 0$, $A$ tends to 1 but $BH$ to infinity.

**The readings.** (a) holds because $\log(2p^2/\delta) \le 2\log(2p/\delta)$, and (d) because $\Omega$ serves all competitors. (e) holds because $G$ has trace $p$, so that $r_p \le 1$. (b) forgets that $L^2 = p$ for a histogram. (c) forgets that a new function raises $\lambda$ and
can lower $r_p$. (f) overrates the price of confidence: $\log(2p/\delta)$, which is at least $\log 2$, only gains $\log 100$, so it is multiplied by less than 8.
:::
"""


# %% tags=["answer"]
def oracle_constants(alpha):
    """Return (A, B)."""
    ### BEGIN SOLUTION
    return (1 + 2 * alpha) / (1 - 2 * alpha), 1 / (1 - 2 * alpha)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(alpha=(0.02, 0.48)),
    returns=("A", "B"),
    mistakes={
        "You stopped early: $\\hat d^{\\,2}$ still has a factor on the left.": lambda alpha: (
            1 + 2 * alpha,
            1.0,
        ),
        "`A` is right. When you divide by the factor of $\\hat d^{\\,2}$, divide $H$ as well.": lambda alpha: (
            (1 + 2 * alpha) / (1 - 2 * alpha),
            1.0,
        ),
        "`B` is right. The competitor's $d^2$ appears twice: in $(\\star)$, and in the parabola.": lambda alpha: (
            1 / (1 - 2 * alpha),
            1 / (1 - 2 * alpha),
        ),
        "`A` is right. Your `B` multiplies $\\lambda^2K^2$. Leave $H$ as a letter, and give its factor.": lambda alpha: (
            (1 + 2 * alpha) / (1 - 2 * alpha),
            4 / (alpha - 2 * alpha**2),
        ),
    },
)

# %% [markdown]
r"""
The competitor was arbitrary, so take the best one. Write $K(\beta)$ for your formula of 4(b) on the support of $\beta$, whatever its size. Take $\alpha = 1/4$, as the exam does: $A$ is then a number, and $BH$ is a number $B'$ times $\lambda^2K(\beta)^2$.

> **Oracle inequality.** At the exam's $\lambda$, with probability at least $1 - \delta$,
> $$\|f_{\hat\beta} - f^*\|^2 \le \inf_{\beta \in \mathbb R^p}\Big\{A\,\|f_\beta - f^*\|^2 + B'\lambda^2K(\beta)^2\Big\}.$$

The first term asks how well $f_\beta$ imitates the truth. The second charges for the functions that it uses. An oracle who knew $f^*$ could look for the best balance; up to the constants, the Lasso matches that balance without being told where it lies.
"""

# %% [markdown] exercise="oracle_reading" title="Question 4(d). Reading the theorem" points=2 worked="oracle_constants"
r"""
Which readings of the theorem are right? Give all that apply. Your answers to questions 2 and 4(b) will help.

- **(a)** If $L$ and $r_p$ stay the same, going from $p$ to $p^2$ functions at most doubles the second term of a given $f_\beta$.
  {true: $p$ then enters only through $\log(2p/\delta)$, and $2p^2/\delta \le (2p/\delta)^2$.}
- **(b)** For the $p$ boxes of a regular histogram on $[0, 1]$, the charge for each box used grows with $p$ only like $\log p$.
  {false: A box of width $1/p$ and norm 1 has height $\sqrt p$. So the charge grows like $p\log p$.}
- **(c)** Adding one more function to the dictionary can never raise the right-hand side.
  {false: The infimum has more candidates, but $\lambda$ rises, and a near copy of a function ruins $r_p$.}
- **(d)** On $\Omega$, the bound also holds for a competitor chosen after looking at the sample.
  {true: Ω does not mention the competitor. On it, the bound holds for all of them at once.}
- **(e)** For given $n$, $p$, $L$ and $\delta$, no dictionary has a lower charge for each function than an orthonormal one.
  {true: The eigenvalues of $G$ have mean 1, since its diagonal holds ones. So $r_p \le 1$.}
- **(f)** Dividing $\delta$ by 100 multiplies the second term of a given $f_\beta$ by at least 10.
  {false: Confidence is cheap: this only adds $\log 100$ to $\log(2p/\delta)$, a factor below 8.}

::: hint
Write the second term in full, with your $\lambda$ of question 2 and your $K$ of question 4, so that you see each place where $n$, $p$, $L$, $\delta$ and $r_p$ enter.
:::
::: hint
For each change proposed, list all of these that move: $L$ and $r_p$ belong to the dictionary too, and its functions must keep norm 1. Look also at the diagonal of $G$, and at what the definition of $\Omega$ involves.
:::
"""

# %% [markdown]
r"""
#### Problem 1 at work

First a case where we know the truth. The dictionary has 64 orthonormal functions on $[0, 1]$: the constant 1 and the waves $\sqrt2\cos(j\pi x)$. The true density uses three of them. We take $\delta = 0.05$.

The proof needs only $\Omega$, so the bound holds at *any* $\lambda$ for which the sample lies in $\Omega$. The right panel draws it there.

**Predict, then slide.** Is the exam's $\lambda$ close to the one with the least loss? And is the estimate a density, with a total mass of 1?
"""

# %% tags=["explorer"]
explore.known_density()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $n = 1000$ the exam's $\lambda$ loses one of the two waves, and keeps only 65% of the mass. The best $\lambda$ is about 0.15 times as large, and its loss is nearly 30 times smaller. At that level $\Omega$ fails, and some
false waves come in. They do less harm than shrinking the true ones would.

The bound is true, but far above the loss. Now raise $n$. Once $\lambda$ is small beside the true coefficients, the bound and the loss fall together, like $1/n$. The theorem gets the *rate* right; its constants are there to make the proof short.

The mass is $1 - \lambda$, because the penalty shrinks the constant function like any other. Nothing in the criterion asks for a density.
</details>

Now for the geyser (data from Azzalini and Bowman, 1990, and Härdle, 1991). We do not know how wide its peaks are, so we offer Gaussian bumps of four widths, from 0.05 to 0.4 minutes, and let the Lasso choose. What does the theory say?
"""

# %% tags=["demo"]
eruptions = datasets.load("faithful")["eruptions"]
bumps = explore.geyser_dictionary()
lam = density.hoeffding_level(len(eruptions), len(bumps), bumps.bound, delta=0.05)
fit = density.density_lasso(eruptions, bumps, lam)

print(f"p = {len(bumps)} bumps, L = {bumps.bound:.2f}, r_p = {abs(np.linalg.eigvalsh(bumps.gram)[0]):.10f}")
print(f"The exam's λ is {lam:.2f}, and keeps {len(fit.support)} bumps.")

# %% [markdown]
r"""
Two disappointments. The exam's $\lambda$ estimates the density by **zero**: Hoeffding's inequality knows only the height of the tallest bump, and guards against far more noise than there is. And $r_p$ is zero to ten
decimals, since a wide bump is almost exactly a sum of narrow ones. The theorem tells us nothing here.

Question 1 comes to the rescue. On *fresh* points, the contrast of an estimate is a fair measure of its loss, up to a constant. So we can cross-validate: fit on four fifths of the sample, and compute the contrast on the rest.

**Predict, then slide.** As $\lambda$ falls, what will the contrast do on the points fitted, and on the points held out? How many bumps does the geyser need?
"""

# %% tags=["explorer"]
explore.geyser(density_coefs)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

On the points fitted, the contrast only improves as $\lambda$ falls. On held-out points it is least at $\lambda = 0.05$, over thirty times below the exam's level. There, 9 bumps out of 154 draw two kinds of eruption: short ones, in a sharp peak just
under 2 minutes, and long ones, in a broad hill around 4.4. The Lasso builds the first from narrower bumps than the second: it adapts the width to the place.

The mass is only 0.89. Lower $\lambda$ and it approaches 1, but the curve chases accidents of the sample, and at the end dips below zero. If you need a true density, keep the positive part and divide by its integral.
</details>

**Takeaway.** The Lasso does not need a regression. It needs a criterion whose mean is the loss, up to a constant, and a penalty that outweighs that criterion's noise.

### Problem 2. From Gauss-Markov to the elastic net

You fit a straight line to twelve points. Least squares is one way. You could also join the first point to the last, or the centre of the left half to the centre of the right. All three are right on average. **Could some
clever recipe of this kind be more precise than least squares?**

The model is $Y = X\beta^* + \varepsilon$, with $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$. The known matrix $X$ has $n$ rows, and columns $X_1, \dots, X_p$. The vector $\beta^*$ and the variance $\sigma^2$ are unknown, and $\|\cdot\|$ is now the Euclidean norm.
In questions 1 and 2, the columns are independent and $p < n$.

An estimator is **linear** if it is $CY$, for a $p \times n$ matrix $C$ that does not depend on $Y$. Row $j$ of $C$ holds the weights that the observations get in the estimate of $\beta_j^*$.
"""

# %% [markdown] exercise="ols_matrix" title="Question 1(a). The weights of least squares" tags=["exam2017-p2-q1a"]
r"""
The least-squares estimator $\hat\beta^{\rm ols}$, which minimises $\|Y - X\beta\|^2$, is linear. Return its matrix, which we call $C_0$. You may use `np.linalg.solve` or `inv`, but not `lstsq` or `pinv`.

::: hint
At the minimum, the residual $Y - X\beta$ is orthogonal to every column.
:::
::: hint
Solve $X^\top X\beta = X^\top Y$ for $\beta$, and keep all that stands before $Y$.
:::
::: hint P2 1(a)
Set the gradient of $\|Y - X\beta\|^2$ to zero. What does the rank of $X$ tell you of the matrix of this linear system?
:::
::: rubric P2 1(a)
- 1: Gives $\hat\beta^{\rm ols} = (X^\top X)^{-1}X^\top Y$. No proof is asked.
:::
::: worked P2 1(a)
The function $\|Y - X\beta\|^2$ is convex, with gradient $-2X^\top(Y - X\beta)$. So its minimisers solve $X^\top X\beta = X^\top Y$.

The matrix $X^\top X$ is invertible: if $X^\top Xu = 0$ then $\|Xu\|^2 = 0$, and $u = 0$ as $X$ has rank $p$. Hence
$$\hat\beta^{\rm ols} = (X^\top X)^{-1}X^\top Y.$$

*For the guided exercise.* The matrix is $C_0 = (X^\top X)^{-1}X^\top$. In code, `np.linalg.solve(X.T @ X, X.T)`.
:::
"""


# %% tags=["answer"]
def ols_matrix(X):
    """X has shape (n, p), and the result has shape (p, n)."""
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X, X.T)
    ### END SOLUTION


# %% tags=["judge"]
def tall_designs(rng):
    yield {"X": np.array([[1.0, 0], [1, 0], [0, 2]])}
    for n, p in (4, 1), (5, 2), (9, 4):
        yield {"X": rng.normal(0.5, 1, (n, p))}


Function(
    cases=tall_designs,
    banned=("numpy.linalg.pinv", "numpy.linalg.lstsq", "scipy.linalg.pinv", "scipy.linalg.lstsq"),
    mistakes={
        "This is right only when the columns are orthonormal.": lambda X: X.T,
        "This matrix gives the fitted values $X\\hat\\beta$. We want the one that gives $\\hat\\beta$.": lambda X: (
            X @ np.linalg.pinv(X)
        ),
        "You fit each column on its own, which is right only when the columns are orthogonal.": lambda X: (
            (X / np.sum(X**2, axis=0)).T
        ),
    },
)

# %% [markdown] exercise="combination_law" title="Question 1(b). Its mean and variance" tags=["exam2017-p2-q1b"]
r"""
Often we want one number, $x^\top\beta^*$, for a given $x \in \mathbb R^p$: one coefficient, the difference of two, or the mean response at a new point. Return the mean and the variance of its estimate $x^\top\hat\beta^{\rm ols}$.

::: hint
Put $Y = X\beta^* + \varepsilon$ into $x^\top C_0Y$. Only one term is random.
:::
::: hint
For a fixed vector $v$, the variance of $v^\top\varepsilon$ is $\sigma^2\|v\|^2$.
:::
::: hint P2 1(b)
Put $Y = X\beta^* + \varepsilon$ into your formula of 1(a), and simplify the part that is not random.
:::
::: hint P2 1(b)
For a fixed matrix $A$, $\mathrm{Var}(A\varepsilon) = A\,\mathrm{Var}(\varepsilon)A^\top$. When you transpose yours, remember that $X^\top X$ is symmetric.
:::
::: rubric P2 1(b)
- 0.5: Shows that the mean is $\beta^*$.
- 1: Derives the covariance from $\mathrm{Var}(Y) = \sigma^2I_n$, with the transposes in the right places.
:::
::: worked P2 1(b)
With $C_0 = (X^\top X)^{-1}X^\top$ we have $C_0X = I_p$, so $\hat\beta^{\rm ols} = \beta^* + C_0\varepsilon$. The noise is centred, so the mean is $\beta^*$.

The covariance is
$$\mathbb E\big[C_0\varepsilon\varepsilon^\top C_0^\top\big] = \sigma^2C_0C_0^\top = \sigma^2(X^\top X)^{-1}X^\top X(X^\top X)^{-1} = \sigma^2(X^\top X)^{-1}.$$

*For the guided exercise.* It follows that $x^\top\hat\beta^{\rm ols}$ has mean $x^\top\beta^*$ and variance $\sigma^2x^\top(X^\top X)^{-1}x$.
:::
"""


# %% tags=["answer"]
def combination_law(X, beta_star, sigma, x):
    """Return (mean, variance), two numbers."""
    ### BEGIN SOLUTION
    return x @ beta_star, sigma**2 * x @ np.linalg.solve(X.T @ X, x)
    ### END SOLUTION


# %% tags=["judge"]
def combinations(rng):
    for case in tall_designs(rng):
        beta_star, x = rng.choice([-3.0, -2, 1, 2, 4], (2, case["X"].shape[1]))
        yield case | {"beta_star": beta_star, "sigma": round(rng.uniform(1.2, 3), 1), "x": x}


Formula(
    cases=combinations,
    returns=("mean", "variance"),
    uses=("ols_matrix",),
    mistakes={
        "Your variance is proportional to σ, which is a standard deviation.": lambda X, beta_star, sigma, x: (
            combination_law(X, beta_star, np.sqrt(sigma), x)
        ),
        "You add the variances of the coefficients, but they are correlated.": lambda X, beta_star, sigma, x: (
            x @ beta_star,
            sigma**2 * x**2 @ np.diag(np.linalg.inv(X.T @ X)),
        ),
        "You add the noise of a new observation. We estimate $x^\\top\\beta^*$, which has none.": lambda X, beta_star, sigma, x: (
            x @ beta_star,
            combination_law(X, beta_star, sigma, x)[1] + sigma**2,
        ),
        "Your mean is the vector of the products $x_j\\beta_j^*$. An inner product is written `@`.": lambda X, beta_star, sigma, x: (
            x * beta_star,
            combination_law(X, beta_star, sigma, x)[1],
        ),
    },
)

# %% [markdown]
r"""
An estimator is **unbiased** if its mean is $\beta^*$, *whatever $\beta^*$ is*. Those last words matter: a stopped clock is right on one occasion. Let us see who else qualifies.
"""

# %% [markdown] exercise="rival" title="Question 2(a). An unbiased rival" tags=["exam2017-p2-q2a"]
r"""
We fit an intercept and a slope to observations made at the positions 1, 2 and 4:
$$X = \begin{pmatrix}1 & 1\\ 1 & 2\\ 1 & 4\end{pmatrix}.$$
Give a $2 \times 3$ matrix $C$, other than $C_0$, for which $CY$ is unbiased. Use exact fractions such as `1/3`. *On paper:* which matrix equation describes all the unbiased linear estimators?

::: hint
The mean of $CY$ is what the estimator returns on data with no noise. It must then find the line exactly.
:::
::: hint
Ignore one observation, and write the intercept and the slope of the line through the other two.
:::
::: hint P2 2(a)
Compute $\mathbb E[CY]$. For which values of $\beta^*$ must an unbiased estimator have the right mean?
:::
::: hint P2 2(a)
One equation $A\beta^* = \beta^*$ does not determine a matrix $A$. Choose vectors $\beta^*$ that reveal its columns one by one.
:::
::: rubric P2 2(a)
- 0.5: Turns the absence of bias into $CX\beta^* = \beta^*$.
- 0.5: Concludes because this holds for *every* $\beta^*$.
:::
::: worked P2 2(a)
The mean of $CY$ is $CX\beta^*$. It must equal $\beta^*$ for every $\beta^*$. Taking each basis vector in turn shows that $CX$ has the columns of the identity: $CX = I_p$. Conversely, this equation makes $CY$ unbiased.

*For the guided exercise.* The line through the first two observations has slope $Y_2 - Y_1$ and intercept $2Y_1 - Y_2$. So
$$C = \begin{pmatrix}2 & -1 & 0\\ -1 & 1 & 0\end{pmatrix}$$
will do. All the others come from adding to each row a multiple of $(2, -3, 1)$, which is orthogonal to both columns of $X$.
:::
"""

# %% tags=["answer"]
# A matrix of shape (2, 3); a list of two rows will do
### BEGIN SOLUTION
rival = [[2, -1, 0], [-1, 1, 0]]
### END SOLUTION

# %% tags=["judge"]
THREE_POINTS = np.array([[1.0, 1], [1, 2], [1, 4]])


def is_unbiased_rival(C):
    for beta_star in (1, 0), (0, 1):
        mean = C @ THREE_POINTS @ beta_star
        if not np.allclose(mean, beta_star, rtol=0, atol=1e-6):
            return f"When β* = {beta_star}, your estimator has the mean ({mean[0]:.7g}, {mean[1]:.7g}): it is biased."
    if np.allclose(C, np.linalg.pinv(THREE_POINTS), rtol=0, atol=1e-5):
        return "This is least squares itself. Find another unbiased estimator."
    return None


Construct(
    parts={"C": "2 3"},
    verify=is_unbiased_rival,
    near_misses=(
        [[1, 0, 0], [0, 1, 0]],
        [[1, 0, 0], [-1, 1, 0]],
        np.linalg.pinv(THREE_POINTS).tolist(),
    ),
)

# %% [markdown] exercise="rival_covariance" title="Question 2(b). What the correction costs" worked="covariance_proof" tags=["exam2017-p2-q2b"]
r"""
Write any unbiased linear estimator as least squares plus a correction, $CY = C_0Y + DY$. You are told $D$, $\sigma$ and the covariance matrix of least squares, but **not** $X$. Return the covariance matrix of $CY$.

::: hint
The covariance of $CY$ is $\sigma^2CC^\top$. Expand it with $C = C_0 + D$.
:::
::: hint
Both estimators are unbiased: what is $DX$? Use it on the cross terms.
:::
"""


# %% tags=["answer"]
def rival_covariance(ols_covariance, D, sigma):
    """D has shape (p, n). ols_covariance and the result have shape (p, p)."""
    ### BEGIN SOLUTION
    return ols_covariance + sigma**2 * D @ D.T
    ### END SOLUTION


# %% tags=["judge"]
def corrections(rng):
    yield {"ols_covariance": np.array([[2.0]]), "D": np.array([[0.5, -0.5]]), "sigma": 2.0}
    for n, p in (4, 2), (6, 3), (9, 4):
        X, sigma = rng.normal(size=(n, p)), round(rng.uniform(0.3, 3), 1)
        C0 = np.linalg.pinv(X)
        D = rng.normal(size=(p, n)) @ (np.eye(n) - X @ C0)
        yield {"ols_covariance": sigma**2 * C0 @ C0.T, "D": D, "sigma": sigma}


Formula(
    cases=corrections,
    mistakes={
        "This is the covariance of the correction alone.": lambda ols_covariance, D, sigma: (
            sigma**2 * D @ D.T
        ),
        "The correction's covariance needs the variance of the noise.": lambda ols_covariance, D, sigma: (
            ols_covariance + D @ D.T
        ),
        "`ols_covariance` holds $\\sigma^2$ already.": lambda ols_covariance, D, sigma: (
            sigma**2 * (ols_covariance + D @ D.T)
        ),
    },
)

# %% [markdown]
r"""
Multiply your formula by $x^\top$ on the left and by $x$ on the right, and you have proved a classic.

> **Gauss-Markov theorem.** If $CY$ is unbiased, then $\mathrm{Var}(x^\top CY) \ge \mathrm{Var}(x^\top\hat\beta^{\rm ols})$ for every $x \in \mathbb R^p$.

No unbiased linear recipe beats least squares, for any coefficient or any prediction. The proof never used that the noise is Gaussian. It did use something else.
"""

# %% [markdown] exercise="beats_least_squares" title="Question 2(c). Where Gauss-Markov stops" points=2 tags=["exam2017-p2-q2c"]
r"""
Three independent measurements $Y_1, Y_2, Y_3$ have the same unknown mean, so that $X$ is one column of ones. This time you choose their variances, all positive. Give those, and weights $c_i$ such that $\sum_i c_iY_i$ is
unbiased and has a **strictly smaller** variance than least squares. Use exact fractions. *On paper:* which line of the proof of the theorem fails?

::: hint
Here least squares is the plain mean. The variance of $\sum_i c_iY_i$ is $\sum_i c_i^2\mathrm{Var}(Y_i)$.
:::
::: hint
Make one measurement much worse than the others. How much would you listen to it?
:::
::: hint P2 2(c)
Subtract the two covariance matrices, by 1(b) and 2(b).
:::
::: hint P2 2(c)
Put $x^\top$ on the left of the difference and $x$ on its right. Can you write this number as the squared length of a vector?
:::
::: rubric P2 2(c)
- 1: Shows that the difference of the two sides is non-negative, with a reason such as $x^\top DD^\top x = \|D^\top x\|^2$.
:::
::: worked P2 2(c)
By 2(b), with $D = C - (X^\top X)^{-1}X^\top$,
$$x^\top\mathrm{Var}(CY)\,x - x^\top\mathrm{Var}(\hat\beta^{\rm ols})\,x = \sigma^2x^\top DD^\top x = \sigma^2\|D^\top x\|^2 \ge 0.$$
There is equality for every $x$ only if $D = 0$, that is, for least squares itself.

*For the guided exercise.* The proof used $\mathrm{Var}(Y) = \sigma^2I_n$. With another covariance $V$, the cross term is $DVC_0^\top$, which need not vanish. For the variances $(1, 1, 10)$, the plain mean has variance $12/9$. The weights $(1/2, 1/2, 0)$ sum to 1, so they are unbiased, and
give $1/2$. The best weights are proportional to the inverse variances: apply the theorem after dividing each observation by its standard deviation.
:::
"""

# %% tags=["answer"]
# A tuple (variances, weights) of two lists of three numbers
### BEGIN SOLUTION
beats_least_squares = ([1, 1, 10], [1 / 2, 1 / 2, 0])
### END SOLUTION


# %% tags=["judge"]
def beats_the_mean(variances, weights):
    if variances.min() <= 0:
        return "Every variance must be positive."
    if abs(weights.sum() - 1) > 1e-9:
        return f"Your estimator is biased: its mean is {weights.sum():.10g} times the true one."
    if np.ptp(variances) == 0:
        return "With equal variances the Gauss-Markov theorem applies, and no weights can win."
    yours, ols = weights**2 @ variances, variances.sum() / 9
    if yours >= ols * (1 - 1e-8):
        return f"Your estimator has variance {yours:.4g}, which is not below the {ols:.4g} of least squares."
    return None


Construct(
    parts={"variances": "3", "weights": "3"},
    verify=beats_the_mean,
    near_misses=(
        ([0, 1, 1], [1, 0, 0]),
        ([1, 1, 10], [0.1, 0.1, 0]),
        ([1, 1, 1], [0.5, 0.5, 0]),
        ([1, 1, 7], [1, 0, 0]),
    ),
)

# %% [markdown]
r"""
Back to equal variances, $\sigma^2 = 1$, and to our twelve points. The estimator on show is a mixture of least squares and a rival. Each ellipse is centred on the mean of its estimator, and its shadow on any line reaches one standard deviation to each side.
The *mean squared error* is $\mathbb E\|CY - \beta^*\|^2$.

**Predict, then slide.** What does the theorem say about the two ellipses? Can a small dose of a rival help? Try the third rival last.
"""

# %% tags=["explorer"]
explore.rivals()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With the first two rivals, the ellipse of least squares always lies inside the other: no direction is improved, at any dose. For the two halves the ellipses touch, because that rival estimates the intercept exactly as least squares does.

The third rival has a smaller ellipse, and a smaller mean squared error: 0.199 against 0.295. There is no contradiction. Its ellipse is off centre, so it is biased, and the theorem does not speak of it. (It gains here because $\beta^*$ is small. For a large one it would lose.)
</details>

So the theorem also tells us where to look for something better: **among biased estimators**. When the columns are dependent, as they must be if $p > n$, we have no choice, for no unbiased estimator exists.

From now on $X$ has any rank. For $\lambda_1 \ge 0$ and $\lambda_2 \ge 0$, the **elastic net** $\tilde\beta$ minimises
$$\mathrm{crit}(\beta) = \|Y - X\beta\|^2 + \lambda_1\|\beta\|_1 + \lambda_2\|\beta\|^2.$$
"""

# %% [markdown] exercise="net_family" title="Question 3(a). The family" tags=["exam2017-p2-q3a"]
r"""
Which claims hold for every design with independent columns? Give all that apply.

- **(a)** With $\lambda_1 > 0 = \lambda_2$ it is the Lasso, and it is a linear estimator.
  {false: It is the Lasso, but that is zero for every small $Y$ and not for large ones. No linear map does that.}
- **(b)** With $\lambda_1 = 0 < \lambda_2$ it is ridge, and it is a linear estimator.
  {true: It is $(X^\top X + \lambda_2I_p)^{-1}X^\top Y$, a fixed matrix times $Y$.}
- **(c)** With $\lambda_1 = 0 < \lambda_2$ it is ridge, and it has at least the variance of least squares.
  {false: Ridge is biased, so Gauss-Markov does not apply. Its variance is in fact smaller.}
- **(d)** With both positive, it is the mean of the Lasso at $\lambda_1$ and of ridge at $\lambda_2$.
  {false: Adding penalties does not average minimisers. Such a mean would hardly ever have a zero.}
- **(e)** With both positive, doubling $Y$, $\lambda_1$ and $\lambda_2$ doubles it.
  {false: With $Y$ and $\beta$ doubled, the term in $\lambda_2$ would grow eightfold, and the others fourfold.}
- **(f)** With both positive, doubling $Y$ and $\lambda_1$, but not $\lambda_2$, doubles it.
  {true: With $\beta$ doubled as well, each of the three terms grows fourfold.}

::: hint
Argue from the criterion. With $\lambda_1 = 0$ you can solve for the minimiser; with $\lambda_1 > 0$, ask what it is for a very small $Y$, and for a large one. Before you call on Gauss-Markov, check each of its hypotheses.
:::
::: hint
Try the claims on one observation and $X = 1$, where the minimiser has a formula. For a claim about doubling, put $2\beta$ for $\beta$, and see by what factor each of the three terms grows.
:::
::: hint P2 3(a)
In each special case, write down the criterion that is left. Chapter 4 has a name for least squares with each penalty alone. The two together have a name of their own, given by Zou and Hastie in 2005.
:::
::: rubric P2 3(a)
- 0.5: Names the elastic net.
- 0.5: Names the Lasso for $\lambda_2 = 0$, and ridge regression for $\lambda_1 = 0$.
:::
::: worked P2 3(a)
This is the **elastic net**. With $\lambda_1 > 0 = \lambda_2$ it is the **Lasso**. With $\lambda_1 = 0 < \lambda_2$ it is **ridge** regression, $(X^\top X + \lambda_2I_p)^{-1}X^\top Y$.

*For the guided exercise.* Ridge is linear (b). It is biased, and escapes Gauss-Markov (c): along an eigenvector of $X^\top X$ with eigenvalue $g$, its variance is $\sigma^2g/(g + \lambda_2)^2 < \sigma^2/g$. The Lasso is zero for all small $Y$ and not for all $Y$, so it is not linear (a).

For a large
$\lambda_1$ the net is zero while ridge is not, which rules out (d).

If $Y$, $\beta$ and $\lambda_1$ are doubled, the whole criterion is multiplied by 4. That proves (f). Applied with $2\lambda_2$, it shows that (e) would need the net to be the same at $\lambda_2$ and at $2\lambda_2$. For $X = 1$ and $Y > \lambda_1/2$, it is $(Y - \lambda_1/2)/(1 + \lambda_2)$, which falls as $\lambda_2$ grows.
:::
"""

# %% [markdown]
r"""
**From now on, $\lambda_2 > 0$.** The Lasso can have many solutions when the columns are dependent. The first gift of the second penalty is that we may speak of *the* elastic net.
"""

# %% [markdown] exercise="one_minimiser" title="Question 3(b). Exactly one minimiser" points=2 tags=["exam2017-p2-q3b"]
r"""
Let $\mathcal B$ be the ball $\{\beta : \lambda_2\|\beta\|^2 \le \|Y\|^2\}$. Put the steps in an order that proves that $\mathrm{crit}$ has exactly one minimiser, for any $X$. **Some steps are false:** leave them out.

- **(a)** $\mathrm{crit}$ is least on $\mathcal B$ at some point, by compactness, and that point is a minimiser on $\mathbb R^p$. {after: g}
- **(b)** $\beta \mapsto \|Y - X\beta\|^2$ is strictly convex.
  {false: It is constant along any direction $u$ with $Xu = 0$, and there is one whenever $p > n$.}
- **(c)** $\mathrm{crit}(\beta) \ge \lambda_2\|\beta\|^2$ for every $\beta$. {first}
- **(d)** $\mathrm{crit}$ has exactly one minimiser on $\mathbb R^p$. {after: a, e}
- **(e)** The midpoint of two distinct minimisers would have a lower $\mathrm{crit}$ than they have. {after: h}
- **(f)** A continuous, strictly convex, positive function on $\mathbb R^p$ reaches its infimum.
  {false: The exponential is all three, and has no minimiser. Something must stop the escape to infinity.}
- **(g)** $\mathrm{crit}(\beta) > \mathrm{crit}(0)$ for every $\beta$ outside $\mathcal B$. {after: c}
- **(h)** $\mathrm{crit}$ is strictly convex. {first}
- **(i)** The gradient of $\mathrm{crit}$ exists and is zero at some point of $\mathcal B$, by convexity.
  {false: With $\lambda_1 > 0$, there is no gradient where a coordinate is zero, and the minimiser is often there.}

::: hint
There are two separate arguments, one for existence and one for uniqueness. Sort the steps between them: which argument needs the ball $\mathcal B$?
:::
::: hint
The proof must work for every $X$ and every $\lambda_1$, so try each step on $X = 0$ and on a large $\lambda_1$. Try any general claim on functions of one variable. Then ask of each step that survives which other gives its reason.
:::
::: hint P2 3(b)
Existence and uniqueness need different arguments. Convexity does not give existence, even when it is strict, and $X$ may have any rank.
:::
::: hint P2 3(b)
For existence, bound $\mathrm{crit}$ below by one of its terms, and compare with $\mathrm{crit}(0)$. To what kind of set can you confine the search?
:::
::: hint P2 3(b)
For uniqueness, which of the three terms is strictly convex whatever $X$ is? Look at the midpoint of two minimisers.
:::
::: rubric P2 3(b)
- 1: Proves existence, for instance from continuity and growth at infinity. Strict convexity alone does not give it.
- 1: Proves uniqueness from $\lambda_2 > 0$, whatever the rank of $X$. The squared error need not be strictly convex.
:::
::: worked P2 3(b)
**Existence.** The first two terms are non-negative, so $\mathrm{crit}(\beta) \ge \lambda_2\|\beta\|^2$. Outside the ball $\mathcal B = \{\lambda_2\|\beta\|^2 \le \|Y\|^2\}$, this exceeds $\|Y\|^2 = \mathrm{crit}(0)$.

The ball is compact and $\mathrm{crit}$ is continuous, so it reaches its
infimum over $\mathcal B$ at some point. That point does at least as well as $0 \in \mathcal B$, hence better than every point outside. It is a minimiser on $\mathbb R^p$.

**Uniqueness.** The first two terms are convex, and $\lambda_2\|\beta\|^2$ is strictly convex. So the sum is strictly convex, and the midpoint of two distinct minimisers would have a strictly lower value. This is impossible.

The correction in the lecture notes gives only continuity and strict convexity. They do not give existence: think of $e^x$.

*For the guided exercise.* One valid order is c, g, a, h, e, d.
:::
"""

# %% [markdown] exercise="empty_net" title="Question 3(c). Where the zeros come from" tags=["exam2017-p2-q3c"]
r"""
Does the net still select variables? Return the least $\lambda_1$ at which **every** coordinate of $\tilde\beta$ is zero. *On paper:* which of the two penalties makes the zeros?

::: hint
The criterion is convex, so 0 minimises it if no small step from 0 lowers it.
:::
::: hint
Step by a small $t$ in coordinate $j$, in either direction. Keep the terms of order $|t|$, and drop those of order $t^2$.
:::
::: hint P2 3(c)
Draw $|t|$ and $t^2$ near $t = 0$. What does each charge for a very small step?
:::
::: hint P2 3(c)
Move one coordinate from 0 to a small $t$, with the others fixed, and keep the terms of order $|t|$ in the change of $\mathrm{crit}$. What can make this change positive in both directions?
:::
::: rubric P2 3(c)
- 1: Answers $\lambda_1 > 0$, or $\lambda_1$ large enough: the $\ell_1$ penalty makes the zeros. No proof is asked.
:::
::: worked P2 3(c)
The condition is $\lambda_1 > 0$. To see why, move coordinate $j$ from 0 to $t$, with the others fixed and $e$ the residual before the move. The criterion changes by
$$-2t\,X_j^\top e + \lambda_1|t| + t^2\big(\|X_j\|^2 + \lambda_2\big).$$
For a small $t$ the last term is negligible, so the change is non-negative for every $t$ exactly when $2|X_j^\top e| \le \lambda_1$.

For $\lambda_1 > 0$ there is a whole band in which the coordinate stays at zero. For $\lambda_1 = 0$ it takes an exact equality: $\tilde\beta_j$ is then a linear function of the Gaussian $Y$, and is zero with
probability 0 unless that function vanishes identically. The second penalty is flat at zero, and makes no zeros.

*For the guided exercise.* To have $\tilde\beta = 0$, where $e = Y$, we need $\lambda_1 \ge 2\max_j|X_j^\top Y|$. That is also enough, since then $\mathrm{crit}(\beta) - \mathrm{crit}(0) \ge \lambda_1\|\beta\|_1 - 2Y^\top X\beta \ge 0$. The level does not depend on $\lambda_2$.
:::
"""


# %% tags=["answer"]
def empty_net(X, y, lam2):
    """X has shape (n, p), and y has shape (n,)."""
    ### BEGIN SOLUTION
    return 2 * np.abs(X.T @ y).max()
    ### END SOLUTION


# %% tags=["judge"]
def regressions(rng):
    """X, y, λ₁ and λ₂: one to do by hand, then tall and wide ones, with zeros and both signs in the net."""
    yield np.eye(3), np.array([4.0, -7, 0.5]), 2.0, 2.0
    for n, p in (8, 4), (12, 6), (5, 9):
        X = rng.normal(size=(n, p)) + 0.5 * rng.normal(size=(n, 1))
        y = X[:, :2] @ [3, -3] + rng.normal(size=n)
        yield X, y, round(0.3 * penalized.lambda_max(X, y), 2), round(rng.uniform(0.2, 4), 2)


def nets_to_empty(rng):
    for X, y, _, lam2 in regressions(rng):
        yield {"X": X, "y": y, "lam2": lam2}


Formula(
    cases=nets_to_empty,
    mistakes={
        "Differentiating the square gives a factor that you lost.": lambda X, y, lam2: np.abs(y @ X).max(),
        "A coefficient can also leave zero downwards.": lambda X, y, lam2: 2 * (y @ X).max(),
        "What is the slope of $\\lambda_2\\|\\beta\\|^2$ at zero?": lambda X, y, lam2: (
            empty_net(X, y, lam2) / (1 + lam2)
        ),
    },
)

# %% [markdown] exercise="from_residual" title="Question 3(d). The residual knows everything" points=2 tags=["exam2017-p2-q3d"]
r"""
Here is something that the Lasso cannot do. You have lost $Y$ and $\tilde\beta$, and kept only the residual $Y - X\tilde\beta$. Recover $\tilde\beta$. Start with a coordinate that is not zero, where $\mathrm{crit}$ has a partial
derivative. Some coordinates are zero, and you must recognise those too.

::: hint
Set the partial derivative to zero, and solve for $\tilde\beta_j$. What is the sign of $X_j^\top(Y - X\tilde\beta)$?
:::
::: hint
Your equation forces $|X_j^\top(Y - X\tilde\beta)|$ above a threshold. At a zero coordinate, the argument of 3(c) keeps it at or below that threshold.
:::
::: hint P2 3(d)
Freeze every coordinate but the $l$-th. The function of one variable that is left is least at $\tilde\beta_l$.
:::
::: hint P2 3(d)
Before you set its derivative to zero, say why it has one there: what does $\tilde\beta_j\tilde\beta_k > 0$ rule out? Then differentiate the three terms in turn.
:::
::: rubric P2 3(d)
- 1: Justifies a first-order condition in coordinate $l$: as $\tilde\beta_l \ne 0$, the absolute value is differentiable there, or has one subgradient.
- 1: Computes the three terms, and reaches the equation.
:::
::: worked P2 3(d)
If $\tilde\beta_j\tilde\beta_k > 0$, neither is zero. Let $l$ be any index with $\tilde\beta_l \ne 0$. Near $\tilde\beta_l$, the absolute value is differentiable, with derivative $\mathrm{sign}(\tilde\beta_l)$.

As a function of that coordinate alone, $\mathrm{crit}$ is least at $\tilde\beta_l$, so its derivative is zero there:
$$-2X_l^\top(Y - X\tilde\beta) + \lambda_1\mathrm{sign}(\tilde\beta_l) + 2\lambda_2\tilde\beta_l = 0.$$

*For the guided exercise.* With $s_l = X_l^\top(Y - X\tilde\beta)$, this reads $s_l = \mathrm{sign}(\tilde\beta_l)\,(\lambda_1/2 + \lambda_2|\tilde\beta_l|)$. So $s_l$ has the sign of $\tilde\beta_l$, and $|s_l| > \lambda_1/2$. If instead $\tilde\beta_l = 0$, the argument of 3(c) gives $|s_l| \le \lambda_1/2$. One formula covers both:
$$\tilde\beta_l = \frac{\mathrm{sign}(s_l)\,(|s_l| - \lambda_1/2)_+}{\lambda_2}.$$
:::
"""


# %% tags=["answer"]
def from_residual(X, residual, lam1, lam2):
    """residual has shape (n,), and the result has shape (p,)."""
    ### BEGIN SOLUTION
    scores = X.T @ residual
    return np.sign(scores) * np.maximum(np.abs(scores) - lam1 / 2, 0) / lam2
    ### END SOLUTION


# %% tags=["judge"]
def residuals(rng):
    for X, y, lam1, lam2 in regressions(rng):
        residual = y - X @ penalized.elastic_net(X, y, lam1, lam2).coef
        yield {"X": X, "residual": residual, "lam1": lam1, "lam2": lam2}


Formula(
    cases=residuals,
    allowed=(penalized.soft_threshold,),
    rtol=1e-5,
    mistakes={
        "Right for the non-zero coordinates. At the others, your value contradicts the sign you assumed.": lambda X, residual, lam1, lam2: (
            (residual @ X - lam1 / 2 * np.sign(residual @ X)) / lam2
        ),
        "The two squares each give a factor 2 when differentiated. The absolute value does not.": lambda X, residual, lam1, lam2: (
            from_residual(X, residual, 2 * lam1, lam2)
        ),
        "You divide by $1 + \\lambda_2$. That goes with $X_j^\\top Y$, not with the residual.": lambda X, residual, lam1, lam2: (
            from_residual(X, residual, lam1, 1 + lam2)
        ),
    },
)

# %% [markdown]
r"""
All the columns look at the same residual, and each gets its coefficient from what it sees. Two columns that are nearly the same see nearly the same thing. This is the **grouping effect**; let us put a number on it.
"""

# %% [markdown] exercise="grouping_bound" title="Question 3(e). The grouping effect" worked="grouping_proof" tags=["exam2017-p2-q3e"]
r"""
Two columns have length 1 and inner product $X_j^\top X_k = \rho$. Their coefficients are non-zero and have the same sign. Set the two partial derivatives of $\mathrm{crit}$ to zero and subtract. Then use the Cauchy-Schwarz inequality, and bound the length of the residual by comparing $\tilde\beta$ with the vector 0.
Return the bound on $|\tilde\beta_j - \tilde\beta_k|$ that you get. *On paper:* what does it say of two equal columns?

::: hint
The signs are equal, so the difference of the equations holds only $\tilde\beta_j - \tilde\beta_k$ and $(X_j - X_k)^\top(Y - X\tilde\beta)$.
:::
::: hint
Expand $\|X_j - X_k\|^2$. For the residual, $\mathrm{crit}(\tilde\beta) \le \mathrm{crit}(0)$, and the penalties are not negative.
:::
"""


# %% tags=["answer"]
def grouping_bound(y, rho, lam1, lam2):
    """y has shape (n,). The others are single numbers."""
    ### BEGIN SOLUTION
    return np.linalg.norm(y) * np.sqrt(2 * (1 - rho)) / lam2
    ### END SOLUTION


# %% tags=["judge"]
def similar_columns(rng):
    for (_, y, lam1, lam2), rho in zip(regressions(rng), (0.875, 0.99, 0.2, -0.4), strict=True):
        yield {"y": y, "rho": rho, "lam1": lam1, "lam2": lam2}


Formula(
    cases=similar_columns,
    mistakes={
        "You use the *squared* distance between the columns.": lambda y, rho, lam1, lam2: (
            np.linalg.norm(y) * 2 * (1 - rho) / lam2
        ),
        "$\\mathrm{crit}(0)$ bounds the *squared* length of the residual.": lambda y, rho, lam1, lam2: (
            grouping_bound(y, rho, lam1, lam2) * np.linalg.norm(y)
        ),
        "Expand $\\|X_j - X_k\\|^2$ again: both columns bring their length.": lambda *case: (
            grouping_bound(*case) / np.sqrt(2)
        ),
    },
)

# %% [markdown]
r"""
There is a price: the coefficients are shrunk twice, once by each penalty. Zou and Hastie, who proposed the method in 2005, stretch them back. Their estimator is the **rescaled net**
$$\hat\beta = (1 + \lambda_2)\,\tilde\beta.$$
The last three questions find out what this stretching does.
"""

# %% [markdown] exercise="rescaled_criterion" title="Question 3(f). The criterion of the rescaled net" points=2 tags=["exam2017-p2-q3f"]
r"""
The Lasso minimises $\beta^\top X^\top X\beta - 2Y^\top X\beta + \lambda_1\|\beta\|_1$. Find a symmetric matrix $M$ and a number $\mu$ such that, whatever $Y$ is, the rescaled net minimises
$$\beta^\top M\beta - 2Y^\top X\beta + \mu\|\beta\|_1.$$
*On paper:* where does $M$ go as $\lambda_2$ runs from 0 to infinity?

::: hint
$\hat\beta$ minimises $\beta \mapsto \mathrm{crit}(\beta/(1 + \lambda_2))$. Expand this.
:::
::: hint
Drop the constant, and multiply by the number that makes the linear term $-2Y^\top X\beta$.
:::
::: hint P2 3(f)
Change variable. If $\tilde\beta$ minimises $\mathrm{crit}$, which function of $\beta$ is least at $(1 + \lambda_2)\tilde\beta$?
:::
::: hint P2 3(f)
Expand that function, and follow the power of $1 + \lambda_2$ in each term. Adding a constant, or multiplying by a positive one, moves no minimiser.
:::
::: rubric P2 3(f)
- 1: Shows that $\hat\beta$ minimises $\beta \mapsto \mathrm{crit}(\beta/(1 + \lambda_2))$, or carries the optimality conditions over to $\hat\beta$.
- 1: Matches this with the stated criterion, with every power of $1 + \lambda_2$ right.
:::
::: worked P2 3(f)
Since $\tilde\beta$ minimises $\mathrm{crit}$, the vector $\hat\beta = (1 + \lambda_2)\tilde\beta$ minimises
$$\mathrm{crit}\Big(\frac\beta{1 + \lambda_2}\Big) = \|Y\|^2 + \frac{\beta^\top(X^\top X + \lambda_2I_p)\beta}{(1 + \lambda_2)^2} - \frac{2Y^\top X\beta}{1 + \lambda_2} + \frac{\lambda_1\|\beta\|_1}{1 + \lambda_2}.$$

Subtracting $\|Y\|^2$ and multiplying by $1 + \lambda_2$ do not move the minimiser. We are left with
$$\beta^\top M\beta - 2Y^\top X\beta + \lambda_1\|\beta\|_1, \qquad M = \frac{X^\top X + \lambda_2I_p}{1 + \lambda_2},$$
as required.

Only the matrix differs from the Lasso's. It is a weighted mean of $X^\top X$ and $I_p$, and moves from the first to the second as $\lambda_2$ grows. For columns of length 1, every correlation is divided by $1 + \lambda_2$.

*For the guided exercise.* The matrix is this $M$, and $\mu = \lambda_1$.
:::
"""


# %% tags=["answer"]
def rescaled_criterion(X, lam1, lam2):
    """Return (M, mu): an array of shape (p, p), and a number."""
    ### BEGIN SOLUTION
    return (X.T @ X + lam2 * np.eye(X.shape[1])) / (1 + lam2), lam1
    ### END SOLUTION


# %% tags=["judge"]
def designs_and_penalties(rng):
    yield {"X": np.array([[1.0, 2]]), "lam1": 5.0, "lam2": 3.0}
    for X, _, lam1, lam2 in regressions(rng):
        yield {"X": X, "lam1": lam1, "lam2": lam2}


def ridged(X, lam2):
    return X.T @ X + lam2 * np.eye(X.shape[1])


Formula(
    cases=designs_and_penalties,
    returns=("M", "mu"),
    mistakes={
        "This is the criterion of $\\tilde\\beta$, before the rescaling.": lambda X, lam1, lam2: (
            ridged(X, lam2),
            lam1,
        ),
        "`M` is right. When you multiply to restore the linear term, multiply the penalty too.": lambda X, lam1, lam2: (
            ridged(X, lam2) / (1 + lam2),
            lam1 / (1 + lam2),
        ),
        "You substituted correctly, but your linear term is not yet $-2Y^\\top X\\beta$.": lambda X, lam1, lam2: (
            ridged(X, lam2) / (1 + lam2) ** 2,
            lam1 / (1 + lam2),
        ),
        "`X.T @ X + lam2` adds to every entry. You want the diagonal only.": lambda X, lam1, lam2: (
            (X.T @ X + lam2) / (1 + lam2),
            lam1,
        ),
    },
)

# %% [markdown] exercise="invented_rows" title="Question 3(g). A Lasso in disguise" points=2 tags=["exam2017-p2-q3g"]
r"""
Any Lasso solver can compute $\hat\beta$, if we invent $p$ observations. Stack
$$\tilde X = \begin{pmatrix}a\,X\\ b\,I_p\end{pmatrix}, \qquad \tilde Y = \begin{pmatrix}c\,Y\\ 0\end{pmatrix}.$$
Given $w_1 > 0$ and $w_2 > 0$, find positive $a$, $b$ and $c$ such that, for all $X$ and $Y$,
$$\|\tilde Y - \tilde X\beta\|^2 = w_1\|X\beta\|^2 + w_2\|\beta\|^2 - 2Y^\top X\beta + \text{a term free of } \beta.$$
*On paper:* for which $w_1$ and $w_2$ does the Lasso on these data minimise your criterion of 3(f)? How small can an eigenvalue of $\tilde X^\top\tilde X$ then be?

::: hint
Expand the square, one block of rows at a time. Its quadratic terms give $a$ and $b$.
:::
::: hint
The linear terms must match too: $\tilde Y^\top\tilde X = Y^\top X$.
:::
::: hint P2 3(g)
Expand $\|\tilde Y - \tilde X\beta\|^2$ for an unknown design and response, and compare with 3(f). What must $\tilde X^\top\tilde X$ and $\tilde X^\top\tilde Y$ be?
:::
::: hint P2 3(g)
When one matrix is stacked above another, their Gram matrices add up. Find rows to put under a multiple of $X$, then a response that makes the linear term exactly right.
:::
::: hint P2 3(g)
For the stability, compare the smallest eigenvalue of $\tilde X^\top\tilde X$ with that of $X^\top X$, when two columns are nearly equal or $p > n$.
:::
::: rubric P2 3(g)
- 1: Gives a design whose Gram matrix is that of 3(f), up to a factor, such as a multiple of $X$ above $\sqrt{\lambda_2}\,I_p$.
- 1: Gives a response and a penalty for which the Lasso is $\hat\beta$ itself. A factor in $1 + \lambda_2$ often goes missing.
- 1: Explains the stability: the Gram matrix is pulled towards $I_p$, so it is invertible even when columns are correlated or $p > n$.
:::
::: worked P2 3(g)
Add $p$ rows to the design, and $p$ zeros to the response:
$$\tilde X = \frac1{\sqrt{1 + \lambda_2}}\begin{pmatrix}X\\ \sqrt{\lambda_2}\,I_p\end{pmatrix}, \qquad \tilde Y = \sqrt{1 + \lambda_2}\begin{pmatrix}Y\\ 0\end{pmatrix}.$$

Then $\tilde X^\top\tilde X = (X^\top X + \lambda_2I_p)/(1 + \lambda_2)$ and $\tilde Y^\top\tilde X = Y^\top X$. So $\|\tilde Y - \tilde X\beta\|^2 + \lambda_1\|\beta\|_1$ is the criterion of 3(f), plus the constant $\|\tilde Y\|^2$. Hence $\hat\beta$ is the Lasso estimate for $\tilde Y$ and $\tilde X$.

An eigenvalue $g \ge 0$ of $X^\top X$ becomes $(g + \lambda_2)/(1 + \lambda_2)$. So every eigenvalue of $\tilde X^\top\tilde X$ is at least $\lambda_2/(1 + \lambda_2) > 0$, whereas $X^\top X$ may be singular. No direction leaves the fit unchanged any more, so the solution is unique, and a small change of $Y$ cannot move it far. This is the stabilisation.

The factor in $\tilde Y$, which the lecture notes omit, is needed. For $X = 1$, $Y = 3$, $\lambda_1 = 2$ and $\lambda_2 = 3$, we have $\hat\beta = 2$, and the Lasso without that factor gives $1/2$.

*For the guided exercise.* For $\tilde X$ made of $aX$ above $bI_p$, and $\tilde Y$ of $cY$ above $p$ zeros,
$$\|\tilde Y - \tilde X\beta\|^2 = c^2\|Y\|^2 - 2ac\,Y^\top X\beta + \beta^\top(a^2X^\top X + b^2I_p)\beta.$$
The quadratic term is $w_1\|X\beta\|^2 + w_2\|\beta\|^2$ for $a = \sqrt{w_1}$ and $b = \sqrt{w_2}$. The linear term is $-2Y^\top X\beta$ when $ac = 1$, so $c = 1/\sqrt{w_1}$.
The criterion of 3(f) has $w_1 = 1/(1 + \lambda_2)$ and $w_2 = \lambda_2/(1 + \lambda_2)$.
:::
"""


# %% tags=["answer"]
def invented_rows(w1, w2):
    """Return (a, b, c)."""
    ### BEGIN SOLUTION
    return np.sqrt(w1), np.sqrt(w2), 1 / np.sqrt(w1)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(w1=(0.1, 0.9), w2=(0.1, 3.0)),
    returns=("a", "b", "c"),
    mistakes={
        "`a` and `b` are right, but with $c = 1$ the linear term is too small. The lecture notes slip here too.": lambda w1, w2: (
            w1**0.5,
            w2**0.5,
            1.0,
        ),
        "`a` and `b` are right. Scaling $Y$ like $X$ puts $w_1$ on the linear term too.": lambda w1, w2: (
            w1**0.5,
            w2**0.5,
            w1**0.5,
        ),
        "`a` and `b` are squared in $\\tilde X^\\top\\tilde X$.": lambda w1, w2: (w1, w2, 1 / w1),
    },
)

# %% [markdown]
r"""
The new design has independent columns, however wide $X$ is. In this sense the net is a *stabilised* Lasso: the smallest eigenvalue of its Gram matrix, which Problem 1 had to assume positive, is positive by construction.

*If you hold the lecture notes:* their correction has the wrong $c$, so that its Lasso is not $\hat\beta$. That correction also has a wrong linear term in the middle line of 3(h), though its result there is right.
"""

# %% [markdown] exercise="orthonormal_net" title="Question 3(h). Orthonormal columns" tags=["exam2017-p2-q3h"]
r"""
Suppose that $X^\top X = I_p$. Return $\tilde\beta_j$ and $\hat\beta_j$, given the least-squares coefficient `ols` of that column. *On paper:* why was the stretching factor chosen as it was?

::: hint
Expand $\mathrm{crit}$ with $X^\top X = I_p$. It splits into one problem for each coordinate.
:::
::: hint
Complete the square in one coordinate, and treat a positive, a negative and a zero minimiser in turn.
:::
::: hint P2 3(h)
Put $X^\top X = I_p$ into the criterion of 3(f), and into $\hat\beta^{\rm ols}$. The criterion splits into one term for each coordinate.
:::
::: hint P2 3(h)
Minimise one term. Suppose in turn that its minimiser is positive, negative or zero, and find for which $\hat\beta_j^{\rm ols}$ each case occurs.
:::
::: rubric P2 3(h)
- 1: Reduces the problem to one coordinate at a time, or to the Lasso with orthonormal columns, where $\hat\beta^{\rm ols} = X^\top Y$.
- 1: Gives $\hat\beta_j = \mathrm{sign}(\hat\beta_j^{\rm ols})\,(|\hat\beta_j^{\rm ols}| - \lambda_1/2)_+$: the threshold is $\lambda_1/2$, and no $\lambda_2$ is left.
:::
::: worked P2 3(h)
If $X^\top X = I_p$, the matrix of 3(f) is $I_p$, and $\hat\beta^{\rm ols} = X^\top Y$. With $z = \hat\beta_j^{\rm ols}$, the criterion splits into the terms
$$\beta_j^2 - 2z\beta_j + \lambda_1|\beta_j|.$$

Away from 0 the term has a derivative, $2\beta_j - 2z + \lambda_1\mathrm{sign}(\beta_j)$, which must vanish at a minimiser. So a positive minimiser must equal $z - \lambda_1/2$, which needs $z > \lambda_1/2$. A negative one must equal $z + \lambda_1/2$, which needs $z < -\lambda_1/2$.

When $|z| \le \lambda_1/2$, we have $2z\beta_j \le \lambda_1|\beta_j|$, so the term is never negative, and 0 is the minimiser; otherwise a small step in the direction of $z$ beats 0. So
$$\hat\beta_j = \mathrm{sign}(z)\,\big(|z| - \lambda_1/2\big)_+, \qquad \tilde\beta_j = \frac{\hat\beta_j}{1 + \lambda_2}.$$

Thus $\hat\beta$ is exactly the Lasso. That explains the factor $1 + \lambda_2$: when there is no correlation to cure, it undoes the second penalty completely.
:::
"""


# %% tags=["answer"]
def orthonormal_net(ols, lam1, lam2):
    """All are single numbers. Return (beta_tilde, beta_hat)."""
    ### BEGIN SOLUTION
    beta_hat = np.sign(ols) * max(abs(ols) - lam1 / 2, 0)
    return beta_hat / (1 + lam2), beta_hat
    ### END SOLUTION


# %% tags=["judge"]
def single_coefficients(rng):
    yield {"ols": 3.0, "lam1": 2.0, "lam2": 3.0}
    for share in -2.5, -0.8, -0.5, -0.2, 0, 0.3, 0.5, 0.7, 4:
        lam1 = round(rng.uniform(0.5, 5), 1)
        yield {"ols": round(share * lam1, 2), "lam1": lam1, "lam2": round(rng.uniform(0.2, 4), 1)}


Formula(
    cases=single_coefficients,
    allowed=(penalized.soft_threshold,),
    returns=("beta_tilde", "beta_hat"),
    mistakes={
        "Your threshold is twice too high: this criterion has no ½, unlike that of Problem 1.": lambda ols, lam1, lam2: (
            orthonormal_net(ols, 2 * lam1, lam2)
        ),
        "The two are swapped. $\\tilde\\beta$ comes first, and is the smaller.": lambda *case: (
            orthonormal_net(*case)[::-1]
        ),
        "Your $\\tilde\\beta_j$ is the Lasso's. The second penalty shrinks it further.": lambda *case: tuple(
            (1 + case[2]) * value for value in orthonormal_net(*case)
        ),
    },
)

# %% [markdown]
r"""
#### Problem 2 at work

Three columns of length 1 measure much the same thing: any two have inner product $\rho$. Each has the true coefficient 4. Five more columns are useless, and orthogonal to all the others. We take $\sigma = 1$ and $\lambda_1 = 3$, and repeat the experiment 30 times.

**Predict, then slide.** As $\rho$ approaches 1, how does the Lasso share the effect among the three? How large must $\lambda_2$ be to change that? Is it always wise to rescale?
"""

# %% tags=["explorer"]
explore.grouping()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $\rho = 0.5$ the two methods hardly differ. At $\rho = 0.99$ the Lasso still finds a steady *sum* for the three, a little short of the true 12, but the noise decides who receives it. The crosses scatter along the axes and between them, and the whole group survives in 2 samples out of 30.
With $\lambda_2$ as small as 0.1, the net keeps it in all 30, and its dots gather by the diagonal.

Now take $\lambda_2 = 3$. The net is shrunk too much, to 1.8 on average, but the rescaled net overshoots, to 7.1. The factor $1 + \lambda_2$ is made for orthonormal columns: try $\rho = 0$. A group shares the burden of the second penalty, and is shrunk less.
</details>

Real groups look like this. In the spectra of 60 gasolines from chapter 4, neighbouring wavelengths typically have a correlation of 0.998. We centre the columns, scale them to length 1, and explain the octane number with $\lambda_1 = 1$.
"""

# %% tags=["demo"]
spectra, octane = datasets.gasoline()
X, y = spectra - spectra.mean(), octane - octane.mean()
X = X / np.linalg.norm(X, axis=0)

explore.spectrum_selection(
    {f"λ₂ = {lam2}": penalized.elastic_net(X, y, 1, lam2).coef for lam2 in (0, 0.1, 1)}
)

# %% [markdown]
r"""
The Lasso, on the left, picks isolated wavelengths. The net spreads the same effects over whole bands, with smaller coefficients (mind the scales), as a chemist would expect: a molecule absorbs light over a range of wavelengths. On the right it selects more
wavelengths than there are gasolines, which a Lasso with a unique solution can never do. Whether it also *predicts* better is another question, to be settled by cross-validation.

**Takeaway.** Least squares is the best of the unbiased linear estimators, but a little bias can buy a large fall in variance. In the elastic net, one penalty selects, and the other makes similar variables stand or fall together.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 3(a)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2017

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Problem 1

The real variables $X_1, \dots, X_n$ are independent, with an unknown density $f^* \in L^2(\mathbb R)$. Write $\|\cdot\|$ for the norm of that space. A dictionary of known functions $\phi_1, \dots, \phi_p$ is given, with $\|\phi_j\| = 1$ and
$\sup_x|\phi_j(x)| \le L < \infty$ for every $j$. For $\beta \in \mathbb R^p$, put
$$f_\beta = \sum_{j=1}^p\beta_j\phi_j, \qquad C(\beta) = \|f_\beta\|^2 - \frac2n\sum_{i=1}^n f_\beta(X_i).$$
Given $\delta \in (0, 1)$, we estimate $f^*$ by $f_{\hat\beta}$, where
$$\hat\beta \in \arg\min_{\beta \in \mathbb R^p}\Big\{\frac12C(\beta) + \lambda\sum_{j=1}^p|\beta_j|\Big\}, \qquad \lambda = 2L\sqrt{\frac2n\log\frac{2p}{\delta}}.$$

**P1 1.** Prove that $\mathbb E\,C(\beta) = \|f_\beta - f^*\|^2 - \|f^*\|^2$. Why does this make $f_{\hat\beta}$ a sensible estimator of $f^*$?

For the next question, recall Hoeffding's inequality. If $Z_1, \dots, Z_n$ are independent and $a_i \le Z_i \le b_i$ for constants $a_i$ and $b_i$, then for $t \ge 0$,
$$\mathbb P\Big(\Big|\sum_{i=1}^n (Z_i - \mathbb EZ_i)\Big| \ge t\Big) \le 2\exp\Big(-\frac{2t^2}{\sum_{i=1}^n(b_i - a_i)^2}\Big).$$
"""

# %% [markdown] exercise="good_event_proof" title="Write it out: the good event"
r"""
**P1 2.** Show that $\mathbb P(\Omega) \ge 1 - \delta$, where
$$\Omega = \bigcap_{j=1}^p\big\{2|\nu_j| \le \lambda\big\}, \qquad \nu_j = \frac1n\sum_{i=1}^n\big(\phi_j(X_i) - \mathbb E\,\phi_j(X_i)\big).$$

::: hint
Look at the complement of $\Omega$. It is a union of $p$ events, which need not be independent.
:::
::: hint
Fix $j$, and apply Hoeffding's inequality to $Z_i = \phi_j(X_i)$. What are $a_i$ and $b_i$?
:::
::: hint
The inequality is about a sum, and $\nu_j$ is a mean. Find the $t$ that matches $2|\nu_j| > \lambda$, put in the value of $\lambda$, and add over $j$.
:::
::: rubric
- 1: Applies a valid tail bound to one $\nu_j$. For Hoeffding's, the $\phi_j(X_i)$ range over a length $2L$, not $L$.
- 1: Shows that the given $\lambda$ makes $\mathbb P(2|\nu_j| > \lambda)$ at most $\delta/p$.
- 1: Passes to all $p$ events at once, without assuming that the $\nu_j$ are independent.
:::
::: worked P1 2
Fix $j$. The variables $Z_i = \phi_j(X_i)$ are independent, and lie in $[-L, L]$, of length $2L$.

The event $2|\nu_j| > \lambda$ says that their centred sum exceeds $t = n\lambda/2$ in absolute value. By Hoeffding's inequality,
$$\mathbb P(2|\nu_j| > \lambda) \le 2\exp\Big(-\frac{2(n\lambda/2)^2}{n(2L)^2}\Big) = 2\exp\Big(-\frac{n\lambda^2}{8L^2}\Big).$$

The $\nu_j$ come from one sample and are dependent, but a union bound does not mind:
$$\mathbb P(\Omega^c) \le 2p\exp\Big(-\frac{n\lambda^2}{8L^2}\Big).$$

The right side falls as $\lambda$ grows, and equals $\delta$ when $\lambda^2 = 8L^2\log(2p/\delta)/n$, that is, at
$$\lambda = 2L\sqrt{\frac2n\log\frac{2p}\delta}.$$
:::
"""

# %% [markdown]
r"""
Now fix $\beta \in \mathbb R^p$. Let $S(\beta) = \{j : \beta_j \ne 0\}$ be its support, with $|S(\beta)|$ elements.

**P1 3(a).** Show that
$$\|f_{\hat\beta}\|^2 - \frac2n\sum_{i=1}^n f_{\hat\beta}(X_i) + 2\lambda\sum_{j=1}^p|\hat\beta_j| \le \|f_\beta\|^2 - \frac2n\sum_{i=1}^n f_\beta(X_i) + 2\lambda\sum_{j=1}^p|\beta_j|.$$

**P1 3(b).** Deduce that
$$\|f_{\hat\beta} - f^*\|^2 \le \|f_\beta - f^*\|^2 + 2\sum_{j=1}^p(\hat\beta_j - \beta_j)\nu_j + 2\lambda\sum_{j=1}^p\big(|\beta_j| - |\hat\beta_j|\big).$$
"""

# %% [markdown] exercise="support_proof" title="Write it out: down to the support"
r"""
**P1 3(c).** Conclude that, on $\Omega$,
$$\|f_{\hat\beta} - f^*\|^2 + \lambda\sum_{j=1}^p|\hat\beta_j - \beta_j| \le \|f_\beta - f^*\|^2 + 4\lambda\sum_{j \in S(\beta)}|\hat\beta_j - \beta_j|.$$

::: hint
Start from 3(b). What does $\Omega$ say of each product $2(\hat\beta_j - \beta_j)\nu_j$?
:::
::: hint
Add $\lambda\sum_j|\hat\beta_j - \beta_j|$ to both sides, and gather on the right all the terms of one index $j$.
:::
::: hint
You now have to bound $|\hat\beta_j - \beta_j| + |\beta_j| - |\hat\beta_j|$. Compute it exactly when $\beta_j = 0$, and use the triangle inequality otherwise.
:::
::: rubric
- 1: On $\Omega$, bounds the term in the $\nu_j$ by $\lambda\sum_j|\hat\beta_j - \beta_j|$, as a whole or term by term.
- 1: Shows that the coordinates outside $S(\beta)$ leave nothing on the right.
- 1: Bounds $|\beta_j| - |\hat\beta_j|$ by $|\hat\beta_j - \beta_j|$ on $S(\beta)$.
- 1: Reaches the inequality, with the full sum on the left and the constant 4 on the right.
:::
::: worked P1 3(c)
Write $\Delta_j = \hat\beta_j - \beta_j$. By 3(b),
$$\|f_{\hat\beta} - f^*\|^2 \le \|f_\beta - f^*\|^2 + \sum_{j=1}^p T_j, \qquad T_j = 2\nu_j\Delta_j + 2\lambda\big(|\beta_j| - |\hat\beta_j|\big).$$

On $\Omega$, the first part of $T_j$ is at most $\lambda|\Delta_j|$, since $2|\nu_j| \le \lambda$. There are two cases.

- If $\beta_j \ne 0$, the triangle inequality gives $|\beta_j| - |\hat\beta_j| \le |\Delta_j|$. So $T_j \le 3\lambda|\Delta_j|$.
- If $\beta_j = 0$, then $|\beta_j| - |\hat\beta_j| = -|\Delta_j|$ exactly. So $T_j \le -\lambda|\Delta_j|$.

Add $\lambda\sum_j|\Delta_j|$ to both sides. On the right, $T_j + \lambda|\Delta_j|$ is at most $4\lambda|\Delta_j|$ on $S(\beta)$, and at most 0 elsewhere. Hence
$$\|f_{\hat\beta} - f^*\|^2 + \lambda\sum_{j=1}^p|\Delta_j| \le \|f_\beta - f^*\|^2 + 4\lambda\sum_{j \in S(\beta)}|\Delta_j|.$$

*For the guided exercise.* More generally, let the first part of $T_j$ be at most $\kappa\lambda|\Delta_j|$ in absolute value, and the second be $m\lambda(|\beta_j| - |\hat\beta_j|)$. The two cases give $T_j \le (\kappa + m)\lambda|\Delta_j|$ if $\beta_j \ne 0$,
and $T_j \le (\kappa - m)\lambda|\Delta_j|$ if $\beta_j = 0$. Both are reached when the luck is at its bound, with $\hat\beta_j = 0$ in the first case. Outside the support, the penalty wins as long as $\kappa < m$. The paper has $\kappa = 1$ and $m = 2$.
:::
"""

# %% [markdown]
r"""
It remains to bound the last term. Let $G$ be the symmetric matrix with entries $G_{jk} = \int_{\mathbb R}\phi_j\phi_k$, and assume that its smallest eigenvalue $r_p$ is positive.

**P1 4(a).** Show that, for every $\beta \in \mathbb R^p$,
$$\|f_{\hat\beta} - f_\beta\|^2 \ge r_p\sum_{j=1}^p(\hat\beta_j - \beta_j)^2.$$

**P1 4(b).** Deduce that
$$\sum_{j \in S(\beta)}|\hat\beta_j - \beta_j| \le \sqrt{\frac{|S(\beta)|}{r_p}}\,\Big(\|f_{\hat\beta} - f^*\| + \|f_\beta - f^*\|\Big).$$

**P1 4(c).** Show that, for every $\alpha > 0$,
$$4\lambda\sum_{j \in S(\beta)}|\hat\beta_j - \beta_j| \le \frac{4\lambda^2|S(\beta)|}{\alpha r_p} + 2\alpha\Big(\|f_{\hat\beta} - f^*\|^2 + \|f_\beta - f^*\|^2\Big).$$
(The original paper allows any constant $\alpha$. It must be positive.)

**P1 4(d).** Prove that, on $\Omega$,
$$\|f_{\hat\beta} - f^*\|^2 \le \inf_{\beta \in \mathbb R^p}\Big\{3\|f_\beta - f^*\|^2 + \frac{32\lambda^2|S(\beta)|}{r_p}\Big\},$$
and interpret this result.

### Problem 2

In the linear model $Y = X\beta^* + \varepsilon$, the $n \times p$ matrix $X$ is known, with columns $X_1, \dots, X_p$. The vector $\beta^* \in \mathbb R^p$ is to be estimated, and $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ with $\sigma^2 > 0$ unknown. Write $\|\cdot\|$ for the
Euclidean norm, $\|\cdot\|_1$ for the $\ell_1$ norm, and $\mathrm{Var}$ for a covariance matrix. In questions 1 and 2, $X$ has rank $p < n$.

**P2 1(a).** Express the least-squares estimator $\hat\beta^{\rm ols}$ through $X$ and $Y$.

**P2 1(b).** Show that $\mathbb E\,\hat\beta^{\rm ols} = \beta^*$ and that $\mathrm{Var}(\hat\beta^{\rm ols}) = \sigma^2(X^\top X)^{-1}$.

In question 2, $C$ is a non-random $p \times n$ matrix, and the linear estimator $CY$ is assumed to be unbiased.

**P2 2(a).** Prove that $CX = I_p$.
"""

# %% [markdown] exercise="covariance_proof" title="Write it out: the covariance of a rival"
r"""
**P2 2(b).** With $D = C - (X^\top X)^{-1}X^\top$, show that
$$\mathrm{Var}(CY) = \sigma^2CC^\top = \sigma^2DD^\top + \sigma^2(X^\top X)^{-1}.$$

::: hint
For the first equality, $CY$ is a fixed matrix times a vector whose covariance you know. For the second, write $C$ as $D$ plus the matrix of least squares, and expand $CC^\top$.
:::
::: hint
Two of the four terms are transposes of each other, and one of them holds the product $DX$. Compute that product by 2(a).
:::
::: rubric
- 1: Obtains $\sigma^2CC^\top$ from $\mathrm{Var}(Y) = \sigma^2I_n$, with $C$ non-random.
- 1: Deals with the cross terms by $CX = I_p$, for instance through $DX = 0$.
- 1: Reaches $CC^\top = DD^\top + (X^\top X)^{-1}$, and concludes.
:::
::: worked P2 2(b)
The matrix $C$ is not random, so $\mathrm{Var}(CY) = C\,\mathrm{Var}(Y)\,C^\top = \sigma^2CC^\top$.

Write $C = C_0 + D$, with $C_0 = (X^\top X)^{-1}X^\top$:
$$CC^\top = C_0C_0^\top + DC_0^\top + C_0D^\top + DD^\top.$$

By 2(a), $DX = CX - C_0X = 0$. So $DC_0^\top = DX(X^\top X)^{-1} = 0$, and its transpose $C_0D^\top$ is zero too.

Also $C_0C_0^\top = (X^\top X)^{-1}X^\top X(X^\top X)^{-1} = (X^\top X)^{-1}$. Therefore
$$\mathrm{Var}(CY) = \sigma^2(X^\top X)^{-1} + \sigma^2DD^\top = \mathrm{Var}(\hat\beta^{\rm ols}) + \sigma^2DD^\top.$$
In words, the correction $DY = D\varepsilon$ is pure noise, uncorrelated with least squares. It can only add variance.
:::
"""

# %% [markdown]
r"""
**P2 2(c).** Deduce the Gauss-Markov property: for every $x \in \mathbb R^p$,
$$x^\top\mathrm{Var}(CY)\,x \ge x^\top\mathrm{Var}(\hat\beta^{\rm ols})\,x.$$

From here on, nothing is assumed of the rank of $X$. For $\lambda_1 \ge 0$ and $\lambda_2 \ge 0$, let $\tilde\beta$ minimise over $\mathbb R^p$
$$\mathrm{crit}(\beta) = \|Y - X\beta\|^2 + \lambda_1\|\beta\|_1 + \lambda_2\|\beta\|^2.$$

**P2 3(a).** Name this procedure. What does it become when $\lambda_1 > 0 = \lambda_2$? And when $\lambda_1 = 0 < \lambda_2$?

**P2 3(b).** Assume from now on that $\lambda_2 > 0$. Show that $\mathrm{crit}$ has a minimiser, and only one.

**P2 3(c).** Under what condition may some coordinates of $\tilde\beta$ be zero?

**P2 3(d).** Let $j$ and $k$ be such that $\tilde\beta_j\tilde\beta_k > 0$. Prove that, for $l = j$ and for $l = k$,
$$-2X_l^\top(Y - X\tilde\beta) + \lambda_1\mathrm{sign}(\tilde\beta_l) + 2\lambda_2\tilde\beta_l = 0.$$
"""

# %% [markdown] exercise="grouping_proof" title="Write it out: the grouping effect"
r"""
**P2 3(e).** For the same $j$ and $k$, deduce that
$$|\tilde\beta_j - \tilde\beta_k| \le \frac{\|Y\|\,\|X_j - X_k\|}{\lambda_2}.$$

::: hint
Subtract the two equations of 3(d). What does $\tilde\beta_j\tilde\beta_k > 0$ say of the terms in $\lambda_1$?
:::
::: hint
An inner product with the residual $Y - X\tilde\beta$ is left. Bound it by a product of lengths.
:::
::: hint
The fit $X\tilde\beta$ is not a projection of $Y$, so the length of the residual needs an argument. Compare $\mathrm{crit}(\tilde\beta)$ with the criterion at a very simple vector.
:::
::: rubric
- 1: Eliminates $\lambda_1$ between $j$ and $k$, and says why this is possible: for instance, the signs are equal.
- 1: Bounds $\lambda_2|\tilde\beta_j - \tilde\beta_k|$ by $\|X_j - X_k\|\,\|Y - X\tilde\beta\|$.
- 2: Proves that $\|Y - X\tilde\beta\| \le \|Y\|$, and concludes. This is often just asserted, but $X\tilde\beta$ is not a projection of $Y$.
:::
::: worked P2 3(e)
The two coefficients have the same sign, so the terms in $\lambda_1$ cancel when we subtract the equations of 3(d). By the Cauchy-Schwarz inequality,
$$\lambda_2|\tilde\beta_j - \tilde\beta_k| = \big|(X_j - X_k)^\top(Y - X\tilde\beta)\big| \le \|X_j - X_k\|\,\|Y - X\tilde\beta\|.$$

The penalties are non-negative, and $\tilde\beta$ does at least as well as 0:
$$\|Y - X\tilde\beta\|^2 \le \mathrm{crit}(\tilde\beta) \le \mathrm{crit}(0) = \|Y\|^2.$$
Hence $|\tilde\beta_j - \tilde\beta_k| \le \|Y\|\,\|X_j - X_k\|/\lambda_2$.

*For the guided exercise.* For columns of length 1, $\|X_j - X_k\|^2 = 2(1 - \rho)$, and the bound is $\|Y\|\sqrt{2(1 - \rho)}/\lambda_2$. Equal columns get equal coefficients. In fact the bound holds whatever the signs: the last formula of 3(d) is a soft thresholding, and that never moves two numbers further apart.
:::
"""

# %% [markdown]
r"""
**P2 3(f).** We estimate $\beta^*$ by $\hat\beta = (1 + \lambda_2)\tilde\beta$. Show that $\hat\beta$ minimises
$$\beta^\top\Big(\frac{X^\top X + \lambda_2I_p}{1 + \lambda_2}\Big)\beta - 2Y^\top X\beta + \lambda_1\|\beta\|_1.$$

**P2 3(g).** Write $\hat\beta$ as the Lasso estimate of a suitable regression problem, and explain why it can be seen as a stabilised Lasso.

**P2 3(h).** Suppose that $X^\top X = I_p$. Express each $\hat\beta_j$ through $\hat\beta_j^{\rm ols}$.
"""

# %% [markdown]
r"""
::: setting P1
n = 20  # the number of observations
p = 3  # the size of the dictionary
functions on [0, 1]
any i \in \{1, \dots, n\}  # an observation
any j, k, l \in \{1, \dots, p\}  # functions of the dictionary
any x : between(0, 1)  # a point
any t, \alpha : positive  # positive numbers
any u, v : vector(p)  # vectors of length p
hidden \mathrm{level} \sim uniform(n)
X = \exp(\log(\mathrm{level})/4)  # the sample
f^*(x) = 4x^3  # its density
hidden \mathrm{tilt} : between(-0.7, 0.7, p)
\phi_j(x) = \sqrt2\,(\sin((j - 1/2)\pi x) + \mathrm{tilt}_j\sin((j + 1/2)\pi x))/\sqrt{1 + \mathrm{tilt}_j^2}  # the dictionary
L = \max_j \sqrt2\,(1 + |\mathrm{tilt}_j|)/\sqrt{1 + \mathrm{tilt}_j^2}  # a bound on it
G_{jk} = \int\phi_j\phi_k  # its Gram matrix
hidden \mathrm{gram} = G
r_p = eigenvalues(G)_p  # the least eigenvalue
hidden \mathrm{centre} = (\int\phi_jf^*)_j
hidden \mathrm{mean} = (\frac1n\sum_i\phi_j(X_i))_j
\nu_j = \mathrm{mean}_j - \mathrm{centre}_j  # the deviation of a mean from its expectation
\delta : between(0.2, 1)  # the risk of failure
\lambda = 2L\sqrt{\frac2n\log\frac{2p}\delta}  # the penalty
\Omega = \bigcap_j\{2|\nu_j| \le \lambda\}  # the good event
\hat\beta = quadraticlasso(\mathrm{gram}, \mathrm{mean}, \lambda)  # the minimiser
any \beta : sparse(p)  # a vector of length p
f_\beta(x) = \sum_j\beta_j\phi_j(x)  # a combination of the dictionary
C(\beta) = \|f_\beta\|^2 - \frac2n\sum_i f_\beta(X_i)  # the empirical criterion
S(\beta) = \{j : \beta_j \ne 0\}  # the support
case \Omega
case j \in S(\beta)
case j \notin S(\beta)
:::

::: setting P1 3, P1 4
hidden \mathrm{deviation} = 2\max_j|\nu_j|
\lambda : between(0.9\,\mathrm{deviation}, 1.4\,\mathrm{deviation})  # the penalty, here any positive number
any \beta : around(\hat\beta)
:::

::: setting P1 3(c), P1 4(d)
assume \Omega
:::

::: setting P2
n = 7  # the number of observations
p = 3  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k, l \in \{1, \dots, p\}  # columns
any x, u, v, a, b, \beta : vector(p)  # vectors of length p
any t : between(0, 1)  # a number between 0 and 1
X : matrix(n, p)  # the design
hidden e_j = (I_p)_j
\beta^* : vector(p)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
\hat\beta^{\mathrm{ols}} = leastsquares(X, Y)  # the least-squares estimator
hidden \hat\beta^{\mathrm{mco}} = \hat\beta^{\mathrm{ols}}
:::

::: setting P2 1, P2 2
hidden \hat\beta = \hat\beta^{\mathrm{ols}}
:::

::: setting P2 2
hidden \mathrm{free} : matrix(p, n)
C = leastsquares(X, I_n) + \mathrm{free}\,(I_n - projection(X))  # a matrix that makes CY unbiased
D = C - (X^\top X)^{-1}X^\top  # its difference from that of least squares
:::

::: setting P2 3
\lambda_1 : between(0.5, 9)  # the weight of the first penalty
\lambda_2 : positive  # that of the second
\mathrm{crit}(\beta) = \|Y - X\beta\|^2 + \lambda_1\|\beta\|_1 + \lambda_2\|\beta\|^2  # the criterion
\tilde\beta = quadraticlasso(X^\top X + \lambda_2 I, X^\top Y, \lambda_1/2)  # its minimiser
\hat\beta = (1 + \lambda_2)\tilde\beta  # the rescaled estimator
case \tilde\beta_j \ne 0
case \tilde\beta_j = 0
case \tilde\beta_j > 0
case \tilde\beta_j < 0
:::

::: setting P2 3(b)
usually c^*, m, M, \mu = \mathrm{crit}(\tilde\beta)
:::

::: setting P2 3(d), P2 3(e)
assume \tilde\beta_j\tilde\beta_k > 0
assume \tilde\beta_j\tilde\beta_l > 0
:::

::: setting P2 3(h)
X : orthonormal(n, p)  # the design, with orthonormal columns
\lambda_1 : between(0.5, 3)
:::
"""
