"""Which hypotheses and definitions go with the claim before them."""

from itertools import pairwise

from course_kit.proofs.reading.cues.moods import GLOSSES
from course_kit.proofs.reading.cues.statement import Mood, Statement
from course_kit.word_set import word_set

_PARTS = word_set(", ; : and et so donc") | {"\n"}


def mark_trailing(found: list[Statement]) -> None:
    """In "A if c, and if d, B", c goes with A, and d with B."""
    claims = [place for place, s in enumerate(found) if s.mood is Mood.CLAIM and s.has_relation]
    for place, (earlier, statement) in enumerate(pairwise(found), 1):
        is_claim_ahead = bool(claims) and claims[-1] > place
        statement.is_trailing = _can_trail(earlier, statement) and _is_attached(
            earlier, statement, is_claim_ahead
        )


def _can_trail(earlier: Statement, statement: Statement) -> bool:
    follows_claim = earlier.has_relation and earlier.mood is not Mood.SUPPOSE
    match statement.mood:
        case Mood.SUPPOSE | Mood.SUPPOSE_IN_WORDS:
            return earlier.is_trailing or follows_claim
        case Mood.OTHERWISE:
            return follows_claim and not earlier.is_trailing
        case Mood.DEFINE if statement.cue in GLOSSES:
            # In "With a = 1 and b = 2, …", b = 2 is no gloss on a = 1.
            shares_cue = earlier.mood is Mood.DEFINE and statement.cue not in statement.before
            return earlier.is_trailing or (earlier.has_relation and not shares_cue)
    return False


def _is_attached(earlier: Statement, statement: Statement, is_claim_ahead: bool) -> bool:
    is_listed = earlier.is_trailing and statement.before in (["and"], ["et"], [","])
    if statement.cue in GLOSSES or is_listed or _PARTS.isdisjoint(statement.before):
        return True
    return not is_claim_ahead and "\n" not in statement.before
