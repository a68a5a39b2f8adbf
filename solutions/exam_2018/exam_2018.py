# %% [markdown]
r"""
# Exam 2018: a wrong model that wins, and the birth of a wavelet

Two short exercises ask what a smaller model is worth. **Exercise 1** shows what happens when each variable costs more. In **Exercise 2**, a
model that is known to be false beats the true one. Then the long **Problem** proves the theorem behind every wavelet transform: one line
turns a filter into an orthonormal basis of $L^2(\mathbb R)$.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2018–2019. |
| **Points** | The paper gives no scale. This notebook has 50 points: 37 checked at once, and 13 for four written proofs. |
| **The exercises need** | Least squares and $C_p$ ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)); bias and variance ([chapter 3](../03_model_selection/03_model_selection.ipynb), section 1). |
| **The problem needs** | Fourier series and transforms; multiresolution analyses and filters ([chapter 1](../01_wavelets/01_wavelets.ipynb), sections 2 to 4). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result
where the exam hands it to you. Allow four hours, with pen and paper beside you; the problem makes a good second sitting. To *rehearse*, go
straight to **The paper** at the end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are NumPy arrays, indexed from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2018 as explore
from course_lib import datasets, wavelets

check = checker("exam_2018")

# %% [markdown]
r"""
## Work through it

### Exercise 1. Raising the price

Mallows' $C_p$, AIC and BIC all have one shape. Each model $m$ of a collection has a **cost** $C(m)$, which measures how badly it fits, and a
size $|m|$. We charge a **price** $\alpha$ for each variable, and select a model that minimises
$$C(m) + \alpha|m|.$$

The exam takes $C \ge 0$. That is true of these criteria only up to a constant: AIC's cost, $n\log(\mathrm{RSS}(m)/n)$, is about $-17$ for the model that it selects on the cars of
chapter 2. But the models are finitely many, so adding one constant makes every cost non-negative, and it changes no choice.

It seems clear that a higher price buys a smaller model. But we know nothing of $C$, and the models need not be nested. **Could some odd cost make the
size go up?** Think of the criterion of each model as a straight line in $\alpha$. The winner is the lowest line.
"""

# %% [markdown] exercise="winning_prices" title="Exercise 1. The prices at which a model wins" points=2 worked="price_proof" tags=["exam2018-e1-q1"]
r"""
The model with index `i` has cost `cost[i]` and size `size[i]`. The models come in any order, and several may have the same size. The prices $\alpha \ge 0$ at
which the model with index `m` is a minimiser, alone or not, form an interval. Return its two ends, with `np.inf` if it has no upper end. You may assume that it is not empty.

::: hint
Write that the criterion of `m` is at most that of one rival, and solve for $\alpha$. The direction of the inequality depends on which of the two is larger.
:::
::: hint
Each larger rival gives a lower bound, and each smaller one an upper bound. All must hold at once, and so must $\alpha \ge 0$.
:::
"""


# %% tags=["answer"]
def winning_prices(cost, size, m):
    """Return (low, high)."""
    ### BEGIN SOLUTION
    low, high = 0, np.inf
    for rival_cost, rival_size in zip(cost, size, strict=True):
        if rival_size > size[m]:
            low = max(low, (cost[m] - rival_cost) / (rival_size - size[m]))
        elif rival_size < size[m]:
            high = min(high, (rival_cost - cost[m]) / (size[m] - rival_size))
    return low, high
    ### END SOLUTION


# %% tags=["judge"]
def collections(rng):
    """Each model `m` wins at some price. The fiercest rival is not always the nearest in size."""
    for m in 1, 0, 2:
        yield {"cost": np.array([10.0, 4, 2]), "size": np.arange(3), "m": m}
    yield {"cost": np.array([20.0, 19, 8, 7.5, 2]), "size": np.arange(5), "m": 2}
    yield {"cost": np.array([3.0, 9, 5, 4]), "size": np.array([3, 1, 4, 3]), "m": 0}
    for price in 0.2, 1, 2, 4:
        size = rng.integers(0, 9, 10)
        cost = (40 / (1 + size) + rng.uniform(0, 3, 10)).round(3)
        yield {"cost": cost, "size": size, "m": int(np.argmin(cost + price * size))}


def prices_with_slip(cost, size, m, *, floor=0, reach=np.inf):
    extra = size - size[m]
    larger, smaller = (extra > 0) & (extra <= reach), (extra < 0) & (extra >= -reach)
    low, high = ((cost[m] - cost[rivals]) / extra[rivals] for rivals in (larger, smaller))
    return max(low.max() if larger.any() else 0, floor), high.min(initial=np.inf)


Formula(
    cases=collections,
    returns=("low", "high"),
    mistakes={
        "Your lower end can be negative, when no larger model fits better. Prices start at 0.": lambda *case: (
            prices_with_slip(*case, floor=-np.inf)
        ),
        "You look only at models with one variable more or fewer. A distant rival can be the first to overtake.": lambda *case: (
            prices_with_slip(*case, reach=1)
        ),
        "The two ends are swapped. Do larger rivals threaten at low prices, or at high ones?": lambda *case: (
            winning_prices(*case)[::-1]
        ),
    },
)

# %% [markdown]
r"""
Two lines of different slopes cross once. After that, the flatter one stays below for ever, and the slope is the size. So a model that has lost to a smaller one never
comes back: **the selected size can only fall as the price rises**, whatever the cost. Must it fall one step at a time?
"""

# %% [markdown] exercise="skipped_size" title="Exercise 1. A size that is never chosen" tags=["exam2018-e1-q1"]
r"""
There are four models, of sizes 0, 1, 2 and 3. Give their costs, non-negative and strictly decreasing, such that one of the models is a minimiser at **no** price $\alpha \ge 0$.

::: hint
Look for a model whose `low` would exceed its `high`.
:::
::: hint
Think of two variables that are of little use apart, and of great use together.
:::
::: worked
Take the costs $10, 9, 2, 1$. To match the empty model, the model of size 1 needs $\alpha \le 1$. To match that of size 2, it needs $\alpha \ge 7$. No
price does both.

In general, plot the cost against the size. The models that can be selected lie on the lower boundary of the convex hull of these points. With
decreasing costs, some size is skipped exactly when one fall in cost is larger than the fall before it.
:::
"""

# %% tags=["answer"]
# A list of four numbers
### BEGIN SOLUTION
skipped_size = [10, 9, 2, 1]
### END SOLUTION


# %% tags=["judge"]
def skips_a_size(cost):
    if cost.min() < 0:
        return "The function C must be non-negative."
    falls = -np.diff(cost)
    if falls.min() <= 0:
        return "Each model must cost strictly less than the one before."
    if (np.diff(falls) <= 1e-12 * falls.max()).all():
        return (
            f"Every model has its price: the one of size 1 is a minimiser at α = {falls[0]:g}, for instance."
        )
    return None


Construct(
    parts={"cost": "4"},
    verify=skips_a_size,
    near_misses=([3, 2, -4, -5], [9, 9, 2, 1], [10, 4, 2, 1]),
)

# %% [markdown]
r"""
#### Exercise 1 at work

Ten variables may explain the progression of diabetes in 442 patients. The cost of a model is its residual sum of squares, divided by the noise variance as estimated in the full
model. Mallows' price is then 2.

**Predict, then slide.** Was your example contrived, or do real data skip sizes too? Watch the sizes 3, 4 and 5 as the price goes from 10 to 15.
"""

# %% tags=["explorer"]
explore.staircase()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The staircase only goes down. Mallows' price selects six variables. Between the prices 12 and 13, the size drops from 5 straight to 3: the best model with four variables is never
selected.

Nor does a smaller model have to be part of the larger one. The best four variables include `s1`, which is not among the best five. The exercise compares sizes, and nothing else.
</details>

### Exercise 2. A wrong model that wins

You *know* that a response depends on two variables. A colleague ignores the second, and reports 0 for its coefficient. **Can the colleague be nearer the truth than you, on
average?**

The model is $Y = \beta_1^*X_1 + \beta_2^*X_2 + \varepsilon$. The columns $X_1$ and $X_2$ of the $n \times 2$ matrix $X$ are known and linearly independent, and there is no intercept. The noise has
mean zero and covariance $\sigma^2I_n$; it need not be Gaussian. We judge an estimator $\hat\beta$ of $\beta^* = (\beta_1^*, \beta_2^*)$ by its **risk**, $\mathbb E\|\hat\beta - \beta^*\|^2$.
"""

# %% [markdown] exercise="risk_from_moments" title="Question 1. Two sources of error" tags=["exam2018-e2-q1"]
r"""
Of some estimator you know only the mean vector and the covariance matrix. The true vector is `beta`. Return the risk.

::: hint
The squared norm is a sum over the coordinates. Treat one at a time.
:::
::: hint
Add and subtract $\mathbb E\hat\beta_j$ inside the square. What is the mean of the cross term?
:::
::: hint E2 1
The squared norm is a sum over the two coordinates, so treat one at a time.
:::
::: hint E2 1
Add and subtract $\mathbb E\hat\beta_j$ inside the square. In the cross term, which factor is not random, and what is the mean of the other?
:::
::: rubric E2 1
- 1: Proves the split into variance and squared bias, with a reason why no cross term is left, and adds the coordinates.
:::
::: worked E2 1
Write $\hat\beta_j - \beta_j^* = (\hat\beta_j - \mathbb E\hat\beta_j) + (\mathbb E\hat\beta_j - \beta_j^*)$. The first bracket has mean zero and the second is a
constant, so their product has mean zero, and
$$\mathbb E(\hat\beta_j - \beta_j^*)^2 = \mathrm{var}(\hat\beta_j) + (\mathbb E\hat\beta_j - \beta_j^*)^2.$$

Sum over $j$. The risk is the trace of the covariance matrix, plus the squared norm of the bias. The covariance between the two coordinates
plays no part.
:::
"""


# %% tags=["answer"]
def risk_from_moments(mean, covariance, beta):
    """The shapes are (2,), (2, 2) and (2,)."""
    ### BEGIN SOLUTION
    return np.trace(covariance) + np.sum((mean - beta) ** 2)
    ### END SOLUTION


# %% tags=["judge"]
def moments(rng):
    yield {"mean": np.array([2.0, 1]), "covariance": np.array([[4.0, 1], [1, 2]]), "beta": np.array([1.0, 3])}
    for _ in range(3):
        root, (mean, beta) = rng.normal(size=(2, 2)), rng.normal(0, 2, (2, 2))
        yield {"mean": mean, "covariance": root @ root.T, "beta": beta}


Formula(
    cases=moments,
    mistakes={
        "You add every entry of the covariance matrix. Does a squared norm ever mix two coordinates?": lambda mean, covariance, beta: (
            covariance.sum() + np.sum((mean - beta) ** 2)
        ),
        "That is right only for an unbiased estimator.": lambda mean, covariance, beta: np.trace(covariance),
        "The risk is a squared distance, so the bias must be squared too.": lambda mean, covariance, beta: (
            np.trace(covariance) + np.linalg.norm(mean - beta)
        ),
    },
)

# %% [markdown] exercise="ols_risk" title="Question 2. The risk of the true model" tags=["exam2018-e2-q2"]
r"""
You use least squares with both columns, $\hat\beta^{\mathrm{ols}}$. Its risk depends on the design through three numbers: the lengths $\|X_1\|$ and $\|X_2\|$, and the cosine of the angle between the
columns, $\rho = X_1^\top X_2/(\|X_1\|\,\|X_2\|)$. Return that risk. *On paper:* what happens as the columns close up on each other?

::: hint
Least squares is linear in $Y$. Find its mean and covariance matrix, and use question 1.
:::
::: hint
Write the four entries of $X^\top X$ through the lengths and $\rho$, and invert it.
:::
::: hint E2 2
Question 1 asks only for the mean and the variance of each coordinate. Write $\hat\beta^{\mathrm{ols}}$ through $V$, $X$ and $Y$.
:::
::: hint E2 2
Replace $Y$ by $X\beta^* + \varepsilon$. For a fixed matrix $A$, the covariance of $A\varepsilon$ is $\sigma^2AA^\top$, Gaussian or not. Where in it are the variances?
:::
::: rubric E2 2
- 0.5: Shows, or recalls, that least squares has no bias.
- 1: Has the covariance $\sigma^2V$, and takes its trace. The noise is not assumed to be Gaussian.
:::
::: worked E2 2
With $V = (X^\top X)^{-1}$, we have $\hat\beta^{\mathrm{ols}} = VX^\top Y = \beta^* + VX^\top\varepsilon$. So there is no bias, and the covariance matrix is
$\sigma^2VX^\top XV = \sigma^2V$.

By question 1, the risk is $\sigma^2(V_{11} + V_{22})$.

*For the guided exercise.* The determinant of $X^\top X$ is $\|X_1\|^2\|X_2\|^2(1 - \rho^2)$. Inverting, $V_{jj} = 1/\big(\|X_j\|^2(1 - \rho^2)\big)$, and the risk is
$$\frac{\sigma^2}{1 - \rho^2}\Big(\frac1{\|X_1\|^2} + \frac1{\|X_2\|^2}\Big).$$
It tends to infinity as $|\rho| \to 1$: the data can no longer tell which column did the work.
:::
"""


# %% tags=["answer"]
def ols_risk(length1, length2, rho, sigma):
    ### BEGIN SOLUTION
    return sigma**2 * (1 / length1**2 + 1 / length2**2) / (1 - rho**2)
    ### END SOLUTION


# %% tags=["judge"]
def column_pairs(rng):
    for rho in 0.0, 0.6, -0.8:
        yield {"length1": 1.0, "length2": 2.0, "rho": rho, "sigma": 3.0}
    yield from at_random(length1=(0.5, 4.0), length2=(0.5, 4.0), rho=(-0.95, 0.95), sigma=(0.3, 3.0))(rng)


Formula(
    cases=column_pairs,
    mistakes={
        "This is for orthogonal columns. The diagonal of an inverse is not the inverse of the diagonal.": lambda length1, length2, rho, sigma: (
            ols_risk(length1, length2, 0, sigma)
        ),
        "The diagonal of XᵀX holds the squared lengths.": lambda length1, length2, rho, sigma: ols_risk(
            length1**0.5, length2**0.5, rho, sigma
        ),
        "That is the risk of the fitted values. We measure the error on the coefficients.": lambda length1, length2, rho, sigma: (
            2 * sigma**2
        ),
    },
)

