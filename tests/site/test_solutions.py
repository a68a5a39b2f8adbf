"""Every unit's solution notebook under Pyodide, judged by the results that a default site has recorded."""

import pytest

from course_kit import cells, paths
from tests.site.building import IN_CHROMIUM, build
from tools.browser import chromium_page
from tools.hosting import PYODIDE, hosting, run_in_a_kernel

pytestmark = [*IN_CHROMIUM, pytest.mark.slow]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    site = build(tmp_path_factory.mktemp("site"), *paths.units(), "--pyodide", PYODIDE)
    with hosting(site) as address, chromium_page() as page:
        page.goto(f"{address}lab/index.html")
        yield page


@pytest.mark.parametrize("unit", paths.units())
def test_the_solutions_run_and_are_right(page, unit):
    code = [cell for cell in cells.read_cells(paths.solution_notebook(unit)) if cell["cell_type"] == "code"]
    outputs = run_in_a_kernel(page, "%reset -f", *map(cells.text, code))
    assert [output for output in outputs if output["kind"] in ("error", "stderr")] == []

    checks = [cells.text(cell) for cell in code if cells.CHECK in cells.tags(cell)]
    verdicts = {output["code"]: output["text"] for output in reversed(outputs) if output["code"] in checks}
    assert len(verdicts) == len(checks) > 0
    headings = {text: text.partition("\n")[0].lower() for text in verdicts.values()}
    assert [
        text for text, line in headings.items() if "✓ right" not in line and "well formed" not in line
    ] == []
