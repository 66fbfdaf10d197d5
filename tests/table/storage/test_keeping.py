"""Nothing is lost: to a restart, a kill, a full disk, broken rules or a changed folder."""

import os
import re
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from killing import kill_during_play, kill_workers_during_play
from serving import Clock, Person, Server, ServerProcess, write_games
from sqlalchemy import event

from kibitz.engine.base.errors import BadInput
from kibitz.table.rooms import pacing
from kibitz.table.storage import copies, schema
from kibitz.table.storage.database import open_engine
from kibitz.table.storage.home import FILE

GAMES = {
    "risky": """
        from dataclasses import dataclass

        @dataclass
        class Garbled:
            def __str__(self):
                return {}["name"]

        class Risky(Game):
            def turn(self, player):
                choice = self.ask(player, "Dare?", ["score", "win", "crash", "loop", "garble"])
                player.score += 1
                if choice == "crash":
                    raise SystemExit("no luck")
                while choice == "loop":
                    self.say("Round and round")
                if choice == "garble":
                    self.say("{thing} turns up", thing=Garbled())
                if choice == "win":
                    self.end("won")
    """,
    "timed": """
        class Timed(Game):
            def turn(self):
                if not self.race("Quick", {p: ["tap"] for p in self.players}, until=10_000):
                    self.end("time")
    """,
}


@pytest.fixture
def home(tmp_path):
    """Starts one server after another on the same data and games."""
    folders = write_games(tmp_path, **GAMES)
    return lambda **settings: Server(tmp_path / "data", folders=folders, **settings)


def view_of(page):
    state = page.catch_up().state
    return state["you"], page.scene, page.log, page.chat, state["table"]["result"]


def summary(page):
    return page.person.http.get(f"/api/tables/{page.table}/summary").json()


@contextmanager
def before_writes(server, act, to=""):
    def hook(cursor, statement, *_):
        if re.match(f"(INSERT INTO|UPDATE|DELETE FROM) {to}", statement):
            act()

    event.listen(server.lobby.database.engine, "do_execute", hook)
    try:
        yield
    finally:
        event.remove(server.lobby.database.engine, "do_execute", hook)


def full_disk():
    raise sqlite3.OperationalError("database or disk is full")


