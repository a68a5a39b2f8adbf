"""Thresholding: the risk of one coefficient, of a known signal, and a recording whose truth is unknown."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_kit.explore import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    Explorer,
    Yours,
    buttons,
    figure,
    legend,
    slider,
)
from course_kit.explore.wavelets.sparsity import SIGNALS, TIMES, N, signal_range, standard_signal
from course_lib import wavelets
from course_lib._inputs import Array, finite
from course_lib.penalized import soft_threshold
from course_lib.tables import TableError

_ETAS = np.arange(61) / 10
_DRAWS = 30
_LONGEST_RECORDING = 2**16


def one_coefficient() -> Explorer:
    """The exact risks of both rules as functions of the true coefficient, at noise level 1."""
    beta = np.linspace(0, 10, 201)
    fig, (left, right) = figure(2, size=(8.6, 3.3), width_ratios=[1, 1.5])
    left.plot([-7, 7], [-7, 7], ":", color=GREY)
    (hard_rule,) = left.plot([], [], color=BLUE, label="hard")
    (soft_rule,) = left.plot([], [], "--", color=ORANGE, label="soft")
    left.set(xlim=(-7, 7), ylim=(-7, 7), xlabel="observed X", ylabel="estimate", title="The rules")
    right.plot(beta, wavelets.oracle_risk(beta), color=GREEN, label="the oracle")
    (hard,) = right.plot([], [], color=BLUE)
    (soft,) = right.plot([], [], "--", color=ORANGE)
    right.set(xlim=(0, 10), ylim=(0, 13.5), xlabel="true coefficient β", ylabel="risk", title="Their risks")
    legend(left, right)
    x = np.linspace(-7, 7, 701)

    def update(eta: float) -> str:
        hard_rule.set_data(x, wavelets.hard_threshold(x, eta))
        soft_rule.set_data(x, soft_threshold(x, eta))
        risk = wavelets.hard_threshold_risk(beta, eta)
        hard.set_data(beta, risk)
        soft.set_data(beta, wavelets.soft_threshold_risk(beta, eta))
        return f"Risk of the hard rule: {risk[0]:.3f} at β = 0, and {risk.max():.1f} at worst."

    return Explorer(fig, update, eta=slider("threshold η", _ETAS[:36], start=2))


def thresholds(rule: Callable[..., Any] | None = None, wavelet: str = "sym8") -> Explorer:
    """Signal, coefficients and risk under `rule(x, eta)`, which is given a vector of noisy details."""
    yours = Yours(rule, wavelets.hard_threshold)
    noise = np.random.default_rng(0).normal(size=(_DRAWS, N))
    fig, axes = figure(2, 2, size=(9.2, 4.6))
    place = axes[0, 0].get_gridspec()[0, :]
    for unused in axes[0]:
        unused.remove()
    top, (left, right) = fig.add_subplot(place), axes[1]
    (truth,) = top.plot([], [], color=GREY, linewidth=1, label="the truth")
    (estimate,) = top.plot([], [], color=RED, linewidth=1, label="the rule in use (dots: its risk)")
    top.set(xlim=(0, 1), ylim=(0, 1), yticks=[], xlabel="t", ylabel="signal")
    (dropped,) = left.plot([], [], ".", color=GREY, markersize=2)
    (kept,) = left.plot([], [], ".", color=RED, markersize=3)
    bar = left.axhline(0, color=INK, linewidth=1)
    left.set(xlim=(-10, N), ylim=(-0.1, 5.4), xlabel="details, from coarse to fine", ylabel="size")
    left.set_yticks(np.log1p([0, 1, 3, 10, 30, 100]), ["0", "1", "3", "10", "30", "100"])
    (hard,) = right.plot([], [], color=BLUE, linewidth=1.2, label="hard")
    (soft,) = right.plot([], [], "--", color=ORANGE, linewidth=1.2, label="soft")
    (simulated,) = right.plot([], [], ".", color=RED, markersize=3)
    oracle = right.axhline(0, color=GREEN, linewidth=1.2, label="the oracle")
    right.axvline(wavelets.universal_threshold(N), color=GREY, linestyle=":", label="universal threshold")
    cursor = right.axvline(0, color=INK, linewidth=1)
    right.set(xlim=(-0.1, 6.1), ylim=(0.03, 5), yscale="log", xlabel="threshold η", ylabel="risk per sample")
    right.set_yticks([0.1, 0.3, 1, 3], ["0.1", "0.3", "1", "3"])
    legend(top, right)

    def shrink(details: Array, eta: float) -> Array:
        return np.reshape(np.asarray(yours(details.ravel(), eta), dtype=float), details.shape)

    @cache
    def risks(signal: str) -> tuple[Array, Array]:
        """The true coefficients, then a row of risks for each of: your rule, hard, soft and the oracle."""
        coefs = wavelets.dwt(standard_signal(signal), wavelet)
        beta, etas = coefs[1:], _ETAS[:, None]
        observed = beta + noise[:, 1:]
        totals = np.broadcast_arrays(
            [np.sum((shrink(observed, eta) - beta) ** 2) / _DRAWS for eta in _ETAS],
            wavelets.hard_threshold_risk(beta, etas).sum(axis=1),
            wavelets.soft_threshold_risk(beta, etas).sum(axis=1),
            wavelets.oracle_risk(beta).sum(),
        )
        return coefs, (1 + np.array(totals)) / N

    def update(eta: float, signal: str) -> str:
        coefs, risk = risks(signal)
        observed, (low, high) = coefs + noise[0], signal_range(signal, margin=5)
        shrunk = np.append(observed[0], shrink(observed[1:], eta))
        for line, values in (truth, standard_signal(signal)), (estimate, wavelets.idwt(shrunk, wavelet)):
            line.set_data(TIMES, (values - low) / (high - low))
        for line, chosen in (dropped, shrunk == 0), (kept, shrunk != 0):
            line.set_data(np.flatnonzero(chosen), np.log1p(np.abs(observed[chosen])))
        for line, values in zip((simulated, hard, soft), risk, strict=False):
            line.set_data(_ETAS, values)
        bar.set_ydata(np.log1p([eta, eta]))
        oracle.set_ydata(risk[3, :2])
        cursor.set_xdata([eta, eta])
        return (
            f"{np.count_nonzero(shrunk)} of {N} coefficients kept.   Risk {np.interp(eta, _ETAS, risk[0]):.2f} "
            f"(mean of {_DRAWS} draws), against {risk[3, 0]:.2f} for the oracle."
        )

    return Explorer(
        fig, update, yours, eta=slider("threshold η", _ETAS, start=1), signal=buttons("signal", SIGNALS)
    )


def recording(values: ArrayLike, wavelet: str = "sym8") -> Explorer:
    """Denoise the longest start of `values` whose length is a power of 2, and show what was removed."""
    y = finite(values, "values", 1)
    if not 16 <= len(y) <= _LONGEST_RECORDING:
        raise TableError(f"a signal needs from 16 to {_LONGEST_RECORDING} values, and this has {len(y)}")
    total, y = len(y), y[: 1 << (len(y).bit_length() - 1)]
    sigma, samples = float(wavelets.estimate_noise(y, wavelet)), np.arange(len(y))
    multiples, rules = np.geomspace(1, 64, 25), {"hard": wavelets.hard_threshold, "soft": soft_threshold}
    fits = {
        (rule, multiple): wavelets.denoise(y, wavelet, multiple * sigma, rule)
        for rule in rules.values()
        for multiple in multiples
    }
    fig, (top, bottom) = figure(1, 2, size=(9, 3.9), sharex=True, height_ratios=[1.7, 1])
    top.plot(samples, y, color=GREY, linewidth=0.8, label="the recording")
    (estimate,) = top.plot([], [], color=BLUE, linewidth=1, label="the estimate")
    (removed,) = bottom.plot([], [], color=RED, linewidth=0.7, label="what was removed, scaled to fit")
    top.set(xlim=(0, len(y)), ylabel="value")
    bottom.set(ylim=(-1.1, 1.1), yticks=[0], xlabel="sample", ylabel="residual")
    legend(top, bottom)

    def update(multiple: float, rule: Callable[..., Array]) -> str:
        residual = y - fits[rule, multiple]
        estimate.set_data(samples, fits[rule, multiple])
        removed.set_data(samples, residual / (np.abs(residual).max() or 1))
        kept = 1 + np.count_nonzero(np.abs(wavelets.dwt(y, wavelet)[1:]) > multiple * sigma)
        return (
            f"{len(y)} of {total} samples used, {kept} coefficients kept.   Estimated noise level {sigma:.2g}.   "
            f"Root mean square of the residual {np.sqrt(np.mean(residual**2)):.2g}."
        )

    start = float(wavelets.universal_threshold(len(y)))
    return Explorer(
        fig,
        update,
        multiple=slider("threshold, in noise levels", multiples, start=start, digits=2),
        rule=buttons("rule", rules),
    )
