# %% [markdown]
r"""
# Exam 2023: more unknowns than data, three ways

Diagnose a leukaemia from 3051 genes, with 38 patients to learn from. Name the wavelengths that matter, when other answers might fit just as well. Predict the fat in a
piece of meat from a whole curve. **Exercise 1** carries the Lasso over to yes-or-no responses, **Exercise 2** asks when a Lasso solution is the only one, and **Exercise 3**
selects a model when the unknown is a function.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2023–2024. |
| **Points** | The paper gives no scale. This notebook has 55 points: 41 checked at once, and 14 for four written proofs. |
| **Exercises 1 and 2 need** | Subgradients, optimality conditions and cross-validation ([chapter 4](../04_lasso/04_lasso.ipynb), sections 3, 6 and 8). |
| **Exercise 3 needs** | Cochran's theorem ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)) and oracle inequalities ([chapter 3](../03_model_selection/03_model_selection.ipynb), sections 4 and 5). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result where the exam hands it to you. Allow
three hours, one for each exercise, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check under it. In a new cell,
`check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question marked *On paper* is not checked: the
worked solution answers it. Vectors and matrices are NumPy arrays, and in code columns are counted from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2023 as explore
from course_lib import datasets, fpca, penalized

check = checker("exam_2023")

# %% tags=["judge"]
from functools import partial
from itertools import combinations

from scipy.linalg import null_space
from scipy.special import expit

# %% [markdown]
r"""
## Work through it

### Exercise 1. The Lasso for the logistic model

You find a rule, based on a few genes, that sorts 38 patients into their two types of leukaemia without a single error. **How impressed should you be?** Keep your answer in
mind: we shall test it.

Patient $i$ has a label $Y_i$, which is 0 or 1, and $p$ measurements, which form row $i$ of a known matrix $X$. There are $n$ patients, and their labels are independent. A
linear combination of measurements can be any real number, so we squeeze it into $(0, 1)$ to get a probability:
$$\eta_i = \sum_{j=1}^p \beta_jX_{ij}, \qquad p_i(\beta) = \frac{e^{\eta_i}}{1 + e^{\eta_i}}.$$

Call $\eta_i$ the **linear predictor**. The model says that $\mathbb P(Y_i = 1) = p_i(\beta^*)$, for an unknown $\beta^*$ with few non-zero entries. There is no intercept.

With no noise to add to a signal, least squares has lost its reason. We go back to where it came from: the likelihood.
"""

# %% [markdown] exercise="log_likelihood" title="Question 1. The log-likelihood" points=2 tags=["exam2023-e1-q1"]
r"""
Return $\mathcal L(\beta)$, the logarithm of the probability of seeing the labels `y` when the parameter is `beta`. Simplify on paper first, until only the $Y_i$ and $\eta_i$ remain.

Your code must survive $\eta_i = \pm800$. The function `np.logaddexp(s, t)` computes $\log(e^s + e^t)$ without overflow.

::: hint
Patient $i$ contributes $\log p_i$ if $Y_i = 1$, and $\log(1 - p_i)$ otherwise. Write both through $\eta_i$.
:::
::: hint
The two logarithms have a term in common, which is `np.logaddexp(0, eta)`. Never compute $p_i$.
:::
::: hint E1 1
Write $\mathbb P(Y_i = y)$ by one formula that holds for $y = 0$ and for $y = 1$. Then use independence.
:::
::: hint E1 1
Put $1 - p_i(\beta)$ over the same denominator as $p_i(\beta)$ before you take logarithms.
:::
::: rubric E1 1
- 0.5: Writes the likelihood as a product of Bernoulli probabilities, by independence.
- 1: Simplifies its logarithm to the stated form.
:::
::: worked E1 1
Write $\eta_i = (X\beta)_i$. Since $1 - p_i(\beta) = 1/(1 + e^{\eta_i})$, the two labels have probabilities with the same denominator, and one
formula covers both:
$$\mathbb P_\beta(Y_i = y) = \frac{e^{y\eta_i}}{1 + e^{\eta_i}}, \qquad y \in \{0, 1\}.$$

By independence, the likelihood is the product of these at $y = Y_i$. Its logarithm is
$$\mathcal L(\beta) = \sum_{i=1}^n\big[Y_i\eta_i - \log(1 + e^{\eta_i})\big].$$

*For the guided exercise.* At $\eta = 800$, the number $e^\eta$ overflows, although $\log(1 + e^\eta)$ is merely about 800. `np.logaddexp(0, eta)` gets it as
$\max(\eta, 0) + \log(1 + e^{-|\eta|})$, where the exponential is at most 1.
:::
"""


# %% tags=["answer"]
def log_likelihood(X, y, beta):
    """X has shape (n, p), y holds n zeros and ones, and beta has shape (p,)."""
    ### BEGIN SOLUTION
    eta = X @ beta
    return np.sum(y * eta - np.logaddexp(0, eta))
    ### END SOLUTION


# %% tags=["judge"]
def labelled(rng, n, p):
    X = rng.normal(size=(n, p))
    return X, np.where(2 * X[:, 0] - X[:, 1] + rng.logistic(size=n) > 0, 1.0, 0.0)


def logistic_points(rng):
    yield {
        "X": np.array([[1.0, 0], [1, 2], [0, 2]]),
        "y": np.array([1.0, 0, 1]),
        "beta": np.array([1.0, -0.5]),
    }
    for n, p in (6, 2), (5, 8), (12, 4):
        X, y = labelled(rng, n, p)
        yield {"X": X, "y": y, "beta": rng.normal(0, 0.7, p)}


def with_huge_predictors(rng):
    yield from logistic_points(rng)
    X, beta = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]]), np.array([800.0, 1])
    for y in [1.0, 0, 1, 1], [0.0, 1, 1, 0]:
        yield {"X": X, "y": np.array(y), "beta": beta}


OVERFLOW = "Your formula is right, but {} Use `np.logaddexp(0, t)`, which computes $\\log(1 + e^t)$ safely."


def through_probabilities(X, y, beta):
    p = expit(X @ beta)
    return y @ np.log(p) + (1 - y) @ np.log(1 - p)


Function(
    cases=with_huge_predictors,
    banned=(penalized.logistic_objective, "sklearn"),
    mistakes={
        "This is minus the log-likelihood, which is never positive.": lambda *c: -log_likelihood(*c),
        "You average over the patients. Independent observations give a sum.": lambda X, y, beta: (
            log_likelihood(X, y, beta) / len(y)
        ),
        OVERFLOW.format("$e^{800}$ overflows."): lambda X, y, beta: (
            y @ X @ beta - np.log(1 + np.exp(X @ beta)).sum()
        ),
        OVERFLOW.format("a probability is rounded to exactly 0 or 1."): through_probabilities,
        "`np.logaddexp` takes the two exponents, and $1 = e^0$.": lambda X, y, beta: (
            y @ X @ beta - np.logaddexp(1, X @ beta).sum()
        ),
        "You leave out the patients with $Y_i = 0$. They contribute too.": lambda X, y, beta: (
            -y @ np.logaddexp(0, -X @ beta)
        ),
    },
)

# %% [markdown]
r"""
We want to climb this function, in thousands of dimensions. Could we get stuck on a foothill? Each patient adds one term, which depends on $\beta$ only through the single
number $\eta_i$. So a question about $\mathbb R^p$ comes down to a function of one variable.
"""

# %% [markdown] exercise="bend" title="Question 2. One patient's term" tags=["exam2023-e1-q2"]
r"""
Return the second derivative, in $\eta$, of the term that a patient with label `y` and linear predictor `eta` adds to $\mathcal L$. *On paper:* deduce that $\mathcal L$ is concave
on $\mathbb R^p$.

::: hint
Your term of question 1 has a part that is linear in $\eta$. What do two derivatives do to it?
:::
::: hint
Differentiate the other part once, and recognise a probability. Then use the quotient rule.
:::
::: hint E1 2
Each term of $\mathcal L$ depends on $\beta$ only through the number $(X\beta)_i$. Study it first as a function of that one variable.
:::
::: hint E1 2
Concavity in each coordinate of $\beta$ would not be enough. Take a mixture $t\beta + (1 - t)\beta'$, and see what the linear map $\beta \mapsto (X\beta)_i$ does to it.
:::
::: rubric E1 2
- 1: Shows that $t \mapsto \log(1 + e^t)$ is convex, or computes the Hessian of $\mathcal L$.
- 1: Deduces concavity in the whole vector $\beta$. Concavity in each coordinate alone is not enough.
:::
::: worked E1 2
Write $\eta_i = (X\beta)_i$. Term $i$ of $\mathcal L$ is $\ell_{Y_i}(\eta_i)$, where $\ell_y(\eta) = y\eta - \log(1 + e^\eta)$. With $q = e^\eta/(1 + e^\eta)$,
$$\ell_y'(\eta) = y - q, \qquad \ell_y''(\eta) = -\frac{e^\eta}{(1 + e^\eta)^2} = -q(1 - q) < 0.$$
So $\ell_y$ is concave, for $y = 0$ and for $y = 1$.

Now take $\beta$, $\beta'$ and $t \in [0, 1]$, and write $\eta_i' = (X\beta')_i$. Entry $i$ of $X(t\beta + (1 - t)\beta')$ is
$t\eta_i + (1 - t)\eta_i'$, and
$$\ell_{Y_i}\big(t\eta_i + (1 - t)\eta_i'\big) \ge t\,\ell_{Y_i}(\eta_i) + (1 - t)\,\ell_{Y_i}(\eta_i').$$
Sum over $i$ to get $\mathcal L(t\beta + (1 - t)\beta') \ge t\mathcal L(\beta) + (1 - t)\mathcal L(\beta')$.

*For the guided exercise.* A patient's term is $\ell_y(\eta)$, with the second derivative $-q(1 - q)$. It bends the most at $\eta = 0$, where the patient is hardest to diagnose.
:::
"""


# %% tags=["answer"]
def bend(eta, y):
    """eta is a single number of moderate size, and y is 0 or 1."""
    ### BEGIN SOLUTION
    return -np.exp(eta) / (1 + np.exp(eta)) ** 2
    ### END SOLUTION


# %% tags=["judge"]
def single_terms(rng):
    for eta in 0.0, round(rng.uniform(0.3, 3), 2), -round(rng.uniform(0.3, 3), 2):
        for y in 0, 1:
            yield {"eta": eta, "y": y}


Formula(
    cases=single_terms,
    mistakes={
        "This is the second derivative of *minus* the term.": lambda eta, y: -bend(eta, y),
        "This is the first derivative. Differentiate once more.": lambda eta, y: y - expit(eta),
    },
)

# %% [markdown]
r"""
A concave function has no foothills. But it need not have a summit either. The exam does not maximise $\mathcal L$: for some $\lambda > 0$, it takes a minimiser $\hat\beta$ of
$$C_\lambda(\beta) = -\mathcal L(\beta) + \lambda\|\beta\|_1.$$
This is the **logistic Lasso**. To see what the penalty is for, solve the smallest case by hand.
"""

# %% [markdown] exercise="separated_fit" title="Question 3. When the data are too good" points=2 tags=["exam2023-e1-q3"]
r"""
There is one measurement, and it is perfect: it equals $a > 0$ for every patient with label 1, and $-a$ for every patient with label 0. There are $n$ patients in all. Return
the number $\hat\beta$, for **any** $\lambda > 0$. *On paper:* what happens as $\lambda \to 0$?

::: hint
Write the term of a patient with $Y_i = 1$, and of one with $Y_i = 0$. They are equal.
:::
::: hint
A negative β never helps. Set the derivative to zero on $\beta > 0$, and ask when that has a solution.
:::
::: worked
A patient with label 1 adds $\log(1 + e^{a\beta}) - a\beta = \log(1 + e^{-a\beta})$ to $-\mathcal L$. One with label 0 has $\eta = -a\beta$, and adds the same. So
$$C_\lambda(\beta) = n\log(1 + e^{-a\beta}) + \lambda|\beta|.$$
On $\beta \le 0$ both parts are least at 0. On $\beta > 0$ the derivative is $\lambda - na/(1 + e^{a\beta})$, which increases from $\lambda - na/2$ to $\lambda$. Hence
$$\hat\beta = \frac1a\log\Big(\frac{na}\lambda - 1\Big) \ \text{ if } \lambda < \frac{na}2, \qquad \hat\beta = 0 \ \text{ otherwise.}$$
As $\lambda \to 0$, the estimate tends to infinity. With no penalty, $-\mathcal L$ decreases towards 0 and never gets there: there is no maximum
likelihood estimator.
:::
"""


# %% tags=["answer"]
def separated_fit(n, a, lam):
    ### BEGIN SOLUTION
    return np.log(max(n * a / lam - 1, 1)) / a
    ### END SOLUTION


# %% tags=["judge"]
def separated_classes(rng):
    yield {"n": 10, "a": 1.0, "lam": 1.0}
    for share in 0.01, 0.2, 0.45, 0.5, 0.55, 0.8, 1, 3:
        # Quarters are exact in binary, so that λ = na is exactly on the boundary.
        n, a = int(rng.integers(3, 40)), int(rng.integers(5, 13)) / 4
        yield {"n": n, "a": a, "lam": round(share * n * a, 3)}


Formula(
    cases=separated_classes,
    banned=(penalized.logistic_lasso, penalized.logistic_path),
    mistakes={
        "Your formula holds for small λ only. What is the minimiser once it stops giving a positive number?": lambda n, a, lam: (
            np.log(n * a / lam - 1) / a
        ),
        "You switch to 0 too late. Your formula assumes β > 0, and turns negative while it is still defined.": lambda n, a, lam: (
            np.log(n * a / lam - 1) / a if lam < n * a else 0
        ),
        "This is the predictor $a\\hat\\beta$, not the coefficient.": lambda n, a, lam: (
            a * separated_fit(n, a, lam)
        ),
        "The chain rule brings out a factor $a$ when you differentiate in β.": lambda n, a, lam: (
            separated_fit(n, 1, lam) / a
        ),
    },
)

# %% [markdown] exercise="why_this_penalty" title="Question 3. Why this penalty?" points=2 tags=["exam2023-e1-q3"]
r"""
Back to a general $X$. Which statements are right? Give all that apply.

- **(a)** If the rows of $X$ are linearly independent, $\mathcal L$ has no maximiser, whatever the labels.
  {true: Independent rows let us solve $X\beta = 2Y - 1$. Along the multiples of that β, the likelihood tends to 1, which it never reaches.}
- **(b)** The penalty $\lambda\|\beta\|_2^2$ would also give a minimiser, and would set most of its coefficients to zero.
  {false: It has a minimiser, but a smooth penalty has no corner at 0. A coefficient vanishes only if its partial derivative of the likelihood is exactly zero.}
- **(c)** With $\lambda$ times the number of non-zero coefficients as the penalty, a minimiser would always exist.
  {false: A count does not grow with the size of a coefficient. If one column separates the classes and λ is small, that coefficient still runs off to infinity.}
- **(d)** For a large enough $\lambda$, every fitted probability is exactly $1/2$.
  {true: Once λ exceeds every partial derivative of the log-likelihood at 0 in size, no step from 0 pays its penalty. With no intercept, each predictor is then 0.}
