"""Read the numbers that a unit's text quotes, so that a test fails if either the text or the code moves."""

import re
from contextlib import redirect_stdout
from io import StringIO
from types import SimpleNamespace

import pytest

from course_kit import paths
from course_kit.check.kinds import Written
from course_kit.source.percent import split

_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
WORDS = {word: str(count) for count, word in enumerate(_COUNTS, 1)} | {
    "twenty": "20",
    "thirty": "30",
    "a hundred": "100",
    "half": "0.5",
    "a quarter": "0.25",
    "a fifth": "0.2",
    "four fifths": "0.8",
    "six and a half": "6.5",
}
_DIGITS = r"(?<![\d.])-?\d+(?:(?:,|\{,\}|\\,)\d{3})*(?:\.\d+)?(?:e[-+]\d+)?%?(?![\d%]|\.\d)"
NUMBER = rf"({_DIGITS}|\b(?i:{'|'.join(sorted(WORDS, key=len, reverse=True))})\b)"


def printed(text, phrase):
    """In digits, what stands at each # of `phrase`, which must occur once in `text`. Spacing does not matter."""
    pattern = NUMBER.join(map(re.escape, " ".join(phrase.split()).split("#")))
    found = list(re.finditer(pattern, " ".join(text.split())))
    assert len(found) == 1, f"“{phrase}” occurs {len(found)} times"
    return [WORDS.get(number.lower(), re.sub(r"[{,}\\]", "", number)) for number in found[0].groups()]


def value(number):
    if number.lstrip("-").isdigit():
        return int(number)
    return float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)


def shown(caption, phrase):
    """The numbers of an explorer's caption, or of what a demo prints."""
    return [value(number) for number in printed(caption, phrase)]


def _cells(unit):
    return split(paths.source(unit).read_text(encoding="utf-8"))


def _prose(unit):
    return "\n".join(cell.text for cell in _cells(unit) if not cell.is_code)


def stated(unit, phrase):
    """The numbers of a unit's text, as they stand: a slider's position, a bound, a rough figure."""
    return shown(_prose(unit), phrase)


def quoted(unit, phrase):
    """The numbers of a unit's text. Each equals whatever rounds to it, at its last printed digit."""
    numbers = printed(_prose(unit), phrase)
    last_places = [re.sub(r"0(%?)$", r"1\1", re.sub(r"\d", "0", number)) for number in numbers]
    return [
        pytest.approx(value(number), rel=0, abs=abs(value(place)) / 2)
        for number, place in zip(numbers, last_places, strict=True)
    ]


def demo(unit, *fragments):
    """Run the set-up, then the one demo that holds each fragment. Gives their variables, and their `output`."""
    cells = _cells(unit)
    chosen = [cell for cell in cells if "setup" in cell.tags]
    for fragment in fragments:
        found = [cell for cell in cells if "demo" in cell.tags and fragment in cell.text]
        assert len(found) == 1, f"“{fragment}” occurs in {len(found)} demos"
        chosen += found
    variables = {}
    with redirect_stdout(StringIO()) as output:
        for cell in chosen:
            exec(cell.in_place, variables)
    return SimpleNamespace(**variables, output=output.getvalue())


def assert_points_are_as_announced(bank):
    total = sum(exercise.points for exercise in bank.exercises.values())
    written = [exercise.points for exercise in bank.exercises.values() if isinstance(exercise, Written)]
    assert [total, total - sum(written), sum(written), len(written)] == stated(
        bank.unit, "has # points: # checked at once, and # for # written proofs"
    )
