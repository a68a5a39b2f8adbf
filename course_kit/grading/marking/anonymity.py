"""Hide the names, addresses and numbers of a class in what its students typed, and leave the mathematics."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise, permutations

from course_kit.grading.intake.entries import Entry
from course_kit.grading.intake.names import personal_part, spellings
from course_kit.grading.records.unit import Unit
from course_kit.plain_names import plain_words, squeezed

HIDDEN = "▇▇▇"
# After a backslash, it is a command of LaTeX.
_WORD = re.compile(r"\\[a-zA-Z]+|[^\W_]+")
# Not a product of matrices, as in X.T@np.eye(p).
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{2,64}@(?!np\.)(?:[\w-]{2,63}\.){1,5}[a-z]{2,12}(?![\w(])")
_SIGNATURE = re.compile(
    r"(?im)^([#*_> -]{0,8}(?:(?:full |student |my )?names?|noms?|prénom|nome|students?|étudiante?s?|authors?"
    r"|student (?:id|number)|numéro(?: d'étudiant)?|matricule)[*_ ]{0,4}:[*_ ]{0,4}).+$"
)
# These scripts put no space around a name.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]{2,}")


class Anonymity:
    """A word that the unit itself uses, such as Stein or max, is hidden only as part of a whole name."""

    def __init__(self, unit: Unit, entries: Iterable[Entry]) -> None:
        texts = [*(cell["source"] for cell in unit.master["cells"]), *unit.bank.worked.values()]
        vocabulary = {squeezed(word) for word in {*_WORD.findall(" ".join(texts))}}
        self._own: dict[str, set[str]] = {}
        self._pairs: set[tuple[str, str]] = set()
        self._whole: set[str] = set()
        self._unspaced: set[str] = set()
        for entry in entries:
            names, codes = _names(entry, unit.name), _codes(entry)
            parts = {word for name in names for word in plain_words(name) if not word.isdigit()}
            self._own[entry.person.id] = parts - vocabulary
            self._pairs |= {
                pair
                for name in names
                for pair in permutations(plain_words(name)[:8], 2)
                if min(map(len, pair)) > 1
            }
            joined = {spelling for name in names if plain_words(name)[1:] for spelling in spellings(name)}
            self._whole |= {one for one in {*joined, *map(squeezed, codes)} - vocabulary if len(one) > 3}
            self._pairs |= {pair for code in codes for pair in pairwise(plain_words(code))}
            self._unspaced |= {run for name in names for run in _UNSPACED.findall(name.replace(" ", ""))}
        self._anyones = {word for own in self._own.values() for word in own}

    def hide(self, authors: Iterable[str], text: str) -> str:
        own = {word for author in authors for word in self._own[author]}
        text = _SIGNATURE.sub(rf"\1{HIDDEN}", _ADDRESS.sub(HIDDEN, unicodedata.normalize("NFC", text)))
        for name in self._unspaced:
            text = text.replace(name, HIDDEN)
        found = [(word, squeezed(word[0])) for word in _WORD.finditer(text) if word[0][0] != "\\"]
        spans = {word.span() for word, plain in found if self._is_a_name(word[0], plain, own)}
        for (first, one), (second, other) in pairwise(found):
            if (one, other) in self._pairs and second.start() - first.end() <= 2:
                spans |= {first.span(), second.span()}
        for start, end in sorted(spans, reverse=True):
            text = text[:start] + HIDDEN + text[end:]
        return text

    def _is_a_name(self, typed: str, plain: str, own: set[str]) -> bool:
        """A short word, or a classmate's, may well be an ordinary one unless it has a capital."""
        has_a_capital = typed[0].isupper()
        if plain in own:
            return len(plain) > 2 or (len(plain) == 2 and has_a_capital)
        return plain in self._whole or (plain in self._anyones and len(plain) > 2 and has_a_capital)


def _names(entry: Entry, unit: str) -> set[str]:
    """Of a file's or a team's name, only what is not about the work."""
    sightings = entry.person.sightings
    labels = {name for one in sightings if one.is_a_label for name in one.names}
    labels |= {one.sender.name for one in entry.hand_ins}
    names = {name for one in sightings if not one.is_a_label for name in one.names}
    return names | {personal_part(label, unit) for label in {*labels, entry.person.name}}


def _codes(entry: Entry) -> set[str]:
    sightings = entry.person.sightings
    logins = {email.partition("@")[0] for one in sightings for email in one.emails}
    numbers = {one.handle.rpartition(" ")[2] for one in sightings if one.register}
    in_labels = {number for one in sightings for name in one.names for number in re.findall(r"\d{5,}", name)}
    return {*logins, *numbers, *in_labels, *(code for one in sightings for code in one.codes)}
