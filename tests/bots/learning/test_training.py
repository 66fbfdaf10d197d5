"""Training repeats, goes on from the cache, and keeps what is best."""

import io
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.specs import Schooling
from kibitz.bots.learning.encoding.encoder import _encoders
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.learning.play.policies import UNIT, WIDTH
from kibitz.bots.learning.play.tactics import Restriction, Tactic
from kibitz.bots.learning.ppo.learner import LINEAR_GAIN, Learner
from kibitz.bots.learning.training import cache, self_play
from kibitz.bots.learning.training.cache import Lesson, Shelf
from kibitz.bots.learning.training.rounds import DIVERGED, Training
from kibitz.bots.learning.training.selection import EARLIER_WAS_BETTER, MIXED, Selection
from kibitz.engine.base.processes import THIS_PROCESS, InProcess, Workers
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial

from helpers import write_game

WORK = Schooling(60_000, 0)


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """Makes a shelf in a cache folder of the given name."""

    def make(name="cache", game="crazy-eights", **settings):
        monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path / name))
        return Shelf(plan_trial(load_game(game), **settings))

    return make


@pytest.fixture
def games_played(monkeypatch):
    played, gather = [], self_play.gather
    monkeypatch.setattr(
        "kibitz.bots.learning.training.rounds.gather",
        lambda source, orders: played.extend(orders.games) or gather(source, orders),
    )
    return played


def test_the_policy_is_the_same_for_any_workers_and_whatever_was_met_before(shelf, monkeypatch):
    monkeypatch.setattr("kibitz.bots.learning.training.rounds.ROUNDS_IN_STEP", 5)
    alone = shelf("one").policy(WORK)
    _encoders.clear()
    shelf("other").policy(Schooling(20_000, 7))
    assert shelf("three").policy(WORK, Workers(InProcess(), 3)) == alone
    assert alone.weights and alone.curve and alone.habits
    assert shelf("three").policy(WORK._replace(seed=1)).weights != alone.weights


def test_longer_training_goes_on_from_the_cache_to_the_same_policy(
    shelf, games_played, monkeypatch
):
    monkeypatch.setattr("kibitz.bots.learning.training.rounds.ROUNDS_IN_STEP", 5)
    straight = shelf("straight").policy(WORK)
    short = shelf().policy(Schooling(40_000, 0))
    games_played.clear()
    assert shelf().policy(WORK) == straight and games_played[0] == short.games
    games_played.clear()
    assert shelf().policy(Schooling(straight.work, 0)) == straight and not games_played


def test_a_policy_belongs_to_its_setup(shelf):
    shelf(players=2).policy(small := Schooling(3000, 0))
    assert shelf(players=2).cached(small)
    assert not shelf(players=3).cached(small)
    assert not shelf(players=2, options={"hand_size": 3}).cached(small)


class Trap:
    def __reduce__(self):
        return pytest.fail, ("Loading a policy ran code.",)


def with_a_pickle_inside(_):
    np.savez(file := io.BytesIO(), text=np.array([Trap()], object))
    return file.getvalue()


DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "one bit": lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
    "empty": lambda data: b"",
    "a pickle": lambda data: pickle.dumps(Trap()),
    "a pickle inside": with_a_pickle_inside,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_policy_is_made_again(shelf, tmp_path, games_played, damage):
    first = shelf().policy(small := Schooling(8000, 0))
    for file in tmp_path.rglob("*.npz"):
        file.write_bytes(DAMAGE[damage](file.read_bytes()))
    games_played.clear()
    assert shelf().policy(small) == first and games_played[0] == 0


def test_another_games_policy_under_this_ones_name_is_made_again(shelf, tmp_path):
    own = shelf().policy(small := Schooling(8000, 0))
    shelf("pig", "pig").policy(small)
    (foreign,), (mine,) = (tmp_path.glob(f"{name}/*/*-8000.npz") for name in ("pig", "cache"))
    shutil.copy(foreign, mine)
    assert shelf().cached(small) is None and shelf().policy(small) == own


def test_a_cache_that_cannot_be_written_changes_nothing(shelf, tmp_path):
    (tmp_path / "file").write_text("")
    assert shelf("file").policy(Schooling(5000, 0)) == shelf().policy(Schooling(5000, 0))


def test_ctrl_c_keeps_what_was_learned(cli, shelf, games_played, monkeypatch):
    pig = shelf(game="pig")
    monkeypatch.setattr(cache, "KEPT_EVERY_SECONDS", 0)
    learn = Learner.learn

    def interrupted(learner, parts):
        if learner.picks > 2000:
            learner.hidden.weights += 1  # It is stopped halfway through a change.
            raise KeyboardInterrupt
        learn(learner, parts)

    with monkeypatch.context() as patch:
        patch.setattr(Learner, "learn", interrupted)
        result = cli("train", "pig", "--jobs", 1)
    assert result.status == 130 and f"is kept, as learned:{pig.chosen}" in result.err
    games_played.clear()
    kept = pig.policy(pig.chosen)
    assert not games_played and kept == shelf("afresh", "pig").policy(pig.chosen)


def test_training_that_diverges_falls_back_and_says_so(cli, shelf, monkeypatch):
    shelf(game="pig")
    learn = Learner.learn

    def diverging(learner, parts):
        learn(learner, parts)
        if learner.picks > 8000:
            learner.scoring.weights[0, 0] = np.nan

    monkeypatch.setattr(Learner, "learn", diverging)
    result = cli("train", "pig", "--plan", "training=500000", "--jobs", 1, "--json").json
    assert result["fell_back"] == DIVERGED and not result["still_improving"]
    wins = cli("simulate", "pig", "--bots", "learned,random", "--games", 100, "--jobs", 1, "--json")
    assert wins.json["bot_wins"]["learned"]["estimate"] > 0.8


