import pytest

from kibitz import Cell
from kibitz.engine.base.errors import BadInput
from kibitz.kit import reachable
from kibitz.testing import Scenario

from helpers import tally_of

TAILS, HEADS = 1, 2
EVENT, ZOMBIE = 5, 7
FIGHT = "spend a guardian on a zombie"
DEBT, OVERRUN = "Last chance to cover a food debt", "Last chance to stop an overrun"


def founded(players=2, options=None, **state):
    """Nations with room to grow, before the first turn. `state` is set on the first of them."""
    table = Scenario("countryside", players=players, **options or {})
    for seat in range(players):
        table.answer(Cell(10 * (seat % 2), seat))
    while table.waiting_for:
        table.answer(table.options()[0])
    nation = table.players[0]
    for name, value in state.items():
        setattr(nation, name, value)
    return table, nation


def run(step, *rolls, **position):
    table, nation = founded(**position)
    table.rolls(*rolls)
    table.start(getattr(table.game, step), nation)
    return table, nation


def test_a_nation_starts_with_a_town_hall_five_plots_ten_food_and_a_guardian():
    table, _ = founded(3)
    assert [(len(n.plots), n.score, n.food, n.guardians) for n in table.players] == [
        (5, 5, 10, 1)
    ] * 3
    assert len(table.game.city.pieces()) == 18


@pytest.mark.parametrize(
    ("hall", "border"), [("d1", ["c1", "d2"]), ("d2", ["c2", "d1", "d3", "f2"])]
)
def test_a_plot_borders_the_nation_and_only_a_bridge_crosses_the_river(hall, border):
    table = Scenario("countryside", players=1)
    table.answer(hall)
    assert sorted(table.labels()) == border


def test_a_plot_need_not_touch_the_town_hall():
    table = Scenario("countryside", players=1)
    table.answer("a1")
    table.answer("a2")
    assert sorted(table.labels()) == ["a3", "b1", "b2"]


def test_the_banks_are_joined_by_bridges_alone():
    city = Scenario("countryside", players=6).game.city
    bridges = [at for at in city if Cell(at.column + 2, at.row) in city.neighbours(at)]
    assert len(reachable(Cell(0, 0), 99, city.neighbours)) == len(city) - 1
    assert Cell(10, 0) not in reachable(Cell(0, 0), 99, city.neighbours, blocked=bridges)


def test_a_nation_that_is_hemmed_in_claims_any_free_block():
    table = Scenario("countryside", players=3)
    for hall in ("a1", "a2", "b1"):
        table.answer(hall)
    assert table.options() == table.game.city.empty_spaces()


def test_the_map_never_runs_out():
    table, _ = founded(3, {"start_plots": 50})
    assert (table.scores, len(table.game.city.pieces())) == ([50] * 3, 153)


def test_a_situation_die_with_too_few_faces_is_refused():
    with pytest.raises(BadInput, match="Raise situation_die"):
        Scenario("countryside", zombie_faces=9)


@pytest.mark.parametrize(
    ("roll", "gains"),
    [(1, "plot"), (4, "plot"), (5, "event"), (6, "event"), (7, "zombie"), (10, "zombie")],
)
def test_the_situation_roll(roll, gains):
    table, nation = run("turn", roll, 1)
    seen = (table.prompt == "Claim a plot", nation.guardians == 2, nation.zombies == 1)
    assert seen == (gains == "plot", gains == "event", gains == "zombie")


def test_fewer_zombie_faces_leave_more_for_plots():
    table, _ = run("turn", 7, options={"zombie_faces": 1})
    assert table.prompt == "Claim a plot"


@pytest.mark.parametrize(
    ("event", "guardians", "zombies", "food"),
    [
        (1, 2, 0, [10, 10]),
        (2, 3, 0, [10, 10]),
        (3, 1, 0, [11, 11]),
        (6, 1, 1, [10, 10]),
        (7, 1, 2, [10, 10]),
        (9, 1, 0, [8, 10]),
        (10, 1, 0, [9, 9]),
    ],
)
def test_events_without_a_choice(event, guardians, zombies, food):
    table, nation = run("turn", EVENT, event)
    assert (nation.guardians, nation.zombies, table.timing) == (guardians, zombies, "window")
    assert [each.food for each in table.players] == food


def test_event_4_feeds_any_nation():
    table, nation = run("turn", EVENT, 4)
    assert table.labels() == ["Player 1", "Player 2"]
    assert table.choice_of("loner") is nation
    table.answer("Player 2")
    assert [each.food for each in table.players] == [10, 12]


def test_event_5_gives_two_plots():
    table, nation = run("turn", EVENT, 5)
    table.answer(table.options()[0])
    table.answer(table.options()[0])
    assert (nation.score, table.timing) == (7, "window")


def test_event_8_crosses_out_a_plot_for_good():
    table, nation = run("turn", EVENT, 8)
    table.answer(block := nation.plots[0])
    assert (nation.score, block in nation.plots) == (4, False)
    assert block not in table.game.free_blocks()


def test_event_8_spares_plots_with_zombies():
    table, nation = run("turn", EVENT, 8, zombies=5)
    assert (nation.score, table.timing) == (5, "window")


def test_production_flips_a_coin_for_each_plot_without_a_zombie():
    _, nation = run("production", HEADS, TAILS, HEADS, HEADS, HEADS, zombies=2)
    assert nation.food == 12


