"""Move the inputs of a call by as much as round-off would, and keep what is exact on purpose."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# In units of the last place. Larger steps would lift a rank-deficient matrix over the cut-off of `lstsq`.
_STEPS = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
# Numbers with this few binary digits, such as 3 or 0.375, multiply without round-off.
_EXACT_BITS = 26


@dataclass(frozen=True)
class Nudge:
    """A number's step depends on its binary digits alone, so x, −x and x/2 stay in proportion in all arguments.

    `salt` is a 64-bit number that picks the steps, and `direction` is 1 or −1. The sizes in `held` do not move.

    >>> a, b, c, d = Nudge(salt=12345, direction=1, held=[0.05])([0.3, -0.6, 2.5, 0.05])
    >>> a == 0.3, b == -2 * a, c, d
    (False, True, 2.5, 0.05)
    """

    salt: int
    direction: int
    held: Collection[float] = ()

    def __call__(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(self, value))
        if type(value) is dict:
            return {name: self(item) for name, item in value.items()}
        if isinstance(value, float | complex):
            return type(value)(self(np.array(value)))
        if not isinstance(value, np.ndarray) or value.dtype not in (float, complex):
            return value
        moved = value.copy(order="K")
        moved.real = self._reals(value.real)
        if np.iscomplexobj(value):
            moved.imag = self._reals(value.imag)
        return moved

    def _reals(self, array: NDArray[Any]) -> NDArray[Any]:
        sizes = np.abs(np.where(np.isfinite(array), array, 0)).reshape(array.shape or 1)
        digits, _ = np.frexp(sizes)
        exact = (sizes % 1 == 0) | (np.ldexp(digits, _EXACT_BITS) % 1 == 0) | np.isin(sizes, list(self.held))
        hashed = (digits.view(np.uint64) + _earlier_copies(sizes)) * np.uint64(self.salt | 1)
        steps = self.direction * _STEPS[hashed >> np.uint64(61)]
        shift = np.where(exact, 0, steps * np.spacing(sizes)).reshape(array.shape)
        return np.asarray(np.copysign(np.abs(array) + shift, array))


def _earlier_copies(sizes: NDArray[Any]) -> NDArray[np.uint64]:
    """How often each column came before. Copies move apart: a matrix product need not round them alike."""
    if sizes.ndim != 2 or len(sizes) < 2:
        return np.zeros(1, np.uint64)
    seen: Counter[bytes] = Counter()
    copies = []
    for column in map(np.ndarray.tobytes, sizes.T):
        copies.append(seen[column])
        seen[column] += 1
    return np.array(copies, np.uint64)
