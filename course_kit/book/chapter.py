"""A notebook that has been run, as a page of the book: with its help folded, and its explorers in place."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook, new_output
from PIL import Image

from course_kit import cells
from course_kit.book.folder import EXPLORERS
from course_kit.book.running import MEANT_TO_FAIL
from course_kit.build.solution import fold
from course_kit.check.bank import Bank, load_bank
from course_kit.check.folds import hint_folds
from course_kit.check.topics import find_topic
from course_kit.files import write
from course_kit.hashing import digest
from course_kit.notebook import proof_cell
from course_kit.notebook.wording import without_notebook_talk
from course_kit.widget_view import WIDGET_VIEW

_PICTURES = {"image/png": "png", "image/jpeg": "jpg"}
_FORMULA = re.compile(r"(```.*?```|`[^`\n]*`)|(\$\$.+?\$\$|\$.+?\$)", re.DOTALL)
# The paragraph that tells how to run cells.
_HOW_IT_WORKS = re.compile(r"^\*\*How it works\.\*\*.*?(?=\n\n|\Z)", re.DOTALL | re.MULTILINE)


def chapter(unit: str, notebook: NotebookNode, site: Path, practice: bool) -> NotebookNode:
    """Its pictures are written into `site`."""
    bank, shown = load_bank(unit), []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [_output(output, cell, site / unit) for output in cell.outputs]
        if cells.PROOF not in cells.tags(cell):
            shown.append(cell)
        shown += map(new_markdown_cell, _help(cell, bank, practice))
    texts = [cell for cell in shown if cell.cell_type == "markdown"]
    if not (texts and texts[0].source.startswith("# ")):
        shown.insert(0, new_markdown_cell(f"# {unit}"))
    for cell in texts:
        text = _HOW_IT_WORKS.sub(lambda found: without_notebook_talk(found[0]), cell.source)
        cell.source = _for_myst(text)
    return new_notebook(
        cells=shown, metadata={"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    )


def _help(cell: NotebookNode, bank: Bank, practice: bool) -> Iterator[str]:
    if cells.ANSWER in cells.tags(cell):
        topic = find_topic(bank, str(cells.grade_id(cell)))
        title, solution = "Solution", bank.solution(topic.name)
    elif cells.PROOF in cells.tags(cell):
        label = str(proof_cell.label(cell.source))
        topic = find_topic(bank, label)
        title, solution = f"Solution of {label}", topic.solution
    else:
        return
    hints = ""
    for heading, hint in reversed(hint_folds(topic.hints)):
        hints = fold(heading, f"{hint}\n\n{hints}")
    if hints:
        yield hints
    if practice and solution:
        yield fold(title, solution)


def _output(output: NotebookNode, cell: NotebookNode, folder: Path) -> NotebookNode:
    data = output.get("data", {})
    if output.output_type == "error" and MEANT_TO_FAIL not in cells.tags(cell):
        return _html(_remark("This cell needs your answers: run it in the notebook."))
    if _PICTURES.keys() & data.keys():
        facts = output.metadata.get(cells.STAMP, {})
        return _html((_explorer if "explorer" in facts else _figure)(facts, output, folder))
    if WIDGET_VIEW in data:
        return _html(_remark("These controls work in the notebook."))
    if "text/markdown" in data:
        data["text/markdown"] = _for_myst(data["text/markdown"])
    return output


def _explorer(facts: Mapping[str, Any], output: NotebookNode, folder: Path) -> str:
    name, remark = facts["explorer"], ""
    if awaited := " and ".join(f"<code>{escape(id)}</code>" for id in facts["awaited"]):
        what = "This explorer" if facts["is_idle"] else "Part of this explorer"
        remark = _remark(f"{what} would give {awaited} away. It works in the notebook, with your own answer.")
    if facts["is_idle"]:
        return f'<div id="explorer-{name}">{remark}</div>'
    return (
        f'<div class="explorer" id="explorer-{name}" data-player="{_player(name)}">'
        f'<div class="still">{_picture(output, f"The explorer {name}", folder)}'
        f'<p class="readout mathjax_ignore">{escape(facts["caption"])}</p></div>'
        f'<a class="whole-screen" href="{_player(name)}">Open on the whole screen</a>{remark}</div>'
    )


def _figure(facts: Mapping[str, Any], output: NotebookNode, folder: Path) -> str:
    picture = _picture(output, "A figure, drawn by the code above", folder)
    if "figure" not in facts or not (folder / _player(facts["figure"])).is_file():
        return picture
    return f'<div class="drawing" data-player="{_player(facts["figure"])}"><div class="still">{picture}</div></div>'


def _player(name: str) -> str:
    return f"{EXPLORERS}/{name}.html"


def _picture(output: NotebookNode, description: str, folder: Path) -> str:
    kind = next(kind for kind in _PICTURES if kind in output.data)
    picture = b64decode(output.data[kind])
    file = f"../_images/{digest(picture)}.{_PICTURES[kind]}"
    write(folder.parent / "_images" / Path(file).name, picture)
    # With both sides known, the page holds still while its pictures load.
    pixels = Image.open(BytesIO(picture))
    width = output.metadata.get(kind, {}).get("width", pixels.width)
    size = f'width="{width}" height="{round(width * pixels.height / pixels.width)}"'
    return f'<div class="picture"><a href="{file}"><img src="{file}" alt="{description}" {size}></a></div>'


def _remark(html: str) -> str:
    return f'<p class="in-notebook">{html}</p>'


def _html(html: str) -> NotebookNode:
    return new_output("display_data", {"text/html": html})


def _for_myst(markdown: str) -> str:
    # As headings, exercises would swallow the text that follows them and crowd the contents.
    markdown = re.sub(r"^#### (✎.*)", r"**\1**", markdown)
    # Jupyter sets formulas aside before it reads Markdown. MyST does not, so none may span lines.
    return _FORMULA.sub(lambda found: found[1] or " ".join(found[2].split()), markdown)
