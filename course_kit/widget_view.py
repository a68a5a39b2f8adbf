"""A widget as a cell's output."""

from typing import Any

from ipywidgets import Widget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def widget_view(widget: Widget, text: str) -> dict[str, Any]:
    """The output's data, with `text` for readers with no kernel. ipywidgets 7 has no method that gives it."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view, "text/plain": text}
