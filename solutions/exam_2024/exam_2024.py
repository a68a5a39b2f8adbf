# %% [markdown]
r"""
# Exam 2024: counts and curves

Not every observation is a number with Gaussian noise. In **Exercise 1** it is a *count*, and you rebuild the Lasso for it. In **Exercise 2** it is a whole
*curve*, read at a few points, and you compare two ways to estimate the mean curve. The two exercises are independent.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2024–2025. |
| **Points** | The paper gives no scale. This notebook has 62 points: 47 checked at once, and 15 for four written proofs. |
| **Exercise 1 needs** | Convexity, subgradients and the Lasso's optimality conditions ([chapter 4](../04_lasso/04_lasso.ipynb), sections 3 and 6). |
| **Exercise 2 needs** | Orthonormal bases of functions ([chapter 1](../01_wavelets/01_wavelets.ipynb)), and bias and variance of a projection ([chapter 3](../03_model_selection/03_model_selection.ipynb)). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result
where the exam hands it to you. Allow four hours, in two sittings, with pen and paper. To *rehearse*, go straight to **The paper** at the
end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are NumPy arrays.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2024 as explore
from course_lib import curves, penalized

check = checker("exam_2024")

# %% [markdown]
r"""
## Work through it

### Exercise 1. The Lasso for counts

A survey records how many days each of 146 children was absent from school. We have six real columns that describe them, and slip in 200 columns of random numbers. Then we run a Lasso made for counts, with
the penalty that theory advises for keeping junk out. **How many junk columns get in: none, a few, or dozens?** Write down a guess.

First the model. The counts $Y_1, \dots, Y_n$ are independent, and each has a Poisson law. With mean $\lambda$, that law gives the value $k$ the probability $e^{-\lambda}\lambda^k/k!$. A mean must be positive, so it is its
*logarithm* that we make linear in the predictors. With $X$ the known $n \times p$ design, $Y_i$ has mean $\lambda_i(\beta^*)$, where
$$\lambda_i(\beta) = \exp\big((X\beta)_i\big).$$

Adding 1 to predictor $j$ thus *multiplies* the mean by $e^{\beta_j}$. The true vector $\beta^*$ is sparse, and $p$ may exceed $n$. The **log-likelihood** $\mathcal L(\beta)$ is the logarithm of the probability of the observed counts, if the
truth were $\beta$.
"""

# %% [markdown] exercise="log_ratio" title="Question 1. What the likelihood needs to know" points=2 tags=["exam2024-e1-q1"]
r"""
The counts are confidential. You are given only `X` and the $p$ numbers `totals`, equal to $X^\top Y$. Write out $\mathcal L$ on paper, and see that this is enough to compare two candidates $b$ and $c$. Return
$\mathcal L(b) - \mathcal L(c)$.

::: hint
By independence the likelihood is a product. Take its logarithm, and put in $\log\lambda_i = (X\beta)_i$.
:::
::: hint
One sum does not depend on $\beta$, and cancels. In another, $Y^\top X\beta = (X^\top Y)^\top\beta$.
:::
::: hint E1 1
Write the probability of the whole sample, by independence, when the means are the $\lambda_i(\beta)$.
:::
::: hint E1 1
Take the logarithm of each factor. What is $\log\lambda_i(\beta)$?
:::
::: rubric E1 1
- 0.5: Writes the likelihood as a product of Poisson probabilities, by independence.
- 0.5: Takes its logarithm, with $\log\lambda_i(\beta) = \sum_jX_{ij}\beta_j$.
:::
::: worked E1 1
The counts are independent, so the likelihood is the product of their probabilities,
$\prod_i e^{-\lambda_i(\beta)}\lambda_i(\beta)^{Y_i}/Y_i!$.

Take logarithms, and use $\log\lambda_i(\beta) = (X\beta)_i$:
$$\mathcal L(\beta) = \sum_{i=1}^n\Big[Y_i(X\beta)_i - e^{(X\beta)_i} - \log(Y_i!)\Big].$$

*For the guided exercise.* The first sum is $(X^\top Y)^\top\beta$, and the last does not depend on $\beta$. Hence
$$\mathcal L(b) - \mathcal L(c) = (X^\top Y)^\top(b - c) - \sum_i\big[\lambda_i(b) - \lambda_i(c)\big].$$
The $p$ totals $X^\top Y$ are a *sufficient statistic*: every comparison of likelihoods can be made from them.
:::
"""


# %% tags=["answer"]
def log_ratio(X, totals, b, c):
    """X has shape (n, p), and the three others have shape (p,)."""
    ### BEGIN SOLUTION
    return totals @ (b - c) - np.sum(np.exp(X @ b) - np.exp(X @ c))
    ### END SOLUTION


# %% tags=["judge"]
def poisson_data(rng, wide=True):
    """A design, counts and a point. With `wide`, the last design has more columns than rows."""
    yield np.array([[1.0, 0], [1, 2], [0, 1]]), np.array([4.0, 0, 3]), np.array([np.log(2), 0])
    for n, p in (8, 3), (12, 4), (5, 7) if wide else (14, 7):
        X = rng.normal(size=(n, p))
        yield X, rng.poisson(4, n).astype(float), rng.normal(0, 0.3, p)


def two_points(rng):
    for X, y, b in poisson_data(rng):
        yield {"X": X, "totals": X.T @ y, "b": b, "c": rng.normal(0, 0.4, len(b)).round(1)}


Formula(
    cases=two_points,
    mistakes={
        "The sign is reversed. A larger likelihood at b should give a positive result.": lambda X, totals, b, c: (
            log_ratio(X, totals, c, b)
        ),
        "The means are not linear in β. Compute those of b and those of c, then subtract.": lambda X, totals, b, c: (
            totals @ (b - c) - np.exp(X @ (b - c)).sum()
        ),
        "You have dropped the factor exp(−mean) of each probability. It depends on β.": lambda X, totals, b, c: (
            totals @ (b - c)
        ),
    },
)

# %% [markdown]
r"""
We shall want to climb $\mathcal L$, so its shape matters. A continuous function is concave when, halfway between any two points, it is at least the average of its values there.
"""

# %% [markdown] exercise="midpoint_gain" title="Question 2. Above the chord" points=2 tags=["exam2024-e1-q2"]
r"""
Now you know only the fitted means, $\lambda_i(b)$ and $\lambda_i(c)$. Return
$$\mathcal L\Big(\frac{b + c}2\Big) - \frac{\mathcal L(b) + \mathcal L(c)}2.$$
*On paper:* write your answer so that its sign is plain. When is it zero?

::: hint
A linear function gains nothing at the midpoint. Which part of $\mathcal L$ is left?
:::
::: hint
The logarithms of the means are averaged at the midpoint. What does that do to the means themselves?
:::
::: hint E1 2
Sort the terms of question 1 into those that are affine in $\beta$ and the others. Mind the sign in front of the others.
:::
::: hint E1 2
Each $\lambda_i$ is a function of one variable, applied to a linear form. Compare its value at $rb + (1 - r)c$ with the mixture of its values at $b$ and $c$.
:::
::: rubric E1 2
- 1: Shows that each $\lambda_i$ is convex in the whole vector $\beta$, or that the Hessian of $\mathcal L$ is negative semi-definite.
- 0.5: Concludes for $\mathcal L$, with its affine part and the signs accounted for.
:::
::: worked E1 2
Let $0 \le r \le 1$. The exponential is convex and $\beta \mapsto (X\beta)_i$ is linear, so
$$\lambda_i\big(rb + (1 - r)c\big) = e^{r(Xb)_i + (1 - r)(Xc)_i} \le r\lambda_i(b) + (1 - r)\lambda_i(c).$$

Each $\lambda_i$ is therefore convex. By question 1, $\mathcal L$ is an affine function minus their sum, so it is concave.

*For the guided exercise.* At the midpoint the affine part gains nothing, and the mean is $\sqrt{\lambda_i(b)\lambda_i(c)}$. The gain is
$$\sum_i\Big[\frac{\lambda_i(b) + \lambda_i(c)}2 - \sqrt{\lambda_i(b)\lambda_i(c)}\Big] = \frac12\sum_i\Big(\sqrt{\lambda_i(b)} - \sqrt{\lambda_i(c)}\Big)^2.$$
It is never negative, and it is zero only if $b$ and $c$ give the same means.
:::
"""


# %% tags=["answer"]
def midpoint_gain(means_b, means_c):
    """Both have shape (n,). Return a number."""
    ### BEGIN SOLUTION
    return np.sum((np.sqrt(means_b) - np.sqrt(means_c)) ** 2) / 2
    ### END SOLUTION


# %% tags=["judge"]
def two_fits(rng):
    yield {"means_b": np.array([1.0, 4]), "means_c": np.array([9.0, 4])}
    for n in 1, 3, 6:
        yield {"means_b": rng.uniform(0.2, 9, n), "means_c": rng.uniform(0.2, 9, n)}


Formula(
    cases=two_fits,
    mistakes={
        "That is the gain of −L. The log-likelihood subtracts the means.": lambda means_b, means_c: (
            -midpoint_gain(means_b, means_c)
        ),
        "The means at the midpoint are not the averages of the means: their logarithms are averaged.": lambda means_b, means_c: (
            0.0
        ),
        "Twice too large. Expand your formula, and look for a lost factor ½.": lambda means_b, means_c: (
            2 * midpoint_gain(means_b, means_c)
        ),
    },
)

# %% [markdown]
r"""
So $\mathcal L$ is concave, and $-\mathcal L$ can take the place of the sum of squares. For a penalty $\gamma > 0$, a **Poisson Lasso** estimate $\hat\beta$ is any minimiser of
$$C_\gamma(\beta) = -\mathcal L(\beta) + \gamma\|\beta\|_1.$$
"""

# %% [markdown] exercise="penalty_facts" title="Question 3. What the penalty does" points=2 tags=["exam2024-e1-q3"]
r"""
The exam asks you to defend this estimator. Which claims could you use, because they hold for all data? Give all that apply.

- **(a)** If $p > n$, then $\mathcal L$ never has exactly one maximiser.
  {true: Some $v \ne 0$ has $Xv = 0$. Adding it to a maximiser, if there is one, gives another.}
- **(b)** Multiplying a column of $X$ by 10 leaves the fitted means $\lambda_i(\hat\beta)$ as they were.
  {false: That column then needs a coefficient ten times smaller, and so pays a tenth of the penalty. This is why we standardise.}
- **(c)** For $\gamma$ large enough, every fitted mean equals the average count.
  {false: A huge penalty gives $\hat\beta = 0$, and the model has no free intercept. What is $e^0$?}
- **(d)** Raising $\gamma$ never raises $\mathcal L(\hat\beta)$.
  {true: Compare each minimiser with the other, in its own criterion. The larger $\gamma$ has the smaller norm, and pays for it in likelihood.}
- **(e)** The penalty $\gamma\sum_j\beta_j^2$ would give as many zero coefficients, with a smoother criterion.
  {false: A square has slope 0 at 0, so any non-zero derivative of $\mathcal L$ moves the coefficient. Zeros come from the corner of the absolute value.}
- **(f)** A point that no nearby point improves on is a minimiser of $C_\gamma$.
  {true: $C_\gamma$ is convex. If a point were better, so would be all those on the way to it, however close.}

::: hint
The function $\mathcal L$ sees $\beta$ only through $X\beta$, and the penalty sees $\beta$ itself. For each claim, ask what happens to each of the two, and what question 2 says of their sum.
:::
::: hint
Try the claims on a single column, where you can draw $C_\gamma$. To compare two values of $\gamma$, write that each minimiser does at least as well as the other in its own criterion.
:::
::: hint E1 3
Set $C_\gamma$ beside the criterion of the ordinary Lasso. What has replaced the squared error, and why does that suit counts?
:::
::: hint E1 3
Could $\mathcal L$ alone single out one vector when $p > n$? Recall what is assumed of $\beta^*$, and weigh this penalty against a square, and against a count of the non-zero entries. Use question 2.
:::
::: rubric E1 3
- 1: Says that $-\mathcal L$ measures the fit, and that it is not enough alone when $p$ is large.
- 1: Says that the $\ell_1$ penalty sets coefficients to zero, which suits a sparse $\beta^*$.
- 0.5: Says that the criterion is convex, so that it can be minimised in practice.
:::
::: worked E1 3
**Why the likelihood.** The variance of a count grows with its mean. The likelihood weighs each observation accordingly, as squared
error does for Gaussian noise.

**Why not the likelihood alone.** It depends on $\beta$ only through $X\beta$. If $p > n$, some $v \ne 0$ has $Xv = 0$, and the data cannot
tell $\beta$ from $\beta + v$. There are infinitely many maximisers, or none. We need what we know beforehand: $\beta^*$ is sparse.

**Why this penalty.** Counting the non-zero coefficients would express sparsity directly, but it calls for a search through $2^p$
supports. The $\ell_1$ norm is convex, so by question 2 $C_\gamma$ is convex, and each local minimiser is global. Unlike $\|\beta\|^2$, it has a
corner at zero, which makes coefficients vanish exactly (question 4).

**What $\gamma$ does.** Let $b$ and $c$ be minimisers for $\gamma < \gamma'$. Each beats the other in its own criterion, which reads
$$\gamma\big(\|b\|_1 - \|c\|_1\big) \le \mathcal L(b) - \mathcal L(c) \le \gamma'\big(\|b\|_1 - \|c\|_1\big).$$
The two ends force $\|b\|_1 \ge \|c\|_1$, and then $\mathcal L(b) \ge \mathcal L(c)$. So $\gamma$ trades fit for size. For a very large $\gamma$ we get
$\hat\beta = 0$, and all fitted means equal 1. The penalty also depends on the units of the columns, so they should be put on one scale.

*For the guided exercise.* Options (a), (d) and (f) are right.
:::
"""

# %% [markdown]
r"""
How do we recognise a minimiser? Call $s_j(\beta) = \partial\mathcal L/\partial\beta_j$ the **score** of column $j$. It is the pull of the data on that coefficient. The penalty pulls back towards zero, with a force of at most $\gamma$. As in chapter 4, the
two must balance.

> **Optimality conditions.** $\hat\beta$ minimises $C_\gamma$ if and only if, for every $j$,
> $$s_j(\hat\beta) = \gamma\,\mathrm{sign}(\hat\beta_j) \ \text{ if } \hat\beta_j \ne 0, \qquad\qquad |s_j(\hat\beta)| \le \gamma \ \text{ if } \hat\beta_j = 0.$$

Compute the scores on paper. Then try them on the smallest model there is.
"""

# %% [markdown] exercise="one_rate" title="Question 4. A single rate" points=2 tags=["exam2024-e1-q4"]
r"""
Let $X$ be a single column of ones, so that all the counts share one mean. Return the fitted mean $e^{\hat\beta}$, by a formula and not with a solver. The average count may be large, small or zero.

