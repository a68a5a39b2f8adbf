# %% [markdown]
r"""
# Exam 2024: counts and curves

Not every observation is a number with Gaussian noise. In **Exercise 1** it is a *count*, and you rebuild the Lasso for it. In **Exercise 2** it is a whole
*curve*, read at a few points, and you compare two ways to estimate the mean curve. The two exercises are independent.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2024–2025. |
| **Points** | The paper gives no scale. This notebook has 61 points: 46 checked at once, and 15 for four written proofs. |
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

# %% [markdown] exercise="log_ratio"
r"""
The counts are confidential. You are given only `X` and the $p$ numbers `totals`, equal to $X^\top Y$. Write out $\mathcal L$ on paper, and see that this is enough to compare two candidates $b$ and $c$. Return
$\mathcal L(b) - \mathcal L(c)$.
"""


# %% tags=["answer"]
def log_ratio(X, totals, b, c):
    """X has shape (n, p), and the three others have shape (p,)."""
    ### BEGIN SOLUTION
    return totals @ (b - c) - np.sum(np.exp(X @ b) - np.exp(X @ c))
    ### END SOLUTION


# %% tags=["check", "exam2024-e1-q1"]
check("log_ratio")

# %% [markdown]
r"""
We shall want to climb $\mathcal L$, so its shape matters. A continuous function is concave when, halfway between any two points, it is at least the average of its values there.
"""

# %% [markdown] exercise="midpoint_gain"
r"""
Now you know only the fitted means, $\lambda_i(b)$ and $\lambda_i(c)$. Return
$$\mathcal L\Big(\frac{b + c}2\Big) - \frac{\mathcal L(b) + \mathcal L(c)}2.$$
*On paper:* write your answer so that its sign is plain. When is it zero?
"""


# %% tags=["answer"]
def midpoint_gain(means_b, means_c):
    """Both have shape (n,). Return a number."""
    ### BEGIN SOLUTION
    return np.sum((np.sqrt(means_b) - np.sqrt(means_c)) ** 2) / 2
    ### END SOLUTION


# %% tags=["check", "exam2024-e1-q2"]
check("midpoint_gain")

# %% [markdown]
r"""
So $\mathcal L$ is concave, and $-\mathcal L$ can take the place of the sum of squares. For a penalty $\gamma > 0$, a **Poisson Lasso** estimate $\hat\beta$ is any minimiser of
$$C_\gamma(\beta) = -\mathcal L(\beta) + \gamma\|\beta\|_1.$$
"""

# %% [markdown] exercise="penalty_facts"
r"""
The exam asks you to defend this estimator. Which claims could you use, because they hold for all data? Give all that apply.

- **(a)** If $p > n$, then $\mathcal L$ never has exactly one maximiser.
- **(b)** Multiplying a column of $X$ by 10 leaves the fitted means $\lambda_i(\hat\beta)$ as they were.
- **(c)** For $\gamma$ large enough, every fitted mean equals the average count.
- **(d)** Raising $\gamma$ never raises $\mathcal L(\hat\beta)$.
- **(e)** The penalty $\gamma\sum_j\beta_j^2$ would give as many zero coefficients, with a smoother criterion.
- **(f)** A point that no nearby point improves on is a minimiser of $C_\gamma$.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
penalty_facts = "adf"
### END SOLUTION

# %% tags=["check", "exam2024-e1-q3"]
check("penalty_facts")

# %% [markdown]
r"""
How do we recognise a minimiser? Call $s_j(\beta) = \partial\mathcal L/\partial\beta_j$ the **score** of column $j$. It is the pull of the data on that coefficient. The penalty pulls back towards zero, with a force of at most $\gamma$. As in chapter 4, the
two must balance.

> **Optimality conditions.** $\hat\beta$ minimises $C_\gamma$ if and only if, for every $j$,
> $$s_j(\hat\beta) = \gamma\,\mathrm{sign}(\hat\beta_j) \ \text{ if } \hat\beta_j \ne 0, \qquad\qquad |s_j(\hat\beta)| \le \gamma \ \text{ if } \hat\beta_j = 0.$$

Compute the scores on paper. Then try them on the smallest model there is.
"""

