"""The learned bot goes for the win where the score points the other way."""

from trained_games import played

from kibitz import Game, Player


class Siege(Game):
    """Hold out for 30 days. Stores only ever fall, and giving up stops the fall."""

    player_count = 1

    def setup(self):
        self.day, self.stores = 0, 40

    def objective(self, player):
        return self.stores

    def turn(self, player):
        plan = self.ask(player, "Today?", ["give up", "feast", "ration", "open the gate"])
        if plan in ("give up", "open the gate") or self.stores <= 0:
            self.end("fallen", [])
        self.stores -= 1 if plan == "ration" else 3
        self.day += 1
        if self.day == 30:
            self.end("relieved", player)


def test_it_does_not_lose_on_purpose_to_keep_its_objective_from_falling():
    assert sum(match.outcome.ending == "relieved" for match in played(Siege, 150_000, 50)) > 40


class Seeker(Player):
    relics = 0


class Relics(Game[Seeker]):
    """Most points win after nine turns each, but six relics win at once."""

    def turn(self, player):
        choice = self.ask(player, "Take?", ["one", "two", "three", "relic"])
        player.score += {"one": 1, "two": 2, "three": 3, "relic": 0}[choice]
        player.relics += choice == "relic"
        if player.relics == 6:
            self.end("relics", player)
        self.taken += 1
        if self.taken == 18:
            self.end("points")

    def setup(self):
        self.taken = 0


def test_it_finds_a_way_to_win_that_scores_nothing_until_the_end():
    assert sum(match.outcome.ending == "relics" for match in played(Relics, 250_000, 50)) > 40
