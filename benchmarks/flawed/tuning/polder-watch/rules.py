from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Work(Card):
    cost: int
    wall: int = 0
    all_walls: int = 0
    drains: int = 0
    nightly: int = 0
    hauls: int = 0


WORKS = read_cards("works.csv", Work)
DYKES = ("North", "East", "South", "West")
FIRST_HEIGHT = 4
YARD_SIZE = 4
SANDBAGS = 3
BAILING = 2
DRIFTWOOD = 4
GIFT = 1
STRAY_WAVES = 2
SEEPAGE = 1


class Warden(Player):
    built = zone()
    timber = 3
    haul = DRIFTWOOD


class PolderWatch(Game[Warden]):
    """Keep the sea out of the village together, until the storm blows over."""

    player_count = 3
    cooperative = True

    nights = option(12, "Nights that the storm lasts", between=(4, 16))
    doorsteps = option(17, "The depth of water that drowns the village", between=(5, 40))
    deepest = stat("The deepest that the water got")
    breaches = stat("Waves that came over a dyke")

    plans = zone(seen_by="nobody")
    yard = zone()
    heights = dict.fromkeys(DYKES, FIRST_HEIGHT)
    water = 3
    drainage = 0
    night = 0
    windward = DYKES[0]

    def setup(self):
        self.plans.add(WORKS)
        self.plans.shuffle()
        self.plans.deal(YARD_SIZE, to=self.yard)
        self.then(self.forecast)

    def objective(self, player):
        return 5 * self.night - self.water + sum(self.heights.values()) / 2

    def forecast(self):
        self.night += 1
        self.windward = self.pick(DYKES)
        self.say("Day {night}: the wind is {wind}", night=self.night, wind=self.windward)
        self.then(self.turn, self.players[0])

    def turn(self, player):
        jobs = [work for work in self.yard if work.cost <= player.timber]
        jobs += ["sandbag", "scavenge"]
        if self.water:
            jobs.append("bail")
        job = self.ask(player, "Choose the day's job", jobs)
        if job == "sandbag":
            self.raise_dyke(player, SANDBAGS)
        elif job == "scavenge":
            self.scavenge(player)
        elif job == "bail":
            self.drain(BAILING)
            self.say("{player} bails", player=player)
        else:
            self.build(player, job)
        if player == self.players[-1]:
            self.then(self.storm)
        else:
            self.then(self.turn, self.after(player))

    def scavenge(self, player):
        player.timber += player.haul
        self.after(player).timber += GIFT
        self.say("{player} combs the shore for timber", player=player)

    def build(self, player, work):
        self.yard.move(work, to=player.built)
        self.plans.deal(1, to=self.yard)
        self.say("{player} builds {work}", player=player, work=work)
        player.timber -= work.cost
        player.haul += work.hauls
        self.drainage += work.nightly
        self.drain(work.drains)
        for dyke in DYKES:
            self.heights[dyke] += work.all_walls
        if work.wall:
            self.raise_dyke(player, work.wall)

    def raise_dyke(self, player, feet):
        dyke = self.ask(player, "Raise a dyke by {feet}", DYKES, feet=feet)
        self.heights[dyke] += feet
        self.say("{player} raises {dyke} by {feet}", player=player, dyke=dyke, feet=feet)

    def drain(self, depth):
        self.water = max(0, self.water - depth)

    def storm(self):
        self.wave(self.windward, self.roll(6) + self.night // 4)
        for _ in range(STRAY_WAVES):
            self.wave(self.pick(DYKES), self.roll(6))
        self.water += SEEPAGE
        self.drain(self.drainage)
        self.deepest = max(self.deepest, self.water)
        if self.water >= self.doorsteps:
            self.end("drowned", winners=[])
        if self.night == self.nights:
            self.end("calm", winners=self.players)
        self.then(self.forecast)

    def wave(self, dyke, force):
        """A wave wears a dyke down, and what is left of it comes over."""
        held = min(force, self.heights[dyke])
        self.heights[dyke] -= held
        self.water += force - held
        self.breaches += force > held
        self.say("A wave of {force} strikes {dyke}", force=force, dyke=dyke)
