"""A relation fails under every reading. It may still be misread, or lack only a hypothesis."""

from collections.abc import Iterator
from dataclasses import dataclass

from course_kit.proofs.evaluating.context import SOLVED, Trace
from course_kit.proofs.evaluating.symbols import Role, Symbol, label
from course_kit.proofs.evaluating.values import Array, Misfit, is_zero
from course_kit.proofs.judging.examining import letters
from course_kit.proofs.judging.examining.explain import refutation
from course_kit.proofs.judging.examining.hypotheses import Cases, Circumstances
from course_kit.proofs.judging.examining.trial import Bench, Claim, Outcome
from course_kit.proofs.judging.findings import Finding, Verdict, unchecked
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node, Number, head, unscripted
from course_kit.proofs.reading.vocabulary import CURLY

# An equality that is true of more cases than this is no coincidence. A long one has more ways to be so by chance.
_SOME, _MANY = 0.08, 0.3
# A claim with fewer parts may be a condition, and one with more is a computation.
_BRIEF = 14
_SOMETIMES = "it holds in some cases only"


@dataclass(frozen=True)
class Failure:
    """Under one reading."""

    outcome: Outcome
    where: Cases

    @property
    def failing(self) -> Array:
        return self.outcome.fails & self.where.carried


def finding_of(
    bench: Bench, claim: Claim, around: Circumstances, failures: list[Failure], errors: list[Unchecked]
) -> Finding:
    first, outcome = failures[0], failures[0].outcome
    if _is_identity_of_minimisers(claim, outcome.trace):
        return refutation(bench, claim, outcome, first.failing)
    special = letters.special_value(bench, claim, outcome, first.where.carried)
    if special and special.letter.doubt:
        around.explained.add(special.letter.doubt)
        return Finding(Verdict.HOLDS, f"taking {special.letter.name} as {special.value.written}")
    for doubt in _doubts(bench, claim, around, first, errors):
        if doubt not in around.explained:
            return unchecked(doubt)
    for failure in failures:
        if condition := _condition(bench, claim, around, failure):
            return Finding(Verdict.CONDITIONAL, condition)
    if special:
        name, value = special.letter.name, special.value.written
        return Finding(Verdict.CONDITIONAL, f"it holds for {name} = {value}, but not for every {name}")
    is_to_a_number = isinstance(claim.right, Number)
    if claim.sign == "=" and is_to_a_number and letters.has_unknown(claim, outcome, around.universal):
        return unchecked("it reads as an equation to solve")
    refuted = refutation(bench, claim, outcome, first.failing)
    if _is_bare(claim.left) and _is_bare(claim.right) and (is_to_a_number or not refuted.reason):
        return unchecked("it may set a value, or be about one case")
    return refuted


def _is_identity_of_minimisers(claim: Claim, trace: Trace) -> bool:
    """That its vectors minimise something cannot help an identity which speaks of nothing else."""
    is_identity = claim.sign == "=" and len(claim.parts) > _BRIEF
    is_doubted_so = bool(trace.doubts) and all(doubt.endswith(letters.MINIMISER) for doubt in trace.doubts)
    return is_identity and is_doubted_so and all(symbol.role is not Role.GIVEN for symbol in trace.symbols)


def _is_bare(side: Node) -> bool:
    """As 2, λ and β*_j are."""
    is_symbol = bool(head(side)) and all(label(sup) in ("*", "1", "′") for sup in unscripted(side)[2])
    return is_symbol or isinstance(side, Number)


def _doubts(
    bench: Bench, claim: Claim, around: Circumstances, failure: Failure, errors: list[Unchecked]
) -> Iterator[str]:
    used, sizes = failure.outcome.trace.symbols, bench.setting.sizes
    yield from sorted(failure.outcome.trace.doubts)
    yield from (str(error) for error in errors if not isinstance(error, Misfit))
    if claim.sign == "≈":
        yield "it is approximate"
    if claim.sign == "≠":
        yield "it is not so in all my instances"
    if around.is_about_size and claim.sign != "=" and used & sizes:
        yield "it may need other sizes than mine"
    if failure.where.is_unmet:
        yield "none of my instances meets its hypothesis"
    for symbol in claim.scope:
        if _has_old_meaning_at_work(symbol, used):
            yield f"you gave {symbol.written} a new meaning, and other symbols rest on the old one"
    if used and all(map(_is_index, used)) and len(claim.parts) < _BRIEF:
        yield "it may be a condition on the indices"
    if used and used <= sizes and claim.sign != "=":
        yield "it is about the sizes, which are fixed in my instances"


def _is_index(symbol: Symbol) -> bool:
    return bool(symbol.domain or (symbol.replaces and symbol.replaces.domain))


def _has_old_meaning_at_work(symbol: Symbol, used: set[Symbol]) -> bool:
    if not symbol.replaces or symbol.replaces not in used:
        return False
    others = used - {symbol}
    return symbol.replaces.role is Role.GIVEN or any(symbol.name in other.free_letters for other in others)


def _condition(bench: Bench, claim: Claim, around: Circumstances, failure: Failure) -> str:
    """A line that is true in some cases may lack only a hypothesis."""
    outcome, where, found = failure.outcome, failure.where, failure.outcome.comparison
    is_equality = found.sign == "="
    is_against_zero = is_zero(found.left) or is_zero(found.right) or not found.is_literal
    # That 0 = 0 says nothing for a line, unless that is what it claims.
    telling = where.stated & outcome.is_defined & (is_against_zero | ~outcome.is_trivial | outcome.fails)
    holds = outcome.holds & telling
    if is_equality and outcome.trace.error > SOLVED:
        # To be within a wide tolerance now and then is chance.
        holds &= outcome.is_tight
    if not holds.any():
        return ""
    is_case_stated = any(h.sentence == around.sentence and h.is_about_an_index for h in around.hypotheses)
    if (is_equality or not is_case_stated) and (case := _case_of_setting(bench, failure, telling)):
        return _SOMETIMES if claim.sign == "∈" else f"it holds when {case}"
    if is_equality and not is_against_zero and letters.is_coincidence(outcome, holds):
        return ""
    is_often = holds.sum() / telling.sum() > (_SOME if is_against_zero or claim.is_short else _MANY)
    has_cases = letters.has_free_number(outcome) or not found.is_literal
    if (is_equality and has_cases and is_often) or around.is_vague:
        return _SOMETIMES
    if _explains(~where.carried & telling, outcome):
        return "it fails under a hypothesis that you made earlier"
    return ""


def _case_of_setting(bench: Bench, failure: Failure, telling: Array) -> str:
    """The first `case` line under which it holds."""
    outcome = failure.outcome
    for case in bench.setting.cases:
        mask, trace = bench.where(case, bench.setting.scope, outcome.size)
        has_its_indices = {symbol for symbol in trace.symbols if symbol.domain} <= outcome.trace.symbols
        allowed = failure.where.carried, failure.where.stated
        if has_its_indices and any(_explains(mask & these & telling, outcome) for these in allowed):
            return " and ".join(map(str, case.items)).replace(CURLY, "")
    return ""


def _explains(mask: Array, outcome: Outcome) -> bool:
    """It has three cases, or a sixth of them where there are few, and the line fails in none."""
    return bool(mask.sum() >= min(3, mask.size / 6) and not (mask & outcome.fails).any())
