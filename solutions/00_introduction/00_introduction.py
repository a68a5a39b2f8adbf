# %% [markdown]
r"""
# 0. Introduction

Classical statistics has many observations and a few unknowns. This course is about the opposite case: a few dozen patients, and
thousands of genes. It sounds hopeless, and without a new idea it is. In this notebook you will watch the old method fail, and meet
the idea that rescues it.

**By the end you will be able to**

- answer every kind of exercise in these notebooks, and get help when you are stuck;
- say why a perfect fit proves nothing when there are more variables than observations;
- tell smoothness from sparsity, the two assumptions that make such problems solvable.

**Time.** About ninety minutes. You need some linear algebra, the Gaussian law and a little NumPy.

Click on the cell below and press **Shift+Enter** to run it. Then go on in the same way, from top to bottom. Each ✎ is an exercise for you.
If things get muddled, choose *Kernel ▸ Restart Kernel and Run All Cells*. Your answers stay where you typed them.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import introduction as explore
from course_lib import datasets, model_selection

check = checker("00_introduction")

# %% [markdown] tags=["ch0-riboflavin"]
r"""
## 1. A puzzle, and your first check

The bacterium *Bacillus subtilis* makes riboflavin, which is vitamin B2. A manufacturer would like it to make more. For $n = 71$
samples, it has measured the logarithm of the production rate, and the activity of $p = 4088$ genes (Bühlmann, Kalisch and Meier,
2014). **Which genes drive the production?**

The simplest model is linear:
$$y = X\beta^* + \varepsilon.$$
The vector $y$ holds the $n$ responses. The **design** $X$ has a row for each sample and a column for each gene, and we treat it as
fixed. The noise $\varepsilon$ has mean zero. The $p$ coefficients $\beta^*_j$ are unknown, and the manufacturer is asking for their
**support**, the set $S = \{j : \beta^*_j \ne 0\}$. Its size, $s$, is the number of genes that matter.

*If you hold the lecture notes:* they write $\beta^0$, $S^0$ and $s_0$, and count 115 samples. The public version of the data has 71.
"""

# %% [markdown] exercise="support" title="Which genes matter?" tags=["ch0-linear-model"]
r"""
Return the positions of the non-zero entries of the vector `beta`, counted from 0, in any order. Give a list or an array of indices, not a Boolean mask.

**Get it wrong first, on purpose.** In place of the three dots, type `return np.flatnonzero(beta > 0)`. Run that cell, then the check under it,
and read what it says. Then mend your answer and run both again. You may try as often as you like.

::: hint
A gene that lowers the production matters as much as one that raises it.
:::
::: hint
`beta != 0` is an array of True and False. `np.flatnonzero` lists the positions of the True ones.
:::
::: worked
The support holds every position whose coefficient is not zero, whatever its sign or size. `beta != 0` marks these positions, and
`np.flatnonzero` lists them. A loop, `[j for j, b in enumerate(beta) if b != 0]`, is just as good.
:::
"""


# %% tags=["answer"]
def support(beta):
    ### BEGIN SOLUTION
    return np.flatnonzero(beta != 0)
    ### END SOLUTION


# %% tags=["judge"]
def sparse_vectors(rng):
    yield {"beta": np.array([0.0, rng.integers(2, 6), 0, -rng.integers(2, 6)])}
    yield {"beta": np.zeros(5)}
    yield {"beta": rng.permutation([1e-12, -0.3, 0, 0, 1, 7])}
    for p, s in (7, 7), (40, 4):
        yield {"beta": rng.permutation(np.r_[rng.normal(size=s), np.zeros(p - s)])}


def support_set(beta):
    return set(support(beta).tolist())


Function(
    cases=sparse_vectors,
    reference=support_set,
    mistakes={
        "You miss the negative coefficients. They are not zero either.": lambda beta: support_set(
            np.maximum(beta, 0)
        ),
        "You count positions from 1. Python counts from 0.": lambda beta: {j + 1 for j in support_set(beta)},
        "These are the positions of the zeros. The support is all the others.": lambda beta: support_set(
            beta == 0
        ),
        "`np.nonzero` and `np.where` wrap the positions in a tuple. Take them out with `[0]`.": np.nonzero,
        "This is a mask, with True or False for each entry. Return the positions of the True ones.": lambda beta: (
            beta != 0
        ),
    },
)

# %% [markdown]
r"""
The check called your function on several inputs. It showed you the smallest one that failed, and it recognised the mistake. It looks
only at results, so a loop is as good as a clever line of NumPy.

When that is not enough, click on the hint at the foot of the verdict. Each piece of help that you open offers the next. You can also add a cell with
the **+** button of the toolbar, and ask.

| Run | To get |
| :-- | :-- |
| `check.hint("support")` | a nudge; run it again for a stronger one |
| `inputs = check.failing_input("support")` | the arguments on which your answer fails, so that you can try `support(*inputs)` yourself |
| `check.solution("support")` | the worked solution, unless your instructor has held it back; worth reading even when you were right |
| `check.progress()` | a table of all your answers so far |

