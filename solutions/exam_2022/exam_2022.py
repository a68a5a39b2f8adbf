# %% [markdown]
r"""
# Exam 2022: a fast transform, and the price of a coefficient

A noisy recording has 1024 samples. You would like to write it with a few wavelets, and there are $2^{1024}$ ways to choose them. This exam's
three exercises are independent, but together they do that job. **Exercise 1** computes all the coefficients, quickly. **Exercise 2** measures
what it costs to fit one. **Exercise 3** finds the best subset with no search, and the price that keeps noise out of it.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2022–2023. |
| **Points** | The paper gives no scale. This notebook has 58 points: 44 checked at once, and 14 for four written proofs. |
| **Exercise 1 needs** | Multiresolution analyses and their filters ([chapter 1](../01_wavelets/01_wavelets.ipynb)). |
| **Exercise 2 needs** | Least squares and $C_p$ ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)). It was also set in [2019](../exam_2019/exam_2019.ipynb); the checks here are new. |
| **Exercise 3 needs** | Penalised model selection ([chapter 3](../03_model_selection/03_model_selection.ipynb)). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result, or
carry it to a new case. Allow four hours, with pen and paper. To *rehearse*, go straight to **The paper** at the end, and set a timer.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the
check. A question marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are NumPy arrays, counted from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2022 as explore
from course_lib import wavelets

check = checker("exam_2022")

# %% [markdown]
r"""
## Work through it

### Exercise 1. The fast wavelet transform

A wavelet coefficient is an integral, against a function that usually has no formula. Yet a laptop finds a million of them in a blink.
**How many multiplications does each one take: about ten, a thousand, or a million?** Write down a guess.

We have a multiresolution analysis: closed spaces of real functions in $L^2(\mathbb R)$, with
$$\cdots \subset V_{j+1} \subset V_j \subset V_{j-1} \subset \cdots$$
**A larger $j$ is coarser.** One function $\phi$, the *father wavelet*, gives each $V_j$ an orthonormal basis:
$$\phi_{j,k}(t) = 2^{-j/2}\phi(2^{-j}t - k), \qquad k \in \mathbb Z.$$

Everything comes from one remark. The stretched father $\phi(x/2)$ lies in $V_1$, so it lies in $V_0$, so it is a combination of shifts of $\phi$:
$$\phi(x/2) = \sqrt2\sum_{k \in \mathbb Z} h_k\,\phi(x - k).$$
The sequence $h$ is the **filter**, and its terms are the **taps**.
"""

# %% [markdown] exercise="filter_tap"
r"""
Write $h_k$ as an integral, then compute it. The father is approximated by a staircase: it equals `phi[i]` on $[i/m, (i + 1)/m)$, and 0 beyond the ends of
the array. Your integral is then a finite sum. The integer `k` may be negative.
"""


# %% tags=["answer"]
def filter_tap(phi, m, k):
    """Return the number h_k."""
    ### BEGIN SOLUTION
    stretched = np.repeat(phi, 2)
    cells = [i for i in range(len(stretched)) if 0 <= i - k * m < len(phi)]
    return sum(stretched[i] * phi[i - k * m] for i in cells) / (m * np.sqrt(2))
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q1a"]
check("filter_tap")

# %% [markdown]
r"""
That links levels 0 and 1, at the origin. Do we need a new integral for each level and each place?

