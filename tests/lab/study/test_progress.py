"""Progress reports, on one small economy: sound, or with a plateau or runaway growth planted."""

import pickle
import re
from pathlib import Path

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.variants.goals import parse_goals
from kibitz.report.words.progress import ProgressReport

from helpers import playtest, tally_of, write_game

FARM = """
    class Farm(Game):
        player_count = 1, 2
        cooperative = endless = True
        max_turns = 41
        editions = {"capped": {"most_fields": 6}, "compound": {"interest": 20}}

        most_fields = option(1000)
        interest = option(0)
        goal = option(8)
        length = option(0)
        weeds = stat()

        def setup(self):
            self.fields = self.day = self._notes = 0
            self.purse = 10.0
            self.barns = 1

        def turn(self, player):
            self.day += 1
            self._notes += self.day
            self.weeds += self.day
            if self.ask(player, "Work?", ["work", "rest"]) == "work" and self.roll() > 2:
                self.fields = min(self.fields + 1, self.most_fields)
            if self.fields >= self.goal:
                self.milestone("<b>big</b> farm")
            if self.fields >= 20:
                self.milestone("estate")
            grown = self.purse * (1 + self.interest / 100)
            self.purse = grown if self.interest else self.roll() + 10
            player.score += self.fields * (self.fields < self.most_fields)
            if self.turns == self.length:
                self.end("harvest")
"""
KEEN = """
    @persona
    def keen(game, me, choice):
        return "work"
"""
PLAN = "random/explore=2,random/confirm=40,keen/explore=2,keen/confirm=30"
BIG = "<b>big</b> farm"


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("farm"), FARM, personas=KEEN)


def trends(game, plan=PLAN, **settings):
    report = ProgressReport(playtest(game, plan, **settings))
    return {(t.kind, t.number, t.bots): t for v in report.verdicts for t in v.trends}


@pytest.mark.parametrize("seed", range(2))
def test_steady_growth_and_a_level_purse_get_no_verdict(farm, seed):
    found = trends(farm, seed=seed)
    assert [topic for topic in found if topic[1] != "milestones reached"] == []


def test_a_cap_is_a_plateau_and_comes_sooner_for_the_stronger_bot(farm):
    found = trends(farm, edition="capped")
    assert set(found) == {
        ("plateau", number, bot) for number in ("score", "fields") for bot in ("random", "keen")
    }
    # Six fields take 9 turns at two thirds of a field a turn, and 18 at one third.
    assert 8 <= found["plateau", "fields", "keen"].turn <= 11
    assert 15 <= found["plateau", "fields", "random"].turn <= 22


def test_compound_interest_runs_away(farm):
    found = [topic for topic in trends(farm, edition="compound") if topic[0] == "runaway"]
    assert found == [("runaway", "purse", "random"), ("runaway", "purse", "keen")]


def test_a_score_too_large_for_a_float_is_a_runaway_and_no_crash(tmp_path):
    rules = FARM.replace("player.score += self.fields *", "player.score += 10**(20 * self.day) *")
    plan = "random/explore=1,random/confirm=12,playouts=2,search/explore=1,search/confirm=1"
    result = playtest(write_game(tmp_path, rules), plan)
    assert not result.crashed and ProgressReport(result).verdicts[0].kind == "runaway"


def test_a_few_games_prove_no_plateau(farm):
    assert trends(farm, "random/explore=2,random/confirm=5", edition="capped") == {}


def test_a_game_that_ends_is_judged_by_its_own_length(farm):
    settings = {"edition": "capped", "max_turns": 1000}
    assert ("plateau", "fields", "keen") in trends(farm, options={"length": 30}, **settings)
    assert trends(farm, options={"length": 15, "most_fields": 20, "goal": 99}, **settings) == {}


