# %% [markdown]
r"""
# Exam 2021: groups, units and curves

The Lasso picks columns one at a time, but a variable often fills several columns. **Problem 1** builds the theory of an estimator that picks whole groups.
**Exercise 2** asks whether a method still selects the same variables when you change from kilograms to grams. In **Exercise 3** each observation is a curve,
and you estimate their mean.

| | |
| :-- | :-- |
| **Duration** | 3 h, with no documents, calculator or phone. It was set in the year 2021–2022. |
| **Points** | The paper gives no scale. This notebook has 66 points: 52 checked at once, and 14 for four written proofs. |
| **Problem 1 needs** | The Lasso, its optimality conditions and its oracle inequalities ([chapter 4](../04_lasso/04_lasso.ipynb), sections 3, 6 and 7). |
| **Exercise 2 needs** | Least squares ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)), and the penalties of chapter 4. |
| **Exercise 3 needs** | The space $L^2$ ([chapter 1](../01_wavelets/01_wavelets.ipynb)), and the split of a risk into bias and variance ([chapter 3](../03_model_selection/03_model_selection.ipynb)). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result where the exam hands it to
you. Allow five hours, with pen and paper; the three parts are independent. To *rehearse*, go straight to **The paper** at the end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check under it. In a new cell,
`check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the string in the check cell. Vectors and matrices are NumPy
arrays, and in code everything is counted from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2021 as explore
from course_lib import curves, datasets, penalized

check = checker("exam_2021")

# %% [markdown]
r"""
## Work through it

### Problem 1. The group Lasso

What decides a baby's weight? To allow for a curved effect of the mother's age, you give it three columns: age, its square and its cube. The Lasso may keep the cube and
drop the rest. Measure age from 20 years and not from birth, and it may keep another. But your question was never about the cube. **Does age matter, or not?** We need a
penalty that treats the three columns as one.

The model is $Y = X\beta^* + \varepsilon$, where $X$ is a known $n \times p$ matrix and $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$. The columns are split into $M$ known **groups**
$G_1, \dots, G_M$, of sizes $K_1, \dots, K_M$. The columns of group $j$ form the matrix $X_{G_j}$, and their coefficients form the **block** $\beta^{(j)}$. A group is **active** in
$\beta$ if its block is not zero, and $S(\beta)$ is the set of active groups.

Given weights $\lambda_j > 0$, a **group Lasso** estimate $\hat\beta$ is any minimiser of
$$C(\beta) = F(\beta) + N(\beta), \qquad F(\beta) = \|Y - X\beta\|^2, \qquad N(\beta) = \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|.$$
All these norms are Euclidean, and those of the penalty $N$ are *not* squared. In code, `lam` holds the $M$ weights and `groups` holds the group of each column, from 0 to
$M - 1$. So block $j$ of `b` is `b[groups == j]`, and its columns need not be neighbours.

We first meet the estimator (question 1). Then we bound its error (2 and 3) and its size (4) when the noise is small, and choose weights that make this likely (5). Last, we
carry the idea over to counts (6).
"""

# %% [markdown] exercise="chord_gap"
r"""
The penalty is convex, by the triangle inequality in each block. For $F$ we can say exactly how convex it is. Two vectors $u$ and $v$ have fits that are a given `distance` apart: this is $\|Xu - Xv\|$.
For $0 \le t \le 1$, return the gap
$$tF(u) + (1 - t)F(v) - F\big(tu + (1 - t)v\big).$$
You will need nothing else about $X$, $Y$, $u$ or $v$.
"""


# %% tags=["answer"]
def chord_gap(distance, t):
    """distance and t are single numbers."""
    ### BEGIN SOLUTION
    return t * (1 - t) * distance**2
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q1a"]
check("chord_gap")

# %% [markdown] exercise="same_fit"
r"""
Let $u$ and $v$ be two minimisers, $C_{\min}$ the least value of $C$, and $\Delta$ your gap of 1(a) at $t = 1/2$. Put the claims in the order of a proof: each must come after
the claims that it uses. **Some are false:** leave them out, and use all the others.

- **(a)** $C\big(\frac{u + v}2\big) \ge C_{\min}$.
- **(b)** $\Delta \le 0$.
- **(c)** $N(u) = N(v)$.
- **(d)** $C\big(\frac{u + v}2\big) \le C_{\min} - \Delta$.
- **(e)** $\|u^{(j)}\| = \|v^{(j)}\|$ for every $j$.
- **(f)** $N\big(\frac{u + v}2\big) \le \frac12N(u) + \frac12N(v)$.
- **(g)** $Xu = Xv$.
- **(h)** $N\big(\frac{u + v}2\big) < \frac12N(u) + \frac12N(v)$, unless $u = v$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
same_fit = "fdabgc"
### END SOLUTION

# %% tags=["check", "exam2021-p1-q1b"]
check("same_fit")

# %% [markdown]
r"""
If the columns of $X$ are independent, your gap is positive whenever $u \ne v$ and $0 < t < 1$. The criterion is then strictly convex, and has one minimiser. To see what happens
otherwise, we need a way to recognise a minimiser. The exam grants it in question 4; we take it now.

> **Optimality conditions.** $\hat\beta$ minimises $C$ if and only if, for every group $j$,
> $$2X_{G_j}^\top(Y - X\hat\beta) = \lambda_j\frac{\hat\beta^{(j)}}{\|\hat\beta^{(j)}\|} \ \text{ if } \hat\beta^{(j)} \ne 0, \qquad\qquad \big\|2X_{G_j}^\top(Y - X\hat\beta)\big\| \le \lambda_j \ \text{ if } \hat\beta^{(j)} = 0.$$

These are the Lasso's conditions, with a direction in place of a sign.
"""

# %% [markdown] exercise="two_minimisers"
r"""
Take three columns: **the first two form one group, and the third another**. Give `X`, `y`, two positive weights `lam`, and two different exact minimisers `u` and `v`. Any number of rows
will do, and small is best.
"""

# %% tags=["answer"]
# A tuple (X, y, lam, u, v), of shapes (n, 3), (n,), (2,), (3,) and (3,); lists will do
### BEGIN SOLUTION
two_minimisers = ([[1, 0, 1]], [3], [2, 2], [2, 0, 0], [0, 0, 2])
### END SOLUTION

# %% tags=["check", "exam2021-p1-q1c"]
check("two_minimisers")

# %% [markdown] exercise="lasso_by_groups"
r"""
`penalized.group_lasso(X, y, groups, lam).coef` minimises $C$; a single number `lam` gives every group that weight. With one call to it, and no other solver, return the ordinary Lasso:
the minimiser of $\|y - Xb\|^2 + \lambda\|b\|_1$.
"""