# %% [markdown] exercise="short_fit" title="Question 3. The risk of the wrong model" points=2 tags=["exam2018-e2-q3"]
r"""
Your colleague fits $Y$ by least squares on $X_1$ alone, gets a coefficient $\tilde\beta_1$, and reports $\tilde\beta = (\tilde\beta_1, 0)$. The data still come from the model with both columns.
Return the bias $\mathbb E\tilde\beta_1 - \beta_1^*$, the variance of $\tilde\beta_1$, and the risk of the whole vector $\tilde\beta$.

::: hint
Write the least-squares coefficient of $Y$ on the single column $X_1$. Then replace $Y$ by what it really is, with both columns.
:::
::: hint
You get $\beta_1^*$, a constant and a noise term. For the risk, remember that there are two coordinates.
:::
::: hint E2 3
The wrong model serves only to define the estimator: minimise $\|Y - bX_1\|^2$ over the number $b$.
:::
::: hint E2 3
To find its mean and variance, put in the true $Y$, with both columns. Then use question 1, and remember that the second coordinate of $\tilde\beta$ has an error too.
:::
::: rubric E2 3
- 0.5: Gives $\tilde\beta_1 = X_1^\top Y/\|X_1\|^2$.
- 1.5: Proves the first identity under the *true* model, with the bias $c\beta_2^*$ and the variance $\sigma^2/\|X_1\|^2$.
- 0.5: Adds the error $(\beta_2^*)^2$ of the second coordinate.
:::
::: worked E2 3
Minimising $\|Y - bX_1\|^2$ in $b$ gives $\tilde\beta_1 = X_1^\top Y/\|X_1\|^2$.

Put in the true $Y = \beta_1^*X_1 + \beta_2^*X_2 + \varepsilon$:
$$\tilde\beta_1 = \beta_1^* + c\beta_2^* + \frac{X_1^\top\varepsilon}{\|X_1\|^2}, \qquad c = \frac{X_1^\top X_2}{\|X_1\|^2}.$$

The bias is $c\beta_2^*$: the first column takes the credit for the part of the second that resembles it. The last term has mean zero and variance
$\sigma^2/\|X_1\|^2$. So $\mathbb E(\tilde\beta_1 - \beta_1^*)^2 = \sigma^2/\|X_1\|^2 + (c\beta_2^*)^2$.

The second coordinate is the constant 0, with no variance and a bias of $-\beta_2^*$. By question 1,
$$\mathbb E\|\tilde\beta - \beta^*\|^2 = \frac{\sigma^2}{\|X_1\|^2} + (1 + c^2)(\beta_2^*)^2.$$
:::
"""


# %% tags=["answer"]
def short_fit(X, beta, sigma):
    """X has shape (n, 2). Return (bias, variance, risk)."""
    ### BEGIN SOLUTION
    first, second = X.T
    bias, variance = beta[1] * (first @ second) / (first @ first), sigma**2 / (first @ first)
    return bias, variance, bias**2 + variance + beta[1] ** 2
    ### END SOLUTION


# %% tags=["judge"]
def regressions(rng):
    yield {"X": np.array([[2.0, 1], [0, 1], [0, 0]]), "beta": np.array([5.0, -4]), "sigma": 3.0}
    for n in 4, 6, 9:
        yield {"X": rng.normal(0.5, 1, (n, 2)), "beta": rng.normal(0, 2, 2), "sigma": rng.uniform(0.3, 3)}


def short_fit_with_slip(X, beta, sigma, *, leak=1, lost=1):
    bias, variance, _ = short_fit(X, beta, sigma)
    return leak * bias, variance, (leak * bias) ** 2 + variance + lost * beta[1] ** 2


Formula(
    cases=regressions,
    returns=("bias", "variance", "risk"),
    mistakes={
        "You take the wrong model to be true. The mean of Y still holds X₂, and X₁ picks up part of it.": lambda *case: (
            short_fit_with_slip(*case, leak=0)
        ),
        "The bias has the wrong sign: it is the mean of the estimate less the truth.": lambda *case: (
            short_fit_with_slip(*case, leak=-1)
        ),
        "Your variance is proportional to σ, which is a standard deviation.": lambda X, beta, sigma: (
            short_fit(X, beta, sigma**0.5)
        ),
        "Your risk counts only the first coordinate. Estimating the second by 0 is an error too.": lambda *case: (
            short_fit_with_slip(*case, lost=0)
        ),
    },
)

# %% [markdown]
r"""
Put your two risks side by side. One does not depend on $\beta_2^*$. The other starts lower, and grows without bound. The exam asks only for a proof that the wrong model wins when
$\beta_2^*$ is "small enough". We can say exactly how small.
"""

# %% [markdown] exercise="break_even" title="Question 4. How small is small?" points=2 worked="win_proof" tags=["exam2018-e2-q4"]
r"""
Return the number $B$ such that $\tilde\beta$ has a strictly smaller risk than $\hat\beta^{\mathrm{ols}}$ if and only if $|\beta_2^*| < B$. The arguments are those of question 2. Simplify on paper until one short
fraction is left, and code that, with no call to your earlier functions. *On paper:* do you recognise $B$? Any regression software prints an estimate of it.

::: hint
Write your risk of question 3 through the lengths and $\rho$, and set it equal to that of question 2.
:::
::: hint
Solve for $(\beta_2^*)^2$. A factor common to both sides cancels, and takes one length with it.
:::
"""


# %% tags=["answer"]
def break_even(length1, length2, rho, sigma):
    ### BEGIN SOLUTION
    return sigma / (length2 * np.sqrt(1 - rho**2))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=column_pairs,
    mistakes={
        "That is the bound on the square of the coefficient.": lambda *case: break_even(*case) ** 2,
        "This is for orthogonal columns. The angle changes both risks.": lambda length1, length2, rho, sigma: (
            sigma / length2
        ),
        "You leave out the bias of the first coordinate.": lambda length1, length2, rho, sigma: np.sqrt(
            ols_risk(length1, length2, rho, sigma) - (sigma / length1) ** 2
        ),
    },
)

# %% [markdown]
r"""
*If you hold the lecture notes:* their hint says that the first coefficient has a strictly smaller variance in the wrong model. For orthogonal columns the two variances are equal, and the
printed range of $\beta_2^*$ is empty. The result still holds, as your $B$ shows at $\rho = 0$.

So a coefficient is never small in itself, only beside the precision with which it can be measured. That can be pushed a long way.
"""

# %% [markdown] exercise="big_win" title="Question 5. Drop the larger coefficient" tags=["exam2018-e2-q5"]
r"""
Let $\beta^* = (1, 10)$ and $\sigma = 1$, so that your colleague drops by far the larger coefficient. Give a $3 \times 2$ matrix $X$, with independent columns of length at least 1, for which the
risk of $\tilde\beta$ is at most **a tenth** of yours.

::: hint
With columns of length 1, which of the two risks can be made as large as you like?
:::
::: hint
Take for $X_2$ a copy of $X_1$, and change it very slightly.
:::
::: worked
Take $X_1 = (1, 0, 0)$ and $X_2 = (1, \delta, 0)$. The wrong model has risk $1 + 2 \times 10^2 = 201$, whatever $\delta$. The true one has risk $1 + 2/\delta^2$, which is
$20\,001$ for $\delta = 0.01$. Both estimators are poor here, but one is a hundred times worse.
:::
"""

# %% tags=["answer"]
# An array, or a list of three rows
### BEGIN SOLUTION
big_win = [[1, 1], [0, 0.01], [0, 0]]
### END SOLUTION


# %% tags=["judge"]
def mean_error(estimates, beta):
    return float(np.mean(np.sum((estimates - beta) ** 2, axis=1)))


def fits(X, beta, noise):
    """Least squares with both columns, and with the first alone. One estimate for each row of `noise`."""
    y = X @ beta + noise
    return y @ np.linalg.pinv(X).T, y @ np.linalg.pinv(X * [1, 0]).T


def wins_by_far(X):
    if np.linalg.norm(X, axis=0).min() < 1 - 1e-9:
        return "Each column must have a length of at least 1."
    if np.linalg.matrix_rank(X) < 2:
        return "The columns must be linearly independent, or least squares is not defined."
    # A risk depends only on the mean and covariance of the noise, which these six vectors reproduce.
    beta, noise = np.array([1.0, 10]), np.sqrt(3) * np.vstack([np.eye(3), -np.eye(3)])
    full, short = (mean_error(estimates, beta) for estimates in fits(X, beta, noise))
    if short >= full:
        return f"The wrong model does not win: its risk is {short:.4g}, against {full:.4g}."
    if 10 * short > full:
        return f"The wrong model wins, but not tenfold: its risk is {short:.4g}, against {full:.4g}."
    return None


Construct(
    parts={"X": "3 2"},
    verify=wins_by_far,
    near_misses=(
        [[1, 0], [0, 0.001], [0, 0]],
        [[1, 1], [0, 0], [0, 0]],
        [[1, 0], [0, 1], [0, 0]],
        [[1, 1], [0, 0.05], [0, 0]],
    ),
)

# %% [markdown] exercise="why_it_wins" title="Question 5. What decides the contest" points=2 tags=["exam2018-e2-q5"]
r"""
Suppose that $\beta_2^* \ne 0$, and that the wrong model has the smaller risk. Which statements are right? Give all that apply.

- **(a)** Making $\beta_1^*$ large enough would hand the win to the true model.
  {false: Both errors are free of β₁*: each estimator recovers that part of the signal exactly.}
- **(b)** If the columns are orthogonal, then $\tilde\beta$ is an unbiased estimator of $\beta^*$.
  {false: The first coordinate is then unbiased, but the second is estimated by 0.}
- **(c)** Its fitted values are better too: $\mathbb E\|X\tilde\beta - X\beta^*\|^2 < \mathbb E\|X\hat\beta^{\mathrm{ols}} - X\beta^*\|^2$.
  {true: The fitted values save σ² and lose the squared part of β₂*X₂ that is orthogonal to X₁. The break-even point is the same.}
- **(d)** Measuring the second variable in other units, which rescales both $X_2$ and $\beta_2^*$, could change the winner.
  {false: The coefficient and its break-even value are divided by the same number.}
- **(e)** Observing each row enough times, with fresh noise, would change the winner.
  {true: Repeating the rows lengthens the columns and keeps their angle, so the break-even value tends to 0.}
- **(f)** The noise cannot be Gaussian, or this would contradict the Gauss-Markov theorem.
  {false: Only the mean and the covariance of the noise enter the two risks. Gauss-Markov is silent on biased estimators, whatever the law.}

::: hint
Your $B$ of question 4 decides the contest. For each change proposed, work out what becomes of $\beta_2^*$, of the two lengths and of $\rho$. Recall too what your two risks assumed of the noise.
:::
::: hint
A vector is unbiased when each of its coordinates is. For fitted values, each estimator projects $Y$ on a subspace: find the squared bias and the variance of each projection, and where their totals are equal.
:::
::: hint E2 5
Split each of the two risks as in question 1.
:::
::: hint E2 5
Going from $\hat\beta^{\mathrm{ols}}$ to $\tilde\beta$, which part rises and which falls? How does each change depend on $\beta_2^*$?
:::
::: rubric E2 5
- 1: Explains the trade: dropping a small coefficient adds a little squared bias, and saves more than that in variance.
:::
::: worked E2 5
The risk is variance plus squared bias. Least squares has the least variance among the linear *unbiased* estimators, but nothing says that zero bias is the best
bargain.

Setting the second coordinate to 0 removes all its variance. It also lowers that of the first, unless the columns are orthogonal.

This saving is a fixed
positive amount, while the squared bias is proportional to $(\beta_2^*)^2$, and so is negligible for a small coefficient. This is why sparse estimators can work
even when the truth is not exactly sparse.

*For the guided exercise.* The right options are **(c)** and **(e)**. Recall that the wrong model wins when $|\beta_2^*|\,\|X_2\|\sqrt{1 - \rho^2} < \sigma$.

- (a), (d), (f): this condition involves neither $\beta_1^*$ nor the law of the noise, and $\beta_2^*X_2$ does not depend on the units.
- (b): the second coordinate has the bias $-\beta_2^*$.
- (c): the fitted values of the true model have risk $2\sigma^2$. Those of the wrong one have risk $\sigma^2 + (\beta_2^*)^2\|X_2\|^2(1 - \rho^2)$. The condition is the same.
- (e): observing each row $r$ times multiplies $\|X_2\|$ by $\sqrt r$, and leaves $\rho$ as it is.
:::
"""

# %% [markdown]
r"""
#### Exercise 2 at work

Take columns of length 1 and Gaussian noise with $\sigma = 1$. On the left, each dot is the estimate from one sample. There is a catch in our result: to know which model wins, we need
$\beta_2^*$. So the right panel adds a third player, who lets Mallows' $C_p$ choose between the two models in each sample.

**Predict, then slide.** Use your $B$ to say where the red curve crosses the blue, at $\rho = 0.9$ and at $\rho = 0$. Does the third player get the better of the two risks?
"""

# %% tags=["explorer"]
explore.wrong_model()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $\rho = 0.9$ the blue cloud is centred on the truth, but it is long and thin. The data pin down the sum of the two coefficients, and say little of how to share it. The red cloud is off target,
and tight. At $\beta_2^* = 1$ its risk is 2.8, against 10.5. The curves cross near 2.3; for orthogonal columns, they cross at 1.

The green curve is never the lowest. Choosing from the data keeps part of the gain when $\beta_2^*$ is tiny, and avoids disaster when it is large. But around the crossing it is worse than **both** fixed
models. Chapter 3 is about how large that loss can be.
</details>

Now real data: the fuel consumption of 31 cars. We start from engine power, and wonder about one more variable. The true coefficients are unknown, so we judge each model by how well it predicts a car
that was left out of the fit.
"""

# %% tags=["demo"]
cars, consumption = datasets.cars()
for extra in [], ["price"], ["engine_cc"], ["weight_kg"]:
    design = np.column_stack([np.ones(len(cars)), cars[["power_kw", *extra]]])
    hat = design @ np.linalg.pinv(design)
    left_out = (consumption - hat @ consumption) / (1 - np.diag(hat))  # As if refitted without each car
    print(f"{' + '.join(['power_kw', *extra]):<21} mean squared error {np.mean(left_out**2):.2f}")

# %% [markdown]
r"""
It is hard to believe that engine size has no effect at all on consumption. Yet adding it makes the predictions worse: its correlation with power is 0.96, so it brings much variance and little news. Price does not
help either. Weight helps, though only just, because one very unusual car, the Ferrari, is then badly predicted. With 31 cars these differences are small and noisy: an illustration, not a proof.

**Takeaway.** The question is not whether a variable has an effect. It is whether these data can measure the effect well enough to pay for the variance that it brings.

### Problem. The mother wavelet, from the filter