Try the first of them now, twice.
"""

# %% tags=["demo"]
check.hint("support")

# %% [markdown]
r"""
## 2. Least squares explains anything

Least squares chooses the $b$ that makes $\|y - Xb\|^2$ smallest. Let us give it an impossible task: 40 responses of pure noise, and
columns of more noise, which have nothing to do with them. To keep it honest, we also compare its fit with 40 *new* responses, for the same rows.

The picture below is an **explorer**. Drag its slider, or click on it and use the arrow keys. Always make a guess before you touch it: a wrong
guess is what makes the answer stick.

**Predict, then slide.** How many useless columns does it take to fit the responses perfectly? And do useless columns do any harm?
"""

# %% tags=["explorer"]
explore.fitting_noise()

# %% [markdown]
r"""
Click on the next line to unfold it. Proofs are folded in the same way.

<details><summary>What you should see</summary>

The error on the same responses falls with each column, and is exactly zero from $p = 40$ on. Meanwhile the error on new responses
climbs. The fit looks best just when it predicts worst: it has learnt the noise by heart. This is **overfitting**.
</details>

Let us put numbers on that. The next exercise asks for a **formula**: work it out on paper, then type it as a function. Any equivalent form
passes. In Python, $a^2$ is `a**2`, and `return a, b` returns a pair. (In a copy handed out for marks, the checks of plain numbers and of letters say only
that your answer is *well formed*.)
"""

# %% [markdown] exercise="noise_errors" title="What a good fit is worth" points=2 tags=["ch0-ols-failure"]
r"""
Let $y$ and $y'$ be independent $\mathcal N(0, \sigma^2 I_n)$, and let $X$ have rank $r$. The least-squares fit of $y$ is $Py$, its orthogonal
projection on the span of the columns. Find the expected errors on the old and on the new responses, $\mathbb E\|y - Py\|^2$ and $\mathbb E\|y' - Py\|^2$.

::: hint
Take an orthonormal basis of $\mathbb R^n$ whose first $r$ vectors span the columns. In it, the coordinates of $y$ are still independent $\mathcal N(0, \sigma^2)$. What does $P$ do to them?
:::
::: hint
$P$ keeps the first $r$ coordinates and sets the others to 0. Add up the variances of the coordinates of $y - Py$, then of $y' - Py$. Independent variances add, even in a difference.
:::
::: worked
Take an orthonormal basis whose first $r$ vectors span the columns of $X$. In it, $y$ and $y'$ have independent
$\mathcal N(0, \sigma^2)$ coordinates $u_i$ and $u'_i$, and $Py$ has the coordinates $(u_1, \dots, u_r, 0, \dots, 0)$.

So $y - Py$ has $n - r$ coordinates of variance $\sigma^2$, and zeros: $\mathbb E\|y - Py\|^2 = (n - r)\sigma^2$. In $y' - Py$,
the first $r$ coordinates are $u'_i - u_i$, of variance $2\sigma^2$, and the other $n - r$ have variance $\sigma^2$:
$\mathbb E\|y' - Py\|^2 = (n + r)\sigma^2$.

Each useless column makes the fit look better by $\sigma^2$, and makes it worse by $\sigma^2$. Mallows' $C_p$, in chapter 2,
corrects exactly this gap of $2r\sigma^2$.
:::
"""


# %% tags=["answer"]
def noise_errors(n, r, sigma):
    """Return the pair (old, new)."""
    ### BEGIN SOLUTION
    return (n - r) * sigma**2, (n + r) * sigma**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(30, 200), r=(2, 25), sigma=(1.2, 3.0)),
    returns=("old", "new"),
    mistakes={
        "`old` is right. Your `new` is the error of predicting 0. But Py is noise too, and adds its own.": lambda n, r, sigma: (
            (n - r) * sigma**2,
            n * sigma**2,
        ),
        "`old` is right. But P was applied to y, not to y′: none of the new noise is cancelled.": lambda n, r, sigma: (
            (n - r) * sigma**2,
            (n - r) * sigma**2,
        ),
        "`new` is right. Your `old` is the squared length of the fit Py. The error is what P leaves out.": lambda n, r, sigma: (
            r * sigma**2,
            (n + r) * sigma**2,
        ),
        "A squared error scales with the variance, and `sigma` is the standard deviation.": lambda n, r, sigma: (
            (n - r) * sigma,
            (n + r) * sigma,
        ),
        "These are errors per observation, as in the picture. Return the totals.": lambda n, r, sigma: (
            (1 - r / n) * sigma**2,
            (1 + r / n) * sigma**2,
        ),
    },
)

# %% [markdown]
r"""
Much of this course is proofs, and these get feedback too. Under each question stands a cell that starts with `%%proof`. Type below that line, in English
or French, and run the cell. Formulas may be in LaTeX between dollar signs, or in plain text. Here is one to try, for no marks. It says what the error on
new responses measures.

