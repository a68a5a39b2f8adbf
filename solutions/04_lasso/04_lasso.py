# %% [markdown]
r"""
# 4. The Lasso

Add one term to least squares, the sum of the absolute values of the coefficients, and something surprising happens:
most coefficients become *exactly* zero. The problem stays easy to solve, and the predictions can be good with far more
variables than observations. This chapter explains all three facts.

**By the end you will be able to**

- say why this penalty selects variables when others do not;
- prove that a given vector is a Lasso solution, and write a solver of your own;
- prove how large the error can be, and say what each hypothesis buys;
- choose the penalty on real data, and report the result honestly.

**Time.** About six hours, in three sittings: sections 1 to 3, 4 to 6, and 7 to 9. You need least squares
([chapter 2](../02_variable_selection/02_variable_selection.ipynb)), convex functions and some NumPy.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run
the check under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np

from course_kit import checker
from course_kit.explore import lasso as explore
from course_lib import datasets, penalized, tables

check = checker("04_lasso")

# %% [markdown]
r"""
## A puzzle: 60 equations, 401 unknowns

Measuring the octane number of a gasoline takes a test engine. Shining infrared light through it takes seconds. Here are the
spectra of 60 gasolines, at 401 wavelengths. **Can a few wavelengths replace the engine, and which ones?**
"""

# %% tags=["demo"]
spectra, octane = datasets.gasoline()
wavelengths = np.arange(900, 1701, 2)
explore.spectra(wavelengths, spectra, octane)

# %% [markdown]
r"""
On the right, the colours separate near 1200 nm, so there is something to find. Let us ask least squares, and then ask it again
with the octane numbers shuffled, so that they have nothing to do with the spectra.
"""

# %% tags=["demo"]
shuffled = np.random.default_rng(0).permutation(octane)
for label, response in {"true": octane, "shuffled": shuffled}.items():
    coef = np.linalg.lstsq(spectra, response)[0]
    print(f"{label:>8} octane numbers: largest residual {np.abs(response - spectra @ coef).max():.6f}")

# %% [markdown]
r"""
A perfect fit, both times. With more unknowns than equations, least squares explains anything, and it uses all 401 wavelengths
to do so. We need a way to *prefer* some explanations to others. We shall come back to the gasolines in section 9.

## 1. Penalties, from counting to ridge

Throughout, $y = X\beta^* + \varepsilon$, where the design $X$ has $n$ rows and columns $X_1, \dots, X_p$, the vector $\beta^*$ is
unknown, and $\varepsilon$ is centred noise. We write $\|\cdot\|$ for the Euclidean norm, $\|b\|_1 = \sum_j |b_j|$ and
$\|b\|_\infty = \max_j |b_j|$.

A penalty will charge for the size of each coefficient. But size depends on units: measure a length in metres instead of
millimetres, and its coefficient is a thousand times larger. So we first make the columns comparable. We also centre $y$ and the
columns, which takes care of the intercept without penalising it.
"""

# %% [markdown] exercise="standardize_columns" title="Put the columns on one scale" tags=["ch4-standardisation"]
r"""
Return a new matrix in which each column of `X` is shifted and rescaled to have mean $0$ and **squared length $n$**, the number
of rows. No column is constant. Use NumPy only.

::: hint
`X.mean(axis=0)` has one entry per column, and NumPy subtracts it from every row.
:::
::: hint
A centred column has $\|X_j\|^2 = n$ when its variance, with divisor $n$, is 1. That is the divisor that `np.std` uses unless told otherwise.
:::
::: worked
Subtract each column's mean, then divide by $s_j$, where $s_j^2 = \frac1n\sum_i (X_{ij} - \bar X_j)^2$. The new column has
squared length $n s_j^2 / s_j^2 = n$. NumPy's `std` divides by $n$; that of pandas, and R's `scale`, divide by $n - 1$.
:::
"""


# %% tags=["answer"]
def standardize_columns(X):
    """X has shape (n, p), and so has the result."""
    ### BEGIN SOLUTION
    return (X - X.mean(axis=0)) / X.std(axis=0)
    ### END SOLUTION


# %% tags=["judge"]
def raw_tables(rng):
    yield {"X": np.array([[1.0, 10], [3, 50], [5, 30]]) + rng.integers(0, 5)}
    for n, p in (2, 1), (6, 6), (20, 3), (4, 9):
        yield {"X": rng.normal(rng.normal(0, 5, p), rng.uniform(0.2, 9, p), (n, p))}


Function(
    cases=raw_tables,
    banned=(penalized.standardize, "sklearn", "scipy.stats.zscore"),
    mistakes={
        "Your columns have squared length n − 1. Use the divisor n in the standard deviation.": lambda X: (
            (X - X.mean(0)) / X.std(0, ddof=1)
        ),
        "Your columns have length 1. Here their squared length must be n.": lambda X: (
            standardize_columns(X) / np.sqrt(len(X))
        ),
        "The columns are scaled but not centred.": lambda X: X / X.std(0),
        "You divide by the variance. Divide by its root.": lambda X: (X - X.mean(0)) / X.var(0),
        "You use one mean and one scale for the whole table. Each column needs its own: `axis=0`.": lambda X: (
            (X - X.mean()) / X.std()
        ),
    },
)

# %% [markdown]
r"""
> **Definition.** For $\lambda > 0$ and $\gamma \ge 0$, a **bridge estimate** is a minimiser of
> $$\|y - Xb\|^2 + \lambda \sum_{j=1}^p |b_j|^\gamma, \qquad \text{with } 0^0 = 0.$$

The name says that the family joins two old ideas. At $\gamma = 0$ the penalty counts the variables in use: this is subset
selection, as in chapters 2 and 3, and it means searching among $2^p$ models. At $\gamma = 2$ it is **ridge regression**.

To see what lies between, take one coefficient and one observation $z$, so that the criterion is $(z - b)^2 + \lambda|b|^\gamma$.

**Predict, then slide.** We would like two things: a small $z$ should give exactly $0$, and the criterion should have a single
valley. For which $\gamma$ do we get both? Bring $\gamma$ down from 2, and at each stop move $z$.
"""

# %% tags=["explorer"]
explore.bridge(lam=2.0)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

For $\gamma \le 1$ the penalty has a sharp point at zero, which traps the minimiser: the curve on the right has a flat part.
For $\gamma \ge 1$ the penalty is convex. Only $\gamma = 1$ has both. (At $\gamma = 1.25$ the curve only *looks* flat: read the line
under the picture.)
</details>
"""

# %% [markdown] exercise="bridge_facts" title="Read the bridge"
r"""
Which of these are true of the one-dimensional problem above? Give all that apply.

- **(a)** For $\gamma = 1.5$, a small enough $z \ne 0$ gives exactly $0$.
  {false: For γ > 1 the penalty is flat at 0, so the slightest pull of the data moves the estimate.}
- **(b)** For $\gamma = 0$, the estimate is either $0$ or $z$ itself.
  {true: Counting non-zeros charges a fixed fee: once it is paid, nothing is gained by shrinking.}
- **(c)** For $\gamma = 0.5$, a tiny change in $z$ can make the estimate jump.
  {true: There are two local minima, and the lower one changes sides at some value of z.}
- **(d)** For $\gamma = 2$, the distance from $z$ to the estimate stays bounded as $z$ grows.
  {false: Ridge keeps the fraction 1/(1 + λ) of z, so what it removes grows with z.}
- **(e)** For $\gamma = 1$, all large values of $z$ are shrunk by the same amount.
  {true: The penalty has the constant slope λ away from 0, so it always pulls equally hard.}
- **(f)** For $\gamma = 0.5$, every local minimum is a global one.
  {false: Set γ = 0.5 and z = 2: the curve has two valleys, which no convex function has.}

::: hint
Set the explorer to each $\gamma$ named, and move $z$. The left panel shows the valleys of the criterion; the right one, how the estimate follows $z$. Trust the number under the picture more than your eye.
:::
::: hint
For $z > 0$, differentiate $(z - b)^2 + \lambda b^\gamma$ on $b > 0$. Look at the sign of that slope as $b$ falls to 0, and solve for its zero where you can. For $\gamma = 0$, compare the best $b \ne 0$ with $b = 0$.
:::
::: worked
With $\gamma = 0$ the choice is between $b = 0$, at cost $z^2$, and $b = z$, at cost $\lambda$: (b) holds. With
$\gamma = 1/2$, zero is always a local minimum, and a second one overtakes it once $|z|$ is large enough: (c) holds and (f)
fails. With $\gamma = 1$, a positive minimiser solves $2(b - z) + \lambda = 0$, so it is $z - \lambda/2$: (e) holds. With
$\gamma > 1$ the slope of the criterion at zero is $-2z \ne 0$, so (a) fails. Ridge gives $z/(1 + \lambda)$, so (d) fails.
:::
"""

# %% [markdown] exercise="ridge" title="Ridge regression" points=2 tags=["ch4-ridge-contrast"]
r"""
Return the vector that minimises $\|y - Xb\|^2 + \lambda\|b\|^2$, for $\lambda > 0$. Set the gradient to zero on paper, then solve
the resulting linear system with NumPy. It must also work when $p > n$.

::: hint
The gradient of $\|y - Xb\|^2$ is $-2X^\top(y - Xb)$. What is that of $\lambda\|b\|^2$?
:::
::: hint
Setting the sum to zero gives $(X^\top X + \lambda I_p)\,b = X^\top y$. Use `np.linalg.solve`.
:::
::: worked
The gradient of the criterion is $-2X^\top(y - Xb) + 2\lambda b$, which vanishes when
$(X^\top X + \lambda I_p)\,b = X^\top y$. The eigenvalues of this matrix are at least $\lambda > 0$, so it is invertible even
when $p > n$. Solving the system is quicker and more accurate than inverting the matrix.
:::
"""


# %% tags=["answer"]
def ridge(X, y, lam):
    """X has shape (n, p) and y has shape (n,). The result has shape (p,)."""
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    ### END SOLUTION


# %% tags=["judge"]
def regressions(rng):
    """One problem small enough to do by hand, then tall, square and wide ones with unequal columns."""
    yield np.array([[2.0, 0], [1, 1], [0, -2]]), np.array([-3.0, -1, 1]) * rng.integers(1, 5)
    for n, p in (8, 1), (12, 4), (10, 10), (30, 8), (12, 20):
        X = (rng.normal(size=(n, p)) + 0.3 * rng.normal(size=(n, 1))) * rng.uniform(0.6, 1.6, p)
        yield X, X[:, :3] @ [2, -1.5, 1][:p] + 0.5 * rng.normal(size=n)


def penalised_regressions(rng):
    for X, y in regressions(rng):
        yield {"X": X, "y": y, "lam": float(f"{rng.uniform(0.12, 0.25) * penalized.lambda_max(X, y):.2g}")}


def ridge_problems(rng):
    """Problems on which adding λ to every entry of XᵀX is well posed, so that the slip has one result.

    That sum has rank n + 1 at most, so a wide design keeps n + 1 columns. An unlucky draw is made again.
    """
    while True:
        cases = [case | {"X": case["X"][:, : len(case["y"]) + 1]} for case in penalised_regressions(rng)]
        if all(np.linalg.cond(case["X"].T @ case["X"] + case["lam"]) < 1e7 for case in cases):
            return cases


SOLVERS = ("course_lib.penalized", "sklearn", "celer", "skglm", "statsmodels", "glmnet")


Function(
    cases=ridge_problems,
    rtol=1e-5,
    banned=SOLVERS,
    mistakes={
        "You add λ to every entry of XᵀX. It belongs on the diagonal only: `lam * np.eye(p)`.": lambda X, y, lam: (
            np.linalg.solve(X.T @ X + lam, X.T @ y)
        ),
        "You use λ/2. Both terms of the criterion are squares, so the 2s of their gradients cancel.": lambda X, y, lam: (
            ridge(X, y, lam / 2)
        ),
        "You use 2λ. Both terms of the criterion are squares, so the 2s of their gradients cancel.": lambda X, y, lam: (
            ridge(X, y, 2 * lam)
        ),
        "This is ridge for a criterion divided by n. Ours has no 1/n.": lambda X, y, lam: ridge(
            X, y, len(y) * lam
        ),
        "Dividing least squares by 1 + λ is right only when XᵀX = I.": lambda X, y, lam: (
            np.linalg.lstsq(X, y)[0] / (1 + lam)
        ),
    },
)

# %% [markdown]
r"""
> **Definition.** For $\lambda > 0$, a **Lasso** estimate $\hat\beta$ is a minimiser of
> $$C(b) = \|y - Xb\|^2 + \lambda\|b\|_1.$$

The name, due to Tibshirani (1996), stands for *least absolute shrinkage and selection operator*.

> **Proposition 1.** $C$ has at least one minimiser, and each of its local minima is global.

<details><summary>Proof</summary>

$C$ is continuous, and $C(b) \ge \lambda\|b\|_1$ tends to infinity with $b$, so the minimum is reached. $C$ is also convex. If
$C(b') < C(b)$, convexity puts $C$ below $C(b)$ all along the segment from $b$ to $b'$, however close to $b$. So only a global
minimum can be a local one.
</details>

Here are ridge and the Lasso on ten measurements of 442 patients with diabetes. The response is the progression of the disease
after a year.

::: setting criterion
n = 7  # the number of observations
p = 4  # the number of columns
any j \in \{1, \dots, p\}  # a column
X : matrix(n, p)  # the design
y : vector(n)  # the response
\lambda : between(0.5, 4)  # the penalty
\lambda' : between(\lambda, 8)  # a larger one
\hat\beta = lasso(X, y, \lambda)  # the estimate for the first
\hat\beta' = lasso(X, y, \lambda')  # that for the second
R = \|\hat\beta\|_1  # the norm of the first
R' = \|\hat\beta'\|_1  # that of the second
any b, b', h : sparse(p)  # vectors of length p
any t : between(0, 1)  # a step
C(b) = \|y - Xb\|^2 + \lambda\|b\|_1  # the criterion
c = 2X^\top(y - Xb)  # the correlations at b
:::
"""

