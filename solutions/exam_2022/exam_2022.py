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

# %% tags=["judge"]
from scipy.special import comb

from course_lib import model_selection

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

# %% [markdown] exercise="filter_tap" title="Question 1(a). Read the filter off the father" points=2 tags=["exam2022-e1-q1a"]
r"""
Write $h_k$ as an integral, then compute it. The father is approximated by a staircase: it equals `phi[i]` on $[i/m, (i + 1)/m)$, and 0 beyond the ends of
the array. Your integral is then a finite sum. The integer `k` may be negative.

::: hint
A coordinate in an orthonormal basis is an inner product. Mind the factor before the sum.
:::
::: hint
On the same cells, $\phi(x/2)$ is `np.repeat(phi, 2)`, and $\phi(x - k)$ is `phi` moved by `k * m` cells. Each cell has width `1 / m`.
:::
::: hint E1 1(a)
Which other space of the ladder holds all of $V_1$, and what is its orthonormal basis?
:::
::: hint E1 1(a)
Expand $\phi(\cdot/2)$ on that basis. Write each coordinate as an integral, and compare it with $h_k$.
:::
::: rubric E1 1(a)
- 1: Places $\phi(\cdot/2)$ in $V_0$, because $V_1 \subset V_0$, and expands it on the $\phi(\cdot - k)$.
- 0.5: Identifies the coefficients as $\sqrt2\,h_k$, by orthonormality.
:::
::: worked E1 1(a)
The function $x \mapsto \phi(x/2)$ is $\sqrt2\,\phi_{1,0}$, so it lies in $V_1 \subset V_0$.

The shifts $\phi(x - k)$ form an orthonormal basis of
$V_0$, and a coordinate in such a basis is an inner product:
$$\phi(x/2) = \sum_k\Big(\int\phi(t/2)\,\phi(t - k)\,dt\Big)\phi(x - k),$$
with convergence in $L^2$. The bracket is $\sqrt2\,h_k$, for
$$h_k = \frac1{\sqrt2}\int\phi(t/2)\,\phi(t - k)\,dt = \langle\phi_{1,0}, \phi_{0,k}\rangle.$$

The factor $\sqrt2$ is there to make $h$ the coordinates of a unit vector: $\sum_k h_k^2 = 1$.

*For the guided exercise.* On cell $i$ of the staircase, $\phi(t/2)$ is `phi[i // 2]` and $\phi(t - k)$ is `phi[i - k * m]`. Add the products over the cells where both
indices are in range, and divide by $m\sqrt2$. Haar's father gives $h_0 = h_1 = 1/\sqrt2$.
:::
"""


# %% tags=["answer"]
def filter_tap(phi, m, k):
    """Return the number h_k."""
    ### BEGIN SOLUTION
    stretched = np.repeat(phi, 2)
    cells = [i for i in range(len(stretched)) if 0 <= i - k * m < len(phi)]
    return sum(stretched[i] * phi[i - k * m] for i in cells) / (m * np.sqrt(2))
    ### END SOLUTION


# %% tags=["judge"]
def staircases(rng):
    for k in 1, 2, -1:
        yield {"phi": np.ones(2), "m": 2, "k": k}
    for name, iterations in ("db2", 2), ("db3", int(rng.integers(1, 4))):
        phi = wavelets.scaling_function(name, iterations).values
        for k in range(-2, 7):
            yield {"phi": phi, "m": 2**iterations, "k": k}


ROOT_2 = np.sqrt(2)


Formula(
    cases=staircases,
    mistakes={
        "This is the whole coordinate of $\\phi(x/2)$. The equation has a factor before its sum.": lambda *case: (
            ROOT_2 * filter_tap(*case)
        ),
        "The factor $\\sqrt2$ is on the wrong side.": lambda *case: 2 * filter_tap(*case),
        "You add up the cells but forget their width.": lambda phi, m, k: m * filter_tap(phi, m, k),
        "$\\phi(x - k)$ is $\\phi$ moved to the right when $k > 0$.": lambda phi, m, k: filter_tap(
            phi, m, -k
        ),
    },
)

# %% [markdown]
r"""
That links levels 0 and 1, at the origin. Do we need a new integral for each level and each place?

From now on, the array `h` holds $h_0, \dots, h_{L-1}$, with $L$ even, and **all other taps are zero**. Most checks use small whole numbers as taps. No father
has such a filter, but they let you see which tap went where.
"""

# %% [markdown] exercise="overlap" title="Question 1(b)(i). Any level, any place" worked="overlap_proof" tags=["exam2022-e1-q1bi"]
r"""
Return $\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle$, from the filter alone. The three indices are any integers. Later answers may call this function: a slip in it
costs marks only here.

::: hint
Write the integral, and choose a new variable that turns the finer function into a shift of $\phi$.
:::
::: hint
Try $u = 2^{-j}t - 2k$, and compare with your integral of 1(a).
:::
"""


# %% tags=["answer"]
def overlap(h, j, k, ell):
    ### BEGIN SOLUTION
    return h[ell - 2 * k] if 0 <= ell - 2 * k < len(h) else 0.0
    ### END SOLUTION


# %% tags=["judge"]
def readable_taps(rng, length):
    return rng.permutation(np.linspace(1, 9, 9))[:length]


def pairs_of_atoms(rng):
    h = readable_taps(rng, 4)
    for k, ell in (1, 3), (1, 2), (2, 7), (-1, 0), (1, 1), (0, 4), (3, 1), (0, 1), (2, 2):
        yield {"h": h, "j": int(rng.choice([-2, 1, 3])), "k": k, "ell": ell}


def tap(h, k):
    return h[k] if 0 <= k < len(h) else 0.0


Function(
    cases=pairs_of_atoms,
    mistakes={
        "One shift at the coarse level is longer than one at the fine level.": lambda h, j, k, ell: tap(
            h, ell - k
        ),
        "Your index has the wrong sign. Try $j = k = 0$ against 1(a).": lambda h, j, k, ell: tap(
            h, 2 * k - ell
        ),
        "You exchange the parts of $k$ and $\\ell$. The coarse function carries $k$.": lambda h, j, k, ell: (
            tap(h, k - 2 * ell)
        ),
        "NumPy reads a negative index from the end of the array. A tap of negative index is zero.": lambda h, j, k, ell: (
            h[ell - 2 * k] if -len(h) <= ell - 2 * k < len(h) else 0.0
        ),
    },
)

# %% [markdown] exercise="two_levels" title="Question 1(b)(ii). Two levels at once" points=2 tags=["exam2022-e1-q1bii"]
r"""
Since $\phi_{j+1,k}$ lies in $V_j$, those inner products are its coordinates there. Use this twice: return the coordinates of $\phi_{2,0}$ on
$\phi_{0,0}, \phi_{0,1}, \dots, \phi_{0,3L-3}$. *On paper:* how many coordinates does $\phi_{j,0}$ need?

::: hint
Expand $\phi_{2,0}$ on the $\phi_{1,k}$, then each $\phi_{1,k}$ on the $\phi_{0,\ell}$.
:::
::: hint
Each $k$ contributes a copy of `h`, scaled and moved. Add the copies into an array of zeros.
:::
::: hint E1 1(b)(ii)
In which space does $\phi_{j+1,k}$ lie by definition, and how is that space related to the one that the $\phi_{j,\ell}$ span?
:::
::: hint E1 1(b)(ii)
Write the expansion of a vector on an orthonormal basis, and look at what 1(b)(i) has computed.
:::
::: rubric E1 1(b)(ii)
- 0.5: Says that $\phi_{j+1,k} \in V_{j+1} \subset V_j$, of which the $\phi_{j,\ell}$ are an orthonormal basis.
- 0.5: Identifies the coordinates as $h_{\ell - 2k}$.
:::
::: worked E1 1(b)(ii)
We have $\phi_{j+1,k} \in V_{j+1} \subset V_j$, and the $\phi_{j,\ell}$ form an orthonormal basis of $V_j$. So, by 1(b)(i),
$$\phi_{j+1,k} = \sum_\ell\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle\,\phi_{j,\ell} = \sum_\ell h_{\ell - 2k}\,\phi_{j,\ell}.$$

*For the guided exercise.* Used twice, this gives
$$\phi_{2,0} = \sum_k h_k\,\phi_{1,k} = \sum_\ell\Big(\sum_k h_kh_{\ell - 2k}\Big)\phi_{0,\ell}.$$
The bracket is the answer to the check. At each further level, a last index $N$ becomes $2N + L - 1$. So $\phi_{j,0}$ needs $(2^j - 1)(L - 1) + 1$
coordinates. Jumping straight to a coarse level takes a very long filter, which is why we go one level at a time.
:::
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


# %% tags=["judge"]
def filters(rng):
    yield {"h": np.array([1.0, 2])}
    for length in 4, 6:
        yield {"h": readable_taps(rng, length)}


Formula(
    cases=filters,
    uses=("overlap",),
    mistakes={
        "You move the copies one place at a time. How far apart are $\\phi_{1,0}$ and $\\phi_{1,1}$?": lambda h: (
            np.pad(np.convolve(h, h), (0, len(h) - 1))
        ),
        "The functions $\\phi_{j,k}$ all have norm 1: the factors $\\sqrt2$ are already inside them.": lambda h: (
            2 * two_levels(h)
        ),
    },
)

# %% [markdown]
r"""
Now bring in a signal $f$. Its **approximation coefficients** are $\alpha_{j,k} = \langle f, \phi_{j,k}\rangle$. An inner product is linear, so any relation between
the functions $\phi_{j,k}$ is also a relation between these numbers. Once one level is known, we never need to look at $f$ again.
"""

# %% [markdown] exercise="coarser" title="Question 1(b)(iii). A step with no integral" points=2 tags=["exam2022-e1-q1biii"]
r"""
The array `alpha` holds $\alpha_{j,0}, \dots, \alpha_{j,n-1}$. The rest of that level is zero: nothing is periodic here. Only a run of consecutive $k$ can have
$\alpha_{j+1,k} \ne 0$. Return the first such $k$, and the values along the whole run. *On paper:* write the step as a convolution, of which one term in two is kept.

::: hint
Take the inner product of $f$ with the expansion of $\phi_{j+1,k}$. Which $\ell$ does the filter cover?
:::
::: hint
A window of length $L$ moves by two places as $k$ grows by one. Keep every $k$, negative too, whose window meets $0, \dots, n - 1$.
:::
::: hint E1 1(b)(iii)
Take the inner product of both sides of 1(b)(ii) with $f$. Why may it pass through an infinite sum?
:::
::: hint E1 1(b)(iii)
Write out $[\alpha_j \star \tilde h](2k)$ from the definitions of $\star$ and of the tilde, and compare the indices of $h$.
:::
::: rubric E1 1(b)(iii)
- 1: Obtains $\alpha_{j+1,k} = \sum_\ell h_{\ell - 2k}\,\alpha_{j,\ell}$.
- 0.5: Recognises the convolution with the *reversed* sequence, at $2k$.
:::
::: worked E1 1(b)(iii)
Take the inner product of 1(b)(ii) with $f$. It is continuous on $L^2$, so it passes through the sum:
$$\alpha_{j+1,k} = \sum_\ell h_{\ell - 2k}\,\alpha_{j,\ell} = \sum_\ell\alpha_{j,\ell}\,\tilde h_{2k - \ell} = [\alpha_j \star \tilde h](2k),$$
where $\tilde h_k = h_{-k}$ and $[a \star b](k) = \sum_\ell a_\ell b_{k - \ell}$. Convolve with the **reversed** filter, and keep the even terms.

