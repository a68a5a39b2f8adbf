"""The book of one unit, and of all, beside a plain MyST-NB build that runs the same units.

python -m benchmarks.book [UNIT]...

The plain build has the same theme and every core, but only stills: it records no explorer, and has no API pages.
"""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Row, report, wall_seconds
from course_kit import paths

_HDSTATS = Path(sys.executable).with_name("hdstats")
_PLAIN = {
    "extensions": ["myst_nb"],
    "html_theme": "sphinx_book_theme",
    "myst_enable_extensions": ["dollarmath"],
    "nb_execution_mode": "force",
    "nb_execution_raise_on_error": True,
    "nb_execution_timeout": -1,
    "suppress_warnings": ["myst.*", "mystnb.*"],
}


def row(units: Sequence[str]) -> Row:
    with TemporaryDirectory() as out:
        ours = wall_seconds(_HDSTATS, "book", *units, "--practice", "--out", out)
        size = sum(path.stat().st_size for path in Path(out).rglob("*") if path.is_file())
    return Row(
        f"hdstats book, {len(units)} of the units, {size / 1e6:.0f} MB", ours, "MyST-NB", _plain(units)
    )


def _plain(units: Sequence[str]) -> float:
    with TemporaryDirectory() as work:
        (source := Path(work, "source")).mkdir()
        for unit in units:
            shutil.copy(paths.solution_notebook(unit), source)
        (source / "conf.py").write_text("".join(f"{name} = {value!r}\n" for name, value in _PLAIN.items()))
        (source / "index.md").write_text("\n".join(["# Contents", "```{toctree}", *units, "```"]))
        return wall_seconds(sys.executable, "-m", "sphinx", "-q", "-j", "auto", source, Path(work, "site"))


if __name__ == "__main__":
    report(map(row, [sys.argv[1:]] if sys.argv[1:] else [["04_lasso"], paths.units()]))
