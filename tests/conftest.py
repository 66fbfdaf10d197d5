import gc
import json
import time
from typing import NamedTuple

import pytest
from hypothesis import settings
from serving import Clock, Server, write_games

from kibitz.cli.main import run
from kibitz.engine.base import watchdog
from kibitz.engine.base.watchdog import pulse

SECONDS_A_GAME = 0.001

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# One process holds every library and game, and Python's default would sweep them all too often.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KIBITZ_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("KIBITZ_DATA", str(tmp_path_factory.mktemp("data")))
        yield


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def steady_time(monkeypatch):
    """Time passes only with games and sleeps, so a timed run is the same on any computer.

    It is for runs in this process alone.
    """
    began, beats, slept = time.time(), pulse.beats, []

    def now():
        return began + (pulse.beats - beats) * SECONDS_A_GAME + sum(slept)

    monkeypatch.setattr(time, "time", now)
    monkeypatch.setattr(time, "perf_counter", now)
    monkeypatch.setattr(time, "sleep", slept.append)


@pytest.fixture
def impatience(monkeypatch):
    """A loop is soon stopped. So large a process would be taken for one as it swept up garbage."""
    for name in ("PATIENCE_SECONDS", "LOADING_SECONDS"):
        monkeypatch.setattr(watchdog, name, 0.3)
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def brief_checks(monkeypatch):
    """Each setup still gets a game of every check. benchmarks/checks.py plays the usual number."""
    monkeypatch.setattr("kibitz.lab.checks.suite.GAMES_IN_ALL", 3)
    monkeypatch.setattr("kibitz.lab.checks.suite.CRASH_GAMES_IN_ALL", 10)


@pytest.fixture(scope="module")
def parlour(request, tmp_path_factory):
    """A server that offers the module's `GAMES`. Its time, `parlour.clock`, stands still."""
    folder, clock = tmp_path_factory.mktemp("parlour"), Clock()
    games = write_games(folder, **getattr(request.module, "GAMES", {}))
    with Server(folder / "data", folders=games, seconds=clock) as server:
        server.clock = clock
        yield server
