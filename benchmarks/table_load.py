"""Four-seat tables on loopback, each making a move a second: latency, CPU time and memory.

Usage: python benchmarks/table_load.py [TABLES] [SECONDS] [GAME]

Latency runs from sending a move to the last of the four seats' sockets getting the new state.
A table whose game ends is replaced. The game must be one of turns, not races.
CPU time and memory are those of the server and all its workers.
"""

import asyncio
import json
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import httpx
from websockets.asyncio.client import connect

from kibitz.table.base import limits

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from serving import ServerProcess, any_answer

SEATS = 4
TARGET_MS, TARGET_MB = 100, 1000


class Page:
    async def open(self, url: str, table: str) -> "Page":
        address = f"{url.replace('http', 'ws')}/api/tables/{table}/socket"
        self.socket = await connect(address, proxy=None, max_queue=None, ping_interval=None)
        await self.socket.send(json.dumps({"type": "hello", "token": secrets.token_urlsafe(24)}))
        await self.socket.send(json.dumps({"type": "join", "id": "join", "name": "Player"}))
        await self.next("done")
        return self

    async def next(self, kind: str) -> float:
        """When the next message of this kind came. Only those that are needed get parsed."""
        while True:
            text = await self.socket.recv()
            if text.startswith('{"type":"refused"'):
                sys.exit(text)
            if text.startswith('{"type":"state"'):
                self.text = text
            if text.startswith(f'{{"type":"{kind}"'):
                return time.perf_counter()

    @property
    def state(self) -> dict:
        return json.loads(self.text)


class Load:
    def __init__(self, server: ServerProcess, game: str) -> None:
        self.server, self.game, self.random = server, game, Random(0)
        headers = {"Kibitz-Token": secrets.token_urlsafe(24), "Kibitz-Key": server.key}
        self.http = httpx.AsyncClient(
            base_url=server.url, headers=headers, trust_env=False, timeout=60
        )
        self.latencies: list[float] = []

    async def seat_a_table(self) -> list[Page]:
        reply = await self.http.post("/api/tables", json={"game": self.game, "seats": [{}] * SEATS})
        table = reply.raise_for_status().json()["id"]
        pages = [await Page().open(self.server.url, table) for _ in range(SEATS)]
        for page in pages:
            while not (page.state["game"] or {}).get("running"):
                await page.next("state")
        return pages

    async def seat_tables(self, count: int) -> list[list[Page]]:
        seated = []
        for _ in range(count):
            seated.append(await self.seat_a_table())
            await asyncio.sleep(1 / limits.MESSAGES_A_SECOND)
        return seated

    async def play(self, pages: list[Page], start: float, seconds: int) -> None:
        for second in range(seconds):
            while (state := pages[0].state)["table"]["result"]:
                await asyncio.gather(*[page.socket.close() for page in pages])
                pages = await self.seat_a_table()
            seat = state["game"]["waiting"][0]
            answer = any_answer(pages[seat].state["game"]["scene"]["question"], self.random)
            command = json.dumps({"type": "answer", "id": str(second), "seat": seat, **answer})
            await asyncio.sleep(start + second - time.perf_counter())
            sent = time.perf_counter()
            await pages[seat].socket.send(command)
            self.latencies.append(1000 * ([await page.next("state") for page in pages][-1] - sent))
            await pages[seat].next("done")
        await asyncio.sleep(start + seconds + 1 - time.perf_counter())
        await asyncio.gather(*[page.socket.close() for page in pages])


def megabytes_of(server: ServerProcess) -> float:
    """Libraries that the processes share are counted in each."""
    return sum(each.memory_info().rss for each in server.processes()) / 2**20


async def measure(server: ServerProcess, tables: int, seconds: int, game: str) -> bool:
    load = Load(server, game)
    seated = await load.seat_tables(tables)
    idle, began, megabytes = server.cpu_seconds(), time.perf_counter(), 0.0
    playing = asyncio.gather(
        *[load.play(pages, began + load.random.random(), seconds) for pages in seated]
    )
    for second in range(1, seconds + 2):
        await asyncio.sleep(began + second - time.perf_counter())
        megabytes = max(megabytes, await asyncio.to_thread(megabytes_of, server))
    busy, on_time = server.cpu_seconds() - idle, len(load.latencies)
    await playing
    cuts = statistics.quantiles(load.latencies, n=100)
    print(f"{game}: {tables} tables, {on_time:,} of {tables * seconds:,} moves in {seconds} s")
    print(f"latency: median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f} ms, 99% {cuts[98]:.1f} ms")
    print(f"server: {1000 * busy / on_time:.2f} ms of CPU a move, {megabytes:.0f} MB at most")
    return on_time >= 0.99 * tables * seconds and cuts[94] <= TARGET_MS and megabytes < TARGET_MB


if __name__ == "__main__":
    tables, seconds, game = [*sys.argv[1:], *["200", "60", "crazy-eights"][len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as data, ServerProcess(data) as server:
        is_met = asyncio.run(measure(server, int(tables), int(seconds), game))
    sys.exit(None if is_met else "The target was missed.")
