"""Commands that a message advises, spelt so that they work in any folder, with no environment activated."""

import os
import re
import shlex
import sys
import sysconfig
from pathlib import Path

from course_kit import paths


def hdstats(*arguments: str | Path, course: Path | None = None) -> str:
    """By default, with the course folder that is in use, if there is one."""
    running = Path(sys.argv[0])
    is_script = running.stem == "hdstats" and running.parent != Path()
    folder = running.parent if is_script else Path(sysconfig.get_path("scripts"))
    if course := course or paths.course_folder():
        arguments += ("--course", course)
    return command(folder / "hdstats", *arguments)


def pip(*arguments: str | Path) -> str:
    return python("-m", "pip", *arguments)


def python(*arguments: str | Path) -> str:
    return command(Path(sys.executable), *arguments)


def command(*words: str | Path) -> str:
    """For the Command Prompt on Windows, and for sh elsewhere."""
    texts = [os.path.abspath(word) if isinstance(word, Path) else word for word in words]
    if sys.platform == "win32":
        return " ".join(text if re.fullmatch(r"[\w:.\\-]+", text) else f'"{text}"' for text in texts)
    return shlex.join(texts)


def grade(course: Path) -> str:
    """The first run on a course folder."""
    return hdstats("grade", "UNIT", "DOWNLOAD", course=course)
