# %% [markdown]
r"""
# Exam 2020: your error, without the truth

To measure the error of an estimate, you seem to need the very thing that you are estimating. In **Exercise 1** you get round this with one
integration by parts, and obtain Stein's unbiased risk estimate, or SURE. In **Exercise 2** you build Shannon's multiresolution analysis, and
find out when a few samples hold a whole function. At the end, the two work together on a heartbeat.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2020–2021. |
| **Points** | The paper gives no scale. This notebook has 65 points: 50 checked at once, and 15 for four written proofs. |
| **Exercise 1 needs** | Fubini's theorem, conditional expectation, and the Lasso ([chapter 4](../04_lasso/04_lasso.ipynb)). It proves in full the SURE of [chapter 1](../01_wavelets/01_wavelets.ipynb). |
| **Exercise 2 needs** | Fourier series and transforms, and multiresolution analyses ([chapter 1](../01_wavelets/01_wavelets.ipynb), section 2). It does not need Exercise 1. |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find a result, or carry it
to a new case, where the exam hands it to you. Allow four hours, with pen and paper beside you. To *rehearse*, go straight to **The paper** at the
end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Arguments are single numbers, unless they are said to be vectors: those are NumPy arrays.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2020 as explore
from course_lib import datasets, penalized, wavelets

check = checker("exam_2020")

# %% [markdown]
r"""
## Work through it

### Exercise 1. Stein's lemma and SURE

You measure $n$ unknown numbers, once each:
$$X = \beta^* + \sigma Z.$$
The noises $Z_1, \dots, Z_n$ are independent standard Gaussians, and $\sigma$ is known. From $X$ you make an estimate $F(X)$ of the vector $\beta^*$. Its **risk** is
$\mathbb E\|F(X) - \beta^*\|^2$, where $\|\cdot\|$ is the Euclidean norm.

A colleague proposes another estimate. There are no more data, and nobody will ever tell you $\beta^*$. **Can you find out whose is better?**

The obvious test is to see which lies closer to the data. But then $F(X) = X$ always wins, with a perfect score, although it has kept all the noise. We must charge
an estimate for following the noise. The plan is to meet an estimator worth tuning (question 1), measure how far any estimator follows the noise (2 and 3),
and send it the bill (4 and 5).
"""

# %% [markdown] exercise="lasso_criterion" title="Question 1(a). The Lasso's penalty" tags=["exam2020-e1-q1a"]
r"""
For $\lambda > 0$, a penalised estimate minimises, over $\beta \in \mathbb R^n$,
$$\|X - \beta\|^2 + 2\lambda\,\mathrm{pen}(\beta).$$
Recall which penalty gives the Lasso, and return the value of this criterion for the vectors `x` and `beta`.

::: hint
The Lasso charges for the size of each coefficient, with a norm whose ball has corners.
:::
::: hint
It is the $\ell_1$ norm. Keep the factor in front of the penalty as the statement has it.
:::
::: hint E1 1(a)
Recall the criterion of chapter 4, here with the identity as its design. Which norm has a unit ball with corners on the axes?
:::
::: rubric E1 1(a)
- 0.5: Gives $\mathrm{pen}(\beta) = \sum_i|\beta_i|$.
:::
::: worked E1 1(a)
The Lasso's penalty is the $\ell_1$ norm, $\mathrm{pen}(\beta) = \sum_i|\beta_i|$. The criterion is
$$\sum_{i=1}^n(X_i - \beta_i)^2 + 2\lambda\sum_{i=1}^n|\beta_i|.$$
This is the Lasso of chapter 4 with the identity as its design, and $2\lambda$ in place of that chapter's $\lambda$.
:::
"""


# %% tags=["answer"]
def lasso_criterion(x, beta, lam):
    ### BEGIN SOLUTION
    return np.sum((x - beta) ** 2) + 2 * lam * np.sum(np.abs(beta))
    ### END SOLUTION


# %% tags=["judge"]
def level(rng):
    """A noise level or a threshold that is well away from 1, where its powers would agree."""
    return round(rng.uniform(1.3, 2.5) ** rng.choice([-1, 1]), 2)


def candidates(rng):
    yield {"x": np.array([3.0, -1]), "beta": np.array([2.0, -3]), "lam": 2.0}
    for n in 3, 5, 8:
        yield {"x": rng.normal(0, 3, n), "beta": rng.normal(0, 2, n).round(1), "lam": level(rng)}


Function(
    cases=candidates,
    mistakes={
        "This is ridge's penalty. It has no corner, and sets nothing to zero.": lambda x, beta, lam: (
            np.sum((x - beta) ** 2) + 2 * lam * beta @ beta
        ),
        "This is chapter 4's scale. Here the penalty is multiplied by 2λ.": lambda x, beta, lam: (
            lasso_criterion(x, beta, lam / 2)
        ),
        "In your penalty, a negative coefficient earns a refund.": lambda x, beta, lam: (
            np.sum((x - beta) ** 2) + 2 * lam * beta.sum()
        ),
        "The distance to the data must be squared.": lambda x, beta, lam: (
            np.linalg.norm(x - beta) + 2 * lam * np.abs(beta).sum()
        ),
    },
)

# %% [markdown] exercise="one_move" title="Question 1(b). One coordinate at a time" tags=["exam2020-e1-q1b"]
r"""
Move the coordinate $\beta_i$ from $0$ to $t$, and leave the others where they are. Return the criterion after the move, less the criterion before it. You are given $X_i$, and nothing
about the other coordinates.

::: hint
Write both parts of the criterion as sums over the coordinates. Which terms change?
:::
::: hint
Only those of index $i$. Take their value at $\beta_i = t$, less their value at $\beta_i = 0$.
:::
::: hint E1 1(b)
Write both the squared norm and the penalty as sums over the coordinates, and expand each square.
:::
::: hint E1 1(b)
Set aside what does not depend on $\beta$. If one coordinate of a minimiser did not minimise its own term, what could you do to the sum?
:::
::: rubric E1 1(b)
- 1: Writes the criterion as a constant plus one term $\Theta(\beta_i)$ for each coordinate, so that each is minimised alone.
:::
::: worked E1 1(b)
Expand each square, and gather the terms by coordinate:
$$\|X - \beta\|^2 + 2\lambda\sum_i|\beta_i| = \|X\|^2 + \sum_i\Theta_i(\beta_i), \qquad \Theta_i(t) = t^2 - 2tX_i + 2\lambda|t|.$$

If each $\beta_i$ minimises its $\Theta_i$, the sum is least. If one does not, changing it alone lowers the sum. So the minimisers
of the criterion are exactly the vectors whose coordinates minimise the $\Theta_i$.

*For the guided exercise.* Since $\Theta_i(0) = 0$, moving $\beta_i$ from 0 to $t$ changes the criterion by $\Theta_i(t)$, whatever the other coordinates are.
:::
"""


# %% tags=["answer"]
def one_move(t, x_i, lam):
    ### BEGIN SOLUTION
    return t**2 - 2 * t * x_i + 2 * lam * abs(t)
    ### END SOLUTION


# %% tags=["judge"]
def moves(rng):
    for t in 2.0, -3.0, 0.0, 0.5, -0.25:
        yield {"t": t, "x_i": rng.uniform(-4, 4), "lam": level(rng)}


Formula(
    cases=moves,
    uses=("lasso_criterion",),
    mistakes={
        "This is the new value of the terms of index i. The change must be zero when t = 0.": lambda t, x_i, lam: (
            (x_i - t) ** 2 + 2 * lam * abs(t)
        ),
        "This is chapter 4's scale. Here the penalty is multiplied by 2λ.": lambda t, x_i, lam: (
            t**2 - 2 * t * x_i + lam * abs(t)
        ),
        "Right for positive t only.": lambda t, x_i, lam: t**2 - 2 * t * x_i + 2 * lam * t,
    },
)

# %% [markdown]
r"""
You did not need the others. So one problem in $n$ dimensions is really $n$ problems in one dimension. Let us solve a slightly richer one than the exam's, in which positive and
negative values have different prices. That is useful when you expect effects of one sign more than the other.
"""

# %% [markdown] exercise="two_prices" title="Question 1(c). The minimiser" points=2 tags=["exam2020-e1-q1c"]
r"""
For each entry $x_i$ of the vector `x`, return the $t$ that minimises
$$(x_i - t)^2 + 2\,\text{up}\,\max(t, 0) + 2\,\text{down}\,\max(-t, 0).$$
Both prices are positive. Find a formula: do not call an optimiser.

::: hint
On $t \ge 0$ the function is a parabola. Where is its vertex? What if that is to the left of 0?
:::
::: hint
Do the same on $t \le 0$. At most one of the two vertices lies on its own half-line.
:::
::: hint E1 1(c)
$\Theta$ has no derivative at 0, but it is a parabola on each of the half-lines $t \ge 0$ and $t \le 0$.
:::
::: hint E1 1(c)
Find the vertex of each parabola, and ask for which $X_i$ it lies on its own half-line. Where is the least value on that half-line when it does not? Then compare the two halves.
:::
::: rubric E1 1(c)
- 1: Shows that the minimiser is $X_i - \lambda$ when $X_i > \lambda$, and $X_i + \lambda$ when $X_i < -\lambda$. It must be a global one.
- 1: Shows that it is 0 when $|X_i| \le \lambda$, without differentiating $|t|$ at 0.
:::
::: worked E1 1(c)
Write $x = X_i$. By 1(b), the coordinate $\hat\beta_i^1$ of the Lasso minimises $\Theta(t) = t^2 - 2tx + 2\lambda|t|$. Complete the square on each half-line:
$$t \ge 0:\ \big(t - (x - \lambda)\big)^2 - (x - \lambda)^2, \qquad t \le 0:\ \big(t - (x + \lambda)\big)^2 - (x + \lambda)^2.$$

Both are zero at $t = 0$. A parabola is least, on a half-line, at the point nearest to its vertex. There are three cases.

- If $x > \lambda$, the right half has a negative minimum at $x - \lambda$. On the left $x + \lambda > 0$, so the best is 0, at $t = 0$. The
  minimiser is $x - \lambda$.
- If $x < -\lambda$, the same holds with the sides exchanged, and the minimiser is $x + \lambda$.
- If $|x| \le \lambda$, both halves are least at $t = 0$.

So the minimiser is unique, and the three cases read $\hat\beta_i^1 = \mathrm{sign}(X_i)(|X_i| - \lambda)_+$.

*For the guided exercise.* With the prices $u$ up and $d$ down, the two vertices are at $x - u$ and $x + d$. The same three cases give the minimiser
$\max(x - u, 0) + \min(x + d, 0)$.
:::
"""


# %% tags=["answer"]
def two_prices(x, up, down):
    """The result has the shape of x."""
    ### BEGIN SOLUTION
    return np.maximum(x - up, 0) + np.minimum(x + down, 0)
    ### END SOLUTION


# %% tags=["judge"]
def priced_data(rng):
    """The first has entries on both corners of the rule."""
    yield {"x": np.array([5.0, 2, 1.5, 0, -0.5, -1, -1.5, -4]), "up": 2.0, "down": 1.0}
    for up, down in (level(rng), 3.0), (1.5, 1.5), (3.0, level(rng)):
        yield {"x": rng.normal(0, 3, 12), "up": up, "down": down}


Function(
    cases=priced_data,
    banned=("scipy.optimize",),
    mistakes={
        "Your thresholds are half the right ones. Unlike chapter 4's, this penalty has a factor 2.": lambda x, up, down: (
            two_prices(x, up / 2, down / 2)
        ),
        "You exchanged the prices: `up` is paid by positive values.": lambda x, up, down: two_prices(
            x, down, up
        ),
        "Negative values have their own price, `down`.": lambda x, up, down: two_prices(x, up, up),
        "You push negative entries away from zero. A price must pull them towards it.": lambda x, up, down: (
            two_prices(x, up, down) - 2 * down * (x < -down)
        ),
        "The right entries survive, but they must move too: the vertex of the parabola is not at x.": lambda x, up, down: (
            x * (two_prices(x, up, down) != 0)
        ),
    },
)

# %% [markdown]
r"""
With both prices equal to $\lambda$, you have the Lasso of this model, known as **soft thresholding**. Nothing so far tells us how to choose $\lambda$.

For that we need a property of the Gaussian law. Write $\varphi(t) = e^{-t^2/2}/\sqrt{2\pi}$ for the standard density. It all starts with a derivative.
"""

# %% [markdown] exercise="relative_slope" title="Question 2(a). The slope of the bell" tags=["exam2020-e1-q2a"]
r"""
Let $p$ be the Gaussian density with the given `mean` and standard deviation `sigma`. Return $p'(x)/p(x)$. *On paper:* write down $\varphi'$ in terms of $\varphi$.

::: hint
$p'/p$ is the derivative of $\log p$.
:::
::: hint
Up to a constant, $\log p(x)$ is $-(x - \text{mean})^2/(2\sigma^2)$.
:::
::: hint E1 2(a)
Write out the density of $\mathcal N(0, 1)$, and apply the chain rule to its exponential.
:::
::: rubric E1 2(a)
- 0.5: Differentiates the standard Gaussian density, and gets $-t\,\varphi(t)$.
:::
::: worked E1 2(a)
We have $\varphi(t) = e^{-t^2/2}/\sqrt{2\pi}$. By the chain rule, $\varphi'(t) = -t\,e^{-t^2/2}/\sqrt{2\pi} = -t\,\varphi(t)$.

