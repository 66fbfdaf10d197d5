import shlex
from pathlib import Path

import pytest

from helpers import write_game

HURDLES = """
    class Hurdles(Game):
        player_count = 1, 3
        cooperative = True
        editions = {"long": {"laps": 9}}
        laps = option(3, between=(1, 500))
        bar = option(50, between=(0, 100))
        paint = option("red", among=["red", "blue"])
        jumps = stat()

        def setup(self):
            self.require(self.laps != 7, "Seven laps are unlucky.")
            self.luck, self.extra = self.roll(100), self.roll(20)

        def turn(self):
            self.jumps += self.ask(self.players[0], "Jump?", [0, 1])
            if self.turns == self.laps + self.extra:
                self.end("done", winners=self.players if self.luck > self.bar else [])
"""


@pytest.fixture
def run(cli, tmp_path):
    folder = write_game(tmp_path, HURDLES)
    return lambda line: cli(*shlex.split(line.replace("GAME", shlex.quote(folder))), "--jobs", 1)


def test_paired_seeds_measure_a_difference_exactly(run):
    result = run("compare GAME --vary laps=3..5 --games 200 --bots random --json").json
    assert [variant["settings"] for variant in result["variants"]] == [
        {"laps": n} for n in (3, 4, 5)
    ]
    last = result["variants"][2]
    assert last["differences"]["turns"] == {"estimate": 2, "interval": [2, 2], "clear": True}
    low, high = last["metrics"]["turns"]["interval"]
    assert low < 15.5 < high and not last["differences"]["win_rate"]["clear"]
    assert "With laps=5 in place of laps=3, games are 2 turns longer" in result["verdict"]
    assert Path("comparison.html").read_text().count("<svg") >= 3


@pytest.mark.parametrize(
    ("vary", "settings"),
    [
        ("edition=default,long", {"edition": "long"}),
        ("players=1..2", {"players": 2}),
        ("paint=red,blue", {"paint": "blue"}),
        ("bar=0..40:40", {"bar": 40}),
    ],
)
def test_editions_players_words_and_steps_can_be_varied(run, vary, settings):
    result = run(f"compare GAME --vary {vary} --games 20 --bots random --json").json
    assert len(result["variants"]) == 2 and result["variants"][1]["settings"] == settings


def test_two_folders_that_play_alike_show_no_difference(run, tmp_path):
    (tmp_path / "b").mkdir()
    write_game(tmp_path / "b", HURDLES.replace("Jump?", "Leap?"))
    verdict = "With {} in place of {}, these games show no clear difference."
    two = run("compare GAME b/game --games 50 --bots random --json").json
    assert two["verdict"] == verdict.format("b/game", f"{tmp_path.name}/game")
    assert verdict.format("game", "game") in run("compare GAME GAME --games 50 --bots random").out


def test_a_handful_of_games_are_too_few_to_tell(run):
    few = run("compare tic-tac-toe tic-tac-toe --games 10 --bots random --json").json
    assert few["trust"]["level"] == "too-few-games" and "too few games to tell" in few["verdict"]
    low, high = few["variants"][1]["differences"]["seat_gap"]["interval"]
    assert -1 <= low < high <= 1


def test_unlike_bots_are_rotated_and_compared(cli):
    line = "compare pig --vary target=10,100 --bots hold-20,random --games 300 --jobs 1 --json"
    gap = cli(*line.split()).json["variants"][1]["differences"]["wins:hold-20"]
    assert gap["clear"] and gap["estimate"] > 0.1


@pytest.mark.parametrize(
    "line", ["compare GAME --vary bar=20,60", "tune GAME --vary bar=0..100 --want win_rate=0.2"]
)
def test_the_printed_command_repeats_a_timed_run(run, line):
    first = run(f"{line} --time 2").out
    assert "--bots" in first and run(first.rpartition("Repeat: kibitz")[2]).out == first


def test_tune_meets_several_goals_and_confirms_them_on_fresh_seeds(run):
    goals = "--want win_rate=0.25 --want turns=50"
    result = run(
        f"tune GAME --vary bar=0..100 --vary laps=1..100 {goals} --games 1500 --bots random --json"
    ).json
    best = result["best"]
    assert result["reached"] and result["games"] == 1500
    assert best["settings"] == pytest.approx({"bar": 75, "laps": 39.5}, abs=5)
    assert best["metrics"]["win_rate"] != result["tried"][0]["metrics"]["win_rate"]


