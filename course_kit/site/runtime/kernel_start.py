"""Start JupyterLite's kernel, with packages that load on demand."""

import json
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from on_demand import OnDemand


def start(packages: str, fetch: Callable[[str], Any]) -> None:
    def download(url: str) -> bytes | None:
        buffer = fetch(url)
        return None if buffer is None else buffer.to_bytes()

    # IPython puts the student's folder back, after the standard library.
    if "" in sys.path:
        sys.path.remove("")
    sys.meta_path.insert(0, OnDemand(json.loads(packages), download))
    # There is one thread, and no clock for it.
    time.thread_time = time.monotonic

    import pyodide_kernel

    pyodide_kernel.ipython_shell.Completer.use_jedi = False

    # JupyterLite next imports its installer, only to configure it. That can wait until a cell says %pip.
    installer = sys.modules["piplite"] = ModuleType("piplite")
    installer.piplite = sys.modules["piplite.piplite"] = ModuleType("piplite.piplite")


def warm_up() -> None:
    del sys.modules["piplite"], sys.modules["piplite.piplite"]
