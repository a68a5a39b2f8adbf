"""The bank and the notebook of an exam. A hand-out and grading both start from these."""

import json
import re
from dataclasses import dataclass, replace

from course_kit import cells, paths
from course_kit.build.files import as_released
from course_kit.build.solution import CLOSING_CELLS, solution_notebook
from course_kit.check.bank import Bank, Question
from course_kit.check.cards import points_text
from course_kit.check.keys import OWN_SCALE
from course_kit.check.kinds import Written
from course_kit.notebook.parse import Cell, Notebook
from course_kit.notebook.wording import EXAM_NOTICE, without_help
from course_kit.source.blame import placed_in
from course_kit.source.load import load_source
from course_kit.source.outline import Draft, Outline
from course_kit.source.paper import Item, Part, read_paper
from course_kit.source.percent import SourceCell
from course_kit.source.statement import Statement

_TITLE = re.compile(r"\A# (.+)\n*")
_CALL_FOR_HELP = re.compile(r"check\.(?:hint|solution|notation)\(.*\)")
_HOW_TO_ANSWER = (
    "Run the cell below first. Type each answer in the cell under its question, with formulas between dollar signs, "
    "and run that cell to see it typeset. Nothing is checked until you hand in."
)
_ONLY_THE_FORM = (
    "Its checks say only whether an answer is well formed. Everything is marked after you hand in."
)


@dataclass(frozen=True)
class Exam:
    title: str
    instructions: str
    # Empty for a unit that is sat whole.
    paper: list[Part]
    bank: Bank
    # The student notebook, as a file holds it.
    notebook: bytes


def exam_edition(unit: str) -> Exam:
    outline, bank = load_source(source := paths.source(unit))
    with placed_in(source):
        paper = read_paper(outline, bank)
    # A unit's own title may say what its paper asks to find.
    title = found[1] if (found := _TITLE.match(outline.cover)) else unit
    instructions = _TITLE.sub("", outline.cover)
    if paper:
        bank = _papers_bank(unit, paper)
        total = points_text(sum(bank.points.values()))
        how = f"{EXAM_NOTICE} {_HOW_TO_ANSWER}\n\nThis notebook has {total}. {OWN_SCALE}"
        notebook = _paper_alone(f"# {title}\n\n{instructions}\n\n{how}", paper, bank)
    else:
        notebook = _whole(unit, f"{outline.cover}\n\n{EXAM_NOTICE} {_ONLY_THE_FORM}")
    cells.name_by_content(notebook["cells"])
    version = cells.fingerprint(notebook["cells"])
    notebook["metadata"][cells.STAMP] = {"unit": unit, "version": version, "exam": True}
    return Exam(title, instructions, paper, replace(bank, is_exam=True), json.dumps(notebook).encode())


def _papers_bank(unit: str, paper: list[Part]) -> Bank:
    items = [part for part in paper if isinstance(part, Item)]
    return Bank(
        unit,
        {item.id: Written(id=item.id, title=item.title, points=item.points) for item in items},
        keys={item.id: item.rubric for item in items if item.rubric},
        worked={item.id: item.answer for item in items},
        questions={
            name: Question(item.label, item.statement) for item in items for name in (item.id, item.label)
        },
    )


def _paper_alone(cover: str, paper: list[Part], bank: Bank) -> Notebook:
    """Built like any unit, from an outline in which each question is a proof."""
    set_up = f'from course_kit import checker\n\ncheck = checker("{bank.unit}")'
    outline = Outline([(_text(cover), None), (SourceCell(True, {"tags": [cells.SETUP]}, set_up, 0, 0), None)])
    for part in paper:
        if isinstance(part, str):
            outline.shown.append((_text(part), None))
        else:
            cell = _text(part.statement, exercise=part.id, title=part.title)
            outline.shown.append((cell, Draft(cell, Statement(part.statement, key=part.rubric))))
    notebook = json.loads(json.dumps(as_released(solution_notebook(outline, bank))))
    hand_in = f"**To hand in,** save, and send this one file, `{bank.unit}.ipynb`, as your instructor asks."
    notebook["cells"][-CLOSING_CELLS:] = [_markdown(hand_in)]
    return notebook


def _whole(unit: str, cover: str) -> Notebook:
    notebook = json.loads(paths.student_notebook(unit).read_bytes())
    kept = [_markdown(cover.strip())]
    for cell in notebook["cells"]:
        text = cells.text(cell)
        if cell["cell_type"] == "markdown" and not cells.grade_id(cell):
            text = without_help(text)
        if text.strip() and not _CALL_FOR_HELP.fullmatch(text):
            kept.append({**cell, "source": text})
    return {**notebook, "cells": kept}


def _text(markdown: str, **options: str) -> SourceCell:
    return SourceCell(False, options, markdown, 0, 0)


def _markdown(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}
