"""A tree as LaTeX, which shows how a formula was read."""

import re

from course_kit.proofs.reading.tree import Chain, Command, Group, Name, Node, Number, Product, Scripted, Sum
from course_kit.proofs.reading.vocabulary import BAR, CHECK, COMMANDS, CURLY, HAT, TILDE, Kind

_ACCENTS = {HAT: "hat", TILDE: "tilde", BAR: "overline", CHECK: "check"}
_SIGNS = {
    **{
        value: rf"\{name} "
        for name, (kind, value) in reversed(COMMANDS.items())
        if name.isalpha() and len(value) == 1
    },
    **{name: rf"\{name} " for name in ("sum", "prod", "int", "max", "min", "sup", "inf", "lim")},
    **{letter: rf"\mathbb{{{name}}}" for letter, name in zip("𝔼ℙℝℤℕℂ", "EPRZNC", strict=True)},
    **{sign: sign for sign in "=<>|*Il"},
    **{"𝟙": r"\mathbf{1}", "ε": r"\varepsilon ", "•": r"\cdot ", "≔": ":=", "≕": "=:", "or": r"\text{ or }"},
    **{"{": r"\{", "}": r"\}", "⟦": "[", "⟧": "]", "‖": r"\|", "Var": r"\operatorname{Var}"},
}


def sign(text: str) -> str:
    if text in _SIGNS:
        return _SIGNS[text]
    if text[-1:] in _ACCENTS:
        return rf"\{_ACCENTS[text[-1]]}{{{sign(text[:-1])}}}"
    if text.endswith(CURLY):
        return rf"\mathcal{{{sign(text[:-1])}}}"
    letters = re.sub(r"[^\w()\[\]+/!-]", "", text)
    is_operator = COMMANDS.get(text, (Kind.NAME,))[0] is Kind.OPERATOR
    return letters if len(text) == 1 else rf"\{'operatorname' if is_operator else 'mathrm'}{{{letters}}}"


def tex(node: Node) -> str:
    match node:
        case Name():
            return sign(node.text)
        case Number():
            return node.text
        case Scripted():
            below = f"_{{{','.join(map(tex, node.subs))}}}" if node.subs else ""
            marks = "".join("!" for sup in node.sups if sup == Name("!"))
            above = " ".join(_script(sup) for sup in node.sups if sup != Name("!"))
            return f"{tex(node.base)}{below}{f'^{{{above}}}' if above else ''}{marks}"
        case Group():
            given = f" : {', '.join(map(tex, node.given))}" if node.given else ""
            left, right = map(sign, node.brackets)
            return rf"\mathopen{{{left}}}{', '.join(map(tex, node.items))}{given}\mathclose{{{right}}}"
        case Command():
            return _command(node)
        case Product():
            return _product(node.items)
        case Sum():
            return "".join(
                f"{sign(s)} {tex(term)} " for s, term in zip(node.signs, node.terms, strict=True)
            ).removeprefix("+")
    assert isinstance(node, Chain)
    return tex(node.members[0]) + "".join(
        f" {sign(s)} {tex(m)}" for s, m in zip(node.signs, node.members[1:], strict=True)
    )


def _script(node: Node) -> str:
    return r"\top " if node == Name("T") else tex(node)


def _product(items: tuple[Node, ...]) -> str:
    if not items:
        return ""
    first, *rest = items
    if first == Name("sqrt") and rest:
        under = rest[0].items[0] if isinstance(rest[0], Group) and rest[0].brackets == "()" else rest[0]
        return rf"\sqrt{{{tex(under)}}}{_product(tuple(rest[1:]))}"
    gap = r"\," if rest and isinstance(rest[0], Number) else " "
    return tex(first) + gap + _product(tuple(rest))


def _command(node: Command) -> str:
    if node.name in ("cases", "matrix"):
        name = "cases" if node.name == "cases" else "pmatrix"
        rows = r" \\ ".join(" & ".join(map(tex, row.children())) for row in node.parts)
        return rf"\begin{{{name}}}{rows}\end{{{name}}}"
    return rf"\{_ACCENTS.get(node.name, node.name)}" + "".join(f"{{{tex(part)}}}" for part in node.parts)
