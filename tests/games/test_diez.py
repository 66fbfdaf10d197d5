from dataclasses import replace

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.engine.replay.records import parse_record
from kibitz.engine.replay.resume import replay
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, record_game
from kibitz.testing import Scenario, names

from helpers import tally_of

NINE = [f"Green {number}" for number in range(9)]
SPARE = "Yellow 9"


def round_of(*deck, hands=(), **options):
    """Three players, in the first race. `deck` is listed from the top."""
    table = Scenario("diez", players=3, **options)
    for player, hand in zip(table.players, hands, strict=False):
        table.arrange(player.hand, *hand)
    table.stack(table.game.deck, *deck)
    table.start()
    return table


def grabbing(card, hand=(), rival=(), then=(), **options):
    """The drawer has grabbed `card`, and the other card has gone untouched."""
    table = round_of(card, SPARE, *then, hands=[hand, rival], **options)
    table.answer(card, by=table.players[0])
    table.let_pass()
    return table, *table.players[:2]


def drawing(card, *drawn, **position):
    table, me, rival = grabbing(card, then=drawn, **position)
    table.answer("draw")
    return table, me, rival


def test_the_game_starts_with_108_cards_and_empty_hands():
    table = Scenario("diez")
    assert (len(table.game.deck), [len(p.hand) for p in table.players]) == (108, [0] * 4)


def test_everyone_races_for_two_cards_and_may_grab_only_one():
    table = round_of("Red 1", "Red 2")
    drawer, second, third = table.players
    assert (table.timing, table.waiting_for) == ("race", [drawer, second, third])
    table.answer("Red 2", by=third)
    assert (table.waiting_for, table.labels()) == ([drawer, second], ["Red 1"])
    table.answer("Red 1", by=second)
    assert [names(player.hand) for player in table.players] == [[], ["Red 1"], ["Red 2"]]


def test_the_drawer_sees_the_cards_first():
    table = round_of("Red 1", "Red 2")
    drawer, rival, _ = table.players
    turned = table.game.now
    with pytest.raises(BadInput, match="cannot answer at"):
        table.answer("Red 1", by=rival, at=turned + 299)
    table.answer("Red 1", by=drawer, at=turned + 100)
    table.answer("Red 2", by=rival, at=turned + 300)
    assert names(rival.hand) == ["Red 2"]


def test_untouched_cards_are_discarded_when_time_is_up_and_the_next_player_draws():
    table = round_of("Red 1", "Red 2")
    table.let_pass()
    assert names(table.game.discard_pile) == ["Red 1", "Red 2"]
    assert (table.game.drawer, table.game.now) == (table.players[1], 1000 + 300 + 3000 + 1000)


def test_a_duplicate_number_costs_one_to_three_cards_of_your_choice():
    table, me, _ = grabbing("Red 1", NINE[:4])
    for refused in ([], NINE[:4]):
        with pytest.raises(AssertionError, match="cannot answer"):
            table.answer(refused)
    table.answer(["Green 0", "Green 2", "Green 3"])
    assert names(me.hand) == ["Green 1", "Red 1"]
    assert names(table.game.discard_pile) == [SPARE, "Green 0", "Green 2", "Green 3"]


def test_with_no_minimum_a_duplicate_can_be_free():
    table, me, _ = grabbing("Red 1", ["Green 1"], duplicate_min=0)
    table.answer([])
    assert len(me.hand) == 2


def test_a_minimum_above_the_maximum_is_refused():
    with pytest.raises(BadInput, match="duplicate_min"):
        Scenario("diez", duplicate_min=4)


def test_a_duplicate_of_number_and_colour_costs_the_whole_hand():
    table, me, _ = grabbing("Green 1", NINE)
    assert (len(me.hand), len(table.game.discard_pile), table.game.hands_lost) == (0, 11, 1)


def test_a_skip_bars_one_round_of_grabbing_but_not_drawing():
    table = round_of("Red Skip", SPARE)
    first, skipped, third = table.players
    table.answer("Red Skip", by=skipped)
    table.let_pass()
    assert (table.game.drawer, table.waiting_for) == (skipped, [first, third])
    table.let_pass()
    assert skipped in table.waiting_for


def test_a_reverse_swaps_hands_and_is_discarded():
    table, me, rival = grabbing("Red Reverse", ["Red 1"], ["Blue 2", "Blue 3"])
    table.answer(rival)
    assert (names(me.hand), names(rival.hand)) == (["Blue 2", "Blue 3"], ["Red 1"])
    assert table.game.discard_pile.top.name == "Red Reverse"


