"""Lay the chapters out for Sphinx, and build the site."""

import pkgutil
import shutil
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

import course_lib
from course_kit.book.chapter import chapter
from course_kit.errors import CourseError

# One file that needs no fonts, so it also works from file://.
_MATHJAX = "tex-svg-full.js"
_SETTINGS = {
    "project": "High-dimensional statistics",
    "html_title": "High-dimensional statistics",
    "author": "the hdstats authors",
    "extensions": ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.viewcode"],
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {"use_download_button": False},
    "html_static_path": ["static"],
    "html_css_files": ["book.css"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "mathjax_path": _MATHJAX,
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_dmath_allow_labels": False,
    "nb_execution_mode": "off",
    "autodoc_member_order": "bysource",
    "autodoc_typehints": "none",
}
_STYLE = """\
dl.py pre { white-space: pre-wrap; }
details summary { cursor: pointer; }
.cell_output img { height: auto; }
"""
_FRONT_PAGE = """\
# High-dimensional statistics

This is the course to read. Sliders appear as still pictures, and each exercise has its solution folded under it.
To move the sliders and have your answers checked, work in JupyterLab with `hdstats lab`.

The course follows the lecture notes of Vincent Rivoirard, *High-dimensional statistics*, Université Paris Dauphine-PSL,
2024-2025. It is an independent work, which neither he nor the university has endorsed.
"""


def build_site(units: Sequence[str], out: Path) -> None:
    if out.exists() and any(out.iterdir()) and not (out / "_static" / "book.css").exists():
        raise CourseError(f"{out} holds other files. Name an empty or new folder with --out.")
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as kernels:
        # myst-nb leaves the notebooks, solutions included, beside the site that it builds.
        source, site = Path(scratch, "source"), Path(scratch, "site")
        for unit, notebook in zip(units, kernels.map(lambda unit: chapter(unit, units), units), strict=True):
            (source / unit).mkdir(parents=True)
            nbformat.write(notebook, source / unit / f"{unit}.ipynb")
        _write_frame(source, units)
        with docutils_namespace():
            doctrees = Path(scratch, "doctrees")
            sphinx = Sphinx(source, source, site, doctrees, "html", status=None, warningiserror=True)
            sphinx.connect("autodoc-process-docstring", _verbatim)
            sphinx.build()
        shutil.copytree(site, out, dirs_exist_ok=True)
    if sphinx.statuscode:
        raise CourseError("The book has faults: see the warnings above.")


def _write_frame(source: Path, units: Sequence[str]) -> None:
    topics = [module.name for module in pkgutil.iter_modules(course_lib.__path__) if module.name[0] != "_"]
    parts = {
        "Chapters": [f"{unit}/{unit}" for unit in units if not unit.startswith("exam")],
        "Past exams": [f"{unit}/{unit}" for unit in units if unit.startswith("exam")],
        "The library": topics,
    }
    contents = [
        "\n".join(["```{toctree}", f":caption: {caption}", ":maxdepth: 1", *pages, "```"])
        for caption, pages in parts.items()
        if pages
    ]
    files = {
        "conf.py": "".join(f"{name} = {value!r}\n" for name, value in _SETTINGS.items()),
        "index.md": "\n\n".join([_FRONT_PAGE, *contents]),
        "static/book.css": _STYLE,
    }
    for topic in topics:
        name = f"course_lib.{topic}"
        files[f"{topic}.rst"] = f"{name}\n{'=' * len(name)}\n\n.. automodule:: {name}\n   :members:\n"
    (source / "static").mkdir()
    for name, text in files.items():
        (source / name).write_text(text, encoding="utf-8")
    shutil.copy(
        str(resources.files("sphinx-mathjax-offline") / "static" / "mathjax" / _MATHJAX), source / "static"
    )


def _verbatim(app: Sphinx, kind: str, name: str, documented: Any, options: Any, lines: list[str]) -> None:
    """The library's docstrings are plain text, whose |x| and * would be read as markup."""
    if lines:
        lines[:] = [".. code-block:: text", "", *textwrap.indent("\n".join(lines), "   ").splitlines(), ""]
