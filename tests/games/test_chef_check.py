from collections import Counter

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.testing import Scenario, names

CHEF_MEAL = ["Roast Chicken", "Rice", "Water"]
PLAIN_MEAL = ["Salmon", "Veggies", "Beer"]
RIVAL_HAND = ["Red Wine", "Red Wine"]


def kitchen(hand, *, draw=("Lemonade",) * 2, discards=("Dr. Pepper",), laid=(), **options):
    """Two chefs, before the first turn. The rival has `laid` these meals."""
    # Only the arranged cards stay in the game, so the next round must make do with a small deal.
    table = Scenario("chef-check", players=2, hand_size=1, **options)
    chef, rival = table.players
    table.arrange(chef.hand, *hand)
    table.arrange(rival.hand, *RIVAL_HAND)
    cards = table.arrange(rival.table, *(card for meal in laid for card in meal))
    make_meal = load_game("chef-check").modules["rules"].Meal
    rival.meals = [make_meal(*cards[at : at + 3]) for at in range(0, len(cards), 3)]
    table.arrange(table.game.discard_pile, *discards)
    table.arrange(table.game.draw_pile, *reversed(draw))
    return table


def after_drawing(hand, pile="the draw pile", **position):
    table = kitchen(hand, **position)
    table.start()
    table.answer(pile)
    return table


def meal(cards):
    return "meal: {}, {} and {}".format(*cards)


def test_the_deck_has_four_of_each_food_and_three_of_each_sabotage():
    table = Scenario("chef-check")
    zones = [table.game.draw_pile, table.game.discard_pile, *(chef.hand for chef in table.players)]
    copies = Counter((card.course, card.name) for zone in zones for card in zone)
    kinds = Counter((course, count) for (course, _), count in copies.items())
    assert kinds == {("entree", 4): 5, ("side", 4): 5, ("drink", 4): 5, ("sabotage", 3): 3}


def test_each_chef_is_dealt_seven_cards_and_one_is_turned_up():
    table = Scenario("chef-check")
    assert [len(chef.hand) for chef in table.players] == [7, 7, 7, 7]
    assert (len(table.game.discard_pile), len(table.game.draw_pile)) == (1, 40)


def test_a_deck_too_small_to_deal_is_refused():
    with pytest.raises(BadInput, match="69 cards are too few"):
        Scenario("chef-check", players=3, hand_size=23)


@pytest.mark.parametrize(
    ("pile", "card"), [("the draw pile", "Lemonade"), ("the discard pile", "Dr. Pepper")]
)
def test_a_turn_begins_with_the_top_card_of_either_pile(pile, card):
    table = after_drawing(["Rice"], pile, discards=["Beer", "Dr. Pepper"])
    assert names(table.players[0].hand) == ["Rice", card]


def test_a_discard_ends_the_turn():
    table = after_drawing(["Rice"])
    assert table.labels() == ["Rice", "Lemonade"]
    table.answer("Rice")
    assert (names(table.game.discard_pile), table.asked.seat) == (["Dr. Pepper", "Rice"], 1)


def test_the_card_taken_from_the_discards_cannot_go_back_but_its_twin_can():
    table = after_drawing(["Dr. Pepper"], "the discard pile")
    twin, _ = table.players[0].hand
    assert table.options() == [twin]


def test_a_chef_left_with_only_the_taken_card_keeps_it():
    table = after_drawing(PLAIN_MEAL, "the discard pile")
    table.answer(meal(PLAIN_MEAL))
    assert table.labels() == ["keep it"]
    table.answer("keep it")
    assert (names(table.players[0].hand), table.asked.seat) == (["Dr. Pepper"], 1)


def test_a_meal_is_an_entree_a_side_and_a_drink():
    table = after_drawing(["Salmon", "Rice", "BBQ Ribs"])
    assert [label for label in table.labels() if label.startswith("meal")] == [
        "meal: Salmon, Rice and Lemonade",
        "meal: BBQ Ribs, Rice and Lemonade",
    ]


def test_meals_and_a_sabotage_come_in_any_order():
    table = after_drawing([*CHEF_MEAL, *PLAIN_MEAL, "Kitchen Fire", "Rice"])
    for answer in (meal(CHEF_MEAL), "play: Kitchen Fire", "Rice", meal(PLAIN_MEAL)):
        table.answer(answer)
    assert (names(table.players[0].table), table.labels()) == (CHEF_MEAL + PLAIN_MEAL, ["Lemonade"])


def test_only_one_sabotage_is_played_in_a_turn():
    table = after_drawing(["Kitchen Fire", "Food Swap", "Rice"])
    table.answer("play: Kitchen Fire")
    table.answer("Rice")
    assert table.labels() == ["Food Swap", "Lemonade"]


