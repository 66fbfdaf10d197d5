"""How a server is set up."""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kibitz.engine.base.chance import SEED_LIMIT


def secret_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


@dataclass(frozen=True)
class Settings:
    """`folders` are offered beside the bundled games. The last five are for tests to replace.

    With a `public_url`, strangers can reach the server, so guests may do less.
    """

    data: Path
    share: bool = False
    folders: Sequence[Path] = ()
    address: str | None = None
    public_url: str | None = None
    workers: int = min(max((os.cpu_count() or 1) - 1, 3), 6)
    pace: float = 1.0
    seeds: Callable[[], int] = secret_seed
    seconds: Callable[[], float] = time.monotonic
    wall_clock: Callable[[], float] = time.time

    @property
    def is_shared(self) -> bool:
        return self.share or self.public_url is not None