def test_the_report_has_progress_in_place_of_wins(farm, cli):
    result = cli("playtest", farm, "--plan", PLAN, "--jobs", 1, "--json").json
    weak, strong = result["progress"]["tables"]
    assert (weak["bots"], strong["bots"], result["strongest"]) == ("random", "keen", "keen")
    assert list(strong["numbers"]) == ["score", "fields", "milestones reached", "purse"]
    last = strong["numbers"]["fields"][-1]
    assert last["turn"] == 41 and last["interval"][0] < 41 * 2 / 3 < last["interval"][1]
    big, estate = weak["milestones"]
    assert big["name"] == BIG and big["turn"]["estimate"] == pytest.approx(24, abs=3)
    assert (
        estate["reached"]["estimate"] < 0.15 < 0.9 < strong["milestones"][1]["reached"]["estimate"]
    )
    assert result["ladder"] == [] and "win_rate" not in result["samples"][0]["metrics"]
    page = Path(result["report"]).read_text()
    assert "Fields over time" in page and "Time to each milestone" in page and BIG not in page


def test_the_terminal_says_what_it_found_and_what_that_means(farm, cli):
    settings = ("--edition", "capped", "--set", "interest=50000000", "--set", "goal=3")
    out = cli("playtest", farm, "--plan", PLAN, "--jobs", 1, *settings).out
    assert re.search(r"PLATEAU +Growth in fields all but stops by about turns \d+ to \d+", out)
    assert re.search(r"RUNAWAY +Growth in purse runs away, for every bot", out)
    assert "less than a tenth" in out and re.search(rf"{BIG} +turn [\d.]+ \(", out)


def test_a_tally_is_the_same_however_games_are_split_and_does_not_grow(farm):
    trial = plan_trial(load_game(farm), players=2, edition="compound")

    def tally(*batches):
        first, *rest = (
            play_batch(trial, games, BatchOptions(closely=True)).tally for games in batches
        )
        for later in rest:
            first.merge(later)
        return first

    few = tally(range(30))
    assert few == tally(range(7), range(7, 8), range(8, 30))
    assert len(pickle.dumps(tally(range(90)))) < 1.2 * len(pickle.dumps(few))


def test_milestones_are_metrics_to_compare(farm, cli):
    line = ("--vary", "goal=4,8,99", "--bots", "keen", "--games", 60, "--jobs", 1, "--json")
    result = cli("compare", farm, *line).json
    _, later, never = result["variants"]
    low, high = later["differences"][f"turns_to:{BIG}"]["interval"]
    assert low < 6 < high and f"“{BIG}” comes" in result["verdict"]
    assert never["metrics"][f"reached:{BIG}"]["estimate"] == 0
    assert never["differences"][f"reached:{BIG}"]["estimate"] == -1
    assert f"100 fewer games in 100 reach “{BIG}”" in result["verdict"]


def test_a_rare_milestones_difference_counts_the_games_in_which_neither_reached_it(farm, cli):
    line = ("--vary", "most_fields=6,50", "--bots", "random", "--games", 200, "--jobs", 1, "--json")
    _, free = cli("compare", farm, *line).json["variants"]
    share = free["metrics"]["reached:estate"]["estimate"]
    assert 0 < share < 0.1 and free["differences"]["reached:estate"]["estimate"] == share


def test_milestones_are_goals_to_tune(tmp_path, cli):
    farm = write_game(tmp_path, FARM.replace(BIG, "big farm"), personas=KEEN)
    line = ("tune", farm, "--vary", "goal=4..16:4", "--bots", "keen", "--games", 100, "--jobs", 1)
    result = cli(*line, "--want", "turns_to:big farm=18", "--json").json
    assert result["best"]["settings"] == {"goal": 12}
    refusal = cli(*line, "--want", "reached:big fram>0.5")
    assert refusal.status == 2 and "big farm" in refusal.err


def test_a_goal_for_a_turn_asks_that_most_games_arrive():
    goals = parse_goals(["turns_to:barn<20"], [])
    assert [*map(str, goals)] == ["turns_to:barn<20", "reached:barn>0.9"]
    assert len(parse_goals(["turns_to:barn<20", "reached:barn>0.5"], [])) == 2


def test_milestones_without_number_are_refused(tmp_path):
    game = write_game(tmp_path, FARM.replace('"estate"', "str(self.roll(10**9))"), personas=KEEN)
    with pytest.raises(BadInput, match="over 1,000 different milestones"):
        tally_of(game, 200, bots=["keen"])
