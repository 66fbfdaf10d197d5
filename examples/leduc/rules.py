from kibitz import Card, Game, Player, zone


class Rank(Card):
    value: int


DECK = Rank("Jack", 1), Rank("Queen", 2), Rank("King", 3)
ANTE, MOST_RAISES = 1, 2


class Gambler(Player):
    hand = zone(seen_by="owner")
    staked = 0


class Leduc(Game[Gambler]):
    """Poker with six cards, which is small enough to be solved exactly."""

    title = "Leduc Poker"
    player_count = 2
    endless = True  # Only the chips count, so it pays to fold a poor hand.
    max_turns = 1  # Bots play one hand at a time.

    deck = zone(seen_by="nobody")
    board = zone()

    def setup(self):
        self.deck.add(DECK, copies=2)
        self.deck.shuffle()

    def turn(self, first):
        second = self.after(first)
        for player in (first, second):
            player.staked = ANTE
            self.deck.draw(to=player.hand)
        folded = self.bet(first, 2)
        if not folded:
            self.say("The board shows {card}", card=self.deck.draw(to=self.board))
            folded = self.bet(first, 4)
        self.pay(folded or self.show_down(first, second))
        for cards in (first.hand, second.hand, self.board):
            cards.move_all(to=self.deck)
        self.deck.shuffle()

    def bet(self, player, size):
        """One round of betting. Returns the player who folded, if one did."""
        raises, is_opening = 0, True
        while True:
            rival = self.after(player)
            options = ["fold", "call"] if rival.staked > player.staked else ["check"]
            if raises < MOST_RAISES:
                options.append("raise")
            move = self.ask(player, "Your bet", options)
            self.say("{player} says {move}", player=player, move=move)
            if move == "fold":
                return player
            player.staked = rival.staked
            if move == "raise":
                player.staked += size
                raises += 1
            elif not is_opening:
                return None
            player, is_opening = rival, False

    def show_down(self, *players):
        """Returns the player with the worse hand, or None for a tie."""
        for player in players:
            player.hand.reveal()
            self.say("{player} shows {card}", player=player, card=player.hand.top)
        worse, better = sorted(players, key=self.strength)
        return worse if self.strength(worse) < self.strength(better) else None

    def strength(self, player):
        return player.hand.top.same_as(self.board.top), player.hand.top.value

    def pay(self, loser):
        if loser:
            winner = self.after(loser)
            loser.score -= loser.staked
            winner.score += loser.staked
            self.say("{player} wins {chips}", player=winner, chips=loser.staked)
