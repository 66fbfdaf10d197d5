"""Chromium, table servers, and pages that fail their test on any error or outside request."""

import itertools
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE, Server

from browser.finding import find_chromium
from browser.screens import DESKTOP, Screen

PACE = 20
FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="package")
def chromium():
    """Playwright keeps an event loop on this thread, so it must stop before other tests run."""
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            pytest.fail("No Chromium was found. Run scripts/test, or name one in KIBITZ_CHROMIUM.")
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


class Seeds:
    """Tables get the seeds `first`, `first + 1` and so on."""

    def start_at(self, first):
        self._counter = itertools.count(first)

    def __call__(self):
        return next(self._counter)


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), pace=PACE, seeds=Seeds()) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A sped-up server that tests share, whose seeds start again from 1 for each."""
    shared_server.lobby.settings.seeds.start_at(1)
    return shared_server


@pytest.fixture
def serve(tmp_path):
    """Starts a server of the test's own, with any of `Settings`: `serve(folders=[path])`."""
    with ExitStack() as servers:
        yield lambda **settings: servers.enter_context(
            Server(tmp_path / "tables", **{"pace": PACE, **settings})
        )


@pytest.fixture
def browse(chromium):
    """`browse(server)` is a new person's browser. A `stranger` has no token yet."""
    screens = []

    def open_screen(server, host=False, size=DESKTOP, motion=False, stranger=False, touch=False):
        screens.append(Screen(chromium, server, host, size, motion, stranger, touch))
        return screens[-1]

    yield open_screen
    faults = [fault for screen in screens for fault in screen.faults]
    for screen in screens:
        screen.close()
    assert not faults
