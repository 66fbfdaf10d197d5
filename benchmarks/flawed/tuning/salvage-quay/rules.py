from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, number, option, read_cards, stat, zone


class Boat(Card):
    trade: Literal["fishing", "cargo", "pleasure"]
    timber: int
    rope: int
    points: int
    fare: int
    scrap: int


class Deal(NamedTuple):
    """What a player gains, or below zero, pays."""

    coins: int = 0
    timber: int = 0
    rope: int = 0
    points: int = 0


class Refit(NamedTuple):
    boat: Boat

    def __str__(self):
        return f"refit {self.boat}"


BOATS = read_cards("cards.csv", Boat)
CHANDLER = {
    "buy": Deal(coins=-4, timber=2),
    "barter": Deal(timber=-2, rope=3),
    "sell": Deal(rope=-3, coins=3),
}
JOBS = {
    "haul": Deal(coins=5),
    "comb": Deal(timber=1, rope=2),
    "pilot": Deal(points=3),
}
LOTS_A_DAY = 2
DEALS_A_DAY = 6
SISTER_BONUS = 1
COINS_A_POINT = 3


class Shipwright(Player):
    slipway = zone()
    fleet = zone()
    coins = 18
    timber = 2
    rope = 2
    deals = 0


class SalvageQuay(Game[Shipwright]):
    """Bid for wrecked boats, and find the timber and rope to float them again."""

    player_count = 3

    days = option(9, "Days of the sale", between=(3, 12))
    top_bid = stat("The highest bid of the game")

    wrecks = zone(seen_by="nobody")
    lots = zone()
    day = 0

    def setup(self):
        self.wrecks.add(BOATS)
        self.wrecks.shuffle()
        self.players[-1].coins += 1  # The last seat waits longest to win a tied bid.
        self.then(self.morning)

    def order(self):
        """The day's first player wins tied bids, and the place moves left each day."""
        first = self.players[(self.day - 1) % len(self.players)]
        return [first, *self.others(first)]

    def morning(self):
        self.day += 1
        for player in self.players:
            player.coins += sum(boat.fare for boat in player.fleet)
            player.deals = 0
        self.wrecks.deal(LOTS_A_DAY, to=self.lots)
        self.say("Day {day}: the lots are shown", day=self.day)
        self.then(self.auction)

    def auction(self):
        """The two highest bidders pay, and choose in that order. The lowest keeps their coins."""
        bids = self.ask_all("Bid", {player: number(0, player.coins) for player in self.players})
        self.top_bid = max(self.top_bid, *bids.values())
        for player in sorted(self.order(), key=lambda each: -bids[each])[:LOTS_A_DAY]:
            boat = self.ask(player, "Choose a lot", self.lots) if self.lots[1:] else self.lots.top
            player.coins -= bids[player]
            self.lots.move(boat, to=player.slipway)
            self.say("{player} pays {bid} for {boat}", player=player, bid=bids[player], boat=boat)
        self.then(self.turn, self.order()[0])

    def turn(self, player):
        """Deal and refit as you like, and then end your day with a job."""
        action = self.ask(player, "Work on the quay", self.actions(player))
        self.say("{player} chooses to {action}", player=player, action=str(action))
        if isinstance(action, Refit):
            self.refit(player, action.boat)
            self.then(self.turn, player)
        elif action in CHANDLER:
            player.deals += 1
            self.settle(player, CHANDLER[action])
            self.then(self.turn, player)
        else:
            self.settle(player, JOBS[action])
            if player is not self.order()[-1]:
                self.then(self.turn, self.after(player))
            else:
                self.then(self.regatta if self.day == self.days else self.morning)

    def actions(self, player):
        refits = [
            Refit(boat)
            for boat in player.slipway
            if boat.timber <= player.timber and boat.rope <= player.rope
        ]
        deals = [name for name, deal in CHANDLER.items() if self.can_deal(player, deal)]
        return [*refits, *deals, *JOBS]

    def can_deal(self, player, deal):
        left = player.coins + deal.coins, player.timber + deal.timber, player.rope + deal.rope
        return player.deals < DEALS_A_DAY and min(left) >= 0

    def settle(self, player, deal):
        player.coins += deal.coins
        player.timber += deal.timber
        player.rope += deal.rope
        player.score += deal.points

    def refit(self, player, boat):
        sisters = sum(other.trade == boat.trade for other in player.fleet)
        points = boat.points + SISTER_BONUS * sisters
        self.settle(player, Deal(timber=-boat.timber, rope=-boat.rope, points=points))
        player.slipway.move(boat, to=player.fleet)

    def regatta(self):
        for player in self.players:
            player.score += sum(boat.scrap for boat in player.slipway)
            player.score += player.coins // COINS_A_POINT
        leaders = self.leaders()
        most = max(player.coins for player in leaders)
        self.end("regatta", winners=[player for player in leaders if player.coins == most])
