"""What notebooks and instructors use: the checker, the explorers, building and grading."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from course_kit.check.checker import Checker


TITLE = "High-dimensional statistics"


def checker(unit: str) -> Checker:
    """The `check` of a notebook. It looks answers up among the caller's global names."""
    from course_kit.check.checker import Checker  # Keeps NumPy out of `hdstats --help`.

    return Checker(unit, sys._getframe(1).f_globals)
