from typing import Literal

from kibitz import Card, Game, Player, option, read_cards, stat, zone

GROUNDS = ("flats", "hills", "ice")


class Dog(Card):
    """A dog, or a piece of kit. It adds its `pull` in miles, and its `grip` on its own `ground`.

    Only the leader adds its `dash` in miles and its `scent` in fish. A dog that `spurs` adds so
    many miles for each point of `zeal` in the team. Dogs that cost nothing are the starting deck.
    """

    cost: int
    pull: int
    dash: int
    scent: int
    ground: Literal["flats", "hills", "ice"] | None = None
    grip: int
    zeal: int
    spurs: int


DOGS = read_cards("team.csv", Dog)
TEAM_SIZE = 4
KENNEL_SIZE = 6
SMALLEST_DECK = 8
CATCH = 4
SPRINT_FISH = 4
SPRINT_MILES = 7
SHORTCUT_DICE = 1
PENSION_FISH = 5
FISH_A_MILE = 2


class Musher(Player):
    yard = zone(seen_by="nobody")
    team = zone()
    resting = zone()
    retired = zone()
    fish = 4
    roster = []


class HuskyTrail(Game[Musher]):
    """Build a deck of sled dogs at the checkpoints, and cover the most miles before the thaw."""

    player_count = 2

    stages = option(24, "Stages in the race", between=(10, 30))
    bought = stat("Cards that were bought")

    villages = zone(seen_by="nobody")
    kennel = zone()
    stage = 0
    ground = "flats"
    waiting = []

    def setup(self):
        self.villages.add([dog for dog in DOGS if dog.cost])
        for player in self.players:
            player.yard.add([dog for dog in DOGS if not dog.cost])
            player.yard.shuffle()
            player.roster = [dog.name for dog in DOGS if not dog.cost]
        self.then(self.set_out)

    def set_out(self):
        """Each checkpoint has its own dogs for sale, and the musher who trails goes first."""
        self.stage += 1
        self.ground = self.pick(GROUNDS)
        self.kennel.move_all(to=self.villages)
        self.villages.shuffle()
        self.villages.deal(KENNEL_SIZE, to=self.kennel)
        self.say("Stage {stage} crosses the {ground}", stage=self.stage, ground=self.ground)
        self.waiting = sorted(self.players, key=lambda each: each.score)
        self.then(self.turn, self.waiting.pop(0))

    def turn(self, player):
        self.harness(player)
        self.run(player, self.ask(player, "Choose a leader", player.team))
        self.checkpoint(player)
        player.team.move_all(to=player.resting)
        if self.waiting:
            self.then(self.turn, self.waiting.pop(0))
        elif self.stage < self.stages:
            self.then(self.set_out)
        else:
            self.thaw()

    def harness(self, player):
        player.yard.deal(TEAM_SIZE, to=player.team)
        if len(player.team) < TEAM_SIZE:
            player.resting.move_all(to=player.yard)
            player.yard.shuffle()
            player.yard.deal(TEAM_SIZE - len(player.team), to=player.team)

    def run(self, player, leader):
        team = list(player.team)
        miles = leader.dash + sum(dog.pull + dog.grip * (dog.ground == self.ground) for dog in team)
        miles += sum(dog.zeal for dog in team) * sum(dog.spurs for dog in team)
        player.score += miles
        player.fish += leader.scent
        self.say("{player} runs {miles} miles behind {dog}", player=player, miles=miles, dog=leader)

    def checkpoint(self, player):
        orders = ["go fishing", "shortcut"]
        if player.fish >= SPRINT_FISH:
            orders.append("sprint")
        starters = [dog for dog in player.team if not dog.cost]
        if starters and player.fish >= PENSION_FISH and len(player.roster) > SMALLEST_DECK:
            orders.append("retire")
        for_sale = [dog for dog in self.kennel if dog.cost <= player.fish]
        order = self.ask(player, "Buy a card, or give an order", [*for_sale, *orders])
        self.say("{player} chooses {order}", player=player, order=order)
        if order == "go fishing":
            player.fish += CATCH
        elif order == "shortcut":
            player.score += sum(self.roll(6) for _ in range(SHORTCUT_DICE))
        elif order == "sprint":
            player.fish -= SPRINT_FISH
            player.score += SPRINT_MILES
        elif order == "retire":
            player.fish -= PENSION_FISH
            weakest = min(starters, key=lambda dog: dog.pull)
            player.roster.remove(weakest.name)
            player.team.move(weakest, to=player.retired)
        else:
            player.fish -= order.cost
            player.roster.append(order.name)
            self.kennel.move(order, to=player.resting)
            self.bought += 1

    def thaw(self):
        for player in self.players:
            player.score += player.fish // FISH_A_MILE
        self.end("thaw")
