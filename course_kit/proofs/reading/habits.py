"""Rewrite the habits of typing into the few forms that the grammar knows. Each pass goes once along the tokens."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile

from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import BAR, CHECK, HAT, TILDE, Kind

Tokens = list[Token]
# Looks at the token at a place. It either adds to what is done and returns the next place, or returns None.
Habit = Callable[[Tokens, int, Tokens], int | None]

ENDS_OPERAND = frozenset({Kind.NAME, Kind.NUMBER, Kind.CLOSE, Kind.MARK, Kind.DOTS})
STARTS_OPERAND = frozenset(
    {Kind.NAME, Kind.NUMBER, Kind.OPEN, Kind.OPERATOR, Kind.ACCENT, Kind.FRAC, Kind.SQRT, Kind.DOTS, Kind.BAR}
)
ACCENTS = HAT, TILDE, BAR, CHECK
_NOTHING = Token(Kind.PARAGRAPH, "", 0, 0, spaced=True)
_SCRIPTS = Kind.SUB, Kind.SUP
_INDICES = frozenset("ijklh")
_BREAKS = frozenset({Kind.WORD, Kind.LINE, Kind.STOP, Kind.PARAGRAPH})
_FARTHEST = 300


def tidied(tokens: Tokens) -> Tokens:
    passes: list[list[Habit]] = [
        [_annotation, _negation, _two_words, _digits, _words_for_signs, _reversed_bracket],
        [_accent_after, _star, _dot, _glued_digit, _glued_index, _glued_plus, _left_transpose],
        [_marks_in_script, _bare_limits, _bare_indices, _bare_exponent],
        [_angle, _arrow_in_prose],
        [_range_in_words],
    ]
    for habits in passes:
        done: Tokens = []
        place = 0
        while place < len(tokens):
            moved = next(filter(None, (habit(tokens, place, done) for habit in habits)), None)
            if moved is None:
                done.append(tokens[place])
            place = moved or place + 1
        tokens = done
    return tokens


def at(tokens: Tokens, place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else _NOTHING


def last(done: Tokens, back: int = 1) -> Token:
    return at(done, len(done) - back)


def past_group(tokens: Tokens, place: int) -> int:
    """Where the token or the bracket that starts at `place` ends."""
    depth = 0
    for end in range(place, min(len(tokens), place + _FARTHEST)):
        depth += (tokens[end].kind is Kind.OPEN) - (tokens[end].kind is Kind.CLOSE)
        if depth <= 0:
            return end + 1
    return place + 1


def _as(token: Token, kind: Kind, value: str | None = None) -> Token:
    return replace(token, kind=kind, value=token.value if value is None else value)


def _braced(inside: Tokens) -> Tokens:
    return [_as(inside[0], Kind.OPEN, "{"), *inside, replace(_as(inside[-1], Kind.CLOSE, "}"), spaced=False)]


def _annotation(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """What is written over a sign or under a brace is a remark."""
    token = tokens[place]
    if token.kind is not Kind.UNKNOWN:
        return None
    end = past_group(tokens, place + 1)
    if token.value in ("overset", "underset", "stackrel"):
        finish = past_group(tokens, end)
        note, sign = tokens[place + 1 : end], tokens[end + 1 : finish - 1] or tokens[end:finish]
        sign = (
            [_as(sign[0], Kind.OPERATOR, "arg" + sign[-1].value)]
            if sign[1:] and sign[0].value == "arg"
            else sign
        )
        if len(sign) == 1 and sign[0].kind is Kind.OPERATOR:
            done += [sign[0], _as(token, Kind.SUB, "_"), *note]
        else:
            done += sign
        return finish
    if token.value in ("underbrace", "overbrace"):
        done += tokens[place + 1 : end]
        return past_group(tokens, end + 1) if at(tokens, end).kind in _SCRIPTS else end
    return None


def _negation(tokens: Tokens, place: int, done: Tokens) -> int | None:
    opposites = {"∈": "∉", "in": "∉", "dans": "∉", "=": "≠"}
    token, following = tokens[place], at(tokens, place + 1)
    if token.value in ("not", "pas") and following.value in opposites and last(done).kind in ENDS_OPERAND:
        done.append(replace(_as(token, Kind.REL, opposites[following.value]), end=following.end))
        return place + 2
    return None


def _two_words(tokens: Tokens, place: int, done: Tokens) -> int | None:
    token, following = tokens[place], at(tokens, place + 1)
    if token.value == "arg" and following.value in ("min", "max"):
        done.append(_as(token, Kind.OPERATOR, f"arg{following.value}"))
    elif token.value == "iint":
        done += [_as(token, Kind.OPERATOR, "int")] * 2
        return place + 1
    elif token.value == "{" and following.value == "}" and at(tokens, place + 2).kind is not Kind.SUP:
        pass
    elif token.value == "∀" and not _is_in_brackets(done):
        done += [_as(token, Kind.WORD, "for")]
        return place + 1
    else:
        return None
    return place + 2


def _is_in_brackets(done: Tokens) -> bool:
    depth = 0
    for token in reversed(done[-60:]):
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if depth > 0 or token.kind in (Kind.LINE, Kind.PARAGRAPH):
            break
    return depth > 0


def _digits(tokens: Tokens, place: int, done: Tokens) -> int | None:
    r"""TeX gives one digit to each argument, as in \frac12."""
    token, before = tokens[place], last(done)
    takes_one = before.kind is Kind.FRAC or (
        before.kind is Kind.SUP and at(tokens, place + 1).kind is Kind.SUB
    )
    if token.kind is Kind.NUMBER and takes_one and len(token.value) > 1 and token.value.isdigit():
        done += [_as(token, Kind.NUMBER, token.value[0]), _as(token, Kind.NUMBER, token.value[1:])]
        return place + 1
    return None


def _words_for_signs(tokens: Tokens, place: int, done: Tokens) -> int | None:
    token, before, following = tokens[place], last(done), at(tokens, place + 1)
    is_between = (
        before.kind in ENDS_OPERAND and following.kind in STARTS_OPERAND and before.tex == following.tex
    )
    if token.kind is Kind.WORD and token.value in ("in", "dans", "notin") and is_between:
        done.append(_as(token, Kind.REL, "∉" if token.value == "notin" else "∈"))
    elif token.kind is Kind.WORD and token.value in ("du", "ds") and _is_in_integral(done):
        done += [_as(token, Kind.NAME, letter) for letter in token.value]
    elif (
        token.value == "inf"
        and following.kind not in (Kind.SUB, Kind.OPEN)
        and before.kind in (Kind.ADD, Kind.REL)
    ):
        done.append(_as(token, Kind.NAME, "∞"))
    elif token.value == "inf" and (before.kind in _SCRIPTS or following.kind in (Kind.CLOSE, Kind.COMMA)):
        done.append(_as(token, Kind.NAME, "∞"))
    else:
        return None
    return place + 1


def _is_in_integral(done: Tokens) -> bool:
    for token in reversed(done[-80:]):
        if token.value == "int" or token.kind in (Kind.WORD, Kind.LINE, Kind.PARAGRAPH):
            return token.value == "int"
    return False


def _reversed_bracket(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """French intervals, as in ]0, 1[."""
    token, before = tokens[place], last(done)
    is_opening = at(tokens, place + 1).kind in STARTS_OPERAND | {Kind.ADD} and before.value != "~"
    if token.value == "]" and is_opening and before.kind in (Kind.REL, Kind.WORD, Kind.SUB):
        done.append(_as(token, Kind.OPEN, "("))
    elif token.value == "[" and before.kind in ENDS_OPERAND and _closes_interval(tokens, place, done):
        done.append(_as(token, Kind.CLOSE, ")"))
    else:
        return None
    return place + 1


def _closes_interval(tokens: Tokens, place: int, done: Tokens) -> bool:
    following = at(tokens, place + 1)
    is_followed = following.kind in STARTS_OPERAND | {Kind.ADD} and following.tex == tokens[place].tex
    is_followed = is_followed and not (
        following.spaced and not tokens[place].spaced and not tokens[place].tex
    )
    return not is_followed and any(token.kind in (Kind.COMMA, Kind.COLON) for token in done[-12:])


def _accent_after(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """As in β̂, beta_hat, betahat, beta^ and beta~."""
    token, following, end = tokens[place], at(tokens, place + 1), place + 1
    accent = None
    if token.kind is Kind.MARK and token.value in ACCENTS:
        accent = token.value
    elif (
        token.kind in _SCRIPTS and following.kind in (Kind.ACCENT, Kind.MARK) and _is_bare(tokens, place + 1)
    ):
        accent, end = following.value, place + 2
    elif token.kind is Kind.ACCENT and _is_bare(tokens, place):
        is_alone = following.spaced or following.kind not in (Kind.NAME, Kind.OPEN)
        accent = token.value if not token.spaced or (is_alone and following.kind is not Kind.NAME) else None
    elif token.kind is Kind.SUP and not token.tex and not token.spaced:
        is_operand = following.kind in STARTS_OPERAND - {Kind.BAR} or following.kind in (Kind.ADD, Kind.MUL)
        accent = HAT if following.spaced or not (is_operand or following.value == "⊥") else None
    elif token.value == "~" and not token.spaced and (following.spaced or following.value not in ("N", "N°")):
        accent = TILDE
    if accent in ("*", "′"):
        done.append(_as(token, Kind.MARK, accent))
        return end
    is_indexed = last(done, 2).kind is Kind.SUB and (
        last(done).value in _INDICES or last(done).kind is Kind.NUMBER
    )
    back = 3 if is_indexed and token.kind is not Kind.MARK else 1
    if accent not in ACCENTS or last(done, back).kind is not Kind.NAME:
        return None
    done[-back] = replace(done[-back], value=f"{done[-back].value}{accent}")
    done[-1] = replace(done[-1], end=tokens[end - 1].end)
    return end


def _is_bare(tokens: Tokens, place: int) -> bool:
    r"""Whether an accent was typed as a word, unlike \hat."""
    token = tokens[place]
    return token.kind is Kind.MARK or not token.is_command


def _star(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """That of β* is no product."""
    token, before, following = tokens[place], last(done), at(tokens, place + 1)
    if token.kind is not Kind.MUL or token.value not in "*⋆":
        return None
    if before.kind is Kind.SUP:
        done[-1] = replace(_as(before, Kind.MARK, "*"), end=token.end)
    elif before.kind is Kind.OPEN and last(done, 2).kind is Kind.SUP:
        done.append(_as(token, Kind.MARK, "*"))
    elif token.spaced or token.is_command or before.kind not in (Kind.NAME, Kind.NUMBER):
        return None
    elif following.spaced or following.kind not in STARTS_OPERAND - {Kind.BAR} or following.tex != token.tex:
        is_starred = before.kind is Kind.NAME or last(done, 2).kind is Kind.SUB
        done.append(
            _as(token, Kind.MARK, "*") if is_starred and not _opens_norm(tokens, place + 1) else token
        )
    else:
        return None
    return place + 1


def _opens_norm(tokens: Tokens, place: int) -> bool:
    following = at(tokens, place + 1)
    return at(tokens, place).kind is Kind.BAR and following.kind is Kind.NAME and not following.spaced


def _dot(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """A dot is a product, or the place of an argument, as in φ(· - k)."""
    token, before, following = tokens[place], last(done), at(tokens, place + 1)
    if token.value not in (".", "·", "•"):
        return None
    if (
        before.kind is following.kind is Kind.BAR
        and before.value == following.value
        and not token.spaced
        and at(tokens, place + 2).kind not in STARTS_OPERAND
    ):
        done.append(_as(token, Kind.NAME, "•"))
        return place + 1
    is_place = before.kind in (Kind.OPEN, Kind.COMMA) or following.kind in (Kind.CLOSE, Kind.COMMA)
    is_place = is_place or (
        following.kind is Kind.ADD and before.kind is not Kind.WORD and _is_in_brackets(done)
    )
    if (
        is_place
        and (token.value != "." or _is_in_brackets(done))
        and not (token.value == "." and following.value == ")" and before.kind in ENDS_OPERAND)
    ):
        done.append(_as(token, Kind.NAME, "•"))
    elif (
        before.kind in ENDS_OPERAND | {Kind.BAR}
        and following.kind in STARTS_OPERAND
        and before.tex == following.tex
    ):
        if token.value == "." and following.spaced and not token.spaced:
            return None
        done.append(_as(token, Kind.MUL, "·"))
    else:
        return None
    return place + 1


def _glued_digit(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """X1 is X_1, and sigma2 is σ²."""
    token, before = tokens[place], last(done)
    if token.value == "∞" and before.kind is Kind.BAR and not token.spaced:
        done += [_as(token, Kind.SUB, "_"), token]
        return place + 1
    if token.kind is not Kind.NUMBER or token.spaced or before.kind is not Kind.NAME or before.is_command:
        return None
    if last(done, 2).kind in (*_SCRIPTS, Kind.FRAC) or (at(tokens, place + 1).kind is Kind.SUB and token.tex):
        return None
    is_square = before.value[0] in "σχ" and token.value == "2"
    if before.value in "π∞i":
        return None
    done += [_as(token, Kind.SUP if is_square else Kind.SUB, "^" if is_square else "_"), token]
    return place + 1


def _glued_index(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """As in βj, X_Gj and β̂ols."""
    token, before = tokens[place], last(done)
    if token.kind is not Kind.NAME or token.spaced or token.tex:
        return None
    if (
        before.value == ")"
        and token.value in "ijk"
        and at(tokens, place + 1).kind is not Kind.NAME
        and last(done, 2).kind is Kind.NAME
        and last(done, 3).kind is Kind.NAME
    ):
        done += [_as(token, Kind.SUB, "_"), token]
        return place + 1
    if before.kind is not Kind.NAME:
        return None
    is_label = len(token.value) > 2 and token.value.isascii() and not before.value.isascii()
    takes_index = (before.value[0].isupper() or not before.value.isascii()) and before.value not in "πξω∂"
    if not (
        is_label or (takes_index and token.value in "ijk" and at(tokens, place + 1).kind is not Kind.SUB)
    ):
        return None
    indexed = [before, _as(token, Kind.SUB, "_"), token]
    done[-1:] = _braced(indexed) if last(done, 2).kind in _SCRIPTS else indexed
    return place + 1


def _glued_plus(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """As in (x - λ)+, or m+ for a name."""
    token, following = tokens[place], at(tokens, place + 1)
    if token.value != "+" or token.tex or token.spaced or last(done).kind not in (Kind.NAME, Kind.CLOSE):
        return None
    is_closing = following.kind is Kind.BAR and (
        at(tokens, place + 2).kind is Kind.SUP or at(tokens, place + 2).spaced
    )
    if following.kind in STARTS_OPERAND and not is_closing and not (following.spaced and _is_named_so(done)):
        return None
    if following.kind is Kind.LINE and last(done).kind is Kind.NAME:
        return None
    done.append(_as(token, Kind.MARK, "+"))
    return place + 1


def _is_named_so(done: Tokens) -> bool:
    return any(
        a.value == last(done).value and (b.kind, b.value) == (Kind.MARK, "+")
        for a, b in pairwise(done[-_FARTHEST:])
    )


def _arrow_in_prose(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """An arrow that starts a line, or leads to words or to a relation, means "so"."""
    if tokens[place].value != "→" or tokens[place].tex:
        return None
    ahead = takewhile(
        lambda token: token.kind not in (Kind.WORD, Kind.LINE, Kind.COMMA, Kind.STOP),
        tokens[place + 1 : place + 60],
    )
    kinds = [token.kind for token in ahead]
    if last(done).kind not in (Kind.LINE, Kind.WORD, Kind.PARAGRAPH) and kinds and Kind.REL not in kinds:
        return None
    done.append(_as(tokens[place], Kind.IMPLIES, "⇒"))
    return place + 1


def _range_in_words(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """As in "sup of ν(f) over f ∈ S, ‖f‖ = 1"."""
    if tokens[place].value not in ("sup", "max", "min", "inf", "sum") or last(done).value not in ("=", "≔"):
        return None
    start = place + 1 + (at(tokens, place + 1).value in ("of", "de", "des"))
    body = list(takewhile(lambda token: token.kind not in _BREAKS | {Kind.REL}, tokens[start : start + 60]))
    if not body or body[0].kind is Kind.SUB or at(tokens, start + len(body)).value not in ("over", "sur"):
        return None
    start += len(body) + 1
    under = list(
        takewhile(
            lambda token: token.kind not in _BREAKS or token.value in ("with", "avec"),
            tokens[start : start + 60],
        )
    )
    if not under:
        return None
    conditions = [_as(token, Kind.COMMA, ",") if token.kind is Kind.WORD else token for token in under]
    whole = [
        _as(tokens[place], Kind.OPERATOR),
        _as(under[0], Kind.SUB, "_"),
        *_braced(conditions[: -1 if under[-1].kind is Kind.COMMA else None]),
        *body,
    ]
    done += [replace(token, tex=last(done).tex) for token in whole]
    return start + len(under)


def _left_transpose(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """The French {}^tX."""
    start = place + 2 if tokens[place].value == "{" and at(tokens, place + 1).value == "}" else place
    has_base = start == place and last(done).kind in ENDS_OPERAND | {Kind.BAR, Kind.OPERATOR}
    if at(tokens, start).kind is not Kind.SUP or has_base:
        return None
    operand = past_group(tokens, start + 1)
    if not any(token.value in ("t", "T", "⊤") for token in tokens[start + 1 : operand]):
        return None
    end = past_group(tokens, operand + (at(tokens, operand).kind is Kind.ACCENT))
    done += [*tokens[operand:end], _as(at(tokens, end - 1), Kind.MARK, "⊤")]
    return end


def _marks_in_script(tokens: Tokens, place: int, done: Tokens) -> int | None:
    r"""As in ^{*\top}, ^\perp, ^+ and _+."""
    token, following = tokens[place], at(tokens, place + 1)
    if token.kind not in _SCRIPTS:
        return None
    end = past_group(tokens, place + 1)
    inside = tokens[place + 2 : end - 1] if following.value == "{" else [following]
    if (
        len(inside) == 1
        and inside[0].value in ("+", "⊥", "-")
        and (end > place + 2 or _ends_script(tokens, end))
    ):
        done.append(_as(inside[0], Kind.MARK, inside[0].value))
    elif inside and inside[0].kind is Kind.MARK:
        done.append(inside[0])
        done += [token, *_braced(inside[1:])] if inside[1:] else []
    else:
        return None
    return end


def _ends_script(tokens: Tokens, place: int) -> bool:
    following = at(tokens, place)
    return (tokens[place - 1].value != "-" and following.value != "∞") or following.spaced


def _bare_limits(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """As in sum_j=1^p and Σ_j∈m."""
    sign = at(tokens, place + 2)
    if (
        tokens[place].kind is not Kind.SUB
        or last(done).kind is not Kind.OPERATOR
        or sign.kind is not Kind.REL
    ):
        return None
    if at(tokens, place + 1).kind is not Kind.NAME or (sign.spaced and sign.value not in "∈∉"):
        return None
    end = place + 4
    while not at(tokens, end).spaced and at(tokens, end).kind is not Kind.SUP and end < place + 12:
        end = past_group(tokens, end)
    done += [tokens[place], *_braced(tokens[place + 1 : end])]
    return end


def _bare_indices(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """As in X_ij and phi_j+1,k."""
    if tokens[place].kind is not Kind.SUB:
        return None
    if at(tokens, place + 1).kind is Kind.ADD and at(tokens, place + 2).value in ("∞", "π"):
        done += [tokens[place], *_braced(tokens[place + 1 : place + 3])]
        return place + 3
    glued = []
    while not at(tokens, place + 1 + len(glued)).spaced and len(glued) < 7:
        glued.append(tokens[place + 1 + len(glued)])
    shape = "".join(map(_role_in_index, glued))
    forms = ["i+1,i", "-1,i", "i,i", "1,i", "-1i", "ii", "1i", "i1"]
    if not tokens[place].tex:
        forms += ["1n", "in", "i,n", "1,n"]
    for form in forms:
        if (
            shape.replace("i-1", "i+1").startswith(form)
            and at(tokens, place + 1 + len(form)).kind is not Kind.SUB
        ):
            done += [tokens[place], *_braced(glued[: len(form)])]
            return place + 1 + len(form)
    if shape.startswith(("i+1", "i-1", "1-i", "i-i")) and not tokens[place].tex and not shape[3:4] == "_":
        done += [tokens[place], _as(glued[0], Kind.UNKNOWN, "an index without braces")]
        return place + 2
    return None


def _role_in_index(token: Token) -> str:
    if token.kind is Kind.NUMBER:
        return "1"
    if token.kind is Kind.NAME:
        return "i" if token.value in _INDICES else "n" if token.value in ("n", "p") else "x"
    return token.value[:1] or "x"


def _bare_exponent(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """All of what is glued in e^-ikw is the exponent. That of n^-1/2 cannot be told."""
    first = at(tokens, place + 1)
    if tokens[place].kind is not Kind.SUP or first.kind is Kind.OPEN:
        return None
    is_signed = first.kind is Kind.ADD
    end = past_group(tokens, place + 1 + is_signed)
    if not tokens[place].tex and (
        last(done).value == "e" or (is_signed and at(tokens, end - 1).kind is Kind.NAME)
    ):
        while not at(tokens, end).spaced and at(tokens, end).kind in (Kind.NAME, Kind.NUMBER, *_SCRIPTS):
            end = past_group(tokens, end + (tokens[end].kind in _SCRIPTS))
    elif (
        first.kind is Kind.NAME
        and first.value not in "Ttc⊤"
        and at(tokens, end).kind is Kind.SUB
        and (not first.tex or last(done, 2).kind is Kind.SUB)
    ):
        # As in p_i^Y_i.
        end = past_group(tokens, end + 1) if len(first.value) == 1 and first.value != "λ" else end
    is_cut = (
        at(tokens, end).value == "/"
        and not at(tokens, end).spaced
        and at(tokens, end + 1).kind is not Kind.OPEN
    )
    if (
        is_cut
        and not tokens[place].tex
        and (is_signed or first.value == "1" or last(done).value in ("e", "2"))
    ):
        done += [tokens[place], _as(first, Kind.UNKNOWN, "an exponent without braces")]
        return place + 2
    if end == place + 2:
        return None
    done += [tokens[place], *_braced(tokens[place + 1 : end])]
    return end


def _angle(tokens: Tokens, place: int, done: Tokens) -> int | None:
    """<a, b> is an inner product, unless it can be two inequalities."""
    token, following = tokens[place], at(tokens, place + 1)
    is_with_equals = token.value == "≥" and token.end - token.start == 2 and not token.spaced
    if token.kind is not Kind.REL or not (token.value == ">" or is_with_equals):
        return None
    depth = commas = 0
    for start in range(len(done) - 1, max(len(done) - _FARTHEST, 0) - 1, -1):
        kind = done[start].kind
        depth += (kind is Kind.CLOSE) - (kind is Kind.OPEN)
        commas += depth == 0 and (kind is Kind.COMMA or done[start].value == ";")
        if depth < 0 or kind in (Kind.WORD, Kind.LINE, Kind.PARAGRAPH) or (depth == 0 and kind is Kind.REL):
            break
    else:
        return None
    if done[start].value != "<" or commas != 1 or done[start].tex != token.tex:
        return None
    is_between = at(done, start - 1).kind in ENDS_OPERAND | {Kind.BAR} and following.kind in STARTS_OPERAND
    is_between = is_between and not (is_with_equals and len(done) - start > 6)
    if is_between and (
        following.kind is Kind.NUMBER or (token.spaced and done[start + 1].spaced and following.spaced)
    ):
        return None
    done[start] = _as(done[start], Kind.OPEN, "⟨")
    done.append(replace(_as(token, Kind.CLOSE, "⟩"), end=token.start + 1))
    done += [replace(_as(token, Kind.REL, "="), start=token.start + 1)] if is_with_equals else []
    return place + 1
