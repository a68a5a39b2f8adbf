# %% [markdown]
r"""
# Exam 2018: a wrong model that wins, and the birth of a wavelet

Two short exercises ask what a smaller model is worth. **Exercise 1** shows what happens when each variable costs more. In **Exercise 2**, a
model that is known to be false beats the true one. Then the long **Problem** proves the theorem behind every wavelet transform: one line
turns a filter into an orthonormal basis of $L^2(\mathbb R)$.

| | |
| :-- | :-- |
| **Duration** | 2 h 30, with no documents, calculator or phone. It was set in the year 2018–2019. |
| **Points** | The paper gives no scale. This notebook has 50 points: 37 checked at once, and 13 for four written proofs. |
| **The exercises need** | Least squares and $C_p$ ([chapter 2](../02_variable_selection/02_variable_selection.ipynb)); bias and variance ([chapter 3](../03_model_selection/03_model_selection.ipynb), section 1). |
| **The problem needs** | Fourier series and transforms; multiresolution analyses and filters ([chapter 1](../01_wavelets/01_wavelets.ipynb), sections 2 to 4). |

**Two ways in.** To *learn*, start with **Work through it**. It is untimed, follows the exam's numbering, and has you find each result
where the exam hands it to you. Allow four hours, with pen and paper beside you; the problem makes a good second sitting. To *rehearse*, go
straight to **The paper** at the end, set a timer, and come back afterwards.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run the check
under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the one in the check. A question
marked *On paper* is not checked: the worked solution answers it. Vectors and matrices are NumPy arrays, indexed from 0.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import exam_2018 as explore
from course_lib import datasets, wavelets

check = checker("exam_2018")

# %% [markdown]
r"""
## Work through it

### Exercise 1. Raising the price

Mallows' $C_p$, AIC and BIC all have one shape. Each model $m$ of a collection has a **cost** $C(m) \ge 0$, which measures how badly it fits, and a
size $|m|$. We charge a **price** $\alpha$ for each variable, and select a model that minimises
$$C(m) + \alpha|m|.$$

It seems clear that a higher price buys a smaller model. But we know nothing of $C$, and the models need not be nested. **Could some odd cost make the
size go up?** Think of the criterion of each model as a straight line in $\alpha$. The winner is the lowest line.
"""

# %% [markdown] exercise="winning_prices"
r"""
The model with index `i` has cost `cost[i]` and size `size[i]`. The models come in any order, and several may have the same size. The prices $\alpha \ge 0$ at
which the model with index `m` is a minimiser, alone or not, form an interval. Return its two ends, with `np.inf` if it has no upper end. You may assume that it is not empty.
"""


# %% tags=["answer"]
def winning_prices(cost, size, m):
    """Return (low, high)."""
    ### BEGIN SOLUTION
    low, high = 0, np.inf
    for rival_cost, rival_size in zip(cost, size, strict=True):
        if rival_size > size[m]:
            low = max(low, (cost[m] - rival_cost) / (rival_size - size[m]))
        elif rival_size < size[m]:
            high = min(high, (rival_cost - cost[m]) / (size[m] - rival_size))
    return low, high
    ### END SOLUTION


# %% tags=["check", "exam2018-e1-q1"]
check("winning_prices")

# %% [markdown]
r"""
Two lines of different slopes cross once. After that, the flatter one stays below for ever, and the slope is the size. So a model that has lost to a smaller one never
comes back: **the selected size can only fall as the price rises**, whatever the cost. Must it fall one step at a time?
"""

# %% [markdown] exercise="skipped_size"
r"""
There are four models, of sizes 0, 1, 2 and 3. Give their costs, non-negative and strictly decreasing, such that one of the models is a minimiser at **no** price $\alpha \ge 0$.
"""

# %% tags=["answer"]
# A list of four numbers
### BEGIN SOLUTION
skipped_size = [10, 9, 2, 1]
### END SOLUTION

# %% tags=["check", "exam2018-e1-q1"]
check("skipped_size")

# %% [markdown]
r"""
#### Exercise 1 at work

Ten variables may explain the progression of diabetes in 442 patients. The cost of a model is its residual sum of squares, divided by the noise variance as estimated in the full
model. Mallows' price is then 2.

**Predict, then slide.** Was your example contrived, or do real data skip sizes too? Watch the sizes 3, 4 and 5 as the price goes from 10 to 15.
"""

# %% tags=["explorer"]
explore.staircase()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The staircase only goes down. Mallows' price selects six variables. Between the prices 12 and 13, the size drops from 5 straight to 3: the best model with four variables is never
selected.

Nor does a smaller model have to be part of the larger one. The best four variables include `s1`, which is not among the best five. The exercise compares sizes, and nothing else.
</details>

### Exercise 2. A wrong model that wins

You *know* that a response depends on two variables. A colleague ignores the second, and reports 0 for its coefficient. **Can the colleague be nearer the truth than you, on
average?**

The model is $Y = \beta_1^*X_1 + \beta_2^*X_2 + \varepsilon$. The columns $X_1$ and $X_2$ of the $n \times 2$ matrix $X$ are known and linearly independent, and there is no intercept. The noise has
mean zero and covariance $\sigma^2I_n$; it need not be Gaussian. We judge an estimator $\hat\beta$ of $\beta^* = (\beta_1^*, \beta_2^*)$ by its **risk**, $\mathbb E\|\hat\beta - \beta^*\|^2$.
"""

# %% [markdown] exercise="risk_from_moments"
r"""
Of some estimator you know only the mean vector and the covariance matrix. The true vector is `beta`. Return the risk.
"""


