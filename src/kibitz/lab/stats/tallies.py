"""What many games add up to, in memory that does not grow with their number.

All sums are exact, so a tally is the same however its games were split among workers.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple, cast

from kibitz.engine.base.errors import BadInput
from kibitz.engine.state.faults import Fault
from kibitz.engine.state.outcomes import CRASHED, DEAD_END, STALLED
from kibitz.lab.stats.topics import Kind, Topic

Exact = int | Fraction
LARGEST = 10**100  # A number that runs away must still have a square that fits a float.
MOST_MILESTONES = 1_000


@dataclass(slots=True)
class Moments:
    count: int = 0
    total: Exact = 0
    squares: Exact = 0
    negatives: int = 0

    def add(self, value: float | Fraction, times: int = 1) -> None:
        if not -LARGEST <= value <= LARGEST:
            value = LARGEST if value > 0 else -LARGEST
        exact = value if isinstance(value, int) else Fraction(value)
        self.count += times
        self.negatives += value < 0
        self.total += exact * times
        self.squares += exact * exact * times

    def add_all(self, values: Sequence[float]) -> None:
        if set(map(type, values)) != {int} or max(map(abs, values)) > LARGEST:
            for value in values:
                self.add(value)
            return
        whole = cast(Sequence[int], values)
        self.count += len(whole)
        self.negatives += sum(map((0).__gt__, whole))
        self.total += sum(whole)
        self.squares += sum(map(mul, whole, whole))

    def update(self, other: "Moments") -> None:
        self.count += other.count
        self.negatives += other.negatives
        self.total += other.total
        self.squares += other.squares

    def scaled(self, factor: Fraction) -> "Moments":
        return Moments(
            self.count, self.total * factor, self.squares * factor * factor, self.negatives
        )

    @property
    def mean(self) -> float:
        return float(self.total / self.count)

    @property
    def variance(self) -> float:
        spread = self.squares - Fraction(self.total * self.total, self.count)
        return float(spread / (self.count - 1))


def moments_of(histogram: Counter[Any]) -> Moments:
    moments = Moments()
    for value, times in histogram.items():
        moments.add(value, times)
    return moments


def median_of(histogram: Counter[Any], share: float = 0.5) -> Any:
    """The value below which `share` of the histogram lies."""
    seen, wanted = 0, share * histogram.total()
    for value in sorted(histogram):
        seen += histogram[value]
        if seen >= wanted:
            return value
    return None


class Win(NamedTuple):
    """The winning seats, and how many teams they come from. A lone player is a team."""

    seats: tuple[int, ...]
    teams: int

    def share(self, seat: int | None) -> Fraction:
        return Fraction(seat in self.seats, self.teams or 1)


class Example(NamedTuple):
    """The first game that showed something."""

    game: int
    fault: Fault | None = None


def _moments() -> defaultdict[Any, Moments]:
    return defaultdict(Moments)


def _histograms() -> defaultdict[Any, Counter[Any]]:
    return defaultdict(Counter)


@dataclass
class Tally:
    """`events` counts games by topic, such as (Kind.SHORTAGE, "small boats").

    `details` holds what those games had in common, `measures` what was measured in them.
    `milestones` counts games by the turn on which each was reached.
    """

    games: int = 0
    decisions: int = 0
    guesses: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    winners: Counter[Win] = field(default_factory=Counter)
    team_wins: Counter[tuple[str, int]] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    scores: defaultdict[int, Moments] = field(default_factory=_moments)
    stats: defaultdict[str, Moments] = field(default_factory=_moments)
    stat_values: defaultdict[str, Counter[float]] = field(default_factory=_histograms)
    bot_shares: defaultdict[str, Moments] = field(default_factory=_moments)
    course: defaultdict[tuple[str, int], Moments] = field(default_factory=_moments)
    events: Counter[Topic] = field(default_factory=Counter)
    details: defaultdict[Topic, Counter[Any]] = field(default_factory=_histograms)
    measures: defaultdict[Topic, Moments] = field(default_factory=_moments)
    milestones: defaultdict[str, Counter[int]] = field(default_factory=_histograms)
    examples: dict[Topic, Example] = field(default_factory=dict)

    def note(self, topic: Topic, game: int, fault: Fault | None = None) -> None:
        self.events[topic] += 1
        self.examples.setdefault(topic, Example(game, fault))

    def merge(self, later: "Tally") -> None:
        """Add the tally of the games that follow these."""
        for name in (entry.name for entry in fields(self)):
            mine, theirs = getattr(self, name), getattr(later, name)
            if isinstance(mine, int):
                setattr(self, name, mine + theirs)
            elif isinstance(mine, Counter):
                mine.update(theirs)
            elif isinstance(mine, defaultdict):
                for key, part in theirs.items():
                    mine[key].update(part)
        self.examples = later.examples | self.examples
        self.limit_milestones()

    def limit_milestones(self) -> None:
        if len(self.milestones) > MOST_MILESTONES:
            raise BadInput(
                f"These games reached over {MOST_MILESTONES:,} different milestones, too many to "
                "report. Give `self.milestone` fewer names: mark every tenth level, say."
            )

    def subjects(self, kind: Kind) -> list[str]:
        return sorted(subject for noted, subject in self.events if noted == kind)

    @property
    def crashes(self) -> int:
        return self.endings[CRASHED]

    @property
    def unended(self) -> int:
        return self.endings[STALLED] + self.endings[DEAD_END]

    @property
    def ties(self) -> int:
        return self.events[Kind.TIES, ""]

    @property
    def first_crash(self) -> Example | None:
        crashes = [example for (kind, _), example in self.examples.items() if kind is Kind.CRASH]
        return min(crashes, key=lambda example: example.game, default=None)

    def win_shares(self, seat: int, less: int | None = None) -> Moments:
        """A seat's share of each win, ties split; or its share less another seat's."""
        moments = Moments()
        for win, times in self.winners.items():
            moments.add(win.share(seat) - win.share(less), times)
        return moments

    @property
    def won(self) -> int:
        """Games that anybody won."""
        return sum(times for win, times in self.winners.items() if win.seats)

    @property
    def teams(self) -> list[str]:
        return sorted({team for team, _ in self.team_wins})

    def team_shares(self, team: str) -> Moments:
        moments = Moments()
        for (name, among), times in self.team_wins.items():
            if name == team:
                moments.add(Fraction(1, among) if among else 0, times)
        moments.add(0, self.games - moments.count)
        return moments