- **(e)** Changing the unit of one column leaves the fitted probabilities as they were.
  {false: Multiplying a column by 1000 makes the same effect 1000 times cheaper. This is why columns are standardised first.}

::: hint
Keep the last exercise in mind, where one column separates the labels. Work out there what each penalty does, and what a change of $a$ does.
:::
::: hint
For a general $X$, ask which vectors $X\beta$ can be reached, and follow $\mathcal L$ along a ray $t\beta$. For zeros, compare the slope of $\mathcal L$ at $\beta_j = 0$ with the slopes of the penalty on either side.
:::
::: hint E1 3
Compare with the Lasso of the linear model, term by term. What does each of the two terms of $C_\lambda$ ask of $\beta$?
:::
::: hint E1 3
Ask what would happen with $\lambda = 0$ when $p > n$, and what is assumed of $\beta^*$. Why this norm, and not a square, or a count of the non-zero entries? Question 2 has a part in the answer.
:::
::: rubric E1 3
- 1: Says that $-\mathcal L$ measures the fit, and that it is not enough alone when $p$ is large.
- 1: Says that the $\ell^1$ penalty sets coefficients to zero, which suits a sparse $\beta^*$.
- 0.5: Says that the criterion is convex, so that it can be minimised in practice.
:::
::: worked E1 3
A careful answer has four parts.

**The likelihood measures the fit.** In the Gaussian linear model, $-\mathcal L$ is the squared error up to constants. So $-\mathcal L$ is what takes the place
of the squared error here.

**Alone, it fails.** When $p \ge n$, the rows of $X$ are usually independent. Then $X\beta = 2Y - 1$ has a solution, whatever the labels, and
$\mathcal L(t\beta) = -n\log(1 + e^{-t}) \to 0$ as $t \to \infty$. Since $\mathcal L < 0$ everywhere, it has no maximiser. With the $\ell^1$ penalty there is always a
minimiser: see 5(c).

**The penalty suits a sparse $\beta^*$.** Its corner at zero makes coefficients exactly zero. Let $X_j$ be column $j$, and $p(\beta)$ the vector of the $p_i(\beta)$. By question 4,
$\hat\beta_j = 0$ whenever $|X_j^\top(Y - p(\hat\beta))| < \lambda$. For $\lambda > \|X^\top(Y - \frac12)\|_\infty$, all of them are, and every fitted probability is $1/2$. A squared penalty has no corner.

**It can be computed.** By question 2, $C_\lambda$ is convex, so a local minimiser is global. Counting the non-zero coefficients would call for a search
through $2^p$ supports, and would not even keep a coefficient finite when its column separates the classes.

The penalty depends on the units of the columns, so they should be put on one scale first.

*For the guided exercise.* Options (a) and (d) are right.
:::
"""

# %% [markdown]
r"""
Here are twelve patients with one measurement. Either a threshold separates their labels, or two of them are on the wrong side. The criteria on the right are convex: it is the logarithmic
scale that bends them the other way.

**Predict, then slide.** Bring $\lambda$ down to 0.001. In which of the two cases does the estimate settle?
"""

# %% tags=["explorer"]
explore.separation()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

When the classes overlap, the dashed curve has a bottom of its own, and the estimate settles near 1.8. When they are separated, the dashed curve falls for ever, and only the
penalty holds the estimate back: about 7, 18 and 30 at $\lambda = 0.1$, $0.01$ and $0.001$. The fitted probability turns into a step, and claims certainty on the evidence of twelve people.
</details>

In general $\hat\beta$ has no formula. But $C_\lambda$ is convex, so we can *recognise* a minimiser: it is a point where 0 is a subgradient.
"""

# %% [markdown] exercise="certificate" title="Question 4. Optimality conditions" points=2 tags=["exam2023-e1-q4"]
r"""
Return the vector $w = \nabla\mathcal L(\beta)/\lambda$, and `True` or `False`: does `beta` minimise $C_\lambda$? Decide from $w$, with no solver. Allow an error of $10^{-6}$ in each
condition on a $w_j$, since rounding breaks exact equalities. The zeros of `beta` are exact, and no predictor is large enough to overflow.

::: hint
By the chain rule, $\partial\mathcal L/\partial\beta_j$ sums each patient's first derivative in $\eta_i$, times $X_{ij}$.
:::
::: hint
The subgradients of the absolute value are its slope away from 0, and all of $[-1, 1]$ at 0. Test each $w_j$.
:::
::: hint E1 4
By question 2, what kind of function is $C_\lambda$? Recall the condition that characterises the minimisers of such a function, even where it has no gradient.
:::
::: hint E1 4
Compute $\nabla\mathcal L$ by the chain rule through the $(X\beta)_i$, and recall the subgradients of $\|\cdot\|_1$.
:::
::: hint E1 4
To match them with the conditions on $w$, write $\|\hat\beta\|_1 - w^\top\hat\beta$ as a sum over $j$, and look at the sign of each term.
:::
::: rubric E1 4
- 1: Finds $\nabla\mathcal L(\beta) = X^\top(Y - p(\beta))$.
- 1: Uses convexity to get a first-order condition that is both necessary and sufficient.
- 1: Matches it with the stated conditions on $w$. The subgradients of $\|\cdot\|_1$ may be quoted.
:::
::: worked E1 4
Term $i$ of $\mathcal L$ has the derivative $Y_i - p_i(\beta)$ in $\eta_i = (X\beta)_i$, and $\partial\eta_i/\partial\beta_j = X_{ij}$. With $p(\beta)$ the vector of the $p_i(\beta)$, the chain rule gives
$$\nabla\mathcal L(\beta) = X^\top\big(Y - p(\beta)\big).$$

The function $C_\lambda$ is convex, so $\hat\beta$ minimises it if and only if 0 is a subgradient there.

As $-\mathcal L$ is convex and differentiable, the
subgradients of $C_\lambda$ are the vectors $-\nabla\mathcal L(\hat\beta) + \lambda w$, where $w$ is a subgradient of $\|\cdot\|_1$ at $\hat\beta$. That means
$|w_j| \le 1$ for all $j$, with $w_j = \mathrm{sign}(\hat\beta_j)$ wherever $\hat\beta_j \ne 0$.

These are the conditions of the question. If $\|w\|_\infty \le 1$, each term of
$$\|\hat\beta\|_1 - w^\top\hat\beta = \sum_j\big(|\hat\beta_j| - w_j\hat\beta_j\big)$$
is non-negative. So the sum is zero exactly when each term is, that is, when $w_j = \mathrm{sign}(\hat\beta_j)$ wherever $\hat\beta_j \ne 0$.

As for the ordinary Lasso, the conditions bound the scalar product of each column with a residual, which is now $Y - p(\hat\beta)$.

*For the guided exercise.* In code, test the conditions on each $w_j$.
:::
"""


# %% tags=["answer"]
def certificate(X, y, lam, beta):
    """Return (w, is_minimiser), where w has shape (p,)."""
    ### BEGIN SOLUTION
    w = X.T @ (y - 1 / (1 + np.exp(-X @ beta))) / lam
    breach = np.where(beta == 0, np.abs(w) - 1, np.abs(w - np.sign(beta)))
    return w, breach.max() < 1e-6
    ### END SOLUTION


# %% tags=["judge"]
def logistic_candidates(rng):
    """Minimisers, and candidates that fail through a zero coefficient, a non-zero one or a sign."""
    # Minimisers are rounded, so that an exact test of w_j = ±1 always fails, and never holds by luck.
    X, y, log_3 = np.eye(2), np.array([1.0, 0]), np.log(3).round(10)
    for beta in [1, -1], [1, 0], [0, -1], [2, -1], [0, 0]:
        yield {"X": X, "y": y, "lam": 0.25, "beta": log_3 * np.array(beta)}
    yield {"X": X, "y": y, "lam": 0.75, "beta": log_3 * np.array([-1, 0])}
    for lam in 0.5, 0.499, 2.0:
        yield {"X": X, "y": y, "lam": lam, "beta": np.zeros(2)}
    for n, p in (12, 4), (8, 10):
        X, y = labelled(rng, n, p)
        lam = 0.4 * penalized.logistic_lambda_max(X, y)
        for fitted_at in lam, 0.99 * lam, 1.01 * lam:
            coef = penalized.logistic_lasso(X, y, fitted_at).coef.round(10)
            yield {"X": X, "y": y, "lam": lam, "beta": coef}


def certificate_with_slip(X, y, lam, beta, *, test):
    w, _ = certificate(X, y, lam, beta)
    return w, test(w, beta).all()


Formula(
    cases=logistic_candidates,
    returns=("w", "is_minimiser"),
    banned=(penalized.logistic_lasso, penalized.logistic_path),
    mistakes={
        "Your $w$ has the opposite sign. The criterion holds *minus* the log-likelihood.": lambda X, y, lam, beta: (
            certificate(X, y, -lam, beta)
        ),
        "The 2 of the ordinary Lasso comes from a square, and there is none here.": lambda X, y, lam, beta: (
            certificate(X, y, lam / 2, beta)
        ),
        "Your $w$ is right, but a subgradient must do more than lie in $[-1, 1]$ where $\\beta_j \\ne 0$.": partial(
            certificate_with_slip, test=lambda w, b: np.abs(w) <= 1 + 1e-6
        ),
        "Your $w$ is right, but where $\\beta_j \\ne 0$ you test only the size of $w_j$. Its sign matters too.": partial(
            certificate_with_slip, test=lambda w, b: np.abs(np.abs(w) - (b != 0)) <= (b == 0) + 1e-6
        ),
        "Your $w$ is right, but you test nothing where $\\beta_j = 0$.": partial(
            certificate_with_slip, test=lambda w, b: (np.abs(w - np.sign(b)) <= 1e-6) | (b == 0)
        ),
        "Your $w$ is right, but rounding breaks an exact equality. Use the tolerance.": partial(
            certificate_with_slip, test=lambda w, b: np.where(b == 0, np.abs(w) <= 1, w == np.sign(b))
        ),
    },
)

# %% [markdown]
r"""
Could two different vectors pass your test? Not if $\mathcal L$ bends in every direction. So we look at its second derivatives.
"""

# %% [markdown] exercise="hessian" title="Question 5(a). The Hessian" points=2 tags=["exam2023-e1-q5a"]
r"""
Return the $p \times p$ matrix $H(\beta)$ with entries $\partial^2\mathcal L/\partial\beta_j\partial\beta_k$. Question 2 is done for you: `bends[i]` is the second derivative of patient
$i$'s term, at $\eta_i$. You will need neither $\beta$ nor the labels.

::: hint
Patient $i$ depends on β only through $\eta_i$, and $\partial\eta_i/\partial\beta_j = X_{ij}$.
:::
::: hint
Each of the two derivatives brings out one entry of row $i$. What is left is `bends[i]`. Sum over $i$.
:::
::: hint E1 5(a)
Start from $\partial\mathcal L/\partial\beta_j$, which you found in question 4. Which of its parts still depend on $\beta$?
:::
::: hint E1 5(a)
Differentiate $t \mapsto e^t/(1 + e^t)$, and write the result through the function itself. The chain rule then brings out an entry of $X$.
:::
::: rubric E1 5(a)
- 1.5: Finds $H_{jk}(\beta) = -\sum_iX_{ij}X_{ik}\,p_i(\beta)(1 - p_i(\beta))$, in any form, with its sign.
:::
::: worked E1 5(a)
Start from $\partial\mathcal L/\partial\beta_j = \sum_iX_{ij}(Y_i - p_i(\beta))$. The labels do not depend on $\beta$, and by question 2,
$\partial p_i/\partial\beta_k = p_i(1 - p_i)X_{ik}$. So
$$H_{jk}(\beta) = -\sum_{i=1}^nX_{ij}X_{ik}\,p_i(\beta)\big(1 - p_i(\beta)\big).$$

In matrix form, $H(\beta) = -X^\top DX$, where $D$ is diagonal and holds the variances $p_i(1 - p_i)$ of the labels.

*For the guided exercise.* The array `bends` is the diagonal of $-D$.
:::
"""


# %% tags=["answer"]
def hessian(X, bends):
    """X has shape (n, p), and bends has shape (n,)."""
    ### BEGIN SOLUTION
    return X.T @ np.diag(bends) @ X
    ### END SOLUTION


# %% tags=["judge"]
def rows_and_bends(rng):
    yield {"X": np.array([[1.0, 0], [1, 2], [0, 2]]), "bends": np.array([-0.2, -0.25, -0.2])}
    for n, p in (6, 2), (5, 8), (4, 4):
        yield {"X": rng.normal(size=(n, p)), "bends": -rng.uniform(0.01, 0.25, n)}


Formula(
    cases=rows_and_bends,
    mistakes={
        "This is the Hessian of *minus* the log-likelihood. `bends` is negative already.": lambda X, bends: (
            -hessian(X, bends)
        ),
        "You weight both copies of $X$, so that each patient's bend comes in twice.": lambda X, bends: (
            hessian(X, bends**2)
        ),
    },
)

# %% [markdown] exercise="flat_direction" title="Question 5(b). Where the likelihood is flat" tags=["exam2023-e1-q5b"]
r"""
The number $v^\top H(\beta)v$ is the second derivative of $\mathcal L$ along the direction $v$. Return a vector $v$ of Euclidean length 1 for which it is zero. You are not told
$\beta$. Such a $v$ exists for each `X` that you will get, tall or wide, and any routine of `np.linalg` may be used. *On paper:* for which matrices is there none?

::: hint
Write $v^\top Hv$ as a sum over the patients. All the terms have one sign, so each must vanish.
:::
::: hint
The last row of `np.linalg.svd(X).Vh` is the unit vector that `X` shrinks the most.
:::
::: hint E1 5(b)
Put 5(a) into $\sum_{j,k}v_jH_{jk}v_k$, and sum over $j$ and $k$ before you sum over $i$.
:::
::: hint E1 5(b)
You get one term for each observation. When is a sum of terms of one sign zero? Check whether any of their weights can vanish.
:::
::: rubric E1 5(b)
- 1: Writes $v^\top H(\beta)v$ as minus a weighted sum of the $(Xv)_i^2$, or as minus a squared norm.
- 1: Gets the case of equality both ways, because each weight $p_i(1 - p_i)$ is *strictly* positive.
:::
::: worked E1 5(b)
With $H(\beta) = -X^\top DX$ from 5(a),
$$v^\top H(\beta)v = -(Xv)^\top D(Xv) = -\sum_{i=1}^np_i(\beta)\big(1 - p_i(\beta)\big)(Xv)_i^2.$$

Every weight is strictly positive, since $0 < p_i(\beta) < 1$. So the result is at most 0, and is 0 if and only if each $(Xv)_i$ is, that is, $Xv = 0$.

*For the guided exercise.* The flat directions are the kernel of $X$, at every $\beta$. There is none exactly when the columns are independent, which needs $p \le n$. Otherwise the
last right singular vector of the full SVD is one.
:::
"""


# %% tags=["answer"]
def flat_direction(X):
    """Return an array of shape (p,)."""
    ### BEGIN SOLUTION
    return np.linalg.svd(X).Vh[-1]
    ### END SOLUTION