A **multiresolution analysis** is a ladder of closed subspaces $\cdots \subset V_1 \subset V_0 \subset V_{-1} \subset \cdots$ of $L^2(\mathbb R)$, where a large $j$ means a coarse scale. Let $P_j$ be the orthogonal
projection on $V_j$. For every $f$, the projection $P_jf$ tends to $f$ as $j \to -\infty$, and to 0 as $j \to +\infty$. One real **scaling function** $\phi$ gives an orthonormal basis of every $V_j$:
$$\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k), \qquad k \in \mathbb Z.$$

Call the half-size copies $\phi_{-1,k}(t) = \sqrt2\,\phi(2t - k)$ the *bricks*. As $V_0 \subset V_{-1}$, the function $\phi$ is itself made of bricks: $\phi = \sum_k h_k\phi_{-1,k}$. The numbers $h_k$ are the *taps* of its filter, whose
transfer function is $m_0(w) = 2^{-1/2}\sum_k h_ke^{-ikw}$. With the Fourier transform $\hat f(w) = \int e^{-itw}f(t)\,dt$, the exam grants you three facts:
$$\hat\phi(2w) = m_0(w)\,\hat\phi(w), \qquad |m_0(w)|^2 + |m_0(w + \pi)|^2 = 1, \qquad \sum_{k \in \mathbb Z}|\hat\phi(w + 2k\pi)|^2 = 1.$$

There are two bricks for each unit of time, and only one shift of $\phi$. So half of $V_{-1}$ is unaccounted for: the **detail space** $W_0$. In general, $W_j$ is the orthogonal complement of $V_j$ in $V_{j-1}$.
**Can the shifts of one function fill that other half?**

> **Theorem.** Define a real function $\psi$, and its copies $\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)$, by
> $$\hat\psi(w) = \hat g(w/2)\,\hat\phi(w/2), \qquad \hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)}.$$
> For each $j$, the $\psi_{jk}$ are an orthonormal basis of $W_j$. All together, they are an orthonormal basis of $L^2(\mathbb R)$.

The formula for $\hat g$ seems to fall from the sky. We shall see what each piece is for. The shifts of $\psi$ must be orthogonal to $V_0$ (question 1), orthonormal (2), and fill $W_0$ (3). The rest is a zoom (4 to 6).

In code, $i$ is `1j` and the conjugate is `np.conj`. Complex results are welcome, and `w` is a single number unless we say otherwise.

#### Question 1. Orthogonal to the coarse space

There are infinitely many inner products to compute. One tool handles them all at once. For two real functions $u$ and $v$, cut the frequency axis into pieces of length $2\pi$, and pile them up. We call the result their **stack**:
$$S_{u,v}(w) = \sum_{k \in \mathbb Z}\hat u(w + 2k\pi)\,\overline{\hat v(w + 2k\pi)}.$$
The third fact says that $S_{\phi,\phi} = 1$. To see what a stack means, the exam gives you **Poisson's formula**: for a well-behaved function $f$,
$$\sum_{k \in \mathbb Z}f(k)\,e^{-ikw} = \sum_{k \in \mathbb Z}\hat f(w + 2k\pi).$$
"""

# %% [markdown] exercise="box_stack" title="Question 1(a). Poisson's formula at work" points=2 tags=["exam2018-p1-q1a"]
r"""
Apply Poisson's formula to the convolution $u \star \tilde v$, where $\tilde v(t) = v(-t)$. Then let $u$ be the indicator of $[0, 1)$, and $v$ that of $[s, s + 1)$, with $0 < s < 1$. Return $S_{u,v}(w)$ in closed form: no infinite
sum is left.

::: hint
As $v$ is real, the transform of $\tilde v$ is $\overline{\hat v}$. So the stack is one side of Poisson's formula for $u \star \tilde v$. Compute the other side.
:::
::: hint
$(u \star \tilde v)(k) = \int u(t)\,v(t - k)\,dt$ is the length of an overlap. For which two $k$ is it not zero?
:::
::: hint P1 1(a)
Apply Poisson's formula to $f = \phi \star \tilde\psi$. What is the transform of a convolution?
:::
::: hint P1 1(a)
Compute the transform of $\tilde\psi$ by changing $t$ into $-t$, and compare it with the conjugate of the integral that defines $\hat\psi$.
:::
::: rubric P1 1(a)
- 1: Shows that the transform of $\tilde\psi$ is $\overline{\hat\psi}$, because $\psi$ is real.
- 1: Has the transform of the convolution as a product, and reaches the identity by Poisson's formula.
:::
::: worked P1 1(a)
The function $\psi$ is real. Changing $t$ into $-t$, the transform of $\tilde\psi$ is $\int e^{itw}\psi(t)\,dt = \overline{\hat\psi(w)}$.

The transform of a convolution is the product of the
transforms, so that of $\phi \star \tilde\psi$ is $\hat\phi\,\overline{\hat\psi}$. Poisson's formula gives
$$\sum_k(\phi \star \tilde\psi)(k)\,e^{-ikw} = \sum_k\hat\phi(w + 2k\pi)\,\overline{\hat\psi(w + 2k\pi)}.$$
(The printed correction loses the conjugate in its first line.)

**With no hypothesis beyond $L^2$.** Poisson's formula does not hold for every function, but what we need of it always does. Let $u$ and $v$ be real and in $L^2$, as $\psi$ is, since $|\hat g| \le 1$. The product $\hat u\,\overline{\hat v}$ is integrable, so
$S_{u,v}(w) = \sum_k\hat u(w + 2k\pi)\,\overline{\hat v(w + 2k\pi)}$ converges almost everywhere, and is integrable over a period.

By Plancherel's identity, cutting the line into periods,
$$\langle u, v(\cdot - k)\rangle = \frac1{2\pi}\int_{\mathbb R}\hat u(w)\,\overline{\hat v(w)}\,e^{ikw}dw = \frac1{2\pi}\int_0^{2\pi}S_{u,v}(w)\,e^{ikw}dw.$$

So these inner products are the Fourier coefficients of $S_{u,v}$, and they determine it almost everywhere. For $u = \phi$, whose shifts are orthonormal, they are square-summable by Bessel's inequality. The
Fourier series then converges to $S_{u,v}$ in mean square over a period, and this is the sense of the paper's identity.

*For the guided exercise.* For any real $u$ and $v$, the same steps give $S_{u,v}(w) = \sum_k(u \star \tilde v)(k)\,e^{-ikw}$. For the boxes, $(u \star \tilde v)(k) = \int u(t)\,v(t - k)\,dt$ is the length of $[0, 1) \cap [s + k, s + k + 1)$.
It is $1 - s$ for $k = 0$, then $s$ for $k = -1$, and 0 otherwise. So $S_{u,v}(w) = 1 - s + s\,e^{iw}$.
:::
"""


# %% tags=["answer"]
def box_stack(s, w):
    ### BEGIN SOLUTION
    return 1 - s + s * np.exp(1j * w)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(s=(0.05, 0.95), w=(0.3, 6.0)),
    mistakes={
        "You have the conjugate. To meet u, must v be moved to the left or to the right?": lambda s, w: (
            box_stack(s, -w)
        ),
        "The two overlaps are swapped. Try s = 0, where v is u.": lambda s, w: box_stack(1 - s, w),
        "That is the term k = 0 alone. Another shift of v also meets u.": lambda s, w: 1 - s,
    },
)

# %% [markdown] exercise="shift_product" title="Question 1(b). Reading the stack" tags=["exam2018-p1-q1b"]
r"""
Now go backwards. You do not know $u$ and $v$, but the array `stack` holds $S_{u,v}$ at the 16 equally spaced frequencies `w` of $[0, 2\pi)$. Return the inner product $\langle u(\cdot - n), v(\cdot - p)\rangle$, for integers $n$ and $p$.
The functions are short enough for a mean over this grid to equal the mean over the period.

::: hint
Change variable to write the inner product as $(u \star \tilde v)(k)$ for one integer $k$. Mind its sign.
:::
::: hint
To pick the coefficient of $e^{-ikw}$ out of a Fourier series, multiply by its conjugate and average.
:::
::: hint P1 1(b)
Write $\langle\phi(\cdot - n), \psi(\cdot - p)\rangle$ as an integral, and change variable until it is a value of $\phi \star \tilde\psi$.
:::
::: hint P1 1(b)
Read 1(a) as the Fourier series of a periodic function. What links the vanishing of such a function to its coefficients? Make sure that you get both directions.
:::
::: rubric P1 1(b)
- 1: Identifies the inner products with the Fourier coefficients of the left side of (I).
- 1: Gets both directions: a periodic function is zero exactly when all its Fourier coefficients are.
:::
::: worked P1 1(b)
Substitute $x = t - n$:
$$\langle\phi(\cdot - n), \psi(\cdot - p)\rangle = \int\phi(x)\,\psi\big(x - (p - n)\big)\,dx = (\phi \star \tilde\psi)(p - n).$$
By 1(a), this is the coefficient of $e^{-i(p - n)w}$ in the Fourier series of the left side of (I).

As $n$ and $p$ vary, $p - n$ takes every integer value. A periodic integrable function is zero if and only if all its Fourier coefficients are. All
the inner products therefore vanish if and only if (I) holds.

*For the guided exercise.* In the same way, $\langle u(\cdot - n), v(\cdot - p)\rangle$ is the coefficient of $e^{-i(p - n)w}$ in the stack $S_{u,v}$. It is the mean of $S_{u,v}(w)\,e^{i(p - n)w}$ over a period.
:::
"""


# %% tags=["answer"]
def shift_product(w, stack, n, p):
    ### BEGIN SOLUTION
    return np.mean(stack * np.exp(1j * (p - n) * w)).real
    ### END SOLUTION


# %% tags=["judge"]
def sampled_stacks(rng):
    w = 2 * np.pi * np.arange(16) / 16
    yield {"w": w, "stack": 1 + 3 * np.exp(-1j * w), "n": 0, "p": 1}
    for n, p in (2, 2), (3, 1), (-1, 2), (1, 0), (-2, 2):
        yield {
            "w": w,
            "stack": np.exp(-1j * np.outer(w, np.arange(-3, 4))) @ rng.normal(size=7),
            "n": n,
            "p": p,
        }


Formula(
    cases=sampled_stacks,
    mistakes={
        "You read the coefficient of the opposite shift. Check the substitution, and the sign in the exponential.": lambda w, stack, n, p: (
            shift_product(w, stack, p, n)
        ),
        "A Fourier coefficient is a mean over the period, and you have a sum.": lambda w, stack, n, p: (
            len(w) * shift_product(w, stack, n, p)
        ),
    },
)

# %% [markdown]
r"""
So the stack stores every inner product between shifts of $u$ and shifts of $v$. **They all vanish if and only if the stack is zero.** Our goal has become one equation, $S_{\phi,\psi} = 0$. It will come from a cancellation between the
frequencies $w$ and $w + \pi$. The factor $e^{-iw}$ in $\hat g$ is a delay of one brick, and looks harmless. Let us try others.
"""

# %% [markdown] exercise="leftover" title="Question 1(c). Why the delay?" tags=["exam2018-p1-q1c"]
r"""
For an integer $d$, let $\hat g_d(w) = e^{-idw}\,\overline{m_0(w + \pi)}$. The array `M` holds the two complex numbers $m_0(w)$ and $m_0(w + \pi)$. Return
$$m_0(w)\,\overline{\hat g_d(w)} + m_0(w + \pi)\,\overline{\hat g_d(w + \pi)}.$$
*On paper:* for which delays is this zero at every $w$? The theorem's $d = 1$ should be among them.

::: hint
Write $\hat g_d(w + \pi)$ with care: $m_0$ has period $2\pi$, and the exponential changes too.
:::
::: hint
The two terms differ only by the factor $e^{id\pi}$.
:::
::: hint P1 1(c)
Write $\overline{\hat g(w)}$ from the definition of $\hat g$. The conjugate acts on both factors.
:::
::: hint P1 1(c)
Now replace $w$ by $w + \pi$ in it. What happens to the exponential, and what to the argument of $m_0$?
:::
::: rubric P1 1(c)
- 1: Shows that the two terms cancel, with the conjugates right, the period of $m_0$, and the sign from $e^{i\pi}$.
:::
::: worked P1 1(c)
As $m_0$ has period $2\pi$ and $e^{i\pi} = -1$,
$$\overline{\hat g(w)} = e^{iw}m_0(w + \pi), \qquad \overline{\hat g(w + \pi)} = -e^{iw}m_0(w).$$

Hence
$$m_0(w)\,\overline{\hat g(w)} + m_0(w + \pi)\,\overline{\hat g(w + \pi)} = e^{iw}m_0(w)\,m_0(w + \pi) - e^{iw}m_0(w + \pi)\,m_0(w) = 0.$$

*For the guided exercise.* With a delay $d$, the factor $e^{iw}$ becomes $e^{idw}$, and the sign becomes $e^{id\pi} = (-1)^d$. So
$$m_0(w)\,\overline{\hat g_d(w)} + m_0(w + \pi)\,\overline{\hat g_d(w + \pi)} = \big(1 + (-1)^d\big)\,e^{idw}\,m_0(w)\,m_0(w + \pi).$$
This is zero for every odd delay, and so for the paper's $d = 1$. An even delay fails unless $m_0(w)m_0(w + \pi)$ is always zero. That happens for Shannon's filter, but for no finite one.
:::
"""


# %% tags=["answer"]
def leftover(M, w, d):
    ### BEGIN SOLUTION
    return 0 if d % 2 else 2 * np.exp(1j * d * w) * M[0] * M[1]
    ### END SOLUTION


# %% tags=["judge"]
FILTERS = ("haar", "db2", "db3", "sym4")


def filters_and_frequencies(rng):
    yield wavelets.scaling_filter("haar"), np.pi
    for name in FILTERS:
        yield wavelets.scaling_filter(name), round(rng.uniform(0.7, 2.6), 2)


def mirror_pair(h, w):
    return np.asarray(wavelets.transfer_function(h, [w, w + np.pi]))


def delays(rng):
    for (h, w), d in zip(filters_and_frequencies(rng), (0, 1, 2, -1, -4), strict=True):
        yield {"M": mirror_pair(h, w / 2), "w": w / 2, "d": d}


Formula(
    cases=delays,
    mistakes={
        "In the second term, the exponential is also taken at w + π.": lambda M, w, d: (
            2 * np.exp(1j * d * w) * M[0] * M[1]
        ),
        "The conjugate applies to the exponential as well.": lambda M, w, d: (
            (1 + (-1.0) ** d) * np.exp(-1j * d * w) * M[0] * M[1]
        ),
        "The terms cancel for the delay of the theorem, but not for every delay.": lambda M, w, d: 0.0,
    },
)

# %% [markdown] exercise="parity_sum" title="Question 1(d). Even and odd" tags=["exam2018-p1-q1d"]
r"""
Here is the one trick of the problem, which makes $\phi$ disappear. Let $F$ have period $2\pi$, and consider
$$\sum_{k \in \mathbb Z}F(w/2 + k\pi)\,\big|\hat\phi(w/2 + k\pi)\big|^2.$$
Notice that the steps are of $\pi$. Reduce the sum for any such $F$, then return its value for $F(x) = F_0 + F_1\cos x + F_2\cos 2x$.

