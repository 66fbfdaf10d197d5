"""Copies of the database, each made just before a migration."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from kibitz.table.storage.home import FILE, drafting

FOLDER = "backups"


def back_up(data: Path, version: str) -> Path:
    """SQLite makes the copy, since the latest moves may be only in its write-ahead log."""
    backup = data / FOLDER / f"tables-{time.strftime('%Y-%m-%d-%H%M%S')}-version-{version}.sqlite"
    backup.parent.mkdir(exist_ok=True)
    with (
        drafting(backup) as draft,
        closing(sqlite3.connect(data / FILE)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)
    return backup


def backups_in(data: Path) -> list[Path]:
    """The oldest first."""
    return sorted((data / FOLDER).glob("tables-*-version-*.sqlite"))
