import itertools
from dataclasses import replace
from statistics import median

import pytest

from kibitz import Game, number, option, persona
from kibitz.engine.base.errors import BadInput
from kibitz.engine.replay.records import parse_record
from kibitz.engine.replay.resume import replay
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, record_game
from kibitz.testing import Scenario

from helpers import bot_match, tally_of, write_game


class Taps(Game):
    """Tap as often as you can before the bell."""

    bell = option(60_000)
    late = option(0)
    things = option(1)

    def turn(self):
        taps = {player: ["tap"] for player in self.players}
        opens = {self.players[1]: self.late}
        move = self.race("Tap", taps, until=self.bell, opens=opens, scan=self.things)
        if move is None:
            self.end("bell")
        move.player.score += 1


def taps(bots, **options):
    match = bot_match(Taps, bots, **options)
    match.run()
    return match


def test_each_seat_acts_at_its_own_pace_and_a_slow_one_does_not_starve():
    fast, slow = taps(["random@4", "random"]).scores
    # The mean of the log-normal is 600 ms times exp(0.35 ** 2 / 2), so 94 taps a minute.
    assert slow == pytest.approx(94, rel=0.1) and fast == pytest.approx(4 * 94, rel=0.1)


def test_reactions_slow_with_the_number_of_things_to_scan():
    match = bot_match(Taps, ["random"] * 2, things=15, bell=600_000).keep(answers=True)
    match.run()
    times = [time for seat, _, time in match.answers if seat == 0]
    assert median(b - a for a, b in itertools.pairwise(times)) == pytest.approx(2000, rel=0.07)


def test_a_deadline_stops_the_clock_exactly_and_a_late_seat_cannot_act():
    match = taps(["random"] * 2, bell=5000, late=5000)
    assert match.clock.now == 5000 and match.scores[0] > 0 == match.scores[1]


def test_bots_may_wait():
    idle = {"idle": persona(lambda game, me, choice: choice.wait)}
    assert taps(["idle", "random"], personas=idle).scores[0] == 0

    class NoBell(Game):
        def turn(self):
            self.race("Tap", {player: ["tap"] for player in self.players})

    assert bot_match(NoBell, ["idle"] * 2, personas=idle).run().ending == "stalled"


def test_search_waits_when_acting_loses():
    class HotPotato(Game):
        def turn(self):
            move = self.race("Grab", {self.players[0]: ["potato"]}, until=5000)
            self.end("done", winners=self.players[move is not None])

    assert all(bot_match(HotPotato, ["search:10"] * 2, s).run().winners == (0,) for s in range(10))


def test_search_cannot_see_what_another_is_reaching_for():
    class Mirror(Game):
        """Seat 1 is slow, and decides first. Seat 0 wins by then naming what it will pick."""

        def turn(self):
            quick, slow = self.players
            self.race("Go", {quick: ["ready"], slow: [1, 2, 3, 4]})
            self.then(self.guess, quick, slow)

        def guess(self, quick, slow):
            guess = self.ask(quick, "Which?", [1, 2, 3, 4])
            self.end(
                "done",
                winners=quick if guess == self.race("Go", {slow: [1, 2, 3, 4]}).choice else slow,
            )

    bots = ["search:16@100", "random@0.01"]
    assert 30 < sum(bot_match(Mirror, bots, s).run().winners == (0,) for s in range(200)) < 70


def test_a_race_that_nobody_can_answer_is_a_dead_end():
    class Empty(Game):
        def turn(self):
            self.race("Tap", {player: [] for player in self.players})

    assert bot_match(Empty, ["random"] * 2).run().ending == "dead-end"


class Grabs(Game):
    items = ["a", "b", "c"]

    def turn(self):
        move = self.race("Grab", dict.fromkeys(self.players, self.items), until=9000)
        if move is None:
            self.end("time")
        self.items = [item for item in "cba" if item != move.choice]


def test_a_key_lasts_while_its_option_does_and_is_never_used_again():
    session = Session(configure(Grabs), 0)
    session.advance()
    a, b, c = session.view(1)["question"]["keys"]
    session.give(0, (0,), at=100)
    assert session.view(1)["question"]["keys"] == [c, b]
    session.give(1, (1,), at=200)
    assert session.match.game.items == ["c", "a"]
    kept, offered_again = session.view(1)["question"]["keys"]
    assert kept == c and offered_again not in (a, b)
    for time in (199, 9000):
        with pytest.raises(BadInput, match="cannot answer at"):
            session.give(1, (0,), at=time)
    assert session.match.answers == [(0, ["a"], 100), (1, ["b"], 200)]


class Gifts(Game):
    player_count = 3
    given = []

    def turn(self, player):
        while move := self.window("Give?", {p: number(1, 3) for p in self.others(player)}):
            self.given.append((move.player.seat, move.choice))
        if self.turns == 2:
            self.end("done")


def test_anyone_invited_may_use_a_window_and_nobody_must_dismiss_it():
    table = Scenario(Gifts)
    table.start()
    assert (table.timing, table.waiting_for) == ("window", list(table.players[1:]))
    table.answer(3, by=table.players[2])
    table.answer(1, by=table.players[1])
    table.let_pass()
    table.let_pass()
    assert (table.game.given, table.ending, table.game.now) == ([(2, 3), (1, 1)], "done", 0)


TIMED = """
    class Timed(Game):
        def turn(self):
            self.pause(250)
            move = self.race("Snap", {p: number(1, 3) for p in self.players}, until=self.now + 400)
            if move:
                move.player.score += move.choice * self.now % 7
            self.window("Cheer?", {p: ["cheer"] for p in self.players})
            if self.turns == 20:
                self.end("done")
"""


def test_a_record_replays_with_its_times_and_time_outs(tmp_path, cli):
    folder = write_game(tmp_path, TIMED)
    trial = plan_trial(load_game(folder), bots=["random@1.2", "search:4"])
    record = parse_record(record_game(trial, 0).to_text().encode(), "it")
    forms = {(seat is None, len(rest)) for seat, *rest in record.answers}
    assert forms == {(True, 1), (True, 2), (False, 1), (False, 2)}
    assert replay(trial.setup, record).divergence is None
    late = [(a[0], a[1], a[2] + 400) if len(a) == 3 else a for a in record.answers]
    assert replay(trial.setup, replace(record, answers=late)).divergence
    assert cli("check", folder, "--jobs", 1).status == 0
    assert tally_of(folder, 5).endings == {"done": 5}
