# %% [markdown]
r"""
# 5. Multiple testing

A test at the 5% level is fooled by chance one time in twenty. That is a fair price for one question. A genetic study asks thousands of
questions at once, and must then expect to be fooled hundreds of times. This chapter shows how to ask them all and still publish a list
that can be trusted.

**By the end you will be able to**

- say what makes a p-value valid, and spot one that is not;
- choose between two promises: probably no false discovery, or a small share of them;
- program the rules of Holm, Benjamini-Hochberg and Benjamini-Yekutieli, and prove what each guarantees;
- build a dependence that defeats Benjamini-Hochberg, and say which dependences cannot;
- analyse a real gene study, and report it honestly.

**Time.** About five hours, in three sittings: sections 1 to 3, 4 and 5, then 6 to 8. You need Student's test, conditional expectation and
some NumPy, but none of the earlier chapters.

**How it works.** Run the cells in order with Shift+Enter. At each ✎, replace `...` with your answer, run that cell, then run
the check under it. In a new cell, `check.hint("name")` gives a hint and `check.solution("name")` the worked solution, where the name is the
one in the check. A question marked *On paper* is not checked: the worked solution answers it.
"""

# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import multitest as explore
from course_lib import datasets, multitest, tables

check = checker("05_multiple_testing")

# %% [markdown]
r"""
## A puzzle: 477 discoveries

Singh and colleagues (2002) measured the activity of 6033 genes in 52 men with prostate cancer and 50 without. For each gene, Student's test
asks whether the two groups have the same mean.

We run the study twice. The second time we shuffle the labels "cancer" and "healthy", so that there is nothing left to find. **How many genes
will be significant at 5% after the shuffle?** Guess, then run the cell.
"""

# %% tags=["demo"]
genes, cancer = datasets.singh()
p_singh = multitest.two_sample_t(genes, cancer).p
p_shuffled = multitest.two_sample_t(genes, np.random.default_rng(0).permutation(cancer)).p

print("Genes with p ≤ 0.05, true labels:", np.sum(p_singh <= 0.05))
print("After the shuffle:", np.sum(p_shuffled <= 0.05))
explore.histograms({"True labels": p_singh, "Shuffled labels": p_shuffled})

# %% [markdown]
r"""
Meaningless labels give 273 "discoveries". No test has misbehaved: 5% of 6033 is about 300. So more than half of our 477 genes may be
accidents, and each would cost a laboratory months.

Yet the first bar on the left stands well above the dotted line. Something real is there. **Which genes can we name, and what can we promise
about them?** We shall answer in section 8.

## 1. One test, one p-value

A test has a **null hypothesis**, a set $\Theta_0$ of values of the unknown parameter $\theta$, and a statistic $\hat S$ whose large values speak
against it. The test rejects when $\hat S \ge s$. Its **size** is the largest probability of doing so when the null is true.

For example, measure one gene in $n$ patients, in a tumour and in healthy tissue, and let $Z_1, \dots, Z_n$ be the differences. To test that
their mean is zero, compare their average $\bar Z$ with its standard error:
$$\hat S = \frac{|\bar Z|}{\sqrt{\hat\sigma^2/n}}, \qquad \hat\sigma^2 = \frac1n\sum_{i=1}^n (Z_i - \bar Z)^2.$$
"""

# %% [markdown] exercise="true_size"
r"""
Let the $Z_i$ be independent and Gaussian, with mean zero. Student's statistic $T$ is built like $\hat S$, but with no absolute value and with the
divisor $n - 1$ in the variance; it has Student's law with $n - 1$ degrees of freedom. Return the exact probability that $\hat S \ge s$, for a
number $s > 0$. You will need `stats.t.sf(x, degrees)`, the probability that a Student variable exceeds `x`.
"""

# %% tags=["answer"]
from scipy import stats


def true_size(n, s):
    ### BEGIN SOLUTION
    return 2 * stats.t.sf(s * np.sqrt((n - 1) / n), n - 1)
    ### END SOLUTION


# %% tags=["check"]
check("true_size")

# %% [markdown]
r"""
*If you hold the lecture notes:* this is the statistic of their section 5.1. It needs paired measurements, and it is not quite Student's. With $n = 5$,
comparing it with Student's 5% threshold gives a size of 6.8%.

Every test has its own statistic, on its own scale. To compare thousands of them we need a common currency.

> **Definition.** Let $T_\theta(s) = \mathbb P_\theta(\hat S \ge s)$. The **p-value** is $\hat p = \sup_{\theta \in \Theta_0} T_\theta(\hat S)$.

In words: how likely is a result at least as extreme as ours, under the version of the null that makes it most likely?
"""

# %% [markdown] exercise="coin_p_values"
r"""
A coin shows heads with probability $\theta$, and $\hat S$ counts the heads in $n$ tosses. The null hypothesis is $\theta \le \theta_0$, with
$0 < \theta_0 < 1$. Return the p-values of the $n + 1$ possible results $\hat S = 0, 1, \dots, n$, in that order. You may use SciPy's `binom`.
"""

# %% tags=["answer"]
from scipy.stats import binom


def coin_p_values(n, theta0):
    ### BEGIN SOLUTION
    heads = np.arange(n + 1)
    return binom.sf(heads - 1, n, theta0)
    ### END SOLUTION


# %% tags=["check", "ch5-prop-5.1"]
check("coin_p_values")

