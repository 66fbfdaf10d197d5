from collections import Counter
from random import Random

import pytest
from scipy import stats

from kibitz.lab.measures.formatting import percent
from kibitz.lab.stats.estimates import holm, mean, rate
from kibitz.lab.stats.tallies import moments_of


@pytest.mark.parametrize(("hits", "games"), [(0, 10), (3, 10), (999, 1000), (50, 50)])
def test_rates_agree_with_scipy(hits, games):
    test = stats.binomtest(hits, games, 0.2, alternative="greater")
    assert rate(hits, games).p_above(0.2) == pytest.approx(test.pvalue)
    wilson = stats.binomtest(hits, games).proportion_ci(method="wilson")
    assert rate(hits, games).interval == pytest.approx(tuple(wilson))


@pytest.mark.parametrize(
    ("values", "signed"),
    [([1, 2, 2, 3.5, 9], True), ([-1, 2, 2, 3.5, 9], False), ([5, 6, 6, 7.5, 9], False)],
)
def test_means_agree_with_scipy(values, signed):
    estimate, test = mean(moments_of(Counter(values)), signed=signed), stats.ttest_1samp(values, 1)
    assert estimate.interval == pytest.approx(tuple(test.confidence_interval()))
    assert estimate.p_above(1) == pytest.approx(test.pvalue / 2)


def test_what_was_never_negative_gets_no_negative_interval():
    values = [1, 2, 2, 3.5, 9]
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert low < 0 and mean(moments_of(Counter(values))).interval == pytest.approx((0, high))


@pytest.mark.parametrize(("truth", "games"), [(0.5, 20), (0.97, 20), (0.1, 200)])
def test_a_bounded_mean_covers_the_truth_even_in_short_lopsided_runs(truth, games):
    random, covered = Random(0), 0
    for _ in range(1000):
        results = Counter(int(random.random() < truth) for _ in range(games))
        low, high = mean(moments_of(results), (0, 1)).interval
        covered += low <= truth <= high
    assert covered >= 930


def test_one_game_gives_no_interval():
    assert mean(moments_of(Counter([4]))).interval is None


def test_holm_steps_down_and_stops_at_the_first_failure():
    assert holm([0.04, 0.001, 0.03, 0.015], alpha=0.05) == [False, True, False, True]


def test_a_share_is_never_rounded_to_never_or_always():
    shares = [0, 0.0003, 0.052, 0.5, 0.9996, 1]
    assert list(map(percent, shares)) == ["0%", "0.03%", "5.2%", "50%", "99.96%", "100%"]