# %% tags=["answer"]
def lasso_by_groups(X, y, lam):
    """lam is a number. The result has shape (p,)."""
    ### BEGIN SOLUTION
    return penalized.group_lasso(X, y, np.arange(X.shape[1]), lam).coef
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q1d"]
check("lasso_by_groups")

# %% [markdown] exercise="block_shrink"
r"""
What is new, then? Look at the simplest design, $X = I$, where the Lasso is soft thresholding. From the optimality conditions, and with no solver, return the minimiser of
$$\|z - \beta\|^2 + \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|.$$
A whole block of $z$ may be zero.
"""


# %% tags=["answer"]
def block_shrink(z, groups, lam):
    """z, groups and the result have shape (p,). lam has shape (M,)."""
    ### BEGIN SOLUTION
    b = np.zeros(len(z))
    for j, weight in enumerate(lam):
        block = z[groups == j]
        length = np.linalg.norm(block)
        if length > weight / 2:
            b[groups == j] = (1 - weight / (2 * length)) * block
    return b
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q1e"]
check("block_shrink")

# %% [markdown]
r"""
The members of a group now stand or fall together. Is that a good thing? Take $X = I$ and $\sigma = 1$, with 20 groups of 5 coordinates. Fifteen true coefficients are $\pm3$, and the
rest are zero. The Lasso uses $\lambda = 2t$ and the group Lasso $\lambda_j = 2t\sqrt5$, since a block of noise is about $\sqrt5$ times as long as one coordinate.

**Predict, then slide.** Each method at its best level $t$, which wins when the fifteen fill three groups? And when they are in fifteen different groups?
"""

# %% tags=["explorer"]
explore.together_or_apart(block_shrink)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The blue dots come and go five at a time; the crosses go one by one. The Lasso's best error is about 42 in both cases, since it knows nothing of groups.

When the truth fills three groups, the group Lasso reaches 26: five coordinates pool their evidence. When the truth is scattered it does no better than 60, because each real
coefficient drags four pieces of noise in with it. **Groups are a hypothesis about the truth**, and a wrong one costs you.
</details>

*If you hold the lecture notes:* they say that every coordinate of an active block is non-zero. That is usual, but not guaranteed: try your function on one group, with $z = (3, 0)$ and
$\lambda_1 = 2$. The penalty just has no reason to push a single coordinate to zero.

Now for the error. The proof follows that of chapter 4, with blocks in place of coordinates. Its first tool bounds an inner product by means of the penalty.
"""

# %% [markdown] exercise="best_product"
r"""
Given a vector $a$, return the **largest** value of $a^\top b$ over all vectors $b$ with $N(b) \le 1$.
"""


# %% tags=["answer"]
def best_product(a, groups, lam):
    ### BEGIN SOLUTION
    return max(np.linalg.norm(a[groups == j]) / weight for j, weight in enumerate(lam))
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q2a"]
check("best_product")

# %% [markdown] exercise="worst_error"
r"""
We minimise $F$, but what we care about is the **prediction error** $\ell(\beta) = \|X(\beta - \beta^*)\|^2$. What does a small $F$ say about $\ell$? Since $C(\hat\beta) \le C(\beta^*)$, the estimate fits the
data almost as well as the truth does: $F(\hat\beta) \le F(\beta^*) + N(\beta^*)$.

Given a number `slack` $\ge 0$, return the **largest** value of $\ell(v)$ over all vectors $v$ such that
$$F(v) \le F(\beta^*) + \text{slack}.$$
Here the columns of $X$ are independent, and $p < n$. Draw the column space of $X$ first.
"""


# %% tags=["answer"]
def worst_error(X, y, beta_star, slack):
    """y is the observed Y. The result is a number."""
    ### BEGIN SOLUTION
    least_squares = np.linalg.lstsq(X, y)[0]
    offset = np.linalg.norm(X @ (least_squares - beta_star))
    return (offset + np.sqrt(offset**2 + slack)) ** 2
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q2b"]
check("worst_error")

# %% [markdown]
r"""
That bound pays for the noise in every column, because it forgets that $\hat\beta$ has a penalty of its own to pay. So keep both penalties, and compare with any **competitor** $\beta$, not just the truth.
On paper, expand the squares in $C(\hat\beta) \le C(\beta)$ to get the **basic inequality**
$$\ell(\hat\beta) \le \ell(\beta) + 2\varepsilon^\top X(\hat\beta - \beta) + N(\beta) - N(\hat\beta).$$
The noise acts through $X^\top\varepsilon$ alone. So we work on the event where each weight is comfortably above the noise of its group:
$$\mathcal A = \big\{\,\|X_{G_j}^\top\varepsilon\| \le \lambda_j/4 \ \text{ for all } j\,\big\}.$$
Use 2(a) to see that, on $\mathcal A$, the noise term is at most $\frac12N(\hat\beta - \beta)$. Add that same amount to both sides, and you have
$$\ell(\hat\beta) + \tfrac12N(\hat\beta - \beta) \le \ell(\beta) + \sum_{j=1}^M\lambda_jB_j, \qquad B_j = \|\hat\beta^{(j)} - \beta^{(j)}\| + \|\beta^{(j)}\| - \|\hat\beta^{(j)}\|.$$
The noise is gone. What is left is a question about triangles.
"""

# %% [markdown] exercise="largest_bracket"
r"""
A vector $u$ has length `size`, and $v$ is at a given `distance` from it. Return the **largest** possible value of $\|v - u\| + \|u\| - \|v\|$. Either number may be zero.
"""


# %% tags=["answer"]
def largest_bracket(size, distance):
    """size and distance are single numbers."""
    ### BEGIN SOLUTION
    return 2 * min(size, distance)
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q2c"]
check("largest_bracket")

# %% [markdown]
r"""
Put your bound in place of each $B_j$, and call the result the **master inequality**. Look at what a group costs when the competitor does not use it: this is where sparsity pays.

The first competitor to try is the truth itself, for which $\ell(\beta^*) = 0$. Then $\ell(\hat\beta) \le \sum_j\lambda_jB_j$ on $\mathcal A$.
"""

# %% [markdown] exercise="slow_bound"
r"""
The Boolean array `active` marks the groups of $S(\beta^*)$, and `size` is $\|\beta^*\|$. With $\beta = \beta^*$, return the **largest** value of $\sum_j\lambda_jB_j$, over all such
$\beta^*$ and all vectors $\hat\beta$.
"""


# %% tags=["answer"]
def slow_bound(lam, active, size):
    """lam and active have shape (M,)."""
    ### BEGIN SOLUTION
    return 2 * size * np.sqrt(np.sum(lam[active] ** 2))
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q2d"]
check("slow_bound")

# %% [markdown]
r"""
This bound holds for any design, even with $p > n$. But it grows with $\|\beta^*\|$, though a strong signal should be no harder to estimate than a weak one. To do better, we must
use that $\hat\beta$ is *close* to the competitor, and for that, close fits must mean close coefficients.

