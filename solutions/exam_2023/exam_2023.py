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
a good hour for each exercise, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the end, set a timer, and come back afterwards.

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

# %% [markdown] exercise="log_likelihood"
r"""
Return $\mathcal L(\beta)$, the logarithm of the probability of seeing the labels `y` when the parameter is `beta`. Simplify on paper first, until only the $Y_i$ and $\eta_i$ remain.

Your code must survive $\eta_i = \pm800$. The function `np.logaddexp(s, t)` computes $\log(e^s + e^t)$ without overflow.
"""


# %% tags=["answer"]
def log_likelihood(X, y, beta):
    """X has shape (n, p), y holds n zeros and ones, and beta has shape (p,)."""
    ### BEGIN SOLUTION
    eta = X @ beta
    return np.sum(y * eta - np.logaddexp(0, eta))
    ### END SOLUTION


# %% tags=["check", "exam2023-e1-q1"]
check("log_likelihood")

# %% [markdown]
r"""
We want to climb this function, in thousands of dimensions. Could we get stuck on a foothill? Each patient adds one term, which depends on $\beta$ only through the single
number $\eta_i$. So a question about $\mathbb R^p$ comes down to a function of one variable.
"""

# %% [markdown] exercise="bend"
r"""
Return the second derivative, in $\eta$, of the term that a patient with label `y` and linear predictor `eta` adds to $\mathcal L$. *On paper:* deduce that $\mathcal L$ is concave
on $\mathbb R^p$.
"""


# %% tags=["answer"]
def bend(eta, y):
    """eta is a single number of moderate size, and y is 0 or 1."""
    ### BEGIN SOLUTION
    return -np.exp(eta) / (1 + np.exp(eta)) ** 2
    ### END SOLUTION


# %% tags=["check", "exam2023-e1-q2"]
check("bend")

# %% [markdown]
r"""
A concave function has no foothills. But it need not have a summit either. The exam does not maximise $\mathcal L$: for some $\lambda > 0$, it takes a minimiser $\hat\beta$ of
$$C_\lambda(\beta) = -\mathcal L(\beta) + \lambda\|\beta\|_1.$$
This is the **logistic Lasso**. To see what the penalty is for, solve the smallest case by hand.
"""

# %% [markdown] exercise="separated_fit"
r"""
There is one measurement, and it is perfect: it equals $a > 0$ for every patient with label 1, and $-a$ for every patient with label 0. There are $n$ patients in all. Return
the number $\hat\beta$, for **any** $\lambda > 0$. *On paper:* what happens as $\lambda \to 0$?
"""


# %% tags=["answer"]
def separated_fit(n, a, lam):
    ### BEGIN SOLUTION
    return np.log(max(n * a / lam - 1, 1)) / a
    ### END SOLUTION


# %% tags=["check", "exam2023-e1-q3"]
check("separated_fit")

