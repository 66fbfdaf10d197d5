from collections import Counter
from itertools import pairwise

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.engine.replay.records import parse_record
from kibitz.engine.replay.resume import replay
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, record_game
from kibitz.testing import Scenario, names

from helpers import tally_of

LEFT, RIGHT = "1 Vanilla Bowl", "1 Vanilla Shake"
MATCH, OTHER_MATCH = "2 Mint Bowls", "3 Blueberry Bowls"
DUDS = [
    f"{servings} {flavour} {dish}"
    for dish in ("Cones", "Waffle Bowls")
    for flavour in ("Chocolate", "Strawberry", "Mint", "Blueberry")
    for servings in (2, 3)
]


def race(hand=(), stack=(), rival_hand=(OTHER_MATCH, DUDS[-1]), rival_stack=(), **options):
    """A race that has begun. Stacks are listed from the top."""
    table = Scenario("scoop-speed", **options)
    me, rival = table.players
    table.arrange(table.game.left_pile, LEFT)
    table.arrange(table.game.right_pile, RIGHT)
    table.arrange(me.hand, *hand)
    table.arrange(me.stack, *reversed(stack))
    table.arrange(rival.hand, *rival_hand)
    table.arrange(rival.stack, *reversed(rival_stack))
    table.start()
    return table, me, rival


def left(card):
    return f"{card} on the left pile"


