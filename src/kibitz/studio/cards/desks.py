"""Keeping each game's spread up with its files, and drawing and proofreading its cards."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, Failure
from kibitz.folder.game_files import as_in_source, stamp_of
from kibitz.studio.cards import spreads
from kibitz.studio.cards.spreads import Spread
from kibitz.table.base import limits
from kibitz.table.base.auth import Missing
from kibitz.table.base.pools import Pool
from kibitz.table.base.workers import Budget
from kibitz.table.storage.copies import keep_copy, place_of_copy

PATIENCE_SECONDS = 10
PROOFREAD_AT_ONCE = 25
PICTURES_IN_MEMORY = 500
SPREADS_KEPT = 8  # A page that has yet to hear of a save still asks for the earlier pictures.


@dataclass
class Desk:
    """`spread` is of the last `copy` that loaded, and `trouble` is why a later one did not."""

    source: Path
    stamp: object = None
    copy: str = ""
    spread: Spread | None = None
    trouble: str | None = None
    problems: dict[str, list[str]] = field(default_factory=dict)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    proofreading: asyncio.Task[None] | None = None

    @property
    def unread(self) -> list[str]:
        return [s for s in self.spread.sides if s not in self.problems] if self.spread else []

    def data(self, known: str) -> Json:
        """The cards are left out if the page has that version already."""
        version = Path(self.copy).parent.name
        problems = self.problems | (self.spread.problems if self.spread else {})
        return {
            "version": version,
            "trouble": self.trouble,
            "unread": len(self.unread),
            "problems": {name: [*map(self.named, whys)] for name, whys in problems.items() if whys},
            "spread": self._page() if version != known else None,
        }

    def _page(self) -> Json | None:
        if self.spread is None:
            return None
        return self.spread.page | {"notes": [*map(self.named, self.spread.page["notes"])]}

    def named(self, text: str) -> str:
        return as_in_source(text, self.copy, self.source)


class Desks:
    """Proofreading has a worker to itself, so that a saved cell never waits for it."""

    def __init__(self, data: Path, secret: str) -> None:
        self._data, self._secret = data, secret
        self._desks: dict[Path, Desk] = {}
        self._earlier = deque[tuple[str, Spread]](maxlen=SPREADS_KEPT)
        self._drawn = OrderedDict[str, bytes]()
        self._drawing = Pool(spreads.draw, PATIENCE_SECONDS)
        self._reading = Pool(spreads.draw, PATIENCE_SECONDS)
        self._easel_turn = asyncio.Lock()

    async def latest(self, source: Path) -> Desk:
        desk = self._desks.setdefault(source, Desk(source))
        async with desk.turn:
            if desk.stamp != (stamp := await asyncio.to_thread(stamp_of, source, self._data)):
                await self._spread_out(desk)
                desk.stamp = stamp
        if desk.unread and (desk.proofreading is None or desk.proofreading.done()):
            desk.proofreading = asyncio.create_task(self._proofread(desk))
        return desk

    async def _spread_out(self, desk: Desk) -> None:
        copy, desk.trouble = desk.copy, None
        try:
            name = await asyncio.to_thread(keep_copy, self._data, desk.source)
            if (copy := str(place_of_copy(self._data, name, desk.source.name))) != desk.copy:
                spread = await _run(self._drawing, spreads.spread_out, copy, self._secret)
                if desk.spread:
                    self._earlier.appendleft((desk.copy, desk.spread))
                desk.copy, desk.spread = copy, spread
                desk.problems = {s: desk.problems[s] for s in spread.sides if s in desk.problems}
        except (BadInput, Failure) as error:
            desk.trouble = as_in_source(str(error), copy, desk.source) if copy else str(error)

    async def _proofread(self, desk: Desk) -> None:
        while desk.spread and (names := desk.unread[:PROOFREAD_AT_ONCE]):
            sides = {name: desk.spread.pictures[name] for name in names}
            try:
                desk.problems |= await _run(self._reading, spreads.proofread, desk.copy, sides)
            except (BadInput, Failure) as error:
                desk.problems |= {name: [str(error)] for name in names}

    async def svg(self, name: str) -> bytes:
        if name not in self._drawn:
            async with self._easel_turn:  # With one in its queue, the worker is soon free to load.
                self._drawn[name] = await self._draw(name)
            if len(self._drawn) > PICTURES_IN_MEMORY:
                self._drawn.popitem(last=False)
        return self._drawn[name]

    async def _draw(self, name: str) -> bytes:
        latest = [(desk.copy, desk.spread) for desk in self._desks.values() if desk.spread]
        for copy, spread in (*latest, *self._earlier):
            if name in spread.pictures:
                order = (copy, spread.tokens, spread.pictures[name])
                drawn: bytes = await _run(self._drawing, spreads.draw, *order)
                return drawn
        raise Missing("That card has changed.")

    def close(self) -> None:
        for desk in self._desks.values():
            if desk.proofreading:
                desk.proofreading.cancel()
        self._drawing.close()
        self._reading.close()


async def _run(pool: Pool, work: Callable[..., Any], *order: object) -> Any:
    budget = Budget(limits.LOADING_SECONDS)
    return await pool.run(lambda worker: worker.call(budget, work, *order))
