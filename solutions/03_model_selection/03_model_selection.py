# %% [markdown]
r"""
# 3. Model selection

Try enough models, and one of them will fit by luck. This chapter measures that luck. We shall find how much pure noise can gain
when it has many models to choose from, charge for that gain, and prove that the winner is then nearly as good as the best model
of all.

**By the end you will be able to**

- split the risk of a model into bias and variance, and say why the best model is often not the true one;
- explain how an unbiased criterion can select very badly;
- design a penalty for any collection of models, and prove its guarantee;
- say what a search among all subsets costs, and what happens if you refuse to pay.

**Time.** About five hours, in three sittings: sections 1 and 2, 3 to 5, and 6 to 8. You need projections, the $\chi^2$ law and
Mallows' $C_p$, all in [chapter 2](../02_variable_selection/02_variable_selection.ipynb).

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run
the check under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import model_selection as explore
from course_lib import datasets, model_selection, selection

check = checker("03_model_selection")

# %% [markdown]
r"""
## A puzzle: twenty impostors

We have ten measurements of 442 patients with diabetes, and want to predict how the disease progresses in a year. Let us slip in
twenty more columns, straight from a random number generator, and ask Mallows' $C_p$ for the best subset of the thirty.

$C_p$ rests on an *unbiased* estimate of each model's error. **How many impostors will it let in?** Guess, then run five trials.
"""

# %% tags=["demo"]
patients, progression = datasets.diabetes()


def with_impostors(seed):
    rng = np.random.default_rng(seed)
    return patients.assign(**{f"FAKE{j}": rng.normal(size=442) for j in range(1, 21)})


for trial in range(5):
    print(*selection.best_subsets(with_impostors(trial), progression).best("cp").names)

# %% [markdown]
r"""
It is fooled every time. Yet the search is exact, and nothing is wrong with the formula. How can a criterion be right about each model,
and wrong about the winner? We shall find out in section 2, and deal with the impostors in section 8.

## 1. The best model need not be the true one

We observe a vector of $n$ numbers,
$$y = f^* + \varepsilon, \qquad \varepsilon \sim \mathcal N(0, \sigma^2 I_n),$$
and want to recover its mean $f^*$. In regression $f^* = X\beta^*$, for a design with columns $X_1, \dots, X_p$. Until section 8, the
noise level $\sigma$ is known. No intercept is added: if you want one, it is a column like any other.

A **model** $m$ is a set of columns. They span a subspace $S_m$, of dimension $d_m$, which is their number $|m|$ if they are linearly
independent. Write $P_m$ for the orthogonal projection on $S_m$. The log-likelihood of a candidate mean $f$ is
$$-\frac n2\log(2\pi\sigma^2) - \frac{\|y - f\|^2}{2\sigma^2},$$
so the likeliest point of $S_m$ is the nearest to $y$. This is the model's estimate, $\hat f_m = P_m y$, and its residual sum of squares
is $\mathrm{RSS}_m = \|y - \hat f_m\|^2$. (*If you hold the lecture notes:* the first minus sign is missing there.)

We choose from a **collection** $\mathcal M$ of models, fixed before we see $y$. Two collections will follow us through the chapter.

| Collection | Models | How many | Suits |
| :-- | :-- | :-: | :-- |
| **Nested** | $\{1, \dots, J\}$, for $J = 1, \dots, p$ | $p$ | columns with a natural order: frequencies, degrees |
| **All subsets** | every $m \subset \{1, \dots, p\}$, the empty one included | $2^p$ | columns with none: genes, blood tests |

The **loss** of an estimate $\hat f$ is $\|\hat f - f^*\|^2$, and its **risk** is the mean of the loss over the noise. Call $r_m$ the risk
of $\hat f_m$.

> **Lemma 1.** $\quad r_m = \|f^* - P_m f^*\|^2 + \sigma^2 d_m.$

The first term is the **squared bias**: the part of the truth that the model cannot express. The second is the **variance**: each
dimension lets in $\sigma^2$ of noise, whether it is useful or not.

<details><summary>Proof</summary>

The error is $\hat f_m - f^* = P_m\varepsilon - (f^* - P_m f^*)$. The first vector lies in $S_m$ and the second is orthogonal to it, so
their squared lengths add. In an orthonormal basis of $S_m$, the vector $P_m\varepsilon$ has $d_m$ coordinates, each of mean $0$ and
variance $\sigma^2$. Hence $\mathbb E\|P_m\varepsilon\|^2 = \sigma^2 d_m$.
</details>

> **Definition.** The **oracle** $m_0$ is a model of $\mathcal M$ with the least risk.

It has that name because finding it takes knowledge of $f^*$. We cannot use it, but we can try to keep up with it.

**Predict, then slide.** A curve is seen at 128 points, and the model of dimension $d$ holds the $d$ slowest cosines. Only the largest
model contains the truth. Find the best $d$ by eye on the left, then look right. Will more noise move it up or down?

::: setting fixed_model
n = 7  # the number of observations
p = 4  # the number of columns
any m : subset(p)  # a model
X : matrix(n, p)  # the design
f^* : vector(n)  # the mean
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = f^* + \varepsilon  # the response
P_m = projection(X_m)  # the projection on a model
d_m = |m|  # its dimension
\hat f_m = P_my  # its estimate
\mathrm{RSS}_m = \|y - \hat f_m\|^2  # its residual sum of squares
:::
"""

# %% tags=["explorer"]
explore.tradeoff()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With few cosines the estimate misses the peak; with many it chases the dots. At $\sigma = 1$ the oracle has $d = 11$, and a risk of 15.5.
The only true model, $d = 128$, has a risk of 128.

More noise moves the oracle *down*, although the truth has not changed. A detail is worth estimating only if it is larger than the noise
that comes in with it. So the oracle is a property of the truth *and* of the quality of the data.
</details>
"""

# %% [markdown] exercise="model_risks" title="The risk of each model" points=2 tags=["ch3-lem-3.1"]
r"""
Play the oracle: return the array of the risks $r_m$, for a known mean `f`. Each entry of `models` is a non-empty list of column positions,
counted from 0. Its columns need not be orthogonal, **nor even linearly independent**.

::: hint
`X[:, m]` holds the columns of the model `m`. Projecting `f` on them is a least-squares fit.
:::
::: hint
`np.linalg.lstsq` copes with dependent columns, and `np.linalg.matrix_rank` gives the dimension.
:::
::: worked
The projection of $f^*$ on a model is its least-squares fit on the model's columns, and the squared bias is the squared length of
the residual. The dimension is the rank of those columns: a redundant column changes neither the span nor the risk. The oracle is
then `np.argmin` of the result.
:::
"""


# %% tags=["answer"]
def model_risks(X, f, sigma, models):
    """X has shape (n, p) and f has shape (n,). Return one risk for each model."""
    ### BEGIN SOLUTION
    risks = []
    for m in models:
        coef, _, rank, _ = np.linalg.lstsq(X[:, m], f)
        risks.append(np.sum((f - X[:, m] @ coef) ** 2) + sigma**2 * rank)
    return np.array(risks)
    ### END SOLUTION


# %% tags=["judge"]
def truths_and_models(rng):
    X, f = np.array([[1.0, 0], [0, 2], [0, 0]]), np.array([3.0, 2, rng.integers(1, 5)])
    yield {"X": X, "f": f, "sigma": 2.0, "models": [[0], [1], [0, 1]]}
    for n, p, redundant in (8, 4, False), (10, 4, True), (3, 5, False):
        X = rng.integers(-4, 5, (n, p)) + 10 * np.eye(n, p)
        if redundant:
            # Orthogonal, of length 4, and with leading zeros: QR makes no round-off, so its Q has one value.
            pair = np.array([[0, 2, 2, 2, 1, 1, 1, 1, 0, 0], [0, 0, 1, -1, 2, -2, 1, -1, 2, 0]])
            a, b = pair * rng.choice([-1, 1], n)
            X[:, :3] = np.column_stack([a, a - b, b])
        f, sigma = rng.normal(1, 3, n).round(1), round(rng.uniform(1.2, 1.8), 1)
        yield {"X": X, "f": f, "sigma": sigma, "models": [[1], [0, 3], [0, 1, 2], list(range(p))]}


def risks_with_unsquared_bias(X, f, sigma, models):
    bias, variance = model_selection.risk_terms(X, f, sigma, models)
    return np.sqrt(bias) + variance


def risks_by_qr(X, f, sigma, models):
    bases = [np.linalg.qr(X[:, m]).Q for m in models]
    bias = np.array([np.sum((f - Q @ Q.T @ f) ** 2) for Q in bases])
    return bias + model_selection.risk_terms(X, f, sigma, models)[1]


Function(
    cases=truths_and_models,
    banned=(model_selection.risk_terms, model_selection.oracle),
    mistakes={
        "You count the columns. A column in the span of the others adds no dimension.": lambda X, f, sigma, models: (
            model_selection.risk_terms(X, f, sigma, models)[0] + sigma**2 * np.array([len(m) for m in models])
        ),
        (
            "With dependent columns, the Q of a QR factorisation spans more than the model does. "
            "Project by least squares instead."
        ): risks_by_qr,
        "`sigma` is a standard deviation: each dimension costs its square.": lambda X, f, sigma, models: (
            model_risks(X, f, sigma**0.5, models)
        ),
        "The bias enters through its squared length, not its length.": risks_with_unsquared_bias,
        "The factor 2 belongs to Mallows' estimate of the risk, not to the risk itself.": lambda X, f, sigma, models: (
            model_risks(X, f, 2**0.5 * sigma, models)
        ),
    },
)

# %% [markdown] exercise="best_dimension" title="Where the oracle stops" tags=["ch3-lem-3.1"]
r"""
For a smooth signal, the squared bias of the nested model of dimension $d$ often behaves like $A/d^{2s}$, where $s > 0$ measures the smoothness.
Suppose that it is exactly that, and treat $d$ as a positive real number. Which $d$ has the least risk?

::: hint
Write the risk as a function of $d$, by Lemma 1. It is convex.
:::
::: hint
At the minimum, the derivative of $Ad^{-2s}$ cancels that of the variance.
:::
::: worked
The risk $Ad^{-2s} + \sigma^2 d$ is convex, with derivative $\sigma^2 - 2sAd^{-2s-1}$. So
$$d = (2sA/\sigma^2)^{1/(2s+1)}.$$
It depends on $A$ and $s$, that is, on the very signal that we are trying to estimate.
:::
"""


