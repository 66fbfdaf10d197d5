"""How the server calls on the game host, which lives in the server's own process."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeVar, cast

from kibitz.art.drawing import Picture
from kibitz.kit import Map
from kibitz.table.base.messages import Brief
from kibitz.table.base.stopwatch import ServerTime
from kibitz.table.game_host.host import GameHost

P = ParamSpec("P")
T = TypeVar("T")

MOST_MAPS = 1000


class Link:
    """`pictures` has, by folder, every picture that a scene has named."""

    def __init__(self, time: ServerTime) -> None:
        self._host, self._time = GameHost(), time
        self.pictures: defaultdict[str, dict[str, Picture]] = defaultdict(dict)

    async def ask(
        self, method: Callable[Concatenate[GameHost, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        with self._running():
            return method(self._host, *args, **named)

    async def work(
        self,
        method: Callable[Concatenate[GameHost, P], Generator[None, None, T]],
        *args: P.args,
        **named: P.kwargs,
    ) -> T:
        steps = method(self._host, *args, **named)
        while True:
            with self._running():
                try:
                    next(steps)
                except StopIteration as done:
                    return cast(T, done.value)
            await asyncio.sleep(0)

    def forget(self, brief: Brief) -> None:
        self._host.close(brief)

    @contextmanager
    def _running(self) -> Iterator[None]:
        with self._time.running_rules():
            yield
        for folder, new in self._host.new_pictures().items():
            kept = self.pictures[folder]
            for name, picture in new.items():
                kept[name] = kept.pop(name, picture)
            if len(kept) > MOST_MAPS:  # A map may differ at every move, so only the latest stay.
                for name in [n for n, each in kept.items() if isinstance(each, Map)][:-MOST_MAPS]:
                    del kept[name]
