"""How verdicts, hints and progress look in a notebook, and in plain text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from course_kit.check.folds import nested, solution_folds
from course_kit.check.kinds import Exercise
from course_kit.check.verdict import Status, Verdict
from course_kit.english import counted

# Cards tint the page and inherit its text colour, so they suit the light and the dark theme alike.
GREY, BLUE, GREEN, AMBER, RED = "128,134,145", "56,132,226", "34,160,90", "226,150,20", "222,72,66"
_INSET = "background:var(--jp-layout-color0);border-radius:4px;padding:0.6em 0.8em;margin-bottom:0.8em"
_LOOKS = {
    Status.NOT_ATTEMPTED: ("○", GREY),
    Status.RIGHT: ("✓", GREEN),
    Status.PARTLY_RIGHT: ("◐", AMBER),
    Status.WRONG: ("✗", RED),
    Status.WELL_FORMED: ("●", BLUE),
}


@dataclass(frozen=True)
class Card:
    """A heading and a Markdown body, then plain text that is shown exactly as it is."""

    heading: str
    body: str
    colour: str = BLUE
    verbatim: str = ""
    footer: str = ""
    # Markdown that only a screen shows, in place of the footer.
    folds: str = ""

    def __repr__(self) -> str:
        return "\n".join(
            filter(None, (self.heading, self.body.replace("**", ""), self.verbatim, self.footer))
        )

    def _repr_markdown_(self) -> str:
        style = card_style(self.colour)
        footer = self.footer and f"<small>{self.footer}</small>"
        verbatim = self.verbatim and f'<div style="{_INSET}">\n\n{fenced(self.verbatim)}\n\n</div>'
        blocks = (f"**{self.heading}**", self._shown_body(), verbatim, self.folds or footer)
        return "\n\n".join(filter(None, (f'<div class="hdstats-card" style="{style}">', *blocks, "</div>")))

    def _shown_body(self) -> str:
        return self.body


@dataclass(frozen=True, repr=False)
class SolutionCard(Card):
    """On a screen, it gives the question and the first step, and folds the rest."""

    question: str = ""

    def _shown_body(self) -> str:
        (_, first), *rest = solution_folds(self.body)
        return "\n\n".join(filter(None, [self.question and f"{self.question}\n\n---", first, nested(rest)]))


@dataclass(frozen=True)
class Score:
    """A check cell's last value. nbgrader gives full marks unless its plain text is a bare number."""

    points: float

    def __repr__(self) -> str:
        return f"{self.points:g}"

    def _repr_html_(self) -> str:
        # The card above already gives the score.
        hidden = "<style>.jp-OutputArea-child:has(.hdstats-score){display:none}</style>"
        return f'{hidden}<i class="hdstats-score"></i>'


def card_style(colour: str) -> str:
    return (
        f"border-left:4px solid rgb({colour});background:rgba({colour},0.11);"
        "border-radius:4px;padding:0.7em 1em 0.1em;width:fit-content;min-width:50%;max-width:60em"
    )


def fenced(text: str, language: str = "text") -> str:
    """A code block that nothing in `text` can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def points_text(points: float) -> str:
    return counted(points, "point")


def verdict_card(exercise: Exercise, verdict: Verdict, with_evidence: bool, folds: str = "") -> Card:
    symbol, colour = _LOOKS[verdict.status]
    heading = f"{symbol} {verdict.status.capitalize()}"
    if exercise.points and verdict.status not in (Status.NOT_ATTEMPTED, Status.WELL_FORMED):
        heading += f" · {verdict.score(exercise.points):g} / {points_text(exercise.points)}"
    stuck = verdict.status is not Status.RIGHT and exercise.hints
    footer = f'Stuck? Run `check.hint("{exercise.id}")`.' if stuck else ""
    shown = (verdict.cause, verdict.evidence if with_evidence else "")
    return Card(heading, verdict.message, colour, "\n\n".join(filter(None, shown)), footer, folds)


def progress_card(
    rows: Sequence[tuple[Exercise, Verdict | None]],
    not_run: Collection[str] = (),
    written: Collection[str] | None = None,
) -> Card:
    """A proof has no verdict. `written` is None if it is not known which of them have been written."""
    lines = ["| Exercise | Name | Status | Points |", "| :-- | :-- | :-- | --: |"]
    earned = possible = 0.0
    for exercise, verdict in rows:
        status = _standing(exercise.id, verdict, not_run, written)
        score = "?"
        if verdict and verdict.status is not Status.WELL_FORMED:
            score = f"{verdict.score(exercise.points):g}"
            earned, possible = earned + verdict.score(exercise.points), possible + exercise.points
        points = f"{score} / {exercise.points:g}" if exercise.points else "not marked"
        lines.append(f"| {exercise.title} | `{exercise.id}` | {status} | {points} |")
    heading = f"So far: {earned:g} of the {possible:g} points checked here"
    if later := sum(e.points for e, verdict in rows if verdict and verdict.status is Status.WELL_FORMED):
        heading += f", and {later:g} more to be marked after you hand in"
    if not_run:
        lines.insert(
            0, "*Run All* also counts the answers that have not been run since the kernel started.\n"
        )
    return Card(heading, "\n".join(lines), GREY)


def _standing(
    id: str, verdict: Verdict | None, not_run: Collection[str], written: Collection[str] | None
) -> str:
    if verdict:
        return "○ not run" if id in not_run else f"{_LOOKS[verdict.status][0]} {verdict.status}"
    if written is None:
        return "✎ for your instructor"
    return "✎ written, for your instructor" if id in written else "○ not written"