# %% tags=["answer"]
def best_dimension(A, s, sigma):
    ### BEGIN SOLUTION
    return (2 * s * A / sigma**2) ** (1 / (2 * s + 1))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(A=(50.0, 900.0), s=(0.6, 3.0), sigma=(0.2, 2.5)),
    mistakes={
        (
            "Here the squared bias equals the variance. That gives the right order, but at the minimum "
            "it is their slopes that cancel."
        ): lambda A, s, sigma: (A / sigma**2) ** (1 / (2 * s + 1)),
        "Each dimension costs σ², not σ.": lambda A, s, sigma: (2 * s * A / sigma) ** (1 / (2 * s + 1)),
        "Check the exponent: differentiating lowers a power by one, also when it is negative.": lambda A, s, sigma: (
            (2 * s * A / sigma**2) ** (1 / (2 * s - 1))
        ),
    },
)

# %% [markdown] exercise="wrong_model_wins" title="An oracle with none of the true variables" points=2
r"""
The oracle may drop true variables. Can it drop them all, and take a false one? With $\sigma = 1$, give a $3 \times 3$ matrix `X` with independent
columns, and a vector `beta` whose first two entries are non-zero and whose third is zero. For $f^* = X\beta$, **the third column alone** must have a
strictly smaller risk than each of the seven other subsets.

::: hint
The true model has no bias and a variance of 2. How much bias can a single column afford?
:::
::: hint
Let the third column point almost along $X\beta^*$, and make $\beta^*$ too large to ignore.
:::
::: worked
Take $X_1 = (1, 0, 0)$, $X_2 = (0, 1, 0)$, $X_3 = (1, 1, 0.1)$ and $f^* = 3X_1 + 3X_2$. The third column alone has squared bias
$18 - 36/2.01 \approx 0.09$, hence risk $1.09$. Any model with two columns or more has a variance of at least 2. The other single
columns have risk 10, and the empty model 18. One good stand-in is cheaper than two true causes.
:::
"""

# %% tags=["answer"]
# A tuple (X, beta); lists will do for the arrays
### BEGIN SOLUTION
wrong_model_wins = ([[1, 0, 1], [0, 1, 1], [0, 0, 0.1]], [3, 3, 0])
### END SOLUTION


# %% tags=["judge"]
from itertools import combinations


def third_column_wins(X, beta):
    if np.linalg.matrix_rank(X) < 3:
        return "The columns of `X` must be linearly independent."
    if beta[2] != 0 or not beta[:2].all():
        return "The truth must use the first two columns, and not the third."
    rivals = [list(model) for d in range(4) for model in combinations(range(3), d) if model != (2,)]
    third, *others = np.add(*model_selection.risk_terms(X, X @ beta, 1, [[2], *rivals]))
    if min(others) <= third + 1e-9:
        rival = rivals[np.argmin(others)]
        name = "the model {" + ", ".join(str(j + 1) for j in rival) + "}" if rival else "the empty model"
        return f"The third column alone has risk {third:.4g}, and does not beat {name}, at {min(others):.4g}."
    return None


Construct(
    parts={"X": "3 3", "beta": "3"},
    verify=third_column_wins,
    near_misses=(
        ([[1, 0, 1], [0, 1, 1], [0, 0, 0]], [3, 3, 0]),
        (np.eye(3), [0, 0, 3]),
        (np.eye(3), [3, 3, 0]),
        ([[1, 0, 1], [0, 1, 1], [0, 0, 0.1]], [0.5, 0.5, 0]),
    ),
)

# %% [markdown]
r"""
## 2. The winner's curse

The risks are unknown, so the natural plan is to estimate them, and take the model whose estimate is least. The RSS alone will not do: on average it
*falls* by $\sigma^2$ for each useless dimension, while the risk *rises* by $\sigma^2$. Mallows' correction closes that gap of $2\sigma^2$.

> **Proposition 2.** For each fixed model, $\hat r_m = \mathrm{RSS}_m + \sigma^2(2d_m - n)$ has mean $r_m$.

<details><summary>Proof</summary>

The residual is $(f^* - P_m f^*) + (I - P_m)\varepsilon$. The cross term in its squared length has mean zero, and $I - P_m$ projects on a
space of dimension $n - d_m$. So $\mathbb E\,\mathrm{RSS}_m = \|f^* - P_m f^*\|^2 + \sigma^2(n - d_m)$. Compare with Lemma 1.
</details>

This $\hat r_m$ is $\sigma^2$ times the $C_p$ of chapter 2. It is right on average. But a choice depends on how the estimates *fluctuate*.

::: setting fixed_model
:::
"""

# %% [markdown] exercise="duel" title="How noisy is a comparison?" points=2
r"""
Two models face each other. The larger, $m'$, contains $m$, has $k$ more dimensions, and has a squared bias that is smaller by $\Delta$. Find the mean
and the variance of $\hat r_m - \hat r_{m'}$. Then put $\Delta = 0$ and $k = 50$: is the useless larger model likely to win?

::: hint
Let $Q = P_{m'} - P_m$, a projection of rank $k$. The two RSS differ by $\|Qy\|^2$.
:::
::: hint
Expand $\|Qf^* + Q\varepsilon\|^2$. The two random terms are uncorrelated, and a $\chi^2_k$ variable has variance $2k$.
:::
::: worked
$Q = P_{m'} - P_m$ projects on a space of dimension $k$, and $\|Qf^*\|^2 = \Delta$. By Pythagoras,
$$\hat r_m - \hat r_{m'} = \|Qy\|^2 - 2k\sigma^2 = \Delta + 2\langle Qf^*, \varepsilon\rangle + \|Q\varepsilon\|^2 - 2k\sigma^2.$$
Its mean is $\Delta - k\sigma^2$. The linear term has variance $4\sigma^2\Delta$, and the square $2k\sigma^4$. They are
uncorrelated, since changing $\varepsilon$ to $-\varepsilon$ changes the sign of the first only. The variance is
$2k\sigma^4 + 4\sigma^2\Delta$.

With $\Delta = 0$, the larger model is behind by $k\sigma^2$, give or take $\sqrt{2k}\,\sigma^2$. A much larger model hardly ever
wins a *single* duel: for $k = 50$, its chance is $\mathbb P(\chi^2_{50} > 100)$, about 3 in 100,000.
:::
"""


# %% tags=["answer"]
def duel(k, delta, sigma):
    """Return the pair (mean, variance)."""
    ### BEGIN SOLUTION
    return delta - k * sigma**2, 2 * k * sigma**4 + 4 * sigma**2 * delta
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(k=(2, 40), delta=(0.5, 30.0), sigma=(0.3, 3.0)),
    returns=("mean", "variance"),
    mistakes={
        "The mean is right. The variance lacks the cross term between the signal and the noise.": lambda k, delta, sigma: (
            delta - k * sigma**2,
            2 * k * sigma**4,
        ),
        "The mean is right. The cross term has a factor 2, which is squared in its variance.": lambda k, delta, sigma: (
            delta - k * sigma**2,
            2 * k * sigma**4 + 2 * sigma**2 * delta,
        ),
        "Your mean has the wrong sign: subtract the larger model from the smaller.": lambda k, delta, sigma: (
            k * sigma**2 - delta,
            2 * k * sigma**4 + 4 * sigma**2 * delta,
        ),
        "Your mean forgets that the extra dimensions also fit noise. Use Proposition 2.": lambda k, delta, sigma: (
            delta - 2 * k * sigma**2,
            2 * k * sigma**4 + 4 * sigma**2 * delta,
        ),
    },
)

# %% [markdown]
r"""
One challenger is little threat. A crowd of them is another matter.

We can watch this most clearly when the columns are **orthonormal**. The data then come down to the coordinates $z_j = X_j^\top y$, which are independent
$\mathcal N(\beta^*_j, \sigma^2)$, and by Pythagoras
$$\mathrm{RSS}_m = \|y\|^2 - \sum_{j \in m} z_j^2.$$

**Predict, then slide.** Here $n = p = 200$ and $\sigma = 1$. The first five coefficients equal 5, and the others are zero. Both collections contain
the oracle, whose risk is 5. Go through a few samples with the nested models. Will Mallows' rule do better or worse when it may choose among all subsets?
"""

# %% tags=["explorer"]
explore.winners_curse()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With nested models, the estimated risk is sometimes too high and sometimes too low, but it has the shape of the actual loss, and the choice is usually 5 columns or a few more.

With all subsets, the curves part company. The rule takes about 36 columns, and its loss is above 100 on average. Meanwhile it announces a *negative* risk, in every sample! It
has picked the columns where the noise happened to be largest. Those lower the RSS most, and for the same reason they raise the loss most.
</details>

This is the **winner's curse**: the least of many unbiased estimates is biased, because we picked it for being low. At dimension 36 the nested
collection has one contestant, and the other has more than $10^{39}$.

We can be exact. Among all subsets of orthonormal columns, minimising $\mathrm{RSS}_m + \lambda\sigma^2 d_m$ keeps each column with $z_j^2 > \lambda\sigma^2$. Mallows has
$\lambda = 2$, a bar that a useless column clears with probability $\mathbb P(\chi^2_1 > 2) = 0.157$. Among twenty impostors, we should expect about three to
get in. Among 20,000, about 3000.
"""

# %% [markdown] exercise="noise_risk" title="The cost of believing noise" points=2
r"""
Let $f^* = 0$, so that the empty model has risk $0$. What is the **risk** of the rule above, with $p$ orthonormal columns and the price $\lambda$? Beware:
Lemma 1 is about a model fixed in advance. All the arguments are single numbers, and a numerical integral is allowed.

