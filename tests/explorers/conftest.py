import sys
from types import ModuleType

import pytest


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1000, "height": 700}, device_scale_factor=2) as context:
        yield context.new_page()


@pytest.fixture
def notebook(monkeypatch):
    """The variables of a notebook."""
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    return vars(sys.modules["__main__"])
