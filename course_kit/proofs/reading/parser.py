"""From the tokens of one side of a relation to its tree."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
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
from course_kit.word_set import word_set

_BRACKETS = "()", "[]", "{}", "⟨⟩", "||", "‖‖", "⟦⟧", "⌊⌋", "⌈⌉", "[)", "(]"
# After one of these, a minus is a sign and no subtraction, as in a * -b.
_WAITS_FOR_A_TERM = word_set("/ · × * sum int 𝔼 max min sup inf")
_WORDS_IN_BRACKETS = {
    **dict.fromkeys(["and", "et"], ("COMMA", ",")),
    **dict.fromkeys(["or", "ou"], ("REL", "or")),
    **dict.fromkeys(["tq", "st", "that", "que"], ("COLON", ":")),
    **dict.fromkeys(["otherwise", "else", "sinon"], ("NAME", "otherwise")),
    **dict.fromkeys(["even", "pair", "pairs"], ("NAME", "even")),
    **dict.fromkeys(["odd", "impair", "impairs"], ("NAME", "odd")),
    **dict.fromkeys(["exists", "existe"], ("NAME", "∃")),
}
_SILENT_WORDS = word_set("… if si for pour when such tel tels")
_TAKES_AN_ARGUMENT = Kind.ACCENT, Kind.FRAC, Kind.SQRT


def parse(tokens: Sequence[Token]) -> Node:
    if not tokens:
        raise Unchecked("one side is missing, or is in words")
    if len(tokens) > limits.LONGEST_SIDE:
        raise Unchecked(f"one side has over {limits.LONGEST_SIDE} symbols")
    try:
        parser = _parser().parse_interactive()
        for terminal in _without_empty_cells([*_terminals(paired(tokens))]):
            parser.feed_token(terminal)
        return parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken as error:
        where = "it stops short" if error.token.type == "$END" else f"I cannot read it at “{error.token}”"
        raise Unchecked(where) from None


def _terminals(tokens: Sequence[Token]) -> Iterator[lark.Token]:
    opened: list[str] = []
    waiting = 0
    for token in tokens:
        waiting = waiting + 1 if token.kind in _TAKES_AN_ARGUMENT else 0
        _require_shallow(len(opened) + waiting)
        yield from (lark.Token(*terminal) for terminal in _read_within(opened[-1] if opened else "", token))
        if token.kind is Kind.OPEN:
            opened.append(token.value)
        elif token.kind is Kind.CLOSE:
            del opened[-1:]


def _require_shallow(depth: int) -> None:
    if depth > limits.DEEPEST_NESTING:
        raise Unchecked(f"it is nested over {limits.DEEPEST_NESTING} deep")


def _read_within(bracket: str, token: Token) -> list[tuple[str, str]]:
    r"""A line's value is empty unless it was typed as \\."""
    value, in_table = token.value, bracket in TABLES
    match token.kind:
        case Kind.WORD if value in _WORDS_IN_BRACKETS:
            return [_WORDS_IN_BRACKETS[value]]
        case Kind.WORD | Kind.UNKNOWN if value in _SILENT_WORDS:
            return []
        case Kind.WORD | Kind.UNKNOWN:
            raise Unchecked(f"it has {value}" if " " in value else f"I do not know “{value}”")
        case Kind.LINE if value and in_table:
            return [("ROW", ""), ("CELL", value)]
        case Kind.LINE if value and bracket == "{":
            return [("COMMA", value)]
        case Kind.LINE | Kind.GAP:
            return []
        case Kind.CELL if not in_table:
            return []
        case Kind.OPEN if value in TABLES:
            return [("OPEN", value), ("CELL", "")]
        case Kind.CLOSE if in_table:
            return [("END", value)]
    return [(token.kind.name, value)]


def _without_empty_cells(terminals: list[lark.Token]) -> Iterator[lark.Token]:
    """A table's cells may end with a comma, and its last row with a break."""
    for terminal, following in zip_longest(terminals, (terminal.type for terminal in terminals[1:])):
        if terminal.type not in ("COMMA", "CELL") or following not in ("CELL", "ROW", "END"):
            yield terminal


@cache
def _parser() -> lark.Lark:
    return lark.Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=_Builder())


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
        command = Command(parts[0].value, tuple(_bare(part, "{}") for part in parts[1:]))
        _require_shallow(_depth_of_commands(command))
        return command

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


def _depth_of_commands(node: Node) -> int:
    r"""They can nest with no bracket, as in \frac1\frac12."""
    within = max(map(_depth_of_commands, node.children()), default=0)
    return within + 1 if isinstance(node, Command) else within


def _bare(node: Node, *brackets: str) -> Node:
    if isinstance(node, Group) and node.brackets in brackets and len(node.items) == 1 and not node.given:
        return node.items[0]
    return node
