"""Which files a student's code may read: Python, its libraries, and the unit's helpers."""

import sys
from collections.abc import Iterator
from pathlib import Path

import course_kit
import course_lib
from course_kit import paths

_IN_PREFIX = "lib", "lib64", "fonts", "share/zoneinfo"
_SYSTEM = (
    *("/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)


def import_folders() -> list[Path]:
    """Python must list these to import from them. That shows the names of secret files, and no more."""
    sites = [Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    packages = [Path(package.__path__[0]) for package in (course_kit, course_lib)]
    return [folder.resolve() for folder in (*sites, *packages)]


def readable(unit: str, secrets: list[Path]) -> list[Path]:
    """`secrets` are the course folder and the submissions. They stay closed wherever they lie."""
    folders = import_folders()
    # Any installed copy of the course holds keys, not only the one in use.
    copies = [site / "course_kit" / part for site in folders for part in ("course", "exercises")]
    closed = [path.resolve() for path in (*secrets, paths.PUBLISHED, *paths.unit_folders(), *copies)]
    own = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in _IN_PREFIX]
    places = {place.resolve() for place in (*own, *map(Path, _SYSTEM), *folders)}
    return [*(path for place in sorted(places) for path in _around(place, closed)), *paths.public_files(unit)]


def _around(place: Path, closed: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is replaced by the rest of what it holds."""
    if place in closed or place.is_symlink():
        return
    if inside := [secret for secret in closed if place in secret.parents and secret.exists()]:
        for child in place.iterdir():
            yield from _around(child, inside)
    else:
        yield place