def test_an_unplayed_sabotage_can_be_discarded_and_picked_up():
    table = after_drawing(["Food Swap"])
    table.answer("Food Swap")
    table.answer("the discard pile")
    assert names(table.players[1].hand) == [*RIVAL_HAND, "Food Swap"]


def test_food_swap_crosses_one_card_from_each_hand():
    table = after_drawing(["Food Swap"])
    table.answer("play: Food Swap")
    table.answer(table.players[1])
    assert [names(chef.hand) for chef in table.players] == [["Red Wine"], ["Red Wine", "Lemonade"]]
    assert names(table.game.sabotage_pile) == ["Food Swap"]


@pytest.mark.parametrize("sabotage", ["Food Swap", "Kitchen Fire"])
def test_food_swap_and_kitchen_fire_need_another_card(sabotage):
    table = after_drawing(PLAIN_MEAL, draw=[sabotage])
    table.answer(meal(PLAIN_MEAL))
    assert table.labels() == [sabotage]


def test_mice_attack_discards_the_meal_that_its_victim_picks():
    table = after_drawing(["Mice Attack"], laid=[CHEF_MEAL, PLAIN_MEAL])
    rival = table.players[1]
    table.answer("play: Mice Attack")
    table.answer(rival)
    table.answer(meal(PLAIN_MEAL), by=rival)
    assert names(table.game.discard_pile) == ["Dr. Pepper", *PLAIN_MEAL]
    assert names(rival.table) == CHEF_MEAL
    table.answer("Lemonade")
    assert table.scores == [0, 20 - 10]


def test_mice_attack_needs_a_meal_in_front_of_an_opponent():
    table = after_drawing([*PLAIN_MEAL, "Mice Attack"])
    table.answer(meal(PLAIN_MEAL))
    assert table.labels() == ["Mice Attack", "Lemonade"]


def test_mice_attack_as_the_last_card_strikes_before_the_round_ends():
    table = after_drawing(PLAIN_MEAL, draw=["Mice Attack"], laid=[CHEF_MEAL])
    for answer in (meal(PLAIN_MEAL), "play: Mice Attack", table.players[1], meal(CHEF_MEAL)):
        table.answer(answer)
    assert table.scores == [10, -10]


def test_kitchen_fire_burns_any_card_and_the_discard_is_still_due():
    table = after_drawing(["Kitchen Fire", "Mice Attack", "Rice"])
    table.answer("play: Kitchen Fire")
    table.answer("Mice Attack")
    assert names(table.game.discard_pile) == ["Dr. Pepper", "Mice Attack"]
    assert (table.asked.seat, table.labels()) == (0, ["Rice", "Lemonade"])


def test_kitchen_fire_cannot_burn_the_card_taken_from_the_discards():
    assert after_drawing(["Kitchen Fire"], "the discard pile").labels() == ["Kitchen Fire"]
    table = after_drawing(["Kitchen Fire", "Rice"], "the discard pile")
    table.answer("play: Kitchen Fire")
    assert table.labels() == ["Rice"]


def test_burning_the_last_card_ends_the_round():
    table = after_drawing(["Kitchen Fire"])
    table.answer("play: Kitchen Fire")
    table.answer("Lemonade")
    assert (table.game.rounds, table.scores) == (1, [0, -10])


def test_an_empty_draw_pile_is_rebuilt_at_the_start_of_the_next_turn():
    table = after_drawing(["Rice"], draw=["Lemonade"], discards=["Beer", "Water"])
    game = table.game
    assert names(game.draw_pile) == []
    table.answer("Rice")
    assert (len(game.draw_pile), len(game.discard_pile)) == (2, 1)
    assert sorted(names([*game.draw_pile, *game.discard_pile])) == ["Beer", "Rice", "Water"]


def test_a_round_ends_when_neither_pile_has_a_card():
    table = kitchen(["Rice"], draw=[], discards=[])
    table.start()
    assert (table.game.rounds, table.scores) == (1, [-5, -10])


def test_a_meal_scores_ten_and_each_card_left_costs_five():
    table = after_drawing(PLAIN_MEAL)
    table.answer(meal(PLAIN_MEAL))
    assert table.scores == [0, 0]
    table.answer("Lemonade")
    assert (table.game.rounds, table.scores) == (1, [10, -10])


@pytest.mark.parametrize(
    "menu",
    [
        ["Filet Mignon", "Mashed Potato", "Red Wine"],
        ["Salmon", "Caesar Salad", "Lemonade"],
        ["Roast Chicken", "Rice", "Water"],
        ["BBQ Ribs", "Mac and Cheese", "Beer"],
        ["Lobster Tail", "Veggies", "Dr. Pepper"],
    ],
)
def test_a_chef_meal_scores_twenty_and_may_empty_the_hand(menu):
    table = after_drawing(menu[:2], draw=menu[2:])
    table.answer(meal(menu))
    assert table.scores == [20, -10]


