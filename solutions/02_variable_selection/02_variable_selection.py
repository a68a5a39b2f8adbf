# %% [markdown]
r"""
# 2. Variable selection

Every variable that you add to a regression improves the fit, even a variable made of pure noise. So the fit cannot tell you which
variables to keep. This chapter builds the classical tools that can, and shows that they are all one rule with different settings.

**By the end you will be able to**

- see least squares as a projection, and read its laws off that picture;
- test one linear model against a larger one;
- derive $C_p$, AIC and BIC, and say how strict each is;
- search among models, exactly or greedily, and know how far to trust the winner.

**Time.** About six hours, in three sittings: sections 1 to 3, 4 to 7, and 8 to 9. You need orthogonal projections, Gaussian
vectors and some NumPy. The [introduction](../00_introduction/00_introduction.ipynb) sets the scene.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the
check under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np

from course_kit import checker
from course_kit.explore import selection as explore
from course_lib import datasets, selection

check = checker("02_variable_selection")

# %% [markdown]
r"""
## A puzzle: does price matter?

Here are 31 cars, with their price in francs, engine size, power and weight. The response is their fuel consumption, in litres per
100 km. **Which of the four variables would you use to predict it?**
"""

# %% tags=["demo"]
cars, consumption = datasets.cars()
explore.scatter_panels(cars, consumption, highlight="Ferrari 456 GT")

# %% [markdown]
r"""
All four look useful. Let us put the question to least squares, for price only. By how much does the sum of squared errors fall
when price joins a model?
"""

# %% tags=["demo"]
for others in [], ["power_kw"], ["power_kw", "weight_kg"]:
    before = selection.least_squares(cars, consumption, others).rss
    after = selection.least_squares(cars, consumption, [*others, "price"]).rss
    print(f"beside {' and '.join(others) or 'nothing':<22}: from {before:8.4f} to {after:8.4f}")

# %% [markdown] tags=["ch2-def-2.1"]
r"""
Alone, price removes four fifths of the error. Beside power, it removes next to nothing. Beside power and weight, it is useful
again. So a variable has no value of its own: it depends on the company. And is that last fall, from 21.1 to 17.9, more than luck
would give? We shall settle the case in section 9.

## 1. Least squares is a projection

> **Definition.** In the **linear model**, we observe the response $y = X\beta^* + \varepsilon$ in $\mathbb R^n$. The design $X$
> is a known $n \times p$ matrix, the vector $\beta^*$ is unknown, and the errors $\varepsilon_i$ are independent, with a common
> law of mean $0$ and variance $\sigma^2$. The model is **Gaussian** if $\varepsilon \sim \mathcal N(0, \sigma^2 I_n)$.

The columns $X_1, \dots, X_p$ are the *variables*, or *predictors*. A column of ones, $\mathbf 1$, gives an *intercept*. We may
want three different things: to **estimate** $\beta^*$, to **predict**, which means estimating $X\beta^*$, or to **select**, which
means finding the $j$ with $\beta^*_j \ne 0$. Keep them apart: one can be easy while another is hopeless.

> **Definition.** A **least-squares** estimate $\hat\beta$ is a minimiser of $\|y - Xb\|^2$. The **fitted vector** is
> $\hat y = X\hat\beta$, the **residual** is $\hat\varepsilon = y - \hat y$, and the **residual sum of squares** is
> $\mathrm{RSS} = \|\hat\varepsilon\|^2$.

Do not picture $n$ points and a line. Picture *one* point, $y$, in $n$ dimensions. As $b$ varies, $Xb$ sweeps out a flat subspace,
the span of the columns. Least squares looks for the point of that subspace nearest to $y$: the foot of the perpendicular. We
write $P$ for the orthogonal projection on it.
"""

# %% tags=["demo"]
explore.projection()

# %% [markdown]
r"""
> **Proposition 1.** Always, $\hat y = Py$ and $\hat\varepsilon = (I - P)y$. If the columns are linearly independent, $\hat\beta$
> is unique, and
> $$\hat\beta = (X^\top X)^{-1}X^\top y, \qquad \mathbb E\hat\beta = \beta^*, \qquad \mathrm{Cov}(\hat\beta) = \sigma^2(X^\top X)^{-1}.$$

<details><summary>Proof</summary>

$Py - Xb$ lies in the span and $y - Py$ is orthogonal to it. By Pythagoras, $\|y - Xb\|^2 = \|y - Py\|^2 + \|Py - Xb\|^2$, which
is least exactly when $Xb = Py$.

This says that $y - Xb$ is orthogonal to every column: $X^\top Xb = X^\top y$, the **normal equations**. If the columns are
independent, $u^\top X^\top Xu = \|Xu\|^2 > 0$ for $u \ne 0$, so $X^\top X$ is invertible. Thus $P = X(X^\top X)^{-1}X^\top$.

Finally $\hat\beta = \beta^* + A\varepsilon$ with $A = (X^\top X)^{-1}X^\top$, and $A\varepsilon$ has mean $0$ and covariance
$\sigma^2AA^\top = \sigma^2(X^\top X)^{-1}$.
</details>

::: setting least_squares
n = 7  # the number of observations
p = 3  # the number of columns
any b, u : vector(p)  # vectors of length p
any v : positive  # a variance
X : matrix(n, p)  # the design
\beta^* : vector(p)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
P = projection(X)  # the projection on the columns
\hat\beta = leastsquares(X, y)  # the least-squares estimate
\mathrm{RSS} = \|y - X\hat\beta\|^2  # its residual sum of squares
\hat\sigma = \sqrt{\mathrm{RSS}/(n - p)}  # the estimated noise level
:::
"""

# %% [markdown] exercise="residual" title="What the columns cannot explain" tags=["ch2-def-2.2", "ch2-def-2.3"]
r"""
Return the residual of `y` on the columns of `X`, taken as they are, with no intercept added. **The columns may be linearly
dependent.** Anything in `np.linalg` is allowed. You will use this function all through the chapter.

::: hint
With dependent columns $X^\top X$ has no inverse, but every minimiser $b$ gives the same $Xb$.
:::
::: hint
`np.linalg.lstsq(X, y)[0]` is a minimiser, whatever the rank. Subtract its fit from `y`.
:::
::: worked
The projection $Py$ exists whatever the rank, and equals $Xb$ for every minimiser $b$. `np.linalg.lstsq` returns one of them, the
shortest, so the residual is `y - X @ b`. The formula with $(X^\top X)^{-1}$ breaks down on dependent columns, and loses digits on
nearly dependent ones.
:::
"""


# %% tags=["answer"]
def residual(X, y):
    """X has shape (n, p). Both y and the result have shape (n,)."""
    ### BEGIN SOLUTION
    return y - X @ np.linalg.lstsq(X, y)[0]
    ### END SOLUTION


# %% tags=["judge"]
def regression(rng, n, p):
    """Correlated columns of unequal lengths and means, and effects of every size."""
    X = (rng.normal(size=(n, p)) + 0.6 * rng.normal(size=(n, 1)) + rng.normal(size=p)) * rng.uniform(
        0.5, 3, p
    )
    return X, 3 + X @ (rng.normal(size=p) * rng.permutation(0.6 ** np.arange(p))) + rng.normal(size=n)


def designs_of_full_rank(rng):
    yield {"X": np.array([[1.0], [1], [0]]), "y": np.array([1.0, 3 + 2 * rng.integers(3), 4])}
    for n, p in (5, 2), (12, 4), (7, 6):
        X, y = regression(rng, n, p)
        yield {"X": X, "y": y}


def designs_to_project_on(rng):
    """Dependent columns on which elimination and QR make no round-off, so that each slip has one result.

    For that, `a` and `b` are orthogonal, their lengths are powers of 2, and they start with one and two zeros.
    """
    yield from designs_of_full_rank(rng)
    for pair in (
        [[0, 1, 1, 1, 1, 0, 0], [0, 0, 1, -1, 0, 1, 1]],
        [[0, 2, 2, 2, 1, 1, 1, 1, 0, 0], [0, 0, 1, -1, 2, -2, 1, -1, 2, 0]],
    ):
        n = len(pair[0])
        a, b = (np.array(pair) * rng.choice([-1, 1], n))[:, [0, 1, *rng.permutation(range(2, n))]]
        for columns in [b, b], [a, b - a, b], [a, 0 * a, b - a]:
            yield {"X": np.column_stack(columns).astype(float), "y": rng.normal(2, 3, n).round(1)}


READY_MADE = ("course_lib.selection", "sklearn", "statsmodels")


def residual_by_normal_equations(X, y):
    # What `solve` and `inv` do on our dependent columns, where elimination meets a pivot of exactly 0.
    if np.linalg.matrix_rank(X) < X.shape[1]:
        raise np.linalg.LinAlgError("Singular matrix")
    return y - X @ np.linalg.solve(X.T @ X, X.T @ y)


def residual_by_plain_qr(X, y):
    Q = np.linalg.qr(X)[0]
    return y - Q @ (Q.T @ y)


Function(
    cases=designs_to_project_on,
    banned=READY_MADE,
    mistakes={
        "This is the fitted vector. The residual is what it leaves of `y`.": lambda X, y: y - residual(X, y),
        "The sign is reversed: observed minus fitted.": lambda X, y: -residual(X, y),
        "You add an intercept. Project on the columns of `X` as they are.": lambda X, y: (
            selection.least_squares(X, y).residuals
        ),
        "You invert $X^\\top X$, which is singular when the columns are dependent.": residual_by_normal_equations,
        "With dependent columns, the Q of `np.linalg.qr` spans more than they do: you project on too large a space.": residual_by_plain_qr,
    },
)

# %% [markdown]
r"""
The projection explains our puzzle. A new column $x$ enlarges the subspace in one direction only, that of its own residual
$z = (I - P)x$. So the RSS falls by $\langle z, y\rangle^2/\|z\|^2$, or not at all if $z = 0$. **A variable is worth only what it does not share with the
others**, and price has a correlation of 0.94 with power.

Such likeness has a second effect. Take two columns of length 1, with inner product $\rho$, and $\beta^* = (1, 1)$.

**Predict, then slide.** As $\rho$ nears 1, which gets worse: the fitted vector, the coefficients, or both?
"""

# %% tags=["explorer"]
explore.collinearity()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The cloud of fitted vectors moves with the truth, but keeps its size and shape: it depends only on the plane. The cloud of
coefficients stretches into a needle. To reach a point a little off the common direction of two near twins, you need a lot of one
and a negative amount of the other. Prediction is as easy as ever, while estimation and selection become very hard.
</details>
"""

