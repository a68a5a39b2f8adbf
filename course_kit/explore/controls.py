"""An explorer's controls. Each runs over a finite list of values, so that every position can be tested."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from ipywidgets import SelectionSlider, ToggleButtons
from numpy.typing import ArrayLike

Control = SelectionSlider | ToggleButtons


def slider(label: str, values: ArrayLike, start: float, digits: int = 3) -> SelectionSlider:
    """A slider over `values`, which starts at the one nearest to `start` and shows significant `digits`."""
    stops = np.asarray(values).tolist()
    readouts = [str(stop) if isinstance(stop, int) else _rounded(stop, digits) for stop in stops]
    if len(set(readouts)) < len(readouts):
        raise ValueError(f"two values of the slider {label!r} read the same: show more `digits`")
    return SelectionSlider(
        description=label,
        options=list(zip(readouts, stops, strict=True)),
        index=int(np.argmin(np.abs(np.subtract(stops, start)))),
        style={"description_width": "initial"},
        layout={"width": f"{320 + 7 * len(label)}px", "max_width": "100%"},
    )


def buttons(label: str, options: Mapping[str, Any]) -> ToggleButtons:
    """A row of buttons, given as {text: value}. The first starts pressed."""
    return ToggleButtons(
        description=label,
        options=list(options.items()),
        style={"description_width": "initial", "button_width": "auto"},
        layout={"display": "flex", "align_items": "center", "margin": "2px 24px 2px 2px"},
    )


def _rounded(value: float, digits: int) -> str:
    if 0 < abs(value) < 1e-4:
        return f"{value:.{digits}g}"
    return np.format_float_positional(value, digits, fractional=False, trim="-")
