"""Checking the database before anything is written to its folder."""

from pathlib import Path

from kibitz.table.storage.backups import backups_in
from kibitz.table.storage.home import FILE
from kibitz.table.storage.reading import Unreadable, reading

_HEX = "[0-9a-f]"
_SIGNS_OF_USE = (f"games/{_HEX * 20}", f"reports/{_HEX * 16}", f"{FILE}-wal")


def checked_version(data: Path) -> str | None:
    """The version of a sound database, or None for a folder that has never had one."""
    file = data / FILE
    was_used = any(any(data.glob(sign)) for sign in _SIGNS_OF_USE) or bool(backups_in(data))
    if not (file.exists() or file.is_symlink()):
        if was_used:
            raise Unreadable(file, "it is missing, though this folder has been used for tables")
        return None
    with reading(data) as db:
        if db.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise Unreadable(file, "it is damaged (it fails SQLite's integrity check)")
        version = db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if version is None:
        raise Unreadable(file, "it is damaged (it has no version)")
    return str(version)