# %% [markdown] tags=["ch5-prop-5.1"]
r"""
Here is the only fact about a single p-value that this chapter will use.

> **Proposition 1.** If the null hypothesis is true, then $\mathbb P(\hat p \le u) \le u$ for every $u \in [0, 1]$.

So "reject when $\hat p \le u$" is a test of size at most $u$. A null p-value is uniform, or else errs on the large side. We call any random variable
in $[0, 1]$ with this property a **valid** p-value; other names are *super-uniform* and *stochastically larger than uniform*.

<details><summary>Proof</summary>

Let $\theta \in \Theta_0$ be the true parameter, and $u < 1$. Since $\hat p \ge T_\theta(\hat S)$, the event $\hat p \le u$ implies that $\hat S$ lies in
$A = \{s : T_\theta(s) \le u\}$. The function $T_\theta$ is non-increasing, so $A$ is empty or a half-line.

If $A = [a, \infty)$, then $\mathbb P_\theta(\hat S \in A) = T_\theta(a)$, which is at most $u$ because $a \in A$.

If $A = (a, \infty)$, it is the increasing union of the half-lines $[a + 1/j, \infty)$. Each has probability $T_\theta(a + 1/j) \le u$, and so the limit is
at most $u$ too.
</details>

**Predict, then slide.** Two shortcuts are tempting. One is to look up the paired statistic in a Gaussian table. The other is to count only the results
*strictly* more extreme than ours. Does either stay valid? Does a larger $n$ help?
"""

# %% tags=["explorer"]
explore.validity()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

The exact p-value of a continuous statistic lies on the diagonal: it is uniform. The coin's is a staircase that touches the diagonal from below, which is
why the proposition is an inequality. Both shortcuts enter the grey zone. With $n = 5$, the Gaussian table turns a 5% test into a 15.4% test. A larger $n$
shrinks the excess, but never removes it.
</details>

## 2. Many tests, and no false alarm

Now there are $m$ null hypotheses, with p-values $\hat p_1, \dots, \hat p_m$. The true ones form an unknown set $I_0$, of size $m_0$, and **from now on
their p-values are valid**. We call the others *real effects*. A **rule** looks at all the p-values and returns the set $\hat R$ of the hypotheses that it rejects:
its *discoveries*.

| | Rejected | Not rejected | Total |
| :-- | :-: | :-: | :-: |
| True null | FP, the false positives | | $m_0$ |
| Real effect | TP, the true positives | the misses | $m - m_0$ |

We see $|\hat R| = \mathrm{FP} + \mathrm{TP}$, but never the two terms. We want FP small and TP large. The **power** is the mean share of the real effects
that are found, $\mathbb E[\mathrm{TP}]/(m - m_0)$.

Rejecting every $\hat p_i \le t$ gives $\mathbb E[\mathrm{FP}] = m_0 t$ if the null p-values are uniform: that was our 300. The most cautious reaction is to forbid even one
false positive. The **family-wise error rate** is $\mathrm{FWER} = \mathbb P(\mathrm{FP} \ge 1)$, and we ask that it stay below a level $\alpha \in (0, 1)$.

> **Proposition 2 (Bonferroni).** The rule that rejects when $\hat p_i \le \alpha/m$ has $\mathrm{FWER} \le \alpha m_0/m \le \alpha$.

The proof is the union bound: $\mathbb P(\mathrm{FP} \ge 1) \le \sum_{i \in I_0}\mathbb P(\hat p_i \le \alpha/m) \le m_0\alpha/m$. It holds however the tests depend
on each other. Such a crude argument must surely waste a lot?
"""

# %% [markdown] exercise="exact_cut_off"
r"""
Let all $m$ nulls be true, with independent uniform p-values. For which cut-off $t$ does the rule "reject when $\hat p_i \le t$" have an FWER of exactly
$\alpha$? *On paper:* compare it with $\alpha/m$ for $m = 6033$ and $\alpha = 0.05$.
"""


# %% tags=["answer"]
def exact_cut_off(m, alpha):
    ### BEGIN SOLUTION
    return 1 - (1 - alpha) ** (1 / m)
    ### END SOLUTION


# %% tags=["check"]
check("exact_cut_off")

# %% [markdown]
r"""
The gain is under 3%. Bonferroni is severe because its *promise* is severe.

One improvement does come free. Once a hypothesis is rejected, only $m - 1$ remain, so why still divide by $m$? Write
$\hat p_{(1)} \le \dots \le \hat p_{(m)}$ for the sorted p-values, and call $k$ the *rank* of $\hat p_{(k)}$.

> **Holm's rule.** For $k = 1, 2, \dots$, reject the hypothesis of rank $k$ if $\hat p_{(k)} \le \alpha/(m - k + 1)$. Stop for good at the first failure.
>
> **Theorem 3.** Under any dependence, Holm's rule has $\mathrm{FWER} \le \alpha$.

You will first program the rule, then prove the theorem.
"""

# %% [markdown] exercise="holm"
r"""
Program Holm's rule. The vector `p` is not sorted, and may have ties. Return a Boolean mask **in the order of `p`**, with `True` for each rejected hypothesis.
Here and below, write the rule yourself: a library's ready-made one does not count.
"""


# %% tags=["answer"]
def holm(p, alpha):
    ### BEGIN SOLUTION
    rejected = np.zeros(len(p), dtype=bool)
    for done, i in enumerate(np.argsort(p)):
        if p[i] > alpha / (len(p) - done):
            break
        rejected[i] = True
    return rejected
    ### END SOLUTION


# %% tags=["check"]
check("holm")

# %% [markdown] exercise="holm_proof"
r"""
**(a)** Show that if Holm's rule rejects a true null, then $\min_{i \in I_0}\hat p_i \le \alpha/m_0$. Ask yourself how far down the sorted list the first true null can be.

