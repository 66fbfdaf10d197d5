from kibitz import Card, Game, Player, stat, zone


class Holder(Player):
    hand = zone(seen_by="owner")


class AnnouncedFact(Game[Holder]):
    """The rules tell everyone which key Player 2 lacks. Player 1 then names the other."""

    right = stat("1 if Player 1 named the key")
    box = zone(seen_by="nobody")

    def setup(self):
        self.box.add([Card("Brass"), Card("Iron")])
        self.box.shuffle()
        self.box.draw(to=self.players[1].hand)
        self.then(self.tell)

    def tell(self):
        lacks = "Iron" if self.players[1].hand.top.name == "Brass" else "Brass"
        self.announce("{player} has no {key} key", player=self.players[1], key=lacks)

    def turn(self, player):
        named = self.ask(player, "Which key do they hold?", ["Brass", "Iron"])
        self.right = int(named == self.players[1].hand.top.name)
        self.end("named", winners=player if self.right else self.players[1])
