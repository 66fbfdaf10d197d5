import shutil
from itertools import permutations
from random import Random

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.folder.catalogue import BUNDLED
from kibitz.kit import COLOUR_DECK
from kibitz.testing import Scenario, names

from helpers import tally_of

FILLER = ["Green 4", "Green 4", "Green 5", "Green 5", "Green 0"]


def facing(event, *cards, filler=FILLER, then=(), score=0, **options):
    """The first of three players has turned up `event`, and `then` come the next events."""
    table = Scenario("getout", players=3, **options)
    table.arrange(table.players[0].hand, *cards, *filler)
    table.stack(table.game.event_deck, event, *then)
    table.players[0].score = score
    table.start()
    return table, *table.players


def escaping(*cards, **position):
    table, *players = facing("Flooded Room", *cards, **position)
    for card in cards:
        table.answer(card)
    return table, *players


def give_up(table):
    table.answer(table.options()[-1])


def can_start(table):
    return table.labels()[:-1]


def test_everyone_starts_with_seven_cards_and_there_are_forty_events():
    table = Scenario("getout", players=10)
    assert {len(player.hand) for player in table.players} == {7}
    assert (len(table.game.deck), len(set(names(table.game.event_deck)))) == (38, 40)


def test_two_blue_cards_escape_the_flooded_room_and_are_discarded():
    table, me, second, _ = escaping("Blue 1", "Blue 2")
    assert (me.score, names(me.hand), table.asked) == (2, FILLER, second)
    assert names(table.game.discard_pile) == ["Blue 1", "Blue 2"]


def test_the_locked_door_takes_a_yellow_card_and_another_that_is_a_seven():
    assert can_start(facing("Locked Door", "Yellow 7")[0]) == []
    table, *_ = facing("Locked Door", "Yellow 7", "Yellow 1")
    assert can_start(table) == ["Yellow 1"]
    table.answer("Yellow 1")
    assert table.labels() == ["Yellow 7"]


def test_wild_cards_stand_for_a_colour_but_not_for_a_number():
    assert can_start(facing("Locked Door", "Draw Four", "Red 7")[0]) == ["Draw Four"]
    assert can_start(facing("Locked Door", "Wild", "Yellow 1")[0]) == []


@pytest.mark.parametrize(
    ("event", "enough", "too_little"),
    [
        ("Piano Staircase", "Red 7, Blue 8, Red 9", "Red 8, Blue 9, Red 0"),
        ("Creaky Stairs", "Red 1, Blue 4, Red 9", "Red 1, Blue 4, Red 4"),
        ("Laundry Chute", "Red 6, Blue 4, Red 0", "Red 5, Blue 4, Red 0"),
        ("Hall of Mirrors", "Red 3, Blue 3", "Red Skip, Blue Skip"),
        ("Fussy Butler", "Red 3, Blue 7", "Red 5, Blue 4"),
        ("Rainbow Lock", "Red 1, Blue 1, Wild, Green 1", "Red 1, Blue 1, Wild, Red 2"),
        ("Wet Paint", "Wild, Red 1, Red Skip", "Red 1, Wild, Blue 1"),
        ("Odd Sock Drawer", "Red 1, Red 5, Red 9", "Red 1, Red 5, Red 0"),
        ("Wobbly Rope Bridge", "Red 0, Red 4, Red 8", "Red 0, Red 4, Red 9"),
        ("Three Bears", "Red 3, Red 5, Red 6", "Red 4, Red 5, Red 6"),
        ("Revolving Bookcase", "Red Skip", "Red Draw Two"),
        ("Chatty Ghost", "Wild", "Red 0"),
    ],
)
def test_each_kind_of_need(event, enough, too_little):
    for hand, fits in ((enough, True), (too_little, False)):
        table, *_ = facing(event, *hand.split(", "), filler=[], refill_below=1)
        assert bool(can_start(table)) == fits