# %% [markdown] exercise="why_this_penalty"
r"""
Back to a general $X$. Which statements are right? Give all that apply.

- **(a)** If the rows of $X$ are linearly independent, $\mathcal L$ has no maximiser, whatever the labels.
- **(b)** The penalty $\lambda\|\beta\|_2^2$ would also give a minimiser, and would set most of its coefficients to zero.
- **(c)** With $\lambda$ times the number of non-zero coefficients as the penalty, a minimiser would always exist.
- **(d)** For a large enough $\lambda$, every fitted probability is exactly $1/2$.
- **(e)** Changing the unit of one column leaves the fitted probabilities as they were.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
why_this_penalty = "ad"
### END SOLUTION

# %% tags=["check", "exam2023-e1-q3"]
check("why_this_penalty")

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

# %% [markdown] exercise="certificate"
r"""
Return the vector $w = \nabla\mathcal L(\beta)/\lambda$, and `True` or `False`: does `beta` minimise $C_\lambda$? Decide from $w$, with no solver. Allow an error of $10^{-6}$ in each
condition on a $w_j$, since rounding breaks exact equalities. The zeros of `beta` are exact, and no predictor is large enough to overflow.
"""


# %% tags=["answer"]
def certificate(X, y, lam, beta):
    """Return (w, is_minimiser), where w has shape (p,)."""
    ### BEGIN SOLUTION
    w = X.T @ (y - 1 / (1 + np.exp(-X @ beta))) / lam
    breach = np.where(beta == 0, np.abs(w) - 1, np.abs(w - np.sign(beta)))
    return w, breach.max() < 1e-6
    ### END SOLUTION


# %% tags=["check", "exam2023-e1-q4"]
check("certificate")

# %% [markdown]
r"""
Could two different vectors pass your test? Not if $\mathcal L$ bends in every direction. So we look at its second derivatives.
"""

# %% [markdown] exercise="hessian"
r"""
Return the $p \times p$ matrix $H(\beta)$ with entries $\partial^2\mathcal L/\partial\beta_j\partial\beta_k$. Question 2 is done for you: `bends[i]` is the second derivative of patient
$i$'s term, at $\eta_i$. You will need neither $\beta$ nor the labels.
"""


# %% tags=["answer"]
def hessian(X, bends):
    """X has shape (n, p), and bends has shape (n,)."""
    ### BEGIN SOLUTION
    return X.T @ np.diag(bends) @ X
    ### END SOLUTION


# %% tags=["check", "exam2023-e1-q5a"]
check("hessian")

# %% [markdown] exercise="flat_direction"
r"""
The number $v^\top H(\beta)v$ is the second derivative of $\mathcal L$ along the direction $v$. Return a vector $v$ of Euclidean length 1 for which it is zero. You are not told
$\beta$. Such a $v$ exists for each `X` that you will get, tall or wide, and any routine of `np.linalg` may be used. *On paper:* for which matrices is there none?
"""


# %% tags=["answer"]
def flat_direction(X):
    """Return an array of shape (p,)."""
    ### BEGIN SOLUTION
    return np.linalg.svd(X).Vh[-1]
    ### END SOLUTION


# %% tags=["check", "exam2023-e1-q5b"]
check("flat_direction")

# %% [markdown]
r"""
With no flat direction, $C_\lambda$ is strictly convex, and cannot have two minimisers. The original paper promises a single minimiser "if $X$ is full rank". Take it at its word.
"""

# %% [markdown] exercise="full_rank_tie"
r"""
Give a matrix `X` of rank $\min(n, p)$, labels `y`, a number `lam` $> 0$, and two vectors `b1` and `b2` that both minimise $C_\lambda$. They must differ by at least 0.01 in some
coordinate. Give exact values, such as `np.log(5)`, not rounded ones.
"""

# %% tags=["answer"]
# A tuple (X, y, lam, b1, b2); lists will do for the arrays
### BEGIN SOLUTION
full_rank_tie = ([[1, 1]], [1], 0.1, [np.log(9), 0], [0, np.log(9)])
### END SOLUTION

# %% tags=["check", "exam2023-e1-q5c"]
check("full_rank_tie")

# %% [markdown]
r"""
*If you hold the lecture notes:* read "full **column** rank" in 5(c). Their proof also leaves out existence, which strict convexity does not give: $e^{-x}$ has no minimiser.

It remains to choose $\lambda$. The likelihood of the training patients always prefers a smaller one. So we ask what a doctor would ask: how often is the diagnosis wrong for a
patient whom the fit has never seen?
"""

# %% [markdown] exercise="cv_choice"
r"""
Patient $i$ belongs to fold `folds[i]`. The folds are numbered from 0 to $V - 1$, and their sizes may differ. The cross-validation error of a $\lambda$ is the plain average of
the $V$ folds' rates of wrong diagnoses, where a diagnosis is 1 if its fitted probability is strictly above $1/2$, and 0 otherwise.

