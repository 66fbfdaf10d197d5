"""Bringing the database up to this version's schema: wholly, or not at all."""

import sqlite3
from collections import Counter
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.package import ROOT
from kibitz.table.storage.backups import back_up
from kibitz.table.storage.engines import engine_for
from kibitz.table.storage.home import FILE, LOCK_FILE, drafting, writing_in
from kibitz.table.storage.integrity import checked_version

MIGRATIONS = ROOT / "table/storage/migrations"
MIGRATION_LOCK = "migration.lock"


def migrate(data: Path) -> None:
    """Make the database, or upgrade it. One that is damaged or newer is left as it is."""
    config, file = Config(), data / FILE
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    latest, *earlier = (
        each.revision for each in ScriptDirectory.from_config(config).walk_revisions()
    )
    with writing_in(data):
        if (version := checked_version(data)) == latest:
            return
        if version is not None and version not in earlier:
            raise BadInput(f"{file} was saved by a newer Kibitz. Upgrade Kibitz to open it.")
        try:
            with FileLock(data / MIGRATION_LOCK):
                version = checked_version(data)  # Another command may have been first.
                if version is None:
                    with drafting(file) as draft:
                        _upgrade(draft, config)
                elif version != latest:
                    _back_up_and_upgrade(data, version, config)
        except (DBAPIError, sqlite3.Error) as error:
            raise BadInput(
                f"{file} cannot be {'upgraded' if version else 'made'}: "
                f"{getattr(error, 'orig', error)}. Nothing in it was changed. "
                "Check that the disk has room, or choose another folder with --data."
            ) from None


def _back_up_and_upgrade(data: Path, version: str, config: Config) -> None:
    try:
        with FileLock(data / LOCK_FILE, blocking=False):
            backup = back_up(data, version)
            try:
                _upgrade(data / FILE, config)
            except Exception:
                backup.unlink()  # All was rolled back, and each new try would leave another.
                raise
    except Timeout:
        raise BadInput(
            f"An older Kibitz is serving {data}. Stop that server, and run this again."
        ) from None


def _upgrade(file: Path, config: Config) -> None:
    """A table is rebuilt by dropping it, which with foreign keys on would empty its children."""
    engine = engine_for(file, foreign_keys=False)
    try:
        with engine.begin() as connection:
            before = _orphans(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if orphans := _orphans(connection) - before:
                raise BadInput(
                    f"{file} cannot be upgraded: rows of {', '.join(sorted(orphans))} would lose "
                    "what they belong to. Nothing in it was changed. This is a fault in Kibitz, "
                    "and the version that you had before still opens it."
                )
    finally:
        engine.dispose()


def _orphans(connection: Connection) -> Counter[str]:
    return Counter(connection.exec_driver_sql("PRAGMA foreign_key_check").scalars())
