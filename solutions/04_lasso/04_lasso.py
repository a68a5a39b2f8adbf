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

# %% [markdown] exercise="standardize_columns"
r"""
Return a new matrix in which each column of `X` is shifted and rescaled to have mean $0$ and **squared length $n$**, the number
of rows. No column is constant. Use NumPy only.
"""


# %% tags=["answer"]
def standardize_columns(X):
    """X has shape (n, p), and so has the result."""
    ### BEGIN SOLUTION
    return (X - X.mean(axis=0)) / X.std(axis=0)
    ### END SOLUTION


# %% tags=["check", "ch4-standardisation"]
check("standardize_columns")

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

# %% [markdown] exercise="bridge_facts"
r"""
Which of these are true of the one-dimensional problem above? Give all that apply.

- **(a)** For $\gamma = 1.5$, a small enough $z \ne 0$ gives exactly $0$.
- **(b)** For $\gamma = 0$, the estimate is either $0$ or $z$ itself.
- **(c)** For $\gamma = 0.5$, a tiny change in $z$ can make the estimate jump.
- **(d)** For $\gamma = 2$, the distance from $z$ to the estimate stays bounded as $z$ grows.
- **(e)** For $\gamma = 1$, all large values of $z$ are shrunk by the same amount.
- **(f)** For $\gamma = 0.5$, every local minimum is a global one.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
bridge_facts = "bce"
### END SOLUTION

# %% tags=["check"]
check("bridge_facts")

# %% [markdown] exercise="ridge"
r"""
Return the vector that minimises $\|y - Xb\|^2 + \lambda\|b\|^2$, for $\lambda > 0$. Set the gradient to zero on paper, then solve
the resulting linear system with NumPy. It must also work when $p > n$.
"""


# %% tags=["answer"]
def ridge(X, y, lam):
    """X has shape (n, p) and y has shape (n,). The result has shape (p,)."""
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    ### END SOLUTION


# %% tags=["check", "ch4-ridge-contrast"]
check("ridge")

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

# %% [markdown] exercise="other_scalings"
r"""
Many papers minimise $\frac1n\|y - Xb\|^2 + \mu\|b\|_1$, while scikit-learn and R's glmnet minimise
$\frac1{2n}\|y - Xb\|^2 + \alpha\|b\|_1$. Which $\mu$ and $\alpha$ give the same estimate as our $\lambda$?
"""


# %% tags=["answer"]
def other_scalings(lam, n):
    """Return the pair (mu, alpha)."""
    ### BEGIN SOLUTION
    return lam / n, lam / (2 * n)
    ### END SOLUTION


# %% tags=["check", "ch4-lasso-criterion"]
check("other_scalings")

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

# %% [markdown] exercise="corner_radius"
r"""
Take $X = I_2$ and $y = z = (z_1, z_2)$, with $z_1 > z_2 > 0$: the ellipses are circles around $z$. For a small radius $R$, the best
point of the $\ell^1$ ball is the corner $(R, 0)$. What is the **largest** $R$ for which this is so?
"""


# %% tags=["answer"]
def corner_radius(z1, z2):
    ### BEGIN SOLUTION
    return z1 - z2
    ### END SOLUTION


# %% tags=["check", "ch4-constrained-form"]
check("corner_radius")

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
"""

# %% [markdown] exercise="is_subgradient"
r"""
Return `True` if the vector `w` is a subgradient of $\|\cdot\|_1$ at the vector `b`, and `False` otherwise. Before you code, work out
what the lemma asks of each single $w_j$. The inputs are exact, so you need no tolerance.
"""


# %% tags=["answer"]
def is_subgradient(w, b):
    ### BEGIN SOLUTION
    return bool(np.all(np.where(b == 0, np.abs(w) <= 1, w == np.sign(b))))
    ### END SOLUTION


# %% tags=["check", "ch4-lem-4.1"]
check("is_subgradient")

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

