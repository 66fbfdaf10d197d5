"""Print-and-play PDFs for the lobby, made one at a time in another process, and kept."""

import asyncio
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.declarations import Setting
from kibitz.table.base.settings import Press
from kibitz.table.base.subprocesses import Progress, run_errand
from kibitz.table.game_host.shelf import Box

PDFS_IN_MEMORY = 20
MOST_SECONDS = 300


class Prints:
    def __init__(self, press: Press | None) -> None:
        self._press = press
        self._made: dict[object, bytes] = {}
        self._turn = asyncio.Lock()

    async def pdf(
        self, box: Box, edition: str, options: Mapping[str, Setting], paper: str
    ) -> bytes:
        if self._press is None:
            raise BadInput("This server has no press. Start one with `kibitz serve`.")
        key = (box.copy, edition, tuple(options.items()), paper)
        if key not in self._made:
            async with self._turn:
                if key not in self._made:
                    work = partial(_print, self._press, box.folder.path, edition, options, paper)
                    self._made[key] = await _within_time(work, box)
                    if len(self._made) > PDFS_IN_MEMORY:
                        del self._made[next(iter(self._made))]
        return self._made[key]


async def _within_time(work: partial[bytes], box: Box) -> bytes:
    try:
        return await asyncio.wait_for(run_errand(work), MOST_SECONDS)
    except TimeoutError:
        raise BadInput("That PDF takes too long to make here. Run `kibitz print`.") from None
    except BadInput as error:
        raise BadInput(without_paths(error, box)) from None


def without_paths(error: Exception, box: Box) -> str:
    """The message, with files named as they are inside the game's folder."""
    return str(error).replace(f"{box.folder.path}{os.sep}", "")


def _print(
    press: Press,
    folder: Path,
    edition: str,
    options: Mapping[str, Setting],
    paper: str,
    _: Progress,
) -> bytes:
    return press(folder, edition, options, paper)