::: hint
A column that is kept adds $z_j^2$ to the loss, and one that is left out adds nothing. So you need $\mathbb E[Z^2\,1_{Z^2 > \lambda}]$ for a standard Gaussian $Z$.
:::
::: hint
With $g$ the Gaussian density, $g'(u) = -ug(u)$. Integrate $u \cdot ug(u)$ by parts, from $\sqrt\lambda$ to infinity.
:::
::: worked
The loss is the sum of the $z_j^2$ that are kept, and $z_j/\sigma$ is standard Gaussian, with density $g$. With $t = \sqrt\lambda$,
integration by parts gives $\int_t^\infty u^2g(u)\,du = tg(t) + \mathbb P(Z > t)$. So the risk is
$$2p\sigma^2\big(tg(t) + \mathbb P(Z > t)\big).$$
For $\lambda = 2$ it is $0.57\,p\sigma^2$. Mallows' rule keeps 16% of the columns, but they hold 57% of the noise.
:::
"""

# %% tags=["answer"]
from scipy.stats import norm  # norm.pdf(t) is the Gaussian density, and norm.sf(t) is P(Z > t)


def noise_risk(p, sigma, lam):
    ### BEGIN SOLUTION
    t = np.sqrt(lam)
    return 2 * p * sigma**2 * (t * norm.pdf(t) + norm.sf(t))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(p=(10, 5000), sigma=(0.3, 3.0), lam=(0.5, 9.0)),
    rtol=1e-5,
    mistakes={
        "You charge σ² for each column kept, as in Lemma 1. But these were kept because their noise is large.": lambda p, sigma, lam: (
            sigma**2 * model_selection.noise_selections(p, lam)
        ),
        "You count one tail only. Large negative coordinates are kept too.": lambda p, sigma, lam: (
            noise_risk(p, sigma, lam) / 2
        ),
        "λ is a threshold on the square of z/σ. On z/σ itself, take its root.": lambda p, sigma, lam: (
            noise_risk(p, sigma, lam**2)
        ),
        "This is right for σ = 1 only.": lambda p, sigma, lam: noise_risk(p, 1, lam),
    },
)

# %% [markdown] tags=["ch3-lem-3.4"]
r"""
For any fixed price, this risk is proportional to $p$. **The price must depend on how many models compete.**

## 3. How lucky can noise get?

On pure noise, a model lowers the RSS by $\|P_m\varepsilon\|^2$. This is $\sigma^2 d_m$ on average, but we now know that the average is not the point. We need
the chance of an unusually large value, and one of the great facts of high-dimensional probability provides it.

A function $F$ on $\mathbb R^n$ is **1-Lipschitz** if $|F(u) - F(v)| \le \|u - v\|$ for all $u$ and $v$: its value moves no faster than its argument.

> **Lemma 3 (Gaussian concentration).** If $F$ is 1-Lipschitz and $\varepsilon \sim \mathcal N(0, \sigma^2 I_n)$, then for all $t \ge 0$,
> $$\mathbb P\big(F(\varepsilon) > \mathbb E F(\varepsilon) + \sigma t\big) \le e^{-t^2/2}.$$
> In other words, $F(\varepsilon) \le \mathbb E F(\varepsilon) + \sigma\sqrt{2\zeta}$ for some exponential variable $\zeta$ of mean 1.

Look at what is missing: the dimension. A Lipschitz function of a million Gaussian variables obeys the same bound as a single one.

Take $F(\varepsilon) = \|P_m\varepsilon\|$. It is 1-Lipschitz, because a projection lengthens no vector, and its mean is at most the root of its mean square. So
$$\mathbb P\big(\|P_m\varepsilon\| > \sigma(\sqrt{d_m} + t)\big) \le e^{-t^2/2}. \qquad (\star)$$
We admit the general lemma. But $(\star)$ is all that our theorem needs, and it has a short proof.

<details><summary>Proof of (⋆), and where ζ comes from</summary>

Let $d \ge 1$. The variable $U = \|P_m\varepsilon\|^2/\sigma^2$ is $\chi^2_d$, so $\mathbb E e^{vU} = (1 - 2v)^{-d/2}$ for $v < 1/2$. For $u \ge 1$, Markov's inequality with
$v = (1 - 1/u)/2$ gives
$$\mathbb P(U > du) \le \exp\big(-\tfrac d2(u - 1 - \log u)\big).$$
Put $u = (1 + s)^2$ with $s = t/\sqrt d$. As $\log(1 + s) \le s$, we have $u - 1 - \log u \ge s^2$, and the bound is at most $e^{-t^2/2}$.

For the other form, let $T = \sqrt U - \sqrt d$ and $G(t) = \mathbb P(T > t)$. The law of $T$ is continuous, so $G(T)$ is uniform, and $\zeta = -\log G(T)$ is exponential.
When $T > 0$, the bound $G(T) \le e^{-T^2/2}$ reads $T \le \sqrt{2\zeta}$. When $T \le 0$ there is nothing to prove.
</details>

**Predict, then slide.** The blue density is that of $\|P_m\varepsilon\| - \sqrt d$, for $\sigma = 1$. Does it widen as $d$ goes from 1 to 1024? The orange one is
for the luckiest of $M$ independent models. How far does it move between ten models and a billion?

::: setting chi_square_tail
n = 6  # the number of observations
p = 4  # the number of columns
any m : subset(p)  # a model
X : matrix(n, p)  # the design
P_m = projection(X_m)  # the projection on the model
d = |m|  # its dimension
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
any t : between(0, 2)  # a deviation
any u : between(1, 4)  # a number above 1
any v : between(-0.5, 0.15)  # an exponent
any s : positive  # a positive number
:::
"""

# %% tags=["explorer", "ch3-lem-3.4"]
explore.concentration()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The length grows like $\sqrt d$, but its standard deviation stays between 0.6 and 0.71. On the right, the exact tail is always under the bound.

Luck grows very slowly with the size of the crowd. Even the best of a billion is only four or five units ahead, and most of the orange mass stays left of
$\sqrt{2\log M}$. That is the $t$ at which $(\star)$ gives each model one chance in $M$.
</details>
"""

# %% [markdown] exercise="lipschitz_facts" title="What does the lemma cover?" points=2 tags=["ch3-lem-3.4"]
r"""
Which of these functions of $u \in \mathbb R^n$ are 1-Lipschitz, whatever $n$ is? Give all that apply.

- **(a)** The largest coordinate, $\max_i u_i$.
  {true: No coordinate moves by more than $\|u - v\|$, so neither does the largest.}
- **(b)** The squared length, $\|u\|^2$.
  {false: The square grows ever faster. That is why we work with the length and not with its square.}
- **(c)** The sum of the coordinates, $u_1 + \dots + u_n$.
  {false: Moving each of the n coordinates by $1/\sqrt n$ is a step of length 1, and moves the sum by $\sqrt n$.}
- **(d)** The distance from $u$ to a fixed non-empty set.
  {true: By the triangle inequality, a step changes the distance to a set by at most its own length.}
- **(e)** The largest of the $\|P_m u\|$, over a million fixed models.
  {true: A maximum of 1-Lipschitz functions is 1-Lipschitz. Many models raise its mean, not this constant.}

::: hint
Take two points $u$ and $v$, and try to bound the change of the function by $\|u - v\|$. If you cannot, look for the worst step: along one axis, along $(1, \dots, 1)$, or far from the origin.
:::
::: hint
Several of these are the largest or the least of a family of simpler functions. Write $F_i(u) \le F_i(v) + c\,\|u - v\|$ for each member, with its best $c$. What becomes of this when you take the largest, or the least, over $i$?
:::
::: worked
If each $F_i$ is 1-Lipschitz, then $F_i(u) \le F_i(v) + \|u - v\|$, and we may take the maximum or the infimum over $i$ on both
sides. This gives (a) with the coordinates, (d) with the distances to single points, and (e) with the lengths of the projections.
The sum has constant $\sqrt n$, and the squared length has none.
:::
"""

# %% [markdown] exercise="deviation_level" title="Beyond projections" points=2 tags=["ch3-lem-3.4"]
r"""
Ridge and other smoothers multiply the noise by a matrix that is not a projection. So let $A$ be any matrix, square or not. Redo the argument that led from Lemma 3 to
$(\star)$, for $\|A\varepsilon\|$: bound its mean by the root of its mean square, and use its **least** Lipschitz constant. Which level does
$\|A\varepsilon\|$ exceed with probability at most $\alpha$?

::: hint
You need two numbers: $\mathbb E\|A\varepsilon\|^2$, and the least $c$ such that $\|Au\| \le c\|u\|$ for all $u$.
:::
::: hint
The first is a trace and the second a singular value. Apply Lemma 3 to $\|A\varepsilon\|/c$.
:::
::: worked
Let $c$ be the largest singular value of $A$. Then $\big|\|Au\| - \|Av\|\big| \le \|A(u - v)\| \le c\|u - v\|$, and no smaller constant
works. Also $\mathbb E\|A\varepsilon\|^2 = \sigma^2\,\mathrm{tr}(A^\top A)$. Lemma 3 for $\|A\varepsilon\|/c$, with
$e^{-t^2/2} = \alpha$, gives the level
$$\sigma\sqrt{\mathrm{tr}(A^\top A)} + \sigma c\sqrt{2\log(1/\alpha)}.$$
For a projection the trace is $d$ and $c = 1$.
:::
"""


# %% tags=["answer"]
def deviation_level(A, sigma, alpha):
    ### BEGIN SOLUTION
    singular = np.linalg.svd(A, compute_uv=False)
    return sigma * (np.sqrt(np.sum(singular**2)) + singular.max() * np.sqrt(2 * np.log(1 / alpha)))
    ### END SOLUTION


# %% tags=["judge"]
def matrices(rng):
    for A in np.diag([3.0, 4]), *(rng.normal(size=shape).round(1) for shape in [(3, 3), (2, 6), (7, 4)]):
        yield {"A": A, "sigma": round(rng.uniform(1.2, 3), 1), "alpha": round(rng.uniform(0.01, 0.2), 2)}


def level_with_constant(A, sigma, alpha, lipschitz):
    return float(sigma * (np.linalg.norm(A) + lipschitz * np.sqrt(-2 * np.log(alpha))))


Formula(
    cases=matrices,
    mistakes={
        "You took the Lipschitz constant to be 1. This matrix is not a projection.": lambda A, sigma, alpha: (
            level_with_constant(A, sigma, alpha, 1)
        ),
        (
            "Your Lipschitz constant is valid but not the least. For a matrix, `np.linalg.norm(A)` is the "
            "root of the sum of all the squares."
        ): lambda A, sigma, alpha: level_with_constant(A, sigma, alpha, np.linalg.norm(A)),
        "Your Lipschitz constant is squared: an eigenvalue of $A^\\top A$ needs a root.": lambda A, sigma, alpha: (
            level_with_constant(A, sigma, alpha, np.linalg.norm(A, 2) ** 2)
        ),
        "Only the upper tail matters here, so α is not to be halved.": lambda A, sigma, alpha: (
            deviation_level(A, sigma, alpha / 2)
        ),
    },
)

