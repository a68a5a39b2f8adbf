"""Markdown, maths and code as HTML that needs no network, and in which a student's text stays text."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from course_kit.notebook.parse import Cell
from course_kit.notebook.proof_cell import ANSWER_MARKER

UNREAD_FORMULA = "unread-formula"
_MAX_SHOWN = 50_000
_PICTURES = "image/png", "image/jpeg", "image/gif", "image/webp"
_EMBEDDED = re.compile(r"!\[[^\]\n]{0,200}\]\(data:(image/\w+);base64,([A-Za-z0-9+/=]+)\)")
# \href, \style and the like can put a student's text into any other attribute.
_LAYOUT = re.compile(
    "display|displaystyle|scriptlevel|mathvariant|stretchy|fence|separator|form|accent|accentunder|largeop"
    "|movablelimits|lspace|rspace|width|minsize|maxsize|linethickness|columnalign|columnspacing|rowspacing"
)
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=256)
def markdown(text: str, trusted: bool = False) -> Markup:
    """Only the course's own text is `trusted` to hold HTML."""
    return Markup(_PARSERS[trusted].render(_cut(text)))


@lru_cache(maxsize=256)
def python(source: str) -> Markup:
    return Markup(f'<pre class="code">{highlight(_cut(source), _LEXER, _FORMATTER)}</pre>')


def student_cells(cells: Sequence[Cell]) -> Markup:
    return Markup("").join(
        python(cell["source"]) if cell["cell_type"] == "code" else _prose(cell) for cell in cells
    )


def formula(latex: str, display: bool) -> str:
    latex = re.sub(r"\\(begin|end)\{(aligned|align|gathered|gather)\}", r"\\\1{align*}", latex)
    # Only with braces does latex2mathml use Unicode's own letters, which are all that Chromium can show.
    latex = re.sub(r"(\\(?:math(?:bb|bf|cal|frak|scr|sf)|boldsymbol))\s+(\w)", r"\1{\2}", latex)
    latex = re.sub(r"\\(arg|argmin|argmax)(?![a-zA-Z])", r"\\operatorname{\1}", latex)
    try:
        root = convert_to_element(latex, display="block" if display else "inline")
        for element in root.iter():
            _tidy(element)
        return tostring(root, encoding="unicode")
    except Exception:  # latex2mathml's errors have no common base.
        return f'<code class="{UNREAD_FORMULA}">{escape(latex)}</code>'


def _tidy(element: Element) -> None:
    # latex2mathml writes characters as entities, and its own serialiser then leaves all text unescaped.
    element.text = element.text and html.unescape(element.text)
    element.attrib = {name: value for name, value in element.attrib.items() if _LAYOUT.fullmatch(name)}


def _prose(cell: Cell) -> Markup:
    """Pictures follow the text, so that each is shown however the cell refers to it."""
    text = ANSWER_MARKER.sub("", cell["source"])
    files = [
        (name, kind, data)
        for name, bundle in cell.get("attachments", {}).items()
        for kind, data in bundle.items()
    ]
    files += [("picture", kind, data) for kind, data in _EMBEDDED.findall(text)]
    text = re.sub(r"\\\\?[()]", "$", re.sub(r"(?<!\\)\\[\[\]]", "$$", _EMBEDDED.sub("", text)))
    return markdown(text) + Markup("").join(_attachment(*file) for file in files)


def _attachment(name: str, kind: str, data: str) -> Markup:
    data = re.sub(r"\s", "", data)
    if kind in _PICTURES:
        return Markup('<p><img alt="{}" src="data:{};base64,{}"></p>').format(name, kind, data)
    link = '<p><a download="{0}" href="data:application/octet-stream;base64,{1}">Attached: {0}</a></p>'
    return Markup(link).format(name, data)


def _cut(text: str) -> str:
    return text[:_MAX_SHOWN] + "\n\n[Cut short here.]" * (len(text) > _MAX_SHOWN)


def _parser(trusted: bool) -> MarkdownIt:
    def maths(
        renderer: object, tokens: Sequence[Token], place: int, options: object, env: Mapping[str, Any]
    ) -> str:
        return formula(tokens[place].content, display=tokens[place].type != "math_inline")

    def picture(
        renderer: object, tokens: Sequence[Token], place: int, options: object, env: Mapping[str, Any]
    ) -> str:
        address = str(tokens[place].attrs["src"])
        return (
            ""
            if address.startswith("attachment:")
            else html.escape(f"[A picture that is not in the notebook: {address}]")
        )

    parser = MarkdownIt("commonmark", {"html": trusted}).enable("table")
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False).use(amsmath_plugin)
    for kind in "math_inline", "math_inline_double", "math_block", "amsmath":
        parser.add_render_rule(kind, maths)
    parser.add_render_rule("image", picture)
    return parser


_PARSERS = {trusted: _parser(trusted) for trusted in (False, True)}
