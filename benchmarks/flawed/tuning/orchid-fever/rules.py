from kibitz import Card, Game, Player, number, option, read_cards, stat, zone


class Lot(Card):
    cost: int
    points: int = 0
    bloom: int = 0
    income: int = 0
    cuttings: int = 0
    sells: int = 0


LOTS = read_cards("lots.csv", Lot)
CATALOGUE_SIZE = 6
HIGHEST_BID = 4
ALLOWANCE = 3
LECTURE_FEE = 5
SHOW_PRIZE = 1
CUTTINGS_A_POINT = 4
COINS_A_POINT = 3


class Collector(Player):
    glasshouse = zone()
    coins = 8
    cuttings = 0
    bloom = 0
    income = ALLOWANCE
    grows = 1
    sells = 0


class OrchidFever(Game[Collector]):
    """Bid in secret for first choice at the weekly sale, and fill a glasshouse."""

    player_count = 2, 4
    default_players = 3

    weeks = option(12, "Weeks in the season", between=(3, 12))
    bid_away = stat("Coins spent on bids")
    shows = stat("Exhibitions held")

    crates = zone(seen_by="nobody")
    catalogue = zone()
    withdrawn = zone()
    week = 0
    gavel = None
    queue = []
    hall_is_free = True

    def setup(self):
        self.crates.add(LOTS)
        self.crates.shuffle()
        self.gavel = self.pick(self.players)
        self.then(self.auction)

    def auction(self):
        self.week += 1
        self.hall_is_free = True
        self.crates.deal(CATALOGUE_SIZE - len(self.catalogue), to=self.catalogue)
        bids = self.ask_all(
            "Bid for first choice",
            {player: number(0, min(HIGHEST_BID, player.coins)) for player in self.players},
        )
        # The gavel passes each week, and settles equal bids.
        gavel = self.gavel = self.after(self.gavel)
        self.queue = sorted([gavel, *self.others(gavel)], key=lambda player: -bids[player])
        for player in self.queue:
            self.say("{player} bids {bid}", player=player, bid=bids[player])
        # The lowest bidder gets the leavings, and so pays nothing.
        for player in self.queue[:-1]:
            player.coins -= bids[player]
            self.bid_away += bids[player]
        self.then(self.turn, self.queue.pop(0))

    def turn(self, player):
        choices = [lot for lot in self.catalogue if lot.cost <= player.coins]
        choices.append("lecture")
        if self.hall_is_free:
            choices.append("exhibit")
        choice = self.ask(player, "Buy a lot, or spend the week elsewhere", choices)
        if choice == "lecture":
            player.coins += LECTURE_FEE
            self.say("{player} gives a lecture", player=player)
        elif choice == "exhibit":
            self.exhibit(player)
        else:
            self.buy(player, choice)
        if self.queue:
            self.then(self.turn, self.queue.pop(0))
        else:
            self.then(self.weekend)

    def buy(self, player, lot):
        self.catalogue.move(lot, to=player.glasshouse)
        player.coins -= lot.cost
        player.score += lot.points
        player.bloom += lot.bloom
        player.income += lot.income
        player.grows += lot.cuttings
        player.sells += lot.sells
        self.say("{player} buys {lot}", player=player, lot=lot)

    def exhibit(self, player):
        prize = SHOW_PRIZE + player.bloom
        player.score += prize
        # Shows are hard on the plants, which stops anyone from living in the hall.
        player.bloom //= 2
        self.hall_is_free = False
        self.shows += 1
        self.say("{player} exhibits for {prize} points", player=player, prize=prize)

    def weekend(self):
        for player in self.players:
            sold = min(player.grows, player.sells)
            player.score += sold
            player.cuttings += player.grows - sold
            player.coins += player.income
        self.catalogue.move(self.catalogue[0], to=self.withdrawn)
        self.then(self.final_scoring if self.week == self.weeks else self.auction)

    def final_scoring(self):
        for player in self.players:
            player.score += player.cuttings // CUTTINGS_A_POINT + player.coins // COINS_A_POINT
        best = max(self.leaders(), key=lambda player: player.coins)
        self.end("season", winners=[each for each in self.leaders() if each.coins == best.coins])
