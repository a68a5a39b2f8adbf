"""What gives a type, a range, a law or a numbering claims nothing."""

from itertools import pairwise, takewhile

from course_kit.proofs.evaluating.symbols import Role
from course_kit.proofs.judging.examining.equivalence import as_chain
from course_kit.proofs.judging.notation import Notation
from course_kit.proofs.judging.proof import Proof
from course_kit.proofs.judging.signs import ORDERS
from course_kit.proofs.judging.walking.ranges import declare_by_bounds, declare_member
from course_kit.proofs.reading.cues import Mood, Statement
from course_kit.proofs.reading.sentences import Formula
from course_kit.proofs.reading.tree import Group, Name, Node, Number, Product, Scripted, factors, head
from course_kit.proofs.reading.vocabulary import Kind
from course_kit.proofs.settings import declarations

_LONGEST_FIRST_NUMBER = 3  # tokens


def declares(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """It takes the declaration in."""
    _name_the_map(proof, statement, formula)
    if _is_numbering(proof, statement, formula) or _is_arrow(proof, statement, formula):
        return True
    if not all(side.is_readable for side in formula.sides):
        return False
    chain = as_chain(formula)
    if set(chain.signs) <= ORDERS and statement.mood is not Mood.SUPPOSE:
        return _declares_bounds(proof.notation, statement, formula)
    target, meaning = chain.members[:2]
    if chain.signs == ("=",) and _is_one_or_two(proof, statement, formula):
        proof.notation.declare_index(head(target), Group("⟦⟧", (Number("1"), Number("2"))))
        return True
    if chain.signs == ("~",):
        return _declares_law(proof.notation, target, meaning)
    return chain.signs == ("∈",) and _declares_members(proof, statement, target, meaning)


def _name_the_map(proof: Proof, statement: Statement, formula: Formula) -> None:
    """As in "u : x ↦ φ(x/2)"."""
    named = next((earlier.formula for earlier in proof.before(statement)), None)
    if formula.signs[0].value != "↦" or statement.before != [":"] or not named or named.signs:
        return
    (name,), (argument, meaning, *_) = named.sides, formula.sides
    if name.is_readable and argument.is_readable:
        target = Product((name.tree, Group("()", (argument.tree,))))
        if symbol := proof.notation.blank(
            target, meaning.tree if meaning.is_readable else None, is_cued=True
        ):
            proof.notation.define(proof.bench(), symbol, meaning)


def listed_with(proof: Proof, statement: Statement) -> list[Node]:
    """The u of "u, v ∈ ℝ^p"."""
    listed = []
    for later, earlier in pairwise([statement, *proof.before(statement)]):
        formula, is_joined = earlier.formula, later.before in ([","], ["and"], ["et"])
        if not is_joined or not formula or formula.signs or not formula.sides[0].is_readable:
            break
        listed.append(formula.sides[0].tree)
    return listed


def _after_commas(proof: Proof, statement: Statement, count: int) -> list[Formula]:
    ahead = takewhile(lambda other: other.before == [","], proof.after(statement)[:count])
    return [other.formula for other in ahead if other.formula]


def _is_numbering(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """As in "j = 1, …, p" and "d_1 ≥ … ≥ d_p"."""
    sign, (first, second) = formula.signs[0].value, formula.sides[:2]
    if sign in ORDERS:
        return any([token.kind for token in side.tokens] == [Kind.DOTS] for side in formula.sides)
    if sign != "=" or len(first.tokens) != 1 or len(second.tokens) > _LONGEST_FIRST_NUMBER:
        return False
    ahead = [other.tokens[0] for other in _after_commas(proof, statement, 2)]
    return any(token.kind is Kind.DOTS for token in [*second.tokens, *ahead])


def _is_one_or_two(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """As in "i = 1, 2"."""
    typed = [[token.value for token in f.tokens] for f in (formula, *_after_commas(proof, statement, 1))]
    return typed == [[head(formula.sides[0].tree), "=", "1"], ["2"]]


def _is_arrow(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """As in "u ↦ ‖u‖", "t → 0" and "f : ℝ → ℝ"."""
    sign, first = formula.signs[0].value, formula.sides[0]
    if sign not in ("→", "↦") or not first.is_readable:
        return False
    is_variable = isinstance(first.tree, Name) and proof.notation.is_free(first.tree.text)
    is_type = statement.before[-1:] == [":"] and head(factors(first.tree)[0]) in ("ℝ", "R", "")
    return sign == "↦" or is_variable or is_type or statement.mood is Mood.SUPPOSE


def _declares_bounds(notation: Notation, statement: Statement, formula: Formula) -> bool:
    is_plain = all(len(side.tokens) == 1 for side in formula.sides)
    if is_plain and statement.after[:1] == [":"]:
        notation.make_generic_again(head(formula.sides[0].tree))
    return (is_plain or statement.mood is not Mood.CLAIM) and declare_by_bounds(notation, as_chain(formula))


def _declares_law(notation: Notation, target: Node, law: Node) -> bool:
    """As in "Z ~ N(0, 1)", where the problem has no Z."""
    found = notation.match(target)
    is_free = not found or found.is_guess or found.symbol.role is Role.ANY
    if not is_free or not isinstance(target, Name | Scripted):
        return False
    if (symbol := notation.blank(target, None, Role.GIVEN)) and symbol.is_plain:
        notation.add(declarations.random(symbol, law))
        notation.record(target, "~", law)
    return True


def _declares_members(proof: Proof, statement: Statement, last: Node, collection: Node) -> bool:
    targets, is_cued = [last, *listed_with(proof, statement)], statement.mood is not Mood.CLAIM
    if is_cued:
        for target in targets:
            proof.notation.make_generic_again(head(target))
    declared = [declare_member(proof, t, collection, is_cued or str(t) in ("f", "g")) for t in targets]
    if statement.is_of_norm_one:
        proof.notation.normalise(proof.bench(), Group("‖‖", (last,)))
    elif all(declared) and statement.is_described:
        proof.notation.describe_in_words(last, statement.is_of_minimisers)
    return all(declared)
