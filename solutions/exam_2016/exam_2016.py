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

# %% [markdown] exercise="ols_law"
r"""
The least-squares estimator $\hat\beta$ is a linear function of $Y$, so it is Gaussian. Return its value when $Y$ is `y`, then the mean and the covariance
matrix of its law. Here `X` is **any** matrix with independent columns.
"""


# %% tags=["answer"]
def ols_law(X, y, beta, sigma):
    """Return (beta_hat, mean, covariance), of shapes (p,), (p,) and (p, p)."""
    ### BEGIN SOLUTION
    inverse = np.linalg.inv(X.T @ X)
    return inverse @ X.T @ y, beta, sigma**2 * inverse
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q1"]
check("ols_law")

# %% [markdown]
r"""
**From now on the columns are orthonormal:** $X^\top X = I_p$. Simplify your three answers on paper. What is $\hat\beta_j$, and does it depend on the other
columns? The whole problem rests on that.

Next, compare a model with the full one. There are three points in $\mathbb R^n$ to think about: the data $Y$, the full fit $P_XY$, and the smaller fit $P_mY$.
"""

# %% [markdown] exercise="between_fits"
r"""
You are told only two numbers: `rss_m`, which is $\mathrm{RSS}(m)$, and `rss_full`, the RSS of the model with all the columns. Return the distance
$\|P_XY - P_mY\|$ between the two fits.
"""


# %% tags=["answer"]
def between_fits(rss_m, rss_full):
    ### BEGIN SOLUTION
    return np.sqrt(rss_m - rss_full)
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q2a"]
check("between_fits")

# %% [markdown] exercise="rss_without_refitting"
r"""
Someone fitted the full model, kept $\hat\beta$ and $\hat\sigma^2$, and lost the data. You can still give the RSS of every model. Return $\mathrm{RSS}(m)$,
where the Boolean array `inside` is `True` for the columns of $m$. The model may be empty or full.
"""


# %% tags=["answer"]
def rss_without_refitting(beta_hat, sigma2_hat, n, inside):
    """beta_hat and inside have shape (p,). sigma2_hat is the estimated variance."""
    ### BEGIN SOLUTION
    return (n - len(beta_hat)) * sigma2_hat + np.sum(beta_hat[~inside] ** 2)
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q2b"]
check("rss_without_refitting")

# %% [markdown] exercise="cp_in_pieces"
r"""
Put your formula of 2(b) into the definition of $C_p$. Find a number `base`, and one number `gains[j]` for each column, such that for **every** model
$$\hat\sigma^2 C_p(m) = \text{base} - \sum_{j \in m} \text{gains}_j.$$
You are not given $n$, and will not need it.
"""


# %% tags=["answer"]
def cp_in_pieces(beta_hat, sigma2_hat):
    """Return (base, gains): a number, and an array of shape (p,)."""
    ### BEGIN SOLUTION
    return np.sum(beta_hat**2 - sigma2_hat), beta_hat**2 - 2 * sigma2_hat
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q2c"]
check("cp_in_pieces")

# %% [markdown]
r"""
The hard part is over. Each column brings its own gain, whatever company it keeps, so choosing a model is like filling a basket from a price list. None of
the next three questions needs a search through the models.
"""

# %% [markdown] exercise="best_single"
r"""
Among the models with exactly one column, which has the least $C_p$? Return the index `j` of that column, and the value $C_p(\{j\})$. There are no ties.
"""


# %% tags=["answer"]
def best_single(beta_hat, sigma2_hat):
    """Return (j, cp)."""
    ### BEGIN SOLUTION
    j = np.argmax(np.abs(beta_hat))
    return j, np.sum(np.delete(beta_hat, j) ** 2) / sigma2_hat - len(beta_hat) + 2
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q3"]
check("best_single")

# %% [markdown] exercise="best_of_size"
r"""
Now fix a size $k$, with $1 \le k \le p$. Return the indices of the columns in the model of that size with the least $C_p$, in any order. There are no ties.
*On paper:* why do you not need $\hat\sigma^2$?
"""


# %% tags=["answer"]
def best_of_size(beta_hat, k):
    """Return a list, set or array of k indices."""
    ### BEGIN SOLUTION
    return np.argsort(np.abs(beta_hat))[-k:]
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q4"]
check("best_of_size")

