"""A package `unit_<name>` for each unit that has helpers or explorers beside its source. They go to students.

In a hand-out, it also holds the unit's recorded results.
"""

from course_kit import paths


def follow_course_folder() -> None:
    """Make those of the instructor's own folder importable as if they were here."""
    __path__[:] = map(str, paths.unit_folders())


follow_course_folder()