Return that error for each of `lams`, in their given order, and the best $\lambda$: the largest, if several tie. To fit, call `penalized.logistic_lasso(X, y, lam).coef` on whichever
rows you see fit, with `lam` unchanged.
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


# %% tags=["check", "exam2023-e1-q6"]
check("cv_choice")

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

# %% [markdown] exercise="mixing_gain"
r"""
Two vectors $b$ and $b'$ have the same value of $C$, and their fits are at distance $d = \|Xb - Xb'\|$. Mix them, with $0 < t < 1$. Return the **largest** number $g$ such that
$$C\big(tb + (1 - t)b'\big) \le C(b) - g$$
holds for all such vectors, and all $X$, $Y$ and $\lambda$.
"""


# %% tags=["answer"]
def mixing_gain(d, t):
    ### BEGIN SOLUTION
    return t * (1 - t) * d**2
    ### END SOLUTION


# %% tags=["check", "exam2023-e2-q1"]
check("mixing_gain")

# %% [markdown]
r"""
If $b$ and $b'$ are minimisers, nothing can be gained, and so $d = 0$. All minimisers have the same fit. Follow that through the optimality conditions.
"""

# %% [markdown] exercise="always_shared"
r"""
Which statements hold for any two minimisers of the same problem? Give all that apply.

- **(a)** They have the same number of non-zero coefficients.
- **(b)** They give the same prediction for a new row of measurements.
- **(c)** No coefficient is positive in one and negative in the other.
- **(d)** They have the same Euclidean length.
- **(e)** If they differ, then at least two entries of $w$ are $\pm1$.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
always_shared = "ce"
### END SOLUTION

# %% tags=["check", "exam2023-e2-q2"]
check("always_shared")

# %% [markdown]
r"""
So $w$ belongs to the problem, and not to one of its solutions. The same goes for the set of columns on the **edge**, also called the *equicorrelation set*:
$$J = \{j : |w_j| = 1\}.$$
Whatever we can read from $w$ holds for every minimiser, including those that we have never computed.
"""

# %% [markdown] exercise="coefficient_range"
r"""
With the same fit and the same criterion, all minimisers have the same $\ell^1$ norm, $R$. You are told only $R$ and one exact entry $w_j$. Return the two ends of the smallest
interval that is sure to hold $\hat\beta_j$, whatever the problem and the minimiser. It may be a single point.
"""


# %% tags=["answer"]
def coefficient_range(w_j, R):
    """w_j and R are single numbers. Return (low, high)."""
    ### BEGIN SOLUTION
    return -R if w_j == -1 else 0, R if w_j == 1 else 0
    ### END SOLUTION


# %% tags=["check", "exam2023-e2-q3a"]
check("coefficient_range")

# %% [markdown]
r"""
Write $X(J)$ for the matrix of the columns in $J$, and $\hat\beta(J)$ for their coefficients. The absolute value was the only thing that kept the Lasso from being linear algebra, and
$w$ has dealt with it.
"""

# %% [markdown] exercise="from_the_edge"
r"""
You are given the problem and its $w$, whose entries on the edge are exactly $\pm1$. The columns of $X(J)$ are linearly independent. Return the minimiser, with no Lasso solver.
The set $J$ may be empty.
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


# %% tags=["check", "exam2023-e2-q3b"]
check("from_the_edge")