::: hint
As $k$ varies, how many different values does $F(w/2 + k\pi)$ take?
:::
::: hint
Sum over even $k$ and over odd $k$ apart. Each time, $F$ comes out, and a whole stack of $\phi$ is left.
:::
::: hint P1 1(d)
The function $m_0\overline{\hat g}$ has period $2\pi$, and the sum moves by steps of $\pi$. How many different values of it appear?
:::
::: hint P1 1(d)
Sum over even $k$ and over odd $k$ apart. In each sum a factor comes out, and one of the granted identities deals with the rest. At which frequency do you then need 1(c)?
:::
::: rubric P1 1(d)
- 1: Uses the period $2\pi$ to show that the factor $m_0\overline{\hat g}$ depends only on the parity of $k$.
- 1: Sums the $|\hat\phi|^2$ to 1 over each parity, and gets 0 by 1(c) at $w/2$.
:::
::: worked P1 1(d)
Put $F = m_0\,\overline{\hat g}$, which has period $2\pi$. Then $F(w/2 + k\pi)$ is $F(w/2)$ for $k = 2\ell$, and $F(w/2 + \pi)$ for $k = 2\ell + 1$. So the sum is
$$F(w/2)\sum_\ell\big|\hat\phi(w/2 + 2\ell\pi)\big|^2 + F(w/2 + \pi)\sum_\ell\big|\hat\phi(w/2 + \pi + 2\ell\pi)\big|^2.$$

The rearrangement is allowed, as both series converge absolutely. Each equals 1, which leaves
$$\sum_k F(w/2 + k\pi)\,\big|\hat\phi(w/2 + k\pi)\big|^2 = F(w/2) + F(w/2 + \pi).$$
The right side is zero by 1(c), taken at $w/2$.

*For the guided exercise.* The last display holds for any bounded $F$ of period $2\pi$. Adding $\pi$ changes the sign of $\cos x$ and leaves $\cos 2x$ alone. The result is $2F_0 + 2F_2\cos w$.
:::
"""


# %% tags=["answer"]
def parity_sum(F0, F1, F2, w):
    ### BEGIN SOLUTION
    return 2 * F0 + 2 * F2 * np.cos(w)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(F0=(0.5, 3.0), F1=(0.5, 3.0), F2=(0.5, 3.0), w=(0.3, 6.0)),
    mistakes={
        "The even terms alone make a whole stack, of sum 1 and not 1/2. So do the odd ones.": lambda F0, F1, F2, w: (
            F0 + F2 * np.cos(w)
        ),
        "That is the sum over even k only. The steps are of π, and F has period 2π.": lambda F0, F1, F2, w: (
            F0 + F1 * np.cos(w / 2) + F2 * np.cos(w)
        ),
        "F is taken at w/2, not at w.": lambda F0, F1, F2, w: 2 * F0 + 2 * F2 * np.cos(2 * w),
    },
)

# %% [markdown] exercise="cross_stack" title="Question 1(e). Testing a candidate" points=2 tags=["exam2018-p1-q1e"]
r"""
Let $v = \sum_k q_k\phi_{-1,k}$ be any candidate made of bricks. Then $\hat v(w) = Q(w/2)\,\hat\phi(w/2)$, where $Q(w) = 2^{-1/2}\sum_k q_ke^{-ikw}$. Return $S_{\phi,v}(w)$, with no infinite sum.

The arrays `h` and `q` start at index 0. At a frequency `x`, you get $m_0$ from `wavelets.transfer_function(h, x)`, and $Q$ from `wavelets.transfer_function(q, x)`.

::: hint
Write both $\hat\phi(w + 2k\pi)$ and $\hat v(w + 2k\pi)$ as multiples of $\hat\phi(w/2 + k\pi)$.
:::
::: hint
You now have a sum like that of 1(d), for a new periodic function $F$.
:::
::: hint P1 1(e)
Aim for the sum of 1(d), where $\hat\phi$ is taken at half the frequency.
:::
::: hint P1 1(e)
Write $\hat\phi(w + 2k\pi)$ by the relation for $\hat\phi(2w)$, and $\hat\psi(w + 2k\pi)$ by its definition. Then multiply the first by the conjugate of the second.
:::
::: rubric P1 1(e)
- 1: Writes both $\hat\phi$ and $\hat\psi$ at $w + 2k\pi$ through $\hat\phi(w/2 + k\pi)$, and shows that the sum is zero.
:::
::: worked P1 1(e)
We have $\hat\phi(w) = m_0(w/2)\hat\phi(w/2)$ and $\hat\psi(w) = \hat g(w/2)\hat\phi(w/2)$. Take both at $w + 2k\pi$:
$$\sum_k\hat\phi(w + 2k\pi)\,\overline{\hat\psi(w + 2k\pi)} = \sum_k m_0(w/2 + k\pi)\,\overline{\hat g(w/2 + k\pi)}\,\big|\hat\phi(w/2 + k\pi)\big|^2.$$

The right side is the sum of 1(d), which is zero. This is (I).

*For the guided exercise.* For any other candidate, $Q$ takes the place of $\hat g$, and the same split by parity gives
$$S_{\phi,v}(w) = m_0(w/2)\,\overline{Q(w/2)} + m_0(w/2 + \pi)\,\overline{Q(w/2 + \pi)}.$$
:::
"""


# %% tags=["answer"]
def cross_stack(h, q, w):
    ### BEGIN SOLUTION
    pair = np.array([w / 2, w / 2 + np.pi])
    return np.sum(wavelets.transfer_function(h, pair) * np.conj(wavelets.transfer_function(q, pair)))
    ### END SOLUTION


# %% tags=["judge"]
def candidates(rng):
    for (h, w), count in zip(filters_and_frequencies(rng), (2, 4, 4, 2, 6), strict=True):
        yield {"h": h, "q": rng.permutation(count) + 1.0, "w": w}


Formula(
    cases=candidates,
    allowed=(wavelets.transfer_function,),
    mistakes={
        "That is the sum over even k only.": lambda h, q, w: (
            wavelets.transfer_function(h, w / 2) * np.conj(wavelets.transfer_function(q, w / 2))
        ),
        "The conjugate is on the wrong factor: it belongs to the second function, v.": lambda h, q, w: (
            cross_stack(q, h, w)
        ),
        "The two filters act at half the frequency.": lambda h, q, w: cross_stack(h, q, 2 * w),
    },
)

# %% [markdown]
r"""
For $v = \psi$, the function $Q$ is $\hat g$, and your 1(c) makes the stack vanish. It remains to pass from the shifts of $\phi$ to all of $V_0$, which takes a little care in infinite dimension.
"""

# %% [markdown] exercise="whole_space" title="Question 1(f). From a basis to the whole space" points=2 tags=["exam2018-p1-q1f"]
r"""
Fix $f \in V_0$ and an integer $p$, and let $f_N = \sum_{|n| \le N}\langle f, \phi_{0n}\rangle\phi_{0n}$. Put the steps in an order that proves that $f$ is orthogonal to $\psi_{0p}$. **Some steps are false in general:**
leave them out, and use all the others.

- **(a)** $f_N = f$ for every large enough $N$.
  {false: A function of V₀ may need infinitely many shifts. The partial sums only tend to it.}
- **(b)** $|\langle f, \psi_{0p}\rangle| \le \|f - f_N\|\,\|\psi\|$ for every $N$. {after: h}
- **(c)** $\langle\phi_{0n}, \psi_{0p}\rangle = 0$ for every $n$. {after: f}
- **(d)** $\langle f, \psi_{0p}\rangle = 0$. {after: b, e}
- **(e)** $\|f - f_N\| \to 0$ as $N \to \infty$. {first}
- **(f)** $S_{\phi,\psi}(w) = 0$ for almost every $w$. {first}
- **(g)** $\hat\phi(w)\,\overline{\hat\psi(w)} = 0$ for almost every $w$.
  {false: The terms of the stack cancel one another, but they are not zero. For Haar, both transforms vanish only at isolated points.}
- **(h)** $\langle f_N, \psi_{0p}\rangle = 0$ for every $N$. {after: c}

::: hint
The proof goes from what you know of the stack to single shifts, then to finite sums, then to $f$. For each step, ask which of these it speaks of.
:::
::: hint
Each step must hold for every $f \in V_0$ and every scaling function, so try it on Haar's, with an $f$ of your choice. To bound $\langle f, \psi_{0p}\rangle$, write $f = (f - f_N) + f_N$: what must you know of each part?
:::
::: hint P1 1(f)
Questions 1(b) and 1(e) deal with the shifts of $\phi$. How is a general $f \in V_0$ made from them?
:::
::: hint P1 1(f)
It may need infinitely many, so linearity is not enough. Take a partial sum $f_N$ of its expansion, and bound $|\langle f - f_N, \psi_{0k}\rangle|$.
:::
::: rubric P1 1(f)
- 0.5: Shows that $\psi_{0k}$ is orthogonal to every shift of $\phi$.
- 1: Extends this to all of $V_0$, by continuity or because those shifts are a basis of it. Finite combinations are not enough.
:::
::: worked P1 1(f)
By 1(e), (I) holds. So by 1(b), each $\phi_{0n}$ is orthogonal to $\psi_{0k}$.

Let $f \in V_0$, and let $f_N$ be its expansion on the $\phi_{0n}$ with $|n| \le N$. By linearity,
$\langle f_N, \psi_{0k}\rangle = 0$. By the Cauchy-Schwarz inequality,
$$|\langle f, \psi_{0k}\rangle| = |\langle f - f_N, \psi_{0k}\rangle| \le \|f - f_N\|\,\|\psi\|.$$

The norm of $\psi$ is finite, since $|\hat g| \le 1$. As the $\phi_{0n}$ are an orthonormal basis of $V_0$, the right side tends to 0. So $\langle f, \psi_{0k}\rangle = 0$.

*For the guided exercise.* The proof above takes the steps in the order **f, c, h, b, e, d**. Step (e) may come anywhere before the last.
:::
"""

# %% [markdown]
r"""
#### Question 2. Orthonormal among themselves

The same tools now serve for $\psi$ against itself. To see where each hypothesis enters, we shall do without one.
"""

# %% [markdown] exercise="wavelet_stack" title="Question 2(a). The stack of the wavelet" points=2 worked="stack_proof" tags=["exam2018-p1-q2a"]
r"""
Keep the first two facts, but drop the third: the stack $E = S_{\phi,\phi}$ need not be 1. You are given `power`, which is $|m_0(w/2)|^2$, and the values `E_half` and `E_mirror` of $E$ at $w/2$ and at $w/2 + \pi$.
Return $S_{\psi,\psi}(w)$. *On paper:* put the third fact back, and simplify.

::: hint
Write $|\hat\psi(w + 2k\pi)|^2$ through $\hat g$ and $\hat\phi$, and split by parity as in 1(d).
:::
::: hint
The two stacks that are left are no longer 1. Which value of $|m_0|^2$ goes with the even $k$?
:::
"""


# %% tags=["answer"]
def wavelet_stack(power, E_half, E_mirror):
    ### BEGIN SOLUTION
    return (1 - power) * E_half + power * E_mirror
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(power=(0.05, 0.95), E_half=(0.1, 0.5), E_mirror=(0.6, 1.0)),
    mistakes={
        "That is the stack of φ. The modulus of ĝ is that of m₀ at the mirror frequency.": lambda power, E_half, E_mirror: (
            power * E_half + (1 - power) * E_mirror
        ),
        "That needs the shifts of φ to be orthonormal. Here their stack is not 1.": lambda power, E_half, E_mirror: (
            1.0
        ),
    },
)

# %% [markdown] exercise="own_shifts" title="Question 2(b). A function against its own shifts" tags=["exam2018-p1-q2b"]
r"""
A real function $v$ has the stack $S_{v,v}(w) = (r_0 + r_1\cos w)^2$. Return $\langle v(\cdot - n), v(\cdot - p)\rangle$, for any integers $n$ and $p$. *On paper:* for which $r_0$ and $r_1$ are the shifts orthonormal?

::: hint
By 1(b), the inner products are the Fourier coefficients of the stack.
:::
::: hint
Put $\cos w = (e^{iw} + e^{-iw})/2$, and expand the square.
:::
::: hint P1 2(b)
Redo 1(a) and 1(b) with $\psi \star \tilde\psi$. Of which periodic function are the inner products the Fourier coefficients?
:::
::: hint P1 2(b)
Question 2(a) tells you what that function is. Compute its coefficient of order $p - n$, with $n = p$ apart.
:::
::: rubric P1 2(b)
- 1: Identifies the inner products with the Fourier coefficients of $\sum_k|\hat\psi(w + 2k\pi)|^2$.
- 1: Reads both cases, $n = p$ and $n \ne p$, off the constant 1.
:::
::: worked P1 2(b)
Argue as in 1(a) and 1(b), with $\psi$ in place of $\phi$. The inner product $\langle\psi(\cdot - n), \psi(\cdot - p)\rangle = (\psi \star \tilde\psi)(p - n)$ is the coefficient of $e^{-i(p - n)w}$ in $\sum_k|\hat\psi(w + 2k\pi)|^2$.

That function is the constant 1, by 2(a). Its coefficient of order 0 is 1, and the others are 0. This is the claim.

*For the guided exercise.* In the same way, the inner products for $v$ are the coefficients of its stack,
$$(r_0 + r_1\cos w)^2 = r_0^2 + \frac{r_1^2}2 + r_0r_1\,(e^{iw} + e^{-iw}) + \frac{r_1^2}4(e^{2iw} + e^{-2iw}).$$
The inner product is $r_0^2 + r_1^2/2$, $r_0r_1$ or $r_1^2/4$ when $|n - p|$ is 0, 1 or 2, and zero beyond. The shifts are orthonormal only for $r_1 = 0$ and $r_0 = \pm1$.
:::
"""


# %% tags=["answer"]
def own_shifts(r0, r1, n, p):
    ### BEGIN SOLUTION
    return {0: r0**2 + r1**2 / 2, 1: r0 * r1, 2: r1**2 / 4}.get(abs(n - p), 0)
    ### END SOLUTION


# %% tags=["judge"]
def lags(rng):
    for n, p in (0, 0), (0, 1), (3, 3), (2, 1), (-1, 1), (4, 2), (0, 3), (2, -3):
        yield {"r0": float(rng.integers(4, 9)), "r1": float(rng.choice([-3, 3])), "n": n, "p": p}
    yield {"r0": rng.uniform(4, 9), "r1": rng.uniform(1, 3), "n": 1, "p": 1}


Formula(
    cases=lags,
    mistakes={
        "You read the coefficients of the cosines. Each cosine is shared between two opposite shifts.": lambda r0, r1, n, p: (
            own_shifts(r0, r1, n, p) * (1 if n == p else 2)
        ),
        "That holds when the stack is 1. This one is not constant.": lambda r0, r1, n, p: float(n == p),
    },
)

# %% [markdown]
r"""
Together, 2(a) and 2(b) show that **the shifts of $\psi$ are orthonormal**. Was that work needed? One might hope that any function of $W_0$ would do, once it is scaled to norm 1.
"""

# %% [markdown] exercise="overlapping" title="Question 2(c). Orthogonal to V₀ is not enough" tags=["exam2018-p1-q2c"]
r"""
Take Haar's scaling function, the indicator of $[0, 1)$. Give four numbers such that $v = \sum_{k=0}^3 q_k\phi_{-1,k}$ has norm 1 and is orthogonal to $V_0$, although its integer shifts are **not** orthonormal.

