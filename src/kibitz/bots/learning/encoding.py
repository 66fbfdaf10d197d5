"""Turning a decision into numbers: a bag of facts for the position, and one for each option."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from kibitz.bots.learning.features import Codebook, Feature, describe, name_of, state_features
from kibitz.bots.learning.traits import Traits, marks_of, traits_of
from kibitz.engine.boards.boards import Board
from kibitz.engine.components.cards import Card
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.facts import FactReader
from kibitz.engine.observation.option_facts import Surroundings
from kibitz.engine.observation.slots import Address, Outlook, Slot, Source
from kibitz.engine.rules.setups import Setup

MOST_BAGS = 60_000  # Then an encoder is replaced, so that endless variety cannot fill the memory.
MOST_ENCODERS = 8
MOST_PICKS_RECALLED = 12

# A mark, such as a suit, is counted in each of these places. All the counts are fields of one big
# number, so that a position's are added up at the speed of C.
_PLACES = ("my hand", "my other cards", "rivals' cards", "the table", "the tops", "what is named")
COUNTED = (
    *_PLACES,
    "the game's first word",
    "the game's second word",
)  # Such as trumps, and the suit led.
COUNT_BITS, MANY = 8, 8
MARK_BITS = COUNT_BITS * len(COUNTED)
_COUNT_MASK, _MARK_MASK = (1 << COUNT_BITS) - 1, (1 << MARK_BITS) - 1


class EncodedOption(NamedTuple):
    """An option under one prompt. `marks` has where each mark is counted, and its slot."""

    bag: int
    marks: list[tuple[int, Slot]]
    kinds: set[type] | None  # Of the lookups that it may be in. With None it is always placed.
    traits: Traits
    slot: Slot


class _Prompt:
    """One seat's options under one prompt."""

    def __init__(self, outlook: Outlook, prompt: str) -> None:
        self.name = re.sub(r"\d+", "#", prompt)
        self.slot = Slot(outlook, Address(Source.VALUE, None, f"{self.name}:"))
        self.options: dict[Hashable, EncodedOption] = {}


