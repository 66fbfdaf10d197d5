"""One open page at a table."""

import asyncio
import json
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from kibitz.table.base.auth import Visitor
from kibitz.table.rooms.patches import LONGEST_WHOLE, patch_between, pieces_of

MOST_UNSENT = 200


class Guest:
    """`seat` is the one whose view it gets, or None. `lines` is how much of the log it has.

    `last_seat` is the latest one that it looked from, which is remembered behind the cover.
    The host of a design table may instead be seeing `through` any seat.
    """

    def __init__(self, visitor: Visitor, takes_patches: bool = False) -> None:
        self.visitor, self._takes_patches = visitor, takes_patches
        self._last_state = ""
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
            text = as_json({"type": kind, **content})
            self.outbox.put_nowait(self._shortened(text) if kind == "state" else text)

    def _shortened(self, state: str) -> str:
        if not self._takes_patches:
            return state
        before, self._last_state = self._last_state, state
        if len(state) <= LONGEST_WHOLE or not before:
            return state
        steps = patch_between(pieces_of(before), pieces_of(state))
        return min(state, as_json({"type": "patch", "steps": steps}), key=len)

    def dismiss(self) -> None:
        self._is_dismissed = True
        self.outbox.put_nowait(None)


def as_json(message: object) -> str:
    """A browser cannot parse NaN or Infinity, so they go as null."""
    try:
        return to_json(message, inf_nan_mode="null").decode()
    except PydanticSerializationError:  # Text that is not Unicode, which only escapes can carry.
        return json.dumps(message, default=str, separators=(",", ":"))
