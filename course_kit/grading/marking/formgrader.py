"""Open nbgrader's formgrader on a course folder, with a page laid out for marking proofs."""

import os
import re
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from nbformat import NotebookNode, from_dict, v4, writes

from course_kit import cells, paths
from course_kit.check.bank import Bank, load_bank
from course_kit.check.keys import Rubric
from course_kit.grading.records.backups import back_up
from course_kit.grading.reports import markup
from course_kit.grading.reports.pages import TEMPLATES
from course_kit.jupyter import server_options
from course_kit.nbgrader_settings import plain_path
from course_kit.notebook.parse import Cell, parse
from course_kit.notebook.rebuild import Rebuilt, rebuild

# The maths is already MathML, but offline formgrader's keyboard shortcuts would wait for MathJax for ever.
_NO_MATHJAX = (
    "<script>window.MathJax ??= {Hub: {Startup: {signal: {Interest: done => done('End')}}}}</script>"
)


def open_formgrader(course: Path, browser: bool, port: int | None) -> None:
    """Run until the server is shut down."""
    paths.use_course_folder(course)
    # nbgrader looks for its settings in the working folder.
    os.chdir(course)
    back_up(course)
    server = ServerApp.instance(jpserver_extensions={"nbgrader.server_extensions.formgrader": True})
    options = ["--ServerApp.default_url=/formgrader/gradebook", f"--ServerApp.open_browser={browser}"]
    server.initialize(
        [f"--ServerApp.root_dir={plain_path(course)}", *options, *server_options(browser, port)]
    )
    server.web_app.settings["nbgrader_exporter"].register_preprocessor(for_marking, enabled=True)
    server.start()
    back_up(course)


def for_marking(autograded: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, dict[str, Any]]:
    """Proofs first, each beside its model and rubric; then the automatic marks.

    This happens as the page is served, so no file that `nbgrader generate_feedback` reads holds a solution.
    It also keeps students' HTML out of a page that can run code as the instructor.
    """
    unit = resources["assignment_id"]
    if unit not in paths.units():
        return autograded, resources
    bank, master = load_bank(unit), parse(paths.student_notebook(unit).read_bytes())
    rebuilt = rebuild(parse(writes(autograded).encode()), master)
    by_id = {cell["id"]: cell for cell in rebuilt.notebook["cells"]}
    outputs = {cells.grade_id(cell): cell.get("outputs", []) for cell in autograded.cells}
    proofs, automatic = [], []
    for id, exercise in bank.exercises.items():
        if isinstance(bank.keys.get(id), Rubric):
            proofs += _proof(id, bank, master["cells"], rebuilt)
        else:
            check = {**by_id[f"{id}_check"], "outputs": _verdict(outputs.get(f"{id}_check", []))}
            automatic += [_html(markup.markdown(f"#### {exercise.title}")), by_id[id], check]
    own = [cell for id, cell in by_id.items() if id in rebuilt.own and not id.startswith("scan-")]
    shown = [
        _html(f"<style>{TEMPLATES.get_template('marking.css').render()}</style>"),
        _html(_NO_MATHJAX),
        *proofs,
        _html("<h2>Marked automatically</h2><p>A mark that you enter here replaces the automatic one.</p>"),
        *automatic,
        *([_html(f"<h2>Cells that the student added</h2>{markup.student_cells(own)}")] if own else []),
    ]
    return from_dict({**rebuilt.notebook, "cells": shown}), resources


def _proof(id: str, bank: Bank, master: list[Cell], rebuilt: Rebuilt) -> list[Cell]:
    place = next(place for place, cell in enumerate(master) if cell["id"] == id)
    statement = next(
        cell["source"] for cell in reversed(master[:place]) if cell["source"].startswith("#### ✎")
    )
    beside = TEMPLATES.get_template("marking.html").render(
        answer=rebuilt.answer_cells(id) if id in rebuilt.attempted else [],
        model=bank.worked.get(id, ""),
        rubric=bank.keys[id],
    )
    answer = {**_html(beside), "id": id, "metadata": master[place]["metadata"]}
    return [_html(markup.markdown(statement, trusted=True)), answer]


def _verdict(outputs: list[Any]) -> list[Cell]:
    """Stock nbgrader's outputs come from the student's kernel, so none is taken as HTML."""
    texts = [output.get("data", {}).get("text/markdown", "") for output in outputs]
    text = re.sub(r"^(<div class=.*|</div>|<small>.*)$", "", "\n\n".join(texts), flags=re.MULTILINE)
    return [v4.new_output("display_data", {"text/html": _as_block(markup.markdown(text))})]


def _html(content: str) -> Cell:
    return dict(v4.new_markdown_cell(_as_block(content)))


def _as_block(content: str) -> str:
    """On one line, so that formgrader's own Markdown passes it on untouched."""
    one_line = str(content).replace("\n", " " if content.startswith("<style>") else "&#10;").replace("\r", "")
    return f'<div class="hdstats tex2jax_ignore">{one_line}</div>'
