"""Limit this process to the system calls that computing needs: no sockets, no processes, no signals to others.

Landlock guards the contents of files. This guards the rest, such as their permissions, and the network.
"""

import ctypes
import errno
import os
import platform
import struct

# For each processor: its AUDIT_ARCH, and the numbers of the calls allowed, from the kernel's unistd.h.
_ALLOWED = {
    "x86_64": (
        0xC000003E,
        """
        read=0 write=1 readv=19 writev=20 pread64=17 pwrite64=18 close=3 lseek=8 dup=32 dup2=33 dup3=292
        pipe=22 pipe2=293 stat=4 fstat=5 lstat=6 newfstatat=262 statx=332 access=21 faccessat=269
        faccessat2=439 readlink=89 readlinkat=267 getdents64=217 getcwd=79 chdir=80 fchdir=81 mkdir=83
        mkdirat=258 rmdir=84 unlink=87 unlinkat=263 rename=82 renameat=264 ftruncate=77 fsync=74
        umask=95 mmap=9 munmap=11 mremap=25 mprotect=10 madvise=28 mbind=237 brk=12 futex=202
        set_robust_list=273 rseq=334 sched_yield=24 sched_getaffinity=204 rt_sigaction=13
        rt_sigprocmask=14 rt_sigreturn=15 sigaltstack=131 restart_syscall=219 poll=7 ppoll=271 select=23
        pselect6=270 nanosleep=35 clock_nanosleep=230 clock_gettime=228 clock_getres=229 gettimeofday=96
        times=100 getrusage=98 getrlimit=97 getpid=39 getppid=110 gettid=186 getuid=102 geteuid=107
        getgid=104 getegid=108 uname=63 sysinfo=99 getrandom=318 exit=60 exit_group=231 open=2
        openat=257 clone=56 clone3=435 prlimit64=302 fcntl=72 ioctl=16
        """,
    ),
    "aarch64": (
        0xC00000B7,
        """
        read=63 write=64 readv=65 writev=66 pread64=67 pwrite64=68 close=57 lseek=62 dup=23 dup3=24
        pipe2=59 fstat=80 newfstatat=79 statx=291 faccessat=48 faccessat2=439 readlinkat=78
        getdents64=61 getcwd=17 chdir=49 fchdir=50 mkdirat=34 unlinkat=35 renameat=38 ftruncate=46
        fsync=82 umask=166 mmap=222 munmap=215 mremap=216 mprotect=226 madvise=233 mbind=235 brk=214
        futex=98 set_robust_list=99 rseq=293 sched_yield=124 sched_getaffinity=123 rt_sigaction=134
        rt_sigprocmask=135 rt_sigreturn=139 sigaltstack=132 restart_syscall=128 ppoll=73 pselect6=72
        nanosleep=101 clock_nanosleep=115 clock_gettime=113 clock_getres=114 gettimeofday=169 times=153
        getrusage=165 getrlimit=163 getpid=172 getppid=173 gettid=178 getuid=174 geteuid=175 getgid=176
        getegid=177 uname=160 sysinfo=179 getrandom=278 exit=93 exit_group=94 openat=56 clone=220
        clone3=435 prlimit64=261 fcntl=25 ioctl=29
        """,
    ),
}

_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_ALLOW, _ERROR = 0x7FFF0000, 0x00050000
_REFUSE = _ERROR | errno.EPERM
_CLONE_THREAD, _ALL = 0x10000, 0xFFFFFFFF
_ACCESS_AND_TRUNCATE = os.O_WRONLY | os.O_RDWR | os.O_TRUNC
# For these calls: an argument, a mask, some values, and whether a match is what is allowed or what is refused.
_CONDITIONS = {
    "clone": (0, _CLONE_THREAD, [_CLONE_THREAD], True),
    "prlimit64": (0, _ALL, [0], True),
    # Duplicating a descriptor, and its flags; not F_SETOWN, which sends signals.
    "fcntl": (1, _ALL, [0, 1, 2, 3, 4, 1030], True),
    # FIOCLEX and FIONCLEX, with which Python keeps descriptors to itself.
    "ioctl": (1, _ALL, [0x5450, 0x5451], True),
    # Before Linux 6.2, Landlock lets a file that may only be read be emptied on opening.
    "open": (1, _ACCESS_AND_TRUNCATE, [os.O_TRUNC, _ACCESS_AND_TRUNCATE], False),
    "openat": (2, _ACCESS_AND_TRUNCATE, [os.O_TRUNC, _ACCESS_AND_TRUNCATE], False),
}


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def knows_processor() -> bool:
    return platform.machine() in _ALLOWED and struct.calcsize("P") == 8


def program() -> _Program:
    """The filter, in classic BPF, for PR_SET_SECCOMP."""
    architecture, calls = _ALLOWED[platform.machine()]
    steps = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, architecture), (_RETURN, 0, 0, _REFUSE), (_LOAD, 0, 0, 0)]
    for name, number in (call.split("=") for call in calls.split()):
        decision = _decision(name)
        steps += [(_IF_EQUAL, 0, len(decision), int(number)), *decision]
    steps.append((_RETURN, 0, 0, _REFUSE))
    return _Program(len(steps), b"".join(struct.pack("HBBI", *step) for step in steps))


def _decision(name: str) -> list[tuple[int, int, int, int]]:
    if name == "clone3":
        # A filter cannot read its flags. Told that there is no such call, the C library uses clone.
        return [(_RETURN, 0, 0, _ERROR | errno.ENOSYS)]
    if name not in _CONDITIONS:
        return [(_RETURN, 0, 0, _ALLOW)]
    argument, mask, values, match_allows = _CONDITIONS[name]
    matched, unmatched = (_ALLOW, _REFUSE) if match_allows else (_REFUSE, _ALLOW)
    tests = [(_IF_EQUAL, len(values) - place, 0, value) for place, value in enumerate(values)]
    load = [(_LOAD, 0, 0, 16 + 8 * argument), (_AND, 0, 0, mask)]
    return [*load, *tests, (_RETURN, 0, 0, unmatched), (_RETURN, 0, 0, matched)]
