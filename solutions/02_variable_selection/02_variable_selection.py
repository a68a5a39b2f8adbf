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
"""

# %% [markdown] exercise="residual"
r"""
Return the residual of `y` on the columns of `X`, taken as they are, with no intercept added. **The columns may be linearly
dependent.** Anything in `np.linalg` is allowed. You will use this function all through the chapter.
"""


# %% tags=["answer"]
def residual(X, y):
    """X has shape (n, p). Both y and the result have shape (n,)."""
    ### BEGIN SOLUTION
    return y - X @ np.linalg.lstsq(X, y)[0]
    ### END SOLUTION


# %% tags=["check", "ch2-def-2.2", "ch2-def-2.3"]
check("residual")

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

# %% [markdown] exercise="twin_variances"
r"""
In that setting, with noise level $\sigma$ and $|\rho| < 1$, what is the variance of $\hat\beta_1$? And that of
$\hat\beta_1 + \hat\beta_2$? Compare their limits as $\rho \to 1$.
"""


# %% tags=["answer"]
def twin_variances(sigma, rho):
    """Return the pair (first, total)."""
    ### BEGIN SOLUTION
    return sigma**2 / (1 - rho**2), 2 * sigma**2 / (1 + rho)
    ### END SOLUTION


# %% tags=["check", "ch2-prop-2.1"]
check("twin_variances")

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
"""

# %% [markdown] exercise="noise_variance"
r"""
Return the unbiased estimate of $\sigma^2$ that is proportional to the RSS, for a design whose **columns may be dependent**. They
do not span all of $\mathbb R^n$. Add no intercept.
"""


# %% tags=["answer"]
def noise_variance(X, y):
    ### BEGIN SOLUTION
    return np.sum(residual(X, y) ** 2) / (len(y) - np.linalg.matrix_rank(X))
    ### END SOLUTION


# %% tags=["check", "ch2-def-2.4"]
check("noise_variance")

# %% [markdown] exercise="trend_free_divisor"
r"""
Lemma 2 is not only for projections. Let $y_i = a + bi + \varepsilon_i$ for $i = 1, \dots, n$. For which $c$ is the following an
unbiased estimate of $\sigma^2$?
$$\frac1c\sum_{i=2}^{n-1}(y_{i-1} - 2y_i + y_{i+1})^2$$
"""


# %% tags=["answer"]
def trend_free_divisor(n):
    ### BEGIN SOLUTION
    return 6 * (n - 2)
    ### END SOLUTION


# %% tags=["check", "ch2-lem-2.1"]
check("trend_free_divisor")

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

# %% [markdown] exercise="cochran_laws"
r"""
Let $y \sim \mathcal N(\mu, \sigma^2I_n)$, and let $\bar y$ be the mean of its entries. Both
$$A = \frac{n\bar y^2}{\sigma^2} \qquad\text{and}\qquad B = \frac1{\sigma^2}\sum_i(y_i - \bar y)^2$$
have chi-square laws. Give the degrees of freedom and the non-centrality of each.
"""


# %% tags=["answer"]
def cochran_laws(mu, sigma):
    """mu has shape (n,). Return (df_A, shift_A, df_B, shift_B), where the shifts are the non-centralities."""
    ### BEGIN SOLUTION
    n = len(mu)
    return 1, n * mu.mean() ** 2 / sigma**2, n - 1, np.sum((mu - mu.mean()) ** 2) / sigma**2
    ### END SOLUTION


# %% tags=["check", "ch2-thm-2.1"]
check("cochran_laws")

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
"""

# %% [markdown] exercise="best_divisor"
r"""
Neither $n$ nor $n - p$ was chosen to be *close* to the truth. In the Gaussian model, which $c$ minimises
$\mathbb E(\mathrm{RSS}/c - \sigma^2)^2$?
"""


# %% tags=["answer"]
def best_divisor(n, p):
    ### BEGIN SOLUTION
    return n - p + 2
    ### END SOLUTION


# %% tags=["check", "ch2-prop-2.4"]
check("best_divisor")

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

> **Theorem 7.** In the Gaussian model, let $W \subset V$ be fixed subspaces, of dimensions $d_0 < d_1 < n$. If $X\beta^* \in W$,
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

# %% [markdown] exercise="equal_effects"
r"""
The theorem speaks of subspaces, so it can do more than drop columns. Test the hypothesis that **the first two columns of `X` have
the same coefficient**, within the model that uses all the columns. Return the statistic and its p-value. The $p \ge 2$ columns are linearly independent,
$p < n$, and no intercept is to be added. Compute the statistic yourself: a ready-made test earns nothing.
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


