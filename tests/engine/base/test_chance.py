from collections import Counter
from random import Random

from kibitz.engine.base.chance import SEED_LIMIT, derive_seed, shuffle


def test_neighbouring_runs_share_no_games():
    seeds = [derive_seed(run, game) for run in range(20) for game in range(500)]
    assert len(set(seeds)) == len(seeds) and max(seeds) < SEED_LIMIT


def test_every_order_of_a_shuffle_is_as_likely():
    random, orders = Random(0).random, Counter()
    for _ in range(6000):
        shuffle(cards := [1, 2, 3], random)
        orders[tuple(cards)] += 1
    assert len(orders) == 6 and all(900 < count < 1100 for count in orders.values())
