# %% [markdown]
r"""
# 1. Wavelets

To estimate a curve from a thousand noisy samples is to estimate a thousand unknowns from a thousand observations. That looks
hopeless. But in the right basis, most of those unknowns are almost zero. This chapter builds such a basis, and then uses it to
make the argument on which the whole course rests: **if few things matter, you pay little for not knowing which.**

**By the end you will be able to**

- read a signal by position and by scale;
- build an orthonormal basis of functions from a handful of numbers, and program its fast transform;
- say why choosing coefficients after seeing the data beats choosing them before;
- denoise a signal, choose the threshold, and prove that the result is within a logarithm of the ideal.

**Time.** About eight hours, in three sittings: sections 1 and 2, 3 to 5, and 6 to 9. You need orthonormal bases, Fourier series
and transforms, the Gaussian law and some NumPy. If you came for the statistics, run the puzzle, then take Theorem 5 on trust and go on from there.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run
the check under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import wavelets as explore
from course_lib import datasets, penalized, tables, wavelets

check = checker("01_wavelets")

# %% [markdown]
r"""
## A puzzle: how wide should the window be?

Here is a wave that slows down, observed at 1024 points with noise of variance 1. The natural way to remove noise is to replace each
sample by the mean of its neighbours. **How many neighbours would you take?**
"""

# %% tags=["demo"]
times = np.arange(1, 1025) / 1024
doppler = wavelets.donoho_johnstone("doppler", 1024, sd=7)
noisy = doppler + np.random.default_rng(0).normal(size=1024)


def moving_average(y, width):
    return np.convolve(y, np.ones(width) / width, mode="same")


def error(estimate, truth=doppler):
    return np.mean((estimate - truth) ** 2)


averages = {width: moving_average(noisy, width) for width in (1, 3, 31)}
explore.curves(
    times,
    {f"Window of {w}: mean squared error {error(a):.2f}": a for w, a in averages.items()},
    truth=doppler,
)

# %% [markdown]
r"""
The truth is in grey. A wide window cleans the right side and wipes out the left. A narrow one spares the left and leaves the
right noisy. No width is right, because the signal needs *different widths in different places*, and we do not know in advance
where.

So let us look at the signal through windows of every width, at every place.

## 1. A microscope for signals

We write $\langle f, g\rangle = \int fg$ and $\|f\|^2 = \int f^2$ for real functions of $L^2(\mathbb R)$. The Fourier transform
is $\hat f(\xi) = \int e^{-it\xi}f(t)\,dt$, so that Plancherel's identity reads $2\pi\|f\|^2 = \int|\hat f|^2$. It says which
frequencies a signal holds, but its waves go on for ever, so its modulus does not say *when*. We want a wave that is brief.

> **Definition.** A **wavelet** is a real function $\psi \in L^1 \cap L^2$ with $\int\psi = 0$ and $\|\psi\| = 1$. Its **atom** at position $u$ and
> scale $s > 0$, and the **continuous wavelet transform** of $f$, are
> $$\psi_{u,s}(t) = \frac1{\sqrt s}\,\psi\Big(\frac{t - u}{s}\Big), \qquad W[f](u, s) = \langle f, \psi_{u,s}\rangle.$$

The factor $1/\sqrt s$ keeps every atom at norm 1. The zero integral makes it blind to constants: it responds only to *change*,
near $u$, over a distance of about $s$.

Our first wavelet is the **Mexican hat**. It is $-c$ times the second derivative of $e^{-t^2/2}$, whose Fourier transform is
$\sqrt{2\pi}\,e^{-\xi^2/2}$. Each derivative multiplies a transform by $i\xi$, so
$$\psi(t) = c\,(1 - t^2)\,e^{-t^2/2}, \qquad \hat\psi(\xi) = c\sqrt{2\pi}\,\xi^2e^{-\xi^2/2}, \qquad c = \frac{2}{\sqrt3\,\pi^{1/4}}.$$

*If you hold the lecture notes:* their constant $1/\sqrt{2\pi}$ simplifies $\hat\psi$, but does not give norm 1.

**Predict, then slide.** The picture of $W[f]$ is called a *scalogram*. What will a narrow atom report in the middle of the
plateau? At its edge? And which scale responds most to the wave, at its start and at its end?
"""

# %% tags=["explorer", "ch1-def-1.1", "ch1-ex-1.1"]
explore.scalogram()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

On the plateau a narrow atom reports nothing, although the signal is high: its positive and negative parts cancel. Each edge,
and the spike, sits at the tip of a cone that points down to the finest scales. The wave lights up a band of scales, which sinks
as the wave speeds up. Above all, **the picture fades towards the bottom**. At fine scales, only the places where the signal
changes fast have anything to say.
</details>
"""

# %% [markdown] exercise="jump_response" title="What a jump looks like" points=2 tags=["ch1-def-1.1"]
r"""
Explain the cones. Let $f$ be $0$ for $t < 0$ and $1$ for $t \ge 0$. It is not in $L^2$, but the integral that defines
$W[f](u, s)$ converges. Compute it in closed form for the Mexican hat, leaving its constant as `c`.

::: hint
Substitute $v = (t - u)/s$. What becomes of $dt$, and of the lower limit $t = 0$?
:::
::: hint
Differentiate $v\,e^{-v^2/2}$: you will recognise the result.
:::
::: worked
With $v = (t - u)/s$, we get $W[f](u, s) = \sqrt s\int_{-u/s}^\infty\psi(v)\,dv$. A primitive of $\psi$ is $c\,v\,e^{-v^2/2}$, so
$$W[f](u, s) = c\,\frac{u}{\sqrt s}\,e^{-u^2/(2s^2)}.$$
It is zero at the jump, negative before it and positive after it, with extremes at $u = \pm s$. These are the blue and red
streaks that close in on each edge of the plateau. Their strength is of order $\sqrt s$.
:::
"""


# %% tags=["answer"]
def jump_response(u, s, c):
    ### BEGIN SOLUTION
    return c * u / np.sqrt(s) * np.exp(-((u / s) ** 2) / 2)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(u=(-2.0, 2.0), s=(0.5, 3.0), c=(0.5, 0.95)),
    mistakes={
        "The sign is wrong. The lower limit of the new variable is −u/s, and it is subtracted.": lambda u, s, c: (
            -jump_response(u, s, c)
        ),
        "The change of variable also changes dt.": lambda u, s, c: jump_response(u, s, c) / s,
        "You left out the factor 1/√s of the atom.": lambda u, s, c: jump_response(u, s, c) * np.sqrt(s),
    },
)

# %% [markdown]
r"""
At a fixed scale, $W[f]$ is the convolution of $f$ with the mirror image of $\psi_{0,s}$. Its Fourier transform in $u$ is
therefore $\hat f(\xi)\sqrt s\,\hat\psi(-s\xi)$. So each row of the scalogram listens to one band of frequencies, of order
$1/s$. If the rows together hear every frequency, nothing should be lost.

> **Theorem 1 (inversion).** Suppose that $C_\psi = \int_0^\infty|\hat\psi(w)|^2\,\frac{dw}{w}$ is finite. Then every $f \in L^2$ is the sum of its atoms:
> $$f = \frac1{C_\psi}\int_0^\infty\!\!\int_{\mathbb R}W[f](u, s)\,\psi_{u,s}\,du\,\frac{ds}{s^2},$$
> in the sense that the integral over $a \le s \le b$ tends to $f$ in $L^2$ as $a \to 0$ and $b \to \infty$.

<details><summary>Proof</summary>

The integral in $u$ is one more convolution, with $\psi_{0,s}$. As $\psi$ is real, $\hat\psi(-w)$ is the conjugate of
$\hat\psi(w)$, so that integral has the Fourier transform $\hat f(\xi)\,s\,|\hat\psi(s\xi)|^2$. The right side, cut to
$a \le s \le b$, thus has the transform
$$\hat f(\xi)\,\frac1{C_\psi}\int_a^b|\hat\psi(s\xi)|^2\,\frac{ds}{s} = \hat f(\xi)\,\frac1{C_\psi}\int_{a|\xi|}^{b|\xi|}|\hat\psi(w)|^2\,\frac{dw}{w}.$$
The factor after $\hat f(\xi)$ lies in $[0, 1]$ and tends to 1 for each $\xi \ne 0$. Dominated convergence and Plancherel's
identity finish the proof.
</details>

The hypothesis is called **admissibility**. It fails for a plain bump: if $\hat\psi(0) = \int\psi$ is not zero, the integral of
$dw/w$ diverges at $0$. That is why a wavelet must wave.

The proof also says what each range of scales rebuilds. Let us watch.
"""

# %% tags=["demo", "ch1-thm-1.1"]
t, medley = explore.medley()
rebuilt = {}
for finest, coarsest in (0.02, 2), (0.0001, 0.02), (0.0001, 2):
    scales = np.geomspace(finest, coarsest, 60)
    W = wavelets.cwt(medley, scales, dt=1 / 1024)
    rebuilt[f"From the scales {finest} to {coarsest}"] = wavelets.inverse_cwt(W, scales, dt=1 / 1024)
explore.curves(t, rebuilt, truth=medley)

# %% [markdown]
r"""
Coarse scales give the outline. Fine scales give the edges, the spike and the wave. Together they give the signal.
"""

# %% [markdown] exercise="odd_wavelet" title="Another wavelet" points=2 tags=["ch1-thm-1.1", "ch1-ex-1.1"]
r"""
The *first* derivative of the Gaussian gives a wavelet too: $\psi(t) = c\,t\,e^{-t^2/2}$. Find the $c > 0$ that gives it norm 1,
and then its constant $C_\psi$. Give exact expressions, or four significant digits.

::: hint
$\int t^2 e^{-t^2}dt$ is the variance of a Gaussian, up to its normalising constant.
:::
::: hint
$\psi$ is $-c$ times the derivative of $e^{-t^2/2}$, and a derivative multiplies the Fourier transform by $i\xi$. The integral for $C_\psi$ runs over $w > 0$ only.
:::
::: worked
$\int t^2e^{-t^2}dt = \sqrt\pi/2$, so $c = \sqrt2/\pi^{1/4}$. Since $\psi$ is $-c$ times the derivative of the Gaussian,
$\hat\psi(w) = -ic\sqrt{2\pi}\,w\,e^{-w^2/2}$, and $C_\psi = 2\pi c^2\int_0^\infty w\,e^{-w^2}dw = \pi c^2 = 2\sqrt\pi$.
:::
"""

# %% tags=["answer"]
# A pair (c, C_psi)
### BEGIN SOLUTION
odd_wavelet = (np.sqrt(2) / np.pi**0.25, 2 * np.sqrt(np.pi))
### END SOLUTION

# %% tags=["judge"]
Formula(
    returns=("c", "C_psi"),
    rtol=1e-3,
    mistakes={
        "`c` is right. The integral for `C_psi` runs over positive frequencies only.": lambda: (
            odd_wavelet[0],
            4 * np.sqrt(np.pi),
        ),
        "`c` is right. With our convention, the transform of the Gaussian carries a factor √(2π).": lambda: (
            odd_wavelet[0],
            1 / np.sqrt(np.pi),
        ),
        "`c` is right, but it must also enter `C_psi`.": lambda: (odd_wavelet[0], np.pi),
        "`C_psi` is right, but you give the square of `c`.": lambda: (odd_wavelet[0] ** 2, odd_wavelet[1]),
    },
)

# %% [markdown] tags=["ch1-def-1.2", "ch1-def-1.3"]
r"""
## 2. A ladder of resolutions

We have just used 60 rows of 1024 numbers to describe 1024 numbers. For statistics that is awkward: neighbouring atoms see
nearly the same noise. We would like to keep just enough of them to form an *orthonormal basis*. Wide atoms can be spaced
widely, so we try the scales $2^j$ and the positions $2^jk$, for integers $j$ and $k$. From now on, for any function $\phi$,
$$\phi_{jk}(t) = 2^{-j/2}\,\phi(2^{-j}t - k).$$
Until section 6, **a large $j$ means a coarse scale**.
"""

# %% [markdown] exercise="atom_shape" title="Where is the atom?" tags=["ch1-def-1.3"]
r"""
The support of $\phi$ is $[0, A]$, and its maximum is $M$. Give the two ends of the support of $\phi_{jk}$, and its maximum.

::: hint
$\phi_{jk}(t)$ can be non-zero only when the argument of $\phi$ lies in $[0, A]$.
:::
::: hint
Solve $0 \le 2^{-j}t - k \le A$ for $t$. The height changes only through the factor in front.
:::
::: worked
The argument $2^{-j}t - k$ lies in $[0, A]$ when $2^jk \le t \le 2^j(k + A)$. The height is $2^{-j/2}M$: twice as wide and
$\sqrt2$ times lower, which keeps the integral of the square.
:::
"""


# %% tags=["answer"]
def atom_shape(j, k, A, M):
    """Return (left, right, height)."""
    ### BEGIN SOLUTION
    return 2.0**j * k, 2.0**j * (k + A), M * 2 ** (-j / 2)
    ### END SOLUTION


# %% tags=["judge"]
def atoms(rng):
    for j in 1, -1, 2, -3, 0, 4:
        k = int(rng.choice([-5, -2, 3, 7]))
        yield {"j": j, "k": k, "A": int(rng.integers(2, 8)), "M": round(rng.uniform(1.1, 1.9), 2)}


Formula(
    cases=atoms,
    returns=("left", "right", "height"),
    mistakes={
        "Your atoms get narrower as j grows. In this section a large j is coarse.": lambda j, k, A, M: (
            k / 2.0**j,
            (k + A) / 2.0**j,
            M * 2 ** (j / 2),
        ),
        "The shift is stretched too: wide atoms move in long strides.": lambda j, k, A, M: (
            k,
            k + 2.0**j * A,
            M * 2 ** (-j / 2),
        ),
        "The ends are right. Your height preserves the integral, but it is the L² norm that is kept.": lambda j, k, A, M: (
            2.0**j * k,
            2.0**j * (k + A),
            M / 2.0**j,
        ),
    },
)