::: hint
Differentiate $\mathcal L$. The Lasso's condition is: the derivative equals $\gamma$ times the sign of $\hat\beta$, or lies in $[-\gamma, \gamma]$ if $\hat\beta = 0$.
:::
::: hint
Try $\hat\beta > 0$, $\hat\beta < 0$ and $\hat\beta = 0$ in turn. Each is a statement about where the fitted mean lies, and holds for one range of the average count.
:::
::: worked
Write $\hat\lambda = e^{\hat\beta}$, and $\bar Y$ for the average count. The derivative of $\mathcal L$ is $n(\bar Y - \hat\lambda)$. It must equal $\gamma\,\mathrm{sign}(\hat\beta)$, or lie in $[-\gamma, \gamma]$ if
$\hat\beta = 0$.

- If $\hat\beta > 0$, then $\hat\lambda = \bar Y - \gamma/n$. This is consistent when $\bar Y - \gamma/n > 1$.
- If $\hat\beta < 0$, then $\hat\lambda = \bar Y + \gamma/n$. This is consistent when $\bar Y + \gamma/n < 1$.
- If $\hat\beta = 0$, then $\hat\lambda = 1$. This is consistent when $|\bar Y - 1| \le \gamma/n$.

So the average moves by $\gamma/n$ towards **1**, and stops there. It is soft thresholding, centred at 1. A rate of 1 has no special meaning: count by the week
instead of by the day, and it is another rate. That is why an intercept should go unpenalised.
:::
"""


# %% tags=["answer"]
def one_rate(y, gamma):
    """y holds the n counts. Return a number."""
    ### BEGIN SOLUTION
    return np.clip(1, y.mean() - gamma / len(y), y.mean() + gamma / len(y))
    ### END SOLUTION


# %% tags=["judge"]
def samples_of_counts(rng):
    """Averages above and below 1, each with a penalty too weak and strong enough to reach zero."""
    for y, gamma in ([3, 7], 2), ([3, 7], 9), ([0, 0, 1, 0], 1), ([0, 0, 1, 0], 4), ([0, 0, 0], 0.6):
        yield {"y": np.array(y, dtype=float), "gamma": float(gamma)}
    yield {"y": np.array([1.0, 2, 1, 2, 1]), "gamma": 0.5}
    yield {"y": 2.0 + rng.poisson(6, 7), "gamma": rng.uniform(1, 6)}


Formula(
    cases=samples_of_counts,
    mistakes={
        "You have assumed that the coefficient is positive. It can also be zero, or negative.": lambda y, gamma: (
            y.mean() - gamma / len(y)
        ),
        "You shrink the mean towards 0. The penalty shrinks the coefficient, which is its logarithm.": lambda y, gamma: (
            max(y.mean() - gamma / len(y), 0)
        ),
        "Right when the counts are large. But the coefficient can be negative too.": lambda y, gamma: max(
            y.mean() - gamma / len(y), 1
        ),
        "The log-likelihood is a sum over the n counts, not an average: n must appear.": lambda y, gamma: (
            one_rate(y, gamma * len(y))
        ),
        "That is the coefficient. Return the fitted mean, its exponential.": lambda y, gamma: np.log(
            one_rate(y, gamma)
        ),
    },
)

# %% [markdown]
r"""
Look at where a strong penalty sends your fitted mean. Would you want that for days of absence? In practice we add an **intercept** $\beta_0$ and leave it out of the penalty. The means become $\exp(\beta_0 + (X\beta)_i)$.
"""

# %% [markdown] exercise="entry_level" title="Question 4, with a free intercept" points=2 tags=["exam2024-e1-q4"]
r"""
With this free intercept, return the least $\gamma$ at which a minimiser has $\beta = 0$. The array `X` does not hold the column of ones, and its columns need not be centred. At least one count is positive.

::: hint
With no penalty, the intercept's score must be exactly 0. If all else is zero, what are the fitted means?
:::
::: hint
Compute the scores of the columns of `X` at those means. All must lie in $[-\gamma, \gamma]$.
:::
::: worked
If $\beta = 0$, all the means equal $e^{\beta_0}$. The score of the intercept, $\sum_i(Y_i - e^{\beta_0})$, must vanish, so they equal the average count $\bar Y$.
This point is optimal if and only if every other score lies in $[-\gamma, \gamma]$. The least such $\gamma$ is
$$\max_j\Big|\sum_i X_{ij}(Y_i - \bar Y)\Big|.$$
:::
"""


# %% tags=["answer"]
def entry_level(X, y):
    ### BEGIN SOLUTION
    return np.max(np.abs(X.T @ (y - y.mean())))
    ### END SOLUTION


# %% tags=["judge"]
def designs_and_counts(rng):
    for X, y, _ in poisson_data(rng):
        yield {"X": X, "y": y}
    yield {"X": -X, "y": y}


Formula(
    cases=designs_and_counts,
    mistakes={
        "That is the level with no intercept. A free intercept does not stay at zero.": lambda X, y: np.abs(
            X.T @ (y - 1)
        ).max(),
        "The scores use the residuals, not the counts. The columns need not be centred.": lambda X, y: np.abs(
            X.T @ y
        ).max(),
        "A column also enters when its score is large and negative.": lambda X, y: np.max(
            X.T @ (y - y.mean())
        ),
        "The factor 2 belongs to the squared loss. Here there is none.": lambda X, y: 2 * entry_level(X, y),
    },
)

# %% [markdown]
r"""
Back to the exam's model, with no free intercept. Is there only one minimiser? That depends on how $\mathcal L$ bends, which its **Hessian** records: $H_{jk}(\beta) = \partial^2\mathcal L/\partial\beta_j\partial\beta_k$.
"""

# %% [markdown] exercise="information" title="Question 5(a). Curvature and noise" points=2 tags=["exam2024-e1-q5a"]
r"""
Return two $p \times p$ matrices. The first is $H(b)$. The second, $V$, is the covariance matrix of the random vector of scores $s(b)$, when $b$ is the truth. You are given no counts, and need none.

::: hint
Differentiate the score $s_j$ in $\beta_k$. Only $\lambda_i(\beta)$ moves, and it is an exponential.
:::
::: hint
The covariance of $X^\top Y$ is $X^\top\mathrm{Cov}(Y)X$. What is the variance of a Poisson variable?
:::
::: hint E1 5(a)
Start from $\partial\mathcal L/\partial\beta_j$, which you found in question 4, and see which of its parts depend on $\beta$.
:::
::: hint E1 5(a)
Find $\partial\lambda_i/\partial\beta_k$ by the chain rule, and keep the sum over $i$ outside.
:::
::: rubric E1 5(a)
- 1: Finds $H_{jk}(\beta) = -\sum_iX_{ij}X_{ik}\lambda_i(\beta)$, in any form, with its sign.
:::
::: worked E1 5(a)
Differentiate $\partial\mathcal L/\partial\beta_j = \sum_i X_{ij}(Y_i - \lambda_i(\beta))$ in $\beta_k$, using $\partial\lambda_i/\partial\beta_k = X_{ik}\lambda_i(\beta)$:
$$H_{jk}(\beta) = -\sum_{i=1}^n X_{ij}X_{ik}\lambda_i(\beta), \qquad H(\beta) = -X^\top\Lambda X,$$
where $\Lambda$ is diagonal, with entries $\lambda_i(\beta)$. The counts have disappeared.

*For the guided exercise.* If $\beta$ is the truth, the counts are independent with variances $\lambda_i(\beta)$, so $\mathrm{Cov}(Y) = \Lambda$. The scores are $X^\top Y$ minus a constant, and their
covariance is $V = X^\top\Lambda X = -H$. This matrix is the *Fisher information*.
:::
"""


# %% tags=["answer"]
def information(X, b):
    """Return (H, V)."""
    ### BEGIN SOLUTION
    V = X.T @ (np.exp(X @ b)[:, None] * X)
    return -V, V
    ### END SOLUTION


# %% tags=["judge"]
def designs_and_points(rng):
    for X, _, b in poisson_data(rng, wide=False):
        yield {"X": X, "b": b}


Function(
    cases=designs_and_points,
    returns=("H", "V"),
    mistakes={
        "Your H is the Hessian of −L. The log-likelihood itself bends downwards.": lambda X, b: (
            (information(X, b)[1],) * 2
        ),
        "Your H has lost the means. Differentiating an exponential leaves the exponential.": lambda X, b: (
            -X.T @ X,
            information(X, b)[1],
        ),
        "Your V is inverted. The inverse describes the noise in an estimate of β, not in the scores.": lambda X, b: (
            information(X, b)[0],
            np.linalg.inv(information(X, b)[1]),
        ),
        "Your V gives each count variance 1. The variance of a Poisson count depends on its mean.": lambda X, b: (
            information(X, b)[0],
            X.T @ X,
        ),
        "Your V takes the mean for the standard deviation of a count. It is its variance.": lambda X, b: (
            information(X, b)[0],
            information(X, 2 * b)[1],
        ),
    },
)

# %% [markdown] exercise="bend_range" title="Question 5(b). How sharply can it bend?" tags=["exam2024-e1-q5b"]
r"""
The number $v^\top H(\beta)v$ is the second derivative of $\mathcal L$ in the direction $v$. You know the fitted means $\lambda_i(\beta)$, and the Euclidean length $d = \|Xv\|$. Over all $X$, $\beta$ and $v$ that agree with this, return its least and
its greatest value. *On paper:* for which $v$ is it zero?

::: hint
Write $v^\top Hv$ as one sum over the observations, in which $v$ appears only through $Xv$.
:::
::: hint
You have a total $d^2$ to share among the $(Xv)_i^2$. Where do you put it all? Mind the sign.
:::
::: hint E1 5(b)
Put 5(a) into $\sum_{j,k}v_jH_{jk}v_k$, and bring the sum over the observations to the outside. Look for the entries of $Xv$.
:::
::: hint E1 5(b)
For the case of equality, ask whether a Poisson mean $\lambda_i(\beta)$ can be zero. Prove both directions.
:::
::: rubric E1 5(b)
- 1: Writes $v^\top H(\beta)v$ as minus a weighted sum of the $(Xv)_i^2$, or as minus a squared norm.
- 1: Gets the case of equality both ways, because each $\lambda_i(\beta)$ is *strictly* positive.
:::
::: worked E1 5(b)
By 5(a),
$$v^\top H(\beta)v = -(Xv)^\top\Lambda(Xv) = -\sum_{i=1}^n\lambda_i(\beta)(Xv)_i^2.$$

Each $\lambda_i(\beta)$ is an exponential, hence positive. So the form is at most 0, and it is 0 if and only if every $(Xv)_i$ is, that is, $Xv = 0$.

*For the guided exercise.* If $\|Xv\| = d$, the sum is $d^2$ times a weighted average of the means. The form lies between $-d^2\max_i\lambda_i$ and $-d^2\min_i\lambda_i$. Each end is reached when $Xv$ has a
single non-zero entry, which is possible with $X = I_n$. The likelihood is nearly flat in directions that move only small means.
:::
"""


# %% tags=["answer"]
def bend_range(means, d):
    """Return (low, high)."""
    ### BEGIN SOLUTION
    return -means.max() * d**2, -means.min() * d**2
    ### END SOLUTION


# %% tags=["judge"]
def fits_and_moves(rng):
    yield {"means": np.array([2.0, 1, 5]), "d": 3.0}
    for n in 2, 4, 7:
        yield {"means": rng.uniform(0.1, 9, n), "d": rng.uniform(0.3, 3)}


Formula(
    cases=fits_and_moves,
    returns=("low", "high"),
    mistakes={
        "That is the range for −L. The log-likelihood bends downwards.": lambda means, d: (
            means.min() * d**2,
            means.max() * d**2,
        ),
        "Your ends are swapped: a minus sign reverses the order.": lambda means, d: bend_range(means, d)[
            ::-1
        ],
        "The form is quadratic: doubling v multiplies it by four.": lambda means, d: bend_range(
            means, np.sqrt(d)
        ),
        "Your upper end is a bound, but it is not reached: every mean is positive, and so is d.": lambda means, d: (
            -means.max() * d**2,
            0.0,
        ),
    },
)

# %% [markdown]
r"""
If the columns of $X$ are linearly independent, your range shows that $\mathcal L$ bends strictly downwards in every direction. It is tempting to conclude that such a hill has exactly one top. But need it have a top at all?
"""

# %% [markdown] exercise="endless_climb" title="Question 5(c). A hill with no top" points=2 tags=["exam2024-e1-q5c"]
r"""
Give a $3 \times 2$ matrix `X` with independent columns, three counts `y` that are not all zero, and a direction `v`, such that $\mathcal L(rv)$ is **strictly increasing** in $r$ on the whole of $[0, \infty)$.

::: hint
Which mean makes a count of 0 most probable? Can an exponential reach it?
:::
::: hint
Let `v` lower the mean of a zero count, and leave the mean of each positive count where it is.
:::
::: worked
A count of 0 has probability $e^{-\lambda}$, which rises as $\lambda$ falls to 0, a value that no exponential takes. Let
$$X = \begin{pmatrix}1 & 0\\ 1 & 0\\ 1 & 1\end{pmatrix}, \qquad Y = (2, 3, 0), \qquad v = (0, -1).$$
Moving along $v$ leaves the first two means alone and lowers the third. From *any* point the log-likelihood rises, so there is no maximiser.

This happens in practice whenever a category, here the third observation, has only zero counts. In general the climb is endless exactly when $Xv \ne 0$ has no positive entry, and
vanishes wherever $Y_i > 0$.
:::
"""

# %% tags=["answer"]
# A tuple (X, y, v); lists will do for the arrays
### BEGIN SOLUTION
endless_climb = ([[1, 0], [1, 0], [1, 1]], [2, 3, 0], [0, -1])
### END SOLUTION


# %% tags=["judge"]
def climbs_for_ever(X, y, v):
    if (y < 0).any() or (y != y.round()).any():
        return "The entries of `y` must be counts: whole numbers, at least 0."
    if not y.any():
        return "At least one count must be positive."
    if np.linalg.matrix_rank(X) < 2:
        return "The two columns of `X` must be linearly independent."
    if not v.any():
        return "With `v` equal to zero the log-likelihood stays constant."
    move = X @ v
    move[np.abs(move) <= 1e-12 * (np.abs(X) @ np.abs(v))] = 0
    if (move > 0).any():
        return "Along `v` one fitted mean tends to infinity, and drags the log-likelihood down in the end."
    if move[y > 0].any():
        return "Along `v` a positive count gets a mean that tends to 0, and becomes impossible in the end."
    return None


Construct(
    parts={"X": "3 2", "y": "3", "v": "2"},
    verify=climbs_for_ever,
    near_misses=(
        (np.eye(3, 2), [0.5, 0, 0], [0, -1]),
        (np.eye(3, 2), [0, 0, 0], [0, -1]),
        ([[0, 0], [1, 1], [1, 1]], [1, 0, 0], [0, -1]),
        (np.eye(3, 2), [1, 0, 0], [0, 0]),
        (np.eye(3, 2), [1, 0, 0], [0, 1]),
        (np.eye(3, 2), [1, 0, 0], [-1, -1]),
    ),
)

# %% [markdown] exercise="exactly_one" title="Question 5(c). Exactly one minimiser" points=2 worked="uniqueness_proof" tags=["exam2024-e1-q5c"]
r"""
With the penalty, all is well. Let $\gamma > 0$, and let the columns be independent. Put the steps in an order that proves that $C_\gamma$ has exactly one minimiser. **Some steps are false:** leave them out.

