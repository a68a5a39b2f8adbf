"""The risk of a model, and how far its estimate can be trusted."""

import numpy as np

from course_kit.explore import BLUE, GREEN, GREY, INK, ORANGE, RED, Explorer, buttons, figure, legend, slider
from course_lib import model_selection as ms


def tradeoff() -> Explorer:
    """A curve seen at 128 points, and its projection on the first d cosines."""
    n = 128
    t, sizes = (np.arange(n) + 0.5) / n, np.arange(1, n + 1)
    basis = np.cos(np.pi * np.outer(t, sizes - 1))
    basis /= np.linalg.norm(basis, axis=0)
    truth = 3 * np.sin(5 * t) + 4 * np.exp(-np.abs(t - 0.7) / 0.06)
    noise = np.random.default_rng(1).normal(size=n)
    bias = ms.tail_energy(truth @ basis)[1:]

    fig, (left, right) = figure(2)
    (data,) = left.plot([], [], ".", color=GREY, markersize=3)
    left.plot(t, truth, color=INK, linewidth=1, label="truth")
    (fit,) = left.plot([], [], color=BLUE, label="estimate")
    left.set(xlim=(0, 1), ylim=(-8.5, 8.5), xlabel="position", title="One sample")
    right.loglog(sizes[:-1], bias[:-1], color=ORANGE, label="squared bias")
    (variance,) = right.plot([], [], color=GREEN, label="variance")
    (total,) = right.plot([], [], color=RED, linewidth=2.2, label="risk")
    (star,) = right.plot([], [], "*", color=INK, markersize=10, label="oracle")
    cursor = right.axvline(1, color=BLUE, linewidth=1)
    right.set(xlim=(0.9, 140), ylim=(0.05, 1000), xlabel="dimension d", title="On average over samples")
    right.set_xticks([1, 4, 16, 64], ["1", "4", "16", "64"])
    legend(left, right)

    def update(d: int, sigma: float) -> str:
        y, risks = truth + sigma * noise, bias + sigma**2 * sizes
        best = risks.argmin()
        data.set_data(t, y)
        fit.set_data(t, basis[:, :d] @ (y @ basis[:, :d]))
        variance.set_data(sizes, sigma**2 * sizes)
        total.set_data(sizes, risks)
        star.set_data([sizes[best]], [risks[best]])
        cursor.set_xdata([d, d])
        return f"Risk {risks[d - 1]:.1f}.   The oracle has d = {sizes[best]} and risk {risks[best]:.1f}."

    return Explorer(
        fig,
        update,
        d=slider("dimension d", [*range(1, 21), 24, 28, 32, 40, 48, 64, 96, 128], start=3),
        sigma=slider("σ", [0.25, 0.5, 0.75, 1, 1.5, 2], start=1),
    )


def winners_curse() -> Explorer:
    """Mallows' rule on 200 orthonormal columns, of which the first five matter."""
    p = 200
    sizes, theta = np.arange(p + 1), np.where(np.arange(p) < 5, 5.0, 0.0)

    fig, (left, right) = figure(2)
    left.axhline(0, color=GREY, linewidth=0.5)
    (losses,) = left.plot([], [], color=RED, label="actual loss")
    (estimates,) = left.plot([], [], color=BLUE, label="estimated risk")
    cursor = left.axvline(0, color=INK, linewidth=1)
    left.set(xlim=(-4, p), ylim=(-150, 270), xlabel="dimension d", title="The best fit of each dimension")
    (dropped,) = right.plot([], [], ".", color=GREY, label="left out")
    (kept,) = right.plot([], [], "o", color=ORANGE, label="selected")
    right.set(xlim=(-3, p + 3), ylim=(-4.5, 8.5), xlabel="column j", title="The coordinates $z_j$")
    legend(left, right)

    def update(nested: bool, sample: int) -> str:
        z = theta + np.random.default_rng(sample).normal(size=p)
        order = np.arange(p) if nested else np.argsort(-np.abs(z))
        estimate = ms.estimated_risk(ms.tail_energy(z[order]), sizes, p, sigma=1)
        loss = ms.tail_energy(theta[order]) + np.append(0, np.cumsum((z - theta)[order] ** 2))
        d = 1 + int(estimate[1:].argmin())
        losses.set_data(sizes, loss)
        estimates.set_data(sizes, estimate)
        cursor.set_xdata([d, d])
        kept.set_data(order[:d] + 1, z[order[:d]])
        dropped.set_data(order[d:] + 1, z[order[d:]])
        return f"Selected: {d} columns, with estimated risk {estimate[d]:.0f} and actual loss {loss[d]:.0f}."

    return Explorer(
        fig,
        update,
        nested=buttons("models", {"nested": True, "all subsets": False}),
        sample=slider("sample", np.arange(1, 21), start=1),
    )
