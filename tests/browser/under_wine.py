"""Kibitz on Windows' Python, with Linux's Chromium at its table. Only scripts/wine runs this."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from designing import card_rows
from playwright.sync_api import expect
from printed import text_of
from serving import PATIENCE, Person
from stored import released_data

GAME = "my game é"
BALANCE_PLAN = (
    "random/explore=10,training=2000,learned/explore=10,learned/confirm=10,census=5,screening-1=5"
)
PIPES = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
    "encoding": "cp1252",
}

# It stands in for a terminal: a line typed at it is a Ctrl-C, as Python's C handler takes one.
STOPPABLE = """
import _thread, socket, sys, threading
from kibitz.cli.main import main

def stop_when_told(line=socket.create_connection(("127.0.0.1", int(sys.argv.pop(1))))):
    line.recv(1)
    _thread.interrupt_main()

threading.Thread(target=stop_when_told, daemon=True).start()
main()
"""
EVERY_OTHER_ACCEPT_FAILS = """
import asyncio, itertools
accept, fails = asyncio.IocpProactor.accept, itertools.cycle([True, False])

def flaky(self, listener):
    if next(fails):
        raise OSError(22, "The specified network name is no longer available", None, 64)
    return accept(self, listener)

asyncio.IocpProactor.accept = flaky
"""


def windows(*command, env=None):
    done = subprocess.run(["wine", *map(str, command)], env=env, **PIPES)
    assert done.returncode == 0, done.stdout
    return done.stdout


def kibitz(*arguments):
    return windows("kibitz", *arguments)


def in_cmd(line):
    """By way of a variable, since Wine would quote an argument again."""
    return windows("cmd", "/c", "%TYPED%", env=os.environ | {"TYPED": line})


@contextmanager
def started(*arguments, prelude=""):
    """Leaving the block is a Ctrl-C, after which `ending` is the rest of what was printed."""
    with socket.create_server(("127.0.0.1", 0)) as keyboard:
        keyboard.settimeout(4 * PATIENCE)
        command = ["python", "-c", prelude + STOPPABLE, keyboard.getsockname()[1], *arguments]
        with subprocess.Popen(["wine", *map(str, command)], **PIPES) as run:
            try:
                with keyboard.accept()[0]:
                    yield run
            finally:
                run.ending = run.stdout.read()
                print(run.ending)


@contextmanager
def serving(*arguments, prelude=""):
    with started(*arguments, "--port", 0, "--no-browser", prelude=prelude) as run:
        for line in run.stdout:
            print(line, end="")
            if link := re.search(r"(http://[\d.:]+)(\S+)#key=(\S+)", line):
                break
        yield SimpleNamespace(url=link[1], page=link[2], key=link[3])
    assert "Every table is saved" in run.ending and "Traceback" not in run.ending
    assert run.returncode == 0


@contextmanager
def held_open(file):
    """As Excel holds a file: others may read it, but not replace it."""
    code = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(["wine", "python", "-c", code, file], **PIPES) as holder:
        holder.stdout.readline()
        yield


@pytest.fixture(scope="module", autouse=True)
def desk(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(place := tmp_path_factory.mktemp("My Documents"))
        patch.setenv("KIBITZ_DATA", f"Z:{place}/data")
        patch.setenv("KIBITZ_CACHE", f"Z:{place}/cache")
        rows = [f"{row[0]},{number % 5}" for number, row in enumerate(card_rows(12))]
        Path("cards.csv").write_text("\n".join(["Name,Cost", *rows]))
        yield kibitz("new", GAME)


def test_new_prints_a_check_that_cmd_can_run(desk):
    assert f"{GAME} passes" in in_cmd(re.search(r"kibitz check .*", desk)[0])


def test_playtest_with_workers_draws_charts_and_repeats_in_cmd():
    printed = kibitz("playtest", GAME, "--plan", "random/explore=40,random/confirm=80", "--jobs", 2)
    assert "<svg" in Path("report.html").read_text()
    again = in_cmd(printed.rpartition("Repeat: ")[2].strip())
    assert again.rpartition("Repeat: ")[2] == printed.rpartition("Repeat: ")[2]


def test_balance_goes_beside_a_table_that_is_open():
    Path("balance.csv").write_text("old")
    with held_open("balance.csv"):
        printed = kibitz(
            "balance", GAME, "--plan", BALANCE_PLAN, "--jobs", 2, "--out", "balance.csv"
        )
    assert "balance (2).csv" in printed and Path("balance.csv").read_text() == "old"
    assert "name" in Path("balance (2).csv").read_text()


def test_a_seed_gives_the_same_games_as_on_linux(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path))
    arguments = ["simulate", "chef-check", "--games", 20, "--jobs", 1, "--out"]
    kibitz(*arguments, "windows.csv")
    assert cli(*arguments, "linux.csv").status == 0
    assert Path("windows.csv").read_bytes() == Path("linux.csv").read_bytes()


def test_ctrl_c_stops_a_wait_for_workers():
    shutil.copytree(GAME, "slow")
    with open("slow/rules.py", "a") as rules:  # noqa: PTH123
        rules.write(
            "\nimport multiprocessing\n"
            "if multiprocessing.parent_process():\n"
            "    print('working', flush=True)\n"
            "    multiprocessing.Event().wait()\n"
        )
    with started("simulate", "slow", "--jobs", 2) as run:
        assert "working" in run.stdout.readline()
    assert run.returncode == 130 and "Stopped" in run.ending


@pytest.mark.parametrize("game", [GAME, "cards.csv"])
def test_print(game):
    kibitz("print", game, "--out", "print me.pdf")
    assert ("Card0001" if game == "cards.csv" else "My Game") in text_of("print me.pdf")


@pytest.mark.parametrize("to", ["tts", "vtt", "png", "sell-sheet"])
def test_export(to):
    files = json.loads(kibitz("export", GAME, "--to", to, "--json"))["files"]
    assert files and all(Path(file.replace("\\", "/")).stat().st_size for file in files)


def test_a_spreadsheet_becomes_a_game():
    kibitz("new", "grown", "--from", "cards.csv")
    kibitz("check", "grown")


def test_a_game_is_played_to_its_end_in_a_browser(browse):
    with serving("play", "tic-tac-toe", "--bots", "random") as server:
        host = browse(server, host=True)
        host.page.goto(server.page)
        assert host.play() >= 3 and not host.broken_pictures()
        assert host.summary(server.page.rpartition("/")[2])
        host.page.goto("about:blank")


def test_a_spreadsheet_is_dealt_edited_and_printed_in_a_browser(browse):
    with serving("play", "cards.csv") as server:
        page = (host := browse(server, host=True)).page
        page.goto(server.page)
        page.locator(".free-pile").click()
        host.button("Deal").click()
        expect(page.locator(".free-held").first).to_be_visible()
        assert not host.broken_pictures()
        page.goto("/cards")
        expect(page.get_by_text("Every card is ready to print.")).to_be_visible()
        Path("cards.csv").write_text(Path("cards.csv").read_text() + "\nLatecomer,1")
        expect(page.get_by_role("img", name="Latecomer").first).to_be_visible()
        with page.expect_download() as download:
            host.button("Download").click()
        assert "Latecomer" in text_of(download.value.path())
        page.goto("about:blank")


def test_the_lab_page_runs_a_playtest_in_a_process_of_its_own():
    with serving("serve", GAME) as server:
        http, order = Person(server.url, server.key).http, {"kind": "playtest", "seconds": 5}
        http.post("/api/lab/run", json={"game": GAME, **order}).raise_for_status()
        while (run := http.get("/api/lab/run").json()["run"])["state"] == "running":
            time.sleep(0.5)
        assert run["state"] == "done", run


def test_the_server_outlasts_failed_accepts_and_holds_600_sockets():
    with serving("serve", prelude=EVERY_OTHER_ACCEPT_FAILS) as server, ExitStack() as sockets:
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        for _ in range(600):
            sockets.enter_context(line := socket.create_connection(address, PATIENCE))
            line.sendall(b"GET / HTTP/1.1\r\n")  # Unfinished, so that it is kept open.
        assert Person(server.url).http.get("/").status_code == 200


def test_the_data_folder_of_the_last_release_is_upgraded():
    data = released_data(Path("old"))
    with serving("serve", "--data", data) as server:
        assert Person(server.url, server.key).http.get("/").status_code == 200
    assert list((data / "backups").iterdir())
