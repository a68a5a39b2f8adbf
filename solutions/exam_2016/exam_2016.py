# %% [markdown]
r"""
# Exam 2016: can you trust the selected variables?

A selection method hands you a list of variables. How many of them are there by luck? This exam asks the question twice. In
**Problem 1**, Mallows' criterion is given pure noise, and you work out how much of it gets selected. In **Problem 2**, you prove that on
a certain event the Lasso selects nothing false.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2016–2017. |
| **Points** | The paper gives no scale. This notebook has 50 points: 36 checked at once, and 14 for four written proofs. |
| **Problem 1 needs** | Least squares, Cochran's theorem and $C_p$ ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)). It leads to the penalties of [chapter 3](../03_model_selection/03_model_selection.ipynb). |
| **Problem 2 needs** | The Lasso and its optimality conditions ([chapter 4](../04_lasso/04_lasso.ipynb), sections 3 and 6). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result
where the exam hands it to you. Allow three hours, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the
end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are
NumPy arrays, and in code columns are counted from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2016 as explore
from course_lib import datasets, penalized, selection

check = checker("exam_2016")

# %% [markdown]
r"""
## Work through it

### Problem 1. The selection bias of Mallows' criterion

You have 100 candidate variables, and none of them has anything to do with the response. You try every subset, and keep the one that
Mallows' criterion likes best. **How many variables does it hold: none, one or two, or more than ten?** Write down a guess.

To find out, take $Y = X\beta + \varepsilon$, with $\varepsilon \sim \mathcal N(0, \sigma^2 I_n)$. The matrix $X$ is known, and has $n$ rows and
$p < n$ independent columns $X_1, \dots, X_p$. Both $\beta$ and $\sigma$ are unknown, and there is no intercept.

A **model** $m$ is a set of columns, and $|m|$ is their number. Let $P_m$ project orthogonally on their span, with $P_mY = 0$ if $m$ is empty, and let
$P_X$ project on the span of all the columns. Then
$$\mathrm{RSS}(m) = \|Y - P_mY\|^2, \qquad \hat\sigma^2 = \frac{\|Y - P_XY\|^2}{n - p}, \qquad C_p(m) = \frac{\mathrm{RSS}(m)}{\hat\sigma^2} - n + 2|m|.$$

The selected model $\hat m$ minimises $C_p$ over all $2^p$ models. That looks hopeless to study. The plan is to break $C_p$ into one piece for
each column (questions 1 and 2), minimise it by hand (3 to 5), and then count its mistakes (6 to 8).
"""

# %% [markdown] exercise="ols_law" title="Question 1. Least squares and its law" tags=["exam2016-p1-q1"]
r"""
The least-squares estimator $\hat\beta$ is a linear function of $Y$, so it is Gaussian. Return its value when $Y$ is `y`, then the mean and the covariance
matrix of its law. Here `X` is **any** matrix with independent columns.

::: hint
The residual is orthogonal to every column. Write this as a linear system, and solve it.
:::
::: hint
Your estimator is $AY$ for a fixed matrix $A$, so its mean is $A\,\mathbb E[Y]$ and its covariance is $A\,\mathrm{Cov}(Y)A^\top$.
:::
::: hint P1 1
The residual of least squares is orthogonal to every column. Write this as a linear system, and use what you know of $X^\top X$.
:::
::: hint P1 1
Put $Y = X\beta + \varepsilon$ into your estimator. What kind of law has an affine image of a Gaussian vector, and which two quantities fix it?
:::
::: rubric P1 1
- 1: Gives $\hat\beta = X^\top Y$, or $(X^\top X)^{-1}X^\top Y$.
- 1: Gives the whole law: Gaussian, with mean $\beta$ and covariance $\sigma^2I_p$, or $\sigma^2(X^\top X)^{-1}$.
:::
::: worked P1 1
The squared error $\|Y - Xb\|^2$ is least when the residual is orthogonal to the columns: $X^\top(Y - Xb) = 0$. As $X$ has rank
$p$, the matrix $X^\top X$ is invertible, and
$$\hat\beta = (X^\top X)^{-1}X^\top Y = \beta + A\varepsilon, \qquad A = (X^\top X)^{-1}X^\top.$$

An affine image of a Gaussian vector is Gaussian. The mean is $\beta$, and the covariance is
$\sigma^2AA^\top = \sigma^2(X^\top X)^{-1}$.

With orthonormal columns, $\hat\beta = X^\top Y \sim \mathcal N(\beta, \sigma^2I_p)$. So the $\hat\beta_j$ are independent, and each
is computed from its own column alone.
:::
"""


# %% tags=["answer"]
def ols_law(X, y, beta, sigma):
    """Return (beta_hat, mean, covariance), of shapes (p,), (p,) and (p, p)."""
    ### BEGIN SOLUTION
    inverse = np.linalg.inv(X.T @ X)
    return inverse @ X.T @ y, beta, sigma**2 * inverse
    ### END SOLUTION


# %% tags=["judge"]
def full_rank_models(rng):
    X = np.array([[1.0, 0], [0, 2], [0, 0]])
    yield {"X": X, "y": np.array([3.0, 4, 1]), "beta": np.array([2.0, 1]), "sigma": 3.0}
    for n, p in (6, 2), (9, 3), (12, 5):
        X, beta, sigma = rng.normal(size=(n, p)), rng.normal(0, 3, p), rng.uniform(0.3, 3)
        yield {"X": X, "y": X @ beta + sigma * rng.normal(size=n), "beta": beta, "sigma": sigma}


Formula(
    cases=full_rank_models,
    returns=("beta_hat", "mean", "covariance"),
    mistakes={
        "This is for orthonormal columns. In this one question, `X` is any matrix of full rank.": lambda X, y, beta, sigma: (
            X.T @ y,
            beta,
            sigma**2 * np.eye(len(beta)),
        ),
        "Your covariance is proportional to σ, which is a standard deviation.": lambda X, y, beta, sigma: (
            ols_law(X, y, beta, np.sqrt(sigma))
        ),
        "By your covariance, longer columns would make the estimate less precise. It is the reverse.": lambda X, y, beta, sigma: (
            *ols_law(X, y, beta, sigma)[:2],
            sigma**2 * X.T @ X,
        ),
    },
)

# %% [markdown]
r"""
**From now on the columns are orthonormal:** $X^\top X = I_p$. Simplify your three answers on paper. What is $\hat\beta_j$, and does it depend on the other
columns? The whole problem rests on that.

Next, compare a model with the full one. There are three points in $\mathbb R^n$ to think about: the data $Y$, the full fit $P_XY$, and the smaller fit $P_mY$.
"""

# %% [markdown] exercise="between_fits" title="Question 2(a). The distance between two fits" tags=["exam2016-p1-q2a"]
r"""
You are told only two numbers: `rss_m`, which is $\mathrm{RSS}(m)$, and `rss_full`, the RSS of the model with all the columns. Return the distance
$\|P_XY - P_mY\|$ between the two fits.

::: hint
Draw the triangle $Y$, $P_XY$, $P_mY$. Which of its corners lie in the span of the columns?
:::
::: hint
$Y - P_XY$ is orthogonal to all of that span. So one angle is right: which side is opposite it?
:::
::: hint P1 2(a)
Go from $P_mY$ to $Y$ by way of the full fit $P_XY$, and expand the squared norm.
:::
::: hint P1 2(a)
The cross term is the inner product of two vectors. Where does each lie with respect to the column space of $X$?
:::
::: rubric P1 2(a)
- 1: Shows that no cross term is left, by the orthogonality of $Y - P_XY$ and $P_XY - P_mY$ or from $P_XP_m = P_m$, and gets the identity. Naming Pythagoras is not enough.
:::
::: worked P1 2(a)
Split the residual of $m$ in two:
$$Y - P_mY = (Y - P_XY) + (P_XY - P_mY).$$

The first part is orthogonal to the column space of $X$, by the definition of $P_X$. The second lies in that space, since both
fits do. By Pythagoras' theorem,
$$\mathrm{RSS}(m) = \|Y - P_XY\|^2 + \|P_XY - P_mY\|^2.$$
We have not used orthonormality.

*For the guided exercise.* The first term is the RSS of the full model, so the distance between the fits is the square root of the difference of the two RSS.
:::
"""


# %% tags=["answer"]
def between_fits(rss_m, rss_full):
    ### BEGIN SOLUTION
    return np.sqrt(rss_m - rss_full)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(rss_m=(10.0, 40.0), rss_full=(1.0, 9.0)),
    mistakes={
        "This is the square of the distance.": lambda rss_m, rss_full: rss_m - rss_full,
        "You subtract lengths, as if the three points were on a line. They form a triangle.": lambda rss_m, rss_full: (
            np.sqrt(rss_m) - np.sqrt(rss_full)
        ),
        "You put the right angle at $Y$. Which side is orthogonal to the span of the columns?": lambda rss_m, rss_full: (
            np.sqrt(rss_m + rss_full)
        ),
    },
)

# %% [markdown] exercise="rss_without_refitting" title="Question 2(b). Every RSS from one fit" points=2 worked="rss_proof" tags=["exam2016-p1-q2b"]
r"""
Someone fitted the full model, kept $\hat\beta$ and $\hat\sigma^2$, and lost the data. You can still give the RSS of every model. Return $\mathrm{RSS}(m)$,
where the Boolean array `inside` is `True` for the columns of $m$. The model may be empty or full.

::: hint
With orthonormal columns, $P_mY = \sum_{j \in m} (X_j^\top Y)X_j$. What is $P_XY - P_mY$?
:::
::: hint
Put its squared length into your relation of 2(a). The definition of $\hat\sigma^2$ gives the rest.
:::
"""


# %% tags=["answer"]
def rss_without_refitting(beta_hat, sigma2_hat, n, inside):
    """beta_hat and inside have shape (p,). sigma2_hat is the estimated variance."""
    ### BEGIN SOLUTION
    return (n - len(beta_hat)) * sigma2_hat + np.sum(beta_hat[~inside] ** 2)
    ### END SOLUTION


# %% tags=["judge"]
def orthonormal_fits(rng):
    yield {"beta_hat": np.array([1.0, -3, 2.5]), "sigma2_hat": 2.0}
    for p in 4, 5, 8, 10:
        yield {"beta_hat": rng.normal(0, 3, p), "sigma2_hat": round(rng.uniform(0.3, 5), 2)}


def fits_and_models(rng):
    """Two proper submodels, then the empty model, the full one and a last proper one."""
    for fit, size in zip(orthonormal_fits(rng), (1, 3, 0, 8, 4), strict=True):
        p = len(fit["beta_hat"])
        yield fit | {"n": p + int(rng.integers(2, 30)), "inside": rng.permutation(p) < size}


Formula(
    cases=fits_and_models,
    mistakes={
        "You sum over the columns in the model. It is leaving a column out that raises the RSS.": lambda beta_hat, sigma2_hat, n, inside: (
            rss_without_refitting(beta_hat, sigma2_hat, n, ~inside)
        ),
        "Look again at the definition of $\\hat\\sigma^2$: its divisor is not n.": lambda beta_hat, sigma2_hat, n, inside: (
            rss_without_refitting(beta_hat, sigma2_hat, n + len(inside), inside)
        ),
        "$\\hat\\sigma^2$ comes from the full model, so its divisor does not depend on m.": lambda beta_hat, sigma2_hat, n, inside: (
            rss_without_refitting(beta_hat, sigma2_hat, n + np.sum(~inside), inside)
        ),
    },
)

# %% [markdown] exercise="cp_in_pieces" title="Question 2(c). One column at a time" points=2 tags=["exam2016-p1-q2c"]
r"""
Put your formula of 2(b) into the definition of $C_p$. Find a number `base`, and one number `gains[j]` for each column, such that for **every** model
$$\hat\sigma^2 C_p(m) = \text{base} - \sum_{j \in m} \text{gains}_j.$$
You are not given $n$, and will not need it.

::: hint
Multiply the definition of $C_p$ by $\hat\sigma^2$, and use 2(b). The terms in $n$ cancel.
:::
::: hint
`base` is the value at the empty model. When $j$ joins $m$, both the RSS and $|m|$ change.
:::
::: hint P1 2(c)
Multiply the definition of $C_p$ by $\hat\sigma^2$, and replace $\mathrm{RSS}(m)$ by 2(b).
:::
::: hint P1 2(c)
A sum outside $m$ is the sum over all $j$, less the sum over $m$. Write the multiples of $\hat\sigma^2$ that remain as sums of equal terms too.
:::
::: rubric P1 2(c)
- 1: Reaches the identity, with the terms $-p\hat\sigma^2$ and $2|m|\hat\sigma^2$ both accounted for.
:::
::: worked P1 2(c)
Multiply the definition of $C_p$ by $\hat\sigma^2$, and put in 2(b). The terms in $n$ cancel:
$$\hat\sigma^2C_p(m) = \mathrm{RSS}(m) - n\hat\sigma^2 + 2|m|\hat\sigma^2 = \sum_{j \notin m}\hat\beta_j^2 - p\hat\sigma^2 + 2|m|\hat\sigma^2.$$