*If you hold the lecture notes:* Theorem 1.3 has $h$ where it needs $\tilde h$. The exam has it right.

*For the guided exercise.* The sum reads the places $2k, \dots, 2k + L - 1$. They meet $0, \dots, n - 1$ when $1 - L/2 \le k \le (n - 1)/2$, so `first` is $1 - L/2$. Entry 0 of
`np.convolve(alpha, h[::-1])` has the index $1 - L$, which is odd: the even terms are the slice `[1::2]`.
:::
"""


# %% tags=["answer"]
def coarser(alpha, h):
    """Return (first, values): an integer and an array."""
    ### BEGIN SOLUTION
    return 1 - len(h) // 2, np.convolve(alpha, h[::-1])[1::2]
    ### END SOLUTION


# %% tags=["judge"]
def finite_sequences(rng):
    yield {"alpha": np.array([1.0, 2, 3, 4]), "h": np.array([1.0, 10])}
    for n, length in (4, 4), (5, 4), (1, 6), (8, 6), (3, 2):
        yield {"alpha": readable_taps(rng, n), "h": readable_taps(rng, length)}


Function(
    cases=finite_sequences,
    uses=("overlap",),
    returns=("first", "values"),
    mistakes={
        "A convolution reads its filter backwards. Your sum should read `h` forwards.": lambda alpha, h: (
            coarser(alpha, h[::-1])
        ),
        "The values are right, but a window that starts before 0 can still reach the data.": lambda alpha, h: (
            0,
            coarser(alpha, h)[1],
        ),
        "You leave out the negative $k$, whose windows can still reach the data.": lambda alpha, h: (
            0,
            coarser(alpha, h)[1][len(h) // 2 - 1 :],
        ),
        "You keep the wrong half. Entry 0 of NumPy's result is not index 0 of the convolution.": lambda alpha, h: (
            coarser(alpha, h)[0],
            np.convolve(alpha, h[::-1])[::2],
        ),
    },
)

# %% [markdown]
r"""
About half as many numbers come out as went in, so something was lost. It lives in $W_{j+1}$, the orthogonal complement of $V_{j+1}$ in $V_j$:
$$V_j = V_{j+1} \oplus W_{j+1}.$$
The *mother wavelet* $\psi$ gives each $W_j$ the orthonormal basis $\psi_{j,k}(t) = 2^{-j/2}\psi(2^{-j}t - k)$. As $W_1$ also lies in $V_0$, she has a filter of her own:
$$\psi(x/2) = \sqrt2\sum_{k \in \mathbb Z}\lambda_k\,\phi(x - k).$$
Question 3 will give a recipe for $\lambda$. Try to discover it first.
"""

# %% [markdown] exercise="mother" title="Question 2(a). Find a mother by hand" points=2 tags=["exam2022-e1-q2a"]
r"""
A father has $\sqrt2\,(h_0, h_1, h_2, h_3) = (0.6,\ 1.2,\ 0.4,\ -0.2)$. Find four numbers $b_k = \sqrt2\,\lambda_k$, for $k = 0, \dots, 3$, such that $\psi_{1,0}$ has norm 1 and is
orthogonal to the whole of $V_1$. The other $\lambda_k$ are zero. *On paper:* how is your list related to the father's?

::: hint
Inner products of functions of $V_0$ are those of their coordinates. Three of the $\phi_{1,k}$ overlap yours.
:::
::: hint
The two that overlap by half fix the ratios $b_0 : b_1$ and $b_2 : b_3$. The third links the two pairs, and the norm sets the scale.
:::
::: hint E1 2(a)
The function $\psi(\cdot/2)$ is a multiple of one of the $\psi_{j,k}$. Which one, and in which space does it lie?
:::
::: hint E1 2(a)
By the definition of the $W_j$, that space is part of one of the $V_j$. Go on as in 1(a).
:::
::: rubric E1 2(a)
- 1: Places $\psi(\cdot/2)$ in $V_0$, because $W_1 \subset V_0$, and expands it on the $\phi(\cdot - k)$.
:::
::: worked E1 2(a)
The function $x \mapsto \psi(x/2)$ is $\sqrt2\,\psi_{1,0}$, so it lies in $W_1 \subset V_0$. Expand it on the orthonormal basis of $V_0$:
$$\psi(x/2) = \sqrt2\sum_k\lambda_k\,\phi(x - k), \qquad \lambda_k = \frac1{\sqrt2}\int\psi(t/2)\,\phi(t - k)\,dt = \langle\psi_{1,0}, \phi_{0,k}\rangle.$$

*For the guided exercise.* The function $\psi_{1,0}$ is orthogonal to $\phi_{1,k}$ when $\sum_\ell b_\ell h_{\ell - 2k} = 0$. For $k = -1$, $1$ and $0$, this reads
$$0.4\,b_0 - 0.2\,b_1 = 0, \qquad 0.6\,b_2 + 1.2\,b_3 = 0, \qquad 0.6\,b_0 + 1.2\,b_1 + 0.4\,b_2 - 0.2\,b_3 = 0.$$
So $b$ is a multiple of $(1, 2, -6, 3)$. Norm 1 means $\sum_k b_k^2 = 2$, which leaves $b = \pm(0.2,\ 0.4,\ -1.2,\ 0.6)$. This is the father's list read
backwards, with every other sign changed.
:::
"""

# %% tags=["answer"]
# A list [b0, b1, b2, b3]
### BEGIN SOLUTION
mother = [0.2, 0.4, -1.2, 0.6]
### END SOLUTION

# %% tags=["judge"]
# √2 times a mirror filter, with taps that can be handled by hand.
FATHER = np.array([0.6, 1.2, 0.4, -0.2])


def is_a_mother(b):
    products = wavelets.analysis_step(np.pad(b / ROOT_2, 2), FATHER / ROOT_2)[0][:3]
    for shift, product in zip((-1, 0, 1), products, strict=True):
        if abs(product) > 1e-6:
            return (
                f"Your $\\psi_{{1,0}}$ has the inner product {product:.3g} with $\\phi_{{1,{shift}}}$, not 0."
            )
    # Orthogonality to these three leaves a single direction, whose even shifts are orthogonal too.
    if abs(b @ b / 2 - 1) > 1e-6:
        return f"It is orthogonal to $V_1$, but $\\|\\psi\\|^2$ is {b @ b / 2:.3g}, not 1."
    return None


Construct(
    parts={"b": "4"},
    verify=is_a_mother,
    near_misses=([0.6, -1.2, 0.4, 0.2], [1.2, -0.6, 0, 0], [0.1, 0.2, -0.6, 0.3]),
)

# %% [markdown] exercise="parabola_detail" title="Question 2(b)(i). The details of a parabola" points=2 tags=["exam2022-e1-q2bi"]
r"""
The **details** of $f$ are $\beta_{j,k} = \langle f, \psi_{j,k}\rangle$. Express $\beta_{j+1,k}$ through the $\alpha_{j,\ell}$ and the filter $\lambda$, which has finitely many taps.

Then suppose that $\alpha_{j,\ell} = a + b\ell^2$ wherever the filter reaches. Return $\beta_{j+1,k}$ in terms of the moments $M_s = \sum_r r^s\lambda_r$, treated as any three numbers.
*On paper:* which filters give no detail at all on such a stretch?

::: hint
Repeat 1(b) with $\psi_{j+1,k}$ in place of $\phi_{j+1,k}$. Only the filter changes.
:::
::: hint
Take the index $r$ of the tap as the variable of the sum. Write $\ell$ in terms of $r$ and $k$, and expand.
:::
::: hint E1 2(b)(i)
Follow the three steps of 1(b), with $\psi_{j+1,k}$ in place of $\phi_{j+1,k}$.
:::
::: hint E1 2(b)(i)
Write $\lambda_k$ as an integral, from 2(a). Then compute $\langle\psi_{j+1,k}, \phi_{j,\ell}\rangle$ by the change of variable of 1(b)(i).
:::
::: rubric E1 2(b)(i)
- 1: Gives $\beta_{j+1,k} = \sum_\ell\lambda_{\ell - 2k}\,\alpha_{j,\ell}$, or $[\alpha_j \star \tilde\lambda](2k)$.
- 1: Justifies it, by expanding $\psi_{j+1,k}$ in $V_j$ or by saying how 1(b) carries over.
:::
::: worked E1 2(b)(i)
The change of variable $u = 2^{-j}t - 2k$ gives, as in 1(b)(i),
$$\langle\psi_{j+1,k}, \phi_{j,\ell}\rangle = \frac1{\sqrt2}\int\psi(u/2)\,\phi\big(u - (\ell - 2k)\big)\,du = \lambda_{\ell - 2k}.$$

As $\psi_{j+1,k} \in W_{j+1} \subset V_j$, it equals $\sum_\ell\lambda_{\ell - 2k}\,\phi_{j,\ell}$. Take the inner product with $f$:
$$\beta_{j+1,k} = \sum_\ell\lambda_{\ell - 2k}\,\alpha_{j,\ell} = [\alpha_j \star \tilde\lambda](2k), \qquad \tilde\lambda_k = \lambda_{-k}.$$

*For the guided exercise.* For the parabola, put $\ell = r + 2k$:
$$\beta_{j+1,k} = \sum_r\lambda_r\big(a + b(r + 2k)^2\big) = (a + 4bk^2)M_0 + 4bkM_1 + bM_2.$$
This is zero for all $a$, $b$ and $k$ exactly when $M_0 = M_1 = M_2 = 0$, as for Daubechies' six-tap filter. Vanishing moments are why a smooth signal has small details.
:::
"""


# %% tags=["answer"]
def parabola_detail(a, b, k, M0, M1, M2):
    ### BEGIN SOLUTION
    return a * M0 + b * (M2 + 4 * k * M1 + 4 * k**2 * M0)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(a=(1, 5), b=(2, 6), k=(1, 9), M0=(0.5, 2.0), M1=(-3.0, -0.5), M2=(1.0, 4.0)),
    mistakes={
        "The window moves by more than one place when $k$ grows by one.": lambda a, b, k, *moments: (
            parabola_detail(a, b, k / 2, *moments)
        ),
        "You read the filter backwards, or move it the wrong way: look at the sign of $M_1$.": lambda a, b, k, *moments: (
            parabola_detail(a, b, -k, *moments)
        ),
    },
)

# %% [markdown]
r"""
Going down a level was a change of orthonormal basis in $V_j$, so there is a way back. Find it on paper: write $\alpha_{j,k}$ in terms of the $\alpha_{j+1,\ell}$ and the
$\beta_{j+1,\ell}$. Then put it to use, as the treble knob of an amplifier.
"""

# %% [markdown] exercise="equaliser" title="Question 2(b)(ii). Down, and up again" points=3 worked="synthesis_proof" tags=["exam2022-e1-q2bii"]
r"""
At level $j$, the coefficient of index `spike` is 1 and all others are 0. Go down one level, multiply every detail by `gain`, and come back up. Return the new
coefficient of index `k`. Both indices may be any integers. Here `h` is the filter of a true father. You are not given $\lambda$, and can do without it.

