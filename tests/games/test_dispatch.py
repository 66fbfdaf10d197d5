import pytest

from kibitz import Cell
from kibitz.folder.catalogue import BUNDLED
from kibitz.testing import Scenario

from helpers import tally_of

WAIT, NO_CALL = "wait a minute", 20


def at(name):
    return Cell(ord(name[0]) - ord("a"), int(name[1]) - 1)


def shift(calls, *, a="c3", b="c3", carries=(), rolls=(NO_CALL,) * 3, options=None, **dispatcher):
    """Officers A and B stand at `a` and `b`. A distant parade keeps the radio from filling in."""
    table = Scenario("dispatch", **(options or {}))
    game, rules = table.game, table.rules
    game.calls = {at("f6"): rules.Call("parade", 99, 99)}
    game.calls |= {at(place): rules.Call(*call) for place, call in calls.items()}
    for officer, place in zip(game.officers, (a, b), strict=True):
        officer.at = officer.goal = at(place)
    game.officers[0].carries = carries
    for name, value in dispatcher.items():
        setattr(table.players[0], name, value)
    table.rolls(*rolls)
    table.start()
    return table


def send(table, officer, to):
    (label,) = [label for label in table.labels() if label.startswith(f"Send {officer} to {to}")]
    table.answer(label)
    return label


def test_a_shift_starts_with_two_officers_at_the_station_and_one_easy_call():
    table = Scenario("dispatch")
    assert [str(officer.at) for officer in table.game.officers] == ["c3", "c3"]
    ((place, call),) = table.game.calls.items()
    incident = table.rules.INCIDENTS[call.name]
    assert incident.rank == 0 and place in table.rules.DISTRICTS[incident.district]


def test_officers_go_to_calls_and_posts_and_cross_the_river_only_by_a_bridge():
    table = shift({"d3": ("loud party", 3, 9)})
    goals = {str(order.to) for order in table.options() if order != WAIT}
    assert goals == {"d3", "f6", "b2", "b5", "e2", "e5"}
    assert send(table, "A", "d3").endswith("2 min away")
    assert [str(officer.at) for officer in table.game.officers] == ["d2", "c3"]


def test_a_siren_doubles_the_speed_and_nobody_works_on_arriving():
    table = shift({"d3": ("loud party", 3, 9)}, carries=("siren",))
    send(table, "A", "d3")
    call = table.game.calls[at("d3")]
    assert str(table.game.officers[0].at) == "d3" and (call.work, call.minutes) == (3, 8)


@pytest.mark.parametrize(
    ("carries", "b", "done"), [((), "a1", 1), (("toolbox",), "a1", 1), (("dog",), "c3", 5)]
)
def test_the_right_gear_and_backup_speed_up_the_work(carries, b, done):
    table = shift({"c3": ("burglary", 8, 9)}, carries=carries, b=b)
    table.answer(WAIT)
    assert table.game.calls[at("c3")].work == 8 - done


def test_a_busy_officer_can_be_called_away():
    table = shift({"c3": ("burglary", 8, 9)}, b="a1")
    send(table, "A", "f6")
    assert table.game.calls[at("c3")].work == 8


def test_an_officer_neither_works_nor_stops_at_a_call_on_the_way():
    table = shift({"d2": ("loud party", 3, 9), "d3": ("loud party", 3, 9)})
    send(table, "A", "d3")
    assert str(table.game.officers[0].at) == "d2"
    assert not any(label.startswith("Send A to d2") for label in table.labels())
    table.answer(WAIT)
    assert table.game.calls[at("d2")].work == 3


@pytest.mark.parametrize(("streak", "merit", "after"), [(0, 3, 1), (3, 6, 3)])
def test_a_call_solved_in_its_last_minute_pays_with_the_streak(streak, merit, after):
    table = shift({"c3": ("shoplifter", 2, 1)}, streak=streak)
    table.answer(WAIT)
    me = table.players[0]
    assert (me.score, me.budget, me.streak) == (merit, merit, after)


def test_a_call_that_runs_out_ends_the_streak():
    table = shift({"a1": ("shoplifter", 2, 1)}, streak=3)
    table.answer(WAIT)
    assert at("a1") not in table.game.calls
    assert (table.players[0].streak, table.game.missed, table.scores) == (0, 1, [0])


@pytest.mark.parametrize(("roll", "promotions", "calls"), [(10, 0, 2), (11, 0, 1), (11, 1, 2)])
def test_the_die_brings_more_calls_with_each_promotion(roll, promotions, calls):
    table = shift({}, rolls=[roll], promotions=promotions)
    table.answer(WAIT)
    assert len(table.game.calls) == calls


def test_there_is_always_a_call():
    table = shift({"f6": ("parade", 9, 1)}, rolls=[NO_CALL])
    table.answer(WAIT)
    assert len(table.game.calls) == 1 and table.game.missed == 1


def test_buying_takes_no_time_a_second_item_costs_double_and_a_locker_holds_two():
    table = shift({}, budget=100)
    table.answer("Buy A a dog for 10")
    assert not any("Buy A a dog" in label for label in table.labels())
    table.answer("Buy A a siren for 16")
    assert not any("Buy A" in label for label in table.labels())
    assert (table.players[0].budget, table.game.calls[at("f6")].minutes) == (74, 99)


def test_each_hire_costs_more_up_to_eight_officers():
    table = shift({}, budget=124)
    table.answer("hire an officer")
    assert table.players[0].budget == 74 and "hire an officer" not in table.labels()
    assert str(table.game.officers[2].at) == "c3"
    table = shift({}, options={"hire_price": 0})
    for _ in range(6):
        table.answer("hire an officer")
    assert "hire an officer" not in table.labels()


@pytest.mark.parametrize(("score", "promotions"), [(116, 1), (117, 2)])
def test_the_second_promotion_takes_four_times_the_merit(score, promotions):
    table = shift({"c3": ("shoplifter", 2, 5)}, score=score, promotions=1)
    table.answer(WAIT)
    assert table.players[0].promotions == promotions
    assert ("Milestone: lieutenant" in table.log()) == (promotions == 2)


def test_the_rulebook_lists_the_calls_of_the_sheet():
    rulebook = (BUNDLED / "dispatch" / "rulebook.md").read_text("utf-8").lower()
    for call in Scenario("dispatch").rules.INCIDENTS.values():
        cells = (call.name, call.rank, call.district, call.gear or "", call.work, call.minutes)
        assert " | ".join(map(str, (*cells, call.reward))) in rulebook


def test_the_planner_clearly_beats_random():
    planner, random = (
        tally_of("dispatch", 3, bots=[bot], max_turns=60).scores[0] for bot in ("planner", "random")
    )
    assert planner.mean > 5 * random.mean