**E1 1.** Let $y = X\beta^* + \varepsilon$ with $\varepsilon \sim \mathcal N(0, \sigma^2 I_n)$, and let $b$ be a fixed vector. Show that
$\mathbb E\|y - Xb\|^2 = \|X(\beta^* - b)\|^2 + n\sigma^2$.

::: hint E1 1
Write $y - Xb$ as a vector that is not random, plus the noise. Then expand the squared norm.
:::
::: hint E1 1
Take the mean of each of the three terms. What is the mean of an entry of $\varepsilon$, and that of its square?
:::
::: worked E1 1
Let $d = X(\beta^* - b)$, so that $y - Xb = d + \varepsilon$. Then
$$\mathbb E\|y - Xb\|^2 = \|d\|^2 + 2\,\mathbb E\langle d, \varepsilon\rangle + \mathbb E\|\varepsilon\|^2 = \|X(\beta^* - b)\|^2 + n\sigma^2,$$
since $d$ is not random, $\varepsilon$ is centred, and each of its $n$ entries has variance $\sigma^2$.
:::
::: setting E1
n = 5  # the number of rows
p = 3  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j \in \{1, \dots, p\}  # a column
X : matrix(n, p)  # the design
\beta^* : vector(p)  # the true coefficients
any b : vector(p)  # a vector of length p
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
y = X\beta^* + \varepsilon  # the responses
:::
"""

# %% [markdown]
r"""
**Get it wrong first, again.** Paste this into the cell above, in place of its two sentences, and run it. Then mend the line that it shows you.

```text
Let d = X(beta* - b). Then
||y - Xb||^2 = ||d + eps||^2 = ||d||^2 + <d, eps> + ||eps||^2.
Since E<d, eps> = 0 and E||eps||^2 = n sigma^2, we get
E||y - Xb||^2 = ||d||^2 + n sigma^2.
```

The checker computes both sides of each relation on small random examples. So it can refute a line, even one whose slip does not reach the conclusion. It
cannot tell whether a true line *follows* from those before it, so it never calls a proof right. `check.notation("E1 1")` lists the symbols that it knows here.
"""

# %% [markdown]
r"""
Least squares has a second trouble, and for the manufacturer it is worse.

> **Proposition 1.** If $X$ has rank $n$, then every $y$ is fitted exactly. If $p > n$, then least squares has infinitely many solutions.

<details><summary>Proof</summary>

With rank $n$ the columns span $\mathbb R^n$, so $y$ is a combination of them. The **kernel** $\{h : Xh = 0\}$ has dimension
$p - \mathrm{rank}(X) \ge p - n$. Adding any of its vectors to a solution changes the coefficients, and not the fit.
</details>

*If you hold the lecture notes:* $p > n$ alone does not give an exact fit. Think of $p$ copies of one column.

Now you will **construct** an example. There are many right answers, and the check accepts any of them.

::: setting perfect_fits
n = 3  # the number of rows
p = 5  # the number of columns
X : matrix(n, p)  # the design
:::
"""

# %% [markdown] exercise="two_stories" title="Two perfect fits that disagree" points=2 tags=["ch0-ols-failure"]
r"""
Here are two samples and three genes:
$$X = \begin{pmatrix} 1 & 2 & 0 \\ 0 & 1 & 3 \end{pmatrix}, \qquad y = \begin{pmatrix} 5 \\ 4 \end{pmatrix}.$$
Find two vectors that both fit $y$ exactly. In `b1` the first gene must raise the production, with a positive coefficient. In `b2` it must lower it.

