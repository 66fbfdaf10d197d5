"""Towers, seen from the front, and how well they balance."""

from typing import NamedTuple

PLACES = range(-2, 3)  # On each floor, in block widths from the middle.
BLOCKS_A_LEVEL = 3


class Block(NamedTuple):
    colour: str
    weight: int = 1


WEDGE = Block("wedge", weight=0)
Level = dict[int, Block]  # By place.
Tower = list[Level]  # From the ground up.


class Balance(NamedTuple):
    """How one level carries all that is above it.

    `margin` is 1 if their centre of mass is right over the level's edge, and 1 more for each tenth
    of a block that it lies inside. `load` is how many blocks would fall.
    """

    level: int
    centre: float
    margin: int
    load: int


def balances(tower: Tower) -> list[Balance]:
    """From the top down."""
    found = []
    weight = moment = load = 0
    for number in reversed(range(len(tower))):
        level = tower[number]
        if weight:
            # In tenths of a block, and times the weight, so that all the numbers are whole.
            left, right = 10 * min(level) - 5, 10 * max(level) + 5
            inside = min(10 * moment - left * weight, right * weight - 10 * moment)
            found.append(Balance(number, moment / weight, 1 + inside // weight, load))
        for place, block in level.items():
            weight += block.weight
            moment += block.weight * place
            load += block != WEDGE
    return found


def giving_way(levels: list[Balance], shake: int) -> Balance | None:
    """The lowest level whose margin is less than the shake."""
    for balance in reversed(levels):
        if balance.margin < shake:
            return balance
    return None


def without(tower: Tower, level: int, place: int) -> Tower:
    rest = {at: block for at, block in tower[level].items() if at != place}
    return [*tower[:level], rest, *tower[level + 1 :]]


def with_block(tower: Tower, level: int, place: int, block: Block) -> Tower:
    others = tower[level] if level < len(tower) else {}
    return [*tower[:level], {**others, place: block}, *tower[level + 1 :]]


def loose_blocks(tower: Tower) -> list[tuple[int, int]]:
    """The level and place of each block that is neither on top nor alone on its level."""
    return [
        (number, place)
        for number, level in enumerate(tower[:-1])
        for place, block in level.items()
        if len(level) > 1 and block != WEDGE
    ]


def top_places(tower: Tower) -> list[tuple[int, int]]:
    """Where the next block may go. A full level gets a new floor."""
    if len(tower[-1]) >= BLOCKS_A_LEVEL:
        return [(len(tower), place) for place in PLACES]
    return [(len(tower) - 1, place) for place in PLACES if place not in tower[-1]]


def gaps(tower: Tower) -> list[tuple[int, int]]:
    """The empty places under the top level that are not at the very edge."""
    return [
        (number, place)
        for number, level in enumerate(tower[:-1])
        for place in PLACES[1:-1]
        if place not in level
    ]
