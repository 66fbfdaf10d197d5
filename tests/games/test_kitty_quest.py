from itertools import product

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.testing import Scenario, names

PARTS = load_game("kitty-quest").modules["components"]
GOOSE, BEFORE_THE_GOOSE = "Grumpy Goose", "Meadow 7"  # It needs 3 Chonk and 2 Smarts.


def quest(at="Start", cat="Patches", wearing=(), wardrobe=(), **options):
    """Two cats, with the goose face down in the meadow. Patches has 2 of every stat."""
    table = Scenario("kitty-quest", players=2, **options)
    me, rival = table.players
    table.arrange(table.game.lands["green"].face_down, GOOSE)
    table.arrange(me.cat, cat)
    table.arrange(rival.cat, "Pickle")
    table.arrange(me.wearing, *wearing)
    table.arrange(me.wardrobe, *wardrobe)
    me.position = at
    for kitty in table.players:
        kitty.add_up_stats()
    return table, me, rival


def roll(table, first, *later):
    table.rolls(first, *later)
    table.start(table.game.turn, table.players[0])
    table.answer("roll")


def test_cats_are_chosen_from_the_last_seat_and_then_the_first_seat_moves():
    table = Scenario("kitty-quest")
    table.start()
    for kitty, cat in zip(table.players[::-1], ("Mochi", "Zoomie", "Inkblot"), strict=True):
        assert table.asked is kitty
        table.answer(cat)
        assert cat not in table.labels()
    first = table.players[0]
    assert table.asked is first and first.stats == [1, 4, 2, 2, 1]
    assert {kitty.position for kitty in table.players} == {"Start"}


def test_each_rarity_has_its_own_decks_and_one_obstacle_face_down():
    for rarity, land in Scenario("kitty-quest").game.lands.items():
        assert [len(zone) for zone in land] == [15, 6, 1] and land.face_down.seen_by == "nobody"
        assert {card.rarity for zone in land for card in zone} == {rarity}


def test_too_few_obstacles_to_replace_are_refused(monkeypatch):
    rules = Scenario("kitty-quest").rules
    monkeypatch.setattr(rules, "OBSTACLES", rules.OBSTACLES[4:])
    with pytest.raises(BadInput, match="more green obstacles than players"):
        Scenario(rules.KittyQuest)


def test_the_road_passes_the_rarities_in_order_and_each_loop_has_a_special_and_comes_back():
    def walk(name):
        spaces = [PARTS.BOARD[name]]
        while spaces[-1].kind not in ("obstacle", "home"):
            spaces.append(PARTS.BOARD[spaces[-1].leads_to])
        return spaces

    name = "Start"
    for rarity in PARTS.RARITIES:
        road = walk(name)
        loop = walk(road[-1].detour)
        assert loop[0].kind == "uh oh" and loop[-1] is road[-1]
        assert {"clothing", "merchant", "special"} <= {space.kind for space in loop}
        assert {space.rarity for space in road + loop} == {rarity}
        name = road[-1].leads_to
    assert walk(name)[-1].kind == "home"


def test_every_cat_could_beat_every_obstacle_in_clothes_that_are_no_rarer():
    for cat, obstacle in product(PARTS.CATS, PARTS.OBSTACLES):
        missing = {tuple(max(n - h, 0) for n, h in zip(obstacle.stats, cat.stats, strict=True))}
        usable = PARTS.RARITIES[: PARTS.RARITIES.index(obstacle.rarity) + 1]
        for slot in ("head", "neck", "body", "tail", "paws"):
            boosts = [c.stats for c in PARTS.CLOTHING if c.slot == slot and c.rarity in usable]
            missing |= {
                tuple(max(n - b, 0) for n, b in zip(needs, boost, strict=True))
                for needs, boost in product(missing, boosts)
                if min(boost) >= 0
            }
        assert (0,) * 5 in missing, (cat, obstacle)


def test_a_roll_moves_the_cat_and_the_turn_passes():
    table, me, rival = quest("Meadow obstacle")
    roll(table, 2)
    assert me.position == "Farm 2" and table.asked is rival


@pytest.mark.parametrize(("choice", "chonk"), [("wear it", 4), ("keep it for later", 2)])
def test_a_clothing_tile_gives_a_card_of_its_colour_which_counts_only_if_worn(choice, chonk):
    table, me, _ = quest()
    table.stack(table.game.lands["green"].clothing, "Saucepan Helmet")
    roll(table, 1)
    table.answer(choice)
    assert names(me.wearing if chonk == 4 else me.wardrobe) == ["Saucepan Helmet"]
    assert me.stats == [chonk, 2, 2, 2, 2]


def test_a_kept_card_is_secret():
    table, me, rival = quest()
    table.stack(table.game.lands["green"].clothing, "Odd Socks")
    roll(table, 1)
    table.answer("keep it for later")
    assert "Odd Socks" in str(table.view(me))
    assert "Odd Socks" not in str([table.view(rival), table.log(rival)])


def test_wearing_a_new_card_leaves_the_one_change_and_no_more():
    table, me, rival = quest(wardrobe=["Odd Socks", "Paper Bag"])
    table.stack(table.game.lands["green"].clothing, "Saucepan Helmet")
    roll(table, 1)
    table.answer("wear it")
    table.answer("wear Odd Socks")
    assert names(me.wearing) == ["Saucepan Helmet", "Odd Socks"] and table.asked is rival


