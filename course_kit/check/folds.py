"""Help that opens one piece at a time. It is plain HTML in Markdown, so it needs no kernel."""

import re
from collections.abc import Sequence

# A title, and Markdown.
Fold = tuple[str, str]
# A blank line inside a display or a block of code ends nothing.
_PARAGRAPH = re.compile(
    r"(?=\S)(?:^(`{3,}).*?^\1|\$\$.*?\$\$|.)+?(?=\n[ \t]*\n|\Z)", re.DOTALL | re.MULTILINE
)
# A display, a list, a table or the rest of a sentence.
_GOES_ON = re.compile(r"\$\$|[-*] |\d+\. |\||[a-z]")


def steps(markdown: str) -> list[str]:
    """Its paragraphs, each with what completes it."""
    found: list[str] = []
    for paragraph in (match[0] for match in _PARAGRAPH.finditer(markdown.strip())):
        if found and (_GOES_ON.match(paragraph) or found[-1].endswith((":", ","))):
            found[-1] += f"\n\n{paragraph}"
        else:
            found.append(paragraph)
    return found


def nested(folds: Sequence[Fold]) -> str:
    """Each is offered only once the one before is open."""
    opened = [f"<details><summary>{title}</summary>\n\n{text}" for title, text in folds]
    return "\n\n".join([*opened, *["</details>"] * len(folds)])


def hint_folds(hints: Sequence[str]) -> list[Fold]:
    return [(f"Hint {number} of {len(hints)}", hint) for number, hint in enumerate(hints, 1)]


def solution_folds(markdown: str) -> list[Fold]:
    parts = steps(markdown)
    return [(f"Worked solution, step {number} of {len(parts)}", part) for number, part in enumerate(parts, 1)]
