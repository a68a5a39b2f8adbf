"""Test settings that reach the notebooks as well as tests/."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

# Tests run side by side, so each keeps to one thread.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SOLUTIONS = Path(__file__).parent / "solutions"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_ignore_collect(collection_path):
    # A unit's source is a script: collecting its doctests would run it.
    return True if collection_path.suffix == ".py" and SOLUTIONS in collection_path.parents else None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # nbval only sees exceptions, so a solution's kernel must raise on any check that is not fully right.
    os.environ["HDSTATS_STRICT"] = "1" if SOLUTIONS in item.path.parents else ""
