"""What weak bots or a few games seem to show is a question, and never a verdict."""

import time

import pytest

from kibitz.lab.stats.estimates import rate
from kibitz.lab.study.trust import with_training_noise
from kibitz.report.words.verdicts import headline

from helpers import FAULTS, findings_of, playtest, write_game

RIDDLE = """
    class Riddle(Game):
        player_count = 2

        def turn(self, player):
            self.clue = self.roll(10**6)  # The learned bot rounds so large a number.
            player.score += 9 * (self.ask(player, "Which?", [1, 2, 3, 4]) == self.clue % 4 + 1)
            player.score += self.roll(6) + 5 * (player.seat == 0)
            if self.turns == 2:
                self.end("done")
"""
READER = """
    @persona
    def reader(game, me, choice):
        return game.clue % 4 + 1
"""
PLAN = (
    "random/explore=10,training=10000,learned/explore=100,learned/confirm=300,"
    "learned-vs-random/explore=20"
)


def test_a_seat_gap_is_only_a_question_while_a_persona_beats_the_bot(tmp_path):
    riddle = write_game(tmp_path, RIDDLE, personas=READER)
    alone = playtest(riddle, PLAN)
    assert alone.trust.level == "good"
    assert findings_of(alone)["seat-advantage"].severity == "warning"

    beaten = playtest(riddle, f"{PLAN},reader-vs-random/explore=2,reader-vs-learned/explore=100")
    assert beaten.trust.level == "weak-bots" and "reader beats" in beaten.trust.why
    assert "seat-advantage" not in findings_of(beaten) and not beaten.is_settled
    assert "seat-advantage" in [each.kind for each in beaten.open_questions if each.seemed]


def test_a_few_games_are_never_a_clean_bill_of_health(tmp_path):
    result = playtest(write_game(tmp_path, RIDDLE), "random/explore=2,random/confirm=2")
    assert result.trust.level == "too-few-games"
    assert headline(result) == "Too few games to tell what is broken."


def test_rules_too_slow_for_the_time_get_few_games_and_say_so(cli, steady_time, monkeypatch):
    # The rules' hard work is a sum, which here takes as long on any computer.
    def slow_sum(numbers, *start, sum=sum):
        return time.sleep(0.3) if type(numbers) is range else sum(numbers, *start)

    monkeypatch.setattr("builtins.sum", slow_sum)
    result = cli("playtest", FAULTS / "slow-rules", "--time", 5, "--jobs", 1, "--json").json
    assert 1 <= result["games"] <= 2 and result["trust"]["level"] == "too-few-games"


def test_wins_are_judged_by_turn_order_too():
    plan = "random/explore=100,random/confirm=300,training=3000,learned/explore=100"
    result = playtest(str(FAULTS / "random-starter"), f"{plan},learned/confirm=300")
    found = findings_of(result)["seat-advantage"]
    assert found.severity == "warning" and found.estimate.interval[0] > 0.7


@pytest.mark.parametrize(("other", "widest"), [(505, 0.07), (700, 0.6)])
def test_an_interval_grows_only_by_what_chance_cannot_explain(other, widest):
    low, high = with_training_noise(rate(500, 1000), rate(other, 1000)).interval
    assert widest * 0.8 < high - low < widest


KNACK = """
    class Knack(Game):
        player_count = 2
        prize = option(1)

        def turn(self, player):
            is_right = self.ask(player, "Which?", [*range(8)]) == 3
            player.score += self.roll(8) + is_right * (3 + self.prize * player.seat)
            if self.turns == 2:
                self.end("done")
"""


@pytest.mark.parametrize(("prize", "severity"), [(1, "note"), (3, "warning")])
def test_a_seat_gap_that_only_the_learned_bot_shows_must_be_large(tmp_path, prize, severity):
    plan = "random/explore=50,random/confirm=200,training=10000,learned/explore=300"
    result = playtest(
        write_game(tmp_path, KNACK), f"{plan},learned/confirm=1000", options={"prize": prize}
    )
    found = findings_of(result)["seat-advantage"]
    assert found.estimate.value > 0.15 and found.severity == severity


def test_a_learned_bot_that_is_named_plays_alone_like_any_other(tmp_path):
    plan = "learned/explore=50,learned/confirm=200"
    riddle = write_game(tmp_path, RIDDLE.replace('self.ask(player, "Which?", [1, 2, 3, 4])', "1"))
    result = playtest(riddle, plan, bots=["learned"])
    assert result.balance is None and "seat-advantage" in findings_of(result)
