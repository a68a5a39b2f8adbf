"""From the tokens of one side of a relation to its tree."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import lark

from course_kit.proofs import limits
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.bars import paired
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import (
    Chain,
    Command,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    Sum,
    factors,
    head,
    product,
    unscripted,
)
from course_kit.proofs.reading.vocabulary import TABLES, Kind

_BRACKETS = "()", "[]", "{}", "⟨⟩", "||", "‖‖", "⟦⟧", "⌊⌋", "⌈⌉", "[)", "(]"
_WAITS_FOR_A_TERM = frozenset(["/", "·", "×", "*", "sum", "int", "𝔼", "max", "min", "sup", "inf"])
_WORDS_IN_BRACKETS = {
    **dict.fromkeys(["and", "et"], ("COMMA", ",")),
    **dict.fromkeys(["or", "ou"], ("REL", "or")),
    **dict.fromkeys(["tq", "st", "that", "que"], ("COLON", ":")),
    **dict.fromkeys(["otherwise", "else", "sinon"], ("NAME", "otherwise")),
    **dict.fromkeys(["even", "pair", "pairs"], ("NAME", "even")),
    **dict.fromkeys(["odd", "impair", "impairs"], ("NAME", "odd")),
    **dict.fromkeys(["exists", "existe"], ("NAME", "∃")),
}
_SILENT_WORDS = frozenset(["…", "if", "si", "for", "pour", "when", "such", "tel", "tels"])


def parse(tokens: Sequence[Token]) -> Node:
    if not tokens:
        raise Unchecked("one side is missing, or is in words")
    if len(tokens) > limits.LONGEST_SIDE:
        raise Unchecked(f"one side has over {limits.LONGEST_SIDE} symbols")
    try:
        return _parser().parse(list(_terminals(paired(tokens))))  # type: ignore[arg-type, return-value]
    except lark.UnexpectedToken as error:
        where = "it stops short" if error.token.type == "$END" else f"I cannot read it at “{error.token}”"
        raise Unchecked(where) from None


def _terminals(tokens: Sequence[Token]) -> Iterator[lark.Token]:
    opened: list[str] = []
    waiting = 0
    for token in tokens:
        kind, value = token.kind.name, token.value
        in_table = bool(opened) and opened[-1] in TABLES
        waiting = waiting + 1 if token.kind in (Kind.ACCENT, Kind.FRAC, Kind.SQRT) else 0
        if len(opened) + waiting > limits.DEEPEST_NESTING:
            raise Unchecked(f"it is nested over {limits.DEEPEST_NESTING} deep")
        if token.kind is Kind.UNKNOWN or (token.kind is Kind.WORD and value not in _WORDS_IN_BRACKETS):
            if value in _SILENT_WORDS:
                continue
            raise Unchecked(f"it has {value}" if " " in value else f"I do not know “{value}”")
        if token.kind is Kind.WORD:
            kind, value = _WORDS_IN_BRACKETS[value]
        elif token.kind is Kind.LINE and in_table and value:
            yield lark.Token("ROW", "")
            kind = "CELL"
        elif token.kind is Kind.LINE and value and opened[-1:] == ["{"]:
            kind = "COMMA"
        elif token.kind in (Kind.LINE, Kind.GAP) or (token.kind is Kind.CELL and not in_table):
            continue
        elif token.kind is Kind.OPEN:
            opened.append(value)
        elif token.kind is Kind.CLOSE:
            kind, opened = "END" if in_table else kind, opened[:-1]
        yield lark.Token(kind, value)
        if token.kind is Kind.OPEN and value in TABLES:
            yield lark.Token("CELL", "")


class _Given(lark.lexer.Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, terminals: list[lark.Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        for place, terminal in enumerate(terminals):
            following = terminals[place + 1].type if place + 1 < len(terminals) else ""
            # A table's cells may end with a comma, and its last row with a break.
            if terminal.type not in ("COMMA", "CELL") or following not in ("CELL", "ROW", "END"):
                yield terminal


@cache
def _parser() -> lark.Lark:
    return lark.Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer=_Given, transformer=_Builder()
    )


class _Builder(lark.Transformer[lark.Token, Node]):
    def name(self, parts: list[lark.Token]) -> Node:
        return Name(parts[0].value)

    def number(self, parts: list[lark.Token]) -> Node:
        return Number(parts[0].value)

    def chain(self, parts: list[Any]) -> Node:
        return Chain(tuple(parts[::2]), tuple(sign.value for sign in parts[1::2]))

    def sum(self, parts: list[Any]) -> Node:
        parts = parts if isinstance(parts[0], lark.Token) else ["+", *parts]
        signs, terms = [str(parts[0])], [parts[1]]
        for sign, term in zip(parts[2::2], parts[3::2], strict=True):
            if head(factors(terms[-1])[-1]) in _WAITS_FOR_A_TERM and sign == "-":
                terms[-1] = Product((*factors(terms[-1]), Number("-1"), *factors(term)))
            else:
                signs, terms = [*signs, str(sign)], [*terms, term]
        return terms[0] if signs == ["+"] else Sum(tuple(signs), tuple(terms))

    def term(self, parts: list[Any]) -> Node:
        return product(tuple(Name(part.value) if isinstance(part, lark.Token) else part for part in parts))

    def script(self, parts: list[Any]) -> tuple[str, Node]:
        return ("SUP", Name(parts[0].value)) if len(parts) == 1 else (parts[0].type, parts[1])

    def factor(self, parts: list[Any]) -> Node:
        base, subs, sups = unscripted(parts[0])
        for side, script in parts[1:]:
            is_list = isinstance(script, Group) and script.brackets == "{}" and not script.given
            if side == "SUB":
                subs = (*subs, *(script.items if is_list else [script]))
            else:
                sups = (*sups, *(script.items if is_list else [script]))
        return Scripted(base, subs, sups)

    def accent(self, parts: list[Any]) -> Node:
        accent, under = parts[0].value, _bare(parts[1], "{}", "()")
        base, subs, sups = unscripted(under)
        if not isinstance(base, Name):
            return Command(accent, (under,))
        accented = Name(base.text + accent)
        return Scripted(accented, subs, sups) if subs or sups else accented

    def command(self, parts: list[Any]) -> Node:
        return Command(parts[0].value, tuple(_bare(part, "{}") for part in parts[1:]))

    def items(self, parts: list[Any]) -> tuple[Node, ...]:
        return tuple(parts[::2])

    def group(self, parts: list[Any]) -> Node:
        brackets = parts[0].value + parts[-1].value
        if brackets not in _BRACKETS:
            raise Unchecked("its brackets do not match")
        if len(parts) == 3:
            return Group(brackets, parts[1])
        is_pair = (parts[2].value == ";" and brackets != "{}") or brackets == "⟨⟩"
        return Group(brackets, parts[1] + parts[3]) if is_pair else Group(brackets, parts[1], parts[3])

    def row(self, parts: list[Any]) -> Node:
        return Group("()", tuple(item for cell in parts[1::2] for item in cell))

    def table(self, parts: list[Any]) -> Node:
        return Command(parts[0].value, tuple(part for part in parts if isinstance(part, Node)))


def _bare(node: Node, *brackets: str) -> Node:
    if isinstance(node, Group) and node.brackets in brackets and len(node.items) == 1 and not node.given:
        return node.items[0]
    return node
