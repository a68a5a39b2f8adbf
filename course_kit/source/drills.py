"""The options of a statement that make it a marked drill."""

import secrets

from course_kit.drills.marked import DrillKey
from course_kit.errors import CourseError
from course_kit.source.percent import Slip, SourceCell

# The statements are public, so a short seed could be found by trying.
_SHORTEST_SEED = 16


def drill_key(cell: SourceCell) -> DrillKey:
    from course_kit.drills.catalogue import named  # Most units have no marked drill.

    try:
        drill = named(cell.options.get("drill"))
    except CourseError as error:
        raise Slip(cell.line, str(error)) from None
    seed = cell.options.get("seed")
    if not isinstance(seed, str) or len(seed) < _SHORTEST_SEED:
        raise Slip(cell.line, f'a marked drill needs a secret of its own: add seed="{secrets.token_hex(12)}"')
    return DrillKey(drill, seed, str(cell.options["exercise"]))
