"""One list saved in two formats, such as a workbook and the CSV file that was exported from it."""

import re
from contextlib import suppress
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.sheets.formats.files import is_sheet, open_sheets, twins_of
from kibitz.sheets.formats.raw import cleaned, shown_in

_AT_ONCE = 2  # Files saved within so many seconds were copied together.
_IN_A_KEPT_COPY = re.compile(r"/games/[0-9a-f]{20}/")  # Copies share files, and so dates.


def refuse_if_stale(path: Path) -> None:
    """A twin that was saved later holds the edits, unless it is seen to have the same cells."""
    if _IN_A_KEPT_COPY.search(path.as_posix()):
        return
    for twin in twins_of(path):
        try:
            is_later = twin.stat().st_mtime > path.stat().st_mtime + _AT_ONCE
        except OSError:  # A spreadsheet saves by deleting and renaming.
            continue
        if is_later and not (is_sheet(twin) and _contents(path) & _contents(twin)):
            use = f"have the rules read {twin.name}, " if is_sheet(twin) else ""
            raise BadInput(
                f"The rules read {path}, but {twin.name} was saved after it, so the cards may be "
                f"out of date. Save {twin.name} as {path.name} again, {use}or move it away."
            )


def _contents(path: Path) -> set[tuple[str, ...]]:
    """The filled cells of each worksheet, or at each separator, with either decimal sign."""
    found = set()
    with suppress(BadInput):
        for sheet in open_sheets(path):
            with suppress(BadInput):
                cells = (shown_in(cell) for row in sheet.rows() for cell in row.cells.values())
                found.add(tuple(cleaned(cell).lower().replace(",", ".") for cell in cells))
    return found - {()}
