from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Flock(Card):
    """Its `birds` land on one stack, and `spill` more on each stack next to that.

    It `scares` so many of each rival's birds off the stack. Its `eggs` are points, and its
    `catch` is fish at the start of every later summer.
    """

    cost: int
    birds: int
    spill: int
    scares: int
    eggs: int
    catch: int


FLOCKS = read_cards("flocks.csv", Flock)
# A stack scores this much for each rival with fewer birds on it. The stacks stand in a ring.
STACKS = {"Old Man": 4, "Needle": 3, "Anvil": 4, "Kettle": 3}
RING = tuple(STACKS)
IN_THE_SKY = 4
TURNS_A_SUMMER = 5
FIRST_FISH = 4
SPRING_FISH = 4
DIVE_FISH = 4
SETTLERS = 2
SETTLERS_FISH = 1
BROOD_POINTS = 1  # For each stack with some of your birds.
BROOD_FISH = 1
FISH_A_POINT = 2


class Colony(Player):
    flocks = zone()
    birds = [0] * len(RING)
    fish = 0


class PuffinStacks(Game[Colony]):
    """Lure seabirds to four rocks, and outnumber your rivals on them when each summer ends."""

    player_count = 3

    summers = option(3, "Summers in the game", between=(1, 3))
    scared = stat("Birds scared off")

    ocean = zone(seen_by="nobody")
    sky = zone()
    summer = 0
    turns_left = 0

    def setup(self):
        self.ocean.add(FLOCKS)
        self.ocean.shuffle()
        for player in self.players:
            player.fish = FIRST_FISH
        self.first = self.pick(self.players)
        self.then(self.spring)

    def spring(self):
        first = self.players[(self.first.seat + self.summer) % len(self.players)]
        self.summer += 1
        self.turns_left = TURNS_A_SUMMER * len(self.players)
        self.sky.move(list(self.sky), to=self.ocean, bottom=True)
        self.ocean.deal(IN_THE_SKY, to=self.sky)
        for player in self.players:
            player.birds = [0] * len(RING)
            player.fish += SPRING_FISH + sum(card.catch for card in player.flocks)
        self.say("Summer {summer}: {player} starts", summer=self.summer, player=first)
        self.then(self.turn, first)

    def turn(self, player):
        flocks = [card for card in self.sky if card.cost <= player.fish]
        broods = ["brood"] if any(player.birds) else []
        action = self.ask(player, "Lure a flock, or act", [*flocks, "dive", "settle", *broods])
        if isinstance(action, Flock):
            self.lure(player, action)
        elif action == "dive":
            player.fish += DIVE_FISH
            self.say("{player} dives for fish", player=player)
        elif action == "settle":
            stack = self.ask(player, "Settle on a stack", RING)
            player.birds[RING.index(stack)] += SETTLERS
            player.fish += SETTLERS_FISH
            self.say("{player} settles on the {stack}", player=player, stack=stack)
        else:
            player.score += BROOD_POINTS * sum(count > 0 for count in player.birds)
            player.fish += BROOD_FISH
            self.say("{player} broods", player=player)
        self.turns_left -= 1
        if not self.turns_left:
            self.then(self.autumn)

    def lure(self, player, card):
        stack = self.ask(player, "Land {flock} on a stack", RING, flock=card)
        at = RING.index(stack)
        player.fish -= card.cost
        player.score += card.eggs
        player.birds[at] += card.birds
        for beside in (at - 1, (at + 1) % len(RING)):
            player.birds[beside] += card.spill
        for rival in self.others(player):
            flown = min(card.scares, rival.birds[at])
            rival.birds[at] -= flown
            self.scared += flown
        self.sky.move(card, to=player.flocks)
        self.ocean.deal(1, to=self.sky)
        self.say("{player} lands {card} on the {stack}", player=player, card=card, stack=stack)

    def autumn(self):
        for player in self.players:
            points = sum(
                STACKS[stack]
                for rival in self.others(player)
                for at, stack in enumerate(RING)
                if player.birds[at] > rival.birds[at]
            )
            player.score += points
            self.say("{player} scores {points} for the stacks", player=player, points=points)
        self.then(self.winter if self.summer == self.summers else self.spring)

    def winter(self):
        for player in self.players:
            player.score += player.fish // FISH_A_POINT
        leaders = self.leaders()
        most = max(len(player.flocks) for player in leaders)
        self.end("winter", winners=[each for each in leaders if len(each.flocks) == most])
