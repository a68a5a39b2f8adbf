"""`%%proof`, in a real IPython."""

import re
import subprocess
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from course_kit.check.bank import load_bank
from course_kit.check.cards import Card

SET_UP = 'from course_kit import checker\ncheck = checker("exam_2016")'


@pytest.fixture
def run():
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def shown(source):
        with capture_output() as captured:
            shell.run_cell(source).raise_error()
        assert (re.sub(r"Out\[\d+\]: ", "", captured.stdout), captured.stderr) == ("", "")
        return "".join(output.data["text/plain"] for output in captured.outputs)

    shown(SET_UP)
    yield shown
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


@pytest.mark.parametrize("name", ["P1 2(b)", "p1_2b", "rss_proof"])
def test_the_checker_gets_the_question_and_the_text_as_typed(run, monkeypatch, name):
    given, text = [], "$x = {y}$, and\n\n  %time isn't run?"
    monkeypatch.setattr("course_kit.proofs.proof_card", lambda *arguments: given.append(arguments) or 7)
    assert run(f"\n%%proof {name}\n{text}") == "7Help"
    assert given == [(load_bank("exam_2016").questions["P1 2(b)"], text)]


def test_notation_is_that_of_the_question(run, monkeypatch):
    monkeypatch.setattr("course_kit.proofs.notation_card", lambda question: Card(question.label, ""))
    assert run('display(check.notation("rss_proof"))') == "P1 2(b)"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("%%proof\nText.", "Which question"),
        ("%%proof", "Which question"),
        ("%%proof rss_prof\nText.", "Did you mean 'rss_proof'"),
        ("%%proof {6 * 7}\nText.", "{6 * 7}"),
        ("%%proof P1 1", "Not attempted"),
    ],
)
def test_a_slip_gets_a_card(run, source, words):
    assert words in run(source)


@pytest.mark.parametrize("call", ['hint("P1 1")', 'solution("P1 1")', 'notation("P1 1")', "progress()"])
def test_help_is_shown_once_wherever_it_stands_in_its_cell(run, call):
    heading = run(f"check.{call}\nx = 1").split()[0]
    assert run(f"check.{call}").count(heading) == 1


def test_an_untouched_stub_does_not_import_the_checker():
    script = f"""
import sys
from IPython.core.interactiveshell import InteractiveShell
from course_kit.notebook.proof_cell import source
shell = InteractiveShell.instance()
shell.run_cell({SET_UP!r})
shell.run_cell(source("P1 1"))
print("course_kit.proofs" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-Xutf8", "-c", script], capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == ("○ Not attempted\nFalse\n", "")
