"""Reading the database without making, changing or locking it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from kibitz.engine.base.errors import BadInput
from kibitz.table.storage.damage import how_to_restore, is_damage
from kibitz.table.storage.home import FILE

# SQLite takes an empty file for a new database, and deletes the write-ahead log beside it.
_SMALLEST_BYTES = 512


class Unreadable(BadInput):
    def __init__(self, file: Path, why: str) -> None:
        advice = how_to_restore(file.parent)
        super().__init__(f"{file} cannot be read: {why}. Nothing was changed. {advice}")


@contextmanager
def reading(data: Path, name: str = FILE) -> Iterator[Connection]:
    """One moment's view. Whatever cannot be read in the block becomes a BadInput.

    No server may have migrated it yet, so a command must ask only for what version 1 has.
    """
    file = data.resolve() / name

    def connect() -> sqlite3.Connection:
        # With no log beside it nobody has it open, and a mere reader would leave one behind.
        mode = "mode=ro" if file.with_name(f"{name}-wal").exists() else "immutable=1&mode=ro"
        return sqlite3.connect(f"{file.as_uri()}?{mode}", uri=True, isolation_level=None)

    try:
        if (size := file.stat().st_size) < _SMALLEST_BYTES:
            raise Unreadable(file, f"it is damaged ({'cut short' if size else 'empty'})")
        with create_engine("sqlite://", creator=connect, poolclass=NullPool).connect() as db:
            db.exec_driver_sql("BEGIN")
            yield db
    except (DBAPIError, OSError) as error:
        why = error.orig if isinstance(error, DBAPIError) else error.strerror
        if is_damage(error):
            raise Unreadable(file, f"it is damaged ({why})") from None
        raise BadInput(
            f"{file} cannot be read: {why}. Check the disk, or choose another folder with --data."
        ) from None
    except (ValueError, TypeError, LookupError, OverflowError):
        raise Unreadable(file, "it is damaged") from None
