from collections import Counter

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.kit import reachable
from kibitz.testing import Scenario, names

from helpers import tally_of

SPARE = ["Tape", "Chalk", "Gloves"]


def wall(hand=(), *, at="a1", rival="d1", hazards=(), grip=10, spare=SPARE, **options):
    """Two climbers, before a turn in which the first draws Suction Cups."""
    table = Scenario("crazy-climber", players=2, **options)
    squares = {str(square): square for square in table.rules.STEPS}
    for climber, square in zip(table.players, (at, rival), strict=True):
        climber.square = squares[square]
        climber.score = climber.square.level
    me, other = table.players
    me.grip = grip
    table.arrange(me.hand, *hand, *spare)
    table.arrange(other.hand, "Climb 1", "Climb 1", "Climb 1", "Climb 1")
    cards = table.arrange(table.game.hazards, *(name for name, _ in hazards))
    table.game.beside = {card: section for card, (_, section) in zip(cards, hazards, strict=True)}
    table.stack(table.game.draw_pile, "Suction Cups")
    return table, me


def play(table, *cards):
    table.start()
    for card in (*cards, "done"):
        table.answer(card)


def after_playing(*cards, **position):
    table, me = wall(cards, **position)
    play(table, *cards)
    return table, me


def test_the_deck_has_77_cards():
    kinds = Counter(card.kind for card in Scenario("crazy-climber").rules.CARDS)
    assert kinds == {"climb": 30, "dodge": 11, "draw": 9, "hazard": 21, "bonus": 6}


def test_everyone_starts_on_the_ground_with_four_cards_and_ten_grip():
    players = Scenario("crazy-climber").players
    assert [(str(p.square), len(p.hand), p.grip) for p in players] == [("the ground", 4, 10)] * 3


def test_a_deal_larger_than_the_deck_is_refused():
    with pytest.raises(BadInput, match="77 cards are too few"):
        Scenario("crazy-climber", hand_size=26)


def test_every_square_has_a_way_to_the_roof_above_25_levels():
    rules = Scenario("crazy-climber").rules
    stuck = [at for at in rules.STEPS if rules.ROOF not in reachable(at, 50, rules.STEPS.get)]
    assert (stuck, rules.ROOF.level) == ([rules.ROOF], 26)


def test_a_turn_begins_with_a_card_and_playing_needs_four():
    table, me = wall(spare=["Tape", "Chalk"])
    table.start()
    assert (names(me.hand), table.asked.seat) == (["Tape", "Chalk", "Suction Cups"], 1)


def test_an_empty_draw_pile_is_rebuilt_from_the_discards():
    table, me = wall()
    table.game.draw_pile.move_all(to=table.game.discard_pile)
    table.start()
    assert (len(me.hand), len(table.game.discard_pile)) == (4, 0)


def test_draw_cards_pay_out_after_the_playing_and_are_discarded():
    table, me = wall(["Draw 3"])
    table.start()
    table.answer("Draw 3")
    assert len(me.hand) == 4
    table.answer("done")
    assert (len(me.hand), names(table.game.discard_pile)) == (7, ["Draw 3"])


def test_steps_go_up_or_sideways_but_not_through_black_squares_or_climbers():
    table, me = after_playing("Climb 2", "Climb 1", rival="c1")
    assert sorted(table.labels()) == ["b1", "b2", "b3", "c2"]
    table.answer("b3")
    assert me.score == 3


def test_the_first_step_is_onto_any_open_square_of_level_one():
    table, _ = after_playing("Climb 1", at="the ground")
    assert table.labels() == ["a1", "b1", "c1"]


def test_a_hazard_goes_on_a_section_with_a_climber_and_says_whether_it_is_ones_own():
    table, _ = wall(["Dumbbells"], rival="a11")
    table.start()
    plays = [play for play in table.options() if isinstance(play, table.rules.Hazard)]
    assert [(play.section, play.own_section) for play in plays] == [(1, True), (3, False)]


def test_the_ground_and_the_roof_take_no_hazards():
    table, _ = wall(["Dumbbells"], at="the ground", rival="the roof")
    table.start()
    assert table.labels() == [*SPARE, "Suction Cups", "done"]


def test_a_hazard_strikes_its_player_at_once_then_rivals_and_then_again():
    table, me = wall(["Flower Pots"])
    play(table, "Flower Pots on section 1 (own)")
    assert [climber.grip for climber in table.players] == [8, 10]
    table.answer("done")
    table.answer("done")
    assert (me.grip, table.players[1].grip, table.game.own_hazards) == (6, 8, 1)


@pytest.mark.parametrize(
    ("hazard", "damage", "answers"),
    [
        ("Closing Windows", 1, ["Climb 2", "Dodge and Climb 1"]),
        ("Flower Pots", 2, ["Dodge", "Dodge and Climb 1"]),
        ("Dumbbells", 5, ["Dodge", "Dodge and Climb 1"]),
        ("Electrical Wires", 3, ["Dodge", "Dodge and Climb 1"]),
        ("Stock Broker", 6, ["Dodge", "Dodge and Climb 1"]),
        (
            "Angry Birds",
            3,
            ["Dodge and Climb 1", "Dodge and Climb 2", "Dodge and Dodge and Climb 1"],
        ),
    ],
)
def test_each_hazard_has_its_answers_and_its_cost(hazard, damage, answers):
    table, me = after_playing("Dodge", "Climb 2", "Dodge and Climb 1", hazards=[(hazard, 1)])
    assert table.labels() == [*answers, "take the hit"]
    table.answer("take the hit")
    assert me.grip == 10 - damage