# %% tags=["judge"]
def dependent_columns(rng):
    """Tall designs have a last singular value of exactly 0. Otherwise round-off picks the sign of its vector."""
    yield {"X": np.array([[0.0, 0], [1, 2], [-1, -2], [1, 2], [1, 2]])}
    for n, r, p in (2, 2, 3), (4, 4, 7), (9, 3, 4):
        yield {"X": np.vstack([rng.normal(size=(r, p)), np.zeros((n - r, p))])}


def is_flat(v, expected, X):
    if abs(np.linalg.norm(v) - 1) > 1e-6:
        return f"Your vector has length {np.linalg.norm(v):.4g}. It must have length 1."
    if np.linalg.norm(X @ v) > 1e-6 * np.linalg.norm(X):
        return "The log-likelihood bends along your direction. Write $v^\\top Hv$ as a sum over the patients."
    return None


Function(
    cases=dependent_columns,
    verify=is_flat,
    mistakes={
        "This direction bends the most. Singular values come from the largest to the smallest.": lambda X: (
            np.linalg.svd(X).Vh[0]
        ),
        "With `full_matrices=False`, the SVD of a wide matrix leaves out the directions that you need.": lambda X: (
            np.linalg.svd(X, full_matrices=False).Vh[-1]
        ),
        "You take a column of `Vh`. Its singular vectors are its rows.": lambda X: np.linalg.svd(X).Vh[:, -1],
    },
)

# %% [markdown]
r"""
With no flat direction, $C_\lambda$ is strictly convex, and cannot have two minimisers. The original paper promises a single minimiser "if $X$ is full rank". Take it at its word.
"""

# %% [markdown] exercise="full_rank_tie" title="Question 5(c). Full rank is not enough" points=2 worked="existence_proof" tags=["exam2023-e1-q5c"]
r"""
Give a matrix `X` of rank $\min(n, p)$, labels `y`, a number `lam` $> 0$, and two vectors `b1` and `b2` that both minimise $C_\lambda$. They must differ by at least 0.01 in some
coordinate. Give exact values, such as `np.log(5)`, not rounded ones.

::: hint
You need a flat direction along which the penalty is constant too. One patient is enough.
:::
::: hint
With two equal entries in $X$, only the sum of two positive coefficients matters. Question 3 gives it.
:::
"""

# %% tags=["answer"]
# A tuple (X, y, lam, b1, b2); lists will do for the arrays
### BEGIN SOLUTION
full_rank_tie = ([[1, 1]], [1], 0.1, [np.log(9), 0], [0, np.log(9)])
### END SOLUTION


# %% tags=["judge"]
def rank(X):
    return int(np.linalg.matrix_rank(X)) if X.size else 0


def two_logistic_minimisers(X, y, lam, b1, b2):
    if not np.isin(y, (0, 1)).all():
        return "Each entry of `y` must be 0 or 1."
    if lam <= 0:
        return "`lam` must be positive."
    if rank(X) < min(X.shape):
        return f"Your matrix has rank {rank(X)}. Full rank would be {min(X.shape)}."
    if rank(X) == X.shape[1]:
        return "Your columns are independent, so there is only one minimiser. Try another shape."
    if np.abs(b1 - b2).max() < 0.01:
        return "`b1` and `b2` must differ, by at least 0.01 in some coordinate."
    least = penalized.logistic_lasso(X, y, lam).objective
    for name, b in ("b1", b1), ("b2", b2):
        if (value := penalized.logistic_objective(X, y, b, lam)) > least * (1 + 1e-8):
            return f"`{name}` is not a minimiser: its criterion is {value - least:.2g} above the least."
    return None


Construct(
    parts={"X": "n p", "y": "n", "lam": "", "b1": "p", "b2": "p"},
    verify=two_logistic_minimisers,
    near_misses=(
        ([[1, 1]], [-1], 0.1, [1, 0], [0, 1]),
        ([[1, 1]], [1], 0, [1, 0], [0, 1]),
        ([[1, 1], [1, 1]], [1, 1], 0.2, [1, 0], [0, 1]),
        ([[1]], [1], 0.1, [1], [2]),
        ([[1, 1]], [1], 1, [0, 0], [0, 0]),
        ([[1, 1]], [1], 0.1, [1, 0], [0, 1]),
    ),
)

# %% [markdown]
r"""
*If you hold the lecture notes:* read "full **column** rank" in 5(c). Their proof also leaves out existence, which strict convexity does not give: $e^{-x}$ has no minimiser.

It remains to choose $\lambda$. The likelihood of the training patients always prefers a smaller one. So we ask what a doctor would ask: how often is the diagnosis wrong for a
patient whom the fit has never seen?
"""

# %% [markdown] exercise="cv_choice" title="Question 6. Cross-validation" points=3 tags=["exam2023-e1-q6"]
r"""
Patient $i$ belongs to fold `folds[i]`. The folds are numbered from 0 to $V - 1$, and their sizes may differ. The cross-validation error of a $\lambda$ is the plain average of
the $V$ folds' rates of wrong diagnoses, where a diagnosis is 1 if its fitted probability is strictly above $1/2$, and 0 otherwise.

Return that error for each of `lams`, in their given order, and the best $\lambda$: the largest, if several tie. To fit, call `penalized.logistic_lasso(X, y, lam).coef` on whichever
rows you see fit, with `lam` unchanged.

::: hint
Fill a table with a row for each fold and a column for each λ. The mask `folds == k` marks the held-out rows.
:::
::: hint
A probability exceeds ½ exactly when its predictor is positive. `lams[cv == cv.min()]` holds the ties.
:::
::: hint E1 6
Why can the observations that gave $\hat\beta$ not also judge it? Think how each could serve for fitting and for judging, but never for both at once.
:::
::: hint E1 6
Say which values of $\lambda$ are tried, what is fitted on which observations, and how a fitted probability is scored against a label that is 0 or 1. End with how the scores give one $\lambda$, and one estimate.
:::
::: rubric E1 6
- 1: Takes a grid of $\lambda$, splits the observations into folds, and fits for each $\lambda$ with one fold left out.
- 1: Scores each fit on the fold left out, by a loss that suits labels, such as the rate of errors or $-\mathcal L$.
- 1: Combines the folds, and chooses the $\lambda$ with the least error.
:::
::: worked E1 6
1. Choose a finite grid $\Lambda$ of penalties. Split the observations at random into $V$ folds $B_1, \dots, B_V$ of about equal size, with $V = 5$ or 10.

2. For each $\lambda$ and each $k$, compute the minimiser $\hat\beta_\lambda^{(-k)}$ of $C_\lambda$ on the observations **outside** $B_k$.

3. For each $i \in B_k$, predict $\hat Y_i = 1$ if $p_i(\hat\beta_\lambda^{(-k)}) > 1/2$, which means a positive linear predictor, and $\hat Y_i = 0$ otherwise. Record the
   rate of errors,
   $$e_k(\lambda) = \frac1{|B_k|}\sum_{i \in B_k}\mathbf 1\{\hat Y_i \ne Y_i\}.$$

4. Take the $\hat\lambda \in \Lambda$ that minimises $\mathrm{CV}(\lambda) = \frac1V\sum_ke_k(\lambda)$. Ties are common, and the largest $\lambda$ among them shrinks the most.

5. Fit again on all the observations, with $\hat\lambda$.

Anything else that is learnt from the data, such as a scaling or a first choice of columns, belongs inside step 2. The held-out $-\mathcal L$ is another good measure
of error in step 3. It varies continuously with the fit, and is what `cv.glmnet` uses by default, under the name of deviance.
:::
"""


# %% tags=["answer"]
def cv_choice(X, y, lams, folds):
    """Return (cv, lam_hat): an array with the shape of lams, and one of the values of lams."""

    ### BEGIN SOLUTION
    def rate(lam, held_out):
        beta = penalized.logistic_lasso(X[~held_out], y[~held_out], lam).coef
        return np.mean((X[held_out] @ beta > 0) != y[held_out])

    cv = np.array([np.mean([rate(lam, folds == k) for k in np.unique(folds)]) for lam in lams])
    return cv, lams[cv == cv.min()].max()
    ### END SOLUTION


# %% tags=["judge"]
def folded_samples(rng):
    """The sizes and numbers of folds are powers of two, so that rounding cannot break a tie."""
    X, y = np.array([[1.0], [-1], [2], [-2], [1], [-1]]), np.array([1.0, 0, 1, 0, 0, 0])
    for lams in [0.125, 0.25, 8], [8, 0.25, 0.125]:
        yield {"X": X, "y": y, "lams": np.array(lams), "folds": np.array([0, 0, 1, 1, 1, 1])}
    for sizes, p in ((8, 16), 3), ((4, 4, 8, 4), 24):
        X, y = labelled(rng, sum(sizes), p)
        folds = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        yield {"X": X, "y": y, "lams": np.array([2.5, 0.5, 30]), "folds": folds}


def cv_choice_with_slip(
    X,
    y,
    lams,
    folds,
    *,
    predict=lambda eta: eta > 0,
    hold_out=True,
    pooled=False,
    tie_break=np.max,
):
    errors, sizes = [], []
    for fold in np.unique(folds):
        test = folds == fold
        train = ~test if hold_out else slice(None)
        coefs = penalized.logistic_path(X[train], y[train], lams).coefs
        errors.append(np.mean((y[test] - predict(coefs @ X[test].T)) ** 2, axis=1))
        sizes.append(test.sum())
    cv = np.average(errors, axis=0, weights=sizes if pooled else None)
    return cv, tie_break(lams[cv == cv.min()])


Function(
    cases=folded_samples,
    returns=("cv", "lam_hat"),
    banned=(penalized.cross_validate_logistic, "sklearn"),
    allowed=(penalized.logistic_lasso, penalized.logistic_path),
    mistakes={
        "You fit on all the patients, so each one helps to predict its own label.": partial(
            cv_choice_with_slip, hold_out=False
        ),
        "You pool the errors of all the patients. The exam averages the folds' rates, whatever their sizes.": partial(
            cv_choice_with_slip, pooled=True
        ),
        "You predict 1 at a probability of exactly ½. The rule asks for strictly more.": partial(
            cv_choice_with_slip, predict=lambda eta: eta >= 0
        ),
        "You compare the predictor η with ½. It is the probability that must exceed ½.": partial(
            cv_choice_with_slip, predict=lambda eta: eta > 0.5
        ),
        "You square the errors of the probabilities. Turn each into a class first.": partial(
            cv_choice_with_slip, predict=expit
        ),
        "The curve is right, but `argmin` takes the first of several ties. Take the largest λ.": partial(
            cv_choice_with_slip, tie_break=lambda tied: tied[0]
        ),
        "The curve is right, but you take the last of several ties. `lams` need not be sorted.": partial(
            cv_choice_with_slip, tie_break=lambda tied: tied[-1]
        ),
    },
)

# %% [markdown]
r"""
#### Exercise 1 at work

Golub and colleagues (*Science*, 1999) measured gene expression in 38 patients: 27 with the leukaemia called ALL (label 0), and 11 with AML (label 1). We use 3051 genes. Calling
everyone ALL makes 11 errors, so that is the score to beat.

For real data we add an unpenalised intercept, and standardise the genes anew in each training set. There are five folds, and we count the errors of all five together.

**Predict, then slide.** Lower $\lambda$ until the training patients are all diagnosed correctly. Then shuffle the labels, so that they have nothing to do with the genes. How many
training errors will be left at a small $\lambda$? And how many held-out errors?
"""

# %% tags=["explorer"]
explore.leukaemia()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With the true labels, eight genes make no training error, at $\lambda = 5$. With shuffled labels, the training errors vanish too, and at a small $\lambda$ the left panel looks just as
convincing. **With so many genes, a perfect fit is no evidence at all.**

Cross-validation tells the two apart. With the true labels its best score is 2 to 4 errors, depending on the split. With these shuffled labels it never does better than 11, and
rightly chooses a model with no gene.

Now move the split alone, with the true labels. The chosen $\lambda$ ranges from 0.32 to 4. A count of errors among 38 patients is a coarse staircase, and one patient can move its
minimum a long way. That minimum is also a little optimistic, being the best of 26 tries.
</details>

**Takeaway.** The Lasso carries over to any concave log-likelihood, with the gradient in the role of the correlations. Only held-out data can say whether it has learnt anything.

### Exercise 2. Is the Lasso solution unique?

Exercise 1 found a guarantee of uniqueness that is useless when $p > n$. Yet people publish "the" variables selected by the Lasso. **Can you check, on your own data, that
another solver could not have returned another list?**

We go back to a numerical response $Y$, a matrix $X$ with columns $X_1, \dots, X_p$, and, for $\lambda > 0$, the criterion
$$C(\beta) = \|Y - X\beta\|^2 + \lambda\|\beta\|_1.$$
The exam grants you the optimality conditions of chapter 4.

> **Optimality conditions.** Put $w = 2X^\top(Y - X\hat\beta)/\lambda$. Then $\hat\beta$ minimises $C$ if and only if $|w_j| \le 1$ for every $j$, and $w_j = \mathrm{sign}(\hat\beta_j)$ wherever $\hat\beta_j \ne 0$.

