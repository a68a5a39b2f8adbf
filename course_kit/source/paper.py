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

# A comment in a block of code is no heading.
_HEADING = re.compile(r"^```(?s:.*?)^```|^(?P<level>#{1,6}) (?P<title>.+)", re.MULTILINE)
# Folds, and the invitations to use an explorer.
_ON_SCREEN = re.compile(r"<details.*?</details>|\*\*Predict, then slide\.\*\*.*?(?=\n\n|\Z)", re.DOTALL)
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
    return any(_opening(cell) for cell, _ in outline.shown)


def read_paper(outline: Outline, bank: Bank) -> list[Part]:
    """Empty if the unit has none."""
    section, parts = list(_section(outline)), list[Part]()
    if outline.rubrics and not section:
        raise Slip(
            outline.rubrics[0].line, "this question earns its points only under a heading `## The paper`"
        )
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
    if outline.cover and parts and isinstance(parts[0], str) and (below := headings(parts[0])):
        parts[0] = parts[0][below[0].start() :]
    return [part for part in parts if part]


def for_candidates(markdown: str) -> str:
    return without_notebook_talk(_ERRATUM.sub("", _ON_SCREEN.sub("", markdown))).strip()


def headings(markdown: str, deepest: int = 6) -> list[re.Match[str]]:
    return [found for found in _HEADING.finditer(markdown) if 0 < len(found["level"] or "") <= deepest]


def _opening(cell: SourceCell) -> re.Match[str] | None:
    found = [] if cell.is_code else headings(cell.text)
    return next((heading for heading in found if heading["title"].strip().lower() == "the paper"), None)


def _section(outline: Outline) -> Iterator[_Shown]:
    """Up to the next heading that is as high."""
    level = 0
    for cell, draft in outline.shown:
        if not level and (opening := _opening(cell)):
            level, cell = len(opening["level"]), replace(cell, text=cell.text[opening.end() :])
        if not cell.is_code and not draft and (after := headings(cell.text, level)):
            yield replace(cell, text=cell.text[: after[0].start()]), None
            return
        if level:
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
