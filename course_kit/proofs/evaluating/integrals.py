"""The notations ∫ … dt and [F(t)]_a^b."""

from collections.abc import Sequence
from dataclasses import replace

from course_kit.proofs.evaluating import calculus
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
from course_kit.proofs.evaluating.marks import THE_LINE
from course_kit.proofs.evaluating.reach import Items, sign_at
from course_kit.proofs.evaluating.values import Array, Interval, Value, condition, is_number, scalar, taken_at
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Chain, Name, Node, Number, head, product, unscripted


def differential(items: Items) -> int | None:
    """The place of the d that closes the integral which these factors follow."""
    open_ones = 0
    for place, item in enumerate(items[:-1]):
        if head(item) == "int":
            open_ones += 1
        elif item == Name("d") and isinstance(items[place + 1], Name):
            if not open_ones:
                return place
            open_ones -= 1
    return None


def integrated(env: Env, operator: Node, items: Items) -> tuple[Value, int]:
    """Also gives the number of factors that belong to it."""
    _, subs, sups = unscripted(operator)
    body, letters, used = _integrand(env, items)
    name = env.pick(("variable of an integral", body), letters or ["•"])
    region = None if sups else _region(env, name, subs)

    def integrand(point: Array) -> Array:
        inner = replace(env, is_integrating=True).bind({name: point})
        value = taken_at(inner.value(body), point)
        return value * condition(inner.value(region)) if region else value

    return calculus.integral(env, integrand, None if region else _ends(env, subs, sups)), used


def _integrand(env: Env, items: Items) -> tuple[Node, list[str], int]:
    """Also gives the letters that it may be integrated over, and the number of factors taken."""
    place = differential(items)
    if place is None:
        return product(items), _real_letters(env, product(items)), len(items)
    # As in ∫ dt f(t) and ∫ f(t) dt / t.
    goes_on = place == 0 or sign_at(items, place + 2) == "/"
    used = len(items) if goes_on else place + 2
    kept = [*items[:place], *items[place + 2 : used]]
    while kept and head(kept[-1]) in ("·", "*"):
        kept.pop()
    return product((Number("1"), *kept)), [str(items[place + 1])], used


def _real_letters(env: Env, body: Node) -> list[str]:
    letters = [name for name in env.scope.variables_of(body) if name not in env.bound]
    return [name for name in letters if is_number(env.outside().value(Name(name)))]


def _region(env: Env, name: str, subs: Sequence[Node]) -> Node | None:
    """The condition of an integral that is over no interval, as in ∫_{|t| > 1} and ∫_{[0, 1]^c}."""
    if subs and isinstance(subs[0], Chain):
        return subs[0]
    if len(subs) != 1 or str(subs[0]) in THE_LINE:
        return None
    is_outside = isinstance(over := env.value(subs[0]), Interval) and over.is_outside
    return Chain((Name(name), subs[0]), ("∈",)) if is_outside else None


def _ends(env: Env, subs: Sequence[Node], sups: Sequence[Node]) -> tuple[Array, Array] | None:
    if subs and sups:
        low = subs[0].members[-1] if isinstance(subs[0], Chain) else subs[0]
        return scalar(env.value(low)), scalar(env.value(sups[0]))
    if not subs or str(subs[0]) in THE_LINE:
        return None
    if len(subs) > 1 or not isinstance(region := env.value(subs[0]), Interval):
        raise Unchecked("I cannot tell what it integrates over")
    return region.low, region.high


def between_ends(env: Env, body: Node, low: Node, high: Node) -> Array:
    letters = _real_letters(env, body)
    if isinstance(low, Chain):
        letters, low = [str(low.members[0])], low.members[-1]
    in_the_ends = low.names | high.names
    letters.sort(key=lambda letter: letter in in_the_ends)
    name = env.pick(("variable of a bracket", body), letters or ["•"])
    ends = [calculus.clipped(env, scalar(env.value(end))) for end in (high, low)]
    upper, lower = (taken_at(env.bind({name: end}).value(body), end) for end in ends)
    if "∞" in in_the_ends:
        env.allow(APPROXIMATE)
    return upper - lower