Write the sum outside $m$ as the sum over all $j$, less the sum over $m$. Share $p\hat\sigma^2$ among the $p$ terms of the first,
and $2|m|\hat\sigma^2$ among the $|m|$ terms of the second:
$$\hat\sigma^2C_p(m) = \sum_{j=1}^p\big(\hat\beta_j^2 - \hat\sigma^2\big) - \sum_{j \in m}\big(\hat\beta_j^2 - 2\hat\sigma^2\big).$$

*For the guided exercise.* The first sum is `base`. The gain of column $j$ is $\hat\beta_j^2 - 2\hat\sigma^2$: what it takes off the RSS, less its price.
:::
"""


# %% tags=["answer"]
def cp_in_pieces(beta_hat, sigma2_hat):
    """Return (base, gains): a number, and an array of shape (p,)."""
    ### BEGIN SOLUTION
    return np.sum(beta_hat**2 - sigma2_hat), beta_hat**2 - 2 * sigma2_hat
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=orthonormal_fits,
    returns=("base", "gains"),
    mistakes={
        "Your gains have the opposite sign. They are subtracted, so a useful column has a positive one.": lambda *case: (
            cp_in_pieces(*case)[0],
            -cp_in_pieces(*case)[1],
        ),
        "Your gains count the fall in RSS, but not the rise in the term $2|m|$.": lambda beta_hat, sigma2_hat: (
            cp_in_pieces(beta_hat, sigma2_hat)[0],
            beta_hat**2,
        ),
        "Your gains are right, but `base` takes off $\\hat\\sigma^2$ only once. What is left of the terms in n?": lambda beta_hat, sigma2_hat: (
            beta_hat @ beta_hat - sigma2_hat,
            cp_in_pieces(beta_hat, sigma2_hat)[1],
        ),
        "These are the pieces of $C_p$. The question is about $\\hat\\sigma^2 C_p$.": lambda beta_hat, sigma2_hat: (
            cp_in_pieces(beta_hat / np.sqrt(sigma2_hat), 1)
        ),
    },
)

# %% [markdown]
r"""
The hard part is over. Each column brings its own gain, whatever company it keeps, so choosing a model is like filling a basket from a price list. None of
the next three questions needs a search through the models.
"""

# %% [markdown] exercise="best_single" title="Question 3. The best single column" tags=["exam2016-p1-q3"]
r"""
Among the models with exactly one column, which has the least $C_p$? Return the index `j` of that column, and the value $C_p(\{j\})$. There are no ties.

::: hint
In 2(c), `base` is the same for all models. What is left to compare when $m = \{j\}$?
:::
::: hint
Take the largest gain. Remember that 2(c) gives $\hat\sigma^2 C_p$, and you are asked for $C_p$.
:::
::: hint P1 3
Write the identity of 2(c) for $m = \{j\}$. Which of its parts change with $j$?
:::
::: hint P1 3
One term is left to compare, and it is subtracted. Do you want it large or small, and does the sign of $\hat\beta_j$ matter?
:::
::: rubric P1 3
- 0.5: Chooses the $j$ with the largest $|\hat\beta_j|$, or $\hat\beta_j^2$. The largest $\hat\beta_j$ is wrong.
- 0.5: Justifies it: nothing else in $C_p(\{j\})$ depends on $j$.
:::
::: worked P1 3
In 2(c), neither the first sum nor the positive factor $\hat\sigma^2$ depends on $m$. So among the models $\{j\}$, the criterion is
least when $\hat\beta_j^2 - 2\hat\sigma^2$ is greatest: take the $j$ with the largest $|\hat\beta_j| = |X_j^\top Y|$. It is almost
surely unique.

*For the guided exercise.* Dividing 2(c) by $\hat\sigma^2$,
$$C_p(\{j\}) = \frac1{\hat\sigma^2}\sum_{k \ne j}\hat\beta_k^2 - p + 2.$$
:::
"""


# %% tags=["answer"]
def best_single(beta_hat, sigma2_hat):
    """Return (j, cp)."""
    ### BEGIN SOLUTION
    j = np.argmax(np.abs(beta_hat))
    return j, np.sum(np.delete(beta_hat, j) ** 2) / sigma2_hat - len(beta_hat) + 2
    ### END SOLUTION


# %% tags=["judge"]
def best_by_signed_value(beta_hat, sigma2_hat):
    base, gains = cp_in_pieces(beta_hat, sigma2_hat)
    j = np.argmax(beta_hat)
    return j, (base - gains[j]) / sigma2_hat


Formula(
    cases=orthonormal_fits,
    returns=("j", "cp"),
    mistakes={
        "You pass over negative coefficients. Does the sign matter to the gain?": best_by_signed_value,
        "The column is right, but your value is $\\hat\\sigma^2 C_p$.": lambda *case: (
            best_single(*case)[0],
            case[1] * best_single(*case)[1],
        ),
        "Count the columns from 0.": lambda *case: (best_single(*case)[0] + 1, best_single(*case)[1]),
    },
)

# %% [markdown] exercise="best_of_size" title="Question 4. The best k columns" tags=["exam2016-p1-q4"]
r"""
Now fix a size $k$, with $1 \le k \le p$. Return the indices of the columns in the model of that size with the least $C_p$, in any order. There are no ties.
*On paper:* why do you not need $\hat\sigma^2$?

::: hint
You must pick $k$ of the gains of 2(c), so as to make their sum as large as possible.
:::
::: hint
`np.argsort` lists indices from the smallest value to the largest. Sort by what the gain depends on.
:::
::: hint P1 4
In 2(c), gather everything that is the same for all the models with $k$ variables.
:::
::: hint P1 4
Take any such model, and exchange one of its variables for one outside it. When does the criterion fall? Describe the model that no exchange improves.
:::
::: rubric P1 4
- 0.5: Chooses the $k$ variables with the largest $|\hat\beta_j|$.
- 1: Justifies it: at a fixed size, $C_p(m)$ depends on $m$ only through $\sum_{j \in m}\hat\beta_j^2$, and falls as that grows.
:::
::: worked P1 4
When $|m| = k$, the identity of 2(c) reads $\hat\sigma^2C_p(m) = K - \sum_{j \in m}\hat\beta_j^2$, where $K$ is the same for all
models of that size. This is why $\hat\sigma^2$ plays no part in the choice.

The best model holds the $k$ columns with the largest $|\hat\beta_j|$. Indeed, if a model holds $j$ but not $l$, and
$|\hat\beta_l| > |\hat\beta_j|$, then exchanging the two strictly lowers the criterion. Ties have probability zero.
:::
"""


# %% tags=["answer"]
def best_of_size(beta_hat, k):
    """Return a list, set or array of k indices."""
    ### BEGIN SOLUTION
    return np.argsort(np.abs(beta_hat))[-k:]
    ### END SOLUTION


# %% tags=["judge"]
def fits_and_sizes(rng):
    for fit, k in zip(orthonormal_fits(rng), (1, 2, 5, 3, 6), strict=True):
        yield {"beta_hat": fit["beta_hat"], "k": k}
    yield {"beta_hat": np.array([0.5, -2, 0.1, 4, -3]), "k": 2}


Function(
    cases=fits_and_sizes,
    reference=lambda *case: set(best_of_size(*case)),
    mistakes={
        "You rank by signed value. A large negative coefficient lowers the RSS just as much.": lambda beta_hat, k: (
            set(np.argsort(-beta_hat)[:k])
        ),
        "These are the k least useful columns: `np.argsort` puts the smallest values first.": lambda beta_hat, k: (
            set(np.argsort(np.abs(beta_hat))[:k])
        ),
    },
)

# %% [markdown] exercise="not_nested" title="Question 4, without orthogonality" points=2 tags=["exam2016-p1-q4"]
r"""
By your rule, the best model of each size contains the best of the size before. Show that this is a gift of orthogonality. Give a $4 \times 3$ matrix `X`
with independent columns, of any lengths, and a vector `y`, such that the best single column is **not** in the best pair. "Best" means of least RSS, with no tie.

::: hint
Let two columns explain `y` perfectly together, although each explains only half of it.
:::
::: hint
Take two axes, and their sum as `y`. The third column should point nearly along `y`, but out of the plane of the other two.
:::
::: worked
Take $X_1 = (1, 0, 0, 0)$, $X_2 = (0, 1, 0, 0)$, $X_3 = (1, 1, 1, 0)$ and $y = X_1 + X_2$, so that $\|y\|^2 = 2$. A single column
leaves $\mathrm{RSS} = \|y\|^2 - (X_j^\top y)^2/\|X_j\|^2$, which is $1$, $1$ and $2/3$: the third is best. But the first two together
fit $y$ perfectly, and by independence no other pair does.

Forward selection would take $X_3$ first, and so miss the best pair. With orthonormal columns it cannot go wrong.
:::
"""

# %% tags=["answer"]
# A tuple (X, y); lists will do for the arrays
### BEGIN SOLUTION
not_nested = ([[1, 0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0]], [1, 1, 0, 0])
### END SOLUTION


# %% tags=["judge"]
from itertools import combinations


def pair_drops_the_single(X, y):
    if np.linalg.matrix_rank(X) < 3:
        return "The three columns of `X` must be linearly independent."
    winners = []
    for size, name in (1, "single column"), (2, "pair"):
        (least, best), (second, _), _ = sorted(
            (np.sum((y - X[:, m] @ np.linalg.lstsq(X[:, m], y)[0]) ** 2), m)
            for m in combinations(range(3), size)
        )
        if second - least <= 1e-9 * (y @ y):
            return f"There is a tie for the best {name}. Make one of them strictly best."
        winners.append(best)
    (single,), pair = winners
    if single in pair:
        return f"Counting from 0, your best column is {single}, and it belongs to your best pair, {pair}."
    return None


Construct(
    parts={"X": "4 3", "y": "4"},
    verify=pair_drops_the_single,
    near_misses=(
        ([[1, 0, 1], [0, 1, 1], [0, 0, 0], [0, 0, 0]], [1, 1, 0, 0]),
        (np.eye(4, 3), [1, 1, 0, 0]),
        (np.eye(4, 3), [2, 1, 1, 0]),
        (np.eye(4, 3), [3, 2, 1, 0]),
    ),
)

# %% [markdown] exercise="kept_columns" title="Question 5. The selected model" points=2 tags=["exam2016-p1-q5"]
r"""
Back to orthonormal columns, and now let the size be free. Mallows charges a **price** of 2 for each column. We shall want to try others, so for a price $a > 0$
return the indices in the model that minimises
$$\frac{\mathrm{RSS}(m)}{\hat\sigma^2} - n + a|m|.$$
Give indices, not a Boolean mask. If several models tie, return the smallest. *On paper:* write down, for $a = 2$, your rule in terms of $\hat\beta_j/\hat\sigma$: question 7 needs it.

::: hint
Redo 2(c) with $a$ in place of 2. Does the gain of column $j$ depend on which others are in?
:::
::: hint
It does not, so take every column whose gain is positive. `np.flatnonzero` turns a test into indices.
:::
::: hint P1 5
By 2(c), each variable of $m$ brings a term of its own, which does not depend on the others.
:::
::: hint P1 5
By how much does $\hat\sigma^2C_p$ change when $j$ is added to a model, or taken out of it? At $\hat m$, neither move can lower it. You need both directions.
:::
::: rubric P1 5
- 1: Shows that every $j$ with $|\hat\beta_j|/\hat\sigma > \sqrt2$ is in $\hat m$.
- 1: Shows that no other $j$ is, ties apart. One argument for both directions earns both marks.
:::
::: worked P1 5
By 2(c), minimising $C_p$ means maximising $\sum_{j \in m}(\hat\beta_j^2 - 2\hat\sigma^2)$, with no constraint on $m$. If a model
leaves out a column whose term is positive, adding it raises the sum. If it holds one whose term is negative, removing it raises
the sum. So $\hat m$ holds all the positive terms and no negative one.

A term is zero with probability zero, since $\hat\beta_j$ has a density and is independent of $\hat\sigma$. Hence, almost surely,
$$j \in \hat m \iff \hat\beta_j^2 > 2\hat\sigma^2 \iff |\hat\beta_j|/\hat\sigma > \sqrt2.$$

