"""Lay out the files that were handed in beside a notebook, in the folder where its code runs."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath


def lay_out(helpers: Mapping[str, bytes], scratch: Path) -> None:
    """A file whose path leads elsewhere, or that this system cannot hold, is left out."""
    for name, data in helpers.items():
        # Windows' rules know both separators, and drives.
        relative = PureWindowsPath(name)
        if relative.anchor or any(not part.strip(". ") or ":" in part for part in relative.parts):
            continue
        with suppress(OSError, ValueError):
            path = scratch.joinpath(*relative.parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
