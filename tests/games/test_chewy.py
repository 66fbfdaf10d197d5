import pytest
from serving import Server

from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario

GAME = "chewy"
RULES = Scenario(GAME).rules
Bear, Moment = RULES.Bear, RULES.Moment
KNACK = RULES.Knack(colours=5, eat=True, hand_speed=7, hang=20, catch_size=62, wobble=9)
PLUSHIE = KNACK._replace(eat=False)
BEARS = tuple(Bear(at // 2, 40 + 70 * (at // 2), 300 + 60 * (at % 2)) for at in range(10))
START, OTHER = Moment(BEARS), {"other": ()}
IN_PALM, BALANCED = 1, 3


def wait(now, ticks, knack=KNACK):
    for _ in range(ticks):
        now = now if now.over else knack.tick(now, {})
    return now


def fetch(now, bear, knack=KNACK, off=0):
    """Throw to height 5, go to a bear, and come back to `off` pixels from the catch."""
    now = knack.tick(now, {"throw": (5,)})
    now = wait(knack.tick(now, {"reach": (bear.x, bear.y)}), 45, knack)
    now = knack.tick(now, {"reach": (now.bag.x + off, now.bag.y), **OTHER})
    return wait(now, 104, knack)


def flip(now, after=38):
    return KNACK.tick(wait(KNACK.tick(now, OTHER), after), OTHER)


def started(**settings):
    table = Scenario(GAME, **settings)
    table.game.bears = tuple(bear for bear in BEARS if bear != BEARS[0])
    table.game.won = (0,)
    table.start()
    return table


def test_ten_bears_are_scattered_two_of_each_colour():
    layouts = [Scenario(GAME, seed=seed).game.bears for seed in (1, 2)]
    assert sorted(bear.colour for bear in layouts[0]) == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert len({bear[1:] for bear in layouts[0]}) == 10 and layouts[0] != layouts[1]
    assert len(Scenario(GAME, copies=50).game.bears) == 250
    with pytest.raises(BadInput, match="copies must be 2 or more"):
        Scenario(GAME, copies=1)


def test_a_higher_throw_gives_more_time_and_a_harder_catch():
    low, high = (KNACK.tick(START, {"throw": (height,)}) for height in (1, 9))
    assert not wait(low, 71).bag.height and wait(high, 230).bag.height
    assert (KNACK.ring(low.bag), KNACK.ring(high.bag)) == (57, 17)
    assert high.bag.x - 245 == 9 * (low.bag.x - 245) != 0


@pytest.mark.parametrize(("off", "dropped"), [(37, ""), (38, "bag")])
def test_the_hand_must_be_back_in_the_ring(off, dropped):
    assert fetch(START, BEARS[4], off=off).dropped == dropped


def test_only_one_bear_is_grabbed_and_only_of_a_new_colour():
    now = KNACK.tick(START._replace(won=(2,)), {"throw": (9,)})
    held = []
    for bear in (BEARS[5], BEARS[7], BEARS[9]):
        now = wait(KNACK.tick(now, {"reach": (bear.x, bear.y)}), 30)
        held.append(now.hand.bear)
    assert held == [-1, 3, 3] and len(now.bears) == 9


def test_the_hand_grabs_wherever_it_stops():
    for x, y in [*RULES.SPOTS, (180, 360)]:
        now = KNACK.tick(Moment((Bear(1, x, y),)), {"throw": (9,)})
        assert wait(KNACK.tick(now, {"reach": (x, y)}), 50).hand.bear == 1


def test_a_caught_bear_must_be_tossed_and_flipped_before_the_next_throw():
    now = fetch(START, BEARS[4])
    assert now.other[:2] == (IN_PALM, 2) and now.won == ()
    assert not KNACK.tick(now, {"throw": (5,)}).bag.height
    assert KNACK.tick(flip(now), {"throw": (5,)}).bag.height == 5


@pytest.mark.parametrize(("after", "dropped"), [(25, "bear"), (26, ""), (50, ""), (51, "bear")])
def test_the_flip_must_come_as_the_bear_lands(after, dropped):
    assert flip(fetch(START, BEARS[4]), after).dropped == dropped


def test_a_balanced_bear_slides_off_unless_it_is_steadied():
    now = wait(flip(fetch(START, BEARS[4])), 150)
    assert now.other.stage == BALANCED and wait(now, 100).dropped == "bear"
    assert not wait(KNACK.tick(now, OTHER), 100).over
    leans = [KNACK.tick(now, {"throw": (height,)}).other.lean for height in (1, 9)]
    assert leans[1] - leans[0] == 160


def test_a_bear_is_eaten_after_the_next_grab_and_catch_but_not_an_empty_one():
    balanced = flip(fetch(START, BEARS[4]))
    assert fetch(balanced, BEARS[5]).won == ()
    now = fetch(balanced, BEARS[6])
    assert now.won == (2,) and now.other[:2] == (IN_PALM, 3)


def test_any_bear_will_do_for_the_last_grab():
    now = fetch(flip(fetch(START._replace(won=(0, 1, 3, 4)), BEARS[4])), BEARS[6])
    assert now.over and sorted(now.won) == [0, 1, 2, 3, 4]


def test_in_the_first_edition_bears_go_straight_to_the_pile():
    assert fetch(fetch(START, BEARS[4], PLUSHIE), BEARS[6], PLUSHIE).won == (2, 3)
    assert Scenario(GAME, edition="first").game.catch_size < Scenario(GAME).game.catch_size


@pytest.mark.parametrize(("edition", "kept"), [("default", (0,)), ("first", ())])
def test_a_miss_scatters_what_is_held_and_the_clock_runs_on(edition, kept):
    table = started(edition=edition)
    for bear in (BEARS[5], BEARS[7]):
        table.answer([(49, "throw", 1), (50, "reach", bear.x, bear.y)])
    game = table.game
    assert game.won == kept and len(game.bears) == 10 - len(kept) and BEARS[5] not in game.bears
    assert (game.seconds, game.misses, table.ending) == (2 * 121 / 60, 2, None)


def test_a_turn_with_no_throw_ends_in_a_rest_which_is_no_miss():
    table = started()
    table.answer([])
    assert table.game.seconds == 120 and table.log()[-1] == "Player 1 takes a rest"
    assert table.game.misses == 0


@pytest.mark.parametrize("edition", ["default", "first"])
def test_five_colours_win(edition):
    table = started(edition=edition)
    table.answer(table.choice_of("random@3").inputs)
    assert (table.ending, table.scores, len(table.winners)) == ("colours", [5], 1)
    assert table.log()[-1] == f"Player 1 has every colour in {table.game.seconds:.1f} seconds"


def test_the_table_refuses_a_forged_win(tmp_path):
    with Server(tmp_path) as server:
        [page] = server.seat(GAME, people=1)
        start = page.state["game"]["view"]["question"]["start"]

        def send(inputs, end):
            made = {"inputs": inputs, "end": end}
            return page.ask("answer", seat=0, keys=[], asked=page.question["key"], made=made)

        forged = start | {"won": [0, 1, 2, 3, 4], "over": True}
        assert "do not give that result" in send([[0, "throw", 1]], forged)
        assert "out of range" in send([[0, "throw", 99]], forged)
        assert send([], start) is None and page.result is None
        page.close()
