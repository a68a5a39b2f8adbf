"""The secret from which grading inputs are drawn. Each course folder has its own."""

import secrets
from pathlib import Path

from course_kit.files import replacing, write_secret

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
            with replacing(path) as part:
                write_secret(part, secrets.token_hex(16))
