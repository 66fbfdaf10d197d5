"""The regression finds a known effect, and its intervals are as wide as they should be."""

from collections import Counter

import numpy as np

from kibitz.lab.balance.figures.effects import Effects, wins_of
from kibitz.lab.balance.games.results import Row

COLUMNS, CHANCE, PLACEBOS = 20, 0.1, range(8, 20)


def row_of(game, has_won, lead, lots, doses):
    return Row(game, float(has_won), lead, 0, lots, doses, Counter(), Counter(), [])


def effects_of(seed, games, sizes):
    """Two seats. The first column adds one of `sizes`, by policy, to the chance of winning."""
    random = np.random.default_rng(seed)
    lots = (random.random((games, 2, COLUMNS)) < CHANCE).astype(float)
    lots = lots[:, 0] - lots[:, 1]
    wins = random.random(games) < 0.5 + np.resize(sizes, games) * lots[:, 0]
    rows = [
        row_of(game, won == (sign > 0), 0, sign * lots[game], sign * lots[game])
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


def test_a_ban_is_not_set_against_the_bans_that_only_those_who_escape_it_can_meet():
    covered = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        doses = random.random((1000, 2)) < 0.4
        doses[:, 1] &= ~doses[:, 0]
        lots = doses - 0.4 * np.transpose([np.ones(1000), ~doses[:, 0]])
        wins = random.random(1000) < 0.8 - 0.5 * doses.any(1)
        rows = [row_of(at, wins[at], 0, lots[at], doses[at]) for at in range(1000)]
        low, high = Effects(rows, wins.astype(float), 1, []).of({0: 1}).interval
        covered += -0.7 < low < -0.5 < high < -0.3
    assert covered >= 18


def test_where_no_game_is_won_a_win_is_to_beat_the_median():
    rows = [row_of(lead, False, lead, np.zeros(1), np.zeros(1)) for lead in range(5)]
    wins, are_real = wins_of(rows, False)
    assert (wins.tolist(), are_real) == ([0, 0, 0.5, 1, 1], False)