# %% [markdown] exercise="not_nested"
r"""
By your rule, the best model of each size contains the best of the size before. Show that this is a gift of orthogonality. Give a $4 \times 3$ matrix `X`
with independent columns, of any lengths, and a vector `y`, such that the best single column is **not** in the best pair. "Best" means of least RSS, with no tie.
"""

# %% tags=["answer"]
# A tuple (X, y); lists will do for the arrays
### BEGIN SOLUTION
not_nested = ([[1, 0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0]], [1, 1, 0, 0])
### END SOLUTION

# %% tags=["check", "exam2016-p1-q4"]
check("not_nested")

# %% [markdown] exercise="kept_columns"
r"""
Back to orthonormal columns, and now let the size be free. Mallows charges a **price** of 2 for each column. We shall want to try others, so for a price $a > 0$
return the indices in the model that minimises
$$\frac{\mathrm{RSS}(m)}{\hat\sigma^2} - n + a|m|.$$
Give indices, not a Boolean mask. If several models tie, return the smallest. *On paper:* write down, for $a = 2$, your rule in terms of $\hat\beta_j/\hat\sigma$: question 7 needs it.
"""


# %% tags=["answer"]
def kept_columns(beta_hat, sigma2_hat, price):
    """Return a list, set or array of indices, which may be empty."""
    ### BEGIN SOLUTION
    return np.flatnonzero(beta_hat**2 > price * sigma2_hat)
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q5"]
check("kept_columns")

# %% [markdown]
r"""
So far this was algebra, true of each sample. Now let the sample vary: what are these estimates worth on average?
"""

# %% [markdown] exercise="mean_difference"
r"""
For a price $a$, return $\mathbb E[\hat\beta_j^2 - a\hat\sigma^2]$. *On paper:* which $a$ makes this an unbiased estimator of the squared true coefficient?
"""


# %% tags=["answer"]
def mean_difference(beta_j, sigma, a):
    ### BEGIN SOLUTION
    return beta_j**2 + (1 - a) * sigma**2
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q6"]
check("mean_difference")

# %% [markdown]
r"""
Use this to find the mean of your gain of 2(c) when $\beta_j = 0$, and look at its sign. On average, a useless column does not pay its price. That sounds reassuring. But the criterion
does not see averages: it sees one sample, in which each of $p$ columns has a chance to be lucky.

**In question 7 there is nothing to find:** $\beta = 0$. The right model is the empty one.
"""

# %% [markdown] exercise="mean_size"
r"""
Return $\mathbb E|\hat m|$, the mean number of columns that Mallows' criterion selects. Give the exact value, not a simulation. The distribution functions that you
might want are `stats.norm.cdf(x)`, `stats.t.cdf(x, df)` and `stats.chi2.cdf(x, df)`.
"""

# %% tags=["answer"]
from scipy import stats


def mean_size(n, p):
    ### BEGIN SOLUTION
    return 2 * p * (1 - stats.t.cdf(np.sqrt(2), n - p))
    ### END SOLUTION


# %% tags=["check", "exam2016-p1-q7a"]
check("mean_size")

# %% [markdown] exercise="least_share"
r"""
Find the **largest** constant $c$ such that $\mathbb E|\hat m| \ge c\,p$ for all $n > p \ge 1$, to three decimals or better. *On paper:* what follows as $p \to \infty$?

You may use this fact: at any $x > 0$, Student's distribution function lies below the standard Gaussian one, and tends to it as the degrees of freedom grow.
"""

# %% tags=["answer"]
# A number
### BEGIN SOLUTION
least_share = 0.1573
### END SOLUTION

# %% tags=["check", "exam2016-p1-q7b"]
check("least_share")