# %% tags=["answer"]
def risk_from_moments(mean, covariance, beta):
    """The shapes are (2,), (2, 2) and (2,)."""
    ### BEGIN SOLUTION
    return np.trace(covariance) + np.sum((mean - beta) ** 2)
    ### END SOLUTION


# %% tags=["check", "exam2018-e2-q1"]
check("risk_from_moments")

# %% [markdown] exercise="ols_risk"
r"""
You use least squares with both columns, $\hat\beta^{\mathrm{ols}}$. Its risk depends on the design through three numbers: the lengths $\|X_1\|$ and $\|X_2\|$, and the cosine of the angle between the
columns, $\rho = X_1^\top X_2/(\|X_1\|\,\|X_2\|)$. Return that risk. *On paper:* what happens as the columns close up on each other?
"""


# %% tags=["answer"]
def ols_risk(length1, length2, rho, sigma):
    ### BEGIN SOLUTION
    return sigma**2 * (1 / length1**2 + 1 / length2**2) / (1 - rho**2)
    ### END SOLUTION


# %% tags=["check", "exam2018-e2-q2"]
check("ols_risk")

# %% [markdown] exercise="short_fit"
r"""
Your colleague fits $Y$ by least squares on $X_1$ alone, gets a coefficient $\tilde\beta_1$, and reports $\tilde\beta = (\tilde\beta_1, 0)$. The data still come from the model with both columns.
Return the bias $\mathbb E\tilde\beta_1 - \beta_1^*$, the variance of $\tilde\beta_1$, and the risk of the whole vector $\tilde\beta$.
"""


# %% tags=["answer"]
def short_fit(X, beta, sigma):
    """X has shape (n, 2). Return (bias, variance, risk)."""
    ### BEGIN SOLUTION
    first, second = X.T
    bias, variance = beta[1] * (first @ second) / (first @ first), sigma**2 / (first @ first)
    return bias, variance, bias**2 + variance + beta[1] ** 2
    ### END SOLUTION


# %% tags=["check", "exam2018-e2-q3"]
check("short_fit")

# %% [markdown]
r"""
Put your two risks side by side. One does not depend on $\beta_2^*$. The other starts lower, and grows without bound. The exam asks only for a proof that the wrong model wins when
$\beta_2^*$ is "small enough". We can say exactly how small.
"""

# %% [markdown] exercise="break_even"
r"""
Return the number $B$ such that $\tilde\beta$ has a strictly smaller risk than $\hat\beta^{\mathrm{ols}}$ if and only if $|\beta_2^*| < B$. The arguments are those of question 2. Simplify on paper until one short
fraction is left, and code that, with no call to your earlier functions. *On paper:* do you recognise $B$? Any regression software prints an estimate of it.
"""


# %% tags=["answer"]
def break_even(length1, length2, rho, sigma):
    ### BEGIN SOLUTION
    return sigma / (length2 * np.sqrt(1 - rho**2))
    ### END SOLUTION


# %% tags=["check", "exam2018-e2-q4"]
check("break_even")

# %% [markdown]
r"""
*If you hold the lecture notes:* their hint says that the first coefficient has a strictly smaller variance in the wrong model. For orthogonal columns the two variances are equal, and the
printed range of $\beta_2^*$ is empty. The result still holds, as your $B$ shows at $\rho = 0$.

So a coefficient is never small in itself, only beside the precision with which it can be measured. That can be pushed a long way.
"""

# %% [markdown] exercise="big_win"
r"""
Let $\beta^* = (1, 10)$ and $\sigma = 1$, so that your colleague drops by far the larger coefficient. Give a $3 \times 2$ matrix $X$, with independent columns of length at least 1, for which the
risk of $\tilde\beta$ is at most **a tenth** of yours.
"""

# %% tags=["answer"]
# An array, or a list of three rows
### BEGIN SOLUTION
big_win = [[1, 1], [0, 0.01], [0, 0]]
### END SOLUTION

# %% tags=["check", "exam2018-e2-q5"]
check("big_win")

# %% [markdown] exercise="why_it_wins"
r"""
Suppose that $\beta_2^* \ne 0$, and that the wrong model has the smaller risk. Which statements are right? Give all that apply.

- **(a)** Making $\beta_1^*$ large enough would hand the win to the true model.
- **(b)** If the columns are orthogonal, then $\tilde\beta$ is an unbiased estimator of $\beta^*$.
- **(c)** Its fitted values are better too: $\mathbb E\|X\tilde\beta - X\beta^*\|^2 < \mathbb E\|X\hat\beta^{\mathrm{ols}} - X\beta^*\|^2$.
- **(d)** Measuring the second variable in other units, which rescales both $X_2$ and $\beta_2^*$, could change the winner.
- **(e)** Observing each row enough times, with fresh noise, would change the winner.
- **(f)** The noise cannot be Gaussian, or this would contradict the Gauss-Markov theorem.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
why_it_wins = "ce"
### END SOLUTION

# %% tags=["check", "exam2018-e2-q5"]
check("why_it_wins")

# %% [markdown]
r"""
#### Exercise 2 at work

Take columns of length 1 and Gaussian noise with $\sigma = 1$. On the left, each dot is the estimate from one sample. There is a catch in our result: to know which model wins, we need
$\beta_2^*$. So the right panel adds a third player, who lets Mallows' $C_p$ choose between the two models in each sample.