# %% [markdown] exercise="one_rate"
r"""
Let $X$ be a single column of ones, so that all the counts share one mean. Return the fitted mean $e^{\hat\beta}$, by a formula and not with a solver. The average count may be large, small or zero.
"""


# %% tags=["answer"]
def one_rate(y, gamma):
    """y holds the n counts. Return a number."""
    ### BEGIN SOLUTION
    return np.clip(1, y.mean() - gamma / len(y), y.mean() + gamma / len(y))
    ### END SOLUTION


# %% tags=["check", "exam2024-e1-q4"]
check("one_rate")

# %% [markdown]
r"""
Look at where a strong penalty sends your fitted mean. Would you want that for days of absence? In practice we add an **intercept** $\beta_0$ and leave it out of the penalty. The means become $\exp(\beta_0 + (X\beta)_i)$.
"""

# %% [markdown] exercise="entry_level"
r"""
With this free intercept, return the least $\gamma$ at which a minimiser has $\beta = 0$. The array `X` does not hold the column of ones, and its columns need not be centred. At least one count is positive.
"""


# %% tags=["answer"]
def entry_level(X, y):
    ### BEGIN SOLUTION
    return np.max(np.abs(X.T @ (y - y.mean())))
    ### END SOLUTION


# %% tags=["check", "exam2024-e1-q4"]
check("entry_level")

# %% [markdown]
r"""
Back to the exam's model, with no free intercept. Is there only one minimiser? That depends on how $\mathcal L$ bends, which its **Hessian** records: $H_{jk}(\beta) = \partial^2\mathcal L/\partial\beta_j\partial\beta_k$.
"""

# %% [markdown] exercise="information"
r"""
Return two $p \times p$ matrices. The first is $H(b)$. The second, $V$, is the covariance matrix of the random vector of scores $s(b)$, when $b$ is the truth. You are given no counts, and need none.
"""


# %% tags=["answer"]
def information(X, b):
    """Return (H, V)."""
    ### BEGIN SOLUTION
    V = X.T @ (np.exp(X @ b)[:, None] * X)
    return -V, V
    ### END SOLUTION


# %% tags=["check", "exam2024-e1-q5a"]
check("information")

# %% [markdown] exercise="bend_range"
r"""
The number $v^\top H(\beta)v$ is the second derivative of $\mathcal L$ in the direction $v$. You know the fitted means $\lambda_i(\beta)$, and the Euclidean length $d = \|Xv\|$. Over all $X$, $\beta$ and $v$ that agree with this, return its least and
its greatest value. *On paper:* for which $v$ is it zero?
"""


# %% tags=["answer"]
def bend_range(means, d):
    """Return (low, high)."""
    ### BEGIN SOLUTION
    return -means.max() * d**2, -means.min() * d**2
    ### END SOLUTION


# %% tags=["check", "exam2024-e1-q5b"]
check("bend_range")

# %% [markdown]
r"""
If the columns of $X$ are linearly independent, your range shows that $\mathcal L$ bends strictly downwards in every direction. It is tempting to conclude that such a hill has exactly one top. But need it have a top at all?
"""

# %% [markdown] exercise="endless_climb"
r"""
Give a $3 \times 2$ matrix `X` with independent columns, three counts `y` that are not all zero, and a direction `v`, such that $\mathcal L(rv)$ is **strictly increasing** in $r$ on the whole of $[0, \infty)$.
"""

# %% tags=["answer"]
# A tuple (X, y, v); lists will do for the arrays
### BEGIN SOLUTION
endless_climb = ([[1, 0], [1, 0], [1, 1]], [2, 3, 0], [0, -1])
### END SOLUTION

# %% tags=["check", "exam2024-e1-q5c"]
check("endless_climb")

