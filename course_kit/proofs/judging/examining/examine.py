"""The verdict on one relation. It is false only if every reading fails, and nothing casts doubt on the reading."""

from dataclasses import dataclass, replace

from course_kit.proofs.evaluating.context import SIZES, TooCostly, TooLarge, Trace
from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Role, Symbol
from course_kit.proofs.evaluating.values import Misfit, Mismatch
from course_kit.proofs.judging.examining import letters
from course_kit.proofs.judging.examining.failures import Failure, finding_of
from course_kit.proofs.judging.examining.hypotheses import Circumstances, cases
from course_kit.proofs.judging.examining.trial import Bench, Claim, Outcome, Reading
from course_kit.proofs.judging.findings import Finding, Verdict, unchecked
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Name, head, unscripted


@dataclass(frozen=True)
class Examined:
    finding: Finding
    # It is true in some cases, and false in others.
    is_partial: bool = False
    error: Unchecked | None = None
    outcome: Outcome | None = None
    # A refutation stands only if some other line bears these out.
    guesses: frozenset[tuple[str, Symbol]] = frozenset()

    @property
    def holds(self) -> bool:
        return self.finding.verdict is Verdict.HOLDS


def examine(bench: Bench, claim: Claim, around: Circumstances) -> Examined:
    try:
        examined = _under_every_reading(bench, claim, around)
        # An identity of numbers, such as AB = BA, does not excuse one that fails for what its letters stand for.
        is_settled = examined.holds or (claim.sign == "=" and examined.outcome is not None)
        general = None if is_settled else letters.as_general_fact(claim, examined.error)
        if general and _under_every_reading(bench.afresh(), general, Circumstances()).holds:
            return Examined(Finding(Verdict.HOLDS, "taking its letters as arbitrary"))
        if isinstance(examined.error, Unknown):
            without = letters.if_it_cancels(bench.afresh(), claim, examined.error.name)
            return _under_every_reading(bench.afresh(), without, around) if without else examined
        return examined
    except Unchecked as error:
        return Examined(unchecked(error), error=error)


def _under_every_reading(bench: Bench, claim: Claim, around: Circumstances) -> Examined:
    """On as many instances as there is room for, with its hypotheses."""
    while True:
        try:
            return _on_these_instances(bench, claim, around)
        except TooLarge:
            if bench.tier + 1 == len(SIZES):
                raise
            bench.tier += 1


def _on_these_instances(bench: Bench, claim: Claim, around: Circumstances) -> Examined:
    failures: list[Failure] = []
    errors: list[tuple[Unchecked, Trace]] = []
    for reading in bench.readings():
        try:
            outcome = _computed(bench, claim, reading)
        except (TooCostly, TooLarge):
            raise
        except Unchecked as error:
            errors.append((error, bench.trace))
            if isinstance(error, Unknown):
                break
            continue
        failure = Failure(outcome, cases(bench, around, outcome)) if outcome.fails.any() else None
        if not failure or not failure.failing.any():
            used = outcome.trace
            around.borne_out |= used.guesses | used.spellings | {("", symbol) for symbol in used.symbols}
            return Examined(Finding(Verdict.HOLDS), outcome=outcome)
        failures.append(failure)
    if not failures:
        return _meaningless(claim, errors)
    if finding := _second_look(bench, claim, failures):
        return Examined(finding)
    outcome = failures[0].outcome
    finding = finding_of(bench, claim, around, failures, [error for error, _ in errors])
    if finding.verdict is Verdict.HOLDS:
        return Examined(finding)
    is_partial = any(failure.outcome.holds.any() for failure in failures)
    guesses = outcome.trace.guesses | {("", symbol) for symbol in _one_sided(claim, outcome)}
    return Examined(finding, is_partial, outcome=outcome, guesses=frozenset(guesses))


def _computed(bench: Bench, claim: Claim, reading: Reading) -> Outcome:
    outcome = bench.attempt(claim, reading)
    if not outcome.is_defined.any():
        # An index out of range rules a reading out, and a series that is slow to converge does not.
        raise (Unchecked if outcome.trace.is_cut_short else Misfit)("I cannot compute it on my instances")
    return outcome


def _second_look(bench: Bench, claim: Claim, failures: list[Failure]) -> Finding | None:
    """Puts a finer outcome in place of the first failure, and of any that comes close. None if they all stand."""
    for place, failure in enumerate(failures):
        carried = failure.where.carried
        if place and not (carried & ~failure.outcome.fails).any():
            continue
        outcome = bench.confirmed(claim, failure.outcome)
        failures[place] = Failure(outcome, replace(failure.where, carried=carried & outcome.is_defined))
        if not failures[place].failing.any():
            is_known = (carried & outcome.is_defined).sum() > carried.sum() / 2
            return Finding(Verdict.HOLDS) if is_known else unchecked("I cannot compute it precisely enough")
    return None


def _meaningless(claim: Claim, errors: list[tuple[Unchecked, Trace]]) -> Examined:
    """No reading could be computed. That is the student's slip only if plainly read sizes do not match."""
    error, trace = errors[0]
    is_mismatch = isinstance(error, Mismatch) and all(isinstance(other, Misfit) for other, _ in errors)
    is_doubtful = trace.doubts or any(symbol.replaces for symbol in trace.symbols)
    if not is_mismatch or is_doubtful or _has_doubtful_prime(claim):
        return Examined(unchecked(error), error=error)
    guesses = trace.guesses | {("", symbol) for symbol in trace.symbols if _has_unsure_shape(symbol)}
    finding = Finding(Verdict.FALSE, f"the shapes do not match: {error}")
    return Examined(finding, error=error, guesses=frozenset(guesses))


def _has_doubtful_prime(claim: Claim) -> bool:
    """Y′ and β̂′ may be other vectors, and no transposes."""
    primed = {head(node) for node in claim.parts if Name("′") in unscripted(node)[2]}
    return any(len(name) > 1 or name in ("Y", "ε", "β") for name in primed)


def _has_unsure_shape(symbol: Symbol) -> bool:
    is_loose_letter = symbol.role is Role.ANY and symbol.name.isascii() and not symbol.domain
    return symbol.role is Role.OWN or is_loose_letter


def _one_sided(claim: Claim, outcome: Outcome) -> set[Symbol]:
    """An equality may introduce the arbitrary letters that only one side has, as "f = v + w" does."""
    names = claim.left.names ^ claim.right.names if claim.sign == "=" else set()
    return {s for s in outcome.trace.symbols if s.role is Role.ANY and not s.domain and s.name in names}