# %% [markdown]
r"""
Guessing a $\psi$ whose $\psi_{jk}$ are all orthogonal is hard. Mallat and Meyer found a detour. Think of one photograph at many
resolutions, each half as sharp as the last. First describe the blurred pictures; wavelets will be *what is lost from one to the
next*.

> **Definition.** A **multiresolution analysis** is a family of closed subspaces $V_j$ of $L^2$, $j \in \mathbb Z$, with orthogonal projections $P_j$, such that:
>
> 1. they are nested: $V_{j+1} \subset V_j$;
> 2. fine spaces miss nothing: $\|P_jf - f\| \to 0$ as $j \to -\infty$, for every $f$;
> 3. coarse spaces keep nothing: $\|P_jf\| \to 0$ as $j \to +\infty$, for every $f$;
> 4. they differ only by a zoom: $f \in V_j$ if and only if $f(\cdot/2) \in V_{j+1}$;
> 5. $V_j$ is unchanged by shifts of $2^jk$, for $k \in \mathbb Z$;
> 6. the integer shifts of one function $\phi$ are an orthonormal basis of $V_0$.
>
> This $\phi$ is the **scaling function**, or *father wavelet*.

The zoom carries the basis of $V_0$ to every other rung.

> **Proposition 2.** For each $j$, the $\phi_{jk}$ are an orthonormal basis of $V_j$. So the point of $V_j$ nearest to $f$ is
> $$P_jf = \sum_k\langle f, \phi_{jk}\rangle\,\phi_{jk}.$$

<details><summary>Proof</summary>

The map $f \mapsto 2^{-j/2}f(2^{-j}\,\cdot)$ preserves inner products, by a change of variable. By axiom 4 it sends $V_0$ onto
$V_j$. So it sends the orthonormal basis $(\phi_{0k})$ of the first to an orthonormal basis $(\phi_{jk})$ of the second. The
formula is that of any projection in an orthonormal basis.
</details>

**Haar's ladder** is the simplest. $V_j$ holds the functions that are constant on each interval $[2^jk, 2^j(k + 1))$, and $\phi$
is the indicator of $[0, 1)$.
"""

# %% [markdown] exercise="haar_projection" title="Project on Haar's spaces" tags=["ch1-ex-1.2"]
r"""
The vector `f` stands for the function equal to `f[i]` on $[i, i + 1)$. Return $P_jf$ in the same form, for Haar's ladder. Here
$j \ge 0$, and the length of `f` is a multiple of $2^j$. Work out on paper what Proposition 2 gives on one step, then use NumPy
only.

::: hint
On one block, $\langle f, \phi_{jk}\rangle\phi_{jk}$ is a constant. Which one? Mind the two factors $2^{-j/2}$.
:::
::: hint
`f.reshape(-1, 2**j)` puts each block in a row, and `np.repeat` stretches a vector back.
:::
::: worked
On a block of $2^j$ samples, $\langle f, \phi_{jk}\rangle$ is $2^{-j/2}$ times their sum, and $\phi_{jk}$ equals $2^{-j/2}$. The
product is the mean of the block, which is indeed the constant nearest to them.
:::
"""


# %% tags=["answer"]
def haar_projection(f, j):
    """The result has the shape of f."""
    ### BEGIN SOLUTION
    return np.repeat(f.reshape(-1, 2**j).mean(axis=1), 2**j)
    ### END SOLUTION


# %% tags=["judge"]
def signals_and_scales(rng):
    yield {"f": np.array([1.0, 3, 2, 8]) + rng.integers(0, 4), "j": 1}
    for n, j in (8, 0), (8, 2), (8, 3), (12, 1), (12, 2), (32, 3), (64, 4):
        yield {"f": rng.normal(1, 3, n).round(1), "j": j}


LIBRARIES = ("course_lib.wavelets", "pywt")


Function(
    cases=signals_and_scales,
    reference=wavelets.haar_projection,
    banned=LIBRARIES,
    mistakes={
        "You return one value for each block. The projection is a signal as long as `f`.": lambda f, j: (
            f.reshape(-1, 2**j).mean(axis=1)
        ),
        "You repeat the coefficient of each block. It still has to multiply the height of its atom.": lambda f, j: (
            wavelets.haar_projection(f, j) * 2 ** (j / 2)
        ),
        "You keep the first value of each block. The nearest constant takes all of them into account.": lambda f, j: (
            np.repeat(f[:: 2**j], 2**j)
        ),
        "The means are right, but you repeat the whole list. Each mean must fill its own block.": lambda f, j: (
            np.tile(f.reshape(-1, 2**j).mean(axis=1), 2**j)
        ),
        "You cut the signal into 2^j blocks. Here 2^j is the length of a block: large j is coarse.": lambda f, j: (
            np.repeat(f.reshape(2**j, -1).mean(axis=1), len(f) // 2**j)
        ),
    },
)

# %% [markdown] exercise="ramp_error" title="How fast do steps close in?" tags=["ch1-prop-1.1"]
r"""
Let $f(t) = t$ on $[0, 1)$, and $0$ elsewhere. For Haar's ladder and $j \le 0$, what is $\|f - P_jf\|^2$?

::: hint
On each step the error is a straight line through zero at the step's middle. Integrate its square.
:::
::: hint
With steps of width $d$, that integral is $\int_{-d/2}^{d/2} v^2\,dv$. How many steps are there?
:::
::: worked
The steps have width $d = 2^j$, and on each the projection is the value at the middle. One step costs
$\int_{-d/2}^{d/2}v^2dv = d^3/12$, and there are $1/d$ of them. The total is $4^j/12$: each finer space divides it by four.
:::
"""


# %% tags=["answer"]
def ramp_error(j):
    ### BEGIN SOLUTION
    return 4.0**j / 12
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=lambda rng: [{"j": -int(j)} for j in rng.choice(13, 6, replace=False)],
    mistakes={
        "This is the error on one step. Add up the steps.": lambda j: 8.0**j / 12,
        "You use the value at an end of each step. The projection does better.": lambda j: 4.0**j / 3,
        "This is the norm. Return its square.": lambda j: 2.0**j / np.sqrt(12),
        "Here j is negative, and the steps have width 2^j.": lambda j: 4.0**-j / 12,
    },
)

# %% [markdown]
r"""
**Shannon's ladder** blurs in another way. $V_j$ holds the functions with no frequency above $2^{-j}\pi$: their $\hat f$
vanishes almost everywhere outside $[-2^{-j}\pi, 2^{-j}\pi]$. Its scaling function is $\phi(t) = \sin(\pi t)/(\pi t)$, whose
Fourier transform is the indicator of $[-\pi, \pi]$. Haar's is a box in time; Shannon's is a box in frequency.
"""

# %% [markdown] exercise="shannon_projection" title="Project on Shannon's spaces" points=2 tags=["ch1-ex-1.3"]
r"""
Now `f` holds one period of a signal, sampled at $0, 1, \dots, n - 1$, with $n$ even. Its frequencies are $\xi = 2\pi m/n$, for
integers $|m| \le n/2$. Return its projection on Shannon's $V_j$, for $j \ge 0$, as a real vector. A frequency exactly on the
edge of the band is kept. Use `np.fft`.

::: hint
By Plancherel's identity, the nearest function of $V_j$ keeps $\hat f$ unchanged inside the band.
:::
::: hint
Entry $m$ of `np.fft.rfft(f)` has frequency $2\pi m/n$. Set to zero those with $m > n/2^{j+1}$, and go back with `np.fft.irfft`.
:::
::: worked
By Plancherel's identity, $2\pi\|f - g\|^2 = \int|\hat f - \hat g|^2$. Outside the band $\hat g$ must be zero, and inside it the best
choice is $\hat g = \hat f$. On the grid, $2\pi|m|/n \le 2^{-j}\pi$ means $|m| \le n/2^{j+1}$.
:::
"""


# %% tags=["answer"]
def shannon_projection(f, j):
    """The result has the shape of f."""
    ### BEGIN SOLUTION
    spectrum = np.fft.rfft(f)
    spectrum[np.arange(len(spectrum)) > len(f) / 2 ** (j + 1)] = 0
    return np.fft.irfft(spectrum)
    ### END SOLUTION


# %% tags=["judge"]
def keep_frequencies(f, lowest, highest):
    m = np.fft.fftfreq(len(f), 1 / len(f)).round()
    return np.fft.ifft(np.fft.fft(f) * ((m >= lowest) & (m <= highest))).real


Function(
    cases=signals_and_scales,
    reference=wavelets.shannon_projection,
    banned=LIBRARIES,
    mistakes={
        "You drop the frequency on the very edge of the band. The statement keeps it.": lambda f, j: (
            keep_frequencies(f, -(edge := len(f) / 2 ** (j + 1) - 0.01), edge)
        ),
        "Your band is twice too wide. Entry m has frequency 2πm/n, and the band ends at π/2^j.": lambda f, j: (
            keep_frequencies(f, -len(f) / 2**j, len(f) / 2**j)
        ),
        "Your frequencies lack the factor 2π: `np.fft.fftfreq` gives m/n, in cycles per sample.": lambda f, j: (
            keep_frequencies(f, -(edge := np.pi * len(f) / 2**j), edge)
        ),
        "You drop the negative frequencies. A real wave needs both ξ and −ξ.": lambda f, j: keep_frequencies(
            f, 0 if j else -len(f), len(f) / 2 ** (j + 1)
        ),
    },
)

# %% [markdown]
r"""
**Predict, then slide.** Which ladder will draw the plateau better, and which the wave? Watch the lower panel too, as $j$ falls.
"""

# %% tags=["explorer"]
explore.ladder(haar_projection)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $j = 3$, Haar's steps keep the plateau flat but make a staircase of the wave. Shannon's follow the wave, but ripples spread
far from each jump, because $\sin(\pi t)/(\pi t)$ dies out so slowly. We would like both virtues: a $\phi$ that is smooth *and*
short. In the lower panel, Haar's details are exactly zero where the signal is flat, but never die out on the wave. Shannon's
vanish on the wave as soon as the band holds it.
</details>

To find better ladders we need a way to recognise a scaling function. Infinitely many orthogonality relations become a single
identity in frequency.

> **Proposition 3.** The integer shifts of $\phi \in L^2$ are orthonormal if and only if, for almost every $w$,
> $$E(w) = \sum_{k \in \mathbb Z}|\hat\phi(w + 2k\pi)|^2 = 1.$$
> If $\phi$ is an integrable scaling function, then also $|\hat\phi(0)| = 1$.

<details><summary>Proof</summary>

Use Plancherel's identity, then cut the line into pieces of length $2\pi$ and stack them:
$$\langle\phi, \phi(\cdot - k)\rangle = \frac1{2\pi}\int_{\mathbb R}|\hat\phi(w)|^2e^{ikw}dw = \frac1{2\pi}\int_0^{2\pi}E(w)\,e^{ikw}dw.$$
So these inner products are the Fourier coefficients of $E$. They are 1 for $k = 0$ and zero otherwise exactly when $E = 1$.

For the second claim, test axiom 2 on the $f$ whose transform is the indicator of $[-\pi, \pi]$; its norm is 1. For $j \le 0$,
$$\langle f, \phi_{jk}\rangle = \frac{2^{j/2}}{2\pi}\int_{-\pi}^{\pi}\overline{\hat\phi(2^j\xi)}\,e^{i2^jk\xi}\,d\xi.$$
The functions $2^{j/2}e^{i2^jk\xi}$ are an orthonormal basis for $d\xi/(2\pi)$ on $[-2^{-j}\pi, 2^{-j}\pi]$, which contains $[-\pi, \pi]$. So these
numbers are the coordinates of the function equal to $\overline{\hat\phi(2^j\xi)}$ on $[-\pi, \pi]$, and to zero beyond.
Adding their squares, Parseval's identity gives $\|P_jf\|^2 = \frac1{2\pi}\int_{-\pi}^\pi|\hat\phi(2^j\xi)|^2d\xi$. As $j \to -\infty$ the left side
tends to 1, and the right to $|\hat\phi(0)|^2$, since $\hat\phi$ is continuous.
</details>

*If you hold the lecture notes:* the sum is of $\hat\phi$, not of $\phi$.

For Shannon the identity is plain: the shifted boxes tile the line. For Haar, $|\hat\phi(w)| = |\sin(w/2)/(w/2)|$, and it is a
small miracle:

::: setting shifts
any k, l \in \mathbb Z  # integers
any j \in \{-1, \dots, 0\}  # a level
any t : real  # a point
any w, \xi : real  # frequencies
\phi(t) = father(t)  # the father wavelet
\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k)  # the same, at a level and a place
m_0(w) = transferfunction(w)  # the transfer function
\hat\phi(w) = fathertransform(w)  # the transform of the father
E(w) = \sum_{k=-8}^8|\hat\phi(w + 2k\pi)|^2  # its energy, stacked
f(t) = \sin(\pi t)/(\pi t)  # the function whose transform is a box
:::
"""

# %% tags=["demo", "ch1-prop-1.2"]
shifts = 2 * np.pi * np.arange(-10_000, 10_001)
for w in 0.5, 2.0, 3.0:
    terms = (np.sin((w + shifts) / 2) / ((w + shifts) / 2)) ** 2
    print(f"w = {w}: largest term {terms.max():.4f}, sum {terms.sum():.4f}")

# %% [markdown] exercise="tent_energy" title="The tent fails the test" points=2 tags=["ch1-prop-1.2"]
r"""
After steps, the natural thing to try is broken lines, built from the tent $\phi(t) = \max(1 - |t|, 0)$. Find its $E(w)$ in
closed form. The proof above offers a way round the infinite sum.

::: hint
Do not sum the series. The proof shows that the inner products of the shifts are its Fourier coefficients.
:::
::: hint
Only three of those are non-zero. Compute $\int\phi(t)^2dt$ and $\int_0^1 (1 - t)\,t\,dt$.
:::
::: worked
The Fourier coefficients of $E$ are the inner products $\langle\phi, \phi(\cdot - k)\rangle$. For $k = 0$ this is
$2\int_0^1(1 - t)^2dt = 2/3$; for $k = \pm1$ it is $\int_0^1(1 - t)\,t\,dt = 1/6$; the others are zero. So $E(w) = (2 + \cos w)/3$.

