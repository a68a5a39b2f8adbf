"""What the saved outputs of a cell say that the checks gave. Anyone can edit them, so they only raise doubts."""

import re
from collections.abc import Sequence

_POINTS = r"(\d{1,6}(?:\.\d{1,6})?) / (\d{1,6}(?:\.\d{1,6})?)"
_VERDICT = re.compile(rf"^\W{{0,4}}(?:Right|Partly right|Wrong) · {_POINTS} point", re.MULTILINE)
_NO_VERDICT = re.compile(r"^\W{0,4}(?:Not attempted|Well formed)", re.MULTILINE)
_PROGRESS_ROW = re.compile(rf"\| `(\w{{1,64}})` \| . (?:partly )?right \| {_POINTS} \|")
_CHECK = re.compile(r"""^[^#\n]*?\bcheck\(\s*(?:name\s*=\s*)?["']?(\w+)["']?\s*\)""", re.MULTILINE)


def claims(source: str, outputs: Sequence[tuple[str, str]]) -> dict[str, float]:
    """The best share of its points shown for each exercise. An output is its text, and its exercise or ""."""
    shown = [row for text, _ in outputs for row in _PROGRESS_ROW.findall(text)]
    # A verdict's text does not name its exercise, and only those of later releases are labelled with it.
    verdicts = [(id, text) for text, id in outputs if _VERDICT.search(text) or _NO_VERDICT.search(text)]
    checked = _CHECK.findall(source) if verdicts else []
    if len(set(checked)) == 1:
        checked = checked[:1] * len(verdicts)
    for place, (id, text) in enumerate(verdicts):
        if (points := _VERDICT.search(text)) and (id or len(checked) == len(verdicts)):
            shown.append((id or checked[place], *points.groups()))
    best: dict[str, float] = {}
    for id, earned, out_of in shown:
        if float(earned) and float(out_of):
            best[id] = max(best.get(id, 0), min(float(earned) / float(out_of), 1))
    return best