**Predict, then slide.** Use your $B$ to say where the red curve crosses the blue, at $\rho = 0.9$ and at $\rho = 0$. Does the third player get the better of the two risks?
"""

# %% tags=["explorer"]
explore.wrong_model()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $\rho = 0.9$ the blue cloud is centred on the truth, but it is long and thin. The data pin down the sum of the two coefficients, and say little of how to share it. The red cloud is off target,
and tight. At $\beta_2^* = 1$ its risk is 2.8, against 10.5. The curves cross near 2.3; for orthogonal columns, they cross at 1.

The green curve is never the lowest. Choosing from the data keeps part of the gain when $\beta_2^*$ is tiny, and avoids disaster when it is large. But around the crossing it is worse than **both** fixed
models. Chapter 3 is about how large that loss can be.
</details>

Now real data: the fuel consumption of 31 cars. We start from engine power, and wonder about one more variable. The true coefficients are unknown, so we judge each model by how well it predicts a car
that was left out of the fit.
"""

# %% tags=["demo"]
cars, consumption = datasets.cars()
for extra in [], ["price"], ["engine_cc"], ["weight_kg"]:
    design = np.column_stack([np.ones(len(cars)), cars[["power_kw", *extra]]])
    hat = design @ np.linalg.pinv(design)
    left_out = (consumption - hat @ consumption) / (1 - np.diag(hat))  # As if refitted without each car
    print(f"{' + '.join(['power_kw', *extra]):<21} mean squared error {np.mean(left_out**2):.2f}")

# %% [markdown]
r"""
It is hard to believe that engine size has no effect at all on consumption. Yet adding it makes the predictions worse: its correlation with power is 0.96, so it brings much variance and little news. Price does not
help either. Weight helps, though only just, because one very unusual car, the Ferrari, is then badly predicted. With 31 cars these differences are small and noisy: an illustration, not a proof.

**Takeaway.** The question is not whether a variable has an effect. It is whether these data can measure the effect well enough to pay for the variance that it brings.

### Problem. The mother wavelet, from the filter

A **multiresolution analysis** is a ladder of closed subspaces $\cdots \subset V_1 \subset V_0 \subset V_{-1} \subset \cdots$ of $L^2(\mathbb R)$, where a large $j$ means a coarse scale. Let $P_j$ be the orthogonal
projection on $V_j$. For every $f$, the projection $P_jf$ tends to $f$ as $j \to -\infty$, and to 0 as $j \to +\infty$. One real **scaling function** $\phi$ gives an orthonormal basis of every $V_j$:
$$\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k), \qquad k \in \mathbb Z.$$

Call the half-size copies $\phi_{-1,k}(t) = \sqrt2\,\phi(2t - k)$ the *bricks*. As $V_0 \subset V_{-1}$, the function $\phi$ is itself made of bricks: $\phi = \sum_k h_k\phi_{-1,k}$. The numbers $h_k$ are the *taps* of its filter, whose
transfer function is $m_0(w) = 2^{-1/2}\sum_k h_ke^{-ikw}$. With the Fourier transform $\hat f(w) = \int e^{-itw}f(t)\,dt$, the exam grants you three facts:
$$\hat\phi(2w) = m_0(w)\,\hat\phi(w), \qquad |m_0(w)|^2 + |m_0(w + \pi)|^2 = 1, \qquad \sum_{k \in \mathbb Z}|\hat\phi(w + 2k\pi)|^2 = 1.$$

There are two bricks for each unit of time, and only one shift of $\phi$. So half of $V_{-1}$ is unaccounted for: the **detail space** $W_0$. In general, $W_j$ is the orthogonal complement of $V_j$ in $V_{j-1}$.
**Can the shifts of one function fill that other half?**

> **Theorem.** Define a real function $\psi$, and its copies $\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)$, by
> $$\hat\psi(w) = \hat g(w/2)\,\hat\phi(w/2), \qquad \hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)}.$$
> For each $j$, the $\psi_{jk}$ are an orthonormal basis of $W_j$. All together, they are an orthonormal basis of $L^2(\mathbb R)$.

The formula for $\hat g$ seems to fall from the sky. We shall see what each piece is for. The shifts of $\psi$ must be orthogonal to $V_0$ (question 1), orthonormal (2), and fill $W_0$ (3). The rest is a zoom (4 to 6).

In code, $i$ is `1j` and the conjugate is `np.conj`. Complex results are welcome, and `w` is a single number unless we say otherwise.

#### Question 1. Orthogonal to the coarse space

There are infinitely many inner products to compute. One tool handles them all at once. For two real functions $u$ and $v$, cut the frequency axis into pieces of length $2\pi$, and pile them up. We call the result their **stack**:
$$S_{u,v}(w) = \sum_{k \in \mathbb Z}\hat u(w + 2k\pi)\,\overline{\hat v(w + 2k\pi)}.$$
The third fact says that $S_{\phi,\phi} = 1$. To see what a stack means, the exam gives you **Poisson's formula**: for a well-behaved function $f$,
$$\sum_{k \in \mathbb Z}f(k)\,e^{-ikw} = \sum_{k \in \mathbb Z}\hat f(w + 2k\pi).$$
"""

# %% [markdown] exercise="box_stack"
r"""
Apply Poisson's formula to the convolution $u \star \tilde v$, where $\tilde v(t) = v(-t)$. Then let $u$ be the indicator of $[0, 1)$, and $v$ that of $[s, s + 1)$, with $0 < s < 1$. Return $S_{u,v}(w)$ in closed form: no infinite
sum is left.
"""


# %% tags=["answer"]
def box_stack(s, w):
    ### BEGIN SOLUTION
    return 1 - s + s * np.exp(1j * w)
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q1a"]
check("box_stack")