# %% [markdown] exercise="only_one"
r"""
Let $\hat\beta^{(1)}$ and $\hat\beta^{(2)}$ be minimisers, and $h$ their difference. Let $J$ be the edge of the first, and suppose that $G = X(J)^\top X(J)$ is invertible. Put the steps in an
order that proves that they are equal. **Some steps are false in general:** leave them out, and use all the others.

- **(a)** $h(J) = 0$.
- **(b)** $h_j = 0$ for $j \notin J$, by 3(a).
- **(c)** The matrix $X^\top X$ is invertible.
- **(d)** $h = 0$.
- **(e)** The second minimiser has the same $w$, and the edge $J$.
- **(f)** Both minimisers have the support $J$, by 3(a).
- **(g)** $Gh(J) = 0$, by 3(b).
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
only_one = "egabd"
### END SOLUTION

# %% tags=["check", "exam2023-e2-q3c"]
check("only_one")

# %% [markdown] exercise="certified_unique"
r"""
Turn this into a test. Return `True` if the hypothesis of 3(c) holds, and `False` otherwise. An empty $J$ counts as `True`. You may call `penalized.lasso(X, y, lam).coef`, which returns
*one* minimiser. Because of rounding, count as on the edge whatever is within $10^{-6}$ of it.
"""


# %% tags=["answer"]
def certified_unique(X, y, lam):
    ### BEGIN SOLUTION
    w = 2 * X.T @ (y - X @ penalized.lasso(X, y, lam).coef) / lam
    J = np.abs(w) > 1 - 1e-6
    return not J.any() or np.linalg.matrix_rank(X[:, J]) == J.sum()
    ### END SOLUTION


# %% tags=["check", "exam2023-e2-q3d"]
check("certified_unique")

# %% [markdown]
r"""
`True` is a proof of uniqueness, up to rounding. What does `False` prove? Chapter 4 has an example where the test fails and the only minimiser is zero. That might be a quirk of zero.
"""

# %% [markdown] exercise="inconclusive"
r"""
Show that it is not. Give `X` with three columns, `y`, `lam` $> 0$ and an exact minimiser `beta_hat` that is **not zero**, such that your test fails although `beta_hat` is the
**only** minimiser. Two rows are enough.
"""

# %% tags=["answer"]
# A tuple (X, y, lam, beta_hat), of shapes (n, 3), (n,), a number and (3,)
### BEGIN SOLUTION
inconclusive = ([[1, 1, 1], [0, 1, 1]], [3, 0], 2, [2, 0, 0])
### END SOLUTION

# %% tags=["check", "exam2023-e2-q3d"]
check("inconclusive")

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

# %% [markdown] exercise="slope_estimate"
r"""
Each row of `curves` holds one centred curve on a regular grid, where an integral is a mean: $\langle f, g\rangle$ is `np.mean(f * g)`. The rows of
`fpca.principal_components(curves).functions` are $\hat\psi_1, \hat\psi_2, \dots$ on that grid. Return $\hat\beta_m$ on the grid. Here $\hat\lambda_m > 0$.
"""


# %% tags=["answer"]
def slope_estimate(curves, y, m):
    """curves has shape (n, points), y has shape (n,), and the result has shape (points,)."""
    ### BEGIN SOLUTION
    psi = fpca.principal_components(curves).functions[:m]
    scores = curves @ psi.T / curves.shape[1]
    return np.linalg.lstsq(scores, y)[0] @ psi
    ### END SOLUTION


# %% tags=["check"]
check("slope_estimate")

# %% [markdown]
r"""
A larger $m$ never raises the contrast. So we charge a penalty $\mathrm{pen}(m)$, and select the $\hat m$ between 1 and $n$ that minimises $\gamma_n(\hat\beta_m) + \mathrm{pen}(m)$. The exam does not say which penalty.
It lets the proof tell us, and two quantities run through that proof:
$$\|f\|_n^2 = \frac1n\sum_{i=1}^n\langle f, X_i\rangle^2, \qquad \nu_n(f) = \frac1n\sum_{i=1}^n\varepsilon_i\langle f, X_i\rangle.$$

