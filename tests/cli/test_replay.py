import json
import shutil
from pathlib import Path

import pytest

from kibitz.folder.catalogue import BUNDLED
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, record_game


@pytest.fixture
def record(cli):
    path = Path("game.json")
    path.write_text(record_game(plan_trial(load_game("crazy-eights")), 0).to_text())
    return path


def test_a_replay_ends_as_the_simulated_game_did(cli, record):
    cli("simulate", "crazy-eights", "--games", 1, "--jobs", 1, "--out", "row.jsonl")
    row, replay = json.loads(Path("row.jsonl").read_text()), cli("replay", record, "--json").json
    del row["stats"]
    assert {name: replay[name] for name in row} == row and replay["warnings"] == []


def test_a_replay_can_be_read_from_one_seat(cli, record):
    assert "a card" not in cli("replay", record).out
    told = cli("replay", record, "--seat", 1).out
    assert "Player 2 draws a card" in told and "Player 1 draws a card" not in told


def test_a_person_is_not_called_a_bot(cli, record):
    Path(record).write_text(Path(record).read_text().replace('["random"', '["person"'))
    assert "Player 1: a person, Player 2: random bot" in cli("replay", record).out


def test_under_other_rules_it_replays_up_to_the_divergence(cli, record):
    rules = Path(shutil.copytree(BUNDLED / "crazy-eights", "mine"), "rules.py")
    rules.write_text(rules.read_text().replace("draws < self.most_draws", "self.turns < 6"))
    result = cli("replay", record, "--game", "mine")
    assert result.status == 0 and "Turn 5" in result.out and "The replay stops" in result.out
    assert "rules have changed" in result.err and "leaves the record in turn" in result.err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(version=2), "newer Kibitz"),
        (lambda data: data.pop("format"), "not a Kibitz record"),
        (lambda data: data.pop("seed"), "damaged: its 'seed'"),
        (lambda data: data.update(seed=data["seed"] - 1), "damaged"),
        (lambda data: data.update(players=99), "damaged"),
        (lambda data: data.update(options={"hand_size": []}), "damaged"),
        (lambda data: data.update(digest="0"), "does not end as it did"),
        (lambda data: data["answers"].pop(), "the record ends"),
        (lambda data: data["answers"].append([0, ["pass"]]), "the game is over"),
        (lambda data: data["answers"].insert(0, "pass"), "answer 1 is not a seat"),
        (lambda data: data.update(game="/gone/away"), "--game"),
    ],
)
def test_a_damaged_or_newer_record_says_so(cli, record, change, message):
    data = json.loads(record.read_text())
    change(data)
    record.write_text(json.dumps(data))
    result = cli("replay", record)
    assert (result.status, result.out) == (2, "") and message in result.err


@pytest.mark.parametrize("keep", [0, 1, 200, -5])
def test_a_record_cut_short_says_so(cli, record, keep):
    record.write_bytes(record.read_bytes()[:keep])
    result = cli("replay", record)
    assert result.status == 2 and "damaged" in result.err
