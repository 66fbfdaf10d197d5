"""Saltmarket: a deck-builder."""

from typing import Literal

from kibitz import Card, Effect, Game, Player, read_cards, verb, zone


class Ware(Card):
    kind: Literal["coin", "point", "junk", "action"]
    cost: int
    coins: int = 0
    points: int = 0
    effect: Effect = ""


WARES = read_cards("cards.csv", Ware)
STOCK = {card.name: tuple(each for each in WARES if each.name == card.name) for card in WARES}
STARTING_DECK = {"Penny": 7, "Mooring": 3}
HAND_SIZE = 5


class Trader(Player):
    deck = zone(seen_by="nobody", reshuffle="discards")
    hand = zone(seen_by="owner")
    played = zone()
    discards = zone()


class Saltmarket(Game[Trader]):
    """Buy a better deck, then turn it into lighthouses."""

    player_count = 2, 4

    scrapheap = zone()
    # An effect such as "+1 buy, +2 coins" finds these by their names.
    actions = 0
    buys = 0
    coins = 0

    def setup(self):
        self.piles = {name: self.new_zone(f"{name} pile", "top") for name in STOCK}
        for name, cards in STOCK.items():
            self.piles[name].add(cards[: self.pile_size(cards[0])], back="card")
        for player in self.players:
            for name, copies in STARTING_DECK.items():
                player.deck.add(STOCK[name][0], copies=copies, back="card")
            player.score = sum(card.points for card in player.deck)
            player.deck.shuffle()
            player.deck.deal(HAND_SIZE, to=player.hand)

    def pile_size(self, card):
        if card.kind == "junk":
            return 10 * (len(self.players) - 1)
        return 8 if card.kind == "point" and len(self.players) == 2 else None

    def turn(self, player):
        self.actions, self.buys, self.coins = 1, 1, 0
        self.then(self.play, player)

    def play(self, player):
        playable = {card.name: card for card in player.hand if card.kind == "action"}
        card = self.ask(player, "Play an action", [*playable.values(), "done"])
        if card != "done":
            self.actions -= 1
            player.hand.move(card, to=player.played)
            self.say("{player} plays {card}", player=player, card=card)
            self.resolve(player, card)
        self.then(self.play if card != "done" and self.actions else self.count_coins, player)

    def count_coins(self, player):
        self.coins += sum(card.coins for card in player.hand)
        player.hand.move_all(to=player.played)
        self.then(self.buy, player)

    def buy(self, player):
        card = self.ask(player, "Buy a card", [*self.on_sale(self.coins), "pass"])
        if card != "pass":
            self.coins -= card.cost
            self.buys -= 1
            self.take(player, card.name)
        self.then(self.buy if card != "pass" and self.buys else self.tidy, player)

    def tidy(self, player):
        player.played.move_all(to=player.discards)
        player.deck.deal(HAND_SIZE, to=player.hand)
        if player is self.players[-1]:
            if not self.piles["Lighthouse"]:
                self.end("lighthouses")
            if sum(not pile for pile in self.piles.values()) >= 3:
                self.end("three piles")

    def on_sale(self, price):
        return [pile[-1] for pile in self.piles.values() if pile and pile[-1].cost <= price]

    # The sheet's effects can use these verbs.

    @verb
    def take(self, player, name: str):
        if self.piles[name]:
            card = self.piles[name].draw(to=player.discards)
            player.score += card.points
            self.say("{player} gains {card}", player=player, card=card)

    @verb("salvage a card that costs up to {count}")
    def salvage(self, player, count):
        card = self.ask(player, "Take a card", [*self.on_sale(count), "pass"])
        if card != "pass":
            self.take(player, card.name)

    @verb("swap {cards} for new ones")
    def swap(self, player, cards):
        player.hand.move(cards, to=player.discards)
        player.deck.deal(len(cards), to=player.hand)

    @verb
    def scrap(self, player, card):
        player.hand.move(card, to=self.scrapheap)
        player.score -= card.points
        self.say("{player} scraps {card}", player=player, card=card)
