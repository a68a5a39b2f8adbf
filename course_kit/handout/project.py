"""The files that install a hand-out, with only what a student needs."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence

from course_kit import paths

_INSTRUCTIONS = """\
# High-dimensional statistics: {units}

You need Python 3.11, 3.12 or 3.13. Unzip this folder, open a terminal in it, and run:

    python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/hdstats lab

On Windows, in the Command Prompt:

    py -m venv .venv && .venv\\Scripts\\pip install . && .venv\\Scripts\\hdstats lab

JupyterLab opens on your own copy of the notebooks, in `my-course/`. Next time, the last of the three commands
is enough. To hand in, save the notebook and send that one `.ipynb` file.

When you get a new hand-out, unzip it over this one and run the whole line again: `my-course/` is not touched.
If a notebook has been corrected, close it, then carry your answers into the new version:

    .venv/bin/hdstats update

On Windows:

    .venv\\Scripts\\hdstats update
"""


def project_files(units: Sequence[str]) -> Iterator[tuple[str, str]]:
    settings = tomllib.loads((paths.PUBLISHED / "pyproject.toml").read_text(encoding="utf-8"))
    unneeded = settings["tool"]["hdstats"]["for-instructors"]

    def is_needed(requirement: str) -> bool:
        return re.split(r"[<>=\s]", requirement.strip(" -"))[0] not in unneeded

    project, wheel = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    project["dependencies"] = list(filter(is_needed, project["dependencies"]))
    tables = {
        "build-system": settings["build-system"],
        "project": {name: value for name, value in project.items() if not isinstance(value, dict)},
        "project.scripts": project["scripts"],
        "tool.hatch.build.targets.wheel": {"only-include": wheel["only-include"], "dev-mode-dirs": ["."]},
        "tool.hatch.build.targets.wheel.sources": wheel["sources"],
        "tool.hatch.build.targets.wheel.shared-data": wheel["shared-data"],
    }
    # For strings and lists of them, JSON is TOML.
    text = [
        f"[{name}]\n" + "".join(f"{json.dumps(key)} = {json.dumps(value)}\n" for key, value in table.items())
        for name, table in tables.items()
    ]
    conda = (paths.PUBLISHED / "environment.yml").read_text(encoding="utf-8").splitlines(keepends=True)
    yield "pyproject.toml", "\n".join(text)
    yield "environment.yml", "".join(filter(is_needed, conda))
    yield "LICENSE", (paths.PUBLISHED / "LICENSE").read_text(encoding="utf-8")
    yield "README.md", _INSTRUCTIONS.format(units=", ".join(units))
