from typing import NamedTuple

from kibitz import Card, Cell, Game, Grid, Player, Zone, option, read_cards, stat, zone

SEA_SIZE = 4
POINTS = {"small": 1, "big": 2}


class Location(Card):
    gray: int
    blue: int

    @property
    def cell(self) -> Cell:
        return Cell(self.gray - 1, self.blue - 1)


LOCATIONS = read_cards("cards.csv", Location)


class Feast(NamedTuple):
    boats: tuple[str, ...]
    cost: int

    def __str__(self) -> str:
        what = f"all {len(self.boats)} boats" if self.boats[1:] else f"a {self.boats[0]} boat"
        price = {0: "free", 1: "1 card"}.get(self.cost, f"{self.cost} cards")
        return f"{what} for {price}"


class Whale(Player):
    hand: Zone[Location] = zone(seen_by="owner")
    played: Zone[Location] = zone()
    paid: Zone[Location] = zone(seen_by="owner")
    at = Cell(0, 0)
    eaten: list[str] = []


class QuantumOrcas(Game[Whale]):
    """Two time-jumping whales pick squares in secret, and eat the boats that they land on."""

    player_count = 2
    editions = {"revised": {"small_boats": 16, "cards_break_ties": True}}

    rounds = option(10, "Rounds in a game", between=(1, 100))
    small_boats = option(12, "Small boat pawns in the box", between=(0, 100))
    big_boats = option(6, "Big boat pawns in the box", between=(0, 100))
    cards_break_ties = option(False, "With equal points, the whale with more cards in hand wins")

    duels = stat("Meetings over a boat")
    empty_supply = stat("Placements skipped for want of a boat")
    no_cards = stat("Rounds that a whale sat out with no cards")

    sea = Grid[list[str]](SEA_SIZE, SEA_SIZE)

    def setup(self) -> None:
        self.supplies = {
            "small": self.new_supply("small boats", self.small_boats),
            "big": self.new_supply("big boats", self.big_boats),
        }
        for whale in self.players:
            whale.hand.add(LOCATIONS)
            whale.at = self.roll_a_cell()
            self.say("{whale} starts at {whale.at}", whale=whale)
        for whale in self.players:
            for size in POINTS:
                cell = self.roll_a_cell()
                while self.sea[cell] or any(other.at == cell for other in self.players):
                    cell = self.roll_a_cell()
                self.launch(whale, size, cell)

    def turn(self) -> None:
        if self.turns > 1:
            for whale in self.players:
                self.place_a_boat(whale)
        jumpers = self.jump()
        if len(jumpers) == 2 and jumpers[0].at == jumpers[1].at:
            jumpers = self.duel(*jumpers) if self.sea[jumpers[0].at] else []
        for whale in jumpers:
            self.eat(whale)
        if self.turns == self.rounds:
            self.finish()

    def finish(self) -> None:
        self.say("That was the last of {rounds} rounds", rounds=self.rounds)
        first, second = self.players
        level = first.score == second.score
        if self.cards_break_ties and level and len(first.hand) != len(second.hand):
            winner = max(self.players, key=lambda whale: len(whale.hand))
            self.say("The points are level, and {whale} has more cards left", whale=winner)
            self.end("rounds", winners=winner)
        self.end("rounds")

    def roll_a_cell(self) -> Cell:
        return Cell(self.roll(SEA_SIZE) - 1, self.roll(SEA_SIZE) - 1)

    def place_a_boat(self, whale: Whale) -> None:
        sizes = [size for size, supply in self.supplies.items() if supply]
        if not sizes:
            self.empty_supply += 1
            self.say("{whale} has no boat left to place", whale=whale)
            return
        cell = self.roll_a_cell()
        self.launch(whale, self.ask(whale, "Place which boat at {cell}?", sizes, cell=cell), cell)

    def launch(self, whale: Whale, size: str, cell: Cell) -> None:
        if self.supplies[size].take():
            self.sea[cell] = [*(self.sea[cell] or []), size]
            self.say("{whale} places a {size} boat at {cell}", whale=whale, size=size, cell=cell)
        else:
            self.empty_supply += 1
            self.say("{whale} has no {size} boat to place", whale=whale, size=size)

    def jump(self) -> list[Whale]:
        for whale in self.players:
            if not whale.hand:
                self.no_cards += 1
                self.say("{whale} has no cards, and sits the round out", whale=whale)
        cards = self.ask_all("Jump where?", {w: w.hand for w in self.players if w.hand})
        for whale, card in cards.items():
            whale.hand.move(card, to=whale.played)
            whale.at = card.cell
            self.say("{whale} jumps to {whale.at}", whale=whale)
        return list(cards)

    def duel(self, first: Whale, second: Whale) -> list[Whale]:
        """Returns the winner, or nobody."""
        self.duels += 1
        if first.score != second.score:
            hungrier = first if first.score < second.score else second
            self.say("{whale} is hungrier, and wins the duel", whale=hungrier)
            return [hungrier]
        cards = self.ask_all("Duel with which card?", {w: w.hand for w in self.players if w.hand})
        strength = {first: 0, second: 0}
        for whale, card in cards.items():
            whale.hand.reveal(card)
            strength[whale] = card.gray + card.blue
            self.say("{whale} duels with {card}", whale=whale, card=card)
        if strength[first] == strength[second]:
            self.say("The duel is tied, and the boats sail on")
            return []
        winner = first if strength[first] > strength[second] else second
        winner.hand.move(cards[winner], to=winner.played)
        self.say("{whale} wins the duel", whale=winner)
        return [winner]

    def eat(self, whale: Whale) -> None:
        boats = self.sea[whale.at] or []
        feasts = [feast for feast in feasts_from(boats) if feast.cost <= len(whale.hand)]
        if not feasts:
            self.say("{whale} goes hungry", whale=whale)
            return
        feast = self.ask(whale, "Eat what?", feasts) if len(feasts) > 1 else feasts[0]
        for _ in range(feast.cost):
            whale.hand.move(whale.hand.random_card(), to=whale.paid)
        for boat in feast.boats:
            boats.remove(boat)
            whale.eaten.append(boat)
            whale.score += POINTS[boat]
        self.sea[whale.at] = boats or None
        self.say("{whale} eats {feast}", whale=whale, feast=feast)


def feasts_from(boats: list[str]) -> list[Feast]:
    if not boats:
        return []
    one = Feast(("small",), cost=0) if "small" in boats else Feast(("big",), cost=1)
    every = Feast(tuple(boats), cost=len(boats) + boats.count("big"))
    return [one, every] if len(boats) > 1 else [one]
