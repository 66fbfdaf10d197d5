"""A small flawed game for each kind of finding, and a sound twin that must raise none."""

from dataclasses import replace

import pytest

from kibitz.lab.measures.turn_stats import EARLY_LEAD, EARLY_WIN, LEAD_CHANGES
from kibitz.lab.playtest.detectors import runaway_leader
from kibitz.lab.playtest.findings import judge
from kibitz.lab.stats.tallies import Tally

from helpers import blamed_line, findings_of, playtest, write_game

PLAN = "random/explore=200,random/confirm=600"
WITH_SEARCH = f"{PLAN},playouts=10,search/explore=20,search/confirm=60"
WITH_SEARCH += ",search-vs-random/explore=40,search-vs-random/confirm=400"

RACE = """
    class Race(Game):
        max_turns = 40
        flaw = option("none")

        def setup(self):
            self.coins = self.new_supply("coins", 3 if self.flaw == "shortage" else 6)
            self.bogged = self.flaw in ("bog", "wide bog") and self.roll(4) == 1
            self.players[0].score = 60 * (self.flaw == "head start")

        def turn(self):
            if self.bogged:
                self.mud = self.roll(2 if self.flaw == "bog" else 1000)
                return
            for player in self.players:
                steps = [] if self.flaw == "no options" and self.roll(20) == 1 else [0, 100]
                step = self.ask(player, "How far?", steps)
                player.score += {"luck": 0, "sink": -step - 200}.get(self.flaw, step)
                player.score += 0 if self.flaw == "ties" else self.roll(99)
                if self.flaw == "crash" and self.roll(30) == 1:
                    raise ValueError("boom")  # <- here
                self.coins.take(self.turns <= 3)
            if self.turns >= 3 and self.flaw != "sink":
                self.end("finish")
"""


@pytest.fixture
def race(tmp_path):
    return write_game(tmp_path, RACE)


def test_a_sound_game_has_no_findings(race):
    assert playtest(race, WITH_SEARCH).findings == []


@pytest.mark.parametrize(
    ("flaw", "kind", "severity", "words", "truth"),
    [
        ("crash", "crash", "broken", "ValueError: boom", 1 - (29 / 30) ** 6),
        ("no options", "dead-end", "broken", "has no options", 1 - (19 / 20) ** 6),
        ("bog", "dead-end", "broken", "exhaustive search proved", 0.25),
        ("wide bog", "dead-end", "broken", "further tries", 0.25),
        ("sink", "stall", "broken", "scores sink", 1),
        (
            "shortage",
            "shortage",
            "warning",
            "coins run out in 100% of games, typically in turn 2",
            1,
        ),
        ("ties", "ties", "warning", "end in a tie", 20 / 64),
    ],
)
def test_a_flaw_is_found_with_its_true_size(race, flaw, kind, severity, words, truth):
    found = findings_of(playtest(race, PLAN, options={"flaw": flaw}))
    finding = found.pop(kind)
    assert finding.severity == severity and words in finding.title + finding.detail
    assert finding.estimate.value == pytest.approx(truth, abs=0.06)
    assert set(found) <= {"shortage"}  # Using the last coin counts if the game then drags on.


def test_a_head_start_is_a_seat_advantage(race):
    finding = findings_of(playtest(race, WITH_SEARCH, options={"flaw": "head start"}))[
        "seat-advantage"
    ]
    assert finding.severity == "warning" and finding.title.startswith("Going first")
    assert (finding.strongest, finding.under_strongest) == ("search:10", "holds")


def test_choices_that_do_nothing_are_luck(race):
    assert list(findings_of(playtest(race, WITH_SEARCH, options={"flaw": "luck"}))) == ["luck"]


def test_a_witness_is_a_game_that_shows_the_finding(race):
    ((_, witness),) = playtest(race, PLAN, options={"flaw": "crash"}).findings
    assert witness.place == blamed_line(race)
    assert witness.replay.match.outcome.fault.place == witness.place


def test_a_hint_from_too_few_games_is_not_published(race):
    result = playtest(race, "random/explore=200,random/confirm=3", options={"flaw": "head start"})
    assert result.findings == [] and "seat-advantage" in [q.kind for q in result.open_questions]


def test_a_finding_says_when_the_strongest_bot_does_not_show_it(tmp_path):
    folder = write_game(
        tmp_path,
        """
        class Dawdle(Game):
            max_turns = 3

            def turn(self, player):
                if self.ask(player, "Win?", ["yes", "no"]) == "yes":
                    self.end("won", winners=player)
        """,
    )
    plan = WITH_SEARCH.replace("search/confirm=60", "search/confirm=200")
    stall = findings_of(playtest(folder, plan))["stall"]
    assert (stall.trial.names[0], stall.under_strongest) == ("random", "does not hold")


@pytest.mark.parametrize(("games", "severity"), [(0, "warning"), (100, "note")])
def test_a_tactic_is_not_all_that_matters_if_another_bot_outplays_the_learned_one(
    tmp_path, games, severity
):
    rules = """
        class Riddle(Game):
            def turn(self, player):
                self.clue = self.roll(10**6)  # The learned bot rounds so large a number.
                player.score += 2 * (self.ask(player, "How?", ["loud", "soft"]) == "loud")
                player.score += 9 * (self.ask(player, "Which?", [1, 2, 3, 4]) == self.clue % 4 + 1)
                if self.turns == 2:
                    self.end("done")
    """
    personas = """
        @persona
        def reader(game, me, choice):
            return "loud" if choice.prompt == "How?" else game.clue % 4 + 1
    """
    plan = "random/explore=10,training=30000,learned/explore=10,learned/confirm=50,"
    plan += "learned-vs-random/explore=40,"
    plan += f"reader-vs-random/explore=2,reader-vs-learned/explore={games},"
    plan += "experiments=1,experiment-seeds=400,adapting=500"
    result = playtest(write_game(tmp_path, rules, personas=personas), plan, ["loud"])
    finding = findings_of(result)["dominant-strategy"]
    assert finding.severity == severity and ("But reader plays" in finding.detail) == bool(games)


def test_while_games_often_fail_only_the_experiments_that_were_asked_for_are_made(race):
    plan = "random/explore=50,training=3000,learned/explore=10,experiments=9,experiment-seeds=5"
    for flaw, asked, made in [("none", "kale", 1), ("crash", "kale", 0), ("crash", "100", 1)]:
        result = playtest(race, plan, [asked], options={"flaw": flaw})
        assert len(result.study.experiments) == made


def test_chef_check_fails_to_end_in_two_ways():
    found = findings_of(playtest("chef-check", "eager/explore=10,eager/confirm=150"))
    assert "scores sink" in found["stall"].title and found["stall"].severity == "broken"
    assert "every hand holds 1 card" in found["dead-end"].title


def test_quantum_orcas_runs_out_of_boats():
    shortage = findings_of(playtest("quantum-orcas", PLAN))["shortage"]
    assert "boats run out" in shortage.title and shortage.severity == "warning"


def test_a_runaway_leader_stays_an_open_question_when_no_fresh_game_has_a_leader(race):
    """On a busy computer the fresh games may be few, and none of them finished."""
    study = playtest(race, PLAN).study
    [sample] = study.tables
    [hypothesis] = (replace(each, samples=[sample]) for each in runaway_leader.hypotheses(study))
    sample.explore.events[EARLY_LEAD] = sample.explore.events[EARLY_WIN] = 100
    sample.explore.measures[LEAD_CHANGES].add(0)
    sample.confirm = Tally()
    sample.confirm.games = 2
    _, [question] = judge(study, [hypothesis])
    assert question.could_warn