**(b)** Deduce Theorem 3.

**(c)** Show that Holm's rule rejects everything that Bonferroni's does, and give an example where it rejects more.

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.
"""

# %% [markdown] tags=["answer"]

# %% [markdown]
r"""
## 3. A different promise

On the prostate data, both rules keep just 2 genes of the 6033. But does a biologist really need a list with *no* error? A hundred candidates of which five are false would
be a fine result. Five false out of six would not. What matters is the share.

> **Definition.** The **false discovery proportion** and the **false discovery rate** are
> $$\mathrm{FDP} = \frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TP}} \quad \text{(with } 0/0 = 0\text{)}, \qquad\qquad \mathrm{FDR} = \mathbb E[\mathrm{FDP}].$$

The FDP belongs to one experiment, and is random. The FDR belongs to the rule: it is the average over all the experiments that might have been.
"""

# %% [markdown] exercise="error_rates"
r"""
In a simulation we know the truth. Each row of the Boolean matrix `rejected` is one experiment, and each column one hypothesis. The Boolean vector `null` is `True` at the
true nulls. Estimate the FWER and the FDR, by replacing the probability and the expectation with averages over the rows.
"""


# %% tags=["answer"]
def error_rates(rejected, null):
    """Return the pair (fwer, fdr)."""
    ### BEGIN SOLUTION
    false_positives = (rejected & null).sum(axis=1)
    discoveries = rejected.sum(axis=1)
    return np.mean(false_positives >= 1), np.mean(false_positives / np.maximum(discoveries, 1))
    ### END SOLUTION


# %% tags=["check"]
check("error_rates")

# %% [markdown]
r"""
Our test bench for the chapter has statistics $Z_i \sim \mathcal N(0, 1)$ for the true nulls, and $Z_i \sim \mathcal N(\mu, 1)$ for the real effects. We call $\mu$ the *signal*.
The p-value is the Gaussian tail to the right of $Z_i$. Below, there are 900 true nulls and 100 real effects, all independent.

**Predict, then slide.** Lower the cut-off until the FDR is about 5%, and note the power. Go on until the FWER is about 5%. How much power is left? Then try another signal.
"""

# %% tags=["explorer"]
explore.cut_off()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With $\mu = 3$, the cut-off 0.005 gives an FDR near 6% and finds two effects in three. An FWER under 5% needs Bonferroni's 0.00005, which finds fewer than one in five.

When you move $\mu$, the FWER curve stays put but the FDR curve moves. So the right cut-off for the FDR depends on the real effects, which we do not know. It will have
to be learnt from the data.
</details>
"""

# %% [markdown] exercise="rate_facts"
r"""
Which of these are always true? Give all that apply.

- **(a)** A rule with $\mathrm{FWER} \le \alpha$ also has $\mathrm{FDR} \le \alpha$.
- **(b)** If the FDR is 5%, then at most 5% of the discoveries in your experiment are false.
- **(c)** When all the null hypotheses are true, the FDR equals the FWER.
- **(d)** Adding to the list some effects that are known to be real cannot raise its FDR.
- **(e)** If a list has an FDR of at most 5%, then so has any part of it that you pick out.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
rate_facts = "acd"
### END SOLUTION

# %% tags=["check"]
check("rate_facts")

# %% [markdown]
r"""
## 4. The Benjamini-Hochberg rule

Let us try to invent it. Suppose that we reject the $k$ smallest p-values, so that the cut-off is $t = \hat p_{(k)}$. We expect at most $mt$ null p-values below a fixed $t$. So a cautious
guess at the FDP is
$$\frac{\text{expected false positives}}{\text{discoveries}} \approx \frac{m\,\hat p_{(k)}}{k}.$$
Now be greedy, and take the longest list whose guess is at most $\alpha$.

> **The Benjamini-Hochberg rule (BH).** Let $\hat k$ be the **largest** $k$ with $\hat p_{(k)} \le \alpha k/m$, and reject every $\hat p_i \le \alpha\hat k/m$. If there is no such $k$, set $\hat k = 0$ and reject nothing.

Draw the sorted p-values against their ranks, with the line $\alpha k/m$, and find the *last* point on or under the line. Unlike Holm's rule, BH does not stop at a failure. With the
p-values $(0.03, 0.04)$ and $\alpha = 0.05$, the first misses its threshold of 0.025. But the second passes, and both are rejected.
"""

# %% [markdown] exercise="benjamini_hochberg"
r"""
Program BH. As before, `p` is not sorted and may have ties. Return a Boolean mask in the order of `p`.
"""


# %% tags=["answer"]
def benjamini_hochberg(p, alpha):
    ### BEGIN SOLUTION
    m, ordered = len(p), np.sort(p)
    passing = ordered[ordered <= alpha * np.arange(1, m + 1) / m]
    return p <= passing.max(initial=-np.inf)
    ### END SOLUTION


# %% tags=["check", "ch5-thm-5.2"]
check("benjamini_hochberg")

# %% [markdown]
r"""
**Predict, then slide.** There are 100 tests, so the line depends on $\alpha$ alone. If real effects become more common or stronger, does the cut-off on the p-values move? The readout also counts the
points that are rejected although they lie above the line.
"""

# %% tags=["explorer"]
explore.staircase(benjamini_hochberg)

# %% [markdown]
r"""
<details><summary>What you should see</summary>