::: hint
Expand $\phi_{j,k}$ on the bases of $V_{j+1}$ and $W_{j+1}$. This gives $\alpha_{j,k}$ as two sums.
:::
::: hint
Work out the sum that uses $h$. You know what the two add up to when `gain` is 1, and that gives the other.
:::
"""


# %% tags=["answer"]
def equaliser(h, spike, gain, k):
    ### BEGIN SOLUTION
    # r is the tap that meets the spike on the way down, and r + k - spike the one that meets k on the way up.
    smooth = sum(h[r] * h[r + k - spike] for r in range(spike % 2, len(h), 2) if 0 <= r + k - spike < len(h))
    return smooth + gain * ((k == spike) - smooth)
    ### END SOLUTION


# %% tags=["judge"]
def spikes(rng):
    yield {"h": wavelets.scaling_filter("haar"), "spike": 0, "gain": 0.0, "k": 1}
    for name in "db2", "db3":
        h = wavelets.scaling_filter(name)
        for spike, k in (0, 0), (1, 1), (0, 1), (1, 2), (3, 0), (-3, -1), (20, 21), (-20, -21), (0, 9):
            yield {"h": h, "spike": spike, "gain": round(rng.uniform(1.2, 3), 1), "k": k}


Formula(
    cases=spikes,
    uses=("overlap", "coarser"),
    mistakes={
        "This is the part that comes back through $h$. The details bring a part too.": lambda h, spike, gain, k: (
            equaliser(h, spike, 0, k)
        ),
        "The two parts add up to the spike, which is 1 at a single index and 0 elsewhere.": lambda h, spike, gain, k: (
            equaliser(h, spike, gain, k) + gain * (k != spike)
        ),
        "The gain applies to the details only.": lambda h, spike, gain, k: gain * (k == spike),
    },
)

# %% [markdown]
r"""
Now for the recipe. Write $\hat f(w) = \int f(t)e^{-itw}\,dt$ for the Fourier transform. The exam grants you chapter 1's construction of the mother:
$$\hat\psi(2w) = e^{-iw}\,\overline{m_0(w + \pi)}\,\hat\phi(w), \qquad\text{where}\quad m_0(w) = \frac1{\sqrt2}\sum_k h_ke^{-ikw}.$$
Three things are done to $m_0$: a **shift** by $\pi$, a **conjugate**, and a **delay**, which is the factor $e^{-iw}$. What does each do to the taps?
"""

# %% [markdown] exercise="mirror_tap" title="Question 3(a). Shift, conjugate, delay" points=2 tags=["exam2022-e1-q3a"]
r"""
Allow any integer delay $d$; the exam has $d = 1$. Return the number $c_k$ in
$$e^{-idw}\,\overline{m_0(w + \pi)} = \frac1{\sqrt2}\sum_k c_ke^{-ikw}.$$

::: hint
Follow one term $h_re^{-irw}$ through the three operations. What is $e^{ir\pi}$?
:::
::: hint
Its exponent has changed. Which $r$ now gives $e^{-ikw}$?
:::
::: hint E1 3(a)
Put $w + \pi$ into the series of $m_0$, and take the conjugate term by term. The $h_k$ are real; what is $e^{ik\pi}$?
:::
::: hint E1 3(a)
Take the factor $e^{-iw}$ into the sum. Then choose a new index, so that each exponential reads $e^{-ikw}$, and follow the sign through that change.
:::
::: rubric E1 3(a)
- 1: Writes $\overline{m_0(w + \pi)}$ as a series, with the signs $(-1)^k$ and the conjugate right.
- 1: Takes in the factor $e^{-iw}$, and changes the index to reach $(-1)^{k+1}h_{1-k}$.
:::
::: worked E1 3(a)
The $h_r$ are real and $e^{ir\pi} = (-1)^r$. So the shift alternates the signs, and the conjugate reverses the order:
$$\overline{m_0(w + \pi)} = \frac1{\sqrt2}\sum_r(-1)^rh_r\,e^{irw}.$$

Multiply by $e^{-iw}\hat\phi(w)$, and put $k = 1 - r$. As $(-1)^{1 - k} = (-1)^{k + 1}$,
$$\hat\psi(2w) = \frac1{\sqrt2}\sum_k(-1)^{k + 1}h_{1 - k}\,e^{-ikw}\,\hat\phi(w).$$

*For the guided exercise.* With a delay $d$, multiply by $e^{-idw}$ instead, and put $k = d - r$. This gives $c_k = (-1)^{d - k}h_{d - k}$.
:::
"""


# %% tags=["answer"]
def mirror_tap(h, d, k):
    ### BEGIN SOLUTION
    return (-1) ** (d - k) * h[d - k] if 0 <= d - k < len(h) else 0.0
    ### END SOLUTION


# %% tags=["judge"]
def delays(rng):
    h = readable_taps(rng, 4)
    for d in 1, 0, 3, -2:
        for k in range(d - 4, d + 2):
            yield {"h": h, "d": d, "k": k}


Formula(
    cases=delays,
    uses=("overlap",),
    mistakes={
        "This sign is right for odd delays only. It comes from the index of the tap of $h$.": lambda h, d, k: (
            (-1.0) ** (k + 1) * tap(h, d - k)
        ),
        "The sign comes from the index of the tap of $h$, not from $k$ alone.": lambda h, d, k: (
            (-1.0) ** k * tap(h, d - k)
        ),
        "You forget the conjugate, which changes the sign of each exponent.": lambda h, d, k: (
            (-1.0) ** (k - d) * tap(h, k - d)
        ),
        "You forget the shift by π.": lambda h, d, k: tap(h, d - k),
    },
)

# %% [markdown] exercise="identify" title="Question 3(b). The two filters are one" points=2 tags=["exam2022-e1-q3b"]
r"""
Take $d = 1$, so that $\hat\psi(2w) = 2^{-1/2}\sum_k c_ke^{-ikw}\hat\phi(w)$. Starting from the equation that defines $\lambda$, put the steps in an order that proves that $\lambda = c$,
for **every** multiresolution analysis. Equalities of functions hold almost everywhere. **Some steps are false:** leave them out.

- **(a)** $\sum_k(\lambda_k - c_k)^2 = 0$. {after: h}
- **(b)** $\hat\psi(2w) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w)$.
  {false: The change of variable $x = 2u$ brings out a factor 2, which is missing here.}
- **(c)** $\sum_k(\lambda_k - c_k)e^{-ikw}\hat\phi(w) = 0$. {after: f}
- **(d)** $\hat\phi(w) \ne 0$.
  {false: Shannon's $\hat\phi$ vanishes outside $[-\pi, \pi]$. No hypothesis rules that out.}
- **(e)** $\lambda_k = c_k$ for every $k$. {after: h}
- **(f)** $2\hat\psi(2w) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w)$. {first}
- **(g)** $\frac12\hat\psi(w/2) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w)$.
  {false: Stretching a function squeezes its transform: the argument is $2w$, not $w/2$.}
- **(h)** $\sum_k(\lambda_k - c_k)\phi(x - k) = 0$. {after: c}

::: hint
Take the Fourier transform of the equation that defines $\lambda$. Work out that of $\psi(x/2)$ yourself, by a change of variable, before you read the steps.
:::
::: hint
You then have two expansions of one function. What is known of $\phi$ in *every* multiresolution analysis, that could make coefficients unique? Try each step on Haar's father and on Shannon's.
:::
::: hint E1 3(b)
The equation of 2(a) is in time, and that of 3(a) in frequency. Carry one of them over, minding what the stretch by 2 does to a transform.
:::
::: hint E1 3(b)
Subtract the two. You may not cancel $\hat\phi$, which can vanish on whole intervals. What do you know of the shifts of $\phi$ that makes the coefficients of an expansion unique?
:::
::: rubric E1 3(b)
- 1: Puts 2(a) and 3(a) in the same domain, time or frequency, with the right constants.
- 1: Justifies that the coefficients are equal, for instance by the orthonormal shifts of $\phi$. Just cancelling $\hat\phi$ is not enough: it may vanish.
:::
::: worked E1 3(b)
Write $c_k = (-1)^{k+1}h_{1-k}$. The transform of $\psi(x/2)$ is $2\hat\psi(2w)$, and that of $\phi(x - k)$ is $e^{-ikw}\hat\phi(w)$. The Fourier transform is continuous on $L^2$, so 2(a) gives
$$2\hat\psi(2w) = \sqrt2\sum_k\lambda_ke^{-ikw}\hat\phi(w).$$

By 3(a), the same holds with $c$ in place of $\lambda$. Subtract: $\sum_k(\lambda_k - c_k)e^{-ikw}\hat\phi(w) = 0$.

It is tempting to cancel $\hat\phi$, but it may vanish on whole intervals, as Shannon's does. Invert the transform instead: $\sum_k(\lambda_k - c_k)\phi(x - k) = 0$. The shifts of $\phi$ are
orthonormal, so the squared norm of this function is $\sum_k(\lambda_k - c_k)^2$. It is zero, and $\lambda_k = (-1)^{k+1}h_{1-k}$ for every $k$.

*For the guided exercise.* The order is f, c, h, a, e.
:::
"""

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

# %% [markdown] exercise="multiplications" title="Why it is called fast"
r"""
Start from a periodic vector of $n = 2^J$ coefficients. Split it into $n/2$ approximations and $n/2$ details, split the approximations again, and so on until a single one is left.
Each filter has $L$ taps, and each use of a tap is one multiplication, even when the vector has become shorter than the filter. Return the exact number of multiplications.

::: hint
One step turns a vector into two of half its length. What does each new number cost?
:::
::: hint
Only the approximation is split again. Add the costs of the lengths $2^J, 2^{J-1}, \dots, 2$.
:::
::: worked
A step on a vector of length $N$ makes $N$ numbers, half through each filter, at $L$ multiplications each. The lengths are $2^J, 2^{J-1}, \dots, 2$, so the total is
$$L\,(2^J + \dots + 2) = 2L\,(2^J - 1).$$
That is fewer than $2L$ for each coefficient, however long the signal: fewer than 8 with four taps.
:::
"""


# %% tags=["answer"]
def multiplications(J, L):
    ### BEGIN SOLUTION
    return 2 * L * (2**J - 1)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(J=(2, 10), L=(3, 12)),
    mistakes={
        "You count one of the two filters only.": lambda J, L: multiplications(J, L) // 2,
        "The steps do not all cost the same: each has half as many numbers as the last.": lambda J, L: (
            L * J * 2**J
        ),
        "This is the sum of the infinite series. There are only J steps.": lambda J, L: 2 * L * 2**J,
    },
)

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

# %% [markdown] exercise="cross_moment" title="Question 1(a). Does the centre matter?" tags=["exam2022-e2-q1a"]
r"""
Begin with one observation $Y \sim \mathcal N(\mu, \sigma^2)$, and a fit that is far from linear: $g(Y) = Y^3$. For a constant $c$, return
$\mathbb E\big[(Y - \mu)(c - g(Y))\big]$. Recall that a standard Gaussian has fourth moment 3. *On paper:* compare $c = \mu$ with $c = \mathbb E\,g(Y)$, for any $g$. Which covariance have you found?

