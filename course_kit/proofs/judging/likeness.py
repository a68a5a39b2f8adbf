"""Whether two sides are one expression. All the sides of an equality have one value, so their symbols count too."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations

import numpy as np

from course_kit.proofs.evaluating.symbols import Role, Scope, Symbol, matches
from course_kit.proofs.evaluating.values import Array
from course_kit.proofs.judging.examining.trial import Outcome, per_case
from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.sentences import Side
from course_kit.proofs.reading.tree import Node, Number, Sum, head, unscripted
from course_kit.proofs.reading.vocabulary import Kind
from course_kit.word_set import word_set

Symbols = frozenset[Symbol]
_MOST_EXPANDED = 2  # of the problem's definitions, in one side
# These are more often limits and squares than constants.
_COMMON_NUMBERS = word_set("0 1 2")
# In multiples of the relative error that the values carry.
_MARGIN = 4


@dataclass(eq=False)
class Expression:
    """One side of a relation, with its values if they were computed."""

    side: Side
    scope: Scope
    outcome: Outcome | None = None
    is_left: bool = True

    @cached_property
    def text(self) -> str:
        return str(self.side.tree) if self.side.is_readable else ""

    @cached_property
    def symbols(self) -> Symbols:
        return _symbols(self.side.tree, self.scope) if self.side.is_readable else frozenset()

    @cached_property
    def spellings(self) -> set[Symbols]:
        """Its symbols, also with a few of them written out by their definitions."""
        meanings = {
            s: _symbols(s.formula, s.scope) for s in self.symbols if _is_abbreviation(s) and s.formula
        }
        choices = (some for count in range(_MOST_EXPANDED + 1) for some in combinations(meanings, count))
        return {self.symbols.difference(some).union(*(meanings[s] for s in some)) for some in choices}

    def tokens(self, kind: Kind) -> set[str]:
        return {token.value for token in self.side.tokens if token.kind is kind}

    @property
    def constants(self) -> set[str]:
        return self.tokens(Kind.NUMBER) - _COMMON_NUMBERS

    @cached_property
    def values(self) -> Array | None:
        if not self.outcome or not self.outcome.comparison.is_literal:
            return None
        found = self.outcome.comparison
        return per_case(found.left if self.is_left else found.right, self.outcome.size).mean(axis=(2, 3))

    @cached_property
    def terms(self) -> Counter[tuple[bool, Symbols]]:
        """For each term but 0, whether it is subtracted, and its symbols."""
        return Counter(_terms(self.side.tree, self.scope))


Sides = tuple[Expression, Expression]


def is_alike(ours: Expression, theirs: Expression) -> bool:
    if not ours.text or not theirs.text:
        return False
    if ours.text == theirs.text:
        return True
    if not ours.spellings & theirs.spellings:
        return False
    if (error := _error(ours, theirs)) and ours.values is not None and theirs.values is not None:
        return _is_close(ours.values, theirs.values, error)
    return ours.symbols == theirs.symbols and ours.constants == theirs.constants


def is_side(ours: Expression, side: Expression, other: Expression) -> bool:
    """Whether it is this side of a claim. Where it is like the other too, only its text can tell."""
    if not is_alike(ours, side):
        return False
    if not is_alike(ours, other):
        return True
    near, far = (SequenceMatcher(None, ours.text, theirs.text).ratio() for theirs in (side, other))
    return near > far and ours.terms.total() == side.terms.total()


def has_form_of(ours: Expression, theirs: Expression) -> bool:
    """A computation is not over until its terms are those that were asked for."""
    if isinstance(theirs.side.tree, Number):
        return ours.text == theirs.text
    if ours.text == theirs.text or ours.terms == theirs.terms:
        return True
    is_written_out = ours.symbols != theirs.symbols and ours.symbols in theirs.spellings
    return is_written_out and ours.terms.total() == theirs.terms.total()


def may_be(ours: Expression, theirs: Expression) -> bool:
    """For a side that could not be computed: it has the same letters or, under other names, the same outline."""
    if ours.outcome or not ours.side.tokens or not theirs.text:
        return False
    if not ours.text:
        return theirs.tokens(Kind.NAME) <= ours.tokens(Kind.NAME)
    is_within = any(ours.symbols <= spelling for spelling in theirs.spellings)
    return is_within and ours.constants == theirs.constants and ours.terms.total() == theirs.terms.total()


def is_rearranged(ours: Sides, theirs: Sides, is_equality: bool) -> bool:
    """As 0 ≤ b - a is of a ≤ b."""
    if not all(side.text for side in (*ours, *theirs)) or _all_on_the_left(*ours) != _all_on_the_left(
        *theirs
    ):
        return False
    if is_equality:
        return {side.symbols for side in ours} != {side.symbols for side in theirs}
    errors = [_error(ours[0], other) for other in (ours[1], *theirs)]
    first, second = _gap(*ours), _gap(*theirs)
    if first is None or second is None or not all(errors):
        return ours[0].constants | ours[1].constants == theirs[0].constants | theirs[1].constants
    return _is_close(first, second, max(errors))


def _all_on_the_left(left: Expression, right: Expression) -> Counter[tuple[bool, Symbols]]:
    return left.terms + Counter(
        (not is_subtracted, symbols) for is_subtracted, symbols in right.terms.elements()
    )


def _gap(left: Expression, right: Expression) -> Array | None:
    if left.values is None or right.values is None or left.values.shape != right.values.shape:
        return None
    return left.values - right.values


def _error(one: Expression, other: Expression) -> float:
    """That of comparing their values, or 0 if these are for other instances or other generic letters."""
    if not one.outcome or not other.outcome or one.outcome.size.instances != other.outcome.size.instances:
        return 0
    first, second = (
        {s for s in e.outcome.trace.symbols if s.role is Role.ANY} for e in (one, other) if e.outcome
    )
    is_comparable = first <= second or second <= first
    return _MARGIN * max(one.outcome.trace.error, other.outcome.trace.error) if is_comparable else 0


def _is_close(a: Array, b: Array, error: float) -> bool:
    if a.shape[2:] != b.shape[2:]:
        return False
    gap, scale = np.abs(a - b), np.maximum(np.abs(a), np.abs(b))
    known = np.isfinite(gap)
    return bool(known.any() and gap[known].mean() <= error * (scale[known].mean() + 0.1))


def _terms(node: Node, scope: Scope) -> list[tuple[bool, Symbols]]:
    signed = zip(node.signs, node.terms, strict=True) if isinstance(node, Sum) else [("+", node)]
    return [(sign == "-", _symbols(term, scope)) for sign, term in signed if term != Number("0")]


def _is_abbreviation(symbol: Symbol) -> bool:
    return symbol.formula is not None and not isinstance(symbol.formula, Number)


def _symbols(node: Node, scope: Scope) -> Symbols:
    """The problem's own that it names, directly or through the student's definitions."""
    found, waiting, seen = set[Symbol](), [(node, scope)], set[Symbol]()
    for formula, home in waiting:
        for symbol in set(_named(formula, home, set(free_names(formula)))) - seen:
            seen.add(symbol)
            if symbol.role in (Role.OWN, Role.USUAL) and symbol.formula:
                waiting.append((symbol.formula, symbol.scope))
            elif symbol.role is not Role.ANY and not isinstance(symbol.formula, Number):
                found.add(symbol)
    return frozenset(found)


def _named(node: Node, scope: Scope, free: set[str]) -> Iterator[Symbol]:
    _, subs, sups = unscripted(node)
    found = matches(scope, head(node), subs, sups, False) if head(node) in free else []
    if found:
        yield found[0].symbol
    inner = [*found[0].given.values(), *found[0].subs, *found[0].sups] if found else node.children()
    for child in inner:
        if str(child) != "T":
            yield from _named(child, scope, free)
