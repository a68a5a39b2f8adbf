# %% [markdown]
r"""
# Exam 2017: two new jobs for the Lasso

Chapter 4 had a response, a design and one penalty. This exam changes the ingredients. In **Problem 1** there is no response at all, only a sample whose
density we want, and the Lasso still works. In **Problem 2** you prove in what sense least squares is best, then meet the *elastic net*, which mends the Lasso's habit of choosing
erratically among similar variables.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2017–2018. |
| **Points** | The paper gives no scale. This notebook has 50 points: 36 checked at once, and 14 for four written proofs. |
| **Problem 1 needs** | The Lasso and the proof of its error bound ([chapter 4](../04_lasso/04_lasso.ipynb), section 7). |
| **Problem 2 needs** | Least squares ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)); ridge and the optimality conditions ([chapter 4](../04_lasso/04_lasso.ipynb), sections 1 and 3). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result
where the exam hands it to you. Allow three hours, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the
end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are NumPy arrays.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2017 as explore
from course_lib import datasets, density, penalized

check = checker("exam_2017")

# %% [markdown]
r"""
## Work through it

### Problem 1. The Lasso for densities

Someone has timed 272 eruptions of the Old Faithful geyser, and you want to draw the density of their duration. In regression you would fit a curve by making it pass close to
the responses. Here nobody has observed the height of the curve at any point. **What can take the place of the residual sum of squares?**

Let $X_1, \dots, X_n$ be independent, with an unknown density $f^*$ whose square is integrable. We measure functions by
$$\langle g, h\rangle = \int_{\mathbb R} g(x)h(x)\,dx, \qquad \|g\|^2 = \langle g, g\rangle,$$
and call $\|g - f^*\|^2$ the **loss** of $g$. Our candidates are the combinations $f_\beta = \sum_j \beta_j\phi_j$ of a **dictionary** of known functions $\phi_1, \dots, \phi_p$. Each has
$\|\phi_j\| = 1$, and all lie between $-L$ and $L$.

A good candidate should be high where the data fall, without being high everywhere. The **contrast** rewards the first and charges for the second:
$$C(\beta) = \|f_\beta\|^2 - \frac2n\sum_{i=1}^n f_\beta(X_i).$$
It can be computed from the sample. Is it the right trade?
"""

# %% [markdown] exercise="mean_contrast"
r"""
Cut an interval into bins, whose lengths are `widths`. Suppose that $f^*$ and a fixed $f_\beta$ are constant on each bin, with heights `truth` and `candidate`, and zero outside the
interval. Return $\mathbb E\,C(\beta)$. *On paper:* compare it with the loss of $f_\beta$. Which heights make it least?
"""


# %% tags=["answer"]
def mean_contrast(widths, truth, candidate):
    """The three arrays hold one number for each bin."""
    ### BEGIN SOLUTION
    return np.sum(widths * candidate * (candidate - 2 * truth))
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q1"]
check("mean_contrast")

# %% [markdown]
r"""
On average, the contrast ranks the candidates just as the loss does, though it never sees $f^*$. So we treat it like a residual sum of squares, and add the Lasso's penalty. For $\lambda > 0$,
$$\hat\beta \ \text{ minimises } \ \tfrac12C(\beta) + \lambda\|\beta\|_1.$$
The only integrals needed are those of the **Gram matrix**, $G_{jk} = \langle\phi_j, \phi_k\rangle$, which is known before any data arrive.
"""

# %% [markdown] exercise="density_coefs"
r"""
`penalized.quadratic_lasso(Q, b, lam).coef` minimises $\frac12\beta^\top Q\beta - b^\top\beta + \lambda\|\beta\|_1$. Use it to return $\hat\beta$. The array `values` holds $\phi_j(X_i)$ in row $i$ and
column $j$, and `gram` is $G$. *On paper:* give $\hat\beta$ in closed form when the dictionary is orthonormal.
"""


# %% tags=["answer"]
def density_coefs(values, gram, lam):
    """values has shape (n, p), gram has shape (p, p), and the result has shape (p,)."""
    ### BEGIN SOLUTION
    return penalized.quadratic_lasso(gram, values.mean(axis=0), lam).coef
    ### END SOLUTION


# %% tags=["check"]
check("density_coefs")

# %% [markdown]
r"""
The rest of the problem bounds the loss of $f_{\hat\beta}$, in three moves that serve for almost every Lasso. Choose $\lambda$ above the noise (question 2). Compare $\hat\beta$ with a competitor
(question 3). Turn an error in the coefficients into an error in the function (question 4).

Where is the noise, with no $\varepsilon$ in sight? It is in the gaps between sample means and expectations,
$$\nu_j = \frac1n\sum_{i=1}^n\phi_j(X_i) - \mathbb E\,\phi_j(X_1).$$
The **good event** is $\Omega = \{\,2|\nu_j| \le \lambda \text{ for every } j\,\}$. The exam lends you one tool.

> **Hoeffding's inequality.** Let $Z_1, \dots, Z_n$ be independent, with $Z_i$ in a fixed interval of length $w_i$. For $t \ge 0$,
> $$\mathbb P\Big(\Big|\sum_{i=1}^n (Z_i - \mathbb EZ_i)\Big| \ge t\Big) \le 2\exp\Big(-\frac{2t^2}{\sum_i w_i^2}\Big).$$
"""

# %% [markdown] exercise="noise_level"
r"""
Let $0 < \delta < 1$. Return the least $\lambda$ for which Hoeffding's inequality and a union bound guarantee $\mathbb P(\Omega) \ge 1 - \delta$. All that you know of the functions is $|\phi_j| \le L$.
"""


# %% tags=["answer"]
def noise_level(n, p, L, delta):
    ### BEGIN SOLUTION
    return 2 * L * np.sqrt(2 * np.log(2 * p / delta) / n)
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q2"]
check("noise_level")

# %% [markdown]
r"""
Call this *the exam's $\lambda$*. Probability has now done its whole job: everything that follows is true sample by sample.