::: hint
Write $Y = \mu + \sigma Z$, with $Z$ standard Gaussian, and expand the cube.
:::
::: hint
After multiplying by $\sigma Z$, only the even powers of $Z$ have a mean other than zero.
:::
::: hint E2 1(a)
Subtract one side from the other, and gather what is left under a single expectation.
:::
::: hint E2 1(a)
One factor of that product is not random. Take it out, with no assumption on whether it is zero.
:::
::: rubric E2 1(a)
- 1: Shows that the two sides agree because $Y_i - \mathbb EY_i$ is centred and the two means are constants. It must not assume that $\hat\beta$ is unbiased.
:::
::: worked E2 1(a)
The exam's identity compares $\mathbb E\big[(Y_i - \mathbb EY_i)(c - g_i(Y))\big]$ at two values of the constant $c$: the mean of $Y_i$, and that of $g_i(Y)$, for the fit $g(Y) = X\hat\beta$.
Its two sides differ by
$$\mathbb E\Big[(Y_i - \mathbb EY_i)\big(\mathbb EY_i - \mathbb E(X\hat\beta)_i\big)\Big].$$

The second factor is not random, and the first has mean zero. So the difference is zero. The right side of the identity is $-\mathrm{cov}(g_i(Y), Y_i)$, which 1(b) will use.

*For the guided exercise.* In the same way, $\mathbb E[(Y - \mu)(c - g(Y))]$ does not depend on the constant $c$. Taking
$c = \mathbb E\,g(Y)$ shows that it is $-\mathrm{cov}(g(Y), Y)$.

For the cube, write $Y = \mu + \sigma Z$. Odd powers of $Z$ have mean zero, so
$$-\mathbb E\big[\sigma Z(\mu + \sigma Z)^3\big] = -3\mu^2\sigma^2\,\mathbb EZ^2 - \sigma^4\,\mathbb EZ^4 = -3\sigma^2(\mu^2 + \sigma^2).$$
:::
"""


# %% tags=["answer"]
def cross_moment(mu, sigma, c):
    ### BEGIN SOLUTION
    return -3 * sigma**2 * (mu**2 + sigma**2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(mu=(0.5, 3.0), sigma=(1.2, 3.0), c=(1.0, 9.0)),
    mistakes={
        "This is the covariance of $Y$ and its cube. The cube is subtracted.": lambda *case: (
            -cross_moment(*case)
        ),
        "You keep only the part of the cube that is linear in the noise.": lambda mu, sigma, c: (
            -3 * sigma**2 * mu**2
        ),
    },
)

# %% [markdown]
r"""
Such a term appears when you expand the residual sum of squares around $\mu$. It is the reason why residuals flatter a fit. The exam has you correct them: for **any** fit,
$$C_p = \|Y - g(Y)\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}(g)$$
has the risk as its mean. Prove it on paper. You will know that you own the proof if you can change its hypotheses.
"""

# %% [markdown] exercise="correction" title="Question 1(b). From the residuals to the risk" points=2 tags=["exam2022-e2-q1b"]
r"""
For this question only, the errors are centred but **correlated**, with covariance matrix $\Sigma$. The fit is $g(Y) = SY$, for a fixed square matrix $S$. Which number must be added to
$\|Y - SY\|^2$ for its mean to be the risk, whatever $\mu$ is?

::: hint
Write $Y - SY = \varepsilon - (SY - \mu)$, expand the square, and take means.
:::
::: hint
By 1(a), the cross term is a sum of covariances. Also $\mathbb E[\varepsilon^\top A\varepsilon] = \sum_{i,k} A_{ik}\Sigma_{ik}$.
:::
::: hint E2 1(b)
Write $Y - X\hat\beta$ as the noise plus a difference of two fits, and expand its squared norm.
:::
::: hint E2 1(b)
Take means. Write the cross term as a sum over $i$: each of its terms is the left side of 1(a). Which covariance is the right side, and with which sign?
:::
::: rubric E2 1(b)
- 1: Relates $\|Y - X\hat\beta\|^2$ to $\|X\hat\beta - X\beta^*\|^2$ and the noise, with $\mathbb E\|\varepsilon\|^2 = n\sigma^2$.
- 1: Shows that the product of the noise with the fit has mean $\sigma^2\,\mathrm{df}(g)$.
- 1: Reaches the identity with the right signs, without assuming that the estimator is linear or unbiased.
:::
::: worked E2 1(b)
Write $\mu = \mathbb EY = X\beta^*$ and $g(Y) = X\hat\beta$. The residual is $\varepsilon + (\mu - g(Y))$, so
$$\|Y - g(Y)\|^2 = \|\varepsilon\|^2 + \|g(Y) - \mu\|^2 + 2\sum_i(Y_i - \mu_i)\big(\mu_i - g_i(Y)\big).$$

Take means. By 1(a), the term of index $i$ has mean $-\mathrm{cov}(g_i(Y), Y_i)$, and
$$\mathbb E\|Y - g(Y)\|^2 = \mathbb E\|\varepsilon\|^2 + \mathbb E\|g(Y) - \mu\|^2 - 2\sum_i\mathrm{cov}\big(g_i(Y), Y_i\big).$$

Now $\mathbb E\|\varepsilon\|^2 = n\sigma^2$ and the sum is $\sigma^2\,\mathrm{df}(g)$. Move both to the left: $\mathbb E\,C_p = \mathbb E\|X\hat\beta - X\beta^*\|^2$.

*For the guided exercise.* With correlated errors, $\mathbb E\|\varepsilon\|^2 = \mathrm{tr}\,\Sigma$, and $\mathrm{cov}((SY)_i, Y_i) = \sum_k S_{ik}\Sigma_{ki}$. The number to add is $2\,\mathrm{tr}(S\Sigma) - \mathrm{tr}\,\Sigma$. When neighbouring errors are
positively correlated, a local average follows them more closely than $\mathrm{tr}\,S$ suggests.
:::
"""


# %% tags=["answer"]
def correction(S, Sigma):
    ### BEGIN SOLUTION
    return 2 * np.trace(S @ Sigma) - np.trace(Sigma)
    ### END SOLUTION


# %% tags=["judge"]
def smoothers_and_noises(rng):
    yield {"S": np.full((2, 2), 0.5), "Sigma": np.array([[2.0, 1], [1, 2]])}
    for n in 3, 5, 6:
        root = rng.normal(size=(n, n))
        yield {"S": rng.uniform(-0.2, 0.6, (n, n)).round(2), "Sigma": root @ root.T}


Formula(
    cases=smoothers_and_noises,
    mistakes={
        "You use only the variances. A fitted value also follows the noise of its neighbours.": lambda S, Sigma: (
            (2 * np.diag(S) - 1) @ np.diag(Sigma)
        ),
        "The cross term of a square comes twice, and you count it only once.": lambda S, Sigma: (
            np.trace(S @ Sigma) - np.trace(Sigma)
        ),
        "This estimates the error on a new noisy response. The risk is measured from its mean.": lambda S, Sigma: (
            2 * np.trace(S @ Sigma)
        ),
        "This is what must be subtracted, not added.": lambda S, Sigma: -correction(S, Sigma),
    },
)

# %% [markdown] exercise="ordered_df" title="Question 1, for a fit that is not linear" points=2
r"""
Back to independent errors. Two doses of a drug give the responses $Y_1$ and $Y_2$, and you believe that the second cannot be less effective. So you keep both as they are if $Y_1 \le Y_2$, and otherwise replace
both by their average. Is that one parameter, or two? Return the degrees of freedom, where `gap` is $\mu_2 - \mu_1$, of either sign. The standard Gaussian distribution function is `norm.cdf`.

::: hint
Turn the axes: $U = (Y_1 + Y_2)/\sqrt2$ and $V = (Y_2 - Y_1)/\sqrt2$. The sum of covariances is kept.
:::
::: hint
The fit leaves $U$ alone and replaces $V$ by $\max(V, 0)$. Integrate by parts to find their covariance.
:::
::: worked
Put $U = (Y_1 + Y_2)/\sqrt2$ and $V = (Y_2 - Y_1)/\sqrt2$. This change of axes is orthogonal, so it keeps $\sum_i\mathrm{cov}(g_i(Y), Y_i) = \mathbb E\langle g(Y), \varepsilon\rangle$. Both variables have variance $\sigma^2$, and $V$
has mean $\nu = \text{gap}/\sqrt2$. In these axes the fit is $(U, \max(V, 0))$.

The first coordinate has the share 1. For the second, let $q$ be the density of $V$. As $(v - \nu)q(v) = -\sigma^2q'(v)$, an integration by parts gives
$$\mathrm{cov}\big(\max(V, 0), V\big) = -\sigma^2\int_0^\infty v\,q'(v)\,dv = \sigma^2\,\mathbb P(V > 0).$$
With $\Phi$ the standard Gaussian distribution function, $\mathrm{df} = 1 + \Phi\big(\text{gap}/(\sigma\sqrt2)\big)$. This is the mean number of distinct fitted values. It is $3/2$ when the two doses are equally effective.
:::
"""

# %% tags=["answer"]
from scipy.stats import norm


def ordered_df(gap, sigma):
    ### BEGIN SOLUTION
    return 1 + norm.cdf(gap / (sigma * np.sqrt(2)))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(gap=(-2.0, 3.0), sigma=(1.2, 2.5)),
    mistakes={
        "The difference of two observations is noisier than one of them.": lambda gap, sigma: ordered_df(
            gap, sigma / ROOT_2
        ),
        "The average of the two is fitted in every case, and it counts too.": lambda gap, sigma: (
            ordered_df(gap, sigma) - 1
        ),
        "With a large positive gap the order holds by itself, and the fit is free.": lambda gap, sigma: (
            ordered_df(-gap, sigma)
        ),
    },
)

# %% [markdown]
r"""
Notice that your answer depends on the unknown $\mu$. In general, then, $C_p$ cannot be computed from the data. Question 2 studies a fit for which it can: least squares,
$$g(Y) = X(X^\top X)^{-1}X^\top Y.$$
"""

# %% [markdown] exercise="repeated_share" title="Question 2(a). Measure one point again" points=2 worked="leverage_proof" tags=["exam2022-e2-q2a"]
r"""
Express the share of observation $i$ through $x_i$ and $X^\top X$. Suppose that it equals `share`. The experiment is redone with the row $x_i$ present $r$ times in all, each with its own
independent error, and the other rows as before. Return the share of **one** of these copies.

::: hint
Write $g_i(Y)$ as a linear form in $Y$. Only the weight of $Y_i$ adds to the covariance with $Y_i$.
:::
::: hint
With $A = X^\top X$, the new matrix is $A + (r - 1)x_ix_i^\top$. Apply it to $A^{-1}x_i$: you get a multiple of $x_i$.
:::
"""


# %% tags=["answer"]
def repeated_share(share, r):
    ### BEGIN SOLUTION
    return share / (1 + (r - 1) * share)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(share=(0.1, 0.95), r=(2, 8)),
    mistakes={
        "The copies do not just split the old share. Together they pull harder than one did.": lambda share, r: (
            share / r
        ),
        "There are r copies in all, the original included.": lambda share, r: repeated_share(share, r + 1),
        "This is the share of all the copies together.": lambda share, r: r * repeated_share(share, r),
    },
)

# %% [markdown] exercise="lever" title="Question 2(a). Two points take all they can" tags=["exam2022-e2-q2a"]
r"""
Fit a straight line, with its intercept, to five observations. Choose five **distinct** times for them, such that **two** observations each have a share above 0.69. *On paper:* why can
the two not both exceed 0.7?

