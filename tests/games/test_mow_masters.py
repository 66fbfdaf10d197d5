from collections import Counter

import pytest

from kibitz import Cell
from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario, names

from helpers import tally_of

ROLL, CLOVER, DINNER, POOP = "roll the dice", "Clover Patch", "Dinner Time", "Dog Poop on the Blade"


def garden(*cards, steps=3, mown=(), **options):
    """One mower is on b2 and the other on d2. The cards are the next to be drawn."""
    table = Scenario("mow-masters", **options)
    me, rival = table.players
    table.stack(table.game.deck, *cards)
    for mower, square in ((me, Cell(1, 1)), (rival, Cell(3, 1))):
        mower.square, mower.steps_left = square, steps
    for square in mown:
        table.game.lawn[square] = "mown"
    table.start()
    return table, me, rival


def throw(table, mower, *rolls):
    for roll in rolls:
        table.rolls(*roll)
        table.answer(ROLL, by=mower)


@pytest.mark.parametrize(("edition", "copies"), [(None, 2), ("first", 1)])
def test_the_deck_has_a_card_for_each_square_and_equal_numbers_of_six_setbacks(edition, copies):
    table = Scenario("mow-masters", edition=edition)
    setbacks = Counter(c.name for c in table.game.deck if isinstance(c, table.rules.Setback))
    assert len(table.game.deck) == len(table.game.lawn) == 100
    assert list(setbacks.values()) == [copies] * 6
    assert [card.name for card in table.rules.SETBACKS if not card.timed] == ["Mower Broke", POOP]


def test_more_setbacks_than_squares_are_refused():
    with pytest.raises(BadInput, match="9 squares has no room for 12 setbacks"):
        Scenario("mow-masters", lawn_width=3, lawn_height=3)


def test_both_roll_at_once_and_start_on_their_own_edges():
    table = Scenario("mow-masters")
    table.start()
    assert table.timing == "race" and table.waiting_for == list(table.players)
    for mower, edge in zip(table.players, "aj", strict=True):
        throw(table, mower, [4])
        assert mower.steps_left == 4
        assert table.labels(mower) == [f"{edge}{row}" for row in range(1, 11)]


def test_a_roll_holds_up_only_the_player_who_rolls():
    table, me, rival = garden(steps=0)
    table.answer(ROLL, by=me, at=700)
    assert [table.view(mower)["question"]["opens"] for mower in (me, rival)] == [2200, 0]


def test_each_step_goes_to_one_of_eight_neighbours_and_earns_a_card():
    table, me, _ = garden(CLOVER, "Crabgrass", steps=2)
    assert sorted(table.labels(me)) == ["a1", "a2", "a3", "b1", "b3", "c1", "c2", "c3"]
    table.answer("c3", by=me)
    table.answer("c4", by=me)
    assert names(me.clippings) == [CLOVER, "Crabgrass"] and me.score == 2
    assert table.game.lawn[Cell(2, 2)] == "mown" and table.labels(me) == [ROLL]


def test_three_steps_over_two_mown_squares_earn_one_card():
    table, me, _ = garden(CLOVER, mown=[Cell(1, 2), Cell(1, 3)])
    for square in ("b3", "b4", "b5"):
        table.answer(square, by=me)
    assert (me.score, me.steps_left, len(table.game.deck)) == (1, 0, 99)


def test_the_first_to_a_square_mows_it_and_the_second_only_spends_a_step():
    table, me, rival = garden(CLOVER)
    table.answer("c2", by=rival, at=500)
    table.answer("c2", by=me, at=501)
    assert table.scores == [0, 1] and me.square == rival.square and me.steps_left == 2


def test_a_setback_stops_its_mower_while_the_rival_mows_on():
    table, me, rival = garden(DINNER, CLOVER)
    table.answer("b3", by=me)
    table.answer("d3", by=rival)
    assert table.labels(me) == [ROLL] and table.scores == [0, 1]


@pytest.mark.parametrize(
    ("setback", "rolls"),
    [
        ("Out of Gas", [(6, 6)] * 6 + [(1, 2), (1, 2), (1, 1)]),
        ("Nebby Neighbor", [(5, 6), (4, 5), (4, 6)]),
        (DINNER, [(3, 3), (1, 2), (6, 6)]),
        ("Reapply Sunscreen", [(4, 5), (4, 4), (6, 6), (3, 6)]),
        ("Mower Broke", [(1, 2), (3, 3), (4, 5), (1, 5), (2, 6)]),
        (POOP, [(1, 1), (2, 5), (3, 2)]),
    ],
)
def test_a_task_is_done_by_its_last_roll_and_the_steps_that_were_left_go_on(setback, rolls):
    table, me, _ = garden(setback)
    table.answer("b3", by=me)
    throw(table, me, *rolls[:-1])
    assert names(me.setback) == [setback]
    throw(table, me, rolls[-1])
    assert names(table.game.compost) == [setback] and me.score == 0
    assert me.steps_left == 2 and "b4" in table.labels(me)
    assert table.view()["clock"]["deadline"] is None


@pytest.mark.parametrize("grass", [0, 2])
def test_running_out_of_time_costs_one_grass_card_if_there_is_one(grass):
    table, me, _ = garden(*[CLOVER] * grass, DINNER, steps=4)
    for square in ("b3", "b4", "b5")[: grass + 1]:
        table.answer(square, by=me, at=1000)
    table.let_pass()
    assert table.game.now == 26_000 and not me.setback and ROLL not in table.labels(me)
    assert me.score == len(me.clippings) == max(grass - 1, 0)


def test_each_player_has_their_own_timer_and_a_new_task_starts_from_nothing():
    table, me, rival = garden(DINNER, DINNER, "Out of Gas")
    table.answer("b3", by=me, at=1000)
    throw(table, me, (2, 2))
    table.answer("d3", by=rival, at=9000)
    table.let_pass()
    assert not me.setback and rival.setback and table.view()["clock"]["deadline"] == 34_000
    table.answer("b4", by=me)
    throw(table, me, (1, 2))
    assert me.progress == 3


def test_an_untimed_setback_has_no_deadline_and_costs_no_card():
    table, me, _ = garden(CLOVER, POOP)
    table.answer("b3", by=me)
    table.answer("b4", by=me)
    table.rolls(2, 2)
    table.answer(ROLL, by=me, at=90_000)
    assert not me.setback and me.score == 1


@pytest.mark.parametrize(("last", "winners"), [(CLOVER, [0, 1]), ("Out of Gas", [0])])
def test_the_last_square_ends_the_game_and_the_most_grass_wins(last, winners):
    table = Scenario("mow-masters")
    table.arrange(table.game.deck, last, "Crabgrass")
    for mower in table.players:
        mower.steps_left = 1
    table.start()
    table.answer("a1", by=table.players[0])
    assert table.ending is None
    table.answer("j1", by=table.players[1])
    assert table.ending == "mown" and [mower.seat for mower in table.winners] == winners


def test_about_a_third_of_timed_setbacks_are_failed():
    tally = tally_of("mow-masters", 12, bots=["tidy"], options={"setbacks": 36, "lawn_width": 4})
    assert 0.25 < tally.stats["failed_share"].mean < 0.42


def test_tidy_heads_for_the_long_grass():
    table, me, _ = garden(mown=[Cell(x, y) for x in range(10) for y in range(10) if x + y < 18])
    assert table.choice_of("tidy", by=me) == Cell(2, 2)
