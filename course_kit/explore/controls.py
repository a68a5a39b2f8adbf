"""An explorer's controls. Each runs over a finite list of values, so that every position can be tested."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from ipywidgets import SelectionSlider, ToggleButtons
from numpy.typing import ArrayLike

Control = SelectionSlider | ToggleButtons


def slider(label: str, values: ArrayLike, start: float, shown: str = "{:.3g}") -> SelectionSlider:
    """A slider over `values`, which starts at the one nearest to `start`."""
    stops = np.asarray(values).tolist()
    readouts = [str(stop) if isinstance(stop, int) else shown.format(stop) for stop in stops]
    if len(set(readouts)) < len(readouts):
        raise ValueError(f"two values of the slider {label!r} read the same: pass `shown` more digits")
    return SelectionSlider(
        description=label,
        options=list(zip(readouts, stops, strict=True)),
        index=int(np.argmin(np.abs(np.subtract(stops, start)))),
        style={"description_width": "initial"},
        layout={"width": "390px"},
    )


def buttons(label: str, options: Mapping[str, Any]) -> ToggleButtons:
    """A row of buttons, given as {text: value}. The first starts pressed."""
    return ToggleButtons(
        description=label,
        options=list(options.items()),
        style={"description_width": "initial", "button_width": "auto"},
        layout={"margin": "2px 24px 2px 2px"},
    )
