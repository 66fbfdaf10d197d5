"""Checkpoints, which spare a long game its replay. The events stay the truth."""

import hashlib
import json
import sys
from contextlib import suppress
from typing import NamedTuple

from kibitz.engine.base.errors import Looping
from kibitz.engine.base.package import code_version
from kibitz.engine.replay.records import digest
from kibitz.engine.rules.setups import Setup
from kibitz.folder.loading import GameFolder
from kibitz.table.game_host.live_game import Event, LiveGame
from kibitz.table.game_host.pickling import pack, unpack
from kibitz.table.storage.rows import TableRow


class Checkpoint(NamedTuple):
    """A game as it stood after `number` events."""

    number: int
    data: bytes

    def open(self, folder: GameFolder, setup: Setup, seed: int) -> LiveGame:
        play = LiveGame(setup, seed)
        play.resume(unpack(self.data, folder, play.match))
        return play

    def seal(self, row: TableRow, latest: Event) -> str:
        """It differs if the data is damaged, or is of another game, moment or Kibitz."""
        code = code_version("engine", "kit", "table/game_host"), sys.version_info[:2]
        about = [code, row.id, row.copy, row.seed, self.number, latest]
        return hashlib.sha256(json.dumps(about).encode() + self.data).hexdigest()


def checkpoint_of(play: LiveGame, number: int, folder: GameFolder) -> Checkpoint | None:
    """None unless it is seen to open as the same game."""
    with suppress(Exception, Looping):
        checkpoint = Checkpoint(number, pack(play.standing(), folder))
        twin = checkpoint.open(folder, play.match.setup, play.seed)
        if (digest(twin.match), twin.invited) == (digest(play.match), play.invited):
            return checkpoint
    return None
