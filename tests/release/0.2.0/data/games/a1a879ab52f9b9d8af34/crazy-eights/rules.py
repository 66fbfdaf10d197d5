from kibitz import Game, Player, Zone, option, zone
from kibitz.kit import STANDARD_DECK, SUITS, PlayingCard


class Holder(Player):
    hand: Zone[PlayingCard] = zone(seen_by="owner")


class CrazyEights(Game[Holder]):
    """Match the rank or the suit, and be first out of cards. Eights are wild."""

    player_count = 2, 7
    default_players = 5

    hand_size = option(5, "Cards dealt to each player", between=(1, 50))
    most_draws = option(5, "Cards that a player may draw in one turn", between=(1, 50))

    stock: Zone[PlayingCard] = zone(seen_by="nobody")
    pile: Zone[PlayingCard] = zone(seen_by="top")
    suit = ""
    passes = 0

    def setup(self) -> None:
        # Five cards must be left, so that one of them is not an eight.
        most = (len(STANDARD_DECK) - 5) // len(self.players)
        self.require(self.hand_size <= most, f"With this many players, hand_size is 1 to {most}.")
        self.stock.add(STANDARD_DECK)
        self.stock.shuffle()
        for player in self.players:
            self.stock.deal(self.hand_size, to=player.hand)
        while self.stock.draw(to=self.pile).rank == "8":
            self.pile.move_all(to=self.stock)
            self.stock.shuffle()
        self.suit = self.pile.top.suit
        self.say("The starter is {card}", card=self.pile.top)

    def turn(self, player: Holder) -> None:
        draws = 0
        while True:
            instead = "draw" if self.stock and draws < self.most_draws else "pass"
            choice = self.ask(player, "Play a card", [*self.playable(player), instead])
            if isinstance(choice, PlayingCard):
                return self.play(player, choice)
            if choice == "pass":
                return self.pass_turn(player)
            card = self.stock.draw(to=player.hand)
            self.say("{player} draws {card}", player=player, card=card)
            draws += 1

    def playable(self, player: Holder) -> list[PlayingCard]:
        ranks = ("8", self.pile.top.rank)
        return [card for card in player.hand if card.suit == self.suit or card.rank in ranks]

    def play(self, player: Holder, card: PlayingCard) -> None:
        player.hand.move(card, to=self.pile)
        self.say("{player} plays {card}", player=player, card=card)
        self.suit = card.suit
        self.passes = 0
        if not player.hand:
            self.finish("out")
        if card.rank == "8":
            self.suit = self.ask(player, "Name a suit", list(SUITS))
            self.say("{player} names {suit}", player=player, suit=self.suit)

    def pass_turn(self, player: Holder) -> None:
        self.say("{player} passes", player=player)
        self.passes = 0 if self.stock else self.passes + 1
        if self.passes > len(self.players):
            self.finish("passes")

    def finish(self, ending: str) -> None:
        for player in self.players:
            player.hand.reveal()
            player.score = -sum(penalty(card) for card in player.hand)
            self.say("{player} is left with {cards}", player=player, cards=list(player.hand))
        self.end(ending)


def penalty(card: PlayingCard) -> int:
    return 50 if card.rank == "8" else min(card.value, 10)