# %% tags=["demo", "ch4-ridge-contrast"]
patients, progression = datasets.diabetes()
diabetes = penalized.standardize(patients, progression)

print("     ", *(f"{name:>6}" for name in diabetes.names))
for label, fit in [
    ("ridge", penalized.ridge(diabetes.X, diabetes.y, lam=500)),
    ("Lasso", penalized.lasso(diabetes.X, diabetes.y, lam=8000)),
]:
    print(label, *(f"{b:6.1f}" if b else "     ·" for b in fit.coef))

# %% [markdown]
r"""
Each dot is an exact zero. Ridge keeps all ten variables; the Lasso keeps four.

One warning before we go on. Books and programs disagree on the constant before the square, so "$\lambda = 0.1$" means nothing
until you know the criterion. In this course it never has a $1/n$ or a $1/2$.
"""

# %% [markdown] exercise="other_scalings" title="One estimator, three scales" tags=["ch4-lasso-criterion"]
r"""
Many papers minimise $\frac1n\|y - Xb\|^2 + \mu\|b\|_1$, while scikit-learn and R's glmnet minimise
$\frac1{2n}\|y - Xb\|^2 + \alpha\|b\|_1$. Which $\mu$ and $\alpha$ give the same estimate as our $\lambda$?

::: hint
Multiplying a criterion by a positive constant does not move its minimiser.
:::
::: hint
Divide our whole criterion, penalty included, so that its first term becomes theirs.
:::
::: worked
Our criterion divided by $n$ is $\frac1n\|y - Xb\|^2 + \frac{\lambda}{n}\|b\|_1$, and divided by $2n$ it is
$\frac1{2n}\|y - Xb\|^2 + \frac{\lambda}{2n}\|b\|_1$. Neither division moves the minimiser, so $\mu = \lambda/n$ and
$\alpha = \lambda/(2n)$.
:::
"""


# %% tags=["answer"]
def other_scalings(lam, n):
    """Return the pair (mu, alpha)."""
    ### BEGIN SOLUTION
    return lam / n, lam / (2 * n)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(lam=(0.5, 40.0), n=(5, 300)),
    returns=("mu", "alpha"),
    banned=(penalized.convert_lambda,),
    mistakes={
        "You converted the other way. Their first term is smaller than ours, so their penalty is too.": lambda lam, n: (
            lam * n,
            2 * n * lam,
        ),
        "`mu` is right. For `alpha`, the ½ counts as well.": lambda lam, n: (lam / n, lam / n),
        "`mu` is right. In `alpha`, the 2 is on the wrong side of the fraction.": lambda lam, n: (
            lam / n,
            2 * lam / n,
        ),
        "In Python, `lam / 2 * n` multiplies by n. Put the divisor in brackets.": lambda lam, n: (
            lam / n,
            lam / 2 * n,
        ),
    },
)

# %% [markdown] tags=["ch4-constrained-form"]
r"""
## 2. Why zeros? A picture

Paying $\lambda$ for each unit of $\|b\|_1$ comes to the same as having a budget to spend.

> **Proposition 2.** Let $\hat\beta$ be a Lasso estimate and $R = \|\hat\beta\|_1$. Then $\hat\beta$ minimises $\|y - Xb\|^2$ over the
> ball $\{b : \|b\|_1 \le R\}$. A larger $\lambda$ never gives a larger $R$.

<details><summary>Proof</summary>

A point of the ball with a smaller squared error would pay no more penalty, and so would beat $\hat\beta$.

Now let $\hat\beta'$ be an estimate for $\lambda' > \lambda$, of norm $R'$. Write that $\hat\beta$ does at least as well as
$\hat\beta'$ on the criterion with $\lambda$, and the reverse with $\lambda'$. Add the two inequalities. The squared errors cancel, and
$(\lambda' - \lambda)(R' - R) \le 0$ is left.
</details>

*If you hold the lecture notes:* the ball is that of the $\ell^1$ norm, and $\lambda \mapsto R$ is not one-to-one, since every large
enough $\lambda$ gives $R = 0$.

With two variables we can draw this. The points of equal squared error form ellipses around the least-squares estimate. Let an ellipse
grow until it touches the ball: the point of contact is the solution.

**Predict, then slide.** Walk the least-squares estimate once round the origin. For how much of the way does the Lasso have a zero?
And ridge? Then make the ball smaller.

::: setting criterion
:::
"""

# %% tags=["explorer"]
explore.balls()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Each corner of the diamond collects a whole wedge of the plane, in orange, and at a corner one coefficient is zero. The smaller the
ball, the more of the walk lies in the wedges. The disc has no corners: ridge meets an axis only in passing. In high dimension the
$\ell^1$ ball has edges and faces of every dimension, and landing on one sets many coefficients to zero at once.
</details>
"""

# %% [markdown] exercise="corner_radius" title="How long does the corner hold?" points=2 tags=["ch4-constrained-form"]
r"""
Take $X = I_2$ and $y = z = (z_1, z_2)$, with $z_1 > z_2 > 0$: the ellipses are circles around $z$. For a small radius $R$, the best
point of the $\ell^1$ ball is the corner $(R, 0)$. What is the **largest** $R$ for which this is so?

::: hint
With $X = I$ the solution is the point of the diamond nearest to $z$. Draw the edge from $(R, 0)$ to $(0, R)$, and the perpendicular to it through the corner $(R, 0)$.
:::
::: hint
That perpendicular has direction $(1, 1)$. The corner stops being nearest when $z$ lies on it.
:::
::: worked
Leave the corner along the edge: the point $(R - u, u)$ is at squared distance $(z_1 - R + u)^2 + (z_2 - u)^2$ from $z$. Its
derivative at $u = 0$ is $2(z_1 - R - z_2)$. The corner is best as long as this is not negative, that is, for
$R \le z_1 - z_2$. The more the first coordinate dominates, the longer the second stays at zero.
:::
"""


# %% tags=["answer"]
def corner_radius(z1, z2):
    ### BEGIN SOLUTION
    return z1 - z2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(z1=(3.0, 6.0), z2=(0.2, 2.5)),
    mistakes={
        "At this radius the ball reaches z itself. The solution left the corner long before.": lambda z1, z2: (
            z1 + z2
        ),
        "At this radius the corner is right under z, and a point of the edge is already nearer.": lambda z1, z2: (
            z1
        ),
        "This is a Euclidean length along the edge. R is where the corner sits on the first axis.": lambda z1, z2: (
            (z1 - z2) / np.sqrt(2)
        ),
    },
)

# %% [markdown]
r"""
## 3. Why zeros? A theorem

We cannot set the gradient of $C$ to zero: $|b_j|$ has no derivative at $0$, the very place that interests us. But a tangent to a convex
function is a line that touches the graph and stays below it, and that idea survives a kink.

> **Definition.** A vector $w$ is a **subgradient** of a convex function $f$ at $b$ if $f(u) \ge f(b) + w^\top(u - b)$ for all $u$.
> The set of them is the *subdifferential*, $\partial f(b)$.

Where $f$ is differentiable, its gradient is the only subgradient. And $b$ minimises $f$ exactly when $0 \in \partial f(b)$: put $w = 0$
in the definition.

**Try it** on $f(u) = |u|$. Find all the slopes that work at $b = 1$, then at $b = 0$.
"""

# %% tags=["explorer"]
explore.subgradients()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $b = 1$ only the slope $1$ keeps the line below the graph. At the kink the line can rock: every slope from $-1$ to $1$ works. In
several dimensions, this happens in each coordinate separately.
</details>

> **Lemma 3.** $w$ is a subgradient of $\|\cdot\|_1$ at $b$ if and only if $\|w\|_\infty \le 1$ and $w^\top b = \|b\|_1$.

<details><summary>Proof</summary>

If both hold, then $\|b\|_1 + w^\top(u - b) = w^\top u \le \|u\|_1$ for all $u$, as required.

Conversely, let $w$ be a subgradient. The points $u = 0$ and $u = 2b$ give $w^\top b \ge \|b\|_1$ and $w^\top b \le \|b\|_1$. With this
equality the definition reduces to $w^\top u \le \|u\|_1$ for all $u$, and $u = \pm e_j$, a basis vector, gives $|w_j| \le 1$.
</details>

::: setting subgradient
p = 4  # the dimension
any j \in \{1, \dots, p\}  # a coordinate
b : sparse(p)  # a point
any u : sparse(p)  # another
hidden \mathrm{slope} : between(-1, 1, p)
w = (\mathrm{sign}(b_j) + \mathrm{slope}_j\,1_{b_j = 0})_j  # a subgradient at b
e_j = (I_p)_j  # a basis vector
:::
"""

# %% [markdown] exercise="is_subgradient" title="Recognise a subgradient" tags=["ch4-lem-4.1"]
r"""
Return `True` if the vector `w` is a subgradient of $\|\cdot\|_1$ at the vector `b`, and `False` otherwise. Before you code, work out
what the lemma asks of each single $w_j$: the next exercise needs it. The inputs are exact, so you need no tolerance.

::: hint
Treat the coordinates where `b == 0` apart from the others. Every coordinate must pass.
:::
::: hint
Where $b_j \ne 0$ only one value of $w_j$ will do. Where $b_j = 0$, a closed interval will.
:::
::: worked
Once $\|w\|_\infty \le 1$, each $w_jb_j$ is at most $|b_j|$, so the sums $w^\top b$ and $\|b\|_1$ are equal only if their terms are.
The test of Lemma 3 thus splits by coordinate: $w_j$ must be the sign of $b_j$ where $b_j \ne 0$, and lie in $[-1, 1]$ elsewhere.
Testing $\|w\|_\infty \le 1$ and $w^\top b = \|b\|_1$ is just as good.
:::
"""


# %% tags=["answer"]
def is_subgradient(w, b):
    ### BEGIN SOLUTION
    return bool(np.all(np.where(b == 0, np.abs(w) <= 1, w == np.sign(b))))
    ### END SOLUTION


# %% tags=["judge"]
def subgradient_candidates(rng):
    """Each way of passing or failing, at one coordinate of a pair that is otherwise valid."""
    allowed = [(0, 0), (0, 0.5), (0, -0.25), (0, 1), (0, -1), (2, 1), (-0.5, -1)]
    forbidden = [
        (0, 1.25),
        (0, -1.5),
        (2, -1),
        (-0.5, 1),
        (3, 0.75),
        (-1, -0.5),
        (0.25, 0),
        (2, 1.5),
        (-1, -2),
    ]
    for b_j, w_j in rng.permutation(allowed + forbidden):
        b = np.array([b_j, 0, rng.integers(1, 4), -rng.integers(1, 4)])
        order = rng.permutation(4)
        yield {"w": np.array([w_j, rng.choice([-0.5, 0.5]), 1, -1])[order], "b": b[order]}
    yield {"w": np.array([0.5, -1, 0]), "b": np.zeros(3)}
    yield {"w": np.array([1.0, -1]), "b": np.array([0.25, -4])}


Function(
    cases=subgradient_candidates,
    mistakes={
        "You ask for $w_j = 0$ where $b_j = 0$. At the kink, any slope from −1 to 1 will do.": lambda w, b: (
            bool((w == np.sign(b)).all())
        ),
        "Where $b_j = 0$, the slopes −1 and 1 themselves are allowed.": lambda w, b: (
            is_subgradient(w, b) and bool((np.abs(w[b == 0]) < 1).all())
        ),
        "You leave $w_j$ free where $b_j = 0$. It must still lie in $[-1, 1]$.": lambda w, b: bool(
            (w == np.sign(b))[b != 0].all()
        ),
        "Where $b_j = 0$ you bound $w_j$ from above only. Bound its absolute value.": lambda w, b: bool(
            np.where(b == 0, w <= 1, w == np.sign(b)).all()
        ),
        "Where $b_j \\ne 0$, having the right sign is not enough: $w_j$ must be exactly ±1.": lambda w, b: (
            bool((np.abs(w) <= 1).all() and (np.sign(w) == np.sign(b))[b != 0].all())
        ),
    },
)

# %% [markdown] exercise="steepest_tangent" title="The steepest tangent" tags=["ch4-lem-4.1"]
r"""
Each subgradient $w$ of $\|\cdot\|_1$ at `b` gives a tangent plane, whose slope along the vector `h` is $w^\top h$. Return the **largest** of these
slopes. There may be infinitely many subgradients, so find a formula on paper.

::: hint
Describe all the subgradients at `b`, one coordinate at a time. Which $w_j$ are forced, and which are free, within what limits?
:::
::: hint
The slope is a sum of terms $w_jh_j$, and each free $w_j$ appears in only one. Make that term as large as you can, for either sign of $h_j$.
:::
::: worked
A subgradient has $w_j = \mathrm{sign}(b_j)$ where $b_j \ne 0$, and any $w_j$ of $[-1, 1]$ where $b_j = 0$.

The free coordinates can be chosen separately, and $w_jh_j$ is largest for $w_j = \mathrm{sign}(h_j)$. So the largest slope is
$$\sum_{j : b_j \ne 0}\mathrm{sign}(b_j)\,h_j + \sum_{j : b_j = 0}|h_j|.$$

This is also the rate at which the norm itself changes, as we leave $b$ along $h$. Moving a non-zero coefficient may lower the penalty.
Moving a zero always raises it, whichever way we go.
:::
"""