With no signal the points follow the diagonal of the left panel, far above the line. Real effects make the curve sag, and push the other points to the right, where the line is
higher. So the cut-off rises by itself: **the more there is to find, the more lenient BH becomes.** Bonferroni's cut-off never moves.

At the starting values BH rejects 13 hypotheses, one of them above the line, and Bonferroni only 1. With a share of nulls of 0.5, BH
rejects 32 and Bonferroni still 1.
</details>
"""

# %% [markdown] exercise="limit_power"
r"""
A share $\pi_0$ of the p-values are uniform. The others are real effects, with $\mathbb P(\hat p_i \le t) = \sqrt t$. All are independent. Bonferroni's power is then $\sqrt{\alpha/m}$, which
vanishes as $m \to \infty$. What is the limit of the power of BH?

Reason on the picture: for large $m$, the rank of a p-value $t$ is close to its expectation. Find where the points cross the line. No proof of convergence is asked.
"""


# %% tags=["answer"]
def limit_power(pi0, alpha):
    ### BEGIN SOLUTION
    return alpha * (1 - pi0) / (1 - alpha * pi0)
    ### END SOLUTION


# %% tags=["check"]
check("limit_power")

# %% [markdown]
r"""
## 5. What holds under any dependence

We have not proved anything about BH yet, and there is reason to worry. Our guess $mt$ was for a *fixed* cut-off. BH chooses its cut-off after seeing the data, just where the guess looks
best. To find out what that costs, we study a whole family of rules at once.

> **Definition.** A *shape* is a non-decreasing function $\beta$ from $\{1, \dots, m\}$ to $[0, \infty)$. Its thresholds are $t_k = \alpha\beta(k)/m$. Its **step-up rule** takes the largest $\hat k$ with $\hat p_{(\hat k)} \le t_{\hat k}$, and rejects $\hat R = \{i : \hat p_i \le t_{\hat k}\}$. If no rank passes, $\hat k = 0$ and $\hat R$ is empty.

BH is the shape $\beta(k) = k$, and Bonferroni the constant shape $\beta(k) = 1$.
"""

# %% [markdown] exercise="step_up"
r"""
Extend your BH to any shape. The vector `beta` holds $\beta(1), \dots, \beta(m)$.
"""


# %% tags=["answer"]
def step_up(p, alpha, beta):
    ### BEGIN SOLUTION
    ordered = np.sort(p)
    passing = ordered[ordered <= alpha * beta / len(p)]
    return p <= passing.max(initial=-np.inf)
    ### END SOLUTION


# %% tags=["check", "ch5-thm-5.1"]
check("step_up")

# %% [markdown]
r"""
To bound the FDP we must know its denominator.

> **Lemma 4.** A step-up rule rejects exactly $\hat k$ hypotheses, even when p-values are tied.
"""

# %% [markdown] exercise="count_rejections"
r"""
The case $\hat k = 0$ is clear, so let $\hat k \ge 1$. Order the claims into a proof, so that each follows from the definitions and the claims before it.
**Some are false in general:** leave them out, and use all the others.

- **(a)** Every rank $k > \hat k$ has $\hat p_{(k)} > t_k$.
- **(b)** The rank $k$ is rejected if and only if $k \le \hat k$.
- **(c)** Every rank $k \le \hat k$ has $\hat p_{(k)} \le t_{\hat k}$.
- **(d)** Every rank $k \le \hat k$ has $\hat p_{(k)} \le t_k$.
- **(e)** $|\hat R| = \hat k$.
- **(f)** $\hat p_{(\hat k)} \le t_{\hat k}$.
- **(g)** Every rank $k > \hat k$ has $t_k > t_{\hat k}$.
- **(h)** Every rank $k > \hat k$ has $\hat p_{(k)} > t_{\hat k}$.
"""

# %% tags=["answer"]
# Letters in quotes and in order, as in "zxy"
### BEGIN SOLUTION
count_rejections = "fcahbe"
### END SOLUTION

# %% tags=["check"]
check("count_rejections")

# %% [markdown] tags=["ch5-thm-5.1"]
r"""
So each rejected true null adds $1/\hat k$ to the FDP:
$$\mathrm{FDR} = \sum_{i \in I_0}\mathbb E\left[\frac{\mathbf 1\{\hat p_i \le t_{\hat k}\}}{\hat k}\right], \qquad (\star)$$
where the fraction is $0$ if $\hat k = 0$. If $\hat k$ were a constant, validity would bound each term by $t_{\hat k}/\hat k$, which is $\alpha/m$ for BH. The whole difficulty is that $\hat k$ is
random, and depends on $\hat p_i$.

> **Theorem 5.** Under any dependence, the step-up rule of shape $\beta$ has
> $$\mathrm{FDR} \le \alpha\,\frac{m_0}{m}\,D(\beta), \qquad \text{where } D(\beta) = \sum_{j=1}^\infty\frac{\beta(\min(j, m))}{j(j+1)}.$$

Think of $D(\beta)$ as the price of the shape. Raising an early threshold is expensive, since one error spoils a short list. Raising a late one is cheap.

<details><summary>Proof</summary>

