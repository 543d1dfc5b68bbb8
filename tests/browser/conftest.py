"""Each test starts `quarterdeck demo` as a user would, and opens it in Chromium at one size."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor

QUARTERDECK = os.environ.get("QUARTERDECK") or Path(sys.executable).with_name("quarterdeck")
SIZES = {
    "phone": {"viewport": {"width": 400, "height": 800}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    assert found, "Install Chromium, or give its path in CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@contextmanager
def running_demo(folder, *arguments):
    line = [QUARTERDECK, "demo", "--no-browser", *arguments]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            yield demo.stdout.readline().removeprefix("Open ").strip()
        finally:
            demo.terminate()
            try:
                _, errors = demo.communicate(timeout=30)
            finally:
                demo.kill()
        assert (errors, demo.returncode) == ("", 0)


@contextmanager
def visiting(browser, url, size):
    """Fails if the page raised or logged an error, or asked for anything from elsewhere."""
    faults = []
    with browser.new_context(**SIZES[size]) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda logged: logged.type == "error" and faults.append(logged.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        visitor = Visitor(page, is_phone=size == "phone")
        expect(visitor.latest).to_be_visible()
        yield visitor
    assert not faults


@pytest.fixture
def start_demo(browser, tmp_path):
    """Gives a visitor at each of the sizes, all to one demo."""
    with ExitStack() as stack:

        def start(*arguments, sizes=tuple(SIZES)):
            url = stack.enter_context(running_demo(tmp_path, *arguments))
            return [stack.enter_context(visiting(browser, url, size)) for size in sizes]

        yield start


@pytest.fixture(params=list(SIZES))
def visit(request, start_demo):
    return lambda *arguments: start_demo(*arguments, sizes=[request.param])[0]


@pytest.fixture
def you(visit):
    return visit()
