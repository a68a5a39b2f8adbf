"""Words and commands that stand for signs."""

from dataclasses import replace
from itertools import takewhile

from course_kit.proofs.reading.habits.cursor import NEAR, Cursor, Rewrite, braced, recast, subscript
from course_kit.proofs.reading.stream import ENDS_FORMULA, ENDS_OPERAND, SCRIPTS, STARTS_OPERAND, Tokens
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import BRACES, STACKS, Kind

_NEGATED = {"∈": "∉", "in": "∉", "dans": "∉", "=": "≠"}
_MEMBERSHIP = {"in": "∈", "dans": "∈", "notin": "∉"}
_BREAKS = ENDS_FORMULA | {Kind.STOP}
_LONGEST_INTEGRAND = 80


def remark(here: Cursor) -> Rewrite | None:
    r"""As in \overset{CS}{\le} and \underbrace{x}_{\ge 0}. That of \underset{j}{\max} is a subscript."""
    if here.token.kind is not Kind.UNKNOWN or here.token.value not in STACKS | BRACES:
        return None
    middle = here.past(1)
    argument = here.span(1, middle)
    if here.token.value in BRACES:
        return Rewrite(argument, here.past(middle + 1) if here[middle].kind in SCRIPTS else middle)
    end = here.past(middle)
    sign = here.span(middle + 1, end - 1) or here.span(middle, end)
    if len(sign) > 1 and sign[0].value == "arg":
        sign = [recast(sign[0], Kind.OPERATOR, f"arg{sign[-1].value}")]
    is_operator = len(sign) == 1 and sign[0].kind is Kind.OPERATOR
    return Rewrite([*sign, subscript(here.token), *argument] if is_operator else sign, end)


def other_spelling(here: Cursor) -> Rewrite | None:
    token, following = here.token, here.following
    match token.value:
        case "not" | "pas" if following.value in _NEGATED and here.before.kind in ENDS_OPERAND:
            return Rewrite(
                [replace(token, kind=Kind.REL, value=_NEGATED[following.value], end=following.end)], 2
            )
        case "arg" if following.value in ("min", "max"):
            return here.read_as(Kind.OPERATOR, f"arg{following.value}", 2)
        case "iint":
            return Rewrite([recast(token, Kind.OPERATOR, "int")] * 2)
        case "{" if following.value == "}" and here[2].kind is not Kind.SUP:
            return Rewrite([], 2)
        case "∀" if not here.is_in_brackets():
            return here.read_as(Kind.WORD, "for")
        case "inf" if _is_infinity(here.before, following):
            return here.read_as(Kind.NAME, "∞")
    return None


def _is_infinity(before: Token, following: Token) -> bool:
    """The "inf" of "< inf", "int_0^inf" and "(0, inf)" is no infimum."""
    is_alone = before.kind in (Kind.ADD, Kind.REL) and following.kind not in (Kind.SUB, Kind.OPEN)
    return is_alone or before.kind in SCRIPTS or following.kind in (Kind.CLOSE, Kind.COMMA)


def word_for_sign(here: Cursor) -> Rewrite | None:
    """As in "j in S", and the French word "du" in "∫ f(u) du"."""
    token, before, following = here.token, here.before, here.following
    if token.kind is not Kind.WORD:
        return None
    is_between = before.kind in ENDS_OPERAND and following.kind in STARTS_OPERAND
    if token.value in _MEMBERSHIP and is_between and before.tex == following.tex:
        return here.read_as(Kind.REL, _MEMBERSHIP[token.value])
    if token.value in ("du", "ds") and _is_in_integral(here.done):
        return Rewrite([recast(token, Kind.NAME, letter) for letter in token.value])
    return None


def _is_in_integral(done: Tokens) -> bool:
    formula = takewhile(lambda token: token.kind not in ENDS_FORMULA, reversed(done[-_LONGEST_INTEGRAND:]))
    return any(token.value == "int" for token in formula)


def range_in_words(here: Cursor) -> Rewrite | None:
    """As in "Z = sup of ν(f) over f ∈ S with ‖f‖ = 1"."""
    if here.token.value not in ("sup", "max", "min", "inf", "sum") or here.before.value not in ("=", "≔"):
        return None
    start = 2 if here.following.value in ("of", "de", "des") else 1
    body = list(takewhile(_is_of_body, here.span(start, start + NEAR)))
    over = start + len(body)
    if not body or body[0].kind is Kind.SUB or here[over].value not in ("over", "sur"):
        return None
    under = list(takewhile(_is_of_range, here.span(over + 1, over + 1 + NEAR)))
    conditions = [recast(token, Kind.COMMA, ",") if token.kind is Kind.WORD else token for token in under]
    if under and under[-1].kind is Kind.COMMA:
        conditions.pop()
    if not conditions:
        return None
    whole = [replace(here.token, kind=Kind.OPERATOR), subscript(under[0]), *braced(conditions), *body]
    return Rewrite([replace(token, tex=here.before.tex) for token in whole], over + 1 + len(under))


def _is_of_body(token: Token) -> bool:
    return token.kind not in _BREAKS and token.kind is not Kind.REL


def _is_of_range(token: Token) -> bool:
    return token.kind not in _BREAKS or token.value in ("with", "avec")