::: hint
Here $V_0$ holds the functions that are constant between integers. What must $q_0 + q_1$ be?
:::
::: hint
Combine two neighbouring Haar wavelets, and normalise.
:::
::: hint P1 2(c)
Write out $\psi_{jk}$ for $j = 0$, and match the two requirements of an orthonormal family with the two cases of 2(b).
:::
::: rubric P1 2(c)
- 0.5: Notes that $\psi_{0k} = \psi(\cdot - k)$, so that 2(b) gives both the norms and the orthogonality.
:::
::: worked P1 2(c)
By definition $\psi_{0k} = \psi(\cdot - k)$. Question 2(b) with $n = p$ says that each has norm 1, and with $n \ne p$ that any two are orthogonal. So the family is orthonormal.

*For the guided exercise.* The bricks are orthonormal, so $\|v\|^2 = \sum_k q_k^2$. For Haar, $v$ is orthogonal to $V_0$ when $q_0 + q_1 = q_2 + q_3 = 0$. Take $q = (-1, 1, -1, 1)/2$, that is, $v = (\psi_{00} + \psi_{01})/\sqrt2$. Then
$\langle v, v(\cdot - 1)\rangle = 1/2$. Its stack is $1 + \cos w$, which has mean 1 but is not constant.
:::
"""

# %% tags=["answer"]
# A list or array of four numbers; write roots with np.sqrt
### BEGIN SOLUTION
overlapping = [-0.5, 0.5, -0.5, 0.5]
### END SOLUTION


# %% tags=["judge"]
def overlaps_its_shifts(q):
    if abs(q @ q - 1) > 1e-3:
        return f"Your function has squared norm {q @ q:.4g}, and it must be 1."
    if np.abs(q[::2] + q[1::2]).max() > 1e-6:
        return (
            "Your function is not orthogonal to V₀: its integral over some interval [k, k + 1) is not zero."
        )
    if abs(q[:2] @ q[2:]) < 1e-6:
        return "The shifts of your function are orthonormal. Make it overlap its neighbour."
    return None


Construct(
    parts={"q": "4"},
    verify=overlaps_its_shifts,
    near_misses=([1, -1, 1, -1], [0.5, 0.5, -0.5, -0.5], [0.5**0.5, -(0.5**0.5), 0, 0]),
)

# %% [markdown]
r"""
#### Question 3. Nothing is missing

An orthonormal family can still be too small: every second shift of $\psi$ would also pass questions 1 and 2. We must show that each function of $V_{-1}$ is a coarse part plus a combination of the $\psi_{0k}$. In coordinates: for each
square-summable sequence $a$, there are two more, $b$ and $c$, that solve the **splitting equation**
$$\sum_k a_k\sqrt2\,\phi(2t - k) = \sum_k b_k\,\phi(t - k) + \sum_k c_k\,\psi(t - k).$$
"""

# %% [markdown] exercise="haar_split" title="Question 3(a). The equation, for Haar" tags=["exam2018-p1-q3a"]
r"""
Solve it first for Haar, where the theorem's $\psi$ is $-1$ on $[0, 1/2)$ and $+1$ on $[1/2, 1)$. The array `a` holds $a_0, \dots, a_{2N-1}$, and the other terms are zero. Return $b_0, \dots, b_{N-1}$ and $c_0, \dots, c_{N-1}$.
Use NumPy only.

::: hint
On $[k, k + 1)$, only $a_{2k}$, $a_{2k+1}$, $b_k$ and $c_k$ matter.
:::
::: hint
Write the value of each side on the left half of that interval, then on the right half.
:::
::: hint P1 3(a)
Which functions can be written as combinations of an orthonormal family, with coefficients in $\ell^2$?
:::
::: hint P1 3(a)
Each of the three sums of (II) uses such a family: say why, and of which space it is a basis. What set does each side run over as the sequences vary?
:::
::: rubric P1 3(a)
- 1: Shows that the left side of (II) runs over $V_{-1}$, as the $\sqrt2\,\phi(2t - k)$ are an orthonormal basis of it.
- 1: Shows that the right side runs over $V_0 \oplus \widetilde W_0$, and gets both directions.
:::
::: worked P1 3(a)
The closed span of an orthonormal family is exactly the set of its combinations with square-summable coefficients. The families $\sqrt2\,\phi(2t - k)$ and $\phi(t - k)$ are orthonormal bases of $V_{-1}$ and $V_0$. By 2(c), the
$\psi(t - k)$ are one of $\widetilde W_0$.

So as $a$ runs over $\ell^2$, the left side of (II) runs over $V_{-1}$. As $b$ and $c$ run over $\ell^2$, the right side runs over $V_0 \oplus \widetilde W_0$, a sum which is orthogonal by 1(f). The
property says that each member of the first set belongs to the second.

*For the guided exercise.* The paper calls the splitting equation (II), and writes $\widetilde W_0$ for the closed span of the $\psi_{0k}$. For Haar, compare the two sides on each half of $[k, k + 1)$: $\sqrt2\,a_{2k} = b_k - c_k$ and $\sqrt2\,a_{2k+1} = b_k + c_k$. Hence
$$b_k = \frac{a_{2k} + a_{2k+1}}{\sqrt2}, \qquad c_k = \frac{a_{2k+1} - a_{2k}}{\sqrt2}.$$
:::
"""


# %% tags=["answer"]
def haar_split(a):
    """Return (b, c), each half as long as a."""
    ### BEGIN SOLUTION
    return (a[::2] + a[1::2]) / np.sqrt(2), (a[1::2] - a[::2]) / np.sqrt(2)
    ### END SOLUTION


# %% tags=["judge"]
def fine_sequences(rng):
    yield {"a": np.array([1.0, 3])}
    for count in 4, 6, 10:
        yield {"a": rng.normal(size=count).round(2)}


ROOT_2 = np.sqrt(2)


Formula(
    cases=fine_sequences,
    banned=(wavelets.analysis_step, wavelets.dwt, "pywt"),
    returns=("b", "c"),
    mistakes={
        "Your details have the wrong sign. This ψ is negative first.": lambda a: (
            haar_split(a)[0],
            -haar_split(a)[1],
        ),
        "The bricks on the left have height √2, not 1.": lambda a: haar_split(a / ROOT_2),
    },
)

# %% [markdown]
r"""
Haar's boxes do not overlap, so the equation fell apart into systems of two unknowns. With a longer filter, each unknown is tied to its neighbours, and the system is infinite. The Fourier transform unties it. Write
$\hat a(w) = \sum_k a_ke^{-ikw}$, and likewise $\hat b$ and $\hat c$. These three functions have period $2\pi$.
"""

# %% [markdown] exercise="two_sides" title="Question 3(b). The equation, in frequency" points=2 tags=["exam2018-p1-q3b"]
r"""
Take any three finite sequences, starting at index 0. At the frequency $w$, the transform of the left side of the splitting equation is `left` times $\hat\phi(w/2)$, and that of the right side is `right` times $\hat\phi(w/2)$.
Return these two numbers. You get $\hat g$ at a frequency `x` from `wavelets.wavelet_transfer_function(h, x)`.

::: hint
Substitute $x = 2t - k$ in the transform of $\phi(2t - k)$. Both $dt$ and the exponential change.
:::
::: hint
On the right, a shift by $k$ gives a factor $e^{-ikw}$. Then write $\hat\phi(w)$ and $\hat\psi(w)$ as multiples of $\hat\phi(w/2)$.
:::
::: hint P1 3(b)
Take the Fourier transform of both sides of (II). For $\phi(2t - k)$, substitute $x = 2t - k$: both $dt$ and the exponential change.
:::
::: hint P1 3(b)
On the right, write $\hat\phi(w)$ and $\hat\psi(w)$ as multiples of $\hat\phi(w/2)$. Mind the direction: you must go from (III) to (II), and so need not divide by anything.
:::
::: rubric P1 3(b)
- 1: Finds the transform $2^{-1/2}\hat a(w/2)\,\hat\phi(w/2)$ of the left side of (II), with its constant.
- 1: Writes the transform of the right side as a multiple of $\hat\phi(w/2)$.
- 0.5: Argues from (III) to (II): functions with equal transforms are equal.
:::
::: worked P1 3(b)
Substituting $x = 2t - k$, the transform of $\sqrt2\,\phi(2t - k)$ is $2^{-1/2}e^{-ikw/2}\hat\phi(w/2)$. Summing over $k$, the left side of (II) has the transform
$$\frac1{\sqrt2}\,\hat a(w/2)\,\hat\phi(w/2).$$

A shift by $k$ multiplies a transform by $e^{-ikw}$. So the right side has the transform
$$\hat b(w)\,\hat\phi(w) + \hat c(w)\,\hat\psi(w) = \Big(\hat b(w)\,m_0(w/2) + \hat c(w)\,\hat g(w/2)\Big)\,\hat\phi(w/2).$$

Equation (III) says that the two factors of $\hat\phi(w/2)$ are equal, for real $w$. Two functions with the same transform are equal, which gives (II).

**Why infinite sums are allowed.** Let $\hat b_N$ keep the terms $|k| \le N$ of $\hat b$. The transform is continuous on $L^2$, so that of $\sum_k b_k\phi(t - k)$ is the limit in $L^2$ of $\hat b_N\hat\phi$.

That limit is $\hat b\,\hat\phi$: cutting the line
into periods, and using $\sum_k|\hat\phi(w + 2k\pi)|^2 = 1$,
$$\int_{\mathbb R}|\hat b - \hat b_N|^2\,|\hat\phi|^2 = \int_0^{2\pi}|\hat b - \hat b_N|^2 = 2\pi\sum_{|k| > N}b_k^2 \to 0.$$
The same argument serves for $a$, in the variable $w/2$, and for $c$, by 2(a).

*For the guided exercise.* The splitting equation is (II), and the two factors of $\hat\phi(w/2)$ are `left` and `right`.
:::
"""


# %% tags=["answer"]
def two_sides(h, a, b, c, w):
    """Return (left, right)."""

    ### BEGIN SOLUTION
    def hat(sequence, x):
        return sequence @ np.exp(-1j * x * np.arange(len(sequence)))

    low, high = wavelets.transfer_function(h, w / 2), wavelets.wavelet_transfer_function(h, w / 2)
    return hat(a, w / 2) / np.sqrt(2), hat(b, w) * low + hat(c, w) * high
    ### END SOLUTION


# %% tags=["judge"]
def three_sequences(rng):
    """The lengths are even, so that `transfer_function` accepts the sequences too."""
    for (h, w), count in zip(filters_and_frequencies(rng), (2, 2, 4, 2, 4), strict=True):
        a, b, c = (rng.choice([-2.0, -1, 1, 2, 3], size) for size in (2 * count, count, count))
        yield {"h": h, "a": a, "b": b, "c": c, "w": w}


def series(sequence, w):
    return sequence @ np.exp(-1j * w * np.arange(len(sequence)))


Formula(
    cases=three_sequences,
    allowed=(wavelets.transfer_function, wavelets.wavelet_transfer_function),
    returns=("left", "right"),
    mistakes={
        "On the left, the substitution also changes dt.": lambda *case: (
            2 * two_sides(*case)[0],
            two_sides(*case)[1],
        ),
        "On the left, the bricks are half a unit apart, and this shows in the exponential.": lambda h, a, b, c, w: (
            two_sides(h, a, b, c, 2 * w)[0],
            two_sides(h, a, b, c, w)[1],
        ),
        "On the right, the shifts are whole: only the two filters act at half the frequency.": lambda h, a, b, c, w: (
            two_sides(h, a, b, c, w)[0],
            series(b, w / 2) * wavelets.transfer_function(h, w / 2)
            + series(c, w / 2) * wavelets.wavelet_transfer_function(h, w / 2),
        ),
    },
)

# %% [markdown]
r"""
It is enough, then, to make `left` equal to `right` at every $w$. That looks like one equation for the two unknowns $\hat b(w)$ and $\hat c(w)$. But they have period $2\pi$, and the equation does not. **Write it again at $w + 2\pi$.**
"""

# %% [markdown] exercise="solve_split" title="Question 3(c). Two equations, two unknowns" points=2 worked="split_proof" tags=["exam2018-p1-q3c"]
r"""
The array `A` holds $\hat a(w/2)$ and $\hat a(w/2 + \pi)$, and `M` holds $m_0$ at the same two frequencies. Return $\hat b(w)$ and $\hat c(w)$. *On paper:* why does the system always have a solution, and what is special about its matrix?

