"""Seeds and random streams.

Everything is built on `Random.random()`, the one stream that Python keeps from version to version.
"""

from collections.abc import Callable
from hashlib import blake2b
from math import floor
from random import Random
from statistics import NormalDist
from typing import Any, cast

from kibitz.engine.base.errors import BadInput, whole

Stream = Callable[[], float]

_BELL = NormalDist()
_Twister = cast(type[Random], Random.__base__)  # The same stream, without a slow wrapper.

SEED_LIMIT = 2**53
CHANCE, BOTS, REACTIONS, PROBES = range(4)


def check_seed(seed: int) -> None:
    if not 0 <= whole("The seed", seed) < SEED_LIMIT:
        raise BadInput(f"The seed must be from 0 to {SEED_LIMIT - 1}, not {seed}.")


def derive_seed(seed: int, part: int | str) -> int:
    """The seed of one game or stage of a run. Neighbouring run seeds share none."""
    return seeds_of(seed)(part)


def seeds_of(seed: int) -> Callable[[int | str], int]:
    """`derive_seed`, for many parts of one run."""
    begun, number = blake2b(f"{seed}/".encode(), digest_size=8), int.from_bytes

    def seed_of(part: int | str) -> int:
        hasher = begun.copy()
        hasher.update(str(part).encode())
        return number(hasher.digest()) & (SEED_LIMIT - 1)

    return seed_of


def stream(seed: int, purpose: int) -> Stream:
    return _Twister(seed * 4 + purpose).random


def restart(random: Any, seed: int, purpose: int) -> None:
    """Make a `stream` into that of another seed."""
    random.__self__.seed(seed * 4 + purpose)


def state_of(random: Any) -> Any:
    """How far a `stream` has got."""
    return random.__self__.getstate()


def stream_at(state: Any) -> Stream:
    (twister := _Twister(0)).setstate(state)
    random: Stream = twister.random
    return random


def shuffle(items: list[Any], random: Stream) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = floor(random() * (last + 1))
        items[last], items[other] = items[other], items[last]


def normal(random: Stream) -> float:
    """From the bell curve with mean 0 and spread 1."""
    return _BELL.inv_cdf(random() or 0.5)
