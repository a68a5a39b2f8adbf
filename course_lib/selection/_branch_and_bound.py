"""The best model of each size, found without visiting most models.

At a node of the search each column is *kept*, *dropped* or still *free*. The node stands for all the
models between its smallest (the kept columns) and its largest (kept and free). One child keeps a free
column and the other drops it. A node is abandoned when none of its models can beat a record.

Keeping and dropping are the same operation on two families of vectors. Write X = QR and z = Qᵀy.

- Keeping column j lowers the RSS by ⟨v_j, z⟩² / ‖v_j‖², where v_j is column j of R.
- Dropping it raises the RSS by the same expression, where v_j is now row j of R⁻¹.

In both cases the other vectors and z are then projected off v_j. Working with these vectors, and not
with XᵀX, avoids squaring the condition number. Nodes of equal depth move together as one array.
Every RSS here is counted from that of the full model.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib._inputs import Array

from ._design import Columns, project_off, squared_norms, triangular_factor

Bits = NDArray[np.int64]  # Sets of columns: column j is the bit 2**j.
Positions = NDArray[np.intp]

MAX_NODES = 10_000_000
_BATCH = 128  # Nodes split at once: few enough to stay in the processor's cache.
_TIE = 1e-12  # Two RSS are equal within this relative gap, or within its square as a share of ‖y‖².


class _Nodes(NamedTuple):
    kept: Bits
    free: Bits  # One bit per free column.
    largest_rss: Array
    # Shape (nodes, 1 + free columns, rank): z, then the v_j.
    keeping: Array
    dropping: Array

    def children(self, parents: Positions, branch: Positions, cost: Array) -> "_Nodes":
        """Split each of `parents` on its free column number `branch`, whose loss would cost `cost`."""
        others = np.arange(self.free.shape[1])
        rows = parents[:, None], others + (others > branch[:, None])
        free = self.free[rows[0], rows[1][:, 1:] - 1]
        keeping, dropping = self.keeping[rows], self.dropping[rows]
        kept, rss = self.kept[parents], self.largest_rss[parents]
        return _Nodes(
            np.concatenate([kept | self.free[parents, branch], kept]),
            np.concatenate([free, free]),
            np.concatenate([rss, rss + cost]),
            np.concatenate([project_off(keeping, self.keeping[parents, branch + 1]), keeping]),
            np.concatenate([dropping, project_off(dropping, self.dropping[parents, branch + 1])]),
        )


class _Records:
    """The best model met so far of each size."""

    def __init__(self, rank: int, max_size: int) -> None:
        # Nothing beats minus infinity, so sizes that were not asked for keep no node alive.
        self.rss = np.where(np.arange(rank + 1) <= max_size, np.inf, -np.inf)
        self.models = np.zeros(rank + 1, dtype=np.int64)

    def offer(self, models: Bits, rss: Array) -> None:
        sizes = np.bitwise_count(models)
        better = (rss < self.rss[sizes]).nonzero()[0]
        if better.size:
            np.minimum.at(self.rss, sizes[better], rss[better])
            best = better[rss[better] == self.rss[sizes[better]]]
            self.models[sizes[best]] = models[best]


def branch_and_bound(X: Array, y: Array, bases: list[Columns], max_size: int) -> list[Columns]:
    """For each size up to `max_size`, the best subset of any of `bases`, which all span the same space."""
    y = y / (np.linalg.norm(y) or 1)  # The bound squares each RSS, which extreme units would overflow.
    roots = _roots(X, y, bases)
    records = _Records(len(bases[0]), max_size)
    _offer_greedy_models(roots, records)
    stack, visited = [roots], 0
    while stack:
        nodes = stack.pop()
        visited += len(nodes.kept)
        if visited > MAX_NODES:
            raise ValueError(
                f"X has too many models of nearly equal RSS: the search stopped after {MAX_NODES:,} steps. "
                "Lower max_size, or use stepwise"
            )
        stack += _visit(nodes, records)
    masks = records.models[: max_size + 1, None] >> np.arange(X.shape[1]) & 1
    return [tuple(mask.nonzero()[0].tolist()) for mask in masks]


def _visit(nodes: _Nodes, records: _Records) -> list[_Nodes]:
    """Try the models at both ends of each node, then split the nodes whose other models may win."""
    each, free = np.arange(len(nodes.kept)), nodes.free.shape[1]
    largest = nodes.kept | nodes.free.sum(axis=1)
    gains = _effects(nodes.keeping)
    # The dropping side needs all the inner products, for the bound.
    products = nodes.dropping @ nodes.dropping.transpose(0, 2, 1).copy()
    weights = products[:, 0, 1:] / np.einsum("nii->ni", products)[:, 1:]
    costs = products[:, 0, 1:] * weights

    best, cheapest = gains.argmax(axis=1), costs.argmin(axis=1)
    residual = project_off(nodes.keeping[:, :1], nodes.keeping[each, best + 1])[:, 0]
    records.offer(
        np.concatenate([nodes.kept | nodes.free[each, best], largest ^ nodes.free[each, cheapest]]),
        np.concatenate([squared_norms(residual), nodes.largest_rss + costs[each, cheapest]]),
    )
    if free < 4:  # Every model is within one column of an end.
        return []

    bounds = nodes.largest_rss[:, None] + _least_costs(costs, weights, products[:, 1:, 1:])[:, 1:-2]
    sizes = np.bitwise_count(largest)[:, None] - np.arange(2, free - 1)
    alive = (bounds < records.rss[sizes] * (1 - _TIE) - _TIE**2).any(axis=1).nonzero()[0]
    branch = (costs * gains).argmax(axis=1)
    batches = (alive[start : start + _BATCH] for start in reversed(range(0, len(alive), _BATCH)))
    return [nodes.children(batch, branch[batch], costs[batch, branch[batch]]) for batch in batches]


def _least_costs(costs: Array, weights: Array, products: Array) -> Array:
    """Lower bounds on the rise of RSS when any t = 1, 2, ... free columns are dropped together.

    Dropping a set D costs ‖P z‖², where P projects on the span of the v_j for j in D. That is at least
    the largest single cost c_j in D. It is also at least 2⟨u, z⟩ − ‖u‖² for any u in that span. Take
    u = Σ s_j p_j, where p_j = weights_j · v_j is the projection of z on v_j. Then ‖u‖² ≤ Σ s_j² m_j with
    m_j = Σ_k max(⟨p_j, p_k⟩, 0), and s_j = c_j / m_j gives the bound Σ c_j² / m_j.
    """
    overlaps = products * np.einsum("ni,nj->nij", weights, weights)
    crowding = np.einsum("nij->ni", np.maximum(overlaps, 0, out=overlaps))
    shares = costs**2 / np.maximum(crowding, np.finfo(float).tiny)
    return np.maximum(np.sort(costs, axis=1), np.sort(shares, axis=1).cumsum(axis=1))


def _effects(side: Array) -> Array:
    """⟨v_j, z⟩² / ‖v_j‖² for each free column."""
    vectors = side[..., 1:, :]
    return np.vecdot(vectors, side[..., :1, :]) ** 2 / squared_norms(vectors)


def _roots(X: Array, y: Array, bases: list[Columns]) -> _Nodes:
    rank = len(bases[0])
    factors = np.array([triangular_factor(X[:, basis], y)[:rank] for basis in bases])
    R, z = factors[:, :, :-1], factors[:, None, :, -1]
    return _Nodes(
        kept=np.zeros(len(bases), dtype=np.int64),
        free=1 << np.array(bases, dtype=np.int64),
        largest_rss=np.zeros(len(bases)),
        keeping=np.concatenate([z, R.transpose(0, 2, 1)], axis=1),
        dropping=np.concatenate([z, np.linalg.inv(R)], axis=1),
    )


def _offer_greedy_models(roots: _Nodes, records: _Records) -> None:
    """Start the records with forward and backward selection: good records prune early."""
    sides, free = np.array([roots.keeping[0], roots.dropping[0]]), np.array([roots.free[0]] * 2)
    both, full = np.arange(2), roots.free[0].sum()
    added, removed, rise = 0, 0, 0.0
    models, rss = [full], [0.0]
    for left in range(free.shape[1], 0, -1):
        effects = _effects(sides)
        chosen = np.array([effects[0].argmax(), effects[1].argmin()])
        added, removed = added | free[0, chosen[0]], removed | free[1, chosen[1]]
        rise += effects[1, chosen[1]]
        direction = sides[both, chosen + 1]
        sides[both, chosen + 1], free[both, chosen] = sides[:, left], free[:, left - 1]
        sides = project_off(sides[:, :left], direction)
        models += [added, full ^ removed]
        rss += [sides[0, 0] @ sides[0, 0], rise]
    records.offer(np.array(models), np.array(rss))