# %% [markdown] exercise="shift_product"
r"""
Now go backwards. You do not know $u$ and $v$, but the array `stack` holds $S_{u,v}$ at the 16 equally spaced frequencies `w` of $[0, 2\pi)$. Return the inner product $\langle u(\cdot - n), v(\cdot - p)\rangle$, for integers $n$ and $p$.
The functions are short enough for a mean over this grid to equal the mean over the period.
"""


# %% tags=["answer"]
def shift_product(w, stack, n, p):
    ### BEGIN SOLUTION
    return np.mean(stack * np.exp(1j * (p - n) * w)).real
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q1b"]
check("shift_product")

# %% [markdown]
r"""
So the stack stores every inner product between shifts of $u$ and shifts of $v$. **They all vanish if and only if the stack is zero.** Our goal has become one equation, $S_{\phi,\psi} = 0$. It will come from a cancellation between the
frequencies $w$ and $w + \pi$. The factor $e^{-iw}$ in $\hat g$ is a delay of one brick, and looks harmless. Let us try others.
"""

# %% [markdown] exercise="leftover"
r"""
For an integer $d$, let $\hat g_d(w) = e^{-idw}\,\overline{m_0(w + \pi)}$. The array `M` holds the two complex numbers $m_0(w)$ and $m_0(w + \pi)$. Return
$$m_0(w)\,\overline{\hat g_d(w)} + m_0(w + \pi)\,\overline{\hat g_d(w + \pi)}.$$
*On paper:* for which delays is this zero at every $w$? The theorem's $d = 1$ should be among them.
"""


# %% tags=["answer"]
def leftover(M, w, d):
    ### BEGIN SOLUTION
    return 0 if d % 2 else 2 * np.exp(1j * d * w) * M[0] * M[1]
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q1c"]
check("leftover")

# %% [markdown] exercise="parity_sum"
r"""
Here is the one trick of the problem, which makes $\phi$ disappear. Let $F$ have period $2\pi$, and consider
$$\sum_{k \in \mathbb Z}F(w/2 + k\pi)\,\big|\hat\phi(w/2 + k\pi)\big|^2.$$
Notice that the steps are of $\pi$. Reduce the sum for any such $F$, then return its value for $F(x) = F_0 + F_1\cos x + F_2\cos 2x$.
"""


# %% tags=["answer"]
def parity_sum(F0, F1, F2, w):
    ### BEGIN SOLUTION
    return 2 * F0 + 2 * F2 * np.cos(w)
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q1d"]
check("parity_sum")

# %% [markdown] exercise="cross_stack"
r"""
Let $v = \sum_k q_k\phi_{-1,k}$ be any candidate made of bricks. Then $\hat v(w) = Q(w/2)\,\hat\phi(w/2)$, where $Q(w) = 2^{-1/2}\sum_k q_ke^{-ikw}$. Return $S_{\phi,v}(w)$, with no infinite sum.

The arrays `h` and `q` start at index 0. At a frequency `x`, you get $m_0$ from `wavelets.transfer_function(h, x)`, and $Q$ from `wavelets.transfer_function(q, x)`.
"""


# %% tags=["answer"]
def cross_stack(h, q, w):
    ### BEGIN SOLUTION
    pair = np.array([w / 2, w / 2 + np.pi])
    return np.sum(wavelets.transfer_function(h, pair) * np.conj(wavelets.transfer_function(q, pair)))
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q1e"]
check("cross_stack")

# %% [markdown]
r"""
For $v = \psi$, the function $Q$ is $\hat g$, and your 1(c) makes the stack vanish. It remains to pass from the shifts of $\phi$ to all of $V_0$, which takes a little care in infinite dimension.
"""

# %% [markdown] exercise="whole_space"
r"""
Fix $f \in V_0$ and an integer $p$, and let $f_N = \sum_{|n| \le N}\langle f, \phi_{0n}\rangle\phi_{0n}$. Put the steps in an order that proves that $f$ is orthogonal to $\psi_{0p}$. **Some steps are false in general:**
leave them out, and use all the others.

- **(a)** $f_N = f$ for every large enough $N$.
- **(b)** $|\langle f, \psi_{0p}\rangle| \le \|f - f_N\|\,\|\psi\|$ for every $N$.
- **(c)** $\langle\phi_{0n}, \psi_{0p}\rangle = 0$ for every $n$.
- **(d)** $\langle f, \psi_{0p}\rangle = 0$.
- **(e)** $\|f - f_N\| \to 0$ as $N \to \infty$.
- **(f)** $S_{\phi,\psi}(w) = 0$ for almost every $w$.
- **(g)** $\hat\phi(w)\,\overline{\hat\psi(w)} = 0$ for almost every $w$.
- **(h)** $\langle f_N, \psi_{0p}\rangle = 0$ for every $N$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
whole_space = "fchbed"
### END SOLUTION

# %% tags=["check", "exam2018-p1-q1f"]
check("whole_space")

# %% [markdown]
r"""
#### Question 2. Orthonormal among themselves

