"""A checkpoint saves time, and changes nothing else."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from serving import Server, any_answer, random_event, write_games

from kibitz.engine.replay.records import digest
from kibitz.engine.rules.setups import configure
from kibitz.folder.catalogue import find_folder
from kibitz.folder.loading import load_folder, load_game
from kibitz.table.base import limits
from kibitz.table.base.messages import Event
from kibitz.table.game_host import checkpoints, endings, live_game, replay_cursor
from kibitz.table.game_host.checkpoints import checkpoint_of
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.rooms import histories, rooms
from kibitz.table.storage.home import FILE

import helpers

# Between them: hidden hands, sealed answers, races, windows, boards and supplies.
BUNDLED = ["chef-check", "crazy-climber", "diez", "goofspiel", "quantum-orcas", "scoop-speed"]
EVENTS, EVERY = 60, 7
GAMES = {
    "faces": """
        from kibitz import Card, Grid

        MASKS = [Card("sun"), Card("moon")]

        class Faces(Game):
            def setup(self):
                self.mask, self.stage = MASKS[0], Grid(3, 3, diagonals=True)

            def turn(self, player):
                mask = self.ask(player, "Which?", MASKS)
                player.score += mask is self.mask
                self.mask = mask
                self.ask(player, "Where?", self.stage.neighbours(self.stage.columns[1][1]))
    """,
    "strangers": """
        from kibitz import Card

        class Strangers(Game):
            def turn(self, player):
                self.guest = Card("stranger")
                self.ask(player, "Well?", ["yes"])
    """,
}


def next_event(play, random):
    undoer = next((seat for seat in range(len(play.match.players)) if play.can_undo(seat)), None)
    if undoer is not None and random.random() < 0.3:
        return Event("undo", undoer)
    if play.fits(Event("pass")) and random.random() < 0.1:
        return Event("pass")
    return random_event(play, random)


def all_of(play):
    seats = range(len(play.match.players))
    views = [play.view(seat) for seat in (*seats, None)]
    views = [view | {"log": view["log"][-live_game.LINES_KEPT // 2 :]} for view in views]
    stills = [still.milliseconds for still in play.stills]
    return views, digest(play.match), [play.can_undo(seat) for seat in seats], stills


@pytest.mark.parametrize("game", [*BUNDLED, "faces"])
def test_a_game_goes_on_from_checkpoints_exactly_as_if_replayed(game, tmp_path, monkeypatch):
    monkeypatch.setattr(live_game, "LINES_KEPT", 12)
    path = write_games(tmp_path, faces=GAMES[game])[0] if game in GAMES else find_folder(game)
    here, there = load_game(str(path)), load_folder(path)  # As in another process.
    random, events = Random(1), []
    whole, resumed, folder = (
        LiveGame(configure(here.rules), 5),
        LiveGame(configure(here.rules), 5),
        here,
    )
    while len(events) < EVENTS and not whole.match.outcome:
        if len(events) % EVERY == 0:
            kept = checkpoint_of(resumed, len(events), folder)
            folder = there if folder is here else here
            resumed = helpers.reopened(kept, folder, resumed)
            assert all_of(resumed) == all_of(whole)
        events.append(next_event(whole, random))
        for play in (whole, resumed):
            play.apply(events[-1])
    assert all_of(resumed) == all_of(whole) and len(resumed.match.log) < len(whole.match.log)
    retold = helpers.finished(endings._retold(resumed, events))
    assert retold.answers == whole.match.answers


def test_a_game_that_might_not_open_the_same_gets_no_checkpoint(tmp_path):
    folder = load_game(str(write_games(tmp_path, strangers=GAMES["strangers"])[0]))
    play = LiveGame(configure(folder.rules), 1)
    play.apply(random_event(play, Random(1)))
    assert checkpoint_of(play, 1, folder) is None


@pytest.fixture
def small(monkeypatch):
    """Everything that is counted in thousands is counted in handfuls."""
    for module, name, size in [
        (rooms, "EVENTS_A_CHECKPOINT", 8),
        (histories, "EVENTS_A_READ", 5),
        (live_game, "LINES_KEPT", 6),
        (replay_cursor, "ANSWERS_A_MARK", 4),
        (replay_cursor, "TURNS_AT_A_TIME", 2),
    ]:
        monkeypatch.setattr(module, name, size)


def play_on(page, random, count):
    """Both seats are this page's."""
    for moves in range(count):
        page.ask("sit", seat=(seat := page.state["game"]["waiting"][0]))
        answer = any_answer(page.question, random)
        assert page.ask("answer", seat=seat, id=f"{count} {moves}", **answer) is None


