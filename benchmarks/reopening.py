"""How long a very long solo game takes to reopen, finish and replay, and what other tables feel.

Usage: python benchmarks/reopening.py [ANSWERS] [GAME]

The answers are random, and are written straight into the database. The first opening has no
checkpoint, so it replays. Each of the others comes after a year's absence, and the first two are
as far past their checkpoint as a table can be. Each is on a new server process.
"""

import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import insert

from kibitz.engine.base.chance import BOTS, CHANCE, stream
from kibitz.engine.decisions.directors import Director
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.table.base.messages import Event
from kibitz.table.rooms.rooms import EVENTS_A_CHECKPOINT
from kibitz.table.storage import rows, schema
from kibitz.table.storage.database import open_engine

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import serving
from serving import Person, ServerProcess

TARGET_SECONDS, YEAR = 2, 365 * 24 * 3600
serving.PATIENCE = 1200


@contextmanager
def timed(what, server):
    began, used = time.perf_counter(), server.cpu_seconds()
    yield
    taken, used = time.perf_counter() - began, server.cpu_seconds() - used
    print(f"{what}: {taken:.2f} s ({used:.2f} s of the server's CPU)", flush=True)


@contextmanager
def beside_another_table(server):
    """Its page makes a stored change ten times a second."""
    person, waits, done = Person(server.url), [], threading.Event()
    page = person.visit(person.open("pig", ["me", "me"]))

    def flag():
        while not done.wait(0.1):
            began = time.perf_counter()
            page.ask("flag", seat=0, note="Hello")
            waits.append(time.perf_counter() - began)

    (thread := threading.Thread(target=flag)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    print(f"  Another table waited at most {max(waits):.2f} s, in {len(waits)} tries.")


@contextmanager
def database(data):
    with (engine := open_engine(data)).begin() as db:
        yield db
    engine.dispose()


def random_events(row, count):
    director = Director(stream(row.seed, CHANCE), stream(row.seed, BOTS))
    match = Match(configure(load_game(row.game).rules, 1, row.edition), director)
    match.keep(answers=True).limit()
    while len(match.answers) < count:
        assert not match.run(match.turns + 1), "Name a game that does not end."
    return [
        Event("pass" if answer[0] is None else "answer", *answer)._asdict()
        | {"table_id": row.id, "number": number, "click": str(number), "by_bot": False, "at": 0}
        for number, answer in enumerate(match.answers[:count])
    ]


def main(data, answers, game):
    with ServerProcess(data) as server:
        token = (person := Person(server.url)).token
        table = person.visit(person.open(game, ["me"])).table
    early = answers - (EVENTS_A_CHECKPOINT - 1)
    with database(data) as db:
        events = random_events(rows.find_table(db, table), answers)
        db.execute(insert(schema.events), events[:early])
        rows.change_table(db, table, time_given_to=None)  # No absence may come between them.
    what = f"Opening {early:,} answers with no checkpoint"
    with ServerProcess(data) as server, beside_another_table(server), timed(what, server):
        Person(server.url, token=token).visit(table)
    with database(data) as db:
        db.execute(insert(schema.events), events[early:])

    print(f"The target is {TARGET_SECONDS} s to reopen.")
    for _ in range(3):
        with database(data) as db:
            rows.change_table(db, table, time_given_to=time.time() - YEAR)
        launched = time.perf_counter()
        with ServerProcess(data) as server:
            (person := Person(server.url, token=token)).http.post("/api/tokens")
            taken = time.perf_counter() - launched
            print(f"A server starts in {taken:.2f} s ({server.cpu_seconds():.2f} s of CPU)")
            with timed(f"  Reopening {answers:,} answers", server):
                assert person.visit(table).state["game"]["log"]["lines"]

    with ServerProcess(data) as server:
        page = (person := Person(server.url, token=token)).visit(table)
        with beside_another_table(server):
            with timed("Ending the game", server):
                assert page.ask("stop") is None and page.result["steps"] >= answers
            for what, path in [
                ("Its log", "summary"),
                ("Its record", "record.json"),
                ("The last step of its replay", f"frame?step={answers}"),
                ("The step before", f"frame?step={answers - 1}"),
            ]:
                with timed(what, server):
                    person.http.get(f"/api/tables/{table}/{path}").raise_for_status()


if __name__ == "__main__":
    answers, game = [*sys.argv[1:], *["100000", "digital-pet"][len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), int(answers), game)
