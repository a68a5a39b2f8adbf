# %% [markdown]
r"""
# Exam 2021: groups, units and curves

The Lasso picks columns one at a time, but a variable often fills several columns. **Problem 1** builds the theory of an estimator that picks whole groups.
**Exercise 2** asks whether a method still selects the same variables when you change from kilograms to grams. In **Exercise 3** each observation is a curve,
and you estimate their mean.

| | |
| :-- | :-- |
| **Duration** | 3 h, with no documents, calculator or phone. It was set in the year 2021–2022. |
| **Points** | The paper gives no scale. This notebook has 68 points: 54 checked at once, and 14 for four written proofs. |
| **Problem 1 needs** | The Lasso, its optimality conditions and its oracle inequalities ([chapter 4](../04_lasso/04_lasso.ipynb), sections 3, 6 and 7). |
| **Exercise 2 needs** | Least squares ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)), and the penalties of chapter 4. |
| **Exercise 3 needs** | The space $L^2$ ([chapter 1](../01_wavelets/01_wavelets.ipynb)), and the split of a risk into bias and variance ([chapter 3](../03_model_selection/03_model_selection.ipynb)). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result where the exam hands it to
you. Allow five hours, with pen and paper; the three parts are independent. To *rehearse*, go straight to **The paper** at the end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check under it. In a new cell,
`check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the string in the check cell. Vectors and matrices are NumPy
arrays, and in code everything is counted from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2021 as explore
from course_lib import curves, datasets, penalized

check = checker("exam_2021")

# %% tags=["judge"]
from numpy.linalg import norm

# %% [markdown]
r"""
## Work through it

### Problem 1. The group Lasso

What decides a baby's weight? To allow for a curved effect of the mother's age, you give it three columns: age, its square and its cube. The Lasso may keep the cube and
drop the rest. Measure age from 20 years and not from birth, and it may keep another. But your question was never about the cube. **Does age matter, or not?** We need a
penalty that treats the three columns as one.

The model is $Y = X\beta^* + \varepsilon$, where $X$ is a known $n \times p$ matrix and $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$. The columns are split into $M$ known **groups**
$G_1, \dots, G_M$, of sizes $K_1, \dots, K_M$. The columns of group $j$ form the matrix $X_{G_j}$, and their coefficients form the **block** $\beta^{(j)}$. A group is **active** in
$\beta$ if its block is not zero, and $S(\beta)$ is the set of active groups.

Given weights $\lambda_j > 0$, a **group Lasso** estimate $\hat\beta$ is any minimiser of
$$C(\beta) = F(\beta) + N(\beta), \qquad F(\beta) = \|Y - X\beta\|^2, \qquad N(\beta) = \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|.$$
All these norms are Euclidean, and those of the penalty $N$ are *not* squared. In code, `lam` holds the $M$ weights and `groups` holds the group of each column, from 0 to
$M - 1$. So block $j$ of `b` is `b[groups == j]`, and its columns need not be neighbours.

We first meet the estimator (question 1). Then we bound its error (2 and 3) and its size (4) when the noise is small, and choose weights that make this likely (5). Last, we
carry the idea over to counts (6).
"""

# %% [markdown] exercise="chord_gap" title="Question 1(a). Below the chord" tags=["exam2021-p1-q1a"]
r"""
The penalty is convex, by the triangle inequality in each block. For $F$ we can say exactly how convex it is. Two vectors $u$ and $v$ have fits that are a given `distance` apart: this is $\|Xu - Xv\|$.
For $0 \le t \le 1$, return the gap
$$tF(u) + (1 - t)F(v) - F\big(tu + (1 - t)v\big).$$
You will need nothing else about $X$, $Y$, $u$ or $v$.

::: hint
Call the two residuals $r = Y - Xu$ and $r' = Y - Xv$. The residual at the point between is $tr + (1 - t)r'$.
:::
::: hint
Expand $t\|r\|^2 + (1 - t)\|r'\|^2 - \|tr + (1 - t)r'\|^2$. A perfect square appears.
:::
::: hint P1 1(a)
A sum of convex functions is convex. Treat the squared error and each term of the penalty apart, at a point $tu + (1 - t)v$.
:::
::: hint P1 1(a)
The residual there is a mixture of the residuals at $u$ and $v$: compare its squared norm with the mixture of theirs. For a block, use the two properties of a norm, and the sign of $\lambda_j$.
:::
::: rubric P1 1(a)
- 1: Proves that $\beta \mapsto \|Y - X\beta\|^2$ is convex.
- 1: Proves that the penalty is convex, with $\lambda_j > 0$, and adds the two.
:::
::: worked P1 1(a)
Write $C = F + N$, with $F(\beta) = \|Y - X\beta\|^2$ and $N(\beta) = \sum_j\lambda_j\|\beta^{(j)}\|$. Take $u$, $v$ and $0 \le t \le 1$.

**The fit.** Put $r = Y - Xu$ and $r' = Y - Xv$. The residual at $tu + (1 - t)v$ is $tr + (1 - t)r'$. Expanding its square,
$$t\|r\|^2 + (1 - t)\|r'\|^2 - \|tr + (1 - t)r'\|^2 = t(1 - t)\big(\|r\|^2 - 2r^\top r' + \|r'\|^2\big).$$
The bracket is $\|r - r'\|^2$. So $tF(u) + (1 - t)F(v) - F(tu + (1 - t)v) = t(1 - t)\|X(u - v)\|^2 \ge 0$, and $F$ is convex.

**The penalty.** By the triangle inequality, $\|tu^{(j)} + (1 - t)v^{(j)}\| \le t\|u^{(j)}\| + (1 - t)\|v^{(j)}\|$. Multiply by
$\lambda_j > 0$ and add: $N$ is convex. Hence so is the sum $C$.

*For the guided exercise.* The gap is $t(1 - t)$ times the square of `distance`.
:::
"""


# %% tags=["answer"]
def chord_gap(distance, t):
    """distance and t are single numbers."""
    ### BEGIN SOLUTION
    return t * (1 - t) * distance**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(distance=(1.5, 6.0), t=(0.05, 0.95)),
    mistakes={
        "This is right at the midpoint only. The gap depends on t.": lambda distance, t: distance**2 / 4,
        "F is a squared length, and so is its gap.": lambda distance, t: t * (1 - t) * distance,
        "The sign is reversed: it is the chord minus the function.": lambda distance, t: (
            -chord_gap(distance, t)
        ),
    },
)

# %% [markdown] exercise="same_fit" title="Question 1(b). What two minimisers share" points=2 tags=["exam2021-p1-q1b"]
r"""
Let $u$ and $v$ be two minimisers, $C_{\min}$ the least value of $C$, and $\Delta$ your gap of 1(a) at $t = 1/2$. Put the claims in the order of a proof: each must come after
the claims that it uses. **Some are false:** leave them out, and use all the others.

- **(a)** $C\big(\frac{u + v}2\big) \ge C_{\min}$. {first}
- **(b)** $\Delta \le 0$. {after: a, d}
- **(c)** $N(u) = N(v)$. {after: g}
- **(d)** $C\big(\frac{u + v}2\big) \le C_{\min} - \Delta$. {after: f}
- **(e)** $\|u^{(j)}\| = \|v^{(j)}\|$ for every $j$.
  {false: Only the weighted sum is shared. One minimiser may use a group that another leaves at zero.}
- **(f)** $N\big(\frac{u + v}2\big) \le \frac12N(u) + \frac12N(v)$. {first}
- **(g)** $Xu = Xv$. {after: a, d}
- **(h)** $N\big(\frac{u + v}2\big) < \frac12N(u) + \frac12N(v)$, unless $u = v$.
  {false: A norm is not strictly convex: it is linear along each ray from the origin.}

::: hint
Look at the midpoint of $u$ and $v$. What does 1(a) say of $F$ there, and what does it mean that $C_{\min}$ is the least value?
:::
::: hint
Test the claims about the penalty on a design with one row and two equal columns, each a group of its own. For the order, write beside each claim that you keep the ones that its proof would quote.
:::
::: hint P1 1(b)
Suppose that the two fits differ, and look at the criterion at the midpoint of $\hat\beta_1$ and $\hat\beta_2$.
:::
::: hint P1 1(b)
The squared error need not be strictly convex in $\beta$. In which variable is it? Once the fits are equal, compare the two values of $C$ term by term.
:::
::: rubric P1 1(b)
- 2: Proves that the fits are equal. The squared error is strictly convex in $X\beta$, and need not be so in $\beta$.
- 0.5: Deduces that the penalties are equal.
:::
::: worked P1 1(b)
Let $C_{\min}$ be the value of $C$ at $\hat\beta_1$ and $\hat\beta_2$. By the calculation of 1(a) at $t = 1/2$, the squared error at their
midpoint is below the mean of its two values by $\Delta = \frac14\|X\hat\beta_1 - X\hat\beta_2\|^2$.

The penalty is convex, so $C\big((\hat\beta_1 + \hat\beta_2)/2\big) \le C_{\min} - \Delta$. But no point does better than $C_{\min}$.
So $\Delta \le 0$, which means $X\hat\beta_1 = X\hat\beta_2$.

The two minimisers now have the same squared error and the same criterion.
Subtracting, $\sum_j\lambda_j\|\hat\beta_1^{(j)}\| = \sum_j\lambda_j\|\hat\beta_2^{(j)}\|$.

*For the guided exercise.* With $u = \hat\beta_1$ and $v = \hat\beta_2$, the proof above takes the claims in the order **f, d, a, b, g, c**.
:::
"""

# %% [markdown]
r"""
If the columns of $X$ are independent, your gap is positive whenever $u \ne v$ and $0 < t < 1$. The criterion is then strictly convex, and has one minimiser. To see what happens
otherwise, we need a way to recognise a minimiser. The exam grants it in question 4; we take it now.

> **Optimality conditions.** $\hat\beta$ minimises $C$ if and only if, for every group $j$,
> $$2X_{G_j}^\top(Y - X\hat\beta) = \lambda_j\frac{\hat\beta^{(j)}}{\|\hat\beta^{(j)}\|} \ \text{ if } \hat\beta^{(j)} \ne 0, \qquad\qquad \big\|2X_{G_j}^\top(Y - X\hat\beta)\big\| \le \lambda_j \ \text{ if } \hat\beta^{(j)} = 0.$$

These are the Lasso's conditions, with a direction in place of a sign.
"""

# %% [markdown] exercise="two_minimisers" title="Question 1(c). When uniqueness fails" points=2 tags=["exam2021-p1-q1c"]
r"""
Take three columns: **the first two form one group, and the third another**. Give `X`, `y`, two positive weights `lam`, and two different exact minimisers `u` and `v`. Any number of rows
will do, and small is best.

::: hint
You need a column that can stand in for another. A copy *inside* a group will not do: sharing equally is strictly cheapest there.
:::
::: hint
One row is enough. Put the same column in both groups, give them the same weight, and make the spare column zero. Solve a problem in one variable, then hand the result to either group.
:::
::: hint P1 1(c)
By 1(b), what does $X$ do to the difference of two minimisers?
:::
::: hint P1 1(c)
Ask of $X$ just what forces that difference to be zero. Say whether your condition can hold when $p > n$.
:::
::: rubric P1 1(c)
- 1: Gives a sufficient condition, such as $X$ of rank $p$. "Full rank" earns this only with $p \le n$.
:::
::: worked P1 1(c)
A minimiser always exists, since $C$ is continuous and its penalty tends to infinity with $\|\beta\|$. **If $X$ has rank $p$**,
which needs $p \le n$, it is unique: by 1(b), two minimisers have $X(\hat\beta_1 - \hat\beta_2) = 0$, so $\hat\beta_1 = \hat\beta_2$.

The condition is not necessary. Two equal columns in the *same* group do no harm by themselves: for a given sum of their
coefficients, the length of the block is least only when they share it equally.

*For the guided exercise.* Take $X = (1\ \ 0\ \ 1)$, $Y = 3$, the groups $\{1, 2\}$ and $\{3\}$, and both weights equal to 2. At
$u = (2, 0, 0)$ and at $v = (0, 0, 2)$ the residual is 1, so $2X^\top(Y - X\beta) = (2, 0, 2)$. Each block of this vector has length
2, and has the direction of $\beta^{(j)}$ where that is not zero. The optimality conditions hold at both.
:::
"""

# %% tags=["answer"]
# A tuple (X, y, lam, u, v), of shapes (n, 3), (n,), (2,), (3,) and (3,); lists will do
### BEGIN SOLUTION
two_minimisers = ([[1, 0, 1]], [3], [2, 2], [2, 0, 0], [0, 0, 2])
### END SOLUTION

# %% tags=["judge"]
PAIR_AND_SINGLE = np.array([0, 0, 1])


def both_minimise(X, y, lam, u, v):
    if lam.min() <= 0:
        return "Both weights must be positive."
    if np.linalg.norm(u - v) < 0.01:
        return "`u` and `v` must differ: put them at least 0.01 apart."
    best = penalized.group_lasso(X, y, PAIR_AND_SINGLE, lam)
    for name, b in ("u", u), ("v", v):
        value = penalized.group_lasso_objective(X, y, PAIR_AND_SINGLE, b, lam)
        if value > best.objective * (1 + 1e-8):
            return f"`{name}` is not a minimiser: the criterion is {value:.9g} there, and can reach {best.objective:.9g}."
    if np.linalg.matrix_rank(X) == 3:
        return "With independent columns the minimiser is unique: your two points are only close to it."
    return None


Construct(
    parts={"X": "n 3", "y": "n", "lam": "2", "u": "3", "v": "3"},
    verify=both_minimise,
    near_misses=(
        ([[1, 0, 1]], [3], [0, 0], [3, 0, 0], [0, 0, 3]),
        ([[1, 0, 1]], [3], [2, 2], [2, 0, 0], [2, 0, 0]),
        ([[1, 1, 0]], [3], [2, 2], [2, 0, 0], [0, 2, 0]),
        ([[1, 0, 1]], [3], [2, 4], [2, 0, 0], [0, 0, 2]),
    ),
)

# %% [markdown] exercise="lasso_by_groups" title="Question 1(d). An old friend" tags=["exam2021-p1-q1d"]
r"""
`penalized.group_lasso(X, y, groups, lam).coef` minimises $C$; a single number `lam` gives every group that weight. With one call to it, and no other solver, return the ordinary Lasso:
the minimiser of $\|y - Xb\|^2 + \lambda\|b\|_1$.

::: hint
For which vectors is the Euclidean norm the same as the sum of the absolute values?
:::
::: hint
`groups` needs one label for each column. How many different labels do you want?
:::
::: hint P1 1(d)
Compare the two penalties. For which vectors is the Euclidean norm a sum of absolute values, and how many tuning constants has the Lasso?
:::
::: rubric P1 1(d)
- 0.5: Takes groups of one index each.
- 0.5: Takes equal weights.
:::
::: worked P1 1(d)
Put each column in a group of its own, so that $M = p$ and $K_j = 1$, and give all the groups one weight $\lambda$. The norm of a
single number is its absolute value, so the penalty is $\lambda\|\beta\|_1$.

*For the guided exercise.* In code, `groups` is `np.arange(p)`.
:::
"""


# %% tags=["answer"]
def lasso_by_groups(X, y, lam):
    """lam is a number. The result has shape (p,)."""
    ### BEGIN SOLUTION
    return penalized.group_lasso(X, y, np.arange(X.shape[1]), lam).coef
    ### END SOLUTION


# %% tags=["judge"]
def regressions(rng):
    yield np.eye(6)[:, :2], np.array([7.0, -1, 2, 2, 2, 2])
    for n, p in (9, 3), (14, 5), (25, 8):
        X = rng.normal(size=(n, p))
        yield X, X[:, :2] @ [9, -6] + rng.uniform(2, 4) * rng.normal(size=n)


def lasso_problems(rng):
    for X, y in regressions(rng):
        yield {"X": X, "y": y, "lam": float(len(y))}


Function(
    cases=lasso_problems,
    rtol=1e-5,
    banned=(penalized.lasso, penalized.lasso_path, penalized.elastic_net, "sklearn"),
    allowed=(penalized.group_lasso,),
    mistakes={
        "With a single group, the penalty is the Euclidean norm of `b`, not its ℓ1 norm.": lambda X, y, lam: (
            penalized.group_lasso(X, y, np.zeros(X.shape[1]), lam).coef
        ),
    },
)

# %% [markdown] exercise="block_shrink" title="Question 1(e). All or nothing" points=2 tags=["exam2021-p1-q1e"]
r"""
What is new, then? Look at the simplest design, $X = I$, where the Lasso is soft thresholding. From the optimality conditions, and with no solver, return the minimiser of
$$\|z - \beta\|^2 + \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|.$$
A whole block of $z$ may be zero.

::: hint
Each group is a problem of its own. The second condition says when its block is zero.
:::
::: hint
Otherwise, the first says that $z^{(j)}$ is a positive multiple of $\hat\beta^{(j)}$. So you know the direction; take norms to find the length.
:::
::: hint P1 1(e)
The Lasso's zeros come from the corner of $|t|$. At which points does $\beta^{(j)} \mapsto \|\beta^{(j)}\|$ fail to be differentiable?
:::
::: hint P1 1(e)
Deduce what pattern of zeros to expect in $\hat\beta$. Then think of data in which one question about an individual fills several columns of $X$.
:::
::: rubric P1 1(e)
- 1: Says that whole groups are kept or set to zero together, where the Lasso selects single coefficients.
- 1: Gives a concrete case with natural groups, such as the indicators of a categorical variable.
:::
::: worked P1 1(e)
The Lasso sets single coefficients to zero; the group Lasso sets **whole blocks** to zero. The norm of a block has a kink only
where the whole block vanishes, so nothing pushes one coordinate of a non-zero block to zero.

This is useful when columns only make sense together: the indicators of one categorical variable, the terms of a polynomial in
one measurement, or the genes of one biological pathway.