::: hint
There are two equations and three unknowns, so you may choose one unknown freely.
:::
::: hint
Choose the first coefficient. The first row then gives the second, and the second row the third. Write a fraction as `1/3`: `0.33` is not exact.
:::
::: worked
Call the first coefficient $t$. The first row gives $(5 - t)/2$ for the second, and the second row then gives $(3 + t)/6$ for the
third. Every $t$ fits exactly. The values $t = 3$ and $t = -3$ give $(3, 1, 1)$ and $(-3, 4, 0)$, whose difference
$(6, -3, 1)$ spans the kernel of $X$.
:::
"""

# %% tags=["answer"]
# A tuple (b1, b2) of two lists, as in ([1, 2, 3], [4, 5, 1/6])
### BEGIN SOLUTION
two_stories = ([3, 1, 1], [-3, 4, 0])
### END SOLUTION


# %% tags=["judge"]
def opposite_stories(b1, b2):
    X, y = np.array([[1, 2, 0], [0, 1, 3]]), np.array([5, 4])
    for name, b in ("b1", b1), ("b2", b2):
        if np.abs(X @ b - y).max() > 1e-6:
            return "`{}` predicts ({:.7g}, {:.7g}), and not (5, 4).".format(name, *X @ b)
    if b1[0] <= 0:
        return "Both fit exactly, but in `b1` the first gene must have a positive coefficient."
    if b2[0] >= 0:
        return "Both fit exactly, but in `b2` the first gene must have a negative coefficient."
    return None


Construct(
    parts={"b1": "3", "b2": "3"},
    verify=opposite_stories,
    near_misses=(
        ([1, 1, 1], [-1, 1, 1]),
        ([5, 0, 4 / 3], [-5, 0, 4 / 3]),
        ([0, 2.5, 0.5], [0, 2.5, 0.5]),
        ([5, 0, 4 / 3], [0, 2.5, 0.5]),
    ),
)

# %% [markdown]
r"""
The data cannot even tell the sign. Is it as bad on a real table? The riboflavin data do not come with the course
([chapter 4](../04_lasso/04_lasso.ipynb) says how to fetch them), so here is one of the same kind, from Golub and others (1999). It has 38 patients
with one of two leukaemias, ALL or AML, coded 0 and 1. We explain the diagnosis with 38 genes *drawn from a hat*. Change the seed, and run it again.
"""

# %% tags=["demo"]
genes, aml = datasets.golub()
print("patients and genes:", genes.shape, "  rank:", np.linalg.matrix_rank(genes))

rng = np.random.default_rng(seed=0)
for _ in range(3):
    drawn = genes.sample(38, axis="columns", random_state=rng)
    coef = np.linalg.lstsq(drawn, aml)[0]
    residual = np.abs(aml - drawn @ coef).max()
    print(f"largest residual {residual:.6f} with", *drawn.columns[:3], "and 35 others")

# %% [markdown]
r"""
Three lists of genes, and three perfect diagnoses. None of them is a discovery.
"""

# %% [markdown] exercise="blind_directions" title="What the riboflavin data cannot see" tags=["ch0-riboflavin"]
r"""
Take the riboflavin design, with its 71 rows and 4088 columns, and **centre** it: subtract from each column its mean. What is the smallest dimension
that its kernel, $\{h : Xh = 0\}$, can now have? This answer is a plain number.

::: hint
Rank and dimension of the kernel add up to the number of columns. How large can the rank be?
:::
::: hint
A centred column is orthogonal to $(1, \dots, 1)$. So all the columns lie in a smaller space than $\mathbb R^{71}$.
:::
::: worked
Centred columns are orthogonal to $(1, \dots, 1)$, so they lie in a subspace of dimension $71 - 1 = 70$. The rank is at most 70,
and the kernel has dimension at least $4088 - 70 = 4018$. There is equality as soon as the columns span that subspace.
:::
"""

# %% tags=["answer"]
### BEGIN SOLUTION
blind_directions = 4088 - 70
### END SOLUTION

# %% tags=["judge"]
Formula(
    mistakes={
        "This would be right before centring. Centring lowers the rank.": lambda: 4088 - 71,
        "This is the rank. The question is about the kernel.": lambda: 70,
        "This is the number of rows. The kernel is a subspace of the coefficients.": lambda: 71,
    },
)

# %% [markdown]
r"""
## 3. How large is large?

Classical theorems fix $p$ and let $n$ grow, which says little about 71 samples of 4088 genes. So we let the number of parameters $p = p_n$ grow with
$n$. A problem is **high-dimensional**, written $p \gg n$, when $p_n/n \to \infty$. Here are the other ways to compare two positive sequences.

| We write | when the ratio $a_n/b_n$ | In words, $a_n$ is |
| :-- | :-- | :-- |
| $a_n = O(b_n)$ | is bounded | at most of the order of $b_n$ |
| $a_n = o(b_n)$ | tends to 0 | negligible beside $b_n$ |
| $a_n \asymp b_n$ | is bounded, and so is its inverse | of the same order as $b_n$ |
| $a_n \sim b_n$ | tends to 1 | equivalent to $b_n$ |

For a **choice**, you answer with letters between quotes.
"""

# %% [markdown] exercise="regime" title="Which are high-dimensional?" tags=["ch0-high-dimension"]
r"""
Which of these have $p \gg n$? Give all that apply. Here and throughout the course, $\log$ is the natural logarithm.

- **(a)** $p_n = 1000\,n$.
  {false: The ratio to n stays at 1000. It is large, but it does not grow.}
- **(b)** There are $\lfloor\sqrt n\rfloor$ genes, and one parameter for each pair of them.
  {false: Among q genes there are q(q − 1)/2 pairs, so the ratio to n tends to ½.}
- **(c)** $p_n = n\log n$.
  {true: The ratio to n is log n, which tends to infinity, however slowly.}
- **(d)** There are $\lfloor\sqrt n\rfloor$ genes, and one parameter for each set of three.
  {true: There are about $n^{3/2}/6$ sets of three: few genes can make many parameters.}
- **(e)** $p_n = (\log n)^{10}$.
  {false: This is far above n at first, but in the end n overtakes every power of log n.}
- **(f)** There are $\lfloor\log n\rfloor$ genes, and one parameter for each subset of them.
  {false: There are at most $2^{\log n} = n^{\log 2}$ subsets, and log 2 is less than 1.}