::: hint
At $w + 2\pi$, the unknowns are the same, and each $w/2$ has become $w/2 + \pi$.
:::
::: hint
The columns of this $2 \times 2$ system are the pairs of values of $m_0$ and of $\hat g$. By 1(c) they are orthogonal in $\mathbb C^2$. What are their lengths?
:::
"""


# %% tags=["answer"]
def solve_split(A, M, w):
    """Return (b_hat, c_hat), two complex numbers."""
    ### BEGIN SOLUTION
    G = np.exp(-1j * w / 2) * np.conj([M[1], -M[0]])
    return A @ np.conj(M) / np.sqrt(2), A @ np.conj(G) / np.sqrt(2)
    ### END SOLUTION


# %% tags=["judge"]
def mirror_systems(rng):
    for h, w in filters_and_frequencies(rng):
        yield {"A": rng.integers(1, 4, 2) + np.array([1j, -2j]), "M": mirror_pair(h, w / 2), "w": w}


Formula(
    cases=mirror_systems,
    returns=("b_hat", "c_hat"),
    mistakes={
        "Both are too large by the same factor. Look again at the constant in `left`, in 3(b).": lambda *case: (
            tuple(ROOT_2 * part for part in solve_split(*case))
        ),
        "In `c_hat`: at w/2 + π, the exponential in ĝ changes sign.": lambda A, M, w: (
            solve_split(A, M, w)[0],
            solve_split(A, M * [-1, 1], w)[1],
        ),
        "In `c_hat`: ĝ is taken at w/2, and so is its exponential.": lambda A, M, w: solve_split(A, M, 2 * w),
        "A coordinate in an orthonormal basis of ℂ² is a Hermitian product: you need conjugates.": lambda A, M, w: (
            solve_split(A, M.conj(), -w)
        ),
    },
)

# %% [markdown]
r"""
So the shifts of $\phi$ and $\psi$ reach all of $V_{-1}$. They must not reach beyond it either: each combination of wavelets has to be made of bricks. This is the splitting equation read from right to left, with $b = 0$.
"""

# %% [markdown] exercise="fine_coefficients" title="Question 3(d). Wavelets from half-size bricks" points=2 tags=["exam2018-p1-q3d"]
r"""
The array `h` holds the taps $h_0, \dots, h_{T-1}$, with $T$ even, and `c` holds $c_0, \dots, c_{N-1}$. Find the sequence $a$ such that $\sum_k c_k\psi(t - k) = \sum_k a_k\sqrt2\,\phi(2t - k)$. Return its $T + 2N - 2$ terms
$a_{2-T}, \dots, a_{2N-1}$; the others are zero. Use NumPy only. (The check also tries taps that are not a true filter, since they are easier to read.)

::: hint
Begin with `c = [1]`, which is $\psi$. By 3(b), $\hat a = \sqrt2\,\hat g$. Expand $\hat g$ in powers of $e^{-iw}$, and read off the coefficients.
:::
::: hint
Moving $\psi$ by 1 moves its coefficients by two places. Add up the moved copies, weighted by `c`.
:::
::: hint P1 3(d)
One of the two spaces lies in $V_{-1}$ by definition. For the other, read (II) from right to left: $c$ is given, $b = 0$, and you look for $a$.
:::
::: hint P1 3(d)
Let (III) define $\hat a$, and check that it has period $2\pi$ and is square-integrable over a period.
:::
::: hint P1 3(d)
With 3(c), you have $V_{-1}$ as a sum of two spaces. A space has many complements: which earlier result makes $\widetilde W_0$ the one that defines $W_0$?
:::
::: rubric P1 3(d)
- 1.5: Shows that $\widetilde W_0 \subset V_{-1}$, and recalls that $V_0 \subset V_{-1}$. Any coefficients used must be shown to be in $\ell^2$.
- 1: Deduces $\widetilde W_0 = W_0$ from the two inclusions and the *orthogonality* of $\widetilde W_0$ to $V_0$.
:::
::: worked P1 3(d)
We know that $V_0 \subset V_{-1}$. As in 3(a), any function of $\widetilde W_0$ is $\sum_k c_k\psi(t - k)$ for some $c \in \ell^2$. Define
$$\hat a(x) = \sqrt2\,\hat c(2x)\,\hat g(x).$$

This has period $2\pi$, and is square-integrable over a period since $|\hat g| \le 1$. So it comes from a sequence $a \in \ell^2$, which is real as in 3(c). It satisfies (III) with $b = 0$, so (II) holds, and our function is in $V_{-1}$.

With 3(c), we have $V_{-1} = V_0 \oplus \widetilde W_0$, and the sum is orthogonal by question 1. So $\widetilde W_0$ is the orthogonal complement of $V_0$ in $V_{-1}$, which is $W_0$.

*For the guided exercise.* As $m_0(x) = 2^{-1/2}\sum_\ell h_\ell e^{-i\ell x}$, we have $\sqrt2\,\hat g(x) = \sum_\ell(-1)^\ell h_\ell\,e^{-i(1 - \ell)x}$. So the coefficient of $\psi$ on the brick $k$ is $\lambda_k = (-1)^{k+1}h_{1-k}$: reverse the taps, and alternate their
signs. Multiplying by $\hat c(2x)$ gives $a_k = \sum_n c_n\lambda_{k-2n}$.
:::
"""


# %% tags=["answer"]
def fine_coefficients(h, c):
    ### BEGIN SOLUTION
    taps = (h * (-1) ** np.arange(len(h)))[::-1]
    a = np.zeros(len(h) + 2 * len(c) - 2)
    for k, weight in enumerate(c):
        a[2 * k : 2 * k + len(h)] += weight * taps
    return a
    ### END SOLUTION


# %% tags=["judge"]
def combinations_of_wavelets(rng):
    yield {"h": np.array([1.0, 2, 3, 4]), "c": np.array([1.0])}
    yield {"h": np.array([1.0, 2, 3, 4]), "c": np.array([1.0, 10])}
    for name, count in zip(FILTERS, (3, 5, 1, 4), strict=True):
        yield {"h": wavelets.scaling_filter(name), "c": rng.normal(size=count).round(2)}


def spread(c, taps, step=2):
    """The sum of the copies of `taps`, the k-th weighted by c[k] and moved by k steps."""
    spaced = np.zeros(step * (len(c) - 1) + 1)
    spaced[::step] = c
    return np.convolve(spaced, taps)


Function(
    cases=combinations_of_wavelets,
    banned=(wavelets.wavelet_filter, wavelets.mother_wavelet, wavelets.synthesis_step, "pywt"),
    mistakes={
        "You have the coefficients of −ψ. Check the sign of the last one, of index 1, which comes from h[0].": lambda h, c: (
            -fine_coefficients(h, c)
        ),
        "The taps of ψ are in the wrong order. The conjugate in ĝ reverses the filter.": lambda h, c: (
            fine_coefficients(h[::-1], c)
        ),
        "The signs must alternate: that is what the shift by π does to the taps.": lambda h, c: spread(
            c, h[::-1]
        ),
        "The bricks are half a unit apart, so moving ψ by 1 moves its coefficients by two places.": lambda h, c: (
            spread(c, fine_coefficients(h, np.ones(1)), step=1)
        ),
    },
)

# %% [markdown]
r"""
**The shifts of $\psi$ are an orthonormal basis of $W_0$.** And with `c = [1]`, your function builds the mother wavelet. Let us watch it, and then tamper with the recipe. The filters db2 and db3 are Daubechies', with four and six taps.

**Predict, then slide.** On the right, a wavelet must have every blue dot at 0 (question 1), and every red ring at 0 but one (question 2). Which test fails if the delay $d$ of 1(c) is changed? And if $\hat g$ uses $m_0(w)$ in place of
$m_0(w + \pi)$?
"""

# %% tags=["explorer"]
explore.recipe(fine_coefficients)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With the theorem's recipe, both tests are passed, for each filter. Now take $d = 0$ or $d = 2$. The curve keeps its shape, its zero integral and its orthonormal shifts. It has only moved by half a unit. Yet the blue dots leave the axis: for db2,
36% of its energy now lies in $V_0$. At $d = 3$ all is well again, since this is just $\psi(t - 1)$.

Without the shift by $\pi$, the bricks no longer cancel. The sum is a bump of integral 1, and no delay makes it orthogonal to $V_0$. The red rings never move: question 2 needs only $|\hat g(w)|^2 + |\hat g(w + \pi)|^2 = 1$, and every one of these recipes has that.

So the shift by $\pi$ picks the frequencies that $\phi$ neglects, and the delay puts the result in the right place.
</details>

#### Questions 4 to 6. Every scale

The hard work is done. What holds at scale 0 must now be carried up and down the ladder.
"""

# %% [markdown] exercise="zoomed_energy" title="Question 4. Any scale" tags=["exam2018-p1-q4"]
r"""
For an integer $j$ and finite sequences $b$ and $c$, let
$$f(t) = \sum_k b_k\,\phi(2^{-j}t - k) + \sum_k c_k\,\psi(2^{-j}t - k).$$
Return $\|f\|^2 = \int f^2$. *On paper:* deduce that the $\psi_{jk}$ of one level are orthonormal, and orthogonal to $V_j$.

::: hint
Substitute $x = 2^{-j}t$ in the integral of $f^2$.
:::
::: hint
Expand the square. Questions 1 and 2 give every inner product that appears.
:::
::: hint P1 4
Substitute $x = 2^{-j}t$ in $\langle\psi_{jk}, \psi_{jn}\rangle$ and in $\langle\psi_{jk}, \phi_{jn}\rangle$, to come back to level 0.
:::
::: hint P1 4
Check what becomes of the factors $2^{-j/2}$, and use questions 1 and 2. A general $f \in V_j$ is an infinite combination of the $\phi_{jn}$: how did you deal with that in 1(f)?
:::
::: rubric P1 4
- 1: Shows that the $\psi_{jk}$ are orthonormal, with the factors $2^{-j/2}$ accounted for.
- 1: Shows that each is orthogonal to all of $V_j$, and not only to the $\phi_{jn}$.
:::
::: worked P1 4
For any $u$ and $v$ in $L^2$, the substitution $x = 2^{-j}t$ gives
$$\int u(2^{-j}t - k)\,v(2^{-j}t - n)\,dt = 2^j\,\langle u(\cdot - k), v(\cdot - n)\rangle.$$

The two factors $2^{-j/2}$ in the definitions cancel this $2^j$. So $\langle\psi_{jk}, \psi_{jn}\rangle = \langle\psi_{0k}, \psi_{0n}\rangle$, and the $\psi_{jk}$ are orthonormal by question 2.

Likewise
$\langle\psi_{jk}, \phi_{jn}\rangle = \langle\psi_{0k}, \phi_{0n}\rangle = 0$ by question 1. The $\phi_{jn}$ are an orthonormal basis of $V_j$, so $\psi_{jk}$ is orthogonal to all of $V_j$, by the limit argument of 1(f).

*For the guided exercise.* Here the factors $2^{-j/2}$ are absent, and Pythagoras' theorem gives $\|f\|^2 = 2^j\big(\sum_k b_k^2 + \sum_k c_k^2\big)$.
:::
"""


# %% tags=["answer"]
def zoomed_energy(b, c, j):
    ### BEGIN SOLUTION
    return 2.0**j * (b @ b + c @ c)
    ### END SOLUTION


# %% tags=["judge"]
def zooms(rng):
    yield {"b": np.array([3.0]), "c": np.array([4.0]), "j": 2}
    for j in 0, 1, -3, 5:
        yield {"b": rng.normal(size=3), "c": rng.normal(size=3), "j": j}


Formula(
    cases=zooms,
    mistakes={
        "These functions are stretched but not normalised: their norm is not 1.": lambda b, c, j: (
            b @ b + c @ c
        ),
        "A large j makes the functions wider, and so gives them more energy.": lambda b, c, j: (
            2.0**-j * (b @ b + c @ c)
        ),
        "That is the norm. Return its square.": lambda b, c, j: np.sqrt(2.0**j * (b @ b + c @ c)),
    },
)

# %% [markdown]
r"""
The same zoom shows that the $\psi_{jk}$ span $W_j$. Now split $V_L$ into $V_{L+1}$ and $W_{L+1}$, split the coarse part again, and so on. For $L < J$, we get an orthogonal sum:
$$V_L = W_{L+1} \oplus \dots \oplus W_J \oplus V_J.$$

The library solves the splitting equation for periodic sequences. `wavelets.analysis_step(a, h)` returns `(b, c)`, each half as long as `a`, and `wavelets.synthesis_step(b, c, h)` gives `a` back. The same two steps serve at every scale.
"""

# %% [markdown] exercise="layers" title="Question 5. Peeling a signal" points=2 tags=["exam2018-p1-q5"]
r"""
The array `a` holds the coordinates of a periodic function of $V_0$ on the $\phi_{0k}$. Its length is a multiple of $2^J$, with $J \ge 1$. Return the projections of that function on $W_1, \dots, W_J$ and $V_J$, in this order, one to a row. Give each by
its coordinates on the $\phi_{0k}$, so that the rows add up to `a`.

::: hint
Apply `analysis_step` $J$ times, each time to the coarse part, and keep the details.
:::
::: hint
To bring one part back to scale 0, apply `synthesis_step` with zeros in place of the other part, then again with zero details until the length is that of `a`.
:::
::: hint P1 5
After question 4, it remains to show that the $\psi_{jk}$ span $W_j$. Consider the map that sends $f$ to $2^{-j/2}f(2^{-j}\cdot)$. What does it preserve, and where does it send $V_0$, $V_{-1}$ and $\psi_{0k}$?
:::
::: hint P1 5
For $j < j'$, follow the inclusions of the ladder to find a space that contains $W_{j'}$ and is orthogonal to $W_j$.
:::
::: hint P1 5
For the decomposition, start from the definition of $W_{L+1}$, and argue by induction on $J$. Which term can be split again?
:::
::: rubric P1 5
- 1: Shows that the $\psi_{jk}$ span $W_j$. Orthonormality alone is not enough.
- 1: Shows that $W_j$ and $W_{j'}$ are orthogonal for all $j \ne j'$, and not only for neighbours.
- 1: Proves the decomposition of $V_L$ for all $L < J$.
:::
::: worked P1 5
The zoom $Zf(t) = 2^{-j/2}f(2^{-j}t)$ is a linear bijection of $L^2$ that preserves inner products. By property 3, it maps $V_0$ onto $V_j$ and $V_{-1}$ onto $V_{j-1}$. So it maps the orthogonal complement $W_0$ onto $W_j$. It also maps
$\psi_{0k}$ to $\psi_{jk}$. By questions 2 and 3 the former are an orthonormal basis of $W_0$, so the latter are one of $W_j$.

If $j < j'$, then $W_{j'} \subset V_{j'-1} \subset V_j$, and $V_j$ is orthogonal to $W_j$. So the detail spaces are orthogonal to one another.

The decomposition follows by induction on $J$. For $J = L + 1$ it is the definition of $W_{L+1}$. To pass from $J$ to $J + 1$, replace $V_J$ by $W_{J+1} \oplus V_{J+1}$.

*For the guided exercise.* The code follows this induction. Split `a` into `b` and `c`. The first row is the synthesis of `c` alone. For the others, peel `b` into its own layers, and synthesise each with zero details.
:::
"""


# %% tags=["answer"]
def layers(a, h, J):
    """The result has shape (J + 1, len(a))."""
    ### BEGIN SOLUTION
    if J == 0:
        return np.array([a])
    b, c = wavelets.analysis_step(a, h)
    coarser = [wavelets.synthesis_step(row, 0 * c, h) for row in layers(b, h, J - 1)]
    return np.array([wavelets.synthesis_step(0 * b, c, h), *coarser])
    ### END SOLUTION


