"""Suggested fixes, and what a report says besides its findings."""

from pathlib import Path

import pytest

from kibitz.folder.loading import load_game
from kibitz.lab.simulation.metrics import metrics_of, seat_shares
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.stats.estimates import rate

from helpers import playtest, tally_of, write_game
from planted import FAIR, FARM, PLANTED

SINKS = """
    class Sinks(Game):
        max_turns = 60
        colour = option("red", among=["red", "blue"])
        tax = option(4, between=(LOWEST, 9))

        def turn(self, player):
            player.score += self.roll(6) + self.ask(player, "Bonus", [0, 0]) - self.tax
            if player.score >= 10:
                self.end("target")
"""


@pytest.mark.parametrize(("lowest", "change"), [(0, ("tax", 2)), (4, None)])
def test_a_fix_is_named_only_if_it_is_confirmed_to_help(tmp_path, lowest, change):
    folder = write_game(tmp_path, SINKS.replace("LOWEST", str(lowest)))
    result = playtest(folder, "random/explore=50,random/confirm=200,fix-1=2000")
    fix = result.fixes[0]
    assert result.findings[0][0].kind == "stall" and fix.change == change
    assert ("With tax=2" if change else "None of") in fix.text


def report(cli, tmp_path, rules, plan, *extra):
    learned = "random/explore=10,training=30000,learned/explore=100,learned/confirm=200,"
    return cli(
        "playtest",
        write_game(tmp_path, rules),
        "--plan",
        learned + plan,
        *extra,
        "--jobs",
        1,
        "--json",
    ).json


def test_the_ladder_rises_from_luck_to_skill_and_the_policy_is_put_in_words(cli, tmp_path):
    duels = [
        f"{bot}-vs-random/{stage}"
        for bot in ("learned", "search", "quick-search")
        for stage in ("explore=2", "confirm=200")
    ]
    bouts = ["search-vs-learned/confirm=200"]
    result = report(cli, tmp_path, FARM, ",".join(["playouts=12", *duels, *bouts]))
    [bout] = result["head_to_head"]
    assert (bout["bot"], bout["rival"]) == ("search:12", "learned") and bout["estimate"] < 0.5
    assert [rung["bot"] for rung in result["ladder"]] == ["search:3", "search:12", "learned"]
    assert (
        result["strongest"] == "learned"
        and "favours what matches the weather" in result["habits"][0]
    )
    assert all(
        words in Path("report.html").read_text()
        for words in (
            "The ladder",
            "Head to head",
            "learned bot improved",
            "How the best bot plays",
        )
    )


def test_peak_use_and_playing_time(cli, tmp_path):
    result = report(cli, tmp_path, FAIR, "random/confirm=10")
    assert result["components"] == [
        {"name": "deck", "supply": 24, "typical": 20, "most": 20, "games": 200}
    ]
    # Seven turns of two decisions each, at 3 s for a decision and 3 s for a turn.
    assert result["samples"][0]["metrics"]["minutes"]["estimate"] == pytest.approx(63 / 60)


def test_a_card_that_goes_with_winning_heads_the_list_and_can_be_dealt_by_name(cli, tmp_path):
    (golden,) = [game for game in PLANTED if game.name == "a golden pie"]
    plan = "experiments=1,experiment-seeds=100"
    result = report(cli, tmp_path, golden.rules(True), plan, "--try", "golden pie")
    assert result["cards"][0]["card"] == "Golden pie"
    assert [(e["subject"], e["verdict"]) for e in result["experiments"]] == [
        ("Being dealt Golden pie", "helps")
    ]


def test_every_role_has_its_share_of_the_wins(cli, tmp_path):
    (rich,) = [game for game in PLANTED if game.name == "a rich farmer"]
    roles = report(cli, tmp_path, rich.rules(True), "random/confirm=10")["roles"]
    assert len(roles) == 3 and roles[0]["role"] == "vale"
    assert sum(role["estimate"] for role in roles) == pytest.approx(1)
    assert "<td>vale</td>" in Path("report.html").read_text()


def test_a_designer_can_ask_for_an_experiment(cli, tmp_path):
    result = report(
        cli,
        tmp_path,
        FARM,
        "experiments=1,experiment-seeds=150,adapting=4000",
        "--try",
        "oats",
        "--try",
        "kale",
    )
    (tried,) = result["experiments"]
    assert "oats" in tried["subject"] and tried["verdict"] == "depends on the position"
    assert any("'kale'" in reason for reason in result["not_done"])


def test_intervals_cover_the_known_answers_of_tic_tac_toe():
    trial, covered = plan_trial(load_game("tic-tac-toe")), []
    for seed in range(100):
        tally = tally_of("tic-tac-toe", 150, seed=seed)
        estimates = [
            seat_shares(tally, trial)[0],
            rate(tally.ties, 150),
            metrics_of(tally, trial)["seat_gap"],
        ]
        for estimate, truth in zip(estimates, (817 / 1260, 160 / 1260, 374 / 1260), strict=True):
            covered.append(estimate.interval[0] <= truth <= estimate.interval[1])
    assert 0.91 <= sum(covered) / len(covered) <= 0.99
