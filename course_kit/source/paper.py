"""The paper of a unit: what stands under its heading "The paper", as texts and questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from course_kit.check.bank import Bank
from course_kit.check.keys import Rubric
from course_kit.notebook.wording import without_notebook_talk
from course_kit.source.outline import Draft, Outline
from course_kit.source.percent import Slip, SourceCell
from course_kit.source.questions import paper_questions

_HEADING = re.compile(r"^(#{1,3}) The paper[ \t]*$", re.MULTILINE | re.IGNORECASE)
_ANY_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_FOLD = re.compile(r"<details.*?</details>", re.DOTALL)
# How a restated exam departs from its original, which can give a result away.
_ERRATUM = re.compile(r"\s*\((?:In t|T)he original paper(?:\$[^$]*\$|\([^()$]*\)|[^()$])*\)")
_GUIDED = "*For the guided exercise.*"

_Shown = tuple[SourceCell, Draft | None]


@dataclass(frozen=True)
class Item:
    """A question that carries marks."""

    id: str
    # What `%%proof` calls it.
    label: str
    title: str
    statement: str
    points: float
    # Markdown for the marker.
    answer: str
    rubric: Rubric | None


# Markdown, or a question.
Part = str | Item


def has_a_paper(outline: Outline) -> bool:
    return any(_HEADING.search(cell.text) for cell, _ in outline.shown if not cell.is_code)


def read_paper(outline: Outline, bank: Bank) -> list[Part]:
    """Empty if the unit has none."""
    section, parts = list(_section(outline)), list[Part]()
    for cell, draft in section:
        if cell.is_code or (draft and not isinstance(draft.statement.key, Rubric)):
            raise Slip(cell.line, "a paper holds only text and proofs: move this cell above its heading")
        if draft:
            parts.append(_item(bank.questions[draft.id].label, cell.text, cell, bank, draft))
        else:
            parts += _split(cell, bank)
    ids = [part.id for part in parts if isinstance(part, Item)]
    if section and not ids:
        raise Slip(
            section[0][0].line, "this paper has no question: open each with a label such as **P1 2(a).**"
        )
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise Slip(section[0][0].line, f"this paper has two questions {twice[0]}")
    # What stands before the first subheading introduces the paper in the notebook. The cover does so here.
    if outline.cover and parts and isinstance(parts[0], str) and (first := _ANY_HEADING.search(parts[0])):
        parts[0] = parts[0][first.start() :]
    return [part for part in parts if part]


def for_candidates(markdown: str) -> str:
    return without_notebook_talk(_ERRATUM.sub("", _FOLD.sub("", markdown))).strip()


def _section(outline: Outline) -> Iterator[_Shown]:
    end: re.Pattern[str] | None = None
    for cell, draft in outline.shown:
        if not end and not cell.is_code and (heading := _HEADING.search(cell.text)):
            end = re.compile(rf"^#{{1,{len(heading[1])}}} ", re.MULTILINE)
            cell = replace(cell, text=cell.text[heading.end() :])
        if end and not cell.is_code and not draft and (after := end.search(cell.text)):
            yield replace(cell, text=cell.text[: after.start()]), None
            return
        if end:
            yield cell, draft


def _split(cell: SourceCell, bank: Bank) -> Iterator[Part]:
    start = 0
    for question in paper_questions(cell.text):
        yield for_candidates(cell.text[start : question.start()])
        yield _item(question[1], question[0], cell, bank)
        start = question.end()
    yield for_candidates(cell.text[start:])


def _item(label: str, text: str, cell: SourceCell, bank: Bank, draft: Draft | None = None) -> Item:
    if not (rubric := bank.rubrics.get(label)):
        raise Slip(cell.line, f"{label} has no points: give it a block `::: rubric {label}`")
    worked = bank.worked.get(draft.id if draft else label) or bank.worked_solution(label) or ""
    return Item(
        re.sub(r"\W+", "_", label).strip("_"),
        label,
        draft.title if draft and label == draft.id else label,
        for_candidates(text.replace(f"**{label}.**", "", 1)),
        rubric.points,
        worked.partition(_GUIDED)[0].strip(),
        rubric,
    )