def test_games_that_outlast_the_usual_ones_do_not_take_up_the_training(tmp_path):
    rules = """
        class Rut(Game):
            def setup(self):
                self.length = 10 if self.roll(4) > 1 else None

            def turn(self, player):
                player.score += self.ask(player, "Dig", [0, 1])
                if self.turns == self.length:
                    self.end("out")
    """
    training, trial = Training(Learner(0)), plan_trial(load_game(write_game(tmp_path, rules)))
    for _ in training.run(trial, THIS_PROCESS, lambda: training.games < 100):
        pass
    assert 30 < training.picks / training.games < 100


def test_an_early_loss_does_not_shorten_the_training_games_of_an_endless_game(tmp_path):
    rules = """
        class Vigil(Game):
            player_count = 1
            endless = True
            max_turns = 400

            def turn(self, player):
                player.score += self.ask(player, "Watch", [0, 1])
                if self.turns == 3 and self.roll(2) == 1:
                    self.end("asleep")
    """
    training, trial = Training(Learner(0)), plan_trial(load_game(write_game(tmp_path, rules)))
    for _ in training.run(trial, THIS_PROCESS, lambda: training.games < 60):
        pass
    assert training.picks / training.games > 150


def test_an_earlier_policy_that_beats_the_last_is_kept():
    training, trial = Training(Learner(0)), plan_trial(load_game("tic-tac-toe"))
    for _ in training.run(trial, THIS_PROCESS, lambda: training.work < 120_000):
        pass
    training.learner.scoring.average *= -1
    policy = Selection(training, trial, THIS_PROCESS).policy()
    assert policy.fell_back == EARLIER_WAS_BETTER
    assert policy.weights in [each.weights for each in training.league]


def test_a_policy_that_stops_only_by_chance_is_not_sharpened():
    training, trial = Training(Learner(0)), plan_trial(load_game("pig"))
    for _ in training.run(trial, THIS_PROCESS, lambda: training.work < 30_000):
        pass
    learner, training.league = training.learner, []
    (roll,) = (at for at, name in enumerate(learner.options.names) if name.endswith("“roll”"))
    learner.scoring.average[:] = 0
    learner.scoring.average[roll, 0] = 1 / LINEAR_GAIN
    training.games, training.work = 20 * training.games, 20 * training.work
    assert Selection(training, trial, THIS_PROCESS).policy().sharpness == MIXED


def test_scores_are_exactly_those_of_whole_number_sums(shelf):
    policy, checked = shelf().policy(Schooling(20_000, 0)), []

    def rows(book, bags, names, weights):
        known = {name: row.tolist() for name, row in zip(names, weights, strict=True)}
        for bag in bags:
            parts = range(book.starts[bag], book.starts[bag + 1])
            pairs = [(book.amounts[at], known.get(book.names[book.columns[at]])) for at in parts]
            sums = (sum(int(8 * n) * row[unit] for n, row in pairs if row) for unit in range(WIDTH))
            yield [round(total * 1024 / (8 * UNIT)) for total in sums]

    class Checked(LearnedBot):
        def draw(self, match, question, weighing, random):
            weights, encoder = policy.weights, self.encoder
            facts = rows(encoder.states, weighing.facts, weights.state_features, weights.hidden)
            hidden = [max(8 * sum(column), sum(column)) for column in zip(*facts, strict=True)]
            bags = rows(encoder.options, weighing.bags, weights.option_features, weights.scoring)
            parts = [sum(map(int.__mul__, row, hidden)) for row in bags]
            ends = zip(weighing.starts, [*weighing.starts[1:], None], strict=True)
            if not weighing.leanings:
                checked.append([sum(parts[a:b]) / 2**23 for a, b in ends] == weighing.scores)
            return super().draw(match, question, weighing, random)

    BotDirector(plan_trial(load_game("crazy-eights")).setup, [Checked(policy)] * 5, 1).match.run()
    assert len(checked) > 10 and all(checked)


def test_a_restricted_seat_is_told_and_learns_to_play_round_it(shelf, tmp_path):
    rules = """
        class Errand(Game):
            player_count = 1

            def turn(self, player):
                pack = self.ask(player, "Pack", ["oars", "boots"])
                way = self.ask(player, "Go", ["by boat", "on foot"])
                player.score = {("oars", "by boat"): 3, ("boots", "on foot"): 2}.get((pack, way), 0)
                self.end("there")
    """
    errand, rule = (
        shelf(game=write_game(tmp_path, rules)),
        Restriction(Tactic("Go", "“by boat”"), False),
    )
    plain = errand.policy(Schooling(30_000, 0))
    adapted = errand.adapted(plain, Lesson(60_000, [rule]))[0]

    def score(policy):
        match = BotDirector(errand.subject.setup, [LearnedBot(policy)], 0).match
        return match.run() and match.scores[0]

    assert (score(plain), score(replace(adapted, restriction=rule))) == (3, 2)


@pytest.mark.parametrize(("game", "goes_on"), [("dog-walker", True), ("leduc", False)])
def test_only_a_score_without_rivals_is_taken_to_go_on_past_the_horizon(game, goes_on):
    example = next((Path(__file__).parents[3] / "examples").glob(f"{game}*"), game)
    orders = self_play.Orders(range(2), 0, 2000, 1, None, None, 0, [], [], [])
    wins = self_play.gather(plan_trial(load_game(str(example))), orders).experience.picks.wins
    assert len(wins) and (np.isnan(wins) == goes_on).all()
