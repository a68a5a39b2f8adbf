"""Where a subscript or a superscript ends, when no braces say so."""

from itertools import takewhile

from course_kit.proofs.reading.habits.cursor import INDICES, Cursor, Rewrite, braced, recast
from course_kit.proofs.reading.stream import MAY_END_OPERAND, SCRIPTS
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import Kind
from course_kit.word_set import word_set

# In a shape, i is any index, 1 any number, and n any size.
_INDEX_SHAPES = "i+1,i", "i-1,i", "-1,i", "i,i", "1,i", "-1i", "ii", "1i", "i1"
_PLAIN_INDEX_SHAPES = *_INDEX_SHAPES, "1n", "in", "i,n", "1,n"
# x_i+1 may be x_{i+1} or x_i + 1.
_DOUBTFUL_SHAPES = "i+1", "i-1", "1-i", "i-i"
_LONGEST_SHAPE = max(map(len, _PLAIN_INDEX_SHAPES))
_LONGEST_LOWER_LIMIT = 12
# In X^T_j and β^λ_j, the index is that of the base.
_TAKES_NO_INDEX = word_set("T t c ⊤ λ")


def digits(here: Cursor) -> Rewrite | None:
    r"""TeX gives one digit to each argument, as in \frac12."""
    token, before = here.token, here.before
    if token.kind is not Kind.NUMBER or len(token.value) == 1 or not token.value.isdigit():
        return None
    if before.kind is Kind.FRAC or (before.kind is Kind.SUP and here.following.kind is Kind.SUB):
        return Rewrite([recast(token, Kind.NUMBER, part) for part in (token.value[0], token.value[1:])])
    return None


def left_transpose(here: Cursor) -> Rewrite | None:
    """The French {}^tX."""
    start = 2 if here.token.value == "{" and here.following.value == "}" else 0
    has_base = not start and (here.before.kind in MAY_END_OPERAND or here.before.kind is Kind.OPERATOR)
    if has_base or here[start].kind is not Kind.SUP:
        return None
    operand = here.past(start + 1)
    if not any(token.value in ("t", "T", "⊤") for token in here.span(start + 1, operand)):
        return None
    end = here.past(operand + 1 if here[operand].kind is Kind.ACCENT else operand)
    return Rewrite([*here.span(operand, end), recast(here[end - 1], Kind.MARK, "⊤")], end)


def marks(here: Cursor) -> Rewrite | None:
    r"""As in ^{*\top}, ^\perp, ^+ and _+."""
    if here.token.kind not in SCRIPTS:
        return None
    end = here.past(1)
    inside = here.span(2, end - 1) if here.following.value == "{" else [here.following]
    match inside:
        case [Token(value="+" | "⊥" | "-") as sign] if here.following.value == "{" or _is_whole_script(here):
            return Rewrite([recast(sign, Kind.MARK, sign.value)], end)
        case [Token(kind=Kind.MARK) as mark, *rest]:
            return Rewrite([mark, here.token, *braced(rest)] if rest else [mark], end)
    return None


def _is_whole_script(here: Cursor) -> bool:
    """The signs of ^-1 and ^+∞ are not."""
    return here[2].spaced or (here.following.value != "-" and here[2].value != "∞")


def bare_limits(here: Cursor) -> Rewrite | None:
    """As in sum_j=1^p and Σ_j∈m."""
    if here.token.kind is not Kind.SUB or here.before.kind is not Kind.OPERATOR:
        return None
    letter, sign, end = here[1], here[2], 4
    is_joined = not sign.spaced or sign.value in ("∈", "∉")
    if letter.kind is not Kind.NAME or sign.kind is not Kind.REL or not is_joined:
        return None
    while not here[end].spaced and here[end].kind is not Kind.SUP and end < _LONGEST_LOWER_LIMIT:
        end = here.past(end)
    return _script_up_to(here, end)


def bare_indices(here: Cursor) -> Rewrite | None:
    """As in X_ij, phi_j+1,k and int_-∞."""
    if here.token.kind is not Kind.SUB:
        return None
    if here[1].kind is Kind.ADD and here[2].value in ("∞", "π"):
        return _script_up_to(here, 3)
    glued = takewhile(lambda token: not token.spaced, here.span(1, 1 + _LONGEST_SHAPE))
    shape = "".join(map(_role_in_index, glued))
    for known in _INDEX_SHAPES if here.token.tex else _PLAIN_INDEX_SHAPES:
        if shape.startswith(known) and here[1 + len(known)].kind is not Kind.SUB:
            return _script_up_to(here, 1 + len(known))
    is_doubtful = any(shape.startswith(s) and not shape.startswith(f"{s}_") for s in _DOUBTFUL_SHAPES)
    return _unreadable(here, "an index without braces") if is_doubtful and not here.token.tex else None


def _role_in_index(token: Token) -> str:
    if token.kind is Kind.NUMBER:
        return "1"
    if token.kind is Kind.NAME:
        return "i" if token.value in INDICES else "n" if token.value in ("n", "p") else "x"
    return token.value[:1] or "x"


def bare_exponent(here: Cursor) -> Rewrite | None:
    """All of what is glued in e^-ikw is the exponent. That of n^-1/2 cannot be told."""
    first = here.following
    if here.token.kind is not Kind.SUP or first.kind is Kind.OPEN:
        return None
    end = _end_of_exponent(here)
    is_divided = here[end].value == "/" and not here[end].spaced and here[end + 1].kind is not Kind.OPEN
    may_be_fraction = first.kind is Kind.ADD or first.value == "1" or here.before.value in ("e", "2")
    if is_divided and may_be_fraction and not here.token.tex:
        return _unreadable(here, "an exponent without braces")
    return _script_up_to(here, end) if end > here.past(1) else None


def _end_of_exponent(here: Cursor) -> int:
    first, is_signed = here.following, here.following.kind is Kind.ADD
    end = here.past(2 if is_signed else 1)
    if not here.token.tex and (here.before.value == "e" or (is_signed and here[end - 1].kind is Kind.NAME)):
        while not here[end].spaced and here[end].kind in (Kind.NAME, Kind.NUMBER, *SCRIPTS):
            end = here.past(end + 1 if here[end].kind in SCRIPTS else end)
        return end
    # As in p_i^Y_i.
    takes_index = first.kind is Kind.NAME and len(first.value) == 1 and first.value not in _TAKES_NO_INDEX
    if takes_index and here[end].kind is Kind.SUB and (not first.tex or here[-2].kind is Kind.SUB):
        return here.past(end + 1)
    return end


def _script_up_to(here: Cursor, end: int) -> Rewrite:
    return Rewrite([here.token, *braced(here.span(1, end))], end)


def _unreadable(here: Cursor, what: str) -> Rewrite:
    return Rewrite([here.token, recast(here.following, Kind.UNKNOWN, what)], 2)
