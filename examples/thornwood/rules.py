"""Thornwood: a creature duel, with triggers, lasting effects and attached cards."""

from typing import Literal

from kibitz import Card, Effect, Game, Player, action, read_cards, resources, state, verb, zone


class Spell(Card):
    type: Literal["beast", "spirit", "charm", "rite"]
    cost: int
    attack: int = 0
    health: int = 0
    creature: bool = False
    guard: bool = False
    effect: Effect = ""

    tired = state(False, shown="sideways")
    damage = state(0, icon="💥")


SPELLS = read_cards("cards.csv", Spell)


class Duellist(Player):
    deck = zone(seen_by="nobody", reshuffle="discard")
    hand = zone(seen_by="owner", size=7, overflow="discard")
    field = zone(in_play=True)
    discard = zone(seen_by="top")
    pool = resources("mana", most=7)
    life = 20


class Thornwood(Game[Duellist]):
    """Summon beasts and spirits, and bring your rival's life down to nothing."""

    def setup(self):
        for player in self.players:
            player.deck.add(SPELLS)
            player.deck.shuffle()
            player.deck.deal(3 + player.seat, to=player.hand)

    def objective(self, player):
        return player.life

    def turn(self, player):
        player.pool["mana"] = self.turns // 2 + 1
        for card in player.field:
            card.tired = False
        player.deck.deal(1, to=player.hand)
        self.trigger(player, "turn starts")
        self.then(self.go_on, player)

    def go_on(self, player):
        self.bury_the_dead()
        if self.act(player, "Your move", [self.cast, self.attack, "end turn"]) != "end turn":
            self.then(self.go_on, player)

    @action(
        "Cast {card}",
        card="hand",
        when=lambda self, player, card: card.creature or self.can_resolve(player, card),
        cost=lambda self, player, card: {"mana": self.value_of(card, "cost", by=player)},
        say="{player} casts {card}",
    )
    def cast(self, player, card):
        player.hand.move(card, to=player.discard if card.type == "rite" else player.field)
        card.tired = card.creature
        self.resolve(player, card)
        self.trigger(player, "cast", card)

    def attackers(self, player):
        ready = [card for card in player.field if card.creature and not card.tired]
        return [card for card in ready if self.value_of(card, "attack")]

    def defenders(self, player):
        """A creature that guards must be attacked before anything else."""
        rival = self.after(player)
        creatures = [card for card in rival.field if card.creature]
        return [card for card in creatures if card.guard] or [rival, *creatures]

    @action(
        "Attack {target} with {card}",
        card=attackers,
        target=defenders,
        say="{player} attacks {target} with {card}",
    )
    def attack(self, player, card, target):
        card.tired = True
        self.trigger(player, "attack", card)
        if isinstance(target, Player):
            target.life -= self.value_of(card, "attack")
        else:
            target.damage += self.value_of(card, "attack")
            card.damage += self.value_of(target, "attack")

    @verb("deal {count} damage to {card}")
    def hurt(self, player, count, card):
        card.damage += count
        self.say("{card} takes {count} damage", card=card, count=count)

    def bury_the_dead(self):
        """One at a time, since a death may take away the health that kept another alive."""
        for player in self.players:
            for card in player.field:
                if card.creature and card.damage >= self.value_of(card, "health"):
                    self.say("{player}'s {card} dies", player=player, card=card)
                    player.field.move(card, to=player.discard)
                    self.trigger(player, "die", card)
                    return self.bury_the_dead()
        if any(player.life <= 0 for player in self.players):
            alive = [player for player in self.players if player.life > 0]
            self.end("slain", winners=alive or self.players)
