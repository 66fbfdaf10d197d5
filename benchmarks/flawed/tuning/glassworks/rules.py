from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, option, read_cards, zone


class Workshop(Card):
    """Each night it turns `amount` of what it takes into `output`, up to `uses` times.

    Lower stages work first. A workshop that has worked also leaves its `ash`.
    """

    cost: int
    stage: int
    takes: Literal["sand", "glass", "ash", "coins"] | None = None
    amount: int
    gives: Literal["sand", "glass", "coins", "score"]
    output: int
    uses: int
    ash: int
    points: int


class Chore(NamedTuple):
    """Work done by hand, on the same terms as a workshop's."""

    takes: str | None
    amount: int
    gives: str
    output: int
    uses: int


WORKSHOPS = read_cards("workshops.csv", Workshop)
CHORES = {
    "dig": Chore(None, 0, "sand", 4, 1),
    "labour": Chore(None, 0, "coins", 3, 1),
    "melt": Chore("sand", 1, "glass", 1, 4),
    "sell": Chore("glass", 1, "coins", 4, 2),
    "export": Chore("glass", 1, "score", 3, 4),
}
MARKET_SIZE = 6
ACTIONS_A_DAY = 3
NEW_PLANS = 3
COINS_A_POINT = 3


class Glazier(Player):
    works = zone()
    sand = 2
    glass = 1
    ash = 0
    coins = 6


class Glassworks(Game[Glazier]):
    """Build workshops that turn sand into glass, and glass into coins and renown."""

    player_count = 2

    days = option(6, "Days in the game", between=(2, 8))

    plans = zone(seen_by="nobody")
    market = zone()
    day = 0
    actions_left = 0

    def setup(self):
        self.plans.add(WORKSHOPS)
        self.plans.shuffle()
        self.plans.deal(MARKET_SIZE, to=self.market)
        self.then(self.morning)

    def morning(self):
        first = self.players[self.day % len(self.players)]
        self.day += 1
        self.actions_left = ACTIONS_A_DAY * len(self.players)
        self.say("Day {day}: {player} starts", day=self.day, player=first)
        self.then(self.turn, first)

    def turn(self, player):
        chores = [name for name, chore in CHORES.items() if self.batches(player, chore)]
        action = self.ask(player, "Do a chore, or build", [*chores, *self.buildable(player)])
        if isinstance(action, Workshop):
            self.build(player, action)
        else:
            self.convert(player, CHORES[action])
            self.say("{player} chooses to {action}", player=player, action=action)
        self.actions_left -= 1
        if not self.actions_left:
            self.then(self.night)

    def buildable(self, player):
        """Nobody may have two workshops of one name."""
        built = [card.name for card in player.works]
        return [c for c in self.market if c.cost <= player.coins and c.name not in built]

    def build(self, player, card):
        player.coins -= card.cost
        player.score += card.points
        self.market.move(card, to=player.works)
        self.plans.deal(1, to=self.market)
        self.say("{player} builds {card}", player=player, card=card)

    def batches(self, player, recipe):
        if recipe.takes is None:
            return recipe.uses
        return min(recipe.uses, getattr(player, recipe.takes) // recipe.amount)

    def convert(self, player, recipe):
        batches = self.batches(player, recipe)
        if recipe.takes:
            setattr(player, recipe.takes, getattr(player, recipe.takes) - batches * recipe.amount)
        setattr(player, recipe.gives, getattr(player, recipe.gives) + batches * recipe.output)
        return batches

    def night(self):
        for player in self.players:
            for card in sorted(player.works, key=lambda each: each.stage):
                if self.convert(player, card):
                    player.ash += card.ash
        self.say("The workshops run through the night")
        if self.day == self.days:
            self.close_books()
        self.market.move(list(self.market)[:NEW_PLANS], to=self.plans, bottom=True)
        self.plans.deal(MARKET_SIZE - len(self.market), to=self.market)
        self.then(self.morning)

    def close_books(self):
        for player in self.players:
            player.score += player.glass + player.coins // COINS_A_POINT
        self.end("exhibition")
