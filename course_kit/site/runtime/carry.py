"""Carry a student's answers into the site's version of a notebook. `site_store.js` calls it."""

from IPython.display import display

from course_kit import paths
from course_kit.errors import CourseError
from course_kit.notebook.parse import Unreadable
from course_kit.notebook.updating import Update, updated


def carry(unit: str, saved: str) -> None:
    data = saved.encode()
    try:
        update = updated(data, paths.student_notebook(unit).read_bytes()) or Update(data, [])
    except Unreadable as error:
        raise CourseError(f"Your notebook {error}. It has been left as it is.") from None
    display({"application/json": {"notebook": update.notebook.decode(), "notes": update.notes}}, raw=True)
