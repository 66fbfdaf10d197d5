from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Act(Card):
    cost: int
    coins: int = 0
    cheers: int = 0
    draws: int = 0
    beasts: int = 0
    per_beast: int = 0


ACTS = read_cards("acts.csv", Act)
STARTERS = [act for act in ACTS if not act.cost]
FOR_HIRE = [act for act in ACTS if act.cost]
BILL_SIZE = 4
GATE_MONEY = 2
ERRANDS = 2
PENSION = 3
POSTER_PRICE = 3
SMALLEST_TROUPE = 8


class Circus(Player):
    wagon = zone(seen_by="nobody")
    ring = zone()
    backstage = zone()
    coins = 0

    def troupe_size(self):
        return len(self.wagon) + len(self.ring) + len(self.backstage)


class SawdustCircuit(Game[Circus]):
    """Tour with a small circus, and spend each night's takings on better acts."""

    player_count = 2, 3

    towns = option(14, "Towns on the tour", between=(4, 20))
    hired = stat("Acts hired")
    best_show = stat("Cheers for the best show")

    retired = zone()
    agency = []
    town = 1

    def setup(self):
        for name in dict.fromkeys(act.name for act in FOR_HIRE):
            pile = self.new_zone(name, "everyone")
            pile.add([act for act in FOR_HIRE if act.name == name])
            self.agency.append(pile)
        for player in self.players:
            player.wagon.add(STARTERS)
            player.wagon.shuffle()

    def turn(self, player):
        self.fill_ring(player)
        beasts = sum(act.beasts for act in player.ring)
        cheers = sum(act.cheers + act.per_beast * beasts for act in player.ring)
        takings = GATE_MONEY + sum(act.coins for act in player.ring)
        player.score += cheers
        player.coins += takings
        self.best_show = max(self.best_show, cheers)
        self.say(
            "{player} earns {cheers} cheers and {takings} coins",
            player=player,
            cheers=cheers,
            takings=takings,
        )
        self.then(self.morning, player)

    def fill_ring(self, player):
        owed = BILL_SIZE
        while owed and (player.wagon or player.backstage):
            if not player.wagon:
                player.backstage.move_all(to=player.wagon)
                player.wagon.shuffle()
            owed += player.wagon.draw(to=player.ring).draws - 1

    def morning(self, player):
        for _ in range(ERRANDS):
            errands = self.errands(player)
            if not errands:
                break
            errand = self.ask(player, "Run an errand", [*errands, "save"])
            if errand == "save":
                break
            if errand == "advertise":
                self.advertise(player)
            elif errand == "retire":
                self.retire(player)
            else:
                self.hire(player, errand)
        self.move_on(player)

    def errands(self, player):
        errands = [pile.top for pile in self.agency if pile and pile.top.cost <= player.coins]
        if player.coins >= POSTER_PRICE:
            errands.append("advertise")
        if player.coins >= PENSION and player.troupe_size() > SMALLEST_TROUPE:
            errands.append("retire")
        return errands

    def hire(self, player, act):
        pile = next(pile for pile in self.agency if pile and pile.top == act)
        pile.draw(to=player.backstage)
        player.coins -= act.cost
        self.hired += 1
        self.say("{player} hires {act}", player=player, act=act)

    def advertise(self, player):
        posters, player.coins = divmod(player.coins, POSTER_PRICE)
        player.score += posters
        self.say("{player} puts up {posters} posters", player=player, posters=posters)

    def retire(self, player):
        act = self.ask(player, "Pension off an act", player.ring)
        player.ring.move(act, to=self.retired)
        player.coins -= PENSION
        self.say("{player} pensions off {act}", player=player, act=act)

    def move_on(self, player):
        player.ring.move_all(to=player.backstage)
        if player == self.players[-1]:
            if self.town == self.towns:
                self.end("tour")
            self.town += 1
        self.then(self.turn, self.after(player))
