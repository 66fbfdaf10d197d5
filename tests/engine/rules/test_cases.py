"""Games in which the engine once gave a wrong result, or a raw traceback."""

import json

import pytest

from kibitz.engine.replay import announcements
from kibitz.notebook import load
from kibitz.testing import Scenario, names

from helpers import FAULTS, write_game


def stat(game, name, bots="random", games=20):
    return {row["stats"][name] for row in load(game).simulate(games, bots=bots)}


@pytest.mark.parametrize("case", ["own-deck", "announced-fact"])
def test_search_knows_what_a_careful_player_would(case):
    assert stat(FAULTS / case, "right", "search") == {1}


def test_a_persona_knows_what_went_into_its_own_deck():
    def count(game, me, choice):
        counted.append(names(me.deck.known_cards()))

    counted = []
    load(FAULTS / "own-deck").simulate(1, bots=count)
    assert counted == [["Gold", "Gold"]]


CLUES = """
    class Holder(Player):
        hand = zone(seen_by="owner")

    class Clues(Game[Holder]):
        right = stat()
        box = zone(seen_by="nobody")
        slot = zone(seen_by="nobody")

        def setup(self):
            self.box.add([Card(name) for name in "ABCDEFGHIJKLMNOP"])
            self.box.shuffle()
            self.box.deal(4, to=self.players[1].hand)
            self.then(self.tell, 0)

        def tell(self, at):
            self.announce("One is {name}", name=sorted(names(self.players[1].hand))[at])
            self.then(*(self.tell, at + 1) if at < 3 else (self.hide,))

        def hide(self):
            self.players[1].hand.move(self.players[1].hand.random_card(), to=self.slot)

        def turn(self, player):
            named = self.ask(player, "Name one that is out", list("ABCDEFGHIJKLMNOP"))
            self.right = int(named not in names(self.box))
            self.end("named", winners=self.players[1 - self.right])

    def names(cards):
        return [card.name for card in cards]
"""


def test_search_finds_the_one_deal_in_thousands_that_fits_every_announcement(tmp_path):
    assert stat(write_game(tmp_path, CLUES), "right", "search:40", 6) == {1}


def test_search_that_finds_no_deal_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(announcements, "MOST_REPLAYS", 0)
    flags = (write_game(tmp_path, CLUES), "--bots", "search:5", "--games", 3, "--jobs", 1)
    assert cli("simulate", *flags, "--json").json["guesses"] == 3
    assert "Search made 3 moves at random" in cli("simulate", *flags).out


def test_a_private_list_in_a_class_body_is_each_games_own():
    assert stat(FAULTS / "shared-attribute", "remembered") == {1}
    assert stat(FAULTS / "shared-attribute", "remembered", "search:5") == {1}


@pytest.mark.parametrize(
    ("case", "command", "line", "words"),
    [
        ("seat-number", "simulate", "self.ask(0,", "Ask a player"),
        ("seat-number", "check", "self.ask(0,", "Ask a player"),
        ("bad-seen-by", "simulate", '"noone"', "A zone is seen by"),
        ("huge-score", "simulate", "10**400", "Put a cap on it"),
        ("huge-score", "check", "10**400", "Put a cap on it"),
        ("float-sum", "check", "sum(self.gains)", "math.fsum"),
    ],
)
def test_a_slip_is_shown_with_its_line_and_its_fix(cli, case, command, line, words):
    result = cli(command, FAULTS / case, "--jobs", 1)
    said = " ".join((result.out + result.err).split())
    assert result.status == 1 and line in said and words in said


def test_a_record_that_does_not_replay_names_the_python_that_saved_it(cli, tmp_path):
    cli("simulate", FAULTS / "huge-score", "--jobs", 1)
    (file,) = tmp_path.rglob("*.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"python": "3.99", "digest": ""}))
    assert "saved by Python 3.99" in cli("replay", file).err


def test_a_zone_that_is_not_shown_is_not_in_the_view():
    table = Scenario(FAULTS / "widget-leak")
    assert "UNDERSCORE_ZONE_CARD" not in json.dumps(table.view())


ANNOUNCING = """
    class Telling(Game):
        deck = zone(seen_by="nobody")

        def setup(self):
            self.deck.add([Card(name) for name in "ABCDEFGH"])

        def turn(self, player):
            self.deck.shuffle()
            self.announce("The top card is early: {early}", early=self.deck.top.name < "E")
            self.hint = self.deck.top.name < "%s"
            self.ask(player, "Go on?", ["yes"])
            if self.turns == 4:
                self.end("done")
"""


@pytest.mark.parametrize(("split", "result"), [("E", "passed"), ("C", "failed")])
def test_only_the_announced_fact_may_show(cli, tmp_path, split, result):
    report = cli("check", write_game(tmp_path, ANNOUNCING % split), "--json", "--jobs", 1).json
    assert report["checks"]["secrets"] == result