From now on, the array `h` holds $h_0, \dots, h_{L-1}$, with $L$ even, and **all other taps are zero**. Most checks use small whole numbers as taps. No father
has such a filter, but they let you see which tap went where.
"""

# %% [markdown] exercise="overlap"
r"""
Return $\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle$, from the filter alone. The three indices are any integers. Later answers may call this function: a slip in it
costs marks only here.
"""


# %% tags=["answer"]
def overlap(h, j, k, ell):
    ### BEGIN SOLUTION
    return h[ell - 2 * k] if 0 <= ell - 2 * k < len(h) else 0.0
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q1bi"]
check("overlap")

# %% [markdown] exercise="two_levels"
r"""
Since $\phi_{j+1,k}$ lies in $V_j$, those inner products are its coordinates there. Use this twice: return the coordinates of $\phi_{2,0}$ on
$\phi_{0,0}, \phi_{0,1}, \dots, \phi_{0,3L-3}$. *On paper:* how many coordinates does $\phi_{j,0}$ need?
"""


# %% tags=["answer"]
def two_levels(h):
    """Return an array of length 3 L - 2."""
    ### BEGIN SOLUTION
    coordinates = np.zeros(3 * len(h) - 2)
    for k, tap in enumerate(h):
        coordinates[2 * k : 2 * k + len(h)] += tap * h
    return coordinates
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q1bii"]
check("two_levels")

# %% [markdown]
r"""
Now bring in a signal $f$. Its **approximation coefficients** are $\alpha_{j,k} = \langle f, \phi_{j,k}\rangle$. An inner product is linear, so any relation between
the functions $\phi_{j,k}$ is also a relation between these numbers. Once one level is known, we never need to look at $f$ again.
"""

# %% [markdown] exercise="coarser"
r"""
The array `alpha` holds $\alpha_{j,0}, \dots, \alpha_{j,n-1}$. The rest of that level is zero: nothing is periodic here. Only a run of consecutive $k$ can have
$\alpha_{j+1,k} \ne 0$. Return the first such $k$, and the values along the whole run. *On paper:* write the step as a convolution, of which one term in two is kept.
"""


# %% tags=["answer"]
def coarser(alpha, h):
    """Return (first, values): an integer and an array."""
    ### BEGIN SOLUTION
    return 1 - len(h) // 2, np.convolve(alpha, h[::-1])[1::2]
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q1biii"]
check("coarser")

# %% [markdown]
r"""
About half as many numbers come out as went in, so something was lost. It lives in $W_{j+1}$, the orthogonal complement of $V_{j+1}$ in $V_j$:
$$V_j = V_{j+1} \oplus W_{j+1}.$$
The *mother wavelet* $\psi$ gives each $W_j$ the orthonormal basis $\psi_{j,k}(t) = 2^{-j/2}\psi(2^{-j}t - k)$. As $W_1$ also lies in $V_0$, she has a filter of her own:
$$\psi(x/2) = \sqrt2\sum_{k \in \mathbb Z}\lambda_k\,\phi(x - k).$$
Question 3 will give a recipe for $\lambda$. Try to discover it first.
"""

# %% [markdown] exercise="mother"
r"""
A father has $\sqrt2\,(h_0, h_1, h_2, h_3) = (0.6,\ 1.2,\ 0.4,\ -0.2)$. Find four numbers $b_k = \sqrt2\,\lambda_k$, for $k = 0, \dots, 3$, such that $\psi_{1,0}$ has norm 1 and is
orthogonal to the whole of $V_1$. The other $\lambda_k$ are zero. *On paper:* how is your list related to the father's?
"""

# %% tags=["answer"]
# A list [b0, b1, b2, b3]
### BEGIN SOLUTION
mother = [0.2, 0.4, -1.2, 0.6]
### END SOLUTION

# %% tags=["check", "exam2022-e1-q2a"]
check("mother")

# %% [markdown] exercise="parabola_detail"
r"""
The **details** of $f$ are $\beta_{j,k} = \langle f, \psi_{j,k}\rangle$. Express $\beta_{j+1,k}$ through the $\alpha_{j,\ell}$ and the filter $\lambda$, which has finitely many taps.

Then suppose that $\alpha_{j,\ell} = a + b\ell^2$ wherever the filter reaches. Return $\beta_{j+1,k}$ in terms of the moments $M_s = \sum_r r^s\lambda_r$, treated as any three numbers.
*On paper:* which filters give no detail at all on such a stretch?
"""


# %% tags=["answer"]
def parabola_detail(a, b, k, M0, M1, M2):
    ### BEGIN SOLUTION
    return a * M0 + b * (M2 + 4 * k * M1 + 4 * k**2 * M0)
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q2bi"]
check("parabola_detail")

# %% [markdown]
r"""
Going down a level was a change of orthonormal basis in $V_j$, so there is a way back. Find it on paper: write $\alpha_{j,k}$ in terms of the $\alpha_{j+1,\ell}$ and the
$\beta_{j+1,\ell}$. Then put it to use, as the treble knob of an amplifier.
"""

# %% [markdown] exercise="equaliser"
r"""
At level $j$, the coefficient of index `spike` is 1 and all others are 0. Go down one level, multiply every detail by `gain`, and come back up. Return the new
coefficient of index `k`. Both indices may be any integers. Here `h` is the filter of a true father. You are not given $\lambda$, and can do without it.
"""


# %% tags=["answer"]
def equaliser(h, spike, gain, k):
    ### BEGIN SOLUTION
    # r is the tap that meets the spike on the way down, and r + k - spike the one that meets k on the way up.
    smooth = sum(h[r] * h[r + k - spike] for r in range(spike % 2, len(h), 2) if 0 <= r + k - spike < len(h))
    return smooth + gain * ((k == spike) - smooth)
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q2bii"]
check("equaliser")

# %% [markdown]
r"""
Now for the recipe. Write $\hat f(w) = \int f(t)e^{-itw}\,dt$ for the Fourier transform. The exam grants you chapter 1's construction of the mother:
$$\hat\psi(2w) = e^{-iw}\,\overline{m_0(w + \pi)}\,\hat\phi(w), \qquad\text{where}\quad m_0(w) = \frac1{\sqrt2}\sum_k h_ke^{-ikw}.$$
Three things are done to $m_0$: a **shift** by $\pi$, a **conjugate**, and a **delay**, which is the factor $e^{-iw}$. What does each do to the taps?
"""

# %% [markdown] exercise="mirror_tap"
r"""
Allow any integer delay $d$; the exam has $d = 1$. Return the number $c_k$ in
$$e^{-idw}\,\overline{m_0(w + \pi)} = \frac1{\sqrt2}\sum_k c_ke^{-ikw}.$$
"""


# %% tags=["answer"]
def mirror_tap(h, d, k):
    ### BEGIN SOLUTION
    return (-1) ** (d - k) * h[d - k] if 0 <= d - k < len(h) else 0.0
    ### END SOLUTION


# %% tags=["check", "exam2022-e1-q3a"]
check("mirror_tap")

# %% [markdown] exercise="identify"
r"""
Take $d = 1$, so that $\hat\psi(2w) = 2^{-1/2}\sum_k c_ke^{-ikw}\hat\phi(w)$. Starting from the equation that defines $\lambda$, put the steps in an order that proves that $\lambda = c$,
for **every** multiresolution analysis. Equalities of functions hold almost everywhere. **Some steps are false:** leave them out.

