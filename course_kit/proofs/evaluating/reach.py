"""Which factors of a row are operators, and how far each reaches. Nothing is evaluated here."""

from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import CUSTOMARY, FUNCTIONS
from course_kit.proofs.evaluating.names import is_known
from course_kit.proofs.evaluating.values import Function
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import BINDERS
from course_kit.proofs.reading.tree import Chain, Group, Node, Number, Scripted, head, unscripted
from course_kit.proofs.settings.routines import ROUTINES
from course_kit.word_set import word_set

Items = tuple[Node, ...]
AVERAGES = word_set("𝔼 ℙ Var Cov")
_SIGNS = word_set("/ · × * ⋆ ∘")
_OPERATORS = BINDERS | AVERAGES | word_set("∇ Hess norm lim") | {*FUNCTIONS, *ROUTINES}
# What these letters mean where nothing has defined them.
_STAND_INS = {
    **{"E": "𝔼", "P": "ℙ", "V": "Var", "Σ": "sum", "Π": "prod", "∂": "∂"},
    **dict.fromkeys(["F°", "F", "FT", "TF"], "fourier"),
    **{name: name for name in CUSTOMARY},
}


def sign_at(items: Items, place: int) -> str:
    return name if place < len(items) and (name := head(items[place])) in _SIGNS else ""


def bracket_at(items: Items, place: int, *kinds: str) -> Group | None:
    """Without its scripts."""
    base = unscripted(items[place])[0] if place < len(items) else None
    return base if isinstance(base, Group) and base.brackets in (kinds or ("()", "[]", "{}")) else None


def operator_at(env: Env, items: Items, place: int) -> str:
    """The operator that a factor is, if any."""
    item, name = items[place], head(items[place])
    if name not in _STAND_INS:
        return name if name in _OPERATORS else ""
    if place + 1 == len(items):
        return ""
    if name == "P" and any(isinstance(node, Chain) for node in items[place + 1].walk()):
        # P(Z > t) is a probability, even beside a projection P.
        return "" if unscripted(item)[1] and is_known(env, item) else "ℙ"
    return _STAND_INS[name] if _is_free(env, item) else ""


def _is_free(env: Env, letter: Node) -> bool:
    """Neither the problem nor the student has another use for it."""
    name = head(letter)
    if name in env.bound:
        return False
    if unscripted(letter)[1]:
        # P_m, V_j and F_n are rather a projection, a space and a distribution function.
        return name not in ("P", "V", "F") and not is_known(env, letter)
    if name in ("Π", "Σ") and name in env.scope.symbols:
        return False
    return not is_known(env, letter) or (name in ("E", "P", "V") and not env.scope.bare(name))


def end_of_reach(env: Env, items: Items, start: int, is_greedy: bool) -> int:
    """Where the operand of log, E or / ends: after one factor, after two, or at the next sign or operator."""
    ends, place = list[int](), start
    while place < len(items) and not sign_at(items, place):
        if ends and operator_at(env, items, place) in BINDERS | AVERAGES | {"log", "exp"}:
            break
        place = end_of_operand(env, items, place)
        ends.append(place)
    if not ends:
        raise Unchecked("an operator has nothing to act on")
    ways = [ends[-1], ends[0], *ends[1:2]] if is_greedy else [ends[0], ends[-1], *ends[1:2]]
    if is_greedy and isinstance(items[start], Number):
        # The logarithm in log 2p σ is mostly that of 2p.
        ways.reverse()
    if sign_at(items, start - 1) != "/" and sign_at(items, place):
        # That in log p/δ may be of the quotient.
        ways.append(len(items))
    return env.pick(("reach", items, start), list(dict.fromkeys(ways)))


def end_of_operand(env: Env, items: Items, place: int) -> int:
    """A bracket goes with the name of a function before it."""
    operator, name = operator_at(env, items, place), head(items[place])
    if operator and place + 1 < len(items):
        if bracket_at(items, place + 1) and operator not in BINDERS - {"max", "min"}:
            return place + 2
        return len(items) if operator in BINDERS else end_of_operand(env, items, place + 1)
    is_function = env.scope.functions(name) or isinstance(env.bound.get(name), Function)
    return place + 2 if is_function and bracket_at(items, place + 1, "()") else place + 1


def reaches_past(env: Env, operator: str, bracket: Group, items: Items, place: int) -> bool:
    """E(Z)² and E(U)(V) mostly mean the mean of all that follows, and E[Z]² the square of the mean."""
    if len(bracket.items) > 1 or operator not in ("𝔼", "tr", "log", "Var"):
        return False
    is_scripted, after = isinstance(items[place + 1], Scripted), place + 2
    ends_there = (
        after == len(items) or sign_at(items, after) or operator_at(env, items, after) in AVERAGES | BINDERS
    )
    if ends_there and not is_scripted:
        return False
    is_round_mean = operator == "𝔼" and bracket.brackets == "()"
    is_likely = is_round_mean and (is_scripted or bool(bracket_at(items, after, "()")))
    return env.decide(("past the bracket", items, place), is_likely)