**In question 3, every eigenvalue of $X^\top X$ is at least $\kappa > 0$.** This is a strong hypothesis: it forces $p \le n$.
"""

# %% [markdown] exercise="fit_to_blocks"
r"""
You know that $\|Xv\|$ equals `distance`. Return the **largest** value of $\sum_j\lambda_j\|v^{(j)}\|$, summed over the groups marked in `active`. It ranges over all such $v$, and all designs
that satisfy the hypothesis.
"""


# %% tags=["answer"]
def fit_to_blocks(lam, active, kappa, distance):
    ### BEGIN SOLUTION
    return np.sqrt(np.sum(lam[active] ** 2) / kappa) * distance
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q3a"]
check("fit_to_blocks")

# %% [markdown] exercise="oracle_constants"
r"""
Let $D = \|X(\hat\beta - \beta)\|$, and let $R$ be your answer to 3(a) for the groups of $S(\beta)$ and a distance of 1. With $v = \hat\beta - \beta$, the master inequality gives
$$\ell(\hat\beta) \le \ell(\beta) + 2RD.$$
The estimator still hides in $D$. Get rid of it with $2RD \le \alpha D^2 + R^2/\alpha$, where $0 < \alpha < 1/2$, and then $D^2 \le 2\ell(\hat\beta) + 2\ell(\beta)$. Return the constants that
these two steps give in
$$\ell(\hat\beta) \le c_1\,\ell(\beta) + c_2R^2.$$
"""


# %% tags=["answer"]
def oracle_constants(alpha):
    """Return (c1, c2)."""
    ### BEGIN SOLUTION
    return (1 + 2 * alpha) / (1 - 2 * alpha), 1 / (alpha * (1 - 2 * alpha))
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q3b"]
check("oracle_constants")

# %% [markdown]
r"""
This is an **oracle inequality**. It holds for every competitor at once, so the group Lasso does nearly as well as the best compromise between a good fit, $\ell(\beta)$, and few active
groups, $R^2$. The truth need not be sparse: it is enough that some sparse vector predicts well.

Is $\hat\beta$ itself sparse? Forget $\kappa$. We shall show that a group can be selected only if the *error* of the fit leans on it, and that a small error cannot lean on many.
The lean on group $j$ is
$$L_j = \big\|X_{G_j}^\top X(\beta^* - \hat\beta)\big\|.$$
"""

# %% [markdown] exercise="active_range"
r"""
Group $j$ is active in $\hat\beta$, and `noise` is $\|X_{G_j}^\top\varepsilon\|$. Return the least and the greatest value of $L_j$ that the optimality conditions allow. Do not assume $\mathcal A$ here: the
noise may be large.
"""


# %% tags=["answer"]
def active_range(lam_j, noise):
    """lam_j and noise are single numbers. Return (low, high)."""
    ### BEGIN SOLUTION
    return abs(lam_j / 2 - noise), lam_j / 2 + noise
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q4a"]
check("active_range")

# %% [markdown] exercise="most_groups"
r"""
Now $\mathcal A$ holds, and that is all you know of the noise. You are told the `total`, $\sum_{j=1}^ML_j^2$. Return the **largest** number of active groups that 4(a) allows. It is a whole number, from 0 to $M$.
"""


# %% tags=["answer"]
def most_groups(lam, total):
    ### BEGIN SOLUTION
    prices = np.sort(lam / 4) ** 2
    return np.sum(np.cumsum(prices) <= total)
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q4b"]
check("most_groups")

# %% [markdown] exercise="count_factor"
r"""
For the design `X`, find the **least** $\Phi$ such that $\sum_j\|X_{G_j}^\top z\|^2 \le \Phi\|z\|^2$ for every $z$ in $\mathbb R^n$. You will not need the groups.

Then simplify 4(b) by giving every group the smallest of the weights, with no rounding to a whole number. Return $\Phi$, and the factor $k$ that you get in
$$|S(\hat\beta)| \le k\,\ell(\hat\beta) \quad \text{on } \mathcal A.$$
"""


# %% tags=["answer"]
def count_factor(X, lam):
    """Return (Phi, k)."""
    ### BEGIN SOLUTION
    Phi = np.linalg.eigvalsh(X @ X.T).max()
    return Phi, 16 * Phi / lam.min() ** 2
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q4c"]
check("count_factor")

# %% [markdown]
r"""
So every bound on the error is also a bound on the number of groups selected. But all of this holds on $\mathcal A$, which we have still to make likely. The weights must exceed the noise that
a group can pick up, and small weights give better bounds. How small dare we go?
"""

# %% [markdown] exercise="loudest_noise"
r"""
`X_group` is the matrix $X_{G_j}$. Return a vector $e$ of length 1 in $\mathbb R^n$ that makes $\|X_{G_j}^\top e\|^2$ as large as possible. Any such vector will do. We call the maximum $\Phi_j$.
"""


# %% tags=["answer"]
def loudest_noise(X_group):
    """X_group has shape (n, K), and the result has shape (n,)."""
    ### BEGIN SOLUTION
    return np.linalg.eigh(X_group @ X_group.T).eigenvectors[:, -1]
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q5a"]
check("loudest_noise")

# %% [markdown] exercise="group_weights"
r"""
Question 5(a) gives the exam's **crude** bound, $\|X_{G_j}^\top\varepsilon\|^2 \le \Phi_j\|\varepsilon\|^2$. It supposes that all the noise points in the worst direction. But a group sees only
$P_j\varepsilon$, the orthogonal projection of the noise on the span of its $K_j$ columns, which we take to be independent. So there is a **sharp** bound too, $\|X_{G_j}^\top\varepsilon\|^2 \le \Phi_j\|P_j\varepsilon\|^2$.

Fix $\gamma > 1$. For each bound, return the weights such that its right-hand side exceeds $(\lambda_j/4)^2$ with probability exactly $M^{-\gamma}$, for every $j$. The quantile of order $q$ of a
law in `stats` is its `ppf(q, ...)`.
"""

# %% tags=["answer"]
from scipy import stats


def group_weights(Phi, sizes, n, sigma, gamma):
    """Phi and sizes hold the Φ_j and the K_j. Return (crude, sharp), each of shape (M,)."""
    ### BEGIN SOLUTION
    order = 1 - len(Phi) ** -gamma
    crude = 4 * sigma * np.sqrt(Phi * stats.chi2.ppf(order, n))
    sharp = 4 * sigma * np.sqrt(Phi * stats.chi2.ppf(order, sizes))
    return crude, sharp
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q5b"]
check("group_weights")

# %% [markdown]
r"""
With either choice, a union bound over the groups gives $\mathbb P(\mathcal A) \ge 1 - M^{1-\gamma}$. What does that promise cost? Take $X = I$, $\sigma = 1$ and $\gamma = 2$, with $M$ groups of 5. Three groups
have all their coefficients equal to 20, and the others are zero.

