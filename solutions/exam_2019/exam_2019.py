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

# %% [markdown] exercise="noise_energy"
r"""
Return the mean and the variance of $\|\varepsilon\|^2$. A standard Gaussian $Z$ has $\mathbb E[Z^4] = 3$.
"""


# %% tags=["answer"]
def noise_energy(n, sigma):
    """Return (mean, variance)."""
    ### BEGIN SOLUTION
    return n * sigma**2, 2 * n * sigma**4
    ### END SOLUTION


# %% tags=["check", "exam2019-e1-q1a"]
check("noise_energy")

# %% [markdown]
r"""
So even the truth leaves a large RSS. A real fit may leave less, by leaning towards the noise. To measure that, look at one observation, and at how its residual moves with its
noise.
"""

# %% [markdown] exercise="cross_term"
r"""
The fitted value $g_i(Y)$ has a mean that exceeds $m_i$ by `bias`, and the standard deviation `spread`. Its correlation with $Y_i$ is `rho`. Return
$$\mathbb E\big[\varepsilon_i\,\big(Y_i - g_i(Y)\big)\big].$$
"""


# %% tags=["answer"]
def cross_term(sigma, bias, spread, rho):
    ### BEGIN SOLUTION
    return sigma**2 - rho * sigma * spread
    ### END SOLUTION


# %% tags=["check", "exam2019-e1-q1b"]
check("cross_term")

# %% [markdown] exercise="two_errors"
r"""
You have the data `y`, the `fitted` values, $\sigma$ and the fit's `df`. Correct the RSS so as to get two **unbiased** estimates:

1. of the risk $\mathbb E\|g(Y) - m\|^2$;
2. of $\mathbb E\|Y' - g(Y)\|^2$, where $Y' = m + \varepsilon'$ is a new sample with independent noise of the same law.

An estimate may come out negative: leave it so. Do not call `course_lib`.
"""


# %% tags=["answer"]
def two_errors(y, fitted, sigma, df):
    """Return (to_truth, to_new_data)."""
    ### BEGIN SOLUTION
    to_new_data = np.sum((y - fitted) ** 2) + 2 * sigma**2 * df
    return to_new_data - len(y) * sigma**2, to_new_data
    ### END SOLUTION


# %% tags=["check", "exam2019-e1-q1c"]
check("two_errors")

# %% [markdown]
r"""
The exam calls your first estimate $C_p$. (It is on the scale of chapter 3; the $C_p$ of chapter 2 is divided by the variance.) Notice how little you assumed. The fit may be
biased, or come from a long search: **all that its optimism depends on is one number.**

It remains to compute that number. Question 2 does so for least squares, $g(Y) = X(X^\top X)^{-1}X^\top Y$.
"""

# %% [markdown] exercise="fit_covariances"
r"""
For least squares, return the $n$ numbers $\mathrm{cov}(g_i(Y), Y_i)$.
"""


# %% tags=["answer"]
def fit_covariances(X, sigma):
    """X has shape (n, p) and independent columns. The result has shape (n,)."""
    ### BEGIN SOLUTION
    return sigma**2 * np.diag(X @ np.linalg.solve(X.T @ X, X.T))
    ### END SOLUTION


# %% tags=["check", "exam2019-e1-q2a"]
check("fit_covariances")

# %% [markdown]
r"""
Divided by $\sigma^2$, these are the **leverages**. A point whose leverage is near 1 drags its fitted value wherever it goes.

Your argument used only that the fit is linear in $Y$. Moving averages, splines and ridge regression are linear too.
"""

# %% [markdown] exercise="linear_df"
r"""
Return the degrees of freedom of $g(Y) = SY + \text{shift}$. The $n \times n$ matrix `S` and the vector `shift` are fixed, and `S` need not be a projection, or even symmetric.
Do not call `course_lib`.
"""


# %% tags=["answer"]
def linear_df(S, shift, sigma):
    ### BEGIN SOLUTION
    return np.trace(S)
    ### END SOLUTION


