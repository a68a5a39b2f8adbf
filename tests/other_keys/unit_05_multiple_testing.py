"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import multitest


def rates(rejected, null):
    fdp = multitest.false_discovery_proportion(rejected, null)
    return float(np.mean(fdp > 0)), float(np.mean(fdp))


KEYS = {"error_rates": rates}