The **loss** $\|f - \beta^*\|_n^2$ says how far the predictions of $f$ are from the true means, on our $n$ curves. And $\nu_n(f)$ says how well $f$ happens to line up with the noise: its **luck**.
We care about the loss, but can only see the contrast.
"""

# %% [markdown] exercise="contrast_gap"
r"""
Two functions $f$ and $g$ have the losses `loss_f` and `loss_g`, and $\nu_n$ takes the values `nu_f` and `nu_g` on them. Return $\gamma_n(f) - \gamma_n(g)$.
"""


# %% tags=["answer"]
def contrast_gap(loss_f, loss_g, nu_f, nu_g):
    ### BEGIN SOLUTION
    return loss_f - loss_g - 2 * (nu_f - nu_g)
    ### END SOLUTION


# %% tags=["check", "exam2023-e3-q1"]
check("contrast_gap")

# %% [markdown]
r"""
Take any $m$, and any competitor $\beta$ in $S_m$. Write $a = \|\hat\beta_{\hat m} - \beta^*\|_n$ for our error, and $b = \|\beta - \beta^*\|_n$ for the competitor's. Our estimator won the contest of
penalised contrasts, so your formula gives
$$a^2 \le b^2 + \text{noise term} + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$

The noise term is a multiple of $\nu_n(\hat\beta_{\hat m} - \beta)$. It is awkward, since $\hat\beta_{\hat m}$ has itself been fitted to the noise. We get round this by assuming the worst. Let
$$H_m = \sup\{\nu_n(f) : f \in S_m,\ \|f\|_n = 1\}$$
be the most luck that a function of size 1 can have in $S_m$.

The models are nested, so $\hat\beta_{\hat m} - \beta$ lies in the larger of the two, whose index is $m \vee \hat m = \max(m, \hat m)$. Its size is at most $a + b$. With $H = H_{m \vee \hat m}$, the noise term is then
at most $2(a + b)H$. This product still ties our error to the noise, and we must pull them apart.
"""

# %% [markdown] exercise="noise_constant"
r"""
Given $u > 0$ and $v > 0$, return the **smallest** $B$ such that, for all non-negative numbers $a$, $b$ and $H$,
$$2(a + b)H \le ua^2 + vb^2 + BH^2.$$
"""


# %% tags=["answer"]
def noise_constant(u, v):
    ### BEGIN SOLUTION
    return 1 / u + 1 / v
    ### END SOLUTION


# %% tags=["check", "exam2023-e3-q2"]
check("noise_constant")

# %% [markdown] exercise="oracle_constants"
r"""
You are given $u < 1$, $v$ and some $B$ for which the bound of question 2 holds: use this $B$, which need not be the smallest. Put the bound in place of the noise term, and
solve for $a^2$. Return the three constants that this gives in
$$a^2 \le C_1b^2 + C_2H^2 + C_3\big(\mathrm{pen}(m) - \mathrm{pen}(\hat m)\big).$$
"""


# %% tags=["answer"]
def oracle_constants(u, v, B):
    """Return (C1, C2, C3)."""
    ### BEGIN SOLUTION
    return (1 + v) / (1 - u), B / (1 - u), 1 / (1 - u)
    ### END SOLUTION


# %% tags=["check", "exam2023-e3-q3"]
check("oracle_constants")

# %% [markdown] exercise="best_alpha"
r"""
The exam takes $u = v = 2\alpha$, with the smallest $B$. It then picks one $\alpha$ in $(0, 1/2)$, and does not say why. It is the one that makes $C_2$ least.
Find it, to three decimals or better. *On paper:* what would a smaller $\alpha$ gain?
"""

# %% tags=["answer"]
# A number
### BEGIN SOLUTION
best_alpha = 1 / 4
### END SOLUTION

# %% tags=["check", "exam2023-e3-q3"]
check("best_alpha")

# %% [markdown]
r"""
Now we can read what the penalty is for. It comes with a minus sign at $\hat m$, and must be large enough to cancel $C_2H^2$. So how large is $H_m$?

