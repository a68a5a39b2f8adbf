"""The verdict on one relation. It is false only if every reading fails, and nothing casts doubt on the reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from course_kit.proofs.evaluating.context import SIZES, SOLVED, TooCostly, TooLarge, Trace
from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Role, Symbol, label
from course_kit.proofs.evaluating.values import Array, Misfit, Mismatch, is_zero
from course_kit.proofs.judging import explain, letters
from course_kit.proofs.judging.findings import Finding, Verdict
from course_kit.proofs.judging.hypotheses import Cases, Hypothesis, cases
from course_kit.proofs.judging.trial import Bench, Claim, Outcome
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Name, Node, Number, head, unscripted
from course_kit.proofs.reading.vocabulary import CURLY

# An equality that is true of more cases than this is no coincidence. A long one has more ways to be so by chance.
_SOME, _MANY = 0.08, 0.3


@dataclass
class Circumstances:
    hypotheses: list[Hypothesis]
    sentence: int
    # A hypothesis was given in words.
    is_vague: bool = False
    # As in "for p large enough".
    is_about_size: bool = False
    # The guessed symbols under which some line has held.
    borne_out: set[tuple[str, Symbol]] = field(default_factory=set)
    # The doubts about letters described in words, once a line has shown what they stand for.
    explained: set[str] = field(default_factory=set)
    # The letters said to be arbitrary.
    universal: set[str] = field(default_factory=set)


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


def unchecked(why: object) -> Finding:
    return Finding(Verdict.UNCHECKED, str(why))


def examine(bench: Bench, claim: Claim, around: Circumstances) -> Examined:
    try:
        examined = _under_every_reading(bench, claim, around)
        if not examined.holds and (general := letters.as_general_fact(claim, examined.error)):
            is_true = _under_every_reading(bench.afresh(), general, Circumstances([], 0)).holds
            if is_true:
                return Examined(Finding(Verdict.HOLDS, "taking its letters as arbitrary"))
        if isinstance(examined.error, Unknown) and (
            without := letters.if_it_cancels(bench.afresh(), claim, examined.error.name)
        ):
            return _under_every_reading(bench.afresh(), without, around)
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
    failures: list[tuple[Outcome, Cases]] = []
    errors: list[Unchecked] = []
    trace = Trace()
    for reading in bench.readings():
        try:
            outcome = bench.attempt(claim, reading)
            if not outcome.is_defined.any():
                # An index out of range rules a reading out, and a series that is slow to converge does not.
                raise (Unchecked if outcome.trace.is_cut_short else Misfit)(
                    "I cannot compute it on my instances"
                )
        except (TooCostly, TooLarge):
            raise
        except Unchecked as error:
            errors.append(error)
            trace = bench.trace if len(errors) == 1 else trace
            if isinstance(error, Unknown):
                break
            continue
        where = cases(bench, around.hypotheses, outcome, around.sentence) if outcome.fails.any() else None
        if not where or not (outcome.fails & where.carried).any():
            used = outcome.trace
            around.borne_out |= used.guesses | used.spellings | {("", symbol) for symbol in used.symbols}
            return Examined(Finding(Verdict.HOLDS), outcome=outcome)
        failures.append((outcome, where))
    if not failures:
        return _meaningless(claim, errors, trace)
    for place, (outcome, where) in enumerate(failures):
        # One clear failure is confirmed. The other readings need a second look only if they come close.
        if not place or _is_close(outcome, where):
            outcome = bench.confirmed(claim, outcome)
            failures[place] = outcome, replace(where, carried=where.carried & outcome.is_defined)
            if not (outcome.fails & where.carried).any():
                is_known = (where.carried & outcome.is_defined).sum() > where.carried.sum() / 2
                return Examined(
                    Finding(Verdict.HOLDS) if is_known else unchecked("I cannot compute it precisely enough")
                )
    return _of_failures(bench, claim, around, failures, errors)


def _is_close(outcome: Outcome, where: Cases) -> bool:
    return bool((where.carried & ~outcome.fails).any())


def _meaningless(claim: Claim, errors: list[Unchecked], trace: Trace) -> Examined:
    # Y′ and β̂′ may be other vectors, and no transposes.
    primed = {
        head(node)
        for side in (claim.left, claim.right)
        for node in side.walk()
        if Name("′") in unscripted(node)[2]
    }
    is_plain = all(len(name) <= 1 and name not in ("Y", "ε", "β") for name in primed)
    is_plain = is_plain and not trace.doubts and not any(symbol.replaces for symbol in trace.symbols)
    if is_plain and isinstance(errors[0], Mismatch) and all(isinstance(error, Misfit) for error in errors):
        finding = Finding(Verdict.FALSE, f"the shapes do not match: {errors[0]}")
        own = {
            ("", s)
            for s in trace.symbols
            if s.role is Role.OWN or (s.role is Role.ANY and s.name.isascii() and not s.domain)
        }
        return Examined(finding, error=errors[0], guesses=frozenset(trace.guesses | own))
    return Examined(unchecked(errors[0]), error=errors[0])


def _of_failures(
    bench: Bench,
    claim: Claim,
    around: Circumstances,
    failures: list[tuple[Outcome, Cases]],
    errors: list[Unchecked],
) -> Examined:
    outcome, where = failures[0]
    is_partial = any((other.is_defined & ~other.fails).any() for other, _ in failures)

    def examined(finding: Finding) -> Examined:
        guesses = outcome.trace.guesses | {("", symbol) for symbol in _one_sided(claim, outcome)}
        return Examined(finding, is_partial, outcome=outcome, guesses=frozenset(guesses))

    # That its vectors minimise something cannot help an identity which speaks of nothing else.
    is_identity = (
        claim.sign == "="
        and len([*claim.left.walk(), *claim.right.walk()]) > 14
        and all(s.role is not Role.GIVEN for s in outcome.trace.symbols)
    )
    if (
        is_identity
        and outcome.trace.doubts
        and all(doubt.endswith(letters.MINIMISER) for doubt in outcome.trace.doubts)
    ):
        return examined(explain.refutation(bench, claim, outcome, outcome.fails & where.carried))
    special = letters.special_value(bench, claim, outcome, where.carried)
    if special and special[0].doubt:
        around.explained.add(special[0].doubt)
        return Examined(Finding(Verdict.HOLDS, f"taking {special[0].name} as {special[1].written}"))
    if doubt := next(
        (d for d in _doubts(bench, claim, around, failures, errors) if d not in around.explained), ""
    ):
        return examined(unchecked(doubt))
    for failure in failures:
        if condition := _condition(bench, claim, around, *failure):
            return examined(Finding(Verdict.CONDITIONAL, condition))
    if special:
        letter, value = special
        return examined(
            Finding(
                Verdict.CONDITIONAL,
                f"it holds for {letter.name} = {value.written}, but not for every {letter.name}",
            )
        )
    if (
        claim.sign == "="
        and isinstance(claim.right, Number)
        and letters.unknown_of(claim, outcome, around.universal)
    ):
        return examined(unchecked("it reads as an equation to solve"))
    refutation = explain.refutation(bench, claim, outcome, outcome.fails & where.carried)
    if (
        _is_bare(claim.left)
        and _is_bare(claim.right)
        and (not refutation.reason or isinstance(claim.right, Number))
    ):
        return examined(unchecked("it may set a value, or be about one case"))
    return examined(refutation)


def _one_sided(claim: Claim, outcome: Outcome) -> set[Symbol]:
    """An equality may introduce the arbitrary letters that only one side has, as "f = v + w" does."""
    letters_of_one = claim.left.names ^ claim.right.names if claim.sign == "=" else set()
    return {
        s for s in outcome.trace.symbols if s.role is Role.ANY and not s.domain and s.name in letters_of_one
    }


def _is_bare(side: Node) -> bool:
    return isinstance(side, Number) or (
        bool(head(side)) and all(label(sup) in ("*", "1", "′") for sup in unscripted(side)[2])
    )


def _doubts(
    bench: Bench,
    claim: Claim,
    around: Circumstances,
    failures: list[tuple[Outcome, Cases]],
    errors: list[Unchecked],
) -> Iterator[str]:
    outcome, where = failures[0]
    trace = outcome.trace
    yield from sorted(trace.doubts)
    yield from (str(error) for error in errors if not isinstance(error, Misfit))
    if claim.sign in "≈≠":
        yield "it is approximate" if claim.sign == "≈" else "it is not so in all my instances"
    if around.is_about_size and claim.sign != "=" and trace.symbols & bench.setting.sizes:
        yield "it may need other sizes than mine"
    if where.is_unmet:
        yield "none of my instances meets its hypothesis"
    for symbol in claim.scope:
        if symbol.replaces in trace.symbols and _is_behind(symbol, trace):
            yield f"you gave {symbol.written} a new meaning, and other symbols rest on the old one"
    if (
        trace.symbols
        and all(symbol.domain or (symbol.replaces and symbol.replaces.domain) for symbol in trace.symbols)
        and len([*claim.left.walk(), *claim.right.walk()]) < 14
    ):
        yield "it may be a condition on the indices"
    if trace.symbols and trace.symbols <= bench.setting.sizes and claim.sign != "=":
        yield "it is about the sizes, which are fixed in my instances"


def _is_behind(symbol: Symbol, trace: Trace) -> bool:
    """Whether the symbol that it replaces is still at work within one of the problem's."""
    assert symbol.replaces
    return symbol.replaces.role is Role.GIVEN or any(
        symbol.name in s.free_letters for s in trace.symbols if s is not symbol
    )


