"""A new kind of component, written here alone, which every other part then handles."""

import pickle
import sys

import pytest

from kibitz import Board, Grid
from kibitz.engine.components.protocol import Component
from kibitz.engine.components.values import key, redact
from kibitz.engine.rules.setups import configure
from kibitz.engine.state.snapshots import restore, take_snapshot
from kibitz.folder.loading import load_game
from kibitz.table.game_host.checkpoints import checkpoint_of
from kibitz.table.game_host.live_game import LiveGame
from kibitz.testing import Scenario

from helpers import reopened, write_game


class Screen(Component):
    """Its owner alone sees the note behind it. Everyone sees what lies in front."""

    def __init__(self, owner):
        self.owner, self.note, self.in_front = owner, "", []

    def _seen(self, viewer):
        seen = Screen(redact(self.owner, viewer))
        seen.in_front = redact(self.in_front, viewer)
        seen.note = self.note if viewer.seat == self.owner.seat else "?"
        return seen


RULES = """
    from screens_for_a_test import Screen

    class Spy(Player):
        hand = zone(seen_by="owner")

    class Screens(Game[Spy]):
        deck = zone(seen_by="nobody")

        def setup(self):
            self.deck.add([Card(name) for name in "ABCDEF"])
            self.deck.shuffle()
            self.screens = [Screen(player) for player in self.players]

        def turn(self, player):
            card, screen = self.deck.draw(to=player.hand), self.screens[player.seat]
            screen.note = card.name
            screen.in_front.append({})
            self.ask(player, "Go on?", ["yes", "gladly"])
            if self.turns == 4:
                self.end("done")
"""


@pytest.fixture
def screens(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "screens_for_a_test", module := sys.modules[__name__])
    monkeypatch.setattr(module.Screen, "__module__", "screens_for_a_test")
    return lambda shown="card": write_game(tmp_path, RULES.format(shown))


def test_a_snapshot_keeps_it(screens):
    match = LiveGame(configure(load_game(screens()).rules), 1).match
    before, snapshot = key(match.game.screens), take_snapshot(match)
    match.game.screens[0].in_front.clear()
    assert key(match.game.screens) != before
    restore(match, snapshot)
    assert key(match.game.screens) == before and match.game.screens[1].owner is match.players[1]


def test_each_seat_sees_its_own_side_of_it(screens):
    table = Scenario(screens())
    table.start()
    own, rival = (table.view(player)["game"]["screens"][0]["fields"] for player in table.players)
    assert own["note"] == own["in_front"][0]["card"]["name"] == table.players[0].hand.top.name
    assert (rival["note"], rival["in_front"]) == ("?", [{"back": "deck"}])


@pytest.mark.parametrize(("shown", "result"), [("card", "passed"), ("card.name", "failed")])
def test_the_secrecy_check_looks_into_it(screens, cli, brief_checks, shown, result):
    assert cli("check", screens(shown), "--json", "--jobs", 1).json["checks"]["secrets"] == result


def test_a_checkpoint_keeps_it(screens):
    folder = load_game(screens())
    play = LiveGame(configure(folder.rules), 1)
    play.give(0, (0,))
    opened = reopened(checkpoint_of(play, 1, folder), folder, play)
    assert opened.match.game.screens[0].note == play.match.players[0].hand.top.name
    assert opened.view(1)["game"] == play.view(1)["game"]


class Road(Board):
    def __init__(self):
        super().__init__({"farm": ["town"], "town": ["farm"]})
        self.tolls = [2]


class Field(Grid):
    __slots__ = ("tolls",)

    def __init__(self):
        super().__init__(2, 2, diagonals=True)
        self.tolls = [2]


@pytest.mark.parametrize("kind", [Road, Field])
def test_a_designers_board_keeps_its_attributes(kind):
    table = Scenario("pig")
    table.game.board = board = kind()
    restore(table.game._match, take_snapshot(table.game._match))
    board.tolls.append(3)
    assert table.game.board.tolls == [2] and key(table.game.board) != key(board)
    assert table.view()["game"]["board"]["tolls"] == [2]


def test_boards_with_other_spaces_have_other_keys():
    assert key(Board({"a": []})) != key(Board({"b": []})) and key(Grid(2, 3)) != key(Grid(3, 2))
    grid = pickle.loads(pickle.dumps(Grid(2, 2, fill=1, diagonals=True)))
    assert key(grid) == key(Grid(2, 2, fill=1)) and len(grid.neighbours((0, 0))) == 3
