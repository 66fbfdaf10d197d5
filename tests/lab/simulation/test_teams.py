import pytest

from helpers import findings_of, playtest, tally_of, write_game

PLAN = "random/explore=100,random/confirm=300"

TEAMS = """
    class Tug(Game):
        player_count = 4

        def team(self, player):
            return "odds" if player.seat % 2 else "evens"

        def turn(self):
            pulls = self.ask_all("Pull", {player: [0, 1] for player in self.players})
            evens = sum(pull * (-1) ** player.seat for player, pull in pulls.items())
            sides = [p for p in self.players if evens * (-1) ** p.seat >= 0]
            self.end("pulled", winners=sides)
"""

TOGETHER = """
    class Lift(Game):
        player_count = 1, 3
        default_players = 3
        cooperative = True
        height = 0

        def objective(self, player):
            return self.height

        def turn(self, player):
            self.height += self.ask(player, "Lift", [-1, 0, 1])
            if self.turns == 300:
                self.end("done", winners=self.players if self.height > 100 else [])
"""


def test_a_teams_win_is_whole_and_only_a_draw_between_teams_is_a_tie(tmp_path, cli):
    summary = cli(
        "simulate", write_game(tmp_path, TEAMS), "--games", 2000, "--jobs", 1, "--json"
    ).json
    assert summary["metrics"]["tie_rate"]["estimate"] == pytest.approx(6 / 16, abs=0.04)
    shares = [*summary["seat_wins"], summary["team_wins"]["odds"], summary["team_wins"]["evens"]]
    assert [share["estimate"] for share in shares] == pytest.approx([0.5] * 6, abs=0.04)


@pytest.mark.parametrize("players", [1, 3])
def test_search_pursues_the_objective_alone_or_together(tmp_path, cli, players):
    folder = write_game(tmp_path, TOGETHER)
    assert tally_of(folder, 2, bots=["search:6"], players=players).won == 2
    metrics = cli(
        "simulate", folder, "--games", 20, "--players", players, "--jobs", 1, "--json"
    ).json["metrics"]
    assert metrics["win_rate"]["estimate"] == metrics["tie_rate"]["estimate"] == 0
    assert "seat_gap" not in metrics


def test_an_edition_that_declares_no_end_is_not_faulted_for_it(tmp_path):
    rules = """
        class Drift(Game):
            max_turns = 10
            editions = {"open": {}}
            endless = ["open"]

            def turn(self, player):
                player.score += self.roll()
    """
    folder = write_game(tmp_path, rules)
    assert tally_of(folder, 3, edition="open").endings == {"horizon": 3}
    assert playtest(folder, PLAN, edition="open").findings == []
    assert "keep rising" in findings_of(playtest(folder, PLAN))["stall"].title
