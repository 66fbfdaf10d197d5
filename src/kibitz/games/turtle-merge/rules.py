from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from turtles import BREEDS, EGGS_IN, GIANT, ROCK, WILD, Egg, Turtle, eggs_in, offspring

from kibitz import Cell, Game, Grid, Player, option, stat

MILESTONE_LEVELS = (3, 5, 7, 10, 15, 20, 50)

Pond = Grid[Turtle | Egg | str | None]


class Swim(NamedTuple):
    start: Cell
    to: Cell

    def __str__(self) -> str:
        return f"swim from {self.start} to {self.to}"


class Merge(NamedTuple):
    start: Cell
    to: Cell
    child: Turtle
    is_called: bool  # For bots to weigh.

    def __str__(self) -> str:
        return f"merge {self.start} into {self.to}: {self.child}"


class Net(NamedTuple):
    at: Cell

    def __str__(self) -> str:
        return f"net {self.at}"


class Keeper(Player):
    coins: int = 0


class TurtleMerge(Game[Keeper]):
    """Swim turtles together to breed the ones that the sea is calling, before the pond fills up."""

    player_count = 1
    endless = True
    max_turns = 200

    pond_size = option(5, "Squares along each side of the pond", between=(2, 50))
    first_level = option(1, "The level to start on", between=(1, 100))
    most_called = option(3, "The most turtles that a level calls for", between=(1, 50))
    most_rocks = option(9, "The most rocks in a level", between=(0, 50))
    net_price = option(25, "Coins for the net, times its uses in this level", between=(1, 10_000))
    floods = option(True, "A locked pond is flooded. Otherwise the game ends")

    lock_ups = stat("Times that the pond locked up")
    best_level = stat("The highest level reached")

    level: int = 1
    called: list[Turtle] = []
    nets_used: int = 0
    last_swim: Swim | None = None
    # For the chart at the table.
    breeds = tuple((breed.name, breed.shell, breed.parents) for breed in BREEDS)

    def setup(self) -> None:
        self.pond: Pond = Grid(self.pond_size, self.pond_size)
        self.begin_level(self.first_level)

    def turn(self, keeper: Keeper) -> None:
        swims = self.hatch_until_one_can_swim()
        moves: list[Swim | Merge | Net] = [*swims, *self.nets(keeper)]
        if not moves:
            self.lock_up()
            return
        prompt = "Swim a turtle" if swims else "No turtle can move. Use the net"
        move = self.ask(keeper, prompt, moves)
        if isinstance(move, Net):
            self.use_the_net(keeper, move.at)
            return
        self.swim(keeper, move)
        if self.called:
            self.hatch()
            self.lay_an_egg()
        else:
            self.finish_level(keeper)

    # Turtles

    def swim(self, keeper: Keeper, move: Swim | Merge) -> None:
        self.last_swim = Swim(move.start, move.to)
        self.pond[move.to], self.pond[move.start] = self.pond[move.start], None
        if isinstance(move, Merge):
            self.merge(keeper, move.to, move.child)
        else:
            self.say("The {turtle} swims to {cell}", turtle=self.pond[move.to], cell=move.to)

    def merge(self, keeper: Keeper, cell: Cell, child: Turtle) -> None:
        """A newborn that stays merges again at once with a twin beside it."""
        self.pond[cell] = child
        keeper.coins += 1
        keeper.score += child.size * self.level
        self.say("A {child} is born on {cell}", child=child, cell=cell)
        if child.breed not in WILD:
            self.milestone(f"first {child.breed}")
        if child in self.called or child.size > GIANT:
            self.send_to_sea(keeper, cell, child)
        elif twins := [near for near in self.pond.neighbours(cell) if self.pond[near] == child]:
            self.pond[min(twins)] = None
            self.merge(keeper, cell, Turtle(child.breed, child.size + 1))

    def send_to_sea(self, keeper: Keeper, cell: Cell, turtle: Turtle) -> None:
        self.pond[cell] = None
        if turtle in self.called:
            self.called.remove(turtle)
        keeper.score += (points := eggs_in(turtle) * self.level)
        self.say("The {turtle} swims to sea, for {points} points", turtle=turtle, points=points)

    def hatch(self) -> bool:
        """Returns whether there was an egg."""
        for cell, piece in self.pond.pieces():
            if isinstance(piece, Egg):
                self.pond[cell] = Turtle(piece.breed, 1)
                return True
        return False

    def hatch_until_one_can_swim(self) -> list[Swim | Merge]:
        """Returns the swims, which are none if the eggs ran out first."""
        while not (swims := list(swims_in(self.pond, self.called))) and self.hatch():
            self.lay_an_egg()
        return swims

    def lay_an_egg(self) -> None:
        if water := self.pond.empty_spaces():
            cell, egg = self.pick(water), Egg(self.pick(WILD))
            self.pond[cell] = egg
            self.say("A {egg} is laid on {cell}", egg=egg, cell=cell)

    # The net

    @property
    def net_costs(self) -> int:
        return self.net_price * (self.nets_used + 1)

    def nets(self, keeper: Keeper) -> list[Net]:
        if keeper.coins < self.net_costs:
            return []
        return [Net(cell) for cell, piece in self.pond.pieces() if not isinstance(piece, Egg)]

    def use_the_net(self, keeper: Keeper, cell: Cell) -> None:
        keeper.coins -= self.net_costs
        self.nets_used += 1
        self.say("The net lifts the {piece} from {cell}", piece=self.pond[cell], cell=cell)
        self.pond[cell] = None

    # Levels

    def begin_level(self, level: int) -> None:
        """A fresh pond. Higher levels call for rarer turtles, and have more rocks."""
        self.level, self.nets_used, self.last_swim = level, 0, None
        self.best_level = max(self.best_level, level)
        most = min(level + 1, max(EGGS_IN.values()))
        fewest = max(most // 3 + 1, 2)
        fitting = [turtle for turtle, eggs in EGGS_IN.items() if fewest <= eggs <= most]
        self.called = [self.pick(fitting) for _ in range(min(level + 1, self.most_called))]
        for cell in self.pond:
            self.pond[cell] = None
        rocks = min(level - 1, self.most_rocks, len(self.pond) // 2 - 1)
        for piece in [ROCK] * rocks + [Turtle(self.pick(WILD), 1) for _ in range(self.pond_size)]:
            self.pond[self.pick(self.pond.empty_spaces())] = piece
        self.lay_an_egg()
        self.say("Level {level} calls for {turtles}", level=level, turtles=self.called)

    def finish_level(self, keeper: Keeper) -> None:
        keeper.coins += (coins := len(self.pond.empty_spaces()))
        self.say(
            "Level {level} is done. Open water pays {coins} coins", level=self.level, coins=coins
        )
        if self.level + 1 in MILESTONE_LEVELS:
            self.milestone(f"level {self.level + 1}")
        self.then(self.begin_level, self.level + 1)

    def lock_up(self) -> None:
        self.lock_ups += 1
        if not self.floods:
            self.end("locked", winners=[])
        self.say("Nothing can move. A flood sweeps you back")
        self.then(self.begin_level, max(self.level - 1, 1))


@cache
def lines_from(start: Cell, pond_size: int) -> list[list[Swim]]:
    """The swims to the bank in each direction, shortest first."""
    column, row = start
    lines = [
        [Cell(column, up) for up in range(row + 1, pond_size)],
        [Cell(right, row) for right in range(column + 1, pond_size)],
        [Cell(column, down) for down in reversed(range(row))],
        [Cell(left, row) for left in reversed(range(column))],
    ]
    return [[Swim(start, to) for to in line] for line in lines]


def swims_in(pond: Pond, called: list[Turtle]) -> Iterator[Swim | Merge]:
    """A turtle crosses open water in a straight line. It may stop, or merge with what it meets."""
    held = dict(pond.pieces())
    for start, turtle in held.items():
        for line in lines_from(start, pond.width) if isinstance(turtle, Turtle) else ():
            for swim in line:
                if (met := held.get(swim.to)) is None:
                    yield swim
                    continue
                if isinstance(met, Turtle) and (child := offspring(turtle, met)):
                    yield Merge(start, swim.to, child, child in called)
                break