def test_the_migrations_make_the_schema(tmp_path):
    engine = open_engine(tmp_path)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    open_engine(tmp_path).dispose()
    with closing(sqlite3.connect(tmp_path / FILE)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(BadInput, match="newer Kibitz"):
        open_engine(tmp_path)
    (damaged := tmp_path / "damaged").mkdir()
    (damaged / FILE).write_text("scribbles" * 200)
    with pytest.raises(BadInput, match="it is damaged"):
        open_engine(damaged)
    assert (damaged / FILE).read_text() == "scribbles" * 200


def test_after_a_restart_everyone_has_the_same_view_and_a_resent_answer_counts_once(home):
    with home() as server:
        ann, ben = server.seat("goofspiel")
        ann.answer("3")
        ben.catch_up().answer("4")
        ann.catch_up().answer("5")
        ann.ask("undo", seat=0)
        bid = {"id": "bid", "seat": 0, "keys": [ann.key_of("6")]}
        ann.ask("answer", **bid)
        ben.ask("chat", text="Hmm")
        over = server.seat("risky")[0]
        over.answer("win")
        pages = [ann, ben, server.person().visit(ann.table), over]
        before = [view_of(page) for page in pages]
    with home() as server:
        pages = ann, ben, *_ = [page.again(server) for page in pages]
        assert ann.ask("answer", **bid) is None
        assert [view_of(page) for page in pages] == before
        assert ben.answer("1") is None and "Player 1 bids 6" in ben.log


def test_timers_stand_still_while_the_server_is_down_or_nobody_is_there(home):
    clock = Clock()
    with home(seconds=clock) as server:
        page, _ = server.seat("timed")
        clock.now += 4
        while server.lobby.rooms[page.table].row.clock != 4000:
            page.ask("sit", seat=0)  # It wakes the table to look at the clock.
    clock.now += 3600
    with home(seconds=clock) as server:
        page = page.again(server)
        assert page.wait_for(lambda now: now["game"]["running"])["game"]["clock"]["now"] == 4000
        page.close()
        while server.lobby.rooms[page.table].stopwatch.running:
            page.person.http.get("/api/tables")
        clock.now += 3600
        page = page.again()
        assert page.wait_for(lambda now: now["game"]["running"])["game"]["clock"]["now"] == 4000
        clock.now += 6
        page.ask("sit", seat=0)
        page.wait_for(lambda now: now["table"]["result"])


def test_an_answer_is_neither_shown_nor_acknowledged_until_it_is_stored(home):
    with home() as server:
        ann, ben = server.seat("risky")
        writing, written = threading.Event(), threading.Event()
        with before_writes(server, lambda: (writing.set(), written.wait(30)), to="events"):
            click = ann.send("answer", seat=0, keys=[ann.key_of("score")])
            writing.wait(30)
            ann.person.http.get("/")
            for page in (ann, ben):
                with pytest.raises(TimeoutError):
                    page.socket.recv(0.05)
            written.set()
            assert ann.reply_to(click) is None


def test_a_full_disk_gives_a_clear_message_and_loses_nothing(home, monkeypatch):
    monkeypatch.setattr(pacing, "RETRY_SECONDS", 0.02)
    with home() as server:
        ann, ben = server.seat("risky")
        before = view_of(ann)
        with before_writes(server, full_disk):
            assert "disk is full. Nothing earlier is lost" in ann.answer("score")
            assert "disk is full" in ann.ask("chat", text="Hello?")
            wish = {"game": "risky", "seats": [{}, {}]}
            assert ann.person.http.post("/api/tables", json=wish).status_code == 507
            ann = ann.again()
            assert view_of(ann) == before
        with before_writes(server, full_disk, to="tables"):
            assert ann.answer("win") is None
            assert "disk is full" in ben.until(lambda heard: heard["type"] == "notice")["message"]
        assert ben.wait_for(lambda now: now["table"]["result"])["table"]["result"]["steps"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_a_real_server_recovers_from_failed_writes_and_a_second_command_shares_it(tmp_path, cli):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with ServerProcess(tmp_path / "data") as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert "already using" in cli("serve", "--data", "data", "--no-browser").err
        link = cli("play", "pig", "--bots", "random@0.01", "--data", "data", "--no-browser").out
        table = re.search(rf"{server.url}/tables/(\w+)#key={server.key}", link)[1]
        page = Person(server.url, server.key).visit(table)
        prlimit(server.process.pid, RLIMIT_FSIZE, (1000, RLIM_INFINITY))
        assert "could not be saved" in page.answer("hold")
        prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        assert page.answer("hold") is None
        assert page.log == ["Player 1 chooses hold", "Player 1 holds and banks 0"]


@pytest.mark.parametrize("kill", [kill_during_play, kill_workers_during_play])
def test_a_kill_loses_no_acknowledged_answer(tmp_path, kill):
    assert sum(each.acknowledged for each in kill(tmp_path, kills=1, tables=3)) > 0


@pytest.mark.parametrize("choice, line", [("crash", 15), ("loop", 17)])
def test_broken_rules_end_their_own_game_and_no_other(home, choice, line):
    with home() as server:
        (ann, ben), (other, _) = server.seat("risky"), server.seat("risky")
        assert ann.answer(choice) is None
        fault = ben.catch_up().result["fault"]
        assert fault["file"] == "rules.py" and fault["line"] in (line - 1, line)
        assert str(server.lobby.settings.data) not in "".join(ben.heard)
        assert len(ben.log) < 50 and len(summary(ben)["story"]) < 50
        last = ben.person.http.get(f"/api/tables/{ben.table}/frame?step=1").json()
        assert len(last["lines"]) < 50
        assert other.answer("garble") is None and other.log[-1] == "{thing} turns up"
        assert other.ask("stop", insist=True) is None and summary(other)["story"]


def test_a_table_keeps_its_rules_when_the_folder_is_edited_or_deleted(home, tmp_path):
    rules = tmp_path / "risky" / "rules.py"
    with home() as server:
        old, _ = server.seat("risky")
        rules.write_text(rules.read_text().replace("+= 1", "+= 50"))
        new, _ = server.seat("risky")
        rules.write_text("def broken(:\n")
        wish = {"game": "risky", "seats": [{}, {}]}
        assert "cannot be loaded" in old.person.http.post("/api/tables", json=wish).text
        shutil.rmtree(rules.parent)
        assert f"{rules} is gone" in server.host().http.post("/api/tables", json=wish).text
        assert str(tmp_path) not in old.person.http.post("/api/tables", json=wish).text
    with home() as server:
        for page, score in [(old.again(server), 1), (new.again(server), 50)]:
            page.answer("win")
            assert page.result["scores"] == [score, 0]


def test_a_finished_game_opens_even_without_its_copy_and_an_open_one_waits_for_it(home, tmp_path):
    with home() as server:
        (over, _), (playing, _) = server.seat("risky"), server.seat("risky")
        playing.answer("score")
        over.answer("win")
        answers = [f"Answer {at}" for at, _ in enumerate(summary(over)["questions"])]
        form = {"seat": 0, "answers": answers}
        over.person.http.post(f"/api/tables/{over.table}/feedback", json=form).raise_for_status()
        before = summary(over)
    (tmp_path / "data/games").rename(tmp_path / "backup")
    with home() as server:
        over, playing = over.again(server), playing.again(server)
        assert summary(over) == before and before["answers"] == {"0": answers}
        assert over.result["winners"] == [0]
        assert "are kept" in over.person.http.get(f"/api/tables/{over.table}/frame?step=0").text
        assert "Its moves are kept" in playing.state["table"]["trouble"]
        (tmp_path / "backup").rename(tmp_path / "data/games")
        assert playing.again().log == ["Player 1 chooses score"]


DRAFT = """
    CARDS = read_cards("cards.csv")

    class Draft(Game):
        row = zone()

        def setup(self):
            self.row.add(CARDS)

        def turn(self, player):
            self.row.move(self.ask(player, "Take one", self.row), self.new_zone(f"t{self.turns}"))
            if not self.row:
                self.end("empty")
"""


def test_tables_whose_cards_are_now_read_differently_say_so_and_keep_everything(tmp_path):
    [folder] = write_games(tmp_path, draft={"rules": DRAFT, "cards_csv": "name\nAsh\nElm\n"})
    with Server(tmp_path / "data", folders=[folder]) as server:
        over, playing = server.seat("draft"), server.seat("draft")[0]
        for page, card in ((playing, "Ash"), (over[0], "Ash"), (over[1], "Elm")):
            page.catch_up().answer(card)
        before = summary(over[0])
    [sheet] = (tmp_path / "data/games").glob("*/draft/cards.csv")
    sheet.write_text("name\nOak\nElm\n")
    with Server(tmp_path / "data") as server:
        assert (
            "reads this game's cards differently" in playing.again(server).state["table"]["trouble"]
        )
        page = over[0].again(server)
        assert summary(page) == before
        frame = page.person.http.get(f"/api/tables/{page.table}/frame?step=2")
        assert "no longer runs as it did" in frame.json()["error"]


def test_a_stale_export_is_judged_by_the_designers_files_and_not_by_their_copies(tmp_path):
    [folder] = write_games(tmp_path, draft={"rules": DRAFT, "cards_csv": "name\nAsh\n"})
    (folder / "cards.tsv").write_text("name\nElm\n")
    os.utime(folder / "cards.csv", (1000, 1000))
    with Server(tmp_path / "data", folders=[folder]) as server:
        refusal = server.host().http.post("/api/tables", json={"game": "draft", "seats": [{}, {}]})
        assert f"{folder / 'cards.csv'}, but cards.tsv was saved after" in refusal.json()["error"]
        [copy] = (tmp_path / "data/games").glob("*/draft/cards.csv")
        os.utime(copy, (1000, 1000))
        os.utime(folder / "cards.csv")
    with Server(tmp_path / "data", folders=[folder]) as server:
        assert server.seat("draft")[0].answer("Ash") is None


def test_copies_of_a_folder_share_the_files_that_did_not_change(tmp_path):
    (folder := tmp_path / "game").mkdir()
    (folder / "art.png").write_text("large")
    kept = []
    for text in ("one", "two"):
        (folder / "rules.py").write_text(text)
        kept.append(copies.place_of_copy(tmp_path, copies.keep_copy(tmp_path, folder), "game"))
    assert [(place / "rules.py").read_text() for place in kept] == ["one", "two"]
    assert (kept[0] / "art.png").samefile(kept[1] / "art.png")
    assert not (kept[0] / "art.png").samefile(folder / "art.png")


def test_a_copy_leaves_out_litter_and_refuses_a_huge_folder(tmp_path, monkeypatch):
    for name in ("rules.py", "art/a.png", ".git/x", "report.html", "env/pyvenv.cfg", "data/x"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("12345")
    assert list(copies.files_of(tmp_path, tmp_path / "data")) == ["art/a.png", "rules.py"]
    monkeypatch.setattr("kibitz.folder.game_files.FOLDER_BYTES", 9)
    with pytest.raises(BadInput, match="Move out what the game does not need"):
        copies.keep_copy(tmp_path / "data", tmp_path)
