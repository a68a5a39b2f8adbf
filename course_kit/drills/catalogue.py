"""Find drills by unit and by name."""

from course_kit.drills.chapters import lasso, model_selection, multiple_testing, variable_selection, wavelets
from course_kit.drills.problem import Drill
from course_kit.english import did_you_mean
from course_kit.errors import CourseError

CHAPTERS = {
    "01_wavelets": wavelets.DRILLS,
    "02_variable_selection": variable_selection.DRILLS,
    "03_model_selection": model_selection.DRILLS,
    "04_lasso": lasso.DRILLS,
    "05_multiple_testing": multiple_testing.DRILLS,
}
DRILLS = {drill.name: drill for drills in CHAPTERS.values() for drill in drills}


def of_unit(unit: str) -> list[Drill]:
    """A unit that is no chapter has them all."""
    return list(CHAPTERS.get(unit, DRILLS.values()))


def up_to(unit: str) -> list[Drill]:
    """Those of this chapter and of the earlier ones."""
    if unit not in CHAPTERS:
        return of_unit(unit)
    return [drill for chapter, drills in CHAPTERS.items() if chapter <= unit for drill in drills]


def named(name: object) -> Drill:
    if not isinstance(name, str):
        raise CourseError("Give the name of the drill, in quotes.")
    if name in DRILLS:
        return DRILLS[name]
    advice = did_you_mean(name, DRILLS) or f"The drills are: {', '.join(DRILLS)}."
    raise CourseError(f"There is no drill {name!r}. {advice}")
