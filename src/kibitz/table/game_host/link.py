"""How the server calls on the game host, which lives in worker processes.

A game lives in one worker. The link keeps its history, and reopens it in another whenever the first
is held up or gone.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable
from types import GeneratorType
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from kibitz.art.drawing import Picture
from kibitz.engine.base.errors import BadInput
from kibitz.kit import Map
from kibitz.table.base import limits
from kibitz.table.base.messages import Brief, History
from kibitz.table.base.pools import Pool
from kibitz.table.base.worker_process import post
from kibitz.table.base.workers import Budget, Halted, Worker
from kibitz.table.game_host.host import GameHost

P = ParamSpec("P")
T = TypeVar("T")

MOST_MAPS = 1000
PATIENCE_SECONDS = 0.25
GAMES_WORTH_A_LOAD = 20  # A worker that has the folder loaded is preferred by so many games.
LONG_CALLS = (GameHost.lid, GameHost.load, GameHost.replay, GameHost.ending, GameHost.frame)
NO_LONGER_RUNS = "This game does not run the same way twice. Run `kibitz check` on it."


class _Tenant:
    """A game, or one kind of call on a folder. It has one call at a time, and so one worker."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.home: Worker | None = None
        self.history: History | None = None


class Link:
    """`pictures` has, by folder, every picture that a scene has named."""

    def __init__(self) -> None:
        self.pool = Pool(_hosted, PATIENCE_SECONDS, on_note=self._keep_pictures)
        self.pictures: defaultdict[str, dict[str, Picture]] = defaultdict(dict)
        self._tenants: defaultdict[Hashable, _Tenant] = defaultdict(_Tenant)

    async def ask(
        self, method: Callable[Concatenate[GameHost, P], T], *args: P.args, **_: P.kwargs
    ) -> T:
        """The first argument is a folder or a brief. Past a limit, it raises Halted."""
        return cast(T, await self._run(method, args))

    async def work(
        self,
        method: Callable[Concatenate[GameHost, P], Generator[None, None, T]],
        *args: P.args,
        **_: P.kwargs,
    ) -> T:
        return cast(T, await self._run(method, args))

    def forget(self, brief: Brief) -> None:
        if tenant := self._tenants.pop(brief, None):
            _evict(tenant, brief)

    async def _run(self, method: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        brief = args[0] if isinstance(args[0], Brief) else None
        folder = brief.folder if brief else args[0]
        game = None if method is GameHost.frame else brief
        tenant = self._tenants[game or (folder, method)]

        async def job(worker: Worker) -> Any:
            if folder not in worker.holds and method is not GameHost.lid:
                await self._call(worker, GameHost.load, folder)
            if game is None:
                tenant.home, result = worker, await self._call(worker, method, *args)
            else:
                result = await self._in_game(worker, tenant, game, method, args)
            worker.holds[folder] = True
            return result

        def cost(worker: Worker) -> int:
            return len(worker.holds) + (0 if folder in worker.holds else GAMES_WORTH_A_LOAD)

        async with tenant.turn:
            return await self.pool.run(job, tenant.home, cost)

    async def _in_game(
        self,
        worker: Worker,
        tenant: _Tenant,
        brief: Brief,
        method: Callable[..., Any],
        args: tuple[Any, ...],
    ) -> Any:
        try:
            if tenant.home is not worker:
                _evict(tenant, brief)
                tenant.home, worker.holds[brief] = worker, True
                if tenant.history and method is not GameHost.open:
                    _, count = await self._call(worker, GameHost.open, brief, tenant.history)
                    if count < len(tenant.history.events):
                        raise Halted(NO_LONGER_RUNS)
            result = await self._call(worker, method, *args)
        except BaseException as error:
            if isinstance(error, Halted) or not isinstance(error, BadInput):
                _evict(tenant, brief)  # The call may have been carried out, or half of it.
            raise
        if method is GameHost.open:
            tenant.history = History(args[1].checkpoint, args[1].events[: result[1]])
        elif method is GameHost.apply and tenant.history:
            tenant.history.events.append(args[1])
        elif method is GameHost.checkpoint and result:
            tenant.history = History(result[0], [])
        return result

    async def _call(self, worker: Worker, method: Callable[..., Any], *args: Any) -> Any:
        seconds = limits.LOADING_SECONDS if method in LONG_CALLS else limits.CALL_SECONDS
        times_held = worker.times_held
        result = await worker.call(Budget(seconds, limits.CALL_MEGABYTES), _hosted, method, args)
        if worker.times_held > times_held and method in (GameHost.apply, GameHost.views):
            self.pool.shun(worker)  # This game's next move may be as slow.
        return result

    def _keep_pictures(self, news: dict[str, dict[str, Picture]]) -> None:
        for folder, new in news.items():
            kept = self.pictures[folder]
            for name, picture in new.items():
                kept[name] = kept.pop(name, picture)
            if len(kept) > MOST_MAPS:  # A map may differ at every move, so only the latest stay.
                for name in [n for n, each in kept.items() if isinstance(each, Map)][:-MOST_MAPS]:
                    del kept[name]


def _evict(tenant: _Tenant, brief: Brief) -> None:
    if worker := tenant.home:
        del worker.holds[brief]
        worker.tell(_hosted, GameHost.close, (brief,))
    tenant.home = None


# What follows runs in a worker's process.

_host = GameHost()


def _hosted(method: Callable[..., Any], args: tuple[Any, ...]) -> Generator[None, None, Any]:
    result = method(_host, *args)
    if type(result) is GeneratorType:
        result = yield from result
    if news := _host.new_pictures():
        post(news)
    return result
