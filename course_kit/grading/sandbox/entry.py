"""The two ways in which a student's process starts: forked from a warm process and confined, or spawned afresh."""

import gc
import os
import pickle
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from multiprocessing.context import BaseContext
from pathlib import Path
from typing import NoReturn

import psutil

from course_kit.grading.sandbox.confine import Confinement
from course_kit.grading.sandbox.readable import import_folders, readable
from course_kit.grading.sandbox.student_side import StudentSide, silence


def fork_on_request(unit: str, secrets: list[Path]) -> None:
    """Standard input is a socket. This process never sees a student's code or an exercise's inputs."""
    grader = socket.socket(fileno=os.dup(0))
    # Little here becomes garbage, so looking for it would only slow the start.
    gc.disable()
    side = StudentSide(unit)
    is_prepared = False
    _lock_threads_only()
    confinement = Confinement(readable(unit, secrets), import_folders())
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, pipes, _, _ = socket.recv_fds(grader, 1 << 18, 2)
        if not request:
            os._exit(0)
        scratch, memory, libraries, exercises = pickle.loads(request)
        for library in set(libraries) - sys.modules.keys():
            with suppress(ImportError):
                import_module(library)
            is_prepared = False
        if not is_prepared:
            side.prepare(pickle.loads(exercises))
            is_prepared = True
        # The collector would otherwise make each child copy every page that holds an object.
        gc.freeze()
        if not (child := os.fork()):
            grader.close()
            gc.enable()
            _serve_confined(side, confinement, pipes, scratch, memory)
        for pipe in pipes:
            os.close(pipe)
        grader.send(str(child).encode())


def _lock_threads_only() -> None:
    """multiprocessing's locks need /dev/shm, even in a pool of threads. With no other process, these serve."""
    for name in "Lock", "RLock":
        setattr(BaseContext, name, staticmethod(getattr(threading, name)))


def _serve_confined(
    side: StudentSide, confinement: Confinement, pipes: list[int], scratch: Path, memory: int
) -> NoReturn:
    try:
        # The grader watches the memory in use. This looser bound stops what is asked for all at once.
        address_space = psutil.Process().memory_info().vms + 2 * memory + (1 << 29)
        confinement.enter(scratch, address_space)
        silence()
        side.serve(os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"), scratch)
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        os._exit(1)


def serve_unconfined(unit: str, scratch: Path, grader: int) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    threading.Thread(target=_end_with, args=(psutil.Process(grader),), daemon=True).start()
    side = StudentSide(unit)
    side.prepare(pickle.load(requests))
    silence()
    side.serve(requests, replies, scratch)


def _end_with(grader: psutil.Process) -> None:
    sleep = time.sleep
    while grader.is_running():
        sleep(1)
    os._exit(1)


def main() -> None:
    way, unit, *arguments = sys.argv[1:]
    if way == "fork":
        fork_on_request(unit, [Path(secret) for secret in arguments])
    else:
        serve_unconfined(unit, Path(arguments[0]), int(arguments[1]))