We know one thing about $\hat\beta$: it does at least as well as any other vector. So fix any **competitor** $\beta$, and see what winning against it implies.
"""

# %% [markdown] exercise="contrast_allowance"
r"""
The winner $\hat\beta$ need not have the smaller *contrast*. Return the upper bound on $C(\hat\beta) - C(\beta)$ that you get by comparing the criterion at these two vectors. It may be negative.
"""


# %% tags=["answer"]
def contrast_allowance(beta_hat, beta, lam):
    ### BEGIN SOLUTION
    return 2 * lam * (np.abs(beta).sum() - np.abs(beta_hat).sum())
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q3a"]
check("contrast_allowance")

# %% [markdown] exercise="luck_term"
r"""
We care about losses, not contrasts. For fixed vectors their differences agree on average, but $\hat\beta$ was chosen on this very sample, and may have profited from its luck. Return the number $R$ such that, in every sample,
$$\|f_{\hat\beta} - f^*\|^2 - \|f_\beta - f^*\|^2 = C(\hat\beta) - C(\beta) + R.$$
The array `nu` holds the $\nu_j$.
"""


# %% tags=["answer"]
def luck_term(beta_hat, beta, nu):
    ### BEGIN SOLUTION
    return 2 * (beta_hat - beta) @ nu
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q3b"]
check("luck_term")

# %% [markdown]
r"""
So the loss of $\hat\beta$ exceeds that of $\beta$ by at most the sum of your last two answers. Each is a sum over $j$. Let $T_j$ gather the terms of index $j$ from both: one of luck, and one of penalty. The
heart of the proof is to see which of the two wins.
"""

# %% [markdown] exercise="term_bounds"
r"""
Give each of the two a free size, $\kappa \ge 0$ and $m > 0$. The luck term is any number of absolute value at most $\kappa\lambda|\hat\beta_j - \beta_j|$. The penalty term is $m\lambda$ times the amount by which $|\beta_j|$ exceeds $|\hat\beta_j|$, an amount that may be negative.
Find the least constants such that, whatever $\hat\beta_j$ and the luck may be,
$$T_j \le \text{inside}\cdot\lambda|\hat\beta_j - \beta_j| \ \text{ for all } \beta_j \ne 0, \qquad T_j \le \text{outside}\cdot\lambda|\hat\beta_j - \beta_j| \ \text{ for } \beta_j = 0.$$
A constant may be negative. *On paper:* on $\Omega$, which $\kappa$ and $m$ do your answers to 3(a) and 3(b) give? Which term then wins where $\beta_j = 0$?
"""


# %% tags=["answer"]
def term_bounds(kappa, m):
    """Return (inside, outside)."""
    ### BEGIN SOLUTION
    return kappa + m, kappa - m
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q3c"]
check("term_bounds")

# %% [markdown]
r"""
Let $S = \{j : \beta_j \ne 0\}$ be the competitor's support. On $\Omega$, sum your bounds and add $\lambda\|\hat\beta - \beta\|_1$ to both sides:
$$\|f_{\hat\beta} - f^*\|^2 + \lambda\|\hat\beta - \beta\|_1 \le \|f_\beta - f^*\|^2 + 4\lambda\sum_{j \in S}|\hat\beta_j - \beta_j|. \qquad (\star)$$
This is where sparsity pays. The noise touched all $p$ coordinates, yet only those in $S$ are left on the right.