# %% [markdown] tags=["ch3-def-3.1"]
r"""
## 4. A penalty that counts the competition

We want a bar for each model, so high that noise is unlikely to clear *any* of them. Think of a budget of bad luck, to be shared out. Give the model $m$ a
share $\Pi_m > 0$, with $\sum_m \Pi_m = 1$, and call
$$L_m = \log(1/\Pi_m)$$
its **weight**. The shares are called a **prior**, but nobody has to believe in them: they are bookkeeping.

Now put $t = \sqrt{2L_m + 2x}$ in $(\star)$, for some $x > 0$. The model $m$ clears its bar with probability at most $\Pi_m e^{-x}$, and these probabilities add up
to $e^{-x}$. So, with probability at least $1 - e^{-x}$,
$$\|P_m\varepsilon\|^2 \le \sigma^2\big(\sqrt{d_m} + \sqrt{2L_m + 2x}\big)^2 \qquad \text{for all } m \text{ at once}.$$
"All at once" includes the model that the data will choose. We have found what noise can gain. Let us charge a little more than that.

> **Definition.** Fix $K > 1$. The **penalty** of the model $m$ is
> $$\mathrm{pen}(m) = K\big(\sqrt{d_m} + \sqrt{2L_m}\big)^2.$$
> We select a model $\hat m$ that minimises $\mathrm{RSS}_m + \sigma^2\mathrm{pen}(m)$, and estimate $f^*$ by $\hat f = \hat f_{\hat m}$.

A model pays twice: for its size, through $d_m$, and for being one among many, through $L_m$. The idea is due to Birgé and Massart (2001). Our examples use $K = 1.1$.
"""

# %% [markdown] exercise="penalised_choice" title="Select a model" points=2 tags=["ch3-def-3.1"]
r"""
A collection is given by two arrays, `rss` and `d`, with one entry for each model. Several models may have the same dimension. Build a prior: give the same share to each
dimension **that occurs**, and split it equally among the models of that dimension. Return the position of $\hat m$, counted from 0. There are no ties.

::: hint
`len(set(d))` counts the dimensions that occur, and `np.sum(d == size)` the models of one of them.
:::
::: hint
Check that your shares add up to 1. Then compute all the criteria as an array, and use `np.argmin`.
:::
::: worked
If $D$ dimensions occur, and $N_d$ models have dimension $d$, then $\Pi_m = 1/(DN_{d_m})$. So $L_m = \log D + \log N_{d_m}$: a model pays
for the number of its rivals. Compute the penalties, and take the position of the least
$\mathrm{RSS}_m + \sigma^2\mathrm{pen}(m)$. Without $\sigma^2$, the choice would change with the units of $y$.
:::
"""


# %% tags=["answer"]
def penalised_choice(rss, d, sigma, K):
    ### BEGIN SOLUTION
    rivals = np.array([np.sum(d == size) for size in d])
    prior = 1 / (len(set(d)) * rivals)
    pen = K * (np.sqrt(d) + np.sqrt(-2 * np.log(prior))) ** 2
    return np.argmin(rss + sigma**2 * pen)
    ### END SOLUTION


# %% tags=["judge"]
def shared_weights(d):
    return np.log(len(set(d)) * np.sum(d == d[:, None], axis=1))


def contests(rng):
    """Some are won by so little that any slip elects another model. The wider ones tell the slips apart."""
    yield {"rss": np.array([90.0, 30, 45, 20]), "d": np.array([0, 1, 1, 4]), "sigma": 2.0, "K": 2.0}
    for spread in [0, 0, 0, 2, 5, 10, 20, 50] * 8:
        d = rng.permutation(np.repeat(rng.choice(16, 5, replace=False), [1, 1, 2, 3, 5]))
        sigma, K = round(rng.uniform(1.5, 2.5), 1), round(rng.uniform(1.2, 1.9), 1)
        behind = 0.05 + rng.exponential(spread, len(d))
        behind[rng.integers(len(d))] = 0
        rss = 1000 - sigma**2 * model_selection.penalty(d, shared_weights(d), K) + behind
        yield {"rss": rss.round(2), "d": d, "sigma": sigma, "K": K}


def choice_with_weights(rss, d, sigma, K, weights):
    return model_selection.select(rss, model_selection.penalty(d, weights, K), sigma)


Function(
    cases=contests,
    banned=(model_selection.penalty, model_selection.select),
    mistakes={
        "You give every model the same share. A model with many rivals of its dimension gets less.": lambda rss, d, sigma, K: (
            choice_with_weights(rss, d, sigma, K, np.log([len(d)]))
        ),
        "Each of your dimensions has a total share of 1. Together they must have 1.": lambda rss, d, sigma, K: (
            choice_with_weights(rss, d, sigma, K, np.log(np.bincount(d)[d]))
        ),
        "You give a share to every dimension from 0 to the largest. Count only those that occur.": lambda rss, d, sigma, K: (
            choice_with_weights(rss, d, sigma, K, np.log((max(d) + 1) * np.bincount(d)[d]))
        ),
        "The penalty must be multiplied by σ², to be in the units of the RSS.": lambda rss, d, sigma, K: (
            penalised_choice(rss, d, 1, K)
        ),
        "You multiply the penalty by σ. The RSS is in the units of σ².": lambda rss, d, sigma, K: (
            penalised_choice(rss, d, sigma**0.5, K)
        ),
        "You square the two roots separately, and lose their cross term.": lambda rss, d, sigma, K: np.argmin(
            rss + sigma**2 * K * (d + 2 * shared_weights(d))
        ),
        "The factor 2 before the weight is missing.": lambda rss, d, sigma, K: choice_with_weights(
            rss, d, sigma, K, shared_weights(d) / 2
        ),
    },
)

# %% [markdown] tags=["ch3-lem-3.2"]
r"""
### Sharing out the budget

Every model would like a *large* $\Pi_m$, since that means a small penalty, but there is only 1 to go round. We keep the recipe of the exercise,
but favour the small dimensions: a large model pays so much for its size that some extra weight hardly shows. To keep things simple, take the columns to be linearly independent, so that $d_m = |m|$.
Section 6 returns to the case $p > n$, where they cannot be.

**Nested models.** There is one of each dimension $J$. Take $\Pi_J$ proportional to $1/J^2$. These numbers add up to less than $\pi^2/6$, whose logarithm is just under $1/2$, so
$$L_J \le 2\log J + \tfrac12.$$
For large $J$ this is small beside $J$, and $p$ does not appear. (A prior proportional to $e^{-J}$ also works, with weights close to $J$.)

**All subsets.** Give the size $d$ a share proportional to $e^{-d}$, to be split among its $\binom pd$ subsets:
$$\Pi_m = \frac{C\,e^{-d}}{\binom pd} \quad\text{for } |m| = d, \qquad\qquad \frac1C = \sum_{d=0}^p e^{-d} = \frac{e - e^{-p}}{e - 1}.$$

*If you hold the lecture notes:* they ask for small $\Pi_m$, where large is meant. Their $C$ is for a sum that starts at $d = 1$; with the empty model, it
would give a total of about $e$.

To read the weights of this prior, we need the size of a binomial coefficient.

> **Lemma 4.** For $1 \le d \le p$, $\quad\log\binom pd \le d\,\big(1 + \log(p/d)\big)$.

<details><summary>Proof, by induction</summary>

We show that $\binom pd \le (ep/d)^d$, which holds for $d = 1$. To go from $d$ to $d + 1$, the coefficient is multiplied by $(p - d)/(d + 1) \le p/(d + 1)$. So
$$\binom p{d+1} \le \Big(\frac{ep}d\Big)^d\frac p{d+1} = \Big(\frac{ep}{d+1}\Big)^{d+1}\cdot\frac{(1 + 1/d)^d}e,$$
and the last factor is at most 1.
</details>

::: setting binomial_bound
p \in \{4, \dots, 12\}  # the number of columns
any d \in \{1, \dots, p - 1\}  # a size
:::
"""

# %% [markdown] exercise="counting_proof" title="Count the subsets" points=2 tags=["ch3-lem-3.2"]
r"""
There is a second proof, which shows where the $e$ comes from. Put its steps in order. **Some steps are false:** leave them out.

- **(a)** Each factor of $\binom pd = \prod_{i=0}^{d-1}\frac{p - i}{d - i}$ is at most $p/d$.
  {false: It is the other way round: each of these factors is at least $p/d$. Try $p = 4$ and $d = 2$.}
- **(b)** The choice $x = d/p$ gives $\binom pd \le (ep/d)^d$. {after: d}
- **(c)** For $x > 0$, we have $1 + x \le e^x$, and so $(1 + x)^p \le e^{px}$. {first}
- **(d)** Chaining the two bounds, $\binom pd \le e^{px}x^{-d}$ for every $x > 0$. {after: f, c}
- **(e)** For $x > 0$, we have $(1 + x)^p \le 1 + px$.
  {false: The expansion has more terms than these two, all positive, so the inequality goes the other way.}
- **(f)** For $x > 0$, the number $\binom pd x^d$ is one of the positive terms that add up to $(1 + x)^p$. {first}
- **(g)** Taking logarithms gives the lemma. {after: b}

::: hint
The idea is to bound $\binom pd$ for every value of a free parameter $x$, and to choose $x$ last. In which expansion does $\binom pd$ appear?
:::
::: hint
Check the direction of each inequality on numbers, such as $p = 5$, $d = 2$ and $x = 1$. Then start from the statement of Lemma 4, and ask of each claim which others it quotes.
:::
::: worked
For $x > 0$, we have $\binom pd x^d \le (1 + x)^p$ by (f), and $(1 + x)^p \le e^{px}$ by (c).

So $\binom pd \le e^{px}x^{-d}$ (d). The
best choice is $x = d/p$ (b), and logarithms finish the proof (g).

Step (a), turned round, gives the lower bound $(p/d)^d$: the lemma is
sharp up to the factor $e^d$.
:::
"""

# %% [markdown]
r"""
Since $\log(1/C) < 1/2$, a subset of size $d \ge 1$ has weight
$$L_m \le 2d + d\log(p/d) + \tfrac12.$$
(*If you hold the lecture notes:* they print $\log\binom pd$ in place of $\log(p/d)$ here.) How much have we given away? Let us compare, for 20,000 genes. We work with
logarithms throughout, because the counts themselves overflow.
"""