::: hint
What counts is the limit of $p_n/n$, not how large $p_n$ is for the values of $n$ that you can imagine. Write that ratio in each case.
:::
::: hint
Where genes are combined, first count the pairs, the sets of three and the subsets of $q$ genes, and only then put in $q$. To compare $a^{\log n}$ with $n$, write it as a power of $n$.
:::
::: worked
In (a), (c) and (e) the ratios $p_n/n$ are $1000$, $\log n$ and $(\log n)^{10}/n$, with limits $1000$, $\infty$ and $0$.

Among $q$ genes there are about $q^2/2$ pairs, about $q^3/6$ sets of three, and $2^q$ subsets. So $p_n \sim n/2$ in (b),
$p_n \sim n^{3/2}/6$ in (d), and $p_n \le 2^{\log n} = n^{\log 2} = o(n)$ in (f). Only (c) and (d) have $p \gg n$.
:::
"""

# %% [markdown] exercise="comparisons" title="Compare the sequences" tags=["ch0-asymptotic-notation"]
r"""
Which of these are true? Give all that apply.

- **(a)** $3n^2 + n \sim n^2$.
  {false: The ratio tends to 3. The two have the same order, but equivalence needs the limit 1.}
- **(b)** $\log(n^5) \asymp \log n$.
  {true: The ratio is 5, whatever n is.}
- **(c)** If $p_n = e^{\sqrt n}$, then $\log p_n = o(n)$.
  {true: Here $\log p_n = \sqrt n$, although $p_n$ outgrows every power of n.}
- **(d)** If $a_n \sim b_n$, then $e^{a_n} \sim e^{b_n}$.
  {false: Try $a_n = n + 1$ and $b_n = n$: the ratio of the exponentials stays at e.}
- **(e)** If $a_n = o(b_n)$, then $a_n = O(b_n)$.
  {true: A sequence that tends to 0 is bounded.}

::: hint
Each symbol of the table is a statement about one ratio. Write that ratio, simplify it, and read in the table what is asked of it.
:::
::: hint
A claim about all sequences needs a proof from the table, or one counter-example. The ratio of two exponentials depends on $a_n - b_n$: what does $a_n/b_n \to 1$ tell you of that difference?
:::
::: worked
In (a) the ratio tends to 3, not to 1. In (b) it equals 5, so it and its inverse are bounded. In (c) it is
$\sqrt n/n \to 0$. For (d), $n + 1 \sim n$ but $e^{n+1}/e^n = e$. And (e) holds because a convergent sequence is bounded.

Keep (c) in mind. Sparse methods need $s\log p$ to be small beside $n$, which allows even this enormous $p_n$.
:::
"""

# %% [markdown]
r"""
## 4. Two ways out

Statisticians met $p \gg n$ long before genes. To estimate a curve from $y_i = f(x_i) + \varepsilon_i$, write it in a basis:
$f = \theta_1\varphi_1 + \theta_2\varphi_2 + \cdots$. That is *infinitely* many unknowns, and yet we draw curves through points every day. How?

### Smoothness: the first coefficients are the ones that matter

Take $n$ evenly spaced points $x_i = (i - \frac12)/n$, and cosines that wave faster and faster: $\varphi_1 = 1$, and
$\varphi_j(x) = \sqrt2\cos(\pi(j - 1)x)$. The first $n$ of them are an orthonormal basis of the functions on these points, for the norm
$\|g\|_n^2 = \frac1n\sum_i g(x_i)^2$. From now on we look only at these points, so $f$ has $n$ coefficients.

A smooth curve has little use for fast waves. We should lose little if we stop at $f_m = \theta_1\varphi_1 + \dots + \theta_m\varphi_m$.
"""

# %% [markdown] exercise="truncation_errors" title="The price of stopping early" points=2 tags=["ch0-nonparametric"]
r"""
Given the vector `theta` of all $n$ coefficients, return the $n + 1$ errors $\|f - f_m\|_n^2$, for $m = 0, 1, \dots, n$, with $f_0 = 0$. You will not need
to compute any cosine.

The course's library, `course_lib`, already has this routine. Try `return model_selection.tail_energy(theta)`, and see what the check thinks of that.
Then write your own.