# %% [markdown] exercise="exactly_one"
r"""
With the penalty, all is well. Let $\gamma > 0$, and let the columns be independent. Put the steps in an order that proves that $C_\gamma$ has exactly one minimiser. **Some steps are false:** leave them out.

- **(a)** The penalty $\gamma\|\beta\|_1$ is strictly convex.
- **(b)** $C_\gamma$ is strictly convex.
- **(c)** $\mathcal L(\beta) \le 0$ for every $\beta$.
- **(d)** $C_\gamma$ has exactly one minimiser.
- **(e)** $-\mathcal L(\beta) \to \infty$ as $\|\beta\|_1 \to \infty$.
- **(f)** $C_\gamma$, which is continuous, attains its infimum.
- **(g)** A strictly convex function that is bounded below attains its infimum.
- **(h)** $C_\gamma(\beta) \to \infty$ as $\|\beta\|_1 \to \infty$.
- **(i)** $v^\top H(\beta)v < 0$ for every $\beta$ and every $v \ne 0$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
exactly_one = "chfibd"
### END SOLUTION

# %% tags=["check", "exam2024-e1-q5c"]
check("exactly_one")

# %% [markdown]
r"""
*If you hold the lecture notes:* they assume that $X$ has "full rank". This must mean independent *columns*, and so $p \le n$. The matrix $X = (1\ \ 1)$ has full rank too, but its two columns can share a coefficient in many ways.

#### Exercise 1 at work

The exam stops here, but you now hold all the parts of a solver. Near a current point $b$, replace $-\mathcal L$ by its Taylor expansion of order 2, and keep the penalty as it is. Up to a constant, this gives the **local model**
$$u \mapsto -s(b)^\top(u - b) - \tfrac12(u - b)^\top H(b)(u - b) + \gamma\|u\|_1.$$
Move to its minimiser, and repeat. This is the *proximal Newton* method.
"""

# %% [markdown] exercise="newton_step"
r"""
Return the minimiser $u$ of the local model. It is unique, since our inputs have independent columns. A quadratic plus an $\ell_1$ norm is an ordinary Lasso in disguise. So find the right `A`, `z` and `lam`, and call `penalized.lasso(A, z, lam).coef`, which minimises
$\|z - Au\|^2 + \texttt{lam}\,\|u\|_1$.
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


# %% tags=["check"]
check("newton_step")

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

# %% [markdown] exercise="average_risk"
r"""
Let $X(t) = \xi_0 + \xi_1t$ be a random straight line. Its intercept and slope have variances `var_0` and `var_1`, and covariance `cov`. Return $\mathbb E\|\hat\mu - \mu\|^2$. *On paper:* give it for any process, in terms of $\mathbb E\|X - \mu\|^2$.
"""


# %% tags=["answer"]
def average_risk(n, var_0, var_1, cov):
    ### BEGIN SOLUTION
    return (var_0 + cov + var_1 / 3) / n
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q1a"]
check("average_risk")

# %% [markdown]
r"""
Between two readings a curve could do anything, so we need a hypothesis. Suppose that, for some $L > 0$ and $0 < \alpha \le 1$,
$$\mathbb E\big(X(t) - X(s)\big)^2 \le L|t - s|^{2\alpha} \quad \text{for all } s, t.$$
The larger $\alpha$, the smoother the curves. A random line has $\alpha = 1$, and Brownian motion has $\alpha = 1/2$.
"""

# %% [markdown] exercise="worst_staircase"
r"""
Return the **largest** value of $\mathbb E\|R_{\rm disc}\|^2$: first over all processes that satisfy the hypothesis, then over those that also have $\mu = 0$. You may take it that some non-random curve satisfies the hypothesis, with equality whenever $s$ is in a cell and $t$ is
its right end.
"""


# %% tags=["answer"]
def worst_staircase(L, alpha, p, n):
    """Return (general, centred)."""
    ### BEGIN SOLUTION
    general = L / ((2 * alpha + 1) * p ** (2 * alpha))
    return general, general / n
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q1b"]
check("worst_staircase")

# %% [markdown] exercise="noise_energy"
r"""
For this question only, the grid is uneven, and the errors at $t_j$ have their own standard deviation $\sigma_j$. Return $\mathbb E\|R_{\rm noise}\|^2$. *On paper:* simplify when all the $\sigma_j$ equal $\sigma$. Does a finer grid help?
"""


# %% tags=["answer"]
def noise_energy(t, sigmas, n):
    """t holds t_0 = 0 < t_1 < ... < t_p = 1, and sigmas holds sigma_1, ..., sigma_p."""
    ### BEGIN SOLUTION
    return np.sum(np.diff(t) * sigmas**2) / n
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q1c"]
check("noise_energy")

