"""Named features for facts, and the book that numbers both."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from math import frexp
from typing import Any

from kibitz.engine.components.cards import Card, columns_of, face_of
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.notation import Notation
from kibitz.engine.observation.facts import PROMPT
from kibitz.engine.observation.slots import Address, Side, Source, label

BIAS = "(always)"
LINEAR_UP_TO = 128
# Neighbouring numbers share most of these, so what is learned of one holds for the next.
STEPS, FIRST_BAND = (1, 2, 3, 4, 6, 8, 11, 15, 20, 30, 50), 5
LONGEST_WORD, MOST_PARTS = 40, 6
NEAREST_RIVALS = 4
LATEST_EVENTS = ("event 1", "event 2", "event 3", "event 4")
EVENTS_IN_FULL = 2

Feature = tuple[str, float]


class Codebook:
    """Numbers features, and bags of them, as they are met. No result depends on that order.

    Bag `n` has the features `columns[starts[n]:starts[n + 1]]`, with their `amounts`.
    """

    def __init__(self) -> None:
        self.features: dict[str, int] = {}
        self.names: list[str] = []
        self.bags: dict[Hashable, int] = {}
        self.starts, self.columns, self.amounts = array("i", [0]), array("i"), array("d")

    def add(self, name: Hashable, features: Iterable[Feature]) -> int:
        for feature, amount in features:
            if feature not in self.features:
                self.features[feature] = len(self.names)
                self.names.append(feature)
            self.columns.append(self.features[feature])
            self.amounts.append(amount)
        self.starts.append(len(self.columns))
        number = self.bags[name] = len(self.bags)
        return number


def gist_of(place: Address, event: Any) -> Hashable:
    """Of an older answer that has parts, only the kind is kept: there is no end to the rest."""
    who, verb, what = event
    is_vague = type(what) is tuple and place.name not in LATEST_EVENTS[:EVENTS_IN_FULL]
    return who, verb, what[0] if is_vague and what else what


def name_of(place: Address, value: Any) -> Hashable:
    """Identical copies of a card make the same fact."""
    return (place, Card, face_of(value)) if isinstance(value, Card) else (place, value)


def state_features(place: Address, value: Any) -> Iterator[Feature]:
    source, owner, name = place
    if source is Source.EVENT:
        who, verb, what = value
        yield from describe(
            f"lately, {'a rival' if who.places else 'I'} {verb}", what, briefly=True
        )
        if name in LATEST_EVENTS:
            yield from describe(f"{name}: {who} {verb}", what, briefly=True)
        return
    if name == PROMPT:
        yield from ((BIAS, 1), (f"the prompt is {value[0]}", 1), (f"my seat is {value[1]}", 1))
        return
    whose = "" if owner is None else "rivals' " if owner else "my "
    is_a_card = source in (Source.HAND, Source.ZONE)
    yield from _in_place(whose + name, source, value, briefly=is_a_card and bool(owner))
    if is_a_card and owner is not None:
        yield from describe(f"{whose}cards", value)
    if owner and owner <= NEAREST_RIVALS:
        yield from _in_place(f"{Side(owner)}'s {name}", source, value, briefly=True)


def _in_place(name: str, source: Source, value: Any, briefly: bool) -> Iterator[Feature]:
    if source is Source.ITEM:
        key, value = value
        yield from describe(f"{name} at {label(key)}", value, briefly=True)
    yield from describe(name, value, briefly)


def describe(name: str, value: Any, briefly: bool = False) -> Iterator[Feature]:
    """A number counts by its size, the steps that it reaches, and its band past the first few.

    `briefly` leaves a card's columns out.
    """
    if isinstance(value, int | float):
        sign, way = ("minus ", "less") if value < 0 else ("", "more")
        yield from ((f"{name} is {sign}{step} or {way}", 1) for step in STEPS if abs(value) >= step)
        if not 1 <= abs(value) < FIRST_BAND:
            yield f"{name} is {band(value)}", 1
        if value:
            yield name, squash(value)
    elif isinstance(value, Card):
        yield f"{name} has {value.name}", 1
        for column, cell in () if briefly else columns_of(value).items():
            if isinstance(cell, Notation):
                yield from ((f"{name} has {column} {trait}", 1) for trait in cell.traits)
                for part, figure in cell.figures.items():
                    yield f"{name}: {column} {part}", squash(figure.value)
            elif isinstance(cell, str):
                if column != "name" and 0 < len(cell) <= LONGEST_WORD:
                    yield f"{name} has {column} {cell}", 1
            elif cell:
                yield f"{name}: {column}", squash(cell)
    elif type(value) is tuple:
        for at, part in enumerate(value[:MOST_PARTS]):
            yield from describe(f"{name}, part {at + 1}", part, briefly)
    else:
        yield f"{name} is {label(value)[:LONGEST_WORD]}", 1
        if type(value) is Cell:
            yield from ((f"{name}: column", value.column), (f"{name}: row", value.row))


def squash(number: float, knee: int = LINEAR_UP_TO) -> float:
    """In eighths, so that sums are exact. Past the knee, each doubling adds half as much again."""
    if number != number:
        return 0
    if (size := min(abs(number), 2**200)) > knee:
        fraction, power = frexp(size / knee)
        size = knee * (fraction + power / 2)
    return round(8 * (size if number > 0 else -size)) / 8


@lru_cache(maxsize=4096)
def band(number: float) -> str:
    """Small numbers stand alone; larger ones fall in bands that widen by about a quarter."""
    if number < 0:
        return f"minus {band(-number)}"
    low = 0
    while (high := low + 1 + (low // 4 if low > 10 else 0)) <= min(number, 2**200):
        low = high
    return str(low) if high == low + 1 else f"{low} to {high - 1}"