*For the guided exercise.* Take $X = I$ and $Y = z$. The optimality conditions allow $\hat\beta^{(j)} = 0$ exactly when $\|z^{(j)}\| \le \lambda_j/2$.
For a non-zero block they read
$$z^{(j)} = \Big(1 + \frac{\lambda_j}{2\|\hat\beta^{(j)}\|}\Big)\hat\beta^{(j)}.$$
So the two blocks have the same direction, and $\|\hat\beta^{(j)}\| = \|z^{(j)}\| - \lambda_j/2$. In both cases,
$$\hat\beta^{(j)} = \max\Big(1 - \frac{\lambda_j}{2\|z^{(j)}\|},\ 0\Big)z^{(j)},$$
to be read as zero if $z^{(j)} = 0$. A coordinate of an active block can still be zero by accident: $z = (3, 0)$ and $\lambda_1 = 2$
give $(2, 0)$.
:::
"""


# %% tags=["answer"]
def block_shrink(z, groups, lam):
    """z, groups and the result have shape (p,). lam has shape (M,)."""
    ### BEGIN SOLUTION
    b = np.zeros(len(z))
    for j, weight in enumerate(lam):
        block = z[groups == j]
        length = np.linalg.norm(block)
        if length > weight / 2:
            b[groups == j] = (1 - weight / (2 * length)) * block
    return b
    ### END SOLUTION


# %% tags=["judge"]


def scattered(rng, sizes):
    return rng.permutation(np.repeat(np.arange(len(sizes)), sizes))


def blocks(rng):
    """The second holds a block of zeros, and one on its threshold; the third, blocks just either side."""
    yield {"z": np.array([3.0, -4, 1]), "groups": np.array([0, 0, 1]), "lam": np.array([5.0, 4])}
    z, groups = np.array([0.0, 3, 0, 4, -6, 0]), np.array([1, 0, 1, 0, 2, 2])
    yield {"z": z, "groups": groups, "lam": np.array([10.0, 1, 4])}
    z, groups = np.array([0.3, -0.4, 3, 4, -3, 4]), np.repeat(np.arange(3), 2)
    yield {"z": z, "groups": groups, "lam": np.array([0.9, 10.5, 9.5])}
    for sizes in (4,), (1, 3, 2), (2, 5, 1, 3):
        lam = rng.uniform(1, 5, len(sizes)).round(1)
        yield {"z": rng.normal(0, 2, sum(sizes)), "groups": scattered(rng, sizes), "lam": lam}


def block_norms(b, groups):
    return np.sqrt(np.bincount(groups, weights=b**2))


Function(
    cases=blocks,
    banned=(penalized.group_lasso, penalized.group_lasso_path),
    mistakes={
        "You shorten each block by its whole weight. The squared error has no ½, so mind the 2 in the conditions.": lambda z, groups, lam: (
            block_shrink(z, groups, 2 * lam)
        ),
        "You threshold each coordinate on its own, as the Lasso does. Here the length of the block decides.": lambda z, groups, lam: (
            penalized.soft_threshold(z, lam[groups] / 2)
        ),
        "You drop the right blocks, but the others must shrink too.": lambda z, groups, lam: (
            z * (block_norms(z, groups) > lam / 2)[groups]
        ),
        "A short block comes out reversed. Shrinking stops at zero.": lambda z, groups, lam: (
            z * (1 - lam / np.maximum(2 * block_norms(z, groups), 1e-100))[groups]
        ),
    },
)

# %% [markdown]
r"""
The members of a group now stand or fall together. Is that a good thing? Take $X = I$ and $\sigma = 1$, with 20 groups of 5 coordinates. Fifteen true coefficients are $\pm3$, and the
rest are zero. The Lasso uses $\lambda = 2t$ and the group Lasso $\lambda_j = 2t\sqrt5$, since a block of noise is about $\sqrt5$ times as long as one coordinate.

**Predict, then slide.** Each method at its best level $t$, which wins when the fifteen fill three groups? And when they are in fifteen different groups?
"""

# %% tags=["explorer"]
explore.together_or_apart(block_shrink)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The blue dots come and go five at a time; the crosses go one by one. The Lasso's best error is about 42 in both cases, since it knows nothing of groups.

When the truth fills three groups, the group Lasso reaches 26: five coordinates pool their evidence. When the truth is scattered it does no better than 60, because each real
coefficient drags four pieces of noise in with it. **Groups are a hypothesis about the truth**, and a wrong one costs you.
</details>

*If you hold the lecture notes:* they say that every coordinate of an active block is non-zero. That is usual, but not guaranteed: try your function on one group, with $z = (3, 0)$ and
$\lambda_1 = 2$. The penalty just has no reason to push a single coordinate to zero.

Now for the error. The proof follows that of chapter 4, with blocks in place of coordinates. Its first tool bounds an inner product by means of the penalty.
"""

# %% [markdown] exercise="best_product" title="Question 2(a). Cauchy-Schwarz, group by group" points=2 tags=["exam2021-p1-q2a"]
r"""
Given a vector $a$, return the **largest** value of $a^\top b$ over all vectors $b$ with $N(b) \le 1$.

::: hint
Split $a^\top b$ into one inner product for each group. Given its length, which way should a block of $b$ point?
:::
::: hint
Only the lengths are left to choose, under a budget. What does one unit of budget earn in group $j$?
:::
::: hint P1 2(a)
Each index $k$ lies in exactly one $G_j$. Use that to rearrange the sum $\sum_ka_kb_k$.
:::
::: hint P1 2(a)
The part of group $j$ is an inner product in $\mathbb R^{K_j}$. Which inequality bounds it by norms?
:::
::: rubric P1 2(a)
- 0.5: Splits $a^\top b$ over the groups, which partition the indices.
- 0.5: Bounds each group's part, for instance by Cauchy-Schwarz.
:::
::: worked P1 2(a)
The groups partition the indices. So, by the Cauchy-Schwarz inequality in each $\mathbb R^{K_j}$,
$$a^\top b = \sum_{j=1}^M\sum_{k \in G_j}a_kb_k = \sum_{j=1}^M(a^{(j)})^\top b^{(j)} \le \sum_{j=1}^M\|a^{(j)}\|\,\|b^{(j)}\|.$$

*For the guided exercise.* Write each term as $(\|a^{(j)}\|/\lambda_j) \times \lambda_j\|b^{(j)}\|$. This gives
$$a^\top b \le \max_j\frac{\|a^{(j)}\|}{\lambda_j} \times N(b).$$
Equality holds when $b$ uses only a group that reaches the maximum, and points along $a^{(j)}$ there. So the largest value is
$\max_j\|a^{(j)}\|/\lambda_j$, the *dual norm* of $N$ at $a$.
:::
"""


# %% tags=["answer"]
def best_product(a, groups, lam):
    ### BEGIN SOLUTION
    return max(np.linalg.norm(a[groups == j]) / weight for j, weight in enumerate(lam))
    ### END SOLUTION


# %% tags=["judge"]
def budgets(rng):
    for case in blocks(rng):
        yield {"a": case["z"], "groups": case["groups"], "lam": case["lam"]}


Formula(
    cases=budgets,
    mistakes={
        "You spend the whole budget in every group. There is one budget for all of them.": lambda a, groups, lam: (
            np.sum(block_norms(a, groups) / lam)
        ),
        "You use a single coordinate, as for the ℓ1 norm. Within a group, a better direction costs no more.": lambda a, groups, lam: (
            np.max(np.abs(a) / lam[groups])
        ),
        "A large weight makes a group expensive, so it should lower what that group earns.": lambda a, groups, lam: (
            np.max(block_norms(a, groups) * lam)
        ),
    },
)

# %% [markdown]
r"""
We minimise $C$, but what we care about is the **prediction error** $\ell(\beta) = \|X(\beta - \beta^*)\|^2$. We have no formula for $\hat\beta$, and know just one thing about it: for any **competitor** $\beta$,
$$F(\hat\beta) + N(\hat\beta) \le F(\beta) + N(\beta).$$
This compares distances to the data. We want to compare distances to the truth, and the two differ by the noise: the residual of any vector $b$ is
$$Y - Xb = \varepsilon - X(b - \beta^*).$$
Turning the one comparison into the other gives the **basic inequality**. Every bound on the error in this problem starts from it.
"""

# %% [markdown] exercise="basic_bound" title="Question 2(b). The basic inequality" points=2 tags=["exam2021-p1-q2b"]
r"""
Rearrange $C(\hat\beta) \le C(\beta)$, with no loss, into $\ell(\hat\beta) \le \ell(\beta) + T$, and return the number $T$. You are given both vectors, their penalties $N(\hat\beta)$ and $N(\beta)$, and the vector
`noise`, which is $X^\top\varepsilon$. You will need neither $X$ nor $\beta^*$. *On paper:* why is the mean of the part that holds the noise not zero?

::: hint
Expand the squared length of the residual of $b$. One of its three terms is $\ell(b)$, and one does not depend on $b$.
:::
::: hint
Do so at $\hat\beta$ and at $\beta$, and subtract: $\beta^*$ cancels in the cross terms. Move $X$ to the other side of the inner product, and keep both penalties.
:::
::: hint P1 2(b)
All that you know of $\hat\beta$ is that $C(\hat\beta) \le C(\beta)$. Put $Y = X\beta^* + \varepsilon$ into both sides.
:::
::: hint P1 2(b)
Expand both squares around $\varepsilon$, and cancel what they share. Write what is left of the noise as an inner product in $\mathbb R^p$, so that 2(a) applies.
:::
::: rubric P1 2(b)
- 1: Turns the minimality of $\hat\beta$ into a comparison of the two prediction errors, with the noise term $2\varepsilon^\top X(\hat\beta - \beta)$.
- 1: Bounds that term group by group, and reaches the inequality.
:::
::: worked P1 2(b)
Write $\ell(b) = \|X(b - \beta^*)\|^2$. Since $Y - Xb = \varepsilon - X(b - \beta^*)$,
$$\|Y - Xb\|^2 = \|\varepsilon\|^2 + \ell(b) - 2\varepsilon^\top X(b - \beta^*).$$

Use this at $\hat\beta$ and at $\beta$, and put $w = 2X^\top\varepsilon$. Then $C(\hat\beta) \le C(\beta)$ becomes
$$\ell(\hat\beta) \le \ell(\beta) + w^\top(\hat\beta - \beta) + \sum_j\lambda_j\big(\|\beta^{(j)}\| - \|\hat\beta^{(j)}\|\big).$$

Block $j$ of $w$ is $2X_{G_j}^\top\varepsilon$. By 2(a),
$$w^\top(\hat\beta - \beta) \le 2\sum_j\|X_{G_j}^\top\varepsilon\|\,\|\hat\beta^{(j)} - \beta^{(j)}\|,$$
which gives the result. On $\mathcal A$, this is at most $\frac12\sum_j\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\|$.

*For the guided exercise.* The second display is the basic inequality, and $w$ is twice `noise`. So
$$T = 2(X^\top\varepsilon)^\top(\hat\beta - \beta) + N(\beta) - N(\hat\beta).$$
For a fixed vector in place of $\hat\beta$, the first term would have mean zero. But $\hat\beta$ was fitted to this very noise, and leans towards it.
:::
"""


# %% tags=["answer"]
def basic_bound(noise, beta_hat, beta, penalty_hat, penalty):
    """The first three have shape (p,). The last two are the numbers N(beta_hat) and N(beta)."""
    ### BEGIN SOLUTION
    return 2 * noise @ (beta_hat - beta) + penalty - penalty_hat
    ### END SOLUTION


# %% tags=["judge"]
def competitors(rng):
    for sizes in (2,), (1, 2), (3, 1, 2), (2, 4, 3):
        groups, lam = scattered(rng, sizes), rng.uniform(1, 5, len(sizes))
        noise, beta_hat, beta = rng.normal(0, 2, (3, len(groups)))
        yield {
            "noise": noise,
            "beta_hat": beta_hat,
            "beta": beta,
            "penalty_hat": float(lam @ block_norms(beta_hat, groups)),
            "penalty": float(lam @ block_norms(beta, groups)),
        }


Formula(
    cases=competitors,
    mistakes={
        "You count the cross term of the square only once.": lambda noise, *rest: basic_bound(
            noise / 2, *rest
        ),
        "Your noise term has the wrong sign. It changes sides in the inequality.": lambda noise, *rest: (
            basic_bound(-noise, *rest)
        ),
        "You have dropped the noise. Its squared length cancels, but the cross terms do not.": lambda noise, *rest: (
            basic_bound(0 * noise, *rest)
        ),
        "You exchange the two penalties. That of the estimate starts on the left.": lambda noise, beta_hat, beta, penalty_hat, penalty: (
            basic_bound(noise, beta_hat, beta, penalty, penalty_hat)
        ),
        "A true bound, but with a loss: you have dropped the penalty of the estimate.": lambda noise, beta_hat, beta, penalty_hat, penalty: (
            basic_bound(noise, beta_hat, beta, 0, penalty)
        ),
    },
)

# %% [markdown]
r"""
Your $T$ has two parts: one from the penalties, and a **noise term**. The second is the awkward one, since $\hat\beta$ itself depends on $\varepsilon$. So we bound it in a way that holds wherever $\hat\beta$ may be.

The noise acts through $X^\top\varepsilon$ alone, whose block $j$ is $X_{G_j}^\top\varepsilon$. We work on the event where each weight is comfortably above the noise of its group:
$$\mathcal A = \big\{\,\|X_{G_j}^\top\varepsilon\| \le \lambda_j/4 \ \text{ for all } j\,\big\}.$$
On $\mathcal A$, your largest value of 2(a) is at most $1/4$ for $a = X^\top\varepsilon$. By scaling, $a^\top b \le \frac14N(b)$ for every $b$, random or not. Apply this to your noise term, and check that you get
$$\ell(\hat\beta) \le \ell(\beta) + \tfrac12N(\hat\beta - \beta) + N(\beta) - N(\hat\beta).$$

Now add $\frac12N(\hat\beta - \beta)$ to both sides. On the left it keeps a record of how far the coefficients are from the competitor's. On the right, all three penalties then have the same factor, and we can
gather them group by group:
$$\ell(\hat\beta) + \tfrac12N(\hat\beta - \beta) \le \ell(\beta) + \sum_{j=1}^M\lambda_jB_j, \qquad B_j = \|\hat\beta^{(j)} - \beta^{(j)}\| + \|\beta^{(j)}\| - \|\hat\beta^{(j)}\|.$$
The noise is gone. What is left is a question about triangles.
"""

# %% [markdown] exercise="largest_bracket" title="Question 2(c). What one group can cost" points=2 worked="master_proof" tags=["exam2021-p1-q2c"]
r"""
A vector $u$ has length `size`, and $v$ is at a given `distance` from it. Return the **largest** possible value of $\|v - u\| + \|u\| - \|v\|$. Either number may be zero.

::: hint
Two of the three norms are given. So make $\|v\|$ as small as you can.
:::
::: hint
$v$ lies on a sphere around $u$. Draw it twice: with the origin outside, and with the origin inside.
:::
"""


# %% tags=["answer"]
def largest_bracket(size, distance):
    """size and distance are single numbers."""
    ### BEGIN SOLUTION
    return 2 * min(size, distance)
    ### END SOLUTION


# %% tags=["judge"]
def brackets(rng):
    near, far = rng.uniform(0.2, 1.5), round(rng.uniform(2, 9), 2)
    for size, distance in (5, 2), (2, 7), (0, 3), (3, 0), (4, 4), (near, far), (far, near):
        yield {"size": float(size), "distance": float(distance)}


Formula(
    cases=brackets,
    mistakes={
        "This bound is valid, but cannot be reached when the distance exceeds the size.": lambda size, distance: (
            2 * distance
        ),
        "This bound is valid, but cannot be reached when v is close to u.": lambda size, distance: 2 * size,
        "You take v = 0, which is not at the given distance from u.": lambda size, distance: size + distance,
    },
)

# %% [markdown]
r"""
Put your bound in place of each $B_j$, and call the result the **master inequality**. Look at what a group costs when the competitor does not use it: this is where sparsity pays.

The first competitor to try is the truth itself, for which $\ell(\beta^*) = 0$. Then $\ell(\hat\beta) \le \sum_j\lambda_jB_j$ on $\mathcal A$.
"""

# %% [markdown] exercise="slow_bound" title="Question 2(d). A bound with no hypothesis" points=2 tags=["exam2021-p1-q2d"]
r"""
The Boolean array `active` marks the groups of $S(\beta^*)$, and `size` is $\|\beta^*\|$. With $\beta = \beta^*$, return the **largest** value of $\sum_j\lambda_jB_j$, over all such
$\beta^*$ and all vectors $\hat\beta$.

::: hint
In your formula of 2(c), let the distance be as large as it likes. What is left of each bracket?
:::
::: hint
You now maximise a weighted sum of the lengths $\|\beta^{*(j)}\|$, whose squares have a known sum.
:::
::: hint P1 2(d)
Question 2(c) holds for every $\beta$. Which choice removes the first term on its right?
:::
::: hint P1 2(d)
Keep from each minimum the term that is free of $\hat\beta$. What remains is an inner product of two vectors indexed by the groups. How do the lengths of the blocks make up $\|\beta^*\|$?
:::
::: rubric P1 2(d)
- 1: Gets a bound that is free of $\hat\beta$, for instance by 2(c) at $\beta = \beta^*$.
- 1: Reaches $2\|\beta^*\|\big(\sum_{j \in S(\beta^*)}\lambda_j^2\big)^{1/2}$, or this with another valid constant.
:::
::: worked P1 2(d)
Take $\beta = \beta^*$ in 2(c). Drop the second term on the left, which is not negative, and bound each minimum by
$\|\beta^{*(j)}\|$.

By the Cauchy-Schwarz inequality over the groups, on $\mathcal A$,
$$\|X(\hat\beta - \beta^*)\|^2 \le 2\sum_{j \in S(\beta^*)}\lambda_j\|\beta^{*(j)}\| \le 2\|\beta^*\|\Big(\sum_{j \in S(\beta^*)}\lambda_j^2\Big)^{1/2},$$
since the squared lengths of the blocks add up to $\|\beta^*\|^2$.

*For the guided exercise.* The sum $\sum_j\lambda_jB_j$ reaches this value when $\hat\beta = 0$ and
the lengths of the active blocks are proportional to their weights.
:::
"""


# %% tags=["answer"]
def slow_bound(lam, active, size):
    """lam and active have shape (M,)."""
    ### BEGIN SOLUTION
    return 2 * size * np.sqrt(np.sum(lam[active] ** 2))
    ### END SOLUTION


