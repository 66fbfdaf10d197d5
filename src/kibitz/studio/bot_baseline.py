"""Bots' games to set beside people's: played once for each setup, and one setup at a time."""

import asyncio
from functools import partial
from typing import Any, NamedTuple

from kibitz.engine.base.errors import BadInput
from kibitz.table.base.settings import Settings
from kibitz.table.base.subprocesses import run_errand
from kibitz.table.storage.copies import place_of_copy
from kibitz.table.storage.finished_games import Sitting

PATIENCE_SECONDS = 120


class BaselineResult(NamedTuple):
    """With neither, the bots are still playing."""

    played: Any = None
    trouble: str | None = None


class BotGames:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turn = asyncio.Lock()
        self._tasks: dict[object, asyncio.Task[BaselineResult]] = {}

    def like(self, sitting: Sitting) -> BaselineResult:
        """The first call sets them playing. After trouble has been told, the next tries again."""
        key = sitting.copy, sitting.conditions._replace(with_bots=False, design=False)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._play(sitting))
        outcome = self._tasks[key].result() if self._tasks[key].done() else BaselineResult()
        if outcome.trouble:
            del self._tasks[key]
        return outcome

    async def _play(self, sitting: Sitting) -> BaselineResult:
        from kibitz.studio.jobs import play_bots

        folder = place_of_copy(self._settings.data, sitting.copy, sitting.game)
        work = partial(play_bots, folder, sitting.conditions)
        try:
            async with self._turn, asyncio.timeout(PATIENCE_SECONDS):
                return BaselineResult(await run_errand(work))
        except TimeoutError:
            return BaselineResult(
                trouble="They are too slow at this game. Try a playtest in the lab."
            )
        except BadInput as error:
            return BaselineResult(trouble=str(error))

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