- **(a)** $\sum_k(\lambda_k - c_k)^2 = 0$.
- **(b)** $\hat\psi(2w) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w)$.
- **(c)** $\sum_k(\lambda_k - c_k)e^{-ikw}\hat\phi(w) = 0$.
- **(d)** $\hat\phi(w) \ne 0$.
- **(e)** $\lambda_k = c_k$ for every $k$.
- **(f)** $2\hat\psi(2w) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w)$.
- **(g)** $\frac12\hat\psi(w/2) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w)$.
- **(h)** $\sum_k(\lambda_k - c_k)\phi(x - k) = 0$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
identify = "fchae"
### END SOLUTION

# %% tags=["check", "exam2022-e1-q3b"]
check("identify")

# %% [markdown]
r"""
#### Exercise 1 at work

The whole transform now rests on the few numbers in $h$. We take the samples of an electrocardiogram as the $\alpha_{0,k}$, repeated periodically, go down one level with
Daubechies' four-tap filter, and come back.

**Predict, then slide.** Is the delay a mere convention? Which values of $d$ will rebuild the heartbeat? Then leave out each of the other two ingredients.
"""

# %% tags=["explorer"]
explore.round_trip()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Every **odd** delay is exact, and no even one is. Adding 2 to $d$ only renumbers the wavelets. Adding 1 moves them by half their spacing, and they are no longer orthogonal to $V_1$.

Without the shift by $\pi$, the second filter lets low frequencies through, like the first. The beat is counted twice, and comes back about twice as tall.

Without the conjugate, the rebuilt curve *looks* right, and is wrong by 0.04 mV at $d = 1$. A smooth signal has small details, and so hides a mistake in them. Test a transform by
its error, never by eye.
</details>
"""

# %% [markdown] exercise="multiplications"
r"""
Start from a periodic vector of $n = 2^J$ coefficients. Split it into $n/2$ approximations and $n/2$ details, split the approximations again, and so on until a single one is left.
Each filter has $L$ taps, and each use of a tap is one multiplication, even when the vector has become shorter than the filter. Return the exact number of multiplications.
"""


# %% tags=["answer"]
def multiplications(J, L):
    ### BEGIN SOLUTION
    return 2 * L * (2**J - 1)
    ### END SOLUTION


# %% tags=["check"]
check("multiplications")

# %% [markdown]
r"""
Divide by $n$, take $L = 4$, and compare with your guess. A general change of basis takes $n$ multiplications for each coefficient. Here is the round trip on a million numbers, through
all twenty levels. They are pure noise, which hides no mistake.
"""

# %% tags=["demo"]
noise = np.random.default_rng(0).normal(size=2**20)
coefficients = wavelets.dwt(noise, "db2")
print(f"energy before {noise @ noise:.3f}, and after {coefficients @ coefficients:.3f}")
print(f"largest error of the round trip {np.abs(wavelets.idwt(coefficients, 'db2') - noise).max():.0e}")

# %% [markdown]
r"""
The energy is kept, as it must be between orthonormal bases, and the only error is rounding. We never evaluated $\phi$ or $\psi$.

**Takeaway.** Nested spaces give one filter, the same at every level. The functions are needed for the proof; the algorithm needs only the taps.

### Exercise 2. Degrees of freedom

You fit a step to 40 points: one level on the left, another on the right, and the place of the cut. **How many parameters did you fit: two, three, or more?** Counting is a poor guide, and
this exercise replaces it by a measurement.