::: hint
Write $f - f_m$ in the basis. The basis is orthonormal, so Pythagoras gives its squared norm.
:::
::: hint
`theta[m:]` holds the coefficients that $f_m$ leaves out. Let `m` run over `range(len(theta) + 1)`.
:::
::: worked
The difference $f - f_m$ is $\sum_{j > m}\theta_j\varphi_j$. The basis is orthonormal, so its squared norm is
$\sum_{j > m}\theta_j^2$. Since Python counts from 0, these coefficients are `theta[m:]`. For $m = n$ the slice is empty, and its
sum is 0.
:::
"""


# %% tags=["answer"]
def truncation_errors(theta):
    ### BEGIN SOLUTION
    return [np.sum(theta[m:] ** 2) for m in range(len(theta) + 1)]
    ### END SOLUTION


# %% tags=["judge"]
def coefficient_vectors(rng):
    yield {"theta": np.array([rng.integers(2, 5), -1.0, 5])}
    yield {"theta": np.array([0, -3.0, 0, rng.integers(2, 5), 0])}
    for n in 8, 30:
        yield {"theta": (rng.normal(0, 3, n) / np.arange(1, n + 1)).round(3)}


Function(
    cases=coefficient_vectors,
    reference=model_selection.tail_energy,
    mistakes={
        "You add up the terms that $f_m$ keeps. The error comes from those that it leaves out.": lambda theta: (
            np.r_[0, np.cumsum(theta**2)]
        ),
        "This is the norm of the error. Return its square.": lambda theta: np.sqrt(
            model_selection.tail_energy(theta)
        ),
        "You stop at m = n − 1. There are n + 1 values of m, from 0 to n.": lambda theta: (
            model_selection.tail_energy(theta)[:-1]
        ),
        "You start at m = 1. Start at m = 0, where nothing is kept.": lambda theta: (
            model_selection.tail_energy(theta)[1:]
        ),
        "You divide by n. The 1/n is already inside the norm, for which each $\\varphi_j$ has length 1.": lambda theta: (
            model_selection.tail_energy(theta) / len(theta)
        ),
    },
)

# %% [markdown]
r"""
That is the one rule of the course. **`course_lib` is there to be read and used, but not called in place of an answer.** To read a routine, put two
question marks after its name in a new cell: `model_selection.tail_energy??`.

We do not know the $\theta_j$, but the data have coefficients too, $z_j = \frac1n\sum_i y_i\varphi_j(x_i)$. Let $\hat f_m$ keep the first $m$ of those.

> **Proposition 2.** If the $\varepsilon_i$ are independent, with mean 0 and variance $\sigma^2$, then
> $$\mathbb E\|\hat f_m - f\|_n^2 = \|f - f_m\|_n^2 + \frac{m\sigma^2}{n}.$$

Each term that we leave out costs its share of the signal: that is **bias**. Each term that we keep lets in its share of the noise: that is **variance**.
Much of this course is about striking that bargain.

<details><summary>Proof</summary>

Put $y_i = f(x_i) + \varepsilon_i$ into $z_j$. By orthonormality, $z_j = \theta_j + \frac1n\sum_i\varepsilon_i\varphi_j(x_i)$, which has mean $\theta_j$ and variance
$\sigma^2\|\varphi_j\|_n^2/n = \sigma^2/n$.

The error $\hat f_m - f$ is the sum of $\sum_{j \le m}(z_j - \theta_j)\varphi_j$ and
$f_m - f$, which are orthogonal. The first has expected squared norm $m\sigma^2/n$.
</details>

### Sparsity: few coefficients matter, but we do not know which

Genes come in no natural order, so "the first $m$" means nothing for them. Around 1990, Donoho and Johnstone made a weaker assumption famous. A
vector is **sparse** when most of its entries are zero, or nearly so, *wherever* the others may be. Then we let the data say which to keep.
"""

# %% [markdown] exercise="nearest_sparse" title="The best m terms" points=2 tags=["ch0-sparsity"]
r"""
Among all the vectors with at most `m` non-zero entries, return the one nearest to `z` in Euclidean distance. It has the same length as `z`. Here
`m` is an integer from 0 to `len(z)`, and no two entries of `z` have the same absolute value.

::: hint
Each entry that you set to zero adds its square to the distance. Which ones cost least?
:::
::: hint
`np.argsort(np.abs(z))` lists the positions from the smallest size to the largest. Copy `z`, and set the first `len(z) - m` of those positions to zero.
:::
::: worked
Once the $m$ positions are chosen, the nearest vector copies $z$ there, and its squared distance to $z$ is the sum of the other
$z_j^2$. That is least when the entries left out are the smallest in absolute value. So keep the $m$ largest, with their signs.
:::
"""


# %% tags=["answer"]
def nearest_sparse(z, m):
    ### BEGIN SOLUTION
    kept = np.argsort(-np.abs(z))[:m]
    nearest = np.zeros(len(z))
    nearest[kept] = z[kept]
    return nearest
    ### END SOLUTION


# %% tags=["judge"]
def vectors_to_prune(rng):
    yield {"z": np.array([1.0, -rng.integers(5, 9), 2, 4]), "m": 2}
    for n, m in (5, 0), (5, 1), (5, 5), (12, 3), (30, 11):
        sizes = rng.choice(np.arange(1, 100), n, replace=False) / (10 if n < 30 else 7)
        yield {"z": sizes * rng.choice([-1, 1], n), "m": m}


def keep_at(z, kept):
    return np.where(np.isin(np.arange(len(z)), kept), z, 0)


Function(
    cases=vectors_to_prune,
    mistakes={
        "You rank the entries with their signs. A large negative entry is as costly to lose as a positive one.": lambda z, m: (
            keep_at(z, np.argsort(-z)[:m])
        ),
        "You keep the smallest entries. `np.argsort` sorts in increasing order.": lambda z, m: keep_at(
            z, np.argsort(np.abs(z))[:m]
        ),
        "Only m = 0 fails. In Python −0 is 0, so the slice `[-m:]` is then everything, and `[:-m]` nothing.": lambda z, m: (
            keep_at(z, np.argsort(np.abs(z))[-m:])
        ),
        "You keep the first m entries. Here you may choose any m of them.": lambda z, m: keep_at(
            z, np.arange(m)
        ),
        "The entries that you keep have lost their signs.": lambda z, m: np.abs(nearest_sparse(z, m)),
    },
)

# %% [markdown]
r"""
Some explorers run on *your* code, once you have written it. This one has 128 noisy samples of two signals: smooth *hills*, and a *chord* of three cosines.
It rebuilds the curve from $m$ of the $z_j$, by one of two rules: keep the first ones, or let your function choose.