It is a supremum over functions, but a function enters only through $n$ numbers, its scalar products with the curves. Let $\Psi_m$, in code `Psi`, be the $n \times m$ matrix of the **scores**
$\langle X_i, \hat\psi_k\rangle$. For $f = \sum_{k \le m}c_k\hat\psi_k$, those $n$ numbers form the vector $\Psi_mc$, and we are back in $\mathbb R^n$.
"""

# %% [markdown] exercise="luckiest"
r"""
Given the scores and the noise `eps`, return $H_m$, and the coefficients $c$ of the function that reaches it. Here the columns of `Psi` are linearly independent, and $H_m > 0$.
"""


# %% tags=["answer"]
def luckiest(Psi, eps):
    """Return (H, c): a number, and an array of shape (m,)."""
    ### BEGIN SOLUTION
    c = np.linalg.lstsq(Psi, eps)[0]
    H = np.sqrt(np.mean((Psi @ c) ** 2))
    return H, c / H
    ### END SOLUTION


# %% tags=["check", "exam2023-e3-q4a"]
check("luckiest")

# %% [markdown] exercise="supremum_law"
r"""
Now let the noise be random. Then $H_m^2$ is a number `scale` times a $\chi^2$ variable with `df` degrees of freedom. Return both. The $n$ rows of `curves` are centred and not all
zero, and nothing else is promised: $m$ may be anything from 1 to $n$.
"""


# %% tags=["answer"]
def supremum_law(curves, m, sigma):
    """Return (scale, df)."""
    ### BEGIN SOLUTION
    return sigma**2 / len(curves), min(m, np.linalg.matrix_rank(curves))
    ### END SOLUTION


# %% tags=["check", "exam2023-e3-q4b"]
check("supremum_law")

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

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 5(a)")`.
Run the first code cell of the notebook before you ask for one.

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

# %% [markdown] exercise="existence_proof"
r"""
**E1 5(c).** Suppose that $X$ has rank $p$. Prove that $C_\lambda$ has a minimiser, and only one. (The original paper says "full rank", which is not enough when $p > n$.)
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="same_fit_proof"
r"""
**E2 1.** Prove that $X\hat\beta^{(1)} = X\hat\beta^{(2)}$.
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="supremum_proof"
r"""
**E3 2.** Prove that, for every $\alpha \in (0, 1)$,
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le (1 + 2\alpha)\|\beta - \beta^*\|_n^2 + 2\alpha\|\hat\beta_{\hat m} - \beta^*\|_n^2 + \frac1\alpha\sup_{\substack{f \in S_{m \vee \hat m} \\ \|f\|_n = 1}}\nu_n^2(f) + \mathrm{pen}(m) - \mathrm{pen}(\hat m).$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**E3 3.** Deduce that
$$\|\hat\beta_{\hat m} - \beta^*\|_n^2 \le 3\|\beta - \beta^*\|_n^2 + 8\sup_{\substack{f \in S_{m \vee \hat m} \\ \|f\|_n = 1}}\nu_n^2(f) + 2\,\mathrm{pen}(m) - 2\,\mathrm{pen}(\hat m).$$

For $m \le n$, we now study $H_m = \sup\{\nu_n(f) : f \in S_m,\ \|f\|_n = 1\}$. Let $\Psi_m$ be the $n \times m$ matrix with entries $\langle X_i, \hat\psi_k\rangle$, let $P_m$ project orthogonally on its
column space $\mathrm{Im}\,\Psi_m$, and write $\varepsilon = (\varepsilon_1, \dots, \varepsilon_n)^\top$.

**E3 4(a).** Show that
$$H_m = \frac1{\sqrt n}\sup\big\{x^\top\varepsilon : x \in \mathrm{Im}\,\Psi_m,\ x^\top x = 1\big\}.$$
"""

# %% [markdown] exercise="chi_square_proof"
r"""
**E3 4(b).** Deduce that $nH_m^2/\sigma^2$ has a $\chi^2$ law, and give its degrees of freedom. (The original paper leaves out $\sigma^2$, and its correction gives degrees of freedom that are
not right for every $m \le n$.)
"""

# %% [markdown] tags=["answer"]