The idea is to trade the random $\hat k$ for a sum over fixed values $j$. Since $\frac1{j(j+1)} = \frac1j - \frac1{j+1}$, for $\hat k \ge 1$ we have
$$\frac1{\hat k} = \sum_{j=1}^\infty\frac{\mathbf 1\{j \ge \hat k\}}{j(j+1)}.$$
When $j \ge \hat k$, also $\min(j, m) \ge \hat k$, and so $t_{\hat k} \le t_{\min(j, m)}$. Therefore
$$\frac{\mathbf 1\{\hat p_i \le t_{\hat k}\}}{\hat k} \le \sum_{j=1}^\infty\frac{\mathbf 1\{\hat p_i \le t_{\min(j, m)}\}}{j(j+1)}.$$
On the right $\hat k$ has gone, and with it all the other p-values. That is why dependence does not matter. By validity, the expectation of the right side is at most
$\sum_j t_{\min(j, m)}/(j(j+1)) = \alpha D(\beta)/m$. There are $m_0$ such terms in $(\star)$.
</details>
"""

# %% [markdown] exercise="dependence_factor"
r"""
Return $D(\beta)$, from the vector `beta` of $\beta(1), \dots, \beta(m)$. It must be exact up to rounding, so do not cut the infinite sum short: find its tail on paper.
"""


# %% tags=["answer"]
def dependence_factor(beta):
    ### BEGIN SOLUTION
    m = len(beta)
    j = np.arange(1, m)
    return np.sum(beta[:-1] / (j * (j + 1))) + beta[-1] / m
    ### END SOLUTION


# %% tags=["check", "ch5-thm-5.1"]
check("dependence_factor")

# %% [markdown]
r"""
What is the price of BH? With $\beta(k) = k$, the terms $j < m$ give $\frac12 + \dots + \frac1m$, and all the others add up to 1. So $D(\beta)$ is the harmonic number
$$H_m = 1 + \frac12 + \dots + \frac1m \approx \log m + 0.58.$$
The theorem gives BH only $\mathrm{FDR} \le \alpha H_m m_0/m$. To get back to $\alpha$, divide the shape by its price.

> **Corollary 6 (Benjamini-Yekutieli, or BY).** Under any dependence, the step-up rule of shape $k/H_m$ has $\mathrm{FDR} \le \alpha m_0/m$.

BY is simply BH at the level $\alpha/H_m$. For our 6033 genes that divides $\alpha$ by 9.3, and its first threshold is lower even than Bonferroni's.
"""

# %% [markdown] exercise="capped_slope"
r"""
BY pays for high thresholds at ranks that a study may never reach. Before seeing the data, you expect at most $K$ discoveries, with $1 \le K \le m$. So you choose the shape
$\beta(k) = c\,\min(k, K)$. What is the largest $c$ for which Theorem 5 gives $\mathrm{FDR} \le \alpha m_0/m$? *On paper:* which rules do you get at $K = 1$ and at $K = m$?
"""


# %% tags=["answer"]
def capped_slope(K, m):
    """Return c."""
    ### BEGIN SOLUTION
    return 1 / np.sum(1 / np.arange(1, K + 1))
    ### END SOLUTION


# %% tags=["check"]
check("capped_slope")

# %% [markdown]
r"""
### Is the factor $H_m$ real?

It might be a weakness of the proof. To find out, let us play the enemy. All the nulls are true, and each p-value must be uniform. But we may make them conspire, so that whenever a p-value is
small, *just enough* others are small with it for BH to reject them. Suppose that $\alpha H_m \le 1$.

1. Draw a number $k \in \{1, \dots, m\}$ with probability $\alpha/k$. With the remaining probability, take $k = 0$.
2. Pick $k$ hypotheses at random. Give them p-values uniform between $\alpha(k - 1)/m$ and $\alpha k/m$, just under the line.
3. Give all the others p-values uniform between $\alpha$ and 1.

A given p-value lands in the $k$-th slot with probability $\frac\alpha k \cdot \frac km = \frac\alpha m$, the width of that slot. So it is exactly uniform, and nothing looks wrong.

**Predict, then slide.** How often is BH fooled? What if the same uniform p-values are independent?
"""

# %% tags=["explorer", "ch5-thm-5.1"]
explore.conspiracy()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

BH rejects whenever $k \ge 1$, and is then entirely wrong. Its FDR is $\sum_k \alpha/k = \alpha H_m$: the red dot rides the grey curve, and **the bound of Theorem 5 is attained**. At $m = 40$ and
$\alpha = 0.2$ that is 86%. BY stays below $\alpha$.

For $m = 2$ you can see the trick. The enemy has emptied the places where a small p-value goes unrejected, and packed the square where both just pass. With independent p-values, BH falls back to
$\alpha$ for every $m$.
</details>
"""

# %% [markdown] exercise="fool_bh"
r"""
Your turn. Take $m = 3$ and $\alpha = 0.3$. The first two nulls are true, and **the third is a real effect**, whose p-value may have any law. Build a joint law under which $\hat p_1$ and $\hat p_2$ are valid,
and the FDR of BH is strictly above 0.3.

Give it as a finite list: each row of `outcomes` is a possible value of $(\hat p_1, \hat p_2, \hat p_3)$, and `weights` holds the probabilities of the rows. Five rows are enough.
"""

# %% tags=["answer"]
# A tuple (outcomes, weights); lists will do for the arrays
### BEGIN SOLUTION
fool_bh = ([[0.1, 1, 1], [1, 0.1, 1], [0.2, 0.2, 1], [0.3, 0.3, 0], [1, 1, 1]], [0.1, 0.1, 0.1, 0.1, 0.6])
### END SOLUTION

# %% tags=["check", "ch5-thm-5.1"]
check("fool_bh")

