"""What the words around a formula make of it: a claim, a hypothesis or a definition. In English and in French."""

from itertools import takewhile

from course_kit.proofs.reading.cues import moods
from course_kit.proofs.reading.cues.doubts import doubt_within_sentence, doubts_of_sentences
from course_kit.proofs.reading.cues.statement import PUNCTUATION, SOMEWHERE, VAGUE, Mood, Statement
from course_kit.proofs.reading.cues.trailing import mark_trailing
from course_kit.proofs.reading.sentences import Formula, Sentence
from course_kit.word_set import word_set

__all__ = ["PUNCTUATION", "SOMEWHERE", "VAGUE", "Mood", "Statement", "statements"]

_WEAK_CUES = moods.RESTRICTS | word_set("to à here ici")
_PLACES = word_set("outside hors when whenever wherever lorsque quand for pour sur case cas")
_ENDS_CLAUSE = moods.CONCLUDES | word_set(", : ; . )") | {"\n"}
_OTHERWISE = word_set("otherwise sinon else")
_VAGUE = word_set("assez suffisamment sufficiently wlog quitte")
_SIZES = word_set("large big grand small petit")
# Every instance meets a hypothesis in these words.
_ALWAYS_MET = word_set(
    "two deux minimiser minimisers minimizer minimizers minimiseur minimiseurs invertible inversible "
    "integrable intégrable continuous continue finite finie"
)


def statements(sentences: list[Sentence]) -> list[Statement]:
    found = [s for number, sentence in enumerate(sentences) for s in _Reader(sentence, number).statements()]
    doubts = doubts_of_sentences(sentences)
    for statement in found:
        statement.doubt = doubts.get(statement.sentence, statement.doubt)
    return found


class _Reader:
    """Goes once along a sentence."""

    def __init__(self, sentence: Sentence, number: int) -> None:
        self.sentence, self.number, self.found = sentence, number, list[Statement]()
        self.mood, self.cue, self.aside = Mood.CLAIM, "", 0
        # The words since the last formula, and whether that had a relation.
        self.said, self.follows_relation = list[str](), False
        # An "if" has been read, and no relation has followed yet.
        self.is_pending = False

    def statements(self) -> list[Statement]:
        for place, part in enumerate([*self.sentence.parts, "."], 1):
            if isinstance(part, Formula):
                self._read_formula(part)
            else:
                self._note_hypothesis_in_words(part)
                self.aside = {"(": place, ")": 0}.get(part, self.aside)
                self._read_word(part, self.sentence.parts[place : place + 2])
        mark_trailing(self.found)
        doubt_within_sentence(self.found)
        return self.found

    def _read_formula(self, formula: Formula) -> None:
        if self.cue in _WEAK_CUES and not self._is_cue_at_hand():
            if self.cue in _PLACES:
                self._add(Mood.SUPPOSE_IN_WORDS, SOMEWHERE, self.aside)
            self.mood, self.cue = Mood.CLAIM, ""
        statement = self._add(self.mood, self.cue, self.aside, formula)
        statement.before, self.said = self.said, statement.after
        self.follows_relation = statement.has_relation
        self.is_pending = self.is_pending and not statement.has_relation

    def _is_cue_at_hand(self) -> bool:
        """As in "for every real x", and unlike "for the second term, x"."""
        since_cue = takewhile(lambda word: word != self.cue, reversed(self.said))
        return all(word in moods.FILLERS or word == "," for word in since_cue)

    def _note_hypothesis_in_words(self, word: str) -> None:
        """As in "if the design is orthogonal," and "for n large"."""
        if word in _ALWAYS_MET:
            self.is_pending = False
        ends_hypothesis = self.is_pending and word in _ENDS_CLAUSE and self.said[-1:] != [self.cue]
        if ends_hypothesis or _is_vague(word, self.said[-1] if self.said else ""):
            self._add(Mood.SUPPOSE_IN_WORDS, self.cue if self.is_pending else VAGUE, self.aside)
            self.is_pending = False

    def _read_word(self, word: str, ahead: list[str | Formula]) -> None:
        if word in _OTHERWISE:
            self._add(Mood.OTHERWISE, word)
        if mood := moods.mood_after(moods.Word(word, self.said, ahead, self.mood, self.follows_relation)):
            self.mood, self.cue = mood, "" if mood is Mood.CLAIM else word
        if mood is Mood.SUPPOSE and word in moods.SUPPOSES:
            self.is_pending = True
        self.said.append(word)

    def _add(self, mood: Mood, cue: str, aside: int = 0, formula: Formula | None = None) -> Statement:
        self.found.append(Statement(mood, formula, self.number, self.sentence.paragraph, cue, aside=aside))
        return self.found[-1]


def _is_vague(word: str, previous: str) -> bool:
    is_size = word in _SIZES and previous in ("", "for", "pour")
    return is_size or word in _VAGUE or (word == "enough" and previous != "is")
