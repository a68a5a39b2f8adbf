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

# %% [markdown] exercise="lasso_criterion"
r"""
For $\lambda > 0$, a penalised estimate minimises, over $\beta \in \mathbb R^n$,
$$\|X - \beta\|^2 + 2\lambda\,\mathrm{pen}(\beta).$$
Recall which penalty gives the Lasso, and return the value of this criterion for the vectors `x` and `beta`.
"""


# %% tags=["answer"]
def lasso_criterion(x, beta, lam):
    ### BEGIN SOLUTION
    return np.sum((x - beta) ** 2) + 2 * lam * np.sum(np.abs(beta))
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q1a"]
check("lasso_criterion")

# %% [markdown] exercise="one_move"
r"""
Move the coordinate $\beta_i$ from $0$ to $t$, and leave the others where they are. Return the criterion after the move, less the criterion before it. You are given $X_i$, and nothing
about the other coordinates.
"""


# %% tags=["answer"]
def one_move(t, x_i, lam):
    ### BEGIN SOLUTION
    return t**2 - 2 * t * x_i + 2 * lam * abs(t)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q1b"]
check("one_move")

# %% [markdown]
r"""
You did not need the others. So one problem in $n$ dimensions is really $n$ problems in one dimension. Let us solve a slightly richer one than the exam's, in which positive and
negative values have different prices. That is useful when you expect effects of one sign more than the other.
"""

# %% [markdown] exercise="two_prices"
r"""
For each entry $x_i$ of the vector `x`, return the $t$ that minimises
$$(x_i - t)^2 + 2\,\text{up}\,\max(t, 0) + 2\,\text{down}\,\max(-t, 0).$$
Both prices are positive. Find a formula: do not call an optimiser.
"""


# %% tags=["answer"]
def two_prices(x, up, down):
    """The result has the shape of x."""
    ### BEGIN SOLUTION
    return np.maximum(x - up, 0) + np.minimum(x + down, 0)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q1c"]
check("two_prices")

# %% [markdown]
r"""
With both prices equal to $\lambda$, you have the Lasso of this model, known as **soft thresholding**. Nothing so far tells us how to choose $\lambda$.

For that we need a property of the Gaussian law. Write $\varphi(t) = e^{-t^2/2}/\sqrt{2\pi}$ for the standard density. It all starts with a derivative.
"""

# %% [markdown] exercise="relative_slope"
r"""
Let $p$ be the Gaussian density with the given `mean` and standard deviation `sigma`. Return $p'(x)/p(x)$. *On paper:* write down $\varphi'$ in terms of $\varphi$.
"""


# %% tags=["answer"]
def relative_slope(x, mean, sigma):
    ### BEGIN SOLUTION
    return -(x - mean) / sigma**2
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q2a"]
check("relative_slope")

# %% [markdown] exercise="tail_weights"
r"""
For a density $p$ with mean zero, call $W(x) = \int_x^\infty t\,p(t)\,dt$ its **tail weight**. Return $W(x)$ for two laws: the Gaussian $\mathcal N(0, \sigma^2)$, and the uniform law on $[-a, a]$.
Here $|x| < a$, and $x$ may be negative. *On paper:* why is $W(x)$ also equal to $-\int_{-\infty}^x t\,p(t)\,dt$?
"""


# %% tags=["answer"]
def tail_weights(x, sigma, a):
    """Return (gaussian, uniform)."""
    ### BEGIN SOLUTION
    gaussian = sigma * np.exp(-(x**2) / (2 * sigma**2)) / np.sqrt(2 * np.pi)
    return gaussian, (a**2 - x**2) / (4 * a)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q2b"]
check("tail_weights")

# %% [markdown]
r"""
Compare each weight with its density. The standard Gaussian density *is its own tail weight*. So in any Gaussian mean, we may trade the density for an integral.

Take a function $g$ with a continuous derivative, such that $\mathbb E|g'(Z_1)| < \infty$. The part of $\mathbb E[g'(Z_1)]$ that comes from the positive half-line is
$$A = \int_0^\infty g'(x)\,\varphi(x)\,dx = \int_0^\infty g'(x)\Big(\int_x^\infty t\,\varphi(t)\,dt\Big)dx.$$
We have made one integral into two. The reward comes when we exchange them.
"""