# %% [markdown] exercise="noise_verdict"
r"""
Still with $\beta = 0$, which conclusions are right? Give all that apply. The *true error* of a model is $\|P_mY - X\beta\|^2$.

- **(a)** For a given $p$, enough observations make $\hat m$ empty with a probability close to 1.
- **(b)** In every sample, the true error of $\hat m$ is at least $2\hat\sigma^2|\hat m|$.
- **(c)** The false selections come from estimating $\sigma$, and would stop if it were known.
- **(d)** Learning that one column was selected makes it likelier that another was.
- **(e)** Measuring more precisely, so as to halve $\sigma$, would lower the mean size of $\hat m$.
- **(f)** With any other constant price, the mean size would still tend to infinity with $p$.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
noise_verdict = "bdf"
### END SOLUTION

# %% tags=["check", "exam2016-p1-q7c"]
check("noise_verdict")

# %% [markdown]
r"""
The obvious remedy is to charge more. Let $\widetilde C_p$ be the criterion with a price of 3, and $\widetilde m$ a model that minimises it. With orthonormal columns,
your rule of question 5 shows at once that $|\widetilde m| \le |\hat m|$. There is a better proof, which never looks at the columns.
"""

# %% [markdown] exercise="higher_price"
r"""
Put the steps in an order that proves $|\widetilde m| \le |\hat m|$ for **any** design. **Some steps are false:** leave them out.

- **(a)** For this $m$, $C_p(\hat m) \le C_p(m)$.
- **(b)** $\widetilde C_p(\hat m) < \widetilde C_p(m)$.
- **(c)** $\mathrm{RSS}(m) \le \mathrm{RSS}(\hat m)$.
- **(d)** No model with more columns than $\hat m$ minimises $\widetilde C_p$.
- **(e)** Let $m$ be any model with $|m| > |\hat m|$.
- **(f)** $\widetilde C_p(\hat m) \le \widetilde C_p(\widetilde m)$.
- **(g)** $\widetilde C_p(m) - \widetilde C_p(\hat m) \ge |m| - |\hat m|$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
higher_price = "eagbd"
### END SOLUTION

# %% tags=["check", "exam2016-p1-q8"]
check("higher_price")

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

# %% [markdown] exercise="dictionary_lasso"
r"""
`penalized.lasso(X, y, lam).coef` minimises $\|y - Xb\|^2 + \sum_j \lambda_j|b_j|$, where `lam` may hold one $\lambda_j$ for each column. Use it to return a minimiser of
$\mathrm{crit}$.
"""


# %% tags=["answer"]
def dictionary_lasso(Phi, y, r):
    """Phi has shape (n, p), y has shape (n,), and r and the result have shape (p,)."""
    ### BEGIN SOLUTION
    return penalized.lasso(Phi, y, 2 * len(y) * r).coef
    ### END SOLUTION


# %% tags=["check"]
check("dictionary_lasso")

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

# %% [markdown] exercise="step_terms"
r"""
Take a step $u$ from any point $b$. The change in the criterion has three parts,
$$\mathrm{crit}(b + u) - \mathrm{crit}(b) = Q(u) + L(u) + 2\sum_{j=1}^p r_j\big(|b_j + u_j| - |b_j|\big),$$
where $Q$ is a quadratic form in $u$ and $L$ is linear in $u$. Return the two numbers $Q(u)$ and $L(u)$.
"""


# %% tags=["answer"]
def step_terms(Phi, y, b, u):
    """Return (Q, L)."""
    ### BEGIN SOLUTION
    move = Phi @ u
    return np.mean(move**2), -2 * np.mean(move * (y - Phi @ b))
    ### END SOLUTION


# %% tags=["check", "exam2016-p2-q1"]
check("step_terms")

# %% [markdown] exercise="slopes"
r"""
Now step from a minimiser, $b = \hat\beta$. To set the linear term against the penalty, we give it the same shape. Return the vector $s$ such that
$L(u) = -2\sum_j r_js_ju_j$ for every $u$. Mind the coordinates where $\hat\beta_j = 0$.
"""


# %% tags=["answer"]
def slopes(Phi, y, r, beta_hat):
    """beta_hat minimises the criterion. The result has shape (p,)."""
    ### BEGIN SOLUTION
    return Phi.T @ (y - Phi @ beta_hat) / (len(y) * r)
    ### END SOLUTION


# %% tags=["check", "exam2016-p2-q2"]
check("slopes")

# %% [markdown]
r"""
Read the optimality conditions with your $s$ in hand. They say that $s_j$ is the slope of a tangent to the absolute value at $\hat\beta_j$: a subgradient. And the change in the
criterion has become
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) = Q(u) + 2\sum_{j=1}^p r_j\big(|\hat\beta_j + u_j| - |\hat\beta_j| - u_js_j\big).$$
If no bracket is negative, we get the **growth inequality**: a step away from a minimiser costs at least $Q(u)$.
"""