::: hint
Centre the times. Then $X^\top X$ is diagonal, and each share has a short formula.
:::
::: hint
The two must split the sum of squares about evenly, and leave almost none of it to the other three.
:::
::: worked
Shifting the times does not change the span of the columns, so centre them. Then $X^\top X$ is diagonal, and the share of point $i$ is
$$\frac15 + \frac{(t_i - \bar t)^2}{\sum_k(t_k - \bar t)^2}.$$
The five fractions on the right add up to 1, so the smaller of any two is at most $1/2$: two shares cannot both exceed $1/5 + 1/2 = 0.7$. To come close, put three times near the mean, and the other two far
away, at equal distances on **opposite** sides. For $-100, -1, 0, 1, 100$, the outer shares are both 0.69995.
:::
"""

# %% tags=["answer"]
# A list of five times
### BEGIN SOLUTION
lever = [-100, -1, 0, 1, 100]
### END SOLUTION


# %% tags=["judge"]
def has_a_lever(t):
    if len(set(t)) < len(t):
        return "The five times must be distinct."
    basis = np.linalg.qr(np.column_stack([np.ones(len(t)), t - t.mean()])).Q
    second, first = np.sort(np.sum(basis**2, axis=1))[-2:]
    if second > 0.69:
        return None
    return f"Your two largest shares are {first:.4f} and {second:.4f}. Both must exceed 0.69."


Construct(
    parts={"t": "5"},
    verify=has_a_lever,
    near_misses=([0, 1, 2, 3, 4], [-1, 0, 0, 0, 1], [0, 1, 2, 3, 100]),
)

# %% [markdown] exercise="window_df" title="Question 2(b). A moving average" points=2 tags=["exam2022-e2-q2b"]
r"""
Add up the shares of least squares, and recognise a familiar function of the matrix that multiplies $Y$. Your argument holds for any fixed matrix, so try it on a **moving average**: $g_i(Y)$ is the mean of
those $Y_k$, among the $n$ observations, with $|k - i| \le r$. Return its degrees of freedom, for any integer $r \ge 0$. A sum will do.

::: hint
The fit is $SY$ for a matrix $S$. Which of its entries enter the degrees of freedom?
:::
::: hint
Find the weight of $Y_i$ in its own average. It is larger near the ends.
:::
::: hint E2 2(b)
Row $i$ of $X$ is $x_i^\top$. Use that to write the entry $(i, k)$ of $X(X^\top X)^{-1}X^\top$, and compare with the terms of 2(a).
:::
::: rubric E2 2(b)
- 1: Identifies $x_i^\top(X^\top X)^{-1}x_i$ with the diagonal entry $i$ of the matrix, or reaches its trace in another way.
:::
::: worked E2 2(b)
Let $H = X(X^\top X)^{-1}X^\top$. Row $i$ of $X$ is $x_i^\top$, and column $i$ of $X^\top$ is $x_i$, so $H_{ii} = x_i^\top(X^\top X)^{-1}x_i$. The sum of 2(a) is thus the sum of the diagonal entries: $\mathrm{df}(g) = \mathrm{tr}\,H$.

*For the guided exercise.* In the same way, any fit $SY$ with $S$ fixed has the shares $S_{ii}$, and $\mathrm{df} = \mathrm{tr}\,S$. For the moving average, $S_{ii}$ is one over the number of points in the window. Counting $i$ from 0,
$$\mathrm{df} = \sum_{i=0}^{n-1}\frac1{\min(i + r, n - 1) - \max(i - r, 0) + 1}.$$
It is $n$ for $r = 0$, about $n/(2r + 1)$ for a short window, and 1 once every window holds all the points.
:::
"""


# %% tags=["answer"]
def window_df(n, r):
    ### BEGIN SOLUTION
    return sum(1 / (min(i + r, n - 1) - max(i - r, 0) + 1) for i in range(n))
    ### END SOLUTION


# %% tags=["judge"]
def windows(rng):
    for n, r in (3, 1), (5, 0), (4, 7), (6, 3), (int(rng.integers(10, 40)), 2), (30, 5):
        yield {"n": n, "r": r}
    yield {"n": int(rng.integers(40, 200)), "r": int(rng.integers(1, 20))}


Formula(
    cases=windows,
    mistakes={
        "Near the ends a window is cut short, so each point in it weighs more.": lambda n, r: n / (2 * r + 1),
        "The window reaches r places on each side, both ends included.": lambda n, r: window_df(
            n, max(r - 1, 0)
        ),
    },
)

# %% [markdown] exercise="two_stage_df" title="Question 2(c). A column that comes late" tags=["exam2022-e2-q2c"]
r"""
For least squares the sum simplifies to a whole number. Find which, and keep the method, for here it does not.

You have fitted $Y$ on the $p$ columns of $X$ when one more column $u$ arrives. It makes an `angle`, in radians, with their span. Rather than start again, you fit the **residuals** on $u$ alone, by least
squares, and add this second fit to the first. Return the degrees of freedom of the sum.

::: hint
Let $H$ project on the span of $X$, and give $u$ length 1. Write the whole fit as one matrix times $Y$.
:::
::: hint
Use $\mathrm{tr}(AB) = \mathrm{tr}(BA)$ on each term. The length of $Hu$ is the cosine of the angle.
:::
::: hint E2 2(c)
What may you do to the factors of a product under a trace? Keep an eye on the size of the matrix that you get.
:::
::: rubric E2 2(c)
- 1: Shows that the trace is $p$, with a reason: for instance $\mathrm{tr}(AB) = \mathrm{tr}(BA)$, or a projection of rank $p$.
:::
::: worked E2 2(c)
Since $\mathrm{tr}(AB) = \mathrm{tr}(BA)$,
$$\mathrm{df}(g) = \mathrm{tr}\big((X^\top X)^{-1}X^\top X\big) = \mathrm{tr}\,I_p = p.$$

There is a second proof, which needs no inverse. A projection has the eigenvalue 1 on its range and 0 on the complement, so its trace is the dimension of its range: the **rank** of $X$.

*For the guided exercise.* Write $H = X(X^\top X)^{-1}X^\top$, and give $u$ length 1, which changes no fit. The residuals are $(I - H)Y$, so the whole fit is $SY$ with $S = H + uu^\top(I - H)$. By 2(b), and the same rule for traces,
$$\mathrm{df} = \mathrm{tr}\,H + u^\top(I - H)u = p + \|u - Hu\|^2 = p + \sin^2(\text{angle}).$$
The late column costs a whole degree of freedom only if it is orthogonal to the others. Only then is the result least squares on $p + 1$ independent columns.
:::
"""


# %% tags=["answer"]
def two_stage_df(p, angle):
    ### BEGIN SOLUTION
    return p + np.sin(angle) ** 2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(p=(2, 12), angle=(0.2, 1.4)),
    mistakes={
        "This is right for a joint fit. The second stage sees only what the first has left.": lambda p, angle: (
            p + 1
        ),
        "A column that lies in the span already should add nothing. Try an angle of 0.": lambda p, angle: (
            p + np.cos(angle) ** 2
        ),
        "The second stage adds a squared length, not a length.": lambda p, angle: p + np.sin(angle),
        "This is the second stage alone. The first counts too.": lambda p, angle: np.sin(angle) ** 2,
    },
)

# %% [markdown] exercise="cp_facts" title="What the identity promises" points=2
r"""
Which statements are true? Give all that apply.

- **(a)** The mean of $C_p$ is still the risk if the errors are uniform, centred and of variance $\sigma^2$.
  {true: The proof uses only the means and variances of the errors, and finite second moments.}
- **(b)** $C_p$ is non-negative in every sample, like the squared distance that it estimates.
  {false: Only its mean is a risk. For the fit $g = 0$ it is $\|Y\|^2 - n\sigma^2$, which can be negative.}
- **(c)** For the fit $g(Y) = Y$, $C_p$ equals the risk in every sample.
  {true: The residuals vanish and df is n, so $C_p = n\sigma^2$ in every sample. That is the risk.}
- **(d)** The smaller of the $C_p$ of two fits estimates, without bias, the risk of using the winner.
  {false: Each $C_p$ is fair for its own fit. The winner is another function of Y, with its own df.}
- **(e)** Some fits have negative degrees of freedom.
  {true: A fit may move against the data: $g(Y) = -Y$ has df equal to $-n$.}

::: hint
Read your proof of 1(b) again. Which properties of the errors did it use, and does it speak of one sample or of a mean?
:::
::: hint
Compute df, $C_p$ and the risk for the fits $g(Y) = cY$, with a constant $c$, and try the claims on them. The case $n = 1$ and $\mu = 0$ is rich enough.
:::
::: worked
The true statements are **a**, **c** and **e**.

- **(a)** The proof of 1(b) uses only that the errors are centred, with $\mathbb E\|\varepsilon\|^2 = n\sigma^2$. The value of df may change with their law, but the identity does not.
- **(b)** For $g = 0$, $C_p = \|Y\|^2 - n\sigma^2$. If $\mu = 0$, it has mean zero and is not constant, so it is sometimes negative.
- **(c)** The residuals are zero and $\mathrm{df} = n$, so $C_p = n\sigma^2 = \mathbb E\|\varepsilon\|^2$.
- **(d)** Take $n = 1$, $\mu = 0$, and the fits $0$ and $Y$. The smaller $C_p$ is $\min(Y^2 - \sigma^2, \sigma^2)$, whose mean is negative. No risk is.
- **(e)** The fit $g(Y) = -Y$ has $\mathrm{df} = -n$.
:::
"""

# %% [markdown]
r"""
#### Exercise 2 at work

We fit a polynomial with $p$ coefficients to eleven observations. Ten responses are 0 and a lone one is 1, so the height of the curve at the lone point's time is exactly its share.

**Predict, then slide.** Move the lone point away from the others. What happens to its share, to theirs, and to the total?
"""

# %% tags=["explorer"]
explore.shares()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The total never moves: it is $p$. Least squares has a fixed budget, and the design decides who spends it. With a straight line, the lone point's share grows from 0.09 in the middle of the crowd to 0.86 at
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

# %% [markdown] exercise="criterion_change" title="Question 1. Compare two models" tags=["exam2022-e3-q1"]
r"""
You know only the coordinates $z_j = X_j^\top Y$. Two Boolean arrays mark the columns of an `old` model and of a `new` one, and neither need contain the other. Return
$\mathrm{crit}(\text{new}) - \mathrm{crit}(\text{old})$.

::: hint
By Pythagoras, $\|Y - P_mY\|^2 = \|Y\|^2 - \|P_mY\|^2$.
:::
::: hint
Expand $P_mY$ on the orthonormal columns of $m$. Each column then brings a term of its own.
:::
::: hint E3 1
The residual $Y - P_mY$ is orthogonal to $P_mY$. What does that give for their squared norms?
:::
::: hint E3 1
Expand $P_mY$ on the $X_j$, $j \in m$, to find its squared norm. Write the penalty as a sum over the same $j$.
:::
::: rubric E3 1
- 1: Shows that $\|Y - P_mY\|^2 = \|Y\|^2 - \sum_{j \in m}(X_j^\top Y)^2$, from orthonormality.
- 0.5: Shares the penalty among the $j$ in $m$, and concludes.
:::
::: worked E3 1
The residual $Y - P_mY$ is orthogonal to $P_mY$, so $\|Y - P_mY\|^2 = \|Y\|^2 - \|P_mY\|^2$.

The columns of $m$ form an orthonormal basis of their span. So $P_mY = \sum_{j \in m}(X_j^\top Y)X_j$, and
$\|P_mY\|^2 = \sum_{j \in m}(X_j^\top Y)^2$.

