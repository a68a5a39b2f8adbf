"""Signs with several meanings: square brackets, dots, angles and arrows."""

from dataclasses import replace
from itertools import takewhile

from course_kit.proofs.reading.habits.cursor import FAR, NEAR, Cursor, Rewrite, recast
from course_kit.proofs.reading.stream import (
    ENDS_FORMULA,
    ENDS_OPERAND,
    MAY_END_OPERAND,
    STARTS_OPERAND,
    STARTS_TERM,
    Tokens,
    with_depths,
)
from course_kit.proofs.reading.vocabulary import Kind

# In tokens.
_LONGEST_END_OF_INTERVAL = 12
_LONGEST_PAIR_OF_INEQUALITIES = 6
_ENDS_CLAUSE = Kind.WORD, Kind.LINE, Kind.COMMA, Kind.STOP


def reversed_bracket(here: Cursor) -> Rewrite | None:
    """French intervals, as in ]0, 1[."""
    if here.token.value == "]" and _opens_interval(here):
        return here.read_as(Kind.OPEN, "(")
    if here.token.value == "[" and _closes_interval(here):
        return here.read_as(Kind.CLOSE, ")")
    return None


def _opens_interval(here: Cursor) -> bool:
    expects_set = here.before.kind in (Kind.REL, Kind.WORD, Kind.SUB) and here.before.value != "~"
    return expects_set and here.following.kind in STARTS_TERM


def _closes_interval(here: Cursor) -> bool:
    token, following = here.token, here.following
    leans_left = not token.tex and not token.spaced and following.spaced
    may_open = following.kind in STARTS_TERM and following.tex == token.tex and not leans_left
    has_comma = any(other.kind in (Kind.COMMA, Kind.COLON) for other in here.done[-_LONGEST_END_OF_INTERVAL:])
    return here.before.kind in ENDS_OPERAND and has_comma and not may_open


def dot(here: Cursor) -> Rewrite | None:
    """A dot is the place of an argument, a product, or a full stop."""
    token, before, following = here.token, here.before, here.following
    if token.value not in (".", "·", "•"):
        return None
    if _is_within_bars(here) or _is_argument(here):
        return here.read_as(Kind.NAME, "•")
    is_between = before.kind in MAY_END_OPERAND and following.kind in STARTS_OPERAND
    is_full_stop = token.value == "." and following.spaced and not token.spaced
    if is_between and before.tex == following.tex and not is_full_stop:
        return here.read_as(Kind.MUL, "·")
    return None


def _is_within_bars(here: Cursor) -> bool:
    """As in ‖.‖, but not ‖u‖.‖v‖."""
    has_bars = here.before.kind is here.following.kind is Kind.BAR
    is_pair = has_bars and here.before.value == here.following.value
    return is_pair and not here.token.spaced and here[2].kind not in STARTS_OPERAND


def _is_argument(here: Cursor) -> bool:
    """As in K(x, ·) and φ(. - k), but not "(by 2.)"."""
    before, following = here.before, here.following
    is_item = before.kind in (Kind.OPEN, Kind.COMMA) or following.kind in (Kind.CLOSE, Kind.COMMA)
    is_shifted = following.kind is Kind.ADD and before.kind is not Kind.WORD
    if here.token.value != ".":
        return is_item or (is_shifted and here.is_in_brackets())
    ends_remark = following.value == ")" and before.kind in ENDS_OPERAND
    return (is_item or is_shifted) and not ends_remark and here.is_in_brackets()


def angle(here: Cursor) -> Rewrite | None:
    """<a, b> is an inner product, unless it can be two inequalities. In <a, b>=0, an equals sign follows it."""
    token = here.token
    has_equals = token.value == "≥" and token.end - token.start == len(">=") and not token.spaced
    if token.kind is not Kind.REL or not (token.value == ">" or has_equals):
        return None
    pair = _open_pair(here.done)
    if not pair or pair[0].tex != token.tex or _are_inequalities(here, pair, has_equals):
        return None
    closing = replace(token, kind=Kind.CLOSE, value="⟩", end=token.start + 1)
    equals = [replace(token, value="=", start=token.start + 1)] if has_equals else []
    return Rewrite([recast(pair[0], Kind.OPEN, "⟨"), *pair[1:], closing, *equals], undone=len(pair))


def _open_pair(done: Tokens) -> Tokens:
    """The "<a, b" that `done` ends with, if it does."""
    commas = 0
    for length, (token, depth) in enumerate(with_depths(reversed(done[-FAR:])), 1):
        if depth > 0 or token.kind in ENDS_FORMULA or (depth == 0 and token.kind is Kind.REL):
            return done[-length:] if token.value == "<" and commas == 1 else []
        if depth == 0 and (token.kind is Kind.COMMA or token.value == ";"):
            commas += 1
    return []


def _are_inequalities(here: Cursor, pair: Tokens, has_equals: bool) -> bool:
    """As in "a < b, c > d" and "a<b, c>0"."""
    if has_equals and len(pair) > _LONGEST_PAIR_OF_INEQUALITIES:
        return False
    is_between = here[-len(pair) - 1].kind in MAY_END_OPERAND and here.following.kind in STARTS_OPERAND
    is_spaced_out = pair[1].spaced and here.token.spaced and here.following.spaced
    return is_between and (here.following.kind is Kind.NUMBER or is_spaced_out)


def arrow(here: Cursor) -> Rewrite | None:
    """An arrow that starts a line, or leads to words or to a relation, means "so"."""
    if here.token.value != "→" or here.token.tex:
        return None
    ahead = list(takewhile(lambda token: token.kind not in _ENDS_CLAUSE, here.span(1, NEAR)))
    leads_to_limit = bool(ahead) and all(token.kind is not Kind.REL for token in ahead)
    if leads_to_limit and here.before.kind not in ENDS_FORMULA:
        return None
    return here.read_as(Kind.IMPLIES, "⇒")
