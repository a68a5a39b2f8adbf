"""Tell which bars open, which close, and which say "given"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.stream import ENDS_OPERAND, STARTS_TERM
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import Kind

_STEPS_PER_TOKEN = 10
# What each token so far was taken for, and the brackets that are still open.
_Kinds = tuple[Kind, ...]
_Opened = tuple[str, ...]


def paired(tokens: Sequence[Token]) -> list[Token]:
    if all(token.kind is not Kind.BAR for token in tokens):
        return list(tokens)
    # In ||a| - |b||, the double bars are two single ones.
    singles = [single for token in tokens for single in _as_singles(token)]
    for attempt in tokens, singles:
        if found := _search(attempt):
            return found
    raise Unchecked("its bars do not pair up")


def _as_singles(token: Token) -> list[Token]:
    return [replace(token, value="|")] * 2 if token.kind is Kind.BAR and token.value == "‖" else [token]


def _search(tokens: Sequence[Token]) -> list[Token] | None:
    """Depth first. A bar closes as soon as it can."""
    waiting: list[tuple[_Kinds, _Opened]] = [((), ())]
    for _ in range(_STEPS_PER_TOKEN * len(tokens)):
        if not waiting:
            break
        kinds, opened = waiting.pop()
        if len(kinds) < len(tokens):
            waiting += [((*kinds, kind), left) for kind, left in _ways(tokens, kinds, opened)][::-1]
        elif not opened:
            return [
                replace(t, kind=kind) if t.kind is Kind.BAR else t
                for t, kind in zip(tokens, kinds, strict=True)
            ]
    return None


def _ways(tokens: Sequence[Token], done: _Kinds, opened: _Opened) -> Iterator[tuple[Kind, _Opened]]:
    token, innermost = tokens[len(done)], opened[-1] if opened else ""
    if token.kind is Kind.OPEN:
        yield token.kind, (*opened, token.value)
    elif token.kind is Kind.CLOSE:
        if (innermost in ("|", "‖")) == (token.value in ("|", "‖")):
            yield token.kind, opened[:-1]
    elif token.kind is not Kind.BAR:
        yield token.kind, opened
    else:
        follows_operand = bool(done) and done[-1] in ENDS_OPERAND
        following = tokens[len(done) + 1].kind if len(done) + 1 < len(tokens) else Kind.STOP
        if innermost == token.value and follows_operand:
            yield Kind.CLOSE, opened[:-1]
        if following in STARTS_TERM:
            yield Kind.OPEN, (*opened, token.value)
        if token.value == "|" and innermost in ("(", "[", "{", "⟨") and follows_operand:
            yield Kind.COLON, opened
