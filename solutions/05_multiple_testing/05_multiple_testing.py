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

# %% [markdown] exercise="true_size" title="The true size of a test" points=2
r"""
Let the $Z_i$ be independent and Gaussian, with mean zero. Student's statistic $T$ is built like $\hat S$, but with no absolute value and with the
divisor $n - 1$ in the variance; it has Student's law with $n - 1$ degrees of freedom. Return the exact probability that $\hat S \ge s$, for a
number $s > 0$. You will need `stats.t.sf(x, degrees)`, the probability that a Student variable exceeds `x`.

::: hint
The two statistics differ only by the divisor of the variance. Write $\hat S$ as a multiple of $|T|$.
:::
::: hint
Turn $\hat S \ge s$ into a condition on $|T|$, and remember that $T$ has two tails.
:::
::: worked
Student's variance estimate is $\frac{n}{n-1}\hat\sigma^2$, so $\hat S = \sqrt{n/(n-1)}\,|T|$. The test rejects when
$|T| \ge s\sqrt{(n-1)/n}$, and by symmetry this has probability $2\,\mathbb P\big(T \ge s\sqrt{(n-1)/n}\big)$. Evaluated at
$s = \hat S$, the same formula is the exact p-value.
:::
"""

# %% tags=["answer"]
from scipy import stats


def true_size(n, s):
    ### BEGIN SOLUTION
    return 2 * stats.t.sf(s * np.sqrt((n - 1) / n), n - 1)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(n=(3, 25), s=(0.8, 3.0)),
    mistakes={
        "You treat $\\hat S$ as $|T|$. Its variance is divided by n, not by n − 1.": lambda n, s: (
            2 * stats.t.sf(s, n - 1)
        ),
        "Your correction goes the wrong way. A smaller variance estimate makes $\\hat S$ larger than $|T|$.": lambda n, s: (
            2 * stats.t.sf(s * np.sqrt(n / (n - 1)), n - 1)
        ),
        "This is one tail. The absolute value makes the test reject on both sides.": lambda n, s: (
            true_size(n, s) / 2
        ),
        "This is the Gaussian table, which ignores that the variance is estimated.": lambda n, s: (
            2 * stats.norm.sf(s)
        ),
    },
)

# %% [markdown]
r"""
*If you hold the lecture notes:* this is the statistic of their section 5.1. It needs paired measurements, and it is not quite Student's. With $n = 5$,
comparing it with Student's 5% threshold gives a size of 6.8%.

Every test has its own statistic, on its own scale. To compare thousands of them we need a common currency.

> **Definition.** Let $T_\theta(s) = \mathbb P_\theta(\hat S \ge s)$. The **p-value** is $\hat p = \sup_{\theta \in \Theta_0} T_\theta(\hat S)$.

In words: how likely is a result at least as extreme as ours, under the version of the null that makes it most likely?
"""

# %% [markdown] exercise="coin_p_values" title="A composite null hypothesis" points=2 tags=["ch5-prop-5.1"]
r"""
A coin shows heads with probability $\theta$, and $\hat S$ counts the heads in $n$ tosses. The null hypothesis is $\theta \le \theta_0$, with
$0 < \theta_0 < 1$. Return the p-values of the $n + 1$ possible results $\hat S = 0, 1, \dots, n$, in that order. You may use SciPy's `binom`.

::: hint
Which coin of the null hypothesis makes many heads most likely? The supremum is reached there.
:::
::: hint
List the binomial probabilities of 0, …, n heads for that coin. Entry s adds up those from s on.
:::
::: worked
Make toss $j$ a head when $U_j \le \theta$, with uniform $U_j$. Raising $\theta$ can only add heads, so
$\mathbb P_\theta(\hat S \ge s)$ increases with $\theta$, and the supremum is at $\theta_0$. The p-value is
$\sum_{j \ge s}\binom nj\theta_0^j(1 - \theta_0)^{n-j}$. It equals 1 at $s = 0$, and is never 0.
:::
"""

# %% tags=["answer"]
from scipy.stats import binom


def coin_p_values(n, theta0):
    ### BEGIN SOLUTION
    heads = np.arange(n + 1)
    return binom.sf(heads - 1, n, theta0)
    ### END SOLUTION


# %% tags=["judge"]
def coins(rng):
    yield {"n": 2, "theta0": 0.25}
    for n in 1, 5, 12, 30:
        yield {"n": n, "theta0": round(rng.uniform(0.1, 0.9), 2)}


Function(
    cases=coins,
    mistakes={
        (
            "This is the chance of strictly more than s heads, which is not a valid p-value. SciPy's `sf(s)` "
            "leaves out s itself."
        ): lambda n, theta0: binom.sf(np.arange(n + 1), n, theta0),
        "This is the chance of exactly s heads. A p-value also counts every more extreme result.": lambda n, theta0: (
            -np.diff(coin_p_values(n, theta0), append=0)
        ),
        "This is the lower tail. Here it is many heads that speak against the null hypothesis.": lambda n, theta0: (
            binom.cdf(np.arange(n + 1), n, theta0)
        ),
    },
)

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

# %% [markdown] exercise="exact_cut_off" title="How wasteful is Bonferroni?"
r"""
Let all $m$ nulls be true, with independent uniform p-values. For which cut-off $t$ does the rule "reject when $\hat p_i \le t$" have an FWER of exactly
$\alpha$? *On paper:* compare it with $\alpha/m$ for $m = 6033$ and $\alpha = 0.05$.

::: hint
Start with the opposite event: no p-value is at most $t$.
:::
::: hint
By independence its probability is a product of $m$ equal factors. It must equal $1 - \alpha$.
:::
::: worked
No test rejects with probability $(1 - t)^m$. Setting this to $1 - \alpha$ gives $t = 1 - (1 - \alpha)^{1/m}$, the cut-off of
Šidák. As $m$ grows, $mt$ increases to $-\log(1 - \alpha)$, which is $0.0513$ for $\alpha = 0.05$. So independence buys less than 3%
over Bonferroni's cut-off.
:::
"""


# %% tags=["answer"]
def exact_cut_off(m, alpha):
    ### BEGIN SOLUTION
    return 1 - (1 - alpha) ** (1 / m)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(m=(2, 60), alpha=(0.02, 0.4)),
    mistakes={
        "This is Bonferroni's cut-off. The union bound counts overlaps twice, so it is not exact.": lambda m, alpha: (
            alpha / m
        ),
        "This is the FWER of the cut-off α. Solve the other way: the FWER is given, the cut-off unknown.": lambda m, alpha: (
            1 - (1 - alpha) ** m
        ),
        "At this cut-off, α is the chance that all m tests reject. The FWER is about at least one.": lambda m, alpha: (
            alpha ** (1 / m)
        ),
    },
)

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

