"""A table's chat: what people say, and the table's own notices, which have no name."""

from typing import Any

from kibitz.engine.base.errors import BadInput
from kibitz.table.base import limits

ChatLine = dict[str, Any]

LINES_ON_ARRIVAL = 200


def chat_line(text: str, name: str | None = None, seat: int | None = None) -> ChatLine:
    return {"name": name, "seat": seat, "text": text}


def notices_in(chat: list[ChatLine]) -> int:
    return sum(line["name"] is None for line in chat)


def require_room_in(chat: list[ChatLine]) -> None:
    if len(chat) - notices_in(chat) >= limits.CHAT_LINES:
        raise BadInput(
            f"That was not sent: this table's chat is full, at {limits.CHAT_LINES:,} lines."
        )


def latest_of(chat: list[ChatLine]) -> list[ChatLine]:
    """No amount of talk pushes a notice out of sight."""
    notices = [at for at, line in enumerate(chat) if line["name"] is None]
    shown = sorted({*notices[-LINES_ON_ARRIVAL:], *range(len(chat))[-LINES_ON_ARRIVAL:]})
    return [chat_line(chat[at]["text"], chat[at]["name"], chat[at]["seat"]) for at in shown]
