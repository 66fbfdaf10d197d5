from kibitz import Away, Game, or_away
from kibitz.engine.components.values import to_json
from kibitz.testing import Scenario

from helpers import bot_match

YEAR = 365 * 24 * 3600


class Cactus(Game):
    player_count = 1
    age = 0

    def turn(self, player):
        move = self.ask(player, "Water it?", or_away(["water"], bots_leave_for=60))
        self.age += move.seconds if isinstance(move, Away) else 0
        self.ask(player, "Admire it?", ["yes"])
        if self.turns == 10:
            self.end("grown")


def test_a_year_away_is_one_answer_and_time_never_runs_backwards():
    table = Scenario(Cactus)
    table.start()
    for answer in (Away(YEAR), "yes", Away(-5), "yes", "water", "yes"):
        table.answer(answer)
    assert (table.game.age, table.game.turns) == (YEAR, 4)


def test_an_absence_is_found_again_from_its_record():
    shape = or_away(["away"], bots_leave_for=60)
    assert shape.value(shape.find(shape.parts(shape.absence(7)), to_json)) == Away(7)
    assert shape.value(shape.find(["away"], to_json)) == "away"
    assert shape.find(["away", -1], to_json) is shape.find(["away", "7"], to_json) is None


def test_a_bot_leaves_for_the_stated_time():
    match = bot_match(Cactus, ["random"])
    match.run()
    assert match.game.age in range(60, 600, 60)
