"""Confine this process for good, with Linux's Landlock and seccomp. Neither needs privileges."""

import ctypes
import os
import platform
import signal
import struct
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from course_kit.grading.sandbox import seccomp

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
_REMOVE, _MAKE_DIR, _MAKE_FILE = 0b11 << 4, 1 << 7, 1 << 8
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_CAPABILITIES_V3 = 0x20080522
MAX_FILE_BYTES = 50_000_000


def obstacle() -> str | None:
    """Why this system cannot confine a process, if it cannot."""
    if sys.platform != "linux":
        return "it is not Linux"
    if not seccomp.knows_processor():
        return "its processor is neither x86-64 nor ARM64"
    if _landlock_version() < 1:
        return "its kernel does not offer Landlock, which came with Linux 5.13"
    return None


def advice() -> list[str]:
    """The ways on from an `obstacle`, best first. Each is a whole sentence or two."""
    unconfined = "Add --unconfined. The marks are the same, but the code can do anything that you can."
    return [*_ways_to_confine(), unconfined]


def _ways_to_confine() -> list[str]:
    if sys.platform != "linux":
        return ["Run this command in a Linux container, or in WSL 2 on Windows."]
    if not seccomp.knows_processor():
        return ["Run this command with a 64-bit Python, on an x86-64 or ARM64 machine."]
    kernel = "Linux 5.13 or later, with `landlock` among the modules of its `lsm=` boot option"
    if _is_in_container():
        return [
            "This container's seccomp profile may refuse Landlock. Start it with Docker 23 or later, or with "
            "a profile that allows landlock_create_ruleset, landlock_add_rule and landlock_restrict_self.",
            f"A container uses its host's kernel. Run it on a host or virtual machine that has {kernel}, "
            "and not under gVisor.",
        ]
    if "microsoft" in platform.release().lower():
        return [
            "In Windows, run `wsl --update`, then `wsl --shutdown`, for a kernel that has Landlock. "
            "WSL 1 has none: convert with `wsl --set-version NAME 2`."
        ]
    return [
        f"Start this machine, or a virtual machine, on {kernel}. A container here would share this kernel."
    ]


def _is_in_container() -> bool:
    is_marked = any(map(os.path.exists, ("/.dockerenv", "/run/.containerenv")))
    return is_marked or not {"container", "KUBERNETES_SERVICE_HOST", "APPTAINER_NAME"}.isdisjoint(os.environ)


class Confinement:
    """Made once, and entered by each forked process."""

    def __init__(self, readable: Iterable[Path], listable: Iterable[Path]) -> None:
        self._filter = seccomp.program()
        # Versions 2 and 3 each added one right. A right that is not named here would not be restricted.
        self._rights = (1 << (12 + min(_landlock_version(), 3))) - 1
        # There are hundreds, so all that can be is worked out before the fork.
        self._rules = [self._rule(path, _READ_FILE | _READ_DIR) for path in readable]
        self._rules += [self._rule(path, _READ_DIR) for path in listable]
        self._rules.append(self._rule(Path(os.devnull), _FILE_RIGHTS))

    def enter(self, scratch: Path, address_space: int) -> None:
        import resource

        limits = {
            resource.RLIMIT_AS: address_space,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_CORE: 0,
        }
        for kind, wanted in limits.items():
            hard = resource.getrlimit(kind)[1]
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(kind, (limit, limit))
        # Without its capabilities, root cannot lift those limits.
        _call("capset", struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24))
        _call("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        ruleset = _call("syscall", _CREATE_RULESET, struct.pack("Q", self._rights), 8, 0)
        own = self._rule(scratch, _FILE_RIGHTS | _READ_DIR | _REMOVE | _MAKE_DIR | _MAKE_FILE)
        _allow(ruleset, [*self._rules, own])
        _call("syscall", _RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)
        _call("prctl", _PR_SET_SECCOMP, 2, ctypes.byref(self._filter), 0, 0)

    def _rule(self, path: Path, rights: int) -> tuple[bytes, int]:
        possible = self._rights if os.path.isdir(path) else self._rights & _FILE_RIGHTS
        return bytes(path), rights & possible


def _allow(ruleset: int, rules: Iterable[tuple[bytes, int]]) -> None:
    syscall, add_rule = _libc().syscall, [ctypes.c_long(number) for number in (_ADD_RULE, ruleset, 1)]
    for path, rights in rules:
        try:
            target = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError):
            continue
        if rights:
            _checked("syscall", syscall(*add_rule, struct.pack("=Qi", rights, target), None))
        os.close(target)


def _landlock_version() -> int:
    try:
        return _call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: object) -> int:
    converted = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    return _checked(name, getattr(_libc(), name)(*converted))


def _checked(name: str, result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result
