import sys
from types import ModuleType

import pytest

from tools.browser import CHROMIUM, NO_CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1000, "height": 700}, device_scale_factor=2) as context:
        yield context.new_page()


@pytest.fixture
def notebook(monkeypatch):
    """The variables of a notebook."""
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    return vars(sys.modules["__main__"])