# %% [markdown] exercise="twin_variances" title="The price of looking alike" points=2 tags=["ch2-prop-2.1"]
r"""
In that setting, with noise level $\sigma$ and $|\rho| < 1$, what is the variance of $\hat\beta_1$? And that of
$\hat\beta_1 + \hat\beta_2$? Compare their limits as $\rho \to 1$.

::: hint
Write $X^\top X$, a $2 \times 2$ matrix, and invert it by hand.
:::
::: hint
The variance of $u^\top\hat\beta$ is $u^\top\mathrm{Cov}(\hat\beta)\,u$. Take $u = (1, 0)$, then $(1, 1)$.
:::
::: worked
Here $X^\top X = \begin{pmatrix}1 & \rho\\ \rho & 1\end{pmatrix}$, so
$$\mathrm{Cov}(\hat\beta) = \frac{\sigma^2}{1 - \rho^2}\begin{pmatrix}1 & -\rho\\ -\rho & 1\end{pmatrix}.$$
The first variance is $\sigma^2/(1 - \rho^2)$. That of the sum adds all four entries:
$\sigma^2(2 - 2\rho)/(1 - \rho^2) = 2\sigma^2/(1 + \rho)$. As $\rho \to 1$ the first explodes while the second falls to
$\sigma^2$. The data know the joint effect, but not how to share it out.
:::
"""


# %% tags=["answer"]
def twin_variances(sigma, rho):
    """Return the pair (first, total)."""
    ### BEGIN SOLUTION
    return sigma**2 / (1 - rho**2), 2 * sigma**2 / (1 + rho)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(1.2, 4.0), rho=(-0.9, 0.95)),
    returns=("first", "total"),
    mistakes={
        "`first` is right. In `total`, the two estimates are correlated: add twice their covariance.": lambda sigma, rho: (
            sigma**2 / (1 - rho**2),
            2 * sigma**2 / (1 - rho**2),
        ),
        "`first` is right. Check the sign of the off-diagonal entries of the inverse.": lambda sigma, rho: (
            sigma**2 / (1 - rho**2),
            2 * sigma**2 / (1 - rho),
        ),
        "You use $X^\\top X$ where its inverse is needed.": lambda sigma, rho: (
            sigma**2,
            2 * sigma**2 * (1 + rho),
        ),
        "`sigma` is a standard deviation. Variances hold its square.": lambda sigma, rho: (
            sigma / (1 - rho**2),
            2 * sigma / (1 + rho),
        ),
    },
)

# %% [markdown] tags=["ch2-prop-2.2"]
r"""
## 2. Where the noise goes

From now on the columns are linearly independent and $p < n$, unless we say otherwise. Since $PX\beta^* = X\beta^*$, the projection cuts
the noise in two:
$$\hat y = X\beta^* + P\varepsilon, \qquad \hat\varepsilon = (I - P)\varepsilon.$$
One part spoils the fit, and we never see it. The other is the residual, which has mean $0$ and covariance $\sigma^2(I - P)$. The
two are uncorrelated, because $(I - P)P = 0$. How large is each?

> **Lemma 2.** For a fixed matrix $A$ with $n$ columns, $\ \mathbb E\|A\varepsilon\|^2 = \sigma^2\,\mathrm{tr}(AA^\top)$.

<details><summary>Proof</summary>

Entry $i$ of $A\varepsilon$ is $\sum_j A_{ij}\varepsilon_j$, with mean $0$ and variance
$\sigma^2\sum_j A_{ij}^2 = \sigma^2(AA^\top)_{ii}$. Add over $i$.
</details>

An orthogonal projection has $PP^\top = P$, and its trace is the dimension of its range. So **each dimension receives $\sigma^2$
of noise**, on average. Remember this sentence: the rest of the chapter follows from it.

> **Proposition 3.** $\hat\sigma^2 = \mathrm{RSS}/(n - p)$ is an unbiased estimate of $\sigma^2$.

<details><summary>Proof</summary>

By Lemma 2, $\mathbb E\,\mathrm{RSS} = \mathbb E\|(I - P)\varepsilon\|^2 = \sigma^2\,\mathrm{tr}(I - P) = \sigma^2(n - p)$.
</details>

::: setting noise_share
n = 7  # the number of observations
p = 3  # the number of columns
any i \in \{1, \dots, 4\}  # a row of A
any j \in \{1, \dots, n\}  # a column of A
A : matrix(4, n)  # a fixed matrix
X : matrix(n, p)  # the design
\beta^* : vector(p)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
P = projection(X)  # the projection on the columns
\mathrm{RSS} = \|y - Py\|^2  # the residual sum of squares
:::
"""

# %% [markdown] exercise="noise_variance" title="Estimate the noise" tags=["ch2-def-2.4"]
r"""
Return the unbiased estimate of $\sigma^2$ that is proportional to the RSS, for a design whose **columns may be dependent**. They
do not span all of $\mathbb R^n$. Add no intercept.

::: hint
Go through the proof of Proposition 3. Where does $p$ come from?
:::
::: hint
The trace of $P$ is the dimension of the column space: see `np.linalg.matrix_rank`.
:::
::: worked
By Lemma 2, $\mathbb E\,\mathrm{RSS} = \sigma^2\,\mathrm{tr}(I - P)$, and the trace of $P$ is the rank of $X$. So divide by
$n - \mathrm{rank}(X)$.
:::
"""


# %% tags=["answer"]
def noise_variance(X, y):
    ### BEGIN SOLUTION
    return np.sum(residual(X, y) ** 2) / (len(y) - np.linalg.matrix_rank(X))
    ### END SOLUTION


# %% tags=["judge"]
def designs_of_any_rank(rng):
    yield from designs_of_full_rank(rng)
    # Small integers, so that the dependence is exact.
    for n in 6, 10:
        a, b = np.ones(n), rng.permutation(n).astype(float)
        for columns in [b, b], [a, b, a + b], [a, 0 * a, b]:
            yield {"X": np.column_stack(columns), "y": rng.normal(2, 3, n).round(1)}


def residual_squares(X, y):
    return np.sum(residual(X, y) ** 2)


Function(
    cases=designs_of_any_rank,
    uses=("residual",),
    banned=READY_MADE,
    mistakes={
        "Dividing by n is biased: the fit has absorbed part of the noise.": lambda X, y: (
            residual_squares(X, y) / len(y)
        ),
        "The divisor n − 1 suits a model of dimension 1 only.": lambda X, y: (
            residual_squares(X, y) / (len(y) - 1)
        ),
        "You count columns. A column in the span of the others absorbs no further noise.": lambda X, y: (
            residual_squares(X, y) / (len(y) - X.shape[1])
        ),
        "This estimates σ. Return the estimate of σ².": lambda X, y: noise_variance(X, y) ** 0.5,
    },
)

# %% [markdown] exercise="trend_free_divisor" title="The noise level, with no fit at all" tags=["ch2-lem-2.1"]
r"""
Lemma 2 is not only for projections. Let $y_i = a + bi + \varepsilon_i$ for $i = 1, \dots, n$. For which $c$ is the following an
unbiased estimate of $\sigma^2$?
$$\frac1c\sum_{i=2}^{n-1}(y_{i-1} - 2y_i + y_{i+1})^2$$

::: hint
The sum is $\|Ay\|^2$ for a matrix $A$ that sends straight lines to zero. Write one of its rows.
:::
::: hint
The trace of $AA^\top$ is the sum of the squares of all the entries of $A$. How many rows are there?
:::
::: worked
The sum is $\|Ay\|^2$, where $A$ has $n - 2$ rows, each with the entries $1, -2, 1$ and zeros. A straight line has no second
differences, so $Ay = A\varepsilon$. Lemma 2 gives the mean $\sigma^2\,\mathrm{tr}(AA^\top) = \sigma^2(1 + 4 + 1)(n - 2)$, hence
$c = 6(n - 2)$. The terms overlap and are dependent, which does not matter for a mean. The estimate stays nearly unbiased for any
trend that is locally almost straight.
:::
"""


# %% tags=["answer"]
def trend_free_divisor(n):
    ### BEGIN SOLUTION
    return 6 * (n - 2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(5, 200)),
    mistakes={
        "This counts the terms, but each has a variance larger than σ².": lambda n: n - 2,
        "The weights enter a variance by their squares, not their absolute values.": lambda n: 4 * (n - 2),
        "The sum has fewer than n terms.": lambda n: 6 * n,
        "Count the terms again: both ends are missing.": lambda n: 6 * (n - 1),
    },
)

# %% [markdown]
r"""
### Gaussian noise: from means to laws

To test anything we need laws, not only means. A standard Gaussian vector has a special gift: it looks the same in every
orthonormal basis.

If $Z \sim \mathcal N(\mu, I_k)$, the law of $\|Z\|^2$ depends on $\mu$ only through $\delta = \|\mu\|^2$. It is the
**chi-square** law $\chi^2(k, \delta)$, with $k$ *degrees of freedom* and *non-centrality* $\delta$. We write $\chi^2(k)$ when
$\delta = 0$; that law has mean $k$ and variance $2k$.

> **Theorem 4 (Cochran).** Let $Z \sim \mathcal N(\mu, I_n)$, and let $E_1, \dots, E_r$ be mutually orthogonal subspaces. The
> projections $P_{E_1}Z, \dots, P_{E_r}Z$ are independent, and
> $$\|P_{E_i}Z\|^2 \sim \chi^2\big(\dim E_i,\ \|P_{E_i}\mu\|^2\big).$$

<details><summary>Proof</summary>

Put orthonormal bases of the $E_i$ side by side, as the columns of a matrix $U$. The coordinates $U^\top Z$ form a Gaussian vector
with mean $U^\top\mu$ and covariance $U^\top U = I$, so they are independent. Each projection is built from its own block of
coordinates, and its squared length is the sum of their squares.
</details>

Below, noise of variance 1 in $\mathbb R^{12}$ is split between a subspace $E$ and the residual.

**Predict, then slide.** If the noise is not Gaussian, which of these survive: the mean squared lengths, the chi-square law, the
independence?

::: setting cochran
n = 7  # the dimension
U : orthonormal(n, 4)  # the bases, side by side
:::
"""

# %% tags=["explorer"]
explore.cochran()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Only the means, which are $\dim E$ and $12 - \dim E$ for all three noises: Lemma 2 never asked for a Gaussian. With coin flips the
total squared length is always 12, so the points lie on a circle and one part determines the other. With heavy tails, one large
error inflates both parts at once. Only the Gaussian noise leaves them unrelated.
</details>
"""

# %% [markdown] exercise="cochran_laws" title="Split a Gaussian vector" points=2 tags=["ch2-thm-2.1"]
r"""
Let $y \sim \mathcal N(\mu, \sigma^2I_n)$, and let $\bar y$ be the mean of its entries. Both
$$A = \frac{n\bar y^2}{\sigma^2} \qquad\text{and}\qquad B = \frac1{\sigma^2}\sum_i(y_i - \bar y)^2$$
have chi-square laws. Give the degrees of freedom and the non-centrality of each.