# %% tags=["answer"]
def steepest_tangent(b, h):
    """b and h have shape (p,). Return a number."""
    ### BEGIN SOLUTION
    return np.sum(np.where(b == 0, np.abs(h), np.sign(b) * h))
    ### END SOLUTION


# %% tags=["judge"]
def points_and_directions(rng):
    """One small enough to do by hand, then points with no zeros, with some, and with nothing else."""
    yield {"b": np.array([2.0, 0, -3, 0]), "h": np.array([-1.0, -4, rng.integers(5, 9), 2])}
    for p, zeros in (5, 0), (7, 3), (30, 21), (4, 4):
        b = rng.normal(size=p) * 10.0 ** rng.integers(-4, 2, p)
        yield {"b": np.where(rng.permutation(p) < zeros, 0, b), "h": rng.normal(0, 3, p)}


Function(
    cases=points_and_directions,
    mistakes={
        "You take $w_j = 0$ where $b_j = 0$. That is one subgradient, but others are steeper.": lambda b, h: (
            np.sign(b) @ h
        ),
        "You leave every $w_j$ free. Where $b_j \\ne 0$, a subgradient has no choice.": lambda b, h: np.sum(
            np.abs(h)
        ),
        "You take $w_j = 1$ wherever $b_j = 0$. The best choice depends on the sign of $h_j$.": lambda b, h: (
            np.where(b == 0, 1, np.sign(b)) @ h
        ),
        "Where $b_j \\ne 0$ you take $w_j = 1$. Its value depends on the sign of $b_j$.": lambda b, h: np.sum(
            np.where(b == 0, np.abs(h), h)
        ),
        "This is the smallest slope. Return the largest.": lambda b, h: -steepest_tangent(b, -h),
    },
)

# %% [markdown] tags=["ch4-thm-4.1"]
r"""
Now the key to the whole chapter. For a candidate $b$, measure how much each column has in common with the residual. We call
these numbers the **correlations**, although they are not scaled to lie in $[-1, 1]$:
$$c_j = 2X_j^\top(y - Xb).$$

> **Theorem 4 (Karush-Kuhn-Tucker, or KKT, conditions).** $b$ minimises $C$ if and only if, for every $j$,
> $$c_j = \lambda\,\mathrm{sign}(b_j) \ \text{ if } b_j \ne 0, \qquad\qquad |c_j| \le \lambda \ \text{ if } b_j = 0.$$

Read it as a market. A small step in $b_j$ lowers the squared error at the rate $|c_j|$, and costs $\lambda$ per unit. A variable in the
model is pushed until gain and cost are level. A variable stays out as long as its gain does not cover the cost. That is an
*inequality*, so it still holds when the data move a little: **this is why zeros are the rule and not an accident.**

<details><summary>Proof</summary>

The conditions say that $c/\lambda$ is a subgradient of $\|\cdot\|_1$ at $b$. That is Lemma 3, read one coordinate at a time: once no $|c_j|$ exceeds $\lambda$, no term of
$c^\top b$ exceeds the matching term of $\lambda\|b\|_1$, so the two sums agree only if all their terms do.

Expanding the square, for any $h$,
$$C(b + h) - C(b) = \|Xh\|^2 + \big(\lambda\|b + h\|_1 - \lambda\|b\|_1 - c^\top h\big).$$
If $c/\lambda$ is a subgradient, the bracket is non-negative for all $h$, so $b$ is a minimiser.

Conversely, let $b$ be a minimiser, and take the step $th$ with $0 < t \le 1$. By convexity,
$\|b + th\|_1 - \|b\|_1 \le t(\|b + h\|_1 - \|b\|_1)$, so
$$0 \le t^2\|Xh\|^2 + t\big(\lambda\|b + h\|_1 - \lambda\|b\|_1 - c^\top h\big).$$
Divide by $t$ and let $t \to 0$. The bracket is non-negative for all $h$, so $c/\lambda$ is a subgradient.
</details>

::: setting criterion
:::
"""

# %% [markdown] exercise="kkt_violation" title="A lie detector for solvers" points=2 tags=["ch4-thm-4.1"]
r"""
The theorem lets you test any claimed solution without solving anything. For each $j$, take the distance from $c_j$ to the set of values
that the theorem allows it. Return the **largest** of these $p$ distances: it is $0$ exactly when `b` is a minimiser.

::: hint
Compute all the $c_j$ at once, `2 * X.T @ (y - X @ b)`, then one failure for each coordinate.
:::
::: hint
Where $b_j \ne 0$, $c_j$ should be the point $\lambda\,\mathrm{sign}(b_j)$. Where $b_j = 0$, its distance to $[-\lambda, \lambda]$ is $\max(|c_j| - \lambda, 0)$. `np.where` chooses.
:::
::: worked
Where $b_j \ne 0$ the condition allows one point, so it fails by $|c_j - \lambda\,\mathrm{sign}(b_j)|$. Where $b_j = 0$ it
allows $[-\lambda, \lambda]$, so it fails by $\max(|c_j| - \lambda, 0)$. By Theorem 4, the largest of these numbers is zero
exactly at the minimisers.
:::
"""


# %% tags=["answer"]
def kkt_violation(X, y, b, lam):
    ### BEGIN SOLUTION
    c = 2 * X.T @ (y - X @ b)
    distances = np.where(b == 0, np.maximum(np.abs(c) - lam, 0), np.abs(c - lam * np.sign(b)))
    return distances.max()
    ### END SOLUTION


# %% tags=["judge"]
def kkt_candidates(rng):
    """Solutions, then vectors whose worst condition is at a zero, or at a coefficient of either sign."""
    for X, y, lam in (case.values() for case in penalised_regressions(rng)):
        best = penalized.lasso(X, y, lam).coef
        for sign, b in (1, best), (1, 0 * best), (-1, 0 * best), (1, (1.5 * best).round(1)), (-1, 0.5 * best):
            yield {"X": X, "y": sign * y, "b": sign * b + 0.0, "lam": lam}
    yield {"X": X, "y": y, "b": -best, "lam": lam}
    yield {"X": X, "y": y, "b": 0 * best, "lam": 2 * penalized.lambda_max(X, y)}


def kkt_violation_with_slip(X, y, b, lam, slip):
    c = 2 * X.T @ (y - X @ b)
    at_zero = np.maximum((c if slip == "no absolute value" else np.abs(c)) - lam, 0)
    elsewhere = np.abs(np.abs(c) - lam) if slip == "no sign" else np.abs(c - lam * np.sign(b))
    if slip == "equality at zero":
        at_zero = np.abs(np.abs(c) - lam)
    if slip == "negative at zero":
        at_zero = np.abs(c) - lam
    failures = np.where(b == 0, np.abs(c) if slip == "one rule" else at_zero, elsewhere)
    return float(failures.sum() if slip == "sum" else failures.max())


Function(
    cases=kkt_candidates,
    reference=penalized.kkt_violation,
    atol=1e-8,
    mistakes={
        "Your correlations lack their factor 2, which comes from differentiating the square.": lambda X, y, b, lam: (
            penalized.kkt_violation(X, y, b, 2 * lam) / 2
        ),
        "You apply the equality to every coordinate. Where $b_j = 0$, $c_j$ has a whole interval.": lambda X, y, b, lam: (
            kkt_violation_with_slip(X, y, b, lam, "one rule")
        ),
        "Where $b_j = 0$ you measure the distance to ±λ. Anywhere in between is no failure at all.": lambda X, y, b, lam: (
            kkt_violation_with_slip(X, y, b, lam, "equality at zero")
        ),
        "Where $b_j = 0$ you miss correlations below −λ. Take the absolute value.": lambda X, y, b, lam: (
            kkt_violation_with_slip(X, y, b, lam, "no absolute value")
        ),
        "Where $b_j \\ne 0$ you compare $|c_j|$ with λ. The sign of $c_j$ must match too.": lambda X, y, b, lam: (
            kkt_violation_with_slip(X, y, b, lam, "no sign")
        ),
        "Your distance can be negative. When $c_j$ lies inside its interval, the distance is 0.": lambda X, y, b, lam: (
            kkt_violation_with_slip(X, y, b, lam, "negative at zero")
        ),
        "You add the failures up. Return the largest.": lambda X, y, b, lam: kkt_violation_with_slip(
            X, y, b, lam, "sum"
        ),
    },
)

# %% [markdown] exercise="lambda_max" title="Where everything vanishes" tags=["ch4-variable-selection"]
r"""
If the price is high enough, no variable is worth it. Return $\lambda_{\max}$, the smallest $\lambda$ for which $b = 0$ minimises $C$.
Take `X` and `y` as they come, without centring or scaling them.

::: hint
Write Theorem 4 at $b = 0$. Which of its two conditions is left, and what is the residual?
:::
::: hint
Zero is a minimiser exactly when $|2X_j^\top y| \le \lambda$ for every $j$.
:::
::: worked
At $b = 0$ the residual is $y$, and only the inequalities of Theorem 4 are left: $|2X_j^\top y| \le \lambda$ for all $j$. So
zero is a minimiser exactly when $\lambda \ge 2\|X^\top y\|_\infty$.
:::
"""


# %% tags=["answer"]
def lambda_max(X, y):
    ### BEGIN SOLUTION
    return 2 * np.abs(X.T @ y).max()
    ### END SOLUTION


# %% tags=["judge"]
def opposite_responses(rng):
    for X, y in regressions(rng):
        yield from ({"X": X, "y": y}, {"X": X, "y": -y})


Function(
    cases=opposite_responses,
    reference=penalized.lambda_max,
    banned=SOLVERS,
    mistakes={
        "This is half the answer. Our criterion has no ½, so its gradient has a factor 2.": lambda X, y: (
            np.abs(X.T @ y).max()
        ),
        (
            "A large negative correlation brings a variable in as surely as a positive one. "
            "Take absolute values before the maximum."
        ): lambda X, y: 2 * (X.T @ y).max(),
        "You take the absolute value of the maximum. Take the maximum of the absolute values.": lambda X, y: (
            2 * abs((X.T @ y).max())
        ),
        "This is on the scale of scikit-learn and glmnet. Our criterion has no 1/(2n).": lambda X, y: (
            np.abs(X.T @ y).max() / len(y)
        ),
        "This is for a criterion divided by n. Ours has no 1/n.": lambda X, y: (
            2 * np.abs(X.T @ y).max() / len(y)
        ),
        "You use the Euclidean norm. The conditions hold one column at a time: the largest decides.": lambda X, y: (
            2 * np.linalg.norm(X.T @ y)
        ),
    },
)

# %% [markdown]
r"""
## 4. Computing the Lasso

Start with the one case that has a formula: orthonormal columns, $X^\top X = I$. Least squares is then $z = X^\top y$, and
$c_j = 2(z_j - b_j)$ involves no other coordinate. Theorem 4 leaves three possibilities.

| If | the condition is | so $b_j$ equals | which fits when |
| :-: | :-: | :-: | :-: |
| $b_j > 0$ | $2(z_j - b_j) = \lambda$ | $z_j - \lambda/2$ | $z_j > \lambda/2$ |
| $b_j = 0$ | $\lvert 2z_j\rvert \le \lambda$ | $0$ | $\lvert z_j\rvert \le \lambda/2$ |
| $b_j < 0$ | $2(z_j - b_j) = -\lambda$ | $z_j + \lambda/2$ | $z_j < -\lambda/2$ |

So $\hat\beta_j = S_{\lambda/2}(z_j)$, where **soft thresholding** $S_t$ moves a number towards zero by $t$, and stops if it gets there.
This is the curve that you saw at $\gamma = 1$.
"""

# %% [markdown] exercise="soft_threshold" title="Soft thresholding"
r"""
Apply $S_t$ to each entry of the vector `z`, for a threshold $t \ge 0$. Try it with NumPy and no loop: it will then work on a single
number too, which you need next.

::: hint
Treat size and sign apart. What happens to $|z|$? What happens to the sign?
:::
::: hint
The size becomes $\max(|z| - t, 0)$. Entry by entry, that is `np.maximum`, not `np.max`.
:::
::: worked
The three cases have one thing in common: the size $|z|$ is reduced by $t$ but not below zero, and the sign is kept. So
$S_t(z) = \mathrm{sign}(z)\max(|z| - t, 0)$. Another neat form is `z - np.clip(z, -t, t)`.
:::
"""


# %% tags=["answer"]
def soft_threshold(z, t):
    ### BEGIN SOLUTION
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)
    ### END SOLUTION


# %% tags=["judge"]
def vectors_to_threshold(rng):
    t = float(rng.integers(1, 4))
    yield {"z": np.array([-t - 2, -t / 2, t / 2, t + 1]), "t": t}
    yield {"z": np.array([-t, 0, t, 2 * t, -3 * t]), "t": t}
    yield {"z": rng.normal(size=6).round(1), "t": 0.0}
    for size in 8, 50:
        yield {"z": rng.normal(0, 2, size), "t": round(rng.uniform(0.3, 0.9), 2)}


