"""Choose a mixed set of drills, which favours those that went wrong."""

from collections.abc import Mapping

from numpy.random import Generator

from course_kit.drills.catalogue import DRILLS, up_to
from course_kit.drills.problem import Drill

SET_SIZE = 6
_MOST_OWED = 4


def revision_set(unit: str, owed: Mapping[str, int], rng: Generator) -> list[Drill]:
    """From the chapters up to this one, and any drill that the student has tried."""

    def shuffled(drills: list[Drill]) -> list[Drill]:
        return [drills[place] for place in rng.permutation(len(drills))]

    so_far = up_to(unit)
    pool = shuffled([drill for name, drill in DRILLS.items() if drill in so_far or name in owed])
    # A drill comes once for each answer that it is owed, but none twice before all have come once.
    turns = range(max(owed.values(), default=0))
    due = [drill for turn in turns for drill in pool if owed.get(drill.name, 0) > turn][:_MOST_OWED]
    others = [drill for drill in pool if drill not in due]
    return shuffled((due + others)[:SET_SIZE])
