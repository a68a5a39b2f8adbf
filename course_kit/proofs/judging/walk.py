"""Go through a proof in order, and examine each relation that it claims."""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Role
from course_kit.proofs.judging import suppositions
from course_kit.proofs.judging.definitions import defines, is_assignment
from course_kit.proofs.judging.equivalence import equivalence
from course_kit.proofs.judging.examine import Examined
from course_kit.proofs.judging.implicit import introduces, names_the_terms
from course_kit.proofs.judging.notation import is_function_space
from course_kit.proofs.judging.proof import Link, Proof
from course_kit.proofs.reading.cues import PUNCTUATION, Mood, Statement
from course_kit.proofs.reading.sentences import Formula, Side
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import Chain, Name, Number, factors, head

_LOOK_AHEAD = 8
_LEADS_ON = frozenset([":", "⇒", "then", "alors", "implies", "implique", "gives", "donne", "means", "forces"])
_CONCLUDES = frozenset(["⇒", "so", "hence", "thus", "therefore", "then", "donc", "dc", "alors"])


def walked(proof: Proof) -> Proof:
    walk = _Walk(proof)
    for statement in proof.statements:
        # What trails a claim is read before it.
        if not statement.is_trailing:
            for qualifier in takewhile(lambda other: other.is_trailing, proof.after(statement)):
                if qualifier.mood is not Mood.DEFINE or _may_define(proof, qualifier):
                    walk.take(qualifier)
        walk.take(statement)
        if (
            statement.is_trailing
            and statement.mood is Mood.SUPPOSE
            and statement.formula
            and statement.formula.signs
        ):
            proof.notation.make_generic_again(statement.formula.tokens[0].value)
    proof.links.sort(key=lambda link: link.sign.start)
    return proof


