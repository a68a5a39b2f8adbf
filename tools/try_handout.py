"""Do what a student does with an installed hand-out, on any system: open it, answer, update, and run the checks.

Run it with the hand-out's Python: `python tools/try_handout.py`. The answers come from this checkout.
"""

import os
import re
import socket
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path
from urllib.request import Request, urlopen

import nbformat
from nbclient import NotebookClient

from course_kit import cells, paths

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
HDSTATS = Path(sysconfig.get_path("scripts"), "hdstats")
TOKEN = "trial"


def open_lab(work: Path) -> str:
    """Start the server, fetch its page and shut it down. Returns what it printed."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, headers = f"http://127.0.0.1:{port}", {"Authorization": f"token {TOKEN}"}
    command = [HDSTATS, "lab", work, "--no-browser", f"--port={port}"]
    environment = {**os.environ, "JUPYTER_TOKEN": TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            wait_for(port, server)
            assert (
                b"jupyter-config-data"
                in urlopen(Request(f"{address}/lab", headers=headers), timeout=60).read()
            )
            urlopen(Request(f"{address}/api/shutdown", b"", headers), timeout=60)
            return server.communicate(timeout=60)[0]
        finally:
            server.kill()


def wait_for(port: int, server: subprocess.Popen[str]) -> None:
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise SystemExit("JupyterLab did not start")


def answer(path: Path) -> None:
    """With the official answers and proofs, in a notebook that claims to be of an earlier hand-out."""
    solved = {cell["id"]: cell for cell in cells.read_cells(SOLUTIONS / path.stem / path.name)}
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if {cells.ANSWER, cells.PROOF} & set(cells.tags(cell)):
            cell.source = cells.without_markers(cells.text(solved[cell.id]))
    notebook.metadata[cells.STAMP]["edition"] = "an earlier one"
    nbformat.write(notebook, path)


def run(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": path.parent}}).execute()
    checks = [cell for cell in notebook.cells if cells.CHECK in cells.tags(cell)]
    proofs = [cell for cell in notebook.cells if cells.PROOF in cells.tags(cell)]
    assert checks
    for cell in checks:
        assert re.search("✓ Right|● Well formed", str(cell.outputs)), (cell.source, cell.outputs)
    for cell in proofs:
        assert cell.outputs and "Not attempted" not in str(cell.outputs), (cell.source, cell.outputs)
    print(f"{path.stem}: {len(checks)} checks passed, {len(proofs)} proofs read", flush=True)


def main() -> None:
    assert paths.handout(), "This Python does not have a hand-out installed"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Path(scratch, "cours d'été")
        open_lab(work)
        notebooks = [work / unit / f"{unit}.ipynb" for unit in paths.units()]
        for path in notebooks:
            answer(path)
        (advice,) = re.findall(r".*hdstats\S* update .*", open_lab(work))
        subprocess.run(advice.strip(), shell=True, check=True)
        for path in notebooks:
            assert path.with_suffix(".backup-1.ipynb").exists()
            run(path)


if __name__ == "__main__":
    main()
