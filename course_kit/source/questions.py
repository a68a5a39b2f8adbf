"""The questions that take a proof, each with its statement and its setting."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from course_kit.check.bank import LABEL, Question
from course_kit.check.keys import Rubric
from course_kit.source.outline import Draft, Outline
from course_kit.source.percent import Slip
from course_kit.source.statement import criteria

_OPENING = rf"\*\*({LABEL.pattern})\.\*\*"
# A blank line inside a display does not end the paragraph. Code and folds hold no questions.
_PARAGRAPH = re.compile(
    rf"^```.*?^```|<details.*?</details>|^{_OPENING}(?:\$\$.*?\$\$|.)*?(?=\n[ \t]*\n|\n{_OPENING}|\Z)",
    re.MULTILINE | re.DOTALL,
)
_PART_OF_PAPER = re.compile(r"[PE]\d+")
_PART_HEADING = re.compile(r"^#{2,3} (?P<kind>Exercise|Problem)(?: (?P<number>\d+))?", re.MULTILINE)
_TITLE = re.compile(r"Questions? (\d+(?:\(\w+\))*)")


def paper_questions(text: str) -> Iterator[re.Match[str]]:
    """The paragraph of each, with its label as group 1."""
    return (found for found in _PARAGRAPH.finditer(text) if found[1])


def read_questions(outline: Outline) -> dict[str, Question]:
    """By label, by written exercise, and by the name of a chapter's setting."""
    labels, statements = _stated(outline)
    for name in chapter_settings(outline):
        labels[name], statements[name] = name, ""
    settings: dict[str, list[tuple[int, str]]] = {label: [] for label in statements}
    for cell, block in outline.settings:
        names = block.names or [str(cell.options["exercise"])]
        for label in {label for name in names for label in _meant_by(name, labels, block.line)}:
            settings[label] += enumerate(block.lines, block.line + 1)
    hints, guided = _hints(outline, labels), _guided(outline)
    questions = {
        label: Question(
            label, text, tuple(settings[label]), tuple(hints[label]), tuple(guided.get(label, ()))
        )
        for label, text in statements.items()
    }
    return {name: questions[label] for name, label in labels.items()}


def _hints(outline: Outline, labels: Mapping[str, str]) -> dict[str, list[str]]:
    hints: dict[str, list[str]] = {label: [] for label in labels.values()}
    for id in outline.drafts.keys() & labels.keys():
        hints[labels[id]] += outline.drafts[id].hints
    for block in outline.hints:
        for name in block.names:
            if name not in labels:
                raise Slip(block.line, f"this hint is for {name}, which is no question of this unit")
            hints[labels[name]].append(block.text)
    return hints


def _guided(outline: Outline) -> dict[str, list[str]]:
    """An exercise entitled "Question 2(a). …", under the heading "Exercise 3", works through E3 2(a)."""
    guided: dict[str, list[str]] = {}
    part = ""
    for cell, draft in outline.shown:
        for heading in () if cell.is_code else _PART_HEADING.finditer(cell.text):
            part = heading["kind"][0] + (heading["number"] or "1")
        if draft and not cell.is_code and (title := _TITLE.match(draft.title)):
            guided.setdefault(f"{part} {title[1]}", []).append(draft.id)
    return guided


def read_rubrics(outline: Outline) -> dict[str, Rubric]:
    """By the label of each question that has one."""
    labels, _ = _stated(outline)
    keys = {id: draft.statement.key for id, draft in outline.drafts.items()}
    rubrics = {labels[id]: key for id, key in keys.items() if isinstance(key, Rubric)}
    for block in outline.rubrics:
        for name in block.names:
            if name not in labels:
                raise Slip(block.line, f"this rubric is for {name}, which is no question of this unit")
            if labels[name] in rubrics:
                raise Slip(block.line, f"{name} has a rubric already")
            rubrics[labels[name]] = Rubric(criteria(block))
            if not rubrics[labels[name]].points:
                raise Slip(block.line, "the points of a rubric must add up to more than 0")
    return rubrics


def chapter_settings(outline: Outline) -> dict[str, list[str]]:
    """The settings that belong to no question, each with the text of the cells that name it."""
    found: dict[str, list[str]] = {}
    for cell, block in outline.settings:
        for name in block.names if "exercise" not in cell.options else ():
            if name.isidentifier() and name not in outline.drafts and not _PART_OF_PAPER.fullmatch(name):
                texts = found.setdefault(name, [])
                if cell.text not in texts:
                    texts.append(cell.text)
    return found


def _stated(outline: Outline) -> tuple[dict[str, str], dict[str, str]]:
    """The label that each name stands for, and the statement of each label."""
    labels: dict[str, str] = {}
    statements: dict[str, str] = {}
    for draft in outline.drafts.values():
        if isinstance(draft.statement.key, Rubric):
            names = [*(label for label in _labels_of(draft) if label not in labels), draft.id]
            labels |= dict.fromkeys(names, names[0])
            statements[names[0]] = draft.statement.text
    for cell, owner in outline.shown:
        for found in paper_questions(cell.text) if not cell.is_code and not owner else ():
            if found[1] not in labels:
                labels[found[1]], statements[found[1]] = found[1], found[0].strip()
    return labels, statements


def _labels_of(draft: Draft) -> list[str]:
    worked = [name for block in draft.statement.of_kind("worked") for name in block.names]
    return [*filter(LABEL.fullmatch, worked), *(found[1] for found in paper_questions(draft.statement.text))]


def _meant_by(name: str, labels: Mapping[str, str], line: int) -> list[str]:
    meant = [
        label
        for known, label in labels.items()
        if known == name or known.startswith((f"{name} ", f"{name}("))
    ]
    if not meant:
        near = get_close_matches(name, labels, n=1)
        advice = f"; did you mean {near[0]}?" if near else ""
        raise Slip(line, f"this setting is for {name}, which is no question or proof of this unit{advice}")
    return meant
