from collections.abc import Sequence
from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, Zone, option, read_cards, stat, zone

INGREDIENTS = ("toadstool", "frog", "cobweb", "moonstone")
GROWS = {
    3: "moonstone",
    4: "cobweb",
    5: "frog",
    6: "toadstool",
    8: "frog",
    9: "toadstool",
    10: "cobweb",
    11: "moonstone",
}
SPINNER_SLICES = 10
ACTION_NUMBER = 7
ROLL, SPIN, DONE = "roll", "spin", "done"


class Spell(Card):
    toadstool: int
    frog: int
    cobweb: int
    moonstone: int
    points: int

    @property
    def recipe(self) -> dict[str, int]:
        return {name: count for name in INGREDIENTS if (count := getattr(self, name))}


class Action(Card):
    name: Literal["Forage", "Pilfer", "Scat", "Transmute"]


SPELLS = read_cards("spells.csv", Spell)
ACTIONS = read_cards("actions.csv", Action)


class Clearing(NamedTuple):
    number: int
    grows: str

    def __str__(self) -> str:
        return f"the {self.grows}s on {self.number}"


class Witch(Player):
    sleeve: Zone[Action] = zone(seen_by="owner")
    brewed: Zone[Spell] = zone()
    basket: dict[str, int] = dict.fromkeys(INGREDIENTS, 0)
    cats: list[Clearing] = []

    def lacks(self, spell: Spell) -> list[str]:
        basket = self.basket
        return [name for name, count in spell.recipe.items() for _ in range(count - basket[name])]


class Prowl(NamedTuple):
    start: Clearing
    to: Clearing

    def __str__(self) -> str:
        return f"from {self.start} to {self.to}"


class Fudge(NamedTuple):
    """A spell that is one ingredient short, made up with a heap of `filler`."""

    spell: Spell
    filler: str

    def __str__(self) -> str:
        return f"Fudge {self.spell} with spare {self.filler}s"