The penalty is one $\lambda\sigma^2$ for each $j$ in $m$. Altogether,
$$\|Y - P_mY\|^2 + \lambda\sigma^2|m| = \|Y\|^2 + \sum_{j \in m}\big(\lambda\sigma^2 - (X_j^\top Y)^2\big).$$
For the empty model the sum is zero, and the identity still holds.

*For the guided exercise.* In the difference of two criteria, $\|Y\|^2$ cancels. Add the terms $\lambda\sigma^2 - z_j^2$ of the new model, and subtract those of the old.
:::
"""


# %% tags=["answer"]
def criterion_change(z, old, new, lam, sigma):
    ### BEGIN SOLUTION
    terms = lam * sigma**2 - z**2
    return terms[new].sum() - terms[old].sum()
    ### END SOLUTION


# %% tags=["judge"]
def pairs_of_models(rng):
    old, new = np.array([True, True, False, False]), np.array([False, True, True, True])
    yield {"z": np.array([1.0, 5, -3, 2]), "old": old, "new": new, "lam": 2.0, "sigma": 2.0}
    for p, before, after in (5, 0, 2), (6, 4, 1), (8, 3, 3), (4, 4, 0):
        models = {"old": rng.permutation(p) < before, "new": rng.permutation(p) < after}
        levels = {"lam": round(rng.uniform(1, 6), 1), "sigma": round(rng.uniform(1.2, 3), 1)}
        yield {"z": rng.normal(0, 4, p)} | models | levels


Formula(
    cases=pairs_of_models,
    mistakes={
        "This is the old value less the new one.": lambda *case: -criterion_change(*case),
        "You forget the penalty.": lambda z, old, new, lam, sigma: criterion_change(z, old, new, 0, sigma),
        "The price holds the variance, not σ.": lambda z, old, new, lam, sigma: criterion_change(
            z, old, new, lam / sigma, sigma
        ),
    },
)

# %% [markdown] exercise="team" title="Question 1, without orthogonality" points=2 tags=["exam2022-e3-q1"]
r"""
By your formula, each column can be judged alone. Show that this fails without orthogonality. With $\lambda = \sigma = 1$, give two columns of length 1 and a response `y` such that each column alone has a
strictly **larger** criterion than the empty model, and the pair a strictly **smaller** one. Any number of rows will do.

::: hint
Work in the plane, where two independent columns fit any `y` exactly.
:::
::: hint
Take two columns at a small angle, and `y` along their difference. Then adjust its length.
:::
::: worked
Take the columns $(0.96, 0.28)$ and $(0.96, -0.28)$, and $y = (0, 2)$. The empty model has the criterion 4. One column takes only $0.56^2$ off the residual and costs 1, for a criterion of 4.6864. The pair
spans the plane and fits exactly, for a criterion of 2.

The signal lies in the *difference* of two similar columns. A search that adds one column at a time, for as long as the criterion falls, would never start.
:::
"""

# %% tags=["answer"]
# A tuple (X, y), of shapes (n, 2) and (n,); lists will do
### BEGIN SOLUTION
team = ([[0.96, 0.96], [0.28, -0.28]], [0, 2])
### END SOLUTION


# %% tags=["judge"]
def wins_only_as_a_pair(X, y):
    lengths = np.linalg.norm(X, axis=0)
    if not np.allclose(lengths, 1, atol=1e-3):
        return f"Your columns have lengths {lengths[0]:.4g} and {lengths[1]:.4g}. Both must be 1."

    def rise(m):
        fit = X[:, m] @ np.linalg.lstsq(X[:, m], y)[0]
        return float(len(m) - fit @ fit)

    for j in 0, 1:
        if rise([j]) <= 1e-9:
            return f"Column {j} alone changes the criterion by {rise([j]):.3g}. It must raise it."
    if rise([0, 1]) >= -1e-9:
        return f"The pair changes the criterion by {rise([0, 1]):.3g}. It must lower it."
    return None


Construct(
    parts={"X": "n 2", "y": "n"},
    verify=wins_only_as_a_pair,
    near_misses=(([[2, 0], [0, 1]], [1, 1]), ([[1, 0], [0, 1]], [2, 2]), ([[1, 0], [0, 1]], [0.5, 0.5])),
)

# %% [markdown] exercise="selected_coefficients" title="Question 2. The winner, with no search" points=2 tags=["exam2022-e3-q2"]
r"""
Find $\hat m_\lambda$ with no search. For this question the columns are orthogonal, but may have **any non-zero lengths**. Return the vector $b$, zero outside $\hat m_\lambda$, such that $Xb = P_{\hat m_\lambda}Y$. If models tie, take
the smallest. *On paper:* write your rule for columns of length 1. Question 3 needs it.

::: hint
Scaling a column changes no projection. Bring them to length 1, and keep those that lower the criterion.
:::
::: hint
A kept column has its least-squares coefficient. Give it for the column as it came, not the scaled one.
:::
::: hint E3 2
In question 1, by how much does the criterion change when one index $j$ joins $m$? Does that depend on the rest of $m$?
:::
::: hint E3 2
Deduce which indices a minimiser must hold, and which it cannot. One case is left undecided: use the law of $X_j^\top Y$ to find its probability.
:::
::: rubric E3 2
- 1: Shows that a minimiser holds every $j$ with a negative term, and none with a positive one.
- 0.5: Says why ties have probability zero.
:::
::: worked E3 2
In question 1, $\|Y\|^2$ does not depend on $m$, and each column brings a term that does not depend on the others. The sum is least when it holds every negative term and no positive one.

A term that is exactly zero
may be taken or left, but $X_j^\top Y$ has a density, so this has probability zero. Almost surely,
$$\hat m_\lambda = \{j : (X_j^\top Y)^2 > \lambda\sigma^2\}.$$
This is hard thresholding of the coordinates, at $\sigma\sqrt\lambda$.

*For the guided exercise.* For other lengths, apply it to the columns $X_j/\|X_j\|$, which have the same spans. Column $j$ is kept when $(X_j^\top Y)^2/\|X_j\|^2 > \lambda\sigma^2$, and then $b_j = X_j^\top Y/\|X_j\|^2$. The strict inequality gives the smallest model in a tie.
:::
"""


# %% tags=["answer"]
def selected_coefficients(X, y, lam, sigma):
    """X has shape (n, p), and the result has shape (p,)."""
    ### BEGIN SOLUTION
    products, squared_lengths = X.T @ y, np.sum(X**2, axis=0)
    kept = products**2 / squared_lengths > lam * sigma**2
    return np.where(kept, products / squared_lengths, 0)
    ### END SOLUTION


# %% tags=["judge"]
def orthogonal_designs(rng):
    """The first two hold an exact tie, and a model that is empty."""
    X = np.eye(4)[:, :3] * [2, 0.5, 4]
    yield {"X": X, "y": np.array([4.0, -5, 3, 1]), "lam": 4.0, "sigma": 2.0}
    yield {"X": X, "y": np.array([1.0, -1, 0.5, 9]), "lam": 4.0, "sigma": 1.0}
    for n, lam, sigma in (8, 2.0, 3.0), (12, 6.0, 0.5):
        basis = np.linalg.qr(rng.normal(size=(n, 8))).Q
        z = sigma * np.sqrt(lam) * rng.permutation([0.3, -0.6, 0.8, -0.95, 1.05, -1.2, 1.6, -3])
        yield {"X": basis * rng.uniform(0.3, 3, 8), "y": basis @ z, "lam": lam, "sigma": sigma}


Function(
    cases=orthogonal_designs,
    banned=(model_selection.select_orthonormal,),
    allowed=(wavelets.hard_threshold,),
    mistakes={
        "You treat the columns as if they had length 1.": lambda X, y, lam, sigma: wavelets.hard_threshold(
            y @ X, sigma * np.sqrt(lam)
        ),
        "The model is right, but these are the coefficients of the scaled columns.": lambda X, *rest: (
            selected_coefficients(X / np.linalg.norm(X, axis=0), *rest)
        ),
        "You compare the coefficient with the threshold. A long column has a small coefficient, and fits as well.": lambda X, y, lam, sigma: (
            wavelets.hard_threshold(y @ np.linalg.pinv(X).T, sigma * np.sqrt(lam))
        ),
        "In a tie you keep the column. The question asks for the smallest model.": lambda X, y, lam, sigma: (
            selected_coefficients(X, y, lam * (1 - 1e-9), sigma)
        ),
        "The price $\\lambda\\sigma^2$ is to be compared with a square.": lambda X, y, lam, sigma: (
            selected_coefficients(X, y, lam**2, sigma**2)
        ),
    },
)

# %% [markdown]
r"""
A search among $2^p$ models has become $p$ comparisons. That makes the winner simple enough to study exactly.

**In question 3 there is nothing to find:** $\beta^* = 0$, and every selected column is false. The columns have length 1 again. Write $F$ for the distribution function of the square of a standard Gaussian,
which is `stats.chi2.cdf(x, 1)`.
"""

# %% [markdown] exercise="size_law" title="Question 3(a). How many by luck?" points=2 tags=["exam2022-e3-q3a"]
r"""
Return the exact probability that $\hat m_\lambda$ holds exactly $k$ columns, for $0 \le k \le p$. You may use anything in `stats`.

::: hint
Find the law of the vector $X^\top\varepsilon/\sigma$. Are its coordinates independent?
:::
::: hint
Find the chance that one given column is kept. Then count the models of size $k$.
:::
::: hint E3 3(a)
By question 2, write $|\hat m_\lambda|$ as a sum of $p$ indicators. What must be true of them for the sum to be binomial?
:::
::: hint E3 3(a)
Find the law of the whole vector $X^\top Y/\sigma$, with its covariance matrix. When does a zero covariance give independence?
:::
::: rubric E3 3(a)
- 1: Shows that the $X_j^\top Y$ are *independent*: they are jointly Gaussian, and the columns are orthogonal.
- 1: Shows that each $j$ is selected with probability $1 - F(\lambda)$, and concludes.
:::
::: worked E3 3(a)
As $\beta^* = 0$, the vector $Z = X^\top Y/\sigma = X^\top\varepsilon/\sigma$ is Gaussian, centred, and has the covariance $X^\top X = I_p$. So the $Z_j$ are independent standard Gaussians.

By question 2,
$$|\hat m_\lambda| = \sum_{j=1}^p 1_{Z_j^2 > \lambda}.$$

This counts the successes in $p$ independent trials, each of probability $q = 1 - F(\lambda)$. It is binomial:
$$\mathbb P(|\hat m_\lambda| = k) = \binom pk q^k(1 - q)^{p - k}.$$
:::
"""

# %% tags=["answer"]
from scipy import stats


def size_law(p, lam, k):
    ### BEGIN SOLUTION
    return stats.binom.pmf(k, p, 1 - stats.chi2.cdf(lam, 1))
    ### END SOLUTION


# %% tags=["judge"]
def sizes(rng):
    for p, k in (2, 1), (5, 0), (4, 4), (12, 3), (40, 6):
        yield {"p": p, "lam": round(rng.uniform(1.2, 3), 2), "k": k}


Formula(
    cases=sizes,
    atol=1e-14,
    mistakes={
        "You count one tail. A very negative coordinate is kept too.": lambda p, lam, k: stats.binom.pmf(
            k, p, stats.norm.sf(np.sqrt(lam))
        ),
        "λ is the cut-off for the square of a Gaussian.": lambda p, lam, k: size_law(p, lam**2, k),
        "This is the chance of one given model of size k.": lambda p, lam, k: (
            size_law(p, lam, k) / comb(p, k)
        ),
        "You count the columns that are left out.": lambda p, lam, k: size_law(p, lam, p - k),
    },
)

# %% [markdown] exercise="limit_share" title="Question 3(b). In the long run" tags=["exam2022-e3-q3b"]
r"""
Keep $\lambda$ fixed, and let $p$ grow, with $n \ge p$. Return the almost sure limit of $|\hat m_\lambda|/p$. Allow for a common accident: the criterion uses $\sigma$, but the true standard deviation of the errors is
`ratio` times $\sigma$. The exam has a ratio of 1. *On paper:* evaluate it at $\lambda = 2$, for the ratios 1 and 1.2.