::: hint
Apply the theorem to $Z = y/\sigma$, with $E$ the line of constant vectors.
:::
::: hint
The projection of a vector on that line repeats its mean $n$ times. The non-centrality is the squared length of the projection of $\mu/\sigma$.
:::
::: worked
Let $Z = y/\sigma$, and let $E$ be the line spanned by $\mathbf 1$. The projection of $Z$ on $E$ is $\bar y\mathbf 1/\sigma$,
whose squared length is $A$. What is left has squared length $B$. So $A$ and $B$ are independent, with
$$A \sim \chi^2\big(1,\ n\bar\mu^2/\sigma^2\big), \qquad B \sim \chi^2\Big(n - 1,\ \sum_i(\mu_i - \bar\mu)^2/\sigma^2\Big).$$
When all the $\mu_i$ are equal, this is the classical independence of a Gaussian sample's mean and variance.
:::
"""


# %% tags=["answer"]
def cochran_laws(mu, sigma):
    """mu has shape (n,). Return (df_A, shift_A, df_B, shift_B), where the shifts are the non-centralities."""
    ### BEGIN SOLUTION
    n = len(mu)
    return 1, n * mu.mean() ** 2 / sigma**2, n - 1, np.sum((mu - mu.mean()) ** 2) / sigma**2
    ### END SOLUTION


# %% tags=["judge"]
def mean_vectors(rng):
    yield {"mu": np.array([1.0, 2, 6]) + rng.integers(3), "sigma": 2.0}
    for n in 2, 5, 12:
        yield {"mu": rng.normal(2, 2, n).round(1), "sigma": round(rng.uniform(1.2, 3), 1)}


Formula(
    cases=mean_vectors,
    returns=("df_A", "shift_A", "df_B", "shift_B"),
    mistakes={
        "The theorem is for variance 1. Apply it to y/σ, whose mean is not μ.": lambda mu, sigma: (
            cochran_laws(mu, 1)
        ),
        "A non-centrality is a squared length, so σ enters by its square.": lambda mu, sigma: cochran_laws(
            mu, sigma**0.5
        ),
        "In `shift_A`: the projection on the constants is a vector with n equal entries, not one number.": lambda mu, sigma: (
            1,
            mu.mean() ** 2 / sigma**2,
            *cochran_laws(mu, sigma)[2:],
        ),
        "B has n terms, but they are tied by one relation. The two dimensions must add up to n.": lambda mu, sigma: (
            np.add(cochran_laws(mu, sigma), [0, 0, 1, 0])
        ),
    },
)

# %% [markdown] tags=["ch2-prop-2.3"]
r"""
> **Proposition 5.** In the Gaussian model, $\hat\beta$ and $\hat\sigma^2$ are independent, with
> $$\hat\beta \sim \mathcal N\big(\beta^*, \sigma^2(X^\top X)^{-1}\big), \qquad (n - p)\,\hat\sigma^2/\sigma^2 \sim \chi^2(n - p).$$

<details><summary>Proof</summary>

$\hat\beta$ is a linear function of a Gaussian vector, and Proposition 1 gave its mean and covariance. Since $X^\top = X^\top P$,
we have $\hat\beta = \beta^* + (X^\top X)^{-1}X^\top P\varepsilon$, a function of $P\varepsilon$. And
$(n - p)\hat\sigma^2 = \|(I - P)\varepsilon\|^2$. Apply Cochran's theorem to $\varepsilon/\sigma$.
</details>

So the residual tells us how large the noise is, and nothing about which way it pushed our estimate. Gaussian noise also gives a
reason for using squares in the first place.

> **Proposition 6.** In the Gaussian model, the maximum-likelihood estimate of $(\beta^*, \sigma^2)$ is
> $(\hat\beta, \mathrm{RSS}/n)$. The maximum of the log-likelihood is
> $$-\frac n2\log\frac{\mathrm{RSS}}n - \frac n2(1 + \log 2\pi).$$

<details><summary>Proof</summary>

At coefficients $b$ and variance $v$, the log-likelihood is $-\frac n2\log(2\pi v) - \|y - Xb\|^2/(2v)$. Whatever $v$ is, the best
$b$ is $\hat\beta$. The derivative in $v$ is then $(\mathrm{RSS} - nv)/(2v^2)$, which changes sign from plus to minus at
$v = \mathrm{RSS}/n$. (Almost surely, $\mathrm{RSS} > 0$.)
</details>

The likelihood divides by $n$, and so underestimates $\sigma^2$ by the factor $1 - p/n$. That is harmless when $p$ is small beside
$n$, and serious in this course.

::: setting least_squares
:::
"""

# %% [markdown] exercise="best_divisor" title="A third divisor" points=2 tags=["ch2-prop-2.4"]
r"""
Neither $n$ nor $n - p$ was chosen to be *close* to the truth. In the Gaussian model, which $c$ minimises
$\mathbb E(\mathrm{RSS}/c - \sigma^2)^2$?

::: hint
Put $k = n - p$ and $a = 1/c$. You are minimising $\mathbb E(aQ - 1)^2$, where $Q \sim \chi^2(k)$.
:::
::: hint
This is a quadratic in $a$, least at $\mathbb E Q/\mathbb E Q^2$.
:::
::: worked
Write $\mathrm{RSS} = \sigma^2Q$ with $Q \sim \chi^2(k)$ and $k = n - p$. Then $\mathbb EQ = k$ and $\mathbb EQ^2 = k^2 + 2k$.
With $a = 1/c$, the error is $\sigma^4\big(a^2(k^2 + 2k) - 2ak + 1\big)$, least at $a = 1/(k + 2)$. So $c = n - p + 2$. A little
bias has bought a larger saving in variance: the trade on which this whole course rests.
:::
"""


# %% tags=["answer"]
def best_divisor(n, p):
    ### BEGIN SOLUTION
    return n - p + 2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(20, 200), p=(1, 15)),
    mistakes={
        "This removes the bias. Accepting a little of it saves more in variance.": lambda n, p: n - p,
        "This maximises the likelihood, which is another question.": lambda n, p: n,
        "The variance of χ²(k) is 2k, not k.": lambda n, p: n - p + 1,
        "This is 1/c. Return the divisor.": lambda n, p: 1 / (n - p + 2),
    },
)

# %% [markdown]
r"""
## 3. Is the fall more than luck? Fisher's test

Suppose that a small subspace $W$ already contains the mean $X\beta^*$. Enlarging it to $V$ still lowers the RSS, by about
$\sigma^2$ for each new dimension. The residual also holds about $\sigma^2$ in each of its dimensions. So compare the two: if
their ratio is far above 1, the new dimensions caught more than noise.
"""

# %% tags=["demo"]
explore.projection(nested=True)

# %% [markdown]
r"""
**Fisher's law** $\mathcal F(a, b)$ is that of $(A/a)/(B/b)$, for independent $A \sim \chi^2(a)$ and $B \sim \chi^2(b)$.

> **Theorem 7.** In the Gaussian model, let $W \subset V$ be fixed subspaces, of dimensions $d_0 < d_1 < n$. Write $\mathrm{RSS}_W$ and
> $\mathrm{RSS}_V$ for the squared distances from $y$ to them. If $X\beta^* \in W$,
> then
> $$F = \frac{(\mathrm{RSS}_W - \mathrm{RSS}_V)/(d_1 - d_0)}{\mathrm{RSS}_V/(n - d_1)} \sim \mathcal F(d_1 - d_0,\ n - d_1).$$
> So rejecting the hypothesis $X\beta^* \in W$ when $F$ exceeds the quantile of order $1 - \alpha$ of this law is a test of size
> $\alpha$.

<details><summary>Proof</summary>

Split $\mathbb R^n$ into three orthogonal pieces: $W$, the part $D$ of $V$ that is orthogonal to $W$, and $V^\perp$. By
Pythagoras, $\mathrm{RSS}_W - \mathrm{RSS}_V = \|P_Dy\|^2$, while $\mathrm{RSS}_V = \|P_{V^\perp}y\|^2$. The mean lies in $W$, so
it projects to zero on the other two pieces. By Cochran's theorem, these two squared lengths are independent, and are $\sigma^2$
times a $\chi^2(d_1 - d_0)$ and a $\chi^2(n - d_1)$. The unknown $\sigma^2$ cancels in the ratio.
</details>

The *size* is the probability of rejecting a true hypothesis. The **p-value** is the probability that Fisher's law exceeds the
observed $F$, and we reject when it is below $\alpha$. If the mean lies in $V$ but not in $W$, the numerator becomes non-central,
and $F$ tends to be larger.

*If you hold the lecture notes:* their $q$ and $p$ are our $d_0$ and $d_1$. The larger space must have dimension $p$, with
$q < p < n$.

Here are three tests on the cars. The functions of `selection` add the intercept for you, unless you pass `intercept=False`.

::: setting fisher
n = 8  # the number of observations
d_0 = 2  # the smaller dimension
d_1 = 5  # the larger
any j \in \{1, \dots, d_1\}  # a column
X : matrix(n, d_1)  # the design
hidden \mathrm{first} = \{j : j \le d_0\}
hidden \mathrm{size} : vector(d_1)
\beta^* = \mathrm{size}_{\mathrm{first}}  # the true coefficients, under the hypothesis
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
V = \mathrm{span}(X)  # the larger space
W = \mathrm{span}(X_{\mathrm{first}})  # the smaller
D = \mathrm{span}(X - projection(W)\,X)  # the part of V that is orthogonal to W
P_D = projection(D)  # the projection on it
P_{V^\perp} = I_n - projection(V)  # that on the complement of V
\mathrm{RSS}_V = \|y - projection(V)\,y\|^2  # the residual sum of squares of V
\mathrm{RSS}_W = \|y - projection(W)\,y\|^2  # that of W
:::
"""

# %% tags=["demo"]
questions = {
    "any variable at all": ([], cars.columns),
    "price, beside power and weight": (["power_kw", "weight_kg"], ["power_kw", "weight_kg", "price"]),
    "engine size, beside the others": (["power_kw", "weight_kg", "price"], cars.columns),
}
for question, (small, large) in questions.items():
    test = selection.fisher_test(cars, consumption, small, large)
    print(
        f"{question:<31} F = {test.statistic:6.2f}, degrees of freedom {test.df}, p-value {test.p_value:.2g}"
    )

# %% [markdown]
r"""
The fall due to price is nearly five times what noise gives on average. Noise does that in under 4% of samples, so price passes at
the level 5%, narrowly. Engine size, whose correlation with consumption is 0.94, adds nothing that we can detect.
"""

# %% [markdown] exercise="equal_effects" title="Are two effects equal?" points=3 tags=["ch2-thm-2.2", "ch2-cor-2.1"]
r"""
The theorem speaks of subspaces, so it can do more than drop columns. Test the hypothesis that **the first two columns of `X` have
the same coefficient**, within the model that uses all the columns. Return the statistic and its p-value. The $p \ge 2$ columns are linearly independent,
$p < n$, and no intercept is to be added. Compute the statistic yourself: a ready-made test earns nothing.