# %% [markdown] tags=["ch5-def-5.1", "ch5-lem-5.1"]
r"""
## 6. When BH is safe

Look at how the enemy worked. A tiny p-value came *alone*, while a moderate one came with a crowd. So a smaller $\hat p_i$ meant larger p-values elsewhere. Let us forbid that.

Call a function $g$ of the $m$ p-values *non-decreasing* if raising any one of them never lowers it. Such a $g$ is a way to measure how large the p-values are overall.

> **Definition.** The p-values have **weak positive regression dependence** (WPRD) if, for every true null $i$ and every bounded, measurable, non-decreasing $g \ge 0$,
> $$u \mapsto \mathbb E\big[g(\hat p_1, \dots, \hat p_m) \mid \hat p_i \le u\big]$$
> is non-decreasing over the values $u \in [0, 1]$ with $\mathbb P(\hat p_i \le u) > 0$.

In words: learning that a null p-value is smaller never leads you to expect larger p-values overall.

> **Lemma 7.** If the null p-values are independent of each other, and together independent of the rest, then WPRD holds.

The real effects may depend on each other as they please.

<details><summary>Proof</summary>

Fix a true null $i$. Let $h(x)$ be the mean of $g$ when $\hat p_i$ is replaced by the number $x$. Like $g$, it is non-decreasing. Since $\hat p_i$ is independent of the other p-values,
$\mathbb E[g \mid \hat p_i \le u] = \mathbb E[h(\hat p_i) \mid \hat p_i \le u]$.

This is an average of values of $h$ that are at most $h(u)$. Moving from $u$ to $v > u$ adds to the average only values that are at least $h(u)$. So it cannot go down.

*If you hold the lecture notes:* they write WPRDP. Their proof discards a set of levels $t$ as negligible, which it need not be: for $g_1 = \mathbf 1\{x > 1/2\}$ it is all of $(0, 1]$. The lemma stands, and the
argument above needs no continuity.
</details>
"""

# %% [markdown] exercise="conditional_max"
r"""
Let $m \ge 2$ p-values be independent and uniform, and take for $g$ the largest of them. Compute $\mathbb E[\max_j \hat p_j \mid \hat p_1 \le u]$ for a number $u \in (0, 1]$. See that it increases with $u$, as the
lemma says.
"""


# %% tags=["answer"]
def conditional_max(m, u):
    ### BEGIN SOLUTION
    return 1 - 1 / m + u**m / (m * (m + 1))
    ### END SOLUTION


# %% tags=["check", "ch5-lem-5.1"]
check("conditional_max")

# %% [markdown] exercise="not_positive"
r"""
Build a finite joint law of **two valid** null p-values that violates WPRD, with the evidence. Give `outcomes` and `weights` as before, now with two columns; the value `g` of your function at each outcome; and two levels
$u < v \le 1$ with $\mathbb E[g \mid \hat p_1 \le u] > \mathbb E[g \mid \hat p_1 \le v]$.
"""

# %% tags=["answer"]
# A tuple (outcomes, weights, g, u, v)
### BEGIN SOLUTION
not_positive = ([[0.5, 1], [1, 0.5]], [0.5, 0.5], [1, 0], 0.5, 1)
### END SOLUTION

# %% tags=["check", "ch5-def-5.1"]
check("not_positive")

# %% [markdown] tags=["ch5-thm-5.2"]
r"""
Now the main result of the chapter. Without the conspiracy, the factor $H_m$ disappears, and our greedy guess was right after all.

> **Theorem 8 (Benjamini-Hochberg).** Under WPRD, the BH rule has $\mathrm{FDR} \le \alpha m_0/m \le \alpha$.

<details><summary>Proof</summary>

Here $t_k = \alpha k/m$. It is enough to bound each term of $(\star)$ by $\alpha/m$. Fix a true null $i$. Write $\mathbb P_k$ for the probability given $\hat p_i \le t_k$, and let $k_0$ be the first $k$ for which that event has
positive probability. (If there is none, the term is zero.)

**Split by the value of $\hat k$, and use validity.** The term equals
$$\sum_{k=k_0}^m\frac{\mathbb P(\hat p_i \le t_k)}{k}\,\mathbb P_k(\hat k = k) \le \frac\alpha m\sum_{k=k_0}^m\mathbb P_k(\hat k = k).$$
If all the $\mathbb P_k$ were the same law, the last sum would be at most 1, and we would be done.

**Use WPRD to pass from one law to the next.** Raising a p-value can only lower $\hat k$, so $g = \mathbf 1\{\hat k \le k\}$ is non-decreasing. Hence $\mathbb P_k(\hat k \le k) \le \mathbb P_{k+1}(\hat k \le k)$ for $k < m$.

**Telescope.** Let $a_k = \mathbb P_k(\hat k \le k - 1)$ for $k \le m$, and $a_{m+1} = 1$. Then
$$\mathbb P_k(\hat k = k) = \mathbb P_k(\hat k \le k) - a_k \le a_{k+1} - a_k,$$
and the sum of these is $1 - a_{k_0} \le 1$.

*If you hold the lecture notes:* they write the first step as an equality. It is one for uniform p-values, but validity gives only an inequality.
</details>

When the null p-values are exactly uniform, and independent as in Lemma 7, the FDR is *equal* to $\alpha m_0/m$, whatever the signal.

<details><summary>Why equality holds</summary>

Let $k_i$ be the number of rejections when $\hat p_i$ is replaced by 0. It depends only on the other p-values. Hypothesis $i$ is rejected exactly when $\hat p_i \le t_{k_i}$, and then $\hat k = k_i$. So, given the other
p-values, its term in $(\star)$ has mean $t_{k_i}/k_i = \alpha/m$.
</details>

Real tests are rarely independent: a warm day in the laboratory shifts every gene. Let us give the statistics of our test bench a common correlation $\rho \ge 0$. Theorem 8 still applies.

<details><summary>Why one-sided Gaussian tests with non-negative correlations have WPRD</summary>

Write $Z_j = \rho_{ij}Z_i + W_j$, where $\rho_{ij} \ge 0$ is the correlation. The vector $W$ is uncorrelated with $Z_i$, hence independent of it. With $W$ held fixed, raising $\hat p_i$ lowers $Z_i$, so it lowers no p-value. The mean $h(x)$
of $g$ given $\hat p_i = x$ is therefore non-decreasing, and the proof of Lemma 7 finishes the job. The argument does not cover two-sided tests, nor negative correlations.
</details>

**Predict, then slide.** There are 200 tests. At $\rho = 0$, which sliders move the FDR of BH, and which one moves only the power? Then raise $\rho$. The *mean* of the FDP is safe, but what happens to its histogram?
"""

