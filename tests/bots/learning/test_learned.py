from dataclasses import replace

import pytest

from kibitz import Card, Game, Player, zone
from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning import cache
from kibitz.bots.learning.learned import LearnedBot
from kibitz.bots.learning.policies import Policy
from kibitz.bots.learning.tactics import Restriction, Tactic
from kibitz.bots.learning.training import adapt
from kibitz.cli.train import train
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game

from helpers import tally_of, write_game
from planted import PLANTED


@pytest.mark.parametrize(
    ("game", "target"),
    [("pig", 0.9), ("quantum-orcas", 0.8), ("chip-duel", 0.7), ("chef-check", 0.9)],
)
def test_a_short_training_beats_random(game, target):
    rivals = ["random"] * (configure(load_game(game).rules).players - 1)
    tally = tally_of(game, 120, bots=["learned:150000", *rivals], rotate=True)
    assert tally.bot_shares["learned:150000"].mean >= target


class Holder(Player):
    hand = zone(seen_by="owner")


class Naming(Game[Holder]):
    """Name the card in your own hand, or in the other's."""

    whose = 0
    deck = zone(seen_by="nobody")

    def setup(self):
        self.deck.add([Card(name) for name in "ABCD"], copies=5)
        self.deck.shuffle()
        for player in self.players:
            self.deck.draw(to=player.hand)

    def turn(self):
        for player, name in self.ask_all("Which?", {p: list("ABCD") for p in self.players}).items():
            player.score = int(name == self.after(player, self.whose).hand.top.name)
        self.end("named")


@pytest.mark.parametrize(("whose", "low", "high"), [(0, 0.95, 1), (1, 0.15, 0.33)])
def test_it_learns_from_its_own_cards_and_cannot_from_hidden_ones(whose, low, high):
    setup = configure(type("Variant", (Naming,), {"whose": whose}))
    bots = [LearnedBot(train(setup, 0, 40_000))] * 2
    matches = [BotDirector(setup, bots, seed).match for seed in range(400)]
    right = sum(match.run() and match.scores[0] for match in matches) / 400
    assert low <= right <= high


def test_what_it_learns_does_not_depend_on_the_games_that_it_met_before():
    def turn(self, player):
        player.score += self.ask(player, "Where?", self._match.zones) is self._match.zones[0]
        self.end("placed")

    for names in (["pond", "sea"], ["attic", "cellar"]):
        rules = type("Piles", (Game,), {"turn": turn, **{name: zone() for name in names}})
        weights = train(configure(rules), 0, 3000).weights["Where?"]
        assert {f"the {name}" for name in names} <= set(weights)


def test_opponents_adapt_to_a_seat_that_must_always_do_one_thing():
    class Throws(Game):
        def turn(self):
            signs = ["rock", "paper", "scissors"]
            throws = self.ask_all("Throw", dict.fromkeys(self.players, signs))
            for player, sign in throws.items():
                player.score = int(signs[signs.index(sign) - 1] == throws[self.after(player)])
            self.end("thrown")

    setup, rule = configure(Throws), Restriction(Tactic("Throw", "“rock”"), always=True)
    bots = list(map(LearnedBot, adapt(setup, 0, 20_000, Policy(), rule)))
    assert sum(BotDirector(setup, bots, s).match.run().winners == (1,) for s in range(100)) > 90


def test_it_does_not_hold_a_window_open_for_ever():
    assert "stalled" not in tally_of("countryside", 10, bots=["learned:60000"]).endings


def test_the_cache_is_keyed_by_what_shaped_a_policy_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path))
    trainings, setup = [], configure(load_game("pig").rules)
    monkeypatch.setattr(cache, "train", lambda *given: trainings.append(given) or train(*given))
    first = cache.trained("rules", setup, 0, 2000)
    assert cache.trained("rules", setup, 0, 2000) == first and len(trainings) == 1
    (file,) = tmp_path.rglob("*.json")
    file.write_text(file.read_text().replace("0.", "9.", 1))
    assert cache.trained("rules", setup, 0, 2000) == first and len(trainings) == 2
    shorter = replace(setup, options={"target": 5})
    for changed in [
        ("other", setup, 0, 2000),
        ("rules", shorter, 0, 2000),
        ("rules", setup, 1, 2000),
        ("rules", setup, 0, 2001),
    ]:
        cache.trained(*changed)
    assert len(trainings) == 6


def test_a_crash_during_training_is_still_reported_by_line(cli, tmp_path):
    rules = "class Bad(Game):\n    def turn(self, player):\n        1 / self.ask(player, 'n', [0])"
    result = cli("simulate", write_game(tmp_path, rules), "--bots", "learned:500", "--jobs", 1)
    assert result.status == 1 and "line 4" in result.err


def test_it_learns_that_a_column_should_match_a_word_on_the_game(tmp_path):
    fair = next(game for game in PLANTED if game.name == "a thin deck").rules(False)
    tally = tally_of(write_game(tmp_path, fair), 200, bots=["learned:5000", "random"], rotate=True)
    assert tally.bot_shares["learned:5000"].mean > 0.75


def test_training_soon_stops_if_no_question_offers_a_choice():
    class Chore(Game):
        def turn(self, player):
            self.ask(player, "Go on?", ["yes"])
            self.end("done")

    setup = configure(Chore)
    policy = train(setup, 0, 100_000)
    assert 0 < policy.work < 1_000 and train(setup, 0, policy.work) == policy
