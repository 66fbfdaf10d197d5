"""Turning a decision into numbers: a bag of facts for the position, and one for each option."""

import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from kibitz.bots.learning.encoding.features import (
    Codebook,
    describe,
    gist_of,
    name_of,
    state_features,
)
from kibitz.bots.learning.encoding.hand_shapes import HandShapes
from kibitz.bots.learning.encoding.marks import MarkCounter, count_features
from kibitz.bots.learning.encoding.traits import Traits, traits_of
from kibitz.engine.boards.boards import Board
from kibitz.engine.components.cards import Card
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.facts import FactReader, Index
from kibitz.engine.observation.observation import Observation
from kibitz.engine.observation.option_facts import Places, Surroundings
from kibitz.engine.observation.slots import Address, Outlook, Slot, Source
from kibitz.engine.rules.setups import Setup

MOST_BAGS = 60_000  # Then an encoder is replaced, so that endless variety cannot fill the memory.
MOST_ENCODERS = 8
MOST_PICKS_RECALLED = 12


class EncodedOption(NamedTuple):
    """An option under one prompt. `marks` has where each mark is counted, and its slot."""

    bag: int
    marks: list[tuple[slice, Slot]]
    kinds: set[type] | None  # Of the lookups that it may be in. With None it is always placed.
    places: Places
    traits: Traits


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
        self._marks = MarkCounter(setup)
        self._shapes = HandShapes(self.readers[0].shared.within)

    @property
    def is_full(self) -> bool:
        return len(self.states.bags) + len(self.options.bags) > MOST_BAGS

    def _state_fact(self, place: Address, value: Hashable) -> int:
        if place.source is Source.EVENT:
            value = gist_of(place, value)
        if (number := self.states.bags.get(name := name_of(place, value))) is None:
            number = self.states.add(name, state_features(place, value))
            self._marks.note_fact(place, value)
            self._shapes.note_fact(place, value)
        return number

    def read(self, seat: int, seen: Observation, question: Question | None) -> list[int]:
        """The position, without the time or what led to it."""
        facts = self.readers[seat].read(seen, question)
        self._shapes.add_to(facts)
        return facts

    def tell(self, seat: int, name: str, value: Hashable) -> int:
        """A fact that is the bot's own, such as what it must not choose."""
        return self.readers[seat].shared.within(name)[value]

    def picks_so_far(self, seat: int, picked: Sequence[Any]) -> list[int]:
        """For an answer that takes several."""
        key, latest = self.readers[seat].key, picked[-MOST_PICKS_RECALLED:]
        facts = [self.tell(seat, "(picked)", key(each)) for each in latest]
        return [*facts, self.tell(seat, "(picks made)", len(picked))]

    def _option_fact(self, place: Address, value: Any) -> int:
        if (number := self.options.bags.get(name := name_of(place, value))) is None:
            features = count_features if place.source is Source.CODE else describe
            number = self.options.add(name, features(place.name, value))
        return number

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
            (self._marks.span(mark), prompt.slot.within(("like", start), Source.CODE))
            for start, mark in traits.marks
        ]
        kinds = {kind for _, kind, _ in traits.things}
        if kinds - {Card}:
            kinds |= {Board, list}
        if traits.indices:
            kinds.add(Index)
        within = prompt.slot.within
        places = Places(
            [(kind, thing, within(start)) for start, kind, thing in traits.things],
            [(index, within(start)) for start, index in traits.indices],
            [(seat, within(start)) for start, seat in traits.seats],
            [(index, within(start)) for start, index in traits.zones],
            traits.cards[0] if traits.cards else None,
        )
        is_placed = traits.seats or traits.zones
        return EncodedOption(bag, marks, None if is_placed else kinds, places, traits)

    def relate(
        self, question: Question, facts: list[int], options: list[EncodedOption]
    ) -> tuple[list[int], list[int]]:
        """The facts of all the options in a row, and where each option's start."""
        reader, starts = self.readers[question.player.seat], []
        found: list[int] = []
        lookups, around, append, counts = reader.lookups, None, found.append, b""
        for bag, marks, kinds, places, _ in options:
            starts.append(len(found))
            append(bag)
            for span, slot in marks:
                counts = counts or self._marks.counts(facts)
                append(slot[counts[span]])
            if kinds is None or (lookups and not kinds.isdisjoint(lookups)):
                around = around or Surroundings(reader, found, question)
                around.add(places)
        return found, starts


_encoders: dict[tuple[type, int], Encoder] = {}


def encoder_for(setup: Setup) -> Encoder:
    name = setup.rules, setup.players
    if (encoder := _encoders.get(name)) is None or encoder.is_full:
        if len(_encoders) >= MOST_ENCODERS:
            _encoders.clear()
        encoder = _encoders[name] = Encoder(setup)
    return encoder