# %% tags=["demo", "ch3-lem-3.2"]
genes = 20_000
weights = model_selection.subset_weights(genes)
print("    d   log of the count   Lemma 4   weight per column")
for size in 1, 10, 100, 1000:
    exact, bound = model_selection.log_binomial(genes, size), size * (1 + np.log(genes / size))
    print(f"{size:5} {exact:18.1f} {bound:9.1f} {weights[size] / size:19.1f}")

# %% [markdown]
r"""
The lemma gives away little. And the last column has a meaning: for small models it is near $\log p = 9.9$, the information that it takes to *name* one gene among 20,000.
The weight of a model is, in effect, the length of its description.

**Predict, then slide.** Take orthonormal columns and pure noise, with $\sigma = 1$. The dots show how far the best model of each dimension lowers the RSS, on average and per dimension.
A penalty must at least lie above them. In which panel do the dots move when $p$ grows? (The two vertical scales differ.)
"""

# %% tags=["explorer"]
explore.cover()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

On the left, noise gains 1 per dimension whatever $p$ is, and Mallows' 2 covers it. On the right, the gain climbs by a nearly equal step each time $p$ is multiplied by
four: it grows like $\log p$. Mallows' line is left far below, while our penalty climbs too.

Notice also how much room our penalty leaves. At $p = 1024$ and $d = 10$, it is almost three times the gain. It was built to make a proof work for every
design, and we shall see that this caution has a cost.
</details>
"""

# %% [markdown] exercise="geometric_weight" title="A prior of your own" points=2 tags=["ch3-def-3.1"]
r"""
Here is a simpler prior on all the subsets of $p$ columns, the empty one included: $\Pi_m = c\,p^{-|m|}$, where $c$ makes the total 1. Find $c$ in closed form, and return
the exact weight $L_m$ of a subset of size $d$.

::: hint
Group the subsets by size: the probabilities add up to $c\sum_d \binom pd p^{-d}$.
:::
::: hint
The binomial theorem gives that sum in closed form.
:::
::: worked
By the binomial theorem, $\sum_m p^{-|m|} = \sum_d \binom pd p^{-d} = (1 + 1/p)^p = 1/c$. So
$$L_m = d\log p + p\log(1 + 1/p) \le d\log p + 1.$$
Under this prior, the columns enter independently, each with probability $1/(p + 1)$.
:::
"""


# %% tags=["answer"]
def geometric_weight(p, d):
    ### BEGIN SOLUTION
    return d * np.log(p) + p * np.log(1 + 1 / p)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(p=(20, 3000), d=(0, 15)),
    mistakes={
        "You left out c, so your probabilities add up to more than 1.": lambda p, d: d * np.log(p),
        "You added one term for each size. There are many subsets of each size.": lambda p, d: (
            d * np.log(p) - np.log1p(-1 / p)
        ),
        "This is the logarithm of the probability. The weight is its opposite.": lambda p, d: (
            -d * np.log(p) - p * np.log1p(1 / p)
        ),
        "Check the sign of your constant term: c is the inverse of the sum over the subsets.": lambda p, d: (
            d * np.log(p) - p * np.log1p(1 / p)
        ),
        "You replaced the constant by its limit for large p. Give it exactly.": lambda p, d: (
            d * np.log(p) + 1
        ),
    },
)

# %% [markdown] exercise="best_by_sorting" title="All the subsets in one sort" points=3 tags=["ch3-def-3.1"]
r"""
In general, finding $\hat m$ among $2^p$ subsets is out of reach beyond a few dozen columns. Orthonormal columns are the exception. You are given their coordinates `z`, and an
array `pen` of length $p + 1$, where `pen[d]` is the penalty of every subset of size $d$. It need not be linear in $d$.

Return the positions, counted from 0 and in any order, of the subset that minimises $\mathrm{RSS}_m + \sigma^2\mathrm{pen}(m)$. It may be empty, and there are no ties. The check
goes up to $p = 60$, so do not list the subsets.

::: hint
Subsets of one size pay the same penalty. Which of them has the least RSS?
:::
::: hint
Sort the $z_j^2$ downwards. Their cumulative sums, with a 0 put in front, give the fall of the RSS for each size from 0 to $p$. Compare all these sizes.
:::
::: worked
The RSS of $m$ is $\|y\|^2 - \sum_{j \in m} z_j^2$. Among the subsets of size $d$, which pay the same penalty, the best holds the $d$
largest squares. This leaves $p + 1$ candidates. All must be compared: when the penalty is concave, the first column is the dearest,
and several columns may be worth buying together although none is alone.
:::
"""


# %% tags=["answer"]
def best_by_sorting(z, pen, sigma):
    ### BEGIN SOLUTION
    order = np.argsort(-np.abs(z))
    gains = np.append(0, np.cumsum(z[order] ** 2))
    return order[: np.argmin(sigma**2 * pen - gains)]
    ### END SOLUTION


# %% tags=["judge"]
def coordinates(rng):
    yield {"z": np.array([1.0, -4, 3]), "pen": np.array([0.0, 6, 12, 18]), "sigma": 1.0}
    # No column pays for itself alone, but three do together.
    yield {"z": rng.permutation([5.0, -6, 0.5, 5.5]), "pen": np.array([0.0, 12, 15, 17, 19]), "sigma": 2.0}
    for p, strong, sigma in (6, 0, 1.5), (5, 5, 0.5), (12, 1, 0.4), (30, 4, 3.0), (60, 9, 2.5):
        z = np.append(rng.uniform(7, 9, strong), rng.uniform(0.1, 1.9, p - strong)) * rng.choice([-1, 1], p)
        pen = model_selection.penalty(np.arange(p + 1), model_selection.subset_weights(p)).round(1)
        yield {"z": rng.permutation(sigma * z).round(3), "pen": pen, "sigma": sigma}
    yield {"z": rng.permutation([0.8, -0.9, 0.3]), "pen": np.array([0.0, 2, 4, 6]), "sigma": 0.5}
    yield {"z": rng.permutation([1.4, -0.5]), "pen": np.array([0.0, 2, 4]), "sigma": 1.0}
    yield {"z": rng.permutation([7.0, -3.5, 1]), "pen": np.array([0.0, 2, 4, 6]), "sigma": 3.0}


def best_indices(z, pen, sigma):
    return set(best_by_sorting(z, pen, sigma).tolist())


def first_valley(z, pen, sigma):
    order = np.argsort(-np.abs(z))
    return set(order[np.logical_and.accumulate(z[order] ** 2 > sigma**2 * np.diff(pen))].tolist())


def leading(z, pen, sigma, order):
    return set(order[: model_selection.select(model_selection.tail_energy(z[order]), pen, sigma)].tolist())


Function(
    cases=coordinates,
    reference=best_indices,
    banned=(model_selection.select_orthonormal, model_selection.select_subset),
    mistakes={
        (
            "You stop at the first column that does not pay for itself. Later ones may be cheaper, and "
            "repay the loss: compare all the sizes."
        ): first_valley,
        "You sort the signed values. A large negative coordinate lowers the RSS as much as a positive one.": lambda z, pen, sigma: (
            leading(z, pen, sigma, np.argsort(-z))
        ),
        "You compare only the models made of the first d columns. Sort the columns first.": lambda z, pen, sigma: (
            leading(z, pen, sigma, np.arange(len(z)))
        ),
        "The penalty must be multiplied by σ².": lambda z, pen, sigma: best_indices(z, pen, 1),
        "You multiply the penalty by σ. The RSS is in the units of σ².": lambda z, pen, sigma: best_indices(
            z, pen, sigma**0.5
        ),
        "You never return the empty model, which may be the best.": lambda z, pen, sigma: (
            best_indices(z, pen, sigma) or {int(np.argmax(z**2))}
        ),
    },
)

# %% [markdown] tags=["ch3-thm-3.1", "ch3-lem-3.3"]
r"""
## 5. Keeping up with the oracle

> **Theorem 5 (oracle inequality).** For each $K > 1$ there is a constant $C_K$, which depends on nothing else, such that
> $$\mathbb E\|\hat f - f^*\|^2 \le C_K\,\min_{m \in \mathcal M}\big\{r_m + \sigma^2 L_m + \sigma^2\big\}.$$

Pick any model you like, even with knowledge of the truth. Up to a constant factor, $\hat f$ does as well as that model would, after a fee of $\sigma^2 L_m$ for not having been told
which it was. This is no limit theorem: it holds for every $n$ and every $p$.

The proof has three moves, and you will meet them again for the Lasso. **Compare** the winner with a rival. **Isolate** the one term where the noise meets the winner. Let the
penalty **absorb** that term. The last move is the hard one, so we set it apart.

> **Lemma 6.** Let $a = (K + 1)/2$. There is a random variable $Z$, with $\mathbb E Z \le c\,\sigma^2$ for a constant $c$ that depends only on $K$, such that
> $$2\langle\varepsilon, \hat f - f^*\rangle - \sigma^2\mathrm{pen}(\hat m) \le \frac1a\|\hat f - f^*\|^2 + Z.$$

In words: once its penalty is paid, the winner's luck is at most a *fraction* of its own loss, plus a remainder that does not grow with the number of models.

<details><summary>Proof of Theorem 5, given the lemma</summary>

**Compare.** Fix a model $m$. By the definition of $\hat m$,
$$\|y - \hat f\|^2 + \sigma^2\mathrm{pen}(\hat m) \le \|y - \hat f_m\|^2 + \sigma^2\mathrm{pen}(m).$$

**Isolate.** Put in $y = f^* + \varepsilon$, expand both squares, and cancel $\|\varepsilon\|^2$:
$$\|\hat f - f^*\|^2 \le \|\hat f_m - f^*\|^2 - 2\langle\varepsilon, \hat f_m - f^*\rangle + \sigma^2\mathrm{pen}(m) + \big[2\langle\varepsilon, \hat f - f^*\rangle - \sigma^2\mathrm{pen}(\hat m)\big].$$
Outside the bracket everything concerns a fixed model, and is easy. The first term has mean $r_m$. The second has mean $-2\,\mathbb E\|P_m\varepsilon\|^2 \le 0$. For the third, use
$(u + v)^2 \le 2u^2 + 2v^2$ and $\sigma^2 d_m \le r_m$, to get $\sigma^2\mathrm{pen}(m) \le 2Kr_m + 4K\sigma^2L_m$.