Function(
    cases=vectors_to_threshold,
    reference=penalized.soft_threshold,
    banned=(*SOLVERS, "pywt"),
    mistakes={
        "This is hard thresholding: the survivors keep their value. They must also move t towards 0.": lambda z, t: (
            z * (np.abs(z) > t)
        ),
        "This is hard thresholding. The entries that survive must also move t towards 0.": lambda z, t: (
            z * (np.abs(z) >= t)
        ),
        "Negative entries lose their sign.": lambda z, t: np.maximum(np.abs(z) - t, 0),
        "All negative entries become 0. Those below −t must survive, and move up by t.": lambda z, t: (
            np.maximum(z - t, 0)
        ),
        "Small entries overshoot and change sign. They must stop at 0.": lambda z, t: z - t * np.sign(z),
        "You threshold at t/2. Here `t` is the threshold itself; the Lasso will pass it λ/2.": lambda z, t: (
            penalized.soft_threshold(z, t / 2)
        ),
        "Negative survivors move away from 0. They must move up by t, not down.": lambda z, t: (
            (z - t) * (np.abs(z) > t)
        ),
    },
)

# %% [markdown] exercise="one_column" title="The Lasso with one column" points=2
r"""
Return the number $b$ that minimises $\|r - xb\|^2 + \lambda|b|$. Here `x` and `r` are vectors, and `x` is not zero but **need not have
length 1**. Redo the table above for this case, and use your `soft_threshold`.

::: hint
Theorem 4 with a single column has $c = 2x^\top r - 2\|x\|^2 b$. Try $b > 0$, $b < 0$, $b = 0$.
:::
::: hint
For $b > 0$ you get $\|x\|^2 b = x^\top r - \lambda/2$. Threshold first, then divide.
:::
::: worked
Here $c = 2x^\top r - 2\|x\|^2 b$. If $b > 0$, then $c = \lambda$ gives $\|x\|^2 b = x^\top r - \lambda/2$, which is
consistent when $x^\top r > \lambda/2$. The case $b < 0$ is its mirror image, and $b = 0$ needs $|x^\top r| \le \lambda/2$.
Together, $b = S_{\lambda/2}(x^\top r)/\|x\|^2$.
:::
"""


# %% tags=["answer"]
def one_column(x, r, lam):
    ### BEGIN SOLUTION
    return soft_threshold(x @ r, lam / 2) / (x @ x)
    ### END SOLUTION


# %% tags=["judge"]
def single_columns(rng):
    yield {"x": np.array([1.0, 2]), "r": np.array([3.0, rng.integers(2, 6)]), "lam": 4.0}
    for share in 0, 0.3, 0.7, 1.4:
        for sign in 1, -1:
            x = rng.normal(0, rng.uniform(0.3, 3), 6)
            r = sign * x + 0.2 * rng.normal(size=6)
            yield {"x": x, "r": r, "lam": share * 2 * abs(x @ r)}


# Tools with which a solver of the student's own may step, or decide when to stop.
SOLVER_PARTS = (
    penalized.soft_threshold,
    penalized.lambda_max,
    penalized.lasso_objective,
    penalized.kkt_violation,
    penalized.duality_gap,
)


Function(
    cases=single_columns,
    uses=("soft_threshold",),
    banned=SOLVERS,
    allowed=SOLVER_PARTS,
    mistakes={
        "This thresholds at λ. With no ½ in the criterion, the threshold is λ/2.": lambda x, r, lam: (
            one_column(x, r, 2 * lam)
        ),
        "This is right only for a column of length 1. Where does ‖x‖² come in?": lambda x, r, lam: (
            penalized.soft_threshold(x @ r, lam / 2)
        ),
        "You divide by ‖x‖² and then threshold at λ/2. The threshold must be divided too.": lambda x, r, lam: (
            penalized.soft_threshold(x @ r / (x @ x), lam / 2)
        ),
        "You divide by the length of x. It should be its square.": lambda x, r, lam: (
            penalized.soft_threshold(x @ r, lam / 2) / np.linalg.norm(x)
        ),
    },
)

# %% [markdown]
r"""
That is all a solver needs. Freeze every coefficient but $b_j$. What is left is a Lasso with the one column $X_j$, whose response is what
the other columns leave unexplained, $y - \sum_{k \ne j} X_k b_k$. Solve it, move on to the next $j$, and keep going round. This is
**coordinate descent**, the method inside glmnet and scikit-learn. One round is a *sweep*.

No update can raise $C$. And if a whole sweep changes nothing, each coordinate satisfies its own KKT condition, so by Theorem 4 we are at
a global minimum.

**Predict, then slide.** How many updates are needed when the columns are uncorrelated? What happens as the correlation nears 1?
"""

# %% tags=["explorer"]
explore.descent(one_column)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With uncorrelated columns, two updates land on the minimiser. With correlated ones, the first column takes credit that belongs to the
second, and hands it back a little at a time, down a narrow valley. So no fixed small number of sweeps is enough: a solver needs a reason
to stop.
</details>
"""

# %% [markdown] exercise="lasso_cd" title="Your own Lasso solver" points=4
r"""
Return a minimiser of $\|y - Xb\|^2 + \lambda\|b\|_1$, by coordinate descent from $b = 0$. The columns of `X` are not zero, but have
unequal lengths, and there may be more columns than rows. Your `kkt_violation` can tell you when to stop; cap the sweeps at 1000 as well.

Any method of your own passes if its criterion is within a relative $10^{-4}$ of the minimum. A ready-made Lasso solver does not.

::: hint
Keep the residual `r = y - X @ b` up to date. For column `j`: add `X[:, j] * b[j]` back to it, set `b[j]` with `one_column`, and take `X[:, j] * b[j]` off again.
:::
::: hint
Put the loop over `j` inside a loop over sweeps, up to 1000 of them, and leave it once `kkt_violation(X, y, b, lam)` is below `1e-6 * lam`. Start from `np.zeros(X.shape[1])`.
:::
::: worked
Keeping the residual up to date makes an update cost $O(n)$ rather than $O(np)$. Adding column $j$ back gives what the other
columns leave unexplained, and `one_column` fits that exactly. The KKT violation is a better reason to stop than a small step:
with correlated columns, steps can be small far from the minimum.
:::
"""


# %% tags=["answer"]
def lasso_cd(X, y, lam):
    """Return the coefficients, an array of shape (p,)."""
    ### BEGIN SOLUTION
    b = np.zeros(X.shape[1])
    residual = y
    for _ in range(1000):
        for j, column in enumerate(X.T):
            unexplained = residual + column * b[j]
            b[j] = one_column(column, unexplained, lam)
            residual = unexplained - column * b[j]
        if kkt_violation(X, y, b, lam) < 1e-6 * lam:
            break
    return b
    ### END SOLUTION


# %% tags=["judge"]
def lasso_problems(rng):
    # Square and wide problems can be slow to solve by bad luck. Fixed ones, rotated, reflected and rescaled,
    # take as many sweeps under every seed, so a solver that passes in practice also passes when graded.
    cases = [case for case in penalised_regressions(rng) if len(case["y"]) > case["X"].shape[1]]
    yield from cases
    narrow_valley = {
        "X": np.array([[2.0, 2], [2, 1], [1, 2], [2, 2]]),
        "y": np.array([6.0, 4, 5, 6]),
        "lam": 2.0,
    }
    for case in narrow_valley, *list(penalised_regressions(np.random.default_rng(0)))[3::2]:
        (n, p), scale = case["X"].shape, round(rng.uniform(0.5, 2), 2)
        rotation, signs = np.linalg.qr(rng.normal(size=(n, n))).Q, rng.choice([-1, 1], p)
        yield {
            "X": rotation @ case["X"] * signs,
            "y": scale * rotation @ case["y"],
            "lam": scale * case["lam"],
        }
    yield cases[2] | {"lam": 10 * cases[2]["lam"]}
    # Short columns, on which a threshold that is wrongly scaled by ‖X_j‖² still leaves something.
    yield cases[2] | {"X": cases[2]["X"] / 8, "lam": cases[2]["lam"] / 8}


def lasso_coef(X, y, lam):
    return penalized.lasso(X, y, lam).coef


def near_the_minimum(b, best, X, y, lam):
    reached, least = (penalized.lasso_objective(X, y, coef, lam) for coef in (b, best))
    if reached <= least * (1 + 1e-4):
        return None
    if reached > y @ y * (1 + 1e-4):
        return (
            "Your vector does worse than $b = 0$, which descent from zero cannot do. Does each update "
            "put its own column back into the residual, and divide by the squared length of that column?"
        )
    return (
        f"Your criterion is {reached / least - 1:.2%} above the minimum, and 0.01% is allowed. If more sweeps "
        "do not help, see whether each update puts its own column back into the residual first."
    )


def one_sweep(X, y, lam):
    b = np.zeros(X.shape[1])
    for j, x in enumerate(X.T):
        b[j] = one_column(x, y - X @ b, lam)
    return b


Function(
    cases=lasso_problems,
    reference=lasso_coef,
    verify=near_the_minimum,
    rtol=0.02,
    uses=("soft_threshold", "one_column", "kkt_violation", "lambda_max"),
    banned=SOLVERS,
    allowed=SOLVER_PARTS,
    mistakes={
        "This thresholds at λ. With no ½ in the criterion, the threshold is λ/2.": lambda X, y, lam: (
            lasso_coef(X, y, 2 * lam)
        ),
        "This is the Lasso for λ/2. Did you halve λ before passing it to a function that halves it?": lambda X, y, lam: (
            lasso_coef(X, y, lam / 2)
        ),
        "You divide by ‖X_j‖² and then threshold at λ/2. Threshold first, then divide.": lambda X, y, lam: (
            lasso_coef(X, y, lam * np.sum(X**2, axis=0))
        ),
        (
            "You stop after one sweep, but each update changes the best value of the others. If you "
            "compare b with its old value, keep that with `b.copy()`: `old = b` is the same array."
        ): one_sweep,
        "Each coefficient is fitted to y alone. Fit it to what the other columns leave unexplained.": lambda X, y, lam: (
            penalized.soft_threshold(X.T @ y, lam / 2) / np.sum(X**2, axis=0)
        ),
        "You return zero. Are the updates stored in b? Is the threshold λ/2, with no factor n?": lambda X, y, lam: (
            np.zeros(X.shape[1])
        ),
    },
)

# %% [markdown] tags=["ch4-variable-selection"]
r"""
## 5. All values of λ at once: the path

From here on we use `penalized.lasso`, a faster solver that is open to read. Like yours, it does not ask to be trusted: each fit comes
with a `gap`, a proven bound on the relative distance of its criterion from the minimum.

The map $\lambda \mapsto \hat\beta(\lambda)$ is the **path**. It is simpler than one might fear.

> **Proposition 5.** If the solutions at $\lambda_0$ and $\lambda_1$ have the same signs, zeros included, then the straight line between
> them gives a solution for every $\lambda$ in between.

<details><summary>Proof</summary>

Take the same weighted average of the two solutions as $\lambda$ is of $\lambda_0$ and $\lambda_1$. It has the same signs. Its
correlations are the same average of theirs, because $c$ is affine in $b$. So the equalities and inequalities of Theorem 4 average too.
</details>

There are finitely many sign patterns. So when solutions are unique, the path is made of straight pieces, which meet at **knots** where a
variable enters or leaves. Here are the knots for the diabetes data.
"""

# %% tags=["demo"]
knots = penalized.lasso_knots(diabetes.X, diabetes.y)
for lam, event in zip(knots.lams[:-1], knots.events[:-1], strict=True):
    print(f"λ = {lam:5.0f}: {diabetes.names[int(event[1:])]:>3}", "enters" if event[0] == "+" else "leaves")

# %% [markdown]
r"""
**Predict, then slide.** Drag $\lambda$ to the far right, then lower it. Watch the panel of correlations: can you tell which variable
will enter next, before it does? (The axis of $\lambda$ is logarithmic, which bends the straight pieces.)
"""

# %% tags=["explorer"]
explore.path(patients, progression)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Theorem 4, live. A hollow dot drifts inside the band. When it reaches an edge it fills, its variable enters with the sign of that edge, and
the dot stays pinned there for as long as the variable is in the model. The first four variables do nearly all the work: the other six only
raise $R^2$ from 0.48 to 0.52.
</details>
"""

# %% [markdown] exercise="path_facts" title="What is always true of a path?" points=2 tags=["ch4-variable-selection"]
r"""
Suppose that the columns are standardised and the solutions unique. As $\lambda$ **decreases**, which of these hold for every data set?
The path above has counter-examples to all the others.

- **(a)** The residual sum of squares never increases.
  {true: With a smaller λ the ball of Proposition 2 can only be larger, and its best fit no worse.}
- **(b)** A variable that has entered the model never leaves it.
  {false: Follow s3 as λ falls: it enters, returns to zero, and comes back with the other sign.}
- **(c)** The first variable to enter has the largest least-squares coefficient, in absolute value.
  {false: Here bmi enters first, yet s1 ends with the largest coefficient. Entry looks at one column at a time.}
- **(d)** The first variable to enter is the one most correlated with $y$, in absolute value.
  {true: Until then the residual is y, so the first $|c_j|$ to reach λ is the largest $|2X_j^\top y|$.}
- **(e)** No $|\hat\beta_j|$ ever decreases.
  {false: Follow s3: it shrinks again once the other blood measurements take over its job.}
- **(f)** The sum of the $|\hat\beta_j|$ never decreases.
  {true: Proposition 2 says so: single coefficients may shrink, but their total size cannot.}

::: hint
One picture can refute a claim, but only a theorem can establish it. Proposition 2 compares two values of $\lambda$, and Theorem 4 says what happens at $\lambda_{\max}$.
:::
::: hint
Read the list of knots to its very end. Then, in the explorer, follow one coefficient at a time over the whole path, and compare its two ends. For each claim that survives, look for the reason in those two results.
:::
::: worked
Proposition 2 gives (f), and (a) follows, since a larger ball holds a fit at least as good. Above $\lambda_{\max}$ the residual
is $y$, so the first condition to become an equality is that of the largest $|X_j^\top y|$, which for standardised columns is the
largest correlation: (d) holds. The diabetes path refutes the others: `s3` shrinks and leaves, and `bmi` enters first though
`s1` ends largest.
:::
"""

