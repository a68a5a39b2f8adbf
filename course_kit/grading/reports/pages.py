"""Each student's feedback page, and the instructor's page on the whole class."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_kit.check.bank import Bank
from course_kit.grading.records.marks import Mark, Row, number, repair_notes
from course_kit.grading.records.store import Result, Submission
from course_kit.grading.reports import markup
from course_kit.grading.reports.exports import shown_names
from course_kit.notebook.rebuild import Rebuilt

TEMPLATES = Environment(
    loader=PackageLoader("course_kit.grading.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(markdown=markup.markdown, number=number, student_cells=markup.student_cells)
_BINS, _MISTAKES_SHOWN = 10, 12


def feedback_page(
    bank: Bank, submission: Submission, row: Row, marks: Mapping[str, Mark], rebuilt: Rebuilt, result: Result
) -> bytes:
    """The template gets the exercises and not the bank's private half, so it cannot show a key."""
    answers = {id: rebuilt.answer_cells(id) for id in marks if id in rebuilt.attempted}
    notes = [*submission.doubts, *submission.notes, *repair_notes(result)]
    return _page(
        "feedback.html",
        unit=bank.unit,
        exercises=bank.exercises,
        row=row,
        marks=marks,
        answers=answers,
        notes=notes,
    )


def unreadable_page(unit: str, submission: Submission) -> bytes:
    return _page("unreadable.html", unit=unit, submission=submission)


@dataclass
class Tally:
    """What the class page needs, gathered one student at a time so that no notebook stays in memory."""

    statuses: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: Counter[tuple[str, str]] = field(default_factory=Counter)
    repairs: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    pasted: list[tuple[str, str, str]] = field(default_factory=list)

    def add(self, name: str, marks: Mapping[str, Mark], result: Result) -> None:
        for id, mark in marks.items():
            self.statuses[id][mark.status] += 1
            self.mistakes.update((id, mistake) for mistake in mark.outcome.mistakes)
        for what in dict.fromkeys(what for what, _ in result.repairs):
            self.repairs[what].append(name)
        self.pasted += [(name, where, module) for where, module in result.pasted]


def class_page(bank: Bank, rows: Sequence[Row], points: Mapping[str, float], tally: Tally) -> bytes:
    shares = [row.total / row.out_of for row in rows if row.total is not None]
    bins = Counter(max(0, min(int(share * _BINS + 1e-9), _BINS - 1)) for share in shares)
    scores = {id: [row.scores[id] for row in rows if id in row.scores] for id in points}
    return _page(
        "class.html",
        unit=bank.unit,
        exercises=bank.exercises,
        points=points,
        rows=list(zip(shown_names(rows), rows, strict=True)),
        graded=len(shares),
        median=median(shares) * sum(points.values()) if shares else None,
        bins=[bins[place] for place in range(_BINS)],
        means={
            id: sum(filter(None, marks)) / len(marks)
            for id, marks in scores.items()
            if marks and None not in marks
        },
        mistakes=tally.mistakes.most_common(_MISTAKES_SHOWN),
        tally=tally,
    )


def _page(template: str, **facts: object) -> bytes:
    return TEMPLATES.get_template(template).render(facts).encode(errors="replace")
