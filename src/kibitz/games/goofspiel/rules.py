from kibitz import Card, Game, Player, Zone, option, zone


class Numbered(Card):
    value: int


NUMBERS = tuple(Numbered(name=str(value), value=value) for value in range(1, 66))


class Bidder(Player):
    # Every bid is shown, so what is left in a hand is no secret.
    hand: Zone[Numbered] = zone()
    spent: Zone[Numbered] = zone()
    won: Zone[Numbered] = zone()


class Goofspiel(Game[Bidder]):
    """Bid for each prize with a sealed card. Every card can be bid only once."""

    player_count = 2

    cards = option(13, "Prizes, and cards in each hand", between=(1, len(NUMBERS)))

    prizes: Zone[Numbered] = zone(seen_by="nobody")
    on_offer: Zone[Numbered] = zone()
    unclaimed: Zone[Numbered] = zone()

    def setup(self) -> None:
        suit = NUMBERS[: self.cards]
        self.prizes.add(suit)
        self.prizes.shuffle()
        for player in self.players:
            player.hand.add(suit)

    def turn(self) -> None:
        prize = self.prizes.draw(to=self.on_offer)
        self.say("The prize is {prize}", prize=prize)
        if self.prizes:
            hands = {player: player.hand for player in self.players}
            bids = self.ask_all("Bid for the {prize}", hands, prize=prize)
        else:
            bids = {player: player.hand.top for player in self.players}
        for player, bid in bids.items():
            player.hand.move(bid, to=player.spent)
            self.say("{player} bids {bid}", player=player, bid=bid)
        self.award(prize, bids)
        if not self.prizes:
            self.end("prizes")

    def award(self, prize: Numbered, bids: dict[Bidder, Numbered]) -> None:
        first, second = self.players
        if bids[first].value == bids[second].value:
            self.on_offer.move(prize, to=self.unclaimed)
            self.say("The bids tie, and the prize is lost")
            return
        winner = first if bids[first].value > bids[second].value else second
        self.on_offer.move(prize, to=winner.won)
        winner.score += prize.value
        self.say("{player} takes the {prize}", player=winner, prize=prize)