@pytest.mark.parametrize(("coin", "still_short"), [(HEADS, False), (TAILS, True)])
def test_one_head_ends_a_shortage(coin, still_short):
    _, nation = run("production", coin, *[TAILS] * 4, in_shortage=True)
    assert nation.in_shortage == still_short


def test_consumption_down_to_nothing_is_no_debt():
    table, nation = run("consumption", 4, food=4)
    assert (nation.food, nation.in_shortage, table.prompt == DEBT) == (0, False, False)


def test_a_debt_is_written_off_and_starts_a_shortage():
    table, nation = run("consumption", 6, food=2)
    table.let_pass()
    assert (nation.food, nation.in_shortage, table.ending) == (0, True, None)


def test_a_debt_in_a_shortage_is_famine_even_on_another_turn():
    table, nation = founded(food=0, in_shortage=True)
    table.rolls(EVENT, 10)
    table.start(table.game.turn, table.game.after(nation))
    table.let_pass()
    assert (table.ending, table.winners) == ("famine", [])


def test_a_gift_can_cover_a_debt_but_does_not_end_a_shortage():
    table, nation = run("consumption", 1, food=0, in_shortage=True)
    friend = table.players[1]
    assert table.prompt == DEBT
    table.answer("1 food to Player 1", by=friend)
    table.let_pass()
    assert (nation.food, friend.food, nation.in_shortage, table.ending) == (0, 9, True, None)


def test_each_tail_adds_a_zombie_which_does_not_flip():
    _, nation = run("infection", TAILS, HEADS, TAILS, zombies=2)
    assert nation.zombies == 3


@pytest.mark.parametrize(("fights", "zombies"), [(False, 3), (True, 1)])
def test_a_new_zombie_does_not_flip_and_guardians_kill_old_ones_first(fights, zombies):
    table, nation = run("turn", ZOMBIE, *[TAILS] * 12, zombies=1)
    if fights:
        table.answer(FIGHT, by=nation)
    for _ in range(3):
        table.let_pass()
    assert (nation.zombies, nation.guardians) == (zombies, 1 - fights)


def test_a_zombie_is_old_by_the_next_turn():
    table, nation = run("infection", 1, zombies=1, new_zombies=1)
    table.let_pass()
    assert (nation.zombies, nation.new_zombies) == (1, 0)


def test_the_town_hall_falls_last():
    table, _ = run("turn", ZOMBIE, zombies=4)
    assert table.prompt != OVERRUN
    table, _ = run("turn", ZOMBIE, zombies=5)
    table.let_pass()
    assert (table.ending, table.winners) == ("overrun", [])


def test_a_borrowed_guardian_can_stop_an_overrun():
    table, nation = run("turn", ZOMBIE, zombies=5, guardians=0)
    assert table.prompt == OVERRUN
    table.answer("1 guardian to Player 1", by=table.players[1])
    table.answer(FIGHT, by=nation)
    table.let_pass()
    assert (nation.zombies, table.players[1].guardians, table.ending) == (5, 0, None)


@pytest.mark.parametrize(
    ("plots", "zombies", "ending"), [(5, 0, "won"), (6, 0, "won"), (4, 0, None), (5, 1, None)]
)
def test_all_win_when_all_have_the_plots_and_no_zombie(plots, zombies, ending):
    table, nation = founded(options={"goal_plots": 5}, in_shortage=True)
    table.players[1].score, table.players[1].zombies = plots, zombies
    table.start(table.game.infection, nation)
    table.let_pass()
    assert (table.ending, table.winners) == (ending, list(table.players) if ending else [])


@pytest.mark.parametrize("danger", [{"zombies": 1}, {"in_shortage": True}, {"food": 0}])
def test_the_objective_counts_dangers(danger):
    table, nation = founded(**danger)
    assert table.game.objective(nation) < table.game.objective(table.players[1])


@pytest.mark.parametrize(
    ("step", "roll", "state", "gift"),
    [
        ("turn", ZOMBIE, {"guardians": 0}, "1 guardian to Player 1"),
        ("consumption", 3, {"food": 0, "in_shortage": True}, "1 food to Player 1"),
    ],
)
def test_a_neighbour_helps_where_a_loner_waits(step, roll, state, gift):
    table, _ = run(step, roll, **state)
    assert str(table.choice_of("neighbour", by=table.players[1])) == gift
    assert table.choice_of("loner", by=table.players[1]) is None


@pytest.mark.parametrize(("food", "gift"), [(2, "1 food to Player 2"), (3, "None")])
def test_a_neighbour_gives_away_scraps_that_a_debt_would_wipe_out(food, gift):
    table, nation = run("production", *[TAILS] * 5, food=food)
    assert str(table.choice_of("neighbour", by=nation)) == gift


@pytest.mark.parametrize(
    ("players", "goal_plots", "start_food", "start_guardians"),
    [(2, 10, 10, 6), (2, 8, 0, 20), (3, 7, 10, 4), (4, 6, 3, 3), (6, 6, 20, 2)],
)
def test_neighbours_win_more_often_than_loners(players, goal_plots, start_food, start_guardians):
    games = 40
    options = {
        "goal_plots": goal_plots,
        "start_food": start_food,
        "start_guardians": start_guardians,
    }
    loners, neighbours = (
        tally_of("countryside", games, players=players, options=options, bots=[bot]).won
        for bot in ("loner", "neighbour")
    )
    assert 0.05 * games <= loners <= 0.9 * games
    assert neighbours > loners