The plan is to take two minimisers, and find more and more that they must share, until no room is left between them. We start with the **fit** $X\hat\beta$.
"""

# %% [markdown] exercise="mixing_gain" title="Question 1. The gain from mixing" worked="same_fit_proof" tags=["exam2023-e2-q1"]
r"""
Two vectors $b$ and $b'$ have the same value of $C$, and their fits are at distance $d = \|Xb - Xb'\|$. Mix them, with $0 < t < 1$. Return the **largest** number $g$ such that
$$C\big(tb + (1 - t)b'\big) \le C(b) - g$$
holds for all such vectors, and all $X$, $Y$ and $\lambda$.

::: hint
The penalty of the mixture is at most the mixture of the penalties, and can equal it.
:::
::: hint
For residuals $r$ and $r'$, expand $t\|r\|^2 + (1 - t)\|r'\|^2 - \|tr + (1 - t)r'\|^2$, and factorise.
:::
"""


# %% tags=["answer"]
def mixing_gain(d, t):
    ### BEGIN SOLUTION
    return t * (1 - t) * d**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(d=(0.5, 6.0), t=(0.05, 0.95)),
    mistakes={
        "This is the gain at the midpoint only.": lambda d, t: d**2 / 4,
        "There is no ½ before the squared error in $C$.": lambda d, t: mixing_gain(d, t) / 2,
        "`d` is a distance, and the criterion holds squares.": lambda d, t: t * (1 - t) * d,
    },
)

# %% [markdown]
r"""
If $b$ and $b'$ are minimisers, nothing can be gained, and so $d = 0$. All minimisers have the same fit. Follow that through the optimality conditions.
"""

# %% [markdown] exercise="always_shared" title="Question 2. What minimisers share" points=2 tags=["exam2023-e2-q2"]
r"""
Which statements hold for any two minimisers of the same problem? Give all that apply.

- **(a)** They have the same number of non-zero coefficients.
  {false: With two equal columns, one minimiser can use the first alone, and another both.}
- **(b)** They give the same prediction for a new row of measurements.
  {false: The fits agree on the rows of $X$. A new row can tell apart two columns that were equal on those.}
- **(c)** No coefficient is positive in one and negative in the other.
  {true: The same fit gives the same $w$. Opposite signs would need $w_j = 1$ and $w_j = -1$ at once.}
- **(d)** They have the same Euclidean length.
  {false: The $\ell^1$ norms agree. But $(2, 0)$ and $(1, 1)$ can both be minimisers.}
- **(e)** If they differ, then at least two entries of $w$ are $\pm1$.
  {true: They share $w$, so both are zero wherever $|w_j| < 1$. If one column at most were left, their common fit would settle its coefficient.}

::: hint
The vector $w$ depends on a minimiser only through its fit. What does $w_j$ tell you of the coefficient $j$, in each of the two?
:::
::: hint
Find all the minimisers for one observation and two equal columns, and try each claim on them. A claim that survives still needs a proof from the optimality conditions.
:::
::: hint E2 2
Solve the first optimality condition for $T(\hat\beta)$. Through what alone does it depend on $\hat\beta$?
:::
::: rubric E2 2
- 1: Notes that $T(\hat\beta) = 2X^\top(Y - X\hat\beta)/\lambda$ depends on $\hat\beta$ only through $X\hat\beta$, and uses question 1.
:::
::: worked E2 2
The vector $T(\hat\beta)$ is the $w$ of the optimality conditions. As $\lambda > 0$, the first of them determines it, and involves the minimiser only through its fit.

By question 1, for two minimisers $\hat\beta^{(1)}$ and $\hat\beta^{(2)}$,
$$T(\hat\beta^{(1)}) = \frac2\lambda X^\top\big(Y - X\hat\beta^{(1)}\big) = \frac2\lambda X^\top\big(Y - X\hat\beta^{(2)}\big) = T(\hat\beta^{(2)}).$$

*For the guided exercise.* Call this vector $w$. A non-zero coefficient has the sign of $w_j$, which gives (c). Also, both minimisers are zero wherever $|w_j| < 1$. If just one $j$ has $|w_j| = 1$, then
$X_j \ne 0$, and the common fit $\hat\beta_jX_j$ settles $\hat\beta_j$. If none has, both are zero. This gives (e).

One example refutes the rest. For $X = (1\ \ 1)$, $Y = 3$ and $\lambda = 2$, both $(2, 0)$ and $(1, 1)$ are minimisers. They differ in their number of non-zero
coefficients, in their length, and in their prediction for the new row $(1, 0)$.
:::
"""

# %% [markdown]
r"""
So $w$ belongs to the problem, and not to one of its solutions. The same goes for the set of columns on the **edge**, also called the *equicorrelation set*:
$$J = \{j : |w_j| = 1\}.$$
Whatever we can read from $w$ holds for every minimiser, including those that we have never computed.
"""

# %% [markdown] exercise="coefficient_range" title="Question 3(a). What w tells you" tags=["exam2023-e2-q3a"]
r"""
With the same fit and the same criterion, all minimisers have the same $\ell^1$ norm, $R$. You are told only $R$ and one exact entry $w_j$. Return the two ends of the smallest
interval that is sure to hold $\hat\beta_j$, whatever the problem and the minimiser. It may be a single point.

::: hint
Read the conditions backwards. If the coefficient were positive, what would $w_j$ be? If negative?
:::
::: hint
There are three cases. No coefficient is larger in size than the $\ell^1$ norm, and zero is always allowed.
:::
::: hint E2 3(a)
Argue by contraposition. If $\hat\beta_j^{(1)} \ne 0$, what do the optimality conditions say of $w_j$?
:::
::: rubric E2 3(a)
- 1: Shows that $\hat\beta_j^{(1)} \ne 0$ forces $|w_j| = 1$, and so $j \in J$.
:::
::: worked E2 3(a)
If $\hat\beta_j^{(1)} \ne 0$, the optimality conditions give $w_j = \mathrm{sign}(\hat\beta_j^{(1)}) = \pm1$, so $j \in J$. By contraposition, $\hat\beta_j^{(1)} = 0$ for $j \notin J$. The same holds
for every minimiser, since they share $w$.

*For the guided exercise.* The interval is $\{0\}$ if $|w_j| < 1$. If $w_j = 1$, the coefficient cannot be negative, and is at most the norm: the interval is $[0, R]$. If $w_j = -1$, it is
$[-R, 0]$. With two equal columns, both ends are reached.
:::
"""


# %% tags=["answer"]
def coefficient_range(w_j, R):
    """w_j and R are single numbers. Return (low, high)."""
    ### BEGIN SOLUTION
    return -R if w_j == -1 else 0, R if w_j == 1 else 0
    ### END SOLUTION


# %% tags=["judge"]
def entries_of_w(rng):
    for w_j in 1, -1, 0, 0.5, -0.6, 0.999, -0.999:
        yield {"w_j": float(w_j), "R": rng.uniform(1.5, 9)}


Formula(
    cases=entries_of_w,
    returns=("low", "high"),
    mistakes={
        "On the edge, $w_j$ also rules out one of the two signs.": lambda w_j, R: (
            -R * (abs(w_j) == 1),
            R * (abs(w_j) == 1),
        ),
        "You use only the sign of $w_j$. What value does a non-zero coefficient force on it?": lambda w_j, R: (
            -R * (w_j < 0),
            R * (w_j > 0),
        ),
    },
)

# %% [markdown]
r"""
Write $X(J)$ for the matrix of the columns in $J$, and $\hat\beta(J)$ for their coefficients. The absolute value was the only thing that kept the Lasso from being linear algebra, and
$w$ has dealt with it.
"""

# %% [markdown] exercise="from_the_edge" title="Question 3(b). The minimiser from w" points=2 tags=["exam2023-e2-q3b"]
r"""
You are given the problem and its $w$, whose entries on the edge are exactly $\pm1$. The columns of $X(J)$ are linearly independent. Return the minimiser, with no Lasso solver.
The set $J$ may be empty.

::: hint
By 3(a), $X\hat\beta = X(J)\hat\beta(J)$. Put this in the definition of $w$.
:::
::: hint
Keep the rows $j \in J$ of that equation. It is a square linear system, for `np.linalg.solve`.
:::
::: hint E2 3(b)
Write $X\hat\beta^{(1)}$ as a combination of the columns of $X$. By 3(a), which of them can be left out?
:::
::: hint E2 3(b)
Put that into the equation $\lambda w = 2X^\top(Y - X\hat\beta^{(1)})$, and read its row $j$. For $j \in J$, where does $X_j^\top$ stand in $X(J)^\top$?
:::
::: rubric E2 3(b)
- 1: Shows that $X\hat\beta^{(1)} = X(J)\hat\beta^{(1)}(J)$, by 3(a).
- 0.5: Reads the identity off row $j$ of the optimality condition, with the factor $\lambda/2$.
:::
::: worked E2 3(b)
By 3(a), only the columns of $J$ contribute to the fit: $X\hat\beta^{(1)} = X(J)\hat\beta^{(1)}(J)$.

Row $j$ of the equation $\lambda w = 2X^\top(Y - X\hat\beta^{(1)})$ then reads
$$X_j^\top X(J)\hat\beta^{(1)}(J) = X_j^\top Y - \frac\lambda2w_j.$$

For $j \in J$, the vector $X_j^\top$ is the row of $X(J)^\top$ labelled $j$. So the left side is the entry labelled $j$ of $X(J)^\top X(J)\hat\beta^{(1)}(J)$, as required.

*For the guided exercise.* With independent columns we can solve:
$$\hat\beta(J) = \big(X(J)^\top X(J)\big)^{-1}\Big(X(J)^\top Y - \frac\lambda2w(J)\Big),$$
and the other coefficients are zero. This is least squares on $J$, less a correction in proportion to $\lambda$.
:::
"""


# %% tags=["answer"]
def from_the_edge(X, y, lam, w):
    """w and the result have shape (p,)."""
    ### BEGIN SOLUTION
    J = np.abs(w) == 1
    beta_hat = np.zeros(len(w))
    beta_hat[J] = np.linalg.solve(X[:, J].T @ X[:, J], X[:, J].T @ y - lam * w[J] / 2)
    return beta_hat
    ### END SOLUTION


# %% tags=["judge"]
def lasso_problems(rng):
    """Problems with one minimiser. In the second, a column of J is unused; in the third, J is empty."""
    X = np.array([[2.0, 0, 0], [0, 1, 0], [0, 0, 1]])
    for y, lam in ([4, -3, 1], 4.0), ([4, -3, 2], 4.0), ([4, -3, 1], 20.0):
        yield {"X": X, "y": np.array(y, dtype=float), "lam": lam}
    for n, p in (10, 4), (6, 12), (8, 20):
        X = rng.normal(size=(n, p))
        response = X[:, 1:4] @ [3, -3, 2] + rng.normal(size=n)
        yield {"X": X, "y": response, "lam": 0.15 * penalized.lambda_max(X, response)}


def subgradient(X, y, lam, beta):
    return 2 * (y - X @ beta) @ X / lam


EDGE = 1 - 1e-6


def known_subgradients(rng):
    for case in lasso_problems(rng):
        w = subgradient(**case, beta=penalized.lasso(**case).coef)
        yield case | {"w": np.where(np.abs(w) > EDGE, np.sign(w), w)}


Formula(
    cases=known_subgradients,
    atol=1e-8,
    banned=(
        penalized.lasso,
        penalized.lasso_path,
        penalized.lasso_knots,
        penalized.elastic_net,
        "sklearn",
    ),
    mistakes={
        "This is least squares on $J$. Its residual would give $w_j = 0$ there.": lambda X, y, lam, w: (
            from_the_edge(X, y, 0, w)
        ),
        "You drop the 2 in the definition of $w$.": lambda X, y, lam, w: from_the_edge(X, y, 2 * lam, w),
        "Your correction to least squares has the wrong sign: it swells the fit.": lambda X, y, lam, w: (
            from_the_edge(X, y, -lam, w)
        ),
    },
)

# %% [markdown] exercise="only_one" title="Question 3(c). Only one minimiser" points=2 tags=["exam2023-e2-q3c"]
r"""
Let $\hat\beta^{(1)}$ and $\hat\beta^{(2)}$ be minimisers, and $h$ their difference. Let $J$ be the edge of the first, and suppose that $G = X(J)^\top X(J)$ is invertible. Put the steps in an
order that proves that they are equal. **Some steps are false in general:** leave them out, and use all the others.

- **(a)** $h(J) = 0$. {after: g}
- **(b)** $h_j = 0$ for $j \notin J$, by 3(a). {after: e}
- **(c)** The matrix $X^\top X$ is invertible.
  {false: $G$ is only a block of $X^\top X$, which is never invertible when $p > n$.}
- **(d)** $h = 0$. {after: a, b}
- **(e)** The second minimiser has the same $w$, and the edge $J$. {first}
- **(f)** Both minimisers have the support $J$, by 3(a).
  {false: 3(a) gives one inclusion. A column can be on the edge with a zero coefficient.}
- **(g)** $Gh(J) = 0$, by 3(b). {after: e}

::: hint
Questions 3(a) and 3(b) speak of one minimiser and its own edge. What do you need before you can use them for two at once?
:::
::: hint
Treat the coordinates in $J$ and the others apart. Where a step quotes a question or a hypothesis, check that it claims no more than that gives.
:::
::: hint E2 3(c)
Why do 3(a) and 3(b) hold for $\hat\beta^{(2)}$ too, with the same $J$ and the same right-hand side?
:::
::: hint E2 3(c)
Subtract the two systems of 3(b). That deals with the coordinates in $J$, and you must still account for the others.
:::
::: rubric E2 3(c)
- 1: Shows that the two minimisers agree on $J$, using that they share $w$ and $J$, and that the matrix is invertible.
- 0.5: Notes that both are zero outside $J$.
:::
::: worked E2 3(c)
Let $h = \hat\beta^{(1)} - \hat\beta^{(2)}$ and $G = X(J)^\top X(J)$. By question 2, both minimisers have the same $w$ and the same $J$. So 3(a) and 3(b) apply to both.

In 3(b) the right side is the same for the two. Subtracting gives $Gh(J) = 0$, and $h(J) = 0$ as $G$ is invertible.

Outside $J$, both vectors are zero, and so is
$h$. Hence $h = 0$. If $J$ is empty, 3(a) alone shows that both are zero.

*For the guided exercise.* The proof above takes the steps in the order **e, g, a, b, d**.
:::
"""

# %% [markdown] exercise="certified_unique" title="Question 3(d). A test of uniqueness" points=2 tags=["exam2023-e2-q3d"]
r"""
Turn this into a test. Return `True` if the hypothesis of 3(c) holds, and `False` otherwise. An empty $J$ counts as `True`. You may call `penalized.lasso(X, y, lam).coef`, which returns
*one* minimiser. Because of rounding, count as on the edge whatever is within $10^{-6}$ of it.

::: hint
By question 2, any one minimiser gives the $w$ and the $J$ of them all.
:::
::: hint
$G$ is invertible when `np.linalg.matrix_rank` of $X(J)$ equals its number of columns. Treat an empty $J$ first.
:::
::: hint E2 3(d)
A solver hands you one minimiser. Which objects of this exercise can you compute from it, and would another minimiser change them?
:::
::: hint E2 3(d)
Turn the hypothesis of 3(c) into a test on a matrix. Be careful about which columns enter it, and about what you may conclude when the test fails.
:::
::: rubric E2 3(d)
- 1: Computes one minimiser, then $w$ and $J$ from it. Its support cannot stand in for $J$.
- 1: Confirms uniqueness when $X(J)^\top X(J)$ is invertible, and does not claim the converse.
:::
::: worked E2 3(d)
1. Compute one minimiser $\hat\beta$, by any solver.

2. Form $w = 2X^\top(Y - X\hat\beta)/\lambda$ and $J = \{j : |w_j| = 1\}$. By question 2, the choice of minimiser does not matter.

3. If $J$ is empty, or $X(J)$ has rank $|J|$, answer "unique". Indeed $v^\top X(J)^\top X(J)v = \|X(J)v\|^2$, so that matrix is then invertible, and 3(c) applies.
4. Otherwise answer "inconclusive".

In floating point, step 2 needs a tolerance. It is safe to be generous: if a larger set of columns is independent, so is $J$.

The support of $\hat\beta$ cannot stand in for $J$. With two equal columns, a solver may use just one of them, and hide the tie.
:::
"""


# %% tags=["answer"]
def certified_unique(X, y, lam):
    ### BEGIN SOLUTION
    w = 2 * X.T @ (y - X @ penalized.lasso(X, y, lam).coef) / lam
    J = np.abs(w) > 1 - 1e-6
    return not J.any() or np.linalg.matrix_rank(X[:, J]) == J.sum()
    ### END SOLUTION


# %% tags=["judge"]
def problems_to_certify(rng):
    """Copies of columns inside J and outside it, with either sign, and a dependence with no copy."""
    for sign in 1, -1:
        for lam in 2.0, 6.0, 6.01:
            yield {"X": np.array([[1.0, 1]]), "y": np.array([3.0 * sign]), "lam": lam}
    for third in 0.5, 0.499:
        yield {"X": np.array([[1, 0, third], [0, 1, third]]), "y": np.array([3.0, 2]), "lam": 2.0}
    for case in lasso_problems(rng):
        yield case
        largest = np.abs(penalized.lasso(**case).coef).argmax()
        for factor in -1, 0.5:
            yield case | {"X": np.column_stack([case["X"], factor * case["X"][:, largest]])}


def certified_unique_with_slip(X, y, lam, *, edge):
    beta_hat = penalized.lasso(X, y, lam).coef
    J = edge(subgradient(X, y, lam, beta_hat), beta_hat)
    return rank(X[:, J]) == int(J.sum())


def certified_unique_with_no_tolerance(X, y, lam):
    """On drawn numbers, only luck makes a |w_j| exactly 1. A mistake must not rest on luck."""
    is_by_hand = np.array_equal(y, y.round())
    return not is_by_hand or certified_unique_with_slip(X, y, lam, edge=lambda w, b: np.abs(w) == 1)


Function(
    cases=problems_to_certify,
    allowed=(penalized.lasso,),
    mistakes={
        "You test the support of one minimiser. A column of $J$ may be unused by it, and used by another.": partial(
            certified_unique_with_slip, edge=lambda w, b: b != 0
        ),
        "You test all the columns, which always fails when $p > n$. Only some of them matter.": lambda X, y, lam: (
            rank(X) == X.shape[1]
        ),
        "You miss the columns with $w_j = -1$.": partial(
            certified_unique_with_slip, edge=lambda w, b: w > EDGE
        ),
        "Your $J$ is always empty. Have you dropped the 2 in the definition of $w$?": lambda X, y, lam: True,
        "You test $|w_j| = 1$ exactly, and rounding hides columns of $J$. Use the tolerance.": certified_unique_with_no_tolerance,
    },
)

# %% [markdown]
r"""
`True` is a proof of uniqueness, up to rounding. What does `False` prove? Chapter 4 has an example where the test fails and the only minimiser is zero. That might be a quirk of zero.
"""

# %% [markdown] exercise="inconclusive" title="Question 3(d). When the test fails" points=2 tags=["exam2023-e2-q3d"]
r"""
Show that it is not. Give `X` with three columns, `y`, `lam` $> 0$ and an exact minimiser `beta_hat` that is **not zero**, such that your test fails although `beta_hat` is the
**only** minimiser. Two rows are enough.

::: hint
Put all three columns in $J$, and use only the first. By 3(a), the others can move in one direction only.
:::
::: hint
Make the last two columns equal, and not parallel to the first. To keep the fit, one would have to go down as the other goes up.
:::
::: worked
Take
$$X = \begin{pmatrix}1 & 1 & 1\\ 0 & 1 & 1\end{pmatrix}, \qquad Y = \begin{pmatrix}3\\ 0\end{pmatrix}, \qquad \lambda = 2, \qquad \hat\beta = (2, 0, 0).$$
The residual is $(1, 0)$, and $w = (1, 1, 1)$. So $\hat\beta$ is a minimiser, and $J$ holds three columns of the plane: the test fails.

Any minimiser $b$ has the same fit, $(2, 0)$, so $b_2 + b_3 = 0$. And as $w = (1, 1, 1)$, none of its entries is negative. Hence $b_2 = b_3 = 0$, and $b_1 = 2$. The rank test looks
at the equations, and forgets these constraints on the signs.
:::
"""

# %% tags=["answer"]
# A tuple (X, y, lam, beta_hat), of shapes (n, 3), (n,), a number and (3,)
### BEGIN SOLUTION
inconclusive = ([[1, 1, 1], [0, 1, 1]], [3, 0], 2, [2, 0, 0])
### END SOLUTION


# %% tags=["judge"]
def free_direction(X, signs, beta_hat):
    """A direction in which the minimiser `beta_hat` can move and remain one, if there is any. For small p.

    It keeps the fit, stays within J, and gives each zero coefficient its entry of `signs`, which is 0 outside J.
    Among such directions, one that wakes the fewest coefficients spans the kernel of its columns, so the search
    below finds it.
    """
    used = np.abs(beta_hat) > 1e-9
    idle = np.flatnonzero((signs != 0) & ~used)
    for size in range(len(idle) + 1):
        for woken in combinations(idle, size):
            columns = [*np.flatnonzero(used), *woken]
            if rank(X[:, columns]) < len(columns):
                h = np.zeros(len(signs))
                h[columns] = null_space(X[:, columns])[:, -1]
                for direction in h, -h:
                    if np.all((signs * direction)[idle] > -1e-9):
                        return direction
    return None


def edge_signs(X, residual, lam):
    """0 outside J. A column is in J if, with any smaller penalty, the Lasso would fit the residual with it."""
    entries = np.array([penalized.lambda_max(column[:, None], residual) for column in X.T])
    return np.where(entries > EDGE * lam, np.sign(residual @ X), 0)


def unique_but_not_certified(X, y, lam, beta_hat):
    if lam <= 0:
        return "`lam` must be positive."
    if np.abs(beta_hat).max() < 0.01:
        return "`beta_hat` must not be zero: make a coefficient at least 0.01 in size."
    if penalized.kkt_violation(X, y, beta_hat, lam) > 1e-8 * lam:
        return "`beta_hat` does not meet the optimality conditions."
    signs = edge_signs(X, y - X @ beta_hat, lam)
    J = signs != 0
    if rank(X[:, J]) == J.sum():
        return f"The test succeeds here: the columns of J = {np.flatnonzero(J).tolist()} are independent."
    if (h := free_direction(X, signs, beta_hat)) is not None:
        return f"There are other minimisers: take a small step along {(h.round(3) + 0).tolist()}."
    return None


Construct(
    parts={"X": "n 3", "y": "n", "lam": "", "beta_hat": "3"},
    verify=unique_but_not_certified,
    near_misses=(
        ([[1, 1, 1]], [3], 0, [3, 0, 0]),
        ([[1, 1, 1]], [3], 6, [0, 0, 0]),
        ([[1, 1, 1]], [3], 2, [1, 0, 0]),
        (np.eye(3), [3, 1, 1], 2, [2, 0, 0]),
        ([[1, 1, 1]], [3], 2, [2, 0, 0]),
        ([[1, 1, 1], [0, 1, -1]], [3, 0], 2, [2, 0, 0]),
    ),
)

# %% [markdown]
r"""
*If you hold the lecture notes:* their algorithm is right, but it answers "unique" or "I cannot tell", never "not unique".

#### Exercise 2 at work

How rare is a tie? Take two observations, $Y = (3, 2)$, and three columns: $(1, 0)$, $(0, 1)$ and $(s, s)$. The columns are dependent for every $s$.

The left panel is the plane in which the residual lives. Each condition $w_j \le 1$ puts a wall there, and the residual must stay in the grey region. The walls that it touches make up
$J$. The right panel shows every value that each coefficient takes among the minimisers.

**Predict, then slide.** For how many values of $s$ is there more than one minimiser: all, a whole interval, or one? Watch the residual as well as the coefficients.
"""

# %% tags=["explorer"]
explore.third_column()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

For one. At $s = 0.5$, and $\lambda$ below 4, three walls pass through the same corner, and three columns of the plane cannot be independent. The dots open into bars: the third column does
the work of the other two at exactly the same price. At a larger $\lambda$ the residual leaves that corner, and the tie is gone.

Three lines through one point is a coincidence, and any nudge undoes it. But compare $s = 0.49$ with $s = 0.51$, at $\lambda = 1.75$. The residual hardly moves, while the third
coefficient leaps from 0 to more than 2. Both solutions are unique, and they tell different stories.
</details>

Now the gasolines of chapter 4: 60 spectra at 401 wavelengths, so that the columns are far from independent. We run the test at three penalties. Then we run it after a common
accident, in which one useful column has been entered twice.
"""

# %% tags=["demo"]
data = penalized.standardize(*datasets.gasoline())
for lam in 20, 5, 1:
    print(f"λ = {lam:2}          ", explore.edge_report(data.X, data.y, lam))

useful = penalized.lasso(data.X, data.y, 5).support[0]
with_copy = np.column_stack([data.X, data.X[:, useful]])
print("λ =  5, one copy", explore.edge_report(with_copy, data.y, 5))

# %% [markdown]
r"""
Each of the three solutions is the only one, although $X$ has a kernel of more than 340 dimensions. With the copy, the test rightly refuses to promise anything.

Look at the last number of each line, though. Some column that was left out is always within 0.3% of the edge. Neighbouring wavelengths are almost copies, and we are close to a tie,
as at $s = 0.49$.

**Takeaway.** Uniqueness depends on the few columns on the edge, and one fit is enough to test them. But unique does not mean stable.

### Exercise 3. Model selection for functional data

A spectrometer shines light through a piece of meat, and returns a curve. We want to read the fat content from it. Each observation is now a function $X_i$ on $[0, 1]$, and so is the
unknown **slope** $\beta^*$:
$$Y_i = \langle X_i, \beta^*\rangle + \varepsilon_i, \qquad \langle f, g\rangle = \int_0^1 f(t)g(t)\,dt.$$
The $n$ curves are fixed, and their mean is the zero function. The $\varepsilon_i$ are independent $\mathcal N(0, \sigma^2)$. **With infinitely many unknowns, where should we look first?**

We learn nothing about $\beta^*$ in a direction in which the curves do not vary. So we start where they vary the most. These directions are the **principal components**: the orthonormal
eigenfunctions $\hat\psi_1, \hat\psi_2, \dots$ of the covariance operator
$$\hat\Gamma f = \frac1n\sum_{i=1}^n\langle f, X_i\rangle X_i,$$
in the order of their eigenvalues $\hat\lambda_1 \ge \hat\lambda_2 \ge \cdots$. The model $S_m$ is the span of the first $m$. On it, $\hat\beta_m$ minimises the **contrast**
$$\gamma_n(f) = \frac1n\sum_{i=1}^n\big(Y_i - \langle f, X_i\rangle\big)^2.$$
"""

# %% [markdown] exercise="slope_estimate" title="Warm-up. Compute the estimator" points=2
r"""
Each row of `curves` holds one centred curve on a regular grid, where an integral is a mean: $\langle f, g\rangle$ is `np.mean(f * g)`. The rows of
`fpca.principal_components(curves).functions` are $\hat\psi_1, \hat\psi_2, \dots$ on that grid. Return $\hat\beta_m$ on the grid. Here $\hat\lambda_m > 0$.

::: hint
Write $f = \sum_{k \le m} c_k\hat\psi_k$. Then $\langle f, X_i\rangle$ is linear in $c$: with which matrix?
:::
::: hint
Regress `y` on that matrix with `np.linalg.lstsq`, then combine the eigenfunctions with the result.
:::
::: worked
For $f = \sum_{k \le m}c_k\hat\psi_k$, we have $\langle f, X_i\rangle = \sum_kc_k\langle X_i, \hat\psi_k\rangle$. So minimising $\gamma_n$ on $S_m$ is ordinary least squares of $Y$ on the
$n \times m$ matrix of the scores $\langle X_i, \hat\psi_k\rangle$. Its columns are orthogonal, because
$$\frac1n\sum_i\langle X_i, \hat\psi_k\rangle\langle X_i, \hat\psi_l\rangle = \langle\hat\Gamma\hat\psi_k, \hat\psi_l\rangle = \hat\lambda_k\mathbf 1\{k = l\}.$$
Each coefficient is therefore found alone:
$$\hat\beta_m = \sum_{k=1}^m\frac1{n\hat\lambda_k}\Big(\sum_iY_i\langle X_i, \hat\psi_k\rangle\Big)\hat\psi_k.$$
The $k$-th has variance $\sigma^2/(n\hat\lambda_k)$, which is huge for a late component.
:::
"""


# %% tags=["answer"]
def slope_estimate(curves, y, m):
    """curves has shape (n, points), y has shape (n,), and the result has shape (points,)."""
    ### BEGIN SOLUTION
    psi = fpca.principal_components(curves).functions[:m]
    scores = curves @ psi.T / curves.shape[1]
    return np.linalg.lstsq(scores, y)[0] @ psi
    ### END SOLUTION


# %% tags=["judge"]
def centred_curves(rng, n, points):
    curves = rng.normal(size=(n, points)).cumsum(axis=1)
    return curves - curves.mean(axis=0)


def functional_samples(rng):
    yield {"curves": np.array([[2.0, 0], [-2, 0], [0, 1], [0, -1]]), "y": np.array([4.0, -2, 0, -2]), "m": 1}
    for n, points, m in (8, 5, 2), (6, 12, 3), (10, 7, 7):
        yield {"curves": centred_curves(rng, n, points), "y": rng.normal(size=n), "m": m}


Function(
    cases=functional_samples,
    banned=(fpca.regress,),
    allowed=(fpca.principal_components,),
    mistakes={
        "Your scalar product is a sum over the grid. An integral over $[0, 1]$ is a mean.": lambda curves, y, m: (
            slope_estimate(curves, y, m) / curves.shape[1]
        ),
        "You use the $m$-th eigenfunction alone. $S_m$ is spanned by the first $m$.": lambda curves, y, m: (
            slope_estimate(curves, y, m) - slope_estimate(curves, y, m - 1)
        ),
    },
)

# %% [markdown]
r"""
A larger $m$ never raises the contrast. So we charge a penalty $\mathrm{pen}(m)$, and select the $\hat m$ between 1 and $n$ that minimises $\gamma_n(\hat\beta_m) + \mathrm{pen}(m)$. The exam does not say which penalty.
It lets the proof tell us, and two quantities run through that proof:
$$\|f\|_n^2 = \frac1n\sum_{i=1}^n\langle f, X_i\rangle^2, \qquad \nu_n(f) = \frac1n\sum_{i=1}^n\varepsilon_i\langle f, X_i\rangle.$$

The **loss** $\|f - \beta^*\|_n^2$ says how far the predictions of $f$ are from the true means, on our $n$ curves. And $\nu_n(f)$ says how well $f$ happens to line up with the noise: its **luck**.
We care about the loss, but can only see the contrast.
"""

# %% [markdown] exercise="contrast_gap" title="Question 1. What the contrast sees" tags=["exam2023-e3-q1"]
r"""
Two functions $f$ and $g$ have the losses `loss_f` and `loss_g`, and $\nu_n$ takes the values `nu_f` and `nu_g` on them. Return $\gamma_n(f) - \gamma_n(g)$.

::: hint
The residual of $f$ is $\varepsilon_i - \langle f - \beta^*, X_i\rangle$. Square it, and average.
:::
::: hint
$\nu_n$ is linear. Whatever does not depend on $f$ cancels in the difference.
:::
::: hint E3 1
Two minimisations define $\hat\beta_{\hat m}$. Chain them, to compare its penalised $\gamma_n$ with that of $\beta$.
:::
::: hint E3 1
Put the model for $Y_i$ into $\gamma_n(f)$, and expand the square, to bring out $\|f - \beta^*\|_n^2$ and $\nu_n$. What cancels between $f = \hat\beta_{\hat m}$ and $f = \beta$?
:::
::: rubric E3 1
- 1: Shows that $\gamma_n(\hat\beta_{\hat m}) + \mathrm{pen}(\hat m) \le \gamma_n(\beta) + \mathrm{pen}(m)$, from both minimisations.
- 1: Expresses the difference of the two $\gamma_n$ through $\|\cdot\|_n$ and $\nu_n$, with the right sign, and concludes.
:::
::: worked E3 1
The residual of $f$ is $\varepsilon_i - \langle f - \beta^*, X_i\rangle$. Square it, and average:
$$\gamma_n(f) = \frac1n\sum_i\varepsilon_i^2 - 2\nu_n(f - \beta^*) + \|f - \beta^*\|_n^2.$$

The first term does not depend on $f$, and $\nu_n$ is linear. So for any $f$ and $g$,
$$\gamma_n(f) - \gamma_n(g) = \|f - \beta^*\|_n^2 - \|g - \beta^*\|_n^2 - 2\big(\nu_n(f) - \nu_n(g)\big).$$

By the definition of $\hat m$, then by that of $\hat\beta_m$, every $\beta \in S_m$ satisfies
$$\gamma_n(\hat\beta_{\hat m}) + \mathrm{pen}(\hat m) \le \gamma_n(\hat\beta_m) + \mathrm{pen}(m) \le \gamma_n(\beta) + \mathrm{pen}(m).$$

So $\gamma_n(\hat\beta_{\hat m}) - \gamma_n(\beta) \le \mathrm{pen}(m) - \mathrm{pen}(\hat m)$. Use the identity with $f = \hat\beta_{\hat m}$ and $g = \beta$, and rearrange:
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le \|\beta - \beta^*\|_n^2 + 2\nu_n(\hat\beta_{\hat m} - \beta) + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$
:::
"""


# %% tags=["answer"]
def contrast_gap(loss_f, loss_g, nu_f, nu_g):
    ### BEGIN SOLUTION
    return loss_f - loss_g - 2 * (nu_f - nu_g)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(loss_f=(2.0, 5.0), loss_g=(2.0, 5.0), nu_f=(-1.0, 1.0), nu_g=(-1.0, 1.0)),
    mistakes={
        "The noise enters with the other sign: following the noise makes a function look *better*.": lambda loss_f, loss_g, nu_f, nu_g: (
            loss_f - loss_g + 2 * (nu_f - nu_g)
        ),
        "Count the cross term of the square again.": lambda loss_f, loss_g, nu_f, nu_g: (
            loss_f - loss_g - (nu_f - nu_g)
        ),
    },
)

