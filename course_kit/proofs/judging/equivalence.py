"""Whether two conditions are true in the same cases."""

from course_kit.proofs.evaluating.symbols import Role, Scope
from course_kit.proofs.judging.examine import Circumstances, examine, unchecked
from course_kit.proofs.judging.findings import Finding, Verdict
from course_kit.proofs.judging.trial import Bench, Claim
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.cues import Statement
from course_kit.proofs.reading.tree import Chain, Group, Node, Number, Scripted


def equivalence(
    bench: Bench, scope: Scope, first: Statement, second: Statement, around: Circumstances
) -> Finding:
    try:
        chains = [_chain(first), _chain(second)]
        values = [bench.value(chain, scope) for chain in chains]
    except Unchecked as error:
        return unchecked(error)
    if not any(truths.any() for truths, _ in values):  # type: ignore[union-attr]
        return unchecked("none of my instances meets either condition")
    left, right = (Scripted(Number("1"), (Group("{}", (chain,)),), ()) for chain in chains)
    examined = examine(bench, Claim(left, "=", right, scope), around)
    if examined.holds or not examined.outcome:
        return examined.finding
    free = [{symbol for symbol in trace.symbols if symbol.role is Role.ANY} for _, trace in values]
    is_qualified = not second.is_plain_equivalence or {
        "and",
        "et",
        "or",
        "ou",
        "for",
        "pour",
    } & {*first.before[-1:], *second.after[:2]}
    if (
        is_qualified
        or free[0] != free[1]
        or examined.outcome.trace.doubts
        or examined.outcome.trace.error > 1e-3
    ):
        return unchecked("I cannot tell all that the two conditions say")
    return Finding(Verdict.FALSE, "in some of my instances, one condition holds and the other does not")


def _chain(statement: Statement) -> Node:
    assert statement.formula
    return Chain(
        tuple(side.tree for side in statement.formula.sides), tuple(s.value for s in statement.formula.signs)
    )