# %% [markdown]
r"""
## 6. Is there only one solution?

We have been careful to say *a* minimiser. When $p > n$ there are directions in which $b$ can move without changing $Xb$, so there is
reason to worry. The predictions, at least, are safe.

> **Lemma 6.** All minimisers of $C$ have the same fitted values $Xb$, and the same $\ell^1$ norm.
"""

# %% [markdown] exercise="same_fit" title="Prove that the fit is unique" points=2 tags=["ch4-convexity"]
r"""
Let $b$ and $b'$ be two minimisers, and $C^*$ the minimum. Put the steps in an order that proves the lemma. **Some steps are false:** leave
them out.

- **(a)** By the triangle inequality, $\|m\|_1 \le \frac12\|b\|_1 + \frac12\|b'\|_1$. {after: d}
- **(b)** This is impossible, so $Xb = Xb'$. {after: f}
- **(c)** The function $b \mapsto \|y - Xb\|^2$ is strictly convex, whatever $X$ is.
  {false: The square is strictly convex in $Xb$, not in $b$: it is constant along the kernel of $X$.}
- **(d)** Suppose that $Xb \ne Xb'$, and let $m = (b + b')/2$. {first}
- **(e)** Two different vectors always satisfy $\|m\|_1 < \frac12\|b\|_1 + \frac12\|b'\|_1$.
  {false: The ℓ¹ norm is not strictly convex: try $b = (1, 0)$ and $b' = (0, 1)$.}
- **(f)** Combining the bounds on the two terms of the criterion, $C(m) < C^*$. {after: g, a}
- **(g)** Since $u \mapsto \|y - u\|^2$ is strictly convex, $\|y - Xm\|^2 < \frac12\|y - Xb\|^2 + \frac12\|y - Xb'\|^2$. {after: d}
- **(h)** The two have the same criterion and the same squared error, hence the same norm. {after: b}

::: hint
A convex function can have several minimisers, and a strictly convex one cannot. Which part of $C$ is strictly convex, and as a function of what?
:::
::: hint
The proof is by contradiction: it builds a point that beats the minimum, by bounding each term of $C$ there. Test every claim of strictness on a small example, such as $X = (1\ \ 1)$.
:::
::: worked
Suppose the fits differ and take the midpoint (d). The square is strictly convex as a function of the fit (g) and the norm is
convex (a), in either order.

So the midpoint beats the minimum (f), which is absurd (b). The norms then agree too (h).

Steps (c) and (e) claim strict convexity where there is none. If either were true, the minimiser itself would always be unique.
:::
"""

# %% [markdown] tags=["ch4-thm-4.1"]
r"""
The same fit means the same correlations. So the set of the variables on the edge of the band, $\mathcal E = \{j : |c_j| = \lambda\}$, does
not depend on which minimiser we look at.

> **Theorem 7.** If the columns $X_j$, $j \in \mathcal E$, are linearly independent, then the minimiser is unique.

<details><summary>Proof</summary>

By Theorem 4, every minimiser is zero outside $\mathcal E$. The difference $h$ of two of them is therefore zero outside $\mathcal E$, and
$Xh = 0$ by Lemma 6. Independence gives $h = 0$.
</details>

Only the columns in $\mathcal E$ matter, so uniqueness is common even with $p \gg n$, and such a solution has at most $n$ non-zero
coefficients. The condition is sufficient, not necessary: with two equal columns and $\lambda = \lambda_{\max}$ it fails, yet $0$ is the only
minimiser.
"""

# %% [markdown] exercise="two_minimisers" title="A Lasso with two solutions" points=2 tags=["ch4-convexity"]
r"""
Build a problem with two different solutions. Give a matrix `X`, a vector `y`, a number `lam` $> 0$, and two distinct vectors `b1` and `b2`
that both minimise $C$ exactly. Small is best: you can do this by hand.

::: hint
The two vectors must give the same fit, so the columns must be dependent. Repeat one.
:::
::: hint
Solve the problem with a single copy of the column. Then share that coefficient between the two copies, in two ways, without changing its sign. One row is enough.
:::
::: worked
With the single column $x = (1)$, $y = (3)$ and $\lambda = 2$, the solution is $S_1(3) = 2$. Repeat the column. Any
vector $(t, 2 - t)$ with $0 \le t \le 2$ has the same fit and the same norm, and both correlations equal $2(3 - 2) = \lambda$:
the whole segment is optimal. Take its two ends for `b1` and `b2`. Ridge would have chosen equal shares.
:::
"""

# %% tags=["answer"]
# A tuple (X, y, lam, b1, b2); lists will do for the arrays
### BEGIN SOLUTION
two_minimisers = ([[1, 1]], [3], 2, [2, 0], [0, 2])
### END SOLUTION


# %% tags=["judge"]
def both_minimise(X, y, lam, b1, b2):
    if lam <= 0:
        return "Take λ > 0: with λ = 0 this is least squares, not the Lasso."
    if np.abs(b1 - b2).max() < 1e-3:
        return "`b1` and `b2` are the same vector, or within 0.001 of each other."
    if np.linalg.norm(X @ (b1 - b2)) > 1e-6 * np.linalg.norm(X) * np.linalg.norm(b1 - b2):
        return "`b1` and `b2` give different fitted values, so they cannot both be minimisers."
    if not np.isclose(np.abs(b1).sum(), np.abs(b2).sum()):
        return "The fitted values agree but the ℓ¹ norms do not, so one of the two has a larger criterion."
    if (violation := max(penalized.kkt_violation(X, y, b, lam) for b in (b1, b2))) > 1e-6 * lam:
        return f"The two criteria are equal, but neither is the minimum: KKT fails by {violation:.3g}."
    return None


Construct(
    parts={"X": "n p", "y": "n", "lam": "", "b1": "p", "b2": "p"},
    verify=both_minimise,
    near_misses=(
        ([[1, 1]], [3], 0, [3, 0], [0, 3]),
        ([[1, 1]], [3], 2, [1, 1], [1, 1]),
        ([[1, 1]], [3], 2, [2, 0], [0, 1]),
        ([[1, 1]], [3], 2, [2, 0], [3, -1]),
        ([[1, 1]], [3], 2, [3, 0], [0, 3]),
    ),
)

# %% [markdown] tags=["ch4-thm-4.2"]
r"""
## 7. How good is it?

So far we have only done optimisation. Now for statistics: how far is the prediction $X\hat\beta$ from the truth $X\beta^*$?

Every bound starts from the one thing we know, that $C(\hat\beta) \le C(b)$ for any competitor $b$. Since $y = X\beta^* + \varepsilon$,
$$C(b) = \|X(b - \beta^*)\|^2 - 2\varepsilon^\top X(b - \beta^*) + \|\varepsilon\|^2 + \lambda\|b\|_1,$$
and likewise for $\hat\beta$. In the comparison, $\|\varepsilon\|^2$ and $2\varepsilon^\top X\beta^*$ cancel. This gives the **basic inequality**
$$\|X(\hat\beta - \beta^*)\|^2 \le \|X(b - \beta^*)\|^2 + 2\varepsilon^\top X(\hat\beta - b) + \lambda\|b\|_1 - \lambda\|\hat\beta\|_1.$$

The noise appears in a single term, and by Hölder's inequality that term is at most $2\|X^\top\varepsilon\|_\infty\|\hat\beta - b\|_1$. It has
the shape of an $\ell^1$ penalty, so the penalty can absorb it, provided that $\lambda$ is large enough. We shall work on the event
$$\mathcal A = \big\{\|X^\top\varepsilon\|_\infty \le \lambda/4\big\}:$$
no column resembles the noise by enough to be worth its price.

### The slow bound: no hypothesis on the design

> **Theorem 8.** On $\mathcal A$, $\quad\|X(\hat\beta - \beta^*)\|^2 \le 2\lambda\|\beta^*\|_1$.

<details><summary>Proof</summary>

Let $\delta = \hat\beta - b$ and let $S$ be the support of $b$, the set of its non-zero entries. We write $\delta_S$ for the entries of $\delta$
in $S$. On $\mathcal A$ the noise term is at most $\frac\lambda2\|\delta\|_1$. Add that amount once more to both sides:
$$\|X(\hat\beta - \beta^*)\|^2 + \frac\lambda2\|\delta\|_1 \le \|X(b - \beta^*)\|^2 + \lambda\sum_j\big(|\delta_j| + |b_j| - |\hat\beta_j|\big).$$
Outside $S$ the terms of the sum are zero. Inside, the triangle inequality bounds each by $2|b_j|$, and also by $2|\delta_j|$. So
$$\|X(\hat\beta - \beta^*)\|^2 + \frac\lambda2\|\delta\|_1 \le \|X(b - \beta^*)\|^2 + 2\lambda\min\big(\|b\|_1, \|\delta_S\|_1\big). \qquad (\star)$$
Take $b = \beta^*$, and the first term of the minimum.
</details>

The bound grows with $\lambda$, so we want the smallest $\lambda$ that makes $\mathcal A$ likely.

> **Proposition 9.** Let $\varepsilon \sim \mathcal N(0, \sigma^2 I_n)$, and $\|X_j\| = 1$ for all $j$. For any $x > 0$, the choice
> $\lambda = 4\sigma\sqrt{2\log p + 2x}$ gives $\mathbb P(\mathcal A) \ge 1 - e^{-x}$.

<details><summary>Proof</summary>

Let $Z$ be standard Gaussian, with density $g$. For $t, u \ge 0$ we have $g(t + u) \le e^{-t^2/2}g(u)$. Integrating over $u \ge 0$ gives
$\mathbb P(|Z| > t) \le e^{-t^2/2}$.

Each $X_j^\top\varepsilon$ has the law of $\sigma Z$, so it exceeds $\lambda/4$ in absolute value with probability at most
$e^{-\log p - x} = e^{-x}/p$. The union of these $p$ events has probability at most $e^{-x}$, whatever their dependence.
</details>

**Predict, then slide.** If the number of columns goes from 16 to 4096, by what factor must $\lambda$ grow? And when is the union bound wasteful?

::: setting slow_bound
n = 7  # the number of observations
p = 4  # the number of columns
any j \in \{1, \dots, p\}  # a column
hidden \mathrm{raw} : matrix(n, p)
X = \mathrm{raw}\,\mathrm{diag}(1/\|\mathrm{raw}_j\|)  # the design, with columns of length 1
\beta^* : sparse(p)  # the true coefficients
\sigma : between(0.05, 0.4)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
x : between(0.1, 1.5)  # the exponent of the risk of failure
\lambda = 4\sigma\sqrt{2\log p + 2x}  # the penalty
\mathcal A = \{\|X^\top\varepsilon\|_\infty \le \lambda/4\}  # the good event
\hat\beta = lasso(X, y, \lambda)  # the estimate
any b : around(\hat\beta, \beta^*)  # a competitor
S = \{j : b_j \ne 0\}  # its support
any t, u : positive  # positive numbers
Z \sim N(0, 1)  # a standard Gaussian variable
g(t) = e^{-t^2/2}/\sqrt{2\pi}  # its density
case \mathcal A
:::
"""

# %% tags=["explorer"]
explore.noise_level()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With 256 times more columns, $\lambda$ grows by a factor of only 1.4. This $\sqrt{\log p}$ is what makes high-dimensional statistics possible.
For uncorrelated columns the proposition is close to the truth. For strongly correlated ones it is too cautious: it pays for $p$ separate
chances when there is hardly more than one.
</details>
"""

# %% [markdown] exercise="safe_lambda" title="A safe λ for standardised columns" points=2 tags=["ch4-prop-4.1"]
r"""
Our standardised columns have $\|X_j\|^2 = n$, not $1$. Adapt Proposition 9 to them: which $\lambda$ does its proof give for
$\mathbb P(\mathcal A) \ge 1 - \text{risk}$? Here `risk` is the chance of failure that we accept, a number between 0 and 1.

