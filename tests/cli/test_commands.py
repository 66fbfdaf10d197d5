import csv
import json
import re
import shlex
import time
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path

import pytest

from helpers import blamed_line, read_rows, write_game

ORCAS = ["playtest", "quantum-orcas", "--jobs", 1, "--plan", "random/explore=50,random/confirm=100"]


def test_games_lists_what_scripts_need(cli):
    listing = cli("games", "--json").json
    (pig,) = [game for game in listing["games"] if game["id"] == "pig"]
    assert listing["version"] == 1 and "chef-check" in cli("games").out
    assert (pig["name"], pig["players"], pig["options"]) == ("Pig", [2, 6], {"target": 100})
    assert pig["editions"] == ["default"] and {"random", "search", "hold-20"} <= set(pig["bots"])


def test_simulate_writes_a_row_a_game(cli):
    run = ["simulate", "pig", "--games", 6, "--jobs", 1, "--bots", "hold-20,random", "--rotate"]
    summary = cli(*run, "--out", "rows.jsonl", "--json").json
    cli(*run, "--out", "rows.csv")
    rows = read_rows("rows.jsonl")
    assert " ".join(rows[0]) == "seed bots ending winners scores turns decisions stats"
    assert rows[0]["seed"] == rows[1]["seed"] != rows[2]["seed"]
    assert rows[0]["bots"] == rows[1]["bots"][::-1] == ["hold-20", "random"]
    assert summary["metrics"]["turns"]["estimate"] == sum(row["turns"] for row in rows) / 6
    sheet = list(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    assert [json.loads(row["scores"]) for row in sheet] == [row["scores"] for row in rows]


def test_a_capped_game_is_stalled_and_has_no_winners(cli):
    summary = cli(
        "simulate", "pig", "--games", 3, "--max-turns", 1, "--jobs", 1, "--out", "r.jsonl", "--json"
    )
    assert summary.status == 0 and summary.json["metrics"]["stall_rate"]["estimate"] == 1
    assert [(r["ending"], r["winners"], r["turns"]) for r in read_rows("r.jsonl")] == [
        ("stalled", [], 1)
    ] * 3


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate chef-chek", "Did you mean 'chef-check'"),
        ("simulate no/such/folder", "There is no folder"),
        ("simulate .", "holds a rules.py"),
        ("simulate pig --set targt=5", "Did you mean 'target'"),
        ("simulate pig --set target=0", "from 1 to 500"),
        ("simulate pig --set target", "NAME=VALUE"),
        ("simulate pig --bots hold20", "Did you mean 'hold-20'"),
        ("simulate pig --bots search:0", "from 1 to 1,000,000 playouts"),
        ("simulate pig --bots random,random,random", "3 bots were named for 2 players"),
        ("simulate pig --edition defualt", "Did you mean 'default'"),
        ("simulate pig --players 9", "2 to 6 players"),
        ("simulate pig --games 0", "from 1 to"),
        ("simulate pig --games many", "--games"),
        ("simulate pig --seed -1", "from 0 to"),
        ("simulate pig --jobs 0", "from 1 to"),
        ("simulate pig --out rows.txt", ".jsonl or .csv"),
        ("simulate pig --out nowhere/rows.csv", "no folder nowhere"),
        ("simulate chef-check --set hand_size=20 --jobs 1", "Lower hand_size"),
        ("playtest pig --time 0", "from 1 to"),
        ("playtest pig --time nan", "from 1 to"),
        ("playtest pig --out rules.py", "must end in .html"),
        ("playtest pig --plan lots", "NAME=COUNT"),
        ("playtest pig --plan randm/explore=5 --jobs 1", "Did you mean 'random/explore'"),
        ("check pgi", "Did you mean 'pig'"),
        ("replay nothing.json", "There is no file"),
        ("simulat pig", "simulate"),
    ],
)
def test_bad_input_gets_one_clear_message(cli, tmp_path, command, message):
    result = cli(*command.split(), "--json")
    assert result.status == 2 and message in result.json["error"] and list(result.json) == ["error"]
    assert result.err == result.json["error"] + "\n" and list(tmp_path.iterdir()) == []


CRASHES = """
    class Crash(Game):
        def turn(self, player):
            self.say("{player} picks {n}", player=player, n=self.ask(player, "Pick", [1, 2]))
            if self.turns == 3:
                self.trip(player)

        def trip(self, player):
            self.ask(player, "Pick", 7)  # <- here
"""