# %% tags=["explorer", "ch5-thm-5.2"]
explore.correlation()

# %% [markdown]
r"""
<details><summary>What you should see</summary>

At $\rho = 0$ the FDR of BH sits on $\alpha m_0/m$, up to the error of the simulation, and the signal moves only the power. BY and Holm are more cautious, and find less.

From the starting values, raise $\rho$ to 0.8. The FDR even falls. But the histogram splits: most experiments have no false discovery at all, and in about 6% of all experiments *more than half* of the list is false. At $\rho = 0$
that did not happen once.
</details>

**Takeaway.** The FDR is a promise about an average. With many independent tests and a long list, your own FDP is close to it. With strongly correlated tests it may be far away.

## 7. Adjusted p-values

A p-value lets each reader choose a level. We can offer the same for a rule: the **adjusted p-value** of a hypothesis is the smallest $\alpha$ at which the rule rejects it, capped at 1. For Bonferroni it is
$\min(m\hat p_i, 1)$. To apply the rule, just compare the adjusted p-values with $\alpha$.
"""

# %% [markdown] exercise="bh_adjusted"
r"""
Return the adjusted p-values of BH, in the order of `p`. Work out an exact formula first. Try it by hand on $(0.03, 0.04)$, where you know that both hypotheses are rejected at $\alpha = 0.05$.
"""


# %% tags=["answer"]
def bh_adjusted(p):
    ### BEGIN SOLUTION
    m, order = len(p), np.argsort(p)
    passes_at = m * p[order] / np.arange(1, m + 1)
    adjusted = np.empty(m)
    adjusted[order] = np.minimum.accumulate(passes_at[::-1])[::-1]
    return adjusted
    ### END SOLUTION


# %% tags=["check"]
check("bh_adjusted")

# %% [markdown]
r"""
Here is the example with which Benjamini and Hochberg introduced their rule in 1995: the 15 outcomes of a clinical trial. A star marks a rejection at 5%.
"""

# %% tags=["demo"]
p_trial = datasets.load("bh1995_pvalues")["p"].to_numpy()
columns = {"raw": p_trial}
for method in "bonferroni", "holm", "BY", "BH":
    columns[method] = multitest.adjusted(p_trial, method)

print("rank", *(f"{name:>11} " for name in columns))
for rank, row in enumerate(zip(*columns.values(), strict=True), start=1):
    print(f"{rank:4}", *(f"{value:11.4f}" + ("*" if value <= 0.05 else " ") for value in row))

# %% [markdown]
r"""
Nine raw p-values are under 0.05. Bonferroni, Holm and BY keep three, and BH keeps four. In the last column, ranks 6 and 7 share one value: they enter the list together. And a reader who prefers
$\alpha = 0.1$ can see at once that BH would keep all nine.

## 8. Back to the genes

Beside the prostate study we put two other classics. Golub and colleagues (1999) compared two kinds of leukaemia, in 27 and 11 patients. Hedenfalk and colleagues (2001) compared breast tumours with mutations of
BRCA1 and of BRCA2; those p-values were computed by Storey and Tibshirani (2003).

**Predict, then slide.** Look at each histogram first. In which study will BH gain most over Holm? Can BY, with its milder promise, find *fewer* genes than Holm?
"""

# %% tags=["explorer"]
expression, leukaemia = datasets.golub()
p_golub = multitest.two_sample_t(expression, leukaemia).p
p_hedenfalk = datasets.load("hedenfalk_pvalues")["p"]

explore.discoveries({"prostate": p_singh, "leukaemia": p_golub, "breast": p_hedenfalk})

# %% [markdown]
r"""
<details><summary>What you should see</summary>

| At $\alpha = 0.05$ | Holm | BY | BH |
| :-- | --: | --: | --: |
| prostate | 2 | 2 | 21 |
| leukaemia | 98 | 269 | 681 |
| breast | 2 | 0 | 94 |

The leukaemias differ in so many genes that BH adds nearly 600. The breast study has many moderate effects and no overwhelming one. BH thrives on that, while BY, whose first thresholds are below Holm's, finds nothing.
</details>

The flat part of a histogram tells us something too. On average, at least half of the null p-values exceed $1/2$, and few of the others do. So twice the share of p-values above $1/2$ estimates $m_0/m$, erring on the high side. This gives 0.93
for the prostate study: hundreds of genes seem to differ, though we can name only a few.

### Can we trust the hypotheses?

Our tests are two-sided, and genes are correlated with both signs, so we have no proof of WPRD. Nor are the data exactly Gaussian. But we can run a fire drill. With shuffled labels every null is true, while the genes keep their
correlations. A rule at 5% should then find something in at most 5% of the shuffles.

We try it on the leukaemia data with two tests: Student's, and Welch's variant, which allows unequal variances and is the default in R.
"""