It is not 1, but it never vanishes. Dividing $\hat\phi$ by $\sqrt E$ therefore gives another function with the same span of shifts,
whose $E$ is 1. Broken lines do form a multiresolution analysis, but the tent is not its scaling function.
:::
"""


# %% tags=["answer"]
def tent_energy(w):
    ### BEGIN SOLUTION
    return (2 + np.cos(w)) / 3
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(w=(-3.0, 3.0)),
    rtol=1e-4,
    mistakes={
        "The tent overlaps a neighbour on each side. You count one.": lambda w: (4 + np.cos(w)) / 6,
        "The tent does not have norm 1.": lambda w: 1 + np.cos(w) / 3,
        "This is the term k = 0 of the series alone.": lambda w: np.sinc(w / 2 / np.pi) ** 4,
    },
)

# %% [markdown] exercise="broken_ladders" title="Find the broken rung" points=2 tags=["ch1-def-1.2"]
r"""
None of these families of subspaces of $L^2$ is a multiresolution analysis. In which cases does the axiom named really fail?
Give all that apply.

- **(a)** Functions constant on each $[2^j(k - \frac12), 2^j(k + \frac12))$: axiom 1.
  {true: A step of $V_1$ jumps at odd integers, and the functions of $V_0$ can jump only at half-integers.}
- **(b)** Functions constant on each $[3^jk, 3^j(k + 1))$: axiom 2.
  {false: Narrow steps approximate anything. What fails is dilation: stretching by 2 does not give width 3.}
- **(c)** Functions with no frequency above $2^{-j}\pi/2$: axiom 6.
  {true: For $w$ between $\pi/2$ and $\pi$, every term of $E(w)$ is zero, whichever $\phi$ of $V_0$ you take.}
- **(d)** $V_j = L^2$ for every $j$: axiom 2.
  {false: Projections on these spaces are $f$ itself, so they do converge to $f$. It is axiom 3 that fails.}
- **(e)** The functions of Haar's $V_j$ that vanish for $t < 0$: axiom 5.
  {true: Moving the step on $[0, 1)$ one unit to the left takes it out of $V_0$.}

::: hint
Every family breaks some axiom, so test only the one that is named. Write it out for $V_0$ and $V_1$, or for $j \to -\infty$, and try it on a single step or on one simple function.
:::
::: hint
For spaces of steps, mark on a line the points where a function of $V_0$, and one of $V_1$, may jump. For axiom 6, Proposition 3 turns the question into one about $E(w)$, at each $w$ of $[0, \pi]$.
:::
::: worked
In (a), the indicator of $[1, 3)$ is in $V_1$ but not in $V_0$, whose jumps are at half-integers. In (b), narrow steps approximate
any function, so axiom 2 holds; axiom 4 fails. In (c), any $\phi \in V_0$ has $E(w) = 0$ for $\pi/2 < w < \pi$, so its shifts are not
orthonormal. In (d), $P_jf = f$, so axiom 2 holds and axiom 3 fails. In (e), the indicator of $[0, 1)$ is in $V_0$ and that of $[-1, 0)$
is not.
:::
"""

# %% [markdown] tags=["ch1-def-1.4"]
r"""
## 3. A whole basis from four numbers

Here is the observation that makes everything computable. The stretched function $\phi(\cdot/2)$ lies in $V_1$, hence in $V_0$.
So it is a combination of shifts of $\phi$: **a scaling function is made of smaller copies of itself.**

> **Definition.** The **conjugate mirror filter** of $\phi$ is the sequence $h_k = \langle\phi_{10}, \phi_{0k}\rangle$ in the *two-scale equation*, and $m_0$ is its **transfer function**:
> $$\phi(t/2) = \sqrt2\sum_k h_k\,\phi(t - k), \qquad m_0(w) = \frac1{\sqrt2}\sum_k h_k\,e^{-ikw}.$$

The $h_k$ are called *taps*. For Haar, a box of width 2 is two boxes of width 1: so $h_0 = h_1 = 1/\sqrt2$, and the other taps
are zero.
"""

# %% [markdown] exercise="shannon_filter" title="Shannon's filter" points=2 tags=["ch1-def-1.4"]
r"""
Find $h_k$ for Shannon's scaling function, for an integer $k \ne 0$.

::: hint
You could use Plancherel's identity. But there is a shortcut: what is $\phi$ at the integers?
:::
::: hint
Write the two-scale equation at an integer $t$. Only one term of the sum is left.
:::
::: worked
$\phi$ is 1 at zero and 0 at the other integers. At $t = k$ the two-scale equation thus reads $\phi(k/2) = \sqrt2\,h_k$, and
$$h_k = \sqrt2\,\frac{\sin(\pi k/2)}{\pi k}.$$
Infinitely many taps are non-zero, and they fade only like $1/k$. That is the price of a perfectly sharp cut in frequency.
:::
"""


# %% tags=["answer"]
def shannon_filter(k):
    ### BEGIN SOLUTION
    return np.sqrt(2) * np.sin(np.pi * k / 2) / (np.pi * k)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=lambda rng: [{"k": int(k)} for k in (-5, -3, -2, -1, 1, 2, 3, 4, 7, *rng.integers(8, 200, 2))],
    mistakes={
        "The two-scale equation has a factor √2 before the sum.": lambda k: np.sinc(k / 2),
        "The factor √2 is on the wrong side.": lambda k: np.sinc(k / 2) * np.sqrt(2),
        "`np.sinc` already multiplies its argument by π.": lambda k: np.sinc(np.pi * k / 2) / np.sqrt(2),
    },
)

# %% [markdown]
r"""
> **Proposition 4.** For an integrable scaling function,
> $$\hat\phi(2w) = m_0(w)\,\hat\phi(w), \qquad m_0(0) = 1, \qquad |m_0(w)|^2 + |m_0(w + \pi)|^2 = 1.$$
> These hold at every $w$ if only finitely many taps are non-zero, and at almost every $w$ in general.

So $m_0$ is 1 at frequency $0$, and 0 at $\pi$: the filter lets slow variations through and stops the fastest. What it lets
through at $w$, it stops at the mirror frequency $\pi - w$. Hence the name.

<details><summary>Proof</summary>

The first identity is the Fourier transform of the two-scale equation. At $w = 0$ it gives the second, since
$\hat\phi(0) \ne 0$. For the third, put the first into Proposition 3, and separate even $k$ from odd $k$. As $m_0$ has period
$2\pi$, for almost every $w$,
$$1 = E(2w) = \sum_k|m_0(w + k\pi)|^2\,|\hat\phi(w + k\pi)|^2 = |m_0(w)|^2E(w) + |m_0(w + \pi)|^2E(w + \pi),$$
and both values of $E$ are 1. When the filter is finite, $m_0$ is continuous and the identity holds everywhere.
Only $m_0(0) = 1$ needed $\phi$ to be integrable.
</details>

::: setting shifts
:::
"""

# %% [markdown] exercise="is_mirror_filter" title="Test a filter" points=2 tags=["ch1-prop-1.3"]
r"""
The vector `h` holds the taps $h_0, \dots, h_{L-1}$. Return `True` if its transfer function satisfies the last two identities of
Proposition 4, at every $w$, and `False` otherwise. Allow for rounding: the filters that fail do so by more than $10^{-3}$. Use
NumPy only.

::: hint
One way is to evaluate $m_0$ on a fine grid of $[0, \pi]$, and on that grid shifted by $\pi$.
:::
::: hint
Another is to expand $|m_0(w)|^2 + |m_0(w + \pi)|^2$. Odd powers of $e^{iw}$ cancel, and what is left is a condition on $\sum_k h_k h_{k+2m}$ for each $m$.
:::
::: worked
The first condition is $\sum_k h_k = \sqrt2$. For the second, $|m_0(w)|^2 = \frac12\sum_d r_d\,e^{-idw}$ with $r_d = \sum_k h_kh_{k+d}$.
Adding the same at $w + \pi$ cancels the odd $d$ and doubles the even ones. So the identity says that $r_0 = 1$ and that $r_d = 0$ for every
other even $d$: the filter has norm 1 and is orthogonal to its even shifts.
:::
"""


# %% tags=["answer"]
def is_mirror_filter(h):
    ### BEGIN SOLUTION
    at_even_shifts = np.correlate(h, h, "full")[len(h) - 1 :: 2]
    wanted = np.arange(len(at_even_shifts)) == 0
    return bool(np.isclose(h.sum(), np.sqrt(2)) and np.allclose(at_even_shifts, wanted))
    ### END SOLUTION


# %% tags=["judge"]
def mirror_filter(rng, length):
    """A random mirror filter: rotations whose angles add up to π/4, with a delay between each two."""
    angles = rng.uniform(0.3, 0.6, length // 2 - 1)
    first = np.pi / 4 - angles.sum()
    even, odd = np.cos([first]), np.sin([first])
    for c, s in zip(np.cos(angles), np.sin(angles), strict=True):
        even, odd = np.append(even, 0), np.append(0, odd)
        even, odd = c * even - s * odd, s * even + c * odd
    return np.column_stack([even, odd]).ravel()


HAAR = np.ones(2) / np.sqrt(2)


def filter_candidates(rng):
    """Good filters, then each way of failing one condition while passing the weaker ones."""
    good = [mirror_filter(rng, length) for length in (4, 6, 8)]
    fails_at_shift_4 = np.array([1.0, 0, 0, 0, 1, 0]) / np.sqrt(2)
    tilted = np.array([np.cos(0.5), np.sin(0.5)])
    for h in HAAR, -HAAR, HAAR / np.sqrt(2), tilted, *good, -good[1], good[0][::-1], fails_at_shift_4:
        yield {"h": h}
    yield {"h": np.array([1.0, 0, 0, 1]) / np.sqrt(2)}
    yield {"h": np.array([1.0, 0, 1, 0]) / np.sqrt(2)}
    # Not random: two taps that happened to be close would make the swap fail by less than the stated margin.
    yield {"h": mirror_filter(np.random.default_rng(0), 6)[[2, 1, 0, 3, 4, 5]]}
    yield {"h": np.array([1.0, 1, 1, 1]) / np.sqrt(8)}
    yield {"h": np.array([1.0, 3, 3, 1]) / np.sqrt(32)}


def has_mirror_symmetry(h):
    w = np.linspace(0, np.pi, 50)
    return np.allclose(sum(abs(wavelets.transfer_function(h, w + shift)) ** 2 for shift in (0, np.pi)), 1)


Function(
    cases=filter_candidates,
    banned=LIBRARIES,
    mistakes={
        "You do not test that m₀(0) is 1.": has_mirror_symmetry,
        "You accept m₀(0) = −1. Test the value, not its modulus.": lambda h: (
            wavelets.filter_defect(h * np.sign(h.sum())) < 1e-8
        ),
        "The right sum and unit norm are not enough. The identity must hold at every w.": lambda h: bool(
            np.allclose([h.sum(), h @ h], [np.sqrt(2), 1])
        ),
        "You test the shift by 2 only. The filter must be orthogonal to all its even shifts.": lambda h: bool(
            np.allclose([h.sum(), h @ h, h[2:] @ h[:-2]], [np.sqrt(2), 1, 0])
        ),
    },
)

# %% [markdown]
r"""
Now run the story backwards: choose the filter, and let it make the function. Choose the sign of $\phi$ so that
$\hat\phi(0) = 1$. Applying the first identity again and again gives
$$\hat\phi(w) = m_0(w/2)\,m_0(w/4)\,m_0(w/8)\cdots$$
In time, this is the **cascade algorithm**. Start from a box, replace it by the combination of half-width copies that the
two-scale equation prescribes, and repeat.

The filters with four taps that pass your test form a circle, described by one angle $\theta$.

**Predict, then slide.** Will four numbers give a smooth curve? Raise the iterations at $\theta = 60°$. Then try $90°$, and go
on to $180°$. (The wavelet on the right is explained next.)
"""

# %% tags=["explorer"]
explore.cascade()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $60°$ the steps settle on a continuous but jagged curve, with no elementary formula: Daubechies' scaling function **db2**. At
$90°$ two taps vanish and Haar's box returns. Beyond, the curve breaks up. At $180°$ it never settles: the iterates are ever
finer combs, and each moves as much as the last.
</details>

That last filter, $(1, 0, 0, 1)/\sqrt2$, is an impostor. It passes both tests. Its infinite product is the transform of the box
of height $1/3$ on $[0, 3)$, whose shifts overlap and are not orthogonal.

So the conditions on $m_0$ are necessary but not sufficient, a point that the lecture notes leave out. For a finite filter, it is enough
that in addition $m_0$ has no zero in $[-\pi/2, \pi/2]$. We take this on trust.
"""

# %% [markdown] exercise="impostor" title="A longer impostor" points=2 tags=["ch1-prop-1.3"]
r"""
Find an impostor with six taps, of which the first and last are not zero. It must pass both tests exactly, although the shifts
of its $\phi$ are not orthonormal.

::: hint
Start from a scaling function that you know to be bad, and find its two-scale equation.
:::
::: hint
A box of width $d$, stretched by 2, is two boxes of width $d$ side by side. Which $d$ gives six taps?
:::
::: worked
The box $\phi = \frac15 1_{[0,5)}$ satisfies $\phi(t/2) = \phi(t) + \phi(t - 5)$, so its filter is $(1, 0, 0, 0, 0, 1)/\sqrt2$. Then
$m_0(w) = (1 + e^{-5iw})/2$ and $|m_0(w)|^2 = \cos^2(5w/2)$. Adding $\pi$ to $w$ turns the cosine into a sine, because 5 is odd, so both
conditions hold. Yet $\|\phi\|^2 = 1/5$, and neighbouring shifts overlap.
:::
"""

# %% tags=["answer"]
# A list or array of six numbers; write roots with np.sqrt
### BEGIN SOLUTION
impostor = np.array([1, 0, 0, 0, 0, 1]) / np.sqrt(2)
### END SOLUTION