# %% [markdown] exercise="swap_integrals"
r"""
Put the true steps in the order of a proof, each justified before it is used. **Some steps are false:** leave them out.

- **(a)** $\mathbb E[g'(Z_1)] = \mathbb E\big[Z_1\big(g(Z_1) - g(0)\big)\big]$, the negative half-line being treated alike.
- **(b)** $A = \mathbb E\big[Z_1\,g(Z_1)\,1_{Z_1 > 0}\big]$.
- **(c)** $A = \int_0^\infty t\,\varphi(t)\big(\int_0^t g'(x)\,dx\big)dt$.
- **(d)** $A = \int_0^\infty t\,\varphi(t)\big(\int_t^\infty g'(x)\,dx\big)dt$.
- **(e)** $\mathbb E[g'(Z_1)] = \mathbb E[Z_1\,g(Z_1)]$.
- **(f)** $|g'(x)|\,t\,\varphi(t)$ is integrable on the region $0 < x < t$.
- **(g)** $|g'(x)|$ is bounded on the region $0 < x < t$.
- **(h)** $A = \mathbb E\big[Z_1\big(g(Z_1) - g(0)\big)1_{Z_1 > 0}\big]$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
swap_integrals = "fchae"
### END SOLUTION

# %% tags=["check", "exam2020-e1-q2c"]
check("swap_integrals")

# %% [markdown]
r"""
You have proved **Stein's lemma**. In words: *the covariance of a standard Gaussian with a function of it is the mean slope of that function.* For a straight line this is true of any
law with variance 1. The surprise is that, for the Gaussian, curves obey it too. It often turns a hard integral into an easy one.
"""

# %% [markdown] exercise="smooth_step"
r"""
Let $\Phi$ be the standard Gaussian distribution function. Find $\mathbb E[Z_1\,\Phi(aZ_1)]$ in closed form, for any real $a$.
"""


# %% tags=["answer"]
def smooth_step(a):
    ### BEGIN SOLUTION
    return a / np.sqrt(2 * np.pi * (1 + a**2))
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q2c"]
check("smooth_step")

# %% [markdown]
r"""
The lemma is about one standard Gaussian. Our estimate $F = (F_1, \dots, F_n)$ depends on $n$ Gaussians that are not standard. Question 3 closes the gap in three moves: change
units, freeze all coordinates but one, and average.

First, see the estimate as a function of the noise. Put $G_i(u) = F_i(\beta^* + \sigma u)$, so that $F_i(X) = G_i(Z)$.
"""

# %% [markdown] exercise="noise_slopes"
r"""
Take $F_i(x) = x_i/\|x\|^2$. Return the vector whose entry $i$ is $\dfrac{\partial G_i}{\partial u_i}(z)$. The vector `beta` is $\beta^*$, and `z` is a vector too. Keep your working: this $F$ will come back.
"""


# %% tags=["answer"]
def noise_slopes(beta, sigma, z):
    """The result has the shape of beta."""
    ### BEGIN SOLUTION
    x = beta + sigma * z
    return sigma * (1 / (x @ x) - 2 * x**2 / (x @ x) ** 2)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q3a"]
check("noise_slopes")

# %% [markdown] exercise="others_frozen"
r"""
Now $n = 2$ and $F_1(x) = \sin(x_1x_2)$. Return $\mathbb E[Z_1\,G_1(Z) \mid X_2 = x_2]$, where `beta1` is $\beta_1^*$. *On paper:* where did you use the independence of the noises?

You may use this fact: if $U$ is Gaussian with mean $m$ and variance $v$, then $\mathbb E[\cos U] = e^{-v/2}\cos m$.
"""


# %% tags=["answer"]
def others_frozen(x2, beta1, sigma):
    ### BEGIN SOLUTION
    return sigma * x2 * np.exp(-((sigma * x2) ** 2) / 2) * np.cos(beta1 * x2)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q3b"]
check("others_frozen")

# %% [markdown] exercise="noise_followed"
r"""
The covariance $\mathbb E[(X_i - \beta_i^*)\,F_i(X)]$ measures how far the estimate follows the noise. *On paper:* express it through the mean of $\partial F_i/\partial x_i$, for any smooth $F$.