# %% [markdown]
r"""
Now add the three errors. Squared norms add up only for orthogonal terms, and the first two errors come from the same curves. How bad can that be?
"""

# %% [markdown] exercise="sum_of_three"
r"""
Three random functions have $\mathbb E\|U\|^2 = a$, $\mathbb E\|V\|^2 = b$ and $\mathbb E\|W\|^2 = c$. Return the **largest** that $\mathbb E\|U + V + W\|^2$ can be: first in general, then when $W$ is centred and independent of the pair $(U, V)$, as our noise is.
"""


# %% tags=["answer"]
def sum_of_three(a, b, c):
    """Return (general, independent)."""
    ### BEGIN SOLUTION
    first_two = np.sqrt(a) + np.sqrt(b)
    return (first_two + np.sqrt(c)) ** 2, first_two**2 + c
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q1d"]
check("sum_of_three")

# %% [markdown] exercise="best_grid"
r"""
Up to a constant factor, then, the risk is at most the sum of your three results. On the regular grid, that sum has the form $c_1/n + c_2/p^r$. You can pay for `budget` readings in all, so that $np$ equals `budget`. Return the $p$ that makes the sum
least, treating $n$ and $p$ as positive real numbers. *On paper:* what are $c_1$, $c_2$ and $r$? If instead $n$ is given, at which $p$ are the two terms equal, and what can a finer grid still gain?
"""


# %% tags=["answer"]
def best_grid(c1, c2, r, budget):
    ### BEGIN SOLUTION
    return (r * c2 * budget / c1) ** (1 / (r + 1))
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q1d"]
check("best_grid")

# %% [markdown]
r"""
#### The projection estimator

Each step ignores its neighbours. To let them help each other, choose $D$ orthonormal functions $\varphi_1, \dots, \varphi_D$, and call their span the **model**. The projection estimator $\check\mu$ is the function $f = \sum_km_k\varphi_k$ of the model with
the least **contrast**
$$\gamma(f) = \frac1n\sum_{i=1}^n\sum_{j=1}^p\big(Y_{ij} - f(t_j)\big)^2.$$
We assume that the $\varphi_k$ stay linearly independent on the grid, so that there is only one such $f$. (This $\gamma$ has nothing to do with that of Exercise 1.)

Mind the accents: $\tilde\mu$ (tilde) is the staircase, $\check\mu$ (check) is the projection, and $\hat\mu$ (hat) is the average of the whole curves.
"""

# %% [markdown] exercise="fit_mean"
r"""
Return the coefficients of $\check\mu$. The matrix `Phi` has a row for each $t_j$ and a column for each $\varphi_k$, and holds the values $\varphi_k(t_j)$. Its columns are independent, but need not be orthogonal. You may use `np.linalg`.
"""


# %% tags=["answer"]
def fit_mean(Y, Phi):
    """Y has shape (n, p), Phi has shape (p, D), and the result has shape (D,)."""
    ### BEGIN SOLUTION
    return np.linalg.lstsq(Phi, Y.mean(axis=0))[0]
    ### END SOLUTION


# %% tags=["check"]
check("fit_mean")

# %% [markdown]
r"""
The contrast sees only the grid, so we first measure errors there. The **grid norm** and its inner product are
$$\|f\|_p^2 = \sum_{j=1}^pf(t_j)^2, \qquad \langle f, g\rangle_p = \sum_{j=1}^pf(t_j)g(t_j).$$
They are sums, not averages. We treat the vector $\bar\varepsilon$ as a function on the grid. The plan is that of chapter 3: compare $\check\mu$ with a rival (a, b), tame the noise (c), and collect the terms (d, e). Then we leave the grid (f, g).
"""

# %% [markdown] exercise="contrast_change"
r"""
You have neither the curves nor the readings, only the values of $\hat\mu$ and $\bar\varepsilon$ on the grid. Return $\gamma(f) - \gamma(g)$ for two candidates $f$ and $g$.
"""


