"""LaTeX as the MathML that browsers draw by themselves."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import escape

from course_kit.word_set import word_set

UNREAD_FORMULA = "unread-formula"
TAGS = word_set(
    "math mrow mi mn mo mtext mspace msub msup msubsup mover munder munderover mfrac msqrt mroot mstyle "
    "mpadded mphantom menclose mtable mtr mtd"
)
# \href, \style and the like can put a student's text into any other attribute.
LAYOUT = word_set(
    "display displaystyle scriptlevel mathvariant stretchy fence separator form accent accentunder largeop "
    "movablelimits lspace rspace width minsize maxsize notation linethickness columnalign columnspacing "
    "rowspacing"
)
CLASSES = {"code": {UNREAD_FORMULA}, "math": {"chain"}, "mo": {"check"}, "mrow": {"overline"}}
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
    (":=", r"\\coloneq "),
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
# After \big, the converter leaves these unread.
_DELIMITERS = {r"\{": "{", r"\}": "}", r"\langle": "⟨", r"\rangle": "⟩"}
_WITH_LIMITS = {"inf", "sup", "min", "max", "lim", "⋂", "⋃", "⨁"}
_SPACED = {**dict.fromkeys(("log", "ln", "exp", "sin", "cos"), "0.15em"), **dict.fromkeys("~∼:", "0.25em")}
_OVERLINE = "―"
_RELATIONS, _LONG = word_set("= ≤ ≥ < > ⟺ ⟹ ⇔ ⇒"), 60


def formula(latex: str, display: bool, definitions: str = "") -> str:
    """`definitions` are the macros that earlier formulas have defined."""
    respelt = definitions + latex
    for pattern, replacement in _RESPELT:
        respelt = re.sub(pattern, replacement, respelt)
    try:
        root = convert_to_element(respelt, display="block" if display else "inline")
        for element in root.iter():
            _tidy(element)
        for element in list(root.iter()):
            _mend(element, display)
        if len(latex) > _LONG:
            _let_it_wrap(root)
        return tostring(root, encoding="unicode")
    except Exception:  # latex2mathml's errors have no common base.
        return f'<code class="{UNREAD_FORMULA}">{escape(latex)}</code>'


def _let_it_wrap(root: Element) -> None:
    """MathML breaks no line, so each link of a chain becomes a box of its own, and CSS wraps those."""
    links = [Element("mrow")]
    for element in root[0]:
        if element.text in _RELATIONS and len(links[-1]):
            links.append(Element("mrow"))
        links[-1].append(element)
    if len(links) > 1:
        root[:] = links
        root.set("class", "chain")


def _tidy(element: Element) -> None:
    # latex2mathml writes characters as entities, and its own serialiser then leaves all text unescaped.
    element.text = element.text and html.unescape(_BARS.get(element.text, element.text))
    element.attrib = {name: value for name, value in element.attrib.items() if name in LAYOUT}
    # As in TeX, a bar grows only under \left, \right or \big, and has no space around it.
    if element.tag in ("mo", "mi") and element.text in ("‖", "|") and element.get("stretchy") != "true":
        stretchy = "true" if element.get("minsize") else "false"
        element.tag = "mo"
        element.attrib |= {"stretchy": stretchy, "lspace": "0", "rspace": "0"}


def _mend(element: Element, is_display: bool) -> None:
    """Where Chromium would draw it otherwise than TeX does."""
    if element.tag == "mo" and element.text in _DELIMITERS:
        element.text = _DELIMITERS[element.text]
    elif element.tag == "mo" and element.text == "/":
        element.attrib |= {"lspace": "0", "rspace": "0"}
    elif element.tag == "mi" and element.text in _SPACED:
        element.tag = "mo"
        element.attrib = dict.fromkeys(("lspace", "rspace"), _SPACED[element.text])
    elif element.tag == "msup" and element[-1].text in ("′", "″"):
        # A prime is raised and small already.
        element.tag, element[-1].attrib = "mrow", {"lspace": "0", "rspace": "0"}
    elif element.tag == "mover" and element[-1].text == "ˇ":
        # Fonts draw this accent as a speck.
        element[-1].text, element[-1].attrib = "∨", {"class": "check"}
    elif element.tag == "mover" and element[-1].text == _OVERLINE:
        # Few fonts can stretch this bar, and a short one conjugates the wrong thing.
        element.remove(element[-1])
        element.tag, element.attrib = "mrow", {"class": "overline"}
    elif element.tag in ("msub", "msup", "msubsup"):
        base = element[0]
        if base.get("minsize"):
            # A delimiter that carries a script loses its size, unless it has a neighbour.
            element[0] = Element("mrow")
            element[0].extend([base, Element("mi")])
        elif is_display and base.text in _WITH_LIMITS and element.tag != "msup":
            element.tag = "munder" if element.tag == "msub" else "munderover"
