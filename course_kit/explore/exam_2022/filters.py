"""One step of the fast transform and back, with right and wrong high-pass filters."""

import numpy as np
import scipy

from course_kit.explore import BLUE, GREY, RED, Explorer, buttons, figure, legend, slider
from course_kit.explore.exam_2022.recording import electrocardiogram
from course_lib import wavelets
from course_lib._inputs import Array


def there_and_back(signal: Array, taps: Array, first: int) -> Array:
    """Analysis then synthesis through one periodic filter, whose taps start at the index `first`."""
    atoms: Array = scipy.linalg.circulant(np.pad(taps, (0, len(signal) - len(taps))))[:, first % 2 :: 2]
    return atoms @ (signal @ atoms)


def high_pass(recipe: str, delay: int) -> tuple[Array, int]:
    """The taps and first index for db2. With the full recipe and a delay of 1, they are the course's."""
    indices, taps = wavelets.wavelet_filter("db2")
    if recipe == "no conjugate":
        return taps[::-1], delay
    if recipe == "no shift":
        taps = wavelets.scaling_filter("db2")[::-1]
    return taps, int(indices[0]) + delay - 1


def round_trip() -> Explorer:
    """A heartbeat split and rebuilt, with each ingredient of the mother's recipe left out in turn."""
    t, signal = (values[90:170] for values in electrocardiogram(1024))
    smooth = there_and_back(signal, wavelets.scaling_filter("db2"), 0)
    fig, (left, middle, right) = figure(3, size=(9.4, 3.2), width_ratios=[1, 1.4, 1.4])
    bars = left.bar(range(4), np.zeros(4), width=0.6, color=BLUE)
    left.axhline(0, color=GREY, linewidth=0.5)
    left.set(xlim=(-5, 7), ylim=(-1, 1), xlabel="k", ylabel="tap", title="The second filter")
    middle.plot(t, signal, color=GREY, linewidth=4, label="recording")
    (rebuilt,) = middle.plot(t, signal, color=BLUE, linewidth=1, label="rebuilt")
    middle.set(ylim=(-0.8, 4.4), xlabel="seconds", ylabel="mV", title="Down one level, and up again")
    (error,) = right.plot(t, 0 * t, color=RED, linewidth=1, label="rebuilt less recording")
    right.set_yscale("symlog", linthresh=0.1)
    right.set_yticks([-1, -0.1, 0, 0.1, 1], ["−1", "−0.1", "0", "0.1", "1"])
    right.set(ylim=(-3, 3), xlabel="seconds", ylabel="mV, on a compressed scale", title="The error")
    legend(middle, right)

    def update(recipe: str, delay: int) -> str:
        taps, first = high_pass(recipe, delay)
        for k, (bar, tap) in enumerate(zip(bars, taps, strict=True), first):
            bar.set(x=k - 0.3, height=tap)
        result = smooth + there_and_back(signal, taps, first)
        rebuilt.set_ydata(result)
        error.set_ydata(result - signal)
        return f"Largest error {np.abs(result - signal).max():.6f} mV."

    recipes = {
        "in full": "full",
        "without the conjugate": "no conjugate",
        "without the shift by π": "no shift",
    }
    return Explorer(
        fig, update, recipe=buttons("recipe", recipes), delay=slider("delay d", np.arange(-1, 4), start=1)
    )
