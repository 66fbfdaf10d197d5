from collections.abc import Iterable
from typing import NamedTuple

from kibitz import Game, Player, Zone, option, some, stat, zone
from kibitz.kit import COLOUR_DECK, COLOURS, ColourCard

DECLINE = "do nothing"
DRAW = "draw"
DEAL_MS = 1000


class Collector(Player):
    hand: Zone[ColourCard] = zone(seen_by="owner")
    new_cards: Zone[ColourCard] = zone()
    may_grab = False
    skipped = False


class Demand(NamedTuple):
    rival: Collector
    colour: str

    def __str__(self) -> str:
        return f"{self.colour} from {self.rival}"


class Diez(Game[Collector]):
    """Grab cards as they are turned up, dodge duplicates, and collect the numbers 0 to 9."""

    player_count = 2, 6
    default_players = 4
    max_turns = 20_000  # Bots that grab at random need about 1,000 rounds.
    editions = {"first": {"cards_turned": 1, "discards_face_up": False}}

    cards_turned = option(2, "Cards turned up each round", between=(1, 50))
    discards_face_up = option(True, "Whether everyone sees the discards")
    drawer_lead_ms = option(300, "How much earlier the drawer sees the cards", between=(0, 60_000))
    grab_ms = option(3000, "Time to grab, once everyone sees the cards", between=(1, 60_000))
    duplicate_min = option(1, "Fewest cards given up for a duplicate number", between=(0, 50))
    duplicate_max = option(3, "Most cards given up for a duplicate number", between=(0, 50))
    draw_two_cards = option(2, "Cards drawn for a Draw Two", between=(0, 50))
    draw_four_cards = option(4, "Cards drawn for a Draw Four", between=(0, 50))
    numbers_to_win = option(10, "Different numbers that win", between=(1, 10))
    decks = option(1, "Decks shuffled together", between=(1, 50))

    contested = stat("Cards grabbed while two or more players were free to grab")
    drawer_took = stat("Contested cards that the drawer took")
    drawer_share = stat("The share of contested cards that the drawer took")
    hands_lost = stat("Hands lost to a duplicate of number and colour")

    deck: Zone[ColourCard] = zone(seen_by="nobody")
    table: Zone[ColourCard] = zone()

    def setup(self) -> None:
        self.require(
            self.duplicate_min <= self.duplicate_max,
            "duplicate_min cannot be more than duplicate_max.",
        )
        self.discard_pile: Zone[ColourCard] = self.new_zone(
            "discard pile", "everyone" if self.discards_face_up else "nobody"
        )
        self.deck.add(COLOUR_DECK, copies=self.decks)
        self.deck.shuffle()
        self.drawer_share = None

    def objective(self, player: Collector) -> float:
        return len(numbers_in(player.hand))

    # A round

    def turn(self, drawer: Collector) -> None:
        self.drawer = drawer
        self.grabbers: list[Collector] = []
        for player in self.players:
            player.may_grab, player.skipped = not player.skipped, False
        self.pause(DEAL_MS)
        for _ in range(self.cards_turned):
            if card := self.draw_card(to=self.table):
                self.say("{drawer} turns up {card}", drawer=drawer, card=card)
        self.then(self.race_for_a_card, self.now + self.drawer_lead_ms)

    def draw_card(self, to: Zone[ColourCard]) -> ColourCard | None:
        """An empty deck is rebuilt from the discards. With none of those, there is no card."""
        if not self.deck and self.discard_pile:
            self.discard_pile.move_all(to=self.deck)
            self.deck.shuffle()
            self.say("The discards are shuffled into a new deck")
        return self.deck.draw(to=to) if self.deck else None

    def race_for_a_card(self, seen_by_all: int) -> None:
        free = [player for player in self.players if player.may_grab]
        if not free or not self.table:
            return self.end_the_race()
        move = self.race(
            "Grab a card",
            dict.fromkeys(free, self.table),
            opens=dict.fromkeys(self.others(self.drawer), seen_by_all),
            until=seen_by_all + self.grab_ms,
        )
        if move is None:
            return self.end_the_race()
        if len(free) > 1:
            self.count_a_contest(move.player)
        self.grab(move.player, move.choice)
        self.then(self.race_for_a_card, seen_by_all)

    def grab(self, player: Collector, card: ColourCard) -> None:
        self.table.move(card, to=player.new_cards)
        self.say("{player} grabs {card}", player=player, card=card)
        player.may_grab = False
        self.grabbers.append(player)

    def count_a_contest(self, winner: Collector) -> None:
        self.contested += 1
        self.drawer_took += winner is self.drawer
        self.drawer_share = self.drawer_took / self.contested

    def end_the_race(self) -> None:
        for card in self.table:
            self.say("Nobody takes {card}", card=card)
        self.table.move_all(to=self.discard_pile)
        self.then(self.keep_numbers)

    def keep_numbers(self) -> None:
        """Numbers count before specials, in the order in which they were grabbed."""
        for player in self.grabbers:
            if player.new_cards.top.is_number:
                self.gain(player, player.new_cards.top)
        self.next_special()

    # Number cards

    def gain(self, player: Collector, card: ColourCard) -> None:
        duplicates = [held for held in player.hand if held.number == card.number]
        player.new_cards.move(card, to=player.hand)
        if any(held.colour == card.colour for held in duplicates):
            self.duplicate_number_and_colour(player)
        elif duplicates:
            self.duplicate_number(player)
        elif len(numbers_in(player.hand)) >= self.numbers_to_win:
            player.hand.reveal()
            self.announce("{player} has collected the numbers", player=player)
            self.end("collected", winners=player)

    def duplicate_number(self, player: Collector) -> None:
        self.announce("{player} already has that number", player=player)
        fewest = min(self.duplicate_min, len(player.hand))
        most = min(self.duplicate_max, len(player.hand))
        cards = self.ask(player, "Give up cards", some(player.hand, at_least=fewest, at_most=most))
        for card in cards:
            player.hand.move(card, to=self.discard_pile)
            self.say("{player} gives up {card}", player=player, card=card)

    def duplicate_number_and_colour(self, player: Collector) -> None:
        self.hands_lost += 1
        self.announce("{player} already has that very card, and loses every card", player=player)
        player.hand.move_all(to=self.discard_pile)

    # Special cards

    def next_special(self) -> None:
        """Specials are played in the order of drawing, from this round's drawer on."""
        for player in (self.drawer, *self.others(self.drawer)):
            if player.new_cards:
                return self.then(self.play_special, player)

    def play_special(self, player: Collector) -> None:
        card = player.new_cards.top
        if card.kind == "skip":
            self.skip(player)
        elif card.kind in ("draw two", "draw four"):
            self.draw_for_free(player, card)
        # A reverse or a wild that came up in a draw has waited until now.
        for special in list(player.new_cards):
            if special.kind == "reverse":
                self.reverse(player)
            elif special.kind == "wild":
                self.wild(player)
        player.new_cards.move_all(to=self.discard_pile)
        self.next_special()

    def skip(self, player: Collector) -> None:
        player.skipped = True
        self.say("{player} may not grab next round", player=player)

    def reverse(self, player: Collector) -> None:
        rival = self.ask(player, "Swap hands with whom?", [*self.others(player), DECLINE])
        if isinstance(rival, Collector):
            player.hand.swap(rival.hand)
            self.say("{player} swaps hands with {rival}", player=player, rival=rival)

    def wild(self, player: Collector) -> None:
        rivals = [rival for rival in self.others(player) if rival.hand]
        demands = [Demand(rival, colour) for rival in rivals for colour in COLOURS]
        demand = self.ask(player, "Demand a colour", [*demands, DECLINE])
        if not isinstance(demand, Demand):
            return
        rival, colour = demand
        shown = [card for card in rival.hand if card.colour == colour]
        rival.hand.reveal(shown)
        self.announce(
            "{player} demands {colour} from {rival}, who has {count}",
            player=player,
            colour=colour,
            rival=rival,
            count=len(shown),
        )
        if shown:
            card = self.ask(player, "Take a card", shown)
            rival.hand.move(card, to=player.new_cards)
            self.say("{player} takes {card}", player=player, card=card)
            self.gain(player, card)

    def draw_for_free(self, player: Collector, special: ColourCard) -> None:
        """Cards come one at a time. Another draw card may add to them, and a skip stops them."""
        to_draw = self.offer_a_draw(player, special)
        while to_draw and (card := self.draw_card(to=player.new_cards)):
            to_draw -= 1
            self.say("{player} draws {card}", player=player, card=card)
            if card.is_number:
                self.gain(player, card)
            elif card.kind == "skip":
                return self.skip(player)
            elif card.kind in ("draw two", "draw four"):
                to_draw += self.offer_a_draw(player, card)

    def offer_a_draw(self, player: Collector, card: ColourCard) -> int:
        count = self.draw_two_cards if card.kind == "draw two" else self.draw_four_cards
        choice = self.ask(player, "Draw {count} cards?", [DRAW, DECLINE], count=count)
        return count if choice == DRAW else 0


def numbers_in(cards: Iterable[ColourCard]) -> set[int | None]:
    return {card.number for card in cards}
