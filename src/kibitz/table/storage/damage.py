"""Telling a damaged database from a full disk, and saying how to restore it."""

import sqlite3
from json import JSONDecodeError
from pathlib import Path

from kibitz.table.storage.backups import backups_in
from kibitz.table.storage.home import FILE

_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_WITHOUT_A_CODE = ("no such table", "no such column", "Could not decode")


def is_damage(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors.
    if isinstance(cause, sqlite3.Error):
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        return code in _CODES or str(cause).startswith(_WITHOUT_A_CODE)
    return isinstance(cause, JSONDecodeError)


def how_to_restore(data: Path) -> str:
    advice = (
        f"To restore it, stop any server that uses it, move whatever is left of {FILE}, {FILE}-wal "
        f"and {FILE}-shm to a safe place, and put a backup in their place as {FILE}."
    )
    if backups := backups_in(data):
        advice += f" If you have none later, {backups[-1]} is from the last upgrade."
    return f"{advice} To start afresh instead, choose another folder with --data."