The same tools now serve for $\psi$ against itself. To see where each hypothesis enters, we shall do without one.
"""

# %% [markdown] exercise="wavelet_stack"
r"""
Keep the first two facts, but drop the third: the stack $E = S_{\phi,\phi}$ need not be 1. You are given `power`, which is $|m_0(w/2)|^2$, and the values `E_half` and `E_mirror` of $E$ at $w/2$ and at $w/2 + \pi$.
Return $S_{\psi,\psi}(w)$. *On paper:* put the third fact back, and simplify.
"""


# %% tags=["answer"]
def wavelet_stack(power, E_half, E_mirror):
    ### BEGIN SOLUTION
    return (1 - power) * E_half + power * E_mirror
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q2a"]
check("wavelet_stack")

# %% [markdown] exercise="own_shifts"
r"""
A real function $v$ has the stack $S_{v,v}(w) = (r_0 + r_1\cos w)^2$. Return $\langle v(\cdot - n), v(\cdot - p)\rangle$, for any integers $n$ and $p$. *On paper:* for which $r_0$ and $r_1$ are the shifts orthonormal?
"""


# %% tags=["answer"]
def own_shifts(r0, r1, n, p):
    ### BEGIN SOLUTION
    return {0: r0**2 + r1**2 / 2, 1: r0 * r1, 2: r1**2 / 4}.get(abs(n - p), 0)
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q2b"]
check("own_shifts")

# %% [markdown]
r"""
Together, 2(a) and 2(b) show that **the shifts of $\psi$ are orthonormal**. Was that work needed? One might hope that any function of $W_0$ would do, once it is scaled to norm 1.
"""

# %% [markdown] exercise="overlapping"
r"""
Take Haar's scaling function, the indicator of $[0, 1)$. Give four numbers such that $v = \sum_{k=0}^3 q_k\phi_{-1,k}$ has norm 1 and is orthogonal to $V_0$, although its integer shifts are **not** orthonormal.
"""

# %% tags=["answer"]
# A list or array of four numbers; write roots with np.sqrt
### BEGIN SOLUTION
overlapping = [-0.5, 0.5, -0.5, 0.5]
### END SOLUTION

# %% tags=["check", "exam2018-p1-q2c"]
check("overlapping")

# %% [markdown]
r"""
#### Question 3. Nothing is missing

An orthonormal family can still be too small: every second shift of $\psi$ would also pass questions 1 and 2. We must show that each function of $V_{-1}$ is a coarse part plus a combination of the $\psi_{0k}$. In coordinates: for each
square-summable sequence $a$, there are two more, $b$ and $c$, that solve the **splitting equation**
$$\sum_k a_k\sqrt2\,\phi(2t - k) = \sum_k b_k\,\phi(t - k) + \sum_k c_k\,\psi(t - k).$$
"""

# %% [markdown] exercise="haar_split"
r"""
Solve it first for Haar, where the theorem's $\psi$ is $-1$ on $[0, 1/2)$ and $+1$ on $[1/2, 1)$. The array `a` holds $a_0, \dots, a_{2N-1}$, and the other terms are zero. Return $b_0, \dots, b_{N-1}$ and $c_0, \dots, c_{N-1}$.
Use NumPy only.
"""


# %% tags=["answer"]
def haar_split(a):
    """Return (b, c), each half as long as a."""
    ### BEGIN SOLUTION
    return (a[::2] + a[1::2]) / np.sqrt(2), (a[1::2] - a[::2]) / np.sqrt(2)
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q3a"]
check("haar_split")

# %% [markdown]
r"""
Haar's boxes do not overlap, so the equation fell apart into systems of two unknowns. With a longer filter, each unknown is tied to its neighbours, and the system is infinite. The Fourier transform unties it. Write
$\hat a(w) = \sum_k a_ke^{-ikw}$, and likewise $\hat b$ and $\hat c$. These three functions have period $2\pi$.
"""

# %% [markdown] exercise="two_sides"
r"""
Take any three finite sequences, starting at index 0. At the frequency $w$, the transform of the left side of the splitting equation is `left` times $\hat\phi(w/2)$, and that of the right side is `right` times $\hat\phi(w/2)$.
Return these two numbers. You get $\hat g$ at a frequency `x` from `wavelets.wavelet_transfer_function(h, x)`.
"""


# %% tags=["answer"]
def two_sides(h, a, b, c, w):
    """Return (left, right)."""

    ### BEGIN SOLUTION
    def hat(sequence, x):
        return sequence @ np.exp(-1j * x * np.arange(len(sequence)))

    low, high = wavelets.transfer_function(h, w / 2), wavelets.wavelet_transfer_function(h, w / 2)
    return hat(a, w / 2) / np.sqrt(2), hat(b, w) * low + hat(c, w) * high
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q3b"]
check("two_sides")

# %% [markdown]
r"""
It is enough, then, to make `left` equal to `right` at every $w$. That looks like one equation for the two unknowns $\hat b(w)$ and $\hat c(w)$. But they have period $2\pi$, and the equation does not. **Write it again at $w + 2\pi$.**
"""

# %% [markdown] exercise="solve_split"
r"""
The array `A` holds $\hat a(w/2)$ and $\hat a(w/2 + \pi)$, and `M` holds $m_0$ at the same two frequencies. Return $\hat b(w)$ and $\hat c(w)$. *On paper:* why does the system always have a solution, and what is special about its matrix?
"""


# %% tags=["answer"]
def solve_split(A, M, w):
    """Return (b_hat, c_hat), two complex numbers."""
    ### BEGIN SOLUTION
    G = np.exp(-1j * w / 2) * np.conj([M[1], -M[0]])
    return A @ np.conj(M) / np.sqrt(2), A @ np.conj(G) / np.sqrt(2)
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q3c"]
check("solve_split")

# %% [markdown]
r"""
So the shifts of $\phi$ and $\psi$ reach all of $V_{-1}$. They must not reach beyond it either: each combination of wavelets has to be made of bricks. This is the splitting equation read from right to left, with $b = 0$.
"""

# %% [markdown] exercise="fine_coefficients"
r"""
The array `h` holds the taps $h_0, \dots, h_{T-1}$, with $T$ even, and `c` holds $c_0, \dots, c_{N-1}$. Find the sequence $a$ such that $\sum_k c_k\psi(t - k) = \sum_k a_k\sqrt2\,\phi(2t - k)$. Return its $T + 2N - 2$ terms
$a_{2-T}, \dots, a_{2N-1}$; the others are zero. Use NumPy only. (The check also tries taps that are not a true filter, since they are easier to read.)
"""


# %% tags=["answer"]
def fine_coefficients(h, c):
    ### BEGIN SOLUTION
    taps = (h * (-1) ** np.arange(len(h)))[::-1]
    a = np.zeros(len(h) + 2 * len(c) - 2)
    for k, weight in enumerate(c):
        a[2 * k : 2 * k + len(h)] += weight * taps
    return a
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q3d"]
check("fine_coefficients")

# %% [markdown]
r"""
**The shifts of $\psi$ are an orthonormal basis of $W_0$.** And with `c = [1]`, your function builds the mother wavelet. Let us watch it, and then tamper with the recipe. The filters db2 and db3 are Daubechies', with four and six taps.