# %% tags=["answer"]
def contrast_change(mu_hat, noise_mean, f, g):
    """Each array holds p values, one for each point of the grid."""
    ### BEGIN SOLUTION
    return np.sum((mu_hat - f) ** 2 - (mu_hat - g) ** 2) - 2 * (f - g) @ noise_mean
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q2a"]
check("contrast_change")

# %% [markdown] exercise="basic_identity"
r"""
No rival in the model has a smaller contrast than $\check\mu$. The exam turns this into an inequality, but there is an exact identity. Find the numbers $a$ and $b$ such that, for all data and every $g$ in the model,
$$\|\hat\mu - \check\mu\|_p^2 = \|\hat\mu - g\|_p^2 + a\,\langle\check\mu - g, \bar\varepsilon\rangle_p + b\,\|\check\mu - g\|_p^2.$$
"""

# %% tags=["answer"]
# A tuple (a, b)
### BEGIN SOLUTION
basic_identity = (2, -1)
### END SOLUTION

# %% tags=["check", "exam2024-e2-q2b"]
check("basic_identity")

# %% [markdown]
r"""
Drop the last term, and you have the exam's **basic inequality**. The rival to use is $\Pi_D\mu = \sum_{k=1}^D\langle\mu, \varphi_k\rangle\varphi_k$, with $\langle f, g\rangle = \int_0^1fg$. It is the function of the model that is nearest to $\mu$.

The term in $\bar\varepsilon$ is the awkward one. For a fixed function its mean would be zero. But $\check\mu$ was fitted to this very noise, and leans towards it.
"""

# %% [markdown] exercise="noise_toll"
r"""
Let $\eta > 0$. Find the **least** constant $c$ such that
$$\mathbb E\big[2\langle h, \bar\varepsilon\rangle_p\big] \le \eta\,\mathbb E\|h\|_p^2 + c$$
for every random function $h$, which may depend on the noise. Then find it again, when $h$ must lie in the model.
"""


# %% tags=["answer"]
def noise_toll(eta, sigma, n, p, D):
    """Return (general, in_model)."""
    ### BEGIN SOLUTION
    each_direction = sigma**2 / (n * eta)
    return p * each_direction, D * each_direction
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q2c"]
check("noise_toll")

# %% [markdown]
r"""
The exam uses your `general` constant, and we follow it. Name the risk on the grid, and its three sources: the spread of the curves, the bias of the model, and the noise.
$$R = \mathbb E\|\check\mu - \mu\|_p^2, \qquad A = \mathbb E\|\hat\mu - \mu\|_p^2, \qquad B = \|\Pi_D\mu - \mu\|_p^2, \qquad N = \mathbb E\|\bar\varepsilon\|_p^2.$$
To *pass through* $g$ is to use $\|f - h\|_p^2 \le 2\|f - g\|_p^2 + 2\|g - h\|_p^2$.
"""

# %% [markdown] exercise="risk_constants"
r"""
Follow these three steps, and no sharper ones.

1. In $R$, pass through $\hat\mu$.
2. Apply the basic inequality with $g = \Pi_D\mu$, then 2(c) with $h = \check\mu - \Pi_D\mu$.
3. In each of the two distances to $\Pi_D\mu$, pass through $\mu$.

For small $\eta$, you can solve for $R$ and get $R \le c_AA + c_BB + c_NN$. Return the three constants. *On paper:* how small must $\eta$ be?
"""


# %% tags=["answer"]
def risk_constants(eta):
    """Return (c_A, c_B, c_N)."""
    ### BEGIN SOLUTION
    left = 1 - 4 * eta
    return 6 / left, (4 + 4 * eta) / left, 2 / (eta * left)
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q2d"]
check("risk_constants")

# %% [markdown]
r"""
Fix such an $\eta$, and call the largest constant $C$. We have proved that $R \le C(A + B + N)$. To make $A$ explicit, use the **covariance kernel** $K(s, t) = \mathrm{Cov}(X(s), X(t))$.
"""

# %% [markdown] exercise="grid_variance"
r"""
Return the **largest** value of $A$ over all processes with $K(t, t) \le M$ for every $t$. Then return its exact value for one of them, a Brownian bridge, whose kernel is $K(s, t) = 4M\big(\min(s, t) - st\big)$.
"""


