"""What passes between the rooms and the game host. All of it is plain data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kibitz.engine.base.data import Json
from kibitz.engine.rules.setups import Configuration
from kibitz.engine.state.faults import Fault
from kibitz.folder.designs.stock import Line

STALE = "That move is no longer on offer."
LINES_KEPT = 600
WIDGET = "widget.js"
HALTED = "halted"  # A stop that is never stored. Its other parts are the cause, file and line.

LogPoint = tuple[int, int]  # A turn, and how many lines of the log that turn had so far.


class Brief(NamedTuple):
    """All that it takes to play a table's game. No two revisions share an option's key."""

    table: str
    folder: str
    config: Configuration
    seed: int
    revision: int = 0


class Event(NamedTuple):
    """`parts` are an answer's options as a record holds them. `time` is set in a race.

    "away" is the answer that real time gives. A stop's `parts` say how it came, and from whom.
    """

    kind: Literal["answer", "away", "pass", "undo", "stop"]
    seat: int | None = None
    parts: Sequence[Any] = ()
    time: int | None = None


class Checkpoint(NamedTuple):
    """A game as it stood after `number` events."""

    number: int
    data: bytes


class History(NamedTuple):
    checkpoint: Checkpoint | None
    events: list[Event]

    @property
    def start(self) -> int:
        return self.checkpoint.number if self.checkpoint else 0

    @property
    def length(self) -> int:
        return self.start + len(self.events)

    def between(self, known: int, wanted: int) -> "History":
        """What takes a follower from so many events to so many."""
        events = self.events[max(known - self.start, 0) : wanted - self.start]
        return History(self.checkpoint if known < self.start else None, events)


class MoveRequest(NamedTuple):
    """What a page or a bot would answer. A free answer is `made`, or is left `to_chance`."""

    seat: int
    keys: Sequence[str]
    number: Any = None
    made: Any = None
    to_chance: bool = False
    time: int | None = None


class Asked(NamedTuple):
    """A seat's question. `shown` are the keys that a person is offered.

    In a race it may answer from `earliest`, and has so many `things` to look over.
    """

    prompt: str
    keys: list[str]
    shown: list[str]
    is_free: bool
    earliest: int
    things: int
    lets_time_pass: bool


class Status(NamedTuple):
    """How a game stands. `stills_ms` is how long it takes to show what led up to this."""

    timing: str | None
    invited: list[int]
    asked: dict[int, Asked]
    now: int
    deadline: int | None
    turns: int
    decisions: int
    undoers: list[int]
    has_secrets: bool
    stills_ms: int
    log_length: int
    log_end: LogPoint
    is_over: bool
    fault: Fault | None
    is_last_chance: bool = False


class LogLine(NamedTuple):
    """`is_said` if the rules said it themselves."""

    point: LogPoint
    is_said: bool
    text: str


class Viewpoint(NamedTuple):
    """Unless it is for the seat's own player, a view has no question that can be answered."""

    seat: int | None
    is_players: bool


class View(NamedTuple):
    """`shown` has the scene, the stills and a widget's view. The log is from `first_line` on."""

    shown: Json
    question: Json
    first_line: int
    lines: list[LogLine]


class Ending(NamedTuple):
    """A game written up, so that it opens even if its rules no longer run."""

    result: Json
    story: list[LogLine]
    record: str


class BoxLid(NamedTuple):
    """What a game's folder says of itself. `listing` is for the lobby's page."""

    id: str
    name: str
    fingerprint: str
    listing: Json
    felt: str
    personas: list[str]
    usual_bot: str
    shuffles_seats: bool
    questions: Sequence[str]
    tokens: dict[str, Any]
    sheets: list[str]
    notices: Sequence[str]
    countdown: int = 0
    cards: Sequence[Line] = ()  # Only a free table has any.


def fault_data(fault: Fault) -> Json:
    """It names its file, but not the host's folders."""
    place = fault.place
    return {
        "message": fault.message,
        "file": Path(place.file).name,
        "line": place.line,
        "source": place.source,
    }
