"""Split a source in Jupytext's percent format into cells. Jupytext itself takes too long to import."""

import json
import re
from dataclasses import dataclass
from typing import Any

_START = re.compile(r"# ?%%(?:\s+(?P<rest>.*))?")
_KIND = re.compile(r"\[(markdown|md|raw)\]")
_OPTION = re.compile(r"\s*([\w.-]+)=")
_QUOTED = re.compile(r"""[rR]?(?P<quotes>\"\"\"|''')\n?(?P<text>.*?)\n?(?P=quotes)""", re.DOTALL)


class Slip(Exception):
    """A fault in a source, in one sentence."""

    def __init__(self, line: int, sentence: str) -> None:
        super().__init__(sentence)
        self.line = line


@dataclass(frozen=True)
class SourceCell:
    is_code: bool
    options: dict[str, Any]
    text: str
    # Those of its `# %%`, and of the first line of its text.
    line: int
    text_line: int

    @property
    def tags(self) -> list[str]:
        return list(self.options.get("tags", []))

    @property
    def in_place(self) -> str:
        """The text, with the line numbers that it has in the file."""
        return "\n" * (self.text_line - 1) + self.text


def split(source: str) -> list[SourceCell]:
    lines = source.split("\n")
    starts = [place for place, line in enumerate(lines) if _START.fullmatch(line.rstrip())]
    if not starts or any(line.strip() for line in lines[: starts[0]]):
        raise Slip(1, "every cell, the first included, must start with a line `# %%`")
    return [
        _cell(lines[start:end], start + 1)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def _cell(lines: list[str], line: int) -> SourceCell:
    header, body = lines[0].partition("%%")[2], "\n".join(lines[1:]).rstrip()
    text = body.lstrip("\n")
    first = line + 1 + len(body) - len(text)
    # A title may stand before the kind and the options.
    options = _OPTION.search(header)
    is_code = not _KIND.search(header[: options.start()] if options else header)
    if not is_code and (quoted := _QUOTED.fullmatch(text)):
        first, text = first + text[: quoted.start("text")].count("\n"), quoted["text"]
    elif not is_code and re.match(r"[rR]?(\"\"\"|''')", text):
        raise Slip(first, "the quotes that open this text are not closed at the end of its cell")
    elif not is_code:
        text = re.sub(r"^# ?", "", text, flags=re.MULTILINE)
    return SourceCell(
        is_code, _options(header[options.start() :] if options else "", line), text, line, first
    )


def _options(text: str, line: int) -> dict[str, Any]:
    options = {}
    while text.strip():
        try:
            if not (name := _OPTION.match(text)):
                raise ValueError
            options[name[1]], end = json.JSONDecoder().raw_decode(text, name.end())
        except ValueError:
            raise Slip(
                line, f'write each option as name="text", name=2 or name=["a"], unlike `{text.strip()}`'
            ) from None
        text = text[end:]
    if not isinstance(tags := options.get("tags", []), list) or not all(isinstance(tag, str) for tag in tags):
        raise Slip(line, 'tags are a list, as in tags=["answer"]')
    return options