We observe $Y = \mu + \varepsilon$ in $\mathbb R^n$, with independent $\mathcal N(0, \sigma^2)$ errors. In the exam $\mu = X\beta^*$, where the $n \times p$ matrix $X$ has rank $p$ and rows $x_i^\top$. A **fit** is a function $g$ that
turns $Y$ into $n$ fitted values, of finite variance. Its **risk** is $\mathbb E\|g(Y) - \mu\|^2$, and its **degrees of freedom** are
$$\mathrm{df}(g) = \frac1{\sigma^2}\sum_{i=1}^n\mathrm{cov}\big(g_i(Y), Y_i\big).$$
We call the $i$-th term, with its $1/\sigma^2$, the **share** of observation $i$. It says how closely the fit at that point follows the point's own noise.
"""

# %% [markdown] exercise="cross_moment"
r"""
Begin with one observation $Y \sim \mathcal N(\mu, \sigma^2)$, and a fit that is far from linear: $g(Y) = Y^3$. For a constant $c$, return
$\mathbb E\big[(Y - \mu)(c - g(Y))\big]$. Recall that a standard Gaussian has fourth moment 3. *On paper:* compare $c = \mu$ with $c = \mathbb E\,g(Y)$, for any $g$. Which covariance have you found?
"""


# %% tags=["answer"]
def cross_moment(mu, sigma, c):
    ### BEGIN SOLUTION
    return -3 * sigma**2 * (mu**2 + sigma**2)
    ### END SOLUTION


# %% tags=["check", "exam2022-e2-q1a"]
check("cross_moment")

# %% [markdown]
r"""
Such a term appears when you expand the residual sum of squares around $\mu$. It is the reason why residuals flatter a fit. The exam has you correct them: for **any** fit,
$$C_p = \|Y - g(Y)\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}(g)$$
has the risk as its mean. Prove it on paper. You will know that you own the proof if you can change its hypotheses.
"""

# %% [markdown] exercise="correction"
r"""
For this question only, the errors are centred but **correlated**, with covariance matrix $\Sigma$. The fit is $g(Y) = SY$, for a fixed square matrix $S$. Which number must be added to
$\|Y - SY\|^2$ for its mean to be the risk, whatever $\mu$ is?
"""


# %% tags=["answer"]
def correction(S, Sigma):
    ### BEGIN SOLUTION
    return 2 * np.trace(S @ Sigma) - np.trace(Sigma)
    ### END SOLUTION


# %% tags=["check", "exam2022-e2-q1b"]
check("correction")

# %% [markdown] exercise="ordered_df"
r"""
Back to independent errors. Two doses of a drug give the responses $Y_1$ and $Y_2$, and you believe that the second cannot be less effective. So you keep both as they are if $Y_1 \le Y_2$, and otherwise replace
both by their average. Is that one parameter, or two? Return the degrees of freedom, where `gap` is $\mu_2 - \mu_1$, of either sign. The standard Gaussian distribution function is `norm.cdf`.
"""

# %% tags=["answer"]
from scipy.stats import norm


def ordered_df(gap, sigma):
    ### BEGIN SOLUTION
    return 1 + norm.cdf(gap / (sigma * np.sqrt(2)))
    ### END SOLUTION


# %% tags=["check"]
check("ordered_df")

# %% [markdown]
r"""
Notice that your answer depends on the unknown $\mu$. In general, then, $C_p$ cannot be computed from the data. Question 2 studies a fit for which it can: least squares,
$$g(Y) = X(X^\top X)^{-1}X^\top Y.$$
"""

# %% [markdown] exercise="repeated_share"
r"""
Express the share of observation $i$ through $x_i$ and $X^\top X$. Suppose that it equals `share`. The experiment is redone with the row $x_i$ present $r$ times in all, each with its own
independent error, and the other rows as before. Return the share of **one** of these copies.
"""


# %% tags=["answer"]
def repeated_share(share, r):
    ### BEGIN SOLUTION
    return share / (1 + (r - 1) * share)
    ### END SOLUTION


# %% tags=["check", "exam2022-e2-q2a"]
check("repeated_share")

# %% [markdown] exercise="lever"
r"""
Fit a straight line, with its intercept, to five observations. Choose five **distinct** times for them, such that **two** observations each have a share above 0.69. *On paper:* why can
the two not both exceed 0.7?
"""

# %% tags=["answer"]
# A list of five times
### BEGIN SOLUTION
lever = [-100, -1, 0, 1, 100]
### END SOLUTION

# %% tags=["check", "exam2022-e2-q2a"]
check("lever")

# %% [markdown] exercise="window_df"
r"""
Add up the shares of least squares, and recognise a familiar function of the matrix that multiplies $Y$. Your argument holds for any fixed matrix, so try it on a **moving average**: $g_i(Y)$ is the mean of
those $Y_k$, among the $n$ observations, with $|k - i| \le r$. Return its degrees of freedom, for any integer $r \ge 0$. A sum will do.
"""


# %% tags=["answer"]
def window_df(n, r):
    ### BEGIN SOLUTION
    return sum(1 / (min(i + r, n - 1) - max(i - r, 0) + 1) for i in range(n))
    ### END SOLUTION


# %% tags=["check", "exam2022-e2-q2b"]
check("window_df")

# %% [markdown] exercise="two_stage_df"
r"""
For least squares the sum simplifies to a whole number. Find which, and keep the method, for here it does not.

