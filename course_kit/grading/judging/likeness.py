"""Find pairs of hand-ins that share unusual wrong answers or a long proof. None of it changes a mark."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from keyword import iskeyword
from zlib import crc32

from course_kit.check.verdict import Status
from course_kit.grading.judging.outcome import Outcome
from course_kit.notebook.parse import Cell

# For code: its number of tokens, and their hash. For a proof: the hashes of its runs of words, and of its photos.
Trace = list[int]

_CODE_TOKEN = re.compile(r'""".*?"""|#[^\n]*|(\.?\w+|\S)', re.DOTALL)
# In tokens, the signature included. A slip that the course foresees must be long before it is unusual.
_SHORTEST_CODE, _SHORTEST_FORESEEN = 20, 80
_RUN, _SHORTEST_PROOF, _SHARED = 6, 30, 0.6
_MOST_RUNS = 2_000


def trace(answer: Sequence[Cell]) -> Trace:
    text = "\n".join(cell["source"] for cell in answer)
    if all(cell["cell_type"] == "code" for cell in answer):
        # Names are numbered as they come, so that renaming them hides nothing.
        names: dict[str, int] = {}
        tokens = list(filter(None, _CODE_TOKEN.findall(text)))
        shape = [
            names.setdefault(token, len(names)) if token.isidentifier() and not iskeyword(token) else token
            for token in tokens
        ]
        return [len(tokens), crc32(repr(shape).encode())]
    words = re.findall(r"\w+", text.lower())[:_MOST_RUNS]
    runs = {" ".join(words[place : place + _RUN]) for place in range(len(words) - _RUN + 1)}
    photos = [
        data for cell in answer for bundle in cell.get("attachments", {}).values() for data in bundle.values()
    ]
    # The same photo is the same proof, so it counts as much as a whole one.
    runs |= {f"{crc32(photo.encode())} {copy}" for photo in photos for copy in range(_SHORTEST_PROOF)}
    return sorted(crc32(run.encode()) for run in runs)


def look_alikes(
    traces: Mapping[str, Mapping[str, Trace]], outcomes: Mapping[str, Mapping[str, Outcome]], proofs: set[str]
) -> dict[tuple[str, str], list[str]]:
    """The exercises that each pair shares. Both arguments are by hand-in, then by exercise."""
    # What more than a few have written is the natural thing to write, or comes from the statement.
    few = min(max(4, len(traces) // 10), 8)
    wrong, runs = defaultdict(list), defaultdict(list)
    for who, theirs in traces.items():
        for id, marks in theirs.items():
            outcome = outcomes[who].get(id)
            if id in proofs:
                for run in marks:
                    runs[id, run].append(who)
            elif outcome and _is_unusual(outcome, tokens=marks[0]):
                wrong[id, marks[1]].append(who)
    shared = defaultdict(list)
    for (id, _), group in wrong.items():
        for pair in combinations(group, 2) if len(group) <= few else ():
            shared[pair].append(id)
    common = Counter(
        (id, pair) for (id, _), group in runs.items() if len(group) <= few for pair in combinations(group, 2)
    )
    for (id, pair), count in common.items():
        if count >= max(_SHORTEST_PROOF - _RUN, _SHARED * min(len(traces[who][id]) for who in pair)):
            shared[pair].append(id)
    return dict(sorted(shared.items(), key=lambda item: -len(item[1])))


def _is_unusual(outcome: Outcome, tokens: int) -> bool:
    return outcome.status in (Status.WRONG, Status.PARTLY_RIGHT) and tokens >= (
        _SHORTEST_FORESEEN if outcome.mistakes else _SHORTEST_CODE
    )
