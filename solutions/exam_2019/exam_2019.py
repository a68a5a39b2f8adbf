# %% [markdown]
r"""
# Exam 2019: what does a fit cost?

Every estimator pays twice: for the signal that it misses, and for the noise that it follows. This exam draws up the bill three times. **Exercise 1** measures how closely
any fit follows the noise, by its *degrees of freedom*. **Exercise 2** finds the exact bias and variance of ridge regression. The **Problem** bounds the risk of wavelet
thresholding, where the data decide which of the two to pay.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2019–2020. |
| **Points** | The paper gives no scale. This notebook has 54 points: 40 checked at once, and 14 for four written proofs. |
| **Exercise 1 needs** | Least squares ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)) and Mallows' estimate of the risk ([chapter 3](../03_model_selection/03_model_selection.ipynb), sections 1 and 2). |
| **Exercise 2 needs** | Ridge regression ([chapter 4](../04_lasso/04_lasso.ipynb), section 1), and the eigenvectors of a symmetric matrix. |
| **The Problem needs** | Wavelet bases and thresholding ([chapter 1](../01_wavelets/01_wavelets.ipynb), sections 6 and 7). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result where the exam hands it to you.
Allow three hours, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check under it. In a new cell,
`check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question marked *On paper* is not checked: the
worked solution answers it. Vectors and matrices are NumPy arrays, and `sigma` is always a standard deviation.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2019 as explore
from course_lib import datasets, model_selection, penalized, smoothers, wavelets

check = checker("exam_2019")

# %% [markdown]
r"""
## Work through it

### Exercise 1. Degrees of freedom

You observe 50 numbers, all pure noise. One fit keeps the first of them, and sets the others to zero. Another keeps the *largest* in size. Both end up with one parameter.
**If the first counts as one parameter's worth of overfitting, how much is the second worth?** Write down a guess.

We need a way to count that looks at what a fit does. Take $Y = m + \varepsilon$, with $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$. The mean is $m = X\beta^*$, for a known
$n \times p$ matrix $X$ of rank $p$. A **fit** is any function $g$ that turns $Y$ into $n$ fitted values $g_i(Y)$, of finite variance.

> **Definition.** The **degrees of freedom** of a fit are
> $$\mathrm{df}(g) = \frac1{\sigma^2}\sum_{i=1}^n \mathrm{cov}\big(g_i(Y), Y_i\big).$$

Each term asks: when the noise pushes $Y_i$ up, how far does its own fitted value follow? A fit that ignores the data scores 0. The fit $g(Y) = Y$, which copies them, scores $n$.

Why this definition? We would like to know the **risk** $\mathbb E\|g(Y) - m\|^2$, but all we can see is the residual sum of squares, $\mathrm{RSS} = \|Y - g(Y)\|^2$. Question 1
finds what separates the two. Start with the RSS of a perfect fit, $g(Y) = m$.
"""

# %% [markdown] exercise="noise_energy" title="Question 1(a). The size of the noise" tags=["exam2019-e1-q1a"]
r"""
Return the mean and the variance of $\|\varepsilon\|^2$. A standard Gaussian $Z$ has $\mathbb E[Z^4] = 3$.

::: hint
$\|\varepsilon\|^2$ is a sum of $n$ independent terms, so both the means and the variances add up.
:::
::: hint
One term is $\sigma^2Z^2$, and $\mathrm{Var}(Z^2) = \mathbb E[Z^4] - \mathbb E[Z^2]^2$.
:::
::: hint E1 1(a)
Write $\|\varepsilon\|^2$ as a sum over the coordinates. What is the mean square of a centred variable?
:::
::: rubric E1 1(a)
- 1: Shows it from $\mathbb E[\varepsilon_i^2] = \sigma^2$, or from the mean of a $\chi^2(n)$ law.
:::
::: worked E1 1(a)
Each $\varepsilon_i$ has mean zero, so $\mathbb E[\varepsilon_i^2] = \sigma^2$. By linearity,
$$\mathbb E\|\varepsilon\|^2 = \sum_{i=1}^n\mathbb E[\varepsilon_i^2] = n\sigma^2.$$

*For the guided exercise.* Likewise $\mathrm{Var}(\varepsilon_i^2) = 3\sigma^4 - \sigma^4$. The terms are independent, so $\mathrm{Var}\,\|\varepsilon\|^2 = 2n\sigma^4$.
:::
"""


# %% tags=["answer"]
def noise_energy(n, sigma):
    """Return (mean, variance)."""
    ### BEGIN SOLUTION
    return n * sigma**2, 2 * n * sigma**4
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(3, 200), sigma=(0.3, 3.0)),
    returns=("mean", "variance"),
    mistakes={
        "Your second number uses the fourth moment. A variance also takes off the squared mean.": lambda n, sigma: (
            n * sigma**2,
            3 * n * sigma**4,
        ),
        "Each term is σ² times a squared standard Gaussian. What does a factor do to a variance?": lambda n, sigma: (
            n * sigma**2,
            2 * n * sigma**2,
        ),
        "σ is the standard deviation of one term, not its variance.": lambda n, sigma: (
            n * sigma,
            2 * n * sigma**2,
        ),
        "These are for one coordinate. There are n.": lambda n, sigma: (sigma**2, 2 * sigma**4),
    },
)

# %% [markdown]
r"""
So even the truth leaves a large RSS. A real fit may leave less, by leaning towards the noise. To measure that, look at one observation, and at how its residual moves with its
noise.
"""

# %% [markdown] exercise="cross_term" title="Question 1(b). Noise times residual" tags=["exam2019-e1-q1b"]
r"""
The fitted value $g_i(Y)$ has a mean that exceeds $m_i$ by `bias`, and the standard deviation `spread`. Its correlation with $Y_i$ is `rho`. Return
$$\mathbb E\big[\varepsilon_i\,\big(Y_i - g_i(Y)\big)\big].$$

::: hint
$\varepsilon_i$ has mean zero. So what is the mean of $\varepsilon_i$ times a constant?
:::
::: hint
Hence $\mathbb E[\varepsilon_iV] = \mathrm{cov}(Y_i, V)$ for any $V$. Take the residual as $V$, and split the covariance in two.
:::
::: hint E1 1(b)
Subtract one side from the other, under a single expectation. The estimator may be biased, so do not take $\mathbb E[(X\hat\beta)_i]$ to be $\mathbb E[Y_i]$.
:::
::: hint E1 1(b)
The terms $(X\hat\beta)_i$ cancel. Of the two factors that are left, which is random, and what is its mean?
:::
::: rubric E1 1(b)
- 1: Shows that the two sides agree because $Y_i - \mathbb E[Y_i]$ is centred and the two means are constants. It must not assume that $\hat\beta$ is unbiased.
:::
::: worked E1 1(b)
Write $g_i = (X\hat\beta)_i$, and note that $Y_i - \mathbb E[Y_i] = \varepsilon_i$.

The two sides of the paper's identity differ by
$$\mathbb E\big[\varepsilon_i\,(\mathbb E[Y_i] - \mathbb E[g_i])\big] = (\mathbb E[Y_i] - \mathbb E[g_i])\,\mathbb E[\varepsilon_i] = 0,$$
since the bracket is a constant. So they are equal, and the right side is $-\mathrm{cov}(g_i, Y_i)$.

*For the guided exercise.* Write the residual as $\varepsilon_i + (\mathbb E[Y_i] - g_i)$:
$$\mathbb E[\varepsilon_i(Y_i - g_i)] = \sigma^2 - \mathrm{cov}(g_i, Y_i).$$
The covariance is `rho * sigma * spread`. The bias plays no part, and this is why 1(c) holds for biased fits.
:::
"""


# %% tags=["answer"]
def cross_term(sigma, bias, spread, rho):
    ### BEGIN SOLUTION
    return sigma**2 - rho * sigma * spread
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(0.5, 3.0), bias=(-3.0, 3.0), spread=(0.3, 3.0), rho=(-0.9, 0.9)),
    mistakes={
        "The residual holds $Y_i$ as well as the fit, and $Y_i$ is correlated with its own noise.": lambda sigma, bias, spread, rho: (
            -rho * sigma * spread
        ),
        "The fit enters the residual with a minus sign.": lambda sigma, bias, spread, rho: (
            sigma**2 + rho * sigma * spread
        ),
        "`rho` is a correlation. A covariance also carries the two standard deviations.": lambda sigma, bias, spread, rho: (
            sigma**2 - rho
        ),
    },
)

# %% [markdown] exercise="two_errors" title="Question 1(c). Correct the optimism" points=2 worked="unbiased_proof" tags=["exam2019-e1-q1c"]
r"""
You have the data `y`, the `fitted` values, $\sigma$ and the fit's `df`. Correct the RSS so as to get two **unbiased** estimates:

1. of the risk $\mathbb E\|g(Y) - m\|^2$;
2. of $\mathbb E\|Y' - g(Y)\|^2$, where $Y' = m + \varepsilon'$ is a new sample with independent noise of the same law.

An estimate may come out negative: leave it so. Do not call `course_lib`.

::: hint
Write $g(Y) - m = \varepsilon - (Y - g(Y))$ and expand the square. Questions 1(a) and 1(b) give the means of two of the three terms.
:::
::: hint
Summed over $i$, the covariances of 1(b) make $\sigma^2\mathrm{df}$. For new data, expand $\|\varepsilon' + m - g(Y)\|^2$: is the new noise correlated with the fit?
:::
"""


# %% tags=["answer"]
def two_errors(y, fitted, sigma, df):
    """Return (to_truth, to_new_data)."""
    ### BEGIN SOLUTION
    to_new_data = np.sum((y - fitted) ** 2) + 2 * sigma**2 * df
    return to_new_data - len(y) * sigma**2, to_new_data
    ### END SOLUTION


# %% tags=["judge"]
def fits(rng):
    """In the first, the estimate of the risk is negative."""
    yield {"y": np.array([3.0, 1, 2, 6]), "fitted": np.full(4, 3.0), "sigma": 3.0, "df": 1.0}
    for n in 5, 8, 12:
        y, sigma, df = rng.normal(0, 3, n), rng.uniform(0.3, 2.5), rng.uniform(0.5, n - 1)
        yield {"y": y, "fitted": y + rng.normal(size=n), "sigma": round(sigma, 2), "df": round(df, 2)}


Function(
    cases=fits,
    returns=("to_truth", "to_new_data"),
    banned=(model_selection.estimated_risk,),
    mistakes={
        "You count the degrees of freedom once. How often does the cross term appear in a square?": lambda y, fitted, sigma, df: (
            two_errors(y, fitted, sigma, df / 2)
        ),
        "You use σ where a variance is needed.": lambda y, fitted, sigma, df: two_errors(
            y, fitted, np.sqrt(sigma), df
        ),
        "Your second estimate is right, but the first still holds the noise of the data. The truth has none.": lambda *case: (
            (two_errors(*case)[1],) * 2
        ),
        "Your first estimate is right. But new data bring noise of their own, which no fit can predict.": lambda *case: (
            (two_errors(*case)[0],) * 2
        ),
        "Your first estimate is right. The second adds the noise of one new observation, but there are n.": lambda y, fitted, sigma, df: (
            tuple(two_errors(y, fitted, sigma, df)[0] + np.array([0, sigma**2]))
        ),
        "Your first estimate is right. The second is the bare RSS, which flatters the fit.": lambda y, fitted, sigma, df: (
            two_errors(y, fitted, sigma, df)[0],
            np.sum((y - fitted) ** 2),
        ),
    },
)

# %% [markdown]
r"""
The exam calls your first estimate $C_p$. (It is on the scale of chapter 3; the $C_p$ of chapter 2 is divided by the variance.) Notice how little you assumed. The fit may be
biased, or come from a long search: **all that its optimism depends on is one number.**

It remains to compute that number. Question 2 does so for least squares, $g(Y) = X(X^\top X)^{-1}X^\top Y$.
"""

# %% [markdown] exercise="fit_covariances" title="Question 2(a). Each point pulls on its own fit" tags=["exam2019-e1-q2a"]
r"""
For least squares, return the $n$ numbers $\mathrm{cov}(g_i(Y), Y_i)$.

::: hint
$g_i(Y)$ is a linear combination of $Y_1, \dots, Y_n$. Which of them are correlated with $Y_i$?
:::
::: hint
Only $Y_i$ itself. Find its coefficient in $g_i(Y)$, and multiply by its variance.
:::
::: hint E1 2(a)
Write $g_i(Y)$ as a linear combination of $Y_1, \dots, Y_n$, using $X^\top Y = \sum_k x_kY_k$.
:::
::: hint E1 2(a)
A covariance is linear in each argument. What is $\mathrm{cov}(Y_k, Y_i)$, for $k = i$ and for $k \ne i$?
:::
::: rubric E1 2(a)
- 1: Shows that $\mathrm{cov}(g_i(Y), Y_i) = \sigma^2x_i^\top(X^\top X)^{-1}x_i$, from the covariance $\sigma^2I_n$ of $Y$.
- 0.5: Adds over $i$, and divides by $\sigma^2$.
:::
::: worked E1 2(a)
Let $x_k^\top$ be row $k$ of $X$. Since $X^\top Y = \sum_k x_kY_k$, the $i$-th fitted value is
$$g_i(Y) = \sum_{k=1}^n x_i^\top(X^\top X)^{-1}x_k\,Y_k.$$

The covariance of $Y_k$ with $Y_i$ is $\sigma^2$ if $k = i$, and 0 otherwise. So one term survives:
$$\mathrm{cov}(g_i(Y), Y_i) = \sigma^2\,x_i^\top(X^\top X)^{-1}x_i.$$
Sum over $i$ and divide by $\sigma^2$ to get $\mathrm{df}(g)$.

