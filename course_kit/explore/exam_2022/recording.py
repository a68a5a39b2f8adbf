"""The electrocardiogram that opens and closes the exam."""

import numpy as np

from course_lib import datasets
from course_lib._inputs import Array

_SAMPLES_PER_SECOND = 360


def electrocardiogram(n: int) -> tuple[Array, Array]:
    """The first n times, in seconds, and the centred voltages, in millivolts."""
    voltages = datasets.load("ecg").to_numpy()[:n, 0]
    return np.arange(n) / _SAMPLES_PER_SECOND, voltages - voltages.mean()
