"""Whether two conditions are true in the same cases."""

import numpy as np

from course_kit.proofs.evaluating.symbols import Role, Scope
from course_kit.proofs.judging.examining.examine import examine
from course_kit.proofs.judging.examining.hypotheses import Circumstances
from course_kit.proofs.judging.examining.trial import ROUGH, Bench, Claim
from course_kit.proofs.judging.findings import Finding, Verdict, unchecked
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.sentences import Formula
from course_kit.proofs.reading.tree import Chain, Group, Number, Scripted


def equivalence(
    bench: Bench, scope: Scope, conditions: tuple[Formula, Formula], around: Circumstances, is_qualified: bool
) -> Finding:
    """It is qualified if the words around add to one of the conditions."""
    try:
        chains = [*map(as_chain, conditions)]
        values = [bench.value(chain, scope) for chain in chains]
    except Unchecked as error:
        return unchecked(error)
    if not any(isinstance(truths, np.ndarray) and truths.any() for truths, _ in values):
        return unchecked("none of my instances meets either condition")
    left, right = (Scripted(Number("1"), (Group("{}", (chain,)),), ()) for chain in chains)
    examined = examine(bench, Claim(left, "=", right, scope), around)
    if examined.holds or not examined.outcome:
        return examined.finding
    first, second = ({symbol for symbol in trace.symbols if symbol.role is Role.ANY} for _, trace in values)
    trace = examined.outcome.trace
    if is_qualified or first != second or trace.doubts or trace.error > ROUGH:
        return unchecked("I cannot tell all that the two conditions say")
    return Finding(Verdict.FALSE, "in some of my instances, one condition holds and the other does not")


def as_chain(formula: Formula) -> Chain:
    return Chain(tuple(side.tree for side in formula.sides), tuple(sign.value for sign in formula.signs))
