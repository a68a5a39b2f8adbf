"""Drills for chapter 3."""

from math import comb, perm

import numpy as np
from numpy.random import Generator

from course_kit.drills.drawing import first_dip, has_clear_least, labelled, one_of, signed, where, winner
from course_kit.drills.problem import Drill, Problem
from course_kit.drills.writing import label_set, num, table, vector

_SIGMA = r"This is what $\sigma$ gives in place of $\sigma^2$."
_NO_VARIANCE = r"This is what you get if the penalty is not multiplied by $\sigma^2$."
_PYTHAGORAS = r"The columns are orthonormal, so $\mathrm{RSS}_m = \|y\|^2 - \sum_{j \in m} z_j^2$."


def nested_oracle(rng: Generator) -> Problem | None:
    beta, sigma, d = rng.integers(-6, 7, 5), int(rng.integers(2, 4)), np.arange(1, 6)
    bias = np.sum(beta**2) - np.cumsum(beta**2)
    risk = bias + sigma**2 * d
    if not has_clear_least(risk):
        return None
    best, least = winner(risk)
    slips = {
        _SIGMA: winner(bias + sigma * d),
        r"This charges $2\sigma^2$ for a dimension, as Mallows must with the RSS. The variance is $\sigma^2$ each.": (
            winner(risk + sigma**2 * d)
        ),
        "The model is right, but this is only its squared bias. Add the variance.": (best, bias[best - 1]),
    }
    if (dip := first_dip(risk)) != best - 1:
        slips["This is where the risk first stops falling. It falls lower further on."] = (dip + 1, risk[dip])
    return Problem(
        numbers={"beta": beta, "sigma": sigma},
        statement=rf"Five orthonormal columns have the true coefficients $\beta^\ast = {vector(beta)}$, and "
        rf"$\sigma = {sigma}$. Among the nested models $\lbrace 1, \dots, J\rbrace$, for $J = 1, \dots, 5$, give the "
        "oracle's $J$, then its risk.",
        answer=(best, least),
        steps=[
            r"By Lemma 1, the risk is the squared bias plus $\sigma^2 J$. With orthonormal columns, the squared bias "
            "is the sum of the squares of the coefficients that are left out.",
            "Add those squares from the right."
            + table({"$J$": d, "Squared bias": bias, "Variance": sigma**2 * d, "Risk": risk}),
            f"The least risk is {num(least)}, at $J = {best}$.",
        ],
        slips=slips,
    )


def estimated_risks(rng: Generator) -> Problem:
    n, sigma = int(one_of(rng, 20, 25, 30, 40)), int(rng.integers(2, 4))
    d = np.cumsum(rng.integers(1, 4, 3))
    rss = sigma**2 * (n - d) + np.sort(rng.integers(-8, 40, 3))[::-1]
    correction = sigma**2 * (2 * d - n)
    return Problem(
        numbers={"n": n, "sigma": sigma, "d": d, "rss": rss},
        statement=rf"Three models were fixed before seeing $n = {n}$ observations, with $\sigma = {sigma}$."
        + table({"$d_m$": d, "RSS": rss})
        + r"Give Mallows' unbiased estimate $\hat r_m$ of the risk of each.",
        answer=rss + correction,
        steps=[
            r"The RSS has mean $\text{bias}^2 + \sigma^2(n - d_m)$, and the risk is $\text{bias}^2 + \sigma^2 d_m$. "
            r"So $\hat r_m = \mathrm{RSS}_m + \sigma^2(2d_m - n)$, as in Proposition 2.",
            rf"With $\sigma^2 = {sigma**2}$, the corrections are ${vector(correction)}$.",
            rf"Adding them gives ${vector(rss + correction)}$.",
        ],
        slips={
            _SIGMA: rss + sigma * (2 * d - n),
            r"These estimate the squared bias alone. The risk has $\sigma^2 d_m$ more.": rss
            + sigma**2 * (d - n),
            r"These lack the term $-n\sigma^2$. They rank the models rightly, but are biased.": rss
            + 2 * sigma**2 * d,
            r"These are the $C_p$ of chapter 2. The risk is $\sigma^2$ times as large.": (rss + correction)
            / sigma**2,
        },
    )


def price_per_column(rng: Generator) -> Problem | None:
    z, sigma, lam = signed(rng, 7, 12), int(rng.integers(2, 4)), int(one_of(rng, 2, 3, 5, 6))
    bar = lam * sigma**2
    kept = where(z**2 > bar)
    if bar in z**2:
        return None
    return Problem(
        numbers={"z": z, "sigma": sigma, "lam": lam},
        statement=rf"Seven columns are orthonormal, and $\sigma = {sigma}$."
        + table({"$j$": range(1, 8), r"$z_j = X_j^\top y$": z})
        + rf"Among all subsets, which minimises $\mathrm{{RSS}}_m + {lam}\sigma^2 d_m$?",
        answer=kept,
        labels=7,
        steps=[
            f"{_PYTHAGORAS} Each column can be judged alone.",
            rf"A column gains $z_j^2$, and costs ${lam}\sigma^2 = {bar}$. The gains are ${vector(z**2)}$.",
            f"Keep those that gain more than they cost: ${label_set(kept)}$.",
        ],
        slips={
            _SIGMA: where(z**2 > lam * sigma),
            "This is what you get by comparing $|z_j|$ with the price. A column lowers the RSS by $z_j^2$.": (
                where(abs(z) > bar)
            ),
            "You have left out the negative coordinates. Their squares lower the RSS just as much.": (
                kept & where(z > 0)
            ),
        },
    )