def test_the_cards_on_offer_are_those_that_begin_some_way_out():
    rules, random = Scenario("getout").rules, Random(1)
    for event in rules.EVENTS:
        hand = random.sample(list({card.name: card for card in COLOUR_DECK}.values()), 7)
        starts = {
            cards[0]
            for cards in permutations(hand, len(event.wants))
            if all(want.fits(cards[n], cards[:n]) for n, want in enumerate(event.wants))
        }
        assert set(rules.playable(event, hand, [])) == starts


def test_every_event_has_a_way_out():
    table = Scenario("getout", hand_size=1)
    assert all(table.rules.playable(event, table.game.deck, []) for event in table.rules.EVENTS)


@pytest.mark.parametrize(("choice", "size"), [("draw", 7), ("keep my hand", 4)])
def test_a_player_who_is_running_low_may_refill_after_seeing_the_event(choice, size):
    table, me, *_ = facing("Flooded Room", filler=FILLER[:4])
    assert names(table.game.event) == ["Flooded Room"]
    table.answer(choice)
    assert len(me.hand) == size


def test_five_cards_are_not_running_low():
    assert "draw" not in facing("Flooded Room")[0].labels()


def test_empty_decks_are_rebuilt_from_their_discards():
    table = Scenario("getout")
    game, me = table.game, table.players[0]
    me.hand.move_all(to=game.discard_pile)
    game.deck.move_all(to=game.discard_pile)
    game.event_deck.move_all(to=game.past_events)
    table.start()
    table.answer("draw")
    assert (len(me.hand), len(game.deck), len(game.event_deck)) == (7, 80, 39)


def test_an_event_may_be_given_up_and_the_player_picks_the_discard():
    table, me, *_ = facing("Flooded Room", "Blue 1", "Blue 2")
    table.answer("give up, and discard 1 card")
    table.answer(["Green 0"])
    assert (me.score, names(me.hand)) == (0, ["Blue 1", "Blue 2", *FILLER[:4]])


def test_dropped_cards_go_without_a_choice():
    table, me, second, _ = facing("Indoor Blizzard")
    give_up(table)
    assert (len(me.hand), len(table.game.discard_pile), table.asked) == (3, 2, second)


def test_a_card_that_is_passed_on_goes_to_the_next_player():
    table, _, second, _ = facing("Odd Sock Drawer")
    give_up(table)
    table.answer(["Green 0"])
    assert (len(second.hand), second.hand.top.name) == (8, "Green 0")


@pytest.mark.parametrize(("before", "after"), [(3, 2), (0, 0)])
def test_lost_points_stop_at_zero(before, after):
    table, me, *_ = facing("Creaky Stairs", score=before)
    give_up(table)
    assert me.score == after


def test_a_missed_turn_is_the_players_next():
    table, _, second, _ = facing("Chatty Ghost", then=["Ball Pit", "Keyhole"])
    for _ in range(3):
        give_up(table)
    assert (table.asked, table.game.turns_missed) == (second, 1)


def test_a_shown_hand_is_seen_by_all():
    table, me, *_ = facing("Keyhole")
    give_up(table)
    (hand,) = [zone for zone in table.view()["zones"] if zone["owner"] == me.seat]
    assert sorted(card["card"]["name"] for card in hand["cards"]) == sorted(FILLER)


@pytest.mark.parametrize(
    ("cards", "seat"),
    [
        (["Blue Reverse", "Blue 1"], 2),
        (["Blue Reverse", "Blue Reverse"], 1),
        (["Blue Skip", "Blue 1"], 2),
        (["Blue Skip", "Blue Skip"], 2),
        (["Blue Skip", "Blue Reverse"], 1),
    ],
)
def test_reverses_and_skips_decide_who_is_next(cards, seat):
    assert escaping(*cards)[0].asked.seat == seat


