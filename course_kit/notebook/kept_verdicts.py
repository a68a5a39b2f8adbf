"""Carry saved verdicts through an update, so that finished work still shows as finished."""

import json
from collections.abc import Collection
from typing import Any

from course_kit import cells
from course_kit.cells import STAMP
from course_kit.notebook.parse import Notebook


def keep_verdicts(saved: bytes, notebook: Notebook, changed: Collection[str]) -> None:
    """Copy each check's card into `notebook`, unless its exercise has `changed`, or its answer or points have."""
    old = {cell["id"]: cell for cell in json.loads(saved)["cells"] if isinstance(cell.get("id"), str)}
    new = {cell["id"]: cell for cell in notebook["cells"]}
    for id, points in cells.points(notebook["cells"]).items():
        check = f"{id}_check"
        if id in changed or not {id, check} <= old.keys() & new.keys():
            continue
        match old[id], old[check]:
            case (
                {"source": str() | list() as source, "metadata": dict(noted)},
                {"outputs": list(outputs), "metadata": {"nbgrader": {"points": worth}}},
            ) if worth == points and "".join(map(str, source)) == new[id]["source"]:
                new[check]["outputs"] = list(filter(_is_card, outputs))
                # By these, the home page tells whether a verdict of the first release still holds.
                for name in id, check:
                    count = old[name].get("execution_count")
                    new[name]["execution_count"] = count if isinstance(count, int) else None
                if STAMP in noted:
                    new[id]["metadata"] = {**new[id]["metadata"], STAMP: noted[STAMP]}


def _is_card(output: Any) -> bool:
    match output:
        case {"output_type": "display_data", "data": {"text/markdown": _}, "metadata": {}}:
            return True
    return False
