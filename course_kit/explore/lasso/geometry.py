"""Where zeros come from: the shape of the penalty, of its ball and of its kink."""

from functools import cache

import numpy as np
from matplotlib.collections import PolyCollection

from course_kit.explore import BLUE, GREEN, GREY, INK, ORANGE, RED, Explorer, figure, legend, slider
from course_lib._inputs import Array


def bridge(lam: float = 2.0) -> Explorer:
    """The criterion (z − b)² + lam·|b|^γ, and its minimiser as a function of z."""
    bs, zs = np.arange(-500, 501) / 100, np.arange(-200, 201) / 50
    fig, (left, right) = figure(2)
    (curve,) = left.plot([], [], color=BLUE)
    (at_zero,) = left.plot([], [], "o", color=BLUE)
    (lowest,) = left.plot([], [], "o", color=RED, markersize=8, label="the minimiser")
    left.set(xlim=(-4.5, 4.5), ylim=(-0.7, 18), xlabel="b", title=f"The criterion (z − b)² + {lam:g} |b|$^γ$")
    right.plot(zs, zs, ":", color=GREY, label="no penalty: b = z")
    right.axhline(0, color=GREY, linewidth=0.5)
    (rule,) = right.plot([], [], color=BLUE)
    (current,) = right.plot([], [], "o", color=RED, markersize=8)
    right.set(xlim=(-4.2, 4.2), ylim=(-4.2, 4.2), xlabel="observation z", title="The minimiser, for every z")
    right.set_ylabel("b")
    legend(left, right)
    squares = (zs[:, None] - bs) ** 2

    @cache
    def minimisers(gamma: float) -> tuple[Array, Array]:
        penalty = lam * np.where(bs == 0, 0, np.abs(bs) ** gamma)
        return penalty, bs[np.argmin(squares + penalty, axis=1)]

    def update(gamma: float, z: float) -> str:
        penalty, best = minimisers(gamma)
        row = np.argmin(np.abs(zs - z))
        criterion = squares[row] + penalty
        curve.set_data(bs, np.where((bs == 0) & (gamma == 0), np.nan, criterion))
        at_zero.set_data([0], [z**2 if gamma == 0 else np.nan])
        lowest.set_data([best[row]], [criterion.min()])
        rule.set_data(zs, np.where(np.diff(best, prepend=best[0]) > 0.2, np.nan, best))
        current.set_data([z], [best[row]])
        if gamma <= 1 and best[row] == 0:
            return "The minimiser is exactly 0."
        return (
            f"The minimiser is {best[row]:.2f}."
            if best[row] or not z
            else "The minimiser is tiny, but not 0."
        )

    return Explorer(
        fig,
        update,
        gamma=slider("exponent γ", np.arange(9) / 4, start=2),
        z=slider("observation z", np.arange(-20, 21) / 5, start=0.8),
    )


def balls() -> Explorer:
    """Least squares in the plane, confined to an ℓ¹ ball and to an ℓ² ball."""
    angles = np.linspace(0, 2 * np.pi, 2001)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]).round(12)
    outlines = [circle / np.abs(circle).sum(axis=1, keepdims=True), circle]
    fig, panels = figure(2, size=(8, 4.1))
    drawn = []
    for ax, title in zip(panels, ["Lasso: |b₁| + |b₂| ≤ R", "Ridge: b₁² + b₂² ≤ R²"], strict=True):
        ax.axhline(0, color=GREY, linewidth=0.5)
        ax.axvline(0, color=GREY, linewidth=0.5)
        (ball,) = ax.fill([0], [0], color=BLUE, alpha=0.3)
        (ellipse,) = ax.plot([], [], color=INK, linewidth=1, label="equal squared error")
        (free,) = ax.plot([], [], "x", color=INK, markersize=7, label="least squares")
        (best,) = ax.plot([], [], "o", color=RED, markersize=7, label="best point of the ball")
        ax.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="b₁", ylabel="b₂", title=title, aspect="equal")
        drawn.append((ball, ellipse, free, best))
    wedges = PolyCollection([], facecolor=ORANGE, alpha=0.22, label="sent to a corner")
    panels[0].add_collection(wedges)
    legend(*panels)

    def update(angle: int, radius: float, rho: float) -> str:
        gram = np.array([[1, rho], [rho, 1]])
        centre = 2 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        unit_ellipse = circle[::10] @ np.linalg.inv(np.linalg.cholesky(gram))
        found = []
        for order, outline, (ball, ellipse, free, best) in zip((1, 2), outlines, drawn, strict=True):
            inside = np.linalg.norm(centre, order) <= radius
            points = centre[None] if inside else radius * outline
            errors = np.sum((points - centre) @ gram * (points - centre), axis=1)
            found.append(points[errors.argmin()] + 0.0)
            ball.set_xy(radius * outline[::10])
            ellipse.set_data(*(centre + np.sqrt(errors.min()) * unit_ellipse).T)
            free.set_data(*centre[:, None])
            best.set_data(*found[-1][:, None])
        # A corner is best when the pull of the data lies between the normals of its two edges.
        corners = circle[:-1:500]
        rays = [20 * (corners + side * corners[:, ::-1]) @ np.linalg.inv(gram) for side in (1, -1)]
        wedges.set_verts(list(radius * corners[:, None] + np.stack([0 * corners, *rays], axis=1)))
        lasso, ridge = (", ".join(f"{b:.3f}" if b else "exactly 0" for b in point) for point in found)
        return f"Lasso: ({lasso}).   Ridge: ({ridge})."

    return Explorer(
        fig,
        update,
        angle=slider("direction of least squares (°)", np.arange(3, 360, 6), start=21),
        radius=slider("radius R", np.arange(2, 29) / 10, start=1),
        rho=slider("correlation of the columns", np.arange(-8, 9) / 10, start=0),
    )


def subgradients() -> Explorer:
    """A line through a point of the graph of |u|, and whether it stays below that graph."""
    us = np.linspace(-3, 3, 121)
    fig, (left, right) = figure(2, size=(8, 2.8))
    left.plot(us, np.abs(us), color=INK)
    (line,) = left.plot([], [])
    (point,) = left.plot([], [], "o", color=INK, markersize=6)
    left.set(xlim=(-3, 3), ylim=(-1.5, 3), xlabel="u", title="The graph of |u|, and a line of slope w")
    right.plot([-3, 0, 0, 3], [-1, -1, 1, 1], color=GREEN, linewidth=3, alpha=0.5)
    (pair,) = right.plot([], [], "o", markersize=8)
    right.set(
        xlim=(-3, 3), ylim=(-1.7, 1.7), xlabel="point b", ylabel="slope w", title="All the subgradients"
    )

    def update(b: float, w: float) -> str:
        heights = abs(b) + w * (us - b)
        below = bool((heights <= np.abs(us) + 1e-12).all())
        line.set(data=(us, heights), color=GREEN if below else RED)
        point.set_data([b], [abs(b)])
        pair.set(data=([b], [w]), color=GREEN if below else RED)
        return "The line stays below: w is a subgradient." if below else "The line crosses the graph."

    return Explorer(
        fig,
        update,
        b=slider("point b", np.arange(-4, 5) / 2, start=1),
        w=slider("slope w", np.arange(-6, 7) / 4, start=0.5),
    )
