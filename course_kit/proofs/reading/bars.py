"""Tell which bars open, which close, and which say "given"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.habits import ENDS_OPERAND, STARTS_OPERAND
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import Kind

_MOST_STEPS = 4_000


def paired(tokens: Sequence[Token]) -> list[Token]:
    if all(token.kind is not Kind.BAR for token in tokens):
        return list(tokens)
    # In ||a| - |b||, the double bars are two single ones.
    singles = [
        part
        for token in tokens
        for part in (
            [replace(token, value="|")] * 2 if token.kind is Kind.BAR and token.value == "‖" else [token]
        )
    ]
    for attempt in tokens, singles:
        if found := _search(attempt):
            return found
    raise Unchecked("its bars do not pair up")


def _search(tokens: Sequence[Token]) -> list[Token] | None:
    """Depth first. A bar closes as soon as it can."""
    waiting: list[tuple[tuple[Token, ...], tuple[str, ...]]] = [((), ())]
    for _ in range(_MOST_STEPS):
        if not waiting:
            break
        done, opened = waiting.pop()
        if len(done) < len(tokens):
            waiting += [((*done, token), left) for token, left in _ways(tokens, done, opened)][::-1]
        elif not opened:
            return list(done)
    return None


def _ways(
    tokens: Sequence[Token], done: tuple[Token, ...], opened: tuple[str, ...]
) -> Iterator[tuple[Token, tuple[str, ...]]]:
    token, innermost = tokens[len(done)], opened[-1] if opened else ""
    if token.kind is Kind.OPEN:
        yield token, (*opened, token.value)
    elif token.kind is Kind.CLOSE:
        if (innermost in ("|", "‖")) == (token.value in ("|", "‖")):
            yield token, opened[:-1]
    elif token.kind is not Kind.BAR:
        yield token, opened
    else:
        follows_operand = bool(done) and done[-1].kind in ENDS_OPERAND
        following = tokens[len(done) + 1].kind if len(done) + 1 < len(tokens) else Kind.STOP
        if innermost == token.value and follows_operand:
            yield replace(token, kind=Kind.CLOSE), opened[:-1]
        if following in STARTS_OPERAND or following is Kind.ADD:
            yield replace(token, kind=Kind.OPEN), (*opened, token.value)
        if token.value == "|" and innermost in ("(", "[", "{", "⟨") and follows_operand:
            yield replace(token, kind=Kind.COLON), opened