# %% [markdown] exercise="holm" title="Holm's rule" points=2
r"""
Program Holm's rule. The vector `p` is not sorted, and may have ties. Return a Boolean mask **in the order of `p`**, with `True` for each rejected hypothesis.
Here and below, write the rule yourself: a library's ready-made one does not count.

::: hint
`np.argsort(p)` lists the positions of the p-values, from the smallest to the largest.
:::
::: hint
Start from a mask of False, and walk along those positions. The divisor is the number of hypotheses not yet rejected. Leave the loop at the first failure.
:::
::: worked
Visit the hypotheses from the smallest p-value up. After `done` rejections there are $m$ − `done` hypotheses left, and that is the
divisor. Equal p-values need no care: if the first of them passes, the next meets a higher threshold and passes too.
:::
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


# %% tags=["judge"]
def experiments(rng):
    """A p-value meets its threshold only at a power of 2, so rounding never decides."""
    for p, alpha in [
        ([0.04, 0.03], 0.05),
        ([0.04, 0.01], 0.05),
        ([0.6, 0.001, 0.02], 0.07),
        ([0.9, 0.4, 0.5], 0.1),
        ([0.03], 0.05),
        ([0.07], 0.05),
        ([0.04, 0.001, 0.03], 0.05),
        ([0.8, 0.125, 0.0625, 0.9], 0.25),
        ([0.125, 0.25], 0.25),
        ([0.07, 0.5, 0.07, 0.07], 0.1),
        ([0.01, 1.0, 0.0, 0.01, 0.09], 0.1),
        ([0.11, 0.7, 0.03, 0.06], 0.1),
        ([0.06, 0.9, 0.03, 0.04], 0.1),
    ]:
        yield {"p": np.array(p), "alpha": alpha}
    for m in 7, 10, 20, 50:
        yield {
            "p": ((0.99 * rng.random(m) ** 4).round(4) + 3e-5).round(5),
            "alpha": float(rng.choice([0.1, 0.2])),
        }


READY_MADE = ("course_lib.multitest", "statsmodels", "scipy.stats.false_discovery_control")


def unsorted(p, values):
    return values[np.argsort(np.argsort(p, kind="stable"))]


def each_alone(p, thresholds):
    return unsorted(p, np.sort(p) <= thresholds)


def ranks(p):
    return np.arange(1.0, len(p) + 1)


def holm_thresholds(p, alpha):
    return alpha / ranks(p)[::-1]


def last_success(p, thresholds):
    return p <= np.sort(p)[np.sort(p) <= thresholds].max(initial=-1)


def until_failure(p, thresholds):
    return unsorted(p, np.logical_and.accumulate(np.sort(p) <= thresholds))


SORTED = "Your result is in the order of the sorted p-values. Put it back in the order of `p`."
STRICT = "A p-value exactly on its threshold passes: compare with ≤."


Function(
    cases=experiments,
    reference=multitest.holm,
    banned=READY_MADE,
    allowed=(multitest.bonferroni,),
    mistakes={
        "This is Bonferroni: your threshold stays at α/m after a rejection.": multitest.bonferroni,
        "You carry on after a failure. Holm's rule stops there, even if a later p-value would pass.": lambda p, alpha: (
            each_alone(p, holm_thresholds(p, alpha))
        ),
        (
            "You reject up to the last success. That is Hochberg's rule, which is not safe under every "
            "dependence. Stop at the first failure."
        ): lambda p, alpha: last_success(p, holm_thresholds(p, alpha)),
        "Your divisors start at m + 1. The rank k counts from 1, and Python counts from 0.": lambda p, alpha: (
            until_failure(p, alpha / (ranks(p)[::-1] + 1))
        ),
        SORTED: lambda p, alpha: multitest.holm(np.sort(p), alpha),
        STRICT: lambda p, alpha: until_failure(p, holm_thresholds(p, alpha) - 1e-12),
    },
)

# %% [markdown] exercise="holm_proof" title="Holm's rule controls the FWER"
r"""
**(a)** Show that if Holm's rule rejects a true null, then $\min_{i \in I_0}\hat p_i \le \alpha/m_0$. Ask yourself how far down the sorted list the first true null can be.

**(b)** Deduce Theorem 3.

**(c)** Show that Holm's rule rejects everything that Bonferroni's does, and give an example where it rejects more.

Write in the cell below, with formulas between dollar signs. Your instructor marks this one.

::: hint
The rule rejects an initial stretch of the sorted list. So if it rejects any true null, there is one true null that it is sure to have rejected.
:::
::: hint
Only real effects can stand before the first true null. Count them, to bound its rank, and then its threshold. The event that you reach is a union over $I_0$, as in the proof of Proposition 2.
:::
::: hint
Compare each of Holm's thresholds with $\alpha/m$, and remember that the rule must not have stopped earlier. For the example, two p-values are enough.
:::
::: rubric
- 1: Considers the first true null in the sorted list, and shows that its rank is at most $m - m_0 + 1$.
- 1: Uses the stopping rule: any false positive forces that p-value to pass, so it is at most $\alpha/m_0$.
- 1: Concludes by a union bound over the true nulls and validity, with no independence; treats $m_0 = 0$.
- 1: For (c): every p-value at most $\alpha/m$ passes, as do all before it; gives a strict example.
:::
::: worked
**(a)** If $m_0 = 0$ there can be no false positive, so let $m_0 \ge 1$. Let $k$ be the rank of the first true null in the sorted list.
Only real effects come before it, and there are $m - m_0$ of those, so $k \le m - m_0 + 1$.

The rule rejects an initial stretch of the
list. If that stretch holds any true null, it holds the one of rank $k$, which has therefore passed its test:
$$\min_{i \in I_0}\hat p_i = \hat p_{(k)} \le \frac{\alpha}{m - k + 1} \le \frac{\alpha}{m_0}.$$

**(b)** By (a), the union bound and validity,
$\mathrm{FWER} \le \sum_{i \in I_0}\mathbb P(\hat p_i \le \alpha/m_0) \le \alpha$. Nothing was assumed about the joint law.

**(c)** If $\hat p_{(k)} \le \alpha/m$, then for each $j \le k$ we have $\hat p_{(j)} \le \alpha/m \le \alpha/(m - j + 1)$. So Holm's
rule does not stop before it has rejected rank $k$.

With p-values $(0.01, 0.04)$ and $\alpha = 0.05$ it rejects both hypotheses, and
Bonferroni's only the first.
:::
::: setting
m = 5  # the number of hypotheses
any i, j, k \in \{1, \dots, m\}  # hypotheses, or ranks
any t, u : between(0, 1)  # levels
\alpha : between(0.2, 0.9)  # the level of the rule
I_0 : subset(m)  # the true nulls
m_0 = |I_0|  # their number
hidden \mathrm{level} \sim uniform(m)
\hat p = 0.2\,\mathrm{level} + 0.8\,\mathrm{level}_{I_0}  # the p-values
hidden p = \hat p
hidden \mathrm{rejections} = \sum_k\prod_{j \le k}1_{sorted(\hat p)_j \le \alpha/(m - j + 1)}
\hat R = \{i : \sum_j 1_{\hat p_j \le \hat p_i} \le \mathrm{rejections}\}  # the hypotheses that Holm's rule rejects
\mathrm{FWER} = \mathbb P(|\hat R \cap I_0| \ge 1)  # the chance that it rejects a true null
hidden \mathrm{firstnull} = \sum_j 1_{\hat p_j \le \min_{i \in I_0}\hat p_i}
case i \in I_0
case |\hat R \cap I_0| \ge 1
case k = \mathrm{firstnull}
case k = \mathrm{firstnull}, |\hat R \cap I_0| \ge 1
case k \le \mathrm{rejections}
:::
"""

# %% [markdown]
r"""
## 3. A different promise

