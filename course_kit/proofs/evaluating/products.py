"""A row of factors: which is a call, how far an operator reaches, and what a slash divides by."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from course_kit.proofs.evaluating import algebra, binders, calculus, chance, differentials, sets
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import CUSTOMARY, FUNCTIONS, as_function, bracketed
from course_kit.proofs.evaluating.names import is_known, named
from course_kit.proofs.evaluating.scripts import with_scripts
from course_kit.proofs.evaluating.symbols import Slot
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    FunctionSpace,
    Misfit,
    Subset,
    Value,
    is_condition,
    is_number,
    numeric,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import BINDERS, free_names
from course_kit.proofs.reading.tree import (
    Chain,
    Command,
    Group,
    Name,
    Node,
    Number,
    Scripted,
    factors,
    head,
    product,
    unscripted,
)
from course_kit.proofs.reading.vocabulary import HAT
from course_kit.proofs.settings.routines import ROUTINES

Items = tuple[Node, ...]
_SIGNS = frozenset("/·×*⋆∘")
_AVERAGES = frozenset({"𝔼", "ℙ", "Var", "Cov"})
# What these letters mean where nothing has defined them.
_STAND_INS = {
    "E": "𝔼",
    "P": "ℙ",
    "V": "Var",
    "Σ": "sum",
    "Π": "prod",
    "F°": "fourier",
    "F": "fourier",
    "FT": "fourier",
    "TF": "fourier",
}


def multiplied(env: Env, items: Items) -> Value:
    if head(items[0]) in _SIGNS or head(items[-1]) in _SIGNS:
        raise Unchecked("a sign has nothing on one side of it")
    items = _with_glued_labels(env, items)
    value, place = _operand(env, items, 0)
    while place < len(items):
        sign = head(items[place]) if head(items[place]) in _SIGNS else ""
        if sign == "/":
            end = _reach(env, items, place + 1, ("slash", items, place), is_greedy=False)
            value, place = pointwise(algebra.divide, value, multiplied(env, items[place + 1 : end])), end
        else:
            other, place = _operand(env, items, place + bool(sign))
            value = _times(env, value, sign, other)
        env.charge(value)
    return value


def _with_glued_labels(env: Env, items: Items) -> Items:
    """Cp is C_p where there is no C, and the star of f*(x) may belong to the name."""
    for place, item in enumerate(items):
        base, subs, sups = unscripted(item)
        is_function = (
            all(s.arguments for s in env.scope.symbols.get(head(item), ()))
            and head(item) + HAT in env.scope.symbols
        )
        if (
            is_function
            and sups
            and _bracket(sups[0], "()")
            and not isinstance(sups[0].children()[0], Number | Command)
        ):
            call = Scripted(sups[0], (), sups[1:]) if sups[1:] else sups[0]
            hatted = Scripted(Name(head(item) + HAT), subs, ())
            return _with_glued_labels(env, (*items[:place], hatted, call, *items[place + 1 :]))
    for place, (item, following) in enumerate(pairwise(items)):
        is_starred = any(s.sups == (Slot("*"),) for s in env.scope.symbols.get(head(item), ()))
        if following == Name("*") and is_starred and not unscripted(item)[2]:
            if bool(env.scope.bare(head(item))) == bool(env.choose(("star", head(item)))):
                starred = Scripted(Name(head(item)), unscripted(item)[1], (following,))
                return _with_glued_labels(env, (*items[:place], starred, *items[place + 2 :]))
        if isinstance(item, Name) and item.text not in env.bound and not env.scope.bare(item.text):
            base, subs, sups = unscripted(following)
            labelled = Scripted(item, (base, *subs), sups)
            if isinstance(base, Name) and any(
                s.subs[:1] == (Slot(base.text),) for s in env.scope.symbols.get(item.text, ())
            ):
                return _with_glued_labels(env, (*items[:place], labelled, *items[place + 2 :]))
    return items


def _times(env: Env, a: Value, sign: str, b: Value) -> Value:
    if isinstance(a, Function) and isinstance(b, Function):
        if sign == "∘":
            return Function(lambda point: a.at(b(point)))
        if sign == "⋆" or (sign == "*" and env.choose("star between functions") == 0):
            return calculus.convolution(env, a, b)
    if (
        isinstance(a, np.ndarray)
        and isinstance(b, np.ndarray)
        and shape(a) == shape(b)
        and shape(a)[0] > shape(a)[1] == 1
    ):
        if sign != "·":
            env.doubt("it multiplies two columns")
        return a * b if env.choose("entrywise product") else algebra.dot(a, b)
    return pointwise(algebra.multiply, a, b)


def _operator(env: Env, item: Node, following: Node | None) -> str:
    """The operator that a factor is, if any."""
    name = head(item)
    if name == "P" and following and any(isinstance(node, Chain) for node in following.walk()):
        return "" if unscripted(item)[1] and is_known(env, item) else "ℙ"
    if name in _STAND_INS or name in CUSTOMARY or name == "∂":
        is_bare = not unscripted(item)[1]
        is_free = not is_known(env, item) or (name in "EPV" and is_bare and not env.scope.bare(name))
        is_free = is_free and not (name in "PVF" and not is_bare)
        is_free = is_free and not (name in "ΠΣ" and is_bare and name in env.scope.symbols)
        return _STAND_INS.get(name, name) if following and is_free and name not in env.bound else ""
    is_operator = (
        name in BINDERS | _AVERAGES | {"∇", "Hess", "norm", "lim"} or name in FUNCTIONS or name in ROUTINES
    )
    return name if is_operator else ""


def _operator_at(env: Env, items: Items, place: int) -> str:
    return _operator(env, items[place], items[place + 1] if place + 1 < len(items) else None)


def _reach(env: Env, items: Items, start: int, ambiguity: object, is_greedy: bool) -> int:
    """Where the operand of log, E or / ends: after one factor, after two, or at the next sign or operator."""
    ends, place = list[int](), start
    while place < len(items):
        operator = _operator_at(env, items, place)
        if head(items[place]) in _SIGNS or (ends and operator in BINDERS | _AVERAGES | {"log", "exp"}):
            break
        place = _end_of_operand(env, items, place)
        ends.append(place)
    if not ends:
        raise Unchecked("an operator has nothing to act on")
    is_number_first = isinstance(items[start], Number) and len(ends) > 1
    ways = [ends[-1], ends[0], *ends[1:2]] if is_greedy else [ends[0], ends[-1], *ends[1:2]]
    if is_greedy and is_number_first:
        ways = ways[::-1]
    if head(items[start - 1]) != "/" and place < len(items) and head(items[place]) in _SIGNS:
        ways.append(len(items))
    ways = list(dict.fromkeys(ways))
    return ways[env.choose(ambiguity, len(ways))]


def _end_of_operand(env: Env, items: Items, place: int) -> int:
    """Found without evaluating: a bracket goes with the name of a function before it."""
    operator, following = _operator_at(env, items, place), items[place + 1 : place + 2]
    if operator and following:
        is_called = _bracket(following[0]) and operator not in BINDERS - {"max", "min"}
        return (
            place + 2
            if is_called
            else len(items)
            if operator in BINDERS
            else _end_of_operand(env, items, place + 1)
        )
    name = head(items[place])
    is_function = any(symbol.arguments for symbol in env.scope.symbols.get(name, ())) or isinstance(
        env.bound.get(name), Function
    )
    return place + 2 if is_function and following and _bracket(following[0], "()") else place + 1


def _bracket(node: Node | None, *kinds: str) -> Group | None:
    base = unscripted(node)[0] if node else None
    return base if isinstance(base, Group) and base.brackets in (kinds or ("()", "[]", "{}")) else None


def _operand(env: Env, items: Items, place: int) -> tuple[Value, int]:
    """Also gives the place of the next factor."""
    if place >= len(items):
        raise Unchecked("a sign has nothing on one side of it")
    item, following = items[place], items[place + 1] if place + 1 < len(items) else None
    if derivative := _derivative(env, items, place):
        return derivative
    if operator := _operator(env, item, following):
        return _operated(env, operator, items, place)
    if head(item):
        call = _bracket(following, "()", "[]", "{}")
        if call and "…" in map(str, call.items):
            call = Group("()", (call,))
        value, is_called = named(env, item, call if call and not call.given else None)
        if is_called and following:
            return _called(env, with_scripts(env, value, *unscripted(following)[1:]), items, place + 2)
        if isinstance(value, Function) and following and (applied := _applied_bare(env, items, place)):
            return applied
    else:
        value = env.value(item)
    return _called(env, value, items, place + 1)


def _applied_bare(env: Env, items: Items, place: int) -> tuple[Value, int] | None:
    """An operator on functions needs no brackets, as in P_j f."""
    takes = [symbol for symbol in env.scope.symbols.get(head(items[place]), ()) if len(symbol.arguments) == 1]
    if takes and (usual := takes[0].scope.bare(takes[0].arguments[0])) and usual.arguments:
        value, is_called = named(env, items[place], Group("()", (items[place + 1],)))
        if is_called:
            return _called(env, value, items, place + 2)
    return None


def _called(env: Env, value: Value, items: Items, place: int) -> tuple[Value, int]:
    call = _bracket(items[place], "()", "[]") if place < len(items) else None
    if call and isinstance(value, np.ndarray) and not is_number(value) and len(factors(call.items[0])) <= 2:
        if head(factors(call.items[0])[0]) and isinstance(subset := env.value(call), Subset):
            return with_scripts(env, algebra.part(value, subset), *unscripted(items[place])[1:]), place + 1
    if not isinstance(value, Function) or not call or len(call.items) != 1:
        return value, place
    argument = env.value(call.items[0])
    if isinstance(argument, Function) and "•" not in call.names:
        return value, place
    result = pointwise(lambda point: _mapped(env, value, numeric(point)), argument)
    return with_scripts(env, result, *unscripted(items[place])[1:]), place + 1


def _mapped(env: Env, function: Function, points: Array) -> Value:
    if is_number(points):
        return function.at(points)
    if shape(points)[1] > 1:
        raise Misfit("a function of a number is applied to a matrix")
    with env.axis(shape(points)[0]) as axis:
        spread = np.moveaxis(axis.first(points)[0], -2, 0)[..., None]
        return np.moveaxis(axis.first(scalar(function.at(spread)))[..., 0], 0, -2)


def _derivative(env: Env, items: Items, place: int) -> tuple[Value, int] | None:
    r"""Reads \frac{∂f}{∂x}, \frac{∂}{∂x} f and ∂f/∂x."""
    item, rest = items[place], items[place + 1 :]
    if isinstance(item, Group) and item.brackets == "{}" and len(item.items) == 1:
        item = item.items[0]
    if isinstance(item, Command) and item.name == "frac" and differentials.is_d(factors(item.parts[0])[0]):
        above, (letters, _), end = (
            factors(item.parts[0])[1:],
            differentials.letters_below(factors(item.parts[1])),
            place + 1,
        )
    elif differentials.is_d(item) and Name("/") in rest:
        slash = rest.index(Name("/"))
        letters, used = differentials.letters_below(rest[slash + 1 :])
        above, end = rest[:slash], place + slash + used + 2
    else:
        return None
    if not letters:
        return None
    if not above:
        if end == len(items):
            raise Unchecked("a derivative has nothing to act on")
        return differentials.differentiated(env, product(items[end:]), letters, None)[0], len(items)
    following = items[end] if end < len(items) else None
    value, is_called = differentials.differentiated(env, product(above), letters, following)
    return value, end + is_called


def _operated(env: Env, operator: str, items: Items, place: int) -> tuple[Value, int]:
    (_, subs, sups), rest = unscripted(items[place]), items[place + 1 :]
    if operator == "𝟙" and subs:
        return _called(env, indicator(env, subs), items, place + 1)
    if not rest:
        raise Unchecked(f"{operator} has nothing to act on")
    if operator == "span" and len(subs) == 1:
        return FunctionSpace(
            (lambda k: as_function(env, env.bind({str(subs[0]): k}).value(product(rest))),)
        ), len(items)
    if operator == "lim":
        raise Unchecked("I do not check limits")
    if operator == "int":
        value, used = differentials.integrated(env, items[place], rest)
        return value, place + 1 + used
    if operator == "Hess":
        return _operated(env, "∇", (*items[:place], Scripted(Name("∇"), (), (Number("2"),)), *rest), place)
    if operator in ("∇", "∂"):
        end = _reach(env, items, place + 1, ("gradient", items, place), is_greedy=False)
        end += "•" in rest[0].names and len(rest) > 1
        return differentials.gradient(env, items[place], items[place + 1 : end]), end
    bracket = _bracket(rest[0])
    is_list = (
        operator in ("max", "min") and not subs and bracket and not bracket.given and len(bracket.items) > 1
    )
    if operator in BINDERS and not is_list:
        return _bound(env, operator, items, place)
    if operator in _AVERAGES:
        if bracket and chance.is_conditional(bracket):
            if operator != "𝔼":
                raise Unchecked("I do not compute conditional laws")
            return with_scripts(env, chance.conditional(env, bracket), *unscripted(rest[0])[1:]), place + 2
        if subs and env.scope.is_index(head(subs[0])):
            raise Unchecked("I cannot tell under which law this is taken")
        if subs:
            env.doubt("I cannot tell under which law this is taken")
    elif operator == "log" and len(subs) == 1:
        value, end = _operated(env, "log", (Name("log"), *rest), 0)
        return algebra.divide(value, np.log(scalar(env.value(subs[0])))), place + end
    elif subs and operator not in ("χ", "N", "N°"):
        raise Unchecked(f"I do not know {items[place]}")
    apply = _action(env, operator)
    if bracket and not _reaches_past_bracket(env, operator, items, place):
        value = with_scripts(
            env, apply(bracket.items if not bracket.given else [bracket]), *unscripted(rest[0])[1:]
        )
        end = place + 2
    else:
        end = _reach(
            env, items, place + 1, ("operand", items, place), is_greedy=operator not in ("sqrt", "card")
        )
        value = apply([product(items[place + 1 : end])])
    return _called(env, with_scripts(env, value, (), sups if operator != "χ" else ()), items, end)


def indicator(env: Env, subs: Sequence[Node]) -> Value:
    return sets.indicator(env.value(subs[0] if len(subs) == 1 else Group("{}", tuple(subs))))


def _reaches_past_bracket(env: Env, operator: str, items: Items, place: int) -> bool:
    """E(Z)² and E(U)(V) mostly mean the mean of all that follows, and E[Z]² the square of the mean."""
    bracket, is_scripted = _bracket(items[place + 1]), not isinstance(items[place + 1], Group)
    assert bracket
    goes_on = place + 2 < len(items) and head(items[place + 2]) not in _SIGNS
    goes_on = goes_on and _operator_at(env, items, place + 2) not in _AVERAGES | BINDERS
    if len(bracket.items) > 1 or not (is_scripted or goes_on) or operator not in ("𝔼", "tr", "log", "Var"):
        return False
    is_likely = (
        operator == "𝔼"
        and bracket.brackets == "()"
        and (is_scripted or bool(_bracket(items[place + 2], "()")))
    )
    return is_likely != bool(env.choose(("past the bracket", items, place)))


def _action(env: Env, operator: str) -> Callable[[Sequence[Node]], Value]:
    def apply(nodes: Sequence[Node]) -> Value:
        whole = nodes[0] if len(nodes) == 1 else Group("()", tuple(nodes))
        if operator == "𝔼":
            return chance.expectation(env, lambda inner: inner.value(whole))
        if operator == "ℙ":
            return chance.probability(env, whole)
        if operator in ("Var", "Cov"):
            return chance.covariance(env, nodes)
        if operator == "fourier":
            return calculus.fourier(env, _as_function_of_its_letter(env, whole))
        if operator == "norm":
            return bracketed(env, "‖‖", [env.value(whole)], None)
        if operator == "diag" and len(nodes) == 1 and is_number(env.value(whole)):
            return algebra.diagonal(env.value(Group("()", (whole,), (whole,))))
        values = [env.value(node) for node in ([whole] if operator in ("diag", "𝟙") else nodes)]
        if operator in ROUTINES:
            return ROUTINES[operator](env, *values)
        return (FUNCTIONS.get(operator) or CUSTOMARY[operator])(*values)

    return apply


def _as_function_of_its_letter(env: Env, node: Node) -> Function:
    """The transform of φ(2t - k) is that of a function of t."""
    letters = [name for name in free_names(node) if name in ("t", "x")]
    if letters and not isinstance(env.value(node), Function):
        return Function(lambda point: env.bind({letters[0]: point}).value(node))
    if not isinstance(function := env.value(node), Function):
        raise Unchecked("I do not know F")
    return function


def _bound(env: Env, operator: str, items: Items, place: int) -> tuple[Value, int]:
    (_, subs, sups), end = unscripted(items[place]), len(items)
    bracket = _bracket(items[place + 1])
    if bracket and (conditions := (*bracket.items[1:], *bracket.given)) and operator not in ("⋃", "⋂"):
        return binders.over(env, operator, (*subs, *conditions), sups, bracket.items[0]), place + 2
    if operator not in ("sum", "⋃", "⋂") and len(items) > place + 2:
        ways = list(dict.fromkeys([end, _end_of_operand(env, items, place + 1)]))
        end = ways[env.choose(("body", items, place), len(ways))]
    body = product(items[place + 1 : end])
    if not subs and not any(map(env.scope.is_index, free_names(body))) and operator != "sum":
        arguments = [
            symbol.arguments[0] for symbol in env.scope.symbols.get(head(body), ()) if symbol.arguments
        ]
        if (
            not arguments
            and operator in FUNCTIONS
            and not is_number(value := env.value(body))
            and not is_condition(value)
        ):
            return FUNCTIONS[operator](value), end
        subs = tuple(
            map(Name, (arguments or [name for name in free_names(body) if env.scope.is_generic(name)])[:1])
        )
    return binders.over(env, operator, subs, sups, body), end
