"""An operator with what it acts on, as in log p, Σ_j a_j and E[Z]. Each gives the place of the next factor too."""

from collections.abc import Sequence

import numpy as np

from course_kit.proofs.evaluating import (
    algebra,
    binders,
    calculus,
    chance,
    derivatives,
    integrals,
    lists,
    sets,
)
from course_kit.proofs.evaluating.calls import called
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import CUSTOMARY, FUNCTIONS, as_function, bracketed
from course_kit.proofs.evaluating.reach import (
    AVERAGES,
    Items,
    bracket_at,
    end_of_operand,
    end_of_reach,
    reaches_past,
)
from course_kit.proofs.evaluating.scripts import with_scripts, with_scripts_of
from course_kit.proofs.evaluating.values import (
    Function,
    FunctionSpace,
    Value,
    is_condition,
    is_number,
    scalar,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import BINDERS, free_names
from course_kit.proofs.reading.tree import Group, Name, Node, Number, Scripted, head, product, unscripted
from course_kit.proofs.settings.routines import ROUTINES
from course_kit.word_set import word_set

# Their subscript is a number of degrees of freedom, or a dimension.
_LAWS_WITH_A_SUBSCRIPT = word_set("χ N N°")
# In √n σ they stop at the first factor, where log and E go on.
_SHORT_OF_REACH = word_set("sqrt card")
_OF_SETS = word_set("⋃ ⋂")


def operated(env: Env, operator: str, items: Items, place: int) -> tuple[Value, int]:
    subs, rest = unscripted(items[place])[1], items[place + 1 :]
    if operator == "𝟙" and subs:
        return called(env, indicator(env, subs), items, place + 1)
    if not rest:
        raise Unchecked(f"{operator} has nothing to act on")
    if operator == "lim":
        raise Unchecked("I do not check limits")
    if operator == "span" and len(subs) == 1:
        return _span_of_a_family(env, str(subs[0]), product(rest)), len(items)
    if operator == "log" and len(subs) == 1:
        value, end = operated(env, "log", (Name("log"), *rest), 0)
        return algebra.divide(value, np.log(scalar(env.value(subs[0])))), place + end
    if operator == "int":
        value, used = integrals.integrated(env, items[place], rest)
        return value, place + 1 + used
    if operator in ("∇", "∂", "Hess"):
        return _differentiated(env, items, place)
    if operator in BINDERS and not _is_of_a_list(items, place):
        return _over_letters(env, operator, items, place)
    if operator in AVERAGES:
        return _averaged(env, operator, items, place)
    if subs and operator not in _LAWS_WITH_A_SUBSCRIPT:
        raise Unchecked(f"I do not know {items[place]}")
    return _as_a_call(env, operator, items, place)


def indicator(env: Env, subs: Sequence[Node]) -> Value:
    return sets.indicator(env.value(subs[0] if len(subs) == 1 else Group("{}", tuple(subs))))


def _span_of_a_family(env: Env, index: str, member: Node) -> FunctionSpace:
    return FunctionSpace((lambda k: as_function(env, env.bind({index: k}).value(member)),))


def _differentiated(env: Env, items: Items, place: int) -> tuple[Value, int]:
    operator = Scripted(Name("∇"), (), (Number("2"),)) if head(items[place]) == "Hess" else items[place]
    end = end_of_reach(env, items, place + 1, is_greedy=False)
    if "•" in items[place + 1].names and place + 2 < len(items):
        # The point comes next, as in ∂‖•‖₁(b).
        end += 1
    return derivatives.gradient(env, operator, items[place + 1 : end]), end


def _is_of_a_list(items: Items, place: int) -> bool:
    """As in max(a, b)."""
    if head(items[place]) not in ("max", "min") or unscripted(items[place])[1]:
        return False
    bracket = bracket_at(items, place + 1)
    return bool(bracket and not bracket.given and len(bracket.items) > 1)


def _over_letters(env: Env, operator: str, items: Items, place: int) -> tuple[Value, int]:
    (_, subs, sups), end = unscripted(items[place]), len(items)
    bracket = bracket_at(items, place + 1)
    if bracket and (conditions := (*bracket.items[1:], *bracket.given)) and operator not in _OF_SETS:
        # As in min{a_j : j ∈ S}.
        return binders.over(env, operator, (*subs, *conditions), sups, bracket.items[0]), place + 2
    if operator not in {"sum", *_OF_SETS} and len(items) > place + 2:
        # The maximum in max_j |a_j| ‖b‖ may stop at the first factor.
        ends = dict.fromkeys([end, end_of_operand(env, items, place + 1)])
        end = env.pick(("body", items, place), list(ends))
    body = product(items[place + 1 : end])
    if subs or operator == "sum" or any(map(env.scope.is_index, free_names(body))):
        return binders.over(env, operator, subs, sups, body), end
    return _with_nothing_under(env, operator, sups, body), end


def _with_nothing_under(env: Env, operator: str, sups: Sequence[Node], body: Node) -> Value:
    """min C is over the argument of C, max u over the entries of u, and any other over its first generic letter."""
    arguments = [symbol.arguments[0] for symbol in env.scope.functions(head(body))]
    if not arguments and operator in FUNCTIONS:
        value = env.value(body)
        if not is_number(value) and not is_condition(value):
            return FUNCTIONS[operator](value)
    letters = arguments or [name for name in free_names(body) if env.scope.is_generic(name)]
    return binders.over(env, operator, [Name(letter) for letter in letters[:1]], sups, body)


def _averaged(env: Env, operator: str, items: Items, place: int) -> tuple[Value, int]:
    subs, bracket = unscripted(items[place])[1], bracket_at(items, place + 1)
    if bracket and chance.is_conditional(bracket):
        if operator != "𝔼":
            raise Unchecked("I do not compute conditional laws")
        return with_scripts_of(env, chance.conditional(env, bracket), items[place + 1]), place + 2
    if subs:
        why = "I cannot tell under which law this is taken"
        if env.scope.is_index(head(subs[0])):
            raise Unchecked(why)
        env.doubt(why)
    return _as_a_call(env, operator, items, place)


def _as_a_call(env: Env, operator: str, items: Items, place: int) -> tuple[Value, int]:
    bracket = bracket_at(items, place + 1)
    if bracket and not reaches_past(env, operator, bracket, items, place):
        value = _result(env, operator, (bracket,) if bracket.given else bracket.items)
        value, end = with_scripts_of(env, value, items[place + 1]), place + 2
    else:
        end = end_of_reach(env, items, place + 1, is_greedy=operator not in _SHORT_OF_REACH)
        value = _result(env, operator, (product(items[place + 1 : end]),))
    # The square of sin² t comes last. That of χ² is a part of its name.
    powers = () if operator == "χ" else unscripted(items[place])[2]
    return called(env, with_scripts(env, value, (), powers), items, end)


def _result(env: Env, operator: str, arguments: Items) -> Value:
    together = arguments[0] if len(arguments) == 1 else Group("()", arguments)
    match operator:
        case "𝔼":
            return chance.expectation(env, together)
        case "ℙ":
            return chance.probability(env, together)
        case "Var" | "Cov":
            return chance.covariance(env, arguments)
        case "fourier":
            return calculus.fourier(env, _as_function_of_its_letter(env, together))
        case "norm":
            return bracketed(env, "‖‖", [env.value(together)], None)
        case "diag" if len(arguments) == 1 and is_number(env.value(together)):
            # As in diag(w_i).
            return algebra.diagonal(lists.family(env, together, ()))
        case "diag" | "𝟙":
            return FUNCTIONS[operator](env.value(together))
    values = [env.value(argument) for argument in arguments]
    if operator in ROUTINES:
        return ROUTINES[operator](env, *values)
    return (FUNCTIONS.get(operator) or CUSTOMARY[operator])(*values)


def _as_function_of_its_letter(env: Env, node: Node) -> Function:
    """The transform of φ(2t - k) is that of a function of t."""
    if isinstance(value := env.value(node), Function):
        return value
    letters = [name for name in free_names(node) if name in ("t", "x")]
    if not letters:
        raise Unchecked("I do not know F")
    return Function(lambda point: env.bind({letters[0]: point}).value(node))
