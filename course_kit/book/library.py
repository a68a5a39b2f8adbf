"""The pages of course_lib."""

import pkgutil
import re
import textwrap
from typing import Any

from sphinx.application import Sphinx

import course_lib

# An example, a list, a heading, or anything laid out by indentation.
_LAID_OUT = re.compile(r"^(?:>>>|\s|-|\d+\. )", re.MULTILINE)
_MARKUP = re.compile(r"(``.+?``|(?::math:)?`[^`]+`)|[\\*|_`]|:(?=:|$)")


def library_pages() -> dict[str, str]:
    """By name, as reStructuredText."""
    topics = [module.name for module in pkgutil.iter_modules(course_lib.__path__) if module.name[0] != "_"]
    names = {topic: f"course_lib.{topic}" for topic in topics}
    return {
        topic: f"{name}\n{'=' * len(name)}\n\n.. automodule:: {name}\n   :members:\n"
        for topic, name in names.items()
    }


def as_markup(app: Sphinx, kind: str, name: str, documented: Any, options: Any, lines: list[str]) -> None:
    """But for formulas and names, the docstrings are plain text, whose |x| and * would be read as markup."""
    paragraphs = filter(None, re.split(r"\n\n+", "\n".join(lines).strip("\n")))
    lines[:] = "".join(f"{_paragraph(text)}\n\n" for text in paragraphs).splitlines()


def _paragraph(text: str) -> str:
    if text.startswith(".. math::"):
        return text
    if _LAID_OUT.search(text):
        language = "pycon" if text.startswith(">>>") else "text"
        return f".. code-block:: {language}\n\n{textwrap.indent(text, '   ')}"
    # An escaped space shows nothing, and lets a role touch the text around it.
    return _MARKUP.sub(
        lambda found: rf"\ {found[1]}\ " if found[1] else rf"\{found[0]}", " ".join(text.split())
    )
