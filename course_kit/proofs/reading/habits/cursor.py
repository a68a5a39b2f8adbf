"""What a habit sees, and what it gives back."""

from dataclasses import dataclass, replace

from course_kit.proofs.reading.stream import NOTHING, Tokens, at, with_depths
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.vocabulary import Kind
from course_kit.word_set import word_set

INDICES = word_set("i j k l h")
# How many tokens a habit looks through: for the other end of a bracket, and for anything else.
FAR, NEAR = 300, 60


@dataclass(slots=True)
class Rewrite:
    """`tokens` take the place of the next `used` tokens, and of the last `undone` that were done."""

    tokens: Tokens
    used: int = 1
    undone: int = 0


class Cursor:
    """`here[0]` is the token, `here[1]` the next, and `here[-1]` the one before, as it has been rewritten."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.done, self.place = tokens, Tokens(), 0
        self.before, self.token, self.following = NOTHING, self[0], self[1]

    def __getitem__(self, offset: int) -> Token:
        return at(self.tokens, self.place + offset) if offset >= 0 else at(self.done, len(self.done) + offset)

    def apply(self, rewrite: Rewrite) -> None:
        self.done[len(self.done) - rewrite.undone :] = rewrite.tokens
        self.place += rewrite.used
        self.before = self.done[-1] if self.done else NOTHING
        self.token, self.following = at(self.tokens, self.place), at(self.tokens, self.place + 1)

    def span(self, start: int, end: int) -> Tokens:
        return self.tokens[self.place + start : self.place + end]

    def past(self, start: int) -> int:
        """Where the token or the bracket at `start` ends."""
        if self[start].kind is not Kind.OPEN:
            return start + 1
        depths = enumerate(with_depths(self.span(start, start + FAR)), start + 1)
        return next((end for end, (_, depth) in depths if depth == 0), start + 1)

    def is_in_brackets(self) -> bool:
        for token, depth in with_depths(reversed(self.done[-NEAR:])):
            if depth > 0 or token.kind in (Kind.LINE, Kind.PARAGRAPH):
                return depth > 0
        return False

    def read_as(self, kind: Kind, value: str, used: int = 1) -> Rewrite:
        return Rewrite([recast(self.token, kind, value)], used)


def recast(token: Token, kind: Kind, value: str) -> Token:
    return replace(token, kind=kind, value=value)


def subscript(token: Token) -> Token:
    """An underscore, at the place of `token` in the text."""
    return recast(token, Kind.SUB, "_")


def braced(inside: Tokens) -> Tokens:
    closing = replace(inside[-1], kind=Kind.CLOSE, value="}", spaced=False)
    return [recast(inside[0], Kind.OPEN, "{"), *inside, closing]
