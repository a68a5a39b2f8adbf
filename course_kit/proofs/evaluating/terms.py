"""The value of a row of terms, such as a - b + c, A ∪ B and a_1 + … + a_n."""

from course_kit.proofs.evaluating import algebra, binders, integrals, sets
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import FUNCTIONS, as_function
from course_kit.proofs.evaluating.reach import Items
from course_kit.proofs.evaluating.values import Function, FunctionSpace, Space, Subset, Value, is_condition
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import bound_by, free_names, general_term
from course_kit.proofs.reading.tree import (
    Group,
    Name,
    Node,
    Number,
    Product,
    Sum,
    factors,
    head,
    product,
    unscripted,
)
from course_kit.word_set import word_set

_EXTREMA = word_set("argmin argmax min max inf sup")
_OF_NUMBERS = {"∨": "max", "∧": "min"}


def added(env: Env, written: Sum) -> Value:
    node = _regrouped(env, written)
    if "±" in node.signs:
        raise Unchecked("I do not check ±")
    if len(node.terms) > 2 and node.terms[-2] == Name("…") and set(node.signs) == {"+"}:
        term, limits = general_term(node.terms[0], node.terms[-1])
        return binders.over(env, "sum", [limits], (), term)
    first = env.value(node.terms[0])
    total = algebra.negative(first) if node.signs[0] == "-" else first
    for sign, term in zip(node.signs[1:], node.terms[1:], strict=True):
        total = _combined(env, total, sign, env.value(term))
        env.charge(total)
    return total


def _combined(env: Env, a: Value, sign: str, b: Value) -> Value:
    if sign in _OF_NUMBERS and not is_condition(b):
        return FUNCTIONS[_OF_NUMBERS[sign]](a, b)
    if sign not in ("+", "-") or isinstance(a, Subset | Space | FunctionSpace):
        return sets.combined(sign, a, b)
    if isinstance(a, Function) or isinstance(b, Function):
        a, b = as_function(env, a), as_function(env, b)
    return pointwise(algebra.add, a, algebra.negative(b) if sign == "-" else b)


def _regrouped(env: Env, node: Sum) -> Sum:
    """Σ_j a_j + b_j and ∫ f + g dt reach past the sign, and Σ_j a_j - c may."""
    for first, term in enumerate(node.terms[:-1]):
        items = factors(term)
        for place, operator in enumerate(items[:-1]):
            if count := _terms_reached(env, operator, items[place + 1 :], node.terms[first + 1 :]):
                return _regrouped(env, _bracketed(node, first, place, first + count))
    return node


def _bracketed(node: Sum, first: int, place: int, last: int) -> Sum:
    """With a bracket that opens after factor `place` of term `first`, and closes with term `last` or at its dt."""
    opening, closing = factors(node.terms[first]), factors(node.terms[last])
    cut = integrals.differential(closing) if head(opening[place]) == "int" else len(closing)
    inside = (
        product(opening[place + 1 :]),
        *node.terms[first + 1 : last],
        product(closing[:cut] or (Number("1"),)),
    )
    bracket = Group("()", (Sum(("+", *node.signs[first + 1 : last + 1]), inside),))
    term = Product((*opening[: place + 1], bracket, *closing[cut:]))
    signs = *node.signs[: first + 1], *node.signs[last + 1 :]
    return Sum(signs, (*node.terms[:first], term, *node.terms[last + 1 :]))


def _terms_reached(env: Env, operator: Node, body: Items, later: Items) -> int:
    """How many of the later terms are within its reach."""
    name = head(operator)
    if name == "int" and integrals.differential(body) is None:
        closing = [integrals.differential(factors(term)) is not None for term in later]
        return closing.index(True) + 1 if any(closing) else 0
    if name in _EXTREMA and not unscripted(operator)[1]:
        return len(later) if name.startswith("arg") else 0
    if name != "sum" and name not in _EXTREMA:
        return 0
    letters = bound_by(operator) or set(filter(env.scope.is_index, free_names(product(body))))
    using = [count for count, term in enumerate(later, 1) if _leaves_free(term, letters)]
    if using:
        is_reached = env.decide(("terms reached", operator, body), is_likely=letters.isdisjoint(env.bound))
        return using[-1] if is_reached else 0
    is_open = name == "sum" and not isinstance(unscripted(body[-1])[0], Group)
    return len(later) if is_open and env.choose("sums reach to the end") else 0


def _leaves_free(term: Node, letters: set[str]) -> bool:
    has_bare_sum = any(head(item) == "sum" and not unscripted(item)[1] for item in factors(term))
    return not has_bare_sum and not letters.isdisjoint(free_names(term))
