"""The edit loop: a table that follows its folder, and the host's tools at it."""

import re
import runpy
import shutil
import time
from pathlib import Path
from random import Random

import pytest
from serving import PATIENCE, Server, random_event

from kibitz.engine.rules.setups import configure, usual_edition
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.studio import app
from kibitz.table.game_host.answers import answer_event
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.positions import save_position

from helpers import write_game

RULES = """
    class Holder(Player):
        hand = zone(seen_by="owner")

    class Climb(Game[Holder]):
        target = option(20)
        stride = option(1)
        stock = zone(seen_by="nobody")

        def setup(self):
            self.stock.add([Card(f"Secret {at}") for at in range(4)])
            self.stock.shuffle()
            for player in self.players:
                self.stock.draw(to=player.hand)

        def turn(self, player):
            steps = self.ask(player, "How far?", [1, 2, 3])
            player.score += steps * self.stride
            if steps == 3:
                self.say("{player} slips", player=playre)
            if player.score >= self.target:
                self.end("top")
"""
PERSONAS = """
    @persona
    def steady(game, me, choice):
        return choice.options[0]
"""


class Desk:
    """A designer with an editor, and a page at their table. `friend` has the second seat."""

    def __init__(self, folder, page):
        self.rules, self.page, self.friend = Path(folder, "rules.py"), page, None

    @property
    def design(self):
        return self.page.state["table"]["design"]

    @property
    def scores(self):
        return [int(player["score"]) for player in self.page.catch_up().scene["players"]]

    def edit(self, old, new, file="rules.py"):
        """Save as editors do, by a rename, and wait for the table to respond."""
        before, path = self.page.catch_up().state["table"], self.rules.with_name(file)
        assert old in path.read_text()
        (draft := path.with_name(".draft")).write_text(path.read_text().replace(old, new))
        draft.replace(path)
        self.page.wait_for(lambda now: now["table"] != before)

    def play(self, *labels):
        for label in labels:
            page = self.page if self.page.catch_up().question else self.friend.catch_up()
            assert page.answer(label) is None


@pytest.fixture
def open_desk(cli, tmp_path, monkeypatch):
    def open_table(server, *arguments, with_friend=True):
        folder, pages = write_game(tmp_path, RULES, personas=PERSONAS), []
        monkeypatch.setattr(app, "host", lambda it, page, *_: (it.close(), pages.append(page)))
        data = server.lobby.settings.data
        assert cli("play", folder, "--data", data, "--bots", "steady", *arguments).status == 0
        desk = Desk(folder, server.host().visit(table := pages[0].removeprefix("/tables/")))
        if with_friend:
            desk.page.ask("reseat", seat=1, to="open")
            desk.friend = server.person().visit(table)
            desk.friend.ask("join", name="Ben")
        desk.page.catch_up().wait_for(lambda now: now["game"]["running"])
        desks.append(desk)
        return desk

    desks = []
    yield open_table
    for page in (page for desk in desks for page in (desk.page, desk.friend) if page):
        page.close()


@pytest.fixture
def desk(open_desk, parlour):
    return open_desk(parlour)


def test_a_save_replays_the_game_under_the_new_rules_and_no_old_key_survives(desk):
    desk.play("1", "2")
    old_key = desk.page.catch_up().key_of("1")
    desk.edit("[1, 2, 3]", "[5, 2, 1]")
    assert desk.page.ask("answer", seat=0, keys=[old_key]) == "That move is no longer on offer."
    desk.edit("steps * self.stride", "steps * 2")
    desk.play("5")
    assert desk.scores == [12, 4] and desk.design["paused"] is None
    assert "Every move still holds" in desk.friend.catch_up().told("notice")[-1]["message"]


def test_edited_defaults_apply_but_options_that_were_asked_for_stay(open_desk, parlour):
    desk = open_desk(parlour, "--set", "target=30")
    desk.edit("option(20)\n    stride = option(1)", "option(40)\n    stride = option(7)")
    assert desk.page.state["table"]["options"] == {"target": 30, "stride": 7}
    desk.edit("target", "summit")
    assert desk.page.state["table"]["options"] == {"summit": 40, "stride": 7}


@pytest.mark.parametrize(
    "old, new, line, message",
    [
        ("if steps == 3:", "if steps == 3", 20, "SyntaxError"),
        ("self.stride", "self.strid", 19, "strid"),
        ("[1, 2, 3]", "[]", 18, "no possible answer"),
        ("target = ", "player_count = 3\n    target = ", None, "for 3 players, not 2"),
    ],
)
def test_a_bad_save_is_shown_with_its_line_and_the_game_goes_on(desk, old, new, line, message):
    desk.play("1", "2")
    desk.edit(old, new)
    refusal = desk.friend.catch_up().state["table"]["design"]["refusal"]
    assert message in refusal["message"] and refusal.get("line") == line
    assert not line or (refusal["file"] == "rules.py" and new in refusal["source"])
    assert str(desk.rules.parent) not in "".join(desk.friend.heard)
    desk.play("2")
    assert desk.scores == [3, 2] and "Mend the error" in desk.page.ask("save-position")
    desk.edit(new, old)
    assert desk.design["refusal"] is None and desk.scores == [3, 2]