::: hint
Go through the proof of Proposition 9 again. What is now the variance of $X_j^\top\varepsilon$?
:::
::: hint
It is $n\sigma^2$, so $\sigma$ becomes $\sigma\sqrt n$. Then choose $x$ so that $e^{-x}$ is the risk.
:::
::: worked
Now $X_j^\top\varepsilon \sim \mathcal N(0, n\sigma^2)$, so the proof goes through with $\sigma\sqrt n$ in place of $\sigma$.
Setting $e^{-x}$ equal to the risk gives
$$\lambda = 4\sigma\sqrt{2n\log(p/\text{risk})}.$$
Divided by $n$, this is the rate $\sigma\sqrt{\log p / n}$ found in books whose criterion has a $1/n$.
:::
"""


# %% tags=["answer"]
def safe_lambda(sigma, n, p, risk):
    ### BEGIN SOLUTION
    return 4 * sigma * np.sqrt(2 * n * np.log(p / risk))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(0.3, 3.0), n=(10, 500), p=(2, 5000), risk=(0.01, 0.3)),
    mistakes={
        "This is for columns of length 1. Longer columns pick up more noise.": lambda sigma, n, p, risk: (
            4 * sigma * np.sqrt(2 * np.log(p / risk))
        ),
        "The variance of $X_j^\\top\\varepsilon$ grows like n, so its standard deviation does not.": lambda sigma, n, p, risk: (
            4 * sigma * n * np.sqrt(2 * np.log(p / risk))
        ),
        "This is on the scale of a criterion divided by n. Ours has no 1/n.": lambda sigma, n, p, risk: (
            4 * sigma * np.sqrt(2 * np.log(p / risk) / n)
        ),
        "You put the risk itself in place of x. It is $e^{-x}$ that equals the risk.": lambda sigma, n, p, risk: (
            4 * sigma * np.sqrt(2 * n * (np.log(p) + risk))
        ),
        "Your λ is valid but larger: the tail bound of Proposition 9 already covers both signs.": lambda sigma, n, p, risk: (
            4 * sigma * np.sqrt(2 * n * np.log(2 * p / risk))
        ),
    },
)

# %% [markdown] exercise="sharper_slow_bound" title="A sharper slow bound"
r"""
Theorem 8 can be improved. Start from the basic inequality, and prove the following on $\mathcal A$.

**(a)** For every $b$, $\quad\|X(\hat\beta - \beta^*)\|^2 + \frac\lambda2\|\hat\beta\|_1 \le \|X(b - \beta^*)\|^2 + \frac{3\lambda}2\|b\|_1$.

**(b)** The constant 2 of Theorem 8 can be replaced by $3/2$, and $\|\hat\beta\|_1 \le 3\|\beta^*\|_1$.

**(c)** Then take the setting of Proposition 9, with $\beta^* = 0$. Bound the probability that the Lasso selects any variable at all.

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.

::: hint
Only one term of the basic inequality holds the noise. Bound it on $\mathcal A$, as the text does just after that inequality.
:::
::: hint
The claim has no $\|\hat\beta - b\|_1$ in it, and no support. Trade that norm for the norms of the two vectors, and collect like terms.
:::
::: hint
For the rest, choose the competitor $b$ that makes the first term on the right vanish. Each term on the left is non-negative. What does the bound on $\|\hat\beta\|_1$ become when $\beta^* = 0$, and on which event?
:::
::: rubric
- 1: Starts from the basic inequality, and bounds its noise term by Hölder's inequality on the event.
- 1: Uses $\|\hat\beta - b\|_1 \le \|\hat\beta\|_1 + \|b\|_1$ and collects terms to reach (a).
- 1: Takes $b = \beta^*$, and drops one non-negative term at a time for both bounds of (b).
- 1: For (c): deduces $\hat\beta = 0$ on the event, and bounds the probability by $e^{-x}$.
:::
::: worked
**(a)** On $\mathcal A$, Hölder's inequality and then the triangle inequality give
$$2\varepsilon^\top X(\hat\beta - b) \le 2\|X^\top\varepsilon\|_\infty\|\hat\beta - b\|_1
\le \frac\lambda2\|\hat\beta\|_1 + \frac\lambda2\|b\|_1.$$

Put this into the basic inequality. Its right side is then at most
$\|X(b - \beta^*)\|^2 + \frac{3\lambda}2\|b\|_1 - \frac\lambda2\|\hat\beta\|_1$, and moving the last term to the left gives the claim.

**(b)** At $b = \beta^*$, (a) reads $\|X(\hat\beta - \beta^*)\|^2 + \frac\lambda2\|\hat\beta\|_1 \le \frac{3\lambda}2\|\beta^*\|_1$.

Both terms on the left are non-negative. Dropping the second bounds the prediction error by $\frac{3\lambda}2\|\beta^*\|_1$, and
dropping the first gives $\|\hat\beta\|_1 \le 3\|\beta^*\|_1$.

**(c)** If $\beta^* = 0$, then (b) gives $\|\hat\beta\|_1 \le 0$, so $\hat\beta = 0$ on $\mathcal A$.

With the $\lambda$ of
Proposition 9, the probability of selecting any variable at all from pure noise is therefore at most $e^{-x}$.
:::
::: setting
n = 7  # the number of observations
p = 3  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k \in \{1, \dots, p\}  # columns
hidden \mathrm{raw} : matrix(n, p)
X = \mathrm{raw}\,\mathrm{diag}(1/\|\mathrm{raw}_j\|)  # the design, with columns of length 1
hidden \mathrm{size} : sparse(p)
hidden \mathrm{scale} \in \{0, 0.1, 0.5, 1, 2\}
\beta^* = \mathrm{scale}\,\mathrm{size}  # the true coefficients
\sigma : between(0.05, 0.4)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
usually Y : copy(y)
x : between(0.05, 1)  # the number of Proposition 9
\lambda = 4\sigma\sqrt{2\log p + 2x}  # the penalty
\mathcal A = \{\|X^\top\varepsilon\|_\infty \le \lambda/4\}  # the good event
hidden A = \mathcal A
\hat\beta = lasso(X, y, \lambda)  # the Lasso estimate
any b : around(\hat\beta, \beta^*)  # a competitor
any u, v : vector(p)  # vectors of length p
C(b) = \|y - Xb\|^2 + \lambda\|b\|_1  # the criterion
usually \delta = \hat\beta - b
assume \mathcal A
case \beta^* = 0
:::
"""

# %% [markdown]
r"""
### The fast bound: sparsity pays

With standardised columns $\lambda$ is of order $\sigma\sqrt{n\log p}$, so Theorem 8 bounds the error per observation by a multiple of
$\sigma\|\beta^*\|_1\sqrt{\log p/n}$. That tends to zero, but slowly. Someone who *knew* the $s$ useful variables would run least squares on them
and pay only $\sigma^2 s/n$. To come near that, the design must be able to tell its columns apart. Write $S(b)$ for the **support** of $b$, the set of
the $j$ with $b_j \ne 0$, and $|S(b)|$ for its size.

> **Theorem 10.** Suppose that all the eigenvalues of $X^\top X$ are at least $\kappa > 0$. On $\mathcal A$,
> $$\|X(\hat\beta - \beta^*)\|^2 \le \min_b\Big\{3\|X(b - \beta^*)\|^2 + \frac{8\lambda^2}{\kappa}|S(b)|\Big\}, \qquad \|\hat\beta - \beta^*\|_1 \le \frac{4\lambda}{\kappa}|S(\beta^*)|.$$

The first is an **oracle inequality**. The Lasso does nearly as well as the best trade between approximating $X\beta^*$ and using few variables,
without being told what that trade is. It does not even need $\beta^*$ to be sparse, only close to something sparse.

<details><summary>Proof</summary>

Start from $(\star)$ in the proof of Theorem 8, with $s = |S|$. Call the two squared errors $E = \|X(\hat\beta - \beta^*)\|^2$ and
$A = \|X(b - \beta^*)\|^2$. By the Cauchy-Schwarz inequality, the hypothesis, and $2uv \le u^2/a + av^2$ for any $a > 0$,
$$2\lambda\|\delta_S\|_1 \le 2\lambda\sqrt s\,\|\delta\| \le 2\lambda\sqrt{s/\kappa}\,\|X\delta\| \le \frac{\lambda^2 s}{a\kappa} + a\|X\delta\|^2.$$
Also $\|X\delta\|^2 \le 2E + 2A$. So $(\star)$ becomes
$$(1 - 2a)E + \frac\lambda2\|\delta\|_1 \le (1 + 2a)A + \frac{\lambda^2 s}{a\kappa}.$$
The choice $a = 1/4$ gives the first bound. The choice $a = 1/2$, with $b = \beta^*$, gives the second.
</details>

There is a catch. $X^\top X$ has rank at most $n$, so **when $p > n$ its smallest eigenvalue is zero**, and the theorem is silent just where we
need it. But we asked too much. The proof uses $\|X\delta\|^2 \ge \kappa\|\delta\|^2$ for one vector only, the Lasso's error, and that vector cannot
point anywhere it likes: the penalty forces much of its weight onto $S$.

> **Definition.** The **restricted eigenvalue** $\kappa(S)$ is the largest $\kappa$ such that $\|X\delta\|^2 \ge \kappa\|\delta_S\|^2$ for all $\delta$
> in the cone $\{\|\delta_{S^c}\|_1 \le 3\|\delta_S\|_1\}$. Here $\delta_S$ holds the entries of $\delta$ in $S$, and $\delta_{S^c}$ the others.

This asks nothing of the directions outside the cone, and it is enough.

> **Theorem 11.** On $\mathcal A$, for every $b$ whose support $S$ has $s$ elements and $\kappa(S) > 0$,
> $$\|X(\hat\beta - \beta^*)\|^2 \le \|X(b - \beta^*)\|^2 + \frac{9\lambda^2 s}{16\,\kappa(S)}.$$
> If $S$ is the support of $\beta^*$, then also $\|\hat\beta - \beta^*\|_1 \le \lambda s/\kappa(S)$.

<details><summary>Proof</summary>

Keep the notation $\delta$, $E$ and $A$. We start from the KKT conditions, which know more than the basic inequality does.

**1. Use optimality.** By Theorem 4, $2X^\top(y - X\hat\beta)/\lambda$ is a subgradient of $\|\cdot\|_1$ at $\hat\beta$. Test it against the point $b$,
and put in $y = X\beta^* + \varepsilon$:
$$2\big\langle X(\hat\beta - \beta^*), X\delta\big\rangle \le 2\varepsilon^\top X\delta + \lambda\|b\|_1 - \lambda\|\hat\beta\|_1.$$
Since $2\langle u, v\rangle = \|u\|^2 + \|v\|^2 - \|u - v\|^2$, the left side is $E + \|X\delta\|^2 - A$.

**2. Split on $S$.** On $\mathcal A$ the noise term is at most $\frac\lambda2\|\delta\|_1$. As $b$ is zero outside $S$,
$\|b\|_1 - \|\hat\beta\|_1 \le \|\delta_S\|_1 - \|\delta_{S^c}\|_1$. Hence
$$E + \|X\delta\|^2 - A \le \frac\lambda2\big(3\|\delta_S\|_1 - \|\delta_{S^c}\|_1\big). \qquad (\star\star)$$

**3. Two cases.** If $\delta$ is outside the cone, the right side is negative, so $E \le A$ and we are done. If it is inside, the Cauchy-Schwarz
inequality and the definition of $\kappa(S)$ give $\|\delta_S\|_1 \le \sqrt s\,\|\delta_S\| \le \sqrt{s/\kappa(S)}\,\|X\delta\|$. Drop the term in $\delta_{S^c}$, and use
$2uv \le u^2 + v^2$, with $\|X\delta\|$ for $u$ and $\frac{3\lambda}4\sqrt{s/\kappa(S)}$ for $v$. The right side is then at most $\|X\delta\|^2 + 9\lambda^2 s/(16\kappa(S))$.
Cancel $\|X\delta\|^2$.

**4. The coefficients.** For $b = \beta^*$ the left side of $(\star\star)$ is $2\|X\delta\|^2 \ge 0$, so $\delta$ is in the cone. Add
$\frac\lambda2\|\delta\|_1$ to both sides, and bound $\|\delta_S\|_1$ as in step 3:
$$2\|X\delta\|^2 + \frac\lambda2\|\delta\|_1 \le 2\lambda\|\delta_S\|_1 \le 2\|X\delta\|^2 + \frac{\lambda^2 s}{2\kappa(S)}.$$
Cancel $2\|X\delta\|^2$, and divide by $\lambda/2$.
</details>

The kernel of $X$ may now be huge, as long as it stays out of the cone. Since $\kappa(S)$ is at least the smallest eigenvalue of $X^\top X$, this theorem
contains the previous one, with better constants. Let us see how its hypothesis can fail, and whether its constant can be beaten.

::: setting fast_bound
n = 9  # the number of observations
p = 3  # the number of columns
any j \in \{1, \dots, p\}  # a column
X : matrix(n, p)  # the design
\beta^* : sparse(p)  # the true coefficients
\sigma : between(0.1, 0.6)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the response
hidden \mathrm{margin} : between(1, 1.3)
\lambda = 4\,\mathrm{margin}\,\|X^\top\varepsilon\|_\infty  # a penalty large enough for the good event
\mathcal A = \{\|X^\top\varepsilon\|_\infty \le \lambda/4\}  # that event
\hat\beta = lasso(X, y, \lambda)  # the estimate
any b : around(\hat\beta, \beta^*)  # a competitor
\delta = \hat\beta - b  # the difference
S = \{j : b_j \ne 0\}  # the support of the competitor
s = |S|  # its size
E = \|X(\hat\beta - \beta^*)\|^2  # the squared error of the estimate
A = \|X(b - \beta^*)\|^2  # that of the competitor
\kappa = eigenvalues(X^\top X)_p  # the least eigenvalue
any m : subset(p)  # a set of columns
\kappa(m) = eigenvalues(X^\top X)_p  # a lower bound on its restricted eigenvalue
any a : positive  # a positive number
any u, v : real  # real numbers
:::
"""

# %% [markdown] exercise="blind_spot" title="Break the restricted eigenvalue" points=2 tags=["ch4-thm-4.2"]
r"""
Two equal columns would obviously hide a variable. Show that it can be hidden without that. Give a $2 \times 3$ matrix `X` whose columns have length 1,
no two of them parallel, and a vector `delta` $\ne 0$ that proves $\kappa(S) = 0$ when $S$ holds **the first column only**.

