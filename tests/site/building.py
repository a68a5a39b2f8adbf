"""What the tests of the browser edition share."""

import pytest
from typer.testing import CliRunner

from course_kit.cli import app
from tools.browser import CHROMIUM, NO_CHROMIUM
from tools.hosting import NO_PYODIDE, PYODIDE

IN_CHROMIUM = [
    pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM),
    pytest.mark.skipif(not PYODIDE, reason=NO_PYODIDE),
]


def hdstats(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def build(out, *arguments):
    result = hdstats("site", *arguments, "--out", out)
    assert result.exit_code == 0, result.output
    return out
