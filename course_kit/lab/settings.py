"""What the course adds to JupyterLab. `hdstats lab` and the browser edition both take it from here."""

from pathlib import Path
from typing import Any

EXTENSIONS = Path(__file__).with_name("extensions")
DISABLED = ("@jupyter/nbgrader", "@jupyterlab/apputils-extension:announcements")
OVERRIDES: dict[str, Any] = {
    # Proofs are prose, typed in code cells.
    "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineWrap": True, "lineNumbers": False}},
}


def page_options() -> dict[str, Any]:
    """What the extension's plugins read from the page's configuration."""
    return {"hdstatsHome": True}