**Predict, then slide.** Add empty groups. What happens to each of the two weights? Is the best weight inside the range where $\mathcal A$ is likely?
"""

# %% tags=["explorer"]
explore.guarantee()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

From 20 groups to 1000, the sharp weight creeps from 17 to 24, and its error from about 230 to about 440. Least squares goes from 100 to 5000. That is the promise of the oracle inequality:
we pay for the three real groups, and only a logarithm for all the others.

The crude weight runs from 48 to 296, as it charges each group for the noise of all $n$ observations. By $M = 100$ it erases the signal altogether. The theorem still holds; it just no longer says anything.

The best weight is smaller than both, at a place where $\mathcal A$ almost never holds. The theory tells you how the weights should *grow*. For the constant, use cross-validation.
</details>

*If you hold the lecture notes:* their answer is the crude one, which is valid. It also uses $\sigma$, which the problem declared unknown. Exercise 2 deals with that.

**In question 6 the responses are counts.** The $Y_i$ are independent, and $Y_i$ has the Poisson law of mean $\theta_i = \exp\big((X\beta^*)_i\big)$.
"""

# %% [markdown] exercise="log_likelihood"
r"""
Return $\mathcal L(b)$, the logarithm of the probability of the counts `y` when $\beta^* = b$, constants included. Counts may be in the hundreds, so use `gammaln(k + 1)` for $\log k!$. Do not use `scipy.stats`.
"""

# %% tags=["answer"]
from scipy.special import gammaln


def log_likelihood(X, y, b):
    ### BEGIN SOLUTION
    log_means = X @ b
    return np.sum(y * log_means - np.exp(log_means) - gammaln(y + 1))
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q6a"]
check("log_likelihood")

# %% [markdown] exercise="curvature"
r"""
In the Gaussian model, $F$ is minus the log-likelihood, up to constants. This suggests minimising $-\mathcal L(\beta) + N(\beta)$. Is that still a convex problem? A smooth function is convex if it curves upwards
along every line. Return the second derivative of $t \mapsto -\mathcal L(b + tu)$ at $t = 0$, by an exact formula, and look at its sign.
"""


# %% tags=["answer"]
def curvature(X, y, b, u):
    ### BEGIN SOLUTION
    return np.sum(np.exp(X @ b) * (X @ u) ** 2)
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q6b"]
check("curvature")

# %% [markdown] exercise="poisson_step"
r"""
There is no formula for the minimiser, but you have all you need to compute it. Stand at $b$, and let $g$ be the gradient of $-\mathcal L$ there. Replace $-\mathcal L$ by its tangent, and add a term that keeps
you near $b$. For a `step` $\tau > 0$, return the $v$ that minimises
$$g^\top(v - b) + \frac1{2\tau}\|v - b\|^2 + N(v).$$
Repeating this with a small enough step converges to a minimiser: it is the *proximal gradient* method. You may call your earlier functions.
"""


# %% tags=["answer"]
def poisson_step(X, y, groups, lam, b, step):
    """The result has shape (p,)."""
    ### BEGIN SOLUTION
    gradient = X.T @ (np.exp(X @ b) - y)
    return block_shrink(b - step * gradient, groups, 2 * step * lam)
    ### END SOLUTION


# %% tags=["check", "exam2021-p1-q6b"]
check("poisson_step")

# %% [markdown]
r"""
#### Problem 1 at work

Back to the babies: 189 births at the Baystate Medical Center in 1986 (Hosmer and Lemeshow), weighed in kilograms. Eight factors fill 16 columns. The mother's age and her weight get a cubic each, and a factor with
several categories gets an indicator for all but one.

We centre everything, and make the columns of each group orthonormal. The group Lasso's fit then depends only on the *span* of each group, not on how we coded it. The weights are $\lambda_j = \lambda\sqrt{K_j}$. For comparison, we run the Lasso on the same columns with the same $\lambda$.

**Predict, then slide.** Moving right lowers $\lambda$. At $\lambda = 2$, which method uses fewer columns, and which needs fewer facts about the mother?
"""

# %% tags=["explorer"]
explore.birth_weights()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

An irritable uterus comes first, then smoking. The number of visits to the doctor comes last, long after the rest. In each stripe the blue dots arrive all at once, while the Lasso picks here and there.

At $\lambda = 2$ the Lasso looks sparser, with 9 columns against 13. But both need the same seven factors, so nothing is saved, and which pieces the Lasso keeps depends on our coding.

There is no sharp line here between real factors and empty ones: six of the eight enter between 3.6 and 2.2. And all of them together explain only 32% of the variance. Most of a baby's weight is not in this table.
</details>