# %% [markdown] exercise="free_steps"
r"""
Study one bracket, $B(t) = |b + t| - |b| - ts$, where $s = \mathrm{sign}(b)$ if $b \ne 0$, and $-1 \le s \le 1$ if $b = 0$. Convince yourself that $B \ge 0$. The steps $t$ with
$B(t) = 0$ form an interval, which may be a single point. Return its two ends, using `-np.inf` or `np.inf` where it is unbounded.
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


# %% tags=["check", "exam2016-p2-q3"]
check("free_steps")

# %% [markdown]
r"""
Now for the idea of the proof. Imagine that someone tells us $S^*$. We run the Lasso on those functions alone, and call the result $\tilde\mu$. Then we pad it with zeros
into a vector $\hat\mu$ of length $p$. No statistician can do this, but a proof can, and $\hat\mu$ has no false variable by construction. **Could it be a solution of the full
problem as well?**
"""

# %% [markdown] exercise="witness"
r"""
The Boolean array `inside` marks a guess at the support, neither empty nor full. Return $\hat\mu$ for that guess, and `True` or `False`: does it minimise the full criterion?
Solve only the small problem, and decide from the optimality conditions. Some of them hold automatically: do **not** test those, because rounding can make a true equality fail.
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


# %% tags=["check", "exam2016-p2-q4"]
check("witness")

# %% [markdown]
r"""
The exam works on an event where your test is passed with room to spare:
$$\mathcal T = \big\{\,|c_j(\hat\mu)| < r_j \ \text{ for all } j \notin S^*\big\}.$$
On $\mathcal T$, then, *one* minimiser has no false variable. But your solver may return another. What must two minimisers have in common?
"""

# %% [markdown] exercise="same_values"
r"""
Let $\hat\beta$ be any minimiser, and $u = \hat\mu - \hat\beta$. Put the steps in an order that proves that, on $\mathcal T$, the two give the same fitted values. **Some steps are
false:** leave them out.

- **(a)** $\mathrm{crit}(\hat\mu) - \mathrm{crit}(\hat\beta) = 0$.
- **(b)** $Q(u) \le 0$.
- **(c)** $f_u(x_i) = 0$ for each $i$, by the form of $Q$.
- **(d)** $\hat\mu$ minimises the criterion.
- **(e)** $f_u(x) = 0$ for every $x$ in $[0, 1]$, by the form of $Q$.
- **(f)** $f_{\hat\mu}(x_i) = f_{\hat\beta}(x_i)$ for each $i$, since $f_u$ is linear in $u$.
- **(g)** $\mathrm{crit}(\hat\mu) - \mathrm{crit}(\hat\beta) \ge Q(u)$.
- **(h)** $u = 0$, by the form of $Q$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
same_values = "dagbcf"
### END SOLUTION

# %% tags=["check", "exam2016-p2-q5"]
check("same_values")

# %% [markdown] exercise="score_shift"
r"""
The event speaks of scores, and question 5 of fits. Let us link them. Over all pairs of vectors $u$ and $v$ whose fits are at distance $\|f_u - f_v\|_n = d$, what is the **largest** that
$|c_j(u) - c_j(v)|$ can be? The array `phi` holds the $n$ values $\phi_j(x_i)$, not all zero.
"""


# %% tags=["answer"]
def score_shift(phi, d):
    ### BEGIN SOLUTION
    return np.sqrt(np.mean(phi**2)) * d
    ### END SOLUTION


# %% tags=["check", "exam2016-p2-q6"]
check("score_shift")

# %% [markdown]
r"""
On $\mathcal T$, question 5 gives $d = 0$, and $\hat\beta$ has exactly the scores of $\hat\mu$. So its scores outside $S^*$ are strictly within their weights too. One look at the
optimality conditions now finishes the exam. Find the line before you go on.

> **Theorem.** On $\mathcal T$, every minimiser of $\mathrm{crit}$ is zero outside $S^*$.

