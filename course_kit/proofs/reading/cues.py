"""What the words around a formula make of it: a claim, a hypothesis or a definition. In English and in French."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from course_kit.proofs.reading.sentences import Formula, Sentence
from course_kit.proofs.reading.vocabulary import Kind


class Mood(Enum):
    CLAIM = auto()
    # A claim if it is true, and otherwise a condition, as after "it suffices that".
    TENTATIVE = auto()
    SUPPOSE = auto()
    DEFINE = auto()
    # These two have no formula.
    SUPPOSE_IN_WORDS = auto()
    OTHERWISE = auto()


@dataclass(eq=False)
class Statement:
    mood: Mood
    formula: Formula | None
    sentence: int
    paragraph: int
    cue: str = ""
    # The words since the formula before it, and up to the next.
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # Why it must not be called false.
    doubt: str = ""
    # It qualifies the claim before it, as in "… for j in S".
    is_trailing: bool = False
    # The number of the bracketed remark that holds it, or 0.
    aside: int = 0

    @property
    def arrow(self) -> str:
        words = " ".join(word for word in self.before if word not in PUNCTUATION)
        return "⇔" if _EQUIVALENT.search(words) else "⇒" if "⇒" in words else ""

    @property
    def is_plain_equivalence(self) -> bool:
        """Nothing but "if and only if" stands between it and the formula before."""
        return self.arrow == "⇔" and set(self.before) <= _ARROW_WORDS | PUNCTUATION

    @property
    def is_of_minimisers(self) -> bool:
        return any(word.startswith("minimi") for word in [*self.before[-2:], *self.after[:4]])

    @property
    def is_of_norm_one(self) -> bool:
        return bool(
            {"unit", "unitaire", "unité", "normé", "normalised", "normalized"}
            & {*self.before[-3:], *self.after[:5]}
        )

    @property
    def is_described(self) -> bool:
        """Whether the words single out a value of it, as in "let j be the largest"."""
        words = [word for word in self.after[:7] if word != "\n"]
        clause = words[: words.index(",")] if "," in words else words
        is_existential = bool(
            _EXISTS & set(self.before[-4:]) or _KIND_BEFORE.search(" ".join(self.before[-2:]))
        )
        is_named = self.mood in (Mood.DEFINE, Mood.SUPPOSE) or (
            (not self.before or self.before[-1] in PUNCTUATION)
            and clause[:1] not in (["is"], ["est"])
            and len(clause) < 4
        )
        return is_existential or (is_named and bool(_SINGLES_OUT.search(" ".join(clause))))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PUNCTUATION = _words(", : ; — ( )") | {"\n"}
_SUPPOSES = _words("if si suppose supposons supposing assume assuming supposer unless provided")
# These bear only on a formula that comes at once.
_RESTRICTS = _words(
    "for pour when quand lorsque whenever wherever on sur under sous outside hors case cas fix fixons fixe "
    "given at en tq st such tel telle tels as"
)
_DEFINES = _words(
    "let soit soient put set define defining denote denoting write writing posons pose posant notons note notant "
    "définissons définit take taking choose choosing pick prenons prend prenant choisissons choisit choisissant "
    "where où with avec substitute substituting setting letting call calling variable variables substitution "
    "notation notations apply applying consider considérons introduce écrivons écrit here ici to à try"
)
_CLAIMS = _words(
    "dc bc then alors so hence thus therefore donc get gets have has gives give giving obtain obtient since because "
    "car comme puisque yields donne ainsi but mais now implies ⇒ ⇔ also aussi still shows follows know sait "
    "recall becomes devient reads finally enfin indeed effet satisfies vérifie"
)
_TENTATIVE = _words(
    "nul nulle suffices enough suffit need needs want veut voulons require requires faut solve solving solves résout "
    "vanishes annule annulant zero iff ssi equivalent équivaut équivalent means signifie revient amounts soon dès "
    "condition exactly exactement event événement évènement equality égalité"
)
_FILLERS = _words(
    "all every any each a an the fixed real integer integers vector vectors event number numbers index indices some "
    "tout tous toute toutes chaque un une le la les l réel réels entier entiers vecteur événement évènement that "
    "que qu where où model modèle now instead moreover almost presque and et set ensemble de of unit : — ( \n those ceux"
) | {"\n"}
_DENIES = _words("not never cannot pas jamais false faux fausse wrong instead unlike contrairement nor")
_EXISTS = _words("exists exist existe existent some certain certains certaine ∃")
_IN_WORDS_BEFORE = _words(
    "rank rang trace sum somme log sign signe max min sup norme hessian hessienne gradient derivative dérivée variance mean bias biais norm of de du des times fois plus minus moins over twice half than"
)
_IN_WORDS_AFTER = _words("times fois plus minus moins over divided divisé squared multiplied up modulo")
VAGUE, SOMEWHERE = "enough", "somewhere"
_PLACES = _words("outside hors when whenever wherever lorsque quand for pour sur case cas")
_VAGUE = _words("assez suffisamment sufficiently wlog quitte")
# Every instance meets a hypothesis in these words.
_ALWAYS_MET = _words(
    "two deux minimiser minimisers minimizer minimizers minimiseur minimiseurs invertible inversible integrable intégrable continuous continue finite finie"
)
_ARROW_WORDS = _words("⇔ iff ssi if and only si et seulement exactly when exactement quand lorsque holds ie")
_OTHERWISE = _words("otherwise sinon else")
_EQUIVALENT = re.compile(
    r"⇔|\biff\b|\bssi\b|if and only if|si et seulement si|exactly when|exactement (quand|lorsque)"
)
_SINGLES_OUT = re.compile(
    r"\b(the|le|la|l|les|minimi\w+|maximi\w+|solution|eigen\w+|propre|subgradient|gradient|optimal|"
    r"large|small|grand|petit|close|proche|orthogonal\w*|cent[er]+d|unit\w*|denotes?|which|whose|qui|dont)\b"
)
_KIND_BEFORE = re.compile(r"\b(eigen\w+|propres?|minimi[sz]e\w*rs?|orthonorm\w+|optimal)\b")
_ABSURD = re.compile(r"contradict|contredi|absurd|impossible")
_KNOWN = PUNCTUATION | _SUPPOSES | _RESTRICTS | _DEFINES | _CLAIMS | _FILLERS | _words("or ou ie a")
_EXAMPLE = re.compile(
    r"\b(ex[ae]mples?|for instance|as a test|haar|(in|for) the check|guided exercise|special case|cas particulier)\b"
)
_WOULD = _words("would aurait serait donnerait aurions were")


def statements(sentences: list[Sentence]) -> list[Statement]:
    found = [
        statement for number, sentence in enumerate(sentences) for statement in _of_sentence(sentence, number)
    ]
    absurd, examples = _by_contradiction(sentences), _within_examples(sentences)
    for statement in found:
        if statement.sentence in examples:
            statement.doubt = "it is about an example, or another problem"
        if statement.sentence in absurd:
            statement.doubt = "it is within a proof by contradiction"
    return found


def _of_sentence(sentence: Sentence, number: int) -> list[Statement]:
    found: list[Statement] = []
    mood, cue, words, previous = Mood.CLAIM, "", list[str](), None
    # A supposition has begun, and no relation has followed yet.
    is_pending, aside = False, 0
    for place, part in enumerate([*sentence.parts, "."]):
        if isinstance(part, Formula):
            is_weak = cue in _RESTRICTS or cue in ("to", "à", "here", "ici")
            since_cue = words[len(words) - words[::-1].index(cue) :] if cue in words else words
            if is_weak and not set(since_cue) <= _FILLERS | {","}:
                if cue in _PLACES:
                    found.append(
                        Statement(
                            Mood.SUPPOSE_IN_WORDS, None, number, sentence.paragraph, SOMEWHERE, aside=aside
                        )
                    )
                mood, cue = Mood.CLAIM, ""
            previous = Statement(
                mood, part, number, sentence.paragraph, cue, words, doubt=_doubt(words, part), aside=aside
            )
            found.append(previous)
            words, is_pending = previous.after, is_pending and not part.signs
            continue
        following = sentence.parts[place + 1 : place + 3]
        ends_clause = part in (",", ":", ";", ".", ")", "\n") or part in _CLAIMS - {
            "has",
            "have",
            "satisfies",
            "vérifie",
        }
        is_pending = is_pending and part not in _ALWAYS_MET
        if (is_pending and ends_clause and words[-1:] != [cue]) or _is_vague(part, words):
            found.append(
                Statement(
                    Mood.SUPPOSE_IN_WORDS,
                    None,
                    number,
                    sentence.paragraph,
                    cue if is_pending else VAGUE,
                    aside=aside,
                )
            )
            is_pending = False
        aside = {"(": place + 1, ")": 0}.get(part, aside)
        if part in _OTHERWISE:
            found.append(Statement(Mood.OTHERWISE, None, number, sentence.paragraph, part))
        if change := _change(
            part, words, following, mood, bool(previous and previous.formula and previous.formula.signs)
        ):
            mood, cue = change, part if change is not Mood.CLAIM else ""
            is_pending = is_pending or (part in _SUPPOSES and change is Mood.SUPPOSE)
        words.append(part)
    _mark_trailing(found)
    for statement, following in pairwise(found):
        is_loose = statement.formula and not statement.formula.signs and not statement.formula.tokens[-1].tex
        if (
            is_loose
            and len(following.before) == 1
            and following.before[0] not in _KNOWN
            and following.formula
            and not following.formula.tokens[0].tex
        ):
            following.doubt = "part of it is in words"
        if [word for word in following.before if word not in (",", "else", "bien")] in (["or"], ["ou"]):
            statement.doubt = following.doubt = "it is one of two alternatives"
    for statement in found:
        if {"solution", "solutions"} & set(statement.after[:3]):
            statement.doubt = "it reads as an equation to solve"
        if statement.after[:1] and statement.after[0] in _IN_WORDS_AFTER:
            statement.doubt = "part of it is in words"
    return found


def _is_vague(word: str, words: list[str]) -> bool:
    is_size = word in ("large", "big", "grand", "small", "petit") and (
        not words or words[-1] in ("for", "pour")
    )
    return is_size or word in _VAGUE or (word == "enough" and words[-1:] != ["is"])


def _change(
    word: str, words: list[str], following: list[str | Formula], mood: Mood, has_relation: bool
) -> Mood | None:
    ahead = following[0] if following and isinstance(following[0], str) else ""
    if word in ("if", "si", "when", "quand") and {"only", "seulement", "exactly", "exactement"} & set(
        words[-1:] + following[1:]
    ):
        return Mood.TENTATIVE
    if word == "on" and (ahead not in ("the", "event", "") or not following):
        return Mood.CLAIM if ahead in ("a", "en", "trouve", "obtient", "déduit") else None
    if (word == "note" and words[-1:] not in (["on"], ["je"])) or (
        word == "soit" and (ahead == "encore" or (word == "soit" and words[-1:] == [","]))
    ):
        return Mood.CLAIM
    if word in ("où", "ou") and words[-1:] == ["d"]:
        return Mood.CLAIM
    if word == "as":
        is_limit = (
            bool(following)
            and isinstance(following[0], Formula)
            and any(s.value == "→" for s in following[0].signs)
        )
        return Mood.SUPPOSE if is_limit else Mood.CLAIM if words[-1:] != ["soon"] else None
    if word in _SUPPOSES:
        return Mood.SUPPOSE
    if word in _RESTRICTS or word in _DEFINES:
        is_within = mood is Mood.TENTATIVE or (
            mood is Mood.SUPPOSE and word in ("with", "avec", "where", "où", "to", "à")
        )
        return None if is_within else Mood.SUPPOSE if word in _RESTRICTS else Mood.DEFINE
    if word in _TENTATIVE:
        return Mood.TENTATIVE
    if word in _CLAIMS:
        return (
            None
            if word in ("has", "have", "satisfies", "vérifie")
            and mood is Mood.SUPPOSE
            and "we" not in words[-1:]
            and not has_relation
            else Mood.CLAIM
        )
    if word in (",", ":", ";", "\n", ")", "—") and mood is not Mood.CLAIM:
        is_list = word == "," and not words and not has_relation and _is_brief(following[:1])
        is_announced = (
            word != "," and bool(words) and words[-1] not in PUNCTUATION - {":"} and mood is not Mood.SUPPOSE
        )
        is_announced = is_announced and not (
            word == "\n" and has_relation and not {":", *_DEFINES} & set(words)
        )
        is_cue_alone = (
            word in (":", "\n")
            and bool(words)
            and words[-1] in _SUPPOSES | {"case", "cas", "that", "que", "—"}
        )
        is_cue_alone = is_cue_alone or (
            word == "\n" and bool(words) and words[-1] in (_RESTRICTS | _FILLERS) - PUNCTUATION
        )
        return None if is_list or is_announced or is_cue_alone else Mood.CLAIM
    return None


def _is_brief(following: list[str | Formula]) -> bool:
    """Whether a list of letters can go on with it, as in "u, v ∈ ℝ^p"."""
    if not following or isinstance(ahead := following[0], str):
        return True
    is_bound = bool(ahead.signs) and ahead.signs[0].value != "∈"
    return len(ahead.sides[0].tokens) <= (3 if ahead.signs else 8) and not (
        is_bound and len(ahead.sides[-1].tokens) > 1
    )


def _doubt(words: list[str], formula: Formula) -> str:
    clause = re.split(r"[,:;]|\b(?:so|but|donc|mais|hence|since|car)\b", " ".join(words))[-1].split()
    if _DENIES & set(clause):
        return "the sentence may deny it"
    if (
        words
        and words[-1] in _IN_WORDS_BEFORE
        and formula.sides[0].tokens
        and not formula.sides[0].tokens[0].tex
    ):
        return "part of it is in words"
    first = formula.tokens[:2]
    if (
        words[-1:] in ([], ["\n"])
        and len(first) == 2
        and first[0].value == "-"
        and not first[0].tex
        and first[1].spaced
    ):
        return "its dash may be a bullet"
    if any(token.kind is Kind.DOTS for side in formula.sides for token in side.tokens[:1] + side.tokens[-1:]):
        return "its dots leave terms out"
    return ""


def _mark_trailing(found: list[Statement]) -> None:
    """In "A if c, and if d, B", c goes with A, and d with B."""
    for place, statement in enumerate(found):
        if statement.mood in (Mood.CLAIM, Mood.TENTATIVE) or not place:
            continue
        earlier = found[place - 1]
        follows_claim = earlier.is_trailing or (
            earlier.formula is not None
            and bool(earlier.formula.signs)
            and (earlier.mood is not Mood.SUPPOSE or statement.mood is Mood.DEFINE)
        )
        is_claim_ahead = any(
            s.mood is Mood.CLAIM and s.formula and s.formula.signs for s in found[place + 1 :]
        )
        is_parted = bool({",", ";", ":", "\n", "and", "et", "so", "donc"} & set(statement.before))
        is_parted = is_parted and not (earlier.is_trailing and statement.before in (["and"], ["et"], [","]))
        is_gloss = statement.cue in ("where", "où", "with", "avec")
        follows_claim = follows_claim and not (statement.mood is Mood.OTHERWISE and earlier.is_trailing)
        follows_claim = follows_claim and (is_gloss or statement.mood is not Mood.DEFINE)
        follows_claim = follows_claim and not (
            is_gloss
            and earlier.mood is Mood.DEFINE
            and statement.cue not in statement.before
            and not earlier.is_trailing
        )
        statement.is_trailing = follows_claim and (
            is_gloss or not is_parted or (not is_claim_ahead and "\n" not in statement.before)
        )


def _within_examples(sentences: list[Sentence]) -> set[int]:
    """To the end of the paragraph or, under a heading that announces one, of the text."""
    within = set[int]()
    for number, sentence in enumerate(sentences):
        words = [part for part in sentence.parts if isinstance(part, str) and part not in PUNCTUATION]
        if found := _EXAMPLE.search(" ".join(words)):
            is_heading = len(words) <= 4 and all(isinstance(part, str) for part in sentence.parts) and found
            within |= {
                n
                for n in range(number, len(sentences))
                if is_heading or sentences[n].paragraph == sentence.paragraph
            }
    return within


def _by_contradiction(sentences: list[Sentence]) -> set[int]:
    """The sentences from a supposition to the absurdity that it leads to."""
    within, start, last_if = set[int](), None, None
    is_announced = False
    for number, sentence in enumerate(sentences):
        words = [part for part in sentence.parts if isinstance(part, str)]
        text = " ".join(words)
        if _WOULD & set(words):
            within.add(number)
        if {"if", "si", "otherwise", "sinon"} & set(words):
            last_if = number
        if start is None and {"suppose", "supposons", "assume", "supposing", "assuming"} & set(words):
            start = number
        if re.search(
            r"(by|for a|towards a) contradiction|par l \S* ?absurde|par l absurde|suppose not", text
        ):
            start, is_announced = number if start is None else start, True
        elif _ABSURD.search(text):
            first = next(n for n, other in enumerate(sentences) if other.paragraph == sentence.paragraph)
            starts = [place for place in (start, last_if) if place is not None]
            within |= set(range(min(starts, default=first), number + 1))
            start, last_if, is_announced = None, None, False
    return within | (set(range(start, len(sentences))) if is_announced and start is not None else set())