By Lemma 3, the conditions say that $c/\lambda$ is a subgradient of $\|\cdot\|_1$ at $b$. Expanding the square, for any $h$,
$$C(b + h) - C(b) = \|Xh\|^2 + \big(\lambda\|b + h\|_1 - \lambda\|b\|_1 - c^\top h\big).$$
If $c/\lambda$ is a subgradient, the bracket is non-negative for all $h$, so $b$ is a minimiser.

Conversely, let $b$ be a minimiser, and take the step $th$ with $0 < t \le 1$. By convexity,
$\|b + th\|_1 - \|b\|_1 \le t(\|b + h\|_1 - \|b\|_1)$, so
$$0 \le t^2\|Xh\|^2 + t\big(\lambda\|b + h\|_1 - \lambda\|b\|_1 - c^\top h\big).$$
Divide by $t$ and let $t \to 0$. The bracket is non-negative for all $h$, so $c/\lambda$ is a subgradient.
</details>
"""

# %% [markdown] exercise="kkt_violation"
r"""
The theorem lets you test any claimed solution without solving anything. For each $j$, take the distance from $c_j$ to the set of values
that the theorem allows it. Return the **largest** of these $p$ distances: it is $0$ exactly when `b` is a minimiser.
"""


# %% tags=["answer"]
def kkt_violation(X, y, b, lam):
    ### BEGIN SOLUTION
    c = 2 * X.T @ (y - X @ b)
    distances = np.where(b == 0, np.maximum(np.abs(c) - lam, 0), np.abs(c - lam * np.sign(b)))
    return distances.max()
    ### END SOLUTION


# %% tags=["check", "ch4-thm-4.1"]
check("kkt_violation")

# %% [markdown] exercise="lambda_max"
r"""
If the price is high enough, no variable is worth it. Return $\lambda_{\max}$, the smallest $\lambda$ for which $b = 0$ minimises $C$.
Take `X` and `y` as they come, without centring or scaling them.
"""


# %% tags=["answer"]
def lambda_max(X, y):
    ### BEGIN SOLUTION
    return 2 * np.abs(X.T @ y).max()
    ### END SOLUTION


# %% tags=["check", "ch4-variable-selection"]
check("lambda_max")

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

# %% [markdown] exercise="soft_threshold"
r"""
Apply $S_t$ to each entry of the vector `z`, for a threshold $t \ge 0$. Try it with NumPy and no loop: it will then work on a single
number too, which you need next.
"""


# %% tags=["answer"]
def soft_threshold(z, t):
    ### BEGIN SOLUTION
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)
    ### END SOLUTION


# %% tags=["check"]
check("soft_threshold")

# %% [markdown] exercise="one_column"
r"""
Return the number $b$ that minimises $\|r - xb\|^2 + \lambda|b|$. Here `x` and `r` are vectors, and `x` is not zero but **need not have
length 1**. Redo the table above for this case, and use your `soft_threshold`.
"""


# %% tags=["answer"]
def one_column(x, r, lam):
    ### BEGIN SOLUTION
    return soft_threshold(x @ r, lam / 2) / (x @ x)
    ### END SOLUTION


# %% tags=["check"]
check("one_column")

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

# %% [markdown] exercise="lasso_cd"
r"""
Return a minimiser of $\|y - Xb\|^2 + \lambda\|b\|_1$, by coordinate descent from $b = 0$. The columns of `X` are not zero, but have
unequal lengths, and there may be more columns than rows. Your `kkt_violation` can tell you when to stop; cap the sweeps at 1000 as well.

Any method of your own passes if its criterion is within a relative $10^{-4}$ of the minimum. A ready-made Lasso solver does not.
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


# %% tags=["check"]
check("lasso_cd")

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

