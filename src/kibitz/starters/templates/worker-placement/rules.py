"""Worker placement to make your own. Add a row to places.csv, and run `kibitz playtest` again."""

from kibitz import Card, Effect, Game, Player, option, read_cards, resources, state, zone


class Place(Card):
    # A place is a card, so that what it does is in the spreadsheet.
    effect: Effect

    # Who stands there. The table draws that player's token on it.
    worker = state(None)


PLACES = read_cards("places.csv", Place)


class Captain(Player):
    hold = resources("fish", "wood", coin=1)
    ashore = 0


class MyGame(Game[Captain]):
    """Send your crew round the harbour, before your rivals take the best places."""

    title = "My Game"
    player_count = 2, 4

    rounds_each = option(2, "Rounds in which each player goes first", between=(1, 5))
    crew = option(2, "Workers that each player has", between=(1, 3))

    harbour = zone()
    round = 0

    def setup(self):
        self.harbour.add(PLACES)
        self.then(self.morning)

    def morning(self):
        if self.round == self.rounds_each * len(self.players):
            self.end("the season's end")
        first = self.players[self.round % len(self.players)]
        self.round += 1
        for place in self.harbour:
            place.worker = None
        for player in self.players:
            player.ashore = self.crew
        self.then(self.turn, first)

    def turn(self, player):
        # `can_resolve` is false where the player cannot pay what the place asks.
        free = [each for each in self.harbour if not each.worker and self.can_resolve(player, each)]
        place = self.ask(player, "Place a worker", free or ["rest"])
        player.ashore -= 1
        if place != "rest":
            place.worker = player
            self.say("{player} goes to the {place}", player=player, place=place)
            self.resolve(player, place)
        if not self.after(player).ashore:
            self.then(self.morning)
