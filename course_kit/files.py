"""Write files so that they appear whole or not at all."""

import json
import os
from pathlib import Path
from typing import Any


def write(path: Path, data: bytes, *, sync: bool = False) -> None:
    """The file is left alone if it is already right. With `sync`, which is slower, it outlasts a power cut."""
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft(path).open("wb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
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
