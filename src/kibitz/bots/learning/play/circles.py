"""Noticing that a seat has come back to a position with nothing gained, as by cancelling."""

from collections.abc import Hashable

from kibitz.engine.rules.match import Match

MOST_POSITIONS = 500


class Circles:
    """What one seat has answered in each position, since the turn passed or a die was rolled."""

    __slots__ = ("answers", "mover", "rolls", "since", "turn")

    def __init__(self) -> None:
        self.answers: dict[Hashable, list[int]] = {}
        self.mover = self.rolls = self.since = self.turn = -1

    def length(self, match: Match, rolls: int) -> int:
        """How many decisions the present stretch has had. A turn that is begun again goes on."""
        if rolls != self.rolls or match.turns > self.turn + 1 or match.mover != self.mover:
            self.mover, self.rolls, self.since = match.mover, rolls, match.decisions
            self.answers.clear()
        self.turn = match.turns
        return match.decisions - self.since

    def at(self, match: Match, facts: list[int]) -> list[int]:
        """The options that have been taken here. The caller adds the one that it takes."""
        if len(self.answers) > MOST_POSITIONS:
            self.answers.clear()
        time = (match.turns, match.clock.now) if match.reads_time else match.clock.now
        return self.answers.setdefault((time, *sorted(facts)), [])


def reluctance(taken: list[int], options: int) -> list[float]:
    """A rule may ask the same thing two or three times, so only further repeats are put off."""
    return [-2.0 * max(taken.count(at) - 1, 0) ** 2 for at in range(options)]