@dataclass
class _Walk:
    proof: Proof
    done: set[Statement] = field(default_factory=set)
    # Those that stand beside an ⇔, and are not always true.
    conditions: set[Statement] = field(default_factory=set)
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
        elif suppositions.declares(proof, statement, formula):
            return
        elif statement.mood is Mood.SUPPOSE and formula.sides[0].tokens:
            suppositions.take_hypothesis(proof, statement, formula)
        elif not self._is_equivalence(statement, formula):
            self._take_chain(statement, formula)

    def _take_chain(self, statement: Statement, formula: Formula) -> None:
        proof, sides = self.proof, formula.sides
        for place, sign in enumerate(formula.signs):
            left, right = sides[place : place + 2]
            if sign.value == "=" and left.is_readable and right.is_readable:
                introduces(proof, left.tree, right.tree)
            if (
                not place
                and sign.value in "=≔"
                and left.tokens
                and self._defines(statement, left, sign, right)
            ):
                continue
            if place and sign.value == "∈" and right.is_readable and is_function_space(right.tree):
                continue
            if right is sides[-1] and left.tokens and self._names_it(statement, left, sign, right):
                continue
            link = (
                self._link(statement, left, sign, right)
                if left.tokens or place
                else self._continued(statement, sign, right)
            )
            if not place and left.tokens and is_assignment(proof, link):
                why = "it is about values that you chose, and not my instances"
                proof.cast_doubt(statement, why, 2)
                for earlier in (earlier for earlier in proof.links if earlier.sentence == statement.sentence):
                    earlier.doubt = why
            elif self._is_condition(statement, formula, link) and link.claim:
                proof.suppose(statement, Chain((link.claim.left, link.claim.right), (sign.value,)))
            else:
                proof.links.append(link)

    def _defines(self, statement: Statement, target: Side, sign: Token, meaning: Side) -> bool:
        if meaning.is_readable:
            for name in sorted(meaning.tree.names - self.proof.notation.scope.symbols.keys()):
                self._take_later_definition(statement, name)
        return defines(self.proof, statement, target, sign, meaning)

    def _names_it(self, statement: Statement, meaning: Side, sign: Token, target: Side) -> bool:
        """As in "… =: A"."""
        if sign.value not in "=≕≔" or not target.is_readable:
            return False
        if (
            sign.value == "≕"
            and meaning.is_readable
            and names_the_terms(self.proof, target.tree, meaning.tree)
        ):
            return True
        found = self.proof.notation.match(target.tree)
        is_new = (
            (not found or found.is_stand_in) and len(factors(target.tree)) == 1 and head(target.tree) != "I"
        )
        is_later = any(
            _starts_with(other, head(target.tree))
            for other in self.proof.after(statement)[:2]
            if other.is_trailing
        )
        return (sign.value != "=" or (is_new and not is_later)) and defines(
            self.proof, statement, target, sign, meaning
        )

    def _link(self, statement: Statement, left: Side, sign: Token, right: Side) -> Link:
        link = self.proof.link(statement, left, sign, right)
        if isinstance(error := link.examined.error, Unknown) and self._take_later_definition(
            statement, error.name
        ):
            return self._link(statement, left, sign, right)
        return link

    def _take_later_definition(self, statement: Statement, name: str) -> bool:
        for later in self.proof.after(statement)[:_LOOK_AHEAD]:
            if (
                later not in self.done
                and name[0] not in "𝔼ℙ"
                and _starts_with(later, name)
                and _introduces(later)
                and _may_define(self.proof, later)
            ):
                self.take(later)
                return True
        return False

    def _continued(self, statement: Statement, sign: Token, right: Side) -> Link:
        """It goes on from the end of a formula before it, or from the start of that chain. Remarks may come between."""
        earlier = [other for other in self.proof.before(statement) if other.formula][:6]
        earlier.sort(key=_is_remark)
        links = []
        for other in earlier:
            assert other.formula
            ends = other.formula.sides[-1], self.heads.get(other, other.formula.sides[0])
            self.heads.setdefault(statement, ends[1])
            for end in dict.fromkeys(ends):
                links.append(self._link(statement, end, sign, right))
                if links[-1].examined.holds:
                    self.heads[statement] = ends[1]
                    return links[-1]
            # An inequality might hold by chance with a formula that it does not go on from.
            is_direct = (
                other is self.proof.before(statement)[0]
                and set(statement.before) <= PUNCTUATION
                and not _is_remark(other)
            )
            if sign.value != "=" and (is_direct or len(links) > 2):
                break
        link = links[0] if links else self._link(statement, Side([]), sign, right)
        is_in_words = bool(statement.before) and statement.before[-1] not in PUNCTUATION
        return self._link(statement, Side([]), sign, right) if is_in_words else link

    def _is_condition(self, statement: Statement, formula: Formula, link: Link) -> bool:
        """As in "t > 0: …", "β̂_j ≠ 0 ⇒ …" and "it suffices that …"."""
        examined, claim = link.examined, link.claim
        if (examined.is_partial or examined.holds) and self._is_case_label(statement, formula):
            return True
        if not examined.is_partial or not examined.outcome or not claim or not formula.sides[0].tokens:
            return False
        scope = self.proof.notation.scope
        if statement.mood is Mood.TENTATIVE or all(
            isinstance(s, Number) or scope.is_generic(str(s)) for s in (claim.left, claim.right)
        ):
            return True
        is_of_inputs = all(symbol.draw and not symbol.is_random for symbol in examined.outcome.trace.symbols)
        if is_of_inputs and claim.sign != "=" and len(link.left.tokens) + len(link.right.tokens) <= 6:
            return True
        if (
            statement.aside
            and claim.sign != "="
            and claim.is_short
            and not set(statement.before) & {"since", "because", "car"}
        ):
            return True
        is_generic = any(symbol.role is Role.ANY for symbol in examined.outcome.trace.symbols)
        is_short = len(link.left.tokens) + len(link.right.tokens) <= 16 and len(formula.signs) <= 2
        leads_on = self._word_after_its_list(statement) in _LEADS_ON
        is_bare = claim.sign != "=" and any(
            isinstance(s, Name) and scope.is_generic(s.text) for s in (claim.left, claim.right)
        )
        is_put_forward = (leads_on or is_bare) and not _CONCLUDES & set(statement.before[-2:])
        return is_short and (statement.mood is Mood.DEFINE or (is_generic and is_put_forward))

    def _is_case_label(self, statement: Statement, formula: Formula) -> bool:
        is_short_bound = len(formula.tokens) <= 12 and all(sign.value in "<≤>≥" for sign in formula.signs)
        stands_alone = set(statement.before[-1:]) <= PUNCTUATION and bool(formula.sides[0].tokens)
        return is_short_bound and stands_alone and self._word_after_its_list(statement) == ":"

    def _word_after_its_list(self, statement: Statement) -> str:
        """The colon of "x > t, y ≤ t: …" follows both."""
        for member in statement, *self.proof.after(statement)[:2]:
            if words := [word for word in member.after if word not in (",", "and", "et")]:
                return words[0]
            if not member.after:
                break
        return ""

    def _is_equivalence(self, statement: Statement, formula: Formula) -> bool:
        """Between conditions that are not always true, what is claimed is that they go together."""
        proof = self.proof
        earlier, later = proof.before(statement)[:1], proof.after(statement)[:1]
        if statement.arrow == "⇔" and earlier and earlier[0] in self.conditions and earlier[0].formula:
            self.conditions.add(statement)
            doubt = proof.doubt(statement)
            examined = Examined(
                equivalence(proof.bench(), proof.notation.scope, earlier[0], statement, proof.around)
            )
            sides = Side(earlier[0].formula.tokens), Side(formula.tokens)
            proof.links.append(
                Link(sides[0], replace(formula.signs[0], value="⇔"), sides[1], examined, None, doubt)
            )
            return True
        if (
            later
            and later[0].is_plain_equivalence
            and later[0].formula
            and later[0].formula.signs
            and formula.sides[0].tokens
        ):
            relations = zip(formula.sides, formula.signs, formula.sides[1:], strict=False)
            if not all(self._link(statement, *relation).examined.holds for relation in relations):
                self.conditions.add(statement)
                return True
        return False


