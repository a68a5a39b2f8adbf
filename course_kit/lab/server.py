"""Start JupyterLab for a student."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from course_kit.lab.folder import remember
from course_kit.lab.settings import DISABLED, EXTENSIONS, OVERRIDES, page_options

_NBGRADER_SERVICES = ("formgrader", "validate_assignment", "assignment_list", "course_list")
# JupyterLab's viewer reads only UTF-8, and its error makes a table that did arrive look lost.
# JupyterLite opens no upload, and does not start if given this setting.
_UPLOADS = {"@jupyterlab/filebrowser-extension:browser": {"autoOpenUploads": False}}


def _config_files() -> dict[str, Any]:
    # With no exchange, nbgrader's panels show only errors.
    services = {f"nbgrader.server_extensions.{name}": False for name in _NBGRADER_SERVICES}
    return {
        "jupyter_server_config.json": {"ServerApp": {"jpserver_extensions": services}},
        "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(DISABLED, True), **page_options()},
        "labconfig/default_setting_overrides.json": OVERRIDES | _UPLOADS,
    }


def open_lab(folder: Path, browser: bool, port: int | None) -> None:
    """Run until the server is shut down. The user's own Jupyter settings are left as they are."""
    from jupyterlab.labapp import main

    remember(folder)
    with TemporaryDirectory(prefix="hdstats-") as settings:
        if "JUPYTERHUB_USER" not in os.environ:
            for name, content in _config_files().items():
                Path(settings, name).parent.mkdir(exist_ok=True)
                Path(settings, name).write_text(json.dumps(content), encoding="utf-8")
        earlier = os.environ.get("JUPYTER_CONFIG_PATH")
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, (settings, earlier)))
        # Jupyter still prints its address, without the chatter that would bury our own messages.
        main(
            argv=[
                f"--ServerApp.root_dir={folder.resolve()}",
                f"--LabApp.extra_labextensions_path={EXTENSIONS}",
                "--log-level=ERROR",
                *_server_options(browser, port),
            ]
        )


def _server_options(browser: bool, port: int | None) -> list[str]:
    options = [] if browser else ["--no-browser"]
    if port is not None:
        options.append(f"--port={port}")
    # In a container everyone is root, and Jupyter would refuse to start.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    return options
