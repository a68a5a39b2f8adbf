"""Take out of a cell's text what students do not see: its blocks, and each option's truth."""

import re
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from course_kit.check.bank import LABEL
from course_kit.check.keys import ChoiceKey, Key, OrderKey, Rubric
from course_kit.source.percent import Slip, SourceCell

# With a colon too few it is still a fence, or students would see the block.
_FENCE = re.compile(r"\s*:{2,}\s*(?P<kind>\w*)\s*(?P<names>.*?)\s*")
_BLOCKS = "hint", "worked", "rubric", "key", "setting", "cover"
# These take names, as a hint takes labels, and with them may stand in any text cell.
_NAMED = "worked", "rubric", "setting"
# An item of a list, with the indented lines that continue it.
_OPTION = re.compile(r"^[-*] (?:\*\*)?\((?P<letter>[a-z])\)(?:\*\*)?(?P<text>.*(?:\n +\S.*)*)", re.MULTILINE)
_TRUTH = re.compile(
    r"\s*(?<!\S)\{(?P<word>true|false|first|after)\b\s*:?(?P<rest>.*)\}\s*\Z", re.DOTALL | re.IGNORECASE
)
# Not TeX's braces, as in \text{true} or x_{first}.
_STRAY_TRUTH = re.compile(
    r"(?:^|\s)[^\s\\$]*?(?<![_^])\{ ?(true|false|after) ?:|(?<![\w\\^}])\{ ?(true|false|first|after)\b",
    re.IGNORECASE,
)
_CRITERION = re.compile(r"[-*] (?P<points>\d+(?:\.\d+)?): (?P<text>.+)", re.DOTALL)


@dataclass(frozen=True)
class Block:
    kind: str
    # For a worked solution, the questions of the paper that it answers too. For any other block, its own.
    names: list[str]
    lines: list[str]
    # That of its opening fence.
    line: int

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    @property
    def needs_an_exercise(self) -> bool:
        return not self.names and self.kind != "cover"


@dataclass
class Statement:
    text: str
    blocks: list[Block] = field(default_factory=list)
    key: Key | None = None

    def of_kind(self, kind: str) -> list[Block]:
        return [block for block in self.blocks if block.kind == kind]


@dataclass(frozen=True)
class _Option:
    line: int
    word: str = ""
    rest: str = ""


def read_statement(cell: SourceCell) -> Statement:
    statement = _without_blocks(cell)
    options: dict[str, _Option] = {}
    if "exercise" in cell.options:
        statement.text = _without_truths(statement.text, cell.text_line, options)
        for block in statement.of_kind("key"):
            _without_truths(block.text, block.line + 1, options)
    elif misplaced := [block for block in statement.blocks if block.needs_an_exercise]:
        raise Slip(misplaced[0].line, 'this block belongs in a cell with exercise="name"')
    _refuse_stray_truths(statement.text, cell)
    for hint in statement.of_kind("hint"):
        _refuse_stray_truths(hint.text, cell)
    rubrics = [block for block in statement.of_kind("rubric") if not block.names]
    if rubrics:
        statement.key = Rubric([criterion for block in rubrics for criterion in criteria(block)])
    elif any(option.word for option in options.values()):
        statement.key = _key(options)
    if statement.blocks:
        statement.text = re.sub(r"\n{3,}", "\n\n", statement.text).strip("\n")
    return statement


def _refuse_stray_truths(shown: str, cell: SourceCell) -> None:
    for text in filter(_STRAY_TRUTH.search, shown.split("\n")):
        start = cell.text.find(text.rpartition(")**")[2])
        line = cell.text_line + cell.text.count("\n", 0, max(start, 0))
        raise Slip(line, "this must end an option of an exercise, as in `- (a) Its text. {false: Why not.}`")


def _without_blocks(cell: SourceCell) -> Statement:
    """Each line of a block leaves an empty one, so that the rest keep their numbers."""
    shown, blocks, inside = [], [], list[str]()
    opened: tuple[re.Match[str], int] | None = None
    for line, text in enumerate(cell.text.split("\n"), cell.text_line):
        fence = _FENCE.fullmatch(text)
        shown.append("" if fence or opened else text)
        if fence and fence["kind"] and opened:
            break
        if fence and _opens_a_block(fence):
            opened, inside = (fence, line), []
        elif fence and opened and not fence["names"]:
            names = [name.strip() for name in opened[0]["names"].split(",") if name.strip()]
            blocks.append(Block(opened[0]["kind"], names, inside, opened[1]))
            opened = None
        elif fence:
            raise Slip(line, f"a block opens with a line that holds only ::: and one of {', '.join(_BLOCKS)}")
        elif opened:
            inside.append(text)
    if opened:
        raise Slip(opened[1], "this block is not closed by a line `:::`")
    return Statement("\n".join(shown), blocks)


def _opens_a_block(fence: re.Match[str]) -> bool:
    kind, names = fence["kind"], fence["names"]
    is_for_a_question = kind == "hint" and bool(LABEL.match(names))
    return kind in _BLOCKS and (not names or kind in _NAMED or is_for_a_question)


def _without_truths(text: str, first_line: int, options: dict[str, _Option]) -> str:
    def shown(item: re.Match[str]) -> str:
        line, letter = first_line + text.count("\n", 0, item.start()), item["letter"]
        if not (truth := _TRUTH.search(item["text"])):
            options.setdefault(letter, _Option(line))
            return item[0]
        if letter in options and options[letter].word:
            raise Slip(line, f"there are two options ({letter})")
        options[letter] = _Option(line, truth["word"].lower(), " ".join(truth["rest"].split()))
        return f"- **({letter})**{item['text'][: truth.start()]}"

    return _OPTION.sub(shown, text)


def _key(options: dict[str, _Option]) -> ChoiceKey | OrderKey:
    is_order = any(option.word in ("first", "after") for option in options.values())
    ways = "{first}, {after: a, b} or {false: why}" if is_order else "{true: why} or {false: why}"
    for letter, option in options.items():
        if (
            not option.word
            or (is_order and option.word == "true")
            or (option.word != "first" and not option.rest)
        ):
            raise Slip(option.line, f"option ({letter}) must end with {ways}")
    first_line = min(option.line for option in options.values())
    false = {letter: option.rest for letter, option in options.items() if option.word == "false"}
    if not 0 < len(false) < len(options):
        raise Slip(first_line, "at least one option must be true, and one false")
    if not is_order:
        right = "".join(letter for letter in options if letter not in false)
        return ChoiceKey(right, {letter: option.rest for letter, option in options.items()})
    steps = {
        letter: re.sub(r"\band\b|\W", "", option.rest)
        for letter, option in options.items()
        if letter not in false
    }
    for letter, needs in steps.items():
        if unknown := sorted(set(needs) - steps.keys()):
            raise Slip(
                options[letter].line, f"step ({letter}) rests on ({unknown[0]}), which is not a true step"
            )
    try:
        TopologicalSorter(steps).prepare()
    except CycleError as cycle:
        letters = sorted(set(cycle.args[1]))
        raise Slip(options[letters[0]].line, f"steps {', '.join(letters)} rest on each other") from None
    return OrderKey(steps, false)


def criteria(block: Block) -> list[tuple[float, str]]:
    found, line = [], block.line + 1
    for item in re.split(r"\n(?=[-*] )", block.text):
        if not (criterion := _CRITERION.fullmatch(item)):
            raise Slip(line, "write each criterion with its points, as in `- 1.5: Bounds the noise term.`")
        points = float(criterion["points"])
        found.append((int(points) if points.is_integer() else points, " ".join(criterion["text"].split())))
        line += item.count("\n") + 1
    return found