def test_tune_changes_as_little_as_it_can(run):
    result = run(
        "tune GAME --vary laps=1..12 --want turns<100 --games 200 --bots random --json"
    ).json
    assert result["best"]["settings"] == {"laps": 3} and "laps=7" in result["refused"][0]


def test_tune_says_when_a_goal_is_out_of_reach(run):
    result = run(
        "tune GAME --vary bar=60..100 --want win_rate=0.9 --games 500 --bots random --json"
    )
    assert (
        result.status == 0
        and not result.json["reached"]
        and "out of reach" in result.json["verdict"]
    )
    assert result.json["best"]["settings"]["bar"] <= 65


DOORS = """
from kibitz import Game, option

class Doors(Game):
    player_count = 1
    level = option(1, between=(1, 2))

    def turn(self, player):
        door = self.ask(player, "Open a door", ["left", "right"])
        odds = 18 if (door == "left") == (self.level == 1) else 2
        self.end("opened", winners=[player] if self.roll(20) <= odds else [])
"""


@pytest.mark.parametrize("command", ["compare", "tune --want win_rate=0.1"])
def test_a_setting_is_not_called_hard_because_the_bot_trained_on_another(cli, tmp_path, command):
    """Good play wins 90% at either level. A bot that knows only one wins 10% at the other."""
    (tmp_path / "doors").mkdir()
    (tmp_path / "doors/rules.py").write_text(DOORS, encoding="utf-8")
    line = f"{command} doors --vary level=1,2 --bots learned:40000 --games 400 --jobs 1 --json"
    result = cli(*line.split()).json
    for setting in result.get("variants") or [result["best"]]:
        assert setting["metrics"]["win_rate"]["estimate"] > 0.8


def test_tune_finds_where_a_sharing_table_wins_half_of_countryside(cli):
    line = "tune countryside --vary start_guardians=2..20:3 --want win_rate=0.5 --bots neighbour"
    best = cli(*line.split(), "--games", 60, "--jobs", 1, "--json").json["best"]
    assert best["metrics"]["win_rate"]["estimate"] == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare GAME", "nothing to compare"),
        ("compare GAME --vary lap=1..3", "Did you mean 'laps'"),
        ("compare GAME --vary laps=9..5", "laps=9..5 is an empty range"),
        ("compare GAME --vary laps=", "empty range"),
        ("compare GAME --vary laps", "NAME=5..9"),
        ("compare GAME --vary laps=1.5..3", "whole numbers"),
        ("compare GAME --vary laps=1..999999999", "from 1 to 500"),
        ("compare GAME --vary laps=5..9", "refuses laps=7. Seven laps are unlucky"),
        ("compare GAME --vary players=1..4", "1 to 3 players"),
        ("compare GAME --vary edition=default,lng", "Did you mean 'long'"),
        ("compare GAME --vary laps=1,2 --set laps=3", "given twice"),
        ("compare GAME --vary laps=1..500 --vary bar=0..100", "50,500 variants"),
        ("compare GAME --vary laps=1,2 --games 900000000", "1,800,000,000 games"),
        ("tune GAME --vary laps=1..5", "what you want"),
        (
            "tune GAME --vary laps=1..5 --want fun=9",
            "turns, stall_rate, tie_rate, win_rate, score, minutes, jumps",
        ),
        ("tune GAME --vary laps=1..5 --want win_rate=50", "from 0 to 1"),
        ("tune GAME --vary laps=1..5 --want turns=lots", "METRIC=NUMBER"),
        ("tune GAME --vary laps=7 --want turns=9", "refuses laps=7"),
        (
            "tune chef-check --vary target=1..1000 --vary hand_size=1..50 "
            "--vary food_copies=1..50 --want turns=9",
            "2,500,000 variants",
        ),
    ],
)
def test_bad_sweeps_are_refused_by_name_and_size(run, line, message):
    result = run(line)
    assert result.status == 2 and message in result.err and not Path("comparison.html").exists()


@pytest.mark.parametrize("line", ["compare", "tune --want turns=5"])
def test_a_crash_in_one_variant_is_reported_with_its_record(cli, tmp_path, line):
    folder = write_game(tmp_path, HURDLES.replace("self.roll(20)", "1 // (self.laps - 2)"))
    command, *rest = line.split()
    result = cli(
        command,
        folder,
        *rest,
        "--vary",
        "laps=3,2,4",
        "--bots",
        "random",
        "--games",
        20,
        "--jobs",
        1,
    )
    assert result.status == 1 and "ZeroDivisionError" in result.err and list(Path().glob("crash-*"))
