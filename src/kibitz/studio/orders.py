"""What the lab page asks for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from kibitz.engine.base.data import Json


class LabRequest(NamedTuple):
    """A run that the host asked for. Each of `vary` is as `--vary` takes it."""

    kind: Literal["playtest", "balance", "compare"]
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
    earlier: Sequence[Json]
    lab_link: str