**Predict, then slide.** On the right, a wavelet must have every blue dot at 0 (question 1), and every red ring at 0 but one (question 2). Which test fails if the delay $d$ of 1(c) is changed? And if $\hat g$ uses $m_0(w)$ in place of
$m_0(w + \pi)$?
"""

# %% tags=["explorer"]
explore.recipe(fine_coefficients)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With the theorem's recipe, both tests are passed, for each filter. Now take $d = 0$ or $d = 2$. The curve keeps its shape, its zero integral and its orthonormal shifts. It has only moved by half a unit. Yet the blue dots leave the axis: for db2,
36% of its energy now lies in $V_0$. At $d = 3$ all is well again, since this is just $\psi(t - 1)$.

Without the shift by $\pi$, the bricks no longer cancel. The sum is a bump of integral 1, and no delay makes it orthogonal to $V_0$. The red rings never move: question 2 needs only $|\hat g(w)|^2 + |\hat g(w + \pi)|^2 = 1$, and every one of these recipes has that.

So the shift by $\pi$ picks the frequencies that $\phi$ neglects, and the delay puts the result in the right place.
</details>

#### Questions 4 to 6. Every scale

The hard work is done. What holds at scale 0 must now be carried up and down the ladder.
"""

# %% [markdown] exercise="zoomed_energy"
r"""
For an integer $j$ and finite sequences $b$ and $c$, let
$$f(t) = \sum_k b_k\,\phi(2^{-j}t - k) + \sum_k c_k\,\psi(2^{-j}t - k).$$
Return $\|f\|^2 = \int f^2$. *On paper:* deduce that the $\psi_{jk}$ of one level are orthonormal, and orthogonal to $V_j$.
"""


# %% tags=["answer"]
def zoomed_energy(b, c, j):
    ### BEGIN SOLUTION
    return 2.0**j * (b @ b + c @ c)
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q4"]
check("zoomed_energy")

# %% [markdown]
r"""
The same zoom shows that the $\psi_{jk}$ span $W_j$. Now split $V_L$ into $V_{L+1}$ and $W_{L+1}$, split the coarse part again, and so on. For $L < J$, we get an orthogonal sum:
$$V_L = W_{L+1} \oplus \dots \oplus W_J \oplus V_J.$$

The library solves the splitting equation for periodic sequences. `wavelets.analysis_step(a, h)` returns `(b, c)`, each half as long as `a`, and `wavelets.synthesis_step(b, c, h)` gives `a` back. The same two steps serve at every scale.
"""

# %% [markdown] exercise="layers"
r"""
The array `a` holds the coordinates of a periodic function of $V_0$ on the $\phi_{0k}$. Its length is a multiple of $2^J$, with $J \ge 1$. Return the projections of that function on $W_1, \dots, W_J$ and $V_J$, in this order, one to a row. Give each by
its coordinates on the $\phi_{0k}$, so that the rows add up to `a`.
"""


# %% tags=["answer"]
def layers(a, h, J):
    """The result has shape (J + 1, len(a))."""
    ### BEGIN SOLUTION
    if J == 0:
        return np.array([a])
    b, c = wavelets.analysis_step(a, h)
    coarser = [wavelets.synthesis_step(row, 0 * c, h) for row in layers(b, h, J - 1)]
    return np.array([wavelets.synthesis_step(0 * b, c, h), *coarser])
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q5"]
check("layers")

# %% [markdown]
r"""
Last, let $L \to -\infty$ and $J \to +\infty$. Two errors must vanish, and the ladder has one axiom for each. Measure them on an example.
"""

# %% [markdown] exercise="missed_energy"
r"""
Take Haar's wavelet, and let $f$ be the indicator of $[0, 1/3)$. For integers $L \le 0 \le J$ with $L < J$, return in closed form
$$\Big\|f - \sum_{j=L+1}^J\sum_{k \in \mathbb Z}\langle f, \psi_{jk}\rangle\,\psi_{jk}\Big\|^2.$$
"""


# %% tags=["answer"]
def missed_energy(L, J):
    ### BEGIN SOLUTION
    return 2.0**L * 2 / 9 + 2.0**-J / 9
    ### END SOLUTION


# %% tags=["check", "exam2018-p1-q6"]
check("missed_energy")

# %% [markdown]
r"""
#### The problem at work

The theorem is proved, and it leaves a puzzle. Each Haar wavelet has integral 0, and so has every finite sum of them. Our $f$ has integral $1/3$.

**Predict, then slide.** How can such sums tend to $f$? Where does the missing area go?
"""

# %% tags=["explorer"]
explore.all_scales()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

