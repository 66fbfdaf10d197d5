"""Deleting the copies of game folders that nothing needs any more."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import select

from kibitz.engine.errors import BadInput
from kibitz.table import reports
from kibitz.table.settings import Settings
from kibitz.table.storage import copies
from kibitz.table.storage.reading import reading
from kibitz.table.storage.schema import tables

DAYS_KEPT = 30  # A newer copy may be one that another command is opening a table with.


def tidy(settings: Settings) -> None:
    """For a server that is starting. If anything cannot be read, every copy stays."""
    with suppress(BadInput, OSError):
        if old := copies.unused_since(settings.data, time.time() - DAYS_KEPT * 24 * 3600):
            copies.drop_copies(settings.data, old - set(_needed(settings)))


def _needed(settings: Settings) -> Iterator[str]:
    data = settings.data
    with reading(data) as db:
        yield from db.scalars(select(tables.c.copy).distinct())
    for place in reports.places(data):
        yield reports.read(place).copy_id
    for record in data.glob("crashes/*.json"):  # A comparison's crash names its copy by path.
        yield from re.findall(copies.COPY, record.read_text(encoding="utf-8", errors="replace"))
    for folder in settings.folders:
        yield from folder.parts