*For the guided exercise.* The $n$ covariances are $\sigma^2$ times the diagonal of $X(X^\top X)^{-1}X^\top$.
:::
"""


# %% tags=["answer"]
def fit_covariances(X, sigma):
    """X has shape (n, p) and independent columns. The result has shape (n,)."""
    ### BEGIN SOLUTION
    return sigma**2 * np.diag(X @ np.linalg.solve(X.T @ X, X.T))
    ### END SOLUTION


# %% tags=["judge"]
from course_lib import selection


def designs(*names):
    """Cases that hold these quantities of a model of full rank, with correlated columns."""

    def cases(rng):
        X, beta, guess = np.array([[1.0, 0], [1, 1], [0, 1]]), np.array([3.0, -1]), np.array([1.0, 2])
        models = [{"X": X, "beta": beta, "guess": guess, "sigma": 3.0, "lam": 2.0}]
        for n, p in (5, 1), (6, 3), (10, 4):
            X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
            beta, guess = rng.normal(0, 3, (2, p))
            sigma, lam = rng.uniform(0.3, 4, 2).round(2).tolist()
            models.append({"X": X, "beta": beta, "guess": guess, "sigma": sigma, "lam": lam})
        return ({name: model[name] for name in names} for model in models)

    return cases


Formula(
    cases=designs("X", "sigma"),
    allowed=(selection.projector,),
    mistakes={
        "These are the covariances divided by σ². The question asks for the covariances themselves.": lambda X, sigma: (
            fit_covariances(X, 1)
        ),
        "The variance of $Y_i$ is σ², not σ.": lambda X, sigma: fit_covariances(X, np.sqrt(sigma)),
        "This holds for orthonormal columns only. You have lost the inverse of $X^\\top X$.": lambda X, sigma: (
            sigma**2 * np.sum(X**2, axis=1)
        ),
    },
)

# %% [markdown]
r"""
Divided by $\sigma^2$, these are the **leverages**. A point whose leverage is near 1 drags its fitted value wherever it goes.

Your argument used only that the fit is linear in $Y$. Moving averages, splines and ridge regression are linear too.
"""

# %% [markdown] exercise="linear_df" title="Question 2(b). Any linear fit" tags=["exam2019-e1-q2b"]
r"""
Return the degrees of freedom of $g(Y) = SY + \text{shift}$. The $n \times n$ matrix `S` and the vector `shift` are fixed, and `S` need not be a projection, or even symmetric.
Do not call `course_lib`.

::: hint
Write $g_i(Y) = \sum_k S_{ik}Y_k + \text{shift}_i$, and take the covariance with $Y_i$ term by term.
:::
::: hint
One term survives for each $i$. Add them up, and do not forget the divisor in the definition.
:::
::: hint E1 2(b)
Write the entry $(i, i)$ of $X(X^\top X)^{-1}X^\top$ through a row of its first factor and a column of its last, and compare with 2(a).
:::
::: rubric E1 2(b)
- 1: Identifies $x_i^\top(X^\top X)^{-1}x_i$ with the diagonal entry $i$ of the matrix, or reaches its trace in another way.
:::
::: worked E1 2(b)
The $i$-th row of $X$ is $x_i^\top$, and the $i$-th column of $X^\top$ is $x_i$. So $x_i^\top(X^\top X)^{-1}x_i$ is the $i$-th diagonal entry of
$X(X^\top X)^{-1}X^\top$, and the sum of 2(a) is the trace of that matrix.

*For the guided exercise.* Let $g(Y) = SY + \text{shift}$. A constant changes no covariance, so
$\mathrm{cov}(g_i(Y), Y_i) = \sum_k S_{ik}\,\mathrm{cov}(Y_k, Y_i) = \sigma^2S_{ii}$. Hence $\mathrm{df}(g) = \mathrm{tr}\,S$, whatever $\sigma$ and the truth.
:::
"""


# %% tags=["answer"]
def linear_df(S, shift, sigma):
    ### BEGIN SOLUTION
    return np.trace(S)
    ### END SOLUTION


# %% tags=["judge"]
def affine_fits(rng):
    yield {"S": np.array([[0.5, 0.5], [0.25, 0.75]]), "shift": np.array([1.0, 2]), "sigma": 3.0}
    for n in 3, 4, 6:
        yield {"S": rng.normal(size=(n, n)), "shift": rng.normal(size=n), "sigma": rng.uniform(0.3, 3)}
    yield {"S": -np.eye(2), "shift": np.zeros(2), "sigma": 0.5}


Function(
    cases=affine_fits,
    banned=(smoothers.degrees_of_freedom, smoothers.simulated_degrees_of_freedom),
    mistakes={
        "This is the sum of the covariances. The definition divides it by σ².": lambda S, shift, sigma: (
            sigma**2 * np.trace(S)
        ),
        "You add the variances of the fitted values. We need their covariances with the data.": lambda S, shift, sigma: (
            np.sum(S**2)
        ),
        "You pair each fitted value with every observation. The definition pairs it with its own only.": lambda S, shift, sigma: (
            np.sum(S)
        ),
        "This is the rank. It is right for a projection, but `S` is any matrix.": lambda S, shift, sigma: (
            np.linalg.matrix_rank(S)
        ),
    },
)

# %% [markdown] exercise="least_squares_df" title="Question 2(c). Least squares" tags=["exam2019-e1-q2c"]
r"""
Least squares projects $Y$ orthogonally on the span of the columns of `X`. Return its degrees of freedom. To see what really counts, drop the exam's hypothesis in this one
question: `X` may have **dependent columns**, or more columns than rows. Anything in `np.linalg` may be used.

::: hint
Your formula of 2(b) depends only on the eigenvalues of the matrix. What are those of a projection?
:::
::: hint
They are 1 on the span of the columns, and 0 across it. `np.linalg` can find the dimension of a span.
:::
::: hint E1 2(c)
The trace of a product $AB$ is that of $BA$, even when the two factors are not square. Where should you cut the product of 2(b), and what is the size of the new one?
:::
::: rubric E1 2(c)
- 1: Shows that the trace is $p$, with a reason: for instance $\mathrm{tr}(AB) = \mathrm{tr}(BA)$, or a projection of rank $p$.
:::
::: worked E1 2(c)
A trace does not change when the first factor moves to the end:
$$\mathrm{df}(g) = \mathrm{tr}\big(X(X^\top X)^{-1}X^\top\big) = \mathrm{tr}\big((X^\top X)^{-1}X^\top X\big) = \mathrm{tr}\,I_p = p.$$

*For the guided exercise.* With dependent columns the inverse does not exist, but the projection does. Its eigenvalues are 1 on the span of the columns and 0 on the
orthogonal complement. Its trace is therefore the dimension of that span: the **rank** of $X$.
:::
"""


# %% tags=["answer"]
def least_squares_df(X):
    ### BEGIN SOLUTION
    return np.linalg.matrix_rank(X)
    ### END SOLUTION


# %% tags=["judge"]
def dependent_designs(rng):
    """An intercept beside the indicators of two groups, then tall and wide designs of several ranks."""
    yield {"X": np.array([[1.0, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]])}
    for n, p, most in (7, 3, 3), (3, 6, 3), (6, 5, 4), (5, 8, 4):
        rank = most if most == min(n, p) else int(rng.integers(1, most + 1))
        left = np.vstack([np.eye(rank), rng.integers(-2, 3, (n - rank, rank))])
        right = np.hstack([np.eye(rank), rng.integers(-2, 3, (rank, p - rank))])
        yield {"X": rng.permutation(left @ right, axis=1)}


Formula(
    cases=dependent_designs,
    uses=("linear_df",),
    mistakes={
        "This is right for independent columns. Does a redundant column change the fitted values?": lambda X: (
            X.shape[1]
        ),
        "This is an upper bound. A tall matrix can have dependent columns too.": lambda X: min(X.shape),
        "These are the degrees of freedom of the residual, not of the fit.": lambda X: (
            len(X) - np.linalg.matrix_rank(X)
        ),
    },
)

# %% [markdown]
r"""
This is where the name comes from: for least squares, the definition agrees with the count that you have always used. It is tempting to conclude that a fit which can reach
many different values must have many degrees of freedom.
"""

# %% [markdown] exercise="no_freedom" title="Question 2, beyond projections" points=2
r"""
Give a $3 \times 3$ matrix `S` such that the fit $g(Y) = SY$ has all three properties:

- each fitted value is a weighted average of the data, with weights that are at least 0 and add up to 1;
- `S` is invertible, so the fit can reach every point of $\mathbb R^3$;
- it has **zero** degrees of freedom.

*On paper:* what does 1(c) say about the RSS of such a fit?

::: hint
No entry is negative. By 2(b), which entries must then be zero?
:::
::: hint
Predict each observation from the *other* two.
:::
::: worked
The trace must be zero, and no entry is negative, so the whole diagonal is zero. Predict each observation by the mean of the other two:
$$S = \frac12\begin{pmatrix}0 & 1 & 1\\ 1 & 0 & 1\\ 1 & 1 & 0\end{pmatrix}.$$
Its eigenvalues are $1$, $-1/2$ and $-1/2$, so it is invertible.

With $\mathrm{df} = 0$, question 1(c) says that the RSS is an unbiased estimate of the error on new data, with no correction. No observation helps to
predict itself: this is the idea of leave-one-out cross-validation.
:::
"""

# %% tags=["answer"]
# A 3 × 3 array, or a list of three rows
### BEGIN SOLUTION
no_freedom = [[0, 0.5, 0.5], [0.5, 0, 0.5], [0.5, 0.5, 0]]
### END SOLUTION


# %% tags=["judge"]
def averages_without_freedom(S):
    if S.min() < -1e-9:
        return "`S` has a negative entry. The weights of an average are at least 0."
    if not np.allclose(S.sum(axis=1), 1, atol=1e-3):
        return "Each row of `S` holds the weights of one average, so it must add up to 1."
    if np.linalg.matrix_rank(S, tol=1e-9) < 3:
        return "`S` is not invertible: some information in Y is lost."
    if (df := smoothers.degrees_of_freedom(S)) > 1e-9:
        return f"Your fit has {df:.3g} degrees of freedom. They must be 0."
    return None


Construct(
    parts={"S": "3 3"},
    verify=averages_without_freedom,
    near_misses=(
        [[0, 2, -1], [1, 0, 0], [0, 1, 0]],
        [[0, 1, 1], [1, 0, 1], [1, 1, 0]],
        [[0, 1, 0], [1, 0, 0], [1, 0, 0]],
        [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    ),
)

# %% [markdown]
r"""
#### Exercise 1 at work

Now for the opening question. Keeping the largest observation is not a linear fit. But the definition needs only covariances, and those we can simulate.
"""


# %% tags=["demo"]
def keep_first(y):
    return np.where(np.arange(len(y)) == 0, y, 0)


def keep_largest(y):
    return np.where(np.abs(y) == np.abs(y).max(), y, 0)


for fit in keep_first, keep_largest:
    df, error = smoothers.simulated_degrees_of_freedom(fit, mean=np.zeros(50), sigma=1, draws=4000)
    print(f"{fit.__name__:>12}: df = {df:.2f}, with a standard error of {error:.2f}")

# %% [markdown]
r"""
One parameter, and six and a half degrees of freedom. The other five and a half pay for the search.

Next, keep the $k$ largest of the 50, which is best-subset selection with $X = I$. Five of the true means equal the *signal* slider, the others are zero, and $\sigma = 1$.

**Predict, then slide.** Leave $k$ at 5, and raise the signal. Does the search cost more, or less? Then, with the signal at 5, what does a sixth parameter cost?
"""

# %% tags=["explorer"]
explore.search_cost()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With no signal, five parameters cost 21 degrees of freedom. With a signal of 5 they cost about 6. The same five observations now win nearly every time, so the noise has hardly
any say in the choice. **The degrees of freedom of a search depend on the truth.** The sixth parameter is a pure lottery again, and costs nearly 6 on its own. Even keeping three costs more than
keeping five, since the noise must then choose among equals.

On the right, $C_p$ with the true df lies on the risk, whatever the signal: that is 1(c). Counting parameters instead gives the pink curve. It even goes negative, and has its
minimum at a model that is too large.

There is a catch. We found the true df by simulating from $m$, which a statistician does not know. For a linear fit, your formula of 2(b) needs no such knowledge.
</details>

**Takeaway.** A fit is optimistic to the extent that each observation pulls on its own fitted value. Counting parameters measures this for a projection chosen in advance, and
can be far out otherwise.

### Exercise 2. The bias and variance of ridge

Least squares is unbiased. **Can we always do better by making it wrong on purpose**, or only for a lucky $\beta^*$?

Keep the model $Y = X\beta^* + \varepsilon$, with $X$ of rank $p$, and write $G = X^\top X$. For a penalty $\lambda > 0$, in code `lam`, the ridge estimator minimises
$\|Y - Xb\|^2 + \lambda\|b\|^2$, and equals
$$\hat\beta_\lambda = (G + \lambda I)^{-1}X^\top Y.$$

This time the **risk** is that of the coefficients, $\mathbb E\|\hat\beta_\lambda - \beta^*\|^2$. We split it in two (question 1), then compute the bias (2 to 4) and the variance (5 to 7).
"""

# %% [markdown] exercise="risk_from_moments" title="Question 1. Bias and variance of a vector" tags=["exam2019-e2-q1"]
r"""
Of an estimator $\hat\beta$ you know only its `mean` and its `covariance` matrix. Return $\mathbb E\|\hat\beta - \beta^*\|^2$, where $\beta^*$ is `beta`.

::: hint
The squared norm is a sum over the coordinates. Treat them one at a time.
:::
::: hint
For a real variable, $\mathbb E[V^2] = \mathbb E[V]^2 + \mathrm{Var}(V)$. Where in the covariance matrix are the variances?
:::
::: hint E2 1
Add and subtract $\mathbb E[\hat\beta_\lambda]$ inside the norm, and expand the square.
:::
::: hint E2 1
The cross term is the inner product of two vectors. Which of them is not random, and what is the mean of the other?
:::
::: rubric E2 1
- 1: Proves the decomposition, with a reason why the cross term has mean zero.
:::
::: worked E2 1
Write $\bar\beta = \mathbb E[\hat\beta_\lambda]$, and expand $\hat\beta_\lambda - \beta^* = (\hat\beta_\lambda - \bar\beta) + (\bar\beta - \beta^*)$:
$$\|\hat\beta_\lambda - \beta^*\|^2 = \|\hat\beta_\lambda - \bar\beta\|^2 + \|\bar\beta - \beta^*\|^2 + 2\langle\hat\beta_\lambda - \bar\beta, \bar\beta - \beta^*\rangle.$$

In the inner product, the first vector has mean zero and the second is not random. So it has mean zero, and taking expectations gives the result.

This holds for any estimator.

*For the guided exercise.* The mean of the first term is the sum of the variances of the coordinates: the trace of the covariance matrix.
:::
"""


# %% tags=["answer"]
def risk_from_moments(mean, covariance, beta):
    """The shapes are (p,), (p, p) and (p,)."""
    ### BEGIN SOLUTION
    return np.sum((mean - beta) ** 2) + np.trace(covariance)
    ### END SOLUTION