Lowering $L$ sharpens the jump. Raising $J$ lifts the curve, and leaves a trench below the axis that grows longer and shallower. Its area never shrinks to zero, but its energy does, because a small depth is squared.

So the series converges in $L^2$ and not in $L^1$, and it may not be integrated term by term. In practice we stop at some level $J$, and keep the part in $V_J$.
</details>

Here is that practical form, on a real electrocardiogram. We treat 512 centred samples as the coordinates of a function of $V_0$.

**Predict, then slide.** The finest layer, $W_1$, has half of all the dimensions. What share of the energy does it hold? At which $J$ do the spikes leave the blue curve?
"""

# %% tags=["explorer"]
explore.peeling(layers)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With db2, $W_1$ holds 0.3% of the energy; with Haar, 1.5%. The spikes survive up to $J = 3$, where the blue curve needs only 64 numbers and, with db2, keeps 95% of the energy. They start to give way at $J = 4$, the scale of their own width: $W_4$ alone takes 28%.

Whatever the filter, the shares add up to 100. That is Pythagoras' theorem, for the orthogonal sum of question 5. And each fine layer is nearly flat except where something happens, at the two beats and in the rough stretch at the end. This is the sparsity that chapter 1 uses to remove noise.
</details>

**Takeaway.** Conditions on all the shifts of a function become one condition on its stack. Halving the scale then pairs each frequency with one other, and an infinite problem becomes geometry in $\mathbb C^2$.

## The paper

**This part gives away the results that you were asked to find above.** Read on if you have finished them, or if you are sitting the exam first.

Allow **2 h 30**, with no documents and no calculator. You may use the result of any earlier question, even one that you could not prove. Four answers have a cell of their own, for
your instructor to mark: type them in afterwards, with formulas between dollar signs. Every question has a full solution under its label, as in `check.solution("P1 2(a)")`.
Run the first code cell of the notebook before you ask for one.

### Exercise 1
"""

# %% [markdown] exercise="price_proof"
r"""
**E1 1.** Let $C$ be a non-negative function on a collection of models, and write $|m|$ for the number of elements of a model $m$. For $0 < \alpha_1 < \alpha_2$, put
$$C_1(m) = C(m) + \alpha_1|m|, \qquad C_2(m) = C(m) + \alpha_2|m|.$$
Let $\hat m_1$ be a minimiser of $C_1$, and $\hat m_2$ one of $C_2$. Show that $|\hat m_2| \le |\hat m_1|$.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
### Exercise 2

We observe $Y = X\beta^* + \varepsilon$ in $\mathbb R^n$, with $n > 2$, and wish to estimate $\beta^* \in \mathbb R^2$. The known matrix $X$ has two independent columns, $X_1$ and $X_2$. The noise has mean zero and covariance
$\sigma^2I_n$, with $\sigma^2 > 0$ unknown. The norm is Euclidean, and $V = (X^\top X)^{-1}$.

**E2 1.** Show that every estimator $\hat\beta$ with finite variances satisfies
$$\mathbb E\|\hat\beta - \beta^*\|^2 = \sum_{j=1}^2\Big(\mathrm{var}(\hat\beta_j) + \big(\mathbb E\hat\beta_j - \beta_j^*\big)^2\Big).$$

**E2 2.** For the least-squares estimator, show that $\mathbb E\|\hat\beta^{\mathrm{ols}} - \beta^*\|^2 = \sigma^2(V_{11} + V_{22})$.

**E2 3.** Let $\tilde\beta_1$ be the least-squares estimator in the wrong model $Y = \beta_1^*X_1 + \varepsilon$, and let $\tilde\beta = (\tilde\beta_1, 0)^\top$. Write down $\tilde\beta_1$. With $c = X_1^\top X_2/\|X_1\|^2$, show that
$$\mathbb E(\tilde\beta_1 - \beta_1^*)^2 = \frac{\sigma^2}{\|X_1\|^2} + (c\beta_2^*)^2, \qquad \mathbb E\|\tilde\beta - \beta^*\|^2 = \frac{\sigma^2}{\|X_1\|^2} + (c\beta_2^*)^2 + (\beta_2^*)^2.$$
"""