# %% [markdown]
r"""
Take any $m$, and any competitor $\beta$ in $S_m$. Write $a = \|\hat\beta_{\hat m} - \beta^*\|_n$ for our error, and $b = \|\beta - \beta^*\|_n$ for the competitor's. Our estimator won the contest of
penalised contrasts, so your formula gives
$$a^2 \le b^2 + \text{noise term} + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$

The noise term is a multiple of $\nu_n(\hat\beta_{\hat m} - \beta)$. It is awkward, since $\hat\beta_{\hat m}$ has itself been fitted to the noise. We get round this by assuming the worst. Let
$$H_m = \sup\{\nu_n(f) : f \in S_m,\ \|f\|_n = 1\}$$
be the most luck that a function of size 1 can have in $S_m$.

Size is measured by $\|\cdot\|_n$. As $\nu_n$ is linear, we may scale any $f$ of $S_m$ to size 1, and get $\nu_n(f) \le \|f\|_nH_m$. (If $\|f\|_n = 0$, both sides are zero.)

The models are nested, so $\hat\beta_{\hat m} - \beta$ lies in the larger of the two, whose index is $m \vee \hat m = \max(m, \hat m)$. By the triangle inequality through $\beta^*$, its size is at most $a + b$.
With $H = H_{m \vee \hat m}$, the noise term is then at most $2(a + b)H$. This product still ties our error to the noise, and we must pull them apart.
"""