You have fitted $Y$ on the $p$ columns of $X$ when one more column $u$ arrives. It makes an `angle`, in radians, with their span. Rather than start again, you fit the **residuals** on $u$ alone, by least
squares, and add this second fit to the first. Return the degrees of freedom of the sum.
"""


# %% tags=["answer"]
def two_stage_df(p, angle):
    ### BEGIN SOLUTION
    return p + np.sin(angle) ** 2
    ### END SOLUTION


# %% tags=["check", "exam2022-e2-q2c"]
check("two_stage_df")

# %% [markdown] exercise="cp_facts"
r"""
Which statements are true? Give all that apply.

- **(a)** The mean of $C_p$ is still the risk if the errors are uniform, centred and of variance $\sigma^2$.
- **(b)** $C_p$ is non-negative in every sample, like the squared distance that it estimates.
- **(c)** For the fit $g(Y) = Y$, $C_p$ equals the risk in every sample.
- **(d)** The smaller of the $C_p$ of two fits estimates, without bias, the risk of using the winner.
- **(e)** Some fits have negative degrees of freedom.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
cp_facts = "ace"
### END SOLUTION

# %% tags=["check"]
check("cp_facts")

# %% [markdown]
r"""
#### Exercise 2 at work

We fit a polynomial with $p$ coefficients to eleven observations. Ten responses are 0 and the red one is 1, so the height of the curve at the red point's time is exactly its share.

**Predict, then slide.** Move the red point away from the others. What happens to its share, to theirs, and to the total?
"""

# %% tags=["explorer"]
explore.shares()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The total never moves: it is $p$. Least squares has a fixed budget, and the design decides who spends it. With a straight line, the red share grows from 0.09 in the middle of the crowd to 0.86 at
time 3, at the expense of the others. With a parabola it reaches 0.998: one of the three coefficients serves that point alone.

With $p = 1$ the fit is the mean, and every share is $1/11$ wherever the points are. In regression the shares are known as **leverages**.
</details>

Now the opening question. The truth is a step in the middle of 40 points, and $\sigma = 1$. We try all 39 cuts, and keep the one with the least residual sum of squares. This fit is not linear, so we
estimate its covariances from 8000 simulated samples.

**Predict, then slide.** Lower the jump from 8 to 0. The truth gets simpler. Do the degrees of freedom go down or up?
"""

# %% tags=["explorer"]
explore.moving_jump()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Up. A jump of 8 cannot be missed, the cut does not follow the noise, and choosing it costs nothing: df is 2.0. At height 2 the cut hesitates among a few places. The points near the jump gain large shares, and
df is 3.8. With no jump, noise alone places the cut, often near an end, and df is about 5.

So "three parameters" is right only by accident, near height 3. And a $C_p$ that counts just the two levels announces about $-1$ at height 0, for a risk of about 5.
</details>

**Takeaway.** Degrees of freedom measure how far a fit follows the noise. They count parameters for a projection fixed in advance. A search has a cost of its own, which is highest here when there is nothing to find.

### Exercise 3. Model selection

What should we charge for a column, then, when we search among all subsets? **If a price keeps noise out of 100 columns, will it do for a million?**

Again $Y = X\beta^* + \varepsilon$, with $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ and $\sigma$ known. Now the columns $X_1, \dots, X_p$ are **orthonormal**, as wavelets are. A model $m$ is a set of $|m|$ columns, and
$P_m$ projects on their span, with $P_mY = 0$ if $m$ is empty. The selected model $\hat m_\lambda$ minimises
$$\mathrm{crit}(m) = \|Y - P_mY\|^2 + \lambda\sigma^2|m|.$$
In this exercise $\lambda > 0$ is a number, the **price** of a column. By Exercise 2, minimising $C_p$ means taking $\lambda = 2$.
"""

# %% [markdown] exercise="criterion_change"
r"""
You know only the coordinates $z_j = X_j^\top Y$. Two Boolean arrays mark the columns of an `old` model and of a `new` one, and neither need contain the other. Return
$\mathrm{crit}(\text{new}) - \mathrm{crit}(\text{old})$.
"""


# %% tags=["answer"]
def criterion_change(z, old, new, lam, sigma):
    ### BEGIN SOLUTION
    terms = lam * sigma**2 - z**2
    return terms[new].sum() - terms[old].sum()
    ### END SOLUTION


# %% tags=["check", "exam2022-e3-q1"]
check("criterion_change")

# %% [markdown] exercise="team"
r"""
By your formula, each column can be judged alone. Show that this fails without orthogonality. With $\lambda = \sigma = 1$, give two columns of length 1 and a response `y` such that each column alone has a
strictly **larger** criterion than the empty model, and the pair a strictly **smaller** one. Any number of rows will do.
"""

