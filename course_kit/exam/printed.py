"""An exam's paper and its mark scheme, as pages to print."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from course_kit import cells, paths
from course_kit.build.student import code_stub
from course_kit.check.bank import Bank
from course_kit.check.cards import fenced, points_text
from course_kit.check.keys import ChoiceKey, OrderKey, Rubric
from course_kit.check.kinds import Choice, Order
from course_kit.drills.marked import MarkedDrill
from course_kit.errors import CourseError
from course_kit.exam.edition import exam_edition
from course_kit.exam.typography import for_print
from course_kit.files import write
from course_kit.grading.records.settings import points_that_count
from course_kit.grading.reports.pages import templates_in
from course_kit.notebook.wording import without_dead_links
from course_kit.source.load import load_source
from course_kit.source.outline import Draft, Outline
from course_kit.source.paper import Item, Part, for_candidates, headings

_PAGES = templates_in(Path(__file__).with_name("templates"), for_print=for_print)


@dataclass
class Section:
    """A problem, or whatever else a heading opens."""

    title: str
    parts: list[Part] = field(default_factory=list)

    def add(self, markdown: str) -> None:
        if markdown.strip():
            self.parts.append(markdown.strip())

    @property
    def items(self) -> list[Item]:
        return [part for part in self.parts if isinstance(part, Item)]

    @property
    def points(self) -> float:
        return round(sum(item.points for item in self.items), 2)


def write_paper(unit: str, folder: Path) -> list[Path]:
    exam, (outline, _) = exam_edition(unit), load_source(paths.source(unit))
    points = points_that_count(unit, exam.bank.points)
    sections = _sections(exam.paper or list(_exercises(outline, exam.bank)), points)
    title = exam.title
    if not exam.paper and not outline.cover and sections[0].title:
        title, sections[0].title = sections[0].title, ""
    total = round(sum(points.values()), 2)
    facts = {"title": title, "instructions": exam.instructions, "sections": sections, "total": total}
    pages = {
        folder / name: _PAGES.get_template(name).render(facts, points_text=points_text)
        for name in ("paper.html", "scheme.html")
    }
    for path, page in pages.items():
        write(path, page.encode())
    return list(pages)


def _sections(parts: list[Part], points: Mapping[str, float]) -> list[Section]:
    sections = [Section("")]
    for part in parts:
        if isinstance(part, Item):
            sections[-1].parts.append(_weighted(part, points.get(part.id, 0)))
            continue
        text, start = without_dead_links(part, ()), 0
        for heading in headings(text, deepest=3):
            sections[-1].add(text[start : heading.start()])
            sections.append(Section(heading["title"]))
            start = heading.end()
        sections[-1].add(text[start:])
    return [section for section in sections if section.title or section.parts]


def _weighted(item: Item, points: float) -> Item:
    """With the points that grading.toml makes count."""
    criteria = item.rubric.criteria if item.rubric else ()
    rubric = Rubric([(round(own * points / item.points, 2), text) for own, text in criteria])
    statement = without_dead_links(item.statement, ())
    return replace(item, statement=statement, points=points, rubric=rubric if criteria else None)


def _exercises(outline: Outline, bank: Bank) -> Iterator[Part]:
    """A unit with no paper: its texts, with its exercises as the questions."""
    numbers = {id: number for number, id in enumerate(outline.drafts, 1)}
    for cell, draft in outline.shown:
        if cell.is_code:
            continue
        if not draft:
            yield for_candidates(cell.text)
            continue
        key = draft.statement.key
        statement = f"**{draft.title}**\n\n{for_candidates(cell.text)}\n\n{_form_of_answer(draft, bank)}"
        answer = f"{_key(draft)}\n\n{bank.worked.get(draft.id, '')}".strip()
        title = str(numbers[draft.id])
        yield Item(
            draft.id,
            draft.id,
            title,
            statement,
            draft.points,
            answer,
            key if isinstance(key, Rubric) else None,
        )


def _form_of_answer(draft: Draft, bank: Bank) -> str:
    match bank.exercises[draft.id]:
        case Choice(several=several):
            return "*Give all the letters that apply.*" if several else "*Give one letter.*"
        case MarkedDrill():
            raise CourseError(
                f"{draft.id} is a drill, with numbers for each student, so it cannot be printed."
            )
        case Order():
            return "*Give the letters in order.*"
    return fenced(code_stub(draft.answer.text, draft.id), "python") if draft.answer else ""


def _key(draft: Draft) -> str:
    match draft.statement.key:
        case ChoiceKey(right, reasons):
            verdict = (
                f"**Right: {', '.join(right)}.** It earns the share of these picked, less that of the others."
            )
        case OrderKey(false=reasons) as key:
            verdict = f"**One valid order: {', '.join(key.right)}.**"
        case _:
            return fenced(cells.without_markers(draft.answer.text), "python") if draft.answer else ""
    return "\n".join([f"{verdict}\n", *(f"- ({letter}) {why}" for letter, why in reasons.items())])
