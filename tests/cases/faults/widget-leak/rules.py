from kibitz import Card, Game, Player, stat, zone


class Spy(Player):
    hand = zone(seen_by="owner")
    _plan = "PLAYER_UNDERSCORE"
    tidy = "PLAYER_HIDDEN"
    held = None


class Leak(Game[Spy]):
    """What does a spectator's socket get?"""

    _code = "GAME_UNDERSCORE"
    tucked = "GAME_HIDDEN"
    luck = stat("No player sees it")
    deck = zone(seen_by="nobody")

    def setup(self):
        self.luck = 987654
        self.deck.add([Card(f"SECRETCARD{n}") for n in range(6)])
        self.deck.shuffle()
        self._aside = self.new_zone("_aside", "everyone", None)
        self._aside.add([Card("UNDERSCORE_ZONE_CARD")])
        for player in self.players:
            self.deck.deal(1, to=player.hand)
            player.held = player.hand[0]
        self.nested = {"top": [self.deck.top]}

    def turn(self, player):
        self.ask(player, "Whisper", ["PRIVATE_A", "PRIVATE_B"], private=True)
        self.ask(player, "Go", ["go"])
        if self.turns == 4:
            self.end("done")