def test_moves_that_no_longer_fit_are_held_until_the_edit_is_undone_or_play_goes_on(desk):
    desk.play("1", "1", "2", "1")
    desk.edit("[1, 2, 3]", "[1, 4]")
    assert desk.design["paused"] == (
        "The replay stopped before move 3 of 4, in turn 3: Host's answer no longer fits “How far?”."
    )
    assert (desk.design["held"], desk.scores, len(desk.page.log)) == (2, [1, 1], 2)
    desk.edit("[1, 4]", "[1, 2, 3]")
    assert (desk.design["paused"], desk.scores) == (None, [3, 2])
    desk.edit("[1, 2, 3]", "[1, 4]")
    desk.play("4")
    desk.edit("[1, 4]", "[1, 2, 4]")
    assert (desk.design["held"], desk.scores) == (0, [5, 1])


def test_an_edit_alone_never_finishes_the_table(desk):
    desk.play("1", "2")
    desk.edit("option(20)", "option(2)")
    assert "before move 2 of 2, in turn 2: it would now end the game" in desk.design["paused"]
    desk.edit("How far", "How high")
    assert desk.page.result is None
    desk.play("2")
    assert desk.friend.result["winners"] == [1]
    frame = desk.page.person.http.get(f"/api/tables/{desk.page.table}/frame?step=9").json()
    assert [player["score"] for player in frame["scene"]["players"]] == ["1", "2"]


def test_a_crash_in_play_waits_for_its_fix(desk):
    desk.play("1", "3")
    fault = desk.page.catch_up().state["table"]["design"]["fault"]
    assert (fault["file"], fault["line"], desk.page.result) == ("rules.py", 21, None)
    assert "playre" in fault["message"] and "Rewind a move" in desk.page.ask("save-position")
    desk.edit("playre", "plyer")
    assert "plyer" in desk.design["fault"]["message"]
    desk.edit("plyer", "player")
    assert desk.design["fault"] is None and desk.page.log[-1] == "Player 2 slips"
    desk.play("2")
    assert desk.scores == [3, 3]


def test_a_held_tail_outlasts_a_restart_and_saves_made_meanwhile_are_seen(open_desk, tmp_path):
    with Server(tmp_path / "data") as server:
        desk = open_desk(server)
        desk.play("1", "2", "1")
        desk.edit("[1, 2, 3]", "[1]")
        before = desk.design
    with Server(tmp_path / "data") as server:
        desk.page = desk.page.again(server)
        assert desk.design == before and desk.scores == [1, 0]
    desk.rules.write_text(desk.rules.read_text().replace("[1]", "[2, 1]"))
    with Server(tmp_path / "data") as server:
        desk.page = desk.page.again(server)
        desk.page.wait_for(lambda now: not now["table"]["design"]["paused"])
        assert desk.scores == [2, 2]


def test_a_folder_that_is_deleted_and_put_back_is_still_watched(desk, tmp_path):
    folder = desk.rules.parent
    shutil.copytree(folder, tmp_path / "spare")
    shutil.rmtree(folder)
    desk.page.wait_for(lambda now: "is gone" in str(now["table"]["design"]["refusal"]))
    (tmp_path / "spare").rename(folder)
    desk.page.wait_for(lambda now: not now["table"]["design"]["refusal"])
    desk.edit("How far", "How high")
    assert desk.page.question["prompt"] == "How high?"


def test_bots_wait_in_a_pause_and_then_play_by_the_new_rules(open_desk, parlour):
    def let_the_bot_move():
        for _ in range(10 * PATIENCE):
            parlour.clock.now += 5
            page.ask("sit", seat=0)  # It wakes the table to look at the clock.
            if page.question:
                return
            time.sleep(0.1)

    desk = open_desk(parlour, with_friend=False)
    (page := desk.page).answer("1")
    let_the_bot_move()
    desk.edit("[1, 2, 3]", "[2, 1]")
    assert page.ask("rewind", moves=1) is None
    desk.edit("[0]", "[0] if game.stride else 1", "personas.py")
    parlour.clock.now += 60
    assert desk.scores == [1, 0] and not page.state["game"]["running"]
    assert page.ask("play-on") is None
    let_the_bot_move()
    assert desk.scores == [1, 2] and not [line for line in page.chat if "random" in line]


def test_the_host_rewinds_and_winds_on_again_in_everyones_sight(desk):
    desk.play("1", "2", "2")
    assert desk.page.ask("rewind", moves=0) is None
    assert (desk.design["paused"], desk.scores, desk.page.log) == (
        "Rewound to the start.",
        [0, 0],
        [],
    )
    assert desk.page.ask("rewind", moves=2) is None
    desk.edit("option(1)", "option(2)")
    assert (desk.design["paused"], desk.scores) == ("Rewound to move 2 of 3.", [2, 4])
    assert "from 0 to 3" in desk.page.ask("rewind", moves=4)
    desk.play("1")
    assert (desk.design["held"], desk.scores) == (0, [4, 4])
    assert desk.friend.catch_up().chat.count("The host has rewound the game.") == 1


