"""Markdown, maths and code as HTML that needs no network, and in which a student's text can run nothing."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from course_kit.grading.reports import maths
from course_kit.word_set import word_set

MAX_SHOWN = 50_000
_FORMATTING = word_set(
    "a b blockquote br center code del details div em font hr i ins li mark ol p pre s small span strike "
    "strong sub summary sup u ul h1 h2 h3 h4 h5 h6 table tbody td th thead tr"
)
_CLEANER = nh3.Cleaner(
    tags={*_FORMATTING, *maths.TAGS},
    attributes={
        **{tag: set(maths.LAYOUT) for tag in maths.TAGS},
        **{tag: {"colspan", "rowspan"} for tag in ("td", "th")},
        "*": set(),
        "a": {"href"},
        "ol": {"start"},
    },
    attribute_filter=lambda tag, name, value: (
        None if name == "href" and not value.startswith(("https://", "http://")) else value
    ),
    set_tag_attribute_values={"a": {"target": "_blank"}},
    allowed_classes=maths.CLASSES,
)
# Each attribute has a value: "a<b and c>d" is no tag.
_TAG = re.compile(r"""</?(\w+)(?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*/?>""")
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?!\s)([^$\n]+)(?<!\s)\$", re.DOTALL)
_BETWEEN_OPERANDS = re.compile(r"(?<=[\w)\]}|‖'^])[*_](?=[^\W_]|[(\[{|‖\\])")
# A display has a line of its own already.
_AROUND_A_DISPLAY = re.compile(r'(?:<br />\n)?(<math display="block".*?</math>)(?:<br />)?', re.DOTALL)
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=256)
def markdown(text: str, trusted: bool = False) -> Markup:
    """Only the course's own text is `trusted` to hold any HTML. Other text keeps the tags that format it."""
    page = _AROUND_A_DISPLAY.sub(r"\1", _PARSERS[trusted].render(cut(text)))
    return Markup(page if trusted else _CLEANER.clean(page))


@lru_cache(maxsize=256)
def python(source: str) -> Markup:
    return Markup(f'<pre class="code">{highlight(cut(source), _LEXER, _FORMATTER)}</pre>')


def as_typed(text: str) -> Markup:
    """Every line and sign is kept. Only what stands between dollar signs is typeset."""
    pieces, end = [], 0
    for found in _FORMULA.finditer(text):
        typeset = maths.formula(found[1] or found[2], display=bool(found[1]))
        pieces += [escape(text[end : found.start()]), Markup(_CLEANER.clean(typeset))]
        end = found.end()
    return Markup('<div class="typed">{}{}</div>').format(Markup("").join(pieces), text[end:])


def cut(text: str) -> str:
    return f"{text[:MAX_SHOWN]}\n\n[Cut short here.]" if len(text) > MAX_SHOWN else text


def _maths(
    renderer: object, tokens: Sequence[Token], place: int, options: object, env: dict[str, Any]
) -> str:
    latex, earlier = tokens[place].content, env.get("definitions", "")
    env["definitions"] = earlier + "".join(maths.DEFINITION.findall(latex))
    return maths.formula(latex, tokens[place].type != "math_inline", earlier)


def _picture(renderer: object, tokens: Sequence[Token], place: int, options: object, env: object) -> str:
    return "[A picture that is not in the notebook]"


def _tag(renderer: object, tokens: Sequence[Token], place: int, options: object, env: object) -> str:
    """Any other tag is shown as it was typed, so that no part of a proof is lost."""
    typed = tokens[place].content
    tag = _TAG.fullmatch(typed)
    is_kept = typed.startswith("<!--") or (tag and tag[1].lower() in _FORMATTING)
    return typed if is_kept else html.escape(typed)


def _sign(state: StateInline, silent: bool) -> bool:
    """The * and _ of a formula in plain text, as in 2*t*||b||_1, are no emphasis."""
    found = _BETWEEN_OPERANDS.match(state.src, state.pos)
    if found:
        state.pending += "" if silent else found[0]
        state.pos += 1
    return bool(found)


def _parser(trusted: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": not trusted}).enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False).use(amsmath_plugin)
    for kind in "math_inline", "math_inline_double", "math_block", "amsmath":
        parser.add_render_rule(kind, _maths)
    parser.add_render_rule("image", _picture)
    if not trusted:
        # JupyterLab typesets the formulas inside a block of HTML too.
        parser.disable("html_block").add_render_rule("html_inline", _tag)
        parser.inline.ruler.before("emphasis", "sign", _sign)
    return parser


_PARSERS = {trusted: _parser(trusted) for trusted in (False, True)}