# %% tags=["judge"]
def moments(rng):
    yield {"mean": np.array([1.0, 2]), "covariance": np.array([[2.0, 1], [1, 3]]), "beta": np.array([3.0, 1])}
    for p in 1, 3, 5:
        root = rng.normal(size=(p, p))
        yield {"mean": rng.normal(size=p), "covariance": root @ root.T, "beta": rng.normal(size=p)}


Formula(
    cases=moments,
    mistakes={
        "You add the covariances between different coordinates. A squared norm has no such products.": lambda mean, covariance, beta: (
            np.sum((mean - beta) ** 2) + np.sum(covariance)
        ),
        "The length of the bias must be squared.": lambda mean, covariance, beta: (
            np.linalg.norm(mean - beta) + np.trace(covariance)
        ),
        "This is the error of the mean. The estimator also varies around its mean.": lambda mean, covariance, beta: (
            np.sum((mean - beta) ** 2)
        ),
    },
)

# %% [markdown] exercise="mean_matrix" title="Question 2. Where ridge aims" tags=["exam2019-e2-q2"]
r"""
Return the $p \times p$ matrix $M$ such that $\mathbb E[\hat\beta_\lambda] = M\beta^*$ for every $\beta^*$. Do not call `course_lib`.

::: hint
$\hat\beta_\lambda$ is a fixed matrix times $Y$, so the expectation passes through that matrix.
:::
::: hint
Replace $Y$ by its mean, $X\beta^*$. Your matrix should tend to the identity as $\lambda \to 0$.
:::
::: hint E2 2
In $\hat\beta_\lambda$, only $Y$ is random. What is its mean, and why may the expectation pass through the matrix before it?
:::
::: rubric E2 2
- 1: Gets the mean from $\mathbb E[Y] = X\beta^*$, as the matrix before $Y$ is not random.
:::
::: worked E2 2
Write $G = X^\top X$. Its eigenvalues are positive, so $G + \lambda I$ is invertible. The estimator is a fixed matrix times $Y$, and $\mathbb E[Y] = X\beta^*$. Hence
$$\mathbb E[\hat\beta_\lambda] = (G + \lambda I)^{-1}X^\top X\beta^*.$$

*For the guided exercise.* The matrix is $M = (G + \lambda I)^{-1}G$.
:::
"""


# %% tags=["answer"]
def mean_matrix(X, lam):
    ### BEGIN SOLUTION
    G = X.T @ X
    return np.linalg.solve(G + lam * np.eye(len(G)), G)
    ### END SOLUTION


# %% tags=["judge"]
Function(
    cases=designs("X", "lam"),
    banned=(smoothers.ridge_bias,),
    mistakes={
        "This is for least squares. With a penalty, the two matrices no longer cancel.": lambda X, lam: (
            np.eye(X.shape[1])
        ),
        "`X.T @ X + lam` adds λ to every entry. It belongs on the diagonal only.": lambda X, lam: (
            np.linalg.solve(X.T @ X + lam, X.T @ X)
        ),
    },
)

# %% [markdown]
r"""
Your matrix is not the identity, so ridge is biased. But why pull towards zero? Perhaps an earlier study suggests a better guess $b_0$. Allowing for one shows what the bias
really measures.
"""

# %% [markdown] exercise="bias_towards" title="Question 3. The bias" points=2 tags=["exam2019-e2-q3"]
r"""
Let $\hat\beta$ minimise $\|Y - Xb\|^2 + \lambda\|b - b_0\|^2$, where $b_0$ is `guess`. Return the vector $\mathbb E[\hat\beta] - \beta^*$. Do not call `course_lib`.

*On paper:* take $b_0 = 0$, as the exam does from here on, and simplify the bias until $G$ appears only once.

::: hint
Set the gradient to zero to find the estimator, then replace $Y$ by its mean.
:::
::: hint
Write $\beta^* = (G + \lambda I)^{-1}(G + \lambda I)\beta^*$ before you subtract it. If the guess is right, the bias should vanish.
:::
::: hint E2 3
Subtract $\beta^*$ from question 2. You want $(X^\top X + \lambda I_p)^{-1}$ as a common factor on the left.
:::
::: hint E2 3
Write the identity matrix before $\beta^*$ as that inverse times another matrix, and see what cancels.
:::
::: rubric E2 3
- 1: Reaches $-\lambda(X^\top X + \lambda I_p)^{-1}\beta^*$ by valid matrix algebra, with its sign.
:::
::: worked E2 3
With $G = X^\top X$, write $\beta^* = (G + \lambda I)^{-1}(G + \lambda I)\beta^*$, and subtract it from question 2:
$$\mathbb E[\hat\beta_\lambda] - \beta^* = (G + \lambda I)^{-1}\big(G - G - \lambda I\big)\beta^* = -\lambda(G + \lambda I)^{-1}\beta^*.$$

*For the guided exercise.* With a guess $b_0$, the gradient vanishes when $(G + \lambda I)\hat\beta = X^\top Y + \lambda b_0$. The mean gains the term $\lambda(G + \lambda I)^{-1}b_0$, so
$$\mathbb E[\hat\beta] - \beta^* = -\lambda(G + \lambda I)^{-1}(\beta^* - b_0).$$
The bias measures how wrong the guess is. Plain ridge guesses zero.
:::
"""


# %% tags=["answer"]
def bias_towards(X, beta, guess, lam):
    """beta, guess and the result have shape (p,)."""
    ### BEGIN SOLUTION
    return -lam * np.linalg.solve(X.T @ X + lam * np.eye(len(beta)), beta - guess)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=designs("X", "beta", "guess", "lam"),
    uses=("mean_matrix",),
    banned=(smoothers.ridge_bias,),
    mistakes={
        "Your sign is reversed: the bias is the mean less the truth.": lambda *case: -bias_towards(*case),
        "This is for a guess of zero. The guess enters the gradient of the penalty.": lambda X, beta, guess, lam: (
            bias_towards(X, beta, 0 * guess, lam)
        ),
        "The guess comes from the penalty, so it carries the factor λ too.": lambda X, beta, guess, lam: (
            bias_towards(X, beta, guess / lam, lam)
        ),
        "This is the mean of the estimator. Take off the truth.": lambda X, beta, guess, lam: (
            beta + bias_towards(X, beta, guess, lam)
        ),
    },
)

# %% [markdown]
r"""
Matrices hide what is going on, so change basis. The symmetric matrix $G$ has orthonormal eigenvectors $U_1, \dots, U_p$, with eigenvalues $\mu_j > 0$. As $\mu_j = \|XU_j\|^2$, it tells
you how loudly the direction $U_j$ speaks in the data. Two nearly equal columns make a quiet direction: their difference.

Write $\theta_j = U_j^\top\beta^*$ for the coordinates of the truth in this basis. In code, `mu` and `theta` are arrays of shape `(p,)`, and `mu` is in no particular order.
"""

# %% [markdown] exercise="worst_bias" title="Question 4. The worst truth" points=2 tags=["exam2019-e2-q4"]
r"""
Return the **largest** value of the squared bias $\|\mathbb E[\hat\beta_\lambda] - \beta^*\|^2$, over all $\beta^*$ whose length is at most `radius`.

::: hint
The bias is a symmetric matrix times $\beta^*$. What does that matrix do to the eigenvector $U_j$?
:::
::: hint
The squared bias is a weighted sum of the $\theta_j^2$, which add up to at most `radius**2`. Put everything on the largest weight.
:::
::: hint E2 4
The squared norm of a vector $v$ is $v^\top v$. Take for $v$ the bias of question 3.
:::
::: hint E2 4
A transpose of $(X^\top X + \lambda I_p)^{-1}$ appears. Which property of $X^\top X$ lets you remove it?
:::
::: rubric E2 4
- 0.5: Writes the squared norm of the bias as a quadratic form in $\beta^*$.
- 0.5: Justifies the power $-2$: the matrix is symmetric.
:::
::: worked E2 4
With $G = X^\top X$, the matrix $G + \lambda I$ is symmetric, and so is its inverse. By question 3,
$$\|\mathbb E[\hat\beta_\lambda] - \beta^*\|^2 = \lambda^2\beta^{*\top}(G + \lambda I)^{-1}(G + \lambda I)^{-1}\beta^* = \lambda^2\beta^{*\top}(G + \lambda I)^{-2}\beta^*.$$

*For the guided exercise.* The inverse divides the eigenvector $U_j$ by $\mu_j + \lambda$. With $\theta_j = U_j^\top\beta^*$, the squared bias is therefore
$$\sum_{j=1}^p\Big(\frac\lambda{\mu_j + \lambda}\Big)^2\theta_j^2 \le \Big(\frac\lambda{\mu_{\min} + \lambda}\Big)^2\|\beta^*\|^2.$$
Equality holds when $\beta^*$ lies along an eigenvector of the **smallest** eigenvalue. Take it as long as the radius allows.
:::
"""


# %% tags=["answer"]
def worst_bias(mu, lam, radius):
    ### BEGIN SOLUTION
    return (lam * radius / (mu.min() + lam)) ** 2
    ### END SOLUTION


# %% tags=["judge"]
def spectra(*names):
    """Cases that hold these quantities. The eigenvalues are in no order."""

    def cases(rng):
        mu, theta = np.array([6.0, 1, 2]), np.array([4.0, -3, 2])
        models = [{"mu": mu, "theta": theta, "sigma": 3.0, "lam": 2.0, "radius": 6.0}]
        for p in 1, 4, 7:
            numbers = dict(
                zip(("sigma", "lam", "radius"), rng.uniform(0.3, 4, 3).round(2).tolist(), strict=True)
            )
            models.append({"mu": rng.uniform(0.5, 9, p), "theta": rng.normal(0, 2, p)} | numbers)
        return ({name: model[name] for name in names} for model in models)

    return cases


Formula(
    cases=spectra("mu", "lam", "radius"),
    uses=("mean_matrix",),
    mistakes={
        "You chose the direction that the data measure best. That is where ridge shrinks least.": lambda mu, lam, radius: (
            (lam * radius / (mu.max() + lam)) ** 2
        ),
        "This is the length of the bias. The question asks for its square.": lambda mu, lam, radius: (
            lam * radius / (mu.min() + lam)
        ),
        "`radius` is a length. In a squared bias, it is squared too.": lambda mu, lam, radius: (
            radius * (lam / (mu.min() + lam)) ** 2
        ),
        "You give the whole radius to every direction at once. They have to share it.": lambda mu, lam, radius: (
            np.sum((lam * radius / (mu + lam)) ** 2)
        ),
    },
)

# %% [markdown]
r"""
That is what ridge pays. Now for what it buys.
"""

# %% [markdown] exercise="ridge_covariance" title="Question 5. What the noise does" tags=["exam2019-e2-q5"]
r"""
Write $\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]$ in terms of $\varepsilon$. Deduce the $p \times p$ covariance matrix of $\hat\beta_\lambda$, and return it.

::: hint
Put $Y = X\beta^* + \varepsilon$ into the estimator. The first part is the mean of question 2.
:::
::: hint
What is left is $L\varepsilon$ for a fixed matrix $L$, and $\mathrm{Cov}(L\varepsilon) = L\,\mathrm{Cov}(\varepsilon)L^\top$.
:::
::: hint E2 5
Put $Y = X\beta^* + \varepsilon$ into the definition of $\hat\beta_\lambda$, and compare the part that is not random with question 2.
:::
::: rubric E2 5
- 1: Uses $Y = X\beta^* + \varepsilon$, and shows that the part in $\beta^*$ is the mean.
:::
::: worked E2 5
Let $G = X^\top X$ and $L = (G + \lambda I)^{-1}X^\top$. Then $\hat\beta_\lambda = LY = LX\beta^* + L\varepsilon$.

By question 2 the first term is the mean, so
$$\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda] = L\varepsilon = (X^\top X + \lambda I_p)^{-1}X^\top\varepsilon.$$

*For the guided exercise.* As $\mathbb E[\varepsilon\varepsilon^\top] = \sigma^2I_n$, the covariance matrix is
$$\sigma^2LL^\top = \sigma^2(G + \lambda I)^{-1}G(G + \lambda I)^{-1}.$$
It does not depend on $\beta^*$.
:::
"""


# %% tags=["answer"]
def ridge_covariance(X, sigma, lam):
    ### BEGIN SOLUTION
    L = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
    return sigma**2 * L @ L.T
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=designs("X", "sigma", "lam"),
    uses=("mean_matrix",),
    mistakes={
        (
            "You have added λ to the formula for least squares. That formula came from a cancellation, which "
            "no longer happens."
        ): lambda X, sigma, lam: sigma**2 * np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])),
        "The noise level is missing.": lambda X, sigma, lam: ridge_covariance(X, 1, lam),
        "Your matrix is proportional to σ, which is a standard deviation.": lambda X, sigma, lam: (
            ridge_covariance(X, np.sqrt(sigma), lam)
        ),
    },
)

# %% [markdown] exercise="noisiest_direction" title="Question 6. The noisiest direction" points=2 tags=["exam2019-e2-q6"]
r"""
Diagonalise your covariance matrix, to find the variance of $U_j^\top\hat\beta_\lambda$ as a function of $\mu_j$. For least squares, this variance explodes as $\mu_j \to 0$. For ridge it has a
ceiling. Over all $\mu_j > 0$, return the eigenvalue at which the variance is largest, and that variance.

::: hint
Each factor of your matrix of question 5 has $U_j$ as an eigenvector. Multiply their eigenvalues.
:::
::: hint
You have a function of $\mu_j$ that vanishes at 0 and at infinity. Set its derivative to zero.
:::
::: hint E2 6
Since $U$ is orthogonal, $I_p = UU^\top$. Use this to write $X^\top X + \lambda I_p$ in the same form as $X^\top X$.
:::
::: hint E2 6
What is the inverse of $U\Delta U^\top$, for a diagonal $\Delta$ with positive entries? Multiply the three factors, and see what stands between the diagonal matrices.
:::
::: rubric E2 6
- 1: Shows that $U$ diagonalises $(X^\top X + \lambda I_p)^{-1}$, or that its columns are eigenvectors of it, with the values $1/(\mu_j + \lambda)$.
- 1: Combines the three factors, as matrices or on each eigenvector, and reaches $\tilde D$ because $U$ is orthogonal.
:::
::: worked E2 6
Write $G = X^\top X = UDU^\top$, where the columns of $U$ are the orthonormal eigenvectors $U_j$, and $D = \mathrm{diag}(\mu_j)$. Since $UU^\top = I$, we have $G + \lambda I = U(D + \lambda I)U^\top$, whose inverse is
$U(D + \lambda I)^{-1}U^\top$.

In the product, each $U^\top U$ cancels:
$$(G + \lambda I)^{-1}G(G + \lambda I)^{-1} = U(D + \lambda I)^{-1}D(D + \lambda I)^{-1}U^\top = U\tilde DU^\top.$$
Here $\tilde D$ is the product of the three diagonal matrices. They multiply entry by entry, so it has the entries $\mu_j/(\mu_j + \lambda)^2$.

*For the guided exercise.* The variance of $U_j^\top\hat\beta_\lambda$ is thus $\sigma^2\mu_j/(\mu_j + \lambda)^2$. Now $(\mu + \lambda)^2 = (\mu - \lambda)^2 + 4\mu\lambda$, so this is at most
$\sigma^2/(4\lambda)$, with equality exactly at $\mu_j = \lambda$. Louder directions are measured well, and quieter ones are ignored.
:::
"""


