from kibitz import Board, Card, Game, Player, option, read_cards, zone


class Company(Card):
    """`rout` drives off the strongest rival's troops. `flank` adds troops in both next shires."""

    cost: int
    troops: int
    rout: int
    flank: int
    points: int
    coins: int


COMPANIES = read_cards("companies.csv", Company)
WORTH = {"Ashdown": 8, "Brackley": 4, "Corfe": 6, "Dunmere": 6, "Elmet": 4}
SHIRES = tuple(WORTH)
BORDERS = {shire: [SHIRES[i - 1], SHIRES[(i + 1) % 5]] for i, shire in enumerate(SHIRES)}
CAMP_SIZE = 4
TURNS_A_YEAR = 4
INCOME = 4
LEVY = 2
TAX = 6
KEEP_COST = 3
KEEP_STRENGTH = 2
ROYAL_FAVOUR = 4
COINS_A_POINT = 3


class Baron(Player):
    retinue = zone()
    coins = 5
    troops = dict.fromkeys(SHIRES, 0)
    keeps = dict.fromkeys(SHIRES, 0)


class FiveShires(Game[Baron]):
    """Hold the most strength in each shire when the year ends. Second place scores half."""

    player_count = 3

    years = option(3, "Years in the game", between=(1, 4))

    roads = zone(seen_by="nobody")
    camp = zone()
    realm = Board(BORDERS)
    year = 0
    turns_left = 0
    royal_visit = None
    order = None

    def setup(self):
        self.roads.add(COMPANIES)
        self.roads.shuffle()
        self.roads.deal(CAMP_SIZE, to=self.camp)
        self.then(self.spring)

    def spring(self):
        first = self.players[self.year % len(self.players)]
        self.year += 1
        self.turns_left = TURNS_A_YEAR * len(self.players)
        self.royal_visit = self.pick(SHIRES)
        self.say("Year {year}: the king visits {shire}", year=self.year, shire=self.royal_visit)
        self.then(self.turn, first)

    def turn(self, player):
        orders = ["muster", "tax"]
        if any(player.troops.values()):
            orders.append("march")
        if player.coins >= KEEP_COST:
            orders.append("fortify")
        orders += [card for card in self.camp if card.cost <= player.coins]
        self.order = self.ask(player, "Give an order", orders)
        if self.order == "tax":
            player.coins += TAX
            self.say("{player} raises taxes", player=player)
        else:
            shire = self.ask(player, "Where to send {order}", SHIRES, order=self.order)
            self.say("{player}: {order} in {shire}", player=player, order=self.order, shire=shire)
            self.carry_out(player, shire)
        self.order = None
        self.turns_left -= 1
        if not self.turns_left:
            self.then(self.winter)

    def carry_out(self, player, shire):
        if self.order == "muster":
            player.troops[shire] += LEVY
        elif self.order == "march":
            player.troops[shire] += LEVY
            for origin in self.realm.neighbours(shire):
                if player.troops[origin]:
                    player.troops[origin] -= 1
                    player.troops[shire] += 1
        elif self.order == "fortify":
            player.coins -= KEEP_COST
            player.keeps[shire] += KEEP_STRENGTH
        else:
            self.hire(player, self.order, shire)

    def hire(self, player, card, shire):
        player.coins += card.coins - card.cost
        player.score += card.points
        player.troops[shire] += card.troops
        for neighbour in self.realm.neighbours(shire):
            player.troops[neighbour] += card.flank
        for _ in range(card.rout):
            rival = max(self.others(player), key=lambda other: other.troops[shire])
            rival.troops[shire] = max(0, rival.troops[shire] - 1)
        self.camp.move(card, to=player.retinue)
        if self.roads:
            self.roads.draw(to=self.camp)

    def winter(self):
        for shire in SHIRES:
            prize = WORTH[shire] + ROYAL_FAVOUR * (shire == self.royal_visit)
            strengths = [player.troops[shire] + player.keeps[shire] for player in self.players]
            for player, own in zip(self.players, strengths, strict=True):
                # Tied barons all take the lower place.
                place = sum(strength >= own for strength in strengths)
                if own and place <= 2:
                    player.score += prize // place
                player.troops[shire] //= 2
        self.say("Winter: the shires are scored, and half of the troops go home")
        if self.year == self.years:
            self.crown()
        for player in self.players:
            player.coins += INCOME
        self.then(self.spring)

    def crown(self):
        for player in self.players:
            player.score += player.coins // COINS_A_POINT
        best = max((player.score, player.coins) for player in self.players)
        self.end("crowned", winners=[p for p in self.players if (p.score, p.coins) == best])