# %% [markdown] exercise="path_facts"
r"""
Suppose that the columns are standardised and the solutions unique. As $\lambda$ **decreases**, which of these hold for every data set?
The path above has counter-examples to all the others.

- **(a)** The residual sum of squares never increases.
- **(b)** A variable that has entered the model never leaves it.
- **(c)** The first variable to enter has the largest least-squares coefficient, in absolute value.
- **(d)** The first variable to enter is the one most correlated with $y$, in absolute value.
- **(e)** No $|\hat\beta_j|$ ever decreases.
- **(f)** The sum of the $|\hat\beta_j|$ never decreases.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
path_facts = "adf"
### END SOLUTION

# %% tags=["check", "ch4-variable-selection"]
check("path_facts")

# %% [markdown]
r"""
## 6. Is there only one solution?

We have been careful to say *a* minimiser. When $p > n$ there are directions in which $b$ can move without changing $Xb$, so there is
reason to worry. The predictions, at least, are safe.

> **Lemma 6.** All minimisers of $C$ have the same fitted values $Xb$, and the same $\ell^1$ norm.
"""

# %% [markdown] exercise="same_fit"
r"""
Let $b$ and $b'$ be two minimisers, and $C^*$ the minimum. Put the steps in an order that proves the lemma. **Some steps are false:** leave
them out.

- **(a)** By the triangle inequality, $\|m\|_1 \le \frac12\|b\|_1 + \frac12\|b'\|_1$.
- **(b)** This is impossible, so $Xb = Xb'$.
- **(c)** The function $b \mapsto \|y - Xb\|^2$ is strictly convex, whatever $X$ is.
- **(d)** Suppose that $Xb \ne Xb'$, and let $m = (b + b')/2$.
- **(e)** Two different vectors always satisfy $\|m\|_1 < \frac12\|b\|_1 + \frac12\|b'\|_1$.
- **(f)** Combining the bounds on the two terms of the criterion, $C(m) < C^*$.
- **(g)** Since $u \mapsto \|y - u\|^2$ is strictly convex, $\|y - Xm\|^2 < \frac12\|y - Xb\|^2 + \frac12\|y - Xb'\|^2$.
- **(h)** The two have the same criterion and the same squared error, hence the same norm.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
same_fit = "dgafbh"
### END SOLUTION

# %% tags=["check", "ch4-convexity"]
check("same_fit")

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

# %% [markdown] exercise="two_minimisers"
r"""
Build a problem with two different solutions. Give a matrix `X`, a vector `y`, a number `lam` $> 0$, and two distinct vectors `b1` and `b2`
that both minimise $C$ exactly. Small is best: you can do this by hand.
"""

# %% tags=["answer"]
# A tuple (X, y, lam, b1, b2); lists will do for the arrays
### BEGIN SOLUTION
two_minimisers = ([[1, 1]], [3], 2, [2, 0], [0, 2])
### END SOLUTION

# %% tags=["check", "ch4-convexity"]
check("two_minimisers")

# %% [markdown] tags=["ch4-thm-4.2"]
r"""
## 7. How good is it?

So far we have only done optimisation. Now for statistics: how far is the prediction $X\hat\beta$ from the truth $X\beta^*$?

Every bound starts from the one thing we know, that $C(\hat\beta) \le C(b)$ for any competitor $b$. Put $y = X\beta^* + \varepsilon$ on both
sides and expand the squares. This gives the **basic inequality**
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

# %% [markdown] exercise="safe_lambda"
r"""
Our standardised columns have $\|X_j\|^2 = n$, not $1$. Adapt Proposition 9 to them: which $\lambda$ does its proof give for
$\mathbb P(\mathcal A) \ge 1 - \text{risk}$?
"""


# %% tags=["answer"]
def safe_lambda(sigma, n, p, risk):
    ### BEGIN SOLUTION
    return 4 * sigma * np.sqrt(2 * n * np.log(p / risk))
    ### END SOLUTION


# %% tags=["check", "ch4-prop-4.1"]
check("safe_lambda")

# %% [markdown] exercise="sharper_slow_bound"
r"""
Theorem 8 can be improved. Start from the basic inequality, and prove the following on $\mathcal A$.

**(a)** For every $b$, $\quad\|X(\hat\beta - \beta^*)\|^2 + \frac\lambda2\|\hat\beta\|_1 \le \|X(b - \beta^*)\|^2 + \frac{3\lambda}2\|b\|_1$.