But $\hat\beta$ is still on the right too, through its coefficients. Must two close functions have close coefficients? That depends on the dictionary.
"""

# %% [markdown] exercise="two_boxes"
r"""
Take just two functions, both of norm 1 and positive on their interval: $\phi_1$ is constant on $[0, w]$, $\phi_2$ is constant on $[h, h + w]$, and each is zero elsewhere. Here $w > 0$ and $h \ge 0$. Return the **largest** $r$
such that $\|f_u\|^2 \ge r\,(u_1^2 + u_2^2)$ for every $u \in \mathbb R^2$. The boxes may overlap or not.
"""


# %% tags=["answer"]
def two_boxes(w, h):
    """w and h are single numbers."""
    ### BEGIN SOLUTION
    return min(h / w, 1)
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q4a"]
check("two_boxes")

# %% [markdown]
r"""
For any dictionary, the best such constant is $r_p$, the smallest eigenvalue of $G$. It is small when some combination of the functions nearly cancels. **From now on, assume that $r_p > 0$.**
"""

# %% [markdown] exercise="l1_constant"
r"""
The set $S$ has $k \ge 2$ elements. Return the least $K$ such that
$$\sum_{j \in S}|u_j| \le K\,\|f_u\|$$
for every $u \in \mathbb R^p$, and for every dictionary whose Gram matrix has the smallest eigenvalue `r_p`.
"""


# %% tags=["answer"]
def l1_constant(k, r_p):
    ### BEGIN SOLUTION
    return np.sqrt(k / r_p)
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q4b"]
check("l1_constant")

# %% [markdown]
r"""
Apply this to $u = \hat\beta - \beta$, and go from $f_{\hat\beta}$ to $f_\beta$ by way of $f^*$. With the distances $\hat d = \|f_{\hat\beta} - f^*\|$ and $d = \|f_\beta - f^*\|$, inequality $(\star)$ gives
$$\hat d^{\,2} \le d^2 + 4\lambda K\,(\hat d + d).$$
The unknown $\hat d$ is squared on the left, and not on the right, so it cannot be large. To get a tidy bound, we put a parabola above the straight line.
"""

# %% [markdown] exercise="parabola_height"
r"""
Given $\alpha > 0$, return the least number $H$ such that
$$4\lambda K\,(\hat d + d) \le H + 2\alpha\,(\hat d^{\,2} + d^2) \qquad \text{for all } \hat d \ge 0 \text{ and } d \ge 0.$$
"""


# %% tags=["answer"]
def parabola_height(lam, K, alpha):
    ### BEGIN SOLUTION
    return 4 * (lam * K) ** 2 / alpha
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q4c"]
check("parabola_height")

# %% [markdown] exercise="oracle_constants"
r"""
Let $0 < \alpha < 1/2$. Put the last two displays together, and solve for $\hat d^{\,2}$. Return the constants of the result,
$$\hat d^{\,2} \le A\,d^2 + B\,H.$$
*On paper:* with your $H$ of 4(c), which $\alpha$ makes $BH$ least? What does it cost to bring $A$ close to 1?
"""


# %% tags=["answer"]
def oracle_constants(alpha):
    """Return (A, B)."""
    ### BEGIN SOLUTION
    return (1 + 2 * alpha) / (1 - 2 * alpha), 1 / (1 - 2 * alpha)
    ### END SOLUTION


# %% tags=["check", "exam2017-p1-q4d"]
check("oracle_constants")

# %% [markdown]
r"""
The competitor was arbitrary, so take the best one. Write $K(\beta)$ for your formula of 4(b) on the support of $\beta$, whatever its size. Take $\alpha = 1/4$, as the exam does: $A$ is then a number, and $BH$ is a number $B'$ times $\lambda^2K(\beta)^2$.