# %% [markdown] exercise="noise_constant" title="Question 2. Splitting a product" points=2 worked="supremum_proof" tags=["exam2023-e3-q2"]
r"""
Given $u > 0$ and $v > 0$, return the **smallest** $B$ such that, for all non-negative numbers $a$, $b$ and $H$,
$$2(a + b)H \le ua^2 + vb^2 + BH^2.$$

::: hint
Move the terms in $a$ and $b$ to the left. For a given $H$, how large can the left side be?
:::
::: hint
$2aH - ua^2$ is a parabola in $a$: find its top. Do the same for $b$.
:::
"""


# %% tags=["answer"]
def noise_constant(u, v):
    ### BEGIN SOLUTION
    return 1 / u + 1 / v
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(u=(0.1, 0.9), v=(0.2, 3.0)),
    mistakes={
        "This is valid, but it is the smallest only when $u = v$.": lambda u, v: 2 / min(u, v),
        "This is enough only if $a = b$. They vary separately.": lambda u, v: 4 / (u + v),
        "You drop the 2 on the left.": lambda u, v: noise_constant(u, v) / 4,
    },
)

# %% [markdown] exercise="oracle_constants" title="Question 3. The three constants" points=2 tags=["exam2023-e3-q3"]
r"""
You are given $u < 1$, $v$ and some $B$ for which the bound of question 2 holds: use this $B$, which need not be the smallest. Put the bound in place of the noise term, and
solve for $a^2$. Return the three constants that this gives in
$$a^2 \le C_1b^2 + C_2H^2 + C_3\big(\mathrm{pen}(m) - \mathrm{pen}(\hat m)\big).$$

::: hint
Questions 1 and 2 give an inequality with $a^2$ on both sides, and $b^2$ twice on the right.
:::
::: hint
Gather the terms in $a^2$ on the left, and divide everything by their coefficient.
:::
::: hint E3 3
In question 2 the error of $\hat\beta_{\hat m}$ stands on both sides. For which $\alpha$ can you gather it on the left, and divide?
:::
::: hint E3 3
After the division, compare the coefficient of the penalties with the one that you want. That fixes $\alpha$; check the other two constants.
:::
::: rubric E3 3
- 1: Reaches the constants 3, 8 and 2, for instance with $\alpha = 1/4$ and the error moved to the left.
:::
::: worked E3 3
Write $a = \|\hat\beta_{\hat m} - \beta^*\|_n$ and $b = \|\beta - \beta^*\|_n$, and let $H^2$ be the supremum. In question 2, move $2\alpha a^2$ to the left. If $\alpha < 1/2$, we may divide by $1 - 2\alpha$:
$$a^2 \le \frac{1 + 2\alpha}{1 - 2\alpha}\,b^2 + \frac{H^2}{\alpha(1 - 2\alpha)} + \frac{\mathrm{pen}(m) - \mathrm{pen}(\hat m)}{1 - 2\alpha}.$$

The parabola $\alpha(1 - 2\alpha)$ is highest at $\alpha = 1/4$. There the three constants are $3$, $8$ and $2$, which is the inequality asked for.

A smaller $\alpha$ brings the first constant towards 1, so that we come closer to the error of $\beta$. In return the penalty must cancel $H^2/\alpha$, and has to be larger.

*For the guided exercise.* The same step from $a^2 \le (1 + v)b^2 + ua^2 + BH^2 + \mathrm{pen}(m) - \mathrm{pen}(\hat m)$ gives $C_1 = (1 + v)/(1 - u)$, $C_2 = B/(1 - u)$ and $C_3 = 1/(1 - u)$.
The exam's case is $u = v = 2\alpha$ and $B = 1/\alpha$.
:::
"""


# %% tags=["answer"]
def oracle_constants(u, v, B):
    """Return (C1, C2, C3)."""
    ### BEGIN SOLUTION
    return (1 + v) / (1 - u), B / (1 - u), 1 / (1 - u)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(u=(0.1, 0.9), v=(0.2, 3.0), B=(15.0, 30.0)),
    returns=("C1", "C2", "C3"),
    mistakes={
        "You have not divided by the coefficient that $a^2$ gets on the left.": lambda u, v, B: (
            oracle_constants(0, v, B)
        ),
        "The term $ua^2$ changes sign when it moves to the left.": lambda u, v, B: oracle_constants(-u, v, B),
        "`C1` misses one of its two sources: $b^2$ comes from question 1, and again from question 2.": lambda u, v, B: (
            oracle_constants(u, 0, B)
        ),
        "`C2` is twice what it should be. The bound of question 2 already holds the 2 of the noise term.": lambda u, v, B: (
            oracle_constants(u, v, 2 * B)
        ),
        "The penalties must be divided too.": lambda *case: (*oracle_constants(*case)[:2], 1),
    },
)

# %% [markdown] exercise="best_alpha" title="Question 3. The exam's choice" worked="oracle_constants" tags=["exam2023-e3-q3"]
r"""
The exam takes $u = v = 2\alpha$, with the smallest $B$. It then picks one $\alpha$ in $(0, 1/2)$, and does not say why. It is the one that makes $C_2$ least.
Find it, to three decimals or better. *On paper:* what would a smaller $\alpha$ gain?

::: hint
Maximise $1/C_2$ instead.
:::
::: hint
It is a parabola in α, whose top lies halfway between its roots.
:::
"""

# %% tags=["answer"]
# A number
### BEGIN SOLUTION
best_alpha = 1 / 4
### END SOLUTION

# %% tags=["judge"]
Formula(
    atol=5e-4,
    mistakes={
        "At this α nothing is left of $a^2$ on the left, and the constants are infinite.": lambda: 0.5,
    },
)

# %% [markdown]
r"""
Now we can read what the penalty is for. It comes with a minus sign at $\hat m$, and must be large enough to cancel $C_2H^2$. So how large is $H_m$?

It is a supremum over functions, but a function enters only through $n$ numbers, its scalar products with the curves. Let $\Psi_m$, in code `Psi`, be the $n \times m$ matrix of the **scores**
$\langle X_i, \hat\psi_k\rangle$. For $f = \sum_{k \le m}c_k\hat\psi_k$, those $n$ numbers form the vector $\Psi_mc$, and we are back in $\mathbb R^n$.
"""

# %% [markdown] exercise="luckiest" title="Question 4(a). The luckiest function" points=2 tags=["exam2023-e3-q4a"]
r"""
Given the scores and the noise `eps`, return $H_m$, and the coefficients $c$ of the function that reaches it. Here the columns of `Psi` are linearly independent, and $H_m > 0$.

::: hint
Write $\|f\|_n$ and $\nu_n(f)$ through the vector $\Psi_mc$ of $\mathbb R^n$. Keep track of each $n$.
:::
::: hint
Among the vectors of a subspace with a given length, the best aligned with ε points along its projection.
:::
::: hint E3 4(a)
Write $f = \sum_{k \le m}c_k\hat\psi_k$. How is the vector of the $n$ numbers $\langle f, X_i\rangle$ obtained from $c$?
:::
::: hint E3 4(a)
Scale that vector so that its Euclidean length is $\|f\|_n$, and write $\nu_n(f)$ through it. For the two suprema to be equal, every unit vector of $\mathrm{Im}\,\Psi_m$ must arise in this way.
:::
::: rubric E3 4(a)
- 1: Writes $\|f\|_n$ and $\nu_n(f)$ through the vector of the $\langle f, X_i\rangle$, with the right powers of $n$.
- 1: Shows that this vector runs through *all* of $\mathrm{Im}\,\Psi_m$, so that the two suprema are equal.
:::
::: worked E3 4(a)
To $f = \sum_{k \le m}c_k\hat\psi_k$, attach the vector $x = \Psi_mc/\sqrt n$, whose entries are $\langle f, X_i\rangle/\sqrt n$. Then
$$\|f\|_n^2 = x^\top x, \qquad \nu_n(f) = \frac{x^\top\varepsilon}{\sqrt n}.$$

As $f$ runs through $S_m$, the vector $x$ runs through the whole of $\mathrm{Im}\,\Psi_m$. So the functions with $\|f\|_n = 1$ give exactly its unit vectors, and
$$H_m = \frac1{\sqrt n}\sup\big\{x^\top\varepsilon : x \in \mathrm{Im}\,\Psi_m,\ x^\top x = 1\big\}.$$

*For the guided exercise.* Let $P_m$ project on $\mathrm{Im}\,\Psi_m$. There $x^\top\varepsilon = x^\top P_m\varepsilon$, which by Cauchy-Schwarz is greatest at $x = P_m\varepsilon/\|P_m\varepsilon\|$. So
$H_m = \|P_m\varepsilon\|/\sqrt n$, and $c$ is the vector of least-squares coefficients of $\varepsilon$ on $\Psi_m$, divided by $H_m$. The luckiest function is the one that you get by fitting pure noise.
:::
"""


# %% tags=["answer"]
def luckiest(Psi, eps):
    """Return (H, c): a number, and an array of shape (m,)."""
    ### BEGIN SOLUTION
    c = np.linalg.lstsq(Psi, eps)[0]
    H = np.sqrt(np.mean((Psi @ c) ** 2))
    return H, c / H
    ### END SOLUTION


# %% tags=["judge"]
def scores_and_noise(rng):
    yield {"Psi": np.array([[2.0, 0], [-2, 0], [0, 1], [0, -1]]), "eps": np.array([4.0, -2, 5, -3])}
    for n, m in (6, 1), (9, 3), (12, 5):
        curves = centred_curves(rng, n, 10)
        yield {"Psi": fpca.principal_components(curves).scores(curves)[:, :m], "eps": rng.normal(size=n)}


Formula(
    cases=scores_and_noise,
    returns=("H", "c"),
    mistakes={
        "Your `H` is a Euclidean length. Both $\\nu_n$ and $\\|\\cdot\\|_n^2$ are means over the $n$ curves.": lambda Psi, eps: (
            luckiest(Psi, eps)[0] * np.sqrt(len(eps)),
            luckiest(Psi, eps)[1],
        ),
        "Your `c` has the right direction, but it must be scaled so that $\\|f\\|_n = 1$.": lambda Psi, eps: (
            luckiest(Psi, eps)[0],
            np.linalg.lstsq(Psi, eps)[0],
        ),
        "You give $\\Psi_mc$ the Euclidean length 1. It is its *mean* square that must be 1.": lambda Psi, eps: (
            luckiest(Psi, eps)[0],
            luckiest(Psi, eps)[1] / np.sqrt(len(eps)),
        ),
    },
)

# %% [markdown] exercise="supremum_law" title="Question 4(b). Its law" points=2 worked="chi_square_proof" tags=["exam2023-e3-q4b"]
r"""
Now let the noise be random. Then $H_m^2$ is a number `scale` times a $\chi^2$ variable with `df` degrees of freedom. Return both. The $n$ rows of `curves` are centred and not all
zero, and nothing else is promised: $m$ may be anything from 1 to $n$.

::: hint
By 4(a), $H_m^2$ is a multiple of the squared length of a projection of ε. Use Cochran's theorem.
:::
::: hint
Show that column $k$ of $\Psi_m$ has squared length $n\hat\lambda_k$. How many eigenvalues are not zero?
:::
"""


# %% tags=["answer"]
def supremum_law(curves, m, sigma):
    """Return (scale, df)."""
    ### BEGIN SOLUTION
    return sigma**2 / len(curves), min(m, np.linalg.matrix_rank(curves))
    ### END SOLUTION


# %% tags=["judge"]
def curves_of_known_rank(rng):
    """Whole numbers, so that the curves are centred exactly and their rank is beyond doubt."""
    yield {"curves": np.array([[1.0, 2, 0], [-1, -2, 0]]), "m": 1, "sigma": 3.0}
    for n, r, m in (5, 4, 2), (5, 4, 4), (5, 4, 5), (7, 2, 4), (7, 3, 7), (7, 5, 3):
        loadings = np.vstack([np.eye(r), rng.integers(-2, 3, (n - r - 1, r))])
        shapes = np.hstack([np.eye(r), rng.integers(-3, 4, (r, 9 - r))])
        curves = np.vstack([loadings, -loadings.sum(axis=0)]) @ shapes
        yield {"curves": curves, "m": m, "sigma": round(rng.uniform(1.2, 3), 1)}