Question 4 did not need the inequalities of $\mathcal T$ to be strict. Does the theorem?
"""

# %% [markdown] exercise="on_the_edge"
r"""
Take $p = 2$, and let $S^*$ hold **the first function only**. Give `Phi`, `y` and positive weights `r` for which $\mathcal T$ would hold if its $<$ were $\le$, and an exact
minimiser `beta_hat` that nevertheless uses the second function. Any number of rows will do, and small is best.
"""

# %% tags=["answer"]
# A tuple (Phi, y, r, beta_hat), of shapes (n, 2), (n,), (2,) and (2,)
### BEGIN SOLUTION
on_the_edge = ([[1, 1]], [3], [1, 1], [0, 2])
### END SOLUTION

# %% tags=["check", "exam2016-p2-q7"]
check("on_the_edge")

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

# %% [markdown] exercise="impostor_score"
r"""
Let $f = \phi_1 + \phi_2$, observed **without noise**. The three functions of the dictionary have $\|\phi_j\|_n = 1$ and the same weight $r$, with
$$\langle\phi_1, \phi_2\rangle_n = \rho, \qquad \langle\phi_3, \phi_1\rangle_n = \langle\phi_3, \phi_2\rangle_n = a.$$
The weight is small enough for $\hat\mu_1$ and $\hat\mu_2$ to be positive. Here $S^* = \{1, 2\}$. Return the score $c_3(\hat\mu)$ of the impostor $\phi_3$. *On paper:* can a smaller $r$ bring it within its weight?
"""


# %% tags=["answer"]
def impostor_score(a, rho, r):
    ### BEGIN SOLUTION
    return 2 * a * r / (1 + rho)
    ### END SOLUTION


# %% tags=["check"]
check("impostor_score")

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

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 2(a)")`.
Run the first code cell of the notebook before you ask for one.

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

# %% [markdown] exercise="rss_proof"
r"""
**P1 2(b).** Express each $\hat\beta_j$ through $X_j$ and $Y$. Deduce that
$$\mathrm{RSS}(m) = (n - p)\hat\sigma^2 + \sum_{j \notin m}\hat\beta_j^2.$$
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="mean_size_proof"
r"""
**P1 7(a).** Express $\mathbb E|\hat m|$ through $p$ and $F_{n-p}$, the distribution function of Student's law with $n - p$ degrees of freedom. Justify each step.
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="growth_proof"
r"""
**P2 3.** Show that, for every $u \in \mathbb R^p$,
$$\mathrm{crit}(\hat\beta + u) - \mathrm{crit}(\hat\beta) \ge \|f_u\|_n^2.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
Now let $\tilde\mu = (\tilde\mu_j)_{j \in S^*}$ minimise the same criterion on the smaller dictionary $(\phi_j)_{j \in S^*}$, that is,
$$\frac1n\sum_{i=1}^n\Big(Y_i - \sum_{j \in S^*}u_j\phi_j(x_i)\Big)^2 + 2\sum_{j \in S^*}r_j|u_j|,$$
and define the event
$$\mathcal T = \bigcap_{j \notin S^*}\Big\{\Big|\frac1n\sum_{i=1}^n Y_i\phi_j(x_i) - \sum_{k \in S^*}\tilde\mu_k\langle\phi_j, \phi_k\rangle_n\Big| < r_j\Big\}.$$
Under further conditions on the weights and the dictionary, its probability tends to 1. You will not need this. (The original paper omits those conditions, and the claim is false
without them.)
"""

# %% [markdown] exercise="witness_proof"
r"""
**P2 4.** Define $\hat\mu \in \mathbb R^p$ by $\hat\mu_j = \tilde\mu_j$ for $j \in S^*$, and $\hat\mu_j = 0$ otherwise. Show that, on $\mathcal T$, it minimises $\mathrm{crit}$.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P2 5.** Use question 3 to show that, on $\mathcal T$, for each $i = 1, \dots, n$,
$$\sum_{k=1}^p\big(\hat\beta_k - \hat\mu_k\big)\phi_k(x_i) = 0.$$

**P2 6.** Deduce that, on $\mathcal T$, we have $|c_j(\hat\beta)| < r_j$ for every $j \notin S^*$.

**P2 7.** Conclude that $\{j : \hat\beta_j \ne 0\} \subset S^*$ on $\mathcal T$.
"""
