from typing import Literal

from kibitz import Card, Game, Player, number, option, read_cards, some, stat, zone

KINDS = ("clocks", "maps", "china", "silver")


class Curio(Card):
    kind: Literal["clocks", "maps", "china", "silver"]
    quality: int
    buzz: int = 0


CURIOS = read_cards("curios.csv", Curio)
PATRONS = [Card(f"Patron of {kind}", wants=kind) for kind in KINDS]
LOT_SIZE = 3
TOP_BID = 30
OPENING_PRICE = 3
LOWEST_PRICE = 1
HIGHEST_PRICE = 8
PATRON_RATE = 3
MARKET_EVERY = 2
KEEP = "keep everything"


def of_kind(cards, kind):
    return [card for card in cards if card.kind == kind]


class Dealer(Player):
    """A dealer's score is the coins in their purse."""

    shelf = zone()
    patron = zone(seen_by="owner")


class CurioFair(Game[Dealer]):
    """Bid in secret for curios, then sell them while prices are high or keep them for sets."""

    player_count = 3

    lots = option(12, "Lots in the game", between=(2, 13))
    purse = option(40, "Coins that each dealer starts with", between=(10, 100))
    cabinet = option(28, "Coins for each set of all four kinds", between=(0, 60))
    curios_sold = stat("Curios sold at the market")
    cabinets_filled = stat("Sets of all four kinds at the end")

    attic = zone(seen_by="nobody")
    patrons = zone(seen_by="nobody")
    lot = zone()
    gone = zone()
    prices = dict.fromkeys(KINDS, OPENING_PRICE)
    lot_number = 0

    def setup(self):
        self.attic.add(CURIOS)
        self.attic.shuffle()
        self.patrons.add(PATRONS)
        self.patrons.shuffle()
        for player in self.players:
            self.patrons.draw(to=player.patron)
            player.score = self.purse
        self.then(self.viewing)

    def viewing(self):
        self.lot_number += 1
        for card in self.attic.deal(LOT_SIZE, to=self.lot):
            self.say("Lot {count} has {card}", count=self.lot_number, card=card)
            self.move_price(card.kind, card.buzz)
        self.then(self.turn)

    def turn(self):
        limits = {player: number(0, min(TOP_BID, player.score)) for player in self.players}
        bids = self.ask_all("Bid for the lot", limits)
        for player, bid in bids.items():
            self.say("{player} bids {bid}", player=player, bid=bid)
        # The sort is stable, so a tie goes to the dealer nearest the gavel.
        winner, second, _ = sorted(self.from_gavel(), key=lambda player: -bids[player])
        winner.score -= bids[winner]
        second.score -= bids[second] // 2
        self.then(self.share_lot, winner, second)

    def share_lot(self, winner, second):
        left = self.ask(winner, "Leave one curio for {second}", self.lot, second=second)
        self.lot.move(left, to=second.shelf)
        self.lot.move_all(to=winner.shelf)
        self.say(
            "{winner} wins the lot, and leaves {card} for {second}",
            winner=winner,
            card=left,
            second=second,
        )
        if self.lot_number % MARKET_EVERY == 0:
            # The poorest dealer sells first.
            self.then(self.market, sorted(self.from_gavel(), key=lambda player: player.score))
        else:
            self.next_lot()

    def market(self, queue):
        player, *waiting = queue
        kinds = [kind for kind in KINDS if of_kind(player.shelf, kind)]
        if kinds:
            kind = self.ask(player, "Choose a kind to sell", [*kinds, KEEP])
            if kind != KEEP:
                self.sell(player, kind)
        if waiting:
            self.then(self.market, waiting)
        else:
            self.next_lot()

    def sell(self, player, kind):
        stock = of_kind(player.shelf, kind)
        offer = some(stock, at_least=1, at_most=len(stock))
        cards = self.ask(player, "Sell {kind}", offer, kind=kind)
        takings = self.takings(cards)
        player.shelf.move(cards, to=self.gone)
        player.score += takings
        self.curios_sold += len(cards)
        self.move_price(kind, -len(cards))
        self.say("{player} sells {kind} for {coins}", player=player, kind=kind, coins=takings)

    def next_lot(self):
        self.then(self.closing if self.lot_number == self.lots else self.viewing)

    def closing(self):
        for player in self.players:
            player.patron.reveal()
            coins = self.appraisal(player.shelf, player.patron.top.wants)
            player.score += coins
            self.cabinets_filled += self.cabinets(player.shelf)
            self.say("{player} has a shelf worth {coins}", player=player, coins=coins)
        self.end("closing time")

    def from_gavel(self):
        first = self.players[(self.lot_number - 1) % len(self.players)]
        return [first, *self.others(first)]

    def move_price(self, kind, change):
        self.prices[kind] = max(LOWEST_PRICE, min(HIGHEST_PRICE, self.prices[kind] + change))

    def takings(self, cards):
        return sum(card.quality * self.prices[card.kind] for card in cards)

    def cabinets(self, cards):
        return min(len(of_kind(cards, kind)) for kind in KINDS)

    def appraisal(self, cards, wanted):
        favoured = sum(card.quality for card in of_kind(cards, wanted))
        return self.cabinet * self.cabinets(cards) + PATRON_RATE * favoured