# %% tags=["answer"]
def grid_variance(n, p, M):
    """Return (worst, bridge)."""
    ### BEGIN SOLUTION
    return p * M / n, 2 * M * (p**2 - 1) / (3 * p * n)
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q2e"]
check("grid_variance")

# %% [markdown]
r"""
To compare with the steps, we must get back from the grid to the integral. The link is that $\|f\|_p^2/p$ is a Riemann sum for $\|f\|^2$. The **gap** of $f$ is
$$\Big|\,\|f\|^2 - \frac1p\|f\|_p^2\,\Big|.$$
The exam shows that it is at most $Lp^{-2\alpha}$, provided that
$$|f^2(t) - f^2(s)| \le L|t - s|^{2\alpha} \quad \text{for all } s, t.$$
This is a new hypothesis, with its own $L$ and $\alpha$. Look closely at where the squares are.
"""

# %% [markdown] exercise="riemann_gap"
r"""
Return the **largest** gap of a function that satisfies this hypothesis. Here $1/2 \le \alpha \le 1$, and the case $\alpha = 1/2$ is among the inputs.
"""


# %% tags=["answer"]
def riemann_gap(L, alpha, p):
    """The arguments are single numbers."""
    ### BEGIN SOLUTION
    return L / (2 * p) if alpha == 0.5 else 0
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q2f"]
check("riemann_gap")

# %% [markdown] exercise="invisible"
r"""
Could we do without such a hypothesis? Take $p = 5$, and the first seven functions of the **Fourier basis**:
$$1, \quad \sqrt2\cos 2\pi t, \quad \sqrt2\sin 2\pi t, \quad \sqrt2\cos 4\pi t, \quad \sqrt2\sin 4\pi t, \quad \sqrt2\cos 6\pi t, \quad \sqrt2\sin 6\pi t.$$
Give the seven coefficients, in this order, of a combination $f$ with $\|f\|_p = 0$ and $\|f\| > 0$.
"""

# %% tags=["answer"]
# A list of seven numbers
### BEGIN SOLUTION
invisible = [0, 0, 0, 1, 0, -1, 0]
### END SOLUTION

# %% tags=["check", "exam2024-e2-q2g"]
check("invisible")

# %% [markdown] exercise="integral_bound"
r"""
So suppose that the gap of $\Pi_D\mu - \mu$, and the mean gap of $\check\mu - \mu$, are both at most $\delta$. Start from $R \le C(A + B + N)$. Return the bound on $\mathbb E\|\check\mu - \mu\|^2$ that follows, with no
further loss. The argument `bias2` is the integral $\|\Pi_D\mu - \mu\|^2$. *On paper:* put in your values of $A$ and $N$. Where does $p$ remain?
"""


# %% tags=["answer"]
def integral_bound(C, A, N, p, bias2, delta):
    ### BEGIN SOLUTION
    return C * ((A + N) / p + bias2 + delta) + delta
    ### END SOLUTION


# %% tags=["check", "exam2024-e2-q2g"]
check("integral_bound")

# %% [markdown] exercise="which_estimator"
r"""
Take $\delta = Lp^{-2\alpha}$, with the same $L$ and $\alpha$ as in 1(b), and $\sigma > 0$. Which claims hold in general? Give all that apply.

- **(a)** With $n$ fixed, doubling $p$ cannot raise the risk of the steps.
- **(b)** In every sample, $\|\check\mu - \mu\| \ge \|\Pi_D\mu - \mu\|$.
- **(c)** With $p$ fixed and $\mu$ in the model, the risk of the projection tends to 0 as $n \to \infty$.
- **(d)** With $p$ fixed and $\mu$ in the model, the risk of the steps tends to 0 as $n \to \infty$.
- **(e)** If $p \ge n^{1/(2\alpha)}$ and $\|\Pi_D\mu - \mu\| \le 1/\sqrt n$, both risks are at most a constant over $n$.
- **(f)** With $p$ fixed and any $\mu$, the risk of the projection tends to $\|\Pi_D\mu - \mu\|^2$ as $n \to \infty$.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
which_estimator = "bce"
### END SOLUTION

# %% tags=["check", "exam2024-e2-q2g"]
check("which_estimator")

# %% [markdown]
r"""
*If you hold the lecture notes:* their last bound stays on the scale of the grid norm, and is false for the integral. Let every curve be your `invisible` function, read without noise, and let the model be the constants. Their bound is then 0, and the risk is not.