::: hint
If $\beta_1 = \beta_2 = b$, then $\beta_1X_1 + \beta_2X_2 = b\,(X_1 + X_2)$. Which columns span $W$?
:::
::: hint
Build that smaller design with `np.column_stack`, and get both RSS from `residual`. `stats.f.sf(x, a, b)` is the probability that $\mathcal F(a, b)$ exceeds $x$.
:::
::: worked
Under the hypothesis the mean lies in the span $W$ of $X_1 + X_2, X_3, \dots, X_p$, which has dimension $p - 1$ and lies in the
column space $V$. Theorem 7 gives $F = (\mathrm{RSS}_W - \mathrm{RSS}_V)/\hat\sigma^2$, with the law $\mathcal F(1, n - p)$. The
p-value is the probability that this law exceeds the observed $F$. Any linear constraint on the coefficients can be tested in this
way.
:::
"""

# %% tags=["answer"]
from scipy import stats


def equal_effects(X, y):
    """Return the pair (F, p_value)."""
    ### BEGIN SOLUTION
    n, p = X.shape
    merged = np.column_stack([X[:, 0] + X[:, 1], X[:, 2:]])
    fall = np.sum(residual(merged, y) ** 2) - np.sum(residual(X, y) ** 2)
    F = fall / noise_variance(X, y)
    return F, stats.f.sf(F, 1, n - p)
    ### END SOLUTION


# %% tags=["judge"]
def two_effects(rng):
    yield {
        "X": np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]),
        "y": np.array([1.0, 3, 5, 7 + 2 * rng.integers(3)]),
    }
    for n, p in (6, 2), (8, 3), (7, 6), (25, 4):
        X = regression(rng, n, p)[0]
        yield {"X": X, "y": X @ np.append([1, 1.3], rng.normal(size=p - 2)) + rng.normal(size=n)}


def equal_effects_with_slip(X, y, slip):
    # In the columns X₀ + X₁, X₁, X₂, ..., the coefficient of X₁ is the difference of the two effects.
    first = X[:, 0] + {"dropped": 0, "opposite": -1}.get(slip, 1) * X[:, 1]
    n, p = X.shape
    test = selection.fisher_test(np.column_stack([first, X[:, 1:]]), y, [0, *range(2, p)], intercept=False)
    statistic = test.statistic / (1 + test.statistic / (n - p)) if slip == "small RSS" else test.statistic
    if slip == "lower tail":
        return statistic, stats.f.cdf(statistic, 1, n - p)
    freedoms = (n - p, 1) if slip == "swapped" else (1, n - p)
    return statistic, stats.f.sf(statistic, *freedoms)


Function(
    cases=two_effects,
    returns=("F", "p_value"),
    uses=("residual", "noise_variance"),
    banned=(selection.fisher_test, "statsmodels"),
    mistakes={
        "You test whether the second coefficient is zero, not whether the two are equal.": lambda X, y: (
            equal_effects_with_slip(X, y, "dropped")
        ),
        (
            "You test whether the two coefficients are opposite. Give both the same value in the model: "
            "which column does it multiply?"
        ): lambda X, y: equal_effects_with_slip(X, y, "opposite"),
        "Your denominator uses the RSS of the small model. It must use the large one.": lambda X, y: (
            equal_effects_with_slip(X, y, "small RSS")
        ),
        "`F` is right. The p-value is the probability of a *larger* value: `sf`, not `cdf`.": lambda X, y: (
            equal_effects_with_slip(X, y, "lower tail")
        ),
        "`F` is right, but the degrees of freedom are swapped: the numerator's come first.": lambda X, y: (
            equal_effects_with_slip(X, y, "swapped")
        ),
    },
)

# %% [markdown] tags=["ch2-def-2.5"]
r"""
### One more variable: two tests

> **Definition.** A **model** $m$ is a subset of the columns. We write $d = |m|$ for its dimension, $P_m$ for the projection on
> its span, and $\mathrm{RSS}(m) = \|y - P_my\|^2$. The **full model** has all $p$ columns.

In the rest of this chapter the first column is $\mathbf 1$, every model contains it, and **$d$ counts it**. The symbol
$\hat\sigma^2$ always means the estimate from the full model.

Let $m_1$ be $m_0$ plus one column, and write $\mathrm{RSS}_0$, $\mathrm{RSS}_1$ and $d_0 = |m_0|$. We can measure the noise in
$m_1$, which leaves $\nu = n - d_0 - 1$ dimensions, or in the full model.

> **Corollary 8.** In the Gaussian model, if $X\beta^*$ lies in the span of $m_0$, then
> $$F = \frac{\mathrm{RSS}_0 - \mathrm{RSS}_1}{\mathrm{RSS}_1/\nu} \sim \mathcal F(1, \nu), \qquad G = \frac{\mathrm{RSS}_0 - \mathrm{RSS}_1}{\hat\sigma^2} \sim \mathcal F(1, n - p).$$

The first is Theorem 7. The second, written $\tilde F$ in the lecture notes, is yours to prove.
"""

# %% [markdown] exercise="full_variance_proof" title="The law of G" points=2 tags=["ch2-cor-2.2"]
r"""
Put the steps in an order that proves the law of $G$. **Some steps are false:** leave them out.

- **(a)** By Cochran's theorem, the numerator and $(n - p)\hat\sigma^2$ are therefore $\sigma^2$ times a $\chi^2(1)$ and a
  $\chi^2(n - p)$. {after: f, b}
- **(b)** The mean is orthogonal to $R$, so $(n - p)\hat\sigma^2 = \|P_R\varepsilon\|^2$. {after: e}
- **(c)** The numerator and the denominator thus depend on the noise in two orthogonal spaces, and are independent. {after: f, b}
- **(d)** So $\sigma^2$ cancels, and $G$ fits the definition of $\mathcal F(1, n - p)$. {after: c, a}
- **(e)** Let $D$ be the line in the span of $m_1$ that is orthogonal to $m_0$, and let $R$ be the orthogonal complement of all
  the columns. {first}
- **(f)** By Pythagoras the numerator is $\|P_Dy\|^2$, and this is $\|P_D\varepsilon\|^2$ because the mean is orthogonal to $D$. {after: e}
- **(g)** $\mathrm{RSS}_0$ and $\mathrm{RSS}_1$ are independent chi-squares, so their difference has one degree of freedom.
  {false: Both RSS contain the residual of $m_1$. It is the *difference* that is independent of it.}
- **(h)** $\mathrm{RSS}_1$ and $\hat\sigma^2$ are independent, as they come from different models.
  {false: The residual of the full model is a part of that of $m_1$, so the two sums share terms.}

::: hint
Follow the proof of Theorem 7. The definition of Fisher's law asks for two chi-square variables, and for one more fact about the pair.
:::
::: hint
Write each sum of squares as the squared length of a projection of $y$, and ask on which space. Cochran's theorem speaks of two of them only if their spaces are orthogonal: check that wherever independence is claimed.
:::
::: worked
Step (e) splits the space.

Steps (f) and (b), in either order, express the numerator and the denominator as squared lengths of the
noise in two of the pieces.

Cochran's theorem then gives their laws (a) and their independence (c), and (d) is the definition of
Fisher's law.

The false steps (h) and (g) both claim independence for sums of squares that overlap.
:::
"""

# %% [markdown]
r"""
Which test is better? Below, $n = 16$ and there are $p = 12$ orthonormal columns. We test the third beside the first two, so $F$
has 13 dimensions in which to measure the noise, and $G$ only 4.

**Predict, then slide.** Give the tested column an effect: which test notices it more often? Then give an effect to a column that
is in neither $m_0$ nor $m_1$.
"""

# %% tags=["explorer"]
explore.fisher()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With no effect, both curves on the left lie on the diagonal: each test rejects at exactly its level. With an effect, $F$ wins,
since it knows $\sigma$ better.

But a column left out swells $\mathrm{RSS}_1$. Then $F$ mistakes that signal for noise and goes blind, while $G$ does not move,
the columns being orthogonal. $F$ is the usual choice, but it assumes that $m_1$ misses nothing important, which is doubtful early
in a search.
</details>
"""

# %% [markdown] exercise="reading_tests" title="What a test says"
r"""
Which of these are true? Give all that apply.

- **(a)** The p-value of engine size shows that its true coefficient is zero, or very close to it.
  {false: Not rejecting is not proving. A real effect can hide in a large standard error, as it does when columns look alike.}
- **(b)** If two variables each have a large p-value beside all the others, dropping both will barely change the fit.
  {false: Each test assumes that the other column stays. Twins can each be dispensable while one of them is needed.}
- **(c)** Giving the prices in another currency leaves every $F$ as it is.
  {true: Rescaling a column leaves both spaces as they were, and F depends only on the spaces.}
- **(d)** Giving consumption in gallons per mile, a constant multiple, leaves every $F$ as it is.
  {true: Numerator and denominator are both multiplied by the square of the constant.}
- **(e)** Theorem 7 can test the model {power} against the model {price, weight}, since their dimensions differ.
  {false: Neither space contains the other, so the difference of the RSS is not a squared projection. It can even be negative.}

::: hint
Go back to the ingredients of $F$ in Theorem 7: the vector $y$, and two subspaces. For each sentence, ask which of them changes, and whether the theorem's hypotheses are met.
:::
::: hint
For the sentences on p-values, say exactly which two models each test compares. Then try the sentence on the two columns of section 1, with $\rho$ near 1.
:::
::: worked
$F$ depends on the columns only through the two spaces (c), and is a ratio of two squared lengths (d). A large p-value is a lack
of evidence, not evidence of a zero (a). Two nearly equal columns can each have a large p-value, since each covers for the other,
although dropping both ruins the fit (b). And Theorem 7 needs one space inside the other (e).
:::
"""

# %% [markdown]
r"""
## 4. A score for every model: R² and its repair

A test compares two nested models. But there are $2^{p-1}$ models, and most pairs are not nested. We would like one score by which
to rank them all.

The intercept alone predicts the mean $\bar y$, and leaves the **total sum of squares**,
$\mathrm{TSS} = \|y - \bar y\mathbf 1\|^2$.

> **Definition.** The **coefficient of determination** of a model is the share of TSS that it explains:
> $$R^2(m) = \frac{\|P_my - \bar y\mathbf 1\|^2}{\mathrm{TSS}} = 1 - \frac{\mathrm{RSS}(m)}{\mathrm{TSS}}.$$

The two forms agree by Pythagoras, because $\mathbf 1$ is in the model. With a single variable, $R^2$ is its squared correlation
with $y$.

*If you hold the lecture notes:* their $\mathrm{RSS}_p$ is our TSS. It is not the RSS of the model with $p$ columns.
"""

# %% [markdown] exercise="joint_r2" title="R² does not add up" points=2 tags=["ch2-def-2.6"]
r"""
Two variables have correlations $r_1$ and $r_2$ with $y$, and $\rho$ with each other, where $|\rho| < 1$. What is the $R^2$ of the
model with both, and the intercept? Then use your formula to see whether a variable with $r_2 = 0$ can be of any use.

::: hint
Centre the three vectors and give them length 1. Then inner products are correlations, and $R^2 = \|Py\|^2$.
:::
::: hint
Make an orthonormal basis of the plane: $X_1$, then $X_2 - \rho X_1$ divided by its length. Add the squares of the two coordinates of $y$.
:::
::: worked
Centre $y$, $X_1$ and $X_2$ and give them length 1. An orthonormal basis of the plane is $X_1$ and
$(X_2 - \rho X_1)/\sqrt{1 - \rho^2}$, so
$$R^2 = r_1^2 + \frac{(r_2 - \rho r_1)^2}{1 - \rho^2} = \frac{r_1^2 + r_2^2 - 2\rho r_1r_2}{1 - \rho^2}.$$
The second column adds nothing when $r_2 = \rho r_1$, however large $r_2$ is: that is price beside power. And it can add a great
deal when $r_2 = 0$, by cancelling the part of $X_1$ that has nothing to do with $y$.
:::
"""


