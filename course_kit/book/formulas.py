"""Let a long formula run over several lines, which MathJax 3 does not do."""

import re

from docutils import nodes
from sphinx.application import Sphinx

# In characters of TeX. Nothing shorter is as wide as a phone.
_SHORT = 24
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_OPENING, _CLOSING = {"{", r"\left", r"\begin"}, {"}", r"\right", r"\end"}
_BRACKETS = {
    **dict.fromkeys(["(", "[", r"\{", r"\langle"], 1),
    **dict.fromkeys([")", "]", r"\}", r"\rangle"], -1),
}
_RELATION = re.compile(r"[=<>]|\\(?:[lgn]eq?|approx|sim|mapsto|iff|implies|subset(?:eq)?)")
_SIGNS, _GAPS = {"+", "-"}, {r"\quad", r"\qquad"}
# After one of these, a sign is no operation, and a relation is part of a larger symbol.
_INCOMPLETE = re.compile(r"[-+,:;(\[^_]|\\(?:not|[bB]igg?[lrm]?|{)")
# These act on all that follows them.
_SWITCH = re.compile(
    r"\\(?:\w+style|color|rm|bf|it|cal|sf|tt|over|choose|atop|small|[lL]arge|def|newcommand|tag)\b"
)


def pieces(tex: str) -> list[str]:
    """Cut after the relations and the signs that stand outside all brackets, as TeX would."""
    if len(tex) <= _SHORT or _SWITCH.search(tex):
        return [tex]
    found, start, groups, brackets, previous = [], 0, 0, 0, "="
    in_norm = False
    for match in _TOKEN.finditer(tex):
        token, rest = match[0], tex[match.end() :].lstrip()
        groups += (token in _OPENING) - (token in _CLOSING)
        brackets += _BRACKETS.get(token, 0)
        in_norm ^= token == r"\|"
        follows_term = not (
            previous in _GAPS or _RELATION.fullmatch(previous) or _INCOMPLETE.fullmatch(previous)
        )
        is_joint = _RELATION.fullmatch(token) or (token in _SIGNS and not (brackets or in_norm))
        leads_on = rest and rest[0] not in "=<>^_'"
        if token == r"\\" and not groups:
            return [tex]
        is_gap = token in _GAPS and not (groups or brackets) and rest
        if is_gap or (is_joint and not groups and leads_on and follows_term):
            # The empty group keeps the space after the symbol.
            found.append(f"{tex[start : match.end()]} {{}}")
            start = match.end()
        previous = previous if token.isspace() else token
    return [*found, tex[start:]]


def allow_breaks(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for formula in list(doctree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block))):
        kind = "display" if isinstance(formula, nodes.math_block) else "text"
        if len(cut := pieces(formula.astext())) > 1:
            styled = [rf"\{kind}style {piece}" for piece in cut]
            parts = [nodes.math(tex, tex) for tex in styled]
            formula.parent.replace(formula, nodes.inline("", "", *parts, classes=[f"{kind}-in-pieces"]))