# %% tags=["judge"]
def signals(rng):
    yield {"a": np.array([1.0, 3, 2, 10]), "h": wavelets.scaling_filter("haar"), "J": 2}
    yield {"a": np.array([0.0, 0, 0, 0, 2, 2, 5, 1]), "h": wavelets.scaling_filter("haar"), "J": 3}
    for name, n, J in zip(FILTERS, (8, 16, 24, 32), (1, 2, 3, 4), strict=True):
        yield {"a": rng.normal(size=n), "h": wavelets.scaling_filter(name), "J": J}


Function(
    cases=signals,
    allowed=(wavelets.analysis_step, wavelets.synthesis_step, wavelets.dwt, wavelets.idwt),
    mistakes={
        "Your rows are in reverse order. The finest details, in W₁, come first.": lambda a, h, J: layers(
            a, h, J
        )[::-1],
        "These are the projections on V₀, …, V_J. A detail is what is lost from one of them to the next.": lambda a, h, J: (
            layers(a, h, J)[::-1].cumsum(axis=0)[::-1]
        ),
    },
)

# %% [markdown]
r"""
Last, let $L \to -\infty$ and $J \to +\infty$. Two errors must vanish, and the ladder has one axiom for each. Measure them on an example.
"""

# %% [markdown] exercise="missed_energy" title="Question 6. What the two ends leave out" points=2 tags=["exam2018-p1-q6"]
r"""
Take Haar's wavelet, and let $f$ be the indicator of $[0, 1/3)$. For integers $L \le 0 \le J$ with $L < J$, return in closed form
$$\Big\|f - \sum_{j=L+1}^J\sum_{k \in \mathbb Z}\langle f, \psi_{jk}\rangle\,\psi_{jk}\Big\|^2.$$

::: hint
By question 5, the sum is a difference of two projections. So the error has two orthogonal parts: one too fine, one too coarse.
:::
::: hint
For Haar, $P_jf$ averages $f$ over cells of width $2^j$. Only one fine cell holds the jump. Where in that cell does $1/3$ fall?
:::
::: hint P1 6
Orthonormality comes from questions 4 and 5. What is left is to approach any $f \in L^2(\mathbb R)$ by combinations of the $\psi_{jk}$.
:::
::: hint P1 6
By question 5, write the projection of $f$ on $W_{L+1} \oplus \dots \oplus W_J$ through $P_L$ and $P_J$. Its distance to $f$ has two parts: which property of the ladder deals with each?
:::
::: rubric P1 6
- 0.5: Notes that the whole family is orthonormal, within a level and between levels.
- 2: Shows that it spans $L^2(\mathbb R)$, using both limits: property 1 at the fine end, and property 2 at the coarse end.
:::
::: worked P1 6
The family is orthonormal: within a level by question 4, and between levels by question 5.

Let $f \in L^2$. By question 5, $P_L - P_J$ is the projection on $W_{L+1} \oplus \dots \oplus W_J$, so that
$$\sum_{j=L+1}^J\sum_k\langle f, \psi_{jk}\rangle\,\psi_{jk} = P_Lf - P_Jf.$$

The error is $(f - P_Lf) + P_Jf$. Its first part is orthogonal to $V_L$, and the second lies in $V_J \subset V_L$. So its squared norm is
$$\|f - P_Lf\|^2 + \|P_Jf\|^2.$$

By properties 1 and 2, the first term tends to 0 as $L \to -\infty$, and the second as $J \to +\infty$. Every $f$ is thus in the closed span of the $\psi_{jk}$, which form an orthonormal basis.

*For the guided exercise.* For Haar, $P_jf$ averages $f$ over cells of width $2^j$. For $J \ge 0$, it is $2^{-J}/3$ on $[0, 2^J)$, and $\|P_Jf\|^2 = 2^{-J}/9$. For $L \le 0$, only the cell that holds $1/3$ has an error. A power of 2 is never a multiple of 3, so the
jump falls at one third or two thirds of that cell. Either way the squared error there is $2^L \times \frac13 \times \frac23$. In all, we miss $(2^{L+1} + 2^{-J})/9$.
:::
"""


# %% tags=["answer"]
def missed_energy(L, J):
    ### BEGIN SOLUTION
    return 2.0**L * 2 / 9 + 2.0**-J / 9
    ### END SOLUTION


# %% tags=["judge"]
def ranges_of_scales(rng):
    for L, J in (0, 1), (-1, 0), (-1, 2), (-int(rng.integers(2, 7)), int(rng.integers(3, 7))), (-4, 1):
        yield {"L": L, "J": J}


Formula(
    cases=ranges_of_scales,
    mistakes={
        "That is the fine part alone. The wavelets up to level J also miss the projection on V_J.": lambda L, J: (
            2.0 ** (L + 1) / 9
        ),
        "That is the coarse part alone. The function is not in V_L: its jump falls inside a cell.": lambda L, J: (
            2.0**-J / 9
        ),
        "The finest wavelets, of level L + 1, reach V_L: the cells have width 2^L.": lambda L, J: (
            (2.0 ** (L + 2) + 2.0**-J) / 9
        ),
    },
)

# %% [markdown]
r"""
#### The problem at work

The theorem is proved, and it leaves a puzzle. Each Haar wavelet has integral 0, and so has every finite sum of them. Our $f$ has integral $1/3$.

**Predict, then slide.** How can such sums tend to $f$? Where does the missing area go?
"""

# %% tags=["explorer"]
explore.all_scales()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Lowering $L$ sharpens the jump. Raising $J$ lifts the curve, and leaves a trench below the axis that grows longer and shallower. Its area never shrinks to zero, but its energy does, because a small depth is squared.

So the series converges in $L^2$ and not in $L^1$, and it may not be integrated term by term. In practice we stop at some level $J$, and keep the part in $V_J$.
</details>

Here is that practical form, on a real electrocardiogram. We treat 512 centred samples as the coordinates of a function of $V_0$.

**Predict, then slide.** The finest layer, $W_1$, has half of all the dimensions. What share of the energy does it hold? At which $J$ do the spikes leave the blue curve?
"""

# %% tags=["explorer"]
explore.peeling(layers)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With db2, $W_1$ holds 0.3% of the energy; with Haar, 1.5%. The spikes survive up to $J = 3$, where the blue curve needs only 64 numbers and, with db2, keeps 95% of the energy. They start to give way at $J = 4$, the scale of their own width: $W_4$ alone takes 28%.

Whatever the filter, the shares add up to 100. That is Pythagoras' theorem, for the orthogonal sum of question 5. And each fine layer is nearly flat except where something happens, at the two beats and in the rough stretch at the end. This is the sparsity that chapter 1 uses to remove noise.
</details>

**Takeaway.** Conditions on all the shifts of a function become one condition on its stack. Halving the scale then pairs each frequency with one other, and an infinite problem becomes geometry in $\mathbb C^2$.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 2(a)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2018

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Exercise 1
"""

# %% [markdown] exercise="price_proof" title="Write it out: a higher price, a smaller model"
r"""
**E1 1.** Let $C$ be a non-negative function on a collection of models, and write $|m|$ for the number of elements of a model $m$. For $0 < \alpha_1 < \alpha_2$, put
$$C_1(m) = C(m) + \alpha_1|m|, \qquad C_2(m) = C(m) + \alpha_2|m|.$$
Let $\hat m_1$ be a minimiser of $C_1$, and $\hat m_2$ one of $C_2$. Show that $|\hat m_2| \le |\hat m_1|$.

::: hint
You know nothing of $C$, so it has to cancel. All that you have is that each of the two models is a minimiser.
:::
::: hint
Compare $\hat m_1$ with $\hat m_2$ in the criterion $C_1$, and then in $C_2$. Combine the two inequalities so that only prices and sizes are left, and factorise.
:::
::: rubric
- 1: Uses the optimality of $\hat m_1$ for $C_1$, and of $\hat m_2$ for $C_2$, without assuming uniqueness.
- 1: Gets a relation between the two sizes from which $C$ has gone, directly or by contradiction.
- 1: Concludes, and uses that $\alpha_2 - \alpha_1$ is strictly positive.
:::
::: worked E1 1
Each minimiser does at least as well as the other, in its own criterion:
$$C(\hat m_1) + \alpha_1|\hat m_1| \le C(\hat m_2) + \alpha_1|\hat m_2|, \qquad C(\hat m_2) + \alpha_2|\hat m_2| \le C(\hat m_1) + \alpha_2|\hat m_1|.$$

Add the two. The terms in $C$ cancel, and
$$(\alpha_2 - \alpha_1)\big(|\hat m_2| - |\hat m_1|\big) \le 0.$$

As $\alpha_2 - \alpha_1 > 0$, we get $|\hat m_2| \le |\hat m_1|$. This holds for any choice of the two minimisers. With $\alpha_1 = \alpha_2$ it could
fail, in a tie between two sizes.

*For the guided exercise.* A model $m$ does at least as well as a rival $m'$ when $C(m) - C(m') \le \alpha(|m'| - |m|)$. Divide by the difference of
the sizes, minding its sign:
$$\text{low} = \max\Big(0,\ \max_{|m'| > |m|}\frac{C(m) - C(m')}{|m'| - |m|}\Big), \qquad \text{high} = \min_{|m'| < |m|}\frac{C(m') - C(m)}{|m| - |m'|}.$$
With no larger rival, `low` is 0; with no smaller one, `high` is infinite. A rival of the same size puts no bound on the price: it wins at
every price or at none.
:::
"""

# %% [markdown]
r"""
### Exercise 2

We observe $Y = X\beta^* + \varepsilon$ in $\mathbb R^n$, with $n > 2$, and wish to estimate $\beta^* \in \mathbb R^2$. The known matrix $X$ has two independent columns, $X_1$ and $X_2$. The noise has mean zero and covariance
$\sigma^2I_n$, with $\sigma^2 > 0$ unknown. The norm is Euclidean, and $V = (X^\top X)^{-1}$.

**E2 1.** Show that every estimator $\hat\beta$ with finite variances satisfies
$$\mathbb E\|\hat\beta - \beta^*\|^2 = \sum_{j=1}^2\Big(\mathrm{var}(\hat\beta_j) + \big(\mathbb E\hat\beta_j - \beta_j^*\big)^2\Big).$$

**E2 2.** For the least-squares estimator, show that $\mathbb E\|\hat\beta^{\mathrm{ols}} - \beta^*\|^2 = \sigma^2(V_{11} + V_{22})$.

**E2 3.** Let $\tilde\beta_1$ be the least-squares estimator in the wrong model $Y = \beta_1^*X_1 + \varepsilon$, and let $\tilde\beta = (\tilde\beta_1, 0)^\top$. Write down $\tilde\beta_1$. With $c = X_1^\top X_2/\|X_1\|^2$, show that
$$\mathbb E(\tilde\beta_1 - \beta_1^*)^2 = \frac{\sigma^2}{\|X_1\|^2} + (c\beta_2^*)^2, \qquad \mathbb E\|\tilde\beta - \beta^*\|^2 = \frac{\sigma^2}{\|X_1\|^2} + (c\beta_2^*)^2 + (\beta_2^*)^2.$$
"""

# %% [markdown] exercise="win_proof" title="Write it out: the wrong model wins"
r"""
**E2 4.** Show that, if $\beta_2^*$ is not zero but is close enough to it,
$$\mathbb E\|\tilde\beta - \beta^*\|^2 < \mathbb E\|\hat\beta^{\mathrm{ols}} - \beta^*\|^2.$$
You may use that $V_{11} \ge 1/\|X_1\|^2$. (The original paper makes this hint strict, which is false for orthogonal columns.)

::: hint
Subtract the risk of question 2 from that of question 3, and gather the terms in $\beta_2^*$.
:::
::: hint
Look at this difference when $\beta_2^* = 0$. The inequality that you are given is not strict, so you need another term for a strict sign: what do you know of the diagonal of $V$? Then let $\beta_2^*$ move a little.
:::
::: rubric
- 1: Compares the two risks, with all the terms in $\beta_2^*$.
- 1: Shows that the variance saved is strictly positive, orthogonal columns included. The hint alone does not give this.
- 1: Gives a non-empty range of $\beta_2^* \ne 0$, explicitly or by continuity.
:::
::: worked E2 4
Let $V = (X^\top X)^{-1}$ and $c = X_1^\top X_2/\|X_1\|^2$. By questions 2 and 3, the risk of $\tilde\beta$ less that of $\hat\beta^{\mathrm{ols}}$ is
$$(1 + c^2)(\beta_2^*)^2 - \sigma^2\Big(V_{11} - \frac1{\|X_1\|^2} + V_{22}\Big).$$

The paper grants $V_{11} - 1/\|X_1\|^2 \ge 0$, and $V_{22} > 0$ because $V$ is positive definite. So the difference is negative whenever
$(\beta_2^*)^2 < \sigma^2V_{22}/(1 + c^2)$. This answers the paper, for orthogonal columns too.

*For the guided exercise.* The range can be found exactly. From $V_{jj} = 1/\big(\|X_j\|^2(1 - \rho^2)\big)$ and $c = \rho\|X_2\|/\|X_1\|$,
$$V_{11} - \frac1{\|X_1\|^2} = \frac{\rho^2}{\|X_1\|^2(1 - \rho^2)} = c^2V_{22},$$
which proves what the paper grants. The difference of the risks is then $(1 + c^2)\big((\beta_2^*)^2 - \sigma^2V_{22}\big)$. It is negative exactly when
$$|\beta_2^*| < B = \sigma\sqrt{V_{22}} = \frac{\sigma}{\|X_2\|\sqrt{1 - \rho^2}}.$$
This is the standard deviation of $\hat\beta_2^{\mathrm{ols}}$, whose estimate is the *standard error*. Dropping a variable pays when its coefficient is smaller than
the error that we would make in estimating it.
:::
"""

