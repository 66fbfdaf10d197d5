from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Spell(Card):
    cost: int
    damage: int = 0
    hits: int = 0
    pierces: bool = False
    heal: int = 0
    ward: int = 0
    decoys: int = 0
    poison: int = 0
    sap: int = 0
    boost: int = 0


SPELLS = read_cards("cards.csv", Spell)
LIBRARY_SIZE = 4
HAND_LIMIT = 5
MANA_A_TURN = 2
MOST_MANA = 10
MOST_WARD = 8
SECOND_PLAYER_MANA = 2
SECOND_PLAYER_WARD = 2
STAFF_DAMAGE = 4
GUARD_WARD = 3
GUARD_MANA = 1
MEDITATION_MANA = 5
DUSK = 24  # After this turn the cold bites ever harder, so that every duel ends.


class Wizard(Player):
    hand = zone(seen_by="owner")
    life = 0
    mana = 1
    ward = 0
    decoys = 0
    poison = 0
    boost = 0


class HedgeWizards(Game[Wizard]):
    """Learn spells from a shared library, and save up the mana to fell your rival."""

    player_count = 2

    full_life = option(40, "Life at the start, and the most", between=(10, 50))
    spells_cast = stat("Spells cast")

    deck = zone(seen_by="nobody")
    library = zone()
    ashes = zone()

    def setup(self):
        self.deck.add(SPELLS)
        self.deck.shuffle()
        self.deck.deal(LIBRARY_SIZE, to=self.library)
        for player in self.players:
            player.life = player.score = self.full_life
            self.deck.draw(to=player.hand)
        self.players[1].mana += SECOND_PLAYER_MANA
        self.players[1].ward += SECOND_PLAYER_WARD

    def turn(self, player):
        self.gain_mana(player, MANA_A_TURN)
        player.life -= player.poison + max(0, self.turns - DUSK)
        player.poison = max(0, player.poison - 1)
        self.take_stock()
        self.learn(player)
        self.then(self.act, player)

    def learn(self, player):
        spell = self.ask(player, "Learn a spell", self.library)
        self.library.move(spell, to=player.hand)
        self.say("{player} learns {spell}", player=player, spell=spell)
        if len(player.hand) > HAND_LIMIT:
            player.hand.move(self.ask(player, "Forget a spell", player.hand), to=self.ashes)
        # The oldest scroll crumbles, so that unwanted spells do not clog the library.
        self.library.move(self.library[0], to=self.ashes)
        while len(self.library) < LIBRARY_SIZE:
            if not self.deck:
                self.ashes.move_all(to=self.deck)
                self.deck.shuffle()
            self.deck.draw(to=self.library)

    def act(self, player):
        rival = self.after(player)
        spells = [spell for spell in player.hand if spell.cost <= player.mana]
        action = self.ask(player, "Cast or act", [*spells, "strike", "guard", "meditate"])
        if action == "strike":
            self.hit(rival, STAFF_DAMAGE)
        elif action == "guard":
            self.gain_ward(player, GUARD_WARD)
            self.gain_mana(player, GUARD_MANA)
        elif action == "meditate":
            self.gain_mana(player, MEDITATION_MANA)
        else:
            self.cast(player, rival, action)
        self.say("{player} uses {action}", player=player, action=action)
        self.take_stock()
        self.then(self.turn, rival)

    def cast(self, player, rival, spell):
        player.hand.move(spell, to=self.ashes)
        player.mana -= spell.cost
        self.spells_cast += 1
        for count in range(spell.hits):
            extra = player.boost if count == 0 else 0
            self.hit(rival, spell.damage + extra, spell.pierces)
        player.boost = spell.boost + (0 if spell.hits else player.boost)
        player.life = min(self.full_life, player.life + spell.heal)
        player.decoys += spell.decoys
        self.gain_ward(player, spell.ward)
        rival.poison = max(rival.poison, spell.poison)
        rival.mana = max(0, rival.mana - spell.sap)

    def hit(self, target, damage, pierces=False):
        """A decoy takes one whole hit. Ward soaks up damage, and is worn away by it."""
        if target.decoys:
            target.decoys -= 1
            return
        soaked = 0 if pierces else min(target.ward, damage)
        target.ward -= soaked
        target.life -= damage - soaked

    def gain_mana(self, player, mana):
        player.mana = min(MOST_MANA, player.mana + mana)

    def gain_ward(self, player, ward):
        player.ward = min(MOST_WARD, player.ward + ward)

    def take_stock(self):
        for player in self.players:
            player.score = max(0, player.life)
        for player in self.players:
            if player.life <= 0:
                self.end("felled", winners=self.after(player))