Then take $F_i(x) = x_i\|x\|^2$, and return the vector of the $n$ covariances. The vector `beta` is $\beta^*$.
"""


# %% tags=["answer"]
def noise_followed(beta, sigma):
    """The result has the shape of beta."""
    ### BEGIN SOLUTION
    mean_squares = beta**2 + sigma**2
    return sigma**2 * (mean_squares.sum() + 2 * mean_squares)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q3c"]
check("noise_followed")

# %% [markdown]
r"""
Look at your general identity. On one side, the quantity inside the mean holds $\beta^*$. On the other it does not. **To learn how far your estimate follows the noise, nudge
an observation and watch its own fitted value move.** You can do that without knowing the truth.
"""

# %% [markdown] exercise="risk_estimate"
r"""
Find a statistic $C$ whose mean is the risk $\mathbb E\|F(X) - \beta^*\|^2$, for every $\beta^*$ and every smooth $F$ of moderate growth. You have $\sigma$ and three vectors: the data `x`, the estimate `fit`, which is $F(x)$,
and `slopes`, whose entry $i$ is $\partial F_i/\partial x_i$ at $x$. Start from the naive score $\|X - F(X)\|^2$, and correct it.
"""


# %% tags=["answer"]
def risk_estimate(x, fit, slopes, sigma):
    ### BEGIN SOLUTION
    return np.sum((x - fit) ** 2) + 2 * sigma**2 * np.sum(slopes) - len(x) * sigma**2
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q4"]
check("risk_estimate")

# %% [markdown]
r"""
Your $C$ is **Stein's unbiased risk estimate**, and it answers the opening question: compute it for both estimates, and compare. When $F$ projects on a subspace, the slopes add up to
its dimension, and you recover the idea of Mallows' $C_p$. But $F$ no longer has to be linear.