# %% tags=["judge"]
def supports(rng):
    yield {"lam": np.array([3.0, 7, 4]), "active": np.array([True, False, True])}
    for M, count in (4, 1), (6, 3), (5, 5):
        yield {"lam": rng.uniform(1, 9, M).round(1), "active": rng.permutation(M) < count}


def supports_and_sizes(rng):
    for case in supports(rng):
        yield case | {"size": float(rng.integers(3, 10))}


Formula(
    cases=supports_and_sizes,
    mistakes={
        "The groups where the truth is zero have a zero bracket: leave them out.": lambda lam, active, size: (
            2 * size * norm(lam)
        ),
        "This gives every block the whole length. The blocks must share it.": lambda lam, active, size: (
            2 * size * lam[active].sum()
        ),
        "A factor from your formula of 2(c) is missing.": lambda *case: slow_bound(*case) / 2,
    },
)

# %% [markdown] exercise="worst_error" title="A detour. Fitting as well as the truth" points=2 tags=["exam2021-p1-q2b"]
r"""
Question 2 used both penalties of the basic inequality. What if we had dropped that of $\hat\beta$? From $C(\hat\beta) \le C(\beta^*)$ we would know only that the estimate fits the data almost as well
as the truth does: $F(\hat\beta) \le F(\beta^*) + N(\beta^*)$. Nothing later depends on this exercise.

Given a number `slack` $\ge 0$, return the **largest** value of $\ell(v)$ over all vectors $v$ such that
$$F(v) \le F(\beta^*) + \text{slack}.$$
Here the columns of $X$ are independent, and $p < n$. Draw the column space of $X$ first.

::: hint
Let $P$ project on the column space of $X$. By Pythagoras, $F(v) = \|Y - PY\|^2 + \|PY - Xv\|^2$, and the first term does not depend on $v$.
:::
::: hint
So the allowed fits $Xv$ fill a ball around $PY$. Find its radius, then its farthest point from $X\beta^*$.
:::
::: worked
Let $P$ project on the column space of $X$. By Pythagoras' theorem, $F(v) = \|Y - PY\|^2 + \|PY - Xv\|^2$, and
$PY - X\beta^* = P\varepsilon$.

So the condition reads $\|Xv - PY\|^2 \le \|P\varepsilon\|^2 + \text{slack}$. The allowed fits fill a ball of the
column space, whose centre is at distance $\|P\varepsilon\|$ from $X\beta^*$. Its farthest point gives
$$\ell(v) = \Big(\|P\varepsilon\| + \sqrt{\|P\varepsilon\|^2 + \text{slack}}\Big)^2.$$
Even with no slack this is four times the error of least squares, $\|P\varepsilon\|^2$, whose mean is $p\sigma^2$.
:::
"""


# %% tags=["answer"]
def worst_error(X, y, beta_star, slack):
    """y is the observed Y. The result is a number."""
    ### BEGIN SOLUTION
    least_squares = np.linalg.lstsq(X, y)[0]
    offset = np.linalg.norm(X @ (least_squares - beta_star))
    return (offset + np.sqrt(offset**2 + slack)) ** 2
    ### END SOLUTION


# %% tags=["judge"]
def truths(rng):
    for (X, y), slack in zip(regressions(rng), (11, 0, *rng.integers(50, 900, 2)), strict=True):
        yield {"X": X, "y": y, "beta_star": 4.0 - np.arange(X.shape[1]), "slack": float(slack)}


Formula(
    cases=truths,
    mistakes={
        "You use the whole noise. A fit stays in the column space, and cannot follow the rest of it.": lambda X, y, beta_star, slack: (
            worst_error(np.eye(len(y)), y, X @ beta_star, slack)
        ),
        "This is the squared radius of the ball of allowed fits. But the truth is not at its centre.": lambda X, y, beta_star, slack: (
            worst_error(X, y, beta_star, 0) / 4 + slack
        ),
        "Right with no slack. But the slack widens the ball of allowed fits: it is not added at the end.": lambda X, y, beta_star, slack: (
            worst_error(X, y, beta_star, 0) + slack
        ),
        "This is the largest distance. The prediction error is its square.": lambda *case: np.sqrt(
            worst_error(*case)
        ),
    },
)

# %% [markdown]
r"""
That result pays for the noise in every column, because it forgets that $\hat\beta$ has a penalty of its own to pay. The bound of 2(d) pays only for the groups of the truth.

It also holds for any design, even with $p > n$. But it grows with $\|\beta^*\|$, though a strong signal should be no harder to estimate than a weak one. To do better, we must
use that $\hat\beta$ is *close* to the competitor, and for that, close fits must mean close coefficients.

**In question 3, every eigenvalue of $X^\top X$ is at least $\kappa > 0$.** This is a strong hypothesis: it forces $p \le n$.
"""

# %% [markdown] exercise="fit_to_blocks" title="Question 3(a). From the fit to the coefficients" tags=["exam2021-p1-q3a"]
r"""
You know that $\|Xv\|$ equals `distance`. Return the **largest** value of $\sum_j\lambda_j\|v^{(j)}\|$, summed over the groups marked in `active`. It ranges over all such $v$, and all designs
that satisfy the hypothesis.

::: hint
$\|Xv\|^2 = v^\top X^\top Xv$. How long can $v$ be?
:::
::: hint
Then share that length among the active groups, by the Cauchy-Schwarz inequality.
:::
::: hint P1 3(a)
Read the left side as an inner product of two vectors indexed by $S(\beta)$, and bound it by their lengths.
:::
::: hint P1 3(a)
With $v = \hat\beta - \beta$, write $\|Xv\|^2$ as a quadratic form. What does the hypothesis on the eigenvalues say of it, compared with $\|v\|^2$?
:::
::: rubric P1 3(a)
- 1: Bounds the left side by $\big(\sum_{j \in S(\beta)}\lambda_j^2\big)^{1/2}\|\hat\beta - \beta\|$.
- 1: Gets $\kappa\|\hat\beta - \beta\|^2 \le \|X(\hat\beta - \beta)\|^2$ from the eigenvalues, and concludes.
:::
::: worked P1 3(a)
Put $v = \hat\beta - \beta$ and $S = S(\beta)$. In an orthonormal basis of eigenvectors of $X^\top X$, we see that
$\|Xv\|^2 = v^\top X^\top Xv \ge \kappa\|v\|^2$.

By the Cauchy-Schwarz inequality over the groups,
$$\sum_{j \in S}\lambda_j\|v^{(j)}\| \le \Big(\sum_{j \in S}\lambda_j^2\Big)^{1/2}\Big(\sum_{j \in S}\|v^{(j)}\|^2\Big)^{1/2} \le \Big(\sum_{j \in S}\lambda_j^2\Big)^{1/2}\frac{\|Xv\|}{\sqrt\kappa}.$$

*For the guided exercise.* Equality holds if $X^\top X = \kappa I_p$, with blocks of lengths proportional to $\lambda_j$ in $S$, and zero outside.
:::
"""


# %% tags=["answer"]
def fit_to_blocks(lam, active, kappa, distance):
    ### BEGIN SOLUTION
    return np.sqrt(np.sum(lam[active] ** 2) / kappa) * distance
    ### END SOLUTION


# %% tags=["judge"]
def supports_and_eigenvalues(rng):
    for case, kappa in zip(supports(rng), (4, 0.25, *rng.uniform(1.5, 9, 2).round(2)), strict=True):
        yield case | {"kappa": float(kappa), "distance": float(rng.integers(3, 10))}


Formula(
    cases=supports_and_eigenvalues,
    mistakes={
        "An eigenvalue of XᵀX compares *squared* lengths.": lambda lam, active, kappa, distance: (
            fit_to_blocks(lam, active, kappa**2, distance)
        ),
        "A small κ lets a long v hide behind a short Xv, so it should make the answer larger.": lambda lam, active, kappa, distance: (
            fit_to_blocks(lam, active, 1 / kappa, distance)
        ),
        "This gives every block the whole length of v. The blocks must share it.": lambda lam, active, kappa, distance: (
            lam[active].sum() * distance / np.sqrt(kappa)
        ),
    },
)

# %% [markdown] exercise="oracle_constants" title="Question 3(b). The oracle inequality" points=2 worked="oracle_proof" tags=["exam2021-p1-q3b"]
r"""
Let $D = \|X(\hat\beta - \beta)\|$, and let $R$ be your answer to 3(a) for the groups of $S(\beta)$ and a distance of 1. With $v = \hat\beta - \beta$, the master inequality gives
$$\ell(\hat\beta) \le \ell(\beta) + 2RD.$$
The estimator still hides in $D$. Get rid of it with $2RD \le \alpha D^2 + R^2/\alpha$, where $0 < \alpha < 1/2$, and then $D^2 \le 2\ell(\hat\beta) + 2\ell(\beta)$. Return the constants that
these two steps give in
$$\ell(\hat\beta) \le c_1\,\ell(\beta) + c_2R^2.$$

::: hint
After the two substitutions, $\ell(\hat\beta)$ stands on both sides.
:::
::: hint
Gather it on the left, and divide. This is where $\alpha < 1/2$ is needed.
:::
"""


# %% tags=["answer"]
def oracle_constants(alpha):
    """Return (c1, c2)."""
    ### BEGIN SOLUTION
    return (1 + 2 * alpha) / (1 - 2 * alpha), 1 / (alpha * (1 - 2 * alpha))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(alpha=(0.03, 0.45)),
    returns=("c1", "c2"),
    mistakes={
        "The error of the estimator is still on the right-hand side. Move it over, and divide.": lambda alpha: (
            1 + 2 * alpha,
            1 / alpha,
        ),
        "`c1` is right. The last division applies to the term in R² too.": lambda alpha: (
            (1 + 2 * alpha) / (1 - 2 * alpha),
            1 / alpha,
        ),
        "`c2` is right. For `c1`, the bound on D² brings a second copy of the competitor's error.": lambda alpha: (
            1 / (1 - 2 * alpha),
            1 / (alpha * (1 - 2 * alpha)),
        ),
    },
)

# %% [markdown]
r"""
This is an **oracle inequality**. It holds for every competitor at once, so the group Lasso does nearly as well as the best compromise between a good fit, $\ell(\beta)$, and few active
groups, $R^2$. The truth need not be sparse: it is enough that some sparse vector predicts well.

Is $\hat\beta$ itself sparse? Forget $\kappa$. We shall show that a group can be selected only if the *error* of the fit leans on it, and that a small error cannot lean on many.
The lean on group $j$ is
$$L_j = \big\|X_{G_j}^\top X(\beta^* - \hat\beta)\big\|.$$
"""

# %% [markdown] exercise="active_range" title="Question 4(a). What it takes to be selected" points=2 tags=["exam2021-p1-q4a"]
r"""
Group $j$ is active in $\hat\beta$, and `noise` is $\|X_{G_j}^\top\varepsilon\|$. Return the least and the greatest value of $L_j$ that the optimality conditions allow. Do not assume $\mathcal A$ here: the
noise may be large.

::: hint
Take norms in the first optimality condition: the length of $X_{G_j}^\top(Y - X\hat\beta)$ is known exactly.
:::
::: hint
That vector is the sum of the one you study and of $X_{G_j}^\top\varepsilon$. Two sides of a triangle are given.
:::
::: hint P1 4(a)
Take norms in the optimality condition of a block that is not zero.
:::
::: hint P1 4(a)
Put $Y = X\beta^* + \varepsilon$ into it. The vector that you study is then the difference of one of known length and one that $\mathcal A$ keeps short.
:::
::: rubric P1 4(a)
- 1: Gets $\|X_{G_j}^\top(Y - X\hat\beta)\| = \lambda_j/2$ from the optimality condition.
- 1: Takes out the noise, which is at most $\lambda_j/4$ on $\mathcal A$, with the inequality the right way round.
:::
::: worked P1 4(a)
If $\hat\beta^{(j)} \ne 0$, take norms in its optimality condition: $\|X_{G_j}^\top(Y - X\hat\beta)\| = \lambda_j/2$.

As $Y = X\beta^* + \varepsilon$,
$$X_{G_j}^\top X(\beta^* - \hat\beta) = X_{G_j}^\top(Y - X\hat\beta) - X_{G_j}^\top\varepsilon.$$

By the triangle inequality, on $\mathcal A$,
$$\|X_{G_j}^\top X(\beta^* - \hat\beta)\| \ge \frac{\lambda_j}2 - \|X_{G_j}^\top\varepsilon\| \ge \frac{\lambda_j}2 - \frac{\lambda_j}4 = \frac{\lambda_j}4.$$

*For the guided exercise.* Without $\mathcal A$, the triangle inequality bounds this length $L_j$ on both sides:
$$\Big|\frac{\lambda_j}2 - \|X_{G_j}^\top\varepsilon\|\Big| \le L_j \le \frac{\lambda_j}2 + \|X_{G_j}^\top\varepsilon\|,$$
with equality when the two vectors lie on one line.
:::
"""


# %% tags=["answer"]
def active_range(lam_j, noise):
    """lam_j and noise are single numbers. Return (low, high)."""
    ### BEGIN SOLUTION
    return abs(lam_j / 2 - noise), lam_j / 2 + noise
    ### END SOLUTION


# %% tags=["judge"]
def margins(rng):
    yield {"lam_j": 12.0, "noise": 1.0}
    for share in 0, 0.25, 0.4, 0.5, 0.8, 1.5:
        lam_j = float(rng.integers(3, 30))
        yield {"lam_j": lam_j, "noise": round(share * lam_j, 2)}
    yield {"lam_j": rng.uniform(8, 12), "noise": rng.uniform(1, 3)}


Formula(
    cases=margins,
    returns=("low", "high"),
    mistakes={
        "Mind the 2 in the optimality condition.": lambda lam_j, noise: active_range(2 * lam_j, noise),
        "`high` is right, but your `low` can be negative, and it is a length.": lambda lam_j, noise: (
            lam_j / 2 - noise,
            lam_j / 2 + noise,
        ),
        "`high` is right. If the noise overshoots, the vector cannot vanish: it must cancel the excess.": lambda lam_j, noise: (
            max(lam_j / 2 - noise, 0),
            lam_j / 2 + noise,
        ),
        "`low` is right. For `high`, the noise can also pull the other way.": lambda lam_j, noise: (
            abs(lam_j / 2 - noise),
            lam_j / 2,
        ),
    },
)

# %% [markdown] exercise="most_groups" title="Question 4(b). Counting on a budget" points=2 tags=["exam2021-p1-q4b"]
r"""
Now $\mathcal A$ holds, and that is all you know of the noise. You are told the `total`, $\sum_{j=1}^ML_j^2$. Return the **largest** number of active groups that 4(a) allows. It is a whole number, from 0 to $M$.

::: hint
On $\mathcal A$, what is the least that your `low` of 4(a) can be? Its square is the price of group $j$.
:::
::: hint
To buy as many groups as possible, begin with the cheapest.
:::
::: hint P1 4(b)
Write $|S(\hat\beta)|$ as a sum of $M$ indicators, and compare the two sides term by term.
:::
::: hint P1 4(b)
Square 4(a) for a group of $S(\hat\beta)$. What do you need of the term of any other group?
:::
::: rubric P1 4(b)
- 1: Shows that each $j \in S(\hat\beta)$ has a term of at least 1, and that the other terms are not negative.
:::
::: worked P1 4(b)
Write $L_j = \|X_{G_j}^\top X(\beta^* - \hat\beta)\|$. By 4(a), on $\mathcal A$, each $j \in S(\hat\beta)$ has $16L_j^2/\lambda_j^2 \ge 1$. For the
others this ratio is at least 0. So it is always at least the indicator of $j \in S(\hat\beta)$, and adding over $j$,
$$|S(\hat\beta)| \le \sum_{j=1}^M\frac{16}{\lambda_j^2}L_j^2.$$

*For the guided exercise.* An active group uses at least $(\lambda_j/4)^2$ of the total. Sort these prices, and count how many you can afford,
starting from the cheapest.
:::
"""


# %% tags=["answer"]
def most_groups(lam, total):
    ### BEGIN SOLUTION
    prices = np.sort(lam / 4) ** 2
    return np.sum(np.cumsum(prices) <= total)
    ### END SOLUTION


# %% tags=["judge"]
def totals(rng):
    for total in 6.0, 5.0, 0.5, 13.5, 14.0, 300.0:
        yield {"lam": np.array([12.0, 4, 8]), "total": total}
    for M in 6, 12:
        yield {"lam": rng.uniform(2, 12, M), "total": float(rng.integers(8, 25))}


def affordable(prices, total):
    return int(np.sum(np.cumsum(prices) <= total))


Formula(
    cases=totals,
    mistakes={
        "You buy the groups in the order given. Another order buys more.": lambda lam, total: affordable(
            lam**2 / 16, total
        ),
        "The total adds *squared* lengths.": lambda lam, total: affordable(np.sort(lam) / 4, total),
        "Your prices ignore the noise, which can do part of the work.": lambda lam, total: most_groups(
            2 * lam, total
        ),
        "You buy every group at the lowest price. That bound is valid, but each has a price of its own.": lambda lam, total: (
            most_groups(np.full(len(lam), lam.min()), total)
        ),
        "A total that exactly meets the prices is enough.": lambda lam, total: most_groups(lam, total - 1e-9),
    },
)

