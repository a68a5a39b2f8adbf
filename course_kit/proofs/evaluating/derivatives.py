"""The notations ∂f/∂x, ∇f and ∂f, the subdifferential."""

import numpy as np

from course_kit.proofs.evaluating import calculus, parameters
from course_kit.proofs.evaluating.context import SOLVED, Env
from course_kit.proofs.evaluating.marks import ANYTHING
from course_kit.proofs.evaluating.reach import Items
from course_kit.proofs.evaluating.symbols import Symbol
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Interval,
    Misfit,
    Value,
    coordinates,
    is_number,
    number,
    numeric,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import (
    Command,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    factors,
    head,
    product,
    unscripted,
)
from course_kit.proofs.reading.vocabulary import CURLY

# The step of a one-sided slope, and the error that it leaves.
_SMALL_STEP, _SLOPE_ERROR = 1e-6, 5e-5


def is_quotient(node: Node) -> bool:
    r"""As \frac{∂f}{∂x} and \frac{d}{dt} are."""
    if not isinstance(node, Command) or node.name != "frac":
        return False
    above, below = map(factors, node.parts)
    return _is_d(above[0]) and bool(_letters_below(below)[0])


def written_as_a_quotient(env: Env, items: Items, place: int) -> tuple[Value, int] | None:
    r"""Reads \frac{∂f}{∂x}, \frac{∂}{∂x} f and ∂f/∂x, and also gives the place of the next factor."""
    item, rest = items[place], items[place + 1 :]
    if isinstance(item, Group) and item.brackets == "{}" and len(item.items) == 1:
        item = item.items[0]
    if is_quotient(item):
        above, below = map(factors, item.children())
        body, letters, end = above[1:], _letters_below(below)[0], place + 1
    elif _is_d(item) and Name("/") in rest:
        slash = rest.index(Name("/"))
        letters, used = _letters_below(rest[slash + 1 :])
        body, end = rest[:slash], place + slash + used + 2
    else:
        return None
    if not letters:
        return None
    if not body:
        if end == len(items):
            raise Unchecked("a derivative has nothing to act on")
        return _partial(env, product(items[end:]), letters), len(items)
    name = head(letters[0])
    if end < len(items) and len(body) == 1 and (point := _point(env, body[0], name, items[end])) is not None:
        return _partial(env.bind({name: point}), body[0], letters), end + 1
    return _partial(env, product(body), letters), end


def _is_d(node: Node) -> bool:
    return head(node) in ("∂", "d") and not unscripted(node)[1]


def _letters_below(items: Items) -> tuple[list[Node], int]:
    """The x and y of ∂x ∂y, or the x and x of ∂x², and the number of factors that they take."""
    letters, place = list[Node](), 0
    while place + 1 < len(items) and _is_d(items[place]) and head(items[place + 1]):
        base, subs, sups = unscripted(items[place + 1])
        if Number("2") in sups:
            letters += [Scripted(base, subs, ()) if subs else base] * 2
        else:
            letters.append(items[place + 1])
        place += 2
    return letters, place


def _point(env: Env, body: Node, name: str, following: Node) -> Array | None:
    """The X of ∂F/∂x_i (X), unless that bracket is only another factor."""
    if not isinstance(following, Group) or following.brackets != "()" or len(following.items) != 1:
        return None
    point, usual = env.value(following.items[0]), env.value(Name(name))
    if not isinstance(point, np.ndarray) or shape(point) != shape(numeric(usual)):
        return None
    return point if not is_number(point) or isinstance(env.value(body), Function) else None


