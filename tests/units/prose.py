"""Read the numbers that a unit's text quotes, so that a test fails if either the text or the code moves."""

import re

import pytest

from course_kit import paths
from course_kit.source.percent import split

NUMBER = r"(?<![\d.])(-?\d+(?:\.\d+)?%?)(?![\d%]|\.\d)"


def printed(text, phrase):
    """What stands at each # of `phrase`, which must occur once in `text`. Line breaks do not matter."""
    pattern = NUMBER.join(map(re.escape, " ".join(phrase.split()).split("#")))
    found = list(re.finditer(pattern, " ".join(text.split())))
    assert len(found) == 1, f"“{phrase}” occurs {len(found)} times"
    return found[0].groups()


def value(number):
    return float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)


def shown(caption, phrase):
    """The numbers of an explorer's caption."""
    return [value(number) for number in printed(caption, phrase)]


def quoted(unit, phrase):
    """The numbers of a unit's text. Each equals whatever rounds to it, at its last printed digit."""
    cells = split(paths.source(unit).read_text(encoding="utf-8"))
    numbers = printed("\n".join(cell.text for cell in cells if not cell.is_code), phrase)
    last_places = [re.sub(r"0(%?)$", r"1\1", re.sub(r"\d", "0", number)) for number in numbers]
    return [
        pytest.approx(value(number), rel=0, abs=abs(value(place)) / 2)
        for number, place in zip(numbers, last_places, strict=True)
    ]