# %% tags=["check", "ch2-thm-2.2", "ch2-cor-2.1"]
check("equal_effects")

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

# %% [markdown] exercise="full_variance_proof"
r"""
Put the steps in an order that proves the law of $G$. **Some steps are false:** leave them out.

- **(a)** By Cochran's theorem, the numerator and $(n - p)\hat\sigma^2$ are therefore $\sigma^2$ times a $\chi^2(1)$ and a
  $\chi^2(n - p)$.
- **(b)** The mean is orthogonal to $R$, so $(n - p)\hat\sigma^2 = \|P_R\varepsilon\|^2$.
- **(c)** The numerator and the denominator thus depend on the noise in two orthogonal spaces, and are independent.
- **(d)** So $\sigma^2$ cancels, and $G$ fits the definition of $\mathcal F(1, n - p)$.
- **(e)** Let $D$ be the line in the span of $m_1$ that is orthogonal to $m_0$, and let $R$ be the orthogonal complement of all
  the columns.
- **(f)** By Pythagoras the numerator is $\|P_Dy\|^2$, and this is $\|P_D\varepsilon\|^2$ because the mean is orthogonal to $D$.
- **(g)** $\mathrm{RSS}_0$ and $\mathrm{RSS}_1$ are independent chi-squares, so their difference has one degree of freedom.
- **(h)** $\mathrm{RSS}_1$ and $\hat\sigma^2$ are independent, as they come from different models.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
full_variance_proof = "efbacd"
### END SOLUTION

# %% tags=["check", "ch2-cor-2.2"]
check("full_variance_proof")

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

# %% [markdown] exercise="reading_tests"
r"""
Which of these are true? Give all that apply.

- **(a)** The p-value of engine size shows that its true coefficient is zero, or very close to it.
- **(b)** If two variables each have a large p-value beside all the others, dropping both will barely change the fit.
- **(c)** Giving the prices in another currency leaves every $F$ as it is.
- **(d)** Giving consumption in gallons per mile, a constant multiple, leaves every $F$ as it is.
- **(e)** Theorem 7 can test the model {power} against the model {price, weight}, since their dimensions differ.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
reading_tests = "cd"
### END SOLUTION

# %% tags=["check"]
check("reading_tests")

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

# %% [markdown] exercise="joint_r2"
r"""
Two variables have correlations $r_1$ and $r_2$ with $y$, and $\rho$ with each other, where $|\rho| < 1$. What is the $R^2$ of the
model with both, and the intercept? Then use your formula to see whether a variable with $r_2 = 0$ can be of any use.
"""


# %% tags=["answer"]
def joint_r2(r1, r2, rho):
    ### BEGIN SOLUTION
    return r1**2 + (r2 - rho * r1) ** 2 / (1 - rho**2)
    ### END SOLUTION


# %% tags=["check", "ch2-def-2.6"]
check("joint_r2")

# %% [markdown]
r"""
$R^2$ can rank models of the same size. Across sizes it is useless: if $m_0 \subset m_1$, then
$$R^2(m_1) - R^2(m_0) = \frac{\|P_{m_1}y - P_{m_0}y\|^2}{\mathrm{TSS}} \ge 0,$$
so the full model always wins. How much can be had for nothing?
"""

# %% [markdown] exercise="junk_r2"
r"""
Let the $y_i$ be independent $\mathcal N(a, \sigma^2)$, so that no variable has any effect. What is the expected $R^2$ of a fixed
model of dimension $d$, intercept included? A symmetry argument avoids all integrals.
"""