def test_an_onlooker_follows_a_known_card_through_a_swap():
    table = round_of("Red Reverse", "Blue 2", hands=[["Red 1"], ["Blue 3"]])
    me, rival, onlooker = table.players
    table.answer("Red Reverse", by=me)
    table.answer("Blue 2", by=rival)
    table.answer(rival)
    hands = [zone["cards"] for zone in table.view(onlooker)["zones"] if zone["zone"] == "hand"]
    assert [card.get("card", {}).get("name") for card in hands[me.seat]] == ["Blue 2", None]


@pytest.mark.parametrize("special", ["Red Reverse", "Wild", "Red Draw Two", "Draw Four"])
def test_any_special_but_a_skip_may_be_declined(special):
    table, me, _ = grabbing(special, ["Red 1"], ["Blue 2"])
    table.answer("do nothing")
    assert (names(me.hand), table.game.discard_pile.top.name) == (["Red 1"], special)


def test_a_wild_takes_a_chosen_card_of_a_chosen_colour():
    table, me, rival = grabbing("Wild", [], ["Blue 2", "Red 3", "Blue 4"])
    table.answer("blue from Player 2")
    assert table.labels() == ["Blue 2", "Blue 4"]
    table.answer("Blue 4")
    assert (names(me.hand), names(rival.hand)) == (["Blue 4"], ["Blue 2", "Red 3"])


def test_a_wild_gets_nothing_from_a_player_without_that_colour():
    table, me, _ = grabbing("Wild", [], ["Blue 2"])
    table.answer("red from Player 2")
    assert (names(me.hand), table.timing) == ([], "race")


def test_a_card_taken_with_a_wild_can_be_a_duplicate():
    table, me, _ = grabbing("Wild", ["Blue 2", "Red 3"], ["Blue 2"])
    table.answer("blue from Player 2")
    table.answer("Blue 2")
    assert not me.hand


@pytest.mark.parametrize(("card", "count"), [("Red Draw Two", 2), ("Draw Four", 4)])
def test_a_draw_card_gives_two_or_four_cards(card, count):
    _, me, _ = drawing(card, *NINE)
    assert names(me.hand) == NINE[:count]


def test_a_drawn_duplicate_is_paid_for_before_the_next_card():
    table, me, _ = drawing("Red Draw Two", "Red 1", "Red 2", hand=["Green 1"])
    assert table.labels() == ["Green 1", "Red 1"]
    table.answer(["Red 1"])
    assert names(me.hand) == ["Green 1", "Red 2"]


@pytest.mark.parametrize(("answer", "count"), [("draw", 5), ("do nothing", 1)])
def test_a_drawn_draw_card_may_add_to_the_draw(answer, count):
    table, me, _ = drawing("Red Draw Two", "Draw Four", *NINE)
    table.answer(answer)
    assert names(me.hand) == NINE[:count]


def test_a_drawn_reverse_waits_until_all_cards_are_drawn():
    table, _, rival = drawing("Red Draw Two", "Red Reverse", "Red 1")
    table.answer(rival)
    assert names(rival.hand) == ["Red 1"]


def test_a_drawn_wild_waits_until_all_cards_are_drawn():
    table, me, _ = drawing("Red Draw Two", "Wild", "Red 1")
    assert (table.prompt, names(me.hand)) == ("Demand a colour", ["Red 1"])


def test_a_drawn_skip_stops_the_draw_and_bars_the_next_round_but_spares_a_waiting_reverse():
    table, me, _ = drawing("Draw Four", "Red Reverse", "Red 1", "Red Skip", "Red 2")
    assert (table.prompt, names(me.hand)) == ("Swap hands with whom?", ["Red 1"])
    table.answer("do nothing")
    assert table.waiting_for == list(table.players[1:])


def test_specials_are_played_in_drawing_order_whoever_grabbed_first():
    table = round_of("Red 1", "Red 2", "Wild", "Red Reverse")
    first, drawer, _ = table.players
    table.let_pass()
    table.answer("Wild", by=first)
    table.answer("Red Reverse", by=drawer)
    assert table.asked is drawer
    table.answer("do nothing")
    assert (table.asked, table.prompt) == (first, "Demand a colour")


def test_ten_numbers_win_before_a_special_can_take_them():
    table = round_of("Red Reverse", "Red 9", hands=[[], NINE])
    drawer, rival, _ = table.players
    table.answer("Red Reverse", by=drawer)
    table.answer("Red 9", by=rival)
    assert (table.ending, table.winners) == ("collected", [rival])