# %% tags=["judge"]
def is_impostor(h):
    if min(abs(h[0]), abs(h[-1])) < 1e-6:
        return "The first and the last tap must not be zero."
    if abs(h.sum() - np.sqrt(2)) > 1e-9:
        return "Your filter does not have $m_0(0) = 1$. Write roots with `np.sqrt`, not as decimals."
    if wavelets.filter_defect(h) > 1e-9:
        return "Your filter does not satisfy $|m_0(w)|^2 + |m_0(w + \\pi)|^2 = 1$."
    # Lawton's criterion: the shifts are orthonormal exactly when 1 is a simple eigenvalue of this matrix.
    lags = np.arange(2 - len(h), len(h) - 1)
    correlation = np.pad(np.correlate(h, h, "full"), 2 * len(h))
    transition = correlation[np.subtract.outer(2 * lags, lags) + len(correlation) // 2]
    if np.linalg.svd(transition - np.eye(len(lags)), compute_uv=False)[-2] > 1e-8:
        return "This is an honest filter: the shifts of its scaling function are orthonormal."
    return None


Construct(
    parts={"h": "6"},
    verify=is_impostor,
    near_misses=(
        np.array([1, 0, 0, 1, 0, 0]) / np.sqrt(2),
        [1, 0, 0, 0, 0, 1],
        np.ones(6) * np.sqrt(2) / 6,
        mirror_filter(np.random.default_rng(0), 6),
    ),
)

# %% [markdown]
r"""
### The wavelet at last

What is lost from one rung to the next is the **detail space** $W_j$, the orthogonal complement of $V_j$ in $V_{j-1}$:
$$V_{j-1} = V_j \oplus W_j.$$
You saw its projections in the lower panel of the ladder. Since $h$ keeps the slow half of the frequencies, we look for a second
filter that keeps exactly the rest.

> **Theorem 5.** Given a multiresolution analysis, let $\hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)}$, and define the **mother wavelet** by $\hat\psi(2w) = \hat g(w)\,\hat\phi(w)$. In time,
> $$\psi(t/2) = \sqrt2\sum_k\lambda_k\,\phi(t - k), \qquad \lambda_k = (-1)^{k+1}h_{1-k}.$$
> Then for each $j$ the $\psi_{jk}$ are an orthonormal basis of $W_j$, and all of them together are an orthonormal basis of $L^2$.

The idea is one from plane geometry: to get a vector perpendicular to $(a, b)$, swap the entries and change one sign.

<details><summary>Proof</summary>

*A dictionary.* By Proposition 2, the functions of $V_{-1}$ are those with $\hat f(2w) = a(w)\hat\phi(w)$, where $a$ has period
$2\pi$ and is square-integrable over a period. Record $a$ as the pair $A(w) = (a(w), a(w + \pi))$, for $w \in [0, \pi]$.
Stacking the line as in Proposition 3, and using $E = 1$,
$$\|f\|^2 = \frac1\pi\int_0^{2\pi}|a|^2 = \frac1\pi\int_0^\pi|A(w)|^2dw.$$
So $V_{-1}$ is isometric to the square-integrable functions from $[0, \pi]$ to $\mathbb C^2$.

*Two perpendicular vectors.* A shift by $k$ multiplies $\hat f(2w)$ by $e^{-2ikw}$. So the periodic function of $\phi_{0k}$ is $e^{-2ikw}m_0(w)$, by
Proposition 4, and that of $\psi_{0k}$ is $e^{-2ikw}\hat g(w)$. As pairs, $\phi_{0k}$ is $e^{-2ikw}M(w)$ and $\psi_{0k}$ is $e^{-2ikw}G(w)$, where
$$M(w) = \big(m_0(w),\ m_0(w + \pi)\big), \qquad G(w) = e^{-iw}\big(\overline{m_0(w + \pi)},\ -\overline{m_0(w)}\big).$$
By Proposition 4 both have length 1, and they are perpendicular: an orthonormal basis of $\mathbb C^2$ at each $w$. The
$e^{-2ikw}$ are an orthonormal basis for $dw/\pi$ on $[0, \pi]$. So the $\phi_{0k}$ and $\psi_{0k}$ together are an orthonormal
basis of $V_{-1}$. The first span $V_0$, so the second span $W_0$. A zoom gives every other $W_j$.

*All scales.* For $j < J$, splitting again and again gives $V_j = V_J \oplus W_J \oplus \dots \oplus W_{j+1}$. So $P_jf - P_Jf$
is the expansion of $f$ on the wavelets of these levels. By axioms 2 and 3, it tends to $f$ as $j \to -\infty$ and
$J \to +\infty$.

*The taps.* $\sqrt2\,\hat g(w) = \sum_\ell(-1)^\ell h_\ell\,e^{-i(1 - \ell)w}$. Put $k = 1 - \ell$.
</details>

For a finite filter $\hat g(0) = \overline{m_0(\pi)} = 0$, so the integral of $\psi$ is zero, as a wavelet's should be. We may also stop at any
coarse level $J$. With $\alpha_{jk} = \langle f, \phi_{jk}\rangle$ and $\beta_{jk} = \langle f, \psi_{jk}\rangle$, a signal is
**a blurred picture plus details at every finer scale**:
$$f = \sum_k\alpha_{Jk}\,\phi_{Jk} + \sum_{j \le J}\sum_k\beta_{jk}\,\psi_{jk}.$$

::: setting mother_wavelet
any k, l \in \mathbb Z  # integers
any t, w : real  # a point, and a frequency
\phi(t) = father(t)  # the father wavelet
\hat\phi(w) = fathertransform(w)  # its transform
h_k = filtertap(k)  # its filter
m_0(w) = transferfunction(w)  # the transfer function
\hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)}  # that of the mother
E(w) = \sum_{k=-8}^8|\hat\phi(w + 2k\pi)|^2  # the energy of the father, stacked
hidden \mathrm{weight} : vector(2)
a(w) = \mathrm{weight}_1 + \mathrm{weight}_2e^{-iw}  # a periodic function
f(t) = 2\,\mathrm{weight}_1\phi(2t) + 2\,\mathrm{weight}_2\phi(2t - 1)  # the function of level -1 that it stands for
:::
"""

# %% [markdown] exercise="wavelet_taps" title="From the father to the mother" tags=["ch1-thm-1.2"]
r"""
The vector `h` holds $h_0, \dots, h_{L-1}$, with $L$ even, and the other taps are zero. Only $L$ consecutive indices $k$ can
have $\lambda_k \ne 0$. Find which, and return those $\lambda_k$ by increasing $k$. Note the first index: you will need it. (The
check also tries vectors that are not mirror filters, since they are easier to read.)

::: hint
$\lambda_k$ can be non-zero only when $0 \le 1 - k \le L - 1$. List these $k$ in increasing order.
:::
::: hint
The first is $k = 2 - L$, which is even. Which tap of $h$ does it use, and with which sign?
:::
::: worked
The index $1 - k$ lies between $0$ and $L - 1$ for $k = 2 - L, \dots, 1$. The first of these is even, so the list is
$-h_{L-1}, h_{L-2}, \dots, -h_1, h_0$: reverse the filter, and change every other sign.
:::
"""


# %% tags=["answer"]
def wavelet_taps(h):
    ### BEGIN SOLUTION
    k = np.arange(2 - len(h), 2)
    return np.where(k % 2, h[1 - k], -h[1 - k])
    ### END SOLUTION


# %% tags=["judge"]
def plain_taps(rng):
    yield {"h": np.array([1.0, 2, 3, 4]) + rng.integers(0, 4)}
    for length in 4, 6, 8:
        yield {"h": rng.normal(size=length)}
    yield {"h": np.array([5.0, 7, 0, 0, 0, 0])}
    yield {"h": HAAR}


Function(
    cases=plain_taps,
    banned=LIBRARIES,
    mistakes={
        "Every sign is the opposite of ours, as in PyWavelets. The first index, 2 − L, is even.": lambda h: (
            -wavelet_taps(h)
        ),
        "The signs alternate, but the taps are not reversed: as k rises, 1 − k falls.": lambda h: (
            wavelet_taps(h[::-1])
        ),
        "The taps are reversed, but their signs must also alternate.": lambda h: h[::-1],
        "Your taps run from k = 1 downwards. List them by increasing k.": lambda h: wavelet_taps(h)[::-1],
    },
)

# %% [markdown]
r"""
### What longer filters buy

A wavelet has $N$ **vanishing moments** if $\int t^\ell\psi(t)\,dt = 0$ for $\ell = 0, \dots, N - 1$. It is then blind to
polynomials of degree below $N$. Now, a smooth function is locally almost a polynomial. Let $\psi$ have a bounded support, as it does
for a finite filter, so that the support of $\psi_{jk}$ has a length of order $2^j$. If $f$ has $N$ bounded derivatives
there, subtract its Taylor polynomial: what is left is of order $2^{jN}$, while $\int|\psi_{jk}|$ is of
order $2^{j/2}$. So
$$|\beta_{jk}| \le C\,2^{j(N + 1/2)}.$$
**Where the signal is smooth, the fine details ($j \to -\infty$) are tiny.** At a jump they shrink much more slowly, like
$2^{j/2}$, but few atoms of each level meet the jump.

Daubechies' wavelet db$N$ has $N$ vanishing moments with $2N$ taps, the fewest possible. The *symlet* sym$N$ has the same
numbers, and is more nearly symmetric. More moments give a smoother wavelet, but a wider one, so that more atoms meet each jump.
"""

# %% tags=["demo"]
explore.gallery(["haar", "db2", "db4", "sym8"])

# %% tags=["demo"]
print("moment ℓ ", *(f"{power:7}" for power in range(5)))
for name in "haar", "db2", "db4":
    psi = wavelets.mother_wavelet(name, iterations=14)
    print(f"{name:<9}", *(f"{abs(psi.t**power @ psi.values * psi.dt):7.3f}" for power in range(5)))

# %% [markdown]
r"""
These are the absolute values of the moments: one, two and four zeros, as promised.

*If you hold the lecture notes:* they count from $0$ to $N$, which is $N + 1$ moments. And the vanishing moments that they list
for $\phi$ belong to another family, the centred *coiflets*, not to db$N$ or sym$N$.

## 4. The fast wavelet transform

To compute a coefficient, must we draw these jagged functions and integrate? Never. The two filters are all we need.

> **Theorem 6 (analysis).** The coefficients of one level give those of the next coarser one:
> $$\alpha_{j+1,k} = \sum_\ell h_{\ell-2k}\,\alpha_{j\ell}, \qquad \beta_{j+1,k} = \sum_\ell\lambda_{\ell-2k}\,\alpha_{j\ell}.$$
>
> **Theorem 7 (synthesis).** And the way back is
> $$\alpha_{jk} = \sum_\ell h_{k-2\ell}\,\alpha_{j+1,\ell} + \sum_\ell\lambda_{k-2\ell}\,\beta_{j+1,\ell}.$$

Slide each filter along the sequence, two places at a time, and take inner products. For Haar, $(1, 2, 3, 6)$ gives the sums
$(3, 9)/\sqrt2$ and the differences $(1, 3)/\sqrt2$.

<details><summary>Proof of both</summary>

Replace $t$ by $2^{-j}t - 2k$ in the two-scale equations of $\phi$ and $\psi$:
$$\phi_{j+1,k} = \sum_\ell h_{\ell-2k}\,\phi_{j\ell}, \qquad \psi_{j+1,k} = \sum_\ell\lambda_{\ell-2k}\,\phi_{j\ell}.$$
Inner products with $f$ give Theorem 6. These equations also show that $\langle\phi_{jk}, \phi_{j+1,\ell}\rangle = h_{k-2\ell}$
and $\langle\phi_{jk}, \psi_{j+1,\ell}\rangle = \lambda_{k-2\ell}$. They are therefore the coordinates of $\phi_{jk}$ in the
orthonormal basis of $V_{j+1} \oplus W_{j+1} = V_j$. Write that expansion, and take its inner product with $f$.
</details>

*If you hold the lecture notes:* the first sum is a convolution with the *reversed* filter, as their proof shows, and not with
$h$ as their statement says.

In practice we have $n$ samples. We take them as the finest $\alpha$, and wrap them round a circle, so that indices are read
modulo $n$. One step then turns $n$ numbers into $n/2 + n/2$, by an orthogonal matrix.

::: setting fast_transform
any k, l \in \mathbb Z  # integers
any j \in \{-1, \dots, 0\}  # a level
any t : real  # a point
h_k = filtertap(k)  # the filter of the father
\lambda_k = (-1)^{k+1}h_{1-k}  # that of the mother
\phi(t) = father(t)  # the father wavelet
\psi(t) = mother(t)  # the mother wavelet
\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k)  # the father, at a level and a place
\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)  # the mother, likewise
V_j = \mathrm{span}_k\,\phi_{jk}  # the space of a level
W_j = \mathrm{span}_k\,\psi_{jk}  # that of its details
:::
"""

# %% [markdown] exercise="analysis_step" title="One step down" points=2 tags=["ch1-thm-1.3"]
r"""
Program Theorem 6 for a periodic vector `alpha` of even length $n$, and the taps $h_0, \dots, h_{L-1}$. Return the coarser
$\alpha$ and the details $\beta$, each for $k = 0, \dots, n/2 - 1$. The filter may be longer than the vector. Use NumPy and your
`wavelet_taps`.

::: hint
Put $m = \ell - 2k$: the first sum is $\sum_m h_m\alpha_{2k+m}$. Loop over the few taps, not over $k$.
:::
::: hint
With `even = np.arange(0, n, 2)`, tap $m$ multiplies `alpha[(even + m) % n]`. For $\lambda$, $m$ starts at $2 - L$.
:::
::: worked
With $m = \ell - 2k$, the sums are $\sum_m h_m\alpha_{2k+m}$ over $m = 0, \dots, L - 1$, and $\sum_m\lambda_m\alpha_{2k+m}$ over
$m = 2 - L, \dots, 1$. Taking indices modulo $n$ also deals with a filter longer than the signal, which wraps round more than once.
:::
"""


# %% tags=["answer"]
def analysis_step(alpha, h):
    """Return the pair (coarse, details)."""
    ### BEGIN SOLUTION
    n = len(alpha)
    even = np.arange(0, n, 2)
    coarse = sum(tap * alpha[(even + m) % n] for m, tap in enumerate(h))
    details = sum(tap * alpha[(even + m) % n] for m, tap in enumerate(wavelet_taps(h), start=2 - len(h)))
    return coarse, details
    ### END SOLUTION


# %% tags=["judge"]
from functools import partial


def lengths_and_filters(rng):
    for n, length in (4, 4), (8, 4), (16, 6), (4, 8), (32, 8):
        yield n, mirror_filter(rng, length)


def fine_coefficients(rng):
    yield {"alpha": np.array([1.0, 2, 3, 6]) + rng.integers(0, 4), "h": HAAR}
    for n, h in [*lengths_and_filters(rng), (6, HAAR)]:
        yield {"alpha": rng.normal(0, 3, n).round(1), "h": h}


def band(taps, first, n, direction=1, wrap=True):
    """The matrix whose row k holds tap number m at column 2k + direction × (first + m)."""
    matrix = np.zeros((n // 2, n))
    for m, tap in enumerate(taps):
        columns = np.arange(0, n, 2) + direction * (first + m)
        matrix[np.arange(n // 2), columns % n] += tap * (wrap | ((columns >= 0) & (columns < n)))
    return matrix


def step_matrix_with_slip(h, n, slip):
    k, lam = wavelets.wavelet_filter(h)
    direction, wrap = -1 if slip == "reversed" else 1, slip != "no wrap"
    first, sign = 0 if slip == "starts at 0" else k[0], -1 if slip == "sign" else 1
    return np.vstack([band(h, 0, n, direction, wrap), band(sign * lam, first, n, direction, wrap)])


def analysis_with_slip(alpha, h, slip):
    return tuple(np.split(step_matrix_with_slip(h, len(alpha), slip) @ alpha, 2))


STEP_SLIPS = {
    "reversed": "You run the filters backwards, as a plain convolution would. Tap m goes with entry 2k + m.",
    "starts at 0": "You place the taps of λ from index 0. The first of them has index 2 − L.",
    "sign": "The details have the opposite sign, as in PyWavelets. For Haar, our λ is negative, then positive.",
    "no wrap": "You drop the terms that fall off the ends. The signal is periodic: take indices modulo its length.",
}


Function(
    cases=fine_coefficients,
    reference=wavelets.analysis_step,
    returns=("coarse", "details"),
    uses=("wavelet_taps",),
    banned=LIBRARIES,
    allowed=(wavelets.wavelet_filter,),
    mistakes={text: partial(analysis_with_slip, slip=slip) for slip, text in STEP_SLIPS.items()},
)

# %% [markdown] exercise="synthesis_step" title="One step up" points=2 tags=["ch1-thm-1.4"]
r"""
Program Theorem 7. From `alpha` and `beta`, of equal lengths, return the vector twice as long that `analysis_step` would split
into them. Here too, the filter may be longer than that vector.

::: hint
The step down gathered entries with certain weights. The step up scatters them with the same weights.
:::
::: hint
Start from zeros. For each tap $m$ of $h$, add `h[m] * alpha` at the places `(even + m) % n`. Then do the same with $\lambda$ and `beta`.
:::
::: worked
Coarse coefficient $\ell$ contributes $h_m\alpha_\ell$ to entry $2\ell + m$, and detail $\ell$ contributes $\lambda_m\beta_\ell$ to that
entry. These are the weights of the step down, so this step is its transpose. It is also its inverse: the matrix is orthogonal.
:::
"""


# %% tags=["answer"]
def synthesis_step(alpha, beta, h):
    ### BEGIN SOLUTION
    n = 2 * len(alpha)
    even, fine = np.arange(0, n, 2), np.zeros(n)
    for m, tap in enumerate(h):
        fine[(even + m) % n] += tap * alpha
    for m, tap in enumerate(wavelet_taps(h), start=2 - len(h)):
        fine[(even + m) % n] += tap * beta
    return fine
    ### END SOLUTION


# %% tags=["judge"]
def coarse_coefficients(rng):
    for case in fine_coefficients(rng):
        alpha, beta = np.split(case["alpha"], 2)
        yield {"alpha": alpha, "beta": beta, "h": case["h"]}


def synthesis_with_slip(alpha, beta, h, slip):
    return np.concatenate([alpha, beta]) @ step_matrix_with_slip(h, 2 * len(alpha), slip)


def synthesis_without_repeats(alpha, beta, h):
    """Of the taps that wrap onto one entry, only the last counts."""
    n, (k, lam) = 2 * len(alpha), wavelets.wavelet_filter(h)
    lost = max(len(h) - n, 0)
    return alpha @ band(h[lost:], lost, n) + beta @ band(lam[lost:], k[lost], n)


Function(
    cases=coarse_coefficients,
    reference=wavelets.synthesis_step,
    uses=("wavelet_taps", "analysis_step"),
    banned=LIBRARIES,
    allowed=(wavelets.wavelet_filter,),
    mistakes={
        **{text: partial(synthesis_with_slip, slip=slip) for slip, text in STEP_SLIPS.items()},
        (
            "A long filter wraps onto the same entry twice, and `out[index] += values` adds only once at a "
            "repeated index. Add one tap at a time, or use `np.add.at`."
        ): synthesis_without_repeats,
        "The details play no part in your result. Add the second sum.": lambda alpha, beta, h: synthesis_step(
            alpha, 0 * beta, h
        ),
    },
)

# %% [markdown] exercise="wavelet_transform" title="All the way down"
r"""
The length of `y` is a power of 2. Repeat your `analysis_step` until a single approximation coefficient is left. Return one
vector: that coefficient, then the levels of details from the coarsest to the finest.

::: hint
Only the approximation is split again. Details, once computed, are final.
:::
::: hint
Loop while the approximation has more than one entry, and put each new level in front of the others.
:::
::: worked
Split the approximation until one number is left, and put each new level of details before the earlier, finer ones. The steps handle
$n, n/2, n/4, \dots$ numbers, fewer than $2n$ in all.
:::
"""


# %% tags=["answer"]
def wavelet_transform(y, h):
    """The result has the shape of y."""
    ### BEGIN SOLUTION
    levels = []
    while len(y) > 1:
        y, details = analysis_step(y, h)
        levels = [details, *levels]
    return np.concatenate([y, *levels])
    ### END SOLUTION


# %% tags=["judge"]
def whole_signals(rng):
    yield {"y": np.array([1.0, 2, 3, 6]) + rng.integers(0, 4), "h": HAAR}
    for n, h in lengths_and_filters(rng):
        yield {"y": rng.normal(0, 3, n).round(1), "h": h}


def finest_first(y, h):
    approximation, *details = wavelets.split_levels(wavelets.dwt(y, h))
    return np.concatenate([approximation, *details[::-1]])


Function(
    cases=whole_signals,
    reference=wavelets.dwt,
    uses=("wavelet_taps", "analysis_step"),
    banned=LIBRARIES,
    allowed=(wavelets.wavelet_filter, wavelets.analysis_step),
    mistakes={
        "You stop after one step. Split the approximation again.": partial(wavelets.dwt, depth=1),
        "You stop one step early, with two approximation coefficients left.": lambda y, h: wavelets.dwt(
            y, h, len(y).bit_length() - 2
        ),
        "Your details run from fine to coarse. The finest come last.": finest_first,
    },
)

# %% [markdown]
r"""
That is the **discrete wavelet transform**. A step on $n$ numbers takes $Ln$ multiplications, and each step is half as long as
the last. The total is below $2Ln$: linear in $n$, where even the fast Fourier transform takes $n\log n$.

From here on we use `wavelets.dwt` and its inverse `wavelets.idwt`. They take a filter or its name, and transform every row of a
matrix at once. So the identity matrix shows us the whole map.
"""

# %% tags=["demo"]
matrix = wavelets.dwt(np.eye(1024), "db4").T
print("It is orthogonal:  ", np.allclose(matrix @ matrix.T, np.eye(1024)))
print("idwt undoes it:    ", np.allclose(wavelets.idwt(matrix @ doppler, "db4"), doppler))
print("Parseval's identity:", np.isclose(np.sum((matrix @ doppler) ** 2), np.sum(doppler**2)))

# %% [markdown]
r"""
(PyWavelets, the usual Python library, gives its details the opposite sign and aligns its filters differently. Its basis is as
good as ours, but its numbers differ.)

## 5. Few coefficients matter

Here are four test signals due to Donoho and Johnstone, each irregular in its own way, above their details. Each level is scaled
to its own largest coefficient.
"""

# %% tags=["demo"]
explore.pyramid("db2")

# %% [markdown]
r"""
At fine levels, the details are visible only under the jumps, the peaks and the fast oscillations. The signals are **sparse** in
this basis.

Suppose that you may store only $m$ of the 1024 coefficients. You could keep the *first* $m$, the coarsest. That is a projection
on a space fixed in advance, a **linear** approximation, much like a moving average. Or you could look at the signal and keep
the *largest* $m$. That is **non-linear**: the largest coefficients of a sum are not those of its terms.

**Predict, then slide.** With $m = 64$, how much do you gain by choosing? And is the smoothest wavelet always the best? Try Blocks.
"""

# %% tags=["explorer"]
explore.budget()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

On Doppler with sym8, the error falls from 1.83 to 0.017, a hundredfold. The first $m$ spread their resolution evenly, while the
largest $m$ spend it on the left, where it is needed. This is the window of varying width that our puzzle asked for. On Blocks,
Haar wins by far: its one vanishing moment is enough for flat pieces, and its short atoms meet few jumps.
</details>
"""

# %% [markdown] exercise="terms_needed" title="Compress to a tolerance" points=2
r"""
A signal has the coefficients `coefs` in an orthonormal basis. You set some to zero, and rebuild it. Return the **smallest
number** that you must keep for the sum of the squared errors over all samples to be at most `tolerance`.

::: hint
You need neither the signal nor the wavelet. What does Parseval's identity say that dropping a coefficient costs?
:::
::: hint
Sort the squares, and drop from the smallest up while their running total is within the tolerance.
:::
::: worked
By Parseval's identity the squared error is the sum of the squares of the dropped coefficients. To drop as many as possible, start with
the smallest. Those that must stay are the ones at which the running total exceeds the tolerance.
:::
"""


# %% tags=["answer"]
def terms_needed(coefs, tolerance):
    ### BEGIN SOLUTION
    return np.count_nonzero(np.cumsum(np.sort(coefs**2)) > tolerance)
    ### END SOLUTION


# %% tags=["judge"]
def error_budgets(rng):
    coefs = rng.permutation([1.0, -4, 2, 0, 3])
    for tolerance in 6.0, 5.0, 4.5, 0.0, 30.0, 29.0, 14.0:
        yield {"coefs": coefs, "tolerance": tolerance}
    for tolerance in 0.0, 3.5, 40.5:
        yield {"coefs": rng.choice([-5.0, -2, -1, 1, 2, 6], 24), "tolerance": tolerance}


def terms_left(costs, tolerance):
    """How many entries remain once `costs` are dropped from the left for as long as the tolerance allows."""
    return np.count_nonzero(np.cumsum(costs) > tolerance)


Function(
    cases=error_budgets,
    mistakes={
        "You keep the first coefficients. You are free to choose which.": lambda coefs, tolerance: terms_left(
            coefs[::-1] ** 2, tolerance
        ),
        "You sort by value, so large negative coefficients go first. Sort by size.": lambda coefs, tolerance: (
            terms_left(np.sort(coefs) ** 2, tolerance)
        ),
        "An error exactly equal to the tolerance is allowed.": lambda coefs, tolerance: terms_needed(
            coefs, np.nextafter(tolerance, -np.inf)
        ),
        "You compare each square with the tolerance. It is their total that must stay within it.": lambda coefs, tolerance: (
            np.count_nonzero(coefs**2 > tolerance)
        ),
        "This is the number of coefficients dropped. Return the number kept.": lambda coefs, tolerance: (
            len(coefs) - terms_needed(coefs, tolerance)
        ),
    },
)

# %% [markdown]
r"""
## 6. Noise, and an oracle

Now for statistics. We observe a function on $[0, 1]$ at $n$ points, where $n = 2^{J+1}$:
$$Y_i = f(i/n) + \varepsilon_i, \qquad \varepsilon_i \text{ independent, of law } \mathcal N(0, \sigma^2).$$

**A change of notation.** On $[0, 1]$ only fine scales matter, so statisticians turn the index round: from now on
$\psi_{jk}(t) = 2^{j/2}\psi(2^jt - k)$, and **a large $j$ is fine**. The level $j = -1$ stands for the scaling functions. A
compactly supported wavelet has about $2^j$ atoms of level $j \ge 0$ that meet $[0, 1]$, and exactly $2^j$ once wrapped round
the circle. They are the entries $2^j$ to $2^{j+1} - 1$ of `dwt`.

Divide the data by $\sqrt n$, and transform them. Why $\sqrt n$? The finest scaling function, $\sqrt n\,\phi(nt - i)$, sits near
$i/n$ and has integral $1/\sqrt n$. So wherever $f$ varies slowly, $f(i/n)/\sqrt n$ is close to the finest $\alpha$, and Theorem 6
turns these into the $\beta_{jk} = \int f\psi_{jk}$. As for the noise, an orthogonal matrix leaves it independent and Gaussian.
Up to that approximation, we are in the **white noise model**
$$X_{jk} = \beta_{jk} + \tau Z_{jk}, \qquad \tau = \frac{\sigma}{\sqrt n}, \qquad Z_{jk} \text{ independent, of law } \mathcal N(0, 1).$$

This is the heart of the method. **The transform gathers the signal into a few coefficients, and cannot gather the noise.**

*If you hold the lecture notes:* the noise must be Gaussian for this. Otherwise the $Z_{jk}$ are only uncorrelated. We shall see
the difference in section 8.

From here on a hat marks an estimate, no longer a Fourier transform. By Parseval's identity, the **risk**
$\mathbb E\|\hat f - f\|^2$ of an estimate $\hat f$ is the sum of the risks of its coefficients. So
look at a single one, $X = \beta + \tau Z$, and at the two simplest things to do with it.

| Decision | Estimate | Bias² | Variance | Risk |
| :-- | :-: | :-: | :-: | :-: |
| keep it | $X$ | $0$ | $\tau^2$ | $\tau^2$ |
| drop it | $0$ | $\beta^2$ | $0$ | $\beta^2$ |

An **oracle**, who knows $|\beta|$, keeps the coefficient when it stands above the noise, $|\beta| \ge \tau$, and pays
$\min(\beta^2, \tau^2)$. If it keeps the scaling coefficient, and drops the unobserved levels beyond $J$, its risk is
$$\tau^2 + \sum_{j=0}^J\sum_k\min(\beta_{jk}^2, \tau^2) + \sum_{j > J}\sum_k\beta_{jk}^2.$$
The oracle is not an estimator, since it uses the truth. It is a yardstick.
"""

# %% [markdown] exercise="best_multiplier" title="A more flexible oracle" points=2
r"""
Is the yardstick too easy? A stronger oracle estimates $\beta$ by $cX$, where $c$ is any real number, chosen knowing $\beta$ and
$\tau$ but not $X$. Find its best $c$, and the resulting risk. Then compare that with $\min(\beta^2, \tau^2)$.

::: hint
The risk of $cX$ is its variance plus its squared bias. Write both in terms of $c$.
:::
::: hint
This is a parabola in $c$. Find its lowest point, and put that $c$ back into both terms.
:::
::: worked
The risk of $cX$ is $c^2\tau^2 + (1 - c)^2\beta^2$. Its derivative vanishes at $c = \beta^2/(\beta^2 + \tau^2)$, where it equals
$\beta^2\tau^2/(\beta^2 + \tau^2)$. That lies between $\frac12\min(\beta^2, \tau^2)$ and $\min(\beta^2, \tau^2)$. So the freedom to shrink
gains at most a factor 2, and little is lost by comparing ourselves with the oracle that only keeps or drops.
:::
"""


# %% tags=["answer"]
def best_multiplier(beta, tau):
    """Return the pair (c, risk)."""
    ### BEGIN SOLUTION
    c = beta**2 / (beta**2 + tau**2)
    return c, c * tau**2
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(beta=(-3.0, 3.0), tau=(0.3, 2.5)),
    returns=("c", "risk"),
    mistakes={
        "`c` is right, but your risk is the variance alone. Add the squared bias.": lambda beta, tau: (
            c := beta**2 / (beta**2 + tau**2),
            c**2 * tau**2,
        ),
        "Your `c` is the share removed. A large coefficient should be kept almost whole.": lambda beta, tau: (
            c := tau**2 / (beta**2 + tau**2),
            c * beta**2,
        ),
        "This oracle only keeps or drops. Values of c in between do better.": lambda beta, tau: (
            float(abs(beta) >= tau),
            min(beta**2, tau**2),
        ),
    },
)

# %% [markdown] exercise="price_of_a_jump" title="The price of a jump"
r"""
Let $f$ be the indicator of $[0, a)$, with $0 < a < 1$. Use Haar's basis, in which $\psi$ is $-1$ on $[0, \frac12)$ and $1$ on
$[\frac12, 1)$, and the white noise model with $n = 2^{J+1}$. Prove the following.

**(a)** Each level $j \ge 0$ has at most one non-zero $\beta_{jk}$, and $|\beta_{jk}| \le \frac12 2^{-j/2}$.

**(b)** The risk of the oracle is at most $\big(\sigma^2(1 + \log_2n) + \frac12\big)/n$.

**(c)** Take $a = 1/3$. A linear estimator keeps every $X_{jk}$ with $j < \ell$ and drops the rest. Whatever $\ell \ge 0$ is,
its risk is at least $\frac{2\sqrt2}{3}\,\sigma/\sqrt n$. What do you conclude?

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.

::: hint
A Haar atom has integral zero, and $f$ is constant on each side of $a$. Draw the atoms of one level under the graph of $f$.
:::
::: hint
Let $a$ lie at the fraction $x$ of an atom's support, and integrate the atom up to $a$, for $x \le \frac12$ and then for $x > \frac12$. In the oracle's risk, bound each minimum by $\tau^2$, and use the first part for the levels beyond $J$.
:::
::: hint
For $a = 1/3$, follow $x$ from one level to the next: it is the fractional part of $2^ja$. The linear estimator pays $\tau^2$ for each coefficient kept, empty or not, and $\beta_{jk}^2$ for each one dropped. Look at the product of these two totals.
:::
::: rubric
- 1: For (a): only an atom whose support holds $a$ inside can have a non-zero coefficient, and bounds it.
- 1: For (b): counts one variance for each level and the scaling coefficient, and sums the tail.
- 1: For (c): shows that $|\beta_{jk}| = 2^{-j/2}/3$ at each level, and gives the exact risk.
- 1: For (c): bounds that risk below for every $\ell$, and compares the two rates.
:::
::: worked
**(a)** The atoms of level $j$ have disjoint supports of length $2^{-j}$, and integral zero. Unless $a$ is inside its support, an atom sees a
constant and its coefficient is zero.

If $a$ is at the fraction $x$ of the support, the integral of the atom up to $a$ has absolute value
$2^{j/2}\,2^{-j}\min(x, 1 - x) \le \frac12 2^{-j/2}$.

**(b)** The scaling coefficient costs $\sigma^2/n$. Each of the $J + 1 = \log_2 n$ observed levels has at most one non-zero coefficient, and so costs at most as much.

By (a), the finer levels cost at most
$\sum_{j > J}2^{-j}/4 = 2^{-J}/4 = 1/(2n)$.

**(c)** The fractional part of $2^j/3$ is $1/3$ or $2/3$, so each level has one coefficient of square $2^{-j}/9$.

The estimator keeps
$1 + 1 + 2 + \dots + 2^{\ell-1} = 2^\ell$ coefficients, so its risk is
$$\frac{2^\ell\sigma^2}{n} + \sum_{j \ge \ell}\frac{2^{-j}}9 = \frac{2^\ell\sigma^2}{n} + \frac29\,2^{-\ell} \ge \frac{2\sqrt2}{3}\,\frac{\sigma}{\sqrt n},$$
by $x + y \ge 2\sqrt{xy}$.

No choice of $\ell$ beats $1/\sqrt n$, while the oracle reaches $\log n/n$. To resolve one jump, the linear
estimator must buy fine coefficients everywhere.
:::
::: setting
functions on [0, 1]
J \in \{1, \dots, 3\}  # the finest level that is observed
n = 2^{J+1}  # the number of observations
any j, \ell \in \mathbb N  # levels
any k \in \{0, \dots, 2^j - 1\}  # a position
any t : between(0, 1)  # a point
a \in \{1/3, 1/3, 1/3, 0.15, 0.26, 0.49, 0.62, 0.87\}  # the place of the jump
\sigma : positive  # the noise level
\tau = \sigma/\sqrt n  # that of a coefficient
f(t) = 1_{t < a}  # the signal
\psi(t) = 1_{1/2 \le t < 1} - 1_{0 \le t < 1/2}  # Haar's wavelet
\psi_{jk}(t) = 2^{j/2}\psi(2^jt - k)  # the same, at a level and a position
hidden \mathrm{overlap}(t) = \max(0, \min(a, 2^{-j}(t + 1/2)) - 2^{-j}t)
\beta_{jk} = 2^{j/2}(\mathrm{overlap}(k + 1/2) - \mathrm{overlap}(k))  # a coefficient of the signal
case \beta_{jk} \ne 0
case a = 1/3
case a = 1/3, \beta_{jk} \ne 0
:::
"""

# %% [markdown]
r"""
## 7. Thresholding: imitating the oracle

We cannot see whether $|\beta|$ is large, but we can see whether $|X|$ is. **Hard thresholding** at $\eta$ keeps $X$ if
$|X| > \eta$, and estimates $\beta$ by zero otherwise. Its cousin, **soft thresholding**, also moves the survivors towards zero
by $\eta$. It will come back as [the Lasso](../04_lasso/04_lasso.ipynb).
"""

# %% [markdown] exercise="hard_threshold" title="Keep or drop"
r"""
Apply hard thresholding at `eta` $\ge 0$ to each entry of the vector `x`, and return a new vector of the same length. Use NumPy
only.

::: hint
A comparison such as `np.abs(x) > 2` gives an array of Booleans.
:::
::: hint
`np.where(condition, a, b)` takes entries from `a` where the condition holds, and from `b` elsewhere.
:::
::: worked
Keep $x$ where $|x| > \eta$, and put zero elsewhere. With continuous noise, equality has probability zero, so its treatment is only a
convention; PyWavelets makes the other choice.
:::
"""


# %% tags=["answer"]
def hard_threshold(x, eta):
    ### BEGIN SOLUTION
    return np.where(np.abs(x) > eta, x, 0.0)
    ### END SOLUTION


# %% tags=["judge"]
def vectors_to_threshold(rng):
    eta = float(rng.integers(1, 4))
    yield {"x": np.array([-eta - 2, -eta / 2, eta / 2, eta + 1]), "eta": eta}
    yield {"x": np.array([-eta, 0, eta, 2 * eta, -3 * eta]), "eta": eta}
    yield {"x": rng.normal(size=6).round(1), "eta": 0.0}
    yield {"x": rng.normal(0, 2, 50), "eta": round(rng.uniform(0.3, 0.9), 2)}


Function(
    cases=vectors_to_threshold,
    reference=wavelets.hard_threshold,
    keeps_arguments=True,
    banned=LIBRARIES,
    mistakes={
        "You keep an entry whose size equals the threshold. Ours is a strict inequality.": lambda x, eta: (
            x * (np.abs(x) >= eta)
        ),
        "Large negative entries must survive too: compare |x|.": lambda x, eta: x * (x > eta),
        "This is soft thresholding. The hard rule leaves survivors unchanged.": penalized.soft_threshold,
        "You keep the small entries. It is the other way round.": lambda x, eta: x * (abs(x) <= eta),
        "You remove the small entries. Set them to zero, so that the others keep their places.": lambda x, eta: (
            x[np.abs(x) > eta]
        ),
    },
)

# %% [markdown]
r"""
**Predict, then slide.** Take $\tau = 1$. The oracle cuts at 1: should we? And which true coefficients will cost the hard rule
most: the small, the large, or some in between?
"""

# %% tags=["explorer"]
explore.one_coefficient()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $\eta = 1$ an empty coefficient still costs 0.80, hardly less than keeping it. As most coefficients are empty, we must go
higher: at $\eta = 3$ it costs 0.03. The price is a hump, for coefficients near the threshold, which are often dropped although
they matter. Large coefficients cost the hard rule only 1. The soft rule never stops paying: its risk climbs to $1 + \eta^2$.
</details>

How high is high enough? We need to know how far pure noise can reach.

> **Lemma 8.** If $Z \sim \mathcal N(0, 1)$ and $x > 0$, then
> $$\mathbb P(|Z| > x) \le \frac2x\,\frac{e^{-x^2/2}}{\sqrt{2\pi}}.$$

<details><summary>Proof</summary>

The probability is $\frac2{\sqrt{2\pi}}\int_x^\infty e^{-z^2/2}dz$. On that range $z/x \ge 1$, so inserting this factor can only
raise the integral. And $z\,e^{-z^2/2}$ has the primitive $-e^{-z^2/2}$.
</details>

At $x = \sqrt{2\log n}$ the exponential equals $1/n$. So the chance that *any* of $n$ pure noises exceeds $\tau\sqrt{2\log n}$
is at most $1/\sqrt{\pi\log n}$, which tends to zero. This is the **universal threshold**.
"""

# %% tags=["demo", "ch1-lem-1.1"]
rng = np.random.default_rng(0)
for n in 64, 1024, 16384:
    x = np.sqrt(2 * np.log(n))
    largest = np.abs(rng.normal(size=(500, n))).max(axis=1)
    print(
        f"n = {n:5}: threshold {x:.2f}, typical largest noise {np.median(largest):.2f}, "
        f"crossed in {np.mean(largest > x):.0%} of draws (bound {n * wavelets.gaussian_tail_bound(x):.0%})"
    )

# %% [markdown]
r"""
The threshold sits just above the largest noise, and both grow very slowly. Notice how slowly the chance of a crossing falls,
too: now and then, a stray coefficient will get through.
"""

# %% [markdown] exercise="false_alarm_cost" title="What pure noise costs" points=2 tags=["ch1-lem-1.1"]
r"""
What do those strays cost? For $\beta = 0$ and $\tau = 1$, the risk of hard thresholding at $x$ is
$\mathbb E[Z^2\,1_{|Z| > x}]$. Integrate by parts once, and bound the probability that appears by Lemma 8. Return the resulting
bound.

::: hint
With $g$ the Gaussian density, the risk is $2\int_x^\infty z \cdot z\,g(z)\,dz$, and $z\,g(z) = -g'(z)$.
:::
::: hint
Integrating by parts leaves a boundary term and $\mathbb P(|Z| > x)$. Bound the second by the lemma.
:::
::: worked
With $g$ the density, $2\int_x^\infty z^2g(z)\,dz = 2x\,g(x) + \mathbb P(|Z| > x)$, by parts. The lemma bounds this by
$$2\Big(x + \frac1x\Big)\frac{e^{-x^2/2}}{\sqrt{2\pi}}.$$
At $x = \sqrt{2\log n}$, a total of $n$ empty coefficients thus cost about $2\sqrt{\log n/\pi}$, where keeping them would cost $n$.
:::
"""


# %% tags=["answer"]
def false_alarm_cost(x):
    ### BEGIN SOLUTION
    return 2 * (x + 1 / x) * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
    ### END SOLUTION


# %% tags=["judge"]
def density(x):
    return np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)


Formula(
    cases=at_random(x=(0.5, 2.5)),
    mistakes={
        "You count one tail. Noise can cross the threshold on either side.": lambda x: (
            (x + 1 / x) * density(x)
        ),
        "Your boundary term counts one tail, while Lemma 8 counts both.": lambda x: (x + 2 / x) * density(x),
        "This is the boundary term alone. An integral remains.": lambda x: 2 * x * density(x),
        "This bounds the chance of a false alarm, not its cost.": lambda x: 2 * density(x) / x,
    },
)

# %% [markdown]
r"""
Now a whole signal, with $n = 1024$, $\sigma = 1$ and the wavelet sym8. The explorer works on the output of `dwt`, not divided
by $\sqrt n$, where the noise has level 1 and the universal threshold is 3.72. The raw data have a risk of 1 per sample.

**Predict, then slide.** Is the risk least below, at or above the universal threshold? And where does the estimate *look* best?
"""

# %% tags=["explorer"]
explore.thresholds(hard_threshold)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The coefficients form a carpet of noise, with a few standing far above it. As the bar rises through the carpet, the estimate
clears. On Doppler the risk of the hard rule is least near $\eta = 3.1$, at 0.18 against the oracle's 0.08. The universal
threshold costs a little more, and leaves hardly any false wiggles: at $\eta = 3.7$ the mean of the 30 draws is 0.21, for an exact risk of 0.20.
The soft rule wants a much lower threshold, near 1.4: at the universal one, its risk is 0.72.
</details>

**Invent a rule.** The explorer takes any function of a vector and a threshold. The one below, the *garrote*, is continuous like
the soft rule, yet hardly shrinks large coefficients. Can you do better?
"""


# %% tags=["explorer"]
def garrote(x, eta):
    kept = np.abs(x) > eta
    estimate = np.zeros_like(x)
    estimate[kept] = x[kept] - eta**2 / x[kept]
    return estimate


explore.thresholds(garrote)

# %% [markdown]
r"""
### The oracle inequality

What we saw on four signals holds for all. Let $\Gamma$ be the set of the pairs $(j, k)$ with $-1 \le j \le J$ whose atoms meet
$[0, 1]$, and $K$ the number of scaling coefficients among them; on the circle, $K = 1$. The estimate $\hat f$ keeps these $K$,
thresholds the other $X_{jk}$ of $\Gamma$, and sets all finer levels to zero.

> **Theorem 9.** In the white noise model, use hard thresholding at $\eta = \sigma\sqrt{2\gamma\log n/n}$. Suppose that $\gamma > 1$, $n \ge 8$ and $\mathrm{card}\,\Gamma \le n^{\gamma/8}$. Then for every $f$,
> $$\mathbb E\|\hat f - f\|^2 \le K\frac{\sigma^2}n + (8\gamma + 1)\sum_{j=0}^J\sum_k\min\Big(\beta_{jk}^2, \frac{\sigma^2\log n}{n}\Big) + \sum_{j > J}\sum_k\beta_{jk}^2 + \frac{\|f\|^2 + 2\sigma^2}{n}.$$

Compare with the risk of the oracle. Up to a constant and a small remainder, the only change is that $\sigma^2$ has become
$\sigma^2\log n$. **Not knowing which coefficients matter costs a logarithm.** You will meet this logarithm in
[model selection](../03_model_selection/03_model_selection.ipynb), and again with the Lasso.
"""

# %% [markdown] exercise="four_terms" title="Four ways to be wrong" points=2 tags=["ch1-thm-1.5"]
r"""
The proof starts with one coefficient. Write $e = X - \beta$ for its noise, and $\hat\beta$ for its estimate. We claim that its
risk is at most $A + B + C + D$, where
$$A = \mathbb E[e^2\,1_{|e| > \eta/2}], \qquad B = \beta^2\,1_{|\beta| \le 2\eta}, \qquad C = \tau^2\,1_{|\beta| > \eta/2}, \qquad D = \beta^2\,\mathbb P(|e| > \eta).$$
Put the steps in an order that proves it. **Some steps are false:** leave them out.

- **(a)** If $X$ is dropped, the squared error is $\beta^2$; and either $|\beta| \le 2\eta$, or $|e| \ge |\beta| - |X| > \eta$. {first}
- **(b)** Take the expectation of each of the four terms. Those factors that involve only $\beta$ are constants. {after: e}
- **(c)** In the second of these expectations, $\mathbb E[e^2] = \tau^2$. So they are $A$, $C$, $B$ and $D$. {after: b}
- **(d)** The noise is independent of the decision to keep, so $\mathbb E[e^2\,1_{|X| > \eta}] = \tau^2\,\mathbb P(|X| > \eta)$.
  {false: $X = \beta + e$, so whether $X$ is kept depends on $e$. Large noises are kept more often.}
- **(e)** Whatever becomes of $X$, $(\hat\beta - \beta)^2 \le e^2\,1_{|e| > \eta/2} + e^2\,1_{|\beta| > \eta/2} + \beta^2\,1_{|\beta| \le 2\eta} + \beta^2\,1_{|e| > \eta}$. {after: a, f}
- **(f)** If $X$ is kept, the squared error is $e^2$; and $|e|$ or $|\beta|$ exceeds $\eta/2$, since their sum exceeds $\eta$. {first}
- **(g)** If $X$ is dropped, then $|\beta| \le \eta$, so the squared error is at most $\eta^2$.
  {false: The noise can hide a large coefficient: $X$ may be small although $\beta$ is not.}

::: hint
Argue first for one fixed value of the noise, and leave expectations to the end. The rule does one of two things with $X$: what is the error in each case?
:::
::: hint
Keep $X = \beta + e$ in view. Test each claim on a few pairs $(\beta, e)$, of equal and of opposite signs. Then match each of $A$, $B$, $C$ and $D$ with a term that has no expectation in it yet.
:::
::: worked
If $X$ is kept, the squared error is $e^2$, and $|\beta| + |e| \ge |X| > \eta$ forces one of the two above $\eta/2$.

If $X$ is dropped, the
squared error is $\beta^2$, and $|e| \ge |\beta| - \eta$ shows that $|\beta| > 2\eta$ forces $|e| > \eta$.

So in every case the squared error is
at most the sum of the four terms.

Take expectations, and note that the events which concern $\beta$ alone are not random.
:::
"""

# %% [markdown]
r"""
<details><summary>The rest of the proof</summary>

Write $\mu = \min(\beta^2, \tau^2\log n)$ and $L = \gamma\log n$, so that $\eta^2 = 2L\tau^2$ and $L \ge 2$. The terms $B$ and
$C$ are the oracle's own costs; $A$ and $D$ are accidents.

*A small coefficient is dropped.* $B$ is at most $\beta^2$, and at most $4\eta^2 = 8\gamma\tau^2\log n$. So $B \le 8\gamma\mu$.

*A large one is kept.* $C \le \tau^2 \le \tau^2\log n$. And $C$ is zero unless $\beta^2 > \eta^2/4 \ge \tau^2$, so
$C \le \beta^2$. Hence $C \le \mu$.

*The noise hides a large one.* By Lemma 8, $D \le \beta^2n^{-\gamma}/\sqrt{\pi L} \le \beta^2/n$. Over all coefficients, this
adds up to at most $\|f\|^2/n$.

*The noise raises a false alarm.* By the Cauchy-Schwarz inequality, $\mathbb EZ^4 = 3$ and Lemma 8,
$$A^2 \le 3\tau^4\,\mathbb P\big(|Z| > \sqrt{L/2}\big) \le \frac{6}{\sqrt{\pi L}}\,\tau^4n^{-\gamma/4} \le 4\tau^4n^{-\gamma/4}.$$
Thus $A \le 2\tau^2n^{-\gamma/8}$. There are at most $n^{\gamma/8}$ coefficients, so these terms add up to at most $2\tau^2$.

Finally, by Parseval's identity, add $\tau^2$ for each scaling coefficient, and $\beta_{jk}^2$ for each coefficient beyond level
$J$.
</details>

*If you hold the lecture notes:* their last line bounds the risk of a coefficient by the minimum alone. It needs the factor
$8\gamma + 1$ and the terms $A$ and $D$.

::: setting four_costs
n \in \{8, \dots, 20\}  # the number of observations
\gamma : between(1, 1.3)  # the constant of the threshold
\tau : positive  # the noise level of a coefficient
\eta = \tau\sqrt{2\gamma\log n}  # the threshold
\beta : between(-2.5\eta, 2.5\eta)  # the true coefficient
Z \sim N(0, 1)  # its noise, standardised
A = \tau^2\,(2 - 2\,normalcdf(\eta/(2\tau)) + \eta\,e^{-\eta^2/(8\tau^2)}/(\tau\sqrt{2\pi}))  # the cost of a false alarm
B = \beta^2\,1_{|\beta| \le 2\eta}  # that of dropping a small coefficient
C = \tau^2\,1_{|\beta| > \eta/2}  # that of keeping a large one
D = 2\beta^2\,normalcdf(-\eta/\tau)  # that of a large one hidden by noise
case C \ne 0
:::
"""

# %% [markdown] exercise="theorem_facts" title="Read the theorem" points=2 tags=["ch1-thm-1.5"]
r"""
Which of these are true? Give all that apply.

- **(a)** With $\gamma = 2$, Theorem 9 allows $\Gamma$ to hold $\sqrt n$ coefficients.
  {false: It allows only $n^{1/4}$ of them: five, when $n = 1024$.}
- **(b)** If $f$ has only $s \ge 1$ non-zero details, all in $\Gamma$, the bound is of order $s\log n/n$.
  {true: Each term of the sum is at most $\sigma^2\log n/n$, and only $s$ of them are not zero.}
- **(c)** The inequality may fail for a signal that has many large coefficients at the finest levels.
  {false: The bound holds for every $f$. For a signal that is not sparse it is true, but large.}
- **(d)** The estimator needs to know neither how smooth $f$ is nor where it jumps.
  {true: The threshold uses only $\sigma$, $n$ and $\gamma$. The estimator adapts to $f$ by itself.}
- **(e)** A coefficient whose true value is zero adds nothing to the risk of $\hat f$.
  {false: That coefficient is sometimes kept, so its risk is positive. This is what the last term pays for.}

::: hint
Make three lists from Theorem 9: what it assumes of $\Gamma$, what it assumes of $f$, and what you must know to compute $\hat f$.
:::
::: hint
Write out the bound, term by term, for a signal with $s$ non-zero details. For a single coefficient, go back to the exact risk of the hard rule, which the explorer of section 7 draws against $\beta$.
:::
::: worked
With $s$ non-zero details, the sum is at most $s\sigma^2\log n/n$ and the other terms are of order $1/n$: (b) holds. Nothing in the estimator
depends on $f$: (d) holds. With $\gamma = 2$ only $n^{1/4}$ coefficients are allowed: (a) fails. The theorem assumes no sparsity, it
only rewards it: (c) fails. A zero coefficient is kept with positive probability: (e) fails.
:::
"""

# %% [markdown]
r"""
Let us put the theorem to the test, on Doppler with $\sigma = 1$. We take the `dwt` of the sampled signal, divided by $\sqrt n$,
as the true coefficients, so that the model holds exactly.
"""

# %% tags=["demo", "ch1-thm-1.5"]
rng = np.random.default_rng(0)
print("     n   oracle    γ = 1    γ = 8   bound for γ = 8")
for n in 256, 1024, 4096, 16384, 65536:
    f = wavelets.donoho_johnstone("doppler", n, sd=7)
    beta = wavelets.dwt(f, "sym8")[1:] / np.sqrt(n)
    oracle = 1 / n + np.minimum(beta**2, 1 / n).sum()
    bound = 1 / n + 65 * np.minimum(beta**2, np.log(n) / n).sum() + (np.mean(f**2) + 2) / n
    samples = f + rng.normal(size=(20, n))
    risks = [error(wavelets.denoise(samples, "sym8", np.sqrt(2 * gamma * np.log(n))), f) for gamma in (1, 8)]
    print(f"{n:6}", *(f"{value:8.4f}" for value in (oracle, *risks, bound)))

# %% [markdown]
r"""
The bound holds, and it falls nearly as fast as the oracle's risk: that is what the theorem is for. Its constants are another
matter. They serve a short proof, and at these sizes the bound is even above 1, the risk of the raw data.

*If you hold the lecture notes:* a full transform has $n$ coefficients, so the theorem needs $\gamma \ge 8$. The usual choice,
$\gamma = 1$, is outside it. Yet it does five times better here, and stays within three times the oracle. Donoho and Johnstone
(1994) cover it with a finer argument.
"""

# %% [markdown] exercise="denoise" title="The whole estimator" points=2 tags=["ch1-thm-1.5"]
r"""
Put it all together. From the samples `y`, whose number is a power of 2, return the estimate $\hat f$ at the same points, with
$\gamma = 1$ and the filter `h`. You may call `wavelets.dwt(y, h)`, `wavelets.idwt(coefs, h)` and your own functions. Mind the
units of the threshold.

::: hint
Three steps: transform, threshold every entry but the first, transform back.
:::
::: hint
The $X_{jk}$ are the entries of `dwt` divided by $\sqrt n$. Either divide and multiply back, or rescale the threshold.
:::
::: worked
The output of `dwt` is $\sqrt n$ times the $X_{jk}$, so on it the threshold is $\sigma\sqrt{2\log n}$. Entry 0 carries the mean of the signal,
which there is no reason to think small, so it is left alone.
:::
"""


# %% tags=["answer"]
def denoise(y, h, sigma):
    ### BEGIN SOLUTION
    coefs = wavelets.dwt(y, h)
    coefs[1:] = hard_threshold(coefs[1:], sigma * np.sqrt(2 * np.log(len(y))))
    return wavelets.idwt(coefs, h)
    ### END SOLUTION


# %% tags=["judge"]
def noisy_signals(rng):
    """Means are small, so that thresholding the scaling coefficient shows."""
    yield {"y": np.array([-3.0, 4, 0, 1]), "h": HAAR, "sigma": 2.0}
    for n, length, sigma in (16, 2, 0.5), (64, 4, 3.0), (256, 6, 0.4), (256, 4, 2.0):
        y = 3 * sigma * rng.normal(size=n)
        yield {"y": y - y.mean() + sigma / np.sqrt(n), "h": mirror_filter(rng, length), "sigma": sigma}


def threshold_everything(y, h, sigma):
    eta = wavelets.universal_threshold(len(y), sigma)
    return wavelets.idwt(hard_threshold(wavelets.dwt(y, h), eta), h)


Function(
    cases=noisy_signals,
    uses=("hard_threshold", "wavelet_transform", "synthesis_step"),
    banned=(wavelets.denoise, wavelets.universal_threshold),
    allowed=(wavelets.dwt, wavelets.idwt),
    mistakes={
        "Your threshold is in the units of the X_jk, but you apply it to coefficients √n times larger.": lambda y, h, sigma: (
            denoise(y, h, sigma / np.sqrt(len(y)))
        ),
        "You threshold the scaling coefficient too. Leave entry 0 alone.": threshold_everything,
        "Your threshold ignores σ.": lambda y, h, sigma: denoise(y, h, 1.0),
        "Your threshold lacks the 2 under the root.": lambda y, h, sigma: denoise(y, h, sigma / np.sqrt(2)),
        "The logarithm is the natural one, not that in base 2.": lambda y, h, sigma: denoise(
            y, h, sigma / np.sqrt(np.log(2))
        ),
    },
)

# %% [markdown]
r"""
## 8. Letting the data choose

Nobody tells us $\sigma$. But the finest details, half of all the coefficients, are nearly all pure noise. A few hold a jump,
and would ruin a standard deviation. They hardly move a median.
"""

# %% [markdown] exercise="noise_level" title="Listen to the noise"
r"""
Most entries of `details` have the law $\mathcal N(0, \sigma^2)$. Estimate $\sigma$ by the median of their absolute values,
times the constant that makes this consistent for pure noise. `NormalDist().inv_cdf` gives Gaussian quantiles.

::: hint
The median of $|\sigma Z|$ is $\sigma q$, where $\mathbb P(|Z| \le q) = 1/2$.
:::
::: hint
Half of the mass lies between $-q$ and $q$. So how much lies below $q$?
:::
::: worked
$\mathbb P(|Z| \le q) = 1/2$ when $q$ is the quantile of order $3/4$, about $0.6745$. The median of the absolute values estimates $\sigma q$,
so we divide by $q$. A detail that holds signal counts as one large value, however large it is.
:::
"""

# %% tags=["answer"]
from statistics import NormalDist


def noise_level(details):
    ### BEGIN SOLUTION
    return np.median(np.abs(details)) / NormalDist().inv_cdf(0.75)
    ### END SOLUTION


# %% tags=["judge"]
def finest_details(rng):
    yield {"details": np.array([-2.0, 1, 40, -0.5, 3]) * rng.integers(1, 4)}
    for n in 8, 31, 64:
        details = rng.normal(0, rng.uniform(0.3, 4), n)
        details[rng.integers(n)] = 60
        yield {"details": details.round(3)}


Function(
    cases=finest_details,
    rtol=1e-3,
    banned=LIBRARIES,
    mistakes={
        "This estimates the median of |σZ|, which is smaller than σ.": lambda details: np.median(
            np.abs(details)
        ),
        "You multiply by the median of |Z|. Divide by it.": lambda details: (
            np.median(np.abs(details)) * NormalDist().inv_cdf(0.75)
        ),
        "The standard deviation is ruined by a single large detail. Use the median.": np.std,
        "You first subtract the median. The noise is known to be centred, so leave that out.": lambda details: (
            noise_level(details - np.median(details))
        ),
    },
)

# %% [markdown]
r"""
The explorer also showed that the best threshold depends on the signal. To find it we would need the risk, which depends on the
unknown $\beta$. Remarkably, for the soft rule the risk can be estimated without bias.

> **Proposition 10 (Stein's unbiased risk estimate).** Let $x_1, \dots, x_d$ have the laws $\mathcal N(\beta_i, \sigma^2)$. For a fixed $\eta$, the total risk of **soft** thresholding is the expectation of
> $$\mathrm{SURE}(\eta) = d\sigma^2 - 2\sigma^2\,\mathrm{card}\{i : |x_i| \le \eta\} + \sum_i\min(|x_i|, \eta)^2.$$

<details><summary>Proof</summary>

Take one coordinate. The estimate is $x - r(x)$, where $r(x)$ is $x$ clipped to $[-\eta, \eta]$. Expanding the square, its risk is
$$\sigma^2 - 2\,\mathbb E[(x - \beta)\,r(x)] + \mathbb E[r(x)^2].$$
The density $p$ of $x$ satisfies $(x - \beta)\,p = -\sigma^2p'$. As $r$ is continuous, integration by parts gives
$\mathbb E[(x - \beta)\,r(x)] = \sigma^2\,\mathbb E[r'(x)] = \sigma^2\,\mathbb P(|x| \le \eta)$. The unknown $\beta$ has gone.
For the hard rule $r$ jumps, and this step fails.
</details>

::: setting stein
\beta : real  # the true coefficient
\sigma : between(0.5, 2)  # the noise level
\eta : between(0.3, 2)  # the threshold
any t : real  # a real number
x \sim N(\beta, \sigma^2)  # the observation
r(t) = \max(-\eta, \min(t, \eta))  # clipping
p(t) = e^{-(t - \beta)^2/(2\sigma^2)}/(\sigma\sqrt{2\pi})  # the density of x
:::
"""

# %% [markdown] exercise="sure_threshold" title="Let the data choose" points=2
r"""
Return a threshold $\eta \ge 0$ that minimises SURE **exactly**, for the vector `x`. No grid is needed: sketch the function, and
you will see that only a few values can win. Use NumPy only.

::: hint
As $\eta$ rises between two consecutive values of $|x_i|$, the count is fixed. What does the sum do?
:::
::: hint
So the minimum is at the left end of one of those intervals. Try each, and remember the first.
:::
::: worked
Between two consecutive values of $|x_i|$ the count is constant and the sum does not decrease. At each $|x_i|$ the criterion drops by at least
$2\sigma^2$. So its minimum is at $0$ or at one of the $|x_i|$, and it is enough to try these. Sorting and cumulative sums do so in
$d\log d$ operations.
:::
"""


# %% tags=["answer"]
def sure_threshold(x, sigma):
    ### BEGIN SOLUTION
    sizes = np.abs(x)

    def sure_less_a_constant(eta):
        return np.sum(np.minimum(sizes, eta) ** 2) - 2 * sigma**2 * np.sum(sizes <= eta)

    return min([0.0, *sizes], key=sure_less_a_constant)
    ### END SOLUTION


# %% tags=["judge"]
def levels_to_tune(rng):
    yield {"x": np.array([0.5, -3, -0.25]), "sigma": 1.0}
    yield {"x": np.array([-7.0, 5, 9, -6]), "sigma": 2.0}
    yield {"x": np.array([0.25, -0.5, 0.125, 1]), "sigma": 2.0}
    yield {"x": np.array([1.0, -1, 1, 4, -6]), "sigma": 1.0}
    for n, sigma in (8, 0.5), (20, 3.0), (40, 1.0), (40, 0.3), (60, 2.0), (60, 4.0):
        yield {"x": sigma * (rng.normal(size=n) + 3 * (rng.random(n) < 0.3)), "sigma": sigma}


def minimises_sure(eta, best, x, sigma):
    if eta < 0:
        return "A threshold cannot be negative. Are your candidates the absolute values?"
    # SURE drops at each |x_i|, and a right threshold such as σ · (|x_i| / σ) can be rounded to just below it.
    reached, least = wavelets.sure(x, [eta * (1 + 1e-12), best], sigma)
    if reached > least + 1e-9 * len(x) * sigma**2:
        return f"SURE is {reached:.6g} at your threshold, and can go down to {least:.6g}."
    return None


def sure_threshold_with_slip(x, sigma, slip):
    size = np.abs(x)
    etas = np.sort(size if slip == "no zero" else np.append(size, 0))[:, None]
    dropped = size < etas if slip == "strict" else size <= etas
    return float(etas[np.argmin((np.minimum(size, etas) ** 2 - 2 * sigma**2 * dropped).sum(axis=1)), 0])


Function(
    cases=levels_to_tune,
    reference=wavelets.sure_threshold,
    verify=minimises_sure,
    banned=LIBRARIES,
    mistakes={
        "You never try η = 0, which wins when every entry is large.": partial(
            sure_threshold_with_slip, slip="no zero"
        ),
        "An entry whose size equals η is set to zero, so it belongs in the count.": partial(
            sure_threshold_with_slip, slip="strict"
        ),
        "Your criterion takes σ = 1.": lambda x, sigma: wavelets.sure_threshold(x),
        "The count is multiplied by the variance, not by σ.": lambda x, sigma: wavelets.sure_threshold(
            x, np.sqrt(sigma)
        ),
    },
)

# %% [markdown]
r"""
We can even give each level its own threshold: low where the signal is dense, high where it is absent. Back to the puzzle. The
wavelet methods are told nothing, not even $\sigma$. The moving average is allowed to cheat, and take the width that is best for
the true signal.
"""

# %% tags=["demo"]
estimates = {
    "Best moving average": min((moving_average(noisy, width) for width in range(1, 52, 2)), key=error),
    "Hard rule, universal threshold": wavelets.denoise(noisy, "sym8"),
    "Soft rule, SURE at each level": wavelets.sure_denoise(noisy, "sym8"),
}
explore.curves(times, {f"{name}: error {error(e):.2f}": e for name, e in estimates.items()}, truth=doppler)

# %% [markdown]
r"""
Both wavelet estimates follow the fast oscillations on the left *and* are calm on the right, with about half the error. (The
wiggle near $t = 0.6$ is one stray coefficient: you are looking at a wavelet.) That answers the puzzle: we never chose a width,
because the surviving coefficients chose one at each place.

### Break it

All this leaned on Gaussian tails. Keep the variance at 1, but draw the noise from Student's law with 3 degrees of freedom,
which has occasional large values.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
noises = {"Gaussian": rng.normal(size=(201, 1024)), "Student": rng.standard_t(3, (201, 1024)) / np.sqrt(3)}
typical = {}
for law, noise in noises.items():
    fits = sorted(wavelets.denoise(doppler + noise, "sym8", wavelets.universal_threshold(1024)), key=error)
    typical[f"{law} noise, the median of 201 draws: error {error(fits[100]):.2f}"] = fits[100]
explore.curves(times, typical, truth=doppler)

# %% [markdown]
r"""
Near $t = 0.8$ an outlier has sailed through, and the error is up by half. To a wavelet, an outlier is a sharp local feature,
exactly what it was built to preserve. Only Lemma 8 allowed us to say that noise never looks like that.

## 9. A real heartbeat

Here are nearly six seconds of an electrocardiogram, sampled 360 times a second (record 208 of the MIT-BIH Arrhythmia Database,
by Moody and Mark, from PhysioNet). A doctor cares about the height and shape of the sharp peaks, the very things that averaging
destroys.

With real data there is no truth to compare with. So first we add noise of our own, of 0.1 mV, and see how well each method
recovers the recording.
"""

# %% tags=["demo"]
ecg = datasets.load("ecg")["mv"].to_numpy()[:2048]
degraded = ecg + 0.1 * np.random.default_rng(0).normal(size=2048)
widths = range(1, 52, 2)
candidates = {
    "no treatment": degraded,
    "best moving average": min((moving_average(degraded, w) for w in widths), key=lambda e: error(e, ecg)),
    "hard, universal": wavelets.denoise(degraded, "sym8"),
    "soft, universal": wavelets.denoise(degraded, "sym8", rule=penalized.soft_threshold),
    "soft, SURE": wavelets.sure_denoise(degraded, "sym8"),
}
peaks = [i for i in range(1, 2047) if ecg[i] > 0.6 and ecg[i - 1] <= ecg[i] > ecg[i + 1]]
for name, estimate in candidates.items():
    lost = np.mean(ecg[peaks] - estimate[peaks])
    print(f"{name:<20} error {np.sqrt(error(estimate, ecg)):.3f} mV, peaks lowered by {lost:5.2f} mV")

# %% [markdown]
r"""
The errors are root mean squares. The moving average, still cheating on its width, scores well, but it takes 0.2 mV off the
peaks. SURE has the least error, and spares them. The universal threshold disappoints: with the hard rule it keeps the peaks but has
a larger error than the moving average, and with the soft rule it is worse than doing nothing. A real signal has many
coefficients of middling size, the very ones that a high threshold hurts.

Now the recording as it is. All we can do is look at what we removed: it should look like noise, with no trace of the heartbeat.

**Predict, then slide.** How many of the 2048 coefficients can go before the beats show up in the residual? Try both rules.
"""

# %% tags=["explorer"]
file_name = None  # for a signal of your own, a CSV file beside this notebook, such as "signal.csv"
column = "mv"
decimal = None  # "." or ",", if the file leaves a doubt

explore.recording(
    tables.read_column(file_name, column, decimal=decimal) if file_name else datasets.load("ecg")["mv"][:2048]
)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At the universal threshold, where the slider starts, the hard rule drops over 70% of the coefficients, and the residual looks
like noise. With the soft rule a spike already shows under most beats, since every large coefficient has been shrunk. At the far
right, 111 coefficients still draw all ten beats, but the residual is full of signal.

Notice too what was *not* removed: the burst near sample 450, and the slow drift. They are probably not the heart's doing, but
our model knows only white noise of one level, measured at the finest scale. Whatever stands above that is signal to it.
</details>

To try a signal of your own, put the name of its file and of its column in the cell above. Remember that the transform joins the
two ends: if they differ, it sees a jump there.
"""

# %% [markdown]
r"""
## Drills

Take a pencil: `check.drill()` sets six short problems, with fresh numbers as often as you like and no marks, on
Haar's transform down and up, compression, the oracle, thresholding and SURE.
Before an exam, run `check.revision()` for a mixed set, which brings back what you got wrong.
"""

# %% tags=["demo"]
check.drill()

# %% [markdown]
r"""
## Summary

- A wavelet coefficient measures change at one place and one scale. Smooth stretches give tiny coefficients, so piecewise smooth signals are sparse.
- A multiresolution analysis is summed up by one filter. The filter gives the scaling function, the wavelet, and an orthogonal transform in linear time.
- That transform gathers the signal and leaves white noise white. Estimation becomes a choice, for each coefficient, between bias and variance.
- Thresholding just above the largest noise does as well as an oracle, up to a factor of order $\log n$, without knowing anything about the signal.
- In practice, estimate $\sigma$ by a median, use the universal threshold with the hard rule or SURE with the soft one, and look at the residual.

| Symbol | Meaning | In `course_lib.wavelets` |
| :-- | :-- | :-- |
| $W[f](u, s)$ | the continuous transform | `cwt`, `inverse_cwt` |
| $V_j$, $W_j$ | approximation and detail spaces | `haar_projection`, `shannon_projection` |
| $h$, $\lambda$, $m_0$ | the two filters, and the transfer function of $h$ | `scaling_filter`, `wavelet_filter`, `transfer_function` |
| $\phi$, $\psi$ | scaling function and mother wavelet | `scaling_function`, `mother_wavelet` |
| $\alpha_{jk}$, $\beta_{jk}$ | approximation and detail coefficients | `dwt`, `idwt` |
| $\tau$ | $\sigma/\sqrt n$, the noise level of $X_{jk}$ | `estimate_noise` gives $\sigma$ |
| $\eta$ | the threshold | `universal_threshold`, `sure_threshold`, `denoise` |

In the lecture notes, our Theorems 1, 5, 6, 7 and 9 are Theorems 1.1 to 1.5, Propositions 2 to 4 are Propositions 1.1 to 1.3,
and Lemma 8 is Lemma 1.1.

**Exams that draw on this chapter.** [2018](../exam_2018/exam_2018.ipynb) (building the mother wavelet),
[2019](../exam_2019/exam_2019.ipynb) (the oracle inequality), [2020](../exam_2020/exam_2020.ipynb) (SURE, Shannon's ladder) and
[2022](../exam_2022/exam_2022.ipynb) (the fast transform).
"""