# %% tags=["answer"]
def joint_r2(r1, r2, rho):
    ### BEGIN SOLUTION
    return r1**2 + (r2 - rho * r1) ** 2 / (1 - rho**2)
    ### END SOLUTION


# %% tags=["judge"]
def correlation_triples(rng):
    yield {"r1": 0.5, "r2": 0.1, "rho": 0.6}
    for _ in range(6):
        r1, r2 = rng.uniform(0.1, 0.4, 2).round(2) * rng.choice([-1, 1], 2)
        yield {"r1": r1, "r2": r2, "rho": round(rng.uniform(0.1, 0.6), 2) * rng.choice([-1, 1])}


Formula(
    cases=correlation_triples,
    mistakes={
        "Squared correlations add up only when the columns are uncorrelated.": lambda r1, r2, rho: (
            r1**2 + r2**2
        ),
        "Check the sign of the cross term: what the columns share must not count twice.": lambda r1, r2, rho: (
            (r1**2 + r2**2 + 2 * rho * r1 * r2) / (1 - rho**2)
        ),
        "The part of the second column that is orthogonal to the first does not have length 1.": lambda r1, r2, rho: (
            r1**2 + (r2 - rho * r1) ** 2
        ),
        "The determinant is missing from your inverse.": lambda r1, r2, rho: (
            r1**2 + r2**2 - 2 * rho * r1 * r2
        ),
    },
)

# %% [markdown]
r"""
$R^2$ can rank models of the same size. Across sizes it is useless: if $m_0 \subset m_1$, then
$$R^2(m_1) - R^2(m_0) = \frac{\|P_{m_1}y - P_{m_0}y\|^2}{\mathrm{TSS}} \ge 0,$$
so the full model always wins. How much can be had for nothing?
"""

# %% [markdown] exercise="junk_r2" title="R² for nothing" tags=["ch2-def-2.6"]
r"""
Let the $y_i$ be independent $\mathcal N(a, \sigma^2)$, so that no variable has any effect. What is the expected $R^2$ of a fixed
model of dimension $d$, intercept included? A symmetry argument avoids all integrals.

::: hint
Take an orthonormal basis of the vectors of mean zero, whose first members span the centred columns. The coordinates of $y$ in it are independent $\mathcal N(0, \sigma^2)$.
:::
::: hint
By symmetry, each coordinate has the same expected share of TSS. How many are there, and how many count in $R^2$?
:::
::: worked
The vectors of mean zero form a space of dimension $n - 1$, in which the centred columns span $d - 1$ dimensions. In an
orthonormal basis adapted to them, the coordinates $z_i$ of $y$ are independent $\mathcal N(0, \sigma^2)$, and
$R^2 = \sum_{i < d} z_i^2/\sum_{i < n} z_i^2$. The $n - 1$ shares $z_i^2/\mathrm{TSS}$ have the same law and add up to 1, so
$\mathbb ER^2 = (d - 1)/(n - 1)$. It follows that the adjusted $R^2$, defined next, has mean exactly zero.
:::
"""


# %% tags=["answer"]
def junk_r2(n, d):
    ### BEGIN SOLUTION
    return (d - 1) / (n - 1)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(20, 200), d=(2, 15)),
    mistakes={
        "Centring removes one dimension, from the model and from the whole space.": lambda n, d: d / n,
        "`d` counts the intercept, which explains none of TSS.": lambda n, d: d / (n - 1),
        "The centred response lives in a space of fewer than n dimensions.": lambda n, d: (d - 1) / n,
        "This is the expected share that is left unexplained.": lambda n, d: (n - d) / (n - 1),
    },
)

# %% [markdown]
r"""
The simplest repair compares estimates of variance instead of raw sums.

> **Definition.** The **adjusted $R^2$** of a model is $\ R_a^2(m) = 1 - \dfrac{\mathrm{RSS}(m)/(n - d)}{\mathrm{TSS}/(n - 1)}$.
> Larger is better.

Let us predict consumption from weight and a growing heap of random numbers, 200 times over.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
tss = np.sum((consumption - consumption.mean()) ** 2)
for junk in 0, 10, 20, 28:
    designs = [np.column_stack([cars["weight_kg"], rng.normal(size=(31, junk))]) for _ in range(200)]
    rss = [selection.least_squares(X, consumption).rss for X in designs]
    plain, adjusted = selection.r_squared(rss, tss), selection.adjusted_r_squared(rss, tss, 31, junk + 2)
    print(
        f"{junk:2} junk columns: mean R² {plain.mean():.2f}, adjusted {adjusted.mean():.2f} ± {adjusted.std():.2f}"
    )

# %% [markdown]
r"""
$R^2$ climbs towards 1. The adjusted version is not fooled on average. But it does not *fall* either, and its spread grows: junk
is not punished, so lucky junk will be chosen. We need to ask what a useless variable really costs.

## 5. Estimate what you care about: Mallows' Cp

For prediction, what we care about is the **risk** of a model, $\mathbb E\|P_my - X\beta^*\|^2$: the distance from the fit to the
*truth*. The RSS is the distance from the fit to the *data*. Let $B(m) = \|(I - P_m)X\beta^*\|^2$ be the squared **bias**, the
part of the truth that the model cannot reach.

> **Proposition 9.** For a fixed model of dimension $d$,
> $$\text{risk} = B(m) + d\sigma^2, \qquad\qquad \mathbb E\,\mathrm{RSS}(m) = B(m) + (n - d)\sigma^2.$$

<details><summary>Proof</summary>

The error $P_my - X\beta^* = P_m\varepsilon - (I - P_m)X\beta^*$ is a sum of two orthogonal vectors. By Lemma 2, the first has
mean squared length $d\sigma^2$.

The residual is $(I - P_m)X\beta^* + (I - P_m)\varepsilon$. Expand its square: the cross term is linear in $\varepsilon$, so it
has mean zero, and Lemma 2 gives $(n - d)\sigma^2$ for the last term.
</details>

Look at the signs before $d$. A useless variable makes the fit *worse* by $\sigma^2$, and makes it *look better* by $\sigma^2$.
But the unknown bias is the same in both formulas, and that is Mallows' opening.

::: setting mallows
n = 9  # the number of observations
p = 4  # the number of columns
any m : subset(p)  # a model
d = |m|  # its dimension
X : matrix(n, p)  # the design
\beta^* : vector(p)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
P_m = projection(X_m)  # the projection on a model
\mathrm{RSS}(m) = \|y - P_my\|^2  # its residual sum of squares
B(m) = \|(I_n - P_m)X\beta^*\|^2  # its squared bias
\hat\sigma = \|y - projection(X)\,y\|/\sqrt{n - p}  # the estimated noise level
C_p(m) = \mathrm{RSS}(m)/\hat\sigma^2 - n + 2|m|  # Mallows' criterion
:::
"""

# %% [markdown] exercise="mallows_cp" title="Mallows' criterion" tags=["ch2-def-2.7", "ch2-thm-2.3"]
r"""
Use Proposition 9 to turn the RSS of a model into an unbiased estimate of its risk, given an unbiased estimate `sigma2` of
$\sigma^2$. Return that estimate **divided by `sigma2`**: this is Mallows' $C_p$. The arguments are single numbers, and `d` counts
the intercept.

::: hint
By the two expectations above, how far does RSS fall from the risk on average? Correct it by that much.
:::
::: hint
Subtract the second formula of Proposition 9 from the first: the bias cancels. Add what is left to the RSS, with `sigma2` for $\sigma^2$, and only then divide.
:::
::: worked
The risk exceeds the mean of the RSS by $d\sigma^2 - (n - d)\sigma^2 = (2d - n)\sigma^2$. Add that to the RSS and divide by the
variance: $C_p = \mathrm{RSS}/\hat\sigma^2 - n + 2d$. For the cars, price, power and weight give
$17.8714/0.66788 - 31 + 8 = 3.758$.
:::
"""


# %% tags=["answer"]
def mallows_cp(rss, sigma2, n, d):
    ### BEGIN SOLUTION
    return rss / sigma2 - n + 2 * d
    ### END SOLUTION


# %% tags=["judge"]
def fits_to_score(rng):
    yield {"rss": 30.0 + 2 * int(rng.integers(5)), "sigma2": 2.0, "n": 20, "d": 3}
    yield {"rss": 17.8714, "sigma2": 0.66788, "n": 31, "d": 4}
    for d in 1, 2, 7, 12:
        rss, sigma2 = rng.uniform([5, 0.2], [200, 4]).round(2).tolist()
        yield {"rss": rss, "sigma2": sigma2, "n": int(rng.integers(15, 100)), "d": d}


Function(
    cases=fits_to_score,
    reference=selection.mallows_cp,
    mistakes={
        "This is the estimate of the risk itself. Cp is in units of `sigma2`.": lambda rss, sigma2, n, d: (
            rss + (2 * d - n) * sigma2
        ),
        "Each dimension counts twice: it lowers the RSS *and* raises the risk.": lambda rss, sigma2, n, d: (
            rss / sigma2 - n + d
        ),
        "This ranks models rightly, but does not estimate the risk: the RSS also holds all the noise.": lambda rss, sigma2, n, d: (
            rss / sigma2 + 2 * d
        ),
        "`d` already counts the intercept.": lambda rss, sigma2, n, d: rss / sigma2 - n + 2 * (d + 1),
        "`sigma2` is already a variance: do not square it.": lambda rss, sigma2, n, d: (
            rss / sigma2**2 - n + 2 * d
        ),
        "This ranks models rightly. But Cp is in units of `sigma2`, and takes the noise out of the RSS.": lambda rss, sigma2, n, d: (
            rss + 2 * d * sigma2
        ),
        "This is a textbook variant, (RSS + 2dσ²)/n. Ours estimates the risk divided by σ².": lambda rss, sigma2, n, d: (
            (rss + 2 * d * sigma2) / n
        ),
    },
)

# %% [markdown]
r"""
From now on $C_p(m)$ is your formula, with the $\hat\sigma^2$ of the full model for `sigma2`.

> **Theorem 10.** For each fixed model $m$, $\ \hat\sigma^2C_p(m)$ is an unbiased estimate of its risk.

<details><summary>Proof</summary>

By Proposition 9, the risk and the mean of the RSS hold the same bias, so they differ by a known multiple of $\sigma^2$. To get
$\hat\sigma^2C_p(m)$, you added that multiple of $\hat\sigma^2$ to the RSS. By Proposition 3, $\mathbb E\hat\sigma^2 = \sigma^2$, so the mean of the
sum is the risk. We needed neither Gaussian noise nor independence of the two terms.
</details>

So we choose the model of **least $C_p$**. The value itself can be read too. A model with no bias has risk $d\sigma^2$, hence
$C_p \approx d$. A value far above $d$ betrays a missing variable, so the candidates are the models with $C_p$ near or below $d$.
(The full model has $C_p = p$ by construction, which says nothing in its favour.)

Let us watch it work where we know the truth: a curve seen at 50 points with $\sigma = 1$, and fitted by the first $d$ of 25
cosines. All 25 true coefficients are non-zero.

**Predict, then slide.** Is the true model, $d = 25$, the best one? Then go through the samples. Does $C_p$ always choose the same
$d$?