def open_long_game(server):
    person = server.person()
    page = person.visit(person.open("crazy-eights", ["me", "me"], options={"hand_size": 20}))
    play_on(page, Random(1), 21)
    return page


def seen(page):
    page.ask("sit", seat=page.state["game"]["waiting"][0])
    return {**page.scene, "lines": None}, page.log[-6:], page.state["you"]


def test_a_table_reopens_from_its_checkpoint_or_else_silently_by_replay(
    tmp_path, small, monkeypatch, caplog
):
    def reopened(sql="SELECT 1"):
        """How many events were applied."""
        with closing(sqlite3.connect(tmp_path / FILE)) as db, db:
            db.execute(sql)
        applied.clear()
        server.lobby.rooms.clear()
        again = page.person.visit(page.table)
        assert again.ask("answer", seat=0, id="21 20", keys=["1"]) is None or (
            again.ask("answer", seat=1, id="21 20", keys=["1"]) is None
        )
        assert seen(again) == before and not again.told("notice") and not again.chat
        return len(applied)

    with Server(tmp_path, in_process=True) as server:
        before = seen(page := open_long_game(server))
    apply, applied = LiveGame.apply, []
    monkeypatch.setattr(LiveGame, "apply", lambda *how: (applied.append(1), apply(*how)))
    with Server(tmp_path, in_process=True) as server:
        page = page.again(server)
        assert reopened() == 21 - 16
        assert reopened("DELETE FROM checkpoints") == 21
        assert reopened() == 0
        for damage in ("data = substr(data, 9)", "data = 'x'", "number = 9", "number = 'x'"):
            assert reopened(f"UPDATE checkpoints SET {damage}") == 21
        monkeypatch.setattr(histories, "code_version", lambda *_: "another")
        assert reopened() == 21
        monkeypatch.setattr(checkpoints, "unpack", lambda *_: 1 / 0)
        assert reopened() == 21
    assert not caplog.records


def test_after_a_checkpoint_bots_play_on_and_the_record_and_replay_are_whole(
    tmp_path, small, monkeypatch, cli
):
    with Server(tmp_path) as server:
        page = open_long_game(server)
        page.ask("sit", seat=0)
        first_lines = page.log[:4]
    with Server(tmp_path, pace=100, in_process=True) as server:
        page, get = (
            page.again(server),
            lambda path: page.person.http.get(f"/api/tables/{page.table}/{path}"),
        )
        for seat in (0, 1):
            page.ask("reseat", seat=seat, to="bot", bot="random")
        room = server.lobby.rooms[page.table]
        page.wait_for(lambda _: room.moves > 34)
        page.ask("stop", insist=True)
        assert not any("at random" in line for line in page.chat)
        (tmp_path / "r.json").write_text(get("record.json").text)
        told = cli("replay", tmp_path / "r.json", "--json").json
        assert told["decisions"] == page.result["steps"] > 34 and told["warnings"] == []
        story = [text for _, text in get("summary").json()["story"]]
        assert story == [line for turn in told["log"] for line in turn["lines"]]

        def frame(step):
            shown = get(f"frame?step={step}&seat=0").json()
            return {**shown["scene"], "lines": None}, [text for *_, text in shown["lines"]]

        early = [frame(step) for step in (3, 30)]
        assert early[0][1][:4] == first_lines and server.lobby.host.host._cursors[room.brief]._marks
        assert [frame(step) for step in (3, 30)] == early


def test_a_very_long_log_keeps_its_end(monkeypatch):
    monkeypatch.setattr(limits, "STORY_LINES", 5)
    play, random = LiveGame(configure(load_game("pig").rules), 1), Random(1)
    for _ in range(10):
        play.apply(random_event(play, random))
    first, *rest = endings.story_of(play.match)
    assert (
        "left out" in first.text and len(rest) <= 5 and rest[-1].text == play.match.log[-1].text()
    )