# %% [markdown]
r"""
**E2 5.** This estimator comes from a false model, and sets a non-zero coefficient to zero. Why should its victory not surprise us?

### Problem

A multiresolution analysis is a family of closed subspaces $V_j$ of $L^2(\mathbb R)$, $j \in \mathbb Z$, with $V_{j+1} \subset V_j$ and these properties, where $P_j$ projects orthogonally on $V_j$.

1. For every $f$, $\|P_jf - f\| \to 0$ as $j \to -\infty$.
2. For every $f$, $\|P_jf\| \to 0$ as $j \to +\infty$.
3. $f \in V_j$ exactly when $f(\cdot/2) \in V_{j+1}$.
4. $f \in V_j$ exactly when $f(\cdot + 2^jk) \in V_j$, for each integer $k$.
5. The integer shifts of some real function $\phi$ form an orthonormal basis of $V_0$.

The functions $\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k)$, $k \in \mathbb Z$, are then an orthonormal basis of $V_j$. The detail space $W_j$ is the orthogonal complement of $V_j$ in $V_{j-1}$. Write
$\hat f(w) = \int e^{-itw}f(t)\,dt$, and $\star$ for convolution. Let $m_0$ be the transfer function of the conjugate mirror filter of $\phi$. You may use that $m_0$ has period $2\pi$, that $m_0(0) = 1$, and that
$$\hat\phi(2w) = m_0(w)\,\hat\phi(w), \qquad |m_0(w)|^2 + |m_0(w + \pi)|^2 = 1, \qquad \sum_{k \in \mathbb Z}|\hat\phi(w + 2k\pi)|^2 = 1.$$
Define a real function $\psi$ by
$$\hat\psi(w) = \hat g(w/2)\,\hat\phi(w/2), \qquad \hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)},$$
and put $\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)$. The aim is to show that the $\psi_{jk}$ form an orthonormal basis of $W_j$ for each fixed $j$, and of $L^2(\mathbb R)$ when $j$ varies too. Identities in $w$ or $t$ are meant almost everywhere.

**P1 1(a).** Let $\tilde\psi(t) = \psi(-t)$. Show that
$$\sum_{k \in \mathbb Z}(\phi \star \tilde\psi)(k)\,e^{-ikw} = \sum_{k \in \mathbb Z}\hat\phi(w + 2k\pi)\,\overline{\hat\psi(w + 2k\pi)}.$$
You may apply Poisson's formula, $\sum_k f(k)e^{-ikw} = \sum_k\hat f(w + 2k\pi)$, without checking its hypotheses. Remember that $\psi$ is real.

**P1 1(b).** Deduce that $\langle\phi(\cdot - n), \psi(\cdot - p)\rangle = 0$ for all integers $n$ and $p$ if and only if, for all $w$,
$$\sum_{k \in \mathbb Z}\hat\phi(w + 2k\pi)\,\overline{\hat\psi(w + 2k\pi)} = 0. \qquad \text{(I)}$$

**P1 1(c).** Show that $m_0(w)\,\overline{\hat g(w)} + m_0(w + \pi)\,\overline{\hat g(w + \pi)} = 0$.

**P1 1(d).** Deduce that
$$\sum_{k \in \mathbb Z}m_0(w/2 + k\pi)\,\overline{\hat g(w/2 + k\pi)}\,\big|\hat\phi(w/2 + k\pi)\big|^2 = 0.$$

**P1 1(e).** Show that (I) holds.

**P1 1(f).** Conclude that each $\psi_{0k}$ is orthogonal to every function of $V_0$.
"""

# %% [markdown] exercise="stack_proof" title="Write it out: the stack of the wavelet"
r"""
**P1 2(a).** Show that $\sum_{k \in \mathbb Z}|\hat\psi(w + 2k\pi)|^2 = 1$.

::: hint
Use the definition of $\hat\psi$ at $w + 2k\pi$, and write $|\hat g|$ through $|m_0|$.
:::
::: hint
The frequencies now move by steps of $\pi$, and the identity for $\sum_k|\hat\phi|^2$ needs steps of $2\pi$. Split the sum as in 1(d), and see which two values of $|m_0|^2$ are left.
:::
::: rubric
- 1: Writes each term through $|m_0(w/2 + (k + 1)\pi)|^2$, or $|\hat g(w/2 + k\pi)|^2$, and $|\hat\phi(w/2 + k\pi)|^2$.
- 1: Reduces the sum to two values of $|m_0|^2$, by the period $2\pi$ and the identity for $\hat\phi$. Steps of $\pi$ are not steps of $2\pi$.
- 1: Shows that these two values add up to 1.
:::
::: worked P1 2(a)
By the definition of $\psi$, and since $|\hat g(x)| = |m_0(x + \pi)|$,
$$\sum_k|\hat\psi(w + 2k\pi)|^2 = \sum_k\big|m_0(w/2 + (k + 1)\pi)\big|^2\,\big|\hat\phi(w/2 + k\pi)\big|^2.$$

The terms are non-negative, so we may sum the even $k$ and the odd $k$ apart. As $m_0$ has period $2\pi$, it comes out of each sum. With $E(x) = \sum_\ell|\hat\phi(x + 2\ell\pi)|^2$, we get
$$|m_0(w/2 + \pi)|^2\,E(w/2) + |m_0(w/2)|^2\,E(w/2 + \pi).$$

The paper grants that $E = 1$, and that the two weights add up to 1. So the sum is 1.

*For the guided exercise.* For any other $E$, the last display is `(1 - power) * E_half + power * E_mirror`.
:::
"""

# %% [markdown]
r"""
**P1 2(b).** Arguing as in question 1, show that $\langle\psi(\cdot - n), \psi(\cdot - p)\rangle$ is 1 if the integers $n$ and $p$ are equal, and 0 otherwise.

**P1 2(c).** Deduce that the family $(\psi_{0k})_{k \in \mathbb Z}$ is orthonormal.

Let $\widetilde W_0$ be the closed span of the $\psi_{0k}$. Question 3 shows that $V_{-1} = V_0 \oplus \widetilde W_0$.

**P1 3(a).** Show that $V_{-1} \subset V_0 \oplus \widetilde W_0$ if and only if, for each $a \in \ell^2(\mathbb Z)$, there are $b$ and $c$ in $\ell^2(\mathbb Z)$ with
$$\sum_k a_k\sqrt2\,\phi(2t - k) = \sum_k b_k\,\phi(t - k) + \sum_k c_k\,\psi(t - k). \qquad \text{(II)}$$

**P1 3(b).** Write $\hat a(w) = \sum_k a_ke^{-ikw}$, and likewise $\hat b$ and $\hat c$. Show that (II) holds as soon as, for all $w$,
$$\hat a(w/2) = \sqrt2\,\Big(\hat b(w)\,m_0(w/2) + \hat c(w)\,\hat g(w/2)\Big). \qquad \text{(III)}$$
"""

# %% [markdown] exercise="split_proof" title="Write it out: the two sequences"
r"""
**P1 3(c).** Show that (III) is satisfied by
$$\hat b(w) = \frac1{\sqrt2}\Big(\hat a(w/2)\,\overline{m_0(w/2)} + \hat a(w/2 + \pi)\,\overline{m_0(w/2 + \pi)}\Big),$$
$$\hat c(w) = \frac1{\sqrt2}\Big(\hat a(w/2)\,\overline{\hat g(w/2)} + \hat a(w/2 + \pi)\,\overline{\hat g(w/2 + \pi)}\Big).$$
Check also that these two functions do come from sequences of $\ell^2(\mathbb Z)$. (The original paper leaves this point unsaid.)

::: hint
Put $x = w/2$, substitute the two formulas in the right side of (III), and gather the factor of $\hat a(x)$ and that of $\hat a(x + \pi)$.
:::
::: hint
Write $\hat g(x)$ and $\hat g(x + \pi)$ through $m_0$, as in 1(c). One factor calls for a granted identity; in the other, watch the sign that comes from $e^{i\pi}$.
:::
::: hint
A function comes from a sequence of $\ell^2$ when it has period $2\pi$ and is square-integrable over a period. What does $w \mapsto w + 2\pi$ do to the two terms of $\hat b$? How large can $|m_0|$ and $|\hat g|$ be?
:::
::: rubric
- 1: Shows that $\hat a(w/2)$ has the factor 1 on the right of (III). A unitary matrix may give this and the next at once.
- 1: Shows that $\hat a(w/2 + \pi)$ has the factor 0, with the conjugates and the sign from $e^{i\pi}$ right.
- 1: Checks that $\hat b$ and $\hat c$ have period $2\pi$, although they are built from $w/2$.
- 1: Checks that they are square-integrable over a period. Exhibiting $b$ and $c$ in $\ell^2$ earns both of the last marks.
:::
::: worked P1 3(c)
Put $x = w/2$, and substitute the two formulas in the right side of (III). It becomes
$$\hat a(x)\Big(|m_0(x)|^2 + |\hat g(x)|^2\Big) + \hat a(x + \pi)\Big(m_0(x)\,\overline{m_0(x + \pi)} + \hat g(x)\,\overline{\hat g(x + \pi)}\Big).$$

The first bracket is 1, because $|\hat g(x)| = |m_0(x + \pi)|$. In the second, $\overline{\hat g(x + \pi)} = -e^{ix}m_0(x)$, so that
$$\hat g(x)\,\overline{\hat g(x + \pi)} = -\overline{m_0(x + \pi)}\,m_0(x).$$
That bracket is 0, and $\hat a(x)$ is left. This is (III).

Replacing $w$ by $w + 2\pi$ swaps the two terms of $\hat b$, and those of $\hat c$. So both have period $2\pi$.

They are square-integrable over a period, since $\hat a$ is and $|m_0|, |\hat g| \le 1$. By Parseval's identity, their Fourier
coefficients are in $\ell^2$. (For a real $a$ they are real, since the value at $-w$ is the conjugate of that at $w$.) With 3(a) and 3(b), this proves $V_{-1} \subset V_0 \oplus \widetilde W_0$.

**Where the formulas come from.** In $\mathbb C^2$, let $A$, $M$ and $G$ be the pairs of values of $\hat a$, $m_0$ and $\hat g$ at $x$ and $x + \pi$. Thus $G = e^{-ix}\big(\overline{m_0(x + \pi)}, -\overline{m_0(x)}\big)$. The equations at $w$ and $w + 2\pi$ read
$$A/\sqrt2 = \hat b(w)\,M + \hat c(w)\,G.$$

The vectors $M$ and $G$ have length 1, and are orthogonal by 1(c): the matrix is unitary. So the unknowns are coordinates in an orthonormal basis, $\hat b(w) = \sum A\overline M/\sqrt2$ and $\hat c(w) = \sum A\overline G/\sqrt2$, each sum having two terms.
:::
"""

# %% [markdown]
r"""
**P1 3(d).** Show that $V_0 \oplus \widetilde W_0 \subset V_{-1}$, and deduce that $\widetilde W_0 = W_0$.

**P1 4.** Fix any integer $j$. Show that the $\psi_{jk}$, $k \in \mathbb Z$, are orthonormal, and that each is orthogonal to every $f \in V_j$.

**P1 5.** Show that they form an orthonormal basis of $W_j$. Deduce that the spaces $W_j$ are orthogonal to one another, and that, whenever $L < J$,
$$V_L = W_{L+1} \oplus \dots \oplus W_J \oplus V_J.$$

**P1 6.** Conclude that the whole family $(\psi_{jk})_{j, k \in \mathbb Z}$ is an orthonormal basis of $L^2(\mathbb R)$.
"""

# %% [markdown]
r"""
::: setting E1
p = 4  # the number of variables
any j \in \{1, \dots, p\}  # a variable
any m : subset(p)  # a model
hidden \mathrm{gain} : between(0, 3, p)
C(m) = \sum_{j \notin m}\mathrm{gain}_j + \sin(7\sum_{j \in m}\mathrm{gain}_j)^2  # the cost of a model
\alpha_1 : between(0.2, 1.5)  # the lower price
\alpha_2 : between(\alpha_1, 3)  # the higher price
C_1(m) = C(m) + \alpha_1|m|  # the first criterion
C_2(m) = C(m) + \alpha_2|m|  # the second
\hat m_1 = \arg\min_m C_1(m)  # the minimiser of the first
\hat m_2 = \arg\min_m C_2(m)  # that of the second
hidden m_1 = \hat m_1
hidden m_2 = \hat m_2
:::

::: setting E2
n = 5  # the number of observations
any i \in \{1, \dots, n\}  # a row
any j, k \in \{1, \dots, 2\}  # columns
any b, t : real  # real numbers
X : matrix(n, 2)  # the design
V = (X^\top X)^{-1}  # the inverse of its Gram matrix
\beta^* : vector(2)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
\hat\beta^{\mathrm{ols}} = leastsquares(X, Y)  # the least-squares estimator
hidden \hat\beta^{\mathrm{mco}} = \hat\beta^{\mathrm{ols}}
hidden \hat\beta = \hat\beta^{\mathrm{ols}}
\tilde\beta = (leastsquares(X_1, Y), 0)^\top  # the estimator of the wrong model
c = X_1^\top X_2/\|X_1\|^2  # the slope of the second column on the first
:::

::: setting E2 1
hidden \mathrm{rule} : matrix(2, n)
\hat\beta = \tanh(\mathrm{rule}\,Y) + X^\top Y/n  # an estimator
:::

::: setting P1
any k, l, n, p \in \mathbb Z  # integers
any j \in \{-1, \dots, 1\}  # a level
any t, x, u, s : real  # points
any w, \omega, \xi : real  # frequencies
\phi(t) = father(t)  # the father wavelet
\psi(t) = mother(t)  # the mother wavelet
\tilde\psi(t) = \psi(-t)  # the same, reversed
hidden \tilde\phi(t) = \phi(-t)
\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k)  # the father, at a level and a place
\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)  # the mother, likewise
V_j = \mathrm{span}_k\,\phi_{jk}  # the space of a level
W_j, \tilde W_j = \mathrm{span}_k\,\psi_{jk}  # that of its details
m_0(w) = transferfunction(w)  # the transfer function
\hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)}  # that of the mother
\hat\phi(w) = fathertransform(w)  # the transform of the father
\hat\psi(w) = \hat g(w/2)\,\hat\phi(w/2)  # that of the mother
:::

::: setting P1 3
hidden \mathrm{shift} : between(-1, 1)
a_k = \cos(2k + \mathrm{shift})\,e^{-(k - \mathrm{shift})^2/4}  # a sequence
b_k = \sum_{l=-8}^8 a_l\,filtertap(l - 2k)  # its coefficients on the fathers
c_k = \sum_{l=-8}^8 a_l\,(-1)^{l + 1}filtertap(1 - l + 2k)  # and on the mothers
\hat a(w) = \sum_{k=-8}^8 a_ke^{-ikw}  # the Fourier series of the first
\hat b(w) = \sum_{k=-8}^8 b_ke^{-ikw}  # that of the second
\hat c(w) = \sum_{k=-8}^8 c_ke^{-ikw}  # that of the third
:::

::: setting P1 1(f), P1 4
hidden \mathrm{weight} : vector(2)
any f(t) = \mathrm{weight}_1\phi_{j,-1}(t) + \mathrm{weight}_2\phi_{j,0}(t)  # a function of the space of level j
:::

::: setting P1 1(f)
any f(t) = \mathrm{weight}_1\phi(t + 1) + \mathrm{weight}_2\phi(t)  # a function of the space of level 0
:::

::: setting P1 5, P1 6
any L \in \{-1, \dots, -1\}  # a fine level
any J \in \{0, \dots, 1\}  # a coarse level
hidden \mathrm{centre} : between(0, 2)
any f(t) = \cos(2t)\,e^{-(t - \mathrm{centre})^2/2}  # a function
P_j(f) = \sum_k\langle f, \phi_{jk}\rangle\phi_{jk}  # the projection on the space of a level
:::
"""
