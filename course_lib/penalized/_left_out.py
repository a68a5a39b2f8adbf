"""Test the optimality conditions of the columns left out of a working set, for many penalties at once.

Block j may stay at zero as long as ‖X_(j)ᵀu‖ ≤ weights_j, where u = θ / lam. Along a path u bends slowly: it
stays within a small distance r of the broken line through three of its values. By Cauchy-Schwarz,

    ‖X_(j)ᵀu‖ ≤ (the largest of its values at those three) + r ‖X_(j)‖.

This clears most blocks, and only the others are multiplied by every θ.
"""

from functools import cached_property

import numpy as np

from course_lib._inputs import Array
from course_lib.penalized._active_set import lengths
from course_lib.penalized._blocks import Blocks


class LeftOut:
    def __init__(self, X: Array, blocks: Blocks) -> None:
        self.X, self.blocks = X, blocks

    @cached_property
    def _block_lengths(self) -> Array:
        return self.blocks.norms(lengths(self.X.T))

    def check(self, chosen: np.ndarray, lams: Array, duals: Array) -> tuple[int, Array]:
        """How many of the first solutions are optimal for all blocks, and Xᵀθ at the middle and last one."""
        blocks, anchors = self.blocks, [0, len(lams) // 2, len(lams) - 1]
        if len(lams) <= 3 or lams[-1] == 0:
            correlations = duals @ self.X
            suspects, sizes = ~chosen, blocks.norms(correlations)[:, ~chosen]
            correlations = correlations[anchors]
        else:
            correlations = np.array([duals[k] @ self.X for k in anchors])
            with np.errstate(all="ignore"):
                peaks = (blocks.norms(correlations) / lams[anchors, None]).max(axis=0)
                bounds = peaks + _bend(duals / lams[:, None]) * self._block_lengths
            suspects = ~(chosen | (bounds <= blocks.weights))
            if not suspects.any():
                return len(lams), correlations[1:]
            sizes = blocks.only(suspects).norms(duals @ self.X[:, blocks.columns(suspects)])
        missed = (sizes > lams[:, None] * (1 + 1e-11) * blocks.weights[suspects]).any(axis=1)
        return int(missed.argmax()) if missed.any() else len(lams), correlations[1:]


def _bend(points: Array) -> float:
    """No point is further than this from the broken line through the first, middle and last ones."""
    middle, last = len(points) // 2, len(points) - 1
    offsets = np.arange(-middle, last - middle + 1.0)[:, None]
    before, after = (points[middle] - points[0]) / middle, (points[last] - points[middle]) / (last - middle)
    return float(lengths(points - points[middle] - offsets * np.where(offsets < 0, before, after)).max())