@pytest.mark.parametrize(
    ("cards", "lost"),
    [
        (["Blue Draw Two", "Blue 1"], 2),
        (["Draw Four", "Blue 1"], 4),
        (["Draw Four", "Blue Draw Two"], 6),
    ],
)
def test_draw_cards_make_the_next_player_discard(cards, lost):
    table, _, second, _ = escaping(*cards)
    assert (table.asked, table.prompt) == (second, f"Discard {lost}")
    table.answer(second.hand[:lost])
    assert len(second.hand) == 7 - lost


def test_a_wild_may_force_an_extra_event_that_gives_no_points_and_has_no_effects():
    table = Scenario("getout", players=3)
    me, second, third = table.players
    table.arrange(me.hand, "Wild", "Blue 1", *FILLER)
    table.arrange(third.hand, "Red Skip")
    table.stack(table.game.event_deck, "Flooded Room", "Chatty Ghost")
    table.start()
    for choice in ("Wild", "Blue 1", "an extra event", third, "Red Skip"):
        table.answer(choice)
    assert (table.scores, len(third.hand), table.asked, me.skipped) == ([2, 0, 0], 0, second, False)


def test_an_extra_event_can_be_failed():
    table, _, second, third = escaping("Wild", "Blue 1", then=["Chatty Ghost"])
    table.answer("an extra event")
    table.answer(second)
    give_up(table)
    assert table.asked is third


@pytest.mark.parametrize(("rule", "sizes"), [("steal a card", (6, 6)), ("trade hands", (7, 5))])
def test_a_wild_may_take_from_a_rival(rule, sizes):
    table, me, _, third = escaping("Wild", "Blue 1")
    table.answer(rule)
    table.answer(third)
    assert (len(me.hand), len(third.hand)) == sizes


def test_each_wild_brings_a_rule_which_may_be_declined():
    table, _, second, _ = escaping("Wild", "Wild")
    table.answer("no rule")
    table.answer("no rule")
    assert (table.asked, table.game.wild_rules) == (second, 0)


def test_the_first_to_ten_wins_at_once():
    table, me, *_ = escaping("Wild", "Blue Draw Two", score=8)
    assert (table.ending, table.winners) == ("target", [me])


def test_in_the_revised_edition_each_later_seat_has_one_last_turn():
    table, me, second, third = escaping(
        "Blue Skip", "Blue Reverse", score=8, then=["Keyhole", "Ball Pit"], edition="revised"
    )
    for player in (second, third):
        assert table.asked is player
        give_up(table)
    assert (table.ending, table.winners) == ("target", [me])


def test_the_first_edition_goes_to_fifteen_and_has_no_card_effects():
    table, me, second, _ = escaping("Wild", "Blue Skip", score=12, edition="first")
    assert (me.score, table.asked) == (14, second)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("blue, blue", "blue, bleu", "needs 'bleu'. Use one of: red"),
        ("discard,1", "discard,-1", "has an amount below 0"),
    ],
)
def test_a_slip_in_the_sheet_is_named(tmp_path, right, wrong, words):
    sheet = shutil.copytree(BUNDLED / "getout", tmp_path / "mine") / "events.csv"
    sheet.write_text(sheet.read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(BadInput, match=f"Flooded Room {words}"):
        Scenario(sheet.parent)


def test_too_many_cards_to_deal_are_refused():
    with pytest.raises(BadInput, match="Lower hand_size"):
        Scenario("getout", hand_size=28)


@pytest.mark.parametrize(
    "options",
    [{"hand_size": 54, "refill_below": 54}, {"hand_size": 2}, {"draw_two_cards": 50, "target": 50}],
)
def test_extreme_options_still_give_a_winner(options):
    assert tally_of("getout", 2, players=2, bots=["keen"], options=options).endings == {"target": 2}


def test_the_picky_persona_passes_up_a_single_point_unless_it_wins():
    for score, gives_up in ((0, True), (9, False)):
        table, *_ = facing("Sleeping Cat", score=score)
        assert (table.choice_of("picky") == table.options()[-1]) == gives_up
