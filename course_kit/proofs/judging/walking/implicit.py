"""Symbols that a relation introduces without standing alone on one side of it."""

from course_kit.proofs.evaluating.values import Function, is_number
from course_kit.proofs.judging.examining.letters import FREQUENCIES
from course_kit.proofs.judging.proof import Proof
from course_kit.proofs.reading.binding import bound_by
from course_kit.proofs.reading.tree import (
    Command,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    Sum,
    factors,
    head,
    product,
    unscripted,
)
from course_kit.proofs.reading.vocabulary import BAR
from course_kit.word_set import word_set

_CONSTANTS = word_set("e i I π ℝ")


def introduces(proof: Proof, left: Node, right: Node) -> None:
    _diagonal(proof, left, right)
    _diagonalisation(proof, left, right)
    _expansion(proof, left, right)


def names_the_terms(proof: Proof, names: Node, terms: Node) -> bool:
    """As in (Y - PY) + PY =: a + b."""
    if not isinstance(names, Sum) or not isinstance(terms, Sum):
        return False
    if names.signs != terms.signs or not all(map(head, names.terms)):
        return False
    for name, term in zip(names.terms, terms.terms, strict=True):
        proof.notation.name(name, term)
    return True


def _is_new(proof: Proof, node: Node) -> bool:
    name = head(node)
    return len(name) == 1 and name.isalpha() and name not in _CONSTANTS and not proof.notation.is_sure(node)


def _call(routine: str, argument: Node) -> Node:
    return Product((Name(routine), Group("()", (argument,))))


def _diagonal(proof: Proof, left: Node, right: Node) -> None:
    """As in D = diag(d_1, …, d_p)."""
    first, *rest = factors(right)
    if first == Name("diag") and rest and "…" in rest[0].names and rest[0].children():
        entry = factors(rest[0].children()[0])[0]
        if _is_new(proof, entry):
            proof.notation.name(Name(head(entry)), _call("diag", left))


def _diagonalisation(proof: Proof, left: Node, right: Node) -> None:
    """As in G = Q D Qᵀ, or G = Qᵀ diag(d_1, …, d_p) Q."""
    if len(factors(right)) < 3:
        return
    first, *middle, last = factors(right)
    basis = Name(head(first))
    if not basis.text or basis.text != head(last) or proof.notation.is_sure(basis):
        return
    matrix, is_transposed = proof.value(left), bool(unscripted(first)[2])
    if matrix is None or is_number(matrix) or is_transposed == bool(unscripted(last)[2]):
        return
    vectors, values = _call("eigenvectors", left), _call("diag", _call("eigenvalues", left))
    proof.notation.name(
        basis, Scripted(Group("()", (vectors,)), (), (Name("⊤"),)) if is_transposed else vectors
    )
    if len(middle) == 1 and not proof.notation.is_sure(middle[0]):
        proof.notation.name(middle[0], values)
    else:
        _diagonal(proof, values, product(tuple(middle)))


def _expansion(proof: Proof, left: Node, right: Node) -> None:
    """As in g(w) = Σ_k c_k e^{-ikw}. The c_k are found as if the family were orthogonal, and the line is then checked."""
    items = factors(right)
    sums = [place for place, item in enumerate(items[:-2]) if head(item) == "sum"]
    variables = [name for name in (*FREQUENCIES, "t", "x") if name in left.names]
    if len(sums) != 1 or len(variables) > 1:
        return
    place = sums[0]
    coefficient, subs = items[place + 1], unscripted(items[place + 1])[1]
    is_indexed = len(subs) == 1 and isinstance(subs[0], Name) and bound_by(items[place]) <= {subs[0].text}
    if not is_indexed or not _is_new(proof, coefficient):
        return
    member = Group("()", (product((*items[:place], *items[place + 2 :])),))
    if variables or isinstance(proof.value(left), Function):
        parts = tuple(_inner_product(part, member, *variables) for part in (left, member))
        proof.notation.name(coefficient, Command("frac", parts))


def _inner_product(left: Node, right: Node, variable: str = "") -> Node:
    """Of two functions, or of two formulas in a variable."""
    if not variable:
        return Group("⟨⟩", (left, right))
    period = Scripted(Name("int"), (Product((Number("-1"), Name("π"))),), (Name("π"),))
    over = period if variable in FREQUENCIES else Name("int")
    return Product((over, Group("()", (left,)), Command(BAR, (right,)), Name("d"), Name(variable)))
