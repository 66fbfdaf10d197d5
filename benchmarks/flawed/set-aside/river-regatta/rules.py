from typing import Literal

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Boat(Card):
    """Its `fleet` is its suit, and steam is trumps. It costs its `fee` in points to sign.

    It scores its `trophy` on top of the purse if it wins, and its `cheers` if it does not.
    """

    fleet: Literal["punt", "skiff", "gig", "steam"]
    speed: int
    fee: int
    trophy: int
    cheers: int


BOATS = read_cards("boats.csv", Boat)
TRUMPS = "steam"
HAND_SIZE = 4
ON_OFFER = 6
PURSE = 8
FINAL_PURSE = 10
CLUB_FUNDS = 30


def standing(boat, fleet):
    """Boats of another fleet than the one that was led cannot win, unless they are trumps."""
    if boat.fleet == TRUMPS:
        return 10 + boat.speed
    return boat.speed if boat.fleet == fleet else 0


class Club(Player):
    hand = zone(seen_by="owner")
    wins = 0
    last_win = 0


class RiverRegatta(Game[Club]):
    """Each heat is a trick. Afterwards every club signs a new boat, and the losers choose first.

    Fast boats win purses but charge high fees, and slow ones please the crowd.
    """

    player_count = 3, 4

    heats = option(21, "Heats in the regatta", between=(8, 30))
    dead_heats = stat("Heats in which the two best boats were level")
    trumped = stat("Heats that were won under steam")

    river = zone(seen_by="nobody")
    landing = zone()
    course = zone()
    moorings = zone()
    heat = 0

    def setup(self):
        self.river.add(BOATS)
        self.river.shuffle()
        for player in self.players:
            self.river.deal(HAND_SIZE, to=player.hand)
            player.score = CLUB_FUNDS
        self.then(self.start_heat, self.pick(self.players))

    def start_heat(self, leader):
        self.heat += 1
        self.say("Heat {heat}: {player} leads", heat=self.heat, player=leader)
        self.then(self.turn, leader)

    def turn(self, player):
        boat = self.ask(player, "Enter a boat", self.eligible(player))
        player.hand.move(boat, to=self.course)
        self.say("{player} enters {boat}", player=player, boat=boat)
        if len(self.course) == len(self.players):
            self.then(self.finish, self.after(player))

    def eligible(self, player):
        """A club must follow the fleet that was led, if it can."""
        hand = list(player.hand)
        if not self.course:
            return hand
        return [boat for boat in hand if boat.fleet == self.course[0].fleet] or hand

    def finish(self, leader):
        clubs = [leader]
        while len(clubs) < len(self.players):
            clubs.append(self.after(clubs[-1]))
        fleet = self.course[0].fleet
        # Of level boats, the one that was entered first has the better station.
        places = sorted(
            zip(clubs, self.course, strict=True), key=lambda entry: -standing(entry[1], fleet)
        )
        self.award(places)
        self.dead_heats += standing(places[0][1], fleet) == standing(places[1][1], fleet)
        self.course.move_all(to=self.moorings)
        if self.heat == self.heats:
            self.end("prize day", winners=max(self.leaders(), key=lambda club: club.last_win))
        winner = places[0][0]
        self.then(self.signings, [club for club, _ in reversed(places)], winner)

    def award(self, places):
        winner, boat = places[0]
        winner.score += boat.trophy + (FINAL_PURSE if self.heat == self.heats else PURSE)
        winner.wins += 1
        winner.last_win = self.heat
        self.trumped += boat.fleet == TRUMPS
        self.say("{player} wins with {boat}", player=winner, boat=boat)
        for club, loser in places[1:]:
            club.score += loser.cheers

    def signings(self, clubs, leader):
        """The last heats are rowed with the boats in hand."""
        if self.heat + HAND_SIZE <= self.heats:
            if len(self.river) < ON_OFFER:
                self.moorings.move_all(to=self.river)
                self.river.shuffle()
            self.river.deal(ON_OFFER, to=self.landing)
            for club in clubs:
                boat = self.ask(club, "Sign a boat", self.landing)
                club.score -= boat.fee
                self.say("{player} signs {boat}", player=club, boat=boat)
                self.landing.move(boat, to=club.hand)
            self.landing.move_all(to=self.moorings)
        self.then(self.start_heat, leader)
