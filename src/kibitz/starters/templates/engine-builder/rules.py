"""An engine builder to make your own. Add a row to cards.csv, and run `kibitz playtest` again."""

from kibitz import (
    Card,
    Effect,
    Game,
    Player,
    Price,
    action,
    option,
    read_cards,
    resources,
    state,
    zone,
)


class Plot(Card):
    # The columns of cards.csv. A card's text is made from its effect.
    type: str
    cost: Price
    effect: Effect

    # Each copy has a state of its own, which the table draws on it.
    worked = state(False, shown="sideways")


PLOTS = read_cards("cards.csv", Plot)


class Gardener(Player):
    # Cards in play have their "when" and "at the end" effects switched on.
    bed = zone(in_play=True)
    shed = resources("honey", water=3, most=9)


class MyGame(Game[Gardener]):
    """Plant a garden whose parts feed one another."""

    title = "My Game"
    player_count = 2, 4

    rounds = option(8, "Rounds in a game", between=(2, 15))
    rain = option(2, "Water that each player gets in a turn", between=(0, 5))

    deck = zone(seen_by="nobody")
    market = zone(refill="deck", size=4)
    has_planted = False

    def setup(self):
        self.deck.add(PLOTS)
        self.deck.shuffle()

    def turn(self, player):
        player.shed.gain(water=self.rain)
        self.has_planted = False
        for card in player.bed:
            card.worked = False
        while self.act(player, "Your move", [self.plant, self.work, "end turn"]) != "end turn":
            pass
        if self.turns == self.rounds * len(self.players):
            self.end("autumn")  # First the cards score what they say "at the end".

    # An action has its label, its targets, when it is legal and its cost in one place.
    @action(
        "Plant {card}",
        card="market",
        when=lambda self, player: not self.has_planted,
        cost=lambda self, player, card: card.cost,
        say="{player} plants {card}",
    )
    def plant(self, player, card):
        self.has_planted = True
        self.trigger(player, "plant", card)  # Sets off each "when you plant" in the sheet.
        self.market.move(card, to=player.bed)

    @action(
        "Work {card}",
        card="bed",
        when=lambda self, player, card: not card.worked and self.can_resolve(player, card),
    )
    def work(self, player, card):
        card.worked = True
        self.resolve(player, card)
        self.trigger(player, "work", card)