Before we tune anything, here is a detour that the exam does not take. The estimate $X$ is unbiased, maximises the likelihood, and has risk $n\sigma^2$. The coordinates may have
nothing to do with each other: a rainfall, a price, the mass of a star. **Can another estimate have a smaller risk, whatever $\beta^*$ is?**
"""

# %% [markdown] exercise="best_pull"
r"""
For $n \ge 3$, pull the data towards zero, with a strength $c$:
$$F(X) = \Big(1 - \frac{c}{\|X\|^2}\Big)X.$$
Find the constant $c$ that makes $C$ least. With this $c$, write $C = n\sigma^2 - \text{saving}/\|X\|^2$, and return both numbers. You may take it that the pole at 0 does no harm when $n \ge 3$.
"""


# %% tags=["answer"]
def best_pull(n, sigma):
    """Return (c, saving)."""
    ### BEGIN SOLUTION
    c = (n - 2) * sigma**2
    return c, c**2
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q4"]
check("best_pull")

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

# %% [markdown] exercise="tuned_factor"
r"""
Ridge regression in this model multiplies the data by a constant: $F(X) = wX$. Return the $w$ in $[0, 1]$ that the method chooses for the vector `x`, which is not zero. Give the exact value.
"""


# %% tags=["answer"]
def tuned_factor(x, sigma):
    ### BEGIN SOLUTION
    return max(1 - len(x) * sigma**2 / (x @ x), 0)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q5a"]
check("tuned_factor")

# %% [markdown]
r"""
Thresholding rules have corners, so they are not smooth. Go back to the proof of the lemma, and see what it asked of $g'$: only that its integral gives back $g$. So let a rule act on each
coordinate alone, and suppose that
$$F_i(x) = \int_0^{x_i} H(t)\,dt$$
for some function $H$ with $\mathbb E|H(X_i)| < \infty$. Then $C$ is still unbiased, with the $H(X_i)$ as its slopes.
"""

# %% [markdown] exercise="garrote_slope"
r"""
The *garrote* sends a number $x$ to $x - \lambda^2/x$ if $|x| > \lambda$, and to 0 otherwise. It shrinks large values less than the soft rule does. Return its $H(x)$, for $|x| \ne \lambda$.
*On paper:* check that $H$ does integrate back to the rule.
"""


# %% tags=["answer"]
def garrote_slope(x, lam):
    ### BEGIN SOLUTION
    return 1 + lam**2 / x**2 if abs(x) > lam else 0
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q5b"]
check("garrote_slope")

# %% [markdown] exercise="two_price_sure"
r"""
Return $C$ for your rule `two_prices` of 1(c), applied to the vector `x`. An entry that falls exactly on a corner counts with the flat piece. With equal prices, this is the criterion that the exam asks for.
"""


# %% tags=["answer"]
def two_price_sure(x, up, down, sigma):
    ### BEGIN SOLUTION
    survives = (x > up) | (x < -down)
    return risk_estimate(x, two_prices(x, up, down), survives, sigma)
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q5c"]
check("two_price_sure")

# %% [markdown]
r"""
Corners are harmless, then. What about jumps? **Hard thresholding** keeps $x$ unchanged if $|x| > \lambda$, and sends it to 0 otherwise. It has a derivative at all but two points, and an
observation has no chance of falling on either. It is tempting to use that derivative as $H$.
"""

# %% [markdown] exercise="jump_bias"
r"""
Give in to the temptation, with $n = 1$ and $\sigma = 1$. Return the true risk of hard thresholding, less the mean of the $C$ so obtained. The number `beta` is $\beta^*$.
"""


# %% tags=["answer"]
def jump_bias(beta, lam):
    ### BEGIN SOLUTION
    jumps = np.array([-lam, lam])
    density = np.exp(-((jumps - beta) ** 2) / 2) / np.sqrt(2 * np.pi)
    return 2 * lam * density.sum()
    ### END SOLUTION


# %% tags=["check", "exam2020-e1-q5b"]
check("jump_bias")

# %% [markdown] exercise="sure_promises"
r"""
Back to **soft** thresholding. Which statements are true? Give all that apply. The *true error* of a sample is $\|F(X) - \beta^*\|^2$, and $\lambda$ is fixed unless it is said to be chosen.

- **(a)** $C$ can be negative.
- **(b)** The least value of $C$ over $\lambda$ is unbiased for the risk of the tuned estimate.
- **(c)** $C$ stays unbiased if the $Z_i$ are correlated, each being still $\mathcal N(0, 1)$.
- **(d)** Overstating $\sigma$ never lowers the threshold that is chosen.
- **(e)** $C$ stays unbiased if the noise is uniform, with the same variance.
- **(f)** The difference between $C$ and the true error tends to 0 as $n$ grows.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
sure_promises = "acd"
### END SOLUTION

# %% tags=["check", "exam2020-e1-q5a"]
check("sure_promises")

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

# %% [markdown] exercise="from_band"
r"""
A function has a transform equal to 1 where $\text{low} \le |\xi| < \text{high}$, and to 0 elsewhere. Return its value at $t$, which may be 0. *On paper:* which band gives $\phi$?
"""


# %% tags=["answer"]
def from_band(t, low, high):
    ### BEGIN SOLUTION
    if t == 0:
        return (high - low) / np.pi
    return (np.sin(high * t) - np.sin(low * t)) / (np.pi * t)
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q1"]
check("from_band")

# %% [markdown]
r"""
So $\hat\phi$ is the indicator of the band of $V_0$. That band has length $2\pi$, which suggests a trick. For $f$ in $V_0$, the spectrum lives on one interval, and a function on an interval has a Fourier *series*:
$$\hat f(\xi) = \sum_{k \in \mathbb Z} a_k\,e^{-ik\xi} \qquad \text{for } -\pi \le \xi < \pi.$$
The series converges in mean square, which is all that we need. It may fail at some points.
"""

