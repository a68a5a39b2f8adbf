"""A set of words, written as a line of text."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
