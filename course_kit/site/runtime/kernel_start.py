"""Start JupyterLite's kernel, with packages that load on demand. `start.js` calls these functions."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from bytecode import Bytecode
from on_demand import OnDemand
from pyodide.ffi import to_js

_bytecode = Bytecode()


def start(packages: str, fetch: Callable[[str], Any], kept: Any) -> None:
    def download(url: str) -> bytes | None:
        buffer = fetch(url)
        return None if buffer is None else buffer.to_bytes()

    _bytecode.install(b"" if kept is None else kept.to_bytes())
    # IPython puts the student's folder back, after the standard library.
    sys.path.remove("")
    sys.meta_path.insert(0, OnDemand(json.loads(packages), download))
    # There is one thread, and no clock for it.
    time.thread_time = time.monotonic

    # IPython imports its terminal, and JupyterLite its installer, neither of which a notebook needs.
    installer = SimpleNamespace(piplite=SimpleNamespace())
    stand_ins: dict[str, Any] = {
        "IPython.terminal.embed": SimpleNamespace(embed=None),
        "piplite": installer,
        "piplite.piplite": installer.piplite,
    }
    sys.modules.update(stand_ins)
    import late_imports
    import like_ipykernel
    import pyodide_kernel

    like_ipykernel.adapt(pyodide_kernel.ipython_shell)
    late_imports.install(pyodide_kernel.ipython_shell)

    def settle() -> None:
        pyodide_kernel.ipython_shell.events.unregister("pre_execute", settle)
        for name in stand_ins:
            del sys.modules[name]
        # For the record of drills. Without the student's files, the panel is to say that it is not saved.
        os.environ["JUPYTER_DATA_DIR"] = "/drive/.jupyter" if os.path.isdir("/drive") else os.devnull

    pyodide_kernel.ipython_shell.events.register("pre_execute", settle)


def warm_up(code: str) -> None:
    """Import while the student reads. Whatever fails here fails again in their cell, where it is shown."""
    import late_imports

    with suppress(Exception):
        exec(late_imports.rewritten(code), {})


def new_bytecode() -> Any:
    return to_js(_bytecode.news())