**Predict, then slide.** For each signal, which rule wins, and with how many terms? What happens when you keep all 128?
"""

# %% tags=["explorer", "ch0-nonparametric", "ch0-sparsity"]
explore.few_terms(nearest_sparse)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Too few terms miss the shape, and too many follow the noise: bias on the left, variance on the right. With all 128 terms the estimate goes through every point, noise included.

For the hills, keeping the first ten terms wins, with an error of 0.015 against 0.042 at best for the search. The useful terms are at the front anyway, and a
search also picks out the largest *noise*. If you know where to look, do not search.

For the chord it is the other way round. Going in order takes 40 terms to reach the highest note, and lets in the noise of 37 useless ones. The three largest
are the three notes.
</details>

Does sparsity also settle the quarrel between perfect fits, in section 2? Without noise it does, for most designs. Call a vector **$s$-sparse** if it has at most $s$ non-zero entries.

> **Proposition 3.** Suppose that any $2s$ or fewer columns of $X$ are linearly independent. If $b$ and $b'$ are $s$-sparse and $Xb = Xb'$, then $b = b'$.

A design with independent Gaussian entries has this property, with probability 1, as soon as $n \ge 2s$. **What counts is $s$, not $p$.** You will prove the
proposition by putting its steps in **order**. Any order that makes logical sense passes.
"""

# %% [markdown] exercise="one_sparse_story" title="Prove that sparsity settles it" points=2 tags=["ch0-sparsity"]
r"""
Take $b$ and $b'$ as in Proposition 3. Let $h = b - b'$, let $T$ be the union of their two supports, and write $X_j$ for column $j$.
Order the claims into a proof, so that each follows from the hypotheses and the claims before it. **Some are false in general:** leave them out, and use all the others.

- **(a)** $\sum_{j \in T} h_jX_j = 0$. {after: e}
- **(b)** $T$ has at most $2s$ elements. {first}
- **(c)** The kernel of $X$ is $\{0\}$.
  {false: When $p > n$ the kernel of $X$ is never $\{0\}$: that was the whole trouble.}
- **(d)** $h_j = 0$ for every $j$ in $T$. {after: a, h}
- **(e)** $h_j = 0$ for every $j$ outside $T$. {first}
- **(f)** The columns $X_j$ with $j \in T$ span $\mathbb R^n$.
  {false: It takes $n$ columns to span $\mathbb R^n$, and $T$ may hold far fewer.}
- **(g)** $b = b'$. {after: d, e}
- **(h)** The columns $X_j$ with $j \in T$ are linearly independent. {after: b}

::: hint
The aim is $h = 0$. The hypothesis on $X$ speaks only of a few columns at a time, so ask which columns $Xh$ really uses.
:::
::: hint
Try each claim on a design with 10 rows and 100 columns, and $s = 2$. For those that survive, note what each needs: the sparsity, the equation $Xb = Xb'$, the hypothesis on $X$, or another claim.
:::
::: worked
Each support has at most $s$ elements, so $T$ has at most $2s$ (b), and by hypothesis its columns are independent (h).

Outside $T$ both vectors are zero, and so is $h$ (e). Hence $\sum_{j \in T} h_jX_j = Xh = Xb - Xb' = 0$ (a). These two lines of
argument can come in either order.

A combination of independent columns is zero only if all its coefficients are (d). So $h$ is zero in $T$ and outside it, and $b = b'$ (g).

Claim (c) would need all $p$ columns to be independent. Claim (f) fails whenever $2s < n$.
:::
"""

