"""Symbols that a relation introduces without standing alone on one side of it."""

from course_kit.proofs.evaluating.values import Function, is_number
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


def introduces(proof: Proof, left: Node, right: Node) -> None:
    _diagonalisation(proof, left, right)
    _expansion(proof, left, right)


def names_the_terms(proof: Proof, names: Node, terms: Node) -> bool:
    """As in (Y - PY) + PY =: a + b."""
    if not (
        isinstance(names, Sum)
        and isinstance(terms, Sum)
        and names.signs == terms.signs
        and all(map(head, names.terms))
    ):
        return False
    for name, term in zip(names.terms, terms.terms, strict=True):
        proof.notation.name(name, term)
    return True


def _is_new(proof: Proof, node: Node) -> bool:
    name = head(node)
    return len(name) == 1 and name.isalpha() and name not in "eiIπℝ" and not proof.notation.is_sure(node)


def _call(routine: str, argument: Node) -> Node:
    return Product((Name(routine), Group("()", (argument,))))


def _diagonalisation(proof: Proof, left: Node, right: Node) -> None:
    """As in G = Q D Qᵀ, and then D = diag(d_1, …, d_p)."""
    first, *middle = factors(right)
    if (
        first == Name("diag")
        and middle
        and "…" in middle[0].names
        and _is_new(proof, entry := factors(middle[0].children()[0])[0])
    ):
        proof.notation.name(Name(head(entry)), _call("diag", left))
    if (
        len(middle) < 2
        or head(first) != head(middle[-1])
        or proof.notation.is_sure(Name(head(first)))
        or not head(first)
    ):
        return
    if (
        (matrix := proof.value(left)) is None
        or is_number(matrix)
        or bool(unscripted(first)[2]) == bool(unscripted(middle[-1])[2])
    ):
        return
    vectors = _call("eigenvectors", left)
    proof.notation.name(
        Name(head(first)),
        Scripted(Group("()", (vectors,)), (), (Name("⊤"),)) if unscripted(first)[2] else vectors,
    )
    values = _call("diag", _call("eigenvalues", left))
    if len(middle) == 2 and not proof.notation.is_sure(middle[0]):
        proof.notation.name(middle[0], values)
    else:
        _diagonalisation(proof, values, product(tuple(middle[:-1])))


def _expansion(proof: Proof, left: Node, right: Node) -> None:
    """As in g(w) = Σ_k c_k e^{-ikw}. The c_k are found as if the family were orthogonal, and the line is then checked."""
    items = factors(right)
    sums = [place for place, item in enumerate(items[:-2]) if head(item) == "sum"]
    letters = [name for name in ("w", "ω", "ξ", "t", "x") if name in left.names]
    if len(sums) != 1 or len(letters) > 1 or not _is_new(proof, coefficient := items[sums[0] + 1]):
        return
    if (
        len(subs := unscripted(coefficient)[1]) != 1
        or bound_by(items[sums[0]]) - {str(subs[0])}
        or not isinstance(subs[0], Name)
    ):
        return
    member = Group("()", (product((*items[: sums[0]], *items[sums[0] + 2 :])),))
    if not letters:
        if isinstance(proof.value(left), Function):
            proof.notation.name(
                coefficient, Command("frac", (Group("⟨⟩", (left, member)), Group("⟨⟩", (member, member))))
            )
        return
    over = (
        Scripted(Name("int"), (Product((Number("-1"), Name("π"))),), (Name("π"),))
        if letters[0] in "wωξ"
        else Name("int")
    )
    above, below = (
        Product((over, Group("()", (part,)), Command(BAR, (member,)), Name("d"), Name(letters[0])))
        for part in (left, member)
    )
    proof.notation.name(coefficient, Command("frac", (above, below)))