Now counts: the days that 146 children in Walgett, New South Wales, were absent from school (Quine's data). There are four factors: ethnic background, sex, age group and speed of learning. Each category gets its own
indicator, and the intercept is a group of weight zero. The table shows $e^{\hat\beta}$, the number by which a category multiplies the mean absence.
"""

# %% tags=["demo"]
import pandas as pd

school = datasets.load("quine")
design = pd.get_dummies(school.drop(columns="Days"), dtype=float).assign(intercept=1.0)
factors = [name.split("_")[0] for name in design]  # Sorted: Age, Eth, Lrn, Sex, intercept

fits = {
    f"λ = {weight}": penalized.poisson_group_lasso(design, school.Days, factors, [weight] * 4 + [0]).coef
    for weight in (400, 200, 20)
}
means = np.exp(design @ fits["λ = 20"])
dispersion = np.mean((school.Days - means) ** 2 / means)
print(f"Mean of (count − fitted mean)² / fitted mean, at λ = 20: {dispersion:.1f}")
np.exp(pd.DataFrame(fits, index=design.columns)).round(2).T

# %% [markdown]
r"""
A factor that is left out shows a run of ones. Ethnic background enters first, then the four age groups together; sex and speed of learning need a much lower weight. These are associations in one town, and say nothing of causes.

The printed number is a warning. A Poisson variable has a variance equal to its mean, so it should be near 1. These counts are some twelve times as variable, and weights calibrated on the Poisson law would be too small.

**Takeaway.** Change the norm in the penalty, and you change what "simple" means. The Lasso's proofs carry over almost line by line.

### Exercise 2. Estimators that ignore the units

You fit a Lasso to weights in kilograms. A colleague has the same weights in grams, and uses your $\lambda$. **Does she select more variables than you, fewer, or the same?** Write down a guess.

Again $Y = X\beta^* + \varepsilon$, now with $p < n$ independent columns. The errors are centred and uncorrelated, with standard deviation $\sigma$. An estimator minimises a criterion $\mathrm{crit}(Y, \beta)$ over $\beta$.
It is **scale-invariant** if, for every $Y$ and every $s > 0$,
$$\arg\min_\beta\,\mathrm{crit}(sY, s\beta) = \arg\min_\beta\,\mathrm{crit}(Y, \beta).$$
In plain words, multiplying the response by $s$ multiplies the estimate by $s$, and changes nothing else. Many books call this *equivariance*.
"""

# %% [markdown] exercise="invariant_criteria"
r"""
The number $\lambda > 0$ is fixed. Which criteria give a scale-invariant estimator, whatever the design? Give all that apply.

- **(a)** $\|Y - X\beta\|^2 + \lambda\,\mathrm{card}\{j : \beta_j \ne 0\}$
- **(b)** $\|Y - X\beta\|^2$
- **(c)** $\|Y - X\beta\|^2 + \lambda\|\beta\|^2$
- **(d)** $\|Y - X\beta\| + \lambda\|\beta\|^2$
- **(e)** $\log\big(1 + \|Y - X\beta\|^2\big)$
- **(f)** $\sum_i\log\big(1 + (Y - X\beta)_i^2\big)$
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
invariant_criteria = "bce"
### END SOLUTION

# %% tags=["check", "exam2021-e2-q1"]
check("invariant_criteria")

# %% [markdown]
r"""
The Lasso fails this test. One cure is to drop the square, which gives the **square-root Lasso**:
$$\mathrm{crit}(Y, \beta) = \|Y - X\beta\| + \lambda\|\beta\|_1.$$
On paper, show that it passes. How can a fixed $\lambda$ suit every level of noise? Solve the smallest case, and see.
"""

# %% [markdown] exercise="sqrt_one_column"
r"""
There is a single column $x$, of length 1. Least squares gives the coefficient $z = x^\top Y$, and leaves a residual of length $\rho = \|Y - zx\| > 0$. For $0 < \lambda < 1$, return the coefficient of the square-root Lasso.
Then multiply $z$ and $\rho$ by $s$ in your formula, and watch what happens.
"""


# %% tags=["answer"]
def sqrt_one_column(z, rho, lam):
    """All three are single numbers, and z may have either sign."""
    ### BEGIN SOLUTION
    return np.sign(z) * max(abs(z) - lam * rho / np.sqrt(1 - lam**2), 0)
    ### END SOLUTION


# %% tags=["check", "exam2021-e2-q2"]
check("sqrt_one_column")

# %% [markdown] exercise="noise_power"
r"""
The other cure is to let $\lambda$ follow the noise. Suppose that $\sigma$ is known, in whatever units $Y$ is given. For powers $r, q \ge 1$ and a fixed number $\mu > 0$, consider
$$\|Y - X\beta\|^r + \lambda\sum_{j=1}^p|\beta_j|^q, \qquad \lambda = \mu\,\sigma^k.$$
Return the power $k$ that makes the estimator scale-invariant.
"""


# %% tags=["answer"]
def noise_power(r, q):
    ### BEGIN SOLUTION
    return r - q
    ### END SOLUTION


# %% tags=["check", "exam2021-e2-q3a"]
check("noise_power")

# %% [markdown] exercise="plug_in_lasso"
r"""
Now $\sigma$ is unknown. Return the ordinary Lasso with $\lambda = \mu\,\hat\sigma^k$, where $k$ is your power for that criterion, and $\hat\sigma^2$ is the usual unbiased estimator of $\sigma^2$ in this linear model. There is no intercept.
You may call `penalized.lasso(X, y, lam).coef`.
"""


# %% tags=["answer"]
def plug_in_lasso(X, y, mu):
    """The result has shape (p,)."""
    ### BEGIN SOLUTION
    n, p = X.shape
    residual = y - X @ np.linalg.lstsq(X, y)[0]
    return penalized.lasso(X, y, mu * np.sqrt(residual @ residual / (n - p))).coef
    ### END SOLUTION


# %% tags=["check", "exam2021-e2-q3b"]
check("plug_in_lasso")

# %% [markdown]
r"""
#### Exercise 2 at work

Four of 30 columns matter, and $n = 80$. All three methods are tuned for the original units. We multiply the response by $s$, fit, and divide the result by $s$.

**Predict, then slide.** Which panels will move? Test your guess about the colleague who works in grams.
"""

# %% tags=["explorer"]
explore.change_of_units(plug_in_lasso)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Only the first panel moves. With a fixed $\lambda$, the Lasso selects nothing at $s = 0.2$, and all 30 columns at $s = 30$: multiplying $Y$ by $s$ is the same as dividing $\lambda$ by $s$. Your colleague, at $s = 1000$, is
in effect running least squares.

The other two keep the four true columns throughout, and not a dot stirs.
</details>

The plug-in needs $p < n$: once the columns span $\mathbb R^n$, least squares leaves no residual to measure. The square-root Lasso has no such limit. Here are 400 columns of length about 1, four of them real, and 100 observations.
This time the signal stays the same and only the noise grows. The Lasso is tuned for $\sigma = 0.5$; the square-root Lasso is told nothing.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
wide = rng.normal(size=(100, 400)) / 10
signal, noise = wide[:, :4] @ [30, -30, 30, -30], rng.normal(size=100)
level = np.sqrt(2 * np.log(400))

print("       Lasso              square-root Lasso")
for sigma in 0.5, 1, 2, 4:
    response = signal + sigma * noise
    both = penalized.lasso(wide, response, 2 * 0.5 * level), penalized.sqrt_lasso(wide, response, level / 10)
    found = [f" {sum(fit.support < 4)} true, {sum(fit.support >= 4):2} false " for fit in both]
    print(f"σ={sigma:<3}", *found)

# %% [markdown]
r"""
With twice the noise that it was tuned for, the Lasso already lets in 17 false columns. The square-root Lasso, with the one value $\lambda = \sqrt{2\log p\,/\,n}$, finds the four and no other each time.

**Takeaway.** Check a criterion as a physicist would: the terms that you add must have the same units.

### Exercise 3. The mean of random curves

You want the typical curve of temperature over a year. You can pay for more weather stations, or for more readings at each. **Which should you buy?**

An observation is now a random function $Z$ on $[0, 1]$. It lives in the Hilbert space $\mathbb H = L^2([0, 1])$, where
$$\langle f, g\rangle = \int_0^1f(t)g(t)\,dt, \qquad \|f\|^2 = \langle f, f\rangle.$$
We assume that $|Z(t)| \le C$ for a constant $C$, almost surely and for almost every $t$.

What is the mean of such a thing? We know how to average *numbers*, such as $\varphi(f) = \mathbb E\langle f, Z\rangle$, which is linear in $f$. The **mean** of $Z$ will be the function $m$ that represents this linear form.
"""

# %% [markdown] exercise="mean_exists"
r"""
Put the claims in an order in which each follows from those before it. You may use the Cauchy-Schwarz inequality, and Riesz's theorem for the *existence* of a representing
element, but not for its norm. **Some are false:** leave them out, and use all the others.

- **(a)** Every linear form on $\mathbb H$ is continuous.
- **(b)** $\|m\| \le C$.
- **(c)** Some $m$ in $\mathbb H$ satisfies $\varphi(f) = \langle f, m\rangle$ for all $f$.
- **(d)** $\|m\|^2 = \mathbb E\|Z\|^2$.
- **(e)** $\|Z\| \le C$ almost surely.
- **(f)** $\|m\|^2 = \varphi(m)$.
- **(g)** $|\varphi(f)| \le C\|f\|$ for all $f$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
mean_exists = "egcfb"
### END SOLUTION

# %% tags=["check", "exam2021-e3-q1"]
check("mean_exists")

# %% [markdown]
r"""
By Fubini's theorem, this $m$ is what you would expect: $m(t) = \mathbb E[Z(t)]$ for almost every $t$. Let $Z_1, \dots, Z_n$ be independent copies of $Z$. If we saw them whole, we would average them.
"""

# %% [markdown] exercise="switch_risk"
r"""
A lamp is switched on at a time $T$, uniform on $[0, 1]$. So $Z(t) = 0$ for $t < T$, and $Z(t) = C$ from then on. Return the exact risk
$$\mathbb E\Big\|\frac1n\sum_{i=1}^nZ_i - m\Big\|^2.$$
"""


# %% tags=["answer"]
def switch_risk(C, n):
    ### BEGIN SOLUTION
    return C**2 / (6 * n)
    ### END SOLUTION


# %% tags=["check", "exam2021-e3-q2"]
check("switch_risk")

# %% [markdown]
r"""
The space has infinite dimension, and yet the risk falls with $n$ just as for the mean of $n$ numbers. What counts is the total variance, not the number of directions that share it.

Real instruments are less generous. From now on $Z$ is continuous, and we have $p$ noisy **readings** of each curve:
$$U_{i,h} = Z_i(t_h) + \varepsilon_{i,h}, \qquad t_h = h/p, \quad h = 1, \dots, p.$$
The errors are $\mathcal N(0, \sigma^2)$, independent of each other and of the curves. Cut $[0, 1]$ into the **cells** $I_h = [t_{h-1}, t_h)$, with $t_0 = 0$ and the point 1 added to the last. The **staircase** $\tilde U_i$ is the function
equal to $U_{i,h}$ on $I_h$, and the **histogram estimator** $\hat m$ is the average of the $n$ staircases.
"""

# %% [markdown] exercise="computable"
r"""
Which of these functions are estimators, good or bad? Give all that apply.

- **(a)** The first staircase, $\tilde U_1$.
- **(b)** The average of the curves, $\frac1n\sum_iZ_i$.
- **(c)** The mean staircase, $\mathbb E[\tilde U_1]$.
- **(d)** The function that is zero everywhere.
- **(e)** The function equal to $\frac1n\sum_iZ_i(t_h)$ on each $I_h$.
- **(f)** The median of the staircases, at each $t$.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
computable = "adf"
### END SOLUTION

# %% tags=["check", "exam2021-e3-q3a"]
check("computable")

# %% [markdown] exercise="histogram_mean"
r"""
Return the values of $\hat m$ at the points `t` of $[0, 1]$, which may include both ends. Row `i` of `U` holds the $p$ readings of one curve, in order. Do not use `curves.step_mean` or `curves.step_function`.
"""


# %% tags=["answer"]
def histogram_mean(U, t):
    """U has shape (n, p). t is a vector, and the result has its shape."""
    ### BEGIN SOLUTION
    p = U.shape[1]
    cells = np.minimum((p * t).astype(int), p - 1)
    return U.mean(axis=0)[cells]
    ### END SOLUTION


# %% tags=["check"]
check("histogram_mean")

# %% [markdown]
r"""
The estimator is centred on $\bar m = \mathbb E[\tilde U_1]$, and its risk splits as usual:
$$\mathbb E\|\hat m - m\|^2 = \underbrace{\mathbb E\|\hat m - \bar m\|^2}_{\text{variance}} + \underbrace{\|\bar m - m\|^2}_{\text{squared bias}}.$$
Questions 3(b) and 3(c) find the variance, and 3(d) and 3(e) the bias.
"""

# %% [markdown] exercise="variance_of_average"
r"""
Let $v = \mathbb E\|\tilde U_1 - \bar m\|^2$ be the variance of one staircase. For this question only, the stations share their weather: $\mathbb E\langle\tilde U_i - \bar m, \tilde U_k - \bar m\rangle = c$ whenever $i \ne k$.
Return the variance of $\hat m$. On paper, find $c$ for independent curves, which is the exam's case.
"""


# %% tags=["answer"]
def variance_of_average(v, c, n):
    ### BEGIN SOLUTION
    return (v + (n - 1) * c) / n
    ### END SOLUTION


# %% tags=["check", "exam2021-e3-q3b"]
check("variance_of_average")

# %% [markdown] exercise="step_variance"
r"""
Return $v$, given $\sigma$ and the $p \times p$ covariance matrix `cov` of the vector $\big(Z(t_1), \dots, Z(t_p)\big)$.
"""


# %% tags=["answer"]
def step_variance(cov, sigma):
    ### BEGIN SOLUTION
    return np.mean(np.diag(cov)) + sigma**2
    ### END SOLUTION


# %% tags=["check", "exam2021-e3-q3c"]
check("step_variance")

# %% [markdown] exercise="expected_step"
r"""
Suppose that $m(t) = t^2$. Return $\bar m(t)$, at a point $t$ strictly inside a cell.
"""


# %% tags=["answer"]
def expected_step(t, p):
    """t and p are single numbers."""
    ### BEGIN SOLUTION
    return (np.ceil(t * p) / p) ** 2
    ### END SOLUTION


# %% tags=["check", "exam2021-e3-q3d"]
check("expected_step")

# %% [markdown] exercise="worst_bias"
r"""
Between two readings, $m$ could do anything, unless we assume some regularity. Say that it is **Hölder**: for some $L > 0$ and $0 < \alpha \le 1$,
$$|m(t) - m(s)| \le L|t - s|^\alpha \quad \text{for all } s, t.$$
Return the **largest** squared bias $\|\bar m - m\|^2$, over all such functions $m$. You may take it that some $m$ meets the condition with equality between each point and the reading of its cell.
"""


# %% tags=["answer"]
def worst_bias(L, alpha, p):
    ### BEGIN SOLUTION
    return L**2 / ((2 * alpha + 1) * p ** (2 * alpha))
    ### END SOLUTION


# %% tags=["check", "exam2021-e3-q3e"]
check("worst_bias")

# %% [markdown]
r"""
#### Exercise 3 at work

Add your variance and your squared bias, and you have a bound on the risk. Here it is in a simulation, with a smooth mean and $\sigma = 0.5$.

**Predict, then slide.** In chapter 3, a larger model had less bias and more variance, so there was a best dimension. Is there a best $p$ here? With 10 curves, when do more readings stop helping? And with 1000?
"""

# %% tags=["explorer"]
explore.mean_curve(histogram_mean)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Once the grid is fine enough to see the wave, the risk follows the bias down, and then lies flat. It does not rise again, because a new cell comes with new readings. In chapter 3, more coefficients had to share the same data.

With 10 curves the floor is near 0.08, and little is gained past $p = 24$. With 1000 it is a hundred times lower, and even $p = 96$ is not enough to reach it. Only more curves lower the floor, and only more readings remove the bias.
For a smooth mean, the two balance when $p$ is of order $\sqrt n$.

At large $p$ the staircase is ragged: it never averages neighbouring readings. [Exam 2024](../exam_2024/exam_2024.ipynb) studies an estimator that does.
</details>

Now the opening question, on the daily temperatures of 35 Canadian stations (Ramsay and Silverman). We keep only $p$ days of the year, and measure how far the staircase is from the average over all 365. Beside it is the
variance that the formula for independent curves gives to that average.
"""

# %% tags=["demo"]
daily = datasets.load("canadian_temperature").loc[:, "jan01":].to_numpy()
noons = (np.arange(365) + 0.5) / 365

print(f"variance with 35 stations: {daily.var(axis=0, ddof=1).mean() / 35:5.2f}")
for count in 4, 12, 52:
    days = np.ceil(365 * curves.grid(count)).astype(int) - 1
    lost = np.mean((curves.step_mean(daily[:, days], noons) - daily.mean(axis=0)) ** 2)
    print(f"cost of keeping {count:2} days:  {lost:6.2f}")

# %% [markdown]
r"""
With a reading a month, the grid is the larger source of error by far: buy readings. With one a week, it already costs less than the choice of stations: buy stations. Take that variance as a guide only. These stations were
not drawn at random, and neighbours share their weather, as in 3(b).

**Takeaway.** Functional data have two sample sizes. The number of curves controls the variance, and the number of readings controls the bias.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **3 h**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for your instructor to mark: type them in
afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 2(a)")`; run the notebook's first code cell before you ask for one.

### Problem 1

In the model $Y = X\beta^* + \varepsilon$, the $n \times p$ matrix $X$ is known, $\beta^* \in \mathbb R^p$ is to be estimated, and $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ with $\sigma^2 > 0$ unknown. The norm $\|\cdot\|$ is Euclidean.

The known sets $G_1, \dots, G_M$ partition $\{1, \dots, p\}$, and $G_j$ has $K_j$ elements. The columns of $X$ with an index in $G_j$ form the matrix $X_{G_j}$. For $\beta \in \mathbb R^p$, put
$$\beta^{(j)} = (\beta_k)_{k \in G_j}, \qquad S(\beta) = \{j : \beta^{(j)} \ne 0\}.$$
Given positive $\lambda_1, \dots, \lambda_M$, the group Lasso $\hat\beta$ is a minimiser over $\mathbb R^p$ of
$$C(\beta) = \|Y - X\beta\|^2 + \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|.$$

**P1 1(a).** Prove carefully that $C$ is convex.

**P1 1(b).** Show that any two minimisers $\hat\beta_1$ and $\hat\beta_2$ satisfy
$$X\hat\beta_1 = X\hat\beta_2, \qquad \sum_{j=1}^M\lambda_j\|\hat\beta_1^{(j)}\| = \sum_{j=1}^M\lambda_j\|\hat\beta_2^{(j)}\|.$$

**P1 1(c).** Give a condition under which there is only one minimiser.

**P1 1(d).** For which groups and weights is $\hat\beta$ the ordinary Lasso?

**P1 1(e).** What sets the group Lasso apart from the Lasso? Describe a concrete situation in which it is useful.

For the rest of the problem, define the event
$$\mathcal A = \bigcap_{j=1}^M\mathcal A_j, \qquad \mathcal A_j = \big\{\|X_{G_j}^\top\varepsilon\| \le \lambda_j/4\big\}.$$

**P1 2(a).** Prove carefully that $a^\top b \le \sum_{j=1}^M\|a^{(j)}\|\,\|b^{(j)}\|$ for all $a$ and $b$ in $\mathbb R^p$.

**P1 2(b).** Deduce that, for every $\beta \in \mathbb R^p$,
$$\|X(\hat\beta - \beta^*)\|^2 \le \|X(\beta - \beta^*)\|^2 + 2\sum_{j=1}^M\|X_{G_j}^\top\varepsilon\|\,\|\hat\beta^{(j)} - \beta^{(j)}\| + \sum_{j=1}^M\lambda_j\big(\|\beta^{(j)}\| - \|\hat\beta^{(j)}\|\big).$$
"""

# %% [markdown] exercise="master_proof"
r"""
**P1 2(c).** Show that, on $\mathcal A$, for every $\beta \in \mathbb R^p$,
$$\|X(\hat\beta - \beta^*)\|^2 + \frac12\sum_{j=1}^M\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\| \le \|X(\beta - \beta^*)\|^2 + 2\sum_{j \in S(\beta)}\lambda_j\min\big(\|\beta^{(j)}\|, \|\hat\beta^{(j)} - \beta^{(j)}\|\big).$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P1 2(d).** On $\mathcal A$, bound $\|X(\hat\beta - \beta^*)\|^2$ in terms of $\|\beta^*\|$ and $\big(\sum_{j \in S(\beta^*)}\lambda_j^2\big)^{1/2}$ alone.

In question 3, assume that every eigenvalue of $X^\top X$ is at least a constant $\kappa > 0$. (This forces $p \le n$.)

**P1 3(a).** Show that, for every $\beta \in \mathbb R^p$,
$$\sum_{j \in S(\beta)}\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\| \le \Big(\frac1\kappa\sum_{j \in S(\beta)}\lambda_j^2\Big)^{1/2}\|X(\hat\beta - \beta)\|.$$
"""

# %% [markdown] exercise="oracle_proof"
r"""
**P1 3(b).** From 2(c), find two positive absolute constants $c_1$ and $c_2$ such that, on $\mathcal A$,
$$\|X(\hat\beta - \beta^*)\|^2 \le \inf_{\beta \in \mathbb R^p}\Big\{c_1\|X(\beta - \beta^*)\|^2 + \frac{c_2}\kappa\sum_{j \in S(\beta)}\lambda_j^2\Big\}.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
In question 4, assume that every eigenvalue of $XX^\top$ is at most a constant $\Phi$. You may use without proof that $\hat\beta$ minimises $C$ if and only if, for every $j$,
$$2X_{G_j}^\top(Y - X\hat\beta) = \lambda_j\frac{\hat\beta^{(j)}}{\|\hat\beta^{(j)}\|} \ \text{ if } \hat\beta^{(j)} \ne 0, \qquad\qquad \big\|2X_{G_j}^\top(Y - X\hat\beta)\big\| \le \lambda_j \ \text{ if } \hat\beta^{(j)} = 0.$$

**P1 4(a).** Show that, on $\mathcal A$, every $j$ with $\hat\beta^{(j)} \ne 0$ satisfies $\|X_{G_j}^\top X(\beta^* - \hat\beta)\| \ge \lambda_j/4$.

**P1 4(b).** Deduce that, on $\mathcal A$, the number of elements of $S(\hat\beta)$ satisfies
$$|S(\hat\beta)| \le \sum_{j=1}^M\frac{16}{\lambda_j^2}\|X_{G_j}^\top X(\beta^* - \hat\beta)\|^2.$$

**P1 4(c).** Conclude that, on $\mathcal A$,
$$|S(\hat\beta)| \le \frac{16\,\Phi}{\min_j\lambda_j^2}\|X(\beta^* - \hat\beta)\|^2.$$

Question 5 chooses weights that make $\mathcal A$ likely. Let $\Phi_j$ be the largest eigenvalue of $X_{G_j}X_{G_j}^\top$.

**P1 5(a).** Show that $\|X_{G_j}^\top\varepsilon\|^2 \le \sigma^2\Phi_j\|\varepsilon/\sigma\|^2$.
"""

# %% [markdown] exercise="weights_proof"
r"""
**P1 5(b).** Let $\gamma > 1$. Identify the law of $\|\varepsilon/\sigma\|^2$, and find weights $\lambda_j$ for which $\mathbb P(\mathcal A) \ge 1 - M^{1-\gamma}$. They may depend on $\sigma$. (The original paper calls this exponent $\beta$.)
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
In question 6 the Gaussian model is replaced. The $Y_i$ are independent, and $Y_i$ has the Poisson law of mean $\theta_i = \exp\big(\sum_{k=1}^pX_{ik}\beta_k^*\big)$. As before, $X$ is known and $\beta^*$ is to be estimated.

**P1 6(a).** Write down the log-likelihood.

**P1 6(b).** Use it to propose an estimator of the group Lasso type, defined by a convex criterion. Justify what you claim.

### Exercise 2

In the model $Y = X\beta^* + \varepsilon$, the known $n \times p$ matrix $X$ has rank $p < n$. The error is centred, with covariance matrix $\sigma_Y^2I_n$, where $\sigma_Y > 0$ is the standard deviation of each $Y_i$. An estimator that
minimises a criterion $\mathrm{crit}(Y, \beta)$ over $\beta \in \mathbb R^p$ is called *scale-invariant* if, for every constant $s > 0$,
$$\arg\min_\beta\,\mathrm{crit}(sY, s\beta) = \arg\min_\beta\,\mathrm{crit}(Y, \beta).$$

**E2 1.** Show that least squares is scale-invariant.

**E2 2.** Let $\lambda$ depend on none of $\beta$, $Y$ and $\sigma_Y$. Show that the estimator that minimises $\|Y - X\beta\| + \lambda\|\beta\|_1$ is scale-invariant.

Question 3 is about the Lasso, which minimises $\|Y - X\beta\|^2 + \lambda\|\beta\|_1$.

**E2 3(a).** Suppose that $\sigma_Y$ is known. Compute the standard deviation of $sY_1$, and deduce a form of $\lambda$ that makes the Lasso scale-invariant.

**E2 3(b).** Suppose that $\sigma_Y$ is unknown. Propose an estimator of it, and a $\lambda$ computed from the data that makes the Lasso scale-invariant.

### Exercise 3

Let $\mathbb H = L^2([0, 1])$, with $\langle f, g\rangle = \int_0^1fg$ and $\|f\|^2 = \langle f, f\rangle$. A random element $Z$ of $\mathbb H$ satisfies $|Z(t)| \le C$, almost surely and for almost every $t$, where $C > 0$ is a constant.

**E3 1.** Show that there is an $m \in \mathbb H$ such that $\mathbb E\langle f, Z\rangle = \langle f, m\rangle$ for all $f \in \mathbb H$, and that $\|m\| \le C$.

**E3 2.** Let $Z_1, \dots, Z_n$ be independent copies of $Z$. Show that
$$\mathbb E\Big\|\frac1n\sum_{i=1}^nZ_i - m\Big\|^2 = \frac{\mathbb E\|Z - m\|^2}n \le \frac{4C^2}n.$$

In question 3, $Z$ is almost surely continuous. With $t_h = h/p$, we observe $U_{i,h} = Z_i(t_h) + \varepsilon_{i,h}$ for $i = 1, \dots, n$ and $h = 1, \dots, p$. The $\varepsilon_{i,h}$ are independent $\mathcal N(0, \sigma^2)$ variables,
independent of the curves. With $I_h = [(h - 1)/p, h/p)$, and the point 1 added to $I_p$, put
$$\tilde U_i = \sum_{h=1}^pU_{i,h}\mathbf 1_{I_h}, \qquad \hat m = \frac1n\sum_{i=1}^n\tilde U_i.$$
(The original paper closes all the cells, which changes no integral.)

**E3 3(a).** Why is $\frac1n\sum_{i=1}^nZ_i$ not an estimator of $m$?

**E3 3(b).** Check that
$$\mathbb E\big\|\hat m - \mathbb E[\tilde U_1]\big\|^2 = \frac1n\,\mathbb E\big\|\tilde U_1 - \mathbb E[\tilde U_1]\big\|^2.$$

**E3 3(c).** Show that
$$\mathbb E\big\|\tilde U_1 - \mathbb E[\tilde U_1]\big\|^2 = \frac1p\sum_{h=1}^p\mathrm{Var}\big(Z_1(t_h)\big) + \sigma^2.$$

**E3 3(d).** Calculate $\mathbb E[\tilde U_1]$.
"""

# %% [markdown] exercise="risk_proof"
r"""
**E3 3(e).** Suppose that, for some $\alpha > 0$ and $L > 0$, we have $|m(t) - m(s)| \le L|t - s|^\alpha$ for all $s$ and $t$ in $[0, 1]$. Show that
$$\mathbb E\|\hat m - m\|^2 \le \frac{L^2}{p^{2\alpha}} + \frac{4C^2 + \sigma^2}n.$$
"""

# %% [markdown] tags=["answer"]