def test_the_deck_has_one_card_for_each_flavour_dish_and_number_of_servings():
    cards = Scenario("scoop-speed").rules.CARDS
    assert len({(card.flavour, card.dish, card.servings) for card in cards}) == len(cards) == 60
    for trait, count in {"flavour": 5, "dish": 4, "servings": 3, "pattern": 5}.items():
        assert list(Counter(getattr(c, trait) for c in cards).values()) == [60 // count] * count


def test_each_thirty_cards_give_a_centre_card_and_a_hand_of_four():
    table = Scenario("scoop-speed")
    assert [(len(p.hand), len(p.stack)) for p in table.players] == [(4, 25)] * 2
    assert [len(pile) for pile in table.game.piles] == [1, 1]


def test_stacks_too_big_for_the_deck_are_refused():
    with pytest.raises(BadInput, match="60 cards are too few"):
        Scenario("scoop-speed", stack_size=31)


@pytest.mark.parametrize(
    ("card", "piles"),
    [
        ("2 Vanilla Cones", ["left", "right"]),
        ("1 Mint Cone", ["left", "right"]),
        ("2 Mint Bowls", ["left"]),
        ("2 Mint Shakes", ["right"]),
        ("2 Mint Waffle Bowls", []),
    ],
)
def test_a_card_matches_either_pile_by_flavour_servings_or_dish(card, piles):
    table, me, _ = race([card])
    assert table.labels(me) == [f"{card} on the {pile} pile" for pile in piles]


def test_there_are_no_turns():
    table, me, rival = race([MATCH, "3 Mint Bowls", DUDS[0]])
    assert (table.timing, table.waiting_for) == ("race", [me, rival])
    table.answer(left(MATCH), by=me, at=400)
    table.answer(left("3 Mint Bowls"), by=me, at=700)
    table.answer(left(OTHER_MATCH), by=rival, at=701)
    assert names(table.game.left_pile) == [LEFT, MATCH, "3 Mint Bowls", OTHER_MATCH]
    assert (table.scores, table.game.now) == ([2, 1], 701)


def test_covering_a_pile_can_spoil_the_rivals_match():
    table, me, rival = race(["2 Vanilla Cones", DUDS[0]])
    table.answer(left("2 Vanilla Cones"), by=me)
    assert left(OTHER_MATCH) not in table.labels(rival)


def test_a_hand_refills_to_four():
    table, me, _ = race([MATCH, *DUDS[:3]], DUDS[3:5])
    table.answer(left(MATCH), by=me)
    assert (names(me.hand), names(me.stack)) == (DUDS[:4], [DUDS[4]])


def test_a_player_who_can_match_may_not_pull():
    table, me, _ = race([MATCH, *DUDS[:3]], DUDS[3:5])
    assert table.labels(me) == [left(MATCH)]


def test_a_stuck_player_pulls_two_cards_and_then_waits_for_the_next_play():
    table, me, rival = race(DUDS[:4], DUDS[4:9], ["1 Mint Bowl", DUDS[-1]])
    table.answer("pull cards", by=me)
    assert (names(me.hand), table.labels(me), table.game.pulls) == (DUDS[:6], [], 1)
    table.answer(left("1 Mint Bowl"), by=rival)
    assert table.labels(me) == [left(card) for card in DUDS[4:6]]


def test_a_play_allows_another_pull():
    table, me, rival = race(DUDS[:2], DUDS[2:7], ["1 Blueberry Bowl", DUDS[-1]])
    table.answer("pull cards", by=me)
    table.answer(left("1 Blueberry Bowl"), by=rival)
    assert table.labels(me) == ["pull cards"]


def test_a_hand_above_four_does_not_refill():
    table, me, _ = race(DUDS[:4], [MATCH, *DUDS[4:6]])
    table.answer("pull cards", by=me)
    table.answer(left(MATCH), by=me)
    assert (len(me.hand), len(me.stack)) == (5, 1)


def test_when_both_are_stuck_each_turns_a_card_from_the_stack_or_else_the_hand():
    table, me, rival = race(DUDS[:4], DUDS[4:8], DUDS[8:10])
    table.answer("pull cards", by=me)
    assert (table.waiting_for, table.labels()) == ([rival], DUDS[8:10])
    table.answer(DUDS[9])
    assert [pile.top.name for pile in table.game.piles] == [DUDS[6], DUDS[9]]
    assert (table.game.both_stuck, table.game.now, me.has_pulled) == (1, 1000, True)


def test_the_first_with_no_card_in_hand_or_stack_wins():
    table, me, _ = race([MATCH], ["3 Mint Bowls"])
    table.answer(left(MATCH), by=me)
    assert table.ending is None
    table.answer(left("3 Mint Bowls"), by=me)
    assert (table.ending, table.winners) == ("out", [me])


def test_two_last_cards_turned_together_share_the_win():
    table, me, rival = race(DUDS[:1], [], DUDS[1:2])
    table.answer(DUDS[0], by=me)
    table.answer(DUDS[1], by=rival)
    assert table.winners == [me, rival]


def test_the_first_edition_plays_from_the_top_of_the_stack_and_has_no_pull():
    stack = [MATCH, "2 Vanilla Cones", DUDS[1]]
    table, me, rival = race([], stack, [], [DUDS[0], OTHER_MATCH], edition="first")
    assert (table.labels(me), table.labels(rival)) == ([left(MATCH)], [])
    table.answer(left(MATCH), by=me)
    assert (names(me.hand), me.stack.top.name) == ([], "2 Vanilla Cones")


def test_in_the_first_edition_stuck_players_turn_up_the_cards_that_they_could_not_play():
    table, *_ = race([], DUDS[:2], [], DUDS[2:4], edition="first")
    assert [pile.top.name for pile in table.game.piles] == [DUDS[0], DUDS[2]]


def test_the_planner_plays_a_card_that_it_can_follow():
    table, me, _ = race([MATCH, "3 Vanilla Shakes", "2 Mint Cones"])
    assert table.choice_of("planner", by=me).card.name == MATCH


def first_seat_wins(games, *bots):
    return tally_of("scoop-speed", games, bots=list(bots), seed=1).win_shares(0).mean


def test_with_equal_bots_the_seats_win_equally():
    assert first_seat_wins(400, "random") == pytest.approx(0.5, abs=0.06)


def test_wins_rise_steadily_with_speed():
    wins = [first_seat_wins(100, f"random@{speed}", "random") for speed in (0.8, 0.9, 1, 1.1, 1.25)]
    assert all(slower < faster for slower, faster in pairwise(wins))
    assert wins[0] < 0.1 and wins[-1] > 0.9


@pytest.mark.parametrize("edition", ["default", "first"])
def test_a_record_replays_exactly(edition):
    trial = plan_trial(load_game("scoop-speed"), edition=edition, bots=["random@1.1", "planner"])
    record = parse_record(record_game(trial, 0).to_text().encode(), "it")
    assert record.ending == "out"
    assert replay(trial.setup, record).divergence is None
