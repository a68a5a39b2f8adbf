"""Why a formula must not be called false. Of several reasons, the last one given is kept."""

import re
from itertools import pairwise

from course_kit.proofs.reading.cues import moods
from course_kit.proofs.reading.cues.statement import PUNCTUATION, Statement
from course_kit.proofs.reading.sentences import Formula, Sentence
from course_kit.proofs.reading.vocabulary import Kind
from course_kit.word_set import word_set

_IN_WORDS = "part of it is in words"
_CLAUSE_BREAK = re.compile(r"[,:;]|\b(?:so|but|donc|mais|hence|since|car)\b")
_DENIES = word_set("not never cannot pas jamais false faux fausse wrong instead unlike contrairement nor")
_OPERATES_BEFORE = word_set(
    "rank rang trace sum somme log sign signe max min sup norme hessian hessienne gradient derivative "
    "dérivée variance mean bias biais norm of de du des times fois plus minus moins over twice half than"
)
_OPERATES_AFTER = word_set("times fois plus minus moins over divided divisé squared multiplied up modulo")
_CUES = moods.SUPPOSES | moods.RESTRICTS | moods.DEFINES | moods.CONCLUDES | moods.HAS
_KNOWN = _CUES | moods.FILLERS | PUNCTUATION | word_set("or ou ie")
_EXAMPLE = re.compile(
    r"\b(ex[ae]mples?|for instance|as a test|haar|(in|for) the check|guided exercise|special case|cas particulier)\b"
)
_LONGEST_HEADING = 4  # words
_WOULD = word_set("would aurait serait donnerait aurions were")
_IF = word_set("if si otherwise sinon")
_ASSUMES = word_set("suppose supposons assume supposing assuming")
_BY_CONTRADICTION = re.compile(r"(by|for a|towards a) contradiction|par l (\S* ?)?absurde|suppose not")
_ABSURD = re.compile(r"contradict|contredi|absurd|impossible")


def doubt_within_sentence(found: list[Statement]) -> None:
    for statement in found:
        if statement.formula:
            statement.doubt = _own_doubt(statement.before, statement.formula)
    for first, second in pairwise(found):
        if _are_joined_by_a_word(first, second):
            second.doubt = _IN_WORDS
        if [word for word in second.before if word not in (",", "else", "bien")] in (["or"], ["ou"]):
            first.doubt = second.doubt = "it is one of two alternatives"
    for statement in found:
        if {"solution", "solutions"} & set(statement.after[:3]):
            statement.doubt = "it reads as an equation to solve"
        if _OPERATES_AFTER & set(statement.after[:1]):
            statement.doubt = _IN_WORDS


def _own_doubt(before: list[str], formula: Formula) -> str:
    left = formula.sides[0].tokens
    if _DENIES & set(_CLAUSE_BREAK.split(" ".join(before))[-1].split()):
        return "the sentence may deny it"
    if _OPERATES_BEFORE & set(before[-1:]) and left and not left[0].tex:
        return _IN_WORDS
    if before[-1:] in ([], ["\n"]) and _starts_with_dash(formula):
        return "its dash may be a bullet"
    if any(token.kind is Kind.DOTS for side in formula.sides for token in side.tokens[:1] + side.tokens[-1:]):
        return "its dots leave terms out"
    return ""


def _starts_with_dash(formula: Formula) -> bool:
    first, *rest = formula.tokens
    return first.value == "-" and not first.tex and bool(rest) and rest[0].spaced


def _are_joined_by_a_word(first: Statement, second: Statement) -> bool:
    """As in "u dot v = 0", outside dollars."""
    if not first.formula or not second.formula or first.has_relation:
        return False
    is_unknown_word = len(second.before) == 1 and second.before[0] not in _KNOWN
    return is_unknown_word and not first.formula.tokens[-1].tex and not second.formula.tokens[0].tex


def doubts_of_sentences(sentences: list[Sentence]) -> dict[int, str]:
    return {
        **dict.fromkeys(_within_examples(sentences), "it is about an example, or another problem"),
        **dict.fromkeys(_by_contradiction(sentences), "it is within a proof by contradiction"),
    }


def _within_examples(sentences: list[Sentence]) -> set[int]:
    """To the end of the paragraph or, under a heading that announces one, of the text."""
    within, paragraph = set[int](), None
    for number, sentence in enumerate(sentences):
        said = [word for word in sentence.words if word not in PUNCTUATION]
        if _EXAMPLE.search(" ".join(said)):
            if len(said) <= _LONGEST_HEADING and sentence.words == sentence.parts:
                return within | set(range(number, len(sentences)))
            paragraph = sentence.paragraph
        if sentence.paragraph == paragraph:
            within.add(number)
    return within


def _by_contradiction(sentences: list[Sentence]) -> set[int]:
    """The sentences from a supposition to the absurdity that it leads to, and those with a "would"."""
    within, paragraph_starts = set[int](), dict[int, int]()
    # Where the argument may have begun: at the first "suppose", or at the last "if".
    starts, is_announced = dict[str, int](), False
    for number, sentence in enumerate(sentences):
        said, text = set(sentence.words), " ".join(sentence.words)
        paragraph_start = paragraph_starts.setdefault(sentence.paragraph, number)
        if _WOULD & said:
            within.add(number)
        if _IF & said:
            starts["if"] = number
        if _ASSUMES & said:
            starts.setdefault("suppose", number)
        if _BY_CONTRADICTION.search(text):
            starts.setdefault("suppose", number)
            is_announced = True
        elif _ABSURD.search(text):
            within.update(range(min(starts.values(), default=paragraph_start), number + 1))
            starts, is_announced = {}, False
    return within | set(range(starts["suppose"], len(sentences))) if is_announced else within
