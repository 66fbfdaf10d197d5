"""Hearthside: worker placement. The places are cards too, so that their effects are in a sheet."""

from kibitz import (
    Card,
    Effect,
    Game,
    Player,
    Price,
    Trigger,
    option,
    read_cards,
    resources,
    stat,
    state,
    verb,
    zone,
)


class Building(Card):
    cost: Price
    points: int = 0
    when: Trigger = ""


class Place(Card):
    effect: Effect
    grows: int = 0
    has_room_for_all: bool = False

    heap = state(0, icon="🧺")
    worker = state(None)


BUILDINGS = read_cards("buildings.csv", Building)
PLACES = read_cards("places.csv", Place)
HUNGER = 2  # Points lost for each worker who goes unfed.


class Household(Player):
    houses = zone(in_play=True)
    goods = resources(wood=2, clay=1, grain=4)
    workers = 2
    at_home = 0


class Hearthside(Game[Household]):
    """Send out workers to gather and build, and feed them every round."""

    player_count = 2, 4
    default_players = 3

    rounds = option(6, "Rounds in the game", between=(1, 12))
    missed_meals = stat("Workers who went unfed")

    village = zone()
    plans = zone(seen_by="nobody")
    market = zone(refill="plans", size=5)
    round = 0

    def setup(self):
        self.village.add(PLACES)
        self.plans.add(BUILDINGS)
        self.plans.shuffle()
        self.then(self.dawn)

    def dawn(self):
        first = self.players[self.round % len(self.players)]
        self.round += 1
        self.say("Round {round}: {player} goes first", round=self.round, player=first)
        for place in self.village:
            place.worker = None
            if place.grows:
                place.heap += place.grows
        for player in self.players:
            player.at_home = player.workers
        self.then(self.turn, first)

    def turn(self, player):
        free = [p for p in self.village if not p.worker and self.can_resolve(player, p)]
        place = self.ask(player, "Place a worker", free)
        player.at_home -= 1
        if not place.has_room_for_all:
            place.worker = player
        self.say("{player} goes to the {place}", player=player, place=place)
        self.resolve(player, place)
        if place.grows:
            place.heap = 0
        for other in (*self.others(player), player):
            if other.at_home:
                return self.then(self.turn, other)
        self.then(self.supper)

    @verb
    def build(self, player, card):
        player.goods.pay(card.cost)
        self.market.move(card, to=player.houses)
        player.score += card.points
        self.say("{player} builds {card}", player=player, card=card)

    def supper(self):
        for player in self.players:
            self.trigger(player, "harvest")
            unfed = player.workers - player.goods["grain"]
            player.goods.lose(grain=player.workers)
            if unfed > 0:
                player.score -= HUNGER * unfed
                self.missed_meals += unfed
                self.say("{player} is {unfed} grain short", player=player, unfed=unfed)
        self.then(self.winter if self.round == self.rounds else self.dawn)

    def winter(self):
        for player in self.players:
            player.score += (points := player.goods.total // 4)
            self.say("{player} scores {n} for goods in store", player=player, n=points)
        self.end("winter")