- **(a)** The penalty $\gamma\|\beta\|_1$ is strictly convex.
  {false: Along a ray from the origin the $\ell_1$ norm is linear. It is convex, but not strictly.}
- **(b)** $C_\gamma$ is strictly convex. {after: i}
- **(c)** $\mathcal L(\beta) \le 0$ for every $\beta$. {first}
- **(d)** $C_\gamma$ has exactly one minimiser. {after: f, b}
- **(e)** $-\mathcal L(\beta) \to \infty$ as $\|\beta\|_1 \to \infty$.
  {false: Not with zero counts: your `endless_climb` has independent columns, and $-\mathcal L$ falls for ever.}
- **(f)** $C_\gamma$, which is continuous, attains its infimum. {after: h}
- **(g)** A strictly convex function that is bounded below attains its infimum.
  {false: The exponential is strictly convex and bounded below, and has no minimum.}
- **(h)** $C_\gamma(\beta) \to \infty$ as $\|\beta\|_1 \to \infty$. {after: c}
- **(i)** $v^\top H(\beta)v < 0$ for every $\beta$ and every $v \ne 0$. {first}

::: hint
"Exactly one" is two claims, at least one and at most one, and each has its own chain of steps. Which hypothesis serves which?
:::
::: hint
Test each step on what you have at hand: your `endless_climb`, your range of 5(b), and familiar convex functions of one variable. Then order what is left backwards, from the conclusion.
:::
"""

# %% [markdown]
r"""
*If you hold the lecture notes:* they assume that $X$ has "full rank". This must mean independent *columns*, and so $p \le n$. The matrix $X = (1\ \ 1)$ has full rank too, but its two columns can share a coefficient in many ways.

#### Exercise 1 at work

The exam stops here, but you now hold all the parts of a solver. Near a current point $b$, replace $-\mathcal L$ by its Taylor expansion of order 2, and keep the penalty as it is. Up to a constant, this gives the **local model**
$$u \mapsto -s(b)^\top(u - b) - \tfrac12(u - b)^\top H(b)(u - b) + \gamma\|u\|_1.$$
Move to its minimiser, and repeat. This is the *proximal Newton* method.
"""

# %% [markdown] exercise="newton_step" title="Beyond the paper. One step of the solver" points=3
r"""
Return the minimiser $u$ of the local model. It is unique, since our inputs have independent columns. A quadratic plus an $\ell_1$ norm is an ordinary Lasso in disguise. So find the right `A`, `z` and `lam`, and call `penalized.lasso(A, z, lam).coef`, which minimises
$\|z - Au\|^2 + \texttt{lam}\,\|u\|_1$.

::: hint
With $\lambda_i = \lambda_i(b)$ and $e = X(u - b)$, the two smooth terms are $\sum_i [\frac12\lambda_ie_i^2 - (Y_i - \lambda_i)e_i]$. Complete each square.
:::
::: hint
You get $\frac12\sum_i\lambda_i(q_i - (Xu)_i)^2$ plus a constant, for some $q$. Multiply row $i$ of $X$ and of $q$ by $\sqrt{\lambda_i}$, and double the whole criterion.
:::
::: worked
Write $\lambda_i = \lambda_i(b)$ and $e = X(u - b)$. By questions 4 and 5, the smooth part of the model is
$$\sum_i\Big[\tfrac12\lambda_ie_i^2 - (Y_i - \lambda_i)e_i\Big] = \frac12\sum_i\lambda_i\big(q_i - (Xu)_i\big)^2 + \text{constant}, \qquad q_i = (Xb)_i + \frac{Y_i - \lambda_i}{\lambda_i}.$$
Double the criterion. It becomes an ordinary Lasso with penalty $2\gamma$, in which row $i$ of $X$ and of $q$ is multiplied by $\sqrt{\lambda_i}$ to give `A` and `z`.

At $u = b$ the model has the same gradient as $-\mathcal L$. So $b$ minimises its own model if and only if it satisfies the conditions of question 4.
:::
"""


# %% tags=["answer"]
def newton_step(X, y, b, gamma):
    """Return the next point, of shape (p,)."""
    ### BEGIN SOLUTION
    means = np.exp(X @ b)
    response = X @ b + (y - means) / means
    roots = np.sqrt(means)
    return penalized.lasso(roots[:, None] * X, roots * response, 2 * gamma).coef
    ### END SOLUTION


# %% tags=["judge"]
def newton_problems(rng):
    yield {"X": np.ones((1, 1)), "y": np.array([7.0]), "b": np.array([np.log(2)]), "gamma": 1.0}
    for X, y, b in poisson_data(rng, wide=False):
        yield {"X": X, "y": y, "b": b, "gamma": rng.uniform(0.5, 2)}


def unweighted_step(X, y, b, gamma):
    means = np.exp(X @ b)
    return penalized.lasso(X, X @ b + (y - means) / means, 2 * gamma).coef


Function(
    cases=newton_problems,
    uses=("information",),
    banned=(penalized.poisson_lasso, penalized.poisson_path),
    allowed=(penalized.lasso,),
    mistakes={
        "Your penalty is half what it should be: the model has a factor ½, and `lasso` has none.": lambda X, y, b, gamma: (
            newton_step(X, y, b, gamma / 2)
        ),
        "Your response is right, but all rows count equally. A row with a large mean must weigh more.": unweighted_step,
        "This is the move u − b. Return the new point u.": lambda X, y, b, gamma: (
            newton_step(X, y, b, gamma) - b
        ),
    },
)

# %% [markdown]
r"""
Watch it on one count, $Y = 5$, with $X = (1)$ and $\gamma = 1$. Both curves on the left are convex, though the compressed vertical scale bends them.

**Predict, then slide.** The start $-1$ is closer to the minimiser than the start $5$. Which of the two gets there sooner? Does each step lower the criterion?
"""

# %% tags=["explorer"]
explore.newton(newton_step)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Close to the minimiser, the number of right digits about doubles at each step. But from $-1$ the first step shoots to $8.9$, where the criterion is in the thousands. The fitted mean at the start is small, so the local model is almost flat,
and knows nothing of the exponential wall ahead.

The way down the wall is slow, about one unit a step. To come within $0.001$, the start $-1$ needs 11 steps and the start $5$ only 6. That is why `penalized.poisson_lasso`, which uses this method, shortens a step
until the criterion falls.
</details>

Now the schoolchildren, from Walgett, New South Wales (data of S. Quine, from Aitkin, 1978). The six real columns code ethnic group, sex, age group and learning speed. All 206 columns are standardised, and the intercept is free.

Which $\gamma$ keeps junk out? A column stays out while its score is within $\pm\gamma$. By your $V$ of 5(a), the score of a junk column has a standard deviation near $\sqrt{n\bar Y} \approx 49$, where $\bar Y$ is the average count. The largest of 200 is then about
$\sqrt{2\log 200}$ times that, which gives $\gamma = 160$.

**Predict, then slide.** The *simulated* counts are truly Poisson, and depend only on `Eth=N` and `Age=F1`. Raise $\gamma$ to 160. Then switch to the real counts, and test your guess.
"""

# %% tags=["explorer"]
explore.absences()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The right panel is question 4 in a picture: each selected column sits exactly on a line $\pm\gamma$, and all the others lie between. With simulated counts the theory works, as it does for about two samples in three. At $\gamma = 160$ the junk is gone, and the two true columns remain.

With the real counts, the same $\gamma$ lets in **39 junk columns**. One is still there at $\gamma = 600$.
</details>

The solver is right, so we should suspect the model. A Poisson count has a variance equal to its mean. To check that, divide each squared residual by its fitted mean, and add up. Divide by $n - 7$, since we fit 7 coefficients. The result is called the **dispersion**, and should be near 1.
"""

# %% tags=["demo"]
design, days = explore.school_data()  # a column of ones, the 6 real columns, the 200 of junk
real = design[:, :7]
fitted = np.exp(real @ penalized.poisson_lasso(real, days, 0).coef)
dispersion = np.sum((days - fitted) ** 2 / fitted) / (len(days) - 7)
print(f"dispersion {dispersion:.1f}")

for level in 160, 160 * np.sqrt(dispersion):
    kept = penalized.poisson_lasso(design, days, [0] + 206 * [level]).coef != 0
    print(f"gamma = {level:.0f} selects {kept[1:7].sum()} real and {kept[7:].sum()} junk")

# %% [markdown]
r"""
The variance is 13 times what a Poisson law allows. That is to be expected if absences come in runs, or if children differ in ways that six columns do not record. So the scores are $\sqrt{13}$ times noisier than we thought, and $\gamma$ must grow by that factor.

That removes all the junk but one column. It also leaves only one real column: these data hold much less evidence than the Poisson model claimed.

**Takeaway.** The Lasso's geometry carries over to any concave log-likelihood. The right size of the penalty does not: it depends on the true noise in the scores.

### Exercise 2. The mean of noisy curves

Thirty-five weather stations each report the rainfall of every fifth day. You want the mean curve over the year. You could average the readings of each day, and draw a staircase. Or you could fit a few smooth waves. **If the stations reported every day,
would the staircase become less noisy? Would the waves?**

Here is the model. The curves $X_1, \dots, X_n$ are independent copies of a random function $X$ on $[0, 1]$, whose mean is $\mu(t) = \mathbb E X(t)$. We read each at the points $t_j = j/p$, with independent $\mathcal N(0, \sigma^2)$ errors that do not depend on the curves:
$$Y_{ij} = X_i(t_j) + \varepsilon_{ij}.$$
The **risk** of an estimator is the mean of its squared distance to $\mu$, in the norm $\|f\|^2 = \int_0^1f(t)^2dt$.

#### The step estimator

On the **cell** $[t_{j-1}, t_j)$, for $j = 1, \dots, p$, the step estimator $\tilde\mu$ equals the average of the $n$ readings at $t_j$. It suffers from three things: we have only $n$ curves, we see them only on a grid, and we see them with noise. Let
$\hat\mu = \frac1n\sum_iX_i$ be the average of the whole curves, which we cannot observe, and $\bar\varepsilon_j = \frac1n\sum_i\varepsilon_{ij}$. Then on cell $j$,
$$\tilde\mu(t) - \mu(t) = \big[\hat\mu(t) - \mu(t)\big] + \underbrace{\hat\mu(t_j) - \hat\mu(t)}_{R_{\rm disc}(t)} + \underbrace{\bar\varepsilon_j}_{R_{\rm noise}(t)}.$$
We take the three errors one at a time.
"""

# %% [markdown] exercise="average_risk" title="Question 1(a). Averaging whole curves" tags=["exam2024-e2-q1a"]
r"""
Let $X(t) = \xi_0 + \xi_1t$ be a random straight line. Its intercept and slope have variances `var_0` and `var_1`, and covariance `cov`. Return $\mathbb E\|\hat\mu - \mu\|^2$. *On paper:* give it for any process, in terms of $\mathbb E\|X - \mu\|^2$.

::: hint
Exchange the expectation and the integral. At a fixed $t$, $\hat\mu(t)$ averages $n$ independent numbers.
:::
::: hint
Expand $\mathrm{Var}(\xi_0 + \xi_1t)$, which has three terms, and integrate over $[0, 1]$.
:::
::: hint E2 1(a)
Write the squared norm as an integral, and exchange it with the expectation. What allows that?
:::
::: hint E2 1(a)
At a fixed $t$, $\hat\mu(t)$ is an average of $n$ real variables. Find its mean and its variance, and say where independence is used.
:::
::: rubric E2 1(a)
- 1: Shows that no cross term is left, because the $X_i - \mu$ are independent and centred, in $L^2$ or at each $t$.
- 0.5: Adds the $n$ equal terms, and reaches the identity for the norms.
:::
::: worked E2 1(a)
All the integrands below are non-negative, so we may exchange expectation and integral (Tonelli). As $\mathbb E\|X\|^2$ is finite, $X(t)$ has a finite variance for almost every $t$.

For such a $t$,
$\hat\mu(t)$ averages $n$ independent variables of mean $\mu(t)$. It is unbiased, with variance $\mathrm{Var}\,X(t)/n$. Hence
$$\mathbb E\|\hat\mu - \mu\|^2 = \int_0^1\frac{\mathrm{Var}\,X(t)}n\,dt = \frac1n\int_0^1\mathbb E\big(X(t) - \mu(t)\big)^2dt = \frac{\mathbb E\|X - \mu\|^2}n.$$

*For the guided exercise.* For the random line, $\mathrm{Var}\,X(t) = \mathrm{Var}\,\xi_0 + 2t\,\mathrm{Cov}(\xi_0, \xi_1) + t^2\,\mathrm{Var}\,\xi_1$. The risk is $\big(\mathrm{Var}\,\xi_0 + \mathrm{Cov}(\xi_0, \xi_1) + \frac13\mathrm{Var}\,\xi_1\big)/n$.
:::
"""


# %% tags=["answer"]
def average_risk(n, var_0, var_1, cov):
    ### BEGIN SOLUTION
    return (var_0 + cov + var_1 / 3) / n
    ### END SOLUTION


# %% tags=["judge"]
def random_lines(rng):
    yield {"n": 2, "var_0": 1.0, "var_1": 3.0, "cov": 1.0}
    yield from at_random(n=(2, 50), var_0=(1.0, 4.0), var_1=(1.0, 4.0), cov=(-0.9, 0.9))(rng)


Formula(
    cases=random_lines,
    mistakes={
        "The intercept and the slope are correlated: the variance of their combination has a cross term.": lambda n, var_0, var_1, cov: (
            average_risk(n, var_0, var_1, 0)
        ),
        "The cross term of a variance comes twice, and you count it only once.": lambda n, var_0, var_1, cov: (
            average_risk(n, var_0, var_1, cov / 2)
        ),
        "The cross term of the variance holds a factor t. Integrate that too.": lambda n, var_0, var_1, cov: (
            average_risk(n, var_0, var_1, 2 * cov)
        ),
        "That is the risk of a single curve. We average n of them.": lambda n, var_0, var_1, cov: (
            average_risk(1, var_0, var_1, cov)
        ),
    },
)

# %% [markdown]
r"""
Between two readings a curve could do anything, so we need a hypothesis. Suppose that, for some $L > 0$ and $0 < \alpha \le 1$,
$$\mathbb E\big(X(t) - X(s)\big)^2 \le L|t - s|^{2\alpha} \quad \text{for all } s, t.$$
The larger $\alpha$, the smoother the curves. A random line has $\alpha = 1$, and Brownian motion has $\alpha = 1/2$.
"""

# %% [markdown] exercise="worst_staircase" title="Question 1(b). The price of a grid" points=2 worked="staircase_proof" tags=["exam2024-e2-q1b"]
r"""
Return the **largest** value of $\mathbb E\|R_{\rm disc}\|^2$: first over all processes that satisfy the hypothesis, then over those that also have $\mu = 0$. You may take it that some non-random curve satisfies the hypothesis, with equality whenever $s$ is in a cell and $t$ is
its right end.

