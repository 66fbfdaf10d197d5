"""The people who have sat in a seat, one after another. Each keeps their own moves and form."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from kibitz.table.base.messages import LogLine, LogPoint
from kibitz.table.storage.rows import Former, Seat


class Sitter(NamedTuple):
    """`sitter` tells apart those who have had the same seat."""

    seat: int
    sitter: int
    name: str


def sitters_among(seats: Sequence[Seat], holders: Collection[str]) -> list[Sitter]:
    """Whom a browser speaks for. Within a seat, the latest comes last."""
    found = [
        Sitter(at, seat.number_of(each), each.name)
        for at, seat in enumerate(seats)
        for each in seat.occupants
        if each.holder in holders
    ]
    return [each for at, each in enumerate(found) if each not in found[at + 1 :]]


def vacated(seat: Seat, events: int, log_end: LogPoint) -> Seat:
    """The seat, once whoever has it leaves at this point of the game."""
    if seat.is_open:
        return seat
    return Seat(former=(*seat.former, Former(seat.name, seat.holder, events, *log_end)))


def rewound(seat: Seat, events: int, log_end: LogPoint) -> Seat:
    """The game goes on anew from this point, so nobody who has left has any later move."""
    former = [
        each if each.events <= events else Former(each.name, each.holder, events, *log_end)
        for each in seat.former
    ]
    return replace(seat, former=tuple(former))


def former_names(seats: Sequence[Seat], point: LogPoint) -> dict[int, str]:
    """Who had each seat that has since changed hands, at that point of the log."""
    return {
        number: each.name
        for number, seat in enumerate(seats)
        for each in reversed(seat.former)
        if point < (each.turn, each.lines)
    }


def credited(lines: Sequence[LogLine], seats: Sequence[Seat]) -> list[tuple[int, bool, str]]:
    """A page puts the present names in place of "Player 2", so former ones must be there first."""
    has_changed = any(seat.former for seat in seats)
    return [
        (point[0], is_said, _named(text, former_names(seats, point)) if has_changed else text)
        for point, is_said, text in lines
    ]


def _named(text: str, names: dict[int, str]) -> str:
    def name(found: re.Match[str]) -> str:
        if (former := names.get(int(found[1]) - 1)) is None:
            return found[0]
        return former.replace("Player ", "Player\N{NO-BREAK SPACE}")  # Or the page would swap it.

    return re.sub(r"\bPlayer (\d{1,3})\b", name, text)