# %% [markdown] exercise="count_factor" title="Question 4(c). A good fit is a sparse one" points=2 tags=["exam2021-p1-q4c"]
r"""
For the design `X`, find the **least** $\Phi$ such that $\sum_j\|X_{G_j}^\top z\|^2 \le \Phi\|z\|^2$ for every $z$ in $\mathbb R^n$. You will not need the groups.

Then simplify 4(b) by giving every group the smallest of the weights, with no rounding to a whole number. Return $\Phi$, and the factor $k$ that you get in
$$|S(\hat\beta)| \le k\,\ell(\hat\beta) \quad \text{on } \mathcal A.$$

::: hint
The groups partition the columns, so the sum is $\|X^\top z\|^2$: a quadratic form in $z$.
:::
::: hint
Take $z = X(\beta^* - \hat\beta)$ to bound the total of 4(b), and divide by the lowest price.
:::
::: hint P1 4(c)
In 4(b), take the weights out of the sum. Bounding each group alone would then lose a factor $M$.
:::
::: hint P1 4(c)
For $z \in \mathbb R^n$, the $X_{G_j}^\top z$ are the blocks of a single vector. Write its squared length as a quadratic form in $z$.
:::
::: rubric P1 4(c)
- 1: Adds the groups up into $\|X^\top X(\beta^* - \hat\beta)\|^2$, with the smallest weight. Bounding each group alone loses a factor $M$.
- 1: Bounds this by $\Phi\|X(\beta^* - \hat\beta)\|^2$, from the eigenvalues of $XX^\top$.
:::
::: worked P1 4(c)
For $z \in \mathbb R^n$, the vectors $X_{G_j}^\top z$ are the blocks of $X^\top z$. So
$$\sum_j\|X_{G_j}^\top z\|^2 = \|X^\top z\|^2 = z^\top XX^\top z \le \Phi\|z\|^2,$$
since no eigenvalue of $XX^\top$ exceeds $\Phi$.

In 4(b), replace each weight by the smallest, and take
$z = X(\beta^* - \hat\beta)$. On $\mathcal A$,
$$|S(\hat\beta)| \le \frac{16\,\Phi}{\min_j\lambda_j^2}\|X(\beta^* - \hat\beta)\|^2.$$

To read this, suppose that the weights are equal, and that question 3 applies. Then 3(b) at $\beta = \beta^*$ gives
$|S(\hat\beta)| \le 128\,(\Phi/\kappa)\,|S(\beta^*)|$: at most a multiple of the true number of groups, however many there are in all.

*For the guided exercise.* The least $\Phi$ is the largest eigenvalue of $XX^\top$, and $k = 16\,\Phi/\min_j\lambda_j^2$.
:::
"""


# %% tags=["answer"]
def count_factor(X, lam):
    """Return (Phi, k)."""
    ### BEGIN SOLUTION
    Phi = np.linalg.eigvalsh(X @ X.T).max()
    return Phi, 16 * Phi / lam.min() ** 2
    ### END SOLUTION


# %% tags=["judge"]
def designs(rng):
    yield np.array([[2.0, 2], [1, -1], [0, 0]])
    for n, p in (4, 2), (6, 3), (3, 5), (5, 1):
        yield rng.normal(size=(n, p))


def designs_and_weights(rng):
    for X in designs(rng):
        yield {"X": X, "lam": rng.choice(np.arange(2.0, 10), min(X.shape[1], 3), replace=False)}


Formula(
    cases=designs_and_weights,
    returns=("Phi", "k"),
    mistakes={
        "Your `Phi` compares lengths. The inequality is between their squares.": lambda X, lam: tuple(
            part / norm(X, 2) for part in count_factor(X, lam)
        ),
        "Your `Phi` is the sum of all the eigenvalues: valid, but not the least.": lambda X, lam: (
            count_factor(X.reshape(1, -1), lam)
        ),
        "`Phi` is right. For `k`, the most groups are bought at the *lowest* price.": lambda X, lam: (
            count_factor(X, lam.max(keepdims=True))
        ),
        "`Phi` is right. For `k`, the price is a square: square its constant too.": lambda X, lam: (
            count_factor(X, 2 * lam)
        ),
    },
)

# %% [markdown]
r"""
So every bound on the error is also a bound on the number of groups selected. But all of this holds on $\mathcal A$, which we have still to make likely. The weights must exceed the noise that
a group can pick up, and small weights give better bounds. How small dare we go?
"""

# %% [markdown] exercise="loudest_noise" title="Question 5(a). The worst direction" tags=["exam2021-p1-q5a"]
r"""
`X_group` is the matrix $X_{G_j}$. Return a vector $e$ of length 1 in $\mathbb R^n$ that makes $\|X_{G_j}^\top e\|^2$ as large as possible. Any such vector will do. We call the maximum $\Phi_j$.

::: hint
$\|X_{G_j}^\top e\|^2 = e^\top Ae$ for a symmetric $n \times n$ matrix $A$. Expand $e$ in its eigenvectors.
:::
::: hint
`np.linalg.eigh` gives the eigenvalues in increasing order, and the eigenvectors as columns.
:::
::: hint P1 5(a)
Write the left side as $\varepsilon^\top A\varepsilon$, and expand $\varepsilon$ in an orthonormal basis of eigenvectors of the symmetric matrix $A$.
:::
::: rubric P1 5(a)
- 1: Bounds the quadratic form $\varepsilon^\top X_{G_j}X_{G_j}^\top\varepsilon$ by the largest eigenvalue, or uses the operator norm.
:::
::: worked P1 5(a)
The matrix $X_{G_j}X_{G_j}^\top$ is symmetric. Let $e_1, \dots, e_n$ be an orthonormal basis of eigenvectors, with eigenvalues
$\nu_i \le \Phi_j$. Then
$$\|X_{G_j}^\top\varepsilon\|^2 = \sum_i\nu_i(e_i^\top\varepsilon)^2 \le \Phi_j\|\varepsilon\|^2 = \sigma^2\Phi_j\|\varepsilon/\sigma\|^2.$$

*For the guided exercise.* Equality holds along an eigenvector of the largest eigenvalue, which is the vector that the check asks for.
:::
"""


# %% tags=["answer"]
def loudest_noise(X_group):
    """X_group has shape (n, K), and the result has shape (n,)."""
    ### BEGIN SOLUTION
    return np.linalg.eigh(X_group @ X_group.T).eigenvectors[:, -1]
    ### END SOLUTION


# %% tags=["judge"]
def group_designs(rng):
    yield {"X_group": next(designs(rng))}
    # With n > K + 1, the eigenvalue 0 of XXᵀ is repeated, and round-off picks the eigenvectors that slips return.
    for shape in (3, 2), (6, 5), (3, 5), (2, 1):
        yield {"X_group": rng.normal(size=shape)}


def is_loudest(result, expected, X_group):
    if not np.isclose(length := np.linalg.norm(result), 1):
        return f"Your vector has length {length:.4g}, and should have length 1."
    reached, best = (np.sum((e @ X_group) ** 2) for e in (result, expected))
    if reached < best * (1 - 1e-4):
        return f"Your vector reaches {reached:.5g}, but {best:.5g} is possible."
    return None


def longest_column(X_group):
    lengths = np.linalg.norm(X_group, axis=0)
    return X_group[:, lengths.argmax()] / lengths.max()


Function(
    cases=group_designs,
    # Both signs are right. This fixes the one that is shown beside a wrong answer.
    reference=lambda X_group: np.linalg.svd(X_group, full_matrices=False).U[:, 0],
    verify=is_loudest,
    mistakes={
        "This is the longest column. A combination of the columns can do better.": longest_column,
        "You take a row of the matrix of eigenvectors. They are its columns.": lambda X_group: np.linalg.eigh(
            X_group @ X_group.T
        ).eigenvectors[-1],
        "This is the quietest direction: `eigh` puts the smallest eigenvalue first.": lambda X_group: (
            np.linalg.eigh(X_group @ X_group.T).eigenvectors[:, 0]
        ),
    },
)

# %% [markdown] exercise="group_weights" title="Question 5(b). Weights above the noise" points=3 worked="weights_proof" tags=["exam2021-p1-q5b"]
r"""
Question 5(a) gives the exam's **crude** bound, $\|X_{G_j}^\top\varepsilon\|^2 \le \Phi_j\|\varepsilon\|^2$. It supposes that all the noise points in the worst direction. But a group sees only
$P_j\varepsilon$, the orthogonal projection of the noise on the span of its $K_j$ columns, which we take to be independent. So there is a **sharp** bound too, $\|X_{G_j}^\top\varepsilon\|^2 \le \Phi_j\|P_j\varepsilon\|^2$.

Fix $\gamma > 1$. For each bound, return the weights such that its right-hand side exceeds $(\lambda_j/4)^2$ with probability exactly $M^{-\gamma}$, for every $j$. The quantile of order $q$ of a
law in `stats` is its `ppf(q, ...)`.

::: hint
Divided by $\sigma^2$, each of $\|\varepsilon\|^2$ and $\|P_j\varepsilon\|^2$ is a sum of squares of independent standard Gaussians. Of how many?
:::
::: hint
Group $j$ is safe if $\Phi_j\sigma^2$ times that variable is at most $(\lambda_j/4)^2$. Put the variable at its quantile, and solve for $\lambda_j$.
:::
"""

# %% tags=["answer"]
from scipy import stats


def group_weights(Phi, sizes, n, sigma, gamma):
    """Phi and sizes hold the Φ_j and the K_j. Return (crude, sharp), each of shape (M,)."""
    ### BEGIN SOLUTION
    order = 1 - len(Phi) ** -gamma
    crude = 4 * sigma * np.sqrt(Phi * stats.chi2.ppf(order, n))
    sharp = 4 * sigma * np.sqrt(Phi * stats.chi2.ppf(order, sizes))
    return crude, sharp
    ### END SOLUTION


# %% tags=["judge"]
def calibrations(rng):
    yield {"Phi": np.array([1.0, 4]), "sizes": np.array([2, 1]), "n": 6, "sigma": 3.0, "gamma": 2.0}
    for M, n in (3, 20), (8, 100):
        sizes, sigma, gamma = rng.integers(1, 7, M), *rng.uniform(1.2, 3, 2).round(2)
        yield {
            "Phi": rng.uniform(1, 9, M),
            "sizes": sizes,
            "n": n,
            "sigma": float(sigma),
            "gamma": float(gamma),
        }


Function(
    cases=calibrations,
    returns=("crude", "sharp"),
    mistakes={
        "These are bounds on the noise itself. The event asks it to stay below a quarter of the weight.": lambda *given: (
            tuple(weights / 4 for weights in group_weights(*given))
        ),
        "Φ bounds a ratio of *squared* norms, so the weight holds its square root.": lambda Phi, *rest: (
            group_weights(Phi**2, *rest)
        ),
        "You allow each group the failure probability meant for all M together.": lambda Phi, sizes, n, sigma, gamma: (
            group_weights(Phi, sizes, n, sigma, gamma - 1)
        ),
        "You take the lower tail. The quantile of order q is *exceeded* with probability 1 − q.": lambda Phi, sizes, n, sigma, gamma: (
            group_weights(Phi, sizes, n, sigma, -np.log1p(-(len(Phi) ** -gamma)) / np.log(len(Phi)))
        ),
        "`crude` is right. For `sharp`, the projected noise lives in a space of smaller dimension.": lambda *given: (
            (group_weights(*given)[0],) * 2
        ),
        "`sharp` is right. But `crude` uses the length of the whole noise vector.": lambda *given: (
            (group_weights(*given)[1],) * 2
        ),
    },
)

# %% [markdown]
r"""
With either choice, a union bound over the groups gives $\mathbb P(\mathcal A) \ge 1 - M^{1-\gamma}$. What does that promise cost? Take $X = I$, $\sigma = 1$ and $\gamma = 2$, with $M$ groups of 5. Three groups
have all their coefficients equal to 20, and the others are zero.

**Predict, then slide.** Add empty groups. What happens to each of the two weights? Is the best weight inside the range where $\mathcal A$ is likely?
"""

# %% tags=["explorer"]
explore.guarantee()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

From 20 groups to 1000, the sharp weight creeps from 17 to 24, and its error from about 230 to about 440. Least squares goes from 100 to 5000. That is the promise of the oracle inequality:
we pay for the three real groups, and only a logarithm for all the others.

The crude weight runs from 48 to 296, as it charges each group for the noise of all $n$ observations. By $M = 100$ it erases the signal altogether. The theorem still holds; it just no longer says anything.

The best weight is smaller than both, at a place where $\mathcal A$ almost never holds. The theory tells you how the weights should *grow*. For the constant, use cross-validation.
</details>

*If you hold the lecture notes:* their answer is the crude one, which is valid. It also uses $\sigma$, which the problem declared unknown. Exercise 2 deals with that.

**In question 6 the responses are counts.** The $Y_i$ are independent, and $Y_i$ has the Poisson law of mean $\theta_i = \exp\big((X\beta^*)_i\big)$.
"""

# %% [markdown] exercise="log_likelihood" title="Question 6(a). The likelihood of counts" tags=["exam2021-p1-q6a"]
r"""
Return $\mathcal L(b)$, the logarithm of the probability of the counts `y` when $\beta^* = b$, constants included. Counts may be in the hundreds, so use `gammaln(k + 1)` for $\log k!$. Do not use `scipy.stats`.

::: hint
A Poisson variable of mean $\theta$ equals $k$ with probability $e^{-\theta}\theta^k/k!$.
:::
::: hint
Take logarithms by hand before you compute, with $\log\theta_i = (Xb)_i$, and add over $i$.
:::
::: hint P1 6(a)
Write the probability that a Poisson variable of mean $\theta_i$ takes the value $Y_i$. What does independence give for the whole sample?
:::
::: hint P1 6(a)
Take the logarithm, and only then put in the formula for $\theta_i$, with a general $\beta$ in place of $\beta^*$.
:::
::: rubric P1 6(a)
- 1: Gives $\sum_i\big(Y_i(X\beta)_i - e^{(X\beta)_i} - \log Y_i!\big)$. The last term may be left as a constant.
:::
::: worked P1 6(a)
We have $\mathbb P(Y_i = k) = e^{-\theta_i}\theta_i^k/k!$, with $\log\theta_i = (X\beta)_i$. By independence the logarithms add:
$$\mathcal L(\beta) = \sum_{i=1}^n\Big(Y_i(X\beta)_i - e^{(X\beta)_i} - \log Y_i!\Big).$$
:::
"""

# %% tags=["answer"]
from scipy.special import gammaln


def log_likelihood(X, y, b):
    ### BEGIN SOLUTION
    log_means = X @ b
    return np.sum(y * log_means - np.exp(log_means) - gammaln(y + 1))
    ### END SOLUTION


# %% tags=["judge"]
def counts(rng):
    yield {"X": np.array([[1.0, 0], [1, 1]]), "y": np.array([3, 0]), "b": np.array([0.0, 1])}
    for n, p in (6, 3), (5, 7), (12, 5):
        X, b = rng.normal(size=(n, p)), rng.normal(0, 0.4, p)
        yield {"X": X, "y": rng.poisson(3, n), "b": b}


def large_counts(rng):
    yield from counts(rng)
    yield {"X": np.array([[1.0], [1]]), "y": np.array([400, 410]), "b": np.array([6.0])}


Function(
    cases=large_counts,
    banned=(penalized.poisson_objective, penalized.poisson_group_objective, "scipy.stats"),
    mistakes={
        "You drop the factorials. They do not move the maximiser, but they belong to the likelihood.": lambda X, y, b: (
            log_likelihood(X, y, b) + gammaln(y + 1).sum()
        ),
        "This is minus the log-likelihood.": lambda X, y, b: -log_likelihood(X, y, b),
        "This is the mean over the observations. Independence gives a sum.": lambda X, y, b: (
            log_likelihood(X, y, b) / len(y)
        ),
    },
)

# %% [markdown] exercise="curvature" title="Question 6(b). Is it convex?" tags=["exam2021-p1-q6b"]
r"""
In the Gaussian model, $F$ is minus the log-likelihood, up to constants. This suggests minimising $-\mathcal L(\beta) + N(\beta)$. Is that still a convex problem? A smooth function is convex if it curves upwards
along every line. Return the second derivative of $t \mapsto -\mathcal L(b + tu)$ at $t = 0$, by an exact formula, and look at its sign.

::: hint
Along the line, $\log\theta_i$ is $(Xb)_i + t(Xu)_i$.
:::
::: hint
Terms that are constant or linear in $t$ vanish when you differentiate twice.
:::
::: hint P1 6(b)
In the Gaussian model, how is $\|Y - X\beta\|^2$ related to the log-likelihood? Mind the sign.
:::
::: hint P1 6(b)
Question 1(a) has dealt with the penalty. Each term of 6(a) depends on $\beta$ through one linear form: study it as a function of that single number.
:::
::: rubric P1 6(b)
- 1: Minimises *minus* the log-likelihood plus $\sum_j\lambda_j\|\beta^{(j)}\|$.
- 1: Proves that this criterion is convex.
:::
::: worked P1 6(b)
Let $\mathcal L$ be the log-likelihood of 6(a). For positive weights, take
$$\hat\beta \in \arg\min_\beta\Big\{-\mathcal L(\beta) + \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|\Big\}.$$

**It is convex.** The penalty is, by 1(a). Along a line, the terms $Y_i(X\beta)_i$ are affine, so at $t = 0$
$$\frac{d^2}{dt^2}\big[-\mathcal L(b + tu)\big] = \sum_{i=1}^ne^{(Xb)_i}(Xu)_i^2 \ge 0.$$
This holds for all $b$ and $u$, so $-\mathcal L$ is convex.

**It has a minimiser.** A probability is at most 1, so $-\mathcal L \ge 0$. The criterion is continuous, and tends to infinity with
$\|\beta\|$ because its penalty does.

*For the guided exercise.* The second derivative is the one above. For one step towards the minimiser, the gradient of $-\mathcal L$ at $b$ is $g = X^\top(e^{Xb} - Y)$, with the exponential taken entry by entry.
Multiply the expression in the check by $2\tau$, and complete the square. Up to a constant, it is
$$\|(b - \tau g) - v\|^2 + \sum_j2\tau\lambda_j\|v^{(j)}\|.$$
This is the problem of 1(e), with $z = b - \tau g$ and weights $2\tau\lambda_j$.
:::
"""


# %% tags=["answer"]
def curvature(X, y, b, u):
    ### BEGIN SOLUTION
    return np.sum(np.exp(X @ b) * (X @ u) ** 2)
    ### END SOLUTION


# %% tags=["judge"]
def directions(rng):
    for case in counts(rng):
        yield case | {"u": rng.choice([-3.0, 2, 4], len(case["b"]))}


Formula(
    cases=directions,
    mistakes={
        "This is the curvature of the log-likelihood. We minimise its opposite.": lambda *case: (
            -curvature(*case)
        ),
        "This is the first derivative.": lambda X, y, b, u: (np.exp(X @ b) - y) @ X @ u,
        "The chain rule brings out a factor at *each* differentiation.": lambda X, y, b, u: (
            np.exp(X @ b) @ X @ u
        ),
    },
)

# %% [markdown] exercise="poisson_step" title="Question 6(b). Computing the estimator" points=2 worked="curvature" tags=["exam2021-p1-q6b"]
r"""
There is no formula for the minimiser, but you have all you need to compute it. Stand at $b$, and let $g$ be the gradient of $-\mathcal L$ there. Replace $-\mathcal L$ by its tangent, and add a term that keeps
you near $b$. For a `step` $\tau > 0$, return the $v$ that minimises
$$g^\top(v - b) + \frac1{2\tau}\|v - b\|^2 + N(v).$$
Repeating this with a small enough step converges to a minimiser: it is the *proximal gradient* method. You may call your earlier functions.