::: hint
Three vectors of the plane are always dependent. Make the first a combination of the other two.
:::
::: hint
Take the two axes as second and third columns, and a unit vector between them as the first. `delta` holds the coefficients of the relation between the three.
:::
::: worked
Take $X_1 = (0.6, 0.8)$, $X_2 = (1, 0)$ and $X_3 = (0, 1)$. Then $X_1 = 0.6X_2 + 0.8X_3$, so $\delta = (1, -0.6, -0.8)$ has
$X\delta = 0$, and $0.6 + 0.8 \le 3$ puts it in the cone. Hence $\kappa(\{1\}) = 0$, and Theorem 11 says nothing about this design.
:::
"""

# %% tags=["answer"]
# A tuple (X, delta)
### BEGIN SOLUTION
blind_spot = ([[0.6, 1, 0], [0.8, 0, 1]], [1, -0.6, -0.8])
### END SOLUTION


# %% tags=["judge"]
def invisible_in_the_cone(X, delta):
    gram = X.T @ X
    if not np.allclose(np.diag(gram), 1, atol=1e-3):
        return "Each column of `X` must have length 1."
    if np.abs(gram[np.triu_indices(3, 1)]).max() > 0.999:
        return "Two of your columns are parallel, or very nearly. The point is that this is not needed."
    if not delta.any():
        return "`delta` must not be zero."
    if np.linalg.norm(X @ delta) > 1e-3 * np.linalg.norm(delta):
        return "$X\\delta$ is not zero: the design sees this direction."
    if np.abs(delta[1:]).sum() > 3 * abs(delta[0]) * (1 + 1e-9):
        return "$X\\delta = 0$, but `delta` lies outside the cone: its first entry is too small beside the others."
    return None


Construct(
    parts={"X": "2 3", "delta": "3"},
    verify=invisible_in_the_cone,
    near_misses=(
        ([[1, 1, 0], [1, 0, 1]], [1, -1, -1]),
        ([[1, 1, 0], [0, 0, 1]], [1, -1, 0]),
        ([[0, 1, 0.96], [1, 0, 0.28]], [0, 0, 0]),
        ([[0, 1, 0.96], [1, 0, 0.28]], [1, 1, 1]),
        ([[0, 1, 0.96], [1, 0, 0.28]], [0.28, 0.96, -1]),
    ),
)

# %% [markdown] exercise="worst_case" title="The constant cannot be improved" points=2 tags=["ch4-thm-4.2"]
r"""
Take $X = I_4$, so that $\kappa(S) = 1$, and $\lambda = 8$. Find a vector $\beta^*$ with exactly two non-zero entries, and a noise $\varepsilon$ in the
event $\mathcal A$, for which the first bound of Theorem 11, at $b = \beta^*$, is an **equality**.

::: hint
With $X = I$ the Lasso is soft thresholding of $\beta^* + \varepsilon$. Work one entry at a time.
:::
::: hint
A large entry is pulled towards zero by $\lambda/2$. Let the noise pull as hard as it may, the same way.
:::
::: worked
The bound is $\frac9{16} \cdot 64 \cdot 2 = 72$, or $6^2$ for each non-zero entry. The Lasso thresholds at $\lambda/2 = 4$, and
the noise may reach $\lambda/4 = 2$. If an entry is at least 6 in size and the noise pushes it towards zero by 2, its estimate is
off by exactly $4 + 2 = 6$. The two zero entries are estimated without error, since $2 < 4$.
:::
"""

# %% tags=["answer"]
# A tuple (beta, eps) of two vectors of length 4
### BEGIN SOLUTION
worst_case = ([10, -10, 0, 0], [-2, 2, 0, 0])
### END SOLUTION


# %% tags=["judge"]
def attains_the_bound(beta, eps):
    lam = 8
    if np.count_nonzero(beta) != 2:
        return "`beta` must have exactly two non-zero entries."
    if np.abs(eps).max() > lam / 4:
        return "This noise is outside the event $\\mathcal A$, so the theorem does not apply to it."
    error = np.sum((penalized.soft_threshold(beta + eps, lam / 2) - beta) ** 2)
    if not np.isclose(error, 9 / 16 * lam**2 * 2):
        if (eps * np.sign(beta) == -lam / 4).sum() == 2:
            return f"The noise pushes as hard as it may, yet the squared error is only {error:.4g}. Are the entries of `beta` large enough?"
        return f"The squared error is {error:.4g}, short of the bound. Which way should the noise push, and how hard?"
    return None


Construct(
    parts={"beta": "4", "eps": "4"},
    verify=attains_the_bound,
    near_misses=(
        ([9, 0, 0, 0], [-1, 0, 0, 0]),
        ([9, 9, 0, 0], [10, 10, 0, 0]),
        ([9, 9, 0, 0], [2, 2, 0, 0]),
        ([5, 5, 0, 0], [-2, -2, 0, 0]),
    ),
)

# %% [markdown] exercise="sample_size" title="How many observations?" points=2 tags=["ch4-thm-4.2"]
r"""
You are planning an experiment with standardised columns, in which $\beta^*$ has $s$ non-zero entries. You expect $\kappa(S) = n\varphi$, and will
use $\lambda = c\,\sigma\sqrt{n\log p}$. For which $n$ does the bound of Theorem 11 on $\frac1n\|X(\hat\beta - \beta^*)\|^2$, at $b = \beta^*$, equal
`target`? Do not round. Then look at how your answer depends on $s$, and how on $p$.

::: hint
Put $\lambda^2$ and $\kappa(S) = n\varphi$ into the bound of Theorem 11 at $b = \beta^*$.
:::
::: hint
The factors $n$ cancel in the bound on $\|X(\hat\beta - \beta^*)\|^2$. Now divide it by $n$.
:::
::: worked
With $\lambda^2 = c^2\sigma^2 n\log p$ and $\kappa(S) = n\varphi$, Theorem 11 at $b = \beta^*$ gives
$$\frac1n\|X(\hat\beta - \beta^*)\|^2 \le \frac{9c^2}{16\varphi}\cdot\frac{\sigma^2 s\log p}{n}.$$
This equals the target for $n = 9c^2\sigma^2 s\log p/(16\,\varphi\cdot\text{target})$. Doubling $s$ doubles the need for data;
it takes *squaring* $p$ to do the same.
:::
"""


# %% tags=["answer"]
def sample_size(s, p, sigma, c, phi, target):
    ### BEGIN SOLUTION
    return 9 * c**2 * sigma**2 * s * np.log(p) / (16 * phi * target)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(
        s=(2, 30), p=(50, 9000), sigma=(0.3, 3.0), c=(4.0, 9.0), phi=(0.1, 0.9), target=(0.05, 2.0)
    ),
    mistakes={
        "You used the constant 8 of Theorem 10. The question is about Theorem 11.": lambda *case: (
            sample_size(*case) * 8 * 16 / 9
        ),
        "The bound holds λ², so c must be squared.": lambda s, p, sigma, c, phi, target: (
            sample_size(s, p, sigma, c, phi, target) / c
        ),
        "The bound holds λ², so σ must be squared.": lambda s, p, sigma, c, phi, target: (
            sample_size(s, p, sigma, c, phi, target) / sigma
        ),
        "You solved for n². The n in λ² cancels the n in κ(S), and only one is left.": lambda *case: np.sqrt(
            sample_size(*case)
        ),
        "Leave the result unrounded, as the statement asks.": lambda *case: np.ceil(sample_size(*case)),
    },
)

# %% [markdown]
r"""
### The bounds against the truth

Restricted eigenvalues are hard to compute in general, so we pick a design where a short argument bounds them. It has $n = 256$ rows and $p = 512$
columns of length 1: the identity, then an orthogonal matrix with entries $\pm 1/16$. The truth uses $s$ columns of the identity, and $\sigma = 1$.

<details><summary>Why this design has κ(S) ≥ (1 − 3s/16)², for s ≤ 5</summary>

Look only at the rows of $X\delta$ with index in $S$. They hold $\delta_S$, plus a contribution of the second block that is at most
$\|\delta_{S^c}\|_1/16$ in each of the $s$ rows, and so has length at most $\sqrt s\,\|\delta_{S^c}\|_1/16$. In the cone,
$\|\delta_{S^c}\|_1 \le 3\|\delta_S\|_1 \le 3\sqrt s\,\|\delta_S\|$. By the triangle inequality, $\|X\delta\| \ge (1 - 3s/16)\,\|\delta_S\|$.
</details>

**Predict, then slide.** The slider starts near the $\lambda$ of Proposition 9, for a risk of 5%. Is the error smallest there? And is the fast bound
always the better of the two?
"""

# %% tags=["explorer", "ch4-thm-4.2"]
explore.bounds()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

To the right of the grey zone both bounds hold, as they must. Inside it they promise nothing, and the error does cross them when $\lambda$ is
small. Neither bound always wins: the slow one is better for small coefficients, and the fast one does not care how large they are.

The error is smallest near $\lambda = 4$, far below the safe value of 17. There a few false variables slip in, with tiny coefficients. Keeping every
one of them out with room to spare costs a bias of about $\lambda/2$ on each true coefficient, which is much worse.
</details>

**Takeaway.** Theory gives the right *order* for $\lambda$ and for the error: not knowing which variables matter costs a factor $\log p$. But its
$\lambda$ is cautious, and needs $\sigma$, which we rarely know.

## 8. Two other views of λ

### Let the data choose: cross-validation

The training error cannot choose $\lambda$, since it always prefers a smaller one. We need the error on rows that the fit has not seen. **$V$-fold
cross-validation** splits the rows into $V$ folds, and predicts each fold from a fit on all the others. Doing so for a grid of values, we keep the
$\lambda$ with the least error. Or, for a simpler model, we keep the largest $\lambda$ whose error is within one standard error of the least.
"""

# %% [markdown] exercise="cv_error" title="Cross-validation" points=2 tags=["ch4-cross-validation"]
r"""
Row `i` belongs to the fold `folds[i]`, an integer from $0$ to $V - 1$. Return the mean, **over all $n$ rows**, of the squared error made in predicting a
row from the Lasso fitted without its fold. Fit with `penalized.lasso(X_train, y_train, lam).coef`, with the same `lam` each time, and with no
centring or scaling.

::: hint
For each label `v`, `out = folds == v` picks the held-out rows, and `~out` the training rows.
:::
::: hint
Fill one vector of n predictions, fold by fold, and compare it with `y` only at the end.
:::
::: worked
Each row is predicted exactly once, by the fit that left its fold out. Gathering the $n$ predictions before averaging gives every
row the same weight, also when the folds differ in size.
:::
"""


# %% tags=["answer"]
def cv_error(X, y, lam, folds):
    ### BEGIN SOLUTION
    predictions = np.zeros(len(y))
    for v in np.unique(folds):
        out = folds == v
        predictions[out] = X[out] @ penalized.lasso(X[~out], y[~out], lam).coef
    return np.mean((y - predictions) ** 2)
    ### END SOLUTION


# %% tags=["judge"]
def folded_regressions(rng):
    for case in penalised_regressions(rng):
        n = len(case["y"])
        folds = np.arange(n) % min(n, int(rng.choice([3, 7])))
        yield case | {"folds": rng.permutation(folds)}


def fold_errors(X, y, lam, folds, swapped=False):
    held_out = [(folds == v) != swapped for v in np.unique(folds)]
    return [(y[out] - X[out] @ lasso_coef(X[~out], y[~out], lam)) ** 2 for out in held_out]


Function(
    cases=folded_regressions,
    reference=lambda X, y, lam, folds: penalized.cross_validate(X, y, [lam], folds).errors[0],
    rtol=1e-4,
    uses=("lasso_cd",),
    banned=(penalized.cross_validate, "sklearn.model_selection.cross_val_predict"),
    allowed=(penalized.lasso,),
    mistakes={
        "This is the training error: each row helped to fit the coefficients that predict it.": lambda X, y, lam, folds: (
            np.mean((y - X @ lasso_coef(X, y, lam)) ** 2)
        ),
        "You average the folds' means, which gives the rows of small folds more weight. Average over rows.": lambda *case: (
            np.mean([errors.mean() for errors in fold_errors(*case)])
        ),
        "This is the sum of the squared errors. Divide by n.": lambda *case: np.concatenate(
            fold_errors(*case)
        ).sum(),
        "You divide the sum of the squared errors by the number of folds. Divide by n.": lambda *case: (
            np.mean([errors.sum() for errors in fold_errors(*case)])
        ),
        "You train on the fold and test on the rest. It is the other way round.": lambda X, y, lam, folds: (
            np.concatenate(fold_errors(X, y, lam, folds, swapped=True)).mean()
        ),
    },
)

# %% [markdown]
r"""
### Let a belief choose: the Bayesian reading

Suppose that the noise is $\mathcal N(0, \sigma^2 I_n)$, and that before seeing the data we describe the coefficients by a prior density $\pi$. By Bayes'
rule, their posterior density satisfies
$$-\log \pi(b \mid y) = \frac{\|y - Xb\|^2}{2\sigma^2} - \log\pi(b) + \text{constant}.$$
So the **posterior mode** is a penalised least-squares estimate, and a penalty is a prior in disguise.
"""

