"""Deleting the copies of game folders that nothing needs any more."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import select

from kibitz.engine.base.errors import BadInput
from kibitz.studio import report_store
from kibitz.table.base.settings import Settings
from kibitz.table.storage import copies
from kibitz.table.storage.backups import backups_in
from kibitz.table.storage.home import FILE
from kibitz.table.storage.reading import reading
from kibitz.table.storage.schema import playtests, tables

# Counted from the start that first finds a copy unneeded. So a database that has lost rows, or an
# old one that was put back, costs no copy while there is time to notice.
DAYS_KEPT = 30


def tidy(settings: Settings) -> None:
    """For a server that is starting. If anything cannot be read, every copy stays."""
    data, long_ago = settings.data, time.time() - DAYS_KEPT * 24 * 3600
    with suppress(BadInput, OSError):
        copies.mark_unneeded(data, set(_needed(settings)))
        copies.drop_copies(data, copies.unneeded_since(data, long_ago))


def _needed(settings: Settings) -> Iterator[str]:
    data = settings.data
    for file in (data / FILE, *backups_in(data)):
        with reading(file.parent, file.name) as db:
            yield from db.scalars(select(tables.c.copy).distinct())
    with reading(data) as db:
        yield from db.scalars(select(playtests.c.copy))
    for place in report_store.places(data):
        yield report_store.read(place).copy_id
    for record in data.glob("crashes/*.json"):  # A comparison's crash names its copy by path.
        yield from re.findall(copies.COPY, record.read_text(encoding="utf-8", errors="replace"))
    for folder in settings.folders:
        yield from folder.parts
