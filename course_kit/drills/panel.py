"""A drill in a notebook. Answers go in a box, so that Run All never replays one on other numbers."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as widgets
from numpy.random import default_rng

from course_kit.check.cards import Card
from course_kit.drills import catalogue
from course_kit.drills.problem import Drill
from course_kit.drills.record import Record
from course_kit.drills.revision import revision_set
from course_kit.drills.session import Session
from course_kit.widget_view import widget_view

_REVISION = "Mixed revision"
_WAIT_FOR_TEXT_SECONDS = 0.5


class Panel:
    """It opens on `first`, or else on a revision set. Its menu has the unit's other drills."""

    def __init__(self, unit: str, first: Drill | None) -> None:
        self._unit, self._record, self._rng = unit, Record(), default_rng()
        drills = dict.fromkeys([*catalogue.of_unit(unit), *([first] if first else [])])
        self._by_title = {drill.title: drill for drill in drills}
        self.menu = widgets.Dropdown(
            options=[*self._by_title, _REVISION], value=first.title if first else _REVISION
        )
        # Sent key by key, the text would queue in the browser, and Enter or a click would overtake it.
        self.box = widgets.Text(placeholder="Your answer", continuous_update=False)
        self._entered: asyncio.TimerHandle | None = None
        self.check = widgets.Button(description="Check", button_style="primary")
        self.step = widgets.Button(description="Show a step")
        self.another = widgets.Button(description="Another")
        self.question, self.feedback = widgets.Output(), widgets.Output()
        controls = widgets.HBox([self.box, self.check, self.step, self.another], layout={"flex_flow": "wrap"})
        self._widget = widgets.VBox([self.menu, self.question, controls, self.feedback])

        self.session = Session(self._next_set, self._record, self._rng)
        self._show_problem()
        self.menu.observe(self._on_menu, "value")
        self.check.on_click(self._on_answer)
        self.box.on_msg(self._on_box_message)
        self.box.observe(self._on_text, "value")
        self.step.on_click(self._on_step)
        self.another.on_click(self._on_another)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return widget_view(self._widget, "Run this cell in JupyterLab for drills.")

    def _next_set(self) -> Sequence[Drill]:
        if self.menu.value == _REVISION:
            return revision_set(self._unit, self._record.owed(), self._rng)
        return [self._by_title[self.menu.value]]

    def _on_menu(self, _: object) -> None:
        self.session.start(self._next_set)
        self._show_problem()

    def _on_another(self, _: object) -> None:
        self.session.another()
        self._show_problem()

    def _on_box_message(self, _: object, content: dict[str, Any], buffers: object) -> None:
        # The browser sends Enter first, and then the text, but only if it has changed.
        if content.get("event") == "submit" and not self._entered:
            loop = asyncio.get_running_loop()
            self._entered = loop.call_later(_WAIT_FOR_TEXT_SECONDS, self._on_answer, None)

    def _on_text(self, _: object) -> None:
        # Text also comes on a click elsewhere, when it may be half an answer.
        if self._entered:
            self._on_answer(None)

    def _on_answer(self, _: object) -> None:
        if self._entered:
            self._entered.cancel()
            self._entered = None
        self.session.answer(self.box.value)
        self._show_feedback()

    def _on_step(self, _: object) -> None:
        self.session.open_step()
        self._show_feedback()

    def _show_problem(self) -> None:
        self.box.value = ""
        _fill(self.question, [self.session.question()])
        self._show_feedback()

    def _show_feedback(self) -> None:
        self.step.disabled = not self.session.has_more_steps
        _fill(self.feedback, self.session.feedback())


def _as_output(card: Card) -> dict[str, str]:
    return {"text/markdown": card._repr_markdown_(), "text/plain": repr(card)}


def _fill(output: widgets.Output, cards: Iterable[Card]) -> None:
    output.outputs = tuple(
        {"output_type": "display_data", "data": _as_output(card), "metadata": {}} for card in cards
    )


def drill_panel(unit: str, name: object) -> Panel:
    return Panel(unit, catalogue.of_unit(unit)[0] if name is None else catalogue.named(name))