# %% tags=["answer"]
def noisiest_direction(sigma, lam):
    """Return (mu, variance)."""
    ### BEGIN SOLUTION
    return lam, sigma**2 / (4 * lam)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(0.3, 3.0), lam=(0.2, 9.0)),
    returns=("mu", "variance"),
    rtol=1e-4,
    mistakes={
        "As $\\mu_j \\to 0$, ridge ignores the data in that direction. Can the estimate still vary there?": lambda sigma, lam: (
            0,
            sigma**2 / lam,
        ),
        "The eigenvalue is right, but the variance lacks the noise level.": lambda sigma, lam: (
            lam,
            0.25 / lam,
        ),
        "The eigenvalue is right. In the variance, the whole denominator is squared.": lambda sigma, lam: (
            lam,
            sigma**2 / 2,
        ),
        "The eigenvalue is right. When you square the denominator, square its numerical factor too.": lambda sigma, lam: (
            lam,
            sigma**2 / (2 * lam),
        ),
    },
)

# %% [markdown] exercise="ridge_terms" title="Question 7. The whole risk" points=2 worked="variance_proof" tags=["exam2019-e2-q7"]
r"""
Return the two terms of the risk: the squared bias, and the total variance $\mathbb E\|\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]\|^2$. You need no matrix. Do not call `course_lib`.

::: hint
A squared norm is the same in any orthonormal basis. Work in that of the $U_j$.
:::
::: hint
Question 4 gave the bias along $U_j$, as a multiple of $\theta_j$, and question 6 the variance. Square the first, and sum each over $j$.
:::
"""


# %% tags=["answer"]
def ridge_terms(mu, theta, sigma, lam):
    """Return (squared_bias, variance)."""
    ### BEGIN SOLUTION
    return np.sum((lam * theta / (mu + lam)) ** 2), sigma**2 * np.sum(mu / (mu + lam) ** 2)
    ### END SOLUTION


# %% tags=["judge"]
Function(
    cases=spectra("mu", "theta", "sigma", "lam"),
    returns=("squared_bias", "variance"),
    uses=("mean_matrix",),
    banned=(smoothers.ridge_risk_terms, smoothers.ridge_bias),
    mistakes={
        "Your variance is proportional to σ, which is a standard deviation.": lambda mu, theta, sigma, lam: (
            ridge_terms(mu, theta, np.sqrt(sigma), lam)
        ),
        "Your variance comes from the matrix $\\sigma^2(G + \\lambda I)^{-1}$. Compare it with question 5.": lambda mu, theta, sigma, lam: (
            ridge_terms(mu, theta, sigma, lam)[0],
            sigma**2 * np.sum(1 / (mu + lam)),
        ),
        "Your first number is the squared length of the mean. The bias is the mean less the truth.": lambda mu, theta, sigma, lam: (
            np.sum((mu * theta / (mu + lam)) ** 2),
            ridge_terms(mu, theta, sigma, lam)[1],
        ),
        "You add the biases of the directions, then square. Square each one first: they must not cancel.": lambda mu, theta, sigma, lam: (
            np.sum(lam * theta / (mu + lam)) ** 2,
            ridge_terms(mu, theta, sigma, lam)[1],
        ),
        "These are the terms for the fitted values. The question is about the coefficients.": lambda mu, theta, sigma, lam: (
            smoothers.ridge_risk_terms(np.diag(np.sqrt(mu)), theta, sigma, lam, prediction=True)
        ),
    },
)

# %% [markdown]
r"""
#### Exercise 2 at work

The exam stops here, one line short of the answer to our question. At $\lambda = 0$, ridge is least squares. Which way does the risk set off from there?
"""

# %% [markdown] exercise="initial_slope" title="Is a little ridge worth it?"
r"""
Return the derivative of the risk with respect to $\lambda$, at $\lambda = 0$. *On paper:* what does its sign prove?

::: hint
Differentiate your two sums of question 7 with respect to $\lambda$, term by term.
:::
::: hint
Near 0, the squared bias is of order $\lambda^2$. What does that make its slope?
:::
::: worked
By question 7, the risk is $\sum_j(\lambda^2\theta_j^2 + \sigma^2\mu_j)/(\mu_j + \lambda)^2$. Its derivative is
$$2\sum_{j=1}^p\frac{\mu_j(\lambda\theta_j^2 - \sigma^2)}{(\mu_j + \lambda)^3},$$
which at $\lambda = 0$ equals $-2\sigma^2\sum_j\mu_j^{-2}$.

This is negative, whatever $\beta^*$. So **some ridge estimator always beats least squares** (Hoerl and Kennard, 1970). The variance falls at first order in
$\lambda$, while the squared bias rises only at second order.
:::
"""


# %% tags=["answer"]
def initial_slope(mu, theta, sigma):
    ### BEGIN SOLUTION
    return -2 * sigma**2 * np.sum(1 / mu**2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=spectra("mu", "theta", "sigma"),
    uses=("ridge_terms",),
    rtol=1e-4,
    mistakes={
        "The sign is wrong. Does the variance rise or fall with λ?": lambda mu, theta, sigma: (
            -initial_slope(mu, theta, sigma)
        ),
        "The denominator is a square, and differentiating it brings down a factor.": lambda mu, theta, sigma: (
            initial_slope(mu, theta, sigma) / 2
        ),
        "You have lost the eigenvalue in the numerator of the variance.": lambda mu, theta, sigma: (
            -2 * sigma**2 * np.sum(mu**-3.0)
        ),
    },
)

# %% [markdown] exercise="ridge_facts" title="What ridge does and does not do" points=2
r"""
Let $p \ge 2$, $\lambda > 0$ and $\beta^* \ne 0$. Which of these hold for every design of rank $p$? Give all that apply.

- **(a)** The vector $\mathbb E[\hat\beta_\lambda]$ is shorter than $\beta^*$.
  {true: Each $\theta_j$ is multiplied by a factor strictly between 0 and 1, so the length falls.}
- **(b)** No coordinate of $\mathbb E[\hat\beta_\lambda]$ is larger in size than the same coordinate of $\beta^*$.
  {false: Ridge shrinks along the eigenvectors, not along the axes. A zero coefficient gets a non-zero mean from a correlated neighbour.}
- **(c)** Some $\lambda$, which depends only on $X$ and $\sigma$, beats least squares for every $\beta^*$.
  {false: For a fixed λ, the squared bias grows without limit with $\beta^*$, while the variance saved is fixed.}
- **(d)** Changing the unit of one column leaves the fitted values $X\hat\beta_\lambda$ as they are.
  {false: That is true of least squares. But a longer column needs a smaller coefficient, which is penalised less.}
- **(e)** Every $\lambda \le \sigma^2/\|\beta^*\|^2$ gives a smaller risk than least squares.
  {true: Term $j$ of the risk has a derivative of the sign of $\lambda\theta_j^2 - \sigma^2$, and $\theta_j^2 \le \|\beta^*\|^2$.}

::: hint
You know the mean and the risk in the basis of the $U_j$. For each claim, ask whether it can be read in that basis, and which of $X$, $\sigma$ and $\beta^*$ its $\lambda$ may depend on.
:::
::: hint
For the claims on the mean and the fit, try a $2 \times 2$ matrix $G$, diagonal and then not. For those on the risk, take one term of question 7, and study how it moves with $\lambda$ and with $\theta_j$.
:::
::: worked
**(a) True.** The mean has the coordinates $\theta_j\mu_j/(\mu_j + \lambda)$ on the eigenvectors, and each factor lies strictly between 0 and 1.

**(b) False.** Let $G$ have 2 on the diagonal and 1 off it, with $\lambda = 2$ and $\beta^* = (1, 0)$. The mean is $(7, 2)/15$: the second coefficient has grown.

**(c) False.** Fix $\lambda$, and multiply $\beta^*$ by a large number. The squared bias grows without limit, while the risk of least squares stays at $\sigma^2\sum_j 1/\mu_j$.

**(d) False.** With orthogonal columns, ridge multiplies the least-squares fit along $X_j$ by $\|X_j\|^2/(\|X_j\|^2 + \lambda)$, which depends on the unit. This is why we
standardise first.

**(e) True.** The derivative of the risk is $2\sum_j\mu_j(\lambda\theta_j^2 - \sigma^2)/(\mu_j + \lambda)^3$. As $\theta_j^2 \le \|\beta^*\|^2$, each term is negative for
$\lambda < \sigma^2/\|\beta^*\|^2$. So the risk falls all the way from 0 to that value.
:::
"""

# %% [markdown]
r"""
Take two columns of length 1, whose inner product is the *correlation* slider, with $\sigma = 1$ and $\|\beta^*\| = 3$. The two true coefficients are equal, or opposite.

**Predict, then slide.** Raise $\lambda$. Does the cloud of estimates shrink evenly, or in one direction first? Will ridge gain more with equal coefficients, or with opposite ones?
"""

# %% tags=["explorer"]
explore.ridge_cloud(ridge_terms)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At a correlation of 0.9, least squares makes a long, thin cloud: the data know the sum of the two coefficients well, and their difference badly. Ridge squeezes the long
direction first.

With equal coefficients, the truth has nothing in that direction, so squeezing it is free. The risk falls from 10.5 to 1.0. With opposite coefficients the truth lies *along* it, and the
cloud is dragged off the star. The best risk is then 5.2. The variance curve is the same in both cases: only the bias knows about $\beta^*$.

With no correlation there is no quiet direction, and the gain is modest: from 2 to 1.64.
</details>

The two exercises fit together. Ridge is a linear fit, so 2(b) of Exercise 1 gives its degrees of freedom, and 1(c) estimates the risk of its fitted values with no knowledge of $\beta^*$. Try this on
442 patients with diabetes. Two of the ten standardised columns, total and LDL cholesterol, are strongly correlated. We estimate $\sigma$ by least squares, and count one degree of freedom for
the intercept.
"""

# %% tags=["demo"]
data = penalized.standardize(*datasets.diabetes())
n, p = data.X.shape
least_squares = penalized.ridge(data.X, data.y, lam=0).coef
sigma = np.sqrt(np.sum((data.y - data.X @ least_squares) ** 2) / (n - p - 1))

print("     λ      df   Cp / n   variance   total chol.     LDL")
for lam in 0, 3, 30, 100, 1000:
    coef = penalized.ridge(data.X, data.y, lam).coef
    df = 1 + smoothers.ridge_degrees_of_freedom(data.X, lam)
    cp = model_selection.estimated_risk(np.sum((data.y - data.X @ coef) ** 2), df, n, sigma)
    _, variance = smoothers.ridge_risk_terms(data.X, coef, sigma, lam)
    print(f"{lam:6}{df:8.1f}{cp / n:9.0f}{variance:11.0f}{coef[4]:14.1f}{coef[5]:8.1f}")

# %% [markdown]
r"""
From $\lambda = 0$ to 30, the estimated risk of the fitted values barely moves: for prediction, ridge gains next to nothing here. Yet the variance of the coefficients falls tenfold, and the two large,
opposite effects of cholesterol melt away. They lay along a quiet direction, which hardly affects the fit.

Are the new coefficients closer to the truth? The table cannot say. It has no column for the bias, which depends on $\beta^*$ in just the direction where the data say least.

**Takeaway.** Ridge works one eigenvector at a time, and acts most where the data are weakest. A little of it always helps; how much depends on the truth.

### Problem. The risk of wavelet thresholding

Ridge decides how much to shrink before it sees $Y$. Thresholding looks first: it keeps a coefficient that seems large, and drops one that seems small. **What do its wrong decisions cost?**

A function $f$ has the coefficients $\beta_{jk}$ in an orthonormal wavelet basis $(\psi_{jk})$, where $j \ge -1$ is the level and $k$ the position. Level $-1$ holds the coarse *approximation*,
and the others hold finer and finer *details*. We observe
$$X_{jk} = \beta_{jk} + \tau z_{jk}, \qquad \tau = \frac\sigma{\sqrt n},$$
with independent standard Gaussian $z_{jk}$. The noise level $\tau$ falls as the sample size $n$ grows. Choose a last level $J$ and a constant $\gamma > 1$. The estimator $\hat f = \sum\hat\beta_{jk}\psi_{jk}$ treats the levels in three ways.

| Level | $\hat\beta_{jk}$ |
| :-- | :-- |
| $j = -1$ | $X_{jk}$ |
| $0 \le j \le J$ | $X_{jk}$ if $\lvert X_{jk}\rvert > \eta$, and otherwise 0 |
| $j > J$ | 0 |

The threshold is $\eta = \tau\sqrt{2\gamma\log n}$, with the natural logarithm and $n \ge 2$. We first need to know how rarely the noise gets that far.
"""

# %% [markdown] exercise="tail_constant" title="Question 1. The Gaussian tail" tags=["exam2019-p1-q1"]
r"""
Let $Z$ be a standard Gaussian. Find the **smallest** constant $c$, exactly or rounded to three decimals, such that for all $x > 0$
$$\mathbb P(|Z| \ge x) \le \frac cx\,e^{-x^2/2}.$$

