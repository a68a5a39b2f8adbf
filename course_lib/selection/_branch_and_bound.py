"""The best model of each size, found without visiting most models.

At a node of the search each column is *kept*, *dropped* or still *free*. The node stands for all the
models between its smallest (the kept columns) and its largest (kept and free). One child keeps a free
column and the other drops it. A node is abandoned when none of its models can beat a record.

Keeping and dropping are the same operation on two families of vectors. Write X = QR and z = Qᵀy.

- Keeping column j lowers the RSS by its *gain* ⟨v_j, z⟩² / ‖v_j‖², where v_j is column j of R.
- Dropping it raises the RSS by its *cost*, the same expression, where v_j is now row j of R⁻¹.

In both cases the other vectors and z are then projected off v_j. Working with these vectors, and not
with XᵀX, avoids squaring the condition number. Nodes of equal depth move together as one array.
Within the search, every RSS is counted from that of the full model.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib._inputs import Array

from ._design import Columns, squared_norms

Bits = NDArray[np.int64]  # Sets of columns: column j is the bit 2**j, so + and − add and remove columns.
Positions = NDArray[np.intp]

MAX_NODES = 10_000_000
_BATCH = 128  # Nodes split at once: few enough to stay in the processor's cache.
_FEW = 400  # Nodes with this few free columns in all are quicker to split again than to bound.
_TIE = 1e-12  # Two RSS are equal within this relative gap, or within its square as a share of ‖y‖².


class Nodes(NamedTuple):
    kept: Bits
    free: Bits  # For each node, a row with one bit per free column.
    largest_rss: Array
    # For each node, a matrix whose rows are z, then the v_j of the free columns.
    keeping: Array
    dropping: Array

    def arranged(self, which: Positions, order: Positions) -> "Nodes":
        """Some of the nodes, each with its free columns in the order given by a row of `order`."""
        each, rows = which[:, None], np.zeros((len(which), 1 + order.shape[1]), dtype=np.intp)
        rows[:, 1:] = 1 + order
        sides = self.keeping[each, rows], self.dropping[each, rows]
        return Nodes(self.kept[which], self.free[each, order], self.largest_rss[which], *sides)


class Records:
    """The best model met so far of each size."""

    def __init__(self, rank: int, max_size: int) -> None:
        # Nothing beats minus infinity, so sizes that were not asked for keep no node alive.
        self.rss = np.where(np.arange(rank + 1) <= max_size, np.inf, -np.inf)
        self.models = np.zeros(rank + 1, dtype=np.int64)

    def offer(self, models: Bits, rss: Array) -> None:
        sizes = np.bitwise_count(models)
        np.minimum.at(self.rss, sizes, rss)
        best = rss == self.rss[sizes]
        self.models[sizes[best]] = models[best]


def branch_and_bound(X: Array, y: Array, bases: list[Columns], max_size: int) -> tuple[list[Columns], Array]:
    """For each size up to `max_size`, the best subset of any of `bases`, which span one space, and its RSS."""
    unit = np.linalg.norm(y) or 1  # The bound squares each RSS, which extreme units would overflow.
    roots, full_rss = _roots(X, y / unit, bases)
    records = Records(len(bases[0]), max_size)
    _offer_nested_models(roots, records)
    stack, visited = [roots], 0
    while stack:
        nodes = stack.pop()
        count, n_free = nodes.free.shape
        if (visited := visited + count) > MAX_NODES:
            raise ValueError(
                f"X has too many models of nearly equal RSS: the search stopped after {MAX_NODES:,} steps. "
                "Lower max_size, or use stepwise"
            )

        # Try the smallest model with its best extra column, and the largest without its cheapest.
        gains, keeping_weights = _projections(nodes.keeping)
        costs, dropping_weights = _projections(nodes.dropping)
        each, best, cheapest = np.arange(count), gains.argmax(axis=1), costs.argmin(axis=1)
        residuals = nodes.keeping[:, 0] - keeping_weights[each, best, None] * nodes.keeping[each, 1 + best]
        largest = nodes.kept + nodes.free.sum(axis=1)
        records.offer(nodes.kept + nodes.free[each, best], squared_norms(residuals))
        records.offer(largest - nodes.free[each, cheapest], nodes.largest_rss + costs[each, cheapest])
        if n_free < 4:  # No other size lies between the two ends.
            continue

        # Bound: dropping t columns from the largest model raises its RSS by at least `_least_costs`. Go on
        # only if, for some size between the two ends, that leaves room to beat the record.
        t = np.arange(2, n_free - 1)
        least_rss = nodes.largest_rss[:, None] + _least_costs(costs, dropping_weights, nodes)[:, t - 1]
        to_beat = records.rss[np.bitwise_count(largest)[:, None] - t]
        alive = np.flatnonzero((least_rss < to_beat * (1 - _TIE) - _TIE**2).any(axis=1))

        # Branch on the columns that matter most, and try the smallest and largest model of each child.
        order = (costs * gains).argsort(axis=1)
        for start in reversed(range(0, len(alive), _BATCH)):
            batch = alive[start : start + _BATCH]
            children = _children(nodes.arranged(batch, order[batch]))
            while children.free.shape[1] > 3 and children.free.size <= _FEW:
                children = _children(children)
            records.offer(children.kept, squared_norms(children.keeping[:, 0]))
            records.offer(children.kept + children.free.sum(axis=1), children.largest_rss)
            stack.append(children)

    winners = records.models[: max_size + 1].tolist()
    models = [tuple(j for j in range(X.shape[1]) if bits >> j & 1) for bits in winners]
    return models, (full_rss + records.rss[: max_size + 1]) * unit**2


def _projections(side: Array) -> tuple[Array, Array]:
    """The squared length of the projection of z on each v_j, and the w_j such that it is w_j · v_j."""
    with_z = np.vecdot(side[:, 1:], side[:, :1])
    weights = with_z / squared_norms(side[:, 1:])
    return with_z * weights, weights


def _children(nodes: Nodes) -> Nodes:
    """The nodes that keep the last free column, then those that drop it."""
    kept, free, rss, keeping, dropping = nodes
    z, v = dropping[:, 0], dropping[:, -1]
    return Nodes(
        kept=np.concatenate([kept + free[:, -1], kept]),
        free=np.concatenate([free[:, :-1], free[:, :-1]]),
        largest_rss=np.concatenate([rss, rss + np.vecdot(z, v) ** 2 / squared_norms(v)]),
        keeping=np.concatenate([_off_last(keeping), keeping[:, :-1]]),
        dropping=np.concatenate([dropping[:, :-1], _off_last(dropping)]),
    )


def _off_last(side: Array) -> Array:
    """z and the other v_j, projected off the last."""
    others, v = side[:, :-1], side[:, -1]
    along = (others @ v[..., None])[..., 0] / squared_norms(v)[:, None]
    return others - np.einsum("ni,nj->nij", along, v)


def _least_costs(costs: Array, weights: Array, nodes: Nodes) -> Array:
    """Lower bounds on the rise of RSS when any t = 1, 2, ... free columns are dropped together.

    Dropping a set D costs ‖P z‖², where P projects on the span of the v_j for j in D. That is at least
    the largest single cost c_j in D. It is also at least 2⟨u, z⟩ − ‖u‖² for any u in that span. Take
    u = Σ s_j z_j, where z_j = weights_j · v_j is the projection of z on v_j. Then ‖u‖² ≤ Σ s_j² o_j, with the
    overlap o_j = Σ_k max(⟨z_j, z_k⟩, 0), and s_j = c_j / o_j gives the bound Σ c_j² / o_j.
    """
    projections = np.einsum("ni,nij->nij", weights, nodes.dropping[:, 1:])
    overlaps = np.einsum("nij->ni", np.maximum(projections @ projections.mT.copy(), 0))
    shares = costs**2 / np.maximum(overlaps, np.finfo(float).tiny)
    return np.maximum(np.sort(costs, axis=1), np.sort(shares, axis=1).cumsum(axis=1))


def _roots(X: Array, y: Array, bases: list[Columns]) -> tuple[Nodes, float]:
    """A node for each basis, with all its columns free, and the RSS of the full model."""
    Q, R = np.linalg.qr(np.array([X[:, basis] for basis in bases]))
    z = (y @ Q)[:, None]
    roots = Nodes(
        kept=np.zeros(len(bases), dtype=np.int64),
        free=1 << np.array(bases, dtype=np.int64),
        largest_rss=np.zeros(len(bases)),
        keeping=np.hstack([z, R.mT]),
        dropping=np.hstack([z, np.linalg.inv(R)]),
    )
    return roots, float(squared_norms(y - Q[0] @ z[0, 0]))


def _offer_nested_models(roots: Nodes, records: Records) -> None:
    """Start with the k columns that cost most to drop, for each k: good records prune early."""
    order = np.argsort(-_projections(roots.dropping)[0][0])
    z, vectors = roots.keeping[0, 0], roots.keeping[0, 1:]
    # What each column adds to those before it. The RSS of the first few is the sum over the others.
    gains = (z @ np.linalg.qr(vectors[order].T).Q) ** 2
    records.offer(np.append(0, roots.free[0, order].cumsum()), np.append(gains[::-1].cumsum()[::-1], 0))
