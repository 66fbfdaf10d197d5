from kibitz import (
    Card,
    Effect,
    Game,
    Player,
    Trigger,
    action,
    option,
    read_cards,
    resources,
    state,
    verb,
    zone,
)


class Works(Card):
    type: str
    cost: int
    points: int = 0
    breaks_at: int = 0
    when_built: Effect = ""
    use: Effect = ""
    when: Trigger = ""
    exhausted = state(False, shown="sideways")
    wear = state(0, icon="💥")


CARDS = read_cards("cards.csv", Works)


class Baron(Player):
    hand = zone(seen_by="owner")
    town = zone(in_play=True)
    purse = resources("ore", "gear", coin=2)


class Cinderworks(Game[Baron]):
    """Build mines, forges and stalls, and work them until they break."""

    player_count = 2, 4
    default_players = 3

    rounds = option(7, "Rounds in a game", between=(3, 12))
    income = option(3, "Coins at the start of a turn", between=(0, 8))
    uses = option(3, "Cards that you may use in a turn", between=(1, 9))
    market_size = option(5, "Cards in the market", between=(3, 8))

    deck = zone(seen_by="nobody", reshuffle="discard")
    market = zone(refill="deck", size="market_size")
    discard = zone(seen_by="top")
    round = 1
    uses_left = 0
    may_build = False

    def setup(self):
        self.deck.add(CARDS)
        self.deck.shuffle()
        for player in self.players:
            self.deck.deal(2, to=player.hand)

    def turn(self, player):
        for card in player.town:
            card.exhausted = False
        player.purse.gain(coin=self.income)
        self.uses_left, self.may_build = self.uses, True
        self.then(self.work, player)

    def work(self, player):
        move = self.act(player, "Your move", [self.build, self.use, "end turn"])
        self.then(self.finish if move == "end turn" else self.work, player)

    def buildable(self, player):
        funds = player.purse["coin"] + player.purse["ore"]
        cards = (*self.market, *player.hand) if self.may_build else ()
        return [card for card in cards if card.cost <= funds]

    @action("Build {card}", card=buildable, say="{player} builds {card}")
    def build(self, player, card):
        purse, self.may_build = player.purse, False
        splits = range(max(0, card.cost - purse["coin"]), min(purse["ore"], card.cost) + 1)
        ore = self.ask(player, "Pay how much of {card} in ore?", list(splits), card=card)
        purse.pay(ore=ore, coin=card.cost - ore)
        self.trigger(player, "build", card)
        (self.market if card in self.market else player.hand).move(card, to=player.town)
        player.score += card.points
        self.resolve(player, card, card.when_built)

    def usable(self, player):
        town = player.town if self.uses_left else []
        return [c for c in town if c.use and not c.exhausted and self.can_resolve(player, c, c.use)]

    @action("Use {card}", card=usable, say="{player} uses {card}")
    def use(self, player, card):
        self.uses_left -= 1
        card.exhausted = True
        self.resolve(player, card, card.use)
        self.trigger(player, "use", card)
        if card.breaks_at:
            self.damage(player, card)

    @verb
    def ready(self, player, card):
        card.exhausted = False

    @verb("put a wear on {card}")
    def damage(self, player, card):
        card.wear += 1
        if card.wear >= (card.breaks_at or 3):
            owner = next(each for each in self.players if card in each.town)
            owner.town.move(card, to=self.discard)
            self.say("{owner}'s {card} breaks", owner=owner, card=card)
            self.trigger(owner, "break", card)

    def finish(self, player):
        if player is self.players[-1]:
            if self.round == self.rounds:
                self.end("last round")
            self.round += 1
            self.market.move(self.market[:1], to=self.discard)