::: setting mallows
:::
"""

# %% tags=["explorer"]
explore.mallows(mallows_cp)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The RSS falls for ever. The risk first falls with the bias, is least at $d = 5$, and then climbs by about 1 for each cosine: the
true model has four times the risk of the best one.

The green curves scatter around the true risk, as Theorem 10 says, and some even go below zero. In these samples their minimum is
often at 5 and never before it, but sometimes well beyond. A missing variable is easy to see. A spare one costs so little that noise can hide the
cost.
</details>
"""

# %% [markdown] exercise="worth_keeping" title="When a wrong model wins" points=2 tags=["ch2-thm-2.3"]
r"""
Go back to two columns of length 1 with inner product $\rho$, no intercept, and $y = \beta^*_1X_1 + \beta^*_2X_2 + \varepsilon$.
Below which value of $|\beta^*_2|$ does the model with $X_1$ alone have a smaller risk than the model with both?

::: hint
Write the risk of each model as squared bias plus variance. The larger one has no bias.
:::
::: hint
The smaller one misses the part of $\beta^*_2X_2$ that is orthogonal to $X_1$. What is its squared length?
:::
::: worked
The full model has risk $2\sigma^2$. The smaller one misses $\beta_2^*(X_2 - \rho X_1)$, so its risk is
$\beta_2^{*2}(1 - \rho^2) + \sigma^2$. They are equal at $|\beta_2^*| = \sigma/\sqrt{1 - \rho^2}$, which is the standard deviation
of $\hat\beta_2$. For prediction, a coefficient smaller than its own standard error is better replaced by zero.
:::
"""


# %% tags=["answer"]
def worth_keeping(sigma, rho):
    ### BEGIN SOLUTION
    return sigma / np.sqrt(1 - rho**2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(1.2, 4.0), rho=(-0.9, 0.95)),
    mistakes={
        "This is for orthogonal columns. Otherwise the first column picks up part of the effect.": lambda sigma, rho: (
            sigma
        ),
        "This is the bound on the *square* of the coefficient.": lambda sigma, rho: sigma**2 / (1 - rho**2),
        "The 2 belongs to the estimate of the risk. In the risk itself, a dimension costs σ² once.": lambda sigma, rho: (
            sigma * np.sqrt(2 / (1 - rho**2))
        ),
        "The more alike the columns, the less is lost by dropping one: the bound should grow with |ρ|.": lambda sigma, rho: (
            sigma * np.sqrt(1 - rho**2)
        ),
    },
)

# %% [markdown]
r"""
## 6. Penalised likelihood: AIC and BIC

Another road starts from the Gaussian likelihood. By Proposition 6, minus twice the largest log-likelihood in a model is
$n\log(\mathrm{RSS}(m)/n)$, plus a constant. That again favours the full model, so we add a penalty for each dimension.

> **Definition.** Akaike's and the Bayesian **information criteria**, both to be minimised, are
> $$\mathrm{AIC}(m) = n\log\frac{\mathrm{RSS}(m)}n + 2d, \qquad \mathrm{BIC}(m) = n\log\frac{\mathrm{RSS}(m)}n + d\log n.$$

Here is a rough reason for each penalty. Akaike's 2 is Mallows' 2. Near a good model, a small change in $n\log\mathrm{RSS}$ is about
the change in RSS divided by $\sigma^2$, so AIC behaves like $C_p$, and aims at prediction.

BIC's penalty comes from approximating the posterior probability of a model. The data pin each coefficient down to a width of order
$1/\sqrt n$, so each dimension costs a factor of order $1/\sqrt n$ in prior mass. Minus twice its logarithm is $\log n$. BIC aims
at selection.

Books and programs add constants to these criteria, or halve them, so compare values only within one program. Ours are those of
R's `step`. (*If you hold the lecture notes:* their $\frac n2\log\mathrm{RSS} + d$ chooses the same model as our AIC.)
"""

# %% [markdown] exercise="dearer_is_smaller" title="A larger penalty keeps fewer variables"
r"""
Let $g$ be strictly increasing, and let $\hat m$, of dimension $d$, minimise $g(\mathrm{RSS}(m)) + \lambda|m|$ over all models.

**(a)** Show that $\hat m$ has the least RSS among the models of dimension $d$.

**(b)** Let $\hat m'$, of dimension $d'$, be a minimiser for a penalty $\lambda' > \lambda$. Show that $d' \le d$.

**(c)** For which $n$ does it follow that BIC's model is no larger than AIC's? Does your argument show that it is a *subset* of
AIC's?

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.

::: hint
All you know of a minimiser is that it does at least as well as any rival. Choose the rival: first a model that pays the same penalty, then the other minimiser.
:::
::: hint
Write one inequality for $\lambda$ and one for $\lambda'$, each comparing $\hat m$ with $\hat m'$. How can you combine them so that $g$ disappears?
:::
::: hint
Put AIC and BIC in the form of the statement, with the same $g$. When is BIC's $\lambda$ the larger? Then look at what your inequalities use of the two models.
:::
::: rubric
- 1: For (a): replaces the minimiser by a model of the same dimension, and uses that $g$ is strictly increasing.
- 1: For (b): writes that each minimiser does at least as well as the other on its own criterion.
- 1: Adds the two inequalities, reaches $(\lambda' - \lambda)(d' - d) \le 0$, and concludes.
- 1: For (c): applies (b) with $\log n > 2$ for $n \ge 8$, and notes that only dimensions are compared.
:::
::: worked
**(a)** If a model $m$ of dimension $d$ had a smaller RSS than $\hat m$, it would pay the same penalty and have a strictly smaller
$g(\mathrm{RSS})$. This contradicts the choice of $\hat m$.

**(b)** Write $u$ and $u'$ for the values of $g(\mathrm{RSS})$ at $\hat m$ and $\hat m'$. Each is a minimiser of its own
criterion, so
$$u + \lambda d \le u' + \lambda d', \qquad u' + \lambda'd' \le u + \lambda'd.$$

Adding them gives $(\lambda' - \lambda)(d' - d) \le 0$, and so $d' \le d$.

**(c)** Up to a constant, AIC and BIC have $g(r) = n\log r$, with $\lambda = 2$ and $\lambda' = \log n$. As $7 < e^2 < 8$, we have
$\lambda' > \lambda$ exactly when $n \ge 8$. Then BIC's model has at most the dimension of AIC's.

The argument compares dimensions
only. The best models of two dimensions need not be nested, so it gives no inclusion: on the diabetes data, BIC keeps s3 and AIC
does not.
:::
::: setting
n \in \{5, \dots, 12\}  # the number of observations
p = 4  # the number of columns
any j \in \{1, \dots, p\}  # a column
any m : subset(p)  # a model
any r : positive  # a positive number
hidden \mathrm{gain} : between(0, 2, p)
\mathrm{RSS}(m) = 1 + \sum_{j \notin m}\mathrm{gain}_j + \sin(7\sum_{j \notin m}\mathrm{gain}_j)^2/4  # the residual sum of squares
g(r) = n\log r  # a strictly increasing function
\lambda : between(0.5, 3)  # the lower penalty
\lambda' : between(\lambda, 6)  # the higher penalty
\hat m = \arg\min_m\{g(\mathrm{RSS}(m)) + \lambda|m|\}  # the model selected with the lower
\hat m' = \arg\min_m\{g(\mathrm{RSS}(m)) + \lambda'|m|\}  # that selected with the higher
d = |\hat m|  # the dimension of the first
d' = |\hat m'|  # that of the second
usually u = g(\mathrm{RSS}(\hat m))
usually u' = g(\mathrm{RSS}(\hat m'))
case |m| = d
:::
"""

# %% [markdown]
r"""
## 7. Six criteria, one threshold

We seem to have six rival philosophies. Put the same small question to each: should $m_0$ take one more column, and become $m_1$?
Recall the statistic $F$ of Corollary 8, and $\nu = n - d_0 - 1$.

> **Proposition 11.** Each criterion strictly prefers $m_1$ exactly when $F > q$, for the $q$ of this table.

| Criterion | $q$ | For large $n$ |
| :-- | :-: | :-: |
| $R^2$ | $0$ | $0$ |
| adjusted $R^2$ | $1$ | $1$ |
| $C_p$, with the variance estimated in $m_1$ | $2$ | $2$ |
| AIC | $\nu\,(e^{2/n} - 1)$ | $2$ |
| Fisher's test at 5% | the 95% quantile of $\mathcal F(1, \nu)$ | $3.84$ |
| BIC | $\nu\,(n^{1/n} - 1)$ | $\log n$ |

<details><summary>Proof</summary>

Everything follows from $\mathrm{RSS}_0/\mathrm{RSS}_1 = 1 + F/\nu$.

- $R^2$ rises when this ratio exceeds 1.
- Adjusted $R^2$ rises when $\mathrm{RSS}_1/\nu < \mathrm{RSS}_0/(\nu + 1)$, that is, when the ratio exceeds $1 + 1/\nu$.
- $C_p$ falls when $(\mathrm{RSS}_0 - \mathrm{RSS}_1)/\hat\sigma^2 > 2$. This is $G > 2$, and it is $F > 2$ if we estimate the
  variance by $\mathrm{RSS}_1/\nu$.
- With a penalty $\lambda$, the penalised likelihood falls when $n\log(1 + F/\nu) > \lambda$, that is, when
  $F > \nu(e^{\lambda/n} - 1)$. Put $\lambda = 2$, then $\lambda = \log n$.

For the last column, fix $d_0$ and use $e^x - 1 \sim x$. The law $\mathcal F(1, \nu)$ tends to $\chi^2(1)$.
</details>

So **every criterion is Fisher's test in disguise**, at a level that it chooses for you.

**Predict, then slide.** With unlimited data, will AIC stop admitting a useless variable? Will BIC? And is BIC always the
strictest?

::: setting one_more_column
n = 12  # the number of observations
d_0 = 3  # the dimension of the smaller model
\nu = n - d_0 - 1  # the dimensions left by the larger
\mathrm{RSS}_1 : positive  # its residual sum of squares
\mathrm{RSS}_0 : between(\mathrm{RSS}_1, 1.6\,\mathrm{RSS}_1)  # that of the smaller
\hat\sigma = \sqrt{\mathrm{RSS}_1/\nu}  # the noise level, estimated in the larger
F = (\mathrm{RSS}_0 - \mathrm{RSS}_1)/(\mathrm{RSS}_1/\nu)  # Fisher's statistic
G = (\mathrm{RSS}_0 - \mathrm{RSS}_1)/\hat\sigma^2  # its variant
any \lambda : between(1, 4)  # a penalty
:::
"""

# %% tags=["explorer"]
explore.thresholds()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

For very large $n$, AIC and $C_p$ still admit a useless variable 16% of the time, and adjusted $R^2$ 32%. Only BIC's bar keeps rising,
so only its rate goes to zero. It pays on the right, by missing effects of two or three standard errors. But standard errors
typically shrink like $1/\sqrt n$. So a fixed non-zero coefficient gives an $F$ of order $n$, which outgrows $\log n$: in the end
BIC finds it.