::: hint
At a fixed $t$, $R_{\rm disc}(t)$ averages $n$ independent copies of $X(t_j) - X(t)$. Split its mean square into a squared mean and a variance. Which of the two does averaging reduce?
:::
::: hint
Integrate the bound $L(t_j - t)^{2\alpha}$ over one cell, exactly. Then count the cells.
:::
"""


# %% tags=["answer"]
def worst_staircase(L, alpha, p, n):
    """Return (general, centred)."""
    ### BEGIN SOLUTION
    general = L / ((2 * alpha + 1) * p ** (2 * alpha))
    return general, general / n
    ### END SOLUTION


# %% tags=["judge"]


Formula(
    cases=at_random(L=(0.5, 4.0), alpha=(0.2, 1.0), p=(2, 12), n=(2, 20)),
    returns=("general", "centred"),
    mistakes={
        "That is the share of one cell. There are p of them.": lambda L, alpha, p, n: worst_staircase(
            L / p, alpha, p, n
        ),
        "True bounds, but not reached: most points of a cell are closer to its end than 1/p. Integrate.": lambda L, alpha, p, n: (
            L / p ** (2 * alpha),
            L / p ** (2 * alpha) / n,
        ),
        "`centred` can be improved. With mean zero, the cross terms between two curves vanish.": lambda L, alpha, p, n: (
            worst_staircase(L, alpha, p, 1)
        ),
        "`general` is too small. If all the curves are the same, averaging gains nothing.": lambda L, alpha, p, n: (
            worst_staircase(L / n, alpha, p, 1)
        ),
    },
)

# %% [markdown] exercise="noise_energy" title="Question 1(c). The price of noise" tags=["exam2024-e2-q1c"]
r"""
For this question only, the grid is uneven, and the errors at $t_j$ have their own standard deviation $\sigma_j$. Return $\mathbb E\|R_{\rm noise}\|^2$. *On paper:* simplify when all the $\sigma_j$ equal $\sigma$. Does a finer grid help?

::: hint
On one cell, $R_{\rm noise}$ is a single random number. What is its variance?
:::
::: hint
The integral of a step function weighs each height by the width of its cell: `np.diff(t)`.
:::
::: hint E2 1(c)
The function $R_{\rm noise}$ is constant on each cell. Write its squared norm as a sum over the cells.
:::
::: hint E2 1(c)
Find the mean square of the height on one cell, an average of $n$ errors. What do the widths add up to?
:::
::: rubric E2 1(c)
- 1: Finds the mean square $\sigma^2/n$ on each cell, by independence.
- 0.5: Integrates over the $p$ cells of width $1/p$.
:::
::: worked E2 1(c)
On cell $j$, $R_{\rm noise}$ is the average of $n$ independent centred errors, so its mean square is $\sigma^2/n$.

Integrating over the $p$ cells,
$$\mathbb E\|R_{\rm noise}\|^2 = \sum_{j=1}^p(t_j - t_{j-1})\,\frac{\sigma^2}n = \frac{\sigma^2}n.$$
The widths add up to 1, whatever the grid. More readings make more steps, but each step still rests on $n$ of them.

*For the guided exercise.* With unequal errors, the mean square on cell $j$ is $\sigma_j^2/n$, and the sum is $\sum_j(t_j - t_{j-1})\,\sigma_j^2/n$.
:::
"""


# %% tags=["answer"]
def noise_energy(t, sigmas, n):
    """t holds t_0 = 0 < t_1 < ... < t_p = 1, and sigmas holds sigma_1, ..., sigma_p."""
    ### BEGIN SOLUTION
    return np.sum(np.diff(t) * sigmas**2) / n
    ### END SOLUTION


# %% tags=["judge"]
def uneven_grids(rng):
    yield {"t": np.array([0, 0.25, 1]), "sigmas": np.array([2.0, 4]), "n": 2}
    for p in 1, 3, 6:
        t = np.r_[0, np.sort(rng.random(p - 1)), 1]
        yield {"t": t, "sigmas": rng.uniform(0.3, 3, p), "n": int(rng.integers(2, 40))}


Formula(
    cases=uneven_grids,
    mistakes={
        "Right for a regular grid. Here a wide cell counts for more than a narrow one.": lambda t, sigmas, n: (
            np.mean(sigmas**2) / n
        ),
        "The norm is an integral, not a sum over the grid: each cell has a width.": lambda t, sigmas, n: (
            np.sum(sigmas**2) / n
        ),
        "`sigmas` holds standard deviations, not variances.": lambda t, sigmas, n: np.diff(t) @ sigmas / n,
    },
)

# %% [markdown]
r"""
Now add the three errors. Squared norms add up only for orthogonal terms, and the first two errors come from the same curves. How bad can that be?
"""

# %% [markdown] exercise="sum_of_three" title="Question 1(d). Adding up the errors" points=2 tags=["exam2024-e2-q1d"]
r"""
Three random functions have $\mathbb E\|U\|^2 = a$, $\mathbb E\|V\|^2 = b$ and $\mathbb E\|W\|^2 = c$. Return the **largest** that $\mathbb E\|U + V + W\|^2$ can be: first in general, then when $W$ is centred and independent of the pair $(U, V)$, as our noise is.

::: hint
Expand the square. By Cauchy–Schwarz, how large can $\mathbb E\langle U, V\rangle$ be?
:::
::: hint
All three bounds are reached at once when the functions point the same way. Under independence, which cross terms vanish?
:::
::: hint E2 1(d)
You have a bound for each of the three terms of $\tilde\mu - \mu$, but they need not be orthogonal. How can the squared norm of a sum of three be bounded?
:::
::: hint E2 1(d)
In your bound, let $n$ grow with $p$ fixed, and then the reverse. See where $\sigma^2$ and $\alpha$ stand, and at which $p$ the terms balance.
:::
::: rubric E2 1(d)
- 1: Bounds the risk by a constant times the sum of the three bounds. The terms $\hat\mu - \mu$ and $R_{\rm disc}$ need not be orthogonal.
- 1: Says that $n$ reduces the spread of the curves and the noise $\sigma^2$, and that $p$ does not.
- 1: Says that $p$ reduces the error of the grid, the faster for a larger $\alpha$.
:::
::: worked E2 1(d)
For any three functions, the triangle inequality and Cauchy–Schwarz give $\|U + V + W\|^2 \le 3(\|U\|^2 + \|V\|^2 + \|W\|^2)$.

With 1(a), 1(b) and 1(c),
$$\mathbb E\|\tilde\mu - \mu\|^2 \le 3\left(\frac{\mathbb E\|X - \mu\|^2 + \sigma^2}n + \frac{L}{(2\alpha + 1)\,p^{2\alpha}}\right).$$

More curves reduce the first term only, and more readings the second only: both $n$ and $p$ must grow for the bound to tend to 0. Noise acts like extra variability between the curves. Smoother curves, with a larger $\alpha$ and the same
$L$, make the second term fall faster.

The two terms are equal at
$$p = \left(\frac{nL}{(2\alpha + 1)(\mathbb E\|X - \mu\|^2 + \sigma^2)}\right)^{1/(2\alpha)}.$$
Beyond that, a finer grid can at best halve the bound, which is of order $1/n$, as if we saw whole curves. This takes about $\sqrt n$ readings for $\alpha = 1$, and about $n$ for $\alpha = 1/2$.

*For the guided exercise.* With a budget, the bracket is $c_1/n + c_2/p^r$, with $c_1 = \mathbb E\|X - \mu\|^2 + \sigma^2$, $c_2 = L/(2\alpha + 1)$ and $r = 2\alpha$. If $np = T$, it equals $c_1p/T + c_2p^{-r}$, which is convex in $p$. Its derivative
$c_1/T - rc_2p^{-r-1}$ vanishes at $p = (rc_2T/c_1)^{1/(r + 1)}$. For $\alpha = 1$, take about $T^{1/3}$ readings on each of $T^{2/3}$ curves.

**The sharp constants.** By Cauchy–Schwarz, $\mathbb E\langle U, V\rangle \le \sqrt{ab}$, and likewise for the other pairs. So the mean square of the sum is at most $(\sqrt a + \sqrt b + \sqrt c)^2$, with equality for positive multiples of one
function. If $W$ is centred and independent of $(U, V)$, as the noise is, its two cross terms vanish, and the largest value is $(\sqrt a + \sqrt b)^2 + c$.
:::
"""


# %% tags=["answer"]
def sum_of_three(a, b, c):
    """Return (general, independent)."""
    ### BEGIN SOLUTION
    first_two = np.sqrt(a) + np.sqrt(b)
    return (first_two + np.sqrt(c)) ** 2, first_two**2 + c
    ### END SOLUTION


# %% tags=["judge"]


Formula(
    cases=at_random(a=(0.2, 9.0), b=(0.2, 9.0), c=(0.2, 9.0)),
    returns=("general", "independent"),
    mistakes={
        "`general` is a true bound, but it is reached only when a = b = c.": lambda a, b, c: (
            3 * (a + b + c),
            sum_of_three(a, b, c)[1],
        ),
        "Both are true bounds, but they are not reached when the sizes differ. Bound each cross term.": lambda a, b, c: (
            3 * (a + b + c),
            2 * (a + b) + c,
        ),
        "Only W is independent of the others. U and V may still point the same way.": lambda a, b, c: (
            sum_of_three(a, b, c)[0],
            a + b + c,
        ),
    },
)

# %% [markdown] exercise="best_grid" title="Question 1(d). More curves, or more readings?" worked="sum_of_three" tags=["exam2024-e2-q1d"]
r"""
Up to a constant factor, then, the risk is at most the sum of your three results. On the regular grid, that sum has the form $c_1/n + c_2/p^r$. You can pay for `budget` readings in all, so that $np$ equals `budget`. Return the $p$ that makes the sum
least, treating $n$ and $p$ as positive real numbers. *On paper:* what are $c_1$, $c_2$ and $r$? If instead $n$ is given, at which $p$ are the two terms equal, and what can a finer grid still gain?

::: hint
Use the budget to remove $n$. One term then rises with $p$, and the other falls.
:::
::: hint
Set the derivative in $p$ to zero, and collect the powers of $p$ on one side.
:::
"""


# %% tags=["answer"]
def best_grid(c1, c2, r, budget):
    ### BEGIN SOLUTION
    return (r * c2 * budget / c1) ** (1 / (r + 1))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(c1=(0.3, 4.0), c2=(0.5, 5.0), r=(0.4, 2.0), budget=(200, 9000)),
    rtol=1e-4,
    mistakes={
        "That makes the two terms equal, which has the right order. The least sum is where their slopes cancel.": lambda c1, c2, r, budget: (
            best_grid(c1, c2 / r, r, budget)
        ),
        "That is the best number of curves. Return the number of readings of each.": lambda c1, c2, r, budget: (
            budget / best_grid(c1, c2, r, budget)
        ),
    },
)

# %% [markdown]
r"""
#### The projection estimator

Each step ignores its neighbours. To let them help each other, choose $D$ orthonormal functions $\varphi_1, \dots, \varphi_D$, and call their span the **model**. The projection estimator $\check\mu$ is the function $f = \sum_km_k\varphi_k$ of the model with
the least **contrast**
$$\gamma(f) = \frac1n\sum_{i=1}^n\sum_{j=1}^p\big(Y_{ij} - f(t_j)\big)^2.$$
We assume that the $\varphi_k$ stay linearly independent on the grid, so that there is only one such $f$. (This $\gamma$ has nothing to do with that of Exercise 1.)

Mind the accents: $\tilde\mu$ (tilde) is the staircase, $\check\mu$ (check) is the projection, and $\hat\mu$ (hat) is the average of the whole curves.
"""

# %% [markdown] exercise="fit_mean" title="Question 2. The projection estimator" points=2
r"""
Return the coefficients of $\check\mu$. The matrix `Phi` has a row for each $t_j$ and a column for each $\varphi_k$, and holds the values $\varphi_k(t_j)$. Its columns are independent, but need not be orthogonal. You may use `np.linalg`.

::: hint
At each $t_j$, one number is compared with $n$ readings. Split that sum of squares around their average.
:::
::: hint
What is left is an ordinary regression with $p$ observations. `np.linalg.lstsq(A, z)[0]` solves one.
:::
::: worked
Let $\bar Y_j$ be the average of column $j$. For any number $x$,
$$\frac1n\sum_i(Y_{ij} - x)^2 = \frac1n\sum_i(Y_{ij} - \bar Y_j)^2 + (\bar Y_j - x)^2.$$
So the contrast is a constant plus $\|\bar Y - \Phi m\|^2$, and $\check m = (\Phi^\top\Phi)^{-1}\Phi^\top\bar Y$. We average the curves, then run one regression.
:::
"""


# %% tags=["answer"]
def fit_mean(Y, Phi):
    """Y has shape (n, p), Phi has shape (p, D), and the result has shape (D,)."""
    ### BEGIN SOLUTION
    return np.linalg.lstsq(Phi, Y.mean(axis=0))[0]
    ### END SOLUTION


# %% tags=["judge"]
def readings_and_bases(rng):
    yield {"Y": np.array([[1.0, 2, 6], [3, 4, 8]]), "Phi": np.array([[1.0, 0], [1, 1], [1, 2]])}
    for n, p, D in (1, 5, 1), (4, 4, 4), (3, 9, 3):
        yield {"Y": rng.normal(2, 1, (n, p)), "Phi": rng.normal(size=(p, D)) + 3 * np.eye(p, D)}


Function(
    cases=readings_and_bases,
    banned=(curves.projection_coefficients, curves.projection_mean),
    mistakes={
        "You treat the functions as orthonormal on the grid. They are so only for the integral.": lambda Y, Phi: (
            Phi.T @ Y.mean(axis=0) / len(Phi)
        ),
        "You fit the sum of the curves. Fit their average.": lambda Y, Phi: len(Y) * fit_mean(Y, Phi),
        "These are the fitted values on the grid. Return the D coefficients.": lambda Y, Phi: (
            Phi @ fit_mean(Y, Phi)
        ),
    },
)

# %% [markdown]
r"""
The contrast sees only the grid, so we first measure errors there. The **grid norm** and its inner product are
$$\|f\|_p^2 = \sum_{j=1}^pf(t_j)^2, \qquad \langle f, g\rangle_p = \sum_{j=1}^pf(t_j)g(t_j).$$
They are sums, not averages. We treat the vector $\bar\varepsilon$ as a function on the grid. The plan is that of chapter 3: compare $\check\mu$ with a rival (a, b), tame the noise (c), and collect the terms (d, e). Then we leave the grid (f, g).
"""

# %% [markdown] exercise="contrast_change" title="Question 2(a). What the contrast can see" points=2 tags=["exam2024-e2-q2a"]
r"""
You have neither the curves nor the readings, only the values of $\hat\mu$ and $\bar\varepsilon$ on the grid. Return $\gamma(f) - \gamma(g)$ for two candidates $f$ and $g$.