# %% tags=["answer"]
# A tuple (X, y), of shapes (n, 2) and (n,); lists will do
### BEGIN SOLUTION
team = ([[0.96, 0.96], [0.28, -0.28]], [0, 2])
### END SOLUTION

# %% tags=["check", "exam2022-e3-q1"]
check("team")

# %% [markdown] exercise="selected_coefficients"
r"""
Find $\hat m_\lambda$ with no search. For this question the columns are orthogonal, but may have **any non-zero lengths**. Return the vector $b$, zero outside $\hat m_\lambda$, such that $Xb = P_{\hat m_\lambda}Y$. If models tie, take
the smallest. *On paper:* write your rule for columns of length 1. Question 3 needs it.
"""


# %% tags=["answer"]
def selected_coefficients(X, y, lam, sigma):
    """X has shape (n, p), and the result has shape (p,)."""
    ### BEGIN SOLUTION
    products, squared_lengths = X.T @ y, np.sum(X**2, axis=0)
    kept = products**2 / squared_lengths > lam * sigma**2
    return np.where(kept, products / squared_lengths, 0)
    ### END SOLUTION


# %% tags=["check", "exam2022-e3-q2"]
check("selected_coefficients")

# %% [markdown]
r"""
A search among $2^p$ models has become $p$ comparisons. That makes the winner simple enough to study exactly.

**In question 3 there is nothing to find:** $\beta^* = 0$, and every selected column is false. The columns have length 1 again. Write $F$ for the distribution function of the square of a standard Gaussian,
which is `stats.chi2.cdf(x, 1)`.
"""

# %% [markdown] exercise="size_law"
r"""
Return the exact probability that $\hat m_\lambda$ holds exactly $k$ columns, for $0 \le k \le p$. You may use anything in `stats`.
"""

# %% tags=["answer"]
from scipy import stats


def size_law(p, lam, k):
    ### BEGIN SOLUTION
    return stats.binom.pmf(k, p, 1 - stats.chi2.cdf(lam, 1))
    ### END SOLUTION


# %% tags=["check", "exam2022-e3-q3a"]
check("size_law")

# %% [markdown] exercise="limit_share"
r"""
Keep $\lambda$ fixed, and let $p$ grow, with $n \ge p$. Return the almost sure limit of $|\hat m_\lambda|/p$. Allow for a common accident: the criterion uses $\sigma$, but the true standard deviation of the errors is
`ratio` times $\sigma$. The exam has a ratio of 1. *On paper:* evaluate it at $\lambda = 2$, for the ratios 1 and 1.2.
"""

# %% tags=["answer"]
from scipy.stats import chi2


def limit_share(lam, ratio):
    ### BEGIN SOLUTION
    return 1 - chi2.cdf(lam / ratio**2, 1)
    ### END SOLUTION


# %% tags=["check", "exam2022-e3-q3b"]
check("limit_share")

# %% [markdown]
r"""
Even with the right $\sigma$, which we assume again, a fixed price lets in a fixed fraction of the noise. So the price must grow with $p$. How fast? The exam gives you the tail:
$$1 - F(\lambda) \sim \sqrt{\frac2{\pi\lambda}}\,e^{-\lambda/2} \qquad\text{as } \lambda \to \infty,$$
where $\sim$ means that the ratio of the two sides tends to 1. An exponential must beat a factor $p$, which suggests a logarithm.
"""

# %% [markdown] exercise="decay"
r"""
Take $\lambda = K\log p$, with $K > 0$. Find the three numbers for which $\mathbb E|\hat m_\lambda| \sim C\,p^a(\log p)^b$ as $p \to \infty$. *On paper:* deduce the smallest constant $K_*$ for which the mean size tends to 0. Does
$K_*$ itself work?
"""


# %% tags=["answer"]
def decay(K):
    """Return (C, a, b)."""
    ### BEGIN SOLUTION
    return np.sqrt(2 / (np.pi * K)), 1 - K / 2, -1 / 2
    ### END SOLUTION


# %% tags=["check", "exam2022-e3-q3c"]
check("decay")

# %% [markdown] exercise="chance_of_none"
r"""
Between "more and more false columns" and "none" lies a narrow window. With your $K_*$ and a constant $c$, take
$$\lambda = K_*\log p - \log\log p + c.$$
Return the limit, as $p \to \infty$, of the probability that $\hat m_\lambda$ is empty.
"""


# %% tags=["answer"]
def chance_of_none(c):
    ### BEGIN SOLUTION
    return np.exp(-np.exp(-c / 2) / np.sqrt(np.pi))
    ### END SOLUTION


# %% tags=["check"]
check("chance_of_none")

# %% [markdown]
r"""
#### Exercise 3 at work

The model is empty when the price exceeds the largest of $p$ squared Gaussians. On the left, the two race each other as columns are added.

**Predict, then slide.** Go to your $K_*$, where the mean size tends to 0. How small is it with a million million columns: $10^{-12}$, $10^{-3}$ or $10^{-1}$?
"""

