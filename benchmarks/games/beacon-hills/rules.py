from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone

HILLS = ("Crag", "Tor", "Fell", "Knoll")
NEIGHBOURS = {
    "Crag": ("Tor",),
    "Tor": ("Crag", "Fell"),
    "Fell": ("Tor", "Knoll"),
    "Knoll": ("Fell",),
}


class Troop(Card):
    strength: int
    power: Literal["scout", "shoot", "rally", "flank", "lead", "ambush"] | None = None


class March(NamedTuple):
    """A troop, and the hill that it goes to."""

    troop: Troop
    hill: str

    def __str__(self):
        return f"{self.troop} to {self.hill}"


TROOPS = read_cards("troops.csv", Troop)
PRIZES = (2, 3, 4, 5)
RESERVE = 2
ROOM = 3
BOWSHOT = 3
RALLY = 2
FLANK = 2
REST = "rest"
DECLINE = "decline"


class Captain(Player):
    deck = zone(seen_by="nobody")
    hand = zone(seen_by="owner")
    spent = zone()
    ranks = {}  # The face-up troops on each hill.
    cover = {}  # The face-down troops on each hill.
    resting = False


class BeaconHills(Game[Captain]):
    """Fight for four hills over several battles, and save what you can for the next."""

    battles = option(4, "Battles in the game", between=(1, 4))
    muster = option(5, "Cards drawn before each battle", between=(3, 6))
    tied_hills = stat("Hills that nobody won")

    prizes = dict.fromkeys(HILLS, 0)
    battle = 0

    def setup(self):
        for player in self.players:
            player.deck.add(TROOPS)
            player.deck.shuffle()
            player.deck.deal(RESERVE, to=player.hand)
            for hill in HILLS:
                player.ranks[hill] = self.new_zone(f"{hill} ranks", "everyone", player)
                player.cover[hill] = self.new_zone(f"{hill} cover", "owner", player)
        self.then(self.dawn)

    def dawn(self):
        self.battle += 1
        prizes = list(PRIZES)
        for hill in HILLS:
            prize = self.pick(prizes)
            prizes.remove(prize)
            self.prizes[hill] += prize
            self.say("{hill} is worth {points}", hill=hill, points=self.prizes[hill])
        for player in self.players:
            player.deck.deal(self.muster, to=player.hand)
            player.resting = False
        # The leader must commit first.
        leaders = self.leaders()
        self.then(self.turn, leaders[(self.battle - 1) % len(leaders)])

    def turn(self, player):
        hills = [hill for hill in HILLS if self.has_room(player, hill)]
        marches = [March(troop, hill) for troop in player.hand for hill in hills]
        march = self.ask(player, "Send a troop or rest", [*marches, REST]) if marches else REST
        if march == REST:
            player.resting = True
            self.say("{player} rests", player=player)
        else:
            self.deploy(player, *march)
        active = [other for other in (self.after(player), player) if not other.resting]
        if active:
            self.then(self.turn, active[0])
        else:
            self.then(self.dusk)

    def deploy(self, player, troop, hill):
        place = player.cover if troop.power == "ambush" else player.ranks
        player.hand.move(troop, to=place[hill])
        self.say("{player} sends {troop} to {hill}", player=player, troop=troop, hill=hill)
        if troop.power == "ambush":
            self.announce("{player} has a troop in ambush", player=player)
        elif troop.power == "scout":
            player.deck.deal(1, to=player.hand)
        elif troop.power == "shoot":
            self.shoot(player, hill)
        elif troop.power == "lead":
            self.lead(player, troop, hill)

    def shoot(self, player, hill):
        enemy = self.after(player)
        targets = [troop for troop in enemy.ranks[hill] if troop.strength <= BOWSHOT]
        target = self.ask(player, "Shoot a troop", [*targets, DECLINE]) if targets else DECLINE
        if target != DECLINE:
            enemy.ranks[hill].move(target, to=enemy.spent)
            self.say("{player} shoots {troop}", player=player, troop=target)

    def lead(self, player, guide, hill):
        hills = [near for near in NEIGHBOURS[hill] if self.has_room(player, near)]
        troops = [troop for troop in player.ranks[hill] if troop != guide]
        marches = [March(troop, near) for troop in troops for near in hills]
        march = self.ask(player, "Lead a troop", [*marches, DECLINE]) if marches else DECLINE
        if march != DECLINE:
            player.ranks[hill].move(march.troop, to=player.ranks[march.hill])
            self.say("{player} leads {march}", player=player, march=march)

    def dusk(self):
        for player in self.players:
            for hill in HILLS:
                player.cover[hill].move_all(to=player.ranks[hill])
        first, second = self.players
        for hill in HILLS:
            margin = self.might(first.ranks, hill) - self.might(second.ranks, hill)
            if margin:
                winner = first if margin > 0 else second
                winner.score += self.prizes[hill]
                self.prizes[hill] = 0
                self.say("{player} takes {hill} by {by}", player=winner, hill=hill, by=abs(margin))
            else:
                self.tied_hills += 1
                self.say("{hill} is tied, and keeps its points", hill=hill)
        self.then(self.night)

    def night(self):
        for player in self.players:
            for hill in HILLS:
                player.ranks[hill].move_all(to=player.spent)
        if self.battle == self.battles:
            self.end("last battle")
        else:
            self.then(self.dawn)

    def has_room(self, player, hill):
        return len(player.ranks[hill]) + len(player.cover[hill]) < ROOM

    def might(self, army, hill):
        """The strength at one hill of an army, which gives the troops on each hill."""
        troops = army[hill]
        banners = sum(troop.power == "rally" for troop in troops)
        riders = sum(troop.power == "flank" for near in NEIGHBOURS[hill] for troop in army[near])
        support = RALLY * banners * (len(troops) - 1) + FLANK * riders
        return sum(troop.strength for troop in troops) + support
