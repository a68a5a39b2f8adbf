"""The secret from which grading inputs are drawn. Each course folder has its own."""

import os
import secrets
from pathlib import Path

from course_kit.files import draft

SEED_FILE = "grading.seed"
# How stock nbgrader's kernels learn the seed.
SEED_VARIABLE = "HDSTATS_SEED"


def course_seed(folder: Path) -> str:
    """The folder's seed, made on first use."""
    path = folder / SEED_FILE
    if not path.exists():
        _make(path)
    return path.read_text(encoding="utf-8").strip()


def _make(path: Path) -> None:
    from filelock import FileLock  # Every notebook imports this module, and never comes here.

    with FileLock(path.with_name(".seed.lock")):
        if not path.exists():
            with open(os.open(draft(path), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
                file.write(secrets.token_hex(16))
            os.replace(draft(path), path)
