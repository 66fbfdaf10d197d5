"""The game's own clock, and the questions that are open to several seats at once."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks

P = TypeVar("P")
T = TypeVar("T")


class Move(NamedTuple, Generic[P, T]):
    """Who answered a race or a window, and how."""

    player: P
    choice: T


class Intent(NamedTuple):
    """What a bot is about to do, and when its hand gets there.

    A bot that is `waiting` thinks again when that time comes, or when its options, `parts`, change.
    """

    parts: tuple[Hashable, ...]
    due: float
    waiting: bool


@dataclass(slots=True)
class Clock:
    """Whole milliseconds. In a simulation it jumps from one move of a race to the next.

    `opened` is since when each seat has had something to do. `unprompted` counts the decisions
    that were not put to one player in turn. `met` lists the kinds of question so far whose
    results rest on an assumption: "race", "attempt" and "compose".
    """

    now: int = 0
    deadline: int | None = None
    unprompted: int = 0
    opened: dict[int, int] = field(default_factory=dict)
    intents: dict[int, Intent] = field(default_factory=dict)
    met: tuple[str, ...] = ()

    def copy(self) -> "Clock":
        opened, intents = {**self.opened}, {**self.intents}
        return Clock(self.now, self.deadline, self.unprompted, opened, intents, self.met)

    def reset(self) -> None:
        self.now = self.unprompted = 0
        self.deadline, self.met = None, ()
        self.opened, self.intents = {}, {}

    def meet(self, kind: str) -> None:
        if kind not in self.met:
            self.met += (kind,)


@dataclass(slots=True)
class Offer:
    """A race or a window. `seats` were all invited; `questions` go to those that can act."""

    timing: str
    seats: tuple[int, ...]
    questions: Sequence[Question]
    clock: Clock
    scan: int | Mapping[int, int] | None = None
    prompt: str = ""

    def question_for(self, seat: int | None) -> Question | None:
        return next((q for q in self.questions if q.player.seat == seat), None)

    def things_to_scan(self, question: Question) -> int:
        if isinstance(self.scan, int):
            return self.scan
        return (self.scan or {}).get(question.player.seat, len(question.shape.options))

    def earliest(self, seat: int) -> int:
        """When a seat may first answer."""
        return max(self.clock.now, self.clock.opened.get(seat, 0))

    def allows(self, seat: int, time: int) -> bool:
        deadline = self.clock.deadline
        return self.earliest(seat) <= time and (deadline is None or time < deadline)


class Reply(NamedTuple):
    question: Question
    picks: Picks
    time: int
