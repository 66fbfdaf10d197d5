from typing import Literal

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Plant(Card):
    """It takes `weeks` and `pence` to plant, and scores more in the bed that it `likes`.

    Its `crop` is pence at each fete. Its `nectar` is points, if there is a `hive` in its bed.
    """

    weeks: int
    pence: int
    colour: Literal["gold", "red", "blue", "green"]
    likes: Literal["sunny", "shady", "damp"] | None = None
    beauty: int
    crop: int
    nectar: int
    hive: bool


PLANTS = read_cards("plants.csv", Plant)
REACH = 4
BED_SIZE = 7
WELL_PLACED = 1
# Points for a bed, by the number of colours in it.
COLOUR_POINTS = (0, 0, 1, 2, 4)
FETES = 6
ALLOWANCE = 4
JOBBING_WEEKS = 2
JOBBING_PENCE = 5
WEEDING_POINTS = 2
PENCE_A_POINT = 2


class Gardener(Player):
    sunny = zone()
    shady = zone()
    damp = zone()
    pence = 6
    week = 0
    fetes = 0
    arrived = 0

    def beds(self):
        return {"sunny": self.sunny, "shady": self.shady, "damp": self.damp}


class WalledGarden(Game[Gardener]):
    """Draft plants from the nurseryman's cart, and pay for them in time as well as money.

    Whoever is furthest behind in the year goes next, so quick plants can earn a second turn.
    """

    player_count = 2

    season = option(9, "Weeks from one fete to the next", between=(5, 10))
    full_colour = stat("Beds with all four colours")

    nursery = zone(seen_by="nobody")
    cart = zone()
    passed_over = zone()

    def setup(self):
        self.nursery.add(PLANTS)
        self.nursery.shuffle()
        self.load_cart()

    def load_cart(self):
        if len(self.nursery) < REACH:
            self.passed_over.move_all(to=self.nursery)
            self.nursery.shuffle()
        self.nursery.deal(REACH - len(self.cart), to=self.cart)

    def turn(self, player):
        beds = [name for name, bed in player.beds().items() if len(bed) < BED_SIZE]
        plants = [plant for plant in self.cart if beds and plant.pence <= player.pence]
        pick = self.ask(player, "Take a plant, or do some work", [*plants, "weed", "odd jobs"])
        if pick == "weed":
            player.score += WEEDING_POINTS
            self.say("{player} weeds", player=player)
            self.spend(player, 1)
        elif pick == "odd jobs":
            player.pence += JOBBING_PENCE
            self.say("{player} does odd jobs", player=player)
            self.spend(player, JOBBING_WEEKS)
        else:
            self.plant(player, pick, self.ask(player, "Choose a bed for {plant}", beds, plant=pick))
        # Of two gardeners in the same week, the later to arrive goes first.
        behind = min(self.players, key=lambda each: (each.week, -each.arrived))
        if behind.fetes == FETES:
            self.open_day()
        self.then(self.turn, behind)

    def plant(self, player, plant, bed):
        """The cart moves on, so the plants in front of the chosen one are lost."""
        cart = list(self.cart)
        self.cart.move(cart[: cart.index(plant)], to=self.passed_over)
        self.cart.move(plant, to=player.beds()[bed])
        player.pence -= plant.pence
        player.score += plant.beauty + WELL_PLACED * (plant.likes == bed)
        self.say("{player} puts {plant} in the {bed} bed", player=player, plant=plant, bed=bed)
        self.load_cart()
        self.spend(player, plant.weeks)

    def spend(self, player, weeks):
        player.week = min(player.week + weeks, FETES * self.season)
        player.arrived = self.turns
        if player.week // self.season > player.fetes:
            self.fete(player)

    def fete(self, player):
        player.fetes += 1
        player.pence += ALLOWANCE
        for bed in player.beds().values():
            player.pence += sum(plant.crop for plant in bed)
            if player.fetes == FETES and any(plant.hive for plant in bed):
                player.score += sum(plant.nectar for plant in bed)
        self.say("{player} goes to the fete", player=player)

    def open_day(self):
        for player in self.players:
            player.score += player.pence // PENCE_A_POINT
            for bed in player.beds().values():
                colours = len({plant.colour for plant in bed})
                player.score += COLOUR_POINTS[colours]
                self.full_colour += colours == len(COLOUR_POINTS) - 1
        self.end("open day", winners=min(self.leaders(), key=lambda each: each.arrived))
