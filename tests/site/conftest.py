"""A browser, for a module whose fixture `site` gives the address of a site that it has built."""

import pytest
from playwright.sync_api import sync_playwright

from ..browser import lab


@pytest.fixture(scope="module")
def browser(site):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.CHROMIUM_FLAGS)


@pytest.fixture
def visit(site, browser):
    """Open a page. `page.asked` has every address fetched, and none may be outside the site."""
    contexts, asked, errors = [], [], []

    def open_page(name, **options):
        contexts.append(context := browser.new_context(**options))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.asked = asked
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{site}/{name}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors and all(address.startswith(f"{site}/") for address in asked)
