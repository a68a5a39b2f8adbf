"""The templates of the pages, which need no network."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from course_kit.check.keys import OWN_SCALE
from course_kit.grading.records.spreadsheet import number
from course_kit.grading.reports import markup
from course_kit.grading.reports.answers import student_cells

TEMPLATES = Environment(
    loader=PackageLoader("course_kit.grading.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(
    markdown=markup.markdown, as_typed=markup.as_typed, number=number, student_cells=student_cells
)
TEMPLATES.globals["own_scale"] = OWN_SCALE
_BINS = 10


def templates_in(folder: Path, **filters: Callable[..., Any]) -> Environment:
    """Further templates, which share the filters and the style of these."""
    assert TEMPLATES.loader
    templates = TEMPLATES.overlay(loader=ChoiceLoader([FileSystemLoader(folder), TEMPLATES.loader]))
    templates.filters = TEMPLATES.filters | filters
    return templates


def page(template: str, **facts: object) -> bytes:
    return TEMPLATES.get_template(template).render(facts).encode(errors="replace")


def histogram(shares: list[float]) -> list[int]:
    places = [max(0, min(int(share * _BINS + 1e-9), _BINS - 1)) for share in shares]
    return [places.count(place) for place in range(_BINS)]