# %% [markdown] exercise="gaussian_posterior" title="A Gaussian prior" points=2 tags=["ch4-bayes-gaussian"]
r"""
Let the $b_j$ be independent $\mathcal N(0, \tau^2)$. The log-posterior is then quadratic, so the posterior is Gaussian, and its mean and mode are a
ridge estimate. For which $\lambda$? And what is the covariance matrix of the posterior?

::: hint
Here $-\log\pi(b) = \|b\|^2/(2\tau^2)$, up to a constant. Multiply the whole by $2\sigma^2$.
:::
::: hint
A density proportional to $\exp(-\frac12 b^\top A b + v^\top b)$ is Gaussian with covariance $A^{-1}$. Collect the terms in $b^\top(\cdot)\,b$ before multiplying by anything.
:::
::: worked
Up to a constant, minus the log-posterior is $\|y - Xb\|^2/(2\sigma^2) + \|b\|^2/(2\tau^2)$. Multiplied by $2\sigma^2$, this is the
ridge criterion with $\lambda = \sigma^2/\tau^2$. Its quadratic part is $\frac12 b^\top(X^\top X/\sigma^2 + I/\tau^2)\,b$, so the
covariance is the inverse of that matrix, $\sigma^2(X^\top X + \lambda I)^{-1}$.
:::
"""


# %% tags=["answer"]
def gaussian_posterior(X, sigma, tau):
    """Return the pair (lam, covariance), where covariance has shape (p, p)."""
    ### BEGIN SOLUTION
    lam = sigma**2 / tau**2
    return lam, sigma**2 * np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))
    ### END SOLUTION


# %% tags=["judge"]
def designs_and_priors(rng):
    for X, _ in regressions(rng):
        yield {"X": X, "sigma": round(rng.uniform(1.3, 3), 1), "tau": round(rng.uniform(0.3, 0.8), 1)}


def ridge_inverse(X, lam):
    return np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))


Formula(
    cases=designs_and_priors,
    returns=("lam", "covariance"),
    mistakes={
        "`lam` is right, but the covariance lacks a factor. Read it off before multiplying by 2σ².": lambda X, sigma, tau: (
            sigma**2 / tau**2,
            ridge_inverse(X, sigma**2 / tau**2),
        ),
        "`lam` is right, but your matrix is the precision. The covariance is its inverse.": lambda X, sigma, tau: (
            sigma**2 / tau**2,
            X.T @ X / sigma**2 + np.eye(X.shape[1]) / tau**2,
        ),
        "Your ratio is upside down: a wide prior should mean a light penalty.": lambda X, sigma, tau: (
            tau**2 / sigma**2,
            sigma**2 * ridge_inverse(X, tau**2 / sigma**2),
        ),
    },
)

# %% [markdown] exercise="laplace_lambda" title="A Laplace prior" points=2 tags=["ch4-bayes-laplace"]
r"""
Now let the $b_j$ be independent with the Laplace density $u \mapsto e^{-|u|/a}/(2a)$, where $a$ is chosen so that their **variance** is $\tau^2$. The
posterior mode is then a Lasso estimate. For which $\lambda$?

::: hint
First find $a$ from $\tau$: the variance is $\int_0^\infty u^2 e^{-u/a}\,du / a$.
:::
::: hint
The variance is $2a^2$. Then multiply $\|y - Xb\|^2/(2\sigma^2) + \|b\|_1/a$ by $2\sigma^2$.
:::
::: worked
The variance is $\frac1a\int_0^\infty u^2e^{-u/a}\,du = 2a^2$, so $a = \tau/\sqrt2$. Minus the log-posterior is
$\|y - Xb\|^2/(2\sigma^2) + \|b\|_1/a$ plus a constant. Multiplied by $2\sigma^2$, it is the Lasso criterion with
$\lambda = 2\sigma^2/a = 2\sqrt2\,\sigma^2/\tau$.
:::
"""


# %% tags=["answer"]
def laplace_lambda(sigma, tau):
    ### BEGIN SOLUTION
    return 2 * np.sqrt(2) * sigma**2 / tau
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(sigma=(0.3, 3.0), tau=(0.2, 4.0)),
    mistakes={
        "You took a = τ. But τ² is the variance of the prior, and that is not a².": lambda sigma, tau: (
            2 * sigma**2 / tau
        ),
        "This is for a criterion with ½ before the square. Ours has none.": lambda sigma, tau: (
            np.sqrt(2) * sigma**2 / tau
        ),
        "The likelihood holds the variance of the noise, not its standard deviation.": lambda sigma, tau: (
            2 * np.sqrt(2) * sigma / tau
        ),
    },
)

# %% [markdown]
r"""
**Predict, then slide.** Does a Laplace prior believe that any coefficient is exactly zero? Compare the posterior's mode with its mean, for one
observation $z \sim \mathcal N(b, 1)$.
"""

# %% tags=["explorer"]
explore.posterior()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The Laplace posterior has a spike, and its mode sticks to zero over a whole interval of $z$. Its mean does not, and the posterior gives the value zero
no probability at all. The Lasso's zeros come from taking the mode.

The Cauchy prior has even heavier tails, yet its mode has no flat part. Zeros need a *kink*, not heavy tails. (*If you hold the lecture notes:* they
mention Cauchy noise at this point. The Lasso comes from Gaussian noise and a Laplace prior.)
</details>

## 9. Back to the gasolines

First, we lock away every third gasoline, so as to have an honest test at the end. Everything else, the scaling included, is done on the other 40.
Cross-validation redoes that scaling inside each training set.
"""

# %% tags=["demo"]
locked = np.arange(60) % 3 == 2
X_train, y_train = spectra[~locked], octane[~locked]

# %% [markdown]
r"""
**Predict, then slide.** The training error keeps falling as $\lambda$ decreases. Where does the cross-validated error stop following it? How many
wavelengths are in use there?
"""

# %% tags=["explorer", "ch4-cross-validation"]
explore.tuning(X_train, y_train, wavelengths)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The two errors fall together down to about $\lambda = 3$, where eight wavelengths are in use. Further left the training error goes on
falling, but the cross-validated one levels off, and then rises: the newcomers, most of them beyond 1550 nm, no longer help on unseen rows.
</details>

The valley is wide and flat, so we take the one-standard-error rule. Now we unlock the 20 test gasolines, once, and compare with two rivals.
"""

# %% tags=["demo"]
train = penalized.standardize(X_train, y_train)
top = penalized.lambda_max(train.X, train.y)
cv = penalized.cross_validate(X_train, y_train, np.geomspace(top / 1000, top, 60), standardize=True)

rivals = {
    "the mean of the training set": np.zeros(401),
    "the perfect fit of least norm": penalized.ridge(train.X, train.y, lam=0).coef,
    f"the Lasso at λ = {cv.one_se_lam:.2f}": penalized.lasso(train.X, train.y, cv.one_se_lam).coef,
}
for label, coef in rivals.items():
    misses = octane[locked] - train.predict(spectra[locked], coef)
    print(f"{label:<30} {np.count_nonzero(coef):3} wavelengths, test error {np.sqrt(np.mean(misses**2)):.2f}")

# %% [markdown]
r"""
The errors are root mean squares, in octane numbers. Eight wavelengths predict the engine's verdict to about a quarter of a point, five times
better than the mean does. That answers our puzzle.

But notice the second line. Among the many perfect fits, the one of least Euclidean norm, which is ridge as $\lambda \to 0$, does at least as well
here. These spectra have little noise, and their information is spread over many neighbouring wavelengths, which suits ridge. What the Lasso buys on
these data is not accuracy. It is an instrument with 8 sensors instead of 401.

Would another laboratory find the *same* eight? Let us refit on 100 other choices of 40 gasolines.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
selected = []
for _ in range(100):
    rows = rng.choice(60, size=40, replace=False)
    sample = penalized.standardize(spectra.iloc[rows], octane.iloc[rows])
    selected.append(penalized.lasso(sample.X, sample.y, cv.one_se_lam).coef != 0)
explore.selection_frequencies(wavelengths, selected)

# %% [markdown]
r"""
The same few *regions* come back, but within a region the choice hops between neighbours, and no wavelength is kept every time. Adjacent columns
typically have a correlation of 0.998.
"""

# %% [markdown] exercise="study_report" title="What may the report say?" points=2
r"""
Which of these sentences could stand in your report on this study? Give all that apply.

- **(a)** The wavelengths whose coefficient is zero carry no information about octane.
  {false: A wavelength gets zero as soon as a neighbour does its job, however well it predicts alone.}
- **(b)** The error on the 20 locked gasolines is a fair estimate of the error on new ones of the same kind.
  {true: Those rows played no part in scaling, fitting or choosing λ.}
- **(c)** The selection changes between refits because each Lasso problem with $p > n$ has many solutions.
  {false: Each fit has one solution here (Theorem 7). It is the data that change from one fit to the next.}
- **(d)** First keeping the 30 wavelengths best correlated with octane over all 60 gasolines would have left the test fair.
  {false: The held-out octane numbers would then have helped to choose the columns, flattering the error.}
- **(e)** Good predictions together with an unstable selection do not contradict the theorems of section 7.
  {true: Near-identical columns make κ tiny: the bounds on coefficients are lost, the slow bound is not.}

::: hint
Trace which gasolines were used at each stage: scaling, choosing $\lambda$, fitting and testing. Then recall how alike two neighbouring columns are.
:::
::: hint
Keep three questions apart: whether one fit has a single solution (Theorem 7), whether it predicts well (Theorem 8), and whether it finds the right coefficients (Theorem 11). What does each result ask of the design?
:::
::: worked
The held-out error is honest because those rows were used for nothing else (b); choosing columns with their help would spoil that
(d). Neighbouring wavelengths can stand in for each other, so a zero proves nothing about a wavelength (a), and the selection moves
with the sample although each sample has a single solution (c). The theory agrees: prediction is bounded for any design, but the
coefficients only when $\kappa$ is not small (e).
:::
"""

# %% [markdown]
r"""
### Your own table

Save a CSV file beside this notebook, with one row for each observation and a header line. Put its name, and that of the response column, in the cell
below. Until you do, it shows the diabetes data. A classic to try is the riboflavin data, with 71 observations of 4088 genes. In R, with the package `hdi`:

```r
data(riboflavin, package = "hdi")
write.csv(data.frame(y = riboflavin$y, unclass(riboflavin$x)), "riboflavin.csv", row.names = FALSE)
```
"""

# %% tags=["explorer"]
file_name = None  # for example "riboflavin.csv"
response_name = "y"
drop = []  # columns to leave out, for example ["name"]
decimal = None  # "." or ",", if the file leaves a doubt

if file_name:
    X_own, y_own = tables.read_regression(file_name, response_name, drop=drop, decimal=decimal)
else:
    X_own, y_own = datasets.diabetes()
explore.tuning(X_own, y_own)

# %% [markdown]
r"""
## Drills

Take a pencil: `check.drill()` sets six short problems, with fresh numbers as often as you like and no marks, on
ridge, the KKT conditions, soft thresholding, coordinate descent and the knots of the path.
Before an exam, run `check.revision()` for a mixed set, which adds the earlier chapters, and brings back what you got wrong.
"""

# %% tags=["demo"]
check.drill()

# %% [markdown]
r"""
## Summary

- The $\ell^1$ penalty is the one bridge penalty that is both convex and kinked at zero. Convexity makes it computable; the kink makes it select.
- The KKT conditions describe the solutions completely. From them come soft thresholding, coordinate descent, the path and the test for uniqueness.
- If $\lambda$ dominates the noise, which costs a factor $\sqrt{\log p}$, the prediction error is bounded for any design.
- With a restricted eigenvalue, the error per observation is of order $\sigma^2 s\log p/n$, and the coefficients are close too.
- In practice, cross-validation chooses $\lambda$. With correlated columns, trust the predictions more than the list of variables.

| Symbol | Meaning | In `course_lib.penalized` |
| :-- | :-- | :-- |
| $C(b)$ | $\lVert y - Xb\rVert^2 + \lambda\lVert b\rVert_1$ | `lasso_objective` |
| $\hat\beta(\lambda)$ | a minimiser of $C$ | `lasso`, `lasso_path`, `lasso_knots` |
| $c_j$ | $2X_j^\top(y - Xb)$ | `kkt_violation` |
| $S_t$ | soft thresholding at $t$ | `soft_threshold` |
| $\mathcal A$ | the event $\lVert X^\top\varepsilon\rVert_\infty \le \lambda/4$ | |
| $\kappa(S)$ | the restricted eigenvalue on the support $S$ | |

In the lecture notes, our Theorems 4 and 7 are Theorem 4.1, Theorems 8 and 10 are Theorem 4.2, and Proposition 9 is Proposition 4.1.

**Exams that draw on this chapter.** [2016](../exam_2016/exam_2016.ipynb) (finding the true support),
[2017](../exam_2017/exam_2017.ipynb) (densities, the elastic net), [2019](../exam_2019/exam_2019.ipynb) (ridge),
[2020](../exam_2020/exam_2020.ipynb) (the risk of soft thresholding), [2021](../exam_2021/exam_2021.ipynb) (groups, the square-root Lasso),
[2023](../exam_2023/exam_2023.ipynb) (the logistic Lasso, uniqueness) and [2024](../exam_2024/exam_2024.ipynb) (counts).
"""
