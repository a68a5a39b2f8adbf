"""Synthetic submissions, made from a unit's own notebooks, and a way to grade them."""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tomllib
import zipfile
from base64 import b64encode
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from typer.testing import CliRunner

from course_kit import cells, paths
from course_kit.cli import app
from course_kit.notebook.proof_cell import is_proof

UNIT, PROOF = "04_lasso", "sharper_slow_bound"
HDSTATS = Path(sys.executable).with_name("hdstats")
TRIAL_ANSWERS = Path(__file__).parents[1] / "trial_answers" / f"{UNIT}.toml"
HALF_THRESHOLD = "def one_column(x, r, lam):\n    return soft_threshold(x @ r, lam) / (x @ x)"


class Work:
    """The student notebook with every automatic answer right. Each method changes it, and returns it."""

    def __init__(self, unit=UNIT, answered=True, saved=None):
        self.notebook = json.loads(saved or paths.student_notebook(unit).read_bytes())
        self.cells = self.notebook["cells"]
        for cell in self.cells:
            cell["source"] = cells.text(cell)
        self.stubs = {cell["id"]: cell["source"] for cell in self.cells}
        self.right = cells.official_answers(unit)
        if answered:
            self.answer(**self.right)

    def __getitem__(self, id):
        return next(cell for cell in self.cells if cell["id"] == id)

    def answer(self, **sources):
        for id, source in sources.items():
            self[id]["source"] = source
        return self

    def wrap(self, id, above="", below=""):
        return self.answer(**{id: "\n".join(filter(None, (above, self[id]["source"], below)))})

    def blank(self, *ids):
        return self.answer(**{id: self.stubs[id] for id in ids})

    def change(self, id, /, **fields):
        self[id].update(fields)
        return self

    def insert(self, id, source, shift=1, kind="code"):
        """A new cell below `id`, or above it if `shift` is 0."""
        extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
        cell = {"cell_type": kind, "id": f"new-{len(self.cells)}", "metadata": {}, "source": source, **extra}
        self.cells.insert(self.cells.index(self[id]) + shift, cell)
        return self

    def duplicate(self, id, source):
        copy = deepcopy(self[id]) | {"id": f"copy-{len(self.cells)}", "source": source}
        last = max(place for place, cell in enumerate(self.cells) if cells.grade_id(cell) == id)
        self.cells.insert(last + 1, copy)
        return self

    def delete(self, *ids):
        self.cells[:] = [cell for cell in self.cells if cell["id"] not in ids]
        return self

    def move(self, id, below):
        cell = self[id]
        self.delete(id).cells.insert(self.cells.index(self[below]) + 1, cell)
        return self

    def strip(self):
        """As an editor that keeps neither ids nor metadata saves it."""
        self.notebook.update(metadata={}, nbformat_minor=4)
        for cell in self.cells:
            cell["metadata"] = {}
            del cell["id"]
        return self

    def metadata(self, **fields):
        self.notebook["metadata"].update(fields)
        return self

    def older(self):
        return self.metadata(hdstats=self.notebook["metadata"]["hdstats"] | {"version": "0123456789ab"})

    def __bytes__(self):
        return json.dumps(self.notebook).encode()


def varied(seed):
    """An honest notebook: a seeded mix of blanks and of model-written answers, some right and some not."""
    rng, work = random.Random(seed), Work()
    trials = tomllib.loads(TRIAL_ANSWERS.read_text(encoding="utf-8"))["answer"]
    skill = rng.uniform(0.45, 1)
    for id in work.right:
        slips = rng.random() > skill
        choices = [trial["code"] for trial in trials if trial["id"] == id and ("slip" in trial) == slips]
        source = rng.choice([*choices, work.stubs[id] if slips else work.right[id]])
        work.answer(**{id: f"# Attempt {seed}\n{source}"})
    if rng.random() < 0.7:
        proof = rf"On $\mathcal A$, $2\varepsilon^\top Xu \le \frac\lambda2\|u\|_1$ for each $u$ (attempt {seed})."
        work.answer(**{PROOF: proof})
    return work


def apart_from_proofs(notebook):
    """All of a built notebook's cells but its proofs', then every id, and the points."""
    built = json.loads(notebook)["cells"]
    return [cell for cell in built if not is_proof(cell)], [cell["id"] for cell in built], cells.points(built)


def photo():
    data = io.BytesIO()
    Image.linear_gradient("L").resize((240, 80)).save(data, "PNG")
    return b64encode(data.getvalue()).decode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                zipfile.ZipInfo(name, (2024, 1, 1, 0, 0, 0)), bytes(content), zipfile.ZIP_DEFLATED
            )
    return data.getvalue()


def laid_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else bytes(content))
    return folder


def hdstats(*arguments):
    with patch.dict(os.environ):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def hdstats_in(folder, *arguments):
    """In a process of its own."""
    return subprocess.run([HDSTATS, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


def grade(path, course, *options, unit=UNIT):
    """What the command printed."""
    run = hdstats("grade", unit, *([path] if path else []), "--course", course, *options)
    assert run.exit_code == 0, run.output
    return run.output


def table(course, name="grades.csv", unit=UNIT):
    """The rows of a report, by their first cell."""
    with open(course / "reports" / unit / name, encoding="utf-8", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
