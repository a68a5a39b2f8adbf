"""How much pure noise can gain, and what a penalty costs when it covers that gain or fails to. Here σ = 1."""

import numpy as np
import scipy

from course_kit.explore import BLUE, GREEN, GREY, INK, ORANGE, RED, Explorer, figure, legend, slider
from course_lib import model_selection as ms
from course_lib import wavelets
from course_lib._inputs import Array

COLUMNS = 4 ** np.arange(3, 10)
HEIGHTS = np.arange(1, 25) / 2
SIGNALS = 8
# Only this many noise coordinates are simulated: the penalised rules stop long before.
_CONTENDERS = 40
_SAMPLES = 300


def concentration() -> Explorer:
    """The norm of a Gaussian vector less √d, the largest of M independent copies, and the tail bound."""
    edges = np.linspace(-3, 8.5, 461)
    middles, t = (edges[1:] + edges[:-1]) / 2, np.linspace(0, 6, 100)

    fig, (left, right) = figure(2)
    (single,) = left.plot([], [], color=BLUE, label="one model")
    (largest,) = left.plot([], [], color=ORANGE, label="the largest of M")
    level = left.axvline(0, color=INK, linestyle="--", linewidth=1, label="√(2 log M)")
    left.set(xlim=(-3, 8.5), ylim=(0, 3.1), xlabel="length of the projected noise, less √d", title="Density")
    right.semilogy(t, np.exp(-(t**2) / 2), color=RED, label="bound of Lemma 3")
    (tail,) = right.plot([], [], color=BLUE)
    right.set(xlim=(0, 6), ylim=(1e-17, 2), xlabel="t", title="Probability of exceeding √d + t")
    legend(left, right)

    def update(d: int, digits: int) -> str:
        beyond = scipy.special.chdtrc(d, np.maximum(np.sqrt(d) + edges, 0) ** 2)
        with np.errstate(divide="ignore"):
            all_below = np.exp(10.0**digits * np.log1p(-beyond))
        one, many = -np.diff(beyond), np.diff(all_below)
        single.set_data(middles, one / np.diff(edges))
        largest.set_data(middles, many / np.diff(edges))
        level.set_xdata([np.sqrt(2 * digits * np.log(10))] * 2)
        tail.set_data(t, scipy.special.chdtrc(d, (np.sqrt(d) + t) ** 2))
        spread = np.sqrt(one @ middles**2 - (one @ middles) ** 2)
        return (
            f"One model: length near √d = {np.sqrt(d):.1f}, standard deviation {spread:.2f}.   "
            f"The largest of {10**digits:,} exceeds √d by {many @ middles:.1f} on average."
        )

    return Explorer(
        fig,
        update,
        d=slider("dimension d", 2 ** np.arange(11), start=4),
        digits=slider("log₁₀ M", np.arange(1, 10), start=2),
    )


def largest_noises(p: int) -> Array:
    """Samples of the largest values among p absolute Gaussians, in decreasing order.

    Sorted uniforms are sums of exponential gaps divided by their total, so the others need not be drawn.
    """
    rng = np.random.default_rng(p)
    sums = rng.exponential(size=(_SAMPLES, _CONTENDERS)).cumsum(axis=1)
    totals = sums[:, -1:] + rng.gamma(p + 1 - _CONTENDERS, size=(_SAMPLES, 1))
    return -scipy.special.ndtri(sums / totals / 2)


def cover() -> Explorer:
    """The fall of the RSS that pure noise gives to the best model of each size, beside the penalties."""
    sizes = np.arange(1, 21)
    fig, panels = figure(2)
    gains, pens = [], []
    for ax, title, top in zip(panels, ["Nested models", "All subsets"], [7, 46], strict=True):
        gains += ax.plot([], [], "o", color=ORANGE, label="what noise gains")
        pens += ax.plot([], [], color=BLUE, label="our penalty")
        ax.plot(sizes, np.full(len(sizes), 2), "--", color=RED, label="Mallows' penalty")
        ax.set(xlim=(0, 21), ylim=(0, top), xticks=[1, 5, 10, 15, 20], xlabel="dimension d", title=title)
    panels[0].set_ylabel("per dimension")
    legend(*panels)
    gains[0].set_data(sizes, np.ones(len(sizes)))
    best = {p: np.mean(largest_noises(p) ** 2, axis=0).cumsum()[sizes - 1] for p in COLUMNS.tolist()}
    weights = {p: (ms.nested_weights(p)[sizes - 1], ms.subset_weights(p)[sizes]) for p in best}

    def update(p: int) -> str:
        nested, subsets = (ms.penalty(sizes, weight) / sizes for weight in weights[p])
        gains[1].set_data(sizes, best[p] / sizes)
        pens[0].set_data(sizes, nested)
        pens[1].set_data(sizes, subsets)
        return (
            f"At d = 10, per dimension. Nested: gain 1, penalty {nested[9]:.1f}.   "
            f"All subsets: gain {best[p][9] / 10:.1f}, penalty {subsets[9]:.1f}."
        )

    return Explorer(fig, update, p=slider("columns p", COLUMNS, start=1024))