::: hint
Differentiate your formula of 6(a). The gradient compares the fitted means with the counts.
:::
::: hint
Multiply by $2\tau$ and complete the square. You get the problem of 1(e), with another $z$ and other weights.
:::
"""


# %% tags=["answer"]
def poisson_step(X, y, groups, lam, b, step):
    """The result has shape (p,)."""
    ### BEGIN SOLUTION
    gradient = X.T @ (np.exp(X @ b) - y)
    return block_shrink(b - step * gradient, groups, 2 * step * lam)
    ### END SOLUTION


# %% tags=["judge"]
def descents(rng):
    for case, sizes in zip(counts(rng), ((2,), (2, 1), (3, 1, 3), (2, 3)), strict=True):
        lam = np.array([1.0, 60, 3])[: len(sizes)]
        groups, step = scattered(rng, sizes), 0.25 if len(sizes) == 1 else 0.05
        yield {"X": case["X"], "y": case["y"], "groups": groups, "lam": lam, "b": case["b"], "step": step}


Function(
    cases=descents,
    uses=("block_shrink", "log_likelihood"),
    mistakes={
        "Your weights are half what they should be: multiply the whole expression by 2τ, penalty included.": lambda X, y, groups, lam, b, step: (
            poisson_step(X, y, groups, lam / 2, b, step)
        ),
        "You shrink with the original weights. They must be scaled by the step.": lambda X, y, groups, lam, b, step: (
            poisson_step(X, y, groups, lam / (2 * step), b, step)
        ),
        "You step the wrong way: g is the gradient of *minus* the log-likelihood, and we go against it.": lambda X, y, groups, lam, b, step: (
            poisson_step(X, y, groups, -lam, b, -step)
        ),
    },
)

# %% [markdown]
r"""
#### Problem 1 at work

Back to the babies: 189 births at the Baystate Medical Center in 1986 (Hosmer and Lemeshow), weighed in kilograms. Eight factors fill 16 columns. The mother's age and her weight get a cubic each, and a factor with
several categories gets an indicator for all but one.

We centre everything, and make the columns of each group orthonormal. The group Lasso's fit then depends only on the *span* of each group, not on how we coded it. The weights are $\lambda_j = \lambda\sqrt{K_j}$. For comparison, we run the Lasso on the same columns with the same $\lambda$.

**Predict, then slide.** Moving right lowers $\lambda$. At $\lambda = 2$, which method uses fewer columns, and which needs fewer facts about the mother?
"""

# %% tags=["explorer"]
explore.birth_weights()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

An irritable uterus comes first, then smoking. The number of visits to the doctor comes last, long after the rest. In each stripe the blue dots arrive all at once, while the Lasso picks here and there.

At $\lambda = 2$ the Lasso looks sparser, with 9 columns against 13. But both need the same seven factors, so nothing is saved, and which pieces the Lasso keeps depends on our coding.

There is no sharp line here between real factors and empty ones: six of the eight enter between 3.6 and 2.2. And all of them together explain only 32% of the variance. Most of a baby's weight is not in this table.
</details>

Now counts: the days that 146 children in Walgett, New South Wales, were absent from school (Quine's data). There are four factors: ethnic background, sex, age group and speed of learning. Each category gets its own
indicator, and the intercept is a group of weight zero. The table shows $e^{\hat\beta}$, the number by which a category multiplies the mean absence.
"""

# %% tags=["demo"]
import pandas as pd

school = datasets.load("quine")
design = pd.get_dummies(school.drop(columns="Days"), dtype=float).assign(intercept=1.0)
factors = [name.split("_")[0] for name in design]  # Sorted: Age, Eth, Lrn, Sex, intercept

fits = {
    f"λ = {weight}": penalized.poisson_group_lasso(design, school.Days, factors, [weight] * 4 + [0]).coef
    for weight in (400, 200, 20)
}
means = np.exp(design @ fits["λ = 20"])
dispersion = np.mean((school.Days - means) ** 2 / means)
print(f"Mean of (count − fitted mean)² / fitted mean, at λ = 20: {dispersion:.1f}")
np.exp(pd.DataFrame(fits, index=design.columns)).round(2).T

# %% [markdown]
r"""
A factor that is left out shows a run of ones. Ethnic background enters first, then the four age groups together; sex and speed of learning need a much lower weight. These are associations in one town, and say nothing of causes.

The printed number is a warning. A Poisson variable has a variance equal to its mean, so it should be near 1. These counts are over twelve times as variable, and weights calibrated on the Poisson law would be too small.

**Takeaway.** Change the norm in the penalty, and you change what "simple" means. The Lasso's proofs carry over almost line by line.

### Exercise 2. Estimators that ignore the units

You fit a Lasso to weights in kilograms. A colleague has the same weights in grams, and uses your $\lambda$. **Does she select more variables than you, fewer, or the same?** Write down a guess.

Again $Y = X\beta^* + \varepsilon$, now with $p < n$ independent columns. The errors are centred and uncorrelated, with standard deviation $\sigma$. An estimator minimises a criterion $\mathrm{crit}(Y, \beta)$ over $\beta$.
It is **scale-invariant** if, for every $Y$ and every $s > 0$,
$$\arg\min_\beta\,\mathrm{crit}(sY, s\beta) = \arg\min_\beta\,\mathrm{crit}(Y, \beta).$$
In plain words, multiplying the response by $s$ multiplies the estimate by $s$, and changes nothing else. Many books call this *equivariance*.
"""

# %% [markdown] exercise="invariant_criteria" title="Question 1. Which criteria ignore the units?" points=2 tags=["exam2021-e2-q1"]
r"""
The number $\lambda > 0$ is fixed. Which criteria give a scale-invariant estimator, whatever the design? Give all that apply.

- **(a)** $\|Y - X\beta\|^2 + \lambda\,\mathrm{card}\{j : \beta_j \ne 0\}$
  {false: The first term gains $s^2$ and the count does not change, so for large $s$ every variable is worth its price.}
- **(b)** $\|Y - X\beta\|^2$
  {true: Least squares: the whole criterion gains $s^2$, which does not move its minimiser.}
- **(c)** $\|Y - X\beta\|^2 + \lambda\|\beta\|^2$
  {true: Ridge: both terms gain $s^2$.}
- **(d)** $\|Y - X\beta\| + \lambda\|\beta\|^2$
  {false: One term gains $s$ and the other $s^2$, so the balance between them moves.}
- **(e)** $\log\big(1 + \|Y - X\beta\|^2\big)$
  {true: It is not multiplied by a constant, but it is an increasing function of the RSS, with the same minimiser.}
- **(f)** $\sum_i\log\big(1 + (Y - X\beta)_i^2\big)$
  {false: For small $s$ it acts like least squares. For large $s$ it all but ignores an outlier.}

::: hint
Put $sY$ and $s\beta$ into each criterion. It need not keep its value: only its minimisers must stay where they are. Which changes to a function never move them?
:::
::: hint
Where that does not settle it, take a single column and one to three observations. Compare the minimiser for a tiny $s$ with that for a huge one.
:::
::: hint E2 1
Write the criterion of least squares at $(sY, s\beta)$, and compare it with that at $(Y, \beta)$. Which changes to a function leave its minimisers in place?
:::
::: rubric E2 1
- 1: Shows that the criterion is multiplied by $s^2$, which does not move its minimisers, or checks it on the formula of the estimator.
:::
::: worked E2 1
For least squares, $\mathrm{crit}(sY, s\beta) = \|sY - sX\beta\|^2 = s^2\,\mathrm{crit}(Y, \beta)$. Multiplying a function by a positive
constant does not change its minimisers, so the estimator is scale-invariant.

*For the guided exercise.* Least squares is **(b)**. The same argument covers ridge, **(c)**. Criterion **(e)** is an increasing function of that of least squares, in any units, so it has
the same minimiser.

The others fail. With $X = (1)$ and $Y = 1$, criterion (a) keeps the variable when $s^2 > \lambda$ and drops it when $s^2 < \lambda$, and (d)
is least at $\beta = \min(1, 1/(2\lambda s))$. With a column of ones and $Y = (0, 0, 1)$, the minimiser of (f) is near the mean, $1/3$, for
small $s$, and near 0 for large $s$.
:::
"""

# %% [markdown]
r"""
The Lasso fails this test. One cure is to drop the square, which gives the **square-root Lasso**:
$$\mathrm{crit}(Y, \beta) = \|Y - X\beta\| + \lambda\|\beta\|_1.$$
On paper, show that it passes. How can a fixed $\lambda$ suit every level of noise? Solve the smallest case, and see.
"""

# %% [markdown] exercise="sqrt_one_column" title="Question 2. The square-root Lasso by hand" points=2 tags=["exam2021-e2-q2"]
r"""
There is a single column $x$, of length 1. Least squares gives the coefficient $z = x^\top Y$, and leaves a residual of length $\rho = \|Y - zx\| > 0$. For $0 < \lambda < 1$, return the coefficient of the square-root Lasso.
Then multiply $z$ and $\rho$ by $s$ in your formula, and watch what happens.

::: hint
By Pythagoras, you minimise $\sqrt{(z - b)^2 + \rho^2} + \lambda|b|$. Begin with $z > 0$.
:::
::: hint
For $0 < b < z$, set the derivative to zero and solve for $z - b$. What if that exceeds $z$?
:::
::: hint E2 2
What does a norm do to a positive factor? Apply that to each term of $\mathrm{crit}(sY, s\beta)$.
:::
::: hint E2 2
Compare the factors that come out of the two terms, and say where you use that $\lambda$ does not change with $s$.
:::
::: rubric E2 2
- 1: Shows that both terms are multiplied by the same $s > 0$, so that the minimisers do not move.
:::
::: worked E2 2
Both norms are homogeneous of degree 1, and $\lambda$ does not change with $s$. So
$$\mathrm{crit}(sY, s\beta) = s\|Y - X\beta\| + s\lambda\|\beta\|_1 = s\,\mathrm{crit}(Y, \beta),$$
and the two functions have the same set of minimisers.

*For the guided exercise.* With one column, Pythagoras' theorem turns the criterion into $\sqrt{(z - b)^2 + \rho^2} + \lambda|b|$, which is strictly convex. By
symmetry, take $z \ge 0$; a negative $b$ is then worse than 0. For $b > 0$ the derivative vanishes when
$$\frac{z - b}{\sqrt{(z - b)^2 + \rho^2}} = \lambda, \quad\text{that is,}\quad z - b = \frac{\lambda\rho}{\sqrt{1 - \lambda^2}}.$$
If this gives no positive $b$, the minimum is at 0. In all cases,
$$\hat b = \mathrm{sign}(z)\max\Big(|z| - \frac{\lambda\rho}{\sqrt{1 - \lambda^2}},\ 0\Big).$$
This is soft thresholding, at a level proportional to the residual: the estimator measures the noise by itself. Multiplying $z$ and
$\rho$ by $s$ multiplies $\hat b$ by $s$.
:::
"""


# %% tags=["answer"]
def sqrt_one_column(z, rho, lam):
    """All three are single numbers, and z may have either sign."""
    ### BEGIN SOLUTION
    return np.sign(z) * max(abs(z) - lam * rho / np.sqrt(1 - lam**2), 0)
    ### END SOLUTION


# %% tags=["judge"]
def single_columns(rng):
    for z, rho, lam in (5, 4, 0.6), (-5, 4, 0.6), (2.5, 4, 0.6), (-1, 3, 0.8), (0, 1, 0.5):
        yield {"z": float(z), "rho": float(rho), "lam": lam}
    for sign in 1, -1:
        z, rho, lam = rng.uniform([4, 0.5, 0.2], [9, 2, 0.85]).round(2).tolist()
        yield {"z": sign * z, "rho": rho, "lam": lam}


Formula(
    cases=single_columns,
    banned=(penalized.sqrt_lasso,),
    allowed=(penalized.soft_threshold,),
    mistakes={
        "This is the ordinary Lasso. Without the square, ρ matters.": lambda z, rho, lam: float(
            penalized.soft_threshold(z, lam / 2)
        ),
        "The residual is longer than ρ, since shrinking adds to it. Keep z − b under the square root.": lambda z, rho, lam: (
            float(penalized.soft_threshold(z, lam * rho))
        ),
        "When z is small, your answer crosses zero. The minimum is then at the kink.": lambda z, rho, lam: (
            z - np.sign(z) * lam * rho / np.sqrt(1 - lam**2)
        ),
        "Right for z ≥ 0. A negative z needs the mirror image.": lambda z, rho, lam: max(
            z - lam * rho / np.sqrt(1 - lam**2), 0
        ),
    },
)

# %% [markdown] exercise="noise_power" title="Question 3(a). The units of λ" tags=["exam2021-e2-q3a"]
r"""
The other cure is to let $\lambda$ follow the noise. Suppose that $\sigma$ is known, in whatever units $Y$ is given. For powers $r, q \ge 1$ and a fixed number $\mu > 0$, consider
$$\|Y - X\beta\|^r + \lambda\sum_{j=1}^p|\beta_j|^q, \qquad \lambda = \mu\,\sigma^k.$$
Return the power $k$ that makes the estimator scale-invariant.

::: hint
What is the standard deviation of $sY_1$? So what becomes of $\lambda$?
:::
::: hint
Both terms of the criterion must be multiplied by the same power of $s$.
:::
::: hint E2 3(a)
First keep $\lambda$ fixed, and find the power of $s$ that each term of $\mathrm{crit}(sY, s\beta)$ gains.
:::
::: hint E2 3(a)
The weight $\lambda$ must make up the difference. How does $\sigma_Y$ change when $Y$ becomes $sY$, and so which function of it will serve?
:::
::: rubric E2 3(a)
- 0.5: Finds the standard deviation $s\sigma_Y$.
- 1: Takes $\lambda$ proportional to $\sigma_Y$, and checks that both terms are then multiplied by $s^2$.
:::
::: worked E2 3(a)
The variance of $sY_1$ is $s^2\sigma_Y^2$, so $\sigma_{sY} = s\sigma_Y$.

Take $\lambda = \mu\sigma_Y$, where $\mu > 0$ is a fixed number. Then
$$\mathrm{crit}(sY, s\beta) = s^2\|Y - X\beta\|^2 + \mu(s\sigma_Y)\,s\|\beta\|_1 = s^2\,\mathrm{crit}(Y, \beta),$$
and the minimisers do not move.

*For the guided exercise.* The first term gains $s^r$ and the second $s^ks^q$. They match when $k = r - q$. The Lasso has $k = 1$; ridge and the
square-root Lasso have $k = 0$, which is why they need no $\sigma$.
:::
"""


# %% tags=["answer"]
def noise_power(r, q):
    ### BEGIN SOLUTION
    return r - q
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(r=(1.0, 4.0), q=(1.0, 3.0)),
    mistakes={
        "The sign is reversed: λ must supply the powers of s that the penalty lacks.": lambda r, q: q - r,
        "σ is a standard deviation, not a variance: it is multiplied by s.": lambda r, q: (r - q) / 2,
        "λ multiplies the sum, so their powers of s add up.": lambda r, q: r / q,
        "The coefficients are rescaled too, so the sum already brings a power of s.": lambda r, q: r,
    },
)

# %% [markdown] exercise="plug_in_lasso" title="Question 3(b). When the noise level is unknown" points=2 tags=["exam2021-e2-q3b"]
r"""
Now $\sigma$ is unknown. Return the ordinary Lasso with $\lambda = \mu\,\hat\sigma^k$, where $k$ is your power for that criterion, and $\hat\sigma^2$ is the usual unbiased estimator of $\sigma^2$ in this linear model. There is no intercept.
You may call `penalized.lasso(X, y, lam).coef`.

::: hint
Fit least squares first, with `np.linalg.lstsq`. Its residual holds no signal.
:::
::: hint
That residual lives in a space of dimension $n - p$. For the power, the Lasso has $r = 2$ and $q = 1$.
:::
::: hint E2 3(b)
The $Y_i$ have different means, so their spread holds signal as well as noise. As $p < n$, which part of $Y$ holds no signal at all?
:::
::: hint E2 3(b)
Find the mean squared length of that part, and build your estimator on it. Check that it has the one property of $\sigma_Y$ that 3(a) used.
:::
::: rubric E2 3(b)
- 1: Proposes a sound estimator of $\sigma_Y$, such as $\|Y - X\hat\beta^{\rm ols}\|/\sqrt{n - p}$. The spread of the $Y_i$ is not one, as their means differ.
- 1: Takes $\lambda$ proportional to it, and checks that it is multiplied by $s$ when $Y$ is.
:::
::: worked E2 3(b)
Let $P$ project on the column space of $X$, which has dimension $p < n$. The residual of least squares is
$(I - P)Y = (I - P)\varepsilon$, and its squared length has mean $\sigma_Y^2\,\mathrm{tr}(I - P) = (n - p)\sigma_Y^2$. So put
$$\hat\sigma_Y = \frac{\|(I - P)Y\|}{\sqrt{n - p}}, \qquad \lambda = \mu\hat\sigma_Y,$$
for a fixed $\mu > 0$.

As $P$ does not depend on $Y$, we have $\hat\sigma_{sY} = s\hat\sigma_Y$. This is all that 3(a) used, so again
$\mathrm{crit}(sY, s\beta) = s^2\,\mathrm{crit}(Y, \beta)$, and the estimator is scale-invariant.
:::
"""


# %% tags=["answer"]
def plug_in_lasso(X, y, mu):
    """The result has shape (p,)."""
    ### BEGIN SOLUTION
    n, p = X.shape
    residual = y - X @ np.linalg.lstsq(X, y)[0]
    return penalized.lasso(X, y, mu * np.sqrt(residual @ residual / (n - p))).coef
    ### END SOLUTION


