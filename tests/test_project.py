"""The files that describe the project agree with each other."""

import ast
import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from course_kit.handout.project import project_files
from course_kit.paths import PUBLISHED as ROOT

CONDA_NAMES = {"matplotlib-base": "matplotlib"}
# From github.com/googlecolab/backend-info, February 2026.
COLAB = {
    "charset-normalizer": "3.4.4",
    "ipywidgets": "7.7.1",
    "lark": "1.3.1",
    "markdown-it-py": "4.0.0",
    "matplotlib": "3.10.0",
    "numpy": "2.0.2",
    "pandas": "2.2.2",
    "pillow": "11.3.0",
    "pywavelets": "1.9.0",
    "scipy": "1.16.3",
    "typer": "0.24.1",
}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_pip_and_conda_install_the_same_things():
    conda = [
        entry for entry in yaml.safe_load(read("environment.yml"))["dependencies"] if isinstance(entry, str)
    ]
    renamed = {re.sub(r"^[\w-]+", lambda name: CONDA_NAMES.get(name[0], name[0]), entry) for entry in conda}
    required = tomllib.loads(read("pyproject.toml"))["project"]["dependencies"]
    assert {entry for entry in renamed if not re.match(r"(python|pip)\b", entry)} == set(required)


def test_colab_has_all_that_a_handouts_notebooks_need():
    needed = map(
        Requirement, tomllib.loads(dict(project_files([]))["pyproject.toml"])["project"]["dependencies"]
    )
    lacking = [one.name for one in needed if COLAB.get(one.name, "0") not in one.specifier]
    assert lacking == ["jupyterlab"]


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in read("README.md").splitlines() if "bin/pytest" in line]
    assert command in read(".ci/run").splitlines()


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("course_lib", ("course_kit", "matplotlib", "IPython", "ipywidgets")),
        ("course_kit/check", ("course_lib", "course_kit.exercises.", "course_kit.explore", "nbgrader")),
        ("course_kit/grading", ("course_kit.exercises.",)),
        ("course_kit", ("sklearn", "celer", "statsmodels", "tools", "tests", "benchmarks")),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    nodes = [
        node for path in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    imported = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert imported and not [name for name in imported if name.startswith(forbidden)]


def test_the_command_starts_without_the_heavy_libraries():
    code = "import sys, course_kit.cli; print(*{'numpy', 'nbgrader', 'jupyterlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_the_manual_has_no_dead_link():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^):#]+)[)#]", read(page))]
    assert links and [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