**Absorb.** Bound the bracket by Lemma 6, move the fraction of the loss to the left, and take means:
$$\Big(1 - \frac1a\Big)\,\mathbb E\|\hat f - f^*\|^2 \le (1 + 2K)\,r_m + 4K\sigma^2L_m + c\,\sigma^2.$$
This holds for every $m$, and $1 - 1/a = (K - 1)/(K + 1) > 0$. So $C_K = \frac{K + 1}{K - 1}\max(4K, c)$ will do.
</details>

<details><summary>Proof of Lemma 6</summary>

**1. Only a few directions of the noise matter.** The error $\hat f - f^*$ need not lie in $S_{\hat m}$, since $f^*$ need not. So for each $m$, let $V_m$ be the span of $S_m$ and $f^*$, and $Q_m$ the
projection on it. The error lies in $V_{\hat m}$, and is orthogonal to the part of the noise that $Q_{\hat m}$ removes. By the Cauchy-Schwarz inequality,
$$\langle\varepsilon, \hat f - f^*\rangle = \langle Q_{\hat m}\varepsilon, \hat f - f^*\rangle \le \|Q_{\hat m}\varepsilon\|\,\|\hat f - f^*\|.$$
This is the key step: the whole noise, with its $n$ dimensions, has given way to a projection on at most $d_{\hat m} + 1$.

That is still one more than the penalty pays for. But every $V_m$ contains the same vector $f^*$, so we can set that direction aside, and pay for it only once. Split $V_m$ into the line of $f^*$ and the
orthogonal complement of that line *within* $V_m$, whose dimension is at most $d_m$. (If $f^* = 0$, the line is just $\{0\}$.) Call $\sigma^2N^2$ and $\sigma^2U_m$ the squared lengths of the projections of
$\varepsilon$ on these two parts. Then $\|Q_m\varepsilon\|^2 = \sigma^2(N^2 + U_m)$, where $N^2$ does not depend on $m$, and $\mathbb E N^2 \le 1$. By $2uv \le au^2 + v^2/a$,
$$2\langle\varepsilon, \hat f - f^*\rangle \le a\sigma^2(N^2 + U_{\hat m}) + \frac1a\|\hat f - f^*\|^2.$$
So the inequality of the lemma holds with $Z = \sigma^2\big(aN^2 + aU_{\hat m} - \mathrm{pen}(\hat m)\big)$, and it remains to bound the mean of $Z$.

**2. Concentration, one model at a time.** Each $U_m$ has a $\chi^2$ law, with at most $d_m$ degrees of freedom. But $U_{\hat m}$ does not, since $\hat m$ was chosen by looking at the noise: this is the winner's curse again. So fix $m$. By $(\star)$,
there is an exponential variable $\zeta_m$ with
$$\sqrt{U_m} \le \sqrt{d_m} + \sqrt{2\zeta_m} \le \big(\sqrt{d_m} + \sqrt{2L_m}\big) + \sqrt{2(\zeta_m - L_m)_+},$$
where $x_+ = \max(x, 0)$.

**3. The penalty cancels.** Square this, using $(u + v)^2 \le (1 + \alpha)u^2 + (1 + 1/\alpha)v^2$ with $\alpha = (K - 1)/(K + 1)$. After multiplying by $a$, the first term is exactly $\mathrm{pen}(m)$. So
$$aU_m - \mathrm{pen}(m) \le \frac{2K(K + 1)}{K - 1}\,(\zeta_m - L_m)_+.$$

**4. Pay for all the models.** We do not know which model wins, so we bound its term by the sum of them all, each being non-negative. This is affordable, because
$$\mathbb E(\zeta_m - L_m)_+ = \int_{L_m}^\infty e^{-u}\,du = \Pi_m,$$
and the $\Pi_m$ add up to 1. No independence is needed. Hence $c = \frac{K + 1}2 + \frac{2K(K + 1)}{K - 1}$.
</details>

Do not take the constant literally. The proof gives $C_K = 40.5$ for $K = 2$, and almost 1000 for $K = 1.1$. What matters is that it does not depend on $n$, $p$ or $f^*$.

::: setting oracle_inequality
n = 6  # the number of observations
p = 3  # the number of columns
any m : subset(p)  # a model
any u, v : real  # real numbers
X : matrix(n, p)  # the design
f^* : vector(n)  # the mean
\sigma : between(0.1, 0.6)  # the noise level
any i \in \{1, \dots, n\}  # a row
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = f^* + \varepsilon  # the response
P_m = projection(X_m)  # the projection on a model
d_m = |m|  # its dimension
\hat f_m = P_my  # its estimate
r_m = \|f^* - P_mf^*\|^2 + \sigma^2d_m  # its risk
\Pi_m = e^{-d_m}/(1 + e^{-1})^p  # its share of the prior
L_m = \log(1/\Pi_m)  # its weight
K : between(1.1, 3)  # the constant of the penalty
a = (K + 1)/2  # that of Lemma 6
c = a + 2K(K + 1)/(K - 1)  # the bound of Lemma 6
\mathrm{pen}(m) = K(\sqrt{d_m} + \sqrt{2L_m})^2  # the penalty
\hat m = \arg\min_m\{\|y - \hat f_m\|^2 + \sigma^2\mathrm{pen}(m)\}  # the selected model
\hat f = P_{\hat m}y  # its estimate
N = \langle\varepsilon, f^*\rangle/(\sigma\|f^*\|)  # the noise along the mean
U_m = \|projection((I_n - projection(f^*))X_m)\,\varepsilon\|^2/\sigma^2  # the noise in the rest of a model
\zeta_m = -\log(1 - chisquarecdf(U_m, d_m))  # the same, as an exponential variable
:::
"""

# %% [markdown] exercise="remainder" title="Take the proof apart" points=3 tags=["ch3-lem-3.3"]
r"""
The best way to read a proof is to change it. In that of Lemma 6, let $a$ be **any** number strictly between $1$ and $K$. Also drop the rule that the shares add up to 1: the weights are any non-negative
numbers, with $\sum_m e^{-L_m} = \Sigma$, called `total` below. Choose $\alpha$ so that the penalty still cancels exactly. Which $c$ does the proof give now?

::: hint
Step 3 needs $a(1 + \alpha) = K$, so that the penalty cancels. This fixes $\alpha$.
:::
::: hint
Of the two terms of $\mathbb E Z$, only one is a sum over the models.
:::
::: worked
The penalty cancels in step 3 if $a(1 + \alpha) = K$, so $\alpha = (K - a)/a$ and $1 + 1/\alpha = K/(K - a)$. Then
$aU_m - \mathrm{pen}(m) \le \frac{2aK}{K - a}(\zeta_m - L_m)_+$, whose mean is $\frac{2aK}{K - a}e^{-L_m}$. Add up over the models, and add
$\mathbb E[aN^2] \le a$:
$$c = a + \frac{2aK}{K - a}\,\Sigma.$$
The theorem needs $a > 1$, and this needs $a < K$. There is room for both only if $K > 1$.
:::
"""


# %% tags=["answer"]
def remainder(K, a, total):
    ### BEGIN SOLUTION
    return a + 2 * a * K / (K - a) * total
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(K=(2.1, 5.0), a=(1.05, 1.95), total=(0.3, 8.0)),
    mistakes={
        "You forgot the noise along $f^*$, which all the models share.": lambda K, a, total: (
            2 * a * K / (K - a) * total
        ),
        "The noise along $f^*$ is counted once, not once for each model.": lambda K, a, total: (
            (a + 2 * a * K / (K - a)) * total
        ),
        "Step 3 bounds $aU_m$, so its remainder carries the factor a too.": lambda K, a, total: (
            a + 2 * K / (K - a) * total
        ),
        "You lost the 2 under the last root of step 2.": lambda K, a, total: a + a * K / (K - a) * total,
        "You kept the α of our proof. With another a, the penalty cancels for another α.": lambda K, a, total: (
            a + 4 * a * K / (K - 1) * total
        ),
    },
)

# %% [markdown] exercise="theorem_facts" title="What does the theorem promise?" points=2 tags=["ch3-thm-3.1"]
r"""
Which of these follow from Theorem 5 and its proof? Give all that apply.

- **(a)** With high probability, $\hat m$ is the set of the true variables.
  {false: It bounds the error on $f^*$ only. Even the oracle may use none of the true variables.}
- **(b)** The bound holds even if $f^*$ lies in none of the models.
  {true: The proof never assumes that a model is right: a wrong one simply has a bias in $r_m$.}
- **(c)** The bound holds however strongly the columns are correlated.
  {true: Only the subspaces appear in the proof, never the columns that span them.}
- **(d)** The bound still holds if the prior is chosen after a look at $y$.
  {false: Step 4 adds up over models with fixed weights. A prior put on the best fit would make it free.}
- **(e)** If $f^* = 0$ and the empty model is on offer, then $\hat f$ has risk $0$.
  {false: The oracle risk is then 0, but noise sometimes gets a column selected. Hence the last σ².}
- **(f)** With $M$ models and equal shares, the risk is at most $C_K(r_{m_0} + \sigma^2\log M + \sigma^2)$.
  {true: Every weight is then log M, so the minimum is reached at the oracle.}

::: hint
Note what the left side of Theorem 5 measures. Then go through the proof, and list all that it uses of $f^*$, of the columns, and of the weights.
:::
::: hint
For a special case, put its $r_m$ and $L_m$ into the right side, and leave out no term. For a change of hypothesis, see whether steps 2 and 4 of the proof of Lemma 6 still stand.
:::
::: worked
The proof uses fixed subspaces, fixed weights and Gaussian noise, and nothing else: (b) and (c) hold, and (d) fails. With equal
probabilities every weight is $\log M$, which gives (f). The theorem says nothing of which model is selected (a). If $f^* = 0$, a large
enough noise along one column still gets it selected, with positive probability, so the risk is positive (e).
:::
"""

# %% [markdown] tags=["ch3-thm-3.1"]
r"""
## 6. The price of not knowing where to look

How large is the fee $\sigma^2L_m$? Every model already pays $\sigma^2d_m \le r_m$ in variance. So if the weights are at most a multiple of the dimensions, the fee is at most that multiple of the risk.

> **Corollary 7.** With the priors of section 4, the risk of $\hat f$ is at most
> $$C_K\big(2\,r_{m_0} + \sigma^2\big) \ \text{ for nested models}, \qquad\quad C_K\big((3 + \log p)\,r_{m_0} + \tfrac32\sigma^2\big) \ \text{ for all subsets}.$$

