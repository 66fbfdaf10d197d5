"""One open page at a table."""

import asyncio
import json
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from kibitz.table.base.auth import Visitor

MOST_UNSENT = 200


class Guest:
    """`seat` is the one whose view it gets, or None. `lines` is how much of the log it has.

    `last_seat` is the latest one that it looked from, which is remembered behind the cover.
    The host of a design table may instead be seeing `through` any seat.
    """

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.seat: int | None = None
        self.last_seat: int | None = None
        self.through: int | None = None
        self.lines: int | None = None
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._is_dismissed = False

    @property
    def viewpoint(self) -> int | None:
        return self.seat if self.through is None else self.through

    def send(self, kind: str, **content: Any) -> None:
        """A page that has stopped reading is dropped. It catches up when it reconnects."""
        if self.outbox.qsize() >= MOST_UNSENT:
            while not self.outbox.empty():
                self.outbox.get_nowait()
            self.dismiss()
        if not self._is_dismissed:
            self.outbox.put_nowait(_as_json({"type": kind, **content}))

    def dismiss(self) -> None:
        self._is_dismissed = True
        self.outbox.put_nowait(None)


def _as_json(message: dict[str, Any]) -> str:
    """A browser cannot parse NaN or Infinity, so they go as null."""
    try:
        return to_json(message, inf_nan_mode="null").decode()
    except PydanticSerializationError:  # Text that is not Unicode, which only escapes can carry.
        return json.dumps(message, default=str)
