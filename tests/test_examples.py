"""The examples that are rewritten with effects and actions are the games that they were."""

from math import sqrt
from random import Random
from statistics import fmean, variance

import pytest

from kibitz.engine.decisions.directors import Director
from kibitz.engine.replay.records import digest
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import configure
from kibitz.engine.state.snapshots import position_key, restore, take_snapshot
from kibitz.folder.loading import load_game
from kibitz.notebook import load
from kibitz.table.game_host.pickling import pack, unpack

from helpers import ROOT

GAMES = 150


@pytest.mark.parametrize("name", ["cinderworks", "saltmarket", "hearthside", "fenland"])
def test_an_example_scores_and_lasts_as_its_original(name):
    folders = ROOT / "tests/cases/games" / name, ROOT / "examples" / name
    rows = [load(str(folder)).simulate(GAMES, seed=seed) for seed, folder in enumerate(folders)]
    for measure in (
        lambda row: row["turns"],
        lambda row: row["scores"][0],
        lambda row: row["scores"][-1],
    ):
        old, new = ([*map(measure, each)] for each in rows)
        assert abs(fmean(old) - fmean(new)) <= 3.5 * sqrt((variance(old) + variance(new)) / GAMES)


@pytest.mark.parametrize("name", ["cinderworks", "fenland", "hearthside", "thornwood"])
def test_a_position_survives_being_sent_to_another_process(name):
    folder = load_game(str(ROOT / "examples" / name))
    setup = configure(folder.rules)
    played, other = (Match(setup, Director(*[Random(1).random] * 2)).keep() for _ in "ab")
    played.run(until_turn=9)
    restore(other, unpack(pack(take_snapshot(played), folder), folder, other))
    assert position_key(other, with_time=True) == position_key(played, with_time=True)
    for match in (played, other):
        match.direct(Director(*[Random(2).random] * 2))
        match.run()
    assert digest(other) == digest(played)