::: hint
Write $Y_{ij} - f(t_j) = [X_i(t_j) - \hat\mu(t_j)] + [\hat\mu(t_j) - f(t_j)] + \varepsilon_{ij}$, and square.
:::
::: hint
Of the six terms, one sums to zero over $i$, and three do not involve $f$. Two are left.
:::
::: hint E2 2(a)
Put in the model for $Y_{ij}$, and add and subtract $\hat\mu(t_j)$, so that $Y_{ij} - f(t_j)$ is a sum of three terms.
:::
::: hint E2 2(a)
Its square has six terms, and the formula only five. Sum the missing one over $i$ first, with $j$ fixed.
:::
::: rubric E2 2(a)
- 1: Splits $Y_{ij} - f(t_j)$ through $\hat\mu(t_j)$, and accounts for all five terms with their factors.
- 1: Shows that the remaining cross term is zero, because $\sum_i(X_i(t_j) - \hat\mu(t_j)) = 0$.
:::
::: worked E2 2(a)
Let $f = \sum_k m_k\varphi_k$. Write $Y_{ij} - f(t_j) = a_{ij} + b_j + \varepsilon_{ij}$, with $a_{ij} = X_i(t_j) - \hat\mu(t_j)$ and $b_j = \hat\mu(t_j) - f(t_j)$. Then
$$\gamma(f) = \frac1n\sum_{i,j}\big(a_{ij}^2 + b_j^2 + \varepsilon_{ij}^2 + 2a_{ij}\varepsilon_{ij} + 2b_j\varepsilon_{ij} + 2a_{ij}b_j\big).$$

By the definition of $\hat\mu$, $\sum_i a_{ij} = 0$ for each $j$, so the last term sums to zero. As $b_j$ does not depend on $i$, the second gives $\sum_j b_j^2$. The five terms left are those of the question.

*For the guided exercise.* Only two involve $f$, and together they are $\|\hat\mu - f\|_p^2 + 2\langle\hat\mu - f, \bar\varepsilon\rangle_p$. So
$$\gamma(f) - \gamma(g) = \|\hat\mu - f\|_p^2 - \|\hat\mu - g\|_p^2 - 2\langle f - g, \bar\varepsilon\rangle_p.$$
:::
"""


# %% tags=["answer"]
def contrast_change(mu_hat, noise_mean, f, g):
    """Each array holds p values, one for each point of the grid."""
    ### BEGIN SOLUTION
    return np.sum((mu_hat - f) ** 2 - (mu_hat - g) ** 2) - 2 * (f - g) @ noise_mean
    ### END SOLUTION


# %% tags=["judge"]
def two_candidates(rng):
    names = "mu_hat", "noise_mean", "f", "g"
    yield dict(zip(names, np.array([[1.0, 2], [1, -1], [3, 2], [0, 3]]), strict=True))
    for p in 1, 4, 7:
        yield dict(zip(names, rng.normal(size=(4, p)), strict=True))


Formula(
    cases=two_candidates,
    mistakes={
        "The noise does not cancel: its cross term involves the candidate.": lambda mu_hat, noise_mean, f, g: (
            contrast_change(mu_hat, 0 * noise_mean, f, g)
        ),
        "The noise term has the wrong sign. Moving f towards the noise lowers its contrast.": lambda mu_hat, noise_mean, f, g: (
            contrast_change(mu_hat, -noise_mean, f, g)
        ),
        "The contrast averages over the curves, but it sums over the grid.": lambda mu_hat, noise_mean, f, g: (
            contrast_change(mu_hat, noise_mean, f, g) / len(f)
        ),
    },
)

# %% [markdown] exercise="basic_identity" title="Question 2(b). Against any rival" points=2 tags=["exam2024-e2-q2b"]
r"""
No rival in the model has a smaller contrast than $\check\mu$. The exam turns this into an inequality, but there is an exact identity. Find the numbers $a$ and $b$ such that, for all data and every $g$ in the model,
$$\|\hat\mu - \check\mu\|_p^2 = \|\hat\mu - g\|_p^2 + a\,\langle\check\mu - g, \bar\varepsilon\rangle_p + b\,\|\check\mu - g\|_p^2.$$

::: hint
$\check\mu$ is the orthogonal projection of $\hat\mu + \bar\varepsilon$ on the model, for the grid's inner product. Use Pythagoras to find $\gamma(g) - \gamma(\check\mu)$.
:::
::: hint
Your formula of 2(a) gives the same difference in another way. Set the two equal.
:::
::: hint E2 2(b)
Which of $\gamma(\check\mu)$ and $\gamma(\Pi_D\mu)$ is the smaller, and why may they be compared in that way?
:::
::: hint E2 2(b)
Write both by 2(a), and cancel the terms that do not involve $f$. In the last term, sum over $i$ to bring out $\bar\varepsilon_j$.
:::
::: rubric E2 2(b)
- 0.5: Notes that $\gamma(\check\mu) \le \gamma(\Pi_D\mu)$, because $\Pi_D\mu$ lies in the span of the $\varphi_k$.
- 1: Cancels the terms that are free of $f$, and reaches the inequality with the right sign on the noise.
:::
::: worked E2 2(b)
Let $g = \Pi_D\mu$, which lies in the span of the $\varphi_k$. In the difference of two values of $\gamma$, three of the five terms of 2(a) cancel:
$$\gamma(\check\mu) - \gamma(g) = \|\hat\mu - \check\mu\|_p^2 - \|\hat\mu - g\|_p^2 - 2\langle\check\mu - g, \bar\varepsilon\rangle_p.$$

The left side is at most 0, since $\check\mu$ minimises $\gamma$ over that span. Hence
$$\|\hat\mu - \check\mu\|_p^2 \le \|\hat\mu - \Pi_D\mu\|_p^2 + 2\langle\check\mu - \Pi_D\mu, \bar\varepsilon\rangle_p.$$

*If you hold the lecture notes:* the last line of their correction has a minus sign before the noise term. It should be a plus.

*For the guided exercise.* The first display holds for any $g$ in the model, and we can say exactly what was given away. On the grid, $\check\mu$ is the orthogonal projection of $\bar Y = \hat\mu + \bar\varepsilon$ on the model. By Pythagoras, $\gamma(g) - \gamma(\check\mu) = \|\check\mu - g\|_p^2$. So the identity holds with $a = 2$ and $b = -1$.
:::
"""

# %% tags=["answer"]
# A tuple (a, b)
### BEGIN SOLUTION
basic_identity = (2, -1)
### END SOLUTION

# %% tags=["judge"]
Formula(
    returns=("a", "b"),
    mistakes={
        "That gives a true inequality. How much better than g is the minimiser?": lambda: (2, 0),
        "Check the sign of a: following the noise takes the fit away from μ̂.": lambda: (-2, -1),
        "Check the sign of b: the minimiser's contrast is the smaller one.": lambda: (2, 1),
    },
)

# %% [markdown]
r"""
Drop the last term, and you have the exam's **basic inequality**. The rival to use is $\Pi_D\mu = \sum_{k=1}^D\langle\mu, \varphi_k\rangle\varphi_k$, with $\langle f, g\rangle = \int_0^1fg$. It is the function of the model that is nearest to $\mu$.

The term in $\bar\varepsilon$ is the awkward one. For a fixed function its mean would be zero. But $\check\mu$ was fitted to this very noise, and leans towards it.
"""

# %% [markdown] exercise="noise_toll" title="Question 2(c). Separating the error from the noise" points=2 tags=["exam2024-e2-q2c"]
r"""
Let $\eta > 0$. Find the **least** constant $c$ such that
$$\mathbb E\big[2\langle h, \bar\varepsilon\rangle_p\big] \le \eta\,\mathbb E\|h\|_p^2 + c$$
for every random function $h$, which may depend on the noise. Then find it again, when $h$ must lie in the model.

::: hint
For one value of $\bar\varepsilon$, maximise $2\langle h, \bar\varepsilon\rangle_p - \eta\|h\|_p^2$ over $h$, by completing the square. Then take the mean.
:::
::: hint
If $h$ is in the model, it sees only the projection of $\bar\varepsilon$ on the model. Cochran's theorem gives the mean squared length of that.
:::
::: hint E2 2(c)
The function $\check\mu$ depends on the noise, so the mean of the product does not split. Use the inequality that is recalled, at each point $t_j$, before you take any mean.
:::
::: hint E2 2(c)
Give the weight $1/\eta$ to the noise. What is the law of $\bar\varepsilon_j$, and how many of them does the grid norm add?
:::
::: rubric E2 2(c)
- 1: Separates $\check\mu - \Pi_D\mu$ from the noise, with the weights $\eta$ and $1/\eta$. The two are not independent.
- 1: Finds $\mathbb E\sum_j\bar\varepsilon_j^2 = \sigma^2p/n$, or a smaller valid noise term, and concludes.
:::
::: worked E2 2(c)
Put $h = \check\mu - \Pi_D\mu$. Apply $2xy \le \eta x^2 + y^2/\eta$ at each point of the grid, and add:
$$2\langle h, \bar\varepsilon\rangle_p \le \eta\|h\|_p^2 + \frac1\eta\sum_{j=1}^p\bar\varepsilon_j^2.$$

This holds in every sample, so $h$ may depend on the noise. Each $\bar\varepsilon_j$ is centred with variance $\sigma^2/n$, so the last term has mean $\sigma^2p/(n\eta)$. Take means to conclude.

**If $D < p$, we can do better.** Let $P$ project $\mathbb R^p$ orthogonally on the span of the vectors $(\varphi_k(t_j))_j$, which has dimension at most $D$. Then $\langle h, \bar\varepsilon\rangle_p = \langle h, P\bar\varepsilon\rangle_p$, and $P\bar\varepsilon$ has a mean squared length of at most $\sigma^2D/n$.
So $p$ could be replaced by $D$, here and in the noise term of 2(d). After the division by $p$ in 2(g), that term would be $\sigma^2D/(np)$, against $\sigma^2/n$ for the steps.

*For the guided exercise.* The first bound holds for any $h$. The choice $h = \bar\varepsilon/\eta$ gives equality, so no constant below $\sigma^2p/(n\eta)$ serves all $h$. In the model, which has dimension $D$, the constant becomes
$\sigma^2D/(n\eta)$, reached at $h = P\bar\varepsilon/\eta$.
:::
"""


# %% tags=["answer"]
def noise_toll(eta, sigma, n, p, D):
    """Return (general, in_model)."""
    ### BEGIN SOLUTION
    each_direction = sigma**2 / (n * eta)
    return p * each_direction, D * each_direction
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(eta=(0.05, 0.9), sigma=(0.3, 3.0), n=(2, 50), p=(12, 60), D=(2, 11)),
    returns=("general", "in_model"),
    mistakes={
        "`in_model` can be improved: such an h cannot follow the noise in every direction.": lambda eta, sigma, n, p, D: (
            noise_toll(eta, sigma, n, p, p)
        ),
        "Each entry of the averaged noise is a mean of n errors. What is its variance?": lambda eta, sigma, n, p, D: (
            noise_toll(eta, sigma, 1, p, D)
        ),
        "The grid norm is a sum over the p points, not an average.": lambda eta, sigma, n, p, D: (
            sigma**2 / (n * eta),
            sigma**2 * D / (n * p * eta),
        ),
    },
)

# %% [markdown]
r"""
The exam uses your `general` constant, and we follow it. Name the risk on the grid, and its three sources: the spread of the curves, the bias of the model, and the noise.
$$R = \mathbb E\|\check\mu - \mu\|_p^2, \qquad A = \mathbb E\|\hat\mu - \mu\|_p^2, \qquad B = \|\Pi_D\mu - \mu\|_p^2, \qquad N = \mathbb E\|\bar\varepsilon\|_p^2.$$
To *pass through* $g$ is to use $\|f - h\|_p^2 \le 2\|f - g\|_p^2 + 2\|g - h\|_p^2$.
"""

# %% [markdown] exercise="risk_constants" title="Question 2(d). Closing the loop" points=2 worked="risk_proof" tags=["exam2024-e2-q2d"]
r"""
Follow these three steps, and no sharper ones.

1. In $R$, pass through $\hat\mu$.
2. Apply the basic inequality with $g = \Pi_D\mu$, then 2(c) with $h = \check\mu - \Pi_D\mu$.
3. In each of the two distances to $\Pi_D\mu$, pass through $\mu$.

For small $\eta$, you can solve for $R$ and get $R \le c_AA + c_BB + c_NN$. Return the three constants. *On paper:* how small must $\eta$ be?

::: hint
After the first two steps, $R \le 2A + 2\mathbb E\|\hat\mu - \Pi_D\mu\|_p^2 + 2\eta\,\mathbb E\|\check\mu - \Pi_D\mu\|_p^2 + 2N/\eta$.
:::
::: hint
The third step puts a multiple of $R$ on the right. Move it to the left, and divide.
:::
"""


# %% tags=["answer"]
def risk_constants(eta):
    """Return (c_A, c_B, c_N)."""
    ### BEGIN SOLUTION
    left = 1 - 4 * eta
    return 6 / left, (4 + 4 * eta) / left, 2 / (eta * left)
    ### END SOLUTION


# %% tags=["judge"]


Formula(
    cases=at_random(eta=(0.02, 0.23)),
    returns=("c_A", "c_B", "c_N"),
    mistakes={
        "The multiple of R on the right has gone missing. Move it to the left, and divide.": lambda eta: (
            6,
            4 + 4 * eta,
            2 / eta,
        ),
        "`c_A` is too small. A comes in twice: in the first step, and again in the third.": lambda eta: (
            4 / (1 - 4 * eta),
            *risk_constants(eta)[1:],
        ),
        "`c_B` is too small. Each of the two distances in the third step brings in B.": lambda eta: (
            np.array([6, 4, 2 / eta]) / (1 - 4 * eta)
        ),
        "`c_N` is too small. The factor 2 of the first step multiplies the noise term too.": lambda eta: (
            np.array([6, 4 + 4 * eta, 1 / eta]) / (1 - 4 * eta)
        ),
        "You double the R on the right only once. The first step brings a factor 2, and the third another.": lambda eta: (
            np.array([6, 4 + 4 * eta, 2 / eta]) / (1 - 2 * eta)
        ),
    },
)

# %% [markdown]
r"""
Fix such an $\eta$, and call the largest constant $C$. We have proved that $R \le C(A + B + N)$. To make $A$ explicit, use the **covariance kernel** $K(s, t) = \mathrm{Cov}(X(s), X(t))$.
"""

# %% [markdown] exercise="grid_variance" title="Question 2(e). The spread of the curves" tags=["exam2024-e2-q2e"]
r"""
Return the **largest** value of $A$ over all processes with $K(t, t) \le M$ for every $t$. Then return its exact value for one of them, a Brownian bridge, whose kernel is $K(s, t) = 4M\big(\min(s, t) - st\big)$.

