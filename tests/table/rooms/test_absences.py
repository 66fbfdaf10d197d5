"""Games that go on while closed."""

import json
import re
from pathlib import Path

import pytest
from serving import Clock, Server, write_games

from kibitz.studio import app
from kibitz.table.rooms import away
from kibitz.table.storage import rows, schema

MINUTE, DAY = 60, 24 * 3600
KETTLE = """
    from kibitz import Away, or_away

    class Kettle(Game):
        player_count = 1
        endless = True
        seconds = 0
        absences = 0

        def turn(self, player):
            moves = ["pour"] * (self.seconds >= 60) + ["stir"] * (0 < self.seconds < 1000)
            move = self.ask(player, "Tea?", or_away(moves, bots_leave_for=7))
            if isinstance(move, Away):
                self.seconds += move.seconds
                self.absences += 1
            else:
                player.score += 1
"""
GAMES = {
    "kettle": KETTLE,
    "auction": KETTLE.replace('"Tea?"', '"At {price}?"').replace("7))", "7), price=self.seconds)"),
}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    made = write_games(tmp_path_factory.mktemp("games"), **GAMES)
    (made[0] / "widget.js").write_text("export function render() {}")
    return made


@pytest.fixture
def wall():
    (clock := Clock()).now = 1_700_000_000.25
    return clock


@pytest.fixture
def home(tmp_path, folders, wall):
    """Starts one server after another on the same data."""
    return lambda **settings: Server(tmp_path, folders=folders, wall_clock=wall, **settings)


def told(page):
    """The seconds that the rules have been given, and in how many absences."""
    game = page.state["game"]["view"]["game"]
    return game["seconds"], game["absences"]


def wait(page, wall, seconds):
    """Let time go by at an open table. The second round trip comes after the table has looked."""
    wall.now += seconds
    page.ask("sit", seat=0)
    return page.catch_up().catch_up()


def test_time_away_is_one_answer_before_the_first_state_and_counts_once(home, wall):
    with home() as server:
        [page] = server.seat("kettle", people=1)
        page.close()
        wall.now += 365 * DAY + 0.5
        page = page.again()
        assert told(page) == (365 * DAY, 1) and page.log == ["365 days later"]
        assert told(page.person.visit(page.table)) == (365 * DAY, 1)
    wall.now += 2 * DAY + 0.5
    with home() as server:
        page = page.again(server)
        assert told(page) == (367 * DAY + 1, 2)
        assert page.state["you"]["undo"] is None and page.ask("undo", seat=0)


def test_a_person_is_neither_shown_nor_allowed_the_way_that_bots_leave(home, wall):
    with home(pace=50) as server:
        [page] = server.seat("kettle", people=1)
        assert page.question["options"] == page.state["game"]["view"]["question"]["options"] == []
        assert not any("time pass" in message for message in page.heard)
        [key] = server.game_at(page.table).keys.of(0)
        assert "no longer on offer" in page.ask("answer", seat=0, keys=[key])

        page.ask("reseat", seat=0, to="bot", bot="random")
        wall.now += DAY
        page.wait_for(lambda _: told(page)[1])
        assert page.ask("reseat", seat=0, to="back") is None
        seconds, count = told(wait(page, wall, 0))
        assert seconds == 7 * count
        assert told(wait(page, wall, MINUTE)) == (seconds + MINUTE, count + 1)


def test_an_open_table_is_given_each_minute_and_a_click_on_its_way_still_counts(home, wall):
    with home() as server:
        [page] = server.seat("kettle", people=1)
        other = page.person.visit(page.table)
        assert told(wait(page, wall, 59)) == (0, 0)
        assert told(wait(page, wall, 2)) == told(other.catch_up()) == (61, 1)
        pour, stir = page.key_of("pour"), page.key_of("stir")
        assert told(wait(page, wall, MINUTE)) == (121, 2)
        assert page.log == [] and page.state["game"]["stills"] == []
        wall.now += 1000  # The click comes before the table has looked at the clock.
        assert "no longer on offer" in page.ask("answer", seat=0, keys=[stir])
        assert page.ask("answer", seat=0, keys=[pour]) is None and told(page) == (1121, 3)
        assert page.ask("answer", seat=0, keys=[pour])
        assert page.state["you"]["undo"] == 0 and wait(page, wall, 60).state["you"]["undo"] is None

        [page] = server.seat("auction", people=1)
        at_the_old_price = wait(page, wall, MINUTE).key_of("pour")
        assert wait(page, wall, MINUTE).ask("answer", seat=0, keys=[at_the_old_price])


