"""One JupyterLab and one Chromium for each file, and a new tab for each test."""

import pytest
from playwright.sync_api import expect

from tools.browser import CHROMIUM, NO_CHROMIUM, PATIENCE_SECONDS, chromium, serving

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, folder):
    with serving("lab", folder) as server:
        yield server


@pytest.fixture
def page(browser, server):
    with browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True) as context:
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield context.new_page()
        for session in context.request.get(server.url("api/sessions")).json():
            context.request.delete(server.url(f"api/sessions/{session['id']}"))
