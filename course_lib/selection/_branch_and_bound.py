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
from scipy.linalg.blas import dger

from course_lib._inputs import Array

from ._design import Columns, squared_norms, triangular_factor

Bits = NDArray[np.int64]  # Sets of columns: column j is the bit 2**j.
Positions = NDArray[np.intp]

MAX_NODES = 10_000_000
_BATCH = 128  # Nodes split at once: few enough to stay in the processor's cache.
_FEW = 400  # Up to this many vectors, a visit costs more in calls to NumPy than in arithmetic.
_TINY = np.finfo(float).tiny
_TIE = 1e-12  # Two RSS are equal within this relative gap, or within its square as a share of ‖y‖².


class _Nodes(NamedTuple):
    kept: Bits
    free: Bits  # One bit per free column.
    largest_rss: Array
    # Shape (2, nodes, 1 + free columns, rank): the keeping and dropping sides, each with z, then the v_j.
    sides: Array

    def arranged(self, which: Positions, order: Positions) -> "_Nodes":
        """Some of the nodes, each with its free columns in the order given by a row of `order`."""
        rows = np.zeros((len(which), 1 + order.shape[1]), dtype=np.intp)
        rows[:, 1:] = order + 1
        rows += rows.shape[1] * which[:, None]
        sides = self.sides.reshape(2, -1, self.sides.shape[-1]).take(rows, axis=1)
        return _Nodes(self.kept[which], self.free[which[:, None], order], self.largest_rss[which], sides)

    def children(self) -> "_Nodes":
        """The nodes that keep the last free column, then those that drop it."""
        others, v = self.sides[:, :, :-1], self.sides[:, :, -1]
        products = (self.sides @ v[..., None])[..., 0]
        along = products[..., :-1] / products[..., -1:]
        sides = np.empty((4, *others.shape[1:]))
        # The first child is projected on the keeping side and the second on the dropping side.
        np.subtract(others, np.einsum("sni,snj->snij", along, v), out=sides[::3])
        sides[1:3] = others
        return _Nodes(
            np.concatenate([self.kept | self.free[:, -1], self.kept]),
            np.concatenate([self.free[:, :-1]] * 2),
            np.concatenate([self.largest_rss, self.largest_rss + along[1, :, 0] * products[1, :, 0]]),
            sides.reshape(2, -1, *others.shape[2:]),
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
    _offer_backward_models(roots, records)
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
    columns = range(X.shape[1])
    return [tuple([j for j in columns if bits >> j & 1]) for bits in records.models[: max_size + 1].tolist()]


def _visit(nodes: _Nodes, records: _Records) -> list[_Nodes]:
    """Try the models at both ends of each node, then split the nodes whose other models may win."""
    each, free = np.arange(len(nodes.kept)), nodes.free.shape[1]
    largest = nodes.kept | nodes.free.sum(axis=1)
    vectors, z = nodes.sides[:, :, 1:], nodes.sides[:, :, :1]
    with_z = (vectors @ z.swapaxes(2, 3))[..., 0]
    weights = with_z / squared_norms(vectors)
    gains, costs = with_z * weights  # ⟨v_j, z⟩² / ‖v_j‖², on each side.

    best, cheapest = gains.argmax(axis=1), costs.argmin(axis=1)
    residual = z[0, :, 0] - weights[0, each, best, None] * vectors[0, each, best]
    records.offer(
        np.concatenate([nodes.kept | nodes.free[each, best], largest ^ nodes.free[each, cheapest]]),
        np.concatenate([squared_norms(residual), nodes.largest_rss + costs[each, cheapest]]),
    )
    if free < 4:  # Every model is within one column of an end.
        return []

    bounds = nodes.largest_rss[:, None] + _least_costs(costs, weights[1], vectors[1])[:, 1:-2]
    sizes = np.bitwise_count(largest)[:, None] - np.arange(2, free - 1)
    alive = (bounds < records.rss[sizes] * (1 - _TIE) - _TIE**2).any(axis=1).nonzero()[0]
    # The columns that matter most come last, and are decided first.
    order = (costs * gains).argsort(axis=1)
    batches = (alive[start : start + _BATCH] for start in reversed(range(0, len(alive), _BATCH)))
    return [_descendants(nodes.arranged(batch, order[batch]), records) for batch in batches]


def _descendants(parents: _Nodes, records: _Records) -> _Nodes:
    """The children of `parents`, or a later generation while that is cheaper than visiting each in turn."""
    nodes = parents.children()
    while nodes.free.shape[1] > 3 and 2 * nodes.free.size <= _FEW:
        nodes = nodes.children()
    if len(nodes.kept) > 2 * len(parents.kept):  # The visits that were skipped would have tried these ends.
        records.offer(
            np.concatenate([nodes.kept, nodes.kept | nodes.free.sum(axis=1)]),
            np.concatenate([squared_norms(nodes.sides[0, :, 0]), nodes.largest_rss]),
        )
    return nodes


def _least_costs(costs: Array, weights: Array, vectors: Array) -> Array:
    """Lower bounds on the rise of RSS when any t = 1, 2, ... free columns are dropped together.

    Dropping a set D costs ‖P z‖², where P projects on the span of the v_j for j in D. That is at least
    the largest single cost c_j in D. It is also at least 2⟨u, z⟩ − ‖u‖² for any u in that span. Take
    u = Σ s_j p_j, where p_j = weights_j · v_j is the projection of z on v_j. Then ‖u‖² ≤ Σ s_j² m_j with
    m_j = Σ_k max(⟨p_j, p_k⟩, 0), and s_j = c_j / m_j gives the bound Σ c_j² / m_j.
    """
    projections = np.einsum("ni,nij->nij", weights, vectors)
    overlaps = projections @ projections.transpose(0, 2, 1).copy()
    crowding = np.einsum("nij->ni", np.maximum(overlaps, 0, out=overlaps))
    shares = costs**2 / np.maximum(crowding, _TINY)
    return np.maximum(np.sort(costs, axis=1), np.sort(shares, axis=1).cumsum(axis=1))


def _roots(X: Array, y: Array, bases: list[Columns]) -> _Nodes:
    rank = len(bases[0])
    factors = np.array([triangular_factor(X[:, basis], y)[:rank] for basis in bases])
    R, z = factors[:, :, :-1], factors[:, None, :, -1]
    return _Nodes(
        kept=np.zeros(len(bases), dtype=np.int64),
        free=1 << np.array(bases, dtype=np.int64),
        largest_rss=np.zeros(len(bases)),
        sides=np.array([np.hstack([z, R.transpose(0, 2, 1)]), np.hstack([z, np.linalg.inv(R)])]),
    )


def _offer_backward_models(roots: _Nodes, records: _Records) -> None:
    """Start the records with backward selection: good records prune early."""
    keeping, dropping = roots.sides[:, 0]
    order = _backward_order(dropping)[::-1]
    # What each column adds to those before it. The RSS of the first few is the sum over the others.
    gains = triangular_factor(keeping[1:][order].T, keeping[0])[:, -1] ** 2
    records.offer(np.append(0, roots.free[0, order].cumsum()), np.append(gains[::-1].cumsum()[::-1], 0))


def _backward_order(dropping: Array) -> list[int]:
    """The columns in the order in which they leave, the cheapest first.

    Inner products are quicker to update than vectors. Their rounding errors can only spoil the order,
    and any order gives valid records.
    """
    products = (dropping @ dropping.T).T
    with_z, norms = products[1:, 0], products.diagonal()[1:]
    left, order = list(range(len(norms))), []
    with np.errstate(all="ignore"):
        while left:
            j = min(left, key=(with_z * with_z / norms).tolist().__getitem__)
            left.remove(j)
            order.append(j)
            pivot = products[:, j + 1].copy()
            dger(-1 / pivot[j + 1], pivot, pivot, a=products, overwrite_a=True)  # In place.
    return order