# %% tags=["answer"]
def junk_r2(n, d):
    ### BEGIN SOLUTION
    return (d - 1) / (n - 1)
    ### END SOLUTION


# %% tags=["check", "ch2-def-2.6"]
check("junk_r2")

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
"""

# %% [markdown] exercise="mallows_cp"
r"""
Use Proposition 9 to turn the RSS of a model into an unbiased estimate of its risk, given an unbiased estimate `sigma2` of
$\sigma^2$. Return that estimate **divided by `sigma2`**: this is Mallows' $C_p$. The arguments are single numbers, and `d` counts
the intercept. Try it before you open the fold below.
"""


# %% tags=["answer"]
def mallows_cp(rss, sigma2, n, d):
    ### BEGIN SOLUTION
    return rss / sigma2 - n + 2 * d
    ### END SOLUTION


# %% tags=["check", "ch2-def-2.7", "ch2-thm-2.3"]
check("mallows_cp")

# %% [markdown]
r"""
<details><summary>The formula for Cp</summary>

$$C_p(m) = \frac{\mathrm{RSS}(m)}{\hat\sigma^2} - n + 2d.$$
</details>

> **Theorem 10.** For each fixed model $m$, $\ \hat\sigma^2C_p(m)$ is an unbiased estimate of its risk.

<details><summary>Proof</summary>

$\hat\sigma^2C_p(m) = \mathrm{RSS}(m) + (2d - n)\hat\sigma^2$. By Propositions 9 and 3, its mean is
$B(m) + (n - d)\sigma^2 + (2d - n)\sigma^2 = B(m) + d\sigma^2$. We needed neither Gaussian noise nor independence of the two
terms.
</details>

So we choose the model of **least $C_p$**. The value itself can be read too. A model with no bias has risk $d\sigma^2$, hence
$C_p \approx d$. A value far above $d$ betrays a missing variable, so the candidates are the models with $C_p$ near or below $d$.
(The full model has $C_p = p$ by construction, which says nothing in its favour.)

Let us watch it work where we know the truth: a curve seen at 50 points with $\sigma = 1$, and fitted by the first $d$ of 25
cosines. All 25 true coefficients are non-zero.

**Predict, then slide.** Is the true model, $d = 25$, the best one? Then go through the samples. Does $C_p$ always choose the same
$d$?
"""

# %% tags=["explorer"]
explore.mallows(mallows_cp)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The RSS falls for ever. The risk first falls with the bias, is least at $d = 5$, and then climbs by about 1 for each cosine: the
true model has four times the risk of the best one.

The green curves scatter around the red one, as Theorem 10 says, and some even go below zero. In these samples their minimum is
often at 5 and never before it, but sometimes well beyond. A missing variable is easy to see. A spare one costs so little that noise can hide the
cost.
</details>
"""

# %% [markdown] exercise="worth_keeping"
r"""
Go back to two columns of length 1 with inner product $\rho$, no intercept, and $y = \beta^*_1X_1 + \beta^*_2X_2 + \varepsilon$.
Below which value of $|\beta^*_2|$ does the model with $X_1$ alone have a smaller risk than the model with both?
"""


# %% tags=["answer"]
def worth_keeping(sigma, rho):
    ### BEGIN SOLUTION
    return sigma / np.sqrt(1 - rho**2)
    ### END SOLUTION


# %% tags=["check", "ch2-thm-2.3"]
check("worth_keeping")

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