::: hint
Write the probability as an integral over $t \ge x$. You cannot integrate $e^{-t^2/2}$, but you can integrate $t\,e^{-t^2/2}$.
:::
::: hint
On that range, $1 \le t/x$. For large $x$ nearly all the mass lies where $t/x$ is close to 1, so nothing is lost.
:::
::: hint P1 1
By symmetry, the probability is twice an integral over $t \ge x$. You cannot integrate $e^{-t^2/2}$ in closed form, but you can integrate $t\,e^{-t^2/2}$.
:::
::: hint P1 1
Slip into the integral a factor that is proportional to $t$, and at least 1 on the whole range.
:::
::: rubric P1 1
- 0.5: Accounts for both tails, which gives the factor 2.
- 1.5: Proves the bound on one tail, with the factor $1/x$. A Chernoff bound does not give it.
:::
::: worked P1 1
The density is symmetric, and $1 \le t/x$ when $t \ge x$. So
$$\mathbb P(|Z| \ge x) = \frac2{\sqrt{2\pi}}\int_x^\infty e^{-t^2/2}\,dt \le \frac2{x\sqrt{2\pi}}\int_x^\infty t\,e^{-t^2/2}\,dt = \frac2{x\sqrt{2\pi}}\,e^{-x^2/2}.$$

*For the guided exercise.* This gives $c = \sqrt{2/\pi} \approx 0.798$.

No smaller constant works. Integrating by parts,
$$\int_x^\infty e^{-t^2/2}\,dt = \frac{e^{-x^2/2}}x - \int_x^\infty\frac{e^{-t^2/2}}{t^2}\,dt,$$
and the last integral is at most $1/x^2$ times the first, since $t \ge x$. So the ratio of the probability to its bound lies between $1/(1 + x^{-2})$ and 1, and tends to 1 as $x \to \infty$.
:::
"""

# %% tags=["answer"]
# A number
### BEGIN SOLUTION
tail_constant = np.sqrt(2 / np.pi)
### END SOLUTION

# %% tags=["judge"]
Formula(
    atol=5e-4,
    mistakes={
        "You count one tail only.": lambda: 1 / np.sqrt(2 * np.pi),
        "You have lost the constant of the Gaussian density.": lambda: 2,
        "The inequality holds with this constant, but a smaller one will do.": lambda: 1,
        "Round your last decimal. Cut short, the constant is too small for large x.": lambda: 0.797,
    },
)

# %% [markdown] exercise="multiplied_risk" title="Question 2. A coefficient with no threshold" tags=["exam2019-p1-q2"]
r"""
Take one coefficient $\beta$, observed as $X$, and a fixed weight $w$. Return $\mathbb E[(wX - \beta)^2]$. *On paper:* read off the cost of keeping a coefficient ($w = 1$) and of dropping it ($w = 0$). If you
knew $\beta$, when would you drop it?

::: hint
Split the risk into squared bias and variance, as in Exercise 2.
:::
::: hint
$wX$ has mean $w\beta$. Its standard deviation is $w$ times that of $X$.
:::
::: hint P1 2
Read $X_{-1k} - \beta_{-1k}$ off the model: it is a multiple of one standard Gaussian. What happens to that factor in a mean square?
:::
::: rubric P1 2
- 0.5: Identifies the error as $\sigma z_{-1k}/\sqrt n$, or as centred with variance $\sigma^2/n$.
:::
::: worked P1 2
The error of an observed coefficient is $X_{-1k} - \beta_{-1k} = \sigma z_{-1k}/\sqrt n$, and $\mathbb E[z_{-1k}^2] = 1$. Its mean square is $\sigma^2/n$.

*For the guided exercise.* With a weight, $wX - \beta = (w - 1)\beta + w\sigma z/\sqrt n$. The cross term has mean zero, so
$$\mathbb E[(wX - \beta)^2] = (1 - w)^2\beta^2 + w^2\frac{\sigma^2}n.$$
Keeping costs $\tau^2 = \sigma^2/n$, and dropping costs $\beta^2$. Knowing $\beta$, you would drop it when $|\beta| < \tau$, and pay $\min(\tau^2, \beta^2)$.
:::
"""


# %% tags=["answer"]
def multiplied_risk(beta, w, sigma, n):
    ### BEGIN SOLUTION
    return (1 - w) ** 2 * beta**2 + w**2 * sigma**2 / n
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(beta=(-2.0, 2.0), w=(0.1, 0.9), sigma=(0.5, 4.0), n=(2, 40)),
    mistakes={
        "This is the variance. There is a bias too.": lambda beta, w, sigma, n: w**2 * sigma**2 / n,
        "$\\sigma/\\sqrt n$ is the standard deviation of X. Square all of it.": lambda beta, w, sigma, n: (
            (1 - w) ** 2 * beta**2 + w**2 * sigma**2 / np.sqrt(n)
        ),
        "A factor comes out of a variance squared.": lambda beta, w, sigma, n: (
            (1 - w) ** 2 * beta**2 + w * sigma**2 / n
        ),
    },
)

# %% [markdown] exercise="three_parts" title="Question 3. From coefficients to the function" points=2 tags=["exam2019-p1-q3"]
r"""
The array `beta` lists all the coefficients of $f$, and `level` gives the $j$ of each. Split $\mathbb E\|\hat f - f\|^2$, in the $L^2$ norm, into three numbers: one for each row of the table. A row may have
no coefficient.

You may call `wavelets.hard_threshold_risk(beta, eta, tau)`. For an array of coefficients that are thresholded, it returns each one's $\mathbb E[(\hat\beta - \beta)^2]$.

::: hint
The basis is orthonormal, so the squared error of $\hat f$ is the sum of those of its coefficients.
:::
::: hint
What is the estimate of a coefficient at level $-1$, and beyond level $J$? Select the others with `(level >= 0) & (level <= J)`.
:::
::: hint P1 3
The basis is orthonormal. What does Parseval's identity make of $\|\hat f - f\|^2$?
:::
::: hint P1 3
Split the sum into $j = -1$, $0 \le j \le J$ and $j > J$. What is the coefficient of $\hat f$ in the first range, where the threshold is 0, and in the last?
:::
::: rubric P1 3
- 1: Turns $\|\hat f - f\|^2$ into a sum over all the coefficients, because the basis is orthonormal.
- 1: Treats both ends: level $-1$ is not thresholded and costs $\sigma^2/n$ for each $k$, and the levels above $J$ are estimated by 0.
:::
::: worked P1 3
The coefficient of $\hat f - f$ on $\psi_{jk}$ is $\hat\beta_{jk} - \beta_{jk}$ for $j \le J$, and $-\beta_{jk}$ beyond. The basis is orthonormal, so by Parseval's identity
$$\|\hat f - f\|^2 = \sum_{k \in \mathcal K_{-1}}(\hat\beta_{-1k} - \beta_{-1k})^2 + \sum_{j=0}^J\sum_{k \in \mathcal K_j}(\hat\beta_{jk} - \beta_{jk})^2 + \sum_{j > J}\sum_{k \in \mathcal K_j}\beta_{jk}^2,$$
where $\mathcal K_j$ is the set of positions at level $j$.

At level $-1$ the threshold is zero, so $\hat\beta_{-1k} = X_{-1k}$. By question 2, each term of the first sum has mean
$\sigma^2/n$. The last sum is not random. Taking expectations gives the three parts.
:::
"""


# %% tags=["answer"]
def three_parts(beta, level, J, eta, tau):
    """Return (approximation, details, beyond)."""
    ### BEGIN SOLUTION
    details = wavelets.hard_threshold_risk(beta[(level >= 0) & (level <= J)], eta, tau)
    return tau**2 * np.sum(level == -1), details.sum(), np.sum(beta[level > J] ** 2)
    ### END SOLUTION


# %% tags=["judge"]
def expansions(rng):
    """Levels on both sides of J, then no finer level, then no thresholded one."""
    beta, level = np.array([5.0, -4, 3, 0, 1, -2]), np.array([-1, -1, 0, 1, 1, 2])
    yield {"beta": beta, "level": level, "J": 1, "eta": 1.0, "tau": 0.5}
    for coarse, J in (1, 0), (3, 2), (2, 3), (4, -1):
        level = np.repeat(np.arange(-1, 4), [coarse, 1, 2, 4, 8])
        beta, tau = rng.normal(size=len(level)), round(rng.uniform(0.2, 0.8), 2)
        yield {"beta": beta, "level": level, "J": J, "eta": round(tau * rng.uniform(1.5, 3), 2), "tau": tau}


def with_part(index, part):
    """`three_parts`, with one of its results replaced."""
    return lambda *case: tuple(
        part(*case) if i == index else right for i, right in enumerate(three_parts(*case))
    )


Function(
    cases=expansions,
    returns=("approximation", "details", "beyond"),
    allowed=(wavelets.hard_threshold_risk,),
    mistakes={
        "You threshold the approximation coefficients. They are kept as they are.": with_part(
            0, lambda beta, level, J, eta, tau: three_parts(beta, 1 + level, 0, eta, tau)[1]
        ),
        "You count one approximation coefficient. There may be several.": with_part(
            0, lambda beta, level, J, eta, tau: tau**2
        ),
        "You leave level J out of the estimate. It is the last one in.": lambda beta, level, J, eta, tau: (
            three_parts(beta, level, max(J - 1, -1), eta, tau)
        ),
        "Your second part also counts level −1, which has a part of its own.": with_part(
            1, lambda beta, level, J, eta, tau: three_parts(beta, 1 + level, 1 + J, eta, tau)[1]
        ),
        "Beyond level J the estimate is zero, but the truth is not. That is an error too.": with_part(
            2, lambda *case: 0
        ),
    },
)

# %% [markdown]
r"""
Only the middle part is hard. Fix one thresholded coefficient, drop the indices, and write $\varepsilon = X - \beta$ for its noise. If it is kept, the squared error is $\varepsilon^2$. If it is dropped, it is $\beta^2$.

The trouble is that the decision depends on $\varepsilon$. The way out is to sort the cases by the size of $\beta$, which is not random. Choose two cuts $0 < a < 1 < b$. Call $\beta$ **tiny** if
$|\beta| \le a\eta$, and **huge** if $|\beta| > b\eta$. The exam takes $a = 1/2$ and $b = 2$; leaving them free will show you where each of its constants comes from.

Two outcomes are plain accidents: keeping a tiny coefficient, and dropping a huge one.
"""

# %% [markdown] exercise="accidents" title="Question 4(a). It takes a large noise" points=2 worked="four_terms_proof" tags=["exam2019-p1-q4a"]
r"""
Return the **largest** numbers $u$ and $v$ for which these hold, whatever $\beta$ and $\varepsilon$:

- if a tiny coefficient is kept, then $|\varepsilon| > u\eta$;
- if a huge coefficient is dropped, then $|\varepsilon| > v\eta$.

::: hint
Draw a line, with the threshold on it. Mark the tiny coefficient nearest to it, and the huge one.
:::
::: hint
The noise must carry each across the threshold. Use $|\varepsilon| \ge |X| - |\beta|$ and $|\varepsilon| \ge |\beta| - |X|$.
:::
"""


# %% tags=["answer"]
def accidents(a, b):
    """Return (u, v)."""
    ### BEGIN SOLUTION
    return 1 - a, b - 1
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(a=(0.05, 0.45), b=(1.1, 4.0)),
    returns=("u", "v"),
    mistakes={
        "v is right. For u, measure from the coefficient to the threshold, not to 0.": lambda a, b: (
            a,
            b - 1,
        ),
        "u is right. To be dropped, X need not reach 0: the threshold is enough.": lambda a, b: (1 - a, b),
        "You send X across the far threshold. The least noise takes it across the near one.": lambda a, b: (
            1 + a,
            b + 1,
        ),
    },
)

# %% [markdown]
r"""
Now every outcome falls in one of four cases. In each, we bound the error by something that no longer mentions the decision.

| What happened | Its share of the risk is at most |
| :-- | :-- |
| tiny, yet kept | $A = \mathbb E[\varepsilon^2\,1_{\lvert \varepsilon\rvert > u\eta}]$ |
| not huge, and dropped | $B = \beta^2\,1_{\lvert\beta\rvert \le b\eta}$ |
| not tiny, and kept | $C = \mathbb E[\varepsilon^2\,1_{\lvert\beta\rvert > a\eta}]$ |
| huge, yet dropped | $D = \beta^2\,\mathbb P(\lvert \varepsilon\rvert > v\eta)$ |

So $\mathbb E[(\hat\beta - \beta)^2] \le A + B + C + D$. The accidents $A$ and $D$ need a large noise, so they should be negligible. Deal with them first.
"""

# %% [markdown] exercise="missed_bound" title="Question 4(b). A huge coefficient is dropped" points=2 tags=["exam2019-p1-q4b"]
r"""
Suppose that the inequality of question 1 holds with the constant `c`, which need not be the best one. Return the bound on $D$ that it gives.

*On paper:* put in the best constant, and simplify until no exponential is left.

::: hint
$\varepsilon/\tau$ is a standard Gaussian. To what level $x$ does $v\eta$ correspond?
:::
::: hint
$x = v\sqrt{2\gamma\log n}$. Put it into the bound of question 1: the exponential becomes a power of $n$.
:::
::: hint P1 4(b)
The factor $\beta_{jk}^2$ is not random, so $D$ is that number times a probability. Write the event through $z_{jk}$.
:::
::: hint P1 4(b)
Apply question 1 at the level $x$ that you find. What is $e^{-x^2/2}$, as a power of $n$?
:::
::: rubric P1 4(b)
- 1: Writes $D$ as $\beta_{jk}^2$ times the Gaussian tail at $\sqrt{2\gamma\log n}$.
- 1: Bounds that tail, and reaches the stated power of $n$ and constant.
:::
::: worked P1 4(b)
The noise $X_{jk} - \beta_{jk}$ is $\sigma z_{jk}/\sqrt n$. It exceeds $\eta_{jk}$ in size when $|z_{jk}| > x$, with $x = \sqrt{2\gamma\log n}$.

Then $e^{-x^2/2} = n^{-\gamma}$, and by question 1
$$D = \beta_{jk}^2\,\mathbb P(|z_{jk}| > x) \le \beta_{jk}^2\,\frac{2\,n^{-\gamma}}{\sqrt{2\pi}\,\sqrt{2\gamma\log n}} = \frac{\beta_{jk}^2\,n^{-\gamma}}{\sqrt{\pi\gamma\log n}}.$$

