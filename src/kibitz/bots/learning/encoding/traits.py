"""What can be said of an option by itself, whatever the position.

Each trait is a noun phrase, so that a bot's habits can be put into words.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from kibitz.bots.learning.encoding.features import LONGEST_WORD, Feature, band, squash
from kibitz.engine.components.cards import Card, Hidden, columns_of
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.notation import Notation
from kibitz.engine.components.players import Seated
from kibitz.engine.components.walker import field_names
from kibitz.engine.decisions.shapes import DONE, Amount
from kibitz.engine.observation.proxies import SeenZone
from kibitz.engine.state.log import words

A_CARD, FACE_DOWN = "a card", "a face-down card"
MOST_MARKS, FEW_NUMBERS, HIGHEST_RANK, PARTS_DESCRIBED = 4, 2, 20, 3
SUITS = ("suit", "colour", "color")


@dataclass(slots=True)
class Traits:
    """`subjects` are the phrases that name what it is: its cards, and its words.

    The rest each pair the start of a phrase with something to look up in the position.
    """

    kind: str
    phrases: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    numbers: list[tuple[str, str, float]] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    marks: list[tuple[str, Hashable]] = field(default_factory=list)
    things: list[tuple[str, type, Hashable]] = field(default_factory=list)
    indices: list[tuple[str, int]] = field(default_factory=list)
    seats: list[tuple[str, int]] = field(default_factory=list)
    zones: list[tuple[str, int]] = field(default_factory=list)

    def features(self) -> Iterator[Feature]:
        yield from ((phrase, 1) for phrase in self.phrases)
        yield from ((f"{noun}: {name}", squash(number)) for noun, name, number in self.numbers)


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").lower()


class Above(NamedTuple):
    """The mark of every card of this suit that has a higher rank."""

    suit: Hashable
    rank: int


@lru_cache(maxsize=4096)
def marks_of(card: Card) -> list[tuple[str, Hashable]]:
    """By column. A few numbers are ranks, and more are stats."""
    columns = columns_of(card).items()
    marks: list[tuple[str, Hashable]] = [(c, v) for c, v in columns if type(v) is str and v]
    numbers = [(column, (column, value)) for column, value in columns if type(value) is int]
    return (marks + numbers if len(numbers) <= FEW_NUMBERS else marks)[:MOST_MARKS]


@lru_cache(maxsize=4096)
def above(card: Card) -> Above | None:
    """For a card that has a rank."""
    columns = columns_of(card)
    numbers = [value for value in columns.values() if type(value) is int]
    if not (0 < len(numbers) <= FEW_NUMBERS and 0 <= numbers[0] <= HIGHEST_RANK):
        return None
    words = [name for name, value in columns.items() if type(value) is str and name != "name"]
    suits = [name for name in SUITS if name in words] or words
    return Above(columns[suits[0]] if suits else None, numbers[0])


def traits_of(option: Any) -> Traits:
    """For an option as its seat sees it."""
    if isinstance(option, Card):
        traits = Traits(A_CARD, [A_CARD])
    elif type(option) is Hidden:
        traits = Traits(FACE_DOWN)
    elif type(option) is SeenZone:
        traits = Traits(name := f"the {option.name}", [name], [name])
    elif isinstance(option, Seated):
        traits = Traits("a player", ["a player"])
    elif type(option) is Cell:
        traits = Traits("a space", ["a space", f"the space {option}"])
    elif type(option) is Amount:
        low, high = option
        traits = Traits("an amount", [f"“{low}”" if low == high else f"an amount from {band(low)}"])
        traits.numbers.append(("the option", "number", (low + high) / 2))
        return traits
    elif field_names(type(option)) is not None:
        noun = plain(type(option).__name__)
        traits = Traits(noun := f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}", [noun])
    elif isinstance(option, tuple | list):
        traits = Traits("a set", ["a set"])
    else:
        name = f"“{words(option)}”"
        is_a_word = option is not DONE and type(option) not in (int, float)
        traits = Traits("a word" if isinstance(option, str) else "the option", [name])
        traits.subjects += [name] if is_a_word else []
    _describe(option, "", traits)
    if len(traits.cards) > 1:
        shared = set.intersection(*(set(marks_of(card)) for card in traits.cards))
        traits.phrases += sorted(f"{traits.kind} of one {plain(column)}" for column, _ in shared)
    del traits.marks[MOST_MARKS:]
    if len(traits.cards) == 1 and (higher := above(traits.cards[0])):
        traits.marks.append((f"{traits.kind} of higher rank", higher))
    if len(traits.subjects) > 1 and traits.subjects[0] not in (c.name for c in traits.cards):
        # What makes a place good depends on what is to be done there.
        deed = traits.subjects[0]
        traits.things += [(f"{lead}, for {deed}", k, v) for lead, k, v in traits.things[1:2]]
    return traits


def _describe(value: Any, path: str, traits: Traits) -> None:
    lead = f"{traits.kind} whose {path}" if path else traits.kind
    if isinstance(value, Seated):
        traits.seats.append((lead, value.seat))
    elif type(value) is SeenZone:
        traits.zones.append((lead, value._index))
        traits.phrases += [f"{lead} is the {value.name}"] if path else []
    elif type(value) is Cell:
        traits.things.append((lead, Cell, value))
        traits.phrases += [f"{lead} is {value}"] if path else []
    elif type(value) is Hidden:
        traits.phrases.append(f"{lead} is from the {value.back}")
    elif isinstance(value, Card):
        _describe_card(value, path, traits)
    elif (names := field_names(type(value))) is not None:
        for name in names:
            _describe(getattr(value, name), _join(path, name), traits)
        if not traits.seats and not traits.zones:  # Through those a property would vary.
            _describe_properties(value, path, traits)
    elif isinstance(value, tuple | list):
        _describe_cell(len(value), _join(path, "size"), traits)
        for position, part in enumerate(value[:PARTS_DESCRIBED], start=1):
            _describe(part, _join(path, f"part {position}"), traits)
    else:
        _describe_cell(value, path, traits)
        if isinstance(value, str | Enum) and path:
            traits.subjects += traits.phrases[-1:] if len(words(value)) <= LONGEST_WORD else []
        if type(value) is str and value is not DONE:
            traits.marks.append((lead, value))
        if type(value) is str or (type(value) is int and not path):
            traits.things.append((lead, type(value), value))
        if type(value) is int and value >= 0:
            if path.rpartition("'s ")[2] == "seat":
                traits.seats.append((lead, value))
            else:
                traits.indices.append((lead, value))


def _describe_cell(value: Any, path: str, traits: Traits) -> None:
    if isinstance(value, Notation):
        traits.phrases += [f"{traits.kind} whose {path} says “{each}”" for each in value.traits]
        for name, figure in value.figures.items():
            _describe_cell(figure.value, _join(path, name), traits)
    elif isinstance(value, bool):
        owner, _, mark = path.rpartition("'s ")
        subject = f"{traits.kind} whose {owner} is" if owner else traits.kind
        if mark:
            marked = "marked" if value else "not marked"
            traits.phrases.append(f"{subject} {marked} “{mark.removeprefix('is ')}”")
    elif isinstance(value, int | float) and value - value == 0:
        traits.numbers.append((traits.kind, path or "number", value))
        traits.phrases += [f"{traits.kind} whose {path} is {band(value)}"] if path else []
    elif isinstance(value, str | Enum | None) and path and 0 < len(words(value)) <= LONGEST_WORD:
        traits.phrases.append(f"{traits.kind} whose {path} is {words(value)}")


def _describe_card(card: Card, path: str, traits: Traits) -> None:
    lead = f"{traits.kind} whose {path}" if path else traits.kind
    traits.cards.append(card)
    traits.subjects.append(card.name)
    traits.phrases.append(card.name)
    traits.things.append((lead, Card, card))
    traits.marks += [(f"{lead} by {column}", mark) for column, mark in marks_of(card)]
    for column, value in columns_of(card).items():
        if column != "name":
            _describe_cell(value, _join(path, column), traits)
    if not card._states:  # Through those a property would vary.
        _describe_properties(card, path, traits)


@lru_cache(maxsize=256)
def _properties_of(kind: type) -> list[str]:
    names = [name for name in dir(kind) if not name.startswith("_")]
    return [name for name in names if isinstance(getattr(kind, name), property)]


def _describe_properties(value: Any, path: str, traits: Traits) -> None:
    kind: type = type(value)
    for name in _properties_of(kind):
        try:
            result = getattr(value, name)
        except Exception:
            continue  # It need not make sense for every option.
        (_describe if type(result) is Cell else _describe_cell)(result, _join(path, name), traits)


def _join(path: str, name: str) -> str:
    return f"{path}'s {plain(name)}" if path else plain(name)