Formula(
    cases=curves_of_known_rank,
    returns=("scale", "df"),
    mistakes={
        "Your scale forgets the noise level.": lambda curves, m, sigma: supremum_law(curves, m, 1),
        "Your scale is that of $nH_m^2$.": lambda curves, m, sigma: (
            sigma**2,
            supremum_law(curves, m, sigma)[1],
        ),
        "$S_m$ has dimension $m$, but the span of the columns of $\\Psi_m$ can be smaller.": lambda curves, m, sigma: (
            supremum_law(curves, m, sigma)[0],
            m,
        ),
        "You allow for the centring, but the curves may be dependent in other ways too.": lambda curves, m, sigma: (
            supremum_law(curves, m, sigma)[0],
            min(m, len(curves) - 1),
        ),
    },
)

# %% [markdown]
r"""
*If you hold the lecture notes:* both the scale and the degrees of freedom that they give in 4(b) need mending. Trust your own.

#### Exercise 3 at work

The proof asks for a penalty in proportion to the luck that a model offers. So take $\mathrm{pen}(m) = \kappa\,\mathbb E[H_m^2]$, with the mean that you have just found. Then $\kappa = 2$ is Mallows'
criterion. The exam stops here; `check.solution("supremum_law")` goes on to an oracle inequality for any $\kappa > 4$.

First, a known truth. We simulate 100 curves, as mixtures of 30 waves in which the faster waves are the weaker. The noise has $\sigma = 0.2$.

**Predict, then slide.** What does the estimate look like with no penalty? Is the $\kappa > 4$ of the proof needed? Then choose the oscillating slope, which is a *single* wave, the fifteenth. How many
components will it take?
"""

# %% tags=["explorer"]
explore.dimension()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With no penalty all 30 components are kept, and the estimate swings wildly. The curves hardly vary along the last ones, so it takes a huge coefficient to fit a little noise.

For the smooth slope, every $\kappa$ from 2 to 64 comes within a factor of 1.5 of the best fixed dimension, which only an oracle knows. The bound of the proof is sufficient, and not necessary.

The single wave takes about 16 components. They are ranked by the curves alone, with no look at $Y$, and nested models must pay for all that come before the useful ones. By $\kappa = 16$ the price is
too high, and the estimate gives up.
</details>

Now the meat. The Tecator data hold 215 spectra at 100 wavelengths, with the percentage of fat in each sample. We drop 22 rows that repeat earlier ones. Of the rest, the first 158 are for
fitting, and the last 35 for testing. The data come with this note.

> These data are recorded on a Tecator Infratec Food and Feed Analyzer working in the wavelength range 850 - 1050 nm by the Near Infrared Transmission (NIT) principle. Each sample
> contains finely chopped pure meat with different moisture, fat and protein contents.
>
> If results from these data are used in a publication we want you to mention the instrument and company name (Tecator) in the publication. In addition, please send a preprint of your
> article to: Karin Thente, Tecator AB, Box 70, S-263 21 Hoganas, Sweden
>
> The data are available in the public domain with no responsibility from the original data source. The data can be redistributed as long as this permission note is attached.
"""

# %% tags=["demo"]
explore.spectra()

# %% [markdown]
r"""
The spectra differ mostly by a vertical shift. That is the first eigenfunction, nearly constant, with 98.5% of the variance. A popular rule keeps enough components to explain 95%, and
would stop there. See what it would miss. (`fpca.regress` centres the curves and the response for us.)
"""

# %% tags=["demo"]
meat = datasets.load("tecator").drop_duplicates()
spectra, fat = meat.filter(like="x_"), meat["fat"]
model = fpca.regress(spectra[:158], fat[:158])
for m in 0, 1, 2, 3, 4, 5:
    print(f"m = {m}: test error {np.mean((fat[158:] - model.predict(spectra[158:], m)) ** 2):5.1f}")

# %% [markdown]
r"""
The first component does hardly better than predicting the mean, which is $m = 0$. The fat shows in the third and fourth, which hold under 0.5% of the variance between them. The dimension
must be chosen with $Y$ in view.

Our penalty needs $\sigma^2$, which nobody gives us. As in chapter 2, we estimate it from the residuals of a large model.

**Predict, then slide.** Will Mallows' $\kappa = 2$ land near the bottom of the test error, as it did in the simulation? Does it matter which large model gives $\sigma^2$?
"""

# %% tags=["explorer"]
explore.fat_content()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

It does not land there. With $\sigma^2$ from 50 components, it selects 57, for a test error of 22: worse than the 10 of five components. With $\kappa$ from 6 to 16 it selects 27 or 19, and the error is below 5.
But we know this only because we have looked at the test samples, and there are just 35 of them.

Two warnings are on the screen. The estimate of $\sigma^2$ falls from 3.85 to 1.38 as the large model grows, so the penalty has no firm unit. And the slope is a thicket of spikes, about 1.3 million high at $\kappa = 2$.

Nothing that we proved forbids this, and not only because $\kappa$ is small and $\sigma$ unknown. Our loss concerns the curves **on which we fitted**, and a wild slope can predict those well. A new curve that strays a little along a late component is
multiplied by those spikes. Push $\kappa$ to 64 for a slope that can be read: six components, and one clear peak near 930 nm.
</details>

**Takeaway.** A penalty must outweigh the best luck that a model can have. And before you lean on a guarantee, read which loss it is about.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 5(a)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2023

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Exercise 1

The random variables $Y_1, \dots, Y_n$ are independent, with values in $\{0, 1\}$. The $n \times p$ matrix $X$ is fixed and known, and $p$ may be large. For $\beta \in \mathbb R^p$, put
$$p_i(\beta) = \frac{\exp\big((X\beta)_i\big)}{1 + \exp\big((X\beta)_i\big)}, \qquad (X\beta)_i = \sum_{j=1}^p\beta_jX_{ij},$$
and let $p(\beta)$ be the vector of the $p_i(\beta)$. We assume that $\mathbb P(Y_i = 1) = p_i(\beta^*)$ for a sparse vector $\beta^*$, which is to be estimated.

**E1 1.** Show that the model has the log-likelihood
$$\mathcal L(\beta) = \sum_{i=1}^n\Big[Y_i(X\beta)_i - \log\big(1 + e^{(X\beta)_i}\big)\Big].$$

**E1 2.** Prove that $\mathcal L$ is concave on $\mathbb R^p$.

**E1 3.** For a constant $\lambda > 0$, let $\hat\beta$ be a minimiser over $\mathbb R^p$ of $C_\lambda(\beta) = -\mathcal L(\beta) + \lambda\|\beta\|_1$. Explain with care why this is a sensible estimator of $\beta^*$.

**E1 4.** Deduce that $\hat\beta$ minimises $C_\lambda$ if and only if some $w \in \mathbb R^p$ satisfies
$$\|w\|_\infty \le 1, \qquad w^\top\hat\beta = \|\hat\beta\|_1, \qquad X^\top\big(Y - p(\hat\beta)\big) = \lambda w.$$

**E1 5(a).** Calculate the entries $H_{jk}(\beta) = \partial^2\mathcal L(\beta)/\partial\beta_j\partial\beta_k$ of the Hessian matrix $H(\beta)$.

**E1 5(b).** Deduce that $v^\top H(\beta)v \le 0$ for every $v \in \mathbb R^p$, with equality if and only if $Xv = 0$.
"""

# %% [markdown] exercise="existence_proof" title="Exercise 1, question 5(c)"
r"""
**E1 5(c).** Suppose that $X$ has rank $p$. Prove that $C_\lambda$ has a minimiser, and only one. (The original paper says "full rank", which is not enough when $p > n$.)

::: hint
These are two separate proofs. Strict convexity does not give existence: think of $e^{-x}$.
:::
::: hint
The likelihood is a probability, so what is the sign of $\mathcal L$? Use that to compare $C_\lambda(\beta)$ with $C_\lambda(0)$ when $\beta$ is far from 0.
:::
::: hint
Given two minimisers, study $-\mathcal L$ along the segment that joins them, by 5(b) and the rank. Then add the penalty, and look at the midpoint.
:::
::: rubric
- 1: Shows that $C_\lambda$ tends to infinity with $\|\beta\|$, or confines the search to a bounded set.
- 1: Deduces from this and continuity that a minimiser exists. Strict convexity does not give it.
- 1: Shows that $-\mathcal L$ is strictly convex, in $\beta$ or in $X\beta$.
- 1: Rules out two minimisers, with the convex penalty included, and says where the rank $p$ is used.
:::
::: worked E1 5(c)
**There is a minimiser.** The likelihood is a probability, so $-\mathcal L \ge 0$ and $C_\lambda(\beta) \ge \lambda\|\beta\|_1$. Outside the compact ball
$\|\beta\|_1 \le C_\lambda(0)/\lambda$, the criterion therefore exceeds $C_\lambda(0)$. Being continuous, it has a minimiser on that ball, which is then a global one. This part
holds for any $X$.

**There is only one.** Let $b \ne b'$ be two, and $v = b' - b$. As $X$ has rank $p$, we have $Xv \ne 0$. By 5(b), the function $t \mapsto -\mathcal L(b + tv)$ has a
positive second derivative, $-v^\top H(b + tv)v$, so it is strictly convex.

Adding the convex penalty,
$$C_\lambda\Big(\frac{b + b'}2\Big) < \frac{C_\lambda(b) + C_\lambda(b')}2 = \min C_\lambda,$$
which is impossible.

**Rank $n < p$ is not enough.** Take $X = (1\ \ 1)$, $Y = 1$ and $\lambda = 0.1$. If $\beta_1, \beta_2 \ge 0$ and $\beta_1 + \beta_2 = \log 9$, the fitted probability is $0.9$, and
$w = (1, 1)$ meets the conditions of question 4. So $(\log 9, 0)$ and $(0, \log 9)$ are both minimisers.
:::
"""

# %% [markdown]
r"""
**E1 6.** Set out, step by step, how to choose $\lambda$ by cross-validation.

### Exercise 2

In the linear model $Y = X\beta^* + \varepsilon$, the known matrix $X$ has $n$ rows and the columns $X_1, \dots, X_p$. For a constant $\lambda > 0$, a Lasso estimate is a minimiser over $\mathbb R^p$ of
$$C(\beta) = \|Y - X\beta\|^2 + \lambda\|\beta\|_1.$$
You may use without proof that $\hat\beta$ is one if and only if there is a vector $w$ with
$$\lambda w = 2X^\top(Y - X\hat\beta), \qquad \|w\|_\infty \le 1, \qquad w_j = \mathrm{sign}(\hat\beta_j) \ \text{ wherever } \hat\beta_j \ne 0.$$
Call this vector $T(\hat\beta)$. We look for a condition under which $C$ has a single minimiser. Let $\hat\beta^{(1)}$ and $\hat\beta^{(2)}$ both minimise it.
"""

# %% [markdown] exercise="same_fit_proof" title="Exercise 2, question 1"
r"""
**E2 1.** Prove that $X\hat\beta^{(1)} = X\hat\beta^{(2)}$.

::: hint
Look at the criterion at the midpoint of the two minimisers. How low can it be?
:::
::: hint
The penalty is convex. For the squared error, call the two residuals $r$ and $r'$, and compute exactly how far $\|(r + r')/2\|^2$ lies below the mean of $\|r\|^2$ and $\|r'\|^2$.
:::
::: rubric
- 1: Compares the two minimisers in a valid way: at a mixture of them, or through their optimality conditions.
- 1: Bounds the part of the penalty, by its convexity or by the conditions on $w$.
- 1: Concludes that $\|X\hat\beta^{(1)} - X\hat\beta^{(2)}\| = 0$. The squared error is strictly convex in the *fit*, and need not be so in $\beta$.
:::
::: worked E2 1
For any vectors $r$ and $r'$, and $0 < t < 1$, expanding the squares gives
$$\|tr + (1 - t)r'\|^2 = t\|r\|^2 + (1 - t)\|r'\|^2 - t(1 - t)\|r - r'\|^2.$$

Apply it to the residuals $Y - Xb$ and $Y - Xb'$ of two vectors $b$ and $b'$. Their mixture is the residual of $tb + (1 - t)b'$, and their distance is $d = \|Xb - Xb'\|$. The $\ell^1$ norm is convex, so
$$C\big(tb + (1 - t)b'\big) \le tC(b) + (1 - t)C(b') - t(1 - t)d^2.$$

Now let $b$ and $b'$ be the two minimisers, and $t = 1/2$. The left side is at least $\min C$, and the right side is $\min C - d^2/4$. Hence $d = 0$, which says that
$X\hat\beta^{(1)} = X\hat\beta^{(2)}$.

*For the guided exercise.* The second display is an equality when no coordinate has opposite signs in $b$ and $b'$. So the largest gain that can be promised is $t(1 - t)d^2$.
:::
"""

# %% [markdown]
r"""
**E2 2.** Deduce that $T(\hat\beta^{(1)}) = T(\hat\beta^{(2)})$.

Write $w$ for this common vector, and $J = \{j : |w_j| = 1\}$. The $n \times |J|$ matrix $X(J)$ has the columns $X_j$, $j \in J$, and the vector $\hat\beta^{(1)}(J)$ has the entries $\hat\beta_j^{(1)}$, $j \in J$.

**E2 3(a).** Show that $\hat\beta_j^{(1)} = 0$ for every $j \notin J$.

**E2 3(b).** Show that, for every $j \in J$,
$$\Big(X(J)^\top X(J)\,\hat\beta^{(1)}(J)\Big)_j = X_j^\top Y - \frac\lambda2w_j.$$

**E2 3(c).** Conclude that $\hat\beta^{(1)} = \hat\beta^{(2)}$ if $X(J)^\top X(J)$ is invertible.

**E2 3(d).** Derive a practical algorithm that can confirm that $C$ has only one minimiser. (It need not detect every such case.)

### Exercise 3

Let $\langle\cdot, \cdot\rangle$ be the scalar product of $L^2([0, 1])$. We observe the numbers $Y_i = \langle X_i, \beta^*\rangle + \varepsilon_i$, for $i = 1, \dots, n$. The functions $X_i$ of $L^2([0, 1])$ are fixed, not
all zero, and their sum is zero. The slope function $\beta^* \in L^2([0, 1])$ is unknown, and the $\varepsilon_i$ are independent $\mathcal N(0, \sigma^2)$.

The empirical covariance operator $\hat\Gamma f = \frac1n\sum_i\langle f, X_i\rangle X_i$ has orthonormal eigenfunctions $\hat\psi_1, \hat\psi_2, \dots$, with eigenvalues $\hat\lambda_1 \ge \hat\lambda_2 \ge \cdots$. For
$1 \le m \le n$, let $S_m$ be the span of $\hat\psi_1, \dots, \hat\psi_m$, and let $\hat\beta_m$ minimise over $S_m$
$$\gamma_n(\beta) = \frac1n\sum_{i=1}^n\big(Y_i - \langle\beta, X_i\rangle\big)^2.$$
The final estimator is $\hat\beta_{\hat m}$, where $\hat m$ minimises $\gamma_n(\hat\beta_m) + \mathrm{pen}(m)$ over $1 \le m \le n$, and the penalty depends on $m$ alone. Put $m \vee \hat m = \max(m, \hat m)$, and
$$\|f\|_n^2 = \frac1n\sum_{i=1}^n\langle f, X_i\rangle^2, \qquad \nu_n(f) = \frac1n\sum_{i=1}^n\varepsilon_i\langle f, X_i\rangle.$$

**E3 1.** Show that, for every $m \le n$ and every $\beta \in S_m$,
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le \|\beta - \beta^*\|_n^2 + 2\nu_n(\hat\beta_{\hat m} - \beta) + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$
"""

