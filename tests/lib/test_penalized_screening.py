"""The shortcut that clears left-out columns must agree with testing every one of them."""

import numpy as np
import pytest

from course_lib.penalized._blocks import Blocks
from course_lib.penalized._groups import Groups
from course_lib.penalized._left_out import LeftOut


@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("length", [1, 3, 4, 9, 30])
def test_the_first_miss_is_found_wherever_it_lies(size, length):
    rng = np.random.default_rng([size, length])
    X = rng.normal(size=(20, 200 * size)) * rng.uniform(0.1, 10, 200 * size)
    lams, chosen = np.geomspace(5, 1, length), np.arange(200) < 20
    duals = lams[:, None] * (rng.normal(size=20) + 0.02 * rng.normal(size=(length, 20)).cumsum(axis=0))

    def pressures(points):
        return np.linalg.norm((points @ X).reshape(length, 200, size), axis=2) / lams[:, None]

    weights = 1.001 * pressures(duals).max(axis=0)
    blocks = Blocks(weights) if size == 1 else Groups(weights, np.full(200, size))
    assert LeftOut(X, blocks).check(chosen, lams, duals)[0] == length
    for k in range(length):
        bumped = duals.copy()
        bumped[k] *= 1.5
        assert (pressures(bumped)[k] > weights)[~chosen].any()
        solved, correlations = LeftOut(X, blocks).check(chosen, lams, bumped)
        assert solved == k
        np.testing.assert_allclose(correlations, bumped[[length // 2, -1]] @ X, atol=1e-9)
