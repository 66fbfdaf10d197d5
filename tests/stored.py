"""Data folders as a release left them, and ways to look at them and to harm them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

FILE = "tables.sqlite"
FIRST_RELEASE = Path(__file__).parent / "release/0.1.0/data"


def released_data(place, kept=FIRST_RELEASE):
    data = shutil.copytree(kept, place / "data")
    with closing(sqlite3.connect(data / FILE)) as database:
        database.executescript((kept / "tables.sql").read_text(encoding="utf-8"))
        database.execute("PRAGMA journal_mode = WAL")
    return data


def query(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(statement)]


def rows_in(file):
    names = [
        row["name"] for row in query(file, "SELECT name FROM sqlite_master WHERE type='table'")
    ]
    return {name: query(file, f"SELECT * FROM {name}") for name in names}


def files_in(data):
    """All but SQLite's index of its log, which even a reader rebuilds."""
    found = (file for file in data.rglob("*") if file.is_file() and file.name != f"{FILE}-shm")
    return {file.relative_to(data).as_posix(): file.read_bytes() for file in found}


def scribble_on(file, table):
    """Overwrite the first page of one of the database's tables."""
    [found] = query(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    size = query(file, "PRAGMA page_size")[0]["page_size"]
    with file.open("r+b") as opened:
        opened.seek((found["rootpage"] - 1) * size)
        opened.write(b"\xa5" * size)
