"""Finish rendered Markdown for print, where Chromium would draw a formula otherwise than TeX does."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

from markupsafe import Markup

_FORMULA = re.compile(r"(\(?)(<math\b.*?</math>)([.,;:?)]*)", re.DOTALL)
# After \big, the converter leaves these unread.
_DELIMITERS = {r"\{": "{", r"\}": "}", r"\langle": "⟨", r"\rangle": "⟩"}
_WITH_LIMITS = {"inf", "sup", "min", "max", "lim", "⋂", "⋃", "⨁"}
_SPACED = {**dict.fromkeys(("log", "ln", "exp", "sin", "cos"), "0.15em"), **dict.fromkeys("~∼:", "0.25em")}
_OVERLINE = "―"


def for_print(html: str) -> Markup:
    return Markup(_FORMULA.sub(_finished, html))


def _finished(found: re.Match[str]) -> str:
    formula = fromstring(found[2])
    is_display = formula.get("display") == "block"
    for element in list(formula.iter()):
        _mend(element, is_display)
    whole = f"{found[1]}{tostring(formula, encoding='unicode')}{found[3]}"
    return whole if is_display else f'<span class="unbroken">{whole}</span>'


def _mend(element: Element, is_display: bool) -> None:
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
