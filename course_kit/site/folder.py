"""Put a site in its folder, in place of the last one and of nothing else."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from course_kit.errors import CourseError
from course_kit.files import holds_files, read_json, remove, write_json

# Names the files and folders beside it that are the site's. Others, such as .git or CNAME, are the owner's.
MARKER = "hdstats-site.json"


def require_usable(out: Path) -> None:
    if holds_files(out) and not _own_entries(out):
        raise CourseError(f"{out} holds files, and is not a site that hdstats wrote. Choose another folder.")


def replace(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """The old site stands until the whole of the new one is ready."""
    with TemporaryDirectory(prefix="hdstats-") as draft:
        for name, data in files:
            Path(draft, name).parent.mkdir(parents=True, exist_ok=True)
            Path(draft, name).write_bytes(data)
        old, new = _own_entries(out), {path.name for path in Path(draft).iterdir()}
        for path in (out / name for name in sorted(new - old)):
            if path.exists() and (path.is_dir() or path.stat().st_size):
                raise CourseError(f"The site needs the name {path}, which is taken. Move that away.")
        write_json(out / MARKER, sorted(old | new))
        for path in out.iterdir():
            if path.name in old | new:
                remove(path)
        for name in new:
            shutil.move(Path(draft, name), out / name)
        write_json(out / MARKER, sorted(new))


def _own_entries(out: Path) -> set[str]:
    return set(read_json(out / MARKER) or ())