::: hint
$\hat\mu(t_j)$ is unbiased, so its mean squared error is a variance. The grid norm adds $p$ of them.
:::
::: hint
Only the values $K(t_j, t_j)$ matter. For the bridge you may let NumPy do the sum.
:::
::: hint E2 2(e)
The left side is a sum of $p$ mean squares. What is the mean of $\hat\mu(t_j)$?
:::
::: hint E2 2(e)
Each is then the variance of an average of independent variables. Write the variance of one of them through $K$.
:::
::: rubric E2 2(e)
- 1: Shows that $\hat\mu(t_j) - \mu(t_j)$ has mean square $K(t_j, t_j)/n$, by independence.
- 0.5: Adds the $p$ points, and bounds each by the supremum.
:::
::: worked E2 2(e)
At each $t_j$, $\hat\mu(t_j)$ averages $n$ independent variables with mean $\mu(t_j)$ and variance $K(t_j, t_j)$. So
$$\mathbb E\|\hat\mu - \mu\|_p^2 = \sum_{j=1}^p\mathrm{Var}\,\hat\mu(t_j) = \frac1n\sum_{j=1}^pK(t_j, t_j) \le \frac pn\sup_tK(t, t).$$
The covariances between different times play no part.

*For the guided exercise.* The worst value is $pM/n$, reached when the variance is $M$ everywhere. For the bridge, $K(t, t) = 4Mt(1 - t)$ and $\sum_jt_j(1 - t_j) = (p^2 - 1)/(6p)$. This gives
$2M(p^2 - 1)/(3pn)$, about two thirds of the worst.
:::
"""


# %% tags=["answer"]
def grid_variance(n, p, M):
    """Return (worst, bridge)."""
    ### BEGIN SOLUTION
    return p * M / n, 2 * M * (p**2 - 1) / (3 * p * n)
    ### END SOLUTION


# %% tags=["judge"]


Formula(
    cases=at_random(n=(2, 40), p=(2, 12), M=(0.3, 4.0)),
    returns=("worst", "bridge"),
    mistakes={
        "The grid norm is a sum over the p points, not an average.": lambda n, p, M: grid_variance(
            n, p, M / p
        ),
        "Your `bridge` uses the integral of the variance. The grid norm needs its sum over the t_j.": lambda n, p, M: (
            p * M / n,
            2 * p * M / (3 * n),
        ),
        "These are the values for one curve. We average n of them.": lambda n, p, M: grid_variance(1, p, M),
    },
)

# %% [markdown]
r"""
To compare with the steps, we must get back from the grid to the integral. The link is that $\|f\|_p^2/p$ is a Riemann sum for $\|f\|^2$. The **gap** of $f$ is
$$\Big|\,\|f\|^2 - \frac1p\|f\|_p^2\,\Big|.$$
The exam shows that it is at most $Lp^{-2\alpha}$, provided that
$$|f^2(t) - f^2(s)| \le L|t - s|^{2\alpha} \quad \text{for all } s, t.$$
This is a new hypothesis, with its own $L$ and $\alpha$. Look closely at where the squares are.
"""

# %% [markdown] exercise="riemann_bound" title="Question 2(f). From a sum to an integral" tags=["exam2024-e2-q2f"]
r"""
Compare the integral with the sum cell by cell, and bound each difference by the hypothesis. Keep the exact distance from each point to the reading of its cell, and you do a little better than the
exam. Return the bound on the gap that this gives, for $0 < \alpha \le 1$.

::: hint
A cell has width $1/p$, so $f^2(t_j)/p$ is the integral of a constant over cell $j$.
:::
::: hint
Subtract under the integral, and use the hypothesis between $t$ and $t_j$. Integrate that over one cell, then count the cells.
:::
::: worked
Each cell has width $1/p$, so $f^2(t_j)/p$ is the integral of the constant $f^2(t_j)$ over cell $j$. The gap is therefore at most
$$\sum_{j=1}^p\int_{t_{j-1}}^{t_j}\big|f^2(t) - f^2(t_j)\big|\,dt.$$

By the hypothesis, the integrand is at most $Lu^{2\alpha}$, where $u = t_j - t$ runs from 0 to $1/p$. All $p$ cells give the same integral, and the bound is
$$p\int_0^{1/p}Lu^{2\alpha}\,du = \frac L{(2\alpha + 1)p^{2\alpha}}.$$
Replacing $u$ by its largest value, $1/p$, would give the exam's $Lp^{-2\alpha}$.
:::
"""


# %% tags=["answer"]
def riemann_bound(L, alpha, p):
    ### BEGIN SOLUTION
    return L / ((2 * alpha + 1) * p ** (2 * alpha))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(L=(1.5, 5.0), alpha=(0.1, 1.0), p=(2, 12)),
    uses=("worst_staircase",),
    mistakes={
        "That is the exam's bound, and it is true. Most points of a cell are closer to its end than 1/p: integrate.": lambda L, alpha, p: (
            L / p ** (2 * alpha)
        ),
        "That is the share of one cell. There are p of them.": lambda L, alpha, p: (
            riemann_bound(L, alpha, p) / p
        ),
        "You square L. The hypothesis is about f² already.": lambda L, alpha, p: riemann_bound(
            L**2, alpha, p
        ),
    },
)

# %% [markdown] exercise="riemann_gap" title="Question 2(f). Is the bound reached?" points=2 tags=["exam2024-e2-q2f"]
r"""
Your bound is true for every $\alpha$, but does any function reach it? Return the **largest** gap that a function can really have under this hypothesis. Here $1/2 \le \alpha \le 1$, and the case
$\alpha = 1/2$ is among the inputs. Treat it apart from the others.

::: hint
For $\alpha = 1/2$, go through the proof of your bound, and look for a function that gives equality at each step.
:::
::: hint
For $\alpha > 1/2$, divide the hypothesis by $|t - s|$ and let $s$ tend to $t$. What is the derivative of $f^2$?
:::
::: hint E2 2(f)
Cut the integral $\|f\|^2$ into the $p$ cells, and write $f^2(t_j)/p$ as an integral over cell $j$ too.
:::
::: hint E2 2(f)
Subtract under each integral, and apply the hypothesis to $t$ and $t_j$. How far apart can they be?
:::
::: rubric E2 2(f)
- 1: Compares $f^2(t_j)/p$ with the integral of $f^2$ over its cell.
- 1: Applies the hypothesis on each cell, and adds the $p$ errors to at most $Lp^{-2\alpha}$.
:::
::: worked E2 2(f)
Each cell has width $1/p$, so $f^2(t_j)/p$ is the integral of the constant $f^2(t_j)$ over cell $j$. Hence
$$\Big|\|f\|^2 - \frac1p\|f\|_p^2\Big| = \Big|\sum_{j=1}^p\int_{t_{j-1}}^{t_j}\big(f^2(t) - f^2(t_j)\big)dt\Big| \le p\int_0^{1/p}Lu^{2\alpha}du = \frac L{(2\alpha + 1)p^{2\alpha}} \le Lp^{-2\alpha}.$$

For $\alpha > 1/2$, the difference quotients of $f^2$ are at most $L|t - s|^{2\alpha - 1}$, which tends to 0. So $f^2$ has derivative zero everywhere, and is constant: the left side is 0. The hypothesis is of use only for $\alpha \le 1/2$.

*For the guided exercise.* For $\alpha > 1/2$ the gap is therefore 0. For $\alpha = 1/2$ the middle bound is $L/(2p)$, and $f(t) = \sqrt{Lt}$ reaches it.
:::
"""


# %% tags=["answer"]
def riemann_gap(L, alpha, p):
    """The arguments are single numbers."""
    ### BEGIN SOLUTION
    return L / (2 * p) if alpha == 0.5 else 0
    ### END SOLUTION


# %% tags=["judge"]
def exponents(rng):
    for alpha in 0.5, 0.5, 0.5, 0.51, 0.75, 1.0:
        yield {"L": round(rng.uniform(1.5, 5), 2), "alpha": alpha, "p": int(rng.integers(2, 20))}


Formula(
    cases=exponents,
    mistakes={
        "A true bound, but never reached. Integrate over each cell, and treat α > 1/2 apart.": lambda L, alpha, p: (
            L / p ** (2 * alpha)
        ),
        "For α = 1/2, that bound is not reached: most points of a cell are closer to its end than 1/p.": lambda L, alpha, p: (
            L / p if alpha == 0.5 else 0.0
        ),
        "That bound is true, and it is reached for α = 1/2. For a larger α, ask which functions satisfy the hypothesis at all.": lambda L, alpha, p: (
            worst_staircase(L, alpha, p, 1)[0]
        ),
    },
)

# %% [markdown] exercise="invisible" title="Question 2(g). What the grid cannot see" points=2 tags=["exam2024-e2-q2g"]
r"""
Could we do without such a hypothesis? Take $p = 5$, and the first seven functions of the **Fourier basis**:
$$1, \quad \sqrt2\cos 2\pi t, \quad \sqrt2\sin 2\pi t, \quad \sqrt2\cos 4\pi t, \quad \sqrt2\sin 4\pi t, \quad \sqrt2\cos 6\pi t, \quad \sqrt2\sin 6\pi t.$$
Give the seven coefficients, in this order, of a combination $f$ with $\|f\|_p = 0$ and $\|f\| > 0$.

::: hint
Look for two different waves that take the same five values, like a wheel that turns backwards in a film.
:::
::: hint
At $t = j/5$, compare $\cos 2\pi kt$ with $\cos 2\pi(5 - k)t$.
:::
::: worked
At $t = j/5$, the angles $6\pi t$ and $4\pi t$ add up to $2\pi j$. So they have the same cosine, and opposite sines. The functions $\varphi_4 - \varphi_6$ and $\varphi_5 + \varphi_7$ vanish on the grid, as do their combinations, yet each has
$\|f\|^2 = 2$. One answer is `[0, 0, 0, 1, 0, -1, 0]`.

This is *aliasing*. With no hypothesis of regularity, the grid norm says nothing about the integral.
:::
"""

# %% tags=["answer"]
# A list of seven numbers
### BEGIN SOLUTION
invisible = [0, 0, 0, 1, 0, -1, 0]
### END SOLUTION


# %% tags=["judge"]
def hides_from_the_grid(coefficients):
    norm = np.linalg.norm(coefficients)
    if norm == 0:
        return "Your function is zero everywhere. It must vanish on the grid only."
    values = curves.fourier_basis(curves.grid(5), 7) @ coefficients
    j = int(np.abs(values).argmax())
    if abs(values[j]) > 1e-3 * norm:
        return f"The grid sees your function: its value at t = {(j + 1) / 5:g} is {values[j]:.3g}."
    return None


Construct(
    parts={"coefficients": "7"},
    verify=hides_from_the_grid,
    near_misses=([0] * 7, [0, 0, 0, 1, 0, 1, 0]),
)

# %% [markdown] exercise="integral_bound" title="Question 2(g). The risk over the whole interval" points=2 tags=["exam2024-e2-q2g"]
r"""
So suppose that the gap of $\Pi_D\mu - \mu$, and the mean gap of $\check\mu - \mu$, are both at most $\delta$. Start from $R \le C(A + B + N)$. Return the bound on $\mathbb E\|\check\mu - \mu\|^2$ that follows, with no
further loss. The argument `bias2` is the integral $\|\Pi_D\mu - \mu\|^2$. *On paper:* put in your values of $A$ and $N$. Where does $p$ remain?

::: hint
The grid norm adds $p$ squares, and the integral averages them. Divide the bound of 2(d) by $p$.
:::
::: hint
You cross between the grid and the integral twice: once on the left, and once inside the bracket.
:::
::: hint E2 2(g)
Put 2(e) into 2(d). By 2(f), which multiple of $\|f\|_p^2$ is close to $\|f\|^2$? Scale the whole inequality to match.
:::
::: hint E2 2(g)
Use 2(f) twice, in opposite directions: for $\check\mu - \mu$ on the left, and for $\Pi_D\mu - \mu$ on the right.
:::
::: hint E2 2(g)
Set your bound beside that of 1(d), term by term. What reduces each term? Does $\alpha$ have the same meaning, and the same useful range, in the two?
:::
::: rubric E2 2(g)
- 1: Passes between the grid and the integral for *both* differences, with the factor $1/p$ and an error $Lp^{-2\alpha}$.
- 1: Reaches a constant times $(\sup_tK(t, t) + \sigma^2)/n + \|\Pi_D\mu - \mu\|^2 + Lp^{-2\alpha}$, or better.
- 1: Compares with 1(d): both have terms in $1/n$ and $p^{-2\alpha}$, and this bound also has the bias $\|\Pi_D\mu - \mu\|^2$.
:::
::: worked E2 2(g)
Write $M = \sup_tK(t, t)$ and $\delta = Lp^{-2\alpha}$. Put 2(e) into 2(d), and divide by $p$:
$$\frac1p\mathbb E\|\check\mu - \mu\|_p^2 \le C\Big(\frac{M + \sigma^2}n + \frac1p\|\Pi_D\mu - \mu\|_p^2\Big).$$

Apply 2(f) to $\check\mu - \mu$ and take the mean: the left side is at least $\mathbb E\|\check\mu - \mu\|^2 - \delta$. Apply it to $\Pi_D\mu - \mu$: the last term is at most $\|\Pi_D\mu - \mu\|^2 + \delta$. Therefore
$$\mathbb E\|\check\mu - \mu\|^2 \le C\Big(\frac{M + \sigma^2}n + \|\Pi_D\mu - \mu\|^2 + \delta\Big) + \delta.$$

**Comparison with 1(d).** Take $\alpha \le 1/2$, the same in both hypotheses. Both bounds have a term in $1/n$, for the spread of the curves and the noise, and one in $p^{-2\alpha}$, for the grid. The projection also pays $\|\Pi_D\mu - \mu\|^2$, which neither $n$ nor $p$ reduces. If that is at most $1/n$ and
$p \ge n^{1/(2\alpha)}$, both bounds are of order $1/n$.

**For smoother curves the two part ways.** In 1(b), $\alpha$ may go up to 1, and the steps then pay $p^{-2}$ for the grid. In 2(f), an $\alpha$ above $1/2$ allows only a constant $f^2$, so this argument
pays $p^{-1}$ at best. Even the line $t \mapsto t$ has the gap $1/(2p) + 1/(6p^2)$, while its staircase has the squared error $1/(3p^2)$. To reach the order $1/n$, the bound of the steps then needs about
$\sqrt n$ readings, and this one about $n$. That is a weakness of the proof, and does not show that the projection is worse.

Do not conclude that the largest $D$ is best, or that steps are as good. The constant $L$ of $\check\mu - \mu$ can grow with $D$. And 2(c) was wasteful: its solution shows that the noise term can be cut to $\sigma^2D/(np)$.

*If you hold the lecture notes:* their final bound is one for the grid norm, and fails for the integral. Take $X = \mu = \sin(2\pi pt)$, no noise, $D = 1$ and $\varphi_1 = 1$. Every reading is 0, and so is their bound, but the risk is $1/2$.