BIC is not always the strictest. For the cars, with $n = 31$ and $d_0 = 3$, its $q$ is 3.16 and the test's is 4.21.
</details>

*If you hold the lecture notes:* they round the test's threshold to 4, and give AIC's and BIC's to first order, as $2\nu/n$ and
$\nu\log(n)/n$. Their ranking, with BIC the strictest, needs $n$ above about 60.
"""

# %% [markdown] exercise="gcv_threshold" title="A seventh criterion" points=2
r"""
*Generalised cross-validation* chooses the model that minimises $\mathrm{RSS}(m)/(n - d)^2$. Add its row to the table: what is its
exact threshold $q$?

::: hint
Write the comparison as a condition on $\mathrm{RSS}_0/\mathrm{RSS}_1$, with $n - d_0 = \nu + 1$.
:::
::: hint
Then use $\mathrm{RSS}_0/\mathrm{RSS}_1 = 1 + F/\nu$, and solve for $F$.
:::
::: worked
The larger model wins when $\mathrm{RSS}_1/\nu^2 < \mathrm{RSS}_0/(\nu + 1)^2$, that is, when $1 + F/\nu > (1 + 1/\nu)^2$. So
$q = 2 + 1/\nu$, with $\nu = n - d_0 - 1$. Generalised cross-validation is a close cousin of $C_p$ and AIC.
:::
"""


# %% tags=["answer"]
def gcv_threshold(n, d0):
    ### BEGIN SOLUTION
    return 2 + 1 / (n - d0 - 1)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(15, 80), d0=(1, 10)),
    mistakes={
        "This is the limit for large n. Keep the exact value.": lambda n, d0: 2,
        "ν counts the residual dimensions of the *larger* model.": lambda n, d0: 2 + 1 / (n - d0),
        "This is the threshold for the ratio of the two RSS. Turn it into one for F.": lambda n, d0: (
            ((n - d0) / (n - d0 - 1)) ** 2
        ),
        "You lost the square in the divisor, which gives adjusted R².": lambda n, d0: 1,
    },
)

# %% [markdown]
r"""
## 8. Finding the best model

### Try them all

Among models of the same size, every score prefers the least RSS. So the work splits in two: find the best model of each size,
then let a criterion choose among these few.
"""

# %% [markdown] exercise="best_of_each_size" title="Exhaustive search" points=2 tags=["ch2-def-2.5"]
r"""
`X` holds $r \le 6$ candidate variables and no column of ones, but **every model must have an intercept**. For
$k = 0, 1, \dots, r$, find the least RSS among the models with exactly $k$ of the candidates. Return these $r + 1$ numbers.

Write the search yourself. To fit a model, add a column of ones and use your `residual`. Or call
`selection.least_squares(X, y, columns).rss`, which adds the intercept and takes a list of column indices, possibly empty.

