import shlex

import pytest

from helpers import read_rows, write_game

SIGNS = """
    class Throws(Game):
        def turn(self):
            signs = ["rock", "paper", "scissors"]
            throws = self.ask_all("Throw", dict.fromkeys(self.players, signs))
            for player, sign in throws.items():
                player.score = int(signs[signs.index(sign) - 1] == throws[self.after(player)])
            self.end("thrown")
"""
ALWAYS = "@persona\ndef {0}(game, me, choice):\n    return {1!r}\n"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path / "cache"))


def rows(cli, tmp_path, bots):
    result = cli("simulate", "pig", "--bots", bots, "--games", 6, "--jobs", 1, "--out", "r.jsonl")
    assert result.status == 0, result.err
    return [row["scores"] for row in read_rows(tmp_path / "r.jsonl")]


@pytest.mark.parametrize("seed", [0, 3])
def test_learned_and_expert_use_what_train_made(cli, tmp_path, seed):
    made = cli(
        "train", "pig", "--plan", "training=400000", "--seed", seed, "--jobs", 1, "--json"
    ).json
    name, curve = made["bot"], made["curve"]
    assert 400_000 <= int(name[8:14]) < 430_000 and name.endswith("/3") == bool(seed)
    assert [point["games"] for point in curve] == sorted({point["games"] for point in curve})
    assert curve[0]["interval"][1] < curve[-1]["estimate"] and curve[-1]["games"] == made["games"]
    assert (
        rows(cli, tmp_path, "learned")
        == rows(cli, tmp_path, name)
        != rows(cli, tmp_path, "learned:9000")
    )
    pinned = name.replace("learned", "expert:8")
    assert rows(cli, tmp_path, "expert:8,random") == rows(cli, tmp_path, f"{pinned},random")
    summary = cli("simulate", "pig", "--bots", "learned", "--games", 2, "--jobs", 1, "--json").json
    assert summary["trained"] == {"learned": name}


def test_training_again_goes_on_and_its_command_repeats_it(cli, monkeypatch, tmp_path, steady_time):
    first = cli("train", "pig", "--time", 1, "--jobs", 1, "--json").json
    shown = cli("train", "pig", "--time", 1, "--jobs", 1).out
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path / "elsewhere"))
    again = cli(*shlex.split(shown.partition("Repeat: kibitz ")[2]), "--jobs", 1, "--json").json
    assert again["games"] > first["games"] and f"now use {again['bot']}." in shown


def test_habits_tell_what_is_taken_early_late_and_never(cli, tmp_path):
    rules = """
        class Farm(Game):
            player_count = 1
            fields = 0

            def turn(self, player):
                job = self.ask(player, "Work", ["sow", "reap", "burn"])
                self.fields = {"sow": self.fields + 1, "reap": self.fields, "burn": 0}[job]
                player.score += self.fields * (job == "reap")
                if self.turns == 9:
                    self.end("winter")
    """
    game = write_game(tmp_path, rules)
    [told] = cli("train", game, "--plan", "training=150000", "--jobs", 1, "--json").json["habits"]
    assert "Early in a game it takes “sow”" in told and "Late in a game it takes “reap”" in told
    assert told.endswith("It never takes “burn”.")


def meetings(bots, games):
    pairs = [(one, other) for at, one in enumerate(bots) for other in bots[at + 1 :]]
    return ",".join(f"{one}-vs-{other}/confirm={games}" for one, other in pairs)


def test_bots_are_ranked_head_to_head_and_not_by_their_edge_over_random(cli, tmp_path):
    # Each has no edge over random, but paper beats the two others.
    signs = {"rock": "rock", "stone": "rock", "paper": "paper"}
    game = write_game(
        tmp_path, SIGNS, personas="".join(ALWAYS.format(*each) for each in signs.items())
    )
    bots = [*signs, "random"]
    line = [
        "tournament",
        game,
        "--bots",
        ",".join(bots),
        "--plan",
        meetings(bots, 200),
        "--jobs",
        1,
    ]
    result = cli(*line, "--json").json
    pairs = {(pair["bot"], pair["rival"]): pair["estimate"] for pair in result["pairs"]}
    assert result["strongest"] == result["ratings"][0]["bot"] == "paper"
    assert (pairs["rock", "paper"], pairs["rock", "stone"]) == (0, 0.5)
    assert "The strongest bot is paper." in cli(*line).out


@pytest.mark.parametrize(("endless", "scale"), [(False, "win rate"), (True, "objective")])
def test_bots_with_no_rival_are_ranked_on_the_same_seeds(cli, tmp_path, endless, scale):
    rules = f"""
        class Dig(Game):
            player_count, endless, max_turns = 1, {endless}, 3

            def turn(self, player):
                player.score += self.ask(player, "Depth", [1, 2]) * self.roll(2)
                if self.turns == 3 and not self.endless:
                    self.end("dusk", winners=[player] * (player.score > 6))
    """
    game = write_game(
        tmp_path, rules, personas=ALWAYS.format("deep", 2) + ALWAYS.format("expert", 1)
    )
    bots = ["expert", "random", "deep"]
    line = ["--bots", ",".join(bots), "--plan", meetings(bots, 200), "--jobs", 1, "--json"]
    result = cli("tournament", game, *line).json
    assert result["scale"] == scale and [each["bot"] for each in result["ratings"]] == bots[::-1]


def test_a_timed_tournament_repeats_from_its_plan(cli, steady_time):
    timed = cli("tournament", "tic-tac-toe", "--time", 6, "--jobs", 1, "--json").json
    assert (
        cli("tournament", "tic-tac-toe", "--plan", timed["plan"], "--jobs", 1, "--json").json
        == timed
    )
    assert timed["ratings"][-1]["bot"] == "random"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train pig --bots random", "Leave out --bots"),
        ("train pig --time 0", "--time must be"),
        ("train pig --plan games=5", "plan entry"),
        ("tournament pig --bots random", "from 2 to 12"),
        ("tournament pig --bots random,exprt", "Did you mean 'expert'"),
        ("simulate pig --bots expert:0", "from 1 to"),
        ("simulate pig --bots learned:5/x", "units of training"),
    ],
)
def test_bad_input_is_named(cli, line, words):
    result = cli(*line.split(), "--jobs", 1)
    assert result.status == 2 and words in result.err
