"""The truth of a relation within a formula, as in P(Z > t) and {j : b_j ≠ 0}, in each case."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.relations import compare
from course_kit.proofs.evaluating.values import Array, Misfit, condition
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Chain, Node, Number

# Gaps that count as none. A solver's zeros are exact, so that the sign of a small number can be trusted.
_SLACK, _SLACK_OF_A_SIGN = 1e-6, 1e-10
_TESTS: dict[str, Callable[[Array, float], Array]] = {
    "=": lambda gap, slack: np.abs(gap) <= slack,
    "≠": lambda gap, slack: np.any(np.abs(gap) > slack, axis=(-2, -1), keepdims=True),
    "≤": lambda gap, slack: gap <= slack,
    "<": lambda gap, slack: gap < -slack,
    "≥": lambda gap, slack: gap >= -slack,
    ">": lambda gap, slack: gap > slack,
}


def truth(env: Env, chain: Chain) -> Array:
    members, signs = chain.members, chain.signs
    if not signs:
        return condition(env.value(members[0]))
    if "or" in signs:
        cut = signs.index("or")
        either, other = Chain(members[: cut + 1], signs[:cut]), Chain(members[cut + 1 :], signs[cut + 1 :])
        return truth(env, either) | truth(env, other)
    env.run.trace.has_events |= env.is_sampling or env.is_integrating
    links = zip(members, signs, members[1:], strict=False)
    return reduce(np.logical_and, (_holds(env, *link) for link in links))


def _holds(env: Env, left: Node, sign: str, right: Node) -> Array:
    if sign == "~":
        raise Unchecked("a law is no condition")
    found = compare(env, left, sign, right)
    if found.sign not in _TESTS:
        raise Misfit("I cannot order these")
    slack = _SLACK_OF_A_SIGN if Number("0") in (left, right) and sign != "=" else _SLACK
    return condition(_TESTS[found.sign](found.left - found.right, slack))
