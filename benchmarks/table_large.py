"""What a move sends in a large game, with patches and without: Mow Masters at 50 by 50.

Usage: python benchmarks/table_large.py [MOVES]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from serving import Person, ServerProcess, any_answer

LAWN = {"lawn_width": 50, "lawn_height": 50, "roll_ms": 0}


def main(server: ServerProcess, moves: int) -> None:
    person, random = Person(server.url), Random(0)
    whole = person.visit(person.open("mow-masters", ["me", "me"], options=LAWN))
    pages = {"whole": whole, "patched": person.visit(whole.table, patches=True)}
    sizes, waits = {name: [] for name in pages}, []
    while len(waits) < moves:
        seat = random.choice(whole.state["game"]["waiting"])
        for page in pages.values():
            page.ask("sit", seat=seat)
        for page in pages.values():
            page.catch_up().heard.clear()
        if not whole.question:
            continue
        began = time.perf_counter()
        if whole.ask("answer", seat=seat, **any_answer(whole.question, random)) is None:
            waits.append(time.perf_counter() - began)
            for name, page in pages.items():
                sizes[name].append(len("".join(page.catch_up().heard).encode()) / 1000)
    for name, sent in sizes.items():
        print(f"{name}: median {statistics.median(sent):,.1f} KB a move, at most {max(sent):,.1f}")
    print(f"A move takes {1000 * statistics.median(waits):.0f} ms, at most {1000 * max(waits):.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, ServerProcess(data) as server:
        main(server, int(sys.argv[1]) if sys.argv[1:] else 20)
