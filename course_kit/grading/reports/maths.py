"""LaTeX as the MathML that browsers draw by themselves."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import escape

UNREAD_FORMULA = "unread-formula"
TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mover", "munder"),
    *(
        "munderover",
        "mfrac",
        "msqrt",
        "mroot",
        "mstyle",
        "mpadded",
        "mphantom",
        "menclose",
        "mtable",
        "mtr",
        "mtd",
    ),
}
# \href, \style and the like can put a student's text into any other attribute.
LAYOUT = {
    *(
        "display",
        "displaystyle",
        "scriptlevel",
        "mathvariant",
        "stretchy",
        "fence",
        "separator",
        "form",
        "accent",
    ),
    *(
        "accentunder",
        "largeop",
        "movablelimits",
        "lspace",
        "rspace",
        "width",
        "minsize",
        "maxsize",
        "notation",
    ),
    *("linethickness", "columnalign", "columnspacing", "rowspacing"),
}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\*?\s*(?:\{{\\\w+\}}|\\\w+)(?:\[\d\]|(?:#\d)+)?\s*{_GROUP}"
)
# What MathJax reads, and latex2mathml draws otherwise or not at all.
_RESPELT = (
    (r"\\(begin|end)\{(aligned|align|gathered|gather)\}", r"\\\1{align*}"),
    # Only with braces does latex2mathml use Unicode's own letters, which are all that Chromium can show.
    (r"(\\(?:math(?:bb|bf|cal|frak|scr|sf)|boldsymbol))\s+(\w)", r"\1{\2}"),
    (r"(?<!Operator\{)(?<!command\{)\\(arg|argmin|argmax)(?![a-zA-Z])", r"\\operatorname{\1}"),
    (r"\\tag(?![a-zA-Z])", r"\\qquad\\tag"),
    (r"\\label\{[^{}]*\}", ""),
    (rf"\\cancelto\s*({_GROUP})\s*({_GROUP})", r"{\\cancel\2}^\1"),
)
_BARS = {
    r"\|": "‖",
    r"\lVert": "‖",
    r"\rVert": "‖",
    r"\Vert": "‖",
    r"\lvert": "|",
    r"\rvert": "|",
    r"\vert": "|",
}


def formula(latex: str, display: bool, definitions: str = "") -> str:
    """`definitions` are the macros that earlier formulas have defined."""
    respelt = definitions + latex
    for pattern, replacement in _RESPELT:
        respelt = re.sub(pattern, replacement, respelt)
    try:
        root = convert_to_element(respelt, display="block" if display else "inline")
        for element in root.iter():
            _tidy(element)
        return tostring(root, encoding="unicode")
    except Exception:  # latex2mathml's errors have no common base.
        return f'<code class="{UNREAD_FORMULA}">{escape(latex)}</code>'


def _tidy(element: Element) -> None:
    # latex2mathml writes characters as entities, and its own serialiser then leaves all text unescaped.
    element.text = element.text and html.unescape(_BARS.get(element.text, element.text))
    element.attrib = {name: value for name, value in element.attrib.items() if name in LAYOUT}
    # As in TeX, a bar grows only under \left, \right or \big, and has no space around it.
    if element.tag in ("mo", "mi") and element.text in ("‖", "|") and element.get("stretchy") != "true":
        stretchy = "true" if element.get("minsize") else "false"
        element.tag = "mo"
        element.attrib |= {"stretchy": stretchy, "lspace": "0", "rspace": "0"}