*For the guided exercise.* With a price $a$, the same calculation gives the gains $\hat\beta_j^2 - a\hat\sigma^2$. The smallest minimiser leaves out those
that are zero, so it keeps $j$ when $|\hat\beta_j| > \sqrt a\,\hat\sigma$. This is hard thresholding.
:::
"""


# %% tags=["answer"]
def kept_columns(beta_hat, sigma2_hat, price):
    """Return a list, set or array of indices, which may be empty."""
    ### BEGIN SOLUTION
    return np.flatnonzero(beta_hat**2 > price * sigma2_hat)
    ### END SOLUTION


# %% tags=["judge"]
def fits_and_prices(rng):
    """The last two hold ties, and no column worth keeping."""
    for fit, price in zip(orthonormal_fits(rng), (2.0, 2.0, 3.0, 0.5, 5.0), strict=True):
        yield fit | {"price": price}
    yield {"beta_hat": np.array([2.7, -2.9, 3.5, -3.9, 4.1, 0]), "sigma2_hat": 4.0, "price": 2.0}
    yield {"beta_hat": np.array([4.0, -4, 4.5, -3.5]), "sigma2_hat": 4.0, "price": 4.0}
    yield {"beta_hat": np.array([0.5, -1, 0.2, 0.1]), "sigma2_hat": 3.0, "price": 2.0}


Function(
    cases=fits_and_prices,
    reference=lambda *case: set(kept_columns(*case)),
    mistakes={
        "Your rule is right for Mallows' price of 2, but it ignores `price`.": lambda beta_hat, sigma2_hat, price: (
            kept_columns(beta_hat, sigma2_hat, 2)
        ),
        "You compare $|\\hat\\beta_j|/\\hat\\sigma$ with the price. The price is paid in *squared* error.": lambda beta_hat, sigma2_hat, price: (
            kept_columns(beta_hat, sigma2_hat, price**2)
        ),
        "`sigma2_hat` is already a variance: you treat it as a standard deviation.": lambda beta_hat, sigma2_hat, price: (
            kept_columns(beta_hat, sigma2_hat**2, price)
        ),
        "You drop every negative coefficient. Only its size matters.": lambda beta_hat, sigma2_hat, price: (
            kept_columns(beta_hat.clip(0), sigma2_hat, price)
        ),
        "You keep a column whose gain is exactly zero. In a tie, the smallest model is asked for.": lambda beta_hat, sigma2_hat, price: (
            kept_columns(beta_hat, sigma2_hat, price - 1e-9)
        ),
    },
)

# %% [markdown]
r"""
So far this was algebra, true of each sample. Now let the sample vary: what are these estimates worth on average?
"""

# %% [markdown] exercise="mean_difference" title="Question 6. The mean of a square" tags=["exam2016-p1-q6"]
r"""
For a price $a$, return $\mathbb E[\hat\beta_j^2 - a\hat\sigma^2]$. *On paper:* which $a$ makes this an unbiased estimator of the squared true coefficient?

::: hint
For any random variable, $\mathbb E[U^2] = \mathrm{Var}(U) + \mathbb E[U]^2$. Use question 1.
:::
::: hint
$(n - p)\hat\sigma^2/\sigma^2$ has the law $\chi^2(n - p)$, whose mean is $n - p$.
:::
::: hint P1 6
Treat the two terms apart. Question 1 gives the law of $\hat\beta_j$, and the statement says what is special about $\hat\sigma^2$.
:::
::: hint P1 6
The mean of a square is not the square of the mean. Link the two through the variance of $\hat\beta_j$.
:::
::: rubric P1 6
- 1: Finds $\mathbb E[\hat\beta_j^2] = \beta_j^2 + \sigma^2$, or the equivalent. The variance often goes missing.
- 0.5: Uses $\mathbb E[\hat\sigma^2] = \sigma^2$, and answers $\beta_j^2$.
:::
::: worked P1 6
By question 1, $\mathbb E[\hat\beta_j^2] = \mathrm{Var}(\hat\beta_j) + \mathbb E[\hat\beta_j]^2 = \sigma^2 + \beta_j^2$.

The residual $Y - P_XY = (I - P_X)\varepsilon$ is the projection of the noise on a space of dimension $n - p$. By Cochran's theorem,
$(n - p)\hat\sigma^2/\sigma^2 \sim \chi^2(n - p)$, so $\mathbb E[\hat\sigma^2] = \sigma^2$. Therefore
$$\mathbb E[\hat\beta_j^2 - \hat\sigma^2] = \beta_j^2.$$

*For the guided exercise.* In the same way, $\mathbb E[\hat\beta_j^2 - a\hat\sigma^2] = \beta_j^2 + (1 - a)\sigma^2$. So $a = 1$ gives an unbiased estimate. For $a = 2$, the mean gain
$\beta_j^2 - \sigma^2$ is the squared bias that the column removes, less the variance that it adds.
:::
"""


# %% tags=["answer"]
def mean_difference(beta_j, sigma, a):
    ### BEGIN SOLUTION
    return beta_j**2 + (1 - a) * sigma**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(beta_j=(-4.0, 4.0), sigma=(0.3, 3.0), a=(0.0, 4.0)),
    mistakes={
        "$\\hat\\beta_j$ is unbiased, but its square is not: the mean of a square exceeds the squared mean.": lambda beta_j, sigma, a: (
            beta_j**2 - a * sigma**2
        ),
        "This is the case $a = 1$ only.": lambda beta_j, sigma, a: beta_j**2,
    },
)

# %% [markdown]
r"""
Use this to find the mean of your gain of 2(c) when $\beta_j = 0$, and look at its sign. On average, a useless column does not pay its price. That sounds reassuring. But the criterion
does not see averages: it sees one sample, in which each of $p$ columns has a chance to be lucky.

**In question 7 there is nothing to find:** $\beta = 0$. The right model is the empty one.
"""

# %% [markdown] exercise="mean_size" title="Question 7(a). How many columns of noise?" points=2 worked="mean_size_proof" tags=["exam2016-p1-q7a"]
r"""
Return $\mathbb E|\hat m|$, the mean number of columns that Mallows' criterion selects. Give the exact value, not a simulation. The distribution functions that you
might want are `stats.norm.cdf(x)`, `stats.t.cdf(x, df)` and `stats.chi2.cdf(x, df)`.

::: hint
$|\hat m|$ is a sum of $p$ indicators. Its mean is the sum of their probabilities, independent or not.
:::
::: hint
Write your rule of question 5 in terms of $\hat\beta_j/\hat\sigma$. By Cochran's theorem this is a standard Gaussian over the root of an independent $\chi^2(\nu)/\nu$. What is $\nu$?
:::
"""

# %% tags=["answer"]
from scipy import stats


def mean_size(n, p):
    ### BEGIN SOLUTION
    return 2 * p * (1 - stats.t.cdf(np.sqrt(2), n - p))
    ### END SOLUTION


# %% tags=["judge"]
from scipy.special import ndtr, stdtr

ROOT_2 = np.sqrt(2)


def shapes(rng):
    for spare in 1, 2, 5, 12, 60:
        p = int(rng.integers(3, 80))
        yield {"n": p + spare, "p": p}


Formula(
    cases=shapes,
    mistakes={
        "You count one tail. A very negative coefficient is selected too.": lambda n, p: mean_size(n, p) / 2,
        "This would be right if σ were known. Dividing by an estimate of it changes the law.": lambda n, p: (
            2 * p * ndtr(-ROOT_2)
        ),
        "Your cut-off is the one for the *square* of $\\hat\\beta_j/\\hat\\sigma$.": lambda n, p: (
            2 * p * stdtr(n - p, -2)
        ),
        "Count the degrees of freedom again: $\\hat\\sigma^2$ is what remains after fitting p columns.": lambda n, p: (
            2 * p * stdtr(n - 1, -ROOT_2)
        ),
        "This is the chance of one given column. How many columns are there?": lambda n, p: (
            mean_size(n, p) / p
        ),
    },
)

# %% [markdown] exercise="least_share" title="Question 7(b). A share that never goes away" tags=["exam2016-p1-q7b"]
r"""
Find the **largest** constant $c$ such that $\mathbb E|\hat m| \ge c\,p$ for all $n > p \ge 1$, to three decimals or better. *On paper:* what follows as $p \to \infty$?

You may use this fact: at any $x > 0$, Student's distribution function lies below the standard Gaussian one, and tends to it as the degrees of freedom grow.

::: hint
Divide your formula of 7(a) by $p$. How does it still depend on $n$ and $p$?
:::
::: hint
The stated fact bounds it below by a Gaussian probability, which it approaches as $n - p$ grows.
:::
::: hint P1 7(b)
In your formula of 7(a), the degrees of freedom move with $p$, so the factor that holds $F_{n-p}$ is not a constant.
:::
::: hint P1 7(b)
Use the stated comparison to bound that factor by a number that depends on neither $n$ nor $p$. In which direction does the bound go, and can the number be zero?
:::
::: rubric P1 7(b)
- 1: Bounds $1 - F_{n-p}(\sqrt2)$ below by a positive constant that is free of $n$ and $p$. Treating $n - p$ as fixed does not earn this.
- 0.5: Concludes that the limit is $+\infty$.
:::
::: worked P1 7(b)
Let $Z$ be standard Gaussian, and $F_{n-p}$ the distribution function of Student's law with $n - p$ degrees of freedom. The stated fact gives $1 - F_{n-p}(\sqrt2) \ge \mathbb P(Z > \sqrt2)$, so by 7(a)
$$\mathbb E|\hat m| \ge c\,p, \qquad c = 2\,\mathbb P(Z > \sqrt2) \approx 0.1573.$$

The constant $c$ is positive and depends on neither $n$ nor $p$. So $\mathbb E|\hat m| \to +\infty$ as $p \to \infty$, however $n > p$
grows with it.

*For the guided exercise.* No larger constant works, since $\mathbb E|\hat m|/p \to c$ as $n - p \to \infty$. For finite $n - p$, $c$ is a bound and not the
value: the share is $0.188$ when $n - p = 10$.
:::
"""

# %% tags=["answer"]
# A number
### BEGIN SOLUTION
least_share = 0.1573
### END SOLUTION

# %% tags=["judge"]
Formula(
    reference=lambda: 2 * ndtr(-ROOT_2),  # The official answer is rounded.
    atol=5e-4,
    mistakes={
        "You count one tail only.": lambda: ndtr(-ROOT_2),
        "Your cut-off is the one for the square of the Gaussian.": lambda: 2 * ndtr(-2),
        "This is the share of columns that are left out.": lambda: 1 - 2 * ndtr(-ROOT_2),
    },
)

# %% [markdown] exercise="noise_verdict" title="Question 7(c). The verdict" points=2 tags=["exam2016-p1-q7c"]
r"""
Still with $\beta = 0$, which conclusions are right? Give all that apply. The *true error* of a model is $\|P_mY - X\beta\|^2$.

- **(a)** For a given $p$, enough observations make $\hat m$ empty with a probability close to 1.
  {false: The bound of 7(b) holds for every n. More observations do not remove the false columns.}
- **(b)** In every sample, the true error of $\hat m$ is at least $2\hat\sigma^2|\hat m|$.
  {true: The true error is the sum of the selected $\hat\beta_j^2$, and each exceeds $2\hat\sigma^2$.}
