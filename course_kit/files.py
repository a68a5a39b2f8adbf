"""Write, read and remove files."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def write(path: Path, data: bytes, *, sync: bool = False) -> None:
    """Whole or not at all, and only if it differs. With `sync`, which is slower, it outlasts a power cut."""
    if path.is_file() and path.read_bytes() == data:
        return
    with replacing(path) as part, part.open("wb") as file:
        file.write(data)
        if sync:
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write, which takes the place of `path` once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft(path)
        os.replace(draft(path), path)
    except OSError:
        draft(path).unlink(missing_ok=True)
        raise


def draft(path: Path) -> Path:
    """Writers hold a lock, so one name will do, and the next run reuses what a killed one left."""
    return path.with_name(f".{path.name}.part")


def write_json(path: Path, value: object) -> None:
    write(path, json.dumps(value, default=vars).encode())


def read_json(path: Path) -> Any:
    """None if there is no such file, or a power cut has emptied it."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def remove(path: Path) -> None:
    """A file or a folder. Of a link, only the link."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def holds_files(folder: Path) -> bool:
    """Hidden ones, such as .git, do not count."""
    return any(folder.glob("[!.]*"))


def write_secret(path: Path, text: str) -> None:
    """In place, to a file that only its owner may read."""
    path.touch(0o600)
    path.write_text(text)
