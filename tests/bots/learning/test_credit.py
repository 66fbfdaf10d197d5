"""A pick's credit goes by turns, not by how many questions follow it."""

from dataclasses import replace

import numpy as np
import pytest

from kibitz.bots.learning.ppo.credit import DISCOUNT, Aims, credit, scale_of, with_defeats
from kibitz.bots.learning.ppo.experience import Trajectories


def batch_of(seats, wins, gain=0.0):
    """Each seat is a list of the turns that pass after each of its picks."""
    waits, lengths = np.concatenate(seats), np.array([*map(len, seats)])
    none, ones = np.zeros(len(waits), bool), np.ones(len(waits), int)
    picks = {"counts": 2 * ones, "chosen": 0 * ones, "chances": ones / 2, "leanings": None}
    course = {"gains": gain * waits, "waits": waits, "circled": none, "optional": none}
    return Trajectories(
        lengths, np.array(wins, float), np.zeros(len(wins), bool), **picks, **course
    )


def test_asking_for_more_questions_does_not_put_off_a_loss():
    brisk, dawdling = [1, 1, 0], [0, 0, 0, 1, 1, 0]
    batch = batch_of([brisk, dawdling, brisk], [0, 0, 1])
    advantages, _ = credit(batch, np.zeros((len(batch.waits), 2)), Aims(1, 0, 1, 0), 0.8)
    assert advantages[len(brisk)] == pytest.approx(advantages[0], rel=0.02)


def test_a_score_that_grows_steadily_is_all_level_and_no_luck():
    level, spread = scale_of(batch_of([[1] * 99 + [0]], [np.nan], gain=3.0))
    assert level > 100 and spread < 1e-6


def test_the_last_gain_of_an_unfinished_game_does_not_feed_on_the_critics_own_guess():
    batch = batch_of([[1, 1]], [np.nan], gain=1.0)
    targets = [credit(batch, np.full((2, 2), guess), Aims(1, 1, 1, 5), 0.8)[1] for guess in (0, 9)]
    assert targets[0][-1, 1] == pytest.approx(targets[1][-1, 1])


@pytest.mark.parametrize("gain", [-1.0, 1.0])
def test_an_early_defeat_is_worse_than_a_long_game_whichever_way_the_objective_goes(gain):
    batch = with_defeats(replace(batch_of([[1], [1] * 30], [0, 0], gain), beaten=np.ones(2, bool)))
    _, targets = credit(batch, np.zeros((31, 2)), Aims(1, 1, 1, 0), DISCOUNT)
    assert targets[0, 1] < targets[1, 1]