- **(c)** The false selections come from estimating $\sigma$, and would stop if it were known.
  {false: With σ known, Student's law becomes Gaussian, and the share is exactly your number of 7(b).}
- **(d)** Learning that one column was selected makes it likelier that another was.
  {true: All columns face the same threshold. One selection is a sign that $\hat\sigma$ came out small.}
- **(e)** Measuring more precisely, so as to halve $\sigma$, would lower the mean size of $\hat m$.
  {false: Halving the noise halves both $\hat\beta_j$ and $\hat\sigma$. The selection stays the same.}
- **(f)** With any other constant price, the mean size would still tend to infinity with $p$.
  {true: At any fixed price, each column keeps a chance of selection that is bounded away from 0.}

::: hint
Go back to your selection rule of question 5, and to the mean size and its lower bound in question 7. On which of $n$, $p$, $\sigma$ and the price does each depend?
:::
::: hint
Test each claim by a short calculation with $\beta = 0$. Write the true error through the $\hat\beta_j$. For two columns at once, find the chance that both are selected given $\hat\sigma$, and then average.
:::
::: hint P1 7(c)
When $\beta = 0$, which model would you like the criterion to select?
:::
::: hint P1 7(c)
Set the size of that model beside what 7(b) says of $|\hat m|$. What does this tell someone who uses $C_p$ with many candidate variables?
:::
::: rubric P1 7(c)
- 1: Says that $C_p$ overfits when $p$ is large: the true model is empty, yet it selects more and more variables.
:::
::: worked P1 7(c)
The right model is empty, yet on average the criterion selects more than 15% of the columns, whatever $n$ and $\sigma$ are. **When
there are many candidates, Mallows' criterion overfits.**

The reason is selection bias. Take any $\beta$, and a fixed $m$. The error $P_mY - X\beta$ has the coordinate $\hat\beta_j - \beta_j$ on $X_j$ for $j \in m$, and $-\beta_j$ for $j \notin m$. So
question 6 and 2(c) give
$$\mathbb E[\hat\sigma^2C_p(m)] = \sum_{j \notin m}\beta_j^2 + |m|\sigma^2 = \mathbb E\|P_mY - X\beta\|^2,$$
and the estimate is unbiased.

But the least of $2^p$ unbiased estimates is biased downwards. With $\beta = 0$, the first sum of 2(c) has mean zero,
and for $\hat m$ we subtract from it all the positive terms $\hat\beta_j^2 - 2\hat\sigma^2$. So a squared error is estimated by something negative on
average.

Meanwhile the true error is $\|P_{\hat m}Y\|^2 = \sum_{j \in \hat m}\hat\beta_j^2 \ge 2\hat\sigma^2|\hat m|$ by question 5. To cure this, the factor 2 in the penalty has to grow with $p$.

*For the guided exercise.* The bound on the true error is (b).

Given $\hat\sigma$, the columns are selected independently, each with a probability $q(\hat\sigma)$ that is not constant. So two given
columns are both selected with probability $\mathbb E[q^2] > \mathbb E[q]^2$, which is (d).

The bound of 7(b) holds for all $n$, is reached when $\sigma$ is known, and does not involve $\sigma$: (a), (c) and (e) fail. At a
constant price $a$ it becomes $2p\,\mathbb P(Z > \sqrt a)$, which still tends to infinity, so (f) holds.
:::
"""

# %% [markdown]
r"""
The obvious remedy is to charge more. Let $\widetilde C_p$ be the criterion with a price of 3, and $\widetilde m$ a model that minimises it. With orthonormal columns,
your rule of question 5 shows at once that $|\widetilde m| \le |\hat m|$. There is a better proof, which never looks at the columns.
"""

# %% [markdown] exercise="higher_price" title="Question 8. A higher price" points=2 tags=["exam2016-p1-q8"]
r"""
Put the steps in an order that proves $|\widetilde m| \le |\hat m|$ for **any** design. **Some steps are false:** leave them out. Use all the others, even one that a shorter proof
would skip, and end with the conclusion.

- **(a)** For this $m$, $C_p(\hat m) \le C_p(m)$. {after: e}
- **(b)** $\widetilde C_p(\hat m) < \widetilde C_p(m)$. {after: a}
- **(c)** $\mathrm{RSS}(m) \le \mathrm{RSS}(\hat m)$.
  {false: More columns are sure to fit as well only if they include the others, and m need not contain m̂.}
- **(d)** No model with more columns than $\hat m$ minimises $\widetilde C_p$. {after: b, g}
- **(e)** Let $m$ be any model with $|m| > |\hat m|$. {first}
- **(f)** $\widetilde C_p(\hat m) \le \widetilde C_p(\widetilde m)$.
  {false: $\hat m$ minimises $C_p$, not $\widetilde C_p$. A smaller model may beat it at the higher price.}
- **(g)** $\widetilde C_p(m) - \widetilde C_p(\hat m) \ge |m| - |\hat m|$. {after: a}

::: hint
Write $\widetilde C_p(m)$ through $C_p(m)$ and $|m|$. All that you know of $\hat m$ is which of the two criteria it minimises.
:::
::: hint
For each inequality, name what justifies it: the definition of a minimiser, or a line above it. It must hold for any design, and for models that need not be nested. Which steps use a letter that has to be introduced first?
:::
::: hint P1 8
Write $\widetilde C_p(m)$ through $C_p(m)$ and $|m|$.
:::
::: hint P1 8
Each of $\hat m$ and $\widetilde m$ does at least as well as the other in its own criterion. Write these two inequalities, and combine them so that the values of $C_p$ cancel.
:::
::: rubric P1 8
- 1: Compares the two minimisers in a valid way: by their criteria, or by the thresholds $\sqrt3$ and $\sqrt2$.
- 1: Deduces $|\widetilde m| \le |\hat m|$. Saying only that a higher penalty favours smaller models earns nothing.
:::
::: worked P1 8
Note that $\widetilde C_p(m) = C_p(m) + |m|$.

Take any model with $|m| > |\hat m|$. As $\hat m$ minimises $C_p$, we have
$C_p(\hat m) \le C_p(m)$. Therefore
$$\widetilde C_p(m) - \widetilde C_p(\hat m) = C_p(m) - C_p(\hat m) + |m| - |\hat m| \ge |m| - |\hat m| > 0.$$

So no model larger than $\hat m$ minimises $\widetilde C_p$, and $|\widetilde m| \le |\hat m|$.

This holds for any design, any $\beta$ and any two factors in place of 2 and 3, the second being the larger. With orthonormal columns more is true: $\widetilde m$ keeps the $j$ with
$|\hat\beta_j|/\hat\sigma > \sqrt3$, so $\widetilde m \subset \hat m$.

*For the guided exercise.* The proof above takes the steps in the order **e, a, g, b, d**. Steps (b) and (g) may be swapped, since each follows from (a) and (e). Step (c) would need $m$ to
contain $\hat m$. Step (f) goes the wrong way: it is $\widetilde m$ that minimises $\widetilde C_p$.
:::
"""

# %% [markdown]
r"""
#### Problem 1 at work

Mallows built $\hat\sigma^2C_p(m)$ to estimate the true error of $m$. In a simulation we know that error, so we can compare. Take $p = 50$, $n = 100$ and $\sigma = 1$. The
real variables, if there are any, come first and have $\beta_j = 3$.

**Predict, then slide.** On the left we use the first $k$ columns; on the right, the best $k$ of each sample, as in question 4. With no real variable, which side has the
smaller *estimated* error? And the smaller *true* error?
"""

# %% tags=["explorer"]
explore.selection_bias()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

On the left the two curves lie on top of each other. On the right they part, in opposite directions. With no real variable and $k = 10$, the estimate is about $-12$, for a
squared error that is really about 32. Ten columns fixed in advance would have cost only 10.

The columns that look best are those with the largest noise, so they are the worst to keep. One piece of luck both flatters the estimate and spoils the fit. This is
**selection bias**: the minimum of many fair estimates is not a fair estimate. The gap closes only at $k = 0$ and $k = 50$, where there is nothing to choose.
</details>

How much should we charge, then? Now five real variables, with $\beta_j = 5$, hide among $p$ columns, and $n = 2p$.

**Predict, then slide.** Is the price 3 of question 8 enough? And if $p$ goes from 20 to 1000, by what factor does the best price grow?
"""

# %% tags=["explorer"]
explore.prices(kept_columns)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $p = 200$, Mallows' price gives an error near 120. The price 3 brings it to about 80, and the best price, near 11, to 12. Charge more still, and the error
rises again, as real variables start to be missed.

With fifty times more columns, the best price does not even double: it goes from about 7 to about 13. It stays close to $2\log p$, roughly the largest of $p$ squared
standard Gaussians. This is the logarithm in the penalties of chapter 3.
</details>

Finally, the opening question, with a real response: the progression of diabetes in 442 patients. We offer it 100 orthonormal columns made by a random number generator.
On such columns, forward selection finds $\hat m$ exactly. Then we test the selected model, as a careless report would.
"""

# %% tags=["demo"]
_, progression = datasets.diabetes()
noise = np.random.default_rng(0).normal(size=(442, 100))
junk = np.linalg.qr(noise - noise.mean(axis=0)).Q

chosen = selection.forward(junk, progression, "cp").columns
for label, columns in {"all the columns": range(100), "those that Cp selects": chosen}.items():
    test = selection.fisher_test(junk, progression, small=[], large=list(columns))
    print(f"{label:>21}: {len(columns):3} variables, p-value of Fisher's test {test.p_value:.1g}")

# %% [markdown]
r"""
Tested all together, the columns show no effect, which is the truth. After selection, the same test announces a highly significant model, made of nothing. Compare its size
with your guess, and with your `mean_size(441, 100)`: the intercept fitted here uses up one observation.

**Takeaway.** A criterion or a test that is valid for one fixed model is no longer valid for the winner of a search.

### Problem 2. The support of the Lasso

Can any method promise to select *nothing* false? We observe $Y_i = f(x_i) + \varepsilon_i$ at known points $x_1, \dots, x_n$ of $[0, 1]$, with independent
$\mathcal N(0, \sigma^2)$ errors. To estimate $f$ we combine the functions $\phi_1, \dots, \phi_p$ of a **dictionary**: waves, boxes, polynomials, as many as we like. Write
$$f_u = \sum_{j=1}^p u_j\phi_j, \qquad \langle g, h\rangle_n = \frac1n\sum_{i=1}^n g(x_i)h(x_i), \qquad \|g\|_n^2 = \langle g, g\rangle_n.$$

Each function has its own **weight** $r_j > 0$, and a Lasso estimate $\hat\beta$ is any minimiser of
$$\mathrm{crit}(u) = \frac1n\sum_{i=1}^n\big(Y_i - f_u(x_i)\big)^2 + 2\sum_{j=1}^p r_j|u_j|.$$

This is regression in other clothes. Let $\Phi$, in code `Phi`, be the $n \times p$ matrix with entries $\phi_j(x_i)$. Then the values of $f_u$ at the points form the vector $\Phi u$.
"""

# %% [markdown] exercise="dictionary_lasso" title="Warm-up. Compute the estimator"
r"""
`penalized.lasso(X, y, lam).coef` minimises $\|y - Xb\|^2 + \sum_j \lambda_j|b_j|$, where `lam` may hold one $\lambda_j$ for each column. Use it to return a minimiser of
$\mathrm{crit}$.

::: hint
Multiplying a criterion by a positive constant does not move its minimisers.
:::
::: hint
Choose the constant that turns the first term into $\|Y - \Phi u\|^2$, and read off each $\lambda_j$.
:::
::: worked
Multiplying by $n$ moves no minimiser, and $n\,\mathrm{crit}(u) = \|Y - \Phi u\|^2 + \sum_j 2nr_j|u_j|$. So $\lambda_j = 2nr_j$.
:::
"""


# %% tags=["answer"]
def dictionary_lasso(Phi, y, r):
    """Phi has shape (n, p), y has shape (n,), and r and the result have shape (p,)."""
    ### BEGIN SOLUTION
    return penalized.lasso(Phi, y, 2 * len(y) * r).coef
    ### END SOLUTION


# %% tags=["judge"]
def dictionaries(rng):
    """One problem to do by hand, then tall and wide ones, with unequal columns and weights."""
    yield {"Phi": 2 * np.eye(4)[:, :3], "y": np.array([6.0, -5, 1, 2]), "r": np.array([1, 0.5, 2])}
    for n, p in (8, 3), (15, 5), (10, 14):
        Phi = (rng.normal(size=(n, p)) + 0.3 * rng.normal(size=(n, 1))) * rng.uniform(0.7, 1.5, p)
        y = Phi[:, :2] @ [3, -2] + 0.5 * rng.normal(size=n)
        yield {"Phi": Phi, "y": y, "r": rng.uniform(0.2, 0.6, p).round(2)}


Function(
    cases=dictionaries,
    rtol=1e-4,
    allowed=(penalized.lasso,),
    mistakes={
        "You pass the weights as they are. The solver's criterion has no 1/n and no 2.": lambda Phi, y, r: (
            penalized.lasso(Phi, y, r).coef
        ),
        "You kept the 2 but forgot the 1/n before the sum of squares.": lambda Phi, y, r: dictionary_lasso(
            Phi, y, r / len(y)
        ),
        "You dealt with the 1/n but forgot the 2 before the penalty.": lambda Phi, y, r: dictionary_lasso(
            Phi, y, r / 2
        ),
        "You scale by the number of functions. The criterion averages over the n observations.": lambda Phi, y, r: (
            dictionary_lasso(Phi, y, r * len(r) / len(y))
        ),
    },
)

# %% [markdown]
r"""
The **score** of $\phi_j$ at $u$ measures how much that function has in common with the residual:
$$c_j(u) = \frac1n\sum_{i=1}^n \phi_j(x_i)\big(Y_i - f_u(x_i)\big).$$
The exam grants you the KKT theorem of chapter 4, on this scale.

> **Optimality conditions.** $u$ minimises $\mathrm{crit}$ if and only if, for every $j$,
> $$c_j(u) = r_j\,\mathrm{sign}(u_j) \ \text{ if } u_j \ne 0, \qquad\qquad |c_j(u)| \le r_j \ \text{ if } u_j = 0.$$

Suppose that $f = f_{\beta^*}$, and let $S^* = \{j : \beta_j^* \ne 0\}$ be the true support. We want to show that $\hat\beta$ is zero outside $S^*$. There are two obstacles:
$\hat\beta$ has no formula, and there may be many of them. So we first measure how fast the criterion rises around a minimiser (questions 1 to 3). Then we *build* one
minimiser that is zero there (4), and show that all the others must follow it (5 to 7).
"""

# %% [markdown] exercise="step_terms" title="Question 1. The cost of a step" points=2 tags=["exam2016-p2-q1"]
r"""
Take a step $u$ from any point $b$. The change in the criterion has three parts,
$$\mathrm{crit}(b + u) - \mathrm{crit}(b) = Q(u) + L(u) + 2\sum_{j=1}^p r_j\big(|b_j + u_j| - |b_j|\big),$$
where $Q$ is a quadratic form in $u$ and $L$ is linear in $u$. Return the two numbers $Q(u)$ and $L(u)$.

::: hint
The residual at $b + u$ is the residual at $b$, less $\Phi u$.
:::
::: hint
Expand $\frac1n\|e - \Phi u\|^2$ with $e = Y - \Phi b$, and sort the terms by their degree in $u$.
:::
::: hint P2 1
The map $u \mapsto f_u$ is linear. How does the residual at $\hat\beta + u$ differ from the residual at $\hat\beta$?
:::
::: hint P2 1
Expand the square of the new residual, keeping $Y_i - f_{\hat\beta}(x_i)$ in one piece. Watch the sign of the cross term, and treat the penalty apart.
:::
::: rubric P2 1
- 1: Finds the change in the squared error: $\|f_u\|_n^2$ and the cross term, with its sign.
- 0.5: Adds the change in the penalty, and reaches the identity.
:::
::: worked P2 1
Let $e_i = Y_i - f_{\hat\beta}(x_i)$ be the residuals. Since $f_{\hat\beta + u} = f_{\hat\beta} + f_u$, the residuals at $\hat\beta + u$ are
$e_i - f_u(x_i)$. Expand their squares:
$$\frac1n\sum_i\big(e_i - f_u(x_i)\big)^2 - \frac1n\sum_i e_i^2 = \|f_u\|_n^2 + \frac2n\sum_i f_u(x_i)\big(f_{\hat\beta}(x_i) - Y_i\big).$$

The penalty changes by $2\sum_j r_j(|\hat\beta_j + u_j| - |\hat\beta_j|)$. Add the two changes to get the identity. We have not yet used
that $\hat\beta$ is a minimiser.

*For the guided exercise.* The same calculation holds at any point $b$. So $Q(u) = \|f_u\|_n^2$, and $L(u) = \frac2n\sum_i f_u(x_i)\big(f_b(x_i) - Y_i\big)$.
:::
"""


# %% tags=["answer"]
def step_terms(Phi, y, b, u):
    """Return (Q, L)."""
    ### BEGIN SOLUTION
    move = Phi @ u
    return np.mean(move**2), -2 * np.mean(move * (y - Phi @ b))
    ### END SOLUTION


# %% tags=["judge"]
def steps(rng):
    for case in dictionaries(rng):
        p = len(case["r"])
        b, u = rng.integers(-2, 3, p) * 1.0, rng.choice([-2.0, -1, 1, 2], p)
        yield {"Phi": case["Phi"], "y": case["y"], "b": b, "u": u}


Formula(
    cases=steps,
    returns=("Q", "L"),
    mistakes={
        "L has the wrong sign: a step towards the residual must lower the squared error.": lambda *case: (
            tuple(np.multiply(step_terms(*case), [1, -1]))
        ),
        "L lacks a factor: how often does the cross term appear when you expand a square?": lambda *case: (
            tuple(np.multiply(step_terms(*case), [1, 0.5]))
        ),
        "Both terms are n times too large. The criterion holds a mean of squares.": lambda Phi, y, b, u: (
            tuple(np.multiply(step_terms(Phi, y, b, u), len(y)))
        ),
    },
)

# %% [markdown] exercise="slopes" title="Question 2. The linear term at a minimiser" tags=["exam2016-p2-q2"]
r"""
Now step from a minimiser, $b = \hat\beta$. To set the linear term against the penalty, we give it the same shape. Return the vector $s$ such that
$L(u) = -2\sum_j r_js_ju_j$ for every $u$. Mind the coordinates where $\hat\beta_j = 0$.

::: hint
Take $u = e_j$, a basis vector, in your $L(u)$. Which quantity of the problem do you recognise?
:::
::: hint
$L(e_j)$ is a multiple of the score $c_j(\hat\beta)$. Set it equal to $-2r_js_j$.
:::
::: hint P2 2
Only the last term of question 1 has to change. Write $f_u(x_i)$ as a sum over $j$, and exchange the two sums.
:::
::: hint P2 2
Recognise $c_j(\hat\beta)$ in the factor of $u_j$, and choose $s_j$ to match the identity. Then read the optimality conditions twice: where $\hat\beta_j \ne 0$, and where $\hat\beta_j = 0$.
:::
::: rubric P2 2
- 1: Shows that the last term of question 1 is $-2\sum_j r_js_ju_j$, for numbers $s_j$ that do not depend on $u$.
- 1: Gets both properties of the $s_j$ from the optimality of $\hat\beta$. The case $\hat\beta_j = 0$ often goes missing.
:::
::: worked P2 2
Write $f_u(x_i) = \sum_j u_j\phi_j(x_i)$ in the last term of question 1, which we call $L(u)$, and exchange the sums:
$$L(u) = -2\sum_j u_j\cdot\frac1n\sum_i\phi_j(x_i)\big(Y_i - f_{\hat\beta}(x_i)\big) = -2\sum_j u_j\,c_j(\hat\beta).$$

The weights are positive, so we may set $s_j = c_j(\hat\beta)/r_j$. Then $L(u) = -2\sum_j r_js_ju_j$, and merging this with the change
in the penalty gives
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) = \|f_u\|_n^2 + 2\sum_j r_j\big(|\hat\beta_j + u_j| - |\hat\beta_j| - u_js_j\big).$$