::: hint
The share is the average of $p$ independent indicators with one law.
:::
::: hint
Now $X_j^\top Y$ is `ratio` times $\sigma$ times a standard Gaussian. The threshold has not moved.
:::
::: hint E3 3(b)
As in 3(a), see $|\hat m_\lambda|/p$ as an average of $p$ random variables. Does their law change with $p$?
:::
::: hint E3 3(b)
Which theorem gives the limit of such an average almost surely, and not only in probability? Check its hypotheses.
:::
::: rubric E3 3(b)
- 0.5: Gives the limit $1 - F(\lambda)$.
- 0.5: Justifies it almost surely, for instance by the *strong* law of large numbers.
:::
::: worked E3 3(b)
By 3(a), the $Z_j = X_j^\top Y/\sigma$ are independent standard Gaussians. So $|\hat m_\lambda|/p$ is the average of $p$ independent indicators, each of mean $q = \mathbb P(Z_1^2 > \lambda)$. By the strong law of large numbers,
$$\frac{|\hat m_\lambda|}p \to 1 - F(\lambda) > 0 \quad\text{almost surely.}$$

This treats the $Z_j$ as the start of one infinite sequence, although $n$ and $X$ change with $p$. No harm is done. By Hoeffding's inequality, the average is further than $\delta$ from $q$ with probability at most $2e^{-2p\delta^2}$. These
bounds have a finite sum, so the Borel-Cantelli lemma gives the limit however the experiments are related.

*For the guided exercise.* With the wrong noise level, $X_j^\top Y = \text{ratio} \times \sigma Z_j$, and the limit is $1 - F(\lambda/\text{ratio}^2)$. At $\lambda = 2$ it is 0.157 for a ratio of 1, and 0.239 for a ratio of 1.2.
:::
"""

# %% tags=["answer"]
from scipy.stats import chi2


def limit_share(lam, ratio):
    ### BEGIN SOLUTION
    return 1 - chi2.cdf(lam / ratio**2, 1)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(lam=(1.5, 5.0), ratio=(1.1, 2.0)),
    mistakes={
        "`ratio` compares standard deviations, and the rule looks at squares.": lambda lam, ratio: (
            limit_share(lam, np.sqrt(ratio))
        ),
        "More noise than expected should give more false selections, not fewer.": lambda lam, ratio: (
            limit_share(lam, 1 / ratio)
        ),
        "This is the share left out.": lambda lam, ratio: 1 - limit_share(lam, ratio),
    },
)

# %% [markdown]
r"""
Even with the right $\sigma$, which we assume again, a fixed price lets in a fixed fraction of the noise. So the price must grow with $p$. How fast? The exam gives you the tail:
$$1 - F(\lambda) \sim \sqrt{\frac2{\pi\lambda}}\,e^{-\lambda/2} \qquad\text{as } \lambda \to \infty,$$
where $\sim$ means that the ratio of the two sides tends to 1. An exponential must beat a factor $p$, which suggests a logarithm.
"""

# %% [markdown] exercise="decay" title="Question 3(c). Let the price grow" points=2 worked="critical_proof" tags=["exam2022-e3-q3c"]
r"""
Take $\lambda = K\log p$, with $K > 0$. Find the three numbers for which $\mathbb E|\hat m_\lambda| \sim C\,p^a(\log p)^b$ as $p \to \infty$. *On paper:* deduce the smallest constant $K_*$ for which the mean size tends to 0. Does
$K_*$ itself work?

::: hint
Take the mean of your law of 3(a), and replace the tail by its equivalent.
:::
::: hint
$e^{-K\log p/2}$ is a power of $p$. Split the square root into a constant and a power of $\log p$.
:::
"""


# %% tags=["answer"]
def decay(K):
    """Return (C, a, b)."""
    ### BEGIN SOLUTION
    return np.sqrt(2 / (np.pi * K)), 1 - K / 2, -1 / 2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(K=(0.5, 5.0)),
    returns=("C", "a", "b"),
    rtol=1e-4,
    mistakes={
        "Your C has lost K, which is under the square root too.": lambda K: (decay(1)[0], *decay(K)[1:]),
        "This is the chance of one column. There are p of them.": lambda K: (decay(K)[0], -K / 2, -0.5),
        "The logarithm is in the denominator.": lambda K: (*decay(K)[:2], 0.5),
    },
)

# %% [markdown] exercise="chance_of_none" title="A closer look at the critical price" points=2
r"""
Between "more and more false columns" and "none" lies a narrow window. With your $K_*$ and a constant $c$, take
$$\lambda = K_*\log p - \log\log p + c.$$
Return the limit, as $p \to \infty$, of the probability that $\hat m_\lambda$ is empty.

::: hint
Find the limit of the mean size first. Under the square root, only the leading term of $\lambda$ matters.
:::
::: hint
If $pq \to \nu$, what is the limit of $(1 - q)^p$?
:::
::: worked
Here $\lambda = 2\log p - \log\log p + c$. So $\lambda \sim 2\log p$, and $e^{-\lambda/2} = e^{-c/2}\sqrt{\log p}\,/p$. With $q = 1 - F(\lambda)$,
$$pq \sim \frac1{\sqrt{\pi\log p}}\,e^{-c/2}\sqrt{\log p} = \frac{e^{-c/2}}{\sqrt\pi}.$$

The model is empty with probability $(1 - q)^p$, whose logarithm is equivalent to $-pq$. The limit is
$$\exp\Big(-\frac{e^{-c/2}}{\sqrt\pi}\Big).$$

Write $Z_j = X_j^\top Y/\sigma$. The model is empty exactly when $\max_jZ_j^2 \le \lambda$. So, as a function of $c$, this is the limiting distribution function of
$\max_jZ_j^2 - 2\log p + \log\log p$, known as Gumbel's law. That maximum moves off to infinity, but its spread stays bounded.
:::
"""


# %% tags=["answer"]
def chance_of_none(c):
    ### BEGIN SOLUTION
    return np.exp(-np.exp(-c / 2) / np.sqrt(np.pi))
    ### END SOLUTION


# %% tags=["judge"]


Formula(
    cases=at_random(c=(-2.0, 4.0)),
    mistakes={
        "This is the limit of the mean size. Turn it into the chance of a size of zero.": lambda c: (
            -np.log(chance_of_none(c))
        ),
        "This is the chance of at least one false column.": lambda c: 1 - chance_of_none(c),
        "Under the square root, λ keeps its leading constant.": lambda c: chance_of_none(c) ** ROOT_2,
    },
)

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

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. All answers have a cell of their own, and four are for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("E1 1(b)(i)")`.
Run the first code cell of the notebook before you ask for one.

::: cover
# High-dimensional statistics: exam 2022

**Duration: 2 h 30.** No documents, calculator or phone. You may use the result of any earlier question, even one that you could not prove.
:::

### Exercise 1

The convolution of two real sequences indexed by $\mathbb Z$ is $[a \star b](k) = \sum_\ell a_\ell b_{k-\ell}$, and $\tilde a$ is the reversed sequence, $\tilde a_k = a_{-k}$. Sums run over $\mathbb Z$. Functions are real, and equalities between
them hold in $L^2(\mathbb R)$. (The original paper says "for every $x$"; in general they hold only almost everywhere.)

Let $\cdots \subset V_{j+1} \subset V_j \subset \cdots \subset L^2(\mathbb R)$ be a multiresolution analysis with father wavelet $\phi$. For each $j$, the functions $\phi_{j,k}(t) = 2^{-j/2}\phi(2^{-j}t - k)$, $k \in \mathbb Z$, form an
orthonormal basis of $V_j$. For $f \in L^2(\mathbb R)$, put $\alpha_{j,k} = \langle f, \phi_{j,k}\rangle$, and write $\alpha_j$ for the sequence $(\alpha_{j,k})_k$.

**E1 1(a).** Using the fact that $x \mapsto \phi(x/2)$ belongs to $V_1$, prove that
$$\phi(x/2) = \sqrt2\sum_k h_k\phi(x - k), \qquad\text{with}\quad h_k = \frac1{\sqrt2}\int\phi(t/2)\,\phi(t - k)\,dt.$$
"""

# %% [markdown] exercise="overlap_proof" title="Write it out: one filter for all levels"
r"""
**E1 1(b)(i).** Show that $\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle = h_{\ell - 2k}$ for all integers $j$, $k$ and $\ell$.

::: hint
Write the inner product as an integral, with both normalising factors. Your target is the integral that defines $h$ in 1(a).
:::
::: hint
Choose the new variable $u$ so that the argument of the coarser function becomes $u/2$. What becomes of the other argument, and of $dt$?
:::
::: rubric
- 1: Has both normalising factors, $2^{-(j+1)/2}$ and $2^{-j/2}$, in an integral or in a rescaling of 1(a).
- 1: Shows that the level $j$ drops out, with the right constant.
- 1: Shows that the shift is $\ell - 2k$, and recognises $h_{\ell - 2k}$.
:::
::: worked E1 1(b)(i)
By definition,
$$\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle = 2^{-(j+1)/2}\,2^{-j/2}\int\phi(2^{-j-1}t - k)\,\phi(2^{-j}t - \ell)\,dt.$$

Put $u = 2^{-j}t - 2k$. Then $dt = 2^j\,du$, the first argument is $u/2$, and the second is $u - (\ell - 2k)$. The powers of 2 leave $1/\sqrt2$:
$$\langle\phi_{j+1,k}, \phi_{j,\ell}\rangle = \frac1{\sqrt2}\int\phi(u/2)\,\phi\big(u - (\ell - 2k)\big)\,du = h_{\ell - 2k}.$$
The level has gone, and one coarse shift is worth two fine ones.

*For the guided exercise.* In code, return 0 unless $0 \le \ell - 2k < L$.
:::
"""

# %% [markdown]
r"""
**E1 1(b)(ii).** Explain why $\phi_{j+1,k}$ can be expanded on the $\phi_{j,\ell}$, and prove that $\phi_{j+1,k} = \sum_\ell h_{\ell - 2k}\,\phi_{j,\ell}$.

**E1 1(b)(iii).** Show that $\alpha_{j+1,k} = [\alpha_j \star \tilde h](2k)$.

Let $W_j$ be the orthogonal complement of $V_j$ in $V_{j-1}$, and $\psi$ the mother wavelet. For each $j$, the functions $\psi_{j,k}(t) = 2^{-j/2}\psi(2^{-j}t - k)$, $k \in \mathbb Z$, form an orthonormal basis of $W_j$. Put
$\beta_{j,k} = \langle f, \psi_{j,k}\rangle$.

**E1 2(a).** Show that there is a sequence $(\lambda_k)$ such that $\psi(x/2) = \sqrt2\sum_k\lambda_k\phi(x - k)$.

**E1 2(b)(i).** Express the $\beta_{j+1,k}$ in terms of the sequences $\alpha_j$ and $\lambda$.
"""

