"""What a run of letters is: a word, a name such as RSS, or a product such as Xbeta."""

import re
import unicodedata
from functools import lru_cache

from course_kit.proofs.reading.vocabulary import ARTICLES, GREEK, HAT, SHORT_WORDS, SPELLED, Kind, Sign
from course_kit.word_set import word_set

_ELISION = re.compile(r"['’](?:[aeiouyhéèêàîô][a-zà-ÿ]|[ay]\b)")
_ELIDED_CAPITALS = word_set("D L C S N J")
_FRENCH_WORDS = word_set("à À où Où là ça")
_ACRONYMS = word_set("MSE EQM SURE SCR RSS LHS RHS OLS MCO FT TF const cst cste")
_ACCENT_WORDS = {"chapeau": HAT, "chap": HAT, "star": "*", "etoile": "*", "prime": "′"}
_GREEK_ENDINGS = "beta", "lambda", "sigma", "eps", "epsilon", "alpha", "gamma", "phi", "psi"
# In characters. Two letters are a product unless they are a known word, and up to four may be one among signs.
_PAIR, _LONGEST_PRODUCT, _SHORTEST_CAPITALISED_WORD, _LOOK_AHEAD = 2, 4, 4, 24
# How many single letters a product may hold beside spelled ones, as in Xbeta.
_MOST_LOOSE_AMONG_SIGNS, _MOST_LOOSE_IN_PROSE = 3, 2


def spell(text: str, start: int, end: int, words: frozenset[str], in_tex: bool, previous: str) -> list[Sign]:
    """`previous` is the word just before, if there is one."""
    run, before, after = text[start:end], text[max(start - 2, 0) : start], text[end : end + _LOOK_AHEAD]
    word, name = [(Kind.WORD, run.lower())], [(Kind.NAME, run)]
    if not in_tex and _is_prose(run, before, after, previous):
        return word
    if run in words or run in _ACRONYMS:
        return name
    if run in SPELLED:
        return [SPELLED[run]]
    is_glued = _is_glued(run, before, after)
    if _is_short_word(run, in_tex) and not is_glued:
        return word
    signs, loose = _pieces(run, words)
    if len(run) <= _PAIR or not loose or _is_product(run, loose, in_tex or is_glued):
        return signs
    is_called_or_defined = re.match(r"\(|\[| *=(?!>)", after)
    return name if is_glued or is_called_or_defined else word


def _is_glued(run: str, before: str, after: str) -> bool:
    """Whether it touches a script, a digit or a sign, or is a pair as in f(at) and "at + (…)"."""
    if after.startswith(("_", "^")) or re.search(r"([_^]\{?|[\d*/+|]|[{(^][-−])\Z", before):
        return True
    is_argument = before.endswith("(") and after.startswith(")")
    return len(run) == _PAIR and (is_argument or bool(re.match(r" ?\+ ?\(", after)))


def _is_short_word(run: str, in_tex: bool) -> bool:
    if in_tex and len(run) == _PAIR:
        return run == "in"
    return run.lower() in SHORT_WORDS and not run.isupper()


def _is_prose(run: str, before: str, after: str, previous_word: str) -> bool:
    """Whether what could be mathematics is a word here: the l of "l'erreur", "we get a", "the sum of"."""
    if len(run) <= _PAIR and (run.islower() or run in _ELIDED_CAPITALS) and _ELISION.match(after):
        # But u'eps is a product.
        return re.findall("[a-zà-ÿ]+", after)[0] not in GREEK
    if run in ("a", "y"):
        stands_alone = before.endswith(" ") and re.match(
            r"(?!\s*:=)(\s*[:,]|\s+[^\s=≔<>≤≥∈+*/·]|\s*$)", after
        )
        is_listed = re.match(r",| (and|et|in|dans)\b", after) and previous_word != "on"
        return bool(previous_word and stands_alone and not is_listed)
    is_operator = run in SPELLED and SPELLED[run][0] in (Kind.OPERATOR, Kind.ACCENT)
    if is_operator and not after.startswith(("(", "_", "[", "{")):
        is_rank = run in ("rank", "rang") and previous_word in ("at", "of", "de", "full")
        return previous_word in ARTICLES or is_rank or bool(re.match(r" (that|of|de|du|des|the)\b", after))
    return run in _FRENCH_WORDS


def _is_product(run: str, loose: int, is_among_signs: bool) -> bool:
    """`loose` of its letters belong to no known word."""
    if not run.isascii():
        return False
    has_inner_capital = any(letter.isupper() for letter in run[1:])
    if loose == len(run):
        is_capitalised = run.istitle() and len(run) >= _SHORTEST_CAPITALISED_WORD
        return has_inner_capital or (is_among_signs and len(run) <= _LONGEST_PRODUCT and not is_capitalised)
    if is_among_signs:
        return loose <= _MOST_LOOSE_AMONG_SIGNS
    is_accented = loose == 1 and run.endswith(("hat", "tilde", "bar")) and run.lower() not in ("that", "what")
    return loose <= _MOST_LOOSE_IN_PROSE and (
        run.endswith(_GREEK_ENDINGS) or is_accented or has_inner_capital
    )


def _pieces(run: str, words: frozenset[str]) -> tuple[list[Sign], int]:
    signs: list[Sign] = []
    loose = 0
    for piece in _splitter(words).findall(run):
        if piece in ("Xt", "XT"):
            signs += [(Kind.NAME, "X"), (Kind.MARK, "⊤")]
        elif piece in words:
            signs.append((Kind.NAME, piece))
        elif piece in _ACCENT_WORDS:
            signs.append((Kind.MARK, _ACCENT_WORDS[piece]))
        elif piece in SPELLED:
            signs.append(SPELLED[piece])
        else:
            letter, *accents = list(unicodedata.normalize("NFD", piece))
            signs += [(Kind.NAME, letter), *((Kind.MARK, accent) for accent in accents)]
            loose += 1
    return signs, loose


@lru_cache(maxsize=64)
def _splitter(words: frozenset[str]) -> re.Pattern[str]:
    # Within a run, two letters are more often a product than a word.
    long = [word for word in [*words, *SPELLED, *_ACCENT_WORDS] if len(word) > _PAIR or word in ("pi", "mu")]
    return re.compile("|".join([*sorted(long, key=len, reverse=True), "X[tT](?=[A-Za-z])", "."]))
