"""The breeding table, and what can lie in the pond."""

from functools import cache
from typing import NamedTuple

from kibitz import Card, read_cards


class Breed(Card):
    shell: str
    parents: str = ""


BREEDS = read_cards("breeds.csv", Breed)
WILD = [breed.name for breed in BREEDS if not breed.parents]
HYBRIDS = {
    tuple(pair.split(" + ")): breed.name
    for breed in BREEDS
    if breed.parents
    for pair in breed.parents.split(" / ")
}
SIZES = ("tiny", "small", "big", "giant", "ancient")
GIANT = 4
ROCK = "rock"


class Egg(NamedTuple):
    breed: str

    def __str__(self) -> str:
        return f"{self.breed} egg"


class Turtle(NamedTuple):
    breed: str
    size: int

    def __str__(self) -> str:
        return f"{SIZES[self.size - 1]} {self.breed}"


@cache
def offspring(one: Turtle, other: Turtle) -> Turtle | None:
    """Twins make the next size. Two breeds of one size may make a hybrid of that size."""
    if one == other:
        return Turtle(one.breed, one.size + 1)
    hybrid = HYBRIDS.get((one.breed, other.breed)) or HYBRIDS.get((other.breed, one.breed))
    return Turtle(hybrid, one.size) if hybrid and one.size == other.size else None


def eggs_in(turtle: Turtle) -> int:
    """How many eggs it takes to breed."""
    for parents, hybrid in HYBRIDS.items():
        if hybrid == turtle.breed:
            return sum(eggs_in(Turtle(parent, turtle.size)) for parent in parents)
    return int(2 ** (turtle.size - 1))


TURTLES = [Turtle(breed.name, size) for breed in BREEDS for size in range(1, GIANT + 1)]
EGGS_IN = {turtle: eggs_in(turtle) for turtle in TURTLES}