# %% [markdown] exercise="win_proof"
r"""
**E2 4.** Show that, if $\beta_2^*$ is not zero but is close enough to it,
$$\mathbb E\|\tilde\beta - \beta^*\|^2 < \mathbb E\|\hat\beta^{\mathrm{ols}} - \beta^*\|^2.$$
You may use that $V_{11} \ge 1/\|X_1\|^2$. (The original paper makes this hint strict, which is false for orthogonal columns.)
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**E2 5.** This estimator comes from a false model, and sets a non-zero coefficient to zero. Why should its victory not surprise us?

### Problem

A multiresolution analysis is a family of closed subspaces $V_j$ of $L^2(\mathbb R)$, $j \in \mathbb Z$, with $V_{j+1} \subset V_j$ and these properties, where $P_j$ projects orthogonally on $V_j$.

1. For every $f$, $\|P_jf - f\| \to 0$ as $j \to -\infty$.
2. For every $f$, $\|P_jf\| \to 0$ as $j \to +\infty$.
3. $f \in V_j$ exactly when $f(\cdot/2) \in V_{j+1}$.
4. $f \in V_j$ exactly when $f(\cdot + 2^jk) \in V_j$, for each integer $k$.
5. The integer shifts of some real function $\phi$ form an orthonormal basis of $V_0$.

The functions $\phi_{jk}(t) = 2^{-j/2}\phi(2^{-j}t - k)$, $k \in \mathbb Z$, are then an orthonormal basis of $V_j$. The detail space $W_j$ is the orthogonal complement of $V_j$ in $V_{j-1}$. Write
$\hat f(w) = \int e^{-itw}f(t)\,dt$, and $\star$ for convolution. Let $m_0$ be the transfer function of the conjugate mirror filter of $\phi$. You may use that $m_0$ has period $2\pi$, that $m_0(0) = 1$, and that
$$\hat\phi(2w) = m_0(w)\,\hat\phi(w), \qquad |m_0(w)|^2 + |m_0(w + \pi)|^2 = 1, \qquad \sum_{k \in \mathbb Z}|\hat\phi(w + 2k\pi)|^2 = 1.$$
Define a real function $\psi$ by
$$\hat\psi(w) = \hat g(w/2)\,\hat\phi(w/2), \qquad \hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)},$$
and put $\psi_{jk}(t) = 2^{-j/2}\psi(2^{-j}t - k)$. The aim is to show that the $\psi_{jk}$ form an orthonormal basis of $W_j$ for each fixed $j$, and of $L^2(\mathbb R)$ when $j$ varies too. Identities in $w$ or $t$ are meant almost everywhere.

**P1 1(a).** Let $\tilde\psi(t) = \psi(-t)$. Show that
$$\sum_{k \in \mathbb Z}(\phi \star \tilde\psi)(k)\,e^{-ikw} = \sum_{k \in \mathbb Z}\hat\phi(w + 2k\pi)\,\overline{\hat\psi(w + 2k\pi)}.$$
You may apply Poisson's formula, $\sum_k f(k)e^{-ikw} = \sum_k\hat f(w + 2k\pi)$, without checking its hypotheses. Remember that $\psi$ is real.

**P1 1(b).** Deduce that $\langle\phi(\cdot - n), \psi(\cdot - p)\rangle = 0$ for all integers $n$ and $p$ if and only if, for all $w$,
$$\sum_{k \in \mathbb Z}\hat\phi(w + 2k\pi)\,\overline{\hat\psi(w + 2k\pi)} = 0. \qquad \text{(I)}$$

**P1 1(c).** Show that $m_0(w)\,\overline{\hat g(w)} + m_0(w + \pi)\,\overline{\hat g(w + \pi)} = 0$.

**P1 1(d).** Deduce that
$$\sum_{k \in \mathbb Z}m_0(w/2 + k\pi)\,\overline{\hat g(w/2 + k\pi)}\,\big|\hat\phi(w/2 + k\pi)\big|^2 = 0.$$

**P1 1(e).** Show that (I) holds.

**P1 1(f).** Conclude that each $\psi_{0k}$ is orthogonal to every function of $V_0$.
"""

# %% [markdown] exercise="stack_proof"
r"""
**P1 2(a).** Show that $\sum_{k \in \mathbb Z}|\hat\psi(w + 2k\pi)|^2 = 1$.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P1 2(b).** Arguing as in question 1, show that $\langle\psi(\cdot - n), \psi(\cdot - p)\rangle$ is 1 if the integers $n$ and $p$ are equal, and 0 otherwise.

**P1 2(c).** Deduce that the family $(\psi_{0k})_{k \in \mathbb Z}$ is orthonormal.

Let $\widetilde W_0$ be the closed span of the $\psi_{0k}$. Question 3 shows that $V_{-1} = V_0 \oplus \widetilde W_0$.

**P1 3(a).** Show that $V_{-1} \subset V_0 \oplus \widetilde W_0$ if and only if, for each $a \in \ell^2(\mathbb Z)$, there are $b$ and $c$ in $\ell^2(\mathbb Z)$ with
$$\sum_k a_k\sqrt2\,\phi(2t - k) = \sum_k b_k\,\phi(t - k) + \sum_k c_k\,\psi(t - k). \qquad \text{(II)}$$

**P1 3(b).** Write $\hat a(w) = \sum_k a_ke^{-ikw}$, and likewise $\hat b$ and $\hat c$. Show that (II) holds as soon as, for all $w$,
$$\hat a(w/2) = \sqrt2\,\Big(\hat b(w)\,m_0(w/2) + \hat c(w)\,\hat g(w/2)\Big). \qquad \text{(III)}$$
"""

# %% [markdown] exercise="split_proof"
r"""
**P1 3(c).** Show that (III) is satisfied by
$$\hat b(w) = \frac1{\sqrt2}\Big(\hat a(w/2)\,\overline{m_0(w/2)} + \hat a(w/2 + \pi)\,\overline{m_0(w/2 + \pi)}\Big),$$
$$\hat c(w) = \frac1{\sqrt2}\Big(\hat a(w/2)\,\overline{\hat g(w/2)} + \hat a(w/2 + \pi)\,\overline{\hat g(w/2 + \pi)}\Big).$$
Check also that these two functions do come from sequences of $\ell^2(\mathbb Z)$. (The original paper leaves this point unsaid.)
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
**P1 3(d).** Show that $V_0 \oplus \widetilde W_0 \subset V_{-1}$, and deduce that $\widetilde W_0 = W_0$.

**P1 4.** Fix any integer $j$. Show that the $\psi_{jk}$, $k \in \mathbb Z$, are orthonormal, and that each is orthogonal to every $f \in V_j$.

**P1 5.** Show that they form an orthonormal basis of $W_j$. Deduce that the spaces $W_j$ are orthogonal to one another, and that, whenever $L < J$,
$$V_L = W_{L+1} \oplus \dots \oplus W_J \oplus V_J.$$

**P1 6.** Conclude that the whole family $(\psi_{jk})_{j, k \in \mathbb Z}$ is an orthonormal basis of $L^2(\mathbb R)$.
"""
