"""What is known at a point of a proof: its notation, its hypotheses and the relations examined so far."""

from dataclasses import dataclass, field
from itertools import takewhile

from course_kit.proofs import limits
from course_kit.proofs.evaluating.context import Budget, Cache
from course_kit.proofs.evaluating.symbols import Scope, Symbol
from course_kit.proofs.evaluating.values import Value
from course_kit.proofs.judging.examining.examine import Examined, examine
from course_kit.proofs.judging.examining.hypotheses import IN_SETTING, Circumstances, Hypothesis
from course_kit.proofs.judging.examining.trial import Bench, Claim
from course_kit.proofs.judging.findings import Finding, Verdict, unchecked
from course_kit.proofs.judging.notation import Notation
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.cues import SOMEWHERE, VAGUE, Mood, Statement
from course_kit.proofs.reading.sentences import Side
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import Node
from course_kit.proofs.settings.setting import Setting
from course_kit.word_set import word_set

# What follows these is claimed, though they may introduce a condition: "the gradient is zero".
_FIRM_CUES = word_set("zero only exactly")
_THEN = word_set("then alors")


def signs_of(statement: Statement) -> list[str]:
    return [sign.value for sign in statement.formula.signs] if statement.formula else []


@dataclass
class Link:
    """One claimed relation."""

    statement: Statement
    scope: Scope
    left: Side
    sign: Token
    right: Side
    examined: Examined
    claim: Claim | None = None
    doubt: str = ""

    @property
    def length(self) -> int:
        return len(self.left.tokens) + len(self.right.tokens)

    def finding(self, borne_out: set[tuple[str, Symbol]]) -> Finding:
        guesses = sorted(symbol.written for _, symbol in self.examined.guesses - borne_out)
        doubt = self.doubt or (guesses and f"I am not sure that you mean {guesses[0]}")
        is_refuted = self.examined.finding.verdict in (Verdict.FALSE, Verdict.CONDITIONAL)
        return unchecked(doubt) if doubt and is_refuted else self.examined.finding


@dataclass(frozen=True)
class Shadow:
    """Statements that rest on something which my instances do not reflect."""

    over: frozenset[Statement]
    why: str


@dataclass
class Proof:
    setting: Setting
    statements: list[Statement]
    work: float = limits.WORK_OF_A_PROOF
    links: list[Link] = field(default_factory=list)
    shadows: list[Shadow] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.notation = Notation(Scope(dict(self.setting.scope.symbols)))
        given = [Hypothesis(node, self.setting.scope, IN_SETTING) for node in self.setting.assumptions]
        self.around = Circumstances(given)
        self._places = {statement: place for place, statement in enumerate(self.statements)}
        self._budget = Budget(0)
        self._known: Cache = {}

    def bench(self) -> Bench:
        """With the work that one relation may take."""
        self.work += self._budget.left - limits.WORK_OF_A_COMPARISON
        self._budget = Budget(min(limits.WORK_OF_A_RELATION, self.work))
        self.work -= self._budget.left
        return Bench(self.setting, self._budget, self._known)

    def value(self, node: Node) -> Value | None:
        try:
            return self.bench().value(node, self.notation.scope)[0]
        except Unchecked:
            return None

    def after(self, statement: Statement) -> list[Statement]:
        return self.statements[self._places[statement] + 1 :]

    def before(self, statement: Statement) -> list[Statement]:
        """The nearest first."""
        return self.statements[: self._places[statement]][::-1]

    def suppose(self, statement: Statement, node: Node, is_denied: bool = False) -> None:
        self.around.hypotheses.append(
            Hypothesis(node, self.notation.scope, statement.sentence, is_denied, len(self.links))
        )

    def cast_doubt(self, statement: Statement, why: str, paragraphs: int = 1) -> None:
        """An "if" reaches to the end of its paragraph or to an "otherwise", unless it is a remark or is done with."""
        over = [statement]
        if statement.is_trailing:
            over += next(([s] for s in self.before(statement) if not s.is_trailing), [])
        if paragraphs > 1 or why == VAGUE or self._has_consequence(statement):
            over += takewhile(lambda other: _is_within(other, statement, paragraphs), self.after(statement))
        self.shadows.append(Shadow(frozenset(over), why))

    def _has_consequence(self, statement: Statement) -> bool:
        """A relation follows in its sentence, or "then" in the next."""
        return not statement.is_trailing and any(
            (other.sentence == statement.sentence and signs_of(other))
            or (other.sentence == statement.sentence + 1 and _THEN & set(other.before))
            for other in self.after(statement)
        )

    def link(self, statement: Statement, left: Side, sign: Token, right: Side) -> Link:
        try:
            claim = Claim(left.tree, sign.value, right.tree, self.notation.scope)
        except Unchecked as error:
            return Link(statement, self.notation.scope, left, sign, right, Examined(unchecked(error)))
        doubt = self.turn_to(statement)
        if statement.mood is Mood.TENTATIVE and statement.cue not in _FIRM_CUES:
            doubt = doubt or "it may be a condition, and no claim"
        examined = examine(self.bench(), claim, self.around)
        return Link(statement, claim.scope, left, sign, right, examined, claim, doubt)

    def turn_to(self, statement: Statement) -> str:
        """Puts its circumstances in force, and returns any reason not to call it false."""
        reasons = [shadow.why for shadow in self.shadows if statement in shadow.over]
        self.around.sentence, self.around.is_about_size = statement.sentence, VAGUE in reasons
        self.around.is_vague = bool({VAGUE, SOMEWHERE} & set(reasons))
        return next((why for why in [statement.doubt, *reasons] if why not in ("", VAGUE, SOMEWHERE)), "")


def _is_within(other: Statement, supposition: Statement, paragraphs: int) -> bool:
    if supposition.aside and (other.sentence, other.aside) != (supposition.sentence, supposition.aside):
        return False
    return other.mood is not Mood.OTHERWISE and other.paragraph < supposition.paragraph + paragraphs
