"""A formula, with the words around it and what they make of it."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from course_kit.proofs.reading.sentences import Formula
from course_kit.word_set import word_set

PUNCTUATION = word_set(", : ; — ( )") | {"\n"}
# The cues of two hypotheses in words: "for n large enough", and "outside the support".
VAGUE, SOMEWHERE = "enough", "somewhere"

_EQUIVALENT = re.compile(
    r"⇔|\biff\b|\bssi\b|if and only if|si et seulement si|exactly when|exactement (quand|lorsque)"
)
_ARROW_WORDS = word_set(
    "⇔ iff ssi if and only si et seulement exactly when exactement quand lorsque holds ie"
)
_NORM_ONE = word_set("unit unitaire unité normé normalised normalized")
_EXISTS = word_set("exists exist existe existent some certain certains certaine ∃")
_KIND_BEFORE = re.compile(r"\b(eigen\w+|propres?|minimi[sz]e\w*rs?|orthonorm\w+|optimal)\b")
_SINGLES_OUT = re.compile(
    r"\b(the|le|la|l|les|minimi\w+|maximi\w+|solution|eigen\w+|propre|subgradient|gradient|optimal|"
    r"large|small|grand|petit|close|proche|orthogonal\w*|cent[er]+d|unit\w*|denotes?|which|whose|qui|dont)\b"
)
# In words.
_LONGEST_DESCRIPTION, _LONGEST_APPOSITION = 7, 3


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
    def has_relation(self) -> bool:
        return bool(self.formula and self.formula.signs)

    @property
    def arrow(self) -> str:
        said = " ".join(word for word in self.before if word not in PUNCTUATION)
        return "⇔" if _EQUIVALENT.search(said) else "⇒" if "⇒" in said else ""

    @property
    def is_plain_equivalence(self) -> bool:
        """Nothing but "if and only if" stands between it and the formula before."""
        return self.arrow == "⇔" and set(self.before) <= _ARROW_WORDS | PUNCTUATION

    @property
    def is_of_minimisers(self) -> bool:
        return any(word.startswith("minimi") for word in self._nearby(before=2, after=4))

    @property
    def is_of_norm_one(self) -> bool:
        return not _NORM_ONE.isdisjoint(self._nearby(before=3, after=5))

    @property
    def is_described(self) -> bool:
        """Whether the words single out a value of it, as in "for some j" and "let j be the largest"."""
        if _EXISTS & set(self._nearby(before=4)) or _KIND_BEFORE.search(" ".join(self._nearby(before=2))):
            return True
        clause = [*takewhile(lambda word: word != ",", self._nearby(after=_LONGEST_DESCRIPTION))]
        clause = [word for word in clause if word != "\n"]
        is_introduced = self.mood in (Mood.DEFINE, Mood.SUPPOSE) or self._is_apposition(clause)
        return is_introduced and bool(_SINGLES_OUT.search(" ".join(clause)))

    def _is_apposition(self, clause: list[str]) -> bool:
        """As in "…, v the top eigenvector"."""
        starts_clause = set(self.before[-1:]) <= PUNCTUATION
        return starts_clause and len(clause) <= _LONGEST_APPOSITION and clause[:1] not in (["is"], ["est"])

    def _nearby(self, before: int = 0, after: int = 0) -> list[str]:
        return [*(self.before[-before:] if before else []), *self.after[:after]]
