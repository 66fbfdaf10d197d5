"""What other tables feel while one loops, sleeps, exits, fills memory or sits in a C call.

Usage: python benchmarks/table_neighbours.py [TABLES] [CASE...]

Each of the other tables has four seats of Crazy Eights, and moves once a second. A move's wait runs
from sending it to the last of its seats' getting the new state, which comes with its reply.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from table_load import Load

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from serving import Person, ServerProcess

from helpers import FAULTS

CASES = [f"rules-{kind}" for kind in ("loop", "sleep", "osexit", "alloc", "ccall")]
CASES += ["look-loop", "look-sysexit"]
LARGE = "mow-masters"
SECONDS, TARGET_MS = 12, 1000


def misbehave(server: ServerProcess, case: str) -> str:
    """What that table is told, and when."""
    time.sleep(2)
    person, began = Person(server.url), time.perf_counter()
    if case == LARGE:
        lawn = {"lawn_width": 50, "lawn_height": 50}
        page = person.visit(person.open(LARGE, ["me", "me"], options=lawn))
    else:
        (page := person.visit(person.open(case, ["me"]))).answer("bad")
    told = page.result["fault"]["message"] if page.result else page.scene["trouble"]
    return f"after {time.perf_counter() - began:.1f} s: {told or 'it plays'}"


async def measure(server: ServerProcess, tables: int, case: str) -> bool:
    load = Load(server, "crazy-eights")
    seated = await load.seat_tables(tables)
    began = time.perf_counter()
    told, *_ = await asyncio.gather(
        asyncio.to_thread(misbehave, server, case),
        *[load.play(pages, began + load.random.random(), SECONDS) for pages in seated],
    )
    longest = max(load.latencies)
    print(f"{case}: the longest of {len(load.latencies):,} other moves took {longest:.0f} ms")
    print(f"  Its own table, {told}", flush=True)
    return longest <= TARGET_MS


if __name__ == "__main__":
    tables, are_met = int(sys.argv[1]) if sys.argv[1:] else 90, []
    for case in sys.argv[2:] or [*CASES, LARGE]:
        folders = [] if case == LARGE else [FAULTS / case]
        with tempfile.TemporaryDirectory() as data, ServerProcess(data, *folders) as server:
            are_met.append(asyncio.run(measure(server, tables, case)))
    sys.exit(None if all(are_met) else "The target was missed.")
