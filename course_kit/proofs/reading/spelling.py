"""What a run of letters is: a word, a name such as RSS, or a product such as Xbeta."""

import re
import unicodedata
from functools import cache

from course_kit.proofs.reading.vocabulary import ARTICLES, GREEK, HAT, SHORT_WORDS, SPELLED, Kind, Sign

_ELISION = re.compile(r"['’](?:[aeiouyhéèêàîô][a-zà-ÿ]|[ay]\b)")
_ACRONYMS = frozenset(
    ["MSE", "EQM", "SURE", "SCR", "RSS", "LHS", "RHS", "OLS", "MCO", "FT", "TF", "const", "cst", "cste"]
)
_ACCENT_WORDS = {"chapeau": HAT, "chap": HAT, "star": "*", "etoile": "*", "prime": "′"}


def spell(text: str, start: int, end: int, words: frozenset[str], in_tex: bool, previous: Sign) -> list[Sign]:
    run, before, after = text[start:end], text[max(start - 2, 0) : start], text[end : end + 24]
    word = [(Kind.WORD, run.lower())]
    is_script = before.endswith(("_", "^", "_{", "^{"))
    is_glued = is_script or after.startswith(("_", "^")) or bool(re.search(r"([\d*/+|]|[{(][-−])\Z", before))
    if not in_tex and _is_prose(run, before, after, previous):
        return word
    if run in words or run in _ACRONYMS:
        return [(Kind.NAME, run)]
    if run in SPELLED:
        return [SPELLED[run]]
    is_glued = is_glued or (
        len(run) == 2
        and (before.endswith("(") and after.startswith(")") or bool(re.match(r" ?\+ ?\(", after)))
    )
    if run.lower() in SHORT_WORDS and not is_glued and not run.isupper() and not (in_tex and len(run) == 2):
        return word
    if run == "in" and not is_glued:
        return word
    signs, loose = _pieces(run, words)
    if len(run) <= 2 or not loose or _is_product(run, loose, in_tex or is_glued):
        return signs
    return [(Kind.NAME, run)] if is_glued or re.match(r"\(|\[| *=(?!>)", after) else word


def _is_prose(run: str, before: str, after: str, previous: Sign) -> bool:
    follows_word = previous[0] is Kind.WORD
    if len(run) <= 2 and run.islower() | (run in "DLCSNJ") and _ELISION.match(after):
        return re.findall("[a-zà-ÿ]+", after)[0] not in GREEK
    if run in ("a", "y"):
        stands_alone = before.endswith(" ") and bool(re.match(r"\s*[:,]|\s+[^\s=<>≤≥∈+*/·]|\s*$", after))
        is_listed = bool(re.match(r",| (and|et|in|dans)\b", after)) and previous[1] != "on"
        return follows_word and stands_alone and not is_listed
    is_operator = SPELLED.get(run, (Kind.WORD,))[0] in (Kind.OPERATOR, Kind.ACCENT)
    if is_operator and not after.startswith(("(", "_", "[", "{")):
        return (
            follows_word
            and (
                previous[1] in ARTICLES
                or run in ("rank", "rang")
                and previous[1] in ("at", "of", "de", "full")
            )
        ) or bool(re.match(r" (that|of|de|du|des|the)\b", after))
    return run in ("à", "À", "où", "Où", "là", "ça")


def _is_product(run: str, loose: int, is_among_signs: bool) -> bool:
    """`loose` of its letters belong to no known word."""
    capitals = sum(letter.isupper() for letter in run)
    if not run.isascii():
        return False
    if loose == len(run):
        is_capitalised = run.istitle() and len(run) > 3
        return (capitals >= 2 or (run[0].islower() and capitals == 1)) or (
            is_among_signs and len(run) <= 4 and not is_capitalised
        )
    if is_among_signs:
        return loose <= 3
    ends_in_greek = run.endswith(
        ("beta", "lambda", "sigma", "eps", "epsilon", "alpha", "gamma", "phi", "psi")
    )
    has_accent = run.endswith(("hat", "tilde", "bar")) and run.lower() not in ("that", "what")
    return loose <= 2 and (ends_in_greek or (has_accent and loose == 1) or capitals > run[0].isupper())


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
            letter, *accents = unicodedata.normalize("NFD", piece)
            signs += [(Kind.NAME, letter), *((Kind.MARK, accent) for accent in accents)]
            loose += 1
    return signs, loose


@cache
def _splitter(words: frozenset[str]) -> re.Pattern[str]:
    # Within a run, two letters are more often a product than a word.
    long = [word for word in [*words, *SPELLED, *_ACCENT_WORDS] if len(word) > 2 or word in ("pi", "mu")]
    return re.compile("|".join([*sorted(long, key=len, reverse=True), "X[tT](?=[A-Za-z])", "."]))
