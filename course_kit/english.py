"""Small pieces of the sentences that users read."""

from collections.abc import Iterable
from difflib import get_close_matches


def counted(count: float, noun: str) -> str:
    """
    >>> counted(1, "day"), counted(0, "day"), counted(1.5, "point")
    ('1 day', '0 days', '1.5 points')
    """
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def with_and(items: Iterable[str]) -> str:
    """
    >>> with_and("a"), with_and("ab"), with_and("abc")
    ('a', 'a and b', 'a, b and c')
    """
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """
    >>> did_you_mean("laso", ["lasso", "ridge"]), did_you_mean("x", ["lasso"])
    ("Did you mean 'lasso'?", '')
    """
    near = get_close_matches(name, known, n=1)
    return f"Did you mean {near[0]!r}?" if near else ""