def _condition(bench: Bench, claim: Claim, around: Circumstances, outcome: Outcome, where: Cases) -> str:
    """A line that is true in some cases may lack only a hypothesis."""
    holds = outcome.is_defined & ~outcome.fails
    if outcome.trace.error > SOLVED and outcome.comparison.sign == "=":
        # To be within a wide tolerance now and then is chance.
        holds = holds & outcome.is_tight
    found = outcome.comparison
    is_against_zero = is_zero(found.left) or is_zero(found.right) or not found.is_literal
    telling = where.stated & outcome.is_defined & (is_against_zero | ~outcome.is_trivial | outcome.fails)
    if not (holds & telling).any():
        return ""
    is_case_stated = found.sign != "=" and any(
        h.sentence == around.sentence and h.is_about_an_index for h in around.hypotheses
    )
    for node in () if is_case_stated else bench.setting.cases:
        mask, trace = bench.where(node, bench.setting.scope, outcome.size)
        indices = {symbol for symbol in trace.symbols if symbol.domain}
        for allowed in where.carried, where.stated:
            if indices <= outcome.trace.symbols and _explains(mask & allowed & telling, outcome):
                return (
                    f"it holds when {' and '.join(map(str, node.items))}".replace(CURLY, "")
                    if claim.sign != "∈"
                    else "it holds in some cases only"
                )
    # A wrong index does no harm where two indices are equal, or one is 0.
    is_lucky = found.sign == "=" and not is_against_zero
    if is_lucky and any(not (holds & telling & ~mask).any() for mask in letters.coincidences(outcome)):
        return ""
    share = (holds & telling).sum() / telling.sum()
    has_free_number = any(
        symbol.role is Role.ANY and letters.is_scalar(outcome, symbol) for symbol in outcome.trace.symbols
    )
    is_equality = found.sign == "=" and (has_free_number or not found.is_literal)
    if (is_equality and share > (_SOME if is_against_zero or claim.is_short else _MANY)) or around.is_vague:
        return "it holds in some cases only"
    if _explains(where.stated & ~where.carried & telling, outcome):
        return "it fails under a hypothesis that you made earlier"
    return ""


def _explains(mask: Array, outcome: Outcome) -> bool:
    return bool(mask.sum() >= min(3, mask.size / 6) and not (mask & outcome.fails).any())