# %% tags=["check", "exam2019-e1-q2b"]
check("linear_df")

# %% [markdown] exercise="least_squares_df"
r"""
Least squares projects $Y$ orthogonally on the span of the columns of `X`. Return its degrees of freedom. To see what really counts, drop the exam's hypothesis in this one
question: `X` may have **dependent columns**, or more columns than rows. Anything in `np.linalg` may be used.
"""


# %% tags=["answer"]
def least_squares_df(X):
    ### BEGIN SOLUTION
    return np.linalg.matrix_rank(X)
    ### END SOLUTION


# %% tags=["check", "exam2019-e1-q2c"]
check("least_squares_df")

# %% [markdown]
r"""
This is where the name comes from: for least squares, the definition agrees with the count that you have always used. It is tempting to conclude that a fit which can reach
many different values must have many degrees of freedom.
"""

# %% [markdown] exercise="no_freedom"
r"""
Give a $3 \times 3$ matrix `S` such that the fit $g(Y) = SY$ has all three properties:

- each fitted value is a weighted average of the data, with weights that are at least 0 and add up to 1;
- `S` is invertible, so the fit can reach every point of $\mathbb R^3$;
- it has **zero** degrees of freedom.

*On paper:* what does 1(c) say about the RSS of such a fit?
"""

# %% tags=["answer"]
# A 3 × 3 array, or a list of three rows
### BEGIN SOLUTION
no_freedom = [[0, 0.5, 0.5], [0.5, 0, 0.5], [0.5, 0.5, 0]]
### END SOLUTION

# %% tags=["check"]
check("no_freedom")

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

# %% [markdown] exercise="risk_from_moments"
r"""
Of an estimator $\hat\beta$ you know only its `mean` and its `covariance` matrix. Return $\mathbb E\|\hat\beta - \beta^*\|^2$, where $\beta^*$ is `beta`.
"""


# %% tags=["answer"]
def risk_from_moments(mean, covariance, beta):
    """The shapes are (p,), (p, p) and (p,)."""
    ### BEGIN SOLUTION
    return np.sum((mean - beta) ** 2) + np.trace(covariance)
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q1"]
check("risk_from_moments")

# %% [markdown] exercise="mean_matrix"
r"""
Return the $p \times p$ matrix $M$ such that $\mathbb E[\hat\beta_\lambda] = M\beta^*$ for every $\beta^*$. Do not call `course_lib`.
"""


# %% tags=["answer"]
def mean_matrix(X, lam):
    ### BEGIN SOLUTION
    G = X.T @ X
    return np.linalg.solve(G + lam * np.eye(len(G)), G)
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q2"]
check("mean_matrix")

# %% [markdown]
r"""
Your matrix is not the identity, so ridge is biased. But why pull towards zero? Perhaps an earlier study suggests a better guess $b_0$. Allowing for one shows what the bias
really measures.
"""

# %% [markdown] exercise="bias_towards"
r"""
Let $\hat\beta$ minimise $\|Y - Xb\|^2 + \lambda\|b - b_0\|^2$, where $b_0$ is `guess`. Return the vector $\mathbb E[\hat\beta] - \beta^*$. Do not call `course_lib`.

*On paper:* take $b_0 = 0$, as the exam does from here on, and simplify the bias until $G$ appears only once.
"""


# %% tags=["answer"]
def bias_towards(X, beta, guess, lam):
    """beta, guess and the result have shape (p,)."""
    ### BEGIN SOLUTION
    return -lam * np.linalg.solve(X.T @ X + lam * np.eye(len(beta)), beta - guess)
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q3"]
check("bias_towards")

# %% [markdown]
r"""
Matrices hide what is going on, so change basis. The symmetric matrix $G$ has orthonormal eigenvectors $U_1, \dots, U_p$, with eigenvalues $\mu_j > 0$. As $\mu_j = \|XU_j\|^2$, it tells
you how loudly the direction $U_j$ speaks in the data. Two nearly equal columns make a quiet direction: their difference.

Write $\theta_j = U_j^\top\beta^*$ for the coordinates of the truth in this basis. In code, `mu` and `theta` are arrays of shape `(p,)`, and `mu` is in no particular order.
"""

