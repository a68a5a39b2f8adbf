"""The notations of calculus: ∫ … dt, [F(t)]_a^b, ∂f/∂x and ∇f."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from course_kit.proofs.evaluating import calculus
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.names import default
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Interval,
    Misfit,
    Value,
    condition,
    is_number,
    number,
    numeric,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.tree import (
    Chain,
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

Items = tuple[Node, ...]


def differential(items: Items) -> int | None:
    """The place of the d that closes the integral which these factors follow."""
    open_ones = 0
    for place, item in enumerate(items[:-1]):
        open_ones += head(item) == "int"
        if item == Name("d") and isinstance(items[place + 1], Name):
            if not open_ones:
                return place
            open_ones -= 1
    return None


def integrated(env: Env, operator: Node, items: Items) -> tuple[Value, int]:
    """Also gives the number of factors that belong to it."""
    place = differential(items)
    if place is None:
        body, names, used = product(items), _real_letters(env, product(items)), len(items)
    else:
        goes_on = place == 0 or head(items[place + 2 :][0]) == "/" if items[place + 2 :] else False
        used = len(items) if goes_on else place + 2
        kept = [item for item in (*items[:place], *items[place + 2 : used])]
        while kept and head(kept[-1]) in ("·", "*"):
            kept.pop()
        body, names = product((Number("1"), *kept)), [str(items[place + 1])]
    _, subs, sups = unscripted(operator)
    name = names[env.choose(("variable of an integral", body), len(names))] if names else "•"
    region = subs[0] if subs and not sups and isinstance(subs[0], Chain) else None

    if (
        len(subs) == 1
        and not sups
        and not region
        and str(subs[0]) not in ("ℝ", "R")
        and getattr(env.value(subs[0]), "is_outside", False)
    ):
        region = Chain((Name(name), subs[0]), ("∈",))

    def integrand(point: Array) -> Array:
        inner = replace(env, is_integrating=True).bind({name: point})
        value = _at(inner.value(body), point)
        return value * condition(inner.value(region)) if region else value

    return calculus.integral(env, integrand, None if region else _ends(env, subs, sups)), used


def _at(value: Value, point: Array) -> Array:
    return value(point) if isinstance(value, Function) else numeric(value)


def _real_letters(env: Env, body: Node) -> list[str]:
    letters = [
        name for name in free_names(body) if env.scope.is_generic(name) and not env.scope.is_index(name)
    ]
    letters = [name for name in letters if is_number(Env(env.run, env.scope).value(Name(name)))]
    return [name for name in letters if name not in env.bound]


def _ends(env: Env, subs: Sequence[Node], sups: Sequence[Node]) -> tuple[Array, Array] | None:
    if subs and sups:
        low = subs[0].members[-1] if isinstance(subs[0], Chain) else subs[0]
        return scalar(env.value(low)), scalar(env.value(sups[0]))
    if not subs or str(subs[0]) in ("ℝ", "R"):
        return None
    if len(subs) > 1 or not isinstance(region := env.value(subs[0]), Interval):
        raise Unchecked("I cannot tell what it integrates over")
    return region.low, region.high


def between_ends(env: Env, body: Node, low: Node, high: Node) -> Array:
    names = _real_letters(env, body)
    if isinstance(low, Chain):
        names, low = [str(low.members[0])], low.members[-1]
    names.sort(key=lambda name: name in low.names | high.names)
    name = names[env.choose(("variable of a bracket", body), len(names))] if names else "•"
    ends = [calculus.clipped(env, scalar(env.value(end))) for end in (high, low)]
    upper, lower = (_at(env.bind({name: end}).value(body), end) for end in ends)
    env.allow(calculus.APPROXIMATE if "∞" in low.names | high.names else 0)
    return upper - lower


def is_d(node: Node) -> bool:
    return head(node) in ("∂", "d") and not unscripted(node)[1]


def letters_below(items: Items) -> tuple[list[Node], int]:
    """The x and y of ∂x ∂y, and the number of factors that they take."""
    letters, place = list[Node](), 0
    while place + 1 < len(items) and is_d(items[place]) and head(items[place + 1]):
        base, subs, sups = unscripted(items[place + 1])
        is_twice = Number("2") in sups
        letter = items[place + 1]
        if is_twice:
            letter = type(letter)(base, subs, ()) if subs else base  # type: ignore[call-arg]
        letters += [letter] * (1 + is_twice)
        place += 2
    return letters, place


def differentiated(env: Env, body: Node, letters: list[Node], call: Node | None) -> tuple[Value, bool]:
    """Also says whether the bracket that follows gave the point, as in ∂F/∂x_i (X)."""
    name = head(letters[0])
    if isinstance(call, Group) and call.brackets == "()" and len(call.items) == 1 and len(factors(body)) == 1:
        point, usual = env.value(call.items[0]), env.value(Name(name))
        if isinstance(point, np.ndarray) and shape(point) == shape(numeric(usual)):
            if not is_number(point) or isinstance(env.value(body), Function):
                return _partial(env.bind({name: point}), body, letters), True
    return _partial(env, body, letters), False


def _partial(env: Env, body: Node, letters: list[Node]) -> Array:
    base, subs, _ = unscripted(letters[0])
    name = str(base)
    here = numeric(env.value(base))
    if name not in env.bound and not is_number(here) and name not in body.names:
        here = numeric(default(env, name))
    # In ∂L/∂b, the argument of L is b, whatever the problem calls it.
    called = [
        symbol
        for other in body.names
        for spelt in (other, other + CURLY)
        for symbol in env.scope.symbols.get(spelt, ())
    ]
    moving = [
        name,
        *(
            s.arguments[0]
            for s in called
            if s.arguments
            and name not in body.names
            and env.scope.is_generic(s.arguments[0])
            and not is_number(here)
        ),
    ]
    symbol = env.scope.bare(name)
    if name not in env.bound and not env.scope.is_generic(name) and symbol:
        env.doubt(f"I cannot tell what varies with {name}")

    def along(direction: Array) -> Array:
        def moved(step: float) -> Value:
            point = here + step * direction
            inner = env.bind(dict.fromkeys(moving, point))
            if letters[1:]:
                return _partial(inner, body, letters[1:])
            value = inner.value(body)
            return (
                _at(value, scalar(point if is_number(point) else inner.value(letters[0])))
                if isinstance(value, Function)
                else value
            )

        slopes = calculus.slope(env, moved)
        if not np.any(slopes):
            env.doubt(f"I cannot tell what varies with {name}")
        return slopes

    rows = shape(here)[0]
    if subs:
        return along(numeric(np.arange(1, rows + 1)[:, None] == scalar(env.value(subs[0]))))
    if rows == 1:
        return along(number(1))
    with env.axis(rows) as axis:
        slopes = axis.first(along(axis.along(np.eye(rows)[..., None])))
        if shape(slopes)[1] > 1:
            raise Misfit("it takes the gradient of a matrix")
        columns = np.moveaxis(slopes[..., 0], 0, -1)
        return columns.swapaxes(-1, -2) if shape(slopes)[0] == 1 else columns


def gradient(env: Env, operator: Node, items: Items) -> Value:
    """∇L(β̂) is taken at β̂, ∇²L is the Hessian, and ∂_j L is one entry of the gradient."""
    _, subs, sups = unscripted(operator)
    if head(operator) == "∂" and not subs:
        return _subdifferential(env, items)
    called = [symbol for symbol in env.scope.symbols.get(head(items[0]), ()) if symbol.arguments]
    called = called or [s for s in env.scope.symbols.get(head(items[0]) + "°", ()) if s.arguments]
    vectors = [
        name
        for name in free_names(product(items))
        if env.scope.is_generic(name) and not env.scope.is_index(name)
    ]
    names = [called[0].arguments[0]] if called else vectors
    by_letter = bool(subs) and not env.scope.is_index(head(subs[0]))
    if not names and not by_letter:
        raise Unchecked("I cannot tell what the derivative is with respect to")
    letters: list[Node] = [Name(names[0])] if not by_letter else list(subs)
    if subs and not by_letter:
        letters = [type(operator)(Name(names[0]), (index,), ()) for index in factors(product(tuple(subs)))]  # type: ignore[call-arg]
    if Number("2") in sups and len(letters) == 1:
        letters *= 2
    if called and len(items) == 2 and isinstance(items[1], Group) and not by_letter:
        return _partial(env.bind({names[0]: env.value(items[1])}), items[0], letters)
    return _partial(env, product(items), letters)


def _subdifferential(env: Env, items: Items) -> Interval:
    """Of ∂C(b), ∂‖b‖₁ or ∂‖·‖₁(b), as the box between the slopes on either side of each coordinate."""
    (base, subs, sups), place = unscripted(items[0]), Name("□")
    if (
        isinstance(base, Group)
        and base.brackets in ("‖‖", "||")
        and (base.brackets == "||" or subs == (Number("1"),))
    ):
        point, body = (
            items[-1] if items[1:] else base.items[0],
            Scripted(Group(base.brackets, (place,)), subs, sups),
        )
    elif head(items[0]) and len(items) == 2:
        point, body = items[1], Product((items[0], Group("()", (place,))))
    else:
        raise Unchecked("I cannot compute this subdifferential")
    here = numeric(env.value(point))
    env.allow(calculus.SOLVED)
    with env.axis(shape(here)[0]) as axis:
        step = 1e-6 * axis.along(np.eye(axis.length)[..., None])
        behind, level, ahead = (scalar(env.bind({"□": here + way * step}).value(body)) for way in (-1, 0, 1))
        low, high = (
            np.moveaxis(axis.first(rise)[..., 0], 0, -2) / 1e-6 for rise in (level - behind, ahead - level)
        )
    return Interval(low - 5e-5, high + 5e-5)
