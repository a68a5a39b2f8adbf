"""Gather tokens into sentences, each a row of words and formulas, and cut each formula at its relations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.habits import tidied
from course_kit.proofs.reading.layout import JOINS, LAYOUT, joined, with_asides
from course_kit.proofs.reading.parser import parse
from course_kit.proofs.reading.stream import DEPTH_CHANGE, NOTHING, Tokens, with_depths
from course_kit.proofs.reading.tokens import Token, tokens
from course_kit.proofs.reading.tree import Node
from course_kit.proofs.reading.vocabulary import Kind

_BETWEEN_FORMULAS = LAYOUT | {Kind.WORD, Kind.COMMA, Kind.COLON, Kind.IMPLIES, Kind.STOP}
_LAYOUT_AS_WORDS = {Kind.LINE: "\n", Kind.GAP: "—", Kind.CELL: "—"}


@dataclass(eq=False)
class Side:
    tokens: Tokens

    @cached_property
    def _parsed(self) -> Node | Unchecked:
        try:
            return parse(self.tokens)
        except Unchecked as error:
            return error

    @property
    def tree(self) -> Node:
        if isinstance(self._parsed, Unchecked):
            raise Unchecked(*self._parsed.args)
        return self._parsed

    @property
    def is_readable(self) -> bool:
        return isinstance(self._parsed, Node)


@dataclass(eq=False)
class Formula:
    """There is one more side than there are signs. The first is empty if it goes on from an earlier formula."""

    sides: list[Side]
    signs: list[Token]

    @cached_property
    def tokens(self) -> Tokens:
        of_sides = (token for side in self.sides for token in side.tokens)
        return sorted([*self.signs, *of_sides], key=lambda token: token.start)


@dataclass
class Sentence:
    """Its words are in lower case. Commas, brackets, arrows and the ends of lines count as words."""

    paragraph: int
    parts: list[str | Formula] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]


def sentences(text: str, words: frozenset[str]) -> list[Sentence]:
    found = [Sentence(0)]
    for part in _gathered(joined(with_asides(tidied(tokens(text, words))))):
        if isinstance(part, Formula):
            found[-1].parts.append(part)
        elif part.kind is Kind.STOP:
            found.append(Sentence(found[-1].paragraph))
        elif part.kind is Kind.PARAGRAPH:
            found.append(Sentence(found[-1].paragraph + 1))
        elif part.value != "…":
            found[-1].parts.append(_LAYOUT_AS_WORDS.get(part.kind, part.value))
    return [sentence for sentence in found if any(part != "\n" for part in sentence.parts)]


def _gathered(stream: Tokens) -> Iterator[Formula | Token]:
    """The formulas, and the tokens between them."""
    run, depth = Tokens(), 0
    for token in [*stream, NOTHING]:
        if token.kind is Kind.PARAGRAPH or (token.kind in _BETWEEN_FORMULAS and not depth):
            if run:
                yield _formula(run)
            yield token
            run, depth = [], 0
            continue
        if run and not depth and _are_apart(run[-1], token):
            yield _formula(run)
            yield Token(Kind.LINE, "", token.start, token.start)
            run = []
        run.append(token)
        depth = max(depth + DEPTH_CHANGE.get(token.kind, 0), 0)


def _formula(run: Tokens) -> Formula:
    formula = Formula([Side([])], [])
    for token, depth in with_depths(run):
        if token.kind is Kind.REL and depth <= 0:
            formula.signs.append(token)
            formula.sides.append(Side([]))
        else:
            formula.sides[-1].tokens.append(token)
    return formula


def _are_apart(before: Token, token: Token) -> bool:
    """Dollars part two formulas, unless a sign joins them. In "$a$ $-b$", the minus belongs to b."""
    if before.tex == token.tex:
        return False
    if token.kind is Kind.REL:
        return bool(before.tex and token.tex)
    is_joining = token.kind in JOINS and (not token.tex or token.value == "+")
    return before.kind not in JOINS and not is_joining
