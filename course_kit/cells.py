"""What the cells of a built notebook mean. Reads plain JSON, so that it is quick on the student's side."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from course_kit import paths
from course_kit.hashing import digest

Cell = Mapping[str, Any]

ANSWER, CHECK, DEMO, EXPLORER, SETUP = "answer", "check", "demo", "explorer", "setup"
# A cell that takes a proof. Only that of a written exercise is an answer too.
PROOF = "proof"
# The key of a notebook's metadata that holds its unit and version.
STAMP = "hdstats"

SOLUTION_REGION = re.compile(
    r"^(?P<indent>[ \t]*)### BEGIN SOLUTION\n(?P<solution>.*?)^[ \t]*### END SOLUTION$",
    re.MULTILINE | re.DOTALL,
)


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def grade_id(cell: Cell) -> str | None:
    return cell["metadata"].get("nbgrader", {}).get("grade_id")


def exercise_of(grade_id: str, *, is_answer: bool) -> str:
    """For a cell that carries a grade: a written answer, or the check of any other."""
    return grade_id if is_answer else grade_id.removesuffix("_check")


def loosely(name: str) -> str:
    """The same for every spelling of a label, such as "P1 2(a)" and "p1_2a"."""
    return re.sub(r"[\W_]", "", name).lower()


def points(notebook: Iterable[Cell]) -> dict[str, float]:
    """Those of each exercise of a built notebook."""
    graded = [cell["metadata"]["nbgrader"] for cell in notebook if grade_id(cell)]
    return {
        exercise_of(facts["grade_id"], is_answer=facts["solution"]): facts["points"]
        for facts in graded
        if facts["grade"]
    }


def fingerprint(cells: Iterable[Cell]) -> str:
    """Changes with anything typed into the cells, and not with their outputs."""
    return digest(json.dumps([text(cell) for cell in cells if text(cell)]))[:12]


def content_id(text: str) -> str:
    return digest(text)[:8]


def name_by_content(notebook: Iterable[Any]) -> None:
    """Give each cell an id that a correction elsewhere in the unit leaves alone."""
    seen: Counter[str] = Counter()
    for cell in notebook:
        if PROOF in tags(cell):
            name = grade_id(cell) or "-".join(re.findall(r"\w+", text(cell).partition("\n")[0]))
        else:
            name = grade_id(cell) or content_id(text(cell))
        seen[name] += 1
        cell["id"] = name if seen[name] == 1 else f"{name}-{seen[name]}"


def read_cells(path: Path) -> list[Cell]:
    return json.loads(path.read_bytes())["cells"]


def holds_work(path: Path) -> bool:
    """Whether anything has been typed into a built notebook."""
    try:
        notebook = json.loads(path.read_bytes())
        return fingerprint(notebook["cells"]) not in notebook["metadata"][STAMP].values()
    except (ValueError, KeyError, TypeError):
        return True


def without_markers(answer: str) -> str:
    return SOLUTION_REGION.sub(lambda region: region["solution"].rstrip("\n"), answer)


def answers(path: Path) -> dict[str, str]:
    """The code of each automatic exercise's answer cell in a built notebook, without solution markers."""
    return {
        str(grade_id(cell)): without_markers(text(cell))
        for cell in read_cells(path)
        if ANSWER in tags(cell) and PROOF not in tags(cell) and cell["cell_type"] == "code"
    }


def official_answers(unit: str) -> dict[str, str]:
    """Empty in a hand-out."""
    path = paths.solution_notebook(unit)
    return answers(path) if path else {}
