from collections import Counter
from itertools import product
from typing import NamedTuple

from towers import (
    BLOCKS_A_LEVEL,
    WEDGE,
    Block,
    Tower,
    balances,
    gaps,
    giving_way,
    loose_blocks,
    top_places,
    with_block,
    without,
)

from kibitz import Game, Player, option, stat

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
BLOCKS_A_COLOUR = 4  # In each tower.
DIE = range(1, 7)
SHAKES = Counter(min(dice) for dice in product(DIE, DIE))  # The ways to roll each, of 36.
PLACE_NAMES = {-2: "far left", -1: "left", 0: "middle", 1: "right", 2: "far right"}


class Builder(Player):
    tower: Tower = []
    fallen: list[Block] = []
    wedges_left: int = 0


class Spot(NamedTuple):
    """A place for a block in the tower of this seat."""

    seat: int
    level: int
    place: int

    def __str__(self) -> str:
        return f"tower {self.seat + 1}, level {self.level + 1}, {PLACE_NAMES[self.place]}"


class Takedown(Game[Builder]):
    """Pull a block from your tower, then shore yours up with it or tip your rival's."""

    player_count = 2
    editions = {
        "numbers": {"numbered": True},
        "colours": {},
        "planned": {"wedges": 2, "weights": 3},
    }
    default_edition = "colours"

    fall_limit = option(12, "Fallen blocks that lose the game", between=(1, 60))
    allowance = option(2, "Added to the limit of the player who pulls first", between=(0, 50))
    gentleness = option(2, "Taken off the shake when stacking", between=(0, 50))
    wedges = option(0, "Wedges for each player", between=(0, 50))
    weights = option(0, "Weighted blocks in each tower", between=(0, 24))
    heaviness = option(3, "What a weighted block weighs, in plain blocks", between=(1, 50))
    numbered = option(False, "Blocks have numbers in place of colours")

    falls = stat("Falls")
    comebacks = stat("Games won by the player who had the first fall")
    sabotages = stat("Blocks stacked on the rival's tower")

    mover: Builder
    first_to_fall: Builder | None = None
    spun: str = ""
    held: Block | None = None
    falling: dict[Spot, Block] = {}

    def setup(self) -> None:
        blocks = self.mixed_blocks()
        for builder in self.players:
            builder.wedges_left = self.wedges
            builder.tower = [
                dict(enumerate(blocks[at : at + BLOCKS_A_LEVEL], start=-1))
                for at in range(0, len(blocks), BLOCKS_A_LEVEL)
            ]
        self.mover = self.players[0]
        self.say("Two towers are built, block for block alike")

    def mixed_blocks(self) -> list[Block]:
        """One tower's blocks, in a random order, with the weighted ones evenly spread."""
        bag = [colour for colour in COLOURS for _ in range(BLOCKS_A_COLOUR)]
        heavy = [nth * len(bag) // self.weights for nth in range(self.weights)]
        blocks: list[Block] = []
        while bag:
            colour = bag.pop(self.pick(range(len(bag))))
            blocks.append(Block(colour, self.heaviness if len(blocks) in heavy else 1))
        return blocks

    def turn(self, builder: Builder) -> None:
        self.mover = builder
        self.spin(builder)
        spot = self.choose_a_block(builder)
        self.held, self.spun = builder.tower[spot.level][spot.place], ""
        builder.tower = self.after_pulling(spot)
        self.say("{builder} pulls from level {n}", builder=builder, n=spot.level + 1)
        self.shake(builder, builder)
        self.then(self.stack, builder)

    def marking(self, colour: str) -> str:
        return str(COLOURS.index(colour) + 1) if self.numbered else colour

    def spin(self, builder: Builder) -> None:
        """A colour that cannot be pulled is spun again, so pick among those that can."""
        loose = [builder.tower[level][place].colour for level, place in loose_blocks(builder.tower)]
        if not loose:
            self.say("{builder} has no block left to pull", builder=builder)
            self.lose(builder, "stripped")
        self.spun = self.pick([colour for colour in COLOURS if colour in loose])
        self.say("{builder} spins {colour}", builder=builder, colour=self.marking(self.spun))

    def pulls(self, builder: Builder) -> list[Spot]:
        return [
            Spot(builder.seat, level, place)
            for level, place in loose_blocks(builder.tower)
            if builder.tower[level][place].colour == self.spun
        ]

    def wedge_spots(self, builder: Builder) -> list[Spot]:
        return [Spot(builder.seat, *gap) for gap in gaps(builder.tower) if builder.wedges_left]

    def choose_a_block(self, builder: Builder) -> Spot:
        colour = self.marking(self.spun)
        while holes := self.wedge_spots(builder):
            prompt = "Pull a block ({colour}), or first wedge a gap"
            spot = self.ask(builder, prompt, self.pulls(builder) + holes, colour=colour)
            if spot not in holes:
                return spot
            builder.tower = with_block(builder.tower, spot.level, spot.place, WEDGE)
            builder.wedges_left -= 1
            self.say("{builder} wedges level {n}", builder=builder, n=spot.level + 1)
        return self.ask(builder, "Pull a block ({colour})", self.pulls(builder), colour=colour)

    def after_pulling(self, spot: Spot) -> Tower:
        return without(self.players[spot.seat].tower, spot.level, spot.place)

    def tops(self) -> list[Spot]:
        return [Spot(each.seat, *top) for each in self.players for top in top_places(each.tower)]

    def after_stacking(self, spot: Spot) -> Tower:
        assert self.held
        return with_block(self.players[spot.seat].tower, spot.level, spot.place, self.held)

    def stack(self, builder: Builder) -> None:
        spot = self.ask(builder, "Stack it on either tower", self.tops())
        owner = self.players[spot.seat]
        owner.tower, self.held = self.after_stacking(spot), None
        self.sabotages += owner is not builder
        self.say("{builder} stacks on {spot}", builder=builder, spot=spot)
        self.shake(builder, owner, self.gentleness)
        self.then(self.turn, self.after(builder))

    def shake(self, builder: Builder, owner: Builder, gentleness: int = 0) -> None:
        """The steadiness test. What falls counts against the builder, whoever owns the tower."""
        levels = balances(owner.tower)
        if not giving_way(levels, eased(max(DIE), gentleness)):
            return  # No roll could bring anything down.
        self.pause(600)
        shake = eased(min(self.roll(6), self.roll(6)), gentleness)
        how = "A gentle shake" if gentleness else "A shake"
        if weak := giving_way(levels, shake):
            self.say(
                "{how} of {n} is too much for level {at}!", how=how, n=shake, at=weak.level + 1
            )
            self.topple(builder, owner, weak.level + 1)
        else:
            self.say("{how} of {n}, and the tower holds", how=how, n=shake)

    def topple(self, builder: Builder, owner: Builder, standing: int) -> None:
        self.falling = {
            Spot(owner.seat, level, place): block
            for level in range(standing, len(owner.tower))
            for place, block in owner.tower[level].items()
            if block != WEDGE
        }
        owner.tower = owner.tower[:standing]
        builder.fallen += self.falling.values()
        builder.score = -len(builder.fallen)
        self.falls += 1
        self.first_to_fall = self.first_to_fall or builder
        self.say("{builder} brings down {n} of the blocks", builder=builder, n=len(self.falling))
        if len(builder.fallen) >= self.limit_of(builder):
            self.lose(builder, "fallen")
        self.pause(1800)
        self.falling = {}

    def limit_of(self, builder: Builder) -> int:
        return self.fall_limit + (self.allowance if builder.seat == 0 else 0)

    def lose(self, builder: Builder, ending: str) -> None:
        self.comebacks = self.first_to_fall is self.after(builder)
        self.end(ending, winners=self.after(builder))


def eased(shake: int, gentleness: int) -> int:
    return max(shake - gentleness, 1)


def risks(tower: Tower, gentleness: int = 0) -> list[tuple[float, int]]:
    """Each way that a shake could bring blocks down: its chance, and how many."""
    found = []
    levels = [level for level in balances(tower) if level.margin < max(DIE)]
    for shake, ways in SHAKES.items() if levels else ():
        if weak := giving_way(levels, eased(shake, gentleness)):
            found.append((ways / len(DIE) ** 2, weak.load))
    return found