def _partial(env: Env, body: Node, letters: list[Node]) -> Array:
    """With respect to a number, to one entry of a vector, or to each entry in turn."""
    base, subs, _ = unscripted(letters[0])
    name, here = str(base), numeric(env.value(base))
    is_implied = not is_number(here) and name not in body.names
    if is_implied and name not in env.bound:
        here = numeric(parameters.default(env, name))
    # In ∂L/∂b, the argument of L is b, whatever the problem calls it.
    moving = [name, *_generic_arguments(env, body)] if is_implied else [name]
    may_not_vary = f"I cannot tell what varies with {name}"
    if name not in env.bound and env.scope.bare(name) and not env.scope.is_generic(name):
        env.doubt(may_not_vary)

    def at(point: Array) -> Value:
        inner = env.bind(dict.fromkeys(moving, point))
        value = _partial(inner, body, letters[1:]) if letters[1:] else inner.value(body)
        if isinstance(value, Function):
            return value(scalar(point if is_number(point) else inner.value(letters[0])))
        return value

    def along(direction: Array) -> Array:
        slopes = calculus.slope(env, lambda step: at(here + step * direction))
        if not np.any(slopes):
            env.doubt(may_not_vary)
        return slopes

    rows = shape(here)[0]
    if subs:
        return along(numeric(coordinates(rows) == scalar(env.value(subs[0]))))
    if rows == 1:
        return along(number(1))
    with env.axis(rows) as axis:
        slopes = along(axis.along(np.eye(rows)[..., None]))
        if shape(slopes)[1] > 1:
            raise Misfit("it takes the gradient of a matrix")
        return axis.gathered(slopes)


def _functions_spelt(env: Env, name: str) -> list[Symbol]:
    return env.scope.functions(name) + env.scope.functions(name + CURLY)


def _generic_arguments(env: Env, body: Node) -> list[str]:
    arguments = (symbol.arguments[0] for name in body.names for symbol in _functions_spelt(env, name))
    return [name for name in arguments if env.scope.is_generic(name)]


def gradient(env: Env, operator: Node, items: Items) -> Value:
    """∇L(β̂) is taken at β̂, ∇²L is the Hessian, ∂_j L is one entry of the gradient, and ∇_b names its letter."""
    _, subs, sups = unscripted(operator)
    if head(operator) == "∂" and not subs:
        return _subdifferential(env, items)

    def of(inner: Env, body: Node, letters: list[Node]) -> Array:
        return _partial(inner, body, letters * 2 if Number("2") in sups and len(letters) == 1 else letters)

    if subs and not env.scope.is_index(head(subs[0])):
        return of(env, product(items), list(subs))
    functions = _functions_spelt(env, head(items[0]))
    names = functions[0].arguments if functions else env.scope.variables_of(product(items))
    if not names:
        raise Unchecked("I cannot tell what the derivative is with respect to")
    vector = Name(names[0])
    letters: list[Node] = [Scripted(vector, (j,), ()) for j in factors(product(subs))] if subs else [vector]
    if functions and len(items) == 2 and isinstance(items[1], Group):
        return of(env.bind({names[0]: env.value(items[1])}), items[0], letters)
    return of(env, product(items), letters)


def _subdifferential(env: Env, items: Items) -> Interval:
    """The box between the slopes on either side of each coordinate."""
    body, point = _function_and_point(items)
    here = numeric(env.value(point))
    env.allow(SOLVED)
    with env.axis(shape(here)[0]) as axis:
        step = _SMALL_STEP * axis.along(np.eye(axis.length)[..., None])
        points = here - step, here, here + step
        behind, level, ahead = (scalar(env.bind({ANYTHING: point}).value(body)) for point in points)
        low, high = (axis.gathered(rise) / _SMALL_STEP for rise in (level - behind, ahead - level))
    return Interval(low - _SLOPE_ERROR, high + _SLOPE_ERROR)


def _function_and_point(items: Items) -> tuple[Node, Node]:
    """C(□) and b, from ∂C(b). Likewise from ∂|b|, ∂‖b‖₁ and ∂‖•‖₁(b)."""
    (base, subs, sups), blank = unscripted(items[0]), (Name(ANYTHING),)
    if isinstance(base, Group) and (base.brackets == "||" or (base.brackets, subs) == ("‖‖", (Number("1"),))):
        return Scripted(Group(base.brackets, blank), subs, sups), items[-1] if items[1:] else base.items[0]
    if head(items[0]) and len(items) == 2:
        return Product((items[0], Group("()", blank))), items[1]
    raise Unchecked("I cannot compute this subdifferential")