As $\hat\beta$ is a minimiser, the optimality conditions give $s_j = \mathrm{sign}(\hat\beta_j)$ where $\hat\beta_j \ne 0$, and
$|s_j| \le 1$ elsewhere. So $|s_j| \le 1$ for all $j$.
:::
"""


# %% tags=["answer"]
def slopes(Phi, y, r, beta_hat):
    """beta_hat minimises the criterion. The result has shape (p,)."""
    ### BEGIN SOLUTION
    return Phi.T @ (y - Phi @ beta_hat) / (len(y) * r)
    ### END SOLUTION


# %% tags=["judge"]
def scores(Phi, y, u):
    """Φᵀ(y − Φu)/n."""
    return Phi.T @ (y - Phi @ u) / len(y)


def solved_dictionaries(rng):
    for case in dictionaries(rng):
        yield case | {"beta_hat": dictionary_lasso(**case)}


Formula(
    cases=solved_dictionaries,
    uses=("dictionary_lasso",),
    mistakes={
        "This is right where $\\hat\\beta_j \\ne 0$. Elsewhere $s_j$ need not be zero: the data decide it.": lambda Phi, y, r, beta_hat: (
            np.sign(beta_hat)
        ),
        "These are the scores themselves. In the identity, $s_j$ comes multiplied by its weight.": lambda Phi, y, r, beta_hat: (
            scores(Phi, y, beta_hat)
        ),
    },
)

# %% [markdown]
r"""
Read the optimality conditions with your $s$ in hand. They say that $s_j$ is the slope of a tangent to the absolute value at $\hat\beta_j$: a subgradient. And the change in the
criterion has become
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) = Q(u) + 2\sum_{j=1}^p r_j\big(|\hat\beta_j + u_j| - |\hat\beta_j| - u_js_j\big).$$
If no bracket is negative, we get the **growth inequality**: a step away from a minimiser costs at least $Q(u)$.
"""

# %% [markdown] exercise="free_steps" title="Question 3. When is the inequality tight?" points=2 worked="growth_proof" tags=["exam2016-p2-q3"]
r"""
Study one bracket, $B(t) = |b + t| - |b| - ts$, where $s = \mathrm{sign}(b)$ if $b \ne 0$, and $-1 \le s \le 1$ if $b = 0$. Convince yourself that $B \ge 0$. The steps $t$ with
$B(t) = 0$ form an interval, which may be a single point. Return its two ends, using `-np.inf` or `np.inf` where it is unbounded.

::: hint
$B(t)$ is the height of the graph of $|\cdot|$, at $b + t$, above its tangent of slope $s$ at $b$. Draw it.
:::
::: hint
For $b \ne 0$ the tangent runs along one branch of the V. For $b = 0$, treat $|s| < 1$, $s = 1$ and $s = -1$ separately.
:::
"""


# %% tags=["answer"]
def free_steps(b, s):
    """b and s are single numbers. Return (low, high)."""
    ### BEGIN SOLUTION
    if s == 1:
        return -b, np.inf
    if s == -1:
        return -np.inf, -b
    return 0, 0
    ### END SOLUTION


# %% tags=["judge"]
def brackets(rng):
    size = float(rng.integers(2, 9))
    for b, s in (size, 1), (-size, -1), (0, 0.5), (0, 0), (0, -0.75), (0, 1), (0, -1), (0.25, 1), (-0.5, -1):
        yield {"b": float(b), "s": float(s)}
    yield {"b": rng.uniform(1, 2), "s": 1.0}


Formula(
    cases=brackets,
    returns=("low", "high"),
    mistakes={
        "Right, except at $b = 0$ with $|s| = 1$. Draw that tangent: does it touch at one point only?": lambda b, s: (
            free_steps(b, s) if b else (0, 0)
        ),
        "These are the values of $b + t$. The question asks for those of the step t.": lambda b, s: (
            free_steps(0, s)
        ),
    },
)

# %% [markdown]
r"""
Now for the idea of the proof. Imagine that someone tells us $S^*$. We run the Lasso on those functions alone, and call the result $\tilde\mu$. Then we pad it with zeros
into a vector $\hat\mu$ of length $p$. No statistician can do this, but a proof can, and $\hat\mu$ has no false variable by construction. **Could it be a solution of the full
problem as well?**
"""

# %% [markdown] exercise="witness" title="Question 4. Guess, then verify" points=2 worked="witness_proof" tags=["exam2016-p2-q4"]
r"""
The Boolean array `inside` marks a guess at the support, neither empty nor full. Return $\hat\mu$ for that guess, and `True` or `False`: does it minimise the full criterion?
Solve only the small problem, and decide from the optimality conditions. Some of them hold automatically: do **not** test those, because rounding can make a true equality fail.

::: hint
Start from `np.zeros(p)`, and fill `mu_hat[inside]` from the columns `Phi[:, inside]` and their weights.
:::
::: hint
Padding leaves the residual as it is, so the conditions of the columns inside hold already. Test only the others, `~inside`: an equality tested on rounded numbers would fail.
:::
"""


# %% tags=["answer"]
def witness(Phi, y, r, inside):
    """Return (mu_hat, is_minimiser), where mu_hat has shape (p,)."""
    ### BEGIN SOLUTION
    mu_hat = np.zeros(len(r))
    mu_hat[inside] = dictionary_lasso(Phi[:, inside], y, r[inside])
    scores = Phi.T @ (y - Phi @ mu_hat) / len(y)
    return mu_hat, np.all(np.abs(scores[~inside]) <= r[~inside])
    ### END SOLUTION


# %% tags=["judge"]
def guessed_supports(rng):
    """Outside the guess, all scores are within their weights, or one is not, with either sign."""
    by_hand, *others = dictionaries(rng)
    for inside in [True, True, False], [True, False, False]:
        yield by_hand | {"inside": np.array(inside)}
    # A score exactly on its weight, in numbers that round-off leaves alone.
    yield by_hand | {"r": np.array([1, 0.5, 0.5]), "inside": np.array([True, True, False])}
    for Phi, y, r in (case.values() for case in others):
        order = rng.permutation(len(r))
        Phi, r, guess = Phi[:, order], r[order], order < 2
        for sign in 1, -1:
            yield with_room(Phi, sign * y, r, guess, np.where(order == 2, 0.9, 1.3))
    # With so many scores on their weights, some are sure to be rounded upwards, on any machine.
    Phi, guess = rng.normal(size=(80, 44)), rng.permutation(44) < 40
    y = Phi[:, guess] @ rng.choice([-3, 3], 40) + rng.normal(size=80)
    yield with_room(Phi, y, rng.uniform(0.2, 0.6, 44).round(2), guess, 1.1)


def with_room(Phi, y, r, inside, room):
    """The problem whose weights outside the guess are `room` times their scores."""
    sizes = np.abs(scores(Phi, y, witness(Phi, y, r, inside)[0]))
    return {"Phi": Phi, "y": y, "r": np.where(inside, r, room * sizes), "inside": inside}


def witness_testing(test, Phi, y, r, inside):
    """`test(scores, weights)` replaces the right test of the outside columns by a mistaken one."""
    mu_hat, _ = witness(Phi, y, r, inside)
    return mu_hat, np.all(test(scores(Phi, y, mu_hat)[~inside], r[~inside]))


def witness_testing_every_column(Phi, y, r, inside):
    mu_hat, _ = witness(Phi, y, r, inside)
    return mu_hat, np.all(np.abs(scores(Phi, y, mu_hat)) <= r)


Function(
    cases=guessed_supports,
    returns=("mu_hat", "is_minimiser"),
    rtol=1e-4,
    uses=("dictionary_lasso",),
    allowed=(penalized.lasso,),
    mistakes={
        "A score can also leave its band downwards. Compare its absolute value with the weight.": lambda *case: (
            witness_testing(lambda c, r: c <= r, *case)
        ),
        "You turn down a score that is exactly on its weight. The optimality conditions allow it.": lambda *case: (
            witness_testing(lambda c, r: np.abs(c) < r, *case)
        ),
        "Your scores are n times too large: they are means over the observations, not sums.": lambda Phi, y, r, inside: (
            witness_testing(lambda c, r: len(y) * np.abs(c) <= r, Phi, y, r, inside)
        ),
        "You also test the columns inside. A score that equals its weight can be rounded to just above it.": witness_testing_every_column,
        "You solve the full problem. `mu_hat` may use only the columns inside the guess.": lambda Phi, y, r, inside: (
            dictionary_lasso(Phi, y, r),
            True,
        ),
    },
)

# %% [markdown]
r"""
The exam works on an event where your test is passed with room to spare:
$$\mathcal T = \big\{\,|c_j(\hat\mu)| < r_j \ \text{ for all } j \notin S^*\big\}.$$
On $\mathcal T$, then, *one* minimiser has no false variable. But your solver may return another. What must two minimisers have in common?
"""

# %% [markdown] exercise="same_values" title="Question 5. The same fitted values" points=2 tags=["exam2016-p2-q5"]
r"""
Let $\hat\beta$ be any minimiser, and $u = \hat\mu - \hat\beta$. Put the steps in an order that proves that, on $\mathcal T$, the two give the same fitted values. **Some steps are
false:** leave them out.

