"""A deck-builder to make your own. Add a row to cards.csv, and run `kibitz playtest` again."""

from kibitz import Card, Effect, Game, Player, action, option, read_cards, verb, zone


class Performer(Card):
    # The columns of cards.csv. A card's text is made from its effect.
    cost: int
    effect: Effect


PERFORMERS = read_cards("cards.csv", Performer)
BUSKERS = [card for card in PERFORMERS if card.cost == 0]


class Ringmaster(Player):
    # When the deck runs out, the discards are shuffled to make a new one.
    deck = zone(seen_by="nobody", reshuffle="discards")
    hand = zone(seen_by="owner")
    ring = zone()
    discards = zone()
    # An effect can name any of a player's numbers: "gain 2 coins".
    coins = 0


class MyGame(Game[Ringmaster]):
    """Hire better acts for your circus, and be the first to fill the tent."""

    title = "My Game"
    player_count = 2, 4

    target = option(25, "Points that end the game, once the round is over", between=(5, 100))
    hand_size = option(4, "Cards in a hand", between=(2, 8))

    agency = zone(seen_by="nobody")
    market = zone(refill="agency", size=5)
    retired = zone(seen_by="top")

    def setup(self):
        self.agency.add([card for card in PERFORMERS if card.cost], back="performers")
        self.agency.shuffle()
        for player in self.players:
            player.deck.add(BUSKERS, back="performers")
            player.deck.shuffle()
            player.deck.deal(self.hand_size, to=player.hand)

    def turn(self, player):
        while player.hand:
            card = self.ask(player, "Play a card", player.hand)
            player.hand.move(card, to=player.ring)
            self.resolve(player, card)  # Do what its effect says.
        while self.act(player, "Hire an act", [self.hire, "done"]) != "done":
            pass
        player.coins = 0
        player.ring.move_all(to=player.discards)
        player.deck.deal(self.hand_size, to=player.hand)
        if player is self.players[-1] and self.leaders()[0].score >= self.target:
            self.end("a full tent")

    # An action is offered for each card in the market that the player can pay for.
    @action(
        "Hire {card}",
        card="market",
        cost=lambda self, player, card: {"coins": card.cost},
        say="{player} hires {card}",
    )
    def hire(self, player, card):
        self.market.move(card, to=player.discards)

    # A verb of your own, which the sheet can use: "retire up to 1 card in your hand".
    @verb
    def retire(self, player, card):
        player.hand.move(card, to=self.retired)
        self.say("{player} retires {card}", player=player, card=card)
