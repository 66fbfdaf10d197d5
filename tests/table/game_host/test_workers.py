"""A game's code runs in workers, so it harms no table but its own, which is told why."""

import sqlite3
import sys
import time
from contextlib import closing
from random import Random

import pytest
from serving import PATIENCE, Server, any_answer, write_games

from kibitz.table.base import limits
from kibitz.table.rooms import rooms
from kibitz.table.storage.home import FILE

from helpers import FAULTS

# It leaves a mark each time that it runs, and then waits for as long as the file `gate` is there.
GATED = """
    import threading
    from pathlib import Path

    def pass_gate():
        with open(HOME + "/runs", "a") as runs:
            runs.write("x")
        while Path(HOME, "gate").exists():
            threading.Event().wait(0.5)

    class Gated(Game):
        player_count = 1

        def turn(self, player):
            if self.ask(player, "Go?", ["fine", "bad"]) == "bad":
                pass_gate()
            player.score += 1
"""
PLAIN = """
    class Plain(Game):
        player_count = 1

        def turn(self, player):
            self.ask(player, "Go?", ["fine", "bad"])
            player.score += 1
"""
EXITING_LOOK = """
    import os
    from kibitz.kit import Look

    LOOK = Look(notes=lambda game, player: os._exit(3) if player.score else [])
"""
DEALT = """
    class Dealt(Game):
        player_count = 1
        row = zone()

        def setup(self):
            self.row.add([Card("Fox")])

        def turn(self, player):
            self.ask(player, "Go?", ["go"])
"""
OWN_CLASSES = """
    from enum import StrEnum

    class Mood(StrEnum):
        CALM = "calm"

    class Moody(Game):
        player_count = 1
        title = Mood.CALM

        def turn(self, player):
            self.ask(player, "How?", [Mood.CALM])
            self.end(Mood.CALM)
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "gate").touch()
    folders = write_games(
        tmp_path,
        gated=f"\n    HOME = {str(tmp_path)!r}{GATED}",
        plain=PLAIN,
        moody=OWN_CLASSES,
        looking={"rules": PLAIN, "look": EXITING_LOOK},
    )
    return lambda **settings: Server(tmp_path / "data", folders=folders, **settings)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    cases = [*FAULTS.glob("rules-*"), *FAULTS.glob("look-*")]
    with Server(tmp_path_factory.mktemp("faults"), folders=cases, seeds=lambda: 7) as server:
        yield server


def wait_until(holds):
    until = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < until
        time.sleep(0.02)


def hold(pages):
    page = next(page for page in pages if page.catch_up().question)
    return page.answer("hold")


@pytest.mark.parametrize(
    "case, seconds, told",
    [
        ("rules-sleep", 1, "over 1 seconds"),
        ("rules-ccall", 1, "over 1 seconds"),
        ("rules-alloc", 60, "128 MB of memory"),
        ("rules-osexit", 60, "ended the process"),
    ],
)
def test_rules_that_pass_a_limit_end_only_their_own_game(server, monkeypatch, case, seconds, told):
    others, [page] = server.seat("pig"), server.seat(case, people=1)
    assert page.answer("fine") is None and hold(others) is None
    before = others[0].catch_up().log
    monkeypatch.setattr(limits, "CALL_SECONDS", seconds)
    monkeypatch.setattr(limits, "CALL_MEGABYTES", 128)
    assert page.answer("bad") is None
    fault = page.result["fault"]
    assert told in fault["message"] and fault["file"] == "rules.py"
    assert case != "rules-sleep" or "wait(8)" in fault["source"]
    assert page.result["ending"] == "crashed" and str(FAULTS) not in "".join(page.heard)
    last = page.person.http.get(f"/api/tables/{page.table}/frame?step=9")
    assert last.json()["scene"]["players"][0]["score"] == "2"
    assert hold(others) is None
    after = others[0].catch_up().log
    assert after[: len(before)] == before and len(after) == 2 * len(before)


@pytest.mark.parametrize("case, told", [("look-loop", "loop here"), ("look-sysexit", "line 8")])
def test_a_look_that_loops_or_exits_costs_only_its_hints(server, case, told):
    [page] = server.seat(case, people=1)
    assert page.answer("bad") is None
    assert told in page.scene["trouble"] and page.question and page.result is None


def test_other_tables_move_while_one_holds_their_worker(home, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALL_SECONDS", 10 * PATIENCE)
    with home() as server:
        [other], [slow] = server.seat("plain", people=1), server.seat("gated", people=1)
        other.answer("fine")
        click = slow.send("answer", seat=0, keys=[slow.key_of("bad")])
        wait_until((tmp_path / "runs").exists)
        try:
            assert other.answer("fine") is None and other.scene["players"][0]["score"] == "2"
            assert server.seat("pig")
        finally:
            (tmp_path / "gate").unlink()
        assert slow.reply_to(click) is None and slow.scene["players"][0]["score"] == "1"
        assert slow.answer("fine") is None and slow.result is None


def test_what_ended_a_game_is_not_run_again(home, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALL_SECONDS", 1)
    with home() as server:
        [page] = server.seat("gated", people=1)
        page.answer("bad")
        result = page.result
    with closing(sqlite3.connect(tmp_path / "data" / FILE)) as db, db:
        db.execute("UPDATE tables SET status = 'playing', result = NULL")  # As if killed just then.
    with home() as server:
        assert page.again(server).result == result and result["fault"]["file"] == "rules.py"
    assert (tmp_path / "runs").read_text() == "x"

    with closing(sqlite3.connect(tmp_path / "data" / FILE)) as db, db:
        db.execute("UPDATE tables SET status = 'playing', result = NULL, halt = NULL")
    with home() as server:
        assert page.again(server).result["fault"]["message"] == result["fault"]["message"]
    assert (tmp_path / "runs").read_text() == "xx"


def test_a_look_that_ends_its_process_ends_its_game_with_a_message(home):
    with home() as server:
        [page] = server.seat("looking", people=1)
        assert page.answer("fine") is None and page.state["game"] is None
        assert "ended the process" in page.result["fault"]["message"]
        assert page.result["scores"] == [1]


def test_a_folder_that_hangs_as_it_loads_is_tried_once(home, tmp_path, monkeypatch):
    with home() as server:
        assert server.seat("plain", people=1)
        with (tmp_path / "gated/rules.py").open("a") as rules:
            rules.write("\npass_gate()\n")
        monkeypatch.setattr(limits, "LOADING_SECONDS", 1)
        for _ in range(2):
            listed = server.host().http.get("/api/games/gated").json()
            assert "rules.py, line" in listed["trouble"] and "was stopped" in listed["trouble"]
        assert (tmp_path / "runs").read_text() == "x"


def test_a_card_design_that_fills_memory_gives_way_to_the_usual_one(tmp_path, monkeypatch, caplog):
    [game] = write_games(tmp_path, dealt=DEALT)
    (game / "card.typ").write_text('#let card(..all) = [#range(90000).map(n => "x" * 20000).len()]')
    monkeypatch.setattr(limits, "CALL_MEGABYTES", 256)
    with Server(tmp_path / "data", folders=[game]) as server:
        [page] = server.seat("dealt", people=1)
        copy, [card] = page.state["table"]["box"]["copy"], page.scene["zones"][0]["cards"]
        assert page.person.http.get(f"/boxes/{copy}/{card['picture']}.svg").text.startswith("<svg")
    assert "256 MB of memory" in caplog.text


def test_a_games_code_and_classes_stay_out_of_the_server(home):
    before = set(sys.modules)
    with home() as server:
        [page] = server.seat("moody", people=1)
        assert page.answer(page.question["options"][0]["label"]) is None
        assert (page.state["table"]["title"], page.result["ending"]) == ("calm", "calm")
    assert not [name for name in set(sys.modules) - before if name.startswith("kibitz_game_")]


def test_a_game_that_changes_worker_after_a_checkpoint_keeps_its_keys_and_log(server, monkeypatch):
    monkeypatch.setattr(rooms, "EVENTS_A_CHECKPOINT", 8)
    logs = []
    for is_killed in (False, True):
        person, random = server.person(), Random(1)
        page = person.visit(person.open("pig", ["me", "me"]))
        for move in range(12):
            page.ask("sit", seat=(seat := page.state["game"]["waiting"][0]))
            answer = any_answer(page.question, random)
            if is_killed and move == 10:
                for worker in [*server.lobby.host.pool.workers]:
                    worker.process.kill()
            assert page.ask("answer", seat=seat, **answer) is None
        logs.append((page.log, page.scene))
    assert logs[0] == logs[1]
