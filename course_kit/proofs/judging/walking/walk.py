"""Go through a proof in order, and examine each relation that it claims."""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.judging.examining.equivalence import equivalence
from course_kit.proofs.judging.examining.examine import Examined
from course_kit.proofs.judging.proof import Link, Proof, signs_of
from course_kit.proofs.judging.signs import DEFINING
from course_kit.proofs.judging.walking import suppositions
from course_kit.proofs.judging.walking.conditions import is_condition
from course_kit.proofs.judging.walking.declaring import declares
from course_kit.proofs.judging.walking.definitions import defines, is_assignment
from course_kit.proofs.judging.walking.implicit import introduces, names_the_terms
from course_kit.proofs.judging.walking.ranges import is_function_space
from course_kit.proofs.reading.cues import PUNCTUATION, Mood, Statement
from course_kit.proofs.reading.sentences import Formula, Side
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import Chain, factors, head
from course_kit.word_set import word_set

# In statements: for a definition that comes after its use, and for the formula that a line goes on from.
_LOOK_AHEAD, _LOOK_BACK = 8, 6
_LONGEST_TAG = 3  # tokens
_INTRODUCING = DEFINING | word_set("∈ ~ >")
_REASONS = word_set("since because car comme as by par puisque using —")
_QUALIFIES = word_set("and et or ou for pour")


def walked(proof: Proof) -> Proof:
    walk = _Walk(proof)
    for statement in proof.statements:
        # What trails a claim is read before it.
        if not statement.is_trailing:
            for qualifier in takewhile(lambda other: other.is_trailing, proof.after(statement)):
                if qualifier.mood is not Mood.DEFINE or _may_define(proof, qualifier):
                    walk.take(qualifier)
        walk.take(statement)
        # The k of "… for k = 0" has that value for one claim only.
        is_proviso = statement.is_trailing and statement.mood is Mood.SUPPOSE
        if is_proviso and statement.formula and statement.formula.signs:
            proof.notation.make_generic_again(statement.formula.tokens[0].value)
    proof.links.sort(key=lambda link: link.sign.start)
    return proof


