"""Bots by name."""

import re
from collections.abc import Mapping

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.personas import PersonaBot
from kibitz.bots.learning.policies import LearnedBot, Policy
from kibitz.bots.learning.training import DEFAULT_WORK
from kibitz.bots.search.ismcts import DEFAULT_PLAYOUTS, MOST_PLAYOUTS, SearchBot
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.decisions.personas import Persona

RANDOM, SEARCH, LEARNED = "random", "search", "learned"
MOST_WORK = 100_000_000
SLOWEST, FASTEST = 0.01, 100


def bot_names(personas: Mapping[str, Persona]) -> list[str]:
    return list(dict.fromkeys([RANDOM, SEARCH, LEARNED, *personas]))


def make_bot(
    name: str, personas: Mapping[str, Persona], policies: Mapping[str, Policy] | None = None
) -> Bot:
    """A name may end in a speed for races: random@0.9 reacts at nine tenths of the usual pace."""
    plain, at, speed = name.partition("@")
    bot = (
        LearnedBot(policies[plain])
        if policies and plain in policies
        else _plain_bot(plain, personas)
    )
    if at:
        bot.speed = _speed(speed)
        bot.about += f" It reacts at {bot.speed:g} times the usual speed."
    return bot


def check_bot(name: str, personas: Mapping[str, Persona]) -> None:
    """Refuse a wrong name without training anything."""
    learned = training_for(name)
    make_bot(name, personas, {learned[0]: Policy()} if learned else {})


def training_for(name: str) -> tuple[str, int] | None:
    """For a learned bot, the name of its policy and how much work to train it for."""
    plain = name.partition("@")[0]
    kind, colon, work = plain.partition(":")
    if kind != LEARNED:
        return None
    if colon and not (work.isdecimal() and len(work) < 10 and 1 <= int(work) <= MOST_WORK):
        raise BadInput(f"learned takes from 1 to {MOST_WORK:,} units of training, not {work!r}.")
    return plain, int(work) if colon else DEFAULT_WORK


def speed_of(name: str) -> float:
    _, at, speed = name.partition("@")
    return _speed(speed) if at else 1.0


def _speed(text: str) -> float:
    if not (re.fullmatch(r"\d*\.?\d+", text) and SLOWEST <= float(text) <= FASTEST):
        raise BadInput(f"A speed runs from {SLOWEST} to {FASTEST}, as in random@0.9, not {text!r}.")
    return float(text)


def _plain_bot(name: str, personas: Mapping[str, Persona]) -> Bot:
    kind, colon, playouts = name.partition(":")
    if kind == SEARCH:
        return SearchBot(_playouts(playouts) if colon else DEFAULT_PLAYOUTS)
    if kind == LEARNED:
        raise BadInput(f"{name} has not been trained for this game.")
    if name == RANDOM:
        return Bot()
    if name in personas:
        return PersonaBot(personas[name])
    raise unknown("bot", name, bot_names(personas))


def _playouts(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_PLAYOUTS):
        raise BadInput(
            f"search takes from 1 to {MOST_PLAYOUTS:,} playouts, as in search:200, not {text!r}."
        )
    return int(text)


def fill_seats(names: list[str], players: int) -> tuple[str, ...]:
    """One name fills every seat. Otherwise there must be a name for each."""
    if len(names) not in (1, players):
        raise BadInput(
            f"{len(names)} bots were named for {players} players. "
            "Name one for each seat, or one for all, or change --players."
        )
    return tuple(names * players if len(names) == 1 else names)