*For the guided exercise.* In the last display, the first term in the bracket is $(A + N)/p$. Both $A$ and $N$ grow like $p$, so $p$ remains only in $\delta$.
:::
"""


# %% tags=["answer"]
def integral_bound(C, A, N, p, bias2, delta):
    ### BEGIN SOLUTION
    return C * ((A + N) / p + bias2 + delta) + delta
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(
        C=(2.0, 30.0),
        A=(0.3, 3.0),
        N=(0.3, 3.0),
        p=(5, 60),
        bias2=(0.05, 0.9),
        delta=(0.02, 0.3),
    ),
    mistakes={
        "You cross from the grid to the integral only for the bias. The risk must cross too.": lambda C, A, N, p, bias2, delta: (
            C * ((A + N) / p + bias2 + delta)
        ),
        "The bias in 2(d) is measured on the grid, and `bias2` is an integral. It must cross too.": lambda C, A, N, p, bias2, delta: (
            C * ((A + N) / p + bias2) + delta
        ),
        "The gap of the bias arises inside the bracket, so C multiplies it.": lambda C, A, N, p, bias2, delta: (
            C * ((A + N) / p + bias2) + 2 * delta
        ),
        "Your A and N are still on the scale of the grid norm, which is p times too large.": lambda C, A, N, p, bias2, delta: (
            C * (A + N + bias2 + delta) + delta
        ),
    },
)

# %% [markdown] exercise="which_estimator" title="Question 2(g). Steps or projection?" points=2 tags=["exam2024-e2-q2g"]
r"""
Let $\alpha \le 1/2$ and $\sigma > 0$, and take $\delta = Lp^{-2\alpha}$, with the same $L$ and $\alpha$ as in 1(b). Which claims hold in general? Give all that apply.

- **(a)** With $n$ fixed, doubling $p$ cannot raise the risk of the steps.
  {false: The bound falls, but the risk need not. A new reading may land on a narrow spike, and lift a whole step.}
- **(b)** In every sample, $\|\check\mu - \mu\| \ge \|\Pi_D\mu - \mu\|$.
  {true: The estimator lies in the model, and $\Pi_D\mu$ is the point of the model nearest to $\mu$.}
- **(c)** With $p$ fixed and $\mu$ in the model, the risk of the projection tends to 0 as $n \to \infty$.
  {true: Least squares is then unbiased, and the variance of each coefficient falls like $1/n$.}
- **(d)** With $p$ fixed and $\mu$ in the model, the risk of the steps tends to 0 as $n \to \infty$.
  {false: It tends to the staircase of $\mu$. More curves say nothing of what happens between the readings.}
- **(e)** If $p \ge n^{1/(2\alpha)}$ and $\|\Pi_D\mu - \mu\| \le 1/\sqrt n$, both risks are at most a constant over $n$.
  {true: The bias in its bound is then at most $1/n$, and $p^{-2\alpha} \le 1/n$ too.}
- **(f)** With $p$ fixed and any $\mu$, the risk of the projection tends to $\|\Pi_D\mu - \mu\|^2$ as $n \to \infty$.
  {false: The fit tends to the function of the model nearest to $\mu$ *on the grid*. That need not be $\Pi_D\mu$: a fast wave can pass for a slow one.}

::: hint
A bound is not a risk. For each claim, ask whether it follows from 1(d) and 2(g), or says something that they do not.
:::
::: hint
With $p$ fixed and $n \to \infty$, the average reading at $t_j$ tends to $\mu(t_j)$. Find what each estimator then tends to, and remember that the grid sees nothing of $\mu$ between its points.
:::
::: worked
The right options are (b), (c) and (e).

The step estimator has the staircase of $\mu$ as its mean, for every $n$, against (d). Against (a), let every curve be 0 apart from a narrow spike of height 1 at $t = 1/2$. With $p = 1$ the spike is missed, and the risk is near $\sigma^2/n$. With
$p = 2$ it lifts half of the staircase, which adds about $1/2$.

The projection estimator lies in the model, so $\|\check\mu - \mu\|^2 = \|\check\mu - \Pi_D\mu\|^2 + \|\Pi_D\mu - \mu\|^2$, which gives (b). If $\mu$ is in the model, $\check m$ is unbiased and its covariance is a fixed matrix over $n$, which gives (c).
For (e), each term of the two bounds is at most a constant over $n$.

Against (f), let the model be the constants and $\mu(t) = \cos 2\pi pt$. Then $\Pi_D\mu = 0$, and $\|\Pi_D\mu - \mu\|^2 = 1/2$. But $\mu$ equals 1 on the whole grid, so $\check\mu$ tends to 1, and the risk to $3/2$.
:::
"""

# %% [markdown]
r"""
*If you hold the lecture notes:* their last bound stays on the scale of the grid norm, and is false for the integral. Let every curve be your `invisible` function, read without noise, and let the model be the constants. Their bound is then 0, and the risk is not.

#### Exercise 2 at work

Judged by the two bounds, the projection has nothing to offer. For rough curves, with $\alpha \le 1/2$, it has the same terms as the steps, and a bias on top. For smooth ones it looks worse still: the steps
pay $p^{-2}$ for the grid, and our argument through 2(f) pays $p^{-1}$ at best.

But a bound is not a risk. Here are the risks themselves, for $n = 20$ curves, $\sigma = 1$ and the Fourier basis.

**Predict, then slide.** Find the best $D$. Then raise $p$ from 32 to 256: which estimator gains? Finally, give the mean a trend, so that it ends higher than it starts.
"""

# %% tags=["explorer"]
explore.two_estimators(fit_mean)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $p = 32$ the best dimension is 5, with a risk of 0.013 against 0.064 for the steps. At $p = 256$ the staircase has more steps, each as noisy as before, and its risk is still 0.054. The projection pools neighbouring readings, and falls to 0.005, at
$D = 7$. This is the gain that the exam gave away in 2(c), by not using your `in_model` constant.

With a trend, the steps win for every $D$ on offer. The waves are periodic, so they must end where they start, and they ripple as they try to make the jump. The bias $\|\Pi_D\mu - \mu\|^2$ is a real cost: a projection is only as good as its basis.
</details>

A year does end where it starts. So let us return to the 35 Canadian stations (Ramsay and Silverman, 2005), whose daily readings are averages over 1960–1994. We do not know $\mu$. Instead we fit on every fifth day, so that $p = 73$, and try to predict the
stations' average on the 292 hidden days.

**Predict, then slide.** How many functions does the rainfall of a year need? What happens at $D = p$?
"""

# %% tags=["explorer"]
explore.rainfall()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Five functions are enough: the error falls to 0.072, against 0.124 for the steps, and stays there until $D = 9$. Beyond that the waves follow the chance showers of single days. At $D = 73$ they pass through the average of every day seen, and
do no better than the staircase. No curve reaches zero, because the hidden days have chance showers of their own.
</details>

One of our three errors is missing from that picture. The hidden days come from the *same* stations, so the test cannot show what other stations would have given. Question 1(a) lets us estimate this *sampling* error, from the variance between stations.
"""

# %% tags=["demo"]
for quantity in "precipitation", "temperature":
    seen, times, hidden = explore.weather_curves(quantity)
    fits = curves.step_mean(seen, times), curves.projection_mean(seen, times, D=9)
    steps, waves = (np.mean((fit - hidden.mean(axis=0)) ** 2) for fit in fits)
    sampling = seen.var(axis=0, ddof=1).mean() / len(seen)
    print(f"{quantity:>13}: steps {steps:.2f}, projection {waves:.2f}, sampling {sampling:.2f}")

# %% [markdown]
r"""
For temperature, nine waves beat the steps by a factor of more than three. Yet the sampling error, which comes from having only 35 stations, is larger than either, and smoothing will not remove it: a cold station stays cold for months on end.

Treat that last column as a rough guide. It includes some noise, and it supposes that the stations were drawn independently at random, which they were not.

**Takeaway.** Readings and curves buy different things. More readings, once smoothed, remove noise and the error of the grid. Only more curves tell you about the population.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 5(a)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2024

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Exercise 1

The counts $Y_1, \dots, Y_n$ are independent and Poisson. Recall that the Poisson law of mean $\lambda > 0$ gives each integer $k \ge 0$ the probability $e^{-\lambda}\lambda^k/k!$. The known $n \times p$ matrix $X$ holds the predictors, and $p$ may be large. For $\beta \in \mathbb R^p$, put
$$\lambda_i(\beta) = \exp\Big(\sum_{j=1}^pX_{ij}\beta_j\Big), \qquad \lambda(\beta) = \big(\lambda_1(\beta), \dots, \lambda_n(\beta)\big)^\top.$$
The mean of $Y_i$ is $\lambda_i(\beta^*)$, for an unknown sparse vector $\beta^*$ that we wish to estimate.

**E1 1.** Derive the log-likelihood:
$$\mathcal L(\beta) = \sum_{i=1}^n\Big[Y_i\sum_{j=1}^pX_{ij}\beta_j - \lambda_i(\beta) - \log(Y_i!)\Big].$$

**E1 2.** Show that $\mathcal L$ is concave on $\mathbb R^p$.

**E1 3.** Given $\gamma > 0$, let $\hat\beta$ minimise $C_\gamma(\beta) = -\mathcal L(\beta) + \gamma\|\beta\|_1$ over $\mathbb R^p$. Explain with care why this is a sensible estimator of $\beta^*$.
"""

# %% [markdown] exercise="optimality_proof" title="Write it out: the optimality conditions"
r"""
**E1 4.** Deduce that $\hat\beta$ minimises $C_\gamma$ exactly when some $w \in \mathbb R^p$ satisfies
$$\|w\|_\infty \le 1, \qquad w^\top\hat\beta = \|\hat\beta\|_1, \qquad X^\top\big(Y - \lambda(\hat\beta)\big) = \gamma w.$$

::: hint
By question 2, $C_\gamma$ is convex, but it has no gradient where a coordinate is zero. Which condition characterises its minimisers all the same?
:::
::: hint
Differentiate question 1 in $\beta_j$, beginning with $\lambda_i(\beta)$, and recall the subgradients of $\|\cdot\|_1$.
:::
::: hint
To match them with the conditions on $w$, write $\|\hat\beta\|_1 - w^\top\hat\beta$ as a sum over $j$. If $\|w\|_\infty \le 1$, when can that sum be zero?
:::
::: rubric
- 1: Finds $\nabla\mathcal L(\beta) = X^\top(Y - \lambda(\beta))$.
- 1: Shows that a minimiser satisfies a first-order condition, without differentiating $\|\cdot\|_1$ at a zero coordinate.
- 1: Shows that the condition is sufficient, by convexity. One equivalence, such as "0 is a subgradient", earns both marks.
- 1: Matches it with the stated conditions on $w$. The subgradients of $\|\cdot\|_1$ may be quoted.
:::
::: worked E1 4
Since $\partial\lambda_i/\partial\beta_j = X_{ij}\lambda_i(\beta)$, question 1 gives
$$\frac{\partial\mathcal L}{\partial\beta_j} = \sum_i X_{ij}\big(Y_i - \lambda_i(\beta)\big), \qquad \nabla\mathcal L(\beta) = X^\top\big(Y - \lambda(\beta)\big).$$

The function $C_\gamma$ is convex, so $\hat\beta$ minimises it if and only if $0$ is a subgradient there.

It is the sum of a differentiable convex function and
of $\gamma\|\cdot\|_1$. Its subgradients are thus the vectors $-\nabla\mathcal L(\hat\beta) + \gamma w$, where $w$ is a subgradient of the norm:
$w_j = \mathrm{sign}(\hat\beta_j)$ if $\hat\beta_j \ne 0$, and $|w_j| \le 1$ otherwise.

These are exactly the $w$ of the statement. Indeed, if $\|w\|_\infty \le 1$, no term of $\|\hat\beta\|_1 - w^\top\hat\beta = \sum_j(|\hat\beta_j| - w_j\hat\beta_j)$ is negative.
The sum is zero if and only if each term is, that is, $w_j = \mathrm{sign}(\hat\beta_j)$ wherever $\hat\beta_j \ne 0$.

So $\hat\beta$ is a minimiser if and only if $X^\top(Y - \lambda(\hat\beta)) = \gamma w$ for such a $w$.
:::
"""

# %% [markdown]
r"""
Let $H(\beta)$ be the Hessian of $\mathcal L$, with entries $H_{jk}(\beta) = \partial^2\mathcal L(\beta)/\partial\beta_j\partial\beta_k$.

**E1 5(a).** Calculate $H_{jk}(\beta)$.

**E1 5(b).** Deduce that $v^\top H(\beta)v \le 0$ for every $v \in \mathbb R^p$, with equality if and only if $Xv = 0$.
"""

# %% [markdown] exercise="uniqueness_proof" title="Write it out: one minimiser"
r"""
**E1 5(c).** Suppose that $X$ has rank $p$. Show that $C_\gamma$ has one minimiser on $\mathbb R^p$, and only one. (The original paper says "full rank". Rank $n < p$ would not be enough.)

::: hint
Prove existence and uniqueness apart. A strictly convex function may have no minimiser, and with zero counts $-\mathcal L$ can be one.
:::
::: hint
The likelihood of counts is a probability. Deduce a lower bound on $C_\gamma$ that confines the search to a compact set.
:::
::: hint
What does the rank say of $Xv$ for $v \ne 0$? Take that to 5(b), and see what $C_\gamma$ would be at the midpoint of two minimisers.
:::
::: rubric
- 1: Shows that $C_\gamma$ tends to infinity with $\|\beta\|$, or confines the search to a bounded set.
- 1: Deduces from continuity that a minimiser exists. Strict convexity alone does not earn this.
- 1: Shows that $-\mathcal L$ is strictly convex, in $\beta$ or in $X\beta$.
- 1: Rules out two minimisers, with the convex penalty included, and says where the rank $p$ is used.
:::
::: worked E1 5(c)
**Existence.** The likelihood is a probability, so $\mathcal L \le 0$ and $C_\gamma(\beta) \ge \gamma\|\beta\|_1$. Outside the ball $\{\gamma\|\beta\|_1 \le C_\gamma(0)\}$, then, $C_\gamma$ exceeds its value at 0.
The ball is compact, because $\gamma > 0$, and contains 0. The continuous function $C_\gamma$ has a minimum on it, which is a minimum over $\mathbb R^p$. No rank condition was used.

**Uniqueness.** If the columns are independent, $Xv \ne 0$ for each $v \ne 0$. By 5(b), $v^\top H(\beta)v < 0$ at every $\beta$, so $-\mathcal L$ is strictly convex. Adding the convex penalty keeps it so.

If there were two
minimisers, their midpoint would have a strictly smaller criterion, which is absurd.

**Full row rank is not enough.** Take $X = (1\ \ 1)$, $Y = 3$ and $\gamma = 1$. Any $\beta$ with non-negative entries and $\beta_1 + \beta_2 = \log 2$ gives both entries of $X^\top(Y - \lambda(\beta))$ the value $3 - 2 = \gamma$. By question 4, all are minimisers.

*For the guided exercise.* One valid order is c, h, f, i, b, d. The two halves may be swapped or interleaved.
:::
"""

# %% [markdown]
r"""
### Exercise 2

The space $L^2([0, 1])$ has the inner product $\langle f, g\rangle = \int_0^1f(t)g(t)\,dt$ and the norm $\|f\|$. Let $X_1, \dots, X_n$ be independent copies of a random element $X$ of this space. We wish to estimate $\mu = \mathbb E X$ from
$$Y_{ij} = X_i(t_j) + \varepsilon_{ij}, \qquad t_j = j/p, \qquad i = 1, \dots, n, \quad j = 0, \dots, p.$$
The $\varepsilon_{ij}$ are independent $\mathcal N(0, \sigma^2)$, and independent of the curves. We compare the quadratic risks of two estimators.

