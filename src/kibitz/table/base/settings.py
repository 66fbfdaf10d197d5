"""How a server is set up."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from kibitz.engine.base.chance import SEED_LIMIT
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.declarations import Setting
from kibitz.folder.played_games import Conditions, PeoplesGames
from kibitz.table.base.subprocesses import Progress

Data = dict[str, Any]
# A game's folder, an edition, its options and a paper, into a PDF.
Press = Callable[[Path, str, Mapping[str, Setting], str], bytes]


class LabRequest(NamedTuple):
    """A run that the host asked for. Each of `vary` is as `--vary` takes it."""

    kind: Literal["playtest", "compare"]
    players: int | None
    edition: str | None
    seconds: int
    vary: Sequence[str]


class Job(NamedTuple):
    """An order for `folder`, a kept copy of the designer's `source`.

    The report goes to `out`. `earlier` are the summaries of past reports, the newest first.
    """

    order: LabRequest
    folder: Path
    source: Path
    data: Path
    out: Path
    earlier: Sequence[Data]
    lab_link: str


class Lab(Protocol):
    """What the host's pages need of the lab. What takes a `progress` runs in another process."""

    def play_bots(self, folder: Path, conditions: Conditions, progress: Progress) -> Any: ...

    def figures(self, people: PeoplesGames, bots: Any, usual: Mapping[str, Setting]) -> Data:
        """People's figures, beside what `play_bots` returned, if that is not None."""

    def run(self, job: Job, progress: Progress) -> Data:
        """Write a report, and return its summary."""


def secret_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


@dataclass(frozen=True)
class Settings:
    """`folders` are offered beside the bundled games. The last four are for tests to replace."""

    data: Path
    share: bool = False
    folders: Sequence[Path] = ()
    lab: Lab | None = None
    press: Press | None = None
    pace: float = 1.0
    seeds: Callable[[], int] = secret_seed
    seconds: Callable[[], float] = time.monotonic
    wall_clock: Callable[[], float] = time.time

    def require_lab(self) -> Lab:
        if self.lab is None:
            raise BadInput("This server has no lab. Start one with `kibitz serve`.")
        return self.lab
