from pathlib import Path

from course_kit.nbgrader_settings import configure

configure(get_config(), Path(__file__).resolve().parent)  # noqa: F821
