"""Look along a row of tokens."""

from collections.abc import Iterable, Iterator

from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import Kind

Tokens = list[Token]

ENDS_OPERAND = frozenset({Kind.NAME, Kind.NUMBER, Kind.CLOSE, Kind.MARK, Kind.DOTS})
STARTS_OPERAND = frozenset(
    {Kind.NAME, Kind.NUMBER, Kind.OPEN, Kind.OPERATOR, Kind.ACCENT, Kind.FRAC, Kind.SQRT, Kind.DOTS, Kind.BAR}
)
MAY_END_OPERAND = ENDS_OPERAND | {Kind.BAR}
STARTS_TERM = STARTS_OPERAND | {Kind.ADD}
SCRIPTS = Kind.SUB, Kind.SUP
ENDS_FORMULA = frozenset({Kind.WORD, Kind.LINE, Kind.PARAGRAPH})
DEPTH_CHANGE = {Kind.OPEN: 1, Kind.CLOSE: -1}
# What lies beyond either end of a text.
NOTHING = Token(Kind.PARAGRAPH, "", 0, 0, spaced=True)


def at(tokens: Tokens, place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else NOTHING


def with_depths(tokens: Iterable[Token]) -> Iterator[tuple[Token, int]]:
    """Each with the number of brackets opened, less those closed, up to and including it."""
    depth = 0
    for token in tokens:
        depth += DEPTH_CHANGE.get(token.kind, 0)
        yield token, depth