def test_nothing_answers_the_monkey():
    table, me = after_playing("Dodge and Climb 1", at="b1", hazards=[("Big Bad Monkey", 1)])
    assert (me.grip, table.prompt) == (6, "Climb where?")


def test_a_card_answers_one_hazard_and_still_climbs():
    table, me = after_playing("Climb 1", at="b1", hazards=[("Closing Windows", 1)] * 2)
    table.answer("Climb 1")
    table.answer("b2")
    assert (me.grip, me.score) == (9, 2)


@pytest.mark.parametrize(("extra", "grip"), [("Climb 1", 10), ("Climb 2", 5)])
def test_the_next_section_strikes_only_a_climber_who_would_pass_it(extra, grip):
    _, me = after_playing("Climb 4", extra, at="a5", hazards=[("Dumbbells", 2)])
    assert me.grip == grip


def test_dodge_and_drop_loses_levels_before_any_climb():
    table, me = after_playing("Dodge and Drop 2", "Climb 1", at="a5")
    table.answer("b3")
    assert (me.score, table.prompt) == (3, "Climb where?")


@pytest.mark.parametrize(("start", "grip"), [(3, 13), (10, 15), (20, 20)])
def test_a_bonus_item_adds_grip_up_to_the_maximum_and_stays(start, grip):
    _, me = after_playing("Rope", grip=start)
    assert (me.grip, names(me.items)) == (grip, ["Rope"])


def test_a_fall_costs_ten_levels_the_climb_and_the_items_and_restores_grip():
    hazards = [("Flower Pots", 3), ("Dumbbells", 3), ("Stock Broker", 3)]
    table, me = wall(["Climb 1"], at="a13", rival="b3", hazards=hazards, grip=2)
    play(table, "Tape", "Climb 1")
    assert table.labels() == ["a3", "c3"]
    table.answer("c3")
    assert (me.score, me.grip, me.immune_to, table.game.falls) == (3, 10, ["Dumbbells"], 1)
    assert (names(table.game.discard_pile), table.asked.seat) == (["Tape", "Climb 1"], 1)


def test_a_fall_goes_past_a_full_level():
    table = Scenario("crazy-climber", players=3)
    me, *others = table.players
    me.square = table.rules.LEVELS[19][0]
    for climber, square in zip(others, table.rules.LEVELS[9], strict=True):
        climber.square = square
    table.start(table.game.drop, me, 10)
    assert table.labels() == ["a8", "b8", "c8", "d8"]


@pytest.mark.parametrize(("immunity", "immune_to"), [(True, ["Dumbbells"]), (False, [])])
def test_a_low_fall_ends_on_the_ground_and_gives_immunity(immunity, immune_to):
    _, me = after_playing(hazards=[("Dumbbells", 1)], grip=5, immunity=immunity)
    assert (str(me.square), me.immune_to) == ("the ground", immune_to)


def test_immunity_covers_every_card_of_that_kind_and_no_other():
    table, me = wall(hazards=[("Dumbbells", 1), ("Dumbbells", 1), ("Flower Pots", 1)])
    me.immune_to = ["Dumbbells"]
    play(table)
    assert me.grip == 8


def test_a_hazard_stays_until_everyone_is_above_it():
    hazards = [("Dumbbells", 1), ("Flower Pots", 2), ("Stock Broker", 3)]
    table, _ = after_playing(at="a16", rival="a6", hazards=hazards)
    assert names(table.game.hazards) == ["Flower Pots", "Stock Broker"]
    assert names(table.game.discard_pile) == ["Dumbbells"]


def test_a_hand_of_nine_discards_four_and_a_hand_of_eight_none():
    table, me = wall(["Dodge"] * 5)
    play(table)
    table.answer(["Dodge"] * 4)
    assert len(me.hand) == 5
    table, me = wall(["Dodge"] * 4)
    play(table)
    assert (len(me.hand), table.asked.seat) == (8, 1)


def test_reaching_the_roof_with_cards_is_not_yet_a_win():
    table, me = after_playing("Climb 1", at="a25")
    table.answer("Tape")
    assert (me.score, len(me.hand), table.ending) == (26, 3, None)


def test_on_the_roof_nothing_is_drawn_and_the_last_discard_wins():
    table, me = wall(at="the roof", spare=["Tape"])
    table.start()
    assert (table.prompt, table.labels()) == ("Discard a card from the roof", ["Tape", "done"])
    table.answer("Tape")
    assert (table.ending, table.winners) == ("roof", [me])


def test_four_cards_can_be_played_on_the_roof_and_do_nothing():
    cards = ["Draw 4", "Climb 2", "Dodge and Drop 2", "Tape"]
    table, me = wall(cards, at="the roof", spare=[], hazards=[("Big Bad Monkey", 5)], grip=1)
    table.start()
    for card in cards:
        table.answer(card)
    assert (table.winners, me.score) == ([me], 26)


def test_only_the_daredevil_drops_a_hazard_on_itself():
    table, _ = wall(["Dumbbells"])
    table.start()
    assert table.choice_of("daredevil").own_section
    assert not isinstance(table.choice_of("careful"), table.rules.Hazard)


def test_daredevils_fall_more_often_than_careful_climbers():
    bold, careful = (
        tally_of("crazy-climber", 8, players=2, bots=[bot]) for bot in ("daredevil", "careful")
    )
    assert bold.endings == careful.endings == {"roof": 8}
    assert bold.stats["falls"].mean > careful.stats["falls"].mean