# %% tags=["demo"]
rng = np.random.default_rng(0)
shuffles, table = [rng.permutation(leukaemia) for _ in range(400)], expression.to_numpy()

for name, welch in {"Student": False, "Welch": True}.items():
    p_null = np.array([multitest.two_sample_t(table, labels, welch=welch).p for labels in shuffles])
    print(f"{name}'s test")
    for rule in multitest.benjamini_hochberg, multitest.bonferroni:
        print(f"    {rule.__name__} is fooled in {rule(p_null, 0.05).any(axis=1).mean():.1%} of the shuffles")
    for u in 0.05, 0.0001:
        print(f"    p ≤ {u} happens {np.mean(p_null <= u) / u:.1f} times as often as it should")

# %% [markdown]
r"""
With Student's test, BH passes the drill. With Welch's it is fooled 13% of the time. Is dependence to blame? No: Bonferroni fails too, and it allows any dependence.

The culprit is validity. With only 11 patients in one group, and genes that are not Gaussian, Welch's approximation is good at 0.05 and poor far out in the tail. **That tail is where multiple testing works**, and no rule can
repair it. The drill has its own limit: it tries only the case where the two groups have the same law, so it does not show that Student's test is the better one when the variances differ.

We can now answer our puzzle. At an FDR of 5% we name 21 prostate genes, and not 477.
"""

# %% [markdown] exercise="gene_report"
r"""
Grant that the p-values of the prostate study are valid and have WPRD. Which of these sentences could stand in your report? Give all that apply.

- **(a)** Each of the 21 genes, even the last on the list, has at most a 5% chance of being a false discovery.
- **(b)** In lists made this way, the mean share of false discoveries is at most 5%.
- **(c)** The other 6012 genes have the same mean activity in the two groups.
- **(d)** Running BH on just the 477 genes with $\hat p_i \le 0.05$ would give a longer list with the same guarantee.
- **(e)** Had we used BY, the guarantee would hold even if the p-values were not valid.
- **(f)** Holm's rule, which kept 2 genes, names a false one in at most 5% of studies.
"""

# %% tags=["answer"]
# Letters in quotes, as in "xy"
### BEGIN SOLUTION
gene_report = "bf"
### END SOLUTION

# %% tags=["check"]
check("gene_report")

# %% [markdown]
r"""
### Your own table

Save a CSV file beside this notebook, with a header line, one row for each subject, and a column of 0 and 1 for the group. Put the two names in the cell below. Until you do, it lists the leading genes of the prostate study.
"""

# %% tags=["demo"]
file_name = None  # for example "study.csv"
group_name = "group"

X_own, group = tables.read_regression(file_name, group_name) if file_name else (genes, cancer)
tests = multitest.two_sample_t(X_own, group)
levels = multitest.adjusted(tests.p, "BH")
for j in np.argsort(tests.p)[:8]:
    print(f"{tests.names[j]:>12}   t = {tests.t[j]:5.2f}   p = {tests.p[j]:.1e}   BH: {levels[j]:.4f}")

# %% [markdown]
r"""
## Summary

- Everything rests on valid p-values, $\mathbb P(\hat p_i \le u) \le u$ under the null, down to the very small $u$ at which the rules work.
- The FWER is the chance of any false discovery. Control it when one error is costly; Holm's rule always does at least as well as Bonferroni's.
- The FDR is the mean share of false discoveries. Control it when screening for candidates. It says nothing of one gene, and under strong correlation little of one experiment.
- BH learns its cut-off from the data. It keeps its promise under positive dependence; the worst dependence can multiply its FDR by $H_m$, and BY insures against that.

| Rule | Threshold at rank $k$ | Rejects up to | Controls | Dependence | In `course_lib.multitest` |
| :-- | :-: | :-- | :-- | :-- | :-- |
| Bonferroni | $\alpha/m$ | the last success | FWER | any | `bonferroni` |
| Holm | $\alpha/(m - k + 1)$ | just before the first failure | FWER | any | `holm` |
| BY | $\alpha k/(mH_m)$ | the last success | FDR | any | `benjamini_yekutieli` |
| BH | $\alpha k/m$ | the last success | FDR | WPRD | `benjamini_hochberg` |

In the lecture notes, our Proposition 1 is Proposition 5.1, Theorem 5 is Theorem 5.1, Lemma 7 is Lemma 5.1, and Theorem 8 is Theorem 5.2. Holm's rule and adjusted p-values are not in them.

**Exams that draw on this chapter.** No past exam asks about the FDR, but several use its way of thinking. [2016](../exam_2016/exam_2016.ipynb) and [2022](../exam_2022/exam_2022.ipynb) count the false positives of a
selection rule under pure noise. [2017](../exam_2017/exam_2017.ipynb) and [2021](../exam_2021/exam_2021.ipynb) set a penalty by Bonferroni's union bound, as does [chapter 4](../04_lasso/04_lasso.ipynb).
"""
