"""Checkpoints, which spare a long game its replay. The events stay the truth."""

from collections.abc import Generator
from contextlib import suppress

from kibitz.engine.base.errors import Looping
from kibitz.engine.replay.records import digest
from kibitz.folder.loading import GameFolder
from kibitz.table.base.messages import Brief, Checkpoint, History
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.pickling import pack, unpack


def open_game(
    folder: GameFolder, brief: Brief, history: History
) -> Generator[None, None, tuple[LiveGame, int]]:
    """The game after as many of the events as fit, and how many did."""
    play = resumed(folder, brief, history.checkpoint)
    return play, (yield from play.follow(history.events))


def resumed(folder: GameFolder, brief: Brief, checkpoint: Checkpoint | None) -> LiveGame:
    setup = brief.config.under(folder.rules)
    play = LiveGame(setup, brief.seed, brief.revision)
    if checkpoint:
        play.resume(unpack(checkpoint.data, folder.under(setup), play.match))
    return play


def checkpoint_of(play: LiveGame, number: int, folder: GameFolder) -> Checkpoint | None:
    """None unless it is seen to open as the same game."""
    folder = folder.under(play.match.setup)
    with suppress(Exception, Looping):
        data, twin = pack(play.position(), folder), LiveGame(play.match.setup, play.seed)
        twin.resume(unpack(data, folder, twin.match))
        if (digest(twin.match), twin.invited) == (digest(play.match), play.invited):
            return Checkpoint(number, data)
    return None
