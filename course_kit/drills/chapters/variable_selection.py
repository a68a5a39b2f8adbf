"""Drills for chapter 2. Every model has an intercept, which counts in its dimension."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
from numpy.random import Generator

from course_kit.drills.drawing import has_clear_least, one_of, signed, winner
from course_kit.drills.problem import Drill, Problem
from course_kit.drills.writing import label_set, num, table, total, vector

_INTERCEPT = "This is what you get if the intercept is not counted. It is one of the model's dimensions."
Model = frozenset[int]


def fit_a_line(rng: Generator) -> Problem:
    centred, x_mean = np.array([-3, -1, 1, 3]), int(rng.integers(1, 6))
    slope, y_mean = signed(rng, 1, 4)[0] / 2, int(rng.integers(4, 12))
    # Both directions are orthogonal to the constant and to x.
    residuals = (
        rng.integers(-2, 3) * np.array([1, -1, -1, 1]) + rng.integers(-1, 2) * np.array([-1, 3, -3, 1]) / 2
    )
    x, y = centred + x_mean, y_mean + slope * centred + residuals
    intercept, rss = y_mean - slope * x_mean, residuals @ residuals
    return Problem(
        numbers={"x": x, "y": y},
        statement=rf"Fit a line to $x = {vector(x)}$ and $y = {vector(y)}$ by least squares. Give the intercept, the "
        r"slope, and the unbiased estimate $\hat\sigma^2$ of the noise variance.",
        answer=(intercept, slope, rss / 2),
        steps=[
            rf"The means are $\bar x = {x_mean}$ and $\bar y = {y_mean}$. The centred column $u = {vector(centred)}$ "
            "is orthogonal to the constant, so we can project on each in turn.",
            rf"The slope is $u^\top y/\|u\|^2 = {num(centred @ y)}/20 = {num(slope)}$, and the intercept is "
            rf"$\bar y - \text{{slope}} \times \bar x = {num(intercept)}$.",
            rf"The residual is ${vector(residuals)}$, so the RSS is ${total(residuals**2)}$.",
            rf"The residual lies in a space of dimension $n - d = 4 - 2$, so $\hat\sigma^2 = {num(rss / 2)}$.",
        ],
        slips={
            "This variance is the RSS over $n$, which is biased. The fit has used up some dimensions.": (
                (intercept, slope, rss / 4)
            ),
            "This variance is the RSS over $n - 1$. A line uses up two dimensions.": (
                intercept,
                slope,
                rss / 3,
            ),
            "The last number is the RSS. Share it among the dimensions of the residual.": (
                intercept,
                slope,
                rss,
            ),
            r"This intercept is $\bar y$, the height of the line at $\bar x$. We want its height at 0.": (
                (y_mean, slope, rss / 2)
            ),
        },
    )


def fisher(rng: Generator) -> Problem:
    small, added, left = (
        int(rng.integers(1, 4)),
        int(rng.integers(2, 5)),
        int(one_of(rng, 10, 12, 15, 20, 25)),
    )
    variance, statistic = int(one_of(rng, 2, 4, 6)), rng.integers(1, 15) / 2
    large, n = small + added, small + added + 1 + left
    rss_large, fall = variance * left, statistic * added * variance
    rss_small = rss_large + fall
    return Problem(
        numbers={"n": n, "small": small, "large": large, "rss_small": rss_small, "rss_large": rss_large},
        statement=f"Two nested models are fitted to $n = {n}$ observations. Both have an intercept."
        + table({"Variables": (small, large), "RSS": (rss_small, rss_large)})
        + "Give Fisher's statistic $F$, then the two degrees of freedom of its law if the smaller model is true.",
        answer=(statistic, added, left),
        steps=[
            rf"With the intercept, the dimensions are $d_0 = {small + 1}$ and $d_1 = {large + 1}$. By Theorem 7, "
            rf"the degrees of freedom are $d_1 - d_0 = {added}$ and $n - d_1 = {left}$.",
            rf"The RSS falls by {num(fall)}, which is ${num(fall / added)}$ for each new dimension.",
            rf"The residual of the larger model holds ${rss_large}/{left} = {variance}$ in each of its dimensions. "
            rf"So $F = {num(fall / added)}/{variance} = {num(statistic)}$.",
        ],
        slips={
            _INTERCEPT: (statistic * (left + 1) / left, added, left + 1),
            "This $F$ uses the whole fall in the RSS. Divide it by the number of new dimensions.": (
                (statistic * added, added, left)
            ),
            "This $F$ has the smaller model's RSS in its denominator. The noise is measured in the larger.": (
                (statistic * rss_large / rss_small, added, left)
            ),
            "This $F$ is the relative fall in the RSS. Divide each sum of squares by its degrees of freedom.": (
                (fall / rss_large, added, left)
            ),
        },
    )


def adjusted_r2(rng: Generator) -> Problem | None:
    n, variables = int(one_of(rng, 11, 13, 16, 21, 25, 26)), int(rng.integers(2, 9))
    spread, noise, left = int(one_of(rng, 5, 10, 20)), int(rng.integers(1, 10)), n - variables - 1
    tss, rss = spread * (n - 1), noise * left
    if rss >= tss or 100 * rss % tss:
        return None
    plain, adjusted = 1 - rss / tss, 1 - noise / spread
    return Problem(
        numbers={"n": n, "variables": variables, "rss": rss, "tss": tss},
        statement=rf"A model with an intercept and ${variables}$ variables is fitted to $n = {n}$ observations. It has "
        rf"$\mathrm{{RSS}} = {rss}$, and $\mathrm{{TSS}} = {tss}$. Give $R^2$, then the adjusted $R^2_a$.",
        answer=(plain, adjusted),
        steps=[
            rf"The share of TSS that is explained is $R^2 = 1 - {rss}/{tss} = {num(plain)}$.",
            rf"To adjust it, divide each sum of squares by its degrees of freedom. With the intercept, "
            rf"$d = {variables + 1}$. So RSS has $n - d = {left}$, and TSS has $n - 1 = {n - 1}$.",
            rf"The quotients are {noise} and {spread}, so $R^2_a = 1 - {noise}/{spread} = {num(adjusted)}$.",
        ],
        slips={
            _INTERCEPT: (plain, 1 - rss / (left + 1) / spread),
            "These are the shares that are *not* explained.": (1 - plain, 1 - adjusted),
            "This $R^2_a$ divides TSS by $n$. Centring has used up one dimension.": (
                plain,
                1 - noise * n / tss,
            ),
            "The degrees of freedom have changed places. Adjusting can only lower $R^2$.": (
                (plain, 1 - rss * left / (tss * (n - 1)))
            ),
        },
    )


def cp_choice(rng: Generator) -> Problem | None:
    n, variance, d = int(one_of(rng, 15, 25, 30)), int(one_of(rng, 2, 4, 5, 10)), np.arange(1, 6)
    falls = rng.integers(1, [30, 14, 9, 7]) / 2
    scaled = n - 5 + np.r_[np.cumsum(falls[::-1])[::-1], 0]
    rss, cp = variance * scaled, scaled - n + 2 * d
    if not has_clear_least(cp):
        return None
    size, least = winner(cp, first=0)
    return Problem(
        numbers={"n": n, "rss": rss},
        statement=f"There are $n = {n}$ observations of 4 variables. These nested models all have "
        "an intercept."
        + table({"Variables": d - 1, "RSS": rss})
        + "The noise variance is unknown. How many variables does Mallows' $C_p$ choose? Give that number, then the "
        "$C_p$ of that model.",
        answer=(size, least),
        steps=[
            rf"Estimate the variance once, in the full model, whose dimension is 5: $\hat\sigma^2 = "
            rf"{num(rss[-1])}/{n - 5} = {variance}$.",
            r"Then $C_p = \mathrm{RSS}/\hat\sigma^2 - n + 2d$, where $d$ counts the intercept."
            + table(
                {
                    "Variables": d - 1,
                    r"$\mathrm{RSS}/\hat\sigma^2$": scaled,
                    "$2d - n$": 2 * d - n,
                    "$C_p$": cp,
                }
            ),
            rf"The least is $C_p = {num(least)}$, for the model of size {size}.",
        ],
        slips={
            "This is what $2d$ gives if $d$ leaves out the intercept. It counts.": winner(cp - 2, first=0),
            "This is what a penalty of $d$ gives. A useless variable both looks better and is worse: it costs 2.": (
                winner(cp - d, first=0)
            ),
            "This is what you get if the variance is the full model's RSS over $n$. Divide by $n - 5$.": (
                winner(rss * n / rss[-1] - n + 2 * d, first=0)
            ),
            "The model is right, but this $C_p$ lacks the term $-n$.": (size, least + n),
        },
    )


def aic_and_bic(rng: Generator) -> Problem | None:
    log_n, d = int(rng.integers(4, 7)), np.arange(1, 7)
    n = round(np.exp(log_n))
    fit = rng.integers(40, 80) - np.r_[0, np.cumsum(rng.integers(1, [30, 18, 14, 10, 6]) / 2)]
    aic, bic = fit + 2 * d, fit + log_n * d
    if not has_clear_least(aic) or not has_clear_least(bic):
        return None
    by_aic, by_bic = int(aic.argmin()), int(bic.argmin())
    return Problem(
        numbers={"n": n, "fit": fit},
        statement=rf"There are $n = {n}$ observations, so take $\log n = {log_n}$. These nested models all "
        "have an intercept."
        + table({"Variables": d - 1, r"$n\log(\mathrm{RSS}/n)$": fit})
        + "How many variables does AIC choose, and how many does BIC?",
        answer=(by_aic, by_bic),
        steps=[
            rf"AIC adds $2d$ to the second row, and BIC adds $d\log n = {log_n}d$. Here $d$ counts the intercept.",
            "That gives:" + table({"Variables": d - 1, "AIC": aic, "BIC": bic}),
            f"Both are minimised. AIC chooses size {by_aic} and BIC size {by_bic}: the dearer penalty never chooses "
            "the larger model.",
        ],
        slips={
            r"The criteria have changed places. BIC is the stricter, since $\log n > 2$.": (by_bic, by_aic),
            "These are the dimensions of the chosen models. Leave out the intercept, to count variables.": (
                (by_aic + 1, by_bic + 1)
            ),
            r"This is what half the penalties give. They go with half the first term, $\frac n2\log\mathrm{RSS}$.": (
                ((fit + d).argmin(), (fit + log_n * d / 2).argmin())
            ),
        },
    )


def _rss_of_all_models(rng: Generator) -> tuple[np.ndarray, np.ndarray, dict[Model, int]]:
    """From real data, since not every table of numbers is a table of RSS."""
    X = rng.normal(size=(20, 4)) @ (np.eye(4) + rng.normal(size=(4, 4)))
    y = X @ rng.normal(size=4) + 2 * rng.normal(size=20)
    gram = 19 * np.cov(y, X.T)
    rss = {}
    for columns in (list(model) for size in range(5) for model in combinations(range(1, 5), size)):
        explained = gram[0, columns] @ np.linalg.solve(gram[np.ix_(columns, columns)], gram[columns, 0])
        rss[frozenset(columns)] = round(gram[0, 0] - explained)
    return X, y, rss


def _additions(model: Model, rss: Mapping[Model, int]) -> list[Model]:
    return sorted(
        (larger for larger in rss if larger > model and len(larger - model) == 1), key=rss.__getitem__
    )


def _forward(rss: Mapping[Model, int], bar: float) -> list[Model]:
    path: list[Model] = [frozenset()]
    while (moves := _additions(path[-1], rss)) and rss[path[-1]] - rss[moves[0]] > bar:
        path.append(moves[0])
    return path


def forward_path(rng: Generator) -> Problem | None:
    X, y, rss = _rss_of_all_models(rng)
    variance = int(one_of(rng, 4, 5, 6, 8, 10))
    path = _forward(rss, 2 * variance)
    if not 2 <= len(path) <= 4:
        return None
    steps = [
        rf"$C_p$ falls exactly when a new variable lowers the RSS by more than $2\sigma^2 = {2 * variance}$."
    ]
    for model in path:
        moves = _additions(model, rss)
        fall = rss[model] - rss[moves[0]]
        # The table is rounded, which must not decide anything.
        if abs(fall - 2 * variance) < 2 or (moves[1:] and rss[moves[1]] - rss[moves[0]] < 2):
            return None
        outcome = f"The search stops at ${label_set(model)}$." if model == path[-1] else "It enters."
        steps.append(
            f"From ${label_set(model)}$, the best addition is variable {min(moves[0] - model)}. It lowers the RSS by "
            f"${rss[model]} - {rss[moves[0]]} = {fall}$. {outcome}"
        )
    ranked = _additions(frozenset(), rss)
    slips = {
        "This is the full model. The RSS always falls: stop when $C_p$ no longer does.": frozenset(
            range(1, 5)
        ),
        "These are the variables that do best alone. Rank the candidates again after each addition.": (
            frozenset().union(*ranked[: len(path) - 1])
        ),
    }
    best = min(rss, key=lambda model: rss[model] + 2 * variance * len(model))
    if best != path[-1]:
        slips["This is the best of all the models, but forward search does not reach it."] = best
    models = list(rss)
    tables = [
        table({"Model": [f"${label_set(model)}$" for model in part], "RSS": [rss[model] for model in part]})
        for part in (models[:5], models[5:11], models[11:])
    ]
    return Problem(
        numbers={"variance": variance, "rss": list(rss.values())},
        data={"X": X, "y": y},
        statement=rf"Here is the RSS of every model on four variables, with an intercept. The noise variance is "
        rf"$\sigma^2 = {variance}$.{''.join(tables)}Which variables does forward search by $C_p$ end with?",
        answer=path[-1],
        labels=4,
        steps=steps,
        slips=slips,
    )


DRILLS = (
    Drill("A line, and the noise round it", fit_a_line),
    Drill("Fisher's statistic", fisher),
    Drill("R² and its repair", adjusted_r2),
    Drill("Which model does Cp choose?", cp_choice),
    Drill("AIC against BIC", aic_and_bic),
    Drill("Forward search", forward_path),
)