# %% [markdown] exercise="worst_bias"
r"""
Return the **largest** value of the squared bias $\|\mathbb E[\hat\beta_\lambda] - \beta^*\|^2$, over all $\beta^*$ whose length is at most `radius`.
"""


# %% tags=["answer"]
def worst_bias(mu, lam, radius):
    ### BEGIN SOLUTION
    return (lam * radius / (mu.min() + lam)) ** 2
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q4"]
check("worst_bias")

# %% [markdown]
r"""
That is what ridge pays. Now for what it buys.
"""

# %% [markdown] exercise="ridge_covariance"
r"""
Write $\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]$ in terms of $\varepsilon$. Deduce the $p \times p$ covariance matrix of $\hat\beta_\lambda$, and return it.
"""


# %% tags=["answer"]
def ridge_covariance(X, sigma, lam):
    ### BEGIN SOLUTION
    L = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
    return sigma**2 * L @ L.T
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q5"]
check("ridge_covariance")

# %% [markdown] exercise="noisiest_direction"
r"""
Diagonalise your covariance matrix, to find the variance of $U_j^\top\hat\beta_\lambda$ as a function of $\mu_j$. For least squares, this variance explodes as $\mu_j \to 0$. For ridge it has a
ceiling. Over all $\mu_j > 0$, return the eigenvalue at which the variance is largest, and that variance.
"""


# %% tags=["answer"]
def noisiest_direction(sigma, lam):
    """Return (mu, variance)."""
    ### BEGIN SOLUTION
    return lam, sigma**2 / (4 * lam)
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q6"]
check("noisiest_direction")

# %% [markdown] exercise="ridge_terms"
r"""
Return the two terms of the risk: the squared bias, and the total variance $\mathbb E\|\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]\|^2$. You need no matrix. Do not call `course_lib`.
"""


# %% tags=["answer"]
def ridge_terms(mu, theta, sigma, lam):
    """Return (squared_bias, variance)."""
    ### BEGIN SOLUTION
    return np.sum((lam * theta / (mu + lam)) ** 2), sigma**2 * np.sum(mu / (mu + lam) ** 2)
    ### END SOLUTION


# %% tags=["check", "exam2019-e2-q7"]
check("ridge_terms")

# %% [markdown]
r"""
#### Exercise 2 at work

The exam stops here, one line short of the answer to our question. At $\lambda = 0$, ridge is least squares. Which way does the risk set off from there?
"""

# %% [markdown] exercise="initial_slope"
r"""
Return the derivative of the risk with respect to $\lambda$, at $\lambda = 0$. *On paper:* what does its sign prove?
"""


# %% tags=["answer"]
def initial_slope(mu, theta, sigma):
    ### BEGIN SOLUTION
    return -2 * sigma**2 * np.sum(1 / mu**2)
    ### END SOLUTION


# %% tags=["check"]
check("initial_slope")