# %% tags=["judge"]
def plug_in_problems(rng):
    for (X, y), scale in zip(regressions(rng), (1, 1, 100, 0.01), strict=True):
        yield {"X": X, "y": scale * y, "mu": len(y) / 2}


def noise_level(X, y):
    """The square root of the unbiased estimate of the variance, for p < n independent columns."""
    n, p = X.shape
    return float(np.linalg.norm(y - X @ np.linalg.lstsq(X, y)[0]) / np.sqrt(n - p))


Function(
    cases=plug_in_problems,
    rtol=1e-5,
    allowed=(penalized.lasso,),
    mistakes={
        "Your λ is proportional to the variance. Multiply y by s: do both terms gain the same factor?": lambda X, y, mu: (
            plug_in_lasso(X, y, mu * noise_level(X, y))
        ),
        "You divide the RSS by n. That is invariant too, but biased: the fit has used up p dimensions.": lambda X, y, mu: (
            plug_in_lasso(X, y, mu * np.sqrt(1 - X.shape[1] / len(y)))
        ),
        "`std` treats the residuals as a sample with one fitted mean. Here the fit has used up p dimensions.": lambda X, y, mu: (
            penalized.lasso(X, y, mu * np.std(y - X @ np.linalg.lstsq(X, y)[0], ddof=1)).coef
        ),
        "You divide the RSS by n − p − 1, but there is no intercept to pay for.": lambda X, y, mu: (
            plug_in_lasso(X, y, mu / np.sqrt(1 - 1 / (len(y) - X.shape[1])))
        ),
        "The standard deviation of y holds the signal as well as the noise. Use the residuals.": lambda X, y, mu: (
            penalized.lasso(X, y, mu * y.std()).coef
        ),
        "Even with divisor n − 1, the spread of y holds the signal as well as the noise. Use the residuals.": lambda X, y, mu: (
            penalized.lasso(X, y, mu * y.std(ddof=1)).coef
        ),
    },
)

# %% [markdown]
r"""
#### Exercise 2 at work

Four of 30 columns matter, and $n = 80$. All three methods are tuned for the original units. We multiply the response by $s$, fit, and divide the result by $s$.

**Predict, then slide.** Which panels will move? Test your guess about the colleague who works in grams.
"""

# %% tags=["explorer"]
explore.change_of_units(plug_in_lasso)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Only the first panel moves. With a fixed $\lambda$, the Lasso selects nothing at $s = 0.2$, and all 30 columns at $s = 30$: multiplying $Y$ by $s$ is the same as dividing $\lambda$ by $s$. Your colleague, at $s = 1000$, is
in effect running least squares.

The other two keep the four true columns throughout, and not a dot stirs.
</details>

The plug-in needs $p < n$: once the columns span $\mathbb R^n$, least squares leaves no residual to measure. The square-root Lasso has no such limit. Here are 400 columns of length about 1, four of them real, and 100 observations.
This time the signal stays the same and only the noise grows. The Lasso is tuned for $\sigma = 0.5$; the square-root Lasso is told nothing.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
wide = rng.normal(size=(100, 400)) / 10
signal, noise = wide[:, :4] @ [30, -30, 30, -30], rng.normal(size=100)
level = np.sqrt(2 * np.log(400))

print("       Lasso              square-root Lasso")
for sigma in 0.5, 1, 2, 4:
    response = signal + sigma * noise
    both = penalized.lasso(wide, response, 2 * 0.5 * level), penalized.sqrt_lasso(wide, response, level / 10)
    found = [f" {sum(fit.support < 4)} true, {sum(fit.support >= 4):2} false " for fit in both]
    print(f"σ={sigma:<3}", *found)

# %% [markdown]
r"""
With twice the noise that it was tuned for, the Lasso already lets in 17 false columns. The square-root Lasso, with the one value $\lambda = \sqrt{2\log p\,/\,n}$, finds the four and no other each time.

**Takeaway.** Check a criterion as a physicist would: the terms that you add must have the same units.

### Exercise 3. The mean of random curves

You want the typical curve of temperature over a year. You can pay for more weather stations, or for more readings at each. **Which should you buy?**

An observation is now a random function $Z$ on $[0, 1]$. It lives in the Hilbert space $\mathbb H = L^2([0, 1])$, where
$$\langle f, g\rangle = \int_0^1f(t)g(t)\,dt, \qquad \|f\|^2 = \langle f, f\rangle.$$
We assume that $|Z(t)| \le C$ for a constant $C$, almost surely and for almost every $t$.

What is the mean of such a thing? We know how to average *numbers*, such as $\varphi(f) = \mathbb E\langle f, Z\rangle$, which is linear in $f$. The **mean** of $Z$ will be the function $m$ that represents this linear form.
"""

# %% [markdown] exercise="mean_exists" title="Question 1. A mean curve exists" points=2 tags=["exam2021-e3-q1"]
r"""
Put the claims in an order in which each follows from those before it. You may use the Cauchy-Schwarz inequality, and Riesz's theorem for the *existence* of a representing
element, but not for its norm. **Some are false:** leave them out, and use all the others.

- **(a)** Every linear form on $\mathbb H$ is continuous.
  {false: This holds in finite dimension only. Here continuity has to be proved, from a bound.}
- **(b)** $\|m\| \le C$. {after: f, g}
- **(c)** Some $m$ in $\mathbb H$ satisfies $\varphi(f) = \langle f, m\rangle$ for all $f$. {after: g}
- **(d)** $\|m\|^2 = \mathbb E\|Z\|^2$.
  {false: The two sides differ by the variance of the curve. Take $Z = \pm C$, on the toss of a coin.}
- **(e)** $\|Z\| \le C$ almost surely. {first}
- **(f)** $\|m\|^2 = \varphi(m)$. {after: c}
- **(g)** $|\varphi(f)| \le C\|f\|$ for all $f$. {after: e}

::: hint
Recall the exact statement of Riesz's theorem. What must be known of $\varphi$ before it applies, and which hypothesis on $Z$ can supply that?
:::
::: hint
Test the claims about $m$ and $Z$ on a curve that is a random constant. Once $m$ exists, the identity that defines it holds for any $f$: choose one that brings out a norm.
:::
::: hint E3 1
The map $f \mapsto \mathbb E\langle f, Z\rangle$ is a linear form on a Hilbert space. Which theorem represents such forms, and under what hypothesis?
:::
::: hint E3 1
Bound $\|Z\|$, then $|\langle f, Z\rangle|$. For the norm of $m$, put a well-chosen $f$ into the identity that you have just proved.
:::
::: rubric E3 1
- 1: Uses the bound on $Z$ to show that $\mathbb E\langle f, Z\rangle$ is defined, and is continuous in $f$ or open to Fubini's theorem.
- 1: Produces $m$ in $\mathbb H$, by Riesz's theorem or as $t \mapsto \mathbb E[Z(t)]$.
- 1: Proves that $\|m\| \le C$.
:::
::: worked E3 1
The interval has length 1, so $\|Z\|^2 = \int_0^1Z^2 \le C^2$ almost surely. By the Cauchy-Schwarz inequality,
$|\langle f, Z\rangle| \le C\|f\|$. So $\varphi(f) = \mathbb E\langle f, Z\rangle$ is well defined, is linear, and satisfies
$|\varphi(f)| \le C\|f\|$.

A bounded linear form is continuous. By Riesz's representation theorem, there is a unique $m \in \mathbb H$ with
$\varphi(f) = \langle f, m\rangle$ for all $f$.

Take $f = m$. Then $\|m\|^2 = \varphi(m)$, which is at most $C\|m\|$. Hence $\|m\| \le C$, also when $m = 0$.

*For the guided exercise.* The proof above takes the claims in the order **e, g, c, f, b**.
:::
"""

# %% [markdown]
r"""
By Fubini's theorem, this $m$ is what you would expect: $m(t) = \mathbb E[Z(t)]$ for almost every $t$. Let $Z_1, \dots, Z_n$ be independent copies of $Z$. If we saw them whole, we would average them.
"""

# %% [markdown] exercise="switch_risk" title="Question 2. Averaging whole curves" points=2 tags=["exam2021-e3-q2"]
r"""
A lamp is switched on at a time $T$, uniform on $[0, 1]$. So $Z(t) = 0$ for $t < T$, and $Z(t) = C$ from then on. Return the exact risk
$$\mathbb E\Big\|\frac1n\sum_{i=1}^nZ_i - m\Big\|^2.$$

::: hint
At a fixed $t$, $Z(t)/C$ is a Bernoulli variable. What is its parameter?
:::
::: hint
Find the variance of the average at each $t$, then integrate over $[0, 1]$.
:::
::: hint E3 2
Centre the curves, and expand the squared norm of their sum into $n^2$ inner products.
:::
::: hint E3 2
For two different curves, condition on one of them: it then plays the fixed $f$ of question 1. For the last bound, you know how large $\|Z\|$ and $\|m\|$ can be.
:::
::: rubric E3 2
- 1.5: Proves the equality, with independence and centring as the reason why no cross term is left.
- 0.5: Bounds $\mathbb E\|Z - m\|^2$ by $4C^2$, or by less.
:::
::: worked E3 2
Put $W_i = Z_i - m$. By question 1, $\mathbb E\langle f, W_i\rangle = 0$ for every fixed $f$, and $\|W_i\| \le 2C$. Expand the square:
$$\mathbb E\Big\|\frac1n\sum_iW_i\Big\|^2 = \frac1{n^2}\sum_{i,k}\mathbb E\langle W_i, W_k\rangle.$$

If $i \ne k$, condition on $W_k$. By independence it acts as a fixed $f$, so the term is zero. The $n$ other terms are equal, and
$$\mathbb E\Big\|\frac1n\sum_iZ_i - m\Big\|^2 = \frac{\mathbb E\|Z - m\|^2}n \le \frac{4C^2}n.$$

The 4 can be dropped, since $\mathbb E\|Z - m\|^2 = \mathbb E\|Z\|^2 - \|m\|^2 \le C^2$.

*For the guided exercise.* For the lamp, $Z(t)/C$ is a Bernoulli variable of parameter $t$. So $\mathbb E\|Z - m\|^2 = C^2\int_0^1t(1 - t)\,dt = C^2/6$, and the
risk is $C^2/(6n)$.
:::
"""


# %% tags=["answer"]
def switch_risk(C, n):
    ### BEGIN SOLUTION
    return C**2 / (6 * n)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(C=(1.5, 5.0), n=(2, 60)),
    mistakes={
        "You integrate the second moment. Subtract the square of the mean.": lambda C, n: C**2 / (2 * n),
        "This is the variance at t = ½, where it is largest. Integrate over t.": lambda C, n: C**2 / (4 * n),
        "You use the variance of the time T. You need that of Z(t), at each t.": lambda C, n: C**2 / (12 * n),
        "A variance grows with the square of the height.": lambda C, n: C / (6 * n),
        "This is the risk of a single curve. We average n of them.": lambda C, n: C**2 / 6,
    },
)

# %% [markdown]
r"""
The space has infinite dimension, and yet the risk falls with $n$ just as for the mean of $n$ numbers. What counts is the total variance, not the number of directions that share it.

Real instruments are less generous. From now on $Z$ is continuous, and we have $p$ noisy **readings** of each curve:
$$U_{i,h} = Z_i(t_h) + \varepsilon_{i,h}, \qquad t_h = h/p, \quad h = 1, \dots, p.$$
The errors are $\mathcal N(0, \sigma^2)$, independent of each other and of the curves. Cut $[0, 1]$ into the **cells** $I_h = [t_{h-1}, t_h)$, with $t_0 = 0$ and the point 1 added to the last. The **staircase** $\tilde U_i$ is the function
equal to $U_{i,h}$ on $I_h$, and the **histogram estimator** $\hat m$ is the average of the $n$ staircases.
"""

# %% [markdown] exercise="computable" title="Question 3(a). What can we compute?" tags=["exam2021-e3-q3a"]
r"""
Which of these functions are estimators, good or bad? Give all that apply.

- **(a)** The first staircase, $\tilde U_1$.
  {true: It wastes all the curves but one, yet it uses nothing but readings.}
- **(b)** The average of the curves, $\frac1n\sum_iZ_i$.
  {false: It needs each curve at every $t$, and without noise. We have neither.}
- **(c)** The mean staircase, $\mathbb E[\tilde U_1]$.
  {false: An expectation depends on the unknown law. It is a target, not an estimator.}
- **(d)** The function that is zero everywhere.
  {true: A poor estimator, but one that we can compute.}
- **(e)** The function equal to $\frac1n\sum_iZ_i(t_h)$ on each $I_h$.
  {false: The points are the right ones, but we never see a value without its noise.}
- **(f)** The median of the staircases, at each $t$.
  {true: A function of the readings alone, whatever its bias.}

::: hint
An estimator is any function of what is observed. List exactly which numbers are observed here.
:::
::: hint
Imagine a program that is handed the $n \times p$ table of the $U_{i,h}$, and nothing else. For each option, could it draw that function? Whether the result is close to $m$ is beside the point.
:::
::: hint E3 3(a)
Recall what an estimator may depend on, and list what is observed in question 3.
:::
::: rubric E3 3(a)
- 0.5: Says that the curves $Z_i$ are not observed: we have only noisy values on a grid.
:::
::: worked E3 3(a)
An estimator is a function of the observations, here the $U_{i,h}$. The average of the $Z_i$ is not one: we see each curve only at
$p$ points, and even there with noise.

*For the guided exercise.* Options **(a)**, **(d)** and **(f)** need nothing but the readings. Option (e) needs values free of noise, and (c) needs the unknown law.
:::
"""

# %% [markdown] exercise="histogram_mean" title="Question 3. The histogram estimator"
r"""
Return the values of $\hat m$ at the points `t` of $[0, 1]$, which may include both ends. Row `i` of `U` holds the $p$ readings of one curve, in order. Do not use `curves.step_mean` or `curves.step_function`.

::: hint
Average over the curves first. This gives the $p$ heights.
:::
::: hint
Counting from 0, the point $t$ falls in the cell whose index is the whole part of $pt$, except at $t = 1$.
:::
::: worked
On $I_h$, every staircase is constant, so $\hat m$ equals the mean of the $n$ readings at $t_h$. Counting from 0, the cell of $t$ is the
whole part of $pt$. At $t = 1$ this would be $p$, so we cap it at $p - 1$.
:::
"""


# %% tags=["answer"]
def histogram_mean(U, t):
    """U has shape (n, p). t is a vector, and the result has its shape."""
    ### BEGIN SOLUTION
    p = U.shape[1]
    cells = np.minimum((p * t).astype(int), p - 1)
    return U.mean(axis=0)[cells]
    ### END SOLUTION


# %% tags=["judge"]
def readings(rng):
    yield {"U": np.array([[1.0, 10], [2, 20], [6, 60]]), "t": np.array([0.1, 0.4, 0.7])}
    yield {"U": rng.integers(0, 50, (2, 4)) + np.arange(0.0, 200, 50), "t": np.arange(5) / 4}
    for n, p in (1, 5), (7, 1), (6, 6):
        yield {"U": rng.normal(size=(n, p)), "t": rng.uniform(size=9)}


Function(
    cases=readings,
    reference=curves.step_mean,
    banned=(curves.step_function,),
    mistakes={
        "A grid point belongs to the cell on its right: cells are closed on the left.": lambda U, t: U.mean(
            axis=0
        )[np.maximum(np.ceil(t * U.shape[1]).astype(int) - 1, 0)],
        "You add the curves, and forget to divide by their number.": lambda U, t: (
            len(U) * curves.step_mean(U, t)
        ),
        "You average each curve over time. Average over the curves, which are the rows.": lambda U, t: U.mean(
            axis=1
        )[np.minimum((t * U.shape[1]).astype(int), min(U.shape) - 1)],
    },
)

# %% [markdown]
r"""
The estimator is centred on $\bar m = \mathbb E[\tilde U_1]$, and its risk splits as usual:
$$\mathbb E\|\hat m - m\|^2 = \underbrace{\mathbb E\|\hat m - \bar m\|^2}_{\text{variance}} + \underbrace{\|\bar m - m\|^2}_{\text{squared bias}}.$$
Questions 3(b) and 3(c) find the variance, and 3(d) and 3(e) the bias.
"""

# %% [markdown] exercise="variance_of_average" title="Question 3(b). Where independence is used" tags=["exam2021-e3-q3b"]
r"""
Let $v = \mathbb E\|\tilde U_1 - \bar m\|^2$ be the variance of one staircase. For this question only, the stations share their weather: $\mathbb E\langle\tilde U_i - \bar m, \tilde U_k - \bar m\rangle = c$ whenever $i \ne k$.
Return the variance of $\hat m$. On paper, find $c$ for independent curves, which is the exam's case.

::: hint
The squared norm of a sum of $n$ centred curves expands into $n^2$ inner products.
:::
::: hint
How many of them pair a curve with itself, and how many with another?
:::
::: hint E3 3(b)
This has the shape of the equality of question 2. Which random functions take the place of the $Z_i$, and why are they independent, with one law?
:::
::: hint E3 3(b)
They are not bounded, so you cannot just quote that question. Check that their second moment is finite, and follow its proof.
:::
::: rubric E3 3(b)
- 0.5: Notes that the $\tilde U_i$ are independent and have the same law.
- 1: Gets the factor $1/n$, directly or by the argument of question 2. The $\tilde U_i$ are not bounded.
:::
::: worked E3 3(b)
Put $W_i = \tilde U_i - \mathbb E[\tilde U_1]$. These are centred and identically distributed. They are independent, since each uses its own
curve and its own errors.

They are not bounded, because the noise is Gaussian, so we cannot quote question 2 as it stands. But its equality needs only a finite
second moment, and $\mathbb E\|\tilde U_1\|^2 = \frac1p\sum_h\mathbb E[U_{1,h}^2] \le C^2 + \sigma^2$. (A continuous curve that is bounded by $C$
almost everywhere is so at every point.)

By independence, $\mathbb E\langle W_i, W_k\rangle = 0$ for $i \ne k$, as in question 2. So
$$\mathbb E\big\|\hat m - \mathbb E[\tilde U_1]\big\|^2 = \frac1{n^2}\sum_{i,k}\mathbb E\langle W_i, W_k\rangle = \frac1n\,\mathbb E\|W_1\|^2.$$

*For the guided exercise.* Each of the $n(n - 1)$ cross terms is now $c$, so the variance is
$$\frac{nv + n(n - 1)c}{n^2} = \frac{v + (n - 1)c}n.$$
Independence gives $c = 0$. If $c > 0$, the variance never falls below $c$.
:::
"""