On the prostate data, both rules keep just 2 genes of the 6033. But does a biologist really need a list with *no* error? A hundred candidates of which five are false would
be a fine result. Five false out of six would not. What matters is the share.

> **Definition.** The **false discovery proportion** and the **false discovery rate** are
> $$\mathrm{FDP} = \frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TP}} \quad \text{(with } 0/0 = 0\text{)}, \qquad\qquad \mathrm{FDR} = \mathbb E[\mathrm{FDP}].$$

The FDP belongs to one experiment, and is random. The FDR belongs to the rule: it is the average over all the experiments that might have been.
"""

# %% [markdown] exercise="error_rates" title="Measure the two error rates" points=2
r"""
In a simulation we know the truth. Each row of the Boolean matrix `rejected` is one experiment, and each column one hypothesis. The Boolean vector `null` is `True` at the
true nulls. Estimate the FWER and the FDR, by replacing the probability and the expectation with averages over the rows.

::: hint
`rejected & null` marks the false positives. Count them in each row, with `axis=1`.
:::
::: hint
Form one proportion for each row, and only then average. Dividing by `np.maximum(count, 1)` takes care of 0/0.
:::
::: worked
Count FP and the discoveries in each row. The FWER is estimated by the share of rows with FP ≥ 1, and the FDR by the mean of the rows'
ratios. A row with no discovery has FP = 0, so replacing its denominator by 1 gives the required 0.
:::
"""


# %% tags=["answer"]
def error_rates(rejected, null):
    """Return the pair (fwer, fdr)."""
    ### BEGIN SOLUTION
    false_positives = (rejected & null).sum(axis=1)
    discoveries = rejected.sum(axis=1)
    return np.mean(false_positives >= 1), np.mean(false_positives / np.maximum(discoveries, 1))
    ### END SOLUTION


# %% tags=["judge"]
def repeated_experiments(rng):
    yield {"rejected": np.array([[1, 0, 0], [1, 1, 1]], bool), "null": np.array([True, False, False])}
    yield {
        "rejected": np.array([[0, 0, 0], [1, 1, 0], [0, 1, 1]], bool),
        "null": np.array([True, True, False]),
    }
    yield {"rejected": np.zeros((2, 3), bool), "null": np.array([True, False, True])}
    for runs, m in (1, 6), (8, 8), (30, 5):
        yield {"rejected": rng.random((runs, m)) < 0.35, "null": rng.permutation(m) > 1}


def wrong_fwer(rate):
    return lambda *case: (rate(*case), error_rates(*case)[1])


def wrong_fdr(rate):
    return lambda *case: (error_rates(*case)[0], rate(*case))


def fdr_if_any_discovery(rejected, null, otherwise):
    found = rejected.any(axis=1)
    return error_rates(rejected[found], null)[1] if found.any() else otherwise


Function(
    cases=repeated_experiments,
    returns=("fwer", "fdr"),
    banned=READY_MADE,
    mistakes={
        "Your `fwer` is the mean number of false positives. A row counts once, however many it has.": wrong_fwer(
            lambda rejected, null: (rejected & null).sum() / len(rejected)
        ),
        "Your `fwer` counts the rows with any discovery. Only a false one is an error.": wrong_fwer(
            lambda rejected, null: rejected.any(axis=1).sum() / len(rejected)
        ),
        "You pool all the experiments, which gives a ratio of means. The FDR is the mean of the ratios.": wrong_fdr(
            lambda rejected, null: (rejected & null).sum() / max(rejected.sum(), 1)
        ),
        "You skip the experiments with no discovery. They count too, with a proportion of 0.": wrong_fdr(
            lambda rejected, null: fdr_if_any_discovery(rejected, null, otherwise=0)
        ),
        "You drop the rows that give 0/0, as `np.nanmean` does. They count too, with a proportion of 0.": wrong_fdr(
            lambda rejected, null: fdr_if_any_discovery(rejected, null, otherwise=np.nan)
        ),
        "You divide by the number of true nulls. The FDP is a share of the discoveries.": wrong_fdr(
            lambda rejected, null: rejected[:, null].mean()
        ),
    },
)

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

# %% [markdown] exercise="rate_facts" title="FWER against FDR" points=2
r"""
Which of these are always true? Give all that apply.

- **(a)** A rule with $\mathrm{FWER} \le \alpha$ also has $\mathrm{FDR} \le \alpha$.
  {true: The FDP is 0 when FP = 0 and at most 1 otherwise. Take expectations.}
- **(b)** If the FDR is 5%, then at most 5% of the discoveries in your experiment are false.
  {false: The FDR is a mean. With all nulls true, the FDP is 1 whenever anything is rejected.}
- **(c)** When all the null hypotheses are true, the FDR equals the FWER.
  {true: Every discovery is then false, so the FDP is the indicator of FP ≥ 1.}
- **(d)** Adding to the list some effects that are known to be real cannot raise its FDR.
  {true: Each sure discovery adds 1 to the denominator of the FDP and nothing to its numerator.}
- **(e)** If a list has an FDR of at most 5%, then so has any part of it that you pick out.
  {false: A sub-list may keep the false discoveries and drop the true ones. Only the FWER is inherited.}

::: hint
Both rates are expectations: one of the FDP, the other of $\mathbf 1\{\mathrm{FP} \ge 1\}$. Compare these two variables within a single experiment.
:::
::: hint
For each sentence, follow the numerator and the denominator of the FDP separately. Try the extremes: no real effect at all, a list of one, and a long list with few errors.
:::
::: worked
Always $\mathrm{FDP} \le \mathbf 1\{\mathrm{FP} \ge 1\}$, with equality when all the nulls are true: expectations give (a) and (c). In that
case a rule of FDR 5% has FDP = 1 in one experiment out of twenty, so (b) fails. Adding true positives can only lower
$\mathrm{FP}/(\mathrm{FP} + \mathrm{TP})$, which is (d): padding a study with known effects flatters its FDR. For (e), take a list that always
has 95 true discoveries and 5 false ones, and keep only the 5.
:::
"""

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

# %% [markdown] exercise="benjamini_hochberg" title="The Benjamini-Hochberg rule" points=3 tags=["ch5-thm-5.2"]
r"""
Program BH. As before, `p` is not sorted and may have ties. Return a Boolean mask in the order of `p`.

