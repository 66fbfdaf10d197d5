"""What can be said of an option by itself, whatever the position.

Each feature is a noun phrase, so that a policy can be put into words.
"""

import re
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from kibitz.engine.components.cards import Card, columns_of
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.values import key
from kibitz.engine.components.walker import field_names
from kibitz.engine.components.zones import Zone
from kibitz.engine.state.log import words

A_CARD = "a card"
LONGEST_WORD = 40
MOST_REMEMBERED = 100_000
_HOW_MANY = ("none", "one", "two", "three", "four or more")


class Column(NamedTuple):
    """`shared` has a feature for each number of the seat's own cards that bear the `mark`."""

    start: str
    mark: str
    word: str
    shared: tuple[str, ...]


@dataclass(slots=True)
class Traits:
    """`fixed` are finished features. The rest each pair the start of a phrase with something to
    look up in the position."""

    kind: str
    fixed: list[str] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    numbers: list[tuple[str, str, float]] = field(default_factory=list)
    cells: list[tuple[str, Cell]] = field(default_factory=list)
    seats: list[tuple[str, int]] = field(default_factory=list)
    zones: list[tuple[str, int]] = field(default_factory=list)


UNSEEN = Traits(A_CARD, ["a face-down card"])

_remembered: dict[object, Traits] = {}


def traits_of(option: Any) -> Traits:
    kind = type(option)
    name: object
    if kind is Zone or kind is Supply:  # In another game, its key may stand for another one.
        name = (option.name, key(option))
    else:
        name = (kind, option if kind is str or isinstance(option, Card) else key(option))
    traits = _remembered.get(name)
    if traits is None:
        if len(_remembered) > MOST_REMEMBERED:
            _remembered.clear()
        traits = _remembered[name] = _analyse(option)
    return traits


@lru_cache(maxsize=4096)
def band(number: float) -> str:
    """Small numbers stand alone; larger ones fall in bands that widen by about a third."""
    if number < 0:
        return f"minus {band(-number)}"
    low = 0
    while (high := low + 1 + low // 3 * (low > 5)) <= number:
        low = high
    return str(low) if high == low + 1 else f"{low} to {high - 1}"


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").lower()


@lru_cache(maxsize=MOST_REMEMBERED)
def marks_of(card: Card) -> tuple[str, ...]:
    """What a card may share with others: each column with its value, and each word by itself."""
    columns = columns_of(card).items()
    named = [f"{column}={value}" for column, value in columns if value not in ("", None)]
    return (*named, *{f"={value}": None for _, value in columns if isinstance(value, str)})


def _analyse(option: Any) -> Traits:
    if isinstance(option, Card):
        traits = Traits(A_CARD, [A_CARD, option.name])
    elif isinstance(option, Zone):
        traits = Traits(f"the {option.name}", [f"the {option.name}"])
    elif isinstance(option, Player):
        traits = Traits("a player")
    elif isinstance(option, Cell):
        traits = Traits("a space", [f"the space {option}"])
    elif field_names(type(option)) is not None:
        noun = plain(type(option).__name__)
        traits = Traits(noun := f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}", [noun])
    elif isinstance(option, tuple | list):
        traits = Traits("a set")
    else:
        traits = Traits(f"“{words(option)}”", [f"“{words(option)}”"])
    key(option, traits.cards.append)
    _describe(option, "", traits)
    if len(traits.cards) > 1:
        shared = set.intersection(*(set(marks_of(card)) for card in traits.cards))
        columns = sorted(mark.partition("=")[0] for mark in shared if mark[0] != "=")
        traits.fixed += [f"{traits.kind} of one {plain(column)}" for column in columns]
    return traits


def _describe(value: Any, path: str, traits: Traits) -> None:
    lead = f"{traits.kind} whose {path}" if path else traits.kind
    link = f"{lead} is" if path else f"{lead} that is"
    if isinstance(value, Player):
        traits.seats.append((link, value.seat))
    elif isinstance(value, Zone):
        traits.zones.append((lead, value._index))
    elif isinstance(value, Cell):
        traits.cells.append((link, value))
    elif isinstance(value, Card):
        if len(traits.cards) == 1:
            _describe_card(value, path, traits)
    elif (names := field_names(type(value))) is not None:
        for name in names:
            _describe(getattr(value, name), _join(path, name), traits)
        if not traits.seats and not traits.zones:  # Through those a property could see secrets.
            _describe_properties(value, path, traits)
    elif isinstance(value, tuple | list):
        _describe(len(value), _join(path, "size"), traits)
        for position, part in enumerate(value[:3] if not path else (), start=1):
            _describe(part, f"part {position}", traits)
    elif isinstance(value, bool):
        owner, _, mark = path.rpartition("'s ")
        subject = f"{traits.kind} whose {owner} is" if owner else traits.kind
        if mark:
            traits.fixed.append(
                f"{subject} {'' if value else 'not '}marked “{mark.removeprefix('is ')}”"
            )
    elif isinstance(value, int | float) and value - value == 0:
        noun, name = (traits.kind, path) if path else ("the option", "number")
        traits.numbers.append((noun, name, value))
        traits.fixed += [f"{link} {band(value)}"] * bool(path)
    elif isinstance(value, str | Enum | None) and len(word := words(value)) <= LONGEST_WORD:
        if path and word:
            traits.fixed.append(f"{link} {word}")
        elif word:
            traits.columns.append(_column("a word found on", f"={word}"))


def _describe_card(card: Card, path: str, traits: Traits) -> None:
    for column, value in columns_of(card).items():
        if column != "name":
            _describe(value, _join(path, column), traits)
        elif path:
            traits.fixed.append(f"{traits.kind} whose {path} is {value}")
        if value not in ("", None):
            phrase = f"{traits.kind} whose {_join(path, column)} is shared by"
            traits.columns.append(_column(phrase, f"{column}={value}"))
    _describe_properties(card, path, traits)


def _column(start: str, mark: str) -> Column:
    shared = tuple(f"{start} {count} of its cards" for count in _HOW_MANY)
    return Column(start, mark, mark.partition("=")[2], shared)


def _describe_properties(value: Any, path: str, traits: Traits) -> None:
    for name in dir(type(value)):
        if not name.startswith("_") and isinstance(getattr(type(value), name), property):
            try:
                result = getattr(value, name)
            except Exception:
                continue  # It need not make sense for every option.
            if isinstance(result, int | float | str | Cell):
                _describe(result, _join(path, name), traits)


def _join(path: str, name: str) -> str:
    return f"{path}'s {plain(name)}" if path else plain(name)
