"""A year of rain, and the price of a dimension."""

import numpy as np

from course_kit.explore import BLUE, GREY, INK, RED, Explorer, buttons, figure, legend, slider
from course_lib import datasets
from course_lib import model_selection as ms
from course_lib._inputs import Array

_DAYS = np.arange(1, 366)


def seasonal_basis(frequencies: int = 90) -> Array:
    """Orthonormal columns over 365 days: a constant, then a cosine and a sine for 1, 2, ... cycles a year."""
    angles = 2 * np.pi * np.outer(np.arange(1, frequencies + 1), _DAYS - 1) / len(_DAYS)
    waves = np.column_stack([np.ones(len(_DAYS)), *(wave(a) for a in angles for wave in (np.cos, np.sin))])
    return waves / np.linalg.norm(waves, axis=0)


def rainfall() -> Explorer:
    """The nested model that minimises RSS + price × d, for the precipitation at three stations."""
    table = datasets.load("canadian_precipitation").set_index("station").loc[:, "jan01":]
    rain = {name: table.loc[name].to_numpy(float) for name in ("Winnipeg", "Vancouver", "Pr. Rupert")}
    basis, prices = seasonal_basis(), np.geomspace(0.1, 40, 53)
    sizes = np.arange(1, basis.shape[1] + 1)
    chosen = {
        name: sizes[[ms.select(ms.tail_energy(y @ basis)[1:], price * sizes, 1) for price in prices]]
        for name, y in rain.items()
    }

    fig, (left, right) = figure(2, width_ratios=[1, 1.5])
    (stairs,) = left.semilogx([], [], color=BLUE, drawstyle="steps-mid")
    (here,) = left.plot([], [], "o", color=RED, markersize=7)
    left.set(xlim=(0.08, 50), ylim=(-5, 190), xlabel="price λ (mm²)", title="Dimension selected")
    left.set_xticks([0.1, 0.3, 1, 3, 10, 30], ["0.1", "0.3", "1", "3", "10", "30"])
    (data,) = right.plot([], [], ".", color=GREY, markersize=3, label="mean of 1960 to 1994")
    (fit,) = right.plot([], [], color=INK, linewidth=1.2, label="selected curve")
    right.set(xlim=(0, 366), ylim=(-0.5, 17), xlabel="day of the year", title="Precipitation (mm a day)")
    legend(right)

    def update(station: str, price: float) -> str:
        y, d = rain[station], chosen[station][np.searchsorted(prices, price)]
        stairs.set_data(prices, chosen[station])
        here.set_data([price], [d])
        data.set_data(_DAYS, y)
        fit.set_data(_DAYS, basis[:, :d] @ (y @ basis[:, :d]))
        return f"Selected: {d} of {len(sizes)} columns."

    return Explorer(
        fig,
        update,
        station=buttons("station", {name: name for name in rain}),
        price=slider("price λ", prices, start=0.2),
    )