def test_the_points_are_options():
    points = {"meal_points": 1, "chef_meal_points": 50, "card_penalty": 2}
    table = after_drawing(PLAIN_MEAL, laid=[CHEF_MEAL], **points)
    table.answer(meal(PLAIN_MEAL))
    table.answer("Lemonade")
    assert table.scores == [1, 46]


def test_a_new_round_deals_the_whole_deck_and_the_lead_moves_on():
    table = Scenario("chef-check", players=2)
    game, chef = table.game, table.players[0]
    table.arrange(chef.hand, *PLAIN_MEAL, "Kitchen Fire")
    table.stack(game.draw_pile, "Lemonade")
    table.start()
    for answer in ("the draw pile", meal(PLAIN_MEAL), "play: Kitchen Fire", "Lemonade"):
        table.answer(answer)
    assert (names(chef.table), chef.meals, names(game.sabotage_pile)) == ([], [], [])
    assert (len(chef.hand), len(game.draw_pile), len(game.discard_pile)) == (7, 54, 1)
    assert table.asked is table.players[1]


@pytest.mark.parametrize(
    ("scores", "ending", "seats"),
    [
        ((89, 0), None, []),
        ((90, 0), "target", [0]),
        ((90, 95), "target", [1]),
        ((90, 90), "target", [0, 1]),
    ],
)
def test_once_anyone_has_a_hundred_the_highest_total_wins(scores, ending, seats):
    table = kitchen(PLAIN_MEAL, laid=[CHEF_MEAL])
    for chef, score in zip(table.players, scores, strict=True):
        chef.score = score
    table.start()
    for answer in ("the draw pile", meal(PLAIN_MEAL), "Lemonade"):
        table.answer(answer)
    assert (table.ending, [chef.seat for chef in table.winners]) == (ending, seats)


def test_turns_begun_with_one_card_are_counted():
    table = after_drawing(["Rice"])
    table.answer("Rice")
    assert table.game.one_card_turns == 1


def eager(table):
    """The labels of all that the persona may answer."""
    answers = [table.choice_of("eager") for _ in range(80)]
    pairs = zip(table.labels(), table.options(), strict=True)
    return {label for label, option in pairs if option in answers}


@pytest.mark.parametrize(("draw", "pile"), [(["Rice"], "the draw pile"), ([], "the discard pile")])
def test_eager_draws_blind_whenever_it_can(draw, pile):
    table = kitchen(["Salmon", "Rice"], draw=draw)
    table.start()
    assert eager(table) == {pile}


def test_eager_lays_a_chef_meal_before_any_other():
    assert eager(after_drawing([*PLAIN_MEAL, *CHEF_MEAL])) == {meal(CHEF_MEAL)}


def test_eager_lays_any_meal_before_a_sabotage():
    table = after_drawing(PLAIN_MEAL, draw=["Food Swap"])
    assert eager(table) == {meal(PLAIN_MEAL)}


def test_eager_plays_any_playable_sabotage_before_discarding():
    table = after_drawing(["Food Swap", "Mice Attack", "Kitchen Fire"])
    assert eager(table) == {"play: Food Swap", "play: Kitchen Fire"}


def test_eager_discards_from_the_course_that_it_holds_most_of():
    assert eager(after_drawing(["Rice", "Beer", *["Mice Attack"] * 3])) == {"Beer", "Lemonade"}


def test_eager_burns_from_the_course_that_it_holds_most_of():
    table = after_drawing(["Kitchen Fire", "Rice", "Veggies"])
    table.answer("play: Kitchen Fire")
    assert eager(table) == {"Rice", "Veggies"}


def test_eager_discards_a_sabotage_when_it_holds_no_food():
    assert eager(after_drawing(["Mice Attack"], draw=["Mice Attack"])) == {"Mice Attack"}


def test_eager_leaves_targets_and_lost_meals_to_chance():
    table = after_drawing(["Mice Attack"], laid=[CHEF_MEAL, PLAIN_MEAL])
    table.answer("play: Mice Attack")
    assert eager(table) == set(table.labels())
    table.answer(table.players[1])
    assert eager(table) == set(table.labels())


@pytest.mark.parametrize(
    ("last_orders", "hand", "rival_cards", "rounds"),
    [
        (True, ["Salmon"], 1, 1),
        (True, ["Salmon"], 2, 0),
        (True, ["Salmon", "Salmon"], 1, 0),
        (False, ["Salmon"], 1, 0),
    ],
)
def test_last_orders_end_a_round_with_every_hand_at_one_card(
    last_orders, hand, rival_cards, rounds
):
    table = kitchen(hand, last_orders=last_orders)
    table.arrange(table.players[1].hand, *RIVAL_HAND[:rival_cards])
    table.start()
    table.answer("the draw pile")
    table.answer("Lemonade")
    assert table.game.rounds == rounds
    assert [chef.score for chef in table.players] == [-5 * rounds] * 2