def _may_define(proof: Proof, statement: Statement) -> bool:
    formula = statement.formula
    if not formula or not formula.signs or not formula.sides[0].is_readable:
        return True
    is_bound = formula.signs[0].value in "≤≥" and len(formula.sides[0].tokens) > 1
    return not is_bound and proof.notation.blank(formula.sides[0].tree, None, is_cued=True) is not None


def _starts_with(statement: Statement, name: str) -> bool:
    formula = statement.formula
    if (
        not formula
        or not formula.signs
        or formula.signs[0].value not in "=≔∈~>"
        or not formula.sides[0].is_readable
    ):
        return False
    return head(factors(formula.sides[0].tree)[0]) == name


def _introduces(statement: Statement) -> bool:
    assert statement.formula
    return (
        statement.mood is Mood.DEFINE
        or statement.is_trailing
        or statement.formula.signs[0].value != "="
        or (statement.before[:1] == [","] and set(statement.before) <= PUNCTUATION)
    )


def _is_remark(statement: Statement) -> bool:
    """It justifies a step, at the end of its line or in brackets."""
    assert statement.formula
    if not statement.formula.signs:
        return len(statement.formula.tokens) <= 3 or not set(statement.after) <= PUNCTUATION
    reasons = {"since", "because", "car", "comme", "as", "by", "par", "puisque", "using", "—"} & set(
        statement.before[-3:]
    )
    return bool(
        statement.aside
        or statement.is_trailing
        or (reasons and "\n" not in statement.before and statement.formula.sides[0].tokens)
    )