def test_an_untouched_table_is_given_time_less_often(home, wall, monkeypatch):
    monkeypatch.setattr(away, "UNTOUCHED_AFTER", 2)
    with home() as server:
        [page] = server.seat("kettle", people=1)
        assert [told(wait(page, wall, MINUTE))[1] for _ in range(4)] == [1, 2, 2, 2]
        assert told(wait(page, wall, 13 * MINUTE)) == (17 * MINUTE, 3)
        wait(page, wall, MINUTE).answer("pour")
        assert told(page) == (18 * MINUTE, 4)


def test_a_clock_set_back_gives_no_time_and_then_runs_on(home, wall):
    with home() as server:
        [page] = server.seat("kettle", people=1)
        assert told(wait(page, wall, -30 * DAY)) == (0, 0)
        assert told(wait(page, wall, 100)) == (100, 1)
    wall.now -= DAY
    with home() as server:
        assert told(page := page.again(server)) == (100, 1)
    wall.now += 200
    with home() as server:
        assert told(page.again(server)) == (300, 2)


def test_absences_are_in_the_record_but_not_in_the_figures(home, wall, cli, folders):
    with home() as server:
        [page], [idle] = server.seat("kettle", people=1), server.seat("kettle", people=1)
        for pause in (60, 20, *[None] * 10, 60, 70):
            wait(page, wall, pause or MINUTE)
            assert pause is None or page.answer("pour") is None
        for each in (page, wait(idle, wall, 0)):
            each.ask("stop")
        assert [page.result[name] for name in ("seconds", "turns", "people")] == [90, 5, [0]]
        assert idle.result["people"] == [] and idle.result["steps"] > 0
        Path("r.json").write_text(
            page.person.http.get(f"/api/tables/{page.table}/record.json").text
        )
    assert json.loads(Path("r.json").read_text())["answers"][0] == [0, ["away", 60]]
    replayed = cli("replay", "r.json", "--game", folders[0], "--json").json
    assert (replayed["scores"], replayed["warnings"]) == ([4], [])


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    """`kibitz play`, up to the point where it would serve. It gives the table's id."""
    pages = []
    monkeypatch.setattr(app, "host", lambda lobby, page, *_: (lobby.close(), pages.append(page)))

    def run(*arguments):
        assert cli("play", *arguments, "--data", tmp_path).status == 0
        return pages[-1].rpartition("/")[2]

    return run


def test_a_solo_game_is_gone_back_to_and_stays_at_the_top_of_the_lobby(play, home, folders, wall):
    first = play(folders[0])
    with home() as server:
        server.host().visit(first)
        wall.now += 10**10
        pig = server.seat("pig")[0].table
        listed = server.host().http.get("/api/tables").json()["tables"]
    assert [(each["id"], each["resume"]) for each in listed] == [(first, True), (pig, False)]
    assert play(folders[0]) == first
    others = {play(folders[0], "--new"), play(folders[0], "--seed", 1), play(folders[1])}
    assert len(others | {first}) == 4


def test_a_design_table_keeps_absences_through_a_rewind_and_in_a_saved_position(
    play, home, wall, tmp_path
):
    [folder] = write_games(
        tmp_path, mine=KETTLE.replace("self.absences += 1", "self.ask(player, 'Sure?', [1])")
    )
    table = play(folder)
    with home() as server:
        page = wait(server.host().visit(table), wall, DAY)
        assert page.ask("save-position") is None
        assert re.search(
            r"import Away\b.*answer\(Away\(86400\)\)",
            (folder / "test_position_1.py").read_text(),
            re.S,
        )
        page.ask("rewind", moves=0)
        assert wait(page, wall, DAY).state["table"]["design"]["held"] == 1
        with server.lobby.database.engine.connect() as db:
            assert [each["kind"] for each in rows.rows_of(db, schema.events, table)] == ["away"]
