"""Tell the brackets and line breaks that belong to a formula from those that belong to the text."""

from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile

from course_kit.proofs.limits import LONGEST_SIDE
from course_kit.proofs.reading.stream import (
    ENDS_FORMULA,
    ENDS_OPERAND,
    MAY_END_OPERAND,
    NOTHING,
    SCRIPTS,
    STARTS_OPERAND,
    Tokens,
    at,
    with_depths,
)
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import TABLES, Kind
from course_kit.word_set import word_set

JOINS = frozenset({Kind.ADD, Kind.MUL, Kind.REL})
LAYOUT = frozenset({Kind.LINE, Kind.CELL, Kind.GAP})
_BLANKS = LAYOUT | {Kind.PARAGRAPH}
_GOES_ON_FROM_A_BRACKET = JOINS | STARTS_OPERAND | {Kind.SUP, Kind.MARK}
# A bracket after one of these may hold a relation, and be part of the formula.
_TAKES_A_CONDITION = word_set("P ℙ 𝟙 1 I E 𝔼 card sum max min sup inf")
# In tokens.
_LONGEST_TAG, _LONGEST_BLANK, _LONGEST_TABLE = 3, 7, 200


@dataclass
class _Bracket:
    start: int
    # What it holds outside inner brackets, where an inner remark counts as a word.
    kinds: set[Kind] = field(default_factory=set)


def with_asides(tokens: Tokens) -> Tokens:
    """Brackets that hold words or a remark are punctuation, as are those with no partner. Boxes are dropped."""
    stream, opened = list(tokens), list[_Bracket]()
    for place, token in enumerate([*tokens, NOTHING]):
        if token.kind is Kind.OPEN:
            opened.append(_Bracket(place))
        elif token.kind is Kind.PARAGRAPH:
            for start in (bracket.start for bracket in opened):
                stream[start] = replace(
                    stream[start], kind=Kind.UNKNOWN, value="a bracket that is not closed"
                )
            opened = []
        elif token.kind is Kind.CLOSE and opened:
            bracket = opened.pop()
            if _is_aside(stream, bracket.start, place, bracket.kinds):
                stream[bracket.start] = replace(stream[bracket.start], kind=Kind.WORD, value="(")
                stream[place] = replace(token, kind=Kind.WORD, value=")")
                if opened:
                    opened[-1].kinds.add(Kind.WORD)
        elif token.kind is Kind.CLOSE and not token.tex and at(stream, place - 1).kind not in ENDS_OPERAND:
            stream[place] = replace(token, kind=Kind.WORD, value=")")
        elif opened:
            opened[-1].kinds.add(token.kind)
    return stream


def _is_aside(stream: Tokens, start: int, end: int, kinds: set[Kind]) -> bool:
    opening, before, after = stream[start], at(stream, start - 1), at(stream, end + 1)
    if before.kind in SCRIPTS or _is_argument(stream, start):
        return False
    if opening.value == "{":
        return Kind.REL in kinds and _is_box(opening, before)
    if opening.value not in ("(", "[") or before.kind in JOINS:
        return False
    holds_dollars = opening.tex != stream[start + 1].tex
    is_short = end - start - 1 <= _LONGEST_TAG
    is_tag = is_short and before.kind is Kind.GAP and after.kind not in _GOES_ON_FROM_A_BRACKET
    is_remark = opening.spaced and after.kind is not Kind.SUP and kinds & {Kind.WORD, Kind.REL, Kind.IMPLIES}
    return bool(holds_dollars or is_tag or is_remark)


def _is_argument(stream: Tokens, start: int) -> bool:
    """As in P (X > t), but not in "x_1 (…)" or "= 1 (…)"."""
    opening, before = stream[start], at(stream, start - 1)
    is_number = before.value == "1" and opening.spaced and not opening.tex
    return before.value in _TAKES_A_CONDITION and at(stream, start - 2).kind not in SCRIPTS and not is_number


def _is_box(opening: Token, before: Token) -> bool:
    r"""As in \boxed{a = b}."""
    is_alone = before.kind in (Kind.LINE, Kind.WORD, Kind.COLON, Kind.IMPLIES) or before.tex != opening.tex
    return is_alone and bool(opening.tex) and not opening.is_command


def joined(stream: Tokens) -> Tokens:
    """Without the layout that falls within a formula."""
    done, table_end = Tokens(), 0
    for place, token in enumerate(stream):
        if token.kind in _BLANKS and len(done) >= table_end:
            done += _kept_of_blank(stream, place, at(done, len(done) - 1))
            continue
        done.append(token)
        if token.value in TABLES and token.kind in (Kind.OPEN, Kind.CLOSE):
            table_end = len(done) + _LONGEST_TABLE if token.kind is Kind.OPEN else 0
    return done


def _kept_of_blank(stream: Tokens, place: int, before: Token) -> Tokens:
    blank = stream[place]
    ahead = range(place + 1, min(place + 1 + _LONGEST_BLANK, len(stream)))
    resumption = next((other for other in ahead if stream[other].kind not in _BLANKS), place)
    if stream[resumption].kind is not Kind.REL:
        is_within = before.kind in JOINS or (
            before.kind in MAY_END_OPERAND and _goes_on(stream, place, resumption)
        )
        return [] if is_within else [blank]
    if Kind.LINE in (blank.kind, before.kind):
        return [blank]
    # A chain goes on over a blank line as over a line break.
    return [replace(blank, kind=Kind.LINE)] if blank.kind is Kind.PARAGRAPH else []


def _goes_on(stream: Tokens, place: int, resumption: int) -> bool:
    """A minus that starts a line may start a formula, unless it is aligned under another."""
    blank, sign = stream[place], stream[resumption]
    if sign.value != "-":
        return sign.kind in (Kind.ADD, Kind.MUL)
    is_aligned = blank.tex and Kind.CELL in (blank.kind, at(stream, place + 1).kind)
    is_indented = sign.tex or sign.start > blank.end or at(stream, resumption + 1).spaced
    return bool(
        is_aligned or (is_indented and not _line_holds_relation(stream[place + 1 : place + LONGEST_SIDE]))
    )


def _line_holds_relation(ahead: Tokens) -> bool:
    rest = dropwhile(lambda token: token.kind in _BLANKS, ahead)
    line = takewhile(lambda token: token.kind not in ENDS_FORMULA, rest)
    return any(token.kind is Kind.REL and depth <= 0 for token, depth in with_depths(line))
