"""Each team has a store that only its own players see."""

from kibitz import Card, Game


class TeamZone(Game):
    player_count = 4

    def team(self, player):
        return "north" if player.seat % 2 == 0 else "south"

    def setup(self):
        self.stores = {side: self.new_zone("store", "team", side) for side in ("north", "south")}
        for store in self.stores.values():
            store.add([Card("Rope"), Card("Flag")])

    def turn(self, player):
        self.ask(player, "Use a card from your team's store", self.stores[self.team(player)])
        self.end("used")