<details><summary>Proof</summary>

Take $m = m_0$ in Theorem 5. For nested models, $L_J \le 2\log J + 1/2 \le J$. For all subsets, $L_m \le (2 + \log p)\,d_m + 1/2$, also for the empty model. In both cases, finish with $\sigma^2d_m \le r_m$.
</details>

The bound for all subsets survives when the columns are dependent, as they must be if $p > n$. Theorem 5 never asked for independence. And we can drop the oracle's redundant columns without changing its risk,
after which $|m_0| = d_{m_0}$ and the same proof applies.

With nested models, not knowing the oracle costs a constant factor, and a penalty proportional to the dimension, such as Mallows', is of the right order. With all subsets it costs a factor $\log p$.
(*If you hold the lecture notes:* the term in $\sigma^2$ cannot be dropped when the empty model is on offer.)

That is an upper bound. Is the $\log p$ real, or a weakness of the proof?

**Predict, then slide.** Among $p$ orthonormal columns, the first eight have coefficient $h$ and the others zero, with $\sigma = 1$. We compare each rule's risk with that of the oracle among all subsets, plus $\sigma^2$.
Which signals will be hardest for the penalised search among all subsets: weak, middling or strong?

::: setting two_priors
p = 5  # the number of columns
J \in \{1, \dots, p\}  # a nested model
m : subset(p)  # a subset
d_m = |m|  # its dimension
\sigma : positive  # the noise level
hidden \mathrm{bias} : between(0, 1)
r_m = \mathrm{bias} + \sigma^2d_m  # its risk
L_J = \log(J^2\sum_{k=1}^pk^{-2})  # the weight of a nested model
L_m = d_m + \log\binom p{d_m} + \log\sum_{k=0}^pe^{-k}  # that of a subset
:::
"""

# %% tags=["explorer", "ch3-thm-3.1"]
explore.search_price()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Middling ones. A weak signal costs little to miss, and a strong one is found. The blue hump is made of coefficients that are well above $\sigma$, so that the oracle keeps them, but not high enough to be told safely from
the largest of $p$ noises. On the right, its height rises along a nearly straight line in $\log p$.

Mallows' ratio grows like $p$ itself. Still, at $p = 64$ it *beats* our cautious penalty on middling signals.

The nested rule stays below 3 for every $p$. But it was handed a precious secret: that the useful columns come first. Had they come last, even the nested oracle would be poor.
</details>

No estimator can remove the factor $\log p$ for all signals at once, even with orthonormal columns. We admit this theorem (Donoho and Johnstone, 1994; Foster and George, 1994), but the reason is in the picture. The largest of $p$ noises is near $\sigma\sqrt{2\log p}$.
A true coefficient somewhat below that height is lost in the crowd, and missing it costs nearly $2\sigma^2\log p$, where the oracle pays $\sigma^2$.

**Takeaway.** With $s$ useful columns among $p$, the risk is at most of order $\sigma^2 s\log p$, against $\sigma^2 \min(n, p)$ for least squares on them all, if $X$ has full rank. The logarithm is the price of the search, and it is a bargain.

## 7. Below K = 1

The theorem asks for $K > 1$. Since its penalty is so cautious, it is tempting to go lower. Let us break the hypothesis in the simplest setting: nested models, $\sigma = 1$, and no signal at all.

**Predict, then slide.** Lower $K$ slowly. Will the selected dimension grow gradually? Then try the smallest and the largest $p$.
"""

# %% tags=["explorer"]
explore.collapse()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

For a long while nothing happens. Then the choice leaps from the smallest model to nearly the largest. The left panel shows why. Each new dimension gains about 1 and costs about $K$, so the criterion is close to a straight
line, and the minimum of a line is at one end or the other.

For small $p$, the weights add enough to the penalty to put off the collapse until $K$ is well below 1. As $p$ grows they count for less and less, and the cliff moves towards $K = 1$: it is near 0.95 for $p = 65{,}536$.
</details>
"""

# %% [markdown] exercise="below_one" title="The penalty cannot be much smaller"
r"""
Prove what you saw. Take $f^* = 0$, the $p$ nested models with $d_J = J$ and the prior of section 4, and a fixed $K$ with $0 < K < 1$. Let $\hat f_p$ be the estimate of the largest model.

**(a)** Show that $\|\hat f\|^2 \ge \|\hat f_p\|^2 - \sigma^2\mathrm{pen}(p)$.

**(b)** Deduce that, for all large enough $p$, the risk of $\hat f$ is at least $(1 - K)\,p\,\sigma^2/2$.

**(c)** Conclude that no constant $C_K$ can make Theorem 5 true for this $K$.

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.

::: hint
The selected model does at least as well as the largest one, on the criterion. Write that down, and use Pythagoras to express each RSS through $\|\hat f_J\|^2$.
:::
::: hint
With $f^* = 0$ the loss is $\|\hat f\|^2$, and Lemma 1 gives the mean of $\|\hat f_p\|^2$. Factor $p$ out of $\mathrm{pen}(p)$: what does the bound on $L_J$ in section 4 say of the rest?
:::
::: hint
The minimum in Theorem 5 is at most its value at any one model. Choose a model at which that value stays bounded as $p$ grows.
:::
::: rubric
- 1: Shows that the criterion is $\|y\|^2 - \|\hat f_J\|^2 + \sigma^2\mathrm{pen}(J)$.
- 1: Compares the selected model with the largest, and drops a non-negative penalty to reach (a).
- 1: Takes expectations, and shows that $\mathrm{pen}(p)/p \to K$ because $L_p$ is of order $\log p$.
- 1: For (c): bounds the minimum of Theorem 5 by a constant, at $J = 1$, and concludes.
:::
::: worked
**(a)** By Pythagoras, $\mathrm{RSS}_J = \|y\|^2 - \|\hat f_J\|^2$. The selected $\hat J$ does at least as well as $p$, so
$$-\|\hat f\|^2 + \sigma^2\mathrm{pen}(\hat J) \le -\|\hat f_p\|^2 + \sigma^2\mathrm{pen}(p).$$

As $\mathrm{pen}(\hat J) \ge 0$, this gives $\|\hat f\|^2 \ge \|\hat f_p\|^2 - \sigma^2\mathrm{pen}(p)$.

**(b)** Since $f^* = 0$, the risk is $\mathbb E\|\hat f\|^2$, and $\mathbb E\|\hat f_p\|^2 = p\sigma^2$ by Lemma 1. So the risk is at least
$\sigma^2(p - \mathrm{pen}(p))$.

Now $0 \le L_p \le 2\log p + 1/2$, so
$\mathrm{pen}(p)/p = K\big(1 + \sqrt{2L_p/p}\big)^2 \to K$. For large $p$ this is below $(1 + K)/2$, and the risk is at least
$(1 - K)p\sigma^2/2$.

**(c)** At $J = 1$, we have $r_1 + \sigma^2L_1 + \sigma^2 \le 2.5\,\sigma^2$. The theorem would bound the risk by $2.5\,C_K\sigma^2$ for every $p$,
whereas by (b) it tends to infinity.
:::
::: setting
n = 7  # the number of observations
p = 5  # the number of models
any j, J, m \in \{1, \dots, p\}  # models, named by their dimensions
hidden \mathrm{basis} : orthonormal(n, p)
f^* : between(0, 0, n)  # the mean, which is zero
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = f^* + \varepsilon  # the response
P_J = \sum_{j \le J}\mathrm{basis}_j\mathrm{basis}_j^\top  # the projection on a model
d_J = J  # its dimension
\hat f_J = P_Jy  # its estimate
\mathrm{RSS}_J = \|y - \hat f_J\|^2  # its residual sum of squares
r_J = \mathbb E\|\hat f_J - f^*\|^2  # its risk
\Pi_J = J^{-2}/\sum_j j^{-2}  # its share of the prior
L_J = \log(1/\Pi_J)  # its weight
K : between(0.02, 0.11)  # the constant of the penalty, here so small that p counts as large
\mathrm{pen}(J) = K(\sqrt J + \sqrt{2L_J})^2  # the penalty
\hat J = \arg\min_J\{\mathrm{RSS}_J + \sigma^2\mathrm{pen}(J)\}  # the selected model
hidden \hat m = \hat J
\hat f = P_{\hat J}y  # its estimate
:::
"""

# %% [markdown]
r"""
## 8. Real data, and an unknown σ

### The seasons of rain

The collapse looks like bad news, but it can be put to work. Select among nested models by $\mathrm{RSS}_m + \lambda d_m$, where the price $\lambda$ is now in the units of the RSS. Once the signal is exhausted, each new dimension
lowers the RSS by about $\sigma^2$. So the selected dimension should fall off a cliff near $\lambda = \sigma^2$. **The data can show us their own noise level.** Find the cliff, double that price, and you have Mallows' rule
without knowing $\sigma$. This is called the *slope heuristic*.

Here is the precipitation on each day of the year at three Canadian stations, averaged over 1960 to 1994 (Ramsay and Silverman, 2005). We want the smooth seasonal curve beneath the accidents of those 35 years. The 181 columns are
a constant, then cosines and sines of up to 90 cycles a year.

**Predict, then slide.** At each station, raise the price until you fall off the cliff, then go to twice that price. Do you believe the curve?
"""

# %% tags=["explorer"]
explore.rainfall()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At Winnipeg the cliff is clean. It stands near 0.5, and twice that price leaves 4 columns: one wet season, in summer. The dots scatter more in summer than in winter, so this $\sigma^2$ is an average over the year.
Vancouver's main cliff is near 1, and its rain comes in winter.

Prince Rupert is awkward. Its main cliff is near 4, but twice that price still leaves 28 columns, and a wobbly curve. The noise does not look white: the $z_j^2$ are about three times larger at 6 to 30 cycles a year than at the
fastest frequencies, as can happen when wet days come in spells. There is then no single $\sigma^2$ to find, and we may mistake weather for climate.
</details>
"""