# %% [markdown] exercise="series_coefficient"
r"""
Let $\hat f(\xi) = i\xi$ on the band of $V_0$. Return $a_k$, for any integer $k$. It is a real number. *On paper:* find $\sum_k a_k^2$ without adding the series.
"""


# %% tags=["answer"]
def series_coefficient(k):
    ### BEGIN SOLUTION
    return np.cos(np.pi * k) / k if k != 0 else 0
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q2a"]
check("series_coefficient")

# %% [markdown]
r"""
A whole function of $V_0$ is thus described by one sequence. To see what the sequence means, multiply the series by $\hat\phi$, which makes it true on the whole line, and carry it back to time, term by term.

By the inversion formula, each element of $V_j$ has a continuous version. We always take that one, so that its value at a point makes sense.
"""

# %% [markdown] exercise="rebuild"
r"""
A function $f$ lies in $V_j$. The vector `samples` holds $f(2^jk)$ for $k = 0, 1, \dots$, as far as it goes, and $f(2^jk) = 0$ for every other integer $k$. Return the values of $f$ at the times in the vector `t`.
Solve the case $j = 0$ first. The integer $j$ may be negative.
"""


# %% tags=["answer"]
def rebuild(samples, j, t):
    """The result has the shape of t."""
    ### BEGIN SOLUTION
    return sum(value * np.sinc(t / 2.0**j - k) for k, value in enumerate(samples))
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q2b"]
check("rebuild")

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

# %% [markdown] exercise="nearest_value"
r"""
*On paper:* find the transform of $P_jf$, for any $f$. Then take the function with $\hat f(\xi) = e^{-|\xi|}$, and return the real number $(P_jf)(t)$.
"""


# %% tags=["answer"]
def nearest_value(j, t):
    ### BEGIN SOLUTION
    edge = np.pi / 2.0**j
    cut_off = np.exp(-edge) * (np.cos(edge * t) - t * np.sin(edge * t))
    return (1 - cut_off) / (np.pi * (1 + t**2))
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q3a"]
check("nearest_value")

# %% [markdown] exercise="fine_error"
r"""
Now let $\hat f(\xi) = e^{-s|\xi|}$, with $s > 0$: in time, a bump of width about $s$. Return $\|f - P_jf\|^2$. *On paper:* why does this error tend to 0 as $j \to -\infty$ for *every* $f$ in $L^2$?
"""


# %% tags=["answer"]
def fine_error(j, s):
    ### BEGIN SOLUTION
    return np.exp(-2 * s * np.pi / 2.0**j) / (2 * np.pi * s)
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q3b"]
check("fine_error")

# %% [markdown] exercise="late_arrival"
r"""
Each function is caught in the end, but no single $j$ is fine enough for them all. Give an $f$ of norm 1, to within 0.001, such that $P_{-10}f = 0$ and $P_{-11}f = f$. Its transform must equal
`height` on the one interval $[\text{low}, \text{high})$, and 0 elsewhere. Remember that $f$ may be complex.
"""

# %% tags=["answer"]
# A tuple of three real numbers (low, high, height)
### BEGIN SOLUTION
late_arrival = (1500 * np.pi, 1502 * np.pi, 1)
### END SOLUTION

# %% tags=["check", "exam2020-e2-q3b"]
check("late_arrival")

# %% [markdown] exercise="coarse_decay"
r"""
At the other end, the projections fade away. How fast? Let $f$ in $L^2$ be real and integrable, with $\int f = \text{mass} \ne 0$. Find $c$ and $r$ such that $\|P_jf\|/(c\,r^j) \to 1$ as $j \to +\infty$.
"""


# %% tags=["answer"]
def coarse_decay(mass):
    """Return (c, r)."""
    ### BEGIN SOLUTION
    return abs(mass), 1 / np.sqrt(2)
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q3c"]
check("coarse_decay")