# %% tags=["explorer"]
explore.critical_price()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Below $K = 2$ the blue curve ends by rising, and above 2 it plunges. At 2 it is almost flat: 0.24 at $p = 100$, 0.15 at a million, and still 0.105 at $10^{12}$. The limit is 0, but only a
logarithm is left to take it there. No simulation would have convinced you; the proof does.

On the left, the largest square climbs at about the pace of $2\log p$. That is the meaning of this price: it is about the height of the tallest noise. It is no guarantee: in this run, the noise overtakes it near $p = 500$. The threshold $\sigma\sqrt{2\log p}$ is the universal threshold of chapter 1.
</details>

At last, the job that we began with. We add noise with $\sigma = 0.1$ mV to 1024 samples of the electrocardiogram, and treat the recording as the truth. The columns of $X$ are a wavelet basis, so Exercise 1
computes $X^\top Y$, and your rule of question 2 picks the best subset. The slider starts near Mallows' price.

**Predict, then slide.** Your $K_*$ is the least constant that keeps noise out. Does it also give the least risk?
"""

# %% tags=["explorer"]
explore.heartbeat()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

No. At $K = 0.25$ the fit keeps 281 columns and is full of false spikes. At $K = 2$ it keeps 69, looks clean, and has about half the risk of keeping everything: 4.97 against 10.24. But the least risk on the slider, 4.25,
is at $K = 1.25$, where a few spikes remain.

A real signal has many small coefficients, and a price that stops all the noise stops them too. Question 3 took $\beta^* = 0$, so it could not see that cost.
</details>

**Takeaway.** Searching among $p$ columns raises the price of each from 2 to about $2\log p$, if noise is to be kept out. Selecting nothing false and estimating well are different aims.

The recording is from the MIT-BIH Arrhythmia Database on PhysioNet (Moody and Mark, 2001; Goldberger et al., 2000).

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 1(b)(i)")`.
Run the first code cell of the notebook before you ask for one.

### Exercise 1

The convolution of two real sequences indexed by $\mathbb Z$ is $[a \star b](k) = \sum_\ell a_\ell b_{k-\ell}$, and $\tilde a$ is the reversed sequence, $\tilde a_k = a_{-k}$. Sums run over $\mathbb Z$. Functions are real, and equalities between
them hold in $L^2(\mathbb R)$. (The original paper says "for every $x$"; in general they hold only almost everywhere.)

Let $\cdots \subset V_{j+1} \subset V_j \subset \cdots \subset L^2(\mathbb R)$ be a multiresolution analysis with father wavelet $\phi$. For each $j$, the functions $\phi_{j,k}(t) = 2^{-j/2}\phi(2^{-j}t - k)$, $k \in \mathbb Z$, form an
orthonormal basis of $V_j$. For $f \in L^2(\mathbb R)$, put $\alpha_{j,k} = \langle f, \phi_{j,k}\rangle$, and write $\alpha_j$ for the sequence $(\alpha_{j,k})_k$.

**E1 1(a).** Using the fact that $x \mapsto \phi(x/2)$ belongs to $V_1$, prove that
$$\phi(x/2) = \sqrt2\sum_k h_k\phi(x - k), \qquad\text{with}\quad h_k = \frac1{\sqrt2}\int\phi(t/2)\,\phi(t - k)\,dt.$$
"""

# %% [markdown] exercise="overlap_proof"
r"""
**E1 1(b)(i).** Show that $\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle = h_{\ell - 2k}$ for all integers $j$, $k$ and $\ell$.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**E1 1(b)(ii).** Explain why $\phi_{j+1,k}$ can be expanded on the $\phi_{j,\ell}$, and prove that $\phi_{j+1,k} = \sum_\ell h_{\ell - 2k}\,\phi_{j,\ell}$.

**E1 1(b)(iii).** Show that $\alpha_{j+1,k} = [\alpha_j \star \tilde h](2k)$.

Let $W_j$ be the orthogonal complement of $V_j$ in $V_{j-1}$, and $\psi$ the mother wavelet. For each $j$, the functions $\psi_{j,k}(t) = 2^{-j/2}\psi(2^{-j}t - k)$, $k \in \mathbb Z$, form an orthonormal basis of $W_j$. Put
$\beta_{j,k} = \langle f, \psi_{j,k}\rangle$.

**E1 2(a).** Show that there is a sequence $(\lambda_k)$ such that $\psi(x/2) = \sqrt2\sum_k\lambda_k\phi(x - k)$.

**E1 2(b)(i).** Express the $\beta_{j+1,k}$ in terms of the sequences $\alpha_j$ and $\lambda$.
"""

