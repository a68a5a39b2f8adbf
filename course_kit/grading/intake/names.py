"""Compare the names of people and of files, however they were spelt."""

import re
from functools import lru_cache

from course_kit.hashing import digest
from course_kit.plain_names import plain_words, squeezed

_SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,99}(?<!\.)")
_DATE_OR_COPY = re.compile(
    r"(?<!\d)20\d\d[-_. ]?[01]\d[-_. ]?[0-3]\d(?!\d)|(?<!\d)\d\d[-_.]\d\d[-_.]20\d\d|\(\d+\)"
)
# Words that name the work, its state or a group, and so never a person. A number may follow each.
_OF_WORK = (
    "untitled|notebooks?|homework|hw|assignment|submissions?|submitted|solutions?|answers|exercises?|work|part|"
    "proofs?|scans?|preuves?|"
    "draft|final|finale|old|new|copy|backup|version|v|corrected|correction|my|mon|ex|finished|"
    "devoir|dm|rendus?|brouillon|copie|corrige"
)
_OF_WAYS_IN = "late|retards?|e?mails?|emailed|courriels?|extensions?|resits?"
_OF_GROUPS = "td|tp|lab|group|groupe|gruppe|grupo|gruppo|team|equipe|equipo|binome|section|class|classe"
_NO_NAME = re.compile(rf"\b(({_OF_GROUPS}) [a-z]|({_OF_WORK}|{_OF_WAYS_IN}|{_OF_GROUPS})( ?\d{{1,3}})?)\b")
_GROUP = re.compile(rf"\b({_OF_GROUPS})(\d+[a-z]?)?\b")


@lru_cache(maxsize=1 << 14)
def spellings(name: str) -> frozenset[str]:
    """Two names are the same if they share one: the family name may come first, with or without a space."""
    parts = plain_words(name)
    turned = {"".join(parts[place:] + parts[:place]) for place in range(len(parts))}
    return frozenset({*turned, " ".join(sorted(parts))} - {""})


@lru_cache(maxsize=1 << 14)
def personal_part(label: str, unit: str) -> str:
    """What is left of a file's or folder's name without the words that anyone might have used.

    >>> personal_part("2024_12_01_Lasso Dupont_final (1)", "04_lasso"), personal_part("04_lasso-Copy1", "04_lasso")
    ('dupont', '')
    """
    text = " ".join(plain_words(_DATE_OR_COPY.sub(" ", label)))
    titles = [" ?".join(plain_words(unit)), *(word for word in plain_words(unit) if len(word) > 3)]
    text = re.sub(rf"\b({'|'.join(titles)})( ?\d{{1,2}})?\b", " ", text)
    return " ".join(_NO_NAME.sub(" ", text).split())


def names_a_group(label: str) -> bool:
    return bool(_GROUP.search(" ".join(plain_words(label))))


def names_a_way_in(label: str) -> bool:
    return any(re.fullmatch(_OF_WAYS_IN, word) for word in plain_words(label))


def resemble(label: str, name: str) -> bool:
    """Whether one is a part of the other, as "dupont" is of "Jean Dupont" and of Canvas's "dupontjean"."""
    ours, theirs = set(plain_words(label)), set(plain_words(name))
    if not ours or not theirs:
        return False
    part, whole = squeezed(label), squeezed(name)
    is_an_end = len(theirs) == 1 and len(part) > 2 and (whole.startswith(part) or whole.endswith(part))
    return ours <= theirs or theirs <= ours or is_an_end


def plain_id(name: str, number: str = "") -> str:
    """Names folders and the gradebook's rows. formgrader puts it in pages unescaped, so it is kept plain."""
    if not number and _SAFE_ID.fullmatch(name):
        return name
    letters = re.findall("[a-z0-9]+", " ".join(plain_words(name))[:60])
    return "-".join([*letters, number or digest(name)[:6]])