::: hint
Compare `np.sort(p)` with the m thresholds, and keep the sorted p-values that pass. There may be none.
:::
::: hint
The largest of those is the cut-off. Compare the original `p` with it: there is nothing to unsort.
:::
::: worked
The largest sorted p-value that passes is $\hat p_{(\hat k)}$. No p-value lies between it and $\alpha\hat k/m$, or rank $\hat k + 1$
would pass too. So comparing `p` with either number gives the mask, in the original order and with ties treated alike. If nothing passes,
a negative cut-off rejects nothing.
:::
"""


# %% tags=["answer"]
def benjamini_hochberg(p, alpha):
    ### BEGIN SOLUTION
    m, ordered = len(p), np.sort(p)
    passing = ordered[ordered <= alpha * np.arange(1, m + 1) / m]
    return p <= passing.max(initial=-np.inf)
    ### END SOLUTION


# %% tags=["judge"]
def line(p, alpha, beta=None):
    return alpha * (ranks(p) if beta is None else beta) / len(p)


def by_counting(p, thresholds):
    return p <= np.r_[-1, thresholds][np.sum(np.sort(p) <= thresholds)]


# Each takes (p, alpha) for Benjamini-Hochberg, and (p, alpha, beta) for a general shape.
STEP_UP_MISTAKES = {
    "You stop at the first p-value above its threshold. A step-up rule looks for the last one that passes.": lambda p, *rest: (
        until_failure(p, line(p, *rest))
    ),
    (
        "You compare each p-value with its own threshold. All those up to the last success are rejected, "
        "even the ones that fail."
    ): lambda p, *rest: each_alone(p, line(p, *rest)),
    "You count the ranks that pass. Some may fail on the way: take the largest one that passes.": lambda p, *rest: (
        by_counting(p, line(p, *rest))
    ),
    "You reject as many as there are ranks that pass. Those that fail before the last success go too.": lambda p, *rest: (
        np.argsort(np.argsort(p)) < each_alone(p, line(p, *rest)).sum()
    ),
    SORTED: lambda p, *rest: last_success(p, line(p, *rest))[np.argsort(p)],
    STRICT: lambda p, *rest: last_success(p, line(p, *rest) - 1e-12),
    "You compare the thresholds with `p` as it comes. Sort the p-values first.": lambda p, *rest: (
        p <= line(p, *rest)
    ),
    "You leave out the last p-value that passes: it is rejected too.": lambda p, *rest: (
        p < p[last_success(p, line(p, *rest))].max(initial=-1)
    ),
    "When no p-value passes there is no largest rank to take. In that case, reject nothing.": lambda p, *rest: (
        p <= p[last_success(p, line(p, *rest))].max()
    ),
}


Function(
    cases=experiments,
    reference=multitest.benjamini_hochberg,
    banned=READY_MADE,
    mistakes={
        **STEP_UP_MISTAKES,
        "Your ranks start at 0, so your first threshold is 0. They run from 1 to m.": lambda p, alpha: (
            last_success(p, line(p, alpha, ranks(p) - 1))
        ),
    },
)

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

# %% [markdown] exercise="limit_power" title="Power with very many tests" points=2
r"""
A share $\pi_0$ of the p-values are uniform. The others are real effects, with $\mathbb P(\hat p_i \le t) = \sqrt t$. All are independent. Bonferroni's power is then $\sqrt{\alpha/m}$, which
vanishes as $m \to \infty$. What is the limit of the power of BH?

Reason on the picture: for large $m$, the rank of a p-value $t$ is close to its expectation. Find where the points cross the line. No proof of convergence is asked.

::: hint
Which share $F(t)$ of all the p-values lies below $t$? Add the nulls' part and the effects' part.
:::
::: hint
A p-value $t$ has rank about $mF(t)$, so it meets the line when $t = \alpha F(t)$. Solve for $\sqrt t > 0$, and ask which share of the effects lies below that $t$.
:::
::: worked
The share of p-values below $t$ tends to $F(t) = \pi_0 t + (1 - \pi_0)\sqrt t$. The sorted p-values meet the line where $t = \alpha F(t)$.
Dividing by $\sqrt t$ gives $\sqrt t\,(1 - \alpha\pi_0) = \alpha(1 - \pi_0)$, and the power is
$$\sqrt t = \frac{\alpha(1 - \pi_0)}{1 - \alpha\pi_0}.$$
It is positive, whereas Bonferroni's power $\sqrt{\alpha/m}$ tends to zero. Notice too that the share of nulls among the discoveries is
$\pi_0 t/F(t) = \alpha\pi_0$, which is the bound of Theorem 8.
:::
"""


# %% tags=["answer"]
def limit_power(pi0, alpha):
    ### BEGIN SOLUTION
    return alpha * (1 - pi0) / (1 - alpha * pi0)
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(pi0=(0.3, 0.95), alpha=(0.02, 0.3)),
    mistakes={
        "This is the cut-off t. The power is the share of the effects whose p-value lies below it.": lambda pi0, alpha: (
            limit_power(pi0, alpha) ** 2
        ),
        "You left the true nulls out of the rank. They too have p-values below t.": lambda pi0, alpha: (
            alpha * (1 - pi0)
        ),
        "This is the share of all the hypotheses that are rejected. The power counts among the effects only.": lambda pi0, alpha: (
            limit_power(pi0, alpha) ** 2 / alpha
        ),
        "You swapped the two groups: `pi0` is the share of true nulls.": lambda pi0, alpha: limit_power(
            1 - pi0, alpha
        ),
    },
)

# %% [markdown]
r"""
## 5. What holds under any dependence

We have not proved anything about BH yet, and there is reason to worry. Our guess $mt$ was for a *fixed* cut-off. BH chooses its cut-off after seeing the data, just where the guess looks
best. To find out what that costs, we study a whole family of rules at once.

> **Definition.** A *shape* is a non-decreasing function $\beta$ from $\{1, \dots, m\}$ to $[0, \infty)$. Its thresholds are $t_k = \alpha\beta(k)/m$. Its **step-up rule** takes the largest $\hat k$ with $\hat p_{(\hat k)} \le t_{\hat k}$, and rejects $\hat R = \{i : \hat p_i \le t_{\hat k}\}$. If no rank passes, $\hat k = 0$ and $\hat R$ is empty.

BH is the shape $\beta(k) = k$, and Bonferroni the constant shape $\beta(k) = 1$.
"""

# %% [markdown] exercise="step_up" title="Any shape" tags=["ch5-thm-5.1"]
r"""
Extend your BH to any shape. The vector `beta` holds $\beta(1), \dots, \beta(m)$.

