import pytest

from tools.browser import CHROMIUM, NO_CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    with chromium() as started:
        yield started
