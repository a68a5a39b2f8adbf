"""How a hand-out rewords a unit's text, so that a cell is recognised in any edition."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from course_kit import hashing

_PROMISE = re.compile(r"check\.solution|[Ww]orked\s+solution")
# Where a sentence offers both the hints and the solutions, the hints stay.
_BESIDE_HINTS = re.compile(r'\s+and\s+`check\.solution\("name"\)`\s+the\s+worked\s+solution')
_CLAUSE = re.compile(r"(?:`[^`]*`|\$[^$]*\$|[^`$])*?(?=[:;]\s)")
_REFERS_BACK = re.compile(r"\bone\.\s*\Z")
_HELP = re.compile(rf"{_PROMISE.pattern}|check\.(?:hint|notation|failing_input)")
_NOTEBOOK_TALK = re.compile(
    rf"{_HELP.pattern}|\bcheck[.(]\w*[(\"]|Shift\+Enter|✎|How it works\."
    r"|\b[Nn]otebook|\b[Rr]un (?:\w+ ){1,3}(?:cells?|checks?)\b"
)
_FEWEST_WORDS = 4
_ALIKE, _FEW_MORE_WORDS = 0.8, 5
_SENTENCE = re.compile(r"(?:`[^`]*`|\$\$.*?\$\$|\$[^$]*\$|.)+?(?:[.!?][)*]*(?:\s+|\Z)|\n\n+|\Z)", re.DOTALL)
HEADING = re.compile(r"\A(#### ✎ .*) \((?:[\d.e+-]+ points?|for practice, not marked)\)")
# By this, a notebook that has lost its stamp is still known to be the edition that is sat.
EXAM_NOTICE = "**This notebook is an exam.**"
TOTAL = re.compile(r"This notebook has [\d.]+ points?[^.]*\.")


def without_dead_links(markdown: str, units: Collection[str]) -> str:
    link = r"\[([^][]*)\]\(\.\./(\w+)/\w+\.ipynb(?:#[^)]*)?\)"
    return re.sub(link, lambda found: found[0] if found[2] in units else found[1], markdown)


def without_promises(markdown: str) -> str:
    return _without(_PROMISE, markdown)


def without_help(markdown: str) -> str:
    return _without(_HELP, markdown)


def without_notebook_talk(markdown: str) -> str:
    return _without(_NOTEBOOK_TALK, markdown)


def _without(subject: re.Pattern[str], markdown: str) -> str:
    """Each sentence, or row of a table, that speaks of it is left out."""
    if not subject.search(markdown):
        return markdown
    lines = _BESIDE_HINTS.sub("", markdown).split("\n")
    text = "\n".join(line for line in lines if not (line.startswith("|") and subject.search(line)))

    kept, follows_promise = [], False
    for sentence in _SENTENCE.findall(text):
        is_promise = bool(subject.search(sentence) or (follows_promise and _REFERS_BACK.search(sentence)))
        kept.append(_rest_of(sentence, subject) if is_promise else sentence)
        follows_promise = is_promise and not sentence.endswith("\n\n")
    return re.sub(r" +\n", "\n", "".join(kept)).rstrip()


def _rest_of(promise: str, subject: re.Pattern[str]) -> str:
    """A first clause that can stand alone, and the end of a paragraph or of a fold."""
    ending = "".join(re.findall(r"\n</details>|\n\n+\Z|\n\Z", promise))
    clause = _CLAUSE.match(promise)
    if clause and len(clause[0].split()) >= _FEWEST_WORDS and not subject.search(clause[0]):
        return f"{clause[0]}.{ending or ' '}"
    return ending


def gist(markdown: str) -> str:
    """Without the points and the links to other units."""
    return TOTAL.sub("", HEADING.sub(r"\1", without_dead_links(markdown.strip(), ())))


def gists(markdown: str) -> set[str]:
    """Those of this text in every edition."""
    return {gist(markdown), gist(without_promises(markdown) or markdown)}


def digest(markdown: str) -> str:
    return hashing.digest(gist(markdown))[:10]


def paragraphs(markdown: str) -> list[str]:
    return [text.strip() for text in re.split(r"\n\s*\n", markdown) if text.strip()]


def rewords(words: list[str], original: list[str]) -> bool:
    """Mostly the same words, with no passage added: that could be a proof."""
    matcher = SequenceMatcher(None, original, words, autojunk=False)
    if matcher.real_quick_ratio() < _ALIKE or matcher.quick_ratio() < _ALIKE or matcher.ratio() < _ALIKE:
        return False
    is_extended = all(change in ("equal", "insert") for change, *_ in matcher.get_opcodes())
    return not is_extended and len(words) <= len(original) + _FEW_MORE_WORDS
