"""A real scheduler and real worker processes, on loopback."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from kibitz.engine.base.errors import Failure
from kibitz.engine.base.shell import install_command
from kibitz.lab.workers import cluster as joining

from helpers import blamed_line, read_rows, write_game

RULES = """
    from kibitz import read_cards

    CARDS = read_cards("cards.csv")

    class Heap(Game):
        target = option(20, between=(1, 99))
        crashes = option(False)
        deck = zone(seen_by="nobody")

        def setup(self):
            self.deck.add(CARDS)

        def turn(self, player):
            player.score += self.deck.random_card().worth * self.ask(player, "How?", [1, 2])
            if self.crashes:
                raise ValueError("Oh")  # <- here
            if player.score >= self.target:
                self.end("target")
"""


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    place = str(tmp_path_factory.mktemp("dask"))
    with (
        LocalCluster(n_workers=2, local_directory=place, silence_logs=50, **settings) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def game(dask, tmp_path):
    folder = Path(write_game(tmp_path, RULES))
    (folder / "cards.csv").write_text("name,worth\nA,1\nB,2\nC,3\n")
    hidden = str(folder)

    def guard(event, details):
        if event in ("open", "os.listdir", "os.scandir") and str(details[0]).startswith(hidden):
            raise PermissionError(hidden)

    dask.run(lambda: sys.addaudithook(guard))  # The workers can open nothing in the folder.
    return folder


def test_results_equal_a_local_runs_on_workers_that_cannot_see_the_folder(cli, dask, game):
    plan = "training=500,learned/explore=9,learned/confirm=9,random/explore=9,random/confirm=9"
    for line in (
        "simulate --games 60 --bots learned:500,random",
        f"playtest --plan {plan},coverage=40",
        "compare --vary target=10,20 --bots random --games 20",
        "tune --vary target=10..12 --want turns=6 --bots random --games 20",
    ):
        command, *flags = line.split()
        there = cli(command, game, *flags, "--json", "--cluster", dask.scheduler.address)
        assert there.status == 0, there.err
        assert there.json == cli(command, game, *flags, "--json", "--jobs", 1).json


def test_a_crash_on_a_worker_names_the_designers_own_file(cli, dask, game):
    result = cli("simulate", game, "--set", "crashes=yes", "--cluster", dask.scheduler.address)
    assert result.status == 1 and f"{game / 'rules.py'}, line {blamed_line(game)[1]}" in result.err


@pytest.mark.parametrize(
    ("name", "stand_in", "words"),
    [
        ("PACKAGES", ("no-such-package",), "has no no-such-package"),
        ("MOST_CLOCK_ERROR", -100, "off this computer's"),
    ],
)
def test_an_unfit_cluster_is_refused(cli, dask, monkeypatch, name, stand_in, words):
    monkeypatch.setattr(joining, name, stand_in)
    result = cli("simulate", "pig", "--cluster", dask.scheduler.address)
    assert result.status == 2 and words in result.err


def test_another_version_on_a_worker_is_named(cli, dask, tmp_path):
    (tmp_path / "kibitz-0.0.1.dist-info").mkdir()
    (tmp_path / "kibitz-0.0.1.dist-info" / "METADATA").write_text("Name: kibitz\nVersion: 0.0.1\n")
    dask.run(lambda place: sys.path.insert(0, place), str(tmp_path))
    result = cli("simulate", "pig", "--cluster", dask.scheduler.address)
    dask.run(lambda: sys.path.pop(0))
    assert result.status == 2 and "has kibitz 0.0.1, and this is" in result.err


def test_a_sheet_outside_the_folder_is_refused_but_a_link_to_it_travels(cli, dask, tmp_path):
    (tmp_path / "all.csv").write_text("name,worth\nA,1\n")
    flags = ("--games", 1, "--cluster", dask.scheduler.address)
    folder = write_game(tmp_path, RULES.replace("cards.csv", "../all.csv"))
    result = cli("simulate", folder, *flags)
    assert result.status == 2 and "The rules read ../all.csv, but only" in result.err
    Path(write_game(tmp_path, RULES), "cards.csv").symlink_to(tmp_path / "all.csv")
    assert cli("simulate", folder, *flags).status == 0


def test_a_result_that_never_arrives_holds_up_no_later_run(dask):
    fetching = threading.Event()

    async def fetch_for_ever(*_):
        fetching.set()
        await asyncio.Event().wait()

    with joining.join_cluster(dask.scheduler.address, []) as first:
        first.client._gather = fetch_for_ever
        abandoned = first.submit(abs, -1)
        assert fetching.wait(30)
        with joining.join_cluster(dask.scheduler.address, []) as second:
            assert second.submit(abs, -2).result(30) == 2
    assert abandoned.cancelled()


def test_no_scheduler_and_no_extra_are_named(cli, monkeypatch):
    monkeypatch.setattr(joining, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        result = cli("simulate", "pig", "--cluster", address)
    assert result.status == 2 and "No Dask scheduler answers" in result.err
    monkeypatch.setattr("kibitz.lab.workers.pool.find_spec", lambda _: None)
    assert install_command("distributed") in cli("simulate", "pig", "--cluster", address).err


def test_a_lost_scheduler_stops_the_run_in_plain_words(monkeypatch):
    monkeypatch.setattr(joining, "CONNECT_SECONDS", 0.5)
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=0, **settings) as doomed,
        joining._connect(doomed.scheduler.address) as client,
        joining.Cluster(client, "no delivery", 1) as cluster,
    ):
        waiting = cluster.submit(int)
        doomed.close()
        with pytest.raises(Failure, match="lost its scheduler"):
            waiting.result()
        with pytest.raises(Failure, match="lost its scheduler"):
            cluster.submit(int).result()
        assert not logging.getLogger("distributed.client").isEnabledFor(logging.ERROR)


def test_a_worker_that_is_killed_in_mid_run_changes_no_row(cli, dask, game, tmp_path, monkeypatch):
    victims, submit, sent = list(dask.run(os.getpid).values())[:1], joining.Cluster.submit, []

    def submit_and_kill(cluster, *work):
        sent.append(submit(cluster, *work))
        if len(sent) == 9:
            os.kill(victims.pop(), signal.SIGKILL)
        return sent[-1]

    monkeypatch.setattr(joining.Cluster, "submit", submit_and_kill)
    run = ("simulate", game, "--games", 500, "--out")
    assert cli(*run, "there.jsonl", "--cluster", dask.scheduler.address).status == 0
    assert cli(*run, "here.jsonl", "--jobs", 1).status == 0 and not victims
    assert read_rows(tmp_path / "there.jsonl") == read_rows(tmp_path / "here.jsonl")
