"""Gather tokens into sentences, each a row of words and formulas, and cut each formula at its relations."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.habits import ENDS_OPERAND, STARTS_OPERAND, Tokens, at, last, tidied
from course_kit.proofs.reading.parser import parse
from course_kit.proofs.reading.tokens import Token, tokens
from course_kit.proofs.reading.tree import Node
from course_kit.proofs.reading.vocabulary import TABLES, Kind

_JOINS = Kind.ADD, Kind.MUL, Kind.REL
_LAYOUT = Kind.LINE, Kind.CELL, Kind.GAP
# A bracket after one of these may hold a relation, and be part of the formula.
_TAKES_A_CONDITION = frozenset(["P", "ℙ", "𝟙", "1", "I", "E", "𝔼", "card", "sum", "max", "min", "sup", "inf"])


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

    @property
    def tokens(self) -> Tokens:
        return sorted([*self.signs, *(token for side in self.sides for token in side.tokens)], key=_start)


@dataclass
class Sentence:
    """Its words are in lower case. Commas, brackets, arrows and the ends of lines count as words."""

    paragraph: int
    parts: list[str | Formula] = field(default_factory=list)


def sentences(text: str, words: frozenset[str]) -> list[Sentence]:
    stream = _joined(_with_asides(tidied(tokens(text, words))))
    found, run, depth = [Sentence(0)], Tokens(), 0
    for token in [*stream, Token(Kind.PARAGRAPH, "", len(text), len(text))]:
        is_between = token.kind in (Kind.WORD, Kind.COMMA, Kind.COLON, Kind.IMPLIES, Kind.STOP, *_LAYOUT)
        if token.kind is not Kind.PARAGRAPH and (depth or not is_between):
            if run and not depth and _are_apart(run[-1], token):
                found[-1].parts += [formula(run), "\n"]
                run = []
            run.append(token)
            depth = max(depth + (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE), 0)
            continue
        found[-1].parts += [formula(run)] if run else []
        run, depth = [], 0
        if token.kind in (Kind.STOP, Kind.PARAGRAPH):
            found.append(Sentence(found[-1].paragraph + (token.kind is Kind.PARAGRAPH)))
        elif token.value != "…":
            found[-1].parts.append(
                {Kind.LINE: "\n", Kind.GAP: "—", Kind.CELL: "—"}.get(token.kind, token.value)
            )
    return [sentence for sentence in found if any(part != "\n" for part in sentence.parts)]


def formula(run: Tokens) -> Formula:
    read, depth = Formula([Side([])], []), 0
    for token in run:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if token.kind is Kind.REL and depth <= 0:
            read.signs.append(token)
            read.sides.append(Side([]))
        else:
            read.sides[-1].tokens.append(token)
    return read


def _start(token: Token) -> int:
    return token.start


def _are_apart(before: Token, token: Token) -> bool:
    """Dollars part two formulas, unless a sign joins them."""
    if before.tex == token.tex:
        return False
    if token.kind is Kind.REL:
        return bool(before.tex and token.tex)
    return before.kind not in _JOINS and (token.kind not in _JOINS or bool(token.tex and token.value != "+"))


def _with_asides(stream: Tokens) -> Tokens:
    """Brackets that hold words or a remark are punctuation, as are those with no partner. Boxes are dropped."""
    stream, opened = list(stream), list[int]()
    for place, token in enumerate([*stream, Token(Kind.PARAGRAPH, "", 0, 0)]):
        if token.kind is Kind.OPEN:
            opened.append(place)
        elif token.kind is Kind.CLOSE and opened:
            start = opened.pop()
            if _is_aside(stream, start, place):
                stream[start] = replace(stream[start], kind=Kind.WORD, value="(")
                stream[place] = replace(token, kind=Kind.WORD, value=")")
        elif token.kind is Kind.CLOSE and not token.tex and last(stream[:place]).kind not in ENDS_OPERAND:
            stream[place] = replace(token, kind=Kind.WORD, value=")")
        elif token.kind is Kind.PARAGRAPH:
            for start in opened:
                stream[start] = replace(
                    stream[start], kind=Kind.UNKNOWN, value="a bracket that is not closed"
                )
            opened = []
    return stream


def _is_aside(stream: Tokens, start: int, end: int) -> bool:
    opening, before = stream[start], at(stream, start - 1)
    is_argument = before.value in _TAKES_A_CONDITION and at(stream, start - 2).kind not in (
        Kind.SUB,
        Kind.SUP,
    )
    is_argument = is_argument and not (before.value == "1" and opening.spaced and not opening.tex)
    if opening.value in TABLES or before.kind in (Kind.SUB, Kind.SUP) or is_argument:
        return False
    depth, kinds = 0, set()
    for token in stream[start + 1 : min(end, start + 400)]:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        kinds |= {token.kind} if depth == 0 else set()
    if opening.value == "{":
        is_alone = (
            before.kind in (Kind.LINE, Kind.WORD, Kind.COLON, Kind.IMPLIES) or before.tex != opening.tex
        )
        return bool(opening.tex) and not opening.is_command and is_alone and Kind.REL in kinds
    if opening.value not in "([":
        return False
    if opening.tex != stream[start + 1].tex and before.kind not in _JOINS:
        return True
    is_tag = before.kind is Kind.GAP and at(stream, end + 1).kind not in (
        *_JOINS,
        *STARTS_OPERAND,
        Kind.SUP,
        Kind.MARK,
    )
    is_tag = is_tag and end - start <= 4
    is_apart = opening.spaced and before.kind not in _JOINS and at(stream, end + 1).kind is not Kind.SUP
    return is_tag or (is_apart and bool(kinds & {Kind.WORD, Kind.REL, Kind.IMPLIES}))


def _joined(stream: Tokens) -> Tokens:
    """Without the layout that falls within a formula."""
    done: Tokens = []
    for place, token in enumerate(stream):
        if token.kind in (*_LAYOUT, Kind.PARAGRAPH) and not _is_in_table(done):
            ahead = (
                other
                for other in stream[place + 1 : place + 8]
                if other.kind not in (*_LAYOUT, Kind.PARAGRAPH)
            )
            following = next(ahead, token)
            is_unfinished = last(done).kind in _JOINS and following.kind is not Kind.REL
            # A minus that starts a line may start a formula, unless it is aligned under another.
            is_aligned = bool(token.tex) and any(
                other.kind is Kind.CELL for other in stream[place : place + 2]
            )
            is_indented = (
                bool(following.tex)
                or following.start > token.end
                or at(stream, stream.index(following, place) + 1).spaced
            )
            goes_on = following.kind in (Kind.ADD, Kind.MUL) and (
                following.value != "-" or is_aligned or (is_indented and not _holds_relation(stream, place))
            )
            if is_unfinished or (goes_on and last(done).kind in ENDS_OPERAND | {Kind.BAR}):
                continue
            if (
                token.kind is not Kind.LINE
                and following.kind is Kind.REL
                and last(done).kind is not Kind.LINE
            ):
                if token.kind is Kind.PARAGRAPH:
                    done.append(replace(token, kind=Kind.LINE))
                continue
        done.append(token)
    return done


def _is_in_table(done: Tokens) -> bool:
    edges = (
        token
        for token in reversed(done[-200:])
        if token.value in TABLES and token.kind in (Kind.OPEN, Kind.CLOSE)
    )
    return next((token.kind is Kind.OPEN for token in edges), False)


def _holds_relation(stream: Tokens, place: int) -> bool:
    """Whether the line after `place` does, outside its brackets."""
    depth, has_begun = 0, False
    for token in stream[place + 1 : place + 400]:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if has_begun and token.kind in (Kind.LINE, Kind.PARAGRAPH, Kind.WORD):
            break
        if token.kind is Kind.REL and depth <= 0:
            return True
        has_begun = has_begun or token.kind not in _LAYOUT
    return False