def test_a_crash_shows_the_designers_lines_and_saves_the_record(cli, tmp_path):
    folder = write_game(tmp_path, CRASHES)
    Path("rows.csv").write_text("good")
    result = cli("simulate", folder, "--jobs", 1, "--out", "rows.csv")
    file, line = blamed_line(folder)
    assert result.status == 1 and f"{file}, line {line}" in result.err
    assert set(re.findall(r"\w+\.py", result.err)) == {"rules.py"}
    assert "Turn 3: Player 1 picks" in result.err and Path("rows.csv").read_text() == "good"
    (record,) = Path().glob("crash-*.json")
    assert f"Seed: {json.loads(record.read_text())['seed']}" in result.err
    again = cli("replay", record)
    assert again.status == 1 and "breaks off in turn 3" in again.out and f"line {line}" in again.err


@pytest.mark.parametrize(("command", "jobs"), [("simulate", 2), ("playtest", 1)])
def test_a_loop_that_never_asks_is_stopped_and_named(cli, tmp_path, impatience, command, jobs):
    rules = "class Spin(Game):\n    def turn(self):\n        while True: self.roll()  # <- here"
    folder = write_game(tmp_path, rules)
    result = cli(command, folder, "--jobs", jobs)
    assert result.status == 1 and "without asking" in result.out + result.err
    assert f"line {blamed_line(folder)[1]}" in result.out + result.err


def test_playtest_gives_findings_with_witnesses_that_replay(cli):
    result = cli(*ORCAS, "--json")
    finding = result.json["findings"][0]
    assert (result.status, finding["kind"], finding["games"]) == (0, "shortage", 100)
    assert finding["interval"][0] <= finding["estimate"] <= finding["interval"][1]
    witness = finding["witness"]
    assert ".take()" in Path(witness["file"]).read_text().splitlines()[witness["line"] - 1]
    assert "no boat left to place" in cli("replay", witness["record"]).out


def test_the_printed_plan_repeats_a_timed_playtest(cli, monkeypatch, tmp_path):
    # Neither a busy machine nor a first import may eat the few seconds that the finding needs.
    import_module("scipy.special")
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path / "cache"))
    with pytest.MonkeyPatch.context() as patch:
        for clock in ("time", "perf_counter"):
            patch.setattr(time, clock, time.process_time)
        first = cli("playtest", "tic-tac-toe", "--time", 8, "--jobs", 1, "--seed", 4)
    page = Path("report.html").read_text()
    command = shlex.split(first.out.rpartition("Repeat: kibitz")[2])
    assert "Going first" in first.out and cli(*command, "--jobs", 2).out == first.out
    assert re.sub(r"(clip|gradient_)\d+", "", Path("report.html").read_text()) == re.sub(
        r"(clip|gradient_)\d+", "", page
    )


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_one_offline_page_with_findings_first(cli):
    cli(*ORCAS)
    page = Page("report.html")
    parts = [
        "boats run out",
        "Turn 1",
        "Wins by seat",
        "Game length",
        "Endings",
        "Scores over",
        "duels",
    ]
    places = [page.text.index(part) for part in parts]
    assert places == sorted(places) and page.tags.count("svg") == 8
    assert page.links == [] and "script" not in page.tags


def test_a_games_words_stay_text_everywhere(cli, tmp_path):
    words = "=<script>[bold]x</script>"
    rules = f"""
        class Odd(Game):
            title = {words!r}
            odd = stat({words!r})

            def turn(self):
                print("debugging")
                self.say({words!r})
                self.end({words!r})
    """
    folder = write_game(tmp_path, rules)
    run = ["playtest", folder, "--jobs", 1, "--plan", "random/explore=20,random/confirm=20"]
    assert words in cli(*run).out and cli(*run, "--json").json["findings"][0]["kind"] == "ties"
    page = Page("report.html")
    assert "script" not in page.tags and page.text.count(words) >= 5
    cli("simulate", folder, "--games", 1, "--jobs", 1, "--out", "rows.csv")
    assert next(csv.DictReader(Path("rows.csv").read_text().splitlines()))["ending"] == f"'{words}"


def test_rotation_plays_each_seating_once_and_counts_a_seed_as_one_observation(cli):
    run = ["simulate", "pig", "--players", 4, "--games", 400, "--jobs", 1, "--set", "target=20"]
    run += ["--bots", "hold-20,random,hold-20,random", "--json"]
    rotated, fixed = cli(*run, "--rotate", "--out", "rows.jsonl").json, cli(*run).json
    rows = read_rows("rows.jsonl")
    assert len({(row["seed"], *row["bots"]) for row in rows}) == 400
    assert len({row["seed"] for row in rows}) == 200
    widths = [
        b - a for a, b in (result["metrics"]["turns"]["interval"] for result in (rotated, fixed))
    ]
    assert widths[0] > 1.25 * widths[1]
    assert rotated["bot_wins"]["hold-20"]["interval"][1] <= 0.5
