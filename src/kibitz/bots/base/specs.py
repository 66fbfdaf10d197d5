"""A bot's name, taken apart once where it comes in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from kibitz.engine.base.chance import check_seed
from kibitz.engine.base.errors import BadInput, unknown

SLOWEST, FASTEST = 0.01, 100


class BotKind(StrEnum):
    RANDOM = "random"
    SEARCH = "search"
    LEARNED = "learned"
    EXPERT = "expert"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    PERSONA = "persona"


LEVELS = (BotKind.EASY, BotKind.NORMAL, BotKind.HARD)
SEARCHERS = (BotKind.SEARCH, BotKind.EXPERT, BotKind.HARD)
LEARNERS = (BotKind.LEARNED, BotKind.EXPERT, *LEVELS)
MOST_PLAYOUTS, MOST_WORK = 1_000_000, 999_999_999


class Schooling(NamedTuple):
    """How long a policy trains, in units of work, and from which seed."""

    work: int
    seed: int

    def __str__(self) -> str:
        return f"{self.work}/{self.seed}" if self.seed else str(self.work)


USUAL_SCHOOLING = Schooling(1_200_000, 0)


@dataclass(frozen=True)
class BotSpec:
    """It prints as it was typed, such as `search:200@0.9`. `plain` is that without the speed."""

    name: str
    kind: BotKind
    playouts: int | None = None
    schooling: Schooling | None = None
    speed: float = 1.0

    @property
    def plain(self) -> str:
        return self.name.partition("@")[0]

    def __str__(self) -> str:
        return self.name


RANDOM, LEARNED = BotSpec("random", BotKind.RANDOM), BotSpec("learned", BotKind.LEARNED)


def search_spec(playouts: int) -> BotSpec:
    return parse_bot(f"{BotKind.SEARCH}:{playouts}")


def learned_spec(schooling: Schooling) -> BotSpec:
    return parse_bot(f"{BotKind.LEARNED}:{schooling}")


def persona_specs(names: Iterable[str]) -> list[BotSpec]:
    return [parse_bot(name, [name]) for name in names]


def bot_names(personas: Collection[str]) -> list[str]:
    built_in = [kind.value for kind in BotKind if kind is not BotKind.PERSONA]
    return list(dict.fromkeys([*built_in, *personas]))


def parse_bot(name: str, personas: Collection[str] = ()) -> BotSpec:
    """A name may end in a speed for races: random@0.9 reacts at nine tenths of the usual pace."""
    plain, speed = name.partition("@")[0], speed_of(name)
    if plain in personas and plain not in (BotKind.RANDOM, BotKind.SEARCH, BotKind.LEARNED):
        return BotSpec(name, BotKind.PERSONA, speed=speed)
    match plain.split(":"):
        case [word] if word in bot_names(()):
            return BotSpec(name, BotKind(word), speed=speed)
        case [BotKind.SEARCH | BotKind.EXPERT as word, playouts]:
            return BotSpec(name, BotKind(word), _playouts(word, playouts), speed=speed)
        case [BotKind.EXPERT as word, playouts, work]:
            return BotSpec(name, BotKind(word), _playouts(word, playouts), _schooling(work), speed)
        case [BotKind.LEARNED, work]:
            return BotSpec(name, BotKind.LEARNED, None, _schooling(work), speed)
    raise unknown("bot", plain, bot_names(personas))


def _playouts(kind: str, text: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= MOST_PLAYOUTS):
        raise BadInput(
            f"{kind} takes from 1 to {MOST_PLAYOUTS:,} playouts, as in {kind}:200, not {text!r}."
        )
    return int(text)


def _schooling(text: str) -> Schooling:
    found = re.fullmatch("([0-9]{1,9})(?:/([0-9]{1,16}))?", text)
    if not found or not int(found[1]):
        raise BadInput(f"learned takes from 1 to {MOST_WORK:,} units of training, not {text!r}.")
    check_seed(seed := int(found[2] or 0))
    return Schooling(int(found[1]), seed)


def speed_of(name: str) -> float:
    _, at, text = name.partition("@")
    if at and not (re.fullmatch(r"\d*\.?\d+", text) and SLOWEST <= float(text) <= FASTEST):
        raise BadInput(f"A speed runs from {SLOWEST} to {FASTEST}, as in random@0.9, not {text!r}.")
    return float(text) if at else 1.0