@dataclass
class _Walk:
    proof: Proof
    done: set[Statement] = field(default_factory=set)
    # Those that stand beside an ⇔, and are not always true.
    conditions: dict[Statement, Formula] = field(default_factory=dict)
    # For a formula that goes on from another, the first side of the whole chain.
    heads: dict[Statement, Side] = field(default_factory=dict)

    def take(self, statement: Statement) -> None:
        if statement in self.done:
            return
        self.done.add(statement)
        proof, formula = self.proof, statement.formula
        if not formula:
            suppositions.take_words(proof, statement)
        elif not formula.signs:
            suppositions.take_mention(proof, statement, formula.sides[0])
        elif declares(proof, statement, formula):
            return
        elif statement.mood is Mood.SUPPOSE and formula.sides[0].tokens:
            suppositions.take_hypothesis(proof, statement, formula)
        elif not self._is_equivalence(statement, formula):
            self._take_chain(statement, formula)

    def _take_chain(self, statement: Statement, formula: Formula) -> None:
        proof = self.proof
        for left, sign, right in _relations(formula):
            if sign.value == "=" and left.is_readable and right.is_readable:
                introduces(proof, left.tree, right.tree)
            if self._is_notation(statement, formula, left, sign, right):
                continue
            is_first = left is formula.sides[0]
            if is_first and not left.tokens:
                proof.links.append(self._continued(statement, sign, right))
                continue
            link = self._link(statement, left, sign, right)
            if is_first and is_assignment(proof, link):
                _leave_my_instances(proof, statement)
            elif link.claim and is_condition(proof, statement, formula, link):
                proof.suppose(statement, Chain((link.claim.left, link.claim.right), (sign.value,)))
            else:
                proof.links.append(link)

    def _is_notation(
        self, statement: Statement, formula: Formula, left: Side, sign: Token, right: Side
    ) -> bool:
        """A chain may start with a definition, and end with a name or with "∈ L²"."""
        is_first, is_last = left is formula.sides[0], right is formula.sides[-1]
        if not is_first and sign.value == "∈" and right.is_readable and is_function_space(right.tree):
            return True
        if not left.tokens:
            return False
        may_define = sign.value in DEFINING and (is_first or sign.value != "=")
        if may_define and self._defines(statement, left, sign, right):
            return True
        return is_last and self._names_it(statement, left, sign, right)

    def _defines(self, statement: Statement, target: Side, sign: Token, meaning: Side) -> bool:
        if meaning.is_readable:
            for name in sorted(meaning.tree.names - self.proof.notation.scope.symbols.keys()):
                self._take_later_definition(statement, name)
        return defines(self.proof, statement, target, sign, meaning)

    def _names_it(self, statement: Statement, meaning: Side, sign: Token, target: Side) -> bool:
        """As in "… =: A"."""
        proof = self.proof
        if sign.value not in (*DEFINING, "≕") or not target.is_readable:
            return False
        if sign.value == "≕" and meaning.is_readable and names_the_terms(proof, target.tree, meaning.tree):
            return True
        found, name = proof.notation.match(target.tree), head(target.tree)
        is_new = (not found or found.is_stand_in) and len(factors(target.tree)) == 1 and name != "I"
        is_later = any(
            other.is_trailing and _starts_with(other, name) for other in proof.after(statement)[:2]
        )
        may_name = sign.value != "=" or (is_new and not is_later)
        return may_name and defines(proof, statement, target, sign, meaning)

    def _link(self, statement: Statement, left: Side, sign: Token, right: Side) -> Link:
        link = self.proof.link(statement, left, sign, right)
        error = link.examined.error
        if isinstance(error, Unknown) and self._take_later_definition(statement, error.name):
            return self._link(statement, left, sign, right)
        return link

    def _take_later_definition(self, statement: Statement, name: str) -> bool:
        if name.startswith(("𝔼", "ℙ")):
            return False
        for later in self.proof.after(statement)[:_LOOK_AHEAD]:
            is_of_it = later not in self.done and _starts_with(later, name)
            if is_of_it and _is_introduction(later) and _may_define(self.proof, later):
                self.take(later)
                return True
        return False

    def _continued(self, statement: Statement, sign: Token, right: Side) -> Link:
        """It goes on from the end of a formula before it, or from the start of that chain. Remarks may come between."""
        before = self.proof.before(statement)
        earlier = [(other, other.formula) for other in before if other.formula][:_LOOK_BACK]
        tried = []
        for other, formula in sorted(earlier, key=lambda pair: _is_remark(*pair)):
            start = self.heads.get(other, formula.sides[0])
            self.heads.setdefault(statement, start)
            for end in dict.fromkeys([formula.sides[-1], start]):
                tried.append(self._link(statement, end, sign, right))
                if tried[-1].examined.holds:
                    self.heads[statement] = start
                    return tried[-1]
            # An inequality might hold by chance with a formula that it does not go on from.
            is_next = other is before[0] and set(statement.before) <= PUNCTUATION
            if sign.value != "=" and (len(tried) > 2 or (is_next and not _is_remark(other, formula))):
                break
        follows_words = not set(statement.before[-1:]) <= PUNCTUATION
        return self._link(statement, Side([]), sign, right) if follows_words or not tried else tried[0]

    def _is_equivalence(self, statement: Statement, formula: Formula) -> bool:
        """Between conditions that are not always true, what is claimed is that they go together."""
        earlier, later = self.proof.before(statement)[:1], self.proof.after(statement)[:1]
        if statement.arrow == "⇔" and earlier and earlier[0] in self.conditions:
            self.conditions[statement] = formula
            self._link_conditions(earlier[0], statement)
        elif formula.sides[0].tokens and any(s.is_plain_equivalence and signs_of(s) for s in later):
            links = (self._link(statement, *relation) for relation in _relations(formula))
            if not all(link.examined.holds for link in links):
                self.conditions[statement] = formula
        return statement in self.conditions

    def _link_conditions(self, first: Statement, second: Statement) -> None:
        proof, left, right = self.proof, self.conditions[first], self.conditions[second]
        doubt, beside = proof.turn_to(second), {*first.before[-1:], *second.after[:2]}
        is_qualified = not second.is_plain_equivalence or bool(_QUALIFIES & beside)
        finding = equivalence(proof.bench(), proof.notation.scope, (left, right), proof.around, is_qualified)
        sign = replace(right.signs[0], value="⇔")
        relation = Side(left.tokens), sign, Side(right.tokens)
        proof.links.append(Link(second, proof.notation.scope, *relation, Examined(finding), doubt=doubt))


def _relations(formula: Formula) -> list[tuple[Side, Token, Side]]:
    return [*zip(formula.sides, formula.signs, formula.sides[1:], strict=False)]


def _leave_my_instances(proof: Proof, statement: Statement) -> None:
    why = "it is about values that you chose, and not my instances"
    proof.cast_doubt(statement, why, paragraphs=2)
    for link in proof.links:
        if link.claim and link.statement.sentence == statement.sentence:
            link.doubt = why


def _may_define(proof: Proof, statement: Statement) -> bool:
    formula = statement.formula
    if not formula or not formula.signs or not formula.sides[0].is_readable:
        return True
    is_bound = formula.signs[0].value in ("≤", "≥") and len(formula.sides[0].tokens) > 1
    return not is_bound and proof.notation.blank(formula.sides[0].tree, None, is_cued=True) is not None


def _starts_with(statement: Statement, name: str) -> bool:
    formula = statement.formula
    if not formula or not formula.signs or not formula.sides[0].is_readable:
        return False
    return formula.signs[0].value in _INTRODUCING and head(factors(formula.sides[0].tree)[0]) == name


def _is_introduction(statement: Statement) -> bool:
    """A plain equality further on is one only after "where", "let" or a comma."""
    is_listed = statement.before[:1] == [","] and set(statement.before) <= PUNCTUATION
    return (
        statement.mood is Mood.DEFINE or statement.is_trailing or is_listed or signs_of(statement)[0] != "="
    )


def _is_remark(statement: Statement, formula: Formula) -> bool:
    """It justifies a step, at the end of its line or in brackets."""
    if not formula.signs:
        return len(formula.tokens) <= _LONGEST_TAG or not set(statement.after) <= PUNCTUATION
    is_reason = _REASONS & set(statement.before[-3:]) and "\n" not in statement.before
    return bool(statement.aside or statement.is_trailing or (is_reason and formula.sides[0].tokens))