- **(a)** $\mathrm{crit}(\hat\mu) - \mathrm{crit}(\hat\beta) = 0$. {after: d}
- **(b)** $Q(u) \le 0$. {after: a, g}
- **(c)** $f_u(x_i) = 0$ for each $i$, by the form of $Q$. {after: b}
- **(d)** $\hat\mu$ minimises the criterion. {first}
- **(e)** $f_u(x) = 0$ for every $x$ in $[0, 1]$, by the form of $Q$.
  {false: The criterion sees the functions only at the points $x_i$. Between them, they may differ.}
- **(f)** $f_{\hat\mu}(x_i) = f_{\hat\beta}(x_i)$ for each $i$, since $f_u$ is linear in $u$. {after: c}
- **(g)** $\mathrm{crit}(\hat\mu) - \mathrm{crit}(\hat\beta) \ge Q(u)$. {first}
- **(h)** $u = 0$, by the form of $Q$.
  {false: Q can vanish at $u \ne 0$: the columns of Φ may be dependent, and must be when $p > n$.}

::: hint
Two earlier results are at hand: what question 4 says of $\hat\mu$ on $\mathcal T$, and the growth inequality of question 3. What does each tell you of the criterion at $\hat\mu$ and at $\hat\beta$?
:::
::: hint
Write $Q(u)$ out in full, from question 1. Before you accept a step that rests on its form, look at exactly which numbers enter it. Then place each step below those that it needs.
:::
::: hint P2 5
On $\mathcal T$, question 4 gives a second minimiser. What can you say of the values of $\mathrm{crit}$ at two minimisers?
:::
::: hint P2 5
In question 3, choose the step $u$ that leads from $\hat\beta$ to $\hat\mu$. Then write $\|f_u\|_n^2$ as a sum over $i$.
:::
::: rubric P2 5
- 1: Shows that $\|f_{\hat\beta} - f_{\hat\mu}\|_n = 0$ on $\mathcal T$, because both vectors are minimisers.
- 1: Deduces the equality at each $x_i$, without claiming that $\hat\beta = \hat\mu$.
:::
::: worked P2 5
On $\mathcal T$, both $\hat\mu$ (by question 4) and $\hat\beta$ minimise the criterion, so they give it the same value. Question 3,
with $u = \hat\mu - \hat\beta$, gives
$$0 = \mathrm{crit}(\hat\mu) - \mathrm{crit}(\hat\beta) \ge \|f_u\|_n^2 = \frac1n\sum_i f_u(x_i)^2.$$

A sum of squares that is at most zero has all its terms zero. So for each $i$,
$$\sum_k(\hat\beta_k - \hat\mu_k)\,\phi_k(x_i) = -f_u(x_i) = 0.$$

We cannot deduce that $\hat\beta = \hat\mu$, since the vectors $(\phi_k(x_i))_i$ may be linearly dependent. Nor need the two functions agree between
the points $x_i$.

*For the guided exercise.* Here $Q(u) = \|f_u\|_n^2$, and one valid order is **d, a, g, b, c, f**. Step (g) may come anywhere before (b). Steps (e) and (h) are the two deductions that we cannot make.
:::
"""

# %% [markdown] exercise="score_shift" title="Question 6. From fits to scores" points=2 tags=["exam2016-p2-q6"]
r"""
The event speaks of scores, and question 5 of fits. Let us link them. Over all pairs of vectors $u$ and $v$ whose fits are at distance $\|f_u - f_v\|_n = d$, what is the **largest** that
$|c_j(u) - c_j(v)|$ can be? The array `phi` holds the $n$ values $\phi_j(x_i)$, not all zero.

::: hint
Subtract the two scores. The $Y_i$ cancel, and an inner product $\langle\cdot, \cdot\rangle_n$ is left.
:::
::: hint
Bound it by the Cauchy-Schwarz inequality. Can $f_u - f_v$ be a multiple of $\phi_j$?
:::
::: hint P2 6
The event $\mathcal T$ is about $c_j(\hat\mu)$. Compare that number with $c_j(\hat\beta)$.
:::
::: hint P2 6
In the difference, write out $\langle\phi_j, \phi_k\rangle_n$ and sum over $k$ first, so that question 5 can be used at each $x_i$.
:::
::: rubric P2 6
- 1: Shows that $c_j(\hat\beta) = c_j(\hat\mu)$, because the fitted values agree.
- 0.5: Gets the strict inequality from $\mathcal T$, for $j \notin S^*$.
:::
::: worked P2 6
For any vectors $u$ and $v$, the observations cancel in the difference
$$c_j(u) - c_j(v) = \langle\phi_j, f_v - f_u\rangle_n.$$

Take $u = \hat\beta$ and $v = \hat\mu$. On $\mathcal T$, by question 5, $f_{\hat\mu} - f_{\hat\beta}$ vanishes at every $x_i$, so the right
side is zero. For $j \notin S^*$, the definition of $\mathcal T$ then gives $|c_j(\hat\beta)| = |c_j(\hat\mu)| < r_j$.

*For the guided exercise.* In general, the Cauchy-Schwarz inequality bounds the difference by $\|\phi_j\|_n\,d$. The bound is reached when $u$ and $v$ differ in
the coordinate $j$ alone.
:::
"""


# %% tags=["answer"]
def score_shift(phi, d):
    ### BEGIN SOLUTION
    return np.sqrt(np.mean(phi**2)) * d
    ### END SOLUTION


# %% tags=["judge"]
def functions_and_distances(rng):
    yield {"phi": np.array([4.0, 0, 0, 0]), "d": 3.0}
    for n in 5, 9, 30:
        yield {"phi": rng.normal(1, 2, n).round(1), "d": round(rng.uniform(0.1, 2), 2)}


Formula(
    cases=functions_and_distances,
    mistakes={
        "You use the Euclidean length of `phi`. The scores, and the norm of this problem, hold a 1/n.": lambda phi, d: (
            np.linalg.norm(phi) * d
        ),
        "The Cauchy-Schwarz bound holds norms, not their squares.": lambda phi, d: np.mean(phi**2) * d,
        "This is a valid bound, but it is reached only if $|\\phi_j|$ is constant. Find the sharp one.": lambda phi, d: (
            np.abs(phi).max() * d
        ),
    },
)

# %% [markdown]
r"""
On $\mathcal T$, question 5 gives $d = 0$, and $\hat\beta$ has exactly the scores of $\hat\mu$. So its scores outside $S^*$ are strictly within their weights too. One look at the
optimality conditions now finishes the exam. Find the line before you go on.

> **Theorem.** On $\mathcal T$, every minimiser of $\mathrm{crit}$ is zero outside $S^*$.

Question 4 did not need the inequalities of $\mathcal T$ to be strict. Does the theorem?
"""

# %% [markdown] exercise="on_the_edge" title="Question 7. Why the inequality is strict" points=2 tags=["exam2016-p2-q7"]
r"""
Take $p = 2$, and let $S^*$ hold **the first function only**. Give `Phi`, `y` and positive weights `r` for which $\mathcal T$ would hold if its $<$ were $\le$, and an exact
minimiser `beta_hat` that nevertheless uses the second function. Any number of rows will do, and small is best.

::: hint
By question 5, your `beta_hat` has the fit of a vector that uses only the first function. What does that force on the second column?
:::
::: hint
Take two equal columns with equal weights; one row is enough. Solve with the first alone, then hand its coefficient to the second.
:::
::: hint P2 7
Suppose that $\hat\beta_j \ne 0$ for some $j \notin S^*$. What do the optimality conditions then say of $|c_j(\hat\beta)|$, and what does question 6 say?
:::
::: rubric P2 7
- 1: Shows that $\hat\beta_j = 0$ for $j \notin S^*$, from the *strict* inequality of question 6.
:::
::: worked P2 7
Work on $\mathcal T$, and let $j \notin S^*$. If $\hat\beta_j$ were not zero, the optimality conditions would give
$|c_j(\hat\beta)| = r_j$.

But question 6 gives $|c_j(\hat\beta)| < r_j$. So $\hat\beta_j = 0$, and the support of $\hat\beta$ is contained
in $S^*$. This is true of every minimiser.

*For the guided exercise.* Strictness is needed. Take $n = 1$, $\Phi = (1\ \ 1)$, $Y = 3$ and $r = (1, 1)$. The restricted problem, to minimise
$(3 - u)^2 + 2|u|$, gives $\hat\mu = (2, 0)$. The residual is 1, so $c_2(\hat\mu) = 1 = r_2$. The vector $(0, 2)$ has the same fit and
the same penalty, so it is a minimiser too, and it uses only the false function.
:::
"""

# %% tags=["answer"]
# A tuple (Phi, y, r, beta_hat), of shapes (n, 2), (n,), (2,) and (2,)
### BEGIN SOLUTION
on_the_edge = ([[1, 1]], [3], [1, 1], [0, 2])
### END SOLUTION


# %% tags=["judge"]
from course_lib.penalized.optimality import worst_violation


def selects_on_the_edge(Phi, y, r, beta_hat):
    if r.min() <= 0:
        return "Both weights must be positive."
    if abs(beta_hat[1]) < 1e-3:
        return "Your `beta_hat` must use the second function: make that coefficient at least 0.001 in size."
    gram, products = Phi.T @ Phi / len(y), y @ Phi / len(y)
    alone = penalized.soft_threshold(products[0], r[0]) / gram[0, 0] if gram[0, 0] else 0
    ratio = abs(products[1] - gram[1, 0] * alone) / r[1]
    if ratio > 1 + 1e-8:
        return f"At the padded solution the second score is {ratio:.4g} times its weight, so even ≤ fails."
    if ratio < 1 - 1e-8:
        return "Your second score is strictly within its weight. Then the theorem applies, and forbids an example."
    if worst_violation(products - gram @ beta_hat, beta_hat, r) > 1e-8 * r.max():
        return (
            "The second score is on the edge, as it must be. But `beta_hat` does not minimise the criterion."
        )
    return None


Construct(
    parts={"Phi": "n 2", "y": "n", "r": "2", "beta_hat": "2"},
    verify=selects_on_the_edge,
    near_misses=(
        ([[1, 1]], [3], [0, 0], [0, 3]),
        ([[1, 1]], [3], [1, 1], [2, 0]),
        ([[1, 1]], [3], [2, 1], [0, 2]),
        ([[1, 1]], [3], [1, 2], [0, 1]),
        ([[1, 1]], [3], [1, 1], [0, 3]),
    ),
)

# %% [markdown]
r"""
#### Problem 2 at work

Our dictionary has 24 cosine waves and 32 narrow boxes of height 1, seen at $n = 128$ points with $\sigma = 0.5$. The truth uses two of each. A wave has $\|\phi_j\|_n = 1$, and a box
only $0.18$.

That is why there are weights. The noise in the score of $\phi_j$ has standard deviation $\sigma\|\phi_j\|_n/\sqrt n$. The *matched* weight $r_j$ is $\tau$ times that. The *equal* weights treat
every function as a wave. The right panel shows the false functions, and $\mathcal T$ holds when all their dots lie in the grey band.

**Predict, then slide.** Raise $\tau$ until $\mathcal T$ holds, and watch the false selections. Does $\mathcal T$ also promise that the four true functions are found? Then try equal weights.
"""

# %% tags=["explorer"]
explore.dictionary(dictionary_lasso)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The dots come from $\hat\mu$, which knows the truth, and the rings from the Lasso, which does not. While $\mathcal T$ fails, the two need not agree function by function. But when the
last dot enters the band, at $\tau = 3.5$, no ring is left. That is the theorem. From there to $\tau = 8$ the support is exactly right, though the fit shrinks more and more.

At $\tau = 9$ the event still holds, but both boxes are lost. The theorem excludes false variables; it says nothing of missed ones.

With equal weights, no position of the slider finds the boxes: a price that suits a wave is far too high for so small a function. At low $\tau$, false waves come in to imitate them.
</details>

The theorem is only as good as the probability of $\mathcal T$. Noise can be beaten by more data. But the Lasso shrinks the true coefficients, and so leaves some *signal* in the
residual. A false function that resembles this leftover gets a score that has nothing to do with noise.
"""

