"""What is typed right after a letter and belongs to it: an accent, a star, a digit, an index or a plus."""

from dataclasses import replace
from itertools import pairwise

from course_kit.proofs.limits import DEEPEST_NESTING
from course_kit.proofs.reading.habits.cursor import FAR, INDICES, Cursor, Rewrite, braced, recast, subscript
from course_kit.proofs.reading.stream import SCRIPTS, STARTS_OPERAND
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import ACCENTS, HAT, TILDE, Kind
from course_kit.word_set import word_set

_SURELY_STARTS_OPERAND = STARTS_OPERAND - {Kind.BAR}
_STARTS_EXPONENT = _SURELY_STARTS_OPERAND | {Kind.ADD, Kind.MUL}
_GLUED_INDICES = word_set("i j k")
# These are factors in π2, ωk and ∂j.
_TAKES_NO_DIGIT, _TAKES_NO_INDEX = word_set("π ∞ i"), word_set("π ξ ω ∂")


def accent(here: Cursor) -> Rewrite | None:
    """As in β̂, beta_hat, betahat, beta^ and beta~. In beta_j_hat, it goes back over the index."""
    is_script = here.token.kind in SCRIPTS and _is_accent_in_words(here.following)
    mark, used = (here.following.value, 2) if is_script else (_accent_typed(here), 1)
    if is_script and mark in ("*", "′"):
        return here.read_as(Kind.MARK, mark, used)
    if mark not in ACCENTS:
        return None
    is_indexed = here[-2].kind is Kind.SUB and (
        here.before.value in INDICES or here.before.kind is Kind.NUMBER
    )
    back = 3 if is_indexed and here.token.kind is not Kind.MARK else 1
    base = here[-back]
    if base.kind is not Kind.NAME or sum(map(base.value.count, ACCENTS)) >= DEEPEST_NESTING:
        return None
    symbol = here.done[-back:]
    symbol[0] = replace(base, value=base.value + mark)
    symbol[-1] = replace(symbol[-1], end=here[used - 1].end)
    return Rewrite(symbol, used, undone=back)


def _is_accent_in_words(token: Token) -> bool:
    r"""Such as "hat" or "star", and unlike \hat."""
    return token.kind is Kind.MARK or (token.kind is Kind.ACCENT and not token.is_command)


def _accent_typed(here: Cursor) -> str:
    token, following = here.token, here.following
    if token.kind is Kind.MARK:
        return token.value
    if _is_accent_in_words(token):
        # As in "hat beta" and "hat(beta)".
        is_of_next = following.kind is Kind.NAME or (following.kind is Kind.OPEN and not following.spaced)
        return "" if token.spaced and is_of_next else token.value
    if token.kind is Kind.SUP and not token.tex and not token.spaced:
        has_exponent = following.kind in _STARTS_EXPONENT or following.value == "⊥"
        return "" if has_exponent and not following.spaced else HAT
    if token.value == "~" and not token.spaced:
        has_law = following.value in ("N", "N°") and not following.spaced
        return "" if has_law else TILDE
    return ""


def star(here: Cursor) -> Rewrite | None:
    """Those of β^*, β^{*} and β* are no products."""
    token, before = here.token, here.before
    if token.kind is not Kind.MUL or token.value not in ("*", "⋆"):
        return None
    if before.kind is Kind.SUP:
        return Rewrite([replace(before, kind=Kind.MARK, value="*", end=token.end)], undone=1)
    is_raised = before.kind is Kind.OPEN and here[-2].kind is Kind.SUP
    return here.read_as(Kind.MARK, "*") if is_raised or _ends_symbol(here) else None


def _ends_symbol(here: Cursor) -> bool:
    token, before, following = here.token, here.before, here.following
    is_on_symbol = before.kind is Kind.NAME or (before.kind is Kind.NUMBER and here[-2].kind is Kind.SUB)
    has_factor = (
        following.kind in _SURELY_STARTS_OPERAND and not following.spaced and following.tex == token.tex
    )
    has_norm = following.kind is Kind.BAR and here[2].kind is Kind.NAME and not here[2].spaced
    return is_on_symbol and not (token.spaced or token.is_command or has_factor or has_norm)


def digit(here: Cursor) -> Rewrite | None:
    """X1 is X_1, ‖x‖∞ is ‖x‖_∞, and sigma2 is σ²."""
    token, before = here.token, here.before
    if token.spaced:
        return None
    if token.value == "∞" and before.kind is Kind.BAR:
        return Rewrite([subscript(token), token])
    if token.kind is not Kind.NUMBER or before.kind is not Kind.NAME or before.is_command:
        return None
    is_on_argument = here[-2].kind in (*SCRIPTS, Kind.FRAC)
    is_indicator = here.following.kind is Kind.SUB and token.tex
    if is_on_argument or is_indicator or before.value in _TAKES_NO_DIGIT:
        return None
    is_square = before.value.startswith(("σ", "χ")) and token.value == "2"
    return Rewrite([recast(token, Kind.SUP, "^") if is_square else subscript(token), token])


def index(here: Cursor) -> Rewrite | None:
    """As in βj, X_Gj, (Xu)j and β̂ols."""
    token, before = here.token, here.before
    if token.kind is not Kind.NAME or token.spaced or token.tex:
        return None
    is_on_product = before.value == ")" and here[-2].kind is here[-3].kind is Kind.NAME
    if is_on_product and token.value in _GLUED_INDICES and here.following.kind is not Kind.NAME:
        return Rewrite([subscript(token), token])
    if before.kind is not Kind.NAME or not _is_index_or_label(here):
        return None
    indexed = [before, subscript(token), token]
    return Rewrite(braced(indexed) if here[-2].kind in SCRIPTS else indexed, undone=1)


def _is_index_or_label(here: Cursor) -> bool:
    base, script = here.before.value, here.token.value
    if script in _GLUED_INDICES:
        takes_index = (base[0].isupper() or not base.isascii()) and base not in _TAKES_NO_INDEX
        return takes_index and here.following.kind is not Kind.SUB
    return len(script) >= len("ols") and script.isascii() and not base.isascii()


def plus(here: Cursor) -> Rewrite | None:
    """As in (x - λ)+, or m+ for a name."""
    token, before, following = here.token, here.before, here.following
    if token.value != "+" or token.tex or token.spaced or before.kind not in (Kind.NAME, Kind.CLOSE):
        return None
    if following.kind is Kind.LINE and before.kind is Kind.NAME:
        return None
    ends_norm = following.kind is Kind.BAR and (here[2].kind is Kind.SUP or here[2].spaced)
    if following.kind not in STARTS_OPERAND or ends_norm or (following.spaced and _had_a_plus(here)):
        return here.read_as(Kind.MARK, "+")
    return None


def _had_a_plus(here: Cursor) -> bool:
    return any(
        mark.value == "+" and mark.kind is Kind.MARK and name.value == here.before.value
        for name, mark in pairwise(here.done[-FAR:])
    )