::: hint
`combinations(range(r), k)` lists the sets of `k` columns. For `k = 0` it gives one empty tuple.
:::
::: hint
The design of a model `m` is `np.column_stack([np.ones(n), X[:, list(m)]])`. Keep the least RSS for each `k`.
:::
::: worked
For each $k$, fit all $\binom rk$ models with their column of ones, and keep the least RSS. That makes $2^r$ fits.
`selection.best_subsets` returns the same numbers, but skips each family of models whose largest member already fits too badly.
:::
"""

# %% tags=["answer"]
from itertools import combinations


def best_of_each_size(X, y):
    """X has shape (n, r). Return a list or an array of length r + 1."""
    ### BEGIN SOLUTION
    n, r = X.shape

    def rss(model):
        return np.sum(residual(np.column_stack([np.ones(n), X[:, list(model)]]), y) ** 2)

    return [min(rss(model) for model in combinations(range(r), k)) for k in range(r + 1)]
    ### END SOLUTION


# %% tags=["judge"]
def proxy(rng, n):
    """The last column is the best one alone, and is not in the best pair."""
    a, b, blur, noise = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, 4))]))[0].T[1:]
    return 4 * np.column_stack([a, b, a + b + 0.7 * blur]) + 1, 5 * a + 4 * b + 0.3 * noise + 2


def tables_to_search(rng):
    by_hand = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    yield {"X": by_hand, "y": np.array([7.0, 1, 3, 1]) + rng.integers(4)}
    for X, y in regression(rng, 6, 1), proxy(rng, 10), regression(rng, 12, 4), regression(rng, 20, 6):
        yield {"X": X, "y": y}


SEARCHES = (
    selection.best_subsets,
    selection.all_subsets,
    selection.stepwise,
    selection.forward,
    selection.backward,
    "sklearn.feature_selection",
)


def first_columns_rss(X, y):
    return [selection.least_squares(X, y, range(k)).rss for k in range(X.shape[1] + 1)]


Function(
    cases=tables_to_search,
    uses=("residual",),
    banned=SEARCHES,
    mistakes={
        "Your models lack the intercept.": lambda X, y: selection.best_subsets(X, y, intercept=False).rss,
        "You extend the best model of the size before. The best pair need not hold the best single column.": lambda X, y: [
            step.rss for step in selection.forward(X, y, "r2").steps
        ],
        "You only try the first k columns. Try every set of k.": first_columns_rss,
        "The size 0, the intercept alone, is missing.": lambda X, y: best_of_each_size(X, y)[1:],
        "The largest size is missing: `range` stops one short.": lambda X, y: best_of_each_size(X, y)[:-1],
        (
            "Your code stops on every input: read the error, and try k = 0 alone. If you use "
            "`selection.least_squares`, it refuses a matrix with no column. Give it all of `X`, and the "
            "columns as its third argument."
        ): lambda X, y: selection.least_squares(X[:, :0], y).rss,
    },
)

# %% [markdown]
r"""
Here are the best models of each size for the cars, with all five scores.
"""

# %% tags=["demo"]
best_cars = selection.best_subsets(cars, consumption)
best_cars.table().round(4)

# %% [markdown]
r"""
Users of R know this table as a picture, drawn by `regsubsets`. Each row is a model, with its variables shaded, and each panel
puts its favourite **at the top**.
"""

# %% tags=["demo"]
explore.subset_plots(best_cars)

# %% [markdown]
r"""
$R^2$ takes everything, as it must. The others choose price, power and weight, and so does AIC in the table. That model has
$C_p = 3.76$ for $d = 4$: no sign of bias. They disagree on the runner-up, which is larger for adjusted $R^2$ and $C_p$, and
smaller for BIC. (R's picture shifts all the BIC values by one constant.)

Each new candidate doubles the number of models, and 30 candidates make a billion. `best_subsets` still copes, by **branch and
bound**: dropping columns can only raise the RSS, so one poor model can rule out all its subsets unseen. That takes us to about 40
candidates. Beyond, we must give up either on trying every size or on being exact.

### One step at a time

- **Forward** search starts from the intercept. At each step it adds the variable that improves the criterion most.
- **Backward** search starts from the full model. At each step it drops the variable whose removal improves the criterion most.
- **Stepwise** search considers both kinds of move at each step, so it can undo an earlier choice.

Each stops when no move helps. With tests in place of a criterion, we add the variable of smallest p-value if that is below
$\alpha$, and drop the one of largest p-value if that is above $\alpha$. Backward search needs $p < n$. The other two can start
whatever $p$ is, except with $C_p$, whose $\hat\sigma^2$ comes from the full model.

*If you hold the lecture notes:* backward search drops the variable with the *weakest* effect, not the strongest.
"""

# %% tags=["demo"]
print(selection.stepwise(cars, consumption, "aic").trace())

# %% [markdown]
r"""
Each table ranks the possible moves, and the arrow marks the one made. Follow price: it is the least useful addition in the second
table, and the best in the third. In the last table, staying put beats every move.

Do the other searches end in the same place?
"""

# %% tags=["demo"]
for criterion in "aic", "fisher":
    for search in selection.forward, selection.backward:
        found = search(cars, consumption, criterion)
        print(
            f"{search.__name__:>8} by {criterion:<6}: {', '.join(found.moves):<33} ends at {', '.join(found.variables)}"
        )

# %% [markdown]
r"""
They do, and it is the model that the exact search chose.
"""

# %% [markdown] exercise="forward_search" title="Forward search" points=3
r"""
Write forward search yourself, for the criterion $n\log\mathrm{RSS}(m) + \lambda d$. The penalty $\lambda$ is `lam`. As before, `X` holds the
candidates, and every model has an intercept. Stop when no addition strictly lowers the criterion, or when no column is left. Return the
indices of the chosen columns, counted from 0, **in their order of entry**. The list may be empty. There are no ties and no
perfect fits.

::: hint
Write an inner function that gives the criterion of a list of columns. Then loop while some column is left.
:::
::: hint
At each turn, score `chosen + [j]` for each `j` left. If the least score is not below that of `chosen`, stop.
:::
::: worked
Keep the list of chosen columns. At each turn, score every way of adding one more, and take the best if it beats the present
score. All the candidates of a turn have the same size, so the penalty decides when to stop and never which column comes next.
:::
"""


# %% tags=["answer"]
def forward_search(X, y, lam):
    ### BEGIN SOLUTION
    n, r = X.shape

    def criterion(model):
        design = np.column_stack([np.ones(n), X[:, model]])
        return n * np.log(np.sum(residual(design, y) ** 2)) + lam * design.shape[1]

    chosen = []
    while len(chosen) < r:
        best = min(([*chosen, j] for j in range(r) if j not in chosen), key=criterion)
        if criterion(best) >= criterion(chosen):
            break
        chosen = best
    return chosen
    ### END SOLUTION


# %% tags=["judge"]
def forward_problems(rng):
    for case in tables_to_search(rng):
        yield from (case | {"lam": lam} for lam in (2.0, 0.0))
    yield case | {"lam": 500.0}
    # Three orthogonal columns lower n log RSS by 9, 6 and 3: penalties on either side of each.
    n = 20
    basis = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, 4))]))[0][:, 1:]
    rss = np.exp(np.array([18, 9, 3, 0]) / n)
    y = basis @ np.sqrt(np.append(-np.diff(rss), 1)) + 2
    for lam in 2.9, 3.1, 5.9, 6.1, 8.9, 9.1:
        yield {"X": (basis[:, :3] * [1, 5, 20] + 1)[:, rng.permutation(3)], "y": y, "lam": lam}


def forward_without_intercept(X, y, lam):
    search = selection.forward(X, y, lambda rss, d: len(y) * np.log(rss) + lam * d, intercept=False)
    entered = [column for step in search.steps for column in step.columns]
    return list(dict.fromkeys(entered))


def forward_against_intercept(X, y, lam):
    order = np.array(forward_search(X, y, 0))
    scores = len(y) * np.log(first_columns_rss(X[:, order], y)) + lam * np.arange(len(order) + 1)
    return order[np.logical_and.accumulate(scores[1:] < scores[0])]


Function(
    cases=forward_problems,
    uses=("residual",),
    banned=SEARCHES,
    mistakes={
        "The right columns, but sorted. Return them in their order of entry.": lambda X, y, lam: np.sort(
            forward_search(X, y, lam)
        ),
        "Your search never stops early. Compare the best move with staying put.": lambda X, y, lam: (
            forward_search(X, y, 0)
        ),
        "Your models lack the intercept.": forward_without_intercept,
        "Your criterion lacks the factor n before the logarithm.": lambda X, y, lam: forward_search(
            X, y, len(y) * lam
        ),
        "You compare each move with the intercept alone. Update the score to beat after each step.": forward_against_intercept,
        "Your loop ends one turn early: the last column left never gets its chance.": lambda X, y, lam: (
            forward_search(X, y, lam)[: X.shape[1] - 1]
        ),
    },
)

# %% [markdown]
r"""
Forward search fits about $p^2/2$ models at most, instead of $2^{p-1}$. What does that saving cost? Here are ten measurements on
442 patients with diabetes, with the progression of the disease as response. There are few enough models to draw them all.

**Predict, then try each search.** If forward and backward search end at the same model, must it be the best one?
"""

# %% tags=["explorer"]
patients, progression = datasets.diabetes()
explore.search_paths(patients, progression, start=["age", "s3", "s4", "s6"])

# %% [markdown]
r"""
<details><summary>What you should see</summary>

No. With AIC both find the best model. With BIC they agree again, and both are wrong: the best model has s3 in place of s1 and s2.
It is three moves away, and each first move goes uphill. Stepwise search does find it, from a guess that happens to hold s3. A
greedy search ends at a *local* minimum, and which one depends on the start.

Notice too that BIC's best model is smaller than AIC's without being a subset of it, and that several models lie within a point or two
of the best. (*If you hold the lecture notes:* they say that BIC's model is smaller. It is only never larger, for $n \ge 8$.)
</details>
"""

# %% [markdown] exercise="greedy_trap" title="Lead the search astray" points=2
r"""
On these data the greedy search lost little. Make it lose a lot. With **no intercept**, give a matrix `X` with three columns and a
vector `y` such that

- the first two columns together fit `y` exactly;
- forward search starts with the third column, which is strictly the best one alone;
- after its second step, the RSS is still at least a tenth of $\|y\|^2$.

::: hint
Three rows are enough. Take the first two basis vectors as the first columns, and their sum as $y$.
:::
::: hint
The third column should point nearly along $y$, but stick out of the plane. Try $(1, 1, t)$.
:::
::: worked
Take $X_1 = (1, 0, 0)$, $X_2 = (0, 1, 0)$, $X_3 = (1, 1, 1)$ and $y = (1, 1, 0)$, so that $\|y\|^2 = 2$. Alone, $X_1$ and $X_2$
each leave an RSS of 1, and $X_3$ leaves $2/3$. Beside $X_3$, either of the others leaves $1/2$, a quarter of $\|y\|^2$. The third
column is a blurred copy of the answer: the best first guess, and of no use in the end.
:::
"""

# %% tags=["answer"]
# A tuple (X, y), with as many rows as you like; lists will do for the arrays
### BEGIN SOLUTION
greedy_trap = ([[1, 0, 1], [0, 1, 1], [0, 0, 1]], [1, 1, 0])
### END SOLUTION


# %% tags=["judge"]
def misleads_forward_search(X, y):
    rss = selection.all_subsets(X, y, intercept=False).rss
    if rss[0] == 0:
        return "`y` is zero: there is nothing to explain."
    alone, first_pair, with_third = rss[1:4] / rss[0], rss[4] / rss[0], rss[5:7] / rss[0]
    if first_pair > 1e-6:
        return f"The first two columns leave {first_pair:.2%} of $\\|y\\|^2$. They must fit `y` exactly."
    if alone[2] > alone[:2].min() - 1e-9:
        return "The third column is not strictly the best one alone, so the search need not start with it."
    if with_third.min() < 0.1 - 1e-9:
        return (
            f"The search does start with the third column, but its pair leaves only {with_third.min():.1%} "
            "of $\\|y\\|^2$. Tilt that column further out of the plane of the other two."
        )
    return None


Construct(
    parts={"X": "n 3", "y": "n"},
    verify=misleads_forward_search,
    near_misses=(
        (np.eye(3), [0, 0, 0]),
        (np.eye(3), [1, 1, 1]),
        (np.eye(3), [1, 1, 0]),
        ([[1, 0, 1], [0, 1, 1], [0, 0, 0.1]], [1, 1, 0]),
    ),
)

# %% [markdown]
r"""
## 9. How far can we trust the winner?

Every theorem above is about models *fixed in advance*. The winner of a search is not one: it won partly because the noise
favoured it. To see how much that matters, take a response that is pure noise, offer 40 candidates that are pure noise too, and
run the usual tests on the model that AIC selects.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
kept, convincing = [], []
for _ in range(100):
    X, y = rng.normal(size=(100, 40)), rng.normal(size=100)
    chosen = selection.forward(X, y, "aic").columns
    kept.append(len(chosen))
    convincing.append(bool(chosen) and selection.fisher_test(X, y, [], chosen).p_value < 0.05)
print(f"AIC keeps {np.mean(kept):.1f} noise variables on average.")
print(f"Fisher's test at 5% declares the chosen model useful in {np.mean(convincing):.0%} of the samples.")

# %% [markdown]
r"""
A test that should be fooled one time in twenty is fooled almost every time. Section 7 saw it coming: each useless variable has
about one chance in six of passing, and we offered forty. The remedy for a p-value is to test on rows that the search has not
seen. The remedy for the criterion is a penalty that grows with the number of candidates, which is the subject of
[chapter 3](../03_model_selection/03_model_selection.ipynb).

### Back to the cars

With four candidates that danger is small, and every method agreed on price, power and weight. But look again at the first figure,
where one car stands far from the rest. Let us leave out each car in turn, and select again.
"""

# %% tags=["demo"]
outcomes = {}
for car in cars.index:
    found = selection.best_subsets(cars.drop(car), consumption.drop(car))
    outcomes.setdefault(found.best("bic").names, []).append(car)
for model, left_out in outcomes.items():
    print(
        f"{', '.join(model):<38} when we leave out",
        ", ".join(left_out) if len(left_out) < 5 else f"any of {len(left_out)} cars",
    )

# %% [markdown]
r"""
Four of the 31 cars can each change BIC's choice. The Ferrari is the clearest case: here is the table without it.
"""

# %% tags=["demo"]
selection.best_subsets(cars.drop("Ferrari 456 GT"), consumption.drop("Ferrari 456 GT")).table().round(4)

# %% [markdown]
r"""
Price now lowers the RSS only from 14.9 to 14.6, and no criterion but $R^2$ wants it. The Ferrari burns more than its power and
weight explain, and it is also by far the dearest car. So the column of prices served mainly as a way of saying "this one is the
Ferrari".

That answers our puzzle. Power and weight predict consumption well. The evidence for price passes every criterion, and vanishes
with one car.
"""

# %% [markdown] exercise="car_report" title="Report on the cars"
r"""
Which of these sentences could stand in your report on this study? Give all that apply.

- **(a)** Once price, power and weight are known, engine size brings no detectable gain.
  {true: Its p-value is 0.39, and the sentence claims no more than a failure to detect.}
- **(b)** Four criteria chose the same model, which gives four independent confirmations of it.
  {false: The criteria are all functions of the same RSS, so one odd car can sway them together. It did.}
- **(c)** The p-value of price in the chosen model, 0.037, is the probability that its true coefficient is zero.
  {false: Its p-value comes from a test designed for a model fixed in advance, and is in no case the probability of a hypothesis.}
- **(d)** Since the coefficient of price is positive, a discount would make a car use less fuel.
  {false: A regression on observed cars describes an association. A new price tag changes nothing under the bonnet.}
- **(e)** More data on very expensive cars would be the most direct way to settle the role of price.
  {true: The evidence for price comes from the dearest car alone, so that is where data are lacking.}

::: hint
For each sentence, find the computation of this chapter that would support it. Does the sentence claim exactly what was computed, or more?
:::
::: hint
Have three things at hand: the definition of a p-value in section 3, what Proposition 11 says of the criteria, and the table without the Ferrari. Recall also how these 31 prices came to be what they are.
:::
::: worked
Sentence (a) reports what we computed, and (e) follows from the fact that one dear car carries the evidence. The criteria share
the same data and the same RSS, so their agreement is not independent confirmation (b). A p-value is not the probability of a
hypothesis, and after a search it does not even have its usual meaning (c). Nothing here is an experiment on prices (d).
:::
"""

# %% [markdown]
r"""
## Drills

Take a pencil: `check.drill()` sets six short problems, with fresh numbers as often as you like and no marks, on
a fitted line, Fisher's test, the criteria and forward search.
Before an exam, run `check.revision()` for a mixed set, which adds the earlier chapters, and brings back what you got wrong.
"""

# %% tags=["demo"]
check.drill()

# %% [markdown]
r"""
## Summary

- Least squares projects $y$ on the span of the columns. A variable is worth only what it does not share with the others.
- Each dimension receives $\sigma^2$ of noise. With Gaussian noise, orthogonal pieces are independent chi-squares, which gives
  Fisher's test.
- A useless variable lowers the RSS by $\sigma^2$ and raises the risk by $\sigma^2$, on average. Hence the 2 in $C_p$ and AIC.
- For one more variable, every criterion asks whether $F > q$. For large $n$, $q$ is 1 for adjusted $R^2$, 2 for $C_p$ and AIC,
  about 4 for the test, and $\log n$ for BIC.
- Exact search reaches about 40 candidates. Greedy search goes further, but can miss. [Chapter 4](../04_lasso/04_lasso.ipynb)
  replaces the search by a convex problem.
- The guarantees are for fixed models. After a search, p-values flatter the winner.

| Symbol | Meaning | In `course_lib.selection` |
| :-- | :-- | :-- |
| $P_m$, $\mathrm{RSS}(m)$ | the projection on a model, and $\lVert y - P_my\rVert^2$ | `projector`, `least_squares` |
| $d$ | the dimension of a model, intercept included | `least_squares(...).d` |
| $\hat\sigma^2$ | $\mathrm{RSS}/(n - p)$ in the full model | `least_squares(...).sigma2` |
| $F$, $G$ | Fisher's statistics | `fisher_test` |
| $R^2$, $R^2_a$ | the share of TSS explained, plain and adjusted | `r_squared`, `adjusted_r_squared` |
| $C_p$ | $\mathrm{RSS}(m)/\hat\sigma^2 - n + 2d$, to minimise | `mallows_cp` |
| AIC, BIC | penalised likelihoods, to minimise | `aic`, `bic` |
| $q$ | the value that $F$ must exceed | `threshold_q` |
| $\hat m$ | the selected model | `best_subsets`, `forward`, `backward`, `stepwise` |

In the lecture notes, our Theorems 4, 7 and 10 are Theorems 2.1, 2.2 and 2.3, and our Corollary 8 is Corollary 2.2.

**Exams that draw on this chapter.** [2016](../exam_2016/exam_2016.ipynb) ($C_p$ with orthonormal columns),
[2017](../exam_2017/exam_2017.ipynb) (least squares among unbiased estimates), [2018](../exam_2018/exam_2018.ipynb) (dropping one
of two variables), [2019](../exam_2019/exam_2019.ipynb) and [2022](../exam_2022/exam_2022.ipynb) (degrees of freedom and $C_p$).
"""