# %% [markdown] exercise="impostor_score" title="Beyond the paper. An impostor" points=2
r"""
Let $f = \phi_1 + \phi_2$, observed **without noise**. The three functions of the dictionary have $\|\phi_j\|_n = 1$ and the same weight $r$, with
$$\langle\phi_1, \phi_2\rangle_n = \rho, \qquad \langle\phi_3, \phi_1\rangle_n = \langle\phi_3, \phi_2\rangle_n = a.$$
The weight is small enough for $\hat\mu_1$ and $\hat\mu_2$ to be positive. Here $S^* = \{1, 2\}$. Return the score $c_3(\hat\mu)$ of the impostor $\phi_3$. *On paper:* can a smaller $r$ bring it within its weight?

::: hint
With no noise, $c_j(\hat\mu) = \langle\phi_j, f - f_{\hat\mu}\rangle_n$. By symmetry, both true coefficients are shrunk by the same amount $\delta$.
:::
::: hint
Find $\delta$ from the optimality condition of $\phi_1$. Then compute the score of $\phi_3$.
:::
::: worked
Write $\hat\mu = (1 - \delta_1, 1 - \delta_2, 0)$. With no noise, the residual is $\delta_1\phi_1 + \delta_2\phi_2$. Both coefficients
are positive, so their conditions read $\delta_1 + \rho\delta_2 = r$ and $\rho\delta_1 + \delta_2 = r$. Hence
$\delta_1 = \delta_2 = r/(1 + \rho)$, and
$$c_3(\hat\mu) = a(\delta_1 + \delta_2) = \frac{2ar}{1 + \rho}.$$

So $\mathcal T$ holds exactly when $2|a| < 1 + \rho$. The weight cancels: making it smaller does not help.

**When is $\mathcal T$ likely?** Let the true functions be linearly independent at the points $x_i$. Regress each false function on
them: $\phi_j = \sum_{k \in S^*}A_{jk}\phi_k + \psi_j$, with $\psi_j$ orthogonal to them for $\langle\cdot, \cdot\rangle_n$. Suppose that,
for some $\eta \in (0, 1]$ and $\alpha \in (0, 1)$, every $j \notin S^*$ satisfies
$$\sum_{k \in S^*}|A_{jk}|\,r_k \le (1 - \eta)\,r_j, \qquad r_j \ge \frac{\sigma\|\phi_j\|_n}{\eta}\sqrt{\frac{2\log(p/\alpha)}n}.$$
The first is an irrepresentable condition, and the second puts the weights above the noise. Then $\mathbb P(\mathcal T) \ge 1 - \alpha$.

Indeed, $f - f_{\hat\mu}$ is a combination of the true functions, so it is orthogonal to $\psi_j$, and
$$c_j(\hat\mu) = \sum_{k \in S^*}A_{jk}\,c_k(\hat\mu) + \frac1n\sum_i\psi_j(x_i)\,\varepsilon_i.$$

As $|c_k(\hat\mu)| \le r_k$ on $S^*$, the first term is at most $(1 - \eta)r_j$ in size. The second is a centred Gaussian, of variance at
most $\sigma^2\|\phi_j\|_n^2/n$, since $\psi_j$ is a projection of $\phi_j$. By the tail bound $\mathbb P(|Z| \ge t) \le e^{-t^2/2}$ for a standard Gaussian $Z$, its size reaches $\eta r_j$ with probability at
most $\alpha/p$. A union bound over $j$ ends the proof.
:::
"""


# %% tags=["answer"]
def impostor_score(a, rho, r):
    ### BEGIN SOLUTION
    return 2 * a * r / (1 + rho)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(a=(0.1, 0.55), rho=(-0.3, 0.8), r=(0.02, 0.3)),
    mistakes={
        "This is right for ρ = 0. Otherwise, shrinking one true coefficient changes the other's score too.": lambda a, rho, r: (
            2 * a * r
        ),
        "The residual holds what was taken from *both* true functions, and the impostor resembles both.": lambda a, rho, r: (
            a * r / (1 + rho)
        ),
        "That is the score of least squares. The Lasso shrinks, so it leaves some signal in the residual.": lambda a, rho, r: (
            0.0
        ),
    },
)

# %% [markdown]
r"""
Put the noise back, with $\sigma = 1$, and take $\rho = 0$. We use $r = n^{-1/3}$, which tends to zero, but more slowly than the noise in the scores.

**Predict, then slide.** From your formula, find the largest resemblance $a$ that the Lasso can cope with. On each side of it, what will a million observations do?
"""

# %% tags=["explorer"]
explore.impostor()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

As $n$ grows, the cloud tightens around your noiseless score, divided by $r$. For $a < 1/2$ that is inside the band, and $\mathcal T$ becomes certain. For $a > 1/2$ it is outside, and **more
data only make the Lasso surer of its mistake**. At $a = 1/2$ it is the toss of a coin for ever.

The three functions are linearly independent throughout, and least squares would estimate all three coefficients well. The fault lies in the shrinkage. The hypothesis that
rules it out is called the *irrepresentable condition*: no false function may be too well represented by the true ones. `check.solution("impostor_score")` states it, and
proves that it makes $\mathcal T$ likely.
</details>

*If you hold the lecture notes:* they say that the probability of $\mathcal T$ tends to 1, and give no hypothesis. This needs weights above the noise, and a condition on the
dictionary. None of the seven questions relies on the claim.

**Takeaway.** To prove something about an estimator with no formula, build a candidate that has the property, and let the optimality conditions certify it. This is the
*primal-dual witness* method.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 2(a)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2016

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Problem 1

In the linear model $Y = X\beta + \varepsilon$, the $n \times p$ matrix $X$ is known and has rank $p < n$, the vector $\beta \in \mathbb R^p$ is to be estimated, and
$\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ with $\sigma^2 > 0$ unknown. The columns $X_1, \dots, X_p$ are orthonormal: $X^\top X = I_p$.

For a model $m \subset \{1, \dots, p\}$ with $|m|$ elements, $P_m$ is the orthogonal projection on the span of the $X_j$, $j \in m$, and is zero for the empty model. With $\|\cdot\|$ the
Euclidean norm and $\hat\sigma^2$ the usual unbiased estimator of $\sigma^2$ in the full model, put
$$\mathrm{RSS}(m) = \|Y - P_mY\|^2, \qquad C_p(m) = \frac{\mathrm{RSS}(m)}{\hat\sigma^2} - n + 2|m|.$$

**P1 1.** Write down the least-squares estimator $\hat\beta$, and state its law.

**P1 2(a).** Let $P_X$ be the orthogonal projection on the column space of $X$. Show that every model satisfies
$$\mathrm{RSS}(m) = \|Y - P_XY\|^2 + \|P_XY - P_mY\|^2.$$
"""

# %% [markdown] exercise="rss_proof" title="Write it out: the RSS of a model"
r"""
**P1 2(b).** Express each $\hat\beta_j$ through $X_j$ and $Y$. Deduce that
$$\mathrm{RSS}(m) = (n - p)\hat\sigma^2 + \sum_{j \notin m}\hat\beta_j^2.$$

::: hint
Read off one coordinate of your estimator of question 1. Then take the two terms of 2(a) one at a time: the first appears in the definition of $\hat\sigma^2$.
:::
::: hint
The columns in $m$ are an orthonormal basis of their span. Expand $P_mY$ on them, do the same for $P_XY$, and see which columns are left in the difference.
:::
::: rubric
- 1: Gives $\hat\beta_j = X_j^\top Y$.
- 1: Shows from orthonormality that $\mathrm{RSS}(m)$ exceeds the RSS of the full model by $\sum_{j \notin m}\hat\beta_j^2$.
- 1: Identifies the RSS of the full model with $(n - p)\hat\sigma^2$, and concludes.
:::
::: worked P1 2(b)
Since $X^\top X = I_p$, we have $\hat\beta = X^\top Y$, that is, $\hat\beta_j = X_j^\top Y$.

The columns in $m$ are an orthonormal basis of their span, so $P_mY = \sum_{j \in m}(X_j^\top Y)X_j = \sum_{j \in m}\hat\beta_jX_j$.

The same holds for the full model. Subtract, and use orthonormality again:
$$P_XY - P_mY = \sum_{j \notin m}\hat\beta_jX_j, \qquad \|P_XY - P_mY\|^2 = \sum_{j \notin m}\hat\beta_j^2.$$

By the definition of $\hat\sigma^2$, $\|Y - P_XY\|^2 = (n - p)\hat\sigma^2$. Question 2(a) adds the two:
$$\mathrm{RSS}(m) = (n - p)\hat\sigma^2 + \sum_{j \notin m}\hat\beta_j^2.$$
In words, leaving out a column raises the RSS by its squared coefficient.
:::
"""

# %% [markdown]
r"""
**P1 2(c).** Conclude that
$$\hat\sigma^2C_p(m) = \sum_{j=1}^p\big(\hat\beta_j^2 - \hat\sigma^2\big) - \sum_{j \in m}\big(\hat\beta_j^2 - 2\hat\sigma^2\big).$$

**P1 3.** From this identity, find the model with a single variable that has the least $C_p$.

**P1 4.** Fix a non-random integer $k$ between 1 and $p$. Which model with $k$ variables does the criterion choose?

**P1 5.** The size is now free, and $\hat m$ minimises $C_p$ over all models. Show that $j \in \hat m$ exactly when $|\hat\beta_j|/\hat\sigma > \sqrt2$. (Ties have probability zero, and may
be ignored.)

**P1 6.** For each $j$, calculate $\mathbb E[\hat\beta_j^2 - \hat\sigma^2]$.

From here on, assume that $\beta = 0$.
"""

# %% [markdown] exercise="mean_size_proof" title="Write it out: the mean size"
r"""
**P1 7(a).** Express $\mathbb E|\hat m|$ through $p$ and $F_{n-p}$, the distribution function of Student's law with $n - p$ degrees of freedom. Justify each step.

::: hint
By question 5, $|\hat m|$ counts how many of $p$ events happen. Write it as a sum of indicators: does its mean need them to be independent?
:::
::: hint
Student's law is that of a ratio. To recognise it in $\hat\beta_j/\hat\sigma$, divide above and below by $\sigma$, and see what Cochran's theorem says of the two parts, separately and together.
:::
::: hint
The event of question 5 is about an absolute value. Write its probability through $F_{n-p}$, with the symmetry of that law.
:::
::: rubric
- 1: Reduces $\mathbb E|\hat m|$ to the probabilities $\mathbb P(|\hat\beta_j|/\hat\sigma > \sqrt2)$, without taking these events to be independent.
- 1: Justifies that $\hat\beta_j/\hat\sigma$ has Student's law, by the laws of its two parts or by quoting the theorem of the Gaussian linear model.
- 1: Has $n - p$ degrees of freedom, and says that $\hat\beta_j$ and $\hat\sigma$ are independent, or quotes a theorem that covers it.
- 1: Counts both tails, and reaches $2p\,(1 - F_{n-p}(\sqrt2))$.
:::
::: worked P1 7(a)
By question 5, $|\hat m|$ is the sum of the indicators of the events $\{|\hat\beta_j|/\hat\sigma > \sqrt2\}$. They share
$\hat\sigma$, so they are dependent, but the mean of a sum needs no independence:
$$\mathbb E|\hat m| = \sum_{j=1}^p\mathbb P\big(|\hat\beta_j|/\hat\sigma > \sqrt2\big).$$

As $\beta = 0$, we have $\hat\beta_j/\sigma \sim \mathcal N(0, 1)$. Also $(n - p)\hat\sigma^2/\sigma^2 \sim \chi^2(n - p)$. The first is a
function of $P_X\varepsilon$ and the second of $(I - P_X)\varepsilon$, so by Cochran's theorem they are independent. Hence
$$\frac{\hat\beta_j}{\hat\sigma} = \frac{\hat\beta_j/\sigma}{\sqrt{\hat\sigma^2/\sigma^2}}$$
has Student's law with $n - p$ degrees of freedom.

That law is symmetric, so its two tails are equal, and
$$\mathbb E|\hat m| = 2p\,\big(1 - F_{n-p}(\sqrt2)\big).$$
:::
"""

# %% [markdown]
r"""
**P1 7(b).** You may assume that, on $(0, \infty)$, $F_{n-p}$ lies below the standard Gaussian distribution function. Find the limit of $\mathbb E|\hat m|$ as $p \to \infty$, with $n > p$.

**P1 7(c).** What do you conclude?

**P1 8.** Let $\widetilde m$ minimise $\widetilde C_p(m) = \mathrm{RSS}(m)/\hat\sigma^2 - n + 3|m|$, while $\hat m$ still minimises $C_p$. Show that $|\widetilde m| \le |\hat m|$.