*For the guided exercise.* For the mean $m$, we have $\log p(x) = -(x - m)^2/(2\sigma^2) - \log(\sigma\sqrt{2\pi})$. Differentiate:
$$\frac{p'(x)}{p(x)} = -\frac{x - m}{\sigma^2}.$$
With $m = 0$ and $\sigma = 1$, this is $\varphi'(t) = -t\,\varphi(t)$.
:::
"""


# %% tags=["answer"]
def relative_slope(x, mean, sigma):
    ### BEGIN SOLUTION
    return -(x - mean) / sigma**2
    ### END SOLUTION


# %% tags=["judge"]
def bell(x, sigma):
    return np.exp(-((x / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


Formula(
    cases=at_random(x=(-4.0, 4.0), mean=(-2.0, 2.0), sigma=(0.4, 3.0)),
    mistakes={
        "Check the sign: to the right of its mean, the density falls.": lambda x, mean, sigma: (
            (x - mean) / sigma**2
        ),
        "Standardising x is not enough: the chain rule brings out one more factor.": lambda x, mean, sigma: (
            (mean - x) / sigma
        ),
        "This is $p'(x)$. Divide it by $p(x)$.": lambda x, mean, sigma: (
            (mean - x) / sigma**2 * bell(x - mean, sigma)
        ),
    },
)

# %% [markdown] exercise="tail_weights" title="Question 2(b). The weight of a tail" points=2 tags=["exam2020-e1-q2b"]
r"""
For a density $p$ with mean zero, call $W(x) = \int_x^\infty t\,p(t)\,dt$ its **tail weight**. Return $W(x)$ for two laws: the Gaussian $\mathcal N(0, \sigma^2)$, and the uniform law on $[-a, a]$.
Here $|x| < a$, and $x$ may be negative. *On paper:* why is $W(x)$ also equal to $-\int_{-\infty}^x t\,p(t)\,dt$?

::: hint
For the Gaussian, 2(a) with mean 0 gives you an antiderivative of $t\,p(t)$.
:::
::: hint
The uniform density is $1/(2a)$ on $[-a, a]$, so that integral stops at $a$.
:::
::: hint E1 2(b)
Start from the right-hand side: 2(a) gives you an antiderivative of $t\,\varphi(t)$.
:::
::: hint E1 2(b)
Evaluate both inner integrals, minding their signs. Compare with $\mathbb E[g'(Z_1)]$, written as an integral against $\varphi$ and cut at 0.
:::
::: rubric E1 2(b)
- 1: Shows that the two inner integrals are $\varphi(x)$ and $-\varphi(x)$, as $\varphi$ vanishes at infinity.
- 0.5: Writes the mean as an integral against $\varphi$, splits it at 0, and gets the signs right.
:::
::: worked E1 2(b)
By 2(a), $-\varphi$ is an antiderivative of $t\,\varphi(t)$, and it vanishes at both infinities. So, for every $x$,
$$\int_x^\infty t\,\varphi(t)\,dt = \varphi(x), \qquad \int_{-\infty}^x t\,\varphi(t)\,dt = -\varphi(x).$$

As $g'(Z_1)$ is integrable, we may split its mean:
$$\mathbb E[g'(Z_1)] = \int_0^\infty g'(x)\varphi(x)\,dx + \int_{-\infty}^0 g'(x)\varphi(x)\,dx.$$

Replace $\varphi(x)$ by the first formula in the first integral, and by the second in the second. This is the paper's identity. We
choose that way so that $t$ keeps one sign in each inner integral, which 2(c) will need.

*For the guided exercise.* For $\mathcal N(0, \sigma^2)$, we have $t\,p(t) = -\sigma^2p'(t)$, so $W(x) = \sigma^2p(x)$. For the uniform law,
$$W(x) = \int_x^a\frac t{2a}\,dt = \frac{a^2 - x^2}{4a},$$
which is not a multiple of its density. For any centred law, the integrals of $t\,p(t)$ below and above $x$ add up to the mean,
which is 0. So they are opposite.
:::
"""


# %% tags=["answer"]
def tail_weights(x, sigma, a):
    """Return (gaussian, uniform)."""
    ### BEGIN SOLUTION
    gaussian = sigma * np.exp(-(x**2) / (2 * sigma**2)) / np.sqrt(2 * np.pi)
    return gaussian, (a**2 - x**2) / (4 * a)
    ### END SOLUTION


# %% tags=["judge"]
def tails(rng):
    for share in 0.5, -0.5, 0, 0.9, -0.2:
        a = float(rng.integers(2, 5))
        yield {"x": share * a, "sigma": level(rng), "a": a}


Formula(
    cases=tails,
    returns=("gaussian", "uniform"),
    mistakes={
        "Your Gaussian weight is right for σ = 1 only. Look at the constant in 2(a).": lambda x, sigma, a: (
            tuple(np.divide(tail_weights(x, sigma, a), [sigma**2, 1]))
        ),
        "Your Gaussian weight is negative. Which end of the integral is x?": lambda *case: tuple(
            np.multiply(tail_weights(*case), [-1, 1])
        ),
        "Your uniform weight is twice too large. The interval has length 2a, and t integrates to t²/2.": lambda *case: (
            tuple(np.multiply(tail_weights(*case), [1, 2]))
        ),
    },
)

# %% [markdown]
r"""
Compare each weight with its density. The standard Gaussian density *is its own tail weight*. So in any Gaussian mean, we may trade the density for an integral.

Take a function $g$ with a continuous derivative, such that $\mathbb E|g'(Z_1)| < \infty$. The part of $\mathbb E[g'(Z_1)]$ that comes from the positive half-line is
$$A = \int_0^\infty g'(x)\,\varphi(x)\,dx = \int_0^\infty g'(x)\Big(\int_x^\infty t\,\varphi(t)\,dt\Big)dx.$$
We have made one integral into two. The reward comes when we exchange them.
"""

# %% [markdown] exercise="swap_integrals" title="Question 2(c). Stein's lemma" points=2 worked="stein_proof" tags=["exam2020-e1-q2c"]
r"""
Put the true steps in the order of a proof, each justified before it is used. **Some steps are false:** leave them out.

- **(a)** $\mathbb E[g'(Z_1)] = \mathbb E\big[Z_1\big(g(Z_1) - g(0)\big)\big]$, the negative half-line being treated alike. {after: h}
- **(b)** $A = \mathbb E\big[Z_1\,g(Z_1)\,1_{Z_1 > 0}\big]$.
  {false: This fails when $g$ is the constant 1: then $A = 0$, but $Z1_{Z > 0}$ has a positive mean.}
- **(c)** $A = \int_0^\infty t\,\varphi(t)\big(\int_0^t g'(x)\,dx\big)dt$. {after: f}
- **(d)** $A = \int_0^\infty t\,\varphi(t)\big(\int_t^\infty g'(x)\,dx\big)dt$.
  {false: The region is $0 < x < t$. For a fixed $t$, the variable $x$ lies below $t$, not above it.}
- **(e)** $\mathbb E[g'(Z_1)] = \mathbb E[Z_1\,g(Z_1)]$. {after: a}
- **(f)** $|g'(x)|\,t\,\varphi(t)$ is integrable on the region $0 < x < t$. {first}
- **(g)** $|g'(x)|$ is bounded on the region $0 < x < t$.
  {false: $g(x) = x^3$ meets the hypothesis, and its derivative is not bounded.}
- **(h)** $A = \mathbb E\big[Z_1\big(g(Z_1) - g(0)\big)1_{Z_1 > 0}\big]$. {after: c}

::: hint
The double integral $A$ runs over a region of the $(x, t)$ plane. Draw it, and recall what Fubini's theorem asks before two integrals may be exchanged.
:::
::: hint
Test each formula on $g(x) = 1$ and on $g(x) = x$, and each claim about $g'$ on a few polynomials. Then order what is left by following $A$, one change at a time.
:::
"""

# %% [markdown]
r"""
You have proved **Stein's lemma**. In words: *the covariance of a standard Gaussian with a function of it is the mean slope of that function.* For a straight line this is true of any
law with variance 1. The surprise is that, for the Gaussian, curves obey it too. It often turns a hard integral into an easy one.
"""

# %% [markdown] exercise="smooth_step" title="Question 2(c). The lemma as a tool" tags=["exam2020-e1-q2c"]
r"""
Let $\Phi$ be the standard Gaussian distribution function. Find $\mathbb E[Z_1\,\Phi(aZ_1)]$ in closed form, for any real $a$.

::: hint
Take $g(z) = \Phi(az)$. Its derivative is a Gaussian bell.
:::
::: hint
The product of two bells is a bell, and $\int e^{-cz^2/2}\,dz = \sqrt{2\pi/c}$.
:::
::: worked
Apply the lemma to $g(z) = \Phi(az)$, whose derivative $a\,\varphi(az)$ is bounded:
$$\mathbb E[Z_1\Phi(aZ_1)] = a\,\mathbb E[\varphi(aZ_1)] = \frac a{2\pi}\int e^{-(1 + a^2)z^2/2}\,dz = \frac a{\sqrt{2\pi(1 + a^2)}}.$$
As $a \to \infty$, $g$ becomes a step, and the result tends to $\varphi(0)$, not to 0. A step is flat almost everywhere, and yet it
follows the noise. Remember this in 5(b).
:::
"""


# %% tags=["answer"]
def smooth_step(a):
    ### BEGIN SOLUTION
    return a / np.sqrt(2 * np.pi * (1 + a**2))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(a=(-4.0, 4.0)),
    mistakes={
        "The chain rule gives $g'$ one more factor. At $a = 0$ the answer must be zero.": lambda a: (
            1 / np.sqrt(2 * np.pi * (1 + a**2))
        ),
        "This is $g'$ at the mean of Z. You need the mean of $g'(Z)$.": lambda a: a * bell(0, 1),
    },
)

# %% [markdown]
r"""
The lemma is about one standard Gaussian. Our estimate $F = (F_1, \dots, F_n)$ depends on $n$ Gaussians that are not standard. Question 3 closes the gap in three moves: change
units, freeze all coordinates but one, and average.

First, see the estimate as a function of the noise. Put $G_i(u) = F_i(\beta^* + \sigma u)$, so that $F_i(X) = G_i(Z)$.
"""

# %% [markdown] exercise="noise_slopes" title="Question 3(a). Slopes in units of noise" points=2 tags=["exam2020-e1-q3a"]
r"""
Take $F_i(x) = x_i/\|x\|^2$. Return the vector whose entry $i$ is $\dfrac{\partial G_i}{\partial u_i}(z)$. The vector `beta` is $\beta^*$, and `z` is a vector too. Keep your working: this $F$ will come back.

::: hint
First find $\partial F_i/\partial x_i$. The denominator depends on $x_i$ too.
:::
::: hint
When $u_i$ moves by a small step, by how much does $x_i$ move? And at which $x$ are you?
:::
::: hint E1 3(a)
Differentiate $u \mapsto F_i(\beta^* + \sigma u)$ in $u_i$ by the chain rule. Which arguments of $F_i$ move with $u_i$, and how fast?
:::
::: rubric E1 3(a)
- 1: Gets the factor $\sigma$ by the chain rule, and evaluates at $u = Z$.
:::
::: worked E1 3(a)
In $G_i(u) = F_i(\beta^* + \sigma u)$, the variable $u_i$ enters only the argument number $i$, with the factor $\sigma$. By the chain rule,
$$\frac{\partial G_i}{\partial u_i}(u) = \sigma\,\frac{\partial F_i}{\partial x_i}(\beta^* + \sigma u).$$
Put $u = Z$ and divide by $\sigma$ to get the paper's identity.

*For the guided exercise.* For $F_i(x) = x_i/\|x\|^2$, the derivative of the denominator is $2x_i$. So, with $x = \beta^* + \sigma z$,
$$\frac{\partial G_i}{\partial u_i}(z) = \sigma\Big(\frac1{\|x\|^2} - \frac{2x_i^2}{\|x\|^4}\Big).$$
:::
"""


# %% tags=["answer"]
def noise_slopes(beta, sigma, z):
    """The result has the shape of beta."""
    ### BEGIN SOLUTION
    x = beta + sigma * z
    return sigma * (1 / (x @ x) - 2 * x**2 / (x @ x) ** 2)
    ### END SOLUTION


# %% tags=["judge"]
def means(rng):
    yield {"beta": np.array([1.0, -2]), "sigma": 2.0}
    for n in 1, 3, 6:
        yield {"beta": rng.normal(0, 2, n).round(2), "sigma": level(rng)}


def means_and_noises(rng):
    for case in means(rng):
        n = len(case["beta"])
        yield case | {"z": np.array([1.0, 3]) if n == 2 else rng.normal(size=n)}


Formula(
    cases=means_and_noises,
    rtol=1e-5,
    mistakes={
        "These are the slopes of F. A step in u moves x by a different amount.": lambda beta, sigma, z: (
            noise_slopes(beta, sigma, z) / sigma
        ),
        "Your factor is upside down. With more noise, a step in u moves x further.": lambda beta, sigma, z: (
            noise_slopes(beta, sigma, z) / sigma**2
        ),
        "You treat $\\|x\\|^2$ as a constant, but it depends on $x_i$.": lambda beta, sigma, z: np.full(
            len(z), sigma / np.sum((beta + sigma * z) ** 2)
        ),
        "You evaluate the slopes of F at z. Its argument is the observation.": lambda beta, sigma, z: (
            sigma * noise_slopes(0 * beta, 1, z)
        ),
    },
)

# %% [markdown] exercise="others_frozen" title="Question 3(b). Freeze the other coordinates" points=2 tags=["exam2020-e1-q3b"]
r"""
Now $n = 2$ and $F_1(x) = \sin(x_1x_2)$. Return $\mathbb E[Z_1\,G_1(Z) \mid X_2 = x_2]$, where `beta1` is $\beta_1^*$. *On paper:* where did you use the independence of the noises?

You may use this fact: if $U$ is Gaussian with mean $m$ and variance $v$, then $\mathbb E[\cos U] = e^{-v/2}\cos m$.

::: hint
Given $X_2$, you have a function of $Z_1$ alone: $g(z) = \sin\big(x_2(\beta_1^* + \sigma z)\big)$.
:::
::: hint
Apply the lemma to $g$. What are the mean and the variance of the angle inside the cosine?
:::
::: hint E1 3(b)
To know $X^{(-i)}$ is to know all the noises but $Z_i$. What is the law of $Z_i$ given them, and why?
:::
::: hint E1 3(b)
Freeze those noises, and take for the $g$ of 2(c) the function $G_i$ of its argument $i$ alone. Check the hypotheses of 2(c), then use 3(a).
:::
::: rubric E1 3(b)
- 1: Uses independence: given $X^{(-i)}$, the other noises are fixed and $Z_i$ is still $\mathcal N(0, 1)$.
- 1: Applies 2(c) to $G_i$ as a function of its argument $i$ alone, and gets the factor $1/\sigma$.
:::
::: worked E1 3(b)
The mark $(-i)$ means that the coordinate $i$ is removed. Knowing $X^{(-i)}$ is the same as knowing $Z^{(-i)}$. The noise $Z_i$ is independent of these, so it is still $\mathcal N(0, 1)$ given
them. This is where independence is used: a conditional mean is an integral over $Z_i$ alone, with the others held fixed.

Fix them, and let $g(z)$ be the value of $G_i$ when its argument number $i$ is $z$. This $g$ is $C^1$. As $\partial F_i/\partial x_i(X)$ is
integrable, Fubini's theorem gives $\mathbb E|g'(Z_i)| < \infty$ for almost all the fixed values.

So 2(c) applies, and with 3(a),
$$\mathbb E\Big[\frac{\partial F_i}{\partial x_i}(X) \Bigm| X^{(-i)}\Big] = \frac1\sigma\,\mathbb E\Big[\frac{\partial G_i}{\partial u_i}(Z) \Bigm| Z^{(-i)}\Big] = \frac1\sigma\,\mathbb E\big[Z_i\,G_i(Z) \bigm| X^{(-i)}\big].$$

*For the guided exercise.* Here $g(z) = \sin(x_2(\beta_1^* + \sigma z))$, so $g'(Z_1) = \sigma x_2\cos(x_2X_1)$. The angle has mean $x_2\beta_1^*$ and
variance $\sigma^2x_2^2$. The answer is
$$\sigma x_2\,e^{-\sigma^2x_2^2/2}\cos(x_2\beta_1^*).$$
:::
"""


# %% tags=["answer"]
def others_frozen(x2, beta1, sigma):
    ### BEGIN SOLUTION
    return sigma * x2 * np.exp(-((sigma * x2) ** 2) / 2) * np.cos(beta1 * x2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(x2=(-1.5, 1.5), beta1=(-2.0, 2.0), sigma=(0.4, 1.8)),
    mistakes={
        "You differentiate in $x_1$. The lemma needs the derivative in $z_1$: see 3(a).": lambda x2, beta1, sigma: (
            others_frozen(x2, beta1, sigma) / sigma
        ),
        "You replace $X_1$ by its mean. Only $X_2$ is frozen: the cosine is still random.": lambda x2, beta1, sigma: (
            sigma * x2 * np.cos(beta1 * x2)
        ),
        "You use the variance of $X_1$. The angle is $X_1$ times a constant.": lambda x2, beta1, sigma: (
            sigma * x2 * np.cos(beta1 * x2) * np.exp(-(sigma**2) / 2)
        ),
    },
)

# %% [markdown] exercise="noise_followed" title="Question 3(c). How far a fit follows the noise" points=2 tags=["exam2020-e1-q3c"]
r"""
The covariance $\mathbb E[(X_i - \beta_i^*)\,F_i(X)]$ measures how far the estimate follows the noise. *On paper:* express it through the mean of $\partial F_i/\partial x_i$, for any smooth $F$.

Then take $F_i(x) = x_i\|x\|^2$, and return the vector of the $n$ covariances. The vector `beta` is $\beta^*$.

::: hint
Average 3(b) over the other coordinates, and use $X_i - \beta_i^* = \sigma Z_i$ and 3(a).
:::
::: hint
You need the mean of $\partial F_i/\partial x_i$, a sum of squares. Each $X_k^2$ has mean $(\beta_k^*)^2 + \sigma^2$.
:::
::: hint E1 3(c)
What is the mean of a conditional mean? Apply that to both sides of 3(b).
:::
::: hint E1 3(c)
Express $Z_i$ and $G_i(Z)$ through $X$, and count the factors $\sigma$.
:::
::: rubric E1 3(c)
- 1: Removes the conditioning by taking means, and returns to $X_i - \beta_i^*$ and $F_i(X)$ with the factor $1/\sigma^2$.
:::
::: worked E1 3(c)
The product $Z_i\,G_i(Z)$ is integrable, as both factors are square-integrable. Take the mean of both sides of 3(b): the mean of a
conditional mean is the plain mean.

Then use $Z_i = (X_i - \beta_i^*)/\sigma$ and $G_i(Z) = F_i(X)$:
$$\mathbb E\Big[\frac{\partial F_i}{\partial x_i}(X)\Big] = \frac1\sigma\,\mathbb E[Z_i\,G_i(Z)] = \frac1{\sigma^2}\,\mathbb E\big[(X_i - \beta_i^*)F_i(X)\big].$$

*For the guided exercise.* The slope of $x_i\|x\|^2$ is $\|x\|^2 + 2x_i^2$, and each $X_k^2$ has mean $(\beta_k^*)^2 + \sigma^2$. So the covariance is
$$\sigma^2\big(\|\beta^*\|^2 + 2(\beta_i^*)^2 + (n + 2)\sigma^2\big).$$
:::
"""


# %% tags=["answer"]
def noise_followed(beta, sigma):
    """The result has the shape of beta."""
    ### BEGIN SOLUTION
    mean_squares = beta**2 + sigma**2
    return sigma**2 * (mean_squares.sum() + 2 * mean_squares)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=means,
    mistakes={
        "This is the mean slope. The covariance also grows with the noise.": lambda beta, sigma: (
            noise_followed(beta, sigma) / sigma**2
        ),
        "This is $\\mathbb E[Z_iF_i(X)]$. The noise in $X_i$ is not $Z_i$ itself.": lambda beta, sigma: (
            noise_followed(beta, sigma) / sigma
        ),
        "You take the slope at the mean. The mean of a square exceeds the square of the mean.": lambda beta, sigma: (
            sigma**2 * (beta @ beta + 2 * beta**2)
        ),
        "You treat $\\|x\\|^2$ as a constant, but it depends on $x_i$.": lambda beta, sigma: np.full(
            len(beta), sigma**2 * (beta @ beta + len(beta) * sigma**2)
        ),
    },
)

# %% [markdown]
r"""
Look at your general identity. On one side, the quantity inside the mean holds $\beta^*$. On the other it does not. **To learn how far your estimate follows the noise, nudge
an observation and watch its own fitted value move.** You can do that without knowing the truth.
"""

# %% [markdown] exercise="risk_estimate" title="Question 4. The risk, without the truth" points=3 worked="sure_proof" tags=["exam2020-e1-q4"]
r"""
Find a statistic $C$ whose mean is the risk $\mathbb E\|F(X) - \beta^*\|^2$, for every $\beta^*$ and every smooth $F$ of moderate growth. You have $\sigma$ and three vectors: the data `x`, the estimate `fit`, which is $F(x)$,
and `slopes`, whose entry $i$ is $\partial F_i/\partial x_i$ at $x$. Start from the naive score $\|X - F(X)\|^2$, and correct it.

::: hint
Expand $\|X - F(X)\|^2 = \|(X - \beta^*) - (F(X) - \beta^*)\|^2$, and take the mean of each term.
:::
::: hint
One term is the risk, one is the mean squared length of the noise, and the cross term is a sum of the covariances of 3(c). Solve for the risk.
:::
"""


# %% tags=["answer"]
def risk_estimate(x, fit, slopes, sigma):
    ### BEGIN SOLUTION
    return np.sum((x - fit) ** 2) + 2 * sigma**2 * np.sum(slopes) - len(x) * sigma**2
    ### END SOLUTION


# %% tags=["judge"]
def fits(rng):
    yield {
        "x": np.array([4.0, -2]),
        "fit": np.array([2.0, -1]),
        "slopes": np.array([0.5, 0.25]),
        "sigma": 2.0,
    }
    for n in 3, 5, 9:
        x = rng.normal(0, 2, n).round(2)
        yield {"x": x, "fit": np.sin(x), "slopes": np.cos(x), "sigma": level(rng)}


Function(
    cases=fits,
    mistakes={
        "You forgot the squared length of the noise. Try $F(X) = X$, whose risk you know.": lambda x, fit, slopes, sigma: (
            risk_estimate(x, fit, slopes, sigma) + len(x) * sigma**2
        ),
        "The slopes have the wrong sign. A fit that follows the noise is worse than it looks.": lambda x, fit, slopes, sigma: (
            risk_estimate(x, fit, -slopes, sigma)
        ),
        "The cross term of a square appears twice, and you count it only once.": lambda x, fit, slopes, sigma: (
            risk_estimate(x, fit, slopes / 2, sigma)
        ),
        "You use σ where the variance is needed. Every term must be in squared units.": lambda x, fit, slopes, sigma: (
            risk_estimate(x, fit, slopes, np.sqrt(sigma))
        ),
    },
)

# %% [markdown]
r"""
Your $C$ is **Stein's unbiased risk estimate**, and it answers the opening question: compute it for both estimates, and compare. When $F$ projects on a subspace, the slopes add up to
its dimension, and you recover the idea of Mallows' $C_p$. But $F$ no longer has to be linear.

Before we tune anything, here is a detour that the exam does not take. The estimate $X$ is unbiased, maximises the likelihood, and has risk $n\sigma^2$. The coordinates may have
nothing to do with each other: a rainfall, a price, the mass of a star. **Can another estimate have a smaller risk, whatever $\beta^*$ is?**
"""

# %% [markdown] exercise="best_pull" title="Question 4, and a paradox" points=2 tags=["exam2020-e1-q4"]
r"""
For $n \ge 3$, pull the data towards zero, with a strength $c$:
$$F(X) = \Big(1 - \frac{c}{\|X\|^2}\Big)X.$$
Find the constant $c$ that makes $C$ least. With this $c$, write $C = n\sigma^2 - \text{saving}/\|X\|^2$, and return both numbers. You may take it that the pole at 0 does no harm when $n \ge 3$.

::: hint
You differentiated $x_i/\|x\|^2$ in 3(a). Add these derivatives over $i$: they simplify.
:::
::: hint
$C$ is $n\sigma^2$, plus a quadratic in $c$ divided by $\|X\|^2$. Minimise the quadratic.
:::
::: worked
The residual is $cX/\|X\|^2$, of squared length $c^2/\|X\|^2$. By 3(a), the slopes of $x_i/\|x\|^2$ add up to $(n - 2)/\|x\|^2$. So those
of $F$ add up to $n - c(n - 2)/\|x\|^2$, and
$$C = n\sigma^2 - \frac{2c(n - 2)\sigma^2 - c^2}{\|X\|^2}.$$
The numerator is greatest at $c = (n - 2)\sigma^2$, where the saving is $(n - 2)^2\sigma^4$. Then $C < n\sigma^2$ in every sample, so the risk is
below $n\sigma^2$ for every $\beta^*$. The same is true of any $c$ strictly between 0 and $2(n - 2)\sigma^2$.

Why is the pole harmless? With the other coordinates frozen, and not all zero, $F_i$ is smooth in $x_i$, which is all that 3(b) uses.
And $1/\|X\|^2$ is integrable exactly when $n \ge 3$.
:::
"""


# %% tags=["answer"]
def best_pull(n, sigma):
    """Return (c, saving)."""
    ### BEGIN SOLUTION
    c = (n - 2) * sigma**2
    return c, c**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(3, 40), sigma=(0.4, 3.0)),
    returns=("c", "saving"),
    mistakes={
        "Your slopes treat $\\|x\\|^2$ as a constant. It moves with $x_i$, as in 3(a).": lambda n, sigma: (
            best_pull(n + 2, sigma)
        ),
        "This is for σ = 1. Keep σ in your estimate of question 4.": lambda n, sigma: best_pull(n, 1),
        "`c` is right. Check the units of the saving: divided by $\\|X\\|^2$, it must be a variance.": lambda n, sigma: (
            best_pull(n, sigma)[0],
            best_pull(n, sigma)[1] / sigma**2,
        ),
        "`c` is right. The saving is subtracted, so a gain makes it positive.": lambda n, sigma: (
            best_pull(n, sigma)[0],
            -best_pull(n, sigma)[1],
        ),
    },
)

# %% [markdown]
r"""
**Predict, then slide.** This simulation has $n = 10$ and $\sigma = 1$, and measures true errors: it makes no use of $C$. Pulling towards 0 must help when the truth is near 0. With your $c$, how far away must the
truth be before it hurts?
"""

# %% tags=["explorer"]
explore.shrinkage()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

It never hurts. With the best $c$, the risk is a fifth of that of $X$ when the truth is 0. Further out the gain fades, but the curve stays under the dashed line. And the same $c$ is best at every
distance, as your calculation promised. Only a pull more than twice as strong does harm, and then it does harm everywhere.

This is the **James–Stein estimator** (1961). It lowers the *total* error, with no promise about any one coordinate. In three dimensions or more, some shrinkage is always worth its bias.
</details>

Now for tuning. Suppose that the estimate depends on a parameter. We would like the value with the least risk, which we cannot know. We take the value with the least $C$.
"""

# %% [markdown] exercise="tuned_factor" title="Question 5(a). Let the data choose" points=2 tags=["exam2020-e1-q5a"]
r"""
Ridge regression in this model multiplies the data by a constant: $F(X) = wX$. Return the $w$ in $[0, 1]$ that the method chooses for the vector `x`, which is not zero. Give the exact value.

::: hint
Every slope equals $w$, and the residual is $(1 - w)x$. So $C$ is a parabola in $w$.
:::
::: hint
Find its vertex. When the data are small, is the vertex inside $[0, 1]$?
:::
::: hint E1 5(a)
Which quantity would you minimise over $\lambda$ if you knew $\beta^*$?
:::
::: hint E1 5(a)
Question 4 applies to each $F^\lambda$. Which side of its identity involves something that you can compute from $X$ and $\sigma$ alone?
:::
::: rubric E1 5(a)
- 1: Proposes to minimise over $\lambda$ the $C$ of $F^\lambda$, because it estimates the risk without bias and needs no $\beta^*$.
:::
::: worked E1 5(a)
For each fixed $\lambda$, question 4 gives an unbiased estimate of the risk of $F^\lambda$, which needs only $X$ and $\sigma$. Choose the $\lambda$
that makes it least. The constant $n\sigma^2$ plays no part, so we minimise
$$\|X - F^\lambda(X)\|^2 + 2\sigma^2\sum_i\frac{\partial F_i^\lambda}{\partial x_i}(X).$$

The first term rewards a close fit, and the second charges for sensitivity to the data. This is a method, not a theorem: question 4
says nothing about a $\lambda$ that depends on $X$.

*For the guided exercise.* For $F(X) = wX$ we minimise $(1 - w)^2\|X\|^2 + 2n\sigma^2w$. The vertex is at $1 - n\sigma^2/\|X\|^2$, which is below 1 but
may be negative. On $[0, 1]$,
$$w = \max\Big(1 - \frac{n\sigma^2}{\|X\|^2},\ 0\Big).$$
Tuning has nearly rediscovered the James–Stein estimator. If the data are no larger than noise alone would be, we return zero.
:::
"""


# %% tags=["answer"]
def tuned_factor(x, sigma):
    ### BEGIN SOLUTION
    return max(1 - len(x) * sigma**2 / (x @ x), 0)
    ### END SOLUTION


# %% tags=["judge"]
def weak_and_strong_data(rng):
    yield {"x": np.array([4.0, -4]), "sigma": 2.0}
    for n, strength in (3, 0.4), (5, 3), (8, 1.2), (4, 0.9), (6, 10):
        x, sigma = rng.normal(size=n), level(rng)
        yield {"x": (x * strength * sigma / np.sqrt(np.mean(x**2))).round(2), "sigma": sigma}


Formula(
    cases=weak_and_strong_data,
    rtol=1e-4,
    atol=1e-4,
    mistakes={
        "Right for large data. For small ones your w is negative, which is outside the range.": lambda x, sigma: (
            1 - sigma**2 / np.mean(x**2)
        ),
        "You count one slope. There is one for each coordinate.": lambda x, sigma: tuned_factor(
            x, sigma / np.sqrt(len(x))
        ),
        "You minimise the residual alone, which always prefers to copy the data.": lambda x, sigma: 1.0,
    },
)

# %% [markdown]
r"""
Thresholding rules have corners, so they are not smooth. Go back to the proof of the lemma, and see what it asked of $g'$: only that its integral gives back $g$. So let a rule act on each
coordinate alone, and suppose that
$$F_i(x) = \int_0^{x_i} H(t)\,dt$$
for some function $H$ with $\mathbb E|H(X_i)| < \infty$. If the risk is finite, $C$ is still unbiased, with the $H(X_i)$ as its slopes.
"""

# %% [markdown] exercise="garrote_slope" title="Question 5(b). A rule with corners" tags=["exam2020-e1-q5b"]
r"""
The *garrote* sends a number $x$ to $x - \lambda^2/x$ if $|x| > \lambda$, and to 0 otherwise. It shrinks large values less than the soft rule does. Return its $H(x)$, for $|x| \ne \lambda$.
*On paper:* check that $H$ does integrate back to the rule.

::: hint
Check that the two pieces meet at $\pm\lambda$. The rule is then the integral of its derivative.
:::
::: hint
Differentiate each piece. The rule is odd, so $H$ is even.
:::
::: hint E1 5(b)
Question 4 used smoothness only through 3(c), which you may no longer quote. State the identity that must replace it, with $H_i^\lambda$.
:::
::: hint E1 5(b)
Read your proofs of 2(b) and 2(c) again, and list the facts about $g'$ that they really use.
:::
::: hint E1 5(b)
Take $g(z) = F_i^\lambda(\beta_i^* + \sigma z)$. By a change of variable, write $g(t) - g(0)$ as the integral from 0 to $t$ of a function that can play the part of $g'$.
:::
::: rubric E1 5(b)
- 2: Proves that $\mathbb E[(X_i - \beta_i^*)F_i^\lambda(X)] = \sigma^2\,\mathbb E[H_i^\lambda(X_i)]$, or says why the proof of 2(c) still works. Quoting 2(c) or 3(c) is not enough: they assume $C^1$.
- 1: Deduces that $\widetilde C^\lambda$ has the risk as its mean.
:::
::: worked E1 5(b)
The statistic $\widetilde C^\lambda$ is the $C$ of the rule $F^\lambda$, with the $H_i^\lambda(X_i)$ as its slopes. Fix $i$, and drop $i$ and $\lambda$ from $F$ and $H$. Put $g(z) = F(\beta_i^* + \sigma z)$ and $h(z) = \sigma H(\beta_i^* + \sigma z)$. A change of variable gives
$$g(t) - g(0) = \int_0^th(z)\,dz,$$
and $\mathbb E|h(Z_i)| < \infty$ by hypothesis.

These are the only two facts about $g'$ that 2(b) and 2(c) used: the first for the inner
integrals, the second for Fubini's theorem. So the same proof gives $\mathbb E[h(Z_i)] = \mathbb E[Z_i\,g(Z_i)]$. Multiply by $\sigma$:
$$\sigma^2\,\mathbb E[H(X_i)] = \mathbb E\big[(X_i - \beta_i^*)F(X_i)\big].$$

This replaces 3(c). The expansion of question 4 now reads
$$\mathbb E\|X - F^\lambda(X)\|^2 = n\sigma^2 + \mathbb E\|F^\lambda(X) - \beta^*\|^2 - 2\sigma^2\sum_i\mathbb E[H_i^\lambda(X_i)],$$
which says that $\widetilde C^\lambda$ is unbiased for the risk.

*For the guided exercise.* The garrote has $H(x) = 1 + \lambda^2/x^2$ for $|x| > \lambda$, and $H(x) = 0$ otherwise. Indeed, for $x > \lambda$,
$$\int_0^xH(t)\,dt = \Big[t - \frac{\lambda^2}t\Big]_\lambda^x = x - \frac{\lambda^2}x,$$
because the bracket is zero at $\lambda$: the rule does not jump. As $H$ is even and the rule is odd, negative $x$ follow.
:::
"""


# %% tags=["answer"]
def garrote_slope(x, lam):
    ### BEGIN SOLUTION
    return 1 + lam**2 / x**2 if abs(x) > lam else 0
    ### END SOLUTION


# %% tags=["judge"]
def off_the_corners(rng):
    for ratio in 2, -2, 0.5, -0.9, 0.1, 1.1, -4:
        lam = level(rng)
        yield {"x": round(ratio * lam, 3), "lam": lam}


Formula(
    cases=off_the_corners,
    rtol=1e-5,
    mistakes={
        "This is the soft rule's slope. The garrote climbs back towards the diagonal.": lambda x, lam: float(
            abs(x) > lam
        ),
        "Check the sign in the derivative of $-1/x$.": lambda x, lam: (
            1 - (lam / x) ** 2 if abs(x) > lam else 0.0
        ),
    },
)

# %% [markdown] exercise="two_price_sure" title="Question 5(c). SURE for thresholding" points=2 tags=["exam2020-e1-q5c"]
r"""
Return $C$ for your rule `two_prices` of 1(c), applied to the vector `x`. An entry that falls exactly on a corner counts with the flat piece. With equal prices, this is the criterion that the exam asks for.

::: hint
Draw your rule of 1(c). It has three straight pieces: what is the slope of each?
:::
::: hint
Pass the fit and those slopes to your `risk_estimate`.
:::
::: hint E1 5(c)
Draw the soft rule as a function of $X_i$. Is it question 4 or 5(b) whose hypotheses it meets?
:::
::: hint E1 5(c)
Read a candidate for $H_i^\lambda$ off the slopes of your drawing, and check that it integrates back to the rule. Then work out each term of $\widetilde C^\lambda$.
:::
::: rubric E1 5(c)
- 1: Finds $H_i^\lambda(t) = 1_{|t| > \lambda}$, so that 5(b) applies. Question 4 does not, as the rule has corners.
- 1: Minimises $\|X - F^\lambda(X)\|^2 + 2\sigma^2\,\mathrm{card}\{i : |X_i| > \lambda\}$, in any form and up to a constant.
:::
::: worked E1 5(c)
Put $H(t) = 1$ for $|t| > \lambda$, and 0 otherwise. Its integral from 0 to $x$ is 0 if $|x| \le \lambda$, is $x - \lambda$ if $x > \lambda$, and is
$x + \lambda$ if $x < -\lambda$. That is the soft rule. As $H$ is bounded and $|F_i^\lambda(X)| \le |X_i|$, 5(b) applies.

The residual of a coordinate has size
$\min(|X_i|, \lambda)$, so we choose $\lambda$ to minimise
$$\widetilde C^\lambda = \sum_i\min(X_i^2, \lambda^2) + 2\sigma^2\,\mathrm{card}\{i : |X_i| > \lambda\} - n\sigma^2.$$

Between two consecutive $|X_i|$ the count is constant and the sum rises. So it is enough to try 0 and the $|X_i|$.

*For the guided exercise.* With two prices, $H$ is 1 outside $[-\text{down}, \text{up}]$ and 0 inside. Again the slopes add up to the number of non-zero estimates.
:::
"""


# %% tags=["answer"]
def two_price_sure(x, up, down, sigma):
    ### BEGIN SOLUTION
    survives = (x > up) | (x < -down)
    return risk_estimate(x, two_prices(x, up, down), survives, sigma)
    ### END SOLUTION


# %% tags=["judge"]
def noisy_priced_data(rng):
    for case, sigma in zip(priced_data(rng), (2.0, level(rng), 1.0, level(rng)), strict=True):
        yield case | {"sigma": sigma}


def with_slopes(x, up, down, sigma, slopes):
    return risk_estimate(x, two_prices(x, up, down), slopes, sigma)


Function(
    cases=noisy_priced_data,
    uses=("two_prices", "risk_estimate"),
    mistakes={
        "You give the slope 1 to the entries that are set to zero. There the rule is flat.": lambda x, up, down, sigma: (
            with_slopes(x, up, down, sigma, 1.0 * ((x <= up) & (x >= -down)))
        ),
        "An entry exactly on a corner is to count with the flat piece.": lambda x, up, down, sigma: (
            with_slopes(x, up, down, sigma, 1.0 * ((x >= up) | (x <= -down)))
        ),
        "On the left the rule is negative, but it still rises: its slope is not negative.": lambda x, up, down, sigma: (
            with_slopes(x, up, down, sigma, np.sign(two_prices(x, up, down)))
        ),
        "Your slopes use `up` on both sides. The left corner depends on `down`.": lambda x, up, down, sigma: (
            with_slopes(x, up, down, sigma, 1.0 * (np.abs(x) > up))
        ),
    },
)

# %% [markdown]
r"""
Corners are harmless, then. What about jumps? **Hard thresholding** keeps $x$ unchanged if $|x| > \lambda$, and sends it to 0 otherwise. It has a derivative at all but two points, and an
observation has no chance of falling on either. It is tempting to use that derivative as $H$.
"""

# %% [markdown] exercise="jump_bias" title="Question 5(b), without its hypothesis" points=3 tags=["exam2020-e1-q5b"]
r"""
Give in to the temptation, with $n = 1$ and $\sigma = 1$. Return the true risk of hard thresholding, less the mean of the $C$ so obtained. The number `beta` is $\beta^*$.

::: hint
The hard rule is the soft rule plus two steps of height $\lambda$. Only the steps are missed.
:::
::: hint
For the step at $\lambda$ you need $\mathbb E[(X - \beta^*)1_{X > \lambda}]$, and $\varphi$ is its own tail weight. Do the same at $-\lambda$, and recall how the covariance entered question 4.
:::
::: worked
The hard rule is the soft rule plus $\lambda(1_{X > \lambda} - 1_{X < -\lambda})$. Away from $\pm\lambda$ the two have the same derivative, so the
tempting $H$ accounts for the covariance of the soft part, and misses that of the steps.

Let $p$ be the density of $X$. By 2(a), $(x - \beta^*)p(x) = -\sigma^2p'(x)$, and so
$$\mathbb E[(X - \beta^*)1_{X > \lambda}] = \sigma^2p(\lambda), \qquad \mathbb E[(X - \beta^*)1_{X < -\lambda}] = -\sigma^2p(-\lambda).$$
The covariance counts twice in question 4. So the risk exceeds the mean of $C$ by
$$2\sigma^2\lambda\big(p(\lambda) + p(-\lambda)\big), \qquad p(x) = \frac1\sigma\,\varphi\Big(\frac{x - \beta^*}\sigma\Big).$$
The check has $\sigma = 1$. Each jump costs in proportion to its height, and to the density of the data there. With $\beta^* = 0$ and $\lambda = \sigma$, the bias is $0.97\sigma^2$: nearly the whole
risk of the raw observation.
:::
"""


# %% tags=["answer"]
def jump_bias(beta, lam):
    ### BEGIN SOLUTION
    jumps = np.array([-lam, lam])
    density = np.exp(-((jumps - beta) ** 2) / 2) / np.sqrt(2 * np.pi)
    return 2 * lam * density.sum()
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(beta=(-2.0, 2.0), lam=(0.5, 3.0)),
    mistakes={
        "This is the part of the covariance that is missed. How often does it count in the risk?": lambda *case: (
            jump_bias(*case) / 2
        ),
        "You count the jump at λ. There is another at −λ.": lambda beta, lam: 2 * lam * bell(lam - beta, 1),
        "Both jumps go upwards as x grows, so their effects add.": lambda beta, lam: (
            2 * lam * (bell(lam - beta, 1) - bell(lam + beta, 1))
        ),
        "Your steps have height 1. How far does the hard rule jump?": lambda beta, lam: (
            jump_bias(beta, lam) / lam
        ),
        "Check the sign: you are asked for the risk less the mean of C.": lambda *case: -jump_bias(*case),
    },
)

# %% [markdown] exercise="sure_promises" title="Question 5. What SURE promises" points=2 tags=["exam2020-e1-q5a"]
r"""
Back to **soft** thresholding. Which statements are true? Give all that apply. The *true error* of a sample is $\|F(X) - \beta^*\|^2$, and $\lambda$ is fixed unless it is said to be chosen.

- **(a)** $C$ can be negative.
  {true: If every observation is close to 0, the residual is tiny, no slope counts, and the constant wins.}
- **(b)** The least value of $C$ over $\lambda$ is unbiased for the risk of the tuned estimate.
  {false: A tuned threshold moves with the data, which the slopes ignore. The minimum is optimistic.}
- **(c)** $C$ stays unbiased if the $Z_i$ are correlated, each being still $\mathcal N(0, 1)$.
  {true: Each term involves one $X_i$, so only its own law matters. Question 3(b) is not needed.}
- **(d)** Overstating $\sigma$ never lowers the threshold that is chosen.
  {true: A larger σ raises the price of each survivor, so the winner has no more of them than before.}
- **(e)** $C$ stays unbiased if the noise is uniform, with the same variance.
  {false: The lemma needs the tail weight to be a multiple of the density. For the uniform law it is not.}
- **(f)** The difference between $C$ and the true error tends to 0 as $n$ grows.
  {false: For a fixed λ the error of C is a sum of n independent terms. Its spread grows like √n.}

::: hint
Write $C$ for the soft rule as a sum over the coordinates. Then go back through questions 2 to 5(b), and note where each hypothesis on the noise and on $\lambda$ was used.
:::
::: hint
Try the claims where all is explicit: $n = 1$, or $\lambda = 0$, or a $\lambda$ above every $|X_i|$. For those about tuning, look at how $C$ changes when $\lambda$ passes one of the $|X_i|$.
:::
::: worked
The true statements are (a), (c) and (d).

- **(a)** At $X = 0$, and for any $\lambda > 0$, $C = -n\sigma^2$. Unbiased does not mean plausible.
- **(b)** Take $n = 1$ and $\beta^* = 0$. The least $C$ is at most the value for a huge threshold, $X^2 - \sigma^2$, whose mean is 0. But the tuned
  estimate is not always zero, so its risk is positive.
- **(c)** Both $C$ and the true error are sums of terms that each involve one $X_i$. Their means depend only on the law of each $X_i$.
- **(d)** The candidates are 0 and the $|X_i|$, and a lower one has more survivors. Raising $\sigma$ raises the price $2\sigma^2$ of a survivor.
  So a lower candidate, which was no better than the winner before, is now strictly worse.
- **(e)** Let the noise be uniform on $[-a, a]$, so that $\sigma^2 = a^2/3$. Take $n = 1$, $\beta^* = 0$ and $0 < \lambda < a$. By question 4, $C$ is unbiased only if the
  covariance $\mathbb E[XF(X)]$ equals $\sigma^2$ times the mean slope. The first is $\frac1a\int_\lambda^ax(x - \lambda)\,dx = (a - \lambda)^2(2a + \lambda)/(6a)$, and the second is
  $\sigma^2\,\mathbb P(|X| > \lambda) = a(a - \lambda)/3$. At $\lambda = a/2$ these are $5a^2/48$ and $8a^2/48$.
- **(f)** At $\lambda = 0$ the difference is $\sigma^2(n - \|Z\|^2)$, of variance $2n\sigma^4$. It is the difference *divided by $n$* that tends to 0.
:::
"""

# %% [markdown]
r"""
#### Exercise 1 at work

Among $n = 500$ means, a few equal 3 and the rest are 0. The noise has $\sigma = 1$. The dashed curve sees only the data. The solid one knows the truth.

**Predict, then slide.** Go through the ten samples with the soft rule. To choose well, must the dashed curve lie on the solid one? Then press *hard*. Will the threshold chosen be too high or too low?
"""

# %% tags=["explorer"]
explore.estimated_error(risk_estimate)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With the soft rule, the two mean curves coincide: that is the theorem. In a single sample they can be well apart. With 50 non-zero means, sample 1 announces 0.14 for a true 0.28. Yet its choice of $\lambda$ is as good as any,
because only the *place* of the minimum matters. In all ten samples, the choice loses less than 0.05 to the best threshold. And the less sparse the truth, the lower the threshold.

With the hard rule, averaging does not close the gap. The criterion chooses about $\lambda = 1.4$ in every sample, far below the best value, which is near 2.4 for 50 non-zero means. It is in fact Mallows' criterion, and you are looking at the
selection bias of [the 2016 exam](../exam_2016/exam_2016.ipynb). Your `jump_bias`, averaged over the coordinates, is the gap between the two mean curves.
</details>

*If you hold the lecture notes:* their criterion of 5(c) is for the soft rule only. A rule that jumps is not the integral of any $H$.

Now real data. Singh and his colleagues measured 6033 genes in 102 men, about half of whom had prostate cancer. For each gene, a test statistic compares the two groups, on a scale where its noise is about
$\mathcal N(0, 1)$. Its mean $\beta_i^*$ is the effect of the gene.

We split the men into two halves. The first gives $X$, and SURE sees nothing else. The second gives a fresh copy $X'$, and so an outside opinion: $\|F(X) - X'\|^2 - n$ is unbiased for the risk too.
"""

# %% tags=["demo"]
from scipy import stats

genes, cancer = datasets.singh()


def gene_scores(men):
    levels, ill = genes.to_numpy()[men], cancer.to_numpy()[men] == 1
    test = stats.ttest_ind(levels[ill], levels[~ill])
    return stats.norm.ppf(stats.t.cdf(test.statistic, test.df))


first, second = gene_scores(np.s_[0::2]), gene_scores(np.s_[1::2])
print("   λ   genes kept   risk per gene: by SURE   by the other half")
for lam in 0, 1, wavelets.sure_threshold(first), np.abs(first).max():
    fit = penalized.soft_threshold(first, lam)
    inside, outside = wavelets.sure(first, lam) / len(fit), np.mean((fit - second) ** 2) - 1
    print(f"{lam:.2f} {np.sum(fit != 0):12} {inside:24.3f} {outside:19.3f}")

# %% [markdown]
r"""
The third threshold is SURE's choice. The two opinions agree on what matters: it divides the error of the raw scores by eight or more. They also agree on something awkward. The effects are so faint that
the tuned estimate is only a little better than setting every one to zero, as the last threshold does.

At $\lambda = 0$ the model says that the risk per gene is exactly 1. The other half misses that by three standard errors: independent noise of variance 1 is only a model of these scores.

**Takeaway.** Under Gaussian noise, the price of following the data is the sum of the slopes. Any rule that is the integral of its slope can be scored on the very data that it was fitted to.

### Exercise 2. The Shannon multiresolution

A sound is a function of continuous time, and a recording keeps only a list of its values. Infinitely many functions pass through those values. **How can the list be enough?**

We work in $L^2$, the space of complex functions on the line with $\|f\|^2 = \int|f|^2 < \infty$, and inner product $\langle f, g\rangle = \int f\,\overline g$. Our three tools are the Fourier transform, its inversion, and Plancherel's
identity:
$$\hat f(\xi) = \int e^{-it\xi}f(t)\,dt, \qquad f(t) = \frac1{2\pi}\int e^{it\xi}\hat f(\xi)\,d\xi, \qquad \langle f, g\rangle = \frac1{2\pi}\langle\hat f, \hat g\rangle.$$

For an integer $j$, let $V_j$ hold the functions whose transform, or *spectrum*, is zero outside the **band** $[-2^{-j}\pi, 2^{-j}\pi)$. A large $j$ means a narrow band, and so a coarse picture. The aim is to show
that these spaces form a multiresolution analysis, with the scaling function
$$\phi(t) = \frac{\sin(\pi t)}{\pi t}, \qquad \phi(0) = 1.$$
This is `np.sinc(t)`. It has nothing to do with the density $\varphi$ above. In code, the imaginary unit $i$ is `1j`. One habit will carry you through: *when a question is hard in time, ask it in frequency.*
"""

# %% [markdown] exercise="from_band" title="Question 1. From a box to a wave" points=2 tags=["exam2020-e2-q1"]
r"""
A function has a transform equal to 1 where $\text{low} \le |\xi| < \text{high}$, and to 0 elsewhere. Return its value at $t$, which may be 0. *On paper:* which band gives $\phi$?

::: hint
Use the inversion formula. The frequencies $\xi$ and $-\xi$ combine into a cosine.
:::
::: hint
Integrate $\cos(t\xi)$ from `low` to `high`. Treat $t = 0$ on its own.
:::
::: hint E2 1
The function $\phi$ is not integrable, so its Fourier integral is awkward. Start from the indicator, and go the other way.
:::
::: hint E2 1
Integrate $e^{it\xi}$ over $[-\pi, \pi)$, with $t = 0$ apart. Which property of the transform on $L^2$ then lets you conclude about $\hat\phi$?
:::
::: rubric E2 1
- 1: Computes the inverse transform of the indicator, with the factor $1/(2\pi)$, and finds $\phi$.
- 0.5: Concludes because the transform is one-to-one on $L^2$, or by the inversion formula.
:::
::: worked E2 1
The indicator of $[-\pi, \pi)$ is integrable and square-integrable. Its inverse transform is, for $t \ne 0$,
$$\frac1{2\pi}\int_{-\pi}^\pi e^{it\xi}\,d\xi = \frac{e^{i\pi t} - e^{-i\pi t}}{2\pi it} = \frac{\sin(\pi t)}{\pi t},$$
and 1 at $t = 0$. This is $\phi$.

The Fourier transform is a bijection of $L^2$, so $\hat\phi$ is that indicator, almost everywhere. We go
in this direction because $\phi$ is not integrable: its own Fourier integral does not converge absolutely.

*For the guided exercise.* For the band from $l$ to $h$, the frequencies $\pm\xi$ combine into a cosine:
$$\frac1\pi\int_l^h\cos(t\xi)\,d\xi = \frac{\sin(ht) - \sin(lt)}{\pi t},$$
with the value $(h - l)/\pi$ at $t = 0$. The band from 0 to $\pi$ gives $\phi$.
:::
"""


# %% tags=["answer"]
def from_band(t, low, high):
    ### BEGIN SOLUTION
    if t == 0:
        return (high - low) / np.pi
    return (np.sin(high * t) - np.sin(low * t)) / (np.pi * t)
    ### END SOLUTION


# %% tags=["judge"]
def bands(rng):
    for t, low in (0.5, 0.0), (0.0, 1.0), (-1.5, 2.0), (2.25, 0.5), (0.0, 0.0), (1.0, 1.5):
        yield {"t": t, "low": low, "high": round(low + rng.uniform(0.5, 3), 2)}


Formula(
    cases=bands,
    mistakes={
        "The inversion formula has a constant in front.": lambda *case: 2 * np.pi * from_band(*case),
        "You count the positive frequencies only.": lambda *case: from_band(*case) / 2,
        "`np.sinc` multiplies its argument by π. Allow for that, or write the sine yourself.": lambda t, low, high: (
            from_band(np.pi * t, low, high)
        ),
        "At $t = 0$ you return 1. That suits φ, but in general the value depends on the band.": lambda t, low, high: (
            from_band(t, low, high) if t else 1.0
        ),
    },
)

# %% [markdown]
r"""
So $\hat\phi$ is the indicator of the band of $V_0$. That band has length $2\pi$, which suggests a trick. For $f$ in $V_0$, the spectrum lives on one interval, and a function on an interval has a Fourier *series*:
$$\hat f(\xi) = \sum_{k \in \mathbb Z} a_k\,e^{-ik\xi} \qquad \text{for } -\pi \le \xi < \pi.$$
The series converges in mean square, which is all that we need. It may fail at some points.
"""

# %% [markdown] exercise="series_coefficient" title="Question 2(a). A Fourier series for the spectrum" points=2 tags=["exam2020-e2-q2a"]
r"""
Let $\hat f(\xi) = i\xi$ on the band of $V_0$. Return $a_k$, for any integer $k$. It is a real number. *On paper:* find $\sum_k a_k^2$ without adding the series.

::: hint
Multiply the series by $e^{im\xi}$, for an integer $m$, and integrate over a period. One term survives.
:::
::: hint
Integrate $i\xi e^{ik\xi}$ by parts, and use $e^{\pm ik\pi} = (-1)^k$. Treat $k = 0$ on its own.
:::
::: hint E2 2(a)
Of which Hilbert space are the functions $e^{-ik\xi}$ an orthonormal basis? You must show that $\hat g$ belongs to it.
:::
::: hint E2 2(a)
Relate the integral of $|\hat g|^2$ over one period to $\|f\|^2$. Which identity ties it to the coefficients too?
:::
::: rubric E2 2(a)
- 1: Checks that $\hat g$ is square-integrable over a period, and expands it in a Fourier series in that sense.
- 0.5: Justifies that the coefficients are square-summable.
:::
::: worked E2 2(a)
Recall that $\hat g$ is the function of period $2\pi$ that equals $\hat f$ on $[-\pi, \pi)$. As $\hat f$ vanishes elsewhere, Plancherel's identity shows that
$\int_{-\pi}^\pi|\hat g|^2 = \int|\hat f|^2 = 2\pi\|f\|^2$ is finite.

The functions $e^{-ik\xi}$, $k \in \mathbb Z$, are an
orthonormal basis of the square-integrable functions on $[-\pi, \pi)$, for the measure $d\xi/(2\pi)$. So $\hat g = \sum_ka_ke^{-ik\xi}$ in mean
square on that period, and by periodicity on any other, with
$$a_k = \frac1{2\pi}\int_{-\pi}^\pi\hat f(\xi)\,e^{ik\xi}\,d\xi.$$

By Parseval's identity, $\sum_k|a_k|^2 = \frac1{2\pi}\int_{-\pi}^\pi|\hat f|^2 = \|f\|^2 < \infty$.

*For the guided exercise.* As $i\xi$ is odd, $a_0 = 0$. For $k \ne 0$, integrate by parts. The integral that remains is zero, so
$$a_k = \frac1{2\pi}\Big[\frac{\xi\,e^{ik\xi}}k\Big]_{-\pi}^\pi = \frac{(-1)^k}k.$$
And $\sum_ka_k^2 = \frac1{2\pi}\int_{-\pi}^\pi\xi^2\,d\xi = \pi^2/3$, which is Euler's $\sum_{k \ge 1}1/k^2 = \pi^2/6$. At $\xi = -\pi$ the symmetric partial sums are all
0, and not $-i\pi$: the series does not converge to $\hat g$ at every point.
:::
"""


# %% tags=["answer"]
def series_coefficient(k):
    ### BEGIN SOLUTION
    return np.cos(np.pi * k) / k if k != 0 else 0
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=lambda rng: ({"k": k} for k in (1, 0, 2, -1, -4, 3, int(rng.integers(5, 12)))),
    atol=1e-7,
    mistakes={
        "This is $a_{-k}$. The series is in $e^{-ik\\xi}$, so which exponential picks out $a_k$?": lambda k: (
            series_coefficient(-k)
        ),
        "Divide by the length of the period.": lambda k: 2 * np.pi * series_coefficient(k),
    },
)

# %% [markdown]
r"""
A whole function of $V_0$ is thus described by one sequence. To see what the sequence means, multiply the series by $\hat\phi$, which makes it true on the whole line, and carry it back to time, term by term.

By the inversion formula, each element of $V_j$ has a continuous version. We always take that one, so that its value at a point makes sense.
"""

# %% [markdown] exercise="rebuild" title="Question 2(b). A function from its samples" points=3 tags=["exam2020-e2-q2b"]
r"""
A function $f$ lies in $V_j$. The vector `samples` holds $f(2^jk)$ for $k = 0, 1, \dots$, as far as it goes, and $f(2^jk) = 0$ for every other integer $k$. Return the values of $f$ at the times in the vector `t`.
Solve the case $j = 0$ first. The integer $j$ may be negative.

::: hint
Of which function is $e^{-ik\xi}\hat\phi(\xi)$ the transform? Write $f$ as a sum of these, and put an integer in place of $t$ to find $a_k$.
:::
::: hint
For another $j$, apply that to $u \mapsto f(2^ju)$, which lies in $V_0$.
:::
::: hint E2 2(b)
Find what a shift in time does to a transform, by the change of variable $u = t - k$, and use question 1.
:::
::: hint E2 2(b)
Write $\hat f$ on the whole line as $\hat g$ times an indicator. Then express the distance from $f$ to $\sum_{|k| \le K}a_k\phi_k$ by Plancherel's identity, and let $K$ grow.
:::
::: rubric E2 2(b)
- 1: Finds $\hat\phi_k(\xi) = e^{-ik\xi}\,1_{[-\pi, \pi)}(\xi)$.
- 0.5: Identifies $\hat f$ with $\sum_ka_k\hat\phi_k$, using that $\hat f$ vanishes outside $[-\pi, \pi)$.
- 0.5: Returns to $f$ in $L^2$, by Plancherel's identity or the continuity of the inverse transform.
:::
::: worked E2 2(b)
The function $\phi_k$ is the shift $\phi(\cdot - k)$. A shift multiplies the transform by a phase, as the change of variable $u = t - k$ shows. With question 1,
$$\hat\phi_k(\xi) = e^{-ik\xi}\,1_{[-\pi, \pi)}(\xi).$$

As $f \in V_0$, we have $\hat f = \hat g\,1_{[-\pi, \pi)}$, where $\hat g$ is the periodic function of 2(a). So by Plancherel's identity and 2(a),
$$\Big\|f - \sum_{|k| \le K}a_k\phi_k\Big\|^2 = \frac1{2\pi}\int_{-\pi}^\pi\Big|\hat g(\xi) - \sum_{|k| \le K}a_ke^{-ik\xi}\Big|^2d\xi \to 0.$$
Thus $f = \sum_ka_k\phi_k$ in $L^2$.

*For the guided exercise.* The expansion holds at every point too, for the continuous version of $f$. Indeed, for any $v$ in $V_0$, the inversion formula,
the Cauchy–Schwarz inequality and Plancherel's identity give
$$|v(t)| \le \frac1{2\pi}\int_{-\pi}^\pi|\hat v| \le \frac{\sqrt{2\pi}\,\|\hat v\|}{2\pi} = \|v\|.$$
Take for $v$ the remainder of the series: its norm tends to 0, and so does each of its values.

Now $\phi$ is 1 at 0, and 0 at the other integers. So $a_k = f(k)$: *the coefficients are the samples*. For $f$ in $V_j$, apply this to
$u \mapsto f(2^ju)$, which lies in $V_0$:
$$f(t) = \sum_kf(2^jk)\,\phi(2^{-j}t - k).$$
:::
"""


# %% tags=["answer"]
def rebuild(samples, j, t):
    """The result has the shape of t."""
    ### BEGIN SOLUTION
    return sum(value * np.sinc(t / 2.0**j - k) for k, value in enumerate(samples))
    ### END SOLUTION


# %% tags=["judge"]
def sampled_signals(rng):
    yield {"samples": np.array([1.0, 2]), "j": 0, "t": np.array([0, 0.5, 1])}
    for j, count in (1, 4), (-1, 6), (3, 5), (0, 7):
        t = np.append(rng.uniform(-2, count + 1, 7).round(2), 2) * 2.0**j
        yield {"samples": rng.normal(0, 2, count).round(1), "j": j, "t": t}


Function(
    cases=sampled_signals,
    mistakes={
        "Right for $j = 0$ only. The samples are $2^j$ apart: the waves must be moved and stretched.": lambda samples, j, t: (
            rebuild(samples, 0, t)
        ),
        "Your scale runs the wrong way. A large j is coarse, with samples far apart.": lambda samples, j, t: (
            rebuild(samples, -j, t)
        ),
        "You scale the waves to norm 1. Then their coefficients are no longer the samples.": lambda samples, j, t: (
            rebuild(samples, j, t) * 2 ** (-j / 2)
        ),
        "`np.sinc` already holds the factor π. Do not multiply its argument by π again.": lambda samples, j, t: (
            np.sinc(np.pi * (t[:, None] / 2.0**j - np.arange(len(samples)))) @ samples
        ),
    },
)

# %% [markdown]
r"""
This is the **sampling theorem**, and it answers the opening question. Many functions pass through the samples, but only one of them lies in the band.

What if the true function does not? Below is a wave of frequency $\omega$ that swells and fades. Its spectrum is a narrow bell around $\pm\omega$.

**Predict, then slide.** With $j = 0$, raise $\omega$ until the bell leaves the band. Will the rebuilt function fade away, turn ragged, or do something else?
"""

# %% tags=["explorer"]
explore.sampling(rebuild)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Up to $\omega = 0.7\pi$ the two curves cannot be told apart, with fewer than three samples to a period. The error appears as the bell reaches the edge of the band.

Beyond it, the rebuilt wave keeps its height, and *slows down* as the true one speeds up. At $1.7\pi$ it is the very curve that you saw at $0.3\pi$, because $\cos(\omega k) = \cos((2\pi - \omega)k)$ at every integer $k$. This is
**aliasing**, the reason why wheels turn backwards in films. Nothing in the samples warns you of it. Press $j = -1$: twice as many samples double the band, and the wave is back.
</details>

So for a function outside $V_j$, sampling may give a very poor member of $V_j$. The best one is its orthogonal projection, which we write $P_jf$: the element of $V_j$ nearest to $f$.
"""

# %% [markdown] exercise="nearest_value" title="Question 3(a). The nearest function in the band" points=2 worked="projection_proof" tags=["exam2020-e2-q3a"]
r"""
*On paper:* find the transform of $P_jf$, for any $f$. Then take the function with $\hat f(\xi) = e^{-|\xi|}$, and return the real number $(P_jf)(t)$.

::: hint
By Plancherel's identity, measure the distance between transforms. Outside the band you have no choice. Inside, what is the best that you can do?
:::
::: hint
Invert the transform that you chose. The integral of $e^{-\xi}\cos(t\xi)$ is the real part of that of $e^{(it - 1)\xi}$.
:::
"""


# %% tags=["answer"]
def nearest_value(j, t):
    ### BEGIN SOLUTION
    edge = np.pi / 2.0**j
    cut_off = np.exp(-edge) * (np.cos(edge * t) - t * np.sin(edge * t))
    return (1 - cut_off) / (np.pi * (1 + t**2))
    ### END SOLUTION


# %% tags=["judge"]
def rungs_and_times(rng):
    yield {"j": 0, "t": 0.0}
    for j in -1, 0, 1, 2, 4:
        yield {"j": j, "t": round(rng.uniform(-3, 3), 2)}


Formula(
    cases=rungs_and_times,
    mistakes={
        "This is $f(t)$ itself. Which frequencies does the projection keep?": lambda j, t: (
            1 / (np.pi * (1 + t**2))
        ),
        "Your term in the sine has the wrong sign. Differentiate your antiderivative to check it.": lambda j, t: (
            nearest_value(j, t)
            - 2 * t * np.exp(-(edge := np.pi / 2.0**j)) * np.sin(edge * t) / (np.pi * (1 + t**2))
        ),
        "Your band grows with j. A large j is coarse.": lambda j, t: nearest_value(-j, t),
        "You count the positive frequencies only.": lambda j, t: nearest_value(j, t) / 2,
        "The inversion formula has a constant in front.": lambda j, t: 2 * np.pi * nearest_value(j, t),
    },
)

# %% [markdown] exercise="fine_error" title="Question 3(b). Fine spaces miss nothing" tags=["exam2020-e2-q3b"]
r"""
Now let $\hat f(\xi) = e^{-s|\xi|}$, with $s > 0$: in time, a bump of width about $s$. Return $\|f - P_jf\|^2$. *On paper:* why does this error tend to 0 as $j \to -\infty$ for *every* $f$ in $L^2$?

::: hint
By 3(a), on which frequencies does the transform of $f - P_jf$ live?
:::
::: hint
Integrate $|\hat f|^2$ over both tails, and mind the constant in Plancherel's identity.
:::
::: hint E2 3(b)
By 3(a) and Plancherel's identity, write $\|P_jf - f\|^2$ as an integral of $|\hat f|^2$. Over which set?
:::
::: hint E2 3(b)
Fix $\xi$, and follow the integrand as $j \to -\infty$. Name the theorem that takes the limit through the integral, and check its hypothesis.
:::
::: rubric E2 3(b)
- 0.5: Expresses the error through $\hat f$ outside $[-2^{-j}\pi, 2^{-j}\pi)$.
- 1: Justifies the limit for every $f \in L^2$, for instance by dominated convergence or as the tail of a finite integral.
:::
::: worked E2 3(b)
Let $I_j = [-2^{-j}\pi, 2^{-j}\pi)$. By 3(a) and Plancherel's identity,
$$\|P_jf - f\|^2 = \frac1{2\pi}\int|\hat f(\xi)|^2\,1_{\xi \notin I_j}\,d\xi.$$

As $j \to -\infty$, each $\xi$ ends up inside $I_j$, so the integrand tends to 0. It is bounded by $|\hat f|^2$, which is integrable. By
dominated convergence, the integral tends to 0.

*For the guided exercise.* With $B = 2^{-j}\pi$, the two tails give
$$\frac1\pi\int_B^\infty e^{-2s\xi}\,d\xi = \frac{e^{-2sB}}{2\pi s}.$$
The error collapses once the spacing $2^j$ falls below the width $s$ of the bump.
:::
"""


# %% tags=["answer"]
def fine_error(j, s):
    ### BEGIN SOLUTION
    return np.exp(-2 * s * np.pi / 2.0**j) / (2 * np.pi * s)
    ### END SOLUTION


# %% tags=["judge"]
def rungs_and_widths(rng):
    for j in 0, 1, -1, 3, -2:
        yield {"j": j, "s": round(rng.uniform(0.2, 0.9) * 2.0**j, 3)}


Formula(
    cases=rungs_and_widths,
    mistakes={
        "Plancherel's identity has a constant here.": lambda j, s: 2 * np.pi * fine_error(j, s),
        "You count one tail of the spectrum.": lambda j, s: fine_error(j, s) / 2,
        "Square the transform before you integrate it.": lambda j, s: fine_error(j, s / 2),
        "This is the norm. Its square is asked for.": lambda j, s: np.sqrt(fine_error(j, s)),
    },
)

# %% [markdown] exercise="late_arrival" title="Question 3(b). No rung suits every function" points=2 tags=["exam2020-e2-q3b"]
r"""
Each function is caught in the end, but no single $j$ is fine enough for them all. Give an $f$ of norm 1, to within 0.001, such that $P_{-10}f = 0$ and $P_{-11}f = f$. Its transform must equal
`height` on the one interval $[\text{low}, \text{high})$, and 0 elsewhere. Remember that $f$ may be complex.

::: hint
Write down the bands of $V_{-10}$ and $V_{-11}$. Your interval must miss one and lie in the other.
:::
::: hint
Then Plancherel's identity ties the height to the length of the interval.
:::
::: worked
By 3(a), the interval must miss $[-1024\pi, 1024\pi)$ and lie inside $[-2048\pi, 2048\pi)$. By Plancherel's identity,
$\|f\|^2 = \text{height}^2(\text{high} - \text{low})/(2\pi)$. So the height 1 on $[1500\pi, 1502\pi)$ will do. This $f$ is $\phi(t)\,e^{1501i\pi t}$.

The same can be done at any rung. For every $j$, some $f$ of norm 1 has $\|P_jf - f\| = 1$: the convergence of 3(b) is not uniform.
To get a rate, one must assume something about $f$, such as smoothness.
:::
"""

# %% tags=["answer"]
# A tuple of three real numbers (low, high, height)
### BEGIN SOLUTION
late_arrival = (1500 * np.pi, 1502 * np.pi, 1)
### END SOLUTION


# %% tags=["judge"]
def hidden_between_rungs(low, high, height):
    edge, slack = 2**10 * np.pi, 1e-9
    if low >= high:
        return "`low` must be less than `high`."
    if low < edge - slack and high > -edge + slack:
        return "Part of your interval lies in the band of $V_{-10}$, so that projection is not zero."
    if max(-low, high) > 2 * edge + slack:
        return "Part of your interval lies outside the band of $V_{-11}$, so that projection loses something."
    if abs((norm := abs(height) * np.sqrt((high - low) / (2 * np.pi))) - 1) > 1e-3:
        return f"The interval is right, but your function has norm {norm:.4g}. Look at Plancherel's identity."
    return None


Construct(
    parts={"low": "", "high": "", "height": ""},
    verify=hidden_between_rungs,
    near_misses=((4000, 4000, 1), (0, 2 * np.pi, 1), (7000, 7001, 1), (4000, 4001, 1)),
)

# %% [markdown] exercise="coarse_decay" title="Question 3(c). Coarse spaces keep nothing" points=2 tags=["exam2020-e2-q3c"]
r"""
At the other end, the projections fade away. How fast? Let $f$ in $L^2$ be real and integrable, with $\int f = \text{mass} \ne 0$. Find $c$ and $r$ such that $\|P_jf\|/(c\,r^j) \to 1$ as $j \to +\infty$.

::: hint
The transform of an integrable function is continuous. What is its value at 0?
:::
::: hint
On a very narrow band $|\hat f|^2$ is nearly constant, so its integral is that value times the width.
:::
::: hint E2 3(c)
Write $\|P_jf\|^2$ as an integral in frequency, by 3(a). What becomes of the band as $j \to +\infty$?
:::
::: hint E2 3(c)
The transform $\hat f$ need not be bounded, so "height times width" will not do. Put an indicator under the integral, and look for an integrable bound that is free of $j$.
:::
::: rubric E2 3(c)
- 0.5: Expresses $\|P_jf\|$ through $\hat f$ on $[-2^{-j}\pi, 2^{-j}\pi)$.
- 1: Justifies the limit for every $f \in L^2$. The transform $\hat f$ need not be bounded.
:::
::: worked E2 3(c)
Let $I_j = [-2^{-j}\pi, 2^{-j}\pi)$. By 3(a) and Plancherel's identity,
$$\|P_jf\|^2 = \frac1{2\pi}\int|\hat f(\xi)|^2\,1_{\xi \in I_j}\,d\xi.$$

As $j \to +\infty$, each $\xi \ne 0$ ends up outside $I_j$. So the integrand tends to 0 almost everywhere, under the integrable bound
$|\hat f|^2$. By dominated convergence, $\|P_jf\| \to 0$.

*For the guided exercise.* If $f$ is integrable, $\hat f$ is continuous, and $\hat f(0)$ is the mass. The band has length $2\pi\,2^{-j}$. So $2^j\|P_jf\|^2$ is the
mean of $|\hat f|^2$ over the band, and tends to $\text{mass}^2$. Hence $c = |\text{mass}|$ and $r = 1/\sqrt2$. From far enough away, only the
mass of a function can be seen.
:::
"""


# %% tags=["answer"]
def coarse_decay(mass):
    """Return (c, r)."""
    ### BEGIN SOLUTION
    return abs(mass), 1 / np.sqrt(2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=lambda rng: ({"mass": sign * level(rng)} for sign in (1, -1, 3, -4)),
    returns=("c", "r"),
    mistakes={
        "These describe the square of the norm.": lambda mass: (mass**2, 0.5),
        "A norm is not negative, though the mass may be.": lambda mass: (mass, 2**-0.5),
        "`c` is right, but your `r` is that of the squared norm.": lambda mass: (abs(mass), 0.5),
        "`r` is right. For `c`, mind the constant in Plancherel's identity.": lambda mass: (
            abs(mass) * np.sqrt(2 * np.pi),
            2**-0.5,
        ),
    },
)

# %% [markdown]
r"""
The bands are nested, so the spaces are too, and you have dealt with both ends of the ladder. Three conditions of a multiresolution analysis remain. Stretching time by 2 must carry $V_j$ onto $V_{j+1}$. A shift by a multiple of $2^j$ must
leave $V_j$ as it is. And the shifts $\phi_k = \phi(\cdot - k)$ must be an orthonormal basis of $V_0$.

The first two come down to one calculation: what a zoom and a shift do to a spectrum.
"""

# %% [markdown] exercise="atom_transform" title="Question 4. Zooms and shifts" points=2 worked="ladder_proof" tags=["exam2020-e2-q4"]
r"""
Return the transform at $\xi$ of the function $t \mapsto 2^{-j/2}\phi(2^{-j}t - k)$, for integers $j$ and $k$. It is a complex number. The frequency `xi` is never on the edge of a band.

::: hint
Write the Fourier integral, and change the variable to $u = 2^{-j}t - k$.
:::
::: hint
Three things come out: a constant from $dt$, a phase from the shift, and a new argument for $\hat\phi$.
:::
"""


# %% tags=["answer"]
def atom_transform(xi, j, k):
    ### BEGIN SOLUTION
    u = 2.0**j * xi
    return 2.0 ** (j / 2) * np.exp(-1j * k * u) if abs(u) < np.pi else 0
    ### END SOLUTION


# %% tags=["judge"]
def atoms(rng):
    """Frequencies on each side of each end of the band."""
    for j, k, share in (
        (0, 0, 0.5),
        (0, 1, 0.5),
        (1, 3, -0.9),
        (1, 1, 1.1),
        (-2, -2, 0.9),
        (2, 1, -1.2),
        (3, 2, 0.3),
    ):
        yield {"xi": round(share * rng.uniform(0.97, 1.03) * np.pi / 2.0**j, 3), "j": j, "k": k}


Formula(
    cases=atoms,
    mistakes={
        "Your phase turns the wrong way.": lambda xi, j, k: atom_transform(xi, j, -k),
        "Your phase is for a shift of k. Where is this function centred?": lambda xi, j, k: atom_transform(
            xi, j, k / 2.0**j
        ),
        "The change of variable also brings a factor, from dt.": lambda xi, j, k: (
            atom_transform(xi, j, k) / 2.0**j
        ),
    },
)

# %% [markdown] exercise="overlap" title="Question 4. Orthogonal shifts" worked="ladder_proof" tags=["exam2020-e2-q4"]
r"""
Return the inner product $\langle\phi, \phi(\cdot - h)\rangle$, for any real shift $h \ne 0$. *On paper:* deduce that the $\phi_k$ are orthonormal. Which earlier question shows that they span $V_0$?

::: hint
In time the integral is hard. Move it to frequency with Plancherel's identity.
:::
::: hint
A shift multiplies the transform by a phase. Compare what remains with the inversion formula.
:::
"""


# %% tags=["answer"]
def overlap(h):
    ### BEGIN SOLUTION
    return np.sinc(h)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=lambda rng: ({"h": h} for h in (0.5, 1.0, -1.5, 3.0, *rng.uniform(0.1, 5, 3).round(2).tolist())),
    atol=1e-7,
    mistakes={
        "Plancherel's identity has a constant here.": lambda h: 2 * np.pi * np.sinc(h),
        "This is right for whole shifts only.": lambda h: 0.0,
    },
)

# %% [markdown] exercise="band_facts" title="Question 4. Life in a band" points=2 tags=["exam2020-e2-q4"]
r"""
Which statements hold for **every** $f$ in $V_0$? Give all that apply.

- **(a)** The square $f^2$ lies in $V_0$.
  {false: $\phi^2$ has a triangle on $[-2\pi, 2\pi]$ as its transform. A product can double the band.}
- **(b)** The shift $f(\cdot - 1/3)$ lies in $V_0$.
  {true: Any shift only multiplies the transform by a phase. Haar's spaces allow far fewer shifts.}
- **(c)** The derivative has $\|f'\| \le \pi\|f\|$.
  {true: The transform of $f'$ is $i\xi\hat f(\xi)$, and $|\xi| \le \pi$ on the band.}
- **(d)** The projection on $V_1$ is $\sum_k\langle f, \phi_{2k}\rangle\phi_{2k}$.
  {false: They are orthonormal, but they are not in $V_1$: their spectrum fills the band of $V_0$.}
- **(e)** The modulus $|f|$ lies in $V_0$.
  {false: $|\phi|$ has corners, and by the inversion formula every function of $V_0$ is smooth.}
- **(f)** The samples have $\sum_k|f(k)|^2 = \|f\|^2$.
  {true: Both sides are $\sum_k |a_k|^2$: the basis is orthonormal, and the coefficients are the samples.}

::: hint
For a claim that some function lies in a space, find its transform, and see where that vanishes. What do a product, a shift and a derivative do to a spectrum?
:::
::: hint
Try each claim on $f = \phi$, whose graph, samples and transform you know. A claim that survives still needs a proof, from Plancherel's identity or the expansion of 2(b).
:::
::: worked
The true statements are (b), (c) and (f). For each of the others, $f = \phi$ is a counter-example.

- **(a)** The transform of $\phi^2$ is the triangle $(1 - |\xi|/(2\pi))_+$, which spills out of the band.
- **(b)** A shift by any real number only multiplies $\hat f$ by a phase. A multiresolution analysis asks for much less: whole shifts only.
- **(c)** $\|f'\|^2 = \frac1{2\pi}\int_{-\pi}^\pi\xi^2|\hat f|^2 \le \pi^2\|f\|^2$. This is Bernstein's inequality.
- **(d)** For $f = \phi$ the sum is $\phi$, which is not in $V_1$. A basis of $V_1$ needs functions that are stretched, as well as further apart.
- **(e)** $|\phi|$ has a corner at each non-zero integer. In $V_0$ we may differentiate under the inversion integral, so every function is smooth.
- **(f)** By 2(a), $\|f\|^2 = \sum_k|a_k|^2$, and by 2(b), $a_k = f(k)$.
:::
"""

# %% [markdown]
r"""
#### Exercise 2 at work

Here are three functions: one with jumps, one with corners, and a smooth one. The right panel splits the squared norm of each between $P_jf$ and what it misses.

**Predict, then slide.** Lower $j$. For which function does the error fall fastest? And does the highest value of the projected box tend to 1?
"""

# %% tags=["explorer"]
explore.rungs()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

For all three, the two curves on the right cross over: fine spaces miss nothing, and coarse ones keep nothing. But read the share missed. At the fine end, each step divides it by about 2 for the box and by about 8 for the tent. For the bell it
is below a millionth at $j = -2$. The smoother the function, the faster its spectrum dies away.

The box keeps a peak of about 1.09 beside each jump, however fine the space. This is **Gibbs' phenomenon**. The ripples get narrower, not lower, and convergence in $L^2$ asks no more.
</details>

Finally, let the two exercises meet. We add noise with $\sigma = 0.2$ mV to a real electrocardiogram (MIT-BIH Arrhythmia Database, by Moody and Mark, from PhysioNet), and smooth it by projecting on $V_j$. We treat the 4096 samples as periodic, so that there are 4096 frequencies. Then $V_0$ holds everything, and $V_j$ keeps about one frequency in $2^j$.
**Which $j$ should we take?**

A projection is linear, so SURE applies. Its slopes add up to the dimension of its range, which is the number of frequencies kept. We give SURE the noisy signal alone, and keep the recording to judge it by.
"""

# %% tags=["demo"]
ecg = datasets.load("ecg")["mv"].to_numpy()[:4096]
noisy = ecg + 0.2 * np.random.default_rng(0).normal(size=4096)
nudge = np.eye(1, 4096)[0]

print("j   distance to the data     SURE   true error")
for j in range(6):
    fit = wavelets.shannon_projection(noisy, j)
    # Every sample is treated alike, so one nudge gives all the slopes.
    slopes = np.full(4096, wavelets.shannon_projection(nudge, j)[0])
    estimate = explore.sure(noisy, fit, slopes, 0.2)
    print(f"{j} {np.sum((noisy - fit) ** 2):22.1f} {estimate:8.1f} {np.sum((fit - ecg) ** 2):12.1f}")

# %% [markdown]
r"""
All three columns are sums of squares. The distance to the data would choose $j = 0$, and keep all the noise. SURE follows the true error closely, and both are least at $j = 2$. A quarter of the frequencies leaves about a quarter of the error.
Any coarser, and we start to erase the heartbeat.

**Takeaway.** In frequency, each of Shannon's spaces is an interval, and every condition of a multiresolution analysis is a fact about intervals. The price is paid in time, where $\phi$ dies away slowly and jumps leave ripples.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 2(a)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2020

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Exercise 1

Let $n \ge 1$ and $\sigma > 0$. We observe $X = \beta^* + \sigma Z$ in $\mathbb R^n$, where $Z_1, \dots, Z_n$ are independent $\mathcal N(0, 1)$, and wish to estimate $\beta^* \in \mathbb R^n$. The norm $\|\cdot\|$ is Euclidean.

**E1 1(a).** Given $\lambda > 0$ and a penalty $\mathrm{pen} : \mathbb R^n \to [0, \infty)$, let $\hat\beta^1$ minimise $\|X - \beta\|^2 + 2\lambda\,\mathrm{pen}(\beta)$ over $\mathbb R^n$. Which penalty makes it the Lasso? Use that one from now on.

**E1 1(b).** Show that each coordinate $\hat\beta_i^1$ is found by minimising, over the real line,
$$\Theta(t) = t^2 - 2tX_i + 2\lambda|t|.$$

**E1 1(c).** Show that $\hat\beta_i^1 = \mathrm{sign}(X_i)\,(|X_i| - \lambda)_+$, where $u_+ = \max(u, 0)$.

Let $\varphi$ be the density of $Z_1$, and $g : \mathbb R \to \mathbb R$ a function of class $C^1$ with $\mathbb E|g'(Z_1)| < \infty$.

**E1 2(a).** Show that $\varphi'(t) = -t\,\varphi(t)$ for every real $t$.

**E1 2(b).** By splitting the mean according to the sign of $Z_1$, show that
$$\mathbb E[g'(Z_1)] = \int_0^\infty g'(x)\Big(\int_x^\infty t\,\varphi(t)\,dt\Big)dx - \int_{-\infty}^0 g'(x)\Big(\int_{-\infty}^x t\,\varphi(t)\,dt\Big)dx.$$
"""

# %% [markdown] exercise="stein_proof" title="Exercise 1, question 2(c)"
r"""
**E1 2(c).** Deduce that $\mathbb E[g'(Z_1)] = \mathbb E[Z_1\,g(Z_1)]$.

::: hint
Each term of 2(b) is a double integral. Draw its region in the $(x, t)$ plane, with a view to integrating in $x$ first.
:::
::: hint
To justify the exchange, put absolute values in, and integrate in $t$ first. Which hypothesis makes the result finite?
:::
::: hint
After the exchange, the inner integral is one of $g'$ between 0 and $t$. Join the two half-lines before you deal with the term in $g(0)$.
:::
::: rubric
- 1: Justifies the main step from $\mathbb E|g'(Z_1)| < \infty$ alone: Fubini's theorem, or the boundary terms of an integration by parts.
- 1: Moves the derivative off $g$ on the positive half-line, with the right limits.
- 1: Does so on the negative one, with the right sign. One calculation on the whole line earns both marks.
- 1: Shows that nothing else is left, such as a term in $g(0)$, and reaches $\mathbb E[Z_1\,g(Z_1)]$.
:::
::: worked E1 2(c)
**The exchange is allowed.** On the region $0 < x < t$, the function $|g'(x)|\,t\,\varphi(t)$ is non-negative. By Tonelli's
theorem its integral is $\int_0^\infty|g'(x)|\varphi(x)\,dx$, which is finite by hypothesis. On $t < x < 0$, the integral of
$|g'(x)|\,|t|\,\varphi(t)$ is likewise $\int_{-\infty}^0|g'(x)|\varphi(x)\,dx$. So Fubini's theorem applies to both terms of 2(b).

**Exchange.** For a fixed $t$, the variable $x$ runs between 0 and $t$:
$$\mathbb E[g'(Z_1)] = \int_0^\infty t\,\varphi(t)\Big(\int_0^tg'(x)\,dx\Big)dt - \int_{-\infty}^0t\,\varphi(t)\Big(\int_t^0g'(x)\,dx\Big)dt.$$

The inner integrals are $g(t) - g(0)$ and $g(0) - g(t)$. The two halves now have the same integrand, which Fubini's theorem also
shows to be integrable:
$$\mathbb E[g'(Z_1)] = \mathbb E\big[Z_1\big(g(Z_1) - g(0)\big)\big].$$

Finally $\mathbb E[Z_1\,g(0)] = 0$, which leaves $\mathbb E[Z_1\,g(Z_1)]$. The constant $g(0)$ goes only once the halves are joined.

A plain integration by parts would also do, but we would have to prove that $g\varphi$
vanishes at infinity. Fubini's theorem spares us that.

*For the guided exercise.* The order of the steps is f, c, h, a, e.
:::
"""

# %% [markdown]
r"""
Now let $F(X)$ be an estimate of $\beta^*$, where $F : \mathbb R^n \to \mathbb R^n$ has components $F_1, \dots, F_n$ of class $C^1$. Assume that $\|F(X)\|^2$ and each $\frac{\partial F_i}{\partial x_i}(X)$ are integrable. (The original paper leaves this unsaid.)

Fix an index $i$. Put $G_i(u) = F_i(\beta^* + \sigma u)$ for $u \in \mathbb R^n$, and let $X^{(-i)}$ be $X$ with its coordinate $i$ removed.

**E1 3(a).** Show that
$$\frac{\partial F_i}{\partial x_i}(X) = \frac1\sigma\,\frac{\partial G_i}{\partial u_i}(Z).$$

**E1 3(b).** Use 2(c) to deduce that
$$\mathbb E\Big[\frac{\partial F_i}{\partial x_i}(X) \Bigm| X^{(-i)}\Big] = \frac1\sigma\,\mathbb E\big[Z_i\,G_i(Z) \bigm| X^{(-i)}\big].$$

**E1 3(c).** Conclude that
$$\mathbb E\Big[\frac{\partial F_i}{\partial x_i}(X)\Big] = \frac1{\sigma^2}\,\mathbb E\big[(X_i - \beta_i^*)\,F_i(X)\big].$$
"""

# %% [markdown] exercise="sure_proof" title="Exercise 1, question 4"
r"""
**E1 4.** Show that $\mathbb E[C] = \mathbb E\|F(X) - \beta^*\|^2$, where
$$C = \|X - F(X)\|^2 + 2\sigma^2\sum_{i=1}^n\frac{\partial F_i}{\partial x_i}(X) - n\sigma^2.$$

::: hint
Write the residual $X - F(X)$ through the noise $X - \beta^*$ and the error $F(X) - \beta^*$, and expand its squared norm.
:::
::: hint
The cross term is a sum over $i$. Split each of its terms into a part that 3(c) deals with, and a part in which the noise is multiplied by a constant.
:::
::: rubric
- 1: Relates $\|X - F(X)\|^2$ to $\|F(X) - \beta^*\|^2$, and finds the mean $n\sigma^2$ of the squared noise.
- 1: Reduces the cross term to the $\mathbb E[(X_i - \beta_i^*)F_i(X)]$. The part in $\beta^*$ goes because the noise is centred.
- 1: Turns these into derivatives by 3(c), and concludes with the right sign and factor.
:::
::: worked E1 4
The residual is the noise less the error: $X - F(X) = (X - \beta^*) - (F(X) - \beta^*)$. Expand its square:
$$\|X - F(X)\|^2 = \|X - \beta^*\|^2 + \|F(X) - \beta^*\|^2 - 2\sum_i(X_i - \beta_i^*)\big(F_i(X) - \beta_i^*\big).$$

The first term has mean $\sigma^2\,\mathbb E\|Z\|^2 = n\sigma^2$. The mean of the second is the risk. In the third, $(X_i - \beta_i^*)\beta_i^*$ has
mean zero, and 3(c) deals with the rest. So
$$\mathbb E\|X - F(X)\|^2 = n\sigma^2 + \mathbb E\|F(X) - \beta^*\|^2 - 2\sigma^2\sum_i\mathbb E\Big[\frac{\partial F_i}{\partial x_i}(X)\Big].$$

Solve for the risk. It is the mean of
$$C = \|X - F(X)\|^2 + 2\sigma^2\sum_i\frac{\partial F_i}{\partial x_i}(X) - n\sigma^2.$$
As a test, $F(X) = X$ gives $C = 0 + 2n\sigma^2 - n\sigma^2$, which is its risk.
:::
"""

# %% [markdown]
r"""
From here on, the estimate depends on a parameter $\lambda$, and is written $F^\lambda(X)$.

**E1 5(a).** Propose a way to choose $\lambda$, based on question 4.

**E1 5(b).** Drop the assumption that $F^\lambda$ is $C^1$. Suppose instead that each $F_i^\lambda(X)$ depends on $X_i$ alone, and that $F_i^\lambda(x) = \int_0^x H_i^\lambda(t)\,dt$ for all real $x$, for some function $H_i^\lambda$. Assume that $\|F^\lambda(X)\|^2$ and
each $H_i^\lambda(X_i)$ are integrable. Show that $\mathbb E[\widetilde C^\lambda] = \mathbb E\|F^\lambda(X) - \beta^*\|^2$, where
$$\widetilde C^\lambda = \|X - F^\lambda(X)\|^2 + 2\sigma^2\sum_{i=1}^n H_i^\lambda(X_i) - n\sigma^2.$$

**E1 5(c).** Take the soft thresholding rule, $F_i^\lambda(X) = \mathrm{sign}(X_i)\,(|X_i| - \lambda)_+$. Find a good criterion for choosing $\lambda$.

### Exercise 2

Let $L^2$ be the space of square-integrable functions from $\mathbb R$ to $\mathbb C$, with the inner product $\langle f, g\rangle = \int f(t)\,\overline{g(t)}\,dt$ and its norm $\|\cdot\|$. You may use the Fourier transform, its inversion formula, and
Plancherel's identity, all in the sense of $L^2$:
$$\hat f(\xi) = \int e^{-it\xi}f(t)\,dt, \qquad f(t) = \frac1{2\pi}\int e^{it\xi}\hat f(\xi)\,d\xi, \qquad \langle f, g\rangle = \frac1{2\pi}\langle\hat f, \hat g\rangle.$$

A *multiresolution analysis* is a sequence $(V_j)_{j \in \mathbb Z}$ of closed subspaces of $L^2$, with $V_{j+1} \subset V_j$ and orthogonal projections $P_j$, such that for every $f \in L^2$ and all integers $j$ and $k$:

1. $\|P_jf - f\| \to 0$ as $j \to -\infty$;
2. $\|P_jf\| \to 0$ as $j \to +\infty$;
3. $f \in V_j$ if and only if $f(\cdot/2) \in V_{j+1}$;
4. $f \in V_j$ if and only if $f(\cdot + 2^jk) \in V_j$;
5. for some function $\phi$, the shifts $\phi_k = \phi(\cdot - k)$ form an orthonormal basis of $V_0$.

The aim is to show that the following spaces are one, with the following $\phi$:
$$V_j = \big\{f \in L^2 : \hat f = 0 \text{ almost everywhere outside } [-2^{-j}\pi, 2^{-j}\pi)\big\}, \qquad \phi(t) = \frac{\sin(\pi t)}{\pi t}.$$

**E2 1.** With the inversion formula, show that $\hat\phi = 1_{[-\pi, \pi)}$.

Let $f \in V_0$, and let $\hat g$ be the function of period $2\pi$ that equals $\hat f$ on $[-\pi, \pi)$.

**E2 2(a).** You may use the theory of Fourier series. Show that there is a square-summable sequence $(a_k)_{k \in \mathbb Z}$ such that
$$\hat g(\xi) = \sum_{k \in \mathbb Z}a_k\,e^{-ik\xi},$$
where the series converges in mean square over a period. (The original paper says "for every $\xi$". A Fourier series need not converge to its function at every point.)

**E2 2(b).** Compute the transform of each $\phi_k$, and deduce that $f = \sum_{k \in \mathbb Z}a_k\phi_k$.
"""

# %% [markdown] exercise="projection_proof" title="Exercise 2, question 3(a)"
r"""
**E2 3(a).** Let $f \in L^2$ and $j \in \mathbb Z$. Show that $P_jf$ is the function $f_j$ whose transform is
$$\hat f_j = \hat f \times 1_{[-2^{-j}\pi,\, 2^{-j}\pi)}.$$

::: hint
Two properties characterise the orthogonal projection of $f$ on $V_j$: one of $f_j$, and one of $f - f_j$. First make sure that $f_j$ exists in $L^2$.
:::
::: hint
Take any $v \in V_j$, and write $\langle f - f_j, v\rangle$ by Plancherel's identity. On which frequencies does each factor vanish?
:::
::: rubric
- 1: Shows that $f_j$ is square-integrable and belongs to $V_j$.
- 1: Moves the inner product with an element of $V_j$, or the distance to it, to frequency.
- 1: Shows that $f - f_j$ is orthogonal to $V_j$, or that $f_j$ is nearest to $f$, and concludes.
:::
::: worked E2 3(a)
Let $I_j = [-2^{-j}\pi, 2^{-j}\pi)$. The function $\hat f\,1_{I_j}$ is no larger in modulus than $\hat f$, so it is square-integrable, and is the transform of
some $f_j \in L^2$. It vanishes outside $I_j$, so $f_j \in V_j$.

Take any $v \in V_j$. By Plancherel's identity,
$$\langle f - f_j, v\rangle = \frac1{2\pi}\int\big(\hat f - \hat f_j\big)\overline{\hat v} = 0,$$
since the first factor vanishes on $I_j$ and the second off it.

So $f_j$ lies in $V_j$ and $f - f_j$ is orthogonal to $V_j$. These two
properties characterise the projection: $P_jf = f_j$.

*For the guided exercise.* With $B = 2^{-j}\pi$,
$$(P_jf)(t) = \frac1\pi\int_0^Be^{-\xi}\cos(t\xi)\,d\xi = \frac{1 - e^{-B}\big(\cos Bt - t\sin Bt\big)}{\pi(1 + t^2)}.$$
This is $f(t) = 1/(\pi(1 + t^2))$, plus a ripple at the frequency of the cut.
:::
"""

# %% [markdown]
r"""
**E2 3(b).** Show that $\|P_jf - f\| \to 0$ as $j \to -\infty$, for every $f \in L^2$.

**E2 3(c).** Show that $\|P_jf\| \to 0$ as $j \to +\infty$, for every $f \in L^2$.
"""

# %% [markdown] exercise="ladder_proof" title="Exercise 2, question 4"
r"""
**E2 4.** Show that $(V_j)_{j \in \mathbb Z}$ is a multiresolution analysis.

::: hint
List what the definition asks, the sentence before the five conditions included. Questions 2 and 3 have settled several items, and the others are best asked in frequency.
:::
::: hint
For conditions 3 and 4, find the transforms of $f(\cdot/2)$ and $f(\cdot + 2^jk)$ by a change of variable, and see where each vanishes. Both conditions are equivalences.
:::
::: hint
Condition 5 has three parts: the $\phi_k$ lie in $V_0$, are orthonormal, and span it. Compute $\langle\phi_k, \phi_l\rangle$ by Plancherel's identity, with the transforms of 2(b).
:::
::: rubric
- 1.5: Has the nesting, conditions 1 and 2 by question 3, and condition 4: a shift does not change where $\hat f$ vanishes.
- 1: Proves both directions of condition 3, with the frequencies scaled the right way.
- 1.5: Shows that the $\phi_k$ lie in $V_0$ and are orthonormal.
- 1: Shows that they span $V_0$, for instance by 2(b).
:::
::: worked E2 4
Let $I_j = [-2^{-j}\pi, 2^{-j}\pi)$. Each $V_j$ is a subspace, and it is closed: by 3(a), it is the kernel of the continuous map $f \mapsto f - f_j$. The spaces
are nested, since $I_{j+1} \subset I_j$. **Conditions 1 and 2** are 3(b) and 3(c).

**Condition 3.** By a change of variable, the transform of $f(\cdot/2)$ is $2\hat f(2\xi)$. Now $\xi \in I_{j+1}$ exactly when $2\xi \in I_j$. So
this transform vanishes outside $I_{j+1}$ if and only if $\hat f$ vanishes outside $I_j$.

**Condition 4.** The transform of $f(\cdot + 2^jk)$ is $e^{i2^jk\xi}\hat f(\xi)$. The phase is never zero, so the two transforms vanish at the same
frequencies.

**Condition 5.** By 2(b), each $\phi_k$ lies in $V_0$. For any real $h$, Plancherel's identity and question 1 give
$$\langle\phi, \phi(\cdot - h)\rangle = \frac1{2\pi}\int_{-\pi}^\pi e^{ih\xi}\,d\xi = \phi(h).$$
So $\langle\phi_k, \phi_l\rangle = \phi(l - k)$, which is 1 if $k = l$ and 0 otherwise.

By 2(b) again, every $f$ in $V_0$ is a limit of combinations of
the $\phi_k$. They are therefore an orthonormal basis of $V_0$.

*For the guided exercise.* The overlap of $\phi$ with its shift by $h$ is $\phi(h)$, as in condition 5. For a zoom and a shift together, put $u = 2^{-j}t - k$, so that $dt = 2^j\,du$. The transform of $2^{-j/2}\phi(2^{-j}t - k)$ is
$$2^{j/2}\,e^{-i2^jk\xi}\,\hat\phi(2^j\xi),$$
where the last factor is 1 on $I_j$ and 0 elsewhere.
:::
"""

# %% [markdown]
r"""
::: setting E1
n = 3  # the dimension
any i, j, k \in \{1, \dots, n\}  # coordinates
any t, s, z : real  # real numbers
any x : real  # a real number
\sigma : between(0.4, 2)  # the noise level
\lambda : between(0.3, 1.5)  # the penalty
\beta^* : vector(n)  # the mean
Z \sim N(0, I_n)  # the noise
X = \beta^* + \sigma Z  # the observation
\varphi(t) = e^{-t^2/2}/\sqrt{2\pi}  # the Gaussian density
case X_i > \lambda
case X_i < -\lambda
case |X_i| \le \lambda
case |X_i| > \lambda
case t > 0
case t < 0
:::

::: setting E1 1
any \beta : vector(n)  # a vector of length n
\mathrm{pen}(\beta) = \|\beta\|_1  # the penalty
\hat\beta^1 = lasso(I_n, X, 2\lambda)  # the minimiser
hidden \hat\beta = \hat\beta^1
\Theta(t) = t^2 - 2tX_i + 2\lambda|t|  # the criterion of coordinate i
hidden \Theta_i(t) = t^2 - 2tX_i + 2\lambda|t|
:::

::: setting E1 2
any u : real  # a real number
hidden \mathrm{shape} : between(0.5, 1.5, 3)
g(t) = \mathrm{shape}_1 t + \sin(t + \mathrm{shape}_2) + \mathrm{shape}_3 t^2/4  # a smooth function
hidden Z \sim N(0, 1)
Z_1 = Z  # a standard Gaussian variable
:::

::: setting E1 3, E1 4, E1 5(a)
any x, u : vector(n)  # vectors of length n
hidden \mathrm{rule} : matrix(n, n)
F(x) = x/2 + \mathrm{rule}\,x/3 + \sin(\mathrm{rule}\,x/3)  # a smooth estimator
G(u) = F(\beta^* + \sigma u)  # the same, as a function of the noise
C = \|X - F(X)\|^2 + 2\sigma^2\sum_i\frac{\partial F_i}{\partial x_i}(X) - n\sigma^2  # the estimate of the risk
:::

::: setting E1 5(b), E1 5(c)
F_i^\lambda(x) = \mathrm{sign}(x)(|x| - \lambda)_+  # the rule for one coordinate
H_i^\lambda(t) = 1_{|t| > \lambda}  # its slope
hidden F(X) = (F_i^\lambda(X_i))_i
hidden F_i(x) = F_i^\lambda(x)
hidden H_i(t) = H_i^\lambda(t)
F^\lambda(X) = (F_i^\lambda(X_i))_i  # the estimator
\tilde C^\lambda = \|X - F^\lambda(X)\|^2 + 2\sigma^2\sum_iH_i^\lambda(X_i) - n\sigma^2  # the estimate of the risk
:::

::: setting E2
any k, l, n \in \mathbb Z  # integers
any j \in \{-1, \dots, 1\}  # a level
any t, x, u, s : real  # points
any \xi, w, \omega : between(-4.5, 4.5)  # frequencies
\phi(t) = \frac{\sin(\pi t)}{\pi t}  # Shannon's father wavelet
\phi_k(t) = \phi(t - k)  # its shifts
\hat\phi(\xi) = 1_{[-\pi, \pi)}(\xi)  # its transform
hidden \mathrm{centre} : between(-1, 1)
hidden \mathrm{width} : between(0.4, 0.8)
any f(t) = e^{-(t - \mathrm{centre})^2/(2\,\mathrm{width}^2)}  # a function
any \hat f(\xi) = \sqrt{2\pi}\,\mathrm{width}\,e^{-i\xi\,\mathrm{centre} - \mathrm{width}^2\xi^2/2}  # its transform
case |\xi| < \pi
:::

::: setting E2 2
hidden \mathrm{width} : between(1.3, 1.8)
\hat g(\xi) = \hat f(\xi - 2\pi\lfloor(\xi + \pi)/(2\pi)\rfloor)  # the transform, made periodic
any N \in \{1, \dots, 3\}  # a number of terms
a_k = \frac1{2\pi}\int_{-\pi}^\pi\hat g(\xi)e^{ik\xi}d\xi  # its Fourier coefficients
:::

::: setting E2 3, E2 4
\hat f_j(\xi) = \hat f(\xi)\,1_{[-2^{-j}\pi, 2^{-j}\pi)}(\xi)  # the transform, cut to the band of level j
f_j(t) = \frac1{2\pi}\int_{-2^{-j}\pi}^{2^{-j}\pi}e^{it\xi}\hat f(\xi)d\xi  # the function that has it
case |\xi| < 2^{-j}\pi
case |\xi| > 2^{-j}\pi
:::

::: setting E2 3(a)
usually g(t), h(t), v(t) = e^{-2^{-2j}t^2/4}
usually \hat g(\xi), \hat h(\xi), \hat v(\xi) = 2^{j + 1}\sqrt\pi\,e^{-2^{2j}\xi^2}
:::

::: setting E2 3(b), E2 3(c), E2 4
P_j(f) = f_j  # the projection on the space of level j
:::
"""
