"""Lists of words, written as a line of text."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
