"""The regression finds a known effect, and its intervals are as wide as they should be."""

from collections import Counter

import numpy as np

from kibitz.lab.balance.figures.effects import Effects, wins_of
from kibitz.lab.balance.games.results import Row

COLUMNS, CHANCE, PLACEBOS = 20, 0.1, range(8, 20)


def effects_of(seed, games, sizes):
    """Two seats. The first column adds one of `sizes`, by policy, to the chance of winning."""
    random = np.random.default_rng(seed)
    lots = (random.random((games, 2, COLUMNS)) < CHANCE).astype(float)
    lots = lots[:, 0] - lots[:, 1]
    wins = random.random(games) < 0.5 + np.resize(sizes, games) * lots[:, 0]
    rows = [
        Row(game, float(won == (sign > 0)), 0, 0, sign * lots[game], Counter(), Counter(), [])
        for game, won in enumerate(wins)
        for sign in (1, -1)
    ]
    return Effects(rows, wins_of(rows, True)[0], len(sizes), PLACEBOS)


def test_intervals_cover_the_truth_and_seldom_flag_what_does_nothing():
    fits = [effects_of(seed, 600, [0.3, 0.3]) for seed in range(40)]
    real = [fit.of({0: 1}).interval for fit in fits]
    idle = [fit.of({column: 1}).interval for fit in fits for column in range(1, 8)]
    assert sum(low < 0.3 < high for low, high in real) >= 37 and min(low for low, _ in real) > 0
    assert sum(not low < 0 < high for low, high in idle) <= 0.05 * len(idle)


def test_two_policies_that_disagree_widen_the_interval():
    agreed, split = (effects_of(1, 4000, sizes).of({0: 1}) for sizes in ([0.2, 0.2], [0, 0.4]))
    assert agreed.interval[0] > 0.1 and split.interval[0] < 0


def test_where_no_game_is_won_a_win_is_to_beat_the_median():
    rows = [Row(lead, 0, lead, 0, np.zeros(1), Counter(), Counter(), []) for lead in range(5)]
    wins, are_real = wins_of(rows, False)
    assert (wins.tolist(), are_real) == ([0, 0, 0.5, 1, 1], False)
