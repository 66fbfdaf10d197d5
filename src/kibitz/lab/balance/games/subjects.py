"""Subjects: the cards, actions and places that players choose among."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from kibitz.bots.learning.encoding.features import LONGEST_WORD
from kibitz.bots.learning.encoding.traits import plain
from kibitz.bots.learning.play.learned import ACT, WAITING
from kibitz.engine.components.cards import Card
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.walker import field_names
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import DONE, Amount
from kibitz.engine.rules.match import Match
from kibitz.engine.state.log import words

MOST_REMEMBERED = 50_000
_DECLINES = re.compile(
    r"(?i)(pass|done|cancel|decline|skip|stop|fold|wait|no|none|nothing|back|finish|drop out"
    r"|end( \w+)*|(do|take|buy|play) nothing|don't .*|no .*)"
)

Occasion = tuple[str, str]  # A prompt, and the verb that an option has with its card, if any.
Marks = list[tuple[int, ...]]  # For each option, the numbers of its subjects.


class SubjectKind(StrEnum):
    CARD = "card"
    ACTION = "action"
    PLACE = "place"
    ROLE = "role"


@dataclass(frozen=True)
class Subject:
    """A card is taken on its `occasions`, and used on any other. A word has one occasion.

    A gateway is an action by which cards are taken or played. `is_dearest` means that it is seldom
    on offer beside anything that costs as much. `printing` says which row a card is, and `deck`
    where it is dealt from. An action that `ends_turn` is offered beside others that do not.
    """

    name: str
    kind: SubjectKind
    occasions: frozenset[Occasion] = frozenset()
    word: str = ""
    printing: str = ""
    cost: float | None = None
    deck: str | None = None
    ends_turn: bool = False
    is_gateway: bool = False
    is_dearest: bool = False
    has_rivals: bool = True

    @property
    def declines(self) -> bool:
        return declines(self.word)


def declines(word: str) -> bool:
    return _DECLINES.fullmatch(word) is not None


class Parts(NamedTuple):
    """What an option is made of. Its `verb` is what comes before its first card."""

    cards: tuple[Card, ...]
    verb: str
    words: tuple[str, ...]
    number: float | None


@lru_cache(maxsize=4096)
def prompt_of(prompt: str) -> str:
    return re.sub(r"\d+", "#", prompt)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Fixture | Cell | Enum):
        yield value
    elif (names := field_names(type(value))) is not None:
        for name in names:
            yield from _leaves(getattr(value, name))
    elif isinstance(value, tuple | list):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def _parts_of(option: Any) -> Parts:
    if option is DONE or option is WAITING or option is ACT:
        return Parts((), "", (), None)
    if isinstance(option, bool):
        return Parts((), "", ("yes" if option else "no",), None)
    if isinstance(option, int | float | Amount):
        return Parts((), "", (), option[0] if isinstance(option, Amount) else option)
    cards, said, verb, is_all_words = list[Card](), list[str](), "", True
    for leaf in _leaves(option):
        if isinstance(leaf, Card):
            verb = verb if cards else " ".join(said)
            cards.append(leaf)
        elif isinstance(leaf, Zone):
            said.append(leaf.name)
        elif isinstance(leaf, str | Enum) and 0 < len(words(leaf)) <= LONGEST_WORD:
            said.append(words(leaf))
        is_all_words &= isinstance(leaf, str | Enum)
    if not isinstance(option, Fixture | Cell | Enum) and field_names(type(option)) is not None:
        noun = plain(type(option).__name__)
        verb, said = verb or noun, said or [noun]
    if len(said) > 1 and not cards:
        is_told = is_all_words and "__str__" in vars(type(option))
        said = [said[0], str(option) if is_told else " ".join(said)]
    return Parts(tuple(cards), verb, tuple(said), None)


_parts: dict[Any, Parts] = {}


def parts_of(option: Any) -> Parts:
    try:
        if (found := _parts.get(name := (type(option), option))) is None:
            if len(_parts) > MOST_REMEMBERED:
                _parts.clear()
            found = _parts[name] = _parts_of(option)
    except TypeError:
        return _parts_of(option)
    return found


def lots_in(match: Match, question: Question) -> Iterator[tuple[str, Card]]:
    """What a bid might be for: a card that the prompt names, or one alone in the middle."""
    yield from (("", value) for value in question.values.values() if isinstance(value, Card))
    for zone in match.zones:
        if len(zone) == 1 and zone.owner is None and zone.seen_by in ("everyone", "top"):
            yield zone.name, zone[0]


@dataclass
class Catalogue:
    """`lots` has the prompts that are bids for a card, each with the name of the card's zone.

    After `midgame_ends` decisions, it is usually too late to begin on anything.
    """

    subjects: list[Subject]
    lots: dict[str, str] = field(default_factory=dict)
    midgame_ends: float = 0.0

    def __post_init__(self) -> None:
        numbered = [*enumerate(self.subjects)]
        self.cards = {s.name: at for at, s in numbered if s.kind is SubjectKind.CARD}
        self.enders = {at for at, subject in numbered if subject.ends_turn}
        self._words = {(p, s.word): at for at, s in numbered if s.word for p, _ in s.occasions}
        self.card_prompts = {
            p for at in self.cards.values() for p, _ in self.subjects[at].occasions
        }

    def marks(self, match: Match, question: Question, offered: Sequence[Any]) -> Marks:
        prompt, known, seat = prompt_of(question.prompt), match.knowledge, 1 << question.player.seat
        options, marks = [*map(parts_of, offered)], Marks()
        for cards, verb, said, _ in options:
            found = [at for word in said if (at := self._words.get((prompt, word))) is not None]
            for card in cards:
                at = self.cards.get(card.name)
                if at is not None and known[card] & seat:
                    found += [at] if (prompt, verb) in self.subjects[at].occasions else []
            marks.append(tuple(found))
        if prompt in self.lots:
            for place, card in lots_in(match, question):
                if place == self.lots[prompt] and card.name in self.cards:
                    bids = zip(marks, _are_bids(options), strict=True)
                    marks = [(*each, self.cards[card.name]) if bid else each for each, bid in bids]
        return marks


def _are_bids(options: Sequence[Parts]) -> list[bool]:
    """All but a pass or, where there is none, the lowest number."""
    passes = [any(map(declines, option.words)) for option in options]
    if any(passes):
        return [not each for each in passes]
    lowest = min((option.number for option in options if option.number is not None), default=None)
    return [option.number != lowest for option in options]
