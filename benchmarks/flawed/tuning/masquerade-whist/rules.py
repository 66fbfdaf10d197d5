from typing import Literal

from kibitz import Card, Game, Player, option, read_cards, stat, zone
from kibitz.kit import STANDARD_DECK


class Mask(Card):
    """A mask has no suit, and may be played to any trick.

    If it takes the trick, its player gains `prize`. If not, its player gains `alms`, and the
    taker loses `sting`.
    """

    kind: Literal["patron", "guest"]
    cost: int
    power: int
    prize: int
    alms: int
    sting: int


MASKS = read_cards("masks.csv", Mask)
PACK = [card for card in STANDARD_DECK if card.value >= 9]
DEALT = 7
TRUMP_POWER = 10
TRICK_POINTS = 3
# The fewest and most tricks, and the points for keeping within them.
WAGERS = {"shy": (0, 2, 5), "steady": (3, 3, 7), "bold": (4, 9, 4)}


def power(card, led, trumps):
    if isinstance(card, Mask):
        return card.power
    if card.suit == trumps:
        return card.value + TRUMP_POWER
    return card.value if card.suit == led else 0


class Reveller(Player):
    hand = zone(seen_by="owner")
    patron = None
    wager = None
    tricks = 0


class MasqueradeWhist(Game[Reveller]):
    """Take tricks and keep your wager, with a patron all night and a guest for each dance."""

    player_count = 3

    dances = option(3, "Deals in the game", between=(1, 9))
    doge_won = stat("Wins with the Doge as patron")
    duchess_won = stat("Wins with the Duchess as patron")
    admiral_won = stat("Wins with the Admiral as patron")
    abbess_won = stat("Wins with the Abbess as patron")
    poisoner_won = stat("Wins with the Poisoner as patron")

    stock = zone(seen_by="nobody")
    patrons = zone(seen_by="nobody")
    foyer = zone()
    trick = zone()
    played = zone()
    dance = 0
    trumps = None
    led = None

    def setup(self):
        self.stock.add(PACK)
        self.foyer.add([mask for mask in MASKS if mask.kind == "guest"])
        self.patrons.add([mask for mask in MASKS if mask.kind == "patron"])
        self.patrons.shuffle()
        for player in self.players:
            player.patron = self.patrons.draw(to=player.hand)
            player.hand.reveal()
        self.then(self.deal)

    def deal(self):
        leader = self.players[self.dance % len(self.players)]
        self.dance += 1
        self.stock.shuffle()
        for player in self.players:
            self.stock.deal(DEALT, to=player.hand)
            player.tricks, player.wager = 0, None
        self.trumps = self.pick(["clubs", "diamonds", "hearts", "spades"])
        self.say("Dance {dance}: {trumps} are trumps", dance=self.dance, trumps=self.trumps)
        # Whoever trails has first pick of the guests.
        for player in sorted([leader, *self.others(leader)], key=lambda each: each.score):
            self.invite(player)
        self.then(self.wagers, leader)

    def invite(self, player):
        guest = self.ask(player, "Invite a guest, or draw a card", [*self.foyer, "draw"])
        if guest == "draw":
            self.stock.draw(to=player.hand)
        else:
            player.score -= guest.cost
            self.foyer.move(guest, to=player.hand)
            self.say("{player} invites {guest}", player=player, guest=guest)

    def wagers(self, leader):
        made = self.ask_all("Make a wager", {player: list(WAGERS) for player in self.players})
        for player, wager in made.items():
            player.wager = wager
            self.say("{player} is {wager}", player=player, wager=wager)
        self.then(self.turn, leader)

    def turn(self, player):
        cards = list(player.hand)
        if any(not isinstance(card, Mask) and card.suit == self.led for card in cards):
            cards = [card for card in cards if isinstance(card, Mask) or card.suit == self.led]
        card = self.ask(player, "Play a card", cards)
        player.hand.move(card, to=self.trick)
        self.say("{player} plays {card}", player=player, card=card)
        if self.led is None and not isinstance(card, Mask):
            self.led = card.suit
        if len(self.trick) == len(self.players):
            self.then(self.take_trick, self.after(player))

    def take_trick(self, leader):
        plays = list(zip([leader, *self.others(leader)], self.trick, strict=True))
        taker, _ = max(plays, key=lambda play: power(play[1], self.led, self.trumps))
        taker.tricks += 1
        taker.score += TRICK_POINTS
        for player, card in plays:
            if isinstance(card, Mask) and player is taker:
                player.score += card.prize
            elif isinstance(card, Mask):
                player.score += card.alms
                taker.score -= card.sting
        self.say("{player} takes the trick", player=taker)
        self.trick.move_all(to=self.played)
        self.led = None
        if taker.hand:
            self.then(self.turn, taker)
        else:
            self.then(self.settle)

    def settle(self):
        for player in self.players:
            fewest, most, points = WAGERS[player.wager]
            if fewest <= player.tricks <= most:
                player.score += points
            self.played.move(player.patron, to=player.hand)
        if self.dance == self.dances:
            self.unmask()
        self.played.move([card for card in self.played if isinstance(card, Mask)], to=self.foyer)
        self.played.move_all(to=self.stock)
        self.then(self.deal)

    def unmask(self):
        best = max((player.score, player.tricks) for player in self.players)
        winners = [player for player in self.players if (player.score, player.tricks) == best]
        shares = {player.patron.name: (player in winners) / len(winners) for player in self.players}
        for mask in MASKS:
            if mask.kind == "patron":
                setattr(self, f"{mask.name.lower()}_won", shares.get(mask.name))
        self.end("midnight", winners=winners)
