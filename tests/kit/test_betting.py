from dataclasses import dataclass
from fractions import Fraction
from random import Random

import pytest

from kibitz.engine.base.errors import RulesError
from kibitz.kit import Betting, best_of, split_pot


@dataclass(eq=False)
class Seat:
    score: int
    bet: int = 0
    staked: int = 0


@pytest.mark.parametrize(
    ("pot", "shares"), [(9, [3, 3, 3]), (10, [4, 3, 3]), (11, [4, 4, 3]), (1, [1, 0, 0])]
)
def test_odd_points_go_one_each_from_the_first_winner_on(pot, shares):
    assert split_pot(pot, "cab") == dict(zip("cab", shares, strict=True))


def test_a_pot_needs_a_winner():
    with pytest.raises(ValueError, match="at least one winner"):
        split_pot(3, [])


def test_the_best_hands_keep_their_order():
    assert best_of({"c": 2, "a": 1, "b": 2}) == ["c", "b"]
    assert best_of({}) == []


def seated(*stacks, blinds=None, pot_limit=True):
    """A hand with a big blind of 10, and its players from the dealer's left."""
    players = [Seat(chips) for chips in stacks]
    betting = Betting(players, 10, pot_limit)
    if blinds:
        betting.post_blinds(blinds)
    else:
        betting.open_round()
    return betting, *players


def test_the_big_blind_acts_last_and_may_still_raise():
    betting, small, big, dealer = seated(100, 100, 100, blinds=5)
    assert betting.waiting == [dealer, small, big]
    betting.call(dealer)
    betting.call(small)
    assert (betting.owed(big), betting.raises(big)) == (0, range(20, 41))
    betting.call(big)
    assert (betting.waiting, betting.pot) == ([], 30)


def test_between_two_the_dealer_posts_small_and_acts_first_only_before_the_flop():
    betting, other, dealer = seated(100, 100, blinds=5)
    assert (dealer.bet, other.bet, betting.waiting) == (5, 10, [dealer, other])
    betting.open_round()
    assert betting.waiting == [other, dealer]


def test_the_pot_limit_counts_the_call():
    betting, small, _, dealer = seated(500, 500, 500, blinds=5)
    assert betting.raises(dealer) == range(20, 36)
    betting.raise_to(dealer, 35)
    assert betting.raises(small) == range(60, 116)


def test_with_no_limit_a_raise_may_be_everything():
    betting, *_, dealer = seated(500, 500, 300, blinds=5, pot_limit=False)
    assert betting.raises(dealer) == range(20, 301)


def test_a_short_all_in_does_not_reopen_the_raising_but_two_together_may():
    betting, first, short, shorter, last = seated(500, 50, 60, 500, pot_limit=False)
    betting.raise_to(first, 30)
    assert betting.raises(short) == range(50, 51)
    betting.raise_to(short, 50)
    assert not betting.raises(first) and betting.raises(last).start == 80
    betting.raise_to(shorter, 60)
    assert betting.raises(first).start == 90


def test_nobody_raises_or_acts_against_rivals_who_are_all_in():
    betting, short, deep = seated(30, 500, pot_limit=False)
    betting.raise_to(short, 30)
    assert (betting.owed(deep), betting.raises(deep)) == (30, range(0))
    betting.call(deep)
    betting.open_round()
    assert betting.waiting == []


def test_a_short_big_blind_must_be_called_in_full_while_others_can_bet():
    betting, small, _, dealer = seated(100, 3, 100, blinds=5)
    assert betting.owed(dealer) == 10
    betting.fold(dealer)
    assert (betting.waiting, betting.return_uncalled()) == ([], {small: 2})


def test_each_all_in_caps_a_pot_and_folded_chips_stay_in():
    betting, a, b, c, d, e = seated(200, 20, 50, 200, 200, pot_limit=False)
    betting.raise_to(a, 30)
    betting.call(b)
    betting.raise_to(c, 50)
    betting.raise_to(d, 120)
    betting.call(e)
    betting.fold(a)
    assert betting.pots() == [(100, [b, c, d, e]), (100, [c, d, e]), (140, [d, e])]
    assert betting.pay_out({b: 3, c: 2, d: 2, e: 1}) == [{b: 100}, {c: 50, d: 50}, {d: 140}]
    assert [player.score for player in betting.seats] == [170, 100, 50, 270, 80]


def test_a_move_out_of_turn_or_out_of_range_is_refused_and_costs_nothing():
    betting, small, _, dealer = seated(100, 100, 100, blinds=5)
    with pytest.raises(RulesError, match="turn to bet"):
        betting.call(small)
    with pytest.raises(RulesError, match="cannot raise to 36"):
        betting.raise_to(dealer, 36)
    assert betting.pot == 15


def chip_by_chip(stakes, hands):
    """Each layer of one chip goes to the best live hands that reached it, in exact fractions."""
    won = dict.fromkeys(stakes, Fraction(0))
    for layer in range(1, max(stakes.values()) + 1):
        paid = [player for player in stakes if stakes[player] >= layer]
        best = max(hands[player] for player in paid if player in hands)
        winners = [player for player in paid if hands.get(player) == best]
        for winner in winners:
            won[winner] += Fraction(len(paid), len(winners))
    return won


@pytest.mark.parametrize("pot_limit", [True, False])
def test_random_hands_conserve_chips_and_pay_as_a_chip_by_chip_count_does(pot_limit):
    random, with_side_pots = Random(pot_limit), 0
    for _ in range(250):
        stacks = [random.randint(1, random.choice([15, 90])) for _ in range(random.randint(2, 8))]
        betting, *players = seated(*stacks, blinds=5, pot_limit=pot_limit)
        for _ in range(4):
            while betting.waiting:
                player, whim = betting.waiting[0], random.random()
                if whim < 0.3 and (totals := betting.raises(player)):
                    betting.raise_to(player, random.choice(totals))
                elif whim > 0.8 and betting.owed(player):
                    betting.fold(player)
                else:
                    betting.call(player)
                assert [each.score + each.staked for each in players] == stacks
            betting.return_uncalled()
            most = max(each.staked for each in players)
            assert all(each.staked == most or each.score == 0 for each in betting.live)
            betting.open_round()
        hands = {player: random.randint(1, 4) for player in betting.live}
        fair = chip_by_chip({player: player.staked for player in players}, hands)
        kept = {player: player.score for player in players}
        pots = len(betting.pay_out(hands))
        with_side_pots += pots > 1
        assert sum(player.score for player in players) == sum(stacks)
        assert all(abs(each.score - kept[each] - fair[each]) < pots for each in players)
    assert with_side_pots > 100
