"""How quick and steady a bot's hand is. The figures are an assumption, not a measurement."""

from math import exp
from typing import NamedTuple

from kibitz.engine.base.chance import Stream, normal

BASE_MS = 500
MS_PER_THING = 100
SPREAD = 0.35

REACTION_MODEL = (
    f"Reaction times are an assumption, not a measurement: log-normal, with a median of {BASE_MS} "
    f"ms plus {MS_PER_THING} ms for each thing to scan, a spread (sigma) of {SPREAD}, and divided "
    "by the bot's speed."
)

LATENESS_MS = 50
POINTING_MS = 300
RECOVERY_MS = 150
AIM_ERROR = 0.015

SKILL_MODEL = (
    f"Dexterity is an assumption, not a measurement: each input lands late by a half-normal time "
    f"(sigma {LATENESS_MS} ms), and is followed by {RECOVERY_MS} ms of rest. One that is aimed "
    f"takes {POINTING_MS} ms more, and misses its mark by a normal error (sigma {AIM_ERROR:.1%} of "
    "the control's range). All four are divided by the bot's speed."
)


def reaction_time(random: Stream, things: int, speed: float = 1.0) -> float:
    median = BASE_MS + MS_PER_THING * things
    return median * exp(SPREAD * normal(random)) / speed


class Dexterity(NamedTuple):
    """A bot's hand in an attempt. Times are in milliseconds."""

    random: Stream
    speed: float

    def lateness(self, is_aimed: bool) -> float:
        return (
            abs(normal(self.random)) * LATENESS_MS + (POINTING_MS if is_aimed else 0)
        ) / self.speed

    def recovery(self) -> float:
        return RECOVERY_MS / self.speed

    def aim(self, number: int, span: range) -> int:
        error = normal(self.random) * AIM_ERROR * len(span) / self.speed
        return min(max(round(number + error), span[0]), span[-1])
