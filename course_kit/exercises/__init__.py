"""The bank: one folder `unit_<name>` for each unit.

`public.py` lists the exercises and goes to every student. `private.py` (keys and rubrics) and
`private.md` (worked solutions) are left out of hand-outs.
"""

from course_kit import paths


def follow_course_folder() -> None:
    """Make the banks of the instructor's own folder importable as if they were here."""
    __path__[:] = map(str, paths.bank_folders())


follow_course_folder()