def risk_ratios(p: int) -> tuple[Array, Array, Array]:
    """Risk / (oracle risk + 1) at each of HEIGHTS: nested models, all subsets, and Mallows on all subsets.

    The first SIGNALS of p orthonormal columns have that height as coefficient, and the others have 0.
    """
    noise = np.random.default_rng(0).normal(size=(_SAMPLES, SIGNALS + _CONTENDERS))
    columns = np.arange(noise.shape[1])
    theta = HEIGHTS[:, None, None] * (columns < SIGNALS)

    z = theta + noise
    pen = ms.penalty(columns + 1, ms.nested_weights(p)[columns])
    kept = columns <= ms.select(ms.tail_energy(z)[..., 1:], pen, sigma=1)[..., None]
    nested = np.sum((z * kept - theta) ** 2, axis=-1).mean(axis=1)

    z[..., SIGNALS:] = largest_noises(p - SIGNALS)
    sizes = np.arange(len(columns) + 1)
    kept = ms.select_orthonormal(z, ms.penalty(sizes, ms.subset_weights(p)[sizes]), sigma=1)
    subsets = np.sum((z * kept - theta) ** 2, axis=-1).mean(axis=1)

    each = wavelets.hard_threshold_risk(np.append(0, HEIGHTS), np.sqrt(2))
    mallows = (p - SIGNALS) * each[0] + SIGNALS * each[1:]
    oracle = SIGNALS * np.minimum(HEIGHTS**2, 1) + 1
    return nested / oracle, subsets / oracle, mallows / oracle


def search_price() -> Explorer:
    """The risk relative to the oracle's, against the height of the signal and, at worst, against p."""
    ratios = {p: risk_ratios(p) for p in COLUMNS.tolist()}
    worst = np.array(list(ratios.values())).max(axis=-1)
    rules = {"penalty, nested": GREEN, "penalty, all subsets": BLUE, "Mallows, all subsets": RED}

    fig, (left, right) = figure(2)
    curves = [left.semilogy([], [], color=colour, label=rule)[0] for rule, colour in rules.items()]
    left.set(xlim=(0, 12), ylim=(0.5, 1e5), xlabel="height h", title="Risk / (oracle risk + σ²)")
    right.semilogx(COLUMNS, worst[:, 0], "o-", color=GREEN)
    right.semilogx(COLUMNS, worst[:, 1], "o-", color=BLUE)
    cursor = right.axvline(COLUMNS[0], color=INK, linewidth=1)
    right.set(ylim=(0, None), xlabel="columns p", title="The same ratio, at the worst height")
    legend(left)

    def update(p: int) -> str:
        for curve, ratio in zip(curves, ratios[p], strict=True):
            curve.set_data(HEIGHTS, ratio)
        cursor.set_xdata([p, p])
        peaks = (f"{rule}: {ratio.max():,.1f}" for rule, ratio in zip(rules, ratios[p], strict=True))
        return f"Worst ratio for {';   '.join(peaks)}."

    return Explorer(fig, update, p=slider("columns p", COLUMNS, start=1024))


def collapse() -> Explorer:
    """Nested models on pure noise: the criterion, and the dimension selected, as K crosses 1."""
    constants = np.arange(10, 61) / 40
    fitted_noise = np.cumsum(np.random.default_rng(0).normal(size=4**8) ** 2)
    shapes = {p: ms.penalty(np.arange(1, p + 1), ms.nested_weights(p), K=1) for p in COLUMNS[:-1].tolist()}
    chosen = {
        p: np.array([1 + np.argmin(K * shape - fitted_noise[:p]) for K in constants])
        for p, shape in shapes.items()
    }

    fig, (left, right) = figure(2)
    left.axhline(0, color=GREY, linewidth=0.5)
    (criterion,) = left.plot([], [], color=BLUE)
    (winner,) = left.plot([], [], "o", color=RED, markersize=7, label="selected")
    left.set(xlim=(-0.03, 1.03), ylim=(-0.85, 2.8), xlabel="d / p", title="(Criterion − ‖y‖²) / p")
    right.axvspan(1, 1.55, color=GREEN, alpha=0.12, linewidth=0, label="Theorem 5 applies")
    (shares,) = right.plot([], [], color=BLUE, drawstyle="steps-mid")
    (here,) = right.plot([], [], "o", color=RED, markersize=7)
    right.set(xlim=(0.2, 1.55), ylim=(-0.05, 1.05), xlabel="K", title="Share of the columns selected")
    legend(left, right)

    def update(K: float, p: int) -> str:
        values = (K * shapes[p] - fitted_noise[:p]) / p
        d, shown = chosen[p][np.searchsorted(constants, K)], np.arange(0, p, max(p // 256, 1))
        criterion.set_data((shown + 1) / p, values[shown])
        winner.set_data([d / p], [values[d - 1]])
        shares.set_data(constants, chosen[p] / p)
        here.set_data([K], [d / p])
        return f"Selected: {d:,} of {p:,} columns, with a loss of {fitted_noise[d - 1]:,.2f}."

    return Explorer(
        fig, update, K=slider("K", constants, start=1.2, digits=4), p=slider("columns p", list(shapes), 4096)
    )
