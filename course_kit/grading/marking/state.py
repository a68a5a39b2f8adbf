"""The questions and the marks, as the plain data that the marking page works from."""

from collections.abc import Callable
from typing import Any

from course_kit import cells
from course_kit.grading.marking.scripts import Script
from course_kit.grading.records.hand_marks import Entered
from course_kit.grading.records.schemes import Scheme
from course_kit.grading.records.unit import Unit
from course_kit.grading.reports.markup import markdown
from course_kit.hashing import digest

Data = dict[str, Any]


def question_state(unit: Unit, id: str, scheme: Scheme | None) -> Data:
    model = unit.bank.worked.get(id, "") if scheme else unit.bank.solution(id)
    return {
        "id": id,
        "title": unit.bank.exercises[id].title,
        "points": unit.own_points[id],
        "isWritten": id in unit.proofs,
        "statement": markdown(_statement(unit, id), trusted=True),
        "model": markdown(model, trusted=True),
        "criteria": [
            {"key": one.key, "html": markdown(one.text, trusted=True), "points": one.points}
            for one in (scheme.criteria if scheme else ())
        ],
    }


def script_state(
    script: Script, questions: list[str], hide_names: Callable[[str], str] | None = None
) -> Data:
    """With `hide_names`, it is for an assistant."""
    answers = {id: _answer(script, id, hide_names or str) for id in questions}
    state = {
        "id": script.id,
        "label": script.label,
        "hasScans": bool(script.work.scan_key),
        "isOnPaper": script.work.hand_in.is_on_paper,
    }
    if not hide_names:
        state["names"] = "; ".join(row.name for row in script.team)
        answers = {id: answer | _for_the_instructor(script, id) for id, answer in answers.items()}
    # In a large class, the empty fields would be most of it.
    filled = {
        id: {k: v for k, v in one.items() if v or (v == 0 and v is not False)} for id, one in answers.items()
    }
    return {**state, "answers": filled}


def _answer(script: Script, id: str, hide_names: Callable[[str], str]) -> Data:
    entered, outcome = script.row.entered.get(id, Entered()), script.row.outcomes.get(id)
    grounds, earlier = entered.grounds, script.earlier(id)
    award = {"score": entered.score, "met": grounds.met, "is_other_proof": grounds.is_other_proof}
    return {
        "seen": script.seen(id),
        "version": entered.version,
        "automatic": outcome.score if outcome else None,
        "isNotSet": not outcome,
        "outdated" if entered.is_outdated else "award": None if entered.score is None else award,
        "comment": hide_names(entered.comment or ""),
        "isCommentOutdated": entered.is_comment_outdated,
        "earlier": earlier and digest(script.sitting.seed, *earlier),
    }


def _for_the_instructor(script: Script, id: str) -> Data:
    entered, outcome = script.row.entered.get(id, Entered()), script.row.outcomes.get(id)
    return {
        "marker": entered.grounds.marker,
        "extra": entered.extra,
        "rivals": entered.rival_scores,
        "doubt": outcome and outcome.doubt,
        "conflicts": [
            {**vars(edit), "isChanged": edit.seen != script.seen(id)}
            for edit in script.row.conflicts
            if edit.question == id
        ],
    }


def _statement(unit: Unit, id: str) -> str:
    """The exercise's own cell, without its heading; or else the last text before its answer."""
    texts: list[str] = []
    for cell in unit.master["cells"]:
        if cell["id"] == id:
            break
        if cells.ANSWER in cells.tags(cell):
            texts = []
        elif cell["cell_type"] == "markdown":
            texts.append(cell["source"])
    headed = [text.partition("\n")[2] for text in texts if text.startswith("#### ✎")]
    return (headed or texts or [""])[-1]
