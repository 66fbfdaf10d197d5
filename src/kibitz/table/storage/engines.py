"""How the database is opened for writing."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event


def engine_for(file: Path, foreign_keys: bool = True) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(file)))
    pragmas = ("journal_mode = WAL", "synchronous = FULL", f"foreign_keys = {foreign_keys:d}")

    @event.listens_for(engine, "connect")
    def _configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # The driver would leave migrations out of transactions.
        for pragma in pragmas:  # After BEGIN, SQLite would ignore `foreign_keys`.
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def _begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