::: hint
Start from your `benjamini_hochberg`. Only the thresholds change.
:::
::: hint
The vector `beta` takes the place of the ranks 1, …, m.
:::
::: worked
The code is that of BH, with `beta` in place of the ranks. It relies on $\beta$ being non-decreasing, through Lemma 4.
:::
"""


# %% tags=["answer"]
def step_up(p, alpha, beta):
    ### BEGIN SOLUTION
    ordered = np.sort(p)
    passing = ordered[ordered <= alpha * beta / len(p)]
    return p <= passing.max(initial=-np.inf)
    ### END SOLUTION


# %% tags=["judge"]
def shaped_experiments(rng):
    yield {"p": np.array([0.2, 0.15]), "alpha": 0.25, "beta": np.array([1.0, 2])}
    yield {"p": np.array([0.5, 0.25, 0.01, 0.25]), "alpha": 0.5, "beta": np.array([0.0, 0, 2, 2])}
    yield {"p": np.array([0.3, 0.05, 0.2]), "alpha": 0.25, "beta": np.ones(3)}
    yield {"p": np.array([0.15, 0.01, 0.04]), "alpha": 0.25, "beta": np.ones(3)}
    for case in experiments(rng):
        m = len(case["p"])
        yield case | {"beta": ranks(case["p"]) if m < 7 else np.cumsum(rng.integers(0, 4, m)) / 2}


Function(
    cases=shaped_experiments,
    reference=multitest.step_up,
    uses=("benjamini_hochberg",),
    banned=READY_MADE,
    mistakes={
        **STEP_UP_MISTAKES,
        "You ignore `beta`: these are the thresholds of Benjamini-Hochberg.": lambda p, alpha, beta: (
            multitest.benjamini_hochberg(p, alpha)
        ),
        "You find the right rank, but your final cut-off is still that of BH. It needs `beta` too.": lambda p, alpha, beta: (
            p <= np.r_[-1, line(p, alpha)][multitest.step_up(p, alpha, beta).sum()]
        ),
    },
)

# %% [markdown]
r"""
To bound the FDP we must know its denominator.

> **Lemma 4.** A step-up rule rejects exactly $\hat k$ hypotheses, even when p-values are tied.
"""

# %% [markdown] exercise="count_rejections" title="How many are rejected?" points=2
r"""
The case $\hat k = 0$ is clear, so let $\hat k \ge 1$. Order the claims into a proof, so that each follows from the definitions and the claims before it.
**Some are false in general:** leave them out, and use all the others.

- **(a)** Every rank $k > \hat k$ has $\hat p_{(k)} > t_k$. {first}
- **(b)** The rank $k$ is rejected if and only if $k \le \hat k$. {after: c, h}
- **(c)** Every rank $k \le \hat k$ has $\hat p_{(k)} \le t_{\hat k}$. {after: f}
- **(d)** Every rank $k \le \hat k$ has $\hat p_{(k)} \le t_k$.
  {false: Only rank $\hat k$ is sure to pass its own threshold: try BH on (0.03, 0.04) at α = 0.05.}
