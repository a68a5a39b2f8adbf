"""Run units in an unzipped hand-out, so that no output can hold what that hand-out lacks."""

import os
import re
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from course_kit import cells, paths
from course_kit.book.folder import EXPLORERS
from course_kit.build.solution import CLOSING_CELLS
from course_kit.errors import CourseError
from course_kit.handout.archive import handout_files
from course_kit.seed import SEED_VARIABLE

# A kernel takes a few hundred megabytes.
CORES = min(os.cpu_count() or 1, 4)
# Jupyter's tag for a cell whose error is its point.
MEANT_TO_FAIL = "raises-exception"


@dataclass(frozen=True)
class _Run:
    handout: Path
    site: Path
    claims: Path
    practice: bool

    def __call__(self, unit: str) -> NotebookNode:
        notebook = nbformat.read(self.handout / "notebooks" / unit / f"{unit}.ipynb", 4)
        notebook.cells = [
            cell for cell in notebook.cells[:-CLOSING_CELLS] if cells.CHECK not in cells.tags(cell)
        ]
        answers = cells.official_answers(unit) if self.practice else {}
        code = [
            cell
            for cell in notebook.cells
            if cell.cell_type == "code" and cells.PROOF not in cells.tags(cell)
        ]
        folders = str(self.site / unit / EXPLORERS), str(self.claims / unit)
        texts = [f"import course_kit.book.in_kernel as _book; _book.Showing{folders!r};"]
        texts += [answers.get(str(cells.grade_id(cell)), cell.source) for cell in code]
        opening, *ran = self._execute(unit, texts)
        _require_no_error(unit, opening)
        unwritten = [str(cells.grade_id(cell)) for cell in code if cells.ANSWER in cells.tags(cell)]
        needs_answers = False
        for cell, result in zip(code, ran, strict=True):
            if cells.ANSWER in cells.tags(cell):
                continue
            # Later cells may use what this one fails to make.
            needs_answers |= not answers and not set(unwritten).isdisjoint(re.findall(r"\w+", cell.source))
            if not needs_answers and MEANT_TO_FAIL not in cells.tags(cell):
                _require_no_error(unit, result)
            for output in result.outputs:
                if fault := output.get("metadata", {}).get(cells.STAMP, {}).get("fault"):
                    raise CourseError(f"{unit}: {fault}")
            cell.outputs = result.outputs
        return notebook

    def _execute(self, unit: str, texts: list[str]) -> list[NotebookNode]:
        search_path = filter(None, [str(self.handout), os.environ.get("PYTHONPATH")])
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(search_path),
            paths.COURSE_VARIABLE: "",
            SEED_VARIABLE: "",
            "OPENBLAS_NUM_THREADS": "1",
        }
        notebook = new_notebook(cells=[new_code_cell(text) for text in texts])
        client = NotebookClient(notebook, timeout=None, allow_errors=True, store_widget_state=False)
        # Not an installed "python3" kernel, which may be another Python with other settings.
        client.km = client.create_kernel_manager()
        kernel: Any = client.km.kernel_spec
        kernel.argv = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel.env = {}
        client.extra_arguments = ["--log-level=ERROR"]
        try:
            return client.execute(env=environment).cells
        except DeadKernelError:
            raise CourseError(f"The kernel died while it ran {unit}.") from None


def run_units(units: Sequence[str], scratch: Path, site: Path, practice: bool) -> dict[str, NotebookNode]:
    """Each student notebook with its outputs. Its explorers are recorded into `site`."""
    handout, files = scratch / "hdstats", handout_files(units, practice, exam=False, alone=True)
    files["course_kit/book/in_kernel.py"] = Path(__file__).with_name("in_kernel.py").read_bytes()
    for name, data in files.items():
        (handout / name).parent.mkdir(parents=True, exist_ok=True)
        (handout / name).write_bytes(data)
    run = _Run(handout, site, scratch / "claims", practice)
    # A core with no unit of its own runs another's too, and takes a share of its explorers.
    jobs = list(islice(cycle(units), max(len(units), CORES)))
    kernels = ThreadPoolExecutor(CORES)
    try:
        return dict(zip(jobs, kernels.map(run, jobs), strict=True))
    finally:
        kernels.shutdown(cancel_futures=True)


def _require_no_error(unit: str, cell: NotebookNode) -> None:
    for output in cell.outputs:
        if output.output_type == "error":
            raise CourseError(f"A cell of {unit} fails ({output.ename}: {output.evalue}):\n{cell.source}")
