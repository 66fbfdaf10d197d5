import pickle
from copy import deepcopy

import numpy as np
import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.rl import env

from helpers import write_game

pettingzoo = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not made for this Python")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# Between them: dice, a board, sealed bids, hidden hands, windows and co-operation.
GAMES = {
    "pig": {"target": 15},
    "tic-tac-toe": {},
    "goofspiel": {"cards": 4},
    "crazy-eights": {"players": 2, "hand_size": 2},
    "countryside": {"players": 2, "start_food": 2},
}


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr("kibitz.rl.actions.SAMPLE_PICKS", 150)


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests_pass(game):
    pettingzoo.api_test(env(game, **GAMES[game]), num_cycles=30)
    pettingzoo.seed_test(lambda: env(game, **GAMES[game]), num_cycles=15)


def play(table, *names):
    for name in names:
        table.step(next(at for at, option in table.unwrapped.options.items() if option == name))


def test_the_winner_is_rewarded_and_an_illegal_action_is_refused():
    table = env("tic-tac-toe")
    table.reset(seed=1)
    play(table, "a1", "b1", "a2", "b2")
    with pytest.raises(BadInput, match="action_mask"):
        table.step(0)
    play(table, "a3")
    assert table.rewards == {"player_0": 1, "player_1": -1} and all(table.terminations.values())


def test_a_sealed_bid_changes_nothing_that_the_next_seat_observes():
    def after(bid):
        table = env("goofspiel", cards=4)
        table.reset(seed=1)
        before = table.observe("player_0")["observation"]
        play(table, bid)
        assert not np.array_equal(before, table.observe("player_1")["observation"])
        return table.observe("player_1")["observation"]

    assert np.array_equal(after("1"), after("4"))


def test_sets_and_numbers_are_built_pick_by_pick(tmp_path):
    rules = """
        class Shop(Game):
            player_count = 1

            def turn(self, player):
                self.basket = self.ask(player, "Buy", some(["a", "b", "c"], at_least=1))
                player.score = self.ask(player, "Pay", number(0, 63))
                self.end("paid")
    """
    table = env(write_game(tmp_path, rules))
    table.reset()
    play(table, "c", "a", "(done)", "40 to 47", "42")
    match = table.unwrapped._game.match
    assert (match.game.basket, match.scores) == (["a", "c"], [42])


def test_a_count_of_players_must_be_a_whole_number():
    assert len(env("pig", players=np.int64(3)).possible_agents) == 3
    with pytest.raises(BadInput, match="players must be a whole number, not '3'"):
        env("pig", players="3")


def test_a_game_that_cannot_be_one_says_why():
    with pytest.raises(BadInput, match="race in real time"):
        env("scoop-speed")


@pytest.mark.parametrize("copy", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_alike_and_leaves_the_original_alone(copy):
    def play(game):
        for _ in range(12):
            game.step(max(game.unwrapped.options))
        return game.render()

    original, untouched = (env("pig", render_mode="ansi") for _ in range(2))
    for game in (original, untouched):
        game.reset(seed=1)
        play(game)
    assert play(copy(original)) == play(original) == play(untouched)


def test_an_observation_has_named_features():
    table = env("tic-tac-toe")
    table.reset(seed=1)
    play(table, "b2")
    for agent, whose in ("player_0", "me"), ("player_1", "rival 1"):
        seen = dict(
            zip(table.unwrapped.features, table.observe(agent)["observation"], strict=False)
        )
        assert [name for name in seen if seen[name] and " at " in name] == [
            f"board at b2 is {whose}"
        ]


def test_an_observation_says_what_each_shared_action_means(tmp_path):
    rules = """
        from typing import NamedTuple

        class Offer(NamedTuple):
            price: int
            serial: int

        class Market(Game):
            player_count = 1

            def turn(self, player):
                self.ask(player, "Buy", [Offer(price, self.roll(10**9)) for price in (3, 7)])
                self.end("bought")
    """
    table = env(write_game(tmp_path, rules))
    table.reset(seed=10**6)
    game, rows = table.unwrapped, table.observe("player_0")["shared_actions"]
    price = game.option_features.index("Buy: an offer: price")
    prices = [rows[game.shared_actions.index(action)][price] for action in game.options]
    assert prices == [3, 7] and np.count_nonzero(rows.any(1)) == 2