### Problem 2

We observe $Y_i = f(x_i) + \varepsilon_i$ for $i = 1, \dots, n$, and wish to estimate $f : [0, 1] \to \mathbb R$. The $x_i$ are fixed and known. The $\varepsilon_i$ are independent
$\mathcal N(0, \sigma^2)$, with $\sigma^2$ known. Given a dictionary of $p \ge 2$ functions $\phi_1, \dots, \phi_p$, write
$$f_u = \sum_{j=1}^p u_j\phi_j, \qquad \langle g, h\rangle_n = \frac1n\sum_{i=1}^n g(x_i)h(x_i), \qquad \|g\|_n^2 = \langle g, g\rangle_n,$$
so that $\|g + h\|_n^2 = \|g\|_n^2 + 2\langle g, h\rangle_n + \|h\|_n^2$. Weights $r_j > 0$ are given, which may depend on $n$. The Lasso estimator is $f_{\hat\beta}$, where $\hat\beta$ is a minimiser
over $\mathbb R^p$ of
$$\mathrm{crit}(u) = \frac1n\sum_{i=1}^n\big(Y_i - f_u(x_i)\big)^2 + 2\sum_{j=1}^p r_j|u_j|.$$
Assume that $f = f_{\beta^*}$ for some $\beta^*$, whose support is $S^* = \{j : \beta_j^* \ne 0\}$. The aim is a condition under which $S^*$ contains the support of $\hat\beta$. Put
$$c_j(u) = \frac1n\sum_{i=1}^n Y_i\phi_j(x_i) - \sum_{k=1}^p u_k\langle\phi_j, \phi_k\rangle_n.$$
You may use without proof that $u$ minimises $\mathrm{crit}$ if and only if $c_j(u) = r_j\,\mathrm{sign}(u_j)$ wherever $u_j \ne 0$, and $|c_j(u)| \le r_j$ wherever $u_j = 0$.

**P2 1.** Show that, for every $u \in \mathbb R^p$,
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) = \|f_u\|_n^2 + 2\sum_{j=1}^p r_j\big(|\hat\beta_j + u_j| - |\hat\beta_j|\big) + \frac2n\sum_{i=1}^n f_u(x_i)\big(f_{\hat\beta}(x_i) - Y_i\big).$$

**P2 2.** Deduce that there are numbers $s_j \in [-1, 1]$, with $s_j = \mathrm{sign}(\hat\beta_j)$ wherever $\hat\beta_j \ne 0$, such that
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) = \|f_u\|_n^2 + 2\sum_{j=1}^p r_j\big(|\hat\beta_j + u_j| - |\hat\beta_j| - u_js_j\big).$$
"""

# %% [markdown] exercise="growth_proof" title="Write it out: the growth inequality"
r"""
**P2 3.** Show that, for every $u \in \mathbb R^p$,
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) \ge \|f_u\|_n^2.$$

::: hint
Start from question 2. The weights are positive, so what would it be enough to know of each bracket?
:::
::: hint
Write $|\hat\beta_j|$ through $s_j$ and $\hat\beta_j$, and check that this is still right when $\hat\beta_j = 0$. The bracket then depends only on $s_j$ and $\hat\beta_j + u_j$.
:::
::: rubric
- 1: Reduces the claim to the sign of what is left once $\|f_u\|_n^2$ is taken out.
- 1: Shows that a coordinate with $\hat\beta_j \ne 0$ contributes at least 0, for both signs.
- 1: Shows it when $\hat\beta_j = 0$. One argument for all cases, such as convexity, earns both marks.
:::
::: worked P2 3
The weights are positive, so by question 2 it is enough to show that each bracket is non-negative. Write $b$, $t$ and $s$ for
$\hat\beta_j$, $u_j$ and $s_j$.

We have $|b| = sb$: if $b \ne 0$ because $s$ is its sign, and if $b = 0$ because both sides vanish. So the bracket is
$$B(t) = |b + t| - |b| - ts = |b + t| - s\,(b + t),$$
which is non-negative because $|s| \le 1$. Hence $\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) \ge \|f_u\|_n^2$.

*For the guided exercise.* When is $B(t) = 0$? If $s = 1$, when $b + t \ge 0$, that is, on $[-b, \infty)$. If $s = -1$, on $(-\infty, -b]$. If $|s| < 1$, then
$b = 0$, and only $t = 0$ will do. So the inequality is an equality as long as no coefficient crosses zero, and a zero coefficient
moves only if its score is on the edge, in the direction of that score.
:::
"""

# %% [markdown]
r"""
Now let $\tilde\mu = (\tilde\mu_j)_{j \in S^*}$ minimise the same criterion on the smaller dictionary $(\phi_j)_{j \in S^*}$, that is,
$$\frac1n\sum_{i=1}^n\Big(Y_i - \sum_{j \in S^*}u_j\phi_j(x_i)\Big)^2 + 2\sum_{j \in S^*}r_j|u_j|,$$
and define the event
$$\mathcal T = \bigcap_{j \notin S^*}\Big\{\Big|\frac1n\sum_{i=1}^n Y_i\phi_j(x_i) - \sum_{k \in S^*}\tilde\mu_k\langle\phi_j, \phi_k\rangle_n\Big| < r_j\Big\}.$$
Under further conditions on the weights and the dictionary, its probability tends to 1. You will not need this. (The original paper omits those conditions, and the claim is false
without them.)
"""

# %% [markdown] exercise="witness_proof" title="Write it out: the padded solution"
r"""
**P2 4.** Define $\hat\mu \in \mathbb R^p$ by $\hat\mu_j = \tilde\mu_j$ for $j \in S^*$, and $\hat\mu_j = 0$ otherwise. Show that, on $\mathcal T$, it minimises $\mathrm{crit}$.

::: hint
Do not compare values of the criterion. The optimality conditions are an "if and only if", so it is enough to check them at $\hat\mu$.
:::
::: hint
Write out $c_j(\hat\mu)$. Which terms of its sum survive the padding, and where has the statement shown you that expression?
:::
::: hint
Treat $j \notin S^*$ and $j \in S^*$ apart. For the second, $\tilde\mu$ solves a Lasso of its own, with its own conditions. Remember that $\tilde\mu_j$ may be zero.
:::
::: rubric
- 1: Notes that padding with zeros leaves the fit unchanged, so that $\mathcal T$ bounds the $c_j(\hat\mu)$.
- 1: Deals with $j \in S^*$ by the optimality of $\tilde\mu$. The case $\tilde\mu_j = 0$ often goes missing.
- 1: Deals with $j \notin S^*$ by the event $\mathcal T$, with $\hat\mu_j = 0$.
- 1: Concludes that $\hat\mu$ is a global minimiser: the optimality conditions are sufficient, or a direct comparison shows it.
:::
::: worked P2 4
Padding adds only zero terms, so $f_{\hat\mu} = \sum_{k \in S^*}\tilde\mu_k\phi_k$, and for every $j$
$$c_j(\hat\mu) = \frac1n\sum_i Y_i\phi_j(x_i) - \sum_{k \in S^*}\tilde\mu_k\langle\phi_j, \phi_k\rangle_n.$$

We check the optimality conditions of the full problem at $\hat\mu$.

- **For $j \in S^*$**, this is also the $c_j$ of the restricted problem, at $\tilde\mu$. That problem is itself a Lasso, and $\tilde\mu$
  minimises it, so the conditions are *necessary* there. They give $c_j(\hat\mu) = r_j\,\mathrm{sign}(\hat\mu_j)$ if
  $\hat\mu_j \ne 0$, and $|c_j(\hat\mu)| \le r_j$ if $\hat\mu_j = 0$. Do not forget this second case: a true variable can be missed.
- **For $j \notin S^*$**, we have $\hat\mu_j = 0$, so the condition is $|c_j(\hat\mu)| \le r_j$. On $\mathcal T$ it holds, even strictly.

All $p$ conditions hold. They are *sufficient*, so $\hat\mu$ minimises $\mathrm{crit}$.

*For the guided exercise.* For any guess at the support, the first point holds automatically. So $\hat\mu$ is a minimiser exactly when
$|c_j(\hat\mu)| \le r_j$ outside the guess, and that is all the code has to test.
:::
"""

# %% [markdown]
r"""
**P2 5.** Use question 3 to show that, on $\mathcal T$, for each $i = 1, \dots, n$,
$$\sum_{k=1}^p\big(\hat\beta_k - \hat\mu_k\big)\phi_k(x_i) = 0.$$

**P2 6.** Deduce that, on $\mathcal T$, we have $|c_j(\hat\beta)| < r_j$ for every $j \notin S^*$.

**P2 7.** Conclude that $\{j : \hat\beta_j \ne 0\} \subset S^*$ on $\mathcal T$.
"""

# %% [markdown]
r"""
::: setting P1
n = 9  # the number of observations
p = 4  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k, l \in \{1, \dots, p\}  # columns
any m : subset(p)  # a model
any u, v, b : vector(p)  # vectors of length p
any t, x : real  # real numbers
X : orthonormal(n, p)  # the design, with orthonormal columns
\beta : vector(p)  # the true coefficients
hidden \beta^* = \beta
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta + \varepsilon  # the response
\hat\beta = leastsquares(X, Y)  # the least-squares estimator
P_m = projection(X_m)  # the projection on the columns of a model
P_X = projection(X)  # the projection on all the columns
\mathrm{RSS}(m) = \|Y - P_mY\|^2  # the residual sum of squares
\hat\sigma = \|Y - P_XY\| / \sqrt{n - p}  # the estimated noise level
C_p(m) = \mathrm{RSS}(m)/\hat\sigma^2 - n + 2|m|  # Mallows' criterion
\hat m = \arg\min_m C_p(m)  # the selected model
case j \in m
case j \notin m
case j \in \hat m
case j \notin \hat m
:::

::: setting P1 7, P1 8
\beta : between(0, 0, p)
F_{n-p}(x) = studentcdf(x, n - p)  # Student's distribution function
:::

::: setting P1 8
\tilde C_p(m) = \mathrm{RSS}(m)/\hat\sigma^2 - n + 3|m|  # the criterion with a price of 3
\tilde m = \arg\min_m \tilde C_p(m)  # the model that it selects
case j \in \tilde m
:::

::: setting P2
n = 7  # the number of observations
p = 4  # the size of the dictionary
functions on [0, 1]
any i \in \{1, \dots, n\}  # an observation
any j, k, l \in \{1, \dots, p\}  # functions of the dictionary
any u, v : vector(p)  # vectors of length p
any x, t : between(0, 1)  # points
x_i = i/n  # the design points
hidden \square(x) = \square_{\lceil nx - 0.001 \rceil}
hidden \mathrm{table} : matrix(n, p)
hidden \mathrm{other} : matrix(n, 2)
\phi_j(x) = \mathrm{table}_{\lceil nx - 0.001 \rceil, j}  # the dictionary
any g(x) = \mathrm{other}_{\lceil nx - 0.001 \rceil, 1}  # a function
any h(x) = \mathrm{other}_{\lceil nx - 0.001 \rceil, 2}  # another
f_u(x) = \sum_j u_j\phi_j(x)  # a combination of the dictionary
\langle g, h\rangle_n = \frac1n\sum_i g(x_i)h(x_i)  # the empirical inner product
\|g\|_n = \sqrt{\langle g, g\rangle_n}  # its norm
\beta^* : sparse(p)  # the true coefficients
f(x) = f_{\beta^*}(x)  # the true function
S^* = \{j : \beta_j^* \ne 0\}  # their support
\sigma : between(0.3, 1)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = \mathrm{table}\,\beta^* + \varepsilon  # the observations
r : between(0.1, 0.8, p)  # the weights
\mathrm{crit}(u) = \frac1n\sum_i (Y_i - f_u(x_i))^2 + 2\sum_j r_j|u_j|  # the criterion
\hat\beta = lasso(\mathrm{table}, Y, 2nr)  # its minimiser
c_j(u) = \frac1n\sum_i Y_i\phi_j(x_i) - \sum_k u_k\langle\phi_j, \phi_k\rangle_n  # the correlations with the residual
case \hat\beta_j \ne 0
case \hat\beta_j = 0
case j \in S^*
case j \notin S^*
:::

::: setting P2 2, P2 3
s_j = c_j(\hat\beta)/r_j  # the subgradient at the minimiser
:::

::: setting P2 4, P2 5, P2 6, P2 7
\tilde\mu = lasso(\mathrm{table}_{S^*}, Y, 2nr)  # the minimiser on the true support
\hat\mu = \tilde\mu  # the same, with zeros elsewhere
\mathcal T = \bigcap_{j \notin S^*}\{|c_j(\hat\mu)| < r_j\}  # the event, assumed here
assume \mathcal T
case \hat\mu_j \ne 0
case \hat\mu_j = 0
case \hat\mu_j = 0, j \in S^*
:::
"""