# %% [markdown]
r"""
The bands are nested, so the spaces are too, and you have dealt with both ends of the ladder. Three conditions of a multiresolution analysis remain. Stretching time by 2 must carry $V_j$ onto $V_{j+1}$. A shift by a multiple of $2^j$ must
leave $V_j$ as it is. And the shifts $\phi_k = \phi(\cdot - k)$ must be an orthonormal basis of $V_0$.

The first two come down to one calculation: what a zoom and a shift do to a spectrum.
"""

# %% [markdown] exercise="atom_transform"
r"""
Return the transform at $\xi$ of the function $t \mapsto 2^{-j/2}\phi(2^{-j}t - k)$, for integers $j$ and $k$. It is a complex number. The frequency `xi` is never on the edge of a band.
"""


# %% tags=["answer"]
def atom_transform(xi, j, k):
    ### BEGIN SOLUTION
    u = 2.0**j * xi
    return 2.0 ** (j / 2) * np.exp(-1j * k * u) if abs(u) < np.pi else 0
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q4"]
check("atom_transform")

# %% [markdown] exercise="overlap"
r"""
Return the inner product $\langle\phi, \phi(\cdot - h)\rangle$, for any real shift $h \ne 0$. *On paper:* deduce that the $\phi_k$ are orthonormal. Which earlier question shows that they span $V_0$?
"""


# %% tags=["answer"]
def overlap(h):
    ### BEGIN SOLUTION
    return np.sinc(h)
    ### END SOLUTION


# %% tags=["check", "exam2020-e2-q4"]
check("overlap")

# %% [markdown] exercise="band_facts"
r"""
Which statements hold for **every** $f$ in $V_0$? Give all that apply.

- **(a)** The square $f^2$ lies in $V_0$.
- **(b)** The shift $f(\cdot - 1/3)$ lies in $V_0$.
- **(c)** The derivative has $\|f'\| \le \pi\|f\|$.
- **(d)** The projection on $V_1$ is $\sum_k\langle f, \phi_{2k}\rangle\phi_{2k}$.
- **(e)** The modulus $|f|$ lies in $V_0$.
- **(f)** The samples have $\sum_k|f(k)|^2 = \|f\|^2$.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
band_facts = "bcf"
### END SOLUTION

# %% tags=["check", "exam2020-e2-q4"]
check("band_facts")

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

Finally, let the two exercises meet. We add noise with $\sigma = 0.2$ mV to a real electrocardiogram (MIT-BIH Arrhythmia Database, by Moody and Mark, from PhysioNet), and smooth it by projecting on $V_j$. For a sampled signal, $V_0$ holds everything.
**Which $j$ should we take?**

A projection is linear, so SURE applies. Its slopes add up to the dimension of $V_j$. We give SURE the noisy signal alone, and keep the recording to judge it by.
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

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 2(a)")`.
Run the first code cell of the notebook before you ask for one.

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

# %% [markdown] exercise="stein_proof"
r"""
**E1 2(c).** Deduce that $\mathbb E[g'(Z_1)] = \mathbb E[Z_1\,g(Z_1)]$.
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="sure_proof"
r"""
**E1 4.** Show that $\mathbb E[C] = \mathbb E\|F(X) - \beta^*\|^2$, where
$$C = \|X - F(X)\|^2 + 2\sigma^2\sum_{i=1}^n\frac{\partial F_i}{\partial x_i}(X) - n\sigma^2.$$
"""

# %% [markdown] tags=["answer"]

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

# %% [markdown] exercise="projection_proof"
r"""
**E2 3(a).** Let $f \in L^2$ and $j \in \mathbb Z$. Show that $P_jf$ is the function $f_j$ whose transform is
$$\hat f_j = \hat f \times 1_{[-2^{-j}\pi,\, 2^{-j}\pi)}.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**E2 3(b).** Show that $\|P_jf - f\| \to 0$ as $j \to -\infty$, for every $f \in L^2$.

**E2 3(c).** Show that $\|P_jf\| \to 0$ as $j \to +\infty$, for every $f \in L^2$.
"""

# %% [markdown] exercise="ladder_proof"
r"""
**E2 4.** Show that $(V_j)_{j \in \mathbb Z}$ is a multiresolution analysis.
"""

# %% [markdown] tags=["answer"]
