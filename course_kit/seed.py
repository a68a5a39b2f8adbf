"""The secret from which grading inputs are drawn. Each course folder has its own."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

SEED_FILE = "grading.seed"
# How stock nbgrader's kernels learn the seed.
SEED_VARIABLE = "HDSTATS_SEED"


def course_seed(folder: Path) -> str:
    """The folder's seed, made on first use."""
    path = folder / SEED_FILE
    if not path.exists():
        with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_hex(16))
        # A link appears whole or not at all, and never replaces the seed of a run that came first.
        with suppress(FileExistsError):
            os.link(draft.name, path)
        os.unlink(draft.name)
    return path.read_text(encoding="utf-8").strip()