def share_of_a_model(rng: Generator) -> Problem:
    p, largest = int(rng.integers(6, 13)), int(rng.integers(3, 6))
    d = int(rng.integers(2, 4))
    rivals, sizes = comb(p, d), largest + 1
    return Problem(
        numbers={"p": p, "largest": largest, "d": d},
        statement=rf"A collection holds every subset of at most ${largest}$ columns among $p = {p}$, the empty one "
        "included. A prior gives the same share to each size, and splits it equally among the models of that size. "
        rf"A model with ${d}$ columns then has the weight $L_m = \log N$. Give $N$.",
        answer=sizes * rivals,
        steps=[
            r"The weight is $L_m = \log(1/\Pi_m)$, so $N = 1/\Pi_m$.",
            f"The sizes run from 0 to {largest}, so each gets the share $1/{sizes}$.",
            rf"That share is split among $\binom{{{p}}}{{{d}}} = {rivals}$ models. So $N = {sizes} \times {rivals} "
            f"= {sizes * rivals}$.",
        ],
        slips={
            "This leaves out the empty model, whose size gets a share too.": largest * rivals,
            "This is the number of models of that size. They have only a part of the budget to split.": rivals,
            "This counts ordered lists of columns. A model is a set.": sizes * perm(p, d),
            "This is the size of the collection, as if all models had the same share.": (
                sum(comb(p, size) for size in range(sizes))
            ),
        },
    )


def penalised_winner(rng: Generator) -> Problem | None:
    root_d, root_2l = (np.sort(rng.permutation(4)[:3] + 1) for _ in range(2))
    d, weight, K, sigma = root_d**2, root_2l**2 / 2, one_of(rng, 1.5, 2), 2
    pen = K * (root_d + root_2l) ** 2
    rss = 10 * (np.round(sigma**2 * (pen.max() - pen) / 10) + rng.integers(4, 12, 3))
    criterion = rss + sigma**2 * pen
    if not has_clear_least(criterion) or np.diff(rss).max() >= 0:
        return None
    best, least = winner(criterion)
    return Problem(
        numbers={"d": d, "weight": weight, "rss": rss, "K": K, "sigma": sigma},
        statement=rf"Here are three models of a larger collection. Take $\sigma = {sigma}$ and $K = {K}$."
        + table({"Model": (1, 2, 3), "$d_m$": d, "$L_m$": weight, "RSS": rss})
        + "Which of them does the penalty of Birgé and Massart prefer? Give its number, then its value of "
        r"$\mathrm{RSS}_m + \sigma^2\mathrm{pen}(m)$.",
        answer=(best, least),
        steps=[
            rf"The penalty is $K(\sqrt{{d_m}} + \sqrt{{2L_m}})^2$. The first roots are ${vector(root_d)}$, and the "
            f"second ${vector(root_2l)}$.",
            rf"So the penalties are ${vector(pen)}$.",
            rf"Multiply by $\sigma^2 = {sigma**2}$, and add the RSS: ${vector(criterion)}$. Model {best} wins, with "
            f"{num(least)}.",
        ],
        slips={
            _SIGMA: winner(rss + sigma * pen),
            _NO_VARIANCE: winner(rss + pen),
            "This is what $K(d_m + 2L_m)$ gives. The square of a sum has a cross term.": (
                winner(rss + sigma**2 * K * (d + 2 * weight))
            ),
            "This is what you get without the factor $K$.": winner(rss + sigma**2 * pen / K),
        },
    )


def best_subset(rng: Generator) -> Problem | None:
    z, sigma, sizes = signed(rng, 5, 9), 2, np.arange(6)
    pen = np.r_[0, np.cumsum(np.sort(rng.integers(2, 17, 5))[::-1])]
    order = np.argsort(-(z**2))
    gain = np.r_[0, np.cumsum(z[order] ** 2)]
    criterion = sigma**2 * pen - gain
    best = int(criterion.argmin())
    if not has_clear_least(criterion) or not best:
        return None
    slips = {
        _NO_VARIANCE: labelled(order[: (pen - gain).argmin()]),
        "The size is right, but these come from ranking $z_j$ with its sign. It is $z_j^2$ that lowers the RSS.": (
            labelled(np.argsort(-z)[:best])
        ),
    }
    if (dip := first_dip(criterion)) != best:
        slips["This is where the criterion first stops falling. It falls lower further on."] = labelled(
            order[:dip]
        )
    return Problem(
        numbers={"z": z, "pen": pen, "sigma": sigma},
        statement=rf"Five columns are orthonormal, and $\sigma = {sigma}$."
        + table({"$j$": range(1, 6), r"$z_j = X_j^\top y$": z})
        + "The penalty depends only on the size of a subset."
        + table({"Size": sizes, "pen": pen})
        + r"Which subset minimises $\mathrm{RSS}_m + \sigma^2\mathrm{pen}(m)$?",
        answer=labelled(order[:best]),
        labels=5,
        steps=[
            f"{_PYTHAGORAS} The best subset of each size holds the largest squares. From the largest down, the "
            f"columns are ${vector(order + 1)}$.",
            r"Leave out $\|y\|^2$, which is the same for all."
            + table(
                {
                    "Size": sizes,
                    r"$\sigma^2$ pen": sigma**2 * pen,
                    r"$\sum z_j^2$": gain,
                    "Difference": criterion,
                }
            ),
            f"The least difference is at size {best}, so the subset is ${label_set(labelled(order[:best]))}$.",
        ],
        slips=slips,
    )


DRILLS = (
    Drill("Find the oracle", nested_oracle),
    Drill("Estimate three risks", estimated_risks),
    Drill("A price for each column", price_per_column),
    Drill("The weight of a model", share_of_a_model),
    Drill("A penalty with weights", penalised_winner),
    Drill("The best of all subsets", best_subset),
)