*For the guided exercise.* With $v\eta$ in place of $\eta$, we have $x = v\sqrt{2\gamma\log n}$ and $e^{-x^2/2} = n^{-\gamma v^2}$. The best constant gives $\beta^2n^{-\gamma v^2}/(v\sqrt{\pi\gamma\log n})$.
With any constant $c$ in question 1, the bound is $c\,\beta^2n^{-\gamma v^2}/x$.
:::
"""


# %% tags=["answer"]
def missed_bound(beta, v, gamma, n, c):
    ### BEGIN SOLUTION
    return c * beta**2 * n ** (-gamma * v**2) / (v * np.sqrt(2 * gamma * np.log(n)))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(beta=(1.5, 5.0), v=(0.3, 1.4), gamma=(1.1, 2.0), n=(3, 30), c=(1.2, 3.0)),
    allowed=(wavelets.universal_threshold,),
    mistakes={
        "The bound of question 1 already counts both tails.": lambda *case: 2 * missed_bound(*case),
        "Use the argument `c`, not the value that you found in question 1.": lambda beta, v, gamma, n, c: (
            missed_bound(beta, v, gamma, n, np.sqrt(2 / np.pi))
        ),
        "This is the case $v = 1$.": lambda beta, v, gamma, n, c: missed_bound(beta, 1, gamma, n, c),
        "This bounds the probability. The error, when it happens, is the whole coefficient.": lambda beta, v, gamma, n, c: (
            missed_bound(1, v, gamma, n, c)
        ),
        "In the exponent, v is squared along with the rest of the level.": lambda beta, v, gamma, n, c: (
            missed_bound(beta, v, gamma, n, c) * n ** (gamma * (v**2 - v))
        ),
    },
)

# %% [markdown] exercise="alarm_exponents" title="Question 4(c). A tiny coefficient is kept" points=2 worked="alarm_proof" tags=["exam2019-p1-q4c"]
r"""
In $A$, the error and the event both depend on $\varepsilon$. The exam separates them by the Cauchy-Schwarz inequality, and then uses $\mathbb E[Z^4] = 3$ and question 1. This bounds $A/\tau^2$ by $n^{-r}$, up to a constant and a power of
$\log n$. Return that exponent $r$.

How much did this lose? Integrate by parts to find the true order of $A/\tau^2$, and return its exponent too.

::: hint
With $x = u\eta/\tau$, we have $A = \tau^2\,\mathbb E[Z^2\,1_{|Z| > x}]$. Cauchy-Schwarz bounds this mean by $\sqrt{\mathbb E[Z^4]\;\mathbb P(|Z| > x)}$.
:::
::: hint
For the exact order, integrate $t \cdot t\,e^{-t^2/2}$ by parts. Powers of $x$ are only powers of $\log n$: follow the exponential.
:::
"""


# %% tags=["answer"]
def alarm_exponents(u, gamma):
    """Return (by_cauchy_schwarz, exact): two positive exponents."""
    ### BEGIN SOLUTION
    return gamma * u**2 / 2, gamma * u**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(u=(0.1, 0.9), gamma=(1.1, 8.0)),
    returns=("by_cauchy_schwarz", "exact"),
    mistakes={
        "The exact exponent is right. But Cauchy-Schwarz leaves the probability under a square root.": lambda u, gamma: (
            gamma * u**2,
            gamma * u**2,
        ),
        "The first exponent is right. The exact one is better: integrating by parts takes no square root.": lambda u, gamma: (
            gamma * u**2 / 2,
            gamma * u**2 / 2,
        ),
        "The level is squared in the exponential, and u with it.": lambda u, gamma: (
            gamma * u / 2,
            gamma * u,
        ),
        "You count the $1/n$ of $\\tau^2$. The question is about $A/\\tau^2$.": lambda u, gamma: (
            1 + gamma * u**2 / 2,
            1 + gamma * u**2,
        ),
    },
)

# %% [markdown]
r"""
$B$ and $C$ are not accidents: they are the ordinary costs of dropping and of keeping. We compare them with the **benchmark**
$$\min(\tau^2\log n,\ \beta^2).$$
Apart from the logarithm, this is what you would pay in question 2 if you knew $\beta$, and chose whether to keep it or drop it.
"""

# %% [markdown] exercise="bias_constant" title="Question 4(d). The cost of dropping" tags=["exam2019-p1-q4d"]
r"""
Return the **smallest** $K$ such that $B \le K\min(\tau^2\log n, \beta^2)$ for every $\beta$.

::: hint
Sketch $B$ and the minimum as functions of $\beta$. Where is their ratio largest?
:::
::: hint
At the largest $|\beta|$ for which $B$ is not zero. Write $\eta^2$ as a multiple of $\tau^2\log n$.
:::
::: hint P1 4(d)
To be below a minimum is to be below each of its two terms. Prove the two bounds apart.
:::
::: hint P1 4(d)
For one, forget the indicator, and recall that $\gamma > 1$. For the other, use it: how large can $\beta_{jk}^2$ be when $B$ is not zero?
:::
::: rubric P1 4(d)
- 1: Shows that $B \le 8\gamma\sigma^2\log(n)/n$, from the indicator.
- 0.5: Shows that $B \le 8\gamma\beta_{jk}^2$ too, and so gets the minimum.
:::
::: worked P1 4(d)
Drop the indices, and write $\tau^2 = \sigma^2/n$. Clearly $B \le \beta^2$, which is at most $8\gamma\beta^2$.

Also $B$ is zero unless $|\beta| \le 2\eta$, so $B \le 4\eta^2 = 8\gamma\tau^2\log n$.

Being below both,
$B$ is below $8\gamma\min(\tau^2\log n, \beta^2)$. This holds for every $n \ge 2$.

*For the guided exercise.* With the cut at $b\eta$, the same argument gives $K = 2b^2\gamma$, which exceeds 1. It cannot be lowered: at $\beta = b\eta$, the minimum is $\tau^2\log n$, and $B$ is exactly $K$ times that.
:::
"""


# %% tags=["answer"]
def bias_constant(b, gamma):
    ### BEGIN SOLUTION
    return 2 * b**2 * gamma
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(b=(1.1, 4.0), gamma=(1.1, 8.0)),
    mistakes={
        "B is a squared coefficient, so the cut is squared too.": lambda b, gamma: 2 * b * gamma,
        "You have lost the 2 under the root in η.": lambda b, gamma: b**2 * gamma,
        "This is the case $b = 2$.": lambda b, gamma: 8 * gamma,
    },
)

# %% [markdown] exercise="least_log_n" title="Question 4(e). How large is “large enough”?" points=2 tags=["exam2019-p1-q4e"]
r"""
The exam claims that, “for $n$ large enough”, $C \le \min(\tau^2\log n, \beta^2)$ for every $\beta$. Return the **smallest** value of $\log n$ for which this is true, treating $\log n$ as any positive number.

::: hint
Take the expectation first: the indicator is not random. To be below a minimum is to be below both terms.
:::
::: hint
One requirement does not involve $\beta$. The other is hardest when $|\beta|$ is just above $a\eta$.
:::
::: hint P1 4(e)
Is the indicator in $C$ random? Take out of the expectation all that you can.
:::
::: hint P1 4(e)
When $C$ is not zero, compare it with each term of the minimum. For $\beta_{jk}^2$, use the lower bound that the indicator gives, so that your condition on $n$ does not depend on $\beta_{jk}$.
:::
::: rubric P1 4(e)
- 0.5: Gets the value of $C$: the indicator is not random.
- 0.5: Shows that $C \le \sigma^2\log(n)/n$ once $\log n \ge 1$.
- 1: Shows that $C \le \beta_{jk}^2$ for $n$ past a bound that does not depend on $\beta_{jk}$, such as $\gamma\log n \ge 2$.
:::
::: worked P1 4(e)
Drop the indices, and write $\tau^2 = \sigma^2/n$. The indicator in $C$ is not random, and the noise has mean square $\tau^2$. So $C = \tau^2\,1_{|\beta| > \eta/2}$.

If $|\beta| \le \eta/2$, then $C = 0$ and there is nothing to prove. Otherwise $C = \tau^2$, and we need two things.

- $\tau^2 \le \tau^2\log n$. This holds when $\log n \ge 1$.
- $\tau^2 \le \beta^2$. As $\beta^2 > \eta^2/4 = \tau^2\gamma\log n/2$, this holds when $\gamma\log n \ge 2$.

Since $\gamma > 1$, both hold for $n \ge 8$.

*For the guided exercise.* With the cut at $a\eta$, the second condition becomes $2a^2\gamma\log n \ge 1$. Both are necessary, as $|\beta|$ may be just above the cut. The smallest value of $\log n$ is
$\max\big(1, 1/(2a^2\gamma)\big)$.
:::
"""


# %% tags=["answer"]
def least_log_n(gamma, a):
    ### BEGIN SOLUTION
    return max(1, 1 / (2 * a**2 * gamma))
    ### END SOLUTION


# %% tags=["judge"]
def low_cuts(rng):
    """Each of the two requirements is the stricter one in some case."""
    yield {"gamma": 1.25, "a": 0.5}
    yield {"gamma": 8.0, "a": 0.5}
    for low, high in (0.05, 0.3), (0.05, 0.3), (0.75, 0.95):
        yield {"gamma": round(rng.uniform(1.1, 4), 2), "a": round(rng.uniform(low, high), 2)}


Formula(
    cases=low_cuts,
    mistakes={
        "This makes C at most β². It must also be at most the other term of the minimum.": lambda gamma, a: (
            1 / (2 * a**2 * gamma)
        ),
        "This deals with $\\tau^2\\log n$. C must also be at most β², just above the cut.": lambda gamma, a: (
            1
        ),
    },
)

# %% [markdown]
r"""
It remains to add up. Take the exam's cuts, and $n \ge 8$. By 4(d) and 4(e), $B + C$ is at most $C_1$ times the benchmark, where $C_1 = K + 1$.

Each coefficient is one more chance of an accident, so there must not be too many. Let $\Gamma$ be the set of all the $(j, k)$ with $j \le J$. The exam assumes that
$\mathrm{card}\,\Gamma \le n^{\gamma/8}$.
"""

# %% [markdown] exercise="adding_up" title="Question 5. Add up" points=2 tags=["exam2019-p1-q5"]
r"""
Below, $\sum$ runs over the thresholded coefficients, $R = \sum\min(\tau^2\log n, \beta_{jk}^2)$, and $T$ is the total of your first and third parts of question 3. Put the steps in an order that bounds the risk of $\hat f$.
**Some steps are false:** leave them out.

- **(a)** For each coefficient, $D \le 2\beta_{jk}^2/n$. {first}
- **(b)** For each coefficient, $A \le 2\beta_{jk}^2/n$.
  {false: At $\beta_{jk} = 0$ this bound is zero, but A is not: pure noise can cross the threshold.}
- **(c)** $\sum(A + D) \le 2(\sigma^2 + \|f\|^2)/n$. {after: a, f}
- **(d)** $\mathbb E\|\hat f - f\|^2 \le T + C_1R + 2(\sigma^2 + \|f\|^2)/n$. {after: g}
- **(e)** For each coefficient, $D \le 2\tau^2n^{-\gamma/8}$.
  {false: D is $\beta_{jk}^2$ times a fixed probability, so no bound that is free of $\beta_{jk}$ can hold.}
- **(f)** For each coefficient, $A \le 2\tau^2n^{-\gamma/8}$. {first}
- **(g)** $\sum\mathbb E[(\hat\beta_{jk} - \beta_{jk})^2] \le C_1R + 2(\sigma^2 + \|f\|^2)/n$. {after: c}

::: hint
The proof goes from one coefficient to the sum over all of them, and then to the function. For each step, ask at which of these stages it stands.
:::
::: hint
Hold each bound for one coefficient against the definitions of $A$ and $D$, for a very small $\beta_{jk}$ and for a very large one. To add the bounds up, you have the size of $\Gamma$ and Parseval's identity.
:::
::: hint P1 5
Put 4(a) into the middle sum of question 3. Which two of the four terms give the sum of minima?
:::
::: hint P1 5
The other two must add up to a constant over $n$. The bound on $A$ is the same for every coefficient: how many coefficients are there?
:::
::: hint P1 5
The bound on $D$ holds $\beta_{jk}^2$, which may not stay in a constant. What bounds the sum of these squares, and how does $n^{-\gamma}$ compare with $1/n$?
:::
::: rubric P1 5
- 1: Bounds the sum of the terms $A$ by a constant over $n$, using $\mathrm{card}\,\Gamma \le n^{\gamma/8}$.
- 1: Bounds the sum of the terms $D$, for instance by $\|f\|^2/n$. The $\beta_{jk}$ must not be left in a constant.
- 1: Gathers $B$ and $C$ into the sum of minima, and concludes by question 3 with constants that depend only on $\|f\|$, $\gamma$ and $\sigma^2$.
:::
::: worked P1 5
Take $n \ge 8$, so that $\gamma\log n \ge 2$, and write $\tau^2 = \sigma^2/n$. All sums run over $0 \le j \le J$ and $k \in \mathcal K_j$.

In 4(c) we found the constant $C_A \approx 1.84$, and $(\gamma\log n)^{-1/4} \le 1$. So $A \le 2\tau^2n^{-\gamma/8}$. As $n^{-\gamma} \le 1/n$ and $\pi\gamma\log n \ge 1$, 4(b) gives $D \le \beta_{jk}^2/n$, and so $D \le 2\beta_{jk}^2/n$.

There are at most $\mathrm{card}\,\Gamma \le n^{\gamma/8}$ terms, so $\sum A \le 2\sigma^2/n$. By Parseval's identity $\sum\beta_{jk}^2 \le \|f\|^2$, so $\sum D \le 2\|f\|^2/n$.

By 4(d) and 4(e), $B + C \le (8\gamma + 1)\min(\tau^2\log n, \beta_{jk}^2)$. With 4(a),
$$\sum\mathbb E[(\hat\beta_{jk} - \beta_{jk})^2] \le (8\gamma + 1)\sum\min(\tau^2\log n, \beta_{jk}^2) + \frac{2(\sigma^2 + \|f\|^2)}n.$$

Put this into question 3. The inequality holds with $C_1 = 8\gamma + 1$ and $C_2 = 2(\sigma^2 + \|f\|^2)$.

*For the guided exercise.* The proof above takes the steps in the order **f, a, c, g, d**. The first two may be swapped.