# %% [markdown] exercise="too_few_rows" title="No fewer will do"
r"""
Suppose that $n < 2s \le p$. Prove that, whatever $X$ is, there are two different $s$-sparse vectors with $Xb = Xb'$.

This last kind of answer is **written**, and your instructor marks it. An argument like this one is mostly words, which the checker does not judge. On your
own, compare it with `check.solution("too_few_rows")`.

::: hint
Run the proof of Proposition 3 backwards. If $b$ and $b'$ existed, what would you know of $h = b - b'$? Look for such an $h$ first.
:::
::: hint
Any $2s$ columns of $X$ are vectors of $\mathbb R^n$, and $2s > n$. Write what that gives as an equation $Xh = 0$. How can the non-zero entries of $h$ be shared between two vectors?
:::
::: rubric
- 1: Finds $h \ne 0$ with $Xh = 0$ and at most $2s$ non-zero entries, since $2s > n$ columns are dependent.
- 1: Splits it as $h = b - b'$, with at most $s$ non-zero entries in each, and concludes.
:::
::: worked
The first $2s$ columns are more than $n$ vectors of $\mathbb R^n$, so they are dependent: there is an $h \ne 0$, zero outside its
first $2s$ entries, with $Xh = 0$.

Let $b$ agree with $h$ on the entries $1, \dots, s$, and be zero elsewhere. Let $b' = b - h$, which is zero outside the entries
$s + 1, \dots, 2s$. Each has at most $s$ non-zero entries. They differ, since $b - b' = h \ne 0$, and yet $Xb - Xb' = Xh = 0$.
:::
::: setting
n = 5  # the number of rows
s = 3  # the sparsity
p = 8  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k \in \{1, \dots, p\}  # columns
X : matrix(n, p)  # the design
any u, v : vector(p)  # vectors of length p
:::
"""

# %% [markdown]
r"""
## 5. The price of searching

With noise, there is a catch. Let us look for the sparsest story of all in the leukaemia table: the one gene most correlated with the diagnosis. Then let us
shuffle the diagnoses among the patients, so that there is nothing to find, and search again.

**Predict, then slide.** With shuffled labels, how large will the best correlation be? 0.1? 0.3?
"""

# %% tags=["explorer"]
explore.best_gene(genes, aml)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With shuffled labels a typical gene has a correlation near 0, but the best of 3051 reaches about 0.6 in size. Shown alone, it would look like a discovery.

The true labels give 0.86, more than any of the 20 shuffles, and a much wider histogram. So there is something real here. But to know it, we had to
know **how well luck alone can do**.
</details>

Luck improves only slowly with the size of the search: the largest of $p$ independent standard Gaussians is about $\sqrt{2\log p}$. You will meet this
$\log p$ in chapter after chapter. It is the price of not knowing where to look, and the good news of the course is that it is so low.

## Summary, and the road ahead

- With more variables than observations, least squares can usually fit anything, in infinitely many ways. A good fit is no evidence.
- Estimation needs an assumption. Smoothness says *which* few coefficients matter. Sparsity says only that they are few.
- Keeping more terms trades bias for variance, and searching for the right ones has a price of its own.

| Chapter | Its question |
| :-- | :-- |
| 0. Introduction | What goes wrong when $p \gg n$? |
| [1. Wavelets](../01_wavelets/01_wavelets.ipynb) | In which basis is a signal with jumps sparse, and how do we remove its noise? |
| [2. Variable selection](../02_variable_selection/02_variable_selection.ipynb) | Among a moderate number of variables, which should a regression keep? |
| [3. Model selection](../03_model_selection/03_model_selection.ipynb) | How do we choose among millions of models without being fooled by luck? |
| [4. The Lasso](../04_lasso/04_lasso.ipynb) | How do we find a sparse model without trying them all? |
| [5. Multiple testing](../05_multiple_testing/05_multiple_testing.ipynb) | After thousands of tests, which discoveries can we believe? |

Read chapter 2 before 3 and 4. Chapters 1 and 5 stand alone. Then come nine past exams. You can work through each with checks, or sit it as a paper.
Each opens with a list of what it needs.

| Exam | What is in it | Main chapters |
| :-- | :-- | :-- |
| [2016](../exam_2016/exam_2016.ipynb) | selecting pure noise; when the Lasso selects nothing false | 2, 3, 4 |
| [2017](../exam_2017/exam_2017.ipynb) | the Lasso for densities; Gauss-Markov; the elastic net | 2, 4 |
| [2018](../exam_2018/exam_2018.ipynb) | a wrong model that wins; building a wavelet | 1, 2 |
| [2019](../exam_2019/exam_2019.ipynb) | degrees of freedom; ridge; the risk of thresholding | 1, 2, 4 |
| [2020](../exam_2020/exam_2020.ipynb) | Stein's estimate of the risk; Shannon's wavelets | 1, 4 |
| [2021](../exam_2021/exam_2021.ipynb) | the group and square-root Lassos; the mean of curves | 3, 4 |
| [2022](../exam_2022/exam_2022.ipynb) | the fast wavelet transform; degrees of freedom; the $2\log p$ threshold | 1, 2, 3 |
| [2023](../exam_2023/exam_2023.ipynb) | the logistic Lasso; uniqueness; regression on curves | 3, 4 |
| [2024](../exam_2024/exam_2024.ipynb) | the Lasso for counts; estimating a mean curve | 3, 4 |
"""