#### Exercise 2 at work

Judged by the two bounds, the projection has nothing to offer: it has the same terms as the steps, and a bias on top. But a bound is not a risk. Here are the risks themselves, for $n = 20$ curves, $\sigma = 1$ and the Fourier basis.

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

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 5(a)")`.
Run the first code cell of the notebook before you ask for one.

### Exercise 1

The counts $Y_1, \dots, Y_n$ are independent and Poisson. Recall that the Poisson law of mean $\lambda > 0$ gives each integer $k \ge 0$ the probability $e^{-\lambda}\lambda^k/k!$. The known $n \times p$ matrix $X$ holds the predictors, and $p$ may be large. For $\beta \in \mathbb R^p$, put
$$\lambda_i(\beta) = \exp\Big(\sum_{j=1}^pX_{ij}\beta_j\Big), \qquad \lambda(\beta) = \big(\lambda_1(\beta), \dots, \lambda_n(\beta)\big)^\top.$$
The mean of $Y_i$ is $\lambda_i(\beta^*)$, for an unknown sparse vector $\beta^*$ that we wish to estimate.

**E1 1.** Derive the log-likelihood:
$$\mathcal L(\beta) = \sum_{i=1}^n\Big[Y_i\sum_{j=1}^pX_{ij}\beta_j - \lambda_i(\beta) - \log(Y_i!)\Big].$$

**E1 2.** Show that $\mathcal L$ is concave on $\mathbb R^p$.

**E1 3.** Given $\gamma > 0$, let $\hat\beta$ minimise $C_\gamma(\beta) = -\mathcal L(\beta) + \gamma\|\beta\|_1$ over $\mathbb R^p$. Explain with care why this is a sensible estimator of $\beta^*$.
"""

# %% [markdown] exercise="optimality_proof"
r"""
**E1 4.** Deduce that $\hat\beta$ minimises $C_\gamma$ exactly when some $w \in \mathbb R^p$ satisfies
$$\|w\|_\infty \le 1, \qquad w^\top\hat\beta = \|\hat\beta\|_1, \qquad X^\top\big(Y - \lambda(\hat\beta)\big) = \gamma w.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
Let $H(\beta)$ be the Hessian of $\mathcal L$, with entries $H_{jk}(\beta) = \partial^2\mathcal L(\beta)/\partial\beta_j\partial\beta_k$.

**E1 5(a).** Calculate $H_{jk}(\beta)$.

**E1 5(b).** Deduce that $v^\top H(\beta)v \le 0$ for every $v \in \mathbb R^p$, with equality if and only if $Xv = 0$.
"""

# %% [markdown] exercise="uniqueness_proof"
r"""
**E1 5(c).** Suppose that $X$ has rank $p$. Show that $C_\gamma$ has one minimiser on $\mathbb R^p$, and only one. (The original paper says "full rank". Rank $n < p$ would not be enough.)
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="staircase_proof"
r"""
**E2 1(b).** Suppose that $\mathbb E(X(t) - X(s))^2 \le L|t - s|^{2\alpha}$ for all $s, t \in [0, 1]$, where $L > 0$ and $0 < \alpha \le 1$. Show that
$$\mathbb E\|R_{\rm disc}\|^2 \le \frac L{(2\alpha + 1)\,p^{2\alpha}}.$$
(The original paper prints the power $2\alpha + 1$ of $p$. The curve $X(t) = t$ shows that this is false.)
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="risk_proof"
r"""
**E2 2(d).** You may use $\|f + g\|_p^2 \le 2\|f\|_p^2 + 2\|g\|_p^2$. Deduce that, for some numerical constant $C > 0$,
$$\mathbb E\|\check\mu - \mu\|_p^2 \le C\Big(\mathbb E\|\hat\mu - \mu\|_p^2 + \|\Pi_D\mu - \mu\|_p^2 + \frac{\sigma^2p}n\Big).$$
"""

# %% [markdown] tags=["answer"]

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
