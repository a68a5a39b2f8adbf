"""Lay the chapters out for Sphinx, and build the site."""

import shutil
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from course_kit import TITLE
from course_kit.book.chapter import chapter
from course_kit.book.folder import replace_book, require_free_or_a_book
from course_kit.book.formulas import allow_breaks
from course_kit.book.library import as_markup, library_pages
from course_kit.book.running import CORES, run_units
from course_kit.book.search import Index
from course_kit.errors import CourseError

_HERE = Path(__file__).parent
# One file that needs no fonts, so it also works from file://.
_MATHJAX = "tex-svg-full.js"
_SETTINGS = {
    "project": TITLE,
    "html_title": TITLE,
    "author": "the hdstats authors",
    "extensions": ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.viewcode"],
    "templates_path": [str(_HERE / "templates")],
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {"use_download_button": False},
    "html_static_path": ["static", str(_HERE / "static")],
    "html_css_files": ["book.css"],
    "html_js_files": ["book.js"],
    "html_additional_pages": {"search": "passages.html"},
    "html_context": {"mathjax": _MATHJAX, "default_mode": "auto"},
    "html_copy_source": False,
    "html_show_copyright": False,
    "mathjax_path": _MATHJAX,
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_dmath_allow_labels": False,
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    "nb_merge_streams": True,
    # A notebook may skip a level of heading.
    "suppress_warnings": ["myst.header"],
    "default_role": "literal",
    "add_module_names": False,
    "autodoc_member_order": "bysource",
    "autodoc_typehints": "none",
}
_FRONT_PAGE = """\
# {title}

This is the course to read. Its sliders move, and under each exercise are folded its {help}.
To run the cells, and have your answers and proofs checked, work in the notebooks.

The course follows the lecture notes of Vincent Rivoirard, *High-dimensional statistics*, Université Paris Dauphine-PSL,
2024-2025. It is an independent work, which neither he nor the university has endorsed.
"""


def build_site(units: Sequence[str], out: Path, practice: bool = False) -> list[Path]:
    """Returns what else the folder holds."""
    require_free_or_a_book(out)
    units = list(dict.fromkeys(units))
    with TemporaryDirectory() as folder:
        # myst-nb leaves the notebooks beside the site that it builds.
        scratch = Path(folder)
        source, site = scratch / "source", scratch / "site"
        for unit, notebook in run_units(units, scratch, site, practice).items():
            (source / unit).mkdir(parents=True)
            nbformat.write(chapter(unit, notebook, site, practice), source / unit / f"{unit}.ipynb")
        _write_frame(source, units, practice)
        is_sound = _run_sphinx(source, site, scratch / "doctrees")
        others = replace_book(site, out)
    if not is_sound:
        raise CourseError(f"The book in {out} has faults: see the warnings above.")
    return others


def _run_sphinx(source: Path, site: Path, doctrees: Path) -> bool:
    index = Index()
    with docutils_namespace():
        sphinx = Sphinx(
            source, source, site, doctrees, "html", status=None, warningiserror=True, parallel=CORES
        )
        sphinx.builder.search = False  # type: ignore[attr-defined]
        sphinx.connect("autodoc-process-docstring", as_markup)
        sphinx.connect("doctree-resolved", index.add)
        sphinx.connect("doctree-resolved", allow_breaks)
        sphinx.build()
    index.write(site / "searchindex.js")
    # The themes' source maps are 3.5 MB that no reader needs.
    for path in site.glob("_static/*/*.map"):
        path.unlink()
    shutil.rmtree(site / "_sources", ignore_errors=True)
    return not sphinx.statuscode


def _write_frame(source: Path, units: Sequence[str], practice: bool) -> None:
    topics = library_pages()
    parts = {
        "Chapters": [f"{unit}/{unit}" for unit in units if not unit.startswith("exam")],
        "Past exams": [f"{unit}/{unit}" for unit in units if unit.startswith("exam")],
        "The library": list(topics),
    }
    contents = [
        "\n".join(["```{toctree}", f":caption: {caption}", ":maxdepth: 1", *pages, "```"])
        for caption, pages in parts.items()
        if pages
    ]
    front = _FRONT_PAGE.format(title=TITLE, help="hints and its solution" if practice else "hints")
    files = {
        "conf.py": "".join(f"{name} = {value!r}\n" for name, value in _SETTINGS.items()),
        "index.md": "\n\n".join([front, *contents]),
    }
    files |= {f"{topic}.rst": text for topic, text in topics.items()}
    (source / "static").mkdir()
    for name, text in files.items():
        (source / name).write_text(text, encoding="utf-8")
    shutil.copy(
        str(resources.files("sphinx-mathjax-offline") / "static" / "mathjax" / _MATHJAX), source / "static"
    )