- The step estimator is $\tilde\mu(t) = \frac1n\sum_iY_{ij}$ for $t \in [t_{j-1}, t_j)$ and $j = 1, \dots, p$.
- Given orthonormal functions $\varphi_1, \dots, \varphi_D$, the least-squares estimator $\check\mu$ is a function $f = \sum_{k=1}^Dm_k\varphi_k$ whose coefficients minimise
$$\gamma(f) = \frac1n\sum_{i=1}^n\sum_{j=1}^p\big(Y_{ij} - f(t_j)\big)^2.$$

For the first, write $\tilde\mu - \mu = (\hat\mu - \mu) + R_{\rm disc} + R_{\rm noise}$, where $\hat\mu = \frac1n\sum_iX_i$ and, for $t \in [t_{j-1}, t_j)$,
$$R_{\rm disc}(t) = \frac1n\sum_{i=1}^n\big(X_i(t_j) - X_i(t)\big), \qquad R_{\rm noise}(t) = \frac1n\sum_{i=1}^n\varepsilon_{ij}.$$

**E2 1(a).** Suppose that $\mathbb E\|X\|^2$ is finite. Show that $\mathbb E\|\hat\mu - \mu\|^2 = \mathbb E\|X - \mu\|^2/n$.
"""

# %% [markdown] exercise="staircase_proof" title="Write it out: the discretisation error"
r"""
**E2 1(b).** Suppose that $\mathbb E(X(t) - X(s))^2 \le L|t - s|^{2\alpha}$ for all $s, t \in [0, 1]$, where $L > 0$ and $0 < \alpha \le 1$. Show that
$$\mathbb E\|R_{\rm disc}\|^2 \le \frac L{(2\alpha + 1)\,p^{2\alpha}}.$$
(The original paper prints the power $2\alpha + 1$ of $p$. The curve $X(t) = t$ shows that this is false.)

::: hint
Fix $t$ in a cell, and bound $\mathbb E\,R_{\rm disc}(t)^2$ first. The increments that it averages need not be centred, so do not treat it as a variance.
:::
::: hint
Compare the square of an average with the average of the squares. Then keep the exact distance $t_j - t$ in the hypothesis when you integrate over the cell.
:::
::: rubric
- 1: Bounds the mean square of the average by that of one increment. The increments need not be centred, so no factor $1/n$ is gained.
- 1: Applies the hypothesis with the distance $t_j - t$, under the integral over a cell.
- 1: Integrates, adds the $p$ cells, and reaches the factor $1/(2\alpha + 1)$ and the power $2\alpha$.
:::
::: worked E2 1(b)
Let $t$ be in the cell $[t_{j-1}, t_j)$. The square of an average is at most the average of the squares, so
$$\mathbb E\,R_{\rm disc}(t)^2 \le \frac1n\sum_{i=1}^n\mathbb E\big(X_i(t_j) - X_i(t)\big)^2 \le L(t_j - t)^{2\alpha}.$$

Exchange expectation and integral (Tonelli), and add the $p$ cells, each of width $1/p$:
$$\mathbb E\|R_{\rm disc}\|^2 \le p\int_0^{1/p}Lu^{2\alpha}\,du = \frac{L}{(2\alpha + 1)\,p^{2\alpha}}.$$

*For the guided exercise.* The bound is reached. For $\alpha = 1$, take the non-random curve $X(t) = \sqrt L\,t$. For any $\alpha$, take the continuous zigzag with $X(t) - X(t_j) = (-1)^j\sqrt L\,(t_j - t)^\alpha$ on cell $j$. It satisfies the hypothesis: within a cell because
$|x^\alpha - y^\alpha| \le |x - y|^\alpha$; across neighbouring cells because a rise and a fall partly cancel; and further apart because its whole range is $\sqrt L\,p^{-\alpha}$.

**If $\mu = 0$,** the $n$ increments are independent and centred, so the mean square of their average is $1/n$ times that of one. The bound is divided by $n$, and the zigzag with a random sign reaches it. What more curves cannot
remove is the staircase error of $\mu$ itself.
:::
"""

# %% [markdown]
r"""
**E2 1(c).** Show that $\mathbb E\|R_{\rm noise}\|^2 = \sigma^2/n$.

**E2 1(d).** Deduce a bound on $\mathbb E\|\tilde\mu - \mu\|^2$. Comment on the part played by each of $n$, $p$, $\sigma^2$ and $\alpha$.

We turn to $\check\mu$.

**E2 2(a).** Let $f = \sum_km_k\varphi_k$. With $i$ running from 1 to $n$ and $j$ from 1 to $p$, check that
$$\begin{aligned}\gamma(f) = {} & \frac1n\sum_{i,j}\big(X_i(t_j) - \hat\mu(t_j)\big)^2 + \sum_j\big(\hat\mu(t_j) - f(t_j)\big)^2 + \frac1n\sum_{i,j}\varepsilon_{ij}^2 \\ & + \frac2n\sum_{i,j}\varepsilon_{ij}\big(X_i(t_j) - \hat\mu(t_j)\big) + \frac2n\sum_{i,j}\varepsilon_{ij}\big(\hat\mu(t_j) - f(t_j)\big).\end{aligned}$$

Now put $\bar\varepsilon_j = \frac1n\sum_i\varepsilon_{ij}$, and
$$\|f\|_p^2 = \sum_{j=1}^pf(t_j)^2, \qquad \langle f, \bar\varepsilon\rangle_p = \sum_{j=1}^pf(t_j)\bar\varepsilon_j, \qquad \Pi_D\mu = \sum_{k=1}^D\langle\mu, \varphi_k\rangle\varphi_k.$$
(In the original paper the last sum runs to $p$, by a slip.)

**E2 2(b).** By comparing $\gamma(\check\mu)$ with $\gamma(\Pi_D\mu)$, deduce that
$$\|\hat\mu - \check\mu\|_p^2 \le \|\hat\mu - \Pi_D\mu\|_p^2 + 2\langle\check\mu - \Pi_D\mu, \bar\varepsilon\rangle_p.$$

**E2 2(c).** Let $\eta > 0$, and recall that $2xy \le \eta x^2 + y^2/\eta$ for real $x$ and $y$. Show that
$$\mathbb E\big[2\langle\check\mu - \Pi_D\mu, \bar\varepsilon\rangle_p\big] \le \eta\,\mathbb E\|\check\mu - \Pi_D\mu\|_p^2 + \frac{\sigma^2p}{\eta n}.$$
"""

# %% [markdown] exercise="risk_proof" title="Write it out: the risk on the grid"
r"""
**E2 2(d).** You may use $\|f + g\|_p^2 \le 2\|f\|_p^2 + 2\|g\|_p^2$. Deduce that, for some numerical constant $C > 0$,
$$\mathbb E\|\check\mu - \mu\|_p^2 \le C\Big(\mathbb E\|\hat\mu - \mu\|_p^2 + \|\Pi_D\mu - \mu\|_p^2 + \frac{\sigma^2p}n\Big).$$

::: hint
Question 2(b) bounds the distance from $\check\mu$ to $\hat\mu$, and you want that to $\mu$. Begin by passing through $\hat\mu$.
:::
::: hint
After 2(b) and 2(c), two distances to $\Pi_D\mu$ are left that the result does not hold. Pass through $\mu$ in each.
:::
::: hint
The risk now stands on the right too, with a factor that depends on $\eta$. Choose $\eta$ so that you can move it to the left, and check that it is finite.
:::
::: rubric
- 1: Brings in the two errors $\hat\mu - \mu$ and $\Pi_D\mu - \mu$, by 2(b) or because $\check\mu$ is a projection on the grid.
- 1: Bounds the part of the noise by a multiple of $\sigma^2p/n$, without taking $\check\mu$ to be independent of it.
- 1: Reaches a bound with no $\check\mu$ on the right. If a multiple of the risk is moved to the left, its factor is below 1.
- 1: Has a constant that depends on none of $n$, $p$, $D$, $\sigma$ and the law of $X$.
:::
::: worked E2 2(d)
Put $R = \mathbb E\|\mu - \check\mu\|_p^2$, $A = \mathbb E\|\mu - \hat\mu\|_p^2$, $B = \|\mu - \Pi_D\mu\|_p^2$ and $N = \sigma^2p/n$. If $A$ is infinite there is nothing to prove. Otherwise $R$ is finite too, because on the grid $\check\mu$ is a
projection of $\hat\mu + \bar\varepsilon$.

Pass through $\hat\mu$, then use 2(b) and 2(c):
$$R \le 2A + 2\,\mathbb E\|\hat\mu - \check\mu\|_p^2 \le 2A + 2\,\mathbb E\|\hat\mu - \Pi_D\mu\|_p^2 + 2\eta\,\mathbb E\|\check\mu - \Pi_D\mu\|_p^2 + \frac{2N}\eta.$$

Passing through $\mu$, the two expectations on the right are at most $2A + 2B$ and $2R + 2B$. So
$$(1 - 4\eta)R \le 6A + (4 + 4\eta)B + \frac2\eta N.$$

For $\eta < 1/4$ we may divide by $1 - 4\eta$. With $\eta = 1/8$, $R \le 12A + 9B + 32N$, and $C = 32$ will do.

These constants are far from the best: by Pythagoras, $C = 1$ works. But this method still serves when the estimator is not a projection, as in model selection.

*For the guided exercise.* The three constants are $6$, $4 + 4\eta$ and $2/\eta$, each divided by $1 - 4\eta$.
:::
"""

# %% [markdown]
r"""
**E2 2(e).** With $K(s, t) = \mathrm{Cov}(X(s), X(t))$, show that
$$\mathbb E\|\hat\mu - \mu\|_p^2 \le \frac pn\sup_{0 \le t \le 1}K(t, t).$$

**E2 2(f).** Let $f$ satisfy $|f^2(t) - f^2(s)| \le L|t - s|^{2\alpha}$ for all $s, t \in [0, 1]$, where $L > 0$ and $0 < \alpha \le 1$. Show that
$$\Big|\|f\|^2 - \frac1p\|f\|_p^2\Big| \le Lp^{-2\alpha}.$$
(This is true for all such $\alpha$, but useful only for $\alpha \le 1/2$.)

**E2 2(g).** Suppose that $\Pi_D\mu - \mu$ satisfies the hypothesis of 2(f), and that $\check\mu - \mu$ does so with a random constant whose mean is at most $L$. Bound $\mathbb E\|\check\mu - \mu\|^2$ in terms of $\sigma^2$, $n$, $p$, $\alpha$, $L$, $K$ and
$\|\Pi_D\mu - \mu\|^2$. Compare with your bound of 1(d). (The original paper puts the hypothesis on $\mu$, $\Pi_D\mu$, $\check\mu$ and $\hat\mu$ one by one. The proof needs it for the differences.)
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
X : between(-0.8, 0.8, n, p)  # the design
hidden x_i = X_{i,\cdot}^\top
\beta^* : between(-1, 1, p)  # the true coefficients
\lambda_i(\beta) = \exp((X\beta)_i)  # the mean of a count
Y \sim Poisson(\lambda(\beta^*))  # the counts
usually y : copy(Y)
\mathcal L(\beta) = \sum_i\log\frac{e^{-\lambda_i(\beta)}\lambda_i(\beta)^{Y_i}}{Y_i!}  # the log-likelihood
\gamma : between(0.2, 1.5)  # the penalty
C_\gamma(\beta) = -\mathcal L(\beta) + \gamma\|\beta\|_1  # the criterion
\hat\beta = poissonlasso(X, Y, \gamma)  # its minimiser
H(\beta) = \nabla^2\mathcal L(\beta)  # the Hessian
case \hat\beta_j \ne 0
case \hat\beta_j = 0
:::

::: setting E1 1
\beta : between(-1, 1, p)  # the coefficients under which the likelihood is taken
\beta^* = \beta
:::

::: setting E1 4
w = \nabla\mathcal L(\hat\beta)/\gamma  # the subgradient at the minimiser
:::

::: setting E2
n = 3  # the number of curves
p = 4  # the number of readings
D = 2  # the dimension of the model
functions on [0, 1]
any i, l \in \{1, \dots, n\}  # curves
any j \in \{1, \dots, p\}  # a reading
any k \in \{1, \dots, D\}  # a function of the basis
any t, s : between(0, 1)  # points
any \eta : positive  # a positive number
hidden \mathrm{shape} : between(0.5, 2, 3)
hidden \mathrm{score} \sim N(0, 1, n, 2)
\mu(t) = \mathrm{shape}_1 t - 1  # the mean curve
X_i(t) = \mu(t) + \mathrm{shape}_2\,\mathrm{score}_{i,1} + \mathrm{shape}_3\,\mathrm{score}_{i,2}\,t  # the curves
X(t) = X_1(t)  # one of them
K(s, t) = \mathrm{shape}_2^2 + \mathrm{shape}_3^2\,s\,t  # their covariance
L = \mathrm{shape}_1^2 + \mathrm{shape}_3^2  # their Hölder constant
\alpha : between(0.9, 1)  # its exponent
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2, n, p)  # the noise
t_j = j/p  # the times of the readings
Y_{ij} = X_i(t_j) + \varepsilon_{ij}  # the readings
\bar\varepsilon = (\frac1n\sum_i\varepsilon_{ij})_j  # the mean noise at each time
\hat\mu(t) = \frac1n\sum_iX_i(t)  # the mean of the curves
\tilde\mu(t) = \frac1n\sum_iY_{i,\lceil pt\rceil}  # the step estimator
R_{\mathrm{disc}}(t) = \hat\mu(\lceil pt\rceil/p) - \hat\mu(t)  # the error of the grid
R_{\mathrm{noise}}(t) = \bar\varepsilon_{\lceil pt\rceil}  # that of the noise
case t_{j-1} \le t < t_j
:::

::: setting E2 2
hidden \square(t) = \square_{\lceil pt - 0.001 \rceil}
\varphi_k(t) = \sqrt2\cos(k\pi t)  # the basis
any m : vector(D)  # coefficients
any f(t) = \sum_km_k\varphi_k(t)  # a function of the model
any g(t) = \sin(3t)  # another function
\gamma(f) = \frac1n\sum_i\sum_j(Y_{ij} - f(t_j))^2  # the least-squares criterion
hidden \mathrm{fit} = leastsquares(((\varphi_k(t_j))_j)_k, (\frac1n\sum_iY_{ij})_j)
\check\mu(t) = \sum_k\mathrm{fit}_k\varphi_k(t)  # its minimiser
\Pi_D(f) = \sum_k\langle f, \varphi_k\rangle\varphi_k  # the projection on the model
\langle f, g\rangle_p = \sum_jf(t_j)g(t_j)  # the inner product on the grid
\|f\|_p = \sqrt{\langle f, f\rangle_p}  # its norm
:::

::: setting E2 2(d), E2 2(g)
usually C : between(32, 40)
:::

::: setting E2 2(f)
\alpha : between(0.4, 0.5)
any f(t) = \sqrt{\mathrm{shape}_2 + Lt}  # a function whose square is Hölder
:::

::: setting E2 2(g)
L = 400  # a Hölder constant of the squared errors
\alpha : between(0.2, 0.5)
:::
"""