class WitchsBrew(Game[Witch]):
    """Post your cats round the wood, gather what the dice bring, and be first to the spells."""

    title = "Witch's Brew"
    player_count = 2, 4
    default_players = 3
    editions = {"dice": {}, "spinner": {"spinner": True}}
    default_edition = "dice"

    spinner = option(False, "A spinner from 1 to 10 takes the place of two dice")
    target = option(20, "Points that win", between=(1, 100))
    cats_each = option(3, "Cats for each witch", between=(1, 7))
    lone_harvest = option(2, "Ingredients for a cat that has a clearing alone", between=(1, 50))
    boon = option(3, "Ingredients of your choice for the rarest numbers", between=(0, 50))
    fudge_cost = option(3, "Spares that stand in for a missing ingredient", between=(1, 50))
    book_size = option(4, "Spells on offer", between=(1, 50))

    empty_turns = stat("Share of turns whose number brings the witch in turn nothing")
    idle_turns = stat("Share of turns whose number brings nobody anything")

    spell_deck: Zone[Spell] = zone(seen_by="nobody")
    spellbook: Zone[Spell] = zone()
    action_deck: Zone[Action] = zone(seen_by="nobody")
    discard_pile: Zone[Action] = zone()
    wood: list[Clearing] = []
    number: int = 0

    def setup(self) -> None:
        self.spell_deck.add(SPELLS)
        self.spell_deck.shuffle()
        self.spell_deck.deal(self.book_size, to=self.spellbook)
        self.action_deck.add(ACTIONS)
        self.action_deck.shuffle()
        # The spinner has no 11, so that clearing answers to 2.
        self.wood = sorted(
            Clearing(2 if self.spinner and number == 11 else number, ingredient)
            for number, ingredient in GROWS.items()
        )
        self.then(self.place_cat, 0)

    def place_cat(self, placed: int) -> None:
        """In seat order, then back again, and so on."""
        lap, place = divmod(placed, len(self.players))
        witch = self.players[-1 - place if lap % 2 else place]
        clearing = self.ask(witch, "Place a cat", self.open_to(witch))
        witch.cats.append(clearing)
        self.say("{witch} places a cat by {clearing}", witch=witch, clearing=clearing)
        if placed + 1 < self.cats_each * len(self.players):
            self.then(self.place_cat, placed + 1)
        else:
            self.then(self.turn, self.players[0])

    def turn(self, witch: Witch) -> None:
        self.prowl(witch)
        self.number = self.roll(SPINNER_SLICES) if self.spinner else self.roll(6) + self.roll(6)
        self.then(self.harvest, witch)

    # The wood

    def open_to(self, witch: Witch) -> list[Clearing]:
        return [clearing for clearing in self.wood if clearing not in witch.cats]

    def visitors(self, clearing: Clearing) -> list[Witch]:
        return [witch for witch in self.players if clearing in witch.cats]

    def prowl(self, witch: Witch) -> None:
        chance, free = SPIN if self.spinner else ROLL, self.open_to(witch)
        prowls = [Prowl(start, to) for start in witch.cats for to in free]
        move = self.ask(witch, "Move a cat, or just {chance}", [chance, *prowls], chance=chance)
        if isinstance(move, Prowl):
            witch.cats[witch.cats.index(move.start)] = move.to
            self.say("{witch} moves a cat {move}", witch=witch, move=move)

    def harvest(self, witch: Witch) -> None:
        line = "{witch} spins {number}" if self.spinner else "{witch} rolls {number}"
        self.say(line, witch=witch, number=self.number)
        clearing = next((each for each in self.wood if each.number == self.number), None)
        lucky = self.visitors(clearing) if clearing else [witch]
        if clearing:
            for visitor in lucky:
                self.gather(visitor, clearing)
        elif self.number == ACTION_NUMBER:
            self.draw_action(witch)
        else:
            self.take_boon(witch)
        self.empty_turns = self.with_this_turn(self.empty_turns, counts=witch not in lucky)
        self.idle_turns = self.with_this_turn(self.idle_turns, counts=not lucky)
        self.then(self.cauldron, witch)

    def with_this_turn(self, share: float, counts: bool) -> float:
        """For the lab: brings a share of the turns so far up to date."""
        return share + (counts - share) / self.turns

    def gather(self, witch: Witch, clearing: Clearing) -> None:
        count = self.lone_harvest if len(self.visitors(clearing)) == 1 else 1
        self.gain(witch, clearing.grows, count)

    def gain(self, witch: Witch, ingredient: str, count: int = 1) -> None:
        witch.basket[ingredient] += count
        found = f"a {ingredient}" if count == 1 else f"{count} {ingredient}s"
        self.say("{witch} gains {found}", witch=witch, found=found)

    def draw_action(self, witch: Witch) -> None:
        if not self.action_deck:
            self.discard_pile.move_all(to=self.action_deck)
            self.action_deck.shuffle()
        for card in self.action_deck.deal(1, to=witch.sleeve):
            self.say("{witch} draws {card}", witch=witch, card=card)

    def take_boon(self, witch: Witch) -> None:
        for left in range(self.boon, 0, -1):
            prompt = "A boon! Take any ingredient ({left} left)"
            self.gain(witch, self.ask(witch, prompt, INGREDIENTS, left=left))

    # The cauldron

    def cauldron(self, witch: Witch) -> None:
        moves: list[Spell | Fudge | Action] = [*self.brews(witch), *witch.sleeve]
        move = self.ask(witch, "Brew a spell, or play a card", [*moves, DONE]) if moves else DONE
        if isinstance(move, Action):
            self.play(witch, move)
        elif isinstance(move, Fudge):
            self.fudge(witch, move.spell, move.filler)
        elif isinstance(move, Spell):
            self.brew(witch, move)
        else:
            return self.then(self.turn, self.after(witch))
        self.then(self.cauldron, witch)

    def brews(self, witch: Witch) -> list[Spell | Fudge]:
        brews: list[Spell | Fudge] = []
        for spell in self.spellbook:
            missing = witch.lacks(spell)
            if not missing:
                brews.append(spell)
            elif len(missing) == 1:
                spare = {name: witch.basket[name] - getattr(spell, name) for name in INGREDIENTS}
                brews += [Fudge(spell, name) for name in spare if spare[name] >= self.fudge_cost]
        return brews

    def fudge(self, witch: Witch, spell: Spell, filler: str) -> None:
        (missing,) = witch.lacks(spell)
        witch.basket[filler] -= self.fudge_cost
        witch.basket[missing] += 1
        self.say("{witch} makes do with spare {filler}s", witch=witch, filler=filler)
        self.brew(witch, spell)

    def brew(self, witch: Witch, spell: Spell) -> None:
        for ingredient, count in spell.recipe.items():
            witch.basket[ingredient] -= count
        self.spellbook.move(spell, to=witch.brewed)
        witch.score += spell.points
        self.say("{witch} brews {spell}: +{spell.points}", witch=witch, spell=spell)
        self.spell_deck.deal(1, to=self.spellbook)
        if witch.score >= self.target:
            self.end("target")
        if not self.spellbook:
            self.end("last spell")

    # Action cards

    def play(self, witch: Witch, card: Action) -> None:
        witch.sleeve.move(card, to=self.discard_pile)
        self.say("{witch} plays {card}", witch=witch, card=card)
        if card.name == "Forage":
            self.gather(witch, self.ask(witch, "Forage where?", witch.cats))
        elif card.name == "Pilfer":
            self.pilfer(witch)
        elif card.name == "Scat":
            self.scat(witch)
        else:
            self.transmute(witch)

    def choose_rival(self, witch: Witch, prompt: str, rivals: Sequence[Witch]) -> Witch:
        return self.ask(witch, prompt, rivals) if len(rivals) > 1 else rivals[0]

    def pilfer(self, witch: Witch) -> None:
        if rivals := [rival for rival in self.others(witch) if held_by(rival)]:
            rival = self.choose_rival(witch, "Pilfer from whom?", rivals)
            loot = self.ask(witch, "Pilfer what?", held_by(rival))
            rival.basket[loot] -= 1
            witch.basket[loot] += 1
            self.say("{witch} takes a {loot} from {rival}", witch=witch, loot=loot, rival=rival)

    def scat(self, witch: Witch) -> None:
        rival = self.choose_rival(witch, "Chase whose cat?", self.others(witch))
        chases = [Prowl(start, to) for start in rival.cats for to in self.open_to(rival)]
        chase = self.ask(witch, "Chase a cat of {rival}", chases, rival=rival)
        rival.cats[rival.cats.index(chase.start)] = chase.to
        self.say("A cat of {rival} flees {chase}", rival=rival, chase=chase)
        self.gain(witch, chase.start.grows)

    def transmute(self, witch: Witch) -> None:
        if held := held_by(witch):
            old = self.ask(witch, "Transmute what?", held)
            new = self.ask(witch, "Into what?", [name for name in INGREDIENTS if name != old])
            count = min(witch.basket[old], 2)
            witch.basket[old] -= count
            self.gain(witch, new, count)


def held_by(witch: Witch) -> list[str]:
    return [name for name, count in witch.basket.items() if count]