The false steps show why each accident needs its own argument. Step (b) fails at $\beta_{jk} = 0$, where $A > 0$: false alarms are controlled by the *number* of coefficients. Step (e) fails for a
large $\beta_{jk}$, since $D$ is proportional to its square: misses are controlled by the *energy* of $f$.
:::
"""

# %% [markdown]
r"""
You have proved an **oracle inequality**. Up to a constant, a logarithm and a remainder of order $1/n$, thresholding does as well as someone who is told which details to keep, up to level $J$. Nothing was assumed
about the smoothness of $f$. To turn it into a rate, we only need to know how fast the coefficients decay.
"""

# %% [markdown] exercise="rate_exponent" title="Question 5. What the theorem promises" points=2 tags=["exam2019-p1-q5"]
r"""
Sort the details of $f$ by size, and suppose that the $l$-th largest is $l^{-q}$, with $q > 1/2$. As $n \to \infty$, the sum
$$\sum_{l \ge 1}\min\big(\tau^2\log n,\ l^{-2q}\big)$$
is of order $(\log n/n)^s$. Return $s$.

::: hint
Put $\delta = \tau^2\log n$. Up to which rank $l$ is the minimum equal to $\delta$?
:::
::: hint
Those terms cost $\delta$ each. Compare the sum of the others with an integral: it has the same order.
:::
::: worked
Put $\delta = \tau^2\log n$. The minimum is $\delta$ as long as $l^{-2q} \ge \delta$, that is, up to the rank $N = \delta^{-1/(2q)}$. These terms add up to about $N\delta$. The others add up to about
$$\int_N^\infty l^{-2q}\,dl = \frac{N^{1 - 2q}}{2q - 1} = \frac{N\delta}{2q - 1}.$$
Both are of order $\delta^{1 - 1/(2q)}$, so $s = 1 - 1/(2q)$.

The faster the decay, the nearer the rate comes to $\log n/n$. The estimator is never told $q$, nor where the large coefficients are. Its risk has this order at most, provided that $J$ is large enough for the
part beyond it to be no greater.
:::
"""


# %% tags=["answer"]
def rate_exponent(q):
    ### BEGIN SOLUTION
    return 1 - 1 / (2 * q)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(q=(0.6, 4.0)),
    mistakes={
        "The minimum holds the *square* of the coefficient. Find the rank where that meets the noise.": lambda q: (
            1 - 1 / q
        ),
        "This is the rate for a function of smoothness q. Here q is the decay of the sorted coefficients.": lambda q: (
            2 * q / (2 * q + 1)
        ),
        "This exponent counts the large coefficients. Now multiply by the cost of each.": lambda q: (
            1 / (2 * q)
        ),
        "This would need the number of large coefficients to stay bounded as n grows.": lambda q: 1,
    },
)

# %% [markdown]
r"""
#### The Problem at work

Here are the four terms, stacked, with the exam's cuts. The black curve is the exact risk that they bound.

**Predict, then slide.** For which $\beta$ is the exact risk largest: tiny, near the threshold, or huge? Which of the four terms survive as the threshold rises?
"""

# %% tags=["explorer"]
explore.four_terms()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The hardest coefficients are near the threshold: big enough to matter, yet often dropped. Far to the right the exact risk settles at $\tau^2$, as the coefficient is always kept.

At $\eta = 2\tau$ all four terms show. By $\eta = 4\tau$ the accidents $A$ and $D$ have all but vanished, and the bound is mostly $B$. Yet $A$ cannot be left out: at $\beta = 0$ it is the only term.

The gap is widest at $\beta = 2\eta$, where $B$ charges in full for a loss that almost never happens. With $\eta = 4\tau$, it says 65 where the truth is 1. This is the source of the large constant $C_1$.
</details>

Now a whole function: Doppler, with $n = 1024$ and $\sigma = 1$. We use its coefficients up to level 11, and level $j$ has $2^j$ of them. With $\gamma = 0$, every coefficient up to level $J$ is kept.

**Predict, then slide.** At $\gamma = 0$, find the best $J$. What does it cost to take $J$ too large? Ask the same at $\gamma = 1$, and then at a $\gamma$ that the theorem allows.
"""

# %% tags=["explorer"]
explore.levels(three_parts)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With no threshold, $J$ is a delicate choice. Too small, and the fast oscillations are lost. Too large, and each new level doubles the noise. The best risk is 0.55, and $J = 11$ gives 4.

At $\gamma = 1$ the risk falls to about 0.19, **and stays there**: thousands of useless coefficients cost almost nothing. You no longer need to guess how smooth $f$ is.

At $J = 9$ there are $n$ coefficients, and the theorem asks for $\gamma \ge 8$. The risk is then 0.97, hardly better than keeping them all. That threshold suits the proof, not the data.
</details>

*If you hold the lecture notes:* they ask for $\gamma > 1$, which suggests that the usual threshold, $\gamma = 1$, is nearly covered. But the condition on $\Gamma$ is the one that bites: with $n$ coefficients, it forces $\gamma \ge 8$.
`check.solution("alarm_exponents")` shows where the 8 comes from, and how to lower it.

**Takeaway.** To bound the risk of a rule that depends on the data, sort the cases by the truth. Ordinary outcomes cost what an oracle would pay, up to a logarithm; the others need a large noise, and are rare.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for your instructor to mark: type
them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 2(a)")`. Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2019

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Exercise 1

The $n \times p$ matrix $X$ has rank $p$ and rows $x_1^\top, \dots, x_n^\top$. For some $\beta^* \in \mathbb R^p$ we observe $Y_i = x_i^\top\beta^* + \varepsilon_i$, where the $\varepsilon_i$ are independent
$\mathcal N(0, \sigma^2)$ and $\sigma^2 > 0$. In vector form, $Y = X\beta^* + \varepsilon$. The norm $\|\cdot\|$ is Euclidean. A function $g : \mathbb R^n \to \mathbb R^n$, with coordinates $g_i$, has
$$\mathrm{df}(g) = \frac1{\sigma^2}\sum_{i=1}^n\mathrm{cov}\big(g_i(Y), Y_i\big)$$
degrees of freedom.

In question 1, $\hat\beta$ is any estimator of $\beta^*$ with a finite second moment, and $g(Y) = X\hat\beta$, so that $g_i(Y) = (X\hat\beta)_i$. (The original paper omits this last hat.) Put
$$C_p = \|Y - X\hat\beta\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}(g).$$

**E1 1(a).** Show that $\mathbb E\|\varepsilon\|^2 = n\sigma^2$.

**E1 1(b).** Show that, for each $i$,
$$\mathbb E\Big[\big(Y_i - \mathbb E[Y_i]\big)\big(\mathbb E[Y_i] - (X\hat\beta)_i\big)\Big] = \mathbb E\Big[\big(Y_i - \mathbb E[Y_i]\big)\big(\mathbb E[(X\hat\beta)_i] - (X\hat\beta)_i\big)\Big].$$
"""

# %% [markdown] exercise="unbiased_proof" title="Write it out: an unbiased estimate of the risk"
r"""
**E1 1(c).** Show that
$$\mathbb E[C_p] = \mathbb E\|X\hat\beta - X\beta^*\|^2.$$
Recall that $\mathrm{cov}(V, W) = \mathbb E[(V - \mathbb E[V])(W - \mathbb E[W])]$.

::: hint
Write the residual $Y - X\hat\beta$ through the noise and the error $X\hat\beta - X\beta^*$, and expand its squared norm.
:::
::: hint
Question 1(a) gives the mean of one term. The cross term does not have mean zero, since $\hat\beta$ depends on the noise.
:::
::: hint
Write the cross term as a sum over $i$, with $\varepsilon_i = Y_i - \mathbb E[Y_i]$. Use 1(b) to recognise a covariance in each term, with its sign, and compare with the definition of $\mathrm{df}(g)$.
:::
::: rubric
- 1: Relates $\|Y - X\hat\beta\|^2$ to $\|X\hat\beta - X\beta^*\|^2$ and the noise, with the right sign on the cross term.
- 1: Accounts for the term $n\sigma^2$, as the mean of $\|\varepsilon\|^2$.
- 1: Shows that the product of the noise with the fit has mean $\sigma^2\,\mathrm{df}(g)$.
- 1: Reaches the identity, without assuming that the estimator is linear or unbiased.
:::
::: worked E1 1(c)
Write $g = X\hat\beta$ and $m = X\beta^*$. Then $g - m = \varepsilon - (Y - g)$, so
$$\|g - m\|^2 = \|Y - g\|^2 + \|\varepsilon\|^2 - 2\sum_{i=1}^n\varepsilon_i(Y_i - g_i).$$

In the cross term, $Y_i - g_i = \varepsilon_i + (m_i - g_i)$. By 1(b), $\mathbb E[\varepsilon_i(m_i - g_i)] = -\mathrm{cov}(g_i, Y_i)$. With 1(a),
$$\mathbb E\sum_{i=1}^n\varepsilon_i(Y_i - g_i) = n\sigma^2 - \sigma^2\,\mathrm{df}(g).$$

Take expectations in the first line:
$$\mathbb E\|g - m\|^2 = \mathbb E\|Y - g\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}(g) = \mathbb E[C_p].$$

*For the guided exercise.* For new data, $Y' - g = \varepsilon' + (m - g)$. The new noise is centred and independent of $g$, so the cross term has mean zero, and
$\mathbb E\|Y' - g\|^2 = n\sigma^2 + \mathbb E\|g - m\|^2$. An unbiased estimate is $\mathrm{RSS} + 2\sigma^2\,\mathrm{df}(g)$.
:::
"""

# %% [markdown]
r"""
In question 2, $X\beta^*$ is estimated by $g(Y) = X(X^\top X)^{-1}X^\top Y$.

**E1 2(a).** Show that $\mathrm{df}(g) = \sum_{i=1}^n x_i^\top(X^\top X)^{-1}x_i$.

**E1 2(b).** Deduce that $\mathrm{df}(g) = \mathrm{tr}\big(X(X^\top X)^{-1}X^\top\big)$.

**E1 2(c).** Conclude that $\mathrm{df}(g) = p$.

### Exercise 2

The model and notation are those of Exercise 1. For $\lambda > 0$, the ridge estimator is
$$\hat\beta_\lambda = (X^\top X + \lambda I_p)^{-1}X^\top Y.$$
Let $\mu_1, \dots, \mu_p$ be the eigenvalues of $X^\top X$, and $U$ an orthogonal matrix whose columns are matching eigenvectors. Thus $X^\top X = UDU^\top$, with $D = \mathrm{diag}(\mu_1, \dots, \mu_p)$.

**E2 1.** Prove the decomposition into bias and variance:
$$\mathbb E\|\hat\beta_\lambda - \beta^*\|^2 = \|\mathbb E[\hat\beta_\lambda] - \beta^*\|^2 + \mathbb E\|\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]\|^2.$$

**E2 2.** Show that $\mathbb E[\hat\beta_\lambda] = (X^\top X + \lambda I_p)^{-1}X^\top X\beta^*$.

**E2 3.** Deduce that $\mathbb E[\hat\beta_\lambda] - \beta^* = -\lambda(X^\top X + \lambda I_p)^{-1}\beta^*$.

**E2 4.** Conclude that $\|\mathbb E[\hat\beta_\lambda] - \beta^*\|^2 = \lambda^2\beta^{*\top}(X^\top X + \lambda I_p)^{-2}\beta^*$.

**E2 5.** Show that $\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda] = (X^\top X + \lambda I_p)^{-1}X^\top\varepsilon$.

**E2 6.** Let $\tilde D$ be the diagonal matrix with entries $\mu_j/(\mu_j + \lambda)^2$. Show that
$$(X^\top X + \lambda I_p)^{-1}X^\top X(X^\top X + \lambda I_p)^{-1} = U\tilde DU^\top.$$
"""

# %% [markdown] exercise="variance_proof" title="Write it out: the variance of ridge"
r"""
**E2 7.** Conclude that
$$\mathbb E\|\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]\|^2 = \sigma^2\sum_{j=1}^p\frac{\mu_j}{(\mu_j + \lambda)^2}.$$

::: hint
By question 5, you need $\mathbb E\|L\varepsilon\|^2$ for a fixed matrix $L$. Write it as a trace, from the covariance of $\varepsilon$.
:::
::: hint
Recognise the matrix of question 6 in $LL^\top$. Which property of the trace gets rid of $U$?
:::
::: rubric
- 1: Turns the mean squared norm into a trace or a sum of variances, from the covariance $\sigma^2I_n$ of the noise.
- 1: Brings in the numbers $\mu_j/(\mu_j + \lambda)^2$, by question 6 or in the basis of eigenvectors.
- 1: Justifies that $U$ drops out, as it is orthogonal, and concludes.
:::
::: worked E2 7
For a fixed matrix $L$ with $n$ columns, $\mathbb E[\varepsilon_i\varepsilon_k]$ is $\sigma^2$ if $i = k$ and 0 otherwise, so
$$\mathbb E\|L\varepsilon\|^2 = \sum_{i,k}(L^\top L)_{ik}\,\mathbb E[\varepsilon_i\varepsilon_k] = \sigma^2\,\mathrm{tr}(L^\top L) = \sigma^2\,\mathrm{tr}(LL^\top).$$

By question 5, we need this for $L = (X^\top X + \lambda I)^{-1}X^\top$. By question 6, $LL^\top = U\tilde DU^\top$, and its trace is
$\mathrm{tr}(\tilde DU^\top U) = \mathrm{tr}\,\tilde D$. Hence
$$\mathbb E\|\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]\|^2 = \sigma^2\sum_{j=1}^p\frac{\mu_j}{(\mu_j + \lambda)^2}.$$

*For the guided exercise.* The other term of the risk is the squared bias of question 4. With $\theta_j = U_j^\top\beta^*$, it is $\sum_j\lambda^2\theta_j^2/(\mu_j + \lambda)^2$.
:::
"""

# %% [markdown]
r"""
### Problem

We wish to estimate $f \in L^2(\mathbb R)$, whose norm is written $\|f\|$. In an orthonormal wavelet basis,
$$f = \sum_{j \ge -1}\sum_{k \in \mathcal K_j}\beta_{jk}\psi_{jk},$$
where $\mathcal K_j$ is a set of integers outside which the coefficients of level $j$ vanish. Level $-1$ holds the approximation coefficients. For $j \ge -1$ and $k \in \mathcal K_j$, we observe
$$X_{jk} = \beta_{jk} + \frac\sigma{\sqrt n}z_{jk},$$
with independent $\mathcal N(0, 1)$ variables $z_{jk}$ and a known noise level $\sigma/\sqrt n$. For an integer $J$, only the coefficients in the finite set $\Gamma = \{(j, k) : -1 \le j \le J,\ k \in \mathcal K_j\}$ are estimated:
$$\hat\beta_{jk} = X_{jk}\,1_{|X_{jk}| > \eta_{jk}}, \qquad \hat f = \sum_{(j, k) \in \Gamma}\hat\beta_{jk}\psi_{jk}.$$
The thresholds are $\eta_{-1k} = 0$ and, for $0 \le j \le J$,
$$\eta_{jk} = \sigma\sqrt{\frac{2\gamma\log n}n},$$
where the constant $\gamma > 1$ is such that $\mathrm{card}\,\Gamma \le n^{\gamma/8}$. The aim is to bound the risk of $\hat f$.