**(b)** The constant 2 of Theorem 8 can be replaced by $3/2$, and $\|\hat\beta\|_1 \le 3\|\beta^*\|_1$.

**(c)** Then take the setting of Proposition 9, with $\beta^* = 0$. Bound the probability that the Lasso selects any variable at all.

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.
"""

# %% [markdown] tags=["answer"]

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

**3. Two cases.** If $\delta$ is outside the cone, the right side is negative, so $E \le A$ and we are done. If it is inside,
$\|\delta_S\|_1 \le \sqrt{s/\kappa(S)}\,\|X\delta\|$, and by $2uv \le u^2 + v^2$ the right side is at most $\|X\delta\|^2 + 9\lambda^2 s/(16\kappa(S))$.
Cancel $\|X\delta\|^2$.

**4. The coefficients.** For $b = \beta^*$ the left side of $(\star\star)$ is $2\|X\delta\|^2 \ge 0$, so $\delta$ is in the cone. Add
$\frac\lambda2\|\delta\|_1$ to both sides:
$$2\|X\delta\|^2 + \frac\lambda2\|\delta\|_1 \le 2\lambda\|\delta_S\|_1 \le 2\|X\delta\|^2 + \frac{\lambda^2 s}{2\kappa(S)}.$$
</details>

The kernel of $X$ may now be huge, as long as it stays out of the cone. Since $\kappa(S)$ is at least the smallest eigenvalue of $X^\top X$, this theorem
contains the previous one, with better constants. Let us see how its hypothesis can fail, and whether its constant can be beaten.
"""

# %% [markdown] exercise="blind_spot"
r"""
Two equal columns would obviously hide a variable. Show that it can be hidden without that. Give a $2 \times 3$ matrix `X` whose columns have length 1,
no two of them parallel, and a vector `delta` $\ne 0$ that proves $\kappa(S) = 0$ when $S$ holds **the first column only**.
"""

# %% tags=["answer"]
# A tuple (X, delta)
### BEGIN SOLUTION
blind_spot = ([[0.6, 1, 0], [0.8, 0, 1]], [1, -0.6, -0.8])
### END SOLUTION

# %% tags=["check", "ch4-thm-4.2"]
check("blind_spot")

# %% [markdown] exercise="worst_case"
r"""
Take $X = I_4$, so that $\kappa(S) = 1$, and $\lambda = 8$. Find a vector $\beta^*$ with exactly two non-zero entries, and a noise $\varepsilon$ in the
event $\mathcal A$, for which the first bound of Theorem 11, at $b = \beta^*$, is an **equality**.
"""

# %% tags=["answer"]
# A tuple (beta, eps) of two vectors of length 4
### BEGIN SOLUTION
worst_case = ([10, -10, 0, 0], [-2, 2, 0, 0])
### END SOLUTION

# %% tags=["check", "ch4-thm-4.2"]
check("worst_case")

# %% [markdown] exercise="sample_size"
r"""
You are planning an experiment with standardised columns, in which $\beta^*$ has $s$ non-zero entries. You expect $\kappa(S) = n\varphi$, and will
use $\lambda = c\,\sigma\sqrt{n\log p}$. For which $n$ does the bound of Theorem 11 on $\frac1n\|X(\hat\beta - \beta^*)\|^2$, at $b = \beta^*$, equal
`target`? Do not round. Then look at how your answer depends on $s$, and how on $p$.
"""


# %% tags=["answer"]
def sample_size(s, p, sigma, c, phi, target):
    ### BEGIN SOLUTION
    return 9 * c**2 * sigma**2 * s * np.log(p) / (16 * phi * target)
    ### END SOLUTION


# %% tags=["check", "ch4-thm-4.2"]
check("sample_size")

