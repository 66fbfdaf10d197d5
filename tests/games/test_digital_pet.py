from kibitz import Away
from kibitz.testing import Scenario

HOUR, DAY = 3600, 24 * 3600


def home(*names, hours=10, lonely=(), wish=None, **options):
    """Pets with the same hours left of every need, and the same wish."""
    table = Scenario("digital-pet", **options)
    game = table.game
    for name in names:
        game.adopt(next(animal for animal in game.shelter if animal.name == name))
    for pet in game.pets:
        pet.left, pet.wish = dict.fromkeys(pet.left, hours * HOUR), wish
        pet.lonely = pet.animal.name in lonely
    table.start(game.visit, table.players[0])
    return table


def hours(table, at=0):
    return {
        need: left / HOUR for need, left in table.game.pets[at].left.items() if left != 10 * HOUR
    }


def test_you_pick_a_pet_which_comes_a_third_full_and_wishes_for_comfort():
    table = Scenario("digital-pet")
    table.start()
    assert table.prompt == "Pick your pet" and len(table.labels()) == 5 + 1
    table.answer("adopt Clover")
    assert hours(table) == {"feed": 5, "water": 8, "bathe": 20, "play": 12, "comfort": 12}
    assert table.game.attention == 8 and table.game.pets[0].wish == "comfort"


def test_each_act_costs_attention_fills_its_need_and_has_its_side_effects():
    for act, after in {
        "feed Biscuit": {"feed": 20, "water": 7},
        "fill the water bowl": {"water": 22},
        "bathe Biscuit": {"bathe": 48, "comfort": 4},
        "play ball": {"play": 18, "bathe": 4, "water": 7},
        "comfort Biscuit": {"comfort": 30},
        "teach Biscuit": {"feed": 6, "play": 6},
    }.items():
        (table := home("Biscuit")).answer(act)
        assert hours(table) == after and table.game.attention == 7
        assert (act in table.labels()) == (act == "teach Biscuit")


def test_a_need_can_be_filled_once_it_is_an_hour_short_or_is_wished_for():
    table = home("Biscuit")
    table.answer("fill the water bowl")
    table.answer("feed Biscuit")
    assert "fill the water bowl" in table.labels()
    for seconds, is_offered in ((HOUR - 1, False), (1, True)):
        table.answer(Away(seconds))
        assert ("feed Biscuit" in table.labels()) == is_offered
    full = home("Biscuit", hours=20, wish="feed")
    assert "feed Biscuit" in full.labels() and "play ball" not in full.labels()


def test_water_and_play_are_shared_and_the_rest_are_not():
    table = home("Biscuit", "Mochi")
    for act in ("feed Biscuit", "play ball", "fill the water bowl"):
        table.answer(act)
    assert hours(table, 1) == {"play": 30, "bathe": 4, "water": 30}


def test_attention_runs_out_and_comes_back_by_the_hour_up_to_its_limit():
    table = home("Biscuit", most_attention=2)
    table.answer("feed Biscuit")
    table.answer("bathe Biscuit")
    assert [type(option) for option in table.options()] == [Away]
    for seconds, attention in ((HOUR - 1, 0), (1, 1), (5 * HOUR, 2)):
        table.answer(Away(seconds))
        assert table.game.attention == attention


def test_a_pet_gives_hearts_until_a_need_runs_out_and_only_then_cannot_learn():
    table = home("Biscuit")
    table.answer(Away(9 * HOUR))
    assert table.scores == [9] and "teach Biscuit" in table.labels()
    table.answer(Away(9 * HOUR))
    assert table.scores == [10] and "teach Biscuit" not in table.labels()


def test_many_short_absences_come_to_the_same_as_one_long_one():
    often, once = home("Biscuit", "Mochi"), home("Biscuit", "Mochi")
    for _ in range(120):
        often.answer(Away(11 * 60))
    once.answer(Away(22 * HOUR))
    assert often.game.pets == once.game.pets and often.scores == once.scores == [20]


def test_each_of_three_tricks_takes_longer_and_adds_a_heart_an_hour():
    table, tricks = home("Truffle", lessons_a_trick=1, hours=30), []
    while "teach Truffle" in table.labels():
        table.answer("teach Truffle")
        tricks.append(table.game.pets[0].tricks)
    table.answer(Away(2 * HOUR))
    assert tricks == [1, 1, 2, 2, 2, 3] and table.scores == [8]
    assert {"Milestone: first trick", "Milestone: star pupil"} <= set(table.log())


def test_each_day_brings_a_wish_which_pays_once():
    table = home("Biscuit", lonely_hours=100)
    table.answer(Away(DAY - 1))
    assert table.game.pets[0].wish is None
    table.rolls(1)
    table.answer(Away(1))
    table.answer("feed Biscuit")
    assert table.scores == [10 + 10] and table.game.pets[0].wish is None


def test_a_neglected_pet_is_lonely_but_loses_nothing_and_needs_comfort_first():
    table = home("Biscuit")
    table.answer(Away(22 * HOUR - 1))
    assert not table.game.pets[0].lonely
    table.answer(Away(3650 * DAY))
    assert "Biscuit is lonely, and sits waiting for you" in table.log()
    assert table.labels()[:-1] == ["comfort Biscuit"] and table.scores == [10]
    table.answer("comfort Biscuit")
    assert "feed Biscuit" in table.labels() and table.ending is None


def test_a_lonely_pet_joins_in_no_shared_act():
    table = home("Biscuit", "Mochi", lonely=["Mochi"])
    table.answer("play ball")
    assert hours(table, 0) and not hours(table, 1)


def test_hearts_earn_more_pets_at_rising_totals():
    table = home("Biscuit", second_pet=5)
    table.answer(Away(4 * HOUR))
    assert "adopt Mochi" not in table.labels()
    table.answer(Away(HOUR))
    table.answer("adopt Mochi")
    assert "Milestone: second pet" in table.log() and "adopt Clover" not in table.labels()
    assert (table.scores, table.game._next_pet_at) == ([5], 20)


def test_devoted_care_earns_several_times_the_hearts_of_random_care(cli):
    def score(bot):
        few = ("--games", 2, "--max-turns", 7, "--jobs", 1)
        ran = cli("simulate", "digital-pet", "--bots", bot, *few, "--json")
        return ran.json["metrics"]["score"]["estimate"]

    assert score("devoted") > 2 * score("random")