# %% [markdown] exercise="ridge_facts"
r"""
Let $p \ge 2$, $\lambda > 0$ and $\beta^* \ne 0$. Which of these hold for every design of rank $p$? Give all that apply.

- **(a)** The vector $\mathbb E[\hat\beta_\lambda]$ is shorter than $\beta^*$.
- **(b)** No coordinate of $\mathbb E[\hat\beta_\lambda]$ is larger in size than the same coordinate of $\beta^*$.
- **(c)** Some $\lambda$, which depends only on $X$ and $\sigma$, beats least squares for every $\beta^*$.
- **(d)** Changing the unit of one column leaves the fitted values $X\hat\beta_\lambda$ as they are.
- **(e)** Every $\lambda \le \sigma^2/\|\beta^*\|^2$ gives a smaller risk than least squares.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
ridge_facts = "ae"
### END SOLUTION

# %% tags=["check"]
check("ridge_facts")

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

# %% [markdown] exercise="tail_constant"
r"""
Let $Z$ be a standard Gaussian. Find the **smallest** constant $c$, exactly or rounded to three decimals, such that for all $x > 0$
$$\mathbb P(|Z| \ge x) \le \frac cx\,e^{-x^2/2}.$$
"""

# %% tags=["answer"]
# A number
### BEGIN SOLUTION
tail_constant = np.sqrt(2 / np.pi)
### END SOLUTION

# %% tags=["check", "exam2019-p1-q1"]
check("tail_constant")

# %% [markdown] exercise="multiplied_risk"
r"""
Take one coefficient $\beta$, observed as $X$, and a fixed weight $w$. Return $\mathbb E[(wX - \beta)^2]$. *On paper:* read off the cost of keeping a coefficient ($w = 1$) and of dropping it ($w = 0$). If you
knew $\beta$, when would you drop it?
"""


# %% tags=["answer"]
def multiplied_risk(beta, w, sigma, n):
    ### BEGIN SOLUTION
    return (1 - w) ** 2 * beta**2 + w**2 * sigma**2 / n
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q2"]
check("multiplied_risk")

# %% [markdown] exercise="three_parts"
r"""
The array `beta` lists all the coefficients of $f$, and `level` gives the $j$ of each. Split $\mathbb E\|\hat f - f\|^2$, in the $L^2$ norm, into three numbers: one for each row of the table. A row may have
no coefficient.

You may call `wavelets.hard_threshold_risk(beta, eta, tau)`. For an array of coefficients that are thresholded, it returns each one's $\mathbb E[(\hat\beta - \beta)^2]$.
"""


# %% tags=["answer"]
def three_parts(beta, level, J, eta, tau):
    """Return (approximation, details, beyond)."""
    ### BEGIN SOLUTION
    details = wavelets.hard_threshold_risk(beta[(level >= 0) & (level <= J)], eta, tau)
    return tau**2 * np.sum(level == -1), details.sum(), np.sum(beta[level > J] ** 2)
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q3"]
check("three_parts")

# %% [markdown]
r"""
Only the middle part is hard. Fix one thresholded coefficient, drop the indices, and write $\varepsilon = X - \beta$ for its noise. If it is kept, the squared error is $\varepsilon^2$. If it is dropped, it is $\beta^2$.

The trouble is that the decision depends on $\varepsilon$. The way out is to sort the cases by the size of $\beta$, which is not random. Choose two cuts $0 < a < 1 < b$. Call $\beta$ **tiny** if
$|\beta| \le a\eta$, and **huge** if $|\beta| > b\eta$. The exam takes $a = 1/2$ and $b = 2$; leaving them free will show you where each of its constants comes from.

Two outcomes are plain accidents: keeping a tiny coefficient, and dropping a huge one.
"""

# %% [markdown] exercise="accidents"
r"""
Return the **largest** numbers $u$ and $v$ for which these hold, whatever $\beta$ and $\varepsilon$:

- if a tiny coefficient is kept, then $|\varepsilon| > u\eta$;
- if a huge coefficient is dropped, then $|\varepsilon| > v\eta$.
"""


# %% tags=["answer"]
def accidents(a, b):
    """Return (u, v)."""
    ### BEGIN SOLUTION
    return 1 - a, b - 1
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q4a"]
check("accidents")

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

# %% [markdown] exercise="missed_bound"
r"""
Suppose that the inequality of question 1 holds with the constant `c`, which need not be the best one. Return the bound on $D$ that it gives.

*On paper:* put in the best constant, and simplify until no exponential is left.
"""


# %% tags=["answer"]
def missed_bound(beta, v, gamma, n, c):
    ### BEGIN SOLUTION
    return c * beta**2 * n ** (-gamma * v**2) / (v * np.sqrt(2 * gamma * np.log(n)))
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q4b"]
check("missed_bound")

# %% [markdown] exercise="alarm_exponents"
r"""
In $A$, the error and the event both depend on $\varepsilon$. The exam separates them by the Cauchy-Schwarz inequality, and then uses $\mathbb E[Z^4] = 3$ and question 1. This bounds $A/\tau^2$ by $n^{-r}$, up to a constant and a power of
$\log n$. Return that exponent $r$.

