"""The value of a row of factors, such as 2σ² log p / n."""

from itertools import pairwise
from typing import TypeGuard

from course_kit.proofs.evaluating import algebra, calculus, derivatives
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.calls import called, named_and_called
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.operators import operated
from course_kit.proofs.evaluating.reach import Items, bracket_at, end_of_reach, operator_at, sign_at
from course_kit.proofs.evaluating.symbols import Slot
from course_kit.proofs.evaluating.values import Array, Function, Value, is_vector_or_matrix, shape
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Command, Name, Node, Number, Scripted, head, unscripted
from course_kit.proofs.reading.vocabulary import HAT


def multiplied(env: Env, items: Items) -> Value:
    if sign_at(items, 0) or sign_at(items, len(items) - 1):
        raise Unchecked("a sign has nothing on one side of it")
    items = _respelt(env, items)
    value, place = _operand(env, items, 0)
    while place < len(items):
        sign = sign_at(items, place)
        if sign == "/":
            end = end_of_reach(env, items, place + 1, is_greedy=False)
            value, place = pointwise(algebra.divide, value, multiplied(env, items[place + 1 : end])), end
        else:
            other, place = _operand(env, items, place + 1 if sign else place)
            value = _times(env, value, sign, other)
        env.charge(value)
    return value


def _respelt(env: Env, items: Items) -> Items:
    """With the names that plain text has broken up or run together, as the symbols have them."""
    for place, item in enumerate(items):
        if hatted := _hatted_call(env, item):
            return _respelt(env, (*items[:place], *hatted, *items[place + 1 :]))
    for place, pair in enumerate(pairwise(items)):
        if name := _starred(env, *pair) or _labelled(env, *pair):
            return _respelt(env, (*items[:place], name, *items[place + 2 :]))
    return items


def _hatted_call(env: Env, item: Node) -> Items:
    """f^(ξ) is f̂(ξ), but f^(2) is a power."""
    name, (_, subs, sups) = head(item), unscripted(item)
    if name + HAT not in env.scope.symbols or not all(symbol.arguments for symbol in env.scope.named(name)):
        return ()
    bracket = bracket_at(sups, 0, "()")
    if not bracket or isinstance(sups[0].children()[0], Number | Command):
        return ()
    return Scripted(Name(name + HAT), subs, ()), Scripted(sups[0], (), sups[1:]) if sups[1:] else sups[0]


def _starred(env: Env, item: Node, following: Node) -> Node | None:
    """The star of f*(x) belongs to the name, unless there is also a plain f. Then it may."""
    name, (_, subs, sups) = head(item), unscripted(item)
    if following != Name("*") or sups or all(s.sups != (Slot("*"),) for s in env.scope.named(name)):
        return None
    is_its_own = env.decide(("star", name), is_likely=not env.scope.bare(name))
    return Scripted(Name(name), subs, (following,)) if is_its_own else None


def _labelled(env: Env, item: Node, following: Node) -> Node | None:
    """Cp is C_p where there is no C."""
    if not isinstance(item, Name) or item.text in env.bound or env.scope.bare(item.text):
        return None
    base, subs, sups = unscripted(following)
    is_label = any(symbol.subs[:1] == (Slot(head(base)),) for symbol in env.scope.named(item.text))
    return Scripted(item, (base, *subs), sups) if is_label else None


def _operand(env: Env, items: Items, place: int) -> tuple[Value, int]:
    """Also gives the place of the next factor."""
    if derivative := derivatives.written_as_a_quotient(env, items, place):
        return derivative
    if operator := operator_at(env, items, place):
        return operated(env, operator, items, place)
    if head(items[place]):
        return named_and_called(env, items, place)
    return called(env, env.value(items[place]), items, place + 1)


def _times(env: Env, a: Value, sign: str, b: Value) -> Value:
    if isinstance(a, Function) and isinstance(b, Function):
        if sign == "∘":
            return Function(lambda point: a.at(b(point)))
        if sign == "⋆" or (sign == "*" and env.choose("star between functions") == 0):
            return calculus.convolution(env, a, b)
    if _is_column(a) and _is_column(b) and shape(a) == shape(b):
        if sign != "·":
            env.doubt("it multiplies two columns")
        return a * b if env.choose("entrywise product") else algebra.dot(a, b)
    return pointwise(algebra.multiply, a, b)


def _is_column(value: Value) -> TypeGuard[Array]:
    return is_vector_or_matrix(value) and shape(value)[1] == 1