class Encoder:
    """It serves every bot in this process that plays these rules with so many players."""

    def __init__(self, setup: Setup) -> None:
        self.states, self.options = Codebook(), Codebook()
        self.readers = [FactReader(setup, seat, self._state_fact) for seat in range(setup.players)]
        self._prompts: list[dict[Hashable, _Prompt]] = [{} for _ in self.readers]
        self._shifts: dict[Hashable, int] = {}
        self._counts: list[int] = []
        plain = setup.game_layout.plain
        words = [n for n, v in plain if isinstance(v, str | None) and n not in setup.options]
        self._words = dict(zip(words, range(len(_PLACES), len(COUNTED)), strict=False))
        self._ones = 0  # A 1 in every field.

    @property
    def is_full(self) -> bool:
        return len(self.states.bags) + len(self.options.bags) > MOST_BAGS

    def _state_fact(self, place: Address, value: Hashable) -> int:
        if (number := self.states.bags.get(name := name_of(place, value))) is None:
            number = self.states.add(name, state_features(place, value))
            self._counts.append(self._count(place, value))
        return number

    def tell(self, seat: int, name: str, value: Hashable) -> int:
        """A fact that is the bot's own, such as what it must not choose."""
        return self.readers[seat].shared.within(name)[value]

    def picks_so_far(self, seat: int, picked: Sequence[Any]) -> list[int]:
        """For an answer that takes several."""
        key, latest = self.readers[seat].key, picked[-MOST_PICKS_RECALLED:]
        facts = [self.tell(seat, "(picked)", key(each)) for each in latest]
        return [*facts, self.tell(seat, "(picks made)", len(picked))]

    def _option_fact(self, place: Address, value: Any) -> int:
        if is_count := place.source is Source.CODE:
            value = _unpacked(value)
        if (number := self.options.bags.get(name := name_of(place, value))) is None:
            features = (_counted if is_count else describe)(place.name, value)
            number = self.options.add(name, features)
        return number

    def _count(self, place: Address, value: Any) -> int:
        source, owner, _ = place
        if source is Source.ITEM:
            source, value = Source.VALUE, value[1] if place.name.startswith("(") else None
        if source is Source.EVENT or not isinstance(value, Card | str):
            return 0
        if source is Source.VALUE:
            where = self._words.get(place.name, 5) if owner is None else 5
        elif source is Source.TOP:
            where = 4
        else:
            where = 3 if owner is None else 2 if owner else 0 if source is Source.HAND else 1
        marks = [value] if isinstance(value, str) else [mark for _, mark in marks_of(value)]
        return sum(1 << self._shift(mark) + where * COUNT_BITS for mark in dict.fromkeys(marks))

    def _shift(self, mark: Hashable) -> int:
        if (shift := self._shifts.get(mark)) is None:
            shift = self._shifts[mark] = MARK_BITS * len(self._shifts)
            self._ones |= _MARK_MASK // _COUNT_MASK << shift
        return shift

    def look_up(self, question: Question, options: Sequence[Any]) -> list[EncodedOption]:
        """The position must have been read first."""
        seat = question.player.seat
        reader, prompts = self.readers[seat], self._prompts[seat]
        # Among other zones, an option's key may stand for another zone.
        if (prompt := prompts.get(where := (question.prompt, reader.layout))) is None:
            outlook = reader.outlook._replace(number=self._option_fact)
            prompt = prompts[where] = _Prompt(outlook, question.prompt)
        found, known = [], prompt.options
        for option, name in zip(options, reader.names(options)):  # noqa: B905
            if (each := known.get(name)) is None:
                each = known[name] = self._describe(prompt, reader, option)
            found.append(each)
        return found

    def _describe(self, prompt: _Prompt, reader: FactReader, option: Any) -> EncodedOption:
        traits = traits_of(reader.seen.redact(option))
        features = tuple((f"{prompt.name}: {name}", amount) for name, amount in traits.features())
        if (bag := self.options.bags.get(features)) is None:
            bag = self.options.add(features, features)
        marks = [
            (self._shift(mark), prompt.slot.within(("like", start), Source.CODE))
            for start, mark in traits.marks
        ]
        kinds = {kind for _, kind, _ in traits.things}
        if kinds - {Card}:
            kinds.add(Board)
        is_placed = traits.seats or traits.zones
        return EncodedOption(bag, marks, None if is_placed else kinds, traits, prompt.slot)

    def count_marks(self, facts: list[int]) -> int:
        """No field goes past `MANY`, so that few different counts need a number."""
        counts, ones = sum(filter(None, map(self._counts.__getitem__, facts))), self._ones
        full = ((counts & ones * 127) + ones * (128 - MANY) | counts) >> 7 & ones
        return counts & ~(full * _COUNT_MASK) | full * MANY

    def relate(
        self, question: Question, counts: int, options: list[EncodedOption]
    ) -> tuple[list[int], list[int]]:
        """The facts of all the options in a row, and where each option's start."""
        reader, starts = self.readers[question.player.seat], []
        found: list[int] = []
        lookups, around, append = reader.lookups, None, found.append
        for bag, marks, kinds, traits, root in options:
            starts.append(len(found))
            append(bag)
            for shift, slot in marks:
                append(slot[counts >> shift & _MARK_MASK])
            if kinds is None or (lookups and not kinds.isdisjoint(lookups)):
                around = around or Surroundings(reader, found, question)
                self._place(around, root, traits)
        return found, starts

    def _place(self, around: Surroundings, slot: Slot, traits: Traits) -> None:
        card = traits.cards[0] if traits.cards else None
        for start, kind, thing in traits.things:
            around.thing(kind, thing, slot.within(start), card)
        for start, seat in traits.seats:
            around.player(seat, slot.within(start))
        for start, index in traits.zones:
            around.zone(index, slot.within(start))


def _unpacked(packed: Any) -> tuple[int, ...]:
    return tuple([packed >> at * COUNT_BITS & _COUNT_MASK for at in range(len(COUNTED))])


def _counted(name: str, counts: tuple[int, ...]) -> Iterator[Feature]:
    for where, count in zip(COUNTED, counts, strict=True):
        if count:
            yield from describe(f"{name}, in {where}", count)


_encoders: dict[tuple[type, int], Encoder] = {}


def encoder_for(setup: Setup) -> Encoder:
    name = setup.rules, setup.players
    if (encoder := _encoders.get(name)) is None or encoder.is_full:
        if len(_encoders) >= MOST_ENCODERS:
            _encoders.clear()
        encoder = _encoders[name] = Encoder(setup)
    return encoder