def test_the_host_sees_through_a_seat_in_everyones_sight(desk):
    host, friend = desk.page, desk.friend
    desk.play("1")
    assert host.ask("see", seat=1) is None
    assert host.scene == {**friend.catch_up().scene, "question": None}
    assert host.state["you"]["through"] == {"seat": 1, "prompt": "How far?", "options": [*"123"]}
    assert friend.state["table"]["design"]["seen"] == [1]
    assert friend.chat[-1] == "The host is seeing through Ben's seat."
    assert host.ask("answer", seat=1, keys=[friend.key_of("1")]) == "That is not your seat."
    assert "has 2 seats" in host.ask("see", seat=2)
    host.ask("see", seat=None)
    assert not set(re.findall(r"Secret \d", str(host.scene))) & set(
        re.findall(r"Secret \d", str(friend.scene))
    )


def test_the_tools_are_only_for_the_host_and_only_at_a_design_table(desk, parlour):
    ordinary = parlour.host().visit(parlour.seat("crazy-eights")[0].table)
    tools = {"see": {"seat": 0}, "rewind": {"moves": 0}, "play-on": {}, "save-position": {}}
    for page in (desk.friend, ordinary):
        for tool, details in tools.items():
            assert "That is for the host" in page.ask(tool, **details)
    assert ordinary.state["table"]["design"] is None


def test_a_rematch_is_a_design_table_with_the_latest_rules(desk):
    desk.page.ask("stop", insist=True)
    desk.rules.write_text(desk.rules.read_text().replace("How far", "How high"))
    desk.page.ask("rematch")
    table = desk.page.state["table"]["rematch"]
    desk.page, desk.friend = desk.page.person.visit(table), desk.friend.person.visit(table)
    desk.friend.wait_for(lambda _: (desk.friend.question or {}).get("prompt") == "How high?")


def test_a_position_that_cannot_be_arranged_is_played_from_its_seed_copy_for_copy(tmp_path):
    rules = """
        class Late(Game):
            row = zone()
            taken = zone()

            def turn(self, player):
                self.row.add([Card(name) for name in ("Ann's", 'a "b"', "Ann's")])
                self.row.move(self.ask(player, "Take", self.row), to=self.taken)
    """
    folder = load_game(write_game(tmp_path, rules))
    play = LiveGame(configure(folder.rules), 7)
    for seat, pick in [(0, 2), (1, 1)]:
        play.apply(answer_event(play, seat, (pick,), None))
    file = folder.path / save_position(play, {}, folder.path, folder.path)
    assert "seed=7" in file.read_text() and "table.options(table.players[0])[2]" in file.read_text()
    runpy.run_path(file)["test_position_1"]()


def test_a_saved_position_is_a_readable_test_that_passes(desk, cli):
    desk.play("1", "2", "2")
    before = desk.page.catch_up().state["table"]
    assert [desk.page.ask("save-position") for _ in range(2)] == [None, None]
    assert desk.page.catch_up().state["table"] == before
    assert desk.friend.catch_up().chat[-1].endswith("as test_position_2.py.")
    text = desk.rules.with_name("test_position_1.py").read_text()
    for line in (
        "table.players[0].score = 3",
        "table.start(table.game.turn, table.players[1])",
        'assert table.labels() == ["1", "2", "3"]',
    ):
        assert f"    {line}\n" in text
    runpy.run_path(desk.rules.with_name("test_position_1.py"))["test_position_1"]()
    desk.edit("[1, 2, 3]", "[1, 2]")
    with pytest.raises(AssertionError):
        runpy.run_path(desk.rules.with_name("test_position_1.py"))["test_position_1"]()


@pytest.mark.parametrize("game", bundled_ids())
def test_a_position_in_any_game_can_be_saved(game, tmp_path):
    folder, random = load_game(game), Random(0)
    play = LiveGame(configure(folder.rules, edition=usual_edition(folder.rules)), 1)
    for _ in range(4):
        play.apply(random_event(play, random))
    text = (tmp_path / save_position(play, {}, folder.path, tmp_path)).read_text()
    exec(text, names := {"__file__": str(folder.path / "test_position_1.py")})
    names["test_position_1"]()
    assert f"assert table.scores == {play.match.scores}" in text


def test_rules_that_end_their_process_wait_for_a_fix_like_any_other_fault(desk):
    desk.edit('self.say("{player} slips", player=playre)', "import os; os._exit(3)")
    desk.play("1", "3")
    assert "ended the process" in desk.page.catch_up().state["table"]["design"]["fault"]["message"]
    desk.edit("import os; os._exit(3)", "pass")
    assert desk.design["fault"] is None and desk.scores == [1, 3]
