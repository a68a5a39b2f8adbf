"""The benchmarks leave out no public routine, and their tools report what they claim to."""

import ast
import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import course_lib
from benchmarks import timing
from benchmarks._formulas import FORMULAS

TOPICS = [module.name for module in pkgutil.iter_modules(course_lib.__path__) if module.name[0] != "_"]
SOURCES = [path.read_text(encoding="utf-8") for path in Path(timing.__file__).parent.glob("*.py")]


def public_routines(topic):
    module = import_module(f"course_lib.{topic}")
    return {
        name
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if name[0] != "_" and function.__module__.startswith(module.__name__)
    }


def raced(source, topic):
    """Routines of the topic that are handed over uncalled, or that are called and open a row's title."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [alias for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names]
    aliases = {alias.asname or topic for alias in imports if alias.name == topic}
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    titles = {name for text in texts for name in re.match(r"(\w*)(?: and (\w+))?", text).groups()}
    uses = [node for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) in aliases]
    return {node.attr for node in uses if node not in called or node.attr in titles}


@pytest.mark.parametrize("topic", TOPICS)
def test_every_public_routine_is_raced_or_listed_as_a_formula(topic):
    timed = set().union(*(raced(source, topic) for source in SOURCES))
    assert public_routines(topic) - timed == FORMULAS.get(topic, set())


def test_a_routine_that_only_prepares_an_input_is_not_counted():
    source = "from course_lib import curves as c\nrace('step_mean, 5', lambda: c.step_mean(c.grid(5)))"
    assert raced(source, "curves") == {"step_mean"}


def test_peak_memory_counts_an_array_that_is_gone_by_the_end():
    assert 8e6 <= timing.peak_bytes(lambda: np.ones(10**6).sum()) < 9e6


def test_memory_is_blank_where_it_was_not_measured(capsys):
    timing.report([timing.Row("a", 1, "b", 2, 3), timing.Row("a", 1, "b", 2, memory=2_500_000)])
    _, _, without, measured = (line.split("|")[1:-1] for line in capsys.readouterr().out.splitlines())
    assert [cell.strip() for cell in without[-2:] + measured[-2:]] == ["3 (missed)", "", "", "2.5 MB"]


def test_a_peer_with_another_answer_is_refused():
    with pytest.raises(AssertionError, match="differs from that of wrong"):
        timing.checked_race("sum", lambda: 1.0, {"right": lambda: 1.0, "wrong": lambda: 1.001})