> **Oracle inequality.** At the exam's $\lambda$, with probability at least $1 - \delta$,
> $$\|f_{\hat\beta} - f^*\|^2 \le \inf_{\beta \in \mathbb R^p}\Big\{A\,\|f_\beta - f^*\|^2 + B'\lambda^2K(\beta)^2\Big\}.$$

The first term asks how well $f_\beta$ imitates the truth. The second charges for the functions that it uses. An oracle who knew $f^*$ could look for the best balance; up to the constants, the Lasso matches that balance without being told where it lies.
"""

# %% [markdown] exercise="oracle_reading"
r"""
Which readings of the theorem are right? Give all that apply. Your answers to questions 2 and 4(b) will help.

- **(a)** If $L$ and $r_p$ stay the same, going from $p$ to $p^2$ functions at most doubles the second term of a given $f_\beta$.
- **(b)** For the $p$ boxes of a regular histogram on $[0, 1]$, the charge for each box used grows with $p$ only like $\log p$.
- **(c)** Adding one more function to the dictionary can never raise the right-hand side.
- **(d)** On $\Omega$, the bound also holds for a competitor chosen after looking at the sample.
- **(e)** For given $n$, $p$, $L$ and $\delta$, no dictionary has a lower charge for each function than an orthonormal one.
- **(f)** Dividing $\delta$ by 100 multiplies the second term of a given $f_\beta$ by at least 10.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
oracle_reading = "ade"
### END SOLUTION

# %% tags=["check"]
check("oracle_reading")

# %% [markdown]
r"""
#### Problem 1 at work

First a case where we know the truth. The dictionary has 64 orthonormal functions on $[0, 1]$: the constant 1 and the waves $\sqrt2\cos(j\pi x)$. The true density uses three of them. We take $\delta = 0.05$.

The proof needs only $\Omega$, so the bound holds at *any* $\lambda$ for which the sample lies in $\Omega$. The right panel draws it there.

**Predict, then slide.** Is the exam's $\lambda$ close to the one with the least loss? And is the estimate a density, with a total mass of 1?
"""

# %% tags=["explorer"]
explore.known_density()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $n = 1000$ the exam's $\lambda$ loses one of the two waves, and keeps only 65% of the mass. The best $\lambda$ is about 0.15 times as large, and its loss is nearly 30 times smaller. At that level $\Omega$ fails, and some
false waves come in. They do less harm than shrinking the true ones would.

The bound is true, but far above the loss. Now raise $n$. Once $\lambda$ is small beside the true coefficients, the bound and the loss fall together, like $1/n$. The theorem gets the *rate* right; its constants are there to make the proof short.

The mass is $1 - \lambda$, because the penalty shrinks the constant function like any other. Nothing in the criterion asks for a density.
</details>

Now for the geyser (data from Azzalini and Bowman, 1990, and Härdle, 1991). We do not know how wide its peaks are, so we offer Gaussian bumps of four widths, from 0.05 to 0.4 minutes, and let the Lasso choose. What does the theory say?
"""

# %% tags=["demo"]
eruptions = datasets.load("faithful")["eruptions"]
bumps = explore.geyser_dictionary()
lam = density.hoeffding_level(len(eruptions), len(bumps), bumps.bound, delta=0.05)
fit = density.density_lasso(eruptions, bumps, lam)

print(f"p = {len(bumps)} bumps, L = {bumps.bound:.2f}, r_p = {abs(np.linalg.eigvalsh(bumps.gram)[0]):.10f}")
print(f"The exam's λ is {lam:.2f}, and keeps {len(fit.support)} bumps.")

# %% [markdown]
r"""
Two disappointments. The exam's $\lambda$ estimates the density by **zero**: Hoeffding's inequality knows only the height of the tallest bump, and guards against far more noise than there is. And $r_p$ is zero to ten
decimals, since a wide bump is almost exactly a sum of narrow ones. The theorem tells us nothing here.

Question 1 comes to the rescue. On *fresh* points, the contrast of an estimate is a fair measure of its loss, up to a constant. So we can cross-validate: fit on four fifths of the sample, and compute the contrast on the rest.

**Predict, then slide.** As $\lambda$ falls, what will the contrast do on the points fitted, and on the points held out? How many bumps does the geyser need?
"""

# %% tags=["explorer"]
explore.geyser(density_coefs)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

On the points fitted, the contrast only improves as $\lambda$ falls. On held-out points it is least at $\lambda = 0.05$, over thirty times below the exam's level. There, 9 bumps out of 154 draw two kinds of eruption: short ones, in a sharp peak just
under 2 minutes, and long ones, in a broad hill around 4.4. The Lasso builds the first from narrower bumps than the second: it adapts the width to the place.

The mass is only 0.89. Lower $\lambda$ and it approaches 1, but the curve chases accidents of the sample, and at the end dips below zero. If you need a true density, keep the positive part and divide by its integral.
</details>

**Takeaway.** The Lasso does not need a regression. It needs a criterion whose mean is the loss, up to a constant, and a penalty that outweighs that criterion's noise.

### Problem 2. From Gauss-Markov to the elastic net

You fit a straight line to twelve points. Least squares is one way. You could also join the first point to the last, or the centre of the left half to the centre of the right. All three are right on average. **Could some
clever recipe of this kind be more precise than least squares?**

The model is $Y = X\beta^* + \varepsilon$, with $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$. The known matrix $X$ has $n$ rows, and columns $X_1, \dots, X_p$. The vector $\beta^*$ and the variance $\sigma^2$ are unknown, and $\|\cdot\|$ is now the Euclidean norm.
In questions 1 and 2, the columns are independent and $p < n$.

An estimator is **linear** if it is $CY$, for a $p \times n$ matrix $C$ that does not depend on $Y$. Row $j$ of $C$ holds the weights that the observations get in the estimate of $\beta_j^*$.
"""

# %% [markdown] exercise="ols_matrix"
r"""
The least-squares estimator $\hat\beta^{\rm ols}$, which minimises $\|Y - X\beta\|^2$, is linear. Return its matrix, which we call $C_0$. You may use `np.linalg.solve` or `inv`, but not `lstsq` or `pinv`.
"""


# %% tags=["answer"]
def ols_matrix(X):
    """X has shape (n, p), and the result has shape (p, n)."""
    ### BEGIN SOLUTION
    return np.linalg.solve(X.T @ X, X.T)
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q1a"]
check("ols_matrix")

# %% [markdown] exercise="combination_law"
r"""
Often we want one number, $x^\top\beta^*$, for a given $x \in \mathbb R^p$: one coefficient, the difference of two, or the mean response at a new point. Return the mean and the variance of its estimate $x^\top\hat\beta^{\rm ols}$.
"""


# %% tags=["answer"]
def combination_law(X, beta_star, sigma, x):
    """Return (mean, variance), two numbers."""
    ### BEGIN SOLUTION
    return x @ beta_star, sigma**2 * x @ np.linalg.solve(X.T @ X, x)
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q1b"]
check("combination_law")

# %% [markdown]
r"""
An estimator is **unbiased** if its mean is $\beta^*$, *whatever $\beta^*$ is*. Those last words matter: a stopped clock is right on one occasion. Let us see who else qualifies.
"""

# %% [markdown] exercise="rival"
r"""
We fit an intercept and a slope to observations made at the positions 1, 2 and 4:
$$X = \begin{pmatrix}1 & 1\\ 1 & 2\\ 1 & 4\end{pmatrix}.$$
Give a $2 \times 3$ matrix $C$, other than $C_0$, for which $CY$ is unbiased. Use exact fractions such as `1/3`. *On paper:* which matrix equation describes all the unbiased linear estimators?
"""

# %% tags=["answer"]
# A matrix of shape (2, 3); a list of two rows will do
### BEGIN SOLUTION
rival = [[2, -1, 0], [-1, 1, 0]]
### END SOLUTION

# %% tags=["check", "exam2017-p2-q2a"]
check("rival")

# %% [markdown] exercise="rival_covariance"
r"""
Write any unbiased linear estimator as least squares plus a correction, $CY = C_0Y + DY$. You are told $D$, $\sigma$ and the covariance matrix of least squares, but **not** $X$. Return the covariance matrix of $CY$.
"""


# %% tags=["answer"]
def rival_covariance(ols_covariance, D, sigma):
    """D has shape (p, n). ols_covariance and the result have shape (p, p)."""
    ### BEGIN SOLUTION
    return ols_covariance + sigma**2 * D @ D.T
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q2b"]
check("rival_covariance")

# %% [markdown]
r"""
Multiply your formula by $x^\top$ on the left and by $x$ on the right, and you have proved a classic.

> **Gauss-Markov theorem.** If $CY$ is unbiased, then $\mathrm{Var}(x^\top CY) \ge \mathrm{Var}(x^\top\hat\beta^{\rm ols})$ for every $x \in \mathbb R^p$.

No unbiased linear recipe beats least squares, for any coefficient or any prediction. The proof never used that the noise is Gaussian. It did use something else.
"""

# %% [markdown] exercise="beats_least_squares"
r"""
Three independent measurements $Y_1, Y_2, Y_3$ have the same unknown mean, so that $X$ is one column of ones. This time you choose their variances, all positive. Give those, and weights $c_i$ such that $\sum_i c_iY_i$ is
unbiased and has a **strictly smaller** variance than least squares. Use exact fractions. *On paper:* which line of the proof of the theorem fails?
"""

# %% tags=["answer"]
# A tuple (variances, weights) of two lists of three numbers
### BEGIN SOLUTION
beats_least_squares = ([1, 1, 10], [1 / 2, 1 / 2, 0])
### END SOLUTION

# %% tags=["check", "exam2017-p2-q2c"]
check("beats_least_squares")

# %% [markdown]
r"""
Back to equal variances, $\sigma^2 = 1$, and to our twelve points. The estimator on show is a mixture of least squares and a rival. Each ellipse is centred on the mean of its estimator, and its shadow on any line reaches one standard deviation to each side.
The *mean squared error* is $\mathbb E\|CY - \beta^*\|^2$.

**Predict, then slide.** What does the theorem say about the two ellipses? Can a small dose of a rival help? Try the third rival last.
"""

# %% tags=["explorer"]
explore.rivals()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With the first two rivals, the ellipse of least squares always lies inside the other: no direction is improved, at any dose. For the two halves the ellipses touch, because that rival estimates the intercept exactly as least squares does.

The third rival has a smaller ellipse, and a smaller mean squared error: 0.199 against 0.295. There is no contradiction. Its ellipse is off centre, so it is biased, and the theorem does not speak of it. (It gains here because $\beta^*$ is small. For a large one it would lose.)
</details>

So the theorem also tells us where to look for something better: **among biased estimators**. When the columns are dependent, as they must be if $p > n$, we have no choice, for no unbiased estimator exists.

From now on $X$ has any rank. For $\lambda_1 \ge 0$ and $\lambda_2 \ge 0$, the **elastic net** $\tilde\beta$ minimises
$$\mathrm{crit}(\beta) = \|Y - X\beta\|^2 + \lambda_1\|\beta\|_1 + \lambda_2\|\beta\|^2.$$
"""

# %% [markdown] exercise="net_family"
r"""
Which claims hold for every design with independent columns? Give all that apply.

- **(a)** With $\lambda_1 > 0 = \lambda_2$ it is the Lasso, and it is a linear estimator.
- **(b)** With $\lambda_1 = 0 < \lambda_2$ it is ridge, and it is a linear estimator.
- **(c)** With $\lambda_1 = 0 < \lambda_2$ it is ridge, and it has at least the variance of least squares.
- **(d)** With both positive, it is the mean of the Lasso at $\lambda_1$ and of ridge at $\lambda_2$.
- **(e)** With both positive, doubling $Y$, $\lambda_1$ and $\lambda_2$ doubles it.
- **(f)** With both positive, doubling $Y$ and $\lambda_1$, but not $\lambda_2$, doubles it.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
net_family = "bf"
### END SOLUTION

# %% tags=["check", "exam2017-p2-q3a"]
check("net_family")

# %% [markdown]
r"""
**From now on, $\lambda_2 > 0$.** The Lasso can have many solutions when the columns are dependent. The first gift of the second penalty is that we may speak of *the* elastic net.
"""

# %% [markdown] exercise="one_minimiser"
r"""
Let $\mathcal B$ be the ball $\{\beta : \lambda_2\|\beta\|^2 \le \|Y\|^2\}$. Put the steps in an order that proves that $\mathrm{crit}$ has exactly one minimiser, for any $X$. **Some steps are false:** leave them out.

- **(a)** $\mathrm{crit}$ is least on $\mathcal B$ at some point, by compactness, and that point is a minimiser on $\mathbb R^p$.
- **(b)** $\beta \mapsto \|Y - X\beta\|^2$ is strictly convex.
- **(c)** $\mathrm{crit}(\beta) \ge \lambda_2\|\beta\|^2$ for every $\beta$.
- **(d)** $\mathrm{crit}$ has exactly one minimiser on $\mathbb R^p$.
- **(e)** The midpoint of two distinct minimisers would have a lower $\mathrm{crit}$ than they have.
- **(f)** A continuous, strictly convex, positive function on $\mathbb R^p$ reaches its infimum.
- **(g)** $\mathrm{crit}(\beta) > \mathrm{crit}(0)$ for every $\beta$ outside $\mathcal B$.
- **(h)** $\mathrm{crit}$ is strictly convex.
- **(i)** The gradient of $\mathrm{crit}$ exists and is zero at some point of $\mathcal B$, by convexity.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
one_minimiser = "cgahed"
### END SOLUTION

# %% tags=["check", "exam2017-p2-q3b"]
check("one_minimiser")

# %% [markdown] exercise="empty_net"
r"""
Does the net still select variables? Return the least $\lambda_1$ at which **every** coordinate of $\tilde\beta$ is zero. *On paper:* which of the two penalties makes the zeros?
"""


# %% tags=["answer"]
def empty_net(X, y, lam2):
    """X has shape (n, p), and y has shape (n,)."""
    ### BEGIN SOLUTION
    return 2 * np.abs(X.T @ y).max()
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q3c"]
check("empty_net")

# %% [markdown] exercise="from_residual"
r"""
Here is something that the Lasso cannot do. You have lost $Y$ and $\tilde\beta$, and kept only the residual $Y - X\tilde\beta$. Recover $\tilde\beta$. Start with a coordinate that is not zero, where $\mathrm{crit}$ has a partial
derivative. Some coordinates are zero, and you must recognise those too.
"""


# %% tags=["answer"]
def from_residual(X, residual, lam1, lam2):
    """residual has shape (n,), and the result has shape (p,)."""
    ### BEGIN SOLUTION
    scores = X.T @ residual
    return np.sign(scores) * np.maximum(np.abs(scores) - lam1 / 2, 0) / lam2
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q3d"]
check("from_residual")

# %% [markdown]
r"""
All the columns look at the same residual, and each gets its coefficient from what it sees. Two columns that are nearly the same see nearly the same thing. This is the **grouping effect**; let us put a number on it.
"""

# %% [markdown] exercise="grouping_bound"
r"""
Two columns have length 1 and inner product $X_j^\top X_k = \rho$. Their coefficients are non-zero and have the same sign. Set the two partial derivatives of $\mathrm{crit}$ to zero and subtract. Then use the Cauchy-Schwarz inequality, and bound the length of the residual by comparing $\tilde\beta$ with the vector 0.
Return the bound on $|\tilde\beta_j - \tilde\beta_k|$ that you get. *On paper:* what does it say of two equal columns?
"""


# %% tags=["answer"]
def grouping_bound(y, rho, lam1, lam2):
    """y has shape (n,). The others are single numbers."""
    ### BEGIN SOLUTION
    return np.linalg.norm(y) * np.sqrt(2 * (1 - rho)) / lam2
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q3e"]
check("grouping_bound")

# %% [markdown]
r"""
There is a price: the coefficients are shrunk twice, once by each penalty. Zou and Hastie, who proposed the method in 2005, stretch them back. Their estimator is the **rescaled net**
$$\hat\beta = (1 + \lambda_2)\,\tilde\beta.$$
The last three questions find out what this stretching does.
"""

# %% [markdown] exercise="rescaled_criterion"
r"""
The Lasso minimises $\beta^\top X^\top X\beta - 2Y^\top X\beta + \lambda_1\|\beta\|_1$. Find a symmetric matrix $M$ and a number $\mu$ such that, whatever $Y$ is, the rescaled net minimises
$$\beta^\top M\beta - 2Y^\top X\beta + \mu\|\beta\|_1.$$
*On paper:* where does $M$ go as $\lambda_2$ runs from 0 to infinity?
"""


# %% tags=["answer"]
def rescaled_criterion(X, lam1, lam2):
    """Return (M, mu): an array of shape (p, p), and a number."""
    ### BEGIN SOLUTION
    return (X.T @ X + lam2 * np.eye(X.shape[1])) / (1 + lam2), lam1
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q3f"]
check("rescaled_criterion")

# %% [markdown] exercise="invented_rows"
r"""
Any Lasso solver can compute $\hat\beta$, if we invent $p$ observations. Stack
$$\tilde X = \begin{pmatrix}a\,X\\ b\,I_p\end{pmatrix}, \qquad \tilde Y = \begin{pmatrix}c\,Y\\ 0\end{pmatrix}.$$
Given $w_1 > 0$ and $w_2 > 0$, find positive $a$, $b$ and $c$ such that, for all $X$ and $Y$,
$$\|\tilde Y - \tilde X\beta\|^2 = w_1\|X\beta\|^2 + w_2\|\beta\|^2 - 2Y^\top X\beta + \text{a term free of } \beta.$$
*On paper:* for which $w_1$ and $w_2$ does the Lasso on these data minimise your criterion of 3(f)? How small can an eigenvalue of $\tilde X^\top\tilde X$ then be?
"""


# %% tags=["answer"]
def invented_rows(w1, w2):
    """Return (a, b, c)."""
    ### BEGIN SOLUTION
    return np.sqrt(w1), np.sqrt(w2), 1 / np.sqrt(w1)
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q3g"]
check("invented_rows")

# %% [markdown]
r"""
The new design has independent columns, however wide $X$ is. In this sense the net is a *stabilised* Lasso: the smallest eigenvalue of its Gram matrix, which Problem 1 had to assume positive, is positive by construction.

*If you hold the lecture notes:* their correction has the wrong $c$, so that its Lasso is not $\hat\beta$. That correction also has a wrong linear term in the middle line of 3(h), though its result there is right.
"""

# %% [markdown] exercise="orthonormal_net"
r"""
Suppose that $X^\top X = I_p$. Return $\tilde\beta_j$ and $\hat\beta_j$, given the least-squares coefficient `ols` of that column. *On paper:* why was the stretching factor chosen as it was?
"""


# %% tags=["answer"]
def orthonormal_net(ols, lam1, lam2):
    """All are single numbers. Return (beta_tilde, beta_hat)."""
    ### BEGIN SOLUTION
    beta_hat = np.sign(ols) * max(abs(ols) - lam1 / 2, 0)
    return beta_hat / (1 + lam2), beta_hat
    ### END SOLUTION


# %% tags=["check", "exam2017-p2-q3h"]
check("orthonormal_net")

# %% [markdown]
r"""
#### Problem 2 at work

Three columns of length 1 measure much the same thing: any two have inner product $\rho$. Each has the true coefficient 4. Five more columns are useless, and orthogonal to all the others. We take $\sigma = 1$ and $\lambda_1 = 3$, and repeat the experiment 30 times.

**Predict, then slide.** As $\rho$ approaches 1, how does the Lasso share the effect among the three? How large must $\lambda_2$ be to change that? Is it always wise to rescale?
"""

# %% tags=["explorer"]
explore.grouping()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $\rho = 0.5$ the two methods hardly differ. At $\rho = 0.99$ the Lasso still finds a steady *sum* for the three, a little short of the true 12, but the noise decides who receives it. The crosses scatter along the axes and between them, and the whole group survives in 2 samples out of 30.
With $\lambda_2$ as small as 0.1, the net keeps it in all 30, and its dots gather by the diagonal.

Now take $\lambda_2 = 3$. The net is shrunk too much, to 1.8 on average, but the rescaled net overshoots, to 7.1. The factor $1 + \lambda_2$ is made for orthonormal columns: try $\rho = 0$. A group shares the burden of the second penalty, and is shrunk less.
</details>

Real groups look like this. In the spectra of 60 gasolines from chapter 4, neighbouring wavelengths typically have a correlation of 0.998. We centre the columns, scale them to length 1, and explain the octane number with $\lambda_1 = 1$.
"""

# %% tags=["demo"]
spectra, octane = datasets.gasoline()
X, y = spectra - spectra.mean(), octane - octane.mean()
X = X / np.linalg.norm(X, axis=0)

explore.spectrum_selection(
    {f"λ₂ = {lam2}": penalized.elastic_net(X, y, 1, lam2).coef for lam2 in (0, 0.1, 1)}
)

# %% [markdown]
r"""
The Lasso, on the left, picks isolated wavelengths. The net spreads the same effects over whole bands, with smaller coefficients (mind the scales), as a chemist would expect: a molecule absorbs light over a range of wavelengths. On the right it selects more
wavelengths than there are gasolines, which a Lasso with a unique solution can never do. Whether it also *predicts* better is another question, to be settled by cross-validation.

**Takeaway.** Least squares is the best of the unbiased linear estimators, but a little bias can buy a large fall in variance. In the elastic net, one penalty selects, and the other makes similar variables stand or fall together.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 3(a)")`.
Run the first code cell of the notebook before you ask for one.

### Problem 1

The real variables $X_1, \dots, X_n$ are independent, with an unknown density $f^* \in L^2(\mathbb R)$. Write $\|\cdot\|$ for the norm of that space. A dictionary of known functions $\phi_1, \dots, \phi_p$ is given, with $\|\phi_j\| = 1$ and
$\sup_x|\phi_j(x)| \le L < \infty$ for every $j$. For $\beta \in \mathbb R^p$, put
$$f_\beta = \sum_{j=1}^p\beta_j\phi_j, \qquad C(\beta) = \|f_\beta\|^2 - \frac2n\sum_{i=1}^n f_\beta(X_i).$$
Given $\delta \in (0, 1)$, we estimate $f^*$ by $f_{\hat\beta}$, where
$$\hat\beta \in \arg\min_{\beta \in \mathbb R^p}\Big\{\frac12C(\beta) + \lambda\sum_{j=1}^p|\beta_j|\Big\}, \qquad \lambda = 2L\sqrt{\frac2n\log\frac{2p}{\delta}}.$$

**P1 1.** Prove that $\mathbb E\,C(\beta) = \|f_\beta - f^*\|^2 - \|f^*\|^2$. Why does this make $f_{\hat\beta}$ a sensible estimator of $f^*$?

For the next question, recall Hoeffding's inequality. If $Z_1, \dots, Z_n$ are independent and $a_i \le Z_i \le b_i$ for constants $a_i$ and $b_i$, then for $t \ge 0$,
$$\mathbb P\Big(\Big|\sum_{i=1}^n (Z_i - \mathbb EZ_i)\Big| \ge t\Big) \le 2\exp\Big(-\frac{2t^2}{\sum_{i=1}^n(b_i - a_i)^2}\Big).$$
"""

# %% [markdown] exercise="good_event_proof"
r"""
**P1 2.** Show that $\mathbb P(\Omega) \ge 1 - \delta$, where
$$\Omega = \bigcap_{j=1}^p\big\{2|\nu_j| \le \lambda\big\}, \qquad \nu_j = \frac1n\sum_{i=1}^n\big(\phi_j(X_i) - \mathbb E\,\phi_j(X_i)\big).$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
Now fix $\beta \in \mathbb R^p$. Let $S(\beta) = \{j : \beta_j \ne 0\}$ be its support, with $|S(\beta)|$ elements.

**P1 3(a).** Show that
$$\|f_{\hat\beta}\|^2 - \frac2n\sum_{i=1}^n f_{\hat\beta}(X_i) + 2\lambda\sum_{j=1}^p|\hat\beta_j| \le \|f_\beta\|^2 - \frac2n\sum_{i=1}^n f_\beta(X_i) + 2\lambda\sum_{j=1}^p|\beta_j|.$$

**P1 3(b).** Deduce that
$$\|f_{\hat\beta} - f^*\|^2 \le \|f_\beta - f^*\|^2 + 2\sum_{j=1}^p(\hat\beta_j - \beta_j)\nu_j + 2\lambda\sum_{j=1}^p\big(|\beta_j| - |\hat\beta_j|\big).$$
"""

# %% [markdown] exercise="support_proof"
r"""
**P1 3(c).** Conclude that, on $\Omega$,
$$\|f_{\hat\beta} - f^*\|^2 + \lambda\sum_{j=1}^p|\hat\beta_j - \beta_j| \le \|f_\beta - f^*\|^2 + 4\lambda\sum_{j \in S(\beta)}|\hat\beta_j - \beta_j|.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
It remains to bound the last term. Let $G$ be the symmetric matrix with entries $G_{jk} = \int_{\mathbb R}\phi_j\phi_k$, and assume that its smallest eigenvalue $r_p$ is positive.

**P1 4(a).** Show that, for every $\beta \in \mathbb R^p$,
$$\|f_{\hat\beta} - f_\beta\|^2 \ge r_p\sum_{j=1}^p(\hat\beta_j - \beta_j)^2.$$

**P1 4(b).** Deduce that
$$\sum_{j \in S(\beta)}|\hat\beta_j - \beta_j| \le \sqrt{\frac{|S(\beta)|}{r_p}}\,\Big(\|f_{\hat\beta} - f^*\| + \|f_\beta - f^*\|\Big).$$

**P1 4(c).** Show that, for every $\alpha > 0$,
$$4\lambda\sum_{j \in S(\beta)}|\hat\beta_j - \beta_j| \le \frac{4\lambda^2|S(\beta)|}{\alpha r_p} + 2\alpha\Big(\|f_{\hat\beta} - f^*\|^2 + \|f_\beta - f^*\|^2\Big).$$
(The original paper allows any constant $\alpha$. It must be positive.)

**P1 4(d).** Prove that, on $\Omega$,
$$\|f_{\hat\beta} - f^*\|^2 \le \inf_{\beta \in \mathbb R^p}\Big\{3\|f_\beta - f^*\|^2 + \frac{32\lambda^2|S(\beta)|}{r_p}\Big\},$$
and interpret this result.

### Problem 2

In the linear model $Y = X\beta^* + \varepsilon$, the $n \times p$ matrix $X$ is known, with columns $X_1, \dots, X_p$. The vector $\beta^* \in \mathbb R^p$ is to be estimated, and $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ with $\sigma^2 > 0$ unknown. Write $\|\cdot\|$ for the
Euclidean norm, $\|\cdot\|_1$ for the $\ell_1$ norm, and $\mathrm{Var}$ for a covariance matrix. In questions 1 and 2, $X$ has rank $p < n$.

**P2 1(a).** Express the least-squares estimator $\hat\beta^{\rm ols}$ through $X$ and $Y$.

**P2 1(b).** Show that $\mathbb E\,\hat\beta^{\rm ols} = \beta^*$ and that $\mathrm{Var}(\hat\beta^{\rm ols}) = \sigma^2(X^\top X)^{-1}$.

In question 2, $C$ is a non-random $p \times n$ matrix, and the linear estimator $CY$ is assumed to be unbiased.

**P2 2(a).** Prove that $CX = I_p$.
"""

# %% [markdown] exercise="covariance_proof"
r"""
**P2 2(b).** With $D = C - (X^\top X)^{-1}X^\top$, show that
$$\mathrm{Var}(CY) = \sigma^2CC^\top = \sigma^2DD^\top + \sigma^2(X^\top X)^{-1}.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P2 2(c).** Deduce the Gauss-Markov property: for every $x \in \mathbb R^p$,
$$x^\top\mathrm{Var}(CY)\,x \ge x^\top\mathrm{Var}(\hat\beta^{\rm ols})\,x.$$

From here on, nothing is assumed of the rank of $X$. For $\lambda_1 \ge 0$ and $\lambda_2 \ge 0$, let $\tilde\beta$ minimise over $\mathbb R^p$
$$\mathrm{crit}(\beta) = \|Y - X\beta\|^2 + \lambda_1\|\beta\|_1 + \lambda_2\|\beta\|^2.$$

**P2 3(a).** Name this procedure. What does it become when $\lambda_1 > 0 = \lambda_2$? And when $\lambda_1 = 0 < \lambda_2$?

**P2 3(b).** Assume from now on that $\lambda_2 > 0$. Show that $\mathrm{crit}$ has a minimiser, and only one.

**P2 3(c).** Under what condition may some coordinates of $\tilde\beta$ be zero?

**P2 3(d).** Let $j$ and $k$ be such that $\tilde\beta_j\tilde\beta_k > 0$. Prove that, for $l = j$ and for $l = k$,
$$-2X_l^\top(Y - X\tilde\beta) + \lambda_1\mathrm{sign}(\tilde\beta_l) + 2\lambda_2\tilde\beta_l = 0.$$
"""

# %% [markdown] exercise="grouping_proof"
r"""
**P2 3(e).** For the same $j$ and $k$, deduce that
$$|\tilde\beta_j - \tilde\beta_k| \le \frac{\|Y\|\,\|X_j - X_k\|}{\lambda_2}.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P2 3(f).** We estimate $\beta^*$ by $\hat\beta = (1 + \lambda_2)\tilde\beta$. Show that $\hat\beta$ minimises
$$\beta^\top\Big(\frac{X^\top X + \lambda_2I_p}{1 + \lambda_2}\Big)\beta - 2Y^\top X\beta + \lambda_1\|\beta\|_1.$$

**P2 3(g).** Write $\hat\beta$ as the Lasso estimate of a suitable regression problem, and explain why it can be seen as a stabilised Lasso.

**P2 3(h).** Suppose that $X^\top X = I_p$. Express each $\hat\beta_j$ through $\hat\beta_j^{\rm ols}$.
"""
