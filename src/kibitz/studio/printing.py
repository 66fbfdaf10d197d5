"""Print-and-play PDFs for the lobby, made one at a time in another process, and kept."""

import asyncio
import os
from collections.abc import Callable
from functools import partial

from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import Configuration
from kibitz.table.base.subprocesses import run_errand
from kibitz.table.rooms.shelf import Box

PDFS_IN_MEMORY = 20
MOST_SECONDS = 300


class Prints:
    def __init__(self) -> None:
        self._made: dict[object, bytes] = {}
        self._turn = asyncio.Lock()

    async def pdf(self, box: Box, config: Configuration, paper: str) -> bytes:
        from kibitz.studio.jobs import lobby_pdf

        key = (box.copy, config, paper)
        if key not in self._made:
            async with self._turn:
                if key not in self._made:
                    work = partial(lobby_pdf, box.path, config, paper)
                    self._made[key] = await within_time(work, partial(without_paths, box=box))
                    if len(self._made) > PDFS_IN_MEMORY:
                        del self._made[next(iter(self._made))]
        return self._made[key]


async def within_time(work: partial[bytes], reworded: Callable[[BadInput], str]) -> bytes:
    """The work reads a copy of the game, so a refusal is `reworded` to leave that path out."""
    try:
        return await asyncio.wait_for(run_errand(work), MOST_SECONDS)
    except TimeoutError:
        raise BadInput("That takes too long here. Run `kibitz print` or `kibitz export`.") from None
    except BadInput as error:
        raise BadInput(reworded(error)) from None


def without_paths(error: Exception, box: Box) -> str:
    """The message, with files named as they are inside the game's folder."""
    return str(error).replace(f"{box.path}{os.sep}", "")
