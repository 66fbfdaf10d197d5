"""Killing a real server or its workers during play, and checking what it had acknowledged."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import psutil
from serving import PATIENCE, Person, ServerProcess
from websockets.exceptions import ConnectionClosed

from kibitz.table.base import limits

from helpers import write_game

# The total shows an answer that is lost or doubled.
COUNTING = """
    class Counting(Game):
        player_count = 1
        total = 0

        def turn(self, player):
            given = self.ask(player, "Count", number(1, 10**6))
            player.score += 1
            self.total += given
            self.say("{given} and a {die}", given=given, die=self.roll())
"""


class Counter:
    """Answers 1, 2, 3 and so on. Like a page, it sends again what got no reply."""

    def __init__(self, server):
        self.person = Person(server.url, server.key)
        self.table = self.person.open("game", ["me"])
        self.acknowledged = self.stored_unacknowledged = 0
        self.unanswered, self.last_seen = None, {}

    def come_back(self, server):
        self.page = Person(server.url, token=self.person.token).visit(self.table)
        stored = self._stored()
        assert stored >= self.acknowledged, f"{self.acknowledged - stored} answers were lost"
        assert stored <= self.acknowledged + bool(self.unanswered)
        self.stored_unacknowledged += stored - self.acknowledged
        assert self.last_seen.get(stored, self._scene) == self._scene
        if self.unanswered:
            self._count()

    def count_on(self, under_way, is_wanted=lambda: True):
        with suppress(ConnectionClosed, OSError):
            while is_wanted():
                self._count()
                under_way.set()
                time.sleep(1 / limits.MESSAGES_A_SECOND)

    def _count(self):
        number = self.acknowledged + 1
        self.unanswered = self.unanswered or {"keys": [self.page.question["key"]], "number": number}
        assert self.page.ask("answer", id=str(number), seat=0, **self.unanswered) is None
        self.acknowledged, self.unanswered, self.last_seen = number, None, {number: self._scene}
        assert self._stored() == number

    @property
    def _scene(self):
        return self.page.scene

    def _stored(self):
        count = int(self._scene["players"][0]["score"].replace(",", ""))
        (total,) = [fact["text"] for fact in self._scene["facts"] if fact["name"] == "total"]
        assert total == f"{count * (count + 1) // 2:,}", "An answer was lost or applied twice."
        return count


def kill_during_play(folder, kills, tables):
    """Returns each table's `Counter`. It raises AssertionError if anything is lost."""
    game, random, counters = write_game(folder, COUNTING), Random(0), []
    with ThreadPoolExecutor(tables) as pool:
        for kills_left in range(kills, -1, -1):
            with ServerProcess(folder / "data", game) as server:
                counters = counters or [Counter(server) for _ in range(tables)]
                list(pool.map(Counter.come_back, counters, [server] * tables))
                under_way, counting = threading.Event(), []
                if kills_left:
                    counting = [pool.submit(each.count_on, under_way) for each in counters]
                    under_way.wait(PATIENCE)
                    time.sleep(0.1 + 0.3 * random.random())
            for each in counting:
                each.result()
    return counters


def workers_of(server):
    """Not the helper that multiprocessing starts beside them."""
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            found += [child] if "spawn_main" in " ".join(child.cmdline()) else []
    return found


def kill_workers_during_play(folder, kills, tables):
    """Each kill is of the worker that has done the most, once every table has moved again."""
    game, random, done = write_game(folder, COUNTING), Random(0), threading.Event()
    with ThreadPoolExecutor(tables) as pool, ServerProcess(folder / "data", game) as server:
        counters = [Counter(server) for _ in range(tables)]
        list(pool.map(Counter.come_back, counters, [server] * tables))
        moved = [threading.Event() for _ in counters]
        counting = [
            pool.submit(each.count_on, event, lambda: not done.is_set())
            for each, event in zip(counters, moved, strict=True)
        ]
        try:
            for kills_left in range(kills, -1, -1):
                for event in [*moved, *moved]:  # The first may have been on its way at the kill.
                    event.clear()
                    assert event.wait(PATIENCE), [c.exception() for c in counting if c.done()]
                time.sleep(0.3 * random.random())
                if kills_left:
                    max(workers_of(server), key=lambda each: each.cpu_times().user).kill()
        finally:
            done.set()
        for each in counting:
            each.result()
        list(pool.map(Counter.come_back, counters, [server] * tables))
    return counters