How much did this lose? Integrate by parts to find the true order of $A/\tau^2$, and return its exponent too.
"""


# %% tags=["answer"]
def alarm_exponents(u, gamma):
    """Return (by_cauchy_schwarz, exact): two positive exponents."""
    ### BEGIN SOLUTION
    return gamma * u**2 / 2, gamma * u**2
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q4c"]
check("alarm_exponents")

# %% [markdown]
r"""
$B$ and $C$ are not accidents: they are the ordinary costs of dropping and of keeping. We compare them with the **benchmark**
$$\min(\tau^2\log n,\ \beta^2).$$
Apart from the logarithm, this is what you would pay in question 2 if you knew $\beta$, and chose whether to keep it or drop it.
"""

# %% [markdown] exercise="bias_constant"
r"""
Return the **smallest** $K$ such that $B \le K\min(\tau^2\log n, \beta^2)$ for every $\beta$.
"""


# %% tags=["answer"]
def bias_constant(b, gamma):
    ### BEGIN SOLUTION
    return 2 * b**2 * gamma
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q4d"]
check("bias_constant")

# %% [markdown] exercise="least_log_n"
r"""
The exam claims that, “for $n$ large enough”, $C \le \min(\tau^2\log n, \beta^2)$ for every $\beta$. Return the **smallest** value of $\log n$ for which this is true, treating $\log n$ as any positive number.
"""


# %% tags=["answer"]
def least_log_n(gamma, a):
    ### BEGIN SOLUTION
    return max(1, 1 / (2 * a**2 * gamma))
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q4e"]
check("least_log_n")

# %% [markdown]
r"""
It remains to add up. Take the exam's cuts, and $n \ge 8$. By 4(d) and 4(e), $B + C$ is at most $C_1$ times the benchmark, where $C_1 = K + 1$.

Each coefficient is one more chance of an accident, so there must not be too many. Let $\Gamma$ be the set of all the $(j, k)$ with $j \le J$. The exam assumes that
$\mathrm{card}\,\Gamma \le n^{\gamma/8}$.
"""

# %% [markdown] exercise="adding_up"
r"""
Below, $\sum$ runs over the thresholded coefficients, $R = \sum\min(\tau^2\log n, \beta_{jk}^2)$, and $T$ is the total of your first and third parts of question 3. Put the steps in an order that bounds the risk of $\hat f$.
**Some steps are false:** leave them out.

- **(a)** For each coefficient, $D \le 2\beta_{jk}^2/n$.
- **(b)** For each coefficient, $A \le 2\beta_{jk}^2/n$.
- **(c)** $\sum(A + D) \le 2(\sigma^2 + \|f\|^2)/n$.
- **(d)** $\mathbb E\|\hat f - f\|^2 \le T + C_1R + 2(\sigma^2 + \|f\|^2)/n$.
- **(e)** For each coefficient, $D \le 2\tau^2n^{-\gamma/8}$.
- **(f)** For each coefficient, $A \le 2\tau^2n^{-\gamma/8}$.
- **(g)** $\sum\mathbb E[(\hat\beta_{jk} - \beta_{jk})^2] \le C_1R + 2(\sigma^2 + \|f\|^2)/n$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
adding_up = "facgd"
### END SOLUTION

# %% tags=["check", "exam2019-p1-q5"]
check("adding_up")

# %% [markdown]
r"""
You have proved an **oracle inequality**. Up to a constant, a logarithm and a remainder of order $1/n$, thresholding does as well as someone who is told which details to keep, up to level $J$. Nothing was assumed
about the smoothness of $f$. To turn it into a rate, we only need to know how fast the coefficients decay.
"""