# %% [markdown] exercise="dearer_is_smaller"
r"""
Let $g$ be strictly increasing, and let $\hat m$, of dimension $d$, minimise $g(\mathrm{RSS}(m)) + \lambda|m|$ over all models.

**(a)** Show that $\hat m$ has the least RSS among the models of dimension $d$.

**(b)** Let $\hat m'$, of dimension $d'$, be a minimiser for a penalty $\lambda' > \lambda$. Show that $d' \le d$.

**(c)** For which $n$ does it follow that BIC's model is no larger than AIC's? Does your argument show that it is a *subset* of
AIC's?

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="gcv_threshold"
r"""
*Generalised cross-validation* chooses the model that minimises $\mathrm{RSS}(m)/(n - d)^2$. Add its row to the table: what is its
exact threshold $q$?
"""


# %% tags=["answer"]
def gcv_threshold(n, d0):
    ### BEGIN SOLUTION
    return 2 + 1 / (n - d0 - 1)
    ### END SOLUTION


# %% tags=["check"]
check("gcv_threshold")

# %% [markdown]
r"""
## 8. Finding the best model

### Try them all

Among models of the same size, every score prefers the least RSS. So the work splits in two: find the best model of each size,
then let a criterion choose among these few.
"""

# %% [markdown] exercise="best_of_each_size"
r"""
`X` holds $r \le 6$ candidate variables and no column of ones, but **every model must have an intercept**. For
$k = 0, 1, \dots, r$, find the least RSS among the models with exactly $k$ of the candidates. Return these $r + 1$ numbers.

Write the search yourself. To fit a model, add a column of ones and use your `residual`. Or call
`selection.least_squares(X, y, columns).rss`, which adds the intercept and takes a list of column indices, possibly empty.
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


# %% tags=["check", "ch2-def-2.5"]
check("best_of_each_size")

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

# %% [markdown] exercise="forward_search"
r"""
Write forward search yourself, for the criterion $n\log\mathrm{RSS}(m) + \lambda d$. The penalty $\lambda$ is `lam`. As before, `X` holds the
candidates, and every model has an intercept. Stop when no addition strictly lowers the criterion, or when no column is left. Return the
indices of the chosen columns, counted from 0, **in their order of entry**. The list may be empty. There are no ties and no
perfect fits.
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


# %% tags=["check"]
check("forward_search")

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

# %% [markdown] exercise="greedy_trap"
r"""
On these data the greedy search lost little. Make it lose a lot. With **no intercept**, give a matrix `X` with three columns and a
vector `y` such that

- the first two columns together fit `y` exactly;
- forward search starts with the third column, which is strictly the best one alone;
- after its second step, the RSS is still at least a tenth of $\|y\|^2$.
"""

# %% tags=["answer"]
# A tuple (X, y), with as many rows as you like; lists will do for the arrays
### BEGIN SOLUTION
greedy_trap = ([[1, 0, 1], [0, 1, 1], [0, 0, 1]], [1, 1, 0])
### END SOLUTION

# %% tags=["check"]
check("greedy_trap")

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

# %% [markdown] exercise="car_report"
r"""
Which of these sentences could stand in your report on this study? Give all that apply.

- **(a)** Once price, power and weight are known, engine size brings no detectable gain.
- **(b)** Four criteria chose the same model, which gives four independent confirmations of it.
- **(c)** The p-value of price in the chosen model, 0.037, is the probability that its true coefficient is zero.
- **(d)** Since the coefficient of price is positive, a discount would make a car use less fuel.
- **(e)** More data on very expensive cars would be the most direct way to settle the role of price.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
car_report = "ae"
### END SOLUTION

# %% tags=["check"]
check("car_report")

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
| $C_p$, AIC, BIC | criteria to minimise | `mallows_cp`, `aic`, `bic` |
| $q$ | the value that $F$ must exceed | `threshold_q` |
| $\hat m$ | the selected model | `best_subsets`, `forward`, `backward`, `stepwise` |

In the lecture notes, our Theorems 4, 7 and 10 are Theorems 2.1, 2.2 and 2.3, and our Corollary 8 is Corollary 2.2.

**Exams that draw on this chapter.** [2016](../exam_2016/exam_2016.ipynb) ($C_p$ with orthonormal columns),
[2017](../exam_2017/exam_2017.ipynb) (least squares among unbiased estimates), [2018](../exam_2018/exam_2018.ipynb) (dropping one
of two variables), [2019](../exam_2019/exam_2019.ipynb) and [2022](../exam_2022/exam_2022.ipynb) (degrees of freedom and $C_p$).
"""