def test_of_two_winning_cards_the_first_grabbed_wins():
    table = round_of("Red 9", "Blue 9", hands=[NINE, [f"Yellow {n}" for n in range(9)]])
    table.answer("Blue 9", by=table.players[1])
    table.answer("Red 9", by=table.players[0])
    assert table.winners == [table.players[1]]


def test_ten_cards_with_a_number_missing_do_not_win():
    table, me, _ = grabbing("Red 9", [*NINE[1:], "Red 1"])
    assert (len(me.hand), table.ending) == (10, None)


def test_a_win_ends_a_draw_at_once():
    table, me, _ = drawing("Red Draw Two", "Red 9", "Green 1", hand=NINE)
    assert table.winners == [me]


@pytest.mark.parametrize(("discards", "turned"), [(["Red 2", "Red 3"], 2), ([], 1)])
def test_an_empty_deck_is_rebuilt_from_any_discards(discards, turned):
    table = Scenario("diez")
    table.arrange(table.game.discard_pile, *discards)
    table.arrange(table.game.deck, "Red 1")
    table.start()
    assert (len(table.game.table), len(table.game.discard_pile)) == (turned, 0)


@pytest.mark.parametrize(("edition", "turned"), [("default", 2), ("first", 1)])
def test_the_first_edition_turns_one_card_and_hides_the_discards(edition, turned):
    table = round_of("Red 1", SPARE, hands=[["Green 1", "Green 2"]], edition=edition)
    me, rival, _ = table.players
    assert len(table.game.table) == turned
    table.answer("Red 1", by=me)
    if table.timing == "race":
        table.let_pass()
    table.answer(["Green 2"])
    assert f"Player 1 gives up {'Green 2' if turned == 2 else 'a card'}" in table.log(rival)


def test_drawer_share_is_none_until_a_card_is_contested():
    table = round_of("Red 1", "Red 2", "Red 3", "Red 4")
    table.let_pass()
    assert table.game.drawer_share is None
    table.answer("Red 3", by=table.game.drawer)
    table.answer("Red 4", by=table.players[0])
    assert table.game.drawer_share == 0.5


def test_a_card_that_only_one_player_may_grab_is_not_contested():
    table = Scenario("diez", players=2)
    table.players[1].skipped = True
    table.stack(table.game.deck, "Red 1")
    table.start()
    table.answer("Red 1")
    assert table.game.drawer_share is None


@pytest.mark.parametrize(
    ("card", "hand", "rival", "grabs"),
    [
        ("Red 2", [], [], True),
        ("Red 2", ["Blue 2"], [], False),
        ("Blue Skip", [], [], False),
        ("Red Reverse", [], ["Red 1"], True),
        ("Red Reverse", ["Red 1"], [], False),
        ("Wild", [], [], False),
        ("Draw Four", [], [], True),
        ("Draw Four", NINE, [], False),
    ],
)
def test_the_sensible_persona_grabs_only_what_helps(card, hand, rival, grabs):
    table = round_of(card, "Red Skip", hands=[hand, rival])
    choice = table.choice_of("sensible", by=table.players[0])
    assert (choice and choice.name) == (card if grabs else None)


def test_the_sensible_persona_gives_up_only_a_spare_card():
    table, *_ = grabbing("Red 1", NINE[:4])
    assert [card.number for card in table.choice_of("sensible")] == [1]


def test_the_drawers_advantage_comes_from_the_lead():
    def share(lead):
        tally = tally_of("diez", 30, bots=["sensible"], options={"drawer_lead_ms": lead})
        assert tally.endings == {"collected": 30}
        return tally.stats["drawer_share"].mean

    assert share(0) == pytest.approx(0.25, abs=0.04) and share(300) > 0.33


@pytest.mark.parametrize("edition", ["default", "first"])
def test_a_record_replays_exactly_with_its_time_outs(edition):
    trial = plan_trial(load_game("diez"), edition=edition, bots=["sensible"])
    record = parse_record(record_game(trial, 0).to_text().encode(), "it")
    assert record.ending == "collected"
    assert any(seat is None for seat, *_ in record.answers)
    assert replay(trial.setup, record).divergence is None
    late = [(*answer[:2], answer[2] + 5000) if answer[2:] else answer for answer in record.answers]
    assert replay(trial.setup, replace(record, answers=late)).divergence