def test_a_slot_holds_one_card_and_the_old_one_goes_to_the_wardrobe():
    table, me, _ = quest("Farm 1", wearing=["Odd Socks", "Paper Bag"], wardrobe=["Flip-flops"])
    roll(table, 1)
    table.answer("wear Flip-flops")
    assert names(me.wearing) == ["Paper Bag", "Flip-flops"] and names(me.wardrobe) == ["Odd Socks"]
    assert me.stats == [2, 4, 4, 2, 2]


def test_taking_a_card_off_ends_its_boost_and_its_drawback():
    table, me, _ = quest("Farm 1", wearing=["Jingle Bell"])
    assert me.stats == [2, 1, 2, 2, 5]
    roll(table, 1)
    table.answer("take off Jingle Bell")
    assert me.stats == [2] * 5 and names(me.wardrobe) == ["Jingle Bell"]


def test_a_merchant_shows_three_cards_and_shuffles_two_back():
    table, me, _ = quest("Farm 3")
    deck = table.game.lands["blue"].clothing
    table.stack(deck, "Lab Coat", "Sunflower", "Muddy Boots")
    under = names(deck)[:-3]
    roll(table, 1)
    assert [take.card.name for take in table.options()] == ["Lab Coat", "Sunflower", "Muddy Boots"]
    table.answer("Sunflower (tail: +1 Nyoom, +2 UwU)")
    table.answer("wear it")
    assert names(me.wearing) == ["Sunflower"] and names(deck)[:-2] != under
    assert sorted(names(deck)) == sorted([*under, "Lab Coat", "Muddy Boots"])


def test_a_special_tile_gives_a_special_which_cannot_be_worn():
    table, me, rival = quest("Meadow 4")
    table.stack(table.game.special_deck, "Tuna Bribe")
    roll(table, 1)
    assert names(me.wardrobe) == ["Tuna Bribe"] and table.asked is rival


@pytest.mark.parametrize("steps", [1, 3, 5])
def test_an_empty_deck_gives_nothing(steps):
    table, me, rival = quest(clothing_copies=0, special_copies=0)
    roll(table, steps)
    assert not me.wardrobe and table.game.empty_draws == 1 and table.asked is rival


def test_an_obstacle_stops_the_cat_and_once_beaten_is_replaced_face_down():
    table, me, _ = quest(BEFORE_THE_GOOSE, cat="Meatloaf", wardrobe=["Tuna Bribe"])
    roll(table, 6)
    game = table.game
    assert me.position == "Meadow obstacle" and table.scores == [1, 0] and me.specials
    assert names(game.discard_pile) == [GOOSE] and not game.face_up
    assert len(game.lands["green"].face_down) == 1


def test_the_change_comes_before_the_obstacle_is_turned_up():
    table, me, _ = quest(BEFORE_THE_GOOSE, wardrobe=["Oven Mitts"])
    roll(table, 1)
    assert GOOSE not in str(table.view(me))
    table.answer("wear Oven Mitts")
    assert table.game.beaten == 1


def test_one_missed_benchmark_fails_and_the_next_cat_meets_the_same_card():
    table, me, rival = quest(BEFORE_THE_GOOSE)
    rival.position = BEFORE_THE_GOOSE
    roll(table, 1, 1)
    assert me.position == "Meadow uh oh" and names(table.game.face_up) == [GOOSE]
    table.answer("roll")
    assert rival.position == "Meadow uh oh" and names(table.game.face_up) == [GOOSE]


def test_the_loop_leads_back_to_the_obstacle():
    table, me, _ = quest("Meadow uh oh", cat="Meatloaf")
    roll(table, 6)
    assert me.position == "Meadow obstacle" and me.score == 1


def test_extra_need_raises_only_the_benchmarks_that_a_card_has():
    table, me, _ = quest(BEFORE_THE_GOOSE, cat="Meatloaf", extra_need=2)
    assert table.game.shortfall(me.stats, table.game.lands["green"].face_down.top) == 2


@pytest.mark.parametrize(("choice", "passed"), [("Tiny Sneeze", 1), ("take the loop", 0)])
def test_a_special_may_be_played_to_beat_an_obstacle_and_goes_back_to_its_deck(choice, passed):
    table, me, _ = quest(BEFORE_THE_GOOSE, wardrobe=["Tiny Sneeze"])
    roll(table, 1)
    table.answer(choice)
    game = table.game
    assert (me.score, len(game.discard_pile), len(game.special_deck)) == (
        passed,
        passed,
        5 + passed,
    )
    assert me.position == ("Meadow obstacle" if passed else "Meadow uh oh")


def test_the_first_cat_home_wins_without_an_exact_roll():
    table, me, _ = quest("Town obstacle")
    roll(table, 6)
    assert table.ending == "home" and table.winners == [me]


def test_the_stylist_dresses_for_an_obstacle_that_it_has_seen():
    table, _, _ = quest("Meadow loop 5", wardrobe=["Oven Mitts", "Rocket Booster"])
    table.game.lands["green"].face_down.draw(to=table.game.face_up)
    roll(table, 1)
    assert str(table.choice_of("stylist")) == "wear Oven Mitts"
