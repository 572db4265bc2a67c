"""A real Chromium. A page that logs an error, lacks a message, breaks its CSP or calls another host fails."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.process import ServerProcess
from tests.support.programs import required
from tools.programs import CHROMIUM

PATIENCE_MS = 30_000
# Chromium logs these by itself for a refused request or a stopped server, which tests cause on purpose.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")
# Logs an error when a Russian page asks for a message that it did not load, and would show it in English.
REPORT_MISSING_MESSAGES = """
Object.defineProperty(globalThis, "parobotsText", {
  configurable: true,
  set(text) {
    const get = (loaded, key) => loaded[key] ?? console.error(`a message that was not loaded: ${key}`);
    if (document.documentElement.lang === "ru") text.messages = new Proxy(text.messages, { get });
    Object.defineProperty(globalThis, "parobotsText", { value: text });
  },
});
"""

expect.set_options(timeout=PATIENCE_MS)


# One per module: Playwright's event loop must be gone before any async test runs in this process.
@pytest.fixture(scope="module")
def chromium():
    program = required(CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """One server for a module whose tests never stop it."""
    with ServerProcess(tmp_path_factory.mktemp("server")) as server:
        yield server


def watch_for_faults(context, faults):
    def on_console(message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOISE):
            faults.append(message.text)

    def on_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            faults.append(f"a request to another host: {request.url}")

    def on_response(response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} from {response.url}")

    context.add_init_script(REPORT_MISSING_MESSAGES)
    context.on("console", on_console)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", on_request)
    context.on("response", on_response)


@pytest.fixture
def new_page(chromium):
    """Opens a page on a device of its own. Motion is reduced unless asked for, which keeps tests quick."""
    contexts, faults = [], []

    def open_page(width=1280, language="en", height=None, **options):
        phone = width < 600
        defaults = {
            "viewport": {"width": width, "height": height or (640 if phone else 720)},
            "locale": language,
            "has_touch": phone,
            "reduced_motion": "reduce",
        }
        context = chromium.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        watch_for_faults(context, faults)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def check_accessibility():
    """Fails on whatever axe calls serious or critical, and on a page wider than its screen."""

    def check(page):
        # Preloading fetches the style sheets, which a page from disk forbids.
        violations = (
            Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        )
        serious = [
            f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, "\n".join(serious)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check