# %% [markdown]
r"""
### The bounds against the truth

Restricted eigenvalues are hard to compute in general, so we pick a design where a short argument bounds them. It has $n = 256$ rows and $p = 512$
columns of length 1: the identity, then an orthogonal matrix with entries $\pm 1/16$. The truth uses $s$ columns of the identity, and $\sigma = 1$.

<details><summary>Why this design has κ(S) ≥ (1 − 3s/16)², for s ≤ 5</summary>

Look only at the rows of $X\delta$ with index in $S$. They hold $\delta_S$, plus a contribution of the second block that is at most
$\|\delta_{S^c}\|_1/16$ in each row. In the cone, $\|\delta_{S^c}\|_1 \le 3\sqrt s\,\|\delta_S\|$. So $\|X\delta\| \ge (1 - 3s/16)\,\|\delta_S\|$.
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

The error is smallest near $\lambda = 5$, far below the safe value of 17. There a few false variables slip in, with tiny coefficients. Keeping every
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

# %% [markdown] exercise="cv_error"
r"""
Row `i` belongs to the fold `folds[i]`, an integer from $0$ to $V - 1$. Return the mean, **over all $n$ rows**, of the squared error made in predicting a
row from the Lasso fitted without its fold. Fit with `penalized.lasso(X_train, y_train, lam).coef`, with the same `lam` each time, and with no
centring or scaling.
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


# %% tags=["check", "ch4-cross-validation"]
check("cv_error")

# %% [markdown]
r"""
### Let a belief choose: the Bayesian reading

Suppose that the noise is $\mathcal N(0, \sigma^2 I_n)$, and that before seeing the data we describe the coefficients by a prior density $\pi$. By Bayes'
rule, their posterior density satisfies
$$-\log \pi(b \mid y) = \frac{\|y - Xb\|^2}{2\sigma^2} - \log\pi(b) + \text{constant}.$$
So the **posterior mode** is a penalised least-squares estimate, and a penalty is a prior in disguise.
"""

# %% [markdown] exercise="gaussian_posterior"
r"""
Let the $b_j$ be independent $\mathcal N(0, \tau^2)$. The log-posterior is then quadratic, so the posterior is Gaussian, and its mean and mode are a
ridge estimate. For which $\lambda$? And what is the covariance matrix of the posterior?
"""


# %% tags=["answer"]
def gaussian_posterior(X, sigma, tau):
    """Return the pair (lam, covariance), where covariance has shape (p, p)."""
    ### BEGIN SOLUTION
    lam = sigma**2 / tau**2
    return lam, sigma**2 * np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))
    ### END SOLUTION


# %% tags=["check", "ch4-bayes-gaussian"]
check("gaussian_posterior")

# %% [markdown] exercise="laplace_lambda"
r"""
Now let the $b_j$ be independent with the Laplace density $u \mapsto e^{-|u|/a}/(2a)$, where $a$ is chosen so that their **variance** is $\tau^2$. The
posterior mode is then a Lasso estimate. For which $\lambda$?
"""


# %% tags=["answer"]
def laplace_lambda(sigma, tau):
    ### BEGIN SOLUTION
    return 2 * np.sqrt(2) * sigma**2 / tau
    ### END SOLUTION


# %% tags=["check", "ch4-bayes-laplace"]
check("laplace_lambda")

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

# %% [markdown] exercise="study_report"
r"""
Which of these sentences could stand in your report on this study? Give all that apply.

- **(a)** The wavelengths whose coefficient is zero carry no information about octane.
- **(b)** The error on the 20 locked gasolines is a fair estimate of the error on new ones of the same kind.
- **(c)** The selection changes between refits because each Lasso problem with $p > n$ has many solutions.
- **(d)** First keeping the 30 wavelengths best correlated with octane over all 60 gasolines would have left the test fair.
- **(e)** Good predictions together with an unstable selection do not contradict the theorems of section 7.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
study_report = "be"
### END SOLUTION

# %% tags=["check"]
check("study_report")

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

X_own, y_own = tables.read_regression(file_name, response_name) if file_name else datasets.diabetes()
explore.tuning(X_own, y_own)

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
