"""The shortcut that clears left-out columns must agree with testing every one of them."""

import numpy as np
import pytest

from course_lib.penalized._screening import Screen


@pytest.mark.parametrize("length", [1, 2, 3, 4, 9, 30])
def test_the_first_miss_is_found_wherever_it_lies(length):
    rng = np.random.default_rng(length)
    X = rng.normal(size=(20, 200)) * rng.uniform(0.1, 10, 200)
    lams = np.geomspace(5, 1, length)
    scores = lams[:, None] * (rng.normal(size=20) + 0.02 * rng.normal(size=(length, 20)).cumsum(axis=0))
    weights = 1.001 * (np.abs(scores @ X) / lams[:, None]).max(axis=0)

    def solved(points):
        screen = Screen(X, weights, lams, np.zeros(200), scores[0], 1, None)
        return screen.count_valid(np.arange(20), points / lams[:, None])

    assert solved(scores) == length
    for k in range(length):
        bumped = scores.copy()
        bumped[k] *= 1.5
        assert (np.abs(bumped[k] @ X) > lams[k] * weights)[20:].any()
        assert solved(bumped) == k