# %% tags=["answer"]
def variance_of_average(v, c, n):
    ### BEGIN SOLUTION
    return (v + (n - 1) * c) / n
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(v=(2.0, 9.0), c=(0.2, 1.5), n=(2, 30)),
    mistakes={
        "This is the case c = 0. The cross terms no longer vanish.": lambda v, c, n: v / n,
        "Each pair of different curves comes twice in the expansion, and you count it only once.": lambda v, c, n: (
            (v + (n - 1) * c / 2) / n
        ),
        "You count n² cross terms, but n of these pair a curve with itself.": lambda v, c, n: v / n + c,
    },
)

# %% [markdown] exercise="step_variance" title="Question 3(c). The variance of one staircase" points=2 tags=["exam2021-e3-q3c"]
r"""
Return $v$, given $\sigma$ and the $p \times p$ covariance matrix `cov` of the vector $\big(Z(t_1), \dots, Z(t_p)\big)$.

::: hint
Split the integral over the $p$ cells. On each, the staircase is one random number.
:::
::: hint
That number is a sum of two independent terms, and the cell has width $1/p$.
:::
::: hint E3 3(c)
Cut the integral into the $p$ cells. On $I_h$, the function $\tilde U_1 - \mathbb E[\tilde U_1]$ is a single random number.
:::
::: hint E3 3(c)
The mean square of that number is the variance of a sum of two terms. What lets you split it? Keep track of the width of the cell.
:::
::: rubric E3 3(c)
- 1: Reduces the left side to $\frac1p\sum_h\mathrm{Var}(U_{1,h})$, as the cells are disjoint and of width $1/p$.
- 1: Splits each variance, because the noise is independent of the curve, and concludes.
:::
::: worked E3 3(c)
The cells are disjoint and have width $1/p$. On $I_h$, the function $\tilde U_1 - \mathbb E[\tilde U_1]$ equals $U_{1,h} - \mathbb E[U_{1,h}]$. So
$$\mathbb E\big\|\tilde U_1 - \mathbb E[\tilde U_1]\big\|^2 = \frac1p\sum_{h=1}^p\mathrm{Var}(U_{1,h}) = \frac1p\sum_{h=1}^p\mathrm{Var}\big(Z_1(t_h)\big) + \sigma^2,$$
because the noise is independent of the curve.

The term $\sigma^2$ does not fall with
$p$: there are more readings, but each cell still rests on just one.

*For the guided exercise.* Only the diagonal of the covariance matrix appears.
:::
"""


# %% tags=["answer"]
def step_variance(cov, sigma):
    ### BEGIN SOLUTION
    return np.mean(np.diag(cov)) + sigma**2
    ### END SOLUTION


# %% tags=["judge"]
def covariances(rng):
    yield {"cov": np.array([[1.0, 1], [1, 5]]), "sigma": 3.0}
    for p in 1, 3, 8:
        root = rng.normal(size=(p, p))
        yield {"cov": root @ root.T, "sigma": round(rng.uniform(1.2, 3), 2)}


Formula(
    cases=covariances,
    mistakes={
        "Each cell has its own noise, and there are p cells.": lambda cov, sigma: (
            (np.trace(cov) + sigma**2) / len(cov)
        ),
        "The norm is an integral: each cell counts for its width.": lambda cov, sigma: (
            np.trace(cov) + len(cov) * sigma**2
        ),
        "The noise term is right. The variances of the curve count for the width of their cells too.": lambda cov, sigma: (
            np.trace(cov) + sigma**2
        ),
        "Two cells never overlap, so the covariances between them drop out.": lambda cov, sigma: (
            cov.sum() / len(cov) + sigma**2
        ),
        "The staircase is made of readings, which hold noise too.": lambda cov, sigma: step_variance(cov, 0),
    },
)

# %% [markdown] exercise="expected_step" title="Question 3(d). What the estimator aims at" tags=["exam2021-e3-q3d"]
r"""
Suppose that $m(t) = t^2$. Return $\bar m(t)$, at a point $t$ strictly inside a cell.

::: hint
Find the cell that holds $t$. Where was its reading taken?
:::
::: hint
The noise is centred, and the mean of $Z_1$ at a point is the value of $m$ there.
:::
::: hint E3 3(d)
The indicators are not random, so you need only the mean of each $U_{1,h}$.
:::
::: hint E3 3(d)
Question 1 defines $m$ only almost everywhere. Use the continuity of $Z$ to relate it to $t \mapsto \mathbb E[Z(t)]$, so that its value at a point makes sense.
:::
::: rubric E3 3(d)
- 1: Gives $\sum_hm(t_h)\mathbf 1_{I_h}$, or the same with $\mathbb E[Z(t_h)]$, as the noise is centred.
:::
::: worked E3 3(d)
First, what is $m(t_h)$, when $m$ is only defined almost everywhere? The function $t \mapsto \mathbb E[Z(t)]$ is continuous, by dominated
convergence. By Fubini's theorem it satisfies the identity of question 1. So it is the continuous version of $m$, which we use from now on.

The noise is centred, so $\mathbb E[U_{1,h}] = m(t_h)$, and
$$\mathbb E[\tilde U_1] = \sum_{h=1}^pm(t_h)\mathbf 1_{I_h}.$$
On each cell, this is the value of $m$ at the right end.

*For the guided exercise.* For $m(t) = t^2$ and $t$ inside a cell, $\bar m(t)$ is $(\lceil pt\rceil/p)^2$.
:::
"""


# %% tags=["answer"]
def expected_step(t, p):
    """t and p are single numbers."""
    ### BEGIN SOLUTION
    return (np.ceil(t * p) / p) ** 2
    ### END SOLUTION


# %% tags=["judge"]
def places(rng):
    yield {"t": 0.3, "p": 4}
    for p in 1, 3, 7, 10:
        yield {"t": round((int(rng.integers(p)) + float(rng.choice([0.2, 0.7]))) / p, 3), "p": p}


Formula(
    cases=places,
    mistakes={
        "This is m(t). But the staircase is constant on each cell, and so is its mean.": lambda t, p: t**2,
        "The reading of a cell is not taken at its left end.": lambda t, p: (np.floor(t * p) / p) ** 2,
    },
)

# %% [markdown] exercise="worst_bias" title="Question 3(e). The price of the grid" points=2 worked="risk_proof" tags=["exam2021-e3-q3e"]
r"""
Between two readings, $m$ could do anything, unless we assume some regularity. Say that it is **Hölder**: for some $L > 0$ and $0 < \alpha \le 1$,
$$|m(t) - m(s)| \le L|t - s|^\alpha \quad \text{for all } s, t.$$
Return the **largest** squared bias $\|\bar m - m\|^2$, over all such functions $m$. You may take it that some $m$ meets the condition with equality between each point and the reading of its cell.

::: hint
On cell $h$, bound the difference between the two functions by means of the distance from $t$ to $t_h$.
:::
::: hint
Square that bound, and integrate it exactly over the cell. There are $p$ cells.
:::
"""


# %% tags=["answer"]
def worst_bias(L, alpha, p):
    ### BEGIN SOLUTION
    return L**2 / ((2 * alpha + 1) * p ** (2 * alpha))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(L=(1.5, 5.0), alpha=(0.2, 0.95), p=(2, 12)),
    mistakes={
        (
            "A valid bound, and enough for the exam. "
            "But most points are nearer to the reading than a whole cell: integrate."
        ): lambda L, alpha, p: L**2 / p ** (2 * alpha),
        "This is the share of one cell.": lambda L, alpha, p: worst_bias(L, alpha, p) / p,
        "The constant L is squared with the rest.": lambda L, alpha, p: worst_bias(L, alpha, p) / L,
    },
)

# %% [markdown]
r"""
#### Exercise 3 at work

Add your variance and your squared bias, and you have a bound on the risk. Here it is in a simulation, with a smooth mean and $\sigma = 0.5$.

**Predict, then slide.** In chapter 3, a larger model had less bias and more variance, so there was a best dimension. Is there a best $p$ here? With 10 curves, when do more readings stop helping? And with 1000?
"""

# %% tags=["explorer"]
explore.mean_curve(histogram_mean)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Once the grid is fine enough to see the wave, the risk follows the bias down, and then lies flat. It does not rise again, because a new cell comes with new readings. In chapter 3, more coefficients had to share the same data.

With 10 curves the floor is near 0.08, and little is gained past $p = 24$. With 1000 it is a hundred times lower, and even $p = 96$ is not enough to reach it. Only more curves lower the floor, and only more readings remove the bias.
For a smooth mean, the two balance when $p$ is of order $\sqrt n$.

At large $p$ the staircase is ragged: it never averages neighbouring readings. [Exam 2024](../exam_2024/exam_2024.ipynb) studies an estimator that does.
</details>

Now the opening question, on the daily temperatures of 35 Canadian stations (Ramsay and Silverman). We keep only $p$ days of the year, and measure how far the staircase is from the average over all 365. Beside it is the
variance that the formula for independent curves gives to that average.
"""

# %% tags=["demo"]
daily = datasets.load("canadian_temperature").loc[:, "jan01":].to_numpy()
noons = (np.arange(365) + 0.5) / 365

print(f"variance with 35 stations: {daily.var(axis=0, ddof=1).mean() / 35:5.2f}")
for count in 4, 12, 52:
    days = np.ceil(365 * curves.grid(count)).astype(int) - 1
    lost = np.mean((curves.step_mean(daily[:, days], noons) - daily.mean(axis=0)) ** 2)
    print(f"cost of keeping {count:2} days:  {lost:6.2f}")

# %% [markdown]
r"""
With a reading a month, the grid is the larger source of error by far: buy readings. With one a week, it already costs less than the choice of stations: buy stations. Take that variance as a guide only. These stations were
not drawn at random, and neighbours share their weather, as in 3(b).

**Takeaway.** Functional data have two sample sizes. The number of curves controls the variance, and the number of readings controls the bias.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **3 h**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for your instructor to mark: type them in
afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 2(a)")`; run the notebook's first code cell before you ask for one.

::: cover
# High-dimensional statistics: exam 2021

**Duration: 3 h.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Problem 1

In the model $Y = X\beta^* + \varepsilon$, the $n \times p$ matrix $X$ is known, $\beta^* \in \mathbb R^p$ is to be estimated, and $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ with $\sigma^2 > 0$ unknown. The norm $\|\cdot\|$ is Euclidean.

The known sets $G_1, \dots, G_M$ partition $\{1, \dots, p\}$, and $G_j$ has $K_j$ elements. The columns of $X$ with an index in $G_j$ form the matrix $X_{G_j}$. For $\beta \in \mathbb R^p$, put
$$\beta^{(j)} = (\beta_k)_{k \in G_j}, \qquad S(\beta) = \{j : \beta^{(j)} \ne 0\}.$$
Given positive $\lambda_1, \dots, \lambda_M$, the group Lasso $\hat\beta$ is a minimiser over $\mathbb R^p$ of
$$C(\beta) = \|Y - X\beta\|^2 + \sum_{j=1}^M\lambda_j\|\beta^{(j)}\|.$$

**P1 1(a).** Prove carefully that $C$ is convex.

**P1 1(b).** Show that any two minimisers $\hat\beta_1$ and $\hat\beta_2$ satisfy
$$X\hat\beta_1 = X\hat\beta_2, \qquad \sum_{j=1}^M\lambda_j\|\hat\beta_1^{(j)}\| = \sum_{j=1}^M\lambda_j\|\hat\beta_2^{(j)}\|.$$

**P1 1(c).** Give a condition under which there is only one minimiser.

**P1 1(d).** For which groups and weights is $\hat\beta$ the ordinary Lasso?

**P1 1(e).** What sets the group Lasso apart from the Lasso? Describe a concrete situation in which it is useful.

For the rest of the problem, define the event
$$\mathcal A = \bigcap_{j=1}^M\mathcal A_j, \qquad \mathcal A_j = \big\{\|X_{G_j}^\top\varepsilon\| \le \lambda_j/4\big\}.$$

**P1 2(a).** Prove carefully that $a^\top b \le \sum_{j=1}^M\|a^{(j)}\|\,\|b^{(j)}\|$ for all $a$ and $b$ in $\mathbb R^p$.

**P1 2(b).** Deduce that, for every $\beta \in \mathbb R^p$,
$$\|X(\hat\beta - \beta^*)\|^2 \le \|X(\beta - \beta^*)\|^2 + 2\sum_{j=1}^M\|X_{G_j}^\top\varepsilon\|\,\|\hat\beta^{(j)} - \beta^{(j)}\| + \sum_{j=1}^M\lambda_j\big(\|\beta^{(j)}\| - \|\hat\beta^{(j)}\|\big).$$
"""

# %% [markdown] exercise="master_proof" title="Write it out: the master inequality"
r"""
**P1 2(c).** Show that, on $\mathcal A$, for every $\beta \in \mathbb R^p$,
$$\|X(\hat\beta - \beta^*)\|^2 + \frac12\sum_{j=1}^M\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\| \le \|X(\beta - \beta^*)\|^2 + 2\sum_{j \in S(\beta)}\lambda_j\min\big(\|\beta^{(j)}\|, \|\hat\beta^{(j)} - \beta^{(j)}\|\big).$$

::: hint
Start from 2(b), and use $\mathcal A$ to replace each $\|X_{G_j}^\top\varepsilon\|$ by a multiple of $\lambda_j$.
:::
::: hint
Add to both sides the sum that the left side still lacks. Then gather, for each group, the three norms that $\lambda_j$ multiplies on the right.
:::
::: hint
The vectors $0$, $\beta^{(j)}$ and $\hat\beta^{(j)}$ form a triangle. Use the triangle inequality in two ways, one for each term of the minimum. What is left when $\beta^{(j)} = 0$?
:::
::: rubric
- 1: On $\mathcal A$, bounds the noise term by $\frac12\sum_j\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\|$, and brings that sum onto the left.
- 1: Shows that a group outside $S(\beta)$ leaves nothing on the right.
- 1: Shows that a group in $S(\beta)$ leaves at most $2\lambda_j\|\beta^{(j)}\|$.
- 1: Shows that it leaves at most $2\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\|$ too, and concludes.
:::
::: worked P1 2(c)
Write $\ell(b) = \|X(b - \beta^*)\|^2$ and $d_j = \|\hat\beta^{(j)} - \beta^{(j)}\|$. On $\mathcal A$, the noise term of 2(b) is at most
$\frac12\sum_j\lambda_jd_j$. Add this same amount to both sides:
$$\ell(\hat\beta) + \frac12\sum_j\lambda_jd_j \le \ell(\beta) + \sum_j\lambda_jB_j, \qquad B_j = d_j + \|\beta^{(j)}\| - \|\hat\beta^{(j)}\|.$$

The triangle inequality bounds $B_j$ in two ways.

- From $d_j \le \|\hat\beta^{(j)}\| + \|\beta^{(j)}\|$, we get $B_j \le 2\|\beta^{(j)}\|$.
- From $\|\beta^{(j)}\| - \|\hat\beta^{(j)}\| \le d_j$, we get $B_j \le 2d_j$.

So $B_j \le 2\min(\|\beta^{(j)}\|, d_j)$. Outside $S(\beta)$ the first of these is zero, and the sum may be restricted to $S(\beta)$.
This is the inequality asked for.

*For the guided exercise.* The bound on $B_j$ is reached: move from $u$ straight towards the origin, and beyond it if the distance allows. So the check's answer is
`2 * min(size, distance)`.
:::
"""

# %% [markdown]
r"""
**P1 2(d).** On $\mathcal A$, bound $\|X(\hat\beta - \beta^*)\|^2$ in terms of $\|\beta^*\|$ and $\big(\sum_{j \in S(\beta^*)}\lambda_j^2\big)^{1/2}$ alone.

In question 3, assume that every eigenvalue of $X^\top X$ is at least a constant $\kappa > 0$. (This forces $p \le n$.)

**P1 3(a).** Show that, for every $\beta \in \mathbb R^p$,
$$\sum_{j \in S(\beta)}\lambda_j\|\hat\beta^{(j)} - \beta^{(j)}\| \le \Big(\frac1\kappa\sum_{j \in S(\beta)}\lambda_j^2\Big)^{1/2}\|X(\hat\beta - \beta)\|.$$
"""

# %% [markdown] exercise="oracle_proof" title="Write it out: the oracle inequality"
r"""
**P1 3(b).** From 2(c), find two positive absolute constants $c_1$ and $c_2$ such that, on $\mathcal A$,
$$\|X(\hat\beta - \beta^*)\|^2 \le \inf_{\beta \in \mathbb R^p}\Big\{c_1\|X(\beta - \beta^*)\|^2 + \frac{c_2}\kappa\sum_{j \in S(\beta)}\lambda_j^2\Big\}.$$

::: hint
In 2(c), keep from each minimum the term that 3(a) can deal with.
:::
::: hint
You now have a product with the factor $\|X(\hat\beta - \beta)\|$. Split it by $2xy \le \alpha x^2 + y^2/\alpha$, and leave $\alpha$ free for the moment.
:::
::: hint
Bound $\|X(\hat\beta - \beta)\|^2$ by passing through $X\beta^*$. The error of $\hat\beta$ then stands on both sides: for which $\alpha$ can you solve for it?
:::
::: rubric
- 1: Bounds the last term of 2(c) by prediction errors and $\frac1\kappa\sum_{j \in S(\beta)}\lambda_j^2$.
- 1: Leaves no $\hat\beta$ on the right. A factor that is divided out must be positive.
- 1: Gives valid numbers $c_1$ and $c_2$, such as 3 and 8, for every $\beta$ and so for the infimum.
:::
::: worked P1 3(b)
Fix $\beta$, and write
$$\ell(b) = \|X(b - \beta^*)\|^2, \qquad D = \|X(\hat\beta - \beta)\|, \qquad R^2 = \frac1\kappa\sum_{j \in S(\beta)}\lambda_j^2.$$

In 2(c), drop the second term on the left, and bound each minimum by the distance. By 3(a), on $\mathcal A$,
$\ell(\hat\beta) \le \ell(\beta) + 2RD$.