- **(e)** $|\hat R| = \hat k$. {after: b}
- **(f)** $\hat p_{(\hat k)} \le t_{\hat k}$. {first}
- **(g)** Every rank $k > \hat k$ has $t_k > t_{\hat k}$.
  {false: A shape may be flat, as Bonferroni's is. Only $t_k \ge t_{\hat k}$ is sure, and that is enough.}
- **(h)** Every rank $k > \hat k$ has $\hat p_{(k)} > t_{\hat k}$. {after: a}

::: hint
Two definitions are in play. That of $\hat k$ compares each p-value with its own threshold. That of $\hat R$ compares them all with a single one. The proof must get from the first to the second.
:::
::: hint
Treat the ranks up to $\hat k$ apart from those beyond it. Besides the word *largest*, you may use only that the p-values are sorted and that the shape is non-decreasing. Ask of each claim whether these are enough.
:::
::: worked
One valid order is f, c, a, h, b, e. Rank $\hat k$ passes its threshold (f), and the p-values are sorted, which gives (c).

No later rank passes
its own threshold (a), which is at least $t_{\hat k}$ because $\beta$ is non-decreasing: this gives (h). The two pairs may come in either order.

Together they say which ranks are rejected (b), and it remains to count them (e).

Claim (d) fails for BH on $(0.03, 0.04)$ at $\alpha = 0.05$. Claim (g) fails for Bonferroni's constant shape.
:::
"""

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

::: setting any_dependence
m = 5  # the number of hypotheses
any i, k \in \{1, \dots, m\}  # a hypothesis, and a rank
any j \in \mathbb N  # a whole number
\alpha : between(0.2, 0.9)  # the level
hidden \mathrm{power} : between(0.3, 1)
\beta(k) = k^{\mathrm{power}}  # the shape
t_k = \alpha\beta(k)/m  # the thresholds
D(\beta) = \sum_{k=1}^{m-1}\beta(k)/(k(k + 1)) + \beta(m)/m  # the price of the shape
\hat p \sim uniform(m)  # the p-values
\hat k = \max_k k\,1_{sorted(\hat p)_k \le t_k}  # the number of rejections
:::
"""

# %% [markdown] exercise="dependence_factor" title="The price of a shape" points=2 tags=["ch5-thm-5.1"]
r"""
Return $D(\beta)$, from the vector `beta` of $\beta(1), \dots, \beta(m)$. It must be exact up to rounding, so do not cut the infinite sum short: find its tail on paper.

::: hint
From $j = m$ on, the numerator no longer changes.
:::
::: hint
Write $\frac1{j(j+1)} = \frac1j - \frac1{j+1}$, and sum this from $j = m$ to infinity.
:::
::: worked
Since $\frac1{j(j+1)} = \frac1j - \frac1{j+1}$, the weights from $j = m$ on add up to $1/m$. So
$$D(\beta) = \sum_{j=1}^{m-1}\frac{\beta(j)}{j(j+1)} + \frac{\beta(m)}{m}.$$
:::
"""


# %% tags=["answer"]
def dependence_factor(beta):
    ### BEGIN SOLUTION
    m = len(beta)
    j = np.arange(1, m)
    return np.sum(beta[:-1] / (j * (j + 1))) + beta[-1] / m
    ### END SOLUTION


# %% tags=["judge"]
def shapes(rng):
    yield {"beta": np.array([1.0, 3])}
    for m in 1, 3, 8, 40:
        yield {"beta": np.cumsum(rng.uniform(0.1, 1, m)).round(2)}


def first_terms(beta, count):
    return float(np.sum((beta / (ranks(beta) * (ranks(beta) + 1)))[:count]))


Function(
    cases=shapes,
    reference=multitest.dependence_factor,
    rtol=1e-9,
    banned=READY_MADE,
    mistakes={
        "You stop at j = m. The sum goes on for ever, with β(m) in each later numerator.": lambda beta: (
            first_terms(beta, len(beta))
        ),
        "You count the term j = m twice: once alone, and once in the tail.": lambda beta: (
            first_terms(beta, len(beta)) + beta[-1] / len(beta)
        ),
        "The term j = m is missing: your first part ends before it, and your tail starts after it.": lambda beta: (
            first_terms(beta, len(beta) - 1) + beta[-1] / (len(beta) + 1)
        ),
    },
)

# %% [markdown]
r"""
What is the price of BH? With $\beta(k) = k$, the terms $j < m$ give $\frac12 + \dots + \frac1m$, and all the others add up to 1. So $D(\beta)$ is the harmonic number
$$H_m = 1 + \frac12 + \dots + \frac1m \approx \log m + 0.58.$$
The theorem gives BH only $\mathrm{FDR} \le \alpha H_m m_0/m$. To get back to $\alpha$, divide the shape by its price.

> **Corollary 6 (Benjamini-Yekutieli, or BY).** Under any dependence, the step-up rule of shape $k/H_m$ has $\mathrm{FDR} \le \alpha m_0/m$.

BY is simply BH at the level $\alpha/H_m$. For our 6033 genes that divides $\alpha$ by 9.3, and its first threshold is lower even than Bonferroni's.
"""

# %% [markdown] exercise="capped_slope" title="Design your own rule" points=2
r"""
BY pays for high thresholds at ranks that a study may never reach. Before seeing the data, you expect at most $K$ discoveries, with $1 \le K \le m$. So you choose the shape
$\beta(k) = c\,\min(k, K)$. What is the largest $c$ for which Theorem 5 gives $\mathrm{FDR} \le \alpha m_0/m$? *On paper:* which rules do you get at $K = 1$ and at $K = m$?

::: hint
$D(\beta)$ is proportional to $c$, and you want it to equal 1.
:::
::: hint
The numerator stops growing at $j = K$. Split the sum there, as we did at $m$ for $\beta(k) = k$.
:::
::: worked
The terms with $j < K$ give $c\sum_{j<K}\frac1{j+1} = c\,(H_K - 1)$. The others give $cK \cdot \frac1K = c$. So $D(\beta) = cH_K$, and
$c = 1/H_K$, whatever $m$ is. With $K = 1$ this is Bonferroni's rule, and with $K = m$ it is BY. In between, the thresholds beat BY's up to rank
$K$, and are lower at the far end. $K$ must be chosen before seeing the data.
:::
"""


# %% tags=["answer"]
def capped_slope(K, m):
    """Return c."""
    ### BEGIN SOLUTION
    return 1 / np.sum(1 / np.arange(1, K + 1))
    ### END SOLUTION


# %% tags=["judge"]
def capped_shapes(rng):
    for K, m in (2, 3), (1, 5), (4, 4), *rng.integers([3, 40], [30, 300], (4, 2)).tolist():
        yield {"K": K, "m": m}


Formula(
    cases=capped_shapes,
    uses=("dependence_factor",),
    allowed=(multitest.dependence_factor,),
    mistakes={
        "This is Benjamini-Yekutieli's slope. It is safe, but the cap leaves room for a larger one.": lambda K, m: (
            capped_slope(m, m)
        ),
        "This is $D(\\beta)$ for c = 1. Now choose c to bring it to 1.": lambda K, m: 1 / capped_slope(K, m),
        "You stop the sum at j = m. It is infinite, and its tail counts.": lambda K, m: (
            1 / (1 / capped_slope(K, m) - K / (m + 1))
        ),
    },
)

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

BH rejects whenever $k \ge 1$, and is then entirely wrong. Its FDR is $\sum_k \alpha/k = \alpha H_m$: its dot rides the grey curve, and **the bound of Theorem 5 is attained**. At $m = 40$ and
$\alpha = 0.2$ that is 85.6%, and the 4000 experiments of the picture give 85.2%. BY stays below $\alpha$.

For $m = 2$ you can see the trick. The enemy has emptied the places where a small p-value goes unrejected, and packed the square where both just pass. With independent p-values, BH falls back to
$\alpha$ for every $m$.
</details>
"""

# %% [markdown] exercise="fool_bh" title="Push BH over its level" points=3 tags=["ch5-thm-5.1"]
r"""
Your turn. Take $m = 3$ and $\alpha = 0.3$. The first two nulls are true, and **the third is a real effect**, whose p-value may have any law. Build a joint law under which $\hat p_1$ and $\hat p_2$ are valid,
and the FDR of BH is strictly above 0.3.

Give it as a finite list: each row of `outcomes` is a possible value of $(\hat p_1, \hat p_2, \hat p_3)$, and `weights` holds the probabilities of the rows. Five rows are enough.

::: hint
The thresholds are 0.1, 0.2 and 0.3. Each null p-value may take each of these values with probability 0.1. Spend each of those chances on an outcome where it is only just rejected.
:::
::: hint
Use 0.1 for one null at a time, and 0.2 for both together: that brings the FDR to 0.3. The value 0.3 is rejected only if all three are, so the third p-value must help. Give the remaining chance to (1, 1, 1).
:::
::: worked
The thresholds are 0.1, 0.2 and 0.3.

| Outcome | Probability | Rejected | FDP |
| :-: | :-: | :-: | :-: |
| (0.1, 1, 1) | 0.1 | the first | 1 |
| (1, 0.1, 1) | 0.1 | the second | 1 |
| (0.2, 0.2, 1) | 0.1 | the first two | 1 |
| (0.3, 0.3, 0) | 0.1 | all three | 2/3 |
| (1, 1, 1) | 0.6 | none | 0 |

Each null p-value takes the values 0.1, 0.2 and 0.3 with probability 0.1 each, so it is valid. The FDR is $11/30$. This equals
$\alpha\frac{m_0}{m}H_3$, so by Theorem 5 no law does worse.
:::
"""

# %% tags=["answer"]
# A tuple (outcomes, weights); lists will do for the arrays
### BEGIN SOLUTION
fool_bh = ([[0.1, 1, 1], [1, 0.1, 1], [0.2, 0.2, 1], [0.3, 0.3, 0], [1, 1, 1]], [0.1, 0.1, 0.1, 0.1, 0.6])
### END SOLUTION

# %% tags=["judge"]
SLACK = 1e-9


def invalid(outcomes, weights, nulls):
    """Why this is not a law under which the first `nulls` columns are valid p-values, if it is not."""
    if weights.min() < -SLACK or abs(weights.sum() - 1) > SLACK:
        return "`weights` are probabilities: none may be negative, and they must add up to 1."
    if outcomes.min() < 0 or outcomes.max() > 1:
        return "Every entry of `outcomes` is a p-value, so it lies between 0 and 1."
    for i, column in enumerate(outcomes.T[:nulls], start=1):
        for u in np.unique(column):
            if (chance := weights[column <= u].sum()) > u + SLACK:
                return f"$\\hat p_{i}$ is not valid: it is at most {u:g} with probability {chance:.4g}."
    return None


def defeats_bh(outcomes, weights):
    if fault := invalid(outcomes, weights, nulls=2):
        return fault
    found = multitest.benjamini_hochberg(outcomes, 0.3)
    fdr = weights @ multitest.false_discovery_proportion(found, [True, True, False])
    if fdr > 0.3 + 1e-6:
        return None
    if weights @ found[:, :2].any(axis=1) > 0.3 + 1e-6:
        return f"The FWER exceeds 0.3, but the FDR is {fdr:.4g}: rejecting the third hypothesis dilutes the errors."
    return f"Your law is valid, but the FDR of BH is {fdr:.4g}, which does not exceed 0.3."


Construct(
    parts={"outcomes": "r 3", "weights": "r"},
    verify=defeats_bh,
    near_misses=(
        ([[1, 1, 1]], [0.5]),
        ([[2, 1, 1]], [1]),
        ([[0.1, 1, 1], [1, 1, 1]], [0.4, 0.6]),
        ([[0.1, 1, 1], [1, 0.1, 1], [0.2, 0.2, 1], [1, 1, 1]], [0.1, 0.1, 0.1, 0.7]),
        ([[0.2, 1, 0], [1, 0.2, 0], [1, 1, 1]], [0.2, 0.2, 0.6]),
    ),
)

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

# %% [markdown] exercise="conditional_max" title="Lemma 7 at work" points=2 tags=["ch5-lem-5.1"]
r"""
Let $m \ge 2$ p-values be independent and uniform, and take for $g$ the largest of them. Compute $\mathbb E[\max_j \hat p_j \mid \hat p_1 \le u]$ for a number $u \in (0, 1]$. See that it increases with $u$, as the
lemma says.

::: hint
Given $\hat p_1 \le u$, the first p-value is uniform on $[0, u]$, and the others are as before.
:::
::: hint
The mean of a variable $M$ in $[0, 1]$ is $1 - \int_0^1 \mathbb P(M \le x)\,dx$. For a maximum that probability is a product. Split the integral at $x = u$.
:::
::: worked
Given the event, the maximum $M$ satisfies $\mathbb P(M \le x) = \min(x/u, 1)\,x^{m-1}$. Its mean is
$$1 - \int_0^u\frac{x^m}{u}\,dx - \int_u^1 x^{m-1}\,dx = 1 - \frac1m + \frac{u^m}{m(m+1)}.$$
This increases with $u$, from the mean of the largest of $m - 1$ uniforms to that of the largest of $m$.
:::
"""


# %% tags=["answer"]
def conditional_max(m, u):
    ### BEGIN SOLUTION
    return 1 - 1 / m + u**m / (m * (m + 1))
    ### END SOLUTION


# %% tags=["judge"]
Formula(
    cases=at_random(m=(2, 5), u=(0.4, 1.0)),
    rtol=1e-5,
    mistakes={
        "You condition on $\\hat p_1 = u$. The event is $\\hat p_1 \\le u$.": lambda m, u: 1 - (1 - u**m) / m,
        "This is the mean of the maximum times the indicator of the event. Divide by the event's probability.": lambda m, u: (
            u * (1 - 1 / m + u**m / (m * (m + 1)))
        ),
        "This is the mean with no conditioning. The maximum includes $\\hat p_1$, so it depends on u.": lambda m, u: (
            m / (m + 1)
        ),
    },
)

# %% [markdown] exercise="not_positive" title="A law without positive dependence" points=2 tags=["ch5-def-5.1"]
r"""
Build a finite joint law of **two valid** null p-values that violates WPRD, with the evidence. Give `outcomes` and `weights` as before, now with two columns; the value `g` of your function at each outcome; and two levels
$u < v \le 1$ with $\mathbb E[g \mid \hat p_1 \le u] > \mathbb E[g \mid \hat p_1 \le v]$.

::: hint
Make the second p-value large when the first is small, and the other way round.
:::
::: hint
Two equally likely outcomes are enough, with a $g$ that looks only at the second p-value. To be valid, a p-value cannot take a value below ½ with probability ½.
:::
::: worked
Take the outcomes $(1/2, 1)$ and $(1, 1/2)$, each with probability $1/2$. Both p-values are valid. Let $g$ be the indicator that the second
equals 1. Given $\hat p_1 \le 1/2$, the mean of $g$ is 1. Given $\hat p_1 \le 1$, which says nothing, it is $1/2$. A small first p-value makes
the second one larger. The two one-sided tests of a single parameter behave in this way.
:::
"""

# %% tags=["answer"]
# A tuple (outcomes, weights, g, u, v)
### BEGIN SOLUTION
not_positive = ([[0.5, 1], [1, 0.5]], [0.5, 0.5], [1, 0], 0.5, 1)
### END SOLUTION


# %% tags=["judge"]
def breaks_positive_dependence(outcomes, weights, g, u, v):
    if fault := invalid(outcomes, weights, nulls=2):
        return fault
    if g.min() < 0:
        return "The definition takes a non-negative $g$. Add a constant to yours."
    if ((outcomes[:, None] <= outcomes).all(axis=2) & (g[:, None] > g)).any():
        return "$g$ is not non-decreasing: one outcome is at most another in both coordinates, yet has a larger $g$."
    if not u < v <= 1:
        return "Take $u < v \\le 1$."
    early, late = (weights * (outcomes[:, 0] <= level) for level in (u, v))
    if early.sum() <= 0:
        return "The event $\\hat p_1 \\le u$ has probability 0, so we cannot condition on it."
    first, second = early @ g / early.sum(), late @ g / late.sum()
    if first <= second + SLACK * g.max():
        return f"The conditional mean is {first:.4g} at $u$ and {second:.4g} at $v$: it does not decrease."
    return None


Construct(
    parts={"outcomes": "r 2", "weights": "r", "g": "r", "u": "", "v": ""},
    verify=breaks_positive_dependence,
    near_misses=(
        ([[0.1, 0.9], [0.9, 0.1]], [0.5, 0.5], [1, 0], 0.5, 1),
        ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [1, 0], 0.5, 1),
        ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [-1, 0], 0.5, 1),
        ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [0, 1], 1, 0.5),
        ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [0, 1], 0.2, 1),
        ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [0, 1], 0.5, 1),
    ),
)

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

**Use WPRD to pass from one law to the next.** Raising a p-value lowers none of the sorted ones, so no new rank passes, and $\hat k$ cannot rise. So $g = \mathbf 1\{\hat k \le k\}$ is non-decreasing. Hence $\mathbb P_k(\hat k \le k) \le \mathbb P_{k+1}(\hat k \le k)$ for $k < m$.

**Telescope.** Let $a_k = \mathbb P_k(\hat k \le k - 1)$ for $k \le m$, and $a_{m+1} = 1$. Then
$$\mathbb P_k(\hat k = k) = \mathbb P_k(\hat k \le k) - a_k \le a_{k+1} - a_k,$$
and the sum of these is $1 - a_{k_0} \le 1$.

*If you hold the lecture notes:* they write the first step as an equality. It is one for uniform p-values, but validity gives only an inequality.
</details>

When the null p-values are exactly uniform, and independent as in Lemma 7, the FDR is *equal* to $\alpha m_0/m$, whatever the signal.

<details><summary>Why equality holds</summary>

Fix a true null $i$, and let $k_i \ge 1$ be the number of rejections when $\hat p_i$ is replaced by 0. It depends only on the other p-values. We claim that $i$ is rejected exactly when $\hat p_i \le t_{k_i}$, and that $\hat k = k_i$ in that case.

Rank $k$ passes when at least $k$ p-values are at most $t_k$. Replacing $\hat p_i$ by 0 lowers none of these counts, so $\hat k \le k_i$. If $i$ is rejected, then $\hat p_i \le t_{\hat k} \le t_{k_i}$. Conversely, if $\hat p_i \le t_{k_i}$, the replacement
does not change the count at $t_{k_i}$. So rank $k_i$ passes with the real p-values too: $\hat k = k_i$, and $i$ is rejected.

The term of $i$ in $(\star)$ is therefore $\mathbf 1\{\hat p_i \le t_{k_i}\}/k_i$. Given the other p-values, $k_i$ is a constant and $\hat p_i$ is still uniform, so this has mean $t_{k_i}/k_i = \alpha/m$.
</details>

Real tests are rarely independent: a warm day in the laboratory shifts every gene. Let us give the statistics of our test bench a common correlation $\rho \ge 0$. Theorem 8 still applies.

<details><summary>Why one-sided Gaussian tests with non-negative correlations have WPRD</summary>

Let the statistics form a Gaussian *vector*, with variances 1, and fix a true null $i$. Write $Z_j = \rho_{ij}Z_i + W_j$, where $\rho_{ij} \ge 0$ is the correlation. The vector $W$ is uncorrelated with $Z_i$, and jointly Gaussian with it, hence independent of it.

With $W$ held fixed, raising $\hat p_i$ lowers $Z_i$. As $\rho_{ij} \ge 0$, this raises no $Z_j$, and so lowers no p-value. The mean $h(x)$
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

# %% [markdown] exercise="bh_adjusted" title="Adjusted p-values" points=3
r"""
Return the adjusted p-values of BH, in the order of `p`. Work out an exact formula first. Try it by hand on $(0.03, 0.04)$, where you know that both hypotheses are rejected at $\alpha = 0.05$.

::: hint
From which α on does the j-th smallest p-value pass its own threshold? When it does, who is rejected with it?
:::
::: hint
Rank k is rejected as soon as any rank j ≥ k passes. `np.minimum.accumulate` gives running minima; run it from the largest p-value down, then undo the sort.
:::
::: worked
Rank $j$ passes its own threshold when $\alpha \ge m\hat p_{(j)}/j$. Rank $k$ is rejected when some rank $j \ge k$ passes, so its adjusted
p-value is $\min_{j \ge k} m\hat p_{(j)}/j$. The term $j = m$ is $\hat p_{(m)} \le 1$, so no cap at 1 is needed.
:::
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


# %% tags=["judge"]
def p_value_lists(rng):
    return ({"p": case["p"]} for case in experiments(rng))


def scaled(p):
    return len(p) * np.sort(p) / ranks(p)


Function(
    cases=p_value_lists,
    reference=multitest.adjusted,
    uses=("benjamini_hochberg", "step_up"),
    banned=READY_MADE,
    allowed=(multitest.benjamini_hochberg,),
    mistakes={
        (
            "This is the level at which each p-value passes its own threshold. A larger p-value may pass "
            "sooner, and take this one with it."
        ): lambda p: unsorted(p, scaled(p)),
        (
            "This is the level at which each p-value passes its own threshold, capped at 1. Take into "
            "account that a larger one may pass sooner."
        ): lambda p: unsorted(p, np.minimum(scaled(p), 1)),
        "Your running minimum goes the wrong way. A p-value is helped by the larger ones, not the smaller.": lambda p: (
            unsorted(p, np.minimum.accumulate(scaled(p)))
        ),
        "A running maximum describes a rule that stops at its first failure. BH looks for its last success.": lambda p: (
            unsorted(p, np.maximum.accumulate(scaled(p)))
        ),
        "A running maximum, capped at 1, is the recipe for Holm's rule. BH looks for its last success.": lambda p: (
            unsorted(p, np.minimum(np.maximum.accumulate(scaled(p)), 1))
        ),
        SORTED: lambda p: multitest.adjusted(np.sort(p)),
        "Indexing by `order` a second time does not undo the sort. Assign instead: `result[order] = ...`.": lambda p: (
            multitest.adjusted(np.sort(p))[np.argsort(p)]
        ),
    },
)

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

# %% [markdown] exercise="gene_report" title="What may the report say?" points=2
r"""
Grant that the p-values of the prostate study are valid and have WPRD. Which of these sentences could stand in your report? Give all that apply.

- **(a)** Each of the 21 genes, even the last on the list, has at most a 5% chance of being a false discovery.
  {false: The FDR is about the list as a whole. A gene near the cut-off is more doubtful than one at the top.}
- **(b)** In lists made this way, the mean share of false discoveries is at most 5%.
  {true: This is Theorem 8: a promise about the method, on average.}
- **(c)** The other 6012 genes have the same mean activity in the two groups.
  {false: Not rejecting proves nothing. The histogram suggests hundreds of effects too weak to be singled out.}
- **(d)** Running BH on just the 477 genes with $\hat p_i \le 0.05$ would give a longer list with the same guarantee.
  {false: Choosing the genes by their p-values makes those p-values invalid: all are now at most 0.05.}
- **(e)** Had we used BY, the guarantee would hold even if the p-values were not valid.
  {false: BY allows any dependence, but its proof uses the validity of each null p-value just as BH's does.}
- **(f)** Holm's rule, which kept 2 genes, names a false one in at most 5% of studies.
  {true: Holm's rule controls the FWER under any dependence, so validity is all that it needs.}

::: hint
Write down what Theorems 3, 5 and 8 each assume, and what each bounds. Is it a probability or a mean, and of what: one gene, one list, or the lists of many studies?
:::
::: hint
Where a sentence changes the procedure, check $\mathbb P(\hat p_i \le u) \le u$ for the null p-values that the rule would then be given. Where it speaks of genes off the list, look again at the histogram.
:::
::: worked
Statements (b) and (f) are Theorems 8 and 3, with their hypotheses. Statement (a) turns a mean over a list into a probability for one gene, and
(c) takes a lack of evidence for evidence of no effect. In (d), BH would reject all 477 genes, since the largest of their p-values passes the last
threshold, 0.05: the correction must count every test that was looked at. For (e), both theorems start from valid p-values.
:::
"""

# %% [markdown]
r"""
### Your own table

Save a CSV file beside this notebook, with a header line, one row for each subject, and a column of 0 and 1 for the group. Put the two names in the cell below. Until you do, it lists the leading genes of the prostate study.
"""

# %% tags=["demo"]
file_name = None  # for example "study.csv"
group_name = "group"
drop = []  # columns to leave out, for example ["name"]
decimal = None  # "." or ",", if the file leaves a doubt

if file_name:
    X_own, group = tables.read_groups(file_name, group_name, drop=drop, decimal=decimal)
else:
    X_own, group = genes, cancer
tests = multitest.two_sample_t(X_own, group)
levels = multitest.adjusted(tests.p, "BH")
for j in np.argsort(tests.p)[:8]:
    print(f"{tests.names[j]:>12}   t = {tests.t[j]:5.2f}   p = {tests.p[j]:.1e}   BH: {levels[j]:.4f}")

# %% [markdown]
r"""
## Drills

Take a pencil: `check.drill()` sets six short problems, with fresh numbers as often as you like and no marks, on
the four rules, the two error rates and adjusted p-values.
Before an exam, run `check.revision()` for a mixed set, which adds the earlier chapters, and brings back what you got wrong.
"""

# %% tags=["demo"]
check.drill()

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