# %% [markdown] exercise="synthesis_proof" title="Write it out: the way back"
r"""
**E1 2(b)(ii).** Show that, for all integers $j$ and $k$,
$$\alpha_{j,k} = \sum_\ell h_{k - 2\ell}\,\alpha_{j+1,\ell} + \sum_\ell\lambda_{k - 2\ell}\,\beta_{j+1,\ell}.$$

::: hint
The space $V_j$ has two orthonormal bases: its own, and one made of functions of level $j + 1$. Why is the second a basis?
:::
::: hint
Expand $\phi_{j,k}$ on it, and not $f$, which need not lie in $V_j$.
:::
::: hint
You met the coordinates in 1(b)(i) and 2(b)(i), with the letters $k$ and $\ell$ in other parts. Then bring in $f$, and say why it may pass through an infinite sum.
:::
::: rubric
- 1: Uses that $V_j$ is the orthogonal sum of $V_{j+1}$ and $W_{j+1}$.
- 1: Expands $\phi_{j,k}$, or the projection of $f$ on $V_j$, on the $\phi_{j+1,\ell}$ and $\psi_{j+1,\ell}$. The function $f$ itself need not lie in $V_j$.
- 1: Identifies the weights as $h_{k-2\ell}$ and $\lambda_{k-2\ell}$, in that order of indices.
- 1: Passes to the coefficients of $f$ by an inner product, and reaches the formula.
:::
::: worked E1 2(b)(ii)
Since $V_j$ is the orthogonal sum of $V_{j+1}$ and $W_{j+1}$, the $\phi_{j+1,\ell}$ and the $\psi_{j+1,\ell}$ together form an orthonormal basis of it. Expand $\phi_{j,k}$ there:
$$\phi_{j,k} = \sum_\ell\langle\phi_{j,k}, \phi_{j+1,\ell}\rangle\,\phi_{j+1,\ell} + \sum_\ell\langle\phi_{j,k}, \psi_{j+1,\ell}\rangle\,\psi_{j+1,\ell}.$$

We know these inner products from 1(b)(i) and 2(b)(i). The coarse index is now $\ell$, so they are $h_{k - 2\ell}$ and $\lambda_{k - 2\ell}$.

The inner product with $f$ is continuous
on $L^2$, and passes through both sums:
$$\alpha_{j,k} = \sum_\ell h_{k - 2\ell}\,\alpha_{j+1,\ell} + \sum_\ell\lambda_{k - 2\ell}\,\beta_{j+1,\ell}.$$

*For the guided exercise.* For a spike at $s$, we have $\alpha_{j+1,\ell} = h_{s - 2\ell}$, and the first sum is $A = \sum_\ell h_{k - 2\ell}\,h_{s - 2\ell}$. With a gain of 1 the spike comes back, so the second sum is
$1_{k = s} - A$. The answer is $A + \text{gain} \times (1_{k = s} - A)$.
:::
"""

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

# %% [markdown] exercise="leverage_proof" title="Write it out: the shares of least squares"
r"""
**E2 2(a).** Prove that $\mathrm{df}(g) = \sum_{i=1}^n x_i^\top(X^\top X)^{-1}x_i$.

::: hint
Write the coordinate $g_i(Y)$ as a combination of $Y_1, \dots, Y_n$. Are its weights random?
:::
::: hint
Use $X^\top Y = \sum_kx_kY_k$, and the bilinearity of the covariance. What is $\mathrm{cov}(Y_k, Y_i)$?
:::
::: rubric
- 1: Writes $g_i(Y)$, or the whole of $g(Y)$, as a linear function of $Y$ with weights that are not random.
- 1: Uses that $Y$ has the covariance $\sigma^2I_n$.
- 1: Finds $\mathrm{cov}(g_i(Y), Y_i) = \sigma^2x_i^\top(X^\top X)^{-1}x_i$, and concludes.
:::
::: worked E2 2(a)
Write $A = X^\top X$. Since $X^\top Y = \sum_k x_kY_k$,
$$g_i(Y) = x_i^\top A^{-1}X^\top Y = \sum_{k=1}^n\big(x_i^\top A^{-1}x_k\big)Y_k.$$

The weights are not random, and $\mathrm{cov}(Y_k, Y_i)$ is $\sigma^2$ if $k = i$ and 0 otherwise. So $\mathrm{cov}(g_i(Y), Y_i) = \sigma^2x_i^\top A^{-1}x_i$. Divide by $\sigma^2$ and sum:
$$\mathrm{df}(g) = \sum_{i=1}^n x_i^\top(X^\top X)^{-1}x_i.$$

*For the guided exercise.* Let $s = x_i^\top A^{-1}x_i$. With $r$ copies, $A$ becomes $B = A + (r - 1)x_ix_i^\top$, and $BA^{-1}x_i = (1 + (r - 1)s)\,x_i$. Multiply on the left by $x_i^\top B^{-1}$:
$$x_i^\top B^{-1}x_i = \frac s{1 + (r - 1)s}.$$
As a diagonal entry of an orthogonal projection, $s$ is at most 1, and so $rs \le 1 + (r - 1)s$. However often a point is repeated, its copies together never take more than one
degree of freedom.
:::
"""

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

# %% [markdown] exercise="critical_proof" title="Write it out: the critical constant"
r"""
**E3 3(c).** Take $\lambda = K\log p$, where $K > 0$ depends on neither $n$ nor $p$. Find the smallest $K$ for which $\mathbb E|\hat m_\lambda| \to 0$ as $p \to \infty$. You may use that
$1 - F(\lambda) \sim \sqrt{2/(\pi\lambda)}\,e^{-\lambda/2}$ as $\lambda \to \infty$.

::: hint
Take the mean of the law of 3(a), and replace the tail by its equivalent. Why may you?
:::
::: hint
Write the result as a constant, times a power of $p$, times a power of $\log p$. Sort the values of $K$ by the sign of the first exponent, and treat apart the one at which it is zero.
:::
::: rubric
- 1: Gives the mean size $p\,(1 - F(K\log p))$.
- 1: Finds its order, $p^{1 - K/2}/\sqrt{\log p}$.
- 1: Shows that it does not tend to 0 when $K < 2$.
- 1: Shows that it tends to 0 at $K = 2$, thanks to the logarithm, and answers 2.
:::
::: worked E3 3(c)
By 3(a), $\mathbb E|\hat m_\lambda| = p\,(1 - F(\lambda))$. As $\lambda = K\log p$ tends to infinity, and $e^{-\lambda/2} = p^{-K/2}$,
$$\mathbb E|\hat m_\lambda| \sim \sqrt{\frac2{\pi K}}\;p^{1 - K/2}\,(\log p)^{-1/2}.$$

- If $K < 2$, a positive power of $p$ beats the logarithm, and the mean size tends to infinity.
- If $K > 2$, both factors tend to 0.
- If $K = 2$, the power disappears, and $1/\sqrt{\pi\log p}$ is left. It still tends to 0, very slowly.

The smallest constant is $K = 2$, and it works itself. Since $\mathbb P(\hat m_\lambda \ne \emptyset) \le \mathbb E|\hat m_\lambda|$, the right model, which is the empty one, is then selected with a probability that tends to 1.

*For the guided exercise.* The equivalent has $C = \sqrt{2/(\pi K)}$, $a = 1 - K/2$ and $b = -1/2$, and the critical constant is $K_* = 2$.
:::
"""

# %% [markdown]
r"""
::: setting E1
any k, l, m, n \in \mathbb Z  # integers
any j \in \{-1, \dots, 0\}  # a level
any t, x, u, s, y : real  # points
any w, \omega, \xi : real  # frequencies
\phi(t) = father(t)  # the father wavelet
\psi(t) = mother(t)  # the mother wavelet
\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k)  # the father, at a level and a place
\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)  # the mother, likewise
V_j = \mathrm{span}_k\,\phi_{jk}  # the space of a level
W_j = \mathrm{span}_k\,\psi_{jk}  # that of its details
h_k = filtertap(k)  # the filter of the father
\tilde h_k = h_{-k}  # the same, reversed
\lambda_k = \langle\psi_{1,0}, \phi_{0,k}\rangle  # the filter of the mother
\tilde\lambda_k = \lambda_{-k}  # the same, reversed
hidden \mathrm{centre} : between(0, 2)
any f(t) = \cos(2t)\,e^{-(t - \mathrm{centre})^2/2}  # a function
\alpha_{jk} = \langle f, \phi_{jk}\rangle  # its coefficients on the fathers
\beta_{jk} = \langle f, \psi_{jk}\rangle  # and on the mothers
m_0(w) = transferfunction(w)  # the transfer function
\hat\phi(w) = fathertransform(w)  # the transform of the father
\hat\psi(w) = e^{-iw/2}\,\overline{m_0(w/2 + \pi)}\,\hat\phi(w/2)  # that of the mother
:::

::: setting E2
n = 7  # the number of observations
p = 3  # the number of columns
any i, k, l \in \{1, \dots, n\}  # rows
any j \in \{1, \dots, p\}  # a column
X : matrix(n, p)  # the design
x_i = X_{i,\cdot}^\top  # a row of it, as a column
hidden e_i = (I_n)_i
\beta^* : vector(p)  # the true coefficients
\sigma : positive  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
hidden \mathrm{rule} : matrix(p, n)
\hat\beta = \tanh(\mathrm{rule}\,Y) + X^\top Y/n  # an estimator
g(Y) = X\hat\beta  # its fitted values
\mathrm{df}(g) = \frac1{\sigma^2}\sum_i\mathrm{cov}((X\hat\beta)_i, Y_i)  # their degrees of freedom
C_p = \|Y - X\hat\beta\|^2 - n\sigma^2 + 2\sigma^2\,\mathrm{df}  # Mallows' criterion
:::

::: setting E2 2
\hat\beta = leastsquares(X, Y)  # the least-squares estimator
:::

::: setting E3
n = 7  # the number of observations
p = 4  # the number of columns
any i \in \{1, \dots, n\}  # a row
any j, k, l \in \{1, \dots, p\}  # columns
any m : subset(p)  # a model
any x, t : positive  # positive numbers
X : orthonormal(n, p)  # the design, with orthonormal columns
\beta^* : vector(p)  # the true coefficients
\sigma : between(0.4, 2)  # the noise level
\varepsilon \sim N(0, \sigma^2 I_n)  # the noise
Y = X\beta^* + \varepsilon  # the response
\lambda : between(0.5, 3)  # the price of a column
P_m = projection(X_m)  # the projection on the columns of a model
\hat m_\lambda = \arg\min_m\{\|Y - P_mY\|^2 + \lambda\sigma^2|m|\}  # the selected model
hidden \hat m = \hat m_\lambda
case j \in m
case j \notin m
case j \in \hat m
:::

::: setting E3 3
\beta^* : between(0, 0, p)
F(x) = chisquarecdf(x, 1)  # the distribution function of the chi-square law
:::

::: setting E3 3(c)
K : between(0.5, 3)  # the constant of the price
\lambda = K\log p
:::
"""
