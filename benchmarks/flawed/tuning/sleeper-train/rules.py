from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Carriage(Card):
    """It earns its `fare` on every leg, and its `prestige` once.

    At the terminus it earns its `tip` for each carriage of the kind that it `serves`.
    """

    kind: Literal["engine", "coach", "sleeper", "van", "galley", "service"]
    steam: int
    weight: int
    fare: int
    prestige: int
    comfort: int
    serves: Literal["sleeper", "van", "galley"] | None = None
    tip: int


class Leg(NamedTuple):
    """The `climb` counts as weight, and each carriage of the kind in `demand` earns more."""

    city: str
    climb: int
    demand: str


CARRIAGES = read_cards("carriages.csv", Carriage)
LEGS = (
    Leg("Munich", 1, "coach"),
    Leg("Vienna", 0, "coach"),
    Leg("Trieste", 2, "sleeper"),
    Leg("Belgrade", 1, "sleeper"),
    Leg("Sofia", 2, "van"),
    Leg("Varna", 0, "van"),
)
SIDING_SIZE = 6
LEFT_IN_SIDING = 1
OWN_STEAM = 5
DEMAND_FARE = 1
LATE_FINE = 1  # For each ton that the engines cannot pull.
SPEED_PRIZE = 2
COMFORT_PRIZE = 2  # For each rival with less.


class Company(Player):
    siding = zone(seen_by="owner")
    train = zone()
    speed = OWN_STEAM
    comfort = 0


class SleeperTrain(Game[Company]):
    """Draft carriages before each leg of the journey, and run the finest train to the east."""

    player_count = 3

    legs = option(3, "Legs of the journey", between=(1, 3))
    late_arrivals = stat("Trains that arrived late")

    works = zone(seen_by="nobody")
    scrapyard = zone()
    route = []
    legs_run = 0

    def setup(self):
        self.works.add(CARRIAGES)
        self.works.shuffle()
        for _ in range(self.legs):
            self.route.append(self.pick([leg for leg in LEGS if leg not in self.route]))
        self.then(self.marshal)

    def marshal(self):
        self.say("The next stop is {city}", city=self.route[self.legs_run].city)
        for player in self.players:
            self.works.deal(SIDING_SIZE, to=player.siding)

    def turn(self):
        picks = self.ask_all("Couple a carriage", {each: each.siding for each in self.players})
        for player in self.players:
            self.couple(player, picks[player])
        if len(self.players[0].siding) == LEFT_IN_SIDING:
            self.then(self.depart)
        else:
            self.pass_sidings()

    def couple(self, player, card):
        player.siding.move(card, to=player.train)
        player.speed += card.steam - card.weight
        player.comfort += card.comfort
        player.score += card.prestige
        self.say("{player} couples {card}", player=player, card=card)

    def pass_sidings(self):
        first, *rest = self.players[::-1] if self.legs_run % 2 else self.players
        for player in rest:
            first.siding.swap(player.siding)

    def depart(self):
        leg = self.route[self.legs_run]
        for player in self.players:
            player.siding.move_all(to=self.scrapyard)
            takings = self.takings(player, leg)
            player.score += takings
            self.late_arrivals += player.speed < leg.climb
            self.say("{player} takes {takings} in all", player=player, takings=takings)
        self.legs_run += 1
        self.then(self.terminus if self.legs_run == self.legs else self.marshal)

    def takings(self, player, leg):
        rivals = self.others(player)
        fares = sum(card.fare + DEMAND_FARE * (card.kind == leg.demand) for card in player.train)
        fine = LATE_FINE * max(0, leg.climb - player.speed)
        is_first = all(player.speed > rival.speed for rival in rivals)
        outshone = sum(player.comfort > rival.comfort for rival in rivals)
        return fares - fine + SPEED_PRIZE * is_first + COMFORT_PRIZE * outshone

    def terminus(self):
        for player in self.players:
            kinds = [card.kind for card in player.train]
            player.score += sum(card.tip * kinds.count(card.serves) for card in player.train)
        leaders = self.leaders()
        fastest = max(player.speed for player in leaders)
        self.end("terminus", winners=[each for each in leaders if each.speed == fastest])