For $\alpha > 0$ we have $2RD \le \alpha D^2 + R^2/\alpha$, since the difference is a square. Passing through $X\beta^*$,
$D^2 \le \big(\sqrt{\ell(\hat\beta)} + \sqrt{\ell(\beta)}\big)^2 \le 2\ell(\hat\beta) + 2\ell(\beta)$. Together,
$$(1 - 2\alpha)\,\ell(\hat\beta) \le (1 + 2\alpha)\,\ell(\beta) + R^2/\alpha.$$

For $\alpha < 1/2$ we may divide, and get $\ell(\hat\beta) \le c_1\ell(\beta) + c_2R^2$, with
$$c_1 = \frac{1 + 2\alpha}{1 - 2\alpha}, \qquad c_2 = \frac1{\alpha(1 - 2\alpha)}.$$

The choice $\alpha = 1/4$ makes $c_2$ least, and gives $c_1 = 3$, $c_2 = 8$. The event $\mathcal A$ does not depend on $\beta$, so on it we
may take the infimum over $\beta$.
:::
"""

# %% [markdown]
r"""
In question 4, assume that every eigenvalue of $XX^\top$ is at most a constant $\Phi$. You may use without proof that $\hat\beta$ minimises $C$ if and only if, for every $j$,
$$2X_{G_j}^\top(Y - X\hat\beta) = \lambda_j\frac{\hat\beta^{(j)}}{\|\hat\beta^{(j)}\|} \ \text{ if } \hat\beta^{(j)} \ne 0, \qquad\qquad \big\|2X_{G_j}^\top(Y - X\hat\beta)\big\| \le \lambda_j \ \text{ if } \hat\beta^{(j)} = 0.$$

**P1 4(a).** Show that, on $\mathcal A$, every $j$ with $\hat\beta^{(j)} \ne 0$ satisfies $\|X_{G_j}^\top X(\beta^* - \hat\beta)\| \ge \lambda_j/4$.

**P1 4(b).** Deduce that, on $\mathcal A$, the number of elements of $S(\hat\beta)$ satisfies
$$|S(\hat\beta)| \le \sum_{j=1}^M\frac{16}{\lambda_j^2}\|X_{G_j}^\top X(\beta^* - \hat\beta)\|^2.$$

**P1 4(c).** Conclude that, on $\mathcal A$,
$$|S(\hat\beta)| \le \frac{16\,\Phi}{\min_j\lambda_j^2}\|X(\beta^* - \hat\beta)\|^2.$$

Question 5 chooses weights that make $\mathcal A$ likely. Let $\Phi_j$ be the largest eigenvalue of $X_{G_j}X_{G_j}^\top$.

**P1 5(a).** Show that $\|X_{G_j}^\top\varepsilon\|^2 \le \sigma^2\Phi_j\|\varepsilon/\sigma\|^2$.
"""

# %% [markdown] exercise="weights_proof" title="Write it out: the weights"
r"""
**P1 5(b).** Let $\gamma > 1$. Identify the law of $\|\varepsilon/\sigma\|^2$, and find weights $\lambda_j$ for which $\mathbb P(\mathcal A) \ge 1 - M^{1-\gamma}$. They may depend on $\sigma$. (The original paper calls this exponent $\beta$.)

::: hint
What is the joint law of the coordinates of $\varepsilon/\sigma$? By 5(a), if $\mathcal A_j$ fails, their sum of squares exceeds a level that depends on $\lambda_j$.
:::
::: hint
The $\mathcal A_j$ need not be independent, so bound the probability that one of them fails by a sum. Decide how much each group may add to it, and put its level at the matching quantile.
:::
::: rubric
- 1: Identifies the law $\chi^2(n)$.
- 1: Gives non-random weights that are large enough. Any valid quantile or tail bound will do.
- 1: Proves that $\mathbb P(\mathcal A) \ge 1 - M^{1-\gamma}$, by one event for all groups or by a union bound. The $\mathcal A_j$ need not be independent.
:::
::: worked P1 5(b)
The coordinates of $\varepsilon/\sigma$ are independent standard Gaussians, so $\|\varepsilon/\sigma\|^2 \sim \chi^2(n)$.

For $M \ge 2$, let
$q_n$ be the quantile of order $1 - M^{-\gamma}$ of this law, and put
$$\lambda_j = 4\sigma\sqrt{\Phi_jq_n}.$$
(If $M = 1$ there is nothing to prove. A group of zero columns is safe with any weight.)

By 5(a), if $\mathcal A_j$ fails then
$\|\varepsilon/\sigma\|^2 > q_n$, which has probability $M^{-\gamma}$. By a union bound,
$$\mathbb P(\mathcal A^c) \le \sum_{j=1}^M\mathbb P(\mathcal A_j^c) \le M^{1-\gamma}.$$

**A sharper choice.** Let $P_j$ project on the span of the group. Then $X_{G_j}^\top\varepsilon = X_{G_j}^\top P_j\varepsilon$, so 5(a) applies
to $P_j\varepsilon$. By Cochran's theorem $\|P_j\varepsilon/\sigma\|^2$ is $\chi^2$, with as many degrees of freedom as the rank of the group, at
most $K_j$.

The same proof then works with
$$\lambda_j = 4\sigma\sqrt{\Phi_jq_{K_j}},$$
where $q_{K_j}$ is the same quantile of $\chi^2(K_j)$. It is of order $K_j + \gamma\log M$, while $q_n$ is about $n$ or more. For $n = 100$,
$K_j = 5$, $M = 20$ and $\gamma = 2$, the square roots are 4.29 and 12.01.

Both choices need $\sigma$, or an upper bound on it.
:::
"""

# %% [markdown]
r"""
In question 6 the Gaussian model is replaced. The $Y_i$ are independent, and $Y_i$ has the Poisson law of mean $\theta_i = \exp\big(\sum_{k=1}^pX_{ik}\beta_k^*\big)$. As before, $X$ is known and $\beta^*$ is to be estimated.

**P1 6(a).** Write down the log-likelihood.

**P1 6(b).** Use it to propose an estimator of the group Lasso type, defined by a convex criterion. Justify what you claim.

### Exercise 2

In the model $Y = X\beta^* + \varepsilon$, the known $n \times p$ matrix $X$ has rank $p < n$. The error is centred, with covariance matrix $\sigma_Y^2I_n$, where $\sigma_Y > 0$ is the standard deviation of each $Y_i$. An estimator that
minimises a criterion $\mathrm{crit}(Y, \beta)$ over $\beta \in \mathbb R^p$ is called *scale-invariant* if, for every constant $s > 0$,
$$\arg\min_\beta\,\mathrm{crit}(sY, s\beta) = \arg\min_\beta\,\mathrm{crit}(Y, \beta).$$

**E2 1.** Show that least squares is scale-invariant.

**E2 2.** Let $\lambda$ depend on none of $\beta$, $Y$ and $\sigma_Y$. Show that the estimator that minimises $\|Y - X\beta\| + \lambda\|\beta\|_1$ is scale-invariant.

Question 3 is about the Lasso, which minimises $\|Y - X\beta\|^2 + \lambda\|\beta\|_1$.

**E2 3(a).** Suppose that $\sigma_Y$ is known. Compute the standard deviation of $sY_1$, and deduce a form of $\lambda$ that makes the Lasso scale-invariant.

**E2 3(b).** Suppose that $\sigma_Y$ is unknown. Propose an estimator of it, and a $\lambda$ computed from the data that makes the Lasso scale-invariant.

### Exercise 3

Let $\mathbb H = L^2([0, 1])$, with $\langle f, g\rangle = \int_0^1fg$ and $\|f\|^2 = \langle f, f\rangle$. A random element $Z$ of $\mathbb H$ satisfies $|Z(t)| \le C$, almost surely and for almost every $t$, where $C > 0$ is a constant.

**E3 1.** Show that there is an $m \in \mathbb H$ such that $\mathbb E\langle f, Z\rangle = \langle f, m\rangle$ for all $f \in \mathbb H$, and that $\|m\| \le C$.

**E3 2.** Let $Z_1, \dots, Z_n$ be independent copies of $Z$. Show that
$$\mathbb E\Big\|\frac1n\sum_{i=1}^nZ_i - m\Big\|^2 = \frac{\mathbb E\|Z - m\|^2}n \le \frac{4C^2}n.$$

In question 3, $Z$ is almost surely continuous. With $t_h = h/p$, we observe $U_{i,h} = Z_i(t_h) + \varepsilon_{i,h}$ for $i = 1, \dots, n$ and $h = 1, \dots, p$. The $\varepsilon_{i,h}$ are independent $\mathcal N(0, \sigma^2)$ variables,
independent of the curves. With $I_h = [(h - 1)/p, h/p)$, and the point 1 added to $I_p$, put
$$\tilde U_i = \sum_{h=1}^pU_{i,h}\mathbf 1_{I_h}, \qquad \hat m = \frac1n\sum_{i=1}^n\tilde U_i.$$
(The original paper closes all the cells, which changes no integral.)

**E3 3(a).** Why is $\frac1n\sum_{i=1}^nZ_i$ not an estimator of $m$?

**E3 3(b).** Check that
$$\mathbb E\big\|\hat m - \mathbb E[\tilde U_1]\big\|^2 = \frac1n\,\mathbb E\big\|\tilde U_1 - \mathbb E[\tilde U_1]\big\|^2.$$

**E3 3(c).** Show that
$$\mathbb E\big\|\tilde U_1 - \mathbb E[\tilde U_1]\big\|^2 = \frac1p\sum_{h=1}^p\mathrm{Var}\big(Z_1(t_h)\big) + \sigma^2.$$

**E3 3(d).** Calculate $\mathbb E[\tilde U_1]$.
"""

# %% [markdown] exercise="risk_proof" title="Write it out: the risk of the histogram"
r"""
**E3 3(e).** Suppose that, for some $\alpha > 0$ and $L > 0$, we have $|m(t) - m(s)| \le L|t - s|^\alpha$ for all $s$ and $t$ in $[0, 1]$. Show that
$$\mathbb E\|\hat m - m\|^2 \le \frac{L^2}{p^{2\alpha}} + \frac{4C^2 + \sigma^2}n.$$

::: hint
Add and subtract $\mathbb E[\tilde U_1]$ in $\hat m - m$, and expand the square. What is the mean of the cross term?
:::
::: hint
Questions 3(b) and 3(c) give the random part. Bound each $\mathrm{Var}(Z_1(t_h))$ by the hypothesis on $Z$.
:::
::: hint
For the part that is not random, cut the integral into the cells $I_h$, and use 3(d). How far can a point of $I_h$ be from $t_h$?
:::
::: rubric
- 1: Splits the risk into variance and squared bias, and says why the cross term vanishes. The bound $2a^2 + 2b^2$ loses a factor 2.
- 1: Bounds the variance by $(4C^2 + \sigma^2)/n$, or by less.
- 1: Identifies the bias on $I_h$ as $m(t_h) - m(t)$.
- 1: Bounds its squared norm by $L^2/p^{2\alpha}$, or by less, with the $p$ cells added correctly.
:::
::: worked E3 3(e)
Put $\bar m = \mathbb E[\tilde U_1]$. As $\hat m - \bar m$ is centred and $\bar m - m$ is not random, their inner product has mean zero, and
$$\mathbb E\|\hat m - m\|^2 = \mathbb E\|\hat m - \bar m\|^2 + \|\bar m - m\|^2.$$

**Variance.** We have $\mathrm{Var}(Z_1(t_h)) \le \mathbb E[Z_1(t_h)^2] \le C^2$. By 3(b) and 3(c), the first term is at most
$(C^2 + \sigma^2)/n$.

**Bias.** By 3(d) and the Hölder condition,
$$\|\bar m - m\|^2 = \sum_{h=1}^p\int_{I_h}\big(m(t_h) - m(t)\big)^2dt \le p\,L^2\int_0^{1/p}x^{2\alpha}\,dx = \frac{L^2}{(2\alpha + 1)p^{2\alpha}}.$$

The sum of these two bounds is less than $L^2/p^{2\alpha} + (4C^2 + \sigma^2)/n$, as required.

*For the guided exercise.* For $\alpha \le 1$ the bound on the bias is reached by a continuous zigzag, equal to $m(t_h) \pm L(t_h - t)^\alpha$ on $I_h$, with signs that
alternate from cell to cell. For $\alpha > 1$, the condition forces $m$ to be constant.
:::
"""

# %% [markdown]
r"""
::: setting P1
n = 8  # the number of observations
p = 5  # the number of columns
M = 3  # the number of groups
any i \in \{1, \dots, n\}  # a row
any k \in \{1, \dots, p\}  # a column
any j, l \in \{1, \dots, M\}  # groups
any t : between(0, 1)  # a number between 0 and 1
any a, b, u, v : vector(p)  # vectors of length p
hidden \mathrm{group} = (\lceil k/2\rceil)_k
G_j = \{k : \mathrm{group}_k = j\}  # a group
K_j = |G_j|  # its size
\square^{(j)} = \square_{G_j}  # the part of a vector in a group
X : matrix(n, p)  # the design
hidden \mathrm{signal} : vector(p)
hidden \mathrm{active} : subset(M)
\beta^* = \sum_{j \in \mathrm{active}}\mathrm{signal}^{(j)}  # the true coefficients
\sigma : between(0.2, 1)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
hidden \mathrm{least} = (4\|X_{G_j}^\top\varepsilon\|)_j
\lambda : between(0.95\,\mathrm{least}, 1.3\,\mathrm{least}, M)  # the weights
\hat\beta = grouplasso(X, Y, \mathrm{group}, \lambda)  # the group Lasso
any \beta : around(\hat\beta, \beta^*)  # a vector of length p
S(\beta) = \{j : \beta^{(j)} \ne 0\}  # its groups
C(\beta) = \|Y - X\beta\|^2 + \sum_j\lambda_j\|\beta^{(j)}\|  # the criterion
\mathcal A_j = \{\|X_{G_j}^\top\varepsilon\| \le \lambda_j/4\}  # the good event of a group
\mathcal A = \bigcap_j\mathcal A_j  # that of all
\kappa = eigenvalues(X^\top X)_p  # the least eigenvalue of the Gram matrix
\Phi = eigenvalues(X^\top X)_1  # the largest
\Phi_j = eigenvalues(X_{G_j}X_{G_j}^\top)_1  # that of a group
case \mathcal A
case j \in S(\beta)
case j \notin S(\beta)
case j \in S(\hat\beta)
case j \notin S(\hat\beta)
:::

::: setting P1 1(d)
M = 5  # the number of groups, here one for each column
hidden \mathrm{group} = (k)_k
\lambda : between(1, 6)  # the weight, here the same for all
hidden \lambda_j = \lambda
:::

::: setting P1 1(b), P1 1(c)
\hat\beta_1, \hat\beta_2 = \hat\beta  # two minimisers
hidden \beta_1, \beta_2 = \hat\beta
usually C^*, c^*, c, m = C(\hat\beta)
:::

::: setting P1 2(c), P1 2(d), P1 3(b), P1 4
assume \mathcal A
:::

::: setting P1 4(a)
assume j \in S(\hat\beta)
:::

::: setting P1 5(b)
\gamma : between(1, 3)  # the exponent
\lambda : between(40\sigma, 60\sigma, M)
any x : positive  # a positive number
:::

::: setting P1 6
X : between(-0.7, 0.7, n, p)
any \beta : between(-1, 1, p)
\beta^* : between(-1, 1, p)
\theta = \exp(X\beta^*)  # the means
Y \sim Poisson(\theta)  # the counts
usually y : copy(Y)
hidden x_i = X_{i,\cdot}^\top
\lambda : between(0.5, 3, M)
:::

::: setting P1 6(a)
\beta : between(-1, 1, p)  # the coefficients under which the likelihood is taken
\beta^* = \beta
:::

::: setting P1 6(b)
usually \theta_i(\beta) = \exp((X\beta)_i)
:::

::: setting E2
n = 7  # the number of observations
p = 3  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j \in \{1, \dots, p\}  # a column
any \beta : vector(p)  # a vector of length p
any s : positive  # a change of scale
X : matrix(n, p)  # the design
\beta^* : vector(p)  # the true coefficients
\sigma_Y : positive  # the noise level
\varepsilon \sim N(0, \sigma_Y^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
any \lambda : positive  # the penalty
:::

::: setting E2 1
hidden \hat\beta = leastsquares(X, Y)
\mathrm{crit}(Y, \beta) = \|Y - X\beta\|^2  # the criterion
:::

::: setting E2 2
\mathrm{crit}(Y, \beta) = \|Y - X\beta\| + \lambda\|\beta\|_1  # the criterion
:::

::: setting E2 3
\mathrm{crit}(Y, \beta) = \|Y - X\beta\|^2 + \lambda\|\beta\|_1  # the criterion
:::

::: setting E3
n = 3  # the number of curves
p = 4  # the number of readings
functions on [0, 1]
any i, j, k \in \{1, \dots, n\}  # curves
any h, l \in \{1, \dots, p\}  # readings
any t, s : between(0, 1)  # points
hidden \mathrm{shape} : between(0.5, 2, 3)
hidden \mathrm{score} \sim uniform(n, 2)
m(t) = \mathrm{shape}_1 t - 1  # the mean curve
Z_i(t) = m(t) + \mathrm{shape}_2(2\,\mathrm{score}_{i,1} - 1) + \mathrm{shape}_3(2\,\mathrm{score}_{i,2} - 1)t  # the curves
Z(t) = Z_1(t)  # one of them
any f(t) = \sin(3t) - \mathrm{shape}_2 t^2  # a function
C = 1 + \mathrm{shape}_2 + \mathrm{shape}_3  # a bound on the curves
L = \mathrm{shape}_1  # the Hölder constant of the mean
\alpha : between(0.9, 1)  # its exponent
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2, n, p)  # the noise
t_h = h/p  # the times of the readings
I_h = [(h - 1)/p, h/p)  # the cells
U_{ih} = Z_i(t_h) + \varepsilon_{ih}  # the readings
\tilde U_i(t) = U_{i,\lceil pt\rceil}  # a curve of steps
\hat m(t) = \frac1n\sum_i\tilde U_i(t)  # the estimator
case t \in I_h
:::
"""
