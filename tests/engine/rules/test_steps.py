import pytest

from kibitz import Board, Game, Player, option
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.components.values import to_json
from kibitz.engine.decisions.shapes import One
from kibitz.engine.rules.setups import configure
from kibitz.lab.measures.game_stats import REAL_TIME, Ledger, playing_time
from kibitz.lab.stats.tallies import Tally
from kibitz.testing import Scenario

from helpers import bot_match


class Steps(Game):
    player_count = 2, 4
    editions = {"long": {"laps": 9, "wild": True}}
    laps = option(5, between=(1, 50))
    wild = option(False)
    pace = option("slow", among=["slow", "fast"])
    trace = []

    def turn(self, player):
        self.trace.append(player.seat)
        if self.turns == 2:
            self.then(self.interlude, "tea")
        elif self.turns == 3:
            self.then(self.turn, player)
        elif self.turns == self.laps:
            self.end("laps")

    def interlude(self, what):
        self.trace.append(what)


def test_turns_go_round_unless_a_step_names_the_next():
    for _ in range(2):  # The list in the class body is not shared between games.
        match = bot_match(Steps, ["random"] * 3)
        assert match.run() == ("laps", (0, 1, 2), None)
        assert (match.game.trace, match.turns) == ([0, 1, "tea", 2, 2, 0], 5)


def test_options_override_an_edition_and_are_read_from_text():
    setup = configure(Steps, edition="long", options={"wild": "No", "pace": "fast"})
    assert setup.options == {"laps": 9, "wild": False, "pace": "fast"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 5}, "2 to 4 players, not 5"),
        ({"edition": "lung"}, "Did you mean 'long'"),
        ({"options": {"lap": 3}}, "Did you mean 'laps'"),
        ({"options": {"laps": 51}}, "from 1 to 50, not 51"),
        ({"options": {"laps": "2.5"}}, "a whole number from 1 to 50"),
        ({"options": {"wild": "maybe"}}, "true or false"),
        ({"options": {"pace": "fats"}}, "Did you mean 'fast'"),
        ({"max_turns": 0}, "from 1 to"),
    ],
)
def test_bad_settings_get_the_nearest_name_or_the_range(settings, message):
    with pytest.raises(BadInput, match=message):
        configure(Steps, **settings)


@pytest.mark.parametrize("name", ["roll", "players", "end", "turns"])
def test_hiding_an_engine_name_is_refused(name):
    with pytest.raises(RulesError, match=f"hides the engine's own `{name}`"):
        type("Clash", (Game,), {name: 3})


class Endless(Game):
    max_turns = 30
    how = option("turns", among=["turns", "asks", "steps"])

    def turn(self, player):
        while self.how == "asks":
            self.ask(player, "Again?", ["yes"])
        if self.how == "steps":
            self.spin()

    def spin(self):
        self.then(self.spin)


@pytest.mark.parametrize(("how", "turns"), [("turns", 30), ("asks", 1), ("steps", 1)])
def test_a_game_that_never_ends_is_capped(how, turns):
    match = bot_match(Endless, ["random"] * 2, how=how)
    assert (match.run(), match.turns) == (("stalled", (), None), turns)


def test_a_game_that_ends_in_its_last_allowed_turn_is_not_stalled():
    table = Scenario(type("Tight", (Steps,), {"max_turns": 5}))
    table.start()
    assert table.ending == "laps"


def test_a_supply_gives_what_it_has():
    supply = Scenario(Steps).game.new_supply("coins", 3)
    assert [supply.take(2), supply.take(2), supply.take(), bool(supply)] == [2, 1, 0, False]
    supply.put_back(3)
    with pytest.raises(RulesError, match="0 are out"):
        supply.put_back()


def test_a_pause_does_not_make_a_game_real_time():
    class Slow(Game):
        def turn(self, player):
            self.pause(1000)
            self.end("done")

    match = bot_match(Slow, ["random"] * 2)
    Ledger(tally := Tally(), match.setup).note(0, match, match.run())
    assert not tally.events[REAL_TIME] and playing_time(match) == 4000


def test_a_board_is_any_map_of_spaces():
    board = Board[str, Player]({"inn": ["road"], "road": ["inn", "mill"], "mill": []})
    board["mill"] = "miller"
    assert (board.neighbours("road"), board.pieces()) == (("inn", "mill"), [("mill", "miller")])


def test_a_scenario_says_where_it_stands():
    assert repr(Scenario("pig")) == "<Pig, turn 0, scores [0, 0]>"


def test_options_that_look_alike_are_told_apart_in_a_record():
    game = Scenario(Steps).game
    piles = [game.new_zone("pile") for _ in range(3)]
    options = [*piles, game.new_supply("coins", 3), game.new_supply("coins", 5), 1, True, False, 0]
    for place, each in enumerate(options):
        assert One(options).find([to_json(each)], to_json) == (place,)
