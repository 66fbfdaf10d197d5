"""A bot's name, taken apart once where it comes in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from kibitz.engine.base.errors import BadInput, unknown

SLOWEST, FASTEST = 0.01, 100


class BotKind(StrEnum):
    RANDOM = "random"
    SEARCH = "search"
    LEARNED = "learned"
    PERSONA = "persona"


# The most effort that may follow a colon, and what it counts.
_EFFORTS = {
    BotKind.SEARCH: (1_000_000, "playouts, as in search:200"),
    BotKind.LEARNED: (100_000_000, "units of training"),
}


@dataclass(frozen=True)
class BotSpec:
    """It prints as it was typed, such as `search:200@0.9`. `plain` is that without the speed."""

    name: str
    kind: BotKind
    effort: int | None = None
    speed: float = 1.0

    @property
    def plain(self) -> str:
        return self.name.partition("@")[0]

    def __str__(self) -> str:
        return self.name


RANDOM, LEARNED = BotSpec("random", BotKind.RANDOM), BotSpec("learned", BotKind.LEARNED)


def spec_of(kind: BotKind, effort: int) -> BotSpec:
    return BotSpec(f"{kind}:{effort}", kind, effort)


def persona_specs(names: Iterable[str]) -> list[BotSpec]:
    return [parse_bot(name, [name]) for name in names]


def bot_names(personas: Collection[str]) -> list[str]:
    built_in = [kind.value for kind in BotKind if kind is not BotKind.PERSONA]
    return list(dict.fromkeys([*built_in, *personas]))


def parse_bot(name: str, personas: Collection[str] = ()) -> BotSpec:
    """A name may end in a speed for races: random@0.9 reacts at nine tenths of the usual pace."""
    plain = name.partition("@")[0]
    word, colon, effort = plain.partition(":")
    if word in _EFFORTS:
        kind = BotKind(word)
    elif plain in bot_names(personas):
        kind, colon = BotKind.RANDOM if plain == BotKind.RANDOM else BotKind.PERSONA, ""
    else:
        raise unknown("bot", plain, bot_names(personas))
    return BotSpec(name, kind, _effort(kind, effort) if colon else None, speed_of(name))


def _effort(kind: BotKind, text: str) -> int:
    most, unit = _EFFORTS[kind]
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise BadInput(f"{kind} takes from 1 to {most:,} {unit}, not {text!r}.")
    return int(text)


def speed_of(name: str) -> float:
    _, at, text = name.partition("@")
    if at and not (re.fullmatch(r"\d*\.?\d+", text) and SLOWEST <= float(text) <= FASTEST):
        raise BadInput(f"A speed runs from {SLOWEST} to {FASTEST}, as in random@0.9, not {text!r}.")
    return float(text) if at else 1.0
