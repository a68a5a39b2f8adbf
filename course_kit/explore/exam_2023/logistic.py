"""The logistic Lasso, with one predictor and with 3051."""

from functools import cache

import numpy as np
import scipy

from course_kit.explore import BLUE, GREY, INK, ORANGE, RED, Explorer, buttons, figure, legend, slider
from course_lib import datasets, penalized
from course_lib._inputs import Array

LAMS, SPLITS = np.geomspace(16, 0.05, 26), range(1, 6)


def twelve_patients(overlap: bool) -> tuple[Array, Array]:
    x = np.linspace(-2.2, 2.2, 12)
    y = np.where(x > 0, 1.0, 0.0)
    if overlap:
        y[[4, 7]] = y[[7, 4]]
    return x[:, None], y


def separation() -> Explorer:
    """One predictor, with classes that are separated or that overlap."""
    fig, (left, right) = figure(2, size=(8.6, 3.3))
    xs, betas = np.linspace(-2.5, 2.5, 400), np.linspace(-1, 32, 166)
    (patients,) = left.plot([], [], "o", color=INK, label="patients")
    (probability,) = left.plot([], [], color=BLUE, label="fitted probability")
    left.set(xlim=(-2.5, 2.5), ylim=(-0.06, 1.06), xlabel="the measurement", ylabel="probability that Y = 1")
    (loss,) = right.plot([], [], "--", color=GREY, label=r"$-\mathcal{L}$")
    (criterion,) = right.plot([], [], color=RED, label=r"$C_\lambda$")
    (least,) = right.plot([], [], "o", color=RED, markersize=6)
    right.set(
        xlim=(-1, 32), yscale="log", ylim=(0.002, 600), xlabel=r"$\beta$", ylabel="criterion (log scale)"
    )
    legend(left, right)

    @cache
    def losses(overlap: bool) -> Array:
        return np.array([penalized.logistic_objective(*twelve_patients(overlap), [b], 0) for b in betas])

    def update(overlap: bool, lam: float) -> str:
        X, y = twelve_patients(overlap)
        fit = penalized.logistic_lasso(X, y, lam)
        patients.set_data(X[:, 0], y)
        probability.set_data(xs, scipy.special.expit(fit.coef[0] * xs))
        loss.set_data(betas, losses(overlap))
        criterion.set_data(betas, losses(overlap) + lam * np.abs(betas))
        least.set_data(fit.coef, [fit.objective])
        return f"The estimate is {fit.coef[0]:.2f}."

    return Explorer(
        fig,
        update,
        overlap=buttons("classes", {"separated": False, "overlapping": True}),
        lam=slider("λ", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10], start=1),
    )


@cache
def golub() -> list[Array]:
    return [np.asarray(part, dtype=float) for part in datasets.golub()]


def patients_and_labels(shuffled: bool) -> tuple[Array, Array]:
    X, y = golub()
    return X, np.random.default_rng(0).permutation(y) if shuffled else y


@cache
def fits_on_everyone(shuffled: bool) -> tuple[Array, Array]:
    """For each of LAMS, the patients' predictors and the number of genes used. The intercept is free."""
    X, y = patients_and_labels(shuffled)
    design = np.column_stack([np.ones(len(y)), penalized.standardize(X, y).X])
    coefs = penalized.logistic_path(design, y, LAMS, np.arange(design.shape[1]).clip(max=1)).coefs
    return coefs @ design.T, np.count_nonzero(coefs[:, 1:], axis=1)


@cache
def validation(shuffled: bool, split: int) -> penalized.CrossValidation:
    X, y = patients_and_labels(shuffled)
    folds = np.random.default_rng(split).permutation(len(y)) % 5
    return penalized.cross_validate_logistic(X, y, LAMS, folds, standardize=True)


def leukaemia() -> Explorer:
    """Golub's patients, with their own labels or with shuffled ones."""
    fits = {shuffled: fits_on_everyone(shuffled) for shuffled in (False, True)}
    validations = {(shuffled, split): validation(shuffled, split) for shuffled in fits for split in SPLITS}
    fig, (left, right) = figure(2, size=(8.6, 3.4))
    left.axhline(0.5, color=GREY, linewidth=0.7)
    (zeros,) = left.plot([], [], "o", color=BLUE, label="labelled ALL")
    (ones,) = left.plot([], [], "D", color=ORANGE, label="labelled AML")
    left.set(xlim=(0, 39), ylim=(-0.05, 1.05), xlabel="patient", ylabel="fitted probability of AML")
    (seen,) = right.plot([], [], "--", color=GREY, label="on the training patients")
    (held_out,) = right.plot([], [], color=RED, label="by cross-validation")
    cursor = right.axvline(1, color=INK, linewidth=0.8)
    right.set(xscale="log", xlim=(0.04, 20), ylim=(-1, 24), xlabel="λ", ylabel="patients misclassified")
    right.set_xticks([0.1, 1, 10], ["0.1", "1", "10"])
    legend(left, right)

    def update(shuffled: bool, lam: float, split: int) -> str:
        y, k = patients_and_labels(shuffled)[1], int(np.flatnonzero(lam == LAMS)[0])
        etas, genes = fits[shuffled]
        cv, wrong = validations[shuffled, split], np.sum((etas > 0) != y, axis=1)
        for line, label in (zeros, 0), (ones, 1):
            line.set_data(1 + np.flatnonzero(y == label), scipy.special.expit(etas[k, y == label]))
        seen.set_data(LAMS, wrong)
        held_out.set_data(LAMS, len(y) * cv.errors)
        cursor.set_xdata([lam, lam])
        return (
            f"Genes used: {genes[k]}.   Errors out of 38: {wrong[k]} in training, {len(y) * cv.errors[k]:.0f} "
            f"held out.   This split chooses λ = {cv.best_lam:.2g}, with {len(y) * cv.errors.min():.0f}."
        )

    return Explorer(
        fig,
        update,
        shuffled=buttons("labels", {"true": False, "shuffled": True}),
        lam=slider("λ", LAMS[::-1], start=8, digits=2),
        split=slider("split", SPLITS, start=1),
    )