# %% [markdown] exercise="supremum_proof" title="Exercise 3, question 2"
r"""
**E3 2.** Prove that, for every $\alpha \in (0, 1)$,
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le (1 + 2\alpha)\|\beta - \beta^*\|_n^2 + 2\alpha\|\hat\beta_{\hat m} - \beta^*\|_n^2 + \frac1\alpha\sup_{\substack{f \in S_{m \vee \hat m} \\ \|f\|_n = 1}}\nu_n^2(f) + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$

::: hint
Only the term $2\nu_n(\hat\beta_{\hat m} - \beta)$ of question 1 needs work. In which of the nested spaces does $\hat\beta_{\hat m} - \beta$ lie?
:::
::: hint
Scale that difference so that it takes part in the supremum, and use that $\nu_n$ is linear. Treat apart the case where its $\|\cdot\|_n$ is zero.
:::
::: hint
Split the product by $2xy \le \alpha x^2 + y^2/\alpha$. Then bound $\|\hat\beta_{\hat m} - \beta\|_n^2$ by passing through $\beta^*$.
:::
::: rubric
- 1: Bounds $\nu_n(\hat\beta_{\hat m} - \beta)$ through the supremum, because the models are nested and the difference lies in $S_{m \vee \hat m}$.
- 1: Bounds the product by squares, with the weight $1/\alpha$ on the supremum.
- 1: Brings in the two distances to $\beta^*$, each with the factor $2\alpha$, and concludes by question 1.
:::
::: worked E3 2
Write $a = \|\hat\beta_{\hat m} - \beta^*\|_n$, $b = \|\beta - \beta^*\|_n$ and $g = \hat\beta_{\hat m} - \beta$. Let $H$ be the supremum of $\nu_n(f)$ over the $f \in S_{m \vee \hat m}$ with
$\|f\|_n = 1$. That set is symmetric, so $H \ge 0$, and $H^2$ is the supremum of $\nu_n^2(f)$.

The models are nested, so $g \in S_{m \vee \hat m}$. If $\|g\|_n > 0$, then $g/\|g\|_n$ takes part in the supremum, and $\nu_n(g) \le \|g\|_nH$. If $\|g\|_n = 0$, every
$\langle g, X_i\rangle$ is zero, and the same inequality reads $0 \le 0$.

Next, $2xy \le \alpha x^2 + y^2/\alpha$ for all $x$ and $y$, since the difference is $(\alpha x - y)^2/\alpha$. By the triangle inequality, $\|g\|_n^2 \le (a + b)^2 \le 2a^2 + 2b^2$. Together,
$$2\nu_n(g) \le \alpha\|g\|_n^2 + \frac{H^2}\alpha \le 2\alpha a^2 + 2\alpha b^2 + \frac{H^2}\alpha.$$

Put this into question 1:
$$a^2 \le (1 + 2\alpha)b^2 + 2\alpha a^2 + \frac{H^2}\alpha + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$

*For the guided exercise.* Split the two products separately: $2aH \le ua^2 + H^2/u$ and $2bH \le vb^2 + H^2/v$, with equality at $a = H/u$ and $b = H/v$. So the smallest constant is
$B = 1/u + 1/v$. At $u = v = 2\alpha$ it is the $1/\alpha$ above.
:::
"""

# %% [markdown]
r"""
**E3 3.** Deduce that
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le 3\|\beta - \beta^*\|_n^2 + 8\sup_{\substack{f \in S_{m \vee \hat m} \\ \|f\|_n = 1}}\nu_n^2(f) + 2\,\mathrm{pen}(m) - 2\,\mathrm{pen}(\hat m).$$

For $m \le n$, we now study $H_m = \sup\{\nu_n(f) : f \in S_m,\ \|f\|_n = 1\}$. Let $\Psi_m$ be the $n \times m$ matrix with entries $\langle X_i, \hat\psi_k\rangle$, let $P_m$ project orthogonally on its
column space $\mathrm{Im}\,\Psi_m$, and write $\varepsilon = (\varepsilon_1, \dots, \varepsilon_n)^\top$.

**E3 4(a).** Show that
$$H_m = \frac1{\sqrt n}\sup\big\{x^\top\varepsilon : x \in \mathrm{Im}\,\Psi_m,\ x^\top x = 1\big\}.$$
"""

# %% [markdown] exercise="chi_square_proof" title="Exercise 3, question 4(b)"
r"""
**E3 4(b).** Deduce that $nH_m^2/\sigma^2$ has a $\chi^2$ law, and give its degrees of freedom. (The original paper leaves out $\sigma^2$, and its correction gives degrees of freedom that are
not right for every $m \le n$.)

::: hint
For $x$ in $\mathrm{Im}\,\Psi_m$, only one part of $\varepsilon$ counts in $x^\top\varepsilon$. Use it to bound the supremum of 4(a), and show that the bound is reached.
:::
::: hint
Which theorem gives the law of the squared length of a projected Gaussian vector? Check that the subspace is not random.
:::
::: hint
The space $S_m$ has dimension $m$, but your subspace lies in $\mathbb R^n$. Compute $\Psi_m^\top\Psi_m$ from the definition of $\hat\Gamma$, and remember that the curves sum to zero.
:::
::: rubric
- 1: Shows that $\sqrt n\,H_m \le \|P_m\varepsilon\|$, or the same in an orthonormal basis of $\mathrm{Im}\,\Psi_m$.
- 1: Shows that this bound is reached. Quoting the supremum of a linear form on a unit sphere earns both marks.
- 1: Deduces the $\chi^2$ law, as $\varepsilon/\sigma$ is standard Gaussian and the subspace is not random.
- 1: Gives the rank of $\Psi_m$ as the degrees of freedom, in any form. The answer $m$ earns this only with the condition $\hat\lambda_m > 0$.
:::
::: worked E3 4(b)
For a unit vector $x$ of $\mathrm{Im}\,\Psi_m$, we have $x^\top\varepsilon = x^\top P_m\varepsilon \le \|P_m\varepsilon\|$, by Cauchy-Schwarz. Equality holds at $x = P_m\varepsilon/\|P_m\varepsilon\|$, or at
any $x$ if $P_m\varepsilon = 0$. By 4(a), then,
$$nH_m^2 = \|P_m\varepsilon\|^2.$$

The projection depends on the fixed curves alone, and $\varepsilon/\sigma$ is a standard Gaussian vector. By Cochran's theorem,
$$\frac{nH_m^2}{\sigma^2} \sim \chi^2(\mathrm{rank}\,\Psi_m).$$

To find the rank, note that $(\Psi_m^\top\Psi_m)_{kl} = n\langle\hat\Gamma\hat\psi_k, \hat\psi_l\rangle$. This matrix is diagonal, with entries $n\hat\lambda_1, \dots, n\hat\lambda_m$. So the degrees of freedom are $\min(m, r)$, where $r$ is the number of positive
eigenvalues of $\hat\Gamma$.

As $\langle\hat\Gamma f, f\rangle = \|f\|_n^2$, the kernel of $\hat\Gamma$ is made of the functions that are orthogonal to every curve. Hence $r$ is the dimension of the span of the curves. The curves sum to zero, so $r \le n - 1$: at $m = n$ the degrees of freedom are never $m$.

**Beyond the exam: the oracle inequality.** Dimensions above $r$ add nothing, so keep $m \le r$, and take $\mathrm{pen}(m) = \kappa\sigma^2m/n$ with $\kappa > 4$. Put $k = m \vee \hat m$. As $k$ is one of the two,
$\mathrm{pen}(k) \le \mathrm{pen}(m) + \mathrm{pen}(\hat m)$. So in question 3 we may replace $-2\,\mathrm{pen}(\hat m)$ by $2\,\mathrm{pen}(m) - 2\,\mathrm{pen}(k)$:
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le 3\|\beta - \beta^*\|_n^2 + 4\,\mathrm{pen}(m) + 8\Big(H_k^2 - \frac{\mathrm{pen}(k)}4\Big).$$

The index $k$ is random, so bound the last bracket by the sum of its positive parts over all $k$. With $c = \kappa/4 > 1$, each is $\sigma^2/n$ times $(Z_k - ck)_+$, where $Z_k \sim \chi^2(k)$.

Use $z_+ \le e^{tz}/t$ and $\mathbb Ee^{tZ_k} = (1 - 2t)^{-k/2}$, at $t = (1 - 1/c)/2$. This gives $\mathbb E(Z_k - ck)_+ \le \rho^k/t$, where $\rho = \sqrt{ce^{1 - c}}$.

Since $c < e^{c - 1}$, we have $\rho < 1$, and the sum over $k \ge 1$ is at most $\rho/(t(1 - \rho))$. Take means, then the best $\beta$ and $m$:
$$\mathbb E\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le \min_{1 \le m \le r}\Big\{3\inf_{\beta \in S_m}\|\beta - \beta^*\|_n^2 + 4\kappa\frac{\sigma^2m}n\Big\} + \frac{8\rho}{t(1 - \rho)}\,\frac{\sigma^2}n.$$
Up to constants that depend on $\kappa$ alone, the selected model does as well as the best balance of bias and variance. No logarithm appears, as there is only one model of each dimension.

*For the guided exercise.* By the law above, `df` is $\min(m, r)$, and `scale` is $\sigma^2/n$.
:::
"""

# %% [markdown]
r"""
::: setting E1
n = 7  # the number of observations
p = 3  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k, l \in \{1, \dots, p\}  # columns
any \beta, v, u, a, b : vector(p)  # vectors of length p
any t : between(0, 1)  # a number between 0 and 1
X : matrix(n, p)  # the design
hidden x_i = X_{i,\cdot}^\top
\beta^* : vector(p)  # the true coefficients
p_i(\beta) = \frac{\exp((X\beta)_i)}{1 + \exp((X\beta)_i)}  # the probability of a 1
Y \sim Bernoulli(p(\beta^*))  # the labels
usually y : copy(Y)
\mathcal L(\beta) = \sum_i\log(p_i(\beta)^{Y_i}(1 - p_i(\beta))^{1 - Y_i})  # the log-likelihood
\lambda : between(0.2, 1.5)  # the penalty
C_\lambda(\beta) = -\mathcal L(\beta) + \lambda\|\beta\|_1  # the criterion
\hat\beta = logisticlasso(X, Y, \lambda)  # its minimiser
H(\beta) = \nabla^2\mathcal L(\beta)  # the Hessian
case \hat\beta_j \ne 0
case \hat\beta_j = 0
:::

::: setting E1 1
\beta : vector(p)  # the coefficients under which the likelihood is taken
\beta^* = \beta
:::

::: setting E1 4
w = \nabla\mathcal L(\hat\beta)/\lambda  # the subgradient at the minimiser
:::

::: setting E2
n = 7  # the number of observations
p = 4  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k, l \in \{1, \dots, p\}  # columns
any \beta, u, v : sparse(p)  # vectors of length p
any t : between(0, 1)  # a number between 0 and 1
X : matrix(n, p)  # the design
\beta^* : sparse(p)  # the true coefficients
\varepsilon \sim N(0, I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
\lambda : between(1, 8)  # the penalty
C(\beta) = \|Y - X\beta\|^2 + \lambda\|\beta\|_1  # the criterion
\hat\beta = lasso(X, Y, \lambda)  # a minimiser
\hat\beta^{(1)}, \hat\beta^{(2)} = \hat\beta  # two minimisers
hidden \beta^{(1)}, \beta^{(2)}, \beta_1, \beta_2, \hat\beta_1, \hat\beta_2 = \hat\beta
T(\beta) = 2X^\top(Y - X\beta)/\lambda  # the subgradient at a minimiser
w = T(\hat\beta)  # its common value
J = \{j : |w_j| = 1\}  # the columns where it is largest
case j \in J
case j \notin J
:::

::: setting E2 1
usually C^*, c^*, c, m, M = C(\hat\beta)
:::

::: setting E2 3(b)
assume j \in J
:::

::: setting E3
n = 6  # the number of observations
hidden \mathrm{dimension} = 3
any i \in \{1, \dots, n\}  # an observation
any m \in \{1, \dots, 3\}  # a dimension
any k, l, j \in \{1, \dots, \mathrm{dimension}\}  # components
any \alpha : between(0, 1)  # a number between 0 and 1
any g, b : vector(\mathrm{dimension})  # a function
hidden \mathrm{raw} : matrix(\mathrm{dimension}, n)
X_i = \mathrm{raw}_{\cdot,i} - \frac1n\sum_{l=1}^n\mathrm{raw}_{\cdot,l}  # the curves
\beta^* : vector(\mathrm{dimension})  # the slope function
\sigma : between(0.4, 2)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = (\langle X_i, \beta^*\rangle)_i + \varepsilon  # the observations
\hat\Gamma = \frac1n\sum_iX_iX_i^\top  # the covariance operator
\hat\psi = eigenvectors(\hat\Gamma)  # its eigenfunctions
\hat\lambda = eigenvalues(\hat\Gamma)  # its eigenvalues
hidden \mathrm{scores} = X^\top\hat\psi
hidden \mathrm{first}_m = \{k : k \le m\}
S_m = \mathrm{span}(\hat\psi_{\mathrm{first}_m})  # the span of the first m
\Psi_m = \mathrm{scores}_{\mathrm{first}_m}  # the scores of the curves on them
P_m = projection(\Psi_m)  # the projection on its columns
any \beta, f \in S_m  # functions of that span
any x \in \mathrm{span}(\Psi_m)  # a vector of its column space
\gamma_n(g) = \frac1n\sum_i(Y_i - \langle g, X_i\rangle)^2  # the least-squares criterion
\hat\beta_m = \hat\psi\,leastsquares(\Psi_m, Y)  # its minimiser on a span
hidden \mathrm{price} : between(0.05, 1)
\mathrm{pen}(m) = \mathrm{price}\,m^{1.2}  # the penalty
\hat m = \arg\min_m\{\gamma_n(\hat\beta_m) + \mathrm{pen}(m)\}  # the selected dimension
\langle f, g\rangle_n = \frac1n\sum_i\langle f, X_i\rangle\langle g, X_i\rangle  # the empirical inner product
\|g\|_n = \sqrt{\langle g, g\rangle_n}  # its norm
\nu_n(g) = \frac1n\sum_i\varepsilon_i\langle g, X_i\rangle  # the noise in a direction
H_m = \sup_{f \in S_m, \|f\|_n = 1}\nu_n(f)  # its largest value on a span
case k \le m, l \le m
:::
"""
