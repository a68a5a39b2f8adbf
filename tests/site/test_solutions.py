"""Every unit's solution notebook under Pyodide, judged by the results that a default site has recorded."""

import json

import pytest

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from tests.site.building import IN_CHROMIUM, build
from tools.browser import chromium_page
from tools.hosting import PYODIDE, hosting, run_in_a_kernel

pytestmark = [*IN_CHROMIUM, pytest.mark.slow]

VERDICTS = """
import json
from course_kit.proofs.judging.report import report
from course_kit.proofs.settings.setting import read_setting
verdicts = [[one.verdict.value for one in report(read_setting(lines), text).relations] for lines, text in {}]
"""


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


@pytest.mark.parametrize("unit", paths.units())
def test_the_proof_checker_says_what_it_says_on_a_computer(page, unit):
    bank = load_bank(unit)
    proofs = [
        (question.setting, bank.worked.get(name, ""))
        for name, question in bank.questions.items()
        if name == question.label and question.setting
    ]
    exec(code := VERDICTS.format(proofs), here := {})
    outputs = run_in_a_kernel(page, code, "print(json.dumps(verdicts))")
    assert [output for output in outputs if output["kind"] != "stdout"] == []
    assert json.loads("".join(output["text"] for output in outputs)) == here["verdicts"] != []
