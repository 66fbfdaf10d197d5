"""How a server is set up."""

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
    """`folders` are offered beside the bundled games. The last four are for tests to replace."""

    data: Path
    share: bool = False
    folders: Sequence[Path] = ()
    pace: float = 1.0
    seeds: Callable[[], int] = secret_seed
    seconds: Callable[[], float] = time.monotonic
    wall_clock: Callable[[], float] = time.time