# %% [markdown] exercise="synthesis_proof"
r"""
**E1 2(b)(ii).** Show that, for all integers $j$ and $k$,
$$\alpha_{j,k} = \sum_\ell h_{k - 2\ell}\,\alpha_{j+1,\ell} + \sum_\ell\lambda_{k - 2\ell}\,\beta_{j+1,\ell}.$$
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
With $\hat f(w) = \int f(t)e^{-itw}\,dt$ and $m_0(w) = 2^{-1/2}\sum_k h_ke^{-ikw}$, recall that the two wavelets are linked by $\hat\psi(2w) = e^{-iw}\,\overline{m_0(w + \pi)}\,\hat\phi(w)$.

**E1 3(a).** Establish that
$$\hat\psi(2w) = \frac1{\sqrt2}\sum_k(-1)^{k+1}h_{1-k}\,e^{-ikw}\,\hat\phi(w).$$

**E1 3(b).** From the equation of 2(a), deduce that $\lambda_k = (-1)^{k+1}h_{1-k}$ for every $k$.

### Exercise 2

Let $Y = X\beta^* + \varepsilon$, where the $n \times p$ matrix $X$ has rank $p$ and rows $x_1^\top, \dots, x_n^\top$, and the $\varepsilon_i$ are independent $\mathcal N(0, \sigma^2)$ with $\sigma^2 > 0$. The degrees of freedom of a function
$g : \mathbb R^n \to \mathbb R^n$, with coordinates $g_i$, are
$$\mathrm{df}(g) = \frac1{\sigma^2}\sum_{i=1}^n\mathrm{cov}\big(g_i(Y), Y_i\big).$$
In question 1, $\hat\beta$ is any estimator with finite second moments, $g(Y) = X\hat\beta$, and, with the Euclidean norm,
$$C_p = \|Y - X\hat\beta\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}(g).$$

**E2 1(a).** Prove that, for each $i$,
$$\mathbb E\Big[(Y_i - \mathbb EY_i)\big(\mathbb EY_i - (X\hat\beta)_i\big)\Big] = \mathbb E\Big[(Y_i - \mathbb EY_i)\big(\mathbb E(X\hat\beta)_i - (X\hat\beta)_i\big)\Big].$$

**E2 1(b).** Prove that $\mathbb E\,C_p = \mathbb E\|X\hat\beta - X\beta^*\|^2$.

In question 2, $g(Y) = X(X^\top X)^{-1}X^\top Y$.
"""

# %% [markdown] exercise="leverage_proof"
r"""
**E2 2(a).** Prove that $\mathrm{df}(g) = \sum_{i=1}^n x_i^\top(X^\top X)^{-1}x_i$.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**E2 2(b).** Deduce that $\mathrm{df}(g) = \mathrm{tr}\big(X(X^\top X)^{-1}X^\top\big)$.

**E2 2(c).** Conclude that $\mathrm{df}(g) = p$.

### Exercise 3

Let $Y = X\beta^* + \varepsilon$, with $\beta^* \in \mathbb R^p$ unknown, $\varepsilon \sim \mathcal N(0, \sigma^2I_n)$ and $\sigma^2 > 0$ known. The known $n \times p$ matrix $X$ has orthonormal columns $X_1, \dots, X_p$. For a model
$m \subset \{1, \dots, p\}$ with $|m|$ elements, $P_m$ is the orthogonal projection on the span of the $X_j$, $j \in m$, and is zero for the empty model. Given $\lambda > 0$, we estimate $X\beta^*$ by $P_{\hat m_\lambda}Y$, where
$\hat m_\lambda$ minimises $\|Y - P_mY\|^2 + \lambda\sigma^2|m|$ over all models. (The original paper writes $m \in \{1, \dots, p\}$ there; it means all subsets.)

**E3 1.** Using the orthonormality of the columns, prove that
$$\|Y - P_mY\|^2 + \lambda\sigma^2|m| = \|Y\|^2 + \sum_{j \in m}\big(\lambda\sigma^2 - (X_j^\top Y)^2\big).$$

**E3 2.** Deduce that, almost surely, $\hat m_\lambda = \{j : (X_j^\top Y)^2 > \lambda\sigma^2\}$.

In question 3, $\beta^* = 0$, and $F$ is the distribution function of the $\chi^2$ law with one degree of freedom.

**E3 3(a).** Show that $|\hat m_\lambda|$ is binomial, with parameters $p$ and $1 - F(\lambda)$.

**E3 3(b).** If $\lambda$ depends on neither $n$ nor $p$, find the almost sure limit of $|\hat m_\lambda|/p$ as $p \to \infty$.
"""

# %% [markdown] exercise="critical_proof"
r"""
**E3 3(c).** Take $\lambda = K\log p$, where $K > 0$ depends on neither $n$ nor $p$. Find the smallest $K$ for which $\mathbb E|\hat m_\lambda| \to 0$ as $p \to \infty$. You may use that
$1 - F(\lambda) \sim \sqrt{2/(\pi\lambda)}\,e^{-\lambda/2}$ as $\lambda \to \infty$.
"""

# %% [markdown] tags=["answer"]
