import pytest
from playwright.sync_api import sync_playwright

from ..programs import need
from . import lab


@pytest.fixture(scope="module")
def browser():
    need(lab.CHROMIUM, "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with lab.serve(["start"], tmp_path_factory.mktemp("student")) as running:
        yield running


@pytest.fixture
def new_page(browser, server):
    """Make a page with Playwright's context options. Its kernels end with the test."""
    contexts = []

    def make(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1400, "height": 1000}} | options)
        )
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    lab.stop_kernels(*server)
