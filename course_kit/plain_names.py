"""A name, whatever its case, accents and signs."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=1 << 14)
def plain_words(text: str) -> tuple[str, ...]:
    """In lower case, with no accents or signs."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"[^\W_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M")))


def squeezed(text: str) -> str:
    return "".join(plain_words(text))
