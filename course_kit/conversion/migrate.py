"""Replace an instructor's unit of format 1 by its one source, after a backup. A killed run is simply run again."""

import ast
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from course_kit import cells, global_names, paths
from course_kit.build.files import stale_notebooks, write_notebooks
from course_kit.conversion.convert import converted
from course_kit.conversion.explorers import draw_with_official_answers
from course_kit.conversion.former_bank import FormerBank, Module, forget
from course_kit.errors import CourseError
from course_kit.files import write
from course_kit.grading.records.backups import BACKUPS, zip_up
from course_kit.notebook import statements
from course_kit.notebook.parse import parse
from course_kit.notebook.proof_cell import is_proof
from course_kit.source.blame import placed_in
from course_kit.source.load import load_source
from course_kit.source.percent import SourceCell, split

# Its presence shows that the work is unfinished, so it goes last.
_LAST = "private.md"


def migrate(source: Path, folder: Path) -> None:
    course = source.parents[2]
    with FileLock(course / ".conversion.lock"):
        if not (folder / _LAST).exists():
            return
        with placed_in(source):
            text = source.read_text(encoding="utf-8-sig")
            former = split(text)
            staying = _staying(folder, [cell.text for cell in former if cell.is_code])
            if any(map(_is_former, former)):
                new = _converted(text, source, folder, staying)
                backup = _back_up(course, source, folder)
                write(source, new.encode())
                print(
                    f"Converted {source.stem} to one source. Its former files are in {backup}.",
                    file=sys.stderr,
                )
            elif not any((course / BACKUPS).glob(f"unit-{source.stem}-*.zip")):
                raise CourseError(
                    f"{folder} is a bank of the earlier format, but {source} needs none. Move the bank away."
                )
        for path in folder.glob("*.py"):
            if path.stem in staying:
                write(path, staying[path.stem].encode())
            else:
                path.unlink()
        forget(f"course_kit.exercises.{folder.name}")
        # A slip is told by the command that goes on.
        with suppress(CourseError), placed_in(source):
            draw_with_official_answers(load_source(source)[1])
            _refresh_notebooks(source)
        (folder / _LAST).unlink()


def _is_former(cell: SourceCell) -> bool:
    return cells.CHECK in cell.tags or (cells.ANSWER in cell.tags and not cell.is_code)


def _refresh_notebooks(source: Path) -> None:
    """A built unit must not go stale because its solutions are reworded, or its proofs get their present cells."""
    stale = stale_notebooks(source.parents[2], source.stem)
    student = [path for path in stale if path != source.with_suffix(".ipynb")]
    if all(
        path.exists() and _words_shown(path.read_bytes()) == _words_shown(stale[path]) for path in student
    ):
        write_notebooks(stale)


def _words_shown(notebook: bytes) -> list[str]:
    shown = [cell for cell in parse(notebook)["cells"] if not is_proof(cell)]
    return [word for cell in shown for word in cell["source"].split()]


def _converted(text: str, source: Path, folder: Path, kept: Iterable[str]) -> str:
    """Its slips have the line numbers of a text that is not on the disk, so they are only named."""
    with placed_in(folder / "public.py"), placed_in(folder / "private.py"):
        bank = FormerBank(source.stem, folder)
    try:
        return converted(text, source, bank, set(kept))
    except CourseError:
        raise
    except Exception as error:
        raise CourseError(f"{source} cannot be converted, and has not been changed: {error}") from None


def _back_up(course: Path, source: Path, folder: Path) -> Path:
    numbered = (course / BACKUPS / f"unit-{source.stem}-{number}.zip" for number in count(1))
    target = next(path for path in numbered if not path.exists())
    zip_up(course, [source, *paths.files_in(folder)], target)
    return target


def _staying(folder: Path, notebook: list[str]) -> dict[str, str]:
    """The modules that the notebook imports, directly or not, with their texts. Of public.py, only what they use."""
    modules = {
        path.stem: Module.read(path) for path in folder.glob("*.py") if not paths.is_private(Path(path.name))
    }
    staying = {name: module.text for name, module in modules.items() if name == "__init__"}
    while True:
        trees = [ast.parse(text) for text in (*notebook, *staying.values())]
        imports = [
            node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        own = [
            ast.unparse(node)
            for node in imports
            if getattr(node, "level", 0) or folder.name in ast.unparse(node)
        ]
        found = {name: modules[name].text for name in modules.keys() & _words(own)}
        if "public" in found:
            found["public"] = _only(
                modules["public"],
                _words([*notebook, *(text for name, text in staying.items() if name != "public")]),
            )
        if found.items() <= staying.items():
            return staying
        staying |= found


def _only(module: Module, wanted: set[str]) -> str:
    kept: list[ast.stmt] = []
    while more := [
        n for n in module.tree.body if n not in kept and statements.bound(n) & wanted - {"EXERCISES"}
    ]:
        kept += more
        wanted |= {name for node in more for name in global_names.free_names(ast.unparse(node))}
    body = [
        node
        for node in module.tree.body
        if node in kept and not ast.unparse(node).startswith("from course_kit.check import")
    ]
    return "\n\n".join(map(ast.unparse, body)) + "\n"


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"\w+", text)}