**P1 1.** Let $Z \sim \mathcal N(0, 1)$. Show that, for every $x > 0$,
$$\mathbb P(|Z| \ge x) \le \frac2{x\sqrt{2\pi}}\,e^{-x^2/2}.$$

**P1 2.** Show that $\mathbb E[(X_{-1k} - \beta_{-1k})^2] = \sigma^2/n$.

**P1 3.** Deduce that
$$\mathbb E\|\hat f - f\|^2 = \frac{\sigma^2}n\,\mathrm{card}\,\mathcal K_{-1} + \sum_{j=0}^J\sum_{k \in \mathcal K_j}\mathbb E\big[(\hat\beta_{jk} - \beta_{jk})^2\big] + \sum_{j > J}\sum_{k \in \mathcal K_j}\beta_{jk}^2.$$

In question 4, fix $j \in \{0, \dots, J\}$ and $k \in \mathcal K_j$.
"""

# %% [markdown] exercise="four_terms_proof" title="Write it out: the four terms"
r"""
**P1 4(a).** Show that $\mathbb E[(\hat\beta_{jk} - \beta_{jk})^2] \le A + B + C + D$, where
$$A = \mathbb E\big[(X_{jk} - \beta_{jk})^2\,1_{|X_{jk} - \beta_{jk}| > \eta_{jk}/2}\big], \qquad B = \beta_{jk}^2\,1_{|\beta_{jk}| \le 2\eta_{jk}},$$
$$C = \mathbb E\big[(X_{jk} - \beta_{jk})^2\,1_{|\beta_{jk}| > \eta_{jk}/2}\big], \qquad D = \mathbb E\big[\beta_{jk}^2\,1_{|X_{jk} - \beta_{jk}| > \eta_{jk}}\big].$$
*Hint:* separate the cases by whether $|X_{jk}|$ exceeds the threshold, and by whether $|\beta_{jk}|$ is large.

::: hint
Write the squared error as a sum of two terms, with the indicators of $|X_{jk}| > \eta_{jk}$ and of its complement. What is $\hat\beta_{jk}$ in each case?
:::
::: hint
Suppose that the coefficient is kept, although $|\beta_{jk}| \le \eta_{jk}/2$. By the triangle inequality, how large must the noise be? Ask the same when it is dropped, although $|\beta_{jk}| > 2\eta_{jk}$.
:::
::: hint
Turn each answer into an inequality that bounds one indicator by the sum of two others. Take expectations only at the end: the noise and the decision are not independent.
:::
::: rubric
- 1: Gives the squared error when the coefficient is kept, and when it is dropped.
- 1: Shows that a kept coefficient has $|\beta_{jk}| > \eta_{jk}/2$, or a noise above $\eta_{jk}/2$ in size.
- 1: Shows that a dropped one has $|\beta_{jk}| \le 2\eta_{jk}$, or a noise above $\eta_{jk}$ in size.
- 1: Covers every case by $A$, $B$, $C$ or $D$, without treating noise and decision as independent.
:::
::: worked P1 4(a)
Drop the indices, and write $\varepsilon = X - \beta$. A kept coefficient has the error $\varepsilon$, and a dropped one the error $-\beta$:
$$(\hat\beta - \beta)^2 = \varepsilon^2\,1_{|X| > \eta} + \beta^2\,1_{|X| \le \eta}.$$

*Kept.* Either $|\beta| > \eta/2$, or else $|\varepsilon| \ge |X| - |\beta| > \eta/2$. So $1_{|X| > \eta} \le 1_{|\varepsilon| > \eta/2} + 1_{|\beta| > \eta/2}$.

*Dropped.* Either $|\beta| \le 2\eta$, or else $|\varepsilon| \ge |\beta| - |X| > \eta$. So $1_{|X| \le \eta} \le 1_{|\beta| \le 2\eta} + 1_{|\varepsilon| > \eta}$.

Multiply the first by $\varepsilon^2$ and the second by $\beta^2$, add, and take expectations. The four terms are $A$, $C$, $B$ and $D$, in that order.

*For the guided exercise.* With cuts at $a\eta$ and $b\eta$, the same two lines give $u = 1 - a$ and $v = b - 1$. Neither can be raised: take $\beta = a\eta$ with $X$ just above $\eta$, and $\beta$ just above
$b\eta$ with $X = \eta$.
:::
"""

# %% [markdown]
r"""
**P1 4(b).** From the value of the threshold, show that
$$D \le \frac{\beta_{jk}^2\,n^{-\gamma}}{\sqrt{\pi\gamma\log n}}.$$
"""

# %% [markdown] exercise="alarm_proof" title="Write it out: the false alarms"
r"""
**P1 4(c).** Using $\mathbb E[z_{jk}^4] = 3$, show that there is a numerical constant $C_A$ such that
$$A \le \frac{C_A\sigma^2}n\,(\gamma\log n)^{-1/4}\,n^{-\gamma/8}.$$

::: hint
Write $A$ through $z_{jk}$. The square and the indicator depend on the same variable, so the mean of their product does not factorise.
:::
::: hint
Which inequality bounds the mean of a product, and brings in the fourth moment? An indicator is its own square.
:::
::: hint
Bound the probability that is left by question 1. Its level comes from $\eta_{jk}/2$, not $\eta_{jk}$, and the whole bound stands under a square root.
:::
::: rubric
- 1: Bounds $A$ through a Gaussian tail, by Cauchy-Schwarz or by integrating. The square and the indicator are not independent.
- 1: Bounds that tail at the right point, $\sqrt{\gamma\log n/2}$.
- 1: Reaches the stated powers of $n$ and $\gamma\log n$, with a constant that is free of $n$, $\gamma$ and $\sigma$.
:::
::: worked P1 4(c)
Write $\tau^2 = \sigma^2/n$. The noise $X_{jk} - \beta_{jk}$ is $\tau Z$, where $Z = z_{jk}$. It exceeds $\eta_{jk}/2$ in size when $|Z| > x$, with $x = \sqrt{\gamma\log n/2}$, so that $e^{-x^2/2} = n^{-\gamma/4}$.

By the Cauchy-Schwarz
inequality and question 1,
$$A^2 = \tau^4\,\mathbb E[Z^2\,1_{|Z| > x}]^2 \le \tau^4\,\mathbb E[Z^4]\;\mathbb P(|Z| > x) \le 3\tau^4\,\frac{2\,n^{-\gamma/4}}{\sqrt{\pi\gamma\log n}}.$$

Take the square root:
$$A \le C_A\frac{\sigma^2}n(\gamma\log n)^{-1/4}n^{-\gamma/8}, \qquad C_A = \sqrt{6/\sqrt\pi} \approx 1.84.$$

*For the guided exercise.* With $u\eta$ in place of $\eta/2$, we have $x = u\sqrt{2\gamma\log n}$ and $e^{-x^2/2} = n^{-\gamma u^2}$. After the square root, the exponent is $\gamma u^2/2$. But integration by parts gives
$$\mathbb E[Z^2\,1_{|Z| > x}] = \sqrt{2/\pi}\;x\,e^{-x^2/2} + \mathbb P(|Z| > x),$$
which is of order $\sqrt{\log n}\;n^{-\gamma u^2}$. The exact exponent is $\gamma u^2$.

So the 8 in $n^{-\gamma/8}$ is $2 \times 4$: a factor 2 from Cauchy-Schwarz, and 4 from the cut at $\eta/2$. With the exact integral and a small cut $a = 1 - u$, the proof works for $n$ coefficients as
soon as $\gamma u^2 > 1$, since their terms $A$ then add up to the order $\tau^2\sqrt{\log n}\;n^{1 - \gamma u^2}$, which is below that of $\tau^2$. That covers any $\gamma > 1$, though 4(e) then needs a larger $n$, or a larger constant.
:::
"""

# %% [markdown]
r"""
**P1 4(d).** Show that, for $n$ large enough,
$$B \le 8\gamma\min\Big(\frac{\sigma^2\log n}n, \beta_{jk}^2\Big).$$

**P1 4(e).** Show that $C = \frac{\sigma^2}n\,1_{|\beta_{jk}| > \eta_{jk}/2}$ and that, for $n$ large enough,
$$C \le \min\Big(\frac{\sigma^2\log n}n, \beta_{jk}^2\Big).$$

**P1 5.** Conclude that there are constants $C_1$ and $C_2$, which depend only on $\|f\|$, $\gamma$ and $\sigma^2$, such that for $n$ large enough
$$\mathbb E\|\hat f - f\|^2 \le \frac{\sigma^2}n\,\mathrm{card}\,\mathcal K_{-1} + C_1\sum_{j=0}^J\sum_{k \in \mathcal K_j}\min\Big(\frac{\sigma^2\log n}n, \beta_{jk}^2\Big) + \sum_{j > J}\sum_{k \in \mathcal K_j}\beta_{jk}^2 + \frac{C_2}n.$$
"""

# %% [markdown]
r"""
::: setting E1, E2
n = 7  # the number of observations
p = 3  # the number of columns
any i, k, l \in \{1, \dots, n\}  # rows
any j \in \{1, \dots, p\}  # a column
X : matrix(n, p)  # the design
x_i = X_{i,\cdot}^\top  # a row of it, as a column
hidden e_i = (I_n)_i
\beta^* : vector(p)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
:::

::: setting E1
hidden \mathrm{rule} : matrix(p, n)
\hat\beta = \tanh(\mathrm{rule}\,Y) + X^\top Y/n  # an estimator
g(Y) = X\hat\beta  # its fitted values
\mathrm{df}(g) = \frac1{\sigma^2}\sum_i\mathrm{cov}((X\hat\beta)_i, Y_i)  # their degrees of freedom
C_p = \|Y - X\hat\beta\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}  # Mallows' criterion
:::

::: setting E1 2
\hat\beta = leastsquares(X, Y)  # the least-squares estimator
:::

::: setting E2
any k, l \in \{1, \dots, p\}  # columns
\lambda : positive  # the penalty
\hat\beta_\lambda = (X^\top X + \lambda I_p)^{-1}X^\top Y  # the ridge estimator
hidden \hat\beta = \hat\beta_\lambda
\mu = eigenvalues(X^\top X)  # the eigenvalues of the Gram matrix
U = eigenvectors(X^\top X)  # its eigenvectors
D = \mathrm{diag}(\mu)  # the eigenvalues, as a diagonal matrix
\tilde D = \mathrm{diag}(\mu_j/(\mu_j + \lambda)^2)  # the diagonal matrix of question 6
:::

::: setting P1
n \in \{8, \dots, 20\}  # the sample size
J = 1  # the finest level that is estimated
any j \in \{-1, \dots, 3\}  # a level
any k \in \{1, \dots, 2\}  # a position
any x : between(0.1, 3)  # a positive number
any t, u, s : real  # real numbers
Z \sim N(0, 1)  # a standard Gaussian variable
\sigma : between(1, 4)  # the noise level
\gamma : between(1, 1.3)  # the constant of the thresholds
hidden \mathrm{size} : matrix(5, 2)
hidden \mathrm{noise} \sim N(0, 1, 5, 2)
\mathcal K_j = \{1, \dots, 2\}  # the positions of a level
\Gamma = \{-1, \dots, J\}  # the estimated coefficients, to sum over
\beta_{jk} = \sigma\,\mathrm{size}_{j + 2, k}  # a true coefficient
z_{jk} = \mathrm{noise}_{j + 2, k}  # its noise
X_{jk} = \beta_{jk} + \frac\sigma{\sqrt n}z_{jk}  # its observation
\eta_{jk} = \sigma\sqrt{\frac{2\gamma\log n}n}\,1_{j \ge 0}  # its threshold
\hat\beta_{jk} = X_{jk}\,1_{|X_{jk}| > \eta_{jk}}  # its estimate
hidden \mathrm{basis} = \mathrm{diag}(\mathrm{ones})
hidden \mathrm{ones} : between(1, 1, 10)
\psi_{jk} = \mathrm{basis}_{2j + 2 + k}  # the wavelets
f = \sum_j\sum_k\beta_{jk}\psi_{jk}  # the true function
\hat f = \sum_{j=-1}^J\sum_k\hat\beta_{jk}\psi_{jk}  # its estimate
hidden \beta = \beta_{jk}
hidden \hat\beta = \hat\beta_{jk}
hidden X = X_{jk}
hidden \eta = \eta_{jk}
hidden z = z_{jk}
case 0 \le j \le J
case j \le J
case j > J
:::

::: setting P1 1
hidden \phi(t) = e^{-t^2/2}/\sqrt{2\pi}
:::

::: setting P1 4, P1 5
A = \mathbb E[(X_{jk} - \beta_{jk})^2\,1_{|X_{jk} - \beta_{jk}| > \eta_{jk}/2}]  # the first term of 4(a)
B = \beta_{jk}^2\,1_{|\beta_{jk}| \le 2\eta_{jk}}  # the second
C = \mathbb E[(X_{jk} - \beta_{jk})^2\,1_{|\beta_{jk}| > \eta_{jk}/2}]  # the third
D = \mathbb E[\beta_{jk}^2\,1_{|X_{jk} - \beta_{jk}| > \eta_{jk}}]  # the fourth
:::

::: setting P1 4
any j \in \{0, \dots, J\}  # a level that is thresholded
case |\beta_{jk}| \le 2\eta_{jk}
case |\beta_{jk}| > 2\eta_{jk}
case |\beta_{jk}| \le \eta_{jk}/2
case |\beta_{jk}| > \eta_{jk}/2
case |X_{jk}| \le \eta_{jk}
case |X_{jk}| > \eta_{jk}
:::

::: setting P1 5
hidden A_{jk} = A
hidden B_{jk} = B
hidden C_{jk} = C
hidden D_{jk} = D
usually C_A : between(1.9, 2.5)
\gamma : between(7, 9)
assume 0 \le j \le J
:::
"""