# %% [markdown] exercise="price_range" title="The steps of the staircase" points=2
r"""
The staircase can be computed exactly, with no grid of prices. The models are listed by strictly increasing `d`, and their `rss` decreases. Return the least and the greatest $\lambda \ge 0$ for which the model at position `m`
minimises $\mathrm{RSS} + \lambda d$. Positions count from 0. Some price does select this model; it is never the first in the list, but may be the last.

::: hint
For each other model $k$, find the price at which it ties with $m$.
:::
::: hint
A larger rival wins when the price is too low, and a smaller one when it is too high. The model $m$ must beat them all.
:::
::: worked
The model $m$ does at least as well as $k$ when $\mathrm{RSS}_m - \mathrm{RSS}_k \le \lambda(d_k - d_m)$. Call $t_k$ the price at which they
tie. For a larger $k$ the condition is $\lambda \ge t_k$; for a smaller one, dividing by a negative number, $\lambda \le t_k$. So `low`
is the greatest $t_k$ among the larger models, or 0 if there is none, and `high` the least among the smaller. The models that some
price selects are those on the lower convex hull of the points $(d, \mathrm{RSS})$.
:::
"""


# %% tags=["answer"]
def price_range(rss, d, m):
    """Return the pair (low, high)."""
    ### BEGIN SOLUTION
    larger, smaller = d > d[m], d < d[m]
    low = np.max((rss[m] - rss[larger]) / (d[larger] - d[m]), initial=0)
    high = np.min((rss[smaller] - rss[m]) / (d[m] - d[smaller]))
    return low, high
    ### END SOLUTION


# %% tags=["judge"]
def staircases(rng):
    """Models on a convex curve, which some price selects, with others above it, which none does."""
    yield {"rss": np.array([20.0, 10, 6]), "d": np.array([1, 2, 4]), "m": 1}
    for m in 2, 4, 6, 8:
        d = rng.integers(1, 4, 9).cumsum()
        rss = 900 / (d + 9)
        rss[1::2] = rss[:-1:2] - 0.1
        yield {"rss": rss.round(3), "d": d, "m": m}


Function(
    cases=staircases,
    returns=("low", "high"),
    mistakes={
        "You compare m with its two neighbours only. Its closest rival may be further away.": lambda rss, d, m: (
            price_range(rss[m - 1 : m + 2], d[m - 1 : m + 2], 1)
        ),
        "The two ends are swapped. It is the larger models that win at a low price.": lambda rss, d, m: (
            price_range(rss, d, m)[::-1]
        ),
        "You divide by the difference of the positions. The price is paid per dimension.": lambda rss, d, m: (
            price_range(rss, np.arange(len(d), dtype=float), m)
        ),
    },
)

# %% [markdown]
r"""
We can cross-check Winnipeg's cliff with chapter 2's estimate of $\sigma^2$, from the residuals of the largest model. Then let us treat that estimate as the truth, a step that Theorem 5 does not cover, and try both rules on both collections.
"""

# %% tags=["demo"]
rain = datasets.load("canadian_precipitation").set_index("station").loc["Winnipeg", "jan01":].astype(float)
waves, sizes = explore.seasonal_basis(), np.arange(182)
noise = np.sqrt(selection.least_squares(waves, rain, intercept=False).sigma2)
print(f"estimated σ² = {noise**2:.2f}")


def report(rule, nested_pen, subset_pen):
    z = waves.T @ rain.to_numpy()
    nested = 1 + model_selection.select(model_selection.tail_energy(z)[1:], nested_pen, noise)
    free = model_selection.select_orthonormal(z, subset_pen, noise).sum()
    print(f"{rule:>11}: {nested} columns among nested models, {free} among all subsets")


report("Mallows", 2 * sizes[1:], 2 * sizes)
report(
    "our penalty",
    model_selection.penalty(sizes[1:], model_selection.nested_weights(181)),
    model_selection.penalty(sizes, model_selection.subset_weights(181)),
)

# %% [markdown]
r"""
The estimate agrees with the cliff. Three of the four choices say that three or four columns describe Winnipeg's year. The odd one out is the one that the theory warned us about.

### Back to the impostors

Here are the five trials of the puzzle again, now with the penalty for all subsets. We centre the data to take care of the intercept, and estimate $\sigma$ from the model with all thirty columns.
"""


# %% tags=["demo"]
def penalised_fit(X, y):
    sigma = np.sqrt(selection.least_squares(X, y).sigma2)
    chosen = model_selection.select_subset(X - X.mean(), y - y.mean(), sigma)
    return selection.least_squares(X, y, chosen.names)


for trial in range(5):
    print(*penalised_fit(with_impostors(trial), progression).names)

# %% [markdown]
r"""
Not one impostor. But a cleaner list is not the same as a better prediction, so let us test that too. We fit on some of the patients, predict the others, and average over 30 random splits, each with new impostors.
"""

# %% tags=["demo"]
rules = {
    "all 30 columns": selection.least_squares,
    "Mallows": lambda X, y: selection.best_subsets(X, y).best("cp"),
    "our penalty": penalised_fit,
}


def scores(rule, n, seed):
    table, rows = with_impostors(seed), np.random.default_rng(1000 + seed).permutation(442)
    fit = rule(table.iloc[rows[:n]], progression.iloc[rows[:n]])
    misses = progression.iloc[rows[n:]] - fit.predict(table.iloc[rows[n:]])
    fakes = sum(name.startswith("FAKE") for name in fit.names)
    return len(fit.names) - fakes, fakes, np.sqrt(np.mean(misses**2))


print("patients  rule             real columns  impostors  test error")
for n in 100, 340:
    for label, rule in rules.items():
        real, fakes, error = np.mean([scores(rule, n, seed) for seed in range(30)], axis=0)
        print(f"{n:8}  {label:<15} {real:13.1f} {fakes:10.1f} {error:11.1f}")

# %% [markdown]
r"""
The test errors are root mean squares. Mallows lets in about three impostors at both sample sizes, as section 2 predicted: more data do not cure the curse. Our penalty lets in almost none.

With 100 patients it also predicts best, from only two columns or so. With 340, **Mallows predicts better**, and even the fit on all thirty columns does no worse. Three impostors then do little harm, while our penalty turns away real variables of middling strength: the blue hump of
section 6. The theorem is an insurance against very large collections, and with thirty columns the premium can exceed the damage. In practice, keep the *shape* of the penalty, and let the data set its constant, by the slope heuristic or
by cross-validation.
"""

# %% [markdown] exercise="advice" title="Advise a colleague"
r"""
A colleague ranks 5000 genes by their correlation with $y$. She then compares the models made of the first $1, 2, \dots, 50$ genes of her ranking. She knows $\sigma$. Which advice is sound?

- **(a)** Use Mallows' rule, since its estimate of the risk has no bias.
  {false: Unbiased for each fixed model, yes. The least of very many estimates is far too low.}
- **(b)** Use the weights for nested models, since each of her 50 models contains the one before.
  {false: The order was read from y, so these models are not fixed in advance: the search was far wider.}
- **(c)** Use the weights for all subsets of the 5000 genes.
  {true: The weights must pay for every model that the data could have led her to.}
- **(d)** Switch to a stepwise search with Mallows' rule, since it visits too few models to overfit.
  {false: Stepwise search visits few models, but y chooses which. It finds the same lucky columns.}

::: hint
Section 1 says when the collection $\mathcal M$ must be chosen, and section 2 says for which models Mallows' estimate is unbiased. Hold her procedure against both.
:::
::: hint
Imagine that $y$ is pure noise. How much does the first gene of her ranking lower the RSS, beside a gene named in advance? Ask of each advice what it charges for that gene.
:::
::: worked
Theorem 5 is about a collection fixed before $y$ is seen. Ranking the genes by their correlation with $y$ can put any of them first, so
any subset of up to 50 genes could have been on her list. For orthonormal columns, her list holds exactly the best subset of each
size. The nested weights do not cover the noise gained in that way. Those for all subsets do, because the proof of Lemma 6 works however
$\hat m$ was found. She does not get the whole of Theorem 5, though: her winner is compared only with the models on her list, and the
oracle may not be among them.
:::
"""

# %% [markdown]
r"""
## Drills

Take a pencil: `check.drill()` sets six short problems, with fresh numbers as often as you like and no marks, on
the oracle, estimated risks, weights and penalties.
Before an exam, run `check.revision()` for a mixed set, which adds the earlier chapters, and brings back what you got wrong.
"""

# %% tags=["demo"]
check.drill()

# %% [markdown]
r"""
## Summary

- The risk of a model is its squared bias plus $\sigma^2$ per dimension. The oracle makes the best trade, and need not be true.
- Mallows' estimate is unbiased for each model, but not for the winner. It serves when there are few models of each dimension, and overfits when there are many.
- Gaussian concentration says how much noise can gain. A penalty that covers this gain, for all the models at once, gives an oracle inequality.
- Not knowing the oracle costs a constant factor among nested models, and a factor $\log p$ among all subsets.
- Below $K = 1$ the selection can collapse onto the largest models, and the place of the collapse reveals $\sigma^2$.

One problem is left. For a general design, we cannot search $2^p$ subsets when $p$ is in the thousands. [Chapter 4](../04_lasso/04_lasso.ipynb) reaches a similar guarantee with a convex problem, at the cost of a hypothesis on the design.

| Symbol | Meaning | In `course_lib.model_selection` |
| :-- | :-- | :-- |
| $r_m$, $m_0$ | the risk of a model; the oracle | `risk_terms`, `oracle` |
| $\hat r_m$ | Mallows' estimate of $r_m$ | `estimated_risk` |
| $\Pi_m$, $L_m$ | the prior; the weight $\log(1/\Pi_m)$ | `nested_weights`, `subset_weights` |
| $\mathrm{pen}(m)$ | $K(\sqrt{d_m} + \sqrt{2L_m})^2$ | `penalty` |
| $\hat m$, $\hat f$ | the selected model; its estimate | `select`, `select_nested`, `select_subset`, `select_orthonormal` |

In the lecture notes, our Lemmas 1, 3, 4 and 6 are Lemmas 3.1, 3.4, 3.2 and 3.3, and Theorem 5 is Theorem 3.1.

**The papers.** Birgé and Massart (2001), *Gaussian model selection*. Donoho and Johnstone (1994), *Ideal spatial adaptation by wavelet shrinkage*. Foster and George (1994), *The risk inflation criterion for multiple regression*.

**Exams that draw on this chapter.** [2016](../exam_2016/exam_2016.ipynb) (how Mallows overfits), [2018](../exam_2018/exam_2018.ipynb) (heavier penalties, and when a wrong model wins),
[2022](../exam_2022/exam_2022.ipynb) (the critical price per column) and [2023](../exam_2023/exam_2023.ipynb) (choosing a dimension when the predictors are curves).
"""
