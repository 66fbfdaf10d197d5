"""Adds what this version makes to the fixtures that every later version must open.

Usage: python tests/release/keep.py

It never changes or removes a fixture.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args

sys.path.insert(0, str(Path(__file__).parent.parent))
from crown import eventually
from release.surface import surface
from serving import Server, any_answer

from kibitz import __version__
from kibitz.cli.main import run
from kibitz.engine.state.outcomes import UNFINISHED
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.designs.free_table import HAND, Deed, Gesture
from kibitz.folder.loading import load_game
from kibitz.kit.looks import QUESTIONS
from kibitz.lab.simulation.trials import plan_trial, record_game

HERE = Path(__file__).parent
KEPT = HERE / __version__
LONGEST_GAME = 40


def keep_record(game, file):
    """The shortest of a few games that end, or else the start of one."""
    trial = plan_trial(load_game(game), max_turns=min(load_game(game).rules.max_turns, 200))
    if trial.setup.endless:
        trial = plan_trial(load_game(game), max_turns=LONGEST_GAME)
    records = [record_game(trial, index) for index in range(12)]
    ended = [each for each in records if each.ending not in UNFINISHED and len(each.answers) > 2]
    if not ended:
        ended = [record_game(plan_trial(load_game(game), max_turns=LONGEST_GAME), 0)]
    file.write_text(min(ended, key=lambda each: len(each.answers)).to_text(), encoding="utf-8")


def play_an_evening(server):
    """One finished table and one in play. Returns what their players must find again."""
    tables, random = {}, Random(1)
    for name, moves in (("finished", 99), ("playing", 3)):
        pages = server.seat("crazy-eights", options={"hand_size": 2 if moves > 9 else 7})
        assert pages[1].ask("chat", text="Good luck, Zoë ♠") is None
        assert pages[0].ask("flag", seat=0) is None
        for _ in range(moves):
            time.sleep(0.1)  # The server limits how fast a page may send.
            if page := next((each for each in pages if each.catch_up().question), None):
                details = any_answer(page.question, random)
                assert page.ask("answer", seat=page.state["you"]["seat"], **details) is None
        first = pages[0].catch_up().again()
        tables[name] = {
            "id": first.table,
            "token": first.person.token,
            "log": first.log,
            "result": first.result,
        }
        if first.result:
            form = {"seat": 0, "answers": ["Yes, a lot"] * len(QUESTIONS)}
            first.person.http.post(
                f"/api/tables/{first.table}/feedback", json=form
            ).raise_for_status()
        for page in (first, pages[1]):
            page.close()
    http = server.host().http
    order = {"game": "crazy-eights", "kind": "playtest", "seconds": 3}
    http.post("/api/lab/run", json=order).raise_for_status()
    eventually(lambda: http.get("/api/lab/run").json()["run"]["state"] != "running")
    return tables


def keep_data(place):
    """The database is kept as SQL, so that it can be read and compared."""
    with tempfile.TemporaryDirectory() as data:
        with Server(Path(data), pace=100) as server:
            tables = play_an_evening(server)
        leave = shutil.ignore_patterns("files", "__pycache__", ".*")
        for part in ("games", "reports"):
            shutil.copytree(Path(data, part), place / part, ignore=leave)
        for page in place.glob("reports/*/report.html"):
            page.write_text("<!doctype html><title>The page is only ever passed on.</title>\n")
        with closing(sqlite3.connect(Path(data, "tables.sqlite"))) as database:
            (place / "tables.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    (place / "expected.json").write_text(json.dumps(tables, indent=1) + "\n")


def keep_design(place):
    """A spreadsheet with its settings, and the record of a free table that used every move."""
    place.mkdir()
    (place / "cards.csv").write_text("name,deck,cost,quantity\nImp,Foes,1,6\nAxe,Loot,+2,5\n")
    (place / "design.toml").write_text('layout = "creature"\n\n[decks.Loot]\nback_icon = "A"\n')
    with tempfile.TemporaryDirectory() as data, Server(Path(data), folders=[place]) as server:
        page, _ = server.seat(place.name)
        for deed in ("deal", *get_args(Deed)):
            time.sleep(0.1)
            seen = page.catch_up().state["game"]["view"]
            deck, other, *_ = sorted(seen["game"]["piles"], key=lambda pile: pile["id"])
            on = {"id": HAND, **seen["players"][0]} if deed in ("place", "show") else deck
            to = {"stack": other["id"], "roll": 6, "give": 0}.get(deed, 1)
            made = Gesture(deed, on["id"], on["stamp"], 0, to, 500, 300, True, 1)._asdict()
            assert page.ask("answer", seat=0, keys=[seen["question"]["key"]], made=made) is None
        assert page.ask("stop", insist=True) is None
        page.wait_for(lambda now: now["table"]["result"])
        record = page.person.http.get(f"/api/tables/{page.table}/record.json").json()
    place.with_suffix(".json").write_text(json.dumps(record | {"game": place.name}) + "\n")


if __name__ == "__main__":
    pinned = HERE / "surface.txt"
    lines = {*pinned.read_text().splitlines()} if pinned.exists() else set()
    pinned.write_text("".join(f"{line}\n" for line in sorted(lines | surface())))
    (KEPT / "records").mkdir(parents=True, exist_ok=True)
    for game in bundled_ids():
        if not (file := KEPT / "records" / f"{game}.json").exists():
            keep_record(game, file)
    if not (KEPT / "frog-race").exists():
        run(["new", str(KEPT / "frog-race"), "--template", "race"])
    if not (KEPT / "data").exists():
        keep_data(KEPT / "data")
    if not (KEPT / "design").exists():
        keep_design(KEPT / "design")