# %% [markdown] exercise="rate_exponent"
r"""
Sort the details of $f$ by size, and suppose that the $l$-th largest is $l^{-q}$, with $q > 1/2$. As $n \to \infty$, the sum
$$\sum_{l \ge 1}\min\big(\tau^2\log n,\ l^{-2q}\big)$$
is of order $(\log n/n)^s$. Return $s$.
"""


# %% tags=["answer"]
def rate_exponent(q):
    ### BEGIN SOLUTION
    return 1 - 1 / (2 * q)
    ### END SOLUTION


# %% tags=["check", "exam2019-p1-q5"]
check("rate_exponent")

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

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for your instructor to mark: type
them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 2(a)")`. Run the first code cell of the notebook before you ask for one.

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

# %% [markdown] exercise="unbiased_proof"
r"""
**E1 1(c).** Show that
$$\mathbb E[C_p] = \mathbb E\|X\hat\beta - X\beta^*\|^2.$$
Recall that $\mathrm{cov}(V, W) = \mathbb E[(V - \mathbb E[V])(W - \mathbb E[W])]$.
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="variance_proof"
r"""
**E2 7.** Conclude that
$$\mathbb E\|\hat\beta_\lambda - \mathbb E[\hat\beta_\lambda]\|^2 = \sigma^2\sum_{j=1}^p\frac{\mu_j}{(\mu_j + \lambda)^2}.$$
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="four_terms_proof"
r"""
**P1 4(a).** Show that $\mathbb E[(\hat\beta_{jk} - \beta_{jk})^2] \le A + B + C + D$, where
$$A = \mathbb E\big[(X_{jk} - \beta_{jk})^2\,1_{|X_{jk} - \beta_{jk}| > \eta_{jk}/2}\big], \qquad B = \beta_{jk}^2\,1_{|\beta_{jk}| \le 2\eta_{jk}},$$
$$C = \mathbb E\big[(X_{jk} - \beta_{jk})^2\,1_{|\beta_{jk}| > \eta_{jk}/2}\big], \qquad D = \mathbb E\big[\beta_{jk}^2\,1_{|X_{jk} - \beta_{jk}| > \eta_{jk}}\big].$$
*Hint:* separate the cases by whether $|X_{jk}|$ exceeds the threshold, and by whether $|\beta_{jk}|$ is large.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P1 4(b).** From the value of the threshold, show that
$$D \le \frac{\beta_{jk}^2\,n^{-\gamma}}{\sqrt{\pi\gamma\log n}}.$$
"""

# %% [markdown] exercise="alarm_proof"
r"""
**P1 4(c).** Using $\mathbb E[z_{jk}^4] = 3$, show that there is a numerical constant $C_A$ such that
$$A \le \frac{C_A\sigma^2}n\,(\gamma\log n)^{-1/4}\,n^{-\gamma/8}.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P1 4(d).** Show that, for $n$ large enough,
$$B \le 8\gamma\min\Big(\frac{\sigma^2\log n}n, \beta_{jk}^2\Big).$$

**P1 4(e).** Show that $C = \frac{\sigma^2}n\,1_{|\beta_{jk}| > \eta_{jk}/2}$ and that, for $n$ large enough,
$$C \le \min\Big(\frac{\sigma^2\log n}n, \beta_{jk}^2\Big).$$

**P1 5.** Conclude that there are constants $C_1$ and $C_2$, which depend only on $\|f\|$, $\gamma$ and $\sigma^2$, such that for $n$ large enough
$$\mathbb E\|\hat f - f\|^2 \le \frac{\sigma^2}n\,\mathrm{card}\,\mathcal K_{-1} + C_1\sum_{j=0}^J\sum_{k \in \mathcal K_j}\min\Big(\frac{\sigma^2\log n}n, \beta_{jk}^2\Big) + \sum_{j > J}\sum_{k \in \mathcal K_j}\beta_{jk}^2 + \frac{C_2}n.$$
"""
