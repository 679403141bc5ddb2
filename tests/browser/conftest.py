import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor, prolific_link
from tests.plugin import PROGRAMS, need

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """While it is open, Playwright's event loop runs on the tests' thread, so it must not outlive its module."""
    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAMS["chromium"])


@pytest.fixture
def arrive(browser, site):
    """Open a path in a new browser. A script error, a CSP refusal or a request to another site fails the test."""
    visitors = []

    def open_path(path, **device):
        visitors.append(Visitor(browser, site.url, **device))
        visitors[-1].page.goto(site.url + path)
        return visitors[-1]

    yield open_path
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def on_step(arrive, make_study):
    """A live participant who has consented to a study of these steps, each given as YAML."""

    def begin(*steps, **device):
        listed = "".join("\n  - " + step.strip().replace("\n", "\n    ") for step in steps)
        study = make_study(f"name: s\ntitle: S\ndebrief: Thanks.\nsteps:\n  - {{type: consent, text: Agree?}}{listed}")
        visitor = arrive(prolific_link(study), **device)
        visitor.consent()
        return visitor

    return begin
